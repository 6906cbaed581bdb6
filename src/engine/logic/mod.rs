//! The prover: terms, the path that leads here, what has been assumed, and the solver that is asked about them.

mod budget;
mod facts;
mod path;
mod portfolio;
mod queries;
mod questions;
#[cfg(test)]
mod tests;
mod watched;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::solver::Session;
use crate::term::{Func, Op, Range, Sort, Term, Terms};
use budget::Budget;
pub use budget::Limits;
use facts::Facts;
pub use facts::{Origin, Source};
pub use path::Path;
use queries::Queries;
pub use queries::{Background, Selection};
use watched::Glances;
pub use watched::Watched;

/// How hard the solver is asked the questions that only help a run along, such as whether a branch can be taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Strategy {
    /// Where nearly all is known, questions are few and easy, and a model can often be guessed.
    Thorough,
    /// Where little is known, they get few facts and a small share of the budget.
    Thrifty,
}

#[derive(Clone)]
pub struct Prover<'a> {
    /// Open to all, since it guards its own invariants.
    pub terms: Terms,
    /// The questions that only help a run along are asked without bits, floats or products.
    pub is_coarse: bool,
    strategy: Strategy,
    solver: Session<'a>,
    budget: Budget,
    path: Path,
    /// What follows from the path that a coarse run has last asked about.
    followed: (Term, FxHashMap<Term, bool>),
    facts: Watched<Facts>,
    queries: Queries,
    glances: Glances,
}

impl<'a> Prover<'a> {
    /// The objects up to `horizon` are there from the start.
    pub fn new(solver: Session<'a>, limits: Limits, strategy: Strategy, horizon: u64) -> Prover<'a> {
        let mut terms = Terms::new(horizon);
        terms.has_shortcuts = limits.has_shortcuts;
        Prover {
            terms,
            is_coarse: false,
            strategy,
            solver,
            budget: Budget::new(limits),
            path: Path::default(),
            followed: (Term::TRUE, FxHashMap::default()),
            facts: Watched::default(),
            queries: Queries::default(),
            glances: Glances::default(),
        }
    }

    pub fn set_solver(&mut self, solver: Session<'a>) {
        self.solver = solver;
    }

    pub fn swap_solver(&mut self, other: &mut Session<'a>) {
        std::mem::swap(&mut self.solver, other);
    }

    /// Lends the solver to a copy, or takes it back.
    pub fn trade_solvers(&mut self, other: &mut Prover<'a>) {
        self.swap_solver(&mut other.solver);
    }

    pub fn into_solver(self) -> Session<'a> {
        self.solver
    }

    /// Under quantifiers, the unknown may differ for each value of their variables.
    pub fn unknown(&mut self, sort: Sort, range: Range) -> Term {
        if self.path.binders().is_empty() {
            return self.terms.var(sort, range);
        }
        let func = self.terms.func(sort);
        self.terms.app(func, self.path.binders(), range)
    }

    /// The value of a function that any fact may speak of.
    pub fn apply(&mut self, func: Func, operands: &[Term]) -> Term {
        self.glances.add();
        self.terms.app(func, operands, Range::ALL)
    }

    /// The term and all within it, except integers and what has been `seen`.
    pub fn parts(&mut self, term: Term, seen: &mut FxHashSet<Term>) -> Vec<Term> {
        let (mut pending, mut found) = (vec![term], Vec::new());
        while let Some(next) = pending.pop() {
            if self.terms.as_int(next).is_none() && seen.insert(next) {
                found.push(next);
                if !self.terms.holds_only_integers(next) {
                    pending.extend(self.terms.children(next));
                }
            }
        }
        self.spend(found.len() as u64);
        found
    }
}

/// Anything that has a prover can follow a choice among objects.
pub trait Chooser<'a>: Sized {
    fn prover(&mut self) -> &mut Prover<'a>;

    /// Applies `action` to each object that `choice` may be, and chooses among the results alike.
    fn for_each_object(&mut self, choice: Term, action: &mut dyn FnMut(&mut Self, Term) -> Term) -> Term {
        follow(self, choice, &mut FxHashMap::default(), action)
    }
}

impl<'a> Chooser<'a> for Prover<'a> {
    fn prover(&mut self) -> &mut Prover<'a> {
        self
    }
}

fn follow<'a, C: Chooser<'a>>(
    chooser: &mut C,
    term: Term,
    done: &mut FxHashMap<Term, Term>,
    action: &mut dyn FnMut(&mut C, Term) -> Term,
) -> Term {
    let Some([test, then, otherwise]) = chooser.prover().terms.as_op(term, Op::Ite) else {
        return action(chooser, term);
    };
    if let Some(&known) = done.get(&term) {
        return known;
    }
    chooser.prover().spend(1);
    let (then, otherwise) = (follow(chooser, then, done, action), follow(chooser, otherwise, done, action));
    *done.entry(term).or_insert(chooser.prover().terms.ite(test, then, otherwise))
}
