//! Test frameworks, described as data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lower::{Code, Mark};
use crate::model::Element;

/// All names are qualified. `docs/frameworks.md` describes each key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Framework {
    pub name: String,
    pub assertions: Vec<String>,
    pub test: Vec<String>,
    pub factory: Vec<String>,
    pub expected: Option<String>,
    pub arguments: Vec<String>,
    pub before_each: Vec<String>,
    pub after_each: Vec<String>,
    pub before_all: Vec<String>,
    pub after_all: Vec<String>,
    pub members: Vec<String>,
    pub ignore: Vec<String>,
    pub conditions: Vec<String>,
    pub nested: Vec<String>,
    pub packages: Vec<String>,
    pub understood: Vec<String>,
    pub unsupported: Vec<String>,
    pub order: Order,
    pub base_class: Option<String>,
    pub status: Vec<String>,
    pub runner: Option<String>,
    pub run_with: Option<String>,
    pub runners: BTreeMap<String, String>,
    pub suites: Vec<String>,
    pub enclosing: Vec<String>,
}

/// Whose rules say what a class inherits, and in which order its fixtures run.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Name,
    /// By the hash of the name, with those before a test reversed.
    Junit4,
    /// By the hash of the name. Overriding hides an annotation, and one annotation may bear others.
    Junit5,
    /// By name. Overriding hides a fixture's annotation, and not a test's.
    Testng,
}

impl Framework {
    /// Those on the element that this framework sees.
    pub(super) fn marks<'c>(&self, code: &'c Code, element: Element) -> impl Iterator<Item = &'c Mark> + use<'c> {
        let sees_borne = self.order == Order::Junit5;
        code.marks(element).iter().filter(move |it| sees_borne || !it.is_borne)
    }

    pub(super) fn find<'c>(&self, code: &'c Code, element: Element, names: &[String]) -> Option<&'c Mark> {
        self.marks(code, element).find(|it| it.name.is_among(names))
    }

    pub(super) fn fixtures(&self) -> [&[String]; 4] {
        [&self.before_all, &self.before_each, &self.after_each, &self.after_all]
    }

    /// Whether the description gives the annotation a meaning.
    pub(super) fn knows(&self, mark: &Mark) -> bool {
        let roles = [&self.test, &self.members, &self.ignore, &self.conditions, &self.nested, &self.understood];
        let mut all = roles.into_iter().map(|it| &it[..]).chain(self.fixtures()).chain([self.run_with.as_slice()]);
        all.any(|it| mark.name.is_among(it))
    }

    pub(super) fn default_runner(&self) -> &str {
        let usual = if self.base_class.is_some() { "fctd.runners.ByName" } else { "fctd.runners.LifeCycle" };
        self.runner.as_deref().unwrap_or(usual)
    }
}

pub(super) fn built_in() -> &'static [Framework] {
    #[derive(Deserialize)]
    struct File {
        framework: Vec<Framework>,
    }
    static FILE: std::sync::LazyLock<File> = std::sync::LazyLock::new(|| {
        toml::from_str(include_str!("../../library-specs/frameworks.toml")).expect("the bundled frameworks are valid")
    });
    &FILE.framework
}
