//! Guessing the bounds that a loop keeps its numbers in.

use super::loops::Carried;
use super::patterns::Counter;
use super::{Ending, Exit, Heap, Walk, Walker};
use crate::infer::sym::{Op, Replacements, Sym};
use crate::ir::{BinaryOp, Loop};
use crate::model::Type;

fn starts(carried: &[Carried]) -> Replacements {
    carried.iter().map(|it| (it.now.clone(), it.start.clone())).collect()
}

impl<'a> Walker<'a> {
    /// What would pass the checks of a trip that only compare numbers, such as those of an index.
    pub(super) fn wished_bounds(&self, code: &Loop, exits: &[Exit], carried: &[Carried], goes_on: &[Sym]) -> Vec<Sym> {
        let fails = |it: &&Exit| matches!(it.ending, Ending::Throw(_) | Ending::Lost(_));
        let checks = exits.iter().filter(fails).filter_map(|it| it.state.guard.last());
        let checks: Vec<Sym> = checks.flat_map(|it| self.build.not(it).conjuncts()).collect();
        let runs_through = exits.iter().filter(|it| !fails(it)).count() == 1;
        let counter =
            goes_on.first().filter(|_| runs_through).and_then(|it| Counter::of(self.build, code, carried, it));
        let (build, mut found) = (self.build, Vec::new());
        let is_fixed = |value: &Sym| value.is_writable() && !carried.iter().any(|it| value.mentions(&it.now));
        for check in checks.iter().filter(|it| goes_on.iter().any(|test| test.conjuncts().contains(it))) {
            match (&check.op, &check.args[..]) {
                // A table has an entry for all that a mask lets through.
                (Op::Binary(BinaryOp::Lt, _), [index, length]) if index.range.1 < 256 && is_fixed(length) => {
                    found.push(build.lt(&build.int(index.range.1 as i64), length))
                }
                _ => found.extend(counter.iter().filter_map(|it| it.at_both_ends(build, carried, check)).flatten()),
            }
        }
        found.retain(|it| !it.is_const());
        let is_counter = |it: &Sym| carried.iter().any(|own| own.now == *it && own.now.ty == Type::INT);
        let is_bound = |it: &Sym| {
            matches!(it.op, Op::Binary(op, _) if op.is_order())
                && it.args.iter().any(is_counter)
                && it.args.iter().any(is_fixed)
        };
        found.extend(checks.into_iter().filter(|it| counter.is_none() && is_bound(it)));
        found
    }

    /// Two arrays are seldom meant to be one. `end` is the heap after a trip.
    pub(super) fn wished_apart(&self, end: &Heap, carried: &[Carried]) -> Vec<Sym> {
        let values = end.0.iter().map(|it| &it.1).chain(carried.iter().map(|it| &it.next));
        let tests = values.flat_map(Sym::parts).filter(|it| it.op == Op::Choice).map(|it| it.args[0].clone());
        let is_fixed_array = |it: &Sym| {
            it.ty.element().is_some() && it.is_writable() && !carried.iter().any(|own| it.mentions(&own.now))
        };
        let is_alias = |it: &Sym| matches!(it.op, Op::Binary(BinaryOp::Eq, _)) && it.args.iter().all(is_fixed_array);
        tests.filter(is_alias).map(|it| self.build.not(&it)).collect()
    }

    /// Of bounds that each trip keeps, takes those out that do not hold at first, unless the trips need them. Where such
    /// a one does not hold, only the first trip is followed. Says whether all held at first.
    pub(super) fn establish(
        &mut self,
        code: &'a Loop,
        bounds: &mut Vec<Sym>,
        carried: &[Carried],
        goes_on: &[Sym],
    ) -> Walk<bool> {
        let (build, starts) = (self.build, starts(carried));
        let mut doubtful = bounds.clone();
        doubtful.retain(|it| !self.is_so(&build.substitute(it, &starts)));
        for bound in &doubtful {
            let others: Vec<Sym> = bounds.iter().filter(|it| *it != bound).cloned().collect();
            let (given, first) = (
                [&self.state.guard[..], &others, &goes_on[..goes_on.len().min(1)]].concat(),
                build.substitute(bound, &starts),
            );
            if self.reasoner.holds(&given, bound) || !first.is_writable() || first.is_false() {
                *bounds = others;
            } else {
                self.unless(&first, |it| {
                    it.one_trip(code).and_then(|()| Err(it.lose("its loop may leave its bounds")))
                })?;
            }
        }
        Ok(doubtful.is_empty())
    }

    /// Those that hold before the first trip.
    pub(super) fn likely_bounds(&mut self, carried: &[Carried], goes_on: &[Sym]) -> Vec<Sym> {
        let (build, mut found) = (self.build, Vec::new());
        let is_fixed = |value: &Sym| value.is_writable() && !carried.iter().any(|it| value.mentions(&it.now));
        let numbers: Vec<&Carried> =
            carried.iter().filter(|it| matches!(it.now.ty, Type::INT) && it.start.is_writable()).collect();
        for it in &numbers {
            found.extend([
                build.le(&it.start, &it.now),
                build.le(&it.now, &it.start),
                build.le(&build.int(0), &it.now),
            ]);
        }
        for test in goes_on.iter().take(1).flat_map(Sym::conjuncts) {
            let (Op::Binary(op, _), [a, b]) = (&test.op, &test.args[..]) else { continue };
            let (low, high) = if matches!(op, BinaryOp::Gt | BinaryOp::Ge) { (b, a) } else { (a, b) };
            if op.is_order() && a.is_integral() && (is_fixed(a) || is_fixed(b)) {
                let slack = build.int(matches!(op, BinaryOp::Le | BinaryOp::Ge).into());
                found.push(if is_fixed(high) {
                    build.le(low, &build.plus(high, &slack))
                } else {
                    build.le(&build.minus(low, &slack), high)
                });
            }
        }
        // Two counters that step together, or one that never overtakes the other.
        for (at, a) in numbers.iter().enumerate() {
            for b in &numbers[at + 1..] {
                let moved = |it: &Carried| build.minus(&it.now, &it.start);
                let times = |it: &Carried, by: i128| build.times(by, &moved(it));
                match (super::patterns::step(a), super::patterns::step(b)) {
                    (Some(first), Some(second)) => found.push(build.eq(&times(a, second), &times(b, first))),
                    (Some(1), None) => found.push(build.le(&moved(b), &moved(a))),
                    (None, Some(1)) => found.push(build.le(&moved(a), &moved(b))),
                    _ => {}
                }
            }
        }
        let starts = starts(carried);
        found.retain(|it| self.is_so(&build.substitute(it, &starts)));
        build.all(found).conjuncts()
    }
}
