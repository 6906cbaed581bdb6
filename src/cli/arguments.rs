//! Commands and flags.

use std::ffi::OsString;
use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::{Arg, Args, CommandFactory, Parser, Subcommand, ValueEnum};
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

impl Arguments {
    /// Clap lets the values after the command replace those before it, so a first pass moves the command to the front.
    pub fn read() -> Arguments {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        let command = Arguments::command();
        let takes_value = |word: &OsString| {
            let is_named = |it: &&Arg| {
                it.get_long().is_some_and(|long| *word == *format!("--{long}"))
                    || it.get_short().is_some_and(|short| *word == *format!("-{short}"))
            };
            command.get_arguments().find(is_named).is_some_and(|it| it.get_action().takes_values())
        };
        let found =
            (1..words.len()).find(|&at| command.find_subcommand(&words[at]).is_some() && !takes_value(&words[at - 1]));
        if let Some(at) =
            found.filter(|&at| !words[1..at].iter().any(|word| ["help", "-V", "--version"].iter().any(|it| word == it)))
        {
            words[1..=at].rotate_right(1);
        }
        Arguments::parse_from(words)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Show each class's utility and correctness
    Check(Choice),
    /// Verify the tests against the specs
    Utility(Choice),
    /// Verify the specs against the source
    Prove(Choice),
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
