//! Calls that may come back: the invariants hold before any code that could see them broken.

use super::Proof;
use super::evidence::Reliance;
use crate::engine::core::{Engine, Invocation};
use crate::engine::reason::{ReasonKind, Run};
use crate::flow::{Reach, Unit, is_platform};
use crate::model::{ClassId, MethodId};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

impl<'a> Engine<'a, Proof> {
    /// Code other than the method's own may come to hold the object.
    pub(super) fn expose(&mut self, value: Term) {
        if self.prover.terms.sort(value) != Sort::Ref {
            return;
        }
        // A trial stands for the earlier trips of a loop, whatever path they took.
        let entry = (value, if self.mode.is_trial() { Term::TRUE } else { self.prover.path() });
        if !self.mode.exposed.contains(&entry) {
            self.mode.exposed.push(entry);
        }
    }

    /// For what captures the variables in scope.
    pub(super) fn expose_scope(&mut self) {
        let held: Vec<Term> = self.control.locals.iter().flatten().chain(&self.control.frame.this).copied().collect();
        held.into_iter().for_each(|it| self.hold(it));
    }

    /// A new array, lambda or inner object has the value in it.
    pub(super) fn hold(&mut self, value: Term) {
        self.note_kept(value, self.mode.goal.at);
        self.expose(value);
    }

    /// Where other code may hold the object: everywhere, unless the method has made it.
    pub(super) fn where_exposed(&mut self, object: Term) -> Term {
        if !self.mode.allocated.contains(&object) {
            return Term::TRUE;
        }
        let mut ways = Vec::new();
        for (value, path) in self.mode.exposed.clone() {
            if self.same(value, object) != Term::FALSE {
                ways.push(path);
            }
        }
        self.prover.terms.any(ways)
    }

    /// Whether the object is surely younger than the method's entry.
    pub(super) fn is_new(&self, object: Term) -> bool {
        self.mode.entry.as_ref().is_some_and(|entry| self.prover.terms.range(object).lo > entry.horizon.into())
    }

    /// Whether the call may run code that neither its source nor its spec accounts for.
    pub(super) fn may_call_back(&self, call: &Invocation) -> bool {
        let (flow, method) = (self.verifier.flow(), call.callee.method);
        let is_open = call.callee.source.is_none() && flow.is_open_to_callers(method, call.callee.class);
        if is_open && call.this.is_none_or(|it| self.exact_type(it).is_none()) {
            true
        } else if flow.calls_nothing(method) || self.program.method(method).flags.contains(Flags::NATIVE) {
            false
        } else if is_platform(self.program, method.class) {
            !self.live_operands(call).is_empty()
        } else {
            call.callee.source.is_none() || flow.reach(Unit::Method(method)).is_open
        }
    }

    fn reads_state(&self, reach: &Reach, class: ClassId) -> bool {
        reach.reads.iter().any(|it| it.class != self.program.known.object && self.program.is_subclass(class, it.class))
    }

    /// A callee counts on the invariants of every object that it reads, however it gets there.
    pub(super) fn demand_reachable(&mut self, call: &Invocation<'a>) -> Run<()> {
        let (program, method, is_helper) = (self.program, call.callee.method, self.is_helper(call));
        let receiver = call.this.filter(|_| !call.callee.is_constructor);
        call.arguments.iter().chain(&receiver).for_each(|&it| self.expose(it));
        if self.mode.touched.is_empty() && self.assigned_classes().is_empty() {
            return Ok(());
        }
        let mut exempt: Vec<Term> = call.this.into_iter().collect();
        if is_helper {
            exempt.extend(&call.arguments);
        } else if !call.callee.is_constructor {
            exempt.clear();
        }
        let may_call_back = self.may_call_back(call);
        let may_read = |engine: &Self, class: ClassId| {
            // The JDK cannot name a class outside it, nor, as a rule, the state of one in another package.
            let is_far = is_platform(program, method.class)
                && program.class(method.class).package != program.class(class).package;
            let has_source = engine.code.source(method).is_some();
            may_call_back
                || (!is_far && !has_source && !program.method(method).flags.contains(Flags::NATIVE))
                || (!is_far && engine.reads_state(engine.verifier.flow().reach(Unit::Method(method)), class))
        };
        let mut classes: Vec<ClassId> = self.mode.touched.iter().map(|it| self.best_class(it.0, it.1)).collect();
        classes.dedup();
        for class in classes {
            if may_read(self, class) {
                self.refuse_lending(call, class)?;
            }
        }
        let own_statics = is_helper.then_some(method.class);
        self.demand_visible(&exempt, own_statics, may_read, call.at, "at this call")
    }

    /// Requires the invariants of what the method may have broken and the code at `at` may read.
    fn demand_visible(
        &mut self,
        exempt: &[Term],
        exempt_statics: Option<ClassId>,
        may_read: impl Fn(&Self, ClassId) -> bool,
        at: Span,
        when: &str,
    ) -> Run<()> {
        let mut done = Vec::new();
        for entry @ (object, class, path) in self.mode.touched.clone() {
            if !done.contains(&entry) && !exempt.contains(&object) && may_read(self, self.best_class(object, class)) {
                let is_exposed = self.where_exposed(object);
                let path = self.prover.terms.and(path, is_exposed);
                self.demand_object(object, class, path, at, when)?;
            }
            done.push(entry);
        }
        for class in self.assigned_classes() {
            if Some(class) != exempt_statics && may_read(self, class) {
                self.demand_statics(class, at, when)?;
            }
        }
        Ok(())
    }

