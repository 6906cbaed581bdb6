//! Obligations: checking each as it arises, and keeping the ones that fail.

use std::collections::{BTreeMap, BTreeSet};

use super::calls::Invocation;
use super::contracts::Entered;
use super::frames::Change;
use super::{Engine, Reason, ReasonKind, Run};
use crate::ir::Entry;
use crate::lower::Code;
use crate::model::MethodId;
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::term::Term;

/// After this many failures the verdict is long settled, and the solver is left alone.
const MAX_EXAMINED_FAILURES: usize = 8;
pub(super) const AFTER_FAILURE_SHARE: u64 = 20;

/// Whether a method of an assertion class can fail: it has a precondition, or a body.
pub fn is_assertion(code: &Code, method: MethodId) -> bool {
    let demands = |contract: &crate::ir::Contract| {
        contract.cases.iter().flat_map(|it| &it.entry).any(|it| matches!(it, Entry::Require(_) | Entry::Terminates(_)))
    };
    code.body(method).is_some() || code.contract(method).is_some_and(|contract| contract.is_ok_and(demands))
}

/// What to report if an obligation fails.
pub(super) struct Complaint {
    pub reason: Reason,
    /// A call whose arguments are shown with the values that the solver finds.
    pub call: Option<(MethodId, Vec<Term>)>,
}

impl From<Reason> for Complaint {
    fn from(reason: Reason) -> Complaint {
        Complaint { reason, call: None }
    }
}

pub(super) struct Failure {
    pub reason: Reason,
    /// The solver could neither prove nor refute it.
    pub is_undecided: bool,
    /// How many facts there were, and how many assertions had been reached.
    pub facts: usize,
    pub assertions: usize,
}

/// A library call that a later failure may be blamed on.
#[derive(Clone, Copy)]
pub(super) struct Suspect {
    /// The terms that it made start here.
    pub mark: u32,
    pub at: Span,
    pub method: MethodId,
    pub clause: Span,
    pub changes_everything: bool,
}

pub(super) struct Log {
    pub start: Span,
    pub failures: Vec<Failure>,
    /// For each assertion reached: how many came before it, and whether it has always held.
    pub assertions: BTreeMap<Span, (usize, bool)>,
    pub assumptions: BTreeSet<Span>,
    pub no_contract: Option<Reason>,
    /// A postcondition that was not modelled, and so not assumed.
    pub dropped: Option<Problem>,
    /// Postconditions that were undefined, with where and why.
    pub undefined: BTreeMap<Span, (Span, String)>,
    pub defining_clause: Option<Span>,
    /// The test's call whose contract is being applied.
    pub current_call: Option<Span>,
    pub last_call: Option<Suspect>,
    /// The calls that left something unknown.
    pub open_calls: Vec<Suspect>,
}

impl Log {
    pub fn new(start: Span) -> Log {
        Log {
            start,
            failures: Vec::new(),
            assertions: BTreeMap::new(),
            assumptions: BTreeSet::new(),
            no_contract: None,
            dropped: None,
            undefined: BTreeMap::new(),
            defining_clause: None,
            current_call: None,
            last_call: None,
            open_calls: Vec::new(),
        }
    }

    pub fn reach_assertion(&mut self, at: Span) {
        let order = self.assertions.len();
        self.assertions.entry(at).or_insert((order, true));
    }
}

impl Engine<'_> {
    /// In code an obligation, which no `catch` can swallow. In a spec, a condition for being defined.
    pub fn require(&mut self, condition: Term, complain: impl FnOnce(&mut Self) -> Complaint) -> Run<()> {
        let condition = self.simplify(condition);
        if condition == Term::TRUE {
            return Ok(());
        }
        if self.spec.is_active {
            if condition == Term::FALSE {
                let reason = complain(self).reason;
                self.spec.undefined = Some((reason.inside.unwrap_or(reason.span), reason.message));
            }
            return self.restrict(condition);
        }
        if let Some(has_failed) = self.rehearsals.has_failed {
            let fails = self.terms.not(condition);
            self.rehearsals.has_failed = Some(has_failed || self.may_hold(fails));
            return self.add_fact(condition, None);
        }
        if self.proof.is_active() {
            return self.prove(condition, |engine| complain(engine).reason);
        }
        let Complaint { mut reason, call } = complain(self);
        let fails = self.terms.not(condition);
        let fails = self.terms.and(self.state.guard, fails);
        let is_settled = self.log.failures.len() >= MAX_EXAMINED_FAILURES
            || self.log.failures.iter().any(|it| it.reason.kind == ReasonKind::NoContract);
        let shown: Vec<Term> = call.iter().flat_map(|call| &call.1).map(|&it| self.shown_part(it)).collect();
        let answer = if is_settled { Answer::Sat(Vec::new()) } else { self.satisfiable(fails, &shown) };
        match &answer {
            Answer::Unsat if condition == Term::FALSE => return Err(super::Stop::Dead),
            Answer::Unsat => {
                self.remember(condition);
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
        self.allowance = self.allowance.min(self.solver.spent + rest);
        if self.log.failures.len() < MAX_EXAMINED_FAILURES {
            self.blame(&mut reason, fails);
            let (facts, assertions) = (self.facts.list.len(), self.log.assertions.len());
            self.log.failures.push(Failure {
                reason,
                is_undecided: matches!(answer, Answer::Unknown(_)),
                facts,
                assertions,
            });
        }
        self.add_fact(condition, None)
    }

    pub fn note_call(
        &mut self,
        call: &Invocation,
        cases: &[Entered],
        change: &Change,
        result: Option<Term>,
        mark: u32,
    ) {
        result.into_iter().for_each(|result| self.observe(call, result));
        let Some(case) = cases.first().filter(|_| !call.callee.is_assertion) else { return };
        let is_open = result.is_some_and(|it| !self.terms.is_concrete(it));
        let clause = self.log.defining_clause.filter(|_| !is_open).unwrap_or(case.case.span);
        let suspect = Suspect {
            mark,
            at: self.location(call.at),
            method: call.callee.method,
            clause,
            changes_everything: change.everything != Term::FALSE,
        };
        // Inside an assertion, the call at fault is one of its operands, not `equals`.
        if self.frame.site.is_none() {
            self.log.last_call = Some(suspect);
        }
        if (is_open || !change.is_nothing() || call.callee.is_constructor)
            && self.frame.site.is_none()
            && self.log.open_calls.len() < 100_000
        {
            self.log.open_calls.push(suspect);
        }
    }

    /// A spec has called a method about which nothing is known.
    pub fn note_unspecified(&mut self, call: &Invocation) {
        let message = format!("a spec calls `{}`, which has no contract", self.program.show_method(call.callee.method));
        let reason = self.reason(ReasonKind::NoContract, call.at, message);
        self.log.no_contract.get_or_insert(reason);
    }
}
