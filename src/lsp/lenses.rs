//! The figures over each class, contract and test.

use serde_json::{Value, json};

use super::checker::Checked;
use super::diagnostics::Stage;
use super::symbols::{classes_in, declarations};
use super::view::View;
use crate::measure::{ClassResult, MethodVerdict, Share, TestResult, Verdict};
use crate::model::{ClassId, MethodId, Program};
use crate::report::counted;
use crate::snapshot::{FileId, Span};

const WAITING: &str = "checking…";

struct Results<'a>(&'a [Checked]);

impl<'a> Results<'a> {
    fn classes(&self, stage: Stage) -> impl Iterator<Item = &'a ClassResult> {
        self.0.iter().filter_map(move |it| it.verdicts(stage)).flat_map(|it| &it.classes)
    }

    /// Each once, after its subject.
    fn tests(&self) -> Vec<(&'a str, &'a TestResult)> {
        let mut all: Vec<_> =
            self.classes(Stage::Tests).flat_map(|it| it.tests.iter().map(|test| (&*it.name, test))).collect();
        all.sort_by_key(|it| &it.1.name);
        all.dedup_by_key(|it| &it.1.name);
        all
    }
}

fn utility<'a>(tests: impl Iterator<Item = &'a TestResult>) -> String {
    let share: Share =
        tests.filter(|it| it.verdict != Verdict::Skipped).map(|it| it.verdict == Verdict::Verified).collect();
    if share.total == 0 { "no tests".to_owned() } else { format!("utility {} ({share})", share.percent_text()) }
}

fn of_class(view: &View, program: &Program, class: ClassId, results: &Results) -> Option<String> {
    let own = program.class(class);
    let has_tests = results.0.iter().any(|it| it.verdicts(Stage::Tests).is_some());
    let is_own = |it: &&(&str, &TestResult)| it.0 == own.name || it.1.name.split(['#', '$']).next() == Some(&own.name);
    let tests =
        if has_tests { utility(results.tests().iter().filter(is_own).map(|it| it.1)) } else { WAITING.to_owned() };
    let proved = results.classes(Stage::Proofs).find(|it| it.name == own.name);
    let correctness = match proved {
        Some(it) if it.doubts().is_empty() => it.correctness().name().to_owned(),
        Some(it) => format!("{}, rests on {}", it.correctness().name(), counted(it.doubts().len(), "unproved premise")),
        None if own.outer.is_some() => return None,
        None if own.is_test_code || !has_tests => return Some(tests),
        None if view.has_spec(&own.name) => WAITING.to_owned(),
        None => "no spec".to_owned(),
    };
    Some(format!("{tests} · {correctness}"))
}

fn of_contract(program: &Program, id: MethodId, results: &Results, tests: &[(&str, &TestResult)]) -> String {
    let name = program.method_name(id);
    let mut proved = results.classes(Stage::Proofs).filter(|it| name.starts_with(&it.name)).peekable();
    let verdict = match proved.peek() {
        Some(_) => proved
            .flat_map(|it| &it.methods)
            .find(|it| it.name == name)
            .map_or(MethodVerdict::Unspecified, |it| it.verdict)
            .name(),
        None => WAITING,
    };
    if !results.0.iter().any(|it| it.verdicts(Stage::Tests).is_some()) {
        return verdict.to_owned();
    }
    let count = tests.iter().filter(|it| it.1.verdict == Verdict::Verified && it.1.calls.contains(&name)).count();
    format!("{verdict} · {} {} on it", counted(count, "test"), if count == 1 { "rests" } else { "rest" })
}

pub fn of(view: &View, file: FileId, results: &[Checked]) -> Value {
    let (program, results) = (view.program(), Results(results));
    let tests = results.tests();
    let own_tests = tests.iter().filter(|it| it.1.span.file == file);
    let mut found: Vec<(Span, String)> = own_tests.map(|it| (it.1.span, it.1.verdict.name().to_owned())).collect();
    for class in classes_in(&program, file).into_iter().filter(|_| view.is_own(file)) {
        let names = program.class(class).spec.iter().chain(&program.class(class).code).map(|it| it.ast.span);
        found.extend(names.into_iter().find(|it| it.file == file).zip(of_class(view, &program, class, &results)));
        for (id, method) in program.methods(class).filter(|_| !program.class(class).is_test_code) {
            let first = method.spec.iter().flat_map(|it| &it.spec).find_map(|it| it.cases.first());
            let at = first
                .and_then(|case| [case.span].into_iter().chain(declarations(&program, id)).find(|it| it.file == file));
            found.extend(at.map(|it| (it, of_contract(&program, id, &results, &tests))));
        }
    }
    found.sort();
    found
        .into_iter()
        .map(|(at, title)| json!({ "range": view.range(at), "command": { "title": title, "command": "" } }))
        .collect()
}
