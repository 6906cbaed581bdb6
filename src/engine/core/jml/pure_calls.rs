//! Calls inside specs.
//!
//! A method that a spec calls must be a function of its arguments and the heap, or the spec would
//! mean nothing. No other method is taken for one: two calls in a test may give two results.

use rustc_hash::FxHashMap;

use crate::engine::core::Engine;
use crate::engine::core::contract::{Change, Entered};
use crate::engine::core::java::{Invocation, VOID};
use crate::engine::core::mode::{Event, Mode, Step};
use crate::engine::memory::Version;
use crate::engine::reason::Run;
use crate::ir::{BinaryOp, Conjunct, Expr, ExprKind, Prim, Slot, ValueOp};
use crate::model::{BodyId, MethodId, Type};
use crate::problem::Problem;
use crate::snapshot::Role;
use crate::syntax::ast::Flags;
use crate::term::{Func, Op, Range, Sort, Term};

/// How often a recursive method is unfolded while its branches stay open.
const FUEL: usize = 2;
const SHORT_FUEL: usize = 6;

#[derive(Clone, Default)]
pub struct Functions {
    funcs: FxHashMap<MethodId, Func>,
    /// Whether a call throws, where its contract leaves that open.
    throws: FxHashMap<MethodId, Func>,
    unfolding: Vec<Unfolding>,
    /// The test's calls of pure methods that no spec has called yet: operands, result and path.
    observed: FxHashMap<MethodId, Vec<Observation>>,
    /// For a method that gives a string: its characters as a function, once a spec has called it, and the calls till then.
    texts: FxHashMap<MethodId, (Option<Func>, Vec<Observation>)>,
}

type Observation = (Vec<Term>, Term, Term);

#[derive(Clone)]
struct Unfolding {
    root: MethodId,
    /// Its body, if it is a model method.
    model_body: Option<BodyId>,
    /// `None` if it reads no heap.
    version: Option<Version>,
    operands: Vec<Term>,
    path: Term,
    /// A call inside it was left as an unknown, so its own value must be tied to that unknown.
    was_cut: bool,
    /// That call had the same operands.
    is_circular: bool,
}

impl Functions {
    pub fn is_method(&self, func: Func) -> bool {
        self.funcs.values().chain(self.throws.values()).any(|&it| it == func)
    }

    pub fn method_of(&self, func: Func) -> Option<MethodId> {
        self.funcs.iter().find(|it| *it.1 == func).map(|it| *it.0)
    }

    /// A spec has called a method, and that is being worked out.
    pub fn is_in_call(&self) -> bool {
        !self.unfolding.is_empty()
    }

    pub fn unfolded(&self) -> impl Iterator<Item = MethodId> {
        self.unfolding.iter().map(|it| it.root)
    }

    pub fn is_unfolding(&self, method: MethodId) -> bool {
        self.unfolding.iter().any(|it| it.root == method)
    }
}

