//! The table of classes.

use std::collections::BTreeMap;

use super::markdown::escape;
use super::{Class, Document, printable};
use crate::measure::{Correctness, MethodVerdict, Outcome, Share, SpecOrigin, Verdict};

/// In a large library, the classes with nothing to show would drown the others.
const MAX_IDLE_ROWS: usize = 10;
const NUMERIC: &[&str] = &[
    "nodes",
    "edges",
    "paths",
    "rw1",
    "rw2",
    "rw3",
    "rw4",
    "invariants",
    "steps",
    "rlimit",
    "calls",
    "uses",
    "blocked",
    "utility",
    "tests",
    "assertions",
    "proved",
    "contracts",
];

pub struct Table {
    /// The first is the header.
    pub rows: Vec<Vec<String>>,
    pub footnote: Option<String>,
}

/// "2 unproved, 1 skipped", for what is not simply verified or proved.
fn remarks(classes: &[&Class], with_tests: bool) -> String {
    let (mut tests, mut methods) = (BTreeMap::<Verdict, usize>::new(), BTreeMap::<MethodVerdict, usize>::new());
    for test in
        classes.iter().flat_map(|it| &it.tests).filter(|it| it.verdict != Verdict::Verified || !it.assumes.is_empty())
    {
        *tests.entry(test.verdict).or_default() += 1;
    }
    for method in classes
        .iter()
        .flat_map(|it| &it.methods)
        .filter(|it| !matches!(it.verdict, MethodVerdict::Proved | MethodVerdict::Unspecified))
    {
        *methods.entry(method.verdict).or_default() += 1;
    }
    let tests = tests.into_iter().map(|(verdict, count)| {
        format!("{count} {}", if verdict == Verdict::Verified { "verified with assume" } else { verdict.name() })
    });
    let methods = methods
        .into_iter()
        .map(|(verdict, count)| format!("{count} {}", verdict.name()))
        .collect::<Vec<_>>()
        .join(", ");
    let is_refuted = classes.iter().any(|it| !it.trusted);
    let mut runs = BTreeMap::<Outcome, usize>::new();
    classes
        .iter()
        .flat_map(|it| &it.tests)
        .flat_map(|it| &it.runtime)
        .for_each(|it| *runs.entry(it.outcome).or_default() += 1);
    let runs: Vec<String> = runs.into_iter().map(|(outcome, count)| format!("{count} {}", outcome.name())).collect();
    let mut parts = vec![
        if is_refuted && with_tests { "UTILITY NOT TO BE TRUSTED" } else { "" }.to_owned(),
        tests.collect::<Vec<_>>().join(", "),
        if runs.is_empty() { String::new() } else { format!("on a JVM: {}", runs.join(", ")) },
        if methods.is_empty() || !with_tests { methods } else { format!("methods: {methods}") },
    ];
    if let [class] = classes
        && !class.doubts.is_empty()
    {
        parts.push(format!("rests on {}", super::counted(class.doubts.len() as u64, "unproved premise")));
    }
    if let [class] = classes
        && let Some(name) = class.rests_on_refuted.first()
    {
        parts.insert(0, format!("RESTS ON THE REFUTED {name}"));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

impl Document {
    /// The row of one class, or under a `title` that of several.
    fn row(&self, classes: &[&Class], title: Option<&str>) -> Vec<String> {
        let class = classes.first().filter(|_| title.is_none());
        let sum = |of: fn(&Class) -> Share| classes.iter().map(|&it| of(it)).sum::<Share>();
        let mut cells = vec![
            class.map_or(title.unwrap_or_default(), |it| &it.class).to_owned(),
            class.map_or("", |it| it.spec.name()).to_owned(),
        ];
        if self.halves.utility {
            let utility = sum(|it| it.utility.share());
            cells.extend([utility.percent_text(), utility.to_string(), sum(|it| it.assertions.share()).to_string()]);
        }
        if self.halves.correctness {
            let correctness = class.map_or("", |it| it.correctness.name()).to_owned();
            cells.extend([correctness, sum(Class::proved).to_string(), sum(|it| it.contracts.share()).to_string()]);
        }
        cells.push(remarks(classes, self.halves.utility));
        cells
    }

    pub fn table(&self) -> Table {
        self.table_without(&[])
    }

    /// The classes that have no spec yet share a row.
    pub fn folded_table(&self) -> Table {
        let waiting: Vec<&Class> = self.classes.iter().filter(|it| it.spec == SpecOrigin::None && it.trusted).collect();
        self.table_without(if waiting.len() > 1 { &waiting } else { &[] })
    }

    fn table_without(&self, folded: &[&Class]) -> Table {
        let mut header = vec!["class", "spec"];
        header.extend(["utility", "tests", "assertions"].into_iter().filter(|_| self.halves.utility));
        header.extend(["correctness", "proved", "contracts"].into_iter().filter(|_| self.halves.correctness));
        header.push("");
        let is_idle = |it: &&Class| it.tests.is_empty() && it.correctness == Correctness::Unchecked;
        let classes = &self.classes;
        let idle = Some(classes.iter().filter(is_idle).count()).filter(|&it| it > MAX_IDLE_ROWS && it < classes.len());
        let mut rows = vec![header.into_iter().map(str::to_owned).collect()];
        let listed = classes.iter().filter(|it| idle.is_none() || !is_idle(it));
        rows.extend(
            listed.filter(|it| folded.iter().all(|other| other.class != it.class)).map(|it| self.row(&[it], None)),
        );
        if !folded.is_empty() {
            rows.push(self.row(folded, Some(&format!("{} classes with no spec", folded.len()))));
        }
        rows.push(self.row(&classes.iter().collect::<Vec<_>>(), Some("total")));
        let mut notes: Vec<String> =
            idle.iter().map(|count| format!("{count} more classes have a spec and nothing to check it by")).collect();
        if !self.assumed.is_empty() {
            let names: Vec<&str> = self.assumed.iter().map(|it| &*it.class).collect();
            notes.push(format!("assumed, and not proved: {}", names.join(", ")));
        }
        Table { rows, footnote: (!notes.is_empty()).then(|| notes.join("; ")) }
    }
}

impl Table {
    pub fn text(&self) -> String {
        let header = &self.rows[0];
        let widths: Vec<usize> = (0..header.len())
            .map(|at| self.rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0))
            .collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).zip(header).map(|((cell, &width), title)| {
                match NUMERIC.contains(&title.as_str()) {
                    true => format!("{cell:>width$}"),
                    false => format!("{cell:width$}"),
                }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        self.rows.iter().map(line).chain(self.footnote.clone()).map(|it| printable(&it)).collect::<Vec<_>>().join("\n")
    }

    pub fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            format!("| {} |\n", row.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "))
        };
        let rule: String =
            self.rows[0].iter().map(|title| if NUMERIC.contains(&title.as_str()) { "--:|" } else { "---|" }).collect();
        let footnote = self.footnote.iter().map(|it| format!("\n{}\n", escape(it)));
        [line(&self.rows[0]), format!("|{rule}\n")]
            .into_iter()
            .chain(self.rows[1..].iter().map(line))
            .chain(footnote)
            .collect()
    }
}
