//! The cache: what it saves, and that it never changes a result.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::repository::*;
use common::{fctd, items, jdk_tool, json, project, verdicts, write};
use serde_json::Value;
use tempfile::TempDir;

const TESTS: &str = "conformance-tests/lib/DiceTest.java";
const SPEC: &str = "library-specs/lib/Dice.jml";
const SOURCE: &str = "library-src/lib/Dice.java";
const TEST: &str = "lib.DiceTest#testSides";
const METHOD: &str = "lib.Dice#sides()";

fn classes(names: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    names.iter().for_each(|name| library(folder.path(), name, EXACT));
    folder
}

fn dice_with_test(body: &str) -> TempDir {
    let folder = classes(&["Dice"]);
    tests(folder.path(), "DiceTest", &[("testSides", body)]);
    folder
}

/// The result of a command with the cache, which must equal that without.
#[track_caller]
fn cached(folder: &Path, arguments: &[&str]) -> Value {
    let (with, without) = (json(fctd(folder).args(arguments)), json(fctd(folder).args(arguments).arg("--no-cache")));
    assert_eq!(verdicts(&with), verdicts(&without), "a verdict is stale");
    assert_eq!(without_stats(with.clone()), without_stats(without), "the cache changed the result");
    with
}

fn count(result: &Value, name: &str) -> u64 {
    result["stats"][name].as_u64().unwrap()
}

#[track_caller]
fn misses(folder: &Path, arguments: &[&str]) -> u64 {
    count(&cached(folder, arguments), "cache_misses")
}

#[track_caller]
fn verdict(folder: &Path, name: &str, flags: &[&str]) -> String {
    let found = verdicts(&cached(folder, &[&["check"], flags].concat()));
    found.get(name).unwrap_or_else(|| panic!("no {name} in {found:?}")).clone()
}

/// Asserts the verdict on `name` before and after an edit.
#[track_caller]
fn flips(folder: &TempDir, name: &str, (path, old, new): (&str, &str, &str), expected: [&str; 2]) {
    let before = verdict(folder.path(), name, &[]);
    edit(folder.path(), path, old, new);
    assert_eq!([before, verdict(folder.path(), name, &[])], expected);
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(folder.join(".fctd-cache/entries")).min_depth(2).sort_by_file_name();
    all.into_iter().flatten().map(walkdir::DirEntry::into_path).collect()
}

#[test]
fn a_second_run_verifies_nothing() {
    let folder = classes(&["Dice", "Cube"]);
    let (cold, warm) = (cached(folder.path(), &["check"]), cached(folder.path(), &["check", "--jobs", "1"]));
    assert_eq!(count(&cold, "cache_hits"), 0);
    assert!(count(&cold, "cache_misses") > 0);
    assert_eq!(count(&warm, "cache_hits"), count(&cold, "cache_misses"));
    assert_eq!(["cache_misses", "solver_queries", "steps"].map(|it| count(&warm, it)), [0; 3]);
    assert_eq!([misses(folder.path(), &["utility"]), misses(folder.path(), &["prove"])], [0, 0]);
}

#[test]
fn without_the_cache_nothing_is_read_or_written() {
    let folder = classes(&["Dice"]);
    json(fctd(folder.path()).args(["check", "--no-cache"]));
    assert!(!folder.path().join(".fctd-cache").exists());
    json(fctd(folder.path()).arg("check"));
    write(folder.path(), "fctd.toml", "no-cache = true\n");
    assert_eq!(count(&json(fctd(folder.path()).arg("check")), "cache_hits"), 0);
}

#[test]
fn an_edit_verifies_again_only_what_depends_on_it() {
    let folder = classes(&["Dice", "Cube"]);
    let folder = folder.path();
    cached(folder, &["check"]);
    cached(folder, &["check", "Cube"]);
    spec(folder, "Dice", &[("sides", WEAK)]);
    assert_eq!(misses(folder, &["check", "Cube"]), 1, "only finding out which class DiceTest tests is done again");
    assert_eq!(misses(folder, &["check"]), 3, "the description, the tests and the proofs of Dice");
    edit(folder, TESTS, "assertEquals(6,", "assertEquals(5,");
    assert_eq!(misses(folder, &["check"]), 1);
    library(folder, "Coin", EXACT);
    assert_eq!(misses(folder, &["check"]), 3);
    library(folder, "Dice", EXACT);
    assert_eq!(misses(folder, &["check"]), 0, "an earlier version is still known");
}

