//! `fctd prove`, and the correctness half of `fctd check`, as a user or a script meets them.

mod common;

use std::path::Path;
use std::process::Command;

use common::{fctd, items, jdk_tool, json, project, run, text, verdicts, write};
use serde_json::{Value, json};
use tempfile::TempDir;

const SPEC: &str = r"package lib;

public class Dice {
    //@ public normal_behavior ensures \result == 6;
    public static /*@ pure @*/ int sides();
}
";

const TEST: &str = "public class DiceTest extends junit.framework.TestCase {
    public void testSides() { assertEquals(6, lib.Dice.sides()); }
}
";

/// A spec and a test that verifies by it. The source is right if `sides` is 6.
fn dice(sides: &str) -> TempDir {
    let source = format!("package lib;\npublic class Dice {{ public static int sides() {{ return {sides}; }} }}\n");
    project(&[
        ("library-specs/lib/Dice.jml", SPEC),
        ("conformance-tests/lib/DiceTest.java", &format!("package lib;\n{TEST}")),
        ("library-src/lib/Dice.java", &source),
    ])
}

/// A project whose one class, `A`, has these members and inline JML.
fn inline(members: &str) -> TempDir {
    project(&[("library-src/A.java", &format!("public class A {{\n{members}\n}}\n"))])
}

fn prove(folder: &TempDir, arguments: &[&str]) -> Value {
    json(fctd(folder.path()).arg("prove").args(arguments))
}

#[track_caller]
fn method<'a>(result: &'a Value, name: &str) -> &'a Value {
    let found = items(result, "methods").into_iter().find(|it| it["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {result}"))
}

#[track_caller]
fn premises<'a>(result: &'a Value, name: &str) -> Vec<&'a str> {
    assert_eq!(method(result, name)["verdict"], "proved", "{result}");
    method(result, name)["rests_on"].as_array().unwrap().iter().map(|it| it["message"].as_str().unwrap()).collect()
}

fn has_diagnostic(result: &Value, code: &str, part: &str) -> bool {
    let all = result["diagnostics"].as_array().unwrap();
    all.iter().any(|it| it["code"] == code && it["message"].as_str().unwrap().contains(part))
}

#[test]
fn a_proof_rests_on_contracts_that_are_not_proved() {
    let folder = inline(
        r"//@ ensures \result > 0;
        static native int outside();
        //@ ensures \result > 0;
        static int direct() { return outside(); }
        //@ ensures \result > 0;
        static int indirect() { return direct(); }
        //@ ensures \result == 1;
        static int wrong() { return 2; }
        //@ ensures \result == 1;
        static int misled() { return wrong(); }
        //@ ensures \result == 1;
        static int right() { return 1; }
        //@ ensures \result == 1;
        static int sound() { return right(); }",
    );
    let result = prove(&folder, &[]);
    assert_eq!(premises(&result, "A#direct()"), ["the contract of `A.outside()` (native)"]);
    assert_eq!(premises(&result, "A#indirect()"), ["the contract of `A.outside()` (native)"]);
    assert_eq!(method(&result, "A#indirect()")["rests_on"][0]["contract"], "A#outside()");
    assert_eq!(premises(&result, "A#misled()"), ["the contract of `A.wrong()` (refuted)"]);
    assert!(premises(&result, "A#sound()").is_empty());
}

#[test]
fn a_proof_rests_on_assumptions_axioms_and_the_end_of_loops() {
    let folder = inline(
        r"//@ ensures \result > 0;
        static int assumes(int n) { /*@ assume n > 0; @*/ return n; }
        //@ ensures \result == 1;
        static int wanders(int n) { while (n != 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; } return n; }
        //@ ensures true;
        static void counts(int n) { for (int i = 0; i < n; i++) {} }",
    );
    let result = prove(&folder, &[]);
    assert_eq!(premises(&result, "A#assumes(int)"), ["this `assume` holds"]);
    assert_eq!(premises(&result, "A#wanders(int)"), ["this loop ends"]);
    assert!(premises(&result, "A#counts(int)").is_empty());
    let folder = inline(
        r"//@ static heap_free model int f(int n);
        //@ axiom f(1) == 2;
        //@ ensures f(1) == 2;
        static void cites() {}",
    );
    assert!(premises(&prove(&folder, &[]), "A#cites()").iter().any(|it| it.contains("axiom")));
}

