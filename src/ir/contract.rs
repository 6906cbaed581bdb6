//! Contracts, with nested cases flattened and defaults filled in.

use std::sync::Arc;

use super::{BinaryOp, Constant, Expr, ExprKind, Slot, ValueOp};
use crate::model::{ClassId, FieldId, MethodId, Type};
use crate::problem::Problem;
use crate::snapshot::Span;

/// What one declaration of a method promises. Parameters fill the first slots.
#[derive(Debug)]
pub struct Contract {
    pub method: MethodId,
    pub slots: u32,
    /// Holds `\result`, or the exception in `signals`.
    pub outcome: Slot,
    pub non_null_result: bool,
    pub cases: Vec<Case>,
    pub coverage: Vec<crate::syntax::ast::spec::Coverage>,
}

#[derive(Debug)]
pub struct Case {
    /// Its first word, and all of its text.
    pub span: Span,
    pub whole: Span,
    /// Holds of this implementation only, not of those that override it.
    pub is_code: bool,
    /// Preconditions and `old` declarations, in order.
    pub entry: Vec<Entry>,
    pub frame: Vec<Location>,
    pub may_return: bool,
    pub ensures: Formula,
    /// The erased types that may be thrown.
    pub may_throw: Vec<Type>,
    pub signals: Formula,
    /// What a recursive call must make smaller, in lexicographic order.
    pub measure: Vec<Expr>,
    /// It runs no code of the caller's.
    pub calls_nothing: bool,
    /// It is declared for callers of any class, so it should name nothing private.
    pub is_public: bool,
}

#[derive(Debug)]
pub enum Entry {
    Let(Slot, Expr),
    Require(Expr),
    /// The negation of a `diverges` clause.
    Terminates(Expr),
    /// The implicit precondition on a `non_null` parameter.
    NonNull(Slot, Span),
}

#[derive(Clone, Debug)]
pub enum Location {
    Everything,
    Field(Option<Expr>, FieldId),
    AllFields(Expr),
    /// Both ends are included. A missing one is the array's own.
    Elements(Expr, Option<Box<Expr>>, Option<Box<Expr>>),
    /// A value of type `\locset`.
    Set(Expr),
}

impl Location {
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Location::Everything | Location::Field(None, _) => Vec::new(),
            Location::Field(Some(it), _) | Location::AllFields(it) | Location::Set(it) => vec![it],
            Location::Elements(array, from, to) => {
                [array].into_iter().chain(from.as_deref()).chain(to.as_deref()).collect()
            }
        }
    }
}

impl Case {
    /// Tells it from the cases that it is nested with, which share its span: its last precondition.
    pub fn key(&self) -> Span {
        let written = |entry: &Entry| if let Entry::Require(it) = entry { Some(it.span) } else { None };
        self.entry.iter().rev().find_map(written).filter(|it| it.file == self.span.file).unwrap_or(self.span)
    }

    /// Every expression in the case.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let entry = self.entry.iter().filter_map(|entry| match entry {
            Entry::Let(_, it) | Entry::Require(it) | Entry::Terminates(it) => Some(it),
            Entry::NonNull(..) => None,
        });
        let frame = self.frame.iter().flat_map(Location::operands);
        entry.chain(frame).chain(self.ensures.expressions()).chain(self.signals.expressions())
    }
}

/// A conjunction, with the parts that can define something first.
#[derive(Debug, Default)]
pub struct Formula {
    pub parts: Vec<Conjunct>,
    /// Parts that are not modelled. A caller can do without them; a proof cannot.
    pub dropped: Vec<Problem>,
}

/// `guards[0] ==> guards[1] ==> ... ==> condition`.
#[derive(Debug)]
pub struct Conjunct {
    pub guards: Vec<Arc<Expr>>,
    pub condition: Expr,
}

