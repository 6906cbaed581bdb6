//! Whether a framework takes a method for a test, and whether it runs it.

use super::fixtures;
use super::frameworks::Order;
use super::modelled::{Inspector, owners};
use crate::ir::Constant;
use crate::lower::Mark;
use crate::model::{ClassId, Element, MethodId, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;

/// How a framework runs a test.
#[derive(Clone, Copy)]
pub(super) struct Role<'p> {
    pub inspector: Inspector<'p>,
    pub runner: &'p str,
    /// The declaration that makes it a test, which the method that runs may override.
    pub marked: MethodId,
    /// A test that is known by its name has none.
    pub mark: Option<&'p Mark>,
}

impl<'p> Inspector<'p> {
    fn run_with(self, class: ClassId) -> Option<&'p Mark> {
        let names = self.framework.run_with.as_slice();
        let mut classes = owners(self.code.program, class).filter(|&it| !self.code.program.class(it).is_interface());
        classes.find_map(|it| self.framework.find(self.code, Element::Class(it), names))
    }

    /// Whether the class's runner runs its member classes, inside its own fixtures.
    pub fn encloses(self, class: ClassId) -> bool {
        let runners = self.run_with(class).map(|it| self.code.classes_in(it, "value")).unwrap_or_default();
        runners.iter().any(|it| it.is_among(&self.framework.enclosing))
    }

    fn extends(self, class: ClassId, base: Option<&String>) -> bool {
        self.code.program.ancestors(class).any(|it| Some(&self.code.program.class(it).name) == base)
    }

    /// `None` if the framework runs no method of the class.
    pub fn runner(self, class: ClassId) -> Option<Fallible<&'p str>> {
        let (framework, declared) = (self.framework, self.code.program.class(class));
        let is_hidden = match framework.order {
            Order::Junit5 => declared.flags.contains(Flags::PRIVATE),
            _ => framework.run_with.is_some() && declared.outer.is_some() && !declared.flags.contains(Flags::PUBLIC),
        };
        if is_hidden || (framework.base_class.is_some() && !self.extends(class, framework.base_class.as_ref())) {
            return None;
        }
        let Some(mark) = self.run_with(class) else {
            // JUnit 4 runs a `TestCase` as JUnit 3 does.
            let is_older = framework.order == Order::Junit4
                && self.all.iter().any(|it| self.extends(class, it.base_class.as_ref()));
            return (!is_older || framework.base_class.is_some()).then(|| Ok(framework.default_runner()));
        };
        let named = self.code.classes_in(mark, "value").pop();
        let is = |name: &String| named.as_ref().is_some_and(|it| it.is(name));
        if let Some((_, runner)) = framework.runners.iter().find(|it| is(it.0)) {
            return Some(Ok(runner));
        }
        let is_known = self.all.iter().any(|it| it.runners.keys().chain(&it.suites).chain(&it.enclosing).any(is));
        (!is_known).then(|| Err(self.unknown_runner(mark)))
    }

    fn is_named_test(self, class: ClassId, id: MethodId) -> bool {
        let (program, method) = (self.code.program, self.code.program.method(id));
        let mut suites =
            program.ancestors(class).filter_map(|it| program.method(program.nullary(it, "suite")?).code.as_ref());
        let body = suites.next().and_then(|it| it.body.as_ref()?.as_ref().ok());
        let is_in_suite =
            || body.is_some_and(|it| program.plain_text(it.span).contains(&format!("\"{}\"", method.name)));
        method.flags.contains(Flags::PUBLIC)
            && !program.class(id.class).is_interface()
            && program.known_signature(id).is_none_or(|it| it.params.is_empty() && it.result == Type::Void)
            && (method.name.starts_with("test") || is_in_suite())
    }

    /// On a class, the annotation makes a test of each public method that has no other role.
    fn on_class(self, class: ClassId, family: &[MethodId]) -> Option<&'p Mark> {
        let (program, framework) = (self.code.program, self.framework);
        let has_role = self.code.marks(Element::Method(family[0])).iter().any(|mark| {
            framework.fixtures().into_iter().chain([&framework.members[..]]).any(|it| mark.name.is_among(it))
        });
        let is_plain = !has_role && program.method(family[0]).flags.contains(Flags::PUBLIC);
        let heir = if program.class(family[0].class).is_interface() { class } else { family[0].class };
        let mut marks =
            owners(program, heir).filter_map(|it| framework.find(self.code, Element::Class(it), &framework.test));
        marks.next().filter(|_| is_plain && matches!(framework.order, Order::Name | Order::Testng))
    }

    /// `family` is the method that runs, then those that it overrides. Gives the declaration that makes it a test.
    pub fn marked(self, class: ClassId, family: &[MethodId]) -> Option<(MethodId, Option<&'p Mark>)> {
        let (program, framework, id) = (self.code.program, self.framework, family[0]);
        if framework.base_class.is_some() && self.is_named_test(class, id) {
            return Some((id, None));
        }
        // Jupiter finds an interface's default method too, unless a subtype of that interface hides it.
        let is_seen = |it: &&MethodId| match framework.order {
            Order::Junit5 => {
                **it == id
                    || !(program.is_subclass(id.class, it.class)
                        || program.method(**it).flags.contains(Flags::ABSTRACT))
            }
            Order::Junit4 => !program.class(it.class).is_interface(),
            _ => true,
        };
        let mut visible = family.iter().filter(is_seen);
        let on_method =
            visible.find_map(|&it| Some((it, framework.find(self.code, Element::Method(it), &framework.test)?)));
        let (marked, mark) = on_method.or_else(|| Some((id, self.on_class(class, family)?)))?;
        let has_result = program.known_signature(id).is_some_and(|it| it.result != Type::Void);
        let is_found = match framework.order {
            Order::Junit5 => {
                !program.method(id).flags.intersects(Flags::PRIVATE | Flags::STATIC)
                    && has_result == mark.name.is_among(&framework.factory)
                    && fixtures::is_visible(self, class, id, &framework.test) != Ok(false)
            }
            Order::Junit4 => true,
            Order::Testng => !has_result,
            Order::Name => on_method.is_some() || !(has_result || program.method(id).is_static()),
        };
        is_found.then_some((marked, Some(mark)))
    }
}