#[test]
fn a_proof_rests_on_an_initialiser_that_is_not_proved() {
    let folder = inline(
        r"static int next;
        //@ static invariant next > 0;
        //@ ensures \result > 0;
        static int peek() { return next; }",
    );
    let result = prove(&folder, &[]);
    assert_eq!(method(&result, "A#<clinit>()")["verdict"], "refuted");
    assert!(premises(&result, "A#peek()").iter().any(|it| it.contains("static invariants") && it.contains("refuted")));
}

#[test]
fn a_refutation_shows_the_input_and_the_clause() {
    let folder = inline(
        r#"int x;
        //@ ensures \result >= 0;
        static int size(int n) { return n < 0 ? -n : n; }
        //@ requires a.length == 2 && a[0] == 4; ensures a[1] != 7L || c != 'q';
        static void pair(long[] a, char c) {}
        //@ requires x == 3; ensures x == 3;
        void clear(A other) { other.x = 0; }"#,
    );
    let result = prove(&folder, &[]);
    let reason = |name| &method(&result, name)["reason"];
    assert_eq!(reason("A#size(int)")["values"], json!([{ "name": "n", "value": "-2147483648" }]));
    assert_eq!(reason("A#size(int)")["kind"], "postcondition");
    assert_eq!(reason("A#size(int)")["line"], 3);
    let pair = json!([{ "name": "a", "value": "new long[] {4L, 7L}" }, { "name": "c", "value": "'q'" }]);
    assert_eq!(reason("A#pair(long[],char)")["values"], pair);
    let aliases = json!([{ "name": "this", "value": "A {x = 3}" }, { "name": "other", "value": "this" }]);
    assert_eq!(reason("A#clear(A)")["values"], aliases);
}

#[test]
fn a_bounded_result_gives_its_bound() {
    let folder = inline(
        r"//@ requires 0 <= n <= 1000; ensures \result == 3 * n;
        static int triple(int n) { int s = 0; for (int i = 0; i < n; i++) { s += 3; } return s; }",
    );
    let result = prove(&folder, &[]);
    assert_eq!(method(&result, "A#triple(int)")["verdict"], "bounded");
    assert_eq!(method(&result, "A#triple(int)")["bound"], 5);
}

#[test]
fn a_class_is_as_correct_as_its_methods() {
    let good = "//@ ensures \\result == 1;\nint good() { return 1; }\n";
    for (other, expected) in [
        ("", "correct"),
        ("//@ ensures \\result == 1;\nint bad() { return 2; }", "refuted"),
        ("int open() { return 1; }\n//@ ensures \\result == 1;\nint unsure() { return open(); }", "partial"),
    ] {
        assert_eq!(prove(&inline(&format!("{good}{other}")), &[])["classes"][0]["correctness"], expected, "{other}");
    }
    let result = prove(&project(&[("library-specs/lib/Dice.jml", SPEC)]), &[]);
    assert_eq!(result["classes"][0]["correctness"], "unchecked");
    assert_eq!(method(&result, "lib.Dice#sides()")["verdict"], "no-source");
}

#[test]
fn a_class_is_not_correct_if_an_inherited_method_breaks_its_interface() {
    let adopter = "public class Adopter extends Plain implements Sized {\n//@ ensures true;\nvoid own() {}\n}";
    let folder = project(&[
        ("library-src/Sized.java", "public interface Sized {\n//@ ensures \\result >= 0;\nint size();\n}"),
        ("library-src/Plain.java", "public class Plain { public int size() { return -1; } }"),
        ("library-src/Adopter.java", adopter),
    ]);
    assert_eq!(prove(&folder, &["Adopter"])["classes"][0]["correctness"], "refuted");
}

#[test]
fn a_class_is_not_correct_if_a_method_with_no_contract_may_break_an_invariant() {
    let folder = inline(
        r"public int level;
        //@ public invariant level >= 0;
        //@ ensures \result >= 0;
        public int get() { return level; }
        public void late(int n) { for (int i = 0; i < n; i++) { if (i == 500) level = -1; } }",
    );
    assert_ne!(prove(&folder, &[])["classes"][0]["correctness"], "correct");
}

#[test]
fn the_utility_of_a_refuted_class_is_not_to_be_trusted() {
    for (sides, is_trusted) in [("6", true), ("8", false)] {
        let folder = dice(sides);
        let result = json(fctd(folder.path()).arg("check"));
        assert_eq!(result["utility"], json!({ "verified": 1, "total": 1 }));
        assert_eq!(result["trusted"], is_trusted);
        assert_eq!(result["classes"][0]["trusted"], is_trusted);
        let (_, shown) = run(&folder, &["check"]);
        assert_eq!(shown.contains("NOT TO BE TRUSTED"), !is_trusted, "{shown}");
    }
}

