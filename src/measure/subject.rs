//! The class that a test is counted under.

use rustc_hash::FxHashMap;

use super::discover::Test;
use super::selection::Patterns;
use crate::model::Program;
use crate::snapshot::FileId;
use crate::syntax::{Outline, outline};

pub(super) struct Subjects<'p> {
    pub program: &'p Program,
    pub configured: &'p Patterns,
}

impl<'p> Subjects<'p> {
    /// One for each of the file's tests.
    pub fn of(&self, file: FileId, tests: &[Test]) -> Vec<String> {
        let mentions = outline(&self.program.snapshot().file(file).text);
        let mut named: FxHashMap<&str, String> = FxHashMap::default();
        let mut subjects = Vec::new();
        for test in tests {
            let by_name = || self.named_after(file, &mentions, &test.class).unwrap_or_else(|| test.class.clone());
            subjects.push(match self.configured.find(&test.name) {
                Some(subject) => subject.to_owned(),
                None => named.entry(&test.class).or_insert_with(by_name).clone(),
            });
        }
        subjects
    }

    fn named_after(&self, file: FileId, mentions: &Outline, test_class: &str) -> Option<String> {
        let (program, unit) = (self.program, self.program.unit(file));
        let simple = test_class.rsplit('.').next()?;
        // A class that only a base class of the tests mentions is used all the same.
        let inherits = program.top_level(test_class).is_some_and(|it| {
            program.ancestors(it).skip(1).any(|it| program.class(it).is_test_code && !program.is_framework_code(it))
        });
        candidates(simple).into_iter().find_map(|name| {
            let spellings = mentions.mentions(name).into_iter().chain(inherits.then(|| name.to_owned()));
            let mut classes = spellings.filter_map(|it| {
                if it == name { program.find_in_unit(unit, name) } else { program.qualified_class(&it) }
            });
            classes.find(|&class| !program.class(class).is_test_code).map(|class| program.class(class).name.clone())
        })
    }
}

/// What a test class may be named after, longest first: `Base64Test` may test `Base64` or `Base`.
fn candidates(test_class: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let numbered = test_class.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    let suffixed = ["TestCase", "Tests", "Test"].into_iter().filter_map(|suffix| numbered.strip_suffix(suffix));
    for name in suffixed.chain(["Tests", "Test"].into_iter().filter_map(|prefix| test_class.strip_prefix(prefix))) {
        let name = name.trim_matches('_');
        let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let without_framework =
            ["JUnit", "Junit", "TestNG"].into_iter().find_map(|it| unnumbered.strip_suffix(it)).unwrap_or(name);
        found.push(name);
        let stem = without_framework.trim_end_matches(|c: char| c.is_ascii_digit());
        found.extend((stem.len()..=without_framework.len()).rev().map(|end| &without_framework[..end]));
    }
    found.retain(|name| !name.is_empty());
    found
}
