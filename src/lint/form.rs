//! The rules that need only the text of a spec, its Javadoc and its source.

use super::{Finding, Linter, rules};
use crate::ir::{BinaryOp, Contract, Expr, ExprKind, Part, Prim};
use crate::lower::Code;
use crate::model::{MethodId, Side};
use crate::snapshot::{FileId, Span};
use crate::syntax::ast::spec::{Behavior, Clause, ClauseKind, SpecCase};
use crate::syntax::ast::{self, Flags, MethodDecl, StmtKind};
use crate::syntax::{self, Comments};

pub(super) fn disabled_annotations(file: FileId, text: &str) -> impl Iterator<Item = Finding> {
    syntax::disabled_annotations(text).into_iter().map(move |it| {
        let span = Span { file, start: it.start as u32, end: it.end as u32 };
        Finding::new(rules::DISABLED_ANNOTATION, span, "with this blank, the annotation is only a comment")
    })
}

/// Whether every way through the clauses has an `assignable`.
fn has_frame(clauses: &[Clause]) -> bool {
    clauses.iter().any(|it| match &it.kind {
        ClauseKind::Nested(cases) => cases.iter().all(|it| has_frame(it)),
        kind => matches!(kind, ClauseKind::Assignable(_) | ClauseKind::Unsupported(_)),
    })
}

fn is_rounded(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Convert(inner) | ExprKind::Old(inner) | ExprKind::Negate(inner, _) => is_rounded(inner),
        kind => matches!(kind, ExprKind::Binary(..)) && value.ty.prim().is_some_and(Prim::is_floating),
    }
}

/// A contract whose frames are all empty is as good as the modifier.
fn is_impure(code: &Code, method: MethodId) -> bool {
    let changes_nothing =
        code.cases(method, method.class).is_ok_and(|all| !all.is_empty() && all.iter().all(|it| it.1.frame.is_empty()));
    code.program.is_project_class(method.class)
        && !(code.is_pure(method) || changes_nothing || code.program.method(method).flags.contains(Flags::MODEL))
}

fn check_expression(code: &Code, expression: &Expr, found: &mut Vec<Finding>) {
    expression.walk(&mut |part| {
        let Part::Expr(Expr { kind, span, .. }) = part else { return };
        let (rule, message) = match kind {
            ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, a, b, _) if is_rounded(a) || is_rounded(b) => {
                (rules::FLOAT_EQUALITY, "this compares a computed floating-point value exactly")
            }
            ExprKind::Call(call) if is_impure(code, call.method) => {
                let message = format!("`{}` is not declared `pure`", code.program.show_method(call.method));
                return found.push(Finding::new(rules::IMPURE_CALL, *span, message));
            }
            ExprKind::Unknown => (rules::NOT_EXECUTABLE, "`fctd run` cannot evaluate an informal description"),
            ExprKind::Quantified(it)
                if it.variables.iter().any(|it| {
                    let is_small = matches!(it.ty.prim(), Some(Prim::Boolean | Prim::Byte | Prim::Short | Prim::Char));
                    !is_small && (it.lower.is_empty() || it.upper.is_empty())
                }) =>
            {
                (rules::NOT_EXECUTABLE, "`fctd run` cannot evaluate a quantifier that has no integer bounds")
            }
            _ => return,
        };
        found.push(Finding::new(rule, *span, message));
    });
}

/// The value that a body of one statement returns or assigns, as it is written.
fn computed_by(body: &ast::Stmt) -> Option<&ast::Expr> {
    let StmtKind::Block(all) = &body.kind else { return None };
    let value = match &all[..] {
        [ast::Stmt { kind: StmtKind::Return(Some(value)), .. }] => value,
        [ast::Stmt { kind: StmtKind::Expr(ast::Expr { kind: ast::ExprKind::Assign(None, _, value), .. }), .. }] => {
            value
        }
        _ => return None,
    };
    matches!(value.kind, ast::ExprKind::Binary(..) | ast::ExprKind::Conditional(..)).then_some(value)
}

