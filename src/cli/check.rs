//! `utility`, `prove`, `check` and `merge`.

use std::io::IsTerminal;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::{Context as _, Result, bail, ensure};

use super::arguments::{CheckArguments, Choice, Classes, MergeArguments, ProveArguments};
use super::{Context, output, progress_bar, wants_colour};
use crate::cache;
use crate::measure::{self, Halves, Measurement, Options, Progress};
use crate::model::Inputs;
use crate::project;
use crate::project::Config;
use crate::report::{self, Detail, Document, Format, ShardMark, Stats};

pub(super) const CSV_IS_FOR_HISTORY: &str = "only `history` has the format csv";

pub(super) struct Measured {
    pub inputs: Arc<Inputs>,
    pub measurement: Measurement,
    pub document: Document,
    /// Whether the text says why each test does not verify.
    pub shows_verdicts: bool,
    pub detail: Detail,
}

pub(super) fn read_result(path: &Path) -> Result<Document> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Document::parse(&path.display().to_string(), String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'))
}

impl Context {
    pub(super) fn utility(&mut self, choice: &Choice) -> Result<ExitCode> {
        self.once_or_watching(choice, |config| {
            config.options(&choice.chosen.classes, Halves { utility: true, correctness: false })
        })
    }

    pub(super) fn prove(&self, arguments: &ProveArguments) -> Result<ExitCode> {
        let mut options = self.config.options(&arguments.chosen.classes, Halves { utility: false, correctness: true });
        options.execution.replays = arguments.runtime && options.execution.settings.replay;
        self.show(&self.measure(options, &arguments.chosen)?, None)
    }

    pub(super) fn check(&mut self, arguments: &CheckArguments) -> Result<ExitCode> {
        self.once_or_watching(&arguments.choice, |config| {
            let mut options =
                arguments.runtime.applied_to(config.options(&arguments.choice.chosen.classes, Halves::BOTH));
            options.execution.replays = arguments.runtime.runtime && options.execution.settings.replay;
            options
        })
    }

    fn once_or_watching(&mut self, choice: &Choice, options: impl Fn(&Config) -> Options) -> Result<ExitCode> {
        if choice.watch {
            return self.watch(choice, options);
        }
        self.show(&self.measure(options(&self.config), &choice.chosen)?, choice.fail_under)
    }

    pub(super) fn measure(&self, whole: Options, chosen: &Classes) -> Result<Measured> {
        self.measure_with(whole, chosen, &progress_bar("checked")?)
    }

    pub(super) fn measure_with(&self, whole: Options, chosen: &Classes, progress: &dyn Progress) -> Result<Measured> {
        ensure!(self.config.format != Some(Format::Csv), CSV_IS_FOR_HISTORY);
        let (started, inputs, halves) = (Instant::now(), self.work_tree()?, whole.halves);
        let options = Options { shard: chosen.shard, ..whole.clone() };
        let measurement = measure::measure(&inputs, &options, &self.services, progress)?;
        let run = || {
            cache::key(&(project::digest(&inputs.snapshot), inputs.libraries.as_bytes(), inputs.bundled_specs, &whole))
                .to_hex()[..16]
                .to_owned()
        };
        let usage = self.config.stats.then(|| self.usage()).flatten();
        let stats = Stats {
            cpu_seconds: usage.map(|it| it.0),
            peak_megabytes: usage.map(|it| it.1),
            obligations: measurement.tests().map(|it| it.cost.obligations).sum(),
            solver_obligations: measurement.tests().map(|it| it.cost.asked).sum(),
            seconds: started.elapsed().as_secs_f64(),
            steps: measurement.tests().map(|it| it.cost.steps).chain(measurement.methods().map(|it| it.steps)).sum(),
            checked_calls: measurement
                .tests()
                .flat_map(|it| &it.run)
                .map(|it| it.calls as u64)
                .chain(measurement.methods().flat_map(|it| &it.runtime).map(|it| it.calls))
                .sum(),
            solver_queries: self.services.solvers.queries(),
            cache_hits: self.services.cache.hits.load(Ordering::Relaxed),
            cache_misses: self.services.cache.misses.load(Ordering::Relaxed),
        };
        let document = Document {
            stats,
            shard: chosen.shard.map(|shard| ShardMark { shard, run: run() }),
            ..Document::new(&inputs.snapshot, &measurement, halves)
        };
        if self.config.stats {
            output::warn(&report::stats(&measurement, document.stats, options.limits));
        }
        let detail = if chosen.details {
            Detail::All
        } else if chosen.classes.iter().any(|it| !it.starts_with('!')) {
            Detail::Failures
        } else {
            Detail::Faults
        };
        Ok(Measured { inputs, measurement, document, shows_verdicts: true, detail })
    }

    /// The CPU seconds of this process and its workers so far, and the megabytes of it and of the largest of them.
    #[cfg(unix)]
    fn usage(&self) -> Option<(f64, f64)> {
        use nix::sys::resource::{UsageWho, getrusage};
        use nix::sys::time::TimeValLike;

        let of_worker = self.services.solvers.close();
        let both = [getrusage(UsageWho::RUSAGE_SELF).ok()?, getrusage(UsageWho::RUSAGE_CHILDREN).ok()?];
        let micros: i64 = both.iter().map(|it| (it.user_time() + it.system_time()).num_microseconds()).sum();
        let per_megabyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
        let peak = both[0].max_rss() as f64 + of_worker.map_or(both[1].max_rss() as f64, |it| it as f64);
        Some((micros as f64 / 1e6, peak / f64::from(per_megabyte)))
    }

    #[cfg(not(unix))]
    fn usage(&self) -> Option<(f64, f64)> {
        None
    }

    pub(super) fn show(&self, measured: &Measured, fail_under: Option<f64>) -> Result<ExitCode> {
        let Measured { inputs, measurement, document, shows_verdicts, detail } = measured;
        self.conclude(document, fail_under, || {
            let report = self.report_on(inputs);
            output::warn(&report.diagnostics(measurement, wants_colour() && std::io::stderr().is_terminal()));
            report.text(measurement, document, (*shows_verdicts, *detail), self.is_styled())
        })
    }

    pub(super) fn merge(&self, arguments: MergeArguments) -> Result<ExitCode> {
        let parts = arguments
            .files
            .iter()
            .map(|path| Ok((path.display().to_string(), read_result(path)?)))
            .collect::<Result<_>>()?;
        let document = Document::merge(parts)?;
        ensure!(!document.classes.is_empty(), "nothing to check: the shards found no tests and no specs");
        self.conclude(&document, arguments.fail_under, || document.plain_text())
    }

    fn conclude(
        &self,
        document: &Document,
        fail_under: Option<f64>,
        text: impl FnOnce() -> String,
    ) -> Result<ExitCode> {
        self.write(&match self.config.format.unwrap_or_default() {
            Format::Text => text(),
            Format::Json => report::json(document),
            Format::Junit => report::junit(&document.findings())?,
            Format::Sarif => self.sarif(&document.findings_by_cause()),
            Format::Markdown => document.markdown(),
            Format::Csv => bail!(CSV_IS_FOR_HISTORY),
        })?;
        // The floor is for the whole, so the shards leave it to `merge`.
        let (utility, has_total) = (document.utility.share(), document.halves.utility && document.shard.is_none());
        let missed = fail_under.or(self.config.fail_under).filter(|&floor| has_total && utility.is_under(floor));
        if let Some(floor) = missed {
            output::warn(&format!("error: utility is {utility}, which is under {floor}%\n"));
        }
        Ok(ExitCode::from(u8::from(missed.is_some() || document.has_fault())))
    }
}
