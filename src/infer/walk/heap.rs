//! What the method has written so far. Any other place still holds what it did before the call.

use super::{Walk, Walker};
use crate::flow::is_platform;
use crate::infer::fields::public_face;
use crate::infer::sym::{Op, Sym};
use crate::ir::ExprKind;
use crate::lower::is_non_null;
use crate::model::{ClassId, FieldId, Type};
use crate::syntax::ast::Flags;

#[derive(Clone, PartialEq)]
pub enum Key {
    Field(FieldId),
    /// Of an array with such elements. All objects count as one type.
    Contents(Type),
    /// A field that only keeps a result for later calls. It is taken to be empty at first.
    Cache(FieldId),
    /// The rest are known only of new objects. This marks one that a callee has not promised to be new.
    Borrowed,
    Length,
    Class,
    /// An expression that makes just such an object, as long as this one has not been changed.
    Origin,
}

#[derive(Clone, PartialEq)]
pub struct Place {
    /// `null` for a static field.
    pub object: Sym,
    pub key: Key,
}

/// In the order of the first writes.
#[derive(Clone, Default)]
pub struct Heap(pub Vec<(Place, Sym)>);

impl Heap {
    pub fn get(&self, object: &Sym, key: &Key) -> Option<&Sym> {
        self.0.iter().find(|it| it.0.object == *object && it.0.key == *key).map(|it| &it.1)
    }

    pub(super) fn set(&mut self, object: &Sym, key: Key, value: Sym) {
        match self.0.iter_mut().find(|it| it.0.object == *object && it.0.key == key) {
            Some(entry) => entry.1 = value,
            None => self.0.push((Place { object: object.clone(), key }, value)),
        }
    }

    /// The places that were there before the call, with their new values.
    pub fn changes(&self) -> impl Iterator<Item = &(Place, Sym)> {
        self.0.iter().filter(|it| !it.0.object.is_object() && !matches!(it.0.key, Key::Cache(_)))
    }
}

