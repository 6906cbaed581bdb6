//! The clauses of a class: which of them count, and whether they hold.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::core::Engine;
use crate::engine::core::java::Frame;
use crate::engine::core::jml::Before;
use crate::engine::core::mode::Mode;
use crate::engine::reason::Run;
use crate::ir::{Abbreviation, ClassClause, ClassClauseKind, Conjunct, Formula, Statement};
use crate::memo::Dense;
use crate::model::{ClassId, FieldId};
use crate::snapshot::Span;
use crate::term::{Sort, Term};

/// An invariant with its object, and where it held before a call.
pub type Kept<'a> = Vec<(&'a ClassClause, Option<Term>, Term)>;

#[derive(Clone, Default)]
pub struct ClassFacts<'a> {
    /// Classes whose first use is over, on every path.
    pub settled: FxHashSet<ClassId>,
    pub described: FxHashSet<Term>,
    /// Classes known to have no `maps` clause that matters.
    pub unmapped: FxHashSet<ClassId>,
    /// For each kind of box, the method that has to be told what it holds.
    pub box_observers: FxHashMap<crate::ir::Prim, Option<crate::model::MethodId>>,
    /// For each switch on an enum, the enums that it may initialise.
    pub switched: FxHashMap<Span, Vec<ClassId>>,
    /// The objects and data groups that other objects' state may be mapped into.
    pub mappers: Vec<(Term, FieldId)>,
    /// The model fields whose circular `represents` is being evaluated.
    pub representing: Vec<(Term, FieldId)>,
    /// The invariants that the call in progress is trusted to keep.
    pub kept: Kept<'a>,
    /// An invariant is being checked.
    pub is_demanding: bool,
    /// Of `\invariant_for` within itself.
    depth: usize,
    /// The invariants that read other objects, by address, with each object they have been assumed of.
    pub(super) assumed: FxHashSet<(usize, Option<Term>)>,
    clauses: FxHashMap<ClassId, Rc<[&'a ClassClause]>>,
    /// The classes among those whose clauses say nothing of an instance, and whether they have any invariant.
    bare: Dense<bool>,
    abbreviations: FxHashMap<(ClassId, FieldId), Option<&'a Abbreviation>>,
}

