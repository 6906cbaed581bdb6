//! A class, gathered from every place that declares it.

use std::sync::{Arc, OnceLock};

use super::binary::BinaryClass;
use super::hierarchy::{Ancestry, Header};
use super::members::Members;
use super::{Program, Type, TypeVar, qualify};
use crate::snapshot::{FileId, Role};
use crate::syntax::ast::{ClassDecl, ClassKind, Constant, ExprKind, Flags, Name, Unit};

/// Ids depend on the order in which threads load classes, so nothing may sort or print by them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClassId(pub(super) u32);

impl ClassId {
    /// For an index into a table.
    pub fn number(self) -> u32 {
        self.0
    }
}

/// One lowering of one method or initialiser, whose variables local classes may capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyId(pub u32);

#[derive(Clone)]
pub struct Decl {
    pub ast: Arc<ClassDecl>,
    pub unit: Arc<Unit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Code,
    Spec,
}

pub struct Class {
    /// As `Class.getName` gives it, except for local and anonymous classes.
    pub binary_name: String,
    /// With dots throughout.
    pub name: String,
    pub simple: Name,
    pub package: String,
    pub kind: ClassKind,
    pub flags: Flags,
    pub outer: Option<ClassId>,
    /// Test code, or the library's source.
    pub code: Option<Decl>,
    pub spec: Option<Decl>,
    /// Declared by the tests, so its methods are executed rather than replaced by contracts.
    pub is_test_code: bool,
    /// The spec is there only for its signatures.
    pub spec_is_muted: bool,
    pub local: Option<LocalScope>,
    pub(super) binary: Option<Result<Arc<BinaryClass>, String>>,
    pub(super) type_vars: OnceLock<Vec<Arc<TypeVar>>>,
    pub(super) header: OnceLock<Header>,
    pub(super) ancestry: OnceLock<Ancestry>,
    pub(super) members: OnceLock<Members>,
    pub(super) is_projects: OnceLock<bool>,
}

/// What a local or anonymous class sees of the code around it.
#[derive(Clone)]
pub struct LocalScope {
    pub body: BodyId,
    pub variables: Vec<LocalVariable>,
    pub classes: Vec<ClassId>,
    pub type_vars: Vec<Arc<TypeVar>>,
    /// What an anonymous class extends or implements.
    pub supertype: Option<Type>,
}

#[derive(Clone, Debug)]
pub struct LocalVariable {
    pub name: Name,
    pub slot: u32,
    pub ty: Type,
    pub constant: Option<Constant>,
    pub sight: Sight,
}

/// Who can name a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    All,
    /// JML declares it, so to Java it is a comment.
    Jml,
    /// Versions of javac differ on whether it is in scope.
    Disputed,
}

impl Class {
    pub fn decl(&self, side: Side) -> Option<&Decl> {
        match side {
            Side::Code => self.code.as_ref(),
            Side::Spec => self.spec.as_ref(),
        }
    }

    /// The spec whose contracts count.
    pub fn active_spec(&self) -> Option<&Decl> {
        self.spec.as_ref().filter(|_| !self.spec_is_muted)
    }

    /// The declaration that gives the signatures, unless a class file does.
    pub(super) fn primary(&self) -> Option<(Side, &Decl)> {
        match (&self.code, &self.binary, &self.spec) {
            (Some(code), ..) => Some((Side::Code, code)),
            (None, None, Some(spec)) => Some((Side::Spec, spec)),
            _ => None,
        }
    }

    /// Whether every method is known, which a spec alone does not promise.
    pub fn has_real_signatures(&self) -> bool {
        self.code.is_some() || self.binary.is_some()
    }

    /// It only stands for some class of the library, in specs.
    pub fn is_model(&self) -> bool {
        self.flags.contains(Flags::MODEL) || super::is_model_package(&self.package)
    }

    pub fn is_interface(&self) -> bool {
        self.kind == ClassKind::Interface
    }

    pub fn is_final(&self) -> bool {
        self.flags.contains(Flags::FINAL)
    }

    pub fn is_abstract(&self) -> bool {
        self.is_interface() || self.flags.contains(Flags::ABSTRACT)
    }

    /// The class of the enclosing instance that each instance holds.
    pub fn enclosing(&self) -> Option<ClassId> {
        self.outer.filter(|_| !self.flags.contains(Flags::STATIC))
    }
}

#[derive(Default)]
struct Parts {
    code: Option<Decl>,
    spec: Option<Decl>,
    binary: Option<Result<Arc<BinaryClass>, String>>,
    is_test_code: bool,
    spec_is_muted: bool,
    local: Option<LocalScope>,
}

impl Program {
    pub fn top_level(&self, name: &str) -> Option<ClassId> {
        *self.by_name.get(name.to_owned(), || {
            let (package, simple) = name.rsplit_once('.').unwrap_or(("", name));
            let parts = self.top_level_parts(name, simple);
            self.add_class(name.to_owned(), package, simple, None, parts)
        })
    }

