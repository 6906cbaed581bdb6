//! What `--stats` shows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Stats, Table, printable};
use crate::engine::Limits;
use crate::measure::{Measurement, Share, Verdict};

const MAX_ROWS: usize = 10;
/// A small change may push a test that uses this much of a budget over it.
const CLOSE_PERCENT: u64 = 50;

/// The rows with the highest first number.
fn costliest(header: [&str; 3], mut rows: Vec<(u64, u64, &str)>) -> Option<String> {
    rows.retain(|it| it.0 > 0);
    rows.sort_by_key(|it| (Reverse(it.0), it.2));
    let cells = rows.iter().take(MAX_ROWS).map(|it| vec![it.0.to_string(), it.1.to_string(), it.2.to_owned()]);
    let table = Table { rows: [header.map(str::to_owned).to_vec()].into_iter().chain(cells).collect(), footnote: None };
    (!rows.is_empty()).then(|| table.text())
}

pub fn stats(measurement: &Measurement, stats: Stats, limits: Limits) -> String {
    let utility: Share = measurement.classes.iter().map(|it| it.utility()).sum();
    let mut lines = vec![format!("wall time: {:.3} s", stats.seconds)];
    lines.extend(stats.cpu_seconds.map(|it| format!("CPU time: {it:.3} s")));
    lines.extend(stats.peak_megabytes.map(|it| format!("peak memory: {it:.0} MB")));
    lines.extend([
        format!("utility: {} ({utility})", utility.percent_text()),
        format!("steps: {}", stats.steps),
        format!("obligations in tests: {}, of which {} went to Z3", stats.obligations, stats.solver_obligations),
        format!("Z3 queries: {}", stats.solver_queries),
        format!(
            "cache: {} hits, {} misses; what it has served costs nothing here",
            stats.cache_hits, stats.cache_misses
        ),
    ]);
    let mut contracts: BTreeMap<&str, (u64, u64)> = BTreeMap::new();
    for (name, calls, steps) in measurement.tests().flat_map(|it| &it.cost.contracts) {
        let entry = contracts.entry(name).or_default();
        *entry = (entry.0 + steps, entry.1 + calls);
    }
    let tests = || measurement.tests().map(|it| (it.cost.steps, it.cost.rlimit, &*it.name));
    let tables = [
        costliest(["steps", "rlimit", "test"], tests().collect()),
        costliest(["rlimit", "steps", "test"], tests().map(|it| (it.1, it.0, it.2)).collect()),
        costliest(["steps", "calls", "contract"], contracts.iter().map(|(name, it)| (it.0, it.1, *name)).collect()),
        costliest(
            ["steps", "uses", "proof"],
            measurement.methods().map(|it| (it.steps, it.uses.len() as u64, &*it.name)).collect(),
        ),
    ];
    let mut blocks: Vec<String> = [lines.join("\n")].into_iter().chain(tables.into_iter().flatten()).collect();
    for test in measurement.tests().filter(|it| it.verdict == Verdict::Verified) {
        for (used, limit, flag) in
            [(test.cost.steps, limits.steps, "max-steps"), (test.cost.rlimit, limits.solver, "solver-rlimit")]
        {
            let percent = used.saturating_mul(100) / limit.max(1);
            blocks.extend(
                (percent >= CLOSE_PERCENT)
                    .then(|| printable(&format!("warning: {} uses {percent}% of --{flag}", test.name))),
            );
        }
    }
    blocks.join("\n\n") + "\n\n"
}