impl Linter<'_> {
    fn check_copy(&self, method: MethodId, contract: &Contract, found: &mut Vec<Finding>) {
        let source = self.program.method(method).code.as_ref();
        let Some(value) = source.and_then(|it| computed_by(it.body.as_ref()?.as_ref().ok()?)) else { return };
        let bare =
            |span| self.program.plain_text(span).replace("\\old", "").replace("this.", "").replace([' ', '(', ')'], "");
        for part in contract.cases.iter().flat_map(|it| &it.ensures.parts) {
            if matches!(&part.condition.kind, ExprKind::Binary(BinaryOp::Eq, a, b, _) if [a, b].iter().any(|it| bare(it.span) == bare(value.span)))
            {
                found.push(Finding::new(
                    rules::COPIES_BODY,
                    part.condition.span,
                    "this repeats the body, and any mistake in it",
                ));
            }
        }
    }

    fn check_throws(
        &self,
        method: MethodId,
        (decl, side): (&MethodDecl, Side),
        comments: &Comments,
        found: &mut Vec<Finding>,
    ) {
        let (program, cases) = (self.program, self.code.cases(method, self.class).unwrap_or_default());
        let at = program.method(method).spec.as_ref().map_or(decl.span, |it| it.span);
        for (name, _) in comments.javadoc(decl.span.start).map(syntax::throws_tags).unwrap_or_default() {
            let written = ast::TypeRef::named(name.as_str().into(), decl.span);
            let named = program.scope(self.class, side).and_then(|scope| program.find_type(&scope, &written));
            let Some(ty) = named.or_else(|| program.qualified_class(&name).map(Into::into)) else { continue };
            let simple = program.show(&program.erasure(&ty));
            let matches = |case: &crate::ir::Case| {
                // The exceptions that a case allows only by default do not answer the Javadoc.
                let is_named = program.snapshot().text(case.whole).contains(&simple);
                case.may_throw
                    .iter()
                    .any(|it| program.is_erased_subtype(it, &ty) || (is_named && program.is_erased_subtype(&ty, it)))
            };
            if !cases.is_empty() && !cases.iter().any(|it| matches(it.1)) {
                found.push(Finding::new(
                    rules::THROWS_WITHOUT_CASE,
                    at,
                    format!("the Javadoc says that this throws {simple}, and no case does"),
                ));
            }
        }
    }

    pub(super) fn check_form(&self, found: &mut Vec<Finding>) {
        let (program, class) = (self.program, self.program.class(self.class));
        let comments = |decl: &crate::model::Decl| Comments::of(&program.snapshot().file(decl.unit.file).text);
        let (in_spec, in_source) = (comments(self.spec), class.code.as_ref().map(comments));
        for (id, method) in program.methods(self.class).filter(|it| !it.1.flags.contains(Flags::MODEL)) {
            let is_bare = self.code.cases(id, self.class).is_ok_and(|it| it.is_empty()) && self.code.body(id).is_none();
            let is_written =
                method.spec.is_some() || (class.has_real_signatures() && !program.is_default_constructor(id));
            if is_bare && is_written && method.flags.contains(Flags::PUBLIC) {
                let at = method.spec.as_ref().map_or(self.spec.ast.span, |it| it.span);
                found.push(Finding::new(
                    rules::NO_CONTRACT,
                    at,
                    format!("`{}` is public and has no contract", program.show_method(id)),
                ));
            }
            method.spec.iter().for_each(|it| self.check_throws(id, (it, Side::Spec), &in_spec, found));
            method.code.iter().zip(&in_source).for_each(|it| self.check_throws(id, (it.0, Side::Code), it.1, found));
            let Some(Ok(contract)) = self.code.contract(id) else { continue };
            contract.cases.iter().flat_map(|it| it.expressions()).for_each(|it| check_expression(self.code, it, found));
            self.check_copy(id, contract, found);
            let cases = method.spec.iter().flat_map(|it| &it.spec).flat_map(|it| &it.cases);
            let is_limited = |it: &(&Contract, &crate::ir::Case)| {
                !it.1.frame.iter().any(|it| matches!(it, crate::ir::Location::Everything))
            };
            let has_any = self.code.cases(id, self.class).is_ok_and(|it| it.iter().any(is_limited));
            // Beside one with a frame, a case that promises nothing is there to say that anything may happen.
            let is_meant = |it: &&SpecCase| {
                !has_any
                    || it.behavior != Behavior::Any
                    || it.all_clauses().iter().any(|it| matches!(it.kind, ClauseKind::Ensures(_)))
            };
            for case in cases
                .filter(is_meant)
                .filter(|it| !self.code.is_pure(id) && self.code.body(id).is_none() && !has_frame(&it.clauses))
            {
                found.push(Finding::new(
                    rules::NO_ASSIGNABLE,
                    case.span,
                    "this case has no `assignable`, so the call may change anything",
                ));
            }
        }
        let statements = self.code.class_spec(self.class).clauses.iter().flat_map(|it| &it.statement);
        statements.flat_map(|it| it.formula.expressions()).for_each(|it| check_expression(self.code, it, found));
    }
}
