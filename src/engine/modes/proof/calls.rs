//! Calls in a proof: when a callee is inlined, and what using its contract owes.

use super::evidence::{Reliance, Use};
use super::{Approach, Proof};
use crate::engine::core::{Change, Engine, Entered, Invocation, Kept, Place};
use crate::engine::reason::Run;
use crate::flow::is_platform;
use crate::ir::{Body, Stmt};
use crate::model::{ClassId, MethodId, Type};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::syntax::ast::{ClassKind, Flags};
use crate::term::Term;

/// Deeper than this, a search uses contracts again and a proof gives up on a callee with none.
const MAX_INLINED: usize = 24;

impl<'a> Engine<'a, Proof> {
    /// A search may choose the input, so it takes an object to have just the class it is known to have.
    pub(super) fn choose_exact(&mut self, object: Term, class: ClassId, method: MethodId) -> Run<bool> {
        if self.class_facts.representing.iter().any(|it| it.0 == object) {
            return Ok(true);
        }
        let is_open = self.program.method(method).is_virtual() && !self.program.class(class).is_abstract();
        if !matches!(self.mode.approach, Approach::Search(_))
            || self.spec.is_active
            || !is_open
            || !self.is_searched(class)
        {
            return Ok(false);
        }
        let (actual, wanted) =
            (self.memory.class_of(&mut self.prover, object), self.memory.class_object(&mut self.prover, &class.into()));
        let is_it = self.prover.terms.eq(actual, wanted);
        self.prover.restrict(is_it).map(|()| true)
    }

    /// Whether a search looks inside the class. The JDK's contracts are easier to go by than its code.
    fn is_searched(&self, class: ClassId) -> bool {
        // A string that a contract makes has a text, and nothing in its fields.
        let is_own = self.mode.goal.class == class && class != self.program.known.string;
        self.program
            .class(class)
            .code
            .as_ref()
            .is_some_and(|it| is_own || !self.program.snapshot().is_jdk_source(it.unit.file))
    }

