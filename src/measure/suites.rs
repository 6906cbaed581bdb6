//! The tests of one file: the unit in which their verdicts are cached.

use serde::{Deserialize, Serialize};

use super::discover::{self, Test};
use super::subject::Subjects;
use super::{Job, TestResult, judge};
use crate::cache::{self, Located};
use crate::lower::Code;
use crate::model::Depth;
use crate::problem::Problem;
use crate::snapshot::{FileId, Span};

/// The class that a test is counted under, and the one that it runs in.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Owners {
    pub subject: String,
    pub class: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Suite {
    /// Each after its subject.
    pub tests: Vec<(String, TestResult)>,
    pub problems: Vec<Problem>,
}

impl Located for Owners {
    fn spans(&mut self, _: &mut dyn FnMut(&mut Span)) {}
}

impl Located for Suite {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        for (_, test) in &mut self.tests {
            visit(&mut test.span);
            test.reason.spans(visit);
            test.assumptions.spans(visit);
        }
        self.problems.spans(visit);
    }
}

impl Job<'_> {
    pub(super) fn file_key(&self, file: FileId) -> [u8; 32] {
        let mut hasher = blake3::Hasher::new_keyed(self.test_options.as_bytes());
        cache::add_file(&mut hasher, self.inputs, file);
        hasher.finalize().into()
    }

    pub(super) fn discover<'p>(&'p self, code: &'p Code<'p>, file: FileId) -> Vec<(Owners, Test<'p>)> {
        let tests = discover::tests_in(code, &self.frameworks, self.untagged, file);
        let subjects = Subjects { program: code.program, configured: &self.subjects }.of(file, &tests);
        subjects
            .into_iter()
            .zip(tests)
            .map(|(subject, test)| (Owners { subject, class: test.class.clone() }, test))
            .collect()
    }

    /// Those of the file's tests, each once.
    pub(super) fn owners(&self, file: FileId) -> Vec<Owners> {
        self.services.cache.get(self.inputs, Depth::Specs, &("owners", self.file_key(file)), |program| {
            let mut owners: Vec<Owners> = self.discover(&Code::new(program), file).into_iter().map(|it| it.0).collect();
            owners.dedup();
            (owners, true)
        })
    }

    /// Judges the file's tests, except those of `left_out`.
    pub(super) fn suite(&self, file: FileId, left_out: &[Owners]) -> Suite {
        let members = self.selection.has_members().then_some((&self.options.classes, &self.options.more_classes));
        let subject = ("tests", self.file_key(file), left_out, members);
        self.services.cache.get(self.inputs, Depth::Specs, &subject, |program| {
            let code = Code::new(program);
            let (verifier, mut tests) = (self.verifier(&code), self.discover(&code, file));
            tests.retain(|it| !left_out.contains(&it.0));
            tests.retain(|it| members.is_none() || self.selection.has_test(&it.0.subject, &it.1.name, None));
            self.progress.expect(tests.len());
            let tests = judge::each(&verifier, &tests, |runner, (owners, test)| {
                let result = judge::judge(runner, test, self.skips.find(&test.name));
                self.progress.advance();
                (owners.subject.clone(), result)
            });
            let is_stable = tests.iter().all(|it| !it.1.is_unstable) && !self.progress.is_cancelled();
            (Suite { tests, problems: program.unit(file).problems.clone() }, is_stable)
        })
    }
}
