//! Calls: which method runs, and whether it is known by its name, its contract or its body.

use super::{Key, Progress, Walk, Walker, locals};
use crate::flow::{is_plain, is_platform, is_value};
use crate::infer::sym::{Op, Sym};
use crate::ir::{BinaryOp, Body, Call, Case, Construction, Contract, Expr, ExprKind, Location};
use crate::model::{ClassId, MethodId, Type};
use crate::syntax::ast::Flags;

pub(super) const MAX_DEPTH: usize = 12;

/// One call, with its operands evaluated.
#[derive(Clone)]
pub(super) struct Invocation<'a> {
    pub method: MethodId,
    /// What is known of the receiver's class.
    pub class: ClassId,
    pub this: Option<Sym>,
    pub arguments: Vec<Sym>,
    pub result: Type,
    pub cases: Vec<(&'a Contract, &'a Case)>,
    /// That of a model method, or an `inline` one.
    pub body: Option<&'a Body>,
    /// No other method can run in its place.
    pub is_settled: bool,
}

impl<'a> Walker<'a> {
    pub(super) fn call(&mut self, call: &'a Call) -> Walk<Sym> {
        let receiver = call.receiver.as_ref().map(|it| self.eval(it)).transpose()?;
        let arguments = self.eval_all(&call.arguments)?;
        if let Some(object) = &receiver {
            self.non_null(object)?;
        }
        self.invoke(call.method, receiver.as_ref(), arguments, call.fixed_class)
    }

