//! Commands and flags.

use std::ffi::OsString;
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::PathBuf;

use chrono::{DateTime, NaiveDate, NaiveTime};
use clap::{Arg, Args, CommandFactory, Parser, Subcommand};

use crate::measure::Shard;
use crate::project::Config;
use crate::report::Format;
use crate::snapshot::Encoding;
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
    Check(CheckArguments),
    /// Verify the tests against the specs
    Utility(Choice),
    /// Verify the specs against the source
    Prove(ProveArguments),
    /// Say why a test or a method has its verdict, and what to change
    Explain(ExplainArguments),
    /// Set up a project in this folder
    Init {
        /// Write the flags into a fctd.toml that is already there, and keep the rest of it
        #[arg(long)]
        update: bool,
    },
    /// Start a class's spec from its signatures and its Javadoc
    New(NewArguments),
    /// Write proved first drafts of specs, from the source
    Infer(InferArguments),
    /// Serve an editor, through the Language Server Protocol on standard input and output
    Lsp {
        /// Some editors pass this, and it changes nothing
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Run the tests on a JVM, with the contracts as oracle; this executes the library
    Run(Classes),
    /// Search a JVM for behaviour that the specs forbid; this executes the library
    Refute(SearchArguments),
    /// Write the calls of that search as JUnit 5 tests; this executes the library
    Generate(SearchArguments),
    /// Show which behaviours and conditions of the specs the tests reach
    Coverage(CoverageArguments),
    /// Find mistakes in the specs
    Lint(LintArguments),
    /// Step through a spec, with concrete or unknown arguments
    Animate(AnimateArguments),
    /// Show utility and correctness for each commit
    History(HistoryArguments),
    /// Fail if the work tree is worse than its merge base with another revision
    Gate(GateArguments),
    /// Write the HTML progress report, a Markdown summary and a badge into the folder that --output names
    Report(ReportArguments),
    /// Join the JSON results of all the shards of one run
    Merge(MergeArguments),
    /// Show the Z3, the JDK and the sources that were found, and how to get what is missing
    Doctor,
    /// Print a script that completes fctd's commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
    /// Compare the calls and casts that fctd finds in the tests with those in javac's class files
    #[command(hide = true)]
    Audit {
        /// The folder that `javac -parameters` has compiled the tests into
        classes: PathBuf,
    },
    #[command(name = WORKER_COMMAND, hide = true)]
    SolverWorker,
}

