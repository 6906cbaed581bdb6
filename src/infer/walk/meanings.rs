//! What a call of a pure method stands for, on any path. A draft keeps the call, unless its value is as short.

use super::calls::{Invocation, MAX_DEPTH};
use super::{Walker, locals};
use crate::flow::is_value;
use crate::infer::sym::{Op, Sym};
use crate::ir::{Body, ExprKind, Part, Stmt};
use crate::model::Type;

/// A larger body of a model method is not looked into.
const MAX_BODY: usize = 160;

#[derive(Clone, Default)]
pub(super) struct Meaning(Option<Known>);

#[derive(Clone)]
pub(super) struct Known {
    /// The call, or its value.
    pub short: Sym,
    /// Where two such calls are known to agree. Two strings or boxes do so only if the contract gives their value.
    pub is_given: Sym,
    pub is_non_null: bool,
    /// Its value, where a string is among its operands or is its result.
    unfolded: Option<Sym>,
}

fn is_simple(body: &Body) -> bool {
    let (mut parts, mut has_loop) = (0, false);
    body.code.walk(&mut |it| {
        parts += 1;
        has_loop |= matches!(it, Part::Stmt(Stmt::Loop(_)));
    });
    parts <= MAX_BODY && !has_loop
}

impl<'a> Walker<'a> {
    /// Each time that a spec makes a string it makes another, which the prover has to compare with the code's. So in a
    /// loop, and after a first failure, strings give way to their characters.
    pub(super) fn meaning(&mut self, call: &Invocation<'a>, name: &Sym) -> Known {
        let known = self.meaning_of(call, name);
        let is_made = |it: &Sym| it.op == Op::StringOf;
        let is_wanted = self.trips > 0 || self.effort.unfolds || name.args.iter().any(is_made);
        self.notes.names_strings |= known.unfolded.is_some() && !is_wanted && known.short == *name;
        Known { short: known.unfolded.clone().filter(|_| is_wanted).unwrap_or(known.short), ..known }
    }

    fn meaning_of(&mut self, call: &Invocation<'a>, name: &Sym) -> Known {
        if let Some(Meaning(Some(known))) = self.meanings.get(name) {
            return known.clone();
        }
        let build = self.build;
        let is_non_null = call.cases.iter().any(|it| it.0.non_null_result) || build.is_non_null(name);
        let mut known = Known { short: name.clone(), is_given: build.truth(true), is_non_null, unfolded: None };
        if name.ty.is_reference() && is_non_null {
            self.reasoner.learn(name, build.exists(name));
        }
        self.meanings.insert(name.clone(), Meaning(Some(known.clone())));
        let callers = self.stack.len() - usize::from(self.stack.last() == Some(&call.method) && !self.in_spec);
        let is_recursive = self.stack[..callers].contains(&call.method);
        if is_recursive
            || self.stack.len() >= MAX_DEPTH
            || self.is_tired()
            || (self.flow.is_hidden(call.method) && name.leaves != 0)
            || call.body.is_some_and(|it| !is_simple(it))
        {
            return known;
        }
        let mut operands = name.args.clone();
        let this = call.this.as_ref().map(|_| operands.remove(0));
        let call = Invocation { this, arguments: operands, ..call.clone() };
        self.stack.push(call.method);
        let (returns, value) = self.before_the_call(|walker| walker.value_of(&call, name));
        self.stack.pop();
        let (is_given, given) = self.given_part(&value);
        // The prover takes the characters for a function of the operands.
        let is_text = self.program.is_string(&name.ty) && is_non_null && is_given.is_false();
        if name.ty.is_reference()
            && !is_text
            && is_value(self.program, &name.ty)
            && name.ty.class() != Some(self.program.known.class)
        {
            known.is_given = is_given.clone();
        }
        let given = given.filter(Sym::is_writable);
        let has_string = name.args.iter().chain([name]).any(|it| self.program.is_string(&it.ty) && !it.is_const());
        let is_whole = is_given.is_true() || known.is_given == is_given;
        known.unfolded = given.clone().filter(|_| has_string && is_whole);
        match given {
            Some(given) if is_given.is_true() && is_as_short(&given, name) => known.short = given,
            Some(given) => self.learn_value(name, &build.and(&returns, &is_given), &given),
            None => {}
        }
        self.meanings.insert(name.clone(), Meaning(Some(known.clone())));
        known
    }

    /// Where the call returns, and with what. Its other postconditions become facts.
    fn value_of(&mut self, call: &Invocation<'a>, name: &Sym) -> (Sym, Sym) {
        let build = self.build;
        let mut cases = self.returning_cases(call);
        let returns = build.any(cases.iter().map(|it| it.applies.clone()).collect::<Vec<_>>());
        for entered in cases.iter().filter(|_| name.is_integral()) {
            let bounds = entered.case.ensures.parts.iter().filter(|it| it.guards.is_empty());
            for part in bounds.filter(|it| matches!(it.condition.kind, ExprKind::Binary(op, ..) if op.is_order())) {
                let mut locals = entered.locals.clone();
                locals[entered.contract.outcome as usize] = Some(name.clone());
                if let Ok(bound) = self.in_frame(call.this.clone(), locals, |it| it.eval(&part.condition)) {
                    self.reasoner.learn(name, bound);
                }
            }
        }
        self.state.guard.extend(returns.conjuncts().into_iter().filter(|it| !it.is_const()));
        let value = match call.body {
            Some(body) => self.run_code(call.this.clone(), locals(body, &call.arguments), &body.code),
            None => self.end_somehow(call, &mut cases),
        };
        let value = value.map(|it| self.simplify(&it));
        (
            if call.cases.is_empty() { build.truth(true) } else { returns },
            value.unwrap_or_else(|_| build.unknown(&name.ty, false)),
        )
    }

    fn learn_value(&mut self, name: &Sym, condition: &Sym, value: &Sym) {
        let build = self.build;
        let mut learn = |subject: &Sym, fact: Sym| self.reasoner.learn(subject, build.or(&build.not(condition), &fact));
        if name.ty.is_reference() {
            learn(name, build.eq(&build.exists(name), &build.exists(value)));
        } else if name.ty == Type::BOOLEAN || name.is_integral() {
            learn(name, build.eq(name, value));
        }
        let sequences = match &name.ty {
            Type::Seq(_) => Some([name.clone(), value.clone()]),
            ty if build.program().is_string(ty) && !value.is_null() => Some([build.text(name), build.text(value)]),
            _ => None,
        };
        if let Some([own, given]) = sequences.map(|both| both.map(|it| build.len(&it))) {
            let is_null = if name.ty.is_value() { build.truth(false) } else { build.not(&build.exists(name)) };
            learn(&own, build.or(&is_null, &build.eq(&own, &given)));
        }
    }
}

fn is_as_short(value: &Sym, name: &Sym) -> bool {
    let calls = |it: &Sym| it.parts().iter().filter(|it| matches!(it.op, Op::Call(_) | Op::New(_))).count();
    value.size <= name.size + 1 + u32::from(name.ty.is_value()) && calls(value) < calls(name)
}
