//! Mistakes in the input, whether or not a test ran into them.

use rayon::prelude::*;

use super::{ClassResult, SpecOrigin, Verdict};
use crate::engine::ReasonKind;
use crate::lower::Code;
use crate::model::ClassId;
use crate::problem::{Problem, ProblemKind};
use crate::snapshot::Role;

/// In the order of files and lines, each once. `is_whole` says that no classes were singled out.
pub(super) fn gather(code: &Code, classes: &[ClassResult], is_whole: bool) -> Vec<Problem> {
    let program = code.program;
    let own = classes
        .par_iter()
        .filter(|class| class.spec == SpecOrigin::Project)
        .filter_map(|class| program.qualified_class(&class.name));
    let mut found: Vec<Problem> = own.flat_map_iter(|class| in_spec(code, class)).collect();
    let tests = || classes.iter().flat_map(|class| &class.tests);
    let mut files = if is_whole {
        [program.files(Role::Test), program.files(Role::Spec)].concat()
    } else {
        tests().map(|test| test.span.file).collect()
    };
    files.dedup();
    found.extend(files.into_iter().flat_map(|file| program.unit(file).problems.clone()));
    for reason in tests().filter(|test| test.verdict == Verdict::Error).filter_map(|test| test.reason.as_ref()) {
        let kind = if reason.kind == ReasonKind::Syntax { ProblemKind::Syntax } else { ProblemKind::Resolution };
        found.push(Problem { kind, message: reason.message.clone(), span: reason.span });
    }
    found.sort_by_key(|it| (&program.snapshot.file(it.span.file).path, it.span.start, it.message.clone()));
    found.dedup();
    found
}

fn in_spec(code: &Code, class: ClassId) -> Vec<Problem> {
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
            Some(Ok(contract)) => found.extend(
                contract.cases.iter().flat_map(|it| [&it.ensures, &it.signals]).flat_map(|it| it.dropped.clone()),
            ),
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
