//! Running the tests on a JVM, with the contracts as oracle.
//!
//! A test's own framework says whether it passes. The engine then goes through it once more, with each call of the
//! library made on the JVM and held against its contract.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;

use super::discover::{self, Plan, Style, Test};
use super::frameworks::Order;
use super::suites::Suite;
use super::{Job, Outcome, TestRun, Verdict, harness};
use crate::engine::{Bench, Finding, Machine, Mishap, Reason, ReasonKind, Verifier};
use crate::jvm::Jvm;
use crate::lower::Code;
use crate::model::{Depth, MethodId, Program};
use crate::snapshot::{FileId, Span};

/// As `TestRunner.java` names it.
fn runner(plan: &Plan) -> Option<&'static str> {
    Some(match &plan.style {
        Style::Framework(role) => match role.inspector.framework.order {
            Order::Junit5 => "junit5",
            Order::Testng => "testng",
            Order::Junit4 => "junit4",
            Order::Name => role.mark.is_none().then_some("junit4")?,
        },
        Style::Status => "status",
        Style::Main(launch) => (!launch.must_fail && launch.arguments.is_empty()).then_some("main")?,
    })
}

impl Job<'_> {
    pub(super) fn run_tests(&self, file: FileId, suite: &mut Suite) -> Result<()> {
        let (workshop, program) = (self.workshop()?, Program::new(self.inputs, Depth::Specs));
        let code = Code::new(&program);
        let (verifier, tests) =
            (self.verifier(&code), discover::tests_in(&code, &self.frameworks, self.untagged, file));
        let (machine, exclusion) =
            (RefCell::new(Jvm::new(workshop)), |method: MethodId| self.exclusion(&program, method));
        self.progress.expect(suite.tests.len());
        for (_, result) in
            suite.tests.iter_mut().inspect(|_| self.progress.advance()).filter(|it| it.1.verdict != Verdict::Skipped)
        {
            let Some(test) = tests.iter().find(|it| it.name == result.name) else { continue };
            let path = &self.inputs.snapshot.file(file).path;
            let ran = match workshop.errors.get(path) {
                Some((line, why)) => Err(Reason::new(
                    ReasonKind::Resolution,
                    self.line(file, *line, test.span),
                    format!("this does not compile: {why}"),
                )),
                None => self.run_test(&program, &mut machine.borrow_mut(), test),
            };
            result.run = Some(match ran {
                Err(reason) => TestRun { outcome: Outcome::Error, calls: 0, reason: Some(reason), unchecked: None },
                Ok(failure) => {
                    machine.borrow_mut().reset(true);
                    judge(&verifier, Bench { machine: &machine, exclusion: &exclusion }, test, failure)
                }
            });
        }
        Ok(())
    }

    fn line(&self, file: FileId, line: u32, otherwise: Span) -> Span {
        self.inputs.snapshot.file(file).line(line).map_or(otherwise, |(start, end)| Span { file, start, end })
    }

    /// Gives why the test fails, if it does. An error means that it could not be run.
    fn run_test(&self, program: &Program, jvm: &mut Jvm, test: &Test) -> Result<Option<Reason>, Reason> {
        let plan = test.plan.as_ref().map_err(|problem| Reason::of_problem(problem).1)?;
        let told = |kind, message| Reason::new(kind, test.span, message);
        let style =
            runner(plan).ok_or_else(|| told(ReasonKind::Unsupported, "fctd cannot start this framework".to_owned()))?;
        let class = &program.class(plan.chain[plan.chain.len() - 1]).binary_name;
        match jvm.run_test(style, class, &program.method(plan.method).name) {
            Ok(None) => Ok(None),
            Err(Mishap::Exited(Some(0))) if style == "main" => Ok(None),
            Ok(Some((0, why))) if why == "aborted" => {
                Ok(Some(told(ReasonKind::Precondition, "an assumption of the test does not hold".to_owned())))
            }
            Ok(Some((line, why))) => {
                Ok(Some(Reason::new(ReasonKind::Assertion, self.line(test.span.file, line, test.span), why)))
            }
            Err(Mishap::Failed(why)) => Err(told(
                ReasonKind::Resolution,
                format!("it could not be run: {why}; is its framework on --classpath?"),
            )),
            Err(Mishap::Hung(seconds)) => {
                Ok(Some(told(ReasonKind::Steps, format!("it did not end within six times the timeout of {seconds} s"))))
            }
            Err(mishap) => Ok(Some(told(ReasonKind::Exception, mishap.to_string()))),
        }
    }
}

fn judge<'a>(verifier: &'a Verifier<'a>, bench: Bench<'a>, test: &Test, failure: Option<Reason>) -> TestRun {
    let told = |message: String| Some(Reason::new(ReasonKind::Unsupported, test.span, message));
    let follow = || harness::build(verifier.code, test).map(|body| verifier.follow(bench, &body, test.span));
    // What has cost the JVM once would only do so again.
    let is_lost = failure.as_ref().is_some_and(|it| it.kind != ReasonKind::Assertion);
    let (calls, finding, mut unchecked) = match (!is_lost).then(|| catch_unwind(AssertUnwindSafe(follow))) {
        Some(Ok(Ok((calls, finding)))) => (calls, finding, None),
        Some(Ok(Err(problem))) => (Vec::new(), None, Some(Reason::of_problem(&problem).1)),
        Some(Err(_)) => (Vec::new(), None, told("fctd has an internal fault on this test".to_owned())),
        None => (Vec::new(), None, None),
    };
    let (outcome, reason) = match finding {
        Some(Finding::Outside(reason)) => (Outcome::Inconclusive, Some(reason)),
        Some(Finding::Violation(violation)) => {
            let mut reason = violation.reason;
            if let Some(call) = calls.get(violation.call) {
                let message = format!("`{}` breaks its contract", verifier.code.program.show_method(call.method));
                reason.related.insert(
                    0,
                    (std::mem::replace(&mut reason.span, call.at), std::mem::replace(&mut reason.message, message)),
                );
            }
            (Outcome::Fail, Some(reason))
        }
        other => {
            match other {
                Some(Finding::Unchecked(_, reason)) => unchecked = Some(reason),
                Some(Finding::Mishap(mishap, at)) => {
                    unchecked = Some(Reason::new(ReasonKind::Steps, at, mishap.to_string()))
                }
                _ => {}
            }
            let outcome = match failure.as_ref().map(|it| it.kind) {
                None => Outcome::Pass,
                Some(ReasonKind::Precondition) => Outcome::Inconclusive,
                Some(_) => Outcome::Fail,
            };
            (outcome, failure)
        }
    };
    TestRun { outcome, calls: calls.len(), reason, unchecked }
}
