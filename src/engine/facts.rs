//! What has been assumed, and asking the solver what follows from it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Engine, Run, Stop};
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::term::{Func, Node, Op, Sort, Term};

/// Bounds the time that one test can spend in the solver.
const MAX_QUERIES: u32 = 5000;
/// Queries that ran out of budget. Each is expensive, and one is enough to spoil a proof.
const MAX_UNDECIDED: u32 = 6;

pub(super) struct Fact {
    /// Already guarded by the path that assumed it.
    pub term: Term,
    /// `None` for an obligation that failed, and was assumed in order to go on.
    pub source: Option<Source>,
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Symbol {
    Var(Term),
    Func(Func),
    /// Shared by the facts that have no unknown.
    None,
}

#[derive(Default)]
pub(super) struct Facts {
    pub list: Vec<Fact>,
    pub origin: Option<Rc<Origin>>,
    /// Conditions known to hold, and on which path.
    known: FxHashMap<Term, (bool, Term)>,
    /// The facts that mention each symbol, for the first `indexed` of them.
    mentions: FxHashMap<Symbol, Vec<usize>>,
    indexed: usize,
    queries: u32,
    undecided: u32,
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
        if matches!(condition, Term::TRUE | Term::FALSE) {
            return condition;
        }
        let (atom, sign) = self.terms.as_op(condition, Op::Not).map_or((condition, true), |[inner, ..]| (inner, false));
        let known =
            self.facts.known.get(&atom).filter(|(_, path)| *path == Term::TRUE || self.on_path(*path) == Some(true));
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
        self.facts.list.push(Fact { term, source });
        if condition == Term::FALSE {
            return Err(Stop::Dead);
        }
        self.remember(condition);
        Ok(())
    }

    /// False only if the solver shows that no execution gets here.
    pub fn is_reachable(&mut self) -> bool {
        self.may_hold(Term::TRUE)
    }

    /// False only if the solver shows that `condition` cannot hold here.
    pub fn may_hold(&mut self, condition: Term) -> bool {
        let path = self.path();
        let mut goal = self.terms.and(path, condition);
        for &variable in self.spec.binders.iter().rev() {
            goal = self.terms.exists(variable, goal);
        }
        !matches!(self.satisfiable(goal, &[]), Answer::Unsat)
    }

    /// Whether `goal` can hold, given the facts that share unknowns with it.
    pub fn satisfiable(&mut self, goal: Term, shown: &[Term]) -> Answer {
        while let Some(fact) = self.facts.list.get(self.facts.indexed) {
            let term = self.terms.resolve(fact.term, 0);
            let mut symbols = Vec::new();
            self.walk_new(term, &mut FxHashSet::default(), &mut |engine, term| symbols.extend(engine.symbol(term)));
            symbols.extend((symbols.is_empty() && term != Term::TRUE).then_some(Symbol::None));
            symbols
                .into_iter()
                .for_each(|symbol| self.facts.mentions.entry(symbol).or_default().push(self.facts.indexed));
            self.facts.indexed += 1;
        }
        self.solve(vec![goal], shown, true)
    }

    /// Whether `goal` and the first `count` facts can all hold.
    pub fn consistent(&mut self, goal: Term, count: usize) -> Answer {
        let assertions = self.facts.list[..count].iter().map(|fact| fact.term).chain([goal]).collect();
        self.solve(assertions, &[], false)
    }

    fn symbol(&self, term: Term) -> Option<Symbol> {
        match self.terms.node(term) {
            Node::Var(_) => Some(Symbol::Var(term)),
            Node::App(func, _) => Some(Symbol::Func(func)),
            _ => None,
        }
    }

    fn walk_new(&mut self, term: Term, seen: &mut FxHashSet<Term>, visit: &mut dyn FnMut(&mut Self, Term)) {
        let mut pending = vec![term];
        while let Some(next) = pending.pop() {
            if self.terms.as_int(next).is_none() && seen.insert(next) {
                self.steps += 1;
                visit(self, next);
                pending.extend(self.terms.children(next));
            }
        }
    }

    fn solve(&mut self, goals: Vec<Term>, shown: &[Term], with_related_facts: bool) -> Answer {
        let mut resolved = FxHashMap::default();
        let mut resolve = |engine: &mut Self, term| engine.terms.resolve_sharing(term, 0, &mut resolved);
        let mut assertions: Vec<Term> = goals.into_iter().map(|goal| resolve(self, goal)).collect();
        let shown: Vec<Term> = shown.iter().map(|&term| resolve(self, term)).collect();
        let (mut seen, mut symbols, mut used) = (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        let (mut objects, mut subclass_tests, mut lemmas) = (Vec::new(), Vec::new(), Vec::new());
        let mut new_symbols = vec![Symbol::None];
        let mut pending = [&assertions[..], &shown].concat();
        let mut described = 0;
        while let Some(next) = pending.pop() {
            self.walk_new(next, &mut seen, &mut |engine, term| {
                let symbol = engine.symbol(term);
                new_symbols.extend(symbol.filter(|&symbol| symbols.insert(symbol)));
                if engine.terms.is_open(term) {
                    return;
                }
                subclass_tests.extend((symbol == Some(Symbol::Func(engine.classes.is_subclass))).then_some(term));
                objects.extend(
                    (engine.terms.sort(term) == Sort::Ref && engine.terms.as_op(term, Op::Ite).is_none())
                        .then_some(term),
                );
            });
            for symbol in new_symbols.drain(..).filter(|_| with_related_facts) {
                for at in self
                    .facts
                    .mentions
                    .get(&symbol)
                    .cloned()
                    .unwrap_or_default()
                    .into_iter()
                    .filter(|&at| used.insert(at))
                {
                    assertions.push(resolve(self, self.facts.list[at].term));
                    pending.extend(assertions.last());
                }
            }
            for &object in &objects[std::mem::replace(&mut described, objects.len())..] {
                for (application, path) in self.objects.defined.get(&object).cloned().unwrap_or_default() {
                    let (value, path) = (resolve(self, application), resolve(self, path));
                    let is_defined = self.terms.eq(application, value);
                    let lemma = self.terms.implies(path, is_defined);
                    lemmas.extend((!self.terms.is_open(lemma)).then_some(lemma));
                    pending.extend([value, path]);
                }
                if let Some(lemma) = self.class_lemma(object) {
                    lemmas.push(lemma);
                    pending.push(lemma);
                }
            }
        }
        assertions.retain(|&assertion| assertion != Term::TRUE);
        if assertions.contains(&Term::FALSE) {
            return Answer::Unsat;
        }
        if self.are_free_choices(&assertions) {
            return Answer::Sat(vec![None; shown.len()]);
        }
        objects.retain(|&object| self.classes.type_of(object).is_some());
        assertions.extend(lemmas);
        assertions.extend(self.hierarchy_lemmas(&subclass_tests, &objects));
        self.ask(&assertions, &shown)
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

    fn ask(&mut self, assertions: &[Term], shown: &[Term]) -> Answer {
        if self.facts.queries >= MAX_QUERIES || self.facts.undecided >= MAX_UNDECIDED {
            return Answer::Unknown("the test has used up its share of solver queries".to_owned());
        }
        self.facts.queries += 1;
        let answer = self.solver.check(&mut self.terms, assertions, shown);
        self.facts.undecided += u32::from(matches!(answer, Answer::Unknown(_)));
        answer
    }
}
