//! Names for the dear values of model methods. A proof can then see that two uses agree without looking inside.

use crate::engine::calls::Invocation;
use crate::engine::{Engine, Run, Stop};
use crate::term::{Range, Sort, Term};

/// A value of more terms than this is dear.
const MAX_TERMS: usize = 120;

impl<'a> Engine<'a> {
    pub fn call_by_name(&mut self, call: &Invocation<'a>) -> Run<Term> {
        if self.functions.is_unfolding(call.callee.root) {
            return self.unfold_with_fuel(call).map(|unfolded| unfolded.0);
        }
        let key = (call.callee.method, self.operands_of(call));
        let (value, defined) = match self.proof.names.get(&key) {
            Some(&known) => known,
            None => {
                // What is found here serves every path, so it may use none.
                let around = (
                    std::mem::replace(&mut self.spec.path, Term::TRUE),
                    std::mem::replace(&mut self.state.guard, Term::TRUE),
                );
                let named = self.name(call);
                (self.spec.path, self.state.guard) = around;
                *self.proof.names.entry(key).or_insert(named?)
            }
        };
        let (value, defined) = (self.current(value), self.current(defined));
        let defined = self.simplify(defined);
        self.restrict(defined)?;
        if defined == Term::FALSE { Err(Stop::Dead) } else { Ok(value) }
    }

    /// The value, and where it is defined.
    fn name(&mut self, call: &Invocation<'a>) -> Run<(Term, Term)> {
        let mut is_recursive = false;
        let (value, mut defined) = self.in_spec(|engine| {
            let (value, was_cut) = engine.unfold_with_fuel(call)?;
            is_recursive = was_cut;
            Ok(value)
        })?;
        let undefined = self.terms.not(defined);
        if defined == Term::FALSE {
            return Ok((value, defined));
        } else if defined != Term::TRUE && self.is_never(undefined) {
            defined = Term::TRUE;
        }
        let is_dear =
            |engine: &Self, term| engine.terms.has_quantifier(term) || engine.terms.has_more_parts(term, MAX_TERMS);
        if is_dear(self, defined) {
            let name = self.terms.var(Sort::Bool, Range::ALL);
            let lemma = self.terms.eq(name, defined);
            self.add_lemma(lemma, call.at, true);
            defined = name;
        }
        if !is_recursive && !is_dear(self, value) {
            return Ok((value, defined));
        }
        let name = self.application(call)?;
        let equal = self.terms.eq(name, value);
        let lemma = self.terms.implies(defined, equal);
        self.add_lemma(lemma, call.at, true);
        Ok((name, defined))
    }
}
