//! What a measurement finds.

use std::fmt;

use crate::engine::{Conclusion, Reason};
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
