//! Gathering what bears on a goal, and sending it to the solver.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Prover, Strategy};
use crate::solver::{self, Answer, Precision};
use crate::term::{Func, Node, Op, Sort, Term};

/// What is true of objects and classes, and is told to the solver only for those that a query names.
pub trait Background {
    /// The applications to the object that have been given a value, each with the path on which that holds.
    fn definitions(&self, prover: &mut Prover, object: Term) -> Vec<(Term, Term)>;
    fn class_lemma(&mut self, prover: &mut Prover, object: Term) -> Option<Term>;
    /// The function that compares two classes.
    fn subclass_test(&self) -> Func;
    /// Decides the tests whose classes have become known since they were made. Says whether there were any.
    fn settle_subclass_tests(&mut self, prover: &mut Prover, tests: &[Term]) -> bool;
    /// How the tests relate to each other, and to the classes among `objects`.
    fn hierarchy_lemmas(&mut self, prover: &mut Prover, tests: &[Term], objects: &[Term]) -> Vec<Term>;
}

/// Bounds the time that one test can spend in the solver.
const MAX_QUERIES: u32 = 5000;
pub(super) const USED_UP: &str = "the solver's budget is used up";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Symbol {
    Var(Term),
    Func(Func),
    /// Shared by the facts that have no unknown.
    None,
}

#[derive(Clone, Default)]
pub struct Queries {
    /// The facts that mention each symbol, for the first `indexed` of them.
    mentions: FxHashMap<Symbol, Vec<usize>>,
    indexed: usize,
    pub asked: u32,
    /// A heavy fact has helped to show something.
    pub has_needed_heavy: bool,
}

impl Queries {
    /// After facts have been taken back.
    pub fn forget_facts(&mut self) {
        (self.mentions, self.indexed) = Default::default();
    }
}

/// Which facts go with a goal.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    None,
    /// Those that share unknowns with it, and are not heavy.
    Light,
    /// Those that share unknowns with it, but for the heavy definitions.
    Opaque,
    Related,
}

/// A goal, with what bears on it.
pub struct Query {
    pub assertions: Vec<Term>,
    /// True of any heap. They alone make nothing unsatisfiable.
    pub(super) lemmas: Vec<Term>,
    shown: Vec<Term>,
    /// The facts among the assertions.
    pub facts: Vec<usize>,
    /// A heavy fact was left out.
    pub(super) is_partial: bool,
    /// Gathering was given up, since the solver would refuse it.
    is_too_large: bool,
}