impl ClassFacts<'_> {
    /// Whether no clause is known to bear on a call of the class's methods or, if `is_operand`, on one that gets its object.
    #[inline]
    pub(super) fn is_bare(&self, class: ClassId, is_operand: bool) -> bool {
        self.bare.get(class.number()).is_some_and(|&has_invariant| is_operand || !has_invariant)
    }

    pub fn classes(&self) -> Vec<ClassId> {
        self.settled.iter().chain(self.clauses.keys()).copied().collect()
    }
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// Whether a clause of `owner` counts here. A private one does for its class's own code.
    pub fn sees(&self, owner: ClassId, is_private: bool) -> bool {
        let top = |class| self.program.lexical_chain(class).last();
        !is_private || self.policy.insider.is_some_and(|it| self.program.ancestors(it).any(|it| top(it) == top(owner)))
    }

    /// The clauses that callers see, the inherited ones included.
    pub fn clauses(&mut self, class: ClassId) -> Rc<[&'a ClassClause]> {
        if let Some(known) = self.class_facts.clauses.get(&class) {
            return known.clone();
        }
        let (program, code) = (self.program, self.code);
        let all = program.ancestors(class).flat_map(|it| &code.class_spec(it).clauses);
        let is_definition = |it: &ClassClause| it.kind == ClassClauseKind::Agreement && self.policy.reads_represents;
        let is_shown = |it: &ClassClause| {
            it.statement.as_ref().is_ok_and(|it| it.formula.expressions().all(|it| M::shows(self, it)))
        };
        let visible: Rc<[&ClassClause]> = all
            .filter(|it| {
                (self.sees(it.class, it.is_private) || is_shown(it)) && !is_definition(it) && !M::ignores(self, it)
            })
            .collect();
        if visible.iter().all(|it| it.is_static && !matches!(it.kind, ClassClauseKind::Constraint(_))) {
            self.class_facts.bare.set(class.number(), visible.iter().any(|it| it.is_invariant()));
        }
        self.class_facts.clauses.entry(class).or_insert(visible).clone()
    }

    pub fn abbreviation(&mut self, class: ClassId, field: FieldId) -> Option<&'a Abbreviation> {
        if let Some(&known) = self.class_facts.abbreviations.get(&(class, field)) {
            return known;
        }
        let (program, code) = (self.program, self.code);
        let in_class = |owner| {
            let is_usable = |it: &&Abbreviation| {
                (self.sees(owner, it.is_private) || M::shows(self, &it.value))
                    && (!it.is_circular || self.policy.reads_represents)
            };
            code.class_spec(owner).abbreviations.iter().filter(|it| it.field == field).find(is_usable)
        };
        let found = program.ancestors(class).find_map(in_class);
        *self.class_facts.abbreviations.entry((class, field)).or_insert(found)
    }

    pub fn in_clause<T>(
        &mut self,
        clause: &ClassClause,
        this: Option<Term>,
        before: Option<Rc<Before>>,
        at: Span,
        action: impl FnOnce(&mut Self, &Statement) -> Run<T>,
    ) -> Run<T> {
        let statement = clause.statement.as_ref().map_err(|problem| self.problem(problem, at))?;
        let frame = Frame { this, before, site: self.control.frame.site.clone(), ..Frame::default() };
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
        let exists = this.map_or(Term::TRUE, |this| self.prover.terms.ne(this, Term::NULL));
        let exists = self.prover.simplify(exists);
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
        let parts = formula.parts.iter().map(|part| self.conjunct_holds(part)).collect::<Run<Vec<_>>>()?;
        Ok(self.prover.terms.all(parts))
    }

    pub fn conjunct_holds(&mut self, part: &Conjunct) -> Run<Term> {
        let (mut all, mut guard) = (Term::TRUE, Term::TRUE);
        for condition in part.guards.iter().map(|it| &**it).chain([&part.condition]) {
            if guard == Term::FALSE {
                break;
            }
            let (value, defined) = self.evaluate_where(guard, condition)?;
            let needed =
                if std::ptr::eq(condition, &part.condition) { self.prover.terms.and(defined, value) } else { defined };
            let holds = self.prover.terms.implies(guard, needed);
            all = self.prover.terms.and(all, holds);
            guard = self.prover.terms.and(guard, value);
        }
        Ok(all)
    }

    /// Whether the clause holds of `this`, or that is null. With the place of the clause.
    pub fn clause_holds(&mut self, clause: &ClassClause, this: Option<Term>, at: Span) -> Run<(Term, Span)> {
        let (holds, span) =
            self.in_clause(clause, this, None, at, |engine, it| Ok((engine.formula_holds(&it.formula, at)?, it.span)))?;
        let is_null = this.map_or(Term::FALSE, |this| self.prover.terms.eq(this, Term::NULL));
        Ok((self.prover.terms.or(is_null, holds), span))
    }

    /// `\invariant_for`. What a subclass, a private clause or a distant object adds is left unknown.
    pub(in crate::engine::core) fn invariant_for(&mut self, written: &crate::ir::Expr) -> Run<Term> {
        let (program, object) = (self.program, self.eval_object(written)?);
        let class = self.best_class(object, program.erasure(&written.ty).class().unwrap_or(program.known.object));
        let is_near = self.class_facts.depth < 2;
        let mut all = program.ancestors(class).flat_map(|it| &self.code.class_spec(it).clauses);
        let is_whole = is_near && self.exact_type(object).is_some() && all.all(|it| self.sees(it.class, it.is_private));
        let mut parts =
            vec![if is_whole { Term::TRUE } else { self.prover.unknown(Sort::Bool, crate::term::Range::ALL) }];
        for &clause in self.clauses(class).iter().filter(|it| is_near && it.is_invariant() && !it.is_static) {
            self.class_facts.depth += 1;
            let holds = self.clause_holds(clause, Some(object), written.span);
            self.class_facts.depth -= 1;
            parts.push(holds?.0);
        }
        Ok(self.prover.terms.all(parts))
    }
}
