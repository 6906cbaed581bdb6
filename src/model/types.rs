//! Java's types, and JML's value types.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{ClassId, Program};
use crate::syntax::ast::{Name, Prim};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Null,
    Prim(Prim),
    /// With no arguments, a generic class is raw.
    Class(ClassId, Vec<Type>),
    Array(Box<Type>),
    Var(Arc<TypeVar>),
    Wildcard {
        upper: Option<Box<Type>>,
        lower: Option<Box<Type>>,
    },
    Intersection(Vec<Type>),
    /// A type argument that inference left free. It fits any reference type.
    Open,
    /// `\seq<T>`. `\string` is `\seq<char>`.
    Seq(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>, Box<Type>),
}

/// Known by position, so that a spec may rename the variables of the real class.
#[derive(Debug)]
pub struct TypeVar {
    pub name: Name,
    pub class: ClassId,
    pub of_method: bool,
    pub index: usize,
    /// Variables inside the bounds are cut off after a few levels, as bounds may be recursive.
    pub bounds: Vec<Type>,
}

impl PartialEq for TypeVar {
    fn eq(&self, other: &TypeVar) -> bool {
        (self.class, self.of_method, self.index) == (other.class, other.of_method, other.index)
    }
}

impl Eq for TypeVar {}

impl Hash for TypeVar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.class, self.of_method, self.index).hash(state);
    }
}

impl From<ClassId> for Type {
    fn from(class: ClassId) -> Type {
        Type::Class(class, Vec::new())
    }
}

impl Type {
    pub const BOOLEAN: Type = Type::Prim(Prim::Boolean);
    pub const INT: Type = Type::Prim(Prim::Int);
    pub const BIGINT: Type = Type::Prim(Prim::BigInt);

    pub fn text() -> Type {
        Type::Seq(Box::new(Type::Prim(Prim::Char)))
    }

    /// The engine gives each location a number.
    pub fn locset() -> Type {
        Type::Set(Box::new(Type::BIGINT))
    }

    pub fn array(self) -> Type {
        Type::Array(Box::new(self))
    }

    pub fn prim(&self) -> Option<Prim> {
        if let Type::Prim(prim) = self { Some(*prim) } else { None }
    }

    pub fn class(&self) -> Option<ClassId> {
        if let Type::Class(class, _) = self { Some(*class) } else { None }
    }

    pub fn element(&self) -> Option<&Type> {
        if let Type::Array(element) = self { Some(element) } else { None }
    }

    pub fn is_value(&self) -> bool {
        matches!(self, Type::Seq(_) | Type::Set(_) | Type::Map(..))
    }

    pub fn is_reference(&self) -> bool {
        !self.is_value() && !matches!(self, Type::Void | Type::Prim(_))
    }

    /// Replaces type variables, all at once.
    pub fn substitute(&self, value_of: &impl Fn(&TypeVar) -> Option<Type>) -> Type {
        let inner = |ty: &Type| Box::new(ty.substitute(value_of).without_wildcard());
        match self {
            Type::Var(var) => value_of(var).unwrap_or_else(|| self.clone()),
            Type::Class(class, arguments) => {
                Type::Class(*class, arguments.iter().map(|it| it.substitute(value_of)).collect())
            }
            Type::Intersection(parts) => Type::Intersection(parts.iter().map(|it| it.substitute(value_of)).collect()),
            Type::Array(element) => Type::Array(inner(element)),
            Type::Wildcard { upper, lower } => {
                Type::Wildcard { upper: upper.as_deref().map(inner), lower: lower.as_deref().map(inner) }
            }
            Type::Seq(element) => Type::Seq(inner(element)),
            Type::Set(element) => Type::Set(inner(element)),
            Type::Map(key, value) => Type::Map(inner(key), inner(value)),
            Type::Void | Type::Null | Type::Prim(_) | Type::Open => self.clone(),
        }
    }

    /// A wildcard's bound, on whichever side it has one.
    pub fn without_wildcard(self) -> Type {
        match self {
            Type::Wildcard { upper, lower } => upper.or(lower).map_or(Type::Open, |bound| *bound),
            other => other,
        }
    }
}

impl Program {
    pub fn object(&self) -> Type {
        self.known.object.into()
    }

    pub fn string(&self) -> Type {
        self.known.string.into()
    }

    pub fn is_string(&self, ty: &Type) -> bool {
        self.bound(ty).class() == Some(self.known.string)
    }

