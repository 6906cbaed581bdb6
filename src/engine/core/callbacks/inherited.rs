//! Holding a test's method or lambda to the contract that it inherits, on which the library's proofs rest.

use super::rehearsal::Fault;
use crate::engine::core::Engine;
use crate::engine::core::contract::{Change, Entered, Place};
use crate::engine::core::java::Invocation;
use crate::engine::core::jml::Before;
use crate::engine::core::mode::Mode;
use crate::engine::memory::{Key, RegionId};
use crate::engine::reason::Run;
use crate::model::MethodId;
use crate::syntax::ast::Flags;
use crate::term::Term;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// The declarations in the library that the receiver's method answers to, the topmost last.
    fn inherited_declarations(&self, call: &Invocation) -> Vec<MethodId> {
        let (program, method) = (self.program, call.callee.method);
        let closure = call.this.and_then(|it| self.closures.lambdas.get(&it));
        let class = call.this.and_then(|it| self.test_class_of(it)).or(closure.map(|it| it.lambda.interfaces[0]));
        let mut all = program.declarations(method, class.unwrap_or(method.class));
        all.retain(|it| !program.class(it.class).is_test_code);
        all
    }

    /// Part of a rehearsal.
    pub(super) fn hold_to_contract(&mut self, call: &Invocation<'a>) -> Run<()> {
        let declarations = self.inherited_declarations(call);
        let (mut cases, mut is_non_null) = (Vec::new(), false);
        for contract in declarations.iter().filter_map(|&it| self.code.contract(it)) {
            let contract = contract.map_err(|problem| self.problem(problem, call.at))?;
            is_non_null |= contract.non_null_result;
            for case in contract.cases.iter().filter(|it| !it.is_code) {
                cases.push(self.enter_one(call, contract, case)?);
            }
        }
        // Proofs check that callers meet the precondition. Nothing checks that of the JDK's code.
        if !cases.is_empty() && declarations.iter().all(|it| self.program.is_project_class(it.class)) {
            let applies = self.prover.terms.any(cases.iter().map(|it| it.applies));
            self.prover.restrict(applies)?;
        }
        let has_contract = !cases.is_empty();
        cases.retain(|it| it.applies != Term::FALSE);
        let (change, entry, before) = (self.frame_of(call, &mut cases)?, self.state(), self.before());
        let name = self.program.show_method(call.callee.method);
        let breach = |part: &str| Fault::Does(format!("may not meet {part} of `{name}`"));
        let ends = self.run_callback(call)?;
        let mut result = None;
        for (state, value, has_thrown) in ends {
            self.resume(state);
            if has_thrown {
                let is_allowed = self.allows_exception(&cases, value);
                self.insist(is_allowed, || Fault::does("throws"))?;
            } else if is_non_null {
                let exists = self.prover.terms.ne(value, Term::NULL);
                self.insist(exists, || breach("the `non_null` result"))?;
            }
            let is_met = self.meets_cases(call, &mut cases, &before, value, has_thrown)?;
            self.insist(is_met, || breach("the postcondition"))?;
            if self.reach.has_tampered {
                self.invariants_before(call)?;
            }
            if !has_thrown {
                result = Some((value, self.prover.guard()));
            }
        }
        self.resume(entry);
        let is_pure = declarations.iter().any(|&it| self.code.is_pure(it));
        for (region, object) in self.written_library_cells() {
            let is_array = matches!(self.memory.regions().info(region).key, Key::Elements(_));
            let is_free = !is_pure && (!has_contract || change.everything == Term::TRUE);
            if !(is_array && is_free) {
                let is_listed = self.is_in_frame(&change, region, object);
                self.insist(is_listed, || Fault::does("changes the library's state"))?;
            }
        }
        if is_pure && self.callbacks.recording.as_ref().is_some_and(|it| it.footprint.writes.len() > 0) {
            self.find_fault(breach("the purity"));
        }
        let is_function =
            is_pure && (call.callee.result.prim().is_some() || self.program.is_string(&call.callee.result));
        match result {
            Some((value, path)) if is_function => self.insist_on_function(call, value, path),
            _ => Ok(()),
        }
    }

    /// A proof takes a pure method for a function.
    fn insist_on_function(&mut self, call: &Invocation<'a>, first: Term, path: Term) -> Run<()> {
        // What the contract says outright has been checked already.
        let is_text = self.program.is_string(&call.callee.result);
        let value_of = |engine: &mut Self, it: Term| {
            if is_text && it != Term::NULL { engine.memory.text(&mut engine.prover, it) } else { it }
        };
        let first = value_of(self, first);
        if self.prover.terms.is_concrete(first) || (!call.callee.cases.is_empty() && self.is_given(call)) {
            return Ok(());
        }
        self.prover.set_guard(path);
        for (state, second, _) in self.run_callback(call)?.into_iter().filter(|it| !it.2) {
            self.resume(state);
            let second = value_of(self, second);
            let is_alike = self.prover.terms.sort(first) == self.prover.terms.sort(second);
            let agree = if is_alike { self.prover.terms.eq(first, second) } else { Term::FALSE };
            self.insist(agree, || Fault::does("stands for a pure method, and may give two results for one input"))?;
        }
        Ok(())
    }

    /// Some case applies, and all that do allow the exception's class.
    fn allows_exception(&mut self, cases: &[Entered], exception: Term) -> Term {
        let mut parts = vec![self.prover.terms.any(cases.iter().map(|it| it.applies))];
        for entered in cases {
            let listed: Vec<Term> = entered.case.may_throw.iter().map(|ty| self.is_instance(exception, ty)).collect();
            let is_listed = self.prover.terms.any(listed);
            parts.push(self.prover.terms.implies(entered.applies, is_listed));
        }
        self.prover.terms.all(parts)
    }

    fn meets_cases(
        &mut self,
        call: &Invocation<'a>,
        cases: &mut [Entered<'a>],
        before: &std::rc::Rc<Before>,
        outcome: Term,
        has_thrown: bool,
    ) -> Run<Term> {
        let mut parts = Vec::new();
        for entered in cases {
            let formula = if has_thrown { &entered.case.signals } else { &entered.case.ensures };
            let guard = self.prover.guard();
            let mut holds = Term::FALSE;
            if (has_thrown || entered.case.may_return) && self.prover.restrict(entered.applies).is_ok() {
                entered.locals[entered.contract.outcome as usize] = Some(outcome);
                let frame = self.contract_frame(call, Some(before.clone()));
                holds = self.within(frame, &mut entered.locals, |engine| engine.formula_holds(formula, call.at))?;
            }
            self.prover.set_guard(guard);
            parts.push(self.prover.terms.implies(entered.applies, holds));
        }
        let is_helper = call.callee.flags.contains(Flags::HELPER);
        for &clause in self.clauses(call.callee.class).iter().filter(|it| !it.is_static && !is_helper) {
            let name = &self.program.method(call.callee.method).name;
            let is_due = matches!(&clause.kind, crate::ir::ClassClauseKind::Constraint(only) if only.is_empty() || only.contains(name));
            if is_due && !call.callee.flags.contains(Flags::PURE) {
                parts.push(self.in_clause(clause, call.this, Some(before.clone()), call.at, |engine, it| {
                    engine.formula_holds(&it.formula, call.at)
                })?);
            }
        }
        Ok(self.prover.terms.all(parts))
    }

    /// Where the frame has the whole of a cell.
    fn is_in_frame(&mut self, change: &Change, region: RegionId, object: Option<Term>) -> Term {
        let mut ways = Vec::new();
        for &(place, changes) in change.places.iter().filter(|it| it.0.region() == region) {
            let is_whole = match place {
                Place::Field(..) => true,
                Place::Elements(array, _, from, to) => from == Term::ZERO && to == self.length(array),
            };
            if is_whole && object == Some(place.object()) {
                ways.push(changes);
            }
        }
        self.prover.terms.any(ways)
    }
}