    fn decl_in(&self, file: FileId, simple: &str) -> Option<Decl> {
        let unit = self.unit(file);
        let broken = || unit.classes.first().filter(|class| class.broken.is_some());
        let ast = unit.classes.iter().find(|class| &*class.name == simple).or_else(broken)?;
        Some(Decl { ast: ast.clone(), unit: unit.clone() })
    }

    fn top_level_parts(&self, name: &str, simple: &str) -> Parts {
        let files = self.inputs.declaring(name);
        let find =
            |role| files.iter().filter(|&&file| self.role(file) == role).find_map(|&file| self.decl_in(file, simple));
        if let Some(test) = find(Role::Test) {
            return Parts { code: Some(test), is_test_code: true, ..Parts::default() };
        }
        let source = find(Role::Source);
        let inline = source.clone().filter(|source| source.unit.has_jml);
        let spec = find(Role::Spec).or(inline);
        // A framework's versions move their assertions between classes, so its spec stands alone.
        if let Some(bundled) = (!name.starts_with("java.")).then(|| find(Role::Bundled)).flatten() {
            if self.inputs.is_framework_file(bundled.unit.file) {
                return Parts { code: Some(bundled), is_test_code: true, ..Parts::default() };
            }
            return Parts { spec: spec.or(Some(bundled)), ..Parts::default() };
        }
        // A class that has a spec is judged by it, even if its code lies among the helpers.
        let support = find(Role::Support);
        if support.is_some() && spec.is_none() && !files.iter().any(|&file| self.role(file) == Role::Bundled) {
            return Parts { code: support, is_test_code: true, ..Parts::default() };
        }
        let binary = self.read_binary(name);
        let archived = || {
            let path = format!("{}.java", name.replace('.', "/"));
            let of_jdk = || self.snapshot().unpack_jdk_source(&path);
            let file = self.snapshot().unpack_source(&path).or_else(|| binary.as_ref().and_then(|_| of_jdk()))?;
            self.decl_in(file, simple)
        };
        let code = source.or(support).or_else(|| if binary.is_none() || self.has_source() { archived() } else { None });
        let spec = spec.or_else(|| {
            code.clone().filter(|code| code.unit.has_jml && !self.snapshot().is_jdk_source(code.unit.file))
        });
        let is_bundled = spec.is_none() && self.inputs.bundled_specs && self.depth == super::Depth::BundledHints;
        let bundled_hints = || is_bundled.then(|| find(Role::BundledHint)).flatten();
        let hints = (self.has_source() && code.is_some()).then(|| find(Role::Hint).or_else(bundled_hints)).flatten();
        let spec_is_muted = spec.is_none() && !self.inputs.bundled_specs;
        let needs_signatures = binary.is_none() && code.is_none();
        let spec = spec.or_else(|| if spec_is_muted && !needs_signatures { None } else { find(Role::Bundled) });
        let spec_is_muted = spec_is_muted && hints.is_none();
        Parts { code, spec: super::hints::join(spec, hints), binary, spec_is_muted, ..Parts::default() }
    }

    /// A member class that `outer` itself declares.
    pub fn declared_member_class(&self, outer: ClassId, simple: &str) -> Option<ClassId> {
        let class = self.class(outer);
        let nested = |decl: &Option<Decl>| {
            let decl = decl.as_ref()?;
            Some(Decl { ast: decl.ast.classes.iter().find(|it| &*it.name == simple)?.clone(), unit: decl.unit.clone() })
        };
        let (code, spec) = (nested(&class.code), nested(&class.spec));
        let compiled = matches!(&class.binary, Some(Ok(binary)) if binary.member_classes.iter().any(|it| it == simple));
        if code.is_none() && spec.is_none() && !compiled {
            return None;
        }
        *self.members.get((outer, simple.to_owned()), || {
            let name = format!("{}${simple}", class.binary_name);
            let binary = if compiled { self.read_binary(&name) } else { None };
            let parts = Parts {
                code,
                spec,
                binary,
                is_test_code: class.is_test_code,
                spec_is_muted: class.spec_is_muted,
                local: None,
            };
            self.add_class(name, &class.package, simple, Some(outer), parts)
        })
    }

    /// All that the real class declares.
    pub fn member_classes(&self, outer: ClassId) -> Vec<ClassId> {
        let class = self.class(outer);
        let names: Vec<&str> = match (&class.code, &class.binary) {
            (Some(code), _) => code.ast.classes.iter().map(|it| &*it.name).collect(),
            (None, Some(Ok(binary))) => binary.member_classes.iter().map(String::as_str).collect(),
            _ => Vec::new(),
        };
        names.into_iter().filter_map(|name| self.declared_member_class(outer, name)).collect()
    }

