//! Operations on `\seq`, `\string`, `\set` and `\map`, and where each is defined.

use crate::engine::core::Engine;
use crate::engine::core::java::MAX_LENGTH;
use crate::engine::core::mode::Mode;
use crate::engine::reason::Run;
use crate::ir::{Expr, ValueOp};
use crate::model::Type;
use crate::snapshot::Span;
use crate::term::{Edit, Op, Range, Sort, Term, Width};

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub(in crate::engine::core) fn value_op(&mut self, expr: &Expr, op: ValueOp, operands: &[Expr]) -> Run<Term> {
        if op == ValueOp::List {
            let values = self.eval_all(operands)?;
            return Ok(self.listed(&expr.ty, &values));
        } else if let Some((front, last)) = expr.as_append() {
            let (front, last) = (self.eval(front)?, self.eval(last)?);
            return self.appended(front, last, expr.span);
        }
        let mut values = [Term::FALSE; 3];
        for (value, operand) in values.iter_mut().zip(operands) {
            *value = self.eval(operand)?;
        }
        self.operate_on_values(expr, op, values)
    }

    pub(super) fn listed(&mut self, ty: &Type, values: &[Term]) -> Term {
        match self.sort(ty) {
            Sort::Seq(element) => self.prover.terms.list_of(element, values),
            sort => self.prover.terms.empty_map(sort),
        }
    }

    pub(super) fn operate_on_values(&mut self, expr: &Expr, op: ValueOp, [a, b, c]: [Term; 3]) -> Run<Term> {
        let at = expr.span;
        let op = match op {
            ValueOp::Length => return Ok(self.prover.terms.len(a)),
            ValueOp::Text | ValueOp::Contents | ValueOp::List => unreachable!("{op:?} has a function of its own"),
            ValueOp::EmptyMap => return Ok(self.listed(&expr.ty, &[])),
            ValueOp::InsertAt => return self.spliced(expr, Edit::Insert, [a, b, c]),
            ValueOp::RemoveAt => return self.spliced(expr, Edit::Remove, [a, b, c]),
            ValueOp::Contains => return Ok(self.contains(a, b)),
            ValueOp::IndexOf | ValueOp::IndexOfValue => {
                return Ok(self.theories.index_of(&mut self.memory, &mut self.prover, op, a, b, at));
            }
            ValueOp::Repeat => {
                let is_count = self.prover.terms.le(Term::ZERO, b);
                self.well_defined(is_count, at, "the count is negative")?;
                let repeated = self.theories.repeated(&mut self.prover, a, b);
                return self.within_memory(repeated, at);
            }
            ValueOp::Concat => {
                let joined = self.prover.terms.apply(Op::Concat, [a, b, c]);
                return self.within_memory(joined, at);
            }
            ValueOp::Reversed | ValueOp::Sorted => return Ok(self.theories.rearranged(&mut self.prover, op, a, at)),
            ValueOp::Shuffled => return Ok(self.theories.shuffled(&mut self.memory, &mut self.prover, a, b, at)),
            ValueOp::SortedByValue => return Ok(self.theories.sorted_by_value(&mut self.memory, &mut self.prover, a)),
            ValueOp::ElementType => return Ok(self.theories.element_type(&mut self.memory, &mut self.prover, a, at)),
            ValueOp::ByIdentity => return Ok(self.theories.is_by_identity(&mut self.memory, &mut self.prover, a)),
            ValueOp::At | ValueOp::Update => {
                let length = self.prover.terms.len(a);
                let inside = self.prover.terms.between(Term::ZERO, b, length);
                self.well_defined(inside, at, "the index is outside the sequence")?;
                if op == ValueOp::At { Op::At } else { Op::Update }
            }
            ValueOp::Slice => {
                let length = self.prover.terms.len(a);
                let in_order =
                    [(Term::ZERO, b), (b, c), (c, length)].map(|(low, high)| self.prover.terms.le(low, high));
                let inside = self.prover.terms.all(in_order);
                self.well_defined(inside, at, "the range is outside the sequence")?;
                Op::Slice
            }
            ValueOp::Get => {
                let is_present = self.prover.terms.has(a, b);
                self.well_defined(is_present, at, "the map has no such key")?;
                Op::Get
            }
            ValueOp::Has => Op::Has,
            ValueOp::Put => Op::Put,
            ValueOp::Remove => Op::Remove,
            ValueOp::Union => Op::Union,
            ValueOp::Intersect => Op::Intersect,
            ValueOp::Subtract => Op::Subtract,
            ValueOp::Size => Op::Size,
        };
        Ok(self.prover.terms.apply(op, [a, b, c]))
    }

    fn spliced(&mut self, expr: &Expr, edit: Edit, [sequence, index, value]: [Term; 3]) -> Run<Term> {
        let terms = &mut self.prover.terms;
        if let Some(list) = terms.as_position(index).and_then(|at| terms.edited(sequence, edit, at, value)) {
            return Ok(list);
        }
        let mut front = self.operate_on_values(expr, ValueOp::Slice, [sequence, Term::ZERO, index])?;
        if edit == Edit::Insert {
            front = self.appended(front, value, expr.span)?;
        }
        let (from, to) =
            (self.prover.terms.offset(index, (edit == Edit::Remove).into()), self.prover.terms.len(sequence));
        let back = self.operate_on_values(expr, ValueOp::Slice, [sequence, from, to])?;
        self.operate_on_values(expr, ValueOp::Concat, [front, back, Term::FALSE])
    }

    /// Makes no list of the one element, where that can be helped.
    pub(super) fn appended(&mut self, front: Term, last: Term, at: Span) -> Run<Term> {
        let terms = &mut self.prover.terms;
        if let Some(list) = terms.extended(front, &[last]) {
            return Ok(list);
        }
        let back = terms.list_of(terms.element_id(front), &[last]);
        let joined = terms.concat(front, back);
        self.within_memory(joined, at)
    }

    /// A sequence stands for something that the library must store, so it has the bound of a test's own arrays.
    fn within_memory(&mut self, sequence: Term, at: Span) -> Run<Term> {
        let length = self.prover.terms.len(sequence);
        if self.prover.terms.range(length).lo > MAX_LENGTH && self.policy.bounds_lengths {
            return Err(self.limit(at, format!("a sequence of more than {MAX_LENGTH} elements may not fit in memory")));
        }
        Ok(sequence)
    }

    pub fn contains(&mut self, sequence: Term, wanted: Term) -> Term {
        if let Some(elements) = self.prover.terms.elements(sequence, 4096) {
            self.prover.spend(elements.len() as u64);
            let matches: Vec<Term> = elements.into_iter().map(|element| self.same(element, wanted)).collect();
            return self.prover.terms.any(matches);
        }
        let index = self.prover.terms.unused_bound(&[sequence, wanted], Sort::Int(Width::Unbounded), Range::LENGTH);
        let (length, element) = (self.prover.terms.len(sequence), self.prover.terms.at(sequence, index));
        let (inside, matches) = (self.prover.terms.lt(index, length), self.prover.terms.eq(element, wanted));
        let found = self.prover.terms.and(inside, matches);
        self.prover.terms.exists(index, found)
    }
}
