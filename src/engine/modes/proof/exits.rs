//! Running the body, and checking each way it can end.

use std::rc::Rc;

use super::entry::Start;
use super::evidence::Goal;
use super::{Approach, Proof};
use crate::engine::core::{Engine, ExitKind, Frame, Invocation, State, VOID, alive};
use crate::engine::reason::{Conclusion, Reason, ReasonKind, Run, Stop};
use crate::flow::is_platform;
use crate::ir::{Body, ClassClauseKind, Entry, Expr, ExprKind, Formula, Takes};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

/// One way for a body to end, with the result or the exception.
pub struct Ending {
    pub state: State,
    pub value: Term,
    pub thrown: Option<Rc<Reason>>,
}

impl<'a> Engine<'a, Proof> {
    pub(super) fn endings_of(&mut self, run: impl FnOnce(&mut Self) -> Run<Term>) -> Run<Vec<Ending>> {
        self.control.handlers = 1;
        let returned = alive(run(self))?.map(|value| Ending { state: self.take_state(), value, thrown: None });
        self.control.handlers = 0;
        let thrown = std::mem::take(&mut self.control.exits).into_iter().filter_map(|exit| match exit.kind {
            ExitKind::Throw(reason) => Some(Ending { state: exit.state, value: exit.value, thrown: Some(reason) }),
            _ => None,
        });
        Ok(thrown.chain(returned).collect())
    }

    pub(super) fn run_to_exits(&mut self, goal: Goal, mut entered: Start<'a>) -> Run<()> {
        // With no contract, a Java `assert` says what the method expects. Failing it is one more way to throw.
        if entered.subject.is_none() && goal.method.is_some() {
            (self.policy.throws_failures, self.control.takes) = (true, Takes::Failures);
        }
        self.mode.is_in_body = true;
        let exits = self.endings_of(|engine| {
            if engine.mode.caches.is_empty() {
                engine.run_goal(goal, &entered)
            } else {
                engine.run_with_caches(goal, &entered)
            }
        })?;
        self.mode.is_in_body = false;
        let (ends, facts) = (
            self.prover.terms.any(exits.iter().map(|it| it.state.guard).collect::<Vec<_>>()),
            self.prover.facts().len(),
        );
        if self.mode.trials > 0 {
            return Ok(());
        }
        for Ending { state, value, thrown } in exits {
            self.resume(state);
            alive(self.check_exit(goal, &mut entered, value, thrown.as_deref()))?;
        }
        let may_diverge =
            entered.subject.is_some_and(|it| it.1.entry.iter().any(|it| matches!(it, Entry::Terminates(_))));
        if matches!(self.mode.approach, Approach::Search(_)) || self.mode.cut.is_some() {
            return Ok(());
        }
        let mut vacuity = self.find_contradiction(facts).ok().flatten();
        if vacuity.is_none()
            && !may_diverge
            && matches!(self.prover.consistent(&mut self.memory, ends, facts), Answer::Unsat)
        {
            let message = "in this case the method can neither return nor throw".to_owned();
            vacuity = Some(Reason::new(ReasonKind::Vacuity, entered.subject.map_or(goal.at, |it| it.1.span), message));
        }
        vacuity.map_or(Ok(()), |reason| Err(Stop::Halt(Box::new((Conclusion::Vacuous, reason)))))
    }

