//! SARIF 2.1.0.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Finding, Label, Severity};

const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Brackets would make a link, and braces a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}") })
}

fn location(label: &Label) -> Value {
    let path = utf8_percent_encode(&label.place.file, IN_PATHS);
    let uri = if label.place.file.starts_with('/') { format!("file://{path}") } else { path.to_string() };
    json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": label.place.line, "startColumn": label.place.column } })
}

fn result(finding: &Finding) -> Value {
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "note",
    };
    let related = (0..)
        .zip(&finding.related)
        .map(|(id, it)| json!({ "id": id, "physicalLocation": location(it), "message": message(&it.message) }));
    let lines = [format!("{}: {}", finding.name, finding.label.message)]
        .into_iter()
        .chain(finding.details.iter().skip(1).cloned());
    json!({
        "ruleId": finding.rule,
        "level": level,
        "message": message(&lines.collect::<Vec<_>>().join("\n")),
        "locations": [{ "physicalLocation": location(&finding.label), "logicalLocations": [{ "fullyQualifiedName": finding.name }] }],
        "relatedLocations": related.collect::<Value>(),
    })
}

pub fn sarif(findings: &[Finding]) -> String {
    let shown = || findings.iter().filter(|it| !matches!(it.severity, Severity::Pass | Severity::Skipped));
    let rules: BTreeSet<&str> = shown().map(|it| &*it.rule).collect();
    let driver = json!({ "name": "fctd", "version": env!("CARGO_PKG_VERSION"), "rules": rules.into_iter().map(|id| json!({ "id": id })).collect::<Value>() });
    super::json(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": shown().map(result).collect::<Value>() }],
    }))
}
