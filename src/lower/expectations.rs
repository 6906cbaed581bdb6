//! What a project's contract says of JDK collections without a clause for it.

use super::Code;
use crate::ir::{Case, Constant, Entry, Expr, ExprKind};
use crate::model::{ClassId, FieldId, MethodId};

impl Code<'_> {
    fn names_model_flag(&self, case: &Case) -> bool {
        let is_flag = |it: &Expr| matches!(it.kind, ExprKind::Field(_, id) if self.program.is_model_flag(id));
        case.expressions().any(|it| it.any(is_flag))
    }

    /// The parameters that are taken to be `isModelled`, as others are to be `non_null`. Every declaration that a call
    /// may name has to agree, since it is the call that is checked.
    pub fn modelled_parameters(&self, method: MethodId, class: ClassId) -> Vec<(usize, FieldId)> {
        let program = self.program;
        let flag_at = |id: MethodId, at: usize| {
            program.model_flag(program.erasure(program.known_signature(id)?.params.get(at)?).class()?)
        };
        let count = program.known_signature(method).map_or(0, |it| it.params.len());
        let mut found: Vec<_> = (0..count).filter_map(|at| Some((at, flag_at(method, at)?))).collect();
        for id in if found.is_empty() { Vec::new() } else { program.declarations(method, class) } {
            let cases = self.contract(id).and_then(Result::ok).map_or(&[][..], |it| &it.cases);
            let is_silent = program.is_project_class(id.class) && !cases.iter().any(|it| self.names_model_flag(it));
            let is_topmost = program.declarations(id, id.class).len() == 1;
            found.retain(|it| is_silent && (!cases.is_empty() || !is_topmost) && flag_at(id, it.0) == Some(it.1));
        }
        found
    }

    /// Whether it is a project's collection that does not say that it is modelled.
    pub fn lacks_model(&self, class: ClassId) -> bool {
        let program = self.program;
        let all = program.ancestors(class).flat_map(|it| &self.class_spec(it).abbreviations);
        let nearest = all.into_iter().find(|it| program.is_model_flag(it.field));
        program.is_project_class(class)
            && program.is_collection(class)
            && nearest.is_some_and(|it| it.value.constant() == Some(&Constant::Bool(false)))
    }

    pub fn has_model_cases(&self, method: MethodId) -> bool {
        self.contract(method).and_then(Result::ok).is_some_and(|it| it.cases.iter().any(|case| self.needs_model(case)))
    }

    /// Whether the case is one of the JDK's for modelled collections alone.
    pub fn needs_model(&self, case: &Case) -> bool {
        let Some(Entry::Require(first)) = case.entry.iter().find(|it| !matches!(it, Entry::NonNull(..))) else {
            return false;
        };
        let is_own_flag = matches!(&first.kind, ExprKind::Field(Some(object), id)
            if matches!(object.kind, ExprKind::This) && self.program.is_model_flag(*id));
        is_own_flag && self.program.is_bundled(case.span.file)
    }
}
