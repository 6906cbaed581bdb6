//! Finding the tests in a file, as their frameworks would.

use std::sync::Arc;

use super::annotations::{self, Written, find};
use super::frameworks::{Framework, Order};
use crate::ir::Constant;
use crate::lower::Code;
use crate::model::{ClassId, Decl, MethodId, Program, Type, qualify};
use crate::problem::{Fallible, Problem};
use crate::snapshot::{FileId, Span};
use crate::syntax::ast::{ClassDecl, Flags, MethodDecl, Unit};

pub(super) struct Test<'p> {
    pub name: String,
    /// The top-level class that it runs in.
    pub class: String,
    pub span: Span,
    pub ignored: Option<String>,
    pub plan: Fallible<Plan<'p>>,
}

/// Those of each class in a chain, by the name of the framework. Its tests share them.
type SharedFixtures = Arc<crate::memo::Memo<String, Fallible<Vec<super::fixtures::Fixtures>>>>;

pub(super) struct Plan<'p> {
    /// The classes to instantiate, outermost first.
    pub chain: Vec<ClassId>,
    pub method: MethodId,
    pub style: Style<'p>,
    pub fixtures: SharedFixtures,
}

#[derive(Clone, Copy)]
pub(super) enum Style<'p> {
    /// With the annotation that makes it a test.
    Annotated(&'p Framework, Written<'p>),
    /// A `test...` method in a subclass of this base class.
    Named(ClassId),
    /// A method that returns a status.
    Status,
    Main,
}

struct Finder<'p> {
    code: &'p Code<'p>,
    program: &'p Program,
    frameworks: &'p [Framework],
    found: Vec<Test<'p>>,
    fixtures: SharedFixtures,
}

pub(super) fn tests_in<'p>(code: &'p Code<'p>, frameworks: &'p [Framework], file: FileId) -> Vec<Test<'p>> {
    let mut finder = Finder { code, program: code.program, frameworks, found: Vec::new(), fixtures: Arc::default() };
    let unit = code.program.unit(file);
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
        if let Some(class) = class.filter(|_| finder.found.len() == before) {
            finder.main_method(class);
        }
    }
    finder.found
}

