//! What javac refuses of a body whose types fit: a variable that may be unassigned, a missing `return`, and a checked
//! exception that is not declared. Where in doubt, these checks let the code pass.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Constant, Expr, ExprKind, Label, Slot, Stmt};
use crate::model::{MethodId, Program, Signature, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;

/// The variables that may have no value yet. Where no run gets to, there are none.
type Unset = FxHashSet<Slot>;

struct Check<'a> {
    program: &'a Program,
    /// The classes that a handler around catches, or that the method declares.
    allowed: Vec<Type>,
    breaks: FxHashMap<Label, Unset>,
}

/// `blank` are the variables that are declared with no value.
pub(super) fn check(program: &Program, code: &Stmt, signature: &Signature, blank: &[Slot], at: Span) -> Fallible<()> {
    if signature.result != Type::Void && code.can_complete(&mut Vec::new()) {
        return Err(Problem::resolution(at, "this method can end without a `return`"));
    }
    let unchecked = [program.known.runtime_exception, program.language_class("java.lang.Error")].map(Type::from);
    let allowed = signature.throws.iter().map(|it| program.erasure(it)).chain(unchecked).collect();
    Check { program, allowed, breaks: FxHashMap::default() }.stmt(code, blank.iter().copied().collect()).map(drop)
}

impl Check<'_> {
    fn stmt(&mut self, stmt: &Stmt, unset: Unset) -> Fallible<Unset> {
        Ok(match stmt {
            Stmt::Expr(value) => self.expr(value, unset)?,
            Stmt::Block(all) => all.iter().try_fold(unset, |unset, it| self.stmt(it, unset))?,
            Stmt::If(test, then, otherwise) => {
                let (yes, no) = self.condition(test, unset)?;
                &self.stmt(then, yes)? | &self.stmt(otherwise, no)?
            }
            Stmt::Loop(trips) => {
                let (yes, no) = self.condition(&trips.condition, unset)?;
                self.stmt(&trips.body, yes).map(|_| no)?
            }
            Stmt::Labeled(label, body) => &self.stmt(body, unset)? | &self.breaks.remove(label).unwrap_or_default(),
            Stmt::Break(label) => {
                self.breaks.entry(*label).or_default().extend(unset);
                Unset::default()
            }
            Stmt::Throw(value) if matches!(value.kind, ExprKind::New(..)) => {
                self.expr(value, unset)?;
                self.throw(&value.ty, value.span).map(|()| Unset::default())?
            }
            Stmt::Return(Some(value)) | Stmt::Throw(value) => self.expr(value, unset).map(|_| Unset::default())?,
            Stmt::Return(None) | Stmt::Fail(..) => Unset::default(),
            Stmt::Try(body, catches) => {
                let known = self.allowed.len();
                self.allowed.extend(catches.iter().flat_map(|it| it.types.clone()));
                let after = self.stmt(body, unset.clone())?;
                self.allowed.truncate(known);
                catches
                    .iter()
                    .try_fold(after, |after, it| Fallible::Ok(&after | &self.stmt(&it.body, unset.clone())?))?
            }
            Stmt::Finally(body, finally) => {
                let (left, known) = (self.stmt(finally, unset.clone())?, self.allowed.len());
                self.allowed.extend((!finally.can_complete(&mut Vec::new())).then(|| self.program.object()));
                let around = std::mem::take(&mut self.breaks);
                let after = self.stmt(body, unset)?;
                self.allowed.truncate(known);
                for (label, unset) in std::mem::replace(&mut self.breaks, around) {
                    self.breaks.entry(label).or_default().extend(&unset & &left);
                }
                &after & &left
            }
            Stmt::Assert(test) => self.expr(test, unset.clone()).map(|_| unset)?,
            Stmt::SpecAssert(_) | Stmt::Assume(_) | Stmt::Ghost(..) | Stmt::InitializeFields(..) => unset,
        })
    }

    /// Where it is true, and where it is false.
    fn condition(&mut self, expr: &Expr, unset: Unset) -> Fallible<(Unset, Unset)> {
        Ok(match &expr.kind {
            ExprKind::Const(Constant::Bool(true)) => (unset, Unset::default()),
            ExprKind::Const(Constant::Bool(false)) => (Unset::default(), unset),
            ExprKind::Not(inner) => self.condition(inner, unset).map(|(yes, no)| (no, yes))?,
            ExprKind::Conditional(test, then, otherwise) => {
                let (yes, no) = self.condition(test, unset)?;
                let (first, second) = (self.condition(then, yes)?, self.condition(otherwise, no)?);
                (&first.0 | &second.0, &first.1 | &second.1)
            }
            // A switch expression may assign on just those ways that give `true`.
            ExprKind::After(first, _)
                if expr.ty == Type::BOOLEAN && !first.parts().1.iter().all(|it| it.parts().1.is_empty()) =>
            {
                self.expr(expr, unset).map(|_| Default::default())?
            }
            _ => self.expr(expr, unset).map(|it| (it.clone(), it))?,
        })
    }

    fn expr(&mut self, expr: &Expr, mut unset: Unset) -> Fallible<Unset> {
        match &expr.kind {
            ExprKind::Conditional(..) => return self.condition(expr, unset).map(|(yes, no)| &yes | &no),
            ExprKind::After(first, _) => unset = self.stmt(first, unset)?,
            ExprKind::Local(slot) if unset.contains(slot) => {
                return Err(Problem::resolution(expr.span, "this variable may not have been given a value"));
            }
            _ => {}
        }
        let mut unset = expr.operands().into_iter().try_fold(unset, |unset, it| self.expr(it, unset))?;
        match &expr.kind {
            ExprKind::SetLocal(slot, _) => _ = unset.remove(slot),
            ExprKind::Call(call) => self.call(call.method, expr.span)?,
            ExprKind::New(_, made) | ExprKind::Construct(made) => self.call(made.constructor, expr.span)?,
            _ => {}
        }
        Ok(unset)
    }

    /// A method that several interfaces declare throws only what all of them do, so abstract ones are passed over.
    fn call(&mut self, method: MethodId, at: Span) -> Fallible<()> {
        let is_sure = !self.program.method(method).is_virtual() || !self.program.class(method.class).is_abstract();
        let declared = self.program.known_signature(method).filter(|_| is_sure).into_iter().flat_map(|it| &it.throws);
        declared.filter(|it| it.class().is_some()).try_for_each(|ty| self.throw(ty, at))
    }

    fn throw(&self, ty: &Type, at: Span) -> Fallible<()> {
        let program = self.program;
        let is_known = ty.class().is_some_and(|it| program.require_complete(it, at).is_ok());
        if !is_known || self.allowed.iter().any(|it| program.is_erased_subtype(ty, it)) {
            return Ok(());
        }
        Err(Problem::resolution(at, format!("`{}` must be caught, or declared after `throws`", program.show(ty))))
    }
}
