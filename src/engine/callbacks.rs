//! What the library can reach of the test's own objects, and what it may do by calling them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::calls::Invocation;
use super::heap::Key;
use super::{Engine, Run};
use crate::ir::{ExprKind, Lambda, Part, Stmt};
use crate::model::{ClassId, FieldId, MethodId, Type};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

/// These only grow, whichever path is running, which errs on the safe side.
#[derive(Default)]
pub(super) struct Escapes {
    /// Arrays, objects and lambdas that the test made and the library has not been given.
    private: FxHashSet<Term>,
    classes: Vec<ClassId>,
    lambdas: Vec<Arc<Lambda>>,
    /// Test code that the library can call, each with the library's method that it implements.
    callbacks: Vec<(Callback, MethodId)>,
    /// The library has a `Class`, and with it the test's static fields.
    has_class: bool,
    /// The test has written to something that an invariant may mention.
    pub has_tampered: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Callback {
    Method(MethodId),
    Lambda(usize),
    Initializer(ClassId),
}

/// What test code may do in the middle of a library call.
#[derive(Default)]
pub(super) struct Interference {
    fields: Vec<FieldId>,
    arrays: bool,
    /// Why the contract, which counts on well-behaved callbacks, says nothing about this call.
    pub voids_contract: Option<String>,
}

impl Escapes {
    pub fn keep_private(&mut self, object: Term) {
        self.private.insert(object);
    }

    pub fn is_private(&self, object: Term) -> bool {
        self.private.contains(&object)
    }

    pub fn add_class(&mut self, class: ClassId) {
        if !self.classes.contains(&class) {
            self.classes.push(class);
        }
    }

    pub fn add_lambda(&mut self, lambda: &Arc<Lambda>) {
        if self.lambda_number(lambda).is_none() {
            self.lambdas.push(lambda.clone());
        }
    }

    fn lambda_number(&self, lambda: &Arc<Lambda>) -> Option<usize> {
        self.lambdas.iter().position(|known| Arc::ptr_eq(known, lambda))
    }
}

impl<'a> Engine<'a> {
    /// The test has stored `value` in an array or in a field of its own.
    pub fn note_store(&mut self, container: Term, value: Term) {
        if container != Term::NULL && !self.escapes.is_private(container) {
            self.escapes.has_tampered |= self.known_type(container).is_none_or(|ty| ty.element().is_some());
            self.release(value);
            self.new_version();
        }
    }

    pub fn note_tampering(&mut self, stored: Term) {
        self.escapes.has_tampered = true;
        self.release(stored);
    }

    /// Hands the library every private object that `value` may be, and all that those hold.
    fn release(&mut self, value: Term) {
        if self.escapes.private.is_empty() || !matches!(self.terms.sort(value), Sort::Ref | Sort::Seq(_)) {
            return;
        }
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        while let Some(term) = pending.pop() {
            if self.terms.as_reference(term).is_none() {
                let holds_objects = |it: &Term| matches!(self.terms.sort(*it), Sort::Ref | Sort::Seq(_));
                pending
                    .extend(self.terms.children(term).into_iter().filter(holds_objects).filter(|&it| seen.insert(it)));
            } else if self.escapes.private.remove(&term) {
                self.release_contents(term, &mut pending);
            }
        }
    }

