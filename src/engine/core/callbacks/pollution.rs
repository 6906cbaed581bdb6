//! Raw types and unchecked casts. With them a method that overrides `put(T)` as `put(String)` can be given anything,
//! and its bridge throws where no contract says so.

use crate::engine::core::Engine;
use crate::engine::core::java::Callee;
use crate::engine::core::mode::Mode;
use crate::engine::reason::{ReasonKind, Run};
use crate::ir::{Body, Expr, ExprKind};
use crate::model::{ClassId, MethodId, Type};
use crate::snapshot::Span;
use crate::term::Term;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// Whether an overrider may narrow one of its parameters.
    pub fn is_narrowable(&self, method: MethodId) -> bool {
        let (program, variables) = (self.program, self.program.type_vars(method.class));
        let is_of_class = |it: &Type| matches!(it.element().unwrap_or(it), Type::Var(it) if variables.contains(it));
        self.program.is_project_class(method.class)
            && self.verifier.flow().is_open(method, method.class)
            && program.known_signature(method).is_some_and(|it| it.params.iter().any(is_of_class))
    }

    /// Where the code may give an object of such a class type arguments that are not its own.
    pub fn pollution_in(&self, body: &Body, is_suspect: impl Fn(ClassId) -> bool) -> Option<Span> {
        let program = self.program;
        let is_unchecked = |it: &&Expr| {
            let Type::Class(class, arguments) = &it.ty else { return false };
            let is_doubtful = match &it.kind {
                ExprKind::Cast(from, _) => from.ty != it.ty && arguments.iter().any(|it| *it != Type::ANY),
                ExprKind::Local(_) | ExprKind::Field(..) | ExprKind::Call(_) | ExprKind::Element(..) => false,
                _ => return false,
            };
            (is_doubtful || program.is_raw(&it.ty)) && is_suspect(*class)
        };
        body.code.expressions().into_iter().find(is_unchecked).map(|it| it.span)
    }

    /// Before a test's call on an object whose class is not known.
    pub(in crate::engine::core) fn refuse_polluted(&mut self, callee: &Callee, at: Span) -> Run<()> {
        let (program, code) = (self.program, self.code);
        if self.spec.is_active || !self.is_narrowable(callee.method) {
            return Ok(());
        }
        let own = self
            .callees
            .bodies()
            .filter(|it| program.class(it.0.class).is_test_code && !program.is_framework_code(it.0.class));
        let with_fields = own.flat_map(|(method, body)| {
            [true, false].into_iter().filter_map(move |it| code.initializer(method.class, it).ok()).chain([body])
        });
        let found =
            with_fields.filter_map(|it| self.pollution_in(it, |it| program.is_subclass(it, callee.method.class)));
        let Some(place) = found.min() else { return Ok(()) };
        self.require(Term::FALSE, |engine| {
            let name = program.show_method(callee.method);
            let message = format!("what overrides `{name}` may cast its argument, whose type no compiler has checked");
            let mut reason = engine.reason(ReasonKind::NoContract, at, message);
            reason.related.push((place, "this raw type or cast is unchecked".to_owned()));
            reason.into()
        })
    }
}
