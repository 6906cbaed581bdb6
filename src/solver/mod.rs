//! The only door to Z3.
//!
//! A query is SMT-LIB text, answered by a worker process. Its budget is Z3's `rlimit`, which
//! counts alike on every run. Wall time and memory are only a backstop that ends the worker.

pub mod coarse;
pub mod encode;
mod numbers;
mod values;
pub mod worker;

use std::fs::File;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use rustc_hash::FxHashMap;

use crate::term::{Term, Terms};
use encode::Refusal;
pub use values::Value;
use worker::Worker;
pub use worker::{Interrupt, WORKER_COMMAND, serve};

const PER_TERM: u64 = 10;
/// Z3 takes about as long to read a term as for this much of its `rlimit`, and no budget stops it meanwhile.
const RLIMIT_TO_READ: u64 = 64;
/// Up to this size a query is sent whatever its budget.
const ALWAYS_READ: u64 = 40_000;
const MAX_REMEMBERED: usize = 400_000;

#[derive(Clone, Debug)]
pub enum Answer {
    Unsat,
    /// With a value for each term that was asked about, where the model gives one.
    Sat(Vec<Option<Value>>),
    Unknown(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Exact,
    /// Products and quotients of unknowns are left unknown, so only `Unsat` is certain.
    Relaxed,
    /// So are bit operations, and integers are never bit-vectors.
    Linear,
    /// So are shifts and all that floats do. Sequences and quantifiers are not looked into.
    Coarse,
    /// As `Coarse`, where sequences with equal elements are equal.
    Congruent,
    /// As `Exact`, over integers, with Z3's other solver for products.
    Nonlinear,
}

impl Precision {
    fn is_relaxed(self) -> bool {
        matches!(self, Precision::Relaxed) || self.is_linear()
    }

    fn is_linear(self) -> bool {
        matches!(self, Precision::Linear) || self.is_coarse()
    }

    fn is_coarse(self) -> bool {
        matches!(self, Precision::Coarse | Precision::Congruent)
    }
}

/// The idle workers of a run. None is started until a query needs one.
pub struct Pool {
    idle: Mutex<Vec<Worker>>,
    /// Each answer and its cost, by a hash of its query and of all before it in its session. An edit leaves most as they were.
    remembered: Mutex<FxHashMap<blake3::Hash, (Answer, u64)>>,
    queries: AtomicU64,
    pub interrupt: std::sync::Arc<Interrupt>,
    /// The file that `FCTD_QUERY_LOG` names.
    log: Option<File>,
}

impl Pool {
    pub fn new() -> Pool {
        let log = std::env::var_os("FCTD_QUERY_LOG")
            .and_then(|path| File::options().create(true).append(true).open(path).ok());
        Pool {
            idle: Mutex::default(),
            remembered: Mutex::default(),
            queries: AtomicU64::default(),
            interrupt: Default::default(),
            log,
        }
    }

    /// Ends the idle workers, whose time and memory then count as this process's children's.
    /// Gives the peak memory of the largest in kilobytes, where the system tells that.
    pub fn close(&self) -> Option<u64> {
        let workers = std::mem::take(&mut *self.idle.lock().unwrap_or_else(PoisonError::into_inner));
        workers.iter().filter_map(Worker::peak_kilobytes).max()
    }

    /// Whether a worker starts and answers.
    pub fn works(&self) -> bool {
        let answer = Worker::start()
            .and_then(|mut worker| worker.reset().and_then(|()| worker.run("(assert false)(check-sat)")));
        answer.is_ok_and(|it| it.trim() == "unsat")
    }

    pub fn queries(&self) -> u64 {
        self.queries.load(Ordering::Relaxed)
    }

    /// `subject` names the queries in the log.
    pub fn session(&self, subject: impl FnOnce() -> String) -> Session<'_> {
        Session {
            pool: self,
            subject: self.log.as_ref().map_or_else(String::new, |_| subject()),
            spent: 0,
            was_exact: false,
            counter: 0,
            worker: None,
            transcript: blake3::Hasher::new(),
            skipped: Vec::new(),
            failure: None,
        }
    }
}

/// The queries of one test. They share a Z3 context that nothing else has touched.
pub struct Session<'p> {
    pool: &'p Pool,
    subject: String,
    /// How much of Z3's `rlimit` the queries have used.
    pub spent: u64,
    /// The last query lost nothing by being relaxed.
    pub was_exact: bool,
    /// What the context's own counter last said.
    counter: u64,
    worker: Option<Worker>,
    transcript: blake3::Hasher,
    /// Queries that were answered from memory. The context must see them before a new one, to count alike.
    skipped: Vec<(encode::Query, u64)>,
    /// Once a worker is lost the session asks no more, so a runaway is paid for once.
    failure: Option<String>,
}

/// How many terms a query with this budget may have.
pub fn room(rlimit: u64) -> u64 {
    ALWAYS_READ.max(rlimit / RLIMIT_TO_READ)
}

/// Verdicts may differ between versions of Z3.
pub fn version() -> &'static str {
    z3::full_version()
}

/// A copy starts with a fresh context. It has spent as much, so that budgets hold.
impl Clone for Session<'_> {
    fn clone(&self) -> Self {
        let mut copy = self.pool.session(|| self.subject.clone());
        (copy.spent, copy.failure) = (self.spent, self.failure.clone());
        copy
    }
}

