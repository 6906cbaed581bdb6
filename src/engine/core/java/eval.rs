//! Expressions, of code and of specs alike.

use crate::engine::core::Engine;
use crate::engine::core::mode::{Event, Mode, Step};
use crate::engine::reason::{Run, Stop};
use crate::ir::{Constant, Expr, ExprKind, ValueOp};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::term::{Range, Sort, Term};

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub(in crate::engine::core) fn eval_all(&mut self, exprs: &[Expr]) -> Run<Vec<Term>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.eval(expr)?);
        }
        Ok(values)
    }

    /// A value that may be null no longer.
    pub(in crate::engine::core) fn eval_object(&mut self, expr: &Expr) -> Run<Term> {
        let object = self.eval(expr)?;
        self.non_null(object, expr.span)?;
        Ok(object)
    }

    pub(super) fn this(&self, at: Span) -> Run<Term> {
        let missing =
            || Stop::Halt(Box::new(self.explain_problem(&Problem::resolution(at, "there is no `this` here"), at)));
        self.control.frame.this.ok_or_else(missing)
    }

    /// As `eval`, for what a story tells of.
    pub(super) fn eval_condition(&mut self, expr: &Expr) -> Run<Term> {
        let value = self.eval(expr)?;
        M::observe(self, Event::Condition { written: expr, value, is_required: false });
        Ok(value)
    }

    /// Most operands are variables or numbers, which cost no call and no step.
    #[inline(always)]
    pub fn eval(&mut self, expr: &Expr) -> Run<Term> {
        match expr.kind {
            ExprKind::Local(slot) if let Some(value) = self.control.locals[slot as usize] => Ok(self.current(value)),
            ExprKind::Const(Constant::Int(value)) => Ok(self.prover.terms.int(value.into())),
            _ => self.eval_node(expr),
        }
    }

    fn eval_node(&mut self, expr: &Expr) -> Run<Term> {
        self.prover.spend(1);
        let span = expr.span;
        let value = match &expr.kind {
            ExprKind::Const(constant) => return Ok(self.constant(constant)),
            ExprKind::Local(slot) => {
                let value = M::captured(self, None, *slot, &expr.ty);
                self.assigned(value, span)?
            }
            ExprKind::Captured(body, slot) => {
                let Some(captured) = self.captured_from(*body) else {
                    let input = M::captured(self, Some(*body), *slot, &expr.ty);
                    return input.ok_or_else(|| self.unsupported(span, "a variable captured by an unknown object"));
                };
                self.assigned(captured.locals.get(*slot as usize).copied().flatten(), span)?
            }
            ExprKind::This => self.this(span)?,
            ExprKind::Outer(inner, class) => {
                let inner = self.eval(inner)?;
                self.memory.outer(&mut self.prover, inner, *class)
            }
            ExprKind::Field(object, field) => {
                let object = object.as_ref().map_or(Ok(Term::NULL), |object| self.eval_object(object))?;
                self.read_field(object, *field, span)?
            }
            ExprKind::SetField(object, field, value) => {
                let target = object.as_ref().map_or(Ok(Term::NULL), |object| self.eval(object))?;
                let value = self.eval(value)?;
                object.iter().try_for_each(|object| self.non_null(target, object.span))?;
                self.assign_field(target, *field, value, span)?;
                value
            }
            ExprKind::SetLocal(slot, value) => {
                let value = self.eval(value)?;
                self.control.locals[*slot as usize] = Some(value);
                value
            }
            ExprKind::After(first, value) => self.exec(first).and_then(|()| self.eval(value))?,
            ExprKind::Not(operand) => {
                let operand = self.eval(operand)?;
                self.prover.terms.not(operand)
            }
            ExprKind::Binary(_, left, right, _) => {
                let operands = (self.eval(left)?, self.eval(right)?);
                self.operate(expr, operands)?
            }
            ExprKind::Conditional(test, then, otherwise) => {
                let test = self.eval_condition(test)?;
                self.branch(test, |engine| engine.eval_condition(then), |engine| engine.eval(otherwise))?
            }
            ExprKind::Call(call) => self.call(call, span)?,
            ExprKind::Element(array, index) => self.element(array, index, span)?,
            ExprKind::SetElement(array, index, value) => self.set_element(array, index, value, span)?,
            _ if let Some(operand) = expr.sole_operand() => {
                let value = self.eval(operand)?;
                self.unary(expr, operand, value)?
            }
            _ => self.eval_rare(expr)?,
        };
        Ok(self.current(value))
    }

    /// `value` is that of the expression's sole operand.
    #[inline(never)]
    pub(in crate::engine::core) fn unary(&mut self, expr: &Expr, operand: &Expr, value: Term) -> Run<Term> {
        let (span, value) = (expr.span, self.current(value));
        use ExprKind::*;
        if matches!(expr.kind, Length(_) | Unbox(_) | NonNull(_) | TypeOf(_) | Value(..)) {
            self.non_null(value, operand.span)?;
        }
        match &expr.kind {
            Length(_) => Ok(self.length(value)),
            Negate(_, arithmetic) => self.negate(operand, value, *arithmetic),
            Convert(_) => self.convert(operand, value, &expr.ty),
            Fit(_) => self.fit(operand, value, &expr.ty),
            Box(_) => self.box_up(value, &operand.ty, span),
            Unbox(_) => self.unbox(value, &operand.ty, span),
            ErasureCast(_, ty) => {
                M::before(self, Step::ErasedCast(value, ty, span))?;
                self.check_cast(value, ty, span).map(|()| value)
            }
            Cast(_, ty) => self.check_cast(value, ty, span).map(|()| value),
            NonNull(_) => Ok(value),
            InstanceOf(_, ty) => Ok(self.is_instance_at(value, ty, span)),
            TypeOf(_) => {
                let class = self.memory.class_of(&mut self.prover, value);
                self.describe_class(class, span)
            }
            Value(ValueOp::Text, _) => Ok(self.memory.text(&mut self.prover, value)),
            Value(ValueOp::Contents, _) => Ok(self.contents(value, &operand.ty)),
            other => unreachable!("{other:?} has no sole operand"),
        }
    }

    /// Kept apart so that the common cases above need little stack.
    #[inline(never)]
    fn eval_rare(&mut self, expr: &Expr) -> Run<Term> {
        let span = expr.span;
        Ok(match &expr.kind {
            ExprKind::EnumKey(operand) => {
                self.prepare_enum_switch(span)?;
                self.eval_object(operand)?
            }
            ExprKind::Concat(parts) => self.concatenate(parts)?,
            ExprKind::New(class, construction) => self.new_object(*class, construction, span)?,
            ExprKind::Construct(construction) => self.delegate(construction, span)?,
            ExprKind::NewArray(ty, lengths) => self.new_array(ty, lengths, span)?,
            ExprKind::ArrayOf(ty, elements) => {
                let elements = self.eval_all(elements)?;
                self.array_of(ty, elements)
            }
            ExprKind::CloneArray(array) => self.clone_array(array)?,
            ExprKind::Lambda(lambda) => {
                for &interface in lambda.interfaces.iter().filter(|&&it| self.program.class(it).is_test_code) {
                    self.initialize_interface(interface, span)?;
                }
                M::observe(self, Event::Lambda(span));
                self.closure(lambda)
            }
            ExprKind::ClassLiteral(ty) => self.class_literal(ty, span)?,
            ExprKind::Old(value) => self.old(value)?,
            ExprKind::Moment(variables) => self.keep_moment(variables),
            ExprKind::Earlier(value, slot) => self.earlier(value, *slot)?,
            ExprKind::Fresh(object) => self.is_fresh(object)?,
            ExprKind::Defined(value) => self.is_defined(value)?,
            ExprKind::InvariantFor(object) => self.invariant_for(object)?,
            ExprKind::Subtype(class, of) => {
                let is_named = matches!(of.kind, ExprKind::ClassLiteral(_));
                let (class, of) = (self.eval_object(class)?, self.eval_object(of)?);
                // A class that the test has passed, as to `isInstance`, is a real one.
                match (self.memory.type_of(class), self.memory.type_of(of)) {
                    (Some(class), Some(of)) if !is_named && self.may_really_extend(class, of) => {
                        self.prover.unknown(Sort::Bool, Range::ALL)
                    }
                    _ => self.memory.is_subclass(&mut self.prover, class, of),
                }
            }
            ExprKind::Identical(left, right) => {
                let (left, right) = (self.eval(left)?, self.eval(right)?);
                self.same(left, right)
            }
            ExprKind::Quantified(quantified) => self.quantified(quantified, span)?,
            ExprKind::Value(op, operands) => self.value_op(expr, *op, operands)?,
            ExprKind::Locations(locations) => self.locset(locations, span)?,
            ExprKind::Unassigned(locations) => M::is_unassigned(self, locations, span)?,
            ExprKind::Unknown => self.unknown_of(&expr.ty, true),
            common => unreachable!("{common:?} is handled by `eval`"),
        })
    }

    fn assigned(&mut self, value: Option<Term>, at: Span) -> Run<Term> {
        value.ok_or_else(|| self.problem(&Problem::resolution(at, "this variable may have no value yet"), at))
    }

    pub fn constant(&mut self, constant: &Constant) -> Term {
        match constant {
            Constant::Null => Term::NULL,
            Constant::Bool(value) => (*value).into(),
            Constant::Int(value) => self.prover.terms.int((*value).into()),
            Constant::Float(value) => self.prover.terms.float(Sort::Float, (*value).into()),
            Constant::Double(value) => self.prover.terms.float(Sort::Double, *value),
            Constant::Text(units) => self.memory.literal(&mut self.prover, units),
        }
    }
}
