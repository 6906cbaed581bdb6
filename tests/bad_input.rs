//! Broken, odd and damaged files: none may cause a panic, a hang or a false `verified`.

mod common;

use std::process::Command;
use std::time::{Duration, Instant};

use common::{fctd, items, project, text, verdicts, write};
use serde_json::Value;
use tempfile::TempDir;

const SPEC: &str = r"public class Counter {
    //@ public model int count;
    //@ public invariant count >= 0;

    //@ public normal_behavior ensures count == 0;
    public /*@ pure @*/ Counter();

    /*@ public normal_behavior
      @   requires 0 <= n && n < 10;
      @   assignable count;
      @   ensures count == \old(count) + n && \result == count;
      @ also public exceptional_behavior
      @   requires !(\exists int i; 0 <= i < 10; i == n);
      @   signals_only IllegalArgumentException;
      @*/
    public int add(int n);
}
";

const TESTS: &str = r#"import junit.framework.TestCase;

public class CounterTest extends TestCase {
    public void testNew() { assertNotNull(new Counter()); }
    public void testAdd() {
        Counter counter = new Counter();
        for (int n : new int[] {1, 2}) counter.add(n);
        assertEquals("é" + 'x', 6, counter.add(0x3)); // sum
    }
    public void testThrows() {
        Runnable call = () -> new Counter().add(-1);
        try { call.run(); fail(); } catch (IllegalArgumentException expected) {}
    }
    public void testText() { assertEquals(233, "é".charAt(0)); }
}
"#;

const SPEC_FILE: &str = "library-specs/Counter.jml";
const TEST_FILE: &str = "conformance-tests/CounterTest.java";

/// Only there to end a hang: a run takes a fraction of a second.
const PATIENCE: Duration = Duration::from_secs(120);

fn counter() -> TempDir {
    project(&[(SPEC_FILE, SPEC), (TEST_FILE, TESTS)])
}

/// The exit code and standard error of a run that ends by itself, without a panic. The result is in `out.json`.
fn run(folder: &TempDir, flags: &[&str]) -> (i32, String) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut command = fctd(folder.path());
    command.args(["utility", "--no-cache", "--format=json", "--output=out.json"]).args(flags);
    let (mut child, started) = (command.stderr(log.reopen().unwrap()).spawn().unwrap(), Instant::now());
    while child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    let (status, errors) = (child.wait().unwrap(), text(&std::fs::read(log).unwrap()));
    assert!(matches!(status.code(), Some(0..=2)) && !errors.contains("panicked"), "fctd ended with {status}: {errors}");
    (status.code().unwrap(), errors)
}

fn measure(folder: &TempDir, flags: &[&str]) -> Value {
    let (code, errors) = run(folder, flags);
    assert!(code < 2, "{errors}");
    let result = std::fs::read_to_string(folder.path().join("out.json")).unwrap();
    assert!(!result.contains("internal fault"), "{result}");
    serde_json::from_str(&result).unwrap()
}

/// The methods that have this verdict, in order of name.
fn having(result: &Value, verdict: &str) -> String {
    let chosen = verdicts(result).into_iter().filter(|(_, it)| it == verdict);
    chosen.map(|(name, _)| name.rsplit('#').next().unwrap().to_owned()).collect::<Vec<_>>().join(" ")
}

/// After one edit, exactly the tests named are errors, the others verify, and a diagnostic points at `place`.
#[track_caller]
fn expect_errors(file: &str, (from, to): (&str, &str), place: &str, broken: &str) {
    let folder = counter();
    write(folder.path(), file, if file == SPEC_FILE { SPEC } else { TESTS }.replacen(from, to, 1));
    let result = measure(&folder, &[]);
    assert_eq!(having(&result, "error"), broken, "{result:#}");
    assert_eq!(result["utility"]["total"], 4, "{result:#}");
    assert_eq!(result["utility"]["verified"], 4 - broken.split_whitespace().count(), "{result:#}");
    let is_there = |it: &Value| {
        it["file"] == file && it["column"].is_u64() && format!("{}:{}", it["line"], it["column"]).starts_with(place)
    };
    assert!(result["diagnostics"].as_array().unwrap().iter().any(is_there), "{:#}", result["diagnostics"]);
}

