//! A zip or jar file, read one entry at a time.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;
use zip::result::ZipError;

use super::file::MAX_FILE_BYTES;
use super::tree::{Listed, Tree, Version, has_extension};

const MAX_ARCHIVE_BYTES: u64 = 2 << 30;

trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

pub struct Archive {
    pub shown: String,
    pub version: Version,
    pub digest: blake3::Hash,
    zip: Mutex<ZipArchive<Box<dyn Bytes>>>,
    is_multi_release: std::sync::OnceLock<bool>,
}

pub fn is_archive(path: &Path) -> bool {
    has_extension(path, &["jar", "zip"])
}

impl Archive {
    pub fn load(tree: &dyn Tree, file: &Listed) -> Result<Archive> {
        let shown = file.path.display().to_string();
        let bytes = tree
            .read(file, MAX_ARCHIVE_BYTES)?
            .with_context(|| format!("{shown} is larger than {MAX_ARCHIVE_BYTES} bytes"))?;
        let digest = blake3::hash(&bytes);
        let zip = ZipArchive::new(Box::new(Cursor::new(bytes)) as Box<dyn Bytes>)
            .with_context(|| format!("cannot read the archive {shown}"))?;
        Ok(Archive { shown, version: file.version, digest, zip: Mutex::new(zip), is_multi_release: Default::default() })
    }

    /// An archive of the JDK's, which is large and is known by the JDK's own version.
    pub fn open(path: &Path, shown: &str, version: Version) -> Result<Archive> {
        let zip = ZipArchive::new(Box::new(BufReader::new(File::open(path)?)) as Box<dyn Bytes>)?;
        Ok(Archive {
            shown: shown.to_owned(),
            version,
            digest: blake3::hash(b""),
            zip: Mutex::new(zip),
            is_multi_release: Default::default(),
        })
    }

    /// One of those in the main section of the manifest.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let manifest = self.read("META-INF/MANIFEST.MF")?.ok()?;
        let text = String::from_utf8_lossy(&manifest).replace("\r\n", "\n").replace('\r', "\n").replace("\n ", "");
        let mut attributes = text.lines().take_while(|it| !it.is_empty()).filter_map(|it| it.split_once(':'));
        attributes.find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1.trim().to_owned())
    }

    /// A multi-release jar gives the class for the newest version of Java that is not above `feature`.
    pub fn read_class(&self, name: &str, feature: u32) -> Option<Result<Vec<u8>>> {
        let is_so = || self.attribute("Multi-Release").is_some_and(|it| it.eq_ignore_ascii_case("true"));
        let is_multi_release = *self.is_multi_release.get_or_init(is_so);
        let mut versions = (9..=feature).rev().filter(|_| is_multi_release);
        versions.find_map(|it| self.read(&format!("META-INF/versions/{it}/{name}"))).or_else(|| self.read(name))
    }

    pub fn names(&self) -> Vec<String> {
        self.zip
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .file_names()
            .flatten()
            .map(|it| it.to_string())
            .collect()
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
        Some(read().with_context(|| format!("cannot read {name} in {}", self.shown)))
    }
}
