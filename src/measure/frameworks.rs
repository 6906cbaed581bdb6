//! Test frameworks, described as data.

use serde::{Deserialize, Serialize};

/// All names are qualified. `docs/frameworks.md` describes each key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Framework {
    pub name: String,
    pub assertions: Vec<String>,
    pub test: Vec<String>,
    pub expected: Option<String>,
    pub before_each: Vec<String>,
    pub after_each: Vec<String>,
    pub before_all: Vec<String>,
    pub after_all: Vec<String>,
    pub ignore: Vec<String>,
    pub nested: Vec<String>,
    pub unsupported: Vec<String>,
    pub order: Order,
    pub base_class: Option<String>,
    pub status: Vec<String>,
}

/// The order of the fixtures that one class declares.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Name,
    /// By the hash of the name, with those before a test reversed.
    Junit4,
    /// By the hash of the name. Overriding hides an annotation.
    Junit5,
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
