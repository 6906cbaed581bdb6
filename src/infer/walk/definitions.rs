//! Reading a callee's postconditions as assignments to its result and to its frame.

use std::rc::Rc;

use super::calls::{Invocation, gives_fields};
use super::contracts::Entered;
use super::eval::as_whole;
use super::{Ending, Exit, Key, Walk, Walker};
use crate::infer::sym::{Op, Sym, Traits};
use crate::ir::{BinaryOp, Expr, ExprKind, Formula, Location, Quantified, Quantifier, Slot, Stmt, ValueOp};
use crate::model::{FieldId, MethodId, Type};
use crate::syntax::ast::Flags;

/// The call whose postconditions are being read.
struct Defining {
    outcome: Slot,
    /// A string or a box that is being constructed is given its value as a result is.
    this_is_result: bool,
}

fn uncast(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Cast(inner, _) | ExprKind::ErasureCast(inner, _) | ExprKind::Convert(inner) => uncast(inner),
        _ => expr,
    }
}

impl Defining {
    fn is_result(&self, expr: &Expr) -> bool {
        match uncast(expr).kind {
            ExprKind::Local(slot) => slot == self.outcome,
            ExprKind::This => self.this_is_result,
            _ => false,
        }
    }
}

fn is_open(value: &Sym) -> bool {
    value.traits.contains(Traits::UNKNOWN)
}

