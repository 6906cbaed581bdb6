//! Methods, constructors and initialisers as wholes.

use super::Code;
use super::lowerer::{Exits, Lowerer};
use crate::ir::{Body, Constant, Expr, ExprKind, Stmt};
use crate::model::{ClassId, MethodId, Scope, Side, Signature};
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::{self, Flags, MethodDecl, StmtKind};

/// A lowerer with the method's type variables and parameters in scope.
pub(super) fn enter<'a>(
    code: &'a Code<'a>,
    id: MethodId,
    side: Side,
    decl: &MethodDecl,
) -> Fallible<(Lowerer<'a>, Signature)> {
    let program = code.program;
    let signature = program.declared_signature(id.class, side, decl)?;
    let scope =
        program.scope(id.class, side).ok_or_else(|| Problem::resolution(decl.span, "this method has no class"))?;
    let scope = Scope { type_vars: signature.type_vars.clone(), ..scope };
    let mut lowerer = Lowerer::new(code, scope, !program.method(id).is_static());
    for (param, ty) in decl.params.iter().zip(&signature.params) {
        let slot = lowerer.declare(&param.name, ty.clone());
        lowerer.fixed.extend(param.flags.contains(Flags::FINAL).then_some(slot));
        lowerer.ghosts.extend(decl.modifiers.flags.contains(Flags::MODEL).then_some(slot));
    }
    lowerer.is_initializing = program.method(id).is_constructor();
    lowerer.exits = Exits::returning(signature.result.clone());
    Ok((lowerer, signature))
}

pub(super) fn method(code: &Code, id: MethodId, side: Side, decl: &MethodDecl) -> Option<Fallible<Body>> {
    let lower = |block: &Fallible<ast::Stmt>| {
        let block = block.as_ref().map_err(Problem::clone)?;
        let (mut lowerer, signature) = enter(code, id, side, decl)?;
        if decl.modifiers.flags.contains(Flags::MODEL) {
            lowerer.enter_spec(decl.modifiers.flags);
        }
        let outline = code.program.method(id).loop_hints.as_ref();
        if let Some(outline) = outline {
            lowerer.loop_hints = super::loops::match_hints(block, outline)?;
        }
        let completed = outline.filter(|_| side == Side::Code).and_then(|it| with_closing_hints(block, it));
        let block = completed.as_ref().unwrap_or(block);
        let code = match &block.kind {
            StmtKind::Block(statements) if code.program.method(id).is_constructor() => {
                lowerer.constructor(decl, statements)?
            }
            _ => lowerer.stmt(block)?,
        };
        if lowerer.is_strict() {
            super::legality::check(lowerer.program, &code, &signature, &lowerer.blank, decl.span)?;
        }
        Ok(Body { id: lowerer.body, slots: lowerer.slots, code, names: lowerer.names, classes: lowerer.declared })
    };
    decl.body.as_ref().map(lower)
}

/// The body, then the JML statements of its outline as if in a `finally`.
fn with_closing_hints(body: &ast::Stmt, outline: &MethodDecl) -> Option<ast::Stmt> {
    let sketch = outline.body.as_ref()?.as_ref().ok()?;
    let is_annotation =
        |it: &&ast::Stmt| matches!(it.kind, StmtKind::Ghost(_) | StmtKind::SpecAssert(_) | StmtKind::SpecAssume(_));
    let closing: Vec<ast::Stmt> = sketch.children().into_iter().filter(is_annotation).cloned().collect();
    let StmtKind::Block(statements) = &body.kind else { return None };
    if closing.is_empty() {
        return None;
    }
    let start = statements.iter().position(|it| matches!(it.kind, StmtKind::Construct { .. })).map_or(0, |it| it + 1);
    let block = |all: Vec<ast::Stmt>| ast::Stmt { kind: StmtKind::Block(all), span: body.span };
    let (rest, finally) = (Box::new(block(statements[start..].to_vec())), Some(Box::new(block(closing))));
    let kind = StmtKind::Try { resources: Vec::new(), body: rest, catches: Vec::new(), finally };
    Some(block([&statements[..start], &[ast::Stmt { kind, span: body.span }]].concat()))
}

