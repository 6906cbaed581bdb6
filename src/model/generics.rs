//! Type inference, as far as overloads, casts and lambda parameters depend on it.

use std::sync::Arc;

use super::{ClassId, Program, Type, TypeVar};

/// The variables of one call: the receiver's, which are given, and the callee's, which are inferred.
pub struct Inference<'p> {
    program: &'p Program,
    site: Option<(ClassId, Vec<Type>)>,
    vars: Vec<Arc<TypeVar>>,
    exact: Vec<Option<Type>>,
    lower: Vec<Option<Type>>,
    upper: Vec<Option<Type>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Bound {
    Exact,
    Lower,
    Upper,
}

impl<'p> Inference<'p> {
    pub fn new(program: &'p Program, site: Option<Type>, vars: Vec<Arc<TypeVar>>) -> Inference<'p> {
        let site = site
            .and_then(|site| if let Type::Class(class, arguments) = site { Some((class, arguments)) } else { None });
        let none = vec![None; vars.len()];
        Inference { program, site, vars, exact: none.clone(), lower: none.clone(), upper: none }
    }

    pub fn is_generic(&self) -> bool {
        !self.vars.is_empty()
    }

    pub fn give(&mut self, arguments: &[Type]) {
        self.exact.iter_mut().zip(arguments).for_each(|(slot, argument)| *slot = Some(argument.clone()));
    }

    /// A value of type `actual` flows into `formal`.
    pub fn pass(&mut self, actual: &Type, formal: &Type) {
        let actual = if matches!(formal, Type::Var(_)) { self.program.boxed(actual) } else { actual.clone() };
        self.relate(formal, &actual, Bound::Lower);
    }

    /// The result, of type `formal`, flows into `target`.
    pub fn expect(&mut self, formal: &Type, target: &Type) {
        self.relate(formal, &self.program.boxed(target), Bound::Upper);
    }

    fn relate(&mut self, formal: &Type, actual: &Type, bound: Bound) {
        let program = self.program;
        match (formal, actual) {
            (_, Type::Null | Type::Open | Type::Void) => {}
            (Type::Var(var), _) if actual.is_reference() => {
                let Some(at) = self.vars.iter().position(|own| own == var) else { return };
                match (bound, actual) {
                    (Bound::Lower, _) => {
                        let actual = if matches!(actual, Type::Wildcard { .. }) {
                            program.bound(actual)
                        } else {
                            actual.clone()
                        };
                        self.lower[at] =
                            Some(self.lower[at].take().map_or(actual.clone(), |known| program.lub(&known, &actual)));
                    }
                    (Bound::Upper, _) => drop(self.upper[at].get_or_insert_with(|| actual.clone().without_wildcard())),
                    (Bound::Exact, _) => drop(self.exact[at].get_or_insert_with(|| actual.clone())),
                }
            }
            (Type::Array(formal), Type::Array(actual)) => self.relate(formal, actual, bound),
            (Type::Seq(formal), Type::Seq(actual)) | (Type::Set(formal), Type::Set(actual)) => {
                self.relate(formal, actual, bound)
            }
            (Type::Class(class, _), _) => {
                let pair = match actual.class().filter(|_| bound == Bound::Upper) {
                    Some(target) => (program.as_super(formal, target), Some(actual.clone())),
                    None => (Some(formal.clone()), program.as_super(actual, *class)),
                };
                let (Some(Type::Class(_, formals)), Some(Type::Class(_, actuals))) = pair else { return };
                for (formal, actual) in formals.iter().zip(&actuals) {
                    match (formal, actual) {
                        (Type::Wildcard { upper: Some(inner), .. }, _) if bound != Bound::Upper => {
                            self.relate(inner, actual, Bound::Lower)
                        }
                        (Type::Wildcard { lower: Some(inner), .. }, _) => self.relate(inner, actual, Bound::Upper),
                        (_, Type::Wildcard { .. }) if bound == Bound::Upper => {
                            self.relate(formal, actual, Bound::Upper)
                        }
                        _ => self.relate(formal, actual, Bound::Exact),
                    }
                }
            }
            _ => {}
        }
    }

    /// `ty` with what is known so far. A variable about which nothing is known becomes [`Type::Open`].
    pub fn apply(&self, ty: &Type) -> Type {
        ty.substitute(&|var| match self.vars.iter().position(|own| **own == *var) {
            Some(at) => {
                let declared = var
                    .bounds
                    .first()
                    .map(|bound| self.program.erasure(bound))
                    .filter(|it| *it != self.program.object());
                let upper = self.upper[at]
                    .clone()
                    .filter(|it| declared.as_ref().is_none_or(|own| self.program.is_erased_subtype(it, own)));
                Some(self.exact[at].clone().or(self.lower[at].clone()).or(upper).or(declared).unwrap_or(Type::Open))
            }
            None => self.site.as_ref().and_then(|(class, arguments)| self.program.argument_for(var, *class, arguments)),
        })
    }

    /// `ty` with the receiver's arguments, and with every variable of the callee open.
    pub fn open(&self, ty: &Type) -> Type {
        ty.substitute(&|var| match self.vars.iter().any(|own| **own == *var) {
            true => Some(Type::Open),
            false => {
                self.site.as_ref().and_then(|(class, arguments)| self.program.argument_for(var, *class, arguments))
            }
        })
    }
}

impl Program {
    /// The least upper bound of two reference types (JLS 4.10.4), without infinite types.
    pub fn lub(&self, a: &Type, b: &Type) -> Type {
        if self.is_subtype(a, b) && !matches!(b, Type::Var(_) | Type::Open) || a == b {
            return b.clone();
        }
        if self.is_subtype(b, a) && !matches!(a, Type::Var(_)) || matches!(b, Type::Null | Type::Open) {
            return a.clone();
        }
        let candidates: Vec<ClassId> = match (self.bound(a), self.bound(b)) {
            (Type::Null, _) => return b.clone(),
            (Type::Array(a), Type::Array(b)) if a.is_reference() && b.is_reference() => {
                return self.lub(&a, &b).array();
            }
            (Type::Array(_), _) => vec![self.known.serializable, self.known.cloneable],
            (Type::Intersection(parts), _) => {
                parts.iter().filter_map(Type::class).flat_map(|it| self.ancestors(it)).collect()
            }
            (bound, _) => bound.class().into_iter().flat_map(|class| self.ancestors(class)).collect(),
        };
        let common: Vec<ClassId> = candidates.into_iter().filter(|&class| self.as_super(b, class).is_some()).collect();
        let mut parts = Vec::new();
        for &class in
            common.iter().filter(|&&class| !common.iter().any(|&it| it != class && self.is_subclass(it, class)))
        {
            let (Some(Type::Class(_, ours)), Some(Type::Class(_, theirs))) =
                (self.as_super(a, class), self.as_super(b, class))
            else {
                continue;
            };
            let argument =
                |(a, b): (&Type, &Type)| if a == b { a.clone() } else { Type::Wildcard { upper: None, lower: None } };
            parts.push(Type::Class(class, ours.iter().zip(&theirs).map(argument).collect()));
        }
        if parts.len() > 1 { Type::Intersection(parts) } else { parts.pop().unwrap_or_else(|| self.object()) }
    }
}
