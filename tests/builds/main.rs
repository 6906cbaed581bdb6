//! The plug-ins, under real Maven and real Gradle, on a project of two modules.

#[path = "../common/mod.rs"]
mod common;

use std::path::Path;
use std::process::Command;

use common::repository::Repository;
use common::{copy, fctd, json, root, text};
use tempfile::TempDir;

const PROGRAM: &str = concat!("fctd.program=", env!("CARGO_BIN_EXE_fctd"));

/// Whether it succeeds, and what it prints.
fn run(command: &mut Command) -> (bool, String) {
    let output = command.output().expect("the tests need Maven and Gradle: run `scripts/prerequisites tests`");
    (output.status.success(), text(&output.stdout) + &text(&output.stderr))
}

fn succeeds((has_succeeded, output): (bool, String)) -> String {
    assert!(has_succeeded, "{output}");
    output
}

fn plugins() -> TempDir {
    let folder = TempDir::new().unwrap();
    copy(&root().join("workflows/plugins"), folder.path());
    folder
}

/// `build` runs the goals with these names, and with `fctd.base` set.
fn goes_from_nothing_to_a_gate(build: impl Fn(&Path, &[&str]) -> (bool, String)) {
    let repository = Repository::empty();
    let folder = &*repository.path;
    copy(&root().join("tests/builds/project"), folder);
    let output = succeeds(build(folder, &["infer", "check", "configure"]));
    assert!(output.contains("100%    2/2") && !output.contains("error"), "{output}");

    // The command line now knows the folders, the filter, the encoding and the dependency.
    let result = json(fctd(folder).arg("check"));
    assert_eq!(result["utility"], serde_json::json!({ "verified": 2, "total": 2 }), "{result}");
    assert!(result["classes"].as_array().unwrap().iter().all(|it| it["correctness"] == "correct"), "{result}");
    assert!(!std::fs::read_to_string(folder.join("fctd.toml")).unwrap().contains("\"/"));

    repository.commit("Start");
    let output = succeeds(build(folder, &["gate", "report"]));
    assert!(output.contains("the gate passes") && output.contains("index.html"), "{output}");

    let path = folder.join("app/code/shop/Till.java");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("+ 1", "+ 2")).unwrap();
    let (has_succeeded, output) = build(folder, &["gate"]);
    assert!(!has_succeeded && output.contains("regression[proof-lost]: shop.Till#pair"), "{output}");
    assert_eq!(fctd(folder).args(["gate", "--base", "HEAD"]).output().unwrap().status.code(), Some(1));
}

#[test]
fn maven_gives_fctd_its_settings() {
    let (plugins, home) = (plugins(), TempDir::new().unwrap());
    // Debian's repository cannot be written to.
    succeeds(run(Command::new("cp").args(["-rsL", "/usr/share/maven-repo/."]).arg(home.path())));
    let maven = |folder: &Path| {
        let mut maven = Command::new("mvn");
        maven.current_dir(folder).env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1").args(["--offline", "--batch-mode"]);
        maven.arg(format!("-Dmaven.repo.local={}", home.path().display()));
        maven
    };
    let steps = ["compiler:compile", "plugin:descriptor", "jar:3.3.0:jar", "install:3.1.0:install"];
    let steps =
        steps.map(|it| it.split_once(':').map(|it| format!("org.apache.maven.plugins:maven-{}-plugin:{}", it.0, it.1)));
    succeeds(run(maven(&plugins.path().join("maven")).args(steps.iter().flatten())));
    goes_from_nothing_to_a_gate(|folder, goals| {
        run(maven(folder)
            .args([&format!("-D{PROGRAM}"), "-Dfctd.base=HEAD"])
            .args(goals.iter().map(|it| format!("fctd:{it}"))))
    });
}

#[test]
fn gradle_gives_fctd_its_settings() {
    let (plugins, home) = (plugins(), TempDir::new().unwrap());
    let gradle = |folder: &Path| {
        let mut gradle = Command::new("gradle");
        gradle.current_dir(folder).env("GRADLE_USER_HOME", home.path()).env("GRADLE_OPTS", "-XX:TieredStopAtLevel=1");
        gradle.env("FCTD_PLUGIN", plugins.path().join("gradle/build/libs/fctd-gradle-plugin-0.1.0.jar"));
        gradle.args(["--offline", "--no-daemon"]);
        gradle
    };
    succeeds(run(gradle(&plugins.path().join("gradle")).arg("jar")));
    goes_from_nothing_to_a_gate(|folder, goals| {
        let tasks = goals.iter().map(|it| format!("fctd{}{}", it[..1].to_uppercase(), &it[1..]));
        run(gradle(folder).args([&format!("-P{PROGRAM}"), "-Pfctd.base=HEAD"]).args(tasks))
    });
}