#[test]
fn comments_and_layout_verify_nothing_again_and_lines_stay_right() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    spec(folder, "Dice", &[("sides", WEAK), ("faces", WRONG), ("broken", "nothing > 0"), ("edges", WEAK)]);
    let bodies = [("sides", "return 6;"), ("faces", "return 6;"), ("broken", "return 6;")];
    source(folder, "Dice", &[&bodies[..], &[("edges", "int n = 12; /*@ assume n > 1; */ return n;")]].concat());
    let bodies = [
        ("testSides", "assertEquals(6, Dice.sides());"),
        ("testFaces", "assertEquals(6, Dice.faces());"),
        ("testBroken", "Dice.broken();"),
        ("testAssumes", "int n = Dice.sides(); /*@ assume n == 6; */ assertEquals(6, n);"),
        ("testSyntax", "int n = 1 }{"),
    ];
    tests(folder, "DiceTest", &bodies[..4]);
    tests(folder, "Dice2Test", &bodies[4..]);
    let before = cached(folder, &["check"]);
    for path in [TESTS, SPEC, SOURCE, "conformance-tests/lib/Dice2Test.java"] {
        edit(folder, path, "package", "/** Würfel, \"quoted\".\n * @author nobody */\npackage");
        edit(folder, path, "\n    ", " // It's a remark.\r\n\t");
    }
    let after = cached(folder, &["check"]);
    assert_eq!(count(&after, "cache_misses"), 0);
    let line = |result| items(result, "tests").last().unwrap()["line"].as_u64().unwrap();
    assert_eq!(line(&after), line(&before) + 2);
    assert_eq!(run(folder, &["check"]).out, run(folder, &["check", "--no-cache"]).out);
}

#[test]
fn a_comment_or_a_line_break_inside_a_statement_verifies_nothing_again() {
    let folder = classes(&["Dice"]);
    cached(folder.path(), &["check"]);
    edit(
        folder.path(),
        TESTS,
        "assertEquals(6, Dice.sides());",
        "assertEquals(\n/* expected */ 6, Dice.sides());// Six.\n",
    );
    assert_eq!(misses(folder.path(), &["check"]), 0);
}

#[test]
fn a_message_quotes_no_text_that_is_gone() {
    let folder = dice_with_test("assert Dice.sides() /* old */ == 5;");
    mentions(&cached(folder.path(), &["check"]).to_string(), &["the assertion `Dice.sides()"]);
    edit(folder.path(), TESTS, "old", "new");
    assert!(!cached(folder.path(), &["check"]).to_string().contains("/* old */"));
}

#[test]
fn a_jml_comment_is_not_a_comment() {
    for start in ["// @", "//-ESC@", "//+NOBODY@", "///@"] {
        flips(&classes(&["Dice"]), TEST, (SPEC, "//@", start), ["verified", "unproved"]);
    }
    let folder = dice_with_test("/* assert false; */");
    flips(&folder, TEST, (TESTS, "/* ", "/*@ "), ["verified", "contradicted"]);
    flips(&folder, TEST, (TESTS, "assert false", "// assert false"), ["contradicted", "verified"]);
}

#[test]
fn where_a_jml_comment_ends_matters() {
    let folder = dice_with_test("int n = 5; //@ assert n == 5;\n n = 6; assertEquals(6, n);\n");
    flips(&folder, TEST, (TESTS, "5;\n", "5;"), ["verified", "error"]);
}

