//! Type names in scope (JLS 6.5.5).

use std::sync::Arc;

use super::types::declare_type_vars;
use super::{ClassId, Program, Side, Type, TypeVar, qualify};
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::{Import, TypeKind, TypeParam, TypeRef, Unit};

/// A place in a class's declaration.
#[derive(Clone)]
pub struct Scope {
    pub class: ClassId,
    pub side: Side,
    pub unit: Arc<Unit>,
    pub type_vars: Vec<Arc<TypeVar>>,
    pub local_classes: Vec<ClassId>,
    /// In a class's header its own members are not yet in scope.
    pub in_header: bool,
}

impl Program {
    /// The scope inside the class's declaration on that side, if it has one.
    pub fn scope(&self, class: ClassId, side: Side) -> Option<Scope> {
        let unit = self.class(class).decl(side)?.unit.clone();
        Some(Scope { class, side, unit, type_vars: Vec::new(), local_classes: Vec::new(), in_header: false })
    }

    pub fn declare_type_params(
        &self,
        scope: &Scope,
        params: &[TypeParam],
        of_method: bool,
    ) -> Fallible<Vec<Arc<TypeVar>>> {
        let names: Vec<_> = params.iter().map(|param| param.name.clone()).collect();
        let above = |param: &&TypeParam| {
            params.iter().find(|it| param.bounds.first().is_some_and(|bound| bound.dotted() == *it.name))
        };
        if let Some(cyclic) = params.iter().find_map(|it| std::iter::successors(Some(it), above).nth(params.len())) {
            return Err(Problem::resolution(cyclic.bounds[0].span, format!("`{}` inherits from itself", cyclic.name)));
        }
        declare_type_vars(&names, scope.class, of_method, |index, vars| {
            let inner = Scope { type_vars: vars.to_vec(), ..scope.clone() };
            params[index].bounds.iter().map(|bound| self.resolve_type(&inner, bound)).collect()
        })
    }

    pub fn resolve_type(&self, scope: &Scope, ty: &TypeRef) -> Fallible<Type> {
        let bound = |bound: &Option<Box<TypeRef>>| {
            bound.as_ref().map(|it| self.resolve_type(scope, it).map(Box::new)).transpose()
        };
        Ok(match &ty.kind {
            TypeKind::Void => Type::Void,
            TypeKind::Prim(prim) => Type::Prim(*prim),
            TypeKind::Array(element) => self.resolve_type(scope, element)?.array(),
            TypeKind::Wildcard { upper, lower } => Type::Wildcard { upper: bound(upper)?, lower: bound(lower)? },
            TypeKind::Named { name, arguments, .. } => {
                let arguments =
                    arguments.iter().flatten().map(|it| self.resolve_type(scope, it)).collect::<Fallible<Vec<_>>>()?;
                let argument = |at: usize| {
                    Box::new(arguments.get(at).cloned().map_or_else(|| self.object(), Type::without_wildcard))
                };
                match &**name {
                    "\\string" => Type::text(),
                    "\\seq" | "\\array" => Type::Seq(argument(0)),
                    "\\set" => Type::Set(argument(0)),
                    "\\map" => Type::Map(argument(0), argument(1)),
                    "\\TYPE" => self.known.class.into(),
                    // A data group has no value of interest.
                    "\\datagroup" => self.object(),
                    "\\locset" => Type::locset(),
                    _ => match self.find_type(scope, ty) {
                        Some(Type::Class(class, _)) => Type::Class(class, arguments),
                        Some(var) => var,
                        None if name.ends_with("JMLDataGroup") => self.object(),
                        // OpenJML's older spellings of the value types.
                        None if matches!(&**name, "seq" | "array") => Type::Seq(argument(0)),
                        None if &**name == "string" => Type::text(),
                        None if &**name == "set" => Type::Set(argument(0)),
                        None if &**name == "map" => Type::Map(argument(0), argument(1)),
                        None if &**name == "intset" => Type::Set(Box::new(Type::BIGINT)),
                        None if &**name == "intmap" => Type::Map(Box::new(Type::BIGINT), argument(0)),
                        None => {
                            return Err(Problem::resolution(
                                ty.span,
                                format!("cannot find the class `{}`", ty.dotted()),
                            ));
                        }
                    },
                }
            }
        })
    }

