//! Mistakes and verdicts as the editor underlines them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::checker::Found;
use super::view::View;
use crate::engine::Reason;
use crate::lint::Finding;
use crate::measure::{MethodResult, MethodVerdict, TestResult, Verdict, simple};
use crate::problem::Problem;
use crate::report;
use crate::snapshot::Span;

const ERROR: u8 = 1;
const WARNING: u8 = 2;
const INFORMATION: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Mistakes,
    Tests,
    /// Lint's rules that ask Z3.
    Meaning,
    Proofs,
}

pub struct Diagnostic {
    pub span: Span,
    severity: u8,
    code: &'static str,
    message: String,
    related: Vec<(Span, String)>,
}

impl Diagnostic {
    pub fn of_problem(problem: &Problem) -> Diagnostic {
        let (code, severity) = (report::classify(problem).0, if problem.is_error() { ERROR } else { WARNING });
        Diagnostic { span: problem.span, severity, code, message: problem.message.clone(), related: Vec::new() }
    }

    pub fn of_finding(finding: &Finding) -> Diagnostic {
        Diagnostic {
            span: finding.span,
            severity: if finding.is_error() { ERROR } else { WARNING },
            code: finding.code,
            message: [finding.message.clone()].into_iter().chain(finding.example()).collect::<Vec<_>>().join("\n"),
            related: finding.related.iter().map(|it| (it.0, it.1.to_owned())).collect(),
        }
    }

    /// It goes on the first of the reason's places that is in the file of `home`.
    fn of_reason(reason: &Reason, home: Span, code: &'static str, severity: u8) -> Diagnostic {
        let mut related: Vec<(Span, String)> = reason.labels().map(|it| (it.0, it.1.to_owned())).collect();
        let mut places = [reason.span].into_iter().chain(related.iter().map(|it| it.0));
        let span = places.find(|it| it.file == home.file).unwrap_or(home);
        if span != reason.span {
            related.insert(0, (reason.span, reason.message.clone()));
        }
        if let Some(blame) = &reason.blame {
            let at = blame.clause.unwrap_or(blame.call);
            related.retain(|it| it.0 != at);
            related.insert(0, (at, format!("to blame: {}: {}", simple(&blame.method), blame.flaw.text())));
        }
        let values = reason.values.iter().map(|(name, value)| format!("{name}: {value}"));
        let lines: Vec<String> =
            [reason.message.clone()].into_iter().chain(values).chain(reason.notes.clone()).collect();
        Diagnostic { span, severity, code, message: lines.join("\n"), related }
    }

    pub fn of_test(test: &TestResult) -> Option<Diagnostic> {
        let severity = match test.verdict {
            Verdict::Unproved => WARNING,
            verdict if verdict.is_fault() => ERROR,
            _ => INFORMATION,
        };
        Some(Diagnostic::of_reason(test.reason.as_ref()?, test.span, test.verdict.name(), severity))
    }

    fn of_method(method: &MethodResult) -> Option<Diagnostic> {
        let severity = match method.verdict {
            MethodVerdict::Unproved => WARNING,
            verdict if verdict.is_fault() => ERROR,
            _ => INFORMATION,
        };
        Some(Diagnostic::of_reason(method.reason.as_ref()?, method.span, method.verdict.name(), severity))
    }

    fn json(&self, view: &View) -> Value {
        let related = self.related.iter().filter(|it| !view.hides(it.0));
        let related = related.filter_map(|it| Some(json!({ "location": view.location(it.0)?, "message": it.1 })));
        json!({
            "range": view.range(self.span),
            "severity": self.severity,
            "code": self.code,
            "source": "fctd",
            "message": self.message,
            "relatedInformation": related.collect::<Value>(),
        })
    }
}

impl Found {
    pub fn diagnostics(&self, view: &View) -> Vec<Diagnostic> {
        let mut found: Vec<Diagnostic> = match self {
            Found::Findings(lint) => lint.findings.iter().map(Diagnostic::of_finding).collect(),
            Found::Verdicts(all) => all
                .tests()
                .filter_map(Diagnostic::of_test)
                .chain(all.methods().filter_map(Diagnostic::of_method))
                .collect(),
        };
        found.retain(|it| view.is_own(it.span.file));
        found
    }
}

/// What a stage has found stays on show until it has looked at the newer text, so that little flickers.
#[derive(Default)]
pub struct Diagnostics {
    /// Each stage's, after the number of the view that they are of, by URI.
    stages: BTreeMap<Stage, (u64, BTreeMap<String, Vec<Value>>)>,
    shown: BTreeMap<String, Vec<Value>>,
    /// The editor waits for an answer on these, even if nothing has changed.
    edited: BTreeSet<String>,
}

impl Diagnostics {
    pub fn add(&mut self, view: &View, stage: Stage, found: Vec<Diagnostic>) {
        let (number, by_uri) = self.stages.entry(stage).or_default();
        if std::mem::replace(number, view.number) != view.number {
            by_uri.clear();
        }
        for diagnostic in found {
            if let Some(uri) = view.uri(diagnostic.span.file) {
                by_uri.entry(uri).or_default().push(diagnostic.json(view));
            }
        }
    }

    /// After an edit, their places in that document are wrong.
    pub fn forget(&mut self, uri: &str) {
        self.stages.values_mut().for_each(|it| drop(it.1.remove(uri)));
        self.edited.insert(uri.to_owned());
    }

    pub fn clear(&mut self) {
        self.stages.clear();
    }

    /// The documents whose diagnostics differ from those on show.
    pub fn changes(&mut self) -> Vec<(String, Vec<Value>)> {
        let mut now: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for (uri, found) in self.stages.values().flat_map(|it| &it.1) {
            let all = now.entry(uri.clone()).or_default();
            for diagnostic in found {
                if !all.iter().any(|it| it["message"] == diagnostic["message"] && it["range"] == diagnostic["range"]) {
                    all.push(diagnostic.clone());
                }
            }
        }
        let (before, mut uris) = (std::mem::replace(&mut self.shown, now), std::mem::take(&mut self.edited));
        uris.extend(before.keys().chain(self.shown.keys()).filter(|&it| before.get(it) != self.shown.get(it)).cloned());
        uris.into_iter().map(|it| (it.clone(), self.shown.get(&it).cloned().unwrap_or_default())).collect()
    }
}
