//! `\sum`, `\product`, `\num_of`, `\min` and `\max` over a range that is not known.
//!
//! A sum is a function of its two ends, one function for each summand. Wherever it is used, the
//! solver is told how it splits at either end, which is the step that a loop takes.

use super::{Engine, Run, VOID};
use crate::ir::{Binder, Expr, Quantified, Quantifier};
use crate::snapshot::Span;
use crate::term::{Func, Range, Sort, Term, Width};

const INTEGER: Sort = Sort::Int(Width::Unbounded);
/// A new sum is compared with this many others, whose summands may be equal though written otherwise.
const MAX_COMPARED: usize = 4;
const SEARCHED_LENGTH: i128 = 3;

#[derive(Clone, Copy, PartialEq)]
struct Series {
    is_product: bool,
    variable: Term,
    summand: Term,
}

#[derive(Clone, Default)]
pub(super) struct Sums {
    functions: Vec<(Series, Func)>,
    used: Vec<(Series, Term, Term)>,
}

impl Engine<'_> {
    pub fn open_total(&mut self, quantified: &Quantified, binder: &Binder, at: Span) -> Run<Term> {
        let is_count = quantified.quantifier == Quantifier::NumOf;
        let (Sort::Int(width), true) =
            (self.sort(&binder.ty), is_count || matches!(self.sort(&quantified.body.ty), Sort::Int(_)))
        else {
            return Err(self.unsupported(at, "a sum, product or extreme over an open range of anything but integers"));
        };
        let (Some(from), Some(last)) =
            (self.end_of(&binder.lower, width.range().lo, true)?, self.end_of(&binder.upper, width.range().hi, false)?)
        else {
            return Err(self.unsupported(at, "a sum, product, count or extreme over an endless range"));
        };
        let (to, mut counts) = (self.terms.offset(last, 1), Term::TRUE);
        let (variable, value, defined) = self.bind(binder, Range::ALL, at, |engine, _| {
            counts = engine.eval(&quantified.filter)?;
            let other = if is_count { VOID } else { Term::ZERO };
            engine.branch(counts, |engine| engine.eval(&quantified.body), |_| Ok(other))
        })?;
        let inside = self.terms.between(from, variable, to);
        let is_fine = self.terms.implies(inside, defined);
        let is_fine = self.terms.forall(variable, is_fine);
        self.restrict(is_fine)?;
        let value = if defined == Term::FALSE && !is_count { Term::ZERO } else { value };
        let summand = match quantified.quantifier {
            Quantifier::NumOf => self.terms.ite(value, Term::ONE, Term::ZERO),
            Quantifier::Product => self.terms.ite(counts, value, Term::ONE),
            Quantifier::Sum => value,
            _ => {
                let counts = self.terms.and(inside, counts);
                return self.extreme(quantified, variable, counts, value, at);
            }
        };
        Ok(self.series(
            Series { is_product: quantified.quantifier == Quantifier::Product, variable, summand },
            from,
            to,
            at,
        ))
    }

    /// The tightest of the bounds, and of the type's own.
    fn end_of(&mut self, bounds: &[(Expr, i64)], of_type: i128, is_lower: bool) -> Run<Option<Term>> {
        let mut end = (of_type != i128::MIN && of_type != i128::MAX).then(|| self.terms.int(of_type));
        for (bound, offset) in bounds {
            let bound = self.eval(bound)?;
            let bound = self.terms.offset(bound, (*offset).into());
            end = Some(end.map_or(bound, |end| {
                let is_tighter = if is_lower { self.terms.le(end, bound) } else { self.terms.le(bound, end) };
                self.terms.ite(is_tighter, bound, end)
            }));
        }
        Ok(end)
    }

    fn extreme(&mut self, quantified: &Quantified, variable: Term, counts: Term, value: Term, at: Span) -> Run<Term> {
        let (best, is_min) = (self.unknown(INTEGER, self.terms.range(value)), quantified.quantifier == Quantifier::Min);
        let no_better = if is_min { self.terms.le(best, value) } else { self.terms.le(value, best) };
        let (is_bound, is_it) = (self.terms.implies(counts, no_better), self.terms.eq(best, value));
        let is_it = self.terms.and(counts, is_it);
        let (is_bound, is_reached) = (self.terms.forall(variable, is_bound), self.terms.exists(variable, is_it));
        let has_value = self.terms.exists(variable, counts);
        let is_reached = self.terms.implies(has_value, is_reached);
        [is_bound, is_reached].into_iter().for_each(|lemma| self.add_lemma(lemma, at, true));
        self.extreme_or_default(quantified, has_value, best, at)
    }

    fn total(&mut self, series: Series, from: Term, to: Term) -> Term {
        let known = self.sums.functions.iter().find(|it| it.0 == series).map(|it| it.1);
        let func = known.unwrap_or_else(|| self.terms.func(INTEGER));
        self.sums.functions.extend(known.is_none().then_some((series, func)));
        let closed = self.terms.substitute(series.summand, series.variable, Term::ZERO);
        let around = if self.terms.is_open(closed) { &self.spec.binders[..] } else { &[] };
        self.terms.app(func, &[&[from, to], around].concat(), Range::ALL)
    }

    /// The total from `from` up to, not including, `to`.
    fn series(&mut self, series: Series, from: Term, to: Term, at: Span) -> Term {
        if self.proof.is_search() && self.spec.binders.is_empty() {
            return self.short_series(series, from, to);
        }
        let whole = self.total(series, from, to);
        if self.sums.used.contains(&(series, from, to)) {
            return whole;
        }
        let (second, last, is_empty) = (self.terms.offset(from, 1), self.terms.offset(to, -1), self.terms.le(to, from));
        self.describe_total(series, from, to, at);
        for (index, rest_from, rest_to) in [(last, from, last), (from, second, to)] {
            let (one, rest) = (
                self.terms.substitute(series.summand, series.variable, index),
                self.describe_total(series, rest_from, rest_to, at),
            );
            let joined = if series.is_product { self.terms.mul(rest, one) } else { self.terms.add(rest, one) };
            let splits = self.terms.eq(whole, joined);
            let lemma = self.terms.or(is_empty, splits);
            self.add_lemma(lemma, at, false);
        }
        let is_alike = |it: &&(Series, Term, Term)| {
            it.0 != series && (it.0.is_product, it.0.variable) == (series.is_product, series.variable)
        };
        let others: Vec<_> = self.sums.used.iter().rev().filter(is_alike).take(MAX_COMPARED).copied().collect();
        for (other, other_from, other_to) in
            others.into_iter().filter(|_| self.spec.binders.is_empty()).collect::<Vec<_>>()
        {
            for (from, to) in [(from, to), (other_from, other_to)] {
                let (inside, agree) =
                    (self.terms.between(from, series.variable, to), self.terms.eq(series.summand, other.summand));
                let agree = self.terms.implies(inside, agree);
                let always = self.terms.forall(series.variable, agree);
                let (ours, theirs) = (self.total(series, from, to), self.total(other, from, to));
                let equal = self.terms.eq(ours, theirs);
                let lemma = self.terms.implies(always, equal);
                self.add_lemma(lemma, at, true);
            }
        }
        self.sums.used.push((series, from, to));
        whole
    }

    /// A search may choose the input, so it takes one whose range is short enough to spell out.
    fn short_series(&mut self, series: Series, from: Term, to: Term) -> Term {
        let (most, neutral) =
            (self.terms.offset(from, SEARCHED_LENGTH), if series.is_product { Term::ONE } else { Term::ZERO });
        let is_short = self.terms.le(to, most);
        // Where it is plainly long, the fact ends the search's hope on this path.
        let _ = self.add_fact(is_short, None);
        (0..SEARCHED_LENGTH).fold(neutral, |total, step| {
            let index = self.terms.offset(from, step);
            let (inside, one) =
                (self.terms.lt(index, to), self.terms.substitute(series.summand, series.variable, index));
            let one = self.terms.ite(inside, one, neutral);
            if series.is_product { self.terms.mul(total, one) } else { self.terms.add(total, one) }
        })
    }

    /// Says what an empty range gives, and between which bounds a sum lies.
    fn describe_total(&mut self, series: Series, from: Term, to: Term, at: Span) -> Term {
        let (total, count, range) =
            (self.total(series, from, to), self.terms.sub(to, from), self.terms.range(series.summand));
        let mut is_bounded = Term::TRUE;
        if !series.is_product && range.is_bounded() {
            let [least, most] = [range.lo, range.hi].map(|each| {
                let each = self.terms.int(each);
                self.terms.mul(each, count)
            });
            let limits = [self.terms.le(least, total), self.terms.le(total, most)];
            is_bounded = self.terms.all(limits);
        }
        let (is_empty, is_neutral) =
            (self.terms.le(to, from), self.terms.eq(total, if series.is_product { Term::ONE } else { Term::ZERO }));
        let lemma = self.terms.ite(is_empty, is_neutral, is_bounded);
        self.add_lemma(lemma, at, false);
        total
    }
}
