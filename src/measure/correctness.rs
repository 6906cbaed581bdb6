//! Proving classes, and working out what each proof rests on.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::goals::{self, Kind, Task};
use super::{MethodResult, MethodVerdict, Premise, Progress, diagnostics};
use crate::engine::{Evidence, Reason, ReasonKind, Standing, Use, Verifier};
use crate::lower::Code;
use crate::model::{ClassId, MethodId, Program};
use crate::problem::Problem;
use crate::snapshot::Role;
use crate::syntax::ast::Flags;

/// The methods of each class and of the classes inside it. Mistakes in their hints go to `problems`.
pub(super) fn prove(
    tests: &Verifier,
    names: &[String],
    progress: &dyn Progress,
    problems: &mut Vec<Problem>,
) -> Vec<(String, Vec<MethodResult>)> {
    if names.is_empty() {
        return Vec::new();
    }
    let program = tests.code.program.for_proofs();
    let code = Code::new(&program);
    let verifier = Verifier { code: &code, assertion_classes: FxHashSet::default(), ..*tests };
    let named: Vec<ClassId> = names.par_iter().filter_map(|name| program.qualified_class(name)).collect();
    let classes: Vec<ClassId> = named.iter().flat_map(|&class| program.with_specified_members(class)).collect();
    problems.extend(
        named.iter().flat_map(|&class| diagnostics::in_spec(&code, class)).filter(|it| program.is_hint(it.span)),
    );
    problems.extend(missing_jdk_source(&program, &named));

    let mut proofs = Proofs { code: &code, done: Vec::new(), positions: FxHashMap::default() };
    let mut tasks: Vec<Task> = classes.par_iter().flat_map_iter(|&class| goals::of_class(&code, class)).collect();
    let listed = tasks.len();
    while !tasks.is_empty() {
        tasks = proofs.run(&verifier, tasks, progress);
    }
    proofs.break_circles();
    let methods = |class| {
        (0..listed)
            .filter(|&at| proofs.done[at].0.goal.class == class)
            .filter_map(|at| proofs.result(at))
            .collect::<Vec<_>>()
    };
    let all = classes.iter().map(|&class| (class, methods(class)));
    let found = all.filter(|(class, methods)| {
        named.contains(class) || methods.iter().any(|it| it.verdict != MethodVerdict::Unspecified)
    });
    found.map(|(class, methods)| (program.class(class).name.clone(), methods)).collect()
}

fn missing_jdk_source(program: &Program, classes: &[ClassId]) -> Option<Problem> {
    let class =
        classes.iter().map(|&it| program.class(it)).find(|it| it.package.starts_with("java.") && it.code.is_none())?;
    let message = "the JDK's source, lib/src.zip, is missing, so its specs cannot be proved; Debian's package is openjdk-17-source";
    let is_missing = program.class(program.known.object).code.is_none();
    class.active_spec().filter(|_| is_missing).map(|spec| Problem::warning("no-jdk-source", spec.ast.span, message))
}

struct Proofs<'a> {
    code: &'a Code<'a>,
    done: Vec<(Task, Option<Evidence>)>,
    /// Where each method stands in `done`, as a member of its own class.
    positions: FxHashMap<MethodId, usize>,
}

impl<'a> Proofs<'a> {
    /// Gives the project's further contracts that these use, so that a verdict is the same whichever classes are named.
    fn run(&mut self, verifier: &'a Verifier<'a>, tasks: Vec<Task>, progress: &dyn Progress) -> Vec<Task> {
        let (program, first) = (self.code.program, self.done.len());
        progress.expect(tasks.len());
        let prove = |task: Task| {
            let fault = |_| {
                Evidence::of_problem(&Problem::unsupported(
                    task.goal.at,
                    "this method, on which fctd has an internal fault,",
                ))
            };
            let evidence = (!matches!(task.kind, Kind::Settled(_)))
                .then(|| catch_unwind(AssertUnwindSafe(|| verifier.prove(task.goal))).unwrap_or_else(fault));
            progress.advance();
            (task, evidence)
        };
        self.done.par_extend(tasks.into_par_iter().with_max_len(1).map(prove));
        for (at, (task, _)) in self.done.iter().enumerate().skip(first) {
            self.positions.extend(task.goal.method.filter(|it| it.class == task.goal.class).map(|it| (it, at)));
        }
        let is_own = |id: MethodId| {
            program.class(id.class).active_spec().is_some_and(|it| program.role(it.unit.file) != Role::Bundled)
        };
        let mut seen = FxHashSet::default();
        let used = (first..self.done.len()).flat_map(|at| self.uses(at)).map(|it| it.method);
        used.filter(|&id| !self.positions.contains_key(&id) && is_own(id) && seen.insert(id))
            .filter_map(|id| goals::of_method(self.code, id, id.class))
            .collect()
    }

    fn standing(&self, at: usize) -> Option<Standing> {
        self.done[at].1.as_ref().map(|it| it.standing)
    }

    /// What a result that holds has relied on.
    fn uses(&self, at: usize) -> &[Use] {
        self.done[at].1.as_ref().filter(|it| it.standing < Standing::Limit).map_or(&[], |it| &it.uses)
    }

    fn calls(&self, at: usize) -> impl Iterator<Item = (usize, u64)> {
        self.uses(at)
            .iter()
            .filter(|it| !it.is_definition)
            .filter_map(|it| Some((*self.positions.get(&it.method)?, it.descends)))
    }

