//! What a proof takes for granted of type arguments, which no JVM checks.

use super::Proof;
use crate::engine::core::Engine;
use crate::engine::logic::Chooser;
use crate::engine::reason::Run;
use crate::ir::Body;
use crate::model::{ClassId, Type};
use crate::snapshot::Span;
use crate::term::Term;

impl Engine<'_, Proof> {
    /// The cast that erasure needs. A proof takes it that the values inside an input have their type arguments.
    pub(super) fn trust_erased_cast(&mut self, object: Term, ty: &Type, at: Span) -> Run<()> {
        // What the method itself has put there, through a raw type, is checked as it stands.
        let is_own = |engine: &mut Self, it| {
            (engine.prover.terms.as_reference(it).is_some_and(|it| it > 0) || engine.mode.is_input(it)).into()
        };
        if !self.spec.is_active
            && !self.mode.lets_casts_fail
            && self.for_each_object(object, &mut { is_own }) == Term::FALSE
        {
            let fits = self.memory.is_null_or_instance(&mut self.prover, object, ty);
            let misfits = self.prover.terms.not(fits);
            if fits != Term::FALSE && fits != Term::TRUE && self.may_hold(misfits) {
                self.note_assumption(at, "this value has the type that its generic declaration gives it");
                let mut ways = vec![fits];
                for stored in self.mode.stored.clone() {
                    ways.push(self.same(object, stored));
                }
                let either = self.prover.terms.any(ways);
                self.prover.add_fact(either, None)?;
            }
        }
        Ok(())
    }

    /// For source that a proof runs.
    pub(super) fn note_pollution(&mut self, body: &Body) {
        let program = self.program;
        let is_suspect = |class: ClassId| {
            program.class(class).is_abstract()
                && program.ancestors(class).flat_map(|it| program.methods(it)).any(|it| self.is_narrowable(it.0))
        };
        if let Some(at) = self.pollution_in(body, is_suspect) {
            self.note_assumption(at, "this value has the type arguments that a raw type or an unchecked cast gives it");
        }
    }
}