#[test]
fn comment_markers_in_literals_are_text() {
    let pairs = [
        (r#""a // b""#, r#""a // c""#),
        (r#""a /* b */""#, r#""a /* c */""#),
        (r#""a b""#, r#""a  b""#),
        (r#""\" // b""#, r#""\" // c""#),
        (r#"'"' + "// b""#, r#"'"' + "// c""#),
        ("\"\"\"\n a\n // b\"\"\"", "\"\"\"\n a\n  // b\"\"\""),
    ];
    for (old, new) in pairs {
        let folder = dice_with_test(&format!("assertEquals({old}, {old}\n);"));
        flips(&folder, TEST, (TESTS, &format!(", {old}"), &format!(", {new}")), ["verified", "contradicted"]);
    }
}

#[test]
fn an_escape_may_end_a_comment() {
    flips(&dice_with_test("// fail();\n"), TEST, (TESTS, "// ", r"// \u000a "), ["verified", "contradicted"]);
}

#[test]
fn an_escape_may_start_a_comment() {
    let folder = dice_with_test("\\u002f\\u002f fail();\n");
    flips(&folder, TEST, (TESTS, " fail", "\nfail"), ["verified", "contradicted"]);
}

#[test]
fn a_run_tag_is_not_a_comment() {
    let test = "/* @test\n * @run main Args one\n */
        public class Args { public static void main(String[] args) { assert args.length == 1; } }";
    let (path, name) = ("conformance-tests/Args.java", "Args#main");
    let folder = project(&[(path, test)]);
    flips(&folder, name, (path, "Args one", "Args one two"), ["verified", "contradicted"]);
    flips(&folder, name, (path, "one two", "one\n@summary two"), ["contradicted", "verified"]);
    flips(&folder, name, (path, "@run", "run"), ["verified", "contradicted"]);
}

const ONE_TEST: &str = "conformance-tests/OneTest.java";

#[test]
fn a_comment_among_parameters_changes_nothing() {
    let test =
        "import org.junit.jupiter.params.ParameterizedTest; import org.junit.jupiter.params.provider.ValueSource;
        class OneTest { @ParameterizedTest @ValueSource(ints = 1) void one( /* remark */ int n) {} }";
    flips(&project(&[(ONE_TEST, test)]), "OneTest#one", (ONE_TEST, "remark", "no ConvertWith"), ["verified"; 2]);
}

#[test]
fn a_comment_in_an_annotation_changes_nothing() {
    let test = "import org.junit.jupiter.api.*; @TestInstance( /* remark */ TestInstance.Lifecycle.PER_METHOD)
        class OneTest { @BeforeAll void start() {} @Test void one() {} }";
    flips(&project(&[(ONE_TEST, test)]), "OneTest#one", (ONE_TEST, "remark", "not PER_CLASS"), ["error"; 2]);
}

#[test]
fn a_spec_that_was_missing_is_found() {
    let folder = classes(&["Dice"]);
    let folder = folder.path();
    fs::remove_file(folder.join(SPEC)).unwrap();
    fs::remove_file(folder.join(SOURCE)).unwrap();
    assert_ne!(verdict(folder, TEST, &[]), "verified");
    source(folder, "Dice", &[("sides", "return 6;")]);
    assert_eq!(verdict(folder, TEST, &[]), "unproved");
    spec(folder, "Dice", &[("sides", EXACT)]);
    assert_eq!(verdict(folder, TEST, &[]), "verified");
    fs::remove_file(folder.join(SPEC)).unwrap();
    assert_eq!(verdict(folder, TEST, &[]), "unproved");
}

#[test]
fn a_new_class_or_spec_shadows_the_old() {
    let folder = dice_with_test("assertEquals(2, Math.max(1, 2));");
    let folder = folder.path();
    assert_eq!(verdict(folder, TEST, &[]), "verified");
    assert_eq!(verdict(folder, TEST, &["--no-bundled-specs"]), "unproved");
    write(folder, "library-specs/Math.jml", "package java.lang; public final class Math {}");
    assert_eq!(verdict(folder, TEST, &[]), "unproved");
    let own = "package lib; class Math { static int max(int a, int b) { return a; } }";
    write(folder, "conformance-tests/Helpers.java", own);
    assert_eq!(verdict(folder, TEST, &[]), "contradicted");
}

#[test]
fn the_order_of_spec_folders_matters() {
    let folder = classes(&["Dice"]);
    spec(&folder.path().join("weak"), "Dice", &[("sides", WEAK)]);
    assert_eq!(verdict(folder.path(), TEST, &["--specs", "library-specs", "--specs", "weak"]), "verified");
    assert_eq!(verdict(folder.path(), TEST, &["--specs", "weak", "--specs", "library-specs"]), "unproved");
}

#[test]
fn an_inherited_contract_and_a_constant_are_dependencies() {
    let folder = dice_with_test("assertEquals(Limits.SIDES, Dice.sides());");
    let limits = "library-src/lib/Limits.java";
    write(folder.path(), limits, "package lib; public class Limits { public static final int SIDES = 6; }");
    flips(&folder, TEST, (limits, "6", "8"), ["verified", "contradicted"]);
    let shape = r"package lib; public interface Shape { /*@ ensures \result == 6; */ int sides(); }";
    let dice =
        "package lib; public class Dice implements Shape { public int sides() { return 6; } /*@ invariant true; */ }";
    let folder = project(&[("library-specs/lib/Shape.jml", shape), (SOURCE, dice)]);
    flips(&folder, METHOD, ("library-specs/lib/Shape.jml", "6", "8"), ["proved", "refuted"]);
}

#[test]
fn a_proof_follows_its_source_and_the_proofs_it_rests_on() {
    let folder = classes(&["Dice", "Cube"]);
    flips(&folder, METHOD, (SOURCE, "return 6", "return 5"), ["proved", "refuted"]);
    flips(&folder, METHOD, (SOURCE, "return 5", "return Cube.sides()"), ["refuted", "proved"]);
    cached(folder.path(), &["prove", "Dice"]);
    source(folder.path(), "Cube", &[("sides", "return 5;")]);
    mentions(&cached(folder.path(), &["prove", "Dice"]).to_string(), &["`Cube.sides()` (refuted)"]);
    flips(&folder, METHOD, ("library-specs/lib/Cube.jml", EXACT, WEAK), ["proved", "refuted"]);
}

#[test]
fn a_proof_follows_its_hints() {
    let folder = classes(&["Dice"]);
    let (folder, hints) = (folder.path(), "library-specs/lib/Dice.hints.jml");
    edit(folder, SOURCE, "return 6; }", "return six(); } private static native int six();");
    assert_ne!(verdict(folder, METHOD, &[]), "proved");
    let contract = r"/*@ private normal_behavior ensures \result == 6; pure */ private static native int six();";
    write(folder, hints, format!("package lib; public class Dice {{ {contract} }}"));
    assert_eq!(verdict(folder, METHOD, &[]), "proved");
    edit(folder, hints, "== 6", "> 0");
    assert_eq!(verdict(folder, METHOD, &[]), "unproved");
}

#[test]
fn a_test_does_not_depend_on_hints() {
    let folder = classes(&["Dice"]);
    cached(folder.path(), &["utility"]);
    write(folder.path(), "library-specs/lib/Dice.hints.jml", "package lib; public class Dice {}");
    assert_eq!(misses(folder.path(), &["utility"]), 0);
}

#[test]
fn support_code_is_a_dependency() {
    let folder = dice_with_test("assertEquals(Helper.six(), Dice.sides());");
    write(folder.path(), "fctd.toml", "support = 'help'\n");
    write(folder.path(), "help/Helper.java", "package lib; class Helper { static int six() { return 6; } }");
    flips(&folder, TEST, ("help/Helper.java", "6", "5"), ["verified", "contradicted"]);
    // As source, the same file gives no bodies.
    flips(&folder, TEST, ("fctd.toml", "support", "source"), ["contradicted", "unproved"]);
}

#[test]
fn class_folders_jars_and_source_archives_are_dependencies() {
    let folder = dice_with_test("assertEquals(Limits.SIDES, Dice.sides());");
    let folder = folder.path();
    for (sides, expected) in [(6, "verified"), (8, "contradicted")] {
        let limits = format!("package lib; public class Limits {{ public static final int SIDES = {sides}; }}");
        write(folder, "more/lib/Limits.java", limits);
        jdk_tool(Command::new("javac").current_dir(folder).args(["-d", "built", "more/lib/Limits.java"]));
        jdk_tool(
            Command::new("jar").current_dir(folder).args(["cf", "all.jar", "-C", "built", ".", "-C", "more", "."]),
        );
        for flags in [["--classpath", "built"], ["--classpath", "all.jar"], ["--source", "all.jar"]] {
            assert_eq!(verdict(folder, TEST, &flags), expected, "{flags:?}");
        }
    }
    assert_ne!(verdict(folder, TEST, &[]), "contradicted");
}

#[test]
fn settings_are_dependencies() {
    let folder = classes(&["Dice"]);
    let folder = folder.path();
    assert_eq!(verdict(folder, TEST, &[]), "verified");
    assert_eq!(verdict(folder, TEST, &["--max-steps", "1"]), "limit");
    assert!(misses(folder, &["prove", "--solver-rlimit", "1000"]) > 0);
    for reason in ["one reason", "another"] {
        write(folder, "fctd.toml", format!("[skip]\nDiceTest = '{reason}'\n"));
        assert_eq!(items(&cached(folder, &["check"]), "tests")[0]["reason"]["message"], reason);
    }
    write(folder, "fctd.toml", "[subjects]\nDiceTest = 'lib.Other'\n");
    assert_eq!(cached(folder, &["check"])["classes"][1]["class"], "lib.Other");
    write(folder, "fctd.toml", "[[framework]]\nassertions = ['lib.Dice']\n");
    assert_eq!(verdict(folder, TEST, &[]), "verified");
}

#[test]
fn a_moved_file_is_reported_where_it_now_lies() {
    let folder = classes(&["Dice"]);
    cached(folder.path(), &["check"]);
    fs::rename(folder.path().join(TESTS), folder.path().join("conformance-tests/DiceTest.java")).unwrap();
    fs::rename(folder.path().join(SPEC), folder.path().join("library-specs/Dice.jml")).unwrap();
    let result = cached(folder.path(), &["check"]);
    assert_eq!(items(&result, "tests")[0]["file"], "conformance-tests/DiceTest.java");
    assert_eq!(items(&result, "methods")[0]["file"], "library-specs/Dice.jml");
}

#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_seen() {
    let folder = classes(&["Dice"]);
    let path = folder.path().join(SPEC);
    let written = path.metadata().unwrap().modified().unwrap();
    assert_eq!(verdict(folder.path(), TEST, &[]), "verified");
    spec(folder.path(), "Dice", &[("sides", WRONG)]);
    fs::File::options().write(true).open(path).unwrap().set_modified(written).unwrap();
    assert_eq!(verdict(folder.path(), TEST, &[]), "contradicted");
}

#[test]
fn a_saved_cache_serves_another_checkout() {
    let (first, second) = (classes(&["Dice"]), classes(&["Dice"]));
    cached(first.path(), &["check"]);
    fs::rename(first.path().join(".fctd-cache"), second.path().join("restored")).unwrap();
    assert_eq!(misses(second.path(), &["check", "--cache-dir", "restored"]), 0);
}

#[test]
fn a_damaged_entry_is_replaced() {
    let folder = classes(&["Dice", "Cube"]);
    let folder = folder.path();
    spec(folder, "Dice", &[("sides", WEAK)]);
    cached(folder, &["check"]);
    let forge = |bytes: &[u8]| {
        let at = bytes.windows(8).position(|it| it == b"unproved");
        at.map_or(bytes.to_vec(), |at| [&bytes[..at], b"verified", &bytes[at + 8..]].concat())
    };
    let other = fs::read(&entries(folder)[0]).unwrap();
    for damage in 0..5 {
        for path in entries(folder) {
            let bytes = fs::read(&path).unwrap();
            let damaged = match damage {
                0 => forge(&bytes),
                1 => Vec::new(),
                2 => bytes[..bytes.len() / 2].to_vec(),
                3 => vec![0; bytes.len()],
                _ => other.clone(),
            };
            fs::write(path, damaged).unwrap();
        }
        assert!(misses(folder, &["check"]) > 0, "damage {damage}");
        assert_eq!(misses(folder, &["check"]), 0, "damage {damage}");
    }
}

#[test]
fn runs_at_once_share_a_cache() {
    let (shared, folders) = (TempDir::new().unwrap(), [classes(&["Dice", "Cube"]), classes(&["Dice", "Cube"])]);
    spec(folders[1].path(), "Dice", &[("sides", WEAK)]);
    let arguments = ["check", "--cache-dir", shared.path().to_str().unwrap()];
    std::thread::scope(|scope| {
        for (folder, expected) in folders.iter().zip(["verified", "unproved"]).cycle().take(4) {
            scope.spawn(move || assert_eq!(verdicts(&cached(folder.path(), &arguments))[TEST], expected));
        }
    });
    assert_eq!(misses(folders[0].path(), &arguments) + misses(folders[1].path(), &arguments), 0);
}

fn many_classes(count: usize) -> TempDir {
    let folder = TempDir::new().unwrap();
    (0..count).for_each(|at| library(folder.path(), &format!("Dice{at}x"), if at % 2 == 0 { EXACT } else { WEAK }));
    folder
}

#[test]
fn a_killed_run_leaves_a_usable_cache() {
    let folder = many_classes(12);
    let mut child = fctd(folder.path()).args(["check", "--jobs", "1"]).stdout(Stdio::null()).spawn().unwrap();
    while entries(folder.path()).len() < 6 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(count(&cached(folder.path(), &["check"]), "cache_hits") > 0);
    assert_eq!(misses(folder.path(), &["check"]), 0);
}

#[test]
fn a_folder_that_cannot_be_made_only_costs_time() {
    let folder = classes(&["Dice"]);
    write(folder.path(), ".fctd-cache", "a file");
    for _ in 0..2 {
        assert_eq!(count(&cached(folder.path(), &["check"]), "cache_hits"), 0);
    }
    assert_eq!(fs::read_to_string(folder.path().join(".fctd-cache")).unwrap(), "a file");
}

#[cfg(unix)]
#[test]
fn a_read_only_cache_is_still_read() {
    let folder = classes(&["Dice", "Cube"]);
    let chmod = |mode| Command::new("chmod").args(["-R", mode, ".fctd-cache"]).current_dir(&folder).status().unwrap();
    cached(folder.path(), &["check"]);
    assert!(chmod("a-w").success());
    spec(folder.path(), "Dice", &[("sides", WEAK)]);
    let result = cached(folder.path(), &["check"]);
    assert!(chmod("u+w").success());
    assert_eq!(verdicts(&result)[TEST], "unproved");
    assert!(count(&result, "cache_hits") > 0);
}

#[test]
fn the_size_is_bounded_and_the_oldest_entries_go_first() {
    const MEGABYTE: u64 = 1 << 20;
    let folder = many_classes(40);
    let folder = folder.path();
    write(folder, "fctd.toml", "cache-size = 2\n");
    for shard in 0..16 {
        for at in 0..8 {
            let path = format!(".fctd-cache/entries/{shard:x}/{at:039x}");
            write(folder, &path, vec![0; 32 << 10]);
            fs::File::options()
                .write(true)
                .open(folder.join(path))
                .unwrap()
                .set_modified(std::time::UNIX_EPOCH)
                .unwrap();
        }
    }
    let size = || entries(folder).iter().map(|it| it.metadata().unwrap().len()).sum::<u64>();
    assert_eq!(size(), 4 * MEGABYTE);
    cached(folder, &["check"]);
    assert!(size() <= 2 * MEGABYTE, "{}", size());
    assert_eq!(misses(folder, &["check"]), 0);
}

#[test]
fn a_lowered_bound_holds_although_little_is_written() {
    let folder = classes(&["Dice"]);
    write(folder.path(), "fctd.toml", "cache-size = 1\n");
    (0..16).for_each(|it| write(folder.path(), &format!(".fctd-cache/entries/{it:x}/{:039x}", 0), vec![0; 1 << 19]));
    cached(folder.path(), &["check"]);
    assert!(entries(folder.path()).iter().map(|it| it.metadata().unwrap().len()).sum::<u64>() <= 1 << 20);
}

#[test]
fn the_cache_ignores_itself_in_git_and_nothing_else() {
    let repository = Repository::empty();
    let folder = &repository.path;
    library(folder, "Dice", EXACT);
    repository.commit("Start");
    write(folder, "notes/mine.txt", "mine");
    for flags in [&[][..], &["--cache-dir", "deep/cache"], &["--cache-dir", "notes"]] {
        json(fctd(folder).arg("check").args(flags));
        assert_eq!(repository.git(&["status", "--porcelain", "--untracked-files=all"]), "?? notes/mine.txt");
    }
    assert!(!entries(folder).is_empty());
}
