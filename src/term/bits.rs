//! Wrapping, shifts and bitwise operations, on integers read in two's complement.

use num_bigint::BigInt;
use num_integer::Integer;

use super::{Op, Range, Term, Terms, Width};

impl Terms {
    /// The value in `width` that has the same low bits.
    pub fn wrap(&mut self, term: Term, width: Width) -> Term {
        let target = width.range();
        let (Some(bits), false) = (width.bits(), self.range(term).within(target)) else { return term };
        if let Some(value) = self.as_int(term) {
            return self.int((value.wrapping_sub(target.lo) & ((1 << bits) - 1)) + target.lo);
        }
        if let Some(value) = self.as_big(term) {
            return self.big((value - target.lo).mod_floor(&(BigInt::from(1) << bits)) + target.lo);
        }
        match self.op(term) {
            Some((Op::Wrap(inner), [operand, ..])) if inner.bits() >= Some(bits) && self.has_shortcuts => {
                self.wrap(operand, width)
            }
            _ => self
                .lift(term, Term::ZERO, |terms, it, _| terms.wrap(it, width))
                .unwrap_or_else(|| self.integer(Op::Wrap(width), &[term], target)),
        }
    }

    /// `distance` is from 0 to 63, here and in `shr`.
    pub fn shl(&mut self, term: Term, distance: Term) -> Term {
        let distances = self.range(distance).meet(Range::new(0, 63));
        let factors = Range::new(1 << distances.lo.min(63), 1 << distances.hi.max(0));
        if self.as_int(distance).is_some() {
            let factor = self.int(factors.lo);
            return self.mul(factor, term);
        }
        self.integer(Op::Shl, &[term, distance], self.range(term).times(factors))
    }

    pub fn shr(&mut self, term: Term, distance: Term) -> Term {
        let range = self.range(term);
        let range = match self.as_int(distance) {
            Some(0) => return term,
            Some(distance @ 1..64) if range.is_bounded() => Range::new(range.lo >> distance, range.hi >> distance),
            _ => range.join(Range::point(0)),
        };
        self.integer(Op::Shr, &[term, distance], range)
    }

    /// `a <= b`, where that asks for the sign of a bit operation, which follows from the signs of its operands.
    pub(super) fn sign_test(&mut self, a: Term, b: Term) -> Option<Term> {
        let (operation, wants_negative) = match (self.as_int(a), self.as_int(b)) {
            (Some(0), _) => (b, false),
            (_, Some(-1)) => (a, true),
            _ => return None,
        };
        let (op @ (Op::BitAnd | Op::BitOr | Op::BitXor), [x, y, _]) = self.op(operation)? else { return None };
        let (x, y) = (self.lt(x, Term::ZERO), self.lt(y, Term::ZERO));
        let is_negative = match op {
            Op::BitAnd => self.and(x, y),
            Op::BitOr => self.or(x, y),
            _ => self.ne(x, y),
        };
        Some(if wants_negative { is_negative } else { self.not(is_negative) })
    }

    /// `op` is `BitAnd`, `BitOr` or `BitXor`.
    pub fn bitwise(&mut self, op: Op, a: Term, b: Term) -> Term {
        let folded = match op {
            Op::BitAnd => self.fold(a, b, |a, b| Some(a & b), |a, b| a & b),
            Op::BitOr => self.fold(a, b, |a, b| Some(a | b), |a, b| a | b),
            _ => self.fold(a, b, |a, b| Some(a ^ b), |a, b| a ^ b),
        };
        if let Some(folded) = folded.or_else(|| self.lift(a, b, |terms, a, b| terms.bitwise(op, a, b))) {
            return folded;
        }
        let (a, b) = if self.as_int(a).is_some() || (self.as_int(b).is_none() && b < a) { (b, a) } else { (a, b) };
        match (op, self.as_int(b)) {
            _ if !self.has_shortcuts => {}
            (Op::BitXor, _) if a == b => return Term::ZERO,
            (Op::BitAnd, Some(-1)) | (Op::BitOr | Op::BitXor, Some(0)) => return a,
            (Op::BitAnd, Some(0)) | (Op::BitOr, Some(-1)) => return b,
            (Op::BitXor, Some(-1)) => return self.sub(b, a),
            (Op::BitAnd, Some(mask @ 1..=0xFFFF_FFFF_FFFF_FFFF)) if mask & (mask + 1) == 0 => {
                return self.wrap(a, Width::Unsigned(mask.count_ones() as u8));
            }
            _ if a == b => return a,
            _ => {}
        }
        let (ours, theirs) = (self.range(a), self.range(b));
        let both = ours.join(theirs);
        let mut range = if both.bits() > 100 { Range::ALL } else { Width::Signed(both.bits() as u8).range() };
        if both.lo >= 0 {
            range.lo = 0;
        }
        for operand in [ours, theirs].into_iter().filter(|operand| op == Op::BitAnd && operand.lo >= 0) {
            range = range.meet(Range::new(0, operand.hi));
        }
        self.integer(op, &[a, b], range)
    }
}
