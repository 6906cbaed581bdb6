//! Exact real numbers.

use std::rc::Rc;

use num_rational::BigRational;
use num_traits::Zero;

use super::{Node, Op, Range, Sort, Term, Terms};

impl Terms {
    fn real(&mut self, value: BigRational) -> Term {
        self.work += (value.numer().bits() + value.denom().bits()) / 8;
        self.constant(Node::Real(Rc::new(value)), Sort::Real, Range::ALL)
    }

    /// The exact value of an integer or of a finite float.
    pub fn exact(&mut self, term: Term) -> Term {
        match self.as_big(term).map(BigRational::from).or_else(|| BigRational::from_float(self.as_float(term)?)) {
            Some(value) => self.real(value),
            None => self.raw(Op::ToReal, &[term], Sort::Real, Range::ALL),
        }
    }

    /// `op` is one of `RealAdd` to `RealLe`.
    pub fn real_op(&mut self, op: Op, a: Term, b: Term) -> Term {
        match (op, self.node(a), self.node(b)) {
            (Op::RealAdd, Node::Real(a), Node::Real(b)) => self.real(&*a + &*b),
            (Op::RealMul, Node::Real(a), Node::Real(b)) => self.real(&*a * &*b),
            (Op::RealDiv, Node::Real(a), Node::Real(b)) if !b.is_zero() => self.real(&*a / &*b),
            (Op::RealLe, Node::Real(a), Node::Real(b)) => (a <= b).into(),
            _ => self.raw(op, &[a, b], if op == Op::RealLe { Sort::Bool } else { Sort::Real }, Range::ALL),
        }
    }

    pub fn real_neg(&mut self, term: Term) -> Term {
        let minus_one = self.real(BigRational::from_integer((-1).into()));
        self.real_op(Op::RealMul, minus_one, term)
    }
}
