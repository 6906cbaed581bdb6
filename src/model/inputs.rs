//! The files of one snapshot, indexed by the classes they declare. Each [`Program`] is a view of them.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::binary::BinaryClass;
use super::qualify;
use crate::memo::Memo;
use crate::snapshot::{FileId, Role, Snapshot, Store, has_extension};
use crate::syntax::ast::Unit;
use crate::syntax::{Fingerprint, fingerprint, outline, parse};

/// Or why it cannot be read.
pub(super) type ClassFile = Result<Arc<BinaryClass>, String>;

/// What has been read and parsed so far, for any number of snapshots.
#[derive(Default)]
pub struct Workspace {
    pub store: Arc<Store>,
    declared: Memo<FileId, Vec<String>>,
    fingerprints: Memo<FileId, Fingerprint>,
    units: Memo<FileId, OnceLock<Arc<Unit>>>,
    pub(super) binaries: Memo<(blake3::Hash, String), Option<ClassFile>>,
}

pub struct Inputs {
    drafts: FxHashMap<FileId, Arc<OnceLock<Arc<Unit>>>>,
    pub snapshot: Snapshot,
    pub(super) workspace: Arc<Workspace>,
    pub libraries: blake3::Hash,
    /// Whether the bundled JDK specs count. If not, they still stand in for a missing JDK's signatures.
    pub bundled_specs: bool,
    /// The files that declare each top-level class, in the order they were named.
    index: FxHashMap<String, Vec<FileId>>,
    naming: Memo<String, Vec<String>>,
}

impl Inputs {
    pub fn new(workspace: Arc<Workspace>, snapshot: Snapshot, bundled_specs: bool) -> Inputs {
        let declared: Vec<&Vec<String>> = snapshot
            .file_ids()
            .par_iter()
            .map(|&id| workspace.declared.get(id, || declared_classes(&snapshot, id)))
            .collect();
        let mut index: FxHashMap<String, Vec<FileId>> = FxHashMap::default();
        for (&id, names) in snapshot.file_ids().iter().zip(declared) {
            names.iter().for_each(|name| index.entry(name.clone()).or_default().push(id));
        }
        // A commit may hold a stray copy of a file, and the one that is named after the class is the real one.
        // Where specs lie beside the source, as OpenJML has them, the `.jml` is the spec.
        let is_java = |file: FileId| !has_extension(Path::new(&snapshot.file(file).path), &["jml"]);
        for (name, files) in index.iter_mut().filter(|it| it.1.len() > 1) {
            files.sort_by_key(|&it| (snapshot.tree_of(it), is_java(it), !is_named_after(&snapshot, it, name)));
        }
        Inputs {
            libraries: snapshot.libraries(),
            snapshot,
            workspace,
            bundled_specs,
            index,
            naming: Memo::default(),
            drafts: FxHashMap::default(),
        }
    }

    pub fn with_drafts(&self, drafts: &[Draft]) -> Inputs {
        let (files, mut own): (Vec<FileId>, _) = (drafts.iter().map(|it| it.0).collect(), self.drafts.clone());
        own.extend(drafts.iter().map(|it| (it.0, it.1.clone())));
        Inputs {
            drafts: own,
            ..Inputs::new(self.workspace.clone(), self.snapshot.with_drafts(&files), self.bundled_specs)
        }
    }

    pub fn draft(&self, path: &str, text: &str) -> Draft {
        self.draft_as(path, text, Role::Spec)
    }

    pub fn draft_as(&self, path: &str, text: &str, role: Role) -> Draft {
        Draft(self.snapshot.add_draft(path, text, role), Arc::default())
    }

    /// The first class that two files of one kind declare below one named path, with those files.
    pub fn rivals(&self) -> Option<(&str, [FileId; 2])> {
        let snapshot = &self.snapshot;
        let kind = |id: FileId| {
            let path = Path::new(&snapshot.file(id).path);
            // Suites that compile each test on its own use one name in many folders, and for many helpers.
            let folder = path.parent().filter(|_| self.role(id).is_test_code());
            (snapshot.tree_of(id), self.role(id), has_extension(path, &["jml"]), folder)
        };
        let is_copy = |id: FileId| {
            let declared = self.workspace.declared.get(id, || declared_classes(snapshot, id));
            !self.role(id).is_test_code() || !declared.iter().any(|it| is_named_after(snapshot, id, it))
        };
        let among = |files: &[FileId]| {
            let pairs = (1..files.len()).flat_map(|at| files[..at].iter().map(move |&it| [it, files[at]]));
            pairs.into_iter().find(|&[first, second]| kind(first) == kind(second) && is_copy(second))
        };
        self.index.iter().filter_map(|(name, files)| Some((&**name, among(files)?))).min()
    }

