//! A project: its settings, and the files they name, on disk or in a commit.

mod base;
mod bounds;
mod checkout;
mod config;
mod filter;
mod layout;
mod repository;
mod saves;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use crate::model::{Inputs, Workspace};
use crate::snapshot::{Jdk, Listed, Role, Snapshot, Tree};
pub use base::{Base, load_base};
pub use bounds::Bounds;
pub use checkout::Checkout;
pub use config::{Config, FILE, GateConfig};
pub use filter::TestFilter;
pub use layout::{Layout, updated};
pub use repository::Repository;
pub use saves::Saves;

/// In another commit, which `is_past` says this is, a named path may be missing.
pub fn snapshot(workspace: &Workspace, tree: &dyn Tree, config: &Config, is_past: bool) -> Result<Snapshot> {
    let mut snapshot = Snapshot::new(workspace.store.clone(), config.encoding);
    let exists = |path: &Path, key: Option<&str>| {
        let exists = tree.is_folder(path).is_some();
        ensure!(
            exists || is_past || key.is_none(),
            "{}, named as `{}`, does not exist",
            path.display(),
            key.unwrap_or("")
        );
        Ok(exists)
    };
    let filter = TestFilter::new(config.test_files.as_deref().unwrap_or_default())?;
    for (role, key, path) in config.paths() {
        let admit = |file: &Listed| {
            config.bounds.check_read(file, Some(config::key_of(role)))?;
            Ok(filter.role(&file.path, role))
        };
        if exists(&path, key)? {
            snapshot.add_path(tree, &path, role, &admit)?;
        }
    }
    snapshot.add_bundled_specs()?;
    snapshot.add_built_in("Samples.java", crate::jvm::SAMPLES, Role::Support)?;
    if let Some(jdk) = config.jdk.as_deref().map(Jdk::at).transpose()?.or_else(Jdk::find) {
        snapshot.add_jdk(jdk)?;
    }
    for path in config.class_path(tree) {
        ensure!(
            !path.starts_with(".fctd-build") || is_past || tree.is_folder(&path).is_some(),
            "{} is missing; `mvn fctd:configure` or `gradle fctdConfigure` writes it",
            path.display()
        );
        if exists(&path, Some("classpath"))? {
            snapshot.add_classes(tree, &path)?;
        }
    }
    Ok(snapshot)
}

/// The present state of the project.
pub fn load(workspace: &Arc<Workspace>, tree: &dyn Tree, config: &Config) -> Result<Arc<Inputs>> {
    let inputs = Inputs::new(workspace.clone(), snapshot(workspace, tree, config, false)?, !config.no_bundled_specs);
    if let Some((class, files)) = inputs.rivals() {
        let [first, second] = files.map(|it| &inputs.snapshot.file(it).path);
        bail!("{first} and {second} both declare `{class}`; remove one, or name only the folders that are meant");
    }
    Ok(Arc::new(inputs))
}

/// A hash of the name and the exact text of every file.
pub fn digest(snapshot: &Snapshot) -> String {
    let mut hasher = blake3::Hasher::new();
    for file in snapshot
        .file_ids()
        .iter()
        .map(|&id| snapshot.file(id))
        .filter(|it| !matches!(it.role, Role::Bundled | Role::BundledHint))
    {
        hasher.update(file.path.as_bytes()).update(&[0xFF, file.role as u8]).update(file.digest().as_bytes());
    }
    hasher.finalize().to_hex().to_string()
}
