//! Loops that count through a range, whose results a quantifier can state: searches, sums, minima, maps and the like.

use super::loops::{Carried, Trip};
use super::recursion::Scope;
use super::{Ending, Invariant, Walker};
use crate::infer::effort::Loops;
use crate::infer::sym::{Build, Op, Replacements, Sym};
use crate::ir::{Arithmetic, BinaryOp, Loop, Prim, Quantifier, ValueOp};
use crate::model::Type;

/// A variable that steps by one until it meets a fixed bound.
pub(super) struct Counter {
    now: Sym,
    start: Sym,
    /// Its value if no trip leaves the loop.
    end: Sym,
    rises: bool,
    /// Stands for its value on some trip.
    variable: Sym,
}

/// By how much each trip changes the number, if that is a constant.
pub(super) fn step(carried: &Carried) -> Option<i128> {
    let (mut value, mut sum) = (&carried.next, 0);
    while *value != carried.now {
        match value.op {
            Op::Binary(BinaryOp::Add, _) => sum += value.args[1].as_int()?,
            Op::Binary(BinaryOp::Sub, _) => sum -= value.args[1].as_int()?,
            _ => return None,
        }
        value = &value.args[0];
    }
    (sum != 0).then_some(sum)
}

impl Counter {
    /// The lowest value on the trips before the one at `reached`, and one more than the highest.
    fn span(&self, build: Build, reached: &Sym) -> [Sym; 2] {
        let next = |it: &Sym| build.plus(it, &build.int(1));
        if self.rises { [self.start.clone(), reached.clone()] } else { [next(reached), next(&self.start)] }
    }

    fn range(&self, build: Build, reached: &Sym) -> Sym {
        let [from, to] = self.span(build, reached);
        build.and(&build.le(&from, &self.variable), &build.lt(&self.variable, &to))
    }

    fn over(&self, build: Build, quantifier: Quantifier, range: &Sym, body: &Sym) -> Sym {
        let ty = match quantifier {
            Quantifier::Forall | Quantifier::Exists => Type::BOOLEAN,
            Quantifier::Sum | Quantifier::NumOf => Type::BIGINT,
            _ => Type::Prim(body.ty.prim().unwrap_or(Prim::Int).max(Prim::Int)),
        };
        build.quantified(quantifier, &self.variable, range, body, &ty)
    }

    /// The value on the trip that `variable` stands for, if that needs no other state that the loop changes.
    fn on_some_trip(&self, build: Build, trip: &Trip, value: &Sym) -> Option<Sym> {
        let stepped = trip
            .carried
            .iter()
            .filter(|it| it.now != self.now)
            .filter_map(|it| Some((it.now.clone(), self.stepped(build, it, step(it)?, &self.variable))));
        let values: Replacements = stepped.chain([(self.now.clone(), self.variable.clone())]).collect();
        Some(build.substitute(value, &values)).filter(|it| !trip.varies(it) && it.is_writable())
    }

    fn stepped(&self, build: Build, other: &Carried, by: i128, reached: &Sym) -> Sym {
        let trips = if self.rises { build.minus(reached, &self.start) } else { build.minus(&self.start, reached) };
        build.plus(&other.start, &build.times(by, &trips))
    }
}

impl Counter {
    /// `test` is the loop's condition.
    pub(super) fn of(build: Build, code: &Loop, all: &[Carried], test: &Sym) -> Option<Counter> {
        let (Op::Binary(op, _), [now, bound]) = (&test.op, &test.args[..]) else { return None };
        let carried = all.iter().find(|it| it.now == *now && it.now.ty == Type::INT && it.start.is_writable())?;
        let end = match (op, step(carried)?) {
            (BinaryOp::Lt, 1) | (BinaryOp::Gt, -1) => bound.clone(),
            (BinaryOp::Le, 1) => build.plus(bound, &build.int(1)),
            (BinaryOp::Ge, -1) => build.minus(bound, &build.int(1)),
            _ => return None,
        };
        let variable = build.var("k", (2 << 32) + u64::from(code.span.start), &Type::INT);
        let counter =
            Counter { now: now.clone(), start: carried.start.clone(), end, rises: step(carried) == Some(1), variable };
        (bound.is_writable() && !all.iter().any(|it| bound.mentions(&it.now))).then_some(counter)
    }

