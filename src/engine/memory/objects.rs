//! Making objects, and what never changes about one: its text, its length, the value in a box.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Memory;
use super::regions::Key;
use super::sorts::{prim_sort, sort_of};
use crate::engine::logic::{Chooser, Prover};
use crate::ir::{Lambda, Prim};
use crate::model::{ClassId, FieldId, Type};
use crate::syntax::ast::Flags;
use crate::term::{Func, Op, Range, Sort, Term, Terms, Width};

/// Objects below this number were there before the test began.
pub const FIRST_ALLOCATED: u64 = 1 << 40;
/// Numbers set aside for what one library call may allocate.
pub const UNSEEN_PER_CALL: u64 = 1 << 32;

/// An object of which there is only one, whenever it is first needed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Unique {
    Literal(Arc<[u16]>),
    Box(Prim, Term),
    Class(Type),
    Constant(FieldId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Attribute {
    Boxed(Prim),
    /// The shared box of a small value.
    Cached(Prim),
    Outer(ClassId),
}

#[derive(Clone)]
pub struct Objects {
    pub(super) text: Func,
    pub(super) length: Func,
    attributes: FxHashMap<Attribute, Func>,
    unique: FxHashMap<Unique, Term>,
    interned: Vec<Term>,
    pub(super) lambdas: FxHashMap<Term, Arc<Lambda>>,
    /// For each object, the applications to it that have been defined, and on which path.
    pub(super) defined: FxHashMap<Term, Vec<(Term, Term)>>,
}

impl Objects {
    pub fn new(terms: &mut Terms) -> Objects {
        let characters = terms.sort_id(prim_sort(Prim::Char));
        Objects {
            text: terms.func(Sort::Seq(characters)),
            length: terms.func(Sort::Int(Width::Signed(32))),
            attributes: FxHashMap::default(),
            unique: FxHashMap::default(),
            interned: Vec::new(),
            lambdas: FxHashMap::default(),
            defined: FxHashMap::default(),
        }
    }
}

impl Memory<'_> {
    /// What can be read of an object that was there from the start, beside its fields.
    pub fn attribute_functions(&self) -> Vec<Func> {
        let boxed = self.objects.attributes.iter().filter(|it| matches!(it.0, Attribute::Boxed(_))).map(|it| *it.1);
        boxed.chain([self.objects.text, self.objects.length]).collect()
    }

    /// Whether the object has been given a text, a length, a value or a field.
    pub fn has_attributes(&self, prover: &Prover, object: Term) -> bool {
        prover.terms.attribute(object).is_some() || self.objects.defined.contains_key(&object)
    }

    pub fn is_unique(&self, prover: &Prover, object: Term) -> bool {
        prover.terms.as_reference(object).is_some_and(|it| it <= self.objects.unique.len() as u64)
    }

    pub fn which_unique(&self, object: Term) -> Option<Unique> {
        self.objects.unique.iter().find(|it| *it.1 == object).map(|it| it.0.clone())
    }

    pub fn set_length(&mut self, prover: &mut Prover, array: Term, length: Term) {
        self.set_attribute(prover, self.objects.length, array, Range::LENGTH, length);
    }

    pub fn set_text(&mut self, prover: &mut Prover, string: Term, text: Term) {
        self.set_attribute(prover, self.objects.text, string, Range::ALL, text);
    }

    /// Whether nothing has asked for the string's text so far.
    pub fn is_text_unread(&mut self, prover: &mut Prover, string: Term) -> bool {
        let mark = prover.terms.mark();
        prover.terms.attribute(string).is_none()
            && prover.terms.raw_app(self.objects.text, &[string], Range::ALL).id() >= mark
    }

    /// The object that a lambda expression gives.
    pub fn new_lambda(&mut self, prover: &mut Prover, lambda: &Arc<Lambda>) -> Term {
        let object = self.new_identity(prover);
        self.set_bound(prover, object, &lambda.interfaces[0].into());
        self.objects.lambdas.insert(object, lambda.clone());
        self.keep_private(object);
        object
    }

    pub fn is_lambda(&self, object: Term) -> bool {
        self.objects.lambdas.contains_key(&object)
    }

    /// A new object, different from all others, whose class is not yet said.
    pub fn new_identity(&mut self, prover: &mut Prover) -> Term {
        prover.spend(4);
        prover.terms.horizon += 1;
        prover.terms.reference(prover.terms.horizon)
    }

    pub fn allocate(&mut self, prover: &mut Prover, ty: &Type) -> Term {
        let object = self.new_identity(prover);
        self.set_class(prover, object, ty);
        object
    }

    /// The object, and whether this is the first time it is needed.
    pub fn unique(&mut self, prover: &mut Prover, which: Unique) -> (Term, bool) {
        let number = self.objects.unique.len() as u64 + 1;
        let object = *self.objects.unique.entry(which).or_insert_with(|| prover.terms.reference(number));
        (object, prover.terms.as_reference(object) == Some(number))
    }

    /// An object of exactly this class that may or may not be new.
    pub fn maybe_new(&mut self, prover: &mut Prover, ty: &Type) -> Term {
        prover.spend(4);
        prover.terms.horizon += 1;
        let object = prover.unknown(Sort::Ref, Range::POSITIVE);
        self.set_class(prover, object, ty);
        object
    }

    fn attribute(&mut self, prover: &mut Prover, func: Func, object: Term, range: Range) -> Term {
        if let Some((_, value)) = prover.terms.attribute(object).filter(|it| it.0 == func) {
            return value;
        }
        let value = prover.for_each_object(object, &mut |prover, object| prover.terms.app(func, &[object], range));
        self.current(prover, value)
    }

    /// For an object that only the current path knows.
    fn set_attribute(&mut self, prover: &mut Prover, func: Func, object: Term, range: Range, value: Term) {
        if range == self.attribute_range(func) && prover.terms.define_attribute(func, object, value) {
            return;
        }
        let application = prover.terms.raw_app(func, &[object], range);
        let path = if prover.terms.is_concrete(value) { Term::TRUE } else { prover.path() };
        self.define_for(prover, object, application, value, path);
    }

    /// Of a text, a length or the value in a box.
    pub(super) fn attribute_range(&self, func: Func) -> Range {
        if func == self.objects.length { Range::LENGTH } else { Range::ALL }
    }

    pub fn define_for(&mut self, prover: &mut Prover, object: Term, application: Term, value: Term, path: Term) {
        prover.terms.define(application, value);
        self.objects.defined.entry(object).or_default().push((application, path));
    }

    fn attribute_func(&mut self, prover: &mut Prover, attribute: Attribute, sort: Sort) -> Func {
        *self.objects.attributes.entry(attribute).or_insert_with(|| prover.terms.func(sort))
    }

    pub fn length(&mut self, prover: &mut Prover, array: Term) -> Term {
        self.attribute(prover, self.objects.length, array, Range::LENGTH)
    }

    pub fn text(&mut self, prover: &mut Prover, string: Term) -> Term {
        self.attribute(prover, self.objects.text, string, Range::ALL)
    }

    pub fn boxed_value(&mut self, prover: &mut Prover, object: Term, prim: Prim) -> Term {
        let func = self.attribute_func(prover, Attribute::Boxed(prim), prim_sort(prim));
        self.attribute(prover, func, object, Range::ALL)
    }

    pub fn set_boxed(&mut self, prover: &mut Prover, object: Term, prim: Prim, value: Term) {
        let func = self.attribute_func(prover, Attribute::Boxed(prim), prim_sort(prim));
        self.set_attribute(prover, func, object, Range::ALL, value);
    }

    pub fn outer(&mut self, prover: &mut Prover, object: Term, class: ClassId) -> Term {
        let func = self.attribute_func(prover, Attribute::Outer(class), Sort::Ref);
        self.attribute(prover, func, object, Range::POSITIVE)
    }

    pub fn set_outer(&mut self, prover: &mut Prover, object: Term, class: ClassId, outer: Term) {
        let func = self.attribute_func(prover, Attribute::Outer(class), Sort::Ref);
        self.set_attribute(prover, func, object, Range::POSITIVE, outer);
    }

    /// Small values share their boxes (JLS 5.1.7). Whether others do is left open.
    pub fn box_of(&mut self, prover: &mut Prover, value: Term, ty: &Type) -> Term {
        let (prim, class) = (ty.prim().unwrap_or(Prim::Int), self.program.boxed(ty));
        let is_shared = match prim {
            Prim::Boolean => Term::TRUE,
            Prim::Float | Prim::Double => Term::FALSE,
            _ if let Some(value) = value.small() => (-128..128).contains(&value).into(),
            _ => prover.terms.lies_in(value, Range::new(-128, 127)),
        };
        let boxed = self.attribute_func(prover, Attribute::Boxed(prim), prim_sort(prim));
        let mut object = Term::NULL;
        if is_shared != Term::TRUE {
            object = self.maybe_new(prover, &class);
            self.set_attribute(prover, boxed, object, Range::ALL, value);
        }
        if is_shared != Term::FALSE {
            let shared = match prim {
                Prim::Boolean => {
                    let [yes, no] = [Term::TRUE, Term::FALSE].map(|value| self.shared_box(prover, value, prim, &class));
                    prover.terms.ite(value, yes, no)
                }
                _ => self.shared_box(prover, value, prim, &class),
            };
            object = prover.terms.ite(is_shared, shared, object);
        }
        object
    }

    fn shared_box(&mut self, prover: &mut Prover, value: Term, prim: Prim, class: &Type) -> Term {
        let (boxed, cached) = (
            self.attribute_func(prover, Attribute::Boxed(prim), prim_sort(prim)),
            self.attribute_func(prover, Attribute::Cached(prim), Sort::Ref),
        );
        let range = Range::new(1, FIRST_ALLOCATED.into());
        let (object, is_new) = match prover.terms.is_concrete(value) {
            true => self.unique(prover, Unique::Box(prim, value)),
            false => (prover.terms.app(cached, &[value], range), true),
        };
        if is_new {
            self.set_class(prover, object, class);
            self.set_attribute(prover, boxed, object, Range::ALL, value);
            let lookup = prover.terms.raw_app(cached, &[value], range);
            if lookup != object {
                self.define_for(prover, object, lookup, object, Term::TRUE);
            }
        }
        object
    }

    /// `==`, which on objects uses all that is known of them.
    pub fn same(&mut self, prover: &mut Prover, a: Term, b: Term) -> Term {
        let is_choice = |it| prover.terms.as_op(it, Op::Ite).is_some();
        if !self.objects.lambdas.is_empty()
            && prover.terms.sort(a) == Sort::Ref
            && a != b
            && (is_choice(a) || is_choice(b))
        {
            let (choice, other) = if is_choice(a) { (a, b) } else { (b, a) };
            return prover.for_each_object(choice, &mut |prover, it| self.same(prover, it, other));
        }
        let is_object = prover.terms.sort(a) == Sort::Ref;
        let may_meet = !prover.terms.range(a).meet(prover.terms.range(b)).is_empty();
        // A search compares many that differ, and each equation that is made stays in the table.
        if is_object && a != b && may_meet && !is_choice(a) && !is_choice(b) && self.must_differ(prover, a, b) {
            let (ours, theirs) = (prover.terms.eq(a, Term::NULL), prover.terms.eq(b, Term::NULL));
            return prover.terms.and(ours, theirs);
        }
        let equal = prover.terms.eq(a, b);
        if equal == Term::FALSE && self.may_be_one_lambda(prover, a, b) {
            return prover.unknown(Sort::Bool, Range::ALL);
        }
        if !is_object || matches!(equal, Term::TRUE | Term::FALSE) {
            return equal;
        }
        match (prover.terms.as_op(a, Op::Ite), prover.terms.as_op(b, Op::Ite)) {
            (Some(_), None) => prover.for_each_object(a, &mut |prover, a| self.same(prover, a, b)),
            (None, Some(_)) => self.same(prover, b, a),
            _ => equal,
        }
    }

    /// The JVM may give one object for two evaluations of a lambda expression.
    fn may_be_one_lambda(&self, prover: &Prover, a: Term, b: Term) -> bool {
        let lambda = |object| self.objects.lambdas.get(&object).map(Arc::as_ptr);
        // An earlier call may have evaluated it.
        let may_be_earlier = |it, other| lambda(it).is_some() && self.has_past && !prover.terms.is_concrete(other);
        !self.objects.lambdas.is_empty()
            && ((lambda(a).is_some() && lambda(a) == lambda(b)) || may_be_earlier(a, b) || may_be_earlier(b, a))
    }

    fn must_differ(&mut self, prover: &mut Prover, a: Term, b: Term) -> bool {
        if self.classes_differ(prover, a, b) {
            return true;
        }
        let prim = self.exact_type(prover, a).and_then(|ty| self.program.unboxed(ty));
        let func = prim
            .and_then(|prim| self.objects.attributes.get(&Attribute::Boxed(prim)).copied())
            .unwrap_or(self.objects.text);
        differ_in(prover, func, a, b) || (prim.is_none() && self.differ_in_value(prover, a, b))
    }

    /// Two objects of a class such as `BigInteger` are not one if a final model field tells them apart.
    fn differ_in_value(&self, prover: &mut Prover, a: Term, b: Term) -> bool {
        let class = self.known_type(prover, a).and_then(Type::class).filter(|&it| !self.program.class(it).is_test_code);
        let Some(class) = class.filter(|_| self.known_type(prover, a) == self.known_type(prover, b)) else {
            return false;
        };
        let fields = self.program.fields(class).filter(|it| it.1.is_model() && it.1.flags.contains(Flags::FINAL));
        let mut funcs = fields.filter_map(|it| self.regions().initial(self.regions().find(Key::Field(it.0))?));
        funcs.any(|func| differ_in(prover, func, a, b))
    }

    /// An unknown value of the erased type, of any age.
    pub fn unknown_of(&mut self, prover: &mut Prover, ty: &Type, non_null: bool) -> Term {
        let sort = sort_of(&mut prover.terms, ty);
        let value = prover.unknown(sort, if non_null && sort == Sort::Ref { Range::POSITIVE } else { Range::ALL });
        self.set_bound(prover, value, ty);
        value
    }

    pub fn characters(&mut self, prover: &mut Prover, units: impl IntoIterator<Item = u16>) -> Term {
        let units: Vec<Term> = units.into_iter().map(|unit| prover.terms.int(unit.into())).collect();
        let sort = prover.terms.sort_id(prim_sort(Prim::Char));
        prover.terms.list(sort, units)
    }

    /// The string of the pool with the same characters, if they are known.
    pub fn intern(&mut self, prover: &mut Prover, string: Term) -> Option<Term> {
        self.objects.interned.push(string);
        let text = self.text(prover, string);
        let units = prover.terms.as_list(text)?.to_vec().into_iter().map(|it| u16::try_from(it.small()?).ok());
        let units = units.collect::<Option<Arc<[u16]>>>()?;
        Some(self.literal(prover, &units))
    }

    pub fn literal(&mut self, prover: &mut Prover, units: &Arc<[u16]>) -> Term {
        let (mut string, is_new) = self.unique(prover, Unique::Literal(units.clone()));
        if is_new {
            let text = self.characters(prover, units.iter().copied());
            self.set_class(prover, string, &self.program.string());
            self.set_text(prover, string, text);
            // A string that was interned before the literal's first use may be the one in the pool.
            for earlier in self.objects.interned.clone() {
                let (own, is_first) = (self.text(prover, earlier), prover.terms.var(Sort::Bool, Range::ALL));
                let is_alike = prover.terms.eq(own, text);
                let is_it = prover.terms.and(is_alike, is_first);
                string = prover.terms.ite(is_it, earlier, string);
                self.objects.unique.insert(Unique::Literal(units.clone()), string);
            }
        }
        string
    }
}

fn differ_in(prover: &mut Prover, func: Func, a: Term, b: Term) -> bool {
    match (prover.terms.known_app(func, &[a]), prover.terms.known_app(func, &[b])) {
        (Some(ours), Some(theirs)) => prover.terms.eq(ours, theirs) == Term::FALSE,
        _ => false,
    }
}
