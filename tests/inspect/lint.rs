use serde_json::Value;
use tempfile::TempDir;

use crate::class;
use crate::common::{fctd, json, project, root, run, write};

const PURE: &str = "public static /*@ pure @*/ int f(int a);";
const MUTATOR: &str = "public int n; /*@ assignable n; CLAUSES @*/ public void m(int a);";

fn findings(folder: &TempDir, flags: &[&str], code: &str) -> Vec<Value> {
    let result = json(fctd(folder.path()).arg("lint").args(flags));
    let all = result["diagnostics"].as_array().unwrap();
    assert!(code.starts_with("dialect-comp") || all.iter().all(|it| it["severity"] != "error"), "{result}");
    all.iter().filter(|it| it["code"] == code).cloned().collect()
}

/// The rule fires with the first text in place of `HOLE`, and not with the second. Gives the finding.
#[track_caller]
fn twins(code: &str, members: &str, bad: &str, good: &str) -> Value {
    assert_eq!(findings(&class(&members.replace("HOLE", good)), &[], code), [] as [Value; 0], "{good}");
    findings(&class(&members.replace("HOLE", bad)), &[], code).pop().unwrap_or_else(|| panic!("no {code} in {bad}"))
}

#[track_caller]
fn of_function(code: &str, bad: &str, good: &str) -> Value {
    twins(code, &format!("/*@ HOLE @*/ {PURE}"), bad, good)
}

#[track_caller]
fn in_source(code: &str, flags: &[&str], members: &str, bad: &str, good: &str) {
    let count = |text| {
        let source = format!("public class A {{\n{}\n}}", members.replace("HOLE", text));
        findings(&project(&[("library-src/A.java", &source)]), flags, code).len()
    };
    assert!(count(bad) > 0 && count(good) == 0, "{code}: {} and {}", count(bad), count(good));
}

#[test]
fn a_clause_that_is_always_true() {
    of_function("always-true", "requires a == a;", "requires a == 1;");
    twins("always-true", &MUTATOR.replace("CLAUSES", "HOLE"), "ensures n >= n;", r"ensures n >= \old(n);");
    twins("always-true", "public int n; //@ invariant HOLE;", "n < 0 || n >= 0", "n < 0 || n > 0");
}

#[test]
fn a_case_that_cannot_apply_or_cannot_be_met() {
    of_function("never-applies", "requires a > 1 && a < 2;", "requires a > 1 && a < 3;");
    let members = MUTATOR.replace("CLAUSES", "requires a == 0 || a == 7; requires n < 9; HOLE");
    let found = twins("unmeetable-case", &members, "ensures n == n + a;", r"ensures n == \old(n) + a;");
    assert!(found["witness"].as_str().unwrap().contains("a = 7"), "{found}");
}

#[test]
fn cases_that_conflict_or_leave_a_gap() {
    let cases = |second: &str| format!(r"requires a >= 0; ensures \result == 1; also {second}");
    let found = of_function(
        "conflicting-cases",
        &cases(r"requires a <= 0; ensures \result == 2;"),
        &cases(r"requires a <= 0; ensures \result > 0;"),
    );
    assert_eq!(found["witness"], "a = 0");
    of_function(
        "conflicting-cases",
        &cases("exceptional_behavior requires a < 1;"),
        &cases("exceptional_behavior requires a < 0;"),
    );
    assert_eq!(
        of_function("uncovered-input", &cases("requires a < -1;"), &cases("requires a < 0;"))["witness"],
        "a = -1"
    );
}

#[test]
fn an_expression_that_may_be_undefined() {
    assert_eq!(of_function("ill-defined", "requires 9 / a > 1;", "requires a != 0 && 9 / a > 1;")["witness"], "a = 0");
    of_function("ill-defined", r"ensures \result == 9 % a;", r"requires a > 0; ensures \result == 9 % a;");
    twins("ill-defined", "public int[] all; //@ invariant HOLE all[0] == 1;", "", "all.length > 0 &&");
}

#[test]
fn an_invariant_that_nothing_satisfies() {
    twins("unsatisfiable-invariant", "public int n; //@ invariant n > 5; invariant HOLE;", "n < 6", "n < 7");
}

