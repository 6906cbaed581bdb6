//! The command line and `fctd.toml`, as a user or a script meets them.

mod common;

use std::process::Command;

use common::{fctd, items, json, project, text, verdicts, write};
use serde_json::{Value, json};
use tempfile::TempDir;

const SPEC: &str = r"package lib;

public class Dice {
    //@ public normal_behavior
    //@   ensures \result == 6;
    public static /*@ pure @*/ int sides();

    //@ public normal_behavior
    //@   ensures 1 <= \result && \result <= sides();
    public static int roll();
}
";

const TESTS: &str = "package check;

import lib.Dice;

public class DiceTest extends junit.framework.TestCase {
    public void testSides() { assertEquals(6, Dice.sides()); }
    public void testRange() { assertTrue(Dice.roll() > 0); }
    public void
    testLuck() {
        assertEquals(6, Dice.roll());
    }
}
";

const SPEC_FILE: &str = "library-specs/lib/Dice.jml";
const TEST_FILE: &str = "conformance-tests/check/DiceTest.java";

/// Two of its three tests verify.
fn dice() -> TempDir {
    project(&[(SPEC_FILE, SPEC), (TEST_FILE, TESTS)])
}

/// A JUnit 3 class with one test, named `test`.
fn test_class(name: &str, body: &str) -> String {
    format!("public class {name} extends junit.framework.TestCase {{\n    public void test() {{ {body} }}\n}}\n")
}

fn add_test(folder: &TempDir, name: &str, body: &str) {
    write(folder.path(), &format!("conformance-tests/{name}.java"), test_class(name, body));
}

fn utility(folder: &TempDir, flags: &str) -> Command {
    let mut command = fctd(folder.path());
    command.arg("utility").args(flags.split_whitespace());
    command
}

fn measure(folder: &TempDir, flags: &str) -> Value {
    json(&mut utility(folder, flags))
}

/// Standard output and standard error of a command that must end with this code.
#[track_caller]
fn expect_exit(command: &mut Command, code: i32) -> (String, String) {
    let output = command.output().unwrap();
    let (out, err) = (text(&output.stdout), text(&output.stderr));
    assert_eq!(output.status.code(), Some(code), "{command:?}\n{out}{err}");
    (out, err)
}

#[track_caller]
fn expect_refusal(command: &mut Command, part: &str) {
    let (out, err) = expect_exit(command, 2);
    assert!(out.is_empty() && err.contains(part), "{command:?} should mention {part}:\n{out}{err}");
}

fn share(result: &Value) -> String {
    format!("{}/{}", result["utility"]["verified"], result["utility"]["total"])
}

/// "lib.Dice 2/3", for each class.
fn rows(result: &Value) -> Vec<String> {
    let row = |class: &Value| format!("{} {}", class["class"].as_str().unwrap(), share(class));
    result["classes"].as_array().unwrap().iter().map(row).collect()
}

fn test<'a>(result: &'a Value, name: &str) -> &'a Value {
    items(result, "tests").into_iter().find(|test| test["name"].as_str().unwrap().ends_with(name)).expect(name)
}

#[test]
fn the_default_folders_need_no_configuration() {
    let folder = dice();
    for command in ["utility", "check"] {
        assert_eq!(rows(&json(fctd(folder.path()).arg(command))), ["lib.Dice 2/3"]);
    }
    let only_specs = project(&[(SPEC_FILE, SPEC)]);
    assert_eq!(rows(&measure(&only_specs, "")), ["lib.Dice 0/0"]);
    assert!(!expect_exit(&mut utility(&only_specs, ""), 0).0.contains('%'));
}

#[test]
fn flags_may_stand_on_either_side_of_the_command() {
    let outer =
        project(&[("inner/specs/Dice.jml", SPEC), ("inner/fctd.toml", "tests = 't'"), ("inner/t/D.java", TESTS)]);
    assert_eq!(share(&measure(&outer, "-C inner --specs specs")), "2/3");
    assert_eq!(share(&json(fctd(outer.path()).args(["-C", "inner", "--specs", "specs", "utility"]))), "2/3");
}

