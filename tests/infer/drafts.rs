//! What is inferred for `library`, whose tests come in twins that a JVM judges.

use std::sync::LazyLock;

use tempfile::TempDir;

use crate::common::{self, fctd, items, json, root, run, verdicts};
use crate::{infer, specs};

fn library() -> TempDir {
    let folder = common::project(&[]);
    common::copy(&root().join("tests/infer/library"), folder.path());
    folder
}

/// The project, and what `infer` has printed.
static INFERRED: LazyLock<(TempDir, String)> = LazyLock::new(|| {
    let folder = library();
    let output = infer(&folder, &[]);
    (folder, output)
});

#[test]
fn the_drafts_are_proved_and_verify_just_the_tests_that_pass() {
    let (folder, result) = (INFERRED.0.path(), json(fctd(INFERRED.0.path()).args(["check", "--no-cache"])));
    for method in items(&result, "methods") {
        assert!(method["verdict"] == "proved" || method["verdict"] == "unspecified", "{method}");
    }
    let (found, passes) = (verdicts(&result), common::run_junit(&[folder.to_owned()]));
    assert!(passes.len() > 30);
    for (test, has_passed) in passes {
        assert_eq!(has_passed, test.contains("#testOk"), "{test}");
        assert_eq!(found[&test] == "verified", has_passed, "{test}");
    }
}

#[test]
fn the_drafts_read_as_a_person_would_write_them() {
    let specs = specs(&INFERRED.0);
    for (file, part) in [
        ("Numbers.jml", "ensures \\result == clamp(value, 0, 100);"),
        ("Numbers.jml", "A draft to improve"),
        ("Loops.jml", "\\forall"),
        ("Loops.jml", "\\num_of"),
        ("Loops.hints.jml", "loop_invariant"),
        ("Shelf.jml", "/** How many items it holds. */"),
        ("Shelf.jml", "public model int theCount;"),
        ("Shelf.jml", "theCount <= theItems.length"),
        ("Shelf.hints.jml", "represents theCount = count;"),
    ] {
        assert!(specs[file].contains(part), "{part} is not in\n{}", specs[file]);
    }
    for word in ["inline", "assume", "axiom"] {
        assert!(specs.values().all(|it| !it.contains(word)), "{word}");
    }
}

#[test]
fn each_method_gets_a_contract_or_a_todo() {
    let spec = &specs(&INFERRED.0)["Numbers.jml"];
    let contract = spec.split("\n\n").find(|it| it.contains("void run(")).unwrap();
    assert!(contract.contains("requires task == null;") && contract.contains("TODO: the other inputs"), "{spec}");
}

#[test]
fn lint_finds_no_mistake_in_the_drafts() {
    let (code, output) = run(&INFERRED.0, &["lint", "--no-cache"]);
    assert_eq!(code, 0, "{output}");
}

#[test]
fn the_javadoc_is_held_against_the_source() {
    for part in
        ["the source throws IllegalArgumentException, which has no `@throws`", "never throws IllegalStateException"]
    {
        assert!(INFERRED.1.contains(part), "{}", INFERRED.1);
    }
    assert!(INFERRED.1.contains("Shelf.java:12") && !INFERRED.1.contains("Numbers.java"), "{}", INFERRED.1);
}

#[test]
fn neither_the_tests_nor_the_threads_change_the_drafts() {
    let folder = library();
    common::write(
        folder.path(),
        "conformance-tests/lib/TwinsTest.java",
        "package lib; class TwinsTest extends Animal { ?",
    );
    infer(&folder, &["--jobs", "1"]);
    assert_eq!(specs(&folder), specs(&INFERRED.0));
    infer(&folder, &[]);
    assert_eq!(specs(&folder), specs(&INFERRED.0));
}

#[test]
fn a_change_to_the_source_breaks_its_draft() {
    let folder = library();
    infer(&folder, &["Loops"]);
    let path = folder.path().join("library-src/lib/Loops.java");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("each <= 0", "each < 0")).unwrap();
    let found = verdicts(&json(fctd(folder.path()).args(["prove", "Loops"])));
    assert_eq!(found["lib.Loops#allPositive(int[])"], "refuted");
}