    pub(super) fn run_goal(&mut self, goal: Goal, entered: &Start) -> Run<Term> {
        if let Some(ran) = self.run_lambda(goal, &entered.arguments) {
            return ran;
        }
        let Some(method) = goal.method else {
            let body = self.code.initializer(goal.class, true).map_err(|problem| self.problem(problem, goal.at))?;
            let frame = Frame { body: Some(body.id), before: self.mode.entry.clone(), ..Frame::default() };
            return self.run_body(frame, vec![None; body.slots as usize], &body.code, goal.at);
        };
        let missing = Problem::unsupported(goal.at, "a proof of a method with no body");
        let body = self.code.implementation(method, goal.class).and_then(|it| self.code.source(it));
        let body = if self.is_model_goal() { self.code.body(method) } else { body };
        let body = body.unwrap_or(Err(&missing)).map_err(|problem| self.problem(problem, goal.at))?;
        // The lambdas and classes that it makes count on its own precondition, which a subclass's interface may widen.
        if method.class != goal.class && !self.mode.is_search() && self.makes_code(body) {
            let callee = self.callee(method, method.class, true, goal.at)?;
            if !callee.cases.is_empty() {
                let arguments = entered.arguments.clone();
                self.require_precondition(&Invocation { callee, this: entered.this, arguments, at: goal.at })?;
            }
        }
        let callee = self.callee(method, goal.class, true, goal.at)?;
        self.inline_source(
            &Invocation { callee, this: entered.this, arguments: entered.arguments.clone(), at: goal.at },
            body,
        )
    }

    pub(super) fn makes_code(&self, body: &Body) -> bool {
        let is_code = |it: &Expr| match it.kind {
            ExprKind::New(class, _) => self.program.class(class).local.is_some(),
            _ => matches!(it.kind, ExprKind::Lambda(_)),
        };
        body.code.expressions().into_iter().any(|it| it.any(is_code))
    }

    fn check_exit(&mut self, goal: Goal, entered: &mut Start<'a>, value: Term, thrown: Option<&Reason>) -> Run<()> {
        let (program, at) = (self.program, goal.at);
        // Where the JDK foresees that memory would run out. Every proof takes it that it does not.
        let class = self.exact_type(value).and_then(|it| it.class()).filter(|_| thrown.is_some());
        if is_platform(program, goal.class)
            && class.is_some_and(|it| program.class(it).name == "java.lang.OutOfMemoryError")
        {
            return Ok(());
        }
        if let (Some(reason), None) = (thrown, goal.method) {
            self.require(Term::FALSE, |_| {
                let mut reason = reason.clone();
                reason.related.push((at, "this class then cannot be used at all".to_owned()));
                reason.into()
            })?;
        }
        self.demand_heap_free()?;
        self.demand_nothing_kept()?;
        if let (Some(reason), Some((_, case))) = (thrown, entered.subject) {
            let allowed: Vec<Term> = case.may_throw.iter().map(|ty| self.is_instance(value, ty)).collect();
            let allowed = self.prover.terms.any(allowed);
            self.require(allowed, |_| {
                let mut reason = reason.clone();
                reason.related.push((case.span, "this case does not allow that exception".to_owned()));
                reason.into()
            })?;
        }
        if let Some((contract, case)) = entered.subject {
            self.demand(
                (thrown.is_some() || case.may_return).into(),
                ReasonKind::Postcondition,
                case.span,
                "the method returns, and this case demands an exception",
                None,
            )?;
            entered.locals[contract.outcome as usize] = Some(value);
        }
        if let Some(method) = goal.method.filter(|_| thrown.is_none()) {
            let callee = self.callee(method, goal.class, true, at)?;
            let is_null = if callee.non_null_result { self.prover.terms.eq(value, Term::NULL) } else { Term::FALSE };
            let (exists, message) =
                (self.prover.terms.not(is_null), "the result may be null, and is not declared `nullable`");
            self.demand(exists, ReasonKind::Postcondition, at, message, None)?;
            let call = Invocation { callee, this: entered.this, arguments: Vec::new(), at };
            self.note_identity(&call, value);
            self.mode.gives_result = !call.callee.cases.is_empty() && self.is_given(&call);
        }
        let formula = entered.subject.map(|(_, case)| if thrown.is_some() { &case.signals } else { &case.ensures });
        // The contracts of the methods that it names count on the invariants.
        let calls = |it: &Expr| matches!(&it.kind, ExprKind::Call(call) if !is_platform(program, call.method.class));
        let needs_invariants = formula.is_some_and(|it| it.expressions().any(|it| it.any(calls)));
        if needs_invariants {
            self.check_invariants(goal, entered.this, value, thrown.is_some())?;
        }
        if let Some(formula) = formula {
            let frame = Frame { this: entered.this, before: self.mode.entry.clone(), ..Frame::default() };
            self.mode.is_settled = !goal.method.is_some_and(|it| program.method(it).flags.contains(Flags::HELPER));
            let checked = self.within(frame, &mut entered.locals, |engine| {
                engine.demand_formula(formula, ReasonKind::Postcondition, "this postcondition may not hold")
            });
            self.mode.is_settled = false;
            checked?;
        }
        self.check_model_frames(at)?;
        if needs_invariants { Ok(()) } else { self.check_invariants(goal, entered.this, value, thrown.is_some()) }
    }

