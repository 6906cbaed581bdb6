//! Classes, members and types, loaded on demand from test code, source, class files and specs.

mod annotations;
mod binary;
mod bounds;
mod class;
mod generics;
mod hierarchy;
mod hints;
mod inputs;
mod library;
mod members;
mod missing;
mod names;
mod reflection;
mod resolution;
mod types;
mod variables;

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

use crate::memo::Memo;
use crate::snapshot::{FileId, Role, Snapshot, Span};
use crate::syntax::ast::{Prim, Unit};
pub use annotations::{Compiled, Element, Held};
pub use bounds::Bounds;
pub use class::{BodyId, Class, ClassId, Decl, LocalScope, LocalVariable, Side, Sight};
pub use inputs::{Draft, Inputs, Workspace};
pub use library::is_model_package;
pub use members::{FieldId, MethodId, Signature};
pub use missing::test_library;
pub use names::Scope;
pub use types::Type;
pub use variables::{TypeVar, instantiate};

/// How much of each class a program reads.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub enum Depth {
    Specs,
    /// For proofs: classes have their source wherever there is some, and the project's specs have their hints.
    Source,
    /// For proofs of the bundled specs, whose hints no other proof may count on.
    BundledHints,
}

impl Depth {
    /// For the proofs of the class with this name.
    pub fn to_prove(class: &str) -> Depth {
        if is_jdk_name(class) || class.starts_with("fctd.") { Depth::BundledHints } else { Depth::Source }
    }
}

pub fn is_jdk_name(name: &str) -> bool {
    ["java.", "javax.", "jdk.", "sun."].iter().any(|it| name.starts_with(it))
}

/// The classes that one piece of work has needed. It is thrown away afterwards, so its look-ups are all that the work depends on.
pub struct Program {
    pub inputs: Arc<Inputs>,
    depth: Depth,
    classes: boxcar::Vec<Class>,
    by_name: Memo<String, Option<ClassId>>,
    exports: Memo<String, Vec<String>>,
    members: Memo<(ClassId, String), Option<ClassId>>,
    naming: Memo<String, Vec<ClassId>>,
    own_naming: Memo<String, ()>,
    limits: boxcar::Vec<OnceLock<variables::Limits>>,
    next_unknown: AtomicU32,
    pub known: Known,
}

/// The classes that the language itself names.
#[derive(Default)]
pub struct Known {
    pub object: ClassId,
    pub string: ClassId,
    pub class: ClassId,
    pub throwable: ClassId,
    pub runtime_exception: ClassId,
    pub enumeration: ClassId,
    pub record: ClassId,
    pub iterable: ClassId,
    pub cloneable: ClassId,
    pub serializable: ClassId,
    boxes: Vec<(Prim, ClassId)>,
}

impl Program {
    pub fn new(inputs: &Arc<Inputs>, depth: Depth) -> Program {
        let mut program = Program {
            inputs: inputs.clone(),
            depth,
            classes: boxcar::Vec::new(),
            by_name: Memo::default(),
            exports: Memo::default(),
            members: Memo::default(),
            naming: Memo::default(),
            own_naming: Memo::default(),
            limits: boxcar::Vec::new(),
            next_unknown: AtomicU32::new(0),
            known: Known::default(),
        };
        let boxes = ["Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double"];
        program.known = Known {
            object: program.language_class("java.lang.Object"),
            string: program.language_class("java.lang.String"),
            class: program.language_class("java.lang.Class"),
            throwable: program.language_class("java.lang.Throwable"),
            runtime_exception: program.language_class("java.lang.RuntimeException"),
            enumeration: program.language_class("java.lang.Enum"),
            record: program.language_class("java.lang.Record"),
            iterable: program.language_class("java.lang.Iterable"),
            cloneable: program.language_class("java.lang.Cloneable"),
            serializable: program.language_class("java.io.Serializable"),
            boxes: Prim::JAVA
                .into_iter()
                .zip(boxes.map(|it| program.language_class(&format!("java.lang.{it}"))))
                .collect(),
        };
        program
    }

    pub fn has_source(&self) -> bool {
        self.depth != Depth::Specs
    }

    /// A class that always exists, since the bundled specs declare it where no JDK does.
    pub fn language_class(&self, name: &str) -> ClassId {
        self.top_level(name).unwrap_or_else(|| panic!("the bundled specs lack {name}"))
    }

    #[inline]
    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.0 as usize]
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.inputs.snapshot
    }

    pub fn unit(&self, file: FileId) -> &Arc<Unit> {
        self.inputs.unit(file)
    }

    /// The source text at `span`, on one line and without comments.
    pub fn plain_text(&self, span: Span) -> String {
        crate::syntax::plain_text(self.snapshot().text(span), 1000)
    }

    pub fn role(&self, file: FileId) -> Role {
        self.inputs.role(file)
    }

    /// The names that have been looked up, found or not, and the words that specs have been searched for.
    pub fn look_ups(&self) -> (Vec<String>, Vec<String>) {
        (self.by_name.sorted_keys(), [self.naming.sorted_keys(), self.own_naming.sorted_keys()].concat())
    }

    /// The classes, nested ones too, whose spec may have this word in it.
    pub fn specs_naming(&self, word: &str) -> &[ClassId] {
        let top_level = || self.inputs.naming(word).iter().filter_map(|name| self.top_level(name));
        self.naming.get(word.to_owned(), || top_level().flat_map(|class| self.with_specified_members(class)).collect())
    }

    /// As `specs_naming`, without the bundled specs.
    pub fn own_specs_naming(&self, word: &str) -> Vec<ClassId> {
        self.own_naming.get(word.to_owned(), || ());
        let is_own = |name: &&String| self.inputs.declaring(name).iter().any(|&it| self.role(it) != Role::Bundled);
        let top_level = self.inputs.naming(word).iter().filter(is_own).filter_map(|name| self.top_level(name));
        top_level.flat_map(|class| self.with_specified_members(class)).collect()
    }

    /// The class, and the classes inside it that its spec declares.
    pub fn with_specified_members(&self, class: ClassId) -> Vec<ClassId> {
        let declared = self.class(class).active_spec().into_iter().flat_map(|spec| &spec.ast.classes);
        let members = declared.filter_map(|it| self.declared_member_class(class, &it.name));
        [class].into_iter().chain(members.flat_map(|member| self.with_specified_members(member))).collect()
    }

    pub fn box_class(&self, prim: Prim) -> Option<ClassId> {
        self.known.boxes.iter().find(|entry| entry.0 == prim).map(|entry| entry.1)
    }

    pub fn boxed_prim(&self, class: ClassId) -> Option<Prim> {
        self.known.boxes.iter().find(|entry| entry.1 == class).map(|entry| entry.0)
    }
}

pub fn qualify(package: &str, name: &str) -> String {
    if package.is_empty() { name.to_owned() } else { format!("{package}.{name}") }
}
