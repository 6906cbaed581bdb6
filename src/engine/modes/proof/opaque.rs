//! A first attempt that does not look inside what the code and its contract have in common.
//!
//! A contract often says what the code does in the code's own terms, or passes on a callee's precondition. The two sides
//! then need only be seen to agree, which is quick however hard the terms are.

use super::Proof;
use crate::engine::core::{Callee, Engine, Invocation};
use crate::engine::memory::Version;
use crate::engine::reason::{Run, Stop};
use crate::flow::{Unit, is_plain, is_platform, is_value};
use crate::ir::ClassClause;
use crate::model::{ClassId, FieldId, Type};
use crate::snapshot::Role;
use crate::solver::Answer;
use crate::syntax::ast::Flags;
use crate::term::{Node, Op, Sort, Term};

const STEP_SHARE: u64 = 25;
const EXACT_SHARE: u64 = 4;
const MAX_NESTING: u32 = 150;

impl<'a> Engine<'a, Proof> {
    pub(super) fn make_opaque(&mut self) {
        (self.mode.is_opaque, self.policy.trusts_cases, self.prover.is_coarse) = (true, true, true);
        self.policy.max_nesting = MAX_NESTING;
        self.prover.allow_steps_at_most(self.verifier.limits.steps / STEP_SHARE);
        // Beside the code, an invariant that does not hold on entry is a mistake to report.
        self.mode.peels_once = self.mode.goal.method.is_some_and(|it| self.program.method(it).loop_hints.is_some());
        self.policy.spares_wraps = self.mode.peels_once;
    }

    /// A class's table of constants would weigh on every query of every method.
    pub(super) fn is_about_unread_constants(&self, clause: &ClassClause) -> bool {
        let Some(method) = self.mode.goal.method.filter(|_| self.mode.is_opaque && clause.is_static) else {
            return false;
        };
        let (flow, is_helper) = (self.verifier.flow(), self.program.method(method).flags.contains(Flags::HELPER));
        let is_unread = |it: &FieldId| !flow.reach(Unit::Method(method)).reads.contains(it);
        !is_helper
            && !is_platform(self.program, clause.class)
            && flow.constants_in(clause).is_some_and(|all| all.iter().all(is_unread))
    }

    /// A method often calls itself just once, with its arguments put right. Its source then needs no measure.
    pub(super) fn is_first_recursion(&self, callee: &Callee) -> bool {
        let is_own = self.mode.is_opaque && !self.spec.is_active && self.mode.goal.method == Some(callee.method);
        // Its lambdas and classes count on its precondition, which this call need not meet.
        let is_plain = || self.code.source(callee.method).is_some_and(|it| it.is_ok_and(|it| !self.makes_code(it)));
        is_own && !self.mode.is_in_recursion && !self.verifier.flow().has_own_loop(callee.method) && is_plain()
    }

    /// Whether the call is of a bundled model method that is better left a function of its operands.
    pub(super) fn is_hidden(&self, call: &Invocation) -> bool {
        let terms = &self.prover.terms;
        let unknown = || call.this.iter().chain(&call.arguments).filter(|&&it| !terms.is_concrete(it));
        // What a known text, such as a format, asks of an object is soon answered by its class.
        let is_soon_answered = || {
            call.callee.result == Type::BOOLEAN
                && call.arguments.first().is_some_and(|&it| matches!(terms.sort(it), Sort::Seq(_)))
                && unknown().all(|&it| terms.sort(it) == Sort::Ref)
        };
        let is_short = || {
            let mut objects = call.arguments.iter().filter(|&&it| terms.sort(it) == Sort::Ref && it != Term::NULL);
            objects.all(|&it| self.is_surely_plain(it)) && self.verifier.flow().is_short_for_plain(call.callee.method)
        };
        self.mode.is_opaque
            && unknown().next().is_some()
            && !is_soon_answered()
            && self.is_functional(call)
            && self.verifier.flow().is_hidden(call.callee.method)
            && !is_short()
    }

    fn is_surely_plain(&self, object: Term) -> bool {
        match self.prover.terms.as_op(object, Op::Ite) {
            Some([_, a, b]) => self.is_surely_plain(a) && self.is_surely_plain(b),
            None => object == Term::NULL || self.known_type(object).is_some_and(|it| is_plain(self.program, it)),
        }
    }

