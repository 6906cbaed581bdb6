//! What `java.lang.Class` says of a type, as far as the language fixes it.

use super::{ClassId, Program, Type};
use crate::syntax::ast::{ClassKind, Flags, Prim};

impl Program {
    /// Whether a JVM has this very class. A model class, or bundled Java, only stands for one.
    pub fn is_real(&self, class: ClassId) -> bool {
        !self.class(class).is_model() && !self.is_framework_code(class)
    }

    /// Whether it stands for a class with another name.
    pub fn is_stand_in(&self, class: ClassId) -> bool {
        self.class(class).is_model() || self.class(class).package.starts_with("fctd.")
    }

    /// The compiler numbers a local or an anonymous class.
    fn has_fixed_name(&self, class: ClassId) -> bool {
        self.lexical_chain(class).all(|it| self.class(it).local.is_none() && !self.is_stand_in(it))
    }

    /// Gives a class the name that `of_class` does, and an array that of its element with brackets.
    fn name_with(&self, ty: &Type, of_class: &dyn Fn(ClassId) -> Option<String>) -> Option<String> {
        match ty {
            Type::Void => Some("void".to_owned()),
            Type::Prim(prim) => Some(prim.name().to_owned()),
            Type::Array(element) => Some(self.name_with(element, of_class)? + "[]"),
            _ => of_class(ty.class()?),
        }
    }

    pub fn type_name(&self, ty: &Type) -> Option<String> {
        self.name_with(ty, &|it| self.has_fixed_name(it).then(|| self.class(it).binary_name.clone()))
    }

    pub fn canonical_name(&self, ty: &Type) -> Option<String> {
        self.name_with(ty, &|it| self.has_fixed_name(it).then(|| self.class(it).name.clone()))
    }

    pub fn simple_name(&self, ty: &Type) -> Option<String> {
        self.name_with(ty, &|it| Some(self.class(it).simple.to_string()))
    }

    /// That of `getName`.
    pub fn runtime_name(&self, ty: &Type) -> Option<String> {
        if ty.element().is_some() { self.descriptor(ty).map(|it| it.replace('/', ".")) } else { self.type_name(ty) }
    }

    pub fn descriptor(&self, ty: &Type) -> Option<String> {
        Some(match ty {
            Type::Prim(Prim::Boolean) => "Z".to_owned(),
            Type::Prim(Prim::Long) => "J".to_owned(),
            Type::Void | Type::Prim(_) => self.type_name(ty)?[..1].to_uppercase(),
            Type::Array(element) => format!("[{}", self.descriptor(element)?),
            _ => format!("L{};", self.type_name(ty)?.replace('.', "/")),
        })
    }

    /// An annotation type is not told apart from an interface that extends `Annotation`.
    pub fn may_be_annotation(&self, class: ClassId) -> bool {
        self.class(class).is_interface()
            && self.supertypes(class).any(|it| self.class(it).name == "java.lang.annotation.Annotation")
    }

    /// The bits of `java.lang.reflect.Modifier`, unless compilers differ on them.
    pub fn modifier_bits(&self, id: ClassId) -> Option<i64> {
        let class = self.class(id);
        if class.local.is_some() || class.kind == ClassKind::Enum || self.may_be_annotation(id) {
            return None;
        }
        let has = |flag| class.flags.contains(flag);
        let bits = [
            (0x1, has(Flags::PUBLIC) || class.outer.is_some_and(|it| self.class(it).is_interface())),
            (0x2, has(Flags::PRIVATE)),
            (0x4, has(Flags::PROTECTED)),
            (0x8, has(Flags::STATIC) && class.outer.is_some()),
            (0x10, class.is_final()),
            (0x200, class.is_interface()),
            (0x400, class.is_abstract()),
        ];
        Some(bits.iter().filter(|it| it.1).map(|it| it.0).sum())
    }
}