/// The value that a conjunct gives the result, if it is `\result == e`, `\result` or `!\result`.
fn definition(part: &Conjunct, outcome: Slot) -> Option<Result<&Expr, bool>> {
    let is_outcome = |expr: &Expr| matches!(expr.kind, ExprKind::Local(slot) if slot == outcome);
    // A comparison widens a `char`, a `byte` or a `short`, which leaves its value as it is.
    let is_result = |expr: &Expr| match &expr.kind {
        ExprKind::Convert(narrow) if expr.ty == Type::INT => {
            is_outcome(narrow) && matches!(narrow.ty.prim(), Some(Prim::Char | Prim::Byte | Prim::Short))
        }
        _ => is_outcome(expr),
    };
    let value = match &part.condition.kind {
        ExprKind::Not(inner) if is_result(inner) => Err(false),
        ExprKind::Binary(BinaryOp::Eq, left, ..) if left.ty.prim().is_some_and(|prim| prim.is_floating()) => {
            return None;
        }
        ExprKind::Binary(BinaryOp::Eq, left, right, _) | ExprKind::Identical(left, right) if is_result(left) => {
            Ok(&**right)
        }
        ExprKind::Binary(BinaryOp::Eq, left, right, _) if is_result(right) => Ok(&**left),
        _ if is_result(&part.condition) => Err(true),
        _ => return None,
    };
    let is_circular = value.is_ok_and(|it| it.mentions(outcome)) || part.guards.iter().any(|it| it.mentions(outcome));
    (!is_circular).then_some(value)
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    fn version_for(&self, call: &Invocation) -> Option<Version> {
        let seen = || M::version_seen(self, call).unwrap_or(self.memory.version());
        (!call.callee.flags.contains(Flags::HEAP_FREE)).then(seen)
    }

    /// Those of the method as a function, which has the heap's version among them.
    pub fn operands_of(&self, call: &Invocation) -> Vec<Term> {
        let version = self.version_for(call).map(|it| it.term(&self.prover));
        version.into_iter().chain(call.this).chain(call.arguments.iter().copied()).collect()
    }

    /// As `operands_of`. No method of `String` tells two strings with the same characters apart, which a proof is told.
    fn function_operands(&mut self, call: &Invocation) -> Vec<Term> {
        let (program, method) = (self.program, call.callee.root);
        let is_value = |it: &Type| it.prim().is_some() || program.is_string(it);
        let takes_text = self.policy.own_method.is_some()
            && program.is_string(&method.class.into())
            && !call.callee.flags.contains(Flags::MODEL)
            && call.callee.result.prim().is_some()
            && program.known_signature(method).is_some_and(|it| it.params.iter().all(is_value));
        if !takes_text {
            return self.operands_of(call);
        }
        let mut operands = Vec::new();
        for &operand in call.this.iter().chain(&call.arguments) {
            if self.prover.terms.sort(operand) == Sort::Ref {
                operands.push(self.prover.terms.eq(operand, Term::NULL));
                operands.push(self.memory.text(&mut self.prover, operand));
            } else {
                operands.push(operand);
            }
        }
        operands
    }

    /// Whether equal calls give the very same result. A string, a box or a fresh object may be made anew.
    pub fn is_functional(&self, call: &Invocation) -> bool {
        let (program, callee) = (self.program, &call.callee);
        let allocates = || {
            callee
                .cases
                .iter()
                .flat_map(|it| &it.1.ensures.parts)
                .any(|it| it.condition.any(|it| matches!(it.kind, ExprKind::Fresh(_))))
        };
        let is_value_class = program.is_string(&callee.result) || program.unboxed(&callee.result).is_some();
        let is_made_anew = callee.result.is_reference() && (is_value_class || allocates());
        callee.result != Type::Void && !is_made_anew && !callee.flags.contains(Flags::VOLATILE)
    }

    /// Whether what a spec says of the method holds of the test's own calls.
    fn is_observer(&self, call: &Invocation) -> bool {
        let returns_stored =
            || self.program.known_signature(call.callee.root).is_some_and(|it| matches!(it.result, Type::Var(_)));
        call.callee.flags.contains(Flags::PURE)
            && !call.callee.flags.contains(Flags::VOLATILE)
            && call.callee.result != Type::Void
            && (!call.callee.result.is_reference() || returns_stored())
    }

    pub fn application(&mut self, call: &Invocation) -> Run<Term> {
        M::observe(self, Event::Function(call));
        let callee = &call.callee;
        if !callee.flags.contains(Flags::HEAP_FREE) {
            self.record_open_read();
        }
        let func = match self.functions.funcs.get(&callee.root) {
            Some(&func) => func,
            None => {
                let declared = self
                    .program
                    .known_signature(callee.root)
                    .map_or(callee.result.clone(), |it| self.program.erasure(&it.result));
                let sort = self.sort(&declared);
                let func = self.prover.terms.func(sort);
                self.memory.bound_results(&mut self.prover, func, &declared);
                self.functions.funcs.insert(callee.root, func);
                for (operands, result, path) in self.functions.observed.remove(&callee.root).unwrap_or_default() {
                    let application = self.prover.terms.app(func, &operands, Range::ALL);
                    let equal = self.prover.terms.eq(application, result);
                    let linked = self.prover.terms.implies(path, equal);
                    self.at_the_start(|engine| engine.assume(linked, call.at))?;
                }
                func
            }
        };
        let operands = self.function_operands(call);
        let application = self.prover.apply(func, &operands);
        Ok(self.current(application))
    }

    /// The result of a call as a value of its function, where it has to be one.
    pub(in crate::engine::core) fn observed_result(&mut self, call: &Invocation) -> Option<Term> {
        let func = *self.functions.funcs.get(&call.callee.root)?;
        let is_wanted = if self.spec.is_active { self.is_functional(call) } else { self.is_observer(call) };
        // A contract that gives the value outright folds better than an unknown with a fact.
        let is_given = self.is_given(call) && !call.callee.cases.is_empty();
        if !is_wanted || (is_given && !self.spec.is_active) {
            return None;
        }
        let operands = self.function_operands(call);
        if !call.callee.flags.contains(Flags::HEAP_FREE) {
            self.record_open_read();
        }
        Some(self.prover.apply(func, &operands))
    }

    /// Whether each case that returns says outright what.
    pub fn is_given(&self, call: &Invocation) -> bool {
        call.callee.cases.iter().all(|(contract, case)| {
            !case.may_return
                || case
                    .ensures
                    .parts
                    .iter()
                    .any(|it| it.guards.is_empty() && definition(it, contract.outcome).is_some())
        })
    }

    /// Keeps a test's call, in case a spec later speaks of the same one.
    pub(in crate::engine::core) fn keep_observation(&mut self, call: &Invocation, result: Term) {
        if !self.prover.terms.is_concrete(result)
            && self.is_observer(call)
            && !self.functions.funcs.contains_key(&call.callee.root)
        {
            let seen = (self.function_operands(call), result, self.prover.path());
            self.functions.observed.entry(call.callee.root).or_default().push(seen);
        }
    }

    pub(super) fn call_in_spec(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let callee = &call.callee;
        self.use_class(callee.method.class, call.at)?;
        if !self.reach.callbacks.is_empty()
            && (self.program.is_project_class(callee.method.class) || callee.is_lawless())
        {
            self.note_asked(call.at)?;
        }
        // What a bundled spec calls on the way is its own affair.
        let is_asked = |it: u32| it + 1 == self.spec.nesting || self.program.role(call.at.file) != Role::Bundled;
        if callee.is_lawless() && self.spec.asking.is_some_and(is_asked) {
            self.ask_whether_it_returns(call)?;
        }
        let is_pure = callee.flags.intersects(Flags::PURE | Flags::MODEL);
        if !is_pure && callee.cases.is_empty() && callee.body.is_none() {
            self.note_unspecified(call);
            return Ok(self.unknown_of(&callee.result, false));
        }
        if !is_pure && (callee.body.is_some() || callee.cases.iter().any(|it| !it.1.frame.is_empty())) {
            let model_body = self.functions.unfolding.last().and_then(|it| it.model_body);
            if self.control.frame.body.is_some() && self.control.frame.body != model_body {
                // The spec is in order. It has asked an object whose own code has effects.
                if self.callbacks.recording.is_some() && self.prover.binders().is_empty() {
                    return self.call_as_code(call);
                }
                let name = self.program.show_method(callee.method);
                return Err(self.unsupported(call.at, &format!("a call of the impure `{name}` on behalf of a spec")));
            }
            let message =
                format!("a spec may call only pure methods, and `{}` is not", self.program.show_method(callee.method));
            return Err(self.problem(&Problem::resolution(call.at, message), call.at));
        }
        M::call_in_spec(self, call)
    }

    fn ask_whether_it_returns(&mut self, call: &Invocation) -> Run<()> {
        let fails = self.may_throw(call);
        let returns = self.prover.terms.not(fails);
        self.well_defined(returns, call.at, "this call may throw")
    }

    /// Test code that a spec has called makes this call, and its effects are undone when that ends. It must not throw.
    fn call_as_code(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let around = (std::mem::take(&mut self.spec), std::mem::take(&mut self.control.handlers));
        let result = self.without_holes(|engine| engine.perform(call.clone()));
        (self.spec, self.control.handlers) = around;
        result
    }

    /// The value, and whether the method is recursive.
    pub fn unfold_with_fuel(&mut self, call: &Invocation<'a>) -> Run<(Term, bool)> {
        let (callee, version, path) = (&call.callee, self.version_for(call), self.prover.path());
        let operands: Vec<Term> = call.this.iter().chain(&call.arguments).copied().collect();
        // Only the nearest few are looked at. A longer cycle runs into the limit on nesting.
        let nearest = self.functions.unfolding.iter().rev().take(16).filter(|it| it.root == callee.root);
        let is_once = self.policy.unfolds_once;
        let terms = &self.prover.terms;
        let is_listed = |it: &Term| {
            terms.as_list(*it).is_some()
                || (terms.as_op(*it, Op::Ite).is_some() && matches!(terms.sort(*it), Sort::Seq(_)))
        };
        let is_short = self.policy.has_short_quantifiers && operands.iter().any(is_listed);
        let fuel = if is_short {
            SHORT_FUEL
        } else if is_once {
            1
        } else {
            FUEL
        };
        let (mut open_levels, mut is_circular) = (0, false);
        for outer in nearest {
            open_levels += usize::from(outer.path != path || is_once);
            is_circular |= outer.version == version && outer.operands == operands;
        }
        // A project's specs may define methods by each other. A bundled one recurs only as the JDK does.
        let is_known =
            (is_circular || open_levels >= fuel) && operands.iter().all(|&it| self.prover.terms.is_concrete(it));
        if is_circular
            && is_known
            && !is_once
            && !self.program.is_project_class(callee.method.class)
            && !self.program.class(callee.method.class).is_test_code
        {
            let name = self.program.show_method(callee.method);
            return Err(self.limit(call.at, format!("`{name}` may never end, on an object that holds itself")));
        }
        if is_circular || (open_levels >= fuel && !(is_known && version.is_none_or(Version::is_known))) {
            M::before(self, Step::Recur(call))?;
            if self.spec.asking.is_some() && self.program.is_project_class(callee.method.class) {
                self.ask_whether_it_returns(call)?;
            }
            for unfolding in self.functions.unfolding.iter_mut().filter(|it| it.root == callee.root) {
                unfolding.was_cut = true;
                unfolding.is_circular |= is_circular;
            }
            let unknown =
                if self.is_functional(call) { self.application(call)? } else { self.unknown_of(&callee.result, false) };
            return Ok((unknown, false));
        }
        let is_promised_step = self.spec.is_promised
            && self.spec.asking.is_none()
            && self.program.is_project_class(callee.method.class)
            && self.functions.unfolding.iter().rev().take(16).any(|it| it.root == callee.root);
        self.functions.unfolding.push(Unfolding {
            root: callee.root,
            model_body: if callee.flags.contains(Flags::MODEL) { callee.body.map(|it| it.id) } else { None },
            version,
            operands,
            path,
            was_cut: false,
            is_circular: false,
        });
        let value = if is_promised_step { self.unfold_or_guess(call) } else { self.unfold(call) };
        let (was_cut, is_circular) =
            self.functions.unfolding.pop().map_or((false, false), |it| (it.was_cut, it.is_circular));
        let value = value?;
        if was_cut && self.is_functional(call) {
            let application = self.application(call)?;
            // `f() == f() + 1` would prove anything, and on unknown operands it may do so on one path alone.
            if is_once && is_circular {
                return Ok((application, false));
            }
            if callee.body.is_some() || callee.flags.contains(Flags::MODEL) {
                M::observe(self, Event::Recursion(callee.method));
            }
            if !is_once || callee.body.is_none() || !self.prover.binders().is_empty() {
                let equal = self.prover.terms.eq(application, value);
                self.assume(equal, call.at)?;
            }
        }
        Ok((value, was_cut))
    }

    /// A proof sees only the first step of a recursion, so a postcondition does not promise that the others are defined.
    fn unfold_or_guess(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let (value, defined) = self.in_spec(|engine| engine.unfold(call))?;
        if defined == Term::TRUE || call.callee.result == Type::Void {
            return Ok(value);
        }
        let unknown = self.unknown_of(&call.callee.result, false);
        Ok(if defined == Term::FALSE { unknown } else { self.prover.terms.ite(defined, value, unknown) })
    }

    fn unfold(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let callee = &call.callee;
        let mut cases = Vec::new();
        if !callee.cases.is_empty() {
            cases = self.require_precondition(call)?;
            let throws = self.prover.terms.any(cases.iter().filter(|it| !it.case.may_return).map(|it| it.applies));
            let returns = self.prover.terms.not(throws);
            if returns == Term::FALSE {
                self.log.undefined_call = Some(callee.method);
            }
            self.well_defined(returns, call.at, "this call throws")?;
            cases.retain(|it| it.case.may_return);
            if let [only] = &mut cases[..] {
                only.applies = Term::TRUE;
            }
            self.require_return(call, &mut cases)?;
        }
        if let Some(body) = callee.body {
            return self.inline(call, body, self.control.frame.site.clone());
        }
        let mut choices = Vec::new();
        let is_given = self.given_values(call, &mut cases, &mut choices)?;
        if !is_given && self.policy.own_method == Some(callee.method) && self.is_functional(call) {
            // A contract is no help in its own proof.
            return self.application(call);
        }
        M::observe(self, Event::UsedBySpec { call, is_definition: is_given });
        if is_given {
            let (_, last) = choices.pop().unwrap_or((Term::TRUE, VOID));
            let value =
                choices.into_iter().rev().fold(last, |rest, (test, value)| self.prover.terms.ite(test, value, rest));
            return self.assume_bounds(call, &mut cases, value).map(|()| value);
        }
        let start = self.moment();
        if self.is_functional(call) {
            self.application(call)?;
        }
        let reach = self.prover.path();
        let result = self.end_call(call, &mut cases, &Change::NOTHING, None, reach)?;
        self.note_call(call, &cases, &Change::NOTHING, Some(result), start);
        self.relate_text(call, result)?;
        if callee.non_null_result {
            let exists = self.prover.terms.ne(result, Term::NULL);
            self.assume(exists, call.at)?;
        }
        Ok(result)
    }

    /// Where model methods are left unread, a definition does not show how large its value is.
    fn assume_bounds(&mut self, call: &Invocation<'a>, cases: &mut [Entered<'a>], value: Term) -> Run<()> {
        if !self.policy.trusts_cases || self.program.is_project_class(call.callee.method.class) {
            return Ok(());
        }
        for entered in cases {
            let is_bound = |it: &&Conjunct| matches!(it.condition.kind, ExprKind::Binary(op, ..) if op.is_order());
            entered.locals[entered.contract.outcome as usize] = Some(value);
            for part in entered.case.ensures.parts.iter().filter(is_bound) {
                let frame = self.contract_frame(call, Some(self.before()));
                let holds = self.within(frame, &mut entered.locals, |engine| engine.conjunct_holds(part))?;
                let holds = self.prover.terms.implies(entered.applies, holds);
                self.assume(holds, call.at)?;
            }
        }
        Ok(())
    }

    /// Whether the call may throw, where no contract tells.
    pub fn may_throw(&mut self, call: &Invocation) -> Term {
        self.record_open_read();
        let func = *self.functions.throws.entry(call.callee.root).or_insert_with(|| self.prover.terms.func(Sort::Bool));
        self.prover.apply(func, &self.operands_of(call))
    }

    /// For a call in code that no contract keeps from throwing. A precondition may still have asked that it returns.
    pub(in crate::engine::core) fn may_fail(&mut self, call: &Invocation) -> Term {
        let is_asked = self.functions.throws.contains_key(&call.callee.root) && self.policy.own_method.is_some();
        if !is_asked || !call.callee.flags.contains(Flags::PURE) || call.callee.is_constructor {
            return Term::TRUE;
        }
        M::observe(self, Event::Function(call));
        self.may_throw(call)
    }

    /// Two calls of a pure method may give two strings, but with the same characters. Only a proof is told so.
    pub(in crate::engine::core) fn relate_text(&mut self, call: &Invocation, result: Term) -> Run<()> {
        let callee = &call.callee;
        let is_pure = callee.flags.contains(Flags::PURE) && !callee.is_constructor && self.policy.own_method.is_some();
        let gives_text = self.program.is_string(&callee.result) && !callee.flags.contains(Flags::VOLATILE);
        if !is_pure || !gives_text || self.is_given_text(call) {
            return Ok(());
        }
        let (text, exists) = (self.memory.text(&mut self.prover, result), self.prover.terms.ne(result, Term::NULL));
        let (path, sort) = (self.prover.path(), self.prover.terms.sort(text));
        let seen = (self.operands_of(call), text, self.prover.terms.and(path, exists));
        let entry = self.functions.texts.entry(callee.method).or_default();
        entry.1.push(seen);
        if self.spec.is_active {
            entry.0.get_or_insert_with(|| self.prover.terms.func(sort));
        }
        let Some(func) = entry.0 else { return Ok(()) };
        let all = std::mem::take(&mut entry.1);
        M::observe(self, Event::Function(call));
        for (operands, text, guard) in all {
            let application = self.prover.terms.app(func, &operands, Range::ALL);
            let equal = self.prover.terms.eq(text, application);
            let linked = self.prover.terms.implies(guard, equal);
            if !self.prover.terms.is_open(linked) {
                self.prover.add_lemma(linked, call.at, true);
            }
        }
        Ok(())
    }

    fn is_given_text(&self, call: &Invocation) -> bool {
        let defines = |it: &Conjunct| {
            let ExprKind::Binary(BinaryOp::Eq, left, ..) = &it.condition.kind else { return false };
            matches!(left.kind, ExprKind::Value(ValueOp::Text, _))
        };
        call.callee.cases.iter().any(|it| it.1.ensures.parts.iter().any(defines))
    }

    /// Where the cases let the call either return or throw, it is not known whether it is defined.
    fn require_return(&mut self, call: &Invocation<'a>, cases: &mut [Entered<'a>]) -> Run<()> {
        if call.callee.body.is_some() || cases.iter().any(|it| it.applies == Term::TRUE && it.case.may_throw.is_empty())
        {
            return Ok(());
        }
        let (before, mut ways) = (self.before(), Vec::new());
        for (ty, mut is_allowed) in self.endings(cases).into_iter().filter_map(|it| Some((it.thrown?, it.is_allowed))) {
            let exception = self.unknown_of(&ty, true);
            for entered in cases.iter_mut().filter(|it| it.case.signals.dropped.is_empty()) {
                entered.locals[entered.contract.outcome as usize] = Some(exception);
                let frame = self.contract_frame(call, Some(before.clone()));
                let holds = self.within(frame, &mut entered.locals, |engine| {
                    engine.formula_holds(&entered.case.signals, call.at)
                })?;
                let agrees = self.prover.terms.implies(entered.applies, holds);
                is_allowed = self.prover.terms.and(is_allowed, agrees);
            }
            ways.push(is_allowed);
        }
        let may_throw = self.prover.terms.any(ways);
        if may_throw == Term::FALSE {
            return Ok(());
        }
        let start = self.moment();
        let does = self.may_throw(call);
        self.note_call(call, cases, &Change::NOTHING, None, start);
        let throws = self.prover.terms.and(may_throw, does);
        let returns = self.prover.terms.not(throws);
        self.well_defined(returns, call.at, "this call may throw")
    }

    /// Gathers the values that the cases give the result outright. Says whether one of them always applies.
    fn given_values(
        &mut self,
        call: &Invocation<'a>,
        cases: &mut [Entered<'a>],
        choices: &mut Vec<(Term, Term)>,
    ) -> Run<bool> {
        let (before, mut is_covered) = (self.before(), !cases.is_empty());
        for entered in cases {
            let mut covered = Term::FALSE;
            for (part, value) in entered
                .case
                .ensures
                .parts
                .iter()
                .filter_map(|part| Some((part, definition(part, entered.contract.outcome)?)))
            {
                let choice =
                    self.within(self.contract_frame(call, Some(before.clone())), &mut entered.locals, |engine| {
                        let mut test = Term::TRUE;
                        for guard in &part.guards {
                            let context = engine.prover.terms.and(entered.applies, test);
                            let (value, defined) = if context == Term::FALSE {
                                (context, context)
                            } else {
                                engine.evaluate_where(context, guard)?
                            };
                            test = engine.prover.terms.all([test, defined, value]);
                        }
                        let context = engine.prover.terms.and(entered.applies, test);
                        match value {
                            _ if context == Term::FALSE => Ok(None),
                            Err(truth) => Ok(Some((test, context, truth.into()))),
                            // A contract that is correct is defined wherever it applies.
                            Ok(value) => engine
                                .evaluate_clause(context, value)
                                .map(|(value, defined)| (defined != Term::FALSE).then_some((test, context, value))),
                        }
                    })?;
                let Some((test, context, value)) = choice else { continue };
                choices.push((context, value));
                covered = self.prover.terms.or(covered, test);
                if context == Term::TRUE {
                    return Ok(true);
                }
            }
            is_covered &= covered == Term::TRUE;
        }
        Ok(is_covered)
    }
}
