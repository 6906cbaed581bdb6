//! Where a proof departs from the core: its policy, and its part in each decision, step and event.

use super::evidence::{Goal, Reliance};
use super::{Approach, Proof};
use crate::engine::core::{
    Callee, Change, Complaint, Deferred, Engine, Entered, Event, Invocation, Kept, Mode, Policy, Step, Verifier,
};
use crate::engine::logic::Strategy;
use crate::engine::memory::Version;
use crate::engine::reason::Run;
use crate::ir::{ClassClause, Location, Loop, Slot};
use crate::model::{BodyId, ClassId, FieldId, MethodId, Type};
use crate::snapshot::{Role, Span};
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

impl<'a> Engine<'a, Proof> {
    pub(super) fn for_proof(verifier: &'a Verifier<'a>, goal: Goal, approach: Approach) -> Self {
        let policy = Policy {
            strategy: Strategy::Thrifty,
            stops_with_solver: true,
            // On unknown inputs, a loop that no invariant cuts is nearly always open for ever.
            open_trips: 16,
            max_nesting: 2000,
            is_subject: |role| role == Role::Source,
            blames_call_site: true,
            lists_fields: true,
            knows_made: true,
            has_past: true,
            insider: Some(goal.home()),
            initializing: goal.method.is_none().then_some(goal.class),
            own_method: goal.method,
            reads_represents: true,
            has_old_in_bodies: true,
            hides_secrets: true,
            has_model_classes: true,
            bounds_lengths: false,
            throws_failures: false,
            assumes_termination: true,
            assumes_invariants: true,
            trusts_superclasses: false,
            has_implicit_helpers: true,
            expects_models: true,
            checks_callbacks: false,
            trusts_cases: false,
            spares_wraps: false,
            splits_floats: false,
            has_whole_holes: false,
            recalls: false,
            plans_calls: false,
            unfolds_once: true,
            has_short_quantifiers: false,
            has_short_sums: matches!(approach, Approach::Search(_)),
        };
        let mut engine = Engine::new(verifier, policy, Proof { goal, approach, ..Proof::default() }, goal.at);
        if goal.method.is_none_or(|it| engine.program.method(it).is_constructor()) {
            engine.memory.leave_unlisted(goal.class);
        }
        engine
    }

    fn note_element(&mut self, array: Term, element: Term) {
        if self.prover.terms.sort(element) == Sort::Ref && !self.spec.is_active {
            let path = self.prover.path();
            self.mode.elements.push((array, element, path));
        }
    }

    fn note_field(&mut self, field: FieldId, value: Term) {
        if self.verifier.flow().owned_fields(field.class).contains(&field) {
            self.views.owned.insert(value);
        }
    }
}

impl<'a> Mode<'a> for Proof {
    fn discharge(
        engine: &mut Engine<'a, Self>,
        condition: Term,
        complain: Deferred<Engine<'a, Self>, Complaint>,
    ) -> Run<()> {
        engine.prove(condition, |engine| complain(engine).reason)
    }

    fn call(engine: &mut Engine<'a, Self>, call: &Invocation<'a>) -> Run<Option<Term>> {
        if call.callee.flags.contains(Flags::MODEL)
            && !engine.spec.is_active
            && engine.mode.is_in_body
            && engine.is_model_goal()
        {
            return engine.call_from_model(call).map(Some);
        }
        if !crate::flow::is_platform(engine.program, call.callee.method.class) || !call.callee.writes_nothing() {
            engine.prune()?;
        }
        let Some(body) = engine.source_to_inline(call)? else { return engine.call_without_source(call) };
        engine.without_effects_in_specs(call.at, |engine| engine.inline_source(call, body)).map(Some)
    }

    fn call_in_spec(engine: &mut Engine<'a, Self>, call: &Invocation<'a>) -> Run<Term> {
        engine.call_in_proof(call)
    }

    fn run_loop(engine: &mut Engine<'a, Self>, trips: &Loop) -> Run<()> {
        engine.prune().and_then(|()| engine.loop_in_proof(trips))
    }

    fn receivers_to_try(engine: &Engine<'a, Self>, callee: &Callee) -> Vec<ClassId> {
        engine.receivers_to_try(callee)
    }

