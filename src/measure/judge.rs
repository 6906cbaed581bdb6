//! The verdict on one test.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::discover::{Plan, Style, Test};
use super::{Share, TestCost, TestResult, Verdict, harness};
use crate::engine::{Conclusion, Cost, Fixture, Outcome, Reason, Verifier, is_assertion};
use crate::ir::{ExprKind, Part, Stmt};
use crate::model::{ClassId, Program};
use crate::problem::{Fallible, Problem};

/// Runs tests on one thread. Those that follow each other in one class share the run of their fixture.
pub(super) struct Runner<'a> {
    pub verifier: &'a Verifier<'a>,
    /// What it is for. `None` inside if it cannot be shared.
    fixture: Option<(Sharers, Option<Fixture<'a>>)>,
}

/// The classes, the name of the framework, and whether the tests are plain.
type Sharers = (Vec<ClassId>, String, bool);

impl<'a> Runner<'a> {
    pub fn new(verifier: &'a Verifier<'a>) -> Runner<'a> {
        Runner { verifier, fixture: None }
    }

    fn verify(&mut self, test: &Test, plan: &Plan) -> Fallible<Outcome> {
        let (verifier, code, program) = (self.verifier, self.verifier.code, self.verifier.code.program);
        let class = program.class(plan.chain[0]).code.as_ref().filter(|_| verifier.limits.has_shortcuts);
        if let (&Style::Framework(role), Some(at)) = (&plan.style, class.map(|it| it.ast.span)) {
            let rest = harness::after_fixture(code, test, role)?;
            let sharers = (plan.chain.clone(), role.inspector.framework.name.clone(), harness::is_plain(role));
            if self.fixture.as_ref().is_none_or(|it| it.0 != sharers) {
                self.fixture =
                    Some((sharers, verifier.prepare(&harness::fixture(code, plan, role, at)?, harness::NAME, at)));
            }
            if let Some((_, Some(fixture))) = &self.fixture {
                return Ok(fixture.verify(&rest, &program.method(plan.method).name, test.span));
            }
        }
        Ok(verifier.verify(&harness::build(code, test)?, test.span))
    }

    pub fn run(&mut self, test: &Test) -> Fallible<Outcome> {
        let mut outcome = self.run_once(test)?;
        for later in &test.later {
            if outcome.conclusion == Conclusion::Verified {
                outcome = self.run_once(later)?.after(outcome);
            }
        }
        Ok(outcome)
    }

    fn run_once(&mut self, test: &Test) -> Fallible<Outcome> {
        let plan = test.plan.as_ref().map_err(Problem::clone)?;
        let fault = |_| Err(Problem::unsupported(test.span, "this test, on which fctd has an internal fault,"));
        let mut outcome = catch_unwind(AssertUnwindSafe(|| self.verify(test, plan))).unwrap_or_else(fault)?;
        if let (Conclusion::Contradicted, Some(at), Some(reason)) =
            (outcome.conclusion, plan.condition, &mut outcome.reason)
        {
            outcome.conclusion = Conclusion::Unproved;
            reason.related.push((at, "the framework may leave the test out, or run it after others".to_owned()));
        }
        Ok(outcome)
    }
}

/// Gives each test to `work`, on all threads. Each thread takes the next test when it is free, and keeps its runner.
pub(super) fn each<'a, T: Sync, R: Send>(
    verifier: &'a Verifier<'a>,
    tests: &[T],
    work: impl Fn(&mut Runner<'a>, &T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let thread = |_| {
        let (mut runner, mut done) = (Runner::new(verifier), Vec::new());
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(test) = tests.get(at) else { return done };
            done.push((at, work(&mut runner, test)));
        }
    };
    let threads = rayon::current_num_threads().min(tests.len());
    let mut all: Vec<(usize, R)> = (0..threads).into_par_iter().with_max_len(1).flat_map_iter(thread).collect();
    all.sort_by_key(|it| it.0);
    all.into_iter().map(|it| it.1).collect()
}

pub(super) fn judge(runner: &mut Runner, test: &Test, skip: Option<&str>) -> TestResult {
    let verifier = runner.verifier;
    let mut result = TestResult {
        name: test.name.clone(),
        span: test.span,
        verdict: Verdict::Skipped,
        reason: None,
        skipped_because: skip.map(str::to_owned).or(test.ignored.clone()),
        assertions: Share::default(),
        reached: 0,
        assumptions: Vec::new(),
        digest: digest(verifier.code.program, test),
        uses: Vec::new(),
        calls: Vec::new(),
        is_unstable: false,
        cost: TestCost::default(),
        run: None,
    };
    if result.skipped_because.is_some() {
        return result;
    }
    match runner.run(test) {
        Ok(Outcome { conclusion: Conclusion::Skipped, reason, .. }) => {
            result.skipped_because = reason.map(|it| it.message)
        }
        Ok(outcome) => {
            result.assertions = count_assertions(verifier, test, &outcome);
            result.reached = outcome.assertions.len();
            (result.verdict, result.reason) = (outcome.conclusion.into(), outcome.reason);
            (result.assumptions, result.is_unstable) = (outcome.assumptions, outcome.is_unstable);
            let (program, Cost { steps, rlimit, obligations, asked, contracts }) =
                (verifier.code.program, outcome.cost);
            let contracts = contracts.into_iter().map(|it| (program.method_name(it.0), it.1, it.2)).collect();
            result.cost = TestCost { steps, rlimit, obligations, asked, contracts };
            let of_library = outcome.callees.into_iter().filter(|it| !program.class(it.class).is_test_code);
            let calls: BTreeSet<String> = of_library.map(|it| program.method_name(it)).collect();
            let uses: BTreeSet<&str> = calls.iter().filter_map(|it| it.split('(').next()).collect();
            result.uses = uses.into_iter().map(str::to_owned).collect();
            result.calls = calls.into_iter().collect();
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
        crate::syntax::shape(program.snapshot().text(body.span)).to_hex()[..16].to_owned()
    })
}
