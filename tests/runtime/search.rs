//! How `fctd refute` chooses its calls, and the `[runtime]` keys that steer it.

use crate::common::repository::{mentions, refused};
use crate::common::write;
use crate::{assert_as_marked, copy_of, named, notes, result_of};

#[test]
fn z3_finds_the_edge_of_a_case_and_the_calls_that_lead_to_one() {
    let folder = copy_of("libraries/search");
    let result = result_of(folder.path(), &["refute", "--calls", "50"], 1);
    assert_as_marked(folder.path(), &result);
    mentions(&notes(named(&result, "#edge(int)")), &["Needles.edge(123456);"]);
    mentions(&notes(named(&result, "#open()")), &["v1.turn(123456);\nv1.open();"]);
}

#[test]
fn the_keys_steer_the_search() {
    let folder = copy_of("libraries/search");
    let settings = r#"
        [runtime]
        calls = 50
        instances = 1
        generated = "found"
        weights = { "Needles#edge" = 0 }
        values = { String = '{"open", "sesame"}' }
        schemas = { Lock = ["new(); press({4711, -815}){1, 3}; isJammed()"] }
    "#;
    write(folder.path(), "fctd.toml", settings);
    let result = result_of(folder.path(), &["refute"], 1);
    mentions(&notes(named(&result, "#isJammed()")), &["v1.press(4711);\nv1.press(-815);\nv1.press(4711);"]);
    mentions(&notes(named(&result, "#word(java.lang.String)")), &["Needles.word(\"sesame\")"]);
    let edge = named(&result, "#edge(int)");
    assert_eq!((&edge["verdict"], &edge["runtime"]["calls"]), (&"unproved".into(), &0.into()));
    assert!(folder.path().join("found/lib/LockRefutedTest.java").is_file());
    assert_eq!(named(&result, "#same(lib.Token,lib.Token)")["verdict"], "tested");
}

#[test]
fn a_mistake_in_the_keys_is_shown_with_its_line() {
    let folder = copy_of("libraries/search");
    for (table, entry, message) in [
        ("runtime", "calls = 0", "nonzero"),
        ("runtime", "cals = 1", "cals"),
        ("runtime.weights", "Lock = -1", "from 0 to 1000000"),
        ("runtime.exclude", "Lock = ' '", "needs a reason"),
        ("runtime.values", "int = '{1, x}'", "expected a literal, found `x`"),
        ("runtime.values", "int = '{1, true}'", "not every value"),
        ("runtime.schemas", "Lock = ['new(); (press(1)']", "expected `)`, found the end"),
        ("runtime.schemas", "Lock = ['press(1){3, 2}']", "3 repetitions are more than 2"),
        ("runtime.schemas", "Lock = ['press({1, 2}){30}']", "more than 100000 sequences"),
        ("runtime.schemas", "Lock = ['new(); push(1)']", "has no `push`"),
    ] {
        write(folder.path(), "fctd.toml", format!("# The search\n[{table}]\n{entry}\n"));
        refused(folder.path(), &["refute", "Lock"], &["fctd.toml:3", message]);
    }
}
