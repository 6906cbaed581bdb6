//! An `inline` body as a goal: callers run it in place of the source, so the source must do just the same.

use super::Proof;
use super::entry::Start;
use super::evidence::Goal;
use super::exits::Ending;
use crate::engine::core::{Engine, Invocation, Locations, Place, Verifier, alive};
use crate::engine::logic::Chooser;
use crate::engine::memory::{Heap, Key, RegionId};
use crate::engine::reason::{ReasonKind, Run};
use crate::flow::is_platform;
use crate::ir::Body;
use crate::model::{MethodId, Type};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Node, Sort, Term};

/// How far inside two new objects the comparison looks.
const DEPTH: u32 = 3;

/// The ends of the two runs.
struct Comparison {
    promised: Heap,
    actual: Heap,
    /// The body's objects up to this one were made before a traced call.
    forgotten: i128,
    /// The new objects that have been taken for each other, each after the condition for that.
    pairs: Vec<(Term, Term, Term)>,
}

impl<'a> Verifier<'a> {
    /// The declaration whose `inline` body callers run for the method: its own, or one that it overrides.
    pub fn inline_declaration(&self, goal: Goal) -> Option<MethodId> {
        let (program, method) = (self.code.program, goal.method?);
        let has_body = |it: &MethodId| {
            (*it == method || !is_platform(program, it.class))
                && !program.method(*it).flags.contains(Flags::MODEL)
                && self.code.body(*it).is_some()
        };
        program.declarations(method, goal.class).into_iter().find(has_body)
    }

    /// Whether the two are the same code, so that there is nothing to prove.
    pub(super) fn is_own_source(&self, goal: Goal, declaration: MethodId) -> bool {
        let source =
            goal.method.filter(|_| goal.lambda_in.is_none()).and_then(|it| self.code.implementation(it, goal.class));
        let declared = self.code.program.method(declaration);
        let is_inline_jml = declared.spec.as_ref().zip(declared.code.as_ref()).is_some_and(|(a, b)| a.span == b.span);
        match (self.code.body(declaration), source.and_then(|it| self.code.source(it))) {
            (Some(Ok(ours)), Some(Ok(theirs))) => {
                (is_inline_jml && source == Some(declaration)) || ours.code.is_same_as(&theirs.code)
            }
            _ => false,
        }
    }
}

impl<'a> Engine<'a, Proof> {
    pub(super) fn compare_with_inline(&mut self, goal: Goal, entered: &Start<'a>, declaration: MethodId) -> Run<()> {
        let Some(body) = self.code.body(declaration) else { return Ok(()) };
        let body: &Body = body.map_err(|problem| self.problem(problem, goal.at))?;
        let clause = self.program.method(declaration).spec.as_ref().map_or(goal.at, |it| it.span);
        // No comparison of two end states shows that the caller's code was run alike on the way.
        (self.mode.frame, self.mode.calls_nothing) = (None, Some(clause));
        if self.mode.trace.is_some() {
            self.mode.frame = Some((Locations::default(), clause));
        }
        let callee = self.callee(declaration, declaration.class, true, goal.at)?;
        let call = Invocation { callee, this: entered.this, arguments: entered.arguments.clone(), at: goal.at };
        let start = self.state();
        let promised = self.endings_of(|engine| engine.inline(&call, body, None))?;
        let calls = self.mode.trace.as_mut().map(|it| std::mem::replace(&mut it.calls, Term::ZERO));
        let forgotten = self.mode.trace.as_ref().map_or(0, |it| it.horizon);
        self.resume(start.clone());
        let actual = self.endings_of(|engine| engine.run_goal(goal, entered))?;
        if let Some((ours, theirs)) = calls.zip(self.mode.trace.as_ref().map(|it| it.calls)) {
            self.resume(start);
            // An invariant says nothing of the calls in the earlier trips.
            let is_same = if self.mode.has_loop || call.callee.is_constructor {
                Term::FALSE
            } else {
                self.prover.terms.eq(ours, theirs)
            };
            let message = "the source and the `inline` body may be different in how they call the caller's code";
            self.demand(is_same, ReasonKind::Postcondition, clause, message, None)?;
        }
        if self.mode.is_trial() {
            return Ok(());
        }
        for (ours, theirs) in actual.iter().flat_map(|it| promised.iter().map(move |other| (it, other))) {
            self.resume(ours.state.clone());
            let compared = self
                .prover
                .restrict(theirs.state.guard)
                .and_then(|()| self.compare(ours, theirs, forgotten, &call, clause));
            alive(compared)?;
        }
        Ok(())
    }

