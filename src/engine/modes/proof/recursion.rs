//! Whether a recursion ends: what each call makes smaller.

use super::attempts::Subject;
use super::evidence::Goal;
use super::{Approach, Proof};
use crate::engine::core::{Engine, Entered, Invocation, Verifier};
use crate::engine::memory::Key;
use crate::engine::reason::{Run, Stop};
use crate::flow::Unit;
use crate::ir::Case;
use crate::model::{MethodId, Type};
use crate::snapshot::Role;
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

/// Parameters that are tried as measures.
const MAX_MEASURED: usize = 6;
/// Among the measures of a call: its receiver is older than the caller's.
const ELDER: u64 = 1 << 63;

impl<'a> Verifier<'a> {
    /// Whether a recursive model method ends for all operands. One that does not may contradict itself.
    pub(super) fn recursion_ends(&'a self, method: MethodId) -> bool {
        let (Some(decl), Ok(cases)) = (&self.code.program.method(method).spec, self.code.cases(method, method.class))
        else {
            return false;
        };
        let goal = Goal::of(method.class, Some(method), decl.span);
        let subjects: Vec<Subject> = if cases.is_empty() { vec![None] } else { cases.into_iter().map(Some).collect() };
        let falling = |subject| {
            let mut engine = Engine::for_proof(self, goal, Approach::Modular);
            let ran = engine.enter(goal, subject).and_then(|entered| {
                let callee = engine.callee(method, method.class, true, goal.at)?;
                let call = Invocation { callee, this: entered.this, arguments: entered.arguments, at: goal.at };
                engine.mode.falling = Some(u64::MAX);
                engine.in_spec(|engine| engine.unfold_with_fuel(&call).map(|it| it.0))
            });
            if matches!(ran, Err(Stop::Halt(_))) { 0 } else { engine.mode.falling.unwrap_or(u64::MAX) }
        };
        subjects.into_iter().map(falling).fold(u64::MAX, |all, it| all & it) != 0
    }
}

impl<'a> Engine<'a, Proof> {
    /// The proof has used the definition of a recursive model method.
    pub(super) fn note_recursion(&mut self, method: MethodId) {
        let is_own =
            |at: crate::snapshot::Span| !matches!(self.program.role(at.file), Role::Bundled | Role::BundledHint);
        if self.program.method(method).spec.as_ref().is_some_and(|it| is_own(it.span))
            && !self.mode.recursions.contains(&method)
        {
            self.mode.recursions.push(method);
        }
    }

    /// A model method has come back to itself.
    pub(super) fn note_descent(&mut self, call: &Invocation<'a>) -> Run<()> {
        let is_goal = self.mode.goal.method == Some(call.callee.method);
        let Some(falling) = self.mode.falling.take_if(|_| is_goal) else { return Ok(()) };
        let mut cases = self.enter_cases(call)?;
        let mut smaller = self.smaller_measures(call, &mut cases, falling)?;
        if cases.is_empty() {
            let after = self.measures(None, call.callee.method, &call.arguments, &call.callee.params)?;
            smaller = self.falling_among(&after, Term::TRUE, falling);
        }
        let elder = if self.is_on_elder(call) { falling & ELDER } else { 0 };
        self.mode.falling = Some(smaller & !ELDER | elder);
        Ok(())
    }

    /// An integer, or the length of a sequence, an array or a string.
    pub(super) fn size_of(&mut self, value: Term, ty: &Type) -> Option<Term> {
        match self.sort(ty) {
            Sort::Int(_) => Some(value),
            Sort::Seq(_) => Some(self.prover.terms.len(value)),
            _ if ty.element().is_some() => Some(self.length(value)),
            _ if self.program.is_string(ty) => {
                let text = self.memory.text(&mut self.prover, value);
                Some(self.prover.terms.len(text))
            }
            _ => None,
        }
    }

    /// What a recursion may count down: `measured_by` or else the first integer, then each integer and each difference.
    pub(super) fn measures(
        &mut self,
        case: Option<&Case>,
        method: MethodId,
        arguments: &[Term],
        types: &[Type],
    ) -> Run<Vec<Vec<Term>>> {
        let (mut numbers, mut limits) = (Vec::new(), Vec::new());
        for (&argument, ty) in arguments.iter().zip(types) {
            numbers.extend(self.size_of(argument, ty));
            if ty.prim().is_some_and(|it| it.is_integral() && it != crate::ir::Prim::BigInt) {
                limits.push(argument);
            }
        }
        numbers.truncate(MAX_MEASURED);
        let mut shared: Vec<Term> = numbers.first().copied().into_iter().collect();
        if let Some(case) = case.filter(|it| !it.measure.is_empty()) {
            shared.clear();
            for part in &case.measure {
                let (value, defined) = self.evaluate(part)?;
                shared.push(if defined == Term::FALSE { Term::ZERO } else { value });
            }
        }
        let mut measures = vec![shared];
        for (at, &high) in numbers.iter().enumerate() {
            for (other, &low) in numbers.iter().enumerate() {
                measures.push(vec![if other == at { high } else { self.prover.terms.sub(high, low) }]);
            }
        }
        // A model method needs no stack, so it is enough that a number of a Java type moves one way.
        if self.program.method(method).flags.contains(Flags::MODEL) {
            let far = self.prover.terms.int(1 << 63);
            for number in limits.into_iter().take(MAX_MEASURED) {
                measures.extend([vec![self.prover.terms.add(far, number)], vec![self.prover.terms.sub(far, number)]]);
            }
        }
        Ok(measures)
    }

