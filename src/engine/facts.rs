//! What has been assumed, and what plainly follows from it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Engine, Run, Stop};
use crate::snapshot::Span;
use crate::term::{Op, Term};

#[derive(Clone)]
pub(super) struct Fact {
    /// Already guarded by the path that assumed it.
    pub term: Term,
    /// `None` for an obligation that failed, and was assumed in order to go on.
    pub source: Option<Source>,
    /// A callee's contract promises it.
    pub is_promise: bool,
    /// It is dear, so a proof tries without it first.
    pub is_heavy: bool,
    /// It is part of a definition.
    pub is_lemma: bool,
}

#[derive(Clone)]
pub(super) struct Source {
    pub clause: Span,
    pub origin: Rc<Origin>,
}

/// A use of a spec, which must not rule out the paths that reach it.
pub(super) struct Origin {
    pub at: Span,
    pub reach: Term,
}

#[derive(Clone, Default)]
pub(super) struct Facts {
    pub list: Vec<Fact>,
    pub origin: Option<Rc<Origin>>,
    /// Conditions known to hold, and on which path.
    known: FxHashMap<Term, (bool, Term)>,
}

impl Engine<'_> {
    /// The whole condition under which execution is here.
    pub fn path(&mut self) -> Term {
        self.terms.and(self.spec.path, self.state.guard)
    }

    fn on_path(&self, condition: Term) -> Option<bool> {
        self.terms.decide(self.state.guard, condition).or_else(|| self.terms.decide(self.spec.path, condition))
    }

    /// `TRUE` or `FALSE` where the path or a fact plainly decides `condition`.
    pub fn simplify(&mut self, condition: Term) -> Term {
        if matches!(condition, Term::TRUE | Term::FALSE) || !self.terms.has_shortcuts {
            return condition;
        }
        self.recall.glances += 1;
        let (atom, sign) = self.terms.as_op(condition, Op::Not).map_or((condition, true), |[inner, ..]| (inner, false));
        let known = self
            .facts
            .known
            .get(&atom)
            .copied()
            .filter(|(_, path)| *path == Term::TRUE || self.on_path(*path) == Some(true));
        self.queries.has_needed_heavy |= known.is_some() && !self.proof.is_active() && self.terms.has_quantifier(atom);
        if let Some(value) = known.map(|known| known.0).or_else(|| self.on_path(atom)) {
            return (value == sign).into();
        }
        // A range check is a conjunction of two comparisons, which are often known one by one.
        match self.terms.as_op(atom, Op::And).filter(|[first, ..]| self.terms.as_op(*first, Op::And).is_none()) {
            Some([first, second, _]) if self.terms.as_op(second, Op::And).is_none() => {
                let (first, second) = (self.simplify(first), self.simplify(second));
                let both = self.terms.and(first, second);
                if sign { both } else { self.terms.not(both) }
            }
            _ => condition,
        }
    }

    /// Notes that `condition` holds on this path, for `simplify` alone.
    pub fn remember(&mut self, condition: Term) {
        let path = self.path();
        let mut pending = vec![(condition, true)];
        while let Some((term, value)) = pending.pop().filter(|_| self.spec.binders.is_empty()) {
            match (self.terms.op(term), value) {
                (Some((Op::Not, [inner, ..])), _) => pending.push((inner, !value)),
                _ if self.facts.known.insert(term, (value, path)) == Some((value, path)) => {}
                (Some((Op::And, [a, b, _])), true) | (Some((Op::Or, [a, b, _])), false) => {
                    pending.extend([(a, value), (b, value)])
                }
                _ => {}
            }
        }
    }

    /// Assumes what the spec clause at `clause` says. The path ends if that is plainly false.
    pub fn assume(&mut self, condition: Term, clause: Span) -> Run<()> {
        if condition == Term::TRUE {
            return Ok(());
        }
        let reach = if self.spec.binders.is_empty() { self.path() } else { self.spec.outside_binders };
        let origin = match &self.facts.origin {
            Some(origin) if !self.spec.is_active => origin.clone(),
            _ => Rc::new(Origin { at: self.location(clause), reach }),
        };
        self.add_fact(condition, Some(Source { clause, origin }))
    }

    /// Adds what is true by the definition of a function, on every path.
    pub fn add_lemma(&mut self, lemma: Term, at: Span, is_heavy: bool) {
        let term = self.spec.binders.iter().rev().fold(lemma, |body, &variable| self.terms.forall(variable, body));
        let source = Some(Source { clause: at, origin: Rc::new(Origin { at, reach: Term::TRUE }) });
        self.facts.list.push(Fact {
            term,
            source,
            is_promise: true,
            is_lemma: true,
            is_heavy: is_heavy || self.terms.has_quantifier(term),
        });
    }

    /// A test's own `assume` may cut off a branch, but not the whole test.
    pub fn take_for_granted(&mut self, condition: Term, at: Span) -> Run<()> {
        self.add_fact(condition, Some(Source { clause: at, origin: Rc::new(Origin { at, reach: Term::TRUE }) }))
    }

    pub fn add_fact(&mut self, condition: Term, source: Option<Source>) -> Run<()> {
        let condition = self.simplify(condition);
        if condition == Term::TRUE {
            return Ok(());
        }
        let path = self.path();
        let guarded = self.terms.implies(path, condition);
        let term = self.spec.binders.iter().rev().fold(guarded, |body, &variable| self.terms.forall(variable, body));
        let is_promise = source.is_some() && self.log.current_call.is_some();
        self.facts.list.push(Fact {
            term,
            source,
            is_promise,
            is_lemma: false,
            is_heavy: self.terms.has_quantifier(condition) || !self.spec.binders.is_empty(),
        });
        if condition == Term::FALSE {
            return Err(Stop::Dead);
        }
        self.remember(condition);
        Ok(())
    }
}
