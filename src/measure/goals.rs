//! What has to be proved of a class.

use serde::{Deserialize, Serialize};

use super::MethodVerdict;
use crate::engine::{Goal, Verifier};
use crate::flow::{Flow, NestedLambda, Reach, Unit, is_platform};
use crate::ir::{ClassClause, ClassClauseKind, Expr, ExprKind, Statement, Stmt};
use crate::lower::Code;
use crate::model::{ClassId, MethodId};
use crate::syntax::ast::{self, Flags, StmtKind};

pub(super) struct Task {
    pub goal: Goal,
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    Contract,
    /// It has no contract, but must keep the class's invariants. It is listed if it is public, or fails.
    Invariants {
        is_public: bool,
        /// Others count on it, so falling short of a proof is a failure too.
        is_relied_on: bool,
    },
    /// Code with no spec of its own, held to what it inherits from the project's. It is listed if it fails.
    Overrider,
    /// An abstract method of the project's source, which is as good as the methods that override it.
    Abstract,
    /// It is proved only for the sake of another proof, among whose premises it shows.
    Premise,
    /// It stands for all the code that has to keep a class's invariants.
    Keepers,
    /// There is nothing to run.
    Settled(MethodVerdict),
}

/// A local class has its number here.
pub(super) fn class_name(flow: Flow, class: ClassId) -> String {
    let program = flow.code.program;
    if program.lexical_chain(class).any(|it| program.class(it).local.is_some())
        && let Some(found) = flow.nest(class).class(class)
    {
        return found.name.clone();
    }
    program.class(class).name.clone()
}

/// Of the method as a member of `class`.
pub(super) fn method_name(flow: Flow, id: MethodId, class: ClassId) -> String {
    let program = flow.code.program;
    program.method_name(id).replacen(&program.class(id.class).name, &class_name(flow, class), 1)
}

pub(super) fn initializer_name(flow: Flow, class: ClassId) -> String {
    format!("{}#<clinit>()", class_name(flow, class))
}

pub(super) fn keepers_name(flow: Flow, class: ClassId) -> String {
    format!("{}#<invariants>", class_name(flow, class))
}

/// Whether the declaration tells callers anything: by cases, by a modifier or by a body.
pub(super) fn promises(code: &Code, id: MethodId) -> bool {
    let says_more = |it: &crate::ir::Contract| !it.cases.is_empty() || it.non_null_result;
    code.contract(id).is_some_and(|it| it.map_or(true, says_more) || code.is_pure(id) || code.body(id).is_some())
}

/// The declarations in the project's specs that the goal's code overrides.
pub(super) fn overridden(code: &Code, goal: Goal) -> Vec<MethodId> {
    let family = goal.method.into_iter().flat_map(|it| code.program.declarations(it, goal.class));
    let is_above = |it: &MethodId| it.class != goal.class || goal.lambda_in.is_some();
    family.filter(|it| is_above(it) && !is_platform(code.program, it.class) && promises(code, *it)).collect()
}

/// Whether JML inside a body that has no contract asks for a proof. Its callers prove that of a private one.
fn has_claims(code: &Code, id: MethodId) -> bool {
    fn claims(stmt: &ast::Stmt) -> bool {
        match &stmt.kind {
            StmtKind::SpecAssert(_) | StmtKind::Contract(_) => true,
            StmtKind::Loop { spec, .. } | StmtKind::ForEach { spec, .. } if !spec.invariants.is_empty() => true,
            _ => stmt.children().into_iter().any(claims),
        }
    }
    let method = code.program.method(id);
    let body = method.code.as_ref().and_then(|it| it.body.as_ref()?.as_ref().ok());
    !method.flags.contains(Flags::PRIVATE) && body.is_some_and(claims)
}

