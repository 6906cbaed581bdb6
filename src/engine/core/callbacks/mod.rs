//! What the library may do by calling the test's own code.
//!
//! Each callback that a call can reach is rehearsed. If all behave, the contract holds, and what they write is
//! forgotten. If one misbehaves or cannot be followed, the contract is void and the test does not verify.

mod cells;
mod choice;
mod guesses;
mod inherited;
mod offspring;
mod pollution;
mod reach;
mod rehearsal;
mod stores;
mod unasked;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Engine;
use super::contract::Change;
use super::java::Invocation;
use super::mode::Mode;
use crate::engine::memory::Version;
use crate::engine::reason::Run;
use crate::model::MethodId;
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::Term;
pub use cells::Footprint;
use cells::{Cells, Recording};
use choice::Caller;
use reach::Group;
pub use reach::{Provenance, Reach};
pub use rehearsal::{Fault, Stage};

/// Each round may find more callbacks, or more that they write.
const MAX_ROUNDS: usize = 12;

/// What test code may do in the middle of a library call.
#[derive(Default)]
pub struct Interference {
    /// That of the operands.
    pub group: Option<Group>,
    pub writes: Cells,
    /// Why the contract, which counts on well-behaved callbacks, says nothing about this call.
    pub voids_contract: Option<String>,
    /// How the callbacks were chosen, if there are any, and what they do.
    rehearsed: Option<(Caller, Rc<Footprint>)>,
    /// No callback has been rehearsed, in the hope that the contract asks none.
    pub is_unrehearsed: bool,
}

impl Interference {
    pub fn has_rehearsed(&self) -> bool {
        self.rehearsed.is_some()
    }

    pub fn void(why: String) -> Interference {
        Interference { voids_contract: Some(why), ..Interference::default() }
    }
}

/// The callbacks that a list of them is taken from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cast {
    Group(Group, Caller),
    /// Those that override the method, on any object.
    Overriders(MethodId),
}

/// The first `count` callbacks of a cast have behaved, which holds until the circumstances change.
#[derive(Clone)]
struct Pass {
    count: usize,
    footprint: Rc<Footprint>,
    disturbances: u64,
    has_tampered: bool,
    guard: Term,
    version: Version,
}

/// The library call in progress, as the test code that its spec runs sees it.
#[derive(Clone)]
pub struct Meddling {
    writes: Cells,
    /// The version of the heap in the middle of the call, if that is not the one before it.
    version: Option<Version>,
    /// What the test code has read.
    reads: Cells,
}

#[derive(Clone, Default)]
pub struct Callbacks {
    pub stage: Option<Box<Stage>>,
    pub recording: Option<Box<Recording>>,
    pub meddling: Option<Box<Meddling>>,
    /// The methods whose contracts the call in progress has used on objects of unknown class.
    pub guessed: Vec<MethodId>,
    /// A call with no contract may have left an object anywhere.
    pub has_run_unspecified: bool,
    /// All that callbacks have been seen to read, and how often some of it has been written.
    watched: Cells,
    disturbances: u64,
    pub was_disturbed: bool,
    attempt: unasked::Attempt,
    passes: FxHashMap<Cast, Pass>,
    reads_statics: FxHashMap<MethodId, bool>,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// Hands over the operands, works out what test code may do during the call, and forgets what that may write.
    pub(super) fn interference(&mut self, call: &Invocation<'a>, may_hope: bool) -> Run<Interference> {
        let mut found = Interference { group: self.link_operands(call), ..Interference::default() };
        found.voids_contract = self.reflection(call, found.group)?;
        let caller = self.caller(call, &mut found.group);
        if found.voids_contract.is_none() && caller.is_some() {
            found.voids_contract = self.replaced_method(call);
        }
        if self.callbacks.stage.is_some() {
            found.writes = self.call_from_stage(call, found.group, caller.is_some())?;
            self.suffer(&found.writes);
        } else if let (Some(caller), Some(group), None) = (caller, found.group, &found.voids_contract) {
            if may_hope && self.tells_all(call, group) {
                return Ok(Interference { is_unrehearsed: true, ..found });
            }
            found.voids_contract = self.settle_callbacks(call, caller, group, &mut found)?.err().map(|it| it.explain());
        }
        Ok(found)
    }

