//! Assuming a postcondition, by filling holes wherever a conjunct defines one.

use super::{Engine, Run};
use crate::ir::{BinaryOp, Binder, Expr, ExprKind, Formula, Quantified, Quantifier};
use crate::snapshot::Span;
use crate::term::{Op, Range, Sort, Term};

impl Engine<'_> {
    /// Assumes that the formula is defined and true where `guard` holds.
    pub fn assume_formula(&mut self, formula: &Formula, guard: Term) -> Run<()> {
        if let Some(problem) = formula.dropped.first() {
            self.log.dropped.get_or_insert_with(|| problem.clone());
        }
        'parts: for part in &formula.parts {
            let mut guard = guard;
            for condition in &part.guards {
                let (value, defined) = self.evaluate_where(guard, condition)?;
                self.learn(guard, defined, condition.span)?;
                let value = self.simplify(value);
                guard = self.terms.and(guard, value);
                if guard == Term::FALSE {
                    continue 'parts;
                }
            }
            self.assume_condition(&part.condition, guard)?;
        }
        Ok(())
    }

    fn assume_condition(&mut self, condition: &Expr, guard: Term) -> Run<()> {
        if let Some((left, right)) = condition.as_and() {
            return self.assume_condition(left, guard).and_then(|()| self.assume_condition(right, guard));
        }
        match &condition.kind {
            ExprKind::Quantified(all)
                if all.quantifier == Quantifier::Forall && self.assume_each(all, guard, condition.span)? =>
            {
                return Ok(());
            }
            ExprKind::Fresh(object) if guard == Term::TRUE => {
                if let (Some(hole), Some(before)) = (self.hole_named(object)?, self.frame.before.clone()) {
                    self.fill_fresh(hole, before.horizon);
                }
            }
            ExprKind::Binary(BinaryOp::Eq, left, right, _)
                if self.assume_definition(left, right, guard, condition.span)? =>
            {
                return Ok(());
            }
            ExprKind::InstanceOf(object, ty) if guard == Term::TRUE => {
                let narrows = |engine: &Self, hole| {
                    engine
                        .known_type(hole)
                        .is_none_or(|known| known != ty && engine.program.is_erased_subtype(ty, known))
                };
                if let Some(hole) =
                    self.hole_named(object)?.filter(|&hole| narrows(self, hole) && self.exact_type(hole).is_none())
                {
                    let narrower = self.twin(hole, Range::POSITIVE);
                    self.set_bound(narrower, ty);
                    self.fill(hole, narrower);
                }
            }
            _ => {}
        }
        self.spec.undefined = None;
        let (value, defined) = self.evaluate_where(guard, condition)?;
        if defined == Term::FALSE {
            self.log.undefined.extend(self.spec.undefined.take().map(|why| (condition.span, why)));
        }
        self.learn(guard, defined, condition.span)?;
        self.learn(guard, value, condition.span)
    }

    /// `place == value`, where the place is a hole. Building the equation would only cost time, and would split a
    /// choice of objects into cases, none of which defines the hole. Says whether that was so.
    fn assume_definition(&mut self, place: &Expr, value: &Expr, guard: Term, clause: Span) -> Run<bool> {
        let is_whole = matches!(place.kind, ExprKind::Local(_) | ExprKind::Field(..))
            && (place.ty.is_reference() || place.ty.is_value());
        let Some(hole) = is_whole.then(|| self.hole_named(place)).transpose()?.flatten() else { return Ok(false) };
        let (value, defined) = self.evaluate_where(guard, value)?;
        if defined == Term::FALSE {
            return Ok(false);
        }
        self.learn(guard, defined, clause)?;
        let (hole, value, guard) = (self.current(hole), self.current(value), self.current(guard));
        let is_direct = match self.terms.sort(hole) {
            Sort::Ref => self.terms.as_op(value, Op::Ite).is_some(),
            sort => guard == Term::TRUE && sort == self.terms.sort(value),
        };
        if !(is_direct && self.is_hole(hole) && self.define(guard, hole, value, clause)?) {
            let equal = self.same(hole, value);
            self.learn(guard, equal, clause)?;
        }
        Ok(true)
    }

    fn hole_named(&mut self, object: &Expr) -> Run<Option<Term>> {
        let (value, defined) = self.evaluate(object)?;
        Ok((defined == Term::TRUE && self.is_hole(value)).then_some(value))
    }

    /// Assumes a `\forall` instance by instance, if it has few. Says whether it did.
    fn assume_each(&mut self, all: &Quantified, guard: Term, at: Span) -> Run<bool> {
        let ([binder], true) = (&all.variables[..], self.spec.binders.is_empty()) else { return Ok(false) };
        if guard == Term::TRUE && self.assume_copy(all, binder, at)? {
            return Ok(true);
        }
        let Ok(values) = self.instances(binder)? else { return Ok(false) };
        for value in values {
            self.check_budget(at)?;
            self.state.locals[binder.slot as usize] = Some(value);
            let (in_range, defined) = self.evaluate_where(guard, &all.range)?;
            self.learn(guard, defined, at)?;
            let guard = self.terms.and(guard, in_range);
            if guard != Term::FALSE {
                self.assume_condition(&all.body, guard)?;
            }
        }
        Ok(true)
    }

    /// `\forall k; from <= k < to; a[k + c] == b[k + d]` copies a slice, in one step however long it is.
    fn assume_copy(&mut self, all: &Quantified, binder: &Binder, at: Span) -> Run<bool> {
        let ExprKind::Binary(BinaryOp::Eq, left, right, _) = &all.body.kind else { return Ok(false) };
        let is_simple = !left.ty.prim().is_some_and(|prim| prim.is_floating())
            && !all.body.any(|it| matches!(it.kind, ExprKind::Call(_)));
        let Some((range, true)) =
            self.extent(binder)?.filter(|(range, _)| is_simple && range.hi.saturating_sub(range.lo) >= 8)
        else {
            return Ok(false);
        };
        let mut sides = Vec::new();
        let (index, in_range, defined) = self.bind(binder, range, at, |engine, _| {
            sides = vec![engine.eval(left)?, engine.eval(right)?];
            engine.eval(&all.range)
        })?;
        if (in_range, defined) != (Term::TRUE, Term::TRUE) {
            return Ok(false);
        }
        let (first, count) = (self.terms.int(range.lo), self.terms.int(range.hi - range.lo + 1));
        let mut windows = Vec::new();
        for side in sides {
            self.open_up(side);
            let side = self.current(side);
            let read =
                self.terms.as_op(side, Op::At).map(|[source, position, _]| (source, self.terms.sub(position, index)));
            windows.push(match read {
                Some((source, shift)) if !self.terms.is_open(source) && !self.terms.is_open(shift) => {
                    Ok((source, self.terms.add(first, shift)))
                }
                _ if !self.terms.is_open(side) => Err(side),
                _ => return Ok(false),
            });
        }
        for (target, source) in [(windows[0], windows[1]), (windows[1], windows[0])] {
            let Ok((supply, start)) = target else { continue };
            let elements = match source {
                Ok((source, from)) => {
                    let to = self.terms.add(from, count);
                    self.terms.slice(source, from, to)
                }
                Err(value) => self.terms.fill(self.terms.element_id(supply), count, value),
            };
            let is_alike = self.terms.sort(elements) == self.terms.sort(supply)
                && (source.is_ok() || self.fits_elements(supply, elements));
            if is_alike && self.fill_window(supply, start, elements, Term::TRUE) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the one value that `filled` repeats is in the range of the supply's elements.
    fn fits_elements(&mut self, supply: Term, filled: Term) -> bool {
        let value = self.terms.at(filled, Term::ZERO);
        !matches!(self.terms.element_sort(supply), Sort::Int(width) if !self.terms.range(value).within(width.range()))
    }

    /// Assumes that `condition` holds where `guard` does.
    pub fn learn(&mut self, guard: Term, condition: Term, clause: Span) -> Run<()> {
        if condition == Term::TRUE || guard == Term::FALSE {
            return Ok(());
        }
        let (guard, condition) = (self.current(guard), self.current(condition));
        let (atom, sign) = self.terms.as_op(condition, Op::Not).map_or((condition, true), |[inner, ..]| (inner, false));
        let is_learned = match (self.terms.op(atom), sign) {
            _ if !self.spec.binders.is_empty() => false,
            (Some((Op::And, [a, b, _])), true) => {
                return self.learn(guard, a, clause).and_then(|()| self.learn(guard, b, clause));
            }
            (Some((Op::Or, [a, b, _])), false) => {
                let (a, b) = (self.terms.not(a), self.terms.not(b));
                return self.learn(guard, a, clause).and_then(|()| self.learn(guard, b, clause));
            }
            (Some((Op::Eq, [a, b, _])), true) => self.learn_equal(guard, a, b, clause)?,
            (Some((Op::FloatEq, [a, b, _])), true) => {
                self.learn_float(guard, a, b, clause)? || self.learn_float(guard, b, a, clause)?
            }
            (Some((Op::Eq | Op::Le, _)), _) => guard == Term::TRUE && self.narrow(atom, sign),
            (None, _) if self.is_hole(atom) => self.define(guard, atom, sign.into(), clause)?,
            _ => false,
        };
        if is_learned {
            return Ok(());
        }
        let guarded = self.terms.implies(guard, condition);
        self.assume(guarded, clause)
    }

    /// Turns a comparison of a hole with a constant into a smaller range.
    fn narrow(&mut self, comparison: Term, holds: bool) -> bool {
        let Some((op, [a, b, _])) = self.terms.op(comparison) else { return false };
        let (hole, bound) = if a == Term::NULL { (b, a) } else { (a, b) };
        if self.open_up(hole) {
            let comparison = self.current(comparison);
            return self.narrow(comparison, holds);
        }
        let bound = self.terms.range(bound);
        let range = match (op, holds) {
            _ if !self.is_hole(hole)
                || bound.lo != bound.hi
                || !matches!(self.terms.sort(hole), Sort::Int(_) | Sort::Ref) =>
            {
                return false;
            }
            (Op::Le, true) => Range { hi: bound.hi, ..Range::ALL },
            (Op::Le, false) => Range { lo: bound.lo + 1, ..Range::ALL },
            _ if bound.lo == self.terms.range(hole).lo => Range { lo: bound.lo + 1, ..Range::ALL },
            _ => return false,
        };
        let range = range.meet(self.terms.range(hole));
        let value = if range.lo == range.hi && self.terms.sort(hole) != Sort::Ref {
            self.terms.int(range.lo)
        } else {
            self.twin(hole, range)
        };
        self.fill(hole, value);
        true
    }

    fn learn_equal(&mut self, guard: Term, a: Term, b: Term, clause: Span) -> Run<bool> {
        // The younger hole goes, so that `\result == field` keeps the field.
        for (side, other) in [(b, a), (a, b)] {
            if self.open_up(side) {
                let equal = self.terms.unsimplified_eq(side, other);
                return self.learn(guard, equal, clause).map(|()| true);
            }
            if self.is_hole(side) && self.define(guard, side, other, clause)? {
                return Ok(true);
            }
        }
        for (side, other) in [(b, a), (a, b)] {
            if self.learn_part(guard, side, other, clause)? {
                return Ok(true);
            }
        }
        if !matches!(self.terms.sort(a), Sort::Int(_)) {
            return Ok(false);
        }
        let mark = self.holes.mark;
        let Some((part, value)) =
            self.terms.isolate(a, b, |_, it| it.id() >= mark).filter(|(part, _)| ![a, b].contains(part))
        else {
            return Ok(false);
        };
        let part = if self.open_up(part) { self.current(part) } else { part };
        let value = self.current(value);
        if self.is_hole(part) {
            self.define(guard, part, value, clause)
        } else {
            self.learn_part(guard, part, value, clause)
        }
    }

    /// `side == value`, where `side` is a choice among holes, or a part of a sequence hole.
    fn learn_part(&mut self, guard: Term, side: Term, value: Term, clause: Span) -> Run<bool> {
        match self.terms.op(side) {
            Some((Op::Ite, [test, then, otherwise])) if self.is_hole(then) || self.is_hole(otherwise) => {
                let unless = self.terms.not(test);
                for (test, branch) in [(test, then), (unless, otherwise)] {
                    let test = self.simplify(test);
                    let (guard, equal) = (self.terms.and(guard, test), self.terms.eq(branch, value));
                    self.learn(guard, equal, clause)?;
                }
                Ok(true)
            }
            Some((Op::At, [supply, index, _])) if self.is_supply(supply) && self.terms.as_int(index).is_some() => {
                let hole = self.hole(self.terms.sort(side), Range::ALL);
                let element = self.terms.list(self.terms.element_id(supply), [hole]);
                if !self.fill_window(supply, index, element, Term::TRUE) {
                    return Ok(false);
                }
                let value = self.current(value);
                self.define(guard, hole, value, clause)
            }
            Some((Op::Slice, [supply, from, to])) if self.fill_window(supply, from, value, guard) => {
                let lengths = (self.terms.sub(to, from), self.terms.len(value));
                let equal = self.terms.eq(lengths.0, lengths.1);
                self.learn(guard, equal, clause).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    /// Float `==` defines the hole only up to the sign of zero, and rules out NaN.
    fn learn_float(&mut self, guard: Term, hole: Term, value: Term, clause: Span) -> Run<bool> {
        if !self.is_hole(hole) || !self.can_fill(hole, &[guard, value]) {
            return Ok(false);
        }
        let sort = self.terms.sort(hole);
        let (zero, negative_zero, sign) =
            (self.terms.float(sort, 0.0), self.terms.float(sort, -0.0), self.hole(Sort::Bool, Range::ALL));
        let (is_zero, any_zero) =
            (self.terms.float_compare(Op::FloatEq, value, zero), self.terms.ite(sign, zero, negative_zero));
        let (result, is_number) =
            (self.terms.ite(is_zero, any_zero, value), self.terms.float_compare(Op::FloatEq, value, value));
        let is_number = self.terms.implies(guard, is_number);
        self.assume(is_number, clause)?;
        self.define(guard, hole, result, clause)
    }

    /// Fills the hole where `guard` holds. What was known of the hole is then known of the value.
    fn define(&mut self, guard: Term, hole: Term, value: Term, clause: Span) -> Run<bool> {
        if !self.can_fill(hole, &[guard, value]) {
            return Ok(false);
        }
        let mut fits = match self.terms.sort(hole) {
            Sort::Int(_) => self.terms.lies_in(value, self.terms.range(hole)),
            // The upper bound only says that the object exists, as every value does.
            Sort::Ref => self.terms.lies_in(value, Range { hi: i128::MAX, ..self.terms.range(hole) }),
            _ => Term::TRUE,
        };
        if let Some(ty) = self.known_type(hole).cloned() {
            let is_typed = self.is_null_or_instance(value, &ty);
            fits = self.terms.and(fits, is_typed);
        }
        let otherwise = if guard == Term::TRUE { value } else { self.twin(hole, Range::ALL) };
        let filling = self.terms.ite(guard, value, otherwise);
        self.fill(hole, filling);
        self.log.defining_clause = Some(clause);
        self.learn(guard, fits, clause).map(|()| true)
    }
}
