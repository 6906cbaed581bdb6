//! How proofs depend on each other: which are circular, and what each rests on.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::goals::Kind;
use super::needs::{Link, Need};
use super::overriders::Overriders;
use super::{Job, MethodResult, MethodVerdict, Premise, SpecOrigin};
use crate::engine::{Reason, ReasonKind, Standing};
use crate::snapshot::{Role, Span};

/// What became of one method, before the circles among proofs are known.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Proof {
    /// The class that it is listed under.
    pub class: String,
    /// That class has no spec.
    pub is_unspecified: bool,
    pub name: String,
    pub span: Span,
    pub kind: Kind,
    /// No contract is written for it yet, so falling short of a proof is a doubt and no verdict.
    pub is_draft: bool,
    pub standing: Option<Standing>,
    pub reason: Option<Reason>,
    /// Both are empty unless the result holds.
    pub needs: Vec<Need>,
    pub assumptions: Vec<(Span, String)>,
    /// Where its result may come to differ between equal calls.
    pub varies: Option<Span>,
    /// Its contract gives its result outright.
    pub gives_result: bool,
    /// If other code can override it: whether it is abstract.
    pub overridable: Option<bool>,
    pub is_private: bool,
    pub is_unstable: bool,
    #[serde(skip)]
    pub steps: u64,
}

pub(super) struct Proofs<'a> {
    job: &'a Job<'a>,
    pub all: Vec<Proof>,
    overriders: Overriders,
    positions: FxHashMap<String, usize>,
}

