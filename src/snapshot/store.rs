//! Files that have been read. Snapshots of several commits share one store, so each version is read once.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::file::{FileId, Role, SourceFile};
use super::jdk::{Jdk, OpenJdk};
use super::tree::{Listed, Tree, Version};

/// The same bytes may be read in several ways.
type Reading = (Role, Option<super::Encoding>);

#[derive(Default)]
pub struct Store {
    files: boxcar::Vec<SourceFile>,
    ids: Mutex<FxHashMap<(String, Reading, Version), FileId>>,
    archives: Mutex<FxHashMap<(PathBuf, Version), Arc<Archive>>>,
    jdks: Mutex<FxHashMap<PathBuf, Arc<OpenJdk>>>,
}

fn known_or<K: std::hash::Hash + Eq, V: Clone>(
    table: &Mutex<FxHashMap<K, V>>,
    key: K,
    make: impl FnOnce() -> Result<V>,
) -> Result<V> {
    let mut table = table.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = table.get(&key) {
        return Ok(known.clone());
    }
    Ok(table.entry(key).or_insert(make()?).clone())
}

impl Store {
    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    /// How many files and archives it holds.
    pub fn size(&self) -> usize {
        self.files.count() + self.archives.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    pub(super) fn find(&self, path: &str, reading: Reading, version: Version) -> Option<FileId> {
        self.ids.lock().unwrap_or_else(PoisonError::into_inner).get(&(path.to_owned(), reading, version)).copied()
    }

    pub(super) fn add(
        &self,
        path: &str,
        reading: Reading,
        version: Version,
        read: impl FnOnce() -> Result<SourceFile>,
    ) -> Result<FileId> {
        known_or(&self.ids, (path.to_owned(), reading, version), || Ok(FileId(self.files.push(read()?) as u32)))
    }

    pub(super) fn add_unnamed(&self, file: SourceFile) -> FileId {
        FileId(self.files.push(file) as u32)
    }

    pub(super) fn archive(&self, tree: &dyn Tree, file: &Listed) -> Result<Arc<Archive>> {
        known_or(&self.archives, (file.path.clone(), file.version), || Archive::load(tree, file).map(Arc::new))
    }

    pub(super) fn jdk(&self, jdk: Jdk) -> Result<Arc<OpenJdk>> {
        known_or(&self.jdks, jdk.home.clone(), || jdk.open().map(Arc::new))
    }
}
