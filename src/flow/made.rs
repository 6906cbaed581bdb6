//! Private fields that only ever hold objects which were made for them, as a class's own list or map is.

use super::{Flow, is_platform};
use crate::ir::{Constant, ExprKind};
use crate::model::{ClassId, FieldId};
use crate::syntax::ast::Flags;

impl Flow<'_> {
    /// The class of the JDK's that each assignment makes an object of. No other such field can hold that object.
    pub fn made_as(self, field: FieldId) -> Option<ClassId> {
        let (program, declared) = (self.code.program, self.code.program.field(field));
        if !declared.flags.contains(Flags::PRIVATE) || declared.code.is_none() || is_platform(program, field.class) {
            return None;
        }
        *self.known.made.get(field, || {
            let mut made = None;
            for unit in self.units_near(field.class) {
                let Some(body) = self.source(unit) else { continue };
                for expr in body.ok()?.code.expressions() {
                    match &expr.kind {
                        ExprKind::SetField(_, id, value) if *id == field => match value.kind {
                            ExprKind::Const(Constant::Null) => {}
                            ExprKind::New(class, _) if *made.get_or_insert(class) == class => {}
                            _ => return None,
                        },
                        _ => {}
                    }
                }
            }
            made.filter(|&it| is_platform(program, it) && !super::is_value(program, &it.into()))
        })
    }
}
