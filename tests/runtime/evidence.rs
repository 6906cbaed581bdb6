//! What a JVM adds to `prove`, `check`, `gate` and `report`.

use serde_json::Value;

use crate::common::repository::{Repository, each, edit, library, mentions, run, source, spec, tests};
use crate::common::{files, project, repository};
use crate::{copy_of, named, notes, result_of, string};

/// A property may have any value, so only a JVM can tell that this returns 6.
const UNPROVABLE: &str = "return 6 + Integer.getInteger(\"no.such.property\", 0);";

#[test]
fn prove_replays_its_counterexample() {
    let result = result_of(copy_of("libraries/suite").path(), &["prove", "--runtime"], 1);
    mentions(&notes(named(&result, "#roundedUp(int)")), &["confirmed on a JVM"]);
}

#[test]
fn a_stream_of_the_jdk_is_not_refuted_for_its_class() {
    let result = result_of(project(&[]).path(), &["refute", "Optional#stream", "--calls", "10"], 0);
    assert_eq!(named(&result, "#stream()")["verdict"], "tested");
}

#[test]
fn check_adds_the_evidence_when_asked() {
    let folder = project(&[]);
    let folder = folder.path();
    spec(folder, "Die", &[("sides", repository::EXACT), ("faces", repository::EXACT), ("dots", repository::WRONG)]);
    source(folder, "Die", &[("sides", "return 6;"), ("faces", UNPROVABLE), ("dots", UNPROVABLE)]);
    tests(folder, "DieTest", &[("testDots", "assertEquals(7, Die.dots());")]);

    let without = result_of(folder, &["check"], 0);
    assert!(matches!(string(&named(&without, "#dots()")["verdict"]), "unproved" | "limit"));
    assert_eq!(named(&without, "#testDots")["runtime"], Value::Null);
    let with = result_of(folder, &["check", "--runtime", "--calls", "10"], 1);
    let verdicts = ["#sides()", "#faces()", "#dots()", "#testDots"].map(|it| string(&named(&with, it)["verdict"]));
    assert_eq!(verdicts, ["proved", "tested", "refuted", "verified"]);
    assert_eq!(named(&with, "#testDots")["runtime"]["wrong_spec"], true);
    assert_eq!((&with["utility"], &with["trusted"]), (&without["utility"], &false.into()));

    let reported = run(folder, &["report", "--output", "site", "--no-history", "--runtime", "--calls", "10"]);
    assert_eq!(reported.code, 1, "{}", reported.err);
    let pages = files(&folder.join("site/classes"), "html");
    mentions(&std::fs::read_to_string(&pages[0]).unwrap(), &["calls on a JVM", "Die.dots();"]);
}

#[test]
fn the_gate_sees_what_only_a_jvm_shows() {
    let repository = Repository::empty();
    let folder = &repository.path;
    library(folder, "Die", repository::EXACT);
    source(folder, "Die", &[("sides", UNPROVABLE)]);
    repository.commit("Add the die");
    edit(folder, "library-src/lib/Die.java", "6 +", "7 +");

    assert_eq!(result_of(folder, &["gate", "--base", "main"], 0)["passed"], true);
    let result = result_of(folder, &["gate", "--base", "main", "--runtime", "--calls", "10"], 1);
    let mut found: Vec<_> = each(&result["regressions"]).map(|it| (string(&it["rule"]), string(&it["name"]))).collect();
    found.sort_unstable();
    assert_eq!(found, [("new-fault", "lib.Die#sides()"), ("new-fault", "lib.DieTest#testSides")]);
}
