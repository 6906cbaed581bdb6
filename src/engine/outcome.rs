//! The end of a run: checking for vacuity, and drawing the conclusion.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use serde::{Deserialize, Serialize};

use super::{Blame, Cost, Engine, Flaw, Hit, Run, Stop, Story};
use crate::model::MethodId;
use crate::problem::{Problem, ProblemKind};
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::term::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Verified,
    Unproved,
    Contradicted,
    Vacuous,
    Unsupported,
    Limit,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReasonKind {
    Assertion,
    Precondition,
    Exception,
    NoContract,
    Invariant,
    Postcondition,
    Frame,
    LoopInvariant,
    Termination,
    Undefined,
    Vacuity,
    Unsupported,
    Steps,
    Solver,
    Syntax,
    Resolution,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reason {
    pub kind: ReasonKind,
    pub message: String,
    pub span: Span,
    /// The place in a spec, where `span` is only the test's call that led there.
    pub inside: Option<Span>,
    pub related: Vec<(Span, String)>,
    pub values: Vec<(String, String)>,
    /// The test's calls that led to `span`, innermost first.
    pub trace: Vec<Span>,
    pub notes: Vec<String>,
    pub blame: Option<Box<Blame>>,
    #[serde(skip)]
    pub story: Option<Box<Story>>,
}

impl Reason {
    pub fn new(kind: ReasonKind, span: Span, message: String) -> Reason {
        Reason {
            kind,
            message,
            span,
            inside: None,
            related: Vec::new(),
            values: Vec::new(),
            trace: Vec::new(),
            notes: Vec::new(),
            blame: None,
            story: None,
        }
    }

    pub fn of_problem(problem: &Problem) -> (Conclusion, Reason) {
        let (conclusion, kind) = match problem.kind {
            ProblemKind::Syntax => (Conclusion::Error, ReasonKind::Syntax),
            ProblemKind::Resolution | ProblemKind::Warning(_) => (Conclusion::Error, ReasonKind::Resolution),
            ProblemKind::Unsupported => (Conclusion::Unsupported, ReasonKind::Unsupported),
        };
        (conclusion, Reason::new(kind, problem.span, problem.message.clone()))
    }
}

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

impl Engine<'_> {
    pub fn conclude(mut self, ended: Run<()>) -> Outcome {
        let end = if ended.is_ok() { self.state.guard } else { Term::FALSE };
        let halt = if let Err(Stop::Halt(halt)) = ended { Some(*halt) } else { None };
        let is_complete = end != Term::FALSE;
        self.allowance = self
            .allowance
            .max(self.solver.spent + self.verifier.limits.solver / super::obligations::AFTER_FAILURE_SHARE);
        (self.state.guard, self.spec) = (Term::TRUE, Default::default());
        let (conclusion, reason) = match halt {
            // What does not compile or contradicts itself outranks a mere failure before it.
            Some((conclusion, reason)) if self.log.failures.is_empty() || conclusion == Conclusion::Error => {
                (conclusion, Some(reason))
            }
            Some(_) => self.judge_failure(Term::TRUE),
            None if self.log.failures.is_empty() => self.judge_success(end),
            None => self.judge_failure(end),
        };
        // Past a contradiction everything holds, which is no progress.
        let trusted = match conclusion {
            Conclusion::Vacuous => 0,
            Conclusion::Contradicted => self.log.failures.first().map_or(0, |it| it.assertions),
            _ => usize::MAX,
        };
        Outcome {
            story: (conclusion == Conclusion::Verified).then(|| self.narrate(end, None)).flatten(),
            cases: self.log.cases.iter().copied().collect(),
            hits: std::mem::take(&mut self.tracing.hits).into_iter().collect(),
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
            is_unstable: self.solver.has_failed(),
            cost: self.cost(),
        }
    }

    fn judge_success(&mut self, end: Term) -> (Conclusion, Option<Reason>) {
        let count = self.facts.list.len();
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
            self.facts.list.iter().any(|fact| fact.source.as_ref().is_some_and(|it| it.origin.reach == end));
        match if is_checked && end == Term::TRUE { Answer::Sat(Vec::new()) } else { self.consistent(end, count) } {
            Answer::Sat(_) => (Conclusion::Verified, None),
            Answer::Unknown(why) => undecided(self, why),
            Answer::Unsat => {
                let culprit = self.first_excluding(end, count).ok().flatten();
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
        let decided = self.log.failures.iter().position(|it| !it.is_undecided);
        let first = &self.log.failures[decided.unwrap_or(0)];
        let (mut reason, facts_before) = (first.reason.clone(), first.facts);
        if decided.is_none() {
            reason.message = format!("the solver could not decide whether this is so: {}", reason.message);
            return (Conclusion::Limit, Some(Reason { kind: ReasonKind::Solver, ..reason }));
        }
        // A precondition may be too strong, and a missing contract too weak, without anything being wrong.
        let is_real = |kind| matches!(kind, ReasonKind::Assertion | ReasonKind::Exception);
        let count = self.facts.list.len();
        let is_doomed = self.log.failures.iter().all(|it| is_real(it.reason.kind))
            && matches!(self.consistent(end, count), Answer::Unsat);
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
        let last = match self.log.failures.len() {
            1 => 0,
            _ => {
                let culprit = self.first_excluding(Term::TRUE, self.facts.list.len()).ok().flatten();
                self.log
                    .failures
                    .iter()
                    .position(|it| Some(it.facts) == culprit)
                    .filter(|_| end == Term::FALSE || culprit.is_some())?
            }
        };
        let mut reason = self.log.failures[last].reason.clone();
        reason.message = reason.message.replace("may fail", "fails").replace("may be reached", "is reached");
        reason.related.iter_mut().for_each(|it| it.1 = it.1.replace("leaves it open", "rules out success"));
        Some(reason)
    }

    /// Finds a use of a spec, among the first `count` facts, that rules out every path reaching it.
    pub fn find_contradiction(&mut self, count: usize) -> Result<Option<Reason>, String> {
        let sources = self.facts.list[..count].iter().filter_map(|fact| fact.source.as_ref());
        let reaches: Vec<Term> = sources.map(|source| source.origin.reach).collect();
        let mut seen = FxHashSet::default();
        // One model often serves them all.
        if reaches.iter().any(|&it| it != reaches[0]) {
            let all = self.terms.all(reaches.iter().copied());
            if matches!(self.consistent(all, count), Answer::Sat(_)) {
                return Ok(None);
            }
        }
        for &reach in reaches.iter().filter(|&&reach| seen.insert(reach)) {
            let is_own = |engine: &Self, at: usize| {
                engine.facts.list[at].source.as_ref().is_some_and(|it| it.origin.reach == reach)
            };
            let last = (0..count).rfind(|&at| is_own(self, at)).unwrap_or(0);
            if let Some(culprit) = self.first_excluding(reach, last + 1)?.filter(|&at| is_own(self, at)) {
                return Ok(self.explain_contradiction(culprit));
            }
        }
        Ok(None)
    }

    /// The first fact with which `goal` cannot hold. `None` if it can with all, or never could.
    pub fn first_excluding(&mut self, goal: Term, count: usize) -> Result<Option<usize>, String> {
        let mut can_hold = |count| match self.consistent(goal, count) {
            Answer::Unknown(why) => Err(why),
            answer => Ok(matches!(answer, Answer::Sat(_))),
        };
        if can_hold(count)? || !can_hold(0)? {
            return Ok(None);
        }
        let (mut good, mut bad) = (0, count);
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            *if can_hold(middle)? { &mut good } else { &mut bad } = middle;
        }
        Ok(Some(good))
    }

    fn explain_contradiction(&self, fact: usize) -> Option<Reason> {
        let source = self.facts.list[fact].source.as_ref()?;
        if self.log.assumptions.contains(&source.clause) {
            return Some(Reason::new(ReasonKind::Vacuity, source.clause, "this `assume` cannot hold".to_owned()));
        }
        let mut reason =
            Reason::new(ReasonKind::Vacuity, source.origin.at, "the specs contradict themselves here".to_owned());
        reason.blame = self.blame_clause(source.clause, source.origin.at);
        reason.related.push(match self.log.undefined.get(&source.clause) {
            Some((at, why)) => (*at, format!("this is undefined, so its clause cannot hold: {why}")),
            None => (source.clause, "this cannot hold together with what is known before it".to_owned()),
        });
        Some(reason)
    }
}
