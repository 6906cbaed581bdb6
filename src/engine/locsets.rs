//! `\locset`: a set of integers, one for each location.

use super::frames::Place;
use super::{Engine, Run};
use crate::ir::Location;
use crate::model::Type;
use crate::snapshot::Span;
use crate::term::{Op, Range, Sort, Term, Width};

/// Each object has this many numbers: first for its elements, then for its fields.
const PER_OBJECT: i128 = 1 << 32;

impl Engine<'_> {
    /// The numbers of the place, from the first up to, not including, the second.
    fn numbers(&mut self, place: Place) -> (Term, Term) {
        let (object, from, to) = match place {
            Place::Elements(array, _, from, to) => (array, from, to),
            Place::Field(object, _, region) => {
                let first = PER_OBJECT / 2 + region.number() as i128;
                (object, self.terms.int(first), self.terms.int(first + 1))
            }
        };
        let size = self.terms.int(PER_OBJECT);
        let start = self.for_each_object(object, &mut |engine, object| {
            let number = engine.terms.as_reference(object).map_or(object, |it| engine.terms.int(it.into()));
            engine.terms.mul(size, number)
        });
        (self.terms.add(start, from), self.terms.add(start, to))
    }

    pub fn locset(&mut self, locations: &[Location], at: Span) -> Run<Term> {
        let (sort, found) = (self.sort(&Type::locset()), self.locate_all(locations, at)?);
        if found.everything {
            return Err(self.unsupported(at, "`\\everything` as a value"));
        }
        let empty = self.terms.empty_map(sort);
        let mut set = found.sets.iter().fold(empty, |set, &other| self.terms.map_op(Op::Union, &[set, other]));
        for (place, exists) in found.named() {
            let (from, to) = self.numbers(place);
            let larger = if self.terms.sub(to, from) == Term::ONE {
                self.terms.map_op(Op::Put, &[set, from, Term::ZERO])
            } else {
                let (span, number) = (
                    self.unknown(sort, Range::ALL),
                    self.terms.unused_bound(&self.spec.binders, Sort::Int(Width::Unbounded), Range::ALL),
                );
                let (has, inside) = (self.terms.has(span, number), self.terms.between(from, number, to));
                let agree = self.terms.eq(has, inside);
                let lemma = self.terms.forall(number, agree);
                self.add_lemma(lemma, at, true);
                self.terms.map_op(Op::Union, &[set, span])
            };
            set = self.terms.ite(exists, larger, set);
        }
        Ok(set)
    }

    /// Whether the set has the field, or the first of the elements.
    pub fn has_place(&mut self, set: Term, place: Place) -> Term {
        let (number, _) = self.numbers(place);
        self.terms.has(set, number)
    }
}
