//! The runs that one method gets, and what they add up to.

use super::Approach;
use super::evidence::{Evidence, Goal, Standing};
use super::traces::Trace;
use crate::engine::core::{Engine, Verifier};
use crate::engine::reason::{Conclusion, Reason, ReasonKind, Stop};
use crate::flow::{Unit, is_platform};
use crate::ir::{Case, Constant, Contract, Entry, Expr, ExprKind, Part};
use crate::model::{FieldId, MethodId};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::Range;

/// The trips that `bounded` stands for.
const BOUND: u32 = 5;
/// Enough for a loop over the bits of a `long`.
const COMPLETE_BOUND: u32 = 66;
/// A proof of the JDK's code that takes more steps than this share has strayed into its internals.
const JDK_STEP_SHARE: u64 = 60;
/// What a first attempt gets of the solver's budget, in percent, and what it gets where a failure is cheap to bear.
const FULL: u64 = 350;
const BRIEF: u64 = 60;
const INHERITED: &str = "for the inputs of its TODO, this method meets the contract that it inherits";
const SEARCH_BOUNDS: [u32; 2] = [3, 10];

/// With no case, only what holds of every method is checked: invariants, purity and `non_null`.
pub type Subject<'a> = Option<(&'a Contract, &'a Case)>;

/// What a run is to show.
#[derive(Clone, PartialEq)]
enum Task {
    Contract,
    /// The same, of a method that keeps its result in these fields.
    Cached(Vec<FieldId>),
    /// That the source does as this method's `inline` body does.
    Inline(MethodId),
    /// The same, by the calls that both make: all of them, or those that may run the caller's code.
    Traced {
        declaration: MethodId,
        is_wide: bool,
    },
    /// The `behaviors` clauses.
    Coverage,
}

pub(super) struct Attempt {
    pub evidence: Evidence,
    /// No input meets the precondition.
    pub never_applies: bool,
    has_loop: bool,
    has_inferred_loop: bool,
    pub cut: Option<(Span, u64)>,
    /// What it has not shown to end.
    pub endless: Vec<Span>,
    pub recursions: Vec<MethodId>,
    pub ranges: Vec<(usize, Range)>,
}

impl Evidence {
    pub fn of_problem(problem: &Problem) -> Evidence {
        let (conclusion, reason) = Reason::of_problem(problem);
        Evidence { reason: Some(reason), ..Evidence::bare(conclusion.into()) }
    }

    fn bare(standing: Standing) -> Evidence {
        Evidence {
            standing,
            reason: None,
            counterexample: None,
            uses: Vec::new(),
            reliances: Vec::new(),
            varies: None,
            gives_result: false,
            assumptions: Default::default(),
            is_unstable: false,
            steps: 0,
            rlimit: 0,
        }
    }

    pub(super) fn add(mut self, mut other: Evidence) -> Evidence {
        if other.standing > self.standing {
            (self.standing, self.reason, self.counterexample) = (other.standing, other.reason, other.counterexample);
        }
        self.uses.append(&mut other.uses);
        self.reliances.append(&mut other.reliances);
        self.varies = self.varies.or(other.varies);
        self.rlimit += other.rlimit;
        self.gives_result |= other.gives_result;
        self.assumptions.append(&mut other.assumptions);
        Evidence { steps: self.steps + other.steps, is_unstable: self.is_unstable || other.is_unstable, ..self }
    }
}

impl From<Conclusion> for Standing {
    fn from(conclusion: Conclusion) -> Standing {
        match conclusion {
            Conclusion::Verified => Standing::Proved,
            Conclusion::Unproved | Conclusion::Contradicted => Standing::Unproved,
            Conclusion::Vacuous => Standing::Vacuous,
            Conclusion::Unsupported | Conclusion::Skipped => Standing::Unsupported,
            Conclusion::Limit => Standing::Limit,
            Conclusion::Error => Standing::Error,
        }
    }
}

