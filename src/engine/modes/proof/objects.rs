//! Invariants in a proof: assumed of each object when it is first met, and owed once the code may have broken them.

use std::rc::Rc;

use super::Proof;
use super::evidence::{Goal, Reliance};
use crate::engine::core::{Engine, Invocation, Kept};
use crate::engine::logic::Origin;
use crate::engine::reason::{ReasonKind, Run};
use crate::flow::is_platform;
use crate::ir::{ClassClause, Expr, ExprKind, Prim};
use crate::model::{ClassId, FieldId};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Op, Range, Term};

const AT_EXIT: &str = "when the method ends";

impl<'a> Engine<'a, Proof> {
    pub(super) fn instance_invariants(&mut self, object: Term, declared: ClassId) -> Vec<&'a ClassClause> {
        let clauses = self.clauses(self.best_class(object, declared));
        clauses.iter().copied().filter(|it| it.is_invariant() && !it.is_static).collect()
    }

    /// Assumes that the object's invariants held on entry, if it existed then.
    pub(super) fn meet_object(&mut self, object: Term, declared: ClassId, at: Span) -> Run<()> {
        if let Some([_, then, otherwise]) = self.prover.terms.as_op(object, Op::Ite) {
            let is_new = self.mode.met.insert((object, declared));
            return [then, otherwise]
                .into_iter()
                .filter(|_| is_new)
                .try_for_each(|it| self.meet_object(it, declared, at));
        }
        let (Some(entry), true) = (self.mode.entry.clone(), self.mode.met.insert((object, declared))) else {
            return Ok(());
        };
        self.meet_state(object, declared, at)?;
        for clause in self.instance_invariants(object, declared) {
            self.rely_on(Reliance::Invariants(clause.class));
            self.at_the_start(|engine| {
                let is_young = engine.prover.terms.is_younger(object, entry.horizon);
                let is_young = if engine.is_of_string(clause) { Term::FALSE } else { is_young };
                let is_unsettled = engine.is_unsettled(object);
                let is_exempt = engine.prover.terms.or(is_young, is_unsettled);
                let (was_there, has_class) =
                    (engine.prover.terms.not(is_exempt), engine.is_instance(object, &clause.class.into()));
                let applies = engine.prover.terms.and(was_there, has_class);
                let around = (engine.log.current_call.take(), std::mem::replace(&mut engine.mode.is_meeting, true));
                // It is no contradiction if the invariant only shows that a call's result is not an old object.
                if !engine.mode.is_input(object) {
                    engine.log.origin = Some(Rc::new(Origin { at, reach: Term::TRUE }));
                }
                let assumed = engine.without_holes(|engine| {
                    engine.when(applies, |engine| {
                        engine.back_then(&entry, |engine| engine.assume_clause(clause, Some(object), None, at))
                    })
                });
                (engine.log.current_call, engine.mode.is_meeting) = around;
                assumed
            })?;
        }
        Ok(())
    }

    /// The language makes strings with no call of a constructor, and none changes once it is built.
    fn is_of_string(&self, clause: &ClassClause) -> bool {
        !clause.is_static && self.program.is_string(&clause.class.into())
    }

    /// Where the object's invariants need not hold on entry.
    fn is_unsettled(&mut self, object: Term) -> Term {
        let all: Vec<Term> = self.mode.unsettled.iter().chain(&self.mode.unchecked).copied().collect();
        let ways: Vec<Term> = all.into_iter().map(|it| self.same(object, it)).collect();
        self.prover.terms.any(ways)
    }

    /// Whether the clause reads only its own object's fields, and none through a `represents`.
    fn fields_of(&mut self, clause: &ClassClause, object: Option<Term>) -> Option<Vec<FieldId>> {
        let mut fields = Vec::new();
        if !clause.is_own {
            return None;
        }
        for expression in clause.statement.as_ref().ok()?.formula.expressions() {
            expression.walk(&mut |part| {
                if let crate::ir::Part::Expr(Expr { kind: ExprKind::Field(_, field), .. }) = part {
                    fields.push(*field);
                }
            });
        }
        let class = object.map_or(clause.class, |it| self.best_class(it, clause.class));
        (!fields.iter().any(|&field| self.abbreviation(class, field).is_some())).then_some(fields)
    }

    pub(super) fn is_intact_in_proof(&mut self, clause: &'a ClassClause, object: Option<Term>, at: Span) -> Run<bool> {
        object.into_iter().try_for_each(|object| self.meet_object(object, clause.class, at))?;
        let Goal { class, method, .. } = self.mode.goal;
        let is_unsettled = match object {
            Some(object) => self.is_unsettled(object) != Term::FALSE || self.mode.unbuilt.contains(&object),
            None => {
                class == clause.class && method.is_none_or(|it| self.program.method(it).flags.contains(Flags::HELPER))
            }
        };
        // A model field with no `represents` may change with any field of its class.
        let is_assigned = |engine: &Self, field: &FieldId| {
            let is_model = engine.program.field(*field).is_model();
            engine
                .mode
                .assigned
                .iter()
                .any(|it| it == field || (is_model && engine.program.is_subclass(it.class, field.class)))
        };
        let is_untouched = match self.fields_of(clause, object) {
            Some(fields) => !fields.iter().any(|field| is_assigned(self, field)),
            None => {
                self.mode.changes.is_empty() && object.is_none_or(|it| self.prover.terms.as_reference(it).is_none())
            }
        };
        Ok((is_untouched || self.is_of_string(clause)) && !is_unsettled)
    }

    /// The receiver and the arguments, with their declared classes.
    pub(super) fn input_objects(&self) -> Vec<(Term, ClassId)> {
        let built = self.mode.unsettled.map(|it| (it, self.mode.goal.class));
        self.mode.inputs.iter().filter_map(|(_, value, ty)| Some((*value, ty.class()?))).chain(built).collect()
    }

    /// The invariants that a call which may change anything will keep, where they hold now.
    pub(super) fn invariants_to_keep(&mut self, call: &Invocation) -> Run<Kept<'a>> {
        let (at, operands) = (call.at, call.this.iter().chain(&call.arguments).copied().collect::<Vec<_>>());
        let mut clauses: Vec<(&'a ClassClause, Option<Term>)> = Vec::new();
        for (object, class) in self.input_objects() {
            clauses.extend(self.instance_invariants(object, class).into_iter().map(|it| (it, Some(object))));
        }
        let own = self.clauses(self.mode.goal.class);
        clauses.extend(own.iter().filter(|it| it.is_invariant() && it.is_static).map(|&it| (it, None)));
        let mut kept = Vec::new();
        // Any method may be given an array and fill it.
        clauses.retain(|it| it.0.is_own || self.is_state_withheld(it.0.class, &operands));
        for (clause, object) in clauses {
            kept.push((clause, object, self.clause_holds(clause, object, at)?.0));
        }
        Ok(kept)
    }

    /// Requires the invariants of an object, where `guard` holds.
    pub(super) fn demand_object(&mut self, object: Term, class: ClassId, guard: Term, at: Span, when: &str) -> Run<()> {
        let (program, exists) = (self.program, self.prover.terms.ne(object, Term::NULL));
        let applies = self.prover.terms.and(guard, exists);
        self.when(applies, |engine| {
            for clause in engine.instance_invariants(object, class) {
                engine.demand_invariant(clause, Some(object), at, when)?;
            }
            engine.demand_subclasses(object, class, at, when)?;
            engine.demand_non_null(object, program.ancestors(engine.best_class(object, class)).collect(), at)
        })
    }

    /// An object may have a subclass's invariants over the fields that have been assigned. For the receiver, each
    /// subclass has the method proved again.
    fn demand_subclasses(&mut self, object: Term, declared: ClassId, at: Span, when: &str) -> Run<()> {
        let (flow, class) = (self.verifier.flow(), self.best_class(object, declared));
        let (program, code) = (self.program, self.code);
        let is_receiver = self.mode.inputs.first().is_some_and(|it| it.0 == "this" && it.1 == object);
        let is_assigned = self.mode.assigned.iter().any(|it| program.is_subclass(class, it.class));
        let is_opened = !self.mode.changes.is_empty() && !self.roots_of(class).is_empty();
        if is_receiver || !(is_assigned || is_opened) || self.is_new(object) || self.exact_type(object).is_some() {
            return Ok(());
        }
        for &below in flow.subclasses(class) {
            let footprint = flow.footprint(below);
            let added = program
                .ancestors(below)
                .filter(|&it| it == below || (program.class(it).is_interface() && !program.is_subclass(class, it)));
            for clause in added.flat_map(|it| &code.class_spec(it).clauses).filter(|it| !it.is_static) {
                let Ok(span) = clause.statement.as_ref().map(|it| it.span) else { continue };
                let is_read = footprint.fields.iter().any(|it| it.0 == span && self.mode.assigned.contains(&it.1));
                if !clause.is_invariant() || !(is_read || (is_opened && footprint.reads_inherited_state(below))) {
                    continue;
                }
                let has_class = self.is_instance(object, &below.into());
                self.when(has_class, |engine| match engine.sees(below, clause.is_private) {
                    true => engine.demand_invariant(clause, Some(object), at, when),
                    false => {
                        let message = format!("a private invariant of a subclass may not hold {when}");
                        engine.demand(Term::FALSE, ReasonKind::NoContract, at, &message, Some(span))
                    }
                })?;
            }
        }
        Ok(())
    }

    fn demand_invariant(&mut self, clause: &'a ClassClause, object: Option<Term>, at: Span, when: &str) -> Run<()> {
        if self.is_intact_in_proof(clause, object, at)? {
            return Ok(());
        }
        self.class_facts.is_demanding = true;
        let demanded = self.in_clause(clause, object, None, at, |engine, it| {
            engine.demand_formula(&it.formula, ReasonKind::Invariant, &format!("this invariant may not hold {when}"))
        });
        self.class_facts.is_demanding = false;
        demanded
    }

    /// Assignments are checked as they happen, so only a field that is still as it began can be null.
    fn demand_non_null(&mut self, object: Term, classes: Vec<ClassId>, at: Span) -> Run<()> {
        let program = self.program;
        for (id, field) in classes.into_iter().flat_map(|class| program.fields(class)) {
            let Some(decl) =
                field.spec.as_ref().filter(|_| field.is_static() == (object == Term::NULL) && !field.is_model())
            else {
                continue;
            };
            let region = self.field_region(id, at)?;
            if self.memory.regions().info(region).non_null && self.prover.terms.as_reference(object).is_some() {
                let value = self.read(region, object);
                let (exists, message) = (
                    self.prover.terms.ne(value, Term::NULL),
                    format!("`{}` is `non_null`, and may be left null", field.name),
                );
                self.demand(exists, ReasonKind::Invariant, at, &message, Some(decl.span))?;
            }
        }
        Ok(())
    }

    /// `abandoned` is the object of a constructor that has thrown. It is thrown away, unless it has been handed on.
    pub(super) fn check_objects_at_exit(
        &mut self,
        goal: Goal,
        abandoned: Option<Term>,
        outcome: Option<(Term, ClassId)>,
    ) -> Run<()> {
        self.refuse_foreign_state(goal)?;
        let always = self.input_objects().into_iter().chain(outcome).map(|(object, class)| (object, class, Term::TRUE));
        let mut done = Vec::new();
        for (object, class, path) in always.chain(self.mode.touched.clone()).collect::<Vec<_>>() {
            let class = self.best_class(object, class);
            if !done.contains(&(object, class, Term::TRUE)) && !done.contains(&(object, class, path)) {
                done.push((object, class, path));
                let is_left = if Some(object) == abandoned { self.where_exposed(object) } else { Term::TRUE };
                let path = self.prover.terms.and(path, is_left);
                self.demand_object(object, class, path, goal.at, AT_EXIT)?;
            }
        }
        for class in [goal.home()].into_iter().chain(self.assigned_classes()) {
            self.demand_statics(class, goal.at, AT_EXIT)?;
        }
        if goal.method.is_none() { self.demand_non_null(Term::NULL, vec![goal.class], goal.at) } else { Ok(()) }
    }

    /// A helper's caller answers for its operands and its result, and knows of no other object that it has changed.
    pub(super) fn check_bystanders(&mut self, goal: Goal, outcome: Option<Term>) -> Run<()> {
        self.refuse_foreign_state(goal)?;
        let known: Vec<Term> = self.input_objects().into_iter().map(|it| it.0).chain(outcome).collect();
        for (object, class, path) in self.mode.touched.clone().into_iter().filter(|it| !known.contains(&it.0)) {
            let ways: Vec<Term> = known.iter().map(|&it| self.same(it, object)).collect();
            let is_known = self.prover.terms.any(ways);
            let is_other = self.prover.terms.not(is_known);
            let applies = self.prover.terms.and(path, is_other);
            self.demand_object(object, class, applies, goal.at, AT_EXIT)?;
        }
        let others = self.assigned_classes().into_iter().filter(|&it| it != goal.class);
        others.into_iter().try_for_each(|class| self.demand_statics(class, goal.at, AT_EXIT))
    }

    /// The classes whose static fields have been assigned.
    pub(super) fn assigned_classes(&self) -> Vec<ClassId> {
        let statics = self.mode.assigned.iter().filter(|&&it| self.program.field(it).is_static());
        let mut classes: Vec<ClassId> = statics.map(|it| it.class).collect();
        classes.sort_by_key(|&class| &self.program.class(class).name);
        classes.dedup();
        classes
    }

    pub(super) fn demand_statics(&mut self, class: ClassId, at: Span, when: &str) -> Run<()> {
        for &clause in self.clauses(class).iter().filter(|it| it.is_invariant() && it.is_static) {
            self.use_class(clause.class, at)?;
            self.demand_invariant(clause, None, at, when)?;
        }
        Ok(())
    }

    /// The type of the value in a box, if this is the field that holds it.
    pub(super) fn boxed_in(&self, id: FieldId) -> Option<Prim> {
        let (program, field) = (self.program, self.program.field(id));
        let prim = program
            .boxed_prim(id.class)
            .filter(|_| field.flags & (Flags::FINAL | Flags::STATIC | Flags::MODEL) == Flags::FINAL)?;
        Some(prim).filter(|&prim| {
            field
                .code
                .as_ref()
                .is_some_and(|decl| program.field_type(id, decl.span).is_ok_and(|ty| ty.prim() == Some(prim)))
        })
    }

    /// The value of a field that a proof does not take from the heap as it stands.
    pub(super) fn read_in_proof(&mut self, object: Term, id: FieldId, at: Span) -> Run<Option<Term>> {
        let (program, field) = (self.program, self.program.field(id));
        if let Some(prim) = self.boxed_in(id) {
            return Ok(Some(self.memory.boxed_value(&mut self.prover, object, prim)));
        }
        // An invariant that names a neighbour would lead on to that one's, without end.
        let is_own_spec = !self.mode.is_meeting && self.log.current_call.is_none() && self.prover.binders().is_empty();
        if (!self.spec.is_active || is_own_spec) && !field.is_static() {
            self.meet_object(object, id.class, at)?;
        }
        if self.mode.caches.contains(&id) && self.mode.inputs.first().is_some_and(|it| it.1 == object) {
            let region = self.field_region(id, at)?;
            return Ok(Some(self.read(region, object)));
        }
        self.note_read(object, Some(id), at);
        if !self.spec.is_active {
            self.note_opened(object, id);
        }
        if self.verifier.flow().is_non_null(id) {
            self.rely_on(Reliance::Invariants(id.class));
        }
        if self.verifier.flow().is_secret(id) && !field.is_model() {
            self.note_variation(at);
            let ty = program.field_type(id, at).map_err(|problem| self.problem(&problem, at))?;
            return Ok(Some(self.unknown_of(&program.erasure(ty), false)));
        }
        let is_initializing = self.mode.goal.method.is_none() && self.mode.goal.class == id.class;
        if field.flags.contains(Flags::STATIC | Flags::FINAL)
            && !is_initializing
            && self.mode.met.insert((Term::FALSE, id.class))
        {
            self.describe_constants(id.class, at)?;
        }
        Ok(None)
    }

    /// A static final field that is given a new object holds one of that class, and an array of that length.
    fn describe_constants(&mut self, class: ClassId, at: Span) -> Run<()> {
        // A bundled spec may give the same object a model class.
        if is_platform(self.program, class) && !self.sees(class, true) {
            return Ok(());
        }
        let Ok(crate::ir::Body { code: crate::ir::Stmt::Block(steps), .. }) = self.code.initializer(class, true) else {
            return Ok(());
        };
        for step in steps {
            let crate::ir::Stmt::Expr(Expr { kind: ExprKind::SetField(None, id, value), .. }) = step else { continue };
            let (ty, length) = match &value.kind {
                _ if !self.program.field(*id).flags.contains(Flags::FINAL) => continue,
                ExprKind::ArrayOf(ty, elements) => (ty.clone(), Some(elements.len() as i128)),
                ExprKind::NewArray(ty, lengths) => (
                    ty.clone(),
                    lengths[0]
                        .constant()
                        .and_then(|it| if let crate::ir::Constant::Int(it) = it { Some((*it).into()) } else { None }),
                ),
                ExprKind::New(made, _)
                    if is_platform(self.program, class)
                        && !self.program.class(*made).flags.contains(Flags::PUBLIC)
                        && self.program.field(*id).flags.contains(Flags::PUBLIC) =>
                {
                    continue;
                }
                ExprKind::New(class, _) => ((*class).into(), None),
                _ => continue,
            };
            self.at_the_start(|engine| {
                let region = engine.field_region(*id, at)?;
                let (object, wanted) =
                    (engine.read(region, Term::NULL), engine.memory.class_object(&mut engine.prover, &ty));
                let (class, actual) = (engine.memory.class_of(&mut engine.prover, object), engine.length(object));
                let parts = [
                    engine.prover.terms.ne(object, Term::NULL),
                    engine.prover.terms.eq(class, wanted),
                    engine.prover.terms.lies_in(actual, length.map_or(Range::ALL, Range::point)),
                ];
                let lemma = engine.prover.terms.all(parts);
                engine.prover.add_lemma(lemma, value.span, false);
                Ok(())
            })?;
        }
        Ok(())
    }
}
