//! Commands and flags.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use serde::Deserialize;

use crate::solver::WORKER_COMMAND;

/// Says how good a Java library's JML specs are, by verifying its conformance tests against them.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Run as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub directory: Option<PathBuf>,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show each class's utility and correctness
    Check(Choice),
    /// Verify the tests against the specs
    Utility(Choice),
    #[command(name = WORKER_COMMAND, hide = true)]
    SolverWorker,
}

#[derive(Args)]
pub struct Choice {
    /// Simple or qualified class names, or globs [default: all]
    #[arg(value_name = "CLASS")]
    pub classes: Vec<String>,
    /// Exit with 1 if the total utility is lower
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub fail_under: Option<f64>,
}

fn percentage(text: &str) -> Result<f64, String> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|value| (0.0..=100.0).contains(value))
        .ok_or("expected a number from 0 to 100".to_owned())
}

/// Each replaces the key of the same name in `fctd.toml`.
#[derive(Args)]
pub struct Inputs {
    /// .jml files, or .java files with inline JML; the earlier path wins [default: library-specs]
    #[arg(long, global = true, value_name = "PATH")]
    pub specs: Vec<PathBuf>,
    /// The tests that are counted [default: conformance-tests]
    #[arg(long, global = true, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// Test code that is read when needed and not counted
    #[arg(long, global = true, value_name = "PATH")]
    pub support: Vec<PathBuf>,
    /// The library's source: a file, a folder, a zip or a sources jar [default: library-src]
    #[arg(long, global = true, value_name = "PATH")]
    pub source: Vec<PathBuf>,
    /// Jars and class folders, for exact signatures
    #[arg(long, global = true, value_name = "PATH")]
    pub classpath: Vec<PathBuf>,
    /// The JDK whose signatures are used [default: JAVA_HOME, then javac on PATH]
    #[arg(long, global = true, value_name = "DIR")]
    pub jdk: Option<PathBuf>,
    /// Leave out the JDK specs built into fctd
    #[arg(long, global = true)]
    pub no_bundled_specs: bool,
    /// [default: text]
    #[arg(long, global = true)]
    pub format: Option<Format>,
    /// Write the result to a file instead of standard output
    #[arg(long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Tests verified at once [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub jobs: Option<NonZeroU16>,
    /// Reuse no earlier verdict
    #[arg(long, global = true)]
    pub no_cache: bool,
    /// The engine's budget for each test
    #[arg(long, global = true, value_name = "N")]
    pub max_steps: Option<u64>,
    /// Z3's budget for each query, in its own units
    #[arg(long, global = true, value_name = "N")]
    pub solver_rlimit: Option<std::num::NonZeroU32>,
}

#[derive(Clone, Copy, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Json,
}
