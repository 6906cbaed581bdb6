//! What one proof counts on other proofs for, by name, so that it can be cached on its own.

use serde::{Deserialize, Serialize};

use super::SpecOrigin;
use super::goals::{self, Kind, Task};
use crate::engine::{Evidence, Goal, Reliance, Use, Verifier};
use crate::flow::{Flow, Unit, is_platform};
use crate::model::{ClassId, MethodId, Program};
use crate::snapshot::{Role, Span};
use crate::syntax::ast::Flags;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Need {
    /// The outermost class around it.
    pub class: String,
    pub spec: SpecOrigin,
    pub name: String,
    /// As a message names it.
    pub shown: String,
    pub span: Span,
    /// Why it has no proof, if it can have none.
    pub excuse: Option<String>,
    pub link: Link,
    /// All the methods that override it are needed too.
    pub is_open: bool,
    /// Those are all there is to it.
    pub is_abstract: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Link {
    /// A call, with the measures that are smaller in it. A circle of these proves nothing.
    Call(u64),
    /// Code that may run. A circle with one of these may not end.
    Run(u64),
    /// Equal calls must give equal results.
    Function,
    Plain,
}

/// The outermost class around `class`, and where its spec comes from.
pub(super) fn owner(program: &Program, class: ClassId) -> (String, SpecOrigin) {
    let top = program.class(program.lexical_chain(class).last().unwrap_or(class));
    let origin = match top.active_spec().map(|it| program.role(it.unit.file)) {
        None | Some(Role::Hint | Role::BundledHint) if is_platform(program, class) => SpecOrigin::Bundled,
        None | Some(Role::Hint | Role::BundledHint) => SpecOrigin::None,
        Some(Role::Bundled) => SpecOrigin::Bundled,
        Some(_) => SpecOrigin::Project,
    };
    (top.name.clone(), origin)
}

impl Need {
    fn new(program: &Program, class: ClassId, (name, shown): (String, String), span: Span, link: Link) -> Need {
        let (class, spec) = owner(program, class);
        Need { class, spec, name, shown, span, excuse: None, link, is_open: false, is_abstract: false }
    }

    /// `what` goes before the task's name.
    pub fn of_task(program: &Program, task: &Task, what: &str) -> Need {
        let name = task.name.split_once('#').map_or(&*task.name, |it| it.0).rsplit('.').next().unwrap_or_default();
        let shown = match (task.goal.lambda_in, task.goal.method) {
            (Some(_), Some(method)) => format!("{what} a lambda in `{name}` for `{}`", program.show_method(method)),
            (None, Some(method)) if program.class(task.goal.class).simple.is_empty() => {
                format!(
                    "{what} `{}` in an anonymous class of `{}`",
                    program.method(method).name,
                    name.split('$').next().unwrap_or(name)
                )
            }
            (None, Some(method)) => format!("{what} `{}`", program.show_method(method)),
            (_, None) => format!("{what} the static initialiser of `{name}`"),
        };
        Need::new(program, task.goal.home(), (task.name.clone(), shown), task.goal.at, Link::Plain)
    }

    fn of_method(flow: Flow, method: MethodId, shown: String, span: Span, link: Link, is_open: bool) -> Need {
        let (program, flags) = (flow.code.program, flow.code.program.method(method).flags);
        let name = goals::method_name(flow, method, method.class);
        let mut need = Need::new(program, method.class, (name, shown), span, link);
        let is_own = !is_platform(program, method.class);
        need.is_open = is_open && is_own;
        // With no source, the classes that implement it are unknown.
        need.is_abstract = is_own && flags.contains(Flags::ABSTRACT) && program.class(method.class).code.is_some();
        if flags.contains(Flags::NATIVE) {
            need.excuse = Some("native".to_owned());
        } else if flags.contains(Flags::MODEL) && !flow.code.is_lemma(method) {
            need.excuse = Some("a model method with no body".to_owned());
        } else if flags.contains(Flags::ABSTRACT) {
            need.excuse = Some("abstract".to_owned());
        }
        need
    }
}

pub(super) fn gives_text(program: &Program, method: MethodId) -> bool {
    program.known_signature(method).is_some_and(|it| program.is_string(&it.result))
}

/// What the proof of `goal` has counted on.
pub(super) fn of_evidence(verifier: &Verifier, goal: Goal, evidence: &Evidence) -> Vec<Need> {
    let flow = verifier.flow();
    let mut needs: Vec<Need> = evidence.uses.iter().filter_map(|it| of_use(flow, it)).collect();
    let mut reliances = evidence.reliances.clone();
    // The JDK's specs call such methods as `hashCode` on the project's objects.
    if let Some(method) =
        goal.method.filter(|_| goal.lambda_in.is_none() && !is_platform(flow.code.program, goal.class))
    {
        let family = flow.code.program.declarations(method, goal.class);
        let gives_value = flow.code.program.known_signature(method).is_some_and(|it| it.result.prim().is_some());
        if gives_value && family.iter().any(|&it| is_platform(flow.code.program, it.class) && flow.code.is_pure(it)) {
            reliances.push(Reliance::Function { method, is_open: false });
        }
    }
    for reliance in reliances {
        for need in of_reliance(verifier, goal, reliance) {
            if !needs.iter().any(|it| it.name == need.name && it.link == need.link && it.is_open == need.is_open) {
                needs.push(need);
            }
        }
    }
    needs
}

fn of_use(flow: Flow, used: &Use) -> Option<Need> {
    let (code, program) = (flow.code, flow.code.program);
    let (method, cases) = (program.method(used.method), code.cases(used.method, used.class).ok()?);
    // A definition, or a contract that says nothing, cannot be false.
    let says_nothing = used.is_definition || cases.iter().all(|it| it.1.ensures.parts.is_empty());
    if method.flags.contains(Flags::MODEL) && says_nothing {
        return None;
    }
    let span = cases.first().map(|it| it.1.span).or(method.spec.as_ref().map(|it| it.span))?;
    let what = if code.body(used.method).is_some() && !code.is_lemma(used.method) {
        "the `inline` body"
    } else {
        "the contract"
    };
    let link = if used.is_definition { Link::Plain } else { Link::Call(used.descends) };
    Some(Need::of_method(
        flow,
        used.method,
        format!("{what} of `{}`", program.show_method(used.method)),
        span,
        link,
        used.is_open,
    ))
}

fn of_reliance(verifier: &Verifier, goal: Goal, reliance: Reliance) -> Vec<Need> {
    let (flow, code, program) = (verifier.flow(), verifier.code, verifier.code.program);
    let is_own = |class: ClassId| !is_platform(program, class) && !program.class(class).is_test_code;
    let declared_at = |method: MethodId| {
        let method = program.method(method);
        method.spec.as_ref().or(method.code.as_ref()).map_or(goal.at, |it| it.span)
    };
    match reliance {
        Reliance::Start(class) => program.ancestors(class).filter_map(|it| of_start(flow, goal, it)).collect(),
        Reliance::Invariants(class) => {
            let kept = program.ancestors(class).filter(|&it| goals::has_keepers(flow, it));
            let need = |class: ClassId| {
                let names =
                    (goals::keepers_name(flow, class), format!("the invariants of `{}`", program.class(class).simple));
                Some(Need::new(program, class, names, program.class(class).active_spec()?.ast.span, Link::Plain))
            };
            kept.filter_map(need).collect()
        }
        Reliance::Made(class) => {
            let hidden = program.ancestors(class).filter(|&it| is_own(it) && !goals::has_spec(code, it));
            let tasks = hidden.flat_map(|it| goals::of_unspecified(verifier, it));
            let runs = |task: &Task| {
                let family = task.goal.method.map(|it| program.declarations(it, class)).unwrap_or_default();
                family.len() > 1 && Some(family[0]) == task.goal.method
            };
            tasks
                .filter(|it| runs(it) && is_answered_for(flow, it))
                .map(|it| Need::of_task(program, &it, "the conduct of"))
                .collect()
        }
        Reliance::Lambda(class, at) if is_own(class) => {
            let task =
                flow.nest(class).lambda(at).map(|it| goals::of_lambda(code, it)).filter(|it| is_answered_for(flow, it));
            let mut needs: Vec<Need> = task.iter().map(|it| Need::of_task(program, it, "the conduct of")).collect();
            for task in task.iter().filter(|it| is_own(it.goal.class) && flow.can_be_broken(it.goal.class)) {
                let names = (
                    format!("{} invariants", task.name),
                    format!("the invariants of `{}`", program.class(task.goal.class).simple),
                );
                let excuse = Some("of a lambda".to_owned());
                needs.push(Need { excuse, ..Need::new(program, class, names, at, Link::Plain) });
            }
            needs
        }
        Reliance::Conduct { method, is_open } if is_own(method.class) => {
            let shown = format!("the conduct of `{}`, which has no contract", program.show_method(method));
            vec![Need::of_method(flow, method, shown, declared_at(method), Link::Run(0), is_open)]
        }
        Reliance::Function { method, is_open } if is_own(method.class) || (is_open && gives_text(program, method)) => {
            let shown = format!("equal calls of `{}` give equal results", program.show_method(method));
            let need = Need::of_method(flow, method, shown, declared_at(method), Link::Function, is_open);
            // Of a method of the JDK's, only the project's overriders are in question.
            vec![Need { is_open, is_abstract: need.is_abstract || !is_own(method.class), ..need }]
        }
        _ => Vec::new(),
    }
}

/// Whether a caller who knows only what the code overrides can be let down by it.
fn is_answered_for(flow: Flow, task: &Task) -> bool {
    let (code, goal) = (flow.code, task.goal);
    let mut family = goal.method.into_iter().flat_map(|it| code.program.declarations(it, goal.class));
    !matches!(task.kind, Kind::Settled(_))
        && (family.any(|it| goals::promises(code, it))
            || goals::with_reach(flow, goal, |it| it.has_loop || flow.may_disturb(it)))
}

fn of_start(flow: Flow, goal: Goal, class: ClassId) -> Option<Need> {
    let (program, own) = (flow.code.program, flow.code.program.class(class));
    let has_invariants = flow.code.class_spec(class).clauses.iter().any(|it| it.is_static && it.is_invariant());
    let is_own = !is_platform(program, class) && !own.is_test_code;
    if (goal.method.is_none() && goal.class == class)
        || !(has_invariants || (is_own && goals::of_initializer(flow, class).is_some()))
    {
        return None;
    }
    let what = if has_invariants { "the static invariants" } else { "the static initialiser" };
    let names = (goals::initializer_name(flow, class), format!("{what} of `{}`", own.simple));
    // An initialiser that leads back here has not yet set the fields.
    let reads = || {
        goals::with_reach(flow, goal, |it| {
            it.reads.iter().any(|&it| it.class == class && program.field(it).is_static())
        })
    };
    let link = if is_own && (has_invariants || reads()) { Link::Run(0) } else { Link::Plain };
    Some(Need::new(program, class, names, own.active_spec().or(own.code.as_ref())?.ast.span, link))
}

/// The code that could break the invariants of `class`, among the tasks of its nest.
pub(super) fn keepers(flow: Flow, class: ClassId, tasks: &[Task]) -> Vec<Need> {
    let (code, program) = (flow.code, flow.code.program);
    let is_keeper = |task: &&Task| {
        let unit = task.goal.method.map_or(Unit::Statics(task.goal.class), Unit::Method);
        let is_entry = task.goal.method.is_none_or(|it| !program.method(it).flags.contains(Flags::PRIVATE));
        let is_declared =
            task.goal.lambda_in.is_none() && (goals::has_spec(code, task.goal.class) || task.goal.class == class);
        let is_related = |it: &crate::flow::Reach| {
            let writes = it.writes.iter().map(|it| it.0);
            it.is_cut || writes.chain(it.reads.iter().copied()).any(|it| program.is_subclass(class, it.class))
        };
        let builds = task.goal.class == class && task.goal.method.is_some_and(|it| program.method(it).is_constructor());
        let may_break = || goals::with_reach(flow, task.goal, |it| flow.may_disturb(it) && (builds || is_related(it)));
        !matches!(task.kind, Kind::Keepers | Kind::Abstract | Kind::Settled(_))
            && (flow.ownership(class).leaks.iter().any(|it| it.entry == unit)
                || (is_entry && is_declared && may_break()))
    };
    tasks.iter().filter(is_keeper).map(|it| Need::of_task(program, it, "kept by")).collect()
}
