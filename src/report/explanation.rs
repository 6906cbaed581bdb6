//! What `explain` shows.

use serde::Serialize;

use super::{Blame, FORMAT, Label, Method, Place, Premise, Report, Test, counted, printable, renderer};
use crate::engine::{Flaw, ReasonKind};
use crate::measure::{Explained, Explanation};
use crate::snapshot::{Snapshot, Span};
use crate::syntax::plain_text;

/// The last steps are those that lead to the verdict.
const MAX_STEPS: usize = 25;

#[derive(Serialize)]
#[serde(untagged)]
enum Subject {
    Test(Box<Test>),
    Method(Box<Method>),
}

#[derive(Serialize)]
struct Clause {
    method: String,
    #[serde(flatten)]
    text: Label,
}

#[derive(Serialize)]
struct Proposal {
    method: String,
    #[serde(flatten)]
    place: Place,
    lines: Vec<String>,
    hints: Vec<String>,
    gained: usize,
    suffices: bool,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    subject: Subject,
    path: Vec<Label>,
    omitted_steps: usize,
    conjunct: Option<Label>,
    outcome: Vec<Label>,
    blame: Option<Blame>,
    /// What has to hold after the call that is to blame.
    needs: Option<Label>,
    proposal: Option<Proposal>,
    clauses: Vec<Clause>,
    unproved: Vec<Premise>,
}

fn advice(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::NoContract => "give it a contract; `fctd infer` or `fctd new` starts a class's spec",
        Flaw::NoCase => "add a case for these arguments, or weaken a precondition",
        Flaw::OpenResult => "add an `ensures` clause that says what it gives",
        Flaw::WideFrame => "narrow its `assignable` clause, or say with `ensures` what the changed locations hold",
        Flaw::OpenException => "say when it throws, with `normal_behavior`, `exceptional_behavior` and `signals_only`",
        Flaw::OpenField => "say what it holds, with a `static invariant` or `static initially`",
        Flaw::Conflict => "find out whether the contract or the test is wrong; `fctd run` asks a JVM",
    }
}

impl Proposal {
    fn text(&self) -> Vec<String> {
        let rest = if self.suffices { "" } else { ", and takes this one on to its next obstacle" };
        let gain = counted(self.gained, "test");
        let mut lines = vec![format!("{}: this is proved of {}; it gains {gain}{rest}", self.place, self.method)];
        lines.extend(self.lines.iter().cloned());
        if !self.hints.is_empty() {
            lines.push("and in the hints:".to_owned());
            lines.extend(self.hints.iter().cloned());
        }
        lines
    }
}

impl Entry {
    fn new(snapshot: &Snapshot, explanation: &Explanation) -> Entry {
        let (story, label) = (&explanation.story, |it: &(Span, String)| Label::new(snapshot, it.0, &it.1));
        let quote = |span| Label::new(snapshot, span, &plain_text(snapshot.text(span), 1000));
        let subject = match &explanation.subject {
            Explained::Test(test) => Subject::Test(Box::new(Test::new(snapshot, test))),
            Explained::Method(method) => Subject::Method(Box::new(Method::new(snapshot, method))),
        };
        let reason = match &subject {
            Subject::Test(test) => &test.reason,
            Subject::Method(method) => &method.reason,
        };
        let failed = match &explanation.subject {
            Explained::Test(test) => test.reason.as_ref().filter(|it| it.blame.is_some()),
            Explained::Method(_) => None,
        };
        let needs = |it: &crate::engine::Reason| {
            let (text, is_assertion) = (quote(it.span), it.kind == ReasonKind::Assertion);
            Label {
                message: format!("that `{}` {}", text.message, if is_assertion { "holds" } else { "returns" }),
                ..text
            }
        };
        Entry {
            needs: failed.map(needs),
            proposal: explanation.proposal.as_ref().map(|it| Proposal {
                method: it.method.clone(),
                place: Place::new(snapshot, it.at),
                lines: it.lines.clone(),
                hints: it.hints.clone(),
                gained: it.gained,
                suffices: it.suffices,
            }),
            path: story.path.iter().map(label).collect(),
            omitted_steps: story.omitted,
            conjunct: story.conjunct.map(quote),
            outcome: story.choices.iter().filter(|_| reason.is_some()).map(label).collect(),
            blame: reason.as_ref().and_then(|it| it.blame.clone()),
            clauses: explanation
                .clauses
                .iter()
                .map(|(method, span)| Clause { method: method.clone(), text: quote(*span) })
                .collect(),
            unproved: explanation.unproved.iter().map(|it| Premise::new(snapshot, it)).collect(),
            subject,
        }
    }

    fn sections(&self) -> Vec<(&str, Vec<String>)> {
        let line = |it: &Label| format!("{}: {}", it.place, it.message);
        let first = self.path.len().saturating_sub(MAX_STEPS);
        let omitted = Some(self.omitted_steps + first)
            .filter(|&it| it > 0)
            .map(|it| format!("({})", counted(it, "earlier step")));
        let blame = self.blame.iter().flat_map(|it| {
            let called = format!("{}: {}: {}", it.call, it.method, it.how.text());
            [called, format!("{}{}", it.clause.iter().map(|it| format!("{it}: ")).collect::<String>(), advice(it.how))]
        });
        let is_test = matches!(self.subject, Subject::Test(_));
        vec![
            ("path", omitted.into_iter().chain(self.path[first..].iter().map(line)).collect()),
            ("the conjunct that fails", self.conjunct.iter().map(line).collect()),
            ("an outcome that the specs allow", self.outcome.iter().rev().take(MAX_STEPS).rev().map(line).collect()),
            ("to blame", blame.collect()),
            ("what the test needs", self.needs.iter().map(line).collect()),
            ("what to write", self.proposal.iter().flat_map(Proposal::text).collect()),
            (
                if is_test { "clauses that it needs" } else { "clauses that are proved" },
                self.clauses.iter().map(|it| line(&it.text)).collect(),
            ),
            ("unproved specs that it rests on", self.unproved.iter().map(|it| line(&it.label)).collect()),
        ]
    }
}

pub fn explanations_json(snapshot: &Snapshot, explanations: &[Explanation]) -> String {
    let entries: Vec<Entry> = explanations.iter().map(|it| Entry::new(snapshot, it)).collect();
    super::json(&serde_json::json!({ "format": FORMAT, "explanations": entries }))
}

impl Report<'_> {
    pub fn explanation(&self, explanation: &Explanation, is_styled: bool) -> String {
        let renderer = renderer(is_styled);
        let head = match &explanation.subject {
            Explained::Test(test) => match (&test.reason, &test.skipped_because) {
                (Some(reason), _) => self.failure(test, reason, None, &renderer),
                (None, Some(why)) => printable(&format!("skipped: {}: {why}", test.name)),
                (None, None) if test.assumptions.is_empty() => printable(&format!("verified: {}", test.name)),
                (None, None) => self.assumption(test, &renderer),
            },
            Explained::Method(method) => match &method.reason {
                Some(reason) => self.method_failure(method, reason, &renderer),
                None => printable(&format!("{}: {}", method.verdict.name(), method.name)),
            },
        };
        let entry = Entry::new(self.snapshot, explanation);
        let sections = entry.sections().into_iter().filter(|it| !it.1.is_empty());
        let section = |(title, lines): (&str, Vec<String>)| {
            format!("\n{title}:\n{}", lines.iter().map(|it| format!("  {}\n", printable(it))).collect::<String>())
        };
        format!("{head}\n{}", sections.map(section).collect::<String>())
    }
}
