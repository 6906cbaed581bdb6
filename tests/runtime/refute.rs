//! What `fctd refute` makes of each kind of clause.

use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::repository::{mentions, without_stats};
use crate::common::{items, root};
use crate::{assert_as_marked, copy_of, generate, named, notes, result_of};

const ARGUMENTS: [&str; 3] = ["refute", "--calls", "60"];

static RESULT: LazyLock<Value> = LazyLock::new(|| search(&[]).1);

fn search(flags: &[&str]) -> (TempDir, Value) {
    let folder = copy_of("libraries/clauses");
    let result = result_of(folder.path(), &[&ARGUMENTS, flags].concat(), 1);
    (folder, result)
}

#[test]
fn each_kind_of_clause_is_checked() {
    assert_as_marked(&root().join("tests/runtime/libraries/clauses"), &RESULT);
}

#[test]
fn tested_comes_with_its_calls_and_cases() {
    let divide = &named(&RESULT, "#divide(int,int)")["runtime"];
    assert!(divide["calls"].as_u64().unwrap() >= 60, "{divide}");
    assert_eq!((&divide["cases_hit"], &divide["cases"]), (&2.into(), &2.into()));
    let calls: u64 = items(&RESULT, "methods").iter().filter_map(|it| it["runtime"]["calls"].as_u64()).sum();
    assert_eq!(RESULT["stats"]["checked_calls"], calls);
}

#[test]
fn what_was_not_checked_is_listed() {
    for name in ["#unreachable(int)", "Orphan#one()"] {
        assert_eq!(named(&RESULT, name)["runtime"]["calls"], 0);
        mentions(&named(&RESULT, name)["reason"].to_string(), &["never reached"]);
    }
    let informal = named(&RESULT, "#informal()");
    assert_eq!(informal["runtime"]["unevaluated"][0]["line"], informal["line"].as_u64().unwrap() - 1);
    assert_eq!(named(&RESULT, "#max(int,int)")["runtime"]["unevaluated"], serde_json::json!([]));
}

#[test]
fn a_violation_is_shrunk_and_points_at_its_clause() {
    assert_eq!(notes(named(&RESULT, "#capped(int)")), "Results.capped(100);  // gives 99");
    let forget = named(&RESULT, "#forget()");
    assert!(notes(forget).starts_with("Meter v1 = new Meter();\nv1.raise();\nv1.forget();\n"), "{forget}");
    assert_eq!(forget["reason"]["line"], 7);
    mentions(&notes(named(&RESULT, "#corners()")), &["Shapes.of(true)"]);
    mentions(&notes(named(&RESULT, "Tally#clear()")), &["this rests on model fields"]);
}

#[test]
fn a_seed_gives_the_same_result_again_and_each_violation_is_a_failing_test() {
    let (folder, again) = search(&["--jobs", "1", "--seed", "1"]);
    assert_eq!(without_stats(again), without_stats(RESULT.clone()));

    let refuted: Vec<_> = items(&RESULT, "methods").into_iter().filter(|it| it["verdict"] == "refuted").collect();
    for method in &refuted {
        assert!(folder.path().join(method["runtime"]["test_file"].as_str().unwrap()).is_file(), "{method}");
    }
    assert_eq!(generate::passed_and_failed(folder.path()), (0, refuted.len()));
}
