//! The shape of a method's body, which decides whether a first proof looks inside it.

use super::{Flow, is_platform};
use crate::ir::{Expr, ExprKind, Part, Stmt};
use crate::model::MethodId;
use crate::syntax::ast::Flags;

/// In statements and expressions.
const MAX_PLAIN: usize = 120;

impl Flow<'_> {
    /// Whether it is a bundled model method that a first proof does not look into.
    pub fn is_hidden(self, method: MethodId) -> bool {
        let program = self.code.program;
        program.method(method).flags.contains(Flags::MODEL)
            && is_platform(program, method.class)
            && self.is_involved(method)
    }

    /// Whether it is a search that starts by answering outright for a string, a box or a constant, or hands over to one.
    pub fn is_short_for_plain(self, method: MethodId) -> bool {
        let Some(Ok(body)) = self.code.body(method) else { return false };
        let mut first = &body.code;
        while let Stmt::Block(steps) = first {
            let Some(step) = steps.first() else { return false };
            first = step;
        }
        let asks = |it: &Expr| matches!(&it.kind, ExprKind::Call(call) if &*self.code.program.method(call.method).name == "isPlain");
        match first {
            Stmt::If(condition, ..) => condition.any(asks),
            Stmt::Return(Some(Expr { kind: ExprKind::Call(call), .. })) => {
                !self.is_recursive(method) && self.is_short_for_plain(call.method)
            }
            _ => false,
        }
    }

    pub fn has_own_loop(self, method: MethodId) -> bool {
        let mut found = false;
        if let Some(Ok(body)) = self.code.source(method) {
            body.code.walk(&mut |it| found |= matches!(it, Part::Stmt(Stmt::Loop(_))));
        }
        found
    }

    /// Whether its own body calls it.
    pub fn is_recursive(self, method: MethodId) -> bool {
        let calls_it = |it: &Expr| matches!(&it.kind, ExprKind::Call(call) if call.method == method);
        self.code
            .body(method)
            .is_some_and(|it| it.is_ok_and(|it| it.code.expressions().into_iter().any(|it| it.any(calls_it))))
    }

    /// Whether it is long, or has a loop, a quantifier or a recursion.
    pub fn is_involved(self, method: MethodId) -> bool {
        *self.known.involved.get(method, || {
            let (mut pending, mut size) = (vec![method], 0);
            while let Some(next) = pending.pop().filter(|_| size <= MAX_PLAIN) {
                let Some(Ok(body)) = self.code.body(next) else { continue };
                body.code.walk(&mut |part| {
                    size += 1;
                    match part {
                        Part::Stmt(Stmt::Loop(_)) | Part::Expr(Expr { kind: ExprKind::Quantified(_), .. }) => {
                            size += MAX_PLAIN
                        }
                        Part::Expr(Expr { kind: ExprKind::Call(call), .. }) => pending.push(call.method),
                        _ => {}
                    }
                });
            }
            size > MAX_PLAIN
        })
    }
}
