//! Noticing that a file of the project has been saved.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Config, FILE};
use crate::snapshot::{Disk, has_extension};

pub struct Saves(RecommendedWatcher);

fn is_input(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    let is_known = has_extension(path, &["jml", "java", "toml", "jar", "zip", "class"]);
    !is_hidden && (is_known || (path.extension().is_none() && !path.is_file()))
}

/// A file is watched through its folder, since saving may replace it, and so is a path that is not there yet.
fn places(config: &Config) -> Vec<(PathBuf, RecursiveMode)> {
    let paths = config.paths().into_iter().map(|it| it.2).chain(config.class_path(&Disk)).chain([FILE.into()]);
    let place = |path: PathBuf| {
        let folder = path.ancestors().find(|it| it.is_dir()).unwrap_or(Path::new("."));
        (folder.to_owned(), if folder == path { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive })
    };
    let mut places: Vec<_> = paths.map(place).collect();
    // A second watch of one folder replaces the first.
    places.sort_by_key(|it| it.1 == RecursiveMode::Recursive);
    places
}

impl Saves {
    /// `tell` is called on another thread.
    pub fn new(tell: impl Fn() + Send + 'static) -> Result<Saves> {
        let listen = move |event: notify::Result<Event>| {
            if event
                .is_ok_and(|it| !it.kind.is_access() && (it.need_rescan() || it.paths.iter().any(|it| is_input(it))))
            {
                tell();
            }
        };
        notify::recommended_watcher(listen).map(Saves).context("cannot watch files")
    }

    /// Adds the files that these settings name.
    pub fn watch(&mut self, config: &Config) -> Result<()> {
        for (folder, mode) in places(config) {
            self.0.watch(&folder, mode).with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        Ok(())
    }
}
