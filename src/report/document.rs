//! A result with its places written out: format 1 of the JSON. Fields may be added, and never removed or changed.

use serde::{Deserialize, Serialize};

use super::blockers::{self, Blocker};
use super::{classify, kind_name};
use crate::engine::{self, Flaw};
use crate::measure::{
    ClassResult, Correctness, Halves, Measurement, MethodResult, MethodVerdict, Outcome, Shard, Share, SpecOrigin,
    TestResult, Verdict,
};
use crate::snapshot::{Snapshot, Span};

pub const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Document {
    pub format: u32,
    pub utility: Utility,
    /// No class is refuted, and no verified test has failed on a JVM. A wrong spec can verify anything.
    pub trusted: bool,
    pub assertions: Assertions,
    pub halves: Halves,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardMark>,
    pub classes: Vec<Class>,
    pub diagnostics: Vec<Diagnostic>,
    /// The classes whose specs are taken on trust.
    #[serde(default)]
    pub assumed: Vec<Assumed>,
    /// The contracts that keep tests from verifying, the worst first.
    #[serde(default)]
    pub blockers: Vec<Blocker>,
    pub stats: Stats,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Assumed {
    pub class: String,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ShardMark {
    #[serde(flatten)]
    pub shard: Shard,
    /// Of the inputs and the options, which all the shards of one run share.
    pub run: String,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Utility {
    pub verified: usize,
    pub total: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Assertions {
    pub shown: usize,
    pub total: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Contracts {
    pub specified: usize,
    pub total: usize,
}

/// The only part that varies between runs.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stats {
    pub seconds: f64,
    pub steps: u64,
    pub solver_queries: u64,
    pub cache_hits: u64,
    pub cache_misses: u64,
    /// Made on a JVM and held against their contracts.
    pub checked_calls: u64,
    pub obligations: u64,
    /// Those that did not fold.
    pub solver_obligations: u64,
    /// Both count Z3's processes too, and are there only with `--stats`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_megabytes: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Class {
    pub class: String,
    pub spec: SpecOrigin,
    pub utility: Utility,
    pub assertions: Assertions,
    pub correctness: Correctness,
    /// The premises of its methods that keep it from being correct.
    #[serde(default)]
    pub doubts: Vec<Premise>,
    pub trusted: bool,
    /// The refuted methods of other classes that its proofs or its verified tests rest on.
    #[serde(default)]
    pub rests_on_refuted: Vec<String>,
    /// It is a class of tests that count for no class of the library.
    #[serde(default)]
    pub test_class: bool,
    pub contracts: Contracts,
    pub tests: Vec<Test>,
    pub methods: Vec<Method>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Test {
    pub name: String,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub place: Place,
    pub assertions: Assertions,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumes: Vec<Place>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<Run>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub outcome: Outcome,
    pub calls: usize,
    /// The test verifies and yet fails.
    pub wrong_spec: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unchecked: Option<Label>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sampling {
    pub calls: u64,
    pub cases_hit: usize,
    pub cases: usize,
    pub unevaluated: Vec<Label>,
    pub mishaps: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test_file: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Method {
    pub name: String,
    pub verdict: MethodVerdict,
    #[serde(flatten)]
    pub place: Place,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    pub rests_on: Vec<Premise>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<Sampling>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Premise {
    pub contract: Option<String>,
    /// It is part of a bundled or an assumed spec.
    #[serde(default)]
    pub accepted: bool,
    #[serde(flatten)]
    pub label: Label,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Reason {
    pub kind: String,
    #[serde(flatten)]
    pub label: Label,
    pub related: Vec<Label>,
    pub values: Vec<NamedValue>,
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blame: Option<Blame>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Blame {
    pub method: String,
    pub how: Flaw,
    pub call: Place,
    pub clause: Option<Place>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NamedValue {
    pub name: String,
    pub value: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub code: String,
    pub severity: String,
    #[serde(flatten)]
    pub label: Label,
}

macro_rules! is_a_share {
    ($name:ident, $part:ident) => {
        impl From<Share> for $name {
            fn from(share: Share) -> $name {
                $name { $part: share.part, total: share.total }
            }
        }

        impl $name {
            pub fn share(self) -> Share {
                Share { part: self.$part, total: self.total }
            }
        }
    };
}
is_a_share!(Utility, verified);
is_a_share!(Assertions, shown);
is_a_share!(Contracts, specified);

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Place {
    pub fn new(snapshot: &Snapshot, span: Span) -> Place {
        let file = snapshot.file(span.file);
        let (line, column) = file.position(span.start);
        Place { file: file.path.clone(), line, column }
    }
}

impl Label {
    pub fn new(snapshot: &Snapshot, span: Span, message: &str) -> Label {
        Label { message: message.to_owned(), place: Place::new(snapshot, span) }
    }
}

impl Diagnostic {
    pub fn new(snapshot: &Snapshot, problem: &crate::problem::Problem) -> Diagnostic {
        let (code, severity) = classify(problem);
        Diagnostic {
            code: code.to_owned(),
            severity: severity.to_owned(),
            label: Label::new(snapshot, problem.span, &problem.message),
        }
    }
}

impl Reason {
    pub fn new(snapshot: &Snapshot, reason: &engine::Reason) -> Reason {
        Reason {
            kind: kind_name(reason.kind).to_owned(),
            label: Label::new(snapshot, reason.span, &reason.message),
            related: reason.labels().map(|(span, label)| Label::new(snapshot, span, label)).collect(),
            values: reason.values.iter().cloned().map(|(name, value)| NamedValue { name, value }).collect(),
            notes: reason.notes.clone(),
            blame: reason.blame.as_ref().map(|it| Blame {
                method: it.method.clone(),
                how: it.flaw,
                call: Place::new(snapshot, it.call),
                clause: it.clause.map(|it| Place::new(snapshot, it)),
            }),
        }
    }

    /// All of it as plain lines.
    pub fn lines(&self) -> Vec<String> {
        let labels = [&self.label].into_iter().chain(&self.related).map(|it| format!("{}: {}", it.place, it.message));
        labels
            .chain(self.values.iter().map(|it| format!("{}: {}", it.name, it.value)))
            .chain(self.notes.iter().cloned())
            .collect()
    }
}

impl Test {
    pub(super) fn new(snapshot: &Snapshot, test: &TestResult) -> Test {
        let skipped = |why: &String| Reason {
            kind: "skipped".to_owned(),
            label: Label::new(snapshot, test.span, why),
            related: Vec::new(),
            values: Vec::new(),
            notes: Vec::new(),
            blame: None,
        };
        Test {
            name: test.name.clone(),
            verdict: test.verdict,
            place: Place::new(snapshot, test.span),
            assertions: test.assertions.into(),
            assumes: test.assumptions.iter().map(|&span| Place::new(snapshot, span)).collect(),
            reason: test
                .reason
                .as_ref()
                .map(|it| Reason::new(snapshot, it))
                .or(test.skipped_because.as_ref().map(skipped)),
            runtime: test.run.as_ref().map(|run| Run {
                outcome: run.outcome,
                calls: run.calls,
                wrong_spec: test.shows_wrong_spec(),
                reason: run.reason.as_ref().map(|it| Reason::new(snapshot, it)),
                unchecked: run.unchecked.as_ref().map(|it| Label::new(snapshot, it.span, &it.message)),
            }),
        }
    }
}

impl Premise {
    pub(super) fn new(snapshot: &Snapshot, premise: &crate::measure::Premise) -> Premise {
        Premise {
            contract: premise.contract.clone(),
            accepted: premise.is_accepted,
            label: Label::new(snapshot, premise.span, &premise.message),
        }
    }
}

impl Method {
    pub(super) fn new(snapshot: &Snapshot, method: &MethodResult) -> Method {
        Method {
            name: method.name.clone(),
            verdict: method.verdict,
            place: Place::new(snapshot, method.span),
            bound: method.bound,
            runtime: method.runtime.as_ref().map(|it| Sampling {
                calls: it.calls,
                cases_hit: it.cases_hit,
                cases: it.cases,
                unevaluated: it.unevaluated.iter().map(|(span, why)| Label::new(snapshot, *span, why)).collect(),
                mishaps: it.mishaps.clone(),
                test_file: it.test_file.clone(),
            }),
            reason: method.reason.as_ref().map(|it| Reason::new(snapshot, it)),
            rests_on: method.rests_on.iter().map(|it| Premise::new(snapshot, it)).collect(),
        }
    }
}

impl Class {
    fn new(snapshot: &Snapshot, class: &ClassResult) -> Class {
        Class {
            class: class.name.clone(),
            spec: class.spec,
            utility: class.utility().into(),
            assertions: class.assertions().into(),
            correctness: class.correctness(),
            doubts: class.doubts().into_iter().map(|it| Premise::new(snapshot, it)).collect(),
            trusted: class.is_trusted(),
            rests_on_refuted: class.refuted_uses.clone(),
            test_class: class.is_test_class,
            contracts: class.contracts.into(),
            tests: class.tests.iter().map(|it| Test::new(snapshot, it)).collect(),
            methods: class.methods.iter().map(|it| Method::new(snapshot, it)).collect(),
        }
    }

    pub fn proved(&self) -> Share {
        MethodVerdict::proved(self.methods.iter().map(|it| it.verdict))
    }
}

impl Document {
    pub fn new(snapshot: &Snapshot, measurement: &Measurement, halves: Halves) -> Document {
        let diagnostics = measurement.diagnostics.iter().map(|it| Diagnostic::new(snapshot, it));
        let classes = measurement.classes.iter().map(|it| Class::new(snapshot, it));
        let assumed = measurement
            .assumed
            .iter()
            .map(|(class, at)| Assumed { class: class.clone(), place: Place::new(snapshot, *at) });
        Document {
            assumed: assumed.collect(),
            ..Document::of_classes(classes.collect(), diagnostics.collect(), halves)
        }
    }

    pub fn of_classes(classes: Vec<Class>, diagnostics: Vec<Diagnostic>, halves: Halves) -> Document {
        Document {
            format: FORMAT,
            utility: classes.iter().map(|it| it.utility.share()).sum::<Share>().into(),
            trusted: classes.iter().all(|it| it.trusted),
            assertions: classes.iter().map(|it| it.assertions.share()).sum::<Share>().into(),
            halves,
            shard: None,
            blockers: blockers::rank(&classes),
            classes,
            diagnostics,
            assumed: Vec::new(),
            stats: Stats::default(),
        }
    }

    pub fn has_fault(&self) -> bool {
        self.diagnostics.iter().any(|it| it.code == "syntax")
            || !self.trusted
            || self.classes.iter().any(|class| {
                class.tests.iter().any(|it| it.verdict.is_fault())
                    || class.methods.iter().any(|it| it.verdict.is_fault())
            })
    }
}
