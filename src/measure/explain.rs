//! Why one test or one method has its verdict.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::discover::Test;
use super::judge::Runner;
use super::needs;
use super::proofs::Wanted;
use super::selection::{simple, without_packages};
use super::{
    Job, MethodResult, MethodVerdict, Options, Premise, Services, SpecOrigin, TestResult, Verdict, goals, judge,
};
use crate::engine::{Conclusion, Goal, Outcome, Story, Verifier};
use crate::lower::Code;
use crate::model::{Depth, Inputs, MethodId, Program};
use crate::problem::suggestion;
use crate::snapshot::{Role, Span};
use crate::syntax::ast::Flags;

const MAX_MATCHES: usize = 20;

pub enum Explained {
    Test(Box<TestResult>),
    Method(Box<MethodResult>),
}

pub struct Explanation {
    pub subject: Explained,
    pub story: Story,
    /// For a verified test, those that it cannot do without. For a method, those that it is held to. Each after its method.
    pub clauses: Vec<(String, Span)>,
    /// The contracts that the verdict takes on trust.
    pub unproved: Vec<Premise>,
    /// Only a later module can work it out.
    pub proposal: Option<Proposal>,
}

/// What to add to a method's contract, so that a test verifies.
pub struct Proposal {
    pub method: String,
    pub at: Span,
    /// For the spec, and for its hints.
    pub lines: Vec<String>,
    pub hints: Vec<String>,
    /// How many more tests of the class then verify.
    pub gained: usize,
    /// If not, the test gets further, and then needs more of another method.
    pub suffices: bool,
}

/// `Class#member`, where the class and the parameters are optional.
struct Name {
    class: Option<String>,
    member: String,
}

impl Name {
    fn new(text: &str) -> Name {
        let head = text.split('(').next().unwrap_or(text);
        match head.find('#').or(head.rfind('.')) {
            Some(at) => Name { class: Some(text[..at].to_owned()), member: without_packages(&text[at + 1..]) },
            None => Name { class: None, member: without_packages(text) },
        }
    }

    fn fits_class(&self, class: &str) -> bool {
        self.class
            .as_ref()
            .is_none_or(|it| format!(".{}", class.replace('$', ".")).ends_with(&format!(".{}", it.replace('$', "."))))
    }

    fn fits(&self, name: &str) -> bool {
        let (class, member) = name.split_once('#').unwrap_or(("", name));
        let member = without_packages(member);
        self.fits_class(class) && (member == self.member || member.split('(').next() == Some(&self.member))
    }
}

/// Whether the name, with or without its package, is that of a bundled spec and of none of the project's.
fn names_bundled(inputs: &Inputs, name: &str) -> bool {
    let has = |classes: Vec<&str>| classes.into_iter().any(|it| name.split(['.', '$']).any(|part| part == simple(it)));
    has(inputs.class_names(|it| inputs.role(it) == Role::Bundled).into_iter().collect())
        && !has(inputs.class_names(|it| inputs.is_own_spec(it)).into_iter().collect())
}

