//! Finding the call whose contract is to blame for a failure.
//!
//! A test is concrete, so each unknown in a failed obligation was left by some call. Later calls only pass an
//! unknown on, which makes the earliest of them the culprit. The path's unknowns count only if the obligation has none.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Engine;
use super::contract::{Change, Entered};
use super::java::Invocation;
use super::mode::Mode;
use crate::engine::memory::Key;
use crate::engine::reason::{Blame, Flaw, Reason, ReasonKind};
use crate::flow::is_platform;
use crate::model::MethodId;
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::term::{Node, Op, Sort, Term};

const MAX_SUSPECTS: usize = 100_000;
const MAX_UNKNOWNS: usize = 48;
const MAX_CHOICES: usize = 4;
/// Of the solver's budget, to see whether a choice was one.
const CHOICE_SHARE: u64 = 100;

/// How many terms, objects and unknown heaps there were at some moment.
#[derive(Clone, Copy)]
pub struct Moment {
    terms: u32,
    objects: u64,
    epochs: u32,
}

/// A use of a contract, which a later failure may be blamed on.
#[derive(Clone)]
pub struct Suspect {
    during: Range<Moment>,
    at: Span,
    method: MethodId,
    clause: Span,
    /// The result, or the object that was built. `None` if the call has thrown.
    outcome: Option<Term>,
    changes: bool,
    changes_everything: bool,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub(super) fn moment(&self) -> Moment {
        Moment {
            terms: self.prover.terms.mark(),
            objects: self.prover.terms.horizon,
            epochs: self.memory.regions().epochs(),
        }
    }

    pub fn blame_on(&self, method: MethodId, flaw: Flaw, call: Span, clause: Option<Span>) -> Option<Box<Blame>> {
        let is_library = !self.program.class(method.class).is_test_code && !self.verifier.asserts(method.class);
        let blame = || Blame { method: self.program.method_name(method), flaw, call: self.location(call), clause };
        is_library.then(|| Box::new(blame()))
    }

    /// `result` is `None` if the call has thrown.
    pub(super) fn note_call(
        &mut self,
        call: &Invocation,
        cases: &[Entered],
        change: &Change,
        result: Option<Term>,
        start: Moment,
    ) {
        let Some(case) = cases.first().filter(|_| !call.callee.is_assertion) else { return };
        let outcome = result.and(call.this.filter(|_| call.callee.is_constructor)).or(result);
        let is_open =
            outcome.is_none_or(|it| !self.prover.terms.is_concrete(it) || self.prover.terms.sort(it) == Sort::Ref);
        let suspect = Suspect {
            during: start..self.moment(),
            at: self.location(call.at),
            method: case.contract.method,
            clause: self.log.defining_clause.filter(|_| !is_open).unwrap_or(case.case.span),
            outcome,
            changes: !change.is_nothing(),
            changes_everything: change.everything != Term::FALSE,
        };
        // Inside an assertion, the call at fault is one of its operands, not `equals`.
        if self.control.frame.site.is_none() && !self.spec.is_active {
            self.log.last_call = Some(suspect.clone());
        }
        if (is_open || suspect.changes) && self.log.suspects.len() < MAX_SUSPECTS {
            self.log.suspects.push(suspect);
        }
    }

