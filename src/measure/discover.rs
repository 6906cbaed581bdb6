//! Finding the tests in a file, as their frameworks would.

use std::sync::Arc;

use super::fixtures::Fixtures;
use super::frameworks::Framework;
use super::jtreg::{self, Launch, Untagged};
use super::modelled::{Inspector, owners};
use super::roles::Role;
use crate::lower::Code;
use crate::model::{ClassId, Decl, Element, MethodId, Program, Type, qualify};
use crate::problem::{Fallible, Problem};
use crate::snapshot::{FileId, Span};
use crate::syntax::ast::{ClassDecl, Flags, MethodDecl, Unit};
use crate::syntax::test_tags;

pub(super) struct Test<'p> {
    pub name: String,
    /// The top-level class that it runs in.
    pub class: String,
    pub span: Span,
    pub ignored: Option<String>,
    pub plan: Fallible<Plan<'p>>,
    /// jtreg's further runs, each in a JVM of its own. All must pass.
    pub later: Vec<Test<'p>>,
}

/// Those of each class in a chain, by the name of the framework. Its tests share them.
type SharedFixtures = Arc<crate::memo::Memo<String, Fallible<Vec<Fixtures>>>>;

pub(super) struct Plan<'p> {
    /// The classes whose fixtures run around it, outermost first.
    pub chain: Vec<ClassId>,
    pub method: MethodId,
    pub style: Style<'p>,
    pub fixtures: SharedFixtures,
    /// What may keep it from running, or from running first. Its failure alone is then no failure of the suite.
    pub condition: Option<Span>,
}

pub(super) enum Style<'p> {
    Framework(Role<'p>),
    /// A method that returns a status.
    Status,
    Main(Launch),
}

struct Finder<'p> {
    code: &'p Code<'p>,
    program: &'p Program,
    frameworks: &'p [Framework],
    found: Vec<Test<'p>>,
    fixtures: SharedFixtures,
}

pub(super) fn tests_in<'p>(
    code: &'p Code<'p>,
    frameworks: &'p [Framework],
    untagged: Untagged,
    file: FileId,
) -> Vec<Test<'p>> {
    let mut finder = Finder { code, program: code.program, frameworks, found: Vec::new(), fixtures: Arc::default() };
    let (unit, source) = (code.program.unit(file), code.program.snapshot().file(file));
    let tags = test_tags(&source.text);
    let own = unit.classes.iter().find(|it| *it.name == *source.stem()).or(unit.classes.first());
    for ast in &unit.classes {
        let before = finder.found.len();
        let class = code.program.class_of_test_decl(Decl { ast: ast.clone(), unit: unit.clone() });
        match (class, &ast.broken) {
            (Some(class), None) => finder.in_class(vec![class], 0),
            (_, Some(problem)) => finder.in_unusable(unit, ast, problem),
            (None, None) => finder.in_unusable(
                unit,
                ast,
                &Problem::resolution(ast.span, format!("another test file also declares `{}`", ast.name)),
            ),
        }
        let Some(class) = class.filter(|_| ast.broken.is_none()) else { continue };
        let (name, has_tests) = (&code.program.class(class).name, finder.found.len() > before);
        if own.is_some_and(|it| Arc::ptr_eq(it, ast)) {
            let launches = tags.iter().flat_map(|it| jtreg::launches(it, name));
            launches.filter(|it| !has_tests || it.ignored.is_none()).for_each(|it| finder.add_launch(class, it));
        }
        if !has_tests && untagged.includes(&ast.name) && code.program.methods_named(class, "main").next().is_some() {
            finder.add_launch(class, Launch { class: name.clone(), ..Launch::default() });
        }
    }
    // JUnit 5 allows overloads among tests.
    let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
    for test in &mut finder.found {
        let count = counts.entry(test.name.clone()).and_modify(|it| *it += 1).or_insert(1);
        test.name += &if *count > 1 { format!("({count})") } else { String::new() };
    }
    finder.found
}

fn has_test_annotation(method: &MethodDecl) -> bool {
    let is_test = |name: &str| {
        name.ends_with("Theory")
            || (name.ends_with("Test") && !name.ends_with("BeforeTest") && !name.ends_with("AfterTest"))
    };
    method.modifiers.annotations.iter().any(|it| is_test(&it.name))
}

/// The guess for a method whose framework cannot be made out.
fn looks_like_a_test(method: &MethodDecl) -> bool {
    let is_public = method.modifiers.flags & (Flags::PUBLIC | Flags::STATIC) == Flags::PUBLIC;
    (is_public && method.name.starts_with("test") && method.params.is_empty()) || has_test_annotation(method)
}

