//! Quantifiers: spelled out where the range is small or known, and otherwise left to the solver.

use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::engine::reason::Run;
use crate::ir::{Arithmetic, BinaryOp, Binder, Quantified, Quantifier};
use crate::snapshot::Span;
use crate::term::{Range, Sort, Term};

/// The most values to try when the range is known exactly, and when it is only known to be small.
const MAX_KNOWN: i128 = 1 << 17;
const MAX_POSSIBLE: i128 = 64;
const SHORT: i128 = 5;
const MAX_BINDERS: usize = 32;

/// What the instances seen so far come to.
struct Total {
    value: Term,
    /// For `\min` and `\max`: whether any instance was in range.
    has_value: Term,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// The values that an integer variable can take, and whether the bounds were known exactly.
    pub(in crate::engine::core) fn extent(&mut self, binder: &Binder) -> Run<Option<(Range, bool)>> {
        let Sort::Int(width) = self.sort(&binder.ty) else { return Ok(None) };
        let (mut range, mut exact) = (width.range(), Range::ALL);
        for (bounds, is_lower) in [(&binder.lower, true), (&binder.upper, false)] {
            for (bound, offset) in bounds {
                let (value, Term::TRUE) = self.evaluate(bound)? else { continue };
                let own = self.prover.terms.range(value).plus(Range::point((*offset).into()));
                let side =
                    if is_lower { Range { lo: own.lo, ..Range::ALL } } else { Range { hi: own.hi, ..Range::ALL } };
                range = range.meet(side);
                exact = if own.lo == own.hi { exact.meet(side) } else { exact };
            }
        }
        Ok(Some((range, exact.is_bounded())))
    }

    /// The values to spell the variable out over, if there are few enough.
    pub(in crate::engine::core) fn instances(&mut self, binder: &Binder) -> Run<Result<Vec<Term>, Range>> {
        Ok(match self.extent(binder)? {
            None if self.sort(&binder.ty) == Sort::Bool => Ok(vec![Term::FALSE, Term::TRUE]),
            // Only the objects that exist by now are meant.
            None if binder.ty.is_reference() => {
                let horizon = self.spec.old_horizon.unwrap_or(self.prover.terms.horizon);
                Err(Range::new((!binder.nullable).into(), horizon.into()))
            }
            None => Err(Range::ALL),
            Some((range, is_exact))
                if range.hi.saturating_sub(range.lo) < if is_exact { MAX_KNOWN } else { MAX_POSSIBLE } =>
            {
                Ok((range.lo..=range.hi).map(|value| self.prover.terms.int(value)).collect())
            }
            Some((range, _)) => Err(range),
        })
    }

    pub(in crate::engine::core) fn quantified(&mut self, quantified: &Quantified, at: Span) -> Run<Term> {
        if let [binder] = &quantified.variables[..]
            && !matches!(quantified.quantifier, Quantifier::Forall | Quantifier::Exists)
            && self.instances(binder)?.is_err()
        {
            return self.open_total(quantified, binder, at);
        }
        let start = match quantified.quantifier {
            Quantifier::Forall => Term::TRUE,
            Quantifier::Exists => Term::FALSE,
            Quantifier::NumOf => Term::ZERO,
            Quantifier::Product => match self.sort(&quantified.body.ty) {
                Sort::Int(_) => Term::ONE,
                Sort::Real => self.prover.terms.exact(Term::ONE),
                sort => self.prover.terms.float(sort, 1.0),
            },
            _ => self.zero(&quantified.body.ty),
        };
        let mut total = Total { value: start, has_value: Term::FALSE };
        self.accumulate(quantified, &quantified.variables, &mut total, at)?;
        if !matches!(quantified.quantifier, Quantifier::Min | Quantifier::Max) {
            return Ok(total.value);
        }
        self.extreme_or_default(quantified, total.has_value, total.value, at)
    }

    /// Over an empty range, `\min` and `\max` give the extreme value of their type, where it has one.
    pub(super) fn extreme_or_default(
        &mut self,
        quantified: &Quantified,
        has_value: Term,
        value: Term,
        at: Span,
    ) -> Run<Term> {
        match self.sort(&quantified.body.ty) {
            Sort::Int(width) if width.range().is_bounded() => {
                let extreme = self.prover.terms.int(if quantified.quantifier == Quantifier::Min {
                    width.range().hi
                } else {
                    width.range().lo
                });
                Ok(self.prover.terms.ite(has_value, value, extreme))
            }
            _ => self.well_defined(has_value, at, "the range is empty").map(|()| value),
        }
    }

    /// For a run that may choose its input: takes one whose range is short enough to spell out.
    fn first_few(&mut self, binder: &Binder) -> Run<Option<Vec<Term>>> {
        let (Some((from, more)), Some((last, less))) = (binder.lower.first(), binder.upper.first()) else {
            return Ok(None);
        };
        let ((from, Term::TRUE), (last, has_last)) = (self.evaluate(from)?, self.evaluate(last)?) else {
            return Ok(None);
        };
        let Sort::Int(width) = self.sort(&binder.ty) else { return Ok(None) };
        if has_last == Term::FALSE {
            return Ok(None);
        }
        let values: Vec<Term> = (0..SHORT).map(|it| self.prover.terms.offset(from, i128::from(*more) + it)).collect();
        let (last, highest) = (self.prover.terms.offset(last, (*less).into()), values[values.len() - 1]);
        let ends = [values[0], highest].map(|it| self.prover.terms.lies_in(it, width.range()));
        let is_short = [has_last, self.prover.terms.le(last, highest), ends[0], ends[1]];
        let is_short = self.prover.terms.all(is_short);
        // Where it is plainly long, the fact ends the search's hope on this path.
        let _ = self.prover.add_fact(is_short, None);
        Ok(Some(values))
    }

