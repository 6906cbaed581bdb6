//! Making one call on the machine, and checking how it ended.

use std::rc::Rc;

use super::machine::Reply;
use super::{Checked, Finding, Live};
use crate::engine::core::{Before, Change, Engine, Entered, ExitKind, Invocation, Place, Site, VOID, alive};
use crate::engine::modes::shared::Datum;
use crate::engine::reason::{Conclusion, Reason, ReasonKind, Run};
use crate::ir::{BinaryOp, Body, Expr, ExprKind};
use crate::model::Type;
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::Term;

/// How a call has really ended.
struct Ending {
    /// The result or the exception.
    value: Term,
    threw: bool,
    /// The machine's number for `value`, if that had not been seen before.
    new: Option<u32>,
    changed: Vec<(usize, Term)>,
}

impl<'a> Engine<'a, Live<'a>> {
    /// The machine's object has some other class. That goes for the bundled streams too, though they have source.
    fn is_model_type(&self, ty: &Type) -> bool {
        ty.class().is_some_and(|it| !self.program.class(it).has_real_signatures() || self.program.is_stand_in(it))
    }

    /// Whether the machine has the method. A framework's assertions, and a spec's own helpers, stay with the engine.
    pub(super) fn is_real(&self, call: &Invocation) -> bool {
        let (root, program) = (call.callee.root, self.program);
        let is_of_spec = program.method(root).flags.contains(Flags::MODEL)
            || program.method(root).flags.contains(Flags::PRIVATE | Flags::INLINE);
        program.class(root.class).has_real_signatures()
            && !is_of_spec
            && !program.class(call.callee.method.class).is_test_code
            && !self.verifier.asserts(root.class)
    }

    pub(super) fn runs_live(&self, call: &Invocation) -> bool {
        !self.mode.is_predicting && !self.spec.is_at_start && !self.spec.is_active && self.is_real(call)
    }

    pub(super) fn call_live(&mut self, call: &Invocation<'a>) -> Run<Term> {
        let (callee, at) = (&call.callee, call.at);
        let name = || format!("`{}`", self.program.show_method(callee.method));
        if let Some(why) = (self.mode.exclusion)(callee.method) {
            return Err(self.cannot_check(at, format!("{} is excluded: {why}", name())));
        } else if callee.cases.is_empty()
            && callee.body.is_none()
            && !self.program.is_default_constructor(callee.method)
        {
            return Err(self.cannot_check(at, format!("{} has no contract", name())));
        } else if self.prover.guard() != Term::TRUE {
            return Err(
                self.cannot_check(at, "whether this is reached depends on what the JVM has not shown".to_owned())
            );
        }
        self.check_budget(at)?;
        let made = call.this.filter(|_| callee.is_constructor);
        let horizon = made
            .and_then(|it| self.prover.terms.as_reference(it))
            .filter(|&it| it == self.prover.terms.horizon)
            .map(|it| it - 1);
        self.mode.reads_model = false;
        let operands = if self.synchronize(0, at)? { self.export_operands(call)? } else { None };
        let is_own = made.and_then(|it| self.exact_type(it)?.class()).is_some_and(|it| it != callee.class);
        let Some(operands) = operands.filter(|_| !is_own) else {
            // The machine misses nothing by not making a pure call.
            if callee.flags.contains(Flags::PURE) && callee.body.is_none() {
                self.mode.is_predicting = true;
                let value = self.apply_contract(call);
                self.mode.is_predicting = false;
                return value;
            }
            let message = format!(
                "`{}` is given a lambda or an object that the JVM cannot be handed",
                self.program.show_method(callee.method)
            );
            return Err(self.cannot_check(at, message));
        };
        self.watch_statics(call)?;
        self.mode.version = Some(self.memory.version());
        self.checking(ReasonKind::Invariant, at, |engine| engine.use_class(callee.method.class, at))?;
        let mut cases = self.applicable_cases(call)?;
        let change = if callee.body.is_some() { Change::NOTHING } else { self.prepare(call, &mut cases)? };
        let before = Rc::new(Before {
            heap: self.memory.heap(),
            horizon: horizon.unwrap_or(self.prover.terms.horizon),
            arguments: Vec::new(),
        });
        let reply = self.mode.machine.borrow_mut().call(&self.target_of(call), &operands);
        let reply = self.mishap(reply, at)?;
        let certain = cases.iter().filter(|it| it.applies == Term::TRUE).map(|it| it.case.key());
        let checked = Checked { method: callee.method, at: self.location(at), cases: certain.collect(), thrown: None };
        self.mode.checked.push(checked);
        let ending = self.ending_of(call, &reply, made)?;
        let value = match callee.body {
            Some(body) => self.check_body(call, body, &ending)?,
            None => self.check_contract(call, &mut cases, change, &before, &ending)?,
        };
        self.settle_facts()?;
        if !ending.threw {
            return Ok(if callee.is_constructor { VOID } else { self.current(value) });
        }
        let message =
            format!("{} is thrown and not caught", self.class_name_of(value, &self.program.known.throwable.into()));
        let reason = Rc::new(self.reason(ReasonKind::Exception, at, message));
        Err(self.leave(ExitKind::Throw(reason), value))
    }

    /// The cases that may apply. One at least is sure to, unless the method has a body and no case.
    fn applicable_cases(&mut self, call: &Invocation<'a>) -> Run<Vec<Entered<'a>>> {
        let mut cases = self.enter_cases(call)?;
        cases.iter_mut().for_each(|it| it.applies = self.current(it.applies));
        let applies = self.prover.terms.any(cases.iter().map(|it| it.applies));
        let fails = self.prover.terms.not(applies);
        if !cases.is_empty()
            && fails != Term::FALSE
            && (fails == Term::TRUE || self.prover.terms.has_more_parts(fails, 60) || self.may_hold(fails))
        {
            let reason = self.failed_precondition(call, &cases, applies).reason;
            return Err(self.stop_with(if applies == Term::FALSE {
                Finding::Outside(reason)
            } else {
                Finding::Unchecked(Conclusion::Unproved, reason)
            }));
        }
        cases.retain(|it| it.applies != Term::FALSE);
        if let [only] = &mut cases[..] {
            only.applies = Term::TRUE;
        }
        Ok(cases)
    }

    /// Works out all that must be known before the call. Gives what it may change.
    fn prepare(&mut self, call: &Invocation<'a>, cases: &mut [Entered<'a>]) -> Run<Change> {
        let (held, has_failed) = self.speculate(|engine| alive(engine.invariants_before(call)));
        if held?.is_none() || has_failed {
            let reason =
                self.reason(ReasonKind::Invariant, call.at, "an invariant does not hold before this call".to_owned());
            return Err(self.stop_with(Finding::Unchecked(Conclusion::Unproved, reason)));
        }
        self.observe_old_values(call, cases)?;
        let mut change = self.frame_of(call, cases)?;
        self.add_mappers(&mut change, call.at)?;
        Ok(change)
    }

    fn ending_of(&mut self, call: &Invocation, reply: &Reply, made: Option<Term>) -> Run<Ending> {
        let changed = self.import(reply, made.filter(|_| !reply.threw), call.at)?;
        let value = if call.callee.result == Type::Void && !reply.threw { VOID } else { self.scalar(reply.result) };
        let is_new = |id: &u32| {
            value != VOID && reply.seen.iter().any(|it| it.id == *id) && !self.memory.is_unique(&self.prover, value)
        };
        let new = if let Datum::Object(id) = reply.result { Some(id).filter(is_new) } else { None };
        if new.is_some() && self.known_type(value).is_none() {
            self.memory.set_bound(
                &mut self.prover,
                value,
                &if reply.threw { self.program.known.throwable.into() } else { call.callee.result.clone() },
            );
        }
        self.mode.last_ending = Some((value, reply.threw, changed.clone()));
        Ok(Ending { value, threw: reply.threw, new, changed })
    }

    fn check_contract(
        &mut self,
        call: &Invocation<'a>,
        cases: &mut [Entered<'a>],
        mut change: Change,
        before: &Rc<Before>,
        ending: &Ending,
    ) -> Run<Term> {
        self.check_ending(call, cases, ending)?;
        self.check_frame(&change, cases, ending, call.at)?;
        self.check_non_null(call, ending)?;
        let is_unchanged = change.is_nothing() && ending.changed.is_empty();
        let (positions, cells) = (&self.mode.positions, &self.mode.cells);
        change
            .places
            .retain(|it| positions.get(&(it.0.region(), it.0.object())).is_none_or(|&at| cells[at].known.is_none()));
        let made = call.this.filter(|_| call.callee.is_constructor);
        made.into_iter().for_each(|object| self.note_mapper(object, call.callee.class));
        let is_named = ending.new.is_some() && !ending.threw && self.names_result(cases);
        let new = made.or(ending.new.filter(|_| !is_named).map(|_| ending.value));
        self.with_holes(new, |engine| {
            let cells = engine.apply_change(&change)?;
            engine.apply_observed(&ending.changed, change.everything != Term::FALSE);
            let value = if is_named {
                engine.memory.hole_of(&mut engine.prover, &call.callee.result, true)
            } else {
                ending.value
            };
            for entered in cases.iter_mut() {
                let formula = if ending.threw { &entered.case.signals } else { &entered.case.ensures };
                entered.locals[entered.contract.outcome as usize] = Some(value);
                let frame = engine.contract_frame(call, Some(before.clone()));
                engine.checking(ReasonKind::Postcondition, entered.case.span, |engine| {
                    engine.within(frame, &mut entered.locals, |engine| engine.assume_formula(formula, entered.applies))
                })?;
            }
            let mut value = engine.current(value);
            if let (true, Some(clause)) =
                (is_named, engine.log.defining_clause.or(cases.first().map(|it| it.case.span)))
            {
                value = engine.identify(value, ending, clause)?;
            }
            engine.checking(ReasonKind::Invariant, call.at, |engine| {
                engine.invariants_after(call, (Some(before.clone()), before.horizon), is_unchanged, value, ending.threw)
            })?;
            engine.settle(&cells);
            engine.note_answer(call, value, ending.threw);
            Ok(value)
        })
    }

    /// Whether the contract may know a new result already, as a model field's value or as an object of a model class.
    fn names_result(&self, cases: &[Entered]) -> bool {
        cases.iter().any(|entered| {
            let is_result = |it: &Expr| {
                it.ty.is_reference() && matches!(it.kind, ExprKind::Local(slot) if slot == entered.contract.outcome)
            };
            let names = |it: &Expr| match &it.kind {
                ExprKind::Binary(BinaryOp::Eq, a, b, _) => {
                    (is_result(a) && b.ty != Type::Null) || (is_result(b) && a.ty != Type::Null)
                }
                ExprKind::InstanceOf(_, ty) | ExprKind::ClassLiteral(ty) => self.is_model_type(ty),
                _ => false,
            };
            entered.case.ensures.expressions().any(|it| it.any(names))
        })
    }

    fn check_ending(&mut self, call: &Invocation, cases: &[Entered], ending: &Ending) -> Run<()> {
        for entered in cases {
            let (mut is_allowed, mut message) =
                (entered.case.may_return.into(), "the method returns, and this case demands an exception".to_owned());
            if ending.threw {
                let fits: Vec<Term> =
                    entered.case.may_throw.iter().map(|ty| self.is_instance(ending.value, ty)).collect();
                let allowing =
                    fits.iter().position(|&it| it == Term::TRUE).map(|at| entered.case.may_throw[at].clone());
                let class = self.class_name_of(ending.value, &self.program.known.throwable.into());
                (is_allowed, message) =
                    (self.prover.terms.any(fits), format!("{class} is thrown, which this case does not allow"));
                self.mode.checked.last_mut().into_iter().for_each(|it| it.thrown = allowing.clone());
            }
            let holds = self.prover.terms.implies(entered.applies, is_allowed);
            self.expect(holds, ReasonKind::Exception, entered.case.span, &message)?;
        }
        let is_null = !ending.threw && call.callee.non_null_result && ending.value == Term::NULL;
        let at = cases.first().map_or(call.at, |it| it.case.span);
        self.expect(
            (!is_null).into(),
            ReasonKind::Postcondition,
            at,
            "the result is null, and is not declared `nullable`",
        )
    }

    fn check_frame(&mut self, change: &Change, cases: &[Entered], ending: &Ending, at: Span) -> Run<()> {
        for &(cell, value) in &ending.changed {
            let cell = self.mode.cells[cell];
            let new = self.prover.terms.as_list(value).map(|it| it.to_vec());
            let parts: Vec<(Place, String)> = match cell.field {
                Some(field) => vec![(
                    Place::Field(cell.object, field, cell.region),
                    format!("`{}`", self.program.field(field).name),
                )],
                None => {
                    let known = cell.known.unwrap_or(value);
                    let mut parts = Vec::new();
                    for (index, now) in (0..).zip(new.unwrap_or_default()) {
                        let (from, to) = (self.prover.terms.int(index), self.prover.terms.int(index + 1));
                        let was = self.prover.terms.at(known, from);
                        if self.current(was) != now {
                            parts.push((
                                Place::Elements(cell.object, cell.region, from, to),
                                format!("element {index} of an array"),
                            ));
                        }
                    }
                    parts
                }
            };
            for (place, what) in parts {
                let is_listed = self.is_among(place, &change.places, &[]);
                let is_allowed = self.prover.terms.or(change.everything, is_listed);
                let clause = cases.first().map_or(at, |it| it.case.span);
                self.expect(
                    is_allowed,
                    ReasonKind::Frame,
                    clause,
                    &format!("the call changes {what}, which is not assignable"),
                )?;
            }
        }
        Ok(())
    }

    /// Of the fields that the call has changed, and those of an object that it has built.
    fn check_non_null(&mut self, call: &Invocation, ending: &Ending) -> Run<()> {
        let made = call.this.filter(|_| call.callee.is_constructor && !ending.threw);
        let cells = &self.mode.cells;
        let built = cells.iter().filter(|it| Some(it.object) == made).filter_map(|it| Some((it, it.known?)));
        let mut seen = ending.changed.iter().map(|&(at, value)| (&cells[at], value)).chain(built);
        let found = seen.find(|(cell, value)| *value == Term::NULL && self.memory.regions().info(cell.region).non_null);
        let Some(field) = found.and_then(|it| it.0.field).map(|id| self.program.field(id)) else { return Ok(()) };
        let message = format!("`{}` is `non_null`, and the call leaves it null", field.name);
        self.expect(Term::FALSE, ReasonKind::Invariant, field.spec.as_ref().map_or(call.at, |it| it.span), &message)
    }

    /// `has_forgotten` says that the heap has lost the unchanged cells too.
    fn apply_observed(&mut self, changed: &[(usize, Term)], has_forgotten: bool) {
        for cell in 0..if has_forgotten { self.mode.cells.len() } else { 0 } {
            self.mode.cells[cell].known.into_iter().for_each(|known| self.set_cell(cell, known));
        }
        changed.iter().for_each(|&(cell, value)| self.set_cell(cell, value));
        if !changed.is_empty() {
            self.memory.new_version(&mut self.prover);
        }
        self.mode.version = Some(self.memory.version());
    }

    /// Runs the body that the spec gives the method, and compares what that comes to.
    fn check_body(&mut self, call: &Invocation<'a>, body: &Body, ending: &Ending) -> Run<Term> {
        let clause = self.program.method(call.callee.method).spec.as_ref().map_or(call.at, |it| it.span);
        let site = Rc::new(Site {
            at: call.at,
            method: call.callee.method,
            arguments: call.arguments.clone(),
            is_assertion: false,
        });
        let (base, start) = (self.control.exits.len(), self.state());
        (self.mode.is_predicting, self.mode.version, self.control.handlers) = (true, None, self.control.handlers + 1);
        let (returned, has_failed) = self.speculate(|engine| alive(engine.inline(call, body, Some(site))));
        (self.mode.is_predicting, self.control.handlers) = (false, self.control.handlers - 1);
        let mut paths: Vec<_> =
            returned?.map(|value| (self.state(), value)).into_iter().filter(|_| !ending.threw).collect();
        for (state, exception) in self.take_exits(base, |_| true).into_iter().filter(|_| ending.threw) {
            let ty = self.known_type(exception).cloned().unwrap_or(self.program.known.throwable.into());
            if self.is_instance(ending.value, &ty) != Term::FALSE {
                self.mode.checked.last_mut().into_iter().for_each(|it| it.thrown = Some(ty.clone()));
                paths.push((state, exception));
            }
        }
        if has_failed {
            return Err(self.cannot_check(clause, "this body leaves the contracts that it uses".to_owned()));
        }
        self.resume(start);
        let class = self.class_name_of(ending.value, &self.program.known.throwable.into());
        let message = format!(
            "the method {}, and this body does not",
            if ending.threw { format!("throws {class}") } else { "returns".to_owned() }
        );
        self.expect((!paths.is_empty()).into(), ReasonKind::Exception, clause, &message)?;
        let predicted = self.join(None, paths)?;
        let guard = self.prover.set_guard(Term::TRUE);
        self.expect(guard, ReasonKind::Exception, clause, &message)?;
        let value = if ending.threw { ending.value } else { self.identify(predicted, ending, clause)? };
        for position in 0..self.mode.cells.len() {
            let cell = self.mode.cells[position];
            let Some(seen) = ending.changed.iter().find(|it| it.0 == position).map(|it| it.1).or(cell.known) else {
                continue;
            };
            let now = self.read(cell.region, cell.object);
            let agree = self.prover.terms.eq(now, seen);
            self.expect(
                agree,
                ReasonKind::Postcondition,
                clause,
                "the call leaves an array or a field otherwise than this body does",
            )?;
            self.set_cell(position, seen);
        }
        Ok(value)
    }

    /// Requires the result to be the one that the spec has worked out. Gives the term that stands for it from now on.
    fn identify(&mut self, predicted: Term, ending: &Ending, clause: Span) -> Run<Term> {
        let (seen, message) = (ending.value, "the result is not the one that this gives");
        let (predicted, mut parts) = (self.current(predicted), Vec::new());
        let is_taken = self.mode.ids.contains_key(&predicted)
            || predicted == Term::NULL
            || self.memory.is_unique(&self.prover, predicted);
        let is_choice = self.prover.terms.as_op(predicted, crate::term::Op::Ite).is_some();
        let Some(id) = ending.new.filter(|_| !is_taken && !is_choice) else {
            // A new object has no identity yet that the spec could be wrong about.
            let is_same =
                if ending.new.is_some() && is_choice { Term::TRUE } else { self.prover.terms.eq(predicted, seen) };
            return self.expect(is_same, ReasonKind::Postcondition, clause, message).map(|()| seen);
        };
        let (claimed, real) =
            (self.known_type(predicted).cloned(), self.known_type(seen).cloned().unwrap_or(self.program.object()));
        if !claimed.as_ref().is_some_and(|it| self.is_model_type(it)) {
            parts.extend(claimed.map(|ty| self.is_instance(seen, &ty)).filter(|&it| it == Term::FALSE));
            parts.push(
                self.exact_type(predicted).is_none_or(|it| self.exact_type(seen).is_none_or(|real| it == real)).into(),
            );
            self.memory.copy_class(&self.prover, seen, predicted);
        }
        let mut pairs = Vec::new();
        pairs.extend(
            self.program
                .is_string(&real)
                .then(|| (self.memory.text(&mut self.prover, predicted), self.memory.text(&mut self.prover, seen))),
        );
        pairs.extend(self.program.unboxed(&real).map(|prim| {
            (
                self.memory.boxed_value(&mut self.prover, predicted, prim),
                self.memory.boxed_value(&mut self.prover, seen, prim),
            )
        }));
        pairs.extend(real.element().map(|_| (self.contents(predicted, &real), self.contents(seen, &real))));
        pairs.extend(real.element().map(|_| (self.length(predicted), self.length(seen))));
        for position in 0..self.mode.cells.len() {
            let cell = self.mode.cells[position];
            if let (true, Some(known)) = (cell.object == seen, cell.known) {
                pairs.extend(cell.field.map(|_| (self.read(cell.region, predicted), known)));
                self.mode.cells[position].object = predicted;
                self.mode.positions.insert((cell.region, predicted), position);
                self.set_cell(position, known);
            }
        }
        parts.extend(pairs.into_iter().map(|(ours, theirs)| self.prover.terms.eq(ours, theirs)));
        self.bind_id(id, predicted);
        parts.into_iter().try_for_each(|part| self.expect(part, ReasonKind::Postcondition, clause, message))?;
        Ok(predicted)
    }

    fn expect(&mut self, condition: Term, kind: ReasonKind, clause: Span, message: &str) -> Run<()> {
        if alive(self.learn(Term::TRUE, condition, clause))?.is_some() {
            return Ok(());
        }
        let call = self.mode.checked.len().saturating_sub(1);
        Err(self.violation(call, Reason::new(kind, clause, message.to_owned())))
    }
}
