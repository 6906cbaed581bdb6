//! All that the engine knows of particular classes, beyond those that the language names.
//!
//! A spec says what one call does. None of these facts is about one call, so no spec can say it.

use super::{ClassId, FieldId, MethodId, Program, Type};
use crate::snapshot::{FileId, Role, Span};
use crate::syntax::ast::{ClassKind, Flags, Prim};

/// The helpers of the bundled specs. No JVM has them, and they count as the JDK's also where a project has copied them.
pub fn is_model_package(package: &str) -> bool {
    package == "fctd.models"
}

impl Program {
    /// Whether the file is a bundled spec, or takes the place of one of the JDK's.
    pub fn is_bundled(&self, file: FileId) -> bool {
        let is_of_jdk = |package: &str| package.starts_with("java.") || is_model_package(package);
        match self.role(file) {
            Role::Spec => is_of_jdk(&self.unit(file).package),
            role => role == Role::Bundled,
        }
    }

    /// Whether the class is the library's, and neither of the JDK nor known by a bundled spec.
    pub fn is_project_class(&self, class: ClassId) -> bool {
        let class = self.class(class);
        let is_bundled = || class.spec.as_ref().is_some_and(|it| self.is_bundled(it.unit.file));
        *class.is_projects.get_or_init(|| !(class.is_test_code || is_bundled() || class.package.starts_with("java.")))
    }

    /// Whether the class is bundled Java: a runner, or a part of a test framework.
    pub fn is_framework_code(&self, class: ClassId) -> bool {
        let class = self.class(class);
        class.is_test_code && class.code.as_ref().is_some_and(|it| self.role(it.unit.file) == Role::Bundled)
    }

    pub fn is_framework_file(&self, file: FileId) -> bool {
        self.inputs.is_framework_file(file)
    }

    /// What a failed assertion throws.
    pub fn assertion_error(&self) -> Type {
        self.language_class("java.lang.AssertionError").into()
    }

    /// The model field whose type is what the class's assertions throw. It has one only if their contracts are exact.
    pub fn failure_field(&self, class: ClassId) -> Option<FieldId> {
        self.fields(class).find(|it| it.1.is_model() && &*it.1.name == "failure").map(|it| it.0)
    }

    /// The methods of this class are the primitives that runners are written over.
    pub fn is_mirror(&self, class: ClassId) -> bool {
        self.class(class).name == "fctd.runners.Mirror"
    }

    /// Its methods may run any code by name. Most of these classes have no spec, which is when that matters.
    pub fn is_reflective(&self, class: ClassId) -> bool {
        matches!(&*self.class(class).package, "java.lang.reflect" | "java.lang.invoke")
    }

    /// Whether the method tells what a declaration says, or gives the string of a literal.
    pub fn asks_the_language(&self, method: MethodId) -> bool {
        let (class, name) = (self.class(method.class), &*self.method(method).name);
        if class.kind == ClassKind::Enum {
            return matches!(name, "values" | "valueOf") && class.package.starts_with("java.");
        }
        let is_specified = class.active_spec().is_some_and(|it| self.is_bundled(it.unit.file));
        is_specified
            && match &*class.name {
                "java.lang.Class" => true,
                "java.lang.Enum" => name == "valueOf",
                "java.lang.String" => name == "intern",
                "java.lang.reflect.Array" => name == "newInstance",
                _ => false,
            }
    }

    /// Whether the class's contracts call a method of an element or an argument wherever the JDK does.
    pub fn names_its_calls(&self, id: ClassId) -> bool {
        let class = self.class(id);
        let packages = ["java.util", "java.util.concurrent", "java.util.concurrent.atomic", "java.lang.reflect"];
        let of_lang = ["AbstractStringBuilder", "StringBuilder", "StringBuffer", "ThreadLocal"];
        let is_listed = packages.contains(&&*class.package)
            || is_model_package(&class.package)
            || (class.package == "java.lang" && of_lang.contains(&&*class.simple));
        is_listed && class.spec.as_ref().is_some_and(|it| self.is_bundled(it.unit.file))
    }

    /// The JDK's code writes to one of these through others, which no contract shows.
    pub fn is_channel(&self, class: ClassId) -> bool {
        let class = self.class(class);
        class.package == "java.io" || class.name == "java.lang.Appendable" || class.package == "java.util.logging"
    }

    /// It compares its elements in more places than its contracts do.
    pub fn is_sorted(&self, class: ClassId) -> bool {
        let roots = ["java.util.SortedMap", "java.util.SortedSet", "java.util.PriorityQueue"];
        self.ancestors(class).any(|it| roots.contains(&&*self.class(it).name))
    }

    /// Its contract needs the order to be total, and so tries it on every pair.
    pub fn compares_all_pairs(&self, method: MethodId) -> bool {
        let names = (&*self.class(method.class).name, &*self.method(method).name);
        matches!(
            names,
            ("java.util.ArrayList" | "java.util.Arrays", "sort") | ("fctd.models.ListSorting", "sortedCopy")
        )
    }

    pub fn is_order(&self, class: ClassId) -> bool {
        matches!(&*self.class(class).name, "java.lang.Comparable" | "java.util.Comparator")
    }

