//! Finding tests, judging them, and adding the verdicts up for each class.

mod annotations;
mod diagnostics;
mod discover;
mod frameworks;
mod harness;
mod results;
mod rows;
mod selection;
mod subject;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::engine::{Conclusion, Limits, Outcome, Reason, Verifier, is_assertion};
use crate::ir::{ExprKind, Part, Stmt};
use crate::lower::Code;
use crate::model::{ClassId, Program};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Role;
use crate::solver::Pool;
use crate::syntax::ast::Flags;
use discover::Test;
pub use frameworks::Framework;
pub use results::*;
use selection::Selection;

pub struct Options {
    /// Names or globs. None means every class.
    pub classes: Vec<String>,
    pub frameworks: Vec<Framework>,
    /// For a test class or a glob, the class that its tests are counted under.
    pub subjects: BTreeMap<String, String>,
    /// For a test or a glob, why it is left out.
    pub skip: BTreeMap<String, String>,
    pub limits: Limits,
}

/// Told how many tests there are, and when each is done.
pub trait Progress: Sync {
    fn start(&self, total: usize);
    fn advance(&self);
}

pub fn utility(program: &Program, options: &Options, progress: &dyn Progress) -> Result<Measurement> {
    let code = Code::new(program);
    let frameworks = [frameworks::built_in(), options.frameworks.clone()].concat();
    let assertion_classes = frameworks.iter().flat_map(|it| it.assertions.iter().cloned()).collect();
    let solvers = Pool::default();
    let verifier = Verifier { code: &code, solvers: &solvers, limits: options.limits, assertion_classes };

    let subjects = subject::Subjects::new(program, &options.subjects)?;
    let in_file = |&file: &_| {
        let tests = discover::tests_in(&code, &frameworks, file);
        let subjects = subjects.of(file, &tests);
        subjects.into_iter().zip(tests).collect::<Vec<_>>()
    };
    let mut tests: Vec<(String, Test)> = program.files(Role::Test).par_iter().flat_map_iter(in_file).collect();
    let mut names = own_specs(program);
    names.retain(|name| !verifier.assertion_classes.contains(name));
    ensure!(
        !tests.is_empty() || !names.is_empty(),
        "nothing to check: found no tests and no specs; name their folders with --tests and --specs"
    );
    Selection::new(&options.classes)?.apply(program, &mut tests, &mut names)?;

    let skips = selection::Patterns::new(&options.skip, "skip")?;
    progress.start(tests.len());
    let judge = |(_, test): &(String, Test)| {
        let result = judge(&verifier, test, skips.find(&test.name));
        progress.advance();
        result
    };
    let results: Vec<TestResult> = tests.par_iter().with_max_len(1).map(judge).collect();

    let mut by_class: BTreeMap<String, Vec<TestResult>> = names.into_iter().map(|name| (name, Vec::new())).collect();
    tests.into_iter().zip(results).for_each(|((subject, _), result)| by_class.entry(subject).or_default().push(result));
    let classes: Vec<ClassResult> =
        by_class.into_iter().map(|(name, tests)| class_result(&code, name, tests)).collect();
    let diagnostics = diagnostics::gather(&code, &classes, options.classes.is_empty());
    Ok(Measurement { classes, diagnostics, queries: solvers.queries() })
}

/// The classes that the project itself specifies.
fn own_specs(program: &Program) -> Vec<String> {
    let has_inline_spec =
        |name: &&str| program.top_level(name).is_some_and(|class| program.class(class).active_spec().is_some());
    let inline = program.class_names_with_jml(Role::Source).into_iter().filter(has_inline_spec);
    program.class_names(Role::Spec).into_iter().chain(inline).map(str::to_owned).collect()
}

fn class_result(code: &Code, name: String, tests: Vec<TestResult>) -> ClassResult {
    let program = code.program;
    let class = program.qualified_class(&name).filter(|&class| !program.class(class).is_test_code);
    let spec = match class.and_then(|class| program.class(class).active_spec()) {
        None => SpecOrigin::None,
        Some(spec) if program.role(spec.unit.file) == Role::Bundled => SpecOrigin::Bundled,
        Some(_) => SpecOrigin::Project,
    };
    ClassResult { name, spec, tests, contracts: class.map(|class| count_contracts(program, class)).unwrap_or_default() }
}

/// How many of the public methods that a class declares have a contract, their own or inherited.
fn count_contracts(program: &Program, class: ClassId) -> Share {
    let is_specified = |id| {
        let decl = program.method(id).spec.as_ref().filter(|_| program.class(id.class).active_spec().is_some());
        decl.is_some_and(|decl| !decl.spec.as_ref().is_ok_and(|spec| spec.cases.is_empty()))
    };
    let public =
        program.methods(class).filter(|(_, method)| method.flags & (Flags::PUBLIC | Flags::MODEL) == Flags::PUBLIC);
    public.map(|(id, _)| program.declarations(id, class).into_iter().any(is_specified)).collect()
}

fn judge(verifier: &Verifier, test: &Test, skip: Option<&str>) -> TestResult {
    let mut result = TestResult {
        name: test.name.clone(),
        span: test.span,
        verdict: Verdict::Skipped,
        reason: None,
        skipped_because: skip.map(str::to_owned).or(test.ignored.clone()),
        assertions: Share::default(),
        assumptions: Vec::new(),
        steps: 0,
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
            (result.assumptions, result.steps) = (outcome.assumptions, outcome.steps);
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
