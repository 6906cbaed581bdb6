//! The rules that rest on Z3.

use super::{Dialect, Finding, Linter, rules};
use crate::engine::{DoubtKind, Inspector, Verifier};
use crate::syntax::ast::Flags;

impl Linter<'_> {
    pub(super) fn check_meaning<'v>(
        &self,
        verifier: &'v Verifier<'v>,
        dialect: Option<Dialect>,
        found: &mut Vec<Finding>,
    ) {
        let mut inspector = Inspector::new(verifier);
        let mut doubts = inspector.doubt_class(self.class, self.spec.ast.span);
        // Under invariants that nothing meets, no case would apply.
        let is_empty = doubts.iter().any(|it| it.kind == DoubtKind::Unsatisfiable);
        for (id, method) in self.program.methods(self.class).filter(|_| !is_empty) {
            if let Some((Ok(contract), decl)) = verifier
                .code
                .contract(id)
                .zip(method.spec.as_ref())
                .filter(|it| it.0.is_ok_and(|it| !it.cases.is_empty()))
            {
                let own = inspector.doubt_contract(contract, decl.span).into_iter();
                // A model method is a partial function of the spec's own.
                doubts.extend(own.filter(|it| it.kind != DoubtKind::Uncovered || !method.flags.contains(Flags::MODEL)));
            }
        }
        for doubt in doubts {
            let (rule, message) = match doubt.kind {
                DoubtKind::AlwaysTrue => (rules::ALWAYS_TRUE, "this is always true, so it says nothing"),
                DoubtKind::NeverApplies => {
                    (rules::NEVER_APPLIES, "no input meets this case's preconditions and the invariants")
                }
                DoubtKind::Conflict(_) => {
                    (rules::CONFLICTING_CASES, "two cases apply to one input, and no call can meet both")
                }
                DoubtKind::Unmeetable => {
                    (rules::UNMEETABLE_CASE, "this case applies to an input for which no call can meet it")
                }
                DoubtKind::Uncovered => (rules::UNCOVERED_INPUT, "none of this method's cases covers some input"),
                DoubtKind::Undefined | DoubtKind::UndefinedPrecondition => {
                    (rules::ILL_DEFINED, "this may be undefined")
                }
                DoubtKind::Unsatisfiable => {
                    (rules::UNSATISFIABLE_INVARIANT, "no object meets this together with the invariants before it")
                }
            };
            if doubt.kind == DoubtKind::UndefinedPrecondition && dialect == Some(Dialect::Key) {
                let message = "KeY proves a method whose precondition is undefined, which fctd and OpenJML report";
                found.push(Finding {
                    witness: doubt.witness.clone(),
                    ..Finding::new(rules::DIALECT_ILL_DEFINED, doubt.span, message)
                });
            }
            let related =
                if let DoubtKind::Conflict(other) = doubt.kind { Some((other, "the other case")) } else { None };
            found.push(Finding { witness: doubt.witness, related, ..Finding::new(rule, doubt.span, message) });
        }
    }
}