#[test]
fn a_syntax_error_costs_only_its_test() {
    expect_errors(TEST_FILE, ("counter = new", "counter = = new"), "6:", "testAdd");
    expect_errors(TEST_FILE, ("new Counter();", "new Counter()"), "6:", "testAdd");
    expect_errors(TEST_FILE, ("counter.add(n)", "counter.add(n"), "7:", "testAdd");
    expect_errors(TEST_FILE, ("0x3", "99999999999"), "8:48", "testAdd");
}

#[test]
fn an_unclosed_string_costs_only_its_test() {
    expect_errors(TEST_FILE, ("\"é\" +", "\"é +"), "8:", "testAdd");
}

#[test]
fn an_unknown_name_costs_only_its_test() {
    expect_errors(TEST_FILE, ("Counter counter", "Countr counter"), "6:9", "testAdd");
    expect_errors(TEST_FILE, ("add(n)", "add(m)"), "7:52", "testAdd");
    expect_errors(TEST_FILE, ("add(-1)", "add(true)"), "11:", "testThrows");
}

#[test]
fn a_broken_contract_costs_only_its_callers() {
    expect_errors(SPEC_FILE, ("n < 10", "n < "), "9:", "testAdd testThrows");
    expect_errors(SPEC_FILE, ("assignable", "asignable"), "10:11", "testAdd testThrows");
    expect_errors(SPEC_FILE, ("0 <= n", "0 <= m"), "9:25", "testAdd testThrows");
    expect_errors(SPEC_FILE, ("0 <= n && n < 10", "n + 1"), "9:20", "testAdd testThrows");
}

#[test]
fn a_broken_invariant_costs_only_the_users_of_its_class() {
    expect_errors(SPEC_FILE, ("count >= 0", "count >= "), "3:", "testAdd testNew testThrows");
}

#[test]
fn the_tests_of_a_ruined_file_stay_in_the_denominator() {
    let cut = &TESTS[..TESTS.find("233").unwrap()];
    let edits = [("public class", "public clas"), ("extends TestCase", "extends TestCas"), ("TestCase {", "TestCase")];
    let unclosed = TESTS.replace("counter.add(n);", "{ counter.add(n);");
    let edited = edits.map(|(from, to)| TESTS.replace(from, to));
    for content in edited.iter().map(String::as_str).chain([cut, &unclosed]) {
        let folder = project(&[(SPEC_FILE, SPEC), (TEST_FILE, content)]);
        let result = measure(&folder, &[]);
        assert_eq!(result["utility"]["total"], 4, "{content}\n{result:#}");
        assert!(!having(&result, "error").is_empty(), "{content}\n{result:#}");
    }
}

#[test]
fn a_bad_configuration_is_refused_with_its_line() {
    let folder = counter();
    for (line, part) in [
        ("tets = 'a'", "`tests`"),
        ("tests = 3", "path"),
        ("tests = 'a", ""),
        ("jobs = 0", ""),
        ("format = 'yaml'", "yaml"),
        ("fail-under = 200", "100"),
        ("no-cache = false", "duplicate"),
        ("skip = { CounterTest = '' }", "reason"),
        ("subjects = { '[' = 'Counter' }", "["),
    ] {
        write(folder.path(), "fctd.toml", format!("no-cache = true\n{line}\n"));
        let (code, errors) = run(&folder, &[]);
        let has_place = errors.contains(if part == "[" { "fctd.toml" } else { "fctd.toml:2:" });
        assert!(code == 2 && has_place && errors.contains(part), "{line}: {errors}");
    }
}

