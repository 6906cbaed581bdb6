//! Calls: evaluating the operands, dispatching, and then running a body or using a contract.

use std::rc::Rc;

use super::callee::Callee;
use super::control::{Frame, VOID};
use crate::engine::core::Engine;
use crate::engine::core::mode::{Event, Mode, Step};
use crate::engine::logic::Chooser;
use crate::engine::reason::{Run, Stop};
use crate::ir::{Body, Call};
use crate::model::{ClassId, MethodId, Type};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Op, Sort, Term};

/// One call, with its operands evaluated.
#[derive(Clone)]
pub struct Invocation<'a> {
    pub callee: Rc<Callee<'a>>,
    pub this: Option<Term>,
    pub arguments: Vec<Term>,
    pub at: Span,
}

/// A test's call of library code that is being inlined.
pub struct Site {
    pub at: Span,
    pub method: MethodId,
    pub arguments: Vec<Term>,
    pub is_assertion: bool,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub(super) fn call(&mut self, call: &Call, at: Span) -> Run<Term> {
        let receiver = call.receiver.as_ref().map(|receiver| self.eval(receiver)).transpose()?;
        let arguments = self.eval_all(&call.arguments)?;
        if let (Some(object), Some(written)) = (receiver, &call.receiver) {
            self.non_null(object, written.span)?;
        }
        self.invoke(call.method, receiver, arguments, call.fixed_class, at)
    }

    /// `receiver` is not null. `fixed_class` is the class that dispatch starts from, for `super`.
    pub fn invoke(
        &mut self,
        method: MethodId,
        receiver: Option<Term>,
        arguments: Vec<Term>,
        fixed_class: Option<ClassId>,
        at: Span,
    ) -> Run<Term> {
        self.prover.spend(4);
        let Some(object) = receiver else {
            self.use_class(method.class, at)?;
            let callee = self.callee(method, method.class, true, at)?;
            return self.perform(Invocation { callee, this: None, arguments, at });
        };
        if let Some([test, then, otherwise]) = self.prover.terms.as_op(object, Op::Ite) {
            self.check_budget(at)?;
            let on = |object, arguments| {
                move |engine: &mut Self| match object {
                    Term::NULL => Err(Stop::Dead),
                    _ => engine.invoke(method, Some(object), arguments, fixed_class, at),
                }
            };
            return self.branch(test, on(then, arguments.clone()), on(otherwise, arguments));
        }
        let closure = self.closures.lambdas.get(&object).cloned();
        let implemented = closure
            .as_ref()
            .and_then(|it| it.lambda.interfaces.iter().copied().find(|&it| self.program.is_subclass(it, method.class)));
        let known = self.memory.class_as_known(&self.prover, object);
        let own = || known?.0.class().filter(|&it| self.program.is_subclass(it, method.class));
        let class = fixed_class.or(implemented).or_else(own).unwrap_or(method.class);
        let is_exact = fixed_class.is_some()
            || closure.is_some()
            || known.is_some_and(|it| it.1)
            || M::is_exact(self, object, class, method)?;
        let callee = self.callee(method, class, is_exact, at)?;
        let classes = if is_exact { Vec::new() } else { M::receivers_to_try(self, &callee) };
        if !is_exact && classes.is_empty() {
            M::before(self, Step::OpenCall(&callee, at))?;
        }
        if !is_exact && self.policy.checks_callbacks {
            self.allow_for_overriders(object, &callee, at)?;
            self.refuse_polluted(&callee, at)?;
        }
        if self.program.is_shallow_copy(callee.method) {
            let class = self.best_class(object, class);
            M::before(self, Step::ShallowCopy(class, at))?;
            if let Some(copy) = self.copy_test_object(object, at)? {
                return Ok(copy);
            }
        }
        let is_abstract = || {
            self.program.method(callee.method).flags.contains(Flags::ABSTRACT)
                && callee.root.class != self.program.known.object
        };
        if let Some(closure) = closure.filter(|it| it.lambda.params.len() == arguments.len() && is_abstract()) {
            let mut locals = closure.locals.clone();
            closure
                .lambda
                .params
                .iter()
                .zip(arguments)
                .for_each(|(&slot, argument)| locals[slot as usize] = Some(argument));
            if self.spec.is_active {
                self.note_test_code(callee.root, at)?;
            }
            let mut frame = closure.frame.clone();
            if closure.is_frameworks {
                let site = || Rc::new(Site { at, method, arguments: Vec::new(), is_assertion: true });
                frame.site = Some(self.control.frame.site.clone().unwrap_or_else(site));
            }
            return self
                .without_effects_in_specs(at, |engine| engine.run_body(frame, locals, &closure.lambda.code, at));
        }
        for &position in &callee.bridged {
            self.check_cast(arguments[position], &callee.params[position], at)?;
        }
        let program = self.program;
        let is_bridged =
            callee.method.class != method.class && callee.result.is_reference() && program.class(class).is_test_code;
        // A bridge to an inherited generic method casts what that returns.
        let wanted =
            is_bridged.then(|| program.known_signature(method)).flatten().map(|it| program.erasure(&it.result));
        let wanted = wanted.filter(|it| !program.is_erased_subtype(&callee.result, it));
        let call = Invocation { callee, this: Some(object), arguments, at };
        let result = if classes.is_empty() { self.perform(call)? } else { self.perform_by_class(call, &classes)? };
        if let Some(wanted) = wanted {
            self.check_cast(result, &wanted, at)?;
        }
        Ok(result)
    }

