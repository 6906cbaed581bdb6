//! How much `check` prints.

use tempfile::TempDir;

use crate::common::repository::{WEAK, WRONG, library, source, spec, tests};
use crate::common::{fctd, project, run};

/// Three tests of `Die` are unproved for one cause, and two classes have no spec.
fn unfinished() -> TempDir {
    let (folder, body) = (project(&[]), "assertEquals(6, Die.sides());");
    library(folder.path(), "Die", WEAK);
    tests(folder.path(), "DieTest", &[("testOne", body), ("testTwo", body), ("testThree", body)]);
    for class in ["Cube", "Box"] {
        source(folder.path(), class, &[("sides", "return 6;")]);
        tests(folder.path(), &format!("{class}Test"), &[("testSides", &format!("{class}.sides();"))]);
    }
    folder
}

#[test]
fn what_is_merely_unproved_is_shown_for_a_named_class_or_on_request() {
    let folder = unfinished();
    let whole = run(&folder, &["check"]).1;
    assert!(
        !whole.contains("unproved: ") && whole.contains("what to do next") && whole.contains("--details"),
        "{whole}"
    );
    assert!(whole.contains("2 classes with no spec") && !whole.contains("\nlib.Cube "), "{whole}");
    let named = run(&folder, &["check", "Die"]).1;
    assert!(named.matches("unproved: ").count() == 1 && named.contains("the same cause stops 2 more tests"), "{named}");
    let all = run(&folder, &["check", "--details"]).1;
    assert!(all.matches("unproved: ").count() == 5 && all.contains("\nlib.Cube "), "{all}");
}

#[test]
fn a_fault_is_always_shown() {
    let folder = unfinished();
    spec(folder.path(), "Die", &[("sides", WRONG)]);
    let (code, output) = run(&folder, &["check"]);
    assert!(code == 1 && output.contains("contradicted: ") && output.contains("refuted: "), "{output}");
}

#[test]
fn sarif_has_one_result_for_each_cause() {
    let output = fctd(unfinished().path()).args(["utility", "Die", "--format", "sarif"]).output().unwrap();
    let sarif: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let [only] = &sarif["runs"][0]["results"].as_array().unwrap()[..] else { panic!("{sarif}") };
    assert!(only["message"]["text"].as_str().unwrap().contains("2 more tests"), "{only}");
}
