//! How much a draft tries to say, and how it says less after the prover has refused it.

use super::draft::Draft;
use crate::snapshot::Span;

/// Each costs a proof of every case.
const MAX_ATTEMPTS: usize = 7;
/// What a method's failed proofs may cost in all, in percent of the solver's budget.
const MAX_WASTE: u64 = 350;

pub const OTHER_PATHS: &str = "the prover could not show what its other paths do";

/// From the most readable way to state what a loop does, down to only what it may change.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Loops {
    #[default]
    Quantified,
    Recursive,
    Framed,
}

#[derive(Clone, Default)]
pub struct Effort {
    pub loops: Loops,
    /// It takes nothing for granted that its own reasoning does not show.
    pub is_wary: bool,
    /// It does not rule out callbacks, or does not give the exceptions' messages.
    pub calls_back: bool,
    pub is_terse: bool,
    pub reads_heap: bool,
    /// It speaks of characters, and not of the strings that its callees make.
    pub unfolds: bool,
    /// It leaves out the paths that run a loop, or that only a model method can describe.
    pub is_frugal: bool,
    /// Places in the source. Paths through them are left out.
    pub blocked: Vec<Span>,
    /// Only so many of the `return`s are covered.
    pub returns: Option<usize>,
    /// Postconditions that were not proved.
    pub refused: Vec<String>,
    /// Exceptions that no input leads to.
    pub impossible: Vec<Vec<String>>,
    attempts: usize,
    waste: u64,
}

/// Why a case was not proved.
#[derive(Clone, PartialEq)]
pub enum Failure {
    /// No input meets it, or the method cannot end in it.
    Idle,
    /// The postcondition with this number.
    Promise(usize),
    Message,
    Callback,
    Invariant,
    Source(Span),
    Other,
}

impl Effort {
    /// For a method of which no case that returns has been proved. Its guards and early returns may still be.
    pub fn last_resort(&self) -> Option<Effort> {
        (!self.is_frugal).then(|| Effort { is_frugal: true, attempts: MAX_ATTEMPTS - 2, waste: 0, ..self.clone() })
    }

    /// `failures` has one entry for each case. `None` if nothing is left to try, or to gain.
    pub fn after(&self, draft: &Draft, failures: &[Option<Failure>], waste: u64) -> Option<Effort> {
        let mut next = Effort { attempts: self.attempts + 1, waste: self.waste + waste, ..self.clone() };
        let failed = || draft.cases.iter().zip(failures).filter_map(|(case, failure)| Some((case, failure.as_ref()?)));
        let idle = failed().filter(|it| !it.0.thrown.is_empty() && *it.1 == Failure::Idle);
        next.impossible.extend(idle.map(|it| it.0.thrown.clone()));
        let overreaches = failed().any(|it| *it.1 == Failure::Callback);
        *if draft.modifier == Some("heap_free") { &mut next.reads_heap } else { &mut next.calls_back } |= overreaches;
        next.is_terse |= failed().any(|it| it.0.signals.is_some() && *it.1 == Failure::Message);
        let says_less =
            (next.calls_back, next.is_terse, next.reads_heap) != (self.calls_back, self.is_terse, self.reads_heap);
        let normal = failed().find(|it| it.0.thrown.is_empty());
        let is_of_loop = |it: &Failure| matches!(it, Failure::Invariant | Failure::Promise(_) | Failure::Other);
        next.unfolds |= normal.is_some() && !says_less;
        match normal {
            _ if next.attempts >= MAX_ATTEMPTS || next.waste > MAX_WASTE => return None,
            _ if says_less => {}
            _ if draft.has_quantified && failed().any(|it| normal.is_some() || is_of_loop(it.1)) => {
                next.loops = Loops::Recursive
            }
            Some(_) if draft.names_strings && !self.unfolds => {}
            None if draft.has_hoped && !self.is_wary && failed().any(|it| *it.1 != Failure::Idle) => {
                next.is_wary = true
            }
            None if next.impossible.len() > self.impossible.len() => {}
            None => return None,
            Some((case, Failure::Promise(at))) => next.refused.extend(case.ensures.get(*at).cloned()),
            Some((_, Failure::Invariant)) if self.loops != Loops::Framed => next.loops = Loops::Framed,
            Some(_) if draft.has_hoped && !self.is_wary => next.is_wary = true,
            Some((_, Failure::Source(at))) if !self.blocked.contains(at) && self.blocked.len() < 2 => {
                next.blocked.push(*at)
            }
            Some(_) if draft.returns > 1 => {
                next.returns = Some(if self.returns.is_none() { draft.returns - 1 } else { 1 })
            }
            Some(_) => return None,
        }
        Some(next)
    }
}
