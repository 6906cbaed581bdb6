//! Tests that fall short for one reason, which are told of once.

use std::collections::BTreeMap;

use super::{Document, Finding, Test, counted};
use crate::measure::Verdict;

const MAX_NAMED: usize = 5;

/// Equal for tests that one edit would get past their first failures.
fn cause(test: &Test) -> Option<String> {
    let reason = test.reason.as_ref().filter(|_| test.runtime.as_ref().is_none_or(|it| it.reason.is_none()))?;
    let what = match (test.verdict, &reason.blame) {
        (Verdict::Unproved, Some(blame)) => {
            format!("{} {} {:?}", blame.method, blame.how.text(), blame.clause.as_ref().map(ToString::to_string))
        }
        (Verdict::Unsupported | Verdict::Error | Verdict::Skipped, _) => reason.label.message.clone(),
        _ => format!("{} {}", reason.label.place, reason.label.message),
    };
    Some(format!("{} {what}", test.verdict.name()))
}

/// "the same cause stops 2 more tests: …", unless there are none.
pub(super) fn companions(others: &[&str]) -> Option<String> {
    let short = |name: &&str| crate::measure::simple(name).to_owned();
    let names: Vec<String> = others.iter().take(MAX_NAMED).map(short).collect();
    let rest = if others.len() > MAX_NAMED { ", …" } else { "" };
    let count = counted(others.len(), "more test");
    (!others.is_empty()).then(|| format!("the same cause stops {count}: {}{rest}", names.join(", ")))
}

impl Document {
    /// For the first test with each cause, the names of the others.
    pub(super) fn causes(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut groups: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for test in self.classes.iter().flat_map(|it| &it.tests) {
            groups.entry(cause(test).unwrap_or_else(|| test.name.clone())).or_default().push(&test.name);
        }
        groups.into_values().map(|names| (names[0], names[1..].to_vec())).collect()
    }

    pub fn findings_by_cause(&self) -> Vec<Finding> {
        let (causes, mut found) = (self.causes(), self.findings());
        let later: std::collections::BTreeSet<&str> = causes.values().flatten().copied().collect();
        found.retain(|it| causes.contains_key(&*it.name) || !later.contains(&*it.name));
        for finding in &mut found {
            finding.details.extend(causes.get(&*finding.name).and_then(|it| companions(it)));
        }
        found
    }
}
