//! IEEE 754 numbers, rounded to nearest.

use num_traits::{FromPrimitive, ToPrimitive};

use super::{Node, Op, Range, Sort, Term, Terms, Width};

fn calculate<T: num_traits::Float>(op: Op, a: T, b: T) -> T {
    match op {
        Op::FloatAdd => a + b,
        Op::FloatSub => a - b,
        Op::FloatMul => a * b,
        Op::FloatDiv => a / b,
        _ => a % b,
    }
}

impl Terms {
    /// For `Sort::Float`, the value is one that a `float` holds.
    pub fn float(&mut self, sort: Sort, value: f64) -> Term {
        self.constant(Node::Float(sort, if value.is_nan() { f64::NAN } else { value }.to_bits()), sort, Range::ALL)
    }

    pub fn as_float(&self, term: Term) -> Option<f64> {
        if let Node::Float(_, bits) = self.entry(term)?.node { Some(f64::from_bits(bits)) } else { None }
    }

    /// `op` is one of `FloatAdd` to `FloatRem`.
    pub fn float_op(&mut self, op: Op, a: Term, b: Term) -> Term {
        let sort = self.sort(a);
        if let (Some(a), Some(b)) = (self.as_float(a), self.as_float(b)) {
            return self.float(
                sort,
                if sort == Sort::Float { calculate(op, a as f32, b as f32).into() } else { calculate(op, a, b) },
            );
        }
        self.lift(a, b, |terms, a, b| terms.float_op(op, a, b))
            .unwrap_or_else(|| self.raw(op, &[a, b], sort, Range::ALL))
    }

    /// `op` is `FloatLt`, `FloatLe` or `FloatEq`.
    pub fn float_compare(&mut self, op: Op, a: Term, b: Term) -> Term {
        match (self.as_float(a), self.as_float(b)) {
            (Some(a), Some(b)) => ((op != Op::FloatEq && a < b) || (op != Op::FloatLt && a == b)).into(),
            (Some(nan), _) | (_, Some(nan)) if nan.is_nan() => Term::FALSE,
            _ => self
                .lift(a, b, |terms, a, b| terms.float_compare(op, a, b))
                .unwrap_or_else(|| self.predicate(op, &[a, b])),
        }
    }

    pub fn float_neg(&mut self, term: Term) -> Term {
        let sort = self.sort(term);
        if let Some(value) = self.as_float(term) {
            return self.float(sort, -value);
        }
        self.lift(term, Term::ZERO, |terms, it, _| terms.float_neg(it))
            .unwrap_or_else(|| self.raw(Op::FloatNeg, &[term], sort, Range::ALL))
    }

    /// Rounds any number to `sort`.
    pub fn round_to(&mut self, term: Term, sort: Sort) -> Term {
        let is_single = sort == Sort::Float;
        let value = match self.node(term) {
            _ if self.sort(term) == sort => return term,
            Node::Int(value) => Some(if is_single { (value as f32).into() } else { value as f64 }),
            Node::Float(_, bits) => {
                Some(f64::from_bits(bits)).map(|value| if is_single { (value as f32).into() } else { value })
            }
            // Going through a double would round twice.
            Node::Real(value) if !is_single => value.to_f64(),
            _ => None,
        };
        match value {
            Some(value) => self.float(sort, value),
            None => self.lift(term, Term::ZERO, |terms, it, _| terms.round_to(it, sort)).unwrap_or_else(|| {
                self.raw(if is_single { Op::ToFloat } else { Op::ToDouble }, &[term], sort, Range::ALL)
            }),
        }
    }

    /// Rounds a float or a real toward zero, and saturates. NaN gives 0.
    pub fn truncate(&mut self, term: Term, width: Width) -> Term {
        let range = width.range();
        let whole = match self.node(term) {
            Node::Float(_, bits) if range.is_bounded() => {
                return self.int((f64::from_bits(bits) as i128).clamp(range.lo, range.hi));
            }
            Node::Float(_, bits) => num_bigint::BigInt::from_f64(f64::from_bits(bits).trunc()),
            Node::Real(value) => Some(value.to_integer()),
            _ => None,
        };
        match whole {
            Some(whole) if range.is_bounded() => self.big(whole.clamp(range.lo.into(), range.hi.into())),
            Some(whole) => self.big(whole),
            None => self
                .lift(term, Term::ZERO, |terms, it, _| terms.truncate(it, width))
                .unwrap_or_else(|| self.integer(Op::Truncate(width), &[term], range)),
        }
    }
}