    pub(super) fn source_to_inline(&mut self, call: &Invocation<'a>) -> Run<Option<&'a Body>> {
        let (program, callee) = (self.program, &call.callee);
        let Some(source) = callee.source.filter(|_| self.control.stack.len() < MAX_INLINED) else { return Ok(None) };
        // A local class has no contract of its own, and its code says more than the one that it inherits.
        let is_local = program.lexical_chain(callee.method.class).any(|it| program.class(it).local.is_some());
        // So it is with the methods that the language gives a record.
        let (owner, written) = (program.class(callee.method.class), &program.method(callee.method).code);
        let is_implicit =
            written.as_ref().zip(owner.code.as_ref()).is_some_and(|(it, class)| it.span == class.ast.span);
        let is_local = is_local || (owner.kind == ClassKind::Record && is_implicit && !callee.is_constructor);
        // A class's contracts count on its static invariants, which do not hold until its initialiser ends.
        let is_early = self.mode.goal.method.is_none() && self.mode.goal.class == callee.method.class;
        let is_uncovered =
            if self.spec.is_active { self.may_be_unsettled(call) } else { is_early || self.shows_subclass(call) };
        let is_needed = callee.cases.is_empty() || is_local || is_uncovered || self.is_first_recursion(callee);
        let is_wanted = match self.spec.is_active {
            true => {
                // A getter that lacks `pure` is read as it is written, since its effects would be undone anyway.
                (callee.flags.contains(Flags::PURE) || (callee.cases.is_empty() && self.only_reads(callee.method)))
                    && (is_needed || self.class_facts.representing.iter().any(|it| Some(it.0) == call.this))
            }
            false => {
                is_needed
                    || (matches!(self.mode.approach, Approach::Search(_)) && self.is_searched(callee.method.class))
            }
        };
        // The lambdas and classes that it makes count on its precondition.
        if is_uncovered && !callee.cases.is_empty() && !self.spec.is_active && !self.mode.is_search() {
            self.require_precondition(call)?;
        }
        match source {
            _ if !is_wanted || (is_needed && self.control.stack.iter().filter(|&&it| it == call.at).count() > 1) => {
                Ok(None)
            }
            Err(problem) if is_needed => Err(self.problem(problem, call.at)),
            source => Ok(source.ok()),
        }
    }

    /// `None` leaves the call to its contract or its `inline` body.
    pub(super) fn call_without_source(&mut self, call: &Invocation<'a>) -> Run<Option<Term>> {
        let (program, callee) = (self.program, &call.callee);
        if self.spec.is_active
            && callee.is_lawless()
            && !callee.flags.contains(Flags::PURE)
            && program.is_project_class(callee.method.class)
            && self.control.frame.body.is_none()
        {
            let message =
                format!("a spec may call only pure methods, and `{}` is not", program.show_method(callee.method));
            return Err(self.problem(&Problem::resolution(call.at, message), call.at));
        }
        let is_traced = |trace: &super::traces::Trace| {
            let is_getter = callee.flags.contains(Flags::PURE) && call.this.is_some() && call.arguments.is_empty();
            let calls_back = callee.body.is_none() && self.may_call_back(call);
            !self.spec.is_active && !callee.is_constructor && (calls_back || (trace.is_wide && !is_getter))
        };
        self.mode.trace.clone().filter(is_traced).map(|it| self.traced_call(call, it)).transpose()
    }

    fn only_reads(&self, method: MethodId) -> bool {
        let reach = self.verifier.flow().reach(crate::flow::Unit::Method(method));
        !is_platform(self.program, method.class) && reach.writes.is_empty() && !reach.is_open && !reach.is_cut
    }

    pub(super) fn inline_source(&mut self, call: &Invocation<'a>, body: &Body) -> Run<Term> {
        let class = call.callee.method.class;
        self.use_class(class, call.at)?;
        self.note_pollution(body);
        // A constructor that hands over to another leaves the fields to that one.
        let starts_object =
            matches!(&body.code, Stmt::Block(steps) if steps.iter().any(|it| matches!(it, Stmt::InitializeFields(..))));
        if let Some(this) = call.this.filter(|_| starts_object) {
            self.start_object(this, class, call.at)?;
        }
        let is_inside = !self.control.stack.is_empty();
        let is_again = self.mode.is_in_recursion || (is_inside && self.is_first_recursion(&call.callee));
        let around = std::mem::replace(&mut self.mode.is_in_recursion, is_again);
        let result = self.inline(call, body, None);
        self.mode.is_in_recursion = around;
        result
    }

    /// Gives a new object the default values of the class's fields, so that it owes the class's invariants.
    pub(super) fn start_object(&mut self, object: Term, class: ClassId, at: Span) -> Run<()> {
        self.zero_fields(object, class, false, at)?;
        let path = self.prover.path();
        self.mode.touched.push((object, class, path));
        self.mode.assigned.extend(self.program.fields(class).filter(|it| !it.1.is_static()).map(|it| it.0));
        // No constructor of an interface establishes its invariants.
        if self
            .program
            .supertypes(class)
            .any(|it| self.program.class(it).is_interface() && self.verifier.flow().can_be_broken(it))
        {
            self.mode.unbuilt.push(object);
        }
        Ok(())
    }

    /// Checks what a call may change against the frame. Gives the invariants that it is trusted to keep.
    pub(super) fn before_contract(
        &mut self,
        call: &Invocation<'a>,
        cases: &mut [Entered<'a>],
        change: &Change,
    ) -> Run<Kept<'a>> {
        if !cases.is_empty() {
            let descends = self.descending(call, cases)?;
            self.add_use(call, false, descends);
        }
        self.check_change(change, call.at)?;
        self.note_spared_models(call, change)?;
        self.note_kept_by(call, change);
        self.note_opened_by(call);
        let is_generic = |it: &(&Term, &Type)| !change.is_nothing() && it.1.class() == Some(self.program.known.object);
        self.mode.stored.extend(call.arguments.iter().zip(&call.callee.params).filter(is_generic).map(|it| *it.0));
        let (program, path) = (self.program, self.prover.path());
        let is_helper = self.is_helper(call);
        let mut kept = Vec::new();
        if !is_helper {
            if change.everything != Term::FALSE {
                kept = self.invariants_to_keep(call)?;
                kept.retain(|it| it.1 != call.this || self.is_kept_by(call, it.0));
            }
            let of_receiver = call.this.map(|this| self.instance_invariants(this, call.callee.class));
            // No subclass has a private method proved again.
            let may_be_below =
                |it| self.exact_type(it).is_none() && !self.verifier.flow().subclasses(call.callee.class).is_empty();
            let is_unchecked = program.method(call.callee.method).flags.contains(Flags::PRIVATE)
                && !call.callee.is_constructor
                && call.this.is_some_and(may_be_below);
            if !is_unchecked && of_receiver.iter().flatten().all(|it| self.is_kept_by(call, it)) {
                return Ok(kept);
            }
        }
        let named = change
            .places
            .iter()
            .filter_map(|it| if let Place::Field(object, field, _) = it.0 { Some((object, field)) } else { None });
        let mut places: Vec<_> = named.collect();
        let arguments = call.arguments.iter().zip(&call.callee.params).filter(|_| is_helper);
        let arguments = arguments.filter_map(|(&it, ty)| Some((Some(it), ty.class()?)));
        for (object, class) in arguments.chain([(call.this, call.callee.class)]) {
            let class = object.map_or(class, |it| self.best_class(it, class));
            let fields = program.ancestors(class).flat_map(|it| program.fields(it));
            let fields = fields.filter(|_| change.everything != Term::FALSE);
            places.extend(fields.filter_map(|(id, it)| Some((if it.is_static() { Term::NULL } else { object? }, id))));
        }
        places.into_iter().try_for_each(|(object, field)| self.touch(object, field, path, call.at))?;
        Ok(kept)
    }

    /// What a proof owes before a call that it does not inline.
    pub(super) fn before_call(&mut self, call: &Invocation<'a>) -> Run<()> {
        if !self.spec.is_active {
            self.mode.spared.clear();
            self.mode.calls_platform = is_platform(self.program, call.callee.method.class);
        }
        self.demand_purity(call)?;
        self.refuse_early_calls(call)?;
        self.demand_reachable(call)
    }

    /// What a proof has to remember of a call by contract.
    pub(super) fn after_call(&mut self, call: &Invocation, outcome: Term, has_changed: bool) {
        self.note_result(call, outcome, has_changed);
        let (outcome, path) = (self.current(outcome), self.prover.path());
        // A helper's result need not meet its invariants.
        if let Some(class) =
            call.callee.result.class().filter(|&it| self.is_helper(call) && self.verifier.flow().can_be_broken(it))
        {
            self.mode.unbuilt.push(outcome);
            self.mode.touched.push((outcome, class, path));
        }
        let may_hand_on =
            |method| !is_platform(self.program, call.callee.class) && self.verifier.flow().uses_of_this(method).1;
        if let Some(this) = call.this.filter(|_| call.callee.is_constructor && may_hand_on(call.callee.method)) {
            self.expose(this);
        }
        // The code may still hold what it gave to a private constructor.
        if let Some(this) =
            call.this.filter(|_| call.callee.is_constructor && !self.roots_of(call.callee.class).is_empty())
            && self.program.method(call.callee.method).flags.contains(Flags::PRIVATE)
        {
            self.mode.touched.push((this, call.callee.class, path));
        }
    }

    pub(super) fn note_use(&mut self, call: &Invocation, is_definition: bool) {
        if !call.callee.cases.is_empty() {
            self.add_use(call, is_definition, 0);
        }
    }

    pub(super) fn add_use(&mut self, call: &Invocation, is_definition: bool, descends: u64) {
        let (method, class, is_open) = (call.callee.method, call.callee.class, self.is_open_call(call));
        let is_same = |it: &&mut Use| {
            (it.method, it.class, it.is_definition, it.is_open) == (method, class, is_definition, is_open)
        };
        match self.mode.uses.iter_mut().find(is_same) {
            Some(known) => known.descends &= descends,
            None => self.mode.uses.push(Use { method, class, is_definition, is_open, descends }),
        }
    }

    pub(super) fn note_lawless(&mut self, call: &Invocation) {
        let (method, is_open) = (call.callee.method, self.is_open_call(call));
        self.rely_on(Reliance::Conduct { method, is_open });
        self.note_variation(call.at);
        call.this.iter().chain(&call.arguments).for_each(|&it| self.note_kept(it, call.at));
    }

    /// An `inline` body stands for its source as a contract does.
    pub(super) fn note_inline(&mut self, call: &Invocation<'a>) -> Run<()> {
        let descends = if self.spec.is_active { u64::MAX } else { self.descending(call, &mut [])? };
        self.add_use(call, self.spec.is_active, descends);
        Ok(())
    }

    /// A spec has taken the method for a function.
    pub(super) fn note_function(&mut self, call: &Invocation) {
        let (callee, flow) = (&call.callee, self.verifier.flow());
        if callee.flags.contains(Flags::MODEL) {
            return;
        }
        // Here and in tests, all that override one method share its function. Only a string's characters have their own.
        let is_shared = !self.program.is_string(&callee.result) && !is_platform(self.program, callee.root.class);
        let method = if is_shared { callee.root } else { callee.method };
        self.rely_on(Reliance::Function { method, is_open: flow.is_open(method, method.class) });
    }

    pub(super) fn is_open_call(&self, call: &Invocation) -> bool {
        call.callee.source.is_none() && self.verifier.flow().is_open(call.callee.method, call.callee.class)
    }
}
