//! What is tried once the proof of a case has failed: a search for a real input, and then a proof for each value.

use super::Approach;
use super::attempts::{Attempt, Runs};
use super::evidence::Standing;
use crate::term::Range;

/// The most inputs that are proved one by one.
const MAX_VALUES: usize = 512;
const SMALL_LENGTH: i128 = 4;

/// `choice` with each value of the parameter that has fewest, if those are few enough.
fn split(choice: &[(usize, i128)], ranges: &[(usize, Range)]) -> Option<Vec<Vec<(usize, i128)>>> {
    let count = |range: Range| range.hi.saturating_sub(range.lo).saturating_add(1);
    let open = ranges.iter().filter(|it| (2..=MAX_VALUES as i128 / 2).contains(&count(it.1)));
    let &(at, range) = open.min_by_key(|it| count(it.1))?;
    Some((range.lo..=range.hi).map(|value| [choice, &[(at, value)]].concat()).collect())
}

impl Runs<'_> {
    /// Proves the case for each value of the parameters that have few. That needs no induction and no products.
    pub(super) fn value_by_value(&mut self, ranges: &[(usize, Range)]) -> Option<Attempt> {
        let (mut pending, mut runs) = (split(&[], ranges)?, 0);
        let (mut all, mut budget, steps) = (None::<Attempt>, 2 * self.verifier.limits.solver, self.steps);
        while let Some(choice) = pending.pop() {
            self.pinned = choice;
            let mut one = self.attempt(Approach::Modular, false, budget.min(self.verifier.limits.solver / 10));
            let choice = std::mem::take(&mut self.pinned);
            (budget, runs) = (budget.saturating_sub(one.evidence.rlimit), runs + 1);
            if runs + pending.len() > MAX_VALUES || self.steps - steps > self.verifier.limits.steps {
                return None;
            } else if one.never_applies {
                continue;
            } else if one.evidence.standing != Standing::Proved {
                pending.extend(split(&choice, &one.ranges)?);
                continue;
            }
            if let Some(mut earlier) = all.take() {
                one.evidence = earlier.evidence.add(one.evidence);
                one.endless.append(&mut earlier.endless);
                one.recursions.extend(
                    earlier.recursions.into_iter().filter(|it| !one.recursions.contains(it)).collect::<Vec<_>>(),
                );
            }
            all = Some(one);
        }
        all
    }

    pub(super) fn search(&mut self, bounds: &[u32], budget: &mut u64) -> Option<Attempt> {
        for &bound in bounds {
            let search = (*budget > 0).then(|| self.attempt(Approach::Search(bound), false, *budget))?;
            *budget = budget.saturating_sub(search.evidence.rlimit);
            if search.evidence.standing == Standing::Refuted {
                return Some(search);
            }
            search.cut?;
        }
        None
    }

    /// Tries the shortest strings and arrays, with every quantifier spelled out.
    pub(super) fn search_small(&mut self, budget: &mut u64) -> Option<Attempt> {
        let mut choices = vec![Vec::new()];
        for _ in 0..self.sized.min(3) {
            choices =
                choices.iter().flat_map(|it| (0..=SMALL_LENGTH).map(move |last| [&it[..], &[last]].concat())).collect();
        }
        choices.sort_by_key(|it| it.iter().sum::<i128>());
        for lengths in choices {
            self.lengths = Some(lengths);
            let search = (*budget > 0).then(|| self.attempt(Approach::Search(SMALL_LENGTH as u32 + 1), false, *budget));
            self.lengths = None;
            *budget = budget.saturating_sub(search.as_ref()?.evidence.rlimit + self.verifier.limits.solver / 200);
            if search.as_ref()?.evidence.standing == Standing::Refuted {
                return search;
            }
        }
        None
    }
}
