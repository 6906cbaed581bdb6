//! The classes of objects. A class is represented by its `Class` object.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::objects::{FIRST_ALLOCATED, Unique};
use super::{Memory, RegionId};
use crate::engine::logic::{Chooser, Prover};
use crate::memo::Dense;
use crate::model::{ClassId, Type};
use crate::term::{Func, Range, Sort, Term, Terms, Width};

#[derive(Clone)]
pub struct Classes {
    pub(super) class_of: Func,
    pub(super) is_subclass: Func,
    /// The real class of an object that has a model class.
    real_class: Option<Func>,
    /// The erased types in the order of first use, and the class object of each.
    seen: Vec<Type>,
    objects: Vec<Term>,
    /// These give places in those two: of a class, of a class object, and of what an object is known to be.
    of_class: Dense<Place>,
    of_class_object: Dense<Place>,
    /// Both say nothing about `null`.
    exact: Dense<Place>,
    bounds: FxHashMap<Term, Place>,
    result_bounds: FxHashMap<Func, Place>,
    /// For the contents of a region that is `made_as` some class: that class, and the region.
    made: FxHashMap<Func, (Place, RegionId)>,
    /// Tells the solver which such region an object was made for.
    home: Option<Func>,
}

/// Counted from 1.
type Place = NonZeroU32;

impl Classes {
    pub fn new(terms: &mut Terms) -> Classes {
        Classes {
            class_of: terms.func(Sort::Ref),
            is_subclass: terms.func(Sort::Bool),
            real_class: None,
            seen: Vec::new(),
            objects: Vec::new(),
            of_class: Dense::default(),
            of_class_object: Dense::default(),
            exact: Dense::default(),
            bounds: FxHashMap::default(),
            result_bounds: FxHashMap::default(),
            made: FxHashMap::default(),
            home: None,
        }
    }

    #[inline]
    fn ty(&self, place: Place) -> &Type {
        &self.seen[place.get() as usize - 1]
    }

    #[inline]
    fn object(&self, place: Place) -> Term {
        self.objects[place.get() as usize - 1]
    }
}

/// Class objects are older than anything a test allocates.
pub(super) const CLASSES: Range = Range { lo: 1, hi: FIRST_ALLOCATED as i128 };

