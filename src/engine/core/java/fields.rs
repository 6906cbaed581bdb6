//! Reading and assigning fields, real and model.

use super::control::Frame;
use crate::engine::core::Engine;
use crate::engine::core::contract::Place;
use crate::engine::core::mode::{Event, Mode, Step};
use crate::engine::memory::{Key, RegionId, RegionInfo, Unique};
use crate::engine::reason::{ReasonKind, Run};
use crate::lower::is_non_null;
use crate::model::{ClassId, FieldId, Type};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Op, Term};

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn field_region(&mut self, id: FieldId, at: Span) -> Run<RegionId> {
        if let Some(region) = self.memory.regions().find(Key::Field(id)) {
            return Ok(region);
        }
        let program = self.program;
        let (class, field) = (program.class(id.class), program.field(id));
        let ty = program.field_type(id, at).map_err(|problem| self.problem(&problem, at))?;
        let is_specified = class.active_spec().is_some() && field.spec.is_some();
        let info = RegionInfo {
            key: Key::Field(id),
            sort: self.sort(ty),
            ty: Some(program.erasure(ty)),
            non_null: is_specified && is_non_null(program, id.class, field.flags, ty),
            made_as: self.policy.knows_made.then(|| self.verifier.flow().made_as(id)).flatten(),
            is_volatile: !class.is_test_code && !field.flags.contains(Flags::FINAL),
        };
        Ok(self.memory.add_region(info))
    }

    /// `object` is `null` for a static field.
    pub fn read_field(&mut self, object: Term, id: FieldId, at: Span) -> Run<Term> {
        let field = self.program.field(id);
        M::before(self, Step::ReadField(id, at))?;
        if field.is_static() {
            self.use_class(id.class, at)?;
            let is_early = self.policy.initializing == Some(id.class);
            if field.flags.contains(Flags::ENUM_CONSTANT) && !self.program.class(id.class).is_test_code && !is_early {
                return self.enum_constant(id, at);
            }
        }
        if let Some(value) = M::read_field(self, object, id, at)? {
            return Ok(value);
        }
        if field.is_model() {
            if let Some([test, then, otherwise]) = self.prover.terms.as_op(object, Op::Ite) {
                self.check_budget(at)?;
                return self.branch(
                    test,
                    |engine| engine.read_field(then, id, at),
                    |engine| engine.read_field(otherwise, id, at),
                );
            }
            let class = self.best_class(object, id.class);
            self.note_mapper(object, class);
            let class = self.class_on_path(object, class);
            let abbreviation = self.abbreviation(class, id).filter(|it| !self.is_mere_default(it, object, class));
            if let Some(abbreviation) = abbreviation.filter(|_| !self.class_facts.representing.contains(&(object, id)))
            {
                let frame = Frame { this: Some(object), site: self.control.frame.site.clone(), ..Frame::default() };
                let depth = self.class_facts.representing.len();
                if abbreviation.is_circular {
                    self.class_facts.representing.push((object, id));
                }
                let value = self.nested(at, |engine| {
                    engine.within(frame, &mut vec![None; abbreviation.slots as usize], |engine| {
                        engine.eval(&abbreviation.value)
                    })
                });
                self.class_facts.representing.truncate(depth);
                return value;
            }
        }
        let region = self.field_region(id, at)?;
        if self.memory.regions().info(region).non_null && !self.spec.is_active {
            M::before(self, Step::TrustNonNull(id.class, at))?;
        }
        // Any method may have assigned a cache, whatever its frame says.
        if field.flags.contains(Flags::SECRET) && !field.is_model() && self.policy.hides_secrets {
            let ty = self.memory.regions().info(region).ty.clone();
            return Ok(self.unknown_of(&ty.unwrap_or(self.program.object()), false));
        }
        let value = self.read(region, object);
        let value = if field.is_model() { self.read_view(region, object).unwrap_or(value) } else { value };
        if self.memory.regions().info(region).made_as.is_some() {
            let is_at_home = self.memory.is_at_home(&mut self.prover, value);
            self.prover.add_fact(is_at_home, None)?;
        }
        M::observe(self, Event::Field(id, value));
        if !self.program.class(id.class).is_test_code {
            self.note_loaded(object, value);
        }
        Ok(value)
    }

    /// The JDK's abstract collections clear their flags for a project's subclasses, and its own subclasses set them.
    fn is_mere_default(&self, definition: &crate::ir::Abbreviation, object: Term, class: ClassId) -> bool {
        let declared = self.program.class(class);
        self.policy.has_past
            && definition.value.constant() == Some(&crate::ir::Constant::Bool(false))
            && declared.is_abstract()
            && !declared.is_interface()
            && !declared.is_model()
            && crate::flow::is_platform(self.program, class)
            && self.exact_type(object).is_none()
    }

    /// In a proof, an `instanceof` or a cast may have told more of the object than its declaration.
    fn class_on_path(&mut self, object: Term, mut class: ClassId) -> ClassId {
        let program = self.program;
        if !self.policy.has_past
            || object == Term::NULL
            || self.exact_type(object).is_some()
            || !program.is_project_class(class)
        {
            return class;
        }
        for below in self.memory.seen_classes().iter().filter_map(Type::class).collect::<Vec<_>>() {
            if below != class && program.is_subclass(below, class) {
                let is_one = self.is_instance(object, &below.into());
                class = if self.prover.simplify(is_one) == Term::TRUE { below } else { class };
            }
        }
        class
    }

    /// A constant of a library's enum, whose name and ordinal its declaration gives.
    fn enum_constant(&mut self, id: FieldId, at: Span) -> Run<Term> {
        let program = self.program;
        let (constant, _) = self.memory.unique(&mut self.prover, Unique::Constant(id));
        if self.class_facts.described.insert(constant) {
            self.memory.set_bound(&mut self.prover, constant, &id.class.into());
            let constants = program.fields(id.class).filter(|(_, field)| field.flags.contains(Flags::ENUM_CONSTANT));
            let ordinal = self.prover.terms.int(constants.take_while(|(other, _)| *other != id).count() as i128);
            let name = self.memory.literal(&mut self.prover, &program.field(id).name.encode_utf16().collect());
            self.at_the_start(|engine| engine.name_constant(constant, vec![name, ordinal], at))?;
        }
        Ok(constant)
    }

    pub(super) fn assign_field(&mut self, object: Term, id: FieldId, value: Term, at: Span) -> Run<()> {
        if self.program.field(id).is_static() {
            self.use_class(id.class, at)?;
        }
        let region = self.field_region(id, at)?;
        if self.memory.regions().info(region).non_null {
            let exists = self.prover.terms.ne(value, Term::NULL);
            let message = format!("`{}` is `non_null`, and this may assign it null", self.program.field(id).name);
            self.require(exists, |engine| engine.reason(ReasonKind::Invariant, at, message).into())?;
        }
        M::before(self, Step::Assign(Place::Field(object, id, region), value, at))?;
        self.write(region, object, value);
        if self.program.class(id.class).is_test_code {
            self.note_store(object, value);
            return Ok(());
        }
        self.stir_views(region, Some(object));
        self.note_tampering(object, value);
        M::observe(self, Event::Tampered(object, id.class));
        self.forget_mappers(Place::Field(object, id, region), at)?;
        self.forget_dependents(object, id, at)
    }

    /// Gives the fields that the class declares their default values.
    pub fn zero_fields(&mut self, object: Term, class: ClassId, is_static: bool, at: Span) -> Run<()> {
        let program = self.program;
        for (id, _) in program
            .fields(class)
            .filter(|(_, field)| field.is_static() == is_static && field.code.is_some() && !field.is_model())
        {
            // A field whose type is missing costs only the tests that use it.
            if let Ok(ty) = program.field_type(id, at) {
                let (region, zero) = (self.field_region(id, at)?, self.zero(ty));
                self.write(region, object, zero);
            }
        }
        Ok(())
    }

    pub(super) fn initialize_fields(&mut self, class: ClassId, object: Term, at: Span) -> Run<()> {
        let body = self.code.initializer(class, false).map_err(|problem| self.problem(problem, at))?;
        let captured = self.closures.captured.get(&(object, class)).cloned();
        let frame = Frame { this: Some(object), body: Some(body.id), captured, ..Frame::default() };
        self.run_body(frame, vec![None; body.slots as usize], &body.code, at).map(drop)
    }
}
