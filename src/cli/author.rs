//! `init`, `new` and `explain`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, Result, bail, ensure};

use super::arguments::{ExplainArguments, NewArguments};
use super::{Context, output};
use crate::infer::{self, Setting};
use crate::measure::{self, Explained, Halves, Selection};
use crate::model::{ClassId, Depth, Program};
use crate::problem::suggestion;
use crate::project::{self, Layout};
use crate::report::{self, Format, printable};
use crate::skeleton;
use crate::snapshot::Role;

/// The top-level class that has this name, or that holds the class which has it.
fn find_class(program: &Program, name: &str) -> Result<ClassId> {
    let inputs = &program.inputs;
    let is_real = |it: &ClassId| program.class(*it).has_real_signatures() && !program.class(*it).is_test_code;
    let ends_in_name = |it: &&&str| it.rsplit('.').next() == Some(name);
    let own = inputs.class_names(|file| inputs.role(file) == Role::Source);
    let mut found: BTreeSet<String> = own.iter().filter(ends_in_name).map(|&it| it.to_owned()).collect();
    if let Some(class) = program.qualified_class(name).filter(is_real) {
        return Ok(program.lexical_chain(class).last().unwrap_or(class));
    } else if found.is_empty() {
        let paths =
            inputs.snapshot.find_stem(name).into_iter().filter_map(|it| Some(it.rsplit_once('.')?.0.replace('/', ".")));
        found.extend(paths.chain(["java.lang", "java.util"].map(|it| format!("{it}.{name}"))));
    }
    let mut classes: Vec<ClassId> = found.iter().filter_map(|it| program.top_level(it)).filter(is_real).collect();
    // `Map` is hardly Swing's.
    if classes.iter().any(|&it| program.class(it).package.starts_with("java.")) {
        classes
            .retain(|&it| !program.class(it).package.starts_with("javax.") && program.class(it).package != "java.awt");
    }
    let names: Vec<&str> = classes.iter().map(|&it| &*program.class(it).name).collect();
    ensure!(names.len() < 2, "several classes are named `{name}`: {}", names.join(", "));
    let candidates = own.iter().flat_map(|&it| [it, it.rsplit('.').next().unwrap_or(it)]);
    let missing = || {
        format!(
            "found no class `{name}` in the source, on the class path or in the JDK{}",
            suggestion(name, candidates)
        )
    };
    classes.first().copied().with_context(missing)
}

impl Context {
    pub(super) fn init(&self, update: bool) -> Result<ExitCode> {
        let (layout, file) = (Layout::find(&self.flags), Path::new(project::FILE));
        let is_new = file.symlink_metadata().is_err();
        let mut lines: Vec<String> = layout.build_tool.iter().map(|it| format!("found a {it} build")).collect();
        if is_new {
            output::create(&self.config.bounds, file, &project::updated(&layout.toml(), &self.flags)?)?;
        } else if update {
            let text = std::fs::read_to_string(file).with_context(|| format!("cannot update {}", project::FILE))?;
            output::write(&self.config.bounds, file, &project::updated(&text, &self.flags)?)?;
        }
        lines.push(format!("{} {}", if is_new || update { "wrote" } else { "kept" }, project::FILE));
        for (role, _, path) in if is_new { layout.config.paths() } else { self.config.paths() } {
            let is_missing = path.symlink_metadata().is_err() && path.extension().is_none();
            if is_missing {
                self.config.bounds.check_write(&path, "its flag")?;
                std::fs::create_dir_all(&path).with_context(|| format!("cannot make {}", path.display()))?;
            }
            let what = match role {
                Role::Test => "tests",
                Role::Spec => "specs",
                Role::Source => "source",
                _ => "helpers of the tests",
            };
            lines.push(format!("{what}: {}{}", path.display(), if is_missing { " (new)" } else { "" }));
        }
        if let Some(tool) = layout.build_tool.filter(|_| is_new && !update) {
            lines.push(
                "not known without the build: its dependencies, encoding, test filters and any other folders"
                    .to_owned(),
            );
            let goal = if tool == "Maven" { "mvn fctd:configure" } else { "gradle fctdConfigure" };
            lines.push(format!("  with fctd's plug-in, `{goal}` records them"));
        }
        let draft = if self.config.blind { "fctd new CLASS" } else { "fctd infer" };
        lines.push(format!("next: `{draft}` drafts specs, and `fctd check` measures them"));
        output::print(&lines.iter().map(|it| printable(it) + "\n").collect::<String>())?;
        Ok(ExitCode::SUCCESS)
    }

