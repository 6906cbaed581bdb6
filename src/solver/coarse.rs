//! The coarse encoding, which only has to show that two values are worked out in the same way.
//!
//! Bits and floats are left to unknown functions, and sequences are compared whole.

use rustc_hash::FxHashSet;

use super::encode::Encoder;
use crate::term::{Node, Op, Range, Sort, Term, Terms, Width};

/// Of each kind.
const MAX_LINKS: usize = 100;

const SMALL_OPERAND: usize = 8;

impl Encoder<'_> {
    /// The operation as a function of which little is known. `None` if it is easy as it is.
    pub fn coarse(&mut self, term: Term, op: Op, a: Term, b: Term) -> Result<Option<String>, String> {
        let is_floating = matches!(self.terms.sort(a), Sort::Float | Sort::Double) && op != Op::Eq;
        let is_product = op == Op::Mul && self.terms.as_int(a).is_none() && self.terms.as_int(b).is_none();
        let is_symmetric = is_product || matches!(op, Op::BitAnd | Op::BitOr | Op::BitXor);
        if !is_floating && !is_symmetric && !matches!(op, Op::ToFloat | Op::ToDouble | Op::Shl | Op::Shr | Op::Wrap(_))
        {
            return Ok(None);
        }
        let sort = if matches!(self.terms.sort(a), Sort::Int(_)) {
            String::new()
        } else {
            format!("{:?}", self.terms.sort(a))
        };
        let name = format!("{op:?}{sort}").replace(|it: char| !it.is_alphanumeric(), "");
        let text = self.uninterpreted(term, &name, &[a, b][..op.arity()])?;
        // An index or a length is often halved or doubled.
        let (operand, is_small) = (self.text(a)?, !self.terms.has_more_parts(a, SMALL_OPERAND));
        let spare_bits = self.terms.range(a).bits().saturating_sub(self.terms.range(term).bits());
        let lemma = match op {
            _ if self.terms.is_open(term) => None,
            _ if is_symmetric => Some(format!("(= {text} ({name} {} {operand}))", self.text(b)?)),
            Op::Wrap(_) if spare_bits > if is_small { 6 } else { 2 } => {
                self.within(&operand, a, self.terms.range(term)).map(|fits| format!("(=> {fits} (= {text} {operand}))"))
            }
            Op::Shl | Op::Shr if !is_small || self.terms.as_int(b).is_none() => None,
            Op::Wrap(_) | Op::Shl | Op::Shr => Some(format!("(= {text} {})", self.arithmetic(term, op, a, b)?)),
            _ => None,
        };
        lemma.iter().for_each(|it| self.assert(it));
        Ok(Some(text))
    }
}

/// That two values are equal if one condition holds, and only if the other does.
pub struct Link {
    pub values: [Term; 2],
    pub sufficient: Term,
    pub necessary: Term,
}

/// The parts that no quantifier encloses, but for those `seen` already.
fn parts(terms: &Terms, mut pending: Vec<Term>, seen: &mut FxHashSet<Term>) -> Vec<Term> {
    let mut found = Vec::new();
    while let Some(term) = pending.pop() {
        if seen.insert(term) && !terms.holds_only_integers(term) && terms.as_op(term, Op::Forall).is_none() {
            pending.extend(terms.children(term));
            found.push(term);
        }
    }
    found
}

/// What makes sequences equal, and what follows where they are. The first assertion is the goal.
pub fn links(terms: &mut Terms, assertions: &[Term]) -> Vec<Link> {
    let (mut seen, is_sequence) = (FxHashSet::default(), |terms: &Terms, it| matches!(terms.sort(it), Sort::Seq(_)));
    let mut all = parts(terms, assertions.iter().take(1).copied().collect(), &mut seen);
    let of_goal = all.len();
    all.extend(parts(terms, assertions.to_vec(), &mut seen));
    let (mut found, mut equations, mut applications) = (Vec::new(), Vec::new(), Vec::new());
    for (at, &term) in all.iter().enumerate() {
        match terms.node(term) {
            Node::App(func, of) if of.iter().any(|&it| is_sequence(terms, it)) => applications.push((func, term)),
            Node::Op(Op::Eq, [a, b, _]) if is_sequence(terms, a) => {
                let [lengths, elements] = agreement(terms, a, b);
                let sufficient = if at < of_goal { terms.and(lengths, elements) } else { Term::FALSE };
                found.push(Link { values: [a, b], sufficient, necessary: lengths });
                equations.push([a, b]);
            }
            _ => {}
        }
    }
    let pairs = applications.iter().enumerate().flat_map(|(at, a)| applications[..at].iter().map(move |b| (a, b)));
    let limit = found.len() + MAX_LINKS;
    for (a, b) in pairs.filter(|(a, b)| a.0 == b.0) {
        if found.len() == limit {
            break;
        }
        let link = |sufficient| Link { values: [a.1, b.1], sufficient, necessary: Term::TRUE };
        found.extend(same_arguments(terms, a.1, b.1).map(link));
    }
    all.extend(parts(terms, found.iter().map(|it| it.sufficient).collect(), &mut seen));
    let (mut next, limit) = (0, found.len() + MAX_LINKS);
    while let Some(&term) = all.get(next).filter(|_| found.len() < limit) {
        next += 1;
        let Some([read, index, _]) = terms.as_op(term, Op::At) else { continue };
        for &values in equations.iter().filter(|it| it.contains(&read)) {
            let necessary = agree_at(terms, values, index);
            if !seen.contains(&necessary) {
                all.extend(parts(terms, vec![necessary], &mut seen));
                found.push(Link { values, sufficient: Term::FALSE, necessary });
            }
        }
    }
    found
}

fn agree_at(terms: &mut Terms, values: [Term; 2], index: Term) -> Term {
    let (length, elements) = (terms.len(values[0]), values.map(|it| terms.at(it, index)));
    let (is_inside, is_same) = (terms.between(Term::ZERO, index, length), terms.eq(elements[0], elements[1]));
    terms.implies(is_inside, is_same)
}

/// Of the lengths, and of the elements. If those differ at all they do so at some index, which a new unknown stands for.
fn agreement(terms: &mut Terms, a: Term, b: Term) -> [Term; 2] {
    let (lengths, index) = ([a, b].map(|it| terms.len(it)), terms.var(Sort::Int(Width::Signed(64)), Range::ALL));
    [terms.eq(lengths[0], lengths[1]), agree_at(terms, [a, b], index)]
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
