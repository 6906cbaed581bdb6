//! Invariants that only give constants their values.

use super::Flow;
use crate::ir::{ClassClause, ExprKind, Part, ValueOp};
use crate::model::FieldId;
use crate::syntax::ast::Flags;

impl Flow<'_> {
    /// The real field, if the model field is only another name for one.
    pub fn shown_by(self, model: FieldId) -> Option<FieldId> {
        self.code.class_spec(model.class).abbreviations.iter().find(|it| it.field == model)?.renamed()
    }

    /// The static fields of an invariant that reads nothing which can change, so that no method can break it.
    pub fn constants_in(self, clause: &ClassClause) -> Option<Vec<FieldId>> {
        let (program, mut found, mut is_fixed) =
            (self.code.program, Vec::new(), clause.is_static && clause.is_invariant());
        let formula = &clause.statement.as_ref().ok()?.formula;
        let mut visit = |part| match part {
            Part::Expr(expr) => match &expr.kind {
                ExprKind::Field(object, id) => {
                    let real = self.shown_by(*id).unwrap_or(*id);
                    is_fixed &=
                        program.field(real).flags & (Flags::FINAL | Flags::MODEL | Flags::GHOST) == Flags::FINAL;
                    found.extend(object.is_none().then_some(real));
                }
                ExprKind::Element(..) | ExprKind::Value(ValueOp::Contents, _) => is_fixed = false,
                ExprKind::Call(_) | ExprKind::New(..) | ExprKind::InvariantFor(_) | ExprKind::Unknown => {
                    is_fixed = false
                }
                ExprKind::Concat(_) | ExprKind::CloneArray(_) | ExprKind::Quantified(_) => is_fixed = false,
                _ => {}
            },
            Part::Stmt(_) => is_fixed = false,
        };
        formula.expressions().for_each(|it| it.walk(&mut visit));
        (is_fixed && formula.dropped.is_empty()).then_some(found)
    }
}
