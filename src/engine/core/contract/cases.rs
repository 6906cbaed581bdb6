//! Which cases of a contract apply to a call, and how they let it end.

use std::rc::Rc;

use super::plan::Plan;
use crate::engine::core::Engine;
use crate::engine::core::java::{Frame, Invocation, Locals};
use crate::engine::core::jml::Before;
use crate::engine::core::mode::{Event, Mode};
use crate::engine::reason::{ReasonKind, Run, Stop};
use crate::ir::{Case, Contract, Disjunction, Entry};
use crate::model::{FieldId, Program, Type};
use crate::snapshot::Span;
use crate::term::Term;

/// A case of the contract, as it stands before one call.
#[derive(Clone)]
pub struct Entered<'a> {
    pub contract: &'a Contract,
    pub case: &'a Case,
    /// The parameters and the `old` declarations.
    pub locals: Locals,
    pub applies: Term,
    /// The first precondition that is not plainly true.
    pub obstacle: Option<Span>,
    /// Only where this case alone applies.
    pub(super) plan: Option<Rc<Plan<'a>>>,
}

/// One way for a call to end, and where the applicable cases all allow it.
pub struct Ending {
    pub thrown: Option<Type>,
    pub is_allowed: Term,
}

/// How a call can end if just these cases apply. `None` is a return.
pub fn endings_of(program: &Program, cases: &[&Case]) -> Vec<Option<Type>> {
    let any = vec![program.known.throwable.into()];
    let mut thrown = cases.iter().fold(any, |all, it| program.meet(&all, &it.may_throw));
    // Beside a checked exception, this is only what a missing `signals_only` allows.
    if thrown.len() > 1 {
        thrown.retain(|it| it.class() != Some(program.known.runtime_exception));
    }
    cases.iter().all(|it| it.may_return).then_some(None).into_iter().chain(thrown.into_iter().map(Some)).collect()
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn contract_frame(&self, call: &Invocation, before: Option<Rc<Before>>) -> Frame {
        Frame { this: call.this, site: self.control.frame.site.clone(), before, ..Frame::default() }
    }

    pub fn enter_cases(&mut self, call: &Invocation<'a>) -> Run<Vec<Entered<'a>>> {
        let mut cases = Vec::with_capacity(call.callee.cases.len());
        self.sharing_calls(call.callee.cases.len() > 1, |engine| {
            for &(contract, case) in &call.callee.cases {
                cases.push(engine.enter_one(call, contract, case)?);
            }
            Ok(cases)
        })
    }

    pub fn enter_one(&mut self, call: &Invocation, contract: &'a Contract, case: &'a Case) -> Run<Entered<'a>> {
        let mut locals = vec![None; contract.slots as usize];
        locals.iter_mut().zip(&call.arguments).for_each(|(slot, &argument)| *slot = Some(argument));
        let (applies, obstacle) = self.within(self.contract_frame(call, None), &mut locals, |engine| {
            engine.enter_case(case, !call.callee.is_assertion)
        })?;
        Ok(Entered { contract, case, locals, applies, obstacle, plan: None })
    }

    /// A precondition that is undefined does not hold.
    fn enter_case(&mut self, case: &'a Case, is_told: bool) -> Run<(Term, Option<Span>)> {
        let (mut applies, mut obstacle) = (Term::TRUE, None);
        for entry in &case.entry {
            let (holds, span) = match entry {
                Entry::NonNull(slot, span) => {
                    (self.prover.terms.ne(self.control.locals[*slot as usize].unwrap_or(Term::NULL), Term::NULL), *span)
                }
                // Such a run says what holds if the call returns. Any other requires that it does.
                Entry::Terminates(condition) if self.policy.assumes_termination => {
                    let at = self.location(condition.span);
                    M::observe(self, Event::Assumption(at, "this call ends, though its contract lets it diverge"));
                    continue;
                }
                Entry::Require(condition) | Entry::Terminates(condition) => {
                    let (value, defined) = self.evaluate_clause(applies, condition)?;
                    let holds = self.prover.terms.and(defined, value);
                    if is_told {
                        M::observe(self, Event::Condition { written: condition, value: holds, is_required: true });
                    }
                    (holds, condition.span)
                }
                Entry::Let(slot, value) => {
                    let (evaluated, defined) = self.evaluate_clause(applies, value)?;
                    self.control.locals[*slot as usize] = Some(evaluated);
                    (defined, value.span)
                }
            };
            let holds = self.prover.simplify(holds);
            applies = self.prover.terms.and(applies, holds);
            if applies == Term::FALSE {
                return Ok((applies, Some(span)));
            }
            obstacle = obstacle.or((holds != Term::TRUE).then_some(span));
        }
        Ok((applies, obstacle))
    }

    /// Holds of null too.
    pub fn is_modelled(&mut self, object: Term, flag: FieldId, at: Span) -> Run<Term> {
        let is_null = self.prover.terms.eq(object, Term::NULL);
        let read = |engine: &mut Self| engine.in_spec(|engine| engine.read_field(object, flag, at));
        self.branch(
            is_null,
            |_| Ok(Term::TRUE),
            |engine| read(engine).map(|(holds, defined)| engine.prover.terms.and(holds, defined)),
        )
    }

    fn require_modelled(&mut self, call: &Invocation<'a>) -> Run<()> {
        for &(position, flag) in &call.callee.modelled {
            let holds = self.is_modelled(call.arguments[position], flag, call.at)?;
            self.require(holds, |engine| {
                let name = engine.program.show_method(call.callee.method);
                let message =
                    format!("argument {} of `{name}` may be a collection that is not `isModelled`", position + 1);
                engine.reason(ReasonKind::Precondition, call.at, message).into()
            })?;
        }
        Ok(())
    }

    /// Requires that some case applies, and gives those that may.
    pub fn require_precondition(&mut self, call: &Invocation<'a>) -> Run<Vec<Entered<'a>>> {
        if !call.callee.modelled.is_empty() && self.policy.expects_models {
            self.require_modelled(call)?;
        }
        let mut cases = self.enter_cases(call)?;
        let applies = self.prover.terms.any(cases.iter().map(|it| it.applies));
        if call.callee.is_assertion
            && self.expects_failure()
            // On failure, a supplier of the message would run.
            && !call.arguments.iter().any(|&it| self.memory.is_lambda(it))
            && let Some(ty) = self.program.failure_field(call.callee.method.class).and_then(|it| self.program.known_field_type(it))
        {
            self.throw_unless(applies, ty, call.at)?;
        }
        self.require(applies, |engine| engine.failed_precondition(call, &cases, applies))?;
        cases.retain(|it| it.applies != Term::FALSE);
        if self.policy.trusts_cases {
            self.prefer_returning(&mut cases);
        }
        // Ruling out an exception now is no dearer than later, and keeps what follows simple.
        if cases.len() > 1 && !self.spec.is_active {
            cases.retain(|it| it.case.may_return || it.applies == Term::TRUE || self.may_hold(it.applies));
        }
        match &mut cases[..] {
            [] => return Err(Stop::Dead),
            [only] => only.applies = Term::TRUE,
            _ => {}
        }
        M::observe(self, Event::Cases(&cases));
        Ok(cases)
    }

    /// Each case holds by itself, so those that return are all that a caller needs where one of them applies.
    fn prefer_returning(&mut self, cases: &mut Vec<Entered<'a>>) {
        let returns = |it: &Entered| it.case.may_return && it.case.may_throw.is_empty();
        let does = self.prover.terms.any(cases.iter().filter(|it| returns(it)).map(|it| it.applies));
        let does_not = self.prover.terms.not(does);
        if cases.iter().all(returns) || does == Term::FALSE {
            return;
        }
        if !self.spec.is_active && !self.may_hold(does_not) {
            self.prover.remember(does);
            return cases.retain(returns);
        }
        for entered in cases.iter_mut().filter(|it| !returns(it)) {
            entered.applies = self.prover.terms.and(entered.applies, does_not);
        }
        cases.retain(|it| it.applies != Term::FALSE);
    }

    pub fn endings(&mut self, cases: &[Entered]) -> Vec<Ending> {
        if let [only] = cases
            && only.case.may_return
            && only.case.may_throw.is_empty()
        {
            return vec![Ending { thrown: None, is_allowed: Term::TRUE }];
        }
        let program = self.program;
        let all_allow = |engine: &mut Self, allows: &dyn Fn(&Case) -> bool| {
            let objections = engine.prover.terms.any(cases.iter().filter(|it| !allows(it.case)).map(|it| it.applies));
            engine.prover.terms.not(objections)
        };
        let mut endings = vec![Ending { thrown: None, is_allowed: all_allow(self, &|case| case.may_return) }];
        let certain = cases.iter().filter(|it| it.applies == Term::TRUE);
        for ty in cases.iter().flat_map(|it| &it.case.may_throw) {
            let admits = |case: &Case| case.may_throw.iter().any(|allowed| program.is_erased_subtype(ty, allowed));
            if certain.clone().all(|it| admits(it.case)) && !endings.iter().any(|it| it.thrown.as_ref() == Some(ty)) {
                endings.push(Ending { thrown: Some(ty.clone()), is_allowed: all_allow(self, &admits) });
            }
        }
        endings.retain(|it| it.is_allowed != Term::FALSE);
        endings
    }

    /// Whether the guards hold, and each part. One that is undefined does not.
    pub fn truths(&mut self, disjunction: &Disjunction) -> Run<(Term, Vec<Term>)> {
        let guards = disjunction.guards.iter().map(|it| self.holds(it)).collect::<Run<Vec<_>>>()?;
        Ok((self.prover.terms.all(guards), disjunction.parts.iter().map(|it| self.holds(it)).collect::<Run<_>>()?))
    }
}
