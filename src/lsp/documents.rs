//! The project on disk, with the editor's unsaved texts over it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::path_of;
use super::view::{Copies, Open, View};
use crate::cache::Cache;
use crate::model::{Draft, Inputs, Workspace};
use crate::project::{self, Checkout, Config, Repository, TestFilter};
use crate::snapshot::{Disk, Role, SourceFile};

/// A workspace only grows. After about so many bytes of old versions, it is replaced.
const MAX_WASTE: usize = 24 << 20;
/// Of a version that has been saved, the tree is kept too.
const TREE_PER_TEXT: usize = 20;
const WASTE_PER_VERSION: usize = 16 << 10;

struct Document {
    uri: String,
    version: Option<i64>,
    text: String,
    /// One for each role that it has. `None` until a view needs them.
    drafts: Option<Vec<Draft>>,
}

pub struct Documents<'a> {
    flags: &'a Config,
    cache: &'a Cache,
    /// The one that was edited last comes first.
    open: Vec<Document>,
    workspace: Arc<Workspace>,
    disk: Option<(Arc<Config>, Arc<Inputs>)>,
    unwatched: Option<Arc<Config>>,
    copies: Arc<Copies>,
    waste: usize,
    views: u64,
}

/// The name that results give the file, for each of its roles.
fn roles(config: &Config, path: &Path) -> Vec<(String, Role)> {
    // The file itself may not be on disk yet.
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let (real, mut found) = (path.canonicalize().ok().or_else(in_folder).unwrap_or(path.to_owned()), Vec::new());
    for (role, _, root) in config.paths().into_iter().filter(|it| it.0.reads(path)) {
        let Ok(start) = root.canonicalize().or_else(|_| std::path::absolute(&root)) else { continue };
        let Ok(rest) = real.strip_prefix(&start).or_else(|_| path.strip_prefix(&start)) else { continue };
        let shown: PathBuf = if rest.as_os_str().is_empty() { root.clone() } else { root.join(rest) };
        let filter = TestFilter::new(config.test_files.as_deref().unwrap_or_default());
        let role = filter.map_or(role, |it| it.role(&shown, role));
        if found.iter().all(|it: &(String, Role)| (it.1 == Role::Source) != (role == Role::Source)) {
            found.push((shown.strip_prefix(".").unwrap_or(&shown).display().to_string(), role));
        }
    }
    found
}

impl<'a> Documents<'a> {
    pub fn new(flags: &'a Config, cache: &'a Cache) -> Documents<'a> {
        let (open, workspace, copies) = Default::default();
        Documents { flags, cache, open, workspace, disk: None, unwatched: None, copies, waste: 0, views: 0 }
    }

    pub fn set(&mut self, uri: &str, version: Option<i64>, text: &str) {
        self.close(uri);
        let text = SourceFile::decoded(text.as_bytes());
        self.waste += text.len() + WASTE_PER_VERSION;
        self.open.insert(0, Document { uri: uri.to_owned(), version, text, drafts: None });
    }

    pub fn close(&mut self, uri: &str) {
        self.open.retain(|it| it.uri != uri);
    }

    pub fn version(&self, uri: &str) -> Option<i64> {
        self.open.iter().find(|it| it.uri == uri)?.version
    }

    pub fn forget_disk(&mut self) {
        if self.disk.take().is_some() {
            self.waste += self.open.first().map_or(0, |it| it.text.len()) * TREE_PER_TEXT + WASTE_PER_VERSION;
        }
    }

    /// The settings, once after each time that they have been read.
    pub fn newly_read(&mut self) -> Option<Arc<Config>> {
        self.unwatched.take()
    }

    fn read_disk(&mut self) -> Result<(Arc<Config>, Arc<Inputs>)> {
        self.unwatched = Some(Arc::new(self.flags.clone()));
        let config = Arc::new(Config::load(&Disk, &self.flags.bounds)?.overridden_by(self.flags));
        self.unwatched = Some(config.clone());
        let inputs = project::load(&self.workspace, &Checkout::as_it_is(Repository::find().ok().as_ref()), &config)?;
        self.open.iter_mut().for_each(|it| it.drafts = None);
        Ok(self.disk.insert((config, inputs)).clone())
    }

    pub fn view(&mut self) -> Result<Arc<View>> {
        if self.waste > MAX_WASTE {
            (self.workspace, self.disk, self.waste) = Default::default();
            self.cache.tidy();
        }
        let (config, disk) = self.disk.clone().map_or_else(|| self.read_disk(), Ok)?;
        let (mut drafts, mut names) = (Vec::new(), Vec::new());
        for document in &mut self.open {
            let Some(path) = path_of(&document.uri) else { continue };
            let roles = roles(&config, &path);
            let differs = |it: &&(String, Role)| {
                disk.snapshot
                    .find(&it.0, it.1.of_file(&it.0))
                    .is_none_or(|it| disk.snapshot.file(it).text != document.text)
            };
            let draft = || roles.iter().filter(differs).map(|it| disk.draft_as(&it.0, &document.text, it.1)).collect();
            drafts.extend_from_slice(document.drafts.get_or_insert_with(draft));
            let name = roles.into_iter().next().or_else(|| self.copies.original(&path));
            names.extend(name.map(|it| (document.uri.clone(), document.version, it)));
        }
        let inputs = Arc::new(disk.with_drafts(&drafts));
        let open = names.into_iter().filter_map(|(uri, version, (path, role))| {
            Some(Open { uri, version, file: inputs.snapshot.find(&path, role.of_file(&path))? })
        });
        self.views += 1;
        Ok(Arc::new(View { number: self.views, open: open.collect(), config, inputs, copies: self.copies.clone() }))
    }
}
