//! Running a loop trip by trip.

use super::control::{VOID, alive};
use crate::engine::core::Engine;
use crate::engine::core::mode::{Event, Mode};
use crate::engine::reason::{Run, Stop};
use crate::ir::Loop;
use crate::term::Term;

/// Under a bound, even trips that are certain end here.
const MAX_BOUNDED_TRIPS: u64 = 4096;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// Paths that need more than `bound` uncertain trips are dropped, and the mode is told so.
    pub fn unroll(&mut self, trips: &Loop, bound: Option<u32>) -> Run<()> {
        self.unroll_with(trips, bound, |engine, trips, _| engine.exec(&trips.body))
    }

    /// `trip` runs the body. It is told the trip's number, if all so far were certain.
    pub fn unroll_with(
        &mut self,
        trips: &Loop,
        bound: Option<u32>,
        trip: fn(&mut Self, &Loop, Option<u64>) -> Run<()>,
    ) -> Run<()> {
        let mut done = Vec::new();
        let (mut count, mut open_count, mut checked) = (0u64, 0, self.prover.guard());
        let (mut previous, mut narrowed) = (self.prover.guard(), 0);
        let ended = loop {
            self.prover.spend(1);
            self.check_budget(trips.span)?;
            let Some(test) = alive(self.eval(&trips.condition))? else { break None };
            let (is_certain, test) = (test == Term::TRUE, self.prover.simplify(test));
            if test == Term::FALSE {
                break Some(VOID);
            }
            count += 1;
            if test != Term::TRUE {
                let mut finished = self.state();
                let is_over = self.prover.terms.not(test);
                finished.guard = self.prover.terms.and(finished.guard, is_over);
                done.push((finished, VOID));
                self.prover.narrow(test);
                open_count += 1;
            }
            // A loop with no condition is left by a `break`, which narrows the path that goes on.
            // So does an exception, which can make a condition hold on every path that is left.
            let is_forced = trips.condition.constant().is_some() || (!is_certain && test == Term::TRUE);
            narrowed += u32::from(is_forced && previous != self.prover.guard());
            previous = self.prover.guard();
            if bound.is_some_and(|bound| {
                open_count.max(narrowed + u32::from(narrowed > 0)) > bound || count > MAX_BOUNDED_TRIPS
            }) {
                if self.is_reachable() {
                    M::observe(self, Event::LoopCut(trips.span, count - 1));
                }
                break None;
            }
            // Running a trip that cannot happen is harmless, so the solver is asked ever more rarely.
            let is_due = count.is_power_of_two()
                || (narrowed > 0 && bound.is_some())
                || (test != Term::TRUE && (open_count <= 40 || open_count % 8 == 0));
            if is_due && checked != self.prover.guard() && !self.is_reachable() {
                break None;
            }
            checked = if is_due { self.prover.guard() } else { checked };
            let is_blind = open_count > 2 && self.prover.is_exhausted();
            let is_long = open_count > bound.unwrap_or(self.policy.open_trips);
            if is_blind || is_long || (count >= 4096 && self.control.exits.len() > 4096) {
                match self.limit(trips.span, format!("this loop may run more than {} times", count - 1)) {
                    Stop::Dead => break None,
                    halt => return Err(halt),
                }
            }
            if alive(trip(self, trips, (open_count == 0).then_some(count)))?.is_none() {
                break None;
            }
        };
        self.join(ended, done).map(drop)
    }
}