    /// A comparison of sums of counters, on the first trip and on the last. It then holds on those between.
    pub(super) fn at_both_ends(&self, build: Build, all: &[Carried], check: &Sym) -> Option<[Sym; 2]> {
        fn exact(build: Build, value: &Sym, now: &dyn Fn(&Sym) -> Option<Option<Sym>>) -> Option<Sym> {
            let operands = || value.args.iter().map(|it| exact(build, it, now)).collect::<Option<Vec<_>>>();
            match value.op {
                _ if let Some(known) = now(value) => known,
                Op::Binary(BinaryOp::Shl, _) if let Some(by @ 0..8) = value.args[1].as_int() => {
                    exact(build, &value.args[0], now).map(|it| build.times(1 << by, &it))
                }
                Op::Binary(BinaryOp::Mul, _) if !value.args.iter().any(Sym::is_const) => None,
                Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul), _) => {
                    operands().map(|it| build.arithmetic(op, &it[0], &it[1], &value.ty, Arithmetic::Mathematical))
                }
                Op::Binary(op, _) if op.is_order() => operands().map(|it| build.compare(op, &it[0], &it[1])),
                _ => None,
            }
        }
        let last = build.plus(&self.end, &build.int(if self.rises { -1 } else { 1 }));
        let on = |reached: &Sym| {
            exact(build, check, &|part| match all.iter().find(|it| it.now == *part) {
                Some(own) if own.now == self.now => Some(Some(reached.clone())),
                Some(other) => Some(step(other).map(|by| self.stepped(build, other, by, reached))),
                None => {
                    (!all.iter().any(|it| part.mentions(&it.now))).then(|| Some(part.clone()).filter(Sym::is_writable))
                }
            })
        };
        Some([on(&self.start)?, on(&last)?])
    }
}

impl<'a> Walker<'a> {
    pub(super) fn counter_of(&mut self, trip: &Trip) -> Option<Counter> {
        let (build, test) = (self.build, trip.goes_on.first()?);
        trip.exits.first().filter(|it| it.ending == Ending::Done && it.state.guard == [build.not(test)])?;
        Counter::of(build, trip.code, &trip.carried, test)
    }

    /// Gives the counter its last value where no recursion is needed for that. For a search, also gives the exits' tests.
    pub(super) fn counted(
        &mut self,
        trip: &mut Trip,
        counter: &Counter,
        scope: &Scope,
        finals: &mut Replacements,
    ) -> Option<Vec<Sym>> {
        let build = self.build;
        let [from, to] = counter.span(build, &counter.end);
        let is_reached = self.simplify(&build.le(&from, &to));
        let through = build.choice(&is_reached, &counter.end, &counter.start);
        if !is_reached.is_true() {
            let [_, so_far] =
                if counter.rises { counter.span(build, &counter.now) } else { [to.clone(), counter.end.clone()] };
            let limit = if counter.rises { to.clone() } else { counter.now.clone() };
            let is_within = build.or(&build.eq(&counter.now, &counter.start), &build.le(&so_far, &limit));
            self.notes.invariants.extend(scope.show(&is_within).map(|it| (trip.code.span, Invariant::Claim(it))));
        }
        if trip.goes_on.len() == 1 {
            finals.insert(counter.now.clone(), through);
            return None;
        }
        let stays = counter.on_some_trip(build, trip, &build.all(trip.goes_on[1..].iter().cloned()));
        let stays = stays.filter(|_| self.effort.loops == Loops::Quantified)?;
        let so_far = counter.over(build, Quantifier::Forall, &counter.range(build, &counter.now), &stays);
        self.notes.invariants.push((trip.code.span, Invariant::Claim(scope.show(&so_far)?)));
        self.notes.has_quantified = true;
        let range = counter.range(build, &counter.end);
        let never_leaves = counter.over(build, Quantifier::Forall, &range, &stays);
        let extreme = if counter.rises { Quantifier::Min } else { Quantifier::Max };
        let first = counter.over(build, extreme, &build.and(&range, &build.not(&stays)), &counter.variable);
        finals.insert(counter.now.clone(), build.choice(&never_leaves, &through, &first));
        let mut tests = vec![never_leaves];
        for exit in &trip.exits[1..] {
            let test = counter.on_some_trip(build, trip, &build.all(exit.state.guard.iter().skip(1).cloned()));
            tests.push(
                test.map_or(build.unknown(&Type::BOOLEAN, false), |it| build.with(&it, &counter.variable, &first)),
            );
        }
        Some(tests)
    }

    /// Replaces the recursive definitions of those last values that a quantifier can state.
    pub(super) fn close_forms(&mut self, trip: &Trip, scope: &Scope, finals: &mut Replacements) {
        let Some(counter) = self.counter_of(trip).filter(|_| self.effort.loops == Loops::Quantified) else { return };
        let Some(last) = finals.get(&counter.now).cloned() else { return };
        for carried in trip.carried.iter().filter(|it| it.now != counter.now && it.start.is_writable()) {
            let Some(so_far) = closed_form(self.build, trip, &counter, carried) else { continue };
            let Some((place, value)) = scope.show(&carried.now).zip(scope.show(&so_far)) else { continue };
            self.notes.invariants.push((trip.code.span, Invariant::Holds(place, value)));
            self.notes.has_quantified = true;
            finals.insert(carried.now.clone(), self.build.with(&so_far, &counter.now, &last));
        }
    }
}

