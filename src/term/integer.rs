//! Unbounded integers. Sums are kept in a normal form, so that equal sums are one term.

use std::rc::Rc;

use num_bigint::BigInt;

use super::{Node, Op, Range, SMALL, Sort, Term, Terms, Width};

pub(super) const INTEGER: Sort = Sort::Int(Width::Unbounded);

/// Longer sums are left as they are built, so that adding to one takes constant time.
const MAX_SUMMANDS: usize = 12;

/// `constant + Σ coefficient * term`, with the terms in order.
#[derive(Default)]
struct Sum {
    terms: Vec<(Term, i128)>,
    constant: i128,
}

impl Terms {
    #[inline]
    pub fn int(&mut self, value: i128) -> Term {
        if (-(1 << 62)..1 << 62).contains(&value) {
            return Term(value as u64 | SMALL);
        }
        self.constant(Node::Int(value), INTEGER, Range::point(value))
    }

    pub(super) fn big(&mut self, value: BigInt) -> Term {
        if let Ok(value) = i128::try_from(&value) {
            return self.int(value);
        }
        self.work += value.bits() * (1 + value.bits() / 4096) / 64;
        let range = Range::point(if value < BigInt::ZERO { i128::MIN } else { i128::MAX });
        self.constant(Node::Big(Rc::new(value)), INTEGER, range)
    }

    #[inline]
    pub fn as_int(&self, term: Term) -> Option<i128> {
        match term.small() {
            Some(value) => Some(value.into()),
            None => {
                if let Node::Int(value) = self.entry(term)?.node {
                    Some(value)
                } else {
                    None
                }
            }
        }
    }

    #[inline]
    pub fn as_position(&self, term: Term) -> Option<usize> {
        usize::try_from(self.as_int(term)?).ok()
    }

    pub(super) fn as_big(&self, term: Term) -> Option<BigInt> {
        match self.node(term) {
            Node::Int(value) => Some(value.into()),
            Node::Big(value) => Some((*value).clone()),
            _ => None,
        }
    }

