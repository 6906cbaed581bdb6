//! The order of the work. Each round drafts what is ready, writes it into a snapshot, and has the prover read that.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Company, Draft, draft};
use super::effort::Failure;
use super::files::{Renderer, Texts};
use super::judge::{Ruling, judge, judge_keeper};
use super::subject::{Key, Method, Subject};
use super::walk::Progress;
use super::{Setting, invariants};
use crate::engine::Verifier;
use crate::lower::Code;
use crate::model::{self, Depth, Inputs, MethodId, Program};
use crate::syntax::Comments;

/// Each drops at least one clause of each class that fails. After these, such a class loses all.
const INVARIANT_ROUNDS: usize = 5;

pub struct Rounds<'a> {
    pub setting: Setting<'a>,
    /// With the files as they were found.
    pub base: &'a Program,
    pub subjects: Vec<Subject>,
    /// The files of each subject, unless it has changed since they were made.
    files: Vec<Option<Vec<model::Draft>>>,
    classes: FxHashMap<String, (usize, usize)>,
    pub is_final: bool,
}

/// It is most of a spec's text, and the text of every round is kept.
fn without_javadoc(spec: &str) -> String {
    let (mut kept, mut done) = (String::new(), 0);
    for comment in Comments::of(spec)
        .all()
        .filter(|it| spec[it.clone()].starts_with("/** ") || spec[it.clone()].starts_with("/**\n"))
    {
        kept += &spec[std::mem::replace(&mut done, comment.end)..comment.start];
    }
    kept + &spec[done..]
}

