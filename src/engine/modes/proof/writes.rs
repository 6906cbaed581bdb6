//! Checking each assignment against the frame, and keeping a record of them.

use super::Proof;
use crate::engine::core::{Change, Engine, Locations, Place};
use crate::engine::logic::Chooser;
use crate::engine::reason::{ReasonKind, Run};
use crate::ir::Location;
use crate::snapshot::Span;
use crate::term::{Range, Sort, Term, Width};

impl Engine<'_, Proof> {
    /// One unknown element stands for all of a range. With where it lies in the range and the array.
    fn any_part(&mut self, place: Place) -> (Place, Term) {
        match place {
            Place::Elements(array, region, from, to) if self.prover.terms.sub(to, from) != Term::ONE => {
                let (index, length) =
                    (self.prover.unknown(Sort::Int(Width::Signed(32)), Range::LENGTH), self.length(array));
                let inside = [self.prover.terms.between(from, index, to), self.prover.terms.lt(index, length)];
                (
                    Place::Elements(array, region, index, self.prover.terms.offset(index, 1)),
                    self.prover.terms.all(inside),
                )
            }
            _ => (place, Term::TRUE),
        }
    }

    /// Whether the method may assign the place: it is in the frame, or its object is new.
    fn is_assignable(&mut self, place: Place) -> Term {
        let (Some((frame, _)), Some(entry)) = (&self.mode.frame, &self.mode.entry) else { return Term::TRUE };
        let (places, sets, horizon) = (frame.named(), frame.sets.clone(), entry.horizon);
        let is_new =
            self.for_each_object(place.object(), &mut |engine, object| engine.prover.terms.is_younger(object, horizon));
        let (part, inside) = self.any_part(place);
        let is_listed = self.is_among(part, &places, &sets);
        let is_listed = self.prover.terms.implies(inside, is_listed);
        self.prover.terms.or(is_new, is_listed)
    }

    fn demand_assignable(&mut self, place: Option<Place>, guard: Term, at: Span, subject: &str) -> Run<()> {
        let Some(clause) = self.mode.frame.as_ref().map(|frame| frame.1) else { return Ok(()) };
        let (is_allowed, what) = match place {
            None => (Term::FALSE, "anything".to_owned()),
            Some(Place::Field(_, field, _)) if self.verifier.flow().is_secret(field) => return Ok(()),
            Some(place @ Place::Field(_, field, _)) => {
                (self.is_assignable(place), format!("`{}`", self.program.field(field).name))
            }
            Some(place) => (self.is_assignable(place), "an array element".to_owned()),
        };
        let condition = self.prover.terms.implies(guard, is_allowed);
        self.demand(
            condition,
            ReasonKind::Frame,
            at,
            &format!("{subject} {what}, which may not be assignable"),
            Some(clause),
        )
    }

    pub(super) fn assign_in_proof(&mut self, place: Place, value: Term, at: Span) -> Run<()> {
        self.demand_assignable(Some(place), Term::TRUE, at, "this assigns")?;
        self.note_kept(value, at);
        self.expose(value);
        let path = self.prover.path();
        self.mode.changes.push((Some(place), path));
        let Place::Field(object, field, _) = place else { return Ok(()) };
        self.touch(object, field, path, at)?;
        // The field is final and its object is new, so nothing has been said of this value yet.
        let Some(prim) = self.boxed_in(field) else { return Ok(()) };
        let boxed = self.memory.boxed_value(&mut self.prover, object, prim);
        let agree = self.prover.terms.eq(boxed, value);
        self.assume(agree, at)
    }

    pub(super) fn touch(&mut self, object: Term, field: crate::model::FieldId, path: Term, at: Span) -> Run<()> {
        self.mode.assigned.insert(field);
        if object == Term::NULL {
            return Ok(());
        }
        self.mode.touched.push((object, field.class, path));
        self.meet_object(object, field.class, at)
    }

    pub(super) fn check_change(&mut self, change: &Change, at: Span) -> Run<()> {
        self.demand_assignable(None, change.everything, at, "this call may change")?;
        for &(place, changes) in change.places.iter().filter(|it| !change.implied.contains(&it.0)) {
            if self.memory.regions().info(place.region()).is_volatile {
                self.demand_assignable(Some(place), changes, at, "this call may change")?;
            }
        }
        self.note_change(change);
        Ok(())
    }

    pub(super) fn note_change(&mut self, change: &Change) {
        let (path, everything) = (self.prover.path(), [(None, change.everything)]);
        for (place, changes) in change.places.iter().map(|it| (Some(it.0), it.1)).chain(everything) {
            if changes != Term::FALSE {
                let path = self.prover.terms.and(path, changes);
                self.mode.changes.push((place, path));
            }
        }
    }

    /// `\not_assigned`. A caller cannot tell, and learns only that the values are as they were.
    pub(super) fn is_unassigned(&mut self, locations: &[Location], at: Span) -> Run<Term> {
        let entry = self
            .mode
            .entry
            .clone()
            .filter(|entry| self.control.frame.before.as_ref().is_some_and(|it| std::rc::Rc::ptr_eq(it, entry)));
        let Some(entry) = entry else { return Ok(self.prover.unknown(Sort::Bool, Range::ALL)) };
        let Locations { everything, places, sets, .. } =
            self.back_then(&entry, |engine| engine.locate_all(locations, at))?;
        let mut hits = Vec::new();
        for (place, path) in self.mode.changes.clone() {
            let is_hit = match place.filter(|_| !everything) {
                None => Term::TRUE,
                // An unknown part would do for a positive use alone, so whole ranges are compared.
                Some(place @ Place::Elements(_, _, from, to)) => {
                    let mut ways: Vec<Term> =
                        sets.iter().map(|_| self.prover.unknown(Sort::Bool, Range::ALL)).collect();
                    for &(other, exists) in &places {
                        if let Place::Elements(_, _, start, end) = other {
                            let parts = [
                                exists,
                                self.may_overlap(place, other),
                                self.prover.terms.lt(from, end),
                                self.prover.terms.lt(start, to),
                            ];
                            ways.push(self.prover.terms.all(parts));
                        }
                    }
                    self.prover.terms.any(ways)
                }
                Some(place) => self.is_among(place, &places, &sets),
            };
            hits.push(self.prover.terms.and(path, is_hit));
        }
        // The record holds what may have been assigned, so it can show only that nothing was.
        let (may_be_assigned, is_spared) = (self.prover.terms.any(hits), self.prover.unknown(Sort::Bool, Range::ALL));
        Ok(self.prover.terms.implies(may_be_assigned, is_spared))
    }
}
