//! `fctd.toml`.

use std::collections::BTreeMap;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Deserializer};

use super::{Bounds, TestFilter};
use crate::engine::Limits;
use crate::measure::{Execution, Framework, Halves, Options, Selection};
use crate::problem::suggestion;
use crate::report::Format;
use crate::runtime::Settings;
use crate::snapshot::{Disk, Role, SourceFile, Tree, has_extension};

pub const FILE: &str = "fctd.toml";

/// A list of paths is `None` where the default applies.
#[derive(Clone, Default, Deserialize)]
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
    /// Globs of the files below `tests` that count.
    pub test_files: Option<Vec<String>>,
    pub jdk: Option<PathBuf>,
    pub encoding: Option<crate::snapshot::Encoding>,
    pub no_bundled_specs: bool,
    pub blind: bool,
    pub format: Option<Format>,
    pub output: Option<PathBuf>,
    pub jobs: Option<NonZeroU16>,
    pub no_cache: bool,
    pub no_shortcuts: bool,
    pub stats: bool,
    pub fail_under: Option<f64>,
    pub cache_dir: Option<PathBuf>,
    /// In megabytes.
    pub cache_size: Option<u32>,
    pub max_steps: Option<u64>,
    /// In megabytes.
    pub max_memory: Option<std::num::NonZeroU16>,
    pub solver_rlimit: Option<NonZeroU32>,
    pub prove_jdk: bool,
    pub templates: Option<PathBuf>,
    pub gate: GateConfig,
    pub runtime: Settings,
    pub lint: crate::lint::Settings,
    /// For each name that clauses may be tagged with, what it asks for.
    pub requirements: BTreeMap<String, String>,
    pub framework: Vec<Framework>,
    pub subjects: BTreeMap<String, String>,
    pub skip: BTreeMap<String, String>,
    /// What a command takes when it is given no class.
    pub classes: Vec<String>,
    /// Globs of the classes whose specs are taken on trust.
    pub assumed: Vec<String>,
    #[serde(skip)]
    pub bounds: Bounds,
    /// For each key that is not honoured: its place, and what to do instead.
    #[serde(skip)]
    pub refusals: Vec<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct GateConfig {
    pub allow_new_unverified: bool,
    /// For a test, a method, a class or a glob: why its loss is accepted.
    pub waive: BTreeMap<String, String>,
    /// For a class or a glob: its lowest utility, in percent.
    pub floors: BTreeMap<String, f64>,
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

/// The key, and the flag, that names the files of a role.
pub(super) fn key_of(role: Role) -> &'static str {
    match role {
        Role::Test => "tests",
        Role::Source => "source",
        Role::Support => "support",
        _ => "specs",
    }
}

