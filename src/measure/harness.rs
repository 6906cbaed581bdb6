//! The code that starts one test, written out in the IR. For a framework's test, it hands over to the runner.

use super::discover::{Plan, Style, Test};
use super::fixtures::{self, Fixtures};
use super::jtreg::Launch;
use super::modelled::Inspector;
use super::roles::Role;
use crate::ir::{Body, Catch, Expr, ExprKind, Slot, Stmt, Takes};
use crate::lower::{Builder, Code};
use crate::model::{ClassId, Element, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;

const RUNNER: Slot = 0;
pub(super) const NAME: Slot = 1;

fn body(code: &Code, steps: Vec<Stmt>) -> Body {
    Body { id: code.new_body_id(), slots: NAME + 1, code: Stmt::Block(steps), names: Vec::new(), classes: Vec::new() }
}

fn plan_of<'t>(code: &Code, test: &'t Test) -> Fallible<&'t Plan<'t>> {
    let plan = test.plan.as_ref().map_err(Problem::clone)?;
    if let Style::Framework(role) = plan.style {
        role.inspect(plan.chain[plan.chain.len() - 1])?;
        fixtures_of(plan, role)?;
    }
    // A test that does not compile is an error, even if its fixture fails first.
    code.body(plan.method).transpose().map_err(Problem::clone)?;
    Ok(plan)
}

pub(super) fn build(code: &Code, test: &Test) -> Fallible<Body> {
    let (plan, make) = (plan_of(code, test)?, Builder { code, at: test.span });
    let steps = match &plan.style {
        &Style::Framework(role) => {
            let mut steps = prepare(make, plan, role, make.text(&code.program.method(plan.method).name))?;
            steps.push(finish(make, role)?);
            steps
        }
        Style::Status => vec![status(make, plan)?],
        Style::Main(launch) => vec![main(make, plan, launch)?],
    };
    Ok(body(code, steps))
}

/// What the plain tests of a class have in common, or else the others, placed at `at`. It leaves the test's name open.
pub(super) fn fixture(code: &Code, plan: &Plan, role: Role, at: Span) -> Fallible<Body> {
    let name = ExprKind::Unknown.typed(code.program.string(), at);
    Ok(body(code, prepare(Builder { code, at }, plan, role, name)?))
}

pub(super) fn after_fixture(code: &Code, test: &Test, role: Role) -> Fallible<Body> {
    plan_of(code, test)?;
    Ok(body(code, vec![finish(Builder { code, at: test.span }, role)?]))
}

/// Whether it is the usual kind of test, which runs once and takes no arguments.
pub(super) fn is_plain(role: Role) -> bool {
    let Inspector { code, framework, .. } = role.inspector;
    code.program.known_signature(role.marked).is_some_and(|it| it.params.is_empty())
        && role.mark.is_none_or(|it| it.name.is_among(&framework.test[..1]))
}

fn fixtures_of<'t>(plan: &'t Plan, role: Role) -> Fallible<&'t [Fixtures]> {
    let of_class = |&class: &ClassId| {
        let at = role.inspector.code.program.class(class).code.as_ref().map_or(role.inspector.at, |it| it.ast.span);
        fixtures::of(Inspector { at, ..role.inspector }, class)
    };
    let all = plan.fixtures.get(role.inspector.framework.name.clone(), || plan.chain.iter().map(of_class).collect());
    all.as_deref().map_err(Problem::clone)
}

fn call_runner(make: Builder, name: &str, arguments: Vec<Expr>) -> Fallible<Stmt> {
    let class = make.code.program.language_class("fctd.runners.Runner");
    let runner = ExprKind::Local(RUNNER).typed(class.into(), make.at);
    make.call(make.method(class, name, arguments.len())?, Some(runner), arguments).map(Stmt::Expr)
}

fn prepare(make: Builder, plan: &Plan, role: Role, name: Expr) -> Fallible<Vec<Stmt>> {
    let (program, mut class) = (make.code.program, make.null());
    for level in fixtures_of(plan, role)? {
        let mut arguments = vec![class, make.members(level.lineage.iter().map(|&it| Element::Class(it)))?];
        for methods in [&level.shapes].into_iter().chain(&level.methods) {
            arguments.push(make.members(methods.iter().map(|&it| Element::Method(it)))?);
        }
        arguments.push(make.members(level.members.iter().copied())?);
        class = make.create(program.language_class("fctd.runners.TestClass"), arguments)?;
    }
    let base = program.language_class("fctd.runners.Runner");
    let runner = program
        .qualified_class(role.runner)
        .filter(|&it| program.is_subclass(it, base) && program.class(it).is_test_code);
    let runner = runner.ok_or_else(|| {
        let message =
            format!("the runner `{}` must extend `fctd.runners.Runner`, in a folder of --support", role.runner);
        Problem::resolution(make.at, message)
    })?;
    let arguments =
        vec![ExprKind::Local(NAME).typed(program.string(), make.at), Expr::boolean(is_plain(role), make.at)];
    Ok(vec![name.store(NAME), make.create(runner, vec![class])?.store(RUNNER), call_runner(make, "begin", arguments)?])
}

fn finish(make: Builder, role: Role) -> Fallible<Stmt> {
    let arguments = vec![make.member(Element::Method(role.marked))?, make.classes(role.expected()?.into_iter())];
    call_runner(make, "finish", arguments)
}

fn call_test(make: Builder, plan: &Plan, argument: impl Fn(&Type) -> Expr) -> Fallible<Expr> {
    let program = make.code.program;
    let receiver =
        (!program.method(plan.method).is_static()).then(|| make.create(plan.chain[0], Vec::new())).transpose()?;
    make.call(plan.method, receiver, program.signature(plan.method, make.at)?.params.iter().map(argument).collect())
}

fn main(make: Builder, plan: &Plan, launch: &Launch) -> Fallible<Stmt> {
    let program = make.code.program;
    // An argument is no literal, and so not the literal's object.
    let word = |it: &String| ExprKind::Concat(vec![make.text(it)]).typed(program.string(), make.at);
    let call = Stmt::Expr(call_test(make, plan, |_| {
        make.array(program.string(), launch.arguments.iter().map(word).collect())
    })?);
    if !launch.must_fail {
        return Ok(call);
    }
    let missed = Stmt::Fail(make.at, "`main` can end without the failure that `/fail` expects".to_owned());
    let has_ended = |value| Expr::boolean(value, make.at).store(NAME);
    let catch = Catch {
        types: vec![program.known.throwable.into()],
        slot: RUNNER,
        body: has_ended(false),
        takes: Takes::Anything,
    };
    let attempt = Stmt::Try(Box::new(Stmt::Block(vec![call, has_ended(true)])), vec![catch]);
    let ended = ExprKind::Local(NAME).typed(Type::BOOLEAN, make.at);
    Ok(Stmt::Block(vec![attempt, Stmt::If(ended, Box::new(missed), Box::new(Stmt::EMPTY))]))
}

/// Failed statuses cannot be made without failing, so any status at all is a pass.
fn status(make: Builder, plan: &Plan) -> Fallible<Stmt> {
    let argument = |ty: &Type| match ty.element() {
        Some(element) => make.array(element.clone(), Vec::new()),
        None => ExprKind::Unknown.typed(ty.clone(), make.at),
    };
    let no_status = Stmt::Fail(make.at, "the test may return null instead of a status".to_owned());
    Ok(Stmt::If(call_test(make, plan, argument)?.equals_null(), Box::new(no_status), Box::new(Stmt::EMPTY)))
}
