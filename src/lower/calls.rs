//! Method calls: finding the receiver and the methods of that name (JLS 15.12.1).

use super::lowerer::Lowerer;
use super::variables::Meaning;
use crate::ir::{Call, Expr, ExprKind};
use crate::model::{ClassId, MethodId, Type};
use crate::problem::{Fallible, Problem, suggestion};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ExprKind as Ast, Flags, TypeRef};

enum Receiver {
    /// An unqualified call of a member of this class around the call.
    Implicit(ClassId),
    Object(Expr),
    Super(Expr),
    None,
}

impl Lowerer<'_> {
    /// The methods of that name that can be called on `ty` from here, without overridden ones.
    fn methods_of(&self, ty: &Type, name: &str, span: Span) -> Fallible<Vec<MethodId>> {
        let program = self.program;
        let mut found: Vec<MethodId> = Vec::new();
        for class in self.classes_of(ty) {
            program.require_complete(class, span)?;
            for owner in program.ancestors(class) {
                for id in program.methods_named(owner, name) {
                    let flags = program.method(id).flags;
                    let is_interface_static = flags.contains(Flags::STATIC)
                        && program.class(owner).is_interface()
                        && !flags.contains(Flags::MODEL);
                    let is_shown = flags.intersects(Flags::MODEL | Flags::SPEC_PUBLIC);
                    let is_member = owner == class
                        || (!is_interface_static && (is_shown || program.is_inherited(flags, owner, class)));
                    let hides = |a: MethodId, b: MethodId| {
                        a.class != b.class && program.is_subclass(a.class, b.class) && program.overrides(a, b, class)
                    };
                    if is_member
                        && self.can_see(flags, owner)
                        && !found.iter().any(|&earlier| earlier == id || hides(earlier, id))
                    {
                        found.retain(|&earlier| !hides(id, earlier));
                        found.push(id);
                    }
                }
            }
        }
        Ok(found)
    }

    fn unqualified(&self, name: &str, span: Span) -> Fallible<(Receiver, Type, Vec<MethodId>)> {
        let program = self.program;
        for class in program.lexical_chain(self.scope.class) {
            let ty = program.own_type(class);
            let methods = self.methods_of(&ty, name, span)?;
            if !methods.is_empty() {
                return Ok((Receiver::Implicit(class), ty, methods));
            }
        }
        let mut methods: Vec<MethodId> = Vec::new();
        for classes in program.static_imports(&self.scope.unit, name) {
            // A method imported by name shadows one of the same signature imported by `*`.
            let nearer = methods.clone();
            for class in classes {
                let is_new = |id: &MethodId| {
                    program.method(*id).is_static() && !nearer.iter().any(|it| program.overrides(*it, *id, class))
                };
                methods.extend(self.methods_of(&class.into(), name, span)?.into_iter().filter(is_new));
            }
        }
        Ok((Receiver::None, self.scope.class.into(), methods))
    }

    pub fn call(
        &mut self,
        receiver: Option<&ast::Expr>,
        name: &str,
        type_arguments: &[TypeRef],
        arguments: &[ast::Expr],
        target: Option<&Type>,
        span: Span,
    ) -> Fallible<Expr> {
        let (receiver, ty) = match receiver.map(|it| (it, self.meaning(it))) {
            None => {
                let (receiver, ty, methods) = self.unqualified(name, span)?;
                return self.invoke((receiver, &ty, methods), name, type_arguments, arguments, target, span);
            }
            Some((written, meaning)) => match meaning? {
                Meaning::Unknown => return Err(self.unknown_name(written)),
                Meaning::Type(ty) if ty.is_value() => {
                    return self.value_factory(written, ty, name, arguments, target, span);
                }
                Meaning::Type(ty) => (Receiver::None, ty),
                Meaning::Value(value) if value.ty.is_value() => return self.value_method(value, name, arguments, span),
                Meaning::Value(array) if array.ty.element().is_some() && name == "clone" && arguments.is_empty() => {
                    return Ok(array.clone().wrap(array.ty, ExprKind::CloneArray));
                }
                Meaning::Value(object) if matches!(written.kind, Ast::Super(_)) => {
                    (Receiver::Super(object.clone()), object.ty)
                }
                Meaning::Value(object) => {
                    let ty = object.ty.clone();
                    (Receiver::Object(object), ty)
                }
            },
        };
        let methods = self.methods_of(&ty, name, span)?;
        self.invoke((receiver, &ty, methods), name, type_arguments, arguments, target, span)
    }

    /// A call that the language makes on its own, such as `iterator()` or `close()`.
    pub fn implicit_call(&mut self, object: Expr, name: &str) -> Fallible<Expr> {
        let (ty, span) = (object.ty.clone(), object.span);
        let methods = self.methods_of(&ty, name, span)?;
        self.invoke((Receiver::Object(object), &ty, methods), name, &[], &[], None, span)
    }

    fn invoke(
        &mut self,
        (receiver, ty, methods): (Receiver, &Type, Vec<MethodId>),
        name: &str,
        type_arguments: &[TypeRef],
        arguments: &[ast::Expr],
        target: Option<&Type>,
        span: Span,
    ) -> Fallible<Expr> {
        let program = self.program;
        if methods.is_empty() {
            let classes = self.classes_of(ty).into_iter().flat_map(|class| program.ancestors(class));
            let hint =
                suggestion(name, classes.flat_map(|class| program.methods(class)).map(|(_, method)| &*method.name));
            return Err(Problem::resolution(span, format!("`{}` has no method `{name}`{hint}", program.show(ty))));
        }
        let arguments = self.arguments(arguments)?;
        let explicit = type_arguments.iter().map(|it| self.ty(it)).collect::<Fallible<Vec<_>>>()?;
        let candidates = self.candidates(methods, Some(ty), &[], arguments.len(), span)?;
        let applied = self.resolve(candidates, arguments, &explicit, target, span)?;
        let is_static = program.method(applied.method).is_static();
        let (mut fixed_class, mut ignored) = (None, None);
        let receiver = match receiver {
            Receiver::Object(object) if is_static => {
                ignored = Some(object);
                None
            }
            _ if is_static => None,
            Receiver::Implicit(class) => Some(self.instance(span, |it| it == class)?),
            Receiver::Object(object) => Some(object),
            Receiver::Super(object) => {
                fixed_class = object.ty.class();
                Some(object)
            }
            Receiver::None => return Err(Problem::resolution(span, format!("`{name}` is not static"))),
        };
        let declared = program.erasure(&program.signature(applied.method, span)?.result);
        let call = Call { method: applied.method, receiver, arguments: applied.arguments, fixed_class };
        let call = self.instantiated(ExprKind::Call(Box::new(call)).typed(declared, span), applied.result);
        Ok(match ignored {
            Some(object) => self.after_effects_of(object, call),
            None => call,
        })
    }

    /// An overload whose signature is unknown spoils the choice, unless its arity rules it out.
    pub fn candidates(
        &self,
        methods: Vec<MethodId>,
        receiver: Option<&Type>,
        inferred: &[std::sync::Arc<crate::model::TypeVar>],
        count: usize,
        span: Span,
    ) -> Fallible<Vec<super::overload::Candidate>> {
        let is_alone = methods.len() == 1;
        let may_apply = |id: &MethodId| {
            let method = self.program.method(*id);
            let declared = method.code.as_ref().or(method.spec.as_ref()).filter(|decl| decl.broken.is_none());
            let arity =
                self.program.known_signature(*id).map(|it| it.params.len()).or(declared.map(|decl| decl.params.len()));
            is_alone || method.flags.contains(Flags::VARARGS) || arity.is_none_or(|arity| arity == count)
        };
        methods.into_iter().filter(may_apply).map(|id| self.candidate(id, receiver, inferred, span)).collect()
    }
}
