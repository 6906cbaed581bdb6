//! A few tests that cover as much as all.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::Hit;
use crate::measure::Trace;

/// Takes the test that adds most until none adds any, then drops those that later ones have made needless.
pub fn tests(traces: &[Trace], wanted: &BTreeSet<Hit>) -> Vec<String> {
    let useful = |it: &'_ Trace| it.hits.iter().filter_map(|hit| wanted.get(hit)).collect::<Vec<&Hit>>();
    let mut left: Vec<(&str, Vec<&Hit>)> = traces.iter().map(|it| (&*it.name, useful(it))).collect();
    let (mut chosen, mut counts) = (Vec::new(), BTreeMap::<&Hit, usize>::new());
    loop {
        let gain = |hits: &[&Hit]| hits.iter().filter(|it| !counts.contains_key(*it)).count();
        left.retain(|it| gain(&it.1) > 0);
        let Some(best) = (0..left.len()).rev().max_by_key(|&at| gain(&left[at].1)) else { break };
        left[best].1.iter().for_each(|it| *counts.entry(it).or_default() += 1);
        chosen.push(left.remove(best));
    }
    chosen.retain(|(_, hits)| {
        let is_needed = hits.iter().any(|it| counts[it] == 1);
        hits.iter().filter(|_| !is_needed).for_each(|it| *counts.entry(it).or_default() -= 1);
        is_needed
    });
    chosen.into_iter().map(|it| it.0.to_owned()).collect::<BTreeSet<_>>().into_iter().collect()
}