    fn accumulate(&mut self, quantified: &Quantified, binders: &[Binder], total: &mut Total, at: Span) -> Run<()> {
        let Some((binder, rest)) = binders.split_first() else { return self.add_instance(quantified, total, at) };
        let instances = match self.instances(binder)? {
            Err(range) if self.policy.has_short_quantifiers && self.prover.binders().is_empty() => {
                self.first_few(binder)?.ok_or(range)
            }
            instances => instances,
        };
        let range = match instances {
            Err(range) => range,
            Ok(values) => {
                for value in values {
                    self.check_budget(at)?;
                    self.control.locals[binder.slot as usize] = Some(value);
                    self.accumulate(quantified, rest, total, at)?;
                    if matches!(
                        (quantified.quantifier, total.value),
                        (Quantifier::Forall, Term::FALSE) | (Quantifier::Exists, Term::TRUE)
                    ) {
                        break;
                    }
                }
                return Ok(());
            }
        };
        let is_universal = quantified.quantifier == Quantifier::Forall;
        if !is_universal && quantified.quantifier != Quantifier::Exists {
            return Err(
                self.unsupported(at, "a sum, product, count or extreme of several variables over an open range")
            );
        }
        let (variable, body, defined) = self.bind(binder, range, at, |engine, is_typed| {
            let mut inner = Total { value: is_universal.into(), has_value: Term::FALSE };
            engine.branch(
                is_typed,
                |engine| engine.accumulate(quantified, rest, &mut inner, at).map(|()| inner.value),
                |_| Ok(is_universal.into()),
            )
        })?;
        let always_defined = self.prover.terms.forall(variable, defined);
        self.prover.restrict(always_defined)?;
        total.value = match is_universal {
            true => {
                let all = self.prover.terms.forall(variable, body);
                self.prover.terms.and(total.value, all)
            }
            false => {
                let any = self.prover.terms.exists(variable, body);
                self.prover.terms.or(total.value, any)
            }
        };
        Ok(())
    }

    /// Evaluates `action` once for a symbolic value of the variable. It is told whether that has the right class.
    /// Gives the variable, the value and where it is defined.
    pub(in crate::engine::core) fn bind(
        &mut self,
        binder: &Binder,
        range: Range,
        at: Span,
        action: impl FnOnce(&mut Self, Term) -> Run<Term>,
    ) -> Run<(Term, Term, Term)> {
        if self.prover.binders().len() >= MAX_BINDERS {
            return Err(self.limit(at, format!("quantifiers are nested more than {MAX_BINDERS} deep")));
        }
        let sort = self.sort(&binder.ty);
        let variable = self.prover.bind(sort, range);
        self.control.locals[binder.slot as usize] = Some(variable);
        let is_typed = if sort == Sort::Ref {
            self.memory.is_null_or_instance(&mut self.prover, variable, &binder.ty)
        } else {
            Term::TRUE
        };
        let evaluated = self.in_spec(|engine| action(engine, is_typed));
        self.prover.unbind();
        evaluated.map(|(value, defined)| (variable, value, defined))
    }

    fn add_instance(&mut self, quantified: &Quantified, total: &mut Total, at: Span) -> Run<()> {
        let in_range = self.eval(&quantified.range)?;
        let in_range = self.prover.simplify(in_range);
        if in_range == Term::FALSE {
            return Ok(());
        }
        let (value, defined) = self.evaluate_where(in_range, &quantified.body)?;
        let is_fine = self.prover.terms.implies(in_range, defined);
        self.prover.restrict(is_fine)?;
        if defined == Term::FALSE {
            return Ok(());
        }
        let prim = quantified.body.ty.prim();
        let mut apply = |op, a, b| self.binary(op, (a, b), prim, Arithmetic::Mathematical, at);
        total.value = match quantified.quantifier {
            Quantifier::Forall => {
                let holds = self.prover.terms.implies(in_range, value);
                self.prover.terms.and(total.value, holds)
            }
            Quantifier::Exists => {
                let holds = self.prover.terms.and(in_range, value);
                self.prover.terms.or(total.value, holds)
            }
            Quantifier::NumOf => {
                let holds = self.prover.terms.and(in_range, value);
                let one = self.prover.terms.ite(holds, Term::ONE, Term::ZERO);
                self.prover.terms.add(total.value, one)
            }
            Quantifier::Sum | Quantifier::Product => {
                let next = apply(
                    if quantified.quantifier == Quantifier::Sum { BinaryOp::Add } else { BinaryOp::Mul },
                    total.value,
                    value,
                )?;
                self.prover.terms.ite(in_range, next, total.value)
            }
            Quantifier::Min | Quantifier::Max => {
                let is_better = apply(
                    if quantified.quantifier == Quantifier::Min { BinaryOp::Lt } else { BinaryOp::Gt },
                    value,
                    total.value,
                )?;
                let is_best = self.prover.terms.implies(total.has_value, is_better);
                let replaces = self.prover.terms.and(in_range, is_best);
                total.has_value = self.prover.terms.or(total.has_value, in_range);
                self.prover.terms.ite(replaces, value, total.value)
            }
        };
        Ok(())
    }
}
