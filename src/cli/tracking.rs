//! `history` and `report`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, Result, bail, ensure};

use super::arguments::{Commits, HistoryArguments, ReportArguments};
use super::check::read_result;
use super::{Context, output, progress_bar};
use crate::history::{self, Chosen, History, Range, Request};
use crate::measure::{self, Halves, Options, Patterns, Selection};
use crate::project::Repository;
use crate::report::{self, Document, Format};
use crate::site::{self, Site};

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
        chosen: &Chosen,
        classes: &[String],
        commits: &Commits,
        follows: &dyn Fn(&str) -> bool,
    ) -> Result<History> {
        let named = [&self.flags.specs, &self.flags.tests, &self.flags.support, &self.flags.source];
        for path in named.into_iter().flatten().flatten().filter(|it| repository.is_outside(it)) {
            ensure!(path.exists(), "{} does not exist", path.display());
        }
        let classes = self.config.chosen(classes);
        let request =
            Request { flags: &self.flags, classes, proves_jdk: commits.prove_jdk || self.config.prove_jdk, follows };
        history::measure(repository, chosen, &request, &self.services, &progress_bar("commits")?)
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
        let history = self.walk(&repository, &chosen, &arguments.classes, &arguments.commits, &|name| {
            followed.find(name).is_some()
        })?;
        if let Some(gap) = &history.gap {
            let shorter = if gap.after > 0 { format!("; or pass --last {}", gap.after) } else { String::new() };
            bail!("{gap}{shorter}");
        }
        for name in Selection::new(&arguments.classes)?.class_globs() {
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
        let history = self.walk(&repository, &chosen, &arguments.classes, &arguments.commits, &|_| false)?;
        history.gap.iter().for_each(|gap| output::warn(&format!("warning: {}\n", report::printable(&gap.to_string()))));
        Ok(history)
    }

    /// The pages of classes that are gone would still show their last verdicts.
    fn remove_old_pages(&self, folder: &Path, files: &[(String, String)]) -> Result<()> {
        let pages = self.config.bounds.resolve(&folder.join(site::PAGES))?;
        for entry in pages.read_dir().into_iter().flatten().flatten() {
            let name = format!("{}/{}", site::PAGES, entry.file_name().display());
            let is_old = entry.file_type().is_ok_and(|it| it.is_file()) && files.iter().all(|it| it.0 != name);
            if is_old && site::is_page(&name, || std::fs::read_to_string(entry.path()).unwrap_or_default()) {
                std::fs::remove_file(entry.path()).with_context(|| format!("cannot remove the old page {name}"))?;
            }
        }
        Ok(())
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
        .render(templates, &self.config.bounds)?;
        files.iter().try_for_each(|(name, text)| output::write(&self.config.bounds, &folder.join(name), text))?;
        self.remove_old_pages(folder, &files)?;
        output::print(&format!("{}\n", folder.join("index.html").display()))?;
        Ok(ExitCode::from(u8::from(document.has_fault())))
    }
}