#[test]
fn frames_floats_and_copies() {
    twins("no-assignable", "public int n; /*@ ensures n == 1; HOLE @*/ public void m();", "", "assignable n;");
    twins("impure-call", "/*@ public invariant size() >= 0; HOLE @*/ public int size();", "", "pure");
    let half = "/*@ HOLE @*/ public static /*@ pure @*/ double f(double a);";
    twins("float-equality", half, r"ensures \result == a / 3;", r"ensures \result == a;");
    let source = "//@ ensures HOLE;\npublic static int f(int a) { return (a + 1) / 2; }";
    in_source("copies-body", &[], source, r"\result == (a + 1) / 2", r"2 * \result >= a");
}

#[test]
fn mistakes_of_form() {
    twins("disabled-annotation", &format!("//HOLE requires a > 0;\n{PURE}"), " @", "@");
    twins("disabled-annotation", &format!("/* @HOLE */\n{PURE}"), "ensures true;", "author A");
    twins(
        "visibility",
        "private HOLE int n; /*@ public normal_behavior ensures n > 0; @*/ public void m();",
        "",
        "/*@ spec_public @*/",
    );
    of_function(
        "not-executable",
        r"ensures (\forall int i; i > a; i > \result);",
        r"ensures (\forall int i; 0 <= i && i < a; i > \result);",
    );
    of_function("not-executable", "ensures (* it is prime *);", r"ensures \result == 2;");
    let misnamed = |name: &str| {
        let folder = class(&format!("//@ requires a > 0;\npublic int {name}(int a);"));
        write(folder.path(), "library-src/A.java", "public class A { public int f(int a) { return a; } }");
        findings(&folder, &[], "unused-contract").len()
    };
    assert_eq!([misnamed("g"), misnamed("f")], [1, 0]);
}

#[test]
fn the_javadoc_and_the_public_methods_need_cases() {
    let documented = format!("/** @throws ArithmeticException if it is 0 */\n/*@ requires a > 0; HOLE @*/ {PURE}");
    twins(
        "throws-without-case",
        &documented,
        "",
        "also exceptional_behavior requires a == 0; signals_only ArithmeticException;",
    );
    twins("no-contract", &format!("HOLE {PURE}"), "", "/*@ requires a > 0; @*/");
}

#[test]
fn tags_are_listed_and_held_against_the_requirements() {
    let folder = class(&format!(
        "/*@ requires a > 0; // requirement: R1, R9\n  @ // proof hint\n  @ ensures \\result > a;\n @*/ {PURE}"
    ));
    write(folder.path(), "fctd.toml", "[requirements]\nR1 = \"one\"\nR2 = \"two\"\n");
    let result = json(fctd(folder.path()).arg("lint"));
    let each = |key: &str, fields: [&str; 2]| {
        result[key]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{} {}", it[fields[0]], it[fields[1]]).replace('"', ""))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        each("tags", ["requirement", "clause"]),
        ["R1 requires a > 0;", "R9 requires a > 0;", r"null ensures \\result > a;"]
    );
    assert_eq!(each("diagnostics", ["code", "line"]), ["unstated-requirement 3", "unknown-requirement 2"]);
}

#[test]
fn a_rule_is_silenced_in_place_or_in_the_configuration() {
    let members = format!("//@ requires a == a; HOLE\n{PURE}");
    twins("always-true", &members, "// lint: allow no-contract", "// lint: allow always-true: for the example");
    twins(
        "always-true",
        &format!("HOLE\n//@ requires a > 0;\n//@ requires a == a;\n{PURE}"),
        "",
        "// lint: allow always-true",
    );
    twins("unknown-rule", &members, "// lint: allow always-ture", "// lint: allow always-true");
    let folder = class(&members.replace("HOLE", ""));
    for (names, code) in [("\"B\"", 1), ("\"A#f\"", 0), ("\"*\"", 0)] {
        write(folder.path(), "fctd.toml", format!("[lint.allow]\nalways-true = [{names}]"));
        assert_eq!(run(&folder, &["lint"]).0, code, "{names}");
    }
    write(folder.path(), "fctd.toml", "[lint.allow]\nalways-ture = []");
    let (code, output) = run(&folder, &["lint"]);
    assert!(code == 2 && output.contains("fctd.toml:2") && output.contains("did you mean `always-true`"), "{output}");
}