/// Adds a class with one test, named `test`.
fn add_test(folder: &TempDir, name: &str, body: &str, members: &str) {
    let class = format!("public class {name} extends junit.framework.TestCase {{ public void test() {{ {body} }}");
    write(folder.path(), &format!("conformance-tests/{name}.java"), format!("{class} {members} }}"));
}

/// The tests of `counter` verify, and none of the `count` added ones does.
#[track_caller]
fn expect_contained(result: &Value, count: usize) {
    assert_eq!(having(result, "verified"), "testAdd testNew testText testThrows", "{:?}", verdicts(result));
    assert_eq!(items(result, "tests").len(), 4 + count, "{:?}", verdicts(result));
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let folder = counter();
    let nest = |open: &str, core: &str, close: &str| format!("{}{core}{}", open.repeat(5000), close.repeat(5000));
    let bodies = [
        format!("assertTrue({});", nest("(", "false", ")")),
        format!("assertTrue({});", nest("!!", "false", "")),
        format!("int n = 1; assertEquals(0, {});", nest("n + ", "n", "")),
        format!("/*@ assert {}; @*/", nest("(", "false", ")")),
        format!("/*@ assert {}; @*/", nest("true && ", "false", "")),
        format!("{} list = null; fail();", nest("java.util.List<", "String", ">")),
        nest("{", "fail();", "}"),
        nest("if (false) {} else ", "fail();", ""),
    ];
    bodies.iter().enumerate().for_each(|(at, body)| add_test(&folder, &format!("Deep{at}"), body, ""));
    expect_contained(&measure(&folder, &[]), bodies.len());
}

#[test]
fn cyclic_inheritance_is_an_error() {
    let folder = counter();
    write(folder.path(), "library-specs/Hen.jml", "public class Hen extends Egg { public Hen(); }");
    write(folder.path(), "library-specs/Egg.jml", "public class Egg extends Hen {}");
    add_test(&folder, "Specs", "new Hen().hashCode();", "");
    add_test(&folder, "Classes", "new A();", "static class A extends B {} static class B extends A {}");
    add_test(&folder, "Faces", "I it = new I() {};", "interface I extends I {}");
    add_test(&folder, "Bounds", "id(null);", "<T extends U, U extends T> void id(T it) {}");
    let result = measure(&folder, &[]);
    expect_contained(&result, 4);
    assert_eq!(having(&result, "error"), "test test test test", "{:?}", verdicts(&result));
}

#[test]
fn endless_work_runs_into_a_limit() {
    let folder = counter();
    add_test(&folder, "Loop", "for (;;) {}", "");
    add_test(&folder, "Recursion", "test();", "");
    add_test(&folder, "Creation", "new A();", "static class A { A next = new A(); }");
    add_test(&folder, "Caught", "for (;;) try { test(); } catch (Throwable e) {}", "");
    add_test(&folder, "Doubling", "String s = \"ab\"; for (;;) s += s;", "");
    add_test(&folder, "Arrays", "for (;;) { long[][] a = new long[1 << 30][1 << 30]; }", "");
    let result = measure(&folder, &["--max-steps=100000"]);
    expect_contained(&result, 6);
    for name in ["Loop#test", "Recursion#test", "Creation#test", "Caught#test"] {
        assert_eq!(verdicts(&result)[name], "limit", "{name}");
    }
}

#[test]
fn a_damaged_jar_is_named() {
    let folder = counter();
    common::jdk_tool(Command::new("jar").args(["cf", "whole.jar", TEST_FILE]).current_dir(&folder));
    let whole = std::fs::read(folder.path().join("whole.jar")).unwrap();
    for content in [&whole[..whole.len() / 2], b"", b"not a jar"] {
        write(folder.path(), "damaged.jar", content);
        for flag in ["--classpath", "--source"] {
            let (code, errors) = run(&folder, &[flag, "damaged.jar"]);
            assert!(code == 2 && errors.contains("damaged.jar"), "{flag}: {errors}");
        }
    }
}

