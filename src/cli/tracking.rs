//! `history`, `gate` and `report`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, Result, bail, ensure};

use super::arguments::{Commits, GateArguments, HistoryArguments, ReportArguments};
use super::check::{CSV_IS_FOR_HISTORY, read_result};
use super::{Context, output, progress_bar};
use crate::gate::{self, Side};
use crate::history::{self, History, Range, Request};
use crate::measure::{self, Halves, Options, Patterns};
use crate::project::{self, Config, GateConfig, Repository};
use crate::report::{self, Document, Format};
use crate::site::Site;

const REPORT_SAMPLE: usize = 100;

fn range(revisions: Option<String>, commits: &Commits) -> Range {
    Range {
        revisions,
        since: commits.since,
        last: commits.last.map(Into::into),
        sample: commits.sample.map(Into::into),
        all_parents: commits.all_parents,
    }
}

impl Context {
    fn walk(
        &self,
        repository: &Repository,
        ids: &[git2::Oid],
        classes: &[String],
        commits: &Commits,
        follows: &dyn Fn(&str) -> bool,
    ) -> Result<History> {
        let named = [&self.flags.specs, &self.flags.tests, &self.flags.support, &self.flags.source];
        for path in named.into_iter().flatten().flatten().filter(|it| repository.is_outside(it)) {
            ensure!(path.exists(), "{} does not exist", path.display());
        }
        let request =
            Request { flags: &self.flags, classes, proves_jdk: commits.prove_jdk || self.config.prove_jdk, follows };
        history::measure(repository, ids, &request, &self.services, &progress_bar("commits")?)
    }

    pub(super) fn history(&self, arguments: HistoryArguments) -> Result<ExitCode> {
        let format = self.config.format.unwrap_or_default();
        ensure!(
            !matches!(format, Format::Junit | Format::Sarif),
            "`history` has the formats text, json, csv and markdown"
        );
        let repository = Repository::find()?;
        let chosen = history::choose(&repository, &range(arguments.range, &arguments.commits))?;
        if let Some(advice) = repository.shallow_advice().filter(|_| chosen.is_cut_short) {
            bail!("the history is cut short, since {advice}; or pass --last {}", chosen.commits.len());
        }
        ensure!(!chosen.commits.is_empty(), "there is no commit in that range");
        // A name with no class in it may be that of a method alone.
        let spellings: BTreeMap<String, String> = arguments
            .test
            .iter()
            .flat_map(|it| [it.clone(), format!("*#{it}")])
            .map(|it| (it, String::new()))
            .collect();
        let followed = Patterns::new(&spellings, "--test")?;
        let history = self.walk(&repository, &chosen.commits, &arguments.classes, &arguments.commits, &|name| {
            followed.find(name).is_some()
        })?;
        for name in &arguments.classes {
            let known = history.commits.iter().flat_map(|it| &it.state.classes).map(|it| &*it.class);
            if !Patterns::any_match(name, known)? {
                output::warn(&format!("warning: no class is named `{name}` in these commits\n"));
            }
        }
        if let Some(test) = arguments.test {
            ensure!(history.follows_tests(), "no test matches `{test}` in these commits");
        }
        if history.commits.iter().all(|it| it.state.classes.is_empty()) {
            let why = history.commits.last().and_then(|it| it.state.error.clone());
            bail!(
                "nothing to check in these commits: {}",
                why.unwrap_or(
                    "found no tests and no specs for the classes chosen; name their folders with --tests and --specs"
                        .to_owned()
                )
            );
        }
        self.write(&match format {
            Format::Json => report::json(&history),
            Format::Csv => history.csv()?,
            Format::Markdown => history.tables().iter().map(|it| it.markdown()).collect::<Vec<_>>().join("\n"),
            _ => history.tables().iter().map(|it| it.text() + "\n").collect::<Vec<_>>().join("\n"),
        })?;
        Ok(ExitCode::SUCCESS)
    }