    pub(super) fn new_specs(&self, arguments: &NewArguments) -> Result<ExitCode> {
        ensure!(!self.config.chosen(&arguments.classes).is_empty(), "name a class, or set `classes` in fctd.toml");
        let (inputs, mut drafts) = (self.work_tree()?, Vec::new());
        let names: Vec<String> = if arguments.classes.is_empty() {
            measure::source_classes(&inputs, &Selection::new(&self.config.classes)?, false)?
        } else {
            Selection::new(&arguments.classes)?.class_globs().map(str::to_owned).collect()
        };
        ensure!(self.flags.output.is_none() || names.len() == 1, "--output takes the spec of one class");
        let (program, folder) = (Program::new(&inputs, Depth::Source), self.config.spec_folder());
        for name in &names {
            let id = find_class(&program, name)?;
            let class = program.class(id);
            if let Some(problem) = class.code.iter().find_map(|it| it.ast.broken.as_ref()) {
                bail!("{}: {}", inputs.snapshot.place(problem.span), problem.message);
            }
            let declaring = inputs.declaring(&class.name);
            if let Some(&file) = declaring.iter().find(|&&it| inputs.is_own_spec(it) && self.flags.output.is_none()) {
                bail!(
                    "{} already has a spec, {}; `--output -` shows a draft without writing it",
                    class.name,
                    inputs.snapshot.file(file).path
                );
            }
            if inputs.bundled_specs && declaring.iter().any(|&it| inputs.role(it) == Role::Bundled) {
                output::warn(&format!("warning: a spec of your own replaces the bundled one of {}\n", class.name));
            }
            let usual = folder.as_ref().map(|it| it.join(class.name.replace('.', "/") + ".jml"));
            if let Some(usual) = usual.as_ref().filter(|_| self.flags.output.is_none()) {
                self.config.bounds.check_write(usual, "--specs or --output")?;
            }
            let path = self
                .flags
                .output
                .clone()
                .or(usual)
                .context("`specs` names no folder to write into; name a file with --output")?;
            drafts.push((path, skeleton::write(&program, id)));
        }
        drafts.dedup();
        for (path, text) in drafts {
            if path == Path::new("-") {
                output::print(&text)?;
            } else {
                output::create(&self.config.bounds, &path, &text)?;
                output::print(&format!("{}\n", printable(&path.display().to_string())))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    pub(super) fn explain(&self, arguments: &ExplainArguments) -> Result<ExitCode> {
        let format = self.format_among("explain", &[Format::Text, Format::Json])?;
        let (inputs, mut options) = (self.work_tree()?, self.config.options(&[], Halves::BOTH));
        options.proves_jdk = arguments.prove_jdk;
        options.execution.replays = arguments.runtime && options.execution.settings.replay;
        let mut found = measure::explain(&inputs, &options, &self.services, &arguments.name)?;
        let setting = Setting { options: &options, services: &self.services, progress: &() };
        for explanation in &mut found {
            if let Explained::Test(test) = &explanation.subject {
                explanation.proposal = infer::propose(&inputs, test, setting)?.map(|it| it.0);
            }
        }
        let text = |it| self.report_on(&inputs).explanation(it, self.is_styled());
        self.write(&match format {
            Format::Json => report::explanations_json(&inputs.snapshot, &found),
            _ => found.iter().map(text).collect::<Vec<_>>().join("\n"),
        })?;
        let is_fault = |it: &measure::Explanation| match &it.subject {
            Explained::Test(test) => test.verdict.is_fault(),
            Explained::Method(method) => method.verdict.is_fault(),
        };
        Ok(ExitCode::from(u8::from(found.iter().any(is_fault))))
    }
}
