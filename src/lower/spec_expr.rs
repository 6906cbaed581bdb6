//! JML's backslash keywords.

use super::lowerer::Lowerer;
use crate::ir::{Arithmetic, BinaryOp, Constant, Expr, ExprKind, ValueOp};
use crate::model::Type;
use crate::problem::{Fallible, Problem, suggestion};
use crate::snapshot::Span;
use crate::syntax::ast::{self, ExprKind as Ast};

/// Valid JML, in some dialect, that is not modelled.
const UNMODELLED: [&str; 20] = [
    "\\erasure",
    "\\static_invariant_for",
    "\\is_initialized",
    "\\reach",
    "\\lockset",
    "\\max",
    "\\duration",
    "\\space",
    "\\working_space",
    "\\only_assigned",
    "\\only_accessed",
    "\\only_called",
    "\\only_captured",
    "\\same",
    "\\inv",
    "\\values",
    "\\past",
    "\\new_elems_fresh",
    "\\typearg",
    "\\isarray",
];

impl Lowerer<'_> {
    pub fn keyword(
        &mut self,
        keyword: &str,
        operands: &[ast::Expr],
        target: Option<&Type>,
        span: Span,
    ) -> Fallible<Expr> {
        let program = self.program;
        if let Some(value) = self.locset_keyword(keyword, operands, span)? {
            return Ok(value);
        }
        Ok(match (keyword, operands) {
            ("\\index" | "\\count", []) => self.trip_count(span)?,
            ("\\not_assigned", [_, ..]) => {
                let unassigned = ExprKind::Unassigned(self.locations(operands)?).typed(Type::BOOLEAN, span);
                self.all(operands, Self::not_modified)?.and(unassigned)
            }
            ("\\result", []) => {
                let result = self.outcome.clone().filter(|result| result.ty != Type::Void);
                result.ok_or_else(|| {
                    Problem::resolution(span, "`\\result` needs an `ensures` clause and a method with a result")
                })?
            }
            ("\\old", [value]) => self.old(value, self.statement_start, target)?,
            ("\\pre", [value]) => self.old(value, None, target)?,
            ("\\old", [value, label]) => self.labelled_old(value, label, target)?,
            ("\\fresh", [_, ..]) => {
                self.all(operands, |it, object| match it.expr(object)? {
                    // OpenJML treats its value types as objects that are never shared.
                    value if value.ty.is_value() => Ok(Expr::boolean(true, span)),
                    value if value.ty.is_reference() => Ok(value.wrap(Type::BOOLEAN, ExprKind::Fresh)),
                    value => it.mismatch(&value, "an object"),
                })?
            }
            ("\\defined", [value]) => self.expr(value)?.wrap(Type::BOOLEAN, ExprKind::Defined),
            ("\\invariant_for", [_, ..]) => {
                self.all(operands, |it, object| Ok(it.object(object)?.wrap(Type::BOOLEAN, ExprKind::InvariantFor)))?
            }
            ("\\not_modified", [_, ..]) => self.all(operands, Self::not_modified)?,
            ("\\nonnullelements", [_, ..]) => self.all(operands, Self::non_null_elements)?,
            ("\\elemtype", [class]) => {
                let ty = Type::from(program.known.class);
                ExprKind::Value(ValueOp::ElementType, vec![self.assigned(class, &ty)?]).typed(ty, span)
            }
            ("\\by_identity", [class]) => {
                let class = self.assigned(class, &program.known.class.into())?;
                ExprKind::Value(ValueOp::ByIdentity, vec![class]).typed(Type::BOOLEAN, span)
            }
            ("\\typeof", [value]) => match self.expr(value)? {
                value if value.ty.is_reference() => value.wrap(program.known.class.into(), ExprKind::TypeOf),
                value => ExprKind::ClassLiteral(value.ty).typed(program.known.class.into(), span),
            },
            ("\\identical", [left, right]) => match self.binary(BinaryOp::Eq, left, right, None)? {
                Expr { kind: ExprKind::Binary(_, left, right, _), .. } => {
                    ExprKind::Identical(left, right).typed(Type::BOOLEAN, span)
                }
                _ => {
                    let left = self.expr(left)?;
                    let right = self.assigned(right, &left.ty)?;
                    ExprKind::Identical(Box::new(left), Box::new(right)).typed(Type::BOOLEAN, span)
                }
            },
            ("\\distinct", [_, ..]) => {
                let pairs =
                    operands.iter().enumerate().flat_map(|(at, a)| operands[at + 1..].iter().map(move |b| (a, b)));
                let differences: Vec<_> =
                    pairs.map(|(a, b)| ast::Expr::binary(BinaryOp::Ne, a.clone(), b.clone())).collect();
                self.all(&differences, Self::condition)?
            }
            ("\\java_math" | "\\bigint_math" | "\\safe_math", [value]) => {
                let inner = if keyword == "\\java_math" { Arithmetic::Wrapping } else { Arithmetic::Mathematical };
                let outer = std::mem::replace(&mut self.arithmetic, inner);
                let value = self.expr_for(value, target);
                self.arithmetic = outer;
                value?
            }
            ("\\lbl" | "\\lblpos" | "\\lblneg", [_, value])
            | ("\\nowarn" | "\\nowarn_op" | "\\warn" | "\\warn_op", [value]) => self.expr_for(value, target)?,
            ("\\seq_empty", []) => self.list(&[], target, span)?,
            ("\\seq_singleton", [_]) => self.list(operands, target, span)?,
            (
                "\\seq_concat" | "\\seq_sub" | "\\seq_get" | "\\seq_put" | "\\seq_length" | "\\seq_reverse",
                [sequence, rest @ ..],
            ) => {
                let sequence = self.expr_for(sequence, target.filter(|ty| ty.is_value()))?;
                self.value_method(sequence, &keyword["\\seq_".len()..], rest, span)?
            }
            _ if UNMODELLED.contains(&keyword) || keyword.starts_with("\\dl_") => {
                return Err(Problem::unsupported(span, format!("`{keyword}`")));
            }
            _ => {
                let known =
                    ["\\result", "\\old", "\\fresh", "\\typeof", "\\forall", "\\exists", "\\not_modified", "\\nothing"];
                return Err(Problem::resolution(
                    span,
                    format!("`{keyword}` cannot be used like this{}", suggestion(keyword, known)),
                ));
            }
        })
    }

    fn all(
        &mut self,
        operands: &[ast::Expr],
        lower: impl Fn(&mut Self, &ast::Expr) -> Fallible<Expr>,
    ) -> Fallible<Expr> {
        let parts = operands.iter().map(|operand| lower(self, operand)).collect::<Fallible<Vec<_>>>()?;
        Ok(parts
            .into_iter()
            .reduce(Expr::and)
            .unwrap_or_else(|| Expr::boolean(true, Span::start_of(self.scope.unit.file))))
    }

    pub fn object(&mut self, value: &ast::Expr) -> Fallible<Expr> {
        let value = self.expr(value)?;
        if value.ty.is_reference() { Ok(value) } else { self.mismatch(&value, "an object") }
    }

    fn not_modified(&mut self, location: &ast::Expr) -> Fallible<Expr> {
        if matches!(location.kind, Ast::AllFields(_) | Ast::Keyword(..)) {
            return Err(Problem::unsupported(location.span, "`\\not_modified` of a set of fields"));
        }
        let now = self.expr(location)?;
        let before = now.clone().wrap(now.ty.clone(), ExprKind::Old);
        Ok(match now.ty.prim().is_some_and(|prim| prim.is_floating()) {
            true => ExprKind::Identical(Box::new(now), Box::new(before)).typed(Type::BOOLEAN, location.span),
            false => now.compare(BinaryOp::Eq, before),
        })
    }

    fn non_null_elements(&mut self, array: &ast::Expr) -> Fallible<Expr> {
        let (value, span) = (self.expr(array)?, array.span);
        let lacks_null = |elements: Expr| {
            let null = ExprKind::Const(Constant::Null).typed(Type::Null, span);
            ExprKind::Value(ValueOp::Contains, vec![elements, null]).typed(Type::BOOLEAN, span).negated()
        };
        if matches!(&value.ty, Type::Seq(element) if element.is_reference()) {
            return Ok(lacks_null(value));
        }
        let array = self.object(array)?;
        if !array.ty.element().is_some_and(Type::is_reference) {
            return Ok(array.equals_null().negated());
        }
        let contents = ExprKind::Value(ValueOp::Contents, vec![array.clone()]);
        Ok(array
            .equals_null()
            .negated()
            .and(lacks_null(contents.typed(Type::Seq(Box::new(self.program.object())), span))))
    }
}
