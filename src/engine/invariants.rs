//! Invariants, history constraints and `initially`, around a call.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::Invocation;
use super::specs::Before;
use super::{Engine, Frame, ReasonKind, Run};
use crate::ir::{Abbreviation, ClassClause, ClassClauseKind, Formula, Statement};
use crate::model::{ClassId, FieldId};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Op, Sort, Term};

#[derive(Default)]
pub(super) struct ClassFacts<'a> {
    /// Classes whose first use is over, on every path.
    pub settled: FxHashSet<ClassId>,
    pub described: FxHashSet<Term>,
    clauses: FxHashMap<ClassId, Rc<[&'a ClassClause]>>,
    abbreviations: FxHashMap<(ClassId, FieldId), Option<&'a Abbreviation>>,
}

impl<'a> Engine<'a> {
    /// The clauses that callers see, the inherited ones included.
    fn clauses(&mut self, class: ClassId) -> Rc<[&'a ClassClause]> {
        let (program, code) = (self.program, self.code);
        let gather = || {
            program.ancestors(class).flat_map(|it| &code.class_spec(it).clauses).filter(|it| !it.is_private).collect()
        };
        self.class_facts.clauses.entry(class).or_insert_with(gather).clone()
    }

    pub fn abbreviation(&mut self, class: ClassId, field: FieldId) -> Option<&'a Abbreviation> {
        let (program, code) = (self.program, self.code);
        let find = || {
            program
                .ancestors(class)
                .flat_map(|it| &code.class_spec(it).abbreviations)
                .find(|it| it.field == field && !it.is_private)
        };
        *self.class_facts.abbreviations.entry((class, field)).or_insert_with(find)
    }

    fn in_clause<T>(
        &mut self,
        clause: &ClassClause,
        this: Option<Term>,
        before: Option<Rc<Before>>,
        at: Span,
        action: impl FnOnce(&mut Self, &Statement) -> Run<T>,
    ) -> Run<T> {
        let statement = clause.statement.as_ref().map_err(|problem| self.problem(problem, at))?;
        let frame = Frame { this, before, site: self.frame.site.clone(), ..Frame::default() };
        self.within(frame, &mut vec![None; statement.slots as usize], |engine| action(engine, statement))
    }

    /// Assumes the clause of `this`, unless that is null.
    pub fn assume_clause(
        &mut self,
        clause: &ClassClause,
        this: Option<Term>,
        before: Option<Rc<Before>>,
        at: Span,
    ) -> Run<()> {
        let this = this.map(|this| self.current(this));
        let exists = this.map_or(Term::TRUE, |this| self.terms.ne(this, Term::NULL));
        let exists = self.simplify(exists);
        if exists == Term::FALSE {
            return Ok(());
        }
        self.in_clause(clause, this, before, at, |engine, statement| engine.assume_formula(&statement.formula, exists))
    }

    /// Whether the whole formula is defined and true.
    pub fn formula_holds(&mut self, formula: &Formula, at: Span) -> Run<Term> {
        if let Some(problem) = formula.dropped.first() {
            return Err(self.problem(problem, at));
        }
        let mut all = Term::TRUE;
        for part in &formula.parts {
            let mut guard = Term::TRUE;
            for condition in part.guards.iter().map(|it| &**it).chain([&part.condition]) {
                let (value, defined) = if guard == Term::FALSE {
                    (Term::TRUE, Term::TRUE)
                } else {
                    self.evaluate_where(guard, condition)?
                };
                let needed =
                    if std::ptr::eq(condition, &part.condition) { self.terms.and(defined, value) } else { defined };
                let holds = self.terms.implies(guard, needed);
                all = self.terms.and(all, holds);
                guard = self.terms.and(guard, value);
            }
        }
        Ok(all)
    }

    /// Each invariant that the call relies on, with its object.
    fn invariants_of(&mut self, call: &Invocation, with_receiver: bool) -> Vec<(&'a ClassClause, Option<Term>)> {
        let is_invariant = |it: &&&ClassClause| it.kind == ClassClauseKind::Invariant;
        let own = self.clauses(call.callee.class);
        let wanted = |it: &&&ClassClause| it.is_static || (with_receiver && call.this.is_some());
        let mut found: Vec<_> = own
            .iter()
            .filter(is_invariant)
            .filter(wanted)
            .map(|&it| (it, call.this.filter(|_| !it.is_static)))
            .collect();
        for (&argument, ty) in call.arguments.iter().zip(&call.callee.params) {
            if let Some(declared) = ty.class().filter(|_| argument != Term::NULL) {
                let clauses = self.clauses(self.best_class(argument, declared));
                found.extend(
                    clauses.iter().filter(is_invariant).filter(|it| !it.is_static).map(|&it| (it, Some(argument))),
                );
            }
        }
        found
    }

    /// The library keeps its invariants, so they need checking only once the test has written to its state.
    pub fn invariants_before(&mut self, call: &Invocation<'a>) -> Run<()> {
        if call.callee.flags.contains(Flags::HELPER) || call.callee.is_assertion {
            return Ok(());
        }
        for (clause, this) in self.invariants_of(call, !call.callee.is_constructor) {
            if !self.escapes.has_tampered {
                self.without_holes(|engine| engine.assume_clause(clause, this, None, call.at))?;
                continue;
            }
            let (holds, span) = self.in_clause(clause, this, None, call.at, |engine, it| {
                Ok((engine.formula_holds(&it.formula, call.at)?, it.span))
            })?;
            let is_null = this.map_or(Term::FALSE, |this| self.terms.eq(this, Term::NULL));
            let holds = self.terms.or(is_null, holds);
            self.require(holds, |engine| {
                let message = format!(
                    "an invariant that `{}` relies on may not hold",
                    engine.program.show_method(call.callee.method)
                );
                let mut reason = engine.reason(ReasonKind::Invariant, call.at, message);
                reason.related.push((span, "this invariant".to_owned()));
                reason.into()
            })?;
        }
        Ok(())
    }

    pub fn invariants_after(
        &mut self,
        call: &Invocation<'a>,
        before: &Rc<Before>,
        is_unchanged: bool,
        outcome: Term,
        threw: bool,
    ) -> Run<()> {
        let callee = &call.callee;
        if callee.flags.contains(Flags::HELPER) || callee.is_assertion {
            return Ok(());
        }
        let name = &self.program.method(callee.method).name;
        for &clause in self.clauses(callee.class).iter().filter(|it| it.is_static || call.this.is_some()) {
            let applies = match &clause.kind {
                ClassClauseKind::Initially => callee.is_constructor && !threw && !clause.is_static,
                ClassClauseKind::Constraint(only) => {
                    !is_unchanged
                        && (clause.is_static || !callee.is_constructor)
                        && (only.is_empty() || only.contains(name))
                }
                _ => false,
            };
            if applies {
                self.assume_clause(clause, call.this.filter(|_| !clause.is_static), Some(before.clone()), call.at)?;
            }
        }
        if callee.is_constructor || !is_unchanged {
            for (clause, this) in self.invariants_of(call, !(callee.is_constructor && threw)) {
                self.assume_clause(clause, this, None, call.at)?;
            }
        }
        // An object that the test has tampered with may come back as it is.
        let outcome = self.current(outcome);
        let is_new = self.terms.range(outcome).lo > before.horizon.into();
        let is_trusted = self.terms.sort(outcome) == Sort::Ref
            && self.terms.as_op(outcome, Op::Ite).is_none()
            && (is_new || !self.escapes.has_tampered);
        let is_unseen = is_new || !self.terms.is_concrete(outcome);
        if let Some(class) = self.known_type(outcome).filter(|_| is_trusted && is_unseen).and_then(|ty| ty.class()) {
            for &clause in
                self.clauses(class).iter().filter(|it| it.kind == ClassClauseKind::Invariant && !it.is_static)
            {
                self.assume_clause(clause, Some(outcome), None, call.at)?;
            }
        }
        Ok(())
    }
}