impl<'a> Verifier<'a> {
    fn skipped(&self, goal: Goal) -> Option<Evidence> {
        let program = self.code.program;
        let classes = program.lexical_chain(goal.home()).map(|it| program.class(it).flags);
        let mut flags = classes.chain(goal.method.map(|it| program.method(it).flags));
        (goal.lambda_in.is_none() && flags.any(|it| it.contains(Flags::SKIP_PROOF))).then(|| {
            let message = "`skipesc` leaves this method out of the proofs".to_owned();
            let reason = Reason::new(ReasonKind::NoContract, goal.at, message);
            Evidence { reason: Some(reason), ..Evidence::bare(Standing::Unproved) }
        })
    }

    pub fn prove(&'a self, goal: Goal) -> Evidence {
        let program = self.code.program;
        if let Some(skipped) = self.skipped(goal) {
            return skipped;
        }
        let inline = self.inline_declaration(goal).filter(|&it| !self.is_own_source(goal, it));
        let compared = inline.map(|it| self.prove_inline(goal, it));
        let mut evidence = match compared {
            // No search would tell more of the JDK's source.
            Some(compared) if compared.standing > Standing::Proved && is_platform(program, goal.class) => compared,
            _ => compared.into_iter().fold(self.prove_contract(goal), Evidence::add),
        };
        // An initialiser has no frame that it could be shown to break.
        if goal.method.is_none() && evidence.reason.as_ref().is_some_and(|it| it.kind == ReasonKind::Frame) {
            evidence.standing = Standing::Unproved;
        }
        evidence.reason.iter_mut().for_each(|it| it.notes.extend(self.hidden_fields(goal, it.span)));
        self.with_leaks(goal, evidence)
    }

    /// A note on each field that the failed clause names, where the method's own class has another of that name.
    fn hidden_fields(&self, goal: Goal, clause: Span) -> Vec<String> {
        let (program, mut notes) = (self.code.program, Vec::new());
        let cases = goal.method.and_then(|it| self.code.cases(it, goal.class).ok()).unwrap_or_default();
        for expr in cases.iter().flat_map(|it| it.1.expressions()).filter(|it| it.span.contains(clause)) {
            expr.walk(&mut |part| {
                let Part::Expr(Expr { kind: ExprKind::Field(_, id), .. }) = part else { return };
                let (name, [own, other]) =
                    (&program.field(*id).name, [goal.class, id.class].map(|it| &program.class(it).simple));
                let is_hidden = program.fields(goal.class).any(|it| it.1.name == *name)
                    && program.is_subclass(goal.class, id.class);
                if is_hidden && id.class != goal.class {
                    notes.push(format!("`{own}.{name}` hides `{other}.{name}`, and the clause speaks of the latter"));
                }
            });
        }
        notes.dedup();
        notes
    }

