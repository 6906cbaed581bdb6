//! What a model method's body comes to, with all the model methods that it calls.

use super::Flow;
use crate::ir::{Expr, ExprKind, Part, Stmt};
use crate::model::MethodId;

/// In statements and expressions.
const MAX_PLAIN: usize = 120;

impl Flow<'_> {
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
