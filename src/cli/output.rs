//! Writing results and warnings.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

pub fn warn(text: &str) {
    // There is nowhere left to report that standard error has failed.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// To standard output, or to a file that is replaced whole or not at all.
pub fn write(path: Option<&Path>, text: &str) -> Result<()> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        return match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("cannot write the result"),
            _ => Ok(()),
        };
    };
    replace(path, text).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A device, a pipe or a link is written through, since renaming would destroy it.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(path, text);
    }
    beside(path, text)?.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Writes a new file, whole or not at all.
pub fn create(path: &Path, text: &str) -> Result<()> {
    anyhow::ensure!(path.symlink_metadata().is_err(), "{} exists already, and is left as it is", path.display());
    let made = beside(path, text).and_then(|file| file.persist_noclobber(path).map_err(|failure| failure.error));
    made.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

fn beside(path: &Path, text: &str) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    file.write_all(text.as_bytes()).map(|()| file)
}
