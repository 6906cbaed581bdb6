//! The syntax tree of JML's own declarations.

use super::{Expr, Flags, Name, TypeRef, Variable};
use crate::problem::Problem;
use crate::snapshot::Span;

#[derive(Clone, Debug, Default)]
pub struct MethodSpec {
    pub cases: Vec<SpecCase>,
    pub coverage: Vec<Coverage>,
}

/// A `behaviors` clause: for each input some case applies, or at most one does.
#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    pub is_disjoint: bool,
    /// Inherited cases do not count.
    pub is_local: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct SpecCase {
    pub span: Span,
    pub behavior: Behavior,
    /// Marked `code`: it describes this implementation, and overriding methods do not inherit it.
    pub is_code: bool,
    /// The visibility written before it, if any.
    pub flags: Flags,
    pub clauses: Vec<Clause>,
}

impl SpecCase {
    /// Its clauses, with those of its nested cases, in the order written.
    pub fn all_clauses(&self) -> Vec<&Clause> {
        fn within(clause: &Clause) -> Vec<&Clause> {
            match &clause.kind {
                ClauseKind::Nested(cases) => cases.iter().flatten().flat_map(within).collect(),
                _ => vec![clause],
            }
        }
        self.clauses.iter().flat_map(within).collect()
    }
}

impl Clause {
    /// Whether the contract would be weaker without it.
    pub fn is_promise(&self) -> bool {
        use ClauseKind::*;
        matches!(self.kind, Ensures(_) | Signals(..) | SignalsOnly(_) | Assignable(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behavior {
    /// A lightweight case, or `behavior`.
    Any,
    Normal,
    Exceptional,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub kind: ClauseKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ClauseKind {
    Requires(Expr),
    Ensures(Expr),
    Signals(TypeRef, Option<Name>, Expr),
    SignalsOnly(Vec<TypeRef>),
    Assignable(Vec<Expr>),
    Diverges(Expr),
    MeasuredBy(Vec<Expr>),
    Old(Vec<Variable>),
    Forall(Vec<Variable>),
    /// `callable \nothing`.
    CallsNothing,
    /// `{| ... also ... |}`.
    Nested(Vec<Vec<Clause>>),
    /// Says nothing about the state before or after a call: `accessible`, `duration` and the like.
    Ignored,
    Unsupported(&'static str),
}

#[derive(Clone, Debug)]
pub struct ClassClause {
    pub kind: ClassClauseKind,
    pub flags: Flags,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ClassClauseKind {
    Invariant(Expr),
    /// With the names of the methods it is limited to, if any.
    Constraint(Expr, Vec<Name>),
    Initially(Expr),
    Axiom(Expr),
    Represents {
        field: Name,
        value: Expr,
        such_that: bool,
    },
    Invalid(Problem),
}

/// `in groups;` or `maps location \into groups;`.
#[derive(Clone, Debug)]
pub struct DataGroup {
    pub mapped: Option<Expr>,
    pub groups: Vec<(Name, Span)>,
}

#[derive(Clone, Debug, Default)]
pub struct LoopSpec {
    pub invariants: Vec<Expr>,
    pub decreases: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    Forall,
    Exists,
    Sum,
    Product,
    NumOf,
    Min,
    Max,
}

impl Quantifier {
    pub fn named(keyword: &str) -> Option<Quantifier> {
        Some(match keyword {
            "\\forall" => Quantifier::Forall,
            "\\exists" => Quantifier::Exists,
            "\\sum" => Quantifier::Sum,
            "\\product" => Quantifier::Product,
            "\\num_of" => Quantifier::NumOf,
            "\\min" => Quantifier::Min,
            "\\max" => Quantifier::Max,
            _ => return None,
        })
    }
}
