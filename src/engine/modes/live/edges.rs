//! Inputs at the edges of a method's cases, and calls that lead to the state a case needs.

use rustc_hash::FxHashSet;

use super::trial::Prediction;
use crate::engine::core::{Engine, Invocation};
use crate::engine::modes::shared::{Action, Asked, Input, Shape};
use crate::engine::modes::test::Test;
use crate::engine::reason::Run;
use crate::model::Type;
use crate::snapshot::Span;
use crate::solver::Answer;
use crate::term::{Op, Sort, Term};

const MAX_COMPARISONS: usize = 8;
const STEPS: u64 = 30_000;

impl<'a> Engine<'a, Test<'a>> {
    /// The conditions under which `applies` holds with one of its comparisons just true or just false.
    fn edges_of(&mut self, applies: Term) -> Vec<Term> {
        let mut comparisons = Vec::new();
        for term in self.prover.parts(applies, &mut FxHashSet::default()) {
            let terms = &self.prover.terms;
            let is_edge = |it: &(Op, [Term; 3])| matches!((it.0, terms.sort(it.1[0])), (Op::Le | Op::Eq, Sort::Int(_)));
            comparisons.extend(terms.op(term).filter(|it| is_edge(it) && !terms.is_open(term)));
        }
        let mut edges = vec![applies];
        for (op, [low, high, _]) in comparisons.into_iter().take(MAX_COMPARISONS) {
            for step in if op == Op::Le { [0, 1] } else { [-1, 1] } {
                let limit = self.prover.terms.offset(high, step);
                let is_there = self.prover.terms.eq(low, limit);
                edges.push(self.prover.terms.and(applies, is_there));
            }
        }
        edges
    }
}

impl Prediction<'_> {
    /// Fills in the operands of `plan` that are [`Input::Any`], where Z3 can. Each script comes after the case of the
    /// last action that it aims at. `is_wanted` picks the cases.
    pub fn edges(&mut self, plan: &[Action], is_wanted: &dyn Fn(Span) -> bool) -> Vec<(Span, Vec<Action>)> {
        self.engine.prover.allow_steps_at_most(STEPS);
        self.engine.control.handlers = 0;
        self.try_edges(plan, is_wanted).unwrap_or_default()
    }

    fn try_edges(&mut self, plan: &[Action], is_wanted: &dyn Fn(Span) -> bool) -> Run<Vec<(Span, Vec<Action>)>> {
        let (program, at) = (self.engine.program, self.engine.log.start);
        let (mut asked, mut shapes, mut built) = (Asked::default(), Vec::<(usize, usize, Shape)>::new(), Term::NULL);
        let mut goals = Vec::new();
        for (step, action) in plan.iter().enumerate() {
            let params = program.known_signature(action.method).map_or(&[][..], |it| &it.params);
            let types = [Type::from(action.class)].into_iter().chain(params.iter().map(|it| program.erasure(it)));
            let mut operands = Vec::new();
            for (position, (operand, ty)) in action.operands.iter().zip(types).enumerate() {
                operands.push(match operand {
                    Input::Result(_) => built,
                    Input::Any => {
                        let value = self.engine.unknown_of(&ty, position == 0);
                        shapes.push((step, position, self.engine.shape(value, &ty, 0, &mut asked)?));
                        value
                    }
                    known => self.input(known, at)?,
                });
            }
            if step + 1 < plan.len() {
                let result = self.perform(action, &operands, at)?;
                built = if step == 0 { result } else { built };
                continue;
            }
            let engine = &mut self.engine;
            let (method, class) = (program.method(action.method), engine.best_class(operands[0], action.class));
            let this = if method.is_constructor() {
                Some(engine.memory.allocate(&mut engine.prover, &class.into()))
            } else {
                (!method.is_static()).then_some(operands[0])
            };
            let call = Invocation {
                callee: engine.callee(action.method, class, true, at)?,
                this,
                arguments: operands[1..].to_vec(),
                at,
            };
            engine.use_class(action.method.class, at)?;
            for entered in engine.enter_cases(&call)?.into_iter().filter(|it| is_wanted(it.case.key())) {
                let applies = engine.prover.terms.resolve(entered.applies, 0);
                goals.extend(engine.edges_of(applies).into_iter().map(|edge| (entered.case.key(), edge)));
            }
        }
        let (engine, mut scripts) = (&mut self.engine, Vec::new());
        let given = engine.prover.terms.all(asked.wishes.iter().copied().chain([engine.prover.guard()]));
        let mut hopeless = None;
        for (at, &(case, goal)) in goals.iter().enumerate() {
            let goal = engine.prover.terms.and(given, goal);
            let answer = if hopeless == Some(case) {
                Answer::Unsat
            } else {
                engine.prover.model(&mut engine.memory, goal, &asked.terms, 100)
            };
            let Answer::Sat(values) = answer else {
                // The first goal of a case is the case itself.
                hopeless = if at == 0 || goals[at - 1].0 != case { Some(case) } else { hopeless };
                continue;
            };
            let mut script = plan.to_vec();
            for (step, position, shape) in &shapes {
                script[*step].operands[*position] = engine.input_of(shape, &values, false);
            }
            if !scripts.iter().any(|it: &(Span, Vec<Action>)| it.1 == script) {
                scripts.push((case, script));
            }
        }
        Ok(scripts)
    }
}
