//! Whether `heap_free` can be believed. No proof looks at a model method, so its text has to show it.

use rustc_hash::FxHashSet;

use super::{Flow, Unit, is_platform, is_value};
use crate::ir::{Expr, ExprKind, Part, ValueOp};
use crate::model::{FieldId, MethodId};
use crate::syntax::ast::Flags;

impl<'a> Flow<'a> {
    /// A model method of the project's that may read the heap after all is only `strictly_pure`.
    pub fn is_heap_free(self, id: MethodId) -> bool {
        self.stays_off_heap(id, &mut FxHashSet::default())
    }

    /// Whether a method that is given only values has nothing else to read.
    pub fn reads_only_operands(self, id: MethodId) -> bool {
        let (code, program) = (self.code, self.code.program);
        let is_fixed = |&id: &FieldId| {
            program.field(id).flags.contains(Flags::FINAL)
                && program.known_field_type(id).is_some_and(|it| is_value(program, it))
        };
        if is_platform(program, id.class) {
            let is_global = |it: &Expr| matches!(it.kind, ExprKind::Field(None, id) if !program.field(id).flags.contains(Flags::FINAL));
            return self.spec_of(id).is_some_and(|all| !all.into_iter().any(|it| it.any(is_global)));
        }
        code.source(id).is_some() && self.reach(Unit::Method(id)).reads.iter().all(is_fixed)
    }

    fn spec_of(self, id: MethodId) -> Option<Vec<&'a Expr>> {
        let (body, contract) = (self.code.body(id).transpose().ok()?, self.code.contract(id).transpose().ok()?);
        let mut parts = body.map(|it| it.code.expressions()).unwrap_or_default();
        parts.extend(contract.into_iter().flat_map(|it| &it.cases).flat_map(|it| it.expressions()));
        Some(parts)
    }

    fn stays_off_heap(self, id: MethodId, seen: &mut FxHashSet<MethodId>) -> bool {
        let (program, method) = (self.code.program, self.code.program.method(id));
        if !self.code.has_modifier(id, Flags::HEAP_FREE) {
            return false;
        }
        if !method.flags.contains(Flags::MODEL) || is_platform(program, id.class) || !seen.insert(id) {
            return true;
        }
        let Some(parts) = self.spec_of(id) else { return false };
        let mut reads = method.is_virtual() && !program.class(id.class).flags.contains(Flags::FINAL);
        for part in parts {
            part.walk(&mut |it| reads = reads || matches!(it, Part::Expr(it) if self.reads_heap(it, seen)));
        }
        !reads
    }

    /// By itself, whatever its operands do.
    fn reads_heap(self, expr: &Expr, seen: &mut FxHashSet<MethodId>) -> bool {
        let program = self.code.program;
        let is_object = |it: &Expr| !is_value(program, &it.ty);
        match &expr.kind {
            ExprKind::Field(_, id) => !program.field(*id).flags.contains(Flags::FINAL),
            ExprKind::Call(call) => {
                let takes_values = !call.receiver.iter().chain(&call.arguments).any(is_object);
                !(self.stays_off_heap(call.method, seen) || (takes_values && self.reads_only_operands(call.method)))
            }
            ExprKind::New(_, made) => {
                made.arguments.iter().any(is_object) || !self.reads_only_operands(made.constructor)
            }
            ExprKind::Concat(parts) => parts.iter().any(is_object),
            ExprKind::Value(op, _) => *op == ValueOp::Contents,
            ExprKind::Element(..) | ExprKind::CloneArray(_) | ExprKind::InvariantFor(_) | ExprKind::Lambda(_) => true,
            _ => false,
        }
    }
}
