//! Names for the dear values of model methods. A proof can then see that two uses agree without looking inside.

use super::Proof;
use crate::engine::core::{Engine, Invocation, VOID};
use crate::engine::logic::Path;
use crate::engine::reason::{Run, Stop};
use crate::model::Type;
use crate::syntax::ast::Flags;
use crate::term::{Range, Sort, Term};

/// A value of more terms than this is dear.
const MAX_TERMS: usize = 120;

impl<'a> Engine<'a, Proof> {
    /// A call in a spec.
    pub(super) fn call_in_proof(&mut self, call: &Invocation<'a>) -> Run<Term> {
        if self.is_hidden(call) {
            return self.call_hidden(call);
        }
        if self.serves_as_lemma(call) {
            return self.call_lemma(call);
        }
        // Its body only shows why it holds.
        if call.callee.result == Type::Void && self.code.is_lemma(call.callee.method) {
            return self.require_precondition(call).map(|_| VOID);
        }
        self.call_by_definition(call)
    }

    pub(super) fn call_by_definition(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let callee = &call.callee;
        if callee.body.is_none() && self.may_be_unsettled(call) {
            return if self.is_functional(call) {
                self.application(call)
            } else {
                Ok(self.unknown_of(&callee.result, false))
            };
        }
        if callee.body.is_some() && !callee.flags.contains(Flags::MODEL) {
            self.note_inline(call)?;
        }
        let is_unknown = !self.operands_of(call).iter().all(|&it| self.prover.terms.is_concrete(it));
        // Apart from its path, each string that it makes would be a choice with a new unknown in it.
        let makes_text = self.mode.is_opaque
            && callee.result == Type::text()
            && self.program.is_project_class(callee.method.class)
            && !self.verifier.flow().is_recursive(callee.method);
        if is_unknown && callee.body.is_some() && self.is_functional(call) && !self.mode.is_small && !makes_text {
            let is_closed = || self.operands_of(call).iter().all(|&it| !self.prover.terms.is_open(it));
            return if self.prover.binders().is_empty() || (self.mode.is_opaque && is_closed()) {
                self.call_by_name(call)
            } else {
                self.call_under_binder(call)
            };
        }
        if is_unknown
            || !callee.flags.contains(Flags::MODEL)
            || !self.prover.binders().is_empty()
            || !self.is_functional(call)
        {
            return self.unfold_with_fuel(call).map(|unfolded| unfolded.0);
        }
        // A body that calls itself twice would take exponential time.
        let key = (callee.method, self.operands_of(call));
        if let Some(&(value, Term::TRUE)) = self.mode.names.get(&key) {
            return Ok(value);
        }
        let around = self.prover.set_path(Path::default());
        let evaluated = self.in_spec(|engine| engine.unfold_with_fuel(call).map(|it| it.0));
        self.prover.set_path(around);
        let (value, defined) = evaluated?;
        if self.prover.terms.is_concrete(value) && defined == Term::TRUE {
            self.mode.names.insert(key, (value, defined));
        }
        self.prover.restrict(defined).map(|()| value)
    }

    /// Each instance of the quantifier would hold a copy of the value.
    fn call_under_binder(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let value = self.unfold_with_fuel(call)?.0;
        if !self.prover.terms.has_more_parts(value, MAX_TERMS) || self.mode.is_search() {
            return Ok(value);
        }
        let (name, path) = (self.application(call)?, self.prover.path());
        let equal = self.prover.terms.eq(name, value);
        let lemma = self.prover.terms.implies(path, equal);
        self.prover.add_lemma(lemma, call.at, true);
        Ok(name)
    }

    fn call_by_name(&mut self, call: &Invocation<'a>) -> Run<Term> {
        if self.functions.is_unfolding(call.callee.root) {
            return self.unfold_with_fuel(call).map(|unfolded| unfolded.0);
        }
        let key = (call.callee.method, self.operands_of(call));
        let (value, defined) = match self.mode.names.get(&key) {
            Some(&known) => known,
            None => {
                // What is found here serves every path, so it may use none.
                let around = self.prover.set_path(Path::default());
                let named = self.name(call);
                self.prover.set_path(around);
                *self.mode.names.entry(key).or_insert(named?)
            }
        };
        let (value, defined) = (self.current(value), self.current(defined));
        let defined = self.prover.simplify(defined);
        if self.mode.is_opaque && !self.mode.is_in_body {
            let path = self.prover.path();
            self.mode.hidden_domains.push(self.prover.terms.implies(path, defined));
        }
        self.prover.restrict(defined)?;
        if defined == Term::FALSE { Err(Stop::Dead) } else { Ok(value) }
    }

    /// The value, and where it is defined.
    pub fn name(&mut self, call: &Invocation<'a>) -> Run<(Term, Term)> {
        let mut is_recursive = false;
        let (value, mut defined) = self.in_spec(|engine| {
            let (value, was_cut) = engine.unfold_with_fuel(call)?;
            is_recursive = was_cut;
            Ok(value)
        })?;
        let undefined = self.prover.terms.not(defined);
        if defined == Term::FALSE {
            return Ok((value, defined));
        } else if defined != Term::TRUE && self.prover.is_never(&mut self.memory, undefined) {
            defined = Term::TRUE;
        }
        let is_dear = |engine: &Self, term| {
            // A large value is cheap where its operations are not looked into.
            let limit = if engine.mode.is_opaque { 50 * MAX_TERMS } else { MAX_TERMS };
            engine.prover.terms.has_quantifier(term) || engine.prover.terms.has_more_parts(term, limit)
        };
        if is_dear(self, defined) {
            let name = self.prover.terms.var(Sort::Bool, Range::ALL);
            let lemma = self.prover.terms.eq(name, defined);
            self.prover.add_lemma(lemma, call.at, true);
            defined = name;
        }
        if !is_recursive && !is_dear(self, value) {
            return Ok((value, defined));
        }
        let name = self.application(call)?;
        let equal = self.prover.terms.eq(name, value);
        let lemma = self.prover.terms.implies(defined, equal);
        self.prover.add_lemma(lemma, call.at, true);
        Ok((name, defined))
    }
}
