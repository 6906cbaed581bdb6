//! What a measurement finds.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{Conclusion, Reason, Standing};
use crate::problem::Problem;
use crate::snapshot::Span;

pub struct Measurement {
    /// Sorted by name.
    pub classes: Vec<ClassResult>,
    pub diagnostics: Vec<Problem>,
    /// The classes whose specs are taken on trust, each with its spec.
    pub assumed: Vec<(String, Span)>,
    /// Those among them whose methods are the tests' assertions.
    pub assertion_classes: Vec<String>,
    /// The JUnit tests that a search has made: the text of each, by its path.
    pub files: std::collections::BTreeMap<String, String>,
}

pub struct ClassResult {
    pub name: String,
    pub spec: SpecOrigin,
    pub tests: Vec<TestResult>,
    pub methods: Vec<MethodResult>,
    /// Public methods that have a contract.
    pub contracts: Share,
    /// The refuted methods of other classes that its proofs or its verified tests rest on.
    pub refuted_uses: Vec<String>,
    /// It is no class of the library's, but one of tests that count for none.
    pub is_test_class: bool,
    /// If not, only some of its methods were chosen.
    pub is_whole: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpecOrigin {
    Project,
    Bundled,
    None,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TestResult {
    pub name: String,
    pub span: Span,
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    pub skipped_because: Option<String>,
    /// Assertions shown to hold.
    pub assertions: Share,
    /// Those that it gets to.
    pub reached: usize,
    /// The `assume` statements that the verdict rests on.
    pub assumptions: Vec<Span>,
    /// Of its body, by which it is known again under another name.
    pub digest: String,
    /// The library's methods that it has used, as `pkg.Class#name`.
    pub uses: Vec<String>,
    /// The same, with their parameters.
    pub calls: Vec<String>,
    /// The wall-time or memory backstop had a say in the verdict.
    pub is_unstable: bool,
    /// Spent in this run.
    #[serde(skip)]
    pub cost: TestCost,
    #[serde(skip)]
    pub run: Option<TestRun>,
}

#[derive(Clone, Default)]
pub struct TestCost {
    pub steps: u64,
    pub rlimit: u64,
    pub obligations: u64,
    /// The obligations that did not fold.
    pub asked: u64,
    /// Each method's name, with its calls and their steps.
    pub contracts: Vec<(String, u64, u64)>,
}

/// What became of a test on a JVM.
#[derive(Clone)]
pub struct TestRun {
    pub outcome: Outcome,
    /// Those that were held against their contracts.
    pub calls: usize,
    pub reason: Option<Reason>,
    /// Why the calls from some point on were not.
    pub unchecked: Option<Reason>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Pass,
    Fail,
    /// The test itself has called outside a precondition.
    Inconclusive,
    /// It could not be run.
    Error,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Pass => "pass",
            Outcome::Fail => "fail",
            Outcome::Inconclusive => "inconclusive",
            Outcome::Error => "error",
        }
    }
}

impl TestResult {
    /// It verifies and yet fails, which shows that a spec is wrong.
    pub fn shows_wrong_spec(&self) -> bool {
        self.verdict == Verdict::Verified && self.run.as_ref().is_some_and(|it| it.outcome == Outcome::Fail)
    }
}

/// What a search on a JVM has tried of a method.
pub struct Sampling {
    pub calls: u64,
    pub cases_hit: usize,
    pub cases: usize,
    pub unevaluated: Vec<(Span, String)>,
    pub mishaps: Vec<String>,
    /// Among the generated tests, the one that shows its violation.
    pub test_file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// The methods whose contracts it uses directly.
    pub uses: Vec<String>,
    pub runtime: Option<Sampling>,
    /// No caller outside its file can name it.
    pub is_private: bool,
    pub is_unstable: bool,
    pub steps: u64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Premise {
    /// The method whose contract is taken on trust, if it is that.
    pub contract: Option<String>,
    pub message: String,
    pub span: Span,
    /// It is part of a bundled or an assumed spec. Any other keeps the class from being correct.
    pub is_accepted: bool,
    pub is_refuted: bool,
}

impl Premise {
    /// Something that is neither a contract nor taken on trust.
    pub fn doubt(message: String, span: Span) -> Premise {
        Premise { contract: None, message, span, is_accepted: false, is_refuted: false }
    }