impl Walker<'_> {
    pub(super) fn contents_key(&self, element: &Type) -> Key {
        Key::Contents(if element.is_reference() { self.program.object() } else { element.clone() })
    }

    /// The expression that names a place.
    pub fn place_sym(&self, object: &Sym, key: &Key) -> Option<Sym> {
        match key {
            Key::Field(id) => {
                let ty = self.program.erasure(self.program.known_field_type(*id)?);
                let operands = if self.program.field(*id).is_static() { Vec::new() } else { vec![object.clone()] };
                public_face(self.flow.code, *id).map(|_| self.build.node(Op::Field(*id), operands, ty))
            }
            Key::Contents(element) => Some(self.build.contents(object, element)),
            Key::Cache(_) | Key::Borrowed | Key::Length | Key::Class | Key::Origin => None,
        }
    }

    fn type_at(&self, key: &Key) -> Type {
        match key {
            Key::Field(id) | Key::Cache(id) => self.program.known_field_type(*id).cloned().unwrap_or(Type::Null),
            Key::Contents(element) => Type::Seq(Box::new(element.clone())),
            Key::Length => Type::INT,
            Key::Borrowed | Key::Class | Key::Origin => self.program.object(),
        }
    }

    pub(super) fn unknown_at(&self, key: &Key) -> Sym {
        self.build.unknown(&self.type_at(key), false)
    }

    fn is_same_object(&self, a: &Sym, b: &Sym) -> Sym {
        let are_made_apart = a.op != b.op && self.made_as(a).is_some() && self.made_as(b).is_some();
        let is_apart = a.is_object() || b.is_object() || are_made_apart || self.program.are_disjoint(&a.ty, &b.ty);
        if is_apart { self.build.truth(a == b) } else { self.build.eq(a, b) }
    }

    fn read_in(&mut self, heap: &Heap, object: &Sym, key: &Key) -> Sym {
        if let Some(known) = heap.get(object, key) {
            return known.clone();
        }
        if matches!(key, Key::Cache(_)) {
            return self.build.zero(&self.type_at(key));
        }
        let named = if object.is_writable() { self.place_sym(object, key) } else { None };
        let Some(mut value) = named else { return self.unknown_at(key) };
        if let Key::Field(id) = key {
            let is_setting = value.ty == Type::BOOLEAN && self.made_as(object).is_some();
            if is_setting && self.reasoner.is_learned(object, &self.build.not(&value)) {
                return self.build.truth(false);
            }
            self.learn_invariants(&value, *id);
            value = self.reasoner.constant_in(&value).unwrap_or(value);
        }
        // A final field is written only in a new object.
        for (place, written) in heap.changes().filter(|it| it.0.key == *key) {
            value = self.build.choice(&self.is_same_object(object, &place.object), written, &value);
        }
        value
    }

    pub(super) fn read(&mut self, object: &Sym, key: &Key) -> Sym {
        let object = self.recalled(object.clone());
        if let (Op::Choice, [test, a, b]) = (&object.op, &object.args[..]) {
            return match (a.is_null(), b.is_null()) {
                _ if object.size > 400 => self.unknown_at(key),
                (true, _) => self.read(b, key),
                (_, true) => self.read(a, key),
                _ => {
                    let (a, b) = (self.read(a, key), self.read(b, key));
                    self.build.choice(test, &a, &b)
                }
            };
        }
        let heap = std::mem::take(&mut self.state.heap);
        let value = self.read_in(&heap, &object, key);
        self.state.heap = heap;
        self.recalled(value)
    }

    pub(super) fn write(&mut self, object: &Sym, key: Key, value: &Sym) -> Walk<()> {
        let object = self.recalled(object.clone());
        if let (Op::Choice, [test, a, b]) = (&object.op, &object.args[..]) {
            let on = |object: &Sym| {
                let (object, key) = (object.clone(), key.clone());
                move |it: &mut Self| it.write(&object, key, value).map(|()| it.void())
            };
            return self.branch(test, on(a), on(b)).map(drop);
        }
        if object.is_object() {
            let lost = self.unknown_at(&Key::Origin);
            self.state.heap.set(&object, Key::Origin, lost);
        } else if !object.is_writable() || self.place_sym(&object, &key).is_none() {
            return Err(self.lose("it changes state that a contract cannot name"));
        }
        for at in 0..self.state.heap.0.len() {
            let (place, before) = &self.state.heap.0[at];
            if place.key == key {
                self.state.heap.0[at].1 =
                    self.build.choice(&self.is_same_object(&place.object, &object), value, before);
            }
        }
        self.state.heap.set(&object, key, value.clone());
        Ok(())
    }

    pub(super) fn merge_heaps(&mut self, test: &Sym, a: &Heap, b: &Heap) -> Heap {
        let mut merged = Heap::default();
        let only_in_b = b.0.iter().filter(|it| a.get(&it.0.object, &it.0.key).is_none());
        for (place, value) in a.0.iter().chain(only_in_b) {
            // An object that only one path has made is not there on the other.
            let [first, second] = [a, b].map(|heap| match heap.get(&place.object, &place.key) {
                None if place.object.is_object() && heap.get(&place.object, &Key::Class).is_none() => value.clone(),
                _ => self.read_in(heap, &place.object, &place.key),
            });
            merged.0.push((place.clone(), self.build.choice(test, &first, &second)));
        }
        merged
    }

    /// Nothing is known of its fields.
    pub(super) fn allocate(&mut self, ty: &Type, is_exact: bool) -> Sym {
        let (number, ty) = (self.number(), self.program.erasure(ty));
        let object = self.build.node(Op::Object(number), Vec::new(), ty.clone());
        let is_exact = is_exact || self.program.is_exact(&ty);
        let class = if is_exact { self.build.class(&ty) } else { self.unknown_at(&Key::Class) };
        self.state.heap.set(&object, Key::Class, class);
        object
    }

    pub(super) fn new_array(&mut self, ty: &Type, length: &Sym, contents: Sym) -> Sym {
        let (array, key) = (self.allocate(ty, true), self.contents_key(&contents.element_type()));
        self.state.heap.set(&array, Key::Length, length.clone());
        self.state.heap.set(&array, key, contents);
        array
    }

    pub(super) fn zero_fields(&mut self, object: &Sym, class: ClassId, is_static: bool) {
        let is_own = |it: &crate::model::FieldId| !self.flow.is_secret(*it);
        let fields = self.program.fields(class).filter(|it| it.1.is_static() == is_static && it.1.code.is_some());
        for id in fields.map(|it| it.0).filter(is_own).collect::<Vec<_>>() {
            let zero = self.build.zero(&self.type_at(&Key::Field(id)));
            self.state.heap.set(object, Key::Field(id), zero);
        }
    }

    pub(super) fn length(&mut self, array: &Sym, element: &Type) -> Sym {
        let (build, array) = (self.build, self.recalled(array.clone()));
        build.through_choice(&array, &|it| match self.state.heap.get(it, &Key::Length) {
            Some(known) => known.clone(),
            None if it.is_writable() => build.array_length(it, element),
            None => build.unknown(&Type::INT, false),
        })
    }

    /// The value's very class, if that is known.
    pub(super) fn exact_type(&self, value: &Sym) -> Option<Type> {
        match self.state.heap.get(value, &Key::Class).map(|it| &it.op) {
            Some(Op::Class(ty)) => Some(ty.clone()),
            _ if let Some(class) = self.made_as(value) => Some(class.into()),
            _ => Some(value.ty.clone()).filter(|it| *it != Type::Null && self.program.is_exact(it)),
        }
    }

    fn made_as(&self, value: &Sym) -> Option<ClassId> {
        if let Op::Field(id) = value.op { self.flow.made_as(id) } else { None }
    }

    pub(super) fn instance_of(&mut self, value: &Sym, ty: &Type) -> Sym {
        let (build, ty) = (self.build, self.program.erasure(ty));
        let test = |it: &Sym| match self.exact_type(it) {
            Some(exact) if it.is_object() => Some(build.truth(self.program.is_erased_subtype(&exact, &ty))),
            Some(exact) if self.made_as(it).is_some() => {
                Some(build.and(&build.exists(it), &build.truth(self.program.is_erased_subtype(&exact, &ty))))
            }
            _ => Some(build.instance_of(it, &ty)),
        };
        build.map_outcomes(value, &test).unwrap_or_else(|| build.truth(false))
    }

    pub(super) fn read_field(&mut self, object: &Sym, id: FieldId) -> Walk<Sym> {
        let (program, field) = (self.program, self.program.field(id));
        // A cache that is empty is filled with what it would otherwise hold.
        if !field.is_model() && !is_platform(program, id.class) && self.flow.is_secret(id) {
            return Ok(self.read(object, &Key::Cache(id)));
        }
        let class = self.exact_type(object).or(Some(object.ty.clone())).and_then(|it| it.class());
        let class = class.filter(|&it| program.is_subclass(it, id.class)).unwrap_or(id.class);
        let mut definitions = program.ancestors(class).flat_map(|it| &self.flow.code.class_spec(it).abbreviations);
        match definitions.find(|it| it.field == id && field.is_model()).filter(|it| !it.is_circular) {
            Some(definition) if self.stack.len() < super::calls::MAX_DEPTH => {
                self.in_frame(Some(object.clone()), vec![None; definition.slots as usize], |walker| {
                    walker.as_spec(|walker| walker.eval(&definition.value))
                })
            }
            _ => Ok(self.read(object, &Key::Field(id))),
        }
    }

    pub(super) fn write_field(&mut self, object: &Sym, id: FieldId, value: &Sym) -> Walk<()> {
        if !self.program.field(id).is_model() && self.flow.is_secret(id) {
            self.state.heap.set(object, Key::Cache(id), value.clone());
            return Ok(());
        }
        self.write(object, Key::Field(self.flow.shown_by(id).unwrap_or(id)), value)
    }

    /// Tells the reasoner what the class's invariants say of a field, as it is before the call.
    fn learn_invariants(&mut self, read: &Sym, id: FieldId) {
        let (program, code, field) = (self.program, self.flow.code, self.program.field(id));
        if self.meanings.insert(read.clone(), Default::default()).is_some() || self.starting == Some(id.class) {
            return;
        }
        if field.spec.is_some() && is_non_null(program, id.class, field.flags, &read.ty) {
            self.reasoner.learn(read, self.build.exists(read));
        }
        let (face, is_fixed) = (public_face(code, id), field.flags.contains(Flags::FINAL));
        let names_it =
            |it: &crate::ir::Expr| matches!(it.kind, ExprKind::Field(_, own) if own == id || Some(own) == face);
        let clauses =
            code.class_spec(id.class).clauses.iter().filter(|it| it.is_invariant() && (is_fixed || !it.is_static));
        for statement in clauses.filter(|it| it.is_static == field.is_static()).flat_map(|it| &it.statement) {
            for part in statement.formula.parts.iter().filter(|it| it.guards.is_empty() && it.condition.any(names_it)) {
                let fact = self.before_the_call(|walker| {
                    let locals = vec![None; statement.slots as usize];
                    walker.in_frame(read.args.first().cloned(), locals, |walker| walker.eval(&part.condition))
                });
                if let Some(fact) = fact.ok().filter(Sym::is_writable) {
                    let is_subject = |it: &&Sym| it.ty != Type::BOOLEAN || matches!(it.op, Op::Field(_));
                    for subject in fact.parts().iter().filter(|it| it.mentions(read)).filter(is_subject) {
                        self.reasoner.learn(subject, fact.clone());
                    }
                }
            }
        }
    }

    /// Evaluates as a spec does, on no particular path and with nothing written yet.
    pub(super) fn before_the_call<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let around = std::mem::take(&mut self.state);
        let value = self.as_spec(evaluate);
        self.state = around;
        value
    }
}
