//! The table of classes.

use std::collections::BTreeMap;

use super::Report;
use crate::measure::{ClassResult, Correctness, MethodVerdict, Share, Verdict};

/// In a large library, the classes with nothing to show would drown the others.
const MAX_IDLE_ROWS: usize = 10;
const NUMERIC: [&str; 5] = ["utility", "tests", "assertions", "proved", "contracts"];

pub(super) struct Table {
    /// The first is the header.
    rows: Vec<Vec<String>>,
    footnote: Option<String>,
}

fn percent(share: Share) -> String {
    share.percent().map_or("-".to_owned(), |percent| format!("{percent}%"))
}

/// "2 unproved, 1 skipped", for what is not simply verified or proved.
fn remarks(classes: &[&ClassResult], with_tests: bool) -> String {
    let (mut tests, mut methods) = (BTreeMap::<Verdict, usize>::new(), BTreeMap::<MethodVerdict, usize>::new());
    for test in classes
        .iter()
        .flat_map(|it| &it.tests)
        .filter(|it| it.verdict != Verdict::Verified || !it.assumptions.is_empty())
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
    let is_refuted = classes.iter().any(|it| it.correctness() == Correctness::Refuted);
    let mut parts = vec![
        if is_refuted && with_tests { "UTILITY NOT TO BE TRUSTED" } else { "" }.to_owned(),
        tests.collect::<Vec<_>>().join(", "),
        if methods.is_empty() || !with_tests { methods } else { format!("methods: {methods}") },
    ];
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

impl Report<'_> {
    /// The row of one class, or with no `class` that of all.
    fn row(&self, class: Option<&ClassResult>) -> Vec<String> {
        let classes: Vec<&ClassResult> = class.map_or_else(|| self.measurement.classes.iter().collect(), |it| vec![it]);
        let sum = |of: fn(&ClassResult) -> Share| classes.iter().map(|&it| of(it)).sum::<Share>();
        let mut cells =
            vec![class.map_or("total", |it| &it.name).to_owned(), class.map_or("", |it| it.spec.name()).to_owned()];
        if self.halves.utility {
            let utility = sum(ClassResult::utility);
            cells.extend([percent(utility), utility.to_string(), sum(ClassResult::assertions).to_string()]);
        }
        if self.halves.correctness {
            let correctness = class.map_or("", |it| it.correctness().name()).to_owned();
            cells.extend([correctness, sum(ClassResult::proved).to_string(), sum(|it| it.contracts).to_string()]);
        }
        cells.push(remarks(&classes, self.halves.utility));
        cells
    }

    pub(super) fn table(&self) -> Table {
        let mut header = vec!["class", "spec"];
        header.extend(["utility", "tests", "assertions"].into_iter().filter(|_| self.halves.utility));
        header.extend(["correctness", "proved", "contracts"].into_iter().filter(|_| self.halves.correctness));
        header.push("");
        let is_idle = |it: &&ClassResult| it.tests.is_empty() && it.correctness() == Correctness::Unchecked;
        let classes = &self.measurement.classes;
        let idle = Some(classes.iter().filter(is_idle).count()).filter(|&it| it > MAX_IDLE_ROWS && it < classes.len());
        let mut rows = vec![header.into_iter().map(str::to_owned).collect()];
        rows.extend(classes.iter().filter(|it| idle.is_none() || !is_idle(it)).map(|class| self.row(Some(class))));
        rows.push(self.row(None));
        Table {
            rows,
            footnote: idle.map(|count| format!("{count} more classes have a spec and nothing to check it by")),
        }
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
        self.rows.iter().map(line).chain(self.footnote.clone()).collect::<Vec<_>>().join("\n")
    }
}