    /// Whether `after` comes before `before` in lexicographic order, at a part that was not negative.
    pub(super) fn is_smaller(&mut self, after: &[Term], before: &[Term]) -> Term {
        after.iter().zip(before).rev().fold(Term::FALSE, |rest, (&after, &before)| {
            let falls = [self.prover.terms.lt(after, before), self.prover.terms.le(Term::ZERO, before)];
            let (falls, stays) = (self.prover.terms.all(falls), self.prover.terms.eq(after, before));
            let later = self.prover.terms.and(stays, rest);
            self.prover.terms.or(falls, later)
        })
    }

    /// Which measures are smaller in this call. That matters only where the callee may call back.
    pub(super) fn descending(&mut self, call: &Invocation<'a>, cases: &mut [Entered<'a>]) -> Run<u64> {
        if self.mode.is_trial() {
            return Ok(u64::MAX);
        }
        let (program, goal, called) = (self.program, self.mode.goal, call.callee.method);
        let Some(own) = goal.method else { return Ok(0) };
        let elder = if self.is_on_elder(call) { ELDER } else { 0 };
        let is_near = program.class(called.class).package == program.class(own.class).package;
        let may_return = (self.is_model_goal() && call.callee.flags.contains(Flags::MODEL))
            || program.declarations(own, goal.class).contains(&call.callee.root)
            || (is_near && self.verifier.flow().reach(Unit::Method(called)).units.contains(&Unit::Method(own)));
        if !may_return || cases.is_empty() {
            return Ok(elder);
        }
        let wanted = if own == called { u64::MAX } else { 1 };
        Ok(self.smaller_measures(call, cases, wanted)? & !ELDER | elder)
    }

    fn smaller_measures(&mut self, call: &Invocation<'a>, cases: &mut [Entered<'a>], mut wanted: u64) -> Run<u64> {
        for entered in cases {
            let (frame, callee) = (self.contract_frame(call, None), &call.callee);
            let after = self.within(frame, &mut entered.locals, |engine| {
                engine.measures(Some(entered.case), callee.method, &call.arguments, &callee.params)
            })?;
            wanted = self.falling_among(&after, entered.applies, wanted);
        }
        Ok(wanted)
    }

    fn falling_among(&mut self, measures: &[Vec<Term>], applies: Term, wanted: u64) -> u64 {
        let mut falling = 0;
        for (at, (after, before)) in measures.iter().zip(self.mode.measures.clone()).enumerate().take(62) {
            let is_smaller = self.is_smaller(after, &before);
            let fails = self.prover.terms.not(is_smaller);
            let fails = self.prover.terms.and(applies, fails);
            falling |= u64::from(wanted >> at & 1 == 1 && is_smaller != Term::FALSE && !self.may_hold(fails)) << at;
        }
        falling
    }

    /// Whether the receiver was there before the goal's own was built: captured, or given to its constructor.
    fn is_on_elder(&mut self, call: &Invocation) -> bool {
        let Some(receiver) = call.this else { return false };
        let own = self.mode.inputs.first().filter(|it| it.0 == "this").and_then(|it| Some((it.1, it.2.class()?)));
        self.mode.captured.iter().any(|it| it.2 == receiver)
            || own.is_some_and(|(this, class)| self.elders_of(this, class).contains(&receiver))
    }

    /// What the object's final fields hold that is older than it is.
    pub(super) fn elders_of(&mut self, object: Term, class: crate::model::ClassId) -> Vec<Term> {
        let (program, flow) = (self.program, self.verifier.flow());
        let classes = program.ancestors(class).filter(|&it| !crate::flow::is_platform(program, it));
        let regions = classes.flat_map(|it| program.fields(it)).filter_map(|(id, _)| {
            let region = self.memory.regions().find(Key::Field(id))?;
            (self.memory.regions().info(region).sort == Sort::Ref && flow.holds_elder(id)).then_some(region)
        });
        regions.collect::<Vec<_>>().into_iter().map(|region| self.read(region, object)).collect()
    }
}
