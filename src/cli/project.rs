//! Reading the project's files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::config::Config;
use super::output;
use crate::model::Program;
use crate::snapshot::{Jdk, Role, Snapshot};

pub fn load(config: &Config) -> Result<Program> {
    let mut snapshot = Snapshot::default();
    let inputs = [
        (Role::Test, "tests", &config.tests, Some("conformance-tests")),
        (Role::Spec, "specs", &config.specs, Some("library-specs")),
        (Role::Source, "source", &config.source, Some("library-src")),
        (Role::Support, "support", &config.support, None),
    ];
    for (role, key, named, default) in inputs {
        let default = default.map(PathBuf::from).filter(|path| path.exists());
        for path in named.as_deref().unwrap_or(default.as_slice()) {
            require_existing(path, key)?;
            snapshot.add_path(path, role)?;
        }
    }
    snapshot.add_bundled_specs();
    match config.jdk.as_deref().map(Jdk::at).transpose()?.or_else(Jdk::find) {
        Some(jdk) => snapshot.add_jdk(jdk)?,
        None => output::warn(
            "warning: found no JDK, so only the classes that have a spec are known; set JAVA_HOME or pass --jdk\n",
        ),
    }
    for entry in config.classpath.iter().flatten() {
        // Java's own spellings, `a.jar:b.jar` and `lib/*`, are taken too.
        let parts: Vec<PathBuf> =
            if entry.exists() { vec![entry.clone()] } else { std::env::split_paths(entry).collect() };
        for part in &parts {
            let path = part.parent().filter(|_| part.ends_with("*")).unwrap_or(part);
            require_existing(path, "classpath")?;
            snapshot.binaries.add_path(path)?;
        }
    }
    Ok(Program::new(snapshot, !config.no_bundled_specs))
}

fn require_existing(path: &Path, key: &str) -> Result<()> {
    ensure!(path.exists(), "{}, named as `{key}`, does not exist", path.display());
    Ok(())
}
