//! Asking the solver what follows from the facts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Engine;
use super::facts::Fact;
use crate::solver::{Answer, Precision};
use crate::term::{Func, Node, Op, Sort, Term};

/// Bounds the time that one test can spend in the solver.
const MAX_QUERIES: u32 = 5000;

/// A query whose answer only helps a proof along gets this share of the budget.
const QUICK_SHARE: u64 = 25;
/// What a quantified query gets where its instances have already shown no contradiction.
const QUANTIFIED_SHARE: u64 = 50;
const USED_UP: &str = "the solver's budget is used up";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Symbol {
    Var(Term),
    Func(Func),
    /// Shared by the facts that have no unknown.
    None,
}

#[derive(Clone, Default)]
pub(super) struct Queries {
    /// The facts that mention each symbol, for the first `indexed` of them.
    mentions: FxHashMap<Symbol, Vec<usize>>,
    indexed: usize,
    asked: u32,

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
pub(super) enum Reach {
    None,
    /// Those that share unknowns with it, and are not heavy.
    Light,
    Related,
}

/// A goal, with what bears on it.
pub(super) struct Query {
    pub assertions: Vec<Term>,
    /// True of any heap. They alone make nothing unsatisfiable.
    lemmas: Vec<Term>,
    shown: Vec<Term>,
    /// The facts among the assertions.
    pub facts: Vec<usize>,
    /// A heavy fact was left out.
    is_partial: bool,
}

impl Engine<'_> {
    /// False only if the solver shows that no execution gets here.
    pub fn is_reachable(&mut self) -> bool {
        self.may_hold(Term::TRUE)
    }

    /// False only if the solver shows that `condition` cannot hold here.
    pub fn may_hold(&mut self, condition: Term) -> bool {
        self.recall.glances += 1;
        let path = self.path();
        let mut goal = self.terms.and(path, condition);
        for &variable in self.spec.binders.iter().rev() {
            goal = self.terms.exists(variable, goal);
        }
        let answer = if self.proof.is_active() { self.quickly(goal, &[]) } else { self.satisfiable(goal, &[]) };
        !matches!(answer, Answer::Unsat)
    }

    /// As `satisfiable`, with few facts and a small budget. Only `Unsat` is certain.
    pub fn quickly(&mut self, goal: Term, shown: &[Term]) -> Answer {
        let query = self.query(vec![goal], shown, Reach::Light);
        self.ask_relaxed(&query, QUICK_SHARE)
    }

    /// Whether `goal` can hold, given the facts that share unknowns with it.
    pub fn satisfiable(&mut self, goal: Term, shown: &[Term]) -> Answer {
        if self.solver.spent >= self.allowance && goal != Term::FALSE {
            return Answer::Unknown(USED_UP.to_owned());
        }
        let light = self.query(vec![goal], shown, Reach::Light);
        let answer = self.ask(&light, 1);
        if !light.is_partial || matches!(answer, Answer::Unsat) {
            return answer;
        }
        // Z3 can rarely confirm a model of a quantified formula, so one of its instances has to do.
        let whole = self.query(vec![goal], shown, Reach::Related);
        let ground =
            self.terms.instantiate(&whole.assertions).map(|instances| self.query(instances, shown, Reach::None));
        let answer = match ground.map(|ground| self.ask(&ground, 8)) {
            Some(Answer::Unsat) => Answer::Unsat,
            Some(model @ Answer::Sat(_)) => {
                Some(self.ask(&whole, QUANTIFIED_SHARE)).filter(|it| !matches!(it, Answer::Unknown(_))).unwrap_or(model)
            }
            _ => self.ask(&whole, 1),
        };
        self.queries.has_needed_heavy |= matches!(answer, Answer::Unsat);
        answer
    }

    /// As `satisfiable`, for a caller that needs the values even where any would do.
    pub fn model(&mut self, goal: Term, shown: &[Term], share: u64) -> Answer {
        let query = self.query(vec![goal], shown, Reach::Related);
        if query.assertions.contains(&Term::FALSE) || self.solver.spent >= self.allowance {
            return Answer::Unsat;
        }
        let assertions = [&query.assertions[..], &query.lemmas].concat();
        self.solver.check(
            &mut self.terms,
            &assertions,
            &query.shown,
            self.verifier.limits.solver / share,
            Precision::Exact,
        )
    }

