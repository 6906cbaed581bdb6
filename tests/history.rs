//! `fctd history`, on scripted repositories.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::repository::*;
use common::{fctd, json, write};
use serde_json::{Value, json};

fn history(folder: &Path, arguments: &[&str]) -> Vec<Value> {
    let Run { code, out, err } = run(folder, &[&["history", "--format", "json"], arguments].concat());
    assert_eq!(code, 0, "{err}");
    let result: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(result["format"], 1);
    each(&result["commits"]).cloned().collect()
}

fn ids(points: &[Value]) -> Vec<&str> {
    points.iter().map(|it| it["commit"].as_str().unwrap()).collect()
}

fn utilities(points: &[Value]) -> Vec<String> {
    points.iter().map(|it| format!("{}/{}", it["utility"]["verified"], it["utility"]["total"])).collect()
}

/// What a point and the result of `check` have in common.
fn summary(result: &Value) -> Value {
    let class = |it: &Value| json!([it["class"], it["spec"], it["utility"], it["correctness"], it["trusted"]]);
    json!([result["utility"], each(&result["classes"]).map(class).collect::<Value>()])
}

/// Compares the history, without a cache and with a cold and a warm one, with a checkout of each commit.
#[track_caller]
fn agreed_history(repository: &Repository, subfolder: &str) -> Vec<Value> {
    let (project, checkout) = (repository.path.join(subfolder), repository.clone_as("checkout", &[]));
    let points = history(&project, &["--no-cache"]);
    assert_eq!(history(&project, &[]), points);
    assert_eq!(history(&project, &[]), points);
    for point in &points {
        git(&checkout, &["checkout", point["commit"].as_str().unwrap()]);
        let checked = json(fctd(&checkout.join(subfolder)).args(["check", "--no-cache"]));
        assert_eq!(summary(point), summary(&checked), "at {}", point["subject"]);
    }
    points
}

/// Five commits, of which the second gains the test of `Dice`, and the fourth loses it. The third adds `Cube`.
fn five_commits() -> (Repository, Vec<String>) {
    let repository = Repository::empty();
    let steps = [
        ("Dice", WEAK, "Start"),
        ("Dice", EXACT, "Strengthen"),
        ("Cube", WEAK, "Add Cube"),
        ("Dice", WEAK, "Weaken"),
        ("Cube", EXACT, "Finish Cube"),
    ];
    let commits = steps.map(|(class, ensures, subject)| {
        library(&repository.path, class, ensures);
        repository.commit(subject)
    });
    (repository, commits.to_vec())
}

#[test]
fn each_point_equals_a_check_of_its_commit() {
    let repository = Repository::empty();
    let folder = &repository.path;
    tests(folder, "DiceTest", &[("testSides", "assertEquals(6, Dice.sides());")]);
    source(folder, "Dice", &[("sides", "return 6;")]);
    repository.commit("Start with no spec");
    for ensures in [WEAK, EXACT, WRONG, "false", EXACT] {
        spec(folder, "Dice", &[("sides", ensures)]);
        repository.commit(ensures);
    }
    edit(folder, "library-specs/lib/Dice.jml", "package", "// A comment.\n\npackage");
    repository.commit("Comment");
    source(folder, "Dice", &[("sides", "return 5;")]);
    repository.commit("Break the source");
    fs::remove_dir_all(folder.join("library-src")).unwrap();
    repository.commit("Drop the source");
    fs::remove_dir_all(folder.join("library-specs")).unwrap();
    source(folder, "Dice", &[("sides", "return 6;")]);
    edit(folder, "library-src/lib/Dice.java", "public static", r"/*@ normal_behavior ensures \result == 6; */ static");
    repository.commit("Specify inline");
    let points = agreed_history(&repository, "");
    assert_eq!(utilities(&points), ["0/1", "0/1", "1/1", "0/1", "0/1", "1/1", "1/1", "1/1", "1/1", "1/1"]);
    let correctness = [0, 2, 3, 7, 8, 9].map(|at| points[at]["classes"][0]["correctness"].clone());
    assert_eq!(correctness, ["unchecked", "correct", "refuted", "refuted", "unchecked", "correct"]);
    assert_eq!(points[0]["author"], "Test");
    assert_eq!(points[0]["date"], "2020-01-01T12:00:00+00:00");
}

