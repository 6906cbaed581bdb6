//! `infer`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, Result, ensure};

use super::arguments::InferArguments;
use super::{Context, output, progress_bar};
use crate::cache::Cache;
use crate::infer::{self, Inferred, Setting, Written};
use crate::measure::{self, Halves, Selection, Services};
use crate::model::Inputs;
use crate::project::{self, Checkout, Config, Repository};
use crate::report::{Format, printable};
use crate::solver::Pool;

/// The others are in the specs, each above its contract.
const MAX_DISAGREEMENTS: usize = 8;

fn diff(file: &Written) -> Result<String> {
    let (path, before) = (Some(Path::new(&file.path)), file.before.as_deref().unwrap_or_default());
    let mut patch = git2::Patch::from_buffers(before.as_bytes(), path, file.text.as_bytes(), path, None)?;
    Ok(String::from_utf8_lossy(&patch.to_buf()?).into_owned())
}

fn summary(inputs: &Inputs, inferred: &Inferred, verb: &str) -> Vec<String> {
    let (tally, disagreements, mut lines) = (&inferred.tally, &inferred.disagreements, Vec::new());
    if !disagreements.is_empty() {
        lines.push(format!(
            "The source and its Javadoc disagree in {} places. The specs mark each with `Against the Javadoc`.",
            disagreements.len()
        ));
        lines.extend(
            disagreements
                .iter()
                .take(MAX_DISAGREEMENTS)
                .map(|(at, what)| format!("  {}: {what}", inputs.snapshot.place(*at))),
        );
    }
    if inferred.files.is_empty() && tally.methods == 0 {
        return vec!["nothing to infer; to fill in the methods of a spec that is there, name its class".to_owned()];
    }
    let hints = inferred.files.iter().filter(|it| it.path.ends_with(".hints.jml")).count();
    lines.push(format!("{verb}: specs {}, hints {hints}", inferred.files.len() - hints));
    lines.push(format!("public methods: {}", tally.methods));
    lines.push(format!(
        "  with a proved contract: {}, of which {} have a postcondition and {} leave some inputs out",
        tally.with_contract, tally.with_postcondition, tally.with_gap
    ));
    lines.push(format!("  with only a TODO, and the reason: {}", tally.methods - tally.with_contract));
    lines.push("next: `fctd check` shows which tests these verify, and which contracts to improve first".to_owned());
    lines
}

impl Context {
    pub(super) fn infer(&self, arguments: &InferArguments) -> Result<ExitCode> {
        ensure!(
            !self.config.blind,
            "`infer` reads the source, which --blind hides; `fctd new` drafts from the Javadoc alone"
        );
        self.format_among("infer", &[Format::Text])?;
        ensure!(self.flags.output.is_none(), "`infer` takes no --output; it writes into the folder of --specs");
        let folder = self.config.spec_folder().context("`specs` names no folder to write into")?;
        // So that utility stays an honest measure of what is inferred.
        let config = Config { tests: Some(Vec::new()), support: Some(Vec::new()), ..self.config.clone() };
        let inputs = self.warn_of_no_jdk(project::load(
            &self.workspace,
            &Checkout::as_it_is(Repository::find().ok().as_ref()),
            &config,
        )?);
        let (options, is_named) =
            (config.options(&arguments.classes, Halves::BOTH), arguments.classes.iter().any(|it| !it.starts_with('!')));
        let mut classes = measure::source_classes(&inputs, &Selection::of(&options)?, is_named)?;
        classes.retain(|class| {
            let obstacle = infer::obstacle(&inputs, class);
            obstacle
                .iter()
                .for_each(|why| output::warn(&(printable(&format!("warning: {class} is left out: {why}")) + "\n")));
            obstacle.is_none()
        });
        self.config.bounds.check_write(&folder, "--specs")?;
        // Drafts come and go, and are not worth a place on disk.
        let services = Services { cache: Cache::default(), solvers: Pool::new() };
        let setting = Setting { options: &options, services: &services, progress: &progress_bar("methods")? };
        let inferred = infer::infer(&inputs, &classes, &folder.to_string_lossy(), setting)?;
        for file in &inferred.files {
            if arguments.diff || file.before.is_some() {
                output::print(&diff(file)?)?;
            }
            match &file.before {
                _ if arguments.diff => {}
                Some(before) => self.add_to(Path::new(&file.path), before, &file.text)?,
                None => output::create(&self.config.bounds, Path::new(&file.path), &file.text)?,
            }
        }
        let lines: String = summary(&inputs, &inferred, if arguments.diff { "would write" } else { "wrote" })
            .iter()
            .map(|it| printable(it) + "\n")
            .collect();
        if arguments.diff {
            output::warn(&lines)
        } else {
            output::print(&lines)?
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Only a file that would come back just as it is, but for the new lines, is rewritten.
    fn add_to(&self, path: &Path, before: &str, text: &str) -> Result<()> {
        let present = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let as_saved = |text: &str, mark: &str, newline: &str| format!("{mark}{}", text.replace('\n', newline));
        let mut styles = ["", "\u{feff}"].into_iter().flat_map(|mark| ["\n", "\r\n"].map(|newline| (mark, newline)));
        let is_plain = self.config.encoding.is_none() || text.is_ascii();
        match styles.find(|it| is_plain && as_saved(before, it.0, it.1).as_bytes() == present) {
            Some((mark, newline)) => output::write(&self.config.bounds, path, &as_saved(text, mark, newline)),
            None => anyhow::bail!(
                "{} has changed meanwhile, or is not UTF-8 with one kind of line end; it is left as it is, and the diff above has its contracts",
                path.display()
            ),
        }
    }
}
