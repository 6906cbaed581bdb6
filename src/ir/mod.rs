//! The typed form that the engine executes.
//!
//! Names and overloads are resolved, and every conversion, box, cast and temporary is explicit.
//! `switch`, `for`, `continue`, resources, compound assignment and `also` are gone. `Debug` prints it.

mod compare;
mod contract;
mod disjunction;
mod visit;

use std::sync::Arc;

use crate::model::{BodyId, ClassId, FieldId, MethodId, Type};
use crate::snapshot::Span;
use crate::syntax::ast::Name;
pub use crate::syntax::ast::spec::Quantifier;
pub use crate::syntax::ast::{BinaryOp, Constant, Prim, UnaryOp};
pub use contract::*;
pub use disjunction::Disjunction;
pub use visit::Part;

pub type Slot = u32;
pub type Label = u32;

/// A method, a constructor or an initialiser. Parameters fill the first slots.
#[derive(Debug)]
pub struct Body {
    pub id: BodyId,
    pub slots: u32,
    pub code: Stmt,
    /// Of the variables that the source declares.
    pub names: Vec<(Slot, Name)>,
    /// The local classes that it declares. One in a lambda may be there once for each overload that was tried.
    pub classes: Vec<ClassId>,
}

impl Body {
    pub fn name_of(&self, slot: Slot) -> Option<&Name> {
        self.names.iter().find(|it| it.0 == slot).map(|it| &it.1)
    }
}

#[derive(Clone, Debug)]
pub enum Stmt {
    Expr(Expr),
    Block(Vec<Stmt>),
    If(Expr, Box<Stmt>, Box<Stmt>),
    Loop(Box<Loop>),
    Labeled(Label, Box<Stmt>),
    Break(Label),
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Stmt>, Vec<Catch>),
    Finally(Box<Stmt>, Box<Stmt>),
    /// Java's `assert`, whose condition is code.
    Assert(Expr),
    SpecAssert(Expr),
    Assume(Expr),
    /// Keeps only what the statement does to ghost variables and fields.
    Ghost(Box<Stmt>, Span),
    /// The test fails if it gets here.
    Fail(Span, String),
    /// Runs the instance initialisers of the class on `this`.
    InitializeFields(ClassId, Span),
}

impl Stmt {
    pub const EMPTY: Stmt = Stmt::Block(Vec::new());
}

/// `while (condition) body`.
#[derive(Clone, Debug)]
pub struct Loop {
    pub span: Span,
    pub condition: Expr,
    pub body: Stmt,
    /// The declared types of the variables in scope.
    pub variables: Vec<(Slot, Type)>,
    /// Only for proofs. A test's loops are always unrolled.
    pub spec: Option<Arc<LoopSpec>>,
}