#[test]
fn each_commit_is_judged_by_its_own_settings() {
    let repository = Repository::empty();
    let folder = &repository.path;
    library(folder, "Dice", EXACT);
    library(folder, "Cube", WEAK);
    repository.commit("Start");
    write(folder, "fctd.toml", "[skip]\nCubeTest = 'later'\n");
    repository.commit("Skip a test");
    repository.git(&["mv", "library-specs", "specs"]);
    write(folder, "fctd.toml", "specs = 'specs'\n");
    repository.commit("Move the specs");
    write(folder, "fctd.toml", "specs = 'specs'\n[subjects]\nCubeTest = 'lib.Dice'\n");
    repository.commit("Count a test elsewhere");
    assert_eq!(utilities(&agreed_history(&repository, "")), ["1/2", "1/1", "1/2", "1/2"]);
    // A flag holds for every commit, also for those that lack its folder.
    assert_eq!(utilities(&history(folder, &["--specs", "specs"])), ["0/2", "0/1", "1/2", "1/2"]);
    write(folder, "fctd.toml", "[skip]\n'*' = 'not committed'\n");
    assert_eq!(utilities(&history(folder, &[])), ["1/2", "1/1", "1/2", "1/2"]);
}

#[test]
fn a_commit_that_does_not_parse_is_a_marked_point() {
    let repository = Repository::empty();
    let folder = &repository.path;
    library(folder, "Dice", EXACT);
    repository.commit("Start");
    library(folder, "Dice", r"\result == ");
    repository.commit("Break a clause");
    write(folder, "library-specs/lib/Dice.jml", b"package lib; class Dice { {{ \xFF\0");
    repository.commit("Break the file");
    library(folder, "Dice", EXACT);
    write(folder, "fctd.toml", "specs = [\n");
    repository.commit("Break the settings");
    write(folder, "fctd.toml", "");
    repository.commit("Mend all");
    let points = history(folder, &[]);
    let errors: Vec<_> = points.iter().map(|it| it["error"].as_str()).collect();
    assert_eq!([errors[0], errors[4]], [None, None]);
    mentions(errors[1].unwrap(), &["library-specs/lib/Dice.jml:3"]);
    mentions(errors[2].unwrap(), &["library-specs/lib/Dice.jml"]);
    mentions(errors[3].unwrap(), &["fctd.toml:"]);
    assert_eq!(utilities(&points), ["1/1", "0/1", "0/1", "0/0", "1/1"]);
    mentions(&run(folder, &["history"]).out, &["█!!!█", "Break a clause [! library-specs/lib/Dice.jml:3"]);
}

#[test]
fn commits_from_before_the_project_are_empty_points() {
    let repository = Repository::empty();
    repository.commit("Nothing");
    refused(&repository.path, &["history"], &["nothing to check", "--tests"]);
    library(&repository.path, "Dice", EXACT);
    repository.commit("Start");
    let points = history(&repository.path, &[]);
    assert_eq!(utilities(&points), ["0/0", "1/1"]);
    assert_eq!([&points[0]["classes"], &points[0]["error"]], [&json!([]), &Value::Null]);
}

#[test]
fn merges_are_followed_by_their_first_parent() {
    let repository = Repository::empty();
    library(&repository.path, "Dice", WEAK);
    let start = repository.commit("Start");
    repository.git(&["switch", "--create", "side"]);
    library(&repository.path, "Cube", EXACT);
    let side = repository.commit("Add Cube");
    repository.git(&["switch", "main"]);
    library(&repository.path, "Dice", EXACT);
    let (ours, merge) = (repository.commit("Strengthen"), repository.merge("side"));
    let points = agreed_history(&repository, "");
    assert_eq!(ids(&points), [&start, &ours, &merge]);
    assert_eq!(utilities(&points), ["0/1", "1/1", "2/2"]);
    assert_eq!(ids(&history(&repository.path, &["--all-parents"])), [&start, &side, &ours, &merge]);
    assert_eq!(ids(&history(&repository.path, &["side"])), [&start, &side]);
    assert_eq!(ids(&history(&repository.path, &["side..main"])), [&ours, &merge]);
}