#[test]
fn a_path_flag_repeats_across_the_command() {
    let folder = dice();
    write(folder.path(), "More.java", test_class("More", ""));
    let arguments = ["--tests", "More.java", "utility", "--tests", "conformance-tests"];
    assert_eq!(share(&json(fctd(folder.path()).args(arguments))), "3/4");
}

#[test]
fn a_flag_replaces_its_key_and_a_key_its_default() {
    let folder = dice();
    write(folder.path(), "a/A.java", test_class("A", ""));
    write(folder.path(), "B.java", test_class("B", ""));
    write(
        folder.path(),
        "fctd.toml",
        "tests = ['a', 'B.java']\nspecs = []\nformat = 'json'\njobs = 1\nno-cache = true",
    );
    let (out, _) = expect_exit(&mut utility(&folder, ""), 0);
    assert_eq!(rows(&serde_json::from_str(&out).unwrap()), ["A 1/1", "B 1/1"]);
    assert_eq!(rows(&measure(&folder, "--tests B.java")), ["B 1/1"]);
    assert!(expect_exit(&mut utility(&folder, "--format text"), 0).0.contains("100%"));
}

#[test]
fn a_test_that_two_paths_reach_counts_once() {
    let flags = format!("--tests conformance-tests --tests ./{TEST_FILE} --tests library-specs/../conformance-tests");
    assert_eq!(share(&measure(&dice(), &flags)), "2/3");
}

#[test]
fn the_earlier_spec_wins() {
    let folder = dice();
    write(folder.path(), "loaded/Dice.jml", SPEC.replace("1 <=", "6 <="));
    assert_eq!(share(&measure(&folder, "--specs loaded --specs library-specs")), "3/3");
    assert_eq!(share(&measure(&folder, "--specs library-specs --specs loaded")), "2/3");
}

#[test]
fn source_gives_inline_specs_and_constants_but_no_bodies() {
    let source = SPEC
        .replace("int sides();", "int sides() { return 6; }")
        .replace("int roll();", "int roll() { return 6; }\n    public static final int DOTS = 21;");
    let folder = project(&[("library-src/lib/Dice.java", &source), (TEST_FILE, TESTS)]);
    add_test(&folder, "Dots", "assertEquals(21, lib.Dice.DOTS);");
    assert_eq!(rows(&measure(&folder, "")), ["Dots 1/1", "lib.Dice 2/3"]);
    write(folder.path(), SPEC_FILE, SPEC.replace("1 <=", "6 <="));
    assert_eq!(rows(&measure(&folder, "")), ["Dots 1/1", "lib.Dice 3/3"]);
}

#[test]
fn support_code_runs_and_is_not_counted() {
    let folder = project(&[
        ("help/Help.java", "class Help { static int one() { return 1; } }"),
        ("help/Other.java", &test_class("Other", "fail();")),
        ("help/Main.java", &test_class("Main", "fail();")),
    ]);
    add_test(&folder, "Main", "assertEquals(1, Help.one());");
    assert_eq!(rows(&measure(&folder, "--support help")), ["Main 1/1"]);
}

#[test]
fn bundled_specs_can_be_left_out_or_overridden() {
    let folder = project(&[]);
    add_test(&folder, "ByteTest", "assertEquals(1, Byte.parseByte(\"1\"));");
    add_test(&folder, "Plain", "assertEquals(2, 1 + 1);");
    let origin = |flags| {
        let result = measure(&folder, flags);
        assert_eq!(rows(&result)[0], "Plain 1/1");
        format!("{} {}", result["classes"][1]["spec"].as_str().unwrap(), share(&result["classes"][1]))
    };
    assert_eq!(origin(""), "bundled 1/1");
    assert_eq!(origin("--no-bundled-specs"), "none 0/1");
    write(folder.path(), "mine/Byte.jml", "package java.lang; public final class Byte extends Number {}");
    assert_eq!(origin("--specs mine"), "project 0/1");
    write(folder.path(), "fctd.toml", "no-bundled-specs = true");
    assert_eq!(origin(""), "none 0/1");
}