    fn reachable(&self, from: usize) -> FxHashSet<usize> {
        let (mut found, mut pending) = (FxHashSet::default(), vec![from]);
        while let Some(next) = pending.pop() {
            pending.extend(self.calls(next).map(|it| it.0).filter(|&it| found.insert(it)));
        }
        found
    }

    /// Proofs that use each other's contracts count only if every call among them makes one measure smaller.
    fn break_circles(&mut self) {
        let reached: Vec<_> = (0..self.done.len()).map(|at| self.reachable(at)).collect();
        let mut circular = Vec::new();
        for at in (0..self.done.len()).filter(|at| reached[*at].contains(at)) {
            let circle: BTreeSet<usize> = reached[at].iter().copied().filter(|&it| reached[it].contains(&at)).collect();
            let inside = circle.iter().flat_map(|&it| self.calls(it)).filter(|it| circle.contains(&it.0));
            if inside.fold(u64::MAX, |all, it| all & it.1) == 0 {
                let names: BTreeSet<_> = circle.iter().map(|&it| format!("`{}`", self.done[it].0.name)).collect();
                circular.push((at, names.into_iter().collect::<Vec<_>>().join(", ")));
            }
        }
        for (at, names) in circular {
            if let (task, Some(evidence)) = &mut self.done[at] {
                let message = format!(
                    "the proof is circular: it needs the contract of {names}; add a `measured_by` that each call makes smaller"
                );
                (evidence.standing, evidence.reason) =
                    (Standing::Unproved, Some(Reason::new(ReasonKind::Termination, task.goal.at, message)));
            }
        }
    }

    fn premises(&self, start: usize) -> Vec<Premise> {
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![start]);
        while let Some(at) = pending.pop() {
            let assumptions =
                self.done[at].1.iter().filter(|it| it.standing < Standing::Limit).flat_map(|it| &it.assumptions);
            found.extend(assumptions.map(|(&span, message)| Premise {
                contract: None,
                message: message.clone(),
                span,
            }));
            let initialized =
                self.done[at].1.iter().filter(|it| it.standing < Standing::Limit).flat_map(|it| &it.initialized);
            found.extend(initialized.filter_map(|&class| self.initializer_premise(class)));
            for used in self.uses(at).iter().filter(|it| seen.insert(it.method)) {
                match self.positions.get(&used.method) {
                    Some(&callee) if self.standing(callee) == Some(Standing::Proved) => pending.push(callee),
                    callee => found.extend(self.premise(used, callee.and_then(|&it| self.standing(it)))),
                }
            }
        }
        found.sort_by_key(|it| {
            (it.contract.clone(), &self.code.program.snapshot.file(it.span.file).path, it.span.start)
        });
        found.dedup();
        found
    }

    fn initializer_premise(&self, class: ClassId) -> Option<Premise> {
        let at = self.done.iter().position(|it| it.0.goal.class == class && it.0.goal.method.is_none());
        let (standing, class) = (at.and_then(|at| self.standing(at)), self.code.program.class(class));
        let why = standing.map_or("not examined", |it| MethodVerdict::from(it).name());
        let message = format!("the initialiser of `{}` establishing its static invariants ({why})", class.simple);
        let span = class.active_spec().filter(|_| standing != Some(Standing::Proved))?.ast.span;
        Some(Premise { contract: Some(format!("{}#<clinit>()", class.name)), message, span })
    }

    fn premise(&self, used: &Use, standing: Option<Standing>) -> Option<Premise> {
        let (program, flags) = (self.code.program, self.code.program.method(used.method).flags);
        let why = match standing {
            Some(standing) => MethodVerdict::from(standing).name(),
            None if flags.contains(Flags::NATIVE) => "native",
            None if flags.intersects(Flags::ABSTRACT | Flags::MODEL) => "abstract",
            None => "not examined",
        };
        let span = self.code.cases(used.method, used.class).ok()?.first()?.1.span;
        let message = format!("the contract of `{}` ({why})", program.show_method(used.method));
        Some(Premise { contract: Some(program.method_name(used.method)), message, span })
    }

    fn result(&self, at: usize) -> Option<MethodResult> {
        let (task, evidence) = &self.done[at];
        let mut result = MethodResult {
            name: task.name.clone(),
            span: task.goal.at,
            verdict: if let Kind::Settled(verdict) = task.kind { verdict } else { MethodVerdict::Unspecified },
            bound: None,
            reason: None,
            rests_on: Vec::new(),
            steps: evidence.as_ref().map_or(0, |it| it.steps),
        };
        let Some(evidence) = evidence else { return Some(result) };
        if let Kind::Invariants { is_public } = task.kind {
            let breaks_invariant = evidence.standing == Standing::Unproved
                && evidence.reason.as_ref().is_some_and(|it| it.kind == ReasonKind::Invariant);
            if evidence.standing != Standing::Refuted && !breaks_invariant {
                return is_public.then_some(result);
            }
        }
        (result.verdict, result.reason, result.rests_on) =
            (evidence.standing.into(), evidence.reason.clone(), self.premises(at));
        result.bound = if let Standing::Bounded(trips) = evidence.standing { Some(trips) } else { None };
        Some(result)
    }
}
