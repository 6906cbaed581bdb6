//! Finding an input that really breaks a contract, and writing it in Java's terms.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Proof;
use crate::engine::core::Engine;
use crate::engine::logic::Selection;
use crate::engine::memory::Key;
use crate::engine::modes::shared::{Action, Asked, Input, Shape};
use crate::engine::reason::{Conclusion, Reason, ReasonKind, Run, Stop};
use crate::flow::is_platform;
use crate::ir::Prim;
use crate::model::Type;
use crate::solver::{Answer, Value};
use crate::term::{Func, Node, Op, Range, Sort, Term};

/// What a caller chooses.
struct Inputs {
    functions: Vec<Func>,
    /// Whether each term that has been looked at depends on nothing else.
    known: FxHashMap<Term, bool>,
}

impl Engine<'_, Proof> {
    /// Ends the run if some input is sure to get here and break `condition`. Otherwise goes on where it holds.
    pub(super) fn search(
        &mut self,
        condition: Term,
        fails: Term,
        complain: impl FnOnce(&mut Self) -> Reason,
    ) -> Run<()> {
        let mut reason = complain(self);
        // A callee's precondition or a missing contract says nothing of what the code does.
        let is_own = self.log.current_call.is_none()
            && !matches!(reason.kind, ReasonKind::NoContract | ReasonKind::Precondition | ReasonKind::Undefined);
        // Nothing says whether an input meets a precondition that calls a method with no contract.
        // A model class may stand for the very class that the source makes.
        let is_model = |it: &Type| it.class().is_some_and(|it| self.program.class(it).is_model());
        let is_own = is_own
            && !(is_platform(self.program, self.mode.goal.class) && self.memory.seen_classes().iter().any(is_model));
        if is_own
            && !self.mode.has_open_precondition
            && let Some(fails) = self.sure_failure(fails)
        {
            let input;
            (reason.values, input) = self.witness(fails)?;
            reason.story = self.story(input, Some(reason.span));
            for (doubt, fact) in [
                ("may not hold", "does not hold"),
                ("may not be assignable", "is not assignable"),
                ("may be", "is"),
                ("may fail", "fails"),
                ("may change", "changes"),
            ] {
                reason.message = reason.message.replace(doubt, fact);
            }
            self.mode.is_refuted = true;
            return Err(Stop::Halt(Box::new((Conclusion::Unproved, reason))));
        }
        self.prover.add_fact(condition, None)
    }

    /// With known lengths, quantifiers are spelled out, and loops and the functions on text come to an end.
    pub(super) fn fix_lengths(&mut self, objects: &[Option<Term>], types: &[Type]) {
        let is_sized = |it: &(&Option<Term>, &Type)| it.1.element().is_some() || self.program.is_string(it.1);
        let sized: Vec<_> =
            objects.iter().zip(types).filter(is_sized).filter_map(|it| Some(((*it.0)?, it.1))).collect();
        self.mode.sized = sized.len();
        for ((object, ty), length) in sized.into_iter().zip(self.mode.lengths.clone()) {
            let length = self.prover.terms.int(length);
            if ty.element().is_some() {
                self.memory.set_length(&mut self.prover, object, length);
                continue;
            }
            let sort = self.sort(&Type::Prim(Prim::Char));
            let units: Vec<Term> =
                (0..length.small().unwrap_or(0)).map(|_| self.prover.unknown(sort, Range::ALL)).collect();
            let element = self.prover.terms.sort_id(sort);
            self.mode.units.extend(&units);
            let text = self.prover.terms.list(element, units);
            self.memory.set_text(&mut self.prover, object, text);
        }
    }

    /// The condition of inputs on which `goal` holds whatever the abstractions do: the unknowns that a contract has
    /// left open, and the operations that are left undefined.
    fn sure_failure(&mut self, goal: Term) -> Option<Term> {
        let query = self.prover.query(&mut self.memory, vec![goal], &[], Selection::Related);
        let facts = query.facts.iter().map(|&at| &self.prover.facts()[at]);
        let conditions: Vec<Term> = facts.filter(|it| !it.is_promise()).map(|it| it.term).chain([goal]).collect();
        let condition = self.prover.terms.all(conditions);
        let condition = self.prover.terms.resolve(condition, 0);
        let mut inputs = self.input_terms();
        if self.is_of_inputs(condition, &mut inputs) {
            return matches!(self.prover.ask_each_way(&query, 2), Answer::Sat(_)).then_some(goal);
        }
        // The contracts may still leave no choice, on one input.
        let (mut reads, mut seen) = (Vec::new(), FxHashSet::default());
        for part in query.assertions.iter().flat_map(|&it| self.prover.parts(it, &mut seen)).collect::<Vec<_>>() {
            let is_read =
                matches!(self.prover.terms.node(part), Node::Var(_) | Node::App(..) | Node::Op(Op::At | Op::Len, _));
            let is_scalar = matches!(self.prover.terms.sort(part), Sort::Bool | Sort::Int(_) | Sort::Ref);
            if is_read && is_scalar && !self.prover.terms.is_open(part) && self.is_of_inputs(part, &mut inputs) {
                reads.push(part);
            }
        }
        let asked = self.prover.query(&mut self.memory, vec![goal], &reads, Selection::Related);
        let Answer::Sat(values) = self.prover.ask(&asked, 16) else { return None };
        let (pinned, escapes) = (self.pinned(&reads, &values), self.prover.terms.not(condition));
        let promises = query.facts.iter().map(|&at| &self.prover.facts()[at]).filter(|it| it.is_promise());
        let other = promises.map(|it| it.term).chain([pinned, escapes]).collect();
        let other = self.prover.query(&mut self.memory, other, &[], Selection::None);
        let goal = self.prover.terms.and(goal, pinned);
        let again = self.prover.query(&mut self.memory, vec![goal], &[], Selection::Related);
        let is_sure = matches!(self.prover.ask(&other, 16), Answer::Unsat);
        (is_sure && matches!(self.prover.ask(&again, 16), Answer::Sat(_))).then_some(goal)
    }

    fn input_terms(&mut self) -> Inputs {
        let mut functions = [self.memory.attribute_functions(), self.memory.class_functions()].concat();
        for region in self.memory.regions().all() {
            let is_input =
                !matches!(self.memory.regions().info(region).key, Key::Field(id) if !self.is_input_field(id));
            functions.extend(self.memory.regions().initial(region).filter(|_| is_input));
        }
        let mut known = FxHashMap::default();
        for input in self.mode.inputs.iter().map(|it| it.1).chain(self.mode.units.iter().copied()).collect::<Vec<_>>() {
            let input = self.prover.terms.resolve(input, 0);
            known.extend(self.prover.parts(input, &mut FxHashSet::default()).into_iter().map(|it| (it, true)));
        }
        Inputs { functions, known }
    }

    fn is_of_inputs(&self, term: Term, inputs: &mut Inputs) -> bool {
        if let Some(&known) = inputs.known.get(&term) {
            return known;
        }
        let is_own = match self.prover.terms.node(term) {
            // What a callee made is not an input, though it is read through the same functions.
            Node::App(func, arguments) => {
                inputs.functions.contains(&func) && !arguments.iter().any(|&it| self.is_made_here(it, func))
            }
            Node::Var(_) | Node::Op(Op::FloatRem | Op::Size, _) => false,
            _ => true,
        };
        let is_so = is_own && self.prover.terms.children(term).into_iter().all(|it| self.is_of_inputs(it, inputs));
        *inputs.known.entry(term).or_insert(is_so)
    }

    fn is_made_here(&self, object: Term, func: Func) -> bool {
        let is_built = Some(object) == self.mode.unsettled
            && (self.memory.gives_class(func)
                || self.program.boxed_prim(self.best_class(object, self.program.known.object)).is_some());
        !is_built
            && self
                .mode
                .entry
                .as_ref()
                .is_some_and(|entry| self.prover.terms.as_reference(object).is_some_and(|it| it > entry.horizon))
    }

    /// The input as a call that a JVM can make, unless it needs a static field or cannot be described whole.
    fn as_action(&self, shapes: &[(String, Shape)], values: &[Option<Value>]) -> Option<Action> {
        let (goal, inputs) = (self.mode.goal, &self.mode.inputs);
        let has_receiver = inputs.first().is_some_and(|it| it.0 == "this");
        let mut operands: Vec<Input> = (!has_receiver).then_some(Input::NULL).into_iter().collect();
        let identity = |shape: &Shape| shape.identity().and_then(|at| values[at]).filter(|&it| it != Value::Int(0));
        for (at, (_, shape)) in shapes.iter().enumerate() {
            let alias =
                shapes[..at].iter().position(|it| identity(shape).is_some() && identity(&it.1) == identity(shape));
            operands.push(alias.map_or_else(
                || self.input_of(shape, values, true),
                |it| Input::Operand(0, it + usize::from(!has_receiver)),
            ));
        }
        let is_whole = shapes.len() == inputs.len() && !operands.contains(&Input::Any) && self.mode.capturing.is_none();
        is_whole.then_some(Action { number: 0, method: goal.method?, class: goal.class, operands })
    }

    /// The inputs of a failure, and the condition of failing on just those.
    pub(super) fn witness(&mut self, fails: Term) -> Run<(Vec<(String, String)>, Term)> {
        let (mut asked, mut shapes) = (Asked::default(), Vec::new());
        let mut inputs = self.mode.inputs.clone();
        self.at_the_start(|engine| {
            for region in engine.memory.regions().all() {
                if let (Key::Field(id), Some(ty)) =
                    (engine.memory.regions().info(region).key, engine.memory.regions().info(region).ty.clone())
                    && engine.program.field(id).is_static()
                    && engine.is_input_field(id)
                    && engine.memory.regions().initial(region).is_some()
                {
                    let name = format!("{}.{}", engine.program.class(id.class).simple, engine.program.field(id).name);
                    inputs.push((name, engine.read(region, Term::NULL), ty));
                }
            }
            for (name, value, ty) in &inputs {
                shapes.push((name.clone(), engine.shape(*value, ty, 0, &mut asked)?));
            }
            Ok(())
        })?;
        let small = self.prover.terms.all([fails].into_iter().chain(asked.wishes));
        for goal in [small, fails] {
            let query = self.prover.query(&mut self.memory, vec![goal], &asked.terms, Selection::Related);
            if let Answer::Sat(values) = self.prover.ask_each_way(&query, 2) {
                self.mode.counterexample = self.as_action(&shapes, &values);
                let mut named = Vec::new();
                let shown = shapes
                    .iter()
                    .map(|(name, shape)| (name.clone(), self.show_shape(shape, name, &values, &mut named)))
                    .collect();
                let pinned = self.pinned(&asked.terms, &values);
                return Ok((shown, self.prover.terms.and(goal, pinned)));
            }
        }
        Ok((Vec::new(), fails))
    }
}
