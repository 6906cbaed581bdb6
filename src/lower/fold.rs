//! Constant expressions (JLS 15.29), on which string identity, narrowing and `?:` types depend.

use crate::ir::{Arithmetic, BinaryOp, Constant, Expr, ExprKind, Prim};
use crate::syntax::ast;
use crate::term::decimal;

/// Whether the expression has a constant's form, so that lowering it on trial is cheap.
pub(super) fn may_be_constant(expr: &ast::Expr) -> bool {
    use ast::ExprKind::*;
    match &expr.kind {
        Literal(..) | Name(_) => true,
        Field(it, _) | Unary(_, it) | Cast(_, it) => may_be_constant(it),
        Binary(_, a, b) => may_be_constant(a) && may_be_constant(b),
        Conditional(a, b, c) => [a, b, c].into_iter().all(|it| may_be_constant(it)),
        _ => false,
    }
}

/// The low bits of `value`, read as `prim`.
pub fn wrap(value: i128, prim: Prim) -> i64 {
    match prim {
        Prim::Byte => (value as i8).into(),
        Prim::Short => (value as i16).into(),
        Prim::Char => (value as u16).into(),
        Prim::Int => (value as i32).into(),
        _ => value as i64,
    }
}

pub fn convert_constant(value: &Constant, to: Prim) -> Option<Constant> {
    Some(match (value, to) {
        (_, Prim::Real) | (Constant::Float(_) | Constant::Double(_), Prim::BigInt) => return None,
        (Constant::Bool(_), Prim::Boolean) => value.clone(),
        (&Constant::Int(it), Prim::Float) => Constant::Float(it as f32),
        (&Constant::Int(it), Prim::Double) => Constant::Double(it as f64),
        (&Constant::Int(it), _) => Constant::Int(wrap(it.into(), to)),
        (&Constant::Float(it), _) => return convert_constant(&Constant::Double(it.into()), to),
        (&Constant::Double(it), Prim::Float) => Constant::Float(it as f32),
        (&Constant::Double(it), Prim::Double) => Constant::Double(it),
        (&Constant::Double(it), Prim::Long) => Constant::Int(it as i64),
        (&Constant::Double(it), _) => Constant::Int(wrap((it as i32).into(), to)),
        _ => return None,
    })
}

/// `expr` as a constant if its operands are, and otherwise unchanged.
pub(super) fn fold(expr: Expr) -> Expr {
    match value(&expr) {
        Some(constant) => Expr { kind: ExprKind::Const(constant), ..expr },
        None => expr,
    }
}

fn value(expr: &Expr) -> Option<Constant> {
    match &expr.kind {
        ExprKind::Not(it) => Some(Constant::Bool(*it.constant()? == Constant::Bool(false))),
        ExprKind::Convert(it) => convert_constant(it.constant()?, expr.ty.prim()?),
        ExprKind::Negate(it, arithmetic) => match *it.constant()? {
            Constant::Int(it) => integer(-i128::from(it), expr.ty.prim()?, *arithmetic),
            Constant::Float(it) => Some(Constant::Float(-it)),
            Constant::Double(it) => Some(Constant::Double(-it)),
            _ => None,
        },
        ExprKind::Conditional(test, then, otherwise) => {
            let (then, otherwise) = (then.constant()?, otherwise.constant()?);
            Some(if *test.constant()? == Constant::Bool(true) { then } else { otherwise }.clone())
        }
        ExprKind::Binary(op, left, right, arithmetic) => {
            binary(*op, left.constant()?, right.constant()?, left.ty.prim(), *arithmetic)
        }
        ExprKind::Concat(parts) => {
            Some(Constant::Text(parts.iter().map(text).collect::<Option<Vec<_>>>()?.concat().into()))
        }
        _ => None,
    }
}

fn text(expr: &Expr) -> Option<Vec<u16>> {
    let shown = match *expr.constant()? {
        Constant::Text(ref units) => return Some(units.to_vec()),
        Constant::Int(unit) if expr.ty.prim() == Some(Prim::Char) => return Some(vec![unit as u16]),
        Constant::Int(it) => it.to_string(),
        Constant::Bool(it) => it.to_string(),
        Constant::Float(it) => decimal::of_float(it)?,
        Constant::Double(it) => decimal::of_double(it)?,
        Constant::Null => return None,
    };
    Some(shown.encode_utf16().collect())
}

fn integer(exact: i128, prim: Prim, arithmetic: Arithmetic) -> Option<Constant> {
    let wrapped = wrap(exact, prim);
    let wraps = arithmetic == Arithmetic::Wrapping && prim != Prim::BigInt;
    (wraps || i128::from(wrapped) == exact).then_some(Constant::Int(wrapped))
}

fn compare<T: PartialOrd>(op: BinaryOp, a: T, b: T) -> Option<Constant> {
    Some(Constant::Bool(match op {
        BinaryOp::Lt => a < b,
        BinaryOp::Le => a <= b,
        BinaryOp::Gt => a > b,
        BinaryOp::Ge => a >= b,
        BinaryOp::Eq => a == b,
        BinaryOp::Ne => a != b,
        _ => return None,
    }))
}

fn calculate<T: num_traits::Num>(op: BinaryOp, a: T, b: T) -> Option<T> {
    Some(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a / b,
        BinaryOp::Rem => a % b,
        _ => return None,
    })
}

fn binary(
    op: BinaryOp,
    left: &Constant,
    right: &Constant,
    prim: Option<Prim>,
    arithmetic: Arithmetic,
) -> Option<Constant> {
    match (left, right) {
        (Constant::Text(a), Constant::Text(b)) => compare(op, a, b),
        (&Constant::Float(a), &Constant::Float(b)) => compare(op, a, b).or(calculate(op, a, b).map(Constant::Float)),
        (&Constant::Double(a), &Constant::Double(b)) => compare(op, a, b).or(calculate(op, a, b).map(Constant::Double)),
        (&Constant::Bool(a), &Constant::Bool(b)) => match op {
            BinaryOp::BitAnd => Some(Constant::Bool(a & b)),
            BinaryOp::BitOr => Some(Constant::Bool(a | b)),
            BinaryOp::BitXor => Some(Constant::Bool(a ^ b)),
            _ => compare(op, a, b),
        },
        (&Constant::Int(a), &Constant::Int(b)) => compare(op, a, b).or_else(|| {
            let (a, b, prim) = (i128::from(a), i128::from(b), prim?);
            let width = if prim == Prim::Int { 32 } else { 64 };
            let bits = match op {
                BinaryOp::Div | BinaryOp::Rem if b == 0 => return None,
                BinaryOp::Shl => a << (b & (width - 1)),
                BinaryOp::Shr => a >> (b & (width - 1)),
                BinaryOp::Ushr => (a & ((1 << width) - 1)) >> (b & (width - 1)),
                BinaryOp::BitAnd => a & b,
                BinaryOp::BitOr => a | b,
                BinaryOp::BitXor => a ^ b,
                _ => return integer(calculate(op, a, b)?, prim, arithmetic),
            };
            Some(Constant::Int(wrap(bits, prim)))
        }),
        _ => None,
    }
}
