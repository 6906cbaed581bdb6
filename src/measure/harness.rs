//! The code that a framework runs around one test, written out in the IR.

use super::annotations::{self, Written, find};
use super::discover::{Plan, Style, Test};
use super::frameworks::{Framework, Order};
use super::{fixtures, rows};
use crate::ir::{Body, Call, Catch, Constant, Construction, Expr, ExprKind, Slot, Stmt};
use crate::lower::Code;
use crate::model::{ClassId, MethodId, Program, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{CONSTRUCTOR, Flags};

/// Arguments of a test's annotation that leave one run of it as it is.
pub(super) const HARMLESS: [&str; 13] = [
    "alwaysRun",
    "description",
    "enabled",
    "groups",
    "name",
    "priority",
    "singleThreaded",
    "suiteName",
    "testName",
    "timeOut",
    "timeout",
    "value",
    "autoCloseArguments",
];

/// Runners that do what the default one does.
const PLAIN_RUNNERS: [&str; 2] = ["JUnit4", "BlockJUnit4ClassRunner"];

struct Harness<'p> {
    code: &'p Code<'p>,
    program: &'p Program,
    plan: &'p Plan<'p>,
    at: Span,
}

/// The steps of a test. The first `shared` are alike for all tests of its class and framework.
struct Steps {
    all: Vec<Stmt>,
    shared: usize,
}

fn steps(code: &Code, test: &Test, at: Span, knows_name: bool) -> Fallible<Steps> {
    let plan = test.plan.as_ref().map_err(Problem::clone)?;
    // A test that does not compile is an error, even if its fixture fails first.
    code.body(plan.method).transpose().map_err(Problem::clone)?;
    let harness = Harness { code, program: code.program, plan, at };
    match plan.style {
        Style::Annotated(framework, written) => harness.annotated(framework, written),
        Style::Named(base) => harness.named(base, knows_name),
        Style::Status => harness.status().map(|all| Steps { all, shared: 0 }),
        Style::Main => harness.main().map(|all| Steps { all, shared: 0 }),
    }
}

/// The slots before it hold the instances and an exception.
pub(super) fn name_slot(plan: &Plan) -> Slot {
    plan.chain.len() as Slot + 1
}

fn body(code: &Code, test: &Test, steps: Vec<Stmt>) -> Body {
    Body { id: code.new_body_id(), slots: test.plan.as_ref().map_or(0, name_slot) + 1, code: Stmt::Block(steps) }
}

pub(super) fn build(code: &Code, test: &Test) -> Fallible<Body> {
    Ok(body(code, test, steps(code, test, test.span, true)?.all))
}

/// What comes before the test method, placed at `at`. It leaves the test's name open.
pub(super) fn fixture(code: &Code, test: &Test, at: Span) -> Fallible<Body> {
    let Steps { mut all, shared } = steps(code, test, at, false)?;
    all.truncate(shared);
    Ok(body(code, test, all))
}

pub(super) fn after_fixture(code: &Code, test: &Test) -> Fallible<Body> {
    let Steps { mut all, shared } = steps(code, test, test.span, false)?;
    Ok(body(code, test, all.split_off(shared)))
}

