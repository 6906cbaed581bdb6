//! Loops, which all become `while`, and their annotations.

use std::sync::Arc;

use super::convert::uncast;
use super::lowerer::{Lowerer, Target};
use crate::ir::{Arithmetic, BinaryOp, Expr, ExprKind, Formula, Label, Loop, LoopSpec, Slot, Stmt};
use crate::model::{Side, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::spec;
use crate::syntax::ast::{self, MethodDecl, Name, StmtKind, Variable};

/// What stands before a loop.
pub(super) struct Head<'a> {
    pub names: Vec<Name>,
    pub spec: &'a spec::LoopSpec,
    pub span: Span,
}

/// What already counts the trips of a loop.
enum Count {
    Nothing,
    Index(Slot),
    /// That of an iterator which no invariant can name.
    Cursor(Expr),
}

/// The annotations of the loops in a statement, in the order written.
fn annotations<'a>(stmt: &'a ast::Stmt, found: &mut Vec<(Span, &'a spec::LoopSpec)>) {
    if let StmtKind::Loop { spec, .. } | StmtKind::ForEach { spec, .. } = &stmt.kind {
        found.push((stmt.span, spec));
    }
    stmt.children().into_iter().for_each(|inner| annotations(inner, found));
}

/// Pairs the loops of a real body with those of its outline in a file of hints.
pub(super) fn match_hints(body: &ast::Stmt, outline: &MethodDecl) -> Fallible<Vec<(Span, spec::LoopSpec)>> {
    let Some(sketch) = &outline.body else { return Ok(Vec::new()) };
    let sketch = sketch.as_ref().map_err(Problem::clone)?;
    if let Some(problem) = sketch.first_problem() {
        return Err(problem.clone());
    }
    let (mut real, mut hinted) = (Vec::new(), Vec::new());
    annotations(body, &mut real);
    annotations(sketch, &mut hinted);
    if real.len() != hinted.len() {
        let message = format!("this hint has {} loops, and the method has {}", hinted.len(), real.len());
        return Err(Problem::resolution(outline.span, message));
    }
    Ok(real.into_iter().zip(hinted).map(|(real, hinted)| (real.0, hinted.1.clone())).collect())
}

