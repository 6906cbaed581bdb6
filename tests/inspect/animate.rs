use tempfile::TempDir;

use crate::common::{fctd, json, project, run, verdicts, write};
use crate::{WALLET, class, purse};

const ISSUED: &str =
    "Wallet w = new Wallet()\nw.personalise(SET_DEBIT_LIMIT, ?)\nw.personalise(SET_CEILING, (short) 90)\nw.issue()\n";

/// The exit code, and what the last line of the script has printed.
#[track_caller]
fn last(folder: &TempDir, class: &str, script: &str) -> (i32, String) {
    write(folder.path(), "script", script);
    let (code, output) = run(folder, &["animate", class, "--script", "script"]);
    (code, output.rsplit("\n> ").next().unwrap().split_once('\n').unwrap().1.to_owned())
}

#[track_caller]
fn shows(folder: &TempDir, class: &str, script: &str, code: i32, parts: &[&str]) {
    let found = last(folder, class, script);
    assert!(found.0 == code && parts.iter().all(|it| found.1.contains(it)), "{script}\n{}: {}", found.0, found.1);
}

#[test]
fn symbolic_steps_find_a_weak_precondition() {
    shows(
        &purse(&[]),
        "Wallet",
        &format!("{ISSUED}w.debit(?)"),
        1,
        &["violation: the invariant `0 <= funds`", "w.debit((short) "],
    );
    let mended = project(&[("library-specs/Wallet.jml", &WALLET.replace("amount <= debitLimit", "amount <= funds"))]);
    shows(&mended, "Wallet", &format!("{ISSUED}w.credit(?)\nw.debit(?)"), 0, &["funds = 0..89"]);
}

#[test]
fn exploring_finds_it_at_the_depth_where_it_is() {
    let folder = purse(&[]);
    assert_eq!(
        run(&folder, &["animate", "Wallet", "--explore", "2"]),
        (0, "> explore 2\nno violation in sequences of up to 2 calls\n".to_owned())
    );
    let (code, output) = run(&folder, &["animate", "Wallet", "--explore", "3"]);
    assert!(code == 1 && output.contains("it.issue();\n    it.debit("), "{output}");
}

#[test]
fn behaviours_are_listed_and_chosen() {
    let (folder, script) = (purse(&[]), "Wallet w = new Wallet()\nw.personalise(?, (short) 7)");
    shows(
        &folder,
        "Wallet",
        script,
        0,
        &["* 1. returns", "  2. returns", "  3. throws IllegalStateException", "debitLimit = 7", "what = 1"],
    );
    shows(&folder, "Wallet", &format!("{script}\nchoose 2"), 0, &["* 2.", "ceiling = 7", "what = 2"]);
    shows(&folder, "Wallet", &format!("{script}\nchoose 4"), 2, &["script:3", "no behaviour `4`"]);
}

#[test]
fn constraints_questions_picking_and_undoing() {
    let (folder, script) = (purse(&[]), format!("{ISSUED}w.credit(?)\nassume amount > 80\n"));
    let answer = |line: &str| last(&folder, "Wallet", &format!("{script}{line}")).1;
    assert_eq!(["show w.funds", "must w.funds > 80", "may w.funds == 3"].map(answer), ["81..90\n", "yes\n", "no\n"]);
    assert!(
        answer("must w.funds < 90").starts_with("no") && answer("may w.funds == 85").contains("w.credit((short) 85);")
    );
    assert!(!answer("pick").contains("..") && answer("undo").contains("funds = 1..90"));
    assert!(answer("assume amount < 5").contains("cannot hold"));
}

#[test]
fn a_mistyped_line_keeps_the_state() {
    let folder = purse(&[]);
    for (line, message) in [
        ("w.isue()", "did you mean `issue`"),
        ("w.issue(", "expected"),
        ("shw", "did you mean `show`"),
        ("w.credit((short) -1)", "precondition"),
    ] {
        shows(&folder, "Wallet", &format!("{ISSUED}{line}"), 2, &["script:5", message]);
        assert_eq!(
            last(&folder, "Wallet", &format!("{ISSUED}{line}\nshow")).1,
            last(&folder, "Wallet", &format!("{ISSUED}show")).1
        );
    }
}

