//! Calls whose receiver may have any class, and what they mean for the code of the caller's that a method may run.

use super::calls::Invocation;
use super::{Walk, Walker};
use crate::flow::{Unit, is_inert, is_platform};
use crate::infer::sym::{Op, Sym};
use crate::model::ClassId;

impl<'a> Walker<'a> {
    /// Follows a method with no contract into each of these classes. The contract leaves all other receivers out.
    pub(super) fn by_class(&mut self, call: &Invocation<'a>, this: &Sym, classes: &[ClassId]) -> Walk<Sym> {
        let Some((&class, others)) = classes.split_first() else {
            let method = self.program.show_method(call.method);
            return Err(self.lose(&format!("`{method}` has no contract that holds for other classes")));
        };
        let actual = self.type_of(this);
        self.branch(
            &self.build.eq(&actual, &self.build.class(&class.into())),
            |it| it.invoke(call.method, Some(this), call.arguments.clone(), Some(class)),
            |it| it.by_class(call, this, others),
        )
    }

    pub(super) fn receivers(&self, call: &Invocation) -> Vec<ClassId> {
        let is_lawless = call.cases.is_empty() && call.body.is_none() && !self.flow.code.is_pure(call.method);
        let is_split = (is_lawless || self.is_first_recursion(call)) && !call.is_settled && !self.in_spec;
        let home = self.stack.first().filter(|_| is_split).map(|it| it.class);
        home.map(|home| self.flow.known_receivers(call.class, home)).unwrap_or_default()
    }

    /// The prover runs the source for such a call too.
    pub(super) fn is_first_recursion(&self, call: &Invocation) -> bool {
        let is_own = self.stack.first() == Some(&call.method) && !self.stack[1..].contains(&call.method);
        is_own && !self.in_spec && !self.flow.has_own_loop(call.method)
    }

    /// That a pure method returns, where no contract says so.
    pub(super) fn defined(&self, value: &Sym) -> Sym {
        match value.op {
            Op::Call(_) => self.build.keyword("\\defined", vec![value.clone()], &crate::model::Type::BOOLEAN),
            _ => self.build.truth(true),
        }
    }

    /// For a call that goes by its contract. The prover judges it in the same way.
    pub(super) fn note_callbacks(&mut self, call: &Invocation) {
        let (program, flow, method) = (self.program, self.flow, call.method);
        let receiver = call.this.iter().filter(|_| !program.method(method).is_constructor());
        let is_live = |it: &Sym| !is_inert(program, &it.ty);
        let may_call_back = if is_platform(program, method.class) {
            receiver.chain(&call.arguments).any(is_live)
        } else {
            flow.reach(Unit::Method(method)).is_open
        };
        let is_open = !call.is_settled && flow.is_open_to_callers(method, call.class);
        self.notes.calls_back |= !self.in_spec && (is_open || (may_call_back && !flow.calls_nothing(method)));
    }
}