impl<'a> Proofs<'a> {
    /// Proofs that use each other's contracts count only if every call among them makes one measure smaller.
    pub fn link(job: &'a Job<'a>, all: Vec<Proof>, overriders: Overriders) -> Proofs<'a> {
        let positions = all.iter().enumerate().map(|(at, proof)| (proof.name.clone(), at)).collect();
        let mut proofs = Proofs { job, all, overriders, positions };
        for (at, names) in proofs.endless_circles(false) {
            let proof = &mut proofs.all[at];
            let message = format!(
                "the proof is circular: it needs the contract of {names}; add a `measured_by` that each call makes smaller"
            );
            (proof.standing, proof.reason) =
                (Some(Standing::Unproved), Some(Reason::new(ReasonKind::Termination, proof.span, message)));
            (proof.needs, proof.assumptions) = Default::default();
        }
        for (at, names) in proofs.endless_circles(true) {
            let proof = &mut proofs.all[at];
            proof.assumptions.push((
                proof.span,
                format!("no run goes round the circle of {names} without end, or before its class is ready"),
            ));
        }
        proofs
    }

    /// Each proof that lies on a circle with no falling measure, with the names on that circle. `is_wide` also follows
    /// overriding methods, initialisers and methods with no contract.
    fn endless_circles(&self, is_wide: bool) -> Vec<(usize, String)> {
        let edges: Vec<Vec<(usize, u64)>> = self.all.iter().map(|it| self.calls(it, is_wide)).collect();
        let reachable = |from: usize| {
            let (mut found, mut pending) = (FxHashSet::default(), vec![from]);
            while let Some(next) = pending.pop() {
                pending.extend(edges[next].iter().map(|it| it.0).filter(|&it| found.insert(it)));
            }
            found
        };
        let reached: Vec<_> = (0..self.all.len()).map(reachable).collect();
        let mut found = Vec::new();
        for at in (0..self.all.len()).filter(|at| reached[*at].contains(at)) {
            let circle: BTreeSet<usize> = reached[at].iter().copied().filter(|&it| reached[it].contains(&at)).collect();
            let inside = circle.iter().flat_map(|&it| &edges[it]).filter(|it| circle.contains(&it.0));
            if inside.fold(u64::MAX, |all, it| all & it.1) == 0 {
                let names: BTreeSet<_> = circle.iter().map(|&it| format!("`{}`", self.all[it].name)).collect();
                found.push((at, names.into_iter().collect::<Vec<_>>().join(", ")));
            }
        }
        found
    }

    fn calls(&self, proof: &Proof, is_wide: bool) -> Vec<(usize, u64)> {
        let mut found = Vec::new();
        for need in &proof.needs {
            let descends = match need.link {
                Link::Call(descends) => descends,
                Link::Run(descends) if is_wide => descends,
                _ => continue,
            };
            let targets = if is_wide { self.targets(need) } else { vec![need] };
            found.extend(targets.into_iter().filter_map(|it| Some((*self.positions.get(&it.name)?, descends))));
        }
        found
    }

    /// What the need stands for: itself, unless it is abstract, and whatever overrides it.
    fn targets<'n>(&'n self, need: &'n Need) -> Vec<&'n Need> {
        let mut found = if need.is_abstract { Vec::new() } else { vec![need] };
        if need.is_open {
            found.extend(self.overriders.of(&need.name, need.is_abstract));
        }
        found
    }

    fn proof_of(&self, need: &Need) -> Option<&Proof> {
        self.positions.get(&need.name).map(|&at| &self.all[at])
    }

    /// Where the result of the method, or of one that it calls, may differ between equal calls.
    fn variation(&self, start: &Need) -> Option<Span> {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![start]);
        while let Some(need) = pending.pop() {
            for proof in
                self.targets(need).into_iter().filter(|it| seen.insert(&it.name)).filter_map(|it| self.proof_of(it))
            {
                if proof.varies.is_some() {
                    return proof.varies;
                }
                if !proof.gives_result {
                    pending.extend(proof.needs.iter().filter(|it| matches!(it.link, Link::Call(_))));
                }
            }
        }
        None
    }

    fn premise(&self, need: &Need, why: &str, standing: Option<Standing>) -> Premise {
        let is_assumed = self.job.is_assumed(&need.class);
        Premise {
            contract: Some(need.name.clone()),
            message: format!("{} ({})", need.shown, if is_assumed { "assumed" } else { why }),
            span: need.span,
            is_accepted: is_assumed || (need.spec == SpecOrigin::Bundled && standing != Some(Standing::Refuted)),
            is_refuted: standing == Some(Standing::Refuted),
        }
    }

    fn premises(&self, start: &Proof) -> Vec<Premise> {
        let inputs = self.job.inputs;
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![start]);
        while let Some(proof) = pending.pop() {
            for (span, message) in &proof.assumptions {
                let is_accepted = matches!(inputs.role(span.file), Role::Bundled | Role::BundledHint)
                    || self.job.is_assumed_file(span.file);
                found.push(Premise { is_accepted, ..Premise::doubt(message.clone(), *span) });
            }
            let mut needs: Vec<&Need> = proof.needs.iter().flat_map(|it| self.targets(it)).collect();
            if let Some(is_abstract) = proof.overridable.filter(|_| std::ptr::eq(proof, start)) {
                needs.extend(self.overriders.of(&proof.name, is_abstract));
            }
            for need in proof.needs.iter().filter(|it| it.link == Link::Function && !self.job.is_assumed(&it.class)) {
                found.extend(self.variation(need).map(|span| Premise::doubt(need.shown.clone(), span)));
            }
            let mut has_named_keeper = false;
            for need in needs.into_iter().filter(|it| seen.insert(&it.name)) {
                let (other, standing) = (self.proof_of(need), self.proof_of(need).and_then(|it| it.standing));
                if standing == Some(Standing::Proved) {
                    pending.extend(other);
                    continue;
                }
                let why = standing
                    .map_or(need.excuse.as_deref().unwrap_or("not examined"), |it| MethodVerdict::from(it).name());
                let mut premise = self.premise(need, why, standing);
                if need.link == Link::Function {
                    premise.message = format!("that {}", premise.message);
                }
                // One method that may break the invariants says enough.
                if proof.kind == Kind::Keepers {
                    premise.message = format!(
                        "the invariants of `{}`, to be {}",
                        super::selection::simple(&proof.class),
                        premise.message
                    );
                    if std::mem::replace(&mut has_named_keeper, true) {
                        continue;
                    }
                }
                found.push(premise);
            }
        }
        found.sort_by_key(|it| {
            (it.contract.clone(), &inputs.snapshot.file(it.span.file).path, it.span.start, it.message.clone())
        });
        found.dedup();
        found
    }

    /// An abstract method's contract holds if all that overrides it is proved.
    fn failed_overrider(&self, proof: &Proof) -> Option<Reason> {
        let is_proved = |it: &Need| {
            self.job.is_assumed(&it.class) || self.proof_of(it).is_some_and(|it| it.standing == Some(Standing::Proved))
        };
        let failed = self.overriders.of(&proof.name, true).find(|it| !is_proved(it))?;
        let mut reason = Reason::new(ReasonKind::Postcondition, proof.span, format!("{} is not proved", failed.shown));
        reason.related.push((failed.span, "this overrides it".to_owned()));
        Some(reason)
    }

    /// `None` for a method that is not worth listing.
    pub fn result(&self, proof: &Proof) -> Option<MethodResult> {
        let breaks_invariant = proof.standing == Some(Standing::Unproved)
            && proof.reason.as_ref().is_some_and(|it| it.kind == ReasonKind::Invariant);
        let (is_public, is_relied_on) = match proof.kind {
            Kind::Premise | Kind::Keepers => return None,
            Kind::Invariants { is_public, is_relied_on } => (is_public, is_relied_on),
            Kind::Overrider => (false, true),
            Kind::Contract | Kind::Abstract | Kind::Settled(_) => (true, true),
        };
        let has_failed = proof.standing != Some(Standing::Proved)
            && (proof.standing == Some(Standing::Refuted) || breaks_invariant || is_relied_on);
        let mut reason = proof.reason.clone();
        let verdict = match proof.kind {
            Kind::Abstract => {
                reason = self.failed_overrider(proof);
                if reason.is_some() { MethodVerdict::Unproved } else { MethodVerdict::Proved }
            }
            Kind::Settled(verdict) => verdict,
            _ if proof.is_draft && has_failed => MethodVerdict::Unspecified,
            _ if proof.kind == Kind::Contract || has_failed => proof.standing?.into(),
            _ => MethodVerdict::Unspecified,
        };
        let is_judged = verdict != MethodVerdict::Unspecified;
        let mut rests_on = if is_judged || is_relied_on { self.premises(proof) } else { Vec::new() };
        rests_on.retain(|it| is_judged || !it.is_accepted);
        if proof.is_draft && has_failed && !matches!(proof.kind, Kind::Settled(_) | Kind::Abstract) {
            let name = super::selection::simple(proof.name.split('(').next().unwrap_or_default());
            let why = proof.reason.as_ref().map_or("not examined", |it| &it.message);
            rests_on.push(Premise::doubt(format!("`{name}`, whose spec is a TODO, does no harm ({why})"), proof.span));
        }
        if !is_judged && !is_public && rests_on.is_empty() {
            return None;
        }
        let mut uses: Vec<String> = proof.needs.iter().map(|it| it.name.clone()).collect();
        uses.dedup();
        Some(MethodResult {
            name: proof.name.clone(),
            span: proof.span,
            verdict,
            bound: if let (Some(Standing::Bounded(trips)), true) = (proof.standing, is_judged) {
                Some(trips)
            } else {
                None
            },
            reason: if is_judged { reason } else { None },
            rests_on,
            uses,
            runtime: None,
            is_private: proof.is_private,
            is_unstable: proof.is_unstable,
            steps: proof.steps,
        })
    }
}
