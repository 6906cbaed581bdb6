//! What a measurement finds.

use std::fmt;

use crate::engine::{Conclusion, Reason, Standing};
use crate::problem::Problem;
use crate::snapshot::Span;

pub struct Measurement {
    /// Sorted by name.
    pub classes: Vec<ClassResult>,
    pub diagnostics: Vec<Problem>,
    pub queries: u64,
}

pub struct ClassResult {
    pub name: String,
    pub spec: SpecOrigin,
    pub tests: Vec<TestResult>,
    pub methods: Vec<MethodResult>,
    /// Public methods that have a contract.
    pub contracts: Share,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpecOrigin {
    Project,
    Bundled,
    None,
}

pub struct TestResult {
    pub name: String,
    pub span: Span,
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    pub skipped_because: Option<String>,
    /// Assertions shown to hold.
    pub assertions: Share,
    /// The `assume` statements that the verdict rests on.
    pub assumptions: Vec<Span>,
    pub steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Verified,
    Unproved,
    Contradicted,
    Vacuous,
    Unsupported,
    Limit,
    Error,
    Skipped,
}

pub struct MethodResult {
    pub name: String,
    pub span: Span,
    pub verdict: MethodVerdict,
    /// For `bounded`: the trips of a loop that were covered.
    pub bound: Option<u64>,
    pub reason: Option<Reason>,
    /// What the result takes for granted, also through the proved contracts that it uses.
    pub rests_on: Vec<Premise>,
    pub steps: u64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Premise {
    /// The method whose contract is taken on trust, if it is that.
    pub contract: Option<String>,
    pub message: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MethodVerdict {
    Proved,
    Bounded,
    Refuted,
    Unproved,
    Vacuous,
    Unsupported,
    Limit,
    Error,
    Unspecified,
    NoSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Correctness {
    Correct,
    Partial,
    Refuted,
    Unchecked,
}

/// So many out of so many.
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub part: usize,
    pub total: usize,
}

impl Share {
    /// Rounded down.
    pub fn percent(self) -> Option<usize> {
        (self.part * 100).checked_div(self.total)
    }
}

impl FromIterator<bool> for Share {
    fn from_iter<I: IntoIterator<Item = bool>>(items: I) -> Share {
        items.into_iter().map(|counts| Share { part: counts.into(), total: 1 }).sum()
    }
}

impl std::iter::Sum for Share {
    fn sum<I: Iterator<Item = Share>>(shares: I) -> Share {
        shares.fold(Share::default(), |a, b| Share { part: a.part + b.part, total: a.total + b.total })
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.total)
    }
}

impl ClassResult {
    /// Of the contracts, those that are proved.
    pub fn proved(&self) -> Share {
        self.methods
            .iter()
            .filter(|it| it.verdict != MethodVerdict::Unspecified)
            .map(|it| it.verdict == MethodVerdict::Proved)
            .collect()
    }

    pub fn correctness(&self) -> Correctness {
        let has = |wanted: fn(MethodVerdict) -> bool| self.methods.iter().any(|it| wanted(it.verdict));
        match self.proved() {
            _ if has(|it| it == MethodVerdict::Refuted) => Correctness::Refuted,
            _ if !has(|it| !matches!(it, MethodVerdict::Unspecified | MethodVerdict::NoSource)) => {
                Correctness::Unchecked
            }
            Share { part, total } if part == total => Correctness::Correct,
            _ => Correctness::Partial,
        }
    }

    pub fn utility(&self) -> Share {
        self.tests
            .iter()
            .filter(|test| test.verdict != Verdict::Skipped)
            .map(|test| test.verdict == Verdict::Verified)
            .collect()
    }

    pub fn assertions(&self) -> Share {
        self.tests.iter().map(|test| test.assertions).sum()
    }
}

impl Measurement {
    pub fn methods(&self) -> impl Iterator<Item = &MethodResult> {
        self.classes.iter().flat_map(|class| &class.methods)
    }

    pub fn has_fault(&self) -> bool {
        self.tests().any(|it| it.verdict.is_fault()) || self.methods().any(|it| it.verdict.is_fault())
    }

    /// A wrong spec can verify anything.
    pub fn is_trusted(&self) -> bool {
        self.classes.iter().all(|class| class.correctness() != Correctness::Refuted)
    }

    pub fn tests(&self) -> impl Iterator<Item = &TestResult> {
        self.classes.iter().flat_map(|class| &class.tests)
    }

    pub fn utility(&self) -> Share {
        self.classes.iter().map(ClassResult::utility).sum()
    }

    pub fn assertions(&self) -> Share {
        self.classes.iter().map(ClassResult::assertions).sum()
    }
}

impl SpecOrigin {
    pub fn name(self) -> &'static str {
        match self {
            SpecOrigin::Project => "project",
            SpecOrigin::Bundled => "bundled",
            SpecOrigin::None => "none",
        }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Verified => "verified",
            Verdict::Unproved => "unproved",
            Verdict::Contradicted => "contradicted",
            Verdict::Vacuous => "vacuous",
            Verdict::Unsupported => "unsupported",
            Verdict::Limit => "limit",
            Verdict::Error => "error",
            Verdict::Skipped => "skipped",
        }
    }

    /// Something is wrong, as opposed to not done yet.
    pub fn is_fault(self) -> bool {
        matches!(self, Verdict::Contradicted | Verdict::Vacuous | Verdict::Error)
    }
}

impl From<Conclusion> for Verdict {
    fn from(conclusion: Conclusion) -> Verdict {
        match conclusion {
            Conclusion::Verified => Verdict::Verified,
            Conclusion::Unproved => Verdict::Unproved,
            Conclusion::Contradicted => Verdict::Contradicted,
            Conclusion::Vacuous => Verdict::Vacuous,
            Conclusion::Unsupported => Verdict::Unsupported,
            Conclusion::Limit => Verdict::Limit,
            Conclusion::Error => Verdict::Error,
        }
    }
}

impl MethodVerdict {
    pub fn name(self) -> &'static str {
        match self {
            MethodVerdict::Proved => "proved",
            MethodVerdict::Bounded => "bounded",
            MethodVerdict::Refuted => "refuted",
            MethodVerdict::Unproved => "unproved",
            MethodVerdict::Vacuous => "vacuous",
            MethodVerdict::Unsupported => "unsupported",
            MethodVerdict::Limit => "limit",
            MethodVerdict::Error => "error",
            MethodVerdict::Unspecified => "unspecified",
            MethodVerdict::NoSource => "no-source",
        }
    }

    pub fn is_fault(self) -> bool {
        matches!(self, MethodVerdict::Refuted | MethodVerdict::Vacuous | MethodVerdict::Error)
    }
}

impl From<Standing> for MethodVerdict {
    fn from(standing: Standing) -> MethodVerdict {
        match standing {
            Standing::Proved => MethodVerdict::Proved,
            Standing::Bounded(_) => MethodVerdict::Bounded,
            Standing::Limit => MethodVerdict::Limit,
            Standing::Unproved => MethodVerdict::Unproved,
            Standing::Unsupported => MethodVerdict::Unsupported,
            Standing::Error => MethodVerdict::Error,
            Standing::Vacuous => MethodVerdict::Vacuous,
            Standing::Refuted => MethodVerdict::Refuted,
        }
    }
}

impl Correctness {
    pub fn name(self) -> &'static str {
        match self {
            Correctness::Correct => "correct",
            Correctness::Partial => "partial",
            Correctness::Refuted => "refuted",
            Correctness::Unchecked => "unchecked",
        }
    }
}