pub fn explain(inputs: &Arc<Inputs>, options: &Options, services: &Services, text: &str) -> Result<Vec<Explanation>> {
    let (job, name) = (Job::new(inputs, options, services, &())?, Name::new(text));
    let depth = if name.class.as_ref().is_some_and(|it| names_bundled(inputs, it)) {
        Depth::BundledHints
    } else {
        Depth::Source
    };
    let (of_tests, of_proofs) = (Program::new(inputs, Depth::Specs), Program::new(inputs, depth));
    let (test_code, proof_code) = (Code::new(&of_tests), Code::new(&of_proofs));
    let mut tests: Vec<Test> =
        inputs.files(Role::Test).par_iter().flat_map_iter(|&it| job.discover(&test_code, it)).map(|it| it.1).collect();
    let mut known: Vec<String> = tests.iter().map(|it| it.name.clone()).collect();
    tests.retain(|it| name.fits(&it.name));

    // Without a class, the bundled specs would offer dozens of `size` and `toString`.
    let has_spec = |file| {
        inputs.is_own_spec(file) || (name.class.is_some() && inputs.bundled_specs && inputs.role(file) == Role::Bundled)
    };
    let is_named =
        |class: &&str| name.class.as_ref().is_none_or(|it| it.split(['.', '$']).any(|part| part == simple(class)));
    let specified = inputs.class_names(has_spec).into_iter().filter(is_named).filter_map(|it| of_proofs.top_level(it));
    let classes = specified.flat_map(|it| of_proofs.with_specified_members(it));
    let prover = services.verifier(&proof_code, options.limits);
    let mut tasks: Vec<goals::Task> = classes.flat_map(|it| goals::of_class(&prover, it)).collect();
    tasks.retain(|it| it.kind != goals::Kind::Premise);
    known.extend(tasks.iter().map(|it| it.name.split('(').next().unwrap_or("").to_owned()));
    tasks.retain(|it| name.fits(&it.name));

    let candidates = known.iter().flat_map(|it| [it, simple(it), it.rsplit('#').next().unwrap_or(it)]);
    let count = tests.len() + tasks.len();
    ensure!(
        count > 0,
        "no test and no specified method is named `{text}`{}; write it as `Class#name`",
        suggestion(text, candidates)
    );
    ensure!(count <= MAX_MATCHES, "{count} tests and methods are named `{text}`; add the class or the parameter types");
    let mut found: Vec<Explanation> = tests.iter().map(|test| job.explain_test(&test_code, test)).collect();
    found.extend(tasks.iter().filter_map(|task| job.explain_method(&proof_code, task.goal, &task.name)));
    Ok(found)
}

/// The promises in those cases of the method that pass `is_used`.
pub(super) fn promises(program: &Program, method: MethodId, is_used: impl Fn(Span) -> bool) -> Vec<Span> {
    let spec = program.method(method).spec.iter().flat_map(|it| &it.spec);
    let clauses = spec.flat_map(|it| &it.cases).filter(|it| is_used(it.span)).flat_map(|it| it.all_clauses());
    clauses.filter(|it| it.is_promise()).map(|it| it.span).collect()
}

