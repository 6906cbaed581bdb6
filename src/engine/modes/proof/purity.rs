//! The promises beyond a frame: `strictly_pure`, `callable \nothing`, `heap_free`, and equal results for equal calls.

use rustc_hash::FxHashSet;

use super::Proof;
use crate::engine::core::{Callee, Engine, Invocation};
use crate::engine::logic::Chooser;
use crate::engine::reason::{ReasonKind, Run};
use crate::flow::{is_inert, is_platform, is_value};
use crate::model::FieldId;
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Node, Sort, Term};

const CALLS_BACK: &str = "this may run the caller's code, which the spec rules out";

impl Engine<'_, Proof> {
    fn is_declared(&self, flag: Flags) -> bool {
        self.mode.modifiers.contains(flag)
    }

    /// Where the spec rules out callbacks, no call may go to a method that the caller's code could override.
    pub(super) fn refuse_open_call(&mut self, callee: &Callee, at: Span) -> Run<()> {
        let (Some(clause), false) = (self.mode.calls_nothing, self.spec.is_active) else { return Ok(()) };
        let is_traced = self.mode.trace.as_ref().is_some_and(|it| it.is_wide || callee.body.is_none());
        let is_open = self.verifier.flow().is_open_to_callers(callee.method, callee.class) && !is_traced;
        self.demand((!is_open).into(), ReasonKind::Precondition, at, CALLS_BACK, Some(clause))
    }

    /// For a call that is not inlined.
    pub(super) fn demand_purity(&mut self, call: &Invocation) -> Run<()> {
        if let Some(clause) = self.mode.calls_nothing {
            self.demand(
                (!self.may_call_back(call)).into(),
                ReasonKind::Precondition,
                call.at,
                CALLS_BACK,
                Some(clause),
            )?;
        }
        if self.is_declared(Flags::HEAP_FREE) && !call.callee.flags.contains(Flags::HEAP_FREE) {
            let is_own = |it: &Term| {
                self.prover.terms.sort(*it) != Sort::Ref
                    || *it == Term::NULL
                    || self.is_new(*it)
                    || self.known_type(*it).is_some_and(|it| is_value(self.program, it))
            };
            let is_closed = is_platform(self.program, call.callee.method.class)
                && call.this.iter().chain(&call.arguments).all(is_own);
            let name = self.program.show_method(call.callee.method);
            let message = format!("a `heap_free` method may not call `{name}`, which may read the heap");
            self.demand(is_closed.into(), ReasonKind::Precondition, call.at, &message, None)?;
        }
        Ok(())
    }

    /// The code, or the contract of one of the JDK's methods, reads state that can change.
    pub(super) fn note_read(&mut self, object: Term, field: Option<FieldId>, at: Span) {
        let is_of_callee = object == Term::NULL && self.log.current_call.is_some() && !self.class_facts.is_demanding;
        let is_fixed = field.is_some_and(|it| self.program.field(it).flags.contains(Flags::FINAL));
        if !self.is_declared(Flags::HEAP_FREE) || is_fixed || (self.spec.is_active && !is_of_callee) {
            return;
        }
        if let Some(entry) = self.mode.entry.clone() {
            let is_new =
                self.for_each_object(object, &mut |engine, it| engine.prover.terms.is_younger(it, entry.horizon));
            let path = self.prover.path();
            let is_fine = self.prover.terms.implies(path, is_new);
            self.mode.heap_reads.push((is_fine, self.log.current_call.unwrap_or(at)));
        }
    }

    pub(super) fn demand_heap_free(&mut self) -> Run<()> {
        for (is_fine, at) in self.mode.heap_reads.clone() {
            self.demand(is_fine, ReasonKind::Frame, at, "this reads the heap, and the method is `heap_free`", None)?;
        }
        Ok(())
    }

    /// The method may give different results for the same operands and heap, because of what happens here.
    pub(super) fn note_variation(&mut self, at: Span) {
        if !self.spec.is_active {
            self.mode.varies.get_or_insert(at);
        }
    }

    /// A callee is a function of its operands, but two new objects differ, and a clock has no operands.
    pub(super) fn note_result(&mut self, call: &Invocation, result: Term, has_changed: bool) {
        let (program, callee) = (self.program, &call.callee);
        if !self.is_declared(Flags::PURE) || callee.is_constructor {
            return;
        }
        if callee.flags.contains(Flags::VOLATILE) {
            return self.note_variation(call.at);
        }
        let is_nullary = call.this.is_none() && call.arguments.is_empty() && is_platform(program, callee.method.class);
        let horizon = self.mode.entry.as_ref().map_or(0, |it| i128::from(it.horizon));
        let mut operands = self.live_operands(call);
        // Even a string or an array has an identity.
        operands
            .extend(call.arguments.iter().zip(&callee.params).filter(|it| *it.1 == program.object()).map(|it| *it.0));
        if callee.method.class == program.known.object {
            operands.extend(call.this);
        }
        let has_new = operands.into_iter().any(|it| self.prover.terms.range(it).hi > horizon);
        if !is_nullary && !has_new {
            return;
        }
        let mut shown = self.current(result);
        if program.is_string(&callee.result) {
            shown = self.memory.text(&mut self.prover, shown);
        } else if let Some(prim) = program.unboxed(&callee.result) {
            shown = self.memory.boxed_value(&mut self.prover, shown, prim);
        }
        let (mark, mut is_open) = (self.memory.first_hole(), false);
        for term in self.prover.parts(shown, &mut FxHashSet::default()) {
            is_open |= match self.prover.terms.node(term) {
                Node::Var(_) => term.id() >= mark,
                Node::App(_, of) => {
                    is_nullary || of.iter().any(|&it| self.prover.terms.sort(it) == Sort::Ref && self.is_new(it))
                }
                _ => false,
            };
        }
        let fills = has_changed && callee.params.iter().any(|it| it.element().is_some() && is_inert(program, it));
        if is_open || fills {
            self.note_variation(call.at);
        }
    }

    /// A spec takes two calls for the very same object, unless the contract says that it is new.
    pub(super) fn note_identity(&mut self, call: &Invocation, result: Term) {
        let Some(entry) = self.mode.entry.clone().filter(|_| self.is_declared(Flags::PURE)) else { return };
        if call.callee.result.is_reference() && self.is_functional(call) {
            let is_new =
                self.for_each_object(result, &mut |engine, it| engine.prover.terms.is_younger(it, entry.horizon));
            if is_new != Term::FALSE && self.may_hold(is_new) {
                self.note_variation(call.at);
            }
        }
    }
}
