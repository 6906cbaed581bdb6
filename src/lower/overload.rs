//! Choosing among overloads (JLS 15.12.2), and converting the arguments for the one chosen.

use std::sync::Arc;

use super::lambda::is_functional;
use super::lowerer::Lowerer;
use crate::ir::{Expr, ExprKind, Prim};
use crate::model::{Inference, MethodId, Signature, Type, TypeVar};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ExprKind as Ast, Flags};

pub(super) struct Argument<'e> {
    ast: &'e ast::Expr,
    /// `None` where the type depends wholly on the parameter, as for a lambda.
    typed: Option<Expr>,
    /// What a lambda returns, if that does not depend on the parameter.
    returned: Vec<Type>,
}

/// A method as a member of the receiver's type.
pub(super) struct Candidate {
    pub method: MethodId,
    signature: Signature,
    site: Option<Type>,
    pub result: Type,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Strict,
    Loose,
    Variable,
    /// Only where nothing else applies: type arguments are ignored, and `\bigint` narrows.
    Lenient,
}

pub(super) struct Applied {
    pub method: MethodId,
    pub arguments: Vec<Expr>,
    pub result: Type,
}

impl Lowerer<'_> {
    pub fn arguments<'e>(&mut self, arguments: &'e [ast::Expr]) -> Fallible<Vec<Argument<'e>>> {
        let lower = |ast: &'e ast::Expr| {
            let typed = match &ast.kind {
                _ if is_functional(ast) => None,
                Ast::Switch(selector, arms) => Some(self.switch_argument(selector, arms, ast.span)?),
                // The lambda's parameter types may come from the parameter that this call fills.
                Ast::Call { arguments, .. } | Ast::New { arguments, .. } if arguments.iter().any(is_functional) => {
                    self.expr(ast).ok()
                }
                _ => Some(self.expr(ast)?),
            };
            Ok(Argument { ast, typed, returned: Vec::new() })
        };
        arguments.iter().map(lower).collect()
    }

    /// `inferred` are further variables to infer, such as the class's own for a diamond.
    pub fn candidate(
        &self,
        method: MethodId,
        receiver: Option<&Type>,
        inferred: &[Arc<TypeVar>],
        span: Span,
    ) -> Fallible<Candidate> {
        let program = self.program;
        let mut signature = program.signature(method, span)?.clone();
        signature.type_vars.extend_from_slice(inferred);
        let site =
            receiver.filter(|_| !program.method(method).is_static()).and_then(|ty| program.as_super(ty, method.class));
        if site.as_ref().is_some_and(|site| program.is_raw(site)) {
            signature.params = signature.params.iter().map(|param| program.erasure(param)).collect();
            signature.result = program.erasure(&signature.result);
            signature.type_vars.clear();
        }
        Ok(Candidate { method, result: signature.result.clone(), signature, site })
    }

    fn inference(&self, candidate: &Candidate) -> Inference<'_> {
        Inference::new(self.program, candidate.site.clone(), candidate.signature.type_vars.clone())
    }

    /// The declared type that each of `count` arguments goes to.
    fn formals<'c>(&self, candidate: &'c Candidate, count: usize, spread: bool) -> Option<Vec<&'c Type>> {
        let params = &candidate.signature.params;
        if !spread {
            return (params.len() == count).then(|| params.iter().collect());
        }
        let (last, fixed) =
            params.split_last().filter(|_| self.program.method(candidate.method).flags.contains(Flags::VARARGS))?;
        let rest = std::iter::repeat_n(last.element()?, count.checked_sub(fixed.len())?);
        Some(fixed.iter().chain(rest).collect())
    }

    fn accepts(&self, argument: &Argument, formal: &Type, inference: &Inference, phase: Phase) -> bool {
        let program = self.program;
        let wanted = inference.open(formal).without_wildcard();
        let Some(value) = &argument.typed else {
            return if is_functional(argument.ast) {
                self.may_implement(argument.ast, &wanted)
            } else {
                wanted.is_reference()
            };
        };
        if let Some(to) = wanted.prim() {
            let widens = program.unboxed(&value.ty).is_some_and(|from| from.widens_to(to));
            return match phase {
                Phase::Strict => widens && value.ty.prim().is_some(),
                Phase::Lenient if value.ty == Type::BIGINT => matches!(to, Prim::Int | Prim::Long | Prim::BigInt),
                _ => widens || value.ty == Type::Open,
            };
        }
        if wanted == Type::text() && program.is_string(&value.ty) {
            return phase > Phase::Strict;
        }
        let given = if phase > Phase::Strict { program.boxed(&value.ty) } else { value.ty.clone() };
        // The type arguments of a generic call or a diamond would adapt to the parameter.
        let adapts = self.is_inferred(argument.ast, value);
        let within_bounds = wanted != Type::Open && !matches!(&wanted, Type::Array(it) if **it == Type::Open)
            || program.is_erased_subtype(&given, formal);
        within_bounds
            && match phase {
                Phase::Lenient => program.is_erased_subtype(&given, &wanted),
                _ if adapts => self.can_adapt(&given, &wanted),
                _ => program.is_subtype(&given, &wanted),
            }
    }

    /// Whether the arguments agree on the callee's type variables.
    fn infers(&self, candidate: &Candidate, arguments: &[Argument], spread: bool) -> bool {
        let (program, mut inference) = (self.program, self.inference(candidate));
        let formals = self.formals(candidate, arguments.len(), spread).unwrap_or_default();
        let fixed = arguments.iter().zip(formals).filter_map(|(it, formal)| {
            Some((it.typed.as_ref().filter(|value| !self.is_inferred(it.ast, value))?, formal))
        });
        let fixed: Vec<_> = fixed.filter(|it| it.1.is_reference()).collect();
        fixed.iter().for_each(|(value, formal)| inference.pass(&value.ty, formal));
        !inference.is_generic()
            || fixed.iter().all(|(value, formal)| {
                program.is_subtype(&program.boxed(&value.ty), &inference.apply(formal).without_wildcard())
            })
    }

    /// Inference can only widen the type arguments that a call's own operands give it.
    fn can_adapt(&self, given: &Type, wanted: &Type) -> bool {
        let program = self.program;
        let (Type::Class(class, wanted), true) = (wanted, program.is_erased_subtype(given, wanted)) else {
            return program.is_erased_subtype(given, wanted);
        };
        let Some(Type::Class(_, given)) = program.as_super(given, *class) else { return true };
        let are_classes = |pair: &(&Type, &Type)| pair.0.class().is_some() && pair.1.class().is_some();
        given
            .iter()
            .zip(wanted)
            .filter(are_classes)
            .all(|(a, b)| program.is_erased_subtype(a, b) || program.is_erased_subtype(b, a))
    }

    /// Lambdas without parameters, and method references, have a say in the choice by their bodies.
    fn can_take_lambdas(&mut self, candidate: &Candidate, arguments: &[Argument], spread: bool) -> bool {
        let formals = self.formals(candidate, arguments.len(), spread).unwrap_or_default();
        let wanted: Vec<Type> = formals.into_iter().map(|formal| self.inference(candidate).open(formal)).collect();
        arguments.iter().zip(wanted).all(|(argument, wanted)| match &argument.ast.kind {
            Ast::Lambda(params, _) if params.iter().any(|param| param.1.is_none()) => true,
            _ => !is_functional(argument.ast) || self.can_implement(argument.ast, &wanted),
        })
    }

    fn is_inferred(&self, ast: &ast::Expr, value: &Expr) -> bool {
        let value = if let ExprKind::ErasureCast(inner, _) = &value.kind { inner } else { value };
        match (&ast.kind, &value.kind) {
            (Ast::New { ty, .. }, _) => super::creation::is_diamond(ty),
            (Ast::Call { type_arguments, .. }, ExprKind::Call(call)) => {
                type_arguments.is_empty()
                    && self.program.known_signature(call.method).is_some_and(|it| !it.type_vars.is_empty())
            }
            (Ast::Conditional(..) | Ast::Switch(..), _) => true,
            _ => false,
        }
    }

    fn is_as_specific(&self, a: &Candidate, b: &Candidate, arguments: &[Argument], spread: bool) -> bool {
        let program = self.program;
        let count = if spread {
            arguments.len().max(a.signature.params.len()).max(b.signature.params.len())
        } else {
            arguments.len()
        };
        let (Some(ours), Some(theirs)) = (self.formals(a, count, spread), self.formals(b, count, spread)) else {
            return false;
        };
        let seen = |ty: &Type, of: &Candidate| {
            of.site.as_ref().map_or(ty.clone(), |site| program.seen_through(ty, site).without_wildcard())
        };
        ours.iter().zip(theirs).enumerate().all(|(at, (ours, theirs))| {
            let (ours, theirs) = (seen(ours, a), seen(theirs, b));
            match (ours.prim(), theirs.prim()) {
                (Some(ours), Some(theirs)) => ours.widens_to(theirs),
                _ if ours != Type::Open && program.is_erased_subtype(&ours, &theirs) => true,
                _ => {
                    ours == theirs
                        || arguments.get(at).is_some_and(|it| self.suits_better(it.ast, &it.returned, &ours, &theirs))
                }
            }
        })
    }

    /// Picks the overload that `arguments` select, and converts them for it.
    pub fn resolve(
        &mut self,
        candidates: Vec<Candidate>,
        mut arguments: Vec<Argument>,
        explicit: &[Type],
        target: Option<&Type>,
        span: Span,
    ) -> Fallible<Applied> {
        for phase in [Phase::Strict, Phase::Loose, Phase::Variable, Phase::Lenient] {
            for spread in [false, true]
                .into_iter()
                .filter(|&spread| phase == Phase::Lenient || spread == (phase == Phase::Variable))
            {
                let applies = |candidate: &&Candidate| {
                    self.formals(candidate, arguments.len(), spread).is_some_and(|formals| {
                        let inference = self.inference(candidate);
                        arguments
                            .iter()
                            .zip(formals)
                            .all(|(argument, formal)| self.accepts(argument, formal, &inference, phase))
                    })
                };
                let mut applicable: Vec<&Candidate> = candidates.iter().filter(applies).collect();
                if applicable.len() > 1 && arguments.iter().any(|it| is_functional(it.ast)) {
                    let typable: Vec<_> =
                        applicable.iter().copied().filter(|it| self.can_take_lambdas(it, &arguments, spread)).collect();
                    applicable = if typable.is_empty() { applicable } else { typable };
                }
                if applicable.len() > 1 {
                    let consistent: Vec<_> =
                        applicable.iter().copied().filter(|it| self.infers(it, &arguments, spread)).collect();
                    applicable = if consistent.is_empty() { applicable } else { consistent };
                    let formals = self.formals(applicable[0], arguments.len(), spread).unwrap_or_default();
                    for (argument, formal) in arguments.iter_mut().zip(formals) {
                        if matches!(&argument.ast.kind, Ast::Lambda(params, _) if params.iter().all(|it| it.1.is_some()))
                        {
                            let wanted = self.inference(applicable[0]).open(formal);
                            argument.returned =
                                self.functional(argument.ast, Some(&wanted)).map(|it| it.1).unwrap_or_default();
                        }
                    }
                }
                let beats_all = |a: &&&Candidate| {
                    applicable.iter().all(|b| a.method == b.method || self.is_as_specific(a, b, &arguments, spread))
                };
                if let Some(best) = applicable.iter().find(beats_all) {
                    return self.pass(best, arguments, spread, explicit, target, span);
                }
                if let [first, second, ..] = applicable[..] {
                    let (first, second) =
                        (self.program.show_method(first.method), self.program.show_method(second.method));
                    return Err(match arguments.iter().all(|it| it.typed.is_some()) {
                        true => Problem::resolution(span, format!("this call could mean `{first}` or `{second}`")),
                        false => Problem::unsupported(
                            span,
                            format!("choosing between `{first}` and `{second}` by a lambda's body"),
                        ),
                    });
                }
            }
        }
        let show = |it: &Argument| it.typed.as_ref().map_or("lambda".to_owned(), |value| self.program.show(&value.ty));
        let given = arguments.iter().map(show).collect::<Vec<_>>().join(", ");
        Err(Problem::resolution(
            span,
            match &candidates[..] {
                [only] => format!("`{}` does not take ({given})", self.program.show_method(only.method)),
                _ => format!("no overload takes ({given})"),
            },
        ))
    }

    fn pass(
        &mut self,
        callee: &Candidate,
        arguments: Vec<Argument>,
        spread: bool,
        explicit: &[Type],
        target: Option<&Type>,
        span: Span,
    ) -> Fallible<Applied> {
        let program = self.program;
        let formals = self.formals(callee, arguments.len(), spread).unwrap_or_default();
        let mut inference = Inference::new(program, callee.site.clone(), callee.signature.type_vars.clone());
        inference.give(explicit);
        let mut unchecked = false;
        for (value, formal) in
            arguments.iter().zip(&formals).filter_map(|(it, formal)| Some((it.typed.as_ref()?, formal)))
        {
            if value.ty.element() != Some(&Type::Open) {
                inference.pass(&value.ty, formal);
            }
            if let Type::Class(class, wanted) = formal {
                let is_bounded = wanted.iter().any(|it| *it != Type::Wildcard { upper: None, lower: None });
                unchecked |=
                    is_bounded && program.as_super(&value.ty, *class).is_some_and(|given| program.is_raw(&given));
            }
        }
        if let Some(target) = target.filter(|_| inference.is_generic()) {
            inference.expect(&callee.result, target);
        }
        let mut values = Vec::new();
        for (argument, formal) in arguments.into_iter().zip(&formals) {
            let wanted = inference.apply(formal).without_wildcard();
            let value = match argument.typed {
                None if is_functional(argument.ast) => self.lambda_argument(argument.ast, formal, &mut inference)?,
                Some(value) if !depends_on_target(argument.ast, &value, &wanted) => value,
                _ => self.expr_for(argument.ast, Some(&wanted))?,
            };
            // Our inference is rougher than javac's, so a miss falls back on the erasure.
            let fits = !wanted.is_reference() || program.is_erased_subtype(&program.boxed(&value.ty), &wanted);
            values.push(self.fitted(self.coerce(value, &if fits { wanted } else { program.erasure(formal) })?));
        }
        if let Some(last) = callee.signature.params.last().filter(|_| spread) {
            let rest = values.split_off(callee.signature.params.len() - 1);
            let ty = program.erasure(&inference.apply(last));
            values.push(ExprKind::ArrayOf(ty.clone(), rest).typed(ty, span));
        }
        let erases = unchecked && !program.method(callee.method).is_constructor();
        let result = if erases { program.erasure(&callee.result) } else { inference.apply(&callee.result) };
        Ok(Applied { method: callee.method, arguments: values, result })
    }
}

/// Whether an argument must be lowered again, now that its parameter is known.
fn depends_on_target(written: &ast::Expr, value: &Expr, wanted: &Type) -> bool {
    match &written.kind {
        Ast::Switch(..) => true,
        Ast::Conditional(..) => value.ty.is_reference() && wanted.is_reference() && *wanted != Type::Open,
        _ => value.ty.element() == Some(&Type::Open),
    }
}
