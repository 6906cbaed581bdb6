//! Questions about a spec alone, asked of an unknown object and unknown arguments.

mod behaviors;
mod doubts;

use super::shared::{Asked, Shape};
use super::test::Test;
use crate::engine::core::{Engine, Entered, Invocation, Verifier, alive};
use crate::engine::reason::Run;
use crate::ir::{Contract, Entry};
use crate::model::{ClassId, Type};
use crate::snapshot::Span;
use crate::solver::{Answer, Session};
use crate::term::{Range, Sort, Term};
pub use behaviors::{Reachable, Survey};
pub use doubts::DoubtKind;

/// A question gets one part in this many of the solver's budget.
const SHARE: u64 = 50;
const STEPS: u64 = 50_000;
const ANY_CALL: &str = "any call";
const MAX_COMBINATIONS: usize = 64;

/// Asks about the members of one class. They share a Z3 context, which costs more to make than to ask.
pub struct Inspector<'a> {
    verifier: &'a Verifier<'a>,
    solver: Session<'a>,
    is_stable: bool,
}

/// What a witness gives values for, each under its name.
type Inputs = Vec<(String, Term, Type)>;

/// An unknown call of one contract's method.
#[derive(Clone)]
struct Subject<'a> {
    call: Invocation<'a>,
    inputs: Inputs,
}

/// The inputs as they are shown, and the terms whose values that needs.
#[derive(Clone, Default)]
pub struct Showing {
    pub shapes: Vec<(String, Shape)>,
    pub asked: Asked,
}

/// Which of some conditions can be true together, each with inputs that make it so.
pub struct Combinations {
    pub found: Vec<(Vec<usize>, String)>,
    /// There is no other.
    pub is_complete: bool,
}

impl<'a> Inspector<'a> {
    pub fn new(verifier: &'a Verifier<'a>) -> Inspector<'a> {
        Inspector { verifier, solver: verifier.solvers.session(String::new), is_stable: true }
    }

    /// The wall-time or memory backstop has had no say in its answers.
    pub fn is_stable(&self) -> bool {
        self.is_stable
    }

    /// `None` if the spec cannot be evaluated, or is plainly false.
    fn with_engine<T>(&mut self, at: Span, ask: impl FnOnce(&mut Engine<'a, Test<'a>>) -> Run<T>) -> Option<T> {
        let mut engine = Engine::for_test(self.verifier, at);
        engine.policy.expects_models = false;
        if !self.solver.has_failed() {
            engine.prover.swap_solver(&mut self.solver);
        }
        engine.prover.allow_steps_at_most(STEPS);
        // Only the questions themselves go to Z3, and not the pruning of branches on the way.
        engine.prover.allow(0);
        let answer = ask(&mut engine).ok();
        self.is_stable &= !engine.prover.has_failed();
        self.solver = engine.prover.into_solver();
        answer
    }
}

