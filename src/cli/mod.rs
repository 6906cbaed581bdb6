//! The command line.

mod animate;
mod arguments;
mod author;
mod check;
mod execute;
mod gate;
mod infer;
mod inspect;
pub mod jobs;
mod output;
mod setup;
mod tracking;
mod watch;

use std::io::IsTerminal;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cache::Cache;
use crate::lsp::Editor;
use crate::measure::{Progress, Services};
use crate::model::{Inputs, Workspace};
use crate::project::{self, Bounds, Checkout, Config, Repository};
use crate::report::{self, Finding, Format, Report, printable};
use crate::snapshot::Disk;
use crate::solver::Pool;
use arguments::{Arguments, Command};

const CACHE_FOLDER: &str = ".fctd-cache";
const CACHE_MEGABYTES: u32 = 512;

/// What every command starts from.
struct Context {
    flags: Config,
    /// The work tree's `fctd.toml`, under the flags.
    config: Config,
    services: Services,
    workspace: Arc<Workspace>,
}

/// Runs `fctd` with the arguments of this process.
pub fn run() -> ExitCode {
    let arguments = Arguments::read();
    let done = match arguments.command {
        Command::SolverWorker => {
            crate::solver::serve();
            Ok(ExitCode::SUCCESS)
        }
        Command::Completions { shell } => setup::completions(shell),
        Command::Man => setup::man(),
        _ => start(arguments),
    };
    done.unwrap_or_else(|error| {
        output::warn_of(&error);
        ExitCode::from(2)
    })
}

/// Those of the work tree, under the flags.
fn settings(flags: &Config) -> Result<Config> {
    let config = Config::load(&Disk, &flags.bounds)?.overridden_by(flags);
    config.refusals.iter().for_each(|it| output::warn(&format!("warning: {it}\n")));
    Ok(config)
}

fn cache(config: &Config, repository: Option<&Repository>) -> Cache {
    let folder = config.cache_dir.clone().unwrap_or(CACHE_FOLDER.into());
    let open = || {
        let real = config.bounds.resolve(&folder)?;
        // Anyone can work out an entry's name, and so commit a verdict of their own choosing.
        ensure!(!repository.is_some_and(|it| it.tracks(&real.join("entries"))), "git tracks it");
        let bytes = u64::from(config.cache_size.unwrap_or(CACHE_MEGABYTES)) << 20;
        Cache::in_folder(folder.clone(), bytes).context("it holds a link")
    };
    if config.no_cache {
        return Cache::default();
    }
    open().unwrap_or_else(|why| {
        let text =
            format!("warning: the cache in {} is not used: {why}; name another with --cache-dir", folder.display());
        output::warn(&(printable(&text) + "\n"));
        Cache::default()
    })
}

fn start(arguments: Arguments) -> Result<ExitCode> {
    let editor = matches!(arguments.command, Command::Lsp { .. }).then(Editor::greet).transpose()?;
    if let Some(folder) = arguments.directory.as_ref().or(editor.as_ref().and_then(|it| it.root.as_ref())) {
        std::env::set_current_dir(folder).with_context(|| format!("cannot enter {}", folder.display()))?;
    }
    let (mut flags, repository) = (Config::from(arguments.inputs), Repository::find().ok());
    let (templates, is_published) = match &arguments.command {
        Command::Report(report) => (report.templates.as_ref(), true),
        command => (None, matches!(command, Command::Gate(_))),
    };
    let named = [&flags.specs, &flags.tests, &flags.support, &flags.source].into_iter().flatten().flatten();
    let named: Vec<&Path> = named.chain(templates).map(|it| &**it).collect();
    flags.bounds = Bounds::new(repository.as_ref().map(|it| &*it.root), &named, is_published)?;
    // An editor is told of a mistake in the settings, and stays until that is mended.
    let config = settings(&flags).or_else(|error| if editor.is_some() { Ok(flags.clone()) } else { Err(error) })?;
    let pool = jobs::pool(config.jobs.map(|jobs| jobs.get().into()), config.limits().memory)?;
    let cache = cache(&config, repository.as_ref());
    let mut context =
        Context { flags, config, services: Services { cache, solvers: Pool::new() }, workspace: Arc::default() };
    if let Some(editor) = editor {
        let own = jobs::pool(Some(1), 0)?;
        return Ok(ExitCode::from(u8::from(!editor.serve(&context.flags, &context.services, [&own, &pool])?)));
    }
    let done = pool.install(|| match arguments.command {
        Command::Utility(choice) => context.utility(&choice),
        Command::Prove(arguments) => context.prove(&arguments),
        Command::Check(arguments) => context.check(&arguments),
        Command::Explain(arguments) => context.explain(&arguments),
        Command::Init { update } => context.init(update),
        Command::New(arguments) => context.new_specs(&arguments),
        Command::Infer(arguments) => context.infer(&arguments),
        Command::Run(chosen) => context.run_tests(&chosen),
        Command::Refute(arguments) => context.refute(&arguments),
        Command::Generate(arguments) => context.generate(&arguments),
        Command::Coverage(arguments) => context.coverage(&arguments),
        Command::Lint(arguments) => context.lint(&arguments),
        Command::Animate(arguments) => context.animate(&arguments),
        Command::Merge(arguments) => context.merge(arguments),
        Command::History(arguments) => context.history(arguments),
        Command::Gate(arguments) => context.gate(arguments),
        Command::Report(arguments) => context.report(arguments),
        Command::Audit { classes } => context.audit(&classes),
        Command::Doctor => context.doctor(),
        Command::SolverWorker | Command::Completions { .. } | Command::Man | Command::Lsp { .. } => {
            unreachable!("these have been served")
        }
    });
    // Freeing every tree one by one would take longer than verifying a small class.
    std::mem::forget(context.workspace);
    done
}