    fn compare(
        &mut self,
        actual: &Ending,
        promised: &Ending,
        forgotten: i128,
        call: &Invocation,
        clause: Span,
    ) -> Run<()> {
        let demand = |engine: &mut Self, condition, what: &str| {
            let message = format!("the source and the `inline` body may be different in {what}");
            engine.demand(condition, ReasonKind::Postcondition, clause, &message, None)
        };
        demand(self, (actual.thrown.is_some() == promised.thrown.is_some()).into(), "whether they throw")?;
        let mut heaps = Comparison {
            promised: promised.state.heap.clone(),
            actual: actual.state.heap.clone(),
            forgotten,
            pairs: Vec::new(),
        };
        let ty = if actual.thrown.is_some() { &self.program.known.throwable.into() } else { &call.callee.result };
        let agree = self.agree(promised.value, actual.value, Some(ty), Term::TRUE, DEPTH, &mut heaps);
        demand(self, agree, if actual.thrown.is_some() { "their exception" } else { "their result" })?;
        let mut done = Vec::new();
        for (place, path) in self.mode.changes.clone() {
            let Some(place) = place else {
                let is_spared = self.prover.terms.not(path);
                let message = "this may change anything, so it cannot be compared with the `inline` body";
                self.demand(is_spared, ReasonKind::NoContract, call.at, message, Some(clause))?;
                continue;
            };
            let (object, region) = (place.object(), place.region());
            let is_shared = !self.is_new(object) || Some(object) == call.this;
            if !is_shared || done.contains(&(object, region)) || self.is_derived(place) {
                continue;
            }
            done.push((object, region));
            let agree = self.agree_at(object, object, region, Term::TRUE, DEPTH, &mut heaps);
            let what = match place {
                Place::Field(_, field, _) => format!("what they leave in `{}`", self.program.field(field).name),
                Place::Elements(..) => "what they leave in an array".to_owned(),
            };
            demand(self, agree, &what)?;
        }
        let mut alike = Vec::new();
        for (at, &(first, ours, theirs)) in heaps.pairs.iter().enumerate() {
            for &(second, our_other, their_other) in &heaps.pairs[..at] {
                let (ours, theirs) = (self.same(ours, our_other), self.same(theirs, their_other));
                let (both, agree) = (self.prover.terms.and(first, second), self.prover.terms.eq(ours, theirs));
                alike.push(self.prover.terms.implies(both, agree));
            }
        }
        let alike = self.prover.terms.all(alike);
        demand(self, alike, "which new objects are the same")
    }

    /// A cache, or a model field that follows from the real ones.
    fn is_derived(&mut self, place: Place) -> bool {
        let Place::Field(object, id, _) = place else { return false };
        let is_represented =
            !self.mode.assigned.contains(&id) && self.abbreviation(self.best_class(object, id.class), id).is_some();
        is_represented || self.verifier.flow().is_secret(id) || id.class == self.program.known.object
    }

    fn read_then(&mut self, heap: &Heap, region: RegionId, object: Term) -> Term {
        let now = self.memory.set_heap(heap.clone());
        let value = self.read(region, object);
        self.memory.set_heap(now);
        value
    }

