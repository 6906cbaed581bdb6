//! Findings as text, as JSON, and as the flat list that SARIF is made from.

use serde_json::{Value, json};

use super::{Finding, Lint};
use crate::report::{self, FORMAT, Label, Report, Severity, counted, printable};
use crate::snapshot::Snapshot;

impl Finding {
    fn label(&self, snapshot: &Snapshot) -> Label {
        Label::new(snapshot, self.span, &self.message)
    }

    fn related(&self, snapshot: &Snapshot) -> Vec<Label> {
        self.related.iter().map(|it| Label::new(snapshot, it.0, it.1)).collect()
    }

    pub fn example(&self) -> Option<String> {
        self.witness.as_ref().map(|it| format!("for example: {it}"))
    }
}

impl Lint {
    pub fn text(&self, report: &Report, is_styled: bool) -> String {
        let block = |it: &Finding| {
            let labels = [(it.span, "")].into_iter().chain(it.related).collect();
            report.remark(
                (it.code, it.rule.is_none()),
                &it.message,
                labels,
                [it.example().as_deref(), it.rule.map(|it| it.mend)],
                is_styled,
            )
        };
        let mut blocks: Vec<String> = self.findings.iter().map(block).collect();
        let tags = self.tags.iter().map(|it| {
            let name = it.requirement.as_deref().unwrap_or("proof hint");
            format!("\n  {}", printable(&format!("{name}: {}: {}", it.place, it.clause)))
        });
        blocks.extend((!self.tags.is_empty()).then(|| format!("tags{}", tags.collect::<String>())));
        blocks.push(if self.findings.is_empty() {
            "no findings".to_owned()
        } else {
            counted(self.findings.len(), "finding")
        });
        blocks.join("\n\n") + "\n"
    }

    pub fn json(&self, snapshot: &Snapshot) -> Value {
        let diagnostic = |it: &Finding| {
            let Label { message, place } = it.label(snapshot);
            json!({
                "code": it.code,
                "severity": if it.rule.is_some() { "warning" } else { "error" },
                "message": message,
                "file": place.file,
                "line": place.line,
                "column": place.column,
                "subject": it.subject,
                "mend": it.rule.map(|it| it.mend),
                "witness": it.witness,
                "related": it.related(snapshot),
                "fixable": !it.edits.is_empty(),
            })
        };
        json!({ "format": FORMAT, "diagnostics": self.findings.iter().map(diagnostic).collect::<Value>(), "tags": self.tags })
    }

    pub fn flat(&self, snapshot: &Snapshot) -> Vec<report::Finding> {
        let flat = |it: &Finding| report::Finding {
            class: it.subject.split('#').next().unwrap_or("").to_owned(),
            name: it.subject.clone(),
            rule: it.code.to_owned(),
            severity: if it.rule.is_some() { Severity::Warning } else { Severity::Error },
            label: it.label(snapshot),
            related: it.related(snapshot),
            details: [it.message.clone()]
                .into_iter()
                .chain(it.example())
                .chain(it.rule.map(|it| it.mend.to_owned()))
                .collect(),
        };
        self.findings.iter().map(flat).collect()
    }
}
