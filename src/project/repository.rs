//! The git repository around a project. It is only ever read.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use git2::{Commit, Oid, RepositoryOpenFlags};

use crate::snapshot::CommitTree;

const DEEPEN: &str = "this clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`";

pub struct Repository {
    pub git: git2::Repository,
    root: PathBuf,
    current: PathBuf,
}

impl Repository {
    /// The one around the current folder.
    pub fn find() -> Result<Repository> {
        let current = std::env::current_dir()?.canonicalize()?;
        let git =
            git2::Repository::open_ext(&current, RepositoryOpenFlags::CROSS_FS, [] as [&str; 0]).map_err(|error| {
                match error.code() {
                    git2::ErrorCode::NotFound => {
                        anyhow!("{} is not in a git repository; name one with -C", current.display())
                    }
                    _ => anyhow!("cannot open the git repository: {}", error.message()),
                }
            })?;
        // Each object is read once, so libgit2's own cache would only grow.
        git2::opts::enable_caching(false);
        let root = git.workdir().map_or(Ok(current.clone()), |it| it.canonicalize())?;
        Ok(Repository { git, root, current })
    }

    pub fn tree<'r>(&'r self, commit: &Commit<'r>) -> Result<CommitTree<'r>> {
        let tree = commit.tree().with_context(|| format!("cannot read the tree of {}", commit.id()))?;
        Ok(CommitTree { repository: &self.git, tree, root: &self.root, current: &self.current })
    }

    /// Whether no commit can hold the path.
    pub fn is_outside(&self, path: &Path) -> bool {
        let mut whole = self.current.clone();
        for part in path.components() {
            if part == Component::ParentDir {
                whole.pop();
            } else {
                whole.push(part);
            }
        }
        !whole.canonicalize().unwrap_or(whole).starts_with(&self.root)
    }

    /// How to get the rest of the history, if some is missing.
    pub fn shallow_advice(&self) -> Option<&'static str> {
        self.git.is_shallow().then_some(DEEPEN)
    }

    pub fn unknown(&self, revision: &str) -> anyhow::Error {
        let advice = match self.git.head() {
            Err(error) if error.code() == git2::ErrorCode::UnbornBranch => "this repository has no commit yet",
            _ => self.shallow_advice().unwrap_or("check the spelling with `git log`, or bring it in with `git fetch`"),
        };
        anyhow!("unknown revision `{revision}`; {advice}")
    }

    pub fn commit(&self, revision: &str) -> Result<Commit<'_>> {
        self.git.revparse_single(revision).and_then(|it| it.peel_to_commit()).map_err(|_| self.unknown(revision))
    }

    /// Where the work tree parted from `revision`.
    pub fn merge_base(&self, revision: &str) -> Result<Commit<'_>> {
        let (ours, theirs): (Oid, Oid) = (self.commit("HEAD")?.id(), self.commit(revision)?.id());
        let advice = self.shallow_advice().unwrap_or("name a branch that this one started from");
        let base = self
            .git
            .merge_base(ours, theirs)
            .map_err(|_| anyhow!("HEAD and `{revision}` have no commit in common; {advice}"))?;
        Ok(self.git.find_commit(base)?)
    }
}
