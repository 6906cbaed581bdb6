//! Repeating, reversing, sorting and shuffling sequences, and the other functions that specs name.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Theories;
use crate::engine::logic::{Chooser, Prover};
use crate::engine::memory::{Memory, prim_sort, sort_of};
use crate::ir::{Prim, ValueOp};
use crate::model::Type;
use crate::snapshot::Span;
use crate::term::{Func, Op, Range, Sort, Term, Width};

const MAX_SPELLED_OUT: i128 = 1 << 17;
/// Up to this length, the solver is told that a shuffle takes no position twice.
const MAX_DISTINCT: usize = 16;
pub(super) const INDEX: Sort = Sort::Int(Width::Signed(32));

#[derive(Clone, Default)]
pub struct Sequences {
    functions: FxHashMap<(ValueOp, Sort, Sort), Func>,
    /// For each length, where a shuffle takes each element from.
    lengths: FxHashMap<usize, Func>,
    /// The unknown classes whose element type has been asked for.
    arrays: FxHashSet<Term>,
    number_forms: FxHashMap<Sort, Func>,
    shuffles: FxHashMap<(Term, Term), Term>,
    /// For the elements of a shuffle, as a multiset: what has been shuffled.
    originals: FxHashMap<Rc<[Term]>, Term>,
}

fn as_multiset(mut elements: Vec<Term>) -> Rc<[Term]> {
    elements.sort_unstable();
    elements.into()
}

impl Theories {
    pub(super) fn function_of(
        &mut self,
        prover: &mut Prover,
        op: ValueOp,
        operands: &[Term],
        sort: Sort,
        range: Range,
    ) -> Term {
        let func = *self
            .sequences
            .functions
            .entry((op, prover.terms.sort(operands[0]), sort))
            .or_insert_with(|| prover.terms.func(sort));
        prover.terms.app(func, operands, range)
    }

    pub(super) fn known_elements(&mut self, prover: &mut Prover, sequence: Term) -> Option<Vec<Term>> {
        let all = prover.terms.elements(sequence, MAX_SPELLED_OUT)?;
        prover.spend(all.len() as u64 / 16);
        Some(all)
    }

    pub fn repeated(&mut self, prover: &mut Prover, sequence: Term, count: Term) -> Term {
        let sort = prover.terms.element_id(sequence);
        match (self.known_elements(prover, sequence), prover.terms.as_int(count)) {
            (Some(all), _) if all.len() == 1 => prover.terms.fill(sort, count, all[0]),
            (Some(all), Some(count)) if (0..=MAX_SPELLED_OUT).contains(&count.saturating_mul(all.len() as i128)) => {
                prover.terms.list(sort, all.repeat(if all.is_empty() { 0 } else { count as usize }))
            }
            _ => {
                let (supply, length) = (
                    self.function_of(
                        prover,
                        ValueOp::Repeat,
                        &[sequence, count],
                        prover.terms.sort(sequence),
                        Range::ALL,
                    ),
                    prover.terms.len(sequence),
                );
                let length = prover.terms.mul(length, count);
                prover.terms.slice(supply, Term::ZERO, length)
            }
        }
    }

    /// `Reversed` or `Sorted`.
    pub fn rearranged(&mut self, prover: &mut Prover, op: ValueOp, sequence: Term, at: Span) -> Term {
        let (sort, length) = (prover.terms.element_id(sequence), prover.terms.len(sequence));
        match self.known_elements(prover, sequence) {
            Some(all) if op == ValueOp::Reversed => return prover.terms.list(sort, all.into_iter().rev()),
            Some(mut all) if all.iter().all(|&it| prover.terms.as_int(it).is_some()) => {
                all.sort_by_key(|&it| prover.terms.as_int(it));
                return prover.terms.list(sort, all);
            }
            _ => {}
        }
        let supply = self.function_of(prover, op, &[sequence], prover.terms.sort(sequence), Range::ALL);
        let index = prover.unused_bound(&[sequence], INDEX, Range::LENGTH);
        let (ours, next) = (prover.terms.at(supply, index), prover.terms.offset(index, 1));
        let (inside, holds) = if op == ValueOp::Reversed {
            let opposite = prover.terms.sub(length, next);
            let theirs = prover.terms.at(sequence, opposite);
            (prover.terms.lt(index, length), prover.terms.eq(ours, theirs))
        } else {
            let following = prover.terms.at(supply, next);
            (prover.terms.lt(next, length), prover.terms.le(ours, following))
        };
        let each = prover.terms.implies(inside, holds);
        let lemma = prover.terms.forall(index, each);
        prover.add_lemma(lemma, at, true);
        prover.terms.slice(supply, Term::ZERO, length)
    }

