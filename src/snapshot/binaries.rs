//! The bytes of compiled classes: the JDK's image first, then the class path in order.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use url::Url;

use super::Snapshot;
use super::archive::{Archive, is_archive};
use super::file::MAX_FILE_BYTES;
use super::jdk::Jdk;
use super::tree::{Listed, Tree};

#[derive(Clone)]
pub(super) enum ClassPathEntry {
    Folder(Arc<FxHashMap<PathBuf, Vec<u8>>>),
    Jar(Arc<Archive>),
}

impl Snapshot {
    pub fn add_jdk(&mut self, jdk: Jdk) -> Result<()> {
        let jdk = self.jdk.insert(self.store.jdk(jdk)?);
        self.libraries.update(jdk.identity.as_bytes());
        Ok(())
    }

    /// Adds a jar, or a folder of classes together with the jars directly in it.
    pub fn add_classes(&mut self, tree: &dyn Tree, path: &Path) -> Result<()> {
        let is_class = |file: &Path| file.extension().is_some_and(|it| it == "class");
        let is_folder = tree.is_folder(path) == Some(true);
        let (mut classes, mut jars) = (FxHashMap::default(), Vec::new());
        for file in tree.list(path, &|file| !is_folder || is_class(file) || is_archive(file))? {
            let relative = file.path.strip_prefix(path).unwrap_or(&file.path).to_owned();
            if is_folder && is_class(&relative) {
                let bytes = tree
                    .read(&file, MAX_FILE_BYTES)?
                    .with_context(|| format!("{} is too large", file.path.display()))?;
                self.libraries.update(relative.as_os_str().as_encoded_bytes()).update(blake3::hash(&bytes).as_bytes());
                classes.insert(relative, bytes);
            } else if relative.components().count() <= 1 {
                jars.push(file);
            }
        }
        self.class_path.push(ClassPathEntry::Folder(Arc::new(classes)));
        jars.iter().try_for_each(|it| self.add_jar(tree, it))
    }

    /// What its manifest's `Class-Path` names comes right after it. As on a JVM, an entry may be missing or no jar.
    fn add_jar(&mut self, tree: &dyn Tree, file: &Listed) -> Result<()> {
        let jar = self.store.archive(tree, file)?;
        if !self.on_class_path.insert(file.identity.clone()) {
            return Ok(());
        }
        self.libraries.update(jar.digest.as_bytes());
        self.class_path.push(ClassPathEntry::Jar(jar.clone()));
        let Some((entries, base)) = jar.attribute("Class-Path").zip(Url::from_file_path(&file.identity).ok()) else {
            return Ok(());
        };
        for entry in entries.split_whitespace() {
            let local = base.join(entry).ok().filter(|it| it.scheme() == "file" && it.host().is_none());
            let Some(path) = local.and_then(|it| it.to_file_path().ok()) else { continue };
            if tree.is_folder(&path) == Some(entry.ends_with('/')) && !self.on_class_path.contains(&path) {
                let _ = self.add_classes(tree, &path);
                self.on_class_path.insert(path);
            }
        }
        Ok(())
    }

    /// The paths of the files that have this stem, in the source archives, on the class path and in the JDK's source.
    pub fn find_stem(&self, stem: &str) -> Vec<String> {
        let compiled = self.class_path.iter().flat_map(|entry| match entry {
            ClassPathEntry::Jar(jar) => jar.names(),
            ClassPathEntry::Folder(classes) => {
                classes.keys().map(|it| it.to_string_lossy().replace('\\', "/")).collect()
            }
        });
        let of_jdk = self.jdk.iter().filter_map(|it| it.sources()).flat_map(Archive::names);
        let without_module =
            of_jdk.filter_map(|it| Some(it.split_once('/')?.1.to_owned())).filter(|it| it.starts_with("java"));
        let all = self.source_archives.iter().flat_map(|it| it.names()).chain(compiled).chain(without_module);
        all.filter(|it| Path::new(it).file_stem().is_some_and(|it| it == stem)).collect()
    }

    /// The compiled declaration of one of the JDK's modules.
    pub fn module_file(&self, module: &str) -> Option<Vec<u8>> {
        self.jdk.as_ref()?.module_file(module)
    }

    /// The bytes at a path such as `java/util/Map$Entry.class`.
    pub fn class_file(&self, relative: &str) -> Option<Result<Vec<u8>>> {
        self.jdk.as_ref().and_then(|jdk| jdk.class_file(relative)).map(Ok).or_else(|| {
            self.class_path.iter().find_map(|entry| match entry {
                ClassPathEntry::Jar(jar) => jar.read_class(relative, self.jdk.as_ref().map_or(17, |it| it.feature)),
                ClassPathEntry::Folder(classes) => classes.get(Path::new(relative)).cloned().map(Ok),
            })
        })
    }
}
