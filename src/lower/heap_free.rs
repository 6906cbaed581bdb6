//! Whether `heap_free` can be believed. No proof looks at a model method, so its text has to show it.

use rustc_hash::FxHashSet;

use super::Code;
use crate::flow::{is_platform, is_value};
use crate::ir::{Expr, ExprKind, Part, ValueOp};
use crate::model::MethodId;
use crate::syntax::ast::Flags;

impl Code<'_> {
    /// A model method of the project's that may read the heap after all is only `strictly_pure`.
    pub fn is_heap_free(&self, id: MethodId) -> bool {
        self.stays_off_heap(id, &mut FxHashSet::default())
    }

    fn stays_off_heap(&self, id: MethodId, seen: &mut FxHashSet<MethodId>) -> bool {
        let (program, method) = (self.program, self.program.method(id));
        if !self.has_modifier(id, Flags::HEAP_FREE) {
            return false;
        }
        if !method.flags.contains(Flags::MODEL) || is_platform(program, id.class) || !seen.insert(id) {
            return true;
        }
        let can_be_overridden = method.is_virtual() && !program.class(id.class).flags.contains(Flags::FINAL);
        let (Ok(body), Ok(contract)) = (self.body(id).transpose(), self.contract(id).transpose()) else { return false };
        let mut parts = body.map(|it| it.code.expressions()).unwrap_or_default();
        parts.extend(contract.iter().flat_map(|it| &it.cases).flat_map(|it| it.expressions()));
        let mut reads = can_be_overridden;
        for part in parts {
            part.walk(&mut |it| reads = reads || matches!(it, Part::Expr(it) if self.reads_heap(it, seen)));
        }
        !reads
    }

    /// By itself, whatever its operands do.
    fn reads_heap(&self, expr: &Expr, seen: &mut FxHashSet<MethodId>) -> bool {
        let program = self.program;
        let is_object = |it: &Expr| !is_value(program, &it.ty);
        match &expr.kind {
            ExprKind::Field(_, id) => !program.field(*id).flags.contains(Flags::FINAL),
            ExprKind::Call(call) => {
                let is_closed = is_platform(program, call.method.class)
                    && !call.receiver.iter().chain(&call.arguments).any(is_object);
                !is_closed && !self.stays_off_heap(call.method, seen)
            }
            ExprKind::New(class, made) => !is_platform(program, *class) || made.arguments.iter().any(is_object),
            ExprKind::Concat(parts) => parts.iter().any(is_object),
            ExprKind::Value(op, _) => *op == ValueOp::Contents,
            ExprKind::Element(..) | ExprKind::CloneArray(_) | ExprKind::InvariantFor(_) | ExprKind::Lambda(_) => true,
            _ => false,
        }
    }
}
