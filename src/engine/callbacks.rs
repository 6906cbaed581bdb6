//! What the library may do by calling the test's own code.

use rustc_hash::FxHashMap;

use super::calls::Invocation;
use super::control::{ExitKind, alive};
use super::heap::Key;
use super::{Engine, Run};
use crate::ir::{BinaryOp, Case, Expr, ExprKind, Location, Part, Stmt};
use crate::model::{ClassId, FieldId, MethodId, Type};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Range, Sort, Term};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Callback {
    Method(MethodId),
    Lambda(usize),
    Initializer { class: ClassId, is_static: bool },
}

/// What test code may do in the middle of a library call.
#[derive(Default)]
pub(super) struct Interference {
    fields: Vec<FieldId>,
    arrays: bool,
    /// The static fields that it reads.
    statics: Vec<FieldId>,
    /// It does something that throws for some values, or asks the library.
    is_risky: bool,
    asks_library: bool,
    /// Why the contract, which counts on well-behaved callbacks, says nothing about this call.
    pub voids_contract: Option<String>,
}

impl Interference {
    pub fn writes(&self) -> bool {
        self.arrays || !self.fields.is_empty()
    }
}

/// Trying callbacks out, to see whether they can throw.
#[derive(Clone, Default)]
pub(super) struct Rehearsals {
    /// During one: whether an obligation may have failed.
    pub has_failed: Option<bool>,
    /// What the callbacks of the call in progress write, if anything.
    pub meddling: Option<std::rc::Rc<Interference>>,
    /// How many receivers of each have passed, and in which circumstances.
    passed: FxHashMap<Callback, (usize, (u64, Term, Term))>,
}

fn may_throw(expr: &Expr) -> bool {
    let is_object =
        |it: &Expr| matches!(it.kind, ExprKind::This | ExprKind::Outer(..) | ExprKind::New(..) | ExprKind::Const(_));
    match &expr.kind {
        ExprKind::Field(object, _) | ExprKind::SetField(object, ..) => {
            object.as_deref().is_some_and(|it| !is_object(it))
        }
        ExprKind::Binary(op, _, divisor, _) => {
            matches!(op, BinaryOp::Div | BinaryOp::Rem)
                && divisor.constant().is_none_or(|it| *it == crate::ir::Constant::Int(0))
        }
        ExprKind::Element(..)
        | ExprKind::SetElement(..)
        | ExprKind::Length(_)
        | ExprKind::Unbox(_)
        | ExprKind::Cast(..)
        | ExprKind::ErasureCast(..)
        | ExprKind::NonNull(_)
        | ExprKind::Call(_)
        | ExprKind::New(..)
        | ExprKind::NewArray(..)
        | ExprKind::CloneArray(_)
        | ExprKind::Value(..) => true,
        _ => false,
    }
}

impl<'a> Engine<'a> {
    /// Whether the call may load, initialise or call a class of the test's by its name.
    fn may_reflect(&self, call: &Invocation) -> bool {
        let (program, callee) = (self.program, &call.callee);
        let is_reflective = [Some(callee.method.class), callee.result.class()].contains(&Some(program.known.class))
            || matches!(&*program.class(callee.method.class).package, "java.lang.reflect" | "java.lang.invoke");
        let is_open = |case: &Case| case.frame.iter().any(|it| matches!(it, Location::Everything));
        let may_write = callee.cases.is_empty() || callee.cases.iter().any(|it| is_open(it.1));
        is_reflective && may_write && !callee.flags.contains(Flags::PURE) && !self.proof.is_active()
    }

