//! Calls of the JDK that need no rehearsal, though they can reach callbacks.
//!
//! The specs of the collections call an element's `equals`, `hashCode` and `toString` wherever the JDK does. So such a
//! contract is first applied as it is. That stands if it has asked no other code, and those three have had no effects.

use super::Interference;
use super::reach::{Callback, Group};
use crate::engine::core::Engine;
use crate::engine::core::contract::Change;
use crate::engine::core::java::Invocation;
use crate::engine::core::mode::Mode;
use crate::engine::reason::Run;
use crate::model::{MethodId, Type};
use crate::snapshot::Span;
use crate::term::Term;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Attempt {
    #[default]
    None,
    Running,
    /// The contract compares every pair of elements, so the JDK makes no comparison that it does not.
    Sorting,
    Spoilt,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// Whether the call runs only those of the group's callbacks that its contract runs.
    pub(super) fn tells_all(&mut self, call: &Invocation<'a>, group: Group) -> bool {
        let (program, callee) = (self.program, &call.callee);
        if self.callbacks.recording.is_some() {
            return false;
        }
        if !self.policy.checks_callbacks || callee.cases.is_empty() || !program.names_its_calls(callee.method.class) {
            return false;
        }
        let is_code = |it: Term| self.closures.lambdas.contains_key(&it) || self.test_class_of(it).is_some();
        let is_sort = program.compares_all_pairs(callee.method);
        let is_element = |at: usize| is_sort || callee.params[at].class() == Some(program.known.object);
        if call.this.is_some_and(is_code)
            || call.arguments.iter().enumerate().any(|it| is_code(*it.1) && !is_element(it.0))
        {
            return false;
        }
        let is_open =
            call.this.is_some_and(|it| self.exact_type(it).is_none()) && !program.class(callee.class).is_model();
        let is_sorted = self.reach.has_sorted(group);
        let has_channel = callee.params.iter().filter_map(Type::class).any(|it| program.is_channel(it));
        let may_run_unseen = |it: &Callback| {
            (has_channel && program.is_channel(it.of.class))
                || (is_sorted && program.is_order(it.of.class))
                || (is_open && (program.is_collection(it.of.class) || program.is_iterator(it.of.class)))
        };
        !self.reach.callbacks_of(group).iter().any(may_run_unseen)
    }

    /// `None` if the contract has asked other code after all. The state is then as it was.
    pub(in crate::engine::core) fn apply_unasked(
        &mut self,
        call: &Invocation<'a>,
        found: &Interference,
    ) -> Option<Run<Term>> {
        let (before, base, guessed) = (self.state(), self.control.exits.len(), self.callbacks.guessed.len());
        let is_sort = self.program.compares_all_pairs(call.callee.method);
        self.callbacks.attempt = if is_sort { Attempt::Sorting } else { Attempt::Running };
        let meddling = self.meddling(call, found);
        let around = std::mem::replace(&mut self.callbacks.meddling, meddling);
        let result = self.apply_cases(call, found);
        self.callbacks.meddling = around;
        if std::mem::take(&mut self.callbacks.attempt) != Attempt::Spoilt {
            return Some(result);
        }
        self.resume(before);
        self.control.exits.truncate(base);
        self.callbacks.guessed.truncate(guessed);
        None
    }

    /// A spec is about to run a method or a lambda of the test's.
    pub(in crate::engine::core) fn note_test_code(&mut self, root: MethodId, at: Span) -> Run<()> {
        self.prover.glance();
        let is_nested = self.callbacks.recording.is_some();
        let is_expected = root.class == self.program.known.object || self.callbacks.attempt == Attempt::Sorting;
        if is_nested || is_expected { Ok(()) } else { self.note_asked(at) }
    }

    /// A spec is about to call code that it cannot follow, or has found that test code has effects.
    pub(in crate::engine::core) fn note_asked(&mut self, at: Span) -> Run<()> {
        // No answer that has needed such code is remembered, or a later attempt would miss it.
        self.prover.glance();
        if self.callbacks.attempt == Attempt::None {
            return Ok(());
        }
        self.callbacks.attempt = Attempt::Spoilt;
        Err(self.unsupported(at, "a callback that has not been rehearsed"))
    }

    /// A case that may change everything has not said what it calls, and a callback may see a change half done.
    pub(in crate::engine::core) fn check_unrehearsed(&mut self, change: &Change, at: Span) -> Run<()> {
        let sees_it = self.callbacks.meddling.as_ref().is_some_and(|it| self.overlaps(change, &it.reads));
        if change.everything != Term::FALSE || sees_it { self.note_asked(at) } else { Ok(()) }
    }
}
