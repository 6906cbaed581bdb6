//! What Java, JML and contracts mean.
//!
//! One state runs at a time, under a guard. Branches fork it and joins merge it again. The folders call each other, as
//! specs call code and code uses specs. Whatever differs between the engine's uses is asked of a [`Mode`].

mod blame;
mod callbacks;
mod contract;
mod cost;
mod describe;
mod java;
mod jml;
mod mode;
mod obligations;
mod policy;
mod shorthand;
mod vacuity;

use rustc_hash::FxHashSet;

use super::logic::{Limits, Prover};
use super::memory::{FIRST_ALLOCATED, Memory};
use super::reason::{Conclusion, Reason, ReasonKind, Run, Stop};
use super::theories::Theories;
use crate::flow::{Analyses, Flow};
use crate::lower::Code;
use crate::model::{ClassId, Program};
use crate::problem::{Problem, ProblemKind};
use crate::snapshot::Span;
use crate::solver::{Pool, Session};
use crate::term::Term;
use callbacks::{Callbacks, Reach};
pub use contract::{Change, Entered, Kept, Locations, Place, endings_of};
use contract::{ClassFacts, Plans, Views};
pub use cost::Cost;
pub use describe::escape;
pub use java::{Callee, Deferred, Exit, ExitKind, Frame, Invocation, Locals, Site, State, VOID, alive};
use java::{Callees, Closures, Control};
pub use jml::Before;
use jml::{Context, Functions, Hot, Recall};
pub use mode::{Event, Mode, Step};
use obligations::Log;
pub use obligations::{Complaint, is_assertion};
pub use policy::Policy;

/// What the runs of one command share.
pub struct Verifier<'a> {
    pub code: &'a Code<'a>,
    pub solvers: &'a Pool,
    pub limits: Limits,
    /// Calls of these classes' methods are a test's assertions.
    pub assertion_classes: &'a FxHashSet<String>,
    /// Each result comes with its story.
    pub narrates: bool,
    /// A proof gets only its first attempt, and no search for a counterexample.
    pub is_hasty: bool,
    /// Each outcome says which behaviours of the contracts the test has reached.
    pub traces: bool,
    pub analyses: Analyses,
}

impl<'a> Verifier<'a> {
    pub fn flow(&self) -> Flow<'_> {
        Flow { code: self.code, known: &self.analyses }
    }

    /// For the queries of the run that `at` stands for.
    pub fn session(&self, at: Span) -> Session<'a> {
        self.solvers.session(|| self.code.program.snapshot().place(at))
    }

    pub fn asserts(&self, class: ClassId) -> bool {
        let program = self.code.program;
        let named = if program.is_framework_code(class) { program.lexical_chain(class).last() } else { None };
        self.assertion_classes.contains(&program.class(named.unwrap_or(class)).name)
    }
}

#[derive(Clone)]
pub struct Engine<'a, M> {
    pub verifier: &'a Verifier<'a>,
    pub code: &'a Code<'a>,
    pub program: &'a Program,
    pub prover: Prover<'a>,
    pub memory: Memory<'a>,
    theories: Theories,
    pub control: Control,
    pub spec: Context,
    closures: Closures,
    pub callees: Callees<'a>,
    pub class_facts: ClassFacts<'a>,
    pub functions: Functions,
    moments: Vec<std::rc::Rc<jml::Earlier>>,
    recall: Recall,
    plans: Plans<'a>,
    hot: Hot<'a>,
    pub views: Views,
    pub reach: Reach,
    callbacks: Callbacks,
    /// Those whose fields are read, while a mode wants to know.
    pub objects_read: Option<Vec<Term>>,
    pub log: Log,
    pub policy: Policy,
    pub mode: M,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// `at` stands for the run in messages.
    pub fn new(verifier: &'a Verifier<'a>, policy: Policy, mode: M, at: Span) -> Self {
        let (code, program) = (verifier.code, verifier.code.program);
        let mut prover = Prover::new(verifier.session(at), verifier.limits, policy.strategy, FIRST_ALLOCATED);
        Engine {
            verifier,
            code,
            program,
            memory: Memory::new(program, &mut prover, policy.has_past),
            prover,
            theories: Theories::default(),
            control: Control::default(),
            spec: Context::default(),
            closures: Closures::default(),
            callees: Callees::default(),
            class_facts: ClassFacts::default(),
            functions: Functions::default(),
            moments: Vec::new(),
            recall: Recall::default(),
            plans: Plans::default(),
            hot: Hot::default(),
            views: Views::default(),
            reach: Reach::default(),
            callbacks: Callbacks::default(),
            objects_read: None,
            log: Log::new(at),
            policy,
            mode,
        }
    }

    /// Ends the run if its steps or its memory are used up.
    #[inline]
    pub fn check_budget(&mut self, at: Span) -> Run<()> {
        let is_stuck = self.policy.stops_with_solver && (self.prover.is_exhausted() || self.prover.has_failed());
        let is_stuck = is_stuck || self.verifier.solvers.interrupt.is_on();
        if is_stuck || self.prover.is_out_of_steps() || self.prover.is_out_of_memory() {
            return Err(self.over_budget(is_stuck, at));
        }
        Ok(())
    }

    #[cold]
    fn over_budget(&self, is_stuck: bool, at: Span) -> Stop {
        let limits = self.verifier.limits;
        let (kind, message) = if is_stuck {
            (ReasonKind::Solver, "the solver's budget is used up".to_owned())
        } else if self.prover.is_out_of_steps() {
            (ReasonKind::Steps, format!("verification took more than {} steps", self.prover.step_limit()))
        } else {
            (ReasonKind::Steps, format!("verification needs more than the {} MB of --max-memory", limits.memory >> 20))
        };
        Stop::Halt(Box::new((Conclusion::Limit, self.reason(kind, at, message))))
    }

    /// Ends the run, unless no execution gets here.
    fn halt(&mut self, conclusion: Conclusion, reason: Reason) -> Stop {
        if self.is_reachable() { Stop::Halt(Box::new((conclusion, reason))) } else { Stop::Dead }
    }

    fn limit(&mut self, at: Span, message: String) -> Stop {
        let reason = self.reason(ReasonKind::Steps, at, message);
        self.halt(Conclusion::Limit, reason)
    }

    /// Stops at something that could not be read, which the code at `used_at` needs.
    pub fn problem(&mut self, problem: &Problem, used_at: Span) -> Stop {
        let (conclusion, reason) = self.explain_problem(problem, used_at);
        // What does not compile is an error even where it would not run.
        if problem.kind == ProblemKind::Unsupported {
            self.halt(conclusion, reason)
        } else {
            Stop::Halt(Box::new((conclusion, reason)))
        }
    }

    pub fn unsupported(&mut self, at: Span, construct: &str) -> Stop {
        self.problem(&Problem::unsupported(at, construct), at)
    }
}
