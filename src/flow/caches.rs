//! Fields that only remember what `hashCode` or `toString` has returned.

use super::{Flow, Unit};
use crate::ir::{Constant, Expr, ExprKind};
use crate::model::{FieldId, MethodId};
use crate::syntax::ast::Flags;

impl Flow<'_> {
    /// Any method may assign it, and nothing is known of its value.
    pub fn is_secret(self, field: FieldId) -> bool {
        self.code.program.field(field).flags.contains(Flags::SECRET) || self.cacher(field).is_some()
    }

    /// The one method that reads the private field, if that is one of the two and assigns it too.
    pub fn cacher(self, field: FieldId) -> Option<MethodId> {
        let (program, class) = (self.code.program, field.class);
        let shown = Flags::STATIC | Flags::FINAL | Flags::SPEC_PUBLIC | Flags::MODEL | Flags::GHOST;
        if program.field(field).flags & (shown | Flags::PRIVATE) != Flags::PRIVATE {
            return None;
        }
        *self.known.cachers.get(field, || {
            let mut own = ["hashCode", "toString"].into_iter().filter_map(|it| program.nullary(class, it));
            let method = own.find(|&it| it.class == class && self.assigns(Unit::Method(it), field))?;
            let reads = |it: &Expr| matches!(it.kind, ExprKind::Field(_, id) if id == field);
            let mut others = self.units_near(class).filter(|&it| it != Unit::Method(method));
            let is_named = self.code.class_spec(class).clauses.iter().flat_map(|it| &it.statement);
            let is_named = is_named.flat_map(|it| it.formula.expressions()).any(|it| it.any(reads));
            (!is_named && self.has(Unit::Method(method), reads) && !others.any(|it| self.has(it, reads)))
                .then_some(method)
        })
    }

    /// The method's caches, if it alone assigns them, only those of its receiver, and cannot run before its object is built.
    pub fn lasting_caches(self, method: MethodId) -> Vec<FieldId> {
        let (program, class) = (self.code.program, method.class);
        let is_alone = |&field: &FieldId| {
            let is_of_another = |it: &Expr| matches!(&it.kind, ExprKind::SetField(Some(object), id, _) if *id == field && !matches!(object.kind, ExprKind::This));
            self.cacher(field) == Some(method)
                && !self.has(Unit::Method(method), is_of_another)
                && self.units_near(class).all(|it| it == Unit::Method(method) || !self.assigns(it, field))
        };
        let caches: Vec<FieldId> = program.fields(class).map(|it| it.0).filter(is_alone).collect();
        let uses_this = |id: MethodId| {
            let (calls, hands_on) = self.uses_of_this(id);
            hands_on || !calls.is_empty() || self.reach(Unit::Method(id)).units.contains(&Unit::Method(method))
        };
        let builders =
            program.ancestors(class).filter(|&it| it != program.known.object).flat_map(|it| program.methods(it));
        // Only the first call's result is new.
        let cases = self.code.cases(method, class).unwrap_or_default();
        let is_fresh =
            cases.iter().flat_map(|it| it.1.expressions()).any(|it| it.any(|it| matches!(it.kind, ExprKind::Fresh(_))));
        if caches.is_empty() || is_fresh || builders.filter(|it| it.1.is_constructor()).any(|it| uses_this(it.0)) {
            return Vec::new();
        }
        caches
    }

    /// All the code that can name a private member of the class.
    pub(super) fn units_near(self, class: crate::model::ClassId) -> impl Iterator<Item = Unit> {
        self.nest(class).classes.iter().flat_map(move |it| self.units(it.class))
    }

    /// An initialiser that gives the default value does not count.
    fn assigns(self, unit: Unit, field: FieldId) -> bool {
        let is_default =
            |it: &Expr| matches!(it.constant(), Some(Constant::Null | Constant::Bool(false) | Constant::Int(0)));
        let is_start = !matches!(unit, Unit::Method(_));
        self.has(unit, |it| matches!(&it.kind, ExprKind::SetField(_, id, value) if *id == field && !(is_start && is_default(value))))
    }

    /// Code that cannot be read may have anything.
    fn has(self, unit: Unit, test: impl Fn(&Expr) -> bool) -> bool {
        self.source(unit).is_some_and(|it| it.map_or(true, |it| it.code.expressions().into_iter().any(&test)))
    }
}
