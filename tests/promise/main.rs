//! The whole promise against a JVM: a verified test of correct classes passes.
//!
//! Each seed gives a small library with specs and tests, and most have a mutation or two. A finding is a test that is
//! `verified` and fails on the JVM, while no class of its library is `partial` or `refuted`.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `FCTD_SEED`, `FCTD_CASES` | The first seed, and the number of libraries. A tenth as many go through `infer`. |
//! | `FCTD` | Another binary to judge. |
//! | `FCTD_KEEP` | A folder in which to leave every library as a project, not only those with a finding. |

mod callbacks;
#[path = "../common/mod.rs"]
mod common;
mod functions;
mod invariants;
mod java;
mod library;
mod overriding;
mod script;
mod shape;
mod sharing;
mod statics;
mod store;
mod summary;
mod trial;

use std::path::{Path, PathBuf};

use library::Library;
use script::Test;
use summary::Summary;
use trial::Trial;

/// The libraries for one JVM, which is slow to warm up.
const BATCH: usize = 500;

/// Leaves the library as a project of its own.
fn keep(library: &Library, folder: &Path) -> PathBuf {
    let project = folder.join(library.package());
    if project.exists() {
        std::fs::remove_dir_all(&project).unwrap();
    }
    library.write(&project);
    project
}

fn report(fault: &str, trial: &Trial, test: &Test, folder: &Path) {
    let Library { seed, mutations, .. } = &trial.library;
    let mutations: Vec<String> = mutations.iter().map(|it| format!("{:?} at {}", it.kind, it.place)).collect();
    let project = keep(&trial.library, folder);
    println!("Seed {seed}, mutations [{}]: {fault}, in {}", mutations.join(", "), project.display());
    println!("{}\n{}", trial.failures[&test.class], test.code);
}

#[test]
fn a_verified_test_of_correct_classes_passes_on_a_jvm() {
    let (first, count) = (common::setting("FCTD_SEED", 1), common::setting("FCTD_CASES", 200));
    let kept = std::env::var_os("FCTD_KEEP").map(PathBuf::from);
    let folder = kept.clone().unwrap_or_else(|| Path::new(env!("CARGO_TARGET_TMPDIR")).join("promise"));
    let (mut summary, mut findings, mut wrong_models) = (Summary::default(), Vec::new(), Vec::new());
    for seeds in (first..first + count).collect::<Vec<_>>().chunks(BATCH) {
        let libraries: Vec<Library> = seeds.iter().map(|seed| Library::new(*seed)).collect();
        if kept.is_some() {
            libraries.iter().for_each(|library| drop(keep(library, &folder)));
        }
        for trial in trial::run(libraries) {
            let library = &trial.library;
            summary.add(&trial);
            if let Some(test) = trial.findings().into_iter().min_by_key(|test| test.code.len()) {
                report("a verified test fails", &trial, test, &folder);
                findings.push(library.seed);
            }
            let failing = library.tests.iter().find(|test| trial.failures.contains_key(&test.class));
            if let Some(test) = failing
                && library.mutations.is_empty()
            {
                report("the generator expects what is not so", &trial, test, &folder);
                wrong_models.push(library.seed);
            }
        }
    }
    println!("FCTD_SEED={first} FCTD_CASES={count}\n\n{summary}");
    assert!(wrong_models.is_empty(), "tests of honest libraries fail, with the seeds {wrong_models:?}");
    assert!(findings.is_empty(), "{} libraries break the promise, with the seeds {findings:?}", findings.len());
    // Shares mean little in a small sample.
    if count >= 100 {
        let Summary { mutants, honest, .. } = summary;
        assert!(mutants.failing * 4 >= mutants.libraries * 3, "too few mutants fail on the JVM");
        assert!(honest.correct * 3 >= honest.libraries * 2, "too few honest libraries are correct");
        assert!(honest.verified * 3 >= honest.tests * 2, "too few honest tests are verified");
    }
}

#[test]
fn no_inferred_spec_is_refuted_on_a_jvm() {
    let (first, count) = (common::setting("FCTD_SEED", 1), common::setting("FCTD_CASES", 200) / 10);
    let libraries = (first..first + count).map(|seed| {
        let mut library = Library::new(seed);
        library.is_inferred = true;
        library
    });
    let (mut faults, mut contracts, mut verified) = (Vec::new(), 0, 0);
    for trial in trial::run(libraries.collect()) {
        for method in trial.items("methods") {
            contracts += usize::from(method["verdict"] == "proved");
            if !["proved", "unspecified", "no-source"].iter().any(|it| method["verdict"] == *it) {
                faults.push(method.to_string());
            }
        }
        verified += trial.items("tests").filter(|it| it["verdict"] == "verified").count();
        faults.extend(trial.findings().iter().map(|it| format!("seed {}:\n{}", trial.library.seed, it.code)));
    }
    println!("{count} libraries: {contracts} contracts proved, {verified} tests verified");
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(contracts > count as usize && verified > count as usize, "too little was inferred");
}
