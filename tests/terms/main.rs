//! Each rewrite rule against Z3, on seeded random expressions.

// The library does not export these.
#[allow(dead_code, unused_imports, reason = "only a part of it is under test")]
#[path = "../../src/solver/mod.rs"]
mod solver;
#[allow(dead_code, unused_imports, reason = "only a part of it is under test")]
#[path = "../../src/term/mod.rs"]
mod term;

mod arithmetic;
mod floats;
mod integers;
mod lists;
mod maps;
mod quantifiers;

use term::{Term, Terms};

fn ask(terms: &mut Terms, assertion: Term) -> String {
    let query = solver::encode::encode(terms, &[assertion], &[], solver::Precision::Exact, u64::MAX).unwrap();
    let script = format!("(set-option :rlimit 400000)\n{}{}", query.script, query.command);
    solver::worker::evaluate(&solver::worker::fresh_context(), script)
}

fn assert_valid(terms: &mut Terms, given: Term, claim: Term, seed: u64) {
    let fails = terms.not(claim);
    let both = terms.and(given, fails);
    assert_eq!(ask(terms, both).trim(), "unsat", "seed {seed}");
}