#[derive(Args)]
pub struct Choice {
    #[command(flatten)]
    pub chosen: Classes,
    /// Exit with 1 if the total utility is lower
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub fail_under: Option<f64>,
    /// Check again whenever a file is saved, and show what was gained and lost
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct ProveArguments {
    #[command(flatten)]
    pub chosen: Classes,
    /// Replay each counterexample on a JVM; this executes the library
    #[arg(long)]
    pub runtime: bool,
}

#[derive(Args)]
pub struct ExplainArguments {
    /// Such as ByteTest#testDecode, Byte#decode or 'Byte#compare(byte,byte)'
    #[arg(value_name = "TEST-OR-METHOD")]
    pub name: String,
    /// Also try to prove the bundled contracts that a test rests on; this is slow
    #[arg(long)]
    pub prove_jdk: bool,
    /// Replay a counterexample on a JVM; this executes the library
    #[arg(long)]
    pub runtime: bool,
}

#[derive(Args)]
pub struct NewArguments {
    /// A simple or a qualified name [default: those of `classes` in fctd.toml that have no spec]
    #[arg(value_name = "CLASS")]
    pub classes: Vec<String>,
}

#[derive(Args)]
pub struct InferArguments {
    /// A name, a glob or Class#method; by default, every class of the source that has no spec
    #[arg(value_name = "CLASS")]
    pub classes: Vec<String>,
    /// Print a diff, and write nothing
    #[arg(long)]
    pub diff: bool,
}

#[derive(Args)]
pub struct CheckArguments {
    #[command(flatten)]
    pub choice: Choice,
    #[command(flatten)]
    pub runtime: Runtime,
}

#[derive(Args)]
pub struct Runtime {
    /// Add the evidence of `run` and `refute`; this executes the library
    #[arg(long)]
    pub runtime: bool,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(Args)]
pub struct Effort {
    /// The seed of the random calls [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Calls of each method on a JVM [default: 1000]
    #[arg(long, value_name = "N")]
    pub calls: Option<std::num::NonZeroU32>,
    /// Make no more random calls of a method once they have taken all its consistent paths
    #[arg(long)]
    pub until_covered: bool,
}

#[derive(Args)]
pub struct Classes {
    /// Class names, globs or Class#member; a leading ! excludes [default: `classes` in fctd.toml, or all]
    #[arg(value_name = "CLASS")]
    pub classes: Vec<String>,
    /// Say why each test and method falls short, as when a class is named
    #[arg(long)]
    pub details: bool,
    /// Check only part I of N, for `fctd merge` to join
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<Shard>,
}

#[derive(Args)]
pub struct SearchArguments {
    #[command(flatten)]
    pub chosen: Classes,
    #[command(flatten)]
    pub effort: Effort,
    /// Where the JUnit tests go [default: generated-tests]
    #[arg(long, value_name = "DIR")]
    pub generated: Option<PathBuf>,
}

#[derive(Args)]
pub struct CoverageArguments {
    /// Class names, globs or Class#member; a leading ! excludes [default: `classes` in fctd.toml, or all]
    #[arg(value_name = "CLASS")]
    pub classes: Vec<String>,
    /// Name a few tests that cover as much as all
    #[arg(long)]
    pub reduce: bool,
    /// List the clauses that no test needs
    #[arg(long)]
    pub clauses: bool,
    /// Exit with 1 if the total coverage is lower
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub fail_under: Option<f64>,
    /// What --fail-under looks at
    #[arg(long, default_value = "paths")]
    pub criterion: crate::coverage::Criterion,
}

#[derive(Args)]
pub struct LintArguments {
    /// Class names, globs or Class#member; a leading ! excludes [default: `classes` in fctd.toml, or all]
    #[arg(value_name = "CLASS")]
    pub classes: Vec<String>,
    /// Also report what would behave otherwise in this tool
    #[arg(long)]
    pub dialect: Option<crate::lint::Dialect>,
    /// Rewrite the keywords that have an equal form in standard JML
    #[arg(long)]
    pub fix: bool,
    /// List the rules
    #[arg(long)]
    pub rules: bool,
}

#[derive(Args)]
pub struct AnimateArguments {
    /// The class whose package and imports the lines see
    #[arg(value_name = "CLASS")]
    pub class: String,
    /// Read the lines from a file
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Search sequences of up to this many calls for a violation, after the script if there is one
    #[arg(long, value_name = "DEPTH")]
    pub explore: Option<usize>,
}

#[derive(Args)]
pub struct Commits {
    /// Only commits from this day on, such as 2026-01-31
    #[arg(long, value_name = "DATE", value_parser = date)]
    pub since: Option<i64>,
    /// Only the latest N commits
    #[arg(long, value_name = "N")]
    pub last: Option<NonZeroUsize>,
    /// At most N commits, evenly spread
    #[arg(long, value_name = "N")]
    pub sample: Option<NonZeroUsize>,
    /// Also the commits of merged branches
    #[arg(long)]
    pub all_parents: bool,
    /// Also prove, at each commit, the classes whose source is the JDK's; this is slow
    #[arg(long)]
    pub prove_jdk: bool,
}

#[derive(Args)]
pub struct HistoryArguments {
    /// A..B, or a revision with its ancestors [default: HEAD]
    #[arg(value_name = "RANGE")]
    pub range: Option<String>,
    /// Only these classes, by name or glob
    #[arg(long = "class", value_name = "CLASS")]
    pub classes: Vec<String>,
    /// Name the commits that gained or lost this test
    #[arg(long, value_name = "NAME", conflicts_with = "sample")]
    pub test: Option<String>,
    #[command(flatten)]
    pub commits: Commits,
}

#[derive(Args)]
pub struct GateArguments {
    /// The branch or commit that the work started from
    #[arg(long, value_name = "REV")]
    pub base: String,
    /// Class names, globs or Class#member; a leading ! excludes [default: `classes` in fctd.toml, or all]
    #[arg(value_name = "CLASS")]
    pub classes: Vec<String>,
    /// Let newly added tests stay unverified
    #[arg(long)]
    pub allow_new_unverified: bool,
    /// Compare the tests alone, and prove nothing
    #[arg(long)]
    pub no_proofs: bool,
    #[command(flatten)]
    pub runtime: Runtime,
}

#[derive(Args)]
pub struct ReportArguments {
    /// Class names, globs or Class#member; a leading ! excludes [default: `classes` in fctd.toml, or all]
    #[arg(value_name = "CLASS")]
    pub classes: Vec<String>,
    /// The commits of the charts [default: HEAD, sampled to 100]
    #[arg(long, value_name = "RANGE")]
    pub range: Option<String>,
    #[command(flatten)]
    pub commits: Commits,
    /// Leave the history out
    #[arg(long)]
    pub no_history: bool,
    /// Leave the coverage of the specs out
    #[arg(long)]
    pub no_coverage: bool,
    /// Take the present verdicts from a JSON result, such as that of `fctd merge`
    #[arg(long, value_name = "FILE", conflicts_with = "classes")]
    pub from: Option<PathBuf>,
    /// A folder of templates that replace the built-in ones of the same name
    #[arg(long, value_name = "DIR")]
    pub templates: Option<PathBuf>,
    /// [default: the name of the project's folder]
    #[arg(long)]
    pub title: Option<String>,
    #[command(flatten)]
    pub runtime: Runtime,
}

#[derive(Args)]
pub struct MergeArguments {
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Exit with 1 if the total utility is lower
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub fail_under: Option<f64>,
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? }));
    numbers.filter(|it| (1..=it.count).contains(&it.index)).ok_or("expected I/N, with I from 1 to N".to_owned())
}