    /// Any use of a class may be its first, which runs its initialiser here.
    pub(super) fn before_use(&mut self, class: ClassId, at: Span) -> Run<()> {
        let (program, flow) = (self.program, self.verifier.flow());
        self.rely_on(Reliance::Start(class));
        let has_begun = program.is_subclass(self.mode.goal.home(), class);
        if self.spec.is_active || has_begun || is_platform(program, class) || program.class(class).code.is_none() {
            return Ok(());
        }
        for class in program.ancestors(class).filter(|&it| !is_platform(program, it)) {
            let reach = flow.reach(Unit::Statics(class));
            let foreign = reach.writes.iter().find(|it| it.0.class != class && program.field(it.0).is_static());
            let message = "this may be the first use of a class whose initialiser assigns another class's field";
            self.demand(foreign.is_none().into(), ReasonKind::NoContract, at, message, foreign.map(|it| it.1))?;
            // An initialiser has no operands, so it gets at an object only through another class's static field.
            let looks_out = !reach.open_calls.is_empty()
                || reach
                    .reads
                    .iter()
                    .any(|&it| it.class != class && program.field(it).is_static() && !is_platform(program, it.class));
            if looks_out {
                let may_read = |engine: &Self, it| !reach.open_calls.is_empty() || engine.reads_state(reach, it);
                self.demand_visible(&[], None, may_read, at, "when this use runs the class's initialiser")?;
            }
        }
        Ok(())
    }

    /// The methods that a superclass's constructor calls on the object, and that its own class overrides.
    fn overridden_in_constructor(&self, call: &Invocation) -> Option<MethodId> {
        let (program, constructor) = (self.program, call.callee.method);
        let class = self.best_class(call.this?, constructor.class);
        let (mut called, _) = self.verifier.flow().uses_of_this(constructor);
        if self.code.source(constructor).is_none() {
            let above = program.ancestors(constructor.class).filter(|&it| it != program.known.object);
            called.extend(above.flat_map(|it| program.methods(it)).filter(|it| it.1.is_virtual()).map(|it| it.0));
        }
        let mut running = called.into_iter().map(|it| program.declarations(it, class)[0]);
        running.find(|it| !program.is_subclass(constructor.class, it.class) && !is_platform(program, it.class))
    }

    /// Whether a superclass's code may show the receiver to others, in a state that its contract cannot speak of.
    pub(super) fn shows_subclass(&mut self, call: &Invocation) -> bool {
        let (method, flow) = (call.callee.method, self.verifier.flow());
        let Some(this) = call.this.filter(|&it| self.best_class(it, method.class) != method.class) else {
            return false;
        };
        if is_platform(self.program, method.class) {
            false
        } else if call.callee.is_constructor {
            flow.uses_of_this(method).1 || self.overridden_in_constructor(call).is_some()
        } else {
            !call.callee.flags.contains(Flags::PURE)
                && flow.reach(Unit::Method(method)).is_open
                && self.instance_invariants(this, method.class).iter().any(|it| !self.is_kept_by(call, it))
        }
    }

    /// The contract of a constructor says nothing of the overriding methods that it runs.
    pub(super) fn refuse_early_calls(&mut self, call: &Invocation) -> Run<()> {
        let is_inherited = |it| self.best_class(it, call.callee.method.class) != call.callee.method.class;
        if !call.callee.is_constructor || !call.this.is_some_and(is_inherited) {
            return Ok(());
        }
        let Some(method) = self.overridden_in_constructor(call) else { return Ok(()) };
        let message = format!(
            "this constructor may call `{}` before its class's fields are set",
            self.program.show_method(method)
        );
        self.demand(Term::FALSE, ReasonKind::NoContract, call.at, &message, None)
    }

    /// A method's contract counts on the invariants, so a spec learns nothing from it where they may be broken.
    pub(super) fn may_be_unsettled(&mut self, call: &Invocation) -> bool {
        let callee = &call.callee;
        let is_real =
            !callee.flags.intersects(Flags::MODEL | Flags::HELPER) && !is_platform(self.program, callee.method.class);
        is_real && !self.is_given(call) && self.may_be_unsettled_for(call)
    }

    /// Whether the call may read an object whose invariants are broken.
    pub(super) fn may_be_unsettled_for(&mut self, call: &Invocation) -> bool {
        let callee = &call.callee;
        let is_between = self.log.current_call.is_none() && !self.mode.is_settled && !self.mode.is_meeting;
        if !(self.class_facts.is_demanding || is_between) {
            return false;
        }
        let has_changed = !self.mode.changes.is_empty() || self.mode.unsettled.is_some();
        let is_past = self.spec.old_horizon.is_some() && self.mode.unsettled.is_none();
        let mut classes = self.assigned_classes();
        classes.extend(self.mode.touched.iter().map(|it| self.best_class(it.0, it.1)));
        let may_read = |engine: &Self, class| {
            callee.flags.contains(Flags::MODEL)
                || engine.may_call_back(call)
                || engine.reads_state(engine.verifier.flow().reach(Unit::Method(callee.method)), class)
        };
        has_changed
            && !is_past
            && classes.into_iter().any(|it| self.verifier.flow().can_be_broken(it) && may_read(self, it))
    }
}
