//! Record patterns, and those of a `switch` (JLS 14.30).

use super::convert::uncast;
use super::lowerer::Lowerer;
use crate::ir::{Catch, Expr, ExprKind, Stmt, Takes};
use crate::model::{ClassId, LocalVariable, Sight, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ClassKind, Pattern, PatternKind};

impl Lowerer<'_> {
    /// The JDK in use may be too old to have the class.
    fn throw_match_exception(&self, at: Span) -> Stmt {
        let make = super::Builder { code: self.code, at };
        let unknown = |ty: Type| ExprKind::Unknown.typed(ty, at);
        let arguments = vec![unknown(self.program.string()), unknown(self.program.known.throwable.into())];
        match self.program.qualified_class("java.lang.MatchException").map(|it| make.create(it, arguments)) {
            Some(Ok(exception)) => Stmt::Throw(exception),
            _ => Stmt::Fail(at, "an accessor may throw, which ends the match".to_owned()),
        }
    }

    /// `value instanceof pattern`.
    pub fn pattern_test(&mut self, value: &ast::Expr, pattern: &Pattern) -> Fallible<Expr> {
        let (value, mut first) = (uncast(self.expr(value)?), Vec::new());
        let value = self.keep(value, &mut first);
        Ok(self.matches(value, pattern, false)?.after(first))
    }

    /// `value` is a variable. Only a pattern that `is_nested` may match null.
    pub fn matches(&mut self, value: Expr, pattern: &Pattern, is_nested: bool) -> Fallible<Expr> {
        let (program, span) = (self.program, pattern.span);
        let is_a =
            |ty: &Type| ExprKind::InstanceOf(Box::new(value.clone()), program.erasure(ty)).typed(Type::BOOLEAN, span);
        match &pattern.kind {
            PatternKind::Any => Ok(Expr::boolean(true, span)),
            PatternKind::Type(written, name) => {
                let ty = if written.is_var() { program.denotable(&value.ty) } else { self.ty(written)? };
                if (!ty.is_reference() || !value.ty.is_reference()) && ty != value.ty {
                    return Err(Problem::unsupported(span, "a pattern that converts a primitive value"));
                }
                let is_total = is_nested && program.is_erased_subtype(&value.ty, &ty);
                let (test, slot) = (if is_total { Expr::boolean(true, span) } else { is_a(&ty) }, self.slot());
                self.patterns
                    .push((span, LocalVariable { name: name.clone(), slot, ty, constant: None, sight: Sight::All }));
                Ok(test.after(vec![value.store(slot)]))
            }
            PatternKind::Record(written, parts) => {
                let ty = self.ty(written)?;
                let Some(class) = ty.class().filter(|&it| program.class(it).kind == ClassKind::Record) else {
                    return Err(Problem::resolution(written.span, format!("`{}` is not a record", program.show(&ty))));
                };
                let names: Vec<_> = program.fields(class).filter(|it| !it.1.is_static() && !it.1.is_model()).collect();
                if names.len() != parts.len() {
                    let message = format!("`{}` has {} components", program.show(&ty), names.len());
                    return Err(Problem::resolution(span, message));
                }
                let ty = if program.is_raw(&ty) { self.inferred_record(class, &value.ty) } else { ty };
                let (mut test, record) = (is_a(&ty), Expr { ty, ..value.clone() });
                for ((_, field), part) in names.into_iter().zip(parts) {
                    let (read, mut first) = (self.implicit_call(record.clone(), &field.name)?, Vec::new());
                    let component = self.keep(read, &mut first);
                    let fails = self.throw_match_exception(span);
                    let types = vec![program.known.throwable.into()];
                    let catch = Catch { types, slot: self.slot(), body: fails, takes: Takes::Exceptions };
                    let guarded = Stmt::Try(Box::new(Stmt::Block(first)), vec![catch]);
                    test = test.and(self.matches(component, part, true)?.after(vec![guarded]));
                }
                Ok(test)
            }
        }
    }

    /// The record with the type arguments that a value of type `of` implies.
    fn inferred_record(&self, class: ClassId, of: &Type) -> Type {
        let (program, of) = (self.program, self.program.capture(&self.program.bound(of)));
        let seen = of.class().and_then(|it| program.as_super(&program.own_type(class), it));
        let pairs = seen.iter().flat_map(Type::arguments).zip(of.arguments());
        let argument =
            |var| pairs.clone().find(|it| *it.0 == Type::Var(Clone::clone(var))).map_or(Type::ANY, |it| it.1.clone());
        Type::Class(class, program.parameters(class).iter().map(argument).collect())
    }

    /// Brings into scope the variables of a pattern that has been lowered.
    pub fn bind_pattern(&mut self, pattern: &Pattern) {
        match &pattern.kind {
            PatternKind::Record(_, parts) => parts.iter().for_each(|it| self.bind_pattern(it)),
            _ => {
                self.variables.extend(self.patterns.iter().rev().find(|it| it.0 == pattern.span).map(|it| it.1.clone()))
            }
        }
    }
}
