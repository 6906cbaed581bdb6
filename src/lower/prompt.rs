//! Lines typed at a prompt, which share their variables.

use super::Code;
use super::lowerer::Lowerer;
use crate::ir::{Expr, ExprKind, Line, Part, Prim, Slot, Stmt};
use crate::model::{LocalVariable, Scope, Type};
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::{self, Flags, StmtKind};

/// Between them these fit every parameter. The one that fits tells the real type.
const STAND_INS: [Type; 5] = [Type::INT, Type::Prim(Prim::Byte), Type::BOOLEAN, Type::Prim(Prim::Char), Type::Null];
const MAX_UNKNOWNS: usize = 6;

#[derive(Clone)]
pub struct Prompt {
    scope: Scope,
    pub variables: Vec<LocalVariable>,
    pub slots: u32,
}

/// The type that the place of an unknown asks for, and the name of the parameter or variable there.
fn purpose(code: &Code, (line, next): (&Line, &Prompt), unknown: &LocalVariable) -> (Type, Option<ast::Name>) {
    let is_it = |it: &Expr| matches!(it.kind, ExprKind::Local(slot) if slot == unknown.slot);
    let (mut ty, mut name) = (None, None);
    line.code.walk(&mut |part| {
        let Part::Expr(expr) = part else { return };
        let (method, arguments) = match &expr.kind {
            ExprKind::Call(call) => (call.method, &call.arguments),
            ExprKind::New(_, it) => (it.constructor, &it.arguments),
            ExprKind::Convert(it) | ExprKind::Cast(it, _) if is_it(it) => return ty = Some(expr.ty.clone()),
            ExprKind::SetLocal(slot, it) if is_it(it) => {
                return ty = next.variables.iter().find(|it| it.slot == *slot).map(|it| it.ty.clone());
            }
            ExprKind::SetField(_, field, it) if is_it(it) => {
                return ty = code.program.known_field_type(*field).cloned();
            }
            ExprKind::SetElement(array, _, it) if is_it(it) => return ty = array.ty.element().cloned(),
            _ if is_it(expr) && expr.ty != unknown.ty => return ty = Some(expr.ty.clone()),
            _ => return,
        };
        for (at, argument) in arguments.iter().enumerate().filter(|it| it.1.mentions(unknown.slot)) {
            name = code.program.method(method).spec.as_ref().and_then(|it| Some(it.params.get(at)?.name.clone()));
            if is_it(argument) {
                ty = code.program.known_signature(method).and_then(|it| it.params.get(at).cloned());
            }
        }
    });
    let ty = ty.unwrap_or(unknown.ty.clone());
    (if ty == Type::Null { code.program.object() } else { code.program.erasure(&ty) }, name)
}

impl Prompt {
    pub fn new(scope: Scope) -> Prompt {
        Prompt { scope, variables: Vec::new(), slots: 0 }
    }

    fn lowerer<'a>(&self, code: &'a Code<'a>) -> Lowerer<'a> {
        let mut lowerer = Lowerer::new(code, self.scope.clone(), false);
        (lowerer.variables, lowerer.slots) = (self.variables.clone(), self.slots);
        lowerer
    }

    /// A JML expression, with the number of slots that it needs.
    pub fn spec(&self, code: &Code, written: &ast::Expr, is_condition: bool) -> Fallible<(Expr, u32)> {
        let mut lowerer = self.lowerer(code);
        lowerer.enter_spec(Flags::empty());
        let value = if is_condition { lowerer.condition(written) } else { lowerer.expr(written) }?;
        Ok((value, lowerer.slots))
    }

    fn lower(&self, code: &Code, written: &ast::Stmt, types: &[Type]) -> Fallible<(Line, Prompt)> {
        let mut lowerer = self.lowerer(code);
        // Declaring a name again starts it anew.
        if let StmtKind::Declare(all) = &written.kind {
            lowerer.variables.retain(|known| all.iter().all(|it| it.name != known.name));
        }
        let first = lowerer.variables.len();
        for (at, ty) in types.iter().enumerate() {
            lowerer.declare(&format!("?{at}").into(), ty.clone());
        }
        let (statement, result) = match &written.kind {
            StmtKind::Expr(value) => match lowerer.expr(value)? {
                value if value.ty == Type::Void => (Stmt::Expr(value), None),
                value => {
                    let result = (lowerer.slot(), value.ty.clone());
                    (value.store(result.0), Some(result))
                }
            },
            StmtKind::Declare(all) => {
                let statement = Stmt::Block(lowerer.declarations(all)?);
                (statement, lowerer.variables.last().map(|it| (it.slot, it.ty.clone())))
            }
            _ => (lowerer.stmt(written)?, None),
        };
        let mut call = None;
        statement.walk(&mut |part| {
            if let Part::Expr(Expr { kind: ExprKind::Call(_) | ExprKind::New(..), span, .. }) = part {
                call = call.or(matches!(written.kind, StmtKind::Expr(_) | StmtKind::Declare(_)).then_some(*span));
            }
        });
        let unknowns = lowerer.variables.drain(first..first + types.len()).collect();
        let line = Line { span: written.span, slots: lowerer.slots, unknowns, code: statement, call, result };
        Ok((line, Prompt { scope: self.scope.clone(), variables: lowerer.variables, slots: lowerer.slots }))
    }

    fn infer(&self, code: &Code, written: &ast::Stmt, count: usize) -> Fallible<Vec<Type>> {
        if count > MAX_UNKNOWNS {
            let message =
                format!("a line takes up to {MAX_UNKNOWNS} unknowns; declare the others first, as in `int x = ?`");
            return Err(Problem::resolution(written.span, message));
        }
        let stand_ins = |way: usize| {
            (0..count as u32).map(move |at| STAND_INS[way / STAND_INS.len().pow(at) % STAND_INS.len()].clone())
        };
        let mut tries = (0..STAND_INS.len().pow(count as u32))
            .map(|way| self.lower(code, written, &stand_ins(way).collect::<Vec<_>>()));
        let first = tries.next().expect("a power is positive");
        let (line, next) = first.or_else(|problem| tries.find(Result::is_ok).unwrap_or(Err(problem)))?;
        Ok(line.unknowns.iter().map(|it| purpose(code, (&line, &next), it).0).collect())
    }

    /// The line, and the prompt after it. `types` are those of its `count` unknowns, if they are known.
    pub fn line(
        &self,
        code: &Code,
        written: &ast::Stmt,
        count: usize,
        types: Option<&[Type]>,
    ) -> Fallible<(Line, Prompt)> {
        let types = types.map_or_else(|| self.infer(code, written, count), |it| Ok(it.to_vec()))?;
        let (mut line, mut next) = self.lower(code, written, &types)?;
        for at in 0..count {
            // The unknown of `int x = ?` needs no name beside `x`.
            let Some(base) = purpose(code, (&line, &next), &line.unknowns[at]).1 else { continue };
            let numbered = (2..).map(|it| format!("{base}{it}").into());
            let free = [base.clone()]
                .into_iter()
                .chain(numbered)
                .find(|name: &ast::Name| next.variables.iter().all(|it| it.name != *name));
            line.unknowns[at].name = free.unwrap_or(base);
            next.variables.push(line.unknowns[at].clone());
        }
        Ok((line, next))
    }

    pub fn forget(&mut self, is_unset: impl Fn(Slot) -> bool) {
        self.variables.retain(|it| !is_unset(it.slot));
    }
}
