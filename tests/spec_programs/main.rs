//! The bundled specs against a JVM, on random programs over whatever members they declare.
//!
//! A JVM records what each call gives. Weak specs may leave a test of that trace unproved, but true ones can neither
//! contradict it nor verify its denial. `FCTD_SEED` picks other programs, and `FCTD_CASES` says how many.
//! With `FCTD_CLASSES`, a glob such as `java.math.*`, each program starts at one of those classes.

#[path = "../common/mod.rs"]
mod common;
mod literals;
mod programs;
mod recorder;
mod trace;

use std::collections::BTreeMap;
use std::path::Path;

use globset::{Glob, GlobSet, GlobSetBuilder};

use recorder::{Member, Recorder};
use trace::Trace;

/// Programs for one run of `fctd`, and for one file of that.
const BATCH: usize = 1000;
const CLASS: usize = 50;

/// These change the JVM for the programs that follow, and `fctd` takes each test to have a JVM of its own.
const LASTING: [&str; 2] = ["java.lang.System#getProperties", "java.util.Locale#setDefault"];

#[derive(Default)]
struct Findings {
    /// How many of the true tests have each verdict.
    verdicts: BTreeMap<String, usize>,
    /// True tests that the specs are at odds with, and denials that verify.
    refused: Vec<String>,
    believed: Vec<String>,
}

#[test]
fn the_bundled_specs_agree_with_a_jvm() {
    let (seed, count) = (common::setting("FCTD_SEED", 1), common::setting("FCTD_CASES", 400) as usize);
    let (mut recorder, members) = start(&common::root().join("library-specs"));
    assert_no_outside_effects(&members);
    let (mut rng, mut findings) = (fastrand::Rng::with_seed(seed), Findings::default());
    for first in (0..count).step_by(BATCH) {
        let batch = first..count.min(first + BATCH);
        let traces: Vec<Trace> = batch.map(|_| programs::draw(&members, &mut recorder, rng.fork())).collect();
        findings.judge(&traces, &[]);
    }
    println!("{count} programs over {} members: {:?}", members.len(), findings.verdicts);
    let mut faults = [findings.believed, findings.refused].concat();
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "FCTD_SEED={seed} FCTD_CASES={count}: {} faults\n\n{}", faults.len(), faults.join("\n"));
    assert!(findings.verdicts["verified"] * 4 > count, "too few programs verify for the others to mean much");
}

#[test]
fn a_wrong_spec_is_caught() {
    let path = "library-specs/java/util/Stack.jml";
    let right = std::fs::read_to_string(common::root().join(path)).unwrap();
    let wrong = right.replace("items.last()", "items[0]");
    let only_stack = common::project(&[(path, &wrong)]);
    let (mut recorder, members) = start(&only_stack.path().join("library-specs"));
    let traces: Vec<Trace> =
        (0..30).map(|seed| programs::draw(&members, &mut recorder, fastrand::Rng::with_seed(seed))).collect();
    let (mut with_right, mut with_wrong) = (Findings::default(), Findings::default());
    with_right.judge(&traces, &[(path, &right)]);
    with_wrong.judge(&traces, &[(path, &wrong)]);
    assert_eq!([with_right.believed, with_right.refused].concat(), [""; 0]);
    assert!(!with_wrong.believed.is_empty() && !with_wrong.refused.is_empty(), "{:?}", with_wrong.verdicts);
}

#[test]
fn a_spent_budget_is_no_contradiction() {
    let test = "import java.util.*; public class Case extends junit.framework.TestCase { public void testCopy() {\n\
                Map<Object, Object> map = new HashMap<>(); map.put(null, 3); map.put(3, 2); map.put(2, 2);\n\
                try { new TreeMap<>(map); fail(); } catch (NullPointerException expected) { } } }";
    let folder = common::project(&[("conformance-tests/Case.java", test)]);
    let result = common::json(common::fctd(folder.path()).args(["utility", "--no-cache", "--solver-rlimit=20000"]));
    assert_eq!(common::verdicts(&result)["Case#testCopy"], "limit", "{result:#}");
}

