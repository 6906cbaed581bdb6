//! Files by id. The layers above never see the file system, and this one knows no Java.

mod archive;
mod binaries;
mod commit;
mod encoding;
mod file;
mod jdk;
mod objects;
mod store;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};
use rustc_hash::{FxHashMap, FxHashSet};

use archive::Archive;
pub use commit::{CommitTree, normalize};
pub use encoding::Encoding;
pub use file::{FileId, Role, SourceFile, Span};
pub use jdk::Jdk;
use jdk::OpenJdk;
pub use objects::{Incomplete, explained};
pub use store::Store;
pub use tree::{Disk, Listed, Tree, Version, has_extension};

static BUNDLED_SPECS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/library-specs");

/// Everything one measurement may read.
#[derive(Default)]
pub struct Snapshot {
    store: Arc<Store>,
    /// In the order they were named. Files inside archives are not among them.
    listed: Vec<FileId>,
    /// For each listed file, the number of the named path that it lies in.
    trees: FxHashMap<FileId, usize>,
    by_path: FxHashMap<(String, Role), FileId>,
    /// Files already added, so that one named twice is read once, in its first role.
    seen: FxHashSet<(PathBuf, bool)>,
    source_archives: Vec<Arc<Archive>>,
    class_path: Vec<binaries::ClassPathEntry>,
    /// Manifests may name each other's jars.
    on_class_path: FxHashSet<PathBuf>,
    pub jdk: Option<Arc<OpenJdk>>,
    libraries: blake3::Hasher,
    encoding: Option<Encoding>,
}

impl Snapshot {
    pub fn new(store: Arc<Store>, encoding: Option<Encoding>) -> Snapshot {
        Snapshot { store, encoding, ..Snapshot::default() }
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        self.store.file(id)
    }

    pub fn file_ids(&self) -> &[FileId] {
        &self.listed
    }

