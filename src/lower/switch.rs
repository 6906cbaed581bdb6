//! `switch`, as nested labelled blocks that the tests jump out of.

use super::lowerer::{Lowerer, Target};
use crate::ir::{BinaryOp, Expr, ExprKind, Label, Stmt};
use crate::model::Type;
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ClassKind, ExprKind as Ast, StmtKind, SwitchArm};

/// Arms nest, so their number is bounded as nesting is.
const MAX_ARMS: usize = 10_000;

impl Lowerer<'_> {
    pub fn switch_stmt(&mut self, selector: &ast::Expr, arms: &[SwitchArm]) -> Fallible<Stmt> {
        let exit = self.label();
        Ok(self.within(Target::Switch(exit), |it| it.scoped(|it| it.switch(selector, arms, exit, false)))?.0)
    }

    pub fn switch_expr(
        &mut self,
        selector: &ast::Expr,
        arms: &[SwitchArm],
        target: Option<&Type>,
        span: Span,
    ) -> Fallible<Expr> {
        let (exit, slot) = (self.label(), self.slot());
        let lower = |lowerer: &mut Self, ty| {
            lowerer.within(Target::Yield { exit, slot, ty, values: Vec::new() }, |it| {
                it.scoped(|it| it.switch(selector, arms, exit, true))
            })
        };
        let ty = match target.filter(|ty| **ty != Type::Open) {
            Some(target) => target.clone(),
            None => match lower(self, None)? {
                (_, Some(Target::Yield { values, .. })) => {
                    self.primitive_join(&values).unwrap_or_else(|| self.reference_join(&values))
                }
                _ => Type::Void,
            },
        };
        let (code, _) = lower(self, Some(ty.clone()))?;
        Ok(ExprKind::Local(slot).typed(ty, span).after(vec![code]))
    }

    /// As an argument, a switch fits a parameter only if each arm does, so no constant narrows.
    pub fn switch_argument(&mut self, selector: &ast::Expr, arms: &[SwitchArm], span: Span) -> Fallible<Expr> {
        let (exit, slot) = (self.label(), self.slot());
        let target = Target::Yield { exit, slot, ty: None, values: Vec::new() };
        let (_, target) = self.within(target, |it| it.scoped(|it| it.switch(selector, arms, exit, true)))?;
        let Some(Target::Yield { values, .. }) = target else { return self.switch_expr(selector, arms, None, span) };
        let values: Vec<Expr> = values.into_iter().map(|it| ExprKind::Unknown.typed(it.ty, span)).collect();
        Ok(ExprKind::Unknown.typed(self.primitive_join(&values).unwrap_or_else(|| self.reference_join(&values)), span))
    }

    pub fn yield_value(&mut self, value: &ast::Expr) -> Fallible<Stmt> {
        let at = self.exits.targets.iter().rposition(|target| matches!(target, Target::Yield { .. }));
        let Some((at, Target::Yield { exit, slot, ty, .. })) = at.map(|at| (at, &self.exits.targets[at])) else {
            return Err(Problem::resolution(value.span, "`yield` stands outside a switch expression"));
        };
        let (exit, slot) = (*exit, *slot);
        let value = match ty.clone() {
            Some(ty) => self.assigned(value, &ty)?,
            None => self.expr(value)?,
        };
        if let Target::Yield { values, .. } = &mut self.exits.targets[at] {
            values.push(value.clone());
        }
        Ok(Stmt::Block(vec![value.store(slot), Stmt::Break(exit)]))
    }

    fn switch(&mut self, selector: &ast::Expr, arms: &[SwitchArm], exit: Label, yields: bool) -> Fallible<Stmt> {
        if arms.len() > MAX_ARMS {
            return Err(Problem::unsupported(selector.span, format!("a switch of more than {MAX_ARMS} arms")));
        }
        let mut tests = Vec::new();
        let key = self.switch_key(selector)?;
        let key = self.keep(key, &mut tests);
        let entries: Vec<Label> = arms.iter().map(|_| self.label()).collect();
        for (arm, &entry) in arms.iter().zip(&entries) {
            for label in &arm.labels {
                let matches = self.case_test(key.clone(), label)?;
                tests.push(Stmt::If(matches, Box::new(Stmt::Break(entry)), Box::new(Stmt::EMPTY)));
            }
        }
        tests.push(match arms.iter().position(|arm| arm.is_default) {
            Some(default) => Stmt::Break(entries[default]),
            None if yields => Stmt::Fail(selector.span, "no arm of this switch expression may match".to_owned()),
            None => Stmt::Break(exit),
        });
        let mut code = tests;
        for (arm, entry) in arms.iter().zip(entries) {
            let body = match &arm.body[..] {
                [ast::Stmt { kind: StmtKind::Expr(value), .. }] if arm.is_rule && yields => self.yield_value(value)?,
                statements => self.sequence(statements)?,
            };
            code = vec![Stmt::Labeled(entry, Box::new(Stmt::Block(code))), body];
            code.extend(arm.is_rule.then_some(Stmt::Break(exit)));
        }
        Ok(Stmt::Labeled(exit, Box::new(Stmt::Block(code))))
    }

    fn switch_key(&mut self, selector: &ast::Expr) -> Fallible<Expr> {
        let program = self.program;
        let value = self.expr(selector)?;
        let erased = program.erasure(&value.ty);
        if program.is_string(&value.ty) {
            Ok(self.text_of(value))
        } else if erased.class().is_some_and(|class| program.class(class).kind == ClassKind::Enum) {
            let is_early = erased.class() == Some(self.scope.class) && self.is_initializing;
            if is_early {
                return Err(Problem::unsupported(
                    selector.span,
                    "a switch on an enum whose constants are still being made",
                ));
            }
            Ok(value.wrap(erased, ExprKind::NonNull))
        } else {
            self.coerce(value, &Type::INT)
        }
    }

    fn case_test(&mut self, key: Expr, label: &ast::Expr) -> Fallible<Expr> {
        let constant = match (&label.kind, key.ty.is_reference()) {
            (Ast::Name(name), true) => match self.find_field(&key.ty, name, label.span)? {
                Some(field) => ExprKind::Field(None, field).typed(key.ty.clone(), label.span),
                None => return Err(self.unknown_name(label)),
            },
            _ => self.expr(label)?,
        };
        self.apply(BinaryOp::Eq, key, constant)
    }
}
