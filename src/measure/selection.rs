//! Matching classes and tests against the names and globs that the user gives.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use globset::{Glob, GlobMatcher};

use super::Options;
use crate::model::{Depth, Inputs, Program};
use crate::problem::suggestion;
use crate::snapshot::Role;

struct Pattern(GlobMatcher);

/// Without its package.
pub fn simple(name: &str) -> &str {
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

/// `parseInt(String,int)` for `parseInt(java.lang.String, int)`.
pub(super) fn without_packages(member: &str) -> String {
    let pieces = member.split_inclusive(['(', ',', ')']);
    pieces.map(|it| it.rsplit('.').next().unwrap_or(it).trim()).collect()
}

/// One `CLASS` argument: `Class` or `Class#member`, after a `!` if it excludes.
struct Rule {
    text: String,
    class: Pattern,
    member: Option<Pattern>,
    excludes: bool,
}

impl Rule {
    fn new(text: &str) -> Result<Rule> {
        let name = text.strip_prefix('!').unwrap_or(text);
        let (class, member) = name.split_once('#').map_or((name, None), |it| (it.0, Some(it.1)));
        ensure!(!class.is_empty() && member != Some(""), "`{text}` is neither `Class` nor `Class#member`");
        let member = member.map(|it| Pattern::new(&without_packages(&it.replace("...", "[]")))).transpose()?;
        Ok(Rule { text: name.to_owned(), class: Pattern::new(class)?, member, excludes: name != text })
    }

    fn fits_class(&self, names: &[&str]) -> bool {
        names.iter().any(|it| self.class.matches(it))
    }

    /// `name` is that of a test or a method, with its class.
    fn fits_member(&self, name: &str) -> bool {
        let Some(pattern) = &self.member else { return true };
        let (class, member) = name.split_once('#').unwrap_or((name, ""));
        let member = without_packages(member);
        let spellings = [member.replace("<init>", simple(class)), member];
        spellings.iter().flat_map(|it| [it, it.split('(').next().unwrap_or(it)]).any(|it| pattern.0.is_match(it))
    }

    fn fits_method(&self, name: &str) -> bool {
        let class = name.split('#').next().unwrap_or(name);
        let enclosing = class.match_indices(['.', '$']).map(|it| &class[..it.0]);
        self.fits_class(&enclosing.chain([class]).collect::<Vec<_>>()) && self.fits_member(name)
    }
}

/// The classes, methods and tests that are chosen. Of several lists of rules, any one may choose a thing.
pub struct Selection(Vec<Vec<Rule>>);

impl Selection {
    pub fn new(globs: &[String]) -> Result<Selection> {
        Ok(Selection(vec![globs.iter().map(|it| Rule::new(it)).collect::<Result<_>>()?]))
    }

    pub fn of(options: &Options) -> Result<Selection> {
        let mut selection = Selection::new(&options.classes)?;
        if let Some(more) = &options.more_classes {
            selection.0.append(&mut Selection::new(more)?.0);
        }
        Ok(selection)
    }

    fn including(&self) -> impl Iterator<Item = &Rule> {
        self.0.iter().flatten().filter(|it| !it.excludes)
    }

    fn has(&self, is_included: impl Fn(&Rule) -> bool, is_excluded: impl Fn(&Rule) -> bool) -> bool {
        self.0.iter().any(|rules| {
            let (excluding, including): (Vec<&Rule>, Vec<&Rule>) = rules.iter().partition(|it| it.excludes);
            (including.is_empty() || including.into_iter().any(&is_included))
                && !excluding.into_iter().any(&is_excluded)
        })
    }

    pub fn is_all(&self) -> bool {
        self.0.iter().any(Vec::is_empty)
    }

    pub fn has_members(&self) -> bool {
        self.0.iter().flatten().any(|it| it.member.is_some())
    }

    /// Whether any of a class is chosen. It may go by several names, as a test class goes by its subject's too.
    pub fn has_class(&self, names: &[&str]) -> bool {
        self.has(|it| it.fits_class(names), |it| it.member.is_none() && it.fits_class(names))
    }

    /// Whether all the methods of a class are chosen, by its own name or by that of one of its test classes.
    pub fn has_whole(&self, class: &str, test_classes: &[&str]) -> bool {
        let is_named = |it: &Rule| it.member.is_none() && (it.fits_class(&[class]) || it.fits_class(test_classes));
        self.has(is_named, |it| it.fits_class(&[class]))
    }

    /// As `has_class`, and a rule speaks of it.
    pub fn names(&self, class: &str) -> bool {
        self.including().any(|it| it.fits_class(&[class])) && self.has_class(&[class])
    }

    /// `name` may also be that of a class.
    pub fn has_method(&self, name: &str) -> bool {
        self.has(|it| it.fits_method(name), |it| it.fits_method(name))
    }

    /// A method of the library brings along those of its class's tests that call it. `calls` is `None` until they are
    /// known.
    pub(super) fn has_test(&self, subject: &str, name: &str, calls: Option<&[String]>) -> bool {
        let is_named = |it: &Rule| it.fits_method(name) || (it.fits_class(&[subject]) && it.fits_member(name));
        let is_caller = |rule: &Rule| {
            let is_own = name.strip_prefix(subject).is_some_and(|it| it.starts_with('#'));
            !is_own && rule.fits_class(&[subject]) && calls.is_none_or(|all| all.iter().any(|it| rule.fits_method(it)))
        };
        self.has(|it| is_named(it) || is_caller(it), is_named)
    }

    /// Fails if a `Class#member` is none of these tests and methods.
    pub fn require_members(&self, names: &[(&str, &str)]) -> Result<()> {
        for rule in self.including().filter(|it| it.member.is_some()) {
            let fits =
                |it: &(&str, &str)| rule.fits_method(it.1) || (rule.fits_class(&[it.0]) && rule.fits_member(it.1));
            let candidates = names.iter().map(|it| simple(it.1.split('(').next().unwrap_or(it.1)));
            ensure!(
                names.iter().any(fits),
                "no test and no method matches `{}`{}",
                rule.text,
                suggestion(&rule.text, candidates)
            );
        }
        Ok(())
    }

    /// The part before the `#` of each rule that does not exclude.
    pub fn class_globs(&self) -> impl Iterator<Item = &str> {
        self.including().map(|it| it.text.split('#').next().unwrap_or_default())
    }

    /// The further classes that are meant by the names which match none of `known`.
    pub fn resolve(&self, inputs: &Arc<Inputs>, known: &[&str], must_match: bool) -> Result<Vec<String>> {
        let mut found = Vec::new();
        for (glob, rule) in self.class_globs().zip(self.including()).filter(|it| !it.1.fits_class(known)) {
            let bundled = inputs.class_names(|file| inputs.bundled_specs && inputs.role(file) == Role::Bundled);
            let mut named: Vec<String> =
                bundled.iter().filter(|name| rule.class.matches(name)).map(|&name| name.to_owned()).collect();
            if named.is_empty() {
                // A nested class, or one in an archive, is found only by its qualified name.
                let program = Program::new(inputs, Depth::Specs);
                named.extend(
                    program
                        .qualified_class(glob)
                        .and_then(|it| program.class(it).active_spec())
                        .map(|_| glob.to_owned()),
                );
            }
            let candidates = known.iter().chain(&bundled).flat_map(|name| [name, simple(name)]);
            ensure!(
                !named.is_empty() || !must_match,
                "no class with a spec or a test matches `{glob}`{}",
                suggestion(glob, candidates)
            );
            found.extend(named.into_iter().filter(|it| self.has_class(&[it])));
        }
        Ok(found)
    }
}
