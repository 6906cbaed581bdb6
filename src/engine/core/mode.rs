//! All that one use of the engine may do differently from another, beside its [`Policy`].
//!
//! A mode makes a few decisions, may add obligations before a [`Step`], and may take note of an [`Event`].

use super::Engine;
use super::contract::{Change, Entered, Kept, Place};
use super::java::{Callee, Deferred, Invocation};
use super::obligations::Complaint;
use crate::engine::memory::Version;
use crate::engine::reason::Run;
use crate::ir::{ClassClause, Expr, Location, Loop, Slot};
use crate::model::{BodyId, ClassId, FieldId, MethodId, Type};
use crate::snapshot::Span;
use crate::term::{Range, Sort, Term};

pub trait Mode<'a>: Clone {
    /// Deals with an obligation that has not folded. The path goes on only where `condition` holds.
    fn discharge(
        engine: &mut Engine<'a, Self>,
        condition: Term,
        complain: Deferred<Engine<'a, Self>, Complaint>,
    ) -> Run<()>;

    /// May make the call in a way of its own, and then gives the result.
    fn call(engine: &mut Engine<'a, Self>, call: &Invocation<'a>) -> Run<Option<Term>>;

    /// The value of a pure method that a spec calls.
    fn call_in_spec(engine: &mut Engine<'a, Self>, call: &Invocation<'a>) -> Run<Term>;

    /// For a loop of code. Those in specs are always unrolled.
    fn run_loop(engine: &mut Engine<'a, Self>, trips: &Loop) -> Run<()> {
        engine.unroll(trips, None)
    }

    /// Whether a call of the method may take the receiver to have just this class, though that is not known.
    fn is_exact(_engine: &mut Engine<'a, Self>, _receiver: Term, _class: ClassId, _method: MethodId) -> Run<bool> {
        Ok(false)
    }

    /// Classes that the receiver of an open call may have, each of which is tried on its own first.
    fn receivers_to_try(_engine: &Engine<'a, Self>, _callee: &Callee) -> Vec<ClassId> {
        Vec::new()
    }

    /// An earlier version of the heap, if the pure method cannot tell this one from it.
    fn version_seen(_engine: &Engine<'a, Self>, _call: &Invocation) -> Option<Version> {
        None
    }

    /// May give a field's value from elsewhere than the heap.
    fn read_field(_engine: &mut Engine<'a, Self>, _object: Term, _field: FieldId, _at: Span) -> Run<Option<Term>> {
        Ok(None)
    }

    /// A variable that was set before the run began: one of `body`, or with `None` of the running body.
    fn captured(_engine: &mut Engine<'a, Self>, _body: Option<BodyId>, _slot: Slot, _ty: &Type) -> Option<Term> {
        None
    }

    /// The paths on which an array of unknown class has been seen to hold the value.
    fn where_held(_engine: &Engine<'a, Self>, _array: Term, _value: Term) -> Vec<Term> {
        Vec::new()
    }

    /// `\not_assigned`. A caller cannot tell, and learns only that the values are as they were.
    fn is_unassigned(engine: &mut Engine<'a, Self>, _locations: &[Location], _at: Span) -> Run<Term> {
        Ok(engine.prover.unknown(Sort::Bool, Range::ALL))
    }

    /// Whether all is known that a part of a private clause reads, so that the clause counts.
    fn shows(_engine: &Engine<'a, Self>, _value: &Expr) -> bool {
        false
    }

    /// Whether a clause that nothing can break is of no use here.
    fn ignores(_engine: &Engine<'a, Self>, _clause: &ClassClause) -> bool {
        false
    }

    /// Whether an invariant may be assumed before a call. If not, it is required.
    fn is_intact(engine: &mut Engine<'a, Self>, clause: &'a ClassClause, object: Option<Term>, _at: Span) -> Run<bool> {
        Ok(engine.is_left_to_library(clause, object))
    }

    /// A call is about to make `change`. Gives the invariants, beside its own, that it is trusted to keep.
    fn before_contract(
        _engine: &mut Engine<'a, Self>,
        _call: &Invocation<'a>,
        _cases: &mut [Entered<'a>],
        _change: &Change,
    ) -> Run<Kept<'a>> {
        Ok(Vec::new())
    }

    /// Best inlined, so that a step which the mode ignores costs nothing. So is `observe`.
    fn before(engine: &mut Engine<'a, Self>, step: Step<'_, 'a>) -> Run<()>;

    fn observe(_engine: &mut Engine<'a, Self>, _event: Event) {}
}

/// What is about to happen.
#[derive(Clone, Copy)]
pub enum Step<'s, 'a> {
    UseClass(ClassId, Span),
    /// The first use of a class of the project's.
    StartClass(ClassId, Span),
    /// A constructor is to run on this new object.
    Build(Term, ClassId, Span),
    /// The cast that erasure needs.
    ErasedCast(Term, &'s Type, Span),
    ReadField(FieldId, Span),
    /// Code counts on a `non_null` field of this class.
    TrustNonNull(ClassId, Span),
    Assign(Place, Term, Span),
    /// A call on an object whose class is not known.
    OpenCall(&'s Callee<'a>, Span),
    /// `Object.clone`, on an object of this class.
    ShallowCopy(ClassId, Span),
    /// An `inline` body stands in for the source.
    Inline(&'s Invocation<'a>),
    /// The callee counts on the invariants.
    Call(&'s Invocation<'a>),
    /// A contract has been applied, and the caller goes on with its result or its exception.
    Resume(&'s Invocation<'a>),
    CallWithoutContract {
        call: &'s Invocation<'a>,
        is_pure: bool,
    },
    /// A recursive call in a spec is left as an unknown.
    Recur(&'s Invocation<'a>),
}

/// What has happened.
#[derive(Clone, Copy)]
pub enum Event<'e> {
    /// `is_required` says that it is a precondition.
    Condition {
        written: &'e Expr,
        value: Term,
        is_required: bool,
    },
    Lambda(Span),
    /// These go into a new array.
    Listed(&'e [Term]),
    ReadingArray(Term, Span),
    Element {
        array: Term,
        element: Term,
    },
    /// The value has been read from the heap.
    Field(FieldId, Term),
    /// The object's invariants may be broken. `null` stands for the class's static fields.
    Tampered(Term, ClassId),
    /// Places that depend on an assigned one have changed.
    Changed(&'e Change),
    /// A loop has run into its bound, after this many trips.
    LoopCut(Span, u64),
    /// These cases may apply to a call.
    Cases(&'e [Entered<'e>]),
    /// An `inline` body runs in place of these cases.
    Inlined(&'e Invocation<'e>, &'e [Entered<'e>]),
    /// An `Ending` follows for each way in which the call can end, and then `EndEndings`.
    BeginEndings(&'e Invocation<'e>),
    Ending {
        call: &'e Invocation<'e>,
        cases: &'e [Entered<'e>],
        thrown: Option<&'e Type>,
        value: Term,
    },
    EndEndings,
    /// A postcondition has been assumed, and the invariants are next.
    Returned {
        call: &'e Invocation<'e>,
        result: Term,
        has_changed: bool,
    },
    /// The caller gets this result, or an exception of this type.
    Outcome(&'e Invocation<'e>, Result<Term, &'e Type>),
    /// Something that no proof covers has been taken for granted.
    Assumption(Span, &'e str),
    /// The class's static invariants have been assumed.
    StaticInvariants(ClassId),
    /// A spec has taken the method for a function.
    Function(&'e Invocation<'e>),
    /// A spec has used a contract, perhaps only to spell out a value.
    UsedBySpec {
        call: &'e Invocation<'e>,
        is_definition: bool,
    },
    /// A spec has used the definition of a recursive method.
    Recursion(MethodId),
}
