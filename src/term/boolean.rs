//! Truth values, choices, equality and quantifiers.

use rustc_hash::FxHashMap;

use super::{Node, Op, Range, Sort, Term, Terms};

const MAX_CONSEQUENCES: usize = 1000;

impl Terms {
    pub(super) fn predicate(&mut self, op: Op, operands: &[Term]) -> Term {
        self.raw(op, operands, Sort::Bool, Range::ALL)
    }

    #[inline]
    pub fn not(&mut self, term: Term) -> Term {
        match term {
            Term::TRUE => Term::FALSE,
            Term::FALSE => Term::TRUE,
            _ => self.as_op(term, Op::Not).map_or_else(|| self.predicate(Op::Not, &[term]), |[inner, ..]| inner),
        }
    }

    fn are_opposite(&self, a: Term, b: Term) -> bool {
        let negates = |a, b| self.as_op(a, Op::Not).is_some_and(|[inner, ..]| inner == b);
        negates(a, b) || negates(b, a)
    }

    /// What `given` says of `term` on its face: whether it, or its negation, is a recent conjunct.
    pub fn decide(&self, mut given: Term, term: Term) -> Option<bool> {
        for _ in 0..if self.has_shortcuts { 48 } else { 0 } {
            let (rest, last) = self.as_op(given, Op::And).map_or((None, given), |[rest, last, _]| (Some(rest), last));
            if last == term || given == term {
                return Some(true);
            }
            if self.are_opposite(last, term) {
                return Some(false);
            }
            given = rest?;
        }
        None
    }

    /// The truth values that `given` forces on its parts. `a` and `!(a && b)` give `!b`.
    pub fn consequences(&self, given: Term) -> FxHashMap<Term, bool> {
        let (mut known, mut pending, mut undecided) = (FxHashMap::default(), vec![(given, true)], Vec::new());
        while !pending.is_empty() && known.len() < MAX_CONSEQUENCES {
            while let Some((part, value)) = pending.pop() {
                match (self.op(part), value) {
                    _ if known.insert(part, value).is_some() => {}
                    (Some((Op::Not, [inner, ..])), _) => pending.push((inner, !value)),
                    (Some((Op::And, [a, b, _])), true) | (Some((Op::Or, [a, b, _])), false) => {
                        pending.extend([(a, value), (b, value)])
                    }
                    (Some((Op::And | Op::Or, [a, b, _])), _) => undecided.push((a, b, value)),
                    _ => {}
                }
            }
            undecided.retain(|&(a, b, value)| {
                let left = [(a, b), (b, a)].into_iter().find(|it| self.value_in(&known, it.0, 6) == Some(!value));
                pending.extend(left.map(|it| (it.1, value)));
                left.is_none()
            });
        }
        known
    }

    /// What those make of `term`, looking `depth` levels into it.
    pub fn value_in(&self, known: &FxHashMap<Term, bool>, term: Term, depth: u32) -> Option<bool> {
        match self.op(term) {
            _ if known.contains_key(&term) || depth == 0 => known.get(&term).copied(),
            Some((Op::Not, [inner, ..])) => self.value_in(known, inner, depth).map(|it| !it),
            Some((op @ (Op::And | Op::Or), [a, b, _])) => {
                let (sides, decisive) = ([a, b].map(|it| self.value_in(known, it, depth - 1)), op == Op::Or);
                if sides.contains(&Some(decisive)) { Some(decisive) } else { sides[0].and(sides[1]) }
            }
            _ => None,
        }
    }

    /// Conjunctions lean left, so that paths with a common start share it.
    #[inline]
    pub fn and(&mut self, a: Term, b: Term) -> Term {
        match (a, b) {
            (Term::TRUE, other) | (other, Term::TRUE) => other,
            (Term::FALSE, _) | (_, Term::FALSE) => Term::FALSE,
            _ => self.open_and(a, b),
        }
    }

    fn open_and(&mut self, a: Term, b: Term) -> Term {
        match self.decide(a, b) {
            Some(true) => a,
            Some(false) => Term::FALSE,
            None => self.predicate(Op::And, &[a, b]),
        }
    }

    pub fn or(&mut self, a: Term, b: Term) -> Term {
        match (a, b) {
            (Term::FALSE, other) | (other, Term::FALSE) => return other,
            (Term::TRUE, _) | (_, Term::TRUE) => return Term::TRUE,
            _ if a == b => return a,
            _ if self.are_opposite(a, b) => return Term::TRUE,
            _ => {}
        }
        match (self.as_op(a, Op::And), self.as_op(b, Op::And)) {
            (Some([start, x, _]), Some([other, y, _])) if start == other && self.has_shortcuts => {
                let either = self.or(x, y);
                self.and(start, either)
            }
            _ => self.predicate(Op::Or, &[a.min(b), a.max(b)]),
        }
    }

