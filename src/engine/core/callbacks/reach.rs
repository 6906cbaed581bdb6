//! What each object in the library's hands can reach.
//!
//! Objects that have met in a call may refer to each other from then on, so they form one group. Groups only grow,
//! whichever path is running. An object of unknown origin may be any other, and joins all groups into one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::core::Engine;
use crate::engine::core::java::Invocation;
use crate::engine::core::mode::Mode;
use crate::engine::memory::FIRST_ALLOCATED;
use crate::flow::is_inert;
use crate::model::{ClassId, MethodId, Type};
use crate::syntax::ast::{ClassKind, Flags};
use crate::term::{Node, Op, Sort, Term};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Group(usize);

impl Group {
    /// What the library's static fields reach.
    pub const STATICS: Group = Group(0);
}

/// A method of a test's object, or a lambda, that the library can call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Callback {
    pub receiver: Term,
    /// The library's method that it implements.
    pub of: MethodId,
}

#[derive(Clone, Default)]
struct Members {
    /// New ones go at the end, also when groups are joined.
    callbacks: Vec<Callback>,
    has_project_code: bool,
    has_test_object: bool,
    has_sorted: bool,
}

#[derive(Clone)]
pub struct Reach {
    groups: FxHashMap<Term, Group>,
    parents: Vec<Group>,
    members: FxHashMap<Group, Members>,
    /// The groups below this number have been joined with the statics.
    tangled: usize,
    /// Those of all groups.
    pub callbacks: Vec<Callback>,
    /// The test's enums whose `Class` the library has been given since this was last emptied.
    pub enums: Vec<ClassId>,
    /// The library has a `Class`, and with it the test's static members.
    pub has_class: bool,
    /// The test has written to something that an invariant may mention.
    pub has_tampered: bool,
}

impl Default for Reach {
    fn default() -> Reach {
        Reach {
            groups: FxHashMap::default(),
            parents: vec![Group::STATICS],
            members: FxHashMap::default(),
            tangled: 0,
            callbacks: Vec::new(),
            enums: Vec::new(),
            has_class: false,
            has_tampered: false,
        }
    }
}

impl Reach {
    fn new_group(&mut self) -> Group {
        self.parents.push(Group(self.parents.len()));
        Group(self.parents.len() - 1)
    }

    /// The name that the group has now.
    pub fn find(&mut self, mut group: Group) -> Group {
        while self.parents[group.0] != group {
            self.parents[group.0] = self.parents[self.parents[group.0].0];
            group = self.parents[group.0];
        }
        group
    }

    pub fn join(&mut self, one: Group, other: Option<Group>) -> Group {
        let (one, other) = (self.find(one), self.find(other.unwrap_or(one)));
        if one == other {
            return one;
        }
        let mut rank = |group: Group| (self.callbacks_of(group).len(), std::cmp::Reverse(group.0));
        let (kept, absorbed) = if rank(one) > rank(other) { (one, other) } else { (other, one) };
        self.parents[absorbed.0] = kept;
        if let Some(absorbed) = self.members.remove(&absorbed) {
            let members = self.members.entry(kept).or_default();
            members.callbacks.extend(absorbed.callbacks);
            members.has_project_code |= absorbed.has_project_code;
            members.has_test_object |= absorbed.has_test_object;
            members.has_sorted |= absorbed.has_sorted;
        }
        kept
    }

    /// Joins all the groups that there are.
    pub fn tangle(&mut self) -> Group {
        for number in std::mem::replace(&mut self.tangled, self.parents.len())..self.parents.len() {
            self.join(Group::STATICS, Some(Group(number)));
        }
        Group::STATICS
    }

    pub fn callbacks_of(&mut self, group: Group) -> &[Callback] {
        let group = self.find(group);
        self.members.get(&group).map_or(&[], |it| &it.callbacks)
    }

    pub fn has_project_code(&mut self, group: Group) -> bool {
        let group = self.find(group);
        self.members.get(&group).is_some_and(|it| it.has_project_code)
    }

    pub fn has_test_object(&mut self, group: Group) -> bool {
        let group = self.find(group);
        self.members.get(&group).is_some_and(|it| it.has_test_object)
    }

    /// Whether it has a collection that keeps its elements in order.
    pub fn has_sorted(&mut self, group: Group) -> bool {
        self.members_of(group).has_sorted
    }

    pub fn note_project_code(&mut self, group: Group) {
        self.members_of(group).has_project_code = true;
    }

    fn members_of(&mut self, group: Group) -> &mut Members {
        let group = self.find(group);
        self.members.entry(group).or_default()
    }
}

