//! Proving many trips of a counting loop at once, for a symbolic counter.
//!
//! An attempt counts only if it shows the trips to be independent and every obligation to hold. One that fails is
//! undone and tried on half the range, so a sweep never changes a verdict: at worst the trips run one by one.

use super::Test;
use crate::engine::core::{Engine, alive};
use crate::engine::reason::Run;
use crate::ir::{Expr, ExprKind, Loop, Part, Slot};
use crate::term::{Range, Sort, Term, Width};

/// By then the classes that the body uses have been initialised, and most loops are over.
const SWEEP_AFTER: u64 = 40;
/// Fewer trips are cheaper one by one.
const MIN_LOOP: i128 = 1024;
const MIN_PART: i128 = 16;
/// From this many trips on, an attempt may ask Z3, which costs as much as some thousand trips.
const MIN_FOR_SOLVER: i128 = 16_384;
const MAX_SOLVER_ATTEMPTS: u32 = 2;
const SOLVER_SHARE: u64 = 8;
/// What a copy of the engine costs, beside its terms.
pub const COPY_STEPS: u64 = 300;
const ATTEMPT_STEPS: u64 = 200_000;
/// Failed attempts may use one part in this many of the budget, beyond what the others have saved.
const WASTE_SHARE: u64 = 100;

struct Sweep<'l> {
    trips: &'l Loop,
    counter: Slot,
    /// 1 or -1.
    step: i128,
    /// The other variables that the body assigns.
    assigned: Vec<Slot>,
    credit: u64,
    /// Of the latest trip that ran alone.
    trip_cost: u64,
    solver_attempts: u32,
}

fn is_plain(condition: &Expr) -> bool {
    use ExprKind::*;
    !condition.any(|it| !matches!(it.kind, Local(_) | Const(_) | Convert(_) | Binary(..) | Length(_)))
}

/// The variable that both the condition reads and the body assigns, and the others that the body assigns.
fn variables(trips: &Loop) -> Option<(Slot, Vec<Slot>)> {
    let mut assigned = Vec::new();
    trips.body.walk(&mut |part| {
        if let Part::Expr(Expr { kind: ExprKind::SetLocal(slot, _), .. }) = part
            && !assigned.contains(slot)
        {
            assigned.push(*slot);
        }
    });
    let (read, others): (Vec<Slot>, _) = assigned.into_iter().partition(|&it| trips.condition.mentions(it));
    if let [counter] = read[..] { Some((counter, others)) } else { None }
}

