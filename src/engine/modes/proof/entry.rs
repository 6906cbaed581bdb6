//! The state in which a method starts: any heap and any arguments that meet one case.

use super::attempts::Subject;
use super::evidence::{Goal, Reliance};
use super::{Approach, Proof};
use crate::engine::core::{Engine, Frame, Invocation, Locals, Locations};
use crate::engine::reason::{ReasonKind, Run, Stop};
use crate::ir::{Case, Entry, Location};
use crate::model::{MethodId, Type};
use crate::solver::Answer;
use crate::syntax::ast::Flags;
use crate::term::{Range, Sort, Term};

pub struct Start<'a> {
    pub subject: Subject<'a>,
    pub this: Option<Term>,
    pub arguments: Vec<Term>,
    /// The parameters and the `old` declarations of the case.
    pub locals: Locals,
}

impl<'a> Engine<'a, Proof> {
    /// The path is dead if no input meets the precondition.
    pub(super) fn enter(&mut self, goal: Goal, subject: Subject<'a>) -> Run<Start<'a>> {
        self.mode.entry = Some(self.before());
        self.views.may_be_lost = !crate::flow::is_platform(self.program, goal.class);
        let Some(method) = goal.method else {
            self.class_facts.settled.insert(goal.class);
            self.zero_fields(Term::NULL, goal.class, true, goal.at)?;
            // It may run at any first use of the class, so it may change nothing that is not the class's own.
            let statics = self
                .program
                .fields(goal.class)
                .filter(|it| it.1.is_static() && self.program.known_field_type(it.0).is_some());
            let statics: Vec<Location> = statics.map(|it| Location::Field(None, it.0)).collect();
            self.mode.frame = Some((self.locate_all(&statics, goal.at)?, goal.at));
            self.program.supertypes(goal.class).for_each(|it| self.rely_on(Reliance::Start(it)));
            return Ok(Start { subject, this: None, arguments: Vec::new(), locals: Vec::new() });
        };
        let (program, declared) = (self.program, self.program.method(method));
        let params = &program.signature(method, goal.at).map_err(|problem| self.problem(&problem, goal.at))?.params;
        let modifiers = [Flags::PURE, Flags::STRICTLY_PURE, Flags::HEAP_FREE].into_iter();
        let family = program.declarations(method, goal.class);
        self.mode.modifiers =
            modifiers.filter(|&flag| family.iter().any(|&it| self.code.has_modifier(it, flag))).collect();
        self.mode.modifiers.set(Flags::PURE, self.mode.modifiers.contains(Flags::PURE) || self.is_model_goal());
        if !self.mode.caches.is_empty() {
            self.mode.modifiers |= Flags::HEAP_FREE;
        }
        let is_strict = self.mode.modifiers.contains(Flags::STRICTLY_PURE);
        self.mode.calls_nothing =
            subject.filter(|it| it.1.calls_nothing).map(|it| it.1.span).or(is_strict.then_some(goal.at));
        let is_helper = declared.flags.contains(Flags::HELPER);
        // Inputs are made first, since nothing that is allocated from here on can be one.
        let mut this = (!declared.is_static()).then(|| self.unknown_of(&goal.class.into(), true));
        let objects: Vec<Option<Term>> = (0..params.len())
            .map(|at| {
                let non_null = self.is_non_null_parameter(goal, subject, at);
                params[at].is_reference().then(|| self.unknown_of(&program.erasure(&params[at]), non_null))
            })
            .collect();
        self.fix_lengths(&objects, params);
        self.enter_captures(goal, this)?;
        if declared.is_constructor() {
            let object = *this.insert(self.memory.new_identity(&mut self.prover));
            self.memory.set_bound(&mut self.prover, object, &goal.class.into());
            self.mode.allocated.push(object);
        }
        self.mode.unsettled = this.filter(|_| is_helper || declared.is_constructor());
        if is_helper {
            self.mode.unchecked = objects.iter().flatten().copied().collect();
            self.class_facts.settled.insert(goal.class);
        }
        self.use_class(goal.home(), goal.at)?;
        self.rely_on(Reliance::Invariants(goal.home()));
        for (object, ty) in this
            .iter()
            .map(|&it| (Some(it), goal.class.into()))
            .chain(objects.iter().copied().zip(params.iter().map(|it| program.erasure(it))))
        {
            if let (Some(object), Some(class), false) = (object, Type::class(&ty), is_helper) {
                self.meet_object(object, class, goal.at)?;
            }
            // A helper starts with what its caller has broken, and an owner's state may be changed through any alias.
            if let (Some(object), Some(class)) = (object, Type::class(&ty))
                && (is_helper || !self.roots_of(class).is_empty())
                && !self.is_new(object)
            {
                self.mode.touched.push((object, class, Term::TRUE));
            }
        }
        if is_helper {
            self.mode
                .assigned
                .extend(program.fields(goal.class).filter(|it| it.1.is_static() && it.1.spec.is_some()).map(|it| it.0));
        }
        if let Some(this) = this {
            self.separate_arguments(goal, this, &objects.iter().flatten().copied().collect::<Vec<_>>());
        }
        let mut locals = vec![None; subject.map_or(params.len(), |it| it.0.slots as usize)];
        let frame = Frame { this, ..Frame::default() };
        // As holes, numbers take on the ranges that the precondition gives them.
        let horizon = self.prover.terms.horizon;
        self.with_holes(None, |engine| {
            engine.prover.terms.horizon = horizon;
            for (at, object) in objects.iter().enumerate() {
                let sort = engine.sort(&params[at]);
                let make = || {
                    if matches!(sort, Sort::Int(_) | Sort::Bool) {
                        engine.memory.hole(&mut engine.prover, sort, Range::ALL)
                    } else {
                        engine.prover.unknown(sort, Range::ALL)
                    }
                };
                locals[at] = Some(object.unwrap_or_else(make));
                if let Some(&(_, value)) = engine.mode.pinned.iter().find(|it| it.0 == at) {
                    locals[at] = Some(engine.prover.terms.int(value));
                }
            }
            engine.note_inputs(method, this, &locals[..params.len()], params);
            if subject.is_some() {
                for (at, flag) in engine.code.modelled_parameters(method, goal.class) {
                    let holds = engine.is_modelled(objects[at].unwrap_or(Term::NULL), flag, goal.at)?;
                    engine.learn(Term::TRUE, holds, goal.at)?;
                }
            }
            subject
                .iter()
                .try_for_each(|it| engine.within(frame.clone(), &mut locals, |engine| engine.assume_entry(it.1)))?;
            locals.iter_mut().flatten().for_each(|value| *value = engine.current(*value));
            Ok(())
        })?;
        if matches!(self.prover.consistent(&mut self.memory, Term::TRUE, self.prover.facts().len()), Answer::Unsat) {
            return Err(Stop::Dead);
        }
        let arguments: Vec<Term> = locals[..params.len()].iter().flatten().copied().collect();
        let integers = (0..arguments.len()).filter(|&at| params[at].prim().is_some_and(|it| it.is_integral()));
        self.mode.ranges = integers.map(|at| (at, self.prover.terms.range(arguments[at]))).collect();
        self.within(frame, &mut locals, |engine| {
            engine.mode.frame = match subject {
                _ if engine.mode.modifiers.contains(Flags::PURE) => {
                    Some((Locations::default(), subject.map_or(goal.at, |it| it.1.span)))
                }
                Some((_, case)) => {
                    Some((engine.locate_all(&case.frame, case.span)?, case.span)).filter(|it| !it.0.everything)
                }
                None => None,
            };
            engine.mode.measures = engine.measures(subject.map(|it| it.1), method, &arguments, params)?;
            Ok(())
        })?;
        Ok(Start { subject, this, arguments, locals })
    }

    /// The `behaviors` clauses, which speak of all the inputs that the parameters' types allow.
    pub(super) fn check_coverage(&mut self, goal: Goal, entered: &Start<'a>) -> Run<()> {
        let Some(Ok(contract)) = goal.method.and_then(|it| self.code.contract(it)) else { return Ok(()) };
        let callee = self.callee(contract.method, goal.class, true, goal.at)?;
        let cases = self.enter_cases(&Invocation {
            callee,
            this: entered.this,
            arguments: entered.arguments.clone(),
            at: goal.at,
        })?;
        for clause in &contract.coverage {
            let (mut some, mut two) = (Term::FALSE, Term::FALSE);
            for case in cases.iter().filter(|it| !clause.is_local || it.contract.method == contract.method) {
                let again = self.prover.terms.and(some, case.applies);
                (some, two) = (self.prover.terms.or(some, case.applies), self.prover.terms.or(two, again));
            }
            let (holds, message) = if clause.is_disjoint {
                (self.prover.terms.not(two), "there may be an input to which two cases apply")
            } else {
                (some, "there may be an input to which no case applies")
            };
            self.demand(holds, ReasonKind::Postcondition, clause.span, message, None)?;
        }
        Ok(())
    }

    fn is_non_null_parameter(&self, goal: Goal, subject: Subject, at: usize) -> bool {
        match subject {
            Some((_, case)) => {
                case.entry.iter().any(|it| matches!(it, Entry::NonNull(slot, _) if *slot as usize == at))
            }
            None => goal.method.is_some_and(|it| self.non_null_parameters(it, goal.class).contains(&at)),
        }
    }

    fn note_inputs(&mut self, method: MethodId, this: Option<Term>, values: &[Option<Term>], types: &[Type]) {
        let (program, declared) = (self.program, self.program.method(method));
        let names = declared.spec.iter().chain(&declared.code).next().map_or(&[][..], |decl| &decl.params);
        let class = self.mode.goal.class;
        let receiver = this.filter(|_| !declared.is_constructor()).map(|it| ("this".to_owned(), it, class.into()));
        let params = names
            .iter()
            .zip(values.iter().flatten())
            .zip(types)
            .map(|((name, &value), ty)| (name.name.to_string(), value, program.erasure(ty)));
        self.mode.inputs = receiver.into_iter().chain(params).collect();
        if declared.is_virtual() {
            self.views.foreign = self.mode.inputs.iter().map(|it| it.1).collect();
        }
    }

    /// Each precondition must be defined wherever those before it hold.
    fn assume_entry(&mut self, case: &Case) -> Run<()> {
        for entry in &case.entry {
            let (Entry::Require(written) | Entry::Let(_, written)) = entry else { continue };
            self.spec.undefined = None;
            let mark = self.prover.terms.mark();
            let (value, defined) = self.evaluate(written)?;
            let is_unknown = |it: Term| it.id() >= mark && self.prover.terms.is_var(it);
            self.mode.has_open_precondition |= self.prover.terms.holds(value, mark, is_unknown);
            if self.mode.approach == Approach::Modular {
                // This check only helps the author, since a precondition that is undefined does not hold.
                let granted = self.prover.terms.all(self.mode.hidden_domains.clone());
                let defined = self.prover.terms.implies(granted, defined);
                self.demand(defined, ReasonKind::Undefined, written.span, "this precondition may be undefined", None)?;
            }
            self.learn(Term::TRUE, defined, written.span)?;
            match entry {
                Entry::Let(slot, _) => self.control.locals[*slot as usize] = Some(value),
                _ => self.learn(Term::TRUE, value, written.span)?,
            }
        }
        Ok(())
    }
}
