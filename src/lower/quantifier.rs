//! Quantifiers, and the bounds that their ranges put on their variables.

use super::convert::convert;
use super::lowerer::Lowerer;
use crate::ir::{BinaryOp, Binder, Constant, Expr, ExprKind, Prim, Quantified, Quantifier, Slot};
use crate::model::Type;
use crate::problem::Fallible;
use crate::snapshot::Span;
use crate::syntax::ast::{self, Flags, Variable};

impl Lowerer<'_> {
    pub fn quantified(
        &mut self,
        quantifier: Quantifier,
        variables: &[Variable],
        range: Option<&ast::Expr>,
        body: &ast::Expr,
        span: Span,
    ) -> Fallible<Expr> {
        let mut binders = Vec::new();
        for variable in variables {
            let ty = self.ty(&variable.ty)?;
            let (slot, nullable) = (self.declare(&variable.name, ty.clone()), variable.flags.contains(Flags::NULLABLE));
            binders.push(Binder {
                slot,
                ty: self.program.erasure(&ty),
                nullable,
                lower: Vec::new(),
                upper: Vec::new(),
            });
        }
        let mut range = range.map_or(Ok(Expr::boolean(true, span)), |range| self.condition(range))?;
        let (mut body, ty) = match quantifier {
            Quantifier::Forall | Quantifier::Exists => (self.condition(body)?, Type::BOOLEAN),
            Quantifier::NumOf => (self.condition(body)?, Type::Prim(Prim::Long)),
            _ => {
                let value = self.expr(body)?;
                match self.primitive(value)? {
                    (value, Prim::Boolean) => return self.mismatch(&value, "a number"),
                    (value, prim) => (convert(value, prim.max(Prim::Int)), Type::Prim(prim.max(Prim::Int))),
                }
            }
        };
        // A range may also be written as the left side of `==>`, or among the conjuncts of `\exists`.
        if let (Quantifier::Forall, ExprKind::Conditional(test, then, otherwise)) = (quantifier, &body.kind)
            && otherwise.constant() == Some(&Constant::Bool(true))
        {
            (range, body) = (range.and((**test).clone()), (**then).clone());
        }
        let mut limits = range.conjuncts();
        if matches!(quantifier, Quantifier::Exists | Quantifier::NumOf) {
            limits.extend(body.conjuncts());
        }
        let orders: Vec<Order> = limits.into_iter().flat_map(orders).collect();
        for at in 0..binders.len() {
            let unbound: Vec<Slot> = binders[at..].iter().map(|binder| binder.slot).collect();
            binders[at].lower = bounds(unbound[0], &orders, &unbound, -1, 0);
            binders[at].upper = bounds(unbound[0], &orders, &unbound, 1, 0);
        }
        let all: Vec<Slot> = binders.iter().map(|binder| binder.slot).collect();
        let is_bound = |conjunct: &&Expr| {
            let limits =
                |near: &Expr, far: &Expr| as_variable(near) == Some(all[0]) && !all.iter().any(|&it| far.mentions(it));
            matches!(&conjunct.kind, ExprKind::Binary(op, a, b, _) if op.is_order() && !self::orders(conjunct).is_empty() && (limits(a, b) || limits(b, a)))
        };
        let others = range.conjuncts().into_iter().filter(|it| !is_bound(it)).cloned();
        let filter = others.reduce(Expr::and).unwrap_or_else(|| Expr::boolean(true, span));
        Ok(ExprKind::Quantified(Box::new(Quantified { quantifier, variables: binders, range, filter, body }))
            .typed(ty, span))
    }
}

/// `smaller + gap <= larger`.
struct Order<'e> {
    smaller: &'e Expr,
    larger: &'e Expr,
    gap: i64,
}

fn orders(conjunct: &Expr) -> Vec<Order<'_>> {
    let ExprKind::Binary(op, a, b, _) = &conjunct.kind else { return Vec::new() };
    let order = |smaller, larger, gap| Order { smaller, larger, gap };
    match op {
        BinaryOp::BitAnd if a.ty == Type::BOOLEAN => orders(a).into_iter().chain(orders(b)).collect(),
        _ if !a.ty.prim().is_some_and(Prim::is_integral) => Vec::new(),
        BinaryOp::Lt | BinaryOp::Le => vec![order(a, b, i64::from(*op == BinaryOp::Lt))],
        BinaryOp::Gt | BinaryOp::Ge => vec![order(b, a, i64::from(*op == BinaryOp::Gt))],
        BinaryOp::Eq => vec![order(a, b, 0), order(b, a, 0)],
        _ => Vec::new(),
    }
}

/// The variable that `expr` reads, perhaps widened.
fn as_variable(expr: &Expr) -> Option<Slot> {
    match &expr.kind {
        ExprKind::Local(slot) => Some(*slot),
        ExprKind::Convert(inner) if inner.ty.prim()?.widens_to(expr.ty.prim()?) => as_variable(inner),
        _ => None,
    }
}

/// The bounds above (`direction` 1) or below (-1) a variable, also through later variables.
fn bounds(slot: Slot, orders: &[Order], unbound: &[Slot], direction: i64, depth: usize) -> Vec<(Expr, i64)> {
    let mut found = Vec::new();
    for order in orders {
        let (near, far) = if direction > 0 { (order.smaller, order.larger) } else { (order.larger, order.smaller) };
        if as_variable(near) != Some(slot) {
            continue;
        }
        if !unbound.iter().any(|&it| far.mentions(it)) {
            found.push((far.clone(), -direction * order.gap));
        } else if let Some(next) = as_variable(far).filter(|_| depth < unbound.len().min(3)) {
            let further = bounds(next, orders, unbound, direction, depth + 1);
            found.extend(further.into_iter().map(|(bound, offset)| (bound, offset - direction * order.gap)));
        }
    }
    found
}
