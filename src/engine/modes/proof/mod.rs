//! Proving source against contracts: the same engine, started from an unknown heap.

mod attempts;
mod caches;
mod calls;
mod captures;
mod entry;
mod evidence;
mod exits;
mod generics;
mod inference;
mod keeping;
mod lemmas;
mod loops;
mod mode;
mod models;
mod names;
mod objects;
mod opaque;
mod owners;
mod purity;
mod recursion;
mod reentry;
mod refinement;
mod retries;
mod traces;
mod witness;
mod writes;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shared::{Action, Chronicle};
use crate::engine::core::{Before, Engine, Locations, Place};
use crate::engine::reason::{Conclusion, Reason, ReasonKind, Run, Stop, Story};
use crate::ir::{LoopSpec, Slot};
use crate::model::{BodyId, ClassId, FieldId, MethodId};
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::syntax::ast::Flags;
use crate::term::{Func, Range, Term};
pub use evidence::{Evidence, Goal, Reliance, Standing, Use};

#[derive(Clone, Copy, Default, PartialEq)]
enum Approach {
    /// Every loop is replaced by an invariant.
    #[default]
    Modular,
    /// Loops with no annotation are unrolled, up to a bound.
    Unrolled(u32),
    /// Looks for a real input: all loops are unrolled, and callees are inlined where they can be.
    Search(u32),
}

#[derive(Clone, Default)]
pub struct Proof {
    goal: Goal,
    approach: Approach,
    /// The attempt is that of `opaque`.
    is_opaque: bool,
    /// Where the model methods that it has called are defined.
    hidden_domains: Vec<Term>,
    /// The goal's source is running for a second time.
    is_in_recursion: bool,
    /// A loop's first trip may be run as it is.
    peels_once: bool,
    /// The call in progress is of the JDK.
    calls_platform: bool,
    /// The paths that it could not rule out.
    taken: FxHashSet<Term>,
    story: Chronicle,
    /// While there are any, obligations are taken for granted: the run only shows what the code can do.
    trials: u32,
    entry: Option<Rc<Before>>,
    /// `this` in a constructor or a helper, whose invariants need not hold on entry.
    unsettled: Option<Term>,
    /// The arguments of a helper, whose invariants need not hold either.
    unchecked: Vec<Term>,
    /// New objects whose invariants nothing has established yet.
    unbuilt: Vec<Term>,
    /// An object's invariants are being assumed.
    is_meeting: bool,
    /// The parameters, after `this` if there is one.
    inputs: Vec<(String, Term, crate::model::Type)>,
    /// What the case lets the method assign, and where it says so.
    frame: Option<(Locations, Span)>,
    /// What has been changed, and on which path. `None` stands for anything.
    changes: Vec<(Option<Place>, Term)>,
    /// The fields that have been assigned other than by a method that keeps the invariants.
    assigned: FxHashSet<FieldId>,
    /// The objects that have those fields, each with the path of the assignment.
    touched: Vec<(Term, ClassId, Term)>,
    /// The objects whose invariants have been assumed of the heap at entry.
    met: FxHashSet<(Term, ClassId)>,
    /// For a model method and its operands: the value, and where it is defined.
    names: FxHashMap<(MethodId, Vec<Term>), (Term, Term)>,
    measures: Vec<Vec<Term>>,
    uses: Vec<Use>,
    assumptions: BTreeMap<Span, String>,
    has_loop: bool,
    has_inferred_loop: bool,
    reliances: Vec<Reliance>,
    /// The recursive model methods whose definitions have been used.
    recursions: Vec<MethodId>,
    /// While a model method is shown to end: the measures that have fallen at every call so far.
    falling: Option<u64>,
    /// The loops that have not been shown to end.
    endless: Vec<Span>,
    /// Of the goal, inherited ones included.
    modifiers: Flags,
    /// For a `heap_free` goal: each read, with the condition under which it does no harm.
    heap_reads: Vec<(Term, Span)>,
    /// For a strictly pure constructor: each value that is held on to, with the condition under which it is no caller's.
    kept: Vec<(Term, Span)>,
    varies: Option<Span>,
    gives_result: bool,
    /// The objects that the code itself has made.
    allocated: Vec<Term>,
    /// The values that have been stored, captured or passed on, each with its path.
    exposed: Vec<(Term, Term)>,
    /// For a lambda or a local class: the `this` of its code.
    capturing: Option<Option<Term>>,
    lambda_body: Option<BodyId>,
    captured: Vec<(BodyId, Slot, Term)>,
    /// The object that some state belongs to.
    owner: Option<Func>,
    /// The invariants are known to hold where specs are now evaluated.
    is_settled: bool,
    /// The first loop that ran into the bound, and after how many trips.
    cut: Option<(Span, u64)>,
    is_refuted: bool,
    counterexample: Option<Action>,
    /// Where the spec says that no code of the caller's runs.
    calls_nothing: Option<Span>,
    /// References that have been read from arrays, each after its array and before its path.
    elements: Vec<(Term, Term, Term)>,
    /// The objects that the method has given to a callee which may have stored them.
    stored: Vec<Term>,
    has_open_precondition: bool,
    /// An exception from a cast that erasure needs is one like any other, as no case forbids it.
    lets_casts_fail: bool,
    /// The operands' model fields before the call in progress: the object, the field, its value, and where that stays.
    spared: Vec<(Term, FieldId, Term, Term)>,
    /// Where two bodies that run the caller's code are compared.
    trace: Option<traces::Trace>,
    /// A search gives each string and array among the parameters one of these lengths, in turn.
    lengths: Vec<i128>,
    is_small: bool,
    /// The characters of those strings.
    units: Vec<Term>,
    /// How many such parameters there are.
    sized: usize,
    /// The goal's own body is running, and not its contract.
    is_in_body: bool,
    /// The postconditions of a lemma are being assumed.
    is_in_lemma: bool,
    /// The fields whose values are followed, though they are caches.
    caches: Vec<FieldId>,
    /// The parameters that have one value in this run, by position.
    pinned: Vec<(usize, i128)>,
    /// The values that the precondition leaves to each integer parameter.
    ranges: Vec<(usize, Range)>,
    /// The annotations of the loops around, each with the depth of calls at which it runs.
    enclosing: Vec<(usize, Arc<LoopSpec>)>,
}