#[test]
fn a_commit_loses_no_test_that_only_another_branch_had() {
    let repository = Repository::empty();
    library(&repository.path, "Dice", WEAK);
    repository.commit("Start");
    repository.git(&["switch", "--create", "side"]);
    library(&repository.path, "Dice", EXACT);
    repository.commit("Strengthen");
    repository.git(&["switch", "main"]);
    repository.commit("Change nothing");
    repository.merge("side");
    let point = &history(&repository.path, &["--all-parents"])[2];
    assert_eq!([&point["subject"], &point["changes"]], [&json!("Change nothing"), &json!([])]);
}

#[test]
fn a_rename_is_no_change_and_a_deleted_class_is_gone() {
    let repository = Repository::empty();
    let folder = &repository.path;
    library(folder, "Dice", EXACT);
    library(folder, "Cube", EXACT);
    repository.commit("Start");
    repository.git(&["mv", "library-specs/lib/Dice.jml", "library-specs/Dice.jml"]);
    edit(folder, "conformance-tests/lib/DiceTest.java", "testSides", "testFaces");
    repository.commit("Rename");
    repository.git(&["rm", "*Cube*"]);
    repository.commit("Delete Cube");
    let points = agreed_history(&repository, "");
    assert_eq!(utilities(&points), ["2/2", "2/2", "1/1"]);
    assert_eq!(points[1]["changes"], json!([]));
    let loss = json!({"test": "lib.CubeTest#testSides", "class": "lib.Cube", "gained": false, "before": "verified", "after": null});
    assert_eq!(points[2]["changes"], json!([loss]));
    assert!(run(folder, &["history"]).out.lines().any(|it| it.starts_with("lib.Cube") && it.ends_with("gone")));
}

#[test]
fn a_project_may_lie_in_a_subfolder() {
    let repository = Repository::empty();
    let project = repository.path.join("deep/in side");
    library(&repository.path, "Cube", EXACT);
    library(&project, "Dice", WEAK);
    repository.commit("Start");
    library(&project, "Dice", EXACT);
    repository.commit("Strengthen");
    write(&project, "fctd.toml", "specs = ['library-specs', '../../library-specs']\ntests = '../../conformance-tests'");
    repository.commit("Reach up");
    let points = agreed_history(&repository, "deep/in side");
    assert_eq!(utilities(&points), ["0/1", "1/1", "1/1"]);
    assert_eq!(history(&repository.path, &["-C", "deep/in side"]), points);
}

#[cfg(unix)]
#[test]
fn links_in_a_commit_are_followed_within_that_commit() {
    use std::os::unix::fs::symlink;
    let repository = Repository::empty();
    let (folder, real) = (&repository.path, repository.path.join("real"));
    library(&real, "Dice", WEAK);
    symlink("real/library-specs", folder.join("library-specs")).unwrap();
    symlink("real/conformance-tests", folder.join("conformance-tests")).unwrap();
    symlink("..", real.join("library-specs/lib/loop")).unwrap();
    repository.commit("Start");
    library(&real, "Dice", EXACT);
    repository.commit("Strengthen");
    assert_eq!(utilities(&agreed_history(&repository, "")), ["0/1", "1/1"]);
}

#[test]
fn linked_work_trees_and_bare_repositories_have_the_same_history() {
    let (repository, commits) = five_commits();
    let points = history(&repository.path, &[]);
    repository.git(&["worktree", "add", "--detach", "../linked", &commits[2]]);
    assert_eq!(history(&repository.beside("linked"), &[]), points[..3]);
    assert_eq!(history(&repository.clone_as("bare.git", &["--bare"]), &[]), points);
}

