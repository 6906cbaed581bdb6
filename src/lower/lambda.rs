//! Lambdas and method references.

use std::sync::Arc;

use super::convert::uncast;
use super::lowerer::{Exits, Lowerer};
use super::patterns::{can_complete, contains};
use super::variables::Meaning;
use crate::ir::{Expr, ExprKind, Lambda, Stmt};
use crate::model::{Inference, MethodId, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ExprKind as Ast, LambdaBody, Name, StmtKind, TypeRef};

pub(super) fn is_functional(expr: &ast::Expr) -> bool {
    match &expr.kind {
        Ast::Lambda(..) | Ast::MethodRef(..) => true,
        Ast::Conditional(_, then, otherwise) => is_functional(then) || is_functional(otherwise),
        _ => false,
    }
}

/// The abstract method of a functional interface, as the interface's type arguments make it.
struct Function {
    method: MethodId,
    params: Vec<Type>,
    result: Type,
}

impl Lowerer<'_> {
    fn function(&self, ty: &Type) -> Option<Function> {
        let program = self.program;
        let method = self.classes_of(ty).into_iter().find_map(|class| program.functional_method(class))?;
        let (site, signature) = (program.as_super(ty, method.class)?, program.known_signature(method)?);
        let seen = |ty: &Type| program.seen_through(ty, &site).without_wildcard();
        Some(Function { method, params: signature.params.iter().map(seen).collect(), result: seen(&signature.result) })
    }

    /// Whether the lambda's shape fits the type (JLS 15.12.2.1).
    pub fn may_implement(&self, lambda: &ast::Expr, ty: &Type) -> bool {
        let Some(function) = self.function(ty) else { return *ty == Type::Open };
        let Ast::Lambda(params, body) = &lambda.kind else { return true };
        let wants_value = function.result != Type::Void;
        params.len() == function.params.len()
            && match body {
                LambdaBody::Expr(value) => {
                    wants_value
                        || matches!(value.kind, Ast::Call { .. } | Ast::New { .. } | Ast::Assign(..) | Ast::Step { .. })
                }
                LambdaBody::Block(block) if contains(block, &|it| matches!(it, StmtKind::Return(Some(_)))) => {
                    wants_value
                }
                LambdaBody::Block(block) => {
                    !wants_value
                        || !(can_complete(block) || contains(block, &|it| matches!(it, StmtKind::Return(None))))
                }
            }
    }

    /// Between two functional interfaces, a lambda prefers the one that takes its value as it is (JLS 15.12.2.5).
    pub fn suits_better(&self, lambda: &ast::Expr, returned: &[Type], ours: &Type, theirs: &Type) -> bool {
        let (true, Some(a), Some(b)) = (is_functional(lambda), self.function(ours), self.function(theirs)) else {
            return false;
        };
        let needs_no_boxing =
            !returned.is_empty() && returned.iter().all(|it| it.is_reference() == a.result.is_reference());
        let is_narrower = match (a.result.prim(), b.result.prim()) {
            (Some(a), Some(b)) => a.widens_to(b),
            _ => a.result.is_reference() != b.result.is_reference() && needs_no_boxing,
        };
        a.params == b.params
            && a.result != Type::Void
            && (b.result == Type::Void || (is_narrower && !returned.is_empty()))
    }

    /// Whether the lambda can be typed against `ty`, as `() -> voidCall()` cannot for a supplier.
    pub fn can_implement(&mut self, lambda: &ast::Expr, ty: &Type) -> bool {
        self.expr_for(lambda, Some(ty)).is_ok()
    }

    /// Lowers the lambda, and lets what it returns bound the callee's type variables.
    pub fn lambda_argument(&mut self, lambda: &ast::Expr, formal: &Type, inference: &mut Inference) -> Fallible<Expr> {
        let wanted = inference.apply(formal).without_wildcard();
        if matches!(lambda.kind, Ast::Conditional(..)) {
            return self.expr_for(lambda, Some(&wanted));
        }
        let (value, returned) = self.functional(lambda, Some(&wanted))?;
        if let Some(declared) = self.function(formal) {
            returned.iter().for_each(|ty| inference.pass(ty, &declared.result));
            if let Ast::Lambda(params, _) = &lambda.kind {
                for (written, declared) in
                    params.iter().zip(&declared.params).filter_map(|(it, declared)| Some((it.1.as_ref()?, declared)))
                {
                    inference.expect(declared, &self.ty(written)?);
                }
            }
        }
        Ok(value)
    }

    /// The object, and the types of the values it returns.
    pub fn functional(&mut self, expr: &ast::Expr, target: Option<&Type>) -> Fallible<(Expr, Vec<Type>)> {
        let span = expr.span;
        let Some((ty, function)) = target.and_then(|ty| Some((ty, self.function(ty)?))) else {
            return Err(Problem::resolution(span, "a lambda needs a functional interface as its type"));
        };
        match &expr.kind {
            Ast::Lambda(params, body) => self.lambda(params, body, ty, &function, span),
            Ast::MethodRef(receiver, name) => {
                self.scoped(|lowerer| lowerer.method_ref(receiver, name, ty, &function, span))
            }
            _ => Err(Problem::resolution(span, "expected a lambda")),
        }
    }

    fn lambda(
        &mut self,
        params: &[(Name, Option<TypeRef>)],
        body: &LambdaBody,
        ty: &Type,
        function: &Function,
        span: Span,
    ) -> Fallible<(Expr, Vec<Type>)> {
        let program = self.program;
        if params.len() != function.params.len() {
            return Err(Problem::resolution(
                span,
                format!("`{}` takes {} parameters", program.show(ty), function.params.len()),
            ));
        }
        let around = std::mem::replace(&mut self.exits, Exits::returning(function.result.clone()));
        let lowered = self.scoped(|lowerer| {
            let (mut slots, mut code) = (Vec::new(), Vec::new());
            let erased = &program.signature(function.method, span)?.params;
            for (((name, written), inferred), erased) in params.iter().zip(&function.params).zip(erased) {
                let ty = written.as_ref().map_or_else(|| Ok(program.bound_if_open(inferred)), |ty| lowerer.ty(ty))?;
                let slot = lowerer.declare(name, ty.clone());
                slots.push(slot);
                // Callers see the erased interface, so the lambda checks its own arguments.
                if ty.is_reference() && !program.is_erased_subtype(erased, &ty) {
                    code.push(Stmt::Expr(
                        lowerer.cast(ExprKind::Local(slot).typed(program.erasure(erased), span), &ty)?,
                    ));
                }
            }
            code.push(match body {
                LambdaBody::Block(block) => lowerer.stmt(block)?,
                LambdaBody::Expr(value) if function.result == Type::Void => Stmt::Expr(uncast(lowerer.expr(value)?)),
                LambdaBody::Expr(value) if value.span == span && function.result.is_reference() => {
                    // A method reference returns what the method does, with no cast to a type argument.
                    let value = lowerer.expr_for(value, Some(&function.result))?;
                    let erased = program.erasure(&program.signature(function.method, span)?.result);
                    let is_generic = matches!(value.kind, ExprKind::ErasureCast(..))
                        && program.is_erased_subtype(&value.ty, &function.result);
                    lowerer.exits.returned.push(value.ty.clone());
                    Stmt::Return(Some(lowerer.coerce(value, if is_generic { &erased } else { &function.result })?))
                }
                LambdaBody::Expr(value) => lowerer.return_value(value)?,
            });
            Ok(Lambda {
                interfaces: lowerer.classes_of(ty),
                method: function.method,
                params: slots,
                code: Stmt::Block(code),
            })
        });
        let returned = std::mem::replace(&mut self.exits, around).returned;
        Ok((ExprKind::Lambda(Arc::new(lowered?)).typed(ty.clone(), span), returned))
    }

    /// Lowers the lambda that the reference abbreviates (JLS 15.13).
    fn method_ref(
        &mut self,
        receiver: &ast::Expr,
        name: &Name,
        ty: &Type,
        function: &Function,
        span: Span,
    ) -> Fallible<(Expr, Vec<Type>)> {
        // These names are no Java identifiers, so they hide nothing.
        let params: Vec<(Name, Option<TypeRef>)> =
            (0..function.params.len()).map(|at| (format!("#{at}").into(), None)).collect();
        let arguments: Vec<ast::Expr> = params.iter().map(|param| Ast::Name(param.0.clone()).at(span)).collect();
        let call = |target: ast::Expr, arguments: &[ast::Expr]| Ast::Call {
            target: Some(Box::new(target)),
            name: name.clone(),
            type_arguments: Vec::new(),
            arguments: arguments.to_vec(),
        };
        let lower = |lowerer: &mut Self, body: Ast| {
            lowerer.lambda(&params, &LambdaBody::Expr(Box::new(body.at(span))), ty, function, span)
        };
        match (self.meaning(receiver)?, receiver.as_type()) {
            (Meaning::Value(_), _) if matches!(receiver.kind, Ast::Super(_)) => {
                lower(self, call(receiver.clone(), &arguments))
            }
            (Meaning::Value(object), _) => {
                let slot = self.declare(&"#receiver".into(), object.ty.clone());
                let first = object.clone().wrap(object.ty, ExprKind::NonNull).store(slot);
                let (lambda, returned) = lower(self, call(Ast::Name("#receiver".into()).at(span), &arguments))?;
                Ok((lambda.after(vec![first]), returned))
            }
            (Meaning::Type(Type::Array(_)), Some(ty)) if &**name == "new" => {
                lower(self, Ast::NewArray { ty, lengths: arguments, elements: None })
            }
            (Meaning::Type(class), Some(mut ty)) if &**name == "new" => {
                if let (ast::TypeKind::Named { arguments, .. }, true) = (&mut ty.kind, self.program.is_raw(&class)) {
                    *arguments = Some(Vec::new());
                }
                lower(self, Ast::New { outer: None, ty, arguments, body: None })
            }
            (Meaning::Type(class), Some(written)) => {
                lower(self, call(receiver.clone(), &arguments)).or_else(|problem| {
                    let Some((first, rest)) = arguments.split_first() else { return Err(problem) };
                    // A cast to a raw type would lose the type arguments that the parameter brings.
                    let is_known =
                        self.program.is_raw(&class) && self.program.bound(&function.params[0]).class() == class.class();
                    let object = if is_known {
                        first.clone()
                    } else {
                        Ast::Cast(vec![written], Box::new(first.clone())).at(span)
                    };
                    lower(self, call(object, rest))
                })
            }
            _ => Err(self.unknown_name(receiver)),
        }
    }
}
