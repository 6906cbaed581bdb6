//! Assignment, compound assignment, `++` and `--`.

use super::convert::uncast;
use super::lowerer::Lowerer;
use crate::ir::{BinaryOp, Expr, ExprKind, Stmt};
use crate::model::Type;
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, Flags};

impl Lowerer<'_> {
    /// The place as an expression that reads it. What must run before it goes to `first`.
    fn place(&mut self, place: &ast::Expr, first: &mut Vec<Stmt>) -> Fallible<(Expr, Type)> {
        let mut read = self.expr(place)?;
        let ty = read.ty.clone();
        if let ExprKind::After(before, inner) = read.kind {
            first.push(*before);
            read = *inner;
        }
        let read = uncast(read);
        let is_ghost = match read.kind {
            ExprKind::Local(slot) if self.is_strict() && self.fixed.contains(&slot) => {
                return Err(Problem::resolution(place.span, "this variable is `final`"));
            }
            ExprKind::Local(slot) => self.ghosts.contains(&slot),
            ExprKind::Field(_, field) => self.program.field(field).flags.contains(Flags::GHOST),
            ExprKind::Element(..) => false,
            _ => return Err(Problem::resolution(place.span, "this cannot be assigned")),
        };
        if self.in_spec && !is_ghost {
            return Err(Problem::resolution(place.span, "JML may assign only its own variables and ghost fields"));
        }
        Ok((read, ty))
    }

    /// Evaluates the object and the index once, so that the place can be both read and written.
    fn settle(&mut self, place: Expr, first: &mut Vec<Stmt>) -> Expr {
        let mut keep = |part: Box<Expr>| Box::new(self.keep(*part, first));
        let kind = match place.kind {
            ExprKind::Field(object, field) => ExprKind::Field(object.map(keep), field),
            ExprKind::Element(array, index) => ExprKind::Element(keep(array), keep(index)),
            other => other,
        };
        Expr { kind, ..place }
    }

    pub fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        place: &ast::Expr,
        value: &ast::Expr,
        span: Span,
    ) -> Fallible<Expr> {
        let mut first = Vec::new();
        let (mut place, ty) = self.place(place, &mut first)?;
        let value = match op {
            // A generic field is checked only against its erasure.
            None if matches!(place.kind, ExprKind::Field(..)) && ty.is_reference() => {
                let value = self.expr_for(value, Some(&ty))?;
                let wanted = if matches!(value.kind, ExprKind::ErasureCast(..))
                    && self.program.is_erased_subtype(&value.ty, &ty)
                {
                    &place.ty
                } else {
                    &ty
                };
                self.coerce(value, wanted)?
            }
            None => self.assigned(value, &ty)?,
            Some(op) => {
                place = self.settle(place, &mut first);
                let (mut current, operand) = (self.instantiated(place.clone(), ty.clone()), self.expr(value)?);
                // javac appends to whatever a generic field holds.
                if self.program.is_string(&ty) {
                    current = Expr { ty: ty.clone(), ..uncast(current) }
                }
                self.updated(op, current, operand, &ty)?
            }
        };
        // The value of a plain assignment has the erased type of the place.
        let erased = if op.is_none() && ty.is_reference() { self.program.erasure(&place.ty) } else { ty.clone() };
        Ok(self.instantiated(write(place, value, erased, span).after(first), ty))
    }

    fn updated(&self, op: BinaryOp, current: Expr, operand: Expr, ty: &Type) -> Fallible<Expr> {
        let result = self.apply(op, current, operand)?;
        match self.program.unboxed(ty) {
            // JML's arithmetic stays unbounded in a model method's variables.
            Some(prim) if self.in_spec && result.ty.prim() == Some(prim) => self.coerce(result, ty),
            Some(prim) => self.coerce(self.cast(result, &Type::Prim(prim))?, ty),
            None => self.coerce(result, ty),
        }
    }

    pub fn step(&mut self, op: BinaryOp, prefix: bool, place: &ast::Expr, span: Span) -> Fallible<Expr> {
        let mut first = Vec::new();
        let (place, ty) = self.place(place, &mut first)?;
        if self.program.unboxed(&ty).is_none() {
            return self.mismatch(&place, "a number");
        }
        let place = self.settle(place, &mut first);
        let current = self.instantiated(place.clone(), ty.clone());
        let before = if prefix { current } else { self.keep(current, &mut first) };
        let stored = write(place, self.updated(op, before.clone(), Expr::int(1, span), &ty)?, ty, span);
        if prefix {
            return Ok(stored.after(first));
        }
        first.push(Stmt::Expr(stored));
        Ok(before.after(first))
    }
}

fn write(place: Expr, value: Expr, ty: Type, span: Span) -> Expr {
    let value = Box::new(value);
    let kind = match place.kind {
        ExprKind::Field(object, field) => ExprKind::SetField(object, field, value),
        ExprKind::Element(array, index) => ExprKind::SetElement(array, index, value),
        ExprKind::Local(slot) => ExprKind::SetLocal(slot, value),
        other => unreachable!("{other:?} is not a place"),
    };
    kind.typed(ty, span)
}
