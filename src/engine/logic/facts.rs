//! What has been assumed, and what plainly follows from it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Prover, Strategy};
use crate::engine::reason::{Run, Stop};
use crate::snapshot::Span;
use crate::term::{Op, Term};

#[derive(Clone)]
pub struct Fact {
    /// Already guarded by the path that assumed it.
    pub term: Term,
    /// `None` for what no spec says, such as an obligation that failed and was assumed in order to go on.
    pub source: Option<Source>,
    /// It is dear, so a query tries without it first.
    pub is_heavy: bool,
    /// It is part of a definition.
    pub is_lemma: bool,
}

#[derive(Clone)]
pub struct Source {
    pub clause: Span,
    pub origin: Rc<Origin>,
    /// A callee's contract promises it.
    pub is_promise: bool,
}

impl Source {
    /// For a clause that is held to leave some path open, whichever that is.
    pub fn anywhere(at: Span, is_promise: bool) -> Source {
        Source { clause: at, origin: Rc::new(Origin { at, reach: Term::TRUE }), is_promise }
    }
}

impl Fact {
    pub fn is_promise(&self) -> bool {
        self.source.as_ref().is_some_and(|it| it.is_promise)
    }
}

/// A use of a spec, which must not rule out the paths that reach it.
pub struct Origin {
    pub at: Span,
    pub reach: Term,
}

#[derive(Clone, Default)]
pub(super) struct Facts {
    list: Vec<Fact>,
    /// Conditions known to hold, and on which path.
    known: FxHashMap<Term, (bool, Term)>,
}

impl Prover<'_> {
    pub fn facts(&self) -> &[Fact] {
        &self.look(&self.facts).list
    }

    fn facts_mut(&mut self) -> &mut Facts {
        self.glances.at_mut(&mut self.facts)
    }

    /// Takes back the facts from `first` on.
    pub fn take_facts(&mut self, first: usize) -> Vec<Fact> {
        self.queries.forget_facts();
        self.facts_mut().list.split_off(first)
    }

    /// Puts back one that has been taken.
    pub fn restore_fact(&mut self, fact: Fact) {
        self.occupy_fact();
        self.facts_mut().list.push(fact);
    }

    /// Leaves a fact in its place, saying nothing.
    pub fn give_up_fact(&mut self, at: usize) {
        self.facts_mut().list[at].term = Term::TRUE;
    }

    /// `TRUE` or `FALSE` where the path or a fact plainly decides `condition`.
    #[inline]
    pub fn simplify(&mut self, condition: Term) -> Term {
        if matches!(condition, Term::TRUE | Term::FALSE) || !self.terms.has_shortcuts {
            return condition;
        }
        self.simplify_open(condition)
    }

    fn simplify_open(&mut self, condition: Term) -> Term {
        let (atom, sign) = self.terms.as_op(condition, Op::Not).map_or((condition, true), |[inner, ..]| (inner, false));
        let known = self.look(&self.facts).known.get(&atom).copied();
        let known = known.filter(|(_, path)| *path == Term::TRUE || self.on_path(*path) == Some(true));
        self.queries.has_needed_heavy |=
            known.is_some() && self.strategy == Strategy::Thorough && self.terms.has_quantifier(atom);
        if let Some(value) = known.map(|known| known.0).or_else(|| self.on_path(atom)) {
            return (value == sign).into();
        }
        if let Some(value) = self.follows_from_path(condition) {
            return value.into();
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

    /// A contract and its code must fold alike for a coarse proof to see that they agree, so that looks further.
    fn follows_from_path(&mut self, condition: Term) -> Option<bool> {
        let path = self.is_coarse.then(|| self.path())?;
        if self.followed.0 != path {
            self.followed = (path, self.terms.consequences(path));
        }
        self.terms.value_in(&self.followed.1, condition, 4)
    }

    /// Notes that `condition` holds on this path, for `simplify` alone.
    pub fn remember(&mut self, condition: Term) {
        let path = self.path();
        if !self.binders().is_empty() {
            return;
        }
        if self.is_coarse {
            let all = self.terms.consequences(condition);
            return self.facts_mut().known.extend(all.into_iter().map(|(term, value)| (term, (value, path))));
        }
        let mut pending = vec![(condition, true)];
        while let Some((term, value)) = pending.pop() {
            match (self.terms.op(term), value) {
                (Some((Op::Not, [inner, ..])), _) => pending.push((inner, !value)),
                _ if self.facts_mut().known.insert(term, (value, path)) == Some((value, path)) => {}
                (Some((Op::And, [a, b, _])), true) | (Some((Op::Or, [a, b, _])), false) => {
                    pending.extend([(a, value), (b, value)])
                }
                _ => {}
            }
        }
    }

    /// Adds what is true by the definition of a function, on every path.
    pub fn add_lemma(&mut self, lemma: Term, at: Span, is_heavy: bool) {
        let term = self.for_all_bound(lemma);
        let is_heavy = is_heavy || self.terms.has_quantifier(term);
        self.restore_fact(Fact { term, source: Some(Source::anywhere(at, true)), is_lemma: true, is_heavy });
    }

    /// Assumes `condition` on this path, which ends if that is plainly false.
    pub fn add_fact(&mut self, condition: Term, source: Option<Source>) -> Run<()> {
        let condition = self.simplify(condition);
        if condition == Term::TRUE {
            return Ok(());
        }
        let path = self.path();
        let guarded = self.terms.implies(path, condition);
        let term = self.for_all_bound(guarded);
        let is_heavy = self.terms.has_quantifier(condition) || !self.binders().is_empty();
        self.restore_fact(Fact { term, source, is_lemma: false, is_heavy });
        if condition == Term::FALSE {
            return Err(Stop::Dead);
        }
        self.remember(condition);
        Ok(())
    }
}
