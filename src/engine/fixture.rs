//! Running what tests have in common once, and forking the state for each.

use std::sync::Arc;

use super::{Engine, Frame, Outcome, Verifier};
use crate::ir::{Body, Slot};
use crate::snapshot::Span;
use crate::term::{Range, Term};

pub struct Fixture<'a> {
    engine: Engine<'a>,
    /// Stands for the test's name, which the fixture has stored and not read.
    name: Option<Term>,
}

impl<'a> Verifier<'a> {
    /// `None` unless the body ends with nothing to report and no use of Z3, whose context cannot be copied.
    /// `name` is the slot of a string that each test will have its own text for.
    pub fn prepare(&'a self, body: &Body, name: Slot, at: Span) -> Option<Fixture<'a>> {
        let mut engine = Engine::new(self, at);
        engine.frame = Frame { body: Some(body.id), ..Frame::default() };
        (engine.state.locals, engine.stack) = (vec![None; body.slots as usize], vec![at]);
        engine.exec(&body.code).ok()?;
        let (name, mark) = (engine.state.locals[name as usize], engine.terms.mark());
        let is_unread = name.is_none_or(|it| engine.terms.raw_app(engine.objects.text, &[it], Range::ALL).id() >= mark);
        let is_clean = engine.log.failures.is_empty() && engine.log.no_contract.is_none() && engine.solver.spent == 0;
        engine.meter = Default::default();
        (is_unread && is_clean).then_some(Fixture { engine, name })
    }
}

impl Fixture<'_> {
    /// `rest` goes on with the fixture's variables.
    pub fn verify(&self, rest: &Body, name: &str, at: Span) -> Outcome {
        let mut engine = self.engine.clone();
        engine.solver = engine.verifier.solvers.session(|| engine.program.snapshot().place(at));
        (engine.log.start, engine.stack) = (at, vec![at]);
        if let Some(string) = self.name {
            let units: Arc<[u16]> = name.encode_utf16().collect();
            let text = engine.characters(units.iter().copied());
            engine.set_attribute(engine.objects.text, string, Range::ALL, text);
        }
        let ended = engine.exec(&rest.code);
        engine.stack.clear();
        engine.conclude(ended)
    }
}
