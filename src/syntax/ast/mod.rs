//! One syntax tree for Java and JML, each of which holds parts of the other.

mod code;
mod flags;
mod operators;
pub mod spec;
mod types;

use std::sync::Arc;

use crate::problem::{Fallible, Problem};
use crate::snapshot::{FileId, Span};
pub use code::*;
pub use flags::Flags;
pub use operators::{BinaryOp, UnaryOp};
use spec::{ClassClause, DataGroup, MethodSpec};
pub use types::{Prim, TypeKind, TypeRef};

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

#[derive(Clone, Debug, Default)]
pub struct Import {
    pub path: String,
    pub is_static: bool,
    pub on_demand: bool,
    /// The path names a module, all of whose exported packages are imported.
    pub is_module: bool,
    /// It stands in a JML annotation.
    pub is_model: bool,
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
    pub permits: Vec<TypeRef>,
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
            permits: Vec::new(),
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
    /// Those on any of the parameters.
    pub parameter_annotations: Vec<Annotation>,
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
            parameter_annotations: Vec::new(),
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
