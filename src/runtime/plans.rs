//! Sequences that are laid out in advance: from schemas, from sets of values, and from the edges of the cases.

use anyhow::{Result, anyhow, ensure};

use super::catalog::is_value;
use super::search::Search;
use super::values::{edge_texts, edges, from_constant};
use crate::engine::{Action, Input};
use crate::ir::{Entry, Expr, ExprKind};
use crate::model::{MethodId, Type};
use crate::snapshot::Span;
use crate::syntax::ast::CONSTRUCTOR;
use crate::syntax::schema;

/// Calls that need no receiver share a sequence.
const BATCH: usize = 16;
const KEPT_COMBINATIONS: usize = 4;
const MAX_LEADING_CALLS: usize = 3;
const MAX_ROUTES: usize = 40;
const ROUTES_TO_EDGES: usize = 6;

impl Search<'_> {
    fn run_plan(&mut self, plan: &[Action], keeps: bool) {
        let mut sequence = self.begin();
        self.follow(&mut sequence, plan);
        self.end(sequence, keeps);
    }

    fn params(&self, method: MethodId) -> Vec<Type> {
        self.program
            .known_signature(method)
            .into_iter()
            .flat_map(|it| &it.params)
            .map(|it| self.program.erasure(it))
            .collect()
    }

    /// The values that the project gives for the type.
    pub fn own_values(&self, ty: &Type) -> Option<Vec<Input>> {
        let program = self.program;
        let text =
            self.settings.values.iter().find(|it| *it.0 == program.show(ty) || *it.0 == program.show_qualified(ty))?.1;
        schema::values(text).ok()?.iter().map(|it| from_constant(program, it, ty)).collect()
    }

    fn line_of(&self, text: &str) -> u32 {
        self.settings.lines.get(text).copied().unwrap_or(1)
    }

    pub fn check_values(&self) -> Result<()> {
        for ty in self.records.iter().flat_map(|it| self.params(it.method)) {
            let name = self.program.show(&ty);
            for text in self.settings.values.get(&name).into_iter() {
                ensure!(
                    self.own_values(&ty).is_some(),
                    "fctd.toml:{}: not every value in `{text}` is a `{name}`",
                    self.line_of(text)
                );
            }
        }
        Ok(())
    }

    /// A call goes to the object that the last `new` has made.
    pub fn schema(&mut self, text: &str) -> Result<()> {
        let program = self.program;
        for calls in schema::unfold(text).map_err(|why| anyhow!(why))? {
            let (mut plan, mut receiver) = (Vec::new(), Input::Any);
            for (number, call) in (0..).zip(calls) {
                let name = if call.name == "new" { CONSTRUCTOR } else { &call.name };
                let fitting = |method: MethodId| {
                    let params = Some(self.params(method))
                        .filter(|it| it.len() == call.arguments.len() && &*program.method(method).name == name)?;
                    Some((
                        method,
                        call.arguments
                            .iter()
                            .zip(&params)
                            .map(|(it, ty)| from_constant(program, it, ty))
                            .collect::<Option<Vec<_>>>()?,
                    ))
                };
                // As in Java, an `int` goes to an `int` before it goes to a narrower or a wider type.
                let distance = |it: &(MethodId, Vec<Input>)| {
                    self.params(it.0).iter().filter(|&ty| *ty != Type::INT && !program.is_string(ty)).count()
                };
                let (method, arguments) =
                    self.records.iter().filter_map(|it| fitting(it.method)).min_by_key(distance).ok_or_else(|| {
                        let class = &program.class(self.class).name;
                        anyhow!(
                            "fctd.toml:{}: `{class}` has no `{}` with a contract that takes these arguments",
                            self.line_of(text),
                            call.name
                        )
                    })?;
                let mut action = Action { number, ..self.blank(method, self.class) };
                action.operands.splice(1.., arguments);
                if action.operands[0] == Input::Any {
                    action.operands[0] = receiver.clone();
                } else if name == CONSTRUCTOR {
                    receiver = Input::Result(number);
                }
                plan.push(action);
            }
            self.run_plan(&plan, true);
        }
        Ok(())
    }

    fn value_set(&self, ty: &Type) -> Vec<Input> {
        let wrap = if ty.is_reference() { Input::Boxed } else { Input::Plain };
        let usual = || match self.program.unboxed(ty) {
            Some(prim) => edges(prim).into_iter().map(wrap).collect(),
            None if self.program.is_string(ty) => edge_texts().collect(),
            None => vec![Input::Any; 2],
        };
        self.own_values(ty)
            .unwrap_or_else(|| usual().into_iter().chain(ty.is_reference().then_some(Input::NULL)).collect())
    }

    fn constructors(&self) -> Vec<MethodId> {
        let all = self.records.iter().map(|it| it.method);
        all.filter(|&it| self.program.method(it).is_constructor() && !self.banned.contains(&it)).collect()
    }

    /// The first action builds the receiver of the others, where they need one that is no plain value.
    fn route(&self, constructor: Option<MethodId>, methods: &[MethodId]) -> Vec<Action> {
        let actions = (0..).zip(constructor.iter().chain(methods)).map(|(number, &method)| {
            let mut action = Action { number, ..self.blank(method, self.class) };
            if constructor.is_some() && action.operands[0] == Input::Any {
                action.operands[0] = Input::Result(0);
            }
            action
        });
        actions.collect()
    }

    /// The constructors to start from, or nothing at all.
    fn starts(&self, method: MethodId) -> Vec<Option<MethodId>> {
        let needs_object = self.program.method(method).is_virtual() && !is_value(self.program, &self.class.into());
        let constructors = self.constructors();
        if needs_object && !constructors.is_empty() { constructors.into_iter().map(Some).collect() } else { vec![None] }
    }

    fn own_methods(&self) -> Vec<MethodId> {
        self.records.iter().filter(|it| !it.is_inherited && it.weight > 0.0).map(|it| it.method).collect()
    }

    /// Each constructor with each method. Where the values have too many combinations, some are drawn.
    pub fn combinations(&mut self) {
        for method in self.own_methods() {
            let starts = self.starts(method);
            let room = (self.settings.calls.get() as usize / 4 / starts.len()).max(1);
            for start in starts {
                let route = self.route(start, &[method]);
                let mut slots = Vec::new();
                for (step, action) in route.iter().enumerate() {
                    let types = [Type::from(self.class)].into_iter().chain(self.params(action.method));
                    let open = types.enumerate().filter(|it| action.operands[it.0] == Input::Any);
                    slots.extend(open.map(|(position, ty)| (step, position, self.value_set(&ty))));
                }
                let count = slots.iter().fold(1usize, |count, it| count.saturating_mul(it.2.len()));
                let mut plans = Vec::new();
                for index in 0..count.min(room) {
                    let (mut rest, mut plan) =
                        (if count <= room { index } else { self.values.rng.usize(..count) }, route.clone());
                    for (step, position, values) in &slots {
                        plan[*step].operands[*position] = values[rest % values.len()].clone();
                        rest /= values.len();
                    }
                    plan[0].number = if start.is_none() { index as u32 } else { 0 };
                    plans.push(plan);
                }
                for (at, batch) in plans.chunks(if start.is_none() { BATCH } else { 1 }).enumerate() {
                    self.run_plan(&batch.concat(), at < KEPT_COMBINATIONS);
                }
            }
        }
    }

    fn run_edges(&mut self, route: &[Action], is_wanted: &dyn Fn(Span) -> bool) {
        let mut trial = self.verifier.prediction(self.solver.take(), self.at);
        let plans = trial.edges(route, is_wanted);
        self.solver = Some(trial.into_solver());
        plans.iter().for_each(|it| self.run_plan(&it.1, true));
    }

    pub fn boundaries(&mut self) {
        let is_step = |it: &&super::Record| it.is_mutator && self.program.method(it.method).is_virtual();
        let mutators: Vec<MethodId> = self.records.iter().filter(is_step).map(|it| it.method).collect();
        for method in self.own_methods() {
            let cases = self.verifier.code.cases(method, self.class).unwrap_or_default();
            let entries = || cases.iter().flat_map(|it| &it.1.entry);
            let has_condition = entries().any(|it| matches!(it, Entry::Require(_)));
            let is_state = |it: &Expr| matches!(it.kind, ExprKind::This);
            let reads_state =
                entries().any(|it| matches!(it, Entry::Require(it) | Entry::Let(_, it) if it.any(is_state)));
            let Some(&start) = self.starts(method).first().filter(|_| has_condition && !self.banned.contains(&method))
            else {
                continue;
            };
            self.run_edges(&self.route(start, &[method]), &|_| true);
            // The cases that nothing has reached yet may need a state that takes some calls.
            let mut routes: std::collections::VecDeque<Vec<MethodId>> = mutators.iter().map(|&it| vec![it]).collect();
            for route in (0..MAX_ROUTES).filter(|_| start.is_some()) {
                // So may the edge of a case that has been reached.
                let wants_all = reads_state && route < ROUTES_TO_EDGES;
                let missing: Vec<Span> = self.record(method).map_or(Vec::new(), |it| {
                    it.cases.iter().copied().filter(|case| wants_all || !it.hit.contains(case)).collect()
                });
                let Some(leading) = routes.pop_front().filter(|_| !missing.is_empty()) else { break };
                self.run_edges(&self.route(start, &[&leading[..], &[method]].concat()), &|case| {
                    missing.contains(&case)
                });
                routes.extend(
                    mutators
                        .iter()
                        .filter(|_| leading.len() < MAX_LEADING_CALLS)
                        .map(|&it| [&leading[..], &[it]].concat()),
                );
            }
        }
    }
}
