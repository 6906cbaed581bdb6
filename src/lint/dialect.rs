//! Where OpenJML or KeY reads the same spec and the same source otherwise.

use super::{Dialect, Finding, Linter, rules};
use crate::ir::{BinaryOp, Body, Expr, ExprKind, Part, Stmt};
use crate::lower::{Code, is_non_null};
use crate::model::{Depth, MethodId, Program};
use crate::syntax::ast::{self, Flags, StmtKind};

const IMPLICIT: [&str; 6] = [
    "NullPointerException",
    "ArrayIndexOutOfBoundsException",
    "ArithmeticException",
    "ClassCastException",
    "NegativeArraySizeException",
    "ArrayStoreException",
];

pub(super) fn add_visibility(dialect: Dialect, found: &mut Vec<Finding>) {
    let message = match dialect {
        Dialect::Openjml => "OpenJML refuses a public spec that names a private member",
        Dialect::Key => "KeY accepts this private name in silence",
        Dialect::Jml => return,
    };
    let places: Vec<_> = found.iter().filter(|it| it.code == rules::VISIBILITY.code).map(|it| it.span).collect();
    found.extend(places.into_iter().map(|it| Finding::new(rules::DIALECT_VISIBILITY, it, message)));
}

fn has(body: &Body, test: impl Fn(Part) -> bool) -> bool {
    let mut found = false;
    body.code.walk(&mut |part| found |= test(part));
    found
}

fn check_conjoined(statement: &ast::Stmt, found: &mut Vec<Finding>) {
    fn has_quantifier(it: &ast::Expr) -> bool {
        match &it.kind {
            ast::ExprKind::Binary(BinaryOp::And, a, b) => has_quantifier(a) || has_quantifier(b),
            kind => matches!(kind, ast::ExprKind::Quantified(..)),
        }
    }
    if let StmtKind::Loop { spec, .. } | StmtKind::ForEach { spec, .. } = &statement.kind {
        for it in spec.invariants.iter().filter(|it| matches!(it.kind, ast::ExprKind::Binary(..)) && has_quantifier(it))
        {
            let message = "OpenJML and KeY may not prove a loop invariant that conjoins a quantifier with more";
            found.push(Finding::new(rules::DIALECT_SOLVER, it.span, message));
        }
    }
    statement.children().into_iter().for_each(|it| check_conjoined(it, found));
}

fn check_shifted(invariant: &Expr, found: &mut Vec<Finding>) {
    invariant.walk(&mut |part| {
        let Part::Expr(Expr { kind: ExprKind::Quantified(all), span, .. }) = part else { return };
        let is_shifted = |index: &Expr| {
            all.variables.iter().any(|it| index.mentions(it.slot))
                && index.any(|it| matches!(it.kind, ExprKind::Binary(BinaryOp::Add, ..)))
        };
        if all.body.any(|it| matches!(&it.kind, ExprKind::Element(_, index) if is_shifted(index))) {
            found.push(Finding::new(
                rules::DIALECT_SOLVER,
                *span,
                "OpenJML may not prove a loop invariant whose indices are shifted",
            ));
        }
    });
}

fn check_for_openjml(code: &Code, method: MethodId, body: &Body, found: &mut Vec<Finding>) {
    let (program, cases) = (code.program, code.cases(method, method.class).unwrap_or_default());
    let mut has_other_source = false;
    body.code.walk(&mut |part| match part {
        Part::Expr(Expr { kind: ExprKind::Call(call), span, .. }) => {
            let (callee, owner) = (program.method(call.method), program.class(call.method.class));
            let is_fixed = !callee.is_virtual() || callee.flags.contains(Flags::FINAL) || owner.is_final();
            let is_own = owner.code.as_ref().is_some_and(|it| !program.snapshot().is_jdk_source(it.unit.file));
            if !cases.is_empty()
                && is_fixed
                && is_own
                && code.cases(call.method, call.method.class).is_ok_and(|it| it.is_empty())
            {
                let message =
                    format!("OpenJML does not inline `{}`, which has no contract", program.show_method(call.method));
                found.push(Finding::new(rules::DIALECT_INLINING, *span, message));
            }
            has_other_source = true;
        }
        Part::Stmt(Stmt::Throw(_)) => has_other_source = true,
        Part::Stmt(Stmt::Loop(it)) => {
            it.spec.iter().flat_map(|it| it.invariants.expressions()).for_each(|it| check_shifted(it, found))
        }
        _ => {}
    });
    for (_, case) in cases.iter().filter(|it| !has_other_source && it.0.method == method) {
        if let Some(name) =
            IMPLICIT.iter().find(|it| !case.may_throw.is_empty() && program.snapshot().text(case.whole).contains(**it))
        {
            let message = format!("OpenJML takes an implicit {name} for a fault, even where the contract specifies it");
            found.push(Finding::new(rules::DIALECT_IMPLICIT_EXCEPTION, case.span, message));
        }
    }
}

fn check_fields_for_key(code: &Code, class: crate::model::ClassId, found: &mut Vec<Finding>) {
    let program = code.program;
    let constructors = || program.methods_named(class, ast::CONSTRUCTOR).filter_map(|it| code.source(it)?.ok());
    for (id, field) in program.fields(class).filter(|it| !it.1.is_static() && it.1.code.is_some() && !it.1.is_model()) {
        let Some((decl, ty)) = field.spec.as_ref().zip(program.known_field_type(id)) else { continue };
        let may_set = |body: &Body| {
            has(body, |part| match part {
                Part::Expr(Expr { kind: ExprKind::SetField(_, set, _), .. }) => *set == id,
                Part::Expr(Expr { kind: ExprKind::Call(call), .. }) => call.method.class == class,
                Part::Expr(Expr { kind: ExprKind::Construct(it), .. }) => it.constructor.class == class,
                _ => false,
            })
        };
        if is_non_null(program, class, field.flags, ty)
            && !code.initializer(class, false).is_ok_and(may_set)
            && !constructors().all(may_set)
        {
            let message = format!("KeY does not notice that a constructor leaves the non-null `{}` null", field.name);
            found.push(Finding::new(rules::DIALECT_NON_NULL_FIELD, decl.span, message));
        }
    }
}

impl Linter<'_> {
    pub(super) fn check_dialect(&self, dialect: Dialect, found: &mut Vec<Finding>) {
        let (class, inputs) = (self.program.class(self.class), &self.program.inputs);
        if dialect == Dialect::Jml || (class.code.is_none() && !inputs.snapshot.has_source_archives()) {
            return;
        }
        let program = Program::new(inputs, Depth::Source);
        let (code, Some(class)) = (Code::new(&program), program.qualified_class(&class.name)) else { return };
        for (id, method) in program.methods(class) {
            let bodies = method.code.iter().chain(&method.loop_hints).flat_map(|it| &it.body).flatten();
            bodies.for_each(|it| check_conjoined(it, found));
            match code.source(id) {
                Some(Ok(body)) if dialect == Dialect::Openjml => check_for_openjml(&code, id, body, found),
                Some(Err(problem)) if problem.is_error() => {
                    let effect =
                        if dialect == Dialect::Key { "KeY may accept" } else { "OpenJML refuses the whole class for" };
                    found.push(Finding::new(
                        rules::DIALECT_COMPILATION,
                        problem.span,
                        format!("{effect} code that does not compile: {}", problem.message),
                    ));
                }
                _ => {}
            }
        }
        if dialect == Dialect::Key {
            check_fields_for_key(&code, class, found);
        }
    }
}