    /// The suspect that has left `unknown`, and how. A call inside another comes first in the list.
    fn origin_of(&self, unknown: Term) -> Option<(usize, Flaw)> {
        let suspects = &self.log.suspects;
        let made = |term: Term| {
            suspects.iter().position(|it| (it.during.start.terms..it.during.end.terms).contains(&term.id()))
        };
        let with_flaw =
            |at: usize| (at, if suspects[at].outcome.is_some() { Flaw::OpenResult } else { Flaw::OpenException });
        let arguments = match self.prover.terms.node(unknown) {
            Node::App(func, arguments) => match self.memory.regions().epoch_of(func) {
                Some(epoch @ 1..) => {
                    let began = |it: &Suspect| it.during.start.epochs < epoch && epoch <= it.during.end.epochs;
                    return Some((suspects.iter().position(began)?, Flaw::WideFrame));
                }
                None if self.functions.is_method(func) => return made(unknown).map(with_flaw),
                _ => arguments,
            },
            _ => {
                let (at, is_it) =
                    (made(unknown)?, |term| self.prover.terms.holds(term, unknown.id(), |it| it == unknown));
                let flaw = match suspects[at].outcome {
                    None => Flaw::OpenException,
                    Some(outcome) if suspects[at].changes && !is_it(outcome) => Flaw::WideFrame,
                    Some(_) => Flaw::OpenResult,
                };
                return Some((at, flaw));
            }
        };
        // What is not known of an object is the business of the call that gave it.
        let Some(&object) = arguments.iter().find(|&&it| self.prover.terms.sort(it) == Sort::Ref && it != Term::NULL)
        else {
            return Some((made(unknown)?, Flaw::OpenResult));
        };
        let number = self.prover.terms.as_reference(object).unwrap_or(0);
        let gave = |it: &Suspect| {
            it.outcome == Some(object) || (it.during.start.objects < number && number <= it.during.end.objects)
        };
        suspects
            .iter()
            .position(gave)
            .or_else(|| made(object).filter(|_| number == 0))
            .or_else(|| made(unknown))
            .map(with_flaw)
    }

    /// In the order of their birth.
    fn unknowns_in(&mut self, term: Term) -> Vec<Term> {
        let term = self.prover.terms.resolve(term, 0);
        let mut unknowns = self.prover.parts(term, &mut FxHashSet::default());
        unknowns.retain(|&it| matches!(self.prover.terms.node(it), Node::Var(_) | Node::App(..)));
        unknowns.sort();
        unknowns
    }

    /// Those of the condition, or else those of the last choice that has led here and could have gone otherwise.
    fn deciding_unknowns(&mut self, condition: Term) -> Vec<Term> {
        let own = self.unknowns_in(condition);
        if !own.is_empty() {
            return own;
        }
        let (mut pending, mut choices) = (vec![self.prover.terms.resolve(self.prover.guard(), 0)], Vec::new());
        while let Some(next) = pending.pop().filter(|_| choices.len() < MAX_UNKNOWNS) {
            match self.prover.terms.as_op(next, Op::And) {
                Some([a, b, _]) => pending.extend([a, b]),
                None => choices.push((self.unknowns_in(next), next)),
            }
        }
        choices.sort_by_key(|it| std::cmp::Reverse(it.0.last().copied()));
        let mut is_open = |choice: Term| {
            let otherwise = self.prover.terms.not(choice);
            !matches!(self.prover.sample(&mut self.memory, otherwise, &[], CHOICE_SHARE), Answer::Unsat)
        };
        choices.into_iter().take(MAX_CHOICES).find(|it| is_open(it.1)).map(|it| it.0).unwrap_or_default()
    }

    /// Blames a static field of the project's, of whose value at the start no spec tells.
    fn blame_field(&self, reason: &mut Reason, unknowns: &[Term]) -> Option<()> {
        let (regions, program) = (self.memory.regions(), self.program);
        let field_of = |&unknown: &Term| {
            let Node::App(func, _) = self.prover.terms.node(unknown) else { return None };
            let region = regions.all().find(|&it| regions.initial(it) == Some(func))?;
            let Key::Field(id) = regions.info(region).key else { return None };
            let is_own = !is_platform(program, id.class) && !program.class(id.class).is_test_code;
            (is_own && program.field(id).is_static() && !self.policy.has_past).then_some(id)
        };
        let id = unknowns.iter().find_map(field_of)?;
        let (class, field) = (program.class(id.class), program.field(id));
        let (method, clause) = (format!("{}#{}", class.name, field.name), field.spec.as_ref().map(|it| it.span));
        reason.blame = Some(Box::new(Blame { method, flaw: Flaw::OpenField, call: reason.span, clause }));
        reason.notes.push(format!("no spec says enough of what `{}.{}` holds", class.simple, field.name));
        Some(())
    }

