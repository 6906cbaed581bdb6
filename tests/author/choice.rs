//! The key `classes`, `Class#member` and `test-files`.

use std::path::Path;

use tempfile::TempDir;

use crate::common::repository::{EXACT, Repository, WEAK, library, source, spec, tests};
use crate::common::{fctd, json, project, run, verdicts, write};

/// `Cube` has two methods, with a test of each, and `Die` has one.
fn fill(folder: &Path) {
    library(folder, "Die", EXACT);
    spec(folder, "Cube", &[("sides", EXACT), ("edges", r"\result == 13")]);
    source(folder, "Cube", &[("sides", "return 6;"), ("edges", "return 12;")]);
    tests(folder, "CubeTest", &[("testSides", "assertEquals(6, Cube.sides());"), ("testEdges", "Cube.edges();")]);
}

fn two_classes(toml: &str) -> TempDir {
    let folder = project(&[("fctd.toml", toml)]);
    fill(folder.path());
    folder
}

fn chosen(folder: &TempDir, arguments: &[&str]) -> String {
    let found = verdicts(&json(fctd(folder.path()).args(arguments)));
    found.keys().filter(|it| !it.contains("<init>")).map(|it| &it[4..]).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_key_is_the_default_and_an_argument_replaces_it() {
    for toml in ["classes = ['Die']", "classes = ['!Cube']", "classes = ['lib.*', '!lib.C*']"] {
        let folder = two_classes(toml);
        assert_eq!(chosen(&folder, &["check"]), "Die#sides() DieTest#testSides", "{toml}");
        assert_eq!(chosen(&folder, &["utility", "Cube"]), "CubeTest#testEdges CubeTest#testSides", "{toml}");
        for command in ["lint", "coverage"] {
            assert!(!run(&folder, &[command]).1.contains("Cube"), "{toml}: {command}");
        }
    }
    let (code, output) = run(&two_classes("\nclasses = ['[']"), &["check"]);
    assert!(code == 2 && output.contains("fctd.toml:2: in `classes`"), "{output}");
}

#[test]
fn a_member_is_a_test_or_a_method_with_the_tests_that_call_it() {
    let folder = two_classes("");
    for (name, expected) in [
        ("CubeTest#testEdges", "CubeTest#testEdges"),
        ("Cube#sides", "Cube#sides() CubeTest#testSides"),
        ("lib.Cube#sides()", "Cube#sides() CubeTest#testSides"),
        ("*#sides", "Cube#sides() CubeTest#testSides Die#sides() DieTest#testSides"),
    ] {
        assert_eq!(chosen(&folder, &["check", name]), expected, "{name}");
    }
    assert_eq!(chosen(&folder, &["prove", "Cube", "!Cube#edges"]), "Cube#sides()");
    let (code, output) = run(&folder, &["check", "Cube#sids"]);
    assert!(code == 2 && output.contains("did you mean `Cube#sides`"), "{output}");
}

#[test]
fn a_class_is_not_correct_on_the_strength_of_one_method() {
    let folder = two_classes("");
    let correctness = |name| json(fctd(folder.path()).args(["check", name]))["classes"][0]["correctness"].clone();
    assert_eq!(
        [correctness("Cube#sides"), correctness("Cube#edges"), correctness("Die")],
        ["unchecked", "refuted", "correct"]
    );
}

#[test]
fn the_gate_keeps_to_the_classes_and_sees_one_leave_them() {
    let repository = Repository::empty();
    let folder = &*repository.path;
    let gate = |toml: &str| {
        write(folder, "fctd.toml", toml);
        fctd(folder).args(["gate", "--base", "HEAD"]).output().unwrap().status.code().unwrap()
    };
    fill(folder);
    library(folder, "Box", WEAK);
    write(folder, "fctd.toml", "classes = ['Die']");
    repository.commit("Start");
    assert_eq!(gate("classes = ['Die', 'Box']"), 0);
    assert_eq!(gate("classes = ['Box']"), 1);
    spec(folder, "Cube", &[("sides", WEAK)]);
    assert_eq!(gate("classes = ['Die']"), 0);
    assert_eq!(gate(""), 1);
}

#[test]
fn the_gate_sees_a_correct_class_leave_a_new_method_out() {
    let repository = Repository::empty();
    let class = |more: &str| {
        format!("public class Pot {{ /*@ ensures \\result == 1; @*/ static int one() {{ return 1; }} {more} }}")
    };
    write(&repository.path, "library-src/Pot.java", class(""));
    repository.commit("Start");
    write(
        &repository.path,
        "library-src/Pot.java",
        class("/*@ ensures \\result == 2; @*/ static int two() { return 3; }"),
    );
    write(&repository.path, "fctd.toml", "classes = ['!Pot#two']");
    let output = fctd(&repository.path).args(["gate", "--base", "HEAD"]).output().unwrap();
    assert!(output.status.code() == Some(1) && crate::common::text(&output.stdout).contains("correctness-lost"));
}

#[test]
fn a_test_file_that_is_filtered_out_still_serves_the_others() {
    let folder = two_classes("test-files = ['*Test.java', '!**/Cube*']");
    write(folder.path(), "conformance-tests/lib/SubTest.java", "package lib; public class SubTest extends CubeTest {}");
    assert_eq!(chosen(&folder, &["utility"]), "DieTest#testSides SubTest#testEdges SubTest#testSides");
}