/// The guess for a method whose framework cannot be made out.
fn looks_like_a_test(method: &MethodDecl) -> bool {
    let is_public = method.modifiers.flags & (Flags::PUBLIC | Flags::STATIC) == Flags::PUBLIC;
    (is_public && method.name.starts_with("test") && method.params.is_empty())
        || method
            .modifiers
            .annotations
            .iter()
            .any(|it| it.name.ends_with("Test") && !it.name.ends_with("BeforeTest") && !it.name.ends_with("AfterTest"))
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
            name: format!("{class}#{name}"),
            class: class.clone(),
            span,
            ignored: None,
            plan: Err(problem.clone()),
        };
        self.found.extend(methods.into_iter().map(test));
    }

    fn in_class(&mut self, chain: Vec<ClassId>, depth: usize) {
        let (program, class) = (self.program, chain[chain.len() - 1]);
        let is_concrete = !program.class(class).is_abstract();
        if is_concrete {
            self.methods_of(&chain);
        }
        for owner in program.ancestors(class).filter(|&it| program.class(it).is_test_code) {
            let members = program.class(owner).code.iter().flat_map(|decl| &decl.ast.classes);
            for member in members.filter_map(|it| program.declared_member_class(owner, &it.name)) {
                let is_nested = self
                    .frameworks
                    .iter()
                    .any(|it| find(&annotations::on_class(program, member), &it.nested).is_some());
                match program.class(member).enclosing() {
                    None if owner == class => self.in_class(vec![member], depth + 1),
                    Some(_) if is_nested && is_concrete && !chain.contains(&member) && depth < 64 => {
                        self.in_class([&chain[..], &[member]].concat(), depth + 1)
                    }
                    _ => {}
                }
            }
        }
    }

    fn methods_of(&mut self, chain: &[ClassId]) {
        let (program, class) = (self.program, chain[chain.len() - 1]);
        let first = self.found.len();
        let mut seen = rustc_hash::FxHashSet::default();
        self.fixtures = Arc::default();
        for (id, method) in
            program.ancestors(class).filter(|&it| program.class(it).is_test_code).flat_map(|it| program.methods(it))
        {
            let Some(decl) = method.code.as_ref().filter(|_| !method.is_constructor() && !seen.contains(&id)) else {
                continue;
            };
            let family = program.declarations(id, class);
            seen.extend(family.iter().copied());
            match (self.style(&family, decl, class), program.require_complete(class, decl.span)) {
                (Some(style), Ok(())) => self.add(chain, family[0], decl.span, Ok(style)),
                (style, Err(problem)) if style.is_some() || looks_like_a_test(decl) => {
                    self.add(chain, id, decl.span, Err(problem))
                }
                // Without its import, an annotation is a mistake, and the test must not vanish with it.
                (None, Ok(())) => {
                    let is_unknown = |it: &&Written| it.annotation.name == "Test" && !it.is_resolvable(program);
                    if let Some(written) = annotations::on_method(program, id).iter().find(is_unknown) {
                        let problem = Problem::resolution(
                            written.annotation.span,
                            "this `@Test` belongs to no known framework; is its import missing?",
                        );
                        self.add(chain, id, decl.span, Err(problem));
                    }
                }
                _ => {}
            }
        }
        // JUnit 5 allows overloads among tests.
        let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
        for test in &mut self.found[first..] {
            let count = counts.entry(test.name.clone()).and_modify(|it| *it += 1).or_insert(1);
            test.name += &if *count > 1 { format!("({count})") } else { String::new() };
        }
    }

    /// `family` is the method that runs, then those that it overrides.
    fn style(&self, family: &[MethodId], decl: &Arc<MethodDecl>, class: ClassId) -> Option<Style<'p>> {
        let (program, id) = (self.program, family[0]);
        let flags = program.method(id).flags;
        let is_public = flags & (Flags::PUBLIC | Flags::STATIC) == Flags::PUBLIC;
        let result = program.known_signature(id).map(|it| &it.result);
        let extends = |name: &String| program.ancestors(class).find(|&it| program.class(it).name == *name);
        let has_runner = program
            .ancestors(class)
            .any(|it| find(&annotations::on_class(program, it), &["org.junit.runner.RunWith"]).is_some());
        let base =
            self.frameworks.iter().find_map(|it| it.base_class.as_ref().and_then(extends)).filter(|_| !has_runner);
        if let Some(base) = base.filter(|_| {
            is_public
                && decl.name.starts_with("test")
                && decl.params.is_empty()
                && result.is_none_or(|it| *it == Type::Void)
        }) {
            return Some(Style::Named(base));
        }
        // JUnit 4 runs a `TestCase` as JUnit 3 does.
        for framework in self.frameworks.iter().filter(|it| base.is_none() || it.order != Order::Junit4) {
            let visible = if framework.order == Order::Junit5 { &family[..1] } else { family };
            let on_method = visible.iter().find_map(|&it| find(&annotations::on_method(program, it), &framework.test));
            // On a class, the annotation makes a test of each public method that has no other role.
            let on_class = || {
                let has_role = annotations::on_method(program, id)
                    .iter()
                    .any(|it| it.annotation.name.contains("Before") || it.annotation.name.contains("After"));
                let written = program
                    .ancestors(id.class)
                    .find_map(|it| find(&annotations::on_class(program, it), &framework.test));
                written.filter(|_| is_public && !has_role && result.is_none_or(|it| *it == Type::Void))
            };
            if let Some(written) = on_method.or_else(on_class) {
                return Some(Style::Annotated(framework, written));
            }
        }
        let result = result.and_then(Type::class).map(|it| &program.class(it).name);
        let returns_status = result.is_some_and(|name| self.frameworks.iter().any(|it| it.status.contains(name)));
        (is_public && returns_status && (decl.params.is_empty() || &*decl.name == "run")).then_some(Style::Status)
    }

    fn main_method(&mut self, class: ClassId) {
        let program = self.program;
        let takes_arguments = |id| program.known_signature(id).is_none_or(|it| it.params == [program.string().array()]);
        for id in
            program.methods_named(class, "main").filter(|&id| program.method(id).is_static() && takes_arguments(id))
        {
            if let Some(decl) = program
                .method(id)
                .code
                .as_ref()
                .filter(|_| program.class(class).code.as_ref().is_some_and(|it| it.ast.broken.is_none()))
            {
                self.add(&[class], id, decl.span, Ok(Style::Main));
            }
        }
    }

    fn add(&mut self, chain: &[ClassId], method: MethodId, span: Span, style: Fallible<Style<'p>>) {
        let program = self.program;
        let mut name = program.class(chain[0]).binary_name.clone();
        chain[1..].iter().for_each(|&inner| name += &format!("${}", program.class(inner).simple));
        let top = program.lexical_chain(chain[0]).last().unwrap_or(chain[0]);
        self.found.push(Test {
            name: format!("{name}#{}", program.method(method).name),
            class: program.class(top).name.clone(),
            span,
            ignored: self.ignored(chain, method, style.as_ref().ok()),
            plan: style.map(|style| Plan { chain: chain.to_vec(), method, style, fixtures: self.fixtures.clone() }),
        });
    }

    fn ignored(&self, chain: &[ClassId], method: MethodId, style: Option<&Style>) -> Option<String> {
        let program = self.program;
        let Some(Style::Annotated(framework, test)) = style else { return None };
        let mut written = annotations::on_method(program, method);
        written.extend(chain.iter().flat_map(|&class| annotations::on_class(program, class)));
        if let Some(ignore) = find(&written, &framework.ignore) {
            return Some(
                ignore
                    .text(self.code, "value")
                    .ok()
                    .flatten()
                    .unwrap_or_else(|| format!("@{}", ignore.annotation.name)),
            );
        }
        let is_disabled = |it: &Written| it.constant(self.code, "enabled") == Ok(Some(Constant::Bool(false)));
        is_disabled(test).then(|| "enabled = false".to_owned())
    }
}