impl<'p> Finder<'p> {
    /// The tests of a class that cannot be loaded stay in the count, as errors.
    fn in_unusable(&mut self, unit: &Unit, ast: &ClassDecl, problem: &Problem) {
        let class = qualify(&unit.package, &ast.name);
        let mut methods: Vec<(&str, Span)> = ast
            .methods
            .iter()
            .filter(|it| looks_like_a_test(it) || &*it.name == "main")
            .map(|it| (&*it.name, it.span))
            .collect();
        if methods.is_empty() && ast.broken.is_some() && ast.name.contains("Test") {
            methods.push(("<file>", problem.span));
        }
        let test = |(name, span)| Test {
            later: Vec::new(),
            name: format!("{class}#{name}"),
            class: class.clone(),
            span,
            ignored: None,
            plan: Err(problem.clone()),
        };
        self.found.extend(methods.into_iter().map(test));
    }

    fn inspectors(&self, at: Span) -> impl Iterator<Item = Inspector<'p>> + use<'p> {
        let (code, all) = (self.code, self.frameworks);
        all.iter().map(move |framework| Inspector { code, framework, all, at })
    }

    fn in_class(&mut self, chain: Vec<ClassId>, depth: usize) {
        let (program, class) = (self.program, chain[chain.len() - 1]);
        let Some(at) = program.class(class).code.as_ref().map(|it| it.ast.span) else { return };
        let is_concrete = !program.class(class).is_abstract();
        if is_concrete {
            self.methods_of(&chain, at);
        }
        let encloses = self.inspectors(at).any(|it| it.encloses(class));
        for owner in owners(program, class).filter(|&it| program.class(it).is_test_code) {
            let members = program.class(owner).code.iter().flat_map(|decl| &decl.ast.classes);
            for member in members.filter_map(|it| program.declared_member_class(owner, &it.name)) {
                let is_nested =
                    self.frameworks.iter().any(|it| it.find(self.code, Element::Class(member), &it.nested).is_some());
                let is_run = is_nested && is_concrete && !program.class(member).flags.contains(Flags::PRIVATE);
                let inside = [&chain[..], &[member]].concat();
                match program.class(member).enclosing() {
                    None if owner == class => self.in_class(if encloses { inside } else { vec![member] }, depth + 1),
                    Some(_) if is_run && !chain.contains(&member) && depth < 64 => self.in_class(inside, depth + 1),
                    _ => {}
                }
            }
        }
    }

    fn methods_of(&mut self, chain: &[ClassId], at: Span) {
        let (program, class) = (self.program, chain[chain.len() - 1]);
        let is_inner = program.class(class).enclosing().is_some();
        let runners = self.inspectors(at).filter(|it| !is_inner || !it.framework.nested.is_empty());
        let runners: Vec<_> = runners.filter_map(|it| Some((it, it.runner(class)?))).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        self.fixtures = Arc::default();
        for (id, method) in owners(program, class).flat_map(|it| program.methods(it)) {
            if method.is_constructor() || seen.contains(&id) {
                continue;
            }
            let family = program.declarations(id, class);
            seen.extend(family.iter().copied());
            let decl = method.code.as_ref().filter(|_| program.class(id.class).is_test_code);
            let span = decl.map_or(at, |it| it.span);
            let role = runners.iter().find_map(|(inspector, runner)| {
                let (marked, mark) = inspector.marked(class, &family)?;
                let inspector = Inspector { at: span, ..*inspector };
                Some(runner.clone().map(|runner| Style::Framework(Role { inspector, runner, marked, mark })))
            });
            let style = role.or_else(|| decl.and_then(|_| self.returns_status(family[0]).then_some(Ok(Style::Status))));
            let unknown_runner = runners.iter().find_map(|it| it.1.clone().err());
            let style = match (style, program.require_complete(class, span)) {
                (style, Err(problem)) if style.is_some() || decl.is_some_and(|it| looks_like_a_test(it)) => {
                    Err(problem)
                }
                (Some(style), _) => style,
                (None, _) => match unknown_runner
                    .filter(|_| decl.is_some_and(|it| has_test_annotation(it)))
                    .or_else(|| self.stray(id))
                {
                    Some(problem) => Err(problem),
                    None => continue,
                },
            };
            self.add(chain, family[0], span, style);
        }
    }

