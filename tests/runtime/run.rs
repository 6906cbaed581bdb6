//! `fctd run`.

use serde_json::Value;

use crate::common::repository::{mentions, run};
use crate::common::{items, write};
use crate::{copy_of, named, result_of, string};

#[test]
fn each_test_passes_fails_or_is_inconclusive() {
    let folder = copy_of("libraries/suite");
    let broken =
        "package lib;\npublic class Half9Test {\n    @org.junit.Test public void typo() { int a = \"\"; }\n}\n";
    write(folder.path(), "conformance-tests/lib/Half9Test.java", broken);
    let result = result_of(folder.path(), &["run"], 1);
    let of = |name| &named(&result, name)["runtime"];
    for (name, outcome, kind) in [
        ("HalfTest#passes", "pass", ""),
        ("HalfTest#expects", "pass", ""),
        ("HalfTest#failsAnAssertion", "fail", "assertion"),
        ("HalfTest#breaksAContract", "fail", "postcondition"),
        ("HalfTest#verifiesYetFails", "fail", "postcondition"),
        ("HalfTest#leavesThePrecondition", "inconclusive", "precondition"),
        ("Half3Test#testPasses", "pass", ""),
        ("Half3Test#testFails", "fail", "assertion"),
        ("Half5Test#testPasses", "pass", ""),
        ("Half5Test#testFails", "fail", "assertion"),
        ("Half6Test#testPasses", "pass", ""),
        ("Half6Test#testFails", "fail", "assertion"),
        ("Half7Test#main", "pass", ""),
        ("Half8Test#main", "fail", "assertion"),
        ("Half2Test#half", "pass", ""),
        ("Half9Test#typo", "error", "resolution"),
    ] {
        assert_eq!((string(&of(name)["outcome"]), string(&of(name)["reason"]["kind"])), (outcome, kind), "{name}");
    }
    assert_eq!(of("#ignored"), &Value::Null);
    assert_eq!(of("#passes")["calls"], 2);
    assert_eq!(of("#failsAnAssertion")["reason"]["line"], 9);
    assert_eq!(of("#breaksAContract")["reason"]["related"][0]["file"], "library-src/lib/Half.java");

    let flagged = items(&result, "tests").into_iter().filter(|it| it["runtime"]["wrong_spec"] == true);
    let flagged: Vec<&str> = flagged.map(|it| string(&it["name"])).collect();
    assert_eq!(flagged, ["lib.HalfTest#breaksAContract", "lib.HalfTest#verifiesYetFails"]);
    assert_eq!(result["utility"], result_of(folder.path(), &["utility"], 1)["utility"]);
}

#[test]
fn an_inconclusive_test_is_no_fault() {
    let folder = copy_of("libraries/suite");
    let test = "package lib; public class Half2Test { public static void main(String[] a) { Half.of(-1); } }";
    write(folder.path(), "few/lib/Half2Test.java", test);
    let ran = run(folder.path(), &["run", "--tests", "few"]);
    assert_eq!(ran.code, 0, "{}", ran.err);
    mentions(&ran.out, &["1 inconclusive", "the precondition of `Half.of(int)` does not hold"]);
}
