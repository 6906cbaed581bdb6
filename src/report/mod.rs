//! A measurement, written out. Each format has a file of its own.

mod blockers;
mod causes;
mod changes;
mod document;
mod explanation;
mod findings;
mod junit;
pub mod markdown;
mod merge;
mod rules;
mod sarif;
mod snippet;
mod stats;
mod table;
mod text;

use annotate_snippets::Renderer;
use serde::{Deserialize, Serialize};

use crate::engine::ReasonKind;

use crate::problem::{Problem, ProblemKind, Warning};
use crate::snapshot::Snapshot;
pub use document::*;
pub use explanation::explanations_json;
pub use findings::{Finding, Severity, UNTRUSTED, WRONG_SPEC};
pub use junit::junit;
pub use rules::Rule;
pub use sarif::sarif;
pub use stats::stats;
pub use table::Table;
pub use text::Detail;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Sarif,
    Markdown,
    Csv,
}

/// Shows results with their source text, for a terminal.
pub struct Report<'a> {
    pub snapshot: &'a Snapshot,
    /// Of the library's source it shows only the JML.
    pub is_blind: bool,
}

fn renderer(is_styled: bool) -> Renderer {
    if is_styled { Renderer::styled() } else { Renderer::plain() }
}

pub fn json(value: &impl Serialize) -> String {
    // The escape keeps the data whole where `inert` would not.
    serde_json::to_string_pretty(value).expect("results have string keys").replace("##", "#\\u0023") + "\n"
}

/// The text with a blank in whatever a CI runner would obey: `::` at the start of a line, as GitHub does, and `##[`,
/// `##vso[` and `##teamcity[` anywhere.
pub fn inert(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let (mut copied, indent) = (0, line.len() - line.trim_start().len());
        let opens = |&(at, _): &(usize, &str)| {
            let name = line[at..].strip_prefix("##").map(|it| it.trim_start_matches(char::is_alphabetic));
            name.is_some_and(|it| it.starts_with('['))
        };
        let first = line[indent..].starts_with("::").then_some(indent);
        for at in first.into_iter().chain(line.match_indices('#').filter(opens).map(|it| it.0)) {
            inert.extend([&line[copied..=at], " "]);
            copied = at + 1;
        }
        inert += &line[copied..];
    }
    inert
}

/// The text with no control character, which a terminal would act on.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}

/// `1 test`, `2 tests`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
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
pub fn classify(problem: &Problem) -> (&'static str, &'static str) {
    match problem.kind {
        ProblemKind::Syntax => ("syntax", "error"),
        ProblemKind::Resolution => ("resolution", "error"),
        ProblemKind::Unsupported => ("unsupported", "warning"),
        ProblemKind::Warning(Warning::UnusedContract) => ("unused-contract", "warning"),
        ProblemKind::Warning(Warning::Visibility) => ("visibility", "warning"),
        ProblemKind::Warning(Warning::NoJdkSource) => ("no-jdk-source", "warning"),
    }
}