    /// One case alone, or with none what holds of every method. It is the first run that `prove` would make, with no
    /// search for a counterexample. Only a case that gives the method's result is worth that run's whole budget.
    pub fn try_case(&'a self, goal: Goal, case: Option<usize>) -> Evidence {
        let attempt = |runs: &mut Runs<'a>| {
            let is_own = |it: &(&Contract, &Case)| Some(it.0.method) == runs.goal.method;
            let promises = runs.subject.filter(is_own).is_some_and(|it| !it.1.ensures.parts.is_empty());
            runs.attempt_opaque(if promises { FULL } else { BRIEF })
        };
        self.with_leaks(goal, self.attempt_case(goal, case, attempt).evidence)
    }

    fn attempt_case(&'a self, goal: Goal, case: Option<usize>, attempt: fn(&mut Runs<'a>) -> Attempt) -> Attempt {
        let cases = goal.method.and_then(|it| self.code.cases(it, goal.class).ok()).unwrap_or_default();
        let run = |task: Task| attempt(&mut Runs::new(self, goal, case.and_then(|it| cases.get(it).copied()), task));
        let caches = goal.method.filter(|_| goal.lambda_in.is_none()).map(|it| self.flow().lasting_caches(it));
        let cached = caches.filter(|it| !it.is_empty()).map(|it| run(Task::Cached(it)));
        cached.filter(|it| it.evidence.standing == Standing::Proved).unwrap_or_else(|| run(Task::Contract))
    }

    /// All that `prove` shows, with one small attempt at each case.
    pub fn prove_briefly(&'a self, goal: Goal) -> Evidence {
        if let Some(skipped) = self.skipped(goal) {
            return skipped;
        }
        let count = goal.method.and_then(|it| self.code.cases(it, goal.class).ok()).map_or(0, |it| it.len());
        let each = (0..count).map(|at| self.attempt_case(goal, Some(at), Runs::prove_briefly));
        let all = each.filter(|it| !it.never_applies).map(|it| it.evidence).reduce(Evidence::add);
        let mut evidence = all.unwrap_or_else(|| self.attempt_case(goal, None, Runs::prove_briefly).evidence);
        let inline = self.inline_declaration(goal).filter(|&it| !self.is_own_source(goal, it));
        if let Some(inline) = inline.filter(|_| evidence.standing == Standing::Proved) {
            evidence = evidence.add(self.prove_inline(goal, inline));
        }
        self.with_leaks(goal, evidence)
    }

    fn with_leaks(&'a self, goal: Goal, mut evidence: Evidence) -> Evidence {
        let unit = goal.method.map_or(Unit::Statics(goal.class), Unit::Method);
        if let Some(leak) =
            self.flow().leak_in(unit).filter(|_| goal.lambda_in.is_none() && evidence.standing <= Standing::Unproved)
        {
            let reason = Reason::new(ReasonKind::Invariant, leak.at, leak.message.clone());
            (evidence.standing, evidence.reason) = (Standing::Unproved, Some(reason));
        }
        evidence
    }

    fn prove_contract(&'a self, goal: Goal) -> Evidence {
        let caches = goal.method.filter(|_| goal.lambda_in.is_none()).map(|it| self.flow().lasting_caches(it));
        let cached = caches.filter(|it| !it.is_empty()).map(|it| self.prove_cases(goal, &Task::Cached(it)));
        let cached = cached.filter(|it| it.standing == Standing::Proved);
        let evidence = cached.unwrap_or_else(|| self.prove_cases(goal, &Task::Contract));
        if goal.method.and_then(|it| self.code.contract(it)?.ok()).is_some_and(|it| !it.coverage.is_empty()) {
            return evidence.add(self.prove_cases(goal, &Task::Coverage));
        }
        evidence
    }

    fn prove_inline(&'a self, goal: Goal, declaration: MethodId) -> Evidence {
        let compared = self.prove_cases(goal, &Task::Inline(declaration));
        if compared.standing != Standing::Unproved {
            return compared;
        }
        let traced = |is_wide| self.prove_cases(goal, &Task::Traced { declaration, is_wide });
        [false, true].into_iter().map(traced).find(|it| it.standing == Standing::Proved).unwrap_or(compared)
    }

    /// Each case is proved on its own, so that its precondition can simplify the whole body.
    fn prove_cases(&'a self, goal: Goal, task: &Task) -> Evidence {
        let cases = match goal.method.map(|method| self.code.cases(method, goal.class)).transpose() {
            Ok(cases) => cases.unwrap_or_default(),
            Err(problem) => return Evidence::of_problem(problem),
        };
        let subjects: Vec<Subject> = if cases.is_empty() || *task == Task::Coverage {
            vec![None]
        } else {
            cases.into_iter().map(Some).collect()
        };
        let (mut total, mut idle, mut inherited) = (None::<Evidence>, None, Vec::new());
        // A search only improves on a result that there already is, so all cases share a small budget for it.
        let (mut for_searches, mut for_small) = (self.limits.solver / 6, self.limits.solver / 2);
        // A bundled `inline` body makes objects of model classes, which differ from the JDK's only in name.
        let can_refute = match task {
            _ if self.is_hasty => false,
            Task::Contract | Task::Coverage => true,
            Task::Inline(_) => !is_platform(self.code.program, goal.class),
            Task::Cached(_) | Task::Traced { .. } => false,
        };
        for subject in subjects {
            let has_failed = total.as_ref().is_some_and(|it| it.standing >= Standing::Limit);
            let mut runs = Runs::new(self, goal, subject, task.clone());
            if let Some(at) = self.excused(goal, subject) {
                let Attempt { evidence, never_applies, .. } = runs.prove_briefly();
                let holds = evidence.standing == Standing::Proved || never_applies;
                let mut part = if holds { evidence } else { Evidence::bare(Standing::Proved) };
                part.standing = Standing::Proved;
                part.assumptions.extend((!holds).then(|| (at, INHERITED.to_owned())));
                inherited.push(Evidence { reason: None, ..part });
                continue;
            }
            let (mut best, bounds) = if has_failed { (None, &SEARCH_BOUNDS[..]) } else { runs.prove_either_way() };
            // `refute` tests the JDK's code on a JVM, which is much cheaper than a long search here.
            let is_of_jdk = is_platform(self.code.program, goal.class);
            let is_promising = |it: &Attempt| it.evidence.standing == Standing::Unproved || (it.fails() && !is_of_jdk);
            if can_refute && best.as_ref().map_or(!is_of_jdk, is_promising) {
                let found = runs.search(bounds, &mut for_searches);
                best = found.or_else(|| (!is_of_jdk).then(|| runs.search_small(&mut for_small))?).or(best);
            }
            let Some(mut best) = best else { continue };
            if !self.is_hasty
                && matches!(best.evidence.standing, Standing::Bounded(_) | Standing::Limit | Standing::Unproved)
            {
                best = runs.value_by_value(&best.ranges).unwrap_or(best);
            }
            runs.note_termination(&mut best);
            let Attempt { evidence, never_applies, .. } = best;
            let evidence = Evidence { steps: runs.steps, is_unstable: runs.is_unstable, ..evidence };
            if never_applies {
                idle.get_or_insert(evidence);
                continue;
            }
            let sum = total.take().unwrap_or_else(|| Evidence::bare(Standing::Proved)).add(evidence);
            if total.insert(sum).standing >= Standing::Unsupported {
                break;
            }
        }
        // A contract may leave out a whole subclass. It is judged for being vacuous where it is declared.
        if goal.lambda_in.is_none() && goal.method.is_some_and(|it| it.class != goal.class) {
            idle = idle.map(|it| Evidence { standing: Standing::Proved, reason: None, ..it });
        }
        let total = total.or(idle).unwrap_or_else(|| Evidence::bare(Standing::Vacuous));
        if total.standing == Standing::Proved { inherited.into_iter().fold(total, Evidence::add) } else { total }
    }

    /// Where a TODO says that a method's own cases leave inputs out, a case of the JDK's that it fails is a premise.
    fn excused(&self, goal: Goal, subject: Subject) -> Option<Span> {
        let (program, id) = (self.code.program, goal.method.filter(|_| goal.lambda_in.is_none())?);
        let has_own = self.code.contract(id)?.is_ok_and(|it| !it.cases.is_empty()) && !is_platform(program, id.class);
        let is_draft = program.method(id).flags.contains(Flags::DRAFT);
        let at = program.method(id).spec.as_ref()?.span;
        (has_own && is_draft && is_platform(program, subject?.0.method.class)).then_some(at)
    }
}