#[test]
fn a_shallow_clone_is_told_how_to_get_the_rest() {
    let (repository, commits) = five_commits();
    let shallow = repository.clone_as("shallow", &["--depth", "2"]);
    refused(&shallow, &["history"], &["shallow", "git fetch --unshallow", "--last 2"]);
    refused(&shallow, &["history", "--last", "3"], &["git fetch --unshallow"]);
    refused(&shallow, &["history", "HEAD~4.."], &["HEAD~4", "git fetch --unshallow"]);
    assert_eq!(ids(&history(&shallow, &["--last", "2"])), commits[3..]);
    assert_eq!(ids(&history(&shallow, &["HEAD~1.."])), commits[4..]);
    assert_eq!(ids(&history(&shallow, &["--since", "2020-01-05"])), commits[4..]);
}

#[test]
fn bad_requests_say_how_to_mend_them() {
    let (repository, _) = five_commits();
    let folder = &repository.path;
    refused(folder, &["history", "mian"], &["unknown revision `mian`", "git fetch"]);
    refused(folder, &["history", "mian..HEAD"], &["unknown revision", "mian"]);
    refused(folder, &["history", "HEAD^{tree}"], &["unknown revision"]);
    refused(folder, &["history", "HEAD..HEAD"], &["no commit"]);
    refused(folder, &["history", "--since", "soon"], &["2026-01-31"]);
    refused(folder, &["history", "--last", "0"], &["--last"]);
    refused(folder, &["history", "--format", "sarif"], &["csv"]);
    refused(folder, &["history", "--class", "Nothing"], &["nothing to check"]);
    refused(folder, &["history", "--test", "testNothing"], &["no test matches `testNothing`"]);
    refused(&repository.beside(""), &["history"], &["not in a git repository"]);
}

#[test]
fn a_repository_with_no_commit_is_told_so() {
    refused(&Repository::empty().path, &["history"], &["no commit yet"]);
}

#[test]
fn commits_are_chosen_by_range_day_number_and_sample() {
    let (repository, commits) = five_commits();
    repository.git(&["tag", "--annotate", "--message", "One", "v1", &commits[1]]);
    let cases: [(&[&str], &[usize]); 12] = [
        (&[], &[0, 1, 2, 3, 4]),
        (&["v1"], &[0, 1]),
        (&["v1..HEAD~1"], &[2, 3]),
        (&["--since", "2020-01-03"], &[2, 3, 4]),
        (&["--since", "2020-01-03T13:00:00+00:00"], &[3, 4]),
        (&["--last", "2"], &[3, 4]),
        (&["--last", "9"], &[0, 1, 2, 3, 4]),
        (&["--sample", "1"], &[4]),
        (&["--sample", "2"], &[0, 4]),
        (&["--sample", "3"], &[0, 2, 4]),
        (&["--sample", "9"], &[0, 1, 2, 3, 4]),
        (&["--last", "3", "--sample", "2"], &[2, 4]),
    ];
    for (arguments, chosen) in cases {
        let expected: Vec<&str> = chosen.iter().map(|&at| &*commits[at]).collect();
        assert_eq!(ids(&history(&repository.path, arguments)), expected, "{arguments:?}");
    }
}

#[test]
fn a_class_filter_holds_where_the_class_is_missing() {
    let (repository, _) = five_commits();
    for name in ["Cube", "lib.Cube", "*.C*"] {
        assert_eq!(utilities(&history(&repository.path, &["--class", name])), ["0/0", "0/0", "0/1", "0/1", "1/1"]);
    }
    assert_eq!(history(&repository.path, &["--class", "Cube", "--class", "Dice"]), history(&repository.path, &[]));
}