    pub fn implies(&mut self, a: Term, b: Term) -> Term {
        let unless = self.not(a);
        self.or(unless, b)
    }

    pub fn all(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::TRUE, |all, term| self.and(all, term))
    }

    pub fn any(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::FALSE, |any, term| self.or(any, term))
    }

    pub fn ite(&mut self, test: Term, then: Term, otherwise: Term) -> Term {
        if test == Term::TRUE || then == otherwise {
            return then;
        }
        if test == Term::FALSE {
            return otherwise;
        }
        if let Some([inner, ..]) = self.as_op(test, Op::Not) {
            return self.ite(inner, otherwise, then);
        }
        let branch =
            |term, side: usize| self.as_op(term, Op::Ite).filter(|inner| inner[0] == test).map(|inner| inner[side]);
        if let found @ ((Some(_), _) | (_, Some(_))) = (branch(then, 1), branch(otherwise, 2)) {
            return self.ite(test, found.0.unwrap_or(then), found.1.unwrap_or(otherwise));
        }
        match (then, otherwise) {
            (_, Term::FALSE) => self.and(test, then),
            (Term::TRUE, _) => self.or(test, otherwise),
            (_, Term::TRUE) => self.implies(test, then),
            (Term::FALSE, _) => {
                let unless = self.not(test);
                self.and(unless, otherwise)
            }
            _ => self.raw(
                Op::Ite,
                &[test, then, otherwise],
                self.sort(then),
                self.range(then).join(self.range(otherwise)),
            ),
        }
    }

    /// Identity. On floats it tells `0.0` from `-0.0` and holds for NaN.
    pub fn eq(&mut self, a: Term, b: Term) -> Term {
        if a == b {
            return Term::TRUE;
        }
        if !self.has_shortcuts
            && matches!(self.sort(a), Sort::Int(_))
            && (self.constants(a), self.constants(b)) != (1, 1)
        {
            return self.unsimplified_eq(a, b);
        }
        if (self.constants(a), self.constants(b)) == (1, 1) || self.range(a).meet(self.range(b)).is_empty() {
            return Term::FALSE;
        }
        if let Some(lifted) = self.lift(a, b, Terms::eq) {
            return lifted;
        }
        match self.sort(a) {
            Sort::Bool if self.are_opposite(a, b) => Term::FALSE,
            Sort::Bool if a.min(b) == Term::TRUE => a.max(b),
            Sort::Bool if a.min(b) == Term::FALSE => self.not(a.max(b)),
            Sort::Int(_) => self.int_eq(a, b),
            Sort::Seq(_) => self.seq_eq(a, b),
            Sort::Map(..) => self.map_eq(a, b),
            _ => self.unsimplified_eq(a, b),
        }
    }

    pub fn unsimplified_eq(&mut self, a: Term, b: Term) -> Term {
        self.predicate(Op::Eq, &[a.min(b), a.max(b)])
    }

    pub fn ne(&mut self, a: Term, b: Term) -> Term {
        let equal = self.eq(a, b);
        self.not(equal)
    }

    pub fn forall(&mut self, variable: Term, body: Term) -> Term {
        if self.range(variable).is_empty() {
            return Term::TRUE;
        }
        let is_used = self.summary(body).free & self.summary(variable).free != 0;
        if is_used { self.predicate(Op::Forall, &[variable, body]) } else { body }
    }

    pub fn exists(&mut self, variable: Term, body: Term) -> Term {
        let never = self.not(body);
        let none = self.forall(variable, never);
        self.not(none)
    }

    /// Whether the object was born after the one numbered `number`.
    pub fn is_younger(&mut self, object: Term, number: u64) -> Term {
        let limit = self.reference(number);
        let is_older = self.ordered(object, limit);
        self.not(is_older)
    }

    /// `a <= b` as it stands, unless the ranges decide it.
    pub(super) fn ordered(&mut self, a: Term, b: Term) -> Term {
        let (ours, theirs) = (self.range(a), self.range(b));
        if ours.hi <= theirs.lo || ours.lo > theirs.hi {
            return (ours.hi <= theirs.lo).into();
        }
        self.predicate(Op::Le, &[a, b])
    }

    /// Whether an integer or a reference lies in `range`.
    pub fn lies_in(&mut self, term: Term, range: Range) -> Term {
        let own = self.range(term);
        let mut inside = Term::TRUE;
        for (bound, is_lower) in [(range.lo, true), (range.hi, false)] {
            if if is_lower { own.lo >= bound } else { own.hi <= bound } {
                continue;
            }
            let limit = if self.sort(term) == Sort::Ref { self.reference(bound as u64) } else { self.int(bound) };
            let holds = match self.node(limit) {
                Node::Ref(1) if is_lower => self.ne(term, Term::NULL),
                _ if is_lower => self.le(limit, term),
                _ => self.le(term, limit),
            };
            inside = self.and(inside, holds);
        }
        inside
    }
}