    pub fn shuffled(&mut self, memory: &mut Memory, prover: &mut Prover, sequence: Term, key: Term, at: Span) -> Term {
        if let Some(&known) = self.sequences.shuffles.get(&(sequence, key)) {
            return known;
        }
        let length = prover.terms.len(sequence);
        let Some(all) = self.known_elements(prover, sequence) else {
            let supply =
                self.function_of(prover, ValueOp::Shuffled, &[sequence, key], prover.terms.sort(sequence), Range::ALL);
            return prover.terms.slice(supply, Term::ZERO, length);
        };
        if all.len() < 2 {
            return sequence;
        }
        // One function for each length, since all applications of one must have the same range.
        let range = Range::new(0, all.len() as i128 - 1);
        let func = *self.sequences.lengths.entry(all.len()).or_insert_with(|| prover.terms.func(INDEX));
        let indexes: Vec<Term> = (0..all.len()).map(|it| prover.terms.int(it as i128)).collect();
        let positions: Vec<Term> =
            indexes.into_iter().map(|index| prover.terms.app(func, &[key, index], range)).collect();
        let distinct = if all.len() <= MAX_DISTINCT { &positions[..] } else { &[] };
        for (later, &position) in distinct.iter().enumerate() {
            for &earlier in &positions[..later] {
                let lemma = prover.terms.ne(earlier, position);
                prover.add_lemma(lemma, at, false);
            }
        }
        prover.spend(all.len() as u64);
        let class = memory
            .exact_type(prover, all[0])
            .filter(|&ty| all.iter().all(|&it| memory.exact_type(prover, it) == Some(ty)))
            .cloned();
        let sort = prover.terms.element_id(sequence);
        let list = if prover.terms.as_list(sequence).is_some() { sequence } else { prover.terms.list(sort, all) };
        let elements: Vec<Term> = positions.into_iter().map(|position| prover.terms.at(list, position)).collect();
        for (&element, class) in elements.iter().filter_map(|it| Some((it, class.as_ref()?))) {
            if prover.terms.as_op(element, Op::At).is_some() {
                memory.set_class(prover, element, class);
            }
        }
        self.sequences.originals.insert(as_multiset(elements.clone()), sequence);
        let shuffled = prover.terms.list(sort, elements);
        *self.sequences.shuffles.entry((sequence, key)).or_insert(shuffled)
    }

    pub fn sorted_by_value(&mut self, memory: &mut Memory, prover: &mut Prover, sequence: Term) -> Term {
        let (sort, length) = (prover.terms.element_id(sequence), prover.terms.len(sequence));
        if let Some(sorted) =
            self.known_elements(prover, sequence).and_then(|all| self.in_order_of_value(memory, prover, all))
        {
            return prover.terms.list(sort, sorted);
        }
        let supply =
            self.function_of(prover, ValueOp::SortedByValue, &[sequence], prover.terms.sort(sequence), Range::ALL);
        prover.terms.slice(supply, Term::ZERO, length)
    }

    /// `None` where the values, or the order of those that tie, are not known.
    fn in_order_of_value(&mut self, memory: &mut Memory, prover: &mut Prover, all: Vec<Term>) -> Option<Vec<Term>> {
        let original = self.sequences.originals.get(&as_multiset(all.clone())).copied();
        let all = match original {
            Some(original) => self.known_elements(prover, original)?,
            None => all,
        };
        let (mut keyed, mut common_class) = (Vec::new(), None);
        for element in all {
            let (class, value) = self.plain_value(memory, prover, element).ok()??;
            if *common_class.get_or_insert(class) != class {
                return None;
            }
            let is_text = matches!(prover.terms.sort(value), Sort::Seq(_));
            let units = if is_text { self.known_elements(prover, value)? } else { vec![value] };
            let key: Vec<i128> = units.into_iter().map(|it| prover.terms.as_int(it)).collect::<Option<_>>()?;
            keyed.push((key, element));
        }
        prover.spend(keyed.len() as u64);
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        // Sorting undoes a shuffle, except among different objects that tie.
        let has_tie = keyed.windows(2).any(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1);
        if original.is_some() && has_tie {
            return None;
        }
        Some(keyed.into_iter().map(|it| it.1).collect())
    }

    /// Null for a class that is no array's.
    pub fn element_type(&mut self, memory: &mut Memory, prover: &mut Prover, class: Term, at: Span) -> Term {
        prover.for_each_object(class, &mut |prover, class| {
            if let Some(ty) = memory.type_of(class).cloned() {
                return ty.element().map_or(Term::NULL, |it| memory.class_object(prover, it));
            } else if memory.is_of_no_array(prover, class) {
                return Term::NULL;
            }
            let element = self.function_of(prover, ValueOp::ElementType, &[class], Sort::Ref, Range::ALL);
            if !prover.terms.is_open(class) && self.sequences.arrays.insert(class) {
                let [objects, void] =
                    [memory.program().object().array(), Type::Void].map(|it| memory.class_object(prover, &it));
                let (holds_objects, exists) =
                    (memory.is_subclass(prover, class, objects), prover.terms.ne(element, Term::NULL));
                let lemmas = [prover.terms.implies(holds_objects, exists), prover.terms.ne(element, void)];
                lemmas.into_iter().for_each(|it| prover.add_lemma(it, at, false));
            }
            element
        })
    }

    pub fn is_by_identity(&mut self, memory: &mut Memory, prover: &mut Prover, class: Term) -> Term {
        let program = memory.program();
        prover.for_each_object(class, &mut |prover, class| {
            let Some(ty) = memory.type_of(class) else {
                return self.function_of(prover, ValueOp::ByIdentity, &[class], Sort::Bool, Range::ALL);
            };
            ty.class().is_none_or(|it| program.compares_by_identity(it)).into()
        })
    }

    /// The text of a number that is not known.
    pub fn number_form(&mut self, prover: &mut Prover, value: Term) -> Term {
        let sort = sort_of(&mut prover.terms, &Type::text());
        let number = match prover.terms.sort(value) {
            Sort::Int(_) => prim_sort(Prim::BigInt),
            other => other,
        };
        let func = *self.sequences.number_forms.entry(number).or_insert_with(|| prover.terms.func(sort));
        prover.terms.app(func, &[value], Range::ALL)
    }
}