#[test]
fn the_commits_that_gained_and_lost_a_test_are_named() {
    let (repository, commits) = five_commits();
    let events = |name| run(&repository.path, &["history", "--test", name, "--format", "csv"]).out;
    let row = |event, at: usize, rest| format!("lib.DiceTest#testSides,{event},{},{rest}\n", &commits[at][..8]);
    let rows = [
        "test,event,commit,date,verdict,subject\n".to_owned(),
        row("at first", 0, "2020-01-01,unproved,Start"),
        row("gained", 1, "2020-01-02,verified,Strengthen"),
        row("lost", 3, "2020-01-04,unproved,Weaken"),
    ];
    for name in ["lib.DiceTest#testSides", "DiceTest#testSides", "DiceTest"] {
        assert_eq!(events(name), rows.concat());
    }
    mentions(&events("testSides"), &[&rows[3], &format!("lib.CubeTest#testSides,gained,{}", &commits[4][..8])]);
    let text = run(&repository.path, &["history", "--test", "DiceTest#testSides"]).out;
    mentions(text.lines().find(|it| it.contains("lost")).unwrap(), &[&commits[3][..8], "Weaken"]);
}

#[test]
fn a_sample_does_not_blame_the_wrong_commit() {
    let (repository, commits) = five_commits();
    // Refusing to sample would do, as would finding the right commit.
    let Run { code, out, .. } = run(&repository.path, &["history", "--test", "DiceTest", "--sample", "3"]);
    assert!(code == 2 || out.lines().any(|it| it.contains("gained") && it.contains(&commits[1][..8])), "{out}");
}

#[test]
fn a_bundled_spec_is_told_from_the_projects() {
    let repository = Repository::empty();
    let folder = &repository.path;
    tests(folder, "MathTest", &[("testMax", "assertEquals(2, Math.max(1, 2));")]);
    repository.commit("Start");
    let own = r"package java.lang; public final class Math {
        //@ public normal_behavior ensures \result == (a < b ? b : a);
        public static /*@ pure @*/ int max(int a, int b); }";
    write(folder, "library-specs/java/lang/Math.jml", own);
    repository.commit("Specify Math");
    let origins = |points: &[Value]| points.iter().map(|it| it["classes"][0]["spec"].clone()).collect::<Vec<_>>();
    let (with, without) = (history(folder, &[]), history(folder, &["--no-bundled-specs"]));
    assert_eq!(origins(&with), ["bundled", "project"]);
    assert_eq!(utilities(&with), ["1/1", "1/1"]);
    assert_eq!(origins(&without), ["none", "project"]);
    assert_eq!(utilities(&without), ["0/1", "1/1"]);
    mentions(&run(folder, &["history"]).out, &["░█", "bundled"]);
    let checked = json(fctd(folder).args(["check", "--no-cache"]));
    assert_eq!(summary(&history(folder, &["--prove-jdk"])[1]), summary(&checked));
}

#[test]
fn paths_outside_the_repository_stay_fixed() {
    let (repository, _) = five_commits();
    let (folder, suite) = (&repository.path, repository.beside("suite"));
    tests(
        &suite,
        "DiceTest",
        &[("testA", "assertTrue(Dice.sides() > 0);"), ("testB", "assertTrue(Dice.sides() > 5);")],
    );
    for path in ["../suite", suite.to_str().unwrap()] {
        assert_eq!(utilities(&history(folder, &["--tests", path])), ["1/2", "2/2", "2/2", "1/2", "1/2"]);
    }
    edit(&suite, "conformance-tests/lib/DiceTest.java", "> 0", "> 1");
    assert_eq!(utilities(&history(folder, &["--tests", "../suite"])), ["0/2", "2/2", "2/2", "0/2", "0/2"]);
    // An absolute path into the repository is not outside it.
    assert_eq!(history(folder, &["--specs", folder.join("library-specs").to_str().unwrap()]), history(folder, &[]));
}

#[test]
fn a_missing_path_outside_the_repository_is_an_error() {
    let (repository, _) = five_commits();
    refused(&repository.path, &["history", "--tests", "../siute"], &["../siute", "does not exist"]);
}

#[test]
fn what_git_ignores_stays_fixed() {
    let repository = Repository::empty();
    let folder = &repository.path;
    write(folder, ".gitignore", "/conformance-tests/\n");
    for ensures in [WEAK, EXACT] {
        library(folder, "Dice", ensures);
        repository.commit(ensures);
    }
    assert_eq!(utilities(&history(folder, &[])), ["0/1", "1/1"]);
}

