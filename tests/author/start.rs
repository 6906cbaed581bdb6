//! `init` and `new`.

use std::fs::read_to_string;

use crate::SOURCE;
use crate::common::{fctd, items, json, project, run};

const TEST: &str = "package lib;\npublic class CounterTest extends junit.framework.TestCase {
    public void testHalf() { assertEquals(2, Counter.half(4)); }\n}\n";

#[test]
fn init_in_an_empty_folder_makes_the_default_folders() {
    let folder = project(&[]);
    assert_eq!(run(&folder, &["init"]).0, 0);
    for name in ["fctd.toml", "library-specs", "conformance-tests", "library-src"] {
        assert!(folder.path().join(name).exists(), "{name}");
    }
    let (code, output) = run(&folder, &["check"]);
    assert!(code == 2 && output.contains("nothing to check"), "{output}");
}

#[test]
fn init_finds_the_folders_of_each_build_tool() {
    let pom = "<!-- <sourceDirectory>code</sourceDirectory> -->";
    for (build, text, source, tests) in [
        ("pom.xml", pom, "src/main/java", "src/test/java"),
        ("settings.gradle.kts", "", "it's \"core\"/src/main/java", "it's \"core\"/src/test/java"),
    ] {
        let (source, tests) = (format!("{source}/lib/Counter.java"), format!("{tests}/lib/CounterTest.java"));
        let folder = project(&[(build, text), (&source, SOURCE), (&tests, TEST)]);
        let (code, output) = run(&folder, &["init"]);
        assert!(code == 0 && output.contains(if build == "pom.xml" { "Maven" } else { "Gradle" }), "{output}");
        assert!(output.contains("not known without the build: its dependencies"), "{output}");
        assert_eq!(run(&folder, &["new", "Counter"]).0, 0);
        assert_eq!(json(fctd(folder.path()).arg("check"))["utility"]["total"], 1);
    }
}

#[test]
fn init_keeps_a_configuration() {
    let folder = project(&[("fctd.toml", "jobs = 1\n"), ("pom.xml", "")]);
    assert_eq!(run(&folder, &["init"]).0, 0);
    assert_eq!(read_to_string(folder.path().join("fctd.toml")).unwrap(), "jobs = 1\n");
}

#[test]
fn an_update_sets_the_flags_and_keeps_the_rest() {
    let before = "# Mine.\ntests = \"old\" # why\n\n[skip]\nSlow = \"it is slow\"\n";
    let folder = project(&[("fctd.toml", before), ("new/lib/CounterTest.java", TEST)]);
    assert_eq!(run(&folder, &["init", "--update", "--tests", "new", "--encoding", "latin1"]).0, 0);
    let after = "# Mine.\ntests = [\"new\"] # why\nencoding = \"ISO-8859-1\"\n\n[skip]\nSlow = \"it is slow\"\n";
    assert_eq!(read_to_string(folder.path().join("fctd.toml")).unwrap(), after);
}

#[test]
fn a_draft_has_the_signatures_and_the_javadoc_and_no_code() {
    let folder = project(&[("library-src/lib/Counter.java", SOURCE), ("conformance-tests/CounterTest.java", TEST)]);
    assert_eq!(run(&folder, &["new", "Counter"]), (0, "library-specs/lib/Counter.jml\n".to_owned()));
    let draft = read_to_string(folder.path().join("library-specs/lib/Counter.jml")).unwrap();
    for part in [
        "Adds to the count.",
        "requires (* TODO: if step is negative (that is, below * ) *);",
        "signals_only IllegalArgumentException;",
        "signals_only ArithmeticException;",
        "signals_only IOException;",
        "public static <T extends Comparable<? super T>> T first(List<? extends T> all, T... more) throws IOException;",
        "public default boolean isOn();",
        "UP, DOWN;",
    ] {
        assert!(draft.contains(part), "{part} is not in\n{draft}");
    }
    assert!(!draft.contains("secret") && !draft.contains("return "), "{draft}");

    let result = json(fctd(folder.path()).arg("check"));
    assert_eq!(result["diagnostics"], serde_json::json!([]));
    assert_eq!(items(&result, "tests")[0]["verdict"], "unproved");
    assert!(items(&result, "methods").iter().all(|it| it["verdict"] == "unspecified"), "{result}");
}

#[test]
fn drafts_of_the_jdk_parse_and_resolve() {
    let folder = project(&[]);
    let classes =
        ["java.util.TreeMap", "Map", "Collections", "StringBuilder", "java.time.DayOfWeek", "Thread", "Scanner"];
    assert_eq!(run(&folder, &[&["new"], &classes[..]].concat()).0, 0);
    assert_eq!(json(fctd(folder.path()).arg("utility"))["diagnostics"], serde_json::json!([]));
}

#[test]
fn new_overwrites_nothing_and_suggests_a_name() {
    let folder = project(&[("library-src/lib/Counter.java", SOURCE), ("library-specs/lib/Counter.jml", "mine")]);
    assert_eq!(run(&folder, &["new", "Counter"]).0, 2);
    assert_eq!(read_to_string(folder.path().join("library-specs/lib/Counter.jml")).unwrap(), "mine");
    let (code, output) = run(&folder, &["new", "Countre"]);
    assert!(code == 2 && output.contains("did you mean `Counter`"), "{output}");
}