impl<'a> Engine<'a, Test<'a>> {
    /// Runs a trip. `number` counts it, if all so far were certain.
    pub(super) fn trip_or_sweep(&mut self, trips: &Loop, number: Option<u64>) -> Run<()> {
        let may_sweep = number == Some(SWEEP_AFTER)
            && self.prover.terms.has_shortcuts
            && !self.mode.is_sweeping
            && self.mode.unordered.is_none()
            && self.log.has_failed.is_none()
            && self.mode.failures.is_empty();
        if !may_sweep {
            return self.exec(&trips.body);
        }
        let (earlier, horizon) = (self.control.locals.clone(), self.prover.terms.horizon);
        self.memory.take_oldest_written();
        self.exec(&trips.body)?;
        // If this trip has changed what was there before it, most likely they all do.
        if self.memory.take_oldest_written() <= horizon.into() {
            return Ok(());
        }
        self.sweep(trips, &earlier)
    }

    /// The condition's value for one value of the counter.
    fn goes_on(&mut self, sweep: &Sweep, value: i128) -> bool {
        let value = self.prover.terms.int(value);
        let before = self.control.locals[sweep.counter as usize].replace(value);
        let answer = self.evaluate(&sweep.trips.condition).ok();
        self.control.locals[sweep.counter as usize] = before;
        answer == Some((Term::TRUE, Term::TRUE))
    }

    /// Runs all but the last of the trips that are left, if there are many. `earlier` are the variables one trip ago.
    fn sweep(&mut self, trips: &Loop, earlier: &[Option<Term>]) -> Run<()> {
        let Some((counter, assigned)) = variables(trips).filter(|_| is_plain(&trips.condition)) else { return Ok(()) };
        let number = |it: Option<Term>| self.prover.terms.as_int(it?);
        let ends = number(self.control.locals[counter as usize]).zip(number(earlier[counter as usize]));
        let Some((first, step)) = ends.map(|it| (it.0, it.0 - it.1)).filter(|it| it.1.abs() == 1) else {
            return Ok(());
        };
        let credit = self.verifier.limits.steps / WASTE_SHARE;
        let mut sweep = Sweep { trips, counter, step, assigned, credit, trip_cost: 0, solver_attempts: 0 };
        // Only a guess, since each attempt evaluates the condition for its whole range.
        let mut count = 0;
        for bit in (0..34).rev() {
            let more = count + (1 << bit);
            if bit == 33 && !self.goes_on(&sweep, first + step * MIN_LOOP) {
                return Ok(());
            } else if self.goes_on(&sweep, first + step * (more - 1)) {
                count = more;
            }
        }
        self.sweep_part(&mut sweep, first, count).map(drop)
    }

    /// Says whether the loop has gone through all `count` trips, as far as is left to this file.
    fn sweep_part(&mut self, sweep: &mut Sweep, first: i128, count: i128) -> Run<bool> {
        let last = first + sweep.step * (count - 1);
        if count >= MIN_PART {
            if sweep.credit == 0 {
                return Ok(false);
            } else if !self.attempt(sweep, Range::new(first.min(last), first.max(last)))? {
                let half = count / 2;
                return Ok(self.sweep_part(sweep, first, half)?
                    && self.sweep_part(sweep, first + sweep.step * half, count - half)?);
            }
            // The last trip runs once more, to leave the variables as the loop would.
            self.control.locals[sweep.counter as usize] = Some(self.prover.terms.int(last));
            return self.single_trips(sweep, last, 1);
        }
        self.single_trips(sweep, first, count)
    }

    fn single_trips(&mut self, sweep: &mut Sweep, first: i128, count: i128) -> Run<bool> {
        for value in (0..count).map(|it| first + sweep.step * it) {
            self.check_budget(sweep.trips.span)?;
            let is_there = self.control.locals[sweep.counter as usize] == Some(self.prover.terms.int(value));
            if !is_there || !self.goes_on(sweep, value) {
                return Ok(false);
            }
            let start = self.prover.spent();
            self.exec(&sweep.trips.body)?;
            sweep.trip_cost = self.prover.spent() - start;
        }
        Ok(self.control.locals[sweep.counter as usize] == Some(self.prover.terms.int(first + sweep.step * count)))
    }

    fn attempt(&mut self, sweep: &mut Sweep, range: Range) -> Run<bool> {
        self.check_budget(sweep.trips.span)?;
        let (count, start) = (range.hi - range.lo + 1, self.prover.spent());
        self.prover.spend(COPY_STEPS + u64::from(self.prover.terms.mark()) / 2);
        let mut holds = self.attempt_on_copy(sweep, range, 0);
        if !holds && count >= MIN_FOR_SOLVER && sweep.solver_attempts < MAX_SOLVER_ATTEMPTS {
            sweep.solver_attempts += 1;
            holds = self.attempt_on_copy(sweep, range, self.verifier.limits.solver / SOLVER_SHARE);
        }
        let saved = if holds { sweep.trip_cost.saturating_mul(count as u64) / 2 } else { 0 };
        sweep.credit = sweep.credit.saturating_add(saved).saturating_sub(self.prover.spent() - start);
        Ok(holds)
    }

    /// All that is kept of the copy is its cost, and the assertions and contracts that it has reached.
    fn attempt_on_copy(&mut self, sweep: &Sweep, range: Range, rlimit: u64) -> bool {
        let (mut copy, start) = (self.clone(), self.prover.spent());
        copy.mode.is_sweeping = true;
        copy.prover.allow_steps_at_most(ATTEMPT_STEPS);
        copy.prover.allow_at_most(rlimit);
        let holds = copy.is_independent(sweep, range).unwrap_or(false) && !copy.prover.has_failed();
        self.prover.spend(copy.prover.spent() - start);
        if holds {
            (self.log.assertions, self.callees, self.log.meter) = (copy.log.assertions, copy.callees, copy.log.meter);
            (self.log.assumptions, self.mode.cases, self.mode.tracing.hits) =
                (copy.log.assumptions, copy.mode.cases, copy.mode.tracing.hits);
        }
        holds
    }

    fn is_independent(&mut self, sweep: &Sweep, range: Range) -> Run<bool> {
        let (guard, exits, facts) = (self.prover.guard(), self.control.exits.len(), self.prover.facts().len());
        let effects = |it: &Self| {
            let escapes = (it.reach.callbacks.len(), it.reach.has_class, it.reach.has_tampered);
            (it.memory.regions().epochs(), escapes, it.log.no_contract.is_some())
        };
        let (before, horizon) = (effects(self), self.prover.terms.horizon);
        let counter = self.prover.terms.var(Sort::Int(Width::Unbounded), range);
        self.control.locals[sweep.counter as usize] = Some(counter);
        let mut carried = Vec::new();
        for &slot in &sweep.assigned {
            let declared = sweep.trips.variables.iter().find(|it| it.0 == slot);
            let unknown = declared.map(|it| self.unknown_of(&it.1, false));
            self.control.locals[slot as usize] = unknown;
            carried.extend(unknown.map(|it| (slot, it)));
        }
        self.memory.take_oldest_written();
        if self.eval(&sweep.trips.condition)? != Term::TRUE || alive(self.exec(&sweep.trips.body))?.is_none() {
            return Ok(false);
        }
        let next = self.prover.terms.offset(counter, sweep.step);
        let (mut is_carried, mut seen) = (false, rustc_hash::FxHashSet::default());
        for &(slot, _) in &carried {
            let Some(value) = self.control.locals[slot as usize] else { return Ok(false) };
            // A new object's term does not show what the object holds, which may stem from the trip before.
            let value = self.prover.terms.resolve(value, 0);
            for it in self.prover.parts(value, &mut seen) {
                let may_be_new =
                    self.prover.terms.sort(it) == Sort::Ref && self.prover.terms.range(it).hi > horizon.into();
                is_carried |= may_be_new || carried.iter().any(|old| old.1 == it);
            }
        }
        if self.control.locals[sweep.counter as usize] != Some(next)
            || self.control.exits.len() > exits
            || effects(self) != before
            || self.memory.take_oldest_written() <= horizon.into()
            || is_carried
        {
            return Ok(false);
        }
        // A promise that cannot be kept for some counter would excuse that trip, so each must hold by itself.
        let promises: Vec<Term> =
            self.prover.take_facts(facts).into_iter().filter(|it| !it.is_lemma).map(|it| it.term).collect();
        let ended = self.prover.set_guard(guard);
        let kept = self.prover.terms.all(promises.into_iter().chain((ended != guard).then_some(ended)));
        let kept = self.prover.terms.resolve(kept, 0);
        let broken = self.prover.terms.not(kept);
        Ok(broken == Term::FALSE || !self.may_hold(broken))
    }
}
