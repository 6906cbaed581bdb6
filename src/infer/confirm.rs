//! The last word: `fctd prove` on the files as they will be written. What it does not prove is taken out.

use anyhow::{Result, bail};

use super::draft::Draft;
use super::rounds::Rounds;
use super::subject::Key;
use crate::measure::{self, MethodResult, MethodVerdict};

/// Each takes something out, and what is left may have needed it.
const MAX_ROUNDS: usize = 12;

impl Rounds<'_> {
    pub fn confirm(&mut self) -> Result<()> {
        self.is_final = true;
        (0..self.subjects.len()).for_each(|it| _ = self.touch(it));
        let names: Vec<String> = self.subjects.iter().map(|it| it.name.clone()).collect();
        for _ in 0..MAX_ROUNDS {
            let (inputs, setting) = (self.inputs(), self.setting);
            let proved = measure::prove_drafts(&inputs, setting.options, setting.services, &names)?;
            let is_failure = |it: &&MethodResult| {
                !matches!(it.verdict, MethodVerdict::Proved | MethodVerdict::Unspecified | MethodVerdict::NoSource)
            };
            let mut has_changed = false;
            for (class, methods) in &proved {
                methods.iter().filter(is_failure).for_each(|it| has_changed |= self.withdraw(class, it));
            }
            if !has_changed {
                return Ok(());
            }
        }
        bail!("the drafts kept failing their last proof, so nothing was written; try fewer classes at once")
    }

    /// The drafted contract that the proof was of. The class may only inherit it.
    fn drafted(&self, class: &str, name: &str) -> Option<Key> {
        let (program, signature) = (self.base, name.split_once('#')?.1);
        let methods = program.ancestors(program.qualified_class(class)?).flat_map(|it| program.methods(it));
        let id = methods
            .map(|it| it.0)
            .find(|&it| program.method_name(it).split_once('#').is_some_and(|it| it.1 == signature))?;
        self.key(program, id).filter(|&it| !self.method(it).best.cases.is_empty())
    }

    /// Says whether there was anything of the draft's to withdraw.
    fn withdraw(&mut self, class: &str, result: &MethodResult) -> bool {
        let why = result.reason.as_ref().map_or(result.verdict.name(), |it| &it.message);
        let owner = result.name.split('#').next().unwrap_or(class);
        if let Some((subject, own, index)) = self.drafted(owner, &result.name) {
            let method = self.touch(subject).classes[own].methods.entry(index).or_default();
            method.best = Draft { gap: Some(format!("its draft was not proved: {why}")), ..Draft::default() };
            return true;
        }
        let Some((subject, own)) = self.class_named(class).filter(|it| self.subjects[it.0].spec.is_new) else {
            return false;
        };
        let class = &mut self.touch(subject).classes[own];
        if result.name.ends_with("#<clinit>()") && class.clauses.iter().any(|it| it.keepers == [None]) {
            class.clauses.retain(|it| it.keepers != [None]);
            return true;
        }
        let name = result.name.rsplit_once('#').map_or("", |it| it.1);
        let what = if name == "<clinit>()" { "the static initialiser".to_owned() } else { format!("`{name}`") };
        let is_news = class.open.is_none();
        class.open.get_or_insert(format!("whatever {what} needs to be proved: {why}"));
        is_news
    }
}
