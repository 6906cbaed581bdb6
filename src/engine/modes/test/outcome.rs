//! The end of a run: checking for vacuity, and drawing the conclusion.

use std::collections::BTreeMap;

use super::Test;
use super::failures::AFTER_FAILURE_SHARE;
use super::tracing::Hit;
use crate::engine::core::{Cost, Engine};
use crate::engine::logic::Path;
use crate::engine::reason::{Conclusion, Flaw, Reason, ReasonKind, Run, Stop, Story};
use crate::model::MethodId;
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::term::Term;

pub struct Outcome {
    pub conclusion: Conclusion,
    pub reason: Option<Reason>,
    /// The assertions that were reached, and whether each was shown to hold.
    pub assertions: BTreeMap<Span, bool>,
    /// The run went to the end, so an assertion that it did not reach is on a dead path.
    pub is_complete: bool,
    /// The JML `assume` statements that were used.
    pub assumptions: Vec<Span>,
    /// The library's methods that it has used.
    pub callees: Vec<MethodId>,
    /// For a run that is narrated or traced: the cases that have applied. Then the way to its end, or what it has reached.
    pub cases: Vec<Span>,
    pub story: Option<Box<Story>>,
    pub hits: Vec<Hit>,
    /// Those whose invariants and other clauses it may have used.
    pub classes: Vec<crate::model::ClassId>,
    /// The wall-time or memory backstop fired, so another run may end otherwise.
    pub is_unstable: bool,
    pub cost: Cost,
}

impl Outcome {
    /// With all that an earlier, verified run of the same test has used.
    pub fn after(mut self, earlier: Outcome) -> Outcome {
        self.assertions = earlier.assertions.into_iter().chain(self.assertions).collect();
        self.assumptions.extend(earlier.assumptions);
        self.callees.extend(earlier.callees);
        self.hits.extend(earlier.hits);
        self.classes.extend(earlier.classes);
        self.is_unstable |= earlier.is_unstable;
        self
    }
}

