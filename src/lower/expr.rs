//! Expressions: one case for each form.

use super::convert::{convert, uncast};
use super::lowerer::Lowerer;
use super::variables::Meaning;
use crate::ir::{Constant, Expr, ExprKind, Prim};
use crate::model::Type;
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ExprKind as Ast};

impl Lowerer<'_> {
    pub fn expr(&mut self, expr: &ast::Expr) -> Fallible<Expr> {
        self.expr_for(expr, None)
    }

    /// `target` guides the expressions whose type depends on their context. It is not enforced.
    pub fn expr_for(&mut self, expr: &ast::Expr, target: Option<&Type>) -> Fallible<Expr> {
        let (program, span) = (self.program, expr.span);
        let lowered = match &expr.kind {
            Ast::Literal(constant, prim) => {
                let other = if *constant == Constant::Null { Type::Null } else { program.string() };
                ExprKind::Const(constant.clone()).typed(prim.map_or(other, Type::Prim), span)
            }
            Ast::Name(_) | Ast::Field(..) | Ast::Type(_) => match self.meaning(expr)? {
                Meaning::Value(value) => value,
                Meaning::Type(ty) => {
                    return Err(Problem::resolution(span, format!("`{}` is a type, not a value", program.show(&ty))));
                }
                Meaning::Unknown => return Err(self.unknown_name(expr)),
            },
            Ast::This(qualifier) => {
                let class = qualifier.as_ref().map(|ty| self.ty(ty)).transpose()?.and_then(|ty| ty.class());
                self.instance(span, |it| class.is_none_or(|class| class == it))?
            }
            Ast::Super(qualifier) => self.super_object(qualifier.as_ref(), span)?,
            Ast::Index(array, index) => self.index(array, index)?,
            Ast::Call { .. }
            | Ast::New { .. }
            | Ast::Conditional(..)
            | Ast::Switch(..)
            | Ast::Lambda(..)
            | Ast::MethodRef(..) => {
                let operand = self.operand(expr, target)?;
                self.complete(operand, target)?
            }
            Ast::NewArray { ty, lengths, elements } => {
                let ty = self.ty(ty)?;
                let lengths = lengths.iter().map(|it| self.assigned(it, &Type::INT)).collect::<Fallible<_>>()?;
                match elements {
                    Some(elements) => self.expr_for(elements, Some(&ty))?,
                    None => ExprKind::NewArray(program.erasure(&ty), lengths).typed(ty, span),
                }
            }
            Ast::ArrayInit(elements) => {
                let Some((ty, element)) = target.and_then(|ty| Some((ty, ty.element()?))) else {
                    return Err(Problem::resolution(span, "an array initialiser needs an array type"));
                };
                let elements = elements.iter().map(|it| self.assigned(it, element)).collect::<Fallible<_>>()?;
                ExprKind::ArrayOf(program.erasure(ty), elements).typed(ty.clone(), span)
            }
            Ast::Unary(op, operand) => self.unary(*op, operand)?,
            Ast::Binary(op, left, right) => self.binary(*op, left, right, target)?,
            Ast::Assign(op, place, value) => self.assignment(*op, place, value, span)?,
            Ast::Step { op, prefix, target } => self.step(*op, *prefix, target, span)?,
            Ast::Cast(types, value) => {
                let mut types = types.iter().map(|ty| self.ty(ty)).collect::<Fallible<Vec<_>>>()?;
                let ty = if types.len() == 1 { types.remove(0) } else { Type::Intersection(types) };
                let is_guided = super::function::is_functional(value) || ty.is_value();
                let value = self.expr_for(value, is_guided.then_some(&ty))?;
                self.cast(value, &ty)?
            }
            Ast::Matches(value, pattern) => self.pattern_test(value, pattern)?,
            Ast::InstanceOf(value, ty, binding) => self.instance_test(value, ty, binding.as_ref(), span)?,
            Ast::ClassLiteral(ty) => {
                let ty = program.erasure(&self.ty(ty)?);
                let argument = match ty {
                    Type::Void => program.top_level("java.lang.Void").map_or(Type::ANY, Type::from),
                    _ => program.boxed(&ty),
                };
                ExprKind::ClassLiteral(ty).typed(Type::Class(program.known.class, vec![argument]), span)
            }
            Ast::Keyword(keyword, operands) => self.keyword(keyword, operands, target, span)?,
            Ast::Quantified(quantifier, variables, range, body) => {
                self.scoped(|lowerer| lowerer.quantified(*quantifier, variables, range.as_deref(), body, span))?
            }
            Ast::Let(variables, body) => self.scoped(|lowerer| {
                let first = lowerer.declarations(variables)?;
                Ok(lowerer.expr_for(body, target)?.after(first))
            })?,
            Ast::Range(sequence, from, to) => self.range(sequence, from.as_deref(), to.as_deref(), span)?,
            Ast::AllFields(_) => return Err(Problem::unsupported(span, "`.*` as a value")),
            Ast::Informal => match target {
                Some(ty) if *ty != Type::BOOLEAN => return Err(Problem::unsupported(span, "an informal value")),
                _ => ExprKind::Unknown.typed(Type::BOOLEAN, span),
            },
            Ast::Invalid(problem) => return Err(problem.clone()),
        };
        Ok(Expr { span, ..lowered })
    }

    /// The object that `super` or `T.super` means, with the supertype as its type.
    fn super_object(&self, qualifier: Option<&ast::TypeRef>, span: Span) -> Fallible<Expr> {
        let program = self.program;
        let named = qualifier.map(|ty| self.ty(ty)).transpose()?.and_then(|ty| ty.class());
        let interface = named.filter(|&class| program.class(class).is_interface());
        let object = self.instance(span, |class| interface.is_some() || named.is_none_or(|named| named == class))?;
        let ty = match interface {
            Some(interface) => program.as_super(&object.ty, interface),
            None => object.ty.class().and_then(|class| program.superclass(class)),
        };
        Ok(Expr { ty: ty.ok_or_else(|| Problem::resolution(span, "there is no such supertype"))?, ..object })
    }

    fn index(&mut self, array: &ast::Expr, index: &ast::Expr) -> Fallible<Expr> {
        let array = self.expr(array)?;
        if array.ty.is_value() {
            let span = array.span;
            return self.value_method(array, "get", std::slice::from_ref(index), span);
        }
        let Some(element) = self.program.bound(&array.ty).element().cloned() else {
            return self.mismatch(&array, "an array");
        };
        let index = self.index_value(index)?;
        Ok(array.wrap(element, |array| ExprKind::Element(array, Box::new(index))))
    }

    pub fn index_value(&mut self, index: &ast::Expr) -> Fallible<Expr> {
        self.assigned(index, if self.in_spec { &Type::BIGINT } else { &Type::INT })
    }

    /// `value` as an operand of string concatenation.
    pub fn string_part(&self, value: Expr) -> Fallible<Expr> {
        match &value.ty {
            Type::Prim(Prim::Byte | Prim::Short) => Ok(convert(value, Prim::Int)),
            Type::Void | Type::Prim(Prim::Real) => self.mismatch(&value, "a value with a string form"),
            ty if ty.is_value() && *ty != Type::text() => self.mismatch(&value, "a value with a string form"),
            ty if self.program.is_string(ty) => Ok(value),
            _ => Ok(uncast(value)),
        }
    }
}
