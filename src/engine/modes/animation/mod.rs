//! Running calls by their contracts alone, one step at a time.

mod steering;
mod values;

use super::shared::{Input, Shape};
use super::test::Test;
use crate::engine::core::{Engine, Exit, ExitKind, Verifier, alive};
use crate::engine::reason::{Conclusion, Reason, ReasonKind, Run, Stop};
use crate::ir::{Expr, Line, Slot};
use crate::model::Type;
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::term::{Sort, Term};
pub use steering::HazardKind;
use steering::{Breach, Hazard, Steering};

/// A question gets one part in this many of the solver's budget.
const SHARE: u64 = 2;

/// A value for each unknown so far, as Java. `None` for an object that no expression gives.
pub type Valuation = Vec<Option<String>>;

/// The state after some steps. Each step gives new ones, so undoing is keeping the old.
#[derive(Clone)]
pub struct Animation<'a> {
    engine: Engine<'a, Test<'a>>,
    steering: Steering,
    /// The result of each step, if it has one.
    results: Vec<Option<(Term, Type)>>,
}

pub struct Behavior<'a> {
    /// The cases that apply.
    pub cases: Vec<Span>,
    pub thrown: Option<Type>,
    pub changes: bool,
    pub breaches: Vec<Breach>,
    pub next: Animation<'a>,
}

#[derive(Default)]
pub struct Step<'a> {
    pub behaviors: Vec<Behavior<'a>>,
    pub hazards: Vec<Hazard>,
}

/// Whether a condition can be so.
pub enum Possible {
    With(Valuation),
    Never,
    Unknown,
}

impl<'a> Engine<'a, Test<'a>> {
    fn valuation(&self, steering: &Steering, values: &[Option<crate::solver::Value>]) -> Valuation {
        let java = |(_, shape): &(String, Shape)| {
            let is_whole = self.input_of(shape, values, false) != Input::Any;
            is_whole.then(|| self.show_shape(shape, "", values, &mut Vec::new()))
        };
        steering.unknowns.shapes.iter().map(java).collect()
    }

    /// With the condition that the unknowns have just those values.
    fn possible(&mut self, steering: &Steering, goal: Term) -> (Possible, Term) {
        let unknowns = &steering.unknowns;
        let (guard, goal) = (self.prover.guard(), self.prover.terms.resolve(goal, 0));
        let goal = self.prover.terms.and(guard, goal);
        match self.instance(goal, unknowns, &[], SHARE) {
            Answer::Sat(values) => {
                (Possible::With(self.valuation(steering, &values)), self.pinned(&unknowns.asked.terms, &values))
            }
            Answer::Unsat => (Possible::Never, Term::FALSE),
            Answer::Unknown(_) => (Possible::Unknown, Term::TRUE),
        }
    }

    fn can_be(&mut self, goal: Term) -> bool {
        let goal = self.prover.terms.and(self.prover.guard(), goal);
        !matches!(self.prover.sample(&mut self.memory, goal, &[], SHARE), Answer::Unsat)
    }

    fn declare_unknown(&mut self, steering: &mut Steering, slot: Slot, ty: &Type, non_null: bool) -> Run<()> {
        let value = self.unknown_of(ty, non_null);
        self.control.locals[slot as usize] = Some(value);
        ty.class().into_iter().try_for_each(|class| self.assume_invariants(value, class))?;
        self.add_shown(&mut steering.unknowns, "", value, ty)
    }
}

