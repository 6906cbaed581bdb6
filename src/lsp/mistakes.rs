//! The mistakes in the open files that need no solver.

use anyhow::Result;

use super::diagnostics::Diagnostic;
use super::symbols::classes_in;
use super::view::View;
use crate::lint::{self, Lint};
use crate::lower::Code;
use crate::measure::{self, Blindfold, Halves, Services};
use crate::model::{Depth, Program};
use crate::problem::Problem;
use crate::snapshot::{FileId, Role};

/// Those of a spec, by lint's rules of form.
pub fn of_spec(view: &View, file: FileId, services: &Services) -> Result<Lint> {
    let mut classes = view.classes(file);
    classes.retain(|it| view.has_spec(it));
    if classes.is_empty() || !view.inputs.is_own_spec(file) {
        return Ok(Lint::default());
    }
    let settings = lint::Settings { is_quick: true, ..view.config.lint.clone() };
    lint::lint(&view.inputs, (&view.options(&classes, Halves::BOTH), services), &settings, &[], &())
}

/// Those of test code and of hints, which lint does not read.
pub fn of_code(view: &View, file: FileId) -> Vec<Problem> {
    let (role, mut found) = (view.inputs.role(file), view.inputs.unit(file).problems.clone());
    if role == Role::Hint || role.is_test_code() {
        let program = Program::new(&view.inputs, if role == Role::Hint { Depth::Source } else { Depth::Specs });
        let code = Code::new(&program);
        for class in classes_in(&program, file) {
            for (id, method) in program.methods(class) {
                let body = if method.loop_hints.is_some() { code.source(id) } else { code.body(id) };
                found.extend(body.and_then(Result::err).cloned());
            }
            found.extend(if role == Role::Hint { measure::mistakes_in_spec(&code, class) } else { Vec::new() });
        }
    }
    found.retain(|it| it.span.file == file);
    if view.config.blind {
        let blind = Blindfold::new(&view.inputs);
        found.iter_mut().for_each(|it| blind.cover_message(it.span, &mut it.message));
    }
    found
}

pub fn find(view: &View, services: &Services) -> Result<Vec<Diagnostic>> {
    let mut found = Vec::new();
    for open in view.open.iter().filter(|it| view.is_own(it.file)) {
        found.extend(of_code(view, open.file).iter().map(Diagnostic::of_problem));
        found.extend(of_spec(view, open.file, services)?.findings.iter().map(Diagnostic::of_finding));
    }
    Ok(found)
}
