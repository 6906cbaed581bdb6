//! `animate`: the prompt, and scripts.

use std::cell::RefCell;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result, ensure};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Editor};

use super::arguments::AnimateArguments;
use super::{Context, output};
use crate::animate::{self, Reply, Session};
use crate::measure::Halves;
use crate::project::Bounds;
use crate::report::{Format, printable};
use crate::snapshot::SourceFile;

const HISTORY: &str = "animate-history";
const STDIN: &str = "<stdin>";

struct Completer<'s, 'a>(&'s RefCell<&'s mut Session<'a>>);

impl rustyline::completion::Completer for Completer<'_, '_> {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.borrow().completions(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Completer<'_, '_> {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completer<'_, '_> {}
impl rustyline::validate::Validator for Completer<'_, '_> {}
impl rustyline::Helper for Completer<'_, '_> {}

/// Writes the file that the line asks for, if any. `place` stands before an error, and is empty for a typed line.
fn perform(session: &mut Session, bounds: &Bounds, line: &str, place: &str) -> Reply {
    let mut reply = session.perform(line);
    let save = |(path, text): &(PathBuf, String)| {
        let is_typed = place.is_empty() || place.starts_with(STDIN);
        ensure!(is_typed || bounds.is_inside(path), "a script may save only inside the project, and through no link");
        output::create(bounds, path, text)
    };
    if let Some(Err(error)) = reply.file.as_ref().map(save) {
        (reply.text, reply.is_error) = (format!("{error:#}"), true);
    }
    let prefix = if reply.is_error { format!("error: {place}") } else { String::new() };
    reply.text = (prefix + &reply.text).lines().map(|it| printable(it) + "\n").collect();
    reply
}

fn prompt(session: &mut Session, bounds: &Bounds, history: Option<&Path>) -> Result<ExitCode> {
    let (session, settings) = (RefCell::new(session), rustyline::Config::builder().auto_add_history(true));
    let mut editor =
        Editor::<Completer, DefaultHistory>::with_config(settings.completion_type(CompletionType::List).build())?;
    editor.set_helper(Some(Completer(&session)));
    // The history is only a convenience, so a folder that is missing or read-only is no error.
    history.map(|it| editor.load_history(it));
    output::print("Type Java statements, with `?` for an unknown value. `help` lists the commands.\n")?;
    loop {
        let reply = match editor.readline("> ") {
            Ok(line) => perform(&mut session.borrow_mut(), bounds, &line, ""),
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(ExitCode::SUCCESS),
            Err(error) => return Err(error).context("cannot read the line"),
        };
        history.map(|it| editor.append_history(it));
        output::print(&reply.text)?;
        if reply.quits {
            return Ok(ExitCode::SUCCESS);
        }
    }
}

impl Context {
    pub(super) fn animate(&self, arguments: &AnimateArguments) -> Result<ExitCode> {
        self.format_among("animate", &[Format::Text])?;
        let script = match &arguments.script {
            Some(path) => Some((
                path.display().to_string(),
                std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
            )),
            None if arguments.explore.is_some() => Some(Default::default()),
            None if std::io::stdin().is_terminal() => None,
            None => Some((
                STDIN.to_owned(),
                std::io::read_to_string(std::io::stdin()).context("cannot read the script")?.into_bytes(),
            )),
        };
        let class = arguments.class.split('#').next().unwrap_or_default().to_owned();
        let (inputs, options) = (self.work_tree()?, self.config.options(&[class], Halves::BOTH));
        animate::with_session(&inputs, &options, &self.services, |session| {
            let Some((name, bytes)) = script else {
                return prompt(session, &self.config.bounds, self.services.cache.side_file(HISTORY).as_deref());
            };
            let (text, last) = (SourceFile::decoded(&bytes), arguments.explore.map(|it| format!("explore {it}")));
            let (mut code, mut transcript) = (0, String::new());
            for (number, line) in (1..).zip(text.lines().chain(last.as_deref())).filter(|it| !it.1.trim().is_empty()) {
                let reply = perform(
                    session,
                    &self.config.bounds,
                    line,
                    &if name.is_empty() { String::new() } else { format!("{name}:{number}: ") },
                );
                transcript += &format!("> {}\n{}", printable(line.trim()), reply.text);
                code = code.max(if reply.is_error { 2 } else { u8::from(reply.has_violation) });
                if self.config.output.is_none() {
                    output::print(&std::mem::take(&mut transcript))?;
                }
                if reply.quits {
                    break;
                }
            }
            self.write(&transcript).map(|()| ExitCode::from(code))
        })
    }
}