    fn resolve(
        &self,
        method: MethodId,
        this: Option<&Sym>,
        arguments: Vec<Sym>,
        fixed: Option<ClassId>,
    ) -> Invocation<'a> {
        let (program, code, exact) = (self.program, self.flow.code, this.and_then(|it| self.exact_type(it)));
        let known = exact.as_ref().or(this.map(|it| &it.ty)).and_then(Type::class);
        let known = known.filter(|&it| program.method(method).is_virtual() && program.is_subclass(it, method.class));
        let class = fixed.or(known).unwrap_or(method.class);
        let family = program.declarations(method, class);
        let is_settled = fixed.is_some() || exact.is_some() || !self.flow.is_open(family[0], class);
        let contracts = family.iter().filter_map(|&it| code.contract(it)?.ok());
        let mut cases: Vec<_> = contracts.flat_map(|it| it.cases.iter().map(move |case| (it, case))).collect();
        let is_abstract = program.method(family[0]).flags.contains(Flags::ABSTRACT);
        cases.retain(|it| !it.1.is_code || (it.0.method == family[0] && (is_settled || is_abstract)));
        Invocation {
            method: family[0],
            class,
            this: this.cloned(),
            arguments,
            result: program.known_signature(family[0]).map_or(Type::Void, |it| program.erasure(&it.result)),
            body: code.body(family[0]).and_then(Result::ok),
            cases,
            is_settled,
        }
    }

    pub(super) fn invoke(
        &mut self,
        method: MethodId,
        this: Option<&Sym>,
        arguments: Vec<Sym>,
        fixed: Option<ClassId>,
    ) -> Walk<Sym> {
        let this = this.map(|it| self.recalled(it.clone()));
        if let Some([test, a, b]) =
            this.as_ref().filter(|it| it.op == Op::Choice && !it.is_writable()).map(|it| &it.args[..])
        {
            let on = |object: &Sym| {
                let (object, arguments) = (object.clone(), arguments.clone());
                move |it: &mut Self| it.invoke(method, Some(&object), arguments, fixed)
            };
            return self.branch(test, on(a), on(b));
        }
        let closure = this.as_ref().and_then(|it| self.closures.get(it)).filter(|it| it.lambda.method == method);
        if let Some(mut closure) = closure.cloned().filter(|_| !self.is_tired()) {
            closure
                .lambda
                .params
                .iter()
                .zip(arguments)
                .for_each(|(&slot, it)| closure.locals[slot as usize] = Some(it));
            return self.run_code(closure.this, closure.locals, &closure.lambda.code);
        }
        if let [Op::Class(element), _] = arguments.iter().map(|it| &it.op).collect::<Vec<_>>()[..]
            && self.program.method_name(method) == "java.lang.reflect.Array#newInstance(java.lang.Class,int)"
        {
            return self.zeros(&element.clone().array(), &arguments[1]);
        }
        let call = self.resolve(method, this.as_ref(), arguments, fixed);
        let classes = self.receivers(&call);
        if let Some(this) = this.filter(|_| !classes.is_empty() && !self.is_tired()) {
            return self.by_class(&call, &this, &classes);
        }
        let name = if fixed.is_none() { self.name_of(&call, Op::Call(call.method), &call.result) } else { None };
        self.perform(&call, name)
    }

    pub(super) fn create(&mut self, class: ClassId, construction: &'a Construction) -> Walk<Sym> {
        let (program, ty) = (self.program, Type::from(class));
        let arguments = self.eval_all(&construction.arguments)?;
        if program.class(class).local.is_some() {
            return Ok(self.build.unknown(&ty, true));
        }
        let mut call = self.resolve(construction.constructor, None, arguments, None);
        let name = self.name_of(&call, Op::New(call.method), &ty);
        if is_value(program, &ty) {
            // Such an object is its value, which the contract gives as a method's gives its result.
            call.result = ty;
            return self.perform(&call, name);
        }
        let object = self.allocate(&ty, true);
        self.construct(call.method, &object, call.arguments)?;
        self.state.heap.set(&object, Key::Origin, name.unwrap_or_else(|| self.build.unknown(&ty, true)));
        Ok(object)
    }

    pub(super) fn construct(&mut self, constructor: MethodId, object: &Sym, arguments: Vec<Sym>) -> Walk<()> {
        self.perform(&self.resolve(constructor, Some(object), arguments, None), None).map(drop)
    }

    /// A new object that has not been changed is as good as another that is made in the same way.
    pub(super) fn as_operand(&self, value: &Sym) -> Sym {
        // An array's elements say more, and spare the prover from comparing two arrays.
        let is_known = |array: &Sym| {
            let key = array.ty.element().map(|it| self.contents_key(it));
            key.and_then(|it| self.state.heap.get(array, &it)).is_some_and(Sym::is_writable)
        };
        let origin = |it: &Sym| {
            // The fields of an iterator, or of the project's own object, say more than the call that made it.
            if it.ty.class().is_some_and(|class| self.program.is_iterator(class) || !is_platform(self.program, class)) {
                return Some(it.clone());
            }
            let made = self.state.heap.get(it, &Key::Origin).filter(|made| made.op == Op::ArrayOf || !is_known(it));
            Some(made.unwrap_or(it).clone())
        };
        if value.is_writable() {
            value.clone()
        } else {
            self.build.map_outcomes(value, &origin).unwrap_or(value.clone())
        }
    }

    /// The call as a spec would write it, if it would there mean the same.
    fn name_of(&self, call: &Invocation, op: Op, ty: &Type) -> Option<Sym> {
        let (code, flags) = (self.flow.code, self.program.method(call.method).flags);
        let changes_nothing =
            !call.cases.is_empty() && call.body.is_none() && call.cases.iter().all(|it| it.1.frame.is_empty());
        // A spec cannot run an `inline` body that changes what it has made.
        let is_impure = |it: &Expr| matches!(&it.kind, ExprKind::Call(it) if !code.is_pure(it.method) && !self.program.method(it.method).flags.contains(Flags::MODEL));
        let has_effects = call.body.is_some_and(|it| it.code.expressions().into_iter().any(|it| it.any(is_impure)));
        let is_pure = (code.is_pure(call.method) && !has_effects) || flags.contains(Flags::MODEL) || changes_nothing;
        let is_known =
            !call.cases.is_empty() || call.body.is_some() || flags.contains(Flags::MODEL) || !call.is_settled;
        let operands: Vec<Sym> = call.this.iter().chain(&call.arguments).map(|it| self.as_operand(it)).collect();
        let sees_changes =
            self.state.heap.changes().any(|it| it.0.object.is_null() || self.build.reads_heap(&op, &operands));
        // Such a model method only tells the kinds of arrays apart.
        let is_sorter = flags.contains(Flags::MODEL)
            && operands.first().is_some_and(|it| it.ty.element().is_some())
            && self
                .program
                .known_signature(call.method)
                .is_some_and(|it| it.params.first() == Some(&self.program.object()));
        let mut objects = call.arguments.iter().filter(|it| it.ty.is_reference() && !it.is_null());
        let is_short = flags.contains(Flags::MODEL)
            && objects.all(|it| is_plain(self.program, &it.ty))
            && self.flow.is_short_for_plain(call.method);
        let is_hidden =
            is_sorter || is_short || flags.contains(Flags::PRIVATE) || self.starting == Some(call.method.class);
        let is_steady =
            (!sees_changes || self.flow.is_heap_free(call.method)) && !code.has_modifier(call.method, Flags::VOLATILE);
        let is_same = is_pure && is_known && !is_hidden && is_steady;
        (is_same && *ty != Type::Void && operands.iter().all(Sym::is_writable))
            .then(|| self.build.node(op, operands, ty.clone()))
    }

    fn perform(&mut self, call: &Invocation<'a>, name: Option<Sym>) -> Walk<Sym> {
        let (program, method) = (self.program, call.method);
        let shown = || program.show_method(method);
        if let Some(Ok(source)) =
            self.flow.code.source(method).filter(|_| call.is_settled && self.is_first_recursion(call))
        {
            self.stack.push(method);
            let value = self.run_code(call.this.clone(), locals(source, &call.arguments), &source.code);
            self.stack.pop();
            return value;
        }
        if (self.progress)(method) == Progress::Pending {
            self.waits_for.push(method);
            return self.unknown_or_lose(&call.result, &format!("it and `{}` call each other", shown()));
        }
        let is_deep = self.stack.len() >= MAX_DEPTH || self.stack.contains(&method);
        match name {
            Some(name) if self.in_spec && (is_deep || !self.makes_object(call)) => {
                return Ok(self.meaning(call, &name).short);
            }
            _ if is_deep => return self.unknown_or_lose(&call.result, &format!("`{}` is recursive", shown())),
            _ => {}
        }
        // The prover runs the source of what has no contract, and of a class whose initialiser has not ended.
        let runs_source = call.is_settled && (call.cases.is_empty() || self.starting == Some(method.class));
        let source = self.flow.code.source(method).filter(|_| runs_source && !is_platform(program, method.class));
        self.stack.push(method);
        let value = match (call.body, source) {
            (None, Some(Ok(source))) => {
                if let Some(object) = call.this.as_ref().filter(|_| program.method(method).is_constructor()) {
                    self.zero_fields(object, method.class, false);
                }
                self.run_code(call.this.clone(), locals(source, &call.arguments), &source.code)
            }
            (None, _) if call.cases.is_empty() && name.is_none() => {
                self.unknown_or_lose(&call.result, &format!("`{}` has no contract", shown()))
            }
            _ => self.apply(call, name),
        };
        self.stack.pop();
        value
    }

    /// Whether the result may be a new object that is more than its value.
    pub(super) fn makes_object(&self, call: &Invocation) -> bool {
        let says_fresh = |case: &Case| case.ensures.expressions().any(|it| matches!(it.kind, ExprKind::Fresh(_)));
        let may_allocate = call.body.is_some() || call.cases.iter().any(|it| says_fresh(it.1) || gives_fields(*it));
        call.result.is_reference() && !is_value(self.program, &call.result) && may_allocate
    }
}

/// Whether the case says what the result's fields hold.
pub(super) fn gives_fields((contract, case): (&Contract, &Case)) -> bool {
    let is_result = |it: &Expr| it.any(|it| matches!(it.kind, ExprKind::Local(slot) if slot == contract.outcome));
    let defines = |it: &Expr| match &it.kind {
        ExprKind::Binary(BinaryOp::Eq, place, ..) => {
            matches!(&place.kind, ExprKind::Field(Some(of), _) if is_result(of))
        }
        ExprKind::Call(call) => call.receiver.as_ref().is_some_and(is_result),
        _ => false,
    };
    case.ensures.parts.iter().any(|it| defines(&it.condition))
}

pub(super) fn is_unbounded(case: &Case) -> bool {
    case.frame.iter().any(|it| matches!(it, Location::Everything | Location::AllFields(_) | Location::Set(_)))
}
