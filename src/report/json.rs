//! Format 1 of the JSON results. Fields may be added, and never removed or changed.

use serde_json::{Value, json};

use super::{Report, classify, kind_name};
use crate::engine::Reason;
use crate::measure::{ClassResult, Share, TestResult};
use crate::snapshot::Span;

fn utility(share: Share) -> Value {
    json!({ "verified": share.part, "total": share.total })
}

fn assertions(share: Share) -> Value {
    json!({ "shown": share.part, "total": share.total })
}

impl Report<'_> {
    pub fn json(&self) -> String {
        let measurement = self.measurement;
        let diagnostics = measurement.diagnostics.iter().map(|problem| {
            let (code, severity) = classify(problem);
            self.located(json!({ "code": code, "severity": severity, "message": problem.message }), problem.span)
        });
        let result = json!({
            "format": 1,
            "utility": utility(measurement.utility()),
            "assertions": assertions(measurement.assertions()),
            "classes": measurement.classes.iter().map(|class| self.class(class)).collect::<Value>(),
            "diagnostics": diagnostics.collect::<Value>(),
            "stats": {
                "seconds": self.seconds,
                "steps": measurement.tests().map(|test| test.steps).sum::<u64>(),
                "solver_queries": measurement.queries,
            },
        });
        format!("{result:#}\n")
    }

    fn located(&self, mut object: Value, span: Span) -> Value {
        let file = self.snapshot.file(span.file);
        let (line, column) = file.position(span.start);
        object["file"] = file.path.as_str().into();
        object["line"] = line.into();
        object["column"] = column.into();
        object
    }

    fn class(&self, class: &ClassResult) -> Value {
        json!({
            "class": class.name,
            "spec": class.spec.name(),
            "utility": utility(class.utility()),
            "assertions": assertions(class.assertions()),
            "correctness": "unchecked",
            "contracts": { "specified": class.contracts.part, "total": class.contracts.total },
            "tests": class.tests.iter().map(|test| self.test(test)).collect::<Value>(),
            "methods": [],
        })
    }

    fn test(&self, test: &TestResult) -> Value {
        let mut object = self.located(json!({ "name": test.name, "verdict": test.verdict.name() }), test.span);
        object["assertions"] = assertions(test.assertions);
        if !test.assumptions.is_empty() {
            object["assumes"] = test.assumptions.iter().map(|&span| self.located(json!({}), span)).collect();
        }
        if let Some(reason) = &test.reason {
            object["reason"] = self.reason(reason);
        } else if let Some(why) = &test.skipped_because {
            object["reason"] = self.located(json!({ "kind": "skipped", "message": why }), test.span);
        }
        object
    }

    fn reason(&self, reason: &Reason) -> Value {
        let mut object =
            self.located(json!({ "kind": kind_name(reason.kind), "message": reason.message }), reason.span);
        object["related"] = super::snippet::labels(reason)
            .map(|(span, label)| self.located(json!({ "message": label }), span))
            .collect();
        object["values"] = reason.values.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect();
        object["notes"] = reason.notes.clone().into();
        object
    }
}