/// Each file with its content and the time that it was written.
fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>, std::time::SystemTime)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|it| it.file_type().is_file()).map(walkdir::DirEntry::into_path);
    files.map(|it| (it.clone(), fs::read(&it).unwrap(), it.metadata().unwrap().modified().unwrap())).collect()
}

#[test]
fn the_work_tree_and_the_index_are_neither_read_nor_written() {
    let (repository, _) = five_commits();
    let folder = &repository.path;
    let clean = history(folder, &["--no-cache"]);
    library(folder, "Dice", WRONG);
    repository.git(&["add", "--all"]);
    library(folder, "Untracked", EXACT);
    fs::remove_file(folder.join("library-specs/lib/Cube.jml")).unwrap();
    let before = contents(folder);
    assert_eq!(history(folder, &["--cache-dir", "../cache"]), clean);
    assert!(contents(folder) == before);
    let status = repository.git(&["status", "--porcelain"]);
    assert_eq!(history(folder, &[]), clean);
    assert_eq!(repository.git(&["status", "--porcelain"]), status);
}

#[test]
fn a_run_resumes_from_the_cache() {
    let (repository, _) = five_commits();
    let (folder, cache) = (&repository.path, repository.path.join(".fctd-cache"));
    // A run that is interrupted has done the oldest commits.
    history(folder, &["HEAD~2"]);
    let begun = contents(&cache);
    assert_eq!(history(folder, &[]), history(folder, &["--no-cache"]));
    let done = contents(&cache);
    assert!(done.len() > begun.len() && begun.iter().all(|it| done.contains(it)), "earlier work was done again");
    history(folder, &[]);
    assert!(contents(&cache) == done, "a warm run stored something");
}

#[test]
fn a_subject_stays_text() {
    let repository = Repository::empty();
    let folder = &repository.path;
    library(folder, "Dice", EXACT);
    for subject in ["=SUM(1,\"2\")", "+1", "-1", "@all", "<b>|[a](b) \x1b[2J"] {
        repository.commit(subject);
    }
    let csv = run(folder, &["history", "--format", "csv"]).out;
    assert!(csv.starts_with("commit,date,subject,class,spec,verified,total,percent,correctness,"), "{csv}");
    mentions(&csv, &[",\"'=SUM(1,\"\"2\"\")\",lib.Dice,project,1,1,100,correct,", ",'+1,", ",'-1,", ",'@all,"]);
    assert_eq!(csv.lines().count(), 6);
    mentions(&run(folder, &["history", "--format", "csv", "--test", "testSides"]).out, &[",\"'=SUM("]);
    let markdown = run(folder, &["history", "--format", "markdown"]).out;
    mentions(&markdown, &[r"&#60;b&#62;&#124;\[a\](b)"]);
    assert!(![csv, markdown, run(folder, &["history"]).out].concat().contains('\x1b'));
    assert_eq!(history(folder, &[])[4]["subject"], "<b>|[a](b) \x1b[2J");
}

#[test]
fn a_refuted_spec_is_marked_in_every_format() {
    let repository = Repository::empty();
    library(&repository.path, "Dice", EXACT);
    source(&repository.path, "Dice", &[("sides", "return 5;")]);
    repository.commit("Start");
    let marks = [("text", "NOT TO BE TRUSTED"), ("markdown", "NOT TO BE TRUSTED"), ("csv", "refuted,false")];
    for (format, mark) in marks.into_iter().chain([("json", "\"trusted\": false")]) {
        mentions(&run(&repository.path, &["history", "--format", format]).out, &[mark]);
    }
}

#[test]
fn an_assume_is_marked_in_every_format() {
    let repository = Repository::empty();
    library(&repository.path, "Dice", WEAK);
    tests(
        &repository.path,
        "DiceTest",
        &[("testA", "int n = Dice.sides(); /*@ assume n == 6; */ assertEquals(6, n);")],
    );
    repository.commit("Start");
    for (format, mark) in [("json", "\"assuming\": 1"), ("csv", ",1,\n"), ("text", "assume"), ("markdown", "assume")] {
        mentions(&run(&repository.path, &["history", "--format", format]).out, &[mark]);
    }
}
