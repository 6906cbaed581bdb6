//! Remembering what a spec's call came to.
//!
//! A contract usually asks the same question in each case: `requires p(x)`, then `requires !p(x)`. An answer that
//! depends on its operands alone is kept for the run, and any other while the cases of one call are entered.

use rustc_hash::FxHashMap;

use crate::engine::core::Engine;
use crate::engine::core::java::Invocation;
use crate::engine::core::mode::Mode;
use crate::engine::reason::Run;
use crate::model::MethodId;
use crate::term::Term;

const MAX_OPERANDS: usize = 6;
const MAX_REMEMBERED: usize = 4096;
const MAX_SHARED: usize = 8;

type Key = (MethodId, [Term; MAX_OPERANDS]);

#[derive(Clone, Default)]
pub struct Recall {
    values: FxHashMap<Key, Term>,
    /// What the preconditions in progress have asked of their heap.
    shared: Vec<(Key, Term)>,
}

/// The preconditions of one call, which all see one heap.
#[derive(Clone, Copy)]
pub struct Sharing {
    path: Term,
    /// Of code, so that what a body calls is left out.
    depth: usize,
    /// Where their answers begin.
    first: usize,
}

/// A call, with how things stood before it.
pub struct Question {
    key: Key,
    glances: u64,
    horizon: u64,
    guard: Term,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// Runs `action`, which evaluates preconditions and changes nothing.
    pub(in crate::engine::core) fn sharing_calls<T>(
        &mut self,
        is_wanted: bool,
        action: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (is_on, first) = (is_wanted && self.policy.recalls && !self.spec.is_active, self.recall.shared.len());
        let sharing = is_on.then(|| Sharing { path: self.prover.path(), depth: self.control.stack.len(), first });
        let around = std::mem::replace(&mut self.spec.sharing, sharing);
        let done = action(self);
        self.spec.sharing = around;
        self.recall.shared.truncate(first);
        done
    }

    fn sharing(&self) -> Option<Sharing> {
        self.spec.sharing.filter(|it| self.spec.nesting == 0 && it.depth == self.control.stack.len())
    }

    #[inline]
    pub(super) fn question(
        &self,
        method: MethodId,
        this: Option<Term>,
        arguments: impl Iterator<Item = Term>,
    ) -> Option<Question> {
        // Nothing has asked whether the calls behind a remembered value return.
        if self.spec.asking.is_some() && self.program.is_project_class(method.class) {
            return None;
        }
        let mut key = self.policy.recalls.then_some((method, [this.unwrap_or(Term::NULL); MAX_OPERANDS]))?;
        for (at, argument) in arguments.enumerate() {
            *key.1.get_mut(at + 1)? = argument;
        }
        Some(Question {
            key,
            glances: self.prover.glances(),
            horizon: self.prover.terms.horizon,
            guard: self.prover.guard(),
        })
    }

    pub(super) fn recalled(&self, question: &Question) -> Option<Term> {
        let shared =
            self.sharing().and_then(|it| self.recall.shared[it.first..].iter().find(|it| it.0 == question.key));
        if let Some(&(_, value)) = shared {
            // Whoever has asked this has asked the heap.
            self.prover.glance();
            return Some(value);
        }
        self.recall.values.get(&question.key).copied()
    }

    pub(super) fn remember(&mut self, question: &Question, value: Term) {
        let is_plain = (self.prover.terms.horizon, self.prover.guard()) == (question.horizon, question.guard);
        if !is_plain || !self.prover.terms.is_concrete(value) {
            return;
        }
        if self.prover.glances() == question.glances {
            if self.recall.values.len() >= MAX_REMEMBERED {
                self.recall.values.clear();
            }
            self.recall.values.insert(question.key, value);
        } else if let Some(sharing) = self.sharing()
            && self.recall.shared.len() < sharing.first + MAX_SHARED
            && self.prover.path() == sharing.path
        {
            self.recall.shared.push((question.key, value));
        }
    }

    pub(in crate::engine::core) fn recall_or_call(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let question = self.question(call.callee.method, call.this, call.arguments.iter().copied());
        if let Some(known) = question.as_ref().and_then(|it| self.recalled(it)) {
            return Ok(known);
        }
        let value = self.nested(call.at, |engine| engine.call_in_spec(call))?;
        if let Some(question) = &question {
            self.remember(question, value);
        }
        Ok(value)
    }
}