    /// Dispatches on each of these classes where the receiver has just that one.
    fn perform_by_class(&mut self, call: Invocation<'a>, classes: &[ClassId]) -> Run<Term> {
        let Some((object, (&class, others))) = call.this.zip(classes.split_first()) else {
            M::before(self, Step::OpenCall(&call.callee, call.at))?;
            return self.perform(call);
        };
        let (actual, wanted) =
            (self.memory.class_of(&mut self.prover, object), self.memory.class_object(&mut self.prover, &class.into()));
        let (is_it, method, arguments, at) =
            (self.prover.terms.eq(actual, wanted), call.callee.method, call.arguments.clone(), call.at);
        self.branch(
            is_it,
            |engine| engine.invoke(method, Some(object), arguments, Some(class), at),
            |engine| engine.perform_by_class(call, others),
        )
    }

    /// A floating-point argument that is one of a few constants. Each folds, where Z3 would labour over the choice.
    fn choice_among(&self, call: &Invocation) -> Option<(usize, [Term; 3])> {
        let is_choice = |it: Term| {
            matches!(self.prover.terms.sort(it), Sort::Float | Sort::Double) && self.prover.terms.is_small_choice(it)
        };
        let splits =
            call.callee.flags.contains(Flags::STRICTLY_PURE) && !call.callee.is_assertion && self.policy.splits_floats;
        let all = call.arguments.iter().enumerate().filter(|it| splits && is_choice(*it.1));
        all.filter_map(|(at, &it)| Some((at, self.prover.terms.as_op(it, Op::Ite)?))).next()
    }

    /// An unknown that only Z3 knows to be `value`.
    fn disguised(&mut self, value: Term, ty: &Type, at: Span) -> Term {
        if ty.prim().is_none() || !self.prover.terms.is_concrete(value) {
            return value;
        }
        let unknown = self.unknown_of(ty, false);
        let equal = self.prover.terms.unsimplified_eq(unknown, value);
        self.prover.add_lemma(equal, at, false);
        unknown
    }

    pub fn perform(&mut self, mut call: Invocation<'a>) -> Run<Term> {
        let is_test_code = self.program.class(call.callee.method.class).is_test_code;
        if call.callee.is_assertion && !self.spec.is_active && self.control.frame.site.is_none() {
            self.log.reach_assertion(call.at);
            if !self.verifier.limits.has_shortcuts {
                for (argument, ty) in call.arguments.iter_mut().zip(&call.callee.params) {
                    *argument = self.disguised(*argument, ty, call.at);
                }
            }
        }
        if let Some(result) = M::call(self, &call)? {
            return Ok(result);
        }
        if call.callee.is_reflective
            && let Some(result) = self.reflect(&call)?
        {
            return Ok(result);
        }
        match call.callee.body {
            Some(body) if is_test_code => {
                if self.spec.is_active {
                    self.note_test_code(call.callee.root, call.at)?;
                }
                let site = call.callee.is_framework_code.then(|| self.site_of(&call, true));
                match call.callee.is_constructor {
                    true => self.inline(&call, body, site),
                    false => self.without_effects_in_specs(call.at, |engine| engine.inline(&call, body, site)),
                }
            }
            None if call.callee.is_framework_code && self.program.is_mirror(call.callee.method.class) => {
                self.call_mirror(&call)
            }
            _ if self.spec.is_active => self.recall_or_call(&call),
            Some(body) => {
                let site = self.site_of(&call, call.callee.is_assertion);
                self.before_inline(&call)?;
                if !call.callee.cases.is_empty() {
                    let cases = self.require_precondition(&call)?;
                    M::observe(self, Event::Inlined(&call, &cases));
                }
                let start = self.prover.spent();
                let result = self.inline(&call, body, Some(site));
                if self.control.frame.site.is_none() {
                    self.charge(call.callee.method, start);
                }
                result
            }
            None if let Some((at, [test, then, otherwise])) = self.choice_among(&call) => {
                let with = |value| {
                    let mut arguments = call.arguments.clone();
                    arguments[at] = value;
                    let call = Invocation { callee: call.callee.clone(), arguments, ..call };
                    move |engine: &mut Self| engine.perform(call)
                };
                self.branch(test, with(then), with(otherwise))
            }
            None => {
                let around = self.log.current_call.replace(self.location(call.at));
                let start = self.prover.spent();
                let result = self.apply_contract(&call);
                self.log.current_call = around;
                self.charge(call.callee.method, start);
                let is_class =
                    call.callee.result.class() == Some(self.program.known.class) && self.control.frame.site.is_none();
                let hide = &mut |engine: &mut Self, it| engine.hide_model_class(it, call.this);
                result.map(|it| if is_class { self.for_each_object(it, hide) } else { it })
            }
        }
    }

    /// The outermost call into code that the user has not written.
    fn site_of(&self, call: &Invocation, is_assertion: bool) -> Rc<Site> {
        let site = || Site { at: call.at, method: call.callee.method, arguments: call.arguments.clone(), is_assertion };
        self.control.frame.site.clone().unwrap_or_else(|| Rc::new(site()))
    }

    pub fn inline(&mut self, call: &Invocation, body: &Body, site: Option<Rc<Site>>) -> Run<Term> {
        let mut locals = vec![None; body.slots as usize];
        locals.iter_mut().zip(&call.arguments).for_each(|(slot, &argument)| *slot = Some(argument));
        let captured =
            call.this.and_then(|this| self.closures.captured.get(&(this, call.callee.method.class)).cloned());
        let before = (self.policy.has_old_in_bodies && !self.spec.is_active).then(|| self.before_body(&call.arguments));
        let frame = Frame { this: call.this, body: Some(body.id), captured, site, before };
        let result = self.run_body(frame, locals, &body.code, call.at)?;
        if result == VOID && !matches!(call.callee.result, Type::Void | Type::BOOLEAN) {
            return Err(self
                .problem(&Problem::resolution(call.at, "the method called here can end without a `return`"), call.at));
        }
        Ok(result)
    }
}
