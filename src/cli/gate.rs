//! `gate`.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::arguments::GateArguments;
use super::check::CSV_IS_FOR_HISTORY;
use super::{Context, progress_bar};
use crate::gate::{self, Change, Renames, Side};
use crate::measure::{self, Halves, Measurement, Options, Patterns, Selection};
use crate::model::Inputs;
use crate::project::{self, Base, Checkout, Config, Repository};
use crate::report::{self, Format};
use crate::snapshot::Role;

fn has_work(inputs: &Inputs) -> bool {
    inputs.snapshot.file_ids().iter().any(|&it| inputs.role(it) == Role::Test || inputs.is_own_spec(it))
}

/// What the verdicts of the test code depend on in it.
fn test_code(inputs: &Inputs) -> Vec<(&str, Role, blake3::Hash)> {
    let files = inputs.snapshot.file_ids().iter().filter(|&&it| inputs.role(it).is_test_code());
    files.map(|&it| (&*inputs.snapshot.file(it).path, inputs.role(it), inputs.fingerprint(it).hash)).collect()
}

impl Context {
    fn measure_side(&self, inputs: &Arc<Inputs>, options: Options) -> Result<Measurement> {
        // Deleting every test is a regression, and not a lack of work.
        measure::measure(inputs, &Options { is_past: true, ..options }, &self.services, &progress_bar("checked")?)
    }

    /// The base's tests against the new specs, if that could show more than the new tests do.
    fn measure_old_tests(
        &self,
        (base, head): (&Base, &Inputs),
        renames: &Renames,
        (classes, more_classes): (&[String], Option<Vec<String>>),
    ) -> Result<Option<(Arc<Inputs>, Measurement)>> {
        let frameworks = |config: &Config| serde_json::json!(config.framework);
        if test_code(&base.inputs) == test_code(head) && frameworks(&base.config) == frameworks(&self.config) {
            return Ok(None);
        }
        let snapshot = head.snapshot.with_tests_of(&base.inputs.snapshot, &|text| renames.in_code(text));
        let inputs = Arc::new(Inputs::new(self.workspace.clone(), snapshot, head.bundled_specs));
        let (halves, limits) =
            (Halves { utility: true, correctness: false }, self.config.options(&[], Halves::BOTH).limits);
        let measurement =
            self.measure_side(&inputs, Options { limits, more_classes, ..base.config.options(classes, halves) })?;
        Ok(Some((inputs, measurement)))
    }

    pub(super) fn gate(&self, arguments: GateArguments) -> Result<ExitCode> {
        ensure!(self.config.format != Some(Format::Csv), CSV_IS_FOR_HISTORY);
        let repository = Repository::find()?;
        let commit = repository.merge_base(&arguments.base)?;
        let head_inputs =
            self.warn_of_no_jdk(project::load(&self.workspace, &Checkout::completed(&repository)?, &self.config)?);
        let mut base =
            project::load_base(&self.workspace, (&repository, &commit), &self.flags, (&self.config, &head_inputs))?;
        ensure!(
            has_work(&base.inputs),
            "nothing to check: found no tests and no specs in {:.8}, so a loss could not be seen; if this change brings \
             the first ones, run `fctd check` on it",
            commit.id().to_string()
        );
        // A method with outside effects had them before it was excluded, too.
        base.config.runtime.exclude.extend(self.config.runtime.exclude.clone());
        let halves = Halves { utility: true, correctness: !arguments.no_proofs || arguments.runtime.runtime };
        let options = |config: &Config| Options {
            proves: !arguments.no_proofs,
            ..arguments.runtime.applied_to(config.options(&arguments.classes, halves))
        };
        // A class that joins `classes` brings no new tests, and one that leaves it takes its tests away.
        let more_classes = Some(self.config.chosen(&arguments.classes).to_vec());
        let more_classes = more_classes.filter(|it| it != base.config.chosen(&arguments.classes));
        let before =
            self.measure_side(&base.inputs, Options { more_classes: more_classes.clone(), ..options(&base.config) })?;
        let after = self.measure_side(&head_inputs, options(&self.config))?;
        let selection = Selection::new(&arguments.classes)?;
        let members = [&before, &after].map(Measurement::members).concat();
        selection.require_members(&members)?;
        for name in selection.class_globs() {
            let all = || before.classes.iter().chain(&after.classes);
            let known = all().flat_map(|it| it.tests.iter().map(|it| &*it.name).chain([&*it.name]));
            ensure!(Patterns::any_match(name, known)?, "no class with a spec or a test matches `{name}`");
        }
        ensure!(
            !before.classes.is_empty() || !arguments.classes.is_empty(),
            "nothing to check: the base's files hold no test and no spec, so a loss could not be seen"
        );
        let renames = Renames::between(&base.inputs, &head_inputs);
        let old_tests = self.measure_old_tests((&base, &head_inputs), &renames, (&arguments.classes, more_classes))?;
        let judgement = gate::judge(Change {
            base_id: commit.id().to_string(),
            base: Side { inputs: &base.inputs, measurement: &before },
            head: Side { inputs: &head_inputs, measurement: &after },
            old_tests: old_tests.as_ref().map(|(inputs, measurement)| Side { inputs, measurement }),
            configs: [&base.config, &self.config],
            allows_new_unverified: arguments.allow_new_unverified || self.config.gate.allow_new_unverified,
            renames: &renames,
            notes: base.moves.clone(),
        })?;
        // A change that sends the result to a file must not hide that it does.
        if self.flags.output.is_none() && self.config.output.is_some() {
            judgement.changed_settings.iter().for_each(|it| super::output::warn(&format!("note: {it}\n")));
        }
        self.write(&match self.config.format.unwrap_or_default() {
            Format::Json => report::json(&judgement),
            Format::Junit => report::junit(&judgement.findings())?,
            Format::Sarif => self.sarif(&judgement.findings_on_changed_lines()),
            Format::Markdown => judgement.markdown(),
            Format::Text | Format::Csv => judgement.text(),
        })?;
        Ok(ExitCode::from(if judgement.has_regression() {
            1
        } else if judgement.passed {
            0
        } else {
            2
        }))
    }
}
