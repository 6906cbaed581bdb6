//! Finding tests and contracts, judging them, and adding the verdicts up for each class.

mod blind;
mod choice;
mod classes;
mod diagnostics;
mod discover;
mod execution;
mod explain;
mod fixtures;
mod frameworks;
mod goals;
mod harness;
mod jtreg;
mod judge;
mod modelled;
mod needs;
mod overriders;
mod premises;
mod proofs;
mod refutation;
mod refuted;
mod results;
mod roles;
mod runs;
mod selection;
mod subject;
mod suites;
mod traces;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::cache::{self, Cache};
use crate::engine::{Limits, Verifier};
use crate::jvm::Workshop;
use crate::lower::Code;
use crate::model::Inputs;
use crate::problem::Problem;
use crate::snapshot::{FileId, Role, Span};
use crate::solver::Pool;
pub use blind::Blindfold;
pub use diagnostics::in_spec as mistakes_in_spec;
pub use execution::Execution;
pub use explain::{Explained, Explanation, Proposal, explain};
pub use frameworks::Framework;
pub use results::*;
pub use selection::{Patterns, Selection, simple};
use suites::Owners;
pub use traces::{Promise, Trace, Tracer};

/// Which halves of the job are wanted.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Halves {
    pub utility: bool,
    pub correctness: bool,
}

impl Halves {
    pub const BOTH: Halves = Halves { utility: true, correctness: true };
}

/// Part `index` of `count`, from 1. A class lies wholly in one part.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    fn has(self, name: &str) -> bool {
        let [a, b, c, d, ..] = *blake3::hash(name.as_bytes()).as_bytes();
        u32::from_le_bytes([a, b, c, d]) % self.count + 1 == self.index
    }
}

#[derive(Clone, Serialize)]
pub struct Options {
    /// Names or globs. None means every class.
    pub classes: Vec<String>,
    /// What these choose is measured too.
    pub more_classes: Option<Vec<String>>,
    pub halves: Halves,
    pub shard: Option<Shard>,
    /// Another commit is measured, where there may be nothing to check, and a named class may be missing.
    pub is_past: bool,
    /// Leaves out what a point in a history does not show: counts of contracts, and mistakes other than of syntax.
    pub is_brief: bool,
    /// Only what the specs say is proved, in one attempt, and not what those proofs rest on.
    pub is_drafting: bool,
    /// Whether classes whose only source is the JDK's are proved.
    pub proves_jdk: bool,
    /// If not, correctness comes from a JVM alone.
    pub proves: bool,
    /// No result may show or quote the library's code.
    pub is_blind: bool,
    pub execution: Execution,
    pub frameworks: Vec<Framework>,
    /// For a test class or a glob, the class that its tests are counted under.
    pub subjects: BTreeMap<String, String>,
    /// For a test or a glob, why it is left out.
    pub skip: BTreeMap<String, String>,
    /// Globs of the classes whose specs are taken on trust.
    pub assumed: Vec<String>,
    pub limits: Limits,
}

/// Told of more work to come, and when each piece is done.
pub trait Progress: Sync {
    fn expect(&self, more: usize);
    fn advance(&self);
    /// The result is no longer wanted, so proofs that have not begun may be left out.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Progress for () {
    fn expect(&self, _: usize) {}
    fn advance(&self) {}
}

/// What the measurements of one command share.
pub struct Services {
    pub cache: Cache,
    pub solvers: Pool,
}

impl Services {
    /// For work in which no class is a test framework's.
    pub fn verifier<'c>(&'c self, code: &'c Code<'c>, limits: Limits) -> Verifier<'c> {
        static NONE: FxHashSet<String> = FxHashSet::with_hasher(rustc_hash::FxBuildHasher);
        Verifier {
            code,
            solvers: &self.solvers,
            limits,
            assertion_classes: &NONE,
            narrates: false,
            is_hasty: false,
            traces: false,
            analyses: Default::default(),
        }
    }
}

