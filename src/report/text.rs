//! The report for a terminal: why each test or method falls short, then the table.

use std::collections::BTreeMap;

use super::causes::companions;
use super::{Class, Document, Finding, Report, Run, Severity, printable, renderer};
use crate::measure::{ClassResult, Measurement, Premise};
use crate::problem::{Problem, ProblemKind};

/// How much is told beside the table.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Detail {
    Faults,
    /// Also what is merely not verified or proved.
    Failures,
    /// Each test on its own, and the bundled contracts that the proofs use.
    All,
}

/// An `assume` is never silent, since its method counts as proved.
fn least_detail(premise: &Premise) -> Detail {
    if premise.is_accepted {
        Detail::All
    } else if premise.is_assume() {
        Detail::Faults
    } else {
        Detail::Failures
    }
}

/// How much a JVM has tried of each method, and which tests it could not follow to their end.
fn on_a_jvm(class: &Class) -> Option<String> {
    let member = |name: &str| name.split_once('#').map_or(name, |it| it.1).to_owned();
    let methods =
        class.methods.iter().filter_map(|it| Some((member(&it.name), it.runtime.as_ref()?.lines().join("\n    "))));
    let unchecked = |run: &Run| {
        run.unchecked
            .as_ref()
            .map(|it| format!("contracts checked for {} calls, up to {}: {}", run.calls, it.place, it.message))
    };
    let tests = class.tests.iter().filter_map(|it| Some((member(&it.name), unchecked(it.runtime.as_ref()?)?)));
    let lines: String = tests.chain(methods).map(|(name, text)| format!("\n  {name}: {text}")).collect();
    let text = format!("note: {} on a JVM{lines}", class.class);
    (!lines.is_empty()).then(|| text.lines().map(printable).collect::<Vec<_>>().join("\n"))
}

impl Document {
    /// For a result whose source files are not at hand.
    pub fn plain_text(&self) -> String {
        let block = |it: Finding| {
            let lines = [format!("{}: {}", it.rule, it.name)]
                .into_iter()
                .chain(it.details.iter().map(|line| format!("  {line}")));
            lines.map(|line| printable(&line) + "\n").collect::<String>() + "\n"
        };
        let shown = self
            .findings_by_cause()
            .into_iter()
            .filter(|it| !matches!(it.severity, Severity::Pass | Severity::Skipped));
        shown.map(block).collect::<String>() + &self.table().text() + "\n"
    }
}

impl Report<'_> {
    /// `shows_verdicts` is whether it says why a test does not verify.
    pub fn text(
        &self,
        measurement: &Measurement,
        document: &Document,
        (shows_verdicts, detail): (bool, Detail),
        is_styled: bool,
    ) -> String {
        let (renderer, causes, is_brief) = (renderer(is_styled), document.causes(), detail == Detail::Faults);
        let (mut blocks, mut has_more) = (Vec::new(), false);
        for test in measurement.tests() {
            let others = if detail == Detail::All { Some(&[][..]) } else { causes.get(&*test.name).map(Vec::as_slice) };
            if let Some((reason, others)) = test.reason.as_ref().zip(others).filter(|_| shows_verdicts) {
                let is_shown = !is_brief || test.verdict.is_fault();
                blocks.extend(is_shown.then(|| self.failure(test, reason, companions(others), &renderer)));
                has_more |= !is_shown;
            }
            blocks.extend(self.run_failure(test, &renderer));
            if !test.assumptions.is_empty() {
                blocks.push(self.assumption(test, &renderer));
            }
            if let Some(why) = test.skipped_because.as_ref().filter(|_| !is_brief) {
                blocks.push(format!("skipped: {}: {}", test.name, why.escape_debug()));
            }
        }
        for class in &measurement.classes {
            for (method, reason) in class.methods.iter().filter_map(|it| Some((it, it.reason.as_ref()?))) {
                // With no tests, the failed proofs are all that there is to tell.
                let is_shown = !is_brief || method.verdict.is_fault() || !document.halves.utility;
                blocks.extend(is_shown.then(|| self.method_failure(method, reason, &renderer)));
                has_more |= !is_shown;
            }
            has_more |= is_brief && !class.doubts().is_empty();
            blocks.extend(self.premises(class, detail));
        }
        blocks.extend(document.classes.iter().filter_map(on_a_jvm));
        blocks.extend(document.next_steps().filter(|_| shows_verdicts).map(|it| it.text()));
        if has_more {
            blocks
                .push("To see why something is not verified or proved, name its class, or pass --details.".to_owned());
        }
        blocks.push(if is_brief { document.folded_table() } else { document.table() }.text());
        blocks.join("\n\n") + "\n"
    }

    /// What the proofs of a class take for granted, each with the methods that do.
    fn premises(&self, class: &ClassResult, detail: Detail) -> Vec<String> {
        let mut users: BTreeMap<(bool, String), Vec<&str>> = BTreeMap::new();
        for method in &class.methods {
            for premise in method.rests_on.iter().filter(|it| detail >= least_detail(it)) {
                let mut text = premise.message.clone();
                if premise.contract.is_none() || !premise.is_accepted {
                    text += &format!(" ({})", self.snapshot.place(premise.span));
                }
                let names = users.entry((premise.is_accepted, text)).or_default();
                names.extend(method.name.split(['#', '(']).nth(1).filter(|it| !names.contains(it)));
            }
        }
        let block = |is_accepted: bool, title: String| {
            let chosen = users.iter().filter(|it| it.0.0 == is_accepted);
            let lines: String = chosen
                .map(|((_, premise), names)| format!("\n  {}, for {}", printable(premise), names.join(", ")))
                .collect();
            (!lines.is_empty()).then(|| title + &lines)
        };
        let doubts = block(false, format!("note: {} is not correct while its proofs rest on", class.name));
        doubts.into_iter().chain(block(true, format!("note: the proofs of {} rest on", class.name))).collect()
    }

    /// For standard error. An error that a verdict's reason shows is not shown twice.
    pub fn diagnostics(&self, measurement: &Measurement, is_styled: bool) -> String {
        let reasons =
            || measurement.tests().map(|it| &it.reason).chain(measurement.methods().map(|it| &it.reason)).flatten();
        let unshown = measurement
            .diagnostics
            .iter()
            .filter(|it| it.is_warning() || !reasons().any(|reason| reason.span == it.span));
        let mut alike: Vec<(&Problem, usize)> = Vec::new();
        for problem in unshown {
            // A missing jar gives one message in many places, while a slip is worth seeing in each.
            let is_same =
                |it: &&mut (&Problem, usize)| it.0.message == problem.message && it.0.span.file != problem.span.file;
            match alike.iter_mut().find(is_same).filter(|_| problem.kind != ProblemKind::Syntax) {
                Some(first) => first.1 += 1,
                None => alike.push((problem, 0)),
            }
        }
        alike.into_iter().map(|(problem, more)| self.diagnostic(problem, more, &renderer(is_styled)) + "\n\n").collect()
    }
}
