//! Classes, members and types, loaded on demand from test code, source, class files and specs.

mod binary;
mod class;
mod generics;
mod hierarchy;
mod hints;
mod members;
mod names;
mod types;

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::memo::Memo;
use crate::snapshot::{FileId, Role, Snapshot};
use crate::syntax::ast::{Prim, Unit};
use crate::syntax::{outline, parse};
pub use class::{BodyId, Class, ClassId, Decl, LocalScope, LocalVariable, Side};
pub use generics::Inference;
pub use members::{Field, FieldId, MethodId, Signature};
pub use names::Scope;
pub use types::{Type, TypeVar};

pub struct Program {
    pub snapshot: Arc<Snapshot>,
    /// For proofs: classes have their source wherever there is some, and specs have their hints.
    pub with_source: bool,
    /// Whether the bundled JDK specs count. If not, they still stand in for a missing JDK's signatures.
    bundled_specs: bool,
    /// The files that declare each top-level class, in the order they were named.
    index: Arc<FxHashMap<String, Vec<FileId>>>,
    units: Arc<Memo<FileId, OnceLock<Arc<Unit>>>>,
    classes: boxcar::Vec<Class>,
    by_name: Memo<String, Option<ClassId>>,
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
    pub fn new(snapshot: Snapshot, bundled_specs: bool) -> Program {
        let files: Vec<FileId> = snapshot.file_ids().collect();
        let declared: Vec<Vec<String>> = files.par_iter().map(|&id| declared_classes(&snapshot, id)).collect();
        let mut index: FxHashMap<String, Vec<FileId>> = FxHashMap::default();
        for (&id, names) in files.iter().zip(declared) {
            names.into_iter().for_each(|name| index.entry(name).or_default().push(id));
        }
        Program {
            snapshot: Arc::new(snapshot),
            with_source: false,
            bundled_specs,
            index: Arc::new(index),
            units: Arc::default(),
            classes: boxcar::Vec::new(),
            by_name: Memo::default(),
            known: Known::default(),
        }
        .with_known_classes()
    }

    /// The same files, as a proof sees them. Ids of classes and members do not carry over.
    pub fn for_proofs(&self) -> Program {
        Program {
            snapshot: self.snapshot.clone(),
            with_source: true,
            bundled_specs: self.bundled_specs,
            index: self.index.clone(),
            units: self.units.clone(),
            classes: boxcar::Vec::new(),
            by_name: Memo::default(),
            known: Known::default(),
        }
        .with_known_classes()
    }

    fn with_known_classes(self) -> Program {
        let mut program = self;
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

    /// A class that always exists, since the bundled specs declare it where no JDK does.
    pub fn language_class(&self, name: &str) -> ClassId {
        self.top_level(name).unwrap_or_else(|| panic!("the bundled specs lack {name}"))
    }

    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.0 as usize]
    }

    pub fn unit(&self, file: FileId) -> &Arc<Unit> {
        self.units.get(file, OnceLock::new).get_or_init(|| Arc::new(parse(file, self.snapshot.file(file))))
    }

    pub fn role(&self, file: FileId) -> Role {
        self.snapshot.file(file).role
    }

    pub fn files(&self, role: Role) -> Vec<FileId> {
        self.snapshot.file_ids().filter(|&file| self.role(file) == role).collect()
    }

    /// The top-level classes that files of this role declare, sorted.
    pub fn class_names(&self, role: Role) -> Vec<&str> {
        self.names_in(|file| self.role(file) == role)
    }

    /// As `class_names`, for the files that may hold a JML comment.
    pub fn class_names_with_jml(&self, role: Role) -> Vec<&str> {
        let may_have_jml =
            |text: &str| ["//@", "/*@", "//+", "/*+", "//-", "/*-"].iter().any(|start| text.contains(start));
        self.names_in(|file| self.role(file) == role && may_have_jml(&self.snapshot.file(file).text))
    }

    /// The classes, nested ones too, whose spec has this word in it.
    pub fn specs_naming(&self, word: &str) -> Vec<ClassId> {
        let has_word = |file| self.snapshot.file(file).text.contains(word);
        let names = self
            .names_in(|file| matches!(self.role(file), Role::Spec | Role::Bundled | Role::Source) && has_word(file));
        names
            .into_iter()
            .filter_map(|name| self.top_level(name))
            .flat_map(|class| self.with_specified_members(class))
            .collect()
    }

    /// The class, and the classes inside it that its spec declares.
    pub fn with_specified_members(&self, class: ClassId) -> Vec<ClassId> {
        let declared = self.class(class).active_spec().into_iter().flat_map(|spec| &spec.ast.classes);
        let members = declared.filter_map(|it| self.declared_member_class(class, &it.name));
        [class].into_iter().chain(members.flat_map(|member| self.with_specified_members(member))).collect()
    }

    fn names_in(&self, is_wanted: impl Fn(FileId) -> bool) -> Vec<&str> {
        let wanted = self.index.iter().filter(|(_, files)| files.iter().any(|&file| is_wanted(file)));
        let mut names: Vec<&str> = wanted.map(|entry| &**entry.0).collect();
        names.sort_unstable();
        names
    }

    pub fn box_class(&self, prim: Prim) -> Option<ClassId> {
        self.known.boxes.iter().find(|entry| entry.0 == prim).map(|entry| entry.1)
    }

    pub fn boxed_prim(&self, class: ClassId) -> Option<Prim> {
        self.known.boxes.iter().find(|entry| entry.1 == class).map(|entry| entry.0)
    }
}

fn declared_classes(snapshot: &Snapshot, id: FileId) -> Vec<String> {
    let file = snapshot.file(id);
    // Bundled specs lie where their names say, so they need not even be scanned.
    if let Some(path) =
        file.path.strip_prefix("<bundled>/").filter(|_| matches!(file.role, Role::Bundled | Role::BundledHint))
    {
        return vec![path.trim_end_matches(".jml").trim_end_matches(".hints").replace(['/', '\\'], ".")];
    }
    let mut found = outline(&file.text);
    if found.classes.is_empty() && !file.stem().contains('-') {
        found.classes.push(file.stem());
    }
    found.classes.iter().map(|name| qualify(&found.package, name)).collect()
}

pub fn qualify(package: &str, name: &str) -> String {
    if package.is_empty() { name.to_owned() } else { format!("{package}.{name}") }
}
