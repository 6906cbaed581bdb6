//! Which callbacks a library call may run.

use super::Interference;
use super::reach::{Callback, Group, Provenance};
use crate::engine::core::Engine;
use crate::engine::core::contract::Change;
use crate::engine::core::java::Invocation;
use crate::engine::core::mode::Mode;
use crate::engine::memory::{Key, RegionId};
use crate::engine::reason::Run;
use crate::ir::{Case, Expr, ExprKind, Location};
use crate::model::{ClassId, MethodId, Type};
use crate::syntax::ast::Flags;
use crate::term::Term;

/// What matters about the library code that runs a callback.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Caller {
    /// It may be the project's, whose proofs count on each method's contract.
    pub is_project: bool,
    pub is_pure: bool,
    /// It calls only what is `strictly_pure`.
    pub is_inert: bool,
    /// It is the JDK's, and has begun to change its state. Its specs have a body where it then calls what is not pure.
    pub is_midway: bool,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// Joins the operands that the call may keep, return or call.
    pub(super) fn link_operands(&mut self, call: &Invocation<'a>) -> Option<Group> {
        let (callee, mut group) = (&call.callee, None);
        let is_project = self.program.is_project_class(callee.method.class);
        let is_inert = callee.flags.contains(Flags::STRICTLY_PURE);
        let may_return_one = callee.result.is_reference()
            && !self.is_value_type(&callee.result)
            && callee.result.class() != Some(self.program.known.class);
        for &operand in call.this.iter().chain(&call.arguments) {
            let is_array = self.known_type(operand).is_some_and(|it| it.element().is_some());
            if !is_inert || may_return_one || (is_project && !is_array) {
                group = self.gather(group, operand, Provenance::Unknown);
            }
        }
        if is_project && let Some(group) = group {
            self.reach.note_project_code(group);
        }
        group
    }

    /// The operands may now be in any place that the call changes.
    pub(in crate::engine::core) fn note_frame(&mut self, found: &Interference, change: &Change) {
        if change.everything != Term::FALSE {
            self.note_keeper(found.group, Term::NULL);
        }
        let mut last = None;
        for keeper in change.places.iter().map(|it| it.0.object()) {
            if last.replace(keeper) != Some(keeper) {
                self.note_keeper(found.group.or(Some(Group::STATICS)), keeper);
            }
        }
    }

    /// The result, and the exceptions in the exits since `base`, may refer to the operands.
    pub(in crate::engine::core) fn note_outcomes(
        &mut self,
        call: &Invocation,
        group: Option<Group>,
        result: Option<Term>,
        base: usize,
    ) {
        let is_project = self.program.is_project_class(call.callee.method.class);
        // An exception of the JDK's holds no operand but its cause.
        let is_throwable = |it: &Term| {
            self.known_type(*it)
                .and_then(Type::class)
                .is_some_and(|it| self.program.is_subclass(it, self.program.known.throwable))
        };
        let has_cause = self.control.exits.len() > base && call.this.iter().chain(&call.arguments).any(is_throwable);
        for at in base..self.control.exits.len() {
            let exception = self.control.exits[at].value;
            if is_project || has_cause || call.callee.cases.is_empty() {
                self.gather(group, exception, Provenance::Library);
            } else {
                self.gather(None, exception, Provenance::Group);
            }
        }
        let Some(result) = result.filter(|&it| self.may_lead_anywhere(it)) else { return };
        // Even a new object may be a view of what the project keeps in a static field.
        let group = if is_project && group.is_none() { Some(Group::STATICS) } else { group };
        self.gather(group, result, Provenance::Library);
    }

    /// Says so if the call may load, initialise or call a class of the test's by its name.
    pub(super) fn reflection(&mut self, call: &Invocation<'a>, group: Option<Group>) -> Run<Option<String>> {
        let (program, callee) = (self.program, &call.callee);
        if !self.policy.checks_callbacks || callee.flags.contains(Flags::STRICTLY_PURE) {
            return Ok(None);
        }
        let class = program.known.class;
        let is_reflective = [Some(callee.method.class), callee.result.class()].contains(&Some(class))
            || program.is_reflective(callee.method.class);
        let is_open = |case: &Case| case.frame.iter().any(|it| matches!(it, Location::Everything));
        let may_write = callee.cases.is_empty() || callee.cases.iter().any(|it| is_open(it.1));
        // With no contract it may, as serialisation does, call any method of an object that it is given.
        let has_handle = self.reach.has_class || group.is_some_and(|it| self.reach.has_test_object(it));
        let mut reflects = may_write
            && (callee.cases.is_empty() || !callee.flags.contains(Flags::PURE))
            && (is_reflective || (callee.cases.is_empty() && has_handle));
        // Even a pure method may ask an enum for its constants.
        while let Some(given) = self.reach.enums.pop() {
            reflects |= !self.start_early(given, call.at)?;
        }
        let is_unknown_class =
            |it: &Term| self.known_type(*it).and_then(Type::class) == Some(class) && self.memory.type_of(*it).is_none();
        let is_generic = |ty: &Type| matches!(ty.element().unwrap_or(ty), Type::Var(_));
        reflects |= callee.result.is_reference()
            && call.this.iter().chain(&call.arguments).zip(0..).any(|(it, at)| {
                is_unknown_class(it) && (is_reflective || callee.params.get(at).and_then(Type::class) == Some(class))
            })
            && program.known_signature(callee.method).is_some_and(|it| is_generic(&it.result));
        Ok(reflects.then(|| "it may run test code by reflection".to_owned()))
    }

    /// `None` if the call can run no callback. Adds the statics to the group, where it may find one there.
    pub(super) fn caller(&mut self, call: &Invocation<'a>, group: &mut Option<Group>) -> Option<Caller> {
        if self.reach.callbacks.is_empty() {
            return None;
        }
        let (callee, is_checked) = (&call.callee, self.policy.checks_callbacks);
        let is_project = is_checked
            && (self.program.is_project_class(callee.method.class)
                || group.is_some_and(|it| self.reach.has_project_code(it)));
        let is_inert = callee.flags.contains(Flags::STRICTLY_PURE);
        let mut own = callee.cases.iter().filter(|it| it.0.method == callee.method).peekable();
        let calls_nothing = own.peek().is_some() && own.all(|it| it.1.calls_nothing);
        if calls_nothing || (is_inert && (!is_checked || !self.program.is_project_class(callee.method.class))) {
            return None;
        }
        let is_hidden = self.policy.has_past || self.callbacks.has_run_unspecified;
        let sees_statics =
            is_project || (is_hidden && (group.is_some() || !callee.writes_nothing())) || self.reads_statics(call);
        if sees_statics && !self.reach.callbacks_of(Group::STATICS).is_empty() {
            *group = Some(self.reach.join(Group::STATICS, *group));
        }
        let caller = Caller { is_project, is_pure: callee.flags.contains(Flags::PURE), is_inert, is_midway: false };
        let group = (*group)?;
        // Within a rehearsal it matters whether any may run, and few groups that get there are large.
        if self.callbacks.stage.is_some() && is_inert {
            let callbacks = self.reach.callbacks_of(group).to_vec();
            return callbacks.into_iter().any(|it| self.may_run(call, caller, it)).then_some(caller);
        }
        (!self.reach.callbacks_of(group).is_empty()).then_some(caller)
    }

    /// Whether a bundled method's class, or one that its contract names, has a static field that may hold a callback.
    fn reads_statics(&mut self, call: &Invocation<'a>) -> bool {
        let (program, callee) = (self.program, &call.callee);
        let keeps_objects = |class: ClassId| {
            program.fields(class).any(|(id, field)| {
                let is_open = |ty: &Type| ty.is_reference() && !program.is_exact(ty);
                field.is_static()
                    && field.spec.is_some()
                    && !field.flags.contains(Flags::FINAL)
                    && program.known_field_type(id).is_some_and(is_open)
            })
        };
        let names_one = |expr: &Expr| match &expr.kind {
            ExprKind::Field(None, field) => keeps_objects(field.class),
            ExprKind::Call(call) => call.receiver.is_none() && keeps_objects(call.method.class),
            _ => false,
        };
        *self.callbacks.reads_statics.entry(callee.method).or_insert_with(|| {
            keeps_objects(callee.method.class)
                || callee.cases.iter().flat_map(|it| it.1.expressions()).any(|it| it.any(names_one))
        })
    }

    /// A bundled contract counts on the JDK's own methods of its receiver, whatever their contracts leave open.
    pub(super) fn replaced_method(&self, call: &Invocation<'a>) -> Option<String> {
        let (program, callee) = (self.program, &call.callee);
        let receiver =
            call.this.filter(|_| !callee.is_constructor && !self.program.is_project_class(callee.method.class))?;
        self.test_class_of(receiver)?;
        let caller = Caller {
            is_project: false,
            is_pure: callee.flags.contains(Flags::PURE),
            is_inert: false,
            is_midway: false,
        };
        let is_replaced = |&of: &MethodId| {
            of.class != program.known.object
                && !program.method(of).flags.contains(Flags::ABSTRACT)
                && self.may_run(call, caller, Callback { receiver, of })
        };
        let replaced = self.implemented_by(receiver).into_iter().find(is_replaced)?;
        Some(format!("the test overrides `{}`", program.show_method(replaced)))
    }

    /// Whether the call's choice of callbacks may differ from that of other calls with the same caller.
    pub(super) fn has_own_choice(&self, call: &Invocation) -> bool {
        let is_function = |it: &Term| self.closures.lambdas.contains_key(it) || self.test_class_of(*it).is_some();
        let takes_function = |(argument, ty): (&Term, &Type)| {
            is_function(argument) && ty.class().is_some_and(|it| self.program.class(it).is_interface())
        };
        call.this.is_some_and(|it| self.test_class_of(it).is_some())
            || (call.callee.flags.contains(Flags::PURE)
                && call.arguments.iter().zip(&call.callee.params).any(takes_function))
    }

    pub(super) fn may_run(&self, call: &Invocation, caller: Caller, callback: Callback) -> bool {
        let (program, code, callee, of) = (self.program, self.code, &call.callee, callback.of);
        if caller.is_inert {
            return code.has_modifier(of, Flags::STRICTLY_PURE);
        }
        if caller.is_midway && !code.is_pure(of) {
            return false;
        }
        let is_receiver = call.this == Some(callback.receiver);
        let takes_only_values = || callee.params.iter().all(|it| !it.is_reference() || self.is_value_type(it));
        if callee.is_constructor
            && program.leaves_uncalled(callee.method.class, of)
            && (is_receiver || takes_only_values())
        {
            return false;
        }
        // `super.m()` does not call `m` again: not in the JDK, and not where that could never end.
        let cannot_recur =
            !self.program.is_project_class(callee.method.class) || (caller.is_pure && call.arguments.is_empty());
        if is_receiver && cannot_recur && self.overrides(callback, callee.method) {
            return false;
        }
        if !caller.is_pure || (is_receiver && callee.is_constructor) || code.is_pure(of) {
            return true;
        }
        // A pure method calls none that always has something to change, unless it is given it as a function.
        let cases = code.cases(of, of.class).unwrap_or_default();
        let mut returning = cases.iter().filter(|it| it.1.may_return).peekable();
        let is_given = |(argument, ty): (&Term, &Type)| {
            *argument == callback.receiver && ty.class().is_some_and(|it| program.functional_method(it) == Some(of))
        };
        returning.peek().is_none()
            || returning.any(|it| it.1.frame.is_empty())
            || call.arguments.iter().zip(&callee.params).any(is_given)
    }

    pub(super) fn is_library_field(&self, region: RegionId) -> bool {
        matches!(self.memory.regions().info(region).key, Key::Field(field) if !self.program.class(field.class).is_test_code)
    }
}