impl Context {
    /// With no warning, for `doctor`.
    fn load(&self, workspace: &Arc<Workspace>) -> Result<Arc<Inputs>> {
        project::load(workspace, &Checkout::as_it_is(Repository::find().ok().as_ref()), &self.config)
    }

    fn work_tree(&self) -> Result<Arc<Inputs>> {
        self.load(&self.workspace).map(|it| self.warn_of_no_jdk(it))
    }

    fn warn_of_no_jdk(&self, inputs: Arc<Inputs>) -> Arc<Inputs> {
        if inputs.snapshot.jdk.is_none() {
            output::warn(
                "warning: found no JDK, so only the classes that have a spec are known; set JAVA_HOME or pass --jdk\n",
            );
        }
        inputs
    }

    fn audit(&self, classes: &Path) -> Result<ExitCode> {
        let audit = crate::audit::compare(&self.work_tree()?, classes)?;
        self.write(&audit.to_string())?;
        Ok(ExitCode::from(u8::from(!audit.differences.is_empty())))
    }

    fn report_on<'a>(&self, inputs: &'a Inputs) -> Report<'a> {
        Report { snapshot: &inputs.snapshot, is_blind: self.config.blind }
    }

    fn is_styled(&self) -> bool {
        wants_colour() && self.config.output.is_none() && std::io::stdout().is_terminal()
    }

    /// A format in `fctd.toml` that the command lacks gives way to text. As a flag it is an error.
    fn format_among(&self, command: &str, formats: &[Format]) -> Result<Format> {
        let names: Vec<String> =
            formats.iter().filter_map(ValueEnum::to_possible_value).map(|it| it.get_name().to_owned()).collect();
        ensure!(
            self.flags.format.is_none_or(|it| formats.contains(&it)),
            "`{command}` has the formats {}",
            names.join(", ")
        );
        Ok(self.config.format.filter(|it| formats.contains(it)).unwrap_or_default())
    }

    fn write(&self, text: &str) -> Result<()> {
        match self.config.output.as_deref().filter(|&it| it != Path::new("-")) {
            Some(path) => output::write(&self.config.bounds, path, &report::inert(text)),
            None => output::print(text),
        }
    }

    /// Its paths start at the root of the repository, as a code scanner expects.
    fn sarif(&self, findings: &[Finding]) -> String {
        let repository = Repository::find().ok();
        report::sarif(findings, crate::lint::rules::ALL, repository.as_ref().map(|it| (&*it.root, &*it.current)))
    }
}

fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty())
}

/// It shows only on a terminal, and is cleared when it is dropped.
fn progress_bar(unit: &str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {unit}"))?;
    Ok(ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear))
}

impl Progress for ProgressBar {
    fn expect(&self, more: usize) {
        self.inc_length(more as u64);
    }

    fn advance(&self) {
        self.inc(1);
    }
}
