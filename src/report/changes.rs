//! What one save has gained and lost.

use std::collections::BTreeMap;

use super::{Document, printable};
use crate::measure::{MethodVerdict, Verdict};

/// By name: whether it holds, and its verdict.
type Standings<'a> = BTreeMap<&'a str, (bool, &'static str)>;

fn lines(before: &Standings, after: &Standings) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, now) in after {
        match (before.get(name).is_some_and(|it| it.0), now.0) {
            (false, true) => lines.push(format!("gained: {name}")),
            (true, false) => lines.push(format!("lost:   {name} is {}", now.1)),
            _ => {}
        }
    }
    lines.extend(
        before.iter().filter(|it| it.1.0 && !after.contains_key(it.0)).map(|it| format!("lost:   {} is gone", it.0)),
    );
    lines.sort();
    lines.iter().map(|it| printable(it)).collect()
}

impl Document {
    fn tests(&self) -> Standings<'_> {
        let all = self.classes.iter().flat_map(|it| &it.tests);
        all.map(|it| (&*it.name, (it.verdict == Verdict::Verified, it.verdict.name()))).collect()
    }

    fn proofs(&self) -> Standings<'_> {
        let all = self.classes.iter().flat_map(|it| &it.methods);
        all.map(|it| (&*it.name, (it.verdict == MethodVerdict::Proved, it.verdict.name()))).collect()
    }

    pub fn test_changes(&self, before: &Document) -> Vec<String> {
        lines(&before.tests(), &self.tests())
    }

    pub fn proof_changes(&self, before: &Document) -> Vec<String> {
        lines(&before.proofs(), &self.proofs())
    }
}