/// The task of a method as a member of `class`, if it has any.
fn of_method(verifier: &Verifier, id: MethodId, class: ClassId) -> Option<Task> {
    let (flow, code, program) = (verifier.flow(), verifier.code, verifier.code.program);
    let method = program.method(id);
    let at = method.spec.as_ref().filter(|_| id.class == class).or(method.code.as_ref()).map(|decl| decl.span);
    let goal = Goal::of(class, Some(id), at.or(program.class(class).active_spec().map(|it| it.ast.span))?);
    let source = code
        .implementation(id, class)
        .filter(|_| program.class(class).code.is_some())
        .filter(|&it| program.method(it).code.as_ref().is_some_and(|it| it.body.is_some() || it.broken.is_some()));
    let is_public = method.flags.contains(Flags::PUBLIC);
    let is_inline = verifier.inline_declaration(goal).is_some();
    let kind = match (code.cases(id, class).map(|cases| cases.is_empty() && !is_inline), source) {
        _ if code.is_lemma(id) && id.class == class => Kind::Contract,
        _ if method.flags.contains(Flags::MODEL) => return None,
        // A private `inline` method may be the spec's own.
        (Ok(false), None) if is_inline && method.flags.contains(Flags::PRIVATE) => return None,
        (Ok(false), None)
            if method.flags.contains(Flags::ABSTRACT) && method.code.is_some() && !is_platform(program, class) =>
        {
            Kind::Abstract
        }
        (Ok(false), None) => Kind::Settled(MethodVerdict::NoSource),
        (Ok(false) | Err(_), _) => Kind::Contract,
        (Ok(true), Some(source)) if id.class == class && !is_platform(program, class) && has_claims(code, source) => {
            Kind::Contract
        }
        // No string changes once it is built.
        (Ok(true), Some(_)) if class == program.known.string && !is_public && !method.is_constructor() => Kind::Premise,
        (Ok(true), Some(source)) if !method.flags.contains(Flags::PRIVATE) => {
            let unit = Unit::Method(source);
            let is_promised = program.declarations(id, class).into_iter().any(|it| promises(code, it));
            let has_clauses = program.ancestors(class).any(|it| !code.class_spec(it).clauses.is_empty());
            let is_helper = method.flags.contains(Flags::HELPER);
            let may_disturb = || {
                if is_platform(program, class) { flow.can_be_broken(class) } else { flow.may_disturb(flow.reach(unit)) }
            };
            let is_relied_on = is_promised || flow.leak_in(unit).is_some() || (!is_helper && may_disturb());
            let builds = method.is_constructor() && program.fields(class).any(|it| flow.is_non_null(it.0));
            // It meets the cases of the JDK's interface by having no model, and has its invariants left to keep.
            let inherits_cases =
                || program.declarations(id, class).into_iter().skip(1).any(|it| code.has_model_cases(it));
            if has_clauses && id.class == class && code.lacks_model(class) && inherits_cases() {
                Kind::Contract
            } else if is_relied_on || (!is_helper && (has_clauses || builds || method.spec.is_some())) {
                Kind::Invariants { is_public, is_relied_on }
            } else if is_public {
                Kind::Settled(MethodVerdict::Unspecified)
            } else {
                Kind::Premise
            }
        }
        (Ok(true), _) if is_public => Kind::Settled(MethodVerdict::Unspecified),
        (Ok(true), None) if promises(code, id) && method.is_virtual() => Kind::Settled(MethodVerdict::Unspecified),
        (Ok(true), Some(_)) => Kind::Premise,
        (Ok(true), None) => return None,
    };
    Some(Task { goal, name: method_name(flow, id, class), kind })
}

/// The task of the static initialiser, unless it only gives constants their values and nothing is promised of it.
pub(super) fn of_initializer(flow: Flow, class: ClassId) -> Option<Task> {
    let (code, program) = (flow.code, flow.code.program);
    let source = program.class(class).code.as_ref()?;
    let is_start = |it: &ClassClauseKind| matches!(it, ClassClauseKind::Invariant | ClassClauseKind::Initially);
    let has_statics = code.class_spec(class).clauses.iter().any(|it| it.is_static && is_start(&it.kind));
    let is_constant = |step: &Stmt| matches!(step, Stmt::Expr(it) if matches!(&it.kind, ExprKind::SetField(_, _, value) if matches!(value.kind, ExprKind::Const(_))));
    let is_trivial = code.initializer(class, true).is_ok_and(|it| it.code.parts().1.into_iter().all(is_constant));
    if is_trivial && !has_statics && !program.fields(class).any(|it| it.1.is_static() && flow.is_non_null(it.0)) {
        return None;
    }
    let at = program.class(class).active_spec().unwrap_or(source).ast.span;
    let kind = if has_statics { Kind::Contract } else { Kind::Invariants { is_public: false, is_relied_on: true } };
    Some(Task { goal: Goal::of(class, None, at), name: initializer_name(flow, class), kind })
}

/// Whether a method can break the clause of an object that has met it.
fn can_change(code: &Code, clause: &ClassClause) -> bool {
    let is_variable = |it: &Expr| match it.kind {
        ExprKind::Field(_, id) => code.program.field(id).flags & (Flags::FINAL | Flags::MODEL) != Flags::FINAL,
        _ => matches!(it.kind, ExprKind::Call(_)),
    };
    let is_fixed = |it: &Statement| !it.formula.expressions().any(|it| it.any(is_variable));
    let never_changes = clause.is_invariant() && clause.is_own && clause.statement.as_ref().is_ok_and(is_fixed);
    !clause.is_static && !never_changes
}

