//! Statements.

use super::convert::{sealed, uncast};
use super::loops::Head;
use super::lowerer::{Lowerer, Target};
use super::patterns::contains;
use crate::ir::{Call, Catch, Expr, ExprKind, Label, Stmt, Takes};
use crate::model::{LocalVariable, Sight, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, Flags, Name, StmtKind, Variable};

/// Whether ghost code consists of assignments and lemmas, so that it neither jumps nor loops.
fn only_assigns(stmt: &ast::Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Expr(_) | StmtKind::If(..) | StmtKind::Block(_))
        && stmt.children().into_iter().all(only_assigns)
}

impl Lowerer<'_> {
    /// An expression whose value is not used, so that `i++` need not keep the old one.
    pub(super) fn effect(&mut self, expr: &ast::Expr) -> Fallible<Stmt> {
        let mut expr = std::borrow::Cow::Borrowed(expr);
        if let ast::ExprKind::Step { prefix: false, .. } = expr.kind
            && let ast::ExprKind::Step { prefix, .. } = &mut expr.to_mut().kind
        {
            *prefix = true;
        }
        Ok(Stmt::Expr(uncast(self.expr(&expr)?)))
    }

    /// A statement whose declarations end with it.
    pub fn stmt(&mut self, stmt: &ast::Stmt) -> Fallible<Stmt> {
        self.scoped(|lowerer| lowerer.open_stmt(stmt, Vec::new()))
    }

    pub fn sequence(&mut self, mut statements: &[ast::Stmt]) -> Fallible<Stmt> {
        let mut code: Vec<Stmt> = Vec::new();
        while let Some((first, rest)) = statements.split_first() {
            statements = rest;
            if self.is_strict() && first.is_java() && code.last().is_some_and(|it| !it.can_complete(&mut Vec::new())) {
                return Err(Problem::resolution(first.span, "this statement cannot be reached"));
            }
            let StmtKind::Contract(cases) = &first.kind else {
                code.push(self.open_stmt(first, Vec::new())?);
                continue;
            };
            let Some(count) = super::moments::covered(rest) else {
                return Err(Problem::syntax(
                    first.span,
                    "this contract is not followed by a statement, or lacks its `end`",
                ));
            };
            code.push(self.statement_contract(cases, &rest[..count], first.span)?);
            statements = &rest[count..];
        }
        Ok(Stmt::Block(code))
    }

    /// `names` are the labels that stand directly before the statement.
    fn open_stmt(&mut self, stmt: &ast::Stmt, mut names: Vec<Name>) -> Fallible<Stmt> {
        let (program, span) = (self.program, stmt.span);
        Ok(match &stmt.kind {
            StmtKind::Block(statements) => self.scoped(|lowerer| lowerer.sequence(statements))?,
            StmtKind::Declare(variables) => Stmt::Block(self.declarations(variables)?),
            StmtKind::Class(decl) => {
                let class = self.local_class(decl, None);
                self.scope.local_classes.push(class);
                self.declared.push(class);
                Stmt::EMPTY
            }
            StmtKind::Expr(value) => self.effect(value)?,
            StmtKind::If(test, then, otherwise) => {
                let condition = self.condition(test)?;
                let first = self.given(test, true, |lowerer| lowerer.stmt(then))?;
                let second = self
                    .given(test, false, |lowerer| otherwise.as_ref().map_or(Ok(Stmt::EMPTY), |it| lowerer.stmt(it)))?;
                let completes = |branch: &Stmt| branch.can_complete(&mut Vec::new());
                if !self.patterns.is_empty() && completes(&first) != completes(&second) {
                    self.bind_patterns(test, completes(&first));
                }
                Stmt::If(condition, Box::new(first), Box::new(second))
            }
            StmtKind::Loop { init, condition, update, body, test_first, spec } => {
                let lowered = self.scoped(|lowerer| {
                    let (init, head) = (lowerer.sequence(init)?, Head { names, spec, span });
                    Ok(Stmt::Block(vec![
                        init,
                        lowerer.plain_loop(head, condition.as_ref(), update, body, *test_first)?,
                    ]))
                })?;
                if let Some(test) = condition {
                    self.bind_after_loop(test, body);
                }
                lowered
            }
            StmtKind::ForEach { variable, source, body, spec } => {
                self.scoped(|lowerer| lowerer.for_each(Head { names, spec, span }, variable, source, body))?
            }
            StmtKind::Labeled(name, body) => {
                let mark = self.may_have_jml().then(|| self.mark(name, span));
                let (label, known) = (self.label(), self.variables.len());
                names.push(name.clone());
                let (code, _) = self.within(Target::Named(name.clone(), label), |it| it.open_stmt(body, names))?;
                if contains(body, &|it| matches!(it, StmtKind::Break(Some(target)) if target == name)) {
                    self.dispute(known);
                }
                let code = Stmt::Labeled(label, Box::new(code));
                if let Some(mark) = mark { Stmt::Block(vec![mark, code]) } else { code }
            }
            StmtKind::Break(name) => self.jump(span, |target| match (target, name) {
                (Target::Named(own, label), Some(name)) if own == name => Some(*label),
                (Target::Loop { exit, .. } | Target::Switch(exit), None) => Some(*exit),
                _ => None,
            })?,
            StmtKind::Continue(name) => self.jump(span, |target| match target {
                Target::Loop { names, next, .. } if name.as_ref().is_none_or(|name| names.contains(name)) => {
                    Some(*next)
                }
                _ => None,
            })?,
            StmtKind::Return(None) if self.exits.result == Type::Void => Stmt::Return(None),
            StmtKind::Return(None) => return Err(Problem::resolution(span, "this `return` needs a value")),
            StmtKind::Return(Some(value)) => self.return_value(value)?,
            StmtKind::Yield(value) => self.yield_value(value)?,
            StmtKind::Throw(value) => Stmt::Throw(self.with_own_type(value, &program.known.throwable.into())?),
            StmtKind::Switch(selector, arms) => self.switch_stmt(selector, arms)?,
            StmtKind::Try { resources, body, catches, finally } => {
                let mut code = self.scoped(|lowerer| lowerer.with_resources(resources, body))?;
                if !catches.is_empty() {
                    code = Stmt::Try(
                        Box::new(code),
                        catches.iter().map(|catch| self.catch(catch)).collect::<Fallible<_>>()?,
                    );
                }
                match finally {
                    Some(finally) => Stmt::Finally(Box::new(code), Box::new(self.stmt(finally)?)),
                    None => code,
                }
            }
            StmtKind::Synchronized(lock, body) => {
                let lock = self.with_own_type(lock, &program.object())?.wrap(program.object(), ExprKind::NonNull);
                Stmt::Block(vec![Stmt::Expr(lock), self.stmt(body)?])
            }
            StmtKind::Construct { .. } => {
                return Err(Problem::resolution(span, "a constructor call cannot stand here"));
            }
            StmtKind::Assert(condition) => Stmt::Assert(self.condition(condition)?),
            StmtKind::SpecAssert(condition) => Stmt::SpecAssert(self.as_spec(|lowerer| lowerer.condition(condition))?),
            StmtKind::SpecAssume(condition) => Stmt::Assume(self.as_spec(|lowerer| lowerer.condition(condition))?),
            StmtKind::Ghost(inner) => match &inner.kind {
                StmtKind::Declare(_) => self.as_spec(|lowerer| lowerer.ghost(inner))?,
                _ if only_assigns(inner) => self.as_spec(|lowerer| lowerer.ghost(inner))?,
                _ => return Err(Problem::resolution(span, "expected a ghost declaration or an assignment")),
            },
            StmtKind::Contract(_) => return Err(Problem::syntax(span, "this contract is not followed by a statement")),
            StmtKind::Bracket { .. } => Stmt::EMPTY,
            StmtKind::Invalid(problem) => return Err(problem.clone()),
        })
    }

    /// A value that must be a `wanted`, where javac still casts it to its own type.
    fn with_own_type(&mut self, value: &ast::Expr, wanted: &Type) -> Fallible<Expr> {
        let value = self.expr(value)?;
        self.coerce(sealed(value), wanted)
    }

    /// A ghost statement does not run on a JVM, so its operands are evaluated without effects.
    fn ghost(&mut self, stmt: &ast::Stmt) -> Fallible<Stmt> {
        Ok(Stmt::Ghost(Box::new(self.open_stmt(stmt, Vec::new())?), stmt.span))
    }

    pub fn declarations(&mut self, variables: &[Variable]) -> Fallible<Vec<Stmt>> {
        let mut code = Vec::new();
        for variable in variables {
            let inferred =
                variable.value.as_ref().filter(|_| variable.ty.is_var()).map(|value| self.expr(value)).transpose()?;
            let ty = inferred
                .as_ref()
                .map_or_else(|| self.ty(&variable.ty), |value| Ok(self.program.denotable(&value.ty)))?;
            let is_twin = |it: &LocalVariable| it.name == variable.name && it.sight == Sight::All;
            if self.is_strict() && &*variable.name != "_" && self.variables.iter().any(is_twin) {
                return Err(Problem::resolution(variable.span, format!("`{}` is already declared", variable.name)));
            }
            let slot = self.declare(&variable.name, ty.clone());
            if variable.value.is_none() && !self.in_spec {
                self.blank.push(slot);
            } else if variable.flags.contains(Flags::FINAL) {
                self.fixed.push(slot);
            }
            let value = match (inferred, &variable.value) {
                (Some(value), _) => self.coerce(value, &ty)?,
                (None, Some(value)) => self.assigned(value, &ty)?,
                (None, None) => continue,
            };
            if let Some(declared) = self.variables.last_mut().filter(|_| variable.flags.contains(Flags::FINAL)) {
                declared.constant = value.constant().filter(|_| value.ty == ty).cloned();
            }
            code.push(value.store(slot));
        }
        Ok(code)
    }

    pub fn return_value(&mut self, value: &ast::Expr) -> Fallible<Stmt> {
        if self.exits.results.is_none() {
            let result = self.exits.result.clone();
            return Ok(Stmt::Return(Some(self.assigned(value, &result)?)));
        }
        let operand = self.operand(value, None)?;
        let results = self.exits.results.get_or_insert_default();
        results.push(operand);
        Ok(Stmt::Return(Some(Expr::int(results.len() as i64 - 1, value.span))))
    }

    /// Lowers code inside a jump target, and gives the target back.
    pub fn within<T>(
        &mut self,
        target: Target,
        lower: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<(T, Option<Target>)> {
        self.exits.targets.push(target);
        let lowered = lower(self);
        let target = self.exits.targets.pop();
        Ok((lowered?, target))
    }

    fn jump(&self, span: Span, label_of: impl Fn(&Target) -> Option<Label>) -> Fallible<Stmt> {
        let label = self.exits.targets.iter().rev().find_map(label_of);
        label.map(Stmt::Break).ok_or_else(|| Problem::resolution(span, "this jump has no target"))
    }

    fn catch(&mut self, catch: &ast::Catch) -> Fallible<Catch> {
        let types =
            catch.types.iter().map(|ty| Ok(self.program.erasure(&self.ty(ty)?))).collect::<Fallible<Vec<_>>>()?;
        self.scoped(|lowerer| {
            let slot = lowerer.declare(&catch.name, lowerer.program.lub(&types));
            let is_written = !lowerer.program.is_bundled(catch.body.span.file);
            let takes = if is_written { lowerer.takes(&types) } else { Takes::Exceptions };
            Ok(Catch { types, slot, body: lowerer.stmt(&catch.body)?, takes })
        })
    }

    fn takes(&self, types: &[Type]) -> Takes {
        let (program, failure) = (self.program, self.program.assertion_error());
        if types.iter().any(|it| program.is_erased_subtype(it, &failure)) {
            Takes::Failures
        } else if types.iter().any(|it| program.is_erased_subtype(&failure, it)) {
            Takes::Anything
        } else {
            Takes::Exceptions
        }
    }

    /// The translation of JLS 14.20.3.1.
    fn with_resources(&mut self, resources: &[Variable], body: &ast::Stmt) -> Fallible<Stmt> {
        let Some((first, rest)) = resources.split_first() else { return self.stmt(body) };
        let (program, span) = (self.program, first.span);
        let throwable = Type::from(program.known.throwable);
        let mut code = self.declarations(std::slice::from_ref(first))?;
        let resource = self.expr(&ast::ExprKind::Name(first.name.clone()).at(span))?;
        let (primary, thrown, suppressed) = (self.slot(), self.slot(), self.slot());
        let read = |slot| ExprKind::Local(slot).typed(throwable.clone(), span);
        code.push(ExprKind::Const(ast::Constant::Null).typed(Type::Null, span).store(primary));
        let catch_all =
            |slot, body| vec![Catch { types: vec![throwable.clone()], slot, body, takes: Takes::Exceptions }];
        let remember = Stmt::Block(vec![read(thrown).store(primary), Stmt::Throw(read(thrown))]);
        let guarded = Stmt::Try(Box::new(self.with_resources(rest, body)?), catch_all(thrown, remember));
        let close = Stmt::Expr(self.implicit_call(resource.clone(), "close")?);
        let record =
            program.methods_named(program.known.throwable, "addSuppressed").next().map_or(Stmt::EMPTY, |method| {
                let call = Call {
                    method,
                    receiver: Some(read(primary)),
                    arguments: vec![read(suppressed)],
                    fixed_class: None,
                };
                Stmt::Expr(ExprKind::Call(Box::new(call)).typed(Type::Void, span))
            });
        let close_quietly = Stmt::Try(Box::new(close.clone()), catch_all(suppressed, record));
        let finish = Stmt::If(read(primary).equals_null(), Box::new(close), Box::new(close_quietly));
        code.push(Stmt::Finally(
            Box::new(guarded),
            Box::new(Stmt::If(resource.equals_null(), Box::new(Stmt::EMPTY), Box::new(finish))),
        ));
        Ok(Stmt::Block(code))
    }
}