    /// The type that values of a variable or wildcard are known to have.
    pub fn bound(&self, ty: &Type) -> Type {
        match ty {
            Type::Var(var) if var.bounds.len() > 1 => Type::Intersection(var.bounds.clone()),
            Type::Var(var) => var.bounds.first().map_or_else(|| self.object(), |bound| self.bound(bound)),
            Type::Wildcard { upper: Some(upper), .. } => self.bound(upper),
            Type::Wildcard { .. } | Type::Open => self.object(),
            _ => ty.clone(),
        }
    }

    /// The type that a variable gets from a value of type `ty`.
    pub fn bound_if_open(&self, ty: &Type) -> Type {
        if matches!(ty, Type::Open | Type::Wildcard { .. }) { self.bound(ty) } else { ty.clone() }
    }

    pub fn erasure(&self, ty: &Type) -> Type {
        let inner = |ty: &Type| Box::new(self.erasure(ty));
        match ty {
            Type::Class(class, _) => (*class).into(),
            Type::Array(element) => Type::Array(inner(element)),
            Type::Intersection(parts) => self.erasure(&parts[0]),
            Type::Var(_) | Type::Wildcard { .. } | Type::Open => self.erasure(&self.bound(ty)),
            Type::Seq(element) => Type::Seq(inner(element)),
            Type::Set(element) => Type::Set(inner(element)),
            Type::Map(key, value) => Type::Map(inner(key), inner(value)),
            Type::Void | Type::Null | Type::Prim(_) => ty.clone(),
        }
    }

    /// The primitive type that `ty` is or unboxes to.
    pub fn unboxed(&self, ty: &Type) -> Option<Prim> {
        ty.prim().or_else(|| self.boxed_prim(self.erasure(ty).class()?))
    }

    pub fn boxed(&self, ty: &Type) -> Type {
        ty.prim().and_then(|prim| self.box_class(prim)).map_or_else(|| ty.clone(), Type::from)
    }

    /// The type as messages show it, without packages.
    pub fn show(&self, ty: &Type) -> String {
        let list = |types: &[Type], separator| types.iter().map(|it| self.show(it)).collect::<Vec<_>>().join(separator);
        match ty {
            Type::Void => "void".to_owned(),
            Type::Null => "null".to_owned(),
            Type::Prim(prim) => prim.name().to_owned(),
            Type::Class(id, arguments) => {
                let class = self.class(*id);
                let name = class.name[class.package.len()..].trim_start_matches('.');
                if arguments.is_empty() { name.to_owned() } else { format!("{name}<{}>", list(arguments, ", ")) }
            }
            Type::Array(element) => format!("{}[]", self.show(element)),
            Type::Var(var) => var.name.to_string(),
            Type::Wildcard { upper: Some(upper), .. } => format!("? extends {}", self.show(upper)),
            Type::Wildcard { lower: Some(lower), .. } => format!("? super {}", self.show(lower)),
            Type::Wildcard { .. } | Type::Open => "?".to_owned(),
            Type::Intersection(parts) => list(parts, " & "),
            Type::Seq(element) if element.prim() == Some(Prim::Char) => "\\string".to_owned(),
            Type::Seq(element) => format!("\\seq<{}>", self.show(element)),
            Type::Set(element) => format!("\\set<{}>", self.show(element)),
            Type::Map(key, value) => format!("\\map<{}, {}>", self.show(key), self.show(value)),
        }
    }

    /// The erasure with its package, as method names in results show it.
    pub fn show_qualified(&self, ty: &Type) -> String {
        match self.erasure(ty) {
            Type::Class(class, _) => self.class(class).name.clone(),
            Type::Array(element) => format!("{}[]", self.show_qualified(&element)),
            other => self.show(&other),
        }
    }
}

/// Makes type variables whose bounds, given by `bounds`, may mention the variables themselves.
pub(super) fn declare_type_vars<E>(
    names: &[Name],
    class: ClassId,
    of_method: bool,
    bounds: impl Fn(usize, &[Arc<TypeVar>]) -> Result<Vec<Type>, E>,
) -> Result<Vec<Arc<TypeVar>>, E> {
    let make = |index: usize, bounds| Arc::new(TypeVar { name: names[index].clone(), class, of_method, index, bounds });
    let mut vars: Vec<_> = (0..names.len()).map(|index| make(index, Vec::new())).collect();
    for _ in 0..=names.len().min(3) {
        vars = (0..names.len()).map(|index| Ok(make(index, bounds(index, &vars)?))).collect::<Result<_, E>>()?;
    }
    Ok(vars)
}