    /// Whether a constructor of `class` is known not to call this method of the object that it makes.
    pub fn leaves_uncalled(&self, class: ClassId, method: MethodId) -> bool {
        self.is_subclass(class, self.known.throwable)
            && self.class(class).package.starts_with("java.")
            && !matches!(&*self.method(method).name, "fillInStackTrace" | "initCause")
    }

    /// `Object.clone` copies the private fields of every subclass, which its contract cannot name.
    pub fn is_shallow_copy(&self, method: MethodId) -> bool {
        method.class == self.known.object && &*self.method(method).name == "clone"
    }

    /// Its iterators start at 0, and move their `cursor` on by one.
    pub fn is_jdk_collection(&self, class: ClassId) -> bool {
        self.class(class).package == "java.util"
            && self.ancestors(class).any(|it| self.class(it).name == "java.util.Collection")
    }

    /// The model field with an iterator's position.
    pub fn cursor(&self) -> Option<FieldId> {
        self.fields(self.qualified_class("java.util.Iterator")?).find(|it| &*it.1.name == "cursor").map(|it| it.0)
    }

    /// It says that the contracts of `Collection` or `Map` hold of an object.
    pub fn is_model_flag(&self, field: FieldId) -> bool {
        &*self.field(field).name == "isModelled" && self.class(field.class).package == "java.util"
    }

    /// That of one of the JDK's interfaces for collections.
    pub fn model_flag(&self, class: ClassId) -> Option<FieldId> {
        if !self.class(class).is_interface() || !self.class(class).package.starts_with("java.util") {
            return None;
        }
        self.ancestors(class).flat_map(|it| self.fields(it)).map(|it| it.0).find(|&it| self.is_model_flag(it))
    }

    /// One of these may be a view, and change with no call on it at all.
    pub fn is_collection(&self, class: ClassId) -> bool {
        let roots = ["java.util.Collection", "java.util.Map", "java.util.Map.Entry"];
        self.ancestors(class).any(|it| roots.contains(&&*self.class(it).name))
    }

    /// Whether no hidden class of the JDK that `model` stands for has the supertype. None is both a list and a map.
    pub fn are_of_different_kinds(&self, model: &Type, supertype: &Type) -> bool {
        let (Some(model), Some(supertype)) = (model.class(), supertype.class()) else { return false };
        let kinds = ["java.lang.Iterable", "java.util.Map", "java.util.Map.Entry", "java.util.Iterator"];
        let kind = |class| self.ancestors(class).find(|&it| kinds.contains(&&*self.class(it).name));
        let is_hidden = self.class(model).is_model() && !self.is_project_class(model);
        if !is_hidden || self.class(supertype).is_model() || kind(model).is_none() {
            return false;
        }
        let shared = ["java.io.Serializable", "java.lang.Cloneable", "java.util.RandomAccess", "java.util.Enumeration"];
        kind(supertype) != kind(model) && !shared.contains(&&*self.class(supertype).name)
    }

    /// Of an iterator over a hash table. The first gives one in some known order, or null, and the second uses it up.
    pub fn any_order_methods(&self, class: ClassId) -> Option<(MethodId, MethodId)> {
        if !is_model_package(&self.class(class).package) {
            return None;
        }
        self.nullary(class, "inAnyOrder").zip(self.nullary(class, "skipAll"))
    }

    /// Whether two such calls with different keys leave an object of exactly this class the same in either order.
    pub fn adds_without_order(&self, method: MethodId, class: ClassId) -> bool {
        let names = (&*self.class(class).name, &*self.method(method).name);
        matches!(names, ("java.util.HashMap", "put") | ("java.util.HashSet", "add"))
    }

    /// What an iterator counts is a good guess at a loop's measure.
    pub fn is_iterator(&self, class: ClassId) -> bool {
        self.ancestors(class).any(|it| self.class(it).name == "java.util.Iterator")
    }

    /// The meaning of `\by_identity`. A spec cannot ask what a class overrides.
    pub fn compares_by_identity(&self, class: ClassId) -> bool {
        let object = self.known.object;
        let is_inherited = |name| self.methods_named(object, name).all(|it| self.declarations(it, class)[0] == it);
        let is_whole = self.ancestors(class).all(|it| it == object || self.class(it).has_real_signatures());
        is_whole && is_inherited("equals") && is_inherited("hashCode")
    }

    /// The model field of `Class` that holds its name. A class literal is no call, so no contract can set that.
    pub fn binary_name_field(&self, at: Span) -> Option<FieldId> {
        let mut finals =
            self.fields(self.known.class).filter(|it| it.1.is_model() && it.1.flags.contains(Flags::FINAL));
        finals
            .find(|(id, it)| &*it.name == "binaryName" && self.field_type(*id, at) == Ok(&Type::text()))
            .map(|it| it.0)
    }

    /// What `+` calls on an object (JLS 5.1.11).
    pub fn string_form_method(&self, class: ClassId) -> Option<MethodId> {
        self.nullary(class, "toString")
    }

    /// What unboxing agrees with (JLS 5.1.8).
    pub fn unboxing_method(&self, class: ClassId, prim: Prim) -> Option<MethodId> {
        self.nullary(class, &format!("{}Value", prim.name()))
    }

    /// JML's `JMLDataGroup` and `\datagroup` only name locations, and have no value to show.
    pub fn is_data_group(&self, field: FieldId) -> bool {
        self.field(field).spec.as_ref().is_some_and(|it| it.ty.dotted().to_lowercase().ends_with("datagroup"))
    }
}
