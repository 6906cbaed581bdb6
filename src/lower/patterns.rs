//! `instanceof`, and the scope of the variables it binds (JLS 6.3.1).

use super::convert::uncast;
use super::lowerer::Lowerer;
use crate::ir::{BinaryOp, Expr, ExprKind, UnaryOp};
use crate::model::{LocalVariable, Sight, Type};
use crate::problem::Fallible;
use crate::snapshot::Span;
use crate::syntax::ast::{self, ExprKind as Ast, Name, StmtKind, TypeRef};

impl Lowerer<'_> {
    pub fn instance_test(
        &mut self,
        value: &ast::Expr,
        ty: &TypeRef,
        binding: Option<&Name>,
        span: Span,
    ) -> Fallible<Expr> {
        let (mut value, position, ty) = (uncast(self.expr(value)?), ty.span, self.ty(ty)?);
        if !value.ty.is_reference() || !ty.is_reference() {
            return self.mismatch(&value, "a reference");
        }
        let erased = self.program.erasure(&ty);
        if let Some(name) = binding {
            let slot = self.slot();
            let sight = if self.in_spec { Sight::Jml } else { Sight::All };
            self.patterns.push((position, LocalVariable { name: name.clone(), slot, ty, constant: None, sight }));
            value = value.clone().wrap(value.ty, |value| ExprKind::SetLocal(slot, value));
        }
        Ok(ExprKind::InstanceOf(Box::new(value), erased).typed(Type::BOOLEAN, span))
    }

    /// Brings into scope what the condition, already lowered, binds when it has that value.
    pub fn bind_patterns(&mut self, condition: &ast::Expr, value: bool) {
        if self.patterns.is_empty() {
            return;
        }
        match &condition.kind {
            Ast::InstanceOf(_, ty, Some(_)) if value => {
                self.variables.extend(self.patterns.iter().rev().find(|it| it.0 == ty.span).map(|it| it.1.clone()));
            }
            Ast::Matches(_, pattern) if value => self.bind_pattern(pattern),
            Ast::Unary(UnaryOp::Not, operand) => self.bind_patterns(operand, !value),
            Ast::Binary(op, left, right) if *op == if value { BinaryOp::And } else { BinaryOp::Or } => {
                self.bind_patterns(left, value);
                self.bind_patterns(right, value);
            }
            _ => {}
        }
    }

    /// What a loop's condition binds when false is in scope after the loop, unless a `break` leaves it.
    pub fn bind_after_loop(&mut self, condition: &ast::Expr, body: &ast::Stmt) {
        if self.patterns.is_empty() || breaks_loop(body) {
            return;
        }
        let known = self.variables.len();
        self.bind_patterns(condition, false);
        // Some versions of javac also count the `break` of a switch inside, or one to a label outside.
        if self.program.snapshot().text(body.span).contains("switch") || breaks_out(body, &mut Vec::new(), false) {
            self.dispute(known);
        }
    }

    /// Versions of javac differ on whether the variables after the first `known` are in scope.
    pub fn dispute(&mut self, known: usize) {
        self.variables[known..].iter_mut().for_each(|it| it.sight = Sight::Disputed);
    }

    /// Lowers code that runs only when `condition` has that value.
    pub fn given<T>(&mut self, condition: &ast::Expr, value: bool, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|lowerer| {
            lowerer.bind_patterns(condition, value);
            lower(lowerer)
        })
    }
}

/// Whether the statement can complete normally (JLS 14.22), where constant conditions are literals.
pub(super) fn can_complete(stmt: &ast::Stmt) -> bool {
    match &stmt.kind {
        StmtKind::Return(_) | StmtKind::Throw(_) | StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Yield(_) => {
            false
        }
        StmtKind::Block(all) => all.iter().all(can_complete),
        StmtKind::If(_, then, Some(otherwise)) => can_complete(then) || can_complete(otherwise),
        StmtKind::Synchronized(_, body) => can_complete(body),
        StmtKind::Labeled(_, body) => {
            can_complete(body) || contains(body, &|it| matches!(it, StmtKind::Break(Some(_))))
        }
        StmtKind::Try { body, catches, finally, .. } => {
            (can_complete(body) || catches.iter().any(|it| can_complete(&it.body)))
                && finally.as_deref().is_none_or(can_complete)
        }
        StmtKind::Loop { condition, body, .. } => {
            let is_true = |it: &ast::Expr| matches!(it.kind, Ast::Literal(ast::Constant::Bool(true), _));
            !condition.as_ref().is_none_or(is_true) || breaks_out(body, &mut Vec::new(), false)
        }
        StmtKind::Switch(_, arms) if arms.iter().any(|arm| arm.is_default || !arm.patterns.is_empty()) => {
            let ends = |arm: &ast::SwitchArm| arm.body.iter().all(can_complete);
            arms.iter().any(|arm| (arm.is_rule && ends(arm)) || arm.body.iter().any(breaks_loop))
                || arms.last().is_none_or(ends)
        }
        _ => true,
    }
}

/// Whether the statement has a plain `break` that nothing inside it takes.
fn breaks_loop(stmt: &ast::Stmt) -> bool {
    match stmt.kind {
        StmtKind::Break(None) => true,
        StmtKind::Loop { .. } | StmtKind::ForEach { .. } | StmtKind::Switch(..) => false,
        _ => stmt.children().into_iter().any(breaks_loop),
    }
}

/// Whether the statement, or one nested in it, passes `test`.
pub(super) fn contains(stmt: &ast::Stmt, test: &dyn Fn(&StmtKind) -> bool) -> bool {
    test(&stmt.kind) || stmt.children().into_iter().any(|it| contains(it, test))
}

/// Whether a `break` in the statement leaves it. `labels` and `is_nested` tell of the targets passed on the way in.
fn breaks_out<'a>(stmt: &'a ast::Stmt, labels: &mut Vec<&'a Name>, is_nested: bool) -> bool {
    match &stmt.kind {
        StmtKind::Break(label) => return label.as_ref().map_or(!is_nested, |it| !labels.contains(&it)),
        StmtKind::Labeled(label, _) => labels.push(label),
        _ => {}
    }
    let is_nested =
        is_nested || matches!(stmt.kind, StmtKind::Loop { .. } | StmtKind::ForEach { .. } | StmtKind::Switch(..));
    stmt.children().into_iter().any(|it| breaks_out(it, labels, is_nested))
}
