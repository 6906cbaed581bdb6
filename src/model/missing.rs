//! Why a name cannot be found: a mistake, a missing jar, or a part of a test library that is not modelled.

use super::{ClassId, Program};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::syntax::ast::Unit;

const MOCKING: [(&str, &str); 5] = [
    ("org.mockito.", "Mockito"),
    ("org.easymock.", "EasyMock"),
    ("org.powermock.", "PowerMock"),
    ("org.jmock.", "jMock"),
    ("mockit.", "JMockit"),
];

/// Only a part of each is bundled.
const TESTING: [&str; 7] = [
    "junit.",
    "org.junit.",
    "org.opentest4j.",
    "org.testng.",
    "org.hamcrest.",
    "org.assertj.",
    "com.google.common.truth.",
];

/// All that tests use of these is known, so a name that they lack is a mistake.
const COMPLETE: [&str; 3] = ["junit.framework", "org.junit", "org.testng.annotations"];

/// What to call a qualified name, if it belongs to a library for tests.
pub fn test_library(name: &str) -> Option<String> {
    let within = format!("{name}.");
    let mocking = MOCKING.iter().find(|it| within.starts_with(it.0)).map(|it| it.1.to_owned());
    mocking.or_else(|| TESTING.iter().any(|it| within.starts_with(it)).then(|| format!("`{name}`")))
}

impl Program {
    /// For a class of a test library that is known only from its jar.
    pub fn unmodelled(&self, class: ClassId) -> Option<String> {
        let class = self.class(class);
        test_library(&class.name).filter(|_| class.code.is_none() && class.spec.is_none())
    }

    /// Whether the real class may have members that the bundled one lacks.
    fn is_partial(&self, class: ClassId) -> bool {
        let package = &self.class(class).package;
        self.is_framework_code(class) && test_library(package).is_some() && !COMPLETE.contains(&&**package)
    }

    /// For a dotted name that means nothing in the unit.
    pub fn missing(&self, unit: &Unit, name: &str, at: Span, message: String) -> Problem {
        let first = name.split('.').next().unwrap_or(name);
        let import = unit.imports.iter().find(|it| !it.on_demand && it.path.rsplit('.').next() == Some(first));
        let full = import.map_or(name.to_owned(), |it| format!("{}{}", it.path, &name[first.len()..]));
        if let Some(library) = test_library(&full) {
            return Problem::unsupported(at, library);
        }
        let is_partial = |path: &str| self.qualified_class(path).is_none_or(|it| self.is_partial(it));
        let open = unit.imports.iter().filter(|it| it.on_demand && import.is_none() && !COMPLETE.contains(&&*it.path));
        let mut open = open.filter(|it| it.is_static || name.starts_with(char::is_uppercase));
        if let Some(library) = open.find_map(|it| test_library(&it.path).filter(|_| is_partial(&it.path))) {
            return Problem::unsupported(at, format!("`{name}`, which may be of {library},"));
        }
        let class = match import {
            Some(import) if import.is_static => import.path.rsplit_once('.').map_or("", |it| it.0),
            Some(import) => &import.path,
            None if name.contains('.') || name.starts_with(char::is_uppercase) && !message.contains("did you mean") => {
                name
            }
            None => return Problem::resolution(at, message),
        };
        if self.qualified_class(class).is_some() {
            return Problem::resolution(at, message);
        }
        Problem::resolution(at, format!("{message}; if `{class}` is in a jar, add that with --classpath"))
    }

    /// For a member that none of the classes has.
    pub fn lacking(&self, classes: Vec<ClassId>, name: &str, at: Span, message: String) -> Problem {
        match classes.into_iter().flat_map(|it| self.ancestors(it)).find(|&it| self.is_partial(it)) {
            Some(class) => Problem::unsupported(at, format!("`{}.{name}`", self.class(class).simple)),
            None => Problem::resolution(at, message),
        }
    }
}
