use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{fctd, files, json, run, write};
use crate::{class, purse};

const LIMIT: &str = "w.personalise((byte) 1, (short) 10); assertEquals(10, w.debitLimit);";
const CEILING: &str = "w.personalise((byte) 2, (short) 50);";
const REFUSED: &str = "try { w.personalise((byte) 3, (short) 1); fail(); } catch (IllegalStateException e) {}";

fn coverage(folder: &TempDir, flags: &[&str]) -> Value {
    json(fctd(folder.path()).arg("coverage").args(flags))
}

fn contract(result: &Value, name: &str) -> Value {
    let all = result["classes"][0]["contracts"].as_array().unwrap();
    all.iter().find(|it| it["name"].as_str().unwrap().contains(&format!("#{name}("))).unwrap().clone()
}

fn share(item: &Value, criterion: &str) -> (u64, u64) {
    let count = &item["coverage"][criterion];
    (count["covered"].as_u64().unwrap(), count["total"].as_u64().unwrap())
}

/// The static method `f` with this contract, and a test for each call.
fn function(cases: &str, calls: &[&str]) -> Value {
    let folder = class(&format!("/*@ {cases} @*/ public static /*@ pure @*/ int f(int a, int b);"));
    let calls: String = calls.iter().map(|it| format!("A.f({it});")).collect();
    write(
        folder.path(),
        "conformance-tests/ATest.java",
        format!("public class ATest {{ @org.junit.Test public void t() {{ {calls} }} }}"),
    );
    contract(&coverage(&folder, &[]), "f")
}

#[test]
fn personalisation_has_three_consistent_paths() {
    let some = contract(&coverage(&purse(&[LIMIT]), &[]), "personalise");
    assert_eq!(["nodes", "edges", "paths"].map(|it| share(&some, it)), [(5, 8), (4, 9), (1, 3)]);
    let all = contract(&coverage(&purse(&[LIMIT, CEILING, REFUSED]), &[]), "personalise");
    assert_eq!(["nodes", "edges", "paths"].map(|it| share(&all, it)), [(8, 8), (9, 9), (3, 3)]);
}

#[test]
fn one_block_is_told_apart_only_by_its_conditions() {
    let calls = ["w.personaliseAtOnce((byte) 1, (short) 5);", "w.personaliseAtOnce((byte) 2, (short) 5);"];
    let one = contract(&coverage(&purse(&calls[..1]), &[]), "personaliseAtOnce");
    assert_eq!(
        ["paths", "rw1", "rw2", "rw3", "rw4"].map(|it| share(&one, it)),
        [(1, 1), (1, 1), (1, 2), (1, 2), (1, 2)]
    );
    assert_eq!(share(&contract(&coverage(&purse(&calls), &[]), "personaliseAtOnce"), "rw4"), (2, 2));
}

#[test]
fn each_rewriting_asks_for_more_than_the_one_before() {
    let covered = |calls: &[&str]| {
        let found = function("requires a > 0 || b > 0;", calls);
        ["rw1", "rw2", "rw3", "rw4"].map(|it| share(&found, it))
    };
    assert_eq!(covered(&[]), [(0, 1), (0, 2), (0, 2), (0, 3)]);
    assert_eq!(covered(&["1, 1"]), [(1, 1), (2, 2), (0, 2), (1, 3)]);
    assert_eq!(covered(&["1, 0", "0, 1"]), [(1, 1), (2, 2), (2, 2), (2, 3)]);
    assert_eq!(covered(&["1, 0", "0, 1", "1, 1"]), [(1, 1), (2, 2), (2, 2), (3, 3)]);
}

#[test]
fn what_cannot_be_satisfied_is_left_out() {
    assert_eq!(share(&function("requires a > 5 || a > 0;", &[]), "rw3"), (0, 1));
    assert_eq!(share(&function(r"requires a > 0; also requires a < 0; also requires a != a;", &[]), "paths"), (0, 2));
    assert_eq!(share(&function(r"requires a > 0; also requires b > 0;", &["1, 1"]), "paths"), (1, 3));
    let conflicting = r"requires a > 0; ensures \result == 1; also requires b > 0; ensures \result == 2;";
    assert_eq!(share(&function(conflicting, &[]), "paths"), (0, 2));
}

