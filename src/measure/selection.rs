//! Matching classes and tests against the names and globs that the user gives.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use globset::{Glob, GlobMatcher};

use super::discover::Test;
use crate::model::Program;
use crate::problem::suggestion;
use crate::snapshot::Role;

struct Pattern(GlobMatcher);

fn simple(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl Pattern {
    fn new(glob: &str) -> Result<Pattern> {
        Ok(Pattern(Glob::new(glob)?.compile_matcher()))
    }

    /// With or without the package.
    fn matches(&self, name: &str) -> bool {
        self.0.is_match(name) || self.0.is_match(simple(name))
    }
}

/// A table of `fctd.toml` whose keys name tests or test classes.
pub(super) struct Patterns<'a>(Vec<(Pattern, &'a str)>);

impl<'a> Patterns<'a> {
    pub fn new(table: &'a BTreeMap<String, String>, key: &str) -> Result<Patterns<'a>> {
        let mut entries: Vec<(&String, &String)> = table.iter().collect();
        // The more that a key spells out, the earlier it is tried.
        entries.sort_by_key(|(glob, _)| (!glob.contains('#'), std::cmp::Reverse(glob.replace('*', "").len())));
        let compile = |(glob, value): (&String, &'a String)| {
            Ok((Pattern::new(glob).with_context(|| format!("in `{key}` of fctd.toml"))?, value.as_str()))
        };
        entries.into_iter().map(compile).collect::<Result<_>>().map(Patterns)
    }

    /// The value for a test such as `pkg.ByteTest$Inner#testDecode`.
    pub fn find(&self, test: &str) -> Option<&'a str> {
        let names = [Some(test), test.split('#').next(), test.split(['#', '$']).next()];
        self.0.iter().find(|(pattern, _)| names.iter().flatten().any(|name| pattern.matches(name))).map(|entry| entry.1)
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

    /// Keeps the chosen classes and their tests. A test class may be named too.
    pub fn apply(&self, program: &Program, tests: &mut Vec<(String, Test)>, classes: &mut Vec<String>) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let bundled = program.class_names(Role::Bundled);
        for (glob, pattern) in &self.0 {
            let known =
                || tests.iter().flat_map(|(subject, test)| [subject, &test.class]).chain(&*classes).map(String::as_str);
            if known().any(|name| pattern.matches(name)) {
                continue;
            }
            let mut named: Vec<String> =
                bundled.iter().filter(|name| pattern.matches(name)).map(|&name| name.to_owned()).collect();
            // A nested class, or one in an archive, is found only by its qualified name.
            let is_specified =
                program.qualified_class(glob).is_some_and(|it| program.class(it).active_spec().is_some());
            named.extend(is_specified.then(|| (*glob).to_owned()));
            if named.is_empty() {
                bail!(
                    "no class with a spec or a test matches `{glob}`{}",
                    suggestion(glob, known().flat_map(|name| [name, simple(name)]))
                );
            }
            classes.extend(named);
        }
        tests.retain(|(subject, test)| self.names(subject) || self.names(&test.class));
        classes.retain(|name| self.names(name));
        Ok(())
    }
}
