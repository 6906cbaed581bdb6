//! Finding the easy loop invariants: guess many, and drop each that a trip may break.

use super::Proof;
use super::loops::Effects;
use crate::engine::core::Engine;
use crate::engine::memory::RegionId;
use crate::engine::reason::Run;
use crate::ir::{ClassClause, Expr, ExprKind, Loop, Part, Slot, Stmt};
use crate::model::{ClassId, FieldId};
use crate::snapshot::Span;
use crate::solver::{Answer, Value};
use crate::term::{Range, Sort, Term};

const MAX_COMPARISONS: usize = 4;
const MAX_PAIRED: usize = 4;

/// A number that the loop changes.
#[derive(Clone, Copy)]
enum Gauge<'l> {
    Variable(Slot),
    /// The sum of two variables, or with -1 their difference.
    Pair(Slot, Slot, i128),
    /// The difference between the sides of a comparison.
    Gap(&'l Expr, &'l Expr),
    /// How far a variable is from zero.
    Size(Slot),
    /// A number in a field, or the length of a sequence there.
    Cell(RegionId, Term),
}

#[derive(Clone, Copy)]
enum Guess<'l> {
    AtLeast(Gauge<'l>, Term),
    AtMost(Gauge<'l>, Term),
    NonNull(Slot),
    Younger(Slot, u64),
    Invariant(&'l ClassClause, Option<Term>),
    /// A collection that the loop changes still meets its interface's contracts.
    Modelled(Term, FieldId),
    /// A part of the invariant of a loop around, by the places of both.
    Outer(usize, usize),
}

#[derive(Default)]
pub struct Guesses<'l> {
    /// Each holds on entry.
    invariants: Vec<Guess<'l>>,
    /// Each is bounded by its type, so the loop ends if one moves the same way on every trip.
    measures: Vec<(Gauge<'l>, bool)>,
    /// The loop also ends if one of these variables moves on to an older object on every trip.
    walkers: Vec<(Slot, ClassId)>,
}

impl Guesses<'_> {
    /// They cost most of the queries, and written invariants usually have them.
    pub fn leave_out_bounds(&mut self) {
        self.invariants.retain(|it| !matches!(it, Guess::AtLeast(..) | Guess::AtMost(..)));
    }

    pub fn show_termination(&self) -> bool {
        !self.measures.is_empty() || !self.walkers.is_empty()
    }
}

impl<'a> Engine<'a, Proof> {
    fn gauges<'l>(&mut self, trips: &'l Loop, footprint: &Effects) -> Vec<Gauge<'l>> {
        let is_set = |slot: Slot| self.control.locals[slot as usize].is_some();
        let numbers =
            footprint.variables.iter().filter(|it| is_set(it.0) && it.1.prim().is_some_and(|it| it.is_integral()));
        let numbers: Vec<Slot> = numbers.map(|it| it.0).collect();
        let mut gauges: Vec<Gauge> = numbers.iter().map(|&slot| Gauge::Variable(slot)).collect();
        for (at, &first) in numbers.iter().enumerate().take(MAX_PAIRED) {
            gauges.extend(
                numbers[..at]
                    .iter()
                    .flat_map(|&second| [Gauge::Pair(first, second, 1), Gauge::Pair(first, second, -1)]),
            );
        }
        let is_unusable = |it: &Expr| match it.kind {
            ExprKind::Local(slot) => !is_set(slot),
            ExprKind::Call(_) => !matches!(&it.kind, ExprKind::Call(call) if self.code.is_pure(call.method)),
            _ => matches!(
                it.kind,
                ExprKind::SetLocal(..)
                    | ExprKind::SetField(..)
                    | ExprKind::SetElement(..)
                    | ExprKind::Element(..)
                    | ExprKind::New(..)
                    | ExprKind::After(..)
            ),
        };
        let mut tests = vec![&trips.condition];
        trips
            .body
            .walk(&mut |part| tests.extend(if let Part::Stmt(Stmt::If(test, ..)) = part { Some(test) } else { None }));
        let mut gaps = Vec::new();
        for test in tests {
            test.walk(&mut |part| {
                if let Part::Expr(whole @ Expr { kind: ExprKind::Binary(_, left, right, _), .. }) = part
                    && whole.ty == crate::model::Type::BOOLEAN
                    && left.ty.prim().is_some_and(|it| it.is_integral())
                    && !whole.any(is_unusable)
                {
                    gaps.push(Gauge::Gap(left, right));
                }
            });
        }
        gauges.extend(gaps.into_iter().take(MAX_COMPARISONS));
        gauges
    }

    /// The value, and where it is defined.
    fn read_gauge(&mut self, gauge: Gauge) -> Run<(Term, Term)> {
        let variable = |engine: &Self, slot: Slot| engine.control.locals[slot as usize].unwrap_or(Term::ZERO);
        Ok(match gauge {
            Gauge::Variable(slot) => (variable(self, slot), Term::TRUE),
            Gauge::Size(slot) => {
                let value = variable(self, slot);
                let (is_negative, negated) =
                    (self.prover.terms.lt(value, Term::ZERO), self.prover.terms.sub(Term::ZERO, value));
                (self.prover.terms.ite(is_negative, negated, value), Term::TRUE)
            }
            Gauge::Cell(region, object) => {
                let value = self.read(region, object);
                (
                    if matches!(self.prover.terms.sort(value), Sort::Seq(_)) {
                        self.prover.terms.len(value)
                    } else {
                        value
                    },
                    Term::TRUE,
                )
            }
            Gauge::Pair(first, second, sign) => {
                let sign = self.prover.terms.int(sign);
                let second = self.prover.terms.mul(sign, variable(self, second));
                (self.prover.terms.add(variable(self, first), second), Term::TRUE)
            }
            Gauge::Gap(left, right) => {
                let (value, defined) = self.in_spec(|engine| {
                    let (left, right) = (engine.eval(left)?, engine.eval(right)?);
                    Ok(engine.prover.terms.sub(left, right))
                })?;
                (if defined == Term::FALSE { Term::ZERO } else { value }, defined)
            }
        })
    }

    pub(super) fn guess<'l>(&mut self, trips: &'l Loop, footprint: &Effects) -> Run<Guesses<'l>>
    where
        'a: 'l,
    {
        let mut guesses = Guesses::default();
        for gauge in self.gauges(trips, footprint) {
            let (start, _) = self.read_gauge(gauge)?;
            guesses.invariants.extend([Guess::AtLeast(gauge, start), Guess::AtMost(gauge, start)]);
            let limits: &[i128] = if matches!(gauge, Gauge::Pair(..)) { &[] } else { &[-1, 0, 1] };
            for &limit in limits {
                // A loop that starts past its limit stays there.
                let limit = self.prover.terms.int(limit);
                let is_below = self.prover.terms.le(start, limit);
                let (lower, higher) =
                    (self.prover.terms.ite(is_below, start, limit), self.prover.terms.ite(is_below, limit, start));
                if lower != start {
                    guesses.invariants.push(Guess::AtLeast(gauge, lower));
                }
                if higher != start {
                    guesses.invariants.push(Guess::AtMost(gauge, higher));
                }
            }
            guesses.measures.extend([(gauge, true), (gauge, false)]);
            if let Gauge::Variable(slot) = gauge {
                guesses.measures.push((Gauge::Size(slot), false));
            }
        }
        // An iterator's position, or a queue's length: what the object that the condition asks keeps count of.
        let mut asked = Vec::new();
        for expr in Stmt::Expr(trips.condition.clone()).expressions() {
            let ExprKind::Call(call) = &expr.kind else { continue };
            if let Some(receiver) = call
                .receiver
                .as_ref()
                .filter(|it| !it.any(|it| matches!(it.kind, ExprKind::Call(_) | ExprKind::SetLocal(..))))
            {
                asked.push(self.evaluate(receiver)?.0);
            }
        }
        for &(region, object) in footprint.cells.iter().filter(|it| asked.contains(&it.1)) {
            // A count of changes rises in a loop that never ends, too.
            let only_iterates = |it| self.program.is_iterator(it);
            let is_iterator = self.known_type(object).and_then(crate::model::Type::class).is_some_and(only_iterates);
            match self.memory.regions().info(region).sort {
                Sort::Int(_) if is_iterator => {
                    guesses.measures.extend([true, false].map(|it| (Gauge::Cell(region, object), it)))
                }
                Sort::Int(_) | Sort::Seq(_) => guesses.measures.push((Gauge::Cell(region, object), false)),
                _ => {}
            }
        }
        for &(slot, ref ty) in
            footprint.variables.iter().filter(|it| it.1.is_reference() && self.control.locals[it.0 as usize].is_some())
        {
            guesses.invariants.push(Guess::NonNull(slot));
            guesses.walkers.extend(ty.class().map(|class| (slot, class)));
            guesses.invariants.extend(self.mode.entry.as_ref().map(|entry| Guess::Younger(slot, entry.horizon)));
        }
        for (object, class) in if footprint.has_heap() { self.input_objects() } else { Vec::new() } {
            guesses.invariants.extend(
                self.instance_invariants(object, class).into_iter().map(|it| Guess::Invariant(it, Some(object))),
            );
        }
        let own = footprint.has_heap().then(|| self.clauses(self.mode.goal.class));
        guesses.invariants.extend(
            own.iter()
                .flat_map(|it| it.iter())
                .filter(|it| it.is_invariant() && it.is_static)
                .map(|&it| Guess::Invariant(it, None)),
        );
        let mut changed: Vec<Term> = footprint.cells.iter().map(|it| it.1).collect();
        changed.sort();
        changed.dedup();
        for object in changed {
            let classes = self
                .known_type(object)
                .and_then(crate::model::Type::class)
                .into_iter()
                .flat_map(|it| self.program.ancestors(it));
            let flag = classes.filter_map(|it| self.program.model_flag(it)).next();
            guesses.invariants.extend(flag.map(|it| Guess::Modelled(object, it)));
        }
        for (at, (depth, spec)) in self.mode.enclosing.iter().enumerate().filter(|_| footprint.has_heap()) {
            let count = if *depth == self.control.stack.len() { spec.invariants.parts.len() } else { 0 };
            guesses.invariants.extend((0..count).map(|part| Guess::Outer(at, part)));
        }
        let holds = self.guesses_hold(&guesses.invariants, trips.span)?;
        let mut survives = self.survivors(&vec![Term::TRUE; holds.len()], &holds).into_iter();
        guesses.invariants.retain(|_| survives.next() == Some(true));
        Ok(guesses)
    }

    fn guesses_hold(&mut self, guesses: &[Guess], at: Span) -> Run<Vec<Term>> {
        let holds = |&guess: &Guess| {
            let variable = |slot: Slot| self.control.locals[slot as usize].unwrap_or(Term::NULL);
            Ok(match guess {
                Guess::NonNull(slot) => self.prover.terms.ne(variable(slot), Term::NULL),
                Guess::Younger(slot, horizon) => self.prover.terms.is_younger(variable(slot), horizon),
                Guess::Invariant(clause, object) => self.clause_holds(clause, object, at)?.0,
                Guess::Modelled(object, flag) => self.is_modelled(object, flag, at)?,
                Guess::Outer(at, part) => {
                    self.conjunct_holds(&self.mode.enclosing[at].1.clone().invariants.parts[part])?
                }
                Guess::AtLeast(gauge, limit) | Guess::AtMost(gauge, limit) => {
                    let (value, defined) = self.read_gauge(gauge)?;
                    let is_within = if matches!(guess, Guess::AtLeast(..)) {
                        self.prover.terms.le(limit, value)
                    } else {
                        self.prover.terms.le(value, limit)
                    };
                    self.prover.terms.and(defined, is_within)
                }
            })
        };
        guesses.iter().map(holds).collect()
    }

    pub(super) fn assume_guesses(&mut self, guesses: &Guesses, at: Span) -> Run<()> {
        self.guesses_hold(&guesses.invariants, at)?.into_iter().try_for_each(|holds| self.prover.add_fact(holds, None))
    }

    /// Runs one trip from the state before it, and keeps the guesses that hold again after it.
    pub(super) fn test_guesses(&mut self, trips: &Loop, guesses: &mut Guesses) -> Run<()> {
        let mut switches = Vec::new();
        for holds in self.guesses_hold(&guesses.invariants, trips.span)? {
            switches.push(self.prover.terms.var(Sort::Bool, Range::ALL));
            let switched = self.prover.terms.implies(switches[switches.len() - 1], holds);
            self.prover.add_fact(switched, None)?;
        }
        let before = guesses.measures.iter().map(|it| self.read_gauge(it.0)).collect::<Run<Vec<_>>>()?;
        let variables = self.control.locals.clone();
        self.one_trip(trips)?;
        let mut goals = self.guesses_hold(&guesses.invariants, trips.span)?;
        for (&(gauge, rises), (before, was_defined)) in guesses.measures.iter().zip(before) {
            let (after, is_defined) = self.read_gauge(gauge)?;
            let moves = if rises { self.prover.terms.lt(before, after) } else { self.prover.terms.lt(after, before) };
            goals.push(self.prover.terms.all([
                self.prover.terms.range(before).is_bounded().into(),
                was_defined,
                is_defined,
                moves,
            ]));
            switches.push(Term::TRUE);
        }
        for &(slot, class) in &guesses.walkers {
            let [before, after] = [&variables, &self.control.locals].map(|it| it[slot as usize].unwrap_or(Term::NULL));
            let elders = self.elders_of(before, class);
            let steps: Vec<Term> = elders.into_iter().map(|it| self.prover.terms.eq(after, it)).collect();
            let moves = [self.prover.terms.ne(before, Term::NULL), self.prover.terms.any(steps)];
            goals.push(self.prover.terms.all(moves));
            switches.push(Term::TRUE);
        }
        let mut survives = self.survivors(&switches, &goals).into_iter();
        guesses.invariants.retain(|_| survives.next() == Some(true));
        guesses.measures.retain(|_| survives.next() == Some(true));
        guesses.walkers.retain(|_| survives.next() == Some(true));
        Ok(())
    }

    /// The most goals that hold here, given the switches of those same goals.
    fn survivors(&mut self, switches: &[Term], goals: &[Term]) -> Vec<bool> {
        let mut alive: Vec<bool> = goals.iter().map(|&goal| goal != Term::FALSE).collect();
        loop {
            let path = self.prover.path();
            let given = self
                .prover
                .terms
                .all([path].into_iter().chain((0..goals.len()).filter(|&at| alive[at]).map(|at| switches[at])));
            let breaks = |engine: &mut Self, wanted: &[usize]| {
                let all = engine.prover.terms.all(wanted.iter().map(|&at| goals[at]));
                let fails = engine.prover.terms.not(all);
                engine.prover.terms.and(given, fails)
            };
            let (hard, easy): (Vec<usize>, Vec<usize>) =
                (0..goals.len()).filter(|&at| alive[at]).partition(|&at| self.prover.terms.has_quantifier(goals[at]));
            let (goal, shown) = (breaks(self, &easy), easy.iter().map(|&at| goals[at]).collect::<Vec<_>>());
            let mut broken: Vec<usize> = match self.prover.quickly(&mut self.memory, goal, &shown) {
                Answer::Unsat => Vec::new(),
                Answer::Sat(values) if values.contains(&Some(Value::Bool(false))) => {
                    easy.iter().zip(values).filter(|it| it.1 == Some(Value::Bool(false))).map(|it| *it.0).collect()
                }
                _ => {
                    let fails = |&at: &usize| {
                        let goal = breaks(self, &[at]);
                        !matches!(self.prover.quickly(&mut self.memory, goal, &[]), Answer::Unsat)
                    };
                    let broken: Vec<usize> = easy.iter().copied().filter(fails).collect();
                    broken
                }
            };
            if broken.is_empty() {
                let fails = |&at: &usize| {
                    let goal = breaks(self, &[at]);
                    !matches!(self.prover.decide(&mut self.memory, goal), Answer::Unsat)
                };
                broken = hard.into_iter().filter(fails).collect();
            }
            if broken.is_empty() {
                return alive;
            }
            broken.into_iter().for_each(|at| alive[at] = false);
        }
    }
}