#[test]
fn classes_are_chosen_by_name_or_glob() {
    let folder = dice();
    add_test(&folder, "ByteTest", "assertEquals(127, Byte.MAX_VALUE);");
    for choice in ["Dice", "lib.Dice", "lib.*", "D?c*", "Dice lib.Dice", "DiceTest"] {
        assert_eq!(rows(&measure(&folder, choice)), ["lib.Dice 2/3"], "{choice}");
    }
    for choice in ["", "*", "Dice Byte"] {
        assert_eq!(rows(&measure(&folder, choice)), ["java.lang.Byte 1/1", "lib.Dice 2/3"], "{choice}");
    }
    expect_refusal(&mut utility(&folder, "Byte Dicee"), "`Dice`");
    expect_refusal(&mut utility(&folder, "[Dice"), "[Dice");
}

#[test]
fn a_test_belongs_to_the_class_it_is_named_after() {
    let folder = project(&[]);
    for name in ["ByteTest", "Byte2Test", "TestByte", "ByteTests", "ByteJUnit4Test", "Sundry", "ShortTest"] {
        add_test(&folder, name, "assertEquals(127, Byte.MAX_VALUE);");
    }
    assert_eq!(rows(&measure(&folder, "")), ["ShortTest 1/1", "Sundry 1/1", "java.lang.Byte 5/5"]);
}

#[test]
fn subjects_move_tests_to_another_class() {
    let folder = dice();
    add_test(&folder, "Sundry", "");
    write(folder.path(), "fctd.toml", "[subjects]\n'Sun*' = 'lib.Dice'\n'DiceTest#testLuck' = 'java.lang.Byte'");
    assert_eq!(rows(&measure(&folder, "")), ["java.lang.Byte 0/1", "lib.Dice 3/3"]);
}

#[test]
fn skipped_tests_are_listed_and_leave_the_denominator() {
    let folder = dice();
    write(folder.path(), "fctd.toml", "[skip]\n'check.DiceTest#testLuck' = 'needs luck'");
    let ignored = "public class Later { @org.junit.Ignore @org.junit.Test public void later() { assert false; } }";
    write(folder.path(), "conformance-tests/Later.java", ignored);
    let result = measure(&folder, "");
    assert_eq!(rows(&result), ["Later 0/0", "lib.Dice 2/2"]);
    assert_eq!(test(&result, "later")["verdict"], "skipped");
    assert_eq!(test(&result, "testLuck")["verdict"], "skipped");
    assert_eq!(test(&result, "testLuck")["reason"]["message"], "needs luck");
    assert!(expect_exit(&mut utility(&folder, "--fail-under 100 --details"), 0).0.contains("needs luck"));
}

#[test]
fn json_has_the_documented_shape() {
    let result = measure(&dice(), "");
    assert_eq!((&result["format"], &result["diagnostics"]), (&json!(1), &json!([])));
    assert_eq!(result["utility"], json!({ "verified": 2, "total": 3 }));
    assert!(result["stats"].is_object());
    assert_eq!(result["classes"][0]["spec"], "project");
    let luck = test(&result, "check.DiceTest#testLuck");
    assert_eq!(json!([luck["verdict"], luck["file"], luck["line"]]), json!(["unproved", TEST_FILE, 9]));
    let reason = &luck["reason"];
    assert_eq!(json!([reason["kind"], reason["file"], reason["line"]]), json!(["assertion", TEST_FILE, 10]));
    assert!(reason["message"].is_string());
    assert!(test(&result, "testSides").get("reason").is_none());
}

