//! The report for a terminal: why each test does not verify, then the table.

use std::collections::BTreeMap;

use annotate_snippets::Renderer;

use super::Report;
use crate::measure::{ClassResult, Share, TestResult, Verdict};
use crate::problem::ProblemKind;

const MAX_UNTESTED_ROWS: usize = 10;

fn renderer(is_styled: bool) -> Renderer {
    if is_styled { Renderer::styled() } else { Renderer::plain() }
}

fn percent(share: Share) -> String {
    share.percent().map_or("-".to_owned(), |percent| format!("{percent}%"))
}

/// "2 unproved, 1 skipped", for the tests that are not simply verified.
fn remarks<'t>(tests: impl Iterator<Item = &'t TestResult>) -> String {
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    for test in tests.filter(|test| test.verdict != Verdict::Verified || !test.assumptions.is_empty()) {
        *counts.entry(test.verdict).or_default() += 1;
    }
    let remark = |(verdict, count): (Verdict, usize)| {
        format!("{count} {}", if verdict == Verdict::Verified { "verified with assume" } else { verdict.name() })
    };
    counts.into_iter().map(remark).collect::<Vec<_>>().join(", ")
}

impl Report<'_> {
    pub fn text(&self, is_styled: bool) -> String {
        let renderer = renderer(is_styled);
        let mut blocks = Vec::new();
        for test in self.measurement.tests() {
            blocks.extend(test.reason.as_ref().map(|reason| self.failure(test, reason, &renderer)));
            blocks.extend((!test.assumptions.is_empty()).then(|| self.assumption(test, &renderer)));
            blocks.extend(
                test.skipped_because.as_ref().map(|why| format!("skipped: {}: {}", test.name, why.escape_debug())),
            );
        }
        blocks.push(self.table());
        blocks.join("\n\n") + "\n"
    }

    /// For standard error. An error that a test's reason shows is not shown twice.
    pub fn diagnostics(&self, is_styled: bool) -> String {
        let is_shown =
            |span| self.measurement.tests().any(|test| test.reason.as_ref().is_some_and(|reason| reason.span == span));
        let unshown =
            self.measurement.diagnostics.iter().filter(|it| it.kind == ProblemKind::Warning || !is_shown(it.span));
        unshown.map(|problem| self.diagnostic(problem, &renderer(is_styled)) + "\n\n").collect()
    }

    fn row(&self, class: &ClassResult) -> Vec<String> {
        let (utility, assertions) = (class.utility(), class.assertions());
        let mut cells = vec![
            class.name.clone(),
            class.spec.name().to_owned(),
            percent(utility),
            utility.to_string(),
            assertions.to_string(),
        ];
        if self.with_correctness {
            cells.extend(["unchecked".to_owned(), class.contracts.to_string()]);
        }
        cells.push(remarks(class.tests.iter()));
        cells
    }

    fn table(&self) -> String {
        let measurement = self.measurement;
        let mut header = vec!["class", "spec", "utility", "tests", "assertions"];
        header.extend(["correctness", "contracts"].into_iter().filter(|_| self.with_correctness));
        header.push("");
        let mut rows = vec![header.iter().map(|&cell| cell.to_owned()).collect::<Vec<_>>()];
        // In a large library, the classes that no test is named after would drown the others.
        let (tested, untested): (Vec<_>, Vec<_>) =
            measurement.classes.iter().partition(|class| !class.tests.is_empty());
        let is_short = untested.len() <= MAX_UNTESTED_ROWS || tested.is_empty();
        rows.extend(
            measurement.classes.iter().filter(|class| is_short || !class.tests.is_empty()).map(|class| self.row(class)),
        );
        let utility = measurement.utility();
        let mut total = vec![
            "total".to_owned(),
            String::new(),
            percent(utility),
            utility.to_string(),
            measurement.assertions().to_string(),
        ];
        total.resize(header.len() - 1, String::new());
        total.push(remarks(measurement.tests()));
        rows.push(total);
        let widths: Vec<usize> =
            (0..header.len()).map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0)).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).zip(&header).map(|((cell, &width), &title)| match title {
                "utility" | "tests" | "assertions" | "contracts" => format!("{cell:>width$}"),
                _ => format!("{cell:width$}"),
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        let more = (!is_short).then(|| format!("{} more classes have a spec and no tests", untested.len()));
        rows.iter().map(line).chain(more).collect::<Vec<_>>().join("\n")
    }
}
