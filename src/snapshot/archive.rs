//! A zip or jar file, read one entry at a time.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;
use zip::result::ZipError;

use super::file::MAX_FILE_BYTES;

pub struct Archive {
    pub path: PathBuf,
    zip: Mutex<ZipArchive<BufReader<File>>>,
}

pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "jar" || extension == "zip")
}

impl Archive {
    pub fn open(path: &Path) -> Result<Archive> {
        let open = || anyhow::Ok(ZipArchive::new(BufReader::new(File::open(path)?))?);
        let zip = open().with_context(|| format!("cannot read the archive {}", path.display()))?;
        Ok(Archive { path: path.to_owned(), zip: Mutex::new(zip) })
    }

    /// `None` when the archive has no such entry.
    pub fn read(&self, name: &str) -> Option<Result<Vec<u8>>> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match zip.by_name(name) {
            Err(ZipError::FileNotFound) => return None,
            entry => entry,
        };
        let read = || {
            let mut bytes = Vec::new();
            entry?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "it expands to more than {MAX_FILE_BYTES} bytes");
            Ok(bytes)
        };
        Some(read().with_context(|| format!("cannot read {name} in {}", self.path.display())))
    }
}
