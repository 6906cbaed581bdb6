//! Type names in scope (JLS 6.5.5).

use std::sync::Arc;

use super::{ClassId, Program, Side, Type, TypeVar, qualify};
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::{Flags, Import, TypeKind, TypeParam, TypeRef, Unit};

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
    /// The text is JML, which sees model classes and model imports. To Java they are comments.
    pub in_jml: bool,
}

impl Program {
    /// The scope inside the class's declaration on that side, if it has one.
    pub fn scope(&self, class: ClassId, side: Side) -> Option<Scope> {
        let unit = self.class(class).decl(side)?.unit.clone();
        let in_jml = side == Side::Spec || self.class(class).flags.contains(Flags::MODEL);
        Some(Scope { class, side, unit, type_vars: Vec::new(), local_classes: Vec::new(), in_header: false, in_jml })
    }

    /// The scope of the declaration of a member with these flags.
    pub fn member_scope(&self, class: ClassId, side: Side, flags: Flags) -> Option<Scope> {
        let in_jml = (flags | self.class(class).flags).intersects(Flags::MODEL | Flags::GHOST);
        Some(Scope { in_jml, ..self.scope(class, side)? })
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
        self.declare_type_vars(&names, scope.class, of_method, |index, vars| {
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
                    Box::new(match arguments.get(at).cloned().unwrap_or(Type::ANY) {
                        Type::Wildcard { upper, lower } => upper.or(lower).map_or_else(|| self.object(), |it| *it),
                        exact => exact,
                    })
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
                        Some(Type::Class(class, _)) => {
                            self.member_type(class, arguments, self.outer_type(scope, ty, class)?.as_ref())
                        }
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
                            let name = ty.dotted();
                            return Err(self.missing(
                                &scope.unit,
                                &name,
                                ty.span,
                                format!("cannot find the class `{name}`"),
                            ));
                        }
                    },
                }
            }
        })
    }

    /// The type before the dot, written or implied, if `class` is an inner class of a generic one.
    pub fn outer_type(&self, scope: &Scope, ty: &TypeRef, class: ClassId) -> Fallible<Option<Type>> {
        let Some(outer) = self.generic_outer(class).filter(|&it| !self.parameters(it).is_empty()) else {
            return Ok(None);
        };
        if let TypeKind::Named { qualifier: Some(qualifier), .. } = &ty.kind {
            return self.resolve_type(scope, qualifier).map(Some);
        }
        let mut around = self.lexical_chain(scope.class).skip(usize::from(scope.in_header && scope.class != outer));
        Ok(around.find(|&it| self.is_subclass(it, outer)).map(|it| self.own_type(it)))
    }

    /// A class with its own arguments, as a member of `outer`. It is raw if either part is.
    pub fn member_type(&self, class: ClassId, mut arguments: Vec<Type>, outer: Option<&Type>) -> Type {
        let Some(owner) = self.generic_outer(class).filter(|&it| !self.parameters(it).is_empty()) else {
            return Type::Class(class, arguments);
        };
        let site = outer.and_then(|it| self.as_super(it, owner));
        arguments.extend_from_slice(site.as_ref().map_or(&[], Type::arguments));
        if arguments.len() == self.parameters(class).len() { Type::Class(class, arguments) } else { class.into() }
    }

    /// The class or type variable that a name means, without its arguments.
    pub fn find_type(&self, scope: &Scope, ty: &TypeRef) -> Option<Type> {
        // Java names something of JML's only in a spec file, where no compiler has to find it.
        let in_spec_file = !scope.in_jml && scope.side == Side::Spec;
        let found = self.find_seen(scope, ty, scope.in_jml);
        if found.is_none() && in_spec_file { self.find_seen(scope, ty, true) } else { found }
    }

    fn find_seen(&self, scope: &Scope, ty: &TypeRef, in_jml: bool) -> Option<Type> {
        let TypeKind::Named { qualifier, name, .. } = &ty.kind else { return None };
        let Some(qualifier) = qualifier else { return self.find_simple(scope, name, in_jml) };
        match self.find_seen(scope, qualifier, in_jml) {
            Some(outer) => self.seen_member_class(self.erasure(&outer).class()?, name, in_jml),
            None => self.top_level(&ty.dotted()),
        }
        .map(Type::from)
    }

    fn find_simple(&self, scope: &Scope, name: &str, in_jml: bool) -> Option<Type> {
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
            let member =
                if scope.in_header && id == scope.class { None } else { self.seen_member_class(id, name, in_jml) };
            let around = || class.local.as_ref().and_then(|scope| local(&scope.classes, &scope.type_vars));
            member.or((&*class.simple == name).then_some(id)).map(Type::from).or_else(around)
        };
        local(&scope.local_classes, &scope.type_vars)
            .or_else(|| self.lexical_chain(scope.class).find_map(in_class))
            .or_else(|| self.find_imported(&scope.unit, name, in_jml).map(Type::from))
            .or_else(
                || if scope.in_header { self.declared_member_class(scope.class, name).map(Type::from) } else { None },
            )
            .or_else(|| {
                // Every spec imports this package.
                let is_wanted = scope.side == Side::Spec && name.starts_with("JML");
                is_wanted.then(|| self.top_level(&format!("org.jmlspecs.lang.{name}")))?.map(Type::from)
            })
    }

    /// The class that a simple name means in the Java of a file, outside its classes.
    pub fn find_in_unit(&self, unit: &Unit, name: &str) -> Option<ClassId> {
        self.find_imported(unit, name, false)
    }

    fn find_imported(&self, unit: &Unit, name: &str, in_jml: bool) -> Option<ClassId> {
        let imports = || unit.imports.iter().filter(|import| in_jml || !import.is_model);
        let is_named =
            |import: &&Import| !import.on_demand && !import.is_module && import.path.rsplit('.').next() == Some(name);
        let is_seen = |class: &ClassId| in_jml || !self.class(*class).flags.contains(Flags::MODEL);
        for import in imports().filter(is_named) {
            // A class that is imported but missing must not be mistaken for another of its name.
            let class = self.qualified_class(&import.path).filter(is_seen);
            if class.is_some() || !import.is_static {
                return class;
            }
        }
        // `*` brings only the classes that can be named here.
        let on_demand = |path: &str, is_static: bool| {
            let id = self.qualified_class(&qualify(path, name)).filter(is_seen)?;
            let class = self.class(id);
            let is_open = class.flags.contains(Flags::PUBLIC)
                || class.outer.is_some_and(|it| self.class(it).is_interface())
                || (class.package == unit.package && !class.flags.contains(Flags::PRIVATE))
                || !class.has_real_signatures();
            (in_jml || (is_open && (!is_static || class.flags.contains(Flags::STATIC)))).then_some(id)
        };
        self.top_level(&qualify(&unit.package, name))
            .or_else(|| on_demand("java.lang", false))
            .or_else(|| imports().filter(|it| it.on_demand).find_map(|it| on_demand(&it.path, it.is_static)))
            .or_else(|| {
                let mut packages = imports().filter(|it| it.is_module).flat_map(|it| self.exported_packages(&it.path));
                packages.find_map(|it| on_demand(it, false))
            })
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
        self.seen_member_class(class, name, true)
    }

    pub fn seen_member_class(&self, class: ClassId, name: &str, in_jml: bool) -> Option<ClassId> {
        let declared = |owner: ClassId| {
            self.declared_member_class(owner, name).filter(|&it| in_jml || !self.class(it).flags.contains(Flags::MODEL))
        };
        let inherited = |ancestor: ClassId| {
            let member = declared(ancestor)?;
            // Even a class that is not inherited hides those above it.
            let hides = |it: ClassId| it != ancestor && self.is_subclass(it, ancestor) && declared(it).is_some();
            let is_member = self.is_inherited(self.class(member).flags, ancestor, class);
            (is_member && !self.ancestors(class).any(hides)).then_some(member)
        };
        declared(class).or_else(|| self.ancestors(class).skip(1).find_map(inherited))
    }

    /// The classes whose static members named `name` the unit imports, nearest first.
    pub fn static_imports(&self, scope: &Scope, name: &str) -> [Vec<ClassId>; 2] {
        [false, true].map(|on_demand| {
            let imports = scope.unit.imports.iter().filter(|import| scope.in_jml || !import.is_model);
            let imports = imports.filter(|import| import.is_static && import.on_demand == on_demand);
            let owner = |import: &Import| match import.path.rsplit_once('.') {
                _ if on_demand => self.qualified_class(&import.path),
                Some((owner, member)) if member == name => self.qualified_class(owner),
                _ => None,
            };
            imports.filter_map(owner).collect()
        })
    }
}
