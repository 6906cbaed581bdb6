//! The switches that a mode sets for a run, each named for its effect.

use super::Verifier;
use crate::engine::logic::Strategy;
use crate::model::{ClassId, MethodId};
use crate::snapshot::Role;

#[derive(Clone, Copy)]
pub struct Policy {
    pub strategy: Strategy,
    /// The run ends once the solver's budget is used up, and does not go on without answers.
    pub stops_with_solver: bool,
    /// How many trips of a loop may be left open. Each costs a fork and perhaps a query.
    pub open_trips: u32,
    /// How deep specs may call each other.
    pub max_nesting: u32,

    /// Whether files of this role hold the code under check, which is where messages point.
    pub is_subject: fn(Role) -> bool,
    /// A failure inside a callee's contract points at the call, even if that contract is in such a file.
    pub blames_call_site: bool,
    /// An object of which no field is known is shown as `Name {}`, like the others.
    pub lists_fields: bool,

    /// Other code has run before: static fields may lead to any object, and `initially` need no longer hold.
    pub has_past: bool,
    /// A field that is only ever given new objects of one class is known to hold such an object.
    pub knows_made: bool,
    /// The class whose private clauses count, with those of its nest and its superclasses.
    pub insider: Option<ClassId>,
    /// The class whose static initialiser runs, so that its constants are not there yet.
    pub initializing: Option<ClassId>,
    /// The method whose contract is in question, and so gives no spec its value.
    pub own_method: Option<MethodId>,

    /// A model field is what its `represents` says, even a circular one, and need not be told to agree with it.
    pub reads_represents: bool,
    /// `\old` inside a body looks back to its start.
    pub has_old_in_bodies: bool,
    /// A `secret` field may hold anything.
    pub hides_secrets: bool,
    /// A static invariant may give an object a model class.
    pub has_model_classes: bool,
    /// An array or a sequence that a JVM may have no room for ends the run.
    pub bounds_lengths: bool,

    /// An assertion that fails inside a handler for an `AssertionError` throws one, and is no obligation.
    pub throws_failures: bool,
    /// A callee is taken to end even where its contract lets it diverge.
    pub assumes_termination: bool,
    /// A class's clauses are assumed after a call.
    pub assumes_invariants: bool,
    /// An inherited method keeps the invariants of its receiver's subclass.
    pub trusts_superclasses: bool,
    /// A private method with no contract, which is never proved, promises as little as a `helper`.
    pub has_implicit_helpers: bool,
    /// A collection that is passed to a project's method must be one that the bundled specs describe.
    pub expects_models: bool,
    /// The run's own lambdas and overriding methods are held to their contracts here, as no proof does that.
    pub checks_callbacks: bool,

    /// Where a case that returns applies, the others are not looked at, though they might contradict it.
    pub trusts_cases: bool,
    /// A small sum that is shown not to overflow is not wrapped, and so is the same term as in a spec.
    pub spares_wraps: bool,
    /// A call is made once for each constant that a floating-point argument may be.
    pub splits_floats: bool,
    /// A sequence that a call changes is expected to get its value as a whole.
    pub has_whole_holes: bool,
    /// A spec's calls are remembered, where they depend on their operands alone.
    pub recalls: bool,
    /// A case's frame and its clauses are resolved once for each class. No step or event inside them is told.
    pub plans_calls: bool,
    /// A recursive method is unfolded once, and not for as long as its branches are decided.
    pub unfolds_once: bool,
    /// A sum is taken to have a few summands only. That drops inputs, so it can only serve to find one.
    pub has_short_sums: bool,
    /// The same of a quantifier between two bounds. A recursion over a text of known length is then followed to its end.
    pub has_short_quantifiers: bool,
}

impl Policy {
    /// For a run that starts from constants, as a caller of the library.
    pub fn from_constants(verifier: &Verifier) -> Policy {
        Policy {
            strategy: Strategy::Thorough,
            stops_with_solver: false,
            open_trips: 256,
            max_nesting: 2000,
            trusts_cases: false,
            spares_wraps: false,
            is_subject: Role::is_test_code,
            blames_call_site: false,
            lists_fields: false,
            knows_made: false,
            has_past: false,
            insider: None,
            initializing: None,
            own_method: None,
            reads_represents: false,
            has_old_in_bodies: false,
            hides_secrets: true,
            has_model_classes: true,
            bounds_lengths: true,
            throws_failures: true,
            assumes_termination: false,
            assumes_invariants: true,
            trusts_superclasses: true,
            has_implicit_helpers: false,
            expects_models: true,
            checks_callbacks: true,
            splits_floats: true,
            has_whole_holes: true,
            recalls: verifier.limits.has_shortcuts && !verifier.narrates,
            plans_calls: verifier.limits.has_shortcuts && !verifier.narrates,
            unfolds_once: false,
            has_short_sums: false,
            has_short_quantifiers: false,
        }
    }
}
