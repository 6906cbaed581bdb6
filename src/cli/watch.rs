//! `--watch`: checking again on each save.

use std::io::IsTerminal;
use std::process::ExitCode;
use std::sync::Arc;

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context as _, Result};

use super::arguments::Choice;
use super::check::Measured;
use super::{Context, output};
use crate::measure::{Halves, Options, Progress};
use crate::project::{Config, Saves};
use crate::report::{Document, Format};

/// An editor saves in several steps.
const QUIET: Duration = Duration::from_millis(25);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Set when a file has changed since the round began.
#[derive(Clone)]
struct Stale(Arc<crate::solver::Interrupt>);

impl Progress for Stale {
    fn expect(&self, _: usize) {}

    fn advance(&self) {}

    fn is_cancelled(&self) -> bool {
        self.0.is_on()
    }
}

/// The last results, which the next are compared with.
#[derive(Default)]
struct Shown {
    tests: Option<Document>,
    proofs: Option<Document>,
}

fn wait(saves: &Receiver<()>) -> Result<()> {
    saves.recv().context("the files can no longer be watched")?;
    while saves.recv_timeout(QUIET).is_ok() {}
    Ok(())
}

impl Context {
    /// `options` gives those of a round, since `fctd.toml` may change too. It ends only with an error or a signal.
    pub(super) fn watch(&mut self, choice: &Choice, options: impl Fn(&Config) -> Options) -> Result<ExitCode> {
        let ((sender, saves), stale, mut shown) =
            (mpsc::channel(), Stale(self.services.solvers.interrupt.clone()), Shown::default());
        let flag = stale.clone();
        let mut watcher = Saves::new(move || {
            flag.0.set(true);
            let _ = sender.send(());
        })?;
        loop {
            stale.0.set(false);
            let loaded = super::settings(&self.flags).map(|config| self.config = config);
            watcher.watch(&self.config)?;
            if self.is_text() && self.config.output.is_none() && std::io::stdout().is_terminal() {
                output::print(CLEAR_SCREEN)?;
            }
            if let Err(error) = loaded.and_then(|()| self.round(choice, options(&self.config), &stale, &mut shown)) {
                output::warn_of(&error);
            }
            output::warn("watching for changes; Ctrl-C ends this\n");
            wait(&saves)?;
        }
    }

    fn is_text(&self) -> bool {
        self.config.format.unwrap_or_default() == Format::Text
    }

    /// The tests take a moment and proofs may take minutes, so the tests are shown first. A save cuts the proofs short.
    fn round(&self, choice: &Choice, options: Options, stale: &Stale, shown: &mut Shown) -> Result<()> {
        let (is_staged, mut changes) = (self.is_text() && self.config.output.is_none(), Vec::new());
        let mut quick = Options { halves: Halves { utility: true, correctness: false }, ..options.clone() };
        (quick.execution.searches, quick.execution.runs_tests) = (false, false);
        let has_proofs = options.halves.correctness;
        if is_staged || !has_proofs {
            let measured = self.measure_with(quick, &choice.chosen, stale)?;
            if stale.is_cancelled() {
                return Ok(());
            }
            changes = shown.tests.iter().flat_map(|before| measured.document.test_changes(before)).collect();
            self.show_round(&measured, choice, &changes)?;
            shown.tests = Some(measured.document);
        }
        if !has_proofs || stale.is_cancelled() {
            return Ok(());
        }
        let mut measured = self.measure_with(options, &choice.chosen, stale)?;
        if stale.is_cancelled() || (is_staged && measured.measurement.methods().next().is_none()) {
            return Ok(());
        }
        changes.extend(shown.proofs.iter().flat_map(|before| measured.document.proof_changes(before)));
        if is_staged {
            (measured.shows_verdicts, measured.measurement.diagnostics) = (false, Vec::new());
            output::print("\n")?;
        }
        self.show_round(&measured, choice, &changes)?;
        shown.proofs = Some(measured.document);
        Ok(())
    }

    fn show_round(&self, measured: &Measured, choice: &Choice, changes: &[String]) -> Result<()> {
        self.show(measured, choice.fail_under)?;
        let text: String = changes.iter().map(|it| format!("{it}\n")).collect();
        if self.is_text() {
            output::print(&text)?
        } else {
            output::warn(&text)
        }
        Ok(())
    }
}