    pub fn is_assume(&self) -> bool {
        self.contract.is_none() && (self.message.contains("`assume`") || self.message.contains("axiom"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MethodVerdict {
    Proved,
    Bounded,
    Tested,
    Refuted,
    Unproved,
    Vacuous,
    Unsupported,
    Limit,
    Error,
    Unspecified,
    NoSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Correctness {
    Correct,
    Partial,
    Refuted,
    Unchecked,
}

/// So many out of so many.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub part: usize,
    pub total: usize,
}

impl Share {
    /// `97%`, or `-` for nothing out of nothing.
    pub fn percent_text(self) -> String {
        self.percent().map_or("-".to_owned(), |percent| format!("{percent}%"))
    }

    pub fn is_under(self, percent: f64) -> bool {
        (self.part as f64) * 100.0 < percent * self.total.max(1) as f64
    }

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
    pub fn correctness(&self) -> Correctness {
        let has = |wanted: fn(MethodVerdict) -> bool| self.methods.iter().any(|it| wanted(it.verdict));
        match MethodVerdict::proved(self.methods.iter().map(|it| it.verdict)) {
            _ if has(|it| it == MethodVerdict::Refuted) => Correctness::Refuted,
            _ if !self.doubts().is_empty() => Correctness::Partial,
            _ if !has(|it| !matches!(it, MethodVerdict::Unspecified | MethodVerdict::NoSource)) => {
                Correctness::Unchecked
            }
            Share { part, total } if part == total && self.is_whole => Correctness::Correct,
            Share { part, total } if part == total => Correctness::Unchecked,
            _ => Correctness::Partial,
        }
    }

    /// What its proofs rest on that is neither proved nor taken on trust, each once.
    pub fn doubts(&self) -> Vec<&Premise> {
        let mut found: Vec<&Premise> = Vec::new();
        for premise in self.methods.iter().flat_map(|it| &it.rests_on).filter(|it| !it.is_accepted) {
            let name = premise.contract.as_ref();
            // A method of its own that falls short says so itself.
            let is_listed = self.methods.iter().any(|it| Some(&it.name) == name && it.reason.is_some());
            if !is_listed && !found.iter().any(|&it| it == premise || (name.is_some() && it.contract.as_ref() == name))
            {
                found.push(premise);
            }
        }
        found
    }

    pub fn is_trusted(&self) -> bool {
        self.correctness() != Correctness::Refuted && !self.tests.iter().any(TestResult::shows_wrong_spec)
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
    /// The name of each test and method, after that of its class.
    pub fn members(&self) -> Vec<(&str, &str)> {
        let mut found = Vec::new();
        for class in &self.classes {
            let tests = class.tests.iter().flat_map(|it| it.calls.iter().chain([&it.name]));
            found.extend(tests.chain(class.methods.iter().map(|it| &it.name)).map(|it| (&*class.name, &**it)));
        }
        found
    }

    pub fn methods(&self) -> impl Iterator<Item = &MethodResult> {
        self.classes.iter().flat_map(|class| &class.methods)
    }

    pub fn tests(&self) -> impl Iterator<Item = &TestResult> {
        self.classes.iter().flat_map(|class| &class.tests)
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
            Conclusion::Skipped => Verdict::Skipped,
        }
    }
}

impl MethodVerdict {
    /// Of the contracts, those that are proved.
    pub fn proved(verdicts: impl Iterator<Item = MethodVerdict>) -> Share {
        verdicts.filter(|&it| it != MethodVerdict::Unspecified).map(|it| it == MethodVerdict::Proved).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            MethodVerdict::Proved => "proved",
            MethodVerdict::Bounded => "bounded",
            MethodVerdict::Tested => "tested",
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