    /// Releases the operands, and works out what test code may do during the call.
    pub fn interference(&mut self, call: &Invocation<'a>) -> Run<Interference> {
        let (program, code, callee) = (self.program, self.code, &call.callee);
        let is_inert = callee.flags.contains(Flags::STRICTLY_PURE);
        let operands = || call.this.iter().chain(&call.arguments).copied();
        if !is_inert || callee.result.is_reference() {
            call.arguments
                .iter()
                .chain(call.this.iter().filter(|_| !is_inert))
                .for_each(|&operand| self.release(operand));
        }
        self.escapes.has_class |= !is_inert && operands().any(|it| self.classes.type_of(it).is_some());
        let mut found = Interference::default();
        let gives_class = callee.result.class() == Some(program.known.class);
        self.escapes.has_class |= callee.cases.is_empty() && gives_class;
        if self.may_reflect(call) {
            (self.escapes.has_class, self.escapes.has_reflected) = (true, true);
            found.voids_contract = (!callee.cases.is_empty()).then(|| "it may run test code by reflection".to_owned());
            if found.voids_contract.is_some() {
                return Ok(found);
            }
        }

        let mut own = callee.cases.iter().filter(|it| it.0.method == callee.method).peekable();
        let calls_nothing = own.peek().is_some() && own.all(|it| it.1.calls_nothing);
        if is_inert || calls_nothing || self.escapes.callbacks.is_empty() {
            return Ok(found);
        }
        let is_pure = callee.flags.contains(Flags::PURE);
        let is_plain = |it: Term| {
            let holds_no_object = |ty: &Type| {
                program.is_string(ty)
                    || program.unboxed(ty).is_some()
                    || ty.element().is_some_and(|it| !it.is_reference())
            };
            it == Term::NULL || self.terms.sort(it) != Sort::Ref || self.known_type(it).is_some_and(holds_no_object)
        };
        let writes_nothing =
            is_pure || (!callee.cases.is_empty() && callee.cases.iter().all(|it| it.1.frame.is_empty()));
        if writes_nothing && operands().all(is_plain) {
            return Ok(found);
        }
        // A pure method calls none that a spec declares impure, and `super.m()` does not call `m` again.
        let receiver =
            call.this.and_then(|this| self.exact_type(this)?.class()).filter(|&it| program.class(it).is_test_code);
        let may_call = |of: MethodId| {
            let is_itself = receiver.is_some() && program.declarations(callee.method, callee.class).contains(&of);
            !is_itself && (!is_pure || code.is_pure(of) || code.contract(of).is_none())
        };
        let is_replaced = |of: &MethodId| {
            of.class != program.known.object && !program.method(*of).flags.contains(Flags::ABSTRACT) && may_call(*of)
        };
        let replaced = receiver
            .filter(|_| !callee.is_constructor)
            .and_then(|class| self.overriders(class).into_iter().map(|it| it.1).find(is_replaced));
        found.voids_contract = replaced.map(|it| format!("the test overrides `{}`", program.show_method(it)));
        // A function that is an argument is there to be called, whatever the spec says of its purity.
        let is_given = |engine: &Self, (callback, of): &(Callback, MethodId)| {
            program.functional_method(of.class) == Some(*of)
                && call.arguments.iter().any(|it| engine.escapes.receivers[callback].contains(it))
        };
        // A callback may hand the library further objects, with callbacks of their own.
        let mut known = 0;
        while known < self.escapes.callbacks.len() && found.voids_contract.is_none() {
            let roots: Vec<_> = self.escapes.callbacks[known..]
                .iter()
                .copied()
                .filter(|it| may_call(it.1) || is_given(self, it))
                .collect();
            known = self.escapes.callbacks.len();
            let (mut reached, mut next): (Vec<Callback>, _) = (roots.iter().map(|it| it.0).collect(), 0);
            while let Some(&callback) = reached.get(next) {
                self.scan(callback, &mut reached, &mut found, call.at)?;
                next += 1;
            }
            for field in found
                .statics
                .clone()
                .into_iter()
                .filter(|_| roots.iter().any(|it| self.may_return_private(it.1)))
                .collect::<Vec<_>>()
            {
                let region = self.field_region(field, call.at)?;
                let value = self.read(region, Term::NULL);
                self.release(value);
            }
            let is_due = found.is_risky && found.voids_contract.is_none() && self.rehearsals.has_failed.is_none();
            if is_due && !roots.into_iter().all(|(callback, of)| self.is_safe(callback, of, &found, call.at)) {
                found.voids_contract = Some("it may run test code that throws".to_owned());
            }
        }
        Ok(found)
    }

    /// Whether the callback, on every object that has it, throws only what the library expects of `of`.
    fn is_safe(&mut self, callback: Callback, of: MethodId, found: &Interference, at: Span) -> bool {
        let version = if found.asks_library { self.state.heap.version } else { Term::ZERO };
        let circumstances = (self.escapes.stores, version, self.state.guard);
        let earlier = self.rehearsals.passed.get(&callback).filter(|it| it.1 == circumstances).map_or(0, |it| it.0);
        let receivers = self.escapes.receivers[&callback][earlier..].to_vec();
        self.rehearsals.passed.insert(callback, (earlier + receivers.len(), circumstances));
        let is_safe = receivers.into_iter().all(|receiver| {
            let (state, exits, blame, is_on) = (
                self.state.clone(),
                self.exits.len(),
                self.log.no_contract.clone(),
                self.terms.var(Sort::Bool, Range::ALL),
            );
            (self.rehearsals.has_failed, self.handlers) = (Some(false), self.handlers + 1);
            let is_safe = self.restrict(is_on).and_then(|()| self.rehearse(receiver, of, found, at)).unwrap_or(false);
            self.terms.define(is_on, Term::FALSE);
            self.exits.truncate(exits);
            (self.state, self.handlers, self.log.no_contract, self.escapes.stores) =
                (state, self.handlers - 1, blame, circumstances.0);
            self.rehearsals.has_failed.take() == Some(false) && is_safe
        });
        if !is_safe {
            self.rehearsals.passed.remove(&callback);
        }
        is_safe
    }

