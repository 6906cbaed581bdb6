//! Calls in a proof: when a callee is inlined, and what using its contract owes.

use super::{Kept, Mode, Use};
use crate::engine::calls::Invocation;
use crate::engine::contracts::Entered;
use crate::engine::frames::{Change, Place};
use crate::engine::{Engine, Run};
use crate::ir::{Body, Case, ClassClause, Stmt};
use crate::model::{ClassId, MethodId, Type};
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

/// Deeper than this, a search uses contracts again and a proof gives up on a callee with none.
const MAX_INLINED: usize = 24;
/// Parameters that are tried as measures.
const MAX_MEASURED: usize = 6;

impl<'a> Engine<'a> {
    /// A search may choose the input, so it takes an object to have just the class it is known to have.
    pub fn choose_exact(&mut self, object: Term, class: ClassId, method: MethodId) -> Run<bool> {
        if self.proof.representing.iter().any(|it| it.0 == object) {
            return Ok(true);
        }
        let is_open = self.program.method(method).is_virtual() && !self.program.class(class).is_abstract();
        if !matches!(self.proof.mode, Mode::Search(_)) || self.spec.is_active || !is_open || !self.is_searched(class) {
            return Ok(false);
        }
        let (actual, wanted) = (self.class_of(object), self.class_object(&class.into()));
        let is_it = self.terms.eq(actual, wanted);
        self.restrict(is_it).map(|()| true)
    }

    /// Whether a search looks inside the class. The JDK's contracts are easier to go by than its code.
    fn is_searched(&self, class: ClassId) -> bool {
        let is_own = self.proof.goal.is_some_and(|goal| goal.class == class);
        self.program
            .class(class)
            .code
            .as_ref()
            .is_some_and(|it| is_own || !self.program.snapshot().is_jdk_source(it.unit.file))
    }

