//! What a proof is of, and what it comes to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::modes::shared::Action;
use crate::engine::reason::Reason;
use crate::model::{ClassId, MethodId};
use crate::snapshot::Span;

/// A method, as a member of `class`, which may only inherit it. With no method, the static initialiser.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Goal {
    pub class: ClassId,
    pub method: Option<MethodId>,
    pub at: Span,
    /// The goal is the lambda at `at` in this class. `class` and `method` are then what it implements.
    pub lambda_in: Option<ClassId>,
}

impl Goal {
    pub fn of(class: ClassId, method: Option<MethodId>, at: Span) -> Goal {
        Goal { class, method, at, lambda_in: None }
    }

    /// The class that the code is written in.
    pub fn home(self) -> ClassId {
        self.lambda_in.unwrap_or(self.class)
    }
}

impl Evidence {
    /// It counts on the method's own contract, for a call that is not shown to be smaller.
    pub fn is_circular(&self, goal: Goal) -> bool {
        self.uses.iter().any(|it| Some(it.method) == goal.method && !it.is_definition && it.descends == 0)
    }
}

/// What a proof counts on other proofs for, beside the contracts that it uses.
#[derive(Clone, Copy, PartialEq)]
pub enum Reliance {
    /// The class's initialiser ends, leaves other classes alone and establishes the static invariants.
    Start(ClassId),
    /// All code keeps the class's invariants.
    Invariants(ClassId),
    /// An object that it makes meets the contracts that it inherits.
    Made(ClassId),
    /// The same of the lambda at this place, if that is inside the class.
    Lambda(ClassId, Span),
    /// A method with no contract ends, and keeps the invariants and its modifiers.
    Conduct { method: MethodId, is_open: bool },
    /// Equal calls of the method give equal results.
    Function { method: MethodId, is_open: bool },
}

/// From best to worst, as the cases of a contract are added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    Proved,
    /// No violation in this many trips of a loop.
    Bounded(u64),
    Limit,
    Unproved,
    Unsupported,
    Error,
    Vacuous,
    Refuted,
}

/// A contract that a proof has relied on.
#[derive(Clone, Copy)]
pub struct Use {
    pub method: MethodId,
    pub class: ClassId,
    /// A spec only used it to spell out a value, so it cannot close a circle.
    pub is_definition: bool,
    /// The call may go to an overriding method.
    pub is_open: bool,
    /// The measures that are smaller at every call, one bit each. The lowest is the one that methods share.
    pub descends: u64,
}

pub struct Evidence {
    pub standing: Standing,
    pub reason: Option<Reason>,
    /// For a refutation: the call that shows it.
    pub counterexample: Option<Action>,
    pub uses: Vec<Use>,
    pub reliances: Vec<Reliance>,
    /// Where the result may come to differ between equal calls, unless the contract gives it outright.
    pub varies: Option<Span>,
    pub gives_result: bool,
    /// What else the proof takes for granted.
    pub assumptions: BTreeMap<Span, String>,
    /// The wall-time or memory backstop fired, so another run may end otherwise.
    pub is_unstable: bool,
    pub steps: u64,
    /// Of the solver's budget.
    pub rlimit: u64,
}
