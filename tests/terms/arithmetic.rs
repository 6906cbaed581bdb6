//! The lemmas of arithmetic, on values that the simplifier folds.

use fastrand::Rng;

use crate::term::{Op, Range, Sort, Term, Terms, Width};

fn expression(terms: &mut Terms, rng: &mut Rng, unknowns: &[Term], depth: u32, divisors: &mut Vec<Term>) -> Term {
    if depth == 0 || rng.u8(..5) == 0 {
        let constant = terms.int([-17, -2, 3, 16, 240, 0x5A][rng.usize(..6)]);
        return if rng.u8(..4) == 0 { constant } else { unknowns[rng.usize(..unknowns.len())] };
    }
    let [a, b] = [(); 2].map(|()| expression(terms, rng, unknowns, depth - 1, divisors));
    let all = [Op::Add, Op::Mul, Op::Mul, Op::Div, Op::Rem, Op::Rem, Op::BitAnd, Op::BitOr, Op::BitXor];
    let op = all[rng.usize(..all.len())];
    divisors.extend(matches!(op, Op::Div | Op::Rem).then_some(b));
    terms.apply(op, [a, b, Term::FALSE])
}

#[test]
fn each_lemma_holds_of_all_values() {
    let mut checked = 0;
    for seed in 0..1500 {
        let (mut rng, mut terms, mut divisors) = (Rng::with_seed(seed), Terms::new(0), Vec::new());
        let unknowns = [(); 3].map(|()| terms.var(Sort::Int(Width::Signed(16)), Range::ALL));
        let expressions = [(); 3].map(|()| expression(&mut terms, &mut rng, &unknowns, 3, &mut divisors));
        let lemmas = terms.arithmetic_lemmas(&expressions);
        for size in [2, 3, 6, 13, 300] {
            let mut terms = terms.clone();
            for unknown in unknowns {
                let value = terms.int(rng.i128(-size..=size));
                terms.define(unknown, value);
            }
            if divisors.iter().any(|&it| terms.resolve(it, 0) == Term::ZERO) {
                continue;
            }
            for &lemma in &lemmas {
                assert_eq!(terms.resolve(lemma, 0), Term::TRUE, "seed {seed}");
                checked += 1;
            }
        }
    }
    assert!(checked > 100_000, "only {checked} lemmas");
}