impl Session<'_> {
    /// The worker crashed, was stopped or is interrupted, which need not happen again.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some() || self.pool.interrupt.is_on()
    }

    /// For a query that has no room. Finding that out was work too.
    pub fn refuse(&mut self, rlimit: u64) -> Answer {
        (self.spent, self.was_exact) = (self.spent + ALWAYS_READ, false);
        Answer::Unknown(format!("the query has more than {} terms, too many for Z3's budget", room(rlimit)))
    }

    /// Whether all of `assertions` can hold at once.
    pub fn check(
        &mut self,
        terms: &mut Terms,
        assertions: &[Term],
        shown: &[Term],
        rlimit: u64,
        precision: Precision,
    ) -> Answer {
        self.was_exact = false;
        if let Some(failure) = &self.failure {
            return Answer::Unknown(failure.clone());
        }
        let query = match encode::encode(terms, assertions, shown, precision, room(rlimit)) {
            Ok(query) => query,
            Err(Refusal::TooLarge) => return self.refuse(rlimit),
            Err(Refusal::Other(reason)) => return Answer::Unknown(reason),
        };
        self.was_exact = query.is_exact;
        let (rlimit, started, before) = ((rlimit / query.weight).max(1), Instant::now(), self.spent);
        let shown = query.shown.iter().map(|it| it.as_deref().unwrap_or("-")).collect::<Vec<_>>().join(" ");
        let key = self
            .transcript
            .update(format!("\0{rlimit} {shown} {}", query.command).as_bytes())
            .update(query.script.as_bytes())
            .finalize();
        let remembered = || self.pool.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((answer, cost)) = remembered().get(&key).cloned() {
            self.spent += cost;
            self.skipped.push((query, rlimit));
            return answer;
        }
        self.pool.queries.fetch_add(1, Ordering::Relaxed);
        let caught_up =
            std::mem::take(&mut self.skipped).iter().try_for_each(|(query, rlimit)| self.ask(query, *rlimit).map(drop));
        self.spent = before;
        let answer = caught_up.and_then(|()| self.ask(&query, rlimit)).unwrap_or_else(|failure| {
            self.worker = None;
            self.failure = Some(failure.clone());
            Answer::Unknown(failure)
        });
        // Reading a query is work that Z3 does not count.
        self.spent += (self.spent - before) * (query.weight - 1) + query.size * PER_TERM;
        if self.failure.is_none() {
            let mut remembered = self.pool.remembered.lock().unwrap_or_else(PoisonError::into_inner);
            if remembered.len() >= MAX_REMEMBERED {
                remembered.clear();
            }
            remembered.insert(key, (answer.clone(), self.spent - before));
        }
        if let Some(mut log) = self.pool.log.as_ref() {
            let (subject, took, spent) = (&self.subject, started.elapsed().as_millis(), self.spent - before);
            let entry = format!(
                "; {took} ms, rlimit {spent}, {subject}: {answer:?}\n(reset)\n{}{}\n",
                query.script, query.command
            );
            // The log is only an aid, and must not change a verdict.
            let _ = log.write_all(entry.as_bytes());
        }
        answer
    }

    fn ask(&mut self, query: &encode::Query, rlimit: u64) -> Result<Answer, String> {
        let worker = match &mut self.worker {
            Some(worker) => worker,
            None => {
                let idle = self.pool.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
                let worker = self.worker.insert(idle.map_or_else(Worker::start, Ok)?);
                worker.reset()?;
                worker
            }
        };
        let reply = self
            .pool
            .interrupt
            .run(worker, &format!("(set-option :rlimit {rlimit})\n(push)\n{}{}", query.script, query.command))?;
        let answer = match reply.trim() {
            "unsat" => Answer::Unsat,
            "sat" => {
                let asked: String = query
                    .shown
                    .iter()
                    .flatten()
                    .map(|name| format!("(eval {name} :completion true)(echo \"|\")"))
                    .collect();
                let reply = if asked.is_empty() { asked } else { worker.run(&asked)? };
                let mut each = reply.split('|');
                Answer::Sat(
                    query.shown.iter().map(|name| name.as_ref().and_then(|_| values::parse(each.next()?))).collect(),
                )
            }
            "unknown" => Answer::Unknown("Z3 gave up within its budget".to_owned()),
            // After an error the state of the context is anyone's guess.
            other if other.contains("resource limit") || other.contains("canceled") => {
                worker.reset()?;
                (self.spent, self.counter) = (self.spent + rlimit, 0);
                return Ok(Answer::Unknown("Z3 gave up within its budget".to_owned()));
            }
            other => return Err(format!("Z3 failed: {}", other.lines().next().unwrap_or("no answer"))),
        };
        let report = worker.run("(set-option :rlimit 0)\n(pop)\n(get-info :rlimit)")?;
        let counter = report.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(self.counter + rlimit);
        (self.spent, self.counter) = (self.spent + counter.saturating_sub(self.counter), counter);
        Ok(answer)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.pool.idle.lock().unwrap_or_else(PoisonError::into_inner).extend(self.worker.take());
    }
}