/// The methods that the class declares, those that it has to have proved again, and its static initialiser.
pub(super) fn of_class(verifier: &Verifier, class: ClassId) -> Vec<Task> {
    let (code, program) = (verifier.code, verifier.code.program);
    let mut tasks: Vec<Task> = program.methods(class).filter_map(|(id, _)| of_method(verifier, id, class)).collect();
    if program.class(class).code.is_none() {
        return tasks;
    }
    // A method that is only inherited knows nothing of what this class adds to the invariants.
    let above = program.superclass(class).and_then(|it| it.class()).unwrap_or(program.known.object);
    let is_added = |&it: &ClassId| it == class || (!program.is_subclass(above, it) && !is_platform(program, it));
    let added: Vec<_> = program.ancestors(class).filter(is_added).map(|it| code.class_spec(it)).collect();
    let adds_models = added.iter().any(|it| !it.abbreviations.is_empty());
    let adds_clauses = adds_models || added.iter().flat_map(|it| &it.clauses).any(|it| can_change(code, it));
    let is_of_jdk = |it: &Expr| match &it.kind {
        ExprKind::Field(Some(object), id) => matches!(object.kind, ExprKind::This) && is_platform(program, id.class),
        ExprKind::Call(call) => {
            is_platform(program, call.method.class)
                && call.receiver.as_ref().is_some_and(|it| matches!(it.kind, ExprKind::This))
        }
        _ => false,
    };
    let clauses =
        added.iter().flat_map(|it| &it.clauses).flat_map(|it| &it.statement).flat_map(|it| it.formula.expressions());
    let values = added.iter().flat_map(|it| &it.abbreviations);
    let has_constraint =
        added.iter().flat_map(|it| &it.clauses).any(|it| matches!(it.kind, ClassClauseKind::Constraint(_)));
    let reads_jdk_state = has_constraint
        || values.clone().any(|it| is_platform(program, it.field.class))
        || clauses.chain(values.map(|it| &it.value)).any(|it| it.any(is_of_jdk));
    let inherited =
        program.ancestors(class).skip(1).filter(|&it| it != program.known.object).flat_map(|it| program.methods(it));
    let runs = |id: MethodId| {
        let family = program.declarations(id, class);
        // Nor does it know the contract of an interface that only this class implements.
        let is_new = |it: &MethodId| {
            !program.is_subclass(above, it.class)
                && !program.is_subclass(id.class, it.class)
                && code.contract(*it).is_some()
        };
        let may_change = !code.is_pure(id) || adds_models;
        // The JDK's code reaches the state of such a class only through methods that are proved.
        let is_harmless = is_platform(program, id.class) && code.lacks_model(class) && !reads_jdk_state;
        program.method(id).is_virtual()
            && family[0] == id
            && ((adds_clauses && may_change && !is_harmless) || family[1..].iter().any(is_new))
    };
    let again = inherited.filter(|(id, _)| runs(*id)).filter_map(|(id, _)| of_method(verifier, id, class));
    tasks.extend(again.filter_map(|task| match task.kind {
        Kind::Settled(_) | Kind::Abstract | Kind::Premise => None,
        Kind::Invariants { is_relied_on, .. } => {
            Some(Task { kind: Kind::Invariants { is_public: false, is_relied_on }, ..task })
        }
        _ => Some(task),
    }));
    tasks.extend(of_initializer(verifier.flow(), class));
    tasks.sort_by_key(|task| (&program.snapshot().file(task.goal.at.file).path, task.goal.at.start));
    tasks
}

pub(super) fn of_lambda(code: &Code, found: &NestedLambda) -> Task {
    let (program, method) = (code.program, found.lambda.method);
    let mut interfaces = found.lambda.interfaces.iter().copied().filter(|&it| program.is_subclass(it, method.class));
    let class = interfaces.next().unwrap_or(method.class);
    let goal = Goal { class, method: Some(method), at: found.span, lambda_in: Some(found.around.class()) };
    unspecified(code, Task { goal, name: found.name.clone(), kind: Kind::Premise })
}

/// The task of code that no spec declares.
fn unspecified(code: &Code, task: Task) -> Task {
    let is_hinted = task.goal.lambda_in.is_none() && task.goal.method.is_some_and(|it| code.contract(it).is_some());
    let kind = match task.kind {
        Kind::Settled(MethodVerdict::NoSource) => task.kind,
        Kind::Abstract => Kind::Settled(MethodVerdict::Unspecified),
        _ if !overridden(code, task.goal).is_empty() => Kind::Overrider,
        Kind::Contract if is_hinted => task.kind,
        _ => Kind::Premise,
    };
    Task { kind, ..task }
}

