//! Replacing a loop by its invariants: forget what it writes, assume them, and check one trip.

use super::{Approach, Proof};
use crate::engine::core::{Change, Engine, Place, State, alive};
use crate::engine::memory::{Key, RegionId, UNSEEN_PER_CALL};
use crate::engine::reason::{ReasonKind, Run, Stop};
use crate::flow::is_value;
use crate::ir::{Expr, ExprKind, Loop, Part, Slot};
use crate::model::{ClassId, Type};
use crate::term::{Range, Sort, Term};

/// Trips that are certain to happen are run as they are, up to this many.
const MAX_PEELED: usize = 40;

/// What the trips of a loop may write.
#[derive(Clone, Default, PartialEq)]
pub struct Effects {
    pub variables: Vec<(Slot, Type)>,
    /// In objects that are the same on every trip.
    pub cells: Vec<(RegionId, Term)>,
    regions: Vec<RegionId>,
    everything: bool,
    /// Where no trip makes an object: the youngest one before the loop.
    horizon: Option<u64>,
}

impl Effects {
    fn of(trips: &Loop) -> Effects {
        let mut variables: Vec<(Slot, Type)> = Vec::new();
        let mut visit = |part| {
            if let Part::Expr(Expr { kind: ExprKind::SetLocal(slot, value), .. }) = part {
                // A variable that is not in scope at the loop is a temporary, or is assigned before each use.
                let declared = trips.variables.iter().find(|it| it.0 == *slot).map(|it| it.1.clone());
                let ty =
                    declared.unwrap_or_else(|| if value.ty.is_reference() { Type::Null } else { value.ty.clone() });
                if !variables.iter().any(|it| it.0 == *slot) {
                    variables.push((*slot, ty));
                }
            }
        };
        trips.condition.walk(&mut visit);
        trips.body.walk(&mut visit);
        Effects { variables, ..Effects::default() }
    }

    pub fn has_heap(&self) -> bool {
        self.everything || !self.cells.is_empty() || !self.regions.is_empty()
    }
}

