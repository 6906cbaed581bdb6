//! What the templates are given. `docs/reports.md` describes it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::Site;
use super::links::{Links, anchor_of};
use crate::history::{Change, ClassPoint, Point};
use crate::lint::marks::{self, Tag};
use crate::measure::{Correctness, Share, SpecOrigin, Verdict};
use crate::model::{Depth, Program};
use crate::report::Class;

/// Older commits are listed only if they lost a test.
const MAX_CHANGES: usize = 20;
/// The folder of the classes' pages.
pub const PAGES: &str = "classes";

/// A name that is safe on any file system, even one that ignores case.
pub(super) fn page_of(class: &str) -> String {
    let plain: String =
        class.chars().map(|c| if c.is_ascii_alphanumeric() || c == '.' { c } else { '_' }).take(150).collect();
    format!("{PAGES}/{}-{}.html", plain.trim_start_matches('.'), &blake3::hash(class.as_bytes()).to_hex()[..6])
}

/// Whether a report has written the file with this path and this text.
pub fn is_page(path: &str, text: impl FnOnce() -> String) -> bool {
    let name = path.strip_prefix(PAGES).and_then(|it| it.strip_prefix('/')?.strip_suffix(".html")?.rsplit_once('-'));
    // The name of a class with other characters cannot be read back from its page's.
    name.is_some_and(|(class, hash)| page_of(class) == path || (hash.len() == 6 && text().contains("Measured by fctd")))
}

fn share(share: Share) -> Value {
    json!({ "part": share.part, "total": share.total, "percent": share.percent() })
}

/// The figures of any group of classes.
fn totals(classes: &[&Class]) -> Value {
    let sum = |of: fn(&Class) -> Share| share(classes.iter().map(|&it| of(it)).sum());
    let count = |wanted: Correctness| classes.iter().filter(|it| it.correctness == wanted && !it.test_class).count();
    json!({
        "utility": sum(|it| it.utility.share()),
        "assertions": sum(|it| it.assertions.share()),
        "proved": sum(Class::proved),
        "contracts": sum(|it| it.contracts.share()),
        "trusted": classes.iter().all(|it| it.trusted),
        "misled": classes.iter().any(|it| !it.rests_on_refuted.is_empty()),
        "assuming": classes.iter().flat_map(|it| &it.tests).filter(|it| it.verdict == Verdict::Verified && !it.assumes.is_empty()).count(),
        "correct": count(Correctness::Correct),
        "partial": count(Correctness::Partial),
        "refuted": count(Correctness::Refuted),
        "unchecked": count(Correctness::Unchecked),
    })
}

fn commit(point: &Point) -> Value {
    json!({ "id": point.commit, "short": point.short_id(), "day": point.day(), "author": point.author, "subject": point.subject })
}

fn point(point: &Point, classes: &[&ClassPoint]) -> Value {
    let verified = |is_wanted: fn(&ClassPoint) -> bool| {
        classes.iter().filter(|it| is_wanted(it)).map(|it| it.utility.verified).sum()
    };
    let total = classes.iter().map(|it| it.utility.total).sum();
    json!({
        "commit": commit(point),
        "commits": point.commits,
        "error": point.state.error,
        "utility": share(Share { part: verified(|_| true), total }),
        "own_utility": share(Share { part: verified(|it| it.spec != SpecOrigin::Bundled), total }),
        "proved": share(classes.iter().map(|it| Share { part: it.proved, total: it.contracts }).sum()),
        "trusted": classes.iter().all(|it| it.trusted),
    })
}