    /// The class or type variable that a name means, without its arguments.
    pub fn find_type(&self, scope: &Scope, ty: &TypeRef) -> Option<Type> {
        let TypeKind::Named { qualifier, name, .. } = &ty.kind else { return None };
        let Some(qualifier) = qualifier else { return self.find_simple(scope, name) };
        match self.find_type(scope, qualifier) {
            Some(outer) => self.member_class(self.erasure(&outer).class()?, name),
            None => self.top_level(&ty.dotted()),
        }
        .map(Type::from)
    }

    fn find_simple(&self, scope: &Scope, name: &str) -> Option<Type> {
        let local = |classes: &[ClassId], vars: &[Arc<TypeVar>]| {
            let class = classes.iter().rev().find(|&&class| &*self.class(class).simple == name);
            class
                .map(|&class| class.into())
                .or_else(|| vars.iter().find(|var| &*var.name == name).cloned().map(Type::Var))
        };
        let in_class = |id: ClassId| {
            let class = self.class(id);
            let params = class.decl(scope.side).map_or(&[][..], |decl| &decl.ast.type_params);
            if let Some(index) = params.iter().position(|param| &*param.name == name) {
                return Some(self.type_vars(id).get(index).cloned().map_or_else(|| self.object(), Type::Var));
            }
            let member = if scope.in_header && id == scope.class {
                self.declared_member_class(id, name)
            } else {
                self.member_class(id, name)
            };
            let around = || class.local.as_ref().and_then(|scope| local(&scope.classes, &scope.type_vars));
            member.or((&*class.simple == name).then_some(id)).map(Type::from).or_else(around)
        };
        local(&scope.local_classes, &scope.type_vars)
            .or_else(|| self.lexical_chain(scope.class).find_map(in_class))
            .or_else(|| self.find_in_unit(&scope.unit, name).map(Type::from))
            .or_else(|| {
                // Every spec imports this package.
                let is_wanted = scope.side == Side::Spec && name.starts_with("JML");
                is_wanted.then(|| self.top_level(&format!("org.jmlspecs.lang.{name}")))?.map(Type::from)
            })
    }

    pub fn find_in_unit(&self, unit: &Unit, name: &str) -> Option<ClassId> {
        let is_named = |import: &&Import| !import.on_demand && import.path.rsplit('.').next() == Some(name);
        for import in unit.imports.iter().filter(is_named) {
            // A class that is imported but missing must not be mistaken for another of its name.
            let class = self.qualified_class(&import.path);
            if class.is_some() || !import.is_static {
                return class;
            }
        }
        let on_demand = unit.imports.iter().filter(|import| import.on_demand);
        self.top_level(&qualify(&unit.package, name))
            .or_else(|| self.top_level(&qualify("java.lang", name)))
            .or_else(|| on_demand.into_iter().find_map(|import| self.qualified_class(&qualify(&import.path, name))))
    }

    /// A class by its canonical name.
    pub fn qualified_class(&self, name: &str) -> Option<ClassId> {
        self.top_level(name).or_else(|| {
            let (outer, simple) = name.rsplit_once('.')?;
            self.member_class(self.qualified_class(outer)?, simple)
        })
    }

    /// A member class, declared or inherited.
    pub fn member_class(&self, class: ClassId, name: &str) -> Option<ClassId> {
        let inherited = |ancestor: ClassId| {
            let member = self.declared_member_class(ancestor, name)?;
            self.is_inherited(self.class(member).flags, ancestor, class).then_some(member)
        };
        self.declared_member_class(class, name).or_else(|| self.ancestors(class).skip(1).find_map(inherited))
    }

    /// The classes whose static members named `name` the unit imports, nearest first.
    pub fn static_imports(&self, unit: &Unit, name: &str) -> [Vec<ClassId>; 2] {
        [false, true].map(|on_demand| {
            let imports = unit.imports.iter().filter(|import| import.is_static && import.on_demand == on_demand);
            let owner = |import: &Import| match import.path.rsplit_once('.') {
                _ if on_demand => self.qualified_class(&import.path),
                Some((owner, member)) if member == name => self.qualified_class(owner),
                _ => None,
            };
            imports.filter_map(owner).collect()
        })
    }
}