impl<'a> Engine<'a, Test<'a>> {
    pub(super) fn conclude(mut self, ended: Run<()>) -> Outcome {
        let end = if ended.is_ok() { self.prover.guard() } else { Term::FALSE };
        let halt = if let Err(Stop::Halt(halt)) = ended { Some(*halt) } else { None };
        let is_complete = end != Term::FALSE;
        self.prover.allow_at_least(self.verifier.limits.solver / AFTER_FAILURE_SHARE);
        self.prover.set_path(Path::default());
        self.spec = Default::default();
        let (conclusion, reason) = match halt {
            // What does not compile or contradicts itself outranks a mere failure before it.
            Some((conclusion, reason)) if self.mode.failures.is_empty() || conclusion == Conclusion::Error => {
                (conclusion, Some(reason))
            }
            Some(_) => self.judge_failure(Term::TRUE),
            None if self.mode.failures.is_empty() => self.judge_success(end),
            None => self.judge_failure(end),
        };
        // Past a contradiction everything holds, which is no progress.
        let trusted = match conclusion {
            Conclusion::Vacuous => 0,
            Conclusion::Contradicted => self.mode.failures.first().map_or(0, |it| it.assertions),
            _ => usize::MAX,
        };
        Outcome {
            story: (conclusion == Conclusion::Verified).then(|| self.story(end, None)).flatten(),
            cases: self.mode.cases.iter().copied().collect(),
            hits: std::mem::take(&mut self.mode.tracing.hits).into_iter().collect(),
            conclusion,
            reason,
            assertions: self
                .log
                .assertions
                .iter()
                .map(|(&at, &(order, holds))| (at, holds && order < trusted))
                .collect(),
            is_complete: is_complete && trusted == usize::MAX,
            assumptions: self.log.assumptions.iter().copied().collect(),
            callees: self.callees.methods(),
            classes: self.class_facts.classes(),
            is_unstable: self.prover.has_failed(),
            cost: self.cost(),
        }
    }

    fn judge_success(&mut self, end: Term) -> (Conclusion, Option<Reason>) {
        let count = self.prover.facts().len();
        let undecided = |engine: &Self, why: String| {
            let message = format!("the specs could not be shown to be consistent here: {why}");
            (Conclusion::Limit, Some(Reason::new(ReasonKind::Solver, engine.log.start, message)))
        };
        match self.find_contradiction(count) {
            Err(why) => return undecided(self, why),
            Ok(Some(reason)) => return (Conclusion::Vacuous, Some(reason)),
            Ok(None) => {}
        }
        let is_checked =
            self.prover.facts().iter().any(|fact| fact.source.as_ref().is_some_and(|it| it.origin.reach == end));
        match if is_checked && end == Term::TRUE {
            Answer::Sat(Vec::new())
        } else {
            self.prover.consistent(&mut self.memory, end, count)
        } {
            Answer::Sat(_) => (Conclusion::Verified, None),
            Answer::Unknown(why) => undecided(self, why),
            Answer::Unsat => {
                let culprit = self.prover.first_excluding(&mut self.memory, end, count).ok().flatten();
                let reason = culprit.and_then(|at| self.explain_contradiction(at));
                let message = "the end of this test cannot be reached".to_owned();
                (
                    Conclusion::Vacuous,
                    Some(reason.unwrap_or_else(|| Reason::new(ReasonKind::Vacuity, self.log.start, message))),
                )
            }
        }
    }

    /// `end` is the condition under which the test ends, given that every obligation held.
    fn judge_failure(&mut self, end: Term) -> (Conclusion, Option<Reason>) {
        let decided = self.mode.failures.iter().position(|it| !it.is_undecided);
        let first = &self.mode.failures[decided.unwrap_or(0)];
        let (mut reason, facts_before) = (first.reason.clone(), first.facts);
        if decided.is_none() {
            reason.message = format!("the solver could not decide whether this is so: {}", reason.message);
            return (Conclusion::Limit, Some(Reason { kind: ReasonKind::Solver, ..reason }));
        }
        // A precondition may be too strong, and a missing contract too weak, without anything being wrong.
        let is_real = |kind| matches!(kind, ReasonKind::Assertion | ReasonKind::Exception);
        let count = self.prover.facts().len();
        let is_doomed = self.mode.failures.iter().all(|it| is_real(it.reason.kind) && !it.may_be_excused)
            && matches!(self.prover.consistent(&mut self.memory, end, count), Answer::Unsat);
        if is_doomed {
            match (self.find_contradiction(facts_before), self.find_contradiction(count)) {
                (Ok(Some(earlier)), _) => return (Conclusion::Vacuous, Some(earlier)),
                (Ok(None), Ok(None)) => {
                    let mut reason = self.forced_failure(end).unwrap_or(reason);
                    reason.blame.iter_mut().for_each(|it| it.flaw = Flaw::Conflict);
                    return (Conclusion::Contradicted, Some(reason));
                }
                _ => {}
            }
        }
        match &self.log.dropped {
            Some(problem) if reason.kind != ReasonKind::NoContract => {
                let (conclusion, mut dropped) = Reason::of_problem(problem);
                dropped.related.push((reason.span, format!("without it, {}", reason.message)));
                (conclusion, Some(dropped))
            }
            _ => (Conclusion::Unproved, Some(reason)),
        }
    }

    /// The failure after which no execution is left.
    fn forced_failure(&mut self, end: Term) -> Option<Reason> {
        let last = match self.mode.failures.len() {
            1 => 0,
            _ => {
                let culprit =
                    self.prover.first_excluding(&mut self.memory, Term::TRUE, self.prover.facts().len()).ok().flatten();
                self.mode
                    .failures
                    .iter()
                    .position(|it| Some(it.facts) == culprit)
                    .filter(|_| end == Term::FALSE || culprit.is_some())?
            }
        };
        let mut reason = self.mode.failures[last].reason.clone();
        reason.message = reason.message.replace("may fail", "fails").replace("may be reached", "is reached");
        reason.related.iter_mut().for_each(|it| it.1 = it.1.replace("leaves it open", "rules out success"));
        Some(reason)
    }
}
