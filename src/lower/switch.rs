//! `switch`, as nested labelled blocks that the tests jump out of.

use super::choice::{Choice, Form};
use super::convert::sealed;
use super::lowerer::{Lowerer, Target};
use super::operand::Operand;
use crate::ir::{BinaryOp, Expr, ExprKind, Label, Stmt};
use crate::model::Type;
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ClassKind, ExprKind as Ast, StmtKind, SwitchArm};

/// Arms nest, so their number is bounded as nesting is.
const MAX_ARMS: usize = 10_000;

fn is_null(label: &ast::Expr) -> bool {
    matches!(label.kind, Ast::Literal(ast::Constant::Null, _))
}

fn jump_if(test: Expr, entry: Label) -> Stmt {
    Stmt::If(test, Box::new(Stmt::Break(entry)), Box::new(Stmt::EMPTY))
}

impl Lowerer<'_> {
    pub fn switch_stmt(&mut self, selector: &ast::Expr, arms: &[SwitchArm]) -> Fallible<Stmt> {
        let exit = self.label();
        Ok(self.within(Target::Switch(exit), |it| it.scoped(|it| it.switch(selector, arms, exit, false)))?.0)
    }

    pub fn switch_expr(&mut self, selector: &ast::Expr, arms: &[SwitchArm], span: Span) -> Fallible<Operand> {
        let (exit, slot) = (self.label(), self.slot());
        let target = Target::Yield { exit, slot, values: Vec::new() };
        match self.within(target, |it| it.scoped(|it| it.switch(selector, arms, exit, true)))? {
            (code, Some(Target::Yield { values, .. })) if !values.is_empty() => {
                Ok(Operand::Choice(Box::new(Choice { arms: values, form: Form::Switch(code, slot), span })))
            }
            _ => Err(Problem::resolution(span, "this switch expression has no value")),
        }
    }

    pub fn yield_value(&mut self, written: &ast::Expr) -> Fallible<Stmt> {
        let value = self.operand(written, None)?;
        let target = self.exits.targets.iter_mut().rfind(|target| matches!(target, Target::Yield { .. }));
        let Some(Target::Yield { exit, slot, values }) = target else {
            return Err(Problem::resolution(written.span, "`yield` stands outside a switch expression"));
        };
        let number = Expr::int(values.len() as i64, written.span);
        values.push(value);
        Ok(Stmt::Block(vec![number.store(*slot), Stmt::Break(*exit)]))
    }

    fn switch(&mut self, selector: &ast::Expr, arms: &[SwitchArm], exit: Label, yields: bool) -> Fallible<Stmt> {
        if arms.len() > MAX_ARMS {
            return Err(Problem::unsupported(selector.span, format!("a switch of more than {MAX_ARMS} arms")));
        }
        let mut tests = Vec::new();
        let (value, entries): (_, Vec<Label>) = (self.expr(selector)?, arms.iter().map(|_| self.label()).collect());
        let is_enhanced = self.is_enhanced(&value.ty, arms);
        if is_enhanced {
            self.pattern_tests(value, arms, &entries, &mut tests)?;
        } else {
            let key = self.switch_key(value)?;
            let key = self.keep(key, &mut tests);
            for (arm, &entry) in arms.iter().zip(&entries) {
                for label in &arm.labels {
                    tests.push(jump_if(self.case_test(key.clone(), label)?, entry));
                }
            }
        }
        tests.push(match arms.iter().position(|arm| arm.is_default) {
            Some(default) => Stmt::Break(entries[default]),
            None if yields || is_enhanced => Stmt::Fail(selector.span, "no arm of this switch may match".to_owned()),
            None => Stmt::Break(exit),
        });
        let mut code = tests;
        for (arm, entry) in arms.iter().zip(entries) {
            // A pattern's variables end with their arm, and the arm's own go on to the next.
            let start = self.variables.len();
            arm.patterns.iter().for_each(|it| self.bind_pattern(it));
            arm.guard.iter().for_each(|it| self.bind_patterns(it, true));
            let bound = start..self.variables.len();
            let body = match &arm.body[..] {
                [ast::Stmt { kind: StmtKind::Expr(value), .. }] if arm.is_rule && yields => self.yield_value(value)?,
                statements => self.sequence(statements)?,
            };
            self.variables.drain(bound);
            code = vec![Stmt::Labeled(entry, Box::new(Stmt::Block(code))), body];
            if arm.is_rule {
                code.push(Stmt::Break(exit));
            }
        }
        Ok(Stmt::Labeled(exit, Box::new(Stmt::Block(code))))
    }

    fn is_enum(&self, ty: &Type) -> bool {
        self.program.erasure(ty).class().is_some_and(|it| self.program.class(it).kind == ClassKind::Enum)
    }

    /// JLS 14.11.2.
    fn is_enhanced(&self, ty: &Type, arms: &[SwitchArm]) -> bool {
        let is_plain = self.program.unboxed(ty).is_some() || self.program.is_string(ty) || self.is_enum(ty);
        (!is_plain && ty.is_reference())
            || arms.iter().any(|it| !it.patterns.is_empty() || it.labels.iter().any(is_null))
    }

    fn pattern_tests(
        &mut self,
        value: Expr,
        arms: &[SwitchArm],
        entries: &[Label],
        tests: &mut Vec<Stmt>,
    ) -> Fallible<()> {
        if !value.ty.is_reference() {
            return Err(Problem::unsupported(value.span, "a pattern in a switch on a primitive value"));
        }
        let value = self.keep(sealed(value), tests);
        tests.push(match arms.iter().position(|arm| arm.labels.iter().any(is_null)) {
            Some(at) => jump_if(value.clone().equals_null(), entries[at]),
            None => Stmt::Expr(value.clone().wrap(value.ty.clone(), ExprKind::NonNull)),
        });
        let has_value = self.program.unboxed(&value.ty).is_some() || self.program.is_string(&value.ty);
        for (arm, &entry) in arms.iter().zip(entries) {
            for label in arm.labels.iter().filter(|it| !is_null(it)) {
                let key = if has_value { self.switch_key(value.clone())? } else { value.clone() };
                tests.push(jump_if(self.case_test(key, label)?, entry));
            }
            let mut ways = Vec::new();
            for pattern in &arm.patterns {
                ways.push(self.matches(value.clone(), pattern, false)?);
            }
            let Some(mut test) = ways.into_iter().reduce(Expr::or) else { continue };
            if let Some(guard) = &arm.guard {
                test = test.and(self.scoped(|lowerer| {
                    arm.patterns.iter().for_each(|it| lowerer.bind_pattern(it));
                    lowerer.condition(guard)
                })?);
            }
            tests.push(jump_if(test, entry));
        }
        Ok(())
    }

    fn switch_key(&mut self, value: Expr) -> Fallible<Expr> {
        let program = self.program;
        let erased = program.erasure(&value.ty);
        if program.is_string(&value.ty) {
            Ok(self.text_of(value))
        } else if self.is_enum(&erased) {
            let is_early = erased.class() == Some(self.scope.class) && self.is_initializing;
            if is_early {
                return Err(Problem::unsupported(
                    value.span,
                    "a switch on an enum whose constants are still being made",
                ));
            }
            Ok(value.wrap(erased, ExprKind::EnumKey))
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
