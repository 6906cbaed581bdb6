//! Which of the files below `tests` hold tests that count, as a build's own filters say.

use std::path::Path;

use anyhow::{Context, Result};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::snapshot::Role;

pub struct TestFilter {
    included: GlobSet,
    excluded: GlobSet,
}

impl TestFilter {
    /// A glob with a leading `!` excludes, and one with no `/` matches in any folder.
    pub fn new(globs: &[String]) -> Result<TestFilter> {
        let (mut included, mut excluded) = (GlobSetBuilder::new(), GlobSetBuilder::new());
        for text in globs {
            let (set, glob) = text.strip_prefix('!').map_or((&mut included, &**text), |it| (&mut excluded, it));
            let glob = if glob.contains('/') { glob.to_owned() } else { format!("**/{glob}") };
            set.add(GlobBuilder::new(&glob).literal_separator(true).build().context("in `test-files`")?);
        }
        Ok(TestFilter { included: included.build()?, excluded: excluded.build()? })
    }

    /// A file that is filtered out may still be a base class or a helper.
    pub fn role(&self, path: &Path, named: Role) -> Role {
        let path = path.strip_prefix(".").unwrap_or(path);
        let counts = (self.included.is_empty() || self.included.is_match(path)) && !self.excluded.is_match(path);
        if named == Role::Test && !counts { Role::Support } else { named }
    }
}
