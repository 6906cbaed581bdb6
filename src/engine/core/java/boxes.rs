//! Boxing and unboxing.

use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::engine::reason::Run;
use crate::ir::{Expr, ExprKind, Prim};
use crate::model::Type;
use crate::snapshot::{Role, Span};
use crate::term::Term;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn box_up(&mut self, value: Term, ty: &Type, at: Span) -> Run<Term> {
        let object = self.memory.box_of(&mut self.prover, value, ty);
        self.link_box(object, ty.prim().unwrap_or(Prim::Int), value, at)?;
        Ok(object)
    }

    pub(super) fn unbox(&mut self, object: Term, ty: &Type, at: Span) -> Run<Term> {
        let prim = self.program.unboxed(ty).unwrap_or(Prim::Int);
        let value = self.memory.boxed_value(&mut self.prover, object, prim);
        self.link_box(object, prim, value, at)?;
        Ok(value)
    }

    /// Boxing agrees with `intValue()` and its kin (JLS 5.1.7). The bundled specs say so themselves;
    /// a project's own spec of a box class has a model field that must be tied to the box.
    pub fn link_box(&mut self, object: Term, prim: Prim, value: Term, at: Span) -> Run<()> {
        let (program, code) = (self.program, self.code);
        let observer = *self.class_facts.box_observers.entry(prim).or_insert_with(|| {
            let class = program.box_class(prim).filter(|_| !program.has_source())?;
            program.class(class).active_spec().filter(|spec| program.role(spec.unit.file) != Role::Bundled)?;
            let observer = program.unboxing_method(class, prim).filter(|&it| code.is_pure(it))?;
            let unboxes_this = |it: &Expr| matches!(&it.kind, ExprKind::Unbox(it) if matches!(it.kind, ExprKind::This));
            let cases = code.cases(observer, class).unwrap_or_default();
            (!cases.iter().flat_map(|it| it.1.ensures.expressions()).any(|it| it.any(unboxes_this))).then_some(observer)
        });
        let Some(observer) = observer.filter(|&it| !self.functions.is_unfolding(it)) else { return Ok(()) };
        let (observed, defined) = self.in_spec(|engine| engine.invoke(observer, Some(object), Vec::new(), None, at))?;
        if defined == Term::FALSE {
            return Ok(());
        }
        let agree = self.prover.terms.eq(observed, value);
        let agree = self.prover.terms.implies(defined, agree);
        self.assume(agree, at)
    }
}
