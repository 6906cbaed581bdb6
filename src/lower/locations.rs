//! Locations: in frames, in data groups, and as values of type `\locset`.

use super::lowerer::Lowerer;
use crate::ir::{BinaryOp, Expr, ExprKind, Location, ValueOp};
use crate::model::Type;
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ExprKind as Ast};

impl Lowerer<'_> {
    pub fn locations(&mut self, written: &[ast::Expr]) -> Fallible<Vec<Location>> {
        let mut found = Vec::new();
        for location in written {
            match &location.kind {
                Ast::Keyword(keyword, parts) if &**keyword == "\\set_union" => found.extend(self.locations(parts)?),
                Ast::Keyword(keyword, parts) if matches!(&**keyword, "\\singleton" | "\\locset") => {
                    // Here a field that holds a set stands for itself, not for what it holds.
                    found.extend(self.locations(parts)?.into_iter().map(|it| match it {
                        Location::Set(Expr { kind: ExprKind::Field(object, field), .. }) => {
                            Location::Field(object.map(|it| *it), field)
                        }
                        other => other,
                    }));
                }
                _ => found.extend(self.location(location)?),
            }
        }
        Ok(found)
    }

    /// KeY's operations on sets of locations. `None` for any other keyword.
    pub fn locset_keyword(&mut self, keyword: &str, operands: &[ast::Expr], span: Span) -> Fallible<Option<Expr>> {
        let set = |locations| ExprKind::Locations(locations).typed(Type::locset(), span);
        let mut combine = |op| {
            let sets = operands
                .iter()
                .map(|it| Ok(set(self.locations(std::slice::from_ref(it))?)))
                .collect::<Fallible<_>>()?;
            Ok(ExprKind::Value(op, sets).typed(Type::locset(), span))
        };
        Ok(Some(match (keyword, operands) {
            ("\\intersect", [_, _]) => combine(ValueOp::Intersect)?,
            ("\\set_minus", [_, _]) => combine(ValueOp::Subtract)?,
            ("\\subset", [_, _]) => combine(ValueOp::Subtract)?.compare(BinaryOp::Eq, set(Vec::new())),
            ("\\disjoint", [_, _]) => combine(ValueOp::Intersect)?.compare(BinaryOp::Eq, set(Vec::new())),
            ("\\empty" | "\\nothing", []) => set(Vec::new()),
            ("\\singleton" | "\\locset" | "\\set_union", _) => {
                set(self.locations(&[Ast::Keyword(keyword.into(), operands.to_vec()).at(span)])?)
            }
            ("\\all_fields", [object]) => set(vec![Location::AllFields(self.object(object)?)]),
            _ => return Ok(None),
        }))
    }

    pub fn location(&mut self, location: &ast::Expr) -> Fallible<Option<Location>> {
        let (array, from, to) = match &location.kind {
            Ast::Keyword(keyword, _) => match &**keyword {
                "\\nothing" | "\\strictly_nothing" => return Ok(None),
                "\\everything" | "\\not_specified" => return Ok(Some(Location::Everything)),
                _ => {
                    return match self.expr(location)? {
                        Expr { kind: ExprKind::Locations(mut all), .. } if all.len() <= 1 => Ok(all.pop()),
                        set if set.ty == Type::locset() => Ok(Some(Location::Set(set))),
                        other => self.mismatch(&other, "a location"),
                    };
                }
            },
            Ast::Informal => return Ok(Some(Location::Everything)),
            Ast::AllFields(object) => return Ok(Some(Location::AllFields(self.object(object)?))),
            Ast::Range(array, from, to) => (array, from.as_deref(), to.as_deref()),
            Ast::Index(array, index) => (array, Some(&**index), Some(&**index)),
            Ast::Field(object, _) if matches!(object.kind, Ast::Range(..)) => {
                return Err(Problem::unsupported(location.span, "a field of a range of elements"));
            }
            _ => {
                let value = super::convert::uncast(self.expr(location)?);
                return match value.kind {
                    _ if value.ty == Type::locset() => Ok(Some(Location::Set(value))),
                    ExprKind::Field(object, field) => Ok(Some(Location::Field(object.map(|it| *it), field))),
                    // Assigning a parameter is invisible to the caller, and a constant cannot change.
                    ExprKind::Local(_) | ExprKind::Const(_) => Ok(None),
                    _ => self.mismatch(&value, "a field or an array element"),
                };
            }
        };
        let lowered = self.expr(array)?;
        if lowered.ty.is_value() {
            return Err(Problem::resolution(location.span, "a value has no locations; name the field that holds it"));
        }
        if lowered.ty.element().is_none() {
            return self.mismatch(&lowered, "an array");
        }
        let mut end = |index: Option<&ast::Expr>| index.map(|index| self.index_value(index).map(Box::new)).transpose();
        Ok(Some(Location::Elements(lowered, end(from)?, end(to)?)))
    }
}