    /// Rehearses until that shows nothing new.
    fn settle_callbacks(
        &mut self,
        call: &Invocation<'a>,
        mut caller: Caller,
        group: Group,
        found: &mut Interference,
    ) -> Run<Result<(), Fault>> {
        for _ in 0..MAX_ROUNDS {
            if caller.is_project && !self.reach.callbacks_of(Group::STATICS).is_empty() {
                self.reach.join(Group::STATICS, Some(group));
            }
            let before = (self.reach.find(group), self.reach.callbacks_of(group).len(), found.writes.len(), caller);
            let footprint = match self.rehearse_group(call, caller, group, &found.writes, true)? {
                Ok(footprint) => footprint,
                Err(Fault::Starts(class)) if self.start_early(class, call.at)? => continue,
                Err(fault) => return Ok(Err(fault)),
            };
            // No later call could be checked against an object that exists only in a rehearsal.
            let callee = &call.callee;
            let may_keep = !callee.flags.contains(Flags::PURE)
                || callee.is_constructor
                || (callee.result.is_reference() && !self.is_value_type(&callee.result));
            if footprint.has_offspring && may_keep && (caller.is_project || callee.cases.is_empty()) {
                return Ok(Err(Fault::new_code()));
            }
            // What a callback changes of the library's is in its own frame, and so in the call's.
            for (region, object) in footprint.writes.iter() {
                if !self.is_library_field(region) {
                    found.writes.add(region, object);
                }
            }
            caller.is_project |=
                footprint.calls_project || (self.reach.has_project_code(group) && self.policy.checks_callbacks);
            caller.is_pure &= !footprint.calls_impure;
            if found.writes.len() > before.2 {
                self.suffer(&found.writes);
            }
            if before == (self.reach.find(group), self.reach.callbacks_of(group).len(), found.writes.len(), caller) {
                self.callbacks.guessed.extend(&footprint.guessed);
                found.rehearsed = Some((caller, footprint));
                return Ok(Ok(()));
            }
        }
        Ok(Err(Fault::does("cannot be followed")))
    }

    /// Rehearses the callbacks that the call may run, as far as they have not passed in the same circumstances.
    fn rehearse_group(
        &mut self,
        call: &Invocation<'a>,
        caller: Caller,
        group: Group,
        writes: &Cells,
        may_recall: bool,
    ) -> Run<Result<Rc<Footprint>, Fault>> {
        let cast = Cast::Group(self.reach.find(group), caller);
        let is_usual = may_recall && !self.has_own_choice(call);
        let mut pass = if is_usual { self.recall_pass(cast) } else { self.new_pass() };
        let callbacks = self.reach.callbacks_of(group)[pass.count..].to_vec();
        pass.count += callbacks.len();
        for callback in callbacks {
            if !self.may_run(call, caller, callback) {
                continue;
            }
            let stage = Stage { part: Some((callback, group)), writes: writes.clone(), ..Stage::default() };
            match self.rehearse(Stage { is_strict: caller.is_project, ..stage }, call.at)? {
                Ok(footprint) => self.add_to_pass(&mut pass, &footprint),
                Err(fault) => return Ok(Err(fault)),
            }
        }
        let footprint = pass.footprint.clone();
        if is_usual {
            self.callbacks.passes.insert(cast, pass);
        }
        Ok(Ok(footprint))
    }

    fn new_pass(&self) -> Pass {
        Pass {
            count: 0,
            footprint: Rc::default(),
            disturbances: self.callbacks.disturbances,
            has_tampered: self.reach.has_tampered,
            guard: self.prover.guard(),
            version: self.memory.version(),
        }
    }

    fn recall_pass(&mut self, cast: Cast) -> Pass {
        let now = self.new_pass();
        let holds = |pass: &Pass| {
            (pass.disturbances, pass.has_tampered) == (now.disturbances, now.has_tampered)
                && (pass.guard == now.guard || pass.guard == Term::TRUE)
                && (pass.version == now.version || !pass.footprint.reads_anything)
        };
        self.callbacks.passes.remove(&cast).filter(holds).map_or(now.clone(), |it| Pass {
            count: it.count,
            footprint: it.footprint,
            ..now
        })
    }

    fn add_to_pass(&mut self, pass: &mut Pass, more: &Footprint) {
        self.callbacks.watched.add_all(&more.reads);
        Rc::make_mut(&mut pass.footprint).add_all(more);
    }