    /// Allows the queries from here on one part in `share` of the budget.
    pub fn renew_allowance(&mut self, share: u64) {
        (self.allowance, self.queries.asked) = (self.solver.spent + self.verifier.limits.solver / share, 0);
    }

    /// One query with a budget of its own. Quantifiers give way to instances, so `Sat` is certain only if `is_exact`.
    pub fn sample(&mut self, goal: Term, shown: &[Term], share: u64) -> Answer {
        if goal == Term::FALSE {
            return Answer::Unsat;
        }
        let left = self.allowance.saturating_sub(self.solver.spent);
        self.renew_allowance(share);
        let mut query = self.query(vec![goal], shown, Reach::Related);
        if query.assertions.iter().any(|&it| self.terms.has_quantifier(it))
            && let Some(instances) = self.terms.instantiate(&query.assertions)
        {
            query = self.query(instances, shown, Reach::None);
        }
        // Z3 rarely settles what is still quantified, and says so no sooner with more to spend.
        let share = if query.assertions.iter().any(|&it| self.terms.has_quantifier(it)) { share * 8 } else { share };
        let answer = if shown.is_empty() || query.assertions.contains(&Term::FALSE) {
            self.ask(&query, share)
        } else {
            let (assertions, budget) =
                ([&query.assertions[..], &query.lemmas].concat(), self.verifier.limits.solver / share);
            self.solver.check(&mut self.terms, &assertions, &query.shown, budget, Precision::Exact)
        };
        self.allowance = self.solver.spent + left;
        answer
    }

    /// Whether a model of `goal` is a real state: no quantifier, method or operation in its query is left unknown.
    pub fn is_exact(&mut self, goal: Term) -> bool {
        let mut functions = self.objects.attribute_functions();
        functions.extend([self.classes.class_of, self.classes.is_subclass]);
        let (mut seen, mut is_exact) = (FxHashSet::default(), true);
        for assertion in self.query(vec![goal], &[], Reach::Related).assertions {
            self.walk_new(assertion, &mut seen, &mut |engine, term| {
                is_exact &= match engine.terms.node(term) {
                    Node::App(func, _) => functions.contains(&func) || engine.regions.epoch_of(func).is_some(),
                    node => !matches!(node, Node::Op(Op::FloatRem | Op::Size | Op::Forall, _)),
                };
            });
        }
        is_exact
    }

    /// As `satisfiable`, for a proof. Z3 is at its best without quantifiers and products, so weaker questions come first.
    pub fn decide(&mut self, goal: Term) -> Answer {
        let light = self.query(vec![goal], &[], Reach::Light);
        let has_quantifier = light.assertions.iter().any(|&it| self.terms.has_quantifier(it));
        if !has_quantifier {
            let answer = self.ask_relaxed(&light, if light.is_partial { 3 } else { 1 });
            let is_final = !light.is_partial && self.solver.was_exact;
            if is_final || matches!(answer, Answer::Unsat) {
                return answer;
            }
        }
        self.queries.has_needed_heavy |= light.is_partial;
        let whole = self.query(vec![goal], &[], Reach::Related);
        let ground = self.terms.instantiate(&whole.assertions).map(|instances| self.query(instances, &[], Reach::None));
        let Some(ground) = ground else { return self.ask(&whole, 1) };
        let mut answer = self.ask_relaxed(&ground, 3);
        if !self.solver.was_exact && !matches!(answer, Answer::Unsat) {
            answer = self.ask(&ground, 8);
        }
        match answer {
            Answer::Unsat => answer,
            Answer::Unknown(_) => self.ask(&whole, 8),
            // Z3 can rarely confirm a model of a quantified formula, so one of its instances has to do.
            Answer::Sat(_) if matches!(self.ask(&whole, 8), Answer::Unsat) => Answer::Unsat,
            Answer::Sat(_) => answer,
        }
    }

    /// Whether `goal` is impossible, whatever the facts.
    pub fn is_never(&mut self, goal: Term) -> bool {
        let assertions = self.terms.instantiate(&[goal]).unwrap_or(vec![goal]);
        let query = self.query(assertions, &[], Reach::None);
        matches!(self.ask_relaxed(&query, QUICK_SHARE), Answer::Unsat)
    }

