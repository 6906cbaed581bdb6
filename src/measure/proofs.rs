//! The proofs of one class: the unit in which they are cached.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::goals::{self, Kind, Task};
use super::needs::{self, Need};
use super::overriders::Overriders;
use super::premises::{Proof, Proofs};
use super::{Job, MethodResult, MethodVerdict, diagnostics};
use crate::cache::Located;
use crate::engine::{Bench, Evidence, Goal, Standing, Verifier};
use crate::flow::is_platform;
use crate::jvm::Jvm;
use crate::lower::Code;
use crate::model::{ClassId, Depth, MethodId, Program};
use crate::problem::{Problem, Warning};
use crate::snapshot::{Role, Span};
use crate::syntax::ast::Flags;

/// Classes, each with the names of the methods to prove, or `None` for all.
pub(super) type Wanted = BTreeMap<String, Option<BTreeSet<String>>>;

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
                .chain(&mut proof.varies)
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
        let listed = all.len();
        let overriders = if self.options.is_drafting { self.overriders() } else { self.prove_needed(&mut all) };
        let proofs = Proofs::link(self, all, overriders);
        let mut by_class: BTreeMap<String, Vec<MethodResult>> = BTreeMap::new();
        for (at, proof) in proofs.all.iter().enumerate() {
            // No spec leads to such a class, so it is shown wherever it is needed.
            let is_orphan =
                proof.kind == Kind::Overrider && proof.is_unspecified && proof.standing != Some(Standing::Proved);
            if at < listed || is_orphan {
                by_class.entry(proof.class.clone()).or_default().extend(proofs.result(proof));
            }
        }
        let has_news = |methods: &[MethodResult]| {
            // What only hints speak of shows among the premises of the proofs that need it.
            let is_hint = |it: &MethodResult| matches!(self.inputs.role(it.span.file), Role::Hint | Role::BundledHint);
            methods.iter().any(|it| it.verdict != MethodVerdict::Unspecified && (!is_hint(it) || it.verdict.is_fault()))
        };
        by_class.into_iter().filter(|(class, methods)| classes.contains_key(class) || has_news(methods)).collect()
    }

    /// Adds the proofs that `all` count on, so that a verdict is the same whichever classes are named.
    fn prove_needed(&self, all: &mut Vec<Proof>) -> Overriders {
        let is_judged = |it: &&Proof| it.kind != Kind::Settled(MethodVerdict::Unspecified);
        let mut seen: BTreeSet<String> = all.iter().filter(is_judged).map(|it| it.name.clone()).collect();
        let (listed, mut next, mut overriders) = (all.len(), 0, None);
        while next < all.len() {
            let mut needs: Vec<Need> = Vec::new();
            for (at, proof) in all.iter().enumerate().skip(std::mem::replace(&mut next, all.len())) {
                let own = proof.overridable.filter(|_| at < listed).map(|is_abstract| (&proof.name, is_abstract));
                for (method, is_abstract) in
                    proof.needs.iter().filter(|it| it.is_open).map(|it| (&it.name, it.is_abstract)).chain(own)
                {
                    needs.extend(overriders.get_or_insert_with(|| self.overriders()).of(method, is_abstract).cloned());
                }
                needs.extend(proof.needs.iter().cloned());
            }
            let mut further: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
            for need in needs {
                if need.excuse.is_none() && self.can_prove(&need.class, need.spec) && seen.insert(need.name.clone()) {
                    further.entry(need.class).or_default().insert(need.name);
                }
            }
            all.par_extend(
                further.par_iter().flat_map_iter(|(class, only)| self.prove_class(class, Some(only)).proofs),
            );
        }
        overriders.unwrap_or_default()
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
        let subject = ("proofs", name, only, self.options.limits, replays, self.options.is_drafting);
        self.services.cache.get(self.inputs, Depth::to_prove(name), &subject, |program| {
            let Some(class) = program.qualified_class(name) else { return (ClassProofs::default(), true) };
            let code = Code::new(program);
            let verifier =
                Verifier { is_hasty: self.options.is_drafting, ..self.services.verifier(&code, self.options.limits) };
            let mut tasks = goals::inside(&verifier, class);
            let is_wanted = |task: &Task| only.map_or(task.kind != Kind::Premise, |only| only.contains(&task.name));
            let groups = tasks.iter().filter(|it| it.kind == Kind::Keepers && is_wanted(it));
            let groups: Vec<Proof> = groups.map(|it| record_keepers(&verifier, it, &tasks)).collect();
            tasks.retain(|it| it.kind != Kind::Keepers && is_wanted(it));
            for task in
                tasks.iter_mut().filter(|it| only.is_some() && it.kind == Kind::Settled(MethodVerdict::Unspecified))
            {
                if task.goal.method.is_some_and(|it| code.source(it).is_some()) {
                    task.kind = Kind::Invariants { is_public: true, is_relied_on: false };
                }
            }
            self.progress.expect(tasks.len());
            let prove = |task: Task| {
                let fault = |_| {
                    Evidence::of_problem(&Problem::unsupported(
                        task.goal.at,
                        "this method, on which fctd has an internal fault,",
                    ))
                };
                let (is_draft, is_drafting) = (goals::is_draft(&code, &task), self.options.is_drafting);
                let is_brief = is_draft || (is_drafting && !goals::is_written(&code, &task));
                let run = || if is_brief { verifier.prove_briefly(task.goal) } else { verifier.prove(task.goal) };
                let is_idle = matches!(task.kind, Kind::Abstract | Kind::Settled(_)) || (is_draft && is_drafting);
                let evidence = (!is_idle && !self.progress.is_cancelled())
                    .then(|| catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(fault));
                self.progress.advance();
                (task, evidence)
            };
            let mut done: Vec<(Task, Option<Evidence>)> = tasks.into_par_iter().with_max_len(1).map(prove).collect();
            self.replay(&verifier, &mut done);
            let judged = done.into_iter().map(|(task, evidence)| record(&verifier, &task, evidence));
            let proofs: Vec<Proof> = judged.chain(groups).collect();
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

/// What a proof of the goal cannot show by running it.
fn doubts(verifier: &Verifier, goal: Goal) -> Vec<(Span, String)> {
    let flow = verifier.flow();
    if goal.lambda_in.is_some() || is_platform(verifier.code.program, goal.class) {
        return Vec::new();
    }
    let mut found: Vec<_> = goal.method.is_none().then(|| flow.early_use(goal.class)).flatten().into_iter().collect();
    // A class with a spec has these among the premises of its invariants.
    if !goals::has_spec(verifier.code, goal.class) {
        found.extend(flow.footprint(goal.class).doubts.clone());
        let leak = flow.ownership(goal.class).leaks.first();
        found.extend(
            leak.map(|it| (it.at, "no other code changes the state that an inherited clause reads".to_owned())),
        );
    }
    found
}

fn record(verifier: &Verifier, task: &Task, evidence: Option<Evidence>) -> Proof {
    let (code, program, goal) = (verifier.code, verifier.code.program, task.goal);
    let holding = evidence.as_ref().filter(|it| it.standing < Standing::Limit);
    let listed = program.lexical_chain(goal.home()).find(|&it| goals::has_spec(code, it));
    let is_overridable = |&method: &MethodId| {
        goal.lambda_in.is_none()
            && method.class == goal.class
            && !is_platform(program, method.class)
            && verifier.flow().is_open(method, goal.class)
            && goals::promises(code, method)
    };
    Proof {
        class: program.class(listed.unwrap_or(verifier.flow().top(goal.home()))).name.clone(),
        is_unspecified: listed.is_none(),
        name: task.name.clone(),
        span: goal.at,
        kind: task.kind,
        is_draft: goals::is_draft(code, task),
        standing: evidence.as_ref().map(|it| it.standing),
        needs: holding.map(|it| needs::of_evidence(verifier, goal, it)).unwrap_or_default(),
        assumptions: holding
            .iter()
            .flat_map(|it| it.assumptions.clone().into_iter().chain(doubts(verifier, goal)))
            .collect(),
        varies: holding.and_then(|it| it.varies),
        gives_result: holding.is_some_and(|it| it.gives_result),
        overridable: goal.method.filter(is_overridable).map(|it| program.method(it).flags.contains(Flags::ABSTRACT)),
        is_private: goal.lambda_in.is_some()
            || goal.method.is_none_or(|it| program.method(it).flags.contains(Flags::PRIVATE))
            || program.lexical_chain(goal.class).any(|it| program.class(it).local.is_some()),
        is_unstable: evidence.as_ref().is_some_and(|it| it.is_unstable),
        steps: evidence.as_ref().map_or(0, |it| it.steps),
        reason: evidence.and_then(|it| it.reason),
    }
}

/// The invariants of a class hold if all the code that could break them is proved.
fn record_keepers(verifier: &Verifier, task: &Task, tasks: &[Task]) -> Proof {
    let (flow, class) = (verifier.flow(), task.goal.class);
    Proof {
        standing: Some(Standing::Proved),
        needs: needs::keepers(flow, class, tasks),
        assumptions: flow.footprint(class).doubts.clone(),
        ..record(verifier, task, None)
    }
}