#[test]
fn the_input_of_an_uncovered_path_covers_it() {
    let cases = "requires a == 2 * b + 7 && b > 100 && b < 200; also requires a < 0 && b < 0;";
    let input =
        function(cases, &["-1, -1"])["paths"][0]["input"].as_str().unwrap().replace("a = ", "").replace("b = ", "");
    assert_eq!(share(&function(cases, &["-1, -1", &input]), "paths"), (2, 2));
}

#[test]
fn a_call_that_may_not_happen_covers_nothing() {
    let cases = r"requires a > 0; also requires a <= 0;";
    assert_eq!(share(&function(cases, &["A.f(1, 0), 0"]), "paths"), (1, 2));
    assert_eq!(share(&function(cases, &["1, A.f(1, 0) > 0 ? A.f(0, 0) : 0"]), "paths"), (1, 2));
}

#[test]
fn the_disjuncts_of_invariants_and_constraints_count() {
    assert_eq!(share(&coverage(&purse(&[""]), &[]), "invariants"), (1, 4));
    assert_eq!(share(&coverage(&purse(&["w.issue();"]), &[]), "invariants"), (4, 4));
}

#[test]
fn reducing_keeps_the_coverage() {
    let both = format!("{LIMIT} {CEILING}");
    let whole = coverage(&purse(&[LIMIT, CEILING, &both, REFUSED, REFUSED]), &["--reduce"]);
    assert_eq!(whole["reduced"], json!(["card.WalletTest#t2", "card.WalletTest#t3"]));
    assert_eq!(coverage(&purse(&[&both, REFUSED]), &[])["coverage"], whole["coverage"]);
}

#[test]
fn a_clause_is_unneeded_until_a_test_checks_it() {
    let unneeded = |body: &str| {
        let found = coverage(&purse(&[body]), &["--clauses"]);
        found["classes"][0]["unneeded_clauses"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["message"] == "ensures ceiling == value;")
    };
    assert!(unneeded(CEILING));
    assert!(!unneeded(&format!("{CEILING} assertEquals(50, w.ceiling);")));
}

#[test]
fn fail_under_judges_the_criterion_that_is_named() {
    let folder = purse(&["w.issue();"]);
    assert_eq!(run(&folder, &["coverage"]).0, 0);
    let (code, output) = run(&folder, &["coverage", "--fail-under", "50"]);
    assert!(code == 1 && output.contains("paths coverage is 2/9") && output.contains("try this = "), "{output}");
    assert_eq!(run(&folder, &["coverage", "--fail-under", "100", "--criterion", "invariants"]).0, 0);
}

#[test]
fn the_report_draws_the_graph_and_lists_the_requirements() {
    let folder = purse(&[LIMIT]);
    write(
        folder.path(),
        "fctd.toml",
        "[requirements]\nR1 = \"Funds stay <b>in bounds\"\nR2 = \"A card can be blocked\"",
    );
    assert_eq!(run(&folder, &["report", "--no-history", "--output", "site"]).0, 0);
    let page = std::fs::read_to_string(&files(&folder.path().join("site/classes"), "html")[0]).unwrap();
    assert!(
        ["class=\"graph\"", "class=\"missed\"", "class=\"reached\"", "<b>R1</b>"].iter().all(|it| page.contains(it)),
        "{page}"
    );
    let index = std::fs::read_to_string(folder.path().join("site/index.html")).unwrap();
    assert!(index.contains("Funds stay &lt;b&gt;in bounds") && index.contains("v-unstated\">unstated"), "{index}");
}

#[test]
fn refute_can_stop_when_every_path_is_taken() {
    let source = "public class A {\n//@ requires a > 0; ensures \\result; also requires a <= 0; ensures !\\result;\n\
                  public static /*@ pure @*/ boolean f(int a) { return a > 0; } }";
    let folder = crate::common::project(&[("library-src/A.java", source)]);
    let result = json(fctd(folder.path()).args(["refute", "--until-covered"]));
    let method = crate::common::items(&result, "methods").into_iter().find(|it| it["name"] == "A#f(int)").unwrap();
    assert_eq!((&method["verdict"], &method["runtime"]["cases_hit"]), (&json!("tested"), &json!(2)));
    assert!(method["runtime"]["calls"].as_u64().unwrap() < 200, "{method}");
}
