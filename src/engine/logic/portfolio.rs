//! A hard goal, in one encoding after another. Each gets a counted share of the budget.

use super::Prover;
use super::queries::{Background, Query, Selection};
use crate::solver::{Answer, Precision};
use crate::term::{Reach, Term};

impl Prover<'_> {
    /// As `satisfiable`. Z3 is at its best without quantifiers and products, so weaker questions come first.
    pub fn decide(&mut self, background: &mut dyn Background, goal: Term) -> Answer {
        let light = self.query(background, vec![goal], &[], Selection::Light);
        let has_quantifier = light.assertions.iter().any(|&it| self.terms.has_quantifier(it));
        if !has_quantifier {
            let answer = self.ask_relaxed(&light, if light.is_partial { 3 } else { 1 });
            match answer {
                Answer::Unsat => return answer,
                _ if light.is_partial || !self.solver.was_exact => {}
                Answer::Unknown(_) if self.is_impossible_by_lemmas(background, &light) => return Answer::Unsat,
                _ => return answer,
            }
        }
        self.queries.has_needed_heavy |= light.is_partial;
        let opaque = self.query(background, vec![goal], &[], Selection::Opaque);
        if let Some(mut close) = self.instances(background, &opaque, Reach::Close) {
            let lemmas = close.lemmas.len();
            close.lemmas.extend(self.terms.arithmetic_lemmas(&close.assertions));
            let mut answer = self.check(&close, 3, Precision::Linear);
            if matches!(answer, Answer::Unknown(_)) || (!self.solver.was_exact && !matches!(answer, Answer::Unsat)) {
                close.lemmas.truncate(lemmas);
                answer = self.ask_relaxed(&close, 3);
            }
            if matches!(answer, Answer::Unsat) {
                return answer;
            }
        }
        let whole = self.query(background, vec![goal], &[], Selection::Related);
        let Some(ground) = self.instances(background, &whole, Reach::Near) else {
            return self.decide_exactly(background, &whole, 1);
        };
        let mut answer = self.ask_relaxed(&ground, 3);
        if matches!(answer, Answer::Unknown(_)) || (!self.solver.was_exact && !matches!(answer, Answer::Unsat)) {
            answer = self.decide_exactly(background, &ground, 8);
        }
        if matches!(answer, Answer::Unsat) {
            return answer;
        }
        // Z3 can rarely confirm a model of a quantified formula, so one of its instances has to do.
        let by_z3 = self.ask(&whole, 8);
        if !matches!(by_z3, Answer::Unknown(_)) {
            return by_z3;
        }
        let Some(far) = self.instances(background, &whole, Reach::Far) else { return answer };
        let is_shown =
            matches!(self.ask_relaxed(&far, 4), Answer::Unsat) || self.is_impossible_by_lemmas(background, &far);
        if is_shown { Answer::Unsat } else { answer }
    }

    /// Whether the goal is impossible for reasons that need no bits, floats or products.
    pub fn is_coarsely_impossible(&mut self, background: &mut dyn Background, goal: Term) -> bool {
        let is_shown = |prover: &mut Self, query: &Query, share, precision| {
            matches!(prover.check(query, share, precision), Answer::Unsat)
        };
        let light = self.query(background, vec![goal], &[], Selection::Light);
        if is_shown(self, &light, 20, Precision::Coarse) {
            return true;
        }
        let whole = self.query(background, vec![goal], &[], Selection::Related);
        let has_quantifier = whole.assertions.iter().any(|&it| self.terms.has_quantifier(it));
        if (light.is_partial && is_shown(self, &whole, 10, Precision::Coarse))
            || is_shown(self, &whole, 2, Precision::Congruent)
        {
            return true;
        }
        let ground = has_quantifier.then(|| self.instances(background, &whole, Reach::Near)).flatten();
        ground.is_some_and(|it| is_shown(self, &it, 5, Precision::Congruent))
    }

    fn instances(&mut self, background: &mut dyn Background, whole: &Query, reach: Reach) -> Option<Query> {
        let instances = self.terms.instantiate_within(&whole.assertions, reach)?;
        Some(self.query(background, instances, &[], Selection::None))
    }

    /// For a query with no quantifier, which relaxing has not settled.
    fn decide_exactly(&mut self, background: &mut dyn Background, query: &Query, share: u64) -> Answer {
        if self.is_impossible_by_lemmas(background, query) {
            return Answer::Unsat;
        }
        self.ask_each_way(query, share)
    }

    /// Z3 has two solvers for products, and each settles what the other does not.
    pub fn ask_each_way(&mut self, query: &Query, share: u64) -> Answer {
        match self.ask(query, if self.terms.has_product(&query.assertions) { share.max(4) } else { share }) {
            Answer::Unknown(_) if self.terms.has_product(&query.assertions) => {
                self.check(query, 8, Precision::Nonlinear)
            }
            answer => answer,
        }
    }

    fn is_impossible_by_lemmas(&mut self, background: &mut dyn Background, query: &Query) -> bool {
        let lemmas = self.terms.arithmetic_lemmas(&query.assertions);
        if lemmas.is_empty() {
            return false;
        }
        let mut query = self.query(background, query.assertions.clone(), &[], Selection::None);
        query.lemmas.extend(lemmas);
        matches!(self.check(&query, 4, Precision::Linear), Answer::Unsat)
    }
}