impl<'a> Rounds<'a> {
    pub fn new(setting: Setting<'a>, base: &'a Program, subjects: Vec<Subject>) -> Rounds<'a> {
        let each = subjects.iter().enumerate().flat_map(|(at, it)| {
            it.classes.iter().enumerate().map(move |(own, class)| (class.name.clone(), (at, own)))
        });
        Rounds { setting, base, files: vec![None; subjects.len()], classes: each.collect(), subjects, is_final: false }
    }

    pub fn texts(&self, at: usize) -> Texts {
        Renderer::new(self.base, &self.subjects[at], self.is_final).render()
    }

    pub fn touch(&mut self, subject: usize) -> &mut Subject {
        self.files[subject] = None;
        &mut self.subjects[subject]
    }

    pub fn class_named(&self, name: &str) -> Option<(usize, usize)> {
        self.classes.get(name).copied()
    }

    /// The project with all drafts in place.
    pub fn inputs(&mut self) -> Arc<Inputs> {
        let stale: Vec<usize> = (0..self.files.len()).filter(|&it| self.files[it].is_none()).collect();
        let (texts, inputs): (Vec<Texts>, _) =
            (stale.par_iter().map(|&it| self.texts(it)).collect(), &self.base.inputs);
        for (at, texts) in stale.into_iter().zip(texts) {
            let (spec, hints) = (&self.subjects[at].spec.path, &self.subjects[at].hints.path);
            let hints = texts.hints.map(|it| inputs.draft(hints, &it));
            self.files[at] =
                Some([inputs.draft(spec, &without_javadoc(&texts.spec))].into_iter().chain(hints).collect());
        }
        Arc::new(self.base.inputs.with_drafts(&self.files.iter().flatten().flatten().cloned().collect::<Vec<_>>()))
    }

    /// Gives `work` a prover of the drafts as they now are.
    fn round<T>(&mut self, work: impl for<'v> FnOnce(&mut Self, &'v Verifier<'v>) -> T) -> T {
        let (program, setting) = (Program::new(&self.inputs(), Depth::Source), self.setting);
        let code = Code::new(&program);
        work(self, &setting.services.verifier(&code, setting.options.limits))
    }

    pub fn method(&self, (subject, class, index): Key) -> &Method {
        &self.subjects[subject].classes[class].methods[&index]
    }

    pub fn method_mut(&mut self, (subject, class, index): Key) -> &mut Method {
        self.subjects[subject].classes[class].methods.entry(index).or_default()
    }

    pub fn id(&self, program: &Program, (subject, class, index): Key) -> MethodId {
        MethodId { class: self.subjects[subject].classes[class].id(program), index }
    }

    pub fn key(&self, program: &Program, id: MethodId) -> Option<Key> {
        let (subject, class) = self.class_named(&program.class(id.class).name)?;
        self.subjects[subject].classes[class].methods.contains_key(&id.index).then_some((subject, class, id.index))
    }

    pub fn keys(&self) -> Vec<Key> {
        let of_class =
            |(at, own): (usize, usize)| self.subjects[at].classes[own].methods.keys().map(move |&it| (at, own, it));
        self.class_keys().into_iter().flat_map(of_class).collect()
    }

    fn class_keys(&self) -> Vec<(usize, usize)> {
        (0..self.subjects.len()).flat_map(|at| (0..self.subjects[at].classes.len()).map(move |own| (at, own))).collect()
    }

    /// They come first, since every contract's proof counts on them. An author's class keeps the clauses that it has.
    /// Static fields are tried `again` once the contracts are there.
    pub fn settle_invariants(&mut self, again: bool) {
        let mut open = self.class_keys();
        open.retain(|it| self.subjects[it.0].spec.is_new);
        self.round(|rounds, verifier| {
            let guess = |&(at, own): &(usize, usize)| {
                let (flow, class) = (verifier.flow(), rounds.subjects[at].classes[own].id(verifier.code.program));
                let objects = || if again { Vec::new() } else { invariants::of_objects(flow, class) };
                let both = || [invariants::of_statics(flow, class), objects()].concat();
                catch_unwind(AssertUnwindSafe(both)).unwrap_or_default()
            };
            for (&(at, own), mut guesses) in open.iter().zip(open.par_iter().map(guess).collect::<Vec<_>>()) {
                guesses.retain(|it| rounds.subjects[at].classes[own].clauses.iter().all(|known| known.text != it.text));
                if !guesses.is_empty() {
                    rounds.touch(at).classes[own].clauses.extend(guesses);
                }
            }
        });
        for count in 1.. {
            open.retain(|&(at, own)| self.subjects[at].classes[own].clauses.iter().any(|it| !it.is_proved));
            if open.is_empty() {
                break;
            }
            self.round(|rounds, verifier| {
                let failed: Vec<_> =
                    open.par_iter().with_max_len(1).map(|&it| rounds.failed_keeper(verifier, it)).collect();
                let mut failed = failed.into_iter();
                open.retain(|&(at, own)| {
                    let Some((keeper, blamed)) = failed.next().flatten() else {
                        rounds.subjects[at].classes[own].clauses.iter_mut().for_each(|it| it.is_proved = true);
                        return false;
                    };
                    let clauses = &mut rounds.touch(at).classes[own].clauses;
                    match blamed
                        .filter(|&it| clauses.get(it).is_some_and(|it| !it.is_proved) && count < INVARIANT_ROUNDS)
                    {
                        Some(blamed) => drop(clauses.remove(blamed)),
                        None => clauses.retain(|it| it.is_proved || !it.keepers.contains(&keeper)),
                    }
                    true
                });
            });
        }
    }

    fn failed_keeper<'v>(
        &self,
        verifier: &'v Verifier<'v>,
        (at, own): (usize, usize),
    ) -> Option<(Option<u32>, Option<usize>)> {
        let class = &self.subjects[at].classes[own];
        let keepers: std::collections::BTreeSet<Option<u32>> =
            class.clauses.iter().filter(|it| !it.is_proved).flat_map(|it| it.keepers.clone()).collect();
        keepers
            .into_iter()
            .find_map(|it| Some((it, judge_keeper(verifier, class.id(verifier.code.program), it).err()?)))
    }

    /// Callees come first, so that a caller's draft can use their contracts.
    pub fn settle_methods(&mut self) {
        let mut open = self.keys();
        open.retain(|&it| !self.method(it).is_settled);
        self.setting.progress.expect(open.len());
        while !open.is_empty() {
            let trials: Vec<Key> = open.iter().copied().filter(|&it| self.method(it).trial.is_some()).collect();
            // A draft must see its callees' contracts without the cases that have failed, so the two take turns.
            self.round(|rounds, verifier| {
                if trials.is_empty() {
                    return rounds.draft_all(verifier, &open);
                }
                let rule = |&key: &Key| {
                    judge(verifier, rounds.id(verifier.code.program, key), rounds.method(key).shown().cases.len())
                };
                for (&key, ruling) in trials.iter().zip(trials.par_iter().with_max_len(1).map(rule).collect::<Vec<_>>())
                {
                    rounds.accept(key, ruling);
                }
            });
            open.retain(|&it| !self.method(it).is_settled);
        }
    }

    fn progress_of(&self, program: &Program, id: MethodId) -> Progress {
        match self.key(program, id).map(|it| self.method(it)) {
            Some(method) if !method.is_settled => Progress::Pending,
            Some(method) if method.best.gap.is_none() && !method.is_overridden => Progress::Total,
            _ => Progress::Other,
        }
    }

    fn settle(&mut self, key: Key) {
        self.method_mut(key).is_settled = true;
        self.setting.progress.advance();
    }

    fn draft_all(&mut self, verifier: &Verifier, open: &[Key]) {
        let program = verifier.code.program;
        loop {
            let is_ready = |it: &Method| {
                !it.is_settled && it.trial.is_none() && it.waits_for.is_none_or(|it| self.method(it).is_settled)
            };
            let ready: Vec<Key> = open.iter().copied().filter(|&it| is_ready(self.method(it))).collect();
            if ready.is_empty() && !self.break_circles(open) {
                return;
            }
            let walk = |&key: &Key| {
                let (method, progress) = (self.method(key), |id| self.progress_of(program, id));
                let company = Company { progress: &progress, is_overridden: method.is_overridden };
                let fault = |_| {
                    (Draft { gap: Some("fctd has an internal fault on it".to_owned()), ..Draft::default() }, Vec::new())
                };
                let (draft, callees) = catch_unwind(AssertUnwindSafe(|| {
                    draft(verifier.flow(), self.id(program, key), &method.effort, company)
                }))
                .unwrap_or_else(fault);
                (
                    draft,
                    callees
                        .into_iter()
                        .filter_map(|it| self.key(program, it))
                        .find(|it| !method.passed_over.contains(it)),
                )
            };
            for (&key, (draft, callee)) in ready.iter().zip(ready.par_iter().map(walk).collect::<Vec<_>>()) {
                let method = self.method_mut(key);
                method.waits_for = callee;
                if callee.is_none() && !draft.cases.is_empty() {
                    method.trial = Some(draft);
                    self.touch(key.0);
                } else if callee.is_none() {
                    // The snapshot in hand shows this method as it will stay, so its callers can go on at once.
                    let why =
                        draft.gap.unwrap_or_else(|| "no input was found for which it surely ends well".to_owned());
                    method.best.gap = method.best.gap.take().or(method.best.cases.is_empty().then_some(why));
                    self.settle(key);
                }
            }
        }
    }

    /// Lets one method of each circle go ahead, without the paths that lead round it. Says whether there was any.
    fn break_circles(&mut self, open: &[Key]) -> bool {
        let (mut seen, mut found) = (FxHashSet::default(), false);
        for &start in open {
            let (mut trail, mut next) = (Vec::new(), Some(start));
            while let Some(key) = next.filter(|&it| seen.insert(it)) {
                trail.push(key);
                next = self.method(key).waits_for.filter(|&it| !self.method(it).is_settled);
            }
            if let Some(key) = next.filter(|it| trail.contains(it)) {
                let method = self.method_mut(key);
                method.passed_over.extend(method.waits_for.take());
                found = true;
            }
        }
        found
    }

    fn accept(&mut self, key: Key, ruling: Ruling) {
        self.touch(key.0);
        let method = self.method_mut(key);
        let Some(draft) = method.trial.take() else { return };
        let mut proved = Draft { is_volatile: ruling.varies, ..draft.clone() };
        proved.cases =
            draft.cases.iter().zip(&ruling.failures).filter(|it| it.1.is_none()).map(|it| it.0.clone()).collect();
        proved.keep_ties_of(&draft);
        if ruling.failures.iter().flatten().any(|it| *it != Failure::Idle) || proved.cases.is_empty() {
            proved.gap =
                Some(format!("its draft was not proved: {}", ruling.reason.as_deref().unwrap_or("no case can apply")));
        }
        if ruling.doubt.is_some() {
            // Such a case may contradict the inherited one.
            proved.cases.retain(|it| it.thrown.is_empty());
            proved.gap = ruling.doubt.clone();
        }
        let is_first = method.best == Draft::default();
        if is_first || (!proved.cases.is_empty() && proved.worth() >= method.best.worth()) {
            method.best = proved;
        }
        let returns = |it: &Draft| it.cases.iter().any(|it| it.thrown.is_empty());
        let last_resort = || method.effort.last_resort().filter(|_| returns(&draft) && !returns(&method.best));
        let next = method.effort.after(&draft, &ruling.failures, ruling.waste).or_else(last_resort);
        match next.filter(|_| !ruling.is_hopeless) {
            Some(next) => method.effort = next,
            None => self.settle(key),
        }
    }
}