/// The tasks of a class that no spec declares, or that only hints do.
pub(super) fn of_unspecified(verifier: &Verifier, class: ClassId) -> Vec<Task> {
    let as_found = |task: Task| {
        let has_leaked = task.goal.method.is_some_and(|it| verifier.flow().leak_in(Unit::Method(it)).is_some());
        if has_leaked { Task { kind: Kind::Overrider, ..task } } else { unspecified(verifier.code, task) }
    };
    of_class(verifier, class).into_iter().map(as_found).collect()
}

/// Whether the project's specs have a clause that the task is to prove.
pub(super) fn is_written(code: &Code, task: &Task) -> bool {
    let Some(method) = task.goal.method else { return task.kind == Kind::Contract };
    let is_own = |it: &(&crate::ir::Contract, &crate::ir::Case)| !is_platform(code.program, it.0.method.class);
    (code.body(method).is_some() && !is_platform(code.program, method.class))
        || has_claims(code, method)
        || !code.cases(method, task.goal.class).is_ok_and(|cases| !cases.iter().any(is_own))
}

/// Whether a TODO says that the code's spec is still to be written.
pub(super) fn is_draft(code: &Code, task: &Task) -> bool {
    let (program, goal) = (code.program, task.goal);
    let classes = program.lexical_chain(goal.home()).map(|it| program.class(it).flags);
    let own = goal.method.filter(|it| it.class == goal.class && goal.lambda_in.is_none());
    classes.chain(own.map(|it| program.method(it).flags)).any(|it| it.contains(Flags::DRAFT)) && !is_written(code, task)
}

pub(super) fn has_spec(code: &Code, class: ClassId) -> bool {
    code.program.class(class).active_spec().is_some_and(|it| !code.program.is_hint(it.ast.span))
}

/// All that can be asked of the class and of the code inside it.
pub(super) fn inside(verifier: &Verifier, class: ClassId) -> Vec<Task> {
    let (flow, code, program) = (verifier.flow(), verifier.code, verifier.code.program);
    let mut classes = program.with_specified_members(class);
    let mut tasks = Vec::new();
    // The model classes of a bundled spec stand for the JDK's hidden ones.
    if program.class(class).code.is_some() && !is_platform(program, class) {
        let is_inside = |it: ClassId| program.lexical_chain(it).any(|it| it == class);
        let nest = flow.nest(class);
        let hidden: Vec<ClassId> =
            nest.classes.iter().map(|it| it.class).filter(|it| is_inside(*it) && !classes.contains(it)).collect();
        classes.extend(hidden);
        tasks.extend(nest.lambdas.iter().filter(|it| is_inside(it.around.class())).map(|it| of_lambda(code, it)));
    }
    let of_each = classes.iter().flat_map(|&class| {
        if has_spec(code, class) || is_platform(program, class) {
            of_class(verifier, class)
        } else {
            of_unspecified(verifier, class)
        }
    });
    tasks.splice(0..0, of_each.collect::<Vec<_>>());
    for &class in classes.iter().filter(|&&it| has_keepers(flow, it)) {
        if let (Some(spec), Some(_)) = (program.class(class).active_spec(), &program.class(class).code) {
            tasks.push(Task {
                goal: Goal::of(class, None, spec.ast.span),
                name: keepers_name(flow, class),
                kind: Kind::Keepers,
            });
        }
    }
    tasks
}

/// Whether the class's spec says something of all its objects, which other code than a method's own has to keep true.
pub(super) fn has_keepers(flow: Flow, class: ClassId) -> bool {
    let (program, footprint) = (flow.code.program, flow.footprint(class));
    !is_platform(program, class)
        && program.class(class).active_spec().is_some()
        && (flow.can_be_broken(class)
            || program.fields(class).any(|it| flow.is_non_null(it.0))
            || !footprint.roots.is_empty()
            || !footprint.doubts.is_empty())
}

/// Gives `look` what the goal's code may do.
pub(super) fn with_reach<T>(flow: Flow, goal: Goal, look: impl FnOnce(&Reach) -> T) -> T {
    if let Some(found) = goal.lambda_in.and_then(|it| flow.nest(it).lambda(goal.at)) {
        return look(&flow.reach_of(&found.lambda.code, found.around));
    }
    let source = goal.method.map(|it| flow.code.implementation(it, goal.class).unwrap_or(it));
    look(flow.reach(source.map_or(Unit::Statics(goal.class), Unit::Method)))
}