struct Job<'a> {
    inputs: &'a Arc<Inputs>,
    options: &'a Options,
    services: &'a Services,
    progress: &'a dyn Progress,
    selection: Selection,
    /// The classes with a spec of the project's that is taken on trust.
    assumed: Vec<&'a str>,
    frameworks: Vec<Framework>,
    untagged: jtreg::Untagged,
    assertion_classes: FxHashSet<String>,
    subjects: Patterns,
    skips: Patterns,
    /// Of the options that a test's result depends on.
    test_options: blake3::Hash,
    /// The library as a JVM runs it, compiled when first needed.
    workshop: OnceLock<Result<Workshop>>,
    exclusions: Patterns,
    blindfold: Option<Blindfold<'a>>,
}

pub fn measure(
    inputs: &Arc<Inputs>,
    options: &Options,
    services: &Services,
    progress: &dyn Progress,
) -> Result<Measurement> {
    Job::new(inputs, options, services, progress)?.run()
}

/// The top-level classes whose specs are chosen: the project's own, and bundled ones that are named.
pub fn chosen_specs(inputs: &Arc<Inputs>, options: &Options, services: &Services) -> Result<Vec<String>> {
    let options = Options { halves: Halves { utility: false, correctness: true }, ..options.clone() };
    let mut names = Job::new(inputs, &options, services, &())?.plan()?.classes;
    names.sort();
    names.dedup();
    Ok(names)
}

/// The top-level classes of the source that are chosen. Those that have a spec count only `with_specs`.
pub fn source_classes(inputs: &Arc<Inputs>, selection: &Selection, with_specs: bool) -> Result<Vec<String>> {
    let own = inputs.class_names(|file| inputs.role(file) == Role::Source);
    let mut all: Vec<String> = own.into_iter().map(str::to_owned).chain(inputs.snapshot.archived_classes()).collect();
    all.retain(|it| !it.ends_with("-info"));
    ensure!(!all.is_empty(), "nothing to infer from: found no source; name its folder with --source");
    for name in selection.class_globs() {
        let alone = Selection::new(&[name.to_owned()])?;
        let near = || crate::problem::suggestion(name, all.iter().map(|it| selection::simple(it)));
        ensure!(all.iter().any(|it| alone.names(it)), "found no top-level class `{name}` in the source{}", near());
    }
    let has_spec = |name: &str| {
        inputs.declaring(name).iter().any(|&it| inputs.is_own_spec(it) || inputs.role(it) == Role::Bundled)
    };
    all.retain(|it| selection.has_class(&[it]) && (with_specs || !has_spec(it)));
    all.sort();
    all.dedup();
    Ok(all)
}

/// The verdicts that `prove` would give to what is written in the specs of these classes.
pub fn prove_drafts(
    inputs: &Arc<Inputs>,
    options: &Options,
    services: &Services,
    classes: &[String],
) -> Result<Vec<(String, Vec<MethodResult>)>> {
    let mut options = Options { is_drafting: true, ..options.clone() };
    options.execution.replays = false;
    let wanted = classes.iter().map(|it| (it.clone(), None)).collect();
    Ok(Job::new(inputs, &options, services, &())?.prove(&wanted, &mut Vec::new()))
}

/// The files to verify, each with the tests to leave out, and the classes to list even if they have no test.
struct Plan {
    files: Vec<(FileId, Vec<Owners>)>,
    classes: Vec<String>,
}

