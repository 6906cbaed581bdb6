//! `correct` across classes: premises in each format, a class that is named alone, and `assumed`.

mod common;

use common::repository::{Repository, each, mentions, refused, run};
use common::{fctd, jdk_tool, json, project, write};
use serde_json::{Value, json};
use tempfile::TempDir;

const CLOCK: &str = "package dep;\npublic class Clock {\n//@ ensures \\result > 0;\npublic static int now();\n}\n";
const USER: &str =
    "public class User {\n//@ ensures \\result > 0;\npublic static int get() { return dep.Clock.now(); }\n}\n";
const PREMISE: &str = "the contract of `Clock.now()` (not examined)";

fn with_dependency() -> TempDir {
    project(&[("library-specs/dep/Clock.jml", CLOCK), ("library-src/User.java", USER)])
}

#[track_caller]
fn class(folder: &TempDir, arguments: &[&str], name: &str) -> Value {
    let result = json(fctd(folder.path()).arg("prove").args(arguments));
    each(&result["classes"]).find(|it| it["class"] == name).unwrap_or_else(|| panic!("no {name} in {result}")).clone()
}

#[test]
fn each_format_says_why_a_class_is_partial() {
    let folder = with_dependency();
    let user = class(&folder, &["User"], "User");
    assert_eq!((&user["correctness"], &user["methods"][1]["verdict"]), (&json!("partial"), &json!("proved")));
    assert_eq!((&user["doubts"][0]["message"], &user["doubts"][0]["accepted"]), (&json!(PREMISE), &json!(false)));
    for format in ["text", "junit", "sarif", "markdown"] {
        mentions(&run(folder.path(), &["prove", "User", "--format", format]).out, &["partial", "Clock.now()"]);
    }
    assert_eq!(run(folder.path(), &["report", "--no-history", "--output", "site"]).code, 0);
    let pages = common::files(&folder.path().join("site/classes"), "html");
    let of_user = pages.into_iter().find(|it| it.file_name().unwrap().to_string_lossy().starts_with("User-"));
    for page in [folder.path().join("site/summary.md"), of_user.unwrap()] {
        mentions(&std::fs::read_to_string(page).unwrap(), &["partial", "Clock.now()"]);
    }
}

#[test]
fn an_assumed_spec_is_no_doubt_and_is_always_listed() {
    let folder = with_dependency();
    write(folder.path(), "fctd.toml", "assumed = ['dep.*']\n");
    let user = class(&folder, &["User"], "User");
    assert_eq!((&user["correctness"], &user["doubts"]), (&json!("correct"), &json!([])));
    assert_eq!(user["methods"][1]["rests_on"][0]["message"], "the contract of `Clock.now()` (assumed)");
    for command in ["prove", "check", "utility"] {
        assert_eq!(json(fctd(folder.path()).args([command, "User"]))["assumed"][0]["class"], "dep.Clock");
    }
    for format in ["text", "junit", "sarif", "markdown"] {
        mentions(&run(folder.path(), &["utility", "User", "--format", format]).out, &["assumed", "dep.Clock"]);
    }
    assert_eq!(run(folder.path(), &["report", "--no-history", "--output", "site"]).code, 0);
    for page in ["summary.md", "index.html"] {
        mentions(&std::fs::read_to_string(folder.path().join("site").join(page)).unwrap(), &["Assumed", "dep.Clock"]);
    }
    write(folder.path(), "fctd.toml", "\nassumed = ['dep.[']\n");
    refused(folder.path(), &["prove"], &["fctd.toml:2", "assumed"]);
}

#[test]
fn an_assumed_spec_is_not_proved() {
    let folder = with_dependency();
    write(
        folder.path(),
        "library-src/dep/Clock.java",
        "package dep; public class Clock { public static int now() { return 0; } }",
    );
    assert_eq!(class(&folder, &[], "dep.Clock")["correctness"], "refuted");
    write(folder.path(), "fctd.toml", "assumed = ['Clock']\n");
    assert_eq!(class(&folder, &[], "dep.Clock")["correctness"], "unchecked");
}

#[test]
fn the_gate_fails_when_a_class_is_newly_assumed() {
    let repository = Repository::empty();
    write(&repository.path, "library-specs/dep/Clock.jml", CLOCK);
    write(&repository.path, "library-src/User.java", USER);
    repository.commit("Start");
    let gate = || run(&repository.path, &["gate", "--base", "main", "--no-proofs"]);
    write(&repository.path, "fctd.toml", "assumed = ['dep.*']\n");
    assert_eq!(gate().code, 1);
    mentions(&gate().out, &["new-assumed", "dep.Clock"]);
    repository.commit("Trust the dependency");
    assert_eq!(gate().code, 0);
    write(&repository.path, "library-specs/dep/Watch.jml", CLOCK.replace("Clock", "Watch"));
    mentions(&gate().out, &["new-assumed", "dep.Watch"]);
}