impl Config {
    /// The file in the current folder, if there is one.
    pub fn load(tree: &dyn Tree, bounds: &Bounds) -> Result<Config> {
        if tree.is_folder(Path::new(FILE)) != Some(false) {
            return Ok(Config::default());
        }
        let Some(listed) = tree.list(Path::new(FILE), &|_| true)?.pop() else { return Ok(Config::default()) };
        bounds.check_read(&listed, None)?;
        let file = SourceFile::read(tree, &listed, Role::Spec, None)?;
        ensure!(file.unreadable.is_none(), "{FILE} is too large");
        let mut config: Config = toml::from_str(&file.text).map_err(|error| {
            let (line, column) = file.position(error.span().map_or(0, |span| span.start as u32));
            // serde quotes the unknown key first, and then the known ones.
            let mut quoted = error.message().split('`').skip(1).step_by(2);
            match quoted.next().filter(|_| error.message().starts_with("unknown field")) {
                Some(key) => anyhow!("{FILE}:{line}:{column}: unknown key `{key}`{}", suggestion(key, quoted)),
                None => anyhow!("{FILE}:{line}:{column}: {}", error.message().replace("f64", "a number")),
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
        for glob in &config.assumed {
            globset::Glob::new(glob).map_err(|error| anyhow!("{FILE}:{}: in `assumed`: {error}", line_of(glob)))?;
        }
        for glob in config.test_files.iter().flatten() {
            TestFilter::new(std::slice::from_ref(glob))
                .map_err(|error| anyhow!("{FILE}:{}: {error:#}", line_of(glob)))?;
        }
        for glob in &config.classes {
            Selection::new(std::slice::from_ref(glob))
                .map_err(|error| anyhow!("{FILE}:{}: in `classes`: {error}", line_of(glob)))?;
        }
        for (name, why) in &config.gate.waive {
            ensure!(!why.trim().is_empty(), "{FILE}:{}: waiving `{name}` needs a reason", line_of(name));
        }
        for (class, floor) in &config.gate.floors {
            ensure!(
                (0.0..=100.0).contains(floor),
                "{FILE}:{}: the floor of `{class}` is a number from 0 to 100",
                line_of(class)
            );
        }
        if let Some((code, mistake)) =
            config.lint.allow.keys().find_map(|it| Some((it, crate::lint::rules::mistake_in(it)?)))
        {
            anyhow::bail!("{FILE}:{}: {mistake}", line_of(code));
        }
        config.runtime.validate(line_of).map_err(|(line, why)| anyhow!("{FILE}:{line}: {why}"))?;
        config.confine(bounds, &file.text);
        Ok(config)
    }

    /// Drops what only the command line may say: which program runs, whether any does, and what is written outside.
    fn confine(&mut self, bounds: &Bounds, text: &str) {
        let mut refuse = |key: &str, why: &str, flag: &str| {
            let is_its_line =
                |line: &str| line.split_once('=').is_some_and(|it| it.0.contains(key) && !it.0.contains('#'));
            let line = text.lines().position(is_its_line).unwrap_or(0) + 1;
            self.refusals.push(format!("{FILE}:{line}: `{key}` is ignored, since {why}; pass {flag}"));
        };
        if self.jdk.take().is_some() {
            refuse("jdk", "a project may not choose a program", "--jdk, or set JAVA_HOME");
        }
        if std::mem::take(&mut self.runtime.always) {
            refuse("always", "a project may not have its own code run", "--runtime");
        }
        let outside = "it leads out of the project, or through a link";
        for (key, path) in [("output", &mut self.output), ("cache-dir", &mut self.cache_dir)] {
            if path.take_if(|it| !bounds.is_inside(it)).is_some() {
                refuse(key, outside, &format!("--{key}"));
            }
        }
        if self.output.take_if(|it| has_extension(it, &["java", "jml", "toml"])).is_some() {
            refuse("output", "the result would replace an input", "--output");
        }
        if self.runtime.generated.take_if(|it| !bounds.is_inside(it)).is_some() {
            refuse("generated", outside, "--generated");
        }
        if self.templates.take_if(|it| it.canonicalize().is_ok_and(|it| !bounds.may_publish(&it))).is_some() {
            refuse("templates", "it leads out of the repository", "--templates");
        }
    }

    pub fn overridden_by(self, flags: &Config) -> Config {
        let flags = flags.clone();
        Config {
            specs: flags.specs.or(self.specs),
            tests: flags.tests.or(self.tests),
            support: flags.support.or(self.support),
            source: flags.source.or(self.source),
            classpath: flags.classpath.or(self.classpath),
            test_files: flags.test_files.or(self.test_files),
            jdk: flags.jdk.or(self.jdk),
            encoding: flags.encoding.or(self.encoding),
            no_bundled_specs: flags.no_bundled_specs || self.no_bundled_specs,
            blind: flags.blind || self.blind,
            format: flags.format.or(self.format),
            output: flags.output.or(self.output),
            jobs: flags.jobs.or(self.jobs),
            no_cache: flags.no_cache || self.no_cache,
            no_shortcuts: flags.no_shortcuts || self.no_shortcuts,
            stats: flags.stats || self.stats,
            cache_dir: flags.cache_dir.or(self.cache_dir),
            max_steps: flags.max_steps.or(self.max_steps),
            max_memory: flags.max_memory.or(self.max_memory),
            solver_rlimit: flags.solver_rlimit.or(self.solver_rlimit),
            bounds: flags.bounds,
            ..self
        }
    }

    pub(super) fn paths_of(&mut self, role: Role) -> &mut Option<Vec<PathBuf>> {
        match role {
            Role::Test => &mut self.tests,
            Role::Source => &mut self.source,
            Role::Support => &mut self.support,
            _ => &mut self.specs,
        }
    }

    /// The paths of each role, with the key that names them, or `None` where they are the default.
    pub fn paths(&self) -> Vec<(Role, Option<&'static str>, PathBuf)> {
        let inputs = [
            (Role::Test, &self.tests, Some("conformance-tests")),
            (Role::Spec, &self.specs, Some("library-specs")),
            (Role::Source, &self.source, Some("library-src")),
            (Role::Support, &self.support, None),
        ];
        let mut found = Vec::new();
        for (role, named, default) in inputs {
            let paths = named.clone().unwrap_or_else(|| default.into_iter().map(PathBuf::from).collect());
            found.extend(paths.into_iter().map(|path| (role, named.as_ref().map(|_| key_of(role)), path)));
        }
        found
    }

    /// Where a new spec goes.
    pub fn spec_folder(&self) -> Option<PathBuf> {
        self.paths().into_iter().find(|it| it.0 == Role::Spec && !it.2.is_file()).map(|it| it.2)
    }

    /// Java's own spellings, `a.jar:b.jar` and `lib/*`, are taken too.
    pub fn class_path(&self, tree: &dyn Tree) -> Vec<PathBuf> {
        let parts = |entry: &PathBuf| {
            if tree.is_folder(entry).is_some() { vec![entry.clone()] } else { std::env::split_paths(entry).collect() }
        };
        let folder = |part: PathBuf| part.parent().filter(|_| part.ends_with("*")).unwrap_or(&part).to_owned();
        self.classpath.iter().flatten().flat_map(parts).map(folder).collect()
    }

    /// What a JVM is given from the disk: the class path with the jars in its folders, and the source archives.
    fn on_disk(&self) -> Execution {
        let is_jar = |it: &PathBuf| it.is_file() && has_extension(it, &["jar", "zip"]);
        let with_jars = |path: PathBuf| {
            let mut jars: Vec<PathBuf> =
                path.read_dir().into_iter().flatten().flatten().map(|it| it.path()).filter(is_jar).collect();
            jars.sort();
            [path].into_iter().chain(jars)
        };
        let absolute = |path: PathBuf| std::path::absolute(path).ok();
        Execution {
            settings: self.runtime.clone(),
            classpath: self.class_path(&Disk).into_iter().flat_map(with_jars).filter_map(absolute).collect(),
            source_archives: self
                .source
                .iter()
                .flatten()
                .filter(|it| is_jar(it))
                .cloned()
                .filter_map(absolute)
                .collect(),
            ..Execution::default()
        }
    }

    /// The `CLASS` arguments of a command, or else their default.
    pub fn chosen<'a>(&'a self, classes: &'a [String]) -> &'a [String] {
        if classes.is_empty() { &self.classes } else { classes }
    }

    /// For a whole measurement of the work tree.
    pub fn options(&self, classes: &[String], halves: Halves) -> Options {
        Options {
            classes: self.chosen(classes).to_vec(),
            more_classes: None,
            halves,
            shard: None,
            is_past: false,
            is_brief: false,
            is_drafting: false,
            proves_jdk: true,
            proves: true,
            is_blind: self.blind,
            execution: self.on_disk(),
            frameworks: self.framework.clone(),
            subjects: self.subjects.clone(),
            skip: self.skip.clone(),
            assumed: self.assumed.clone(),
            limits: self.limits(),
        }
    }

    pub fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            steps: self.max_steps.unwrap_or(default.steps),
            memory: self.max_memory.map_or(default.memory, |it| u64::from(it.get()) << 20),
            has_shortcuts: !self.no_shortcuts,
            solver: self.solver_rlimit.map_or(default.solver, |it| it.get().into()),
        }
    }
}