    /// A spec may call a pure method of which nothing else is said.
    fn note_silent_methods(&self, reason: &mut Reason, unknowns: &[Term]) {
        for &unknown in unknowns.iter().take(MAX_UNKNOWNS) {
            let Node::App(func, _) = self.prover.terms.node(unknown) else { continue };
            let Some(id) = self.functions.method_of(func).filter(|it| !is_platform(self.program, it.class)) else {
                continue;
            };
            let is_silent =
                self.code.cases(id, id.class).is_ok_and(|all| all.iter().all(|it| it.1.ensures.parts.is_empty()));
            let why = if self.verifier.flow().is_open(id, id.class) { " and can be overridden" } else { "" };
            let note =
                format!("`{}` has no postcondition{why}, so its result is unknown", self.program.show_method(id));
            if is_silent && self.code.body(id).is_none() && !reason.notes.contains(&note) {
                reason.notes.push(note);
            }
        }
    }

    fn culprit(&self, unknowns: &[Term]) -> Option<(Suspect, Flaw)> {
        // Whether a box or a string is shared is left open by design, and rarely matters.
        let is_incidental = |it: Term| {
            self.prover.terms.is_var(it)
                && self.memory.has_attributes(&self.prover, it)
                && self.exact_type(it).is_some()
        };
        let found = unknowns.iter().take(MAX_UNKNOWNS).filter_map(|&it| Some((is_incidental(it), self.origin_of(it)?)));
        let (_, (at, flaw)) = found.min()?;
        Some((self.log.suspects[at].clone(), flaw))
    }

    /// Names the contract that has left `condition` open. One that `reason` names already gives way to an earlier one.
    pub fn blame(&mut self, reason: &mut Reason, condition: Term) {
        if reason.kind == ReasonKind::NoContract {
            return;
        }
        if let Some(first) = &self.log.no_contract {
            reason.blame.clone_from(&first.blame);
            return reason.related.push((first.inside.unwrap_or(first.span), first.message.clone()));
        }
        let unknowns = self.deciding_unknowns(condition);
        self.note_silent_methods(reason, &unknowns);
        if self.blame_field(reason, &unknowns).is_some() {
            return;
        }
        let is_explained =
            reason.blame.is_some() || (reason.kind != ReasonKind::Assertion && !reason.related.is_empty());
        let flaw = if unknowns.is_empty() { Flaw::Conflict } else { Flaw::OpenResult };
        let last = self.log.last_call.clone().filter(|_| !is_explained).map(|it| (it, flaw));
        let Some((suspect, flaw)) = self.culprit(&unknowns).or(last) else { return };
        let blame = self.blame_on(suspect.method, flaw, suspect.at, Some(suspect.clause));
        if reason
            .blame
            .as_ref()
            .zip(blame.as_ref())
            .is_some_and(|(known, new)| (&known.method, known.call) == (&new.method, new.call))
        {
            return;
        }
        reason.blame = blame;
        let name = self.program.show_method(suspect.method);
        let label = match flaw {
            Flaw::WideFrame if suspect.changes_everything => {
                format!("`{name}` has no `assignable` clause that limits it, so it may change anything it can reach")
            }
            Flaw::Conflict => format!("the last contract used is that of `{name}`"),
            _ => format!("this case of `{name}` leaves it open"),
        };
        reason.related.push((suspect.clause, label));
        if !reason.span.contains(suspect.at) {
            reason.related.push((suspect.at, format!("`{name}` is called here")));
        }
    }

    /// For a clause that cannot hold at the call `at`: its method, or the one that has made it undefined.
    pub(super) fn blame_clause(&self, clause: Span, at: Span) -> Option<Box<Blame>> {
        let undefined = self.log.undefined_call.filter(|_| self.log.undefined.contains_key(&clause));
        let method = undefined.or_else(|| self.callees.owner_of(clause))?;
        self.blame_on(method, Flaw::Conflict, at, Some(clause))
    }
}