    pub fn unit(&self, file: FileId) -> &Arc<Unit> {
        let place = self.drafts.get(&file).map(Arc::as_ref);
        let place = place.unwrap_or_else(|| self.workspace.units.get(file, OnceLock::new));
        place.get_or_init(|| Arc::new(parse(file, self.snapshot.file(file))))
    }

    pub fn fingerprint(&self, file: FileId) -> &Fingerprint {
        self.workspace.fingerprints.get(file, || fingerprint(&self.snapshot.file(file).text))
    }

    pub fn role(&self, file: FileId) -> Role {
        self.snapshot.file(file).role
    }

    pub fn files(&self, role: Role) -> Vec<FileId> {
        self.snapshot.file_ids().iter().copied().filter(|&file| self.role(file) == role).collect()
    }

    /// The files that declare a top-level class.
    pub fn declaring(&self, name: &str) -> &[FileId] {
        self.index.get(name).map_or(&[], Vec::as_slice)
    }

    /// The top-level classes that such files declare, sorted.
    pub fn class_names(&self, is_wanted: impl Fn(FileId) -> bool) -> Vec<&str> {
        let wanted = self.index.iter().filter(|(_, files)| files.iter().any(|&file| is_wanted(file)));
        let mut names: Vec<&str> = wanted.map(|entry| &**entry.0).collect();
        names.sort_unstable();
        names
    }

    /// Whether the file is a spec of the project's own, apart or inline.
    pub fn is_own_spec(&self, file: FileId) -> bool {
        let may_have_jml =
            |text: &str| ["//@", "/*@", "//+", "/*+", "//-", "/*-"].iter().any(|start| text.contains(start));
        match self.role(file) {
            Role::Source => may_have_jml(&self.snapshot.file(file).text) && self.unit(file).has_jml,
            Role::Spec => {
                let declared = self.workspace.declared.get(file, || declared_classes(&self.snapshot, file));
                !declared.iter().flat_map(|it| self.declaring(it)).any(|&it| self.is_framework_file(it))
            }
            _ => false,
        }
    }

    /// Whether the file is bundled Java, which runs as a test's own code does.
    pub fn is_framework_file(&self, file: FileId) -> bool {
        self.role(file) == Role::Bundled && self.snapshot.file(file).path.ends_with(".java")
    }

    /// The name, if the project has a spec of that top-level class.
    pub fn own_class(&self, name: &str) -> Option<&str> {
        self.index.get_key_value(name).filter(|it| it.1.iter().any(|&it| self.is_own_spec(it))).map(|it| &**it.0)
    }

    /// Whether the project's spec of the class says just what the bundled one does.
    pub fn copies_bundled(&self, name: &str) -> bool {
        let hash = |is_wanted: &dyn Fn(FileId) -> bool| {
            self.declaring(name).iter().find(|&&it| is_wanted(it)).map(|&it| self.fingerprint(it).hash)
        };
        hash(&|it| self.is_own_spec(it)) == hash(&|it| self.role(it) == Role::Bundled)
    }

    /// The top-level classes whose spec may have this word in it.
    pub fn naming(&self, word: &str) -> &[String] {
        let has_word = |file| {
            matches!(self.role(file), Role::Spec | Role::Bundled | Role::Source)
                && self.snapshot.file(file).text.contains(word)
        };
        self.naming.get(word.to_owned(), || self.class_names(has_word).into_iter().map(str::to_owned).collect())
    }
}

fn is_named_after(snapshot: &Snapshot, id: FileId, class: &str) -> bool {
    snapshot.file(id).stem().split('.').next() == class.rsplit('.').next()
}

fn declared_classes(snapshot: &Snapshot, id: FileId) -> Vec<String> {
    let file = snapshot.file(id);
    // Bundled specs lie where their names say, so they need not even be scanned.
    if let Some(path) =
        file.path.strip_prefix("<bundled>/").filter(|_| matches!(file.role, Role::Bundled | Role::BundledHint))
    {
        return vec![
            path.trim_end_matches(".java")
                .trim_end_matches(".jml")
                .trim_end_matches(".hints")
                .replace(['/', '\\'], "."),
        ];
    }
    let mut found = outline(&file.text);
    if found.classes.is_empty() && !file.stem().contains('-') {
        found.classes.push(file.stem());
    }
    found.classes.iter().map(|name| qualify(&found.package, name)).collect()
}

/// A text that is on no disk yet. Its tree lasts only as long as it does.
#[derive(Clone)]
pub struct Draft(FileId, Arc<OnceLock<Arc<Unit>>>);
