//! Running the body, and checking each way it can end.

use super::entry::Entered;
use super::{Goal, Mode};
use crate::engine::calls::Invocation;
use crate::engine::control::{ExitKind, alive};
use crate::engine::{Conclusion, Engine, Frame, Reason, ReasonKind, Run, Stop, VOID};
use crate::ir::{ClassClauseKind, Entry, Formula};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

impl<'a> Engine<'a> {
    pub(super) fn run_to_exits(&mut self, goal: Goal, mut entered: Entered<'a>) -> Run<()> {
        self.handlers = 1;
        let returned = alive(self.run_goal(goal, &entered))?.map(|value| (self.take_state(), value, None));
        self.handlers = 0;
        let thrown = std::mem::take(&mut self.exits).into_iter().filter_map(|exit| match exit.kind {
            ExitKind::Throw(reason) => Some((exit.state, exit.value, Some(reason))),
            _ => None,
        });
        let exits: Vec<_> = thrown.chain(returned).collect();
        let (ends, facts) =
            (self.terms.any(exits.iter().map(|it| it.0.guard).collect::<Vec<_>>()), self.facts.list.len());
        if self.proof.trials > 0 {
            return Ok(());
        }
        for (state, value, thrown) in exits {
            self.state = state;
            alive(self.check_exit(goal, &mut entered, value, thrown.as_deref()))?;
        }
        let may_diverge =
            entered.subject.is_some_and(|it| it.1.entry.iter().any(|it| matches!(it, Entry::Terminates(_))));
        if matches!(self.proof.mode, Mode::Search(_)) || self.proof.cut.is_some() {
            return Ok(());
        }
        let mut vacuity = self.find_contradiction(facts).ok().flatten();
        if vacuity.is_none() && !may_diverge && matches!(self.consistent(ends, facts), Answer::Unsat) {
            let message = "in this case the method can neither return nor throw".to_owned();
            vacuity = Some(Reason::new(ReasonKind::Vacuity, entered.subject.map_or(goal.at, |it| it.1.span), message));
        }
        vacuity.map_or(Ok(()), |reason| Err(Stop::Halt(Box::new((Conclusion::Vacuous, reason)))))
    }

    fn run_goal(&mut self, goal: Goal, entered: &Entered) -> Run<Term> {
        let Some(method) = goal.method else {
            let body = self.code.initializer(goal.class, true).map_err(|problem| self.problem(problem, goal.at))?;
            let frame = Frame { body: Some(body.id), before: self.proof.entry.clone(), ..Frame::default() };
            return self.run_body(frame, vec![None; body.slots as usize], &body.code, goal.at);
        };
        let missing = Problem::unsupported(goal.at, "a proof of a method with no body");
        let body = self.code.implementation(method, goal.class).and_then(|it| self.code.source(it));
        let body = body.unwrap_or(Err(&missing)).map_err(|problem| self.problem(problem, goal.at))?;
        let callee = self.callee(method, goal.class, true, goal.at)?;
        self.inline_source(
            &Invocation { callee, this: entered.this, arguments: entered.arguments.clone(), at: goal.at },
            body,
        )
    }

    fn check_exit(&mut self, goal: Goal, entered: &mut Entered<'a>, value: Term, thrown: Option<&Reason>) -> Run<()> {
        let (program, at) = (self.program, goal.at);
        if let (Some(reason), Some((_, case))) = (thrown, entered.subject) {
            let allowed: Vec<Term> = case.may_throw.iter().map(|ty| self.is_instance(value, ty)).collect();
            let allowed = self.terms.any(allowed);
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
        let flags = goal.method.map_or(Flags::STATIC, |it| program.method(it).flags);
        let is_constructor = goal.method.is_some_and(|it| program.method(it).is_constructor());
        if let Some(method) = goal.method.filter(|_| thrown.is_none()) {
            let is_null =
                self.callee(method, goal.class, true, at)?.non_null_result.then(|| self.terms.eq(value, Term::NULL));
            let exists = self.terms.not(is_null.unwrap_or(Term::FALSE));
            self.demand(
                exists,
                ReasonKind::Postcondition,
                at,
                "the result may be null, and is not declared `nullable`",
                None,
            )?;
        }
        if let Some((_, case)) = entered.subject {
            let frame = Frame { this: entered.this, before: self.proof.entry.clone(), ..Frame::default() };
            let formula = if thrown.is_some() { &case.signals } else { &case.ensures };
            self.within(frame, &mut entered.locals, |engine| {
                engine.demand_formula(formula, ReasonKind::Postcondition, "this postcondition may not hold")
            })?;
        }
        self.check_model_frames(at)?;
        // What a failed constructor or initialiser was building is thrown away.
        let is_abandoned = thrown.is_some() && (is_constructor || goal.method.is_none());
        if flags.contains(Flags::HELPER) || (is_abandoned && !is_constructor) {
            return Ok(());
        }
        let outcome = Some(value).filter(|&it| it != VOID && self.terms.sort(it) == Sort::Ref);
        let declared = goal.method.and_then(|it| program.erasure(&program.known_signature(it)?.result).class());
        let outcome = outcome.zip(if thrown.is_some() { Some(program.known.throwable) } else { declared });
        self.check_objects_at_exit(goal, entered.this.filter(|_| is_abandoned), outcome)?;
        self.check_history(goal, entered.this, is_constructor, thrown.is_some())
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
                self.proof.entry.clone(),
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
        for part in parts {
            let holds = self.conjunct_holds(part)?;
            let at: Span = part.condition.span;
            self.require(holds, |_| Reason::new(kind, at, message.to_owned()).into())?;
        }
        formula.dropped.first().map_or(Ok(()), |problem| Err(self.problem(problem, problem.span)))
    }
}
