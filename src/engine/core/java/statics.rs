//! The first use of a class: running a test class's initialiser, or assuming what a spec says of the start.

use rustc_hash::FxHashSet;

use super::control::State;
use crate::engine::core::Engine;
use crate::engine::core::mode::{Event, Mode, Step};
use crate::engine::logic::Path;
use crate::engine::memory::{Heap, Key, RegionInfo};
use crate::engine::reason::Run;
use crate::ir::{ClassClauseKind, Expr, ExprKind, Stmt};
use crate::model::ClassId;
use crate::snapshot::Span;
use crate::syntax::ast::{CONSTRUCTOR, Flags};
use crate::term::{Range, Sort, Term};

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn use_class(&mut self, class: ClassId, at: Span) -> Run<()> {
        M::before(self, Step::UseClass(class, at))?;
        if self.class_facts.settled.contains(&class) {
            return Ok(());
        }
        if self.program.class(class).is_test_code {
            self.initialize_class(class, at)
        } else {
            self.assume_start(class, at)
        }
    }

    /// JLS 12.4.2. An exception here becomes an `Error`, which is taken for a failure even if caught.
    fn initialize_class(&mut self, class: ClassId, at: Span) -> Run<()> {
        let program = self.program;
        let key = Key::Initialized(class);
        let info = RegionInfo { key, sort: Sort::Bool, ty: None, non_null: false, made_as: None, is_volatile: false };
        let region = self.memory.regions().find(key).unwrap_or_else(|| self.memory.add_region(info));
        let has_begun = self.read(region, Term::NULL);
        let is_first = self.prover.terms.not(has_begun);
        let is_certain = self.prover.path() == Term::TRUE && !self.spec.is_active;
        self.when(is_first, |engine| {
            engine.refuse_start_on_stage(class)?;
            engine.write(region, Term::NULL, Term::TRUE);
            engine.zero_fields(Term::NULL, class, true, at)?;
            let body = engine.code.initializer(class, true).map_err(|problem| engine.problem(problem, at))?;
            let around = (std::mem::take(&mut engine.control.handlers), std::mem::take(&mut engine.control.attempts));
            let ran =
                if program.class(class).is_interface() { Ok(()) } else { engine.initialize_supertypes(class, at) }
                    .and_then(|()| match &body.code {
                        Stmt::Block(steps) if steps.is_empty() => Ok(()),
                        _ => engine.run_static(body, at).map(drop),
                    });
            (engine.control.handlers, engine.control.attempts) = around;
            ran
        })?;
        if is_certain && is_first == Term::TRUE {
            self.class_facts.settled.insert(class);
        }
        Ok(())
    }

    /// The superclass, then the interfaces that have default methods, each after its own.
    fn initialize_supertypes(&mut self, class: ClassId, at: Span) -> Run<()> {
        let (program, mut seen) = (self.program, FxHashSet::default());
        program.supertypes(class).try_for_each(|it| self.initialize_above(it, &mut seen, at))
    }

    pub(super) fn initialize_interface(&mut self, interface: ClassId, at: Span) -> Run<()> {
        self.initialize_above(interface, &mut FxHashSet::default(), at)
    }

    fn initialize_above(&mut self, class: ClassId, seen: &mut FxHashSet<ClassId>, at: Span) -> Run<()> {
        let program = self.program;
        if !program.class(class).is_interface() {
            return self.use_class(class, at);
        } else if !seen.insert(class) {
            return Ok(());
        }
        self.nested(at, |engine| program.supertypes(class).try_for_each(|it| engine.initialize_above(it, seen, at)))?;
        let has_default = program.methods(class).any(|(_, it)| !it.flags.intersects(Flags::ABSTRACT | Flags::STATIC));
        if has_default { self.use_class(class, at) } else { Ok(()) }
    }

    /// Axioms hold, and so do the static invariants when the test starts.
    fn assume_start(&mut self, class: ClassId, at: Span) -> Run<()> {
        self.class_facts.settled.insert(class);
        if !crate::flow::is_platform(self.program, class) && !self.verifier.asserts(class) {
            self.views.may_be_lost = true;
            M::before(self, Step::StartClass(class, at))?;
        }
        let clauses = &self.code.class_spec(class).clauses;
        let initial = clauses.iter().filter(|it| {
            it.is_static && self.sees(it.class, it.is_private) && !matches!(it.kind, ClassClauseKind::Constraint(_))
        });
        // A method may be called long after the start.
        let mut initial: Vec<_> =
            initial.filter(|it| !self.policy.has_past || it.kind != ClassClauseKind::Initially).collect();
        initial.retain(|it| !M::ignores(self, it));
        // A JVM shows an object's real class, and not the model class that stands for it.
        let is_model = |it: &Expr| match &it.kind {
            ExprKind::InstanceOf(_, ty) => ty.class().is_some_and(|it| self.program.class(it).is_model()),
            ExprKind::Field(None, field) => field.class != class && self.program.class(field.class).is_model(),
            _ => false,
        };
        initial.retain(|it| {
            self.policy.has_model_classes
                || !it.statement.iter().flat_map(|it| it.formula.expressions()).any(|it| it.any(is_model))
        });
        for axiom in initial.iter().filter(|it| it.kind == ClassClauseKind::Axiom).flat_map(|it| &it.statement) {
            M::observe(self, Event::Assumption(axiom.span, "this axiom holds"));
        }
        if initial.is_empty() {
            return Ok(());
        }
        if initial.iter().any(|it| it.is_invariant()) {
            M::observe(self, Event::StaticInvariants(class));
        }
        self.at_the_start(|engine| {
            engine.with_holes(Some(Term::NULL), |engine| {
                engine.open_constants(class, at)?;
                initial.into_iter().try_for_each(|clause| engine.assume_clause(clause, None, None, at))
            })
        })
    }

    /// Makes each of the JDK's constants a hole of its own, so that a clause can define its fields.
    fn open_constants(&mut self, class: ClassId, at: Span) -> Run<()> {
        let program = self.program;
        if !crate::flow::is_platform(program, class) || self.policy.initializing == Some(class) {
            return Ok(());
        }
        for (id, field) in program.fields(class).filter(|it| it.1.spec.is_some()) {
            if field.flags.contains(Flags::STATIC | Flags::FINAL) && !field.flags.contains(Flags::ENUM_CONSTANT) {
                let region = self.field_region(id, at)?;
                let value = self.read(region, Term::NULL);
                if self.memory.regions().info(region).non_null && self.memory.is_hole(&self.prover, value) {
                    let object = self.memory.twin(&mut self.prover, value, Range::POSITIVE);
                    self.memory.fill(&mut self.prover, value, object);
                }
            }
        }
        Ok(())
    }

    /// Runs `action` as if before the test's first statement, so that what it assumes holds on all paths.
    pub fn at_the_start(&mut self, action: impl FnOnce(&mut Self) -> Run<()>) -> Run<()> {
        let path = self.prover.set_path(Path::default());
        let state = self.resume(State { guard: Term::TRUE, locals: Vec::new(), heap: Heap::initial() });
        let (spec, handlers, origin) =
            (std::mem::take(&mut self.spec), std::mem::take(&mut self.control.handlers), self.log.origin.take());
        self.spec.is_at_start = true;
        let done = action(self);
        self.resume(state);
        self.prover.set_path(path);
        (self.spec, self.control.handlers, self.log.origin) = (spec, handlers, origin);
        done
    }

    /// Calls `Enum`'s constructor, if it has a contract.
    pub(super) fn name_constant(&mut self, constant: Term, name_and_ordinal: Vec<Term>, at: Span) -> Run<()> {
        let program = self.program;
        let constructor =
            program.methods_named(program.known.enumeration, CONSTRUCTOR).find(|&it| self.code.contract(it).is_some());
        constructor.map_or(Ok(()), |it| self.run_constructor(it, constant, name_and_ordinal, at))
    }
}
