//! Files by id. The layers above never see the file system, and this one knows no Java.

mod archive;
mod binaries;
mod file;
mod jdk;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use archive::Archive;
pub use binaries::Binaries;
pub use file::{FileId, Role, SourceFile, Span};
pub use jdk::Jdk;

const JDK_SOURCES: &str = "<jdk>/src.zip";

static BUNDLED_SPECS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/library-specs");

/// Everything one run may read.
#[derive(Default)]
pub struct Snapshot {
    files: boxcar::Vec<SourceFile>,
    /// Files already added, so that one named twice is read once, in its first role.
    seen: FxHashSet<(PathBuf, bool)>,
    source_archives: Vec<Archive>,
    pub binaries: Binaries,
    pub jdk: Option<Jdk>,
    /// Opened only for a proof, with the names of the modules in it.
    jdk_sources: OnceLock<Option<(Archive, Vec<String>)>>,
}

impl Snapshot {
    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    pub fn file_ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.count() as u32).map(FileId)
    }

    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.start as usize..span.end as usize).unwrap_or("")
    }

    /// `file:line`.
    pub fn place(&self, span: Span) -> String {
        let file = self.file(span.file);
        format!("{}:{}", file.path, file.position(span.start).0)
    }

    fn add(&self, file: SourceFile) -> FileId {
        FileId(self.files.push(file) as u32)
    }

    /// Adds a file, a folder or, for source, an archive.
    pub fn add_path(&mut self, path: &Path, role: Role) -> Result<()> {
        if role == Role::Source && path.is_file() && archive::is_archive(path) {
            self.source_archives.push(Archive::open(path)?);
            return Ok(());
        }
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let entry = match entry {
                Err(error) if error.loop_ancestor().is_some() => continue,
                // A dangling link matters only where it stands for a file that would be read.
                Err(error) if error.path().is_some_and(|link| link.is_symlink() && !role.reads(link)) => continue,
                entry => entry.with_context(|| format!("cannot read {}", path.display()))?,
            };
            if !entry.file_type().is_file() || !role.reads(entry.path()) {
                anyhow::ensure!(
                    entry.depth() > 0 || entry.file_type().is_dir(),
                    "{} is not {}",
                    path.display(),
                    role.wanted()
                );
                continue;
            }
            let identity = entry.path().canonicalize().unwrap_or_else(|_| entry.path().to_owned());
            if self.seen.insert((identity, role == Role::Source)) {
                self.add(SourceFile::read(entry.path(), role)?);
            }
        }
        Ok(())
    }

    pub fn add_bundled_specs(&mut self) {
        let mut folders = vec![&BUNDLED_SPECS];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files().filter(|file| Role::Bundled.reads(file.path())) {
                self.add(SourceFile::new(
                    format!("<bundled>/{}", file.path().display()),
                    file.contents(),
                    Role::Bundled,
                ));
            }
        }
    }

    pub fn add_jdk(&mut self, jdk: Jdk) -> Result<()> {
        self.binaries.add_jdk(&jdk)?;
        self.jdk = Some(jdk);
        Ok(())
    }

    /// Adds the file at `relative` in a source archive. Callers ask once for each path.
    pub fn unpack_source(&self, relative: &str) -> Option<FileId> {
        let unpack = |archive: &Archive| self.unpack(archive, &archive.path.display().to_string(), relative);
        self.source_archives.iter().find_map(unpack)
    }

    /// As `unpack_source`, from the JDK's own. Its path is left out, so that results are alike on every machine.
    pub fn unpack_jdk_source(&self, relative: &str) -> Option<FileId> {
        let open = || self.jdk.as_ref().and_then(|jdk| Some((Archive::open(&jdk.sources()).ok()?, jdk.modules())));
        let (archive, modules) = self.jdk_sources.get_or_init(open).as_ref()?;
        modules.iter().find_map(|module| self.unpack(archive, JDK_SOURCES, &format!("{module}/{relative}")))
    }

    pub fn is_jdk_source(&self, file: FileId) -> bool {
        self.file(file).path.starts_with(JDK_SOURCES)
    }

    fn unpack(&self, archive: &Archive, shown: &str, relative: &str) -> Option<FileId> {
        let path = format!("{shown}!/{relative}");
        Some(self.add(match archive.read(relative)? {
            Ok(bytes) => SourceFile::new(path, &bytes, Role::Source),
            Err(error) => SourceFile::unreadable(path, Role::Source, format!("{error:#}")),
        }))
    }
}
