//! Putting drafts before the prover, on a budget that is small enough to try several.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::effort::Failure;
use crate::engine::{Evidence, Goal, ReasonKind, Standing, Verifier};
use crate::flow::is_platform;
use crate::model::{ClassId, MethodId, Program, Type};
use crate::problem::Problem;
use crate::snapshot::{Role, Span};
use crate::syntax::ast::spec::ClauseKind;

/// What became of a draft.
pub struct Ruling {
    /// One for each of its cases.
    pub failures: Vec<Option<Failure>>,
    /// The prover's words for the first.
    pub reason: Option<String>,
    /// It breaks a contract that it inherits, or is not shown to keep it.
    pub is_hopeless: bool,
    /// Why it is not shown to keep a contract of the JDK's. A TODO makes that a premise.
    pub doubt: Option<String>,
    /// Equal calls may give different results.
    pub varies: bool,
    /// What its failures have cost, in percent of the solver's budget.
    pub waste: u64,
}

fn attempt<'a>(verifier: &'a Verifier<'a>, goal: Goal, case: Option<usize>) -> Evidence {
    let fault =
        |_| Evidence::of_problem(&Problem::unsupported(goal.at, "this method, on which fctd has an internal fault,"));
    let evidence = catch_unwind(AssertUnwindSafe(|| verifier.try_case(goal, case))).unwrap_or_else(fault);
    if evidence.is_circular(goal) && evidence.standing == Standing::Proved {
        return Evidence::of_problem(&Problem::unsupported(goal.at, "a recursion with no `measured_by`"));
    }
    evidence
}

fn places(evidence: &Evidence) -> Vec<Span> {
    let all = evidence
        .reason
        .iter()
        .flat_map(|it| [it.span].into_iter().chain(it.trace.iter().copied()).chain(it.related.iter().map(|it| it.0)));
    all.collect()
}

fn failure(program: &Program, id: MethodId, at: usize, evidence: &Evidence) -> Option<Failure> {
    let (method, places) = (program.method(id), places(evidence));
    let case = method.spec.iter().flat_map(|it| &it.spec).flat_map(|it| it.cases.get(at));
    let clauses = case.flat_map(|it| &it.clauses);
    let mut promises = clauses.clone().filter(|it| matches!(it.kind, ClauseKind::Ensures(_)));
    let mut messages = clauses.filter(|it| matches!(it.kind, ClauseKind::Signals(..)));
    let body = method.code.iter().flat_map(|it| it.body.iter().flatten()).map(|it| it.span).next();
    let outline = method.loop_hints.iter().flat_map(|it| it.body.iter().flatten()).map(|it| it.span).next();
    let inside =
        |extent: Option<Span>| places.iter().copied().find(|&it| extent.is_some_and(|extent| extent.contains(it)));
    let in_source = || {
        places
            .iter()
            .copied()
            .find(|it| program.role(it.file) == Role::Source && !program.snapshot().is_jdk_source(it.file))
    };
    Some(match evidence.standing {
        Standing::Proved => return None,
        Standing::Vacuous => Failure::Idle,
        _ if let Some(at) = promises.position(|it| inside(Some(it.span)).is_some()) => Failure::Promise(at),
        _ if messages.any(|it| inside(Some(it.span)).is_some()) => Failure::Message,
        _ if evidence
            .reason
            .as_ref()
            .is_some_and(|it| ["the caller's", "`heap_free`"].iter().any(|word| it.message.contains(word))) =>
        {
            Failure::Callback
        }
        _ if inside(outline).is_some()
            || evidence.reason.as_ref().is_some_and(|it| it.kind == ReasonKind::LoopInvariant) =>
        {
            Failure::Invariant
        }
        _ => inside(body).or_else(in_source).map_or(Failure::Other, Failure::Source),
    })
}

fn words(evidence: &Evidence) -> Option<String> {
    evidence.reason.as_ref().filter(|_| evidence.standing != Standing::Proved).map(|it| it.message.clone())
}

/// `count` cases have been drafted. Those that the method inherits come after them.
pub fn judge<'a>(verifier: &'a Verifier<'a>, id: MethodId, count: usize) -> Ruling {
    let (code, program) = (verifier.code, verifier.code.program);
    let goal = Goal::of(id.class, Some(id), program.method(id).spec.as_ref().map(|it| it.span).unwrap_or_default());
    let refused = |reason, is_hopeless| Ruling {
        failures: vec![Some(Failure::Other); count],
        reason,
        is_hopeless,
        doubt: None,
        varies: false,
        waste: 0,
    };
    let all = match code.cases(id, id.class) {
        Ok(all) if all.iter().filter(|it| it.0.method == id).count() == count => all,
        Ok(_) => return refused(Some("its draft could not be read".to_owned()), true),
        Err(problem) => return refused(Some(problem.message.clone()), false),
    };
    let mut doubt = None;
    for (at, inherited) in all.iter().enumerate().skip(count) {
        let evidence = attempt(verifier, goal, Some(at));
        if matches!(evidence.standing, Standing::Proved | Standing::Vacuous) {
            continue;
        }
        let why = words(&evidence).map(|it| format!("it must also meet the contract that it inherits, and {it}"));
        if is_platform(program, inherited.0.method.class) {
            doubt = doubt.or(why);
            continue;
        }
        let own =
            failure(program, id, count, &evidence).filter(|it| matches!(it, Failure::Invariant | Failure::Callback));
        return Ruling { failures: vec![own.clone().or(Some(Failure::Other)); count], ..refused(why, own.is_none()) };
    }
    let each: Vec<Evidence> = (0..count).map(|at| attempt(verifier, goal, Some(at))).collect();
    let gives_value =
        !program.method(id).is_constructor() && program.known_signature(id).is_some_and(|it| it.result != Type::Void);
    let failures = each.iter().enumerate().map(|(at, it)| failure(program, id, at, it)).collect();
    Ruling {
        failures,
        reason: each.iter().filter(|it| it.standing != Standing::Vacuous).find_map(words),
        is_hopeless: false,
        doubt,
        varies: gives_value && each.iter().any(|it| it.standing == Standing::Proved && it.varies.is_some()),
        waste: each.iter().filter(|it| it.standing != Standing::Proved).map(|it| it.rlimit).sum::<u64>() * 100
            / verifier.limits.solver,
    }
}

/// Proves that a method, or the static initialiser, keeps the class's clauses. If not, it gives the number of the clause
/// that fails, where there is one.
pub fn judge_keeper<'a>(verifier: &'a Verifier<'a>, class: ClassId, index: Option<u32>) -> Result<(), Option<usize>> {
    let Some(spec) = verifier.code.program.class(class).spec.as_ref() else { return Err(None) };
    let evidence =
        attempt(verifier, Goal::of(class, index.map(|index| MethodId { class, index }), spec.ast.span), None);
    let places = places(&evidence);
    let failed = spec.ast.clauses.iter().position(|clause| places.iter().any(|&it| clause.span.contains(it)));
    if evidence.standing == Standing::Proved { Ok(()) } else { Err(failed) }
}
