//! What a run may still spend, in its own steps and in the units of the solver.

use super::Prover;

/// With the clause and the call that it stems from, and its entries in the indexes.
const BYTES_PER_FACT: u64 = 128;
const STEPS_WITHOUT_SOLVER_SHARE: u64 = 30;

/// Budgets count work, not time, so that a verdict is the same on every machine.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Limits {
    pub steps: u64,
    /// In bytes, as [`Prover::bytes`] counts them.
    pub memory: u64,
    /// Z3's `rlimit` for all the queries of a test.
    pub solver: u64,
    /// If not, Z3 decides what the engine and the simplifier otherwise would.
    pub has_shortcuts: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { steps: 30_000_000, memory: 300 << 20, solver: 2_500_000, has_shortcuts: true }
    }
}

#[derive(Clone)]
pub(super) struct Budget {
    limits: Limits,
    steps: u64,
    /// The steps after which the run ends.
    step_limit: u64,
    /// What the run holds beside its terms.
    bytes: u64,
    /// The `rlimit` that all its queries together may use.
    allowance: u64,
}

impl Budget {
    pub fn new(limits: Limits) -> Budget {
        Budget { limits, steps: 0, step_limit: limits.steps, bytes: 0, allowance: limits.solver }
    }
}

impl Prover<'_> {
    #[inline]
    pub fn spend(&mut self, steps: u64) {
        self.budget.steps += steps;
    }

    /// The steps so far, with those of the simplifier.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.budget.steps + self.terms.work
    }

    /// Counts memory that is kept until the run ends.
    #[inline]
    pub fn occupy(&mut self, bytes: u64) {
        self.budget.bytes += bytes;
    }

    pub(super) fn occupy_fact(&mut self) {
        self.occupy(BYTES_PER_FACT);
    }

    #[inline]
    fn bytes(&self) -> u64 {
        self.budget.bytes + self.terms.bytes()
    }

    #[inline]
    pub fn is_out_of_memory(&self) -> bool {
        self.bytes() > self.budget.limits.memory
    }

    #[inline]
    pub fn is_out_of_steps(&self) -> bool {
        self.spent() > self.budget.step_limit
    }

    /// What a message calls the limit.
    pub fn step_limit(&self) -> u64 {
        self.budget.step_limit.min(self.budget.limits.steps)
    }

    /// From now on.
    pub fn allow_steps(&mut self, more: u64) {
        self.budget.step_limit = self.spent().saturating_add(more);
    }

    pub fn allow_steps_at_most(&mut self, more: u64) {
        self.budget.step_limit = self.budget.step_limit.min(self.spent() + more);
    }

    /// One part in `share` of the solver's budget for a whole run.
    pub(super) fn share(&self, share: u64) -> u64 {
        self.budget.limits.solver / share
    }

    pub fn rlimit_spent(&self) -> u64 {
        self.solver.spent
    }

    pub fn rlimit_left(&self) -> u64 {
        self.budget.allowance.saturating_sub(self.solver.spent)
    }

    /// The solver will not be asked again.
    pub fn is_exhausted(&self) -> bool {
        self.rlimit_left() == 0
    }

    /// As `is_exhausted`, before a query. A run that has used the solver up is all but lost, and gets few more steps.
    pub(super) fn gives_up(&mut self) -> bool {
        if self.is_exhausted() && self.solver.spent >= self.budget.limits.solver {
            self.allow_steps_at_most(self.budget.limits.steps / STEPS_WITHOUT_SOLVER_SHARE);
        }
        self.is_exhausted()
    }

    /// Lets the queries from now on use this much `rlimit`.
    pub fn allow(&mut self, more: u64) {
        self.budget.allowance = self.solver.spent + more;
    }

    pub fn allow_at_most(&mut self, more: u64) {
        self.allow(self.rlimit_left().min(more));
    }

    pub fn allow_at_least(&mut self, more: u64) {
        self.allow(self.rlimit_left().max(more));
    }

    /// The backstop of time or memory has fired, so another run may end otherwise.
    pub fn has_failed(&self) -> bool {
        self.solver.has_failed()
    }
}