#[test]
fn each_dialect_lacks_its_own_keywords() {
    let table = [
        (r"ensures \result == (\sum int i; 0 <= i && i < 3; i);", [false, false, true]),
        (r"assignable \strictly_nothing;", [true, false, true]),
        (r"ensures \not_assigned(\nothing);", [false, true, true]),
        (r"ensures \result == (\bsum int i; 0; 3; i);", [true, false, true]),
        (r"requires \distinct(a, 1);", [true, true, false]),
    ];
    for (clause, expected) in table {
        let folder = class(&format!("/*@ {clause} @*/ {PURE}"));
        assert_eq!(
            ["jml", "key", "openjml"].map(|it| !findings(&folder, &["--dialect", it], "dialect-keyword").is_empty()),
            expected,
            "{clause}"
        );
        assert!(findings(&folder, &[], "dialect-keyword").is_empty());
    }
}

#[test]
fn each_semantic_difference_is_reported_for_its_tool() {
    let (key, openjml) = (["--dialect", "key"], ["--dialect", "openjml"]);
    let returning = "/*@ HOLE @*/ public static int f(int a) { return a; }";
    in_source("dialect-operator", &key, returning, "requires a % 2 == 0;", "requires a / 2 == 0;");
    in_source("dialect-ill-defined", &key, returning, "requires 2 / a == 0;", "requires a / 2 == 0;");
    in_source("dialect-compilation", &key, "//@ requires a > 0;\nint f(int a) { return HOLE; }", "b", "a");
    in_source("dialect-non-null-field", &key, "//@ invariant true;\nObject it HOLE;", "", "= new Object()");
    in_source(
        "dialect-visibility",
        &openjml,
        "HOLE int n; //@ ensures n == 0;\npublic void f() {}",
        "private",
        "public",
    );
    let calling = "//@ ensures \\result == 1;\nint f() { return g(); }\nHOLE\nprivate int g() { return 1; }";
    in_source("dialect-inlining", &openjml, calling, "", "//@ ensures \\result == 1;");
    let dividing = "//@ exceptional_behavior requires a == 0; signals_only ArithmeticException;\nint f(int a) { HOLE }";
    in_source("dialect-implicit-exception", &openjml, dividing, "return 1 / a;", "throw new ArithmeticException();");
    let looping = "void f(int[] a) { //@ maintaining HOLE;\nfor (int i = 0; i < 1; i++) {} }";
    let all = r"(\forall int k; 0 <= k && k < i; a[k] == 0)";
    in_source("dialect-solver", &key, looping, &format!("0 <= i && {all}"), all);
    in_source("dialect-solver", &openjml, looping, &all.replace("[k]", "[k + i]"), all);
}

#[test]
fn fixing_keeps_the_meaning_and_the_line_ends() {
    let spec = |clauses: &str| format!("\u{feff}public class A {{\r\n/*@ {clauses}\r\n @*/ {PURE}\r\n}}\r\n");
    let before =
        r"requires \distinct(a, 1, a & 2); assignable \strictly_nothing; ensures \result == (\bsum int i; 0; a; i);";
    let after = r"requires (a != 1 && a != (a & 2) && 1 != (a & 2)); assignable \nothing; ensures \result == (\sum int i; 0 <= i && i < a; i);";
    let folder = project(&[("library-specs/A.jml", &spec(before))]);
    assert!(findings(&folder, &["--fix"], "dialect-keyword").is_empty());
    assert_eq!(std::fs::read_to_string(folder.path().join("library-specs/A.jml")).unwrap(), spec(after));
}

#[test]
fn findings_come_as_text_and_as_sarif() {
    let folder = class(&format!("//@ requires 1 / a > 0;\n{PURE}"));
    let (code, output) = run(&folder, &["lint"]);
    assert!(
        code == 1 && ["[ill-defined]", "A.jml:2", "a = 0", "help: guard it"].iter().all(|it| output.contains(it)),
        "{output}"
    );
    let sarif: Value = serde_json::from_str(&run(&folder, &["lint", "--format", "sarif"]).1).unwrap();
    assert_eq!(sarif["runs"][0]["results"][0]["ruleId"], "ill-defined");
}

#[test]
fn every_rule_is_in_the_docs() {
    let (docs, rules) =
        (std::fs::read_to_string(root().join("docs/lint.md")).unwrap(), run(&class(""), &["lint", "--rules"]).1);
    let missing: Vec<&str> = rules
        .lines()
        .skip(1)
        .filter_map(|it| it.split(' ').next())
        .filter(|it| !docs.contains(&format!("`{it}`")))
        .collect();
    assert!(rules.lines().count() > 20 && missing.is_empty(), "{missing:?}");
}
