//! The only door to Z3.
//!
//! A query is SMT-LIB text, answered by a worker process. Its budget is Z3's `rlimit`, which
//! counts alike on every run. Wall time and memory are only a backstop that ends the worker.

mod encode;
mod numbers;
mod values;
mod worker;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::term::{Term, Terms};
pub use values::Value;
use worker::Worker;
pub use worker::{WORKER_COMMAND, serve};

#[derive(Debug)]
pub enum Answer {
    Unsat,
    /// With a value for each term that was asked about, where the model gives one.
    Sat(Vec<Option<Value>>),
    Unknown(String),
}

/// The idle workers of a run. None is started until a query needs one.
#[derive(Default)]
pub struct Pool {
    idle: Mutex<Vec<Worker>>,
    queries: AtomicU64,
}

impl Pool {
    pub fn queries(&self) -> u64 {
        self.queries.load(Ordering::Relaxed)
    }

    pub fn session(&self) -> Session<'_> {
        Session { pool: self, worker: None, failure: None }
    }
}

/// The queries of one test. They share a Z3 context that nothing else has touched.
pub struct Session<'p> {
    pool: &'p Pool,
    worker: Option<Worker>,
    /// Once a worker is lost the session asks no more, so a runaway is paid for once.
    failure: Option<String>,
}

impl Session<'_> {
    /// Whether all of `assertions` can hold at once.
    pub fn check(&mut self, terms: &mut Terms, assertions: &[Term], shown: &[Term], rlimit: u64) -> Answer {
        if let Some(failure) = &self.failure {
            return Answer::Unknown(failure.clone());
        }
        let query = match encode::encode(terms, assertions, shown) {
            Ok(query) => query,
            Err(reason) => return Answer::Unknown(reason),
        };
        self.pool.queries.fetch_add(1, Ordering::Relaxed);
        self.ask(&query, rlimit).unwrap_or_else(|failure| {
            self.worker = None;
            self.failure = Some(failure.clone());
            Answer::Unknown(failure)
        })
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
        let reply = worker.run(&format!("(set-option :rlimit {rlimit})\n(push)\n{}{}", query.script, query.command))?;
        let answer = match reply.trim() {
            "unsat" => Answer::Unsat,
            "sat" => {
                let mut value = |name: &String| {
                    worker.run(&format!("(eval {name} :completion true)")).map(|text| values::parse(&text))
                };
                Answer::Sat(
                    query
                        .shown
                        .iter()
                        .map(|name| name.as_ref().map_or(Ok(None), &mut value))
                        .collect::<Result<_, _>>()?,
                )
            }
            "unknown" => Answer::Unknown("Z3 gave up within its budget".to_owned()),
            // After an error the state of the context is anyone's guess.
            other if other.contains("resource limit") || other.contains("canceled") => {
                worker.reset()?;
                return Ok(Answer::Unknown("Z3 gave up within its budget".to_owned()));
            }
            other => return Err(format!("Z3 failed: {}", other.lines().next().unwrap_or("no answer"))),
        };
        worker.run("(set-option :rlimit 0)\n(pop)")?;
        Ok(answer)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.pool.idle.lock().unwrap_or_else(PoisonError::into_inner).extend(self.worker.take());
    }
}