impl<'a> Walker<'a> {
    /// `narrowest` has the frame.
    pub(super) fn take_effect(
        &mut self,
        call: &Invocation<'a>,
        narrowest: &Entered<'a>,
        cases: &[&Entered<'a>],
    ) -> Walk<Sym> {
        let old = Rc::new(self.state.heap.clone());
        self.in_frame(call.this.clone(), narrowest.locals.clone(), |walker| walker.forget(&narrowest.case.frame))?;
        if self.program.method(call.method).is_constructor() {
            let is_set =
                |it: &Key| matches!(it, Key::Field(id) if self.program.is_subclass(call.method.class, id.class));
            self.state.heap.0.retain(|it| Some(&it.0.object) != call.this.as_ref() || !is_set(&it.0.key));
        }
        let mut result = self.build.unknown(&call.result, cases.iter().any(|it| it.contract.non_null_result));
        let this_is_result = call.this.is_none() && self.program.method(call.method).is_constructor();
        let names_result = |it: &&Entered| {
            let defines = |part: &Expr| match &part.kind {
                ExprKind::Fresh(place) | ExprKind::Binary(BinaryOp::Eq, place, ..) => {
                    matches!(place.kind, ExprKind::Local(slot) if slot == it.contract.outcome)
                }
                _ => false,
            };
            it.case.ensures.parts.iter().any(|it| defines(&it.condition))
        };
        if !cases.iter().any(names_result) && cases.iter().any(|it| gives_fields((it.contract, it.case))) {
            result = self.allocate(&call.result, false);
            self.state.heap.set(&result, Key::Borrowed, self.void());
        }
        let mut cases = cases.to_vec();
        cases.sort_by_key(|it| !it.case.ensures.starts_with_fresh());
        for entered in cases {
            let (defining, mut locals) =
                (Defining { outcome: entered.contract.outcome, this_is_result }, entered.locals.clone());
            locals[defining.outcome as usize] = Some(result.clone());
            result = self.in_frame(call.this.clone(), locals, |walker| {
                walker.frame.old = Some(old.clone());
                walker.define_all(&defining, &entered.case.ensures);
                Ok(walker.state.locals[defining.outcome as usize].clone().unwrap_or(result))
            })?;
        }
        // Definitions under several guards may leave no input to the unknown that they started from.
        for at in 0..self.state.heap.0.len() {
            let value = self.state.heap.0[at].1.clone();
            if is_open(&value) {
                self.state.heap.0[at].1 = self.simplify(&value);
            }
        }
        Ok(self.simplify(&result))
    }

    fn define_all(&mut self, defining: &Defining, formula: &'a Formula) {
        for (_, part) in formula.parts.iter().enumerate().filter(|it| !formula.only_says_when_shared(it.0)) {
            let (guards, start): (Vec<&Expr>, _) = (part.guards.iter().map(|it| &**it).collect(), self.state.clone());
            if self.as_spec(|it| it.define_under(defining, &guards, &part.condition)).is_err() {
                self.state = start;
            }
        }
    }

    /// Ends the path with the exception that the case describes.
    pub(super) fn signal(&mut self, call: &Invocation<'a>, entered: &Entered<'a>) -> Walk<()> {
        let (types, outcome, mut locals) = (&entered.case.may_throw, entered.contract.outcome, entered.locals.clone());
        self.in_frame(call.this.clone(), locals.clone(), |walker| walker.forget(&entered.case.frame))?;
        if types.len() > 1 || entered.case.signals.parts.is_empty() {
            return Err(self.throw(types.clone()));
        }
        let exception = self.allocate(&types[0], false);
        locals[outcome as usize] = Some(exception.clone());
        self.in_frame(call.this.clone(), locals, |walker| {
            walker.define_all(&Defining { outcome, this_is_result: false }, &entered.case.signals);
            Ok(())
        })?;
        Err(self.leave(Ending::Throw(types.clone()), exception))
    }

    /// The class and the message of the exception with which one of these paths ends.
    pub fn exception_of(&mut self, exits: &[&Exit]) -> Option<(Sym, FieldId, Sym)> {
        let (field, _) = self.program.fields(self.program.known.throwable).find(|it| &*it.1.name == "detail")?;
        let exception = self.join(exits.iter().map(|it| (it.state.clone(), it.value.clone())).collect()).ok()?;
        Some((self.type_of(&exception), field, self.read(&exception, &Key::Field(field))))
    }

    /// The field, and those in its data group.
    fn group(&self, object: &Sym, field: FieldId) -> Vec<FieldId> {
        let (program, code) = (self.program, self.flow.code);
        let class = object.ty.class().filter(|&it| program.is_subclass(it, field.class)).unwrap_or(field.class);
        let (mut found, mut next) = (vec![field], 0);
        while let Some(&group) = found.get(next) {
            next += 1;
            for membership in program.ancestors(class).flat_map(|it| &code.class_spec(it).memberships) {
                if let Location::Field(_, member) = membership.member
                    && membership.group == group
                    && !found.contains(&member)
                {
                    found.push(member);
                }
            }
        }
        found.retain(|&it| !program.is_data_group(it) && self.flow.shown_by(it).is_none());
        found
    }

    fn forget(&mut self, frame: &'a [Location]) -> Walk<()> {
        let mut places = Vec::new();
        for location in frame {
            match location {
                Location::Field(object, field) => {
                    let target = self.as_spec(|it| it.object_of(object.as_ref()))?;
                    if object.is_none() || !target.is_null() {
                        places
                            .extend(self.group(&target, *field).into_iter().map(|it| (target.clone(), Key::Field(it))));
                    }
                }
                Location::Elements(array, ..) => {
                    let target = self.as_spec(|it| it.eval(array))?;
                    let (element, zero) = (self.element_of(&array.ty), self.build.int(0));
                    let length = self.length(&target, &element);
                    if !target.is_null() && (target.is_object() || !self.is_so(&self.build.eq(&length, &zero))) {
                        places.push((target, self.contents_key(&element)));
                    }
                }
                Location::Everything | Location::AllFields(_) | Location::Set(_) => {}
            }
        }
        places.into_iter().try_for_each(|(object, key)| self.write(&object, key.clone(), &self.unknown_at(&key)))
    }

    fn define_under(&mut self, defining: &Defining, guards: &[&'a Expr], condition: &'a Expr) -> Walk<()> {
        let Some((guard, inner)) = guards.split_first() else { return self.define(defining, condition) };
        let test = self.eval(guard)?;
        if is_open(&test) { Ok(()) } else { self.when(&test, |it| it.define_under(defining, inner, condition)) }
    }

    fn define(&mut self, defining: &Defining, condition: &'a Expr) -> Walk<()> {
        let build = self.build;
        match &condition.kind {
            ExprKind::Binary(BinaryOp::Eq, place, value, _) | ExprKind::Identical(place, value) => {
                let is_swapped = defining.is_result(value) && !defining.is_result(place);
                let (place, value) = if is_swapped { (value, place) } else { (place, value) };
                // The comparison has widened both sides.
                let narrowed = |it: Sym| match uncast(place).ty.prim() {
                    Some(prim) if prim.is_integral() && (it.is_const() || build.is_widening(&it)) => {
                        build.convert(&it, prim)
                    }
                    _ => it,
                };
                self.assign(defining, place, &mut |it| it.eval(value).map(narrowed))
            }
            ExprKind::Binary(BinaryOp::Ne, place, null, _) if null.ty == Type::Null => {
                self.assign(defining, place, &mut |_| Ok(build.unknown(&place.ty, true)))
            }
            ExprKind::InstanceOf(place, ty) => self.assign(defining, place, &mut |_| Ok(build.unknown(ty, true))),
            ExprKind::Fresh(place) if !crate::flow::is_value(self.program, &place.ty) => {
                self.assign(defining, place, &mut |it| Ok(it.allocate(&place.ty, false)))
            }
            ExprKind::Quantified(it) if it.quantifier == Quantifier::Forall => self.define_elements(it),
            ExprKind::Call(call) if let Some((slots, claim)) = self.predicate(call.method) => {
                let (this, mut locals) = (self.object_of(call.receiver.as_ref())?, vec![None; slots as usize]);
                locals.iter_mut().zip(self.eval_all(&call.arguments)?).for_each(|(slot, it)| *slot = Some(it));
                let inner = Defining { outcome: Slot::MAX, this_is_result: false };
                self.in_frame(Some(this), locals, |it| it.define(&inner, claim))
            }
            _ if let Some((first, second)) = condition.as_and() => {
                self.define(defining, first).and_then(|()| self.define(defining, second))
            }
            ExprKind::Not(place) => self.assign(defining, place, &mut |_| Ok(build.truth(false))),
            _ => self.assign(defining, condition, &mut |_| Ok(build.truth(true))),
        }
    }

    /// The variables and the expression of a model method that only says something of its receiver.
    fn predicate(&self, id: MethodId) -> Option<(u32, &'a Expr)> {
        let flags = self.program.method(id).flags;
        let body =
            self.flow.code.body(id)?.ok().filter(|_| flags.contains(Flags::MODEL) && !flags.contains(Flags::STATIC))?;
        match body.code.parts().1[..] {
            [Stmt::Return(Some(claim))] if !self.flow.is_involved(id) => Some((body.slots, claim)),
            _ => None,
        }
    }

    /// Gives the place its value, unless it has one. What is no place is left alone.
    fn assign(
        &mut self,
        defining: &Defining,
        place: &'a Expr,
        value: &mut dyn FnMut(&mut Self) -> Walk<Sym>,
    ) -> Walk<()> {
        let build = self.build;
        if defining.is_result(place) {
            let slot = defining.outcome as usize;
            let present = self.state.locals[slot].clone().unwrap_or_else(|| self.void());
            let present = self.simplify(&present);
            if is_open(&present) {
                self.state.locals[slot] = Some(completed(self, &present, value)?);
            }
            return Ok(());
        }
        let (object, key) = match &as_whole(place).unwrap_or(uncast(place)).kind {
            ExprKind::Value(ValueOp::Text, operands) => {
                return self.assign(defining, &operands[0], &mut |it| Ok(build.string_of(&value(it)?)));
            }
            ExprKind::Unbox(boxed) => {
                let prim = uncast(place).ty.prim().unwrap_or(crate::ir::Prim::Int);
                return self.assign(defining, boxed, &mut |it| Ok(build.boxed(&build.convert(&value(it)?, prim))));
            }
            ExprKind::Field(object, field) => {
                (self.object_of(object.as_deref())?, Key::Field(self.flow.shown_by(*field).unwrap_or(*field)))
            }
            ExprKind::Length(array) => (self.eval(array)?, Key::Length),
            ExprKind::TypeOf(object) => (self.eval(object)?, Key::Class),
            ExprKind::Value(ValueOp::Contents, operands) => {
                (self.eval(&operands[0])?, self.contents_key(&self.element_of(&operands[0].ty)))
            }
            ExprKind::Element(array, index) => {
                let index = self.eval(index)?;
                return self.change_contents(array, |it, before| Ok(build.update(before, &index, &value(it)?)));
            }
            ExprKind::Value(ValueOp::At, operands) if let ExprKind::Field(object, field) = &operands[0].kind => {
                let (object, key) = (self.object_of(object.as_deref())?, Key::Field(*field));
                let present = self.read(&object, &key);
                let present = self.simplify(&present);
                let Some((_, element)) = build.added(&present).filter(|it| is_open(&it.1)) else { return Ok(()) };
                let element = completed(self, &element, value)?;
                return self.write(&object, key, &build.with_added(&present, &element, &mut Sym::clone));
            }
            ExprKind::Value(ValueOp::Slice, operands) => {
                let ExprKind::Value(ValueOp::Contents, array) = &operands[0].kind else { return Ok(()) };
                let (from, to) = (self.eval(&operands[1])?, self.eval(&operands[2])?);
                return self.change_contents(&array[0], |it, before| Ok(build.splice(before, &from, &to, &value(it)?)));
            }
            _ => return Ok(()),
        };
        self.fill(&object, key, value)
    }

    fn fill(&mut self, object: &Sym, key: Key, value: &mut dyn FnMut(&mut Self) -> Walk<Sym>) -> Walk<()> {
        let object = self.simplify(object);
        let present = self.read(&object, &key);
        let present = if is_open(&present) { self.simplify(&present) } else { present };
        let is_there = object.is_object() || self.state.heap.get(&object, &key).is_some();
        if is_open(&present) && is_there {
            let value = completed(self, &present, value)?;
            if matches!(key, Key::Contents(_))
                && object.is_object()
                && self.state.heap.get(&object, &Key::Length).is_none()
            {
                self.state.heap.set(&object, Key::Length, self.build.len(&value));
            }
            self.write(&object, key, &value)?;
        }
        Ok(())
    }

    /// For a clause about some of the elements. The others are as they were, or of a new array all are given.
    fn change_contents(&mut self, array: &'a Expr, mut change: impl FnMut(&mut Self, &Sym) -> Walk<Sym>) -> Walk<()> {
        let (build, object, element) = (self.build, self.eval(array)?, self.element_of(&array.ty));
        let (key, old) = (self.contents_key(&element), self.frame.old.clone().unwrap_or_default());
        let before = if object.is_object() && old.get(&object, &Key::Class).is_none() {
            build.repeat(&build.zero(&element), &element, &self.length(&object, &element))
        } else {
            let now = std::mem::replace(&mut self.state.heap, (*old).clone());
            let before = self.read(&object, &key);
            self.state.heap = now;
            before
        };
        self.fill(&object, key, &mut |it| change(it, &before))
    }

    /// `(\forall int i; from <= i < to; a[start + i] == value)`.
    fn define_elements(&mut self, all: &'a Quantified) -> Walk<()> {
        let ([binder], ExprKind::Binary(BinaryOp::Eq, place, value, _) | ExprKind::Identical(place, value)) =
            (&all.variables[..], &all.body.kind)
        else {
            return Ok(());
        };
        let (ExprKind::Element(array, index), [(lower, below), ..], [(upper, above), ..]) =
            (&uncast(place).kind, &binder.lower[..], &binder.upper[..])
        else {
            return Ok(());
        };
        let (build, number) = (self.build, self.number());
        let (variable, slot) = (build.var("k", number.into(), &binder.ty), binder.slot as usize);
        self.state.locals[slot] = Some(variable.clone());
        let index = self.eval(index)?;
        let start = build.with(&index, &variable, &build.int(0));
        let is_shift =
            index == variable || matches!(index.op, Op::Binary(BinaryOp::Add, _)) && index.args.contains(&variable);
        if !is_shift || all.filter.constant().is_none() {
            return Ok(());
        }
        let from = build.plus(&start, &build.plus(&self.eval(lower)?, &build.int(*below)));
        let to = build.plus(&start, &build.plus(&self.eval(upper)?, &build.int(above + 1)));
        self.change_contents(array, |walker, before| {
            walker.state.locals[slot] = Some(build.minus(&variable, &start));
            let value = walker.eval(value)?;
            let value = before.element_type().prim().map_or(value.clone(), |it| build.convert(&value, it));
            Ok(build.mapped(before, &variable, [&from, &to], &value))
        })
    }
}

/// The value where `present` has none yet. Of two that are both unknown, the later may say more.
fn completed<'a>(
    walker: &mut Walker<'a>,
    present: &Sym,
    value: &mut dyn FnMut(&mut Walker<'a>) -> Walk<Sym>,
) -> Walk<Sym> {
    let value = value(walker)?;
    let keeps = |it: &Sym| !is_open(it) || (value.is_unknown() && !walker.program.is_erased_subtype(&value.ty, &it.ty));
    Ok(walker
        .build
        .map_outcomes(present, &|it| Some(if keeps(it) { it } else { &value }.clone()))
        .unwrap_or(value.clone()))
}