    pub(super) fn gate(&self, arguments: GateArguments) -> Result<ExitCode> {
        ensure!(self.config.format != Some(Format::Csv), CSV_IS_FOR_HISTORY);
        let (repository, halves) = (
            Repository::find()?,
            Halves { utility: true, correctness: !arguments.no_proofs || arguments.runtime.runtime },
        );
        let commit = repository.merge_base(&arguments.base)?;
        let tree = repository.tree(&commit)?;
        // A change that mends a broken `fctd.toml` must be able to pass.
        let mut config =
            Config::load(&tree).map(|it| it.overridden_by(&self.flags)).unwrap_or_else(|_| self.config.clone());
        // A method with outside effects had them before it was excluded, too.
        config.runtime.exclude.extend(self.config.runtime.exclude.clone());
        let (base_inputs, head_inputs) = (project::load(&self.workspace, &tree, &config, true)?, self.work_tree()?);
        // Deleting every test is a regression, and not a lack of work.
        let measure = |inputs, config: &Config| {
            measure::measure(
                inputs,
                &Options {
                    is_past: true,
                    proves: !arguments.no_proofs,
                    ..arguments.runtime.applied_to(config.options(&arguments.classes, halves))
                },
                &self.services,
                &progress_bar("checked")?,
            )
        };
        let (base, head) = (measure(&base_inputs, &config)?, measure(&head_inputs, &self.config)?);
        ensure!(
            !base.classes.is_empty() || !head.classes.is_empty(),
            "nothing to check: found no tests and no specs for the classes chosen"
        );
        for name in &arguments.classes {
            let all = || base.classes.iter().chain(&head.classes);
            let known = all().flat_map(|it| it.tests.iter().map(|it| &*it.name).chain([&*it.name]));
            ensure!(Patterns::any_match(name, known)?, "no class with a spec or a test matches `{name}`");
        }
        let rules = GateConfig {
            allow_new_unverified: arguments.allow_new_unverified || self.config.gate.allow_new_unverified,
            ..self.config.gate.clone()
        };
        let judgement = gate::judge(
            commit.id().to_string(),
            Side { inputs: &base_inputs, measurement: &base },
            Side { inputs: &head_inputs, measurement: &head },
            &rules,
        )?;
        self.write(&match self.config.format.unwrap_or_default() {
            Format::Json => report::json(&judgement),
            Format::Junit => report::junit(&judgement.findings())?,
            Format::Sarif => report::sarif(&judgement.findings()),
            Format::Markdown => judgement.markdown(),
            Format::Text | Format::Csv => judgement.text(),
        })?;
        Ok(ExitCode::from(if judgement.has_regression() {
            1
        } else if judgement.passed {
            0
        } else {
            2
        }))
    }

    /// A report is still worth having where there is no history to show.
    fn past(&self, arguments: &ReportArguments) -> Result<History> {
        let mut range = range(arguments.range.clone(), &arguments.commits);
        range.sample = range.sample.or(Some(REPORT_SAMPLE));
        let found = Repository::find().and_then(|repository| Ok((history::choose(&repository, &range)?, repository)));
        let (chosen, repository) = match found {
            Err(error) if arguments.range.is_none() => {
                output::warn(&format!("warning: the report has no history: {error:#}\n"));
                return Ok(History::default());
            }
            found => found?,
        };
        if let Some(advice) = repository.shallow_advice().filter(|_| chosen.is_cut_short) {
            output::warn(&format!("warning: the history is cut short, since {advice}\n"));
        }
        self.walk(&repository, &chosen.commits, &arguments.classes, &arguments.commits, &|_| false)
    }

    pub(super) fn report(&self, arguments: ReportArguments) -> Result<ExitCode> {
        let folder = self.flags.output.as_deref().context("name the report's folder with --output DIR")?;
        ensure!(!folder.is_file(), "{} is a file, and the report needs a folder", folder.display());
        let inputs = self.work_tree()?;
        let document = match &arguments.from {
            Some(path) => read_result(path)?,
            None => {
                let measurement = measure::measure(
                    &inputs,
                    &arguments.runtime.applied_to(self.config.options(&arguments.classes, Halves::BOTH)),
                    &self.services,
                    &progress_bar("checked")?,
                )?;
                Document::new(&inputs.snapshot, &measurement, Halves::BOTH)
            }
        };
        ensure!(document.shard.is_none(), "that result is only one shard; join them all with `fctd merge`");
        let history = if arguments.no_history { History::default() } else { self.past(&arguments)? };
        let of_folder = || Some(std::env::current_dir().ok()?.file_name()?.to_string_lossy().into_owned());
        let title = arguments.title.clone().or_else(of_folder).unwrap_or_default();
        let templates = arguments.templates.as_deref().or(self.config.templates.as_deref());
        let options = Options { is_past: true, ..self.config.options(&arguments.classes, Halves::BOTH) };
        let covers = || {
            crate::coverage::measure(&inputs, &options, &self.services, &progress_bar("covered")?, Default::default())
        };
        let coverage = (!arguments.no_coverage && arguments.from.is_none()).then(covers).transpose()?;
        let files = Site {
            coverage: coverage.as_ref(),
            requirements: &self.config.requirements,
            title: &title,
            document: &document,
            history: &history,
            inputs: &inputs,
            is_blind: self.config.blind,
        }
        .render(templates)?;
        files.iter().try_for_each(|(name, text)| output::write(Some(&folder.join(name)), text))?;
        output::write(None::<&Path>, &format!("{}\n", folder.join("index.html").display()))?;
        Ok(ExitCode::from(u8::from(document.has_fault())))
    }
}