#[derive(Debug)]
pub struct LoopSpec {
    pub invariants: Formula,
    /// Compared in lexicographic order.
    pub decreases: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct Catch {
    pub types: Vec<Type>,
    pub slot: Slot,
    pub body: Stmt,
    pub takes: Takes,
}

/// What a handler means for the assertions that fail inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Takes {
    #[default]
    Exceptions,
    /// It would swallow a failure, most likely by mistake. That is no pass, and no sure failure either.
    Anything,
    /// It asks for an `AssertionError`, so a failure is thrown.
    Failures,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A constant expression in Java's sense, or `null`.
    Const(Constant),
    Local(Slot),
    /// A variable of the body around a local class.
    Captured(BodyId, Slot),
    This,
    /// The enclosing instance that an object holds as an instance of that class.
    Outer(Box<Expr>, ClassId),
    /// A static field has no object.
    Field(Option<Box<Expr>>, FieldId),
    Element(Box<Expr>, Box<Expr>),
    Length(Box<Expr>),
    SetLocal(Slot, Box<Expr>),
    SetField(Option<Box<Expr>>, FieldId, Box<Expr>),
    SetElement(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Runs the statement, then gives the expression.
    After(Box<Stmt>, Box<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>, Arithmetic),
    /// Both operands have one type, except for the distance of a shift.
    Binary(BinaryOp, Box<Expr>, Box<Expr>, Arithmetic),
    /// Also `&&`, `||` and `==>`.
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Between primitive types, as a Java cast does.
    Convert(Box<Expr>),
    /// A mathematical value where its Java type is needed. Undefined if it does not fit.
    Fit(Box<Expr>),
    Box(Box<Expr>),
    Unbox(Box<Expr>),
    /// Throws unless the value is null or has the erased type.
    Cast(Box<Expr>, Type),
    /// The cast that erasure makes necessary. Its user may drop it or weaken it, as javac does.
    ErasureCast(Box<Expr>, Type),
    NonNull(Box<Expr>),
    /// The constant that a `switch` chooses by, which must not be null.
    EnumKey(Box<Expr>),
    InstanceOf(Box<Expr>, Type),
    /// A new string, joined from operands of any type.
    Concat(Vec<Expr>),
    Call(Box<Call>),
    New(ClassId, Box<Construction>),
    /// `this(...)` or `super(...)`.
    Construct(Box<Construction>),
    /// `ty` is erased here and in `ArrayOf`.
    NewArray(Type, Vec<Expr>),
    ArrayOf(Type, Vec<Expr>),
    CloneArray(Box<Expr>),
    Lambda(Arc<Lambda>),
    ClassLiteral(Type),
    Old(Box<Expr>),
    /// A number that stands for the heap and these variables as they are now.
    Moment(Vec<Slot>),
    /// The value at the moment that the variable holds.
    Earlier(Box<Expr>, Slot),
    Fresh(Box<Expr>),
    /// Whether it is defined, so that its calls are known to return.
    Defined(Box<Expr>),
    TypeOf(Box<Expr>),
    /// Whether the object meets its invariants.
    InvariantFor(Box<Expr>),
    /// Both operands are classes.
    Subtype(Box<Expr>, Box<Expr>),
    /// Equality that tells `0.0` from `-0.0` and holds for NaN.
    Identical(Box<Expr>, Box<Expr>),
    Quantified(Box<Quantified>),
    Value(ValueOp, Vec<Expr>),
    /// The locations, as a `\locset`.
    Locations(Vec<Location>),
    /// Whether the method has made no assignment to any of the locations.
    Unassigned(Vec<Location>),
    /// A value about which nothing is known except that it is not null, such as an informal predicate.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Wrapping,
    Mathematical,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub method: MethodId,
    pub receiver: Option<Expr>,
    pub arguments: Vec<Expr>,
    /// `super.m()`: the class whose method runs, whatever the receiver's is.
    pub fixed_class: Option<ClassId>,
}

#[derive(Clone, Debug)]
pub struct Construction {
    /// For an anonymous class, that of its superclass.
    pub constructor: MethodId,
    pub arguments: Vec<Expr>,
    /// The enclosing instance for each inner class involved.
    pub outers: Vec<(ClassId, Expr)>,
    /// The name and the ordinal of an enum constant.
    pub constant: Vec<Expr>,
}

/// It shares the slots of the body around it, which are copied when it is made.
#[derive(Debug)]
pub struct Lambda {
    pub interfaces: Vec<ClassId>,
    pub method: MethodId,
    pub params: Vec<Slot>,
    pub code: Stmt,
}

#[derive(Clone, Debug)]
pub struct Quantified {
    pub quantifier: Quantifier,
    pub variables: Vec<Binder>,
    pub range: Expr,
    /// What is left of the range beside the bounds of the first variable.
    pub filter: Expr,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Binder {
    pub slot: Slot,
    pub ty: Type,
    pub nullable: bool,
    /// Inclusive bounds that the range implies, each an expression plus an offset.
    pub lower: Vec<(Expr, i64)>,
    pub upper: Vec<(Expr, i64)>,
}

/// Operations on `\seq`, `\string`, `\set` and `\map`. The value operated on comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueOp {
    /// The characters of a `String`.
    Text,
    /// The elements of an array.
    Contents,
    List,
    Length,
    At,
    /// From an index up to, not including, another.
    Slice,
    Concat,
    Update,
    InsertAt,
    RemoveAt,
    Contains,
    IndexOf,
    /// Strings and boxes match by their values.
    IndexOfValue,
    Repeat,
    Reversed,
    Sorted,
    /// In an order that is an unknown function of an integer and of the length.
    Shuffled,
    /// Strings, or boxes of one integral class, in ascending order of their values.
    SortedByValue,
    /// The class of an array's components.
    ElementType,
    /// Whether a class has `Object`'s own `equals` and `hashCode`.
    ByIdentity,
    EmptyMap,
    Has,
    Get,
    Put,
    Remove,
    Union,
    Intersect,
    Subtract,
    Size,
}

impl ExprKind {
    pub fn typed(self, ty: Type, span: Span) -> Expr {
        Expr { kind: self, ty, span }
    }
}

impl Expr {
    pub fn boolean(value: bool, span: Span) -> Expr {
        ExprKind::Const(Constant::Bool(value)).typed(Type::BOOLEAN, span)
    }

