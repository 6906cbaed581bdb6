//! Mistakes in the input, whether or not a test ran into them.

use super::{ClassResult, MethodVerdict, Verdict};
use crate::engine::ReasonKind;
use crate::ir::{Contract, Expr, ExprKind, Part};
use crate::lower::Code;
use crate::model::{ClassId, Program};
use crate::problem::{Problem, ProblemKind, Warning};
use crate::snapshot::Snapshot;
use crate::syntax::ast::Flags;

/// Adds those that verdicts have run into. Gives all in the order of files and lines, each once.
pub(super) fn complete(snapshot: &Snapshot, mut found: Vec<Problem>, classes: &[ClassResult]) -> Vec<Problem> {
    let of_tests =
        classes.iter().flat_map(|class| &class.tests).filter(|it| it.verdict == Verdict::Error).map(|it| &it.reason);
    let of_methods = classes
        .iter()
        .flat_map(|class| &class.methods)
        .filter(|it| it.verdict == MethodVerdict::Error)
        .map(|it| &it.reason);
    for reason in of_tests.chain(of_methods).flatten() {
        let kind = if reason.kind == ReasonKind::Syntax { ProblemKind::Syntax } else { ProblemKind::Resolution };
        found.push(Problem { kind, message: reason.message.clone(), span: reason.span });
    }
    found.sort_by_key(|it| (&snapshot.file(it.span.file).path, it.span.start, it.message.clone()));
    found.dedup_by_key(|it| (&snapshot.file(it.span.file).path, it.span.start, it.message.clone()));
    found
}

/// The private members that a public case names, which its callers cannot understand.
fn private_names(program: &Program, contract: &Contract) -> Vec<Problem> {
    let mut found = Vec::new();
    for expression in contract.cases.iter().filter(|it| it.is_public).flat_map(|it| it.expressions()) {
        expression.walk(&mut |part| {
            let (name, flags, span) = match part {
                Part::Expr(Expr { kind: ExprKind::Field(_, id), span, .. }) => {
                    (&program.field(*id).name, program.field(*id).flags, span)
                }
                Part::Expr(Expr { kind: ExprKind::Call(call), span, .. }) => {
                    (&program.method(call.method).name, program.method(call.method).flags, span)
                }
                _ => return,
            };
            if flags & (Flags::PRIVATE | Flags::SPEC_PUBLIC) == Flags::PRIVATE {
                found.push(Problem::warning(
                    Warning::Visibility,
                    *span,
                    format!("a public spec names the private `{name}`; declare it `spec_public`"),
                ));
            }
        });
    }
    found
}

pub fn in_spec(code: &Code, class: ClassId) -> Vec<Problem> {
    let program = code.program;
    let Some(spec) = program.class(class).active_spec() else { return Vec::new() };
    let mut found = spec.unit.problems.clone();
    if let Err(problem) = program.require_complete(class, spec.ast.span) {
        found.push(problem);
        return found;
    }
    found.extend_from_slice(program.spec_problems(class));
    for (id, _) in program.methods(class) {
        found.extend(code.body(id).and_then(Result::err).cloned());
        match code.contract(id) {
            Some(Ok(contract)) => {
                found.extend(
                    contract.cases.iter().flat_map(|it| [&it.ensures, &it.signals]).flat_map(|it| it.dropped.clone()),
                );
                found.extend(private_names(program, contract));
            }
            Some(Err(problem)) => found.push(problem.clone()),
            None => {}
        }
    }
    for (id, field) in program.fields(class) {
        found.extend(field.spec.as_ref().and_then(|decl| program.field_type(id, decl.span).err()));
    }
    // A private clause may name fields that only the source declares.
    let visible =
        code.class_spec(class).clauses.iter().filter(|it| !it.is_private || program.class(class).has_real_signatures());
    found.extend(visible.flat_map(|it| {
        it.statement.as_ref().map_or_else(|problem| vec![problem.clone()], |it| it.formula.dropped.clone())
    }));
    let members = spec.ast.classes.iter().filter_map(|it| program.declared_member_class(class, &it.name));
    found.extend(members.flat_map(|member| in_spec(code, member)));
    found
}