impl Lowerer<'_> {
    /// The statements before `super(…)`. A proof takes the fields for unset until that returns, so it can have none set.
    fn prologue(&mut self, statements: &[ast::Stmt]) -> Fallible<Stmt> {
        let code = self.sequence(statements)?;
        let is_early =
            |it: &&Expr| matches!(&it.kind, ExprKind::SetField(Some(it), ..) if matches!(it.kind, ExprKind::This));
        match code.expressions().into_iter().find(is_early) {
            Some(early) if !self.program.class(self.scope.class).is_test_code => {
                Err(Problem::unsupported(early.span, "proving a constructor that assigns a field before `super(…)`"))
            }
            _ => Ok(code),
        }
    }

    fn constructor(&mut self, decl: &MethodDecl, statements: &[ast::Stmt]) -> Fallible<Stmt> {
        let start = statements.iter().position(|it| matches!(it.kind, StmtKind::Construct { .. })).unwrap_or(0);
        let (mut code, parameters) = (Vec::new(), self.variables.len());
        if start > 0 {
            code.push(self.prologue(&statements[..start])?);
        }
        let (is_super, rest) = match statements[start..].split_first() {
            Some((ast::Stmt { kind: StmtKind::Construct { is_super, outer, arguments }, span }, rest)) => {
                code.push(self.delegate(*is_super, outer.as_ref(), arguments, *span)?);
                (*is_super, rest)
            }
            _ => {
                code.push(self.delegate(true, None, &[], decl.span)?);
                (true, statements)
            }
        };
        if is_super {
            code.push(Stmt::InitializeFields(self.scope.class, decl.span));
        }
        code.push(self.scoped(|lowerer| lowerer.sequence(rest))?);
        self.variables.truncate(parameters);
        for param in decl.params.iter().filter(|_| decl.assigns_components) {
            let field = ast::ExprKind::Field(Box::new(ast::ExprKind::This(None).at(param.span)), param.name.clone())
                .at(param.span);
            let value = ast::ExprKind::Name(param.name.clone()).at(param.span);
            code.push(Stmt::Expr(self.assignment(None, &field, &value, param.span)?));
        }
        Ok(Stmt::Block(code))
    }
}

pub(super) fn initializer(code: &Code, class: ClassId, is_static: bool) -> Fallible<Body> {
    let program = code.program;
    let (Some(decl), Some(scope)) = (&program.class(class).code, program.scope(class, Side::Code)) else {
        return Ok(Body {
            id: code.new_body_id(),
            slots: 0,
            code: Stmt::EMPTY,
            names: Vec::new(),
            classes: Vec::new(),
        });
    };
    program.require_complete(class, decl.ast.span)?;
    let mut lowerer = Lowerer::new(code, scope, !is_static);
    lowerer.is_initializing = !is_static;
    let mut steps = Vec::new();
    let mut ordinal = 0;
    for (id, field) in program.fields(class).filter(|(_, field)| field.is_static() == is_static) {
        let Some((span, Some(value))) = field.code.as_ref().map(|decl| (decl.span, &decl.value)) else { continue };
        let ty = program.field_type(id, span)?;
        if field.is_model() {
            continue;
        }
        let mut value = match field.flags.contains(Flags::GHOST) {
            true => lowerer.as_spec(|lowerer| lowerer.assigned(value, ty))?,
            false => lowerer.assigned(value, ty)?,
        };
        if let (ExprKind::New(_, construction), true) = (&mut value.kind, field.flags.contains(Flags::ENUM_CONSTANT)) {
            let name = ExprKind::Const(Constant::text(&field.name)).typed(program.string(), span);
            construction.constant = vec![name, Expr::int(ordinal, span)];
            ordinal += 1;
        }
        let object = (!is_static).then(|| Box::new(ExprKind::This.typed(class.into(), span)));
        let store = Stmt::Expr(ExprKind::SetField(object, id, Box::new(value)).typed(ty.clone(), span));
        let is_ghost = field.flags.contains(Flags::GHOST);
        steps.push((span.start, if is_ghost { Stmt::Ghost(Box::new(store), span) } else { store }));
    }
    for block in decl.ast.initializers.iter().filter(|block| block.is_static == is_static) {
        steps.push((block.span.start, lowerer.stmt(block.body.as_ref().map_err(Problem::clone)?)?));
    }
    steps.sort_by_key(|step| step.0);
    Ok(Body {
        id: lowerer.body,
        slots: lowerer.slots,
        code: Stmt::Block(steps.into_iter().map(|step| step.1).collect()),
        names: lowerer.names,
        classes: lowerer.declared,
    })
}