impl<'p> Role<'p> {
    /// The classes whose annotations apply to a test of the chain.
    fn classes(self, chain: &'p [ClassId], inherits: bool) -> impl Iterator<Item = Element> {
        let (program, order) = (self.inspector.code.program, self.inspector.framework.order);
        let is_through_interfaces = move |class: ClassId, it: ClassId| {
            let mut direct = program.supertypes(class).filter(|&it| program.class(it).is_interface());
            order == Order::Junit5 && direct.any(|above| program.is_subclass(above, it))
        };
        let own = move |&class| {
            owners(program, class).filter(move |&it| inherits || it == class || is_through_interfaces(class, it))
        };
        chain.iter().flat_map(own).map(Element::Class)
    }

    pub fn ignored(self, chain: &'p [ClassId]) -> Option<String> {
        let Inspector { code, framework, .. } = self.inspector;
        let method = self.mark.map(|_| Element::Method(self.marked));
        let mut elements = method.into_iter().chain(self.classes(chain, framework.order == Order::Testng));
        if let Some(ignore) = elements.find_map(|it| framework.find(code, it, &framework.ignore)) {
            return Some(code.text_in(ignore, "value").unwrap_or_else(|| format!("@{}", ignore.name.simple())));
        }
        (code.constant_in(self.mark?, "enabled") == Some(Constant::Bool(false))).then(|| "enabled = false".to_owned())
    }

    /// The annotation for which the framework may leave the test out, or run it after others.
    pub fn condition(self, chain: &'p [ClassId]) -> Option<Span> {
        let Inspector { code, framework, at, .. } = self.inspector;
        let mut elements = [Element::Method(self.marked)].into_iter().chain(self.classes(chain, true));
        let mark = elements.find_map(|it| framework.find(code, it, &framework.conditions));
        Some(mark.or(self.mark.filter(|it| it.keys().contains(&"priority")))?.span.unwrap_or(at))
    }

    /// Fails if the test's own annotations are not modelled.
    pub fn inspect(self, class: ClassId) -> Fallible<()> {
        let (inspector, Inspector { code, framework, at, .. }) = (self.inspector, self.inspector);
        let Some(mark) = self.mark else { return Ok(()) };
        inspector.method(self.marked)?;
        inspector.arguments(mark, true)?;
        if framework.marks(code, Element::Method(self.marked)).filter(|it| it.name.is_among(&framework.test)).count()
            > 1
        {
            return Err(Problem::unsupported(at, "a method that is marked as a test twice"));
        } else if framework.order == Order::Junit5 && code.program.declarations(self.marked, class)[0] != self.marked {
            return Err(Problem::unsupported(at, "a test of an interface that a superclass implements"));
        } else if framework.order != Order::Testng {
            return Ok(());
        }
        if code.program.ancestors(class).any(|it| {
            code.program.class(it).is_interface()
                && (it == self.marked.class || framework.find(code, Element::Class(it), &framework.test).is_some())
        }) {
            return Err(Problem::unsupported(
                at,
                "a test that an interface marks, which the versions of TestNG treat differently,",
            ));
        }
        // TestNG's versions differ on which of a class's arguments its annotated methods take over.
        for owner in owners(code.program, class) {
            let other =
                framework.find(code, Element::Class(owner), &framework.test).filter(|it| !std::ptr::eq(*it, mark));
            other.map_or(Ok(()), |it| inspector.arguments(it, false))?;
            if other.is_some_and(|it| it.keys().contains(&"enabled")) {
                return Err(Problem::unsupported(at, "`enabled` on the class of an annotated method"));
            }
        }
        let is_own = code.program.declarations(self.marked, class)[0] == self.marked;
        if is_own { fixtures::is_visible(inspector, class, self.marked, &framework.test).map(drop) } else { Ok(()) }
    }

    /// The exceptions of which the test must throw one.
    pub fn expected(self) -> Fallible<Vec<Type>> {
        let Inspector { code, framework, at, .. } = self.inspector;
        let Some((mark, key)) = self.mark.zip(framework.expected.as_ref()) else { return Ok(Vec::new()) };
        // JUnit 4's default is a class inside its annotation.
        let defaults: Vec<String> = framework.test.iter().map(|it| format!("{it}.*")).collect();
        let named = code.classes_in(mark, key).into_iter().filter(|it| !it.is_among(&defaults));
        named.map(|it| it.ty.clone().ok_or_else(|| it.missing(mark.span.unwrap_or(at)))).collect()
    }
}
