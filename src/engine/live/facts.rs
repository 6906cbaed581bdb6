//! The facts that real calls leave. A run has one path, so an equation may define any unknown for good.

use super::{Finding, Violation};
use crate::engine::control::alive;
use crate::engine::{Engine, Reason, ReasonKind, Run, Stop};
use crate::snapshot::Span;
use crate::term::{Node, Op, Sort, Term};

/// A larger fact is about so much that is unknown that Z3 would only waste its time.
const MAX_PARTS: usize = 400;
const MAX_VALUES: i128 = 64;

impl Engine<'_> {
    pub(super) fn violation(&mut self, call: usize, reason: Reason) -> Stop {
        let is_indirect = self.live().reads_model || call + 1 < self.live().checked.len();
        self.stop_with(Finding::Violation(Violation { call, reason, is_indirect }))
    }

    fn broken(&self, fact: usize, kind: ReasonKind, otherwise: Span) -> Reason {
        let clause = self.facts.list.get(fact).and_then(|it| it.source.as_ref()).map_or(otherwise, |it| it.clause);
        let what = if kind == ReasonKind::Invariant { "clause of the class" } else { "postcondition" };
        let Some(why) = self.log.undefined.get(&clause) else {
            return Reason::new(kind, clause, format!("this {what} does not hold"));
        };
        Reason {
            related: vec![why.clone()],
            ..Reason::new(ReasonKind::Undefined, clause, format!("this {what} is undefined"))
        }
    }

    /// Runs something that assumes clauses. If one is plainly false, the last call has broken it.
    pub(super) fn checking(
        &mut self,
        kind: ReasonKind,
        at: Span,
        action: impl FnOnce(&mut Self) -> Run<()>,
    ) -> Run<()> {
        if alive(action(self))?.is_some() {
            return Ok(());
        }
        let (reason, call) = (self.broken(self.facts.list.len().wrapping_sub(1), kind, at), self.live().checked.len());
        Err(self.violation(call.saturating_sub(1), reason))
    }

    /// Gives an unknown the value that `fact` says it has. Says whether that is all the fact says.
    fn take_as_definition(&mut self, fact: Term) -> bool {
        let pairs = match self.terms.op(fact) {
            Some((Op::Not, [inner, ..])) => vec![(inner, Term::FALSE)],
            Some((Op::Eq, [a, b, _])) => vec![(a, b), (b, a)],
            _ => vec![(fact, Term::TRUE)],
        };
        let is_free = |it: Term| match self.terms.node(it) {
            Node::App(_, arguments) => arguments.iter().all(|&it| self.terms.is_concrete(it)),
            // An object that has been given a text or a field stays a name of its own.
            node => {
                matches!(node, Node::Var(_)) && (!self.objects.defined.contains_key(&it) || self.is_value_object(it))
            }
        };
        let found = pairs.into_iter().find(|it| is_free(it.0) && self.terms.is_concrete(it.1));
        let Some((unknown, value)) = found else { return false };
        if self.is_value_object(unknown) && self.same(unknown, value) == Term::FALSE {
            return false;
        }
        self.terms.define(unknown, value);
        true
    }

    /// Defines a number with few possible values, such as a position, if `fact` rules out all but one.
    fn narrows_to_one(&mut self, fact: Term) -> bool {
        let mut found = Vec::new();
        self.walk_new(fact, &mut Default::default(), &mut |engine, term| {
            let (range, is_number) = (engine.terms.range(term), matches!(engine.terms.sort(term), Sort::Int(_)));
            let is_unknown =
                matches!(engine.terms.node(term), Node::Var(_) | Node::App(..)) && !engine.terms.is_open(term);
            found.extend(
                (is_unknown && is_number && range.hi.saturating_sub(range.lo) < MAX_VALUES).then_some((term, range)),
            );
        });
        let [(unknown, range)] = found[..] else { return false };
        let values: Vec<Term> = (range.lo..=range.hi).map(|it| self.terms.int(it)).collect();
        let left: Vec<Term> = values
            .into_iter()
            .filter(|&it| self.terms.supposing(fact, unknown, it, &mut Default::default()) != Term::FALSE)
            .collect();
        // With none left any value will do, since the fact then turns out false.
        let value = if left.len() > 1 {
            return false;
        } else {
            left.first().copied().unwrap_or_else(|| self.terms.int(range.lo))
        };
        self.terms.define(unknown, value);
        true
    }

    fn is_value_object(&self, object: Term) -> bool {
        self.exact_type(object).is_some_and(|ty| self.program.is_string(ty) || self.program.unboxed(ty).is_some())
    }

    pub(super) fn settle_facts(&mut self) -> Run<()> {
        let (count, call) = (self.facts.list.len(), self.live().checked.len().saturating_sub(1));
        let first = std::mem::replace(&mut self.live().settled, count);
        let is_promised = |&at: &usize| self.facts.list[at].source.is_some() && !self.facts.list[at].is_lemma;
        let mut pending: Vec<(usize, usize)> = (first..count).filter(is_promised).map(|at| (at, call)).collect();
        while !pending.is_empty() {
            let mut has_defined = false;
            for (at, owner) in std::mem::take(&mut pending) {
                match self.terms.resolve(self.facts.list[at].term, 0) {
                    Term::TRUE => {}
                    Term::FALSE => {
                        let reason = self.broken(at, ReasonKind::Postcondition, self.log.start);
                        return Err(self.violation(owner, reason));
                    }
                    fact if self.take_as_definition(fact) => has_defined = true,
                    fact if !self.terms.has_more_parts(fact, MAX_PARTS) && self.narrows_to_one(fact) => {
                        has_defined = true;
                        self.live().open.push((at, owner));
                    }
                    fact if self.terms.has_more_parts(fact, MAX_PARTS) => {
                        self.facts.list[at].term = Term::TRUE;
                        self.live().given_up.push((at, owner));
                    }
                    _ => self.live().open.push((at, owner)),
                }
            }
            if has_defined {
                pending = std::mem::take(&mut self.live().open);
            }
        }
        Ok(())
    }

    /// Asks the solver whether the facts that are left can all hold. Gives their clauses, each after its call.
    pub(super) fn close_facts(&mut self) -> Result<Vec<(usize, Span)>, Violation> {
        let (open, count) = (std::mem::take(&mut self.live().open), self.live().settled);
        if let Some(Ok(Some(culprit))) = (!open.is_empty()).then(|| self.first_excluding(Term::TRUE, count))
            && let Some(&(_, call)) = open.iter().find(|it| it.0 == culprit)
        {
            let reason = self.broken(culprit, ReasonKind::Postcondition, self.log.start);
            return Err(Violation { call, reason, is_indirect: true });
        }
        let given_up = std::mem::take(&mut self.live().given_up);
        Ok(open
            .into_iter()
            .chain(given_up)
            .filter_map(|(at, call)| Some((call, self.facts.list[at].source.as_ref()?.clause)))
            .collect())
    }
}
