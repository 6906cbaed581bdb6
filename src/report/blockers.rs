//! What to do next: the contracts that keep the most tests from verifying.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Class, Document, Place, Table};
use crate::engine::Flaw;

const MAX_SHOWN: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Blocker {
    pub method: String,
    /// The tests whose first failure is blamed on it.
    pub tests: usize,
    pub how: Vec<Flaw>,
    pub clause: Option<Place>,
}

pub(super) fn rank(classes: &[Class]) -> Vec<Blocker> {
    let mut found: BTreeMap<&str, Blocker> = BTreeMap::new();
    for blame in classes.iter().flat_map(|it| &it.tests).flat_map(|it| &it.reason).flat_map(|it| &it.blame) {
        let new = || Blocker { method: blame.method.clone(), tests: 0, how: Vec::new(), clause: blame.clause.clone() };
        let blocker = found.entry(&blame.method).or_insert_with(new);
        blocker.tests += 1;
        blocker.how.extend((!blocker.how.contains(&blame.how)).then_some(blame.how));
    }
    let mut ranked: Vec<Blocker> = found.into_values().collect();
    ranked.sort_by_key(|it| std::cmp::Reverse(it.tests));
    ranked
}

impl Document {
    pub fn next_steps(&self) -> Option<Table> {
        let row = |it: &Blocker| {
            let how: Vec<&str> = it.how.iter().map(|it| it.text()).collect();
            vec![
                it.tests.to_string(),
                it.method.clone(),
                how.join("; "),
                it.clause.iter().map(Place::to_string).collect(),
            ]
        };
        let header = ["blocked", "what to do next", "why", ""].map(str::to_owned).to_vec();
        let rest = self.blockers.len().saturating_sub(MAX_SHOWN);
        (!self.blockers.is_empty()).then(|| Table {
            rows: [header].into_iter().chain(self.blockers.iter().take(MAX_SHOWN).map(row)).collect(),
            footnote: (rest > 0).then(|| format!("and {rest} more")),
        })
    }
}