/// The value at the start of a trip, in terms of the counter alone.
fn closed_form(build: Build, trip: &Trip, counter: &Counter, carried: &Carried) -> Option<Sym> {
    let (now, next, start) = (&carried.now, &carried.next, &carried.start);
    let (range, each) = (counter.range(build, &counter.now), |it: &Sym| counter.on_some_trip(build, trip, it));
    let beside = |it: &Sym| {
        Some(build.rebuild(it, it.args.iter().filter(|it| *it != now).cloned().collect()))
            .filter(|_| it.args.contains(now))
    };
    let addend = |sum: &Sym| match (&sum.op, &sum.args[..]) {
        (Op::Binary(BinaryOp::Add, _), [a, b]) if sum.is_integral() && (a == now || b == now) => {
            each(if a == now { b } else { a })
        }
        _ => None,
    };
    let added = |total: Sym| {
        let sum = build.arithmetic(BinaryOp::Add, start, &total, &Type::BIGINT, Arithmetic::Mathematical);
        Some(build.convert(&sum, now.ty.prim()?))
    };
    match (&next.op, &next.args[..]) {
        _ if let Some(by) = step(carried) => Some(counter.stepped(build, carried, by, &counter.now)),
        _ if let Some(term) = addend(next) => added(counter.over(build, Quantifier::Sum, &range, &term)),
        (Op::And, _) => {
            Some(build.and(start, &counter.over(build, Quantifier::Forall, &range, &each(&beside(next)?)?)))
        }
        (Op::Or, _) => Some(build.or(start, &counter.over(build, Quantifier::Exists, &range, &each(&beside(next)?)?))),
        (Op::Choice, [test, a, b]) if now.is_integral() && (a == now || b == now) => {
            let (test, changed) = if b == now { (test.clone(), a) } else { (build.not(test), b) };
            match addend(changed) {
                Some(term) if term.as_int() == Some(1) => {
                    added(counter.over(build, Quantifier::NumOf, &range, &each(&test)?))
                }
                Some(term) => added(counter.over(build, Quantifier::Sum, &build.and(&range, &each(&test)?), &term)),
                None => extreme(build, counter, carried, &test, [changed, &each(changed)?]),
            }
        }
        (Op::Value(ValueOp::Update), [before, index, value]) if before == now && counter.rises => {
            let value = build.with(value, &build.at(now, index), &build.at(start, index));
            let (index, value) = (each(index)?, each(&value)?);
            let offset = build.with(&index, &counter.variable, &build.int(0));
            if index != counter.variable
                && !(matches!(index.op, Op::Binary(BinaryOp::Add, _)) && index.args.contains(&counter.variable))
            {
                return None;
            }
            let [from, to] = counter.span(build, &counter.now).map(|it| build.plus(&offset, &it));
            let value = build.with(&value, &counter.variable, &build.minus(&counter.variable, &offset));
            Some(build.mapped(start, &counter.variable, [&from, &to], &value))
        }
        _ => None,
    }
}

/// `if (candidate < least) least = candidate;`, or the same for the greatest.
fn extreme(
    build: Build,
    counter: &Counter,
    carried: &Carried,
    test: &Sym,
    [candidate, each]: [&Sym; 2],
) -> Option<Sym> {
    let (Op::Binary(op, _), [a, b]) = (&test.op, &test.args[..]) else { return None };
    let is = |operand: &Sym, value: &Sym| operand == value || (operand.op == Op::Convert && operand.args[0] == *value);
    let leads = is(a, candidate) && is(b, &carried.now);
    if !op.is_order() || !(leads || (is(b, candidate) && is(a, &carried.now))) {
        return None;
    }
    let is_least = leads == matches!(op, BinaryOp::Lt | BinaryOp::Le);
    let quantifier = if is_least { Quantifier::Min } else { Quantifier::Max };
    let (best, [from, to]) =
        (counter.over(build, quantifier, &counter.range(build, &counter.now), each), counter.span(build, &counter.now));
    let beats = build.compare(if is_least { BinaryOp::Lt } else { BinaryOp::Gt }, &best, &carried.start);
    Some(build.choice(
        &build.and(&build.lt(&from, &to), &beats),
        &build.convert(&best, carried.now.ty.prim()?),
        &carried.start,
    ))
}
