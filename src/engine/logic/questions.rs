//! The ways to ask the solver, each for one kind of question.

use super::facts::Fact;
use super::queries::{Background, Query, Selection, USED_UP};
use super::{Prover, Strategy};
use crate::solver::{Answer, Precision};
use crate::term::{Sort, Term};

/// A query whose answer only helps a run along gets this share of the budget.
const QUICK_SHARE: u64 = 25;
const COARSE_SHARE: u64 = 40;
const COARSE_DISCOUNT: u64 = 4;
/// What a quantified query gets where its instances have already shown no contradiction.
const QUANTIFIED_SHARE: u64 = 50;

impl Prover<'_> {
    /// False only if the solver shows that `condition` cannot hold here.
    pub fn may_hold(&mut self, background: &mut dyn Background, condition: Term) -> bool {
        let path = self.path();
        let mut goal = self.terms.and(path, condition);
        for variable in self.binders().to_vec().into_iter().rev() {
            goal = self.terms.exists(variable, goal);
        }
        let answer = if self.strategy == Strategy::Thrifty {
            self.quickly(background, goal, &[])
        } else {
            self.satisfiable(background, goal, &[])
        };
        !matches!(answer, Answer::Unsat)
    }

    /// As `satisfiable`, with few facts and a small budget. Only `Unsat` is certain.
    pub fn quickly(&mut self, background: &mut dyn Background, goal: Term, shown: &[Term]) -> Answer {
        let query = self.query(background, vec![goal], shown, Selection::Light);
        self.ask_quickly(&query, shown.iter().all(|&it| self.terms.sort(it) == Sort::Bool))
    }

    fn ask_quickly(&mut self, query: &Query, may_be_coarse: bool) -> Answer {
        if !self.is_coarse || !may_be_coarse {
            return self.ask_relaxed(query, QUICK_SHARE);
        }
        // A loop asks many, and they would leave nothing for its obligations.
        if self.rlimit_left() < self.share(COARSE_SHARE) {
            self.allow(0);
        }
        let left = self.rlimit_left();
        let answer = self.check(query, COARSE_SHARE, Precision::Coarse);
        self.allow(left.saturating_sub((left - self.rlimit_left()) / COARSE_DISCOUNT));
        answer
    }

    /// Whether `goal` can hold, given the facts that share unknowns with it.
    pub fn satisfiable(&mut self, background: &mut dyn Background, goal: Term, shown: &[Term]) -> Answer {
        if self.gives_up() && goal != Term::FALSE {
            return Answer::Unknown(USED_UP.to_owned());
        }
        let light = self.query(background, vec![goal], shown, Selection::Light);
        let answer = self.ask(&light, 1);
        if !light.is_partial || matches!(answer, Answer::Unsat) {
            return answer;
        }
        // Z3 can rarely confirm a model of a quantified formula, so one of its instances has to do.
        let whole = self.query(background, vec![goal], shown, Selection::Related);
        let ground = self
            .terms
            .instantiate(&whole.assertions)
            .map(|instances| self.query(background, instances, shown, Selection::None));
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
    pub fn model(&mut self, background: &mut dyn Background, goal: Term, shown: &[Term], share: u64) -> Answer {
        let query = self.query(background, vec![goal], shown, Selection::Related);
        if query.assertions.contains(&Term::FALSE) || self.is_exhausted() {
            return Answer::Unsat;
        }
        self.ask_for_model(&query, share)
    }

    /// Allows the queries from here on one part in `share` of the budget.
    pub fn renew_allowance(&mut self, share: u64) {
        self.allow(self.share(share));
        self.queries.asked = 0;
    }

    /// One query with a budget of its own. Quantifiers give way to instances, so `Sat` need not be certain.
    pub fn sample(&mut self, background: &mut dyn Background, goal: Term, shown: &[Term], share: u64) -> Answer {
        if goal == Term::FALSE {
            return Answer::Unsat;
        }
        let left = self.rlimit_left();
        self.renew_allowance(share);
        let mut query = self.query(background, vec![goal], shown, Selection::Related);
        if query.assertions.iter().any(|&it| self.terms.has_quantifier(it))
            && let Some(instances) = self.terms.instantiate(&query.assertions)
        {
            query = self.query(background, instances, shown, Selection::None);
        }
        // Z3 rarely settles what is still quantified, and says so no sooner with more to spend.
        let share = if query.assertions.iter().any(|&it| self.terms.has_quantifier(it)) { share * 8 } else { share };
        let answer = if shown.is_empty() || query.assertions.contains(&Term::FALSE) {
            self.ask(&query, share)
        } else {
            self.ask_for_model(&query, share)
        };
        self.allow(left);
        answer
    }

    /// Whether `goal` is impossible, whatever the facts.
    pub fn is_never(&mut self, background: &mut dyn Background, goal: Term) -> bool {
        let assertions = self.terms.instantiate(&[goal]).unwrap_or(vec![goal]);
        let query = self.query(background, assertions, &[], Selection::None);
        matches!(self.ask_quickly(&query, true), Answer::Unsat)
    }

    /// Whether `goal` and the first `count` facts can all hold.
    pub fn consistent(&mut self, background: &mut dyn Background, goal: Term, count: usize) -> Answer {
        // A fact that no obligation has needed cannot have made one hold.
        let has_needed = self.queries.has_needed_heavy;
        let mut with = |prover: &mut Self, counts: &dyn Fn(&Fact) -> bool| {
            let assertions =
                prover.facts()[..count].iter().filter(|it| counts(it)).map(|it| it.term).chain([goal]).collect();
            prover.query(background, assertions, &[], Selection::None)
        };
        let query = with(self, &|fact| !(fact.is_heavy && fact.is_lemma) || has_needed);
        if self.strategy == Strategy::Thrifty {
            return self.ask_relaxed(&query, QUICK_SHARE);
        }
        if has_needed || !self.facts()[..count].iter().any(|it| it.is_heavy) {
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

    /// The first fact with which `goal` cannot hold. `None` if it can with all, or never could.
    pub fn first_excluding(
        &mut self,
        background: &mut dyn Background,
        goal: Term,
        count: usize,
    ) -> Result<Option<usize>, String> {
        let mut can_hold = |count| match self.consistent(background, goal, count) {
            Answer::Unknown(why) => Err(why),
            answer => Ok(matches!(answer, Answer::Sat(_))),
        };
        if can_hold(count)? || !can_hold(0)? {
            return Ok(None);
        }
        let (mut good, mut bad) = (0, count);
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            *if can_hold(middle)? { &mut good } else { &mut bad } = middle;
        }
        Ok(Some(good))
    }
}