    /// What the test code that the call's spec runs must know. `None` if the call runs none.
    pub(super) fn meddling(&mut self, call: &Invocation, found: &Interference) -> Option<Box<Meddling>> {
        if found.rehearsed.is_none() && found.writes.len() == 0 && !found.is_unrehearsed {
            return None;
        }
        let is_project = self.program.is_project_class(call.callee.method.class);
        let version =
            (!is_project && !call.callee.writes_nothing()).then(|| self.memory.unused_version(&mut self.prover));
        Some(Box::new(Meddling { writes: found.writes.clone(), version, reads: Cells::default() }))
    }

    /// Test code that a spec calls does not really run, so it must leave no trace.
    pub fn without_effects_in_specs(&mut self, at: Span, run: impl FnOnce(&mut Self) -> Run<Term>) -> Run<Term> {
        if !self.spec.is_active {
            return run(self);
        }
        let before = self.memory.heap();
        let Some(mut meddling) = self.callbacks.meddling.take() else {
            let result = run(self);
            self.memory.set_heap(before);
            return result;
        };
        let is_recorded = self.callbacks.recording.is_some();
        if !is_recorded {
            let recording = Recording { footprint: Footprint::default(), horizon: self.prover.terms.horizon };
            self.callbacks.recording = Some(Box::new(recording));
        }
        self.memory.set_version(meddling.version.unwrap_or(before.version()));
        let result = if meddling.writes.len() > 0 && !self.prover.binders().is_empty() {
            Err(self.unsupported(at, "test code with effects under a quantifier"))
        } else {
            // On a JVM it does leave one, so each run finds the state that it writes in an unknown condition.
            self.suffer(&meddling.writes);
            run(self)
        };
        let mut has_effects = false;
        if !is_recorded && let Some(recording) = self.callbacks.recording.take() {
            meddling.reads.add_all(&recording.footprint.reads);
            has_effects = recording.footprint.writes.len() > 0;
        }
        self.memory.set_heap(before);
        self.callbacks.meddling = Some(meddling);
        if has_effects || result.is_err() {
            self.note_asked(at)?;
        }
        result
    }

    fn overlaps(&self, change: &Change, cells: &Cells) -> bool {
        (change.everything != Term::FALSE && cells.iter().any(|it| self.memory.regions().info(it.0).is_volatile))
            || change.places.iter().any(|it| cells.may_have(it.0.region(), self.known_object(it.0.object())))
    }

    /// Callbacks run while the call changes what its frame allows. Says why that voids the contract, if it does.
    pub(super) fn check_midway(
        &mut self,
        call: &Invocation<'a>,
        found: &Interference,
        change: &Change,
    ) -> Run<Option<String>> {
        let (Some((caller, footprint)), Some(group)) = (&found.rehearsed, found.group) else { return Ok(None) };
        if change.is_nothing() {
            return Ok(None);
        }
        let overlaps = |cells: &Cells| self.overlaps(change, cells);
        // A bundled spec runs a callback before the call, where the JDK does so during it.
        let is_bundled = !self.program.is_project_class(call.callee.method.class);
        if is_bundled && self.callbacks.meddling.as_ref().is_some_and(|it| overlaps(&it.reads)) {
            return Ok(Some(Fault::does("reads what the call is changing").explain()));
        }
        if !footprint.reads_anything && !overlaps(&footprint.reads) {
            return Ok(None);
        }
        let (state, meddling) = (self.state(), self.callbacks.meddling.take());
        let (count, caller) =
            (self.reach.callbacks_of(group).len(), Caller { is_midway: !caller.is_project, ..*caller });
        let rehearsed = self
            .with_holes(None, |engine| engine.apply_change(change))
            .and_then(|_| self.rehearse_group(call, caller, group, &found.writes, false));
        self.resume(state);
        self.callbacks.meddling = meddling;
        let has_grown = self.reach.callbacks_of(group).len() > count;
        let is_expected = |cell: (_, Option<Term>)| match cell.1 {
            Some(_) => footprint.writes.may_have(cell.0, cell.1),
            None => footprint.writes.anywhere.contains(&cell.0),
        };
        Ok(match rehearsed? {
            Ok(midway) if !has_grown && midway.writes.iter().all(is_expected) => None,
            Ok(_) => Some(Fault::does("depends on what the call is changing").explain()),
            Err(fault) => Some(format!("{}, while the call changes its state", fault.explain())),
        })
    }
}
