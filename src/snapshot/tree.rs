//! Where files come from: the disk, or a commit.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use walkdir::WalkDir;

pub struct Listed {
    /// As the user would spell it.
    pub path: PathBuf,
    /// Alike for two ways to one file.
    pub identity: PathBuf,
    pub version: Version,
}

/// Differs whenever the content may.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Version {
    Disk { modified: Option<SystemTime>, size: u64 },
    Blob(git2::Oid),
    Fixed,
}

pub trait Tree {
    /// `None` if there is nothing at the path.
    fn is_folder(&self, path: &Path) -> Option<bool>;

    /// The file at `path`, or those below it, whose names pass `wanted`. Sorted by name.
    fn list(&self, path: &Path, wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<Listed>>;

    /// `None` if the file is larger than `limit`.
    fn read(&self, file: &Listed, limit: u64) -> Result<Option<Vec<u8>>>;
}

pub struct Disk;

impl Tree for Disk {
    fn is_folder(&self, path: &Path) -> Option<bool> {
        path.metadata().ok().map(|found| found.is_dir())
    }

    fn list(&self, path: &Path, wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<Listed>> {
        let (mut found, context) = (Vec::new(), || format!("cannot read {}", path.display()));
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let entry = match entry {
                Err(error) if error.loop_ancestor().is_some() => continue,
                // A dangling link matters only where it stands for a file that would be read.
                Err(error) if error.path().is_some_and(|link| link.is_symlink() && !wanted(link)) => continue,
                entry => entry.with_context(context)?,
            };
            if entry.file_type().is_file() && wanted(entry.path()) {
                let metadata = entry.metadata().with_context(context)?;
                let version = Version::Disk { modified: metadata.modified().ok(), size: metadata.len() };
                let identity = entry.path().canonicalize().unwrap_or_else(|_| entry.path().to_owned());
                found.push(Listed { path: entry.into_path(), identity, version });
            }
        }
        Ok(found)
    }

    fn read(&self, file: &Listed, limit: u64) -> Result<Option<Vec<u8>>> {
        let is_large = matches!(file.version, Version::Disk { size, .. } if size > limit);
        (!is_large)
            .then(|| std::fs::read(&file.path))
            .transpose()
            .with_context(|| format!("cannot read {}", file.path.display()))
    }
}
