//! JUnit XML. What is not verified yet is progress and not failure, so it shows as skipped.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Finding, Severity};

/// XML has no way to write these.
fn text(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn case(finding: &Finding) -> TestCase {
    let mut status = match finding.severity {
        Severity::Pass | Severity::Note => TestCaseStatus::success(),
        Severity::Skipped | Severity::Warning => TestCaseStatus::skipped(),
        Severity::Error => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let details = text(&finding.details.join("\n"));
    status
        .set_type(&finding.rule)
        .set_message(text(&format!("{}: {}", finding.rule, finding.label.message)))
        .set_description(&details);
    let (owner, name) = finding.name.split_once('#').unwrap_or((&finding.class, &finding.name));
    let mut case = TestCase::new(text(name), status);
    case.set_classname(text(owner));
    if finding.severity <= Severity::Note && !details.is_empty() {
        case.set_system_out(details);
    }
    case
}

pub fn junit(findings: &[Finding]) -> Result<String> {
    let mut report = Report::new("fctd");
    for group in findings.chunk_by(|a, b| a.class == b.class) {
        let mut suite = TestSuite::new(text(&group[0].class));
        suite.add_test_cases(group.iter().map(case));
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}
