//! Java's operators and conversions on primitive values, in terms of unbounded integers.

use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::engine::memory::{prim_sort, width};
use crate::engine::reason::Run;
use crate::ir::{Arithmetic, BinaryOp, Expr, ExprKind, Prim};
use crate::model::Type;
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::term::{Op, Term, Width};

/// A larger sum is seldom an index.
const MAX_INDEX_PARTS: usize = 14;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// The value of a binary expression, given those of its operands.
    #[inline(always)]
    pub(in crate::engine::core) fn operate(&mut self, expr: &Expr, operands: (Term, Term)) -> Run<Term> {
        let ExprKind::Binary(op, left, _, arithmetic) = &expr.kind else { unreachable!("{expr:?} is not binary") };
        if *op == BinaryOp::Eq && operands.1 == Term::NULL && self.prover.terms.range(operands.0).lo > 0 {
            return Ok(Term::FALSE);
        }
        match self.on_known_integers(*op, operands, left.ty.prim(), *arithmetic) {
            Some(value) => Ok(value),
            None => self.binary(*op, operands, left.ty.prim(), *arithmetic, expr.span),
        }
    }

    /// As `binary`, for the commonest case: two small numbers, and a result that is defined and fits in 64 bits.
    #[inline(always)]
    fn on_known_integers(
        &mut self,
        op: BinaryOp,
        (a, b): (Term, Term),
        prim: Option<Prim>,
        arithmetic: Arithmetic,
    ) -> Option<Term> {
        let (a, b) = (a.small()?, b.small()?);
        let mask = match prim? {
            Prim::Int => 31,
            Prim::Long => 63,
            _ => 0,
        };
        let exact = match op {
            BinaryOp::Eq => return Some((a == b).into()),
            BinaryOp::Ne => return Some((a != b).into()),
            BinaryOp::Lt => return Some((a < b).into()),
            BinaryOp::Le => return Some((a <= b).into()),
            BinaryOp::Gt => return Some((a > b).into()),
            BinaryOp::Ge => return Some((a >= b).into()),
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            BinaryOp::Mul => a.checked_mul(b)?,
            BinaryOp::Div => a.checked_div(b)?,
            BinaryOp::Rem => a.checked_rem(b)?,
            BinaryOp::BitAnd => a & b,
            BinaryOp::BitOr => a | b,
            BinaryOp::BitXor => a ^ b,
            // A shift wraps in either arithmetic, so a mathematical operand may be out of range.
            _ if arithmetic == Arithmetic::Mathematical => return None,
            BinaryOp::Shl if mask > 0 => a << (b & mask),
            BinaryOp::Shr if mask > 0 => a >> (b & mask),
            BinaryOp::Ushr if mask == 31 => (a as u32 >> (b & mask)).into(),
            BinaryOp::Ushr if mask == 63 => (a as u64 >> (b & mask)) as i64,
            _ => return None,
        };
        let value = match (arithmetic, prim?) {
            (Arithmetic::Mathematical, _) | (_, Prim::Long | Prim::BigInt) => exact,
            (_, Prim::Int) => (exact as i32).into(),
            _ => return None,
        };
        self.prover.terms.has_shortcuts.then(|| self.prover.terms.int(value.into()))
    }

    /// `prim` is the type of the left operand, if that is primitive.
    pub(in crate::engine::core) fn binary(
        &mut self,
        op: BinaryOp,
        (a, b): (Term, Term),
        prim: Option<Prim>,
        arithmetic: Arithmetic,
        at: Span,
    ) -> Run<Term> {
        let (op, a, b) = match op {
            BinaryOp::Ne => {
                return self
                    .binary(BinaryOp::Eq, (a, b), prim, arithmetic, at)
                    .map(|equal| self.prover.terms.not(equal));
            }
            BinaryOp::Gt => (BinaryOp::Lt, b, a),
            BinaryOp::Ge => (BinaryOp::Le, b, a),
            _ => (op, a, b),
        };
        Ok(match prim {
            Some(Prim::Float | Prim::Double) => {
                let result = self.on_floats(op, a, b);
                if self.prover.terms.as_op(result, Op::FloatRem).is_some() {
                    self.log.dropped.get_or_insert_with(|| {
                        Problem::unsupported(at, "`%` on floating-point values that are not known")
                    });
                }
                result
            }
            _ if op == BinaryOp::Eq => self.same(a, b),
            Some(Prim::Real) => self.on_reals(op, a, b, at)?,
            Some(Prim::Boolean) if op == BinaryOp::BitAnd => self.prover.terms.and(a, b),
            Some(Prim::Boolean) if op == BinaryOp::BitOr => self.prover.terms.or(a, b),
            Some(Prim::Boolean) | None => self.prover.terms.ne(a, b),
            Some(prim) => self.on_integers(op, a, b, width(prim), arithmetic, at)?,
        })
    }

    fn on_integers(
        &mut self,
        op: BinaryOp,
        a: Term,
        b: Term,
        width: Width,
        arithmetic: Arithmetic,
        at: Span,
    ) -> Run<Term> {
        if matches!(op, BinaryOp::Div | BinaryOp::Rem) {
            let is_zero = self.prover.terms.eq(b, Term::ZERO);
            self.throw_if(is_zero, "ArithmeticException", at, |_| "division by zero".to_owned())?;
        }
        let terms = &mut self.prover.terms;
        let exact = match op {
            BinaryOp::Lt => return Ok(terms.lt(a, b)),
            BinaryOp::Le => return Ok(terms.le(a, b)),
            BinaryOp::Add => terms.add(a, b),
            BinaryOp::Sub => terms.sub(a, b),
            BinaryOp::Mul => terms.mul(a, b),
            BinaryOp::Div => terms.div(a, b),
            BinaryOp::Rem => terms.rem(a, b),
            BinaryOp::BitAnd => terms.bitwise(Op::BitAnd, a, b),
            BinaryOp::BitOr => terms.bitwise(Op::BitOr, a, b),
            BinaryOp::BitXor => terms.bitwise(Op::BitXor, a, b),
            _ => {
                let bits = width.bits().unwrap_or(64);
                let distance = terms.wrap(b, Width::Unsigned(bits.ilog2() as u8));
                let value = if op == BinaryOp::Ushr { terms.wrap(a, Width::Unsigned(bits)) } else { a };
                let shifted = if op == BinaryOp::Shl { terms.shl(value, distance) } else { terms.shr(value, distance) };
                return Ok(terms.wrap(shifted, width));
            }
        };
        if arithmetic != Arithmetic::Wrapping {
            return Ok(exact);
        }
        let wrapped = terms.wrap(exact, width);
        let may_be_index = matches!(op, BinaryOp::Add | BinaryOp::Sub) && width == Width::Signed(32);
        if self.policy.spares_wraps && may_be_index && wrapped != exact && self.stays_within(exact, width) {
            return Ok(exact);
        }
        Ok(wrapped)
    }

    fn stays_within(&mut self, value: Term, width: Width) -> bool {
        let terms = &mut self.prover.terms;
        // Where one step overflows, a spec has to wrap the others too.
        let has_wrapped = || terms.holds(value, 0, |it| matches!(terms.op(it), Some((Op::Wrap(_), _))));
        if self.spec.is_active || terms.has_more_parts(value, MAX_INDEX_PARTS) || has_wrapped() {
            return false;
        }
        let (least, most) = (terms.int(width.range().lo), terms.int(width.range().hi));
        let either = [terms.lt(value, least), terms.lt(most, value)];
        let overflows = terms.any(either);
        !self.may_hold(overflows)
    }

    fn on_floats(&mut self, op: BinaryOp, a: Term, b: Term) -> Term {
        let op = match op {
            BinaryOp::Eq => Op::FloatEq,
            BinaryOp::Lt => Op::FloatLt,
            BinaryOp::Le => Op::FloatLe,
            BinaryOp::Add => Op::FloatAdd,
            BinaryOp::Sub => Op::FloatSub,
            BinaryOp::Mul => Op::FloatMul,
            BinaryOp::Div => Op::FloatDiv,
            _ => Op::FloatRem,
        };
        self.prover.terms.apply(op, [a, b, Term::FALSE])
    }

    fn on_reals(&mut self, op: BinaryOp, a: Term, b: Term, at: Span) -> Run<Term> {
        Ok(match op {
            BinaryOp::Le => self.prover.terms.real_op(Op::RealLe, a, b),
            BinaryOp::Lt => {
                let opposite = self.prover.terms.real_op(Op::RealLe, b, a);
                self.prover.terms.not(opposite)
            }
            BinaryOp::Add => self.prover.terms.real_op(Op::RealAdd, a, b),
            BinaryOp::Sub => {
                let negated = self.prover.terms.real_neg(b);
                self.prover.terms.real_op(Op::RealAdd, a, negated)
            }
            BinaryOp::Mul => self.prover.terms.real_op(Op::RealMul, a, b),
            BinaryOp::Div => {
                let zero = self.prover.terms.exact(Term::ZERO);
                let is_zero = self.prover.terms.eq(b, zero);
                self.throw_if(is_zero, "ArithmeticException", at, |_| "division by zero".to_owned())?;
                self.prover.terms.real_op(Op::RealDiv, a, b)
            }
            _ => return Err(self.unsupported(at, "`%` on `\\real`")),
        })
    }

    pub(super) fn negate(&mut self, operand: &Expr, value: Term, arithmetic: Arithmetic) -> Run<Term> {
        match operand.ty.prim() {
            Some(Prim::Float | Prim::Double) => Ok(self.prover.terms.float_neg(value)),
            Some(Prim::Real) => Ok(self.prover.terms.real_neg(value)),
            prim => self.binary(BinaryOp::Sub, (Term::ZERO, value), prim, arithmetic, operand.span),
        }
    }

    pub(super) fn convert(&mut self, operand: &Expr, value: Term, to: &Type) -> Run<Term> {
        let (Some(from), Some(to)) = (operand.ty.prim(), to.prim()) else { return Ok(value) };
        if from.is_floating() && matches!(to, Prim::Real | Prim::BigInt) {
            let difference = self.prover.terms.float_op(Op::FloatSub, value, value);
            let is_finite = self.prover.terms.float_compare(Op::FloatEq, difference, difference);
            self.well_defined(is_finite, operand.span, "this is infinite or NaN")?;
        }
        Ok(match to {
            Prim::Float | Prim::Double => self.prover.terms.round_to(value, prim_sort(to)),
            Prim::Real => self.prover.terms.exact(value),
            // Widening keeps the value, even one that JML's arithmetic has taken out of range.
            _ if from.widens_to(to) => value,
            _ if from.is_integral() => self.prover.terms.wrap(value, width(to)),
            _ => {
                let whole = self.prover.terms.truncate(value, width(to.max(Prim::Int)));
                self.prover.terms.wrap(whole, width(to))
            }
        })
    }

    pub(super) fn fit(&mut self, operand: &Expr, value: Term, ty: &Type) -> Run<Term> {
        let width = ty.prim().map_or(Width::Unbounded, width);
        let fits = self.prover.terms.lies_in(value, width.range());
        self.well_defined(fits, operand.span, "this does not fit its type")?;
        Ok(value)
    }
}
