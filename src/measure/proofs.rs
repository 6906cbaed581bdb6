//! The proofs of one class: the unit in which they are cached.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::goals::{self, Kind, Task};
use super::premises::Proofs;
use super::{Job, MethodResult, MethodVerdict, SpecOrigin, diagnostics};
use crate::cache::Located;
use crate::engine::{Bench, Evidence, Reason, Standing, Use, Verifier};
use crate::jvm::Jvm;
use crate::lower::Code;
use crate::model::{ClassId, Program};
use crate::problem::{Problem, Warning};
use crate::snapshot::{Role, Span};
use crate::syntax::ast::Flags;

/// Classes, each with the names of the methods to prove, or `None` for all.
pub(super) type Wanted = BTreeMap<String, Option<BTreeSet<String>>>;

/// What became of one method, before the circles among proofs are known.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Proof {
    pub class: String,
    pub name: String,
    pub span: Span,
    pub kind: Kind,
    pub standing: Option<Standing>,
    pub reason: Option<Reason>,
    /// Both are empty unless the result holds.
    pub needs: Vec<Need>,
    pub assumptions: Vec<(Span, String)>,
    pub is_unstable: bool,
    #[serde(skip)]
    pub steps: u64,
}

/// A contract, or a static initialiser, that a proof relies on.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Need {
    pub class: String,
    pub spec: SpecOrigin,
    pub name: String,
    /// As a message names it.
    pub shown: String,
    pub span: Span,
    /// Why it has no proof, if it can have none.
    pub excuse: Option<String>,
    /// For a use that can close a circle: the measures that are smaller in it.
    pub descends: Option<u64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct ClassProofs {
    proofs: Vec<Proof>,
    problems: Vec<Problem>,
}

impl Located for ClassProofs {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        for proof in &mut self.proofs {
            visit(&mut proof.span);
            proof.reason.spans(visit);
            proof
                .needs
                .iter_mut()
                .map(|it| &mut it.span)
                .chain(proof.assumptions.iter_mut().map(|it| &mut it.0))
                .for_each(&mut *visit);
        }
        self.problems.spans(visit);
    }
}

impl Job<'_> {
    /// The methods of each class and of the classes inside it.
    pub(super) fn prove(&self, classes: &Wanted, problems: &mut Vec<Problem>) -> Vec<(String, Vec<MethodResult>)> {
        let (mut all, wanted): (Vec<Proof>, Vec<_>) = (Vec::new(), classes.iter().collect());
        for mut found in
            wanted.par_iter().with_max_len(1).map(|it| self.prove_class(it.0, it.1.as_ref())).collect::<Vec<_>>()
        {
            all.append(&mut found.proofs);
            problems.append(&mut found.problems);
        }
        // A nested class that has tests is named by itself too.
        let mut named = BTreeSet::new();
        all.retain(|it| named.insert((it.name.clone(), it.span)));
        // The contracts that these use are proved too, so that a verdict is the same whichever classes are named.
        let (listed, mut next) = (all.len(), 0);
        let mut seen: BTreeSet<String> = all.iter().map(|it| it.name.clone()).collect();
        while next < all.len() {
            let mut further: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
            for need in all[std::mem::replace(&mut next, all.len())..].iter().flat_map(|it| &it.needs) {
                if need.excuse.is_none() && self.is_to_prove(&need.class, need.spec) && seen.insert(need.name.clone()) {
                    further.entry(need.class.clone()).or_default().insert(need.name.clone());
                }
            }
            all.par_extend(
                further.par_iter().flat_map_iter(|(class, only)| self.prove_class(class, Some(only)).proofs),
            );
        }
        let proofs = Proofs::link(all);
        let mut by_class: BTreeMap<String, Vec<MethodResult>> = BTreeMap::new();
        for (class, result) in (0..listed).filter_map(|at| proofs.result(at, &self.inputs.snapshot)) {
            by_class.entry(class).or_default().push(result);
        }
        let has_news = |methods: &[MethodResult]| {
            // What only hints speak of shows among the premises of the proofs that need it.
            let is_hint = |it: &MethodResult| matches!(self.inputs.role(it.span.file), Role::Hint | Role::BundledHint);
            methods.iter().any(|it| it.verdict != MethodVerdict::Unspecified && (!is_hint(it) || it.verdict.is_fault()))
        };
        by_class.into_iter().filter(|(class, methods)| classes.contains_key(class) || has_news(methods)).collect()
    }

    /// Adds what a JVM makes of each counterexample, if there is a JVM. No verdict depends on that.
    fn replay(&self, verifier: &Verifier, done: &mut [(Task, Option<Evidence>)]) {
        let (program, mut machine) = (verifier.code.program, None);
        let exclusion = |method| self.exclusion(program, method);
        for (task, evidence) in done.iter_mut().filter(|_| self.options.execution.replays) {
            let Some(Evidence { counterexample: Some(action), reason: Some(reason), .. }) = evidence else { continue };
            let Ok(workshop) = self.workshop() else { return };
            let bench = Bench {
                machine: machine.get_or_insert_with(|| RefCell::new(Jvm::new(workshop))),
                exclusion: &exclusion,
            };
            let replay = || crate::runtime::replay(verifier, bench, action, task.goal.at);
            reason.notes.extend(catch_unwind(AssertUnwindSafe(replay)).ok().flatten());
        }
    }

    fn prove_class(&self, name: &str, only: Option<&BTreeSet<String>>) -> ClassProofs {
        let execution = &self.options.execution;
        let replays = execution.replays.then_some(&execution.settings.exclude);
        self.services.cache.get(self.inputs, true, &("proofs", name, only, self.options.limits, replays), |program| {
            let Some(class) = program.qualified_class(name) else { return (ClassProofs::default(), true) };
            let code = Code::new(program);
            let verifier = self.services.verifier(&code, self.options.limits);
            let mut tasks: Vec<Task> = program
                .with_specified_members(class)
                .into_iter()
                .flat_map(|class| goals::of_class(&code, class))
                .collect();
            tasks.retain(|task| only.is_none_or(|only| only.contains(&task.name)));
            self.progress.expect(tasks.len());
            let prove = |task: Task| {
                let fault = |_| {
                    Evidence::of_problem(&Problem::unsupported(
                        task.goal.at,
                        "this method, on which fctd has an internal fault,",
                    ))
                };
                let evidence = (!matches!(task.kind, Kind::Settled(_)) && !self.progress.is_cancelled())
                    .then(|| catch_unwind(AssertUnwindSafe(|| verifier.prove(task.goal))).unwrap_or_else(fault));
                self.progress.advance();
                (task, evidence)
            };
            let mut done: Vec<(Task, Option<Evidence>)> = tasks.into_par_iter().with_max_len(1).map(prove).collect();
            self.replay(&verifier, &mut done);
            let proofs: Vec<Proof> = done.into_iter().map(|(task, evidence)| record(&code, task, evidence)).collect();
            let mut problems = Vec::new();
            if only.is_none() {
                let has_hints = self.inputs.declaring(name).iter().any(|&it| self.inputs.role(it) == Role::Hint);
                problems.extend(
                    has_hints
                        .then(|| diagnostics::in_spec(&code, class))
                        .into_iter()
                        .flatten()
                        .filter(|it| program.is_hint(it.span)),
                );
                problems.extend(missing_jdk_source(program, class));
            }
            let is_stable = proofs.iter().all(|it| !it.is_unstable) && !self.progress.is_cancelled();
            (ClassProofs { proofs, problems }, is_stable)
        })
    }
}

