//! Calls of the JDK whose result the language fixes, once their operands are known.

use super::calls::Invocation;
use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::engine::reason::Run;
use crate::ir::Expr;
use crate::lower::{Builder, Known};
use crate::model::Type;
use crate::term::{Sort, Term};

/// The most that a method of the JVM can have.
const MAX_PARAMETERS: i64 = 255;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// `None` leaves the call to its contract.
    pub(super) fn reflect(&mut self, call: &Invocation<'a>) -> Run<Option<Term>> {
        let operands: Vec<Term> = call.this.iter().chain(&call.arguments).copied().collect();
        if &*self.program.method(call.callee.method).name == "intern" {
            return Ok(self.memory.intern(&mut self.prover, operands[0]));
        }
        let mut known: Vec<Known> = operands.iter().map(|&it| self.known(it)).collect();
        if let Some(classes) = operands.last().and_then(|&it| self.known_classes(it)) {
            known[operands.len() - 1] = Known::Classes(classes);
        }
        let Some(expr) = (Builder { code: self.code, at: call.at }).reflect(call.callee.method, &known) else {
            return Ok(None);
        };
        self.eval_over(&expr, &operands).map(Some)
    }

    fn known_classes(&mut self, array: Term) -> Option<Vec<Type>> {
        let ty = Type::from(self.program.known.class).array();
        if self.prover.terms.sort(array) != Sort::Ref || self.exact_type(array) != Some(&ty) {
            return None;
        }
        let region = self.memory.elements_region(&mut self.prover, &ty);
        let length = self.memory.length(&mut self.prover, array).small().filter(|it| *it <= MAX_PARAMETERS)?;
        let mut classes = Vec::new();
        for at in 0..length {
            let at = self.prover.terms.int(at.into());
            let class = self.memory.read_element(&mut self.prover, region, array, at);
            classes.push(self.memory.type_of(class)?.clone());
        }
        Some(classes)
    }

    /// The operands are the expression's first variables, and there is one more.
    pub(super) fn eval_over(&mut self, expr: &Expr, operands: &[Term]) -> Run<Term> {
        let first = self.control.exits.len();
        let mut locals = operands.iter().map(|&it| Some(it)).chain([None]).collect();
        let value = self.within(self.control.frame.clone(), &mut locals, |engine| engine.eval(expr));
        self.control.exits[first..].iter_mut().for_each(|it| it.state.locals.clone_from(&self.control.locals));
        value
    }
}
