//! Seeded test classes, well-formed or not, and seeded assertions, with the real frameworks as judges.
//!
//! `FCTD_SEED` picks others, and `FCTD_CASES` says how many.

mod assertions;
#[path = "../common/mod.rs"]
mod common;
mod junit3;
mod junit4;
mod junit5;
mod testng;
mod writer;

use std::process::Command;

use common::launcher::{self, Outcome};
use writer::Writer;

/// Of a hundred tests that a framework runs, this many may be left undecided.
const TOLERATED: usize = 12;

#[test]
fn junit_3_agrees() {
    compare(120, junit3::file);
}

#[test]
fn junit_4_agrees() {
    compare(200, junit4::file);
}

#[test]
fn junit_5_agrees() {
    compare(300, junit5::file);
}

#[test]
fn testng_agrees() {
    compare(150, testng::file);
}

#[test]
fn the_assertion_libraries_agree() {
    compare(60, assertions::file);
}

/// The parts that call model classes, which no JVM has, get stubs for those.
#[test]
fn the_bundled_java_compiles_without_warnings() {
    let stub = |name: &str, members: &str| format!("package fctd.models; public class {name} {{ {members} }}");
    let stubs = [
        (
            "CurrentThread.java",
            stub("CurrentThread", "public static native int handOver(); public static native void handBack(int id);"),
        ),
        ("Sources.java", stub("Sources", "public static native long stamp(java.util.Collection<?> all);")),
        ("Texts.java", stub("Texts", "public static native String withText(String text);")),
        ("Matchers.java", stub("Matchers", "public static native long changeCount(java.util.regex.Matcher matcher);")),
    ];
    let classes = common::project(&stubs.each_ref().map(|it| (it.0, &*it.1)));
    let sources =
        [common::root().join("library-specs"), classes.path().to_owned()].map(|it| common::files(&it, "java"));
    let mut javac = Command::new("javac");
    javac.args(["-Xlint:all,-path,-classfile,-serial", "-Werror", "-proc:none", "-cp"]).arg(launcher::classpath());
    common::jdk_tool(javac.arg("-d").arg(classes.path()).args(sources.concat()));
    assert!(classes.path().join("fctd/runners/Runner.class").exists());
}

fn compare(usual_count: u64, file: fn(&mut Writer, &str) -> String) {
    let (seed, count) = (common::setting("FCTD_SEED", 1), common::setting("FCTD_CASES", usual_count));
    let mut project = common::project(&[]);
    let folder = project.path().join("conformance-tests");
    for at in 0..count {
        let name = format!("Case{at}");
        common::write(&folder, &format!("{name}.java"), file(&mut Writer::new(seed * 1_000_000 + at), &name));
    }
    let outcomes = launcher::run(&[folder]);
    let mut fctd = common::fctd(project.path());
    let jars = launcher::jars().into_iter().map(|it| format!("--classpath={}", it.display()));
    let result = common::json(fctd.args(["utility", "--no-cache"]).args(jars));
    let (mut faults, mut undecided) = (Vec::new(), Vec::new());
    for test in common::items(&result, "tests") {
        let (name, verdict) = (test["name"].as_str().unwrap(), test["verdict"].as_str().unwrap());
        let outcome = outcomes.get(name).copied();
        let line = format!("{name} is {verdict}, and its framework says {outcome:?}: {}", test["reason"]["message"]);
        let agrees = match verdict {
            "verified" => outcome == Some(Outcome::Pass),
            "contradicted" => outcome == Some(Outcome::Fail),
            // A fixture that runs even for a skipped test may still fail it.
            "skipped" if outcome != Some(Outcome::Fail) => outcome != Some(Outcome::Pass),
            "error" => outcome != Some(Outcome::Pass),
            "unproved" if outcome == Some(Outcome::Fail) => true,
            _ => {
                undecided.extend(outcome.map(|_| line));
                continue;
            }
        };
        faults.extend((!agrees).then_some(line));
    }
    let verdicts = common::verdicts(&result);
    let missed = outcomes.iter().filter(|it| *it.1 != Outcome::Skip && !verdicts.contains_key(it.0));
    faults.extend(missed.map(|(name, outcome)| format!("{name} is not found, and its framework says {outcome:?}")));
    if undecided.len() * 100 > outcomes.len() * TOLERATED {
        faults.append(&mut undecided);
    }
    project.disable_cleanup(!faults.is_empty());
    assert!(faults.is_empty(), "in {}:\n{}", project.path().display(), faults.join("\n"));
    for verdict in ["verified", "contradicted"] {
        assert!(verdicts.values().filter(|it| *it == verdict).count() * 10 > verdicts.len(), "few are {verdict}");
    }
    println!("{} tests, of which undecided:\n{}", verdicts.len(), undecided.join("\n"));
}
