//! Running libraries on a JVM and through `fctd check`.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::common;
use crate::library::Library;
use crate::script::Test;

/// The libraries in one project. More would let the analyses of the whole source take over the cost.
const PROJECT: usize = 50;

/// What became of one library.
pub struct Trial {
    pub library: Library,
    /// What each test that fails on the JVM throws, by its class.
    pub failures: BTreeMap<String, String>,
    /// The library's part of what `check` reports. It is empty for a mutant that passes all its tests.
    classes: Vec<Value>,
}

impl Trial {
    pub fn items(&self, half: &'static str) -> impl Iterator<Item = &Value> {
        self.classes.iter().flat_map(move |class| class[half].as_array().unwrap())
    }

    pub fn result(&self, test: &Test) -> &Value {
        let name = format!("{}.{}#test", self.library.package(), test.class);
        self.items("tests").find(|it| it["name"] == name).unwrap_or_else(|| panic!("`check` does not report {name}"))
    }

    pub fn is_verified(&self, test: &Test) -> bool {
        self.result(test)["verdict"] == "verified"
    }

    /// The first class that is `partial` or `refuted`.
    pub fn doubted_class(&self) -> Option<&Value> {
        self.classes.iter().find(|class| class["correctness"] == "partial" || class["correctness"] == "refuted")
    }

    /// Whether the promise covers the library: no class is in doubt, and the main one has been proved.
    pub fn is_correct(&self) -> bool {
        let store = format!("{}.Store", self.library.package());
        self.doubted_class().is_none()
            && self.classes.iter().any(|it| it["class"] == store && it["correctness"] == "correct")
    }

    /// The tests that break the promise.
    pub fn findings(&self) -> Vec<&Test> {
        let is_believed = |test: &Test| self.is_verified(test) && self.doubted_class().is_none();
        self.library.tests.iter().filter(|test| self.failures.contains_key(&test.class) && is_believed(test)).collect()
    }
}

fn project<'a>(libraries: impl Iterator<Item = &'a Library>) -> TempDir {
    let folder = common::project(&[]);
    libraries.for_each(|library| library.write(folder.path()));
    folder
}

/// The outcome of each test, by the qualified name of its class.
fn run_on_jvm(libraries: &[Library]) -> BTreeMap<String, String> {
    let projects: Vec<TempDir> = libraries.chunks(PROJECT).map(|some| project(some.iter())).collect();
    let runner = common::project(&[("Runner.java", include_str!("Runner.java"))]);
    let mut java = Command::new("java");
    java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", &common::junit_classpath(), "Runner.java"]);
    let output = common::jdk_tool(java.current_dir(runner.path()).args(projects.iter().map(TempDir::path)));
    output.lines().map(|line| line.split_once('\t').unwrap()).map(|(test, end)| (test.into(), end.into())).collect()
}

fn check(trials: &mut [&mut Trial]) {
    let folder = project(trials.iter().map(|trial| &trial.library));
    let fctd = |arguments: &[&str]| {
        let mut fctd = match std::env::var_os("FCTD") {
            Some(binary) => Command::new(std::fs::canonicalize(binary).expect("FCTD must be the path of a binary")),
            None => common::fctd(folder.path()),
        };
        fctd.current_dir(folder.path()).args(arguments);
        fctd
    };
    let mut check = fctd(&["check", "--no-cache"]);
    if trials[0].library.is_inferred {
        let output = fctd(&["infer"]).output().unwrap();
        assert!(output.status.success(), "{}", common::text(&output.stderr));
        check.args(["--runtime", "--calls", "10"]);
    }
    let result = common::json(&mut check);
    for trial in trials {
        let package = trial.library.package() + ".";
        let is_own = |name: &Value| name.as_str().unwrap().starts_with(&package);
        for class in result["classes"].as_array().unwrap() {
            if is_own(&class["class"]) {
                trial.classes.push(class.clone());
            }
        }
    }
}

pub fn run(libraries: Vec<Library>) -> Vec<Trial> {
    let outcomes = run_on_jvm(&libraries);
    let mut trials = Vec::new();
    for library in libraries {
        let outcome =
            |test: &Test| (test.class.clone(), outcomes[&format!("{}.{}", library.package(), test.class)].clone());
        let failures = library.tests.iter().map(outcome).filter(|(_, outcome)| outcome != "pass").collect();
        trials.push(Trial { library, failures, classes: Vec::new() });
    }
    let mut telling: Vec<&mut Trial> =
        trials.iter_mut().filter(|trial| trial.library.mutations.is_empty() || !trial.failures.is_empty()).collect();
    telling.chunks_mut(PROJECT).for_each(check);
    trials
}
