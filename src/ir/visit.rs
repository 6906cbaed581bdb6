//! Walking over code.

use super::{Constant, Expr, ExprKind, Label, Slot, Stmt};

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

impl Stmt {
    /// Whether it can complete normally (JLS 14.22). The labels that it can jump to go into `breaks`.
    pub fn can_complete(&self, breaks: &mut Vec<Label>) -> bool {
        match self {
            Stmt::Break(label) => {
                breaks.push(*label);
                false
            }
            Stmt::Return(_) | Stmt::Throw(_) | Stmt::Fail(..) => false,
            Stmt::Block(all) => all.iter().all(|it| it.can_complete(breaks)),
            Stmt::If(_, then, otherwise) => then.can_complete(breaks) | otherwise.can_complete(breaks),
            Stmt::Labeled(label, body) => body.can_complete(breaks) || breaks.contains(label),
            Stmt::Loop(it) => {
                it.body.can_complete(breaks);
                it.condition.constant() != Some(&Constant::Bool(true))
            }
            Stmt::Try(body, catches) => {
                catches.iter().fold(body.can_complete(breaks), |any, it| it.body.can_complete(breaks) | any)
            }
            Stmt::Finally(body, finally) => finally.can_complete(breaks) && body.can_complete(breaks),
            _ => true,
        }
    }

    /// Every expression inside, outermost first.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut found = Vec::new();
        self.walk(&mut |part| {
            if let Part::Expr(expr) = part {
                found.push(expr);
            }
        });
        found
    }

    /// Visits everything inside, the bodies of lambdas included, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        visit(Part::Stmt(self));
        let (value, inner) = self.parts();
        value.into_iter().for_each(|it| it.walk(visit));
        inner.into_iter().for_each(|it| it.walk(visit));
    }

    /// The expression and the statements directly inside.
    pub fn parts(&self) -> (Option<&Expr>, Vec<&Stmt>) {
        match self {
            Stmt::Expr(it)
            | Stmt::Return(Some(it))
            | Stmt::Throw(it)
            | Stmt::Assert(it)
            | Stmt::SpecAssert(it)
            | Stmt::Assume(it) => (Some(it), Vec::new()),
            Stmt::Block(all) => (None, all.iter().collect()),
            Stmt::If(condition, then, otherwise) => (Some(condition), vec![then, otherwise]),
            Stmt::Loop(it) => (Some(&it.condition), vec![&it.body]),
            Stmt::Labeled(_, body) | Stmt::Ghost(body, _) => (None, vec![body]),
            Stmt::Try(body, catches) => {
                (None, [&**body].into_iter().chain(catches.iter().map(|it| &it.body)).collect())
            }
            Stmt::Finally(body, finally) => (None, vec![body, finally]),
            Stmt::Break(_) | Stmt::Return(None) | Stmt::Fail(..) | Stmt::InitializeFields(..) => (None, Vec::new()),
        }
    }
}

impl Expr {
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        visit(Part::Expr(self));
        match &self.kind {
            ExprKind::Lambda(lambda) => lambda.code.walk(visit),
            ExprKind::After(first, _) => first.walk(visit),
            _ => {}
        }
        self.operands().into_iter().for_each(|operand| operand.walk(visit));
    }

    /// The expressions directly inside, in the order of evaluation.
    pub fn operands(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Const(_) | Local(_) | Captured(..) | This | ClassLiteral(_) | Unknown | Moment(_) | Lambda(_) => Vec::new(),
            Outer(it, _)
            | Length(it)
            | SetLocal(_, it)
            | Not(it)
            | Negate(it, _)
            | Convert(it)
            | Fit(it)
            | Box(it)
            | Unbox(it)
            | Cast(it, _)
            | ErasureCast(it, _)
            | NonNull(it)
            | EnumKey(it)
            | InstanceOf(it, _)
            | CloneArray(it)
            | Old(it)
            | Earlier(it, _)
            | Fresh(it)
            | Defined(it)
            | TypeOf(it)
            | InvariantFor(it)
            | After(_, it) => vec![it],
            Field(object, _) => object.as_deref().into_iter().collect(),
            SetField(object, _, value) => object.as_deref().into_iter().chain([&**value]).collect(),
            Element(a, b) | Binary(_, a, b, _) | Subtype(a, b) | Identical(a, b) => vec![a, b],
            SetElement(a, b, c) | Conditional(a, b, c) => vec![a, b, c],
            Concat(all) | NewArray(_, all) | ArrayOf(_, all) | Value(_, all) => all.iter().collect(),
            Call(call) => call.receiver.iter().chain(&call.arguments).collect(),
            New(_, it) | Construct(it) => it.outers.iter().map(|outer| &outer.1).chain(&it.arguments).collect(),
            Quantified(it) => vec![&it.range, &it.body],
            Locations(all) | Unassigned(all) => all.iter().flat_map(super::Location::operands).collect(),
        }
    }

    pub fn any(&self, test: impl Fn(&Expr) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= matches!(part, Part::Expr(expr) if test(expr)));
        found
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.any(|expr| matches!(expr.kind, ExprKind::Local(used) if used == slot))
    }
}
