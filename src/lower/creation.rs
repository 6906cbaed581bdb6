//! `new`, `this(...)` and `super(...)`.

use std::sync::Arc;

use super::lowerer::Lowerer;
use crate::ir::{Construction, Expr, ExprKind, Stmt};
use crate::model::{ClassId, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, CONSTRUCTOR, ClassDecl, Flags, TypeKind, TypeRef};

pub(super) fn is_diamond(ty: &TypeRef) -> bool {
    matches!(&ty.kind, TypeKind::Named { arguments: Some(arguments), .. } if arguments.is_empty())
}

/// Whether a subclass calls the constructor, which may then be protected.
#[derive(PartialEq)]
enum Caller {
    Subclass,
    Other,
}

impl Lowerer<'_> {
    pub fn new_object(
        &mut self,
        outer: Option<&ast::Expr>,
        written: &TypeRef,
        arguments: &[ast::Expr],
        body: Option<&Arc<ClassDecl>>,
        target: Option<&Type>,
        span: Span,
    ) -> Fallible<Expr> {
        let program = self.program;
        let outer = outer.map(|outer| self.expr(outer)).transpose()?;
        let member = outer
            .as_ref()
            .and_then(|outer| program.member_class(program.erasure(&outer.ty).class()?, &written.dotted()));
        let mut ty = match (member, &written.kind) {
            (Some(class), TypeKind::Named { arguments, .. }) => {
                Type::Class(class, arguments.iter().flatten().map(|it| self.ty(it)).collect::<Fallible<_>>()?)
            }
            _ => self.ty(written)?,
        };
        let Some(class) = ty.class().filter(|&class| body.is_some() || !program.class(class).is_abstract()) else {
            return Err(Problem::resolution(written.span, format!("`{}` cannot be instantiated", program.show(&ty))));
        };
        let caller = if body.is_some() { Caller::Subclass } else { Caller::Other };
        let mut construction;
        if program.class(class).is_interface() {
            (construction, _) = self.construction(&program.object(), arguments, None, caller, span)?;
            if is_diamond(written) {
                let mut inference = crate::model::Inference::new(program, None, program.type_vars(class).to_vec());
                inference.expect(&program.own_type(class), target.unwrap_or(&Type::Open));
                ty = inference.apply(&program.own_type(class));
            }
        } else {
            (construction, ty) =
                self.construction(&ty, arguments, is_diamond(written).then_some(target), caller, span)?;
        }
        construction.outers.extend(self.enclosing_instance(class, outer, false, span)?);
        let Some(body) = body else { return Ok(ExprKind::New(class, Box::new(construction)).typed(ty, span)) };
        let anonymous = self.local_class(body, Some(ty));
        construction.outers.extend(self.enclosing_instance(anonymous, None, false, span)?);
        Ok(ExprKind::New(anonymous, Box::new(construction)).typed(anonymous.into(), span))
    }

    /// `diamond` holds the target type, if any, where the class's arguments are to be inferred.
    fn construction(
        &mut self,
        ty: &Type,
        arguments: &[ast::Expr],
        diamond: Option<Option<&Type>>,
        caller: Caller,
        span: Span,
    ) -> Fallible<(Construction, Type)> {
        let program = self.program;
        let class = ty.class().unwrap_or(program.known.object);
        program.require_complete(class, span)?;
        let is_visible = |flags: Flags| {
            self.can_see(flags, class) || (caller == Caller::Subclass && flags.contains(Flags::PROTECTED))
        };
        let constructors: Vec<_> =
            program.methods_named(class, CONSTRUCTOR).filter(|&id| is_visible(program.method(id).flags)).collect();
        if constructors.is_empty() {
            return Err(Problem::resolution(
                span,
                format!("`{}` has no constructor that is visible here", program.show(ty)),
            ));
        }
        let arguments = self.arguments(arguments)?;
        let (site, inferred) = if diamond.is_some() { (None, program.type_vars(class)) } else { (Some(ty), &[][..]) };
        let mut candidates = self.candidates(constructors, site, inferred, arguments.len(), span)?;
        candidates.iter_mut().for_each(|candidate| candidate.result = program.own_type(class));
        let applied = self.resolve(candidates, arguments, &[], diamond.flatten(), span)?;
        let construction = Construction {
            constructor: applied.method,
            arguments: applied.arguments,
            outers: Vec::new(),
            constant: Vec::new(),
        };
        Ok((construction, if diamond.is_some() { applied.result } else { ty.clone() }))
    }

    fn enclosing_instance(
        &self,
        class: ClassId,
        given: Option<Expr>,
        for_super: bool,
        span: Span,
    ) -> Fallible<Option<(ClassId, Expr)>> {
        let program = self.program;
        let Some(outer) = program.class(class).enclosing() else { return Ok(None) };
        let is_local = program.class(class).local.is_some();
        let fits = |it: ClassId| {
            !(for_super && it == self.scope.class)
                && if is_local { it == outer } else { program.is_subclass(it, outer) }
        };
        let instance = match given {
            Some(given) => given.wrap(outer.into(), ExprKind::NonNull),
            None => self.instance(span, fits)?,
        };
        Ok(Some((class, instance)))
    }

    /// A constructor's call of another, written or implied.
    pub fn delegate(
        &mut self,
        is_super: bool,
        outer: Option<&ast::Expr>,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Fallible<Stmt> {
        let (program, own) = (self.program, self.scope.class);
        program.require_complete(own, span)?;
        let ty = if is_super { program.superclass(own) } else { Some(program.own_type(own)) };
        // `Enum`'s constructor runs when the constant is created, and the other two do nothing.
        let implicit = [program.known.object, program.known.enumeration, program.known.record];
        let Some((class, ty)) = ty.and_then(|ty| Some((ty.class()?, ty))).filter(|it| !implicit.contains(&it.0)) else {
            return Ok(Stmt::EMPTY);
        };
        let outer = outer.map(|outer| self.expr(outer)).transpose()?;
        let (mut construction, _) = self.construction(&ty, arguments, None, Caller::Subclass, span)?;
        if is_super {
            construction.outers.extend(self.enclosing_instance(class, outer, true, span)?);
        }
        Ok(Stmt::Expr(ExprKind::Construct(Box::new(construction)).typed(Type::Void, span)))
    }
}