    fn release_contents(&mut self, object: Term, contents: &mut Vec<Term>) {
        let program = self.program;
        let mut callbacks = Vec::new();
        if let Some(closure) = self.objects.closures.get(&object) {
            callbacks.extend(
                self.escapes.lambda_number(&closure.lambda).map(|it| (Callback::Lambda(it), closure.lambda.method)),
            );
            // The lambda may return anything that it has captured.
            if program.known_signature(closure.lambda.method).is_none_or(|it| it.result.is_reference()) {
                contents.extend(closure.locals.iter().flatten().chain(&closure.frame.this));
            }
        }
        match self.known_type(object).cloned() {
            Some(Type::Class(class, _)) => {
                callbacks.extend(self.overriders(class).into_iter().map(|(method, of)| (Callback::Method(method), of)));
                for owner in program.ancestors(class).filter(|&it| program.class(it).is_test_code) {
                    let regions: Vec<_> = program
                        .fields(owner)
                        .filter(|it| !it.1.is_static())
                        .filter_map(|it| self.regions.find(Key::Field(it.0)))
                        .collect();
                    contents.extend(regions.into_iter().map(|region| self.read(region, object)));
                    contents.extend(
                        self.objects.captured.get(&(object, owner)).iter().flat_map(|it| it.locals.iter().flatten()),
                    );
                }
            }
            Some(array) if array.element().is_some_and(Type::is_reference) => {
                let region = self.elements_region(&array);
                contents.push(self.read(region, object));
            }
            _ => {}
        }
        callbacks.retain(|it| !self.escapes.callbacks.contains(it));
        self.escapes.callbacks.extend(callbacks);
    }

    /// The methods that test code gives the class, each with the library's method that it overrides.
    fn overriders(&self, class: ClassId) -> Vec<(MethodId, MethodId)> {
        let program = self.program;

        let own =
            program.ancestors(class).filter(|&it| program.class(it).is_test_code).flat_map(|it| program.methods(it));
        let overridden = |id| {
            program
                .declarations(id, class)
                .into_iter()
                .find(|it| !program.class(it.class).is_test_code && !self.verifier.asserts(it.class))
        };
        own.filter(|(_, method)| method.is_virtual()).filter_map(|(id, _)| Some((id, overridden(id)?))).collect()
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
        if is_inert || self.escapes.callbacks.is_empty() {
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
        let mut reached: Vec<Callback> =
            self.escapes.callbacks.iter().filter(|it| may_call(it.1)).map(|it| it.0).collect();
        let mut next = 0;
        while let Some(&callback) = reached.get(next) {
            self.scan(callback, &mut reached, &mut found, call.at)?;
            next += 1;
        }
        Ok(found)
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
            Callback::Initializer(class) => (Some(code.initializer(class, false).map(|it| &it.code)), true),
        };
        let Some(body) = body.transpose().map_err(|problem| self.problem(problem, at))? else { return Ok(()) };
        let mut called: Vec<Callback> = Vec::new();
        let mut void = |why: &str| {
            found.voids_contract.get_or_insert_with(|| format!("it may run test code that {why}"));
        };
        let (mut fields, mut arrays, mut steps) = (Vec::new(), false, 0);
        body.walk(&mut |part| {
            steps += 1;
            let method = match part {
                Part::Stmt(Stmt::Throw(_) | Stmt::Assert(_) | Stmt::SpecAssert(_)) => return void("throws"),
                Part::Stmt(Stmt::InitializeFields(class, _)) => return called.push(Callback::Initializer(*class)),
                Part::Stmt(_) => return,
                Part::Expr(expr) => match &expr.kind {
                    ExprKind::SetField(Some(object), ..) if builds_this && matches!(object.kind, ExprKind::This) => {
                        return;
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
                        called.extend(program.class(*class).is_test_code.then_some(Callback::Initializer(*class)));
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
            } else if !is_harmless && !code.is_pure(method) {
                void("changes the library's state");
            }
        });
        self.steps += steps;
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

    /// A method with no contract may use reflection on whatever it has been given.
    pub fn forget_escaped_fields(&mut self) {
        for region in self.regions.all() {
            let Key::Field(field) = self.regions.info(region).key else { continue };
            if self.program.class(field.class).is_test_code && !self.program.field(field).flags.contains(Flags::FINAL) {
                self.forget_region(region, |engine, object| {
                    engine.escapes.is_private(object) || (object == Term::NULL && !engine.escapes.has_class)
                });
            }
        }
    }
}