    fn agree_at(
        &mut self,
        promised: Term,
        actual: Term,
        region: RegionId,
        given: Term,
        depth: u32,
        heaps: &mut Comparison,
    ) -> Term {
        let (ours, theirs) =
            (self.read_then(&heaps.promised, region, promised), self.read_then(&heaps.actual, region, actual));
        let info = self.memory.regions().info(region).clone();
        if matches!(info.key, Key::Elements(_)) {
            let length = self.length(promised);
            let [ours, theirs] = [ours, theirs].map(|it| self.prover.terms.slice(it, Term::ZERO, length));
            return self.prover.terms.eq(ours, theirs);
        }
        // Of a new object, the body may leave a field open. After a traced call, all of them would seem so.
        let is_open = self.prover.terms.range(promised).lo > heaps.forgotten
            && self.is_new(promised)
            && matches!(self.prover.terms.node(ours), Node::App(_, of) if *of == [promised]);
        if is_open { Term::TRUE } else { self.agree(ours, theirs, info.ty.as_ref(), given, depth, heaps) }
    }

    /// Whether a caller who is shown `promised` learns nothing false of `actual`.
    fn agree(
        &mut self,
        promised: Term,
        actual: Term,
        ty: Option<&Type>,
        given: Term,
        depth: u32,
        heaps: &mut Comparison,
    ) -> Term {
        let is_same = self.same(promised, actual);
        if self.prover.terms.sort(promised) != Sort::Ref || is_same == Term::TRUE || depth == 0 {
            return is_same;
        }
        let (program, horizon) = (self.program, self.mode.entry.as_ref().map_or(0, |it| it.horizon));
        let is_new = self.for_each_object(actual, &mut |engine, it| engine.prover.terms.is_younger(it, horizon));
        let is_alike = self.for_each_object(promised, &mut |engine, object| {
            let is_made = engine.is_new(object);
            let is_open = engine.prover.terms.is_var(object) && engine.prover.terms.range(object).hi > horizon.into();
            let Some(class) = engine.exact_type(object).or(ty).cloned().filter(|_| is_made || is_open) else {
                return Term::FALSE;
            };
            let (exists, has_class) = (engine.prover.terms.ne(object, Term::NULL), engine.is_instance(actual, &class));
            let mut parts = vec![exists, has_class, if is_made { is_new } else { Term::TRUE }];
            if program.is_string(&class) {
                let (ours, theirs) =
                    (engine.memory.text(&mut engine.prover, object), engine.memory.text(&mut engine.prover, actual));
                parts.push(engine.prover.terms.eq(ours, theirs));
            } else if let Some(prim) = program.unboxed(&class) {
                let (ours, theirs) = (
                    engine.memory.boxed_value(&mut engine.prover, object, prim),
                    engine.memory.boxed_value(&mut engine.prover, actual, prim),
                );
                parts.push(engine.same(ours, theirs));
            } else if !is_made || engine.memory.is_lambda(object) || !engine.is_comparable(&class) {
                return Term::FALSE;
            } else {
                let (ours, theirs) = (
                    engine.memory.class_of(&mut engine.prover, object),
                    engine.memory.class_of(&mut engine.prover, actual),
                );
                parts.push(engine.prover.terms.eq(ours, theirs));
                let is_it = engine.prover.terms.eq(promised, object);
                let given = engine.prover.terms.and(given, is_it);
                heaps.pairs.push((given, object, actual));
                if class.element().is_some() {
                    let (ours, theirs, region) = (
                        engine.length(object),
                        engine.length(actual),
                        engine.memory.elements_region(&mut engine.prover, &class),
                    );
                    parts.extend([
                        engine.prover.terms.eq(ours, theirs),
                        engine.agree_at(object, actual, region, given, depth - 1, heaps),
                    ]);
                }
                for region in engine.memory.regions().all() {
                    if let Key::Field(id) = engine.memory.regions().info(region).key
                        && !program.field(id).is_static()
                        && class.class().is_some_and(|it| program.is_subclass(it, id.class))
                        && !engine.is_derived(Place::Field(object, id, region))
                    {
                        parts.push(engine.agree_at(object, actual, region, given, depth - 1, heaps));
                    }
                }
            }
            engine.prover.terms.all(parts)
        });
        self.prover.terms.or(is_same, is_alike)
    }

    /// An inner object holds more than its fields.
    fn is_comparable(&self, ty: &Type) -> bool {
        let is_inner = |it| self.program.class(it).enclosing().is_some() || self.program.class(it).local.is_some();
        !ty.class().is_some_and(|it| self.program.ancestors(it).any(is_inner))
    }
}
