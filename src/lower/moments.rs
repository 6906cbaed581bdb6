//! Earlier points of a body that JML speaks of: `\old` with a label, and statement contracts.

use super::lowerer::Lowerer;
use crate::ir::{Expr, ExprKind, Slot, Stmt};
use crate::model::{LocalVariable, Sight, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::spec::{Behavior, ClauseKind, SpecCase};
use crate::syntax::ast::{self, ExprKind as Ast, StmtKind};

/// JML's label for the start of the loop around.
pub(super) const LOOP_START: &str = "LoopInit";

/// No variable has such a name.
fn hidden(label: &str) -> String {
    format!("{label}:")
}

impl Lowerer<'_> {
    /// Remembers the state here under the label, for the rest of the block.
    pub(super) fn mark(&mut self, label: &str, span: Span) -> Stmt {
        let (slot, variables) = (self.slot(), self.variables.iter().map(|it| it.slot).collect());
        let name = hidden(label).into();
        self.variables.push(LocalVariable { name, slot, ty: Type::INT, constant: None, sight: Sight::Jml });
        ExprKind::Moment(variables).typed(Type::INT, span).store(slot)
    }

    /// `\old(value, label)`.
    pub(super) fn labelled_old(
        &mut self,
        value: &ast::Expr,
        label: &ast::Expr,
        target: Option<&Type>,
    ) -> Fallible<Expr> {
        let name = if let Ast::Name(name) = &label.kind { &**name } else { "" };
        let marked = self.variables.iter().rfind(|it| *it.name == hidden(name)).map(|it| it.slot);
        let moment = match name {
            _ if marked.is_some() => marked,
            "Here" => return self.expr_for(value, target),
            "Old" => self.statement_start,
            "Pre" => None,
            _ => {
                return Err(Problem::resolution(label.span, "expected a label that stands earlier, in a block around"));
            }
        };
        self.old(value, moment, target)
    }

    /// With no `moment`, at the start of the method.
    pub(super) fn old(&mut self, value: &ast::Expr, moment: Option<Slot>, target: Option<&Type>) -> Fallible<Expr> {
        let value = self.expr_for(value, target)?;
        Ok(match moment {
            Some(slot) => value.clone().wrap(value.ty, |value| ExprKind::Earlier(value, slot)),
            None => value.clone().wrap(value.ty, ExprKind::Old),
        })
    }

    /// The contract is checked around the statements, which then go on to count as they are written.
    pub(super) fn statement_contract(
        &mut self,
        cases: &[SpecCase],
        covered: &[ast::Stmt],
        span: Span,
    ) -> Fallible<Stmt> {
        let mut code = vec![self.mark("", span)];
        let start = self.variables.last().map(|it| it.slot);
        let (mut applies, mut promises) = (Expr::boolean(false, span), Vec::new());
        for case in cases {
            if case.behavior == Behavior::Exceptional {
                return Err(Problem::unsupported(case.span, "a statement contract with an exceptional case"));
            }
            for clauses in super::contract::flatten(&case.clauses)? {
                let flag = self.slot();
                let holds = ExprKind::Local(flag).typed(Type::BOOLEAN, case.span);
                code.push(Expr::boolean(true, span).store(flag));
                for clause in clauses {
                    match &clause.kind {
                        ClauseKind::Requires(it) => {
                            let both = holds.clone().and(self.as_spec(|lowerer| lowerer.condition(it))?);
                            code.push(Stmt::Ghost(Box::new(both.store(flag)), it.span));
                        }
                        ClauseKind::Old(all) => {
                            let declared = self.as_spec(|lowerer| lowerer.declarations(all))?;
                            code.push(Stmt::Ghost(Box::new(Stmt::Block(declared)), clause.span));
                        }
                        ClauseKind::Ensures(it) => promises.push((holds.clone(), it)),
                        ClauseKind::Assignable(_) | ClauseKind::Ignored => {}
                        _ => return Err(Problem::unsupported(clause.span, "this clause in a statement contract")),
                    }
                }
                applies = applies.negated().implies(holds);
            }
        }
        code.push(Stmt::SpecAssert(Expr { span, ..applies }));
        code.push(self.sequence(covered)?);
        let around = std::mem::replace(&mut self.statement_start, start);
        let lower = |(holds, it): (Expr, &ast::Expr)| {
            Ok(Stmt::SpecAssert(Expr {
                span: it.span,
                ..holds.implies(self.as_spec(|lowerer| lowerer.condition(it))?)
            }))
        };
        let checks = promises.into_iter().map(lower).collect::<Fallible<Vec<_>>>();
        self.statement_start = around;
        code.extend(checks?);
        Ok(Stmt::Block(code))
    }
}

/// How many of the statements after a contract it covers: one, or all from `begin` to `end`.
pub(super) fn covered(statements: &[ast::Stmt]) -> Option<usize> {
    let mut depth = 0;
    let is_last = |it: &ast::Stmt| {
        if let StmtKind::Bracket { opens } = it.kind {
            depth += if opens { 1 } else { -1 };
        }
        depth == 0 && !matches!(it.kind, StmtKind::Contract(_))
    };
    statements.iter().position(is_last).map(|it| it + 1)
}
