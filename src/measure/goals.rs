//! What has to be proved of a class.

use serde::{Deserialize, Serialize};

use super::MethodVerdict;
use crate::engine::Goal;
use crate::ir::{ClassClauseKind, Expr, ExprKind};
use crate::lower::{Code, is_non_null};
use crate::model::{ClassId, MethodId, Program};
use crate::syntax::ast::Flags;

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
        /// Other proofs count on it, so falling short of a proof is a failure too.
        is_relied_on: bool,
    },
    /// There is nothing to run.
    Settled(MethodVerdict),
}

/// The task of a method as a member of `class`, if it has any.
pub(super) fn of_method(code: &Code, id: MethodId, class: ClassId) -> Option<Task> {
    let (program, method) = (code.program, code.program.method(id));
    let at = method.spec.as_ref().filter(|_| id.class == class).or(method.code.as_ref()).map(|decl| decl.span);
    let at = at.or(program.class(class).active_spec().map(|it| it.ast.span))?;
    let has_body = code
        .implementation(id, class)
        .and_then(|it| program.method(it).code.as_ref())
        .is_some_and(|it| it.body.is_some() || it.broken.is_some());
    let is_public = method.flags.contains(Flags::PUBLIC);
    let has_clauses = program.ancestors(class).any(|it| !code.class_spec(it).clauses.is_empty());
    let may_break =
        has_clauses || method.spec.is_some() || (method.is_constructor() && has_non_null_field(program, class, false));
    let kind = match code.cases(id, class).map(|cases| cases.is_empty()) {
        _ if method.flags.contains(Flags::MODEL) => return None,
        Ok(false) if !has_body => Kind::Settled(MethodVerdict::NoSource),
        Ok(false) | Err(_) => Kind::Contract,
        Ok(true) if has_body && may_break && !method.flags.intersects(Flags::PRIVATE | Flags::HELPER) => {
            Kind::Invariants { is_public, is_relied_on: can_be_broken(code, class) || code.is_pure(id) }
        }
        Ok(true) if is_public => Kind::Settled(MethodVerdict::Unspecified),
        Ok(true) => return None,
    };
    let name = program.method_name(id).replacen(&program.class(id.class).name, &program.class(class).name, 1);
    Some(Task { goal: Goal { class, method: Some(id), at }, name, kind })
}

/// Whether the class has a clause that speaks of more than constants.
fn can_be_broken(code: &Code, class: ClassId) -> bool {
    let program = code.program;
    let is_variable =
        |it: &Expr| matches!(it.kind, ExprKind::Field(_, id) if !program.field(id).flags.contains(Flags::FINAL));
    let clauses = program.ancestors(class).flat_map(|it| &code.class_spec(it).clauses);
    clauses.filter(|it| it.kind != ClassClauseKind::Axiom).any(|clause| {
        let reads_variable =
            clause.statement.iter().flat_map(|it| it.formula.expressions()).any(|it| it.any(is_variable));
        !clause.is_static || !clause.is_own || reads_variable
    })
}

fn has_non_null_field(program: &Program, class: ClassId, is_static: bool) -> bool {
    let declared = program
        .fields(class)
        .filter(|(_, field)| field.is_static() == is_static && field.code.is_some() && !field.is_model());
    declared
        .filter_map(|(id, field)| Some((field.flags, program.field_type(id, field.spec.as_ref()?.span).ok()?)))
        .any(|(flags, ty)| is_non_null(program, class, flags, ty))
}

pub(super) fn of_class(code: &Code, class: ClassId) -> Vec<Task> {
    let (program, spec) = (code.program, code.class_spec(class));
    let mut tasks: Vec<Task> = program.methods(class).filter_map(|(id, _)| of_method(code, id, class)).collect();
    let Some(source) = &program.class(class).code else { return tasks };
    // A method that is only inherited knows nothing of what this class adds to the invariants.
    let adds_clauses = spec.clauses.iter().any(|it| !it.is_static) || !spec.abbreviations.is_empty();
    let inherited =
        program.ancestors(class).skip(1).filter(|&it| it != program.known.object).flat_map(|it| program.methods(it));
    let runs = |id: MethodId| {
        let family = program.declarations(id, class);
        // Nor does it know the contract of an interface that only this class implements.
        let above = program.superclass(class).and_then(|it| it.class()).unwrap_or(program.known.object);
        let is_new = |it: &MethodId| !program.is_subclass(above, it.class) && code.contract(*it).is_some();
        let may_change = !code.is_pure(id) || !spec.abbreviations.is_empty();
        program.method(id).is_virtual()
            && family[0] == id
            && ((adds_clauses && may_change) || family[1..].iter().any(is_new))
    };
    let again = inherited.filter(|(id, _)| runs(*id)).filter_map(|(id, _)| of_method(code, id, class));
    tasks.extend(again.filter_map(|task| match task.kind {
        Kind::Settled(_) => None,
        Kind::Invariants { is_relied_on, .. } => {
            Some(Task { kind: Kind::Invariants { is_public: false, is_relied_on }, ..task })
        }
        Kind::Contract => Some(task),
    }));
    let has_statics = spec
        .clauses
        .iter()
        .any(|it| it.is_static && matches!(it.kind, ClassClauseKind::Invariant | ClassClauseKind::Initially));
    if has_statics || has_non_null_field(program, class, true) {
        let at = program.class(class).active_spec().unwrap_or(source).ast.span;
        let kind =
            if has_statics { Kind::Contract } else { Kind::Invariants { is_public: false, is_relied_on: false } };
        tasks.push(Task {
            goal: Goal { class, method: None, at },
            name: format!("{}#<clinit>()", program.class(class).name),
            kind,
        });
    }
    tasks.sort_by_key(|task| (&program.snapshot().file(task.goal.at.file).path, task.goal.at.start));
    tasks
}
