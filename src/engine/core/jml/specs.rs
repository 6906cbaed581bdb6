//! Evaluating JML. A spec expression runs as code does, and is undefined where it would throw.

use std::rc::Rc;

use super::recall::Sharing;
use crate::engine::core::Engine;
use crate::engine::core::java::{Frame, Locals, alive};
use crate::engine::core::mode::Mode;
use crate::engine::logic::Chooser;
use crate::engine::memory::Heap;
use crate::engine::reason::{ReasonKind, Run};
use crate::ir::{Expr, Slot};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::term::Term;

#[derive(Clone, Default)]
pub struct Context {
    pub is_active: bool,
    /// What runs is taken to have run before the first statement.
    pub is_at_start: bool,
    /// Where and why an expression was last found to be undefined.
    pub undefined: Option<(Span, String)>,
    /// Inside `\old`: the youngest object there was.
    pub old_horizon: Option<u64>,
    /// A callee's postcondition is being assumed.
    pub is_promised: bool,
    pub(super) nesting: u32,
    /// The nesting of the `\defined` in progress.
    pub asking: Option<u32>,
    pub(super) sharing: Option<Sharing>,
}

/// The moment before a call.
pub struct Before {
    pub heap: Heap,
    /// Objects with higher numbers are fresh.
    pub horizon: u64,
    /// Inside a body: what the parameters were, before it assigned them.
    pub arguments: Vec<Term>,
}

/// The state at a label.
pub struct Earlier {
    before: Rc<Before>,
    values: Vec<(Slot, Option<Term>)>,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn before(&self) -> Rc<Before> {
        self.before_body(&[])
    }

    pub(in crate::engine::core) fn before_body(&self, arguments: &[Term]) -> Rc<Before> {
        Rc::new(Before { heap: self.memory.heap(), horizon: self.prover.terms.horizon, arguments: arguments.to_vec() })
    }

    /// Runs `action` with another frame and its variables.
    pub fn within<T>(&mut self, frame: Frame, locals: &mut Locals, action: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        let caller = std::mem::replace(&mut self.control.frame, frame);
        std::mem::swap(&mut self.control.locals, locals);
        let done = action(self);
        std::mem::swap(&mut self.control.locals, locals);
        self.control.frame = caller;
        done
    }

    /// Bounds the depth of specs that mention each other.
    pub fn nested<T>(&mut self, at: Span, action: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        self.check_budget(at)?;
        let limit = self.policy.max_nesting;
        if self.spec.nesting >= limit {
            return Err(
                self.limit(at, format!("specs are nested more than {limit} deep; a definition may have no end"))
            );
        }
        self.spec.nesting += 1;
        let done = action(self);
        self.spec.nesting -= 1;
        done
    }

    /// The value, and where it is defined. If that is nowhere, the value is meaningless.
    pub fn in_spec(&mut self, action: impl FnOnce(&mut Self) -> Run<Term>) -> Run<(Term, Term)> {
        let outside = self.prover.enter_spec();
        let around = (std::mem::replace(&mut self.spec.is_active, true), std::mem::take(&mut self.control.handlers));
        let value = alive(action(self));
        (self.spec.is_active, self.control.handlers) = around;
        let defined = self.prover.leave_spec(outside);
        Ok(value?.map_or((Term::FALSE, Term::FALSE), |value| (value, defined)))
    }

    pub fn evaluate(&mut self, expr: &Expr) -> Run<(Term, Term)> {
        self.in_spec(|engine| engine.eval(expr))
    }

    /// Evaluates `expr` for the paths where `guard` holds.
    pub fn evaluate_where(&mut self, guard: Term, expr: &Expr) -> Run<(Term, Term)> {
        let before = self.prover.narrow(guard);
        let evaluated = self.evaluate(expr);
        self.prover.set_guard(before);
        evaluated
    }

