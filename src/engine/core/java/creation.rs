//! `new`, and the constructors that it runs.

use super::calls::Invocation;
use super::control::VOID;
use crate::engine::core::Engine;
use crate::engine::core::callbacks::Provenance;
use crate::engine::core::mode::{Mode, Step};
use crate::engine::reason::{ReasonKind, Run};
use crate::ir::Construction;
use crate::model::{ClassId, MethodId};
use crate::snapshot::Span;
use crate::term::Term;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub(super) fn new_object(&mut self, class: ClassId, construction: &Construction, at: Span) -> Run<Term> {
        let program = self.program;
        self.use_class(class, at)?;
        let operands = self.operands(construction)?;
        let object = self.memory.allocate(&mut self.prover, &class.into());
        M::before(self, Step::Build(object, class, at))?;
        if program.class(class).is_test_code {
            self.memory.keep_private(object);
            for owner in program.ancestors(class).filter(|&it| program.class(it).is_test_code) {
                self.zero_fields(object, owner, false, at)?;
            }
        } else {
            self.gather(None, object, Provenance::Group);
        }
        if !construction.constant.is_empty() {
            let name_and_ordinal = self.eval_all(&construction.constant)?;
            self.name_constant(object, name_and_ordinal, at)?;
        }
        let is_anonymous = construction.constructor.class != class;
        if is_anonymous {
            self.capture(object, class, None);
        }
        self.construct(object, construction, operands, at)?;
        if is_anonymous {
            self.initialize_fields(class, object, at)?;
        }
        Ok(object)
    }

    pub(super) fn delegate(&mut self, construction: &Construction, at: Span) -> Run<Term> {
        let operands = self.operands(construction)?;
        self.construct(self.this(at)?, construction, operands, at).map(|()| VOID)
    }

    /// The enclosing instances, and the arguments.
    pub(in crate::engine::core) fn operands(&mut self, construction: &Construction) -> Run<(Vec<Term>, Vec<Term>)> {
        let outers = construction.outers.iter().map(|(_, outer)| self.eval(outer)).collect::<Run<_>>()?;
        Ok((outers, self.eval_all(&construction.arguments)?))
    }

    fn construct(
        &mut self,
        object: Term,
        construction: &Construction,
        (outers, arguments): (Vec<Term>, Vec<Term>),
        at: Span,
    ) -> Run<()> {
        for ((class, _), &outer) in construction.outers.iter().zip(&outers) {
            self.memory.set_outer(&mut self.prover, object, *class, outer);
        }
        self.capture(object, construction.constructor.class, outers.first().copied());
        self.run_constructor(construction.constructor, object, arguments, at)
    }

    pub(super) fn run_constructor(
        &mut self,
        constructor: MethodId,
        object: Term,
        arguments: Vec<Term>,
        at: Span,
    ) -> Run<()> {
        // The language says what `Object`'s constructor does: nothing.
        if constructor.class == self.program.known.object {
            return Ok(());
        }
        let callee = self.callee(constructor, constructor.class, true, at)?;
        self.perform(Invocation { callee, this: Some(object), arguments, at }).map(drop)
    }

    /// `Object.clone`, where all the object's state is the test's own and so is known.
    pub(super) fn copy_test_object(&mut self, original: Term, at: Span) -> Run<Option<Term>> {
        let program = self.program;
        let Some(class) = self.test_class_of(original) else { return Ok(None) };
        let owners =
            program.ancestors(class).filter(|&it| it != program.known.object && !program.class(it).is_interface());
        let is_cloneable = program.is_subclass(class, program.language_class("java.lang.Cloneable"));
        if !is_cloneable || !owners.clone().all(|it| program.class(it).is_test_code) {
            return Ok(None);
        }
        let copy = self.memory.allocate(&mut self.prover, &class.into());
        self.memory.keep_private(copy);
        for owner in owners {
            for (field, _) in program.fields(owner).filter(|it| !it.1.is_static()) {
                let value = self.read_field(original, field, at)?;
                self.assign_field(copy, field, value, at)?;
            }
            if program.class(owner).enclosing().is_some() {
                let outer = self.memory.outer(&mut self.prover, original, owner);
                self.memory.set_outer(&mut self.prover, copy, owner, outer);
            }
            if let Some(captured) = self.closures.captured.get(&(original, owner)).cloned() {
                self.closures.captured.insert((copy, owner), captured);
            }
        }
        Ok(Some(copy))
    }

    /// For a shallow copy of an object that has state of `owner`'s.
    pub fn refuse_clone(&mut self, owner: ClassId, at: Span) -> Run<()> {
        let name = &self.program.class(owner).simple;
        let message = format!("the clone may share the state of `{name}` with the original");
        self.require(Term::FALSE, |engine| engine.reason(ReasonKind::NoContract, at, message).into())
    }
}