fn assert_no_outside_effects(members: &[Member]) {
    let has = |owner: &str, name: &str, first: &str| {
        members
            .iter()
            .any(|it| it.owner == owner && it.name == name && it.operands.first().is_some_and(|it| it == first))
    };
    assert!(has("java.lang.System", "identityHashCode", "java.lang.Object"));
    assert!(!has("java.lang.System", "exit", "int"));
    // The constructors that open a file are in no spec.
    assert!(has("java.io.PrintWriter", "java.io.PrintWriter", "java.io.Writer"));
    assert!(!has("java.io.PrintWriter", "java.io.PrintWriter", "java.lang.String"));
}

/// A recorder for the specs of the JDK's classes in this folder, and the members that programs may call.
fn start(specs: &Path) -> (Recorder, Vec<Member>) {
    let mut files = common::files(&specs.join("java"), "jml");
    files.retain(|it| !it.to_string_lossy().ends_with(".hints.jml"));
    let (recorder, mut members) = Recorder::start(files);
    let excluded = excluded();
    members.retain(|it| !excluded.is_match(format!("{}#{}", it.owner, it.name)));
    let wanted = Glob::new(&std::env::var("FCTD_CLASSES").unwrap_or("*".to_owned())).unwrap().compile_matcher();
    members.iter_mut().for_each(|it| it.is_start = !it.is_sample() && wanted.is_match(&it.owner));
    (recorder, members)
}

fn excluded() -> GlobSet {
    let table: toml::Table = include_str!("../../library-specs/excluded.toml").parse().unwrap();
    let mut set = GlobSetBuilder::new();
    for pattern in table.keys().map(String::as_str).chain(LASTING) {
        set.add(Glob::new(pattern).unwrap());
    }
    set.build().unwrap()
}

impl Findings {
    /// `specs` take the place of bundled ones.
    fn judge(&mut self, traces: &[Trace], specs: &[(&str, &str)]) {
        let folder = common::project(specs);
        for file in common::files(&common::root().join("tests/spec_programs"), "java") {
            let name = file.file_name().unwrap().to_str().unwrap();
            if name.ends_with("Samples.java") {
                common::write(folder.path(), &format!("conformance-tests/{name}"), std::fs::read(&file).unwrap());
            }
        }
        let mut sources = BTreeMap::new();
        for (number, traces) in traces.chunks(CLASS).enumerate() {
            let mut class = format!("public class Case{number} extends junit.framework.TestCase {{\n");
            for (at, trace) in traces.iter().enumerate() {
                let (truth, denial) = (format!("testTrue{at}"), format!("testFalse{at}"));
                for (source, name) in [(trace.assertion(&truth), truth), (trace.denial(&denial), denial)] {
                    class += &source;
                    sources.insert(format!("Case{number}#{name}"), source);
                }
            }
            common::write(folder.path(), &format!("conformance-tests/Case{number}.java"), class + "}\n");
        }
        // A wrong contract shows within small budgets. Larger ones go to tests that stay unproved.
        let flags = ["utility", "--no-cache", "--solver-rlimit=50000", "--max-steps=500000"];
        let result = common::json(common::fctd(folder.path()).args(flags));
        let tests = common::items(&result, "tests");
        assert_eq!(tests.len(), sources.len(), "{}", result["diagnostics"]);
        for test in tests {
            let (name, verdict) = (test["name"].as_str().unwrap(), test["verdict"].as_str().unwrap());
            let fault = || {
                let line = test["reason"]["line"].as_i64().zip(test["line"].as_i64()).map(|(at, first)| at - first);
                format!("{verdict}, step {}: {}\n{}", line.unwrap_or(0), test["reason"]["message"], sources[name])
            };
            if name.contains("testTrue") {
                *self.verdicts.entry(verdict.to_owned()).or_default() += 1;
                if matches!(verdict, "contradicted" | "vacuous" | "error") {
                    self.refused.push(fault());
                }
            } else if verdict == "verified" {
                self.believed.push(fault());
            }
        }
    }
}
