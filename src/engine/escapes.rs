//! What the library can reach of the test's own objects.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Engine;
use super::callbacks::Callback;
use super::heap::Key;
use crate::ir::Lambda;
use crate::model::{ClassId, MethodId, Type};
use crate::syntax::ast::Flags;
use crate::term::{Sort, Term};

/// These only grow, whichever path is running, which errs on the safe side.
#[derive(Clone, Default)]
pub(super) struct Escapes {
    /// Arrays, objects and lambdas that the test made and the library has not been given.
    private: FxHashSet<Term>,
    pub classes: Vec<ClassId>,
    pub lambdas: Vec<Arc<Lambda>>,
    /// Test code that the library can call, each with the library's method that it implements.
    pub callbacks: Vec<(Callback, MethodId)>,
    /// The objects that it can call each on.
    pub receivers: FxHashMap<Callback, Vec<Term>>,
    /// The declared classes of the objects that the library has given the test.
    pub made: FxHashSet<ClassId>,
    /// How often the test has stored into something that is not private.
    pub stores: u64,
    /// The library has a `Class`, and with it the test's static fields.
    pub has_class: bool,
    /// The library may have initialised any class of the test's.
    pub has_reflected: bool,
    /// The test has written to something that an invariant may mention.
    pub has_tampered: bool,
}

impl Escapes {
    pub fn keep_private(&mut self, object: Term) {
        self.private.insert(object);
    }

    /// Changes whenever later calls may be treated otherwise than earlier ones.
    pub fn summary(&self) -> (usize, [bool; 3]) {
        (self.receivers.values().map(Vec::len).sum(), [self.has_class, self.has_reflected, self.has_tampered])
    }

    pub fn release_all(&mut self) {
        self.private.clear();
    }

    pub fn is_private(&self, object: Term) -> bool {
        self.private.contains(&object)
    }

    pub fn add_class(&mut self, class: ClassId) {
        if !self.classes.contains(&class) {
            self.classes.push(class);
        }
    }

    pub fn add_lambda(&mut self, lambda: &Arc<Lambda>) {
        if self.lambda_number(lambda).is_none() {
            self.lambdas.push(lambda.clone());
        }
    }

    fn lambda_number(&self, lambda: &Arc<Lambda>) -> Option<usize> {
        self.lambdas.iter().position(|known| Arc::ptr_eq(known, lambda))
    }
}

impl<'a> Engine<'a> {
    /// The test has stored `value` in an array or in a field of its own.
    pub fn note_store(&mut self, container: Term, value: Term) {
        let is_array = container != Term::NULL && self.known_type(container).is_none_or(|ty| ty.element().is_some());
        let is_shared = !self.escapes.is_private(container);
        self.escapes.stores += u64::from(is_shared || container == Term::NULL);
        if container != Term::NULL && is_shared {
            self.escapes.has_tampered |= is_array;
            self.release(value);
        }
        // A strictly pure method can read an array that stays private.
        if is_array || (is_shared && container != Term::NULL) {
            self.new_version();
        }
    }

    pub fn note_made(&mut self, ty: &Type) {
        self.escapes.made.extend(ty.class().filter(|&it| !self.program.class(it).is_test_code));
    }

    pub fn note_tampering(&mut self, stored: Term) {
        self.escapes.has_tampered = true;
        self.release(stored);
    }

    /// Hands the library every private object that `value` may be, and all that those hold.
    pub fn release(&mut self, value: Term) {
        if self.escapes.private.is_empty() || !matches!(self.terms.sort(value), Sort::Ref | Sort::Seq(_)) {
            return;
        }
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        while let Some(term) = pending.pop() {
            if self.terms.as_reference(term).is_none() {
                let holds_objects = |it: &Term| matches!(self.terms.sort(*it), Sort::Ref | Sort::Seq(_));
                pending
                    .extend(self.terms.children(term).into_iter().filter(holds_objects).filter(|&it| seen.insert(it)));
            } else if self.escapes.private.remove(&term) {
                self.release_contents(term, &mut pending);
            }
        }
    }

    fn release_contents(&mut self, object: Term, contents: &mut Vec<Term>) {
        let program = self.program;
        let mut callbacks = Vec::new();
        if let Some(closure) = self.objects.closures.get(&object) {
            callbacks.extend(
                self.escapes.lambda_number(&closure.lambda).map(|it| (Callback::Lambda(it), closure.lambda.method)),
            );
            // The lambda may return anything that it has captured.
            if self.may_return_private(closure.lambda.method) {
                contents.extend(closure.locals.iter().flatten().chain(&closure.frame.this));
            }
        }
        match self.known_type(object).cloned() {
            Some(Type::Class(class, _)) => {
                callbacks.extend(self.overriders(class).into_iter().map(|(method, of)| (Callback::Method(method), of)));
                for owner in program.ancestors(class).filter(|&it| program.class(it).is_test_code) {
                    let regions: Vec<_> = program
                        .fields(owner)
                        .filter(|it| !it.1.is_static())
                        .filter_map(|it| self.regions.find(Key::Field(it.0)))
                        .collect();
                    contents.extend(regions.into_iter().map(|region| self.read(region, object)));
                    contents.extend(
                        self.objects.captured.get(&(object, owner)).iter().flat_map(|it| it.locals.iter().flatten()),
                    );
                }
            }
            Some(array) if array.element().is_some_and(Type::is_reference) => {
                let region = self.elements_region(&array);
                contents.push(self.read(region, object));
            }
            _ => {}
        }
        if callbacks.iter().any(|it| self.may_return_private(it.1)) {
            let owners = self.known_type(object).and_then(Type::class).into_iter().flat_map(|it| program.ancestors(it));
            let inner: Vec<ClassId> = owners.filter(|&it| program.class(it).enclosing().is_some()).collect();
            contents.extend(inner.into_iter().map(|class| self.outer(object, class)));
        }
        callbacks.iter().for_each(|it| self.escapes.receivers.entry(it.0).or_default().push(object));
        callbacks.retain(|it| !self.escapes.callbacks.contains(it));
        self.escapes.callbacks.extend(callbacks);
    }

    pub fn may_return_private(&self, method: MethodId) -> bool {
        self.program
            .known_signature(method)
            .is_none_or(|it| it.result.is_reference() && !self.program.is_string(&it.result))
    }

    /// The methods that test code gives the class, each with the library's method that it overrides.
    pub fn overriders(&self, class: ClassId) -> Vec<(MethodId, MethodId)> {
        let program = self.program;

        let own =
            program.ancestors(class).filter(|&it| program.class(it).is_test_code).flat_map(|it| program.methods(it));
        let overridden = |id| {
            program
                .declarations(id, class)
                .into_iter()
                .find(|it| !program.class(it.class).is_test_code && !self.verifier.asserts(it.class))
        };
        own.filter(|(_, method)| method.is_virtual()).filter_map(|(id, _)| Some((id, overridden(id)?))).collect()
    }

    /// A method with no contract may use reflection on whatever it has been given.
    pub fn forget_escaped_fields(&mut self) {
        for region in self.regions.all() {
            let Key::Field(field) = self.regions.info(region).key else { continue };
            if self.program.class(field.class).is_test_code && !self.program.field(field).flags.contains(Flags::FINAL) {
                self.forget_region(region, |engine, object| {
                    engine.escapes.is_private(object) || (object == Term::NULL && !engine.escapes.has_class)
                });
            }
        }
    }
}
