//! What `explain` proposes to write.

use tempfile::TempDir;

use crate::common::{copy, fctd, json, project, root, run};

const TEST: &str = "StockTest#takesWhatIsLeft";
const SPEC: &str = "library-specs/shop/Stock.jml";

fn stock() -> TempDir {
    let folder = project(&[]);
    copy(&root().join("workflows/author"), folder.path());
    folder
}

#[test]
fn the_proposed_clause_is_proved_and_gains_the_test() {
    let folder = stock();
    let result = json(fctd(folder.path()).args(["explain", TEST]));
    let proposal = &result["explanations"][0]["proposal"];
    assert!(
        proposal["method"] == "shop.Stock#take(int)" && proposal["gained"] == 1 && proposal["suffices"] == true,
        "{result}"
    );
    let spec = std::fs::read_to_string(folder.path().join(SPEC)).unwrap();
    let (mut lines, at): (Vec<&str>, _) = (spec.lines().collect(), proposal["line"].as_u64().unwrap() as usize - 1);
    lines.splice(at..at, proposal["lines"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
    std::fs::write(folder.path().join(SPEC), lines.join("\n")).unwrap();
    let after = json(fctd(folder.path()).arg("check"));
    assert!(after["utility"]["verified"] == 3 && after["classes"][0]["correctness"] == "correct", "{after}");
}

#[test]
fn nothing_is_proposed_for_a_test_that_fails_on_the_source() {
    let folder = stock();
    crate::common::repository::edit(
        folder.path(),
        "conformance-tests/shop/StockTest.java",
        "5, stock.take(8)",
        "4, stock.take(8)",
    );
    assert!(json(fctd(folder.path()).args(["explain", TEST]))["explanations"][0]["proposal"].is_null());
}

#[test]
fn a_blind_author_sees_only_what_the_test_needs() {
    let output = run(&stock(), &["explain", TEST, "--blind"]).1;
    assert!(
        output.contains("that `assertEquals(5, stock.take(8))` holds") && !output.contains("what to write"),
        "{output}"
    );
}
