//! The commands that execute the library. Each starts javac, so a project here holds many cases.

mod bank;
#[path = "../common/mod.rs"]
mod common;
mod evidence;
mod generate;
mod mishaps;
mod refute;
mod run;
mod search;

use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use common::repository::{Run, each};
use common::{files, items, root, write};

/// A scratch copy of a project in `tests/runtime`.
fn copy_of(name: &str) -> TempDir {
    let (from, to) = (root().join("tests/runtime").join(name), TempDir::new().unwrap());
    for path in ["java", "jml", "toml"].iter().flat_map(|extension| files(&from, extension)) {
        write(to.path(), path.strip_prefix(&from).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
    }
    to
}

/// The JSON result of a command that must end with this code.
#[track_caller]
fn result_of(folder: &Path, arguments: &[&str], expected: i32) -> Value {
    let Run { code, out, err } = common::repository::run(folder, &[arguments, &["--format", "json"]].concat());
    assert_eq!(code, expected, "{arguments:?}: {err}{out}");
    serde_json::from_str(&out).unwrap()
}

/// The test or the method whose full name ends like this.
#[track_caller]
fn named<'a>(result: &'a Value, name: &str) -> &'a Value {
    let mut all = items(result, "tests").into_iter().chain(items(result, "methods"));
    all.find(|it| string(&it["name"]).ends_with(name)).unwrap_or_else(|| panic!("no `{name}` in {result:#}"))
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn notes(method: &Value) -> String {
    each(&method["reason"]["notes"]).map(string).collect::<Vec<_>>().join("\n")
}

fn read(folder: &Path, path: &str) -> String {
    std::fs::read_to_string(folder.join(path)).unwrap()
}

/// Asserts that each method has the verdict, and the kind of reason, that the comment at the end of its line gives.
#[track_caller]
fn assert_as_marked(folder: &Path, result: &Value) {
    let mark = |line: &str| line.rsplit_once(" // ").map(|it| it.1.to_owned());
    let (mut count, mut wrong) = (0, Vec::new());
    for method in items(result, "methods") {
        let line = usize::try_from(method["line"].as_u64().unwrap()).unwrap();
        let expected = read(folder, string(&method["file"])).lines().nth(line - 1).and_then(mark);
        count += usize::from(expected.is_some());
        let actual = format!("{} {}", string(&method["verdict"]), string(&method["reason"]["kind"]));
        if actual.trim_end() != expected.as_deref().unwrap_or("unspecified") {
            wrong.push(format!("{}: expected {expected:?}, got {actual}", method["name"]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let sources = files(&folder.join("library-src"), "java").into_iter().map(|it| std::fs::read_to_string(it).unwrap());
    let marks: usize = sources.map(|it| it.lines().filter_map(mark).count()).sum();
    assert_eq!(count, marks, "some marked methods are not in the result");
}