impl Proof {
    pub fn is_input(&self, value: Term) -> bool {
        self.inputs.iter().any(|it| it.1 == value)
    }

    pub fn is_trial(&self) -> bool {
        self.trials > 0
    }

    pub fn is_search(&self) -> bool {
        matches!(self.approach, Approach::Search(_))
    }
}

impl Engine<'_, Proof> {
    fn rely_on(&mut self, reliance: Reliance) {
        if !self.mode.reliances.contains(&reliance) {
            self.mode.reliances.push(reliance);
        }
    }

    fn note_assumption(&mut self, at: Span, what: &str) {
        self.mode.assumptions.entry(at).or_insert_with(|| what.to_owned());
    }

    pub(super) fn story(&mut self, goal: Term, failure: Option<Span>) -> Option<Box<Story>> {
        let chronicle = std::mem::take(&mut self.mode.story);
        self.narrate(chronicle, goal, failure)
    }

    /// An obligation. The first that fails ends the run, except in a search, which goes on to a real failure.
    fn prove(&mut self, condition: Term, complain: impl FnOnce(&mut Self) -> Reason) -> Run<()> {
        if self.mode.trials > 0 {
            return self.prover.add_fact(condition, None);
        }
        let fails = self.prover.terms.not(condition);
        let fails = self.prover.terms.and(self.prover.guard(), fails);
        if matches!(self.mode.approach, Approach::Search(_)) {
            return self.search(condition, fails, complain);
        }
        let answer = if self.mode.is_opaque {
            self.decide_opaque(condition, fails)
        } else {
            self.prover.decide(&mut self.memory, fails)
        };
        if matches!(answer, Answer::Unsat) {
            // What has been shown helps with what follows.
            return if condition == Term::FALSE { Err(Stop::Dead) } else { self.prover.add_fact(condition, None) };
        }
        let mut reason = complain(self);
        let Answer::Unknown(why) = answer else {
            if !self.mode.is_opaque {
                self.blame(&mut reason, condition);
            }
            if self.verifier.narrates {
                let input;
                (reason.values, input) = self.witness(fails)?;
                reason.story = self.story(input, Some(reason.span));
            }
            return Err(Stop::Halt(Box::new((Conclusion::Unproved, reason))));
        };
        reason.message = format!("the solver could not decide whether this is so: {}", reason.message);
        reason.notes.push(why);
        Err(Stop::Halt(Box::new((Conclusion::Limit, Reason { kind: ReasonKind::Solver, ..reason }))))
    }

    /// Requires `condition`, which the spec asks for at `clause`.
    fn demand(&mut self, condition: Term, kind: ReasonKind, at: Span, message: &str, clause: Option<Span>) -> Run<()> {
        self.require(condition, |engine| {
            let mut reason = engine.reason(kind, at, message.to_owned());
            reason.related.extend(clause.filter(|&it| it != at).map(|it| (it, "required here".to_owned())));
            reason.into()
        })
    }
}
