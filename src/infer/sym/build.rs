//! Making values: leaves, numbers and references, folded where that is plain.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Node, Op, Replacements, Sym, Traits};
use crate::flow::{Flow, is_value};
use crate::ir::{Arithmetic, BinaryOp, Constant, Prim, ValueOp};
use crate::lower::{convert_constant, wrap};
use crate::model::{Program, Type};
use crate::syntax::ast::Flags;

/// Stands for no bound.
const FAR: i128 = 1 << 100;

#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub flow: Flow<'a>,
}

pub(super) fn range_of(ty: &Type) -> (i128, i128) {
    let signed = |bits: u32| (-(1 << (bits - 1)), (1 << (bits - 1)) - 1);
    match ty.prim() {
        Some(Prim::Byte) => signed(8),
        Some(Prim::Short) => signed(16),
        Some(Prim::Char) => (0, 0xFFFF),
        Some(Prim::Int) => signed(32),
        Some(Prim::Long) => signed(64),
        _ => (-FAR, FAR),
    }
}

pub(super) fn fits(range: (i128, i128), ty: &Type) -> bool {
    range_of(ty).0 <= range.0 && range.1 <= range_of(ty).1
}

fn binary_range(op: BinaryOp, (a, b): (i128, i128), (c, d): (i128, i128)) -> Option<(i128, i128)> {
    let hull = |all: [i128; 4]| Some((*all.iter().min()?.max(&-FAR), *all.iter().max()?.min(&FAR)));
    match op {
        BinaryOp::Add => hull([a + c, a + c, b + d, b + d]),
        BinaryOp::Sub => hull([a - d, a - d, b - c, b - c]),
        BinaryOp::Mul => hull([a.saturating_mul(c), a.saturating_mul(d), b.saturating_mul(c), b.saturating_mul(d)]),
        BinaryOp::Div if c > 0 || d < 0 => hull([a / c, a / d, b / c, b / d]),
        BinaryOp::Div => hull([a, -a, b, -b]),
        BinaryOp::Rem if c > 0 => Some((if a >= 0 { 0 } else { 1 - d }, d - 1)),
        BinaryOp::BitAnd if c >= 0 => Some((0, d)),
        BinaryOp::BitAnd if a >= 0 => Some((0, b)),
        BinaryOp::Shr if c == d && (0..32).contains(&c) => Some((a >> c, b >> c)),
        BinaryOp::Ushr if c == d && (0..32).contains(&c) && a >= 0 => Some((a >> c, b >> c)),
        _ => None,
    }
}

fn range(op: &Op, args: &[Sym], ty: &Type) -> (i128, i128) {
    let found = match op {
        Op::Const(Constant::Int(value)) => Some(((*value).into(), (*value).into())),
        Op::Length(_) | Op::Value(ValueOp::Length | ValueOp::Size) => Some((0, i32::MAX.into())),
        Op::Convert if args[0].is_integral() && fits(args[0].range, ty) => Some(args[0].range),
        Op::Choice => Some((args[1].range.0.min(args[2].range.0), args[1].range.1.max(args[2].range.1))),
        Op::Negate(Arithmetic::Mathematical) => Some((-args[0].range.1, -args[0].range.0)),
        Op::Binary(op, Arithmetic::Mathematical) => binary_range(*op, args[0].range, args[1].range),
        _ => None,
    };
    found.filter(|_| ty.prim().is_some_and(Prim::is_integral)).unwrap_or(range_of(ty))
}

fn hash_of(op: &Op, args: &[Sym], ty: &Type) -> u64 {
    let mut hasher = DefaultHasher::new();
    (std::mem::discriminant(op), args, ty).hash(&mut hasher);
    match op {
        Op::Const(Constant::Int(value)) => value.hash(&mut hasher),
        Op::Const(Constant::Bool(value)) => value.hash(&mut hasher),
        Op::Const(value) => format!("{value:?}").hash(&mut hasher),
        Op::Var(name, number) => (name, number).hash(&mut hasher),
        Op::Field(field) => field.hash(&mut hasher),
        Op::Length(ty) | Op::InstanceOf(ty) | Op::Class(ty) => ty.hash(&mut hasher),
        Op::Negate(arithmetic) => (*arithmetic as u8).hash(&mut hasher),
        Op::Binary(op, arithmetic) => (*op as u8, *arithmetic as u8).hash(&mut hasher),
        Op::Keyword(word) => word.hash(&mut hasher),
        Op::Call(method) | Op::New(method) => method.hash(&mut hasher),
        Op::Own(name, _) => name.hash(&mut hasher),
        Op::Value(op) => op.hash(&mut hasher),
        Op::Quantified(quantifier) => quantifier.hash(&mut hasher),
        Op::Object(number) => number.hash(&mut hasher),
        Op::Unknown { number, .. } => number.hash(&mut hasher),
        _ => {}
    }
    hasher.finish()
}