    /// Whether `goal` and the first `count` facts can all hold.
    pub fn consistent(&mut self, goal: Term, count: usize) -> Answer {
        // A fact that no obligation has needed cannot have made one hold.
        let (is_proof, has_needed) = (self.proof.is_active(), self.queries.has_needed_heavy);
        let with = |engine: &mut Self, counts: &dyn Fn(&Fact) -> bool| {
            let assertions =
                engine.facts.list[..count].iter().filter(|it| counts(it)).map(|it| it.term).chain([goal]).collect();
            engine.query(assertions, &[], Reach::None)
        };
        let query = with(self, &|fact| !(fact.is_heavy && fact.is_lemma) || has_needed);
        if is_proof {
            return self.ask_relaxed(&query, QUICK_SHARE);
        }
        if has_needed || !self.facts.list[..count].iter().any(|it| it.is_heavy) {
            return self.ask(&query, 1);
        }
        match self.ask(&query, QUANTIFIED_SHARE) {
            Answer::Unknown(_) => {
                let light = with(self, &|fact| !fact.is_heavy);
                self.ask(&light, 1)
            }
            answer => answer,
        }
    }

    fn index_facts(&mut self) {
        while let Some(fact) = self.facts.list.get(self.queries.indexed) {
            let term = self.terms.resolve(fact.term, 0);
            let mut symbols = Vec::new();
            self.walk_new(term, &mut FxHashSet::default(), &mut |engine, term| symbols.extend(engine.symbol(term)));
            symbols.extend((symbols.is_empty() && term != Term::TRUE).then_some(Symbol::None));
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

    pub fn walk_new(&mut self, term: Term, seen: &mut FxHashSet<Term>, visit: &mut dyn FnMut(&mut Self, Term)) {
        let mut pending = vec![term];
        while let Some(next) = pending.pop() {
            if self.terms.as_int(next).is_none() && seen.insert(next) {
                self.steps += 1;
                visit(self, next);
                pending.extend(self.terms.children(next));
            }
        }
    }

    pub fn query(&mut self, goals: Vec<Term>, shown: &[Term], reach: Reach) -> Query {
        if reach != Reach::None {
            self.index_facts();
        }
        let (mut facts, mut is_partial) = (Vec::new(), false);
        let mut resolved = FxHashMap::default();
        let mut resolve = |engine: &mut Self, term| engine.terms.resolve_sharing(term, 0, &mut resolved);
        let mut assertions: Vec<Term> = goals.iter().map(|&goal| resolve(self, goal)).collect();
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
            for symbol in new_symbols.drain(..).filter(|_| reach != Reach::None) {
                let related = self.queries.mentions.get(&symbol).cloned().unwrap_or_default();
                for at in related.into_iter().filter(|&at| used.insert(at)) {
                    if reach == Reach::Light && self.facts.list[at].is_heavy {
                        is_partial = true;
                        continue;
                    }
                    facts.push(at);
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
        if self.settle_subclass_tests(&subclass_tests) {
            return self.query(goals, &shown, reach);
        }
        assertions.retain(|&assertion| assertion != Term::TRUE);
        objects.retain(|&object| self.classes.type_of(object).is_some());
        lemmas.extend(self.hierarchy_lemmas(&subclass_tests, &objects));
        Query { assertions, lemmas, shown, facts, is_partial }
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

    fn ask_relaxed(&mut self, query: &Query, share: u64) -> Answer {
        self.check(query, share, Precision::Relaxed)
    }

    fn check(&mut self, query: &Query, share: u64, precision: Precision) -> Answer {
        if query.assertions.contains(&Term::FALSE) {
            return Answer::Unsat;
        }
        if (self.terms.has_shortcuts || query.assertions.is_empty())
            && self.are_free_choices(&query.assertions)
            && (query.shown.is_empty() || !self.proof.is_active())
        {
            return Answer::Sat(vec![None; query.shown.len()]);
        }
        let assertions = [&query.assertions[..], &query.lemmas].concat();
        if query.shown.is_empty() && !self.proof.is_active() && self.terms.has_plain_model(&assertions) {
            return Answer::Sat(Vec::new());
        }
        if self.queries.asked >= MAX_QUERIES || self.solver.spent >= self.allowance {
            return Answer::Unknown(USED_UP.to_owned());
        }
        self.queries.asked += 1;
        let budget = self.verifier.limits.solver / share;
        self.solver.check(
            &mut self.terms,
            &assertions,
            &query.shown,
            budget.clamp(1, self.allowance - self.solver.spent),
            precision,
        )
    }
}