impl Prover<'_> {
    fn index_facts(&mut self) {
        while let Some(term) = self.facts().get(self.queries.indexed).map(|it| it.term) {
            let term = self.terms.resolve(term, 0);
            let parts = self.parts(term, &mut FxHashSet::default());
            let mut symbols: Vec<Symbol> = parts.into_iter().filter_map(|it| self.symbol(it)).collect();
            if symbols.is_empty() && term != Term::TRUE {
                symbols.push(Symbol::None);
            }
            for symbol in symbols {
                self.queries.mentions.entry(symbol).or_default().push(self.queries.indexed);
            }
            self.queries.indexed += 1;
        }
    }

    fn symbol(&self, term: Term) -> Option<Symbol> {
        match self.terms.node(term) {
            Node::Var(_) => Some(Symbol::Var(term)),
            Node::App(func, _) => Some(Symbol::Func(func)),
            _ => None,
        }
    }

    pub fn query(
        &mut self,
        background: &mut dyn Background,
        goals: Vec<Term>,
        shown: &[Term],
        reach: Selection,
    ) -> Query {
        if reach != Selection::None {
            self.index_facts();
        }
        let (mut facts, mut is_partial) = (Vec::new(), false);
        let mut resolved = FxHashMap::default();
        let mut resolve = |prover: &mut Self, term| prover.terms.resolve_sharing(term, 0, &mut resolved);
        let mut assertions: Vec<Term> = goals.iter().map(|&goal| resolve(self, goal)).collect();
        let shown: Vec<Term> = shown.iter().map(|&term| resolve(self, term)).collect();
        let (mut seen, mut symbols, mut used) = (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        let (mut objects, mut subclass_tests, mut lemmas) = (Vec::new(), Vec::new(), Vec::new());
        let mut new_symbols = vec![Symbol::None];
        let mut pending = [&assertions[..], &shown].concat();
        let mut described = 0;
        while let Some(next) = pending.pop() {
            for term in self.parts(next, &mut seen) {
                let symbol = self.symbol(term);
                new_symbols.extend(symbol.filter(|&symbol| symbols.insert(symbol)));
                if self.terms.is_open(term) {
                    continue;
                }
                if symbol == Some(Symbol::Func(background.subclass_test())) {
                    subclass_tests.push(term);
                }
                if self.terms.sort(term) == Sort::Ref && self.terms.as_op(term, Op::Ite).is_none() {
                    objects.push(term);
                }
            }
            // Each object has a lemma or two of its own, of several terms.
            if (seen.len() + objects.len() * 3) as u64 > 2 * solver::room(self.share(1)) {
                return Query { assertions, lemmas, shown, facts, is_partial: false, is_too_large: true };
            }
            if reach == Selection::None {
                new_symbols.clear();
            }
            for symbol in new_symbols.drain(..) {
                let related = self.queries.mentions.get(&symbol).cloned().unwrap_or_default();
                for at in related.into_iter().filter(|&at| used.insert(at)) {
                    let fact = &self.facts()[at];
                    if fact.is_heavy && (reach == Selection::Light || (reach == Selection::Opaque && fact.is_lemma)) {
                        is_partial = true;
                        continue;
                    }
                    facts.push(at);
                    let fact = self.facts()[at].term;
                    assertions.push(resolve(self, fact));
                    pending.extend(assertions.last());
                }
            }
            for &object in &objects[std::mem::replace(&mut described, objects.len())..] {
                for (application, path) in background.definitions(self, object) {
                    let (value, path) = (resolve(self, application), resolve(self, path));
                    let is_defined = self.terms.eq(application, value);
                    let lemma = self.terms.implies(path, is_defined);
                    if !self.terms.is_open(lemma) {
                        lemmas.push(lemma);
                    }
                    pending.extend([value, path]);
                }
                if let Some(lemma) = background.class_lemma(self, object) {
                    lemmas.push(lemma);
                    pending.push(lemma);
                }
            }
        }
        if background.settle_subclass_tests(self, &subclass_tests) {
            return self.query(background, goals, &shown, reach);
        }
        assertions.retain(|&assertion| assertion != Term::TRUE);
        lemmas.extend(background.hierarchy_lemmas(self, &subclass_tests, &objects));
        Query { assertions, lemmas, shown, facts, is_partial, is_too_large: false }
    }

    /// Whether the assertions only fix some Boolean unknowns, each one way.
    fn are_free_choices(&self, assertions: &[Term]) -> bool {
        let mut chosen = FxHashMap::default();
        let mut pending: Vec<(Term, bool)> = assertions.iter().map(|&term| (term, true)).collect();
        for _ in 0..10_000 {
            let Some((term, value)) = pending.pop() else { return true };
            match (self.terms.op(term), value) {
                (Some((Op::Not, [inner, ..])), _) => pending.push((inner, !value)),
                (Some((Op::And, [a, b, _])), true) | (Some((Op::Or, [a, b, _])), false) => {
                    pending.extend([(a, value), (b, value)])
                }
                _ if self.terms.is_var(term) && *chosen.entry(term).or_insert(value) == value => {}
                _ => return false,
            }
        }
        false
    }

    /// With one part in `share` of the budget.
    pub fn ask(&mut self, query: &Query, share: u64) -> Answer {
        self.check(query, share, Precision::Exact)
    }

    pub(super) fn ask_relaxed(&mut self, query: &Query, share: u64) -> Answer {
        self.check(query, share, Precision::Relaxed)
    }

    /// Goes to the solver whatever is plain, and whatever is left of the budget.
    pub(super) fn ask_for_model(&mut self, query: &Query, share: u64) -> Answer {
        let (assertions, budget) = ([&query.assertions[..], &query.lemmas].concat(), self.share(share));
        if query.is_too_large {
            return self.solver.refuse(self.share(1));
        }
        self.solver.check(&mut self.terms, &assertions, &query.shown, budget, Precision::Exact)
    }

    pub(super) fn check(&mut self, query: &Query, share: u64, precision: Precision) -> Answer {
        if query.assertions.contains(&Term::FALSE) {
            return Answer::Unsat;
        }
        if query.is_too_large {
            return self.solver.refuse(self.share(1));
        }
        if (self.terms.has_shortcuts || query.assertions.is_empty())
            && self.are_free_choices(&query.assertions)
            && (query.shown.is_empty() || self.strategy == Strategy::Thorough)
        {
            return Answer::Sat(vec![None; query.shown.len()]);
        }
        let assertions = [&query.assertions[..], &query.lemmas].concat();
        let guesses = self.strategy == Strategy::Thorough || precision == Precision::Coarse;
        if query.shown.is_empty() && guesses && self.terms.has_plain_model(&assertions) {
            return Answer::Sat(Vec::new());
        }
        if self.queries.asked >= MAX_QUERIES || self.gives_up() {
            return Answer::Unknown(USED_UP.to_owned());
        }
        self.queries.asked += 1;
        let budget = self.share(share).clamp(1, self.rlimit_left());
        self.solver.check(&mut self.terms, &assertions, &query.shown, budget, precision)
    }
}