impl<'a> Build<'a> {
    pub fn program(self) -> &'a Program {
        self.flow.code.program
    }

    /// Whether this very operation reads state that can change.
    pub fn reads_heap(self, op: &Op, args: &[Sym]) -> bool {
        match op {
            Op::Field(field) => !self.program().field(*field).flags.contains(Flags::FINAL),
            Op::Contents | Op::Own(_, true) => true,
            Op::Call(method) | Op::New(method) => {
                let (program, flags) = (self.program(), self.program().method(*method).flags);
                !flags.contains(Flags::HEAP_FREE)
                    && (args.iter().any(|it| !is_value(program, &it.ty)) || !self.flow.reads_only_operands(*method))
            }
            _ => false,
        }
    }

    fn own_traits(self, op: &Op, args: &[Sym]) -> Traits {
        let mut traits = match op {
            Op::Unknown { .. } => Traits::UNKNOWN,
            Op::Object(_) | Op::Mapped => Traits::UNWRITABLE,
            Op::Field(_) if args.iter().all(|it| it.op == Op::This) => Traits::empty(),
            Op::Binary(BinaryOp::Div | BinaryOp::Rem, _) if !args[1].is_const() => Traits::PARTIAL,
            Op::Value(ValueOp::List | ValueOp::Length | ValueOp::Concat) => Traits::empty(),
            Op::Field(_) | Op::Contents | Op::Length(_) | Op::Text | Op::Unbox | Op::Keyword(_) => Traits::PARTIAL,
            Op::Call(_) | Op::New(_) | Op::Own(..) | Op::Value(_) | Op::Quantified(_) => Traits::PARTIAL,
            _ => Traits::empty(),
        };
        traits.set(Traits::READS_HEAP, self.reads_heap(op, args));
        traits
    }

    /// With no folding.
    pub fn node(self, op: Op, args: Vec<Sym>, ty: Type) -> Sym {
        let range = range(&op, &args, &ty);
        self.node_within(op, args, ty, range)
    }

    fn node_within(self, op: Op, args: Vec<Sym>, ty: Type, range: (i128, i128)) -> Sym {
        let hash = hash_of(&op, &args, &ty);
        let is_leaf = args.is_empty() && !matches!(op, Op::Const(_) | Op::Class(_) | Op::Value(_) | Op::ArrayOf);
        Sym(Rc::new(Node {
            size: args.iter().fold(1, |sum: u32, it| sum.saturating_add(it.size)),
            traits: args.iter().fold(self.own_traits(&op, &args), |all, it| all | it.traits),
            leaves: args.iter().fold(u64::from(is_leaf) << (hash % 64), |all, it| all | it.leaves),
            range,
            hash,
            op,
            args,
            ty,
        }))
    }

    pub fn constant(self, value: Constant, ty: &Type) -> Sym {
        let ty = match value {
            Constant::Null => Type::Null,
            Constant::Text(_) => self.program().string(),
            _ => ty.clone(),
        };
        self.node(Op::Const(value), Vec::new(), ty)
    }

    pub fn int(self, value: i64) -> Sym {
        self.constant(Constant::Int(value), &Type::INT)
    }

    pub fn null(self) -> Sym {
        self.constant(Constant::Null, &Type::Null)
    }

    pub fn zero(self, ty: &Type) -> Sym {
        match ty.prim() {
            Some(Prim::Boolean) => self.truth(false),
            Some(prim) => self.convert(&self.int(0), prim),
            None => self.null(),
        }
    }

    pub fn var(self, name: &str, number: u64, ty: &Type) -> Sym {
        self.node(Op::Var(name.into(), number), Vec::new(), self.program().erasure(ty))
    }

    /// Its number only tells it from all others.
    pub fn unknown(self, ty: &Type, is_non_null: bool) -> Sym {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        self.node(Op::Unknown { number, is_non_null }, Vec::new(), self.program().erasure(ty))
    }

    pub fn keyword(self, word: &'static str, args: Vec<Sym>, ty: &Type) -> Sym {
        self.node(Op::Keyword(word), args, ty.clone())
    }

    pub fn class(self, ty: &Type) -> Sym {
        self.node(Op::Class(self.program().erasure(ty)), Vec::new(), self.program().known.class.into())
    }

    pub fn convert(self, value: &Sym, to: Prim) -> Sym {
        let ty = Type::Prim(to);
        match &value.op {
            _ if value.ty == ty => value.clone(),
            Op::Const(constant) if let Some(constant) = convert_constant(constant, to) => self.constant(constant, &ty),
            Op::Convert if to.is_integral() && self.is_widening(value) => self.convert(&value.args[0], to),
            _ => self.node(Op::Convert, vec![value.clone()], ty),
        }
    }

    /// Whether it is a conversion between integers that changes no value.
    pub fn is_widening(self, value: &Sym) -> bool {
        value.op == Op::Convert
            && value.is_integral()
            && value.args[0].is_integral()
            && fits(value.args[0].range, &value.ty)
    }

    pub fn negate(self, value: &Sym, arithmetic: Arithmetic) -> Sym {
        let is_exact = !value.is_integral() || value.range.0 > range_of(&value.ty).0;
        let arithmetic = if is_exact { Arithmetic::Mathematical } else { arithmetic };
        match value.as_int() {
            Some(known) if is_exact => self.constant(Constant::Int(-known as i64), &value.ty),
            _ => self.node(Op::Negate(arithmetic), vec![value.clone()], value.ty.clone()),
        }
    }

    /// A sum, a product, a shift or the like. It is marked as wrapping only if it may overflow.
    pub fn arithmetic(self, op: BinaryOp, a: &Sym, b: &Sym, ty: &Type, arithmetic: Arithmetic) -> Sym {
        let Some(prim) = ty.prim().filter(|it| it.is_integral()) else {
            return self.node(Op::Binary(op, Arithmetic::Mathematical), vec![a.clone(), b.clone()], ty.clone());
        };
        let exact = binary_range(op, a.range, b.range);
        let can_overflow = matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div);
        let is_safe = !can_overflow || exact.is_some_and(|it| fits(it, ty));
        let folded = a.as_int().zip(b.as_int()).and_then(|(x, y)| match op {
            BinaryOp::Rem if y != 0 => Some(x % y),
            BinaryOp::BitAnd => Some(x & y),
            BinaryOp::BitOr => Some(x | y),
            BinaryOp::BitXor => Some(x ^ y),
            BinaryOp::Shl if (0..32).contains(&y) => Some(x << y),
            _ => exact.filter(|it| it.0 == it.1 && is_safe).map(|it| it.0),
        });
        match (op, a.as_int(), b.as_int()) {
            _ if let Some(value) = folded => self.constant(Constant::Int(wrap(value, prim.min(Prim::Long))), ty),
            (BinaryOp::Add | BinaryOp::Sub, _, Some(0)) | (BinaryOp::Mul, _, Some(1)) => self.convert(a, prim),
            (BinaryOp::Add | BinaryOp::Sub, _, Some(step))
                if let Some((base, first)) = offset(a, arithmetic).filter(|_| a.ty == *ty && step.abs() < 1 << 20) =>
            {
                let sum = first + if op == BinaryOp::Add { step } else { -step };
                let (op, by) = (if sum < 0 { BinaryOp::Sub } else { BinaryOp::Add }, Constant::Int(sum.abs() as i64));
                self.arithmetic(op, base, &self.constant(by, &b.ty), ty, arithmetic)
            }
            (BinaryOp::Add, Some(0), _) | (BinaryOp::Mul, Some(1), _) => self.convert(b, prim),
            _ => {
                let arithmetic = if is_safe { Arithmetic::Mathematical } else { arithmetic };
                self.node(Op::Binary(op, arithmetic), vec![a.clone(), b.clone()], ty.clone())
            }
        }
    }

    /// The same number, which is known to fit its type.
    pub fn fitted(self, value: &Sym) -> Sym {
        let (lo, hi) = range_of(&value.ty);
        let range = (value.range.0.max(lo), value.range.1.min(hi));
        self.node_within(value.op.clone(), value.args.clone(), value.ty.clone(), range)
    }

    pub fn plus(self, a: &Sym, b: &Sym) -> Sym {
        match (&a.op, b.as_int()) {
            (Op::Binary(BinaryOp::Sub, Arithmetic::Mathematical), _) if a.args[1] == *b => a.args[0].clone(),
            (_, Some(step)) if step < 0 => self.minus(a, &self.int(-step as i64)),
            _ => self.arithmetic(BinaryOp::Add, a, b, &wider(a, b), Arithmetic::Mathematical),
        }
    }

    pub fn minus(self, a: &Sym, b: &Sym) -> Sym {
        match &a.op {
            _ if a == b => self.int(0),
            Op::Binary(BinaryOp::Add, Arithmetic::Mathematical) if a.args[0] == *b => a.args[1].clone(),
            Op::Binary(BinaryOp::Add, Arithmetic::Mathematical) if a.args[1] == *b => a.args[0].clone(),
            _ => self.arithmetic(BinaryOp::Sub, a, b, &wider(a, b), Arithmetic::Mathematical),
        }
    }

    pub fn times(self, factor: i128, value: &Sym) -> Sym {
        let factor = self.int(factor as i64);
        self.arithmetic(BinaryOp::Mul, &factor, value, &wider(&factor, value), Arithmetic::Mathematical)
    }

    /// Whether this very operation may be undefined.
    pub fn is_partial(self, value: &Sym) -> bool {
        self.own_traits(&value.op, &value.args).contains(Traits::PARTIAL)
    }

    pub fn boxed(self, value: &Sym) -> Sym {
        self.node(Op::Box, vec![value.clone()], self.program().boxed(&value.ty))
    }

    pub fn unboxed(self, value: &Sym, prim: Prim) -> Sym {
        self.through_choice(value, &|it| match it.op {
            Op::Box => self.convert(&it.args[0], prim),
            _ => self.node(Op::Unbox, vec![it.clone()], Type::Prim(prim)),
        })
    }

    /// What `read` gives of each object that the value may be. Null is none.
    pub fn through_choice(self, value: &Sym, read: &dyn Fn(&Sym) -> Sym) -> Sym {
        match &value.args[..] {
            [test, a, b] if value.op == Op::Choice && value.size < super::logic::LARGE => {
                match (a.is_null(), b.is_null()) {
                    (true, _) => self.through_choice(b, read),
                    (_, true) => self.through_choice(a, read),
                    _ => self.choice(test, &self.through_choice(a, read), &self.through_choice(b, read)),
                }
            }
            _ => read(value),
        }
    }

    /// The operation on operands that have the same values, with no folding.
    pub fn same_with(self, model: &Sym, args: Vec<Sym>) -> Sym {
        self.node_within(model.op.clone(), args, model.ty.clone(), model.range)
    }

    /// The operation on other operands, folded again.
    pub fn rebuild(self, model: &Sym, args: Vec<Sym>) -> Sym {
        match (&model.op, &args[..]) {
            _ if args == model.args => model.clone(),
            (Op::Not, [a]) => self.not(a),
            (Op::And, _) => self.all(args),
            (Op::Or, _) => self.any(args),
            (Op::Choice, [test, a, b]) => self.choice(test, a, b),
            (Op::Negate(arithmetic), [a]) => self.negate(a, *arithmetic),
            (Op::Binary(op, _), [a, b]) if model.ty == Type::BOOLEAN => self.compare(*op, a, b),
            (Op::Binary(op, arithmetic), [a, b]) => {
                let built = self.arithmetic(*op, a, b, &model.ty, *arithmetic);
                if fits(model.range, &model.ty) { self.fitted(&built) } else { built }
            }
            (Op::Convert, [a]) => self.convert(a, model.ty.prim().unwrap_or(Prim::Int)),
            (Op::Unbox, [a]) => self.unboxed(a, model.ty.prim().unwrap_or(Prim::Int)),
            (Op::InstanceOf(ty), [a]) => self.instance_of(a, ty),
            (Op::Text, [a]) => self.text(a),
            (Op::Value(op), _) => self.value(*op, args, &model.ty),
            _ => self.node(model.op.clone(), args, model.ty.clone()),
        }
    }

    /// Replaces parts, from the outside in.
    pub fn rewrite(self, value: &Sym, replace: &mut dyn FnMut(&Sym) -> Option<Sym>) -> Sym {
        self.rewrite_with(value, replace, &mut Replacements::default())
    }

    fn rewrite_with(self, value: &Sym, replace: &mut dyn FnMut(&Sym) -> Option<Sym>, done: &mut Replacements) -> Sym {
        if let Some(known) = done.get(value) {
            return known.clone();
        }
        let new = replace(value).unwrap_or_else(|| {
            self.rebuild(value, value.args.iter().map(|it| self.rewrite_with(it, replace, done)).collect())
        });
        done.insert(value.clone(), new.clone());
        new
    }

    pub fn substitute(self, value: &Sym, replacements: &Replacements) -> Sym {
        self.rewrite(value, &mut |it| replacements.get(it).cloned())
    }

    pub fn with(self, value: &Sym, old: &Sym, new: &Sym) -> Sym {
        self.rewrite(value, &mut |it| {
            if it == old { Some(new.clone()) } else { (it.binds() == Some(old)).then(|| it.clone()) }
        })
    }
}

/// A value plus a small constant, if a further sum in this arithmetic may absorb that.
fn offset(value: &Sym, outer: Arithmetic) -> Option<(&Sym, i128)> {
    let Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), own) = value.op else { return None };
    let step =
        value.args[1].as_int().filter(|it| it.abs() < 1 << 20 && (own == outer || outer == Arithmetic::Wrapping))?;
    Some((&value.args[0], if op == BinaryOp::Add { step } else { -step })).filter(|it| it.0.ty == value.ty)
}

fn wider(a: &Sym, b: &Sym) -> Type {
    Type::Prim(a.ty.prim().max(b.ty.prim()).unwrap_or(Prim::Int).max(Prim::Int))
}
