//! Running `fctd` and a JVM, for all the test programs.
#![allow(dead_code, reason = "each test program uses only some of this")]

pub mod launcher;
pub mod repository;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn fctd(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fctd"));
    command.current_dir(folder);
    command
}

/// A number from the environment, such as a seed.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The result of a command that must get its job done.
pub fn json(command: &mut Command) -> Value {
    let Output { status, stdout, stderr } = command.args(["--format", "json"]).output().unwrap();
    assert!(matches!(status.code(), Some(0 | 1)), "fctd ended with {status}: {}", text(&stderr));
    serde_json::from_slice(&stdout).unwrap()
}

/// The exit code, and standard output followed by standard error.
pub fn run(folder: &TempDir, arguments: &[&str]) -> (i32, String) {
    let output = fctd(folder.path()).args(arguments).output().unwrap();
    (output.status.code().unwrap(), text(&output.stdout) + &text(&output.stderr))
}

/// The `tests` or the `methods` of all classes.
pub fn items<'a>(result: &'a Value, half: &str) -> Vec<&'a Value> {
    result["classes"].as_array().unwrap().iter().flat_map(|class| class[half].as_array().unwrap()).collect()
}

/// The verdict of each test and method, by its full name.
pub fn verdicts(result: &Value) -> BTreeMap<String, String> {
    let field = |item: &Value, key: &str| item[key].as_str().unwrap().to_owned();
    let all = items(result, "tests").into_iter().chain(items(result, "methods"));
    all.map(|item| (field(item, "name"), field(item, "verdict"))).collect()
}

/// A scratch folder that holds these files.
pub fn project(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(path, content)| write(folder.path(), path, content));
    folder
}

pub fn write(folder: &Path, path: &str, content: impl AsRef<[u8]>) {
    let path = folder.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, content).unwrap();
}

pub fn copy(from: &Path, to: &Path) {
    for entry in walkdir::WalkDir::new(from).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()) {
        write(to, entry.path().strip_prefix(from).unwrap().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
}

/// The files below `folder` with this extension, sorted.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    all.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// Runs a JDK tool, and gives what it prints.
pub fn jdk_tool(command: &mut Command) -> String {
    let output = command.output().expect("the tests need a JDK: sudo apt-get install openjdk-17-jdk-headless");
    assert!(output.status.success(), "{command:?} failed:\n{}{}", text(&output.stdout), text(&output.stderr));
    text(&output.stdout)
}

pub fn junit_classpath() -> String {
    let jars = std::env::var("JUNIT_CLASSPATH").unwrap_or_else(|_| "/usr/share/java/junit4.jar".to_owned());
    assert!(
        std::env::split_paths(&jars).all(|jar| jar.exists()),
        "the tests need JUnit 4: sudo apt-get install junit4, or set JUNIT_CLASSPATH"
    );
    jars
}

/// Whether each test in the folders passes on a JVM, by its full name.
pub fn run_junit(folders: &[PathBuf]) -> BTreeMap<String, bool> {
    launcher::run(folders).into_iter().map(|(name, outcome)| (name, outcome == launcher::Outcome::Pass)).collect()
}
