//! Sequences with the same elements are the same argument, though Z3 sees two unrelated constants.

use rustc_hash::FxHashSet;

use crate::term::{Node, Range, Sort, Term, Terms, Width};

/// Each pair of applications gets a lemma.
const MAX_PAIRS: usize = 60;

/// Pairs of applications of one function, each after a condition under which the two are equal.
pub fn pairs(terms: &mut Terms, assertions: &[Term]) -> Vec<[Term; 3]> {
    let (mut pending, mut seen, mut applications) = (assertions.to_vec(), FxHashSet::default(), Vec::new());
    while let Some(term) = pending.pop() {
        if !seen.insert(term) || terms.holds_only_integers(term) {
            continue;
        }
        pending.extend(terms.children(term));
        if let Node::App(func, arguments) = terms.node(term)
            && !terms.is_open(term)
            && arguments.iter().any(|&it| matches!(terms.sort(it), Sort::Seq(_)))
        {
            applications.push((func, term));
        }
    }
    let mut found = Vec::new();
    for (at, &(func, a)) in applications.iter().enumerate() {
        for &(_, b) in applications[..at].iter().filter(|it| it.0 == func) {
            if found.len() < MAX_PAIRS {
                found.extend(agreement(terms, a, b).map(|it| [it, a, b]));
            }
        }
    }
    found
}

/// If two sequences differ at all, they do so at some index, and a new unknown stands for that.
fn agreement(terms: &mut Terms, a: Term, b: Term) -> Option<Term> {
    let (mut conditions, mut has_sequence) = (Vec::new(), false);
    for (ours, theirs) in terms.children(a).into_iter().zip(terms.children(b)).filter(|it| it.0 != it.1) {
        match terms.sort(ours) {
            Sort::Map(..) => return None,
            Sort::Seq(_) => {
                let (lengths, index) =
                    ([ours, theirs].map(|it| terms.len(it)), terms.var(Sort::Int(Width::Signed(64)), Range::ALL));
                let (is_inside, elements) =
                    (terms.between(Term::ZERO, index, lengths[0]), [ours, theirs].map(|it| terms.at(it, index)));
                let is_same = terms.eq(elements[0], elements[1]);
                conditions.extend([terms.eq(lengths[0], lengths[1]), terms.implies(is_inside, is_same)]);
                has_sequence = true;
            }
            _ => conditions.push(terms.eq(ours, theirs)),
        }
    }
    Some(terms.all(conditions)).filter(|&it| has_sequence && it != Term::FALSE)
}
