//! What each test reaches of the specs, and which promises the verified tests cannot do without.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::judge::{self, Runner};
use super::{Job, Options, Progress, Services};
use crate::cache::Located;
use crate::engine::{Conclusion, Hit, Verifier};
use crate::lower::Code;
use crate::model::{Depth, Inputs, Program};
use crate::snapshot::{FileId, Role, Span};

#[derive(Clone, Serialize, Deserialize)]
pub struct Trace {
    pub name: String,
    pub subject: String,
    pub hits: Vec<Hit>,
    is_verified: bool,
    /// The cases that have applied, in calls from specs too, and the classes whose clauses it may have used.
    cases: Vec<Span>,
    classes: BTreeSet<String>,
}

/// A clause that a spec could do without, with its class and its case.
pub struct Promise {
    pub clause: Span,
    pub class: String,
    pub case: Option<Span>,
}

impl Located for Hit {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        visit(&mut self.at);
    }
}

impl Located for Trace {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        self.hits.spans(visit);
        self.cases.spans(visit);
    }
}

/// All the tests count for every class, so a class's figures are the same whichever are named.
pub struct Tracer<'a> {
    job: Job<'a>,
    files: Vec<FileId>,
    pub traces: Vec<Trace>,
}

impl<'a> Tracer<'a> {
    pub fn new(
        inputs: &'a Arc<Inputs>,
        options: &'a Options,
        services: &'a Services,
        progress: &'a dyn Progress,
    ) -> Result<Tracer<'a>> {
        let (job, mut files) = (Job::new(inputs, options, services, progress)?, inputs.files(Role::Test));
        files.retain(|&it| !job.is_generated(it));
        let traces = files.par_iter().with_max_len(1).flat_map_iter(|&file| job.trace(file)).collect();
        Ok(Tracer { job, files, traces })
    }

    /// For each promise, whether some test verifies with it and not without.
    pub fn are_needed(&self, promises: &[Promise]) -> Vec<bool> {
        let (job, program) = (&self.job, Program::new(self.job.inputs, Depth::Specs));
        let code = Code::new(&program);
        let tests =
            self.files.par_iter().flat_map_iter(|&it| job.discover(&code, it)).map(|it| (it.1.name.clone(), it.1));
        let tests: FxHashMap<String, _> = tests.collect();
        job.progress.expect(promises.len());
        let is_needed = |promise: &Promise| {
            let may_need = |it: &&Trace| {
                it.is_verified
                    && promise.case.map_or(it.classes.contains(&promise.class), |case| it.cases.contains(&case))
            };
            let mut users: Vec<&Trace> = self.traces.iter().filter(may_need).collect();
            // The class's own tests are the likeliest to need it.
            users.sort_by_key(|it| it.subject != promise.class);
            let weaker = Code::without(&program, promise.clause);
            let verifier = job.verifier(&weaker);
            let mut runner = Runner::new(&verifier);
            let mut users = users.into_iter().filter_map(|it| tests.get(&it.name));
            let is_needed = users.any(|test| !runner.run(test).is_ok_and(|it| it.conclusion == Conclusion::Verified));
            job.progress.advance();
            is_needed
        };
        promises.par_iter().with_max_len(1).map(is_needed).collect()
    }
}

impl Job<'_> {
    fn trace(&self, file: FileId) -> Vec<Trace> {
        self.services.cache.get(self.inputs, Depth::Specs, &("traces", self.file_key(file)), |program| {
            let code = Code::new(program);
            let (verifier, mut tests) = (Verifier { traces: true, ..self.verifier(&code) }, self.discover(&code, file));
            tests.retain(|it| it.1.ignored.is_none() && self.skips.find(&it.1.name).is_none());
            self.progress.expect(tests.len());
            let traces = judge::each(&verifier, &tests, |runner, (owners, test)| {
                let outcome = runner.run(test);
                self.progress.advance();
                let outcome = outcome.ok()?;
                let classes = outcome.classes.iter().flat_map(|&it| program.ancestors(it));
                let trace = Trace {
                    name: test.name.clone(),
                    subject: owners.subject.clone(),
                    classes: classes.map(|it| program.class(it).name.clone()).collect(),
                    hits: outcome.hits,
                    is_verified: outcome.conclusion == Conclusion::Verified,
                    cases: outcome.cases,
                };
                Some((trace, !outcome.is_unstable))
            });
            let (traces, stable): (Vec<Trace>, Vec<bool>) = traces.into_iter().flatten().unzip();
            (traces, !stable.contains(&false))
        })
    }
}
