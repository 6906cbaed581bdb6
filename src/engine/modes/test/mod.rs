//! Verifying a test: a run from constants, in which a failed obligation is noted and the run goes on.
//!
//! Inspection, animation and predictions are such runs too, with drivers of their own.

mod failures;
mod fixture;
mod outcome;
mod sweep;
mod tampering;
mod tracing;
mod unordered;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::shared::Chronicle;
use crate::engine::core::{Complaint, Deferred, Engine, Event, Invocation, Mode, Policy, Step, Verifier};
use crate::engine::reason::{Reason, Run, Story};
use crate::ir::{Body, Loop};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::Term;
use failures::Failure;
pub use fixture::Fixture;
pub use outcome::Outcome;
use tampering::Tampering;
pub use tracing::Hit;
use tracing::Tracing;

#[derive(Clone, Default)]
pub struct Test<'a> {
    failures: Vec<Failure>,
    tampering: Tampering,
    tracing: Tracing,
    story: Chronicle,
    /// The cases that have applied, for a run that is narrated or traced.
    cases: BTreeSet<Span>,
    /// A loop's body is being tried for many trips at once, so a failure only ends that attempt.
    is_sweeping: bool,
    /// The loop over a hash table that is running in one order for all.
    unordered: Option<unordered::Unordered>,
    detour: Option<Detour<'a>>,
}

/// What a driver does in place of the contract of the outermost call at `at`.
#[derive(Clone)]
pub struct Detour<'a> {
    pub at: Span,
    pub run: Rc<Replacement<'a>>,
}

type Replacement<'a> = dyn Fn(&mut Engine<'a, Test<'a>>, &Invocation<'a>) -> Run<Term> + 'a;

impl<'a> Test<'a> {
    /// It is taken once.
    pub fn set_detour(&mut self, detour: Option<Detour<'a>>) {
        self.detour = detour;
    }

    pub fn first_failure(&self) -> Option<&Reason> {
        self.failures.first().map(|it| &it.reason)
    }
}

impl Verifier<'_> {
    /// Verifies a body that takes no parameters. `at` stands for it in messages.
    pub fn verify(&self, body: &Body, at: Span) -> Outcome {
        let mut engine = Engine::for_test(self, at);
        let ended = engine.run_static(body, at);
        engine.conclude(ended.map(drop))
    }
}

impl<'a> Mode<'a> for Test<'a> {
    fn discharge(
        engine: &mut Engine<'a, Self>,
        condition: Term,
        complain: Deferred<Engine<'a, Self>, Complaint>,
    ) -> Run<()> {
        engine.examine(condition, complain)
    }

    fn call(engine: &mut Engine<'a, Self>, call: &Invocation<'a>) -> Run<Option<Term>> {
        if engine.mode.unordered.is_some() {
            return engine.add_in_any_order(call);
        }
        let is_outermost =
            engine.control.stack.is_empty() && engine.control.frame.site.is_none() && !engine.spec.is_active;
        let detour = engine.mode.detour.take_if(|it| it.at == call.at && is_outermost && call.callee.body.is_none());
        detour.map(|it| (it.run)(engine, call)).transpose()
    }

    fn call_in_spec(engine: &mut Engine<'a, Self>, call: &Invocation<'a>) -> Run<Term> {
        if !call.callee.flags.intersects(Flags::MODEL | Flags::HEAP_FREE) {
            engine.require_lawful(call.callee.method.class, call.at)?;
        }
        engine.unfold_with_fuel(call).map(|unfolded| unfolded.0)
    }

    fn run_loop(engine: &mut Engine<'a, Self>, trips: &Loop) -> Run<()> {
        if engine.run_in_any_order(trips)? {
            return Ok(());
        }
        engine.unroll_with(trips, None, Engine::trip_or_sweep)
    }

    #[inline(always)]
    fn before(engine: &mut Engine<'a, Self>, step: Step<'_, 'a>) -> Run<()> {
        match step {
            Step::StartClass(class, at) => engine.before_first_use(class, at),
            Step::TrustNonNull(class, at) => engine.require_lawful(class, at),
            Step::ShallowCopy(class, at) => engine.refuse_project_clone(class, at),
            Step::Call(call) => engine.require_untampered(call),
            Step::CallWithoutContract { call, is_pure } => engine.before_lawless(call, is_pure),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn observe(engine: &mut Engine<'a, Self>, event: Event) {
        if let Event::Tampered(object, class) = event {
            engine.note_tampered(object, class);
        } else if engine.verifier.narrates || engine.verifier.traces {
            engine.follow(event);
        }
    }
}

impl<'a> Engine<'a, Test<'a>> {
    pub(super) fn for_test(verifier: &'a Verifier<'a>, at: Span) -> Self {
        Engine::new(verifier, Policy::from_constants(verifier), Test::default(), at)
    }

    /// For a run that is narrated or traced.
    fn follow(&mut self, event: Event) {
        match event {
            Event::Cases(cases) => self.mode.cases.extend(cases.iter().map(|it| it.case.span)),
            Event::Inlined(call, cases) => self.trace_inlined(call, cases),
            Event::BeginEndings(call) => self.begin_trace(call),
            Event::Ending { call, cases, thrown, value } => {
                self.trace_ending(call, cases, thrown, thrown.is_none().then_some(value))
            }
            Event::EndEndings => self.end_trace(),
            _ => {
                let line = self.line_for(event);
                self.mode.story.add(line);
            }
        }
    }

    pub(super) fn story(&mut self, goal: Term, failure: Option<Span>) -> Option<Box<Story>> {
        let chronicle = std::mem::take(&mut self.mode.story);
        self.narrate(chronicle, goal, failure)
    }
}