#[test]
fn only_stats_vary_with_jobs_and_the_cache() {
    let folder = dice();
    for at in 0..12 {
        add_test(&folder, &format!("Sum{at}"), &format!("assertTrue(lib.Dice.roll() - lib.Dice.roll() != {at});"));
        add_test(&folder, &format!("Broken{}", at % 3), "missing();");
    }
    let stable = |flags| {
        let mut result = measure(&folder, flags);
        result["stats"].take();
        result.to_string()
    };
    let first = stable("--jobs 1");
    for flags in ["--jobs 1", "--jobs 2 --no-cache", "--jobs 7 --no-cache"] {
        assert_eq!(stable(flags), first, "{flags}");
    }
}

#[test]
fn only_a_fault_exits_with_1_and_the_result_is_still_written() {
    let folder = dice();
    let liar = "class Liar { /*@ normal_behavior ensures false; @*/ static void lie(); }";
    write(folder.path(), "library-specs/Liar.jml", liar);
    for (body, verdict, code) in [
        ("", "verified", 0),
        ("assertEquals(1, lib.Dice.roll());", "unproved", 0),
        ("while (true) {}", "limit", 0),
        ("assertEquals(7, lib.Dice.roll());", "contradicted", 1),
        ("Liar.lie();", "vacuous", 1),
        ("missing();", "error", 1),
    ] {
        add_test(&folder, "One", body);
        let (out, _) = expect_exit(&mut utility(&folder, "--format json --max-steps 10000"), code);
        assert_eq!(verdicts(&serde_json::from_str(&out).unwrap())["One#test"], verdict);
    }
}

#[test]
fn a_job_that_cannot_be_done_exits_with_2() {
    let folder = dice();
    for flag in ["-C", "--specs", "--tests", "--support", "--source", "--classpath", "--jdk"] {
        expect_refusal(&mut utility(&folder, &format!("{flag} nowhere")), "nowhere");
    }
    for usage in ["--jobs 0", "--format yaml", "--fail-under 101", "--fail-under NaN", "--frobnicate"] {
        expect_refusal(&mut utility(&folder, usage), usage.split(' ').next().unwrap());
    }
    expect_refusal(&mut utility(&folder, "--output library-specs"), "library-specs");
    expect_refusal(&mut fctd(folder.path()), "Usage");
    expect_refusal(&mut utility(&project(&[]), ""), "nothing to check");
    expect_refusal(&mut utility(&project(&[("fctd.toml", "tests = 'nowhere'")]), ""), "nowhere");
}

#[test]
fn fail_under_judges_the_total_of_the_chosen_classes() {
    let folder = dice();
    add_test(&folder, "Sundry", "");
    for (flags, code) in [("75", 0), ("76", 1), ("66 Dice", 0), ("67 Dice", 1), ("100 Sundry", 0)] {
        let (out, err) = expect_exit(&mut utility(&folder, &format!("--fail-under {flags}")), code);
        assert!(out.contains("total") && err.contains("under") == (code == 1), "{out}{err}");
    }
    write(folder.path(), "fctd.toml", "fail-under = 80");
    expect_exit(&mut utility(&folder, ""), 1);
    expect_exit(&mut utility(&folder, "--fail-under 0"), 0);
}

#[test]
fn output_takes_the_place_of_standard_output() {
    let folder = dice();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let (shown, _) = expect_exit(&mut utility(&folder, ""), 0);
    write(folder.path(), "fctd.toml", "output = 'key.txt'");
    assert_eq!(expect_exit(&mut utility(&folder, "--output new/flag.txt --fail-under 100"), 1).0, "");
    assert!(!folder.path().join("key.txt").exists());
    assert_eq!(expect_exit(&mut utility(&folder, ""), 0).0, "");
    assert_eq!([read("new/flag.txt"), read("key.txt")], [shown.as_str(); 2]);
}

