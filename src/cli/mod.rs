//! The command line.

mod arguments;
mod config;
mod output;
mod project;

use std::io::IsTerminal;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};

use indicatif::{ProgressBar, ProgressStyle};

use crate::measure::{self, Halves, Progress};
use crate::report::Report;
use arguments::{Arguments, Choice, Command, Format};
use config::Config;

/// The engine recurses over nested calls and terms. The space is only reserved, not used up front.
const STACK_BYTES: usize = 512 << 20;

/// Runs `fctd` with the arguments of this process.
pub fn run() -> ExitCode {
    let arguments = Arguments::read();
    let (choice, halves) = match arguments.command {
        Command::Utility(choice) => (choice, Halves { utility: true, correctness: false }),
        Command::Prove(choice) => (choice, Halves { utility: false, correctness: true }),
        Command::Check(choice) => (choice, Halves { utility: true, correctness: true }),
        Command::SolverWorker => {
            crate::solver::serve();
            return ExitCode::SUCCESS;
        }
    };
    let measured = || {
        if let Some(folder) = &arguments.directory {
            std::env::set_current_dir(folder).with_context(|| format!("cannot enter {}", folder.display()))?;
        }
        let config = Config::load()?.overridden_by(arguments.inputs);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(config.jobs.map_or(0, |jobs| jobs.get().into()))
            .stack_size(STACK_BYTES);
        pool.build()
            .context("cannot start the worker threads; try a smaller --jobs")?
            .install(|| measure(config, choice, halves))
    };
    measured().unwrap_or_else(|error| {
        output::warn(&format!("error: {error:#}\n"));
        ExitCode::from(2)
    })
}

fn measure(config: Config, choice: Choice, halves: Halves) -> Result<ExitCode> {
    let started = Instant::now();
    let program = project::load(&config)?;
    let options = measure::Options {
        classes: choice.classes,
        halves,
        limits: config.limits(),
        frameworks: config.framework,
        subjects: config.subjects,
        skip: config.skip,
    };
    let bar = ProgressBar::new(0).with_style(ProgressStyle::with_template("{bar:40} {pos}/{len}")?);
    let measurement = measure::measure(&program, &options, &bar);
    bar.finish_and_clear();
    let measurement = measurement?;

    let report = Report {
        snapshot: &program.snapshot,
        measurement: &measurement,
        halves,
        seconds: started.elapsed().as_secs_f64(),
    };
    let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let text = match config.format.unwrap_or(Format::Text) {
        Format::Json => report.json(),
        Format::Text => {
            output::warn(&report.diagnostics(wants_colour && std::io::stderr().is_terminal()));
            report.text(wants_colour && config.output.is_none() && std::io::stdout().is_terminal())
        }
    };
    output::write(config.output.as_deref(), &text)?;

    let utility = measurement.utility();
    let missed = choice
        .fail_under
        .or(config.fail_under)
        .filter(|&floor| halves.utility && (utility.part as f64) * 100.0 < floor * utility.total.max(1) as f64);
    if let Some(floor) = missed {
        output::warn(&format!("error: utility is {utility}, which is under {floor}%\n"));
    }
    let has_fault = missed.is_some() || measurement.has_fault();
    // Freeing every tree one by one would take longer than verifying a small class.
    std::mem::forget(program);
    Ok(ExitCode::from(u8::from(has_fault)))
}

impl Progress for ProgressBar {
    fn expect(&self, more: usize) {
        self.inc_length(more as u64);
    }

    fn advance(&self) {
        self.inc(1);
    }
}
