//! Matching classes and tests against the names and globs that the user gives.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use globset::{Glob, GlobMatcher};

use crate::model::{Depth, Inputs, Program};
use crate::problem::suggestion;
use crate::snapshot::Role;

struct Pattern(GlobMatcher);

pub(super) fn simple(name: &str) -> &str {
    let class = name.find('#').unwrap_or(name.len());
    &name[name[..class].rfind('.').map_or(0, |dot| dot + 1)..]
}

impl Pattern {
    fn new(glob: &str) -> Result<Pattern> {
        // Brackets here are those of an array type.
        Ok(Pattern(Glob::new(&glob.replace("[]", "\\[\\]"))?.compile_matcher()))
    }

    /// With or without the package.
    fn matches(&self, name: &str) -> bool {
        self.0.is_match(name) || self.0.is_match(simple(name))
    }
}

/// A table of `fctd.toml` whose keys name tests or test classes.
pub struct Patterns(Vec<(Pattern, String)>);

impl Patterns {
    pub fn new(table: &BTreeMap<String, String>, key: &str) -> Result<Patterns> {
        let mut entries: Vec<(&String, &String)> = table.iter().collect();
        // The more that a key spells out, the earlier it is tried.
        entries.sort_by_key(|(glob, _)| (!glob.contains('#'), std::cmp::Reverse(glob.replace('*', "").len())));
        let compile = |(glob, value): (&String, &String)| {
            Ok((Pattern::new(glob).with_context(|| format!("in `{key}` of fctd.toml"))?, value.clone()))
        };
        entries.into_iter().map(compile).collect::<Result<_>>().map(Patterns)
    }

    pub fn any_match<'n>(glob: &str, mut names: impl Iterator<Item = &'n str>) -> Result<bool> {
        let single = Patterns(vec![(Pattern::new(glob)?, String::new())]);
        Ok(names.any(|name| single.find(name).is_some()))
    }

    /// The value for a test such as `pkg.ByteTest$Inner#testDecode`.
    pub fn find(&self, test: &str) -> Option<&str> {
        let names = [Some(test), test.split('(').next(), test.split('#').next(), test.split(['#', '$']).next()];
        self.0
            .iter()
            .find(|(pattern, _)| names.iter().flatten().any(|name| pattern.matches(name)))
            .map(|entry| &*entry.1)
    }
}

pub(super) struct Selection<'a>(Vec<(&'a str, Pattern)>);

impl<'a> Selection<'a> {
    pub fn new(globs: &'a [String]) -> Result<Selection<'a>> {
        globs.iter().map(|glob| Ok((glob.as_str(), Pattern::new(glob)?))).collect::<Result<_>>().map(Selection)
    }

    pub fn names(&self, class: &str) -> bool {
        self.0.iter().any(|(_, pattern)| pattern.matches(class))
    }

    pub fn is_all(&self) -> bool {
        self.0.is_empty()
    }

    /// The further classes that are meant by the names which match none of `known`.
    pub fn resolve(&self, inputs: &Arc<Inputs>, known: &[&str], must_match: bool) -> Result<Vec<String>> {
        let mut found = Vec::new();
        for (glob, pattern) in self.0.iter().filter(|(_, pattern)| !known.iter().any(|name| pattern.matches(name))) {
            let bundled = inputs.class_names(|file| inputs.bundled_specs && inputs.role(file) == Role::Bundled);
            let mut named: Vec<String> =
                bundled.iter().filter(|name| pattern.matches(name)).map(|&name| name.to_owned()).collect();
            if named.is_empty() {
                // A nested class, or one in an archive, is found only by its qualified name.
                let program = Program::new(inputs, Depth::Specs);
                named.extend(
                    program
                        .qualified_class(glob)
                        .and_then(|it| program.class(it).active_spec())
                        .map(|_| (*glob).to_owned()),
                );
            }
            let candidates = known.iter().chain(&bundled).flat_map(|name| [name, simple(name)]);
            ensure!(
                !named.is_empty() || !must_match,
                "no class with a spec or a test matches `{glob}`{}",
                suggestion(glob, candidates)
            );
            found.extend(named);
        }
        Ok(found)
    }
}