impl Harness<'_> {
    fn instance(&self, level: usize) -> Expr {
        ExprKind::Local(level as u32).typed(self.plan.chain[level].into(), self.at)
    }

    fn no_strings(&self) -> Expr {
        let ty = self.program.string().array();
        ExprKind::ArrayOf(ty.clone(), Vec::new()).typed(ty, self.at)
    }

    fn invocation(&self, level: usize, method: MethodId, arguments: Vec<Expr>) -> Fallible<Expr> {
        let signature = self.program.signature(method, self.at)?;
        if signature.params.len() != arguments.len() {
            let at = self.program.method(method).code.as_ref().map_or(self.at, |decl| decl.span);
            return Err(Problem::unsupported(at, "a parameter that the test framework fills in"));
        }
        let receiver = (!self.program.method(method).is_static()).then(|| self.instance(level));
        Ok(ExprKind::Call(Box::new(Call { method, receiver, arguments, fixed_class: None }))
            .typed(signature.result.clone(), self.at))
    }

    fn call(&self, level: usize, method: MethodId, arguments: Vec<Expr>) -> Fallible<Stmt> {
        self.invocation(level, method, arguments).map(Stmt::Expr)
    }

    fn constructor(&self, class: ClassId, params: &[Type]) -> Option<MethodId> {
        let program = self.program;
        program
            .methods_named(class, CONSTRUCTOR)
            .find(|&id| program.known_signature(id).is_none_or(|it| it.params == params))
    }

    fn instantiate(&self, level: usize, arguments: Vec<Expr>) -> Fallible<Stmt> {
        let class = self.plan.chain[level];
        let params: Vec<Type> = arguments.iter().map(|it| it.ty.clone()).collect();
        let constructor = self
            .constructor(class, &params)
            .ok_or_else(|| Problem::unsupported(self.at, "a test class whose constructor has parameters"))?;
        let outers = level.checked_sub(1).map(|outer| (class, self.instance(outer))).into_iter().collect();
        let construction = Construction { constructor, arguments, outers, constant: Vec::new() };
        Ok(ExprKind::New(class, Box::new(construction)).typed(class.into(), self.at).store(level as u32))
    }

    /// One run for each of jtreg's `@run` tags, with the arguments that follow the class's name.
    fn main(&self) -> Fallible<Vec<Stmt>> {
        let (program, class) = (self.program, self.program.class(self.plan.chain[0]));
        let mut runs: Vec<Vec<&str>> = Vec::new();
        for (_, tag) in
            program.snapshot().file(self.at.file).text.lines().filter_map(|line| line.split_once("@run main"))
        {
            let mut words = tag.split_whitespace().take_while(|&word| word != "*/");
            let run = words.any(|word| word == &*class.simple || word == class.name).then(|| words.collect());
            runs.extend(run.filter(|run| !runs.contains(run)));
        }
        if runs.len() > 1 || runs.concat().iter().any(|word| word.contains(['$', '"', '\''])) {
            return Err(Problem::unsupported(
                self.at,
                "`@run` tags that differ, or whose arguments are quoted or expanded,",
            ));
        }
        let argument = |word: &str| {
            ExprKind::Concat(vec![ExprKind::Const(Constant::text(word)).typed(program.string(), self.at)])
                .typed(program.string(), self.at)
        };
        let ty = program.string().array();
        let arguments =
            ExprKind::ArrayOf(ty.clone(), runs.concat().into_iter().map(argument).collect()).typed(ty, self.at);
        Ok(vec![self.call(0, self.plan.method, vec![arguments])?])
    }

    fn named(&self, base: ClassId, knows_name: bool) -> Fallible<Steps> {
        let (program, class) = (self.program, self.plan.chain[0]);
        let own =
            program.ancestors(class).filter(|&it| program.class(it).is_test_code).flat_map(|it| program.methods(it));
        let takes_over =
            |name: &str, count| matches!((name, count), ("runTest" | "runBare", 0)) || (name == "run" && count == 1);
        if let Some(decl) =
            own.filter_map(|(_, method)| method.code.as_ref()).find(|decl| takes_over(&decl.name, decl.params.len()))
        {
            return Err(Problem::unsupported(decl.span, format!("overriding `{}`", decl.name)));
        }
        let suite = program
            .nullary(class, "suite")
            .and_then(|it| program.method(it).code.as_ref()?.body.as_ref()?.as_ref().ok());
        if let Some(body) = suite
            .filter(|it| ["TestSetup", "TestDecorator"].iter().any(|name| program.plain_text(it.span).contains(name)))
        {
            return Err(Problem::unsupported(body.span, "a `suite` that decorates its tests"));
        }
        let (text, slot) = (Constant::text(&program.method(self.plan.method).name), name_slot(self.plan));
        let given = if knows_name { ExprKind::Const(text) } else { ExprKind::Unknown };
        let name = ExprKind::Local(slot).typed(program.string(), self.at);
        let takes_name = self
            .constructor(class, &[program.string()])
            .is_some_and(|it| program.method(it).flags.contains(Flags::PUBLIC));
        let mut steps = vec![
            given.typed(program.string(), self.at).store(slot),
            self.instantiate(0, if takes_name { vec![name.clone()] } else { Vec::new() })?,
        ];
        if let Some(setter) = program.methods_named(base, "setName").next().filter(|_| !takes_name) {
            steps.push(self.call(0, setter, vec![name])?);
        }
        steps.extend(program.nullary(base, "setUp").map(|it| self.call(0, it, Vec::new())).transpose()?);
        let shared = steps.len();
        for method in [self.plan.method].into_iter().chain(program.nullary(base, "tearDown")) {
            steps.push(self.call(0, method, Vec::new())?);
        }
        Ok(Steps { all: steps, shared })
    }

    /// Failed statuses cannot be made without failing, so any status at all is a pass.
    fn status(&self) -> Fallible<Vec<Stmt>> {
        let params = &self.program.signature(self.plan.method, self.at)?.params;
        let argument = |ty: &Type| {
            if ty.element().is_some() { self.no_strings() } else { ExprKind::Unknown.typed(ty.clone(), self.at) }
        };
        let status = self.invocation(0, self.plan.method, params.iter().map(argument).collect())?;
        let no_status = Stmt::Fail(self.at, "the test may return null instead of a status".to_owned());
        Ok(vec![
            self.instantiate(0, Vec::new())?,
            Stmt::If(status.equals_null(), Box::new(no_status), Box::new(Stmt::EMPTY)),
        ])
    }

    fn annotated(&self, framework: &Framework, test: Written) -> Fallible<Steps> {
        self.reject_unsupported(framework)?;
        let known: Vec<&str> = HARMLESS.into_iter().chain(framework.expected.as_deref()).collect();
        test.allow_only(&known)?;
        let expected =
            framework.expected.as_ref().map(|key| test.values(self.code, key)).transpose()?.unwrap_or_default();
        let levels = 0..self.plan.chain.len();
        let (mut before_all, mut after_all, mut once) = (Vec::new(), Vec::new(), Vec::new());
        for level in levels.clone() {
            before_all.push(self.fixtures(level, framework, &framework.before_all, true)?);
            after_all.splice(..0, self.fixtures(level, framework, &framework.after_all, false)?);
        }
        let instantiate =
            levels.clone().map(|level| self.instantiate(level, Vec::new())).collect::<Fallible<Vec<_>>>()?;
        let is_per_class = |level: usize| {
            let mut all =
                self.program.ancestors(self.plan.chain[level]).map(|it| annotations::on_class(self.program, it));
            let lifecycle = all.find_map(|it| find(&it, &["org.junit.jupiter.api.TestInstance"]));
            lifecycle.is_some_and(|it| self.program.plain_text(it.annotation.span).contains("PER_CLASS"))
        };
        let needs_instance = |step: &Stmt| matches!(step, Stmt::Expr(Expr { kind: ExprKind::Call(call), .. }) if call.receiver.is_some());
        let has_instance_fixture = before_all.iter().flatten().chain(&after_all).any(needs_instance);
        let is_shared = levels.clone().any(is_per_class);
        let constructors = self.program.methods_named(self.plan.chain[0], CONSTRUCTOR).count();
        let flags = self.program.method(self.plan.method).flags;
        let each = [(&framework.before_each, true), (&framework.after_each, false)]
            .map(|it| self.fixtures(levels.end - 1, framework, it.0, it.1));
        let is_malformed = constructors > 1
            || !each.iter().flatten().flatten().all(needs_instance)
            || self.program.known_signature(self.plan.method).is_some_and(|it| it.result != Type::Void);
        let is_refused = match framework.order {
            Order::Junit4 | Order::Junit5 if is_malformed => true,
            Order::Junit4 => has_instance_fixture || flags & (Flags::PUBLIC | Flags::STATIC) != Flags::PUBLIC,
            Order::Junit5 => (has_instance_fixture && !is_shared) || flags.intersects(Flags::PRIVATE | Flags::STATIC),
            Order::Name => false,
        };
        if is_refused {
            let message = format!(
                "{} does not run this: check the modifiers of the test and of the fixtures, and the class's one constructor",
                framework.name
            );
            return Err(Problem::resolution(self.at, message));
        }
        // The instances of the outer levels up to here serve every row.
        let mut made = 0;
        for (level, fixtures) in before_all.into_iter().enumerate() {
            if is_per_class(level) || (framework.order == Order::Name && has_instance_fixture) {
                once.extend_from_slice(&instantiate[std::mem::replace(&mut made, level + 1)..=level]);
            }
            once.extend(fixtures);
        }
        let mut shared = None;
        for arguments in rows::of(self.code, self.plan.method, test)? {
            once.extend_from_slice(&instantiate[made..]);
            for level in levels.clone() {
                once.extend(self.fixtures(level, framework, &framework.before_each, true)?);
            }
            shared.get_or_insert(once.len());
            once.push(self.expecting(self.call(levels.end - 1, self.plan.method, arguments)?, &expected));
            for level in levels.clone().rev() {
                once.extend(self.fixtures(level, framework, &framework.after_each, false)?);
            }
        }
        once.extend(after_all);
        Ok(Steps { all: once, shared: shared.unwrap_or(0) })
    }

    fn reject_unsupported(&self, framework: &Framework) -> Fallible<()> {
        let program = self.program;
        let mut written = annotations::on_method(program, self.plan.method);
        for class in self
            .plan
            .chain
            .iter()
            .flat_map(|&class| program.ancestors(class))
            .filter(|&it| program.class(it).is_test_code)
        {
            written.extend([annotations::on_class(program, class), annotations::on_fields(program, class)].concat());
            let others = program.methods(class).map(|(id, _)| annotations::on_method(program, id));
            written.extend(others.filter(|it| find(it, &framework.test).is_none()).flatten());
        }
        let is_plain = |it: &Written| {
            PLAIN_RUNNERS.iter().any(|runner| {
                program.plain_text(it.annotation.span).replace(' ', "").ends_with(&format!("({runner}.class)"))
            })
        };
        written.retain(|it| !is_plain(it));
        match find(&written, &framework.unsupported) {
            Some(found) => Err(Problem::unsupported(found.annotation.span, format!("`@{}`", found.annotation.name))),
            None => Ok(()),
        }
    }

    fn expecting(&self, call: Stmt, classes: &[Expr]) -> Stmt {
        let types: Vec<Type> = classes
            .iter()
            .filter_map(|it| if let ExprKind::ClassLiteral(ty) = &it.kind { Some(ty.clone()) } else { None })
            .collect();
        let Some(first) = types.first() else { return call };
        let missed = Stmt::Fail(
            classes[0].span,
            format!("the test can end without the {} that it expects", self.program.show(first)),
        );
        Stmt::Try(
            Box::new(Stmt::Block(vec![call, missed])),
            vec![Catch { types, slot: self.plan.chain.len() as u32, body: Stmt::EMPTY }],
        )
    }

    fn fixtures(
        &self,
        level: usize,
        framework: &Framework,
        markers: &[String],
        is_before: bool,
    ) -> Fallible<Vec<Stmt>> {
        let methods = fixtures::in_order(self.code, self.plan.chain[level], framework.order, markers, is_before)?;
        methods.into_iter().map(|id| self.call(level, id, Vec::new())).collect()
    }
}
