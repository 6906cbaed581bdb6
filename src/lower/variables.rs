//! What a name means: a variable, a field, a class or a package (JLS 6.5).

use super::lowerer::Lowerer;
use crate::ir::{Expr, ExprKind, Stmt, ValueOp};
use crate::model::{ClassId, FieldId, LocalVariable, Sight, Type};
use crate::problem::{Fallible, Problem, suggestion};
use crate::snapshot::Span;
use crate::syntax::ast::{self, Flags};

pub(super) enum Meaning {
    Value(Expr),
    Type(Type),
    /// A package, or a mistake.
    Unknown,
}

impl Lowerer<'_> {
    pub fn meaning(&mut self, expr: &ast::Expr) -> Fallible<Meaning> {
        let value = match &expr.kind {
            ast::ExprKind::Type(ty) => return self.ty(ty).map(Meaning::Type),
            ast::ExprKind::Name(name) => self.variable(name, expr.span)?,
            ast::ExprKind::Field(target, name) => match self.meaning(target)? {
                Meaning::Value(object) => Some(self.field_of(object, name, expr.span)?),
                Meaning::Type(ty) => {
                    let field = self.find_field(&ty, name, expr.span)?.filter(|&id| self.program.field(id).is_static());
                    field.map(|id| self.field(None, id, expr.span)).transpose()?
                }
                Meaning::Unknown => None,
            },
            _ => Some(self.expr(expr)?),
        };
        let ty = || self.program.find_type(&self.scope, &expr.as_type()?).map(Meaning::Type);
        Ok(value.map(Meaning::Value).or_else(ty).unwrap_or(Meaning::Unknown))
    }

    pub fn unknown_name(&self, expr: &ast::Expr) -> Problem {
        let program = self.program;
        let name = expr.as_type().map(|ty| ty.dotted()).unwrap_or_default();
        if self.scope.side == crate::model::Side::Spec
            && name == "array"
            && program.top_level("org.jmlspecs.lang.array").is_some()
        {
            return Problem::unsupported(expr.span, "a static method of OpenJML's `array`");
        }
        let classes = program.lexical_chain(self.scope.class).flat_map(|class| program.ancestors(class));
        let fields = classes.flat_map(|class| program.fields(class)).map(|(_, field)| &*field.name);
        let hint = suggestion(&name, self.variables.iter().map(|variable| &*variable.name).chain(fields));
        program.missing(&self.scope.unit, &name, expr.span, format!("cannot find `{name}`{hint}"))
    }

    fn variable(&mut self, name: &str, span: Span) -> Fallible<Option<Expr>> {
        let program = self.program;
        let read = |variables: &[LocalVariable], place: &dyn Fn(u32) -> ExprKind| {
            let is_seen = |it: &&LocalVariable| &*it.name == name && (self.in_spec || it.sight != Sight::Jml);
            let variable = variables.iter().rev().find(is_seen)?;
            if variable.sight == Sight::Disputed {
                let construct = format!("naming `{name}` after a pattern whose scope depends on the version of javac");
                return Some(Err(Problem::unsupported(span, construct)));
            }
            let value = variable.constant.clone().map_or_else(|| place(variable.slot), ExprKind::Const);
            Some(Ok(value.typed(variable.ty.clone(), span)))
        };
        if let Some(local) = read(&self.variables, &ExprKind::Local) {
            return local.map(Some);
        }
        for class in program.lexical_chain(self.scope.class) {
            if let Some(id) = self.find_field(&class.into(), name, span)? {
                let needs_object = !program.field(id).is_static() && self.code.constant(id).is_none();
                if !program.field(id).is_static() && !self.has_this && self.is_strict() {
                    self.instance(span, |it| it == class)?;
                }
                let object = needs_object.then(|| self.instance(span, |it| it == class)).transpose()?;
                return self.field(object, id, span).map(Some);
            }
            let around = program.class(class).local.as_ref();
            if let Some(captured) =
                around.and_then(|scope| read(&scope.variables, &|slot| ExprKind::Captured(scope.body, slot)))
            {
                return captured.map(Some);
            }
        }
        for class in program.static_imports(&self.scope, name).concat() {
            if let Some(id) = self.find_field(&class.into(), name, span)?.filter(|&id| program.field(id).is_static()) {
                return self.field(None, id, span).map(Some);
            }
        }
        Ok(None)
    }

    /// The classes whose members a value of this type has.
    pub fn classes_of(&self, ty: &Type) -> Vec<ClassId> {
        match self.program.bound(ty) {
            Type::Class(class, _) => vec![class],
            Type::Intersection(parts) => parts.iter().flat_map(|part| self.classes_of(part)).collect(),
            Type::Array(_) => vec![self.program.known.object],
            _ => Vec::new(),
        }
    }

    pub fn find_field(&self, ty: &Type, name: &str, span: Span) -> Fallible<Option<FieldId>> {
        let program = self.program;
        for class in self.classes_of(ty) {
            program.require_complete(class, span)?;
            let mut hidden_above: Option<ClassId> = None;
            for owner in program.ancestors(class) {
                if hidden_above.is_some_and(|hider| program.is_subclass(hider, owner)) {
                    continue;
                }
                let named: Vec<_> = program.fields(owner).filter(|(_, field)| &*field.name == name).collect();
                let is_member = |flags: Flags| {
                    let shown = self.in_spec && flags.intersects(Flags::MODEL | Flags::GHOST | Flags::SPEC_PUBLIC);
                    shown
                        || (self.can_see(flags, owner) && (owner == class || program.is_inherited(flags, owner, class)))
                };
                // A model field comes after the real field of its name, and wins in a spec.
                if let Some((id, _)) = named.iter().rev().find(|(_, field)| is_member(field.flags)) {
                    return Ok(Some(*id));
                }
                if !self.in_spec && named.iter().any(|(_, field)| !field.flags.intersects(Flags::MODEL | Flags::GHOST))
                {
                    hidden_above = Some(owner);
                }
            }
        }
        Ok(None)
    }

    fn field_of(&mut self, object: Expr, name: &str, span: Span) -> Fallible<Expr> {
        if name == "length" && self.program.bound(&object.ty).element().is_some() {
            return Ok(ExprKind::Length(Box::new(object)).typed(Type::INT, span));
        }
        if name == "length" && matches!(object.ty, Type::Seq(_)) {
            return Ok(ExprKind::Value(ValueOp::Length, vec![object]).typed(Type::INT, span));
        }
        let Some(id) = self.find_field(&object.ty, name, span)? else {
            let classes = self.classes_of(&object.ty).into_iter().flat_map(|class| self.program.ancestors(class));
            let hint =
                suggestion(name, classes.flat_map(|class| self.program.fields(class)).map(|(_, field)| &*field.name));
            let message = format!("`{}` has no field `{name}`{hint}", self.program.show(&object.ty));
            return Err(self.program.lacking(self.classes_of(&object.ty), name, span, message));
        };
        if self.program.field(id).is_static() {
            let value = self.field(None, id, span)?;
            return Ok(self.after_effects_of(object, value));
        }
        self.field(Some(self.as_owner(object, id.class)?), id, span)
    }

    /// A static member reached through an expression, which is evaluated and ignored.
    pub fn after_effects_of(&self, object: Expr, member: Expr) -> Expr {
        let is_plain = matches!(object.kind, ExprKind::This | ExprKind::Local(_) | ExprKind::Captured(..));
        if is_plain && member.constant().is_none() { member } else { member.after(vec![Stmt::Expr(object)]) }
    }

    fn field(&self, object: Option<Expr>, id: FieldId, span: Span) -> Fallible<Expr> {
        let program = self.program;
        let declared = program.field_type(id, span)?;
        if let Some(constant) = self.code.constant(id) {
            let value = ExprKind::Const(constant.clone()).typed(declared.clone(), span);
            let check = object.map(|object| Stmt::Expr(object.wrap(program.object(), ExprKind::NonNull)));
            return Ok(value.after(check.into_iter().collect()));
        }
        let site = object.as_ref().and_then(|object| program.site(&object.ty, id.class));
        let ty = site.map_or_else(|| declared.clone(), |site| program.seen_through(declared, &site));
        Ok(self.instantiated(ExprKind::Field(object.map(Box::new), id).typed(program.erasure(declared), span), ty))
    }
}
