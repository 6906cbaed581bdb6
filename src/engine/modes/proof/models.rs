//! Model fields that a `represents` defines. A method must leave alone those outside its frame, and its callers may count
//! on that even where they see the fields behind them change.

use super::Proof;
use crate::engine::core::{Change, Engine, Invocation, Place};
use crate::engine::reason::{ReasonKind, Run};
use crate::snapshot::Span;
use crate::term::Term;

impl Engine<'_, Proof> {
    /// A model field changes with what it is represented by, whatever the data groups say.
    pub(super) fn check_model_frames(&mut self, at: Span) -> Run<()> {
        let (Some((frame, clause)), Some(entry)) = (&self.mode.frame, self.mode.entry.clone()) else { return Ok(()) };
        let (program, places, sets, clause) = (self.program, frame.places.clone(), frame.sets.clone(), *clause);
        let statics = [(Term::NULL, self.mode.goal.class)];
        let touched = self.mode.touched.iter().map(|it| (it.0, it.1));
        let mut objects: Vec<_> = self.input_objects().into_iter().chain(statics).chain(touched).collect();
        objects.dedup();
        if self.mode.changes.is_empty() {
            return Ok(());
        }
        for (object, class) in objects {
            let class = self.best_class(object, class);
            for (id, field) in program.ancestors(class).flat_map(|it| program.fields(it)) {
                if !field.is_model()
                    || field.is_static() != (object == Term::NULL)
                    || self.abbreviation(class, id).is_none()
                {
                    continue;
                }
                let place = Place::Field(object, id, self.field_region(id, at)?);
                let is_absent = if field.is_static() { Term::FALSE } else { self.prover.terms.eq(object, Term::NULL) };
                let excuses = [
                    is_absent,
                    self.prover.terms.is_younger(object, entry.horizon),
                    self.is_among(place, &places, &sets),
                ];
                let is_excused = self.prover.terms.any(excuses);
                if is_excused == Term::TRUE {
                    continue;
                }
                let (is_same, defined) = self.in_spec(|engine| {
                    let (before, now) = (
                        engine.back_then(&entry, |engine| engine.read_field(object, id, at))?,
                        engine.read_field(object, id, at)?,
                    );
                    Ok(engine.same(before, now))
                })?;
                let is_same = self.prover.terms.and(defined, is_same);
                let (holds, message) = (
                    self.prover.terms.or(is_excused, is_same),
                    format!("the model field `{}` may change, and is not assignable", field.name),
                );
                self.demand(holds, ReasonKind::Frame, at, &message, Some(clause))?;
            }
        }
        Ok(())
    }

    /// Before a call by contract.
    pub(super) fn note_spared_models(&mut self, call: &Invocation, change: &Change) -> Run<()> {
        if change.everything != Term::FALSE || change.is_nothing() || self.spec.is_active {
            return Ok(());
        }
        let (program, callee) = (self.program, &call.callee);
        let receiver = call.this.filter(|_| !callee.is_constructor).map(|it| (it, callee.method.class));
        let arguments = call.arguments.iter().zip(&callee.params).filter_map(|(&it, ty)| Some((it, ty.class()?)));
        for (object, declared) in receiver.into_iter().chain(arguments) {
            let class = self.best_class(object, declared);
            let models = program.ancestors(callee.method.class).flat_map(|it| program.fields(it));
            for (id, _) in models.filter(|it| it.1.is_model() && !it.1.is_static()) {
                // The callee's proof has seen only the definition that its own class has.
                let [ours, of_declared, of_class] =
                    [callee.method.class, declared, class].map(|it| self.abbreviation(it, id).map(std::ptr::from_ref));
                // A bundled or an assumed spec has had no such proof, and need not list what its frame defines.
                let has_source =
                    program.is_project_class(callee.method.class) && program.method(callee.method).code.is_some();
                let is_hinted = self.abbreviation(class, id).is_some_and(|it| program.is_hint(it.value.span));
                if ours.is_none() || ours != of_declared || ours != of_class || !(has_source || is_hinted) {
                    continue;
                }
                let place = Place::Field(object, id, self.field_region(id, call.at)?);
                let overlaps: Vec<Term> = change.places.iter().map(|it| self.may_overlap(place, it.0)).collect();
                let may_change = self.prover.terms.any(overlaps);
                if may_change != Term::TRUE {
                    let (value, defined) = self.in_spec(|engine| engine.read_field(object, id, call.at))?;
                    let is_spared = self.prover.terms.not(may_change);
                    self.mode.spared.push((object, id, value, self.prover.terms.and(defined, is_spared)));
                }
            }
        }
        Ok(())
    }

    /// After it, however it has ended.
    pub(super) fn assume_spared_models(&mut self, call: &Invocation) -> Run<()> {
        if self.spec.is_active {
            return Ok(());
        }
        for (object, id, before, is_spared) in self.mode.spared.clone() {
            let (now, defined) = self.in_spec(|engine| engine.read_field(object, id, call.at))?;
            if now != before && is_spared != Term::FALSE && defined != Term::FALSE {
                let (is_same, given) = (self.same(before, now), self.prover.terms.and(is_spared, defined));
                let holds = self.prover.terms.implies(given, is_same);
                self.assume(holds, call.at)?;
            }
        }
        Ok(())
    }
}
