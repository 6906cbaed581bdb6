//! A measurement, written out. Each format has a file of its own.

mod json;
mod snippet;
mod table;
mod text;

use crate::engine::ReasonKind;
use crate::measure::{Halves, Measurement};
use crate::problem::{Problem, ProblemKind};
use crate::snapshot::Snapshot;

pub struct Report<'a> {
    pub snapshot: &'a Snapshot,
    pub measurement: &'a Measurement,
    pub halves: Halves,
    pub seconds: f64,
}

fn kind_name(kind: ReasonKind) -> &'static str {
    match kind {
        ReasonKind::Assertion => "assertion",
        ReasonKind::Precondition => "precondition",
        ReasonKind::Exception => "exception",
        ReasonKind::NoContract => "no-contract",
        ReasonKind::Invariant => "invariant",
        ReasonKind::Postcondition => "postcondition",
        ReasonKind::Frame => "frame",
        ReasonKind::LoopInvariant => "loop-invariant",
        ReasonKind::Termination => "termination",
        ReasonKind::Undefined => "undefined",
        ReasonKind::Vacuity => "vacuity",
        ReasonKind::Unsupported => "unsupported",
        ReasonKind::Steps => "steps",
        ReasonKind::Solver => "solver",
        ReasonKind::Syntax => "syntax",
        ReasonKind::Resolution => "resolution",
    }
}

/// The code and the severity of a diagnostic.
fn classify(problem: &Problem) -> (&'static str, &'static str) {
    match problem.kind {
        ProblemKind::Syntax => ("syntax", "error"),
        ProblemKind::Resolution => ("resolution", "error"),
        ProblemKind::Unsupported => ("unsupported", "warning"),
        ProblemKind::Warning(code) => (code, "warning"),
    }
}
