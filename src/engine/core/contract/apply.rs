//! Applying a contract: requiring its precondition, changing its frame and assuming its postcondition.

use std::rc::Rc;

use super::cases::{Ending, Entered};
use super::frames::Change;
use super::plan::Given;
use crate::engine::core::Engine;
use crate::engine::core::callbacks::Interference;
use crate::engine::core::java::{ExitKind, Invocation, State, VOID, alive};
use crate::engine::core::jml::Before;
use crate::engine::core::mode::{Event, Mode, Step};
use crate::engine::logic::{Origin, Strategy};
use crate::engine::reason::{Conclusion, Flaw, Reason, ReasonKind, Run, Stop};
use crate::flow::is_platform;
use crate::model::Type;
use crate::solver::Answer;
use crate::term::{Range, Sort, Term};

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn apply_contract(&mut self, call: &Invocation<'a>) -> Run<Term> {
        self.check_budget(call.at)?;
        self.use_class(call.callee.method.class, call.at)?;
        let (base, is_outermost) = (self.control.exits.len(), self.callbacks.stage.is_none());
        let mut interference = self.interference(call, true)?;
        let mut before = (is_outermost && !self.reach.callbacks.is_empty()).then(|| self.state());
        let mut unasked = None;
        if interference.is_unrehearsed {
            unasked = self.apply_unasked(call, &interference);
            if unasked.is_none() {
                interference = self.interference(call, false)?;
                before = Some(self.state());
            }
        }
        let result = if let Some(result) = unasked {
            result
        } else if call.callee.cases.is_empty() || interference.voids_contract.is_some() {
            self.apply_no_contract(call, &interference)
        } else {
            let meddling = self.meddling(call, &interference);
            let around = std::mem::replace(&mut self.callbacks.meddling, meddling);
            let result = self.apply_cases(call, &interference);
            self.callbacks.meddling = around;
            result
        };
        self.note_outcomes(call, interference.group, result.as_ref().ok().copied(), base);
        let is_due = !self.callbacks.guessed.is_empty() && !matches!(result, Err(Stop::Halt(_)));
        if let Some(before) = before.filter(|_| is_due)
            && let Err(fault) = self.check_guesses(before.clone(), call.at)?
        {
            self.resume(before);
            self.control.exits.truncate(base);
            return self.apply_no_contract(call, &Interference::void(fault.explain()));
        }
        result
    }

    pub(in crate::engine::core) fn apply_cases(
        &mut self,
        call: &Invocation<'a>,
        interference: &Interference,
    ) -> Run<Term> {
        self.invariants_before(call)?;
        let mut cases = self.require_precondition(call)?;
        let mut change = self.planned_frame(call, &mut cases)?;
        self.add_subclass_models(call, &mut change)?;
        self.add_mappers(&mut change, call.at)?;
        if interference.is_unrehearsed {
            self.check_unrehearsed(&change, call.at)?;
        }
        self.note_frame(interference, &change);
        if let Some(why) = self.check_midway(call, interference, &change)? {
            return self.apply_no_contract(call, &Interference::void(why));
        }
        let kept = M::before_contract(self, call, &mut cases, &change)?;
        if interference.has_rehearsed() {
            self.add_constructed(call, &mut change)?;
        }
        let around = std::mem::replace(&mut self.class_facts.kept, kept);
        let result = self.end_somehow(call, cases, &change, interference);
        self.class_facts.kept = around;
        if interference.is_unrehearsed {
            self.check_unrehearsed(&change, call.at)?;
        }
        result
    }

    fn end_somehow(
        &mut self,
        call: &Invocation<'a>,
        mut cases: Vec<Entered<'a>>,
        change: &Change,
        interference: &Interference,
    ) -> Run<Term> {
        let mut endings = self.endings(&cases);
        if let [Ending { thrown: None, is_allowed: may_return }, thrown @ ..] = &mut endings[..]
            && !thrown.is_empty()
        {
            let may_fail = self.may_fail(call);
            let may_throw = self.prover.terms.implies(*may_return, may_fail);
            thrown.iter_mut().for_each(|it| it.is_allowed = self.prover.terms.and(it.is_allowed, may_throw));
        }
        let possible = self.prover.terms.any(endings.iter().map(|it| it.is_allowed));
        let impossible = self.prover.terms.not(possible);
        if self.policy.trusts_cases && is_platform(self.program, call.callee.method.class) {
            self.prover.add_fact(possible, None)?;
        } else if impossible != Term::FALSE && self.may_hold(impossible) {
            let message = format!(
                "the cases of `{}` that apply here allow it neither to return nor to throw",
                self.program.show_method(call.callee.method)
            );
            let mut reason = self.reason(ReasonKind::Vacuity, call.at, message);
            reason.related.extend(cases.iter().map(|it| (it.case.span, "this case applies".to_owned())));
            reason.blame =
                self.blame_on(call.callee.method, Flaw::Conflict, call.at, cases.first().map(|it| it.case.span));
            let path = self.prover.path();
            let conflict = self.prover.terms.and(path, impossible);
            // Preconditions that only may hold together show a weak spec, and need not show a wrong one.
            if self.policy.strategy == Strategy::Thorough
                && !matches!(self.prover.satisfiable(&mut self.memory, conflict, &[]), Answer::Unknown(_))
                && !self.may_hold(possible)
            {
                return Err(Stop::Halt(Box::new((Conclusion::Vacuous, reason))));
            }
            // A quick look, or a spent budget, may only have failed to tell the cases apart.
            self.require(possible, |_| Reason { kind: ReasonKind::Precondition, ..reason }.into())?;
        }
        let start = self.moment();
        self.log.defining_clause = None;
        M::observe(self, Event::BeginEndings(call));
        let result = match &endings[..] {
            [only] => {
                let reach = self.prover.path();
                let value = self.end_call(call, &mut cases, change, only.thrown.as_ref(), reach)?;
                self.suffer(&interference.writes);
                self.deliver(call, &cases, only.thrown.as_ref(), value)
            }
            _ => self.choose_ending(call, &mut cases, change, &endings, interference),
        };
        M::observe(self, Event::EndEndings);
        let value = result.as_ref().ok().copied();
        if let Some(value) = value {
            self.keep_observation(call, value);
            self.relate_text(call, value)?;
            M::observe(self, Event::Outcome(call, Ok(value)));
        }
        self.note_call(call, &cases, change, value, start);
        result
    }

    /// Tries each ending under a placeholder. Those whose postcondition is plainly false are
    /// dropped, so a contract that leaves no real choice leaves no unknown either.
    fn choose_ending(
        &mut self,
        call: &Invocation<'a>,
        cases: &mut [Entered<'a>],
        change: &Change,
        endings: &[Ending],
        interference: &Interference,
    ) -> Run<Term> {
        let (start, reach) = (self.state(), self.prover.path());
        let mut live: Vec<(&Ending, Term, State, Term)> = Vec::new();
        for ending in endings {
            let is_chosen = self.prover.terms.var(Sort::Bool, Range::ALL);
            self.resume(start.clone());
            let ended = self.prover.restrict(ending.is_allowed).and_then(|()| self.prover.restrict(is_chosen));
            match alive(ended.and_then(|()| self.end_call(call, cases, change, ending.thrown.as_ref(), reach)))? {
                Some(value) => live.push((ending, is_chosen, self.take_state(), value)),
                None => self.prover.terms.define(is_chosen, Term::FALSE),
            }
        }
        self.resume(start);
        if live.len() < endings.len() {
            let can_end = self.prover.terms.any(live.iter().map(|it| it.0.is_allowed));
            for entered in cases.iter() {
                let origin = Rc::new(Origin {
                    at: self.location(call.at),
                    reach: self.prover.terms.and(reach, entered.applies),
                });
                let around = self.log.origin.replace(origin);
                let is_met = self.prover.terms.implies(entered.applies, can_end);
                let assumed = self.assume(is_met, entered.case.span);
                self.log.origin = around;
                assumed?;
            }
        }
        let (guard, mut remaining, mut returned) = (self.prover.guard(), Term::TRUE, Vec::new());
        let mut choices = Vec::new();
        for (at, (ending, placeholder, ..)) in live.iter().enumerate() {
            let later = self.prover.terms.any(live[at + 1..].iter().map(|it| it.0.is_allowed));
            let is_preferred = self.prover.terms.var(Sort::Bool, Range::ALL);
            let wins = self.prover.terms.implies(later, is_preferred);
            let is_taken =
                if later == Term::FALSE { Term::TRUE } else { self.prover.terms.and(ending.is_allowed, wins) };
            choices.push(self.prover.terms.and(remaining, is_taken));
            self.prover.terms.define(*placeholder, choices[at]);
            let is_passed = self.prover.terms.not(is_taken);
            remaining = self.prover.terms.and(remaining, is_passed);
        }
        for ((ending, _, state, value), is_chosen) in live.into_iter().zip(choices) {
            self.resume(State { guard, ..state });
            let ended = self.prover.restrict(is_chosen).map(|()| self.suffer(&interference.writes));
            if let Some(value) = alive(ended.and_then(|()| self.deliver(call, cases, ending.thrown.as_ref(), value)))? {
                returned.push((self.take_state(), value));
            }
        }
        self.join(None, returned)
    }

    pub fn deliver(
        &mut self,
        call: &Invocation<'a>,
        cases: &[Entered],
        thrown: Option<&Type>,
        value: Term,
    ) -> Run<Term> {
        M::observe(self, Event::Ending { call, cases, thrown, value });
        M::before(self, Step::Resume(call))?;
        let Some(ty) = thrown else { return Ok(value) };
        let message =
            format!("{} from `{}` is not caught", self.program.show(ty), self.program.show_method(call.callee.method));
        let mut reason = self.reason(ReasonKind::Exception, call.at, message);
        let allowing = cases.iter().filter(|it| it.case.may_throw.contains(ty));
        reason.related.extend(allowing.map(|it| {
            (it.case.span, if it.case.may_return { "this case allows it" } else { "this case demands it" }.to_owned())
        }));
        reason.values = self.show_arguments(call.callee.method, &call.arguments, &[]);
        let allowing = cases.iter().find(|it| it.case.may_throw.contains(ty));
        reason.blame =
            allowing.and_then(|it| self.blame_on(it.contract.method, Flaw::OpenException, call.at, Some(it.case.span)));
        M::observe(self, Event::Outcome(call, Err(ty)));
        Err(self.leave(ExitKind::Throw(Rc::new(reason)), value))
    }

    /// Changes what the frame allows, and assumes what the cases say of this ending. Gives the
    /// result or the exception. `reach` is the path of the call, whichever way it ends.
    pub fn end_call(
        &mut self,
        call: &Invocation<'a>,
        cases: &mut [Entered<'a>],
        change: &Change,
        thrown: Option<&Type>,
        reach: Term,
    ) -> Run<Term> {
        let callee = &call.callee;
        let is_trivial = |it: &Entered| it.case.ensures.parts.is_empty() && it.case.ensures.dropped.is_empty();
        if thrown.is_none()
            && callee.result == Type::Void
            && !callee.is_constructor
            && change.is_nothing()
            && cases.iter().all(is_trivial)
        {
            return Ok(VOID);
        }
        // The object under construction counts as fresh.
        let constructed = call.this.filter(|_| callee.is_constructor);
        let horizon = constructed
            .and_then(|it| self.prover.terms.as_reference(it))
            .filter(|&it| it == self.prover.terms.horizon)
            .map_or(self.prover.terms.horizon, |it| it - 1);
        constructed.into_iter().for_each(|object| self.note_mapper(object, callee.class));
        let around = self.log.origin.take();
        let ended = self.with_holes(constructed, |engine| {
            let given = match (&mut *cases, thrown) {
                ([only], None) => engine.given_by_plan(call, only, horizon)?,
                _ => Given::default(),
            };
            // While a copy of the heap is held, each write must copy what it changes.
            let before =
                (!given.is_all).then(|| Rc::new(Before { heap: engine.memory.heap(), horizon, arguments: Vec::new() }));
            let changed = engine.change_to(change, &given.cells)?;
            let outcome = match thrown {
                Some(ty) => engine.memory.hole_of(&mut engine.prover, ty, true),
                None if callee.result == Type::Void => VOID,
                None => given.result.or_else(|| engine.observed_result(call)).unwrap_or_else(|| {
                    engine.memory.hole_of(&mut engine.prover, &callee.result, callee.non_null_result)
                }),
            };
            let mut due: Vec<&mut Entered> =
                cases.iter_mut().filter(|it| !given.is_all || !it.case.ensures.dropped.is_empty()).collect();
            // A result can become a new object only while nothing else has been said of it.
            due.sort_by_key(|it| !it.case.ensures.starts_with_fresh());
            for entered in due {
                let applies = engine.prover.simplify(entered.applies);
                let origin =
                    Origin { at: engine.location(call.at), reach: engine.prover.terms.and(reach, entered.applies) };
                engine.log.origin = Some(Rc::new(origin));
                let formula = if thrown.is_some() { &entered.case.signals } else { &entered.case.ensures };
                entered.locals[entered.contract.outcome as usize] = Some(outcome);
                let frame = engine.contract_frame(call, before.clone());
                let around = std::mem::replace(&mut engine.spec.is_promised, !engine.spec.is_active);
                let assumed = engine.within(frame, &mut entered.locals, |engine| {
                    let is_brief = engine.policy.trusts_cases;
                    let is_spared = |part| is_brief && formula.only_says_when_shared(part);
                    engine.assume_parts(formula, applies, |part| !given.settles(part) && !is_spared(part))
                });
                engine.spec.is_promised = around;
                assumed?;
            }
            engine.log.origin = Some(Rc::new(Origin { at: engine.location(call.at), reach }));
            if !engine.spec.is_active && engine.policy.assumes_invariants {
                engine.invariants_after(call, (before, horizon), change.is_nothing(), outcome, thrown.is_some())?;
            }
            engine.settle(&changed);
            Ok(engine.current(outcome))
        });
        self.log.origin = around;
        ended
    }
}
