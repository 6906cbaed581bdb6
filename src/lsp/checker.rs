//! Working out the verdicts of the open classes, the quickest first.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use rayon::ThreadPool;

use super::Event;
use super::diagnostics::Stage;
use super::server::guarded;
use super::view::View;
use crate::lint::{self, Lint};
use crate::measure::{self, Halves, Measurement, Progress, Services};

pub enum Found {
    Verdicts(Measurement),
    Findings(Lint),
}

pub struct Checked {
    /// The number of the view.
    pub view: u64,
    pub stage: Stage,
    pub found: Result<Found>,
}

#[derive(Default)]
struct Orders {
    next: Option<Arc<View>>,
    is_stopped: bool,
}

pub struct Checker<'a> {
    pub services: &'a Services,
    /// The interrupt is switched only under this lock, so that the latest view is never the one to be cancelled.
    orders: Mutex<Orders>,
    wakes: Condvar,
}

impl Progress for Checker<'_> {
    fn expect(&self, _: usize) {}

    fn advance(&self) {}

    fn is_cancelled(&self) -> bool {
        self.services.solvers.interrupt.is_on()
    }
}

impl Checked {
    pub fn verdicts(&self, stage: Stage) -> Option<&Measurement> {
        match &self.found {
            Ok(Found::Verdicts(measurement)) if self.stage == stage => Some(measurement),
            _ => None,
        }
    }
}

/// Each stage with its classes. Those of the document in hand come first in each.
fn plan(view: &View) -> Vec<(Stage, Vec<String>)> {
    let mut steps = Vec::new();
    for stage in [Stage::Tests, Stage::Meaning, Stage::Proofs] {
        for open in view.open.iter().filter(|it| view.is_own(it.file)) {
            let mut classes = view.classes(open.file);
            classes.retain(|it| stage == Stage::Tests || view.has_spec(it));
            if !classes.is_empty() && !steps.contains(&(stage, classes.clone())) {
                steps.push((stage, classes));
            }
        }
    }
    // A stage with nothing to do still ends what it has shown before.
    let idle =
        [Stage::Tests, Stage::Meaning, Stage::Proofs].into_iter().filter(|&it| steps.iter().all(|step| step.0 != it));
    idle.map(|it| (it, Vec::new())).chain(steps.clone()).collect()
}

impl<'a> Checker<'a> {
    pub fn new(services: &'a Services) -> Checker<'a> {
        Checker { services, orders: Mutex::default(), wakes: Condvar::new() }
    }

    fn orders(&self) -> MutexGuard<'_, Orders> {
        self.orders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn order(&self, orders: Orders) {
        let mut present = self.orders();
        *present = orders;
        self.services.solvers.interrupt.set(true);
        self.wakes.notify_one();
    }

    pub fn cancel(&self) {
        self.order(Orders::default());
    }

    pub fn start(&self, view: Arc<View>) {
        self.order(Orders { next: Some(view), is_stopped: false });
    }

    pub fn stop(&self) {
        self.order(Orders { next: None, is_stopped: true });
    }

    fn next_view(&self) -> Option<Arc<View>> {
        let waited = self.wakes.wait_while(self.orders(), |it| it.next.is_none() && !it.is_stopped);
        let mut orders = waited.unwrap_or_else(PoisonError::into_inner);
        self.services.solvers.interrupt.set(false);
        orders.next.take()
    }

    pub fn run(&self, pool: &ThreadPool, results: &Sender<Event>) {
        while let Some(view) = self.next_view() {
            for (stage, classes) in pool.install(|| plan(&view)) {
                let found = pool.install(|| guarded(|| self.check(&view, stage, &classes)));
                if self.is_cancelled() {
                    break;
                }
                let _ = results.send(Event::Checked(Box::new(Checked { view: view.number, stage, found })));
            }
        }
    }

    fn check(&self, view: &View, stage: Stage, classes: &[String]) -> Result<Found> {
        let options =
            view.options(classes, Halves { utility: stage == Stage::Tests, correctness: stage != Stage::Tests });
        if classes.is_empty() {
            Ok(Found::Findings(Lint::default()))
        } else if stage == Stage::Meaning {
            lint::lint(&view.inputs, (&options, self.services), &view.config.lint, &[], self).map(Found::Findings)
        } else {
            measure::measure(&view.inputs, &options, self.services, self).map(Found::Verdicts)
        }
    }
}
