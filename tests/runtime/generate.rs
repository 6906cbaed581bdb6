//! `fctd generate`, and the tests that it writes.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::common::repository::{edit, mentions, run};
use crate::common::{files, jdk_tool, root, write};
use crate::{copy_of, read, result_of};

const TEST: &str = "generated-tests/bank/AccountGeneratedTest.java";
const JUNIT_5: [&str; 7] = [
    "junit-jupiter-api",
    "junit-jupiter-engine",
    "junit-platform-commons",
    "junit-platform-engine",
    "junit-platform-launcher",
    "opentest4j",
    "apiguardian-api",
];

/// Compiles all the Java in the folder, and counts what JUnit 5 makes of its tests.
pub fn passed_and_failed(folder: &Path) -> (usize, usize) {
    let jars: Vec<PathBuf> = JUNIT_5.iter().map(|it| format!("/usr/share/java/{it}.jar").into()).collect();
    assert!(jars.iter().all(|it| it.exists()), "the tests need JUnit 5: sudo apt-get install junit5");
    let classes = TempDir::new().unwrap();
    let path = std::env::join_paths(jars.into_iter().chain([classes.path().to_owned()])).unwrap();
    let mut javac = Command::new("javac");
    javac.args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-cp"]).arg(&path).arg("-d").arg(classes.path());
    jdk_tool(javac.arg(root().join("tests/runtime/CountTests.java")).args(files(folder, "java")));
    let mut java = Command::new("java");
    java.args(["-ea", "-XX:TieredStopAtLevel=1", "-cp"]).arg(&path).arg("CountTests").arg(classes.path());
    let counts = jdk_tool(&mut java);
    let (passed, failed) = counts.trim().split_once(' ').unwrap();
    (passed.parse().unwrap(), failed.parse().unwrap())
}

#[test]
fn generated_tests_pass_and_count_toward_no_utility() {
    let folder = copy_of("bank");
    let folder = folder.path();
    assert_eq!(result_of(folder, &["generate", "--calls", "40"], 0)["files"], serde_json::json!([TEST]));
    let text = read(folder, TEST);
    mentions(&text, &["assertEquals(30, ", "assertThrows(IllegalStateException.class"]);
    let count = text.matches("@Test").count();
    assert_eq!(passed_and_failed(folder), (count, 0));

    let own = "package bank; public class AccountTest { @org.junit.Test public void opens() { new Account(1); } }";
    write(folder, "conformance-tests/bank/AccountTest.java", own);
    let utility = result_of(folder, &["utility", "--tests", "conformance-tests", "--tests", "generated-tests"], 0);
    assert_eq!(utility["utility"], serde_json::json!({"verified": 1, "total": 1}));
}

#[test]
fn a_file_without_the_tag_is_left_alone() {
    let folder = copy_of("bank");
    write(folder.path(), TEST, "class Mine {}");
    edit(folder.path(), "library-src/bank/Account.java", "? 0 : 30", "? 0 : 31");
    let ran = run(folder.path(), &["generate", "--calls", "10"]);
    assert_eq!(ran.code, 1, "{}", ran.err);
    mentions(&ran.err, &[TEST, "left as it is"]);
    mentions(&ran.out, &["AccountRefutedTest.java"]);
    assert_eq!(read(folder.path(), TEST), "class Mine {}");
}