impl Attempt {
    fn fails(&self) -> bool {
        matches!(self.evidence.standing, Standing::Unproved | Standing::Limit)
    }
}

/// The attempts at one case.
pub(super) struct Runs<'a> {
    pub verifier: &'a Verifier<'a>,
    goal: Goal,
    subject: Subject<'a>,
    task: Task,
    pub pinned: Vec<(usize, i128)>,
    /// For a search among small inputs.
    pub lengths: Option<Vec<i128>>,
    pub sized: usize,
    pub steps: u64,
    is_unstable: bool,
    is_opaque: bool,
    knows_made: bool,
    has_read_made: bool,
}

impl<'a> Runs<'a> {
    fn new(verifier: &'a Verifier<'a>, goal: Goal, subject: Subject<'a>, task: Task) -> Runs<'a> {
        let (pinned, lengths) = (Vec::new(), None);
        Runs {
            verifier,
            goal,
            subject,
            task,
            pinned,
            lengths,
            sized: 0,
            steps: 0,
            is_unstable: false,
            is_opaque: false,
            knows_made: true,
            has_read_made: false,
        }
    }

    fn attempt_opaque(&mut self, percent: u64) -> Attempt {
        self.is_opaque = true;
        let allowance = self.verifier.limits.solver * percent / 100;
        let attempt = self.attempt(Approach::Modular, false, allowance);
        self.is_opaque = false;
        attempt
    }

    fn prove_briefly(&mut self) -> Attempt {
        let mut attempt = self.attempt_opaque(BRIEF);
        if attempt.evidence.standing == Standing::Proved {
            self.note_termination(&mut attempt);
        }
        attempt
    }

    /// A spec may be written for the contracts of a field's interface, which ask less of its frame than its class's do.
    fn prove_either_way(&mut self) -> (Option<Attempt>, &'static [u32]) {
        let is_proved = |it: &Option<Attempt>| it.as_ref().is_some_and(|it| it.evidence.standing == Standing::Proved);
        let first = self.prove();
        if is_proved(&first.0) || !self.has_read_made || self.verifier.is_hasty {
            return first;
        }
        self.knows_made = false;
        let second = self.prove();
        self.knows_made = !is_proved(&second.0);
        if self.knows_made { first } else { second }
    }

    /// The best result, and the bounds with which to search if it is a failure.
    fn prove(&mut self) -> (Option<Attempt>, &'static [u32]) {
        let budget = self.verifier.limits.solver;
        // A bundled spec does not restate the JDK's code.
        if !is_platform(self.verifier.code.program, self.goal.class) && self.task != Task::Coverage {
            let opaque = self.attempt_opaque(FULL);
            let is_proved = opaque.evidence.standing == Standing::Proved && !opaque.evidence.is_circular(self.goal);
            if is_proved || self.verifier.is_hasty {
                return (Some(opaque), &[]);
            }
        }
        let modular = self.attempt(Approach::Modular, false, 2 * budget);
        if !modular.fails() || !modular.has_inferred_loop {
            // With nothing to unroll or inline, a search would only ask the same question again.
            let is_futile =
                modular.evidence.standing == Standing::Limit && modular.evidence.uses.is_empty() && !modular.has_loop;
            return (Some(modular), if is_futile { &[] } else { &SEARCH_BOUNDS });
        }
        let bounded = self.attempt(Approach::Unrolled(BOUND), false, budget / 3);
        // Finding out whether the loops end is much cheaper than checking every trip.
        let ends = |runs: &mut Self| {
            runs.attempt(Approach::Unrolled(COMPLETE_BOUND), true, budget / 6).evidence.standing == Standing::Proved
        };
        if matches!(bounded.evidence.standing, Standing::Bounded(_)) && ends(self) {
            let complete = self.attempt(Approach::Unrolled(COMPLETE_BOUND), false, 2 * budget);
            if complete.evidence.standing != Standing::Limit {
                return (Some(complete), &[COMPLETE_BOUND]);
            }
        }
        let is_better = bounded.evidence.standing != Standing::Limit;
        (Some(if is_better { bounded } else { modular }), &SEARCH_BOUNDS)
    }

    /// Lists what is not shown to end. A loop with no measure may still end within a few trips.
    fn note_termination(&mut self, best: &mut Attempt) {
        let (verifier, assumptions) = (self.verifier, &mut best.evidence.assumptions);
        if best.evidence.standing >= Standing::Limit {
            return;
        }
        let never_ends = |it: &Entry| {
            let Entry::Terminates(Expr { kind: ExprKind::Not(diverges), .. }) = it else { return false };
            diverges.constant() == Some(&Constant::Bool(true))
        };
        if self.subject.is_some_and(|it| it.1.entry.iter().any(never_ends)) {
            best.endless.clear();
        }
        if !best.endless.is_empty() {
            let unrolled = self.attempt(Approach::Unrolled(COMPLETE_BOUND), true, verifier.limits.solver / 6);
            if unrolled.evidence.standing == Standing::Proved {
                best.endless.retain(|it| unrolled.endless.contains(it));
            }
        }
        assumptions.extend(best.endless.iter().map(|&it| (it, "this loop ends".to_owned())));
        for &method in best.recursions.iter().filter(|&&it| !verifier.recursion_ends(it)) {
            let (program, decl) = (verifier.code.program, &verifier.code.program.method(method).spec);
            assumptions.extend(
                decl.iter().map(|it| (it.span, format!("the recursion in `{}` ends", program.show_method(method)))),
            );
        }
    }

    pub(super) fn attempt(&mut self, approach: Approach, is_trial: bool, allowance: u64) -> Attempt {
        let (goal, subject) = (self.goal, self.subject);
        let mut engine = Engine::for_proof(self.verifier, goal, approach);
        engine.prover.allow(allowance);
        engine.policy.knows_made = self.knows_made;
        engine.mode.trials = is_trial.into();
        if self.is_opaque {
            engine.make_opaque();
        } else if is_platform(self.verifier.code.program, goal.class) {
            engine.prover.allow_steps_at_most(self.verifier.limits.steps / JDK_STEP_SHARE);
        }
        if let Some(lengths) = &self.lengths {
            (engine.mode.is_small, engine.mode.lengths) = (true, lengths.clone());
            (engine.policy.has_short_quantifiers, engine.policy.has_whole_holes) = (true, true);
            engine.prover.allow_steps_at_most(self.verifier.limits.steps / 100);
        }
        engine.mode.pinned.clone_from(&self.pinned);
        if let Task::Traced { is_wide, .. } = self.task {
            engine.mode.trace = Some(Trace::new(is_wide));
        }
        let is_only_inline = self.task == Task::Contract && self.verifier.inline_declaration(goal).is_some();
        engine.mode.lets_casts_fail = subject.is_none() && (is_only_inline || engine.mode.trace.is_some());
        if let Task::Cached(fields) = &self.task {
            engine.mode.caches.clone_from(fields);
        }
        let entered = engine.enter(goal, subject);
        let never_applies = matches!(entered, Err(Stop::Dead));
        let ran = entered.and_then(|entry| match self.task {
            Task::Inline(declaration) | Task::Traced { declaration, .. } => {
                engine.compare_with_inline(goal, &entry, declaration)
            }
            Task::Coverage => engine.check_coverage(goal, &entry),
            Task::Contract | Task::Cached(_) => engine.run_to_exits(goal, entry),
        });
        let (standing, reason) = match (ran, engine.mode.cut) {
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
                (if engine.mode.is_refuted { Standing::Refuted } else { halt.0.into() }, Some(halt.1))
            }
        };
        for at in std::mem::take(&mut engine.log.assumptions) {
            engine.note_assumption(at, "this `assume` holds");
        }
        self.has_read_made |= engine.memory.has_read_made();
        let (steps, proof) = (engine.prover.spent(), engine.mode);
        let evidence = Evidence {
            standing,
            reason,
            counterexample: proof.counterexample,
            uses: proof.uses,
            reliances: proof.reliances,
            varies: proof.varies.filter(|_| !proof.gives_result),
            gives_result: proof.gives_result,
            assumptions: proof.assumptions,
            is_unstable: false,
            steps,
            rlimit: engine.prover.rlimit_spent(),
        };
        (self.steps, self.sized) = (self.steps + steps, self.sized.max(proof.sized));
        self.is_unstable |= engine.prover.has_failed();
        Attempt {
            evidence,
            never_applies,
            has_loop: proof.has_loop,
            has_inferred_loop: proof.has_inferred_loop,
            cut: proof.cut,
            endless: proof.endless,
            recursions: proof.recursions,
            ranges: proof.ranges,
        }
    }
}
