//! The verdict on one test.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::discover::Test;
use super::{Share, TestResult, Verdict, harness};
use crate::engine::{Conclusion, Outcome, Reason, Verifier, is_assertion};
use crate::ir::{ExprKind, Part, Stmt};
use crate::model::Program;
use crate::problem::{Fallible, Problem};

pub(super) fn judge(verifier: &Verifier, test: &Test, skip: Option<&str>) -> TestResult {
    let mut result = TestResult {
        name: test.name.clone(),
        span: test.span,
        verdict: Verdict::Skipped,
        reason: None,
        skipped_because: skip.map(str::to_owned).or(test.ignored.clone()),
        assertions: Share::default(),
        assumptions: Vec::new(),
        digest: digest(verifier.code.program, test),
        uses: Vec::new(),
        is_unstable: false,
        steps: 0,
        run: None,
    };
    if result.skipped_because.is_some() {
        return result;
    }
    let run = || -> Fallible<Outcome> { Ok(verifier.verify(&harness::build(verifier.code, test)?, test.span)) };
    let fault = || Err(Problem::unsupported(test.span, "this test, on which fctd has an internal fault,"));
    match catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| fault()) {
        Ok(outcome) => {
            result.assertions = count_assertions(verifier, test, &outcome);
            (result.verdict, result.reason) = (outcome.conclusion.into(), outcome.reason);
            (result.assumptions, result.steps, result.is_unstable) =
                (outcome.assumptions, outcome.steps, outcome.is_unstable);
            let program = verifier.code.program;
            let of_library = outcome.callees.into_iter().filter(|it| !program.class(it.class).is_test_code);
            let uses: BTreeSet<String> =
                of_library.map(|it| format!("{}#{}", program.class(it.class).name, program.method(it).name)).collect();
            result.uses = uses.into_iter().collect();
        }
        Err(problem) => {
            let (conclusion, reason) = Reason::of_problem(&problem);
            (result.verdict, result.reason) = (conclusion.into(), Some(reason));
        }
    }
    result
}

/// The assertions written in the test method, and those reached in its fixtures and helpers.
fn count_assertions(verifier: &Verifier, test: &Test, outcome: &Outcome) -> Share {
    let code = verifier.code;
    let mut assertions = outcome.assertions.clone();
    let is_dead = outcome.is_complete || outcome.conclusion == Conclusion::Verified;
    if let Some(Ok(body)) = test.plan.as_ref().ok().and_then(|plan| code.body(plan.method)) {
        body.code.walk(&mut |part| {
            let span = match part {
                Part::Stmt(Stmt::Assert(condition) | Stmt::SpecAssert(condition)) => condition.span,
                Part::Expr(expr) => match &expr.kind {
                    ExprKind::Call(call) if verifier.asserts(call.method.class) && is_assertion(code, call.method) => {
                        expr.span
                    }
                    _ => return,
                },
                Part::Stmt(_) => return,
            };
            assertions.entry(span).or_insert(is_dead);
        });
    }
    assertions.into_values().collect()
}

fn digest(program: &Program, test: &Test) -> String {
    let body = test
        .plan
        .as_ref()
        .ok()
        .and_then(|plan| program.method(plan.method).code.as_ref()?.body.as_ref()?.as_ref().ok());
    body.map_or_else(String::new, |body| {
        crate::syntax::fingerprint(program.snapshot().text(body.span)).hash.to_hex()[..16].to_owned()
    })
}