    pub(in crate::engine::core) fn is_defined(&mut self, value: &Expr) -> Run<Term> {
        let around = self.spec.asking.replace(self.spec.nesting);
        let evaluated = self.evaluate(value);
        self.spec.asking = around;
        evaluated.map(|it| it.1)
    }

    /// Whether the condition is defined and true.
    pub fn holds(&mut self, condition: &Expr) -> Run<Term> {
        let (value, defined) = self.evaluate(condition)?;
        Ok(self.prover.terms.and(defined, value))
    }

    pub fn well_defined(&mut self, condition: Term, at: Span, why: &str) -> Run<()> {
        self.require(condition, |engine| engine.reason(ReasonKind::Undefined, at, why.to_owned()).into())
    }

    pub fn require_defined(&mut self, defined: Term, at: Span) -> Run<()> {
        self.require(defined, |engine| {
            let mut reason =
                engine.reason(ReasonKind::Undefined, at, "this spec expression may be undefined".to_owned());
            reason.related.extend(engine.spec.undefined.clone());
            reason.into()
        })
    }

    pub(in crate::engine::core) fn old(&mut self, value: &Expr) -> Run<Term> {
        let Some(before) = self.control.frame.before.clone() else {
            return match self.control.frame.body {
                Some(_) => Err(self.unsupported(value.span, "`\\old` outside a contract")),
                None => self.eval(value),
            };
        };
        let current: Locals =
            self.control.locals.iter_mut().zip(&before.arguments).map(|(slot, &it)| slot.replace(it)).collect();
        let value = self.back_then(&before, |engine| engine.eval(value));
        self.control.locals.iter_mut().zip(current).for_each(|(slot, it)| *slot = it);
        value
    }

    pub(in crate::engine::core) fn keep_moment(&mut self, variables: &[Slot]) -> Term {
        let values = variables.iter().map(|&it| (it, self.control.locals[it as usize])).collect();
        self.moments.push(Rc::new(Earlier { before: self.before(), values }));
        self.prover.terms.int(self.moments.len() as i128 - 1)
    }

    pub(in crate::engine::core) fn earlier(&mut self, value: &Expr, moment: Slot) -> Run<Term> {
        let number = self.control.locals[moment as usize].and_then(|it| self.prover.terms.as_position(it));
        let Some(moment) = number.and_then(|it| self.moments.get(it)).cloned() else {
            return Err(self.unsupported(value.span, "`\\old` with a label that only some paths pass"));
        };
        let swap =
            |&(slot, it): &(Slot, Option<Term>)| (slot, std::mem::replace(&mut self.control.locals[slot as usize], it));
        let current: Vec<_> = moment.values.iter().map(swap).collect();
        let value = self.back_then(&moment.before, |engine| engine.eval(value));
        current.into_iter().for_each(|(slot, it)| self.control.locals[slot as usize] = it);
        value
    }

    pub fn back_then<T>(&mut self, before: &Before, action: impl FnOnce(&mut Self) -> T) -> T {
        let (heap, horizon) =
            (self.memory.set_heap(before.heap.clone()), self.spec.old_horizon.replace(before.horizon));
        let done = action(self);
        self.memory.set_heap(heap);
        self.spec.old_horizon = horizon;
        done
    }

    pub(in crate::engine::core) fn is_fresh(&mut self, object: &Expr) -> Run<Term> {
        let Some(horizon) = self.control.frame.before.as_ref().map(|before| before.horizon) else {
            return Err(
                self.problem(&Problem::resolution(object.span, "`\\fresh` belongs in a postcondition"), object.span)
            );
        };
        let object = self.eval(object)?;
        Ok(self.for_each_object(object, &mut |engine, object| {
            // A JVM may give the same object each time that it evaluates a lambda expression.
            if engine.closures.lambdas.contains_key(&object) {
                engine.prover.unknown(crate::term::Sort::Bool, crate::term::Range::ALL)
            } else {
                engine.prover.terms.is_younger(object, horizon)
            }
        }))
    }
}