impl Formula {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.parts.iter().flat_map(|part| part.guards.iter().map(|it| &**it).chain([&part.condition]))
    }

    /// Whether a conjunct only tells when a string is the receiver itself, where another gives its characters. That
    /// would put a choice into every later term.
    pub fn only_says_when_shared(&self, at: usize) -> bool {
        let sides = |it: &Conjunct, fit: fn(&ExprKind, &ExprKind) -> bool| matches!(&it.condition.kind, ExprKind::Binary(BinaryOp::Eq, left, right, _) if fit(&left.kind, &right.kind));
        let gives_text = |it: &Conjunct| {
            it.guards.is_empty() && sides(it, |left, _| matches!(left, ExprKind::Value(ValueOp::Text, _)))
        };
        !self.parts[at].guards.is_empty()
            && sides(&self.parts[at], |_, right| matches!(right, ExprKind::This))
            && self.parts.iter().any(gives_text)
    }

    pub fn starts_with_fresh(&self) -> bool {
        self.parts.first().is_some_and(|it| matches!(it.condition.kind, ExprKind::Fresh(_)))
    }

    pub fn add(&mut self, condition: Expr) {
        self.split(&[], condition);
        self.parts.sort_by_key(|part| rank(&part.condition));
    }

    fn split(&mut self, guards: &[Arc<Expr>], condition: Expr) {
        let is = |expr: &Expr, value| expr.constant() == Some(&Constant::Bool(value));
        let under = |guard: Expr| [guards, &[Arc::new(guard)]].concat();
        match condition.kind {
            ExprKind::Conditional(left, right, otherwise) if is(&otherwise, false) => {
                self.split(guards, *left);
                self.split(guards, *right);
            }
            ExprKind::Conditional(test, then, otherwise) if !is(&then, true) => {
                self.split(&under((*test).clone()), *then);
                self.split(&under(test.negated()), *otherwise);
            }
            ExprKind::Const(Constant::Bool(true)) => {}
            _ => self.parts.push(Conjunct { guards: guards.to_vec(), condition }),
        }
    }
}

/// Identities come before values, and values before what is said about them.
fn rank(condition: &Expr) -> u8 {
    let is_plain = |expr: &Expr| {
        matches!(
            expr.kind,
            ExprKind::Local(_) | ExprKind::Field(..) | ExprKind::Length(_) | ExprKind::Value(ValueOp::Length, _)
        )
    };
    match &condition.kind {
        ExprKind::Fresh(object) if matches!(object.kind, ExprKind::Local(_)) => 0,
        ExprKind::Binary(BinaryOp::Eq, left, ..)
            if matches!(left.kind, ExprKind::Local(_)) && left.ty.is_reference() =>
        {
            0
        }
        ExprKind::Fresh(_) => 1,
        ExprKind::Binary(BinaryOp::Eq, left, right, _) if is_plain(left) || is_plain(right) => 1,
        _ => 2,
    }
}

/// A clause of a class, with what it needs to be evaluated on its own.
#[derive(Debug)]
pub struct Statement {
    pub slots: u32,
    pub span: Span,
    pub formula: Formula,
}

#[derive(Debug)]
pub struct ClassClause {
    pub class: ClassId,
    pub kind: ClassClauseKind,
    pub is_static: bool,
    /// Part of the implementation, which callers do not see.
    pub is_private: bool,
    /// It reads only fields of `this` or of the class, so nothing else can break it.
    pub is_own: bool,
    pub statement: Result<Statement, Problem>,
}

impl ClassClause {
    pub fn is_invariant(&self) -> bool {
        matches!(self.kind, ClassClauseKind::Invariant | ClassClauseKind::Agreement)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClassClauseKind {
    Invariant,
    /// With the names of the methods it is limited to, if any.
    Constraint(Vec<Arc<str>>),
    Initially,
    Axiom,
    /// A model field agrees with an observer. Callers take it for an invariant, and proofs for a definition.
    Agreement,
}

/// `represents field = value`, where the field is only a name for the value.
#[derive(Debug)]
pub struct Abbreviation {
    pub field: FieldId,
    pub is_private: bool,
    /// It calls a method, whose contract may name the field again. Only proofs use it.
    pub is_circular: bool,
    pub slots: u32,
    pub value: Expr,
}

impl Abbreviation {
    /// The real field, if the value is just that.
    pub fn renamed(&self) -> Option<FieldId> {
        match &self.value.kind {
            ExprKind::Field(object, real) if object.as_ref().is_none_or(|it| matches!(it.kind, ExprKind::This)) => {
                Some(*real)
            }
            _ => None,
        }
    }
}

/// `member` belongs to the data group of `group`.
#[derive(Debug)]
pub struct Membership {
    pub group: FieldId,
    pub slots: u32,
    pub member: Location,
    /// Only proofs see it.
    pub is_hint: bool,
}

#[derive(Debug, Default)]
pub struct ClassSpec {
    pub clauses: Vec<ClassClause>,
    pub abbreviations: Vec<Abbreviation>,
    pub memberships: Vec<Membership>,
}
