//! The disjunctions of a spec, which condition coverage tells apart.

use super::{Case, Constant, Entry, Expr, ExprKind, Formula};
use crate::snapshot::Span;

/// `parts[0] || parts[1] || ...`, which matters where the guards hold.
#[derive(Clone)]
pub struct Disjunction<'a> {
    pub span: Span,
    pub guards: Vec<&'a Expr>,
    pub parts: Vec<&'a Expr>,
}

impl Expr {
    /// The operands of nested `||`, in order.
    fn disjuncts(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Conditional(left, then, right) if then.constant() == Some(&Constant::Bool(true)) => {
                [left.disjuncts(), right.disjuncts()].concat()
            }
            _ => vec![self],
        }
    }

    /// Those that `&&` and `||` alone lead to.
    fn add_disjunctions<'a>(&'a self, guards: &[&'a Expr], found: &mut Vec<Disjunction<'a>>) {
        for conjunct in self.conjuncts() {
            let parts = conjunct.disjuncts();
            if parts.len() > 1 {
                found.push(Disjunction { span: conjunct.span, guards: guards.to_vec(), parts: parts.clone() });
                parts.into_iter().for_each(|part| part.add_disjunctions(guards, found));
            }
        }
    }
}

impl Formula {
    pub fn disjunctions(&self) -> Vec<Disjunction<'_>> {
        let mut found = Vec::new();
        for part in &self.parts {
            part.condition.add_disjunctions(&part.guards.iter().map(|it| &**it).collect::<Vec<_>>(), &mut found);
        }
        found
    }
}

impl Case {
    pub fn preconditions(&self) -> impl Iterator<Item = &Expr> {
        self.entry.iter().filter_map(|it| if let Entry::Require(it) = it { Some(it) } else { None })
    }

    pub fn entry_disjunctions(&self) -> Vec<Disjunction<'_>> {
        let mut found = Vec::new();
        self.preconditions().for_each(|it| it.add_disjunctions(&[], &mut found));
        found
    }
}