    fn check_invariants(&mut self, goal: Goal, this: Option<Term>, value: Term, threw: bool) -> Run<()> {
        let (program, method) = (self.program, goal.method.map(|it| self.program.method(it)));
        let is_constructor = method.is_some_and(|it| it.is_constructor());
        let outcome = Some(value).filter(|&it| it != VOID && self.prover.terms.sort(it) == Sort::Ref);
        if method.is_some_and(|it| it.flags.contains(Flags::HELPER)) {
            return self.check_bystanders(goal, outcome);
        }
        let declared = goal.method.and_then(|it| program.erasure(&program.known_signature(it)?.result).class());
        let outcome = outcome.zip(if threw { Some(program.known.throwable) } else { declared });
        let abandoned = if threw && is_constructor { this } else { None };
        self.check_objects_at_exit(goal, abandoned, outcome)?;
        self.check_history(goal, this, is_constructor, threw)
    }

    /// `initially` and `constraint`.
    fn check_history(&mut self, goal: Goal, this: Option<Term>, is_constructor: bool, threw: bool) -> Run<()> {
        let name = goal.method.map(|it| &self.program.method(it).name);
        let is_pure = goal.method.is_some_and(|it| self.code.is_pure(it));
        for &clause in self.clauses(goal.class).iter().filter(|it| it.is_static || this.is_some()) {
            let message = match &clause.kind {
                ClassClauseKind::Initially
                    if !threw
                        && if clause.is_static {
                            name.is_none() && clause.class == goal.class
                        } else {
                            is_constructor
                        } =>
                {
                    "this may not hold initially"
                }
                ClassClauseKind::Constraint(only)
                    if !is_pure
                        && (clause.is_static || !is_constructor)
                        && name.is_some_and(|name| only.is_empty() || only.contains(name)) =>
                {
                    "this history constraint may not hold"
                }
                _ => continue,
            };
            self.in_clause(
                clause,
                this.filter(|_| !clause.is_static),
                self.mode.entry.clone(),
                goal.at,
                |engine, it| engine.demand_formula(&it.formula, ReasonKind::Invariant, message),
            )?;
        }
        Ok(())
    }

    /// Requires each conjunct in turn, so that a failure names the one at fault.
    pub(super) fn demand_formula(&mut self, formula: &Formula, kind: ReasonKind, message: &str) -> Run<()> {
        let mut parts: Vec<_> = formula.parts.iter().collect();
        parts.sort_by_key(|part| part.condition.span);
        // What a lemma says of a call in a later conjunct may be needed for an earlier one.
        let code = self.code;
        let is_lemma = |it: &Expr| matches!(&it.kind, ExprKind::Call(call) if code.is_lemma(call.method));
        for part in parts.iter().skip(1).filter(|it| it.condition.any(is_lemma)) {
            self.conjunct_holds(part)?;
        }
        for part in parts {
            let holds = self.conjunct_holds(part)?;
            let at: Span = part.condition.span;
            self.require(holds, |_| Reason::new(kind, at, message.to_owned()).into())?;
        }
        formula.dropped.first().map_or(Ok(()), |problem| Err(self.problem(problem, problem.span)))
    }
}
