//! Method calls: finding the receiver and the methods of that name (JLS 15.12.1).

use super::lowerer::Lowerer;
use super::operand::{Applied, Invocation, Operand};
use super::overload::Overloads;
use super::variables::Meaning;
use crate::ir::{Call, Expr, ExprKind};
use crate::model::{ClassId, MethodId, Type};
use crate::problem::{Fallible, Problem, suggestion};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ExprKind as Ast, Flags, TypeRef};

pub(super) enum Receiver {
    /// An unqualified call of a member of this class around the call.
    Implicit(ClassId),
    Object(Expr),
    Super(Expr),
    None,
}

impl Lowerer<'_> {
    /// The methods of that name that can be called on `ty` from here, without overridden ones.
    /// `is_qualified` if the call names an object other than `super`.
    fn methods_of(&self, ty: &Type, name: &str, is_qualified: bool, span: Span) -> Fallible<Vec<MethodId>> {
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
                    let is_seen =
                        if is_qualified { self.can_see_in(ty, flags, owner) } else { self.can_see(flags, owner) };
                    if is_member && is_seen && !found.iter().any(|&earlier| earlier == id || hides(earlier, id)) {
                        found.retain(|&earlier| !hides(id, earlier));
                        found.push(id);
                    }
                }
            }
        }
        Ok(found)
    }

    pub fn overloads(&self, ty: &Type, name: &str, is_qualified: bool, span: Span) -> Fallible<Overloads> {
        let (program, methods) = (self.program, self.methods_of(ty, name, is_qualified, span)?);
        if methods.is_empty() {
            let classes = self.classes_of(ty).into_iter().flat_map(|class| program.ancestors(class));
            let hint =
                suggestion(name, classes.flat_map(|class| program.methods(class)).map(|(_, method)| &*method.name));
            let message = format!("`{}` has no method `{name}`{hint}", program.show(ty));
            return Err(program.lacking(self.classes_of(ty), name, span, message));
        }
        Ok(Overloads { methods, receiver: Some(ty.clone()), ..Overloads::default() })
    }

    fn unqualified(&self, name: &str, span: Span) -> Fallible<(Receiver, Overloads)> {
        let program = self.program;
        for class in program.lexical_chain(self.scope.class) {
            let ty = program.own_type(class);
            let methods = self.methods_of(&ty, name, false, span)?;
            if !methods.is_empty() {
                return Ok((
                    Receiver::Implicit(class),
                    Overloads { methods, receiver: Some(ty), ..Overloads::default() },
                ));
            }
        }
        let mut found = Overloads::default();
        for classes in program.static_imports(&self.scope, name) {
            found.nearer = found.methods.len();
            for class in classes {
                let methods = self.methods_of(&class.into(), name, false, span)?;
                let methods: Vec<_> = methods
                    .into_iter()
                    .filter(|id| program.method(*id).is_static() && !found.methods.contains(id))
                    .collect();
                found.methods.extend(methods);
            }
        }
        if found.methods.is_empty() {
            let missing = |problem: Problem| match problem.is_error() {
                true => program.missing(&self.scope.unit, name, span, problem.message),
                false => problem,
            };
            found = self.overloads(&self.scope.class.into(), name, false, span).map_err(missing)?;
        }
        Ok((Receiver::None, found))
    }

    pub fn call(
        &mut self,
        receiver: Option<&ast::Expr>,
        name: &str,
        type_arguments: &[TypeRef],
        arguments: &[ast::Expr],
        guide: Option<&Type>,
        span: Span,
    ) -> Fallible<Operand> {
        let (receiver, mut overloads) = match receiver.map(|it| (it, self.meaning(it))) {
            None => self.unqualified(name, span)?,
            Some((written, meaning)) => match meaning? {
                Meaning::Unknown => return Err(self.unknown_name(written)),
                Meaning::Type(ty) if ty.is_value() => {
                    return self.value_factory(written, ty, name, arguments, guide, span).map(Operand::Value);
                }
                Meaning::Type(ty) => (Receiver::None, self.overloads(&ty, name, true, span)?),
                Meaning::Value(value) if value.ty.is_value() => {
                    return self.value_method(value, name, arguments, span).map(Operand::Value);
                }
                Meaning::Value(array) if name == "clone" && self.program.bound(&array.ty).element().is_some() => {
                    let ty = self.program.bound(&array.ty);
                    return Ok(Operand::Value(array.wrap(ty, ExprKind::CloneArray)));
                }
                Meaning::Value(object) => {
                    let is_super = matches!(written.kind, Ast::Super(_));
                    let overloads = self.overloads(&object.ty, name, !is_super, span)?;
                    (if is_super { Receiver::Super(object) } else { Receiver::Object(object) }, overloads)
                }
            },
        };
        let operands = self.operands(arguments)?;
        overloads.type_arguments = type_arguments.iter().map(|it| self.ty(it)).collect::<Fallible<_>>()?;
        self.invoke(receiver, &overloads, operands, span)
    }

    /// A call that the language makes on its own, such as `iterator()` or `close()`.
    pub fn implicit_call(&mut self, object: Expr, name: &str) -> Fallible<Expr> {
        let span = object.span;
        let overloads = self.overloads(&object.ty, name, true, span)?;
        let call = self.invoke(Receiver::Object(object), &overloads, Vec::new(), span)?;
        self.complete(call, None)
    }

    pub fn invoke(
        &mut self,
        receiver: Receiver,
        among: &Overloads,
        operands: Vec<Operand>,
        span: Span,
    ) -> Fallible<Operand> {
        let (callee, spreads) = self.choose(among, &operands, span)?;
        let method = self.program.method(callee.method);
        let (mut fixed_class, mut ignored) = (None, None);
        let receiver = match receiver {
            Receiver::Object(object) if method.is_static() => {
                ignored = Some(object);
                None
            }
            _ if method.is_static() => None,
            Receiver::Implicit(class) => Some(self.instance(span, |it| it == class)?),
            Receiver::Object(object) => Some(self.as_owner(object, callee.method.class)?),
            Receiver::Super(object) => {
                fixed_class = object.ty.class();
                Some(object)
            }
            Receiver::None => return Err(Problem::resolution(span, format!("`{}` is not static", method.name))),
        };
        let make = move |lowerer: &mut Lowerer, Applied { method, arguments, result }| {
            let declared = lowerer.program.erasure(&lowerer.program.signature(method, span)?.result);
            let call =
                ExprKind::Call(Box::new(Call { method, receiver, arguments, fixed_class })).typed(declared, span);
            let call = match ignored {
                Some(object) => lowerer.after_effects_of(object, call),
                None => call,
            };
            Ok(lowerer.instantiated(call, result))
        };
        self.invoked(Invocation { callee, operands, spreads, span, make: Box::new(make) })
    }
}