impl Site<'_> {
    fn row(class: &Class) -> Value {
        let (package, simple) = split(&class.class);
        let refuted = class.rests_on_refuted.iter().map(|it| json!({ "method": it }));
        json!({ "name": class.class, "package": package, "simple": simple, "page": page_of(&class.class), "spec": class.spec, "correctness": class.correctness, "doubts": class.doubts, "rests_on_refuted": refuted.collect::<Value>(), "test_class": class.test_class, "totals": totals(&[class]) })
    }

    /// Adds to a page the commits that gained or lost a test of its class, or of any, newest first.
    pub(super) fn add_changes(&self, page: &mut Value, class: Option<&str>, links: &Links) {
        let root = if class.is_some() { "../" } else { "" };
        let of_point = |point: &Point| {
            let changes: Vec<_> =
                point.changes.iter().filter(|it| class.is_none_or(|class| it.class == class)).collect();
            let names = |gained| changes.iter().filter(|it| it.gained == gained).map(|it| &*it.test).collect::<Value>();
            // A test that is gone leads to its class.
            let address = |it: &Change| {
                let is_shown = || self.document.classes.iter().any(|shown| shown.class == it.class);
                links.of_member(&it.test).cloned().or_else(|| is_shown().then(|| page_of(&it.class)))
            };
            let addresses: BTreeMap<&str, String> =
                changes.iter().filter_map(|it| Some((&*it.test, format!("{root}{}", address(it)?)))).collect();
            let since = point.since.as_ref().map(|it| &it[..8]);
            (!changes.is_empty()).then(|| {
                json!({ "commit": commit(point), "since": since, "commits": point.commits, "gained": names(true), "lost": names(false), "links": addresses })
            })
        };
        let all: Vec<Value> = self.history.commits.iter().rev().filter_map(of_point).collect();
        let count = all.len();
        let shown: Vec<Value> =
            (0..).zip(all).filter(|(at, it)| *at < MAX_CHANGES || it["lost"] != json!([])).map(|it| it.1).collect();
        (page["earlier_changes"], page["changes"]) = ((count - shown.len()).into(), shown.into());
        page["sampled_from"] = json!(self.history.sampled_from);
    }

    pub(super) fn tags(&self) -> Vec<Tag> {
        let program = Program::new(self.inputs, Depth::Specs);
        let own = self
            .inputs
            .class_names(|it| self.inputs.is_own_spec(it))
            .into_iter()
            .filter_map(|it| program.top_level(it));
        let mut tags: Vec<Tag> = own.flat_map(|it| marks::tags(&program, it)).collect();
        if self.is_blind {
            let blind = crate::measure::Blindfold::new(self.inputs);
            tags.retain(|it| !blind.hides(it.span));
        }
        tags
    }

    /// Those of `fctd.toml`, and any other that a tag names.
    fn requirements(&self, tags: &[Tag]) -> Value {
        let names: BTreeSet<&String> =
            self.requirements.keys().chain(tags.iter().flat_map(|it| &it.requirement)).collect();
        let stating = |name| tags.iter().filter(|it| it.requirement.as_ref() == Some(name)).collect::<Vec<_>>();
        names
            .into_iter()
            .map(|name| json!({ "name": name, "text": self.requirements.get(name), "clauses": stating(name) }))
            .collect()
    }

    pub(super) fn overview(&self, tags: &[Tag]) -> Value {
        let mut packages: BTreeMap<&str, Vec<&Class>> = BTreeMap::new();
        let (of_tests, library): (Vec<&Class>, _) = self.document.classes.iter().partition(|it| it.test_class);
        library.into_iter().for_each(|class| packages.entry(split(&class.class).0).or_default().push(class));
        let package = |(name, classes): (&str, Vec<&Class>)| json!({ "name": name, "totals": totals(&classes), "classes": classes.into_iter().map(Site::row).collect::<Value>() });
        json!({
            "title": self.title,
            "root": "",
            "totals": totals(&self.document.classes.iter().collect::<Vec<_>>()),
            "packages": packages.into_iter().map(package).collect::<Value>(),
            "test_classes": (!of_tests.is_empty()).then(|| package(("", of_tests))),
            "history": self.history.commits.iter().map(|it| point(it, &it.state.classes.iter().collect::<Vec<_>>())).collect::<Value>(),
            "diagnostics": self.document.diagnostics,
            "assumed": self.document.assumed,
            "requirements": self.requirements(tags),
        })
    }

    pub(super) fn class_page(&self, class: &Class, tags: &[Tag]) -> Value {
        let mut page = Site::row(class);
        page["coverage"] = json!(self.coverage.and_then(|it| it.classes.iter().find(|it| it.class == class.class)));
        page["tags"] = json!(tags.iter().filter(|it| it.class == class.class).collect::<Vec<_>>());
        page["tests"] = json!(class.tests);
        page["methods"] = json!(class.methods);
        for half in ["tests", "methods"] {
            for member in page[half].as_array_mut().into_iter().flatten() {
                member["anchor"] = member["name"].as_str().map(anchor_of).into();
            }
        }
        page["sources"] = self.sources(class).into();
        page["history"] = self.history.commits.iter().map(|it| point(it, it.class(&class.class).as_slice())).collect();
        page
    }
}

/// The package, and the rest. A package's names start in lower case.
fn split(class: &str) -> (&str, &str) {
    let is_last =
        |&(at, _): &(usize, &str)| class[at + 1..].starts_with(char::is_uppercase) || !class[at + 1..].contains('.');
    class
        .match_indices('.')
        .find(is_last)
        .filter(|_| !class.starts_with(char::is_uppercase))
        .map_or(("", class), |(at, _)| (&class[..at], &class[at + 1..]))
}
