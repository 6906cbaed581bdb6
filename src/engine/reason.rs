//! How a run ends, and why. This is plain data, which every other part may name.

use serde::{Deserialize, Serialize};

use crate::problem::{Problem, ProblemKind};
use crate::snapshot::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Verified,
    Unproved,
    Contradicted,
    Vacuous,
    Unsupported,
    Limit,
    Error,
    /// The framework would not run the test, or would give up on it.
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReasonKind {
    Assertion,
    Precondition,
    Exception,
    NoContract,
    Invariant,
    Postcondition,
    Frame,
    LoopInvariant,
    Termination,
    Undefined,
    Vacuity,
    Unsupported,
    Steps,
    Solver,
    Syntax,
    Resolution,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reason {
    pub kind: ReasonKind,
    pub message: String,
    pub span: Span,
    /// The place in a spec, where `span` is only the test's call that led there.
    pub inside: Option<Span>,
    pub related: Vec<(Span, String)>,
    pub values: Vec<(String, String)>,
    /// The test's calls that led to `span`, innermost first.
    pub trace: Vec<Span>,
    pub notes: Vec<String>,
    pub blame: Option<Box<Blame>>,
    #[serde(skip)]
    pub story: Option<Box<Story>>,
}

impl Reason {
    pub fn new(kind: ReasonKind, span: Span, message: String) -> Reason {
        Reason {
            kind,
            message,
            span,
            inside: None,
            related: Vec::new(),
            values: Vec::new(),
            trace: Vec::new(),
            notes: Vec::new(),
            blame: None,
            story: None,
        }
    }

    /// The places that it points to, beside its own.
    pub fn labels(&self) -> impl Iterator<Item = (Span, &str)> {
        let callers = self.trace.iter().map(|&span| (span, "called from here"));
        let inside = self.inside.map(|span| (span, "here, in the spec"));
        callers.chain(inside).chain(self.related.iter().map(|(span, label)| (*span, label.as_str())))
    }

    pub fn of_problem(problem: &Problem) -> (Conclusion, Reason) {
        let (conclusion, kind) = match problem.kind {
            ProblemKind::Syntax => (Conclusion::Error, ReasonKind::Syntax),
            ProblemKind::Resolution | ProblemKind::Warning(_) => (Conclusion::Error, ReasonKind::Resolution),
            ProblemKind::Unsupported => (Conclusion::Unsupported, ReasonKind::Unsupported),
        };
        (conclusion, Reason::new(kind, problem.span, problem.message.clone()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flaw {
    NoContract,
    NoCase,
    OpenResult,
    WideFrame,
    OpenException,
    /// It is a static field, and no method.
    OpenField,
    /// It is at odds with the test, or with itself.
    Conflict,
}

impl Flaw {
    pub fn text(self) -> &'static str {
        match self {
            Flaw::NoContract => "no contract",
            Flaw::NoCase => "no case for these arguments",
            Flaw::OpenResult => "result left open",
            Flaw::WideFrame => "frame too wide",
            Flaw::OpenException => "exception not ruled out",
            Flaw::OpenField => "value left open",
            Flaw::Conflict => "at odds with the test or with itself",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blame {
    /// As results name it.
    pub method: String,
    pub flaw: Flaw,
    pub call: Span,
    pub clause: Option<Span>,
}

#[derive(Clone, Debug, Default)]
pub struct Story {
    /// The calls and the conditions, in order.
    pub path: Vec<(Span, String)>,
    /// How many came before those.
    pub omitted: usize,
    /// The part of the failed obligation that is false.
    pub conjunct: Option<Span>,
    /// The steps that the specs would also let go otherwise.
    pub choices: Vec<(Span, String)>,
}

/// Why execution did not go on to the next step.
#[derive(Clone)]
pub enum Stop {
    /// This path has ended or jumped. Others may go on.
    Dead,
    /// The whole run is over.
    Halt(Box<(Conclusion, Reason)>),
}

pub type Run<T> = Result<T, Stop>;
