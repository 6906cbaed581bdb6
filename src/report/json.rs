//! Format 1 of the JSON results. Fields may be added, and never removed or changed.

use serde_json::{Value, json};

use super::{Report, classify, kind_name};
use crate::engine::Reason;
use crate::measure::{ClassResult, Correctness, MethodResult, Premise, Share, TestResult};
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
            "trusted": measurement.is_trusted(),
        "assertions": assertions(measurement.assertions()),
            "classes": measurement.classes.iter().map(|class| self.class(class)).collect::<Value>(),
            "diagnostics": diagnostics.collect::<Value>(),
            "stats": {
                "seconds": self.seconds,
                "steps": measurement.tests().map(|test| test.steps).chain(measurement.methods().map(|it| it.steps)).sum::<u64>(),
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
            "correctness": class.correctness().name(),
            "trusted": class.correctness() != Correctness::Refuted,
            "contracts": { "specified": class.contracts.part, "total": class.contracts.total },
            "tests": class.tests.iter().map(|test| self.test(test)).collect::<Value>(),
            "methods": class.methods.iter().map(|method| self.method(method)).collect::<Value>(),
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

    fn method(&self, method: &MethodResult) -> Value {
        let mut object = self.located(json!({ "name": method.name, "verdict": method.verdict.name() }), method.span);
        if let Some(bound) = method.bound {
            object["bound"] = bound.into();
        }
        if let Some(reason) = &method.reason {
            object["reason"] = self.reason(reason);
        }
        let premise = |it: &Premise| self.located(json!({ "contract": it.contract, "message": it.message }), it.span);
        object["rests_on"] = method.rests_on.iter().map(premise).collect();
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