impl<'a> Engine<'a, Test<'a>> {
    /// Runs `action` on a copy that borrows the solver.
    fn aside<T>(&mut self, action: impl FnOnce(&mut Self) -> Run<T>) -> Run<Option<T>> {
        let mut copy = self.clone();
        copy.prover.trade_solvers(&mut self.prover);
        let done = alive(action(&mut copy));
        copy.prover.trade_solvers(&mut self.prover);
        done
    }

    /// `is_valid` makes the operands meet their invariants and `non_null`.
    fn unknown_call(&mut self, contract: &Contract, is_valid: bool) -> Run<Subject<'a>> {
        let (method, at) = (self.program.method(contract.method), self.log.start);
        let class = contract.method.class;
        let callee = self.callee(contract.method, class, true, at)?;
        let mut inputs = Inputs::new();
        let mut this = (!method.is_static() && !method.is_constructor()).then(|| self.unknown_of(&class.into(), true));
        inputs.extend(this.map(|it| ("this".to_owned(), it, class.into())));
        let mut arguments = Vec::new();
        for ((slot, ty), param) in (0..).zip(&callee.params).zip(method.spec.iter().flat_map(|it| &it.params)) {
            let mut entries = contract.cases.iter().flat_map(|it| &it.entry);
            let value =
                self.unknown_of(ty, is_valid && entries.any(|it| matches!(it, Entry::NonNull(own, _) if *own == slot)));
            arguments.push(value);
            inputs.push((param.name.to_string(), value, ty.clone()));
        }
        if method.is_constructor() {
            this = Some(self.memory.allocate(&mut self.prover, &class.into()));
        }
        let call = Invocation { callee, this, arguments, at };
        if is_valid {
            self.use_class(class, at)?;
            self.invariants_before(&call)?;
        } else {
            self.class_facts.settled.insert(class);
        }
        Ok(Subject { call, inputs })
    }

    /// One for each of the contract's cases, in order.
    fn own_cases(&mut self, call: &Invocation<'a>, contract: &'a Contract) -> Run<Vec<Entered<'a>>> {
        contract.cases.iter().map(|case| self.enter_one(call, contract, case)).collect()
    }

    pub(super) fn assume_invariants(&mut self, object: Term, class: ClassId) -> Run<()> {
        let (clauses, at) = (self.clauses(class), self.log.start);
        let mut own = clauses.iter().filter(|it| it.is_invariant() && !it.is_static);
        own.try_for_each(|it| self.without_holes(|engine| engine.assume_clause(it, Some(object), None, at)))
    }

    /// Goes on to the end of a call to which just these cases apply.
    pub(super) fn end_with(
        &mut self,
        call: &Invocation<'a>,
        cases: &mut [Entered<'a>],
        thrown: Option<&Type>,
    ) -> Run<Term> {
        cases.iter_mut().for_each(|it| it.applies = Term::TRUE);
        let mut change = self.frame_of(call, cases)?;
        self.add_mappers(&mut change, call.at)?;
        self.end_call(call, cases, &change, thrown, Term::TRUE)
    }

    pub(super) fn add_shown(&mut self, showing: &mut Showing, name: &str, value: Term, ty: &Type) -> Run<()> {
        showing.asked.has_models = true;
        let shape = self.shape(value, ty, 0, &mut showing.asked)?;
        showing.shapes.push((name.to_owned(), shape));
        Ok(())
    }

    /// The inputs as they were at the start. It knows only the fields that have been read by now.
    fn showing(&mut self, inputs: &Inputs) -> Run<Showing> {
        let mut showing = Showing::default();
        self.at_the_start(|engine| {
            inputs.iter().try_for_each(|it| engine.add_shown(&mut showing, &it.0, it.1, &it.2))
        })?;
        Ok(showing)
    }

    /// Values where `goal` holds, small ones if possible: those that `showing` asks for, then those of `more`.
    pub(super) fn instance(&mut self, goal: Term, showing: &Showing, more: &[Term], share: u64) -> Answer {
        let is_small = self.prover.terms.all(showing.asked.wishes.iter().copied());
        let shown = [&showing.asked.terms, more, &[is_small]].concat();
        let answer = self.prover.sample(&mut self.memory, goal, &shown, share);
        let Answer::Sat(values) = &answer else { return answer };
        if values.last() != Some(&Some(crate::solver::Value::Bool(false))) {
            return answer;
        }
        let small = self.prover.terms.and(goal, is_small);
        Some(self.prover.sample(&mut self.memory, small, &shown, share))
            .filter(|it| matches!(it, Answer::Sat(_)))
            .unwrap_or(answer)
    }

    fn show_instance(&self, showing: &Showing, values: &[Option<crate::solver::Value>]) -> String {
        let mut named = Vec::new();
        let each = showing
            .shapes
            .iter()
            .map(|(name, it)| format!("{name} = {}", self.show_shape(it, name, values, &mut named)));
        Some(each.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty()).unwrap_or(ANY_CALL.to_owned())
    }

    /// That the conditions at these positions hold, and no other.
    pub(super) fn exactly(&mut self, conditions: &[Term], holding: &[usize]) -> Term {
        let each = conditions
            .iter()
            .enumerate()
            .map(|(at, &it)| if holding.contains(&at) { it } else { self.prover.terms.not(it) });
        let each: Vec<Term> = each.collect();
        self.prover.terms.all(each)
    }

    /// The combinations with some condition true that are possible where `given` holds, except those of `known`.
    pub(super) fn combinations(
        &mut self,
        given: Term,
        conditions: &[Term],
        known: &[Vec<usize>],
        showing: &Showing,
        share: u64,
    ) -> Combinations {
        // Z3 gives no value for a quantified formula, but it does for a name.
        let (mut names, mut goal) = (conditions.to_vec(), given);
        for name in names.iter_mut().filter(|it| !matches!(it, &&mut (Term::TRUE | Term::FALSE))) {
            let condition = std::mem::replace(name, self.prover.terms.var(Sort::Bool, Range::ALL));
            let (opposite, is_unnamed) = (self.prover.terms.not(condition), self.prover.terms.not(*name));
            let agree = [goal, self.prover.terms.or(is_unnamed, condition), self.prover.terms.or(*name, opposite)];
            goal = self.prover.terms.all(agree);
        }
        let (mut found, mut excluded) = (Vec::new(), [known, &[Vec::new()]].concat());
        while found.len() < MAX_COMBINATIONS {
            let (mut is_left, mut is_plainly_left) = (Term::TRUE, Term::TRUE);
            for holding in &excluded {
                let (by_name, plainly) = (self.exactly(&names, holding), self.exactly(conditions, holding));
                let others = [self.prover.terms.not(by_name), self.prover.terms.not(plainly)];
                (is_left, is_plainly_left) =
                    (self.prover.terms.and(is_left, others[0]), self.prover.terms.and(is_plainly_left, others[1]));
            }
            // With one condition, or two that are opposites, there is soon nothing left to ask.
            let is_opposite = matches!(conditions, &[a, b] if self.prover.terms.and(a, b) == Term::FALSE);
            let is_spent = (0..names.len()).all(|it| excluded.contains(&vec![it])) && (names.len() == 1 || is_opposite);
            if is_plainly_left == Term::FALSE || is_spent {
                return Combinations { found, is_complete: true };
            }
            let goal = self.prover.terms.and(goal, is_left);
            let values = match self.instance(goal, showing, &names, share) {
                Answer::Sat(values) => values,
                answer => return Combinations { found, is_complete: matches!(answer, Answer::Unsat) },
            };
            let is_true = |at: &usize| values[showing.asked.terms.len() + at] == Some(crate::solver::Value::Bool(true));
            let holding: Vec<usize> = (0..names.len()).filter(|at| names[*at] == Term::TRUE || is_true(at)).collect();
            if excluded.contains(&holding) {
                break;
            }
            excluded.push(holding.clone());
            found.push((holding, self.show_instance(showing, &values)));
        }
        Combinations { found, is_complete: false }
    }
}