impl<'a> Job<'a> {
    fn new(
        inputs: &'a Arc<Inputs>,
        options: &'a Options,
        services: &'a Services,
        progress: &'a dyn Progress,
    ) -> Result<Job<'a>> {
        let frameworks = [frameworks::built_in(), &options.frameworks[..]].concat();
        let trusted = Selection::new(&options.assumed).context("in `assumed` of fctd.toml")?;
        let assertion_classes: FxHashSet<String> =
            frameworks.iter().flat_map(|it| it.assertions.iter().cloned()).collect();
        let mut assumed = if trusted.is_all() {
            assertion_classes.iter().flat_map(|name| inputs.own_class(name)).collect()
        } else {
            inputs.class_names(|file| inputs.is_own_spec(file))
        };
        // Nothing proves what an assertion means.
        assumed.retain(|&name| {
            (trusted.names(name) && trusted.has_whole(name, &[]))
                || (assertion_classes.contains(name) && !inputs.copies_bundled(name))
        });
        assumed.sort_unstable();
        let untagged = jtreg::Untagged::of(inputs);
        Ok(Job {
            assumed,
            workshop: OnceLock::new(),
            exclusions: Patterns::new(&options.execution.settings.exclusions(), "runtime.exclude")?,
            inputs,
            options,
            services,
            progress,
            selection: Selection::of(options)?,
            assertion_classes,
            blindfold: options.is_blind.then(|| Blindfold::new(inputs)),
            frameworks,
            untagged,
            subjects: Patterns::new(&options.subjects, "subjects")?,
            skips: Patterns::new(&options.skip, "skip")?,
            test_options: cache::key(&(
                &options.frameworks,
                &options.subjects,
                &options.skip,
                options.limits,
                untagged,
            )),
        })
    }

    fn verifier<'c>(&'c self, code: &'c Code<'c>) -> Verifier<'c> {
        Verifier { assertion_classes: &self.assertion_classes, ..self.services.verifier(code, self.options.limits) }
    }

    /// A spec cannot be measured by tests that were made from it.
    fn is_generated(&self, file: FileId) -> bool {
        crate::syntax::has_tokens(&self.inputs.snapshot.file(file).text, crate::runtime::MARK)
    }

    fn is_in_shard(&self, name: &str) -> bool {
        self.options.shard.is_none_or(|shard| shard.has(name))
    }

    fn plan(&self) -> Result<Plan> {
        let (inputs, options, selection) = (self.inputs, self.options, &self.selection);
        let mut files = if options.halves.utility { inputs.files(Role::Test) } else { Vec::new() };
        files.retain(|&it| !self.is_generated(it));
        let mut own = inputs.class_names(|file| inputs.is_own_spec(file));
        own.retain(|&name| !self.assertion_classes.contains(name));
        if selection.is_all() && options.shard.is_none() {
            return Ok(Plan {
                files: files.into_iter().map(|file| (file, Vec::new())).collect(),
                classes: own.into_iter().map(str::to_owned).collect(),
            });
        }
        let owners: Vec<Vec<Owners>> = files.par_iter().map(|&file| self.owners(file)).collect();
        let known: Vec<&str> =
            owners.iter().flatten().flat_map(|it| [&*it.subject, &it.class]).chain(own.iter().copied()).collect();
        let mut classes = selection.resolve(inputs, &known, !options.is_past)?;
        classes.extend(own.into_iter().filter(|name| selection.has_class(&[name])).map(str::to_owned));
        classes.retain(|name| self.is_in_shard(name));
        let is_chosen = |it: &Owners| selection.has_class(&[&it.subject, &it.class]) && self.is_in_shard(&it.subject);
        // A file with no test may still have a mistake, which one shard reports.
        let has_work = |(file, owners): &(FileId, Vec<Owners>)| {
            owners.iter().any(is_chosen)
                || (owners.is_empty() && selection.is_all() && self.is_in_shard(&inputs.snapshot.file(*file).path))
        };
        let files = files
            .into_iter()
            .zip(owners)
            .filter(has_work)
            .map(|(file, owners)| (file, owners.into_iter().filter(|it| !is_chosen(it)).collect()));
        Ok(Plan { files: files.collect(), classes })
    }

    fn run(&self) -> Result<Measurement> {
        let (plan, execution) = (self.plan()?, &self.options.execution);
        if execution.searches || execution.runs_tests {
            self.workshop()?;
        }
        let suite = |(file, left_out): &(FileId, Vec<Owners>)| {
            let mut suite = self.suite(*file, left_out);
            if self.selection.has_members() {
                suite.tests.retain(|(subject, it)| self.selection.has_test(subject, &it.name, Some(&it.calls)));
            }
            if execution.runs_tests {
                self.run_tests(*file, &mut suite)?;
            }
            Ok(suite)
        };
        let suites: Vec<_> = plan.files.par_iter().with_max_len(1).map(suite).collect::<Result<_>>()?;
        let mut tests: BTreeMap<String, Vec<TestResult>> =
            plan.classes.into_iter().map(|name| (name, Vec::new())).collect();
        let mut problems: Vec<Problem> = Vec::new();
        for mut suite in suites {
            problems.append(&mut suite.problems);
            suite.tests.into_iter().for_each(|(subject, test)| tests.entry(subject).or_default().push(test));
        }
        self.require_members(&tests)?;
        ensure!(
            !tests.is_empty() || self.options.is_past || self.options.shard.is_some(),
            "nothing to check: found no tests and no specs{}",
            if self.selection.is_all() {
                "; name their folders with --tests and --specs"
            } else {
                " among the classes that are chosen"
            }
        );
        let describe = |(name, tests): (String, Vec<TestResult>)| {
            let found = self.describe(&name);
            let top = name.split('$').next().unwrap_or(&name);
            let is_test_class = self.inputs.declaring(top).iter().any(|&it| self.inputs.role(it) == Role::Test);
            let (spec, contracts, methods, refuted_uses) = (found.spec, found.contracts, Vec::new(), Vec::new());
            let is_whole = self.is_whole(&name, &tests);
            (
                ClassResult { name, spec, tests, methods, contracts, refuted_uses, is_test_class, is_whole },
                found.problems,
            )
        };
        let (mut classes, found): (Vec<ClassResult>, Vec<_>) = tests.into_par_iter().map(describe).unzip();
        problems.extend(found.into_iter().flatten());
        let wanted = classes
            .iter()
            .filter(|it| self.options.halves.correctness && self.is_to_prove(&it.name, it.spec))
            .map(|it| (it.name.clone(), (!it.is_whole).then(|| self.chosen_methods(&it.name))));
        let (methods, mut files): (proofs::Wanted, _) = (wanted.collect(), BTreeMap::new());
        let wanted: Vec<String> = methods.keys().cloned().collect();
        let mut judged = if self.options.proves { self.prove(&methods, &mut problems) } else { Vec::new() };
        if execution.searches {
            let mut searched = self.refute(&wanted, &mut files)?;
            for (class, found) in &mut searched {
                found.retain(|it| {
                    methods.get(class).is_none_or(|only| only.as_ref().is_none_or(|only| only.contains(&it.name)))
                });
            }
            refutation::combine(&mut judged, searched);
        }
        for (name, methods) in judged {
            let at = classes.binary_search_by(|it| it.name.cmp(&name)).unwrap_or_else(|at| {
                classes.insert(at, describe((name, Vec::new())).0);
                at
            });
            classes[at].methods = methods;
        }
        self.find_refuted_uses(&mut classes, &wanted);
        if let Some(blind) = &self.blindfold {
            classes.iter_mut().for_each(|it| blind.cover_class(it));
            problems.iter_mut().for_each(|it| blind.cover_message(it.span, &mut it.message));
        }
        let assertion_classes = self.assumed.iter().filter(|&&it| self.assertion_classes.contains(it));
        Ok(Measurement {
            diagnostics: diagnostics::complete(&self.inputs.snapshot, problems, &classes),
            assertion_classes: assertion_classes.map(|&it| it.to_owned()).collect(),
            classes,
            assumed: self.assumed.iter().filter_map(|&name| Some((name.to_owned(), self.spec_of(name)?))).collect(),
            files,
        })
    }

    /// The start of the project's spec of a top-level class.
    fn spec_of(&self, name: &str) -> Option<Span> {
        let files = self.inputs.declaring(name).iter().copied().filter(|&it| self.inputs.is_own_spec(it));
        files.min_by_key(|&it| self.inputs.role(it) != Role::Spec).map(Span::start_of)
    }

    /// A class inside an assumed one is assumed too.
    fn is_assumed(&self, name: &str) -> bool {
        self.assumed.iter().any(|it| name.strip_prefix(it).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
    }

    fn is_assumed_file(&self, file: FileId) -> bool {
        self.assumed.iter().any(|name| self.spec_of(name).is_some_and(|it| it.file == file))
    }

    fn is_to_prove(&self, name: &str, spec: SpecOrigin) -> bool {
        spec != SpecOrigin::None && self.can_prove(name, spec)
    }

    /// Code with no spec is proved too, where a proof counts on it.
    fn can_prove(&self, name: &str, spec: SpecOrigin) -> bool {
        let inputs = self.inputs;
        let has_own_source = || {
            inputs.declaring(name).iter().any(|&it| matches!(inputs.role(it), Role::Source | Role::Support))
                || inputs.snapshot.has_source_archives()
        };
        (spec != SpecOrigin::Bundled || self.selection.names(name))
            && !self.is_assumed(name)
            && (self.options.proves_jdk || has_own_source())
    }
}
