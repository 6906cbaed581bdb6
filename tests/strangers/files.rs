use std::process::Command;

use crate::common::{jdk_tool, project, run, write};
use crate::{SPEC, SPEC_FILE, TEST_FILE, TESTS, dial, utility, verdicts};

const CLEAN: [&str; 2] = ["verified", "contradicted"];

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|it| it as u8).collect()
}

#[test]
fn other_spellings_give_the_same_verdicts() {
    let changes = [
        ("    ", "\t"),
        ("behavior", "behaviour"),
        ("assignable", "modifies"),
        ("@*/", "*/"),
        ("turns", "größe"),
        ("turn(", "\\u0074urn("),
        ("'x'", "'\\u0078'"),
    ];
    for (old, new) in changes {
        let folder = project(&[(SPEC_FILE, &SPEC.replace(old, new)), (TEST_FILE, &TESTS.replace(old, new))]);
        assert_eq!(verdicts(&folder, &[]), CLEAN, "{new}");
    }
}

#[test]
fn latin1_is_harmless_in_a_comment_and_needs_a_name_in_a_literal() {
    let folder = dial();
    write(folder.path(), TEST_FILE, latin1(&TESTS.replace("first", "café")));
    assert_eq!(verdicts(&folder, &[]), CLEAN);
    write(folder.path(), TEST_FILE, TESTS.replace("'x'", "'\\u20ac'"));
    write(folder.path(), SPEC_FILE, latin1(&SPEC.replace("'x'", "'\u{80}'")));
    let (code, output) = run(&folder, &["utility"]);
    assert!(code == 1 && output.contains("--encoding") && output.contains("Dial.jml:5"), "{output}");
    assert_eq!(verdicts(&folder, &["--encoding", "windows-1252"]), CLEAN);
    write(folder.path(), "fctd.toml", "encoding = \"ISO-8859-1\"");
    assert_eq!(verdicts(&folder, &[]), ["contradicted", "contradicted"]);
    assert!(run(&folder, &["utility", "--encoding", "UTF-8"]).1.contains("Dial.jml:5"));
    assert!(run(&folder, &["utility", "--encoding", "klingon"]).1.contains("unknown encoding `klingon`"));
}

#[test]
fn other_bytes_outside_a_comment_ask_for_the_encoding() {
    let folder = dial();
    let unmarked: Vec<u8> = TESTS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, name) in [(latin1(&TESTS.replace("testRight", "testÉgal")), "ISO-8859-1"), (unmarked, "UTF-16LE")] {
        write(folder.path(), TEST_FILE, bytes);
        let (code, output) = run(&folder, &["utility"]);
        assert!(code == 1 && output.contains("--encoding") && output.contains("DialTest.java:"), "{output}");
        write(folder.path(), SPEC_FILE, format!("\u{feff}{SPEC}"));
        assert_eq!(utility(&folder, &["--encoding", name])["utility"]["verified"], 1);
    }
    // A stray byte in a comment does not put the literals in doubt.
    write(
        folder.path(),
        TEST_FILE,
        [TESTS.replace("'x', new Dial().turn()", "233, 'é'").as_bytes(), b"// caf\xe9"].concat(),
    );
    assert_eq!(verdicts(&folder, &[]), CLEAN);
}

#[cfg(unix)]
#[test]
fn paths_may_have_spaces_and_links() {
    let folder = project(&[("my specs/é/Dial.jml", SPEC), ("far away/DialTest.java", TESTS)]);
    std::os::unix::fs::symlink("far away", folder.path().join("conformance-tests")).unwrap();
    std::os::unix::fs::symlink("..", folder.path().join("my specs/é/loop")).unwrap();
    assert_eq!(verdicts(&folder, &["--specs", "my specs"]), CLEAN);
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    let folder = dial();
    assert!(run(&folder, &["utility", "Dail"]).1.contains("did you mean `Dial`"));
    write(folder.path(), "fctd.toml", "\nspces = \"x\"");
    assert!(run(&folder, &["utility"]).1.contains("fctd.toml:2:1: unknown key `spces`; did you mean `specs`"));
}

