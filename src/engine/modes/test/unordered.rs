//! A loop over a hash table, whose trips come to the same in any order.
//!
//! An unknown order makes every element an unknown. If a trip changes nothing, or only adds a new key to a hash table
//! that no trip reads, one order can stand for all.

use super::Test;
use super::sweep::COPY_STEPS;
use crate::engine::core::{Engine, Invocation};
use crate::engine::reason::Run;
use crate::ir::{BinaryOp, Expr, ExprKind, Loop, Part, Prim, Slot, Stmt};
use crate::model::{MethodId, Program, Type};
use crate::term::Term;

#[derive(Clone, Default)]
pub struct Unordered {
    /// The tables that have got a key.
    tables: Vec<Term>,
    /// The lowest number of an object that has been written otherwise.
    oldest_written: i128,
    depends_on_order: bool,
}

/// How often the statement reads or assigns the variable.
fn uses(code: &Stmt, slot: Slot) -> usize {
    let mut count = 0;
    code.walk(&mut |part| {
        let Part::Expr(expr) = part else { return };
        count += usize::from(matches!(expr.kind, ExprKind::Local(it) | ExprKind::SetLocal(it, _) if it == slot));
    });
    count
}

/// The variable that a statement such as `count++` adds a constant to.
fn counted(code: &Stmt) -> Option<Slot> {
    let Stmt::Expr(Expr { kind: ExprKind::SetLocal(slot, sum), ty: Type::Prim(Prim::Int | Prim::Long), .. }) = code
    else {
        return None;
    };
    let ExprKind::Binary(BinaryOp::Add, old, more, _) = &sum.kind else { return None };
    matches!((&old.kind, &more.kind), (ExprKind::Local(it), ExprKind::Const(_)) if it == slot).then_some(*slot)
}

/// The variable that holds the iterator, if each trip takes one element, and assigns no variable from outside but
/// counters that it does not look at.
fn iterator_slot(program: &Program, trips: &Loop) -> Option<Slot> {
    let called_on = |expr: &Expr, name: &str| {
        let ExprKind::Call(call) = &expr.kind else { return None };
        let ExprKind::Local(slot) = call.receiver.as_ref()?.kind else { return None };
        (*program.method(call.method).name == *name).then_some(slot)
    };
    let slot = called_on(&trips.condition, "hasNext")?;
    let is_outer = |slot: &Slot| trips.variables.iter().any(|it| it.0 == *slot);
    let (mut assigned, mut counters, mut takes, mut is_hidden) = (Vec::new(), Vec::new(), false, false);
    trips.body.walk(&mut |part| match part {
        Part::Expr(Expr { kind: ExprKind::SetLocal(it, _), .. }) => assigned.push(*it),
        Part::Expr(lambda @ Expr { kind: ExprKind::Lambda(_), .. }) => is_hidden |= lambda.mentions(slot),
        // An object of a local class could take elements too.
        Part::Expr(Expr { kind: ExprKind::New(class, _), .. }) if is_outer(&slot) => {
            is_hidden |= program.class(*class).local.is_some();
        }
        Part::Expr(expr) => takes |= called_on(expr, "next") == Some(slot),
        Part::Stmt(inner @ Stmt::Loop(_)) => is_hidden |= uses(inner, slot) > 0,
        Part::Stmt(it) => counters.extend(counted(it)),
    });
    let only_counts = |slot: Slot| uses(&trips.body, slot) == 2 * counters.iter().filter(|&&it| it == slot).count();
    let takes_one = takes && !is_hidden && uses(&trips.body, slot) == 1;
    (takes_one && assigned.into_iter().filter(is_outer).all(only_counts)).then_some(slot)
}

