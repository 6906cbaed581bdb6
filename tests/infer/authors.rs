//! `infer` beside what an author has written, and what it refuses.

use tempfile::TempDir;

use crate::common::{fctd, json, project, run, verdicts};
use crate::{infer, specs};

const SOURCE: &str = "public final class Calc {
    public static int half(int x) { return x / 2; }
    public static int sign(int x) { return x < 0 ? -1 : 1; }
    public static int least(int a, int b) { return a < b ? a : b; }
    public static native int outside();
}
";
const SPEC: &str = "// My own words.
public final class Calc {
    //@ requires x >= 0;
    //@ ensures \\result <= x; // weak on purpose
    public static int half(int x);

    /** Never zero. */
    public static int sign(int x);
}
";

fn calc(spec: &str) -> TempDir {
    project(&[("library-src/Calc.java", SOURCE), ("library-specs/Calc.jml", spec)])
}

#[test]
fn only_methods_with_no_contract_are_filled_and_no_word_is_lost() {
    for (mark, newline) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let folder = calc(&format!("{mark}{}", SPEC.replace('\n', newline)));
        assert!(infer(&folder, &["Calc"]).contains("+++ b/library-specs/Calc.jml"));
        let spec = &specs(&folder)["Calc.jml"];
        let mut words = spec.split_whitespace();
        assert!(SPEC.split_whitespace().skip(1).all(|word| words.any(|it| it == word)), "{spec}");
        assert!(spec.starts_with(mark) && spec.matches(newline).count() == spec.matches('\n').count());
        assert!(!spec.contains("x / 2") && spec.contains("int least(int a, int b);"), "{spec}");
        let found = verdicts(&json(fctd(folder.path()).arg("prove")));
        for method in ["Calc#half(int)", "Calc#sign(int)", "Calc#least(int,int)"] {
            assert_eq!(found[method], "proved", "{method}");
        }
    }
}

#[test]
fn a_spec_is_left_alone_unless_it_is_named_and_a_diff_writes_nothing() {
    let folder = calc(SPEC);
    infer(&folder, &[]);
    assert!(infer(&folder, &["Calc", "--diff"]).contains("+      @   ensures \\result == (x < 0 ? -1 : 1);"));
    assert_eq!(specs(&folder)["Calc.jml"], SPEC);
}

#[test]
fn a_method_with_nothing_provable_gets_a_todo_with_the_reason() {
    let folder = project(&[("library-src/Calc.java", SOURCE)]);
    infer(&folder, &[]);
    let spec = &specs(&folder)["Calc.jml"];
    assert!(spec.contains("// Not inferred: it has no body.") && spec.contains("ensures (* TODO"), "{spec}");
}

#[test]
fn the_untouched_drafts_of_new_give_way() {
    let folder = project(&[("library-src/Calc.java", SOURCE)]);
    assert_eq!(run(&folder, &["new", "Calc"]).0, 0);
    infer(&folder, &["Calc"]);
    let spec = &specs(&folder)["Calc.jml"];
    assert!(spec.contains("x / 2") && spec.matches("ensures (* TODO").count() == 1, "{spec}");
}

#[test]
fn a_broken_spec_is_left_as_it_is() {
    let folder = calc("public final class Calc { int (");
    assert!(infer(&folder, &["Calc"]).contains("Calc is left out: library-specs/Calc.jml:1"));
    assert_eq!(specs(&folder)["Calc.jml"], "public final class Calc { int (");
}

#[test]
fn source_with_a_syntax_error_gets_no_draft() {
    let folder = project(&[("library-src/Calc.java", &SOURCE.replace("x / 2; }", "x / 2; } and so on"))]);
    assert!(infer(&folder, &[]).contains("Calc is left out: library-src/Calc.java:2"));
    assert!(specs(&folder).is_empty());
}

#[test]
fn a_blind_author_and_an_unknown_class_are_refused() {
    let folder = project(&[("library-src/Calc.java", SOURCE)]);
    for (argument, part) in [("--blind", "`fctd new` drafts from the Javadoc"), ("Clac", "did you mean `Calc`")] {
        let (code, output) = run(&folder, &["infer", argument]);
        assert!(code == 2 && output.contains(part), "{output}");
    }
    assert!(specs(&folder).is_empty());
}