impl<'a> Animation<'a> {
    pub fn new(verifier: &'a Verifier<'a>, at: Span) -> Animation<'a> {
        let mut engine = Engine::for_test(verifier, at);
        engine.policy.expects_models = false;
        Animation { engine, steering: Steering::default(), results: Vec::new() }
    }

    /// Runs `action` on a copy with fresh budgets. A copy holds no Z3 process, so any number can be kept.
    fn attempt<T>(
        &self,
        slots: u32,
        at: Span,
        action: impl FnOnce(&mut Engine<'a, Test<'a>>, &mut Steering) -> Run<T>,
    ) -> Result<(Animation<'a>, Option<T>), Reason> {
        let mut copy = self.clone();
        let engine = &mut copy.engine;
        engine.control.locals.resize(engine.control.locals.len().max(slots as usize), None);
        engine.log.start = at;
        engine.prover.allow_steps(engine.verifier.limits.steps);
        engine.prover.renew_allowance(1);
        let done = alive(action(engine, &mut copy.steering));
        engine.prover.set_solver(engine.verifier.solvers.session(String::new));
        match (done, engine.mode.first_failure()) {
            (Err(Stop::Halt(halt)), _) => Err(halt.1),
            (_, Some(reason)) => Err(reason.clone()),
            (done, None) => Ok((copy, done.ok().flatten())),
        }
    }

    /// With no `choice`, a call that has a contract only finds out which choices there are.
    fn run(&self, line: &Line, choice: Option<steering::Choice>) -> Result<(Steering, Option<Behavior<'a>>), Reason> {
        let thrown = choice.as_ref().and_then(|it| it.thrown.clone());
        let (mut next, ended) = self.attempt(line.slots, line.span, |engine, steering| {
            // An argument may be null if the contract allows that. A variable is `non_null`, as in JML.
            line.unknowns
                .iter()
                .try_for_each(|it| engine.declare_unknown(steering, it.slot, &it.ty, line.call.is_none()))?;
            let version = engine.memory.version();
            (steering.choice, engine.control.handlers) = (choice, 1);
            let ended = alive(engine.steer(steering, line))?;
            let mut exits = std::mem::take(&mut engine.control.exits);
            match (ended, exits.pop()) {
                (Some(()), _) => engine.prover.add_fact(engine.prover.guard(), None)?,
                (None, Some(exit)) if thrown.is_some() => drop(engine.resume(exit.state)),
                (None, Some(Exit { kind: ExitKind::Throw(reason), .. })) if steering.choices.is_none() => {
                    return Err(Stop::Halt(Box::new((Conclusion::Unproved, (*reason).clone()))));
                }
                _ => return Err(Stop::Dead),
            }
            // What is left of the path has become a fact.
            let guard = engine.prover.set_guard(Term::TRUE);
            engine.prover.add_fact(guard, None)?;
            Ok(engine.memory.version() != version)
        })?;
        let engine = &mut next.engine;
        let kept = Steering {
            unknowns: next.steering.unknowns.clone(),
            objects: next.steering.objects.clone(),
            ..Steering::default()
        };
        let mut steering = std::mem::replace(&mut next.steering, kept);
        let result = line.result.as_ref().filter(|_| thrown.is_none());
        next.results.push(
            result.and_then(|(slot, ty)| Some((engine.control.locals.get(*slot as usize).copied()??, ty.clone()))),
        );
        let (cases, breaches) = (std::mem::take(&mut steering.cases), std::mem::take(&mut steering.breaches));
        Ok((steering, ended.map(|changes| Behavior { cases, thrown, changes, breaches, next })))
    }

    pub fn step(&self, line: &Line) -> Result<Step<'a>, Reason> {
        let (Steering { choices, hazards, .. }, plain) = self.run(line, None)?;
        let chosen = choices.into_iter().flatten().map(|it| Ok(self.run(line, Some(it))?.1));
        let mut behaviors = chosen.collect::<Result<Vec<_>, Reason>>()?;
        behaviors.push(plain);
        Ok(Step { behaviors: behaviors.into_iter().flatten().collect(), hazards })
    }

    /// Whether the condition can be true, and whether it can be false or undefined.
    pub fn truth(&self, condition: &Expr, slots: u32) -> Result<[Possible; 2], Reason> {
        let (_, found) = self.attempt(slots, condition.span, |engine, steering| {
            let holds = engine.holds(condition)?;
            Ok([holds, engine.prover.terms.not(holds)].map(|it| engine.possible(steering, it).0))
        })?;
        Ok(found.unwrap_or([Possible::Unknown, Possible::Unknown]))
    }

    pub fn assuming(&self, condition: &Expr, slots: u32) -> Result<Animation<'a>, Reason> {
        let (next, is_possible) = self.attempt(slots, condition.span, |engine, _| {
            let holds = engine.holds(condition)?;
            if engine.can_be(holds) { engine.prover.add_fact(holds, None) } else { Err(Stop::Dead) }
        })?;
        is_possible
            .map(|()| next)
            .ok_or_else(|| Reason::new(ReasonKind::Vacuity, condition.span, "this cannot hold here".to_owned()))
    }

    /// Gives each unknown one value.
    pub fn picked(&self, at: Span) -> Result<(Animation<'a>, Valuation), Reason> {
        let (next, values) = self.attempt(0, at, |engine, steering| match engine.possible(steering, Term::TRUE) {
            (Possible::With(values), pinned) => engine.prover.add_fact(pinned, None).map(|()| values),
            _ => Err(Stop::Dead),
        })?;
        values
            .map(|it| (next, it))
            .ok_or_else(|| Reason::new(ReasonKind::Solver, at, "Z3 found no values within its budget".to_owned()))
    }

    /// Each value, or the range that it lies in. `names` tells an object that a variable holds by that variable.
    pub fn show(&self, values: &[(String, Expr)], slots: u32) -> Result<Vec<String>, Reason> {
        let Some(first) = values.first() else { return Ok(Vec::new()) };
        let (_, shown) = self.attempt(slots, first.1.span, |engine, _| {
            let mut named = Vec::new();
            let show = |(name, written): &(String, Expr)| {
                let (value, defined) = engine.evaluate(written)?;
                if !engine.can_be(defined) {
                    return Ok("undefined".to_owned());
                }
                engine.show_range(value, &written.ty, name, &mut named)
            };
            values.iter().map(show).collect::<Run<Vec<_>>>()
        })?;
        Ok(shown.unwrap_or_default())
    }

    /// For each step, its result as Java, where that is a primitive value or a string that the specs determine.
    pub fn results(&self, at: Span) -> Vec<Option<String>> {
        let each = self.attempt(0, at, |engine, _| {
            let show = |result: &Option<(Term, Type)>| {
                let (value, ty) = result
                    .as_ref()
                    .filter(|it| !matches!(engine.prover.terms.sort(it.0), Sort::Seq(_) | Sort::Map(..)))?;
                engine.only_value(*value, ty)
            };
            Ok(self.results.iter().map(show).collect())
        });
        each.ok().and_then(|it| it.1).unwrap_or_else(|| vec![None; self.results.len()])
    }

    pub fn has_value(&self, slot: Slot) -> bool {
        self.engine.control.locals.get(slot as usize).is_some_and(Option::is_some)
    }
}
