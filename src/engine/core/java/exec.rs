//! Statements.

use std::rc::Rc;

use super::control::{Exit, ExitKind, Paths, VOID, alive};
use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::engine::reason::{ReasonKind, Run, Stop};
use crate::ir::{Catch, Expr, Stmt};
use crate::term::Term;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn exec(&mut self, stmt: &Stmt) -> Run<()> {
        match stmt {
            Stmt::Expr(expr) => self.eval(expr).map(drop),
            Stmt::Block(statements) => statements.iter().try_for_each(|stmt| self.exec(stmt)),
            Stmt::If(test, then, otherwise) => {
                let test = self.eval_condition(test)?;
                self.branch(
                    test,
                    |engine| engine.exec(then).map(|()| VOID),
                    |engine| engine.exec(otherwise).map(|()| VOID),
                )
                .map(drop)
            }
            Stmt::Loop(trips) if self.spec.is_active => self.unroll(trips, None),
            Stmt::Loop(trips) => M::run_loop(self, trips),
            Stmt::Labeled(label, body) => {
                let base = self.control.exits.len();
                let ended = alive(self.exec(body))?;
                let is_break = |kind: &ExitKind| matches!(kind, ExitKind::Break(target) if target == label);
                if ended.is_none() && self.take_only_exit(base, is_break).is_some() {
                    return Ok(());
                }
                let breaks = self.take_exits(base, is_break);
                self.join(ended.map(|()| VOID), breaks).map(drop)
            }
            Stmt::Break(label) => Err(self.leave(ExitKind::Break(*label), VOID)),
            Stmt::Return(value) => {
                let value = value.as_ref().map_or(Ok(VOID), |value| self.eval(value))?;
                Err(self.leave(ExitKind::Return, value))
            }
            Stmt::Throw(thrown) => {
                let exception = self.eval(thrown)?;
                self.non_null(exception, thrown.span)?;
                let message = format!("{} is thrown and not caught", self.class_name_of(exception, &thrown.ty));
                // A runner that passes an exception on is not where it comes from.
                let origin = self.control.caught.get(&exception).filter(|_| !self.is_under_check(thrown.span)).cloned();
                let reason =
                    origin.unwrap_or_else(|| Rc::new(self.reason(ReasonKind::Exception, thrown.span, message)));
                Err(self.leave(ExitKind::Throw(reason), exception))
            }
            Stmt::Try(body, catches) => self.try_catch(body, catches),
            Stmt::Finally(body, finally) => self.try_finally(body, finally),
            Stmt::Assert(condition) => {
                let holds = self.eval_condition(condition)?;
                if self.expects_failure() {
                    return self.throw_unless(holds, &self.program.assertion_error(), condition.span);
                }
                self.assert(holds, condition)
            }
            Stmt::SpecAssert(condition) => {
                let holds = self.holds(condition)?;
                self.assert(holds, condition)
            }
            Stmt::Assume(condition) => {
                let (value, defined) = self.evaluate(condition)?;
                self.require_defined(defined, condition.span)?;
                self.log.assumptions.insert(condition.span);
                self.take_for_granted(value, condition.span)
            }
            Stmt::Ghost(inner, span) => {
                let (_, defined) = self.in_spec(|engine| engine.exec(inner).map(|()| VOID))?;
                self.require_defined(defined, *span)
            }
            Stmt::Fail(span, message) => {
                self.require(Term::FALSE, |engine| engine.reason(ReasonKind::Assertion, *span, message.clone()).into())
            }
            Stmt::InitializeFields(class, span) => self.initialize_fields(*class, self.this(*span)?, *span),
        }
    }

    fn assert(&mut self, holds: Term, condition: &Expr) -> Run<()> {
        self.log.reach_assertion(self.location(condition.span));
        self.require(holds, |engine| engine.failed_assertion(holds, condition.span))
    }

    /// Runs `body` inside a handler. Gives the state if it ends normally, and its exits.
    fn guarded(&mut self, body: &Stmt) -> Run<(Paths, Vec<Exit>)> {
        let base = self.control.exits.len();
        self.control.handlers += 1;
        let ended = alive(self.exec(body));
        self.control.handlers -= 1;
        Ok((ended?.map(|()| (self.take_state(), VOID)).into_iter().collect(), self.control.exits.split_off(base)))
    }

    fn try_catch(&mut self, body: &Stmt, catches: &[Catch]) -> Run<()> {
        let around = self.control.takes;
        self.control.takes = catches.iter().map(|it| it.takes).fold(around, Ord::max);
        let ended = self.guarded(body);
        self.control.takes = around;
        let (mut done, exits) = ended?;
        let mut caught = vec![Vec::new(); catches.len()];
        for exit in exits {
            let ExitKind::Throw(reason) = &exit.kind else {
                self.control.exits.push(exit);
                continue;
            };
            if self.control.attempts > 0 && self.control.frame.site.is_some() {
                self.control.caught.insert(exit.value, reason.clone());
            }
            self.resume(exit.state);
            let mut pass_on = Ok(());
            for (catch, paths) in catches.iter().zip(&mut caught) {
                let matches: Vec<Term> = catch.types.iter().map(|ty| self.is_instance(exit.value, ty)).collect();
                let matches = self.prover.terms.any(matches);
                pass_on = pass_on.and_then(|()| {
                    self.when(matches, |engine| {
                        paths.push((engine.take_state(), exit.value));
                        Err(Stop::Dead)
                    })
                });
            }
            alive(pass_on.and_then(|()| Err::<(), _>(self.leave(exit.kind, exit.value))))?;
        }
        for (catch, paths) in catches.iter().zip(caught) {
            let handled = self.join(None, paths).and_then(|exception| {
                self.control.locals[catch.slot as usize] = Some(exception);
                self.exec(&catch.body)
            });
            done.extend(alive(handled)?.map(|()| (self.take_state(), VOID)));
        }
        self.join(None, done).map(drop)
    }

    fn try_finally(&mut self, body: &Stmt, finally: &Stmt) -> Run<()> {
        let (done, exits) = self.guarded(body)?;
        for exit in exits {
            self.resume(exit.state);
            alive(self.exec(finally).and_then(|()| Err::<(), _>(self.leave(exit.kind, exit.value))))?;
        }
        self.join(None, done)?;
        self.exec(finally)
    }
}
