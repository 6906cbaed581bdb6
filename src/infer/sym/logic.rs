//! Making conditions and choices.

use super::{Build, Op, Replacements, Sym};
use crate::ir::{Arithmetic, BinaryOp, Constant, Quantifier, ValueOp};
use crate::model::Type;
use crate::syntax::ast::Flags;

/// A rule that copies its operands is not applied to a larger value.
pub(super) const LARGE: u32 = 400;

fn opposite(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Lt => BinaryOp::Ge,
        BinaryOp::Le => BinaryOp::Gt,
        BinaryOp::Gt => BinaryOp::Le,
        BinaryOp::Ge => BinaryOp::Lt,
        BinaryOp::Eq => BinaryOp::Ne,
        _ => BinaryOp::Eq,
    }
}

impl Build<'_> {
    pub fn truth(self, value: bool) -> Sym {
        self.constant(Constant::Bool(value), &Type::BOOLEAN)
    }

    pub(super) fn test(self, op: Op, args: Vec<Sym>) -> Sym {
        self.node(op, args, Type::BOOLEAN)
    }

    pub fn not(self, value: &Sym) -> Sym {
        let args = &value.args;
        match &value.op {
            Op::Const(_) => self.truth(value.is_false()),
            Op::Not => args[0].clone(),
            Op::Binary(op, arithmetic)
                if matches!(op, BinaryOp::Eq | BinaryOp::Ne) || (op.is_order() && args[0].is_integral()) =>
            {
                self.test(Op::Binary(opposite(*op), *arithmetic), args.clone())
            }
            Op::And if value.size < LARGE => self.test(Op::Or, args.iter().map(|it| self.not(it)).collect()),
            Op::Or if value.size < LARGE => self.test(Op::And, args.iter().map(|it| self.not(it)).collect()),
            Op::Quantified(quantifier) => {
                let dual = if *quantifier == Quantifier::Forall { Quantifier::Exists } else { Quantifier::Forall };
                self.test(Op::Quantified(dual), vec![args[0].clone(), args[1].clone(), self.not(&args[2])])
            }
            _ => self.test(Op::Not, vec![value.clone()]),
        }
    }

    /// `&&` or `||`, of which `unit` is the operand that changes nothing.
    fn junction(self, mut pending: Vec<Sym>, unit: bool) -> Sym {
        let (op, dual) = if unit { (Op::And, Op::Or) } else { (Op::Or, Op::And) };
        let (mut kept, mut denied): (Vec<Sym>, Vec<Sym>) = Default::default();
        pending.reverse();
        while let Some(next) = pending.pop() {
            if next.as_bool() == Some(!unit) || denied.contains(&next) {
                return self.truth(!unit);
            } else if next.op == op {
                pending.extend(next.args.iter().rev().cloned());
            } else if next.op == dual && next.args.iter().any(|it| denied.contains(it)) {
                pending
                    .push(self.junction(next.args.iter().filter(|it| !denied.contains(it)).cloned().collect(), !unit));
            } else if next.as_bool().is_none()
                && !kept.contains(&next)
                && !(next.op == dual && next.args.iter().any(|it| kept.contains(it)))
            {
                denied.push(self.not(&next));
                kept.push(next);
            }
        }
        match kept.len() {
            0 => self.truth(unit),
            1 => kept.remove(0),
            _ => self.test(op, kept),
        }
    }

    pub fn all(self, operands: impl IntoIterator<Item = Sym>) -> Sym {
        self.junction(operands.into_iter().collect(), true)
    }

    pub fn any(self, operands: impl IntoIterator<Item = Sym>) -> Sym {
        self.junction(operands.into_iter().collect(), false)
    }

    pub fn and(self, a: &Sym, b: &Sym) -> Sym {
        self.all([a.clone(), b.clone()])
    }

    pub fn or(self, a: &Sym, b: &Sym) -> Sym {
        self.any([a.clone(), b.clone()])
    }

    /// For a finished clause. Elsewhere an implication is an `||`.
    pub fn implies(self, guard: &Sym, claim: &Sym) -> Sym {
        if guard.is_true() { claim.clone() } else { self.test(Op::Implies, vec![guard.clone(), claim.clone()]) }
    }

    fn common_type(self, a: &Type, b: &Type) -> Type {
        match (a.prim(), b.prim()) {
            (Some(first), Some(second)) => Type::Prim(first.max(second)),
            _ if a == b || !a.is_reference() || self.program().is_erased_subtype(b, a) => a.clone(),
            _ if self.program().is_erased_subtype(a, b) => b.clone(),
            _ => self.program().object(),
        }
    }

    pub fn choice(self, test: &Sym, a: &Sym, b: &Sym) -> Sym {
        let is_choice = |it: &Sym| it.op == Op::Choice;
        match (test.as_bool(), a.as_bool(), b.as_bool()) {
            (Some(value), ..) => if value { a } else { b }.clone(),
            _ if a == b || (a.is_unknown() && b.is_unknown() && self.is_non_null(b)) => a.clone(),
            (_, Some(true), _) => self.or(test, b),
            (_, Some(false), _) => self.and(&self.not(test), b),
            (.., Some(true)) => self.or(&self.not(test), a),
            (.., Some(false)) => self.and(test, a),
            _ if test.op == Op::Not => self.choice(&test.args[0], b, a),
            _ if is_choice(a) && a.args[0] == *test => self.choice(test, &a.args[1], b),
            _ if is_choice(b) && b.args[0] == *test => self.choice(test, a, &b.args[2]),
            _ if is_choice(b) && b.args[0] == self.not(test) => self.choice(test, a, &b.args[1]),
            _ if is_choice(a) && a.args[2] == *b => self.choice(&self.and(test, &a.args[0]), &a.args[1], b),
            _ if is_choice(b) && b.args[1] == *a => self.choice(&self.or(test, &b.args[0]), a, &b.args[2]),
            _ => self.node(Op::Choice, vec![test.clone(), a.clone(), b.clone()], self.common_type(&a.ty, &b.ty)),
        }
    }

    /// The choice with other outcomes. Those that become `None` are taken not to happen.
    pub fn map_outcomes(self, value: &Sym, map: &dyn Fn(&Sym) -> Option<Sym>) -> Option<Sym> {
        let mut done = Replacements::default();
        let outcomes = value.outcomes();
        for part in value.parts() {
            let new = match &part.args[..] {
                _ if outcomes.contains(&part) => map(&part),
                [test, a, b] if part.op == Op::Choice => match (done.get(a), done.get(b)) {
                    (Some(a), Some(b)) => Some(self.choice(test, a, b)),
                    (a, b) => a.or(b).cloned(),
                },
                _ => None,
            };
            done.extend(new.map(|it| (part, it)));
        }
        done.remove(value)
    }

    /// Where the choice comes to an outcome that passes the test.
    pub fn comes_to(self, value: &Sym, test: &dyn Fn(&Sym) -> bool) -> Sym {
        self.map_outcomes(value, &|it| Some(self.truth(test(it)))).unwrap_or_else(|| self.truth(false))
    }

    pub fn is_non_null(self, value: &Sym) -> bool {
        match value.op {
            Op::This | Op::Object(_) | Op::StringOf | Op::Box | Op::Class(_) | Op::New(_) | Op::ArrayOf => true,
            Op::Const(_) => !value.is_null(),
            Op::Keyword(word) => word == "\\typeof",
            Op::Value(ValueOp::ElementType) => {
                value.args[0].args.first().is_some_and(|it| it.ty.element().is_some())
                    && self.is_non_null(&value.args[0])
            }
            Op::Unknown { is_non_null, .. } => is_non_null,
            _ => self.is_enum_constant(value),
        }
    }

    fn is_enum_constant(self, value: &Sym) -> bool {
        matches!(value.op, Op::Field(field) if self.program().field(field).flags.contains(Flags::ENUM_CONSTANT))
    }

    /// Whether no other such value is the same object.
    pub(super) fn is_unique(self, value: &Sym) -> bool {
        matches!(value.op, Op::Const(_) | Op::Class(_) | Op::Object(_)) || self.is_enum_constant(value)
    }

    fn are_equal(self, a: &Sym, b: &Sym) -> Option<Sym> {
        let is_apart = |it: &Sym, other: &Sym| {
            (it.is_null() && self.is_non_null(other)) || (it.is_object() && other.is_writable())
        };
        if a == b && !a.is_floating() {
            Some(self.truth(true))
        } else if let Some(value) = b.as_bool() {
            Some(if value { a.clone() } else { self.not(a) })
        } else if !a.ty.is_reference() {
            None
        } else if (b.op == Op::Class(Type::Void) && self.is_non_null(a) && a.op != b.op)
            || is_apart(a, b)
            || is_apart(b, a)
            || (self.is_unique(a) && self.is_unique(b))
        {
            Some(self.truth(false))
        } else if !b.is_null() && (a.op == Op::StringOf || b.op == Op::StringOf) {
            Some(self.unknown(&Type::BOOLEAN, false))
        } else {
            None
        }
    }

    pub fn compare(self, op: BinaryOp, a: &Sym, b: &Sym) -> Sym {
        let is_equality = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
        if is_equality && a.is_const() && !b.is_const() {
            return self.compare(op, b, a);
        }
        if a.op == Op::Choice && b.is_const() && (b.is_null() || a.outcomes().iter().all(Sym::is_const)) {
            return self.map_outcomes(a, &|it| Some(self.compare(op, it, b))).unwrap_or_else(|| a.clone());
        }
        if is_equality && let Some(equal) = self.are_equal(a, b) {
            return if op == BinaryOp::Eq { equal } else { self.not(&equal) };
        }
        if a.is_integral() && b.is_integral() {
            let (lo, hi) = if a == b { (0, 0) } else { (a.range.0 - b.range.1, a.range.1 - b.range.0) };
            let holds = |op| match op {
                BinaryOp::Lt => hi < 0,
                BinaryOp::Le => hi <= 0,
                BinaryOp::Gt => lo > 0,
                BinaryOp::Ge => lo >= 0,
                BinaryOp::Eq => lo == 0 && hi == 0,
                _ => lo > 0 || hi < 0,
            };
            if holds(op) || holds(opposite(op)) {
                return self.truth(holds(op));
            }
        }
        self.test(Op::Binary(op, Arithmetic::Mathematical), vec![a.clone(), b.clone()])
    }

    pub fn eq(self, a: &Sym, b: &Sym) -> Sym {
        self.compare(BinaryOp::Eq, a, b)
    }

    pub fn le(self, a: &Sym, b: &Sym) -> Sym {
        self.compare(BinaryOp::Le, a, b)
    }

    pub fn lt(self, a: &Sym, b: &Sym) -> Sym {
        self.compare(BinaryOp::Lt, a, b)
    }

    pub fn exists(self, object: &Sym) -> Sym {
        self.compare(BinaryOp::Ne, object, &self.null())
    }

    /// That a place holds a value, in the form that defines it.
    pub fn holds(self, place: &Sym, value: &Sym) -> Sym {
        match value.as_bool() {
            Some(true) => place.clone(),
            Some(false) => self.not(place),
            None if place.is_floating() => {
                self.keyword("\\identical", vec![place.clone(), value.clone()], &Type::BOOLEAN)
            }
            None => self.test(Op::Binary(BinaryOp::Eq, Arithmetic::Mathematical), vec![place.clone(), value.clone()]),
        }
    }

    pub fn instance_of(self, value: &Sym, ty: &Type) -> Sym {
        let program = self.program();
        if program.is_erased_subtype(&value.ty, ty) {
            self.exists(value)
        } else if program.are_disjoint(&value.ty, ty) {
            self.truth(false)
        } else {
            self.test(Op::InstanceOf(ty.clone()), vec![value.clone()])
        }
    }

    pub fn quantified(self, quantifier: Quantifier, variable: &Sym, range: &Sym, body: &Sym, ty: &Type) -> Sym {
        match quantifier {
            Quantifier::Forall if body.is_true() || range.is_false() => self.truth(true),
            Quantifier::Exists if body.is_false() || range.is_false() => self.truth(false),
            _ => self.node(Op::Quantified(quantifier), vec![variable.clone(), range.clone(), body.clone()], ty.clone()),
        }
    }

    /// A condition that can be written, and that implies this one.
    pub fn certainly(self, value: &Sym) -> Sym {
        let each = || value.args.iter().map(|it| self.certainly(it));
        match &value.op {
            _ if value.is_writable() => value.clone(),
            _ if value.size > 8 * LARGE => self.truth(false),
            Op::And => self.all(each()),
            // A later operand may be defined only where the earlier ones are false.
            Op::Or => self.any(each().take(1 + value.args.iter().take_while(|it| it.is_writable()).count())),
            Op::Choice if value.args[0].is_writable() => self.rebuild(value, each().collect()),
            _ => self.truth(false),
        }
    }
}