fn date(text: &str) -> Result<i64, String> {
    let day = || text.parse::<NaiveDate>().map(|day| day.and_time(NaiveTime::MIN).and_utc().timestamp());
    DateTime::parse_from_rfc3339(text)
        .map(|it| it.timestamp())
        .or_else(|_| day())
        .map_err(|_| "expected a day such as 2026-01-31, or 2026-01-31T12:00:00+01:00".to_owned())
}

fn percentage(text: &str) -> Result<f64, String> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|value| (0.0..=100.0).contains(value))
        .ok_or("expected a number from 0 to 100".to_owned())
}

/// Each but `--jdk` replaces the key of the same name in `fctd.toml`.
#[derive(Args)]
pub struct Inputs {
    /// .jml files, or .java files with inline JML; the earlier path wins [default: library-specs]
    #[arg(long, global = true, value_name = "PATH")]
    pub specs: Vec<PathBuf>,
    /// The tests that are counted [default: conformance-tests]
    #[arg(long, global = true, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// Only such files below --tests are counted; a leading ! excludes [default: all]
    #[arg(long, global = true, value_name = "GLOB")]
    pub test_files: Vec<String>,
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
    /// That of the files with no byte-order mark [default: UTF-8]
    #[arg(long, global = true, value_name = "NAME", value_parser = |name: &str| Encoding::try_from(name.to_owned()))]
    pub encoding: Option<Encoding>,
    /// Leave out the JDK specs built into fctd
    #[arg(long, global = true)]
    pub no_bundled_specs: bool,
    /// Show no line of the library's source
    #[arg(long, global = true)]
    pub blind: bool,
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
    /// Leave to Z3 what the simplifier would decide; this is slow, and serves to cross-check it
    #[arg(long, global = true)]
    pub no_shortcuts: bool,
    /// Show what the run has cost, and the costliest tests and contracts
    #[arg(long, global = true)]
    pub stats: bool,
    /// Where verdicts are kept [default: .fctd-cache]
    #[arg(long, global = true, value_name = "DIR")]
    pub cache_dir: Option<PathBuf>,
    /// The engine's budget for each test
    #[arg(long, global = true, value_name = "N")]
    pub max_steps: Option<u64>,
    /// The memory that each test or proof may use
    #[arg(long, global = true, value_name = "MB")]
    pub max_memory: Option<std::num::NonZeroU16>,
    /// Z3's budget for each test, in its own units
    #[arg(long, global = true, value_name = "N")]
    pub solver_rlimit: Option<std::num::NonZeroU32>,
}

impl From<Inputs> for Config {
    fn from(flags: Inputs) -> Config {
        let given = |paths: Vec<PathBuf>| (!paths.is_empty()).then_some(paths);
        Config {
            specs: given(flags.specs),
            tests: given(flags.tests),
            test_files: (!flags.test_files.is_empty()).then_some(flags.test_files),
            support: given(flags.support),
            source: given(flags.source),
            classpath: given(flags.classpath),
            jdk: flags.jdk,
            encoding: flags.encoding,
            no_bundled_specs: flags.no_bundled_specs,
            blind: flags.blind,
            format: flags.format,
            output: flags.output,
            jobs: flags.jobs,
            no_cache: flags.no_cache,
            no_shortcuts: flags.no_shortcuts,
            stats: flags.stats,
            cache_dir: flags.cache_dir,
            max_steps: flags.max_steps,
            max_memory: flags.max_memory,
            solver_rlimit: flags.solver_rlimit,
            ..Config::default()
        }
    }
}
