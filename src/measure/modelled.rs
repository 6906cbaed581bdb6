//! Refusing a test whose framework may do more than its description says.

use super::frameworks::{Framework, Order};
use crate::lower::{Code, Mark};
use crate::model::{ClassId, Element, MethodId, Program, test_library};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;

/// Arguments of an annotation that leave one run of a test or a fixture as it is.
const HARMLESS: [&str; 12] = [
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
];

/// The class and those above it that may bear annotations.
pub(super) fn owners(program: &Program, class: ClassId) -> impl DoubleEndedIterator<Item = ClassId> + Clone {
    program
        .ancestors(class)
        .filter(|&it| !program.class(it).package.starts_with("java.") && !program.is_framework_code(it))
}

#[derive(Clone, Copy)]
pub(super) struct Inspector<'p> {
    pub code: &'p Code<'p>,
    pub framework: &'p Framework,
    pub all: &'p [Framework],
    /// Stands in for a place in a class file.
    pub at: Span,
}

impl Inspector<'_> {
    fn refusal(self, mark: &Mark, why: &str) -> Problem {
        let library = mark.name.candidates.first().and_then(|it| test_library(it)).filter(|it| !it.starts_with('`'));
        let classes = self.code.classes_in(mark, "value");
        let argument = classes.first().map_or(String::new(), |it| format!("({}.class)", it.simple()));
        let why = library.map_or(why.to_owned(), |it| format!(" of {it}"));
        Problem::unsupported(mark.span.unwrap_or(self.at), format!("`@{}{argument}`{why}", mark.name.simple()))
    }

    pub fn unknown_runner(self, mark: &Mark) -> Problem {
        self.refusal(mark, "")
    }

    pub fn marks_on(self, element: Element) -> Fallible<()> {
        let framework = self.framework;
        for mark in self.code.marks(element) {
            if mark.name.is_among(&framework.unsupported) {
                return Err(self.refusal(mark, ""));
            } else if self.all.iter().any(|it| it.knows(mark)) {
                continue;
            } else if mark.name.is_among(&framework.packages) {
                return Err(self.refusal(mark, ""));
            } else if mark.name.ty.is_none() && framework.order == Order::Junit5 && !framework.packages.is_empty() {
                return Err(self.refusal(mark, ", which may bring an extension and whose jar is not on --classpath,"));
            }
        }
        Ok(())
    }

    pub fn method(self, method: MethodId) -> Fallible<()> {
        self.marks_on(Element::Method(method))?;
        self.marks_on(Element::Parameters(method))
    }

    /// All of the class but its tests, each of which answers for itself.
    pub fn class(self, class: ClassId) -> Fallible<()> {
        let (program, framework) = (self.code.program, self.framework);
        for owner in owners(program, class) {
            if let Some(library) = program.unmodelled(owner) {
                return Err(Problem::unsupported(self.at, format!("a test class that inherits from {library}")));
            }
            let declared = program.class(owner);
            let is_described = |it: &Framework| {
                let mut named = it
                    .assertions
                    .iter()
                    .chain(&it.base_class)
                    .chain(&it.status)
                    .filter_map(|it| program.qualified_class(it));
                named.any(|it| program.is_subclass(it, owner))
            };
            if !(declared.has_real_signatures() || declared.is_interface() || self.all.iter().any(is_described)) {
                let what = format!(
                    "a base class, `{}`, whose fixtures are unknown without its jar on --classpath,",
                    declared.name
                );
                return Err(Problem::unsupported(self.at, what));
            }
            self.marks_on(Element::Class(owner))?;
            program.fields(owner).try_for_each(|it| self.marks_on(Element::Field(it.0)))?;
            let is_test = |id| framework.find(self.code, Element::Method(id), &framework.test).is_some();
            program.methods(owner).filter(|it| !is_test(it.0)).try_for_each(|it| self.method(it.0))?;
        }
        Ok(())
    }

    /// For the annotation of a test or a fixture. The runner reads those that the description names.
    pub fn arguments(self, mark: &Mark, is_read: bool) -> Fallible<()> {
        let framework = self.framework;
        let is_known = |key: &str| {
            HARMLESS.contains(&key)
                || is_read && framework.expected.iter().chain(&framework.arguments).any(|it| it == key)
        };
        match mark.keys().into_iter().find(|it| !is_known(it)) {
            Some(key) => {
                Err(Problem::unsupported(mark.span.unwrap_or(self.at), format!("`{key}` in `@{}`", mark.name.simple())))
            }
            None => Ok(()),
        }
    }
}