    fn rehearse(&mut self, receiver: Term, of: MethodId, found: &Interference, at: Span) -> Run<bool> {
        let (program, base) = (self.program, self.exits.len());
        let (Some(signature), Ok(cases)) = (program.known_signature(of), self.code.cases(of, of.class)) else {
            return Ok(false);
        };
        self.suffer(found, at)?;
        let is_non_null = |slot| {
            !cases.is_empty()
                && cases.iter().all(|it| {
                    it.1.entry.iter().any(|it| matches!(it, crate::ir::Entry::NonNull(own, _) if *own == slot))
                })
        };
        let arguments = (0..)
            .zip(&signature.params)
            .map(|(slot, ty)| self.unknown_of(&program.erasure(ty), is_non_null(slot)))
            .collect();
        alive(self.invoke(of, Some(receiver), arguments, None, at))?;
        for (state, exception) in self.take_exits(base, |kind| matches!(kind, ExitKind::Throw(_))) {
            self.state = state;
            let expected: Vec<Term> =
                cases.iter().flat_map(|it| &it.1.may_throw).map(|ty| self.is_instance(exception, ty)).collect();
            let expected = self.terms.any(expected);
            let surprises = self.terms.not(expected);
            if self.may_hold(surprises) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds what the callback's own code does, and the test code that it may call.
    fn scan(&mut self, callback: Callback, reached: &mut Vec<Callback>, found: &mut Interference, at: Span) -> Run<()> {
        let (program, code) = (self.program, self.code);
        let lambdas = self.escapes.lambdas.clone();
        let (body, builds_this) = match callback {
            Callback::Method(method) => {
                (code.body(method).map(|it| it.map(|it| &it.code)), program.method(method).is_constructor())
            }
            Callback::Lambda(number) => (Some(Ok(&lambdas[number].code)), false),
            Callback::Initializer { class, is_static } => {
                (Some(code.initializer(class, is_static).map(|it| &it.code)), true)
            }
        };
        let Some(body) = body.transpose().map_err(|problem| self.problem(problem, at))? else { return Ok(()) };
        let mut called: Vec<Callback> = Vec::new();
        let mut void = |why: &str| {
            found.voids_contract.get_or_insert_with(|| format!("it may run test code that {why}"));
        };
        let (mut fields, mut statics, mut arrays, mut steps) = (Vec::new(), Vec::new(), false, 0);
        let (mut is_risky, mut asks_library, mut shows_objects) = (false, false, false);
        let starting = if let Callback::Initializer { class, is_static: true } = callback { Some(class) } else { None };
        let is_plain =
            |it: &Expr| !it.ty.is_reference() || program.is_string(&it.ty) || program.unboxed(&it.ty).is_some();
        let mut made = self.escapes.made.clone();
        body.walk(&mut |part| {
            let (giver, ty) = match part {
                Part::Expr(Expr { kind: ExprKind::Call(call), ty, .. }) if code.body(call.method).is_none() => {
                    (call.method.class, ty)
                }
                Part::Expr(Expr { kind: ExprKind::Field(None, field), ty, .. }) => (field.class, ty),
                Part::Expr(Expr { kind: ExprKind::New(class, _), ty, .. }) => (*class, ty),
                _ => return,
            };
            made.extend(ty.class().filter(|_| !program.class(giver).is_test_code));
        });
        // Where the library has made no function of this kind, it is one of the lambdas and classes that are scanned.
        let is_own_function = |method: MethodId| {
            let is_made = made.iter().any(|&it| program.is_subclass(it, method.class));
            program.functional_method(method.class) == Some(method) && !is_made && !self.proof.is_active()
        };
        body.walk(&mut |part| {
            steps += 1;
            if let Part::Expr(expr) = part {
                let used = match &expr.kind {
                    ExprKind::Field(None, field) | ExprKind::SetField(None, field, _) => Some(field.class),
                    ExprKind::Call(call) => call.receiver.is_none().then_some(call.method.class),
                    ExprKind::New(class, _) => Some(*class),
                    _ => None,
                };
                let unstarted = used
                    .into_iter()
                    .flat_map(|it| program.ancestors(it))
                    .filter(|it| program.class(*it).is_test_code && !self.class_facts.settled.contains(it));
                called.extend(unstarted.map(|class| Callback::Initializer { class, is_static: true }));
                is_risky |= may_throw(expr);
                match &expr.kind {
                    ExprKind::Field(None, field)
                        if expr.ty.is_reference() && program.class(field.class).is_test_code =>
                    {
                        statics.push(*field)
                    }
                    ExprKind::Concat(parts) => shows_objects |= !parts.iter().all(is_plain),
                    ExprKind::Call(call)
                        if !program.class(call.method.class).is_test_code
                            && !call.receiver.iter().chain(&call.arguments).all(is_plain) =>
                    {
                        asks_library = true;
                        shows_objects |= !code.has_modifier(call.method, Flags::STRICTLY_PURE);
                    }
                    _ => {}
                }
            }
            let method = match part {
                Part::Stmt(Stmt::Throw(_) | Stmt::Assert(_) | Stmt::SpecAssert(_)) => return void("throws"),
                Part::Stmt(Stmt::InitializeFields(class, _)) => {
                    return called.push(Callback::Initializer { class: *class, is_static: false });
                }
                Part::Stmt(_) => return,
                Part::Expr(expr) => match &expr.kind {
                    ExprKind::SetField(Some(object), ..) if builds_this && matches!(object.kind, ExprKind::This) => {
                        return;
                    }
                    ExprKind::SetField(None, field, _) if starting == Some(field.class) => return,
                    ExprKind::SetField(..) | ExprKind::SetElement(..) if starting.is_some() => {
                        return void("initialises a class");
                    }
                    ExprKind::SetField(_, field, _) if program.class(field.class).is_test_code => {
                        return fields.push(*field);
                    }
                    ExprKind::SetField(..) => return void("changes the library's state"),
                    ExprKind::SetElement(..) => return arrays = true,
                    ExprKind::Call(call) => call.method,
                    ExprKind::Construct(construction) => construction.constructor,
                    ExprKind::New(class, construction) => {
                        called.extend(self.overriders(*class).into_iter().map(|it| Callback::Method(it.0)));
                        called.extend(
                            program
                                .class(*class)
                                .is_test_code
                                .then_some(Callback::Initializer { class: *class, is_static: false }),
                        );
                        construction.constructor
                    }
                    _ => return,
                },
            };
            let implementing = self.escapes.classes.iter().filter(|&&class| program.is_subclass(class, method.class));
            let targets = implementing.map(|&class| program.declarations(method, class)[0]).chain([method]);
            called.extend(targets.filter(|it| program.class(it.class).is_test_code).map(Callback::Method));
            called.extend(
                (0..lambdas.len())
                    .filter(|&it| program.overrides(lambdas[it].method, method, lambdas[it].interfaces[0]))
                    .map(Callback::Lambda),
            );
            let is_harmless = program.class(method.class).is_test_code
                || method.class == program.known.object && program.method(method).is_constructor();
            if self.verifier.asserts(method.class) {
                void("asserts");
            } else if !is_harmless && !code.is_pure(method) && !is_own_function(method) {
                void("changes the library's state");
            }
        });
        for class in self.escapes.classes.clone().into_iter().filter(|_| shows_objects) {
            called.extend(self.overriders(class).into_iter().map(|it| Callback::Method(it.0)));
        }
        self.steps += steps;
        found.is_risky |= is_risky || shows_objects;
        found.asks_library |= asks_library;
        found.statics.extend(statics);
        found.arrays |= arrays;
        found.fields.extend(fields);
        for callback in called {
            reached.extend((!reached.contains(&callback)).then_some(callback));
        }
        Ok(())
    }

    /// Forgets what the callbacks may write.
    pub fn suffer(&mut self, interference: &Interference, at: Span) -> Run<()> {
        let mut regions =
            interference.fields.iter().map(|&field| self.field_region(field, at)).collect::<Run<Vec<_>>>()?;
        if interference.arrays {
            self.escapes.has_tampered = true;
            regions.extend(self.regions.all().filter(|&it| matches!(self.regions.info(it).key, Key::Elements(_))));
        }
        if !regions.is_empty() {
            self.terms.horizon += super::objects::UNSEEN_PER_CALL;
            regions.into_iter().for_each(|region| self.forget_region(region, |_, _| false));
            self.new_version();
        }
        Ok(())
    }
}