#[test]
fn a_damaged_class_file_costs_only_its_users() {
    let folder = counter();
    write(folder.path(), "classes/Torn.class", b"\xCA\xFE\xBA\xBE\0\0\0\x3D\xFF\xFF\x01");
    add_test(&folder, "User", "Torn.run();", "");
    expect_contained(&measure(&folder, &["--classpath", "classes"]), 1);
}

#[test]
fn line_endings_and_encodings_change_nothing() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |it| it.into(),
        |it| it.replace('\n', "\r\n").into(),
        |it| it.replace('\n', "\r").into(),
        |it| format!("\u{FEFF}{it}").into(),
        |it| format!("\u{FEFF}{it}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |it| format!("\u{FEFF}{it}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    // One test fails, so that the position of a reason is compared too.
    let tests = TESTS.replace("6, counter", "7, counter");
    let results = encodings.map(|encode| {
        let folder = project(&[]);
        write(folder.path(), SPEC_FILE, encode(SPEC));
        write(folder.path(), TEST_FILE, encode(&tests));
        write(folder.path(), "fctd.toml", encode("[skip]\n'*#testNew' = 'café'\n"));
        measure(&folder, &[])
    });
    assert_eq!(having(&results[0], "verified"), "testText testThrows");
    results.iter().for_each(|result| assert_eq!(result["classes"], results[0]["classes"]));
}

fn damage(rng: &mut fastrand::Rng, content: &str) -> Vec<u8> {
    let splinters =
        r#"{ } ( ) [ ] < > " ' """ /* */ /*@ //@ @ \ \u \old \result ; , . -> :: ? null this class new é 0x"#;
    let mut bytes = content.as_bytes().to_vec();
    for _ in 0..rng.u8(1..=3) {
        let at = rng.usize(..=bytes.len());
        let end = (at + rng.usize(1..20)).min(bytes.len());
        let word = |rng: &mut fastrand::Rng, words: &str| {
            rng.choice(words.split_whitespace().collect::<Vec<_>>()).unwrap().as_bytes().to_vec()
        };
        let (range, with) = match rng.u8(..8) {
            0 => (at..bytes.len(), Vec::new()),
            1 | 2 => (at..end, Vec::new()),
            3 => (at..at, bytes[at..end].to_vec()),
            4 => (at..at, vec![rng.u8(..)]),
            5 => (at..end, word(rng, content)),
            _ => (at..at, word(rng, splinters)),
        };
        bytes.splice(range, with);
    }
    bytes
}

/// `FCTD_SEED` picks other damage, and `FCTD_CASES` says how much.
#[test]
fn random_damage_causes_no_crash() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse::<u64>().unwrap());
    let seed = setting("FCTD_SEED", 1);
    let mut rng = fastrand::Rng::with_seed(seed);
    // Each case has a package of its own, so that one run judges them all.
    let folder = counter();
    for at in 0..setting("FCTD_CASES", 400) {
        for (side, (file, content)) in [(SPEC_FILE, SPEC), (TEST_FILE, TESTS)].into_iter().enumerate() {
            let content = if at % 2 == side as u64 { damage(&mut rng, content) } else { content.into() };
            let path = file.replace('/', &format!("/p{at}/"));
            write(folder.path(), &path, [format!("package p{at};\n").into_bytes(), content].concat());
        }
    }
    let judge = || {
        let result = measure(&folder, &["--max-steps=100000"]);
        assert_eq!(verdicts(&result)["CounterTest#testAdd"], "verified");
        // The text report draws the damaged lines, which JSON does not.
        let shown = fctd(folder.path()).args(["utility", "--max-steps=100000"]).output().unwrap();
        assert!(matches!(shown.status.code(), Some(0 | 1)), "{}", text(&shown.stderr));
    };
    if std::panic::catch_unwind(judge).is_err() {
        panic!("FCTD_SEED={seed} failed; the files are kept in {}", folder.keep().display());
    }
}
