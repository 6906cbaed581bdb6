//! Holding real calls against their contracts.
//!
//! A machine makes each call. What it shows goes into the heap, the model fields are left to the
//! contract, and the contract is then assumed as it is in a test. If that cannot be, the call broke it.

mod calls;
mod edges;
mod export;
mod facts;
mod import;
mod machine;
mod observers;
mod trial;

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::core::{Complaint, Deferred, Engine, Invocation, Mode, Policy, Step, Verifier};
use crate::engine::memory::{RegionId, Version};
use crate::engine::reason::{Conclusion, Reason, ReasonKind, Run, Stop};
use crate::ir::Expr;
use crate::model::{FieldId, MethodId, Type};
use crate::snapshot::Span;
use crate::term::Term;
pub use machine::{Content, Machine, Mishap, Reply, Seen, Update, Watch};
pub use trial::{Done, Trial};

/// Why a call was not simply found to be as its contract says.
#[derive(Clone)]
pub enum Finding {
    /// No case applies, so the call was not made.
    Outside(Reason),
    Violation(Violation),
    /// Whether the contract applies or holds could not be worked out.
    Unchecked(Conclusion, Reason),
    Mishap(Mishap, Span),
}

#[derive(Clone)]
pub struct Violation {
    /// Which of the checked calls, from 0.
    pub call: usize,
    pub reason: Reason,
    /// It may show only what an earlier call's contract got wrong about a model field.
    pub is_indirect: bool,
}

/// A call that was made and checked.
#[derive(Clone)]
pub struct Checked {
    pub method: MethodId,
    pub at: Span,
    /// The keys of the cases that applied.
    pub cases: Vec<Span>,
    /// The type by which the contract allows the exception.
    pub thrown: Option<Type>,
}

/// An array's elements or a field, as the machine has them too.
#[derive(Clone, Copy)]
struct Cell {
    region: RegionId,
    object: Term,
    field: Option<FieldId>,
    /// `None` for a field that the machine cannot read.
    known: Option<Term>,
    /// False until the machine has been given what the engine made.
    is_sent: bool,
}

/// Cells by position, each with its new value.
type Changes = Vec<(usize, Term)>;

#[derive(Clone)]
pub struct Live<'a> {
    machine: &'a RefCell<dyn Machine + 'a>,
    /// Says why a method must not be called.
    exclusion: &'a dyn Fn(MethodId) -> Option<String>,
    terms: FxHashMap<u32, Term>,
    ids: FxHashMap<Term, u32>,
    cells: Vec<Cell>,
    positions: FxHashMap<(RegionId, Term), usize>,
    /// The methods whose static fields are watched.
    prepared: FxHashSet<MethodId>,
    /// What observers have returned, for each version of the heap.
    answers: FxHashMap<(MethodId, Vec<Term>), Term>,
    /// The version of the heap that the machine's stands for.
    version: Option<Version>,
    /// A spec's own body is running, in place of a call that the machine has made.
    is_predicting: bool,
    /// An observer's own contract may be wrong, so its value is asked for even where that gives it.
    doubts_observers: bool,
    /// The call in progress has read a model field.
    pub reads_model: bool,
    checked: Vec<Checked>,
    /// Of the last call: its result or exception, whether it threw, and the cells that it changed.
    last_ending: Option<(Term, bool, Changes)>,
    /// The facts that are neither true nor false yet, each with its call. The rest, up to `settled`, are true.
    open: Vec<(usize, usize)>,
    given_up: Vec<(usize, usize)>,
    settled: usize,
    /// Set along with a halt.
    finding: Option<Finding>,
}

/// A machine, and what must not run on it.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub machine: &'a RefCell<dyn Machine + 'a>,
    pub exclusion: &'a dyn Fn(MethodId) -> Option<String>,
}

impl<'a> Mode<'a> for Live<'a> {
    /// Obligations are the business of `utility`. Here each is taken for granted.
    fn discharge(engine: &mut Engine<'a, Self>, condition: Term, _: Deferred<Engine<'a, Self>, Complaint>) -> Run<()> {
        engine.prover.add_fact(condition, None)
    }

    fn call(engine: &mut Engine<'a, Self>, call: &Invocation<'a>) -> Run<Option<Term>> {
        if engine.runs_live(call) { engine.call_live(call).map(Some) } else { Ok(None) }
    }

    fn call_in_spec(engine: &mut Engine<'a, Self>, call: &Invocation<'a>) -> Run<Term> {
        engine.call_in_live_spec(call)
    }

    fn shows(engine: &Engine<'a, Self>, value: &Expr) -> bool {
        engine.is_observed(value)
    }

    #[inline]
    fn before(engine: &mut Engine<'a, Self>, step: Step<'_, 'a>) -> Run<()> {
        if let Step::ReadField(field, at) = step { engine.read_live(field, at) } else { Ok(()) }
    }
}

impl<'a> Engine<'a, Live<'a>> {
    fn on_bench(verifier: &'a Verifier<'a>, bench: Bench<'a>, at: Span) -> Self {
        let live = Live {
            machine: bench.machine,
            exclusion: bench.exclusion,
            terms: FxHashMap::default(),
            ids: FxHashMap::default(),
            cells: Vec::new(),
            positions: FxHashMap::default(),
            prepared: FxHashSet::default(),
            answers: FxHashMap::default(),
            version: None,
            is_predicting: false,
            doubts_observers: false,
            reads_model: false,
            checked: Vec::new(),
            last_ending: None,
            open: Vec::new(),
            given_up: Vec::new(),
            settled: 0,
            finding: None,
        };
        // The machine shows each field and each class as it is, and defines values that no contract has.
        let policy = Policy {
            expects_models: false,
            hides_secrets: false,
            has_model_classes: false,
            has_whole_holes: false,
            recalls: false,
            plans_calls: false,
            ..Policy::from_constants(verifier)
        };
        let mut engine = Engine::new(verifier, policy, live, at);
        // An object that is seen for the first time may be of any age.
        engine.prover.terms.is_ageless = true;
        engine.memory.keep_all_current();
        engine
    }

    fn stop_with(&mut self, finding: Finding) -> Stop {
        self.mode.finding = Some(finding);
        Stop::Halt(Box::new((Conclusion::Unproved, Reason::new(ReasonKind::Assertion, self.log.start, String::new()))))
    }

    fn cannot_check(&mut self, at: Span, message: String) -> Stop {
        let reason = self.reason(ReasonKind::Unsupported, at, message);
        self.stop_with(Finding::Unchecked(Conclusion::Unsupported, reason))
    }

    fn finding_of(&mut self, stop: Stop) -> Option<Finding> {
        let Stop::Halt(halt) = stop else { return None };
        Some(self.mode.finding.take().unwrap_or(Finding::Unchecked(halt.0, halt.1)))
    }
}