/// Where an object comes from, if it is in no group yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Provenance {
    Unknown,
    /// From the group that it joins or, unless it is plainly new, from a static field.
    Library,
    /// From the group that it joins.
    Group,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// Whether objects of this erased type refer to nothing, and never change.
    pub(super) fn is_value_type(&self, ty: &Type) -> bool {
        self.program.unboxed(ty).is_some() || self.program.is_string(ty)
    }

    /// False for a number, a string or a box.
    pub fn may_lead_anywhere(&self, value: Term) -> bool {
        let mut sort = self.prover.terms.sort(value);
        while let Sort::Seq(element) = sort {
            sort = self.prover.terms.sort_of(element);
        }
        sort == Sort::Ref && value != Term::NULL && !self.known_type(value).is_some_and(|ty| self.is_value_type(ty))
    }

    /// Hands the values to the library, and joins their groups. `None` if none of them can refer to an object.
    pub fn link(&mut self, values: &[Term]) -> Option<Group> {
        values.iter().fold(None, |group, &value| self.gather(group, value, Provenance::Unknown))
    }

    /// Code has read `value` from a field or an element that the library may have assigned.
    pub(in crate::engine::core) fn note_loaded(&mut self, holder: Term, value: Term) {
        if !self.spec.is_active && self.may_lead_anywhere(value) {
            let group = self.link(&[holder]).unwrap_or(Group::STATICS);
            self.gather(Some(group), value, Provenance::Library);
        }
    }

    /// An object of the group may now be in a field of `keeper`, which is `null` for a static one.
    pub(in crate::engine::core) fn note_keeper(&mut self, group: Option<Group>, keeper: Term) {
        if group.is_some() && keeper == Term::NULL {
            self.reach.join(Group::STATICS, group);
        } else if group.is_some() {
            self.gather(group, keeper, Provenance::Library);
        }
    }

    /// Adds to the group each object that `value` may be or list, and all that the private ones have held.
    #[inline]
    pub(in crate::engine::core) fn gather(
        &mut self,
        group: Option<Group>,
        value: Term,
        source: Provenance,
    ) -> Option<Group> {
        match self.reach.groups.get(&value) {
            Some(&known) => Some(self.reach.join(known, group)),
            None if self.may_lead_anywhere(value) => self.gather_anew(group, value, source),
            None => group,
        }
    }

    fn gather_anew(&mut self, mut group: Option<Group>, value: Term, source: Provenance) -> Option<Group> {
        let (mut next, mut pending, mut seen) = (Some((value, source)), Vec::new(), FxHashSet::default());
        while let Some((term, source)) = next.take().or_else(|| pending.pop()) {
            if let Some(&known) = self.reach.groups.get(&term) {
                group = Some(self.reach.join(known, group));
            } else if !self.may_lead_anywhere(term) {
                continue;
            } else if self.is_made_of_parts(term, source) {
                let parts = self.prover.terms.children(term).into_iter();
                pending
                    .extend(parts.filter(|&it| self.may_lead_anywhere(it) && seen.insert(it)).map(|it| (it, source)));
            } else {
                let held = self.memory.release(term);
                let source = if held.is_some() { Provenance::Group } else { source };
                group = self.admit(group, term, source);
                pending
                    .extend(held.into_iter().flatten().chain(self.enclosing(term)).map(|it| (it, Provenance::Unknown)));
            }
        }
        group
    }

    /// Whether the term stands for no objects but those in its operands.
    fn is_made_of_parts(&self, term: Term, source: Provenance) -> bool {
        match self.prover.terms.node(term) {
            Node::List(_) | Node::Op(Op::Ite | Op::Slice | Op::Concat | Op::Update | Op::Fill(_), _) => true,
            Node::Op(Op::At, _) => source == Provenance::Unknown,
            _ => false,
        }
    }

    /// Adds one object that is in no group yet.
    fn admit(&mut self, group: Option<Group>, object: Term, source: Provenance) -> Option<Group> {
        let program = self.program;
        if let Some(ty) = self.known_type(object) {
            if ty.class() == Some(program.known.class) {
                let is_own_enum =
                    |it: &ClassId| program.class(*it).is_test_code && program.class(*it).kind == ClassKind::Enum;
                self.reach.enums.extend(self.memory.type_of(object).and_then(Type::class).filter(is_own_enum));
                self.reach.has_class = true;
                return group;
            }
            let is_bare = self.exact_type(object).and_then(Type::class) == Some(program.known.object);
            if is_bare || ty.element().is_some_and(|it| !it.is_reference()) {
                return group;
            }
        }
        let mut group = group.unwrap_or_else(|| self.reach.new_group());
        let (range, first) = (self.prover.terms.range(object), i128::from(FIRST_ALLOCATED));
        let is_object = self.prover.terms.sort(object) == Sort::Ref;
        if source == Provenance::Unknown && !(is_object && range.hi <= first) {
            group = self.reach.tangle();
        } else if self.policy.has_past || (source != Provenance::Group && !(is_object && range.lo > first)) {
            group = self.reach.join(Group::STATICS, Some(group));
        }
        self.reach.groups.insert(object, group);
        let classes = match self.closures.lambdas.get(&object) {
            Some(closure) => closure.lambda.interfaces.clone(),
            None => self.known_type(object).and_then(Type::class).into_iter().collect(),
        };
        if classes.iter().any(|&it| program.is_sorted(it)) {
            self.reach.members_of(group).has_sorted = true;
        }
        if classes.into_iter().flat_map(|it| program.ancestors(it)).any(|it| self.program.is_project_class(it)) {
            self.reach.note_project_code(group);
        }
        if self.test_class_of(object).is_some() {
            self.reach.members_of(group).has_test_object = true;
        }
        for of in self.implemented_by(object) {
            let callback = Callback { receiver: object, of };
            if !self.keep_on_stage(callback) {
                self.reach.callbacks.push(callback);
                self.reach.members_of(group).callbacks.push(callback);
            }
        }
        Some(group)
    }

    /// The enclosing instances, if a callback may show the library what they hold.
    fn enclosing(&mut self, object: Term) -> Vec<Term> {
        let program = self.program;
        let Some(class) = self.test_class_of(object) else { return Vec::new() };
        let gives_object = |of: &MethodId| {
            program.known_signature(*of).is_none_or(|it| it.result.is_reference() && !self.is_value_type(&it.result))
        };
        if !self.implemented_by(object).iter().any(gives_object) {
            return Vec::new();
        }
        let inner = program.ancestors(class).filter(|&it| program.class(it).enclosing().is_some());
        inner.map(|class| self.memory.outer(&mut self.prover, object, class)).collect()
    }

    pub(in crate::engine::core) fn test_class_of(&self, object: Term) -> Option<ClassId> {
        self.exact_type(object)?.class().filter(|&it| self.program.class(it).is_test_code)
    }

    /// The library's methods for which the object has code that no proof of the library has seen.
    pub(super) fn implemented_by(&self, object: Term) -> Vec<MethodId> {
        let program = self.program;
        let is_library = |it: &MethodId| !program.class(it.class).is_test_code && !self.verifier.asserts(it.class);
        let mut found = Vec::new();
        if let Some(closure) = self.closures.lambdas.get(&object) {
            let Some(&class) = closure.lambda.interfaces.first() else { return found };
            found.extend(program.declarations(closure.lambda.method, class).into_iter().find(is_library));
        }
        let Some(class) = self.test_class_of(object) else { return found };
        for own in program.ancestors(class).filter(|&it| program.class(it).is_test_code) {
            let methods = program.methods(own).filter(|it| it.1.is_virtual());
            found.extend(methods.filter_map(|it| program.declarations(it.0, class).into_iter().find(is_library)));
            // The test's class may make an inherited method implement an interface that its author never knew.
            let added = program.supertypes(own).flat_map(|it| program.ancestors(it));
            for (id, _) in added.filter(|&it| self.program.is_project_class(it)).flat_map(|it| program.methods(it)) {
                let runs = program.declarations(id, class)[0];
                let is_concrete = !program.method(runs).flags.contains(Flags::ABSTRACT);
                if is_library(&runs) && is_concrete && !program.is_subclass(runs.class, id.class) {
                    found.push(id);
                }
            }
        }
        let mut seen = FxHashSet::default();
        // Only a superclass of the library's could call `clone`.
        let is_rooted = program.ancestors(class).any(|it| {
            it != program.known.object && !program.class(it).is_test_code && !program.class(it).is_interface()
        });
        let is_hidden =
            |it: MethodId| it.class == program.known.object && program.method(it).flags.contains(Flags::PROTECTED);
        found.retain(|&it| (is_rooted || !is_hidden(it)) && seen.insert(it));
        found
    }

    /// The operands that may lead to code of the project's or the caller's.
    pub fn live_operands(&self, call: &Invocation) -> Vec<Term> {
        let (program, callee) = (self.program, &call.callee);
        let receiver = call.this.filter(|_| !callee.is_constructor).map(|it| (it, callee.class.into()));
        let operands = receiver.into_iter().chain(call.arguments.iter().copied().zip(callee.params.iter().cloned()));
        let is_live = |(value, declared): &(Term, crate::model::Type)| {
            *value != Term::NULL
                && !is_inert(program, declared)
                && !self.known_type(*value).is_some_and(|it| is_inert(program, it))
        };
        operands.filter(is_live).map(|it| it.0).collect()
    }
}
