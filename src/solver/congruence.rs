//! Sequences with the same elements are equal, though Z3 sees two unrelated constants.

use rustc_hash::FxHashSet;

use crate::term::{Node, Op, Range, Sort, Term, Terms, Width};

/// Each pair gets a lemma.
const MAX_PAIRS: usize = 100;

/// Pairs of values, each after a condition that makes them equal and one that holds if they are.
pub fn pairs(terms: &mut Terms, assertions: &[Term]) -> Vec<[Term; 4]> {
    let (mut pending, mut seen, mut applications) = (assertions.to_vec(), FxHashSet::default(), Vec::new());
    let (mut found, is_sequence) = (Vec::new(), |terms: &Terms, it: Term| matches!(terms.sort(it), Sort::Seq(_)));
    while let Some(term) = pending.pop() {
        if !seen.insert(term) || terms.holds_only_integers(term) || terms.as_op(term, Op::Forall).is_some() {
            continue;
        }
        pending.extend(terms.children(term));
        match terms.node(term) {
            Node::App(func, of) if of.iter().any(|&it| is_sequence(terms, it)) => applications.push((func, term)),
            Node::Op(Op::Eq, [a, b, _]) if is_sequence(terms, a) && found.len() < MAX_PAIRS => {
                let [lengths, elements] = agreement(terms, a, b);
                found.push([terms.and(lengths, elements), lengths, a, b]);
            }
            _ => {}
        }
    }
    for (at, &(func, a)) in applications.iter().enumerate() {
        for &(_, b) in applications[..at].iter().filter(|it| it.0 == func) {
            if found.len() < MAX_PAIRS {
                found.extend(same_arguments(terms, a, b).map(|it| [it, Term::TRUE, a, b]));
            }
        }
    }
    found
}

/// Of the lengths, and of the elements. If those differ at all they do so at some index, which a new unknown stands for.
fn agreement(terms: &mut Terms, a: Term, b: Term) -> [Term; 2] {
    let (lengths, index) = ([a, b].map(|it| terms.len(it)), terms.var(Sort::Int(Width::Signed(64)), Range::ALL));
    let (is_inside, elements) = (terms.between(Term::ZERO, index, lengths[0]), [a, b].map(|it| terms.at(it, index)));
    let is_same = terms.eq(elements[0], elements[1]);
    [terms.eq(lengths[0], lengths[1]), terms.implies(is_inside, is_same)]
}

fn same_arguments(terms: &mut Terms, a: Term, b: Term) -> Option<Term> {
    let (mut conditions, mut has_sequence) = (Vec::new(), false);
    for (ours, theirs) in terms.children(a).into_iter().zip(terms.children(b)).filter(|it| it.0 != it.1) {
        if matches!(terms.sort(ours), Sort::Seq(_)) {
            conditions.extend(agreement(terms, ours, theirs));
            has_sequence = true;
        } else {
            conditions.push(terms.eq(ours, theirs));
        }
    }
    Some(terms.all(conditions)).filter(|&it| has_sequence && it != Term::FALSE)
}
