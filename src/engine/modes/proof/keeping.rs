//! Callers take it that a strictly pure constructor keeps none of their objects. So nothing of theirs may be stored,
//! captured or given to a callee that could hold on to it, and then every new object is free of them.

use super::Proof;
use crate::engine::core::{Change, Engine, Invocation};
use crate::engine::logic::Chooser;
use crate::engine::memory::Key;
use crate::engine::reason::{ReasonKind, Run};
use crate::flow::is_value;
use crate::model::Type;
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

/// An array of primitives leads to no other object.
fn is_flat(ty: &Type) -> bool {
    ty.element().is_some_and(|it| it.prim().is_some())
}

impl Engine<'_, Proof> {
    fn may_keep_nothing(&self) -> bool {
        self.mode.modifiers.contains(Flags::STRICTLY_PURE)
            && !self.spec.is_active
            && self.mode.goal.method.is_some_and(|it| self.program.method(it).is_constructor())
    }

    /// Something comes to hold the value.
    pub(super) fn note_kept(&mut self, value: Term, at: Span) {
        if !self.may_keep_nothing() || self.prover.terms.sort(value) != Sort::Ref {
            return;
        }
        let program = self.program;
        let given: Vec<Type> =
            self.mode.inputs.iter().map(|it| it.2.clone()).filter(|it| !is_value(program, it)).collect();
        let is_own = self.for_each_object(value, &mut |engine, object| {
            let known = engine.known_type(object);
            let is_apart = |ty: &Type| is_flat(ty) && known.is_some_and(|it| it != ty && it.element().is_some());
            let is_own = known.is_some_and(|it| is_value(program, it)) || engine.is_new(object);
            if is_own || given.iter().all(is_apart) { Term::TRUE } else { engine.prover.terms.eq(object, Term::NULL) }
        });
        let path = self.prover.path();
        let is_fine = self.prover.terms.implies(path, is_own);
        if is_fine != Term::TRUE && !self.mode.is_trial() {
            self.mode.kept.push((is_fine, at));
        }
    }

    /// For a call by contract.
    pub(super) fn note_kept_by(&mut self, call: &Invocation, change: &Change) {
        if !self.may_keep_nothing() {
            return;
        }
        let (program, callee) = (self.program, &call.callee);
        let holds_objects = change.places.iter().any(|it| {
            let info = self.memory.regions().info(it.0.region());
            !matches!(info.key, Key::Elements(Some(_))) && !matches!(info.sort, Sort::Int(_) | Sort::Bool)
        });
        // A result that is not known to be new is refused where it is stored.
        let result_holds = callee.result.is_reference()
            && !is_value(program, &callee.result)
            && !is_flat(&callee.result)
            && !self.is_functional(call);
        let builds = callee.is_constructor && !callee.flags.contains(Flags::STRICTLY_PURE);
        if builds || holds_objects || result_holds || change.everything != Term::FALSE {
            call.this.iter().chain(&call.arguments).for_each(|&it| self.note_kept(it, call.at));
        }
    }

    pub(super) fn demand_nothing_kept(&mut self) -> Run<()> {
        for (is_fine, at) in self.mode.kept.clone() {
            let message = "this may keep an argument, which `strictly_pure` rules out";
            self.demand(is_fine, ReasonKind::Precondition, at, message, None)?;
        }
        Ok(())
    }
}
