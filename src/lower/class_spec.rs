//! Invariants, history constraints, `represents` clauses and data groups.

use super::Code;
use super::lowerer::Lowerer;
use crate::ir::{
    Abbreviation, BinaryOp, ClassClause, ClassClauseKind, ClassSpec, Expr, ExprKind, Formula, Location, Membership,
    Statement, ValueOp,
};
use crate::model::{ClassId, FieldId, Scope, Side};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::spec::{self, ClassClauseKind as Written, DataGroup};
use crate::syntax::ast::{self, ExprKind as Ast, Flags};

pub(super) fn lower(code: &Code, class: ClassId) -> ClassSpec {
    let program = code.program;
    let (Some(decl), Some(scope)) = (program.class(class).active_spec(), program.scope(class, Side::Spec)) else {
        return ClassSpec::default();
    };
    let mut builder = Builder { code, scope, spec: ClassSpec::default() };
    decl.ast.clauses.iter().filter(|it| Some(it.span) != code.left_out).for_each(|clause| builder.clause(clause));
    for (id, field) in program.fields(class) {
        let Some(declared) = &field.spec else { continue };
        for group in &declared.groups {
            if let Err(problem) = builder.membership(id, group) {
                builder.add(ClassClauseKind::Invariant, field.flags & Flags::STATIC, Err(problem));
            }
        }
        // The initialiser of a ghost field, or of a final one, is a promise about its first value.
        // A list of elements is no value to compare with, so it promises nothing.
        let is_list = declared.value.as_ref().is_some_and(|it| matches!(it.kind, Ast::ArrayInit(_)));
        let is_promise = field.flags.intersects(Flags::GHOST | Flags::MODEL) && !is_list;
        if let Some(value) = declared.value.as_ref().filter(|_| is_promise && code.constant(id).is_none()) {
            let condition =
                ast::Expr::binary(BinaryOp::Eq, Ast::Name(field.name.clone()).at(declared.span), value.clone());
            let flags = field.flags & Flags::STATIC;
            if field.is_static() || field.flags.contains(Flags::FINAL) {
                builder.add(ClassClauseKind::Initially, flags, builder.statement(flags, &condition, declared.span));
            }
        }
    }
    builder.spec
}

struct Builder<'a> {
    code: &'a Code<'a>,
    scope: Scope,
    spec: ClassSpec,
}