impl Job<'_> {
    pub(super) fn verifies_without(&self, program: &Program, test: &Test, clause: Span) -> bool {
        Runner::new(&self.verifier(&Code::without(program, clause)))
            .run(test)
            .is_ok_and(|it| it.conclusion == Conclusion::Verified)
    }

    fn explain_test(&self, code: &Code, test: &Test) -> Explanation {
        let (program, verifier) = (code.program, self.verifier(code));
        let mut result = judge::judge(&mut Runner::new(&verifier), test, self.skips.find(&test.name));
        self.blindfold.iter().for_each(|it| it.cover_test(&mut result));
        let told = (result.verdict != Verdict::Skipped)
            .then(|| Runner::new(&Verifier { narrates: true, analyses: Default::default(), ..verifier }).run(test).ok())
            .flatten();
        let (mut clauses, mut unproved, mut story) = (Vec::new(), Vec::new(), None);
        if let Some(Outcome { story: whole, reason, callees, cases, .. }) = told {
            story = whole.or(reason.and_then(|it| it.story));
            let mut used: Vec<MethodId> = callees.into_iter().filter(|_| result.verdict == Verdict::Verified).collect();
            used.retain(|&it| {
                !verifier.asserts(it.class)
                    && !program.class(it.class).is_test_code
                    && !program.method(it).flags.contains(Flags::MODEL)
            });
            used.sort_by_cached_key(|&it| program.method_name(it));
            used.dedup();
            let each = used
                .iter()
                .flat_map(|&id| promises(program, id, |it| cases.contains(&it)).into_iter().map(move |it| (id, it)));
            let needed =
                each.collect::<Vec<_>>().into_par_iter().filter(|it| !self.verifies_without(program, test, it.1));
            clauses = needed.map(|(id, clause)| (program.method_name(id), clause)).collect();
            used.retain(|&it| {
                code.contract(it)
                    .is_some_and(|it| it.is_ok_and(|it| it.cases.iter().any(|it| cases.contains(&it.span))))
                    || code.body(it).is_some()
            });
            unproved = self.unproved_among(program, &used);
        }
        Explanation {
            subject: Explained::Test(Box::new(result)),
            story: story.map(|it| *it).unwrap_or_default(),
            clauses,
            unproved,
            proposal: None,
        }
    }

    /// Those of the contracts that are not proved, and what the proofs of the others rest on.
    fn unproved_among(&self, program: &Program, methods: &[MethodId]) -> Vec<Premise> {
        let mut wanted = Wanted::new();
        for &id in methods {
            let (class, origin) = needs::owner(program, id.class);
            if origin == SpecOrigin::Project || self.options.proves_jdk {
                wanted.entry(class).or_default().get_or_insert_default().insert(program.method_name(id));
            }
        }
        let options = Options { proves_jdk: true, ..self.options.clone() };
        let mut judged = Job::new(self.inputs, &options, self.services, &())
            .map(|job| job.prove(&wanted, &mut Vec::new()))
            .unwrap_or_default();
        let mut found = BTreeSet::new();
        for &id in methods {
            let (name, Some(decl)) = (program.method_name(id), &program.method(id).spec) else { continue };
            let mut result = judged.iter_mut().flat_map(|it| &mut it.1).find(|it| it.name == name);
            result.iter_mut().for_each(|it| self.blindfold.iter().for_each(|blind| blind.cover_method(it)));
            found.extend(result.iter().flat_map(|it| it.rests_on.clone()));
            let result = result.as_deref();
            if result.is_none_or(|it| it.verdict != MethodVerdict::Proved) {
                let why = result.map_or("not examined", |it| it.verdict.name());
                let message = format!("the contract of `{}` ({why})", program.show_method(id));
                found.insert(Premise { contract: Some(name), ..Premise::doubt(message, decl.span) });
            }
        }
        let mut found: Vec<Premise> = found.into_iter().collect();
        found.dedup_by(|a, b| a.contract.is_some() && a.contract == b.contract);
        found
    }

    fn explain_method(&self, code: &Code, goal: Goal, name: &str) -> Option<Explanation> {
        let program = code.program;
        let options = Options { proves_jdk: true, ..self.options.clone() };
        let wanted = Wanted::from([(needs::owner(program, goal.class).0, Some(BTreeSet::from([name.to_owned()])))]);
        let judged = Job::new(self.inputs, &options, self.services, &()).ok()?.prove(&wanted, &mut Vec::new());
        let mut result = judged.into_iter().flat_map(|it| it.1).find(|it| it.name == name)?;
        let mut story = None;
        if let Some(reason) = result
            .reason
            .as_mut()
            .filter(|_| matches!(result.verdict, MethodVerdict::Refuted | MethodVerdict::Unproved))
        {
            let verifier = Verifier { narrates: true, ..self.services.verifier(code, self.options.limits) };
            if let Some(told) = verifier.prove(goal).reason.filter(|it| it.span == reason.span) {
                (story, reason.values) = (told.story.map(|it| *it), told.values);
            }
        }
        if let Some(blind) = &self.blindfold {
            blind.cover_method(&mut result);
            let conjunct = story.and_then(|it| it.conjunct).filter(|&it| !blind.hides(it));
            story = Some(Story { conjunct, ..Story::default() });
        }
        let family = goal.method.into_iter().flat_map(|it| program.declarations(it, goal.class));
        let clauses = family
            .flat_map(|id| promises(program, id, |_| true).into_iter().map(move |it| (program.method_name(id), it)));
        Some(Explanation {
            clauses: clauses.filter(|_| result.verdict == MethodVerdict::Proved).collect(),
            unproved: result.rests_on.clone(),
            proposal: None,
            story: story.unwrap_or_default(),
            subject: Explained::Method(Box::new(result)),
        })
    }
}
