//! Sums and products over a range that is not known.
//!
//! A sum is a function of its two ends, one function for each summand. Wherever it is used, the solver is told how it
//! splits at either end, which is the step that a loop takes.

use super::Theories;
use crate::engine::logic::Prover;
use crate::snapshot::Span;
use crate::term::{Func, Range, Sort, Term, Width};

pub const INTEGER: Sort = Sort::Int(Width::Unbounded);
/// A new sum is compared with this many others, whose summands may be equal though written otherwise.
const MAX_COMPARED: usize = 4;
const SEARCHED_LENGTH: i128 = 3;

#[derive(Clone, Copy, PartialEq)]
pub struct Series {
    pub is_product: bool,
    pub variable: Term,
    pub summand: Term,
}

#[derive(Clone, Default)]
pub struct Sums {
    functions: Vec<(Series, Func)>,
    used: Vec<(Series, Term, Term)>,
}

impl Theories {
    fn total(&mut self, prover: &mut Prover, series: Series, from: Term, to: Term) -> Term {
        let known = self.sums.functions.iter().find(|it| it.0 == series).map(|it| it.1);
        let func = known.unwrap_or_else(|| prover.terms.func(INTEGER));
        if known.is_none() {
            self.sums.functions.push((series, func));
        }
        let closed = prover.terms.substitute(series.summand, series.variable, Term::ZERO);
        let around = if prover.terms.is_open(closed) { prover.binders() } else { &[] };
        let operands = [&[from, to], around].concat();
        prover.terms.app(func, &operands, Range::ALL)
    }

    /// The total from `from` up to, not including, `to`.
    pub fn series(&mut self, prover: &mut Prover, series: Series, from: Term, to: Term, at: Span) -> Term {
        if let Some(total) = self.without_update(prover, series, from, to, at) {
            return total;
        }
        let whole = self.total(prover, series, from, to);
        if self.sums.used.contains(&(series, from, to)) {
            return whole;
        }
        let (second, last, is_empty) =
            (prover.terms.offset(from, 1), prover.terms.offset(to, -1), prover.terms.le(to, from));
        self.describe_total(prover, series, from, to, at);
        for (index, rest_from, rest_to) in [(last, from, last), (from, second, to)] {
            let (one, rest) = (
                prover.terms.substitute(series.summand, series.variable, index),
                self.describe_total(prover, series, rest_from, rest_to, at),
            );
            let joined = if series.is_product { prover.terms.mul(rest, one) } else { prover.terms.add(rest, one) };
            let splits = prover.terms.eq(whole, joined);
            let lemma = prover.terms.or(is_empty, splits);
            prover.add_lemma(lemma, at, false);
        }
        let is_alike = |it: &&(Series, Term, Term)| {
            it.0 != series && (it.0.is_product, it.0.variable) == (series.is_product, series.variable)
        };
        let count = if prover.binders().is_empty() { MAX_COMPARED } else { 0 };
        let others: Vec<_> = self.sums.used.iter().rev().filter(is_alike).take(count).copied().collect();
        for (other, other_from, other_to) in others {
            for (from, to) in [(from, to), (other_from, other_to)] {
                let (inside, agree) =
                    (prover.terms.between(from, series.variable, to), prover.terms.eq(series.summand, other.summand));
                let agree = prover.terms.implies(inside, agree);
                let always = prover.terms.forall(series.variable, agree);
                let (ours, theirs) = (self.total(prover, series, from, to), self.total(prover, other, from, to));
                let equal = prover.terms.eq(ours, theirs);
                let lemma = prover.terms.implies(always, equal);
                prover.add_lemma(lemma, at, true);
            }
        }
        self.sums.used.push((series, from, to));
        whole
    }

    /// A summand that reads an array after an update differs from the earlier one at a single index.
    fn without_update(&mut self, prover: &mut Prover, series: Series, from: Term, to: Term, at: Span) -> Option<Term> {
        let (test, index) = prover.terms.point_test(series.summand, series.variable).filter(|_| !series.is_product)?;
        let summand = prover.terms.without_test(series.summand, test);
        let [now, before] = [series.summand, summand].map(|it| prover.terms.substitute(it, series.variable, index));
        let (is_inside, change) = (prover.terms.between(from, index, to), prover.terms.sub(now, before));
        let change = prover.terms.ite(is_inside, change, Term::ZERO);
        let earlier = self.series(prover, Series { summand, ..series }, from, to, at);
        Some(prover.terms.add(earlier, change))
    }

    /// For a run that may choose its input: takes one whose range is short enough to spell out.
    pub fn short_series(&mut self, prover: &mut Prover, series: Series, from: Term, to: Term) -> Term {
        let (most, neutral) =
            (prover.terms.offset(from, SEARCHED_LENGTH), if series.is_product { Term::ONE } else { Term::ZERO });
        let is_short = prover.terms.le(to, most);
        // Where it is plainly long, the fact ends the search's hope on this path.
        let _ = prover.add_fact(is_short, None);
        (0..SEARCHED_LENGTH).fold(neutral, |total, step| {
            let index = prover.terms.offset(from, step);
            let (inside, one) =
                (prover.terms.lt(index, to), prover.terms.substitute(series.summand, series.variable, index));
            let one = prover.terms.ite(inside, one, neutral);
            if series.is_product { prover.terms.mul(total, one) } else { prover.terms.add(total, one) }
        })
    }

    /// Says what an empty range gives, and between which bounds a sum lies.
    fn describe_total(&mut self, prover: &mut Prover, series: Series, from: Term, to: Term, at: Span) -> Term {
        let (total, count, range) =
            (self.total(prover, series, from, to), prover.terms.sub(to, from), prover.terms.range(series.summand));
        let mut is_bounded = Term::TRUE;
        if !series.is_product && range.is_bounded() {
            let [least, most] = [range.lo, range.hi].map(|each| {
                let each = prover.terms.int(each);
                prover.terms.mul(each, count)
            });
            let limits = [prover.terms.le(least, total), prover.terms.le(total, most)];
            is_bounded = prover.terms.all(limits);
        }
        let (is_empty, is_neutral) =
            (prover.terms.le(to, from), prover.terms.eq(total, if series.is_product { Term::ONE } else { Term::ZERO }));
        let lemma = prover.terms.ite(is_empty, is_neutral, is_bounded);
        prover.add_lemma(lemma, at, false);
        total
    }
}