    /// A class by its name in class files, such as `java.util.Map$Entry`.
    pub fn by_binary_name(&self, name: &str) -> Option<ClassId> {
        let nested = || {
            let (outer, simple) = name.rsplit_once('$')?;
            self.declared_member_class(self.by_binary_name(outer)?, simple)
        };
        nested().or_else(|| self.top_level(name))
    }

    /// A second class with the name of an earlier one, as when two folders of tests overlap.
    pub fn class_of_test_decl(&self, decl: Decl) -> Option<ClassId> {
        let name = qualify(&decl.unit.package, &decl.ast.name);
        let is_same =
            |id: &ClassId| self.class(*id).code.as_ref().is_some_and(|code| Arc::ptr_eq(&code.ast, &decl.ast));
        self.top_level(&name).filter(is_same)
    }

    pub fn add_local_class(&self, outer: ClassId, decl: Decl, scope: LocalScope, is_static: bool) -> ClassId {
        let enclosing = self.class(outer);
        let simple = decl.ast.name.clone();
        let name = format!("{}${}", enclosing.binary_name, if simple.is_empty() { "anonymous" } else { &simple });
        let parts =
            Parts { code: Some(decl), is_test_code: enclosing.is_test_code, local: Some(scope), ..Parts::default() };
        let mut class = self.build_class(name, &enclosing.package, &simple, Some(outer), parts);
        class.flags |= if is_static { Flags::STATIC } else { Flags::empty() };
        ClassId(self.classes.push(class) as u32)
    }

    /// The local and anonymous classes of the bodies that have been lowered so far.
    pub fn local_classes(&self) -> Vec<ClassId> {
        self.classes.iter().filter(|it| it.1.local.is_some()).map(|it| ClassId(it.0 as u32)).collect()
    }

    fn add_class(
        &self,
        name: String,
        package: &str,
        simple: &str,
        outer: Option<ClassId>,
        parts: Parts,
    ) -> Option<ClassId> {
        let exists = parts.code.is_some() || parts.spec.is_some() || parts.binary.is_some();
        exists.then(|| ClassId(self.classes.push(self.build_class(name, package, simple, outer, parts)) as u32))
    }

    fn build_class(
        &self,
        binary_name: String,
        package: &str,
        simple: &str,
        outer: Option<ClassId>,
        parts: Parts,
    ) -> Class {
        let declared = |decl: &Decl| (decl.ast.kind, declared_flags(&decl.ast));
        let compiled = parts.binary.as_ref().and_then(|it| it.as_ref().ok()).map(|binary| (binary.kind, binary.flags));
        let (kind, mut flags) =
            parts.code.as_ref().map(declared).or(compiled).or(parts.spec.as_ref().map(declared)).unwrap_or_default();
        let inherited = Flags::NULLABLE_BY_DEFAULT | Flags::NON_NULL_BY_DEFAULT;
        if let Some(spec) = parts.spec.as_ref().filter(|_| !parts.spec_is_muted) {
            flags |= spec.ast.modifiers.flags
                & (inherited
                    | Flags::PURE
                    | Flags::STRICTLY_PURE
                    | Flags::INLINE
                    | Flags::JAVA_MATH
                    | Flags::DRAFT
                    | Flags::SKIP_PROOF);
        }
        let enclosing = outer.map(|outer| self.class(outer));
        if let Some(enclosing) = enclosing.filter(|_| !flags.intersects(inherited)) {
            flags |= enclosing.flags & inherited;
        }
        if kind != ClassKind::Class || (parts.local.is_none() && enclosing.is_some_and(Class::is_interface)) {
            flags |= Flags::STATIC;
        }
        Class {
            name: enclosing
                .map_or(binary_name.clone(), |it| format!("{}.{}", it.name, &binary_name[it.binary_name.len() + 1..])),
            binary_name,
            simple: simple.into(),
            package: package.to_owned(),
            kind,
            flags,
            outer,
            code: parts.code,
            spec: parts.spec,
            is_test_code: parts.is_test_code,
            spec_is_muted: parts.spec_is_muted,
            local: parts.local,
            binary: parts.binary,
            type_vars: OnceLock::new(),
            header: OnceLock::new(),
            ancestry: OnceLock::new(),
            members: OnceLock::new(),
            is_projects: OnceLock::new(),
        }
    }

    /// The class itself, then the classes around it, innermost first.
    pub fn lexical_chain(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&inner| self.class(inner).outer)
    }
}

fn declared_flags(decl: &ClassDecl) -> Flags {
    let has_body = |field: &Arc<crate::syntax::ast::FieldDecl>| {
        field.modifiers.flags.contains(Flags::ENUM_CONSTANT)
            && matches!(field.value.as_ref().map(|value| &value.kind), Some(ExprKind::New { body: Some(_), .. }))
    };
    let is_final =
        decl.kind == ClassKind::Record || (decl.kind == ClassKind::Enum && !decl.fields.iter().any(has_body));
    decl.modifiers.flags | if is_final { Flags::FINAL } else { Flags::empty() }
}