    pub(super) fn call_hidden(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let fails = self.may_throw(call);
        let is_defined = self.prover.terms.not(fails);
        // A bundled contract is defined wherever it is evaluated. The proof of any other holds whatever the value.
        let is_in_recursion = self.functions.unfolded().any(|it| self.verifier.flow().is_recursive(it));
        if self.spec.asking.is_some() && (self.log.current_call.is_some() || is_in_recursion) {
            self.prover.restrict(is_defined)?;
        } else if self.log.current_call.is_none() && !is_in_recursion {
            self.mode.hidden_domains.extend((!self.prover.terms.is_open(is_defined)).then_some(is_defined));
            self.prover.restrict(is_defined)?;
        } else if self.log.current_call.is_none() {
            // The later steps of a recursion are taken to be defined too.
        } else if (self.mode.calls_platform && self.program.role(call.at.file) == Role::Bundled)
            || self.spec.is_promised
        {
            self.prover.add_fact(is_defined, None)?;
        }
        self.application(call)
    }

    /// What needs bits or floats after all is mostly easy, or else is left to the next attempt.
    pub(super) fn decide_opaque(&mut self, condition: Term, fails: Term) -> Answer {
        if self.is_coarsely_so(condition) {
            return Answer::Unsat;
        }
        let spared = self.prover.rlimit_left().saturating_sub(self.verifier.limits.solver / EXACT_SHARE);
        self.prover.allow(self.prover.rlimit_left() - spared);
        let answer = self.prover.decide(&mut self.memory, fails);
        self.prover.allow(self.prover.rlimit_left() + spared);
        answer
    }

    /// That a value is defined and that it is right need different facts, so each is shown apart.
    pub(super) fn is_coarsely_so(&mut self, condition: Term) -> bool {
        let (fails, guard) = (self.prover.terms.not(condition), self.prover.guard());
        let whole = self.prover.terms.and(guard, fails);
        let Some([a, b, _]) = self.prover.terms.as_op(condition, Op::And) else {
            return self.prover.is_coarsely_impossible(&mut self.memory, whole);
        };
        !self.may_hold(fails) || (self.is_coarsely_so(a) && self.is_coarsely_so(b))
    }

    /// Ends a path that the precondition rules out, before it comes to rest on a callee or to run a loop.
    pub(super) fn prune(&mut self) -> Run<()> {
        let path = self.prover.path();
        if !self.mode.is_opaque || self.spec.is_active || path == Term::TRUE || !self.mode.taken.insert(path) {
            return Ok(());
        }
        if !self.may_hold(Term::TRUE) {
            self.mode.taken.remove(&path);
            return Err(Stop::Dead);
        }
        Ok(())
    }

    /// A method with no contract of its own may have one in each class that the precondition allows.
    pub(super) fn receivers_to_try(&self, callee: &Callee) -> Vec<ClassId> {
        let is_lawless = callee.is_lawless() && !callee.flags.contains(Flags::PURE);
        if !self.mode.is_opaque || self.spec.is_active || !(is_lawless || self.is_first_recursion(callee)) {
            return Vec::new();
        }
        self.verifier.flow().known_receivers(callee.class, self.mode.goal.home())
    }

    /// While only new objects have been changed, a method sees from the old ones what it saw at the start.
    pub(super) fn version_at_entry(&self, call: &Invocation) -> Option<Version> {
        let entry = self.mode.entry.as_ref().filter(|_| self.mode.is_opaque)?;
        let is_untouched = self.mode.changes.iter().all(|it| it.0.is_some_and(|place| self.is_new(place.object())));
        let mut operands = call.this.iter().chain(&call.arguments);
        (is_untouched && operands.all(|&it| self.is_old(it, entry.horizon.into()))).then(|| entry.heap.version())
    }

    /// Whether the value leads to no object that has been made since, given that no old one has been changed.
    fn is_old(&self, value: Term, horizon: i128) -> bool {
        let terms = &self.prover.terms;
        match (terms.sort(value), terms.node(value)) {
            (Sort::Ref, _) => {
                terms.range(value).hi <= horizon || self.known_type(value).is_some_and(|it| is_value(self.program, it))
            }
            (Sort::Seq(element), _) if terms.sort_of(element) != Sort::Ref => {
                !matches!(terms.sort_of(element), Sort::Seq(_) | Sort::Map(..))
            }
            (Sort::Seq(_), Node::App(func, of)) => {
                !self.functions.is_method(func) && of.iter().all(|&it| self.is_old(it, horizon))
            }
            (Sort::Seq(_), Node::Op(Op::Slice, [whole, ..])) => self.is_old(whole, horizon),
            (sort, _) => !matches!(sort, Sort::Seq(_) | Sort::Map(..)),
        }
    }
}