    fn version_seen(engine: &Engine<'a, Self>, call: &Invocation) -> Option<Version> {
        engine.version_at_entry(call)
    }

    fn is_exact(engine: &mut Engine<'a, Self>, receiver: Term, class: ClassId, method: MethodId) -> Run<bool> {
        engine.choose_exact(receiver, class, method)
    }

    fn read_field(engine: &mut Engine<'a, Self>, object: Term, field: FieldId, at: Span) -> Run<Option<Term>> {
        engine.read_in_proof(object, field, at)
    }

    fn captured(engine: &mut Engine<'a, Self>, body: Option<BodyId>, slot: Slot, ty: &Type) -> Option<Term> {
        match body {
            Some(body) => engine.captured_input(body, slot, ty),
            None => engine.unset_local(slot, ty),
        }
    }

    fn where_held(engine: &Engine<'a, Self>, array: Term, value: Term) -> Vec<Term> {
        engine.mode.elements.iter().filter(|it| (it.0, it.1) == (array, value)).map(|it| it.2).collect()
    }

    fn is_unassigned(engine: &mut Engine<'a, Self>, locations: &[Location], at: Span) -> Run<Term> {
        engine.is_unassigned(locations, at)
    }

    fn ignores(engine: &Engine<'a, Self>, clause: &ClassClause) -> bool {
        engine.is_about_unread_constants(clause)
    }

    fn is_intact(engine: &mut Engine<'a, Self>, clause: &'a ClassClause, object: Option<Term>, at: Span) -> Run<bool> {
        engine.is_intact_in_proof(clause, object, at)
    }

    fn before_contract(
        engine: &mut Engine<'a, Self>,
        call: &Invocation<'a>,
        cases: &mut [Entered<'a>],
        change: &Change,
    ) -> Run<Kept<'a>> {
        engine.before_contract(call, cases, change)
    }

    #[inline]
    fn before(engine: &mut Engine<'a, Self>, step: Step<'_, 'a>) -> Run<()> {
        match step {
            Step::UseClass(class, at) => engine.before_use(class, at),
            Step::Build(object, class, at) => engine.note_new(object, class, at),
            Step::ErasedCast(object, ty, at) => engine.trust_erased_cast(object, ty, at),
            Step::Assign(place, value, at) => engine.assign_in_proof(place, value, at),
            Step::OpenCall(callee, at) => engine.refuse_open_call(callee, at),
            Step::ShallowCopy(class, at) => engine.refuse_shallow_copy(class, at),
            Step::Inline(call) => engine.note_inline(call),
            Step::Call(call) => engine.before_call(call),
            Step::Resume(call) => engine.assume_spared_models(call),
            Step::CallWithoutContract { call, .. } => {
                engine.note_lawless(call);
                engine.invariants_before(call)
            }
            Step::Recur(call) => engine.note_descent(call),
            Step::StartClass(..) | Step::ReadField(..) | Step::TrustNonNull(..) => Ok(()),
        }
    }

    #[inline]
    fn observe(engine: &mut Engine<'a, Self>, event: Event) {
        match event {
            Event::Lambda(at) => engine.note_lambda(at),
            Event::Listed(elements) => elements.iter().for_each(|&it| engine.hold(it)),
            Event::ReadingArray(array, at) => engine.note_read(array, None, at),
            Event::Element { array, element } => engine.note_element(array, element),
            Event::Field(field, value) => engine.note_field(field, value),
            Event::Changed(change) => engine.note_change(change),
            Event::LoopCut(at, trips) => _ = engine.mode.cut.get_or_insert((at, trips)),
            Event::Returned { call, result, has_changed } => engine.after_call(call, result, has_changed),
            Event::Assumption(at, what) => engine.note_assumption(at, what),
            Event::StaticInvariants(class) => engine.rely_on(Reliance::Invariants(class)),
            Event::Function(call) => engine.note_function(call),
            Event::UsedBySpec { call, is_definition } => engine.note_use(call, is_definition),
            Event::Recursion(method) => engine.note_recursion(method),
            Event::Condition { .. } | Event::Outcome(..) if !engine.mode.is_trial() => {
                let line = engine.line_for(event);
                engine.mode.story.add(line);
            }
            _ => {}
        }
    }
}
