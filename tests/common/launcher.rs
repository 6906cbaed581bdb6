//! The real test frameworks, as judges.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::{files, jdk_tool, root};

const JARS: &str = "junit4 hamcrest junit-jupiter-api junit-jupiter-params junit-jupiter-engine junit-vintage-engine \
    junit-platform-launcher junit-platform-engine junit-platform-commons opentest4j apiguardian-api univocity-parsers \
    testng jcommander assertj-core truth guava";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Skip,
    Pass,
    Fail,
}

pub fn jars() -> Vec<PathBuf> {
    let jars: Vec<PathBuf> = JARS.split_whitespace().map(|it| format!("/usr/share/java/{it}.jar").into()).collect();
    if let Some(jar) = jars.iter().find(|it| !it.exists()) {
        panic!("the tests need {}: run `scripts/prerequisites tests`", jar.display());
    }
    jars
}

pub fn classpath() -> OsString {
    std::env::join_paths(jars()).unwrap()
}

/// What becomes of each test that its framework finds in the folders, by its full name.
pub fn run(folders: &[PathBuf]) -> BTreeMap<String, Outcome> {
    let (classes, own) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let javac = |out: &TempDir, sources: Vec<PathBuf>| {
        let mut javac = Command::new("javac");
        javac.args(["-J-XX:TieredStopAtLevel=1", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-cp"]);
        jdk_tool(javac.arg(classpath()).arg("-d").arg(out.path()).args(sources));
    };
    javac(&classes, folders.iter().flat_map(|folder| files(folder, "java")).collect());
    let report = own.path().join("report");
    let mut java = Command::new("java");
    java.args(["-ea", "-XX:TieredStopAtLevel=1", "-cp"]).arg(classpath()).arg(root().join("tests/common/Launch.java"));
    jdk_tool(java.arg(classes.path()).arg(&report));
    let outcome = |word: &str| match word {
        "PASS" => Outcome::Pass,
        "FAIL" => Outcome::Fail,
        _ => Outcome::Skip,
    };
    let lines = std::fs::read_to_string(report).unwrap();
    lines.lines().filter_map(|it| it.split_once('\t')).map(|(name, word)| (name.to_owned(), outcome(word))).collect()
}
