//! What a test framework's Java needs beyond the language: the calls of `fctd.runners.Mirror`, and assertions whose
//! failure a test expects.

use std::rc::Rc;

use super::calls::Invocation;
use super::control::{ExitKind, VOID, alive};
use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::engine::reason::{Conclusion, ReasonKind, Run, Stop};
use crate::ir::Takes;
use crate::lower::{Builder, Known};
use crate::model::Type;
use crate::snapshot::Span;
use crate::term::{Sort, Term};

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub(super) fn known(&mut self, value: Term) -> Known {
        if let Some(number) = value.small() {
            return Known::Int(number);
        } else if let Some(ty) = self.memory.type_of(value) {
            return Known::Class(ty.clone());
        } else if self.prover.terms.sort(value) != Sort::Ref || self.exact_type(value) != Some(&self.program.string()) {
            return Known::Nothing;
        }
        // Asking for a text that is not known would count as reading it, and a shared fixture must not read its name.
        let terms = &self.prover.terms;
        let units = terms.attribute(value).and_then(|it| terms.as_list(it.1)).map(|it| it.to_vec());
        let units = units.and_then(|all| all.into_iter().map(|it| u16::try_from(it.small()?).ok()).collect());
        units.map_or(Known::Nothing, Known::Text)
    }

    pub(super) fn call_mirror(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let (name, at) = (&*self.program.method(call.callee.method).name, self.location(call.at));
        let known: Vec<Known> = call.arguments.iter().map(|&it| self.known(it)).collect();
        match (name, &known[..]) {
            ("isWatched", _) => return Ok((self.control.handlers > 0).into()),
            ("attempt", _) => return self.report(call.arguments[0], at),
            ("skip", [Known::Text(why)]) => return self.skip(String::from_utf16_lossy(why), at),
            ("expect", [Known::Class(ty)]) => {
                self.control.takes = self.control.takes.max(self.code.expects(ty));
                return Ok(VOID);
            }
            ("expect", _) => return Ok(VOID),
            ("run", _) => return self.run_action(call.arguments[0], at),
            ("isOfTests", _) => {
                let class = self.exact_type(call.arguments[0]).and_then(Type::class);
                return Ok(class.is_some_and(|it| self.program.class(it).is_test_code).into());
            }
            ("doubtfully", _) => {
                let around = std::mem::replace(&mut self.control.is_doubtful, true);
                let done = self.run_action(call.arguments[0], at);
                self.control.is_doubtful = around;
                return done;
            }
            _ => {}
        }
        let expr =
            Builder { code: self.code, at }.mirror(name, &known).map_err(|problem| self.problem(&problem, at))?;
        self.eval_over(&expr, &call.arguments)
    }

    fn run_action(&mut self, action: Term, at: Span) -> Run<Term> {
        let interface = self.program.language_class("fctd.runners.Action");
        let run = self.program.functional_method(interface).expect("an action has one method");
        self.invoke(run, Some(action), Vec::new(), None, at)
    }

    /// Whether the exception gives up on a test, and so is waited for by `attempt` though nothing catches it.
    pub(super) fn is_awaited(&self, exception: Term) -> bool {
        let is_abort =
            |ty: &Type| self.program.is_erased_subtype(ty, &self.program.language_class("fctd.runners.Abort").into());
        self.control.attempts > 0 && self.known_type(exception).is_some_and(is_abort)
    }

    /// No handler around sees what the action throws: any exception but an abort is a failure where it is thrown.
    fn report(&mut self, action: Term, at: Span) -> Run<Term> {
        let base = self.control.exits.len();
        let is_doubtful = self.control.is_doubtful;
        // The test itself may be calling, and expect the failure.
        self.control.is_doubtful = self.may_excuse_failure();
        let around = (std::mem::take(&mut self.control.handlers), std::mem::take(&mut self.control.takes), is_doubtful);
        self.control.attempts += 1;
        let ended = alive(self.run_action(action, at));
        self.control.attempts -= 1;
        (self.control.handlers, self.control.takes, self.control.is_doubtful) = around;
        let aborts = self.control.exits.split_off(base).into_iter().map(|it| (it.state, it.value)).collect();
        self.join(ended?.map(|_| Term::NULL), aborts)
    }

    fn skip(&mut self, why: String, at: Span) -> Run<Term> {
        if self.prover.path() == Term::TRUE {
            return Err(Stop::Halt(Box::new((Conclusion::Skipped, self.reason(ReasonKind::Precondition, at, why)))));
        }
        let message = format!("the framework may give up on this test: {why}");
        self.require(Term::FALSE, |engine| engine.reason(ReasonKind::Precondition, at, message).into()).map(|()| VOID)
    }

    /// Where the test expects a failure, an assertion that does not hold throws a `ty`, or a subclass of it.
    pub(in crate::engine::core) fn throw_unless(&mut self, holds: Term, ty: &Type, at: Span) -> Run<()> {
        let fails = self.prover.terms.not(holds);
        self.when(fails, |engine| {
            let failure = engine.memory.new_identity(&mut engine.prover);
            engine.memory.set_bound(&mut engine.prover, failure, ty);
            let message = "an assertion fails, and that is not what the test expects".to_owned();
            let reason = Rc::new(engine.reason(ReasonKind::Assertion, at, message));
            Err(engine.leave(ExitKind::Throw(reason), failure))
        })
    }

    pub(in crate::engine::core) fn expects_failure(&self) -> bool {
        self.control.takes == Takes::Failures
            && self.control.handlers > 0
            && !self.spec.is_active
            && self.policy.throws_failures
    }

    /// Whether a JVM might pass the test although an assertion fails here.
    pub fn may_excuse_failure(&self) -> bool {
        self.control.is_doubtful || (self.control.takes != Takes::Exceptions && self.control.handlers > 0)
    }
}