    /// The operation on two constants. `small` may decline, as on overflow.
    pub(super) fn fold(
        &mut self,
        a: Term,
        b: Term,
        small: fn(i128, i128) -> Option<i128>,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> Option<Term> {
        if let Some(value) = self.as_int(a).zip(self.as_int(b)).and_then(|(a, b)| small(a, b)) {
            return Some(self.int(value));
        }
        if (self.constants(a), self.constants(b)) != (1, 1) {
            return None;
        }
        let value = big(self.as_big(a)?, self.as_big(b)?);
        Some(self.big(value))
    }

    /// An integer operation as it stands, unless its range leaves one value.
    pub(super) fn integer(&mut self, op: Op, operands: &[Term], range: Range) -> Term {
        if range.lo == range.hi && (self.has_shortcuts || operands.iter().all(|&it| self.is_concrete(it))) {
            self.int(range.lo)
        } else {
            self.raw(op, operands, INTEGER, range)
        }
    }

    fn gather(&self, term: Term, factor: i128, sum: &mut Sum, allowance: &mut usize) -> Option<()> {
        if let Some(value) = self.as_int(term) {
            sum.constant = sum.constant.checked_add(value.checked_mul(factor)?)?;
            return Some(());
        }
        *allowance = allowance.checked_sub(1)?;
        match self.op(term) {
            Some((Op::Add, [a, b, _])) => {
                return self.gather(a, factor, sum, allowance).and_then(|()| self.gather(b, factor, sum, allowance));
            }
            Some((Op::Mul, [a, b, _])) if self.as_int(a).is_some() => {
                return self.gather(b, factor.checked_mul(self.as_int(a)?)?, sum, allowance);
            }
            _ => {}
        }
        match sum.terms.binary_search_by_key(&term, |entry| entry.0) {
            Ok(at) => sum.terms[at].1 = sum.terms[at].1.checked_add(factor)?,
            Err(at) => sum.terms.insert(at, (term, factor)),
        }
        Some(())
    }

    fn sum_of(&self, parts: &[(Term, i128)]) -> Option<Sum> {
        if !self.has_shortcuts {
            return None;
        }
        let (mut sum, mut allowance) = (Sum::default(), 3 * MAX_SUMMANDS);
        parts.iter().try_for_each(|&(term, factor)| self.gather(term, factor, &mut sum, &mut allowance))?;
        sum.terms.retain(|entry| entry.1 != 0);
        let is_modest = |value: i128| value.unsigned_abs() < 1 << 120;
        (is_modest(sum.constant) && sum.terms.iter().all(|entry| is_modest(entry.1))).then_some(sum)
    }

    fn build(&mut self, sum: &Sum) -> Term {
        let mut parts = Vec::new();
        for &(term, factor) in &sum.terms {
            let factor = self.int(factor);
            parts.push(if factor == Term::ONE { term } else { self.raw_mul(factor, term) });
        }
        if sum.constant != 0 {
            parts.push(self.int(sum.constant));
        }
        parts.into_iter().reduce(|a, b| self.raw_add(a, b)).unwrap_or(Term::ZERO)
    }

    fn raw_add(&mut self, a: Term, b: Term) -> Term {
        self.integer(Op::Add, &[a, b], self.range(a).plus(self.range(b)))
    }

    fn raw_mul(&mut self, a: Term, b: Term) -> Term {
        self.integer(Op::Mul, &[a, b], self.range(a).times(self.range(b)))
    }

    pub fn add(&mut self, a: Term, b: Term) -> Term {
        let folded = self.fold(a, b, i128::checked_add, |a, b| a + b).or_else(|| self.lift(a, b, Terms::add));
        folded.unwrap_or_else(|| match self.sum_of(&[(a, 1), (b, 1)]) {
            Some(sum) => self.build(&sum),
            None => self.raw_add(a, b),
        })
    }

    pub fn sub(&mut self, a: Term, b: Term) -> Term {
        if a == b {
            return Term::ZERO;
        } else if let (Some(a), Some(b)) = (a.small(), b.small()) {
            return self.int((a - b).into());
        }
        let negated = self.neg(b);
        self.add(a, negated)
    }

    pub fn neg(&mut self, term: Term) -> Term {
        let minus_one = self.int(-1);
        self.mul(minus_one, term)
    }

    pub fn offset(&mut self, term: Term, by: i128) -> Term {
        let by = self.int(by);
        self.add(term, by)
    }

    pub fn mul(&mut self, a: Term, b: Term) -> Term {
        if let Some(folded) = self.fold(a, b, i128::checked_mul, |a, b| a * b).or_else(|| self.lift(a, b, Terms::mul)) {
            return folded;
        }
        let (a, b) = if self.as_int(b).is_some() || (self.as_int(a).is_none() && b < a) { (b, a) } else { (a, b) };
        match self.as_int(a).and_then(|factor| self.sum_of(&[(b, factor)])) {
            Some(sum) => self.build(&sum),
            None => self.raw_mul(a, b),
        }
    }

    /// Rounds toward zero. Means nothing for a zero divisor.
    pub fn div(&mut self, a: Term, b: Term) -> Term {
        if b == Term::ZERO || b == Term::ONE {
            return a;
        }
        if let Some(folded) = self.fold(a, b, i128::checked_div, |a, b| a / b).or_else(|| self.lift(a, b, Terms::div)) {
            return folded;
        }
        let (ours, theirs) = (self.range(a), self.range(b));
        let range = match self.as_int(b) {
            Some(divisor) if divisor > 0 && ours.is_bounded() => Range::new(ours.lo / divisor, ours.hi / divisor),
            _ if theirs.lo >= 0 => ours.join(Range::point(0)),
            _ => Range::new(-ours.magnitude(), ours.magnitude()),
        };
        self.integer(Op::Div, &[a, b], range)
    }

    /// `a / b`, if `b` is a constant that divides each coefficient of `a`.
    pub(super) fn exact_quotient(&mut self, a: Term, b: Term) -> Option<Term> {
        let (mut sum, divisor) = (self.sum_of(&[(a, 1)])?, self.as_int(b).filter(|&it| it != 0)?);
        if sum.constant % divisor != 0 || sum.terms.iter().any(|it| it.1 % divisor != 0) {
            return None;
        }
        sum.constant /= divisor;
        sum.terms.iter_mut().for_each(|it| it.1 /= divisor);
        Some(self.build(&sum))
    }

    /// Has the sign of the dividend. Means nothing for a zero divisor.
    pub fn rem(&mut self, a: Term, b: Term) -> Term {
        if b == Term::ZERO {
            return a;
        }
        if let Some(folded) = self.fold(a, b, i128::checked_rem, |a, b| a % b).or_else(|| self.lift(a, b, Terms::rem)) {
            return folded;
        }
        let (ours, theirs) = (self.range(a), self.range(b));
        if ours.magnitude() < theirs.lo && self.has_shortcuts {
            return a;
        }
        let largest = (theirs.magnitude() - 1).max(0);
        self.integer(Op::Rem, &[a, b], ours.join(Range::point(0)).meet(Range::new(-largest, largest)))
    }

    /// `a - b` as `left - right`, with no negative coefficient. `true` means the two were swapped.
    fn balance(&mut self, a: Term, b: Term) -> Option<(Term, Term, bool)> {
        let mut sum = self.sum_of(&[(a, 1), (b, -1)])?;
        let swapped = sum.terms.first().is_some_and(|first| first.1 < 0);
        let sign = if swapped { -1 } else { 1 };
        let on_right = sum.terms.iter().filter(|entry| sign * entry.1 < 0).map(|&(term, factor)| (term, factor.abs()));
        let right = Sum { terms: on_right.collect(), constant: -sign * sum.constant };
        sum.terms.retain(|entry| sign * entry.1 > 0);
        sum.terms.iter_mut().for_each(|entry| entry.1 = entry.1.abs());
        sum.constant = 0;
        Some((self.build(&sum), self.build(&right), swapped))
    }

    pub fn le(&mut self, a: Term, b: Term) -> Term {
        if let (Some(a), Some(b)) = (self.as_int(a), self.as_int(b)) {
            return (a <= b).into();
        }
        if (self.constants(a), self.constants(b)) == (1, 1)
            && let (Some(a), Some(b)) = (self.as_big(a), self.as_big(b))
        {
            return (a <= b).into();
        }
        if self.sort(a) == Sort::Ref {
            return self.ordered(a, b);
        } else if !self.has_shortcuts {
            return self.predicate(Op::Le, &[a, b]);
        }
        let (ours, theirs) = (self.range(a), self.range(b));
        if ours.hi <= theirs.lo || ours.lo > theirs.hi || a == b {
            return (ours.hi <= theirs.lo || a == b).into();
        }
        if let Some(lifted) = self.lift(a, b, Terms::le).or_else(|| self.sign_test(a, b)) {
            return lifted;
        }
        match self.balance(a, b) {
            Some((left, right, false)) => self.ordered(left, right),
            // `right <= left` is the negation of `left <= right - 1`, so that opposites meet.
            Some((left, right, true)) => {
                let below = self.offset(right, -1);
                let opposite = self.ordered(left, below);
                self.not(opposite)
            }
            None => self.ordered(a, b),
        }
    }

    pub fn lt(&mut self, a: Term, b: Term) -> Term {
        let opposite = self.le(b, a);
        self.not(opposite)
    }

    pub(super) fn int_eq(&mut self, a: Term, b: Term) -> Term {
        let (left, right, _) = self.balance(a, b).unwrap_or((a, b, false));
        if left == right || self.range(left).meet(self.range(right)).is_empty() {
            return (left == right).into();
        }
        self.unsimplified_eq(left, right)
    }

    /// `from <= index < to`.
    pub fn between(&mut self, from: Term, index: Term, to: Term) -> Term {
        let (above, below) = (self.le(from, index), self.lt(index, to));
        self.and(above, below)
    }

    /// Solves `a == b` for a summand that passes `wanted` and has coefficient 1 or -1.
    pub fn isolate(&mut self, a: Term, b: Term, wanted: impl Fn(&Terms, Term) -> bool) -> Option<(Term, Term)> {
        let mut sum = self.sum_of(&[(a, 1), (b, -1)])?;
        let at = sum.terms.iter().rposition(|&(term, factor)| factor.abs() == 1 && wanted(self, term))?;
        let (unknown, factor) = sum.terms.remove(at);
        sum.terms.iter_mut().for_each(|entry| entry.1 *= -factor);
        sum.constant *= -factor;
        Some((unknown, self.build(&sum)))
    }
}