const SHAPE: &str = "public class Shape {\n//@ ensures \\result > 0;\npublic int area() { return 1; }\n}\n";

#[test]
fn a_new_overrider_is_noticed_through_the_cache_and_when_its_class_is_not_named() {
    let folder = project(&[("library-src/Shape.java", SHAPE)]);
    assert_eq!(class(&folder, &["Shape"], "Shape")["correctness"], "correct");
    for (area, correctness) in [("2", "correct"), ("0", "partial"), ("true", "partial")] {
        let code = format!(
            "class Far {{ Object make() {{ return new Shape() {{ public int area() {{ return {area}; }} }}; }} }}"
        );
        write(folder.path(), "library-src/Far.java", code);
        assert_eq!(class(&folder, &["Shape"], "Shape")["correctness"], correctness, "{area}");
    }
    let unread = "class Far { Object make() { absent(); return new Shape() { public int area() { return 0; } }; } }";
    write(folder.path(), "library-src/Far.java", unread);
    mentions(&class(&folder, &["Shape"], "Shape")["doubts"].to_string(), &["may hide an overriding method"]);
}

#[test]
fn an_overrider_is_found_in_a_sources_jar() {
    let spec = "public class Shape {\n//@ ensures \\result > 0;\npublic int area();\n}\n";
    let flat = "class Flat extends Shape { public int area() { return 0; } }";
    let folder = project(&[("library-specs/Shape.jml", spec), ("code/Shape.java", SHAPE), ("code/Flat.java", flat)]);
    jdk_tool(std::process::Command::new("jar").current_dir(&folder).args(["cf", "sources.jar", "-C", "code", "."]));
    assert_eq!(class(&folder, &["--source", "sources.jar"], "Shape")["correctness"], "partial");
}

#[test]
fn the_type_of_a_generic_value_is_a_doubt_unless_the_spec_gives_it() {
    let holder = "public final class Holder<T> { public T value;\n//@ ensures value == it;\npublic Holder(T it) { value = it; } }";
    for (requires, correctness) in [("true", "partial"), ("it.value instanceof String", "correct")] {
        let user = format!(
            "public class User {{\n//@ requires {requires};\nstatic String get(Holder<String> it) {{ return it.value; }} }}"
        );
        let folder = project(&[("library-src/Holder.java", holder), ("library-src/User.java", &user)]);
        assert_eq!(class(&folder, &[], "User")["correctness"], correctness, "{requires}");
    }
}

#[test]
fn a_todo_hides_no_loop_that_may_not_end() {
    let source = "public final class Ring { public final int n; public Ring(int n) { this.n = n; }
        public String toString() { int i = n; while (i != 1) { i = i % 2 == 0 ? i / 2 : 3 * i + 1; } return \"o\"; } }";
    for own in ["", "also public normal_behavior requires n == 1;"] {
        let spec = format!(
            "public final class Ring {{ public final int n; /*@ ensures this.n == n; @*/ public Ring(int n);
            /*@ {own} also requires (* TODO *); @*/ public String toString(); }}"
        );
        let folder = project(&[("library-src/Ring.java", source), ("library-specs/Ring.jml", &spec)]);
        assert_eq!(class(&folder, &[], "Ring")["correctness"], "partial", "{own}");
    }
}

#[test]
fn a_method_that_calls_itself_once_needs_no_measure() {
    for (result, correctness) in [(1, "correct"), (2, "refuted")] {
        let source = format!(
            "public class Again {{ /*@ ensures \\result == {result}; @*/
            public static int make(boolean again) {{ return again ? make(false) : 1; }} }}"
        );
        assert_eq!(class(&project(&[("library-src/Again.java", &source)]), &[], "Again")["correctness"], correctness);
    }
}

/// Each folder has a test that fails on a JVM, through sharing, inheritance, initialisation or a raw type.
#[test]
fn no_failing_test_verifies_beside_correct_classes() {
    let folders: Vec<_> =
        common::root().join("tests/misleading").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    let outcomes = common::run_junit(&folders);
    assert!(outcomes.len() == folders.len() && outcomes.values().all(|passes| !passes), "{outcomes:?}");
    for folder in folders {
        let result = json(fctd(&folder).args(["check", "--no-cache"]));
        let is_doubted = |it: &serde_json::Value| it["correctness"] == "partial" || it["correctness"] == "refuted";
        let verdict = &common::items(&result, "tests")[0]["verdict"];
        let is_caught = verdict == "unproved" || result["classes"].as_array().unwrap().iter().any(is_doubted);
        assert!(
            is_caught && each(&result["diagnostics"]).all(|it| it["severity"] == "warning"),
            "{}: {result}",
            folder.display()
        );
    }
}
