//! Model methods that have a body and postconditions. Each is proved once, and then serves as a lemma wherever a spec
//! calls it. In its own proof, a recursive call gives the hypothesis of the induction.

use rustc_hash::FxHashSet;

use super::Proof;
use crate::engine::core::{Engine, Entered, Invocation, VOID};
use crate::engine::reason::{Run, Stop};
use crate::flow::{is_platform, is_value};
use crate::ir::{Expr, ExprKind, Part, Stmt};
use crate::model::{MethodId, Type};
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

/// Among the measures of a call: the recursion is taken to end, as that over a linked structure must be.
const TRUSTED: u64 = 1 << 62;

impl<'a> Engine<'a, Proof> {
    pub(super) fn is_model_goal(&self) -> bool {
        self.mode.goal.method.is_some_and(|it| self.program.method(it).flags.contains(Flags::MODEL))
    }

    /// The body of a model method is proved as code is, but what it calls means what it does in a spec.
    pub(super) fn call_from_model(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let (value, defined) = self.in_spec(|engine| engine.perform(call.clone()))?;
        self.require_defined(defined, call.at).map(|()| value)
    }

    pub(super) fn serves_as_lemma(&mut self, call: &Invocation) -> bool {
        let callee = &call.callee;
        if callee.body.is_none() || !self.code.is_lemma(callee.method) || self.mode.is_in_lemma {
            return false;
        }
        let is_known = self.operands_of(call).iter().all(|&it| self.prover.terms.is_concrete(it));
        let is_own = self.mode.goal.method == Some(callee.method);
        if (is_known && callee.result != Type::Void) || (is_own && !self.mode.is_in_body) || self.mode.is_search() {
            return false;
        }
        // Its proof has counted on the invariants.
        !self.may_be_unsettled_for(call)
            || callee.flags.contains(Flags::HELPER)
            || (callee.flags.contains(Flags::HEAP_FREE) && is_platform(self.program, callee.method.class))
            || self.is_about_values(callee.method, &mut FxHashSet::default())
    }

    /// Whether it reads no field, so that no invariant can matter to it.
    fn is_about_values(&self, method: MethodId, seen: &mut FxHashSet<MethodId>) -> bool {
        let (program, mut is_so) = (self.program, true);
        if !seen.insert(method) {
            return true;
        }
        let (Some(Ok(body)), Ok(cases)) = (self.code.body(method), self.code.cases(method, method.class)) else {
            return false;
        };
        let mut visit = |part| match part {
            Part::Expr(Expr { kind: ExprKind::Field(_, field), .. }) => is_so &= is_platform(program, field.class),
            Part::Expr(Expr { kind: ExprKind::InvariantFor(_), .. }) => is_so = false,
            Part::Expr(Expr { kind: ExprKind::Call(call), .. }) => {
                let is_plain =
                    |it: &Expr| is_value(program, &it.ty) || it.ty.element().is_some_and(|it| it.prim().is_some());
                // The project's `heap_free` methods may read final fields, which invariants speak of.
                let is_closed = self.verifier.flow().is_heap_free(call.method)
                    || call.receiver.iter().chain(&call.arguments).all(is_plain);
                is_so &= (is_platform(program, call.method.class) && is_closed)
                    || (!program.method(call.method).is_virtual() && self.is_about_values(call.method, seen));
            }
            _ => {}
        };
        body.code.walk(&mut visit);
        cases.iter().flat_map(|it| it.1.expressions()).for_each(|it| it.walk(&mut visit));
        is_so
    }

    pub(super) fn call_lemma(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let (callee, mut cases) = (&call.callee, self.require_precondition(call)?);
        let is_own = self.mode.goal.method == Some(callee.method);
        let mut descends = self.descending(call, &mut cases)?;
        let has_object = call.this.iter().chain(&call.arguments).any(|&it| self.prover.terms.sort(it) == Sort::Ref);
        if is_own && callee.result != Type::Void && has_object {
            self.note_recursion(callee.method);
            descends |= TRUSTED;
        }
        self.add_use(call, false, descends);
        let returns = |it: &&Entered| it.case.may_return && it.case.may_throw.is_empty();
        let returns = self.prover.terms.any(cases.iter().filter(returns).map(|it| it.applies));
        let value = if callee.result == Type::Void {
            self.well_defined(returns, call.at, "this call may throw").map(|()| VOID)?
        } else if self.is_functional(call) && (is_own || self.has_open_loop(call)) {
            self.well_defined(returns, call.at, "this call may throw")?;
            self.application(call)?
        } else if is_own {
            self.well_defined(returns, call.at, "this call may throw")?;
            self.unknown_of(&callee.result, false)
        } else {
            let (value, defined) = self.in_spec(|engine| engine.call_by_definition(call))?;
            let is_defined = self.prover.terms.implies(returns, defined);
            self.assume(is_defined, call.at)?;
            let is_defined = self.prover.terms.or(returns, defined);
            self.prover.restrict(is_defined)?;
            if defined == Term::FALSE { Err(Stop::Dead) } else { Ok(value) }?
        };
        // The calls inside a postcondition would bring in postconditions without end.
        self.mode.is_in_lemma = true;
        let assumed = cases.iter_mut().try_for_each(|entered| {
            entered.locals[entered.contract.outcome as usize] = Some(value);
            let frame = self.contract_frame(call, Some(self.before()));
            self.within(frame, &mut entered.locals, |engine| {
                engine.assume_formula(&entered.case.ensures, entered.applies)
            })
        });
        self.mode.is_in_lemma = false;
        assumed.map(|()| value)
    }

    /// Whether the body has a loop whose trips the operands are unlikely to fix.
    fn has_open_loop(&mut self, call: &Invocation) -> bool {
        let mut has_loop = false;
        call.callee
            .body
            .iter()
            .for_each(|it| it.code.walk(&mut |it| has_loop |= matches!(it, Part::Stmt(Stmt::Loop(_)))));
        let sizes: Vec<Term> =
            call.arguments.iter().zip(&call.callee.params).filter_map(|(&it, ty)| self.size_of(it, ty)).collect();
        has_loop && (sizes.is_empty() || sizes.iter().any(|it| it.small().is_none()))
    }
}
