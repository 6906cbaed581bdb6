//! A bank account, with its true spec and with planted mistakes.

use crate::common::repository::edit;
use crate::common::{items, verdicts};
use crate::{copy_of, result_of};

const SPEC: &str = "library-specs/bank/Account.jml";

#[test]
fn the_true_spec_is_tested_in_every_case() {
    let folder = copy_of("bank");
    let result = result_of(folder.path(), &["refute", "--calls", "100"], 0);
    let methods = items(&result, "methods");
    assert_eq!(methods.len(), 6);
    for method in methods {
        assert_eq!(method["verdict"], "tested", "{method}");
        assert_eq!(method["runtime"]["cases_hit"], method["runtime"]["cases"], "{method}");
    }
    assert!(!folder.path().join("generated-tests").exists());
}

#[test]
fn each_planted_mistake_is_refuted() {
    let folder = copy_of("bank");
    let plant = |path, old, new| edit(folder.path(), path, old, new);
    // Float rounding.
    plant("library-src/bank/Account.java", "balance / 50", "(int) (balance * 0.02f)");
    // A forgotten `\old`.
    plant(SPEC, r"\old(balance) + amount", "balance + amount");
    // A missing exceptional case.
    plant(SPEC, "0 <= amount && amount <= balance;", "0 <= amount;");
    plant(SPEC, "exceptional_behavior\n      @   requires amount > balance;", "exceptional_behavior requires false;");
    // A boundary.
    plant(SPEC, "amount < 250000", "amount <= 250000");
    plant(SPEC, "amount >= 250000", "amount > 250000");

    // The rounding shows only for a few large balances, so this takes the default number of calls.
    let found = verdicts(&result_of(folder.path(), &["refute"], 1));
    for (method, verdict) in [
        ("interest()", "refuted"),
        ("deposit(int)", "refuted"),
        ("withdraw(int)", "refuted"),
        ("fee(int)", "refuted"),
        ("<init>(int)", "tested"),
        ("balance()", "tested"),
    ] {
        assert_eq!(found[&format!("bank.Account#{method}")], verdict, "{method}");
    }
}