    /// Without its import, an annotation is a mistake, and the test must not vanish with it.
    fn stray(&self, method: MethodId) -> Option<Problem> {
        let (decl, unit) =
            (self.program.method(method).code.as_ref()?, &self.program.class(method.class).code.as_ref()?.unit);
        let written = decl.modifiers.annotations.iter().find(|it| &*it.name == "Test")?;
        let mark = self.code.marks(Element::Method(method)).iter().find(|it| it.span == Some(written.span))?;
        let is_imported = unit.imports.iter().any(|it| it.path.ends_with(".Test"));
        let is_known = is_imported || mark.name.ty.is_some() || self.frameworks.iter().any(|it| it.knows(mark));
        (!is_known).then(|| {
            Problem::resolution(written.span, "this `@Test` belongs to no known framework; is its import missing?")
        })
    }

    fn returns_status(&self, id: MethodId) -> bool {
        let (program, method) = (self.program, self.program.method(id));
        let Some(signature) = program.known_signature(id) else { return false };
        let result = Type::class(&signature.result).map(|it| &program.class(it).name);
        method.flags & (Flags::PUBLIC | Flags::STATIC) == Flags::PUBLIC
            && result.is_some_and(|name| self.frameworks.iter().any(|it| it.status.contains(name)))
            && (signature.params.is_empty() || &*method.name == "run")
    }

    fn add_launch(&mut self, own: ClassId, launch: Launch) {
        let (program, name) = (self.program, &self.program.class(own).name);
        let Some(at) = program.class(own).code.as_ref().map(|it| it.ast.span) else { return };
        let class =
            program.by_binary_name(&launch.class).or(Some(own).filter(|_| *program.class(own).simple == launch.class));
        let method =
            class.and_then(|it| jtreg::main_method(program, it)).filter(|it| program.class(it.class).is_test_code);
        if method.is_none() && class == Some(own) {
            return;
        }
        let decl = method.and_then(|it| program.method(it).code.as_ref());
        let span = decl.map(|it| it.span).filter(|it| it.file == at.file).unwrap_or(at);
        let ignored = launch.ignored.clone();
        let plan = match (class.zip(method), &launch.unsupported) {
            (_, Some(what)) => Err(Problem::unsupported(span, what)),
            (None, _) => {
                Err(Problem::unsupported(span, format!("running `{}`, which is not among the tests,", launch.class)))
            }
            (Some((class, method)), _) => Ok(Plan {
                chain: vec![class],
                method,
                condition: launch.is_conditional.then_some(at),
                style: Style::Main(launch),
                fixtures: Arc::default(),
            }),
        };
        let test = Test { name: format!("{name}#main"), class: name.clone(), span, ignored, plan, later: Vec::new() };
        match self.found.last_mut().filter(|it| it.name == test.name) {
            None => self.found.push(test),
            Some(_) if test.ignored.is_some() => {}
            Some(first) if first.ignored.is_some() => *first = test,
            Some(first) => first.later.push(test),
        }
    }

    fn add(&mut self, chain: &[ClassId], method: MethodId, span: Span, style: Fallible<Style<'p>>) {
        let program = self.program;
        let mut name = program.class(chain[0]).binary_name.clone();
        chain[1..].iter().for_each(|&inner| name += &format!("${}", program.class(inner).simple));
        let top = program.lexical_chain(chain[0]).last().unwrap_or(chain[0]);
        let role = if let Ok(Style::Framework(role)) = &style { Some(*role) } else { None };
        // What one framework's runner encloses, another runs on its own.
        let is_enclosed = role.is_some_and(|it| !it.inspector.framework.enclosing.is_empty());
        let first = chain.iter().rposition(|&it| program.class(it).enclosing().is_none()).filter(|_| !is_enclosed);
        let chain = &chain[first.unwrap_or(0)..];
        let plan = |style| match program.class(method.class).is_test_code {
            true => Ok(Plan {
                chain: chain.to_vec(),
                method,
                style,
                fixtures: self.fixtures.clone(),
                condition: role.and_then(|it| it.condition(chain)),
            }),
            false => Err(Problem::unsupported(
                span,
                format!("`{}`, whose source is not among the tests,", program.show_method(method)),
            )),
        };
        self.found.push(Test {
            name: format!("{name}#{}", program.method(method).name),
            class: program.class(top).name.clone(),
            span,
            ignored: role.and_then(|it| it.ignored(chain)),
            plan: style.and_then(plan),
            later: Vec::new(),
        });
    }
}
