//! A method that caches its result, in an object that never changes.
//!
//! Its caches are empty, or hold what a first call has left. If a second call gives the same result and leaves them
//! alone, so does every later one.

use super::Proof;
use super::entry::Start;
use super::evidence::Goal;
use crate::engine::core::{Engine, VOID};
use crate::engine::reason::{ReasonKind, Run};
use crate::term::{Range, Sort, Term};

impl Engine<'_, Proof> {
    /// Runs the goal in either state. The caller has made it `heap_free`, so a first call would go as it does now.
    pub(super) fn run_with_caches(&mut self, goal: Goal, entered: &Start) -> Run<Term> {
        let (this, mut regions) = (entered.this.unwrap_or(Term::NULL), Vec::new());
        for field in self.mode.caches.clone() {
            let ty = self.program.field_type(field, goal.at).map_err(|problem| self.problem(&problem, goal.at))?;
            let (region, empty) = (self.field_region(field, goal.at)?, self.zero(ty));
            self.write(region, this, empty);
            regions.push(region);
        }
        let handlers = std::mem::take(&mut self.control.handlers);
        let first = self.run_goal(goal, entered)?;
        let is_later = self.prover.terms.var(Sort::Bool, Range::ALL);
        let again = |engine: &mut Self| {
            let before: Vec<Term> = regions.iter().map(|&it| engine.read(it, this)).collect();
            let second = engine.run_goal(goal, entered)?;
            let after: Vec<Term> = regions.iter().map(|&it| engine.read(it, this)).collect();
            let pairs = before.into_iter().zip(after).chain([(first, second)]);
            let kept: Vec<Term> = pairs.map(|(a, b)| engine.prover.terms.eq(a, b)).collect();
            let kept = engine.prover.terms.all(kept);
            engine
                .demand(kept, ReasonKind::Frame, goal.at, "a second call may differ from the first", None)
                .map(|()| VOID)
        };
        let checked = self.branch(is_later, again, |_| Ok(VOID));
        self.control.handlers = handlers;
        checked.map(|_| first)
    }
}
