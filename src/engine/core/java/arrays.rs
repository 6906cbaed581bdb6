//! Arrays.

use crate::engine::core::Engine;
use crate::engine::core::contract::Place;
use crate::engine::core::mode::{Event, Mode, Step};
use crate::engine::logic::Chooser;
use crate::engine::memory::RegionId;
use crate::engine::reason::Run;
use crate::ir::Expr;
use crate::model::Type;
use crate::snapshot::Span;
use crate::term::{Node, Op, Range, Sort, Term};

/// A JVM may have no room for a longer array, so a test that makes one is not judged.
pub const MAX_LENGTH: i128 = 1 << 27;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    fn check_index(&mut self, array: Term, index: Term, written: &Expr, at: Span) -> Run<()> {
        self.non_null(array, written.span)?;
        let length = self.length(array);
        let known = self.prover.terms.as_position(index).zip(self.prover.terms.as_position(length));
        if known.is_some_and(|(index, length)| index < length) {
            return Ok(());
        }
        let inside = self.prover.terms.between(Term::ZERO, index, length);
        let outside = self.prover.terms.not(inside);
        self.throw_if(outside, "ArrayIndexOutOfBoundsException", at, |engine| {
            match (engine.prover.terms.as_int(index), engine.prover.terms.as_int(length)) {
                (Some(index), Some(length)) => format!("index {index} is outside an array of length {length}"),
                _ => "the index may be outside the array".to_owned(),
            }
        })
    }

    pub fn element(&mut self, array: &Expr, index: &Expr, at: Span) -> Run<Term> {
        let (object, index) = (self.eval(array)?, self.eval(index)?);
        self.check_index(object, index, array, at)?;
        let region = self.memory.elements_region(&mut self.prover, &array.ty);
        M::observe(self, Event::ReadingArray(object, at));
        if self.callbacks.recording.is_some() {
            self.record_read(region, object);
        }
        let element = self.memory.read_element(&mut self.prover, region, object, index);
        if self.prover.terms.sort(element) == Sort::Ref {
            self.describe_element(object, element, at)?;
        }
        M::observe(self, Event::Element { array: object, element });
        Ok(element)
    }

    fn describe_element(&mut self, object: Term, element: Term, at: Span) -> Run<()> {
        // An element that was there from the start has the array's component type.
        let is_original =
            self.prover.terms.as_op(element, Op::At).is_some_and(
                |[source, ..]| matches!(self.prover.terms.node(source), Node::App(_, of) if *of == [object]),
            );
        if let Some(component) =
            self.known_type(object).and_then(Type::element).filter(|it| it.is_reference() && !is_original).cloned()
            && !self.prover.terms.is_concrete(element)
            && self.prover.binders().is_empty()
            && self.prover.terms.as_op(element, Op::Ite).is_none()
        {
            // Any other may be the element of several arrays, so this is known only here.
            let is_typed = self.memory.is_null_or_instance(&mut self.prover, element, &component);
            self.assume(is_typed, at)?;
        }
        if let Some(component) = self.known_type(object).filter(|_| is_original).and_then(Type::element).cloned() {
            self.memory.set_bound(&mut self.prover, element, &component);
        }
        if !self.memory.is_private(object) {
            self.note_loaded(object, element);
        }
        Ok(())
    }

    /// The elements as a sequence of the array's length.
    pub fn contents(&mut self, array: Term, ty: &Type) -> Term {
        let region = self.memory.elements_region(&mut self.prover, ty);
        let (contents, length) = (self.read(region, array), self.length(array));
        self.prover.terms.slice(contents, Term::ZERO, length)
    }

    pub(super) fn set_element(&mut self, array: &Expr, index: &Expr, value: &Expr, at: Span) -> Run<Term> {
        let (object, index, stored) = (self.eval(array)?, self.eval(index)?, self.eval(value)?);
        self.check_index(object, index, array, at)?;
        if value.ty.is_reference() {
            let fits = self.for_each_object(object, &mut |engine, object| engine.can_store(object, &array.ty, stored));
            let misfits = self.prover.terms.not(fits);
            self.throw_if(misfits, "ArrayStoreException", at, |_| {
                "the array cannot hold a value of this class".to_owned()
            })?;
        }
        let region = self.memory.elements_region(&mut self.prover, &array.ty);
        let place = Place::Elements(object, region, index, self.prover.terms.offset(index, 1));
        M::before(self, Step::Assign(place, stored, at))?;
        self.forget_mappers(place, at)?;
        // A rehearsal must hear of the whole contents.
        if self.callbacks.recording.is_none()
            && self.memory.write_in_place(&mut self.prover, region, object, index, stored)
        {
            self.record_write(region, object, stored);
        } else {
            let before = self.read(region, object);
            let after = self.prover.terms.update(before, index, stored);
            self.write(region, object, after);
        }
        self.stir_views(region, Some(object));
        self.note_store(object, stored);
        Ok(stored)
    }

    fn can_store(&mut self, array: Term, declared: &Type, value: Term) -> Term {
        let declared = self.program.erasure(declared);
        let exact = self.exact_type(array).or(Some(&declared).filter(|ty| self.program.is_exact(ty)));
        match exact.and_then(Type::element).cloned() {
            Some(component) if self.known_type(value).is_some_and(|it| self.may_really_extend(it, &component)) => {
                self.prover.unknown(Sort::Bool, Range::ALL)
            }
            Some(component) => self.memory.is_null_or_instance(&mut self.prover, value, &component),
            None => {
                let (class, plain) = (
                    self.memory.class_of(&mut self.prover, array),
                    self.memory.class_object(&mut self.prover, &declared),
                );
                let is_plain = self.prover.terms.eq(class, plain);
                let suits = declared.element().map_or(Term::FALSE, |component| self.is_instance(value, component));
                let mut ways = vec![
                    self.prover.terms.eq(value, Term::NULL),
                    self.prover.terms.and(is_plain, suits),
                    self.prover.unknown(Sort::Bool, Range::ALL),
                ];
                // An array can hold what it has held.
                ways.extend(M::where_held(self, array, value));
                self.prover.terms.any(ways)
            }
        }
    }

    fn fill_array(&mut self, array: Term, region: RegionId, length: Term, contents: Term) -> Term {
        self.memory.set_length(&mut self.prover, array, length);
        self.write(region, array, contents);
        self.memory.keep_private(array);
        if self.may_lead_anywhere(contents) {
            self.memory.note_held(array, contents);
        }
        array
    }

    pub fn array_of(&mut self, ty: &Type, elements: Vec<Term>) -> Term {
        let (array, region) =
            (self.memory.allocate(&mut self.prover, ty), self.memory.elements_region(&mut self.prover, ty));
        M::observe(self, Event::Listed(&elements));
        let length = self.prover.terms.int(elements.len() as i128);
        let contents = self.prover.terms.list(self.memory.element_id(region), elements);
        self.fill_array(array, region, length, contents)
    }

    pub(super) fn new_array(&mut self, ty: &Type, lengths: &[Expr], at: Span) -> Run<Term> {
        let lengths = self.eval_all(lengths)?;
        for &length in &lengths {
            let is_negative = self.prover.terms.lt(length, Term::ZERO);
            self.throw_if(is_negative, "NegativeArraySizeException", at, |_| "the length is negative".to_owned())?;
        }
        self.zeroed_array(ty, &lengths, at)
    }

    fn zeroed_array(&mut self, ty: &Type, lengths: &[Term], at: Span) -> Run<Term> {
        self.check_budget(at)?;
        let (length, component) = (lengths[0], ty.element().unwrap_or(ty));
        let most = self.prover.terms.int(MAX_LENGTH);
        let is_long = self.prover.terms.lt(most, length);
        if is_long != Term::FALSE && self.policy.bounds_lengths && !self.spec.is_active && self.may_hold(is_long) {
            return Err(self.limit(at, format!("an array of more than {MAX_LENGTH} elements may not fit in memory")));
        }
        if lengths.len() > 1 {
            let Some(count) = self.prover.terms.as_int(length) else {
                return Err(self.unsupported(at, "an array of an unknown number of arrays"));
            };
            let rows = (0..count).map(|_| self.zeroed_array(component, &lengths[1..], at)).collect::<Run<_>>()?;
            return Ok(self.array_of(ty, rows));
        }
        let (array, region, zero) = (
            self.memory.allocate(&mut self.prover, ty),
            self.memory.elements_region(&mut self.prover, ty),
            self.zero(component),
        );
        let contents = self.prover.terms.fill(self.memory.element_id(region), length, zero);
        Ok(self.fill_array(array, region, length, contents))
    }

    pub(super) fn clone_array(&mut self, array: &Expr) -> Run<Term> {
        let original = self.eval_object(array)?;
        let region = self.memory.elements_region(&mut self.prover, &array.ty);
        M::observe(self, Event::ReadingArray(original, array.span));
        Ok(self.for_each_object(original, &mut |engine, original| {
            let copy = engine.memory.new_identity(&mut engine.prover);
            engine.memory.set_bound(&mut engine.prover, copy, &engine.program.erasure(&array.ty));
            engine.memory.copy_class(&engine.prover, original, copy);
            let classes = [original, copy].map(|it| engine.memory.class_of(&mut engine.prover, it));
            let (is_same, exists) = (engine.prover.terms.eq(classes[0], classes[1]), engine.prover.path());
            if is_same != Term::TRUE {
                let lemma = engine.prover.terms.implies(exists, is_same);
                engine.prover.add_lemma(lemma, array.span, false);
            }
            let (length, contents) = (engine.length(original), engine.read(region, original));
            engine.fill_array(copy, region, length, contents)
        }))
    }

    /// The value of a field or an element that has not been assigned.
    pub fn zero(&mut self, ty: &Type) -> Term {
        match self.sort(ty) {
            Sort::Bool => Term::FALSE,
            Sort::Int(_) => Term::ZERO,
            Sort::Ref => Term::NULL,
            sort @ (Sort::Float | Sort::Double) => self.prover.terms.float(sort, 0.0),
            Sort::Real => self.prover.terms.exact(Term::ZERO),
            Sort::Seq(element) => self.prover.terms.list(element, []),
            sort @ Sort::Map(..) => self.prover.terms.empty_map(sort),
        }
    }
}