    /// Stands for all that is not a listed file: the JDK, the class path and the source archives.
    pub fn libraries(&self) -> blake3::Hash {
        self.libraries.finalize()
    }

    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.start as usize..span.end as usize).unwrap_or("")
    }

    /// `file:line`.
    pub fn place(&self, span: Span) -> String {
        let file = self.file(span.file);
        format!("{}:{}", file.path, file.position(span.start).0)
    }

    /// The file that results show under this path.
    pub fn find(&self, path: &str, role: Role) -> Option<FileId> {
        let unpack = |archive: &Archive| self.unpack(archive, path.strip_prefix(&archive.shown)?.strip_prefix("!/")?);
        let of_jdk = || path.starts_with(jdk::SOURCES).then(|| unpack(self.jdk.as_ref()?.sources()?)).flatten();
        self.by_path
            .get(&(path.to_owned(), role))
            .copied()
            .or_else(of_jdk)
            .or_else(|| self.source_archives.iter().find_map(|it| unpack(it)))
    }

    fn list(&mut self, id: FileId) {
        let file = self.store.file(id);
        self.by_path.insert((file.path.clone(), file.role), id);
        self.listed.push(id);
    }

    /// Alike for the files of one named path, and larger for a later path.
    pub fn tree_of(&self, id: FileId) -> usize {
        self.trees.get(&id).copied().unwrap_or(usize::MAX)
    }

    /// Adds a file, a folder or, for source, an archive. `admit` may refuse a file of text, or give it another role.
    pub fn add_path(
        &mut self,
        tree: &dyn Tree,
        path: &Path,
        role: Role,
        admit: &dyn Fn(&Listed) -> Result<Role>,
    ) -> Result<()> {
        let is_file = tree.is_folder(path) == Some(false);
        if role == Role::Source && is_file && archive::is_archive(path) {
            for file in tree.list(path, &|_| true)? {
                let archive = self.store.archive(tree, &file)?;
                self.libraries.update(archive.shown.as_bytes()).update(archive.digest.as_bytes());
                self.libraries.update(self.encoding.map_or("", Encoding::name).as_bytes());
                self.source_archives.push(archive);
            }
            return Ok(());
        }
        ensure!(!is_file || role.reads(path), "{} is not {}", path.display(), role.wanted());
        let number = self.listed.len();
        for file in tree.list(path, &|file| role.reads(file))? {
            let role = admit(&file)?;
            if self.seen.insert((file.identity.clone(), role == Role::Source)) {
                let id = self.store.add(&file.path.to_string_lossy(), (role, self.encoding), file.version, || {
                    SourceFile::read(tree, &file, role, self.encoding)
                })?;
                self.trees.insert(id, number);
                self.list(id);
            }
        }
        Ok(())
    }

    fn without_files(&self) -> Snapshot {
        Snapshot {
            source_archives: self.source_archives.clone(),
            class_path: self.class_path.clone(),
            jdk: self.jdk.clone(),
            libraries: self.libraries.clone(),
            ..Snapshot::new(self.store.clone(), self.encoding)
        }
    }

    /// A text that is on no disk yet.
    pub fn add_draft(&self, path: &str, text: &str, role: Role) -> FileId {
        self.store.add_unnamed(SourceFile::new(path.to_owned(), text.as_bytes(), role))
    }

    /// With these files too, each in the place of the one that has its path.
    pub fn with_drafts(&self, drafts: &[FileId]) -> Snapshot {
        let (mut mixed, key) = (self.without_files(), |id| (&*self.file(id).path, self.file(id).role));
        let replaced: FxHashSet<_> = drafts.iter().map(|&it| key(it)).collect();
        for &id in drafts.iter().chain(self.listed.iter().filter(|&&it| !replaced.contains(&key(it)))) {
            let original = || self.by_path.get(&(key(id).0.to_owned(), key(id).1)).map_or(0, |&it| self.tree_of(it));
            mixed.trees.insert(id, if replaced.contains(&key(id)) { original() } else { self.tree_of(id) });
            mixed.list(id);
        }
        mixed
    }

    /// This snapshot's library, with the test code of `other`. `edit` may give a file another text.
    pub fn with_tests_of(&self, other: &Snapshot, edit: &dyn Fn(&str) -> String) -> Snapshot {
        let mut mixed = self.without_files();
        let mut sides: Vec<(&Snapshot, FileId)> = Vec::new();
        sides.extend(other.listed.iter().filter(|&&it| other.file(it).role.is_test_code()).map(|&it| (other, it)));
        sides.extend(self.listed.iter().filter(|&&it| !self.file(it).role.is_test_code()).map(|&it| (self, it)));
        for (side, mut id) in sides {
            let (file, tree) = (side.file(id), side.tree_of(id));
            if file.role.is_test_code() && tree != usize::MAX {
                let text = edit(&file.text);
                if text != file.text {
                    id = self.store.add_unnamed(SourceFile::new(edit(&file.path), text.as_bytes(), file.role));
                }
            }
            mixed.trees.insert(id, tree);
            mixed.list(id);
        }
        mixed
    }

    pub fn add_bundled_specs(&mut self) -> Result<()> {
        let mut folders = vec![&BUNDLED_SPECS];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files().filter(|file| Role::Bundled.reads(file.path())) {
                let path = format!("<bundled>/{}", file.path().display());
                self.list(self.store.add(&path, (Role::Bundled, None), Version::Fixed, || {
                    Ok(SourceFile::new(path.clone(), file.contents(), Role::Bundled))
                })?);
            }
        }
        Ok(())
    }

    /// A file that is built into the binary.
    pub fn add_built_in(&mut self, name: &str, text: &str, role: Role) -> Result<()> {
        let path = format!("<bundled>/{name}");
        self.list(
            self.store.add(&path, (role, None), Version::Fixed, || {
                Ok(SourceFile::new(path.clone(), text.as_bytes(), role))
            })?,
        );
        Ok(())
    }

    /// Text that is no input of a measurement, and needs an id only for the places in it.
    pub fn add_text(&self, path: &str, text: &str) -> FileId {
        self.store.add_unnamed(SourceFile::new(path.to_owned(), text.as_bytes(), Role::Support))
    }

    pub fn has_source_archives(&self) -> bool {
        !self.source_archives.is_empty()
    }

    /// The classes that the files of the source archives are named after.
    pub fn archived_classes(&self) -> Vec<String> {
        let names = self.source_archives.iter().flat_map(|it| it.names());
        names.filter_map(|it| Some(it.strip_suffix(".java")?.replace('/', "."))).collect()
    }

    /// The file at `relative` in a source archive.
    pub fn unpack_source(&self, relative: &str) -> Option<FileId> {
        self.source_archives.iter().find_map(|archive| self.unpack(archive, relative))
    }

    pub fn unpack_jdk_source(&self, relative: &str) -> Option<FileId> {
        let jdk = self.jdk.as_ref().filter(|_| OpenJdk::may_have(relative))?;
        let archive = jdk.sources()?;
        jdk.modules.iter().find_map(|module| self.unpack(archive, &format!("{module}/{relative}")))
    }

    pub fn is_jdk_source(&self, file: FileId) -> bool {
        self.file(file).path.starts_with(jdk::SOURCES)
    }

    fn unpack(&self, archive: &Archive, relative: &str) -> Option<FileId> {
        let path = format!("{}!/{relative}", archive.shown);
        let encoding = self.encoding.filter(|_| archive.shown != jdk::SOURCES);
        self.store.find(&path, (Role::Source, encoding), archive.version).or_else(|| {
            let file = match archive.read(relative)? {
                Ok(bytes) => SourceFile::decode(path.clone(), &bytes, Role::Source, encoding),
                Err(error) => SourceFile::unreadable(path.clone(), Role::Source, format!("{error:#}")),
            };
            self.store.add(&path, (Role::Source, encoding), archive.version, || Ok(file)).ok()
        })
    }
}