#[test]
fn exit_codes() {
    for command in ["prove", "check"] {
        assert_eq!(run(&dice("6"), &[command]).0, 0);
        assert_eq!(run(&dice("8"), &[command]).0, 1);
        assert_eq!(run(&dice("6"), &[command, "Nowhere"]).0, 2);
        assert_eq!(run(&dice("6"), &[command, "--source", "nowhere"]).0, 2);
    }
}

#[test]
fn a_public_spec_that_names_a_private_field_gets_a_warning() {
    for (modifier, is_warned) in [("", true), ("/*@ spec_public @*/", false)] {
        let clear = "//@ public normal_behavior ensures n == 0;\npublic void clear() { n = 0; }";
        let result = prove(&inline(&format!("private {modifier} int n;\n{clear}")), &[]);
        assert_eq!(has_diagnostic(&result, "visibility", "`n`"), is_warned);
        assert_eq!(method(&result, "A#clear()")["verdict"], "proved");
    }
}

#[test]
fn source_may_be_one_file() {
    let folder = project(&[("Foo.java", "class Foo {\n//@ ensures \\result == 1;\nint one() { return 1; }\n}")]);
    assert_eq!(verdicts(&prove(&folder, &["--source", "Foo.java"]))["Foo#one()"], "proved");
}

#[test]
fn source_may_be_a_jar() {
    for (sides, verdict) in [("6", "proved"), ("8", "refuted")] {
        let folder = dice(sides);
        jdk_tool(Command::new("jar").current_dir(&folder).args(["cf", "dice-sources.jar", "-C", "library-src", "."]));
        std::fs::remove_dir_all(folder.path().join("library-src")).unwrap();
        assert_eq!(verdicts(&prove(&folder, &["--source", "dice-sources.jar"]))["lib.Dice#sides()"], verdict);
    }
}

#[cfg(unix)]
#[test]
fn a_jdk_without_source_names_the_package_that_has_it() {
    let settings = Command::new("java").args(["-XshowSettings:properties", "-version"]).output().unwrap();
    let settings = text(&settings.stderr);
    let home = Path::new(settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).unwrap());
    let folder = dice("6");
    write(folder.path(), "jdk/release", "");
    std::fs::create_dir(folder.path().join("jdk/lib")).unwrap();
    std::os::unix::fs::symlink(home.join("lib/modules"), folder.path().join("jdk/lib/modules")).unwrap();
    let result = prove(&folder, &["--jdk", "jdk", "Boolean"]);
    assert!(has_diagnostic(&result, "no-jdk-source", "openjdk-17-source"), "{result}");
    assert_eq!(method(&result, "java.lang.Boolean#booleanValue()")["verdict"], "no-source");
    assert_eq!(verdicts(&prove(&folder, &["--jdk", "jdk"]))["lib.Dice#sides()"], "proved");
}

#[test]
fn a_bundled_spec_is_proved_only_when_named() {
    let folder = inline("//@ ensures \\result == 0;\nstatic int same() { return Boolean.compare(true, true); }");
    let result = prove(&folder, &[]);
    assert!(verdicts(&result).keys().all(|name| name.starts_with("A#")), "{result}");
    let premise = "the contract of `Boolean.compare(boolean, boolean)` (not examined)";
    assert!(premises(&result, "A#same()").contains(&premise));
    let result = prove(&folder, &["A", "Boolean"]);
    assert_eq!(verdicts(&result)["java.lang.Boolean#compare(boolean,boolean)"], "proved");
    assert!(!premises(&result, "A#same()").iter().any(|it| it.contains("Boolean.compare")));
}

#[test]
fn a_type_error_costs_only_its_method() {
    let folder = inline(
        r#"//@ ensures \result == 1;
        int broken() { return "one"; }
        //@ ensures \result == 1;
        int whole() { return 1; }"#,
    );
    let result = prove(&folder, &[]);
    assert_eq!(method(&result, "A#broken()")["verdict"], "error");
    assert_eq!(method(&result, "A#broken()")["reason"]["line"], 3);
    assert_eq!(method(&result, "A#whole()")["verdict"], "proved");
}
