//! `fctd.toml`.

use std::collections::BTreeMap;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Deserializer};

use super::arguments::{Format, Inputs};
use crate::engine::Limits;
use crate::measure::Framework;
use crate::problem::suggestion;
use crate::snapshot::{Role, SourceFile};

const FILE: &str = "fctd.toml";

/// A list of paths is `None` where the default applies.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    #[serde(deserialize_with = "paths")]
    pub specs: Option<Vec<PathBuf>>,
    #[serde(deserialize_with = "paths")]
    pub tests: Option<Vec<PathBuf>>,
    #[serde(deserialize_with = "paths")]
    pub support: Option<Vec<PathBuf>>,
    #[serde(deserialize_with = "paths")]
    pub source: Option<Vec<PathBuf>>,
    #[serde(deserialize_with = "paths")]
    pub classpath: Option<Vec<PathBuf>>,
    pub jdk: Option<PathBuf>,
    pub no_bundled_specs: bool,
    pub format: Option<Format>,
    pub output: Option<PathBuf>,
    pub jobs: Option<NonZeroU16>,
    pub no_cache: bool,
    pub fail_under: Option<f64>,
    max_steps: Option<u64>,
    solver_rlimit: Option<NonZeroU32>,
    pub framework: Vec<Framework>,
    pub subjects: BTreeMap<String, String>,
    pub skip: BTreeMap<String, String>,
}

fn paths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<PathBuf>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a path or a list of paths")]
    enum Paths {
        One(PathBuf),
        Many(Vec<PathBuf>),
    }
    Ok(Some(match Paths::deserialize(deserializer)? {
        Paths::One(path) => vec![path],
        Paths::Many(paths) => paths,
    }))
}

impl Config {
    /// The file in the current folder, if there is one.
    pub fn load() -> Result<Config> {
        if !Path::new(FILE).exists() {
            return Ok(Config::default());
        }
        let file = SourceFile::read(Path::new(FILE), Role::Spec)?;
        ensure!(file.unreadable.is_none(), "{FILE} is too large");
        let config: Config = toml::from_str(&file.text).map_err(|error| {
            let (line, column) = file.position(error.span().map_or(0, |span| span.start as u32));
            // serde quotes the unknown key first, and then the known ones.
            let mut quoted = error.message().split('`').skip(1).step_by(2);
            match quoted.next().filter(|_| error.message().starts_with("unknown field")) {
                Some(key) => anyhow!("{FILE}:{line}:{column}: unknown key `{key}`{}", suggestion(key, quoted)),
                None => anyhow!("{FILE}:{line}:{column}: {}", error.message()),
            }
        })?;
        let line_of = |word: &str| file.position(file.text.find(word).unwrap_or(0) as u32).0;
        ensure!(
            config.fail_under.is_none_or(|it| (0.0..=100.0).contains(&it)),
            "{FILE}:{}: `fail-under` is a number from 0 to 100",
            line_of("fail-under")
        );
        for (test, why) in &config.skip {
            ensure!(!why.trim().is_empty(), "{FILE}:{}: skipping `{test}` needs a reason", line_of(test));
        }
        Ok(config)
    }

    pub fn overridden_by(self, flags: Inputs) -> Config {
        let given = |paths: Vec<PathBuf>| (!paths.is_empty()).then_some(paths);
        Config {
            specs: given(flags.specs).or(self.specs),
            tests: given(flags.tests).or(self.tests),
            support: given(flags.support).or(self.support),
            source: given(flags.source).or(self.source),
            classpath: given(flags.classpath).or(self.classpath),
            jdk: flags.jdk.or(self.jdk),
            no_bundled_specs: flags.no_bundled_specs || self.no_bundled_specs,
            format: flags.format.or(self.format),
            output: flags.output.or(self.output),
            jobs: flags.jobs.or(self.jobs),
            no_cache: flags.no_cache || self.no_cache,
            max_steps: flags.max_steps.or(self.max_steps),
            solver_rlimit: flags.solver_rlimit.or(self.solver_rlimit),
            ..self
        }
    }

    pub fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            steps: self.max_steps.unwrap_or(default.steps),
            solver: self.solver_rlimit.map_or(default.solver, |it| it.get().into()),
        }
    }
}