fn missing_jdk_source(program: &Program, class: ClassId) -> Option<Problem> {
    let (class, object) = (program.class(class), program.class(program.known.object));
    let message = "the JDK's source, lib/src.zip, is missing, so its specs cannot be proved; Debian's package is openjdk-17-source";
    let is_missing = class.package.starts_with("java.") && class.code.is_none() && object.code.is_none();
    class
        .active_spec()
        .filter(|_| is_missing)
        .map(|spec| Problem::warning(Warning::NoJdkSource, spec.ast.span, message))
}

fn record(code: &Code, task: Task, evidence: Option<Evidence>) -> Proof {
    let holding = evidence.as_ref().filter(|it| it.standing < Standing::Limit);
    let contracts = holding.iter().flat_map(|it| &it.uses).filter_map(|it| contract_need(code, it));
    Proof {
        class: code.program.class(task.goal.class).name.clone(),
        name: task.name,
        span: task.goal.at,
        kind: task.kind,
        standing: evidence.as_ref().map(|it| it.standing),
        needs: contracts
            .chain(holding.iter().flat_map(|it| &it.initialized).filter_map(|&it| initializer_need(code.program, it)))
            .collect(),
        assumptions: holding.iter().flat_map(|it| it.assumptions.clone()).collect(),
        is_unstable: evidence.as_ref().is_some_and(|it| it.is_unstable),
        steps: evidence.as_ref().map_or(0, |it| it.steps),
        reason: evidence.and_then(|it| it.reason),
    }
}

/// The outermost class around `class`, and where its spec comes from.
pub(super) fn owner(program: &Program, class: ClassId) -> (String, SpecOrigin) {
    let top = program.class(program.lexical_chain(class).last().unwrap_or(class));
    let origin = match top.active_spec().map(|it| program.role(it.unit.file)) {
        None | Some(Role::Hint | Role::BundledHint) => SpecOrigin::None,
        Some(Role::Bundled) => SpecOrigin::Bundled,
        Some(_) => SpecOrigin::Project,
    };
    (top.name.clone(), origin)
}

fn contract_need(code: &Code, used: &Use) -> Option<Need> {
    let (program, flags) = (code.program, code.program.method(used.method).flags);
    let excuse = flags
        .contains(Flags::NATIVE)
        .then_some("native")
        .or(flags.intersects(Flags::ABSTRACT | Flags::MODEL).then_some("abstract"));
    let (class, spec) = owner(program, used.method.class);
    Some(Need {
        class,
        spec,
        name: program.method_name(used.method),
        shown: format!("the contract of `{}`", program.show_method(used.method)),
        span: code.cases(used.method, used.class).ok()?.first()?.1.span,
        excuse: excuse.map(str::to_owned),
        descends: (!used.is_definition).then_some(used.descends),
    })
}

fn initializer_need(program: &Program, id: ClassId) -> Option<Need> {
    let ((class, spec), own) = (owner(program, id), program.class(id));
    let (name, shown) = (format!("{}#<clinit>()", own.name), format!("the static invariants of `{}`", own.simple));
    Some(Need { class, spec, name, shown, span: own.active_spec()?.ast.span, excuse: None, descends: None })
}
