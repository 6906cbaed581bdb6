//! The syntax tree of Java, whose expressions and statements JML shares.

use std::sync::Arc;

use super::spec::{ClassClause, DataGroup, LoopSpec, MethodSpec, Quantifier};
use crate::problem::{Fallible, Problem};
use crate::snapshot::{FileId, Span};

pub type Name = Arc<str>;

pub const CONSTRUCTOR: &str = "<init>";

#[derive(Debug)]
pub struct Unit {
    pub file: FileId,
    pub package: String,
    pub imports: Vec<Import>,
    pub classes: Vec<Arc<ClassDecl>>,
    pub problems: Vec<Problem>,
    /// The file holds a JML annotation.
    pub has_jml: bool,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub path: String,
    pub is_static: bool,
    pub on_demand: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    Enum,
    Record,
}

#[derive(Clone, Debug)]
pub struct ClassDecl {
    /// Empty for an anonymous class.
    pub name: Name,
    pub span: Span,
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    pub type_params: Vec<TypeParam>,
    pub superclass: Option<TypeRef>,
    pub interfaces: Vec<TypeRef>,
    pub fields: Vec<Arc<FieldDecl>>,
    pub methods: Vec<Arc<MethodDecl>>,
    pub classes: Vec<Arc<ClassDecl>>,
    pub initializers: Vec<Initializer>,
    pub clauses: Vec<ClassClause>,
    /// Set when the text is too damaged for any member to be trusted.
    pub broken: Option<Problem>,
}

