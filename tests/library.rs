//! The bundled specs, against the project's own conformance tests.

mod common;

#[test]
fn every_conformance_test_verifies_and_passes_on_a_jvm() {
    let result = common::json(common::fctd(common::root()).args(["utility", "--no-cache"]));
    assert_eq!(result["diagnostics"], serde_json::json!([]));
    let (verdicts, outcomes) =
        (common::verdicts(&result), common::run_junit(&[common::root().join("conformance-tests")]));
    let faults: Vec<_> = verdicts.iter().filter(|(name, verdict)| *verdict != "verified" || !outcomes[*name]).collect();
    assert!(faults.is_empty(), "{faults:#?}");
    assert_eq!(verdicts.len(), outcomes.len());
}

#[test]
fn without_the_specs_next_to_nothing_verifies() {
    let empty = common::project(&[]);
    let mut command = common::fctd(empty.path());
    command.args(["utility", "--no-bundled-specs", "--tests"]).arg(common::root().join("conformance-tests"));
    let utility = &common::json(&mut command)["utility"];
    assert!(utility["verified"].as_u64().unwrap() * 20 < utility["total"].as_u64().unwrap(), "{utility}");
}

#[test]
fn the_bundled_specs_are_clean_under_lint() {
    let output = common::fctd(common::root()).arg("lint").output().unwrap();
    assert!(output.status.success(), "{}", common::text(&output.stdout));
}
