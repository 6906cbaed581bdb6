//! Searching and rearranging sequences. Where the length is not known, the result is an unknown with lemmas about it.

use rustc_hash::FxHashMap;

use super::{Engine, Run};
use crate::ir::{Prim, ValueOp};
use crate::model::Type;
use crate::snapshot::Span;
use crate::term::{Func, Range, Sort, Term, Width};

const MAX_SPELLED_OUT: i128 = 1 << 17;
/// Up to this length, the solver is told that a shuffle takes no position twice.
const MAX_DISTINCT: usize = 16;
const INDEX: Sort = Sort::Int(Width::Signed(32));

#[derive(Default)]
pub(super) struct Sequences {
    functions: FxHashMap<(ValueOp, Sort, Sort), Func>,
    /// For each object whose class is known: that and its value, if it is a string or a box.
    values: FxHashMap<Term, Option<(Term, Term)>>,
    /// For each length, where a shuffle takes each element from.
    lengths: FxHashMap<usize, Func>,
    shuffles: FxHashMap<(Term, Term), Term>,
}

impl Engine<'_> {
    fn function_of(&mut self, op: ValueOp, operands: &[Term], sort: Sort, range: Range) -> Term {
        let func = *self
            .sequences
            .functions
            .entry((op, self.terms.sort(operands[0]), sort))
            .or_insert_with(|| self.terms.func(sort));
        self.terms.app(func, operands, range)
    }

    fn known_elements(&mut self, sequence: Term) -> Option<Vec<Term>> {
        let all = self.terms.elements(sequence, MAX_SPELLED_OUT)?;
        self.steps += all.len() as u64 / 16;
        Some(all)
    }

    fn value_as(&mut self, object: Term, ty: &Type) -> Term {
        match self.program.unboxed(ty) {
            Some(prim) => self.boxed_value(object, prim),
            None => self.text(object),
        }
    }

    /// The class and the value of a string or a box, and `None` for another object. An error if that is not known.
    fn plain_value(&mut self, object: Term) -> Result<Option<(Term, Term)>, ()> {
        if let Some(&known) = self.sequences.values.get(&object) {
            return Ok(known);
        }
        let ty = self.exact_type(object).filter(|_| self.terms.range(object).lo > 0).cloned();
        let found = match ty {
            _ if object == Term::NULL => None,
            Some(ty) if self.program.is_string(&ty) || self.program.unboxed(&ty).is_some() => {
                let value = Some(self.value_as(object, &ty)).filter(|&it| self.terms.is_concrete(it)).ok_or(())?;
                Some((self.class_object(&ty), value))
            }
            Some(_) => None,
            None => return Err(()),
        };
        Ok(*self.sequences.values.entry(object).or_insert(found))
    }

    fn has_same_value(&mut self, ours: Term, theirs: Term) -> Term {
        self.for_each_object(ours, &mut |engine, ours| {
            engine.for_each_object(theirs, &mut |engine, theirs| match (
                engine.plain_value(ours),
                engine.plain_value(theirs),
            ) {
                (Ok(Some(a)), Ok(Some(b))) => {
                    if a.0 == b.0 {
                        engine.terms.eq(a.1, b.1)
                    } else {
                        Term::FALSE
                    }
                }
                (Ok(None), _) | (_, Ok(None)) => engine.same(ours, theirs),
                _ => {
                    let mut ways = vec![engine.same(ours, theirs)];
                    for ty in Prim::JAVA
                        .map(|it| engine.program.boxed(&Type::Prim(it)))
                        .into_iter()
                        .chain([engine.program.string()])
                    {
                        let both = [engine.is_instance(ours, &ty), engine.is_instance(theirs, &ty)];
                        if !both.contains(&Term::FALSE) {
                            let values = (engine.value_as(ours, &ty), engine.value_as(theirs, &ty));
                            let agree = engine.terms.eq(values.0, values.1);
                            ways.push(engine.terms.all([both[0], both[1], agree]));
                        }
                    }
                    engine.terms.any(ways)
                }
            })
        })
    }

    pub fn index_of(&mut self, op: ValueOp, sequence: Term, wanted: Term, at: Span) -> Term {
        let matches = |engine: &mut Self, it| {
            if op == ValueOp::IndexOf { engine.same(it, wanted) } else { engine.has_same_value(it, wanted) }
        };
        let none = self.terms.int(-1);
        let Some(elements) = self.known_elements(sequence) else {
            let (found, length) = (
                self.function_of(op, &[sequence, wanted], INDEX, Range::new(-1, i32::MAX.into())),
                self.terms.len(sequence),
            );
            let index =
                self.terms.unused_bound(&[&self.spec.binders[..], &[sequence, wanted]].concat(), INDEX, Range::LENGTH);
            let (is_absent, there, here) =
                (self.terms.eq(found, none), self.terms.at(sequence, found), self.terms.at(sequence, index));
            let is_match = [self.terms.lt(found, length), matches(self, there)];
            let (is_match, end) = (self.terms.all(is_match), self.terms.ite(is_absent, length, found));
            let earlier = [self.terms.lt(index, end), matches(self, here)];
            let earlier = self.terms.all(earlier);
            let (is_right, is_late) = (self.terms.or(is_absent, is_match), self.terms.exists(index, earlier));
            let is_first = self.terms.not(is_late);
            [is_right, is_first].into_iter().for_each(|lemma| self.add_lemma(lemma, at, false));
            return found;
        };
        let (plain, mut candidates) =
            (if op == ValueOp::IndexOf { None } else { self.plain_value(wanted).ok().flatten() }, Vec::new());
        // A long text is not hash-consed, so two terms may hold the same.
        let plain = plain.filter(|it| self.terms.as_list(it.1).is_none_or(|text| text.len() < 64));
        for (index, element) in (0..).zip(elements) {
            let is_match = match plain.and_then(|wanted| Some(*self.sequences.values.get(&element)? == Some(wanted))) {
                Some(is_match) => is_match.into(),
                None => matches(self, element),
            };
            candidates.extend((is_match != Term::FALSE).then_some((is_match, index)));
            if is_match == Term::TRUE {
                break;
            }
        }
        self.steps += candidates.len() as u64;
        candidates.into_iter().rev().fold(none, |later, (is_match, index)| {
            let index = self.terms.int(index);
            self.terms.ite(is_match, index, later)
        })
    }

    pub fn repeated(&mut self, sequence: Term, count: Term, at: Span) -> Run<Term> {
        let is_count = self.terms.le(Term::ZERO, count);
        self.well_defined(is_count, at, "the count is negative")?;
        let sort = self.terms.element_id(sequence);
        match (self.known_elements(sequence), self.terms.as_int(count)) {
            (Some(all), _) if all.len() == 1 => Ok(self.terms.fill(sort, count, all[0])),
            (Some(all), Some(count)) if (0..=MAX_SPELLED_OUT).contains(&count.saturating_mul(all.len() as i128)) => {
                Ok(self.terms.list(sort, all.repeat(if all.is_empty() { 0 } else { count as usize })))
            }
            _ => {
                let (supply, length) = (
                    self.function_of(ValueOp::Repeat, &[sequence, count], self.terms.sort(sequence), Range::ALL),
                    self.terms.len(sequence),
                );
                let length = self.terms.mul(length, count);
                Ok(self.terms.slice(supply, Term::ZERO, length))
            }
        }
    }

    /// `Reversed` or `Sorted`.
    pub fn rearranged(&mut self, op: ValueOp, sequence: Term, at: Span) -> Term {
        let (sort, length) = (self.terms.element_id(sequence), self.terms.len(sequence));
        match self.known_elements(sequence) {
            Some(all) if op == ValueOp::Reversed => return self.terms.list(sort, all.into_iter().rev()),
            Some(mut all) if all.iter().all(|&it| self.terms.as_int(it).is_some()) => {
                all.sort_by_key(|&it| self.terms.as_int(it));
                return self.terms.list(sort, all);
            }
            _ => {}
        }
        let supply = self.function_of(op, &[sequence], self.terms.sort(sequence), Range::ALL);
        let index = self.terms.unused_bound(&[&self.spec.binders[..], &[sequence]].concat(), INDEX, Range::LENGTH);
        let (ours, next) = (self.terms.at(supply, index), self.terms.offset(index, 1));
        let (inside, holds) = if op == ValueOp::Reversed {
            let opposite = self.terms.sub(length, next);
            let theirs = self.terms.at(sequence, opposite);
            (self.terms.lt(index, length), self.terms.eq(ours, theirs))
        } else {
            let following = self.terms.at(supply, next);
            (self.terms.lt(next, length), self.terms.le(ours, following))
        };
        let each = self.terms.implies(inside, holds);
        let lemma = self.terms.forall(index, each);
        self.add_lemma(lemma, at, true);
        self.terms.slice(supply, Term::ZERO, length)
    }

    pub fn shuffled(&mut self, sequence: Term, key: Term, at: Span) -> Term {
        if let Some(&known) = self.sequences.shuffles.get(&(sequence, key)) {
            return known;
        }
        let length = self.terms.len(sequence);
        let Some(all) = self.known_elements(sequence) else {
            let supply = self.function_of(ValueOp::Shuffled, &[sequence, key], self.terms.sort(sequence), Range::ALL);
            return self.terms.slice(supply, Term::ZERO, length);
        };
        if all.len() < 2 {
            return sequence;
        }
        // One function for each length, since all applications of one must have the same range.
        let range = Range::new(0, all.len() as i128 - 1);
        let func = *self.sequences.lengths.entry(all.len()).or_insert_with(|| self.terms.func(INDEX));
        let indexes: Vec<Term> = (0..all.len()).map(|it| self.terms.int(it as i128)).collect();
        let positions: Vec<Term> =
            indexes.into_iter().map(|index| self.terms.app(func, &[key, index], range)).collect();
        for (later, &position) in positions.iter().enumerate().filter(|_| all.len() <= MAX_DISTINCT) {
            for &earlier in &positions[..later] {
                let lemma = self.terms.ne(earlier, position);
                self.add_lemma(lemma, at, false);
            }
        }
        self.steps += all.len() as u64;
        let (sort, list) = (self.terms.element_id(sequence), self.terms.list(self.terms.element_id(sequence), all));
        let elements: Vec<Term> = positions.into_iter().map(|position| self.terms.at(list, position)).collect();
        let shuffled = self.terms.list(sort, elements);
        *self.sequences.shuffles.entry((sequence, key)).or_insert(shuffled)
    }

    /// Null for a class that is no array's.
    pub fn element_type(&mut self, class: Term) -> Term {
        self.for_each_object(class, &mut |engine, class| match engine.classes.type_of(class).cloned() {
            Some(ty) => ty.element().map_or(Term::NULL, |it| engine.class_object(it)),
            None => engine.function_of(ValueOp::ElementType, &[class], Sort::Ref, Range::ALL),
        })
    }
}
