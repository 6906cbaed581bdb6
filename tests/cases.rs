//! Each folder in `tests/cases` is a project with known verdicts.
//!
//! A test must be `verified` and a contract `proved`, unless the line of its name ends in a marker:
//! `//~ unproved`, `//~ unproved|limit`, or `//~ unproved: part of the reason`. Where the folder has a file
//! named `run-on-jvm`, a JVM judges too: what verifies must pass there, and what is contradicted must fail.

mod common;

use std::collections::BTreeMap;
use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let folders = common::root().join("tests/cases").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let trial = |folder: std::path::PathBuf| {
        Trial::test(folder.file_name().unwrap().to_string_lossy().into_owned(), move || check(&folder))
    };
    libtest_mimic::run(&Arguments::from_args(), folders.map(trial).collect()).exit()
}

/// The markers in a project, by file and line.
fn markers(folder: &Path) -> BTreeMap<(String, u64), String> {
    let mut found = BTreeMap::new();
    for file in [common::files(folder, "java"), common::files(folder, "jml")].concat() {
        let name = file.strip_prefix(folder).unwrap().display().to_string();
        for (line, text) in (1..).zip(common::text(&std::fs::read(&file).unwrap()).lines()) {
            found.extend(text.split_once("//~").map(|(_, marker)| ((name.clone(), line), marker.trim().to_owned())));
        }
    }
    found
}

fn check(folder: &Path) -> Result<(), Failed> {
    let command = if folder.join("library-src").exists() { "check" } else { "utility" };
    let result = common::json(common::fctd(folder).args([command, "--no-cache"]));
    let markers = markers(folder);
    let (mut unused, mut faults) = (markers.clone(), Vec::new());
    for (half, usual) in [("tests", "verified"), ("methods", "proved|unspecified|no-source")] {
        for item in common::items(&result, half) {
            let place = (item["file"].as_str().unwrap_or("").to_owned(), item["line"].as_u64().unwrap_or(0));
            let marker = markers.get(&place).map_or(usual, String::as_str);
            let (allowed, part) = marker.split_once(": ").unwrap_or((marker, ""));
            let reason = item["reason"].to_string();
            if !allowed.split('|').any(|it| item["verdict"] == it) || !reason.contains(part) {
                let (name, verdict, message) = (&item["name"], &item["verdict"], &item["reason"]["message"]);
                faults.push(format!("{}:{}: {name} should be {marker}, and is {verdict}: {message}", place.0, place.1));
            }
            unused.remove(&place);
        }
    }
    faults.extend(unused.keys().map(|(file, line)| format!("{file}:{line}: nothing has a verdict here")));
    let verdicts = common::verdicts(&result);
    assert!(!verdicts.is_empty(), "the project has nothing to judge");
    if folder.join("run-on-jvm").exists() {
        let mut sources = vec![folder.join("conformance-tests"), folder.join("library-src")];
        sources.retain(|it| it.exists());
        let outcomes = common::run_junit(&sources);
        for test in common::items(&result, "tests") {
            let (name, verdict) = (test["name"].as_str().unwrap(), test["verdict"].as_str().unwrap());
            if matches!(verdict, "verified" | "contradicted") && outcomes.get(name) != Some(&(verdict == "verified")) {
                faults.push(format!("{name} is {verdict}, but whether it passes on a JVM is {:?}", outcomes.get(name)));
            }
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}
