//! Proof hints: a side file whose declarations are added to a class's spec.

use std::sync::Arc;

use super::{Decl, Program};
use crate::snapshot::{Role, Span};
use crate::syntax::ast::spec::ClassClause;
use crate::syntax::ast::{ClassDecl, FieldDecl, Flags, Unit};

impl Program {
    pub fn is_hint(&self, span: Span) -> bool {
        matches!(self.role(span.file), Role::Hint | Role::BundledHint)
    }
}

pub(super) fn join(spec: Option<Decl>, hints: Option<Decl>) -> Option<Decl> {
    let Some(hints) = hints else { return spec };
    let first = &spec.as_ref().unwrap_or(&hints).unit;
    let unit = Unit {
        imports: [&first.imports[..], &hints.unit.imports].concat(),
        problems: [&first.problems[..], &hints.unit.problems].concat(),
        package: first.package.clone(),
        classes: first.classes.clone(),
        ..**first
    };
    Some(Decl { ast: join_class(spec.as_ref().map(|it| &*it.ast), &hints.ast), unit: Arc::new(unit) })
}

fn join_class(spec: Option<&ClassDecl>, hints: &ClassDecl) -> Arc<ClassDecl> {
    let bare = || ClassDecl {
        type_params: hints.type_params.clone(),
        ..ClassDecl::new(hints.name.clone(), hints.span, hints.kind, hints.modifiers.clone())
    };
    let mut class = spec.cloned().unwrap_or_else(bare);
    class.modifiers.flags |= hints.modifiers.flags & Flags::SKIP_PROOF;
    class.broken = class.broken.or(hints.broken.clone());
    class.fields.extend(hints.fields.iter().cloned());
    class.methods.extend(hints.methods.iter().cloned());
    class.clauses.extend(hints.clauses.iter().map(|it| ClassClause { flags: it.flags | Flags::PRIVATE, ..it.clone() }));
    for inner in &hints.classes {
        let known = class.classes.iter().position(|it| it.name == inner.name).map(|at| class.classes.remove(at));
        class.classes.push(join_class(known.as_deref(), inner));
    }
    Arc::new(class)
}

/// A hint may put a field that the spec declares into more data groups.
pub(super) fn join_field(first: &FieldDecl, second: &FieldDecl) -> Arc<FieldDecl> {
    Arc::new(FieldDecl { groups: [&first.groups[..], &second.groups].concat(), ..first.clone() })
}