impl Lowerer<'_> {
    /// `\count`: how many trips the innermost loop has completed.
    pub fn trip_count(&mut self, span: Span) -> Fallible<Expr> {
        let known = *self.trip_counts.last().ok_or_else(|| Problem::resolution(span, "this needs a loop around it"))?;
        let slot = known.unwrap_or_else(|| self.slot());
        self.trip_counts.pop();
        self.trip_counts.push(Some(slot));
        Ok(ExprKind::Local(slot).typed(Type::INT, span))
    }

    pub fn measure(&mut self, parts: &[ast::Expr]) -> Fallible<Vec<Expr>> {
        parts.iter().map(|part| self.assigned(part, &Type::BIGINT)).collect()
    }

    fn loop_spec(&mut self, head: &Head, count: &Count) -> Fallible<Option<Arc<LoopSpec>>> {
        let hint = self.loop_hints.iter().find(|hint| hint.0 == head.span).map(|hint| hint.1.clone());
        let written = hint.as_ref().unwrap_or(head.spec);
        if !self.program.has_source() || (written.invariants.is_empty() && written.decreases.is_empty()) {
            return Ok(None);
        }
        // A hint sees the imports of its own file.
        let of_hint = hint.as_ref().and_then(|_| self.program.scope(self.scope.class, Side::Spec));
        let around = of_hint.map(|scope| std::mem::replace(&mut self.scope.unit, scope.unit));
        let lowered = self.as_spec(|lowerer| {
            let mut invariants = Formula::default();
            written.invariants.iter().try_for_each(|it| lowerer.add_to(&mut invariants, it, None))?;
            if let (Count::Cursor(cursor), Some(&Some(slot))) = (count, lowerer.trip_counts.last()) {
                invariants.add(cursor.clone().compare(BinaryOp::Eq, ExprKind::Local(slot).typed(Type::INT, head.span)));
            }
            Ok(Some(Arc::new(LoopSpec { invariants, decreases: lowerer.measure(&written.decreases)? })))
        });
        self.scope.unit = around.unwrap_or_else(|| self.scope.unit.clone());
        lowered
    }

    /// `parts` gives the condition, one trip and the way out.
    fn looped(
        &mut self,
        head: &Head,
        count: Count,
        parts: impl FnOnce(&mut Self) -> Fallible<(Expr, Vec<Stmt>, Label)>,
    ) -> Fallible<Stmt> {
        let span = head.span;
        let variables = self.variables.iter().map(|it| (it.slot, self.program.erasure(&it.ty))).collect();
        let is_annotated =
            self.program.has_source() && (!head.spec.invariants.is_empty() || !self.loop_hints.is_empty());
        let mut code: Vec<Stmt> =
            is_annotated.then(|| self.mark(super::moments::LOOP_START, span)).into_iter().collect();
        let index = if let Count::Index(slot) = count { Some(slot) } else { None };
        self.trip_counts.push(index);
        let lowered = self.loop_spec(head, &count).and_then(|spec| Ok((spec, parts(self)?)));
        let counter = self.trip_counts.pop().flatten().filter(|_| index.is_none());
        let (spec, (condition, mut trip, exit)) = lowered?;
        if let Some(slot) = counter {
            let (count, one) = (ExprKind::Local(slot).typed(Type::BIGINT, span), Expr::int(1, span));
            code.push(Expr::int(0, span).store(slot));
            let next = ExprKind::Binary(BinaryOp::Add, Box::new(count), Box::new(one), Arithmetic::Mathematical);
            trip.push(next.typed(Type::BIGINT, span).store(slot));
        }
        let trips = Loop { span, condition, body: Stmt::Block(trip), variables, spec };
        code.push(Stmt::Labeled(exit, Box::new(Stmt::Loop(Box::new(trips)))));
        Ok(Stmt::Block(code))
    }

    /// The body, and the label that leaves the loop.
    fn loop_body(&mut self, head: &Head, body: &ast::Stmt) -> Fallible<(Stmt, Label)> {
        let (exit, next) = (self.label(), self.label());
        let (body, _) =
            self.within(Target::Loop { names: head.names.clone(), exit, next }, |lowerer| lowerer.stmt(body))?;
        Ok((Stmt::Labeled(next, Box::new(body)), exit))
    }

    pub fn plain_loop(
        &mut self,
        head: Head,
        test: Option<&ast::Expr>,
        update: &[ast::Expr],
        body: &ast::Stmt,
        test_first: bool,
    ) -> Fallible<Stmt> {
        self.looped(&head, Count::Nothing, |lowerer| {
            let mut condition = test.map_or(Ok(Expr::boolean(true, head.span)), |test| lowerer.condition(test))?;
            if let Some(test) = test.filter(|_| test_first) {
                lowerer.bind_patterns(test, true);
            }
            let (body, exit) = lowerer.loop_body(&head, body)?;
            let mut trip = vec![body];
            for step in update {
                trip.push(lowerer.effect(step)?);
            }
            if !test_first && condition.constant() != Some(&ast::Constant::Bool(true)) {
                let again = std::mem::replace(&mut condition, Expr::boolean(true, head.span));
                trip.push(Stmt::If(again, Box::new(Stmt::EMPTY), Box::new(Stmt::Break(exit))));
            }
            Ok((condition, trip, exit))
        })
    }

    pub fn for_each(
        &mut self,
        head: Head,
        variable: &Variable,
        source: &ast::Expr,
        body: &ast::Stmt,
    ) -> Fallible<Stmt> {
        let program = self.program;
        let (mut code, mut advance, mut counter) = (Vec::new(), Stmt::EMPTY, Count::Nothing);
        let source = self.expr(source)?;
        let at = source.span;
        let (condition, element) = if let Some(element) = program.bound(&source.ty).element().cloned() {
            let (array, index) = (self.keep(source, &mut code), self.keep(Expr::int(0, at), &mut code));
            if let ExprKind::Local(slot) = index.kind {
                counter = Count::Index(slot);
                advance = self.apply(BinaryOp::Add, index.clone(), Expr::int(1, at))?.store(slot);
            }
            let length = array.clone().wrap(Type::INT, ExprKind::Length);
            (
                index.clone().compare(BinaryOp::Lt, length),
                array.wrap(element, |it| ExprKind::Element(it, Box::new(index))),
            )
        } else if program.as_super(&source.ty, program.known.iterable).is_some() {
            let site = program.site(&source.ty, program.known.iterable);
            let element = site.and_then(|it| it.arguments().first().cloned()).unwrap_or_else(|| program.object());
            let is_of_jdk = program.erasure(&source.ty).class().is_some_and(|it| program.is_jdk_collection(it));
            let iterator = self.implicit_call(source, "iterator")?;
            let iterator = self.keep(iterator, &mut code);
            if let Some(cursor) = program.cursor().filter(|_| is_of_jdk && program.has_source()) {
                counter = Count::Cursor(
                    ExprKind::Field(Some(Box::new(iterator.clone())), cursor).typed(Type::INT, head.span),
                );
            }
            let next = uncast(self.implicit_call(iterator.clone(), "next")?);
            (self.implicit_call(iterator, "hasNext")?, self.instantiated(next, element))
        } else {
            return self.mismatch(&source, "an array or an `Iterable`");
        };
        let ty = if variable.ty.is_var() { program.denotable(&element.ty) } else { self.ty(&variable.ty)? };
        code.push(self.looped(&head, counter, |lowerer| {
            let take = lowerer.coerce(element, &ty)?.store(lowerer.declare(&variable.name, ty));
            let (body, exit) = lowerer.loop_body(&head, body)?;
            Ok((condition, vec![take, body, advance], exit))
        })?);
        Ok(Stmt::Block(code))
    }
}
