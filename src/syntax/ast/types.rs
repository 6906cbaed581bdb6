//! Types as they are written.

use super::Name;
use crate::snapshot::Span;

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
    /// As written, with no qualifier and no type argument.
    pub fn simple_erasure(&self) -> Option<String> {
        match &self.kind {
            TypeKind::Prim(prim) => Some(prim.name().to_owned()),
            TypeKind::Named { name, .. } => Some(name.to_string()),
            TypeKind::Array(element) => Some(element.simple_erasure()? + "[]"),
            TypeKind::Void | TypeKind::Wildcard { .. } => None,
        }
    }

    pub fn from_dotted(name: &str, span: Span) -> TypeRef {
        let (qualifier, name) = name.rsplit_once('.').map_or((None, name), |it| (Some(it.0), it.1));
        let qualifier = qualifier.map(|it| Box::new(TypeRef::from_dotted(it, span)));
        TypeRef { kind: TypeKind::Named { qualifier, name: name.into(), arguments: None }, span }
    }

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