    pub fn source_to_inline(&mut self, call: &Invocation<'a>) -> Run<Option<&'a Body>> {
        let (program, callee) = (self.program, &call.callee);
        let Some(source) = callee.source.filter(|_| self.stack.len() < MAX_INLINED) else { return Ok(None) };
        // Nothing proves a local class against what it inherits, so its code is what counts.
        let is_local = program.lexical_chain(callee.method.class).any(|it| program.class(it).local.is_some());
        // A class's contracts count on its static invariants, which do not hold until its initialiser ends.
        let is_early = self.proof.goal.is_some_and(|goal| goal.method.is_none() && goal.class == callee.method.class)
            && !self.spec.is_active;
        let is_needed = callee.cases.is_empty() || is_local || is_early;
        let is_wanted = match self.spec.is_active {
            true => {
                callee.flags.contains(Flags::PURE)
                    && (is_needed || self.proof.representing.iter().any(|it| Some(it.0) == call.this))
            }
            false => is_needed || (matches!(self.proof.mode, Mode::Search(_)) && self.is_searched(callee.method.class)),
        };
        match source {
            _ if !is_wanted || (is_needed && self.stack.iter().filter(|&&it| it == call.at).count() > 1) => Ok(None),
            Err(problem) if is_needed => Err(self.problem(problem, call.at)),
            source => Ok(source.ok()),
        }
    }

    pub fn inline_source(&mut self, call: &Invocation<'a>, body: &Body) -> Run<Term> {
        let class = call.callee.method.class;
        self.use_class(class, call.at)?;
        // A constructor that hands over to another leaves the fields to that one.
        let starts_object =
            matches!(&body.code, Stmt::Block(steps) if steps.iter().any(|it| matches!(it, Stmt::InitializeFields(..))));
        if let Some(this) = call.this.filter(|_| starts_object) {
            self.zero_fields(this, class, false, call.at)?;
            let path = self.path();
            self.proof.touched.push((this, class, path));
            self.proof.assigned.extend(self.program.fields(class).filter(|it| !it.1.is_static()).map(|it| it.0));
        }
        self.inline(call, body, None)
    }

    /// Checks what a call may change against the frame. Gives the invariants that it is trusted to keep.
    pub fn before_contract(
        &mut self,
        call: &Invocation<'a>,
        cases: &mut [Entered<'a>],
        change: &Change,
    ) -> Run<Kept<'a>> {
        if !self.proof.is_active() {
            return Ok(Vec::new());
        }
        if !cases.is_empty() {
            let descends = self.descending(call, cases)?;
            self.add_use(Use { method: call.callee.method, class: call.callee.class, is_definition: false, descends });
        }
        self.check_change(change, call.at)?;
        let is_generic = |it: &(&Term, &Type)| !change.is_nothing() && it.1.class() == Some(self.program.known.object);
        self.proof.stored.extend(call.arguments.iter().zip(&call.callee.params).filter(is_generic).map(|it| *it.0));
        let (program, path) = (self.program, self.path());
        // A private method with no contract is never proved, so it promises as little as a helper.
        let is_helper = call.callee.flags.contains(Flags::HELPER)
            || (call.callee.cases.is_empty() && program.method(call.callee.method).flags.contains(Flags::PRIVATE));
        let mut kept = Vec::new();
        if !is_helper {
            if change.everything != Term::FALSE {
                kept = self.invariants_to_keep(call.at)?;
                kept.retain(|it| it.1 != call.this || self.is_kept_by(call, it.0));
            }
            let of_receiver = call.this.map(|this| self.instance_invariants(this, call.callee.class));
            if of_receiver.iter().flatten().all(|it| self.is_kept_by(call, it)) {
                return Ok(kept);
            }
        }
        let named = change
            .places
            .iter()
            .filter_map(|it| if let Place::Field(object, field, _) = it.0 { Some((object, field)) } else { None });
        let mut places: Vec<_> = named.collect();
        let arguments = call.arguments.iter().zip(&call.callee.params).filter(|_| is_helper);
        let arguments = arguments.filter_map(|(&it, ty)| Some((Some(it), ty.class()?)));
        for (object, class) in arguments.chain([(call.this, call.callee.class)]) {
            let class = object.map_or(class, |it| self.best_class(it, class));
            let fields = program.ancestors(class).flat_map(|it| program.fields(it));
            let fields = fields.filter(|_| change.everything != Term::FALSE);
            places.extend(fields.filter_map(|(id, it)| Some((if it.is_static() { Term::NULL } else { object? }, id))));
        }
        places.into_iter().try_for_each(|(object, field)| self.touch(object, field, path, call.at))?;
        Ok(kept)
    }

    /// Whether the callee's own proof covers this clause of its receiver. A superclass's code knows none of a subclass's.
    pub fn is_kept_by(&self, call: &Invocation, clause: &ClassClause) -> bool {
        let method = call.callee.method;
        !self.proof.is_active()
            || clause.is_static
            || self.program.is_subclass(method.class, clause.class)
            || self.program.method(method).flags.contains(Flags::ABSTRACT)
    }

    /// A callee counts on the invariants of every object that it reads, however it gets there.
    pub fn demand_reachable(&mut self, call: &Invocation<'a>) -> Run<()> {
        let (method, is_helper) = (call.callee.method, call.callee.flags.contains(Flags::HELPER));
        let exempt = call.this.iter().filter(|_| is_helper || call.callee.is_constructor);
        let exempt: Vec<Term> = exempt.chain(call.arguments.iter().filter(|_| is_helper)).copied().collect();
        let (mut done, when) = (Vec::new(), "at this call");
        for entry @ (object, class, path) in self.proof.touched.clone() {
            if !done.contains(&entry) && !exempt.contains(&object) && self.code.may_read(method, class) {
                self.demand_object(object, class, path, call.at, when)?;
            }
            done.push(entry);
        }
        for class in self.assigned_classes() {
            if !(is_helper && class == method.class) && self.code.may_read(method, class) {
                self.demand_statics(class, call.at, when)?;
            }
        }
        Ok(())
    }

    pub fn note_use(&mut self, call: &Invocation, is_definition: bool) {
        if self.proof.is_active() && !call.callee.cases.is_empty() {
            self.add_use(Use { method: call.callee.method, class: call.callee.class, is_definition, descends: 0 });
        }
    }

    fn add_use(&mut self, new: Use) {
        let is_same =
            |it: &&mut Use| (it.method, it.class, it.is_definition) == (new.method, new.class, new.is_definition);
        match self.proof.uses.iter_mut().find(is_same) {
            Some(known) => known.descends &= new.descends,
            None => self.proof.uses.push(new),
        }
    }

    pub fn note_recursion(&mut self, method: MethodId) {
        if let Some(decl) = &self.program.method(method).spec {
            self.note_assumption(decl.span, &format!("the recursion in `{}` ends", self.program.show_method(method)));
        }
    }

    /// What a recursion may count down: `measured_by` or else the first integer, then each integer and each difference.
    pub(super) fn measures(&mut self, case: Option<&Case>, arguments: &[Term], types: &[Type]) -> Run<Vec<Vec<Term>>> {
        let mut numbers = Vec::new();
        for (&argument, ty) in arguments.iter().zip(types) {
            numbers.extend(match self.sort(ty) {
                Sort::Int(_) => Some(argument),
                _ if ty.element().is_some() => Some(self.length(argument)),
                _ => None,
            });
        }
        numbers.truncate(MAX_MEASURED);
        let mut shared: Vec<Term> = numbers.first().copied().into_iter().collect();
        if let Some(case) = case.filter(|it| !it.measure.is_empty()) {
            shared.clear();
            for part in &case.measure {
                let (value, defined) = self.evaluate(part)?;
                shared.push(if defined == Term::FALSE { Term::ZERO } else { value });
            }
        }
        let mut measures = vec![shared];
        for (at, &high) in numbers.iter().enumerate() {
            measures.extend(
                numbers
                    .iter()
                    .enumerate()
                    .map(|(other, &low)| vec![if other == at { high } else { self.terms.sub(high, low) }]),
            );
        }
        Ok(measures)
    }

    /// Whether `after` comes before `before` in lexicographic order, at a part that was not negative.
    pub(super) fn is_smaller(&mut self, after: &[Term], before: &[Term]) -> Term {
        after.iter().zip(before).rev().fold(Term::FALSE, |rest, (&after, &before)| {
            let falls = [self.terms.lt(after, before), self.terms.le(Term::ZERO, before)];
            let (falls, stays) = (self.terms.all(falls), self.terms.eq(after, before));
            let later = self.terms.and(stays, rest);
            self.terms.or(falls, later)
        })
    }

    /// Which measures are smaller in this call.  That matters only where the callee may call back.
    fn descending(&mut self, call: &Invocation<'a>, cases: &mut [Entered<'a>]) -> Run<u64> {
        let Some(goal) = self.proof.goal.filter(|_| self.proof.trials == 0) else { return Ok(u64::MAX) };
        if !goal.method.is_some_and(|own| self.code.may_reach(call.callee.method, own)) {
            return Ok(0);
        }
        let mut descends = if goal.method == Some(call.callee.method) { u64::MAX } else { 1 };
        for entered in cases {
            let frame = self.contract_frame(call, None);
            let after = self.within(frame, &mut entered.locals, |engine| {
                engine.measures(Some(entered.case), &call.arguments, &call.callee.params)
            })?;
            let mut falling = 0;
            for (at, (after, before)) in after.iter().zip(self.proof.measures.clone()).enumerate().take(64) {
                let is_smaller = self.is_smaller(after, &before);
                let fails = self.terms.not(is_smaller);
                let fails = self.terms.and(entered.applies, fails);
                falling |=
                    u64::from(descends >> at & 1 == 1 && is_smaller != Term::FALSE && !self.may_hold(fails)) << at;
            }
            descends &= falling;
        }
        Ok(descends)
    }
}
