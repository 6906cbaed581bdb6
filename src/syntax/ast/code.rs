//! Expressions and statements.

use std::sync::Arc;

use super::spec::{LoopSpec, Quantifier};
use super::{BinaryOp, ClassDecl, Name, Prim, TypeKind, TypeRef, UnaryOp, Variable};
use crate::problem::Problem;
use crate::snapshot::Span;

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Null,
    Bool(bool),
    /// A value of any integral type.
    Int(i64),
    Float(f32),
    Double(f64),
    /// UTF-16 code units.
    Text(Arc<[u16]>),
}

impl Constant {
    pub fn text(text: &str) -> Constant {
        Constant::Text(text.encode_utf16().collect())
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// The primitive type is `None` for strings and `null`.
    Literal(Constant, Option<Prim>),
    Name(Name),
    This(Option<TypeRef>),
    /// Only as the target of a field access, a call or a method reference.
    Super(Option<TypeRef>),
    /// A type where an expression could stand: before `::`, or as an operand of a JML keyword.
    Type(TypeRef),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Call {
        target: Option<Box<Expr>>,
        name: Name,
        type_arguments: Vec<TypeRef>,
        arguments: Vec<Expr>,
    },
    New {
        outer: Option<Box<Expr>>,
        ty: TypeRef,
        arguments: Vec<Expr>,
        body: Option<Arc<ClassDecl>>,
    },
    /// `ty` is the type of the whole array.
    NewArray {
        ty: TypeRef,
        lengths: Vec<Expr>,
        elements: Option<Box<Expr>>,
    },
    ArrayInit(Vec<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Assign(Option<BinaryOp>, Box<Expr>, Box<Expr>),
    Step {
        op: BinaryOp,
        prefix: bool,
        target: Box<Expr>,
    },
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    Cast(Vec<TypeRef>, Box<Expr>),
    InstanceOf(Box<Expr>, TypeRef, Option<Name>),
    /// `instanceof` with a record pattern.
    Matches(Box<Expr>, Box<Pattern>),
    Lambda(Vec<(Name, Option<TypeRef>)>, LambdaBody),
    MethodRef(Box<Expr>, Vec<TypeRef>, Name),
    ClassLiteral(TypeRef),
    Switch(Box<Expr>, Vec<SwitchArm>),
    /// A backslash keyword, with its operands if it has parentheses.
    Keyword(Name, Vec<Expr>),
    Quantified(Quantifier, Vec<Variable>, Option<Box<Expr>>, Box<Expr>),
    Let(Vec<Variable>, Box<Expr>),
    /// `a[from .. to]`, where `a[*]` has neither end.
    Range(Box<Expr>, Option<Box<Expr>>, Option<Box<Expr>>),
    AllFields(Box<Expr>),
    Informal,
    Invalid(Problem),
}

impl ExprKind {
    pub fn at(self, span: Span) -> Expr {
        Expr { kind: self, span }
    }
}

impl Expr {
    pub fn binary(op: BinaryOp, left: Expr, right: Expr) -> Expr {
        let span = left.span.to(right.span);
        ExprKind::Binary(op, Box::new(left), Box::new(right)).at(span)
    }

    pub fn boolean(value: bool, span: Span) -> Expr {
        ExprKind::Literal(Constant::Bool(value), Some(Prim::Boolean)).at(span)
    }

    /// Whether Java takes it as a statement (JLS 14.8).
    pub fn is_statement(&self) -> bool {
        matches!(self.kind, ExprKind::Call { .. } | ExprKind::New { .. } | ExprKind::Assign(..) | ExprKind::Step { .. })
    }

    /// The expression read as a type name, if it is only dotted names.
    pub fn as_type(&self) -> Option<TypeRef> {
        match &self.kind {
            ExprKind::Type(ty) => Some(ty.clone()),
            ExprKind::Name(name) => Some(TypeRef::named(name.clone(), self.span)),
            ExprKind::Field(target, name) => {
                let qualifier = Some(Box::new(target.as_type()?));
                let kind = TypeKind::Named { qualifier, name: name.clone(), arguments: None };
                Some(TypeRef { kind, span: self.span })
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum LambdaBody {
    Expr(Box<Expr>),
    Block(Box<Stmt>),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    /// `_`.
    Any,
    Type(TypeRef, Name),
    Record(TypeRef, Vec<Pattern>),
}

#[derive(Clone, Debug, Default)]
pub struct SwitchArm {
    pub labels: Vec<Expr>,
    pub patterns: Vec<Pattern>,
    pub guard: Option<Expr>,
    pub is_default: bool,
    /// Written with `->`, so it does not fall through.
    pub is_rule: bool,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Block(Vec<Stmt>),
    Declare(Vec<Variable>),
    Class(Arc<ClassDecl>),
    Expr(Expr),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    /// `for`, `while` and `do`.
    Loop {
        init: Vec<Stmt>,
        condition: Option<Expr>,
        update: Vec<Expr>,
        body: Box<Stmt>,
        test_first: bool,
        spec: LoopSpec,
    },
    ForEach {
        variable: Variable,
        source: Expr,
        body: Box<Stmt>,
        spec: LoopSpec,
    },
    Labeled(Name, Box<Stmt>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Return(Option<Expr>),
    Yield(Expr),
    Throw(Expr),
    Switch(Expr, Vec<SwitchArm>),
    Try {
        resources: Vec<Variable>,
        body: Box<Stmt>,
        catches: Vec<Catch>,
        finally: Option<Box<Stmt>>,
    },
    Synchronized(Expr, Box<Stmt>),
    /// `this(...)` or `super(...)`.
    Construct {
        is_super: bool,
        outer: Option<Expr>,
        arguments: Vec<Expr>,
    },
    Assert(Expr),
    SpecAssert(Expr),
    SpecAssume(Expr),
    /// A statement inside a JML annotation, such as `set` or a ghost declaration.
    Ghost(Box<Stmt>),
    /// The contract of the next statement.
    Contract(Vec<super::spec::SpecCase>),
    /// `begin` or `end`, which make one statement of several for a contract.
    Bracket {
        opens: bool,
    },
    Invalid(Problem),
}

impl Stmt {
    /// The statements directly inside, in the order written.
    pub fn children(&self) -> Vec<&Stmt> {
        match &self.kind {
            StmtKind::Block(all) => all.iter().collect(),
            StmtKind::If(_, then, otherwise) => [&**then].into_iter().chain(otherwise.as_deref()).collect(),
            StmtKind::Loop { body, .. }
            | StmtKind::ForEach { body, .. }
            | StmtKind::Labeled(_, body)
            | StmtKind::Synchronized(_, body) => vec![body],
            StmtKind::Switch(_, arms) => arms.iter().flat_map(|arm| &arm.body).collect(),
            StmtKind::Try { body, catches, finally, .. } => {
                [&**body].into_iter().chain(catches.iter().map(|it| &it.body)).chain(finally.as_deref()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it is no annotation, and is not empty.
    pub fn is_java(&self) -> bool {
        match &self.kind {
            StmtKind::SpecAssert(_) | StmtKind::SpecAssume(_) | StmtKind::Ghost(_) | StmtKind::Contract(_) => false,
            StmtKind::Bracket { .. } | StmtKind::Invalid(_) => false,
            StmtKind::Block(_) | StmtKind::Labeled(..) => self.children().iter().any(|it| it.is_java()),
            _ => true,
        }
    }

    pub fn first_problem(&self) -> Option<&Problem> {
        match &self.kind {
            StmtKind::Invalid(problem) => Some(problem),
            _ => self.children().into_iter().find_map(Stmt::first_problem),
        }
    }
}

impl StmtKind {
    pub fn at(self, span: Span) -> Stmt {
        Stmt { kind: self, span }
    }
}

#[derive(Clone, Debug)]
pub struct Catch {
    pub types: Vec<TypeRef>,
    pub name: Name,
    pub body: Stmt,
}