    pub fn int(value: i64, span: Span) -> Expr {
        ExprKind::Const(Constant::Int(value)).typed(Type::INT, span)
    }

    pub fn constant(&self) -> Option<&Constant> {
        match &self.kind {
            ExprKind::Const(constant) if *constant != Constant::Null => Some(constant),
            _ => None,
        }
    }

    /// Puts `self` inside a node of type `ty`, at the same position.
    pub fn wrap(self, ty: Type, node: impl FnOnce(Box<Expr>) -> ExprKind) -> Expr {
        let span = self.span;
        node(Box::new(self)).typed(ty, span)
    }

    pub fn negated(self) -> Expr {
        self.wrap(Type::BOOLEAN, ExprKind::Not)
    }

    pub fn choose(self, then: Expr, otherwise: Expr) -> Expr {
        let (ty, span) = (then.ty.clone(), self.span.to(then.span).to(otherwise.span));
        ExprKind::Conditional(Box::new(self), Box::new(then), Box::new(otherwise)).typed(ty, span)
    }

    pub fn and(self, other: Expr) -> Expr {
        let span = other.span;
        self.choose(other, Expr::boolean(false, span))
    }

    pub fn or(self, other: Expr) -> Expr {
        let span = other.span;
        self.choose(Expr::boolean(true, span), other)
    }

    pub fn implies(self, other: Expr) -> Expr {
        let span = other.span;
        self.choose(other, Expr::boolean(true, span))
    }

    pub fn compare(self, op: BinaryOp, other: Expr) -> Expr {
        let span = self.span;
        ExprKind::Binary(op, Box::new(self), Box::new(other), Arithmetic::Mathematical).typed(Type::BOOLEAN, span)
    }

    pub fn equals_null(self) -> Expr {
        let null = ExprKind::Const(Constant::Null).typed(Type::Null, self.span);
        self.compare(BinaryOp::Eq, null)
    }

    pub fn after(self, first: Vec<Stmt>) -> Expr {
        if first.is_empty() {
            return self;
        }
        let ty = self.ty.clone();
        self.wrap(ty, |value| ExprKind::After(Box::new(Stmt::Block(first)), value))
    }

    pub fn store(self, slot: Slot) -> Stmt {
        let ty = self.ty.clone();
        Stmt::Expr(self.wrap(ty, |value| ExprKind::SetLocal(slot, value)))
    }

    /// The operand of an operation that needs nothing but its value.
    pub fn sole_operand(&self) -> Option<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Length(it)
            | Negate(it, _)
            | Convert(it)
            | Fit(it)
            | Box(it)
            | Unbox(it)
            | Cast(it, _)
            | ErasureCast(it, _)
            | NonNull(it)
            | InstanceOf(it, _)
            | TypeOf(it) => Some(it),
            Value(ValueOp::Text | ValueOp::Contents, operands) => operands.first(),
            _ => None,
        }
    }

    /// The sequence and the element, if this adds one to the other.
    pub fn as_append(&self) -> Option<(&Expr, &Expr)> {
        let ExprKind::Value(ValueOp::Concat, operands) = &self.kind else { return None };
        let ExprKind::Value(ValueOp::List, added) = &operands[1].kind else { return None };
        if let [last] = &added[..] { Some((&operands[0], last)) } else { None }
    }

    /// The two sides of a `&&`.
    pub fn as_and(&self) -> Option<(&Expr, &Expr)> {
        match &self.kind {
            ExprKind::Conditional(left, right, otherwise) if otherwise.constant() == Some(&Constant::Bool(false)) => {
                Some((left, right))
            }
            _ => None,
        }
    }

    /// The operands of nested `&&`, in order.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        self.as_and().map_or_else(|| vec![self], |(left, right)| [left.conjuncts(), right.conjuncts()].concat())
    }
}

/// A statement that has been typed at the animator's prompt.
pub struct Line {
    pub span: Span,
    pub slots: u32,
    /// A variable for each `?`.
    pub unknowns: Vec<crate::model::LocalVariable>,
    pub code: Stmt,
    /// The outermost call, whose behaviour is to be chosen.
    pub call: Option<Span>,
    /// Where its value is afterwards.
    pub result: Option<(Slot, Type)>,
}
