//! Calls that go by no cases: of a method with no contract, or with only an `inline` body.

use std::rc::Rc;

use super::frames::Change;
use crate::engine::core::Engine;
use crate::engine::core::callbacks::{Fault, Interference};
use crate::engine::core::java::{ExitKind, Invocation, VOID};
use crate::engine::core::mode::{Event, Mode, Step};
use crate::engine::memory::UNSEEN_PER_CALL;
use crate::engine::reason::{Flaw, ReasonKind, Run};
use crate::flow::is_platform;
use crate::lower::is_non_null;
use crate::model::{ClassId, MethodId, Type};
use crate::syntax::ast::Flags;
use crate::term::{Range, Sort, Term};

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// With no contract to rely on, the call may change all it can reach, and throw anything.
    pub(super) fn apply_no_contract(&mut self, call: &Invocation<'a>, interference: &Interference) -> Run<Term> {
        let (program, callee) = (self.program, &call.callee);
        if let Some(library) = program.unmodelled(callee.method.class) {
            return Err(self.unsupported(self.location(call.at), &library));
        }
        let name = program.show_method(callee.method);
        let is_pure = callee.flags.contains(Flags::PURE) && interference.voids_contract.is_none();
        let why = match &interference.voids_contract {
            Some(_) if callee.cases.is_empty() => format!("`{name}` has no contract"),
            Some(why) => format!("the contract of `{name}` cannot be relied on, since {why}"),
            None if program.class(callee.method.class).is_test_code => {
                format!("the specs do not say which object `{name}` is called on")
            }
            None => format!("`{name}` has no contract"),
        };
        let message = format!(
            "{why}, so it may {}",
            if is_pure { "throw or return anything" } else { "throw, and change anything it can reach" }
        );
        let mut reason = self.reason(ReasonKind::NoContract, call.at, message);
        reason
            .related
            .extend(program.method(callee.method).spec.as_ref().map(|decl| (decl.span, "declared here".to_owned())));
        let declaration = reason.related.first().map(|it| it.0);
        reason.blame = self
            .blame_on(callee.method, Flaw::NoContract, call.at, declaration)
            .filter(|_| interference.voids_contract.is_none() || callee.cases.is_empty());
        self.log.no_contract.get_or_insert_with(|| reason.clone());
        self.require_declared(call)?;
        M::before(self, Step::CallWithoutContract { call, is_pure })?;
        self.find_fault(Fault::Does(format!("calls `{name}`, of which nothing can be said")));
        self.suffer(&interference.writes);
        self.note_keeper(interference.group, Term::NULL);
        self.callbacks.has_run_unspecified |= interference.group.is_some();
        if interference.voids_contract.is_some() {
            self.memory.release_all();
        }
        self.prover.terms.horizon += UNSEEN_PER_CALL;
        if !is_pure {
            let kept = M::before_contract(self, call, &mut [], &Change { everything: Term::TRUE, ..Change::NOTHING })?;
            self.forget_test_statics();
            self.forget_everything();
            self.keep_invariants(&kept, call.at)?;
        }
        let (chooses, may_fail) = (self.prover.terms.var(Sort::Bool, Range::ALL), self.may_fail(call));
        let throws = self.prover.terms.and(chooses, may_fail);
        // Test code that is not followed may do anything, which no `catch` excuses.
        let is_lost = interference.voids_contract.is_some() && self.policy.checks_callbacks;
        if self.control.handlers == 0 || is_lost || program.class(callee.method.class).is_test_code {
            let returns = self.prover.terms.not(throws);
            M::observe(self, Event::Outcome(call, Err(&program.known.throwable.into())));
            self.require(returns, |_| reason.into())?;
        } else {
            self.when(throws, |engine| {
                let exception = engine.unknown_of(&program.known.throwable.into(), true);
                Err(engine.leave(ExitKind::Throw(Rc::new(reason)), exception))
            })?;
        }
        if callee.result == Type::Void {
            return Ok(VOID);
        }
        let observed = (is_pure && may_fail != Term::TRUE).then(|| self.observed_result(call)).flatten();
        Ok(observed.unwrap_or_else(|| self.unknown_of(&callee.result, callee.non_null_result)))
    }

    /// Before an `inline` body runs in place of the source, which was compared with it under the invariants.
    pub(in crate::engine::core) fn before_inline(&mut self, call: &Invocation<'a>) -> Run<()> {
        if call.callee.flags.contains(Flags::MODEL) || self.program.class(call.callee.method.class).is_model() {
            return Ok(());
        }
        M::before(self, Step::Inline(call))?;
        if is_platform(self.program, call.callee.method.class) || self.verifier.asserts(call.callee.method.class) {
            return Ok(());
        }
        self.require_declared(call)?;
        self.invariants_before(call)
    }

    /// The parameters that every spec of a method with no cases declares `non_null`.
    pub fn non_null_parameters(&self, method: MethodId, class: ClassId) -> Vec<usize> {
        let program = self.program;
        let family = program.declarations(method, class);
        let specs = family.iter().filter(|it| program.class(it.class).active_spec().is_some());
        let specs: Vec<_> = specs.filter_map(|&it| Some((it, program.method(it).spec.as_ref()?))).collect();
        let params = program.known_signature(method).map_or(&[][..], |it| &it.params);
        let is_declared = |at: &usize| {
            let says_so = |(id, decl): &(MethodId, &std::sync::Arc<crate::syntax::ast::MethodDecl>)| {
                decl.params.get(*at).is_some_and(|it| is_non_null(program, id.class, it.flags, &params[*at]))
            };
            !specs.is_empty() && specs.iter().all(says_so)
        };
        (0..params.len()).filter(is_declared).collect()
    }

    fn require_declared(&mut self, call: &Invocation) -> Run<()> {
        if !call.callee.cases.is_empty() || is_platform(self.program, call.callee.method.class) {
            return Ok(());
        }
        for at in self.non_null_parameters(call.callee.method, call.callee.class) {
            let exists = self.prover.terms.ne(call.arguments[at], Term::NULL);
            self.require(exists, |engine| {
                let name = engine.program.show_method(call.callee.method);
                let message = format!("argument {} of `{name}` may be null, and is not declared `nullable`", at + 1);
                engine.reason(ReasonKind::Precondition, call.at, message).into()
            })?;
        }
        Ok(())
    }
}