impl ClassDecl {
    pub fn new(name: Name, span: Span, kind: ClassKind, modifiers: Modifiers) -> ClassDecl {
        ClassDecl {
            name,
            span,
            kind,
            modifiers,
            type_params: Vec::new(),
            superclass: None,
            interfaces: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            classes: Vec::new(),
            initializers: Vec::new(),
            clauses: Vec::new(),
            broken: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Initializer {
    pub is_static: bool,
    pub span: Span,
    pub body: Fallible<Stmt>,
}

#[derive(Clone, Debug)]
pub struct FieldDecl {
    pub name: Name,
    pub span: Span,
    pub modifiers: Modifiers,
    pub ty: TypeRef,
    pub value: Option<Expr>,
    pub groups: Vec<DataGroup>,
}

#[derive(Clone, Debug)]
pub struct MethodDecl {
    pub name: Name,
    pub span: Span,
    pub modifiers: Modifiers,
    pub type_params: Vec<TypeParam>,
    pub params: Vec<Variable>,
    pub result: TypeRef,
    pub throws: Vec<TypeRef>,
    pub body: Option<Fallible<Stmt>>,
    pub spec: Fallible<MethodSpec>,
    /// Set when the header does not parse, so that only the name is known.
    pub broken: Option<Problem>,
    /// A compact record constructor assigns these fields after its body.
    pub assigns_components: bool,
}

impl MethodDecl {
    pub fn new(name: Name, span: Span, modifiers: Modifiers) -> MethodDecl {
        MethodDecl {
            name,
            span,
            modifiers,
            type_params: Vec::new(),
            params: Vec::new(),
            result: TypeRef { kind: TypeKind::Void, span },
            throws: Vec::new(),
            body: None,
            spec: Ok(MethodSpec::default()),
            broken: None,
            assigns_components: false,
        }
    }
}

/// A parameter or a local variable.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub span: Span,
    pub flags: Flags,
    pub ty: TypeRef,
    pub value: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct TypeParam {
    pub name: Name,
    pub bounds: Vec<TypeRef>,
}

#[derive(Clone, Debug, Default)]
pub struct Modifiers {
    pub flags: Flags,
    pub annotations: Vec<Annotation>,
}

impl From<Flags> for Modifiers {
    fn from(flags: Flags) -> Modifiers {
        Modifiers { flags, annotations: Vec::new() }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        const PUBLIC = 1;
        const PRIVATE = 1 << 1;
        const PROTECTED = 1 << 2;
        const STATIC = 1 << 3;
        const FINAL = 1 << 4;
        const ABSTRACT = 1 << 5;
        const NATIVE = 1 << 6;
        const DEFAULT = 1 << 7;
        const VARARGS = 1 << 8;
        const ENUM_CONSTANT = 1 << 9;
        const PURE = 1 << 10;
        const STRICTLY_PURE = 1 << 11;
        const HEAP_FREE = 1 << 12;
        const HELPER = 1 << 13;
        const SPEC_PUBLIC = 1 << 14;
        const NULLABLE = 1 << 15;
        const NON_NULL = 1 << 16;
        const NULLABLE_BY_DEFAULT = 1 << 17;
        const NON_NULL_BY_DEFAULT = 1 << 18;
        const MODEL = 1 << 19;
        const GHOST = 1 << 20;
        const INSTANCE = 1 << 21;
        const INLINE = 1 << 22;
        const JAVA_MATH = 1 << 23;
    }
}

impl Flags {
    /// The flags that a Java modifier sets, which may be none.
    pub fn of_java(word: &str) -> Option<Flags> {
        Some(match word {
            "public" => Flags::PUBLIC,
            "private" => Flags::PRIVATE,
            "protected" => Flags::PROTECTED,
            "static" => Flags::STATIC,
            "final" => Flags::FINAL,
            "abstract" => Flags::ABSTRACT,
            "native" => Flags::NATIVE,
            "default" => Flags::DEFAULT,
            "synchronized" | "transient" | "volatile" | "strictfp" => Flags::empty(),
            _ => return None,
        })
    }

    /// The flags that a JML modifier sets, which may be none.
    pub fn of_jml(word: &str) -> Option<Flags> {
        Some(match word {
            "pure" | "spec_pure" => Flags::PURE,
            "strictly_pure" => Flags::PURE | Flags::STRICTLY_PURE,
            "function" | "heap_free" | "no_state" => Flags::PURE | Flags::STRICTLY_PURE | Flags::HEAP_FREE,
            "helper" => Flags::HELPER,
            "spec_public" | "spec_protected" => Flags::SPEC_PUBLIC,
            "nullable" => Flags::NULLABLE,
            "non_null" => Flags::NON_NULL,
            "nullable_by_default" => Flags::NULLABLE_BY_DEFAULT,
            "non_null_by_default" => Flags::NON_NULL_BY_DEFAULT,
            "model" => Flags::MODEL,
            "ghost" => Flags::GHOST,
            "instance" => Flags::INSTANCE,
            "inline" => Flags::INLINE,
            "spec_java_math" => Flags::JAVA_MATH,
            "code_java_math" | "code_safe_math" | "code_bigint_math" | "spec_bigint_math" | "spec_safe_math"
            | "immutable" | "query" | "secret" | "peer" | "rep" | "readonly" | "monitored" | "uninitialized"
            | "skipesc" | "skip_esc" | "skiprac" | "skip_rac" | "captured" | "extract" | "two_state"
            | "non_null_elements" => Flags::empty(),
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Annotation {
    /// As written: simple or qualified.
    pub name: String,
    pub span: Span,
    pub arguments: Vec<(Name, Expr)>,
}

impl Annotation {
    pub fn argument(&self, key: &str) -> Option<&Expr> {
        self.arguments.iter().find(|(name, _)| &**name == key).map(|(_, value)| value)
    }

    /// The elements of an argument that may be written with or without braces.
    pub fn elements(&self, key: &str) -> &[Expr] {
        match self.argument(key) {
            Some(Expr { kind: ExprKind::ArrayInit(elements), .. }) => elements,
            Some(single) => std::slice::from_ref(single),
            None => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Prim {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    /// JML's `\bigint`.
    BigInt,
    Float,
    Double,
    /// JML's `\real`.
    Real,
}

impl Prim {
    pub const JAVA: [Prim; 8] =
        [Prim::Boolean, Prim::Byte, Prim::Short, Prim::Char, Prim::Int, Prim::Long, Prim::Float, Prim::Double];

    pub fn name(self) -> &'static str {
        match self {
            Prim::Boolean => "boolean",
            Prim::Byte => "byte",
            Prim::Short => "short",
            Prim::Char => "char",
            Prim::Int => "int",
            Prim::Long => "long",
            Prim::BigInt => "\\bigint",
            Prim::Float => "float",
            Prim::Double => "double",
            Prim::Real => "\\real",
        }
    }

    pub fn named(name: &str) -> Option<Prim> {
        Prim::JAVA.into_iter().chain([Prim::BigInt, Prim::Real]).find(|prim| prim.name() == name)
    }

    pub fn is_integral(self) -> bool {
        (Prim::Byte..=Prim::BigInt).contains(&self)
    }

    pub fn is_floating(self) -> bool {
        matches!(self, Prim::Float | Prim::Double)
    }

    /// Identity or widening (JLS 5.1.2).
    pub fn widens_to(self, other: Prim) -> bool {
        self == other || (self != Prim::Boolean && other != Prim::Char && self < other)
    }
}

#[derive(Clone, Debug)]
pub struct TypeRef {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Void,
    Prim(Prim),
    /// `a.b.C<X>`, or a JML type such as `\seq<X>`. Arguments are `Some` and empty for a diamond.
    Named {
        qualifier: Option<Box<TypeRef>>,
        name: Name,
        arguments: Option<Vec<TypeRef>>,
    },
    Array(Box<TypeRef>),
    Wildcard {
        upper: Option<Box<TypeRef>>,
        lower: Option<Box<TypeRef>>,
    },
}

impl TypeRef {
    pub fn named(name: Name, span: Span) -> TypeRef {
        TypeRef { kind: TypeKind::Named { qualifier: None, name, arguments: None }, span }
    }

    pub fn with_dimensions(self, dimensions: usize) -> TypeRef {
        (0..dimensions).fold(self, |ty, _| TypeRef { span: ty.span, kind: TypeKind::Array(Box::new(ty)) })
    }

    /// The name as written, without type arguments.
    pub fn dotted(&self) -> String {
        match &self.kind {
            TypeKind::Named { qualifier: Some(qualifier), name, .. } => format!("{}.{name}", qualifier.dotted()),
            TypeKind::Named { name, .. } => name.to_string(),
            TypeKind::Prim(prim) => prim.name().to_owned(),
            TypeKind::Array(element) => format!("{}[]", element.dotted()),
            TypeKind::Void => "void".to_owned(),
            TypeKind::Wildcard { .. } => "?".to_owned(),
        }
    }

    pub fn is_var(&self) -> bool {
        matches!(&self.kind, TypeKind::Named { qualifier: None, name, arguments: None } if &**name == "var")
    }
}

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
    Lambda(Vec<(Name, Option<TypeRef>)>, LambdaBody),
    MethodRef(Box<Expr>, Name),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
}

impl UnaryOp {
    pub fn named(symbol: &str) -> Option<UnaryOp> {
        Some(match symbol {
            "+" => UnaryOp::Plus,
            "-" => UnaryOp::Minus,
            "!" => UnaryOp::Not,
            "~" => UnaryOp::Complement,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    BitAnd,
    BitOr,
    BitXor,
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
    And,
    Or,
    Implies,
    FollowsFrom,
    Iff,
    Differs,
    Subtype,
}

impl BinaryOp {
    /// Each operator with its symbol and its precedence, where higher binds tighter.
    pub const ALL: [(BinaryOp, &'static str, u8); 24] = [
        (BinaryOp::Iff, "<==>", 1),
        (BinaryOp::Differs, "<=!=>", 1),
        (BinaryOp::Implies, "==>", 2),
        (BinaryOp::FollowsFrom, "<==", 2),
        (BinaryOp::Or, "||", 3),
        (BinaryOp::And, "&&", 4),
        (BinaryOp::BitOr, "|", 5),
        (BinaryOp::BitXor, "^", 6),
        (BinaryOp::BitAnd, "&", 7),
        (BinaryOp::Eq, "==", 8),
        (BinaryOp::Ne, "!=", 8),
        (BinaryOp::Lt, "<", 9),
        (BinaryOp::Le, "<=", 9),
        (BinaryOp::Gt, ">", 9),
        (BinaryOp::Ge, ">=", 9),
        (BinaryOp::Subtype, "<:", 9),
        (BinaryOp::Shl, "<<", 10),
        (BinaryOp::Shr, ">>", 10),
        (BinaryOp::Ushr, ">>>", 10),
        (BinaryOp::Add, "+", 11),
        (BinaryOp::Sub, "-", 11),
        (BinaryOp::Mul, "*", 12),
        (BinaryOp::Div, "/", 12),
        (BinaryOp::Rem, "%", 12),
    ];

    pub fn named(symbol: &str) -> Option<(BinaryOp, u8)> {
        BinaryOp::ALL.iter().find(|entry| entry.1 == symbol).map(|entry| (entry.0, entry.2))
    }

    pub fn symbol(self) -> &'static str {
        BinaryOp::ALL.iter().find(|entry| entry.0 == self).map_or("?", |entry| entry.1)
    }

    pub fn is_order(self) -> bool {
        matches!(self, BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
    }
}

#[derive(Clone, Debug)]
pub struct SwitchArm {
    pub labels: Vec<Expr>,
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
    Invalid(Problem),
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