impl Engine<'_, Proof> {
    pub(super) fn loop_in_proof(&mut self, trips: &Loop) -> Run<()> {
        let approach = self.mode.approach;
        match approach {
            Approach::Search(bound) => self.unroll(trips, Some(bound)),
            Approach::Unrolled(bound) if trips.spec.is_none() => self.unroll(trips, Some(bound)),
            _ if trips.spec.is_none() && self.peel(trips)? => Ok(()),
            _ if self.starts_outside_invariants(trips)? => {
                let test = self.eval(&trips.condition)?;
                self.when(test, |engine| engine.exec(&trips.body).and_then(|()| engine.by_invariants(trips)))
            }
            _ => self.by_invariants(trips),
        }
    }

    /// Invariants need hold only once a trip has ended, since the first may be the last, as on a null or a bad index.
    fn starts_outside_invariants(&mut self, trips: &Loop) -> Run<bool> {
        let Some(spec) = trips.spec.as_ref().filter(|_| self.mode.peels_once) else { return Ok(false) };
        let holds = self.formula_holds(&spec.invariants, trips.span)?;
        Ok(!self.is_coarsely_so(holds))
    }

    /// Runs the trips that are certain. Says whether those were all.
    fn peel(&mut self, trips: &Loop) -> Run<bool> {
        let has_effect = |it: &Expr| {
            matches!(
                it.kind,
                ExprKind::SetLocal(..)
                    | ExprKind::SetField(..)
                    | ExprKind::SetElement(..)
                    | ExprKind::Call(_)
                    | ExprKind::New(..)
            )
        };
        if trips.condition.constant().is_some() || trips.condition.any(has_effect) {
            return Ok(false);
        }
        for _ in 0..MAX_PEELED {
            match self.evaluate(&trips.condition)? {
                (Term::FALSE, Term::TRUE) => return Ok(true),
                (Term::TRUE, Term::TRUE) if self.is_concrete_test(&trips.condition)? => self.exec(&trips.body)?,
                _ => break,
            }
        }
        Ok(false)
    }

    /// A test that only ranges decide would hold for a trip or two, which gains nothing.
    fn is_concrete_test(&mut self, condition: &Expr) -> Run<bool> {
        let ExprKind::Binary(_, left, right, _) = &condition.kind else { return Ok(false) };
        let (left, right) = (self.evaluate(left)?.0, self.evaluate(right)?.0);
        let distance = self
            .prover
            .terms
            .as_int(left)
            .zip(self.prover.terms.as_int(right))
            .map(|(left, right)| left.abs_diff(right));
        Ok(distance.is_some_and(|it| it <= MAX_PEELED as u128))
    }

    fn by_invariants(&mut self, trips: &Loop) -> Run<()> {
        self.mode.has_loop = true;
        if trips.spec.is_none() && !std::mem::replace(&mut self.mode.has_inferred_loop, true) {
            // Easy invariants give an easy proof or none, and unrolling is still to be tried.
            self.prover.allow_at_most(self.verifier.limits.solver / 3);
        }
        self.demand_loop_invariants(trips, "this loop invariant may not hold on entry")?;
        let footprint = self.footprint(trips)?;
        let mut guesses = self.guess(trips, &footprint)?;
        if self.mode.is_opaque && trips.spec.is_some() {
            guesses.leave_out_bounds();
        }
        self.trial(|engine| {
            engine.forget(&footprint, trips)?;
            engine.test_guesses(trips, &mut guesses)
        })?;
        self.forget(&footprint, trips)?;
        self.assume_guesses(&guesses, trips.span)?;
        if !guesses.show_termination() && trips.spec.as_ref().is_none_or(|it| it.decreases.is_empty()) {
            self.mode.endless.push(trips.span);
        }
        let measure = |engine: &mut Self| {
            let parts = trips.spec.iter().flat_map(|it| &it.decreases);
            parts
                .map(|part| {
                    engine
                        .evaluate(part)
                        .and_then(|(value, defined)| engine.require_defined(defined, part.span).map(|()| value))
                })
                .collect::<Run<Vec<_>>>()
        };
        let head = self.state();
        let touched = self.mode.touched.len();
        let test = self.eval(&trips.condition)?;
        self.when(test, |engine| {
            // The measure is taken before the condition, which may change it.
            let guard = engine.prover.guard();
            let now = engine.resume(State { guard, ..head });
            let before = measure(engine)?;
            engine.resume(now);
            let around = engine.mode.enclosing.len();
            engine.mode.enclosing.extend(trips.spec.clone().map(|it| (engine.control.stack.len(), it)));
            let ran = engine.exec(&trips.body);
            engine.mode.enclosing.truncate(around);
            ran?;
            engine.demand_loop_invariants(trips, "this loop invariant may not be kept by a trip")?;
            if let Some(first) = trips.spec.as_ref().and_then(|it| it.decreases.first()) {
                let after = measure(engine)?;
                let falls = engine.is_smaller(&after, &before);
                engine.demand(
                    falls,
                    ReasonKind::Termination,
                    first.span,
                    "this may be negative, or may not decrease in a trip",
                    None,
                )?;
            }
            // No later check can name the objects that differ from trip to trip.
            for (object, class, path) in engine.mode.touched.split_off(touched) {
                let is_input = engine.input_objects().iter().any(|it| it.0 == object);
                if !is_input && !footprint.cells.iter().any(|cell| cell.1 == object) {
                    engine.demand_object(object, class, path, trips.span, "after a trip")?;
                    engine.refuse_kept_state(object, class, &footprint, trips)?;
                }
                engine.mode.touched.push((object, class, path));
            }
            Err(Stop::Dead)
        })
    }

    /// After its trip, nothing would say whose state a variable or an array holds.
    fn refuse_kept_state(&mut self, owner: Term, class: ClassId, footprint: &Effects, trips: &Loop) -> Run<()> {
        if self.roots_of(class).is_empty() || self.is_new(owner) {
            return Ok(());
        }
        let flow = self.verifier.flow();
        let mut outer = footprint.variables.iter().filter(|it| trips.variables.iter().any(|outer| outer.0 == it.0));
        let mut regions = footprint.cells.iter().map(|it| it.0).chain(footprint.regions.iter().copied());
        let may_keep = outer.any(|it| !is_value(self.program, &it.1) && flow.may_be_owned(class, &it.1))
            || regions.any(|it| self.memory.regions().info(it).key == Key::Elements(None));
        let message = "this loop may keep the state of an object that differs from trip to trip";
        self.demand((!may_keep).into(), ReasonKind::NoContract, trips.span, message, None)
    }

    fn demand_loop_invariants(&mut self, trips: &Loop, message: &str) -> Run<()> {
        trips.spec.iter().try_for_each(|it| self.demand_formula(&it.invariants, ReasonKind::LoopInvariant, message))
    }

    /// Runs `action` on a path that is then struck out, with nothing checked.
    pub fn trial(&mut self, action: impl FnOnce(&mut Self) -> Run<()>) -> Run<()> {
        let (state, is_on) = (self.state(), self.prover.terms.var(Sort::Bool, Range::ALL));
        let lengths = (self.control.exits.len(), self.mode.changes.len(), self.mode.touched.len());
        let assumed = (self.mode.assumptions.clone(), self.mode.endless.clone());
        self.mode.trials += 1;
        let done = alive(self.prover.restrict(is_on).and_then(|()| action(self)));
        self.mode.trials -= 1;
        self.prover.terms.define(is_on, Term::FALSE);
        self.control.exits.truncate(lengths.0);
        self.mode.changes.truncate(lengths.1);
        self.mode.touched.truncate(lengths.2);
        self.resume(state);
        (self.mode.assumptions, self.mode.endless) = assumed;
        done.map(drop)
    }

    pub(super) fn one_trip(&mut self, trips: &Loop) -> Run<()> {
        let test = self.eval(&trips.condition)?;
        let test = self.prover.simplify(test);
        self.prover.restrict(test).and_then(|()| self.exec(&trips.body))
    }

    /// Tries a trip from ever less known states, until it writes nothing that was not already forgotten.
    fn footprint(&mut self, trips: &Loop) -> Run<Effects> {
        let mut known = Effects { horizon: Some(self.prover.terms.horizon), ..Effects::of(trips) };
        for round in 0.. {
            let (mut found, mut is_unsure, mark) = (known.clone(), false, self.prover.terms.mark());
            self.trial(|engine| {
                engine.forget(&known, trips)?;
                let (first, horizon) = (engine.mode.changes.len(), engine.prover.terms.horizon);
                alive(engine.one_trip(trips))?;
                found.horizon = found.horizon.filter(|_| engine.prover.terms.horizon == horizon);
                for (place, _) in engine.mode.changes.split_off(first) {
                    let Some((region, object)) = place.map(|it| (it.region(), it.object())) else {
                        found.everything = true;
                        continue;
                    };
                    // A term that is first built inside the loop looks new until the next round.
                    match engine.prover.terms.is_older(object, mark)
                        && engine.prover.terms.range(object).lo <= horizon.into()
                    {
                        true => {
                            if !found.cells.contains(&(region, object)) {
                                found.cells.push((region, object));
                            }
                        }
                        false if engine.prover.terms.range(object).lo > horizon.into() => {}
                        false if round == 0 => is_unsure = true,
                        false => {
                            if !found.regions.contains(&region) {
                                found.regions.push(region);
                            }
                        }
                    }
                }
                Ok(())
            })?;
            if found == known && !is_unsure {
                break;
            }
            known = found;
        }
        Ok(known)
    }

    /// Moves to the state before any one trip, in which the written invariants hold.
    fn forget(&mut self, footprint: &Effects, trips: &Loop) -> Run<()> {
        self.check_budget(trips.span)?;
        self.prover.terms.horizon += UNSEEN_PER_CALL;
        if footprint.has_heap() || footprint.variables.iter().any(|it| it.1.is_reference()) {
            self.memory.release_all();
        }
        for (slot, ty) in &footprint.variables {
            if self.control.locals[*slot as usize].is_some() {
                let ty = if *ty == Type::Null { &self.program.object() } else { ty };
                let now = self.prover.terms.horizon;
                self.prover.terms.horizon = footprint.horizon.unwrap_or(now);
                self.control.locals[*slot as usize] = Some(self.unknown_of(ty, false));
                self.prover.terms.horizon = now;
            }
        }
        let path = self.prover.path();
        if footprint.everything {
            self.forget_everything();
        }
        if footprint.everything || !footprint.regions.is_empty() {
            self.mode.changes.push((None, path));
        }
        let mut cells = footprint.cells.clone();
        for &region in &footprint.regions {
            // Every assignment is checked against the frame, so the rest of the heap is as it was.
            match (
                self.mode.frame.as_ref().filter(|it| it.0.sets.is_empty() && !self.is_secret(region)),
                self.mode.entry.clone(),
            ) {
                (Some((frame, _)), Some(entry)) => {
                    cells.extend(
                        frame.places.iter().filter(|it| it.0.region() == region).map(|it| (region, it.0.object())),
                    );
                    self.stir_from(i128::from(entry.horizon) + 1, false);
                    self.memory.forget_younger(&self.prover, region, entry.horizon);
                }
                _ => self.forget_region(region, false),
            }
        }
        let mut places = Vec::new();
        for (region, object) in cells {
            places.extend(self.places_of(region, object, trips)?);
        }
        let change = Change { places, ..Change::NOTHING };
        self.note_change(&change);
        self.with_holes(None, |engine| engine.apply_change(&change))?;
        if footprint.has_heap() {
            self.memory.new_version(&mut self.prover);
        }
        trips.spec.iter().try_for_each(|it| self.assume_formula(&it.invariants, Term::TRUE))
    }

    fn is_secret(&self, region: RegionId) -> bool {
        matches!(self.memory.regions().info(region).key, Key::Field(id) if self.verifier.flow().is_secret(id))
    }

    /// What a loop may have changed of one cell.
    fn places_of(&mut self, region: RegionId, object: Term, trips: &Loop) -> Run<Vec<(Place, Term)>> {
        if let Key::Field(field) = self.memory.regions().info(region).key {
            if self.mode.assigned.contains(&field) {
                let path = self.prover.path();
                self.touch(object, field, path, trips.span)?;
            }
            return Ok(vec![(Place::Field(object, field, region), Term::TRUE)]);
        }
        let whole = Place::Elements(object, region, Term::ZERO, self.length(object));
        let is_old =
            self.mode.entry.as_ref().is_some_and(|entry| self.prover.terms.range(object).hi <= entry.horizon.into());
        let listed = self.mode.frame.as_ref().filter(|it| is_old && it.0.sets.is_empty()).map(|it| &it.0.places);
        let listed: Vec<_> = listed.into_iter().flatten().filter(|it| it.0.region() == region).copied().collect();
        Ok(if matches!(listed[..], [(only, _)] if only.object() == object) {
            listed
        } else {
            vec![(whole, Term::TRUE)]
        })
    }
}
