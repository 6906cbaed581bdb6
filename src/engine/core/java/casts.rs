//! Casts, `instanceof` and class objects, where a model class may stand for the real one.

use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::engine::logic::Chooser;
use crate::engine::reason::Run;
use crate::model::{ClassId, Type};
use crate::snapshot::Span;
use crate::term::{Range, Sort, Term};

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn class_literal(&mut self, ty: &Type, at: Span) -> Run<Term> {
        let class = self.memory.class_object(&mut self.prover, ty);
        self.describe_class(class, at)
    }

    /// `instanceof` as it is written at `at`. Only bundled specs speak of model classes, and all else of real ones.
    pub(in crate::engine::core) fn is_instance_at(&mut self, object: Term, ty: &Type, at: Span) -> Term {
        let by_model = self.is_instance(object, ty);
        if by_model == Term::TRUE || self.program.is_bundled(at.file) {
            return by_model;
        }
        let really = self.for_each_object(object, &mut |engine, object| {
            if !engine.known_type(object).is_some_and(|it| engine.may_really_extend(it, ty)) {
                return Term::FALSE;
            }
            let (class, wanted) = (
                engine.memory.real_class_of(&mut engine.prover, object),
                engine.memory.class_object(&mut engine.prover, ty),
            );
            let (exists, fits) = (
                engine.prover.terms.ne(object, Term::NULL),
                engine.memory.is_subclass(&mut engine.prover, class, wanted),
            );
            engine.prover.terms.and(exists, fits)
        });
        self.prover.terms.or(by_model, really)
    }

    /// Whether `model` is a model class, and the class that it stands for may have the supertype `ty` though it has not.
    pub(super) fn may_really_extend(&self, model: &Type, ty: &Type) -> bool {
        let program = self.program;
        let (Some(model), Some(class)) = (model.class(), ty.class()) else { return false };
        let (declared, wanted) = (program.class(model), program.class(class));
        // A model class lacks an interface on purpose if another adds it.
        let adds_it = |&it: &ClassId| program.is_subclass(it, model) && program.is_subclass(it, class);
        let is_ruled_out = wanted.is_model()
            || wanted.is_test_code
            || wanted.is_final()
            || program.is_subclass(model, class)
            || program.are_of_different_kinds(&model.into(), ty);
        declared.is_model()
            && !is_ruled_out
            && (self.program.is_project_class(model) || !self.program.is_project_class(class))
            && !(wanted.is_interface() && program.specs_naming(&wanted.simple).iter().any(adds_it))
    }

    pub(super) fn check_cast(&mut self, object: Term, ty: &Type, at: Span) -> Run<()> {
        let mut fits = self.memory.is_null_or_instance(&mut self.prover, object, ty);
        if fits != Term::TRUE {
            let really = self.is_instance_at(object, ty, at);
            fits = self.prover.terms.or(fits, really);
        }
        let misfits = self.prover.terms.not(fits);
        self.throw_if(misfits, "ClassCastException", at, |engine| {
            let verb = if misfits == Term::TRUE { "is not" } else { "may not be" };
            format!("`{}` {verb} a `{}`", engine.excerpt(at), engine.program.show(ty))
        })
    }

    /// Tells a spec of `Class` the name that the language gives a class.
    pub(super) fn describe_class(&mut self, class: Term, at: Span) -> Run<Term> {
        let program = self.program;
        let Some(ty) = self.memory.type_of(class).filter(|_| self.class_facts.described.insert(class)) else {
            return Ok(class);
        };
        let Some(name) = program.runtime_name(ty) else { return Ok(class) };
        if let Some(field) = program.binary_name_field(at) {
            let (region, text) =
                (self.field_region(field, at)?, self.memory.characters(&mut self.prover, name.encode_utf16()));
            let unknown = self.read(region, class);
            self.memory.define_for(&mut self.prover, class, unknown, text, Term::TRUE);
        }
        Ok(class)
    }

    /// What a test gets where a call on `object` gives a model class.
    pub(super) fn hide_model_class(&mut self, value: Term, object: Option<Term>) -> Term {
        let is_model = self.memory.type_of(value).and_then(Type::class).is_some_and(|it| self.program.is_stand_in(it));
        if !is_model {
            return value;
        }
        let object = object.unwrap_or_else(|| self.prover.unknown(Sort::Ref, Range::POSITIVE));
        self.memory.real_class_of(&mut self.prover, object)
    }
}