#[test]
fn unknown_syntax_costs_only_its_methods() {
    let bodies = ["String s = STR.\"\\{1}\";", "int n = 1 ?: 2;"];
    for body in bodies {
        let tests = TESTS.replace("// first", &format!("\npublic void testZ() {{ {body} }}"));
        let found = verdicts(&project(&[(SPEC_FILE, SPEC), (TEST_FILE, &tests)]), &[]);
        assert!(found[..2] == CLEAN && ["unsupported", "error"].contains(&&*found[2]), "{body}: {found:?}");
    }
}

#[test]
fn an_annotation_that_is_commented_out_is_no_jml() {
    let folder = project(&[
        ("library-src/A.java", "//@Immutable\npublic class A {\n//@SuppressWarnings(\"x\")\nint n; }"),
        (SPEC_FILE, SPEC),
    ]);
    let result = utility(&folder, &[]);
    assert_eq!((result["diagnostics"].as_array().unwrap().len(), result["classes"].as_array().unwrap().len()), (0, 1));
}

#[test]
fn a_field_that_only_a_hint_calls_non_null_is_a_premise() {
    let user =
        "public class A {\n//@ public normal_behavior ensures true;\npublic static void f(B b) { b.next.touch(); } }";
    let source = "public final class B { B next; void touch() {} }";
    let folder = project(&[
        ("library-src/A.java", user),
        ("library-src/B.java", source),
        ("library-specs/B.hints.jml", "public final class B { B next; }"),
    ]);
    assert!(run(&folder, &["prove", "--details"]).1.contains("no other code sets `next` to null"));
}

#[test]
fn a_multi_release_jar_gives_its_newest_classes() {
    let test = "public class LTest extends junit.framework.TestCase { public void test() { assertEquals(2, L.C); } }";
    let folder = project(&[("conformance-tests/LTest.java", test)]);
    for version in ["1", "2"] {
        write(
            folder.path(),
            &format!("{version}/L.java"),
            format!("public class L {{ public static final int C = {version}; }}"),
        );
        jdk_tool(Command::new("javac").args(["--release", "11", "L.java"]).current_dir(folder.path().join(version)));
    }
    jdk_tool(
        Command::new("jar").args("-c -f l.jar -C 1 L.class --release 11 -C 2 L.class".split(' ')).current_dir(&folder),
    );
    assert_eq!(verdicts(&folder, &["--classpath", "l.jar"]), ["verified"]);
}

#[test]
fn other_tools_habits_are_read() {
    let model = "//@ public normal_behavior ensures \\result == 'x';\n\
                 //@ public static pure model char mark() { try { return 'x'; } finally {} }\n//@ public model int";
    let spec = SPEC.replace("assignable turns;", "assignable<heap> turns; assignable<permissions> \\nothing;");
    let spec = spec.replace("== 'x'", "== mark()").replacen("//@ public model int", model, 1);
    assert_eq!(verdicts(&project(&[(SPEC_FILE, &spec), (TEST_FILE, TESTS)]), &[]), CLEAN);
}

#[test]
fn the_class_path_of_a_manifest_is_followed() {
    let test = "public class OneTest extends junit.framework.TestCase { public void testIt() { assertEquals(7, Lib.SEVEN); } }";
    let source = "public class Lib { public static final int SEVEN = 7; }";
    let folder = crate::common::project(&[("conformance-tests/OneTest.java", test), ("Lib.java", source)]);
    let tool = |name: &str, arguments: &[&str]| {
        crate::common::jdk_tool(std::process::Command::new(name).args(arguments).current_dir(folder.path()))
    };
    tool("javac", &["-d", "classes", "Lib.java"]);
    std::fs::create_dir(folder.path().join("my jars")).unwrap();
    tool("jar", &["cf", "my jars/lib.jar", "-C", "classes", "."]);
    let long = format!("{}.jar first.jar Lib.java my%20jars/lib.jar", "missing".repeat(12));
    for (entries, verdict) in [(&*long, "verified"), ("classes/", "verified"), ("classes first.jar", "error")] {
        crate::common::write(folder.path(), "manifest", format!("Class-Path: {entries}\n"));
        tool("jar", &["cfm", "first.jar", "manifest"]);
        let result =
            crate::common::json(crate::common::fctd(folder.path()).args(["utility", "--classpath", "first.jar"]));
        assert_eq!(crate::common::verdicts(&result)["OneTest#testIt"], verdict, "{entries}");
    }
}
