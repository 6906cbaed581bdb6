//! `explain`, the ranking of what to do next, and `--blind`.

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{fctd, json, run};
use crate::{counter, half};

const HALVES: &str = "public void testHalf() { assertEquals(2, Counter.half(4)); }";

fn explain(folder: &TempDir, name: &str) -> Value {
    json(fctd(folder.path()).args(["explain", name]))["explanations"][0].clone()
}

fn messages(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["message"].as_str().unwrap()).collect()
}

#[test]
fn each_kind_of_flaw_is_named() {
    let state = "//@ public model int count;\n//@ public normal_behavior ensures count == 0;\npublic /*@ pure @*/ Counter();
        //@ public normal_behavior assignable count; ensures \\result == \\old(count) + step;\npublic int add(int step);";
    let twice = "public void testHalf() { Counter it = new Counter(); it.add(1); assertEquals(3, it.add(2)); }";
    for (spec, test, method, how) in [
        (String::new(), HALVES, "half(int)", "no-contract"),
        (half("requires number > 9; ensures \\result == number / 2;"), HALVES, "half(int)", "no-case"),
        (half("ensures \\result >= 0;"), HALVES, "half(int)", "open-result"),
        (half("ensures \\result == number / 2; signals_only Error;"), HALVES, "half(int)", "open-exception"),
        (half("ensures \\result == 3;"), HALVES, "half(int)", "conflict"),
        (state.to_owned(), twice, "add(int)", "wide-frame"),
    ] {
        let blame = &explain(&counter(&spec, test), "CounterTest#testHalf")["blame"];
        assert_eq!((&blame["method"], &blame["how"]), (&format!("lib.Counter#{method}").into(), &how.into()), "{spec}");
    }
}

#[test]
fn the_path_leads_to_the_conjunct_that_fails() {
    let test = "public void testHalf() {
        int half = Counter.half(4);
        if (half > 5) fail();
        assertTrue(half >= 1 && half != 1);
    }";
    let folder = counter(&half("ensures 1 <= \\result && \\result <= 2;"), test);
    let found = explain(&folder, "testHalf");
    assert_eq!(
        messages(&found["path"]),
        ["Counter.half(4) gives 1", "`(half > 5)` is false", "`half >= 1` is true", "`half != 1` is false"]
    );
    assert_eq!(found["conjunct"]["message"], "half != 1");
    assert_eq!(messages(&found["outcome"]), ["Counter.half(4) gives 1"]);
    let (code, output) = run(&folder, &["explain", "lib.CounterTest.testHalf"]);
    assert!(code == 0 && output.contains("result left open"), "{output}");
}

#[test]
fn a_verified_test_lists_the_clauses_it_needs_and_what_is_unproved() {
    let folder =
        counter(&half("requires number >= 0; ensures \\result == number / 2; ensures \\result <= number;"), HALVES);
    let found = explain(&folder, "testHalf");
    assert_eq!(found["verdict"], "verified");
    assert_eq!(messages(&found["clauses"]), ["ensures \\result == number / 2;"]);
    assert_eq!(messages(&found["unproved"]), ["the contract of `Counter.half(int)` (refuted)"]);
    let proved = counter(&half("requires number < 7; ensures \\result == number / 2;"), HALVES);
    assert!(messages(&explain(&proved, "testHalf")["unproved"]).is_empty());
    assert_eq!(messages(&explain(&proved, "Counter#half")["clauses"]), ["ensures \\result == number / 2;"]);
}

#[test]
fn a_refuted_method_shows_its_path_unless_the_author_is_blind() {
    let folder = counter(&half("ensures \\result == number / 2;"), HALVES);
    let found = explain(&folder, "Counter#half(int)");
    assert_eq!(messages(&found["path"]), ["`number == 7` is true"]);
    assert_eq!(found["conjunct"]["message"], "\\result == number / 2");
    let (code, output) = run(&folder, &["explain", "Counter#half", "--blind"]);
    assert!(code == 1 && output.contains("number: 7") && output.contains("\\result == number / 2"), "{output}");
    assert!(!output.contains("number == 7") && !output.contains("Counter.java"), "{output}");
}

#[test]
fn blind_results_quote_no_code_in_any_format() {
    let folder = counter("//@ public normal_behavior assignable \\nothing;\npublic int add(int step);", HALVES);
    assert!(run(&folder, &["prove"]).1.contains("throw new") || run(&folder, &["prove"]).1.contains("secretCount +="));
    crate::common::write(folder.path(), "fctd.toml", "blind = true");
    for format in ["text", "json", "sarif", "junit", "markdown"] {
        let (code, output) = run(&folder, &["prove", "--format", format]);
        assert!(code == 1 && !output.contains("throw new") && !output.contains("secret"), "{output}");
    }
}

#[test]
fn blind_results_show_inline_jml_without_the_code_beside_it() {
    let source = "public class A {\n/*@ ensures \\result > 0; @*/ public static int f(int n) { return n * 41; }\n}\n";
    let (code, output) = run(&crate::common::project(&[("library-src/A.java", source)]), &["prove", "--blind"]);
    assert!(code == 1 && output.contains("\\result > 0") && !output.contains("* 41"), "{output}");
}

#[test]
fn check_ranks_the_methods_that_block_the_most_tests() {
    let tests = "public void testA() { Counter.half(1); } public void testB() { Counter.half(2); }
        public void testC() { assertEquals(1, new Counter().add(1)); }";
    let folder = counter("//@ public normal_behavior ensures true;\npublic /*@ pure @*/ Counter();", tests);
    let result = json(fctd(folder.path()).arg("check"));
    let ranked: Vec<_> = result["blockers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["method"].as_str().unwrap(), it["tests"].as_u64().unwrap()))
        .collect();
    assert_eq!(ranked, [("lib.Counter#half(int)", 2), ("lib.Counter#add(int)", 1)]);
    assert!(run(&folder, &["check"]).1.contains("what to do next"));
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    let (code, output) = run(&counter("", HALVES), &["explain", "CounterTest#testHlaf"]);
    assert!(code == 2 && output.contains("did you mean `CounterTest#testHalf`"), "{output}");
}
