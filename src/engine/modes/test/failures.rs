//! Checking each obligation as it arises, and keeping the ones that fail.

use super::Test;
use crate::engine::core::{Complaint, Deferred, Engine};
use crate::engine::reason::{Conclusion, Reason, ReasonKind, Run, Stop};
use crate::solver::Answer;
use crate::term::Term;

/// After this many failures the verdict is long settled, and the solver is left alone.
const MAX_EXAMINED_FAILURES: usize = 8;
pub(super) const AFTER_FAILURE_SHARE: u64 = 20;
const STEPS_AFTER_FAILURE: u64 = 100_000;

#[derive(Clone)]
pub struct Failure {
    pub reason: Reason,
    /// The solver could neither prove nor refute it.
    pub is_undecided: bool,
    /// The test might pass on a JVM all the same.
    pub may_be_excused: bool,
    /// How many facts there were, and how many assertions had been reached.
    pub facts: usize,
    pub assertions: usize,
}

impl<'a> Engine<'a, Test<'a>> {
    /// A failure is noted and then assumed, so that the run can go on to the later assertions.
    pub(super) fn examine(&mut self, condition: Term, complain: Deferred<Self, Complaint>) -> Run<()> {
        if self.mode.is_sweeping {
            let fails = self.prover.terms.not(condition);
            if self.may_hold(fails) {
                return Err(Stop::Halt(Box::new((Conclusion::Unproved, complain(self).reason))));
            }
            return if condition == Term::FALSE { Err(Stop::Dead) } else { Ok(()) };
        }
        let Complaint { mut reason, call } = complain(self);
        let fails = self.prover.terms.not(condition);
        let fails = self.prover.terms.and(self.prover.guard(), fails);
        let is_settled = self.mode.failures.len() >= MAX_EXAMINED_FAILURES
            || self.mode.failures.iter().any(|it| it.reason.kind == ReasonKind::NoContract);
        let shown: Vec<Term> = call.iter().flat_map(|call| &call.1).map(|&it| self.shown_part(it)).collect();
        let answer =
            if is_settled { Answer::Sat(Vec::new()) } else { self.prover.satisfiable(&mut self.memory, fails, &shown) };
        match &answer {
            Answer::Unsat if condition == Term::FALSE => return Err(Stop::Dead),
            Answer::Unsat => {
                self.prover.remember(condition);
                return Ok(());
            }
            Answer::Sat(model) => reason
                .values
                .extend(call.iter().flat_map(|(method, arguments)| self.show_arguments(*method, arguments, model))),
            Answer::Unknown(why) => reason.notes.push(why.clone()),
        }
        if let Some(assertion) = self.log.assertions.get_mut(&reason.span) {
            assertion.1 = false;
        }
        // The test will not verify now, and the rest of the run only refines that.
        let rest =
            if reason.kind == ReasonKind::NoContract { 0 } else { self.verifier.limits.solver / AFTER_FAILURE_SHARE };
        self.prover.allow_at_most(rest);
        self.prover.allow_steps_at_most(STEPS_AFTER_FAILURE);
        let is_excused = self.may_excuse_failure();
        if self.mode.failures.len() < MAX_EXAMINED_FAILURES {
            self.blame(&mut reason, condition);
            if let (Answer::Sat(model), true) = (&answer, self.verifier.narrates && self.mode.failures.is_empty()) {
                let as_shown = self.pinned(&shown, model);
                let goal = self.prover.terms.and(fails, as_shown);
                reason.story = self.story(goal, Some(reason.span));
            }
            let (facts, assertions) = (self.prover.facts().len(), self.log.assertions.len());
            self.mode.failures.push(Failure {
                reason,
                is_undecided: matches!(answer, Answer::Unknown(_)),
                may_be_excused: is_excused,
                facts,
                assertions,
            });
        } else if let Some(last) = self.mode.failures.last_mut() {
            // This one is not kept, and may be no failure on a JVM.
            last.may_be_excused |= is_excused || !matches!(reason.kind, ReasonKind::Assertion | ReasonKind::Exception);
        }
        self.prover.add_fact(condition, None)
    }
}