#[test]
fn a_reason_shows_the_assertion_the_clause_and_the_values() {
    let (out, err) = expect_exit(&mut utility(&dice(), "--details"), 0);
    let place = format!("--> {TEST_FILE}:10:9");
    let source = "10 |         assertEquals(6, Dice.roll());\n   |         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ ";
    for part in ["unproved: check.DiceTest#testLuck", &place, source, SPEC_FILE, "expected: 6", "66%", "2/3"] {
        assert!(out.contains(part), "no {part:?} in:\n{out}");
    }
    // Colour and progress bars are for terminals.
    assert!(!out.contains('\x1b') && err.is_empty(), "{out}{err}");
}

#[test]
fn a_test_that_rests_on_an_assume_counts_and_is_marked() {
    let folder = dice();
    add_test(&folder, "Trust", "int n = lib.Dice.roll(); /*@ assume n == 6; @*/ assertEquals(6, n);");
    let result = measure(&folder, "");
    assert_eq!(share(&result), "3/4");
    assert_eq!(test(&result, "Trust#test")["assumes"][0]["line"], 2);
    assert!(test(&result, "testSides").get("assumes").is_none());
    assert!(expect_exit(&mut utility(&folder, ""), 0).0.contains("Trust#test rests on an `assume`"));
}

#[test]
fn the_classpath_gives_signatures_and_constants_but_no_bodies() {
    let class = "package ext; public class Box { public static final int N = 3; public static int n() { return 3; } }";
    let folder = project(&[("Box.java", class)]);
    common::jdk_tool(Command::new("javac").args(["-d", "classes", "Box.java"]).current_dir(&folder));
    common::jdk_tool(Command::new("jar").args(["cf", "box.jar", "-C", "classes", "."]).current_dir(&folder));
    add_test(&folder, "Call", "assertEquals(3, ext.Box.n());");
    add_test(&folder, "Constant", "assertEquals(3, ext.Box.N);");
    let judged = |flags| verdicts(&measure(&folder, flags)).into_values().collect::<Vec<_>>();
    assert_eq!(judged(""), ["error", "error"]);
    for flags in ["--classpath classes", "--classpath box.jar", "--classpath classes:box.jar", "--classpath ./*"] {
        assert_eq!(judged(flags), ["unproved", "verified"], "{flags}");
    }
}

#[test]
fn the_specs_are_enough_without_a_jdk() {
    let folder = dice();
    add_test(&folder, "ByteTest", "assertEquals(\"1\", Byte.toString(Byte.parseByte(\"1\")));");
    let without_jdk = || {
        let mut command = utility(&folder, "--no-cache");
        command.env("PATH", "").env_remove("JAVA_HOME");
        command
    };
    assert_eq!(rows(&json(&mut without_jdk())), ["java.lang.Byte 1/1", "lib.Dice 2/3"]);
    assert!(expect_exit(&mut without_jdk(), 0).1.contains("no JDK"));
}

#[test]
fn a_lost_solver_costs_only_the_verdicts_that_needed_it() {
    let folder = dice();
    add_test(&folder, "Hard", "int a = lib.Dice.roll(), b = lib.Dice.roll(); assertTrue(a != b || a * b != 6);");
    for worker in ["false", "true", "echo", "no-such-program"] {
        let result = json(utility(&folder, "--no-cache").env("FCTD_SOLVER_WORKER", worker));
        assert_eq!(test(&result, "Hard#test")["verdict"], "limit", "{worker}");
        assert_eq!(test(&result, "Hard#test")["reason"]["kind"], "solver", "{worker}");
        assert_eq!(test(&result, "testSides")["verdict"], "verified", "{worker}");
    }
    // A crash is not a verdict to remember.
    json(utility(&folder, "").env("FCTD_SOLVER_WORKER", "false"));
    assert_eq!(test(&measure(&folder, ""), "Hard#test")["verdict"], "verified");
}