impl<'a> Engine<'a, Test<'a>> {
    /// Says whether it has run the loop. A trial on a copy comes first, since a failed one cannot be undone.
    pub(super) fn run_in_any_order(&mut self, trips: &Loop) -> Run<bool> {
        let ExprKind::Call(_) = trips.condition.kind else { return Ok(false) };
        let is_free = !self.mode.is_sweeping && self.mode.unordered.is_none() && self.log.has_failed.is_none();
        let Some(slot) = is_free.then(|| iterator_slot(self.program, trips)).flatten() else { return Ok(false) };
        let Some(iterator) = self.control.locals[slot as usize] else { return Ok(false) };
        let class = self.exact_type(iterator).and_then(Type::class);
        let Some((method, finish)) = class.and_then(|it| self.program.any_order_methods(it)) else { return Ok(false) };
        let listed = self.invoke(method, Some(iterator), Vec::new(), None, trips.span)?;
        if self.prover.terms.as_reference(listed).is_none_or(|_| listed == Term::NULL) {
            return Ok(false);
        }
        let (mut copy, start) = (self.clone(), self.prover.spent());
        copy.mode.is_sweeping = true;
        copy.prover.allow_at_most(0);
        let commutes = copy.run_listed(trips, slot, listed).unwrap_or(false) && !copy.prover.has_failed();
        self.prover.spend(COPY_STEPS + u64::from(self.prover.terms.mark()) / 2 + copy.prover.spent() - start);
        if commutes && !self.run_listed(trips, slot, listed)? {
            return Err(self.unsupported(trips.span, "this loop over a hash table"));
        }
        if commutes {
            self.control.locals[slot as usize] = Some(iterator);
            self.invoke(finish, Some(iterator), Vec::new(), None, trips.span)?;
        }
        Ok(commutes)
    }

    fn run_listed(&mut self, trips: &Loop, slot: Slot, listed: Term) -> Run<bool> {
        let (guard, exits, epochs) = (self.prover.guard(), self.control.exits.len(), self.memory.regions().epochs());
        // The iterator is the youngest object, and is the only old one that may change.
        let horizon = self.prover.terms.range(listed).lo - 1;
        // The loop's own iterator stands still meanwhile, so no trip may look at it either.
        let tables = self.control.locals[slot as usize].replace(listed).into_iter().collect();
        self.memory.take_oldest_written();
        self.mode.unordered = Some(Unordered { tables, oldest_written: i128::MAX, depends_on_order: false });
        self.objects_read = Some(Vec::new());
        let ended = self.unroll(trips, None);
        let (found, read) =
            (self.mode.unordered.take().unwrap_or_default(), self.objects_read.take().unwrap_or_default());
        ended?;
        let may_be_table =
            |&it: &Term| found.tables.iter().any(|&table| self.prover.terms.eq(it, table) != Term::FALSE);
        Ok(!read.iter().any(may_be_table)
            && !found.depends_on_order
            && found.oldest_written.min(self.memory.take_oldest_written()) > horizon
            && (guard, exits, epochs)
                == (self.prover.guard(), self.control.exits.len(), self.memory.regions().epochs()))
    }

    fn is_plain_key(&self, key: Term) -> bool {
        let class = self.known_type(key).and_then(Type::class);
        let known = &self.program.known;
        !self.may_lead_anywhere(key)
            || class.is_some_and(|it| it == known.class || self.program.is_subclass(it, known.enumeration))
    }

    fn adds_to_table(&self, method: MethodId, call: &Invocation) -> Option<Term> {
        let class = self.exact_type(call.this?)?.class()?;
        call.this.filter(|_| self.program.adds_without_order(method, class) && self.is_plain_key(call.arguments[0]))
    }

    /// Makes the call, if it adds to a hash table within such a loop.
    pub(super) fn add_in_any_order(&mut self, call: &Invocation<'a>) -> Run<Option<Term>> {
        let Some(table) = self.adds_to_table(call.callee.method, call).filter(|_| !self.spec.is_active) else {
            return Ok(None);
        };
        let (Some(mut found), read) = (self.mode.unordered.take(), self.objects_read.take()) else { return Ok(None) };
        found.oldest_written = found.oldest_written.min(self.memory.take_oldest_written());
        let result = self.perform(call.clone());
        self.memory.take_oldest_written();
        // Only a new key commutes with the others. After a null value, `put` does not tell whether a key is new.
        let is_new = match call.arguments[..] {
            [_, value] => matches!(result, Ok(Term::NULL)) && self.prover.terms.eq(value, Term::NULL) == Term::FALSE,
            _ => matches!(result, Ok(Term::TRUE)),
        };
        found.depends_on_order |= !is_new;
        found.tables.push(table);
        (self.mode.unordered, self.objects_read) = (Some(found), read);
        result.map(Some)
    }
}
