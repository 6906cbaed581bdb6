//! Calls on an object that the specs have lost track of. Its contract holds only if the test's overriders meet it.

use std::rc::Rc;

use super::Cast;
use super::cells::Footprint;
use super::reach::{Callback, Group};
use super::rehearsal::{Fault, Stage};
use crate::engine::core::Engine;
use crate::engine::core::java::{Callee, State};
use crate::engine::core::mode::Mode;
use crate::engine::reason::{ReasonKind, Run};
use crate::model::MethodId;
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::Term;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// The receiver's class is not known, so it may be one of the test's.
    pub(in crate::engine::core) fn allow_for_overriders(
        &mut self,
        receiver: Term,
        callee: &Callee,
        at: Span,
    ) -> Run<()> {
        let (program, class) = (self.program, self.program.class(callee.class));
        if class.is_model() || class.is_final() || !program.method(callee.method).is_virtual() {
            return Ok(());
        }
        if !self.spec.is_active {
            self.link(&[receiver]);
        }
        if self.reach.callbacks.is_empty() {
            return Ok(());
        }
        if self.spec.is_active && !callee.flags.contains(Flags::MODEL) {
            self.note_asked(at)?;
        }
        if callee.body.is_none() {
            self.note_guess(callee.method);
        } else if self.reach.callbacks.iter().any(|&it| self.overrides(it, callee.method)) {
            let name = program.show_method(callee.method);
            let message = format!("the specs do not say which object `{name}` is called on, and the test overrides it");
            self.require(Term::FALSE, |engine| engine.reason(ReasonKind::NoContract, at, message).into())?;
        }
        Ok(())
    }

    fn note_guess(&mut self, method: MethodId) {
        let is_rehearsal = self.callbacks.stage.is_some();
        let guessed = match &mut self.callbacks.recording {
            Some(recording) if is_rehearsal => &mut recording.footprint.guessed,
            _ => &mut self.callbacks.guessed,
        };
        if !guessed.contains(&method) {
            guessed.push(method);
        }
    }

    /// Holds the test's overriders of the guessed methods to their contracts, in the state before a call.
    pub(in crate::engine::core) fn check_guesses(&mut self, before: State, at: Span) -> Run<Result<(), Fault>> {
        let mut guessed = std::mem::take(&mut self.callbacks.guessed);
        let after = self.resume(before);
        let (mut next, mut outcome) = (0, Ok(Ok(())));
        while let (Some(&method), Ok(Ok(()))) = (guessed.get(next), &outcome) {
            next += 1;
            if !guessed[..next - 1].contains(&method) {
                let is_current = after.heap.version() == self.memory.version();
                outcome =
                    self.hold_overriders(method, is_current, at).map(|it| it.map(|it| guessed.extend(&it.guessed)));
            }
        }
        self.resume(after);
        outcome
    }

    fn hold_overriders(&mut self, method: MethodId, is_current: bool, at: Span) -> Run<Result<Rc<Footprint>, Fault>> {
        let cast = Cast::Overriders(method);
        let mut pass = if is_current { self.recall_pass(cast) } else { self.new_pass() };
        while let Some(&callback) = self.reach.callbacks.get(pass.count) {
            pass.count += 1;
            if !self.overrides(callback, method) {
                continue;
            }
            let stage = Stage { part: Some((callback, Group::STATICS)), ..Stage::default() };
            match self.rehearse(Stage { is_strict: true, ..stage }, at)? {
                Ok(footprint) if footprint.writes.iter().all(|it| self.is_library_field(it.0)) => {
                    self.add_to_pass(&mut pass, &footprint)
                }
                Ok(_) => return Ok(Err(Fault::does("has effects, on an object that the specs have lost track of"))),
                Err(fault) => return Ok(Err(fault)),
            }
        }
        let footprint = pass.footprint.clone();
        if is_current {
            self.callbacks.passes.insert(cast, pass);
        }
        Ok(Ok(footprint))
    }

    /// Whether the callback is what runs when the method is called on its object.
    pub(super) fn overrides(&self, callback: Callback, method: MethodId) -> bool {
        let program = self.program;
        let class = self.test_class_of(callback.receiver).unwrap_or(callback.of.class);
        program.method(callback.of).name == program.method(method).name
            && program.declarations(callback.of, class).contains(&method)
    }
}
