//! Following a callee's contract: which of its cases applies, and so whether it returns or throws.

use super::calls::{Invocation, is_unbounded};
use super::{Ended, Key, Progress, Walk, Walker, locals};
use crate::flow::is_platform;
use crate::infer::sym::{Op, Sym};
use crate::ir::{Case, Conjunct, Contract, Entry};
use crate::model::Type;
use crate::syntax::ast::Flags;

/// A case whose precondition has been evaluated.
#[derive(Clone)]
pub(super) struct Entered<'a> {
    pub contract: &'a Contract,
    pub case: &'a Case,
    pub locals: Vec<Option<Sym>>,
    pub applies: Sym,
}

impl<'a> Walker<'a> {
    /// `None` if it cannot apply on this path.
    fn enter_case(&mut self, call: &Invocation, (contract, case): (&'a Contract, &'a Case)) -> Option<Entered<'a>> {
        let mut locals: Vec<_> = call.arguments.iter().cloned().map(Some).collect();
        locals.resize(contract.slots as usize, None);
        let (start, mut conditions) = (self.state.clone(), Vec::new());
        let entered = self.in_frame(call.this.clone(), locals, |walker| {
            for entry in &case.entry {
                let condition = match entry {
                    Entry::Let(slot, value) => {
                        walker.state.locals[*slot as usize] = Some(walker.as_spec(|it| it.eval(value))?);
                        continue;
                    }
                    Entry::Require(condition) | Entry::Terminates(condition) => {
                        walker.as_spec(|it| it.eval(condition))?
                    }
                    Entry::NonNull(slot, _) => walker.build.exists(&call.arguments[*slot as usize]),
                };
                let condition = walker.simplify(&condition);
                if condition.is_false() {
                    return Ok(None);
                }
                walker.state.guard.push(condition.clone());
                conditions.push(condition);
            }
            Ok(Some(walker.state.locals.clone()))
        });
        // What an `old` has made stays, but what it has tested does not.
        let heap = if entered.is_ok() { std::mem::take(&mut self.state.heap) } else { start.heap.clone() };
        self.state = super::State { heap, ..start };
        Some(Entered { contract, case, locals: entered.ok()??, applies: self.build.all(conditions) })
    }

    pub(super) fn enter_cases(&mut self, call: &Invocation<'a>, is_wanted: fn(&Case) -> bool) -> Vec<Entered<'a>> {
        call.cases.iter().filter(|it| is_wanted(it.1)).filter_map(|&it| self.enter_case(call, it)).collect()
    }

    /// The cases that let the call return, each only where it allows no exception.
    pub(super) fn returning_cases(&mut self, call: &Invocation<'a>) -> Vec<Entered<'a>> {
        let mut cases =
            self.enter_cases(call, |it| it.may_return && (it.may_throw.is_empty() || !it.signals.parts.is_empty()));
        if cases.iter().any(|it| it.case.may_throw.is_empty()) {
            cases.retain(|it| it.case.may_throw.is_empty());
        }
        for entered in &mut cases {
            for ty in &entered.case.may_throw {
                let (allowed, is_quiet) = (self.allows(call, entered, ty), entered.applies.clone());
                entered.applies = self.build.and(&is_quiet, &self.build.certainly(&self.build.not(&allowed)));
            }
        }
        cases.retain(|it| !it.applies.is_false());
        cases
    }

    /// Where the case's `signals` clauses let it throw such an exception.
    fn allows(&mut self, call: &Invocation<'a>, entered: &Entered<'a>, ty: &Type) -> Sym {
        let (build, start, mut locals) = (self.build, self.state.clone(), entered.locals.clone());
        locals[entered.contract.outcome as usize] = Some(self.allocate(ty, true));
        self.state.guard.push(entered.applies.clone());
        let all = self.in_frame(call.this.clone(), locals, |walker| {
            let mut holds = |part: &'a Conjunct| {
                let guards =
                    part.guards.iter().map(|it| walker.as_spec(|walker| walker.eval(it))).collect::<Walk<Vec<_>>>()?;
                let is_free = build.not(&build.all(guards));
                Ok(if is_free.is_true() {
                    is_free
                } else {
                    build.or(&is_free, &walker.as_spec(|it| it.eval(&part.condition))?)
                })
            };
            entered.case.signals.parts.iter().map(&mut holds).collect::<Walk<Vec<_>>>()
        });
        self.state = start;
        build.all(all.unwrap_or_default())
    }

    /// Whether a condition is about a constant, such as a format or a pattern, that a bundled spec has to work through.
    pub(super) fn is_hopeful(&self, condition: &Sym) -> bool {
        let reads_constant = |it: &Sym| match it.op {
            Op::Call(id) => {
                let is_model =
                    self.program.method(id).flags.contains(Flags::MODEL) && is_platform(self.program, id.class);
                is_model && it.args.iter().all(|it| it.leaves == 0 || it.op == Op::ArrayOf)
            }
            _ => false,
        };
        let subject = if matches!(condition.op, Op::Not | Op::Binary(..)) { &condition.args[0] } else { condition };
        !self.effort.is_wary
            && (reads_constant(subject) || (condition.leaves == 0 && !condition.is_const() && condition.is_writable()))
    }

    /// Goes on where the condition holds. Where it does not, `otherwise` ends the path.
    pub(super) fn narrow(&mut self, condition: &Sym, otherwise: &dyn Fn(&mut Self) -> Walk<()>) -> Walk<()> {
        for conjunct in condition.conjuncts() {
            if self.is_hopeful(&conjunct) {
                self.notes.has_hoped = true;
            } else {
                self.unless(&conjunct, otherwise)?;
            }
        }
        Ok(())
    }

    /// Ends a path on which the call does not surely return.
    fn fail_to_return(&mut self, call: &Invocation<'a>) -> Walk<()> {
        // Nobody counts on what goes wrong while a message is made.
        let is_wanted: fn(&Case) -> bool = match self.in_message {
            true => |_| false,
            false => |it| !it.may_return && !it.may_throw.is_empty() && !is_unbounded(it),
        };
        let mut is_whole = !self.in_message;
        for entered in self.enter_cases(call, is_wanted) {
            // Nobody expects a constant pattern or format to be at fault.
            let is_about_constant = |it: &Sym| {
                matches!(it.op, Op::Call(id) if self.flow.is_hidden(id))
                    && it.args.first().is_some_and(|it| it.leaves == 0 && it.ty.prim().is_none())
            };
            if is_platform(self.program, call.method.class) && entered.applies.parts().iter().any(is_about_constant) {
                is_whole = false;
                continue;
            }
            let tested = entered.applies.conjuncts().into_iter().filter(|it| !self.is_hopeful(it));
            let tested = self.build.all(tested.collect::<Vec<_>>());
            self.notes.has_hoped |= tested != entered.applies;
            self.when(&tested, |walker| walker.signal(call, &entered))?;
        }
        if is_whole && (self.progress)(call.method) == Progress::Total {
            return Err(Ended);
        }
        Err(self.lose(&format!(
            "the contract of `{}` does not say whether it returns",
            self.program.show_method(call.method)
        )))
    }

    pub(super) fn apply(&mut self, call: &Invocation<'a>, name: Option<Sym>) -> Walk<Sym> {
        let mut cases = self.returning_cases(call);
        if call.body.is_none() {
            self.note_callbacks(call);
        }
        let is_model = self.program.method(call.method).flags.contains(Flags::MODEL);
        if !self.in_spec && (!call.cases.is_empty() || (call.body.is_none() && !is_model)) {
            let mut returns = self.build.any(cases.iter().map(|it| it.applies.clone()).collect::<Vec<_>>());
            let is_open = cases.is_empty() && call.cases.iter().all(|it| it.1.may_return && !it.1.may_throw.is_empty());
            if let Some(name) = name.as_ref().filter(|_| is_open) {
                returns = self.defined(name);
            }
            self.narrow(&returns, &|walker| walker.fail_to_return(call))?;
        }
        let value = match (&name, call.body) {
            (_, Some(body)) => self.run_code(call.this.clone(), locals(body, &call.arguments), &body.code)?,
            (Some(_), None) if !self.makes_object(call) => self.void(),
            _ => self.end_somehow(call, &mut cases)?,
        };
        let Some(name) = name else { return self.where_known(value, call) };
        if self.makes_object(call) && !value.is_writable() {
            for object in value.outcomes().iter().filter(|it| it.is_object()) {
                self.state.heap.set(object, Key::Origin, name.clone());
            }
            return Ok(value);
        }
        let meaning = self.meaning(call, &name);
        if self.in_message || meaning.is_given.is_false() {
            let (is_given, other) =
                (self.simplify(&meaning.is_given), self.build.unknown(&name.ty, meaning.is_non_null));
            return Ok(self.build.choice(&is_given, &meaning.short, &other));
        }
        self.require_known(&meaning.is_given, call).map(|()| meaning.short)
    }

    /// A contract may give the result only for some inputs, and the caller's is then limited to those.
    fn where_known(&mut self, value: Sym, call: &Invocation) -> Walk<Sym> {
        let (is_given, known) = self.given_part(&value);
        match known {
            Some(known) if !self.in_message && !self.in_spec => self.require_known(&is_given, call).map(|()| known),
            _ => Ok(value),
        }
    }

    fn require_known(&mut self, is_given: &Sym, call: &Invocation) -> Walk<()> {
        let why = format!("the contract of `{}` leaves its result open", self.program.show_method(call.method));
        self.narrow(is_given, &|walker| Err(walker.lose(&why)))
    }

    /// Where the value is not simply unknown, and what it is there.
    pub(super) fn given_part(&self, value: &Sym) -> (Sym, Option<Sym>) {
        let build = self.build;
        if self.program.is_string(&value.ty) && value.op == Op::StringOf {
            let (is_given, text) = self.given_part(&value.args[0]);
            return (is_given, text.map(|it| build.string_of(&it)));
        }
        let is_known = |it: &Sym| it.is_object() || !it.traits.contains(crate::infer::sym::Traits::UNKNOWN);
        (build.comes_to(value, &is_known), build.map_outcomes(value, &|it| is_known(it).then(|| it.clone())))
    }

    /// The result of the first of these cases that applies. One of them does.
    pub(super) fn end_somehow(&mut self, call: &Invocation<'a>, cases: &mut [Entered<'a>]) -> Walk<Sym> {
        for entered in cases.iter_mut() {
            entered.applies = self.simplify(&entered.applies);
        }
        let open: Vec<usize> = (0..cases.len()).filter(|&at| !cases[at].applies.is_const()).collect();
        let is_covered = cases.iter().any(|it| it.applies.is_true());
        match open[..] {
            [only] if !is_covered => cases[only].applies = self.build.truth(true),
            [first, ..] => {
                let (test, mut others) = (cases[first].applies.clone(), cases.to_vec());
                (cases[first].applies, others[first].applies) = (self.build.truth(true), self.build.truth(false));
                return self.branch(&test, |it| it.end_somehow(call, cases), |it| it.end_somehow(call, &mut others));
            }
            [] => {}
        }
        let applying: Vec<&Entered> = cases.iter().filter(|it| it.applies.is_true()).collect();
        match applying.iter().filter(|it| !is_unbounded(it.case)).min_by_key(|it| it.case.frame.len()) {
            Some(narrowest) => self.take_effect(call, narrowest, &applying),
            None => {
                let why = format!("`{}` may change anything", self.program.show_method(call.method));
                self.unknown_or_lose(&call.result, &why)
            }
        }
    }
}
