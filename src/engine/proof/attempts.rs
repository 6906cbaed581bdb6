//! The runs that one method gets, and what they add up to.

use super::{Evidence, Goal, Mode, Standing};
use crate::engine::{Conclusion, Engine, Reason, ReasonKind, Stop, Verifier};
use crate::ir::{Case, Contract};
use crate::problem::Problem;
use crate::snapshot::Span;

/// The trips that `bounded` stands for.
const BOUND: u32 = 5;
/// Enough for a loop over the bits of a `long`.
const COMPLETE_BOUND: u32 = 66;
const SEARCH_BOUNDS: [u32; 2] = [3, 10];

/// With no case, only what holds of every method is checked: invariants, purity and `non_null`.
pub(super) type Subject<'a> = Option<(&'a Contract, &'a Case)>;

struct Attempt {
    evidence: Evidence,
    /// No input meets the precondition.
    never_applies: bool,
    has_inferred_loop: bool,
    cut: Option<(Span, u64)>,
}

impl Evidence {
    pub fn of_problem(problem: &Problem) -> Evidence {
        let (conclusion, reason) = Reason::of_problem(problem);
        Evidence { reason: Some(reason), ..Evidence::bare(conclusion.into()) }
    }

    fn bare(standing: Standing) -> Evidence {
        Evidence { standing, reason: None, uses: Vec::new(), assumptions: Default::default(), steps: 0 }
    }

    fn add(mut self, mut other: Evidence) -> Evidence {
        if other.standing > self.standing {
            (self.standing, self.reason) = (other.standing, other.reason);
        }
        self.uses.append(&mut other.uses);
        self.assumptions.append(&mut other.assumptions);
        Evidence { steps: self.steps + other.steps, ..self }
    }
}

impl From<Conclusion> for Standing {
    fn from(conclusion: Conclusion) -> Standing {
        match conclusion {
            Conclusion::Verified => Standing::Proved,
            Conclusion::Unproved | Conclusion::Contradicted => Standing::Unproved,
            Conclusion::Vacuous => Standing::Vacuous,
            Conclusion::Unsupported => Standing::Unsupported,
            Conclusion::Limit => Standing::Limit,
            Conclusion::Error => Standing::Error,
        }
    }
}

impl<'a> Verifier<'a> {
    /// Each case is proved on its own, so that its precondition can simplify the whole body.
    pub fn prove(&'a self, goal: Goal) -> Evidence {
        let cases = match goal.method.map(|method| self.code.cases(method, goal.class)).transpose() {
            Ok(cases) => cases.unwrap_or_default(),
            Err(problem) => return Evidence::of_problem(problem),
        };
        let subjects: Vec<Subject> = if cases.is_empty() { vec![None] } else { cases.into_iter().map(Some).collect() };
        let (mut total, mut idle) = (None::<Evidence>, None);
        for subject in subjects {
            let attempt = self.prove_case(goal, subject);
            if attempt.never_applies {
                idle.get_or_insert(attempt.evidence);
                continue;
            }
            let sum = total.take().unwrap_or_else(|| Evidence::bare(Standing::Proved)).add(attempt.evidence);
            if total.insert(sum).standing >= Standing::Unsupported {
                break;
            }
        }
        total.or(idle).unwrap_or_else(|| Evidence::bare(Standing::Vacuous))
    }

    fn prove_case(&'a self, goal: Goal, subject: Subject<'a>) -> Attempt {
        let fails = |it: &Attempt| matches!(it.evidence.standing, Standing::Unproved | Standing::Limit);
        let mut steps = 0;
        let mut attempt = |mode, is_trial| {
            let done = self.attempt(goal, subject, mode, is_trial);
            steps += done.evidence.steps;
            done
        };
        let (mut best, mut bounds) = (attempt(Mode::Modular, false), SEARCH_BOUNDS.to_vec());
        if fails(&best) && best.has_inferred_loop {
            best = attempt(Mode::Unrolled(BOUND), false);
            if matches!(best.evidence.standing, Standing::Bounded(_)) {
                // Finding out whether the loops end is much cheaper than checking every trip.
                let probe = attempt(Mode::Unrolled(COMPLETE_BOUND), true);
                let complete = (probe.evidence.standing == Standing::Proved)
                    .then(|| attempt(Mode::Unrolled(COMPLETE_BOUND), false));
                if let Some(complete) = complete.filter(|it| it.evidence.standing != Standing::Limit) {
                    (best, bounds) = (complete, vec![COMPLETE_BOUND]);
                }
            }
        }
        for bound in bounds.into_iter().filter(|_| fails(&best)).collect::<Vec<_>>() {
            let search = attempt(Mode::Search(bound), false);
            let is_over = search.cut.is_none() || search.evidence.standing == Standing::Limit;
            if search.evidence.standing == Standing::Refuted {
                best = search;
                break;
            } else if is_over {
                break;
            }
        }
        best.evidence.steps = steps;
        best
    }

    fn attempt(&'a self, goal: Goal, subject: Subject<'a>, mode: Mode, is_trial: bool) -> Attempt {
        let mut engine = Engine::new(self, goal.at);
        (engine.proof.goal, engine.proof.mode, engine.proof.trials) = (Some(goal), mode, is_trial.into());
        let entered = engine.enter(goal, subject);
        let never_applies = matches!(entered, Err(Stop::Dead));
        let (standing, reason) = match (entered.and_then(|entry| engine.run_to_exits(goal, entry)), engine.proof.cut) {
            (Ok(()), None) => (Standing::Proved, None),
            (Ok(()), Some((at, trips))) => {
                let message = format!("checked for up to {trips} trips; a `loop_invariant` would cover them all");
                (Standing::Bounded(trips), Some(Reason::new(ReasonKind::LoopInvariant, at, message)))
            }
            (Err(Stop::Dead), _) => {
                let message = "no input meets the precondition and the invariants".to_owned();
                (
                    Standing::Vacuous,
                    Some(Reason::new(ReasonKind::Vacuity, subject.map_or(goal.at, |it| it.1.span), message)),
                )
            }
            (Err(Stop::Halt(halt)), _) => {
                (if engine.proof.is_refuted { Standing::Refuted } else { halt.0.into() }, Some(halt.1))
            }
        };
        for at in std::mem::take(&mut engine.log.assumptions) {
            engine.note_assumption(at, "this `assume` holds");
        }
        let (steps, proof) = (engine.steps + engine.terms.work, engine.proof);
        let evidence = Evidence { standing, reason, uses: proof.uses, assumptions: proof.assumptions, steps };
        Attempt { evidence, never_applies, has_inferred_loop: proof.has_inferred_loop, cut: proof.cut }
    }
}
