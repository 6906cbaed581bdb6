//! Requiring and assuming, and the log of what a run has met.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Engine;
use super::blame::Suspect;
use super::cost::Meter;
use super::java::{Deferred, Invocation};
use super::mode::Mode;
use crate::engine::logic::{Origin, Source};
use crate::engine::reason::{Flaw, Reason, ReasonKind, Run};
use crate::ir::Entry;
use crate::lower::Code;
use crate::model::MethodId;
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::term::Term;

/// Whether a method of an assertion class can fail: it has a precondition, or a body.
pub fn is_assertion(code: &Code, method: MethodId) -> bool {
    let demands = |contract: &crate::ir::Contract| {
        contract.cases.iter().flat_map(|it| &it.entry).any(|it| matches!(it, Entry::Require(_) | Entry::Terminates(_)))
    };
    (code.body(method).is_some() && !code.program.method(method).is_constructor())
        || code.contract(method).is_some_and(|contract| contract.is_ok_and(demands))
}

/// What to report if an obligation fails.
pub struct Complaint {
    pub reason: Reason,
    /// A call whose arguments are shown with the values that the solver finds.
    pub call: Option<(MethodId, Vec<Term>)>,
}

impl From<Reason> for Complaint {
    fn from(reason: Reason) -> Complaint {
        Complaint { reason, call: None }
    }
}

#[derive(Clone)]
pub struct Log {
    pub start: Span,
    /// While obligations are only tried: whether one may have failed.
    pub has_failed: Option<bool>,
    /// The use of a spec that is being assumed.
    pub origin: Option<Rc<Origin>>,
    pub meter: Meter,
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
    /// The calls that may have left something unknown.
    pub suspects: Vec<Suspect>,
    /// The last method that a spec has called where its contract gives no result.
    pub undefined_call: Option<MethodId>,
}

impl Log {
    pub fn new(start: Span) -> Log {
        Log {
            start,
            has_failed: None,
            origin: None,
            meter: Meter::default(),
            assertions: BTreeMap::new(),
            assumptions: BTreeSet::new(),
            no_contract: None,
            dropped: None,
            undefined: BTreeMap::new(),
            defining_clause: None,
            current_call: None,
            last_call: None,
            suspects: Vec::new(),
            undefined_call: None,
        }
    }

    pub fn reach_assertion(&mut self, at: Span) {
        let order = self.assertions.len();
        self.assertions.entry(at).or_insert((order, true));
    }
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// In code an obligation, which no `catch` can swallow. In a spec, a condition for being defined.
    pub fn require(&mut self, condition: Term, complain: impl FnOnce(&mut Self) -> Complaint) -> Run<()> {
        self.log.meter.obligations += u64::from(!self.spec.is_active);
        let condition = self.prover.simplify(condition);
        if condition == Term::TRUE { Ok(()) } else { self.require_open(condition, Box::new(complain)) }
    }

    fn require_open(&mut self, condition: Term, complain: Deferred<Self, Complaint>) -> Run<()> {
        if self.spec.is_active {
            if condition == Term::FALSE {
                let reason = complain(self).reason;
                self.spec.undefined = Some((reason.inside.unwrap_or(reason.span), reason.message));
            }
            return self.prover.restrict(condition);
        }
        if let Some(has_failed) = self.log.has_failed {
            let fails = self.prover.terms.not(condition);
            self.log.has_failed = Some(has_failed || self.may_hold(fails));
            return self.prover.add_fact(condition, None);
        }
        self.log.meter.asked += 1;
        M::discharge(self, condition, complain)
    }

    /// Runs `action` with its obligations only tried. Says too whether one may have failed.
    pub fn speculate<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let around = self.log.has_failed.replace(false);
        let done = action(self);
        (done, std::mem::replace(&mut self.log.has_failed, around) == Some(true))
    }

    /// A spec has called a method about which nothing is known.
    pub(super) fn note_unspecified(&mut self, call: &Invocation) {
        let message = format!("a spec calls `{}`, which has no contract", self.program.show_method(call.callee.method));
        let mut reason = self.reason(ReasonKind::NoContract, call.at, message);
        reason.blame = self.blame_on(call.callee.method, Flaw::NoContract, call.at, None);
        self.log.no_contract.get_or_insert(reason);
    }

    /// Assumes what the spec clause at `clause` says. The path ends if that is plainly false.
    pub fn assume(&mut self, condition: Term, clause: Span) -> Run<()> {
        if condition == Term::TRUE {
            return Ok(());
        }
        let reach = self.prover.closed_path();
        let origin = match &self.log.origin {
            Some(origin) if !self.spec.is_active => origin.clone(),
            _ => Rc::new(Origin { at: self.location(clause), reach }),
        };
        let is_promise = self.log.current_call.is_some() || self.functions.is_in_call();
        self.prover.add_fact(condition, Some(Source { clause, origin, is_promise }))
    }

    /// An `assume` statement may cut off a branch, but not the whole run.
    pub(super) fn take_for_granted(&mut self, condition: Term, at: Span) -> Run<()> {
        self.prover.add_fact(condition, Some(Source::anywhere(at, self.log.current_call.is_some())))
    }
}
