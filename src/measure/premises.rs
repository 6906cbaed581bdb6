//! How proofs depend on each other: which are circular, and what each rests on.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::goals::Kind;
use super::proofs::Proof;
use super::{MethodResult, MethodVerdict, Premise};
use crate::engine::{Reason, ReasonKind, Standing};
use crate::snapshot::Snapshot;

pub(super) struct Proofs {
    all: Vec<Proof>,
    positions: FxHashMap<String, usize>,
}

impl Proofs {
    /// Proofs that use each other's contracts count only if every call among them makes one measure smaller.
    pub fn link(all: Vec<Proof>) -> Proofs {
        let positions = all.iter().enumerate().map(|(at, proof)| (proof.name.clone(), at)).collect();
        let mut proofs = Proofs { all, positions };
        let reached: Vec<_> = (0..proofs.all.len()).map(|at| proofs.reachable(at)).collect();
        let mut circular = Vec::new();
        for at in (0..proofs.all.len()).filter(|at| reached[*at].contains(at)) {
            let circle: BTreeSet<usize> = reached[at].iter().copied().filter(|&it| reached[it].contains(&at)).collect();
            let inside = circle.iter().flat_map(|&it| proofs.calls(it)).filter(|it| circle.contains(&it.0));
            if inside.fold(u64::MAX, |all, it| all & it.1) == 0 {
                let names: BTreeSet<_> = circle.iter().map(|&it| format!("`{}`", proofs.all[it].name)).collect();
                circular.push((at, names.into_iter().collect::<Vec<_>>().join(", ")));
            }
        }
        for (at, names) in circular {
            let proof = &mut proofs.all[at];
            let message = format!(
                "the proof is circular: it needs the contract of {names}; add a `measured_by` that each call makes smaller"
            );
            (proof.standing, proof.reason) =
                (Some(Standing::Unproved), Some(Reason::new(ReasonKind::Termination, proof.span, message)));
            (proof.needs, proof.assumptions) = Default::default();
        }
        proofs
    }

    fn calls(&self, at: usize) -> impl Iterator<Item = (usize, u64)> {
        self.all[at].needs.iter().filter_map(|it| Some((*self.positions.get(&it.name)?, it.descends?)))
    }

    fn reachable(&self, from: usize) -> FxHashSet<usize> {
        let (mut found, mut pending) = (FxHashSet::default(), vec![from]);
        while let Some(next) = pending.pop() {
            pending.extend(self.calls(next).map(|it| it.0).filter(|&it| found.insert(it)));
        }
        found
    }

    fn premises(&self, start: usize, snapshot: &Snapshot) -> Vec<Premise> {
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![start]);
        while let Some(proof) = pending.pop().map(|at| &self.all[at]) {
            found.extend(proof.assumptions.iter().map(|(span, message)| Premise {
                contract: None,
                message: message.clone(),
                span: *span,
            }));
            for need in proof.needs.iter().filter(|it| seen.insert(&it.name)) {
                let why = match self.positions.get(&need.name).and_then(|&at| Some((at, self.all[at].standing?))) {
                    Some((at, Standing::Proved)) => {
                        pending.push(at);
                        continue;
                    }
                    Some((_, standing)) => MethodVerdict::from(standing).name(),
                    None => need.excuse.as_deref().unwrap_or("not examined"),
                };
                found.push(Premise {
                    contract: Some(need.name.clone()),
                    message: format!("{} ({why})", need.shown),
                    span: need.span,
                });
            }
        }
        found.sort_by_key(|it| (it.contract.clone(), &snapshot.file(it.span.file).path, it.span.start));
        found.dedup();
        found
    }

    /// With the name of its class. `None` for a method that is not worth listing.
    pub fn result(&self, at: usize, snapshot: &Snapshot) -> Option<(String, MethodResult)> {
        let proof = &self.all[at];
        let breaks_invariant = proof.standing == Some(Standing::Unproved)
            && proof.reason.as_ref().is_some_and(|it| it.kind == ReasonKind::Invariant);
        let verdict = match proof.kind {
            Kind::Settled(verdict) => verdict,
            Kind::Invariants { is_public, is_relied_on }
                if proof.standing == Some(Standing::Proved)
                    || (proof.standing != Some(Standing::Refuted) && !breaks_invariant && !is_relied_on) =>
            {
                is_public.then_some(MethodVerdict::Unspecified)?
            }
            _ => proof.standing?.into(),
        };
        let is_judged = verdict != MethodVerdict::Unspecified;
        let result = MethodResult {
            name: proof.name.clone(),
            span: proof.span,
            verdict,
            bound: if let (Some(Standing::Bounded(trips)), true) = (proof.standing, is_judged) {
                Some(trips)
            } else {
                None
            },
            reason: proof.reason.clone().filter(|_| is_judged),
            rests_on: if is_judged { self.premises(at, snapshot) } else { Vec::new() },
            uses: proof.needs.iter().map(|it| it.name.clone()).collect(),
            runtime: None,
            is_unstable: proof.is_unstable,
            steps: proof.steps,
        };
        Some((proof.class.clone(), result))
    }
}