impl<'a> Builder<'a> {
    fn lowerer(&self, flags: Flags) -> Lowerer<'a> {
        let mut lowerer = Lowerer::new(self.code, self.scope.clone(), !flags.contains(Flags::STATIC));
        lowerer.enter_spec(Flags::empty());
        lowerer
    }

    fn add(&mut self, kind: ClassClauseKind, flags: Flags, statement: Fallible<Statement>) {
        let (is_static, is_private) = (flags.contains(Flags::STATIC), flags.contains(Flags::PRIVATE));
        let code = self.code;
        let reaches_further = |part: &Expr| match &part.kind {
            ExprKind::Field(Some(object), field) => {
                !matches!(object.kind, ExprKind::This) && !code.program.field(*field).flags.contains(Flags::FINAL)
            }
            ExprKind::Field(None, field) => !is_static && !code.program.field(*field).flags.contains(Flags::FINAL),
            ExprKind::Call(call) => {
                let is_immutable = |it: &Expr| {
                    !it.ty.is_reference() || code.program.is_string(&it.ty) || code.program.unboxed(&it.ty).is_some()
                };
                // In a proof an observer may stand for any state at all.
                let is_observer = |it: &Expr| matches!(it.kind, ExprKind::This) && !code.program.has_source();
                !call.arguments.iter().all(is_immutable)
                    || call.receiver.as_ref().is_some_and(|it| !is_immutable(it) && !is_observer(it))
            }
            ExprKind::Element(..) | ExprKind::InvariantFor(_) | ExprKind::Value(ValueOp::Contents, _) => true,
            _ => false,
        };
        let is_own = statement.as_ref().is_ok_and(|it| !it.formula.expressions().any(|it| it.any(reaches_further)));
        self.spec.clauses.push(ClassClause { is_own, class: self.scope.class, kind, is_static, is_private, statement });
    }

    fn statement(&self, flags: Flags, condition: &ast::Expr, span: Span) -> Fallible<Statement> {
        let (mut lowerer, mut formula) = (self.lowerer(flags), Formula::default());
        lowerer.add_to(&mut formula, condition, None)?;
        Ok(Statement { slots: lowerer.slots, span, formula })
    }

    fn clause(&mut self, clause: &spec::ClassClause) {
        let (kind, flags, condition) = match &clause.kind {
            Written::Invariant(condition) | Written::Represents { value: condition, such_that: true, .. } => {
                (ClassClauseKind::Invariant, clause.flags, condition)
            }
            Written::Constraint(condition, methods) => {
                (ClassClauseKind::Constraint(methods.clone()), clause.flags, condition)
            }
            Written::Initially(condition) => (ClassClauseKind::Initially, clause.flags, condition),
            Written::Axiom(condition) => (ClassClauseKind::Axiom, Flags::STATIC, condition),
            Written::Represents { field, value, .. } => {
                if let Err(problem) = self.represents(clause, field, value) {
                    self.add(ClassClauseKind::Invariant, clause.flags, Err(problem));
                }
                return;
            }
            Written::Invalid(problem) => {
                return self.add(ClassClauseKind::Invariant, clause.flags, Err(problem.clone()));
            }
        };
        self.add(kind, flags, self.statement(flags, condition, clause.span));
    }

    fn field(&self, name: &str, span: Span) -> Fallible<FieldId> {
        let lowerer = self.lowerer(Flags::empty());
        let found = lowerer.find_field(&self.scope.class.into(), name, span)?;
        found.ok_or_else(|| lowerer.unknown_name(&Ast::Name(name.into()).at(span)))
    }

    fn represents(&mut self, clause: &spec::ClassClause, name: &ast::Name, written: &ast::Expr) -> Fallible<()> {
        let program = self.code.program;
        let field = self.field(name, clause.span)?;
        if !program.field(field).is_model() {
            return Err(Problem::resolution(clause.span, format!("`{name}` is not a model field")));
        }
        let flags = clause.flags | (program.field(field).flags & Flags::STATIC);
        let mut lowerer = self.lowerer(flags);
        let ty = program.field_type(field, clause.span)?;
        let value = lowerer.assigned(written, ty)?;
        // An observer's own contract usually names the field, so the two are only said to agree.
        let is_circular = value.any(|part| {
            matches!(part.kind, ExprKind::Call(_)) || matches!(&part.kind, ExprKind::Field(object, it) if *it == field && object.as_ref().is_none_or(|it| matches!(it.kind, ExprKind::This)))
        });
        let is_private = flags.contains(Flags::PRIVATE);
        self.spec.abbreviations.push(Abbreviation {
            field,
            is_private,
            is_circular,
            slots: lowerer.slots,
            value: value.clone(),
        });
        if is_circular {
            let read = lowerer.expr(&Ast::Name(name.clone()).at(clause.span))?;
            let agree = match ty.prim().is_some_and(|prim| prim.is_floating()) {
                true => {
                    ExprKind::Identical(Box::new(read), Box::new(value)).typed(crate::model::Type::BOOLEAN, clause.span)
                }
                false => Expr { span: clause.span, ..read.compare(BinaryOp::Eq, value) },
            };
            let mut formula = Formula::default();
            formula.add(agree);
            self.add(
                ClassClauseKind::Agreement,
                flags,
                Ok(Statement { slots: lowerer.slots, span: clause.span, formula }),
            );
        }
        Ok(())
    }

    fn membership(&mut self, field: FieldId, clause: &DataGroup) -> Fallible<()> {
        let flags = self.code.program.field(field).flags;
        let mut lowerer = self.lowerer(flags);
        for (name, span) in &clause.groups {
            let group = self.field(name, *span)?;
            let member = match &clause.mapped {
                Some(location) => lowerer.location(location)?,
                None => Some(Location::Field(lowerer.instance(*span, |_| true).ok(), field)),
            };
            let is_hint = self.code.program.is_hint(*span);
            self.spec.memberships.extend(member.map(|member| Membership {
                group,
                slots: lowerer.slots,
                member,
                is_hint,
            }));
        }
        Ok(())
    }
}