impl Memory<'_> {
    /// The type that a class object stands for, if that is known.
    pub fn type_of(&self, class: Term) -> Option<&Type> {
        self.classes.of_class_object.get(class.id()).map(|&it| self.classes.ty(it))
    }

    /// In the order of first use.
    pub fn seen_classes(&self) -> &[Type] {
        &self.classes.seen
    }

    /// Those that give an object's class, and that compare two classes.
    pub fn class_functions(&self) -> Vec<Func> {
        vec![self.classes.class_of, self.classes.is_subclass]
    }

    pub fn gives_class(&self, func: Func) -> bool {
        func == self.classes.class_of
    }

    #[inline]
    fn place(&mut self, prover: &mut Prover, ty: &Type) -> Place {
        if let Type::Class(class, arguments) = ty
            && let Some(&known) = self.classes.of_class.get(class.number()).filter(|_| arguments.is_empty())
        {
            return known;
        }
        self.new_place(prover, ty)
    }

    fn new_place(&mut self, prover: &mut Prover, ty: &Type) -> Place {
        let (object, _) = self.unique(prover, Unique::Class(ty.clone()));
        if let Some(&known) = self.classes.of_class_object.get(object.id()) {
            return known;
        }
        let place = Place::MIN.saturating_add(self.classes.seen.len() as u32);
        self.classes.seen.push(ty.clone());
        self.classes.objects.push(object);
        self.classes.of_class_object.set(object.id(), place);
        if let Type::Class(class, arguments) = ty
            && arguments.is_empty()
        {
            self.classes.of_class.set(class.number(), place);
        }
        self.set_class(prover, object, &self.program.known.class.into());
        place
    }

    pub fn class_object(&mut self, prover: &mut Prover, ty: &Type) -> Term {
        let place = self.place(prover, ty);
        self.classes.object(place)
    }

    pub fn set_class(&mut self, prover: &mut Prover, object: Term, ty: &Type) {
        let place = self.place(prover, ty);
        self.classes.exact.set(object.id(), place);
    }

    /// Says, for all paths, that the unknown `object` is null or has this erased type.
    pub fn set_bound(&mut self, prover: &mut Prover, object: Term, ty: &Type) {
        if ty.is_reference() && ty.class() != Some(self.program.known.object) {
            let place = self.place(prover, ty);
            self.classes.bounds.insert(object, place);
        }
    }

    pub fn bound_results(&mut self, prover: &mut Prover, func: Func, ty: &Type) {
        if ty.is_reference() && ty.class() != Some(self.program.known.object) {
            let place = self.place(prover, ty);
            self.classes.result_bounds.insert(func, place);
        }
    }

    pub(super) fn fix_results(&mut self, prover: &mut Prover, func: Func, class: ClassId, region: RegionId) {
        let place = self.place(prover, &class.into());
        self.classes.made.insert(func, (place, region));
    }

    pub fn has_read_made(&self) -> bool {
        !self.classes.made.is_empty()
    }

    fn made(&self, prover: &Prover, object: Term) -> Option<(Place, RegionId)> {
        self.classes.made.get(&prover.terms.applied(object)?).copied()
    }

    /// A fact about what has been read from such a region: it is null, or was made for that.
    pub fn is_at_home(&mut self, prover: &mut Prover, object: Term) -> Term {
        let Some((place, region)) = self.made(prover, object).filter(|_| !prover.terms.is_open(object)) else {
            return Term::TRUE;
        };
        let (class, terms) = (self.classes.object(place), &mut prover.terms);
        let home = *self.classes.home.get_or_insert_with(|| terms.func(Sort::Int(Width::Unbounded)));
        let (actual, wanted) = (terms.app(home, &[object], Range::ALL), terms.int(region.number() as i128));
        let own_class = terms.app(self.classes.class_of, &[object], CLASSES);
        let both = [terms.eq(actual, wanted), terms.eq(own_class, class)];
        let (is_null, fits) = (terms.eq(object, Term::NULL), terms.all(both));
        terms.or(is_null, fits)
    }

    /// What `from` is known to be, `to` is too.
    pub fn copy_class(&mut self, prover: &Prover, from: Term, to: Term) {
        match self.known_place(prover, from) {
            Some((place, true)) => self.classes.exact.set(to.id(), place),
            Some((place, false)) => drop(self.classes.bounds.insert(to, place)),
            None => {}
        }
    }

    #[inline]
    fn known_place(&self, prover: &Prover, object: Term) -> Option<(Place, bool)> {
        self.classes.exact.get(object.id()).map(|&it| (it, true)).or_else(|| self.inferred_place(prover, object))
    }

    fn inferred_place(&self, prover: &Prover, object: Term) -> Option<(Place, bool)> {
        let classes = &self.classes;
        if prover.terms.sort(object) != Sort::Ref {
            return None;
        }
        let learned = prover.terms.known_app(classes.class_of, &[object]);
        if let Some(&exact) = learned.and_then(|it| classes.of_class_object.get(it.id())) {
            return Some((exact, true));
        }
        if let Some((place, _)) = self.made(prover, object) {
            return Some((place, true));
        }
        let of_result = || classes.result_bounds.get(&prover.terms.applied(object)?);
        let &bound = classes.bounds.get(&object).or_else(of_result)?;
        Some((bound, self.program.is_exact(classes.ty(bound))))
    }

    /// The object's class, or else a superclass of it, and which of the two it is.
    pub(super) fn known_class(&self, prover: &Prover, object: Term) -> Option<(Term, bool)> {
        self.known_place(prover, object).map(|it| (self.classes.object(it.0), it.1))
    }

    /// The object's class, if that is known and the object is not null.
    #[inline]
    pub fn own_class(&self, prover: &Prover, object: Term) -> Option<Term> {
        let (place, is_exact) = self.known_place(prover, object)?;
        (is_exact && prover.terms.range(object).lo > 0).then(|| self.classes.object(place))
    }

    #[inline]
    pub fn known_type(&self, prover: &Prover, object: Term) -> Option<&Type> {
        Some(self.class_as_known(prover, object)?.0)
    }

    /// As `known_type`, and whether that is the object's own class.
    #[inline]
    pub fn class_as_known(&self, prover: &Prover, object: Term) -> Option<(&Type, bool)> {
        self.known_place(prover, object).map(|it| (self.classes.ty(it.0), it.1))
    }

    #[inline]
    pub fn exact_type(&self, prover: &Prover, object: Term) -> Option<&Type> {
        Some(self.class_as_known(prover, object).filter(|it| it.1)?.0)
    }

    /// The most specific class that the object, declared a `declared`, is known to have.
    pub fn best_class(&self, prover: &Prover, object: Term, declared: ClassId) -> ClassId {
        self.known_type(prover, object)
            .and_then(Type::class)
            .filter(|&class| self.program.is_subclass(class, declared))
            .unwrap_or(declared)
    }

    /// Whether it is the class of an object whose type rules an array out.
    pub fn is_of_no_array(&self, prover: &Prover, class: Term) -> bool {
        let crate::term::Node::App(func, objects) = prover.terms.node(class) else { return false };
        let object = objects.first().filter(|_| func == self.classes.class_of);
        let known = object.and_then(|&it| self.known_type(prover, it)).filter(|it| it.class().is_some());
        known.is_some_and(|it| !self.program.is_erased_subtype(&Type::INT.array(), it))
    }

    pub fn class_of(&mut self, prover: &mut Prover, object: Term) -> Term {
        prover.for_each_object(object, &mut |prover, object| match self.known_class(prover, object) {
            Some((class, true)) => class,
            _ => prover.terms.app(self.classes.class_of, &[object], CLASSES),
        })
    }

    pub(super) fn classes_differ(&self, prover: &Prover, a: Term, b: Term) -> bool {
        if self.made(prover, a).zip(self.made(prover, b)).is_some_and(|(a, b)| a.1 != b.1) {
            return true;
        }
        let (Some((ours, we_are_exact)), Some((theirs, they_are_exact))) =
            (self.class_as_known(prover, a), self.class_as_known(prover, b))
        else {
            return false;
        };
        let program = self.program;
        ours != theirs
            && ((we_are_exact && !program.is_erased_subtype(ours, theirs))
                || (they_are_exact && !program.is_erased_subtype(theirs, ours))
                || program.are_disjoint(ours, theirs))
    }

    /// `instanceof`, with an erased type.
    pub fn is_instance(&mut self, prover: &mut Prover, object: Term, ty: &Type) -> Term {
        let program = self.program;
        prover.for_each_object(object, &mut |prover, object| {
            let exists = prover.terms.ne(object, Term::NULL);
            if exists == Term::FALSE || ty.class() == Some(program.known.object) {
                return exists;
            }
            if let Some(lambda) = self.objects.lambdas.get(&object) {
                return lambda.interfaces.iter().any(|&it| program.is_erased_subtype(&it.into(), ty)).into();
            }
            match self.class_as_known(prover, object) {
                Some((known, _)) if program.is_erased_subtype(known, ty) => exists,
                Some((known, is_exact)) if is_exact || program.are_disjoint(known, ty) => Term::FALSE,
                Some((known, _)) if program.are_of_different_kinds(known, ty) => Term::FALSE,
                _ => {
                    let (class, wanted) = (self.class_of(prover, object), self.class_object(prover, ty));
                    let fits = self.is_subclass(prover, class, wanted);
                    prover.terms.and(exists, fits)
                }
            }
        })
    }

    /// The class of an object that has a model class. It may differ between two with one model class.
    pub fn real_class_of(&mut self, prover: &mut Prover, object: Term) -> Term {
        let func = *self.classes.real_class.get_or_insert_with(|| prover.terms.func(Sort::Ref));
        let real = prover.terms.app(func, &[object], CLASSES);
        self.set_class(prover, real, &self.program.known.class.into());
        real
    }

    pub fn is_null_or_instance(&mut self, prover: &mut Prover, object: Term, ty: &Type) -> Term {
        prover.for_each_object(object, &mut |prover, object| {
            let (is_null, is_instance) = (prover.terms.eq(object, Term::NULL), self.is_instance(prover, object, ty));
            prover.terms.or(is_null, is_instance)
        })
    }

    pub fn is_subclass(&mut self, prover: &mut Prover, class: Term, of: Term) -> Term {
        prover.for_each_object(class, &mut |prover, class| match (self.type_of(class), self.type_of(of)) {
            _ if class == of => Term::TRUE,
            (Some(class), Some(of)) => self.program.is_erased_subtype(class, of).into(),
            (_, Some(only)) if self.program.is_exact(only) => prover.terms.eq(class, of),
            _ => prover.terms.app(self.classes.is_subclass, &[class, of], Range::ALL),
        })
    }
}
