//! The consistent paths of a method's contracts, for a search that ends once it has taken them all.

use std::collections::BTreeSet;

use crate::engine::{Inspector, Verifier};
use crate::model::{ClassId, MethodId};
use crate::snapshot::Span;

pub struct Path {
    /// The key of each case of its contract, and whether the case applies.
    cases: Vec<(Span, bool)>,
    throws: bool,
}

impl Path {
    pub fn is_taken(&self, applying: &[Span], threw: bool) -> bool {
        self.throws == threw && self.cases.iter().all(|it| applying.contains(&it.0) == it.1)
    }
}

pub fn of<'a>(verifier: &'a Verifier<'a>, method: MethodId, class: ClassId) -> Vec<Path> {
    let (mut inspector, code, mut paths) = (Inspector::new(verifier), verifier.code, Vec::new());
    let mut cases = code.cases(method, class).unwrap_or_default();
    cases.dedup_by_key(|it| it.0.method);
    for (contract, _) in cases {
        for hit in inspector
            .survey_contract(contract, &BTreeSet::new())
            .into_keys()
            .filter(|it| Some(it.at) == contract.place(code.program))
        {
            let cases = contract.cases.iter().enumerate().map(|(at, it)| (it.key(), hit.holding.contains(&at)));
            paths.push(Path { cases: cases.collect(), throws: hit.thrown.is_some() });
        }
    }
    paths
}