#[test]
fn initially_and_history_constraints_are_checked() {
    let members = "public int n; //@ initially n > 0; constraint n >= \\old(n);\n\
                   /*@ requires a >= LEAST; ensures n == a; pure @*/ public A(int a);\n\
                   /*@ requires a >= 0; assignable n; ensures n == a; @*/ public void set(int a);";
    shows(
        &class(&members.replace("LEAST", "0")),
        "A",
        "A x = new A(?)",
        1,
        &["`initially` clause `n > 0`", "new A(0);"],
    );
    let folder = class(&members.replace("LEAST", "1"));
    shows(&folder, "A", "A x = new A(1)\nx.set(?)", 1, &["history constraint", "x.set(0);"]);
    shows(&folder, "A", "A x = new A(?)\nx.set(a)", 0, &["n = 1..2147483647"]);
}

#[test]
fn an_invariant_that_is_only_left_open_is_assumed() {
    let folder = class("public int n; //@ invariant 2 < n && n < 9;\n/*@ ensures n != 3; pure @*/ public A();");
    shows(&folder, "A", "A x = new A()", 0, &["n = 4..8", "does not establish"]);
}

#[test]
fn diverges_and_when_are_reported() {
    let folder = class("/*@ diverges a == 3; when a != 4; pure @*/ public static void f(int a);");
    shows(&folder, "A", "A.f(?)", 0, &["may diverge, by `a == 3`", "A.f(3);", "waits until `a != 4`", "A.f(4);"]);
    assert!(!last(&folder, "A", "A.f(5)").1.contains("left out"));
}

#[test]
fn inheritance_arrays_floats_and_several_classes() {
    let base = "public class Base { public double rate; //@ invariant rate >= 0;\n\
                /*@ requires 0 <= r && r <= 0.5; assignable rate; ensures rate == r; @*/ public void set(double r); }";
    let derived = "public class Meter extends Base { public int[] slots;\n\
                   /*@ ensures \\fresh(slots) && slots.length == 2 && slots[0] == 0 && slots[1] == 0 && rate == 1; pure @*/ public Meter();\n\
                   /*@ requires 0 <= i && i < slots.length; assignable slots[i]; ensures slots[i] == 5; @*/ public void mark(int i); }";
    let folder = project(&[("library-specs/Base.jml", base), ("library-specs/Meter.jml", derived)]);
    let script = "Meter m = new Meter()\nm.set(0.25)\nm.mark(?)\njava.util.List<Integer> all = new java.util.ArrayList<>()\nall.add(m.slots[1])";
    shows(&folder, "Meter", script, 0, &["rate = 0.25", "slots = {0..5, 0..5}", "i = 0..1", "result = true"]);
    shows(&folder, "Meter", "Base b = new Meter()\nb.set(?)\nmust b.rate < 0.6", 0, &["yes"]);
}

#[test]
fn a_saved_run_is_a_test_that_verifies() {
    let folder = purse(&[]);
    let script =
        format!("{ISSUED}w.credit(?)\nassume amount == 40\nw.funds()\nw.personalise(?, ?)\nsave out/RunTest.java");
    shows(&folder, "Wallet", &script, 0, &["wrote out/RunTest.java"]);
    shows(&folder, "Wallet", &script, 2, &["exists already"]);
    let saved = std::fs::read_to_string(folder.path().join("out/RunTest.java")).unwrap();
    assert!(
        saved.contains("assertEquals((Object) ((short) 40), w.funds());")
            && saved.contains("catch (java.lang.IllegalStateException"),
        "{saved}"
    );
    write(folder.path(), "out/RunTest.java", saved.replace("fctd-generated", "mine"));
    assert_eq!(
        verdicts(&json(fctd(folder.path()).args(["utility", "--tests", "out"])))["card.RunTest#run"],
        "verified",
        "{saved}"
    );
}
