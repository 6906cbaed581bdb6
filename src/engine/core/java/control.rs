//! Forking and merging states, and the states that leave a statement abruptly.

use std::rc::Rc;

use super::calls::Site;
use super::closures::Captured;
use crate::engine::core::Engine;
use crate::engine::core::jml::Before;
use crate::engine::core::mode::Mode;
use crate::engine::memory::Heap;
use crate::engine::reason::{Reason, ReasonKind, Run, Stop};
use crate::ir::{Body, Label, Stmt, Takes};
use crate::model::BodyId;
use crate::snapshot::Span;
use crate::term::{Op, Term};

/// The value of a `void` expression.
pub const VOID: Term = Term::FALSE;

/// What a running body or contract sees beside its variables.
#[derive(Clone, Default)]
pub struct Frame {
    pub this: Option<Term>,
    pub body: Option<BodyId>,
    pub captured: Option<Rc<Captured>>,
    /// Inside the library's inlined code: the test's call that led here.
    pub site: Option<Rc<Site>>,
    /// Inside a postcondition: what `\old` and `\fresh` look back to.
    pub before: Option<Rc<Before>>,
}

/// Well below the depth at which a JVM's stack overflows, so a test that verifies does not.
const MAX_CALL_DEPTH: usize = 2000;

pub type Locals = Vec<Option<Term>>;

/// States to be merged, each with its value.
pub type Paths = Vec<(State, Term)>;

#[derive(Clone)]
pub struct State {
    /// The branch conditions that lead here.
    pub guard: Term,
    pub locals: Locals,
    pub heap: Heap,
}

#[derive(Clone)]
pub struct Exit {
    pub kind: ExitKind,
    pub state: State,
    pub value: Term,
}

#[derive(Clone)]
pub enum ExitKind {
    Break(Label),
    Return,
    /// With what to report if nothing catches it.
    Throw(Rc<Reason>),
}

/// What runs, and where it goes on.
#[derive(Clone, Default)]
pub struct Control {
    pub locals: Locals,
    pub frame: Frame,
    /// States on their way to a label, a caller or a handler.
    pub exits: Vec<Exit>,
    /// The `try` statements around the current point, in all frames.
    pub handlers: u32,
    /// The most that one of them takes.
    pub takes: Takes,
    /// The calls of `Mirror.attempt` around the current point.
    pub attempts: u32,
    /// Where the exceptions that a framework's code has caught were thrown.
    pub caught: rustc_hash::FxHashMap<Term, Rc<Reason>>,
    /// What runs may count on other tests having run, so its failure here is no failure in the suite.
    pub is_doubtful: bool,
    /// The position of each call in progress.
    pub stack: Vec<Span>,
}

/// Something that is left for the engine `E` to do, if it comes to that.
pub type Deferred<'d, E, T> = Box<dyn FnOnce(&mut E) -> T + 'd>;

/// `None` for a path that has ended.
pub fn alive<T>(result: Run<T>) -> Run<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Dead) => Ok(None),
        Err(halt) => Err(halt),
    }
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// A copy of the current state.
    pub fn state(&self) -> State {
        State { guard: self.prover.guard(), locals: self.control.locals.clone(), heap: self.memory.heap() }
    }

    /// Moves the current state out, since it goes on elsewhere.
    pub fn take_state(&mut self) -> State {
        State { guard: self.prover.guard(), locals: std::mem::take(&mut self.control.locals), heap: self.memory.heap() }
    }

    /// Goes on from `state`, and gives the one that it replaces.
    pub fn resume(&mut self, state: State) -> State {
        State {
            guard: self.prover.set_guard(state.guard),
            locals: std::mem::replace(&mut self.control.locals, state.locals),
            heap: self.memory.set_heap(state.heap),
        }
    }

    pub fn branch(
        &mut self,
        test: Term,
        then: impl FnOnce(&mut Self) -> Run<Term>,
        otherwise: impl FnOnce(&mut Self) -> Run<Term>,
    ) -> Run<Term> {
        match self.prover.simplify(test) {
            Term::TRUE => then(self),
            Term::FALSE => otherwise(self),
            test => self.fork(test, Box::new(then), Box::new(otherwise)),
        }
    }

    /// The branches are boxed so that this is compiled once, and not for each caller.
    fn fork(&mut self, test: Term, then: Deferred<Self, Run<Term>>, otherwise: Deferred<Self, Run<Term>>) -> Run<Term> {
        let before = self.state();
        let first = alive(self.prover.restrict(test).and_then(|()| then(self)))?;
        let first_state = self.resume(before);
        let opposite = self.prover.terms.not(test);
        match (first, alive(self.prover.restrict(opposite).and_then(|()| otherwise(self)))?) {
            (None, second) => second.ok_or(Stop::Dead),
            (Some(value), None) => {
                self.resume(first_state);
                Ok(value)
            }
            (Some(first), Some(second)) => {
                self.absorb(first_state, test);
                Ok(self.prover.terms.ite(test, first, second))
            }
        }
    }

    /// Runs `action` where `test` holds.
    pub fn when(&mut self, test: Term, action: impl FnOnce(&mut Self) -> Run<()>) -> Run<()> {
        self.branch(test, |engine| action(engine).map(|()| VOID), |_| Ok(VOID)).map(drop)
    }

    /// Merges `other` into the current state. `test` holds on its paths and on none of the current ones.
    fn absorb(&mut self, other: State, test: Term) {
        self.prover.widen(other.guard);
        for (ours, theirs) in self.control.locals.iter_mut().zip(other.locals) {
            *ours = match (theirs, *ours) {
                (Some(theirs), Some(ours)) => Some(self.prover.terms.ite(test, theirs, ours)),
                (theirs, ours) => theirs.or(ours),
            };
        }
        let ours = self.memory.heap();
        self.memory.merge_heaps(&mut self.prover, test, &other.heap, &ours);
    }

    /// A short condition that tells the paths of `guard` from those of `other`.
    fn difference(&self, guard: Term, other: Term) -> Term {
        let last = self.prover.terms.as_op(guard, Op::And).map_or(guard, |[_, last, _]| last);
        if self.prover.terms.decide(other, last) == Some(false) { last } else { guard }
    }

    /// Goes on from all of `paths`, and from the current state if it has a value.
    pub fn join(&mut self, mut current: Option<Term>, mut paths: Paths) -> Run<Term> {
        // Later paths are the negations of earlier ones, so merging backwards restores the guard.
        while let Some((state, value)) = paths.pop() {
            current = Some(match current {
                None => {
                    self.resume(state);
                    value
                }
                Some(ours) => {
                    let test = self.difference(state.guard, self.prover.guard());
                    self.absorb(state, test);
                    self.prover.terms.ite(test, value, ours)
                }
            });
        }
        current.ok_or(Stop::Dead)
    }

    pub fn leave(&mut self, kind: ExitKind, value: Term) -> Stop {
        if let (ExitKind::Throw(reason), 0) = (&kind, self.control.handlers)
            && (self.spec.is_active || !self.is_awaited(value))
        {
            return self.escape(reason);
        }
        let state = self.take_state();
        self.control.exits.push(Exit { kind, state, value });
        Stop::Dead
    }

    /// Takes the exits since `base` that pass `wanted`.
    pub fn take_exits(&mut self, base: usize, wanted: impl Fn(&ExitKind) -> bool) -> Paths {
        if self.control.exits.len() == base {
            return Vec::new();
        }
        self.control.exits.extract_if(base.., |exit| wanted(&exit.kind)).map(|exit| (exit.state, exit.value)).collect()
    }

    /// Goes on from the one exit since `base`, if there is just one and it passes `wanted`. Gives its value.
    pub(super) fn take_only_exit(&mut self, base: usize, wanted: impl Fn(&ExitKind) -> bool) -> Option<Term> {
        let is_only = self.control.exits.len() == base + 1;
        let exit = self.control.exits.pop_if(|it| is_only && wanted(&it.kind))?;
        self.resume(exit.state);
        Some(exit.value)
    }

    /// An exception that nothing can catch: a failure in code, and undefinedness in a spec.
    fn escape(&mut self, reason: &Reason) -> Stop {
        self.require(Term::FALSE, |_| reason.clone().into()).err().unwrap_or(Stop::Dead)
    }

    /// Throws one of the exceptions that the language itself raises, where `condition` holds.
    pub(super) fn throw_if(
        &mut self,
        condition: Term,
        class: &str,
        at: Span,
        why: impl FnOnce(&mut Self) -> String,
    ) -> Run<()> {
        if condition == Term::FALSE {
            return Ok(());
        }
        let reason = |engine: &mut Self| {
            let message = format!("{class}: {}", why(engine));
            engine.reason(ReasonKind::Exception, at, message)
        };
        if self.control.handlers == 0 {
            let is_safe = self.prover.terms.not(condition);
            return self.require(is_safe, |engine| reason(engine).into());
        }
        self.when(condition, |engine| {
            let exception = engine
                .memory
                .allocate(&mut engine.prover, &engine.program.language_class(&format!("java.lang.{class}")).into());
            let reason = Rc::new(reason(engine));
            Err(engine.leave(ExitKind::Throw(reason), exception))
        })
    }

    #[inline]
    pub(in crate::engine::core) fn non_null(&mut self, object: Term, at: Span) -> Run<()> {
        if self.prover.terms.range(object).lo > 0 { Ok(()) } else { self.throw_if_null(object, at) }
    }

    fn throw_if_null(&mut self, object: Term, at: Span) -> Run<()> {
        let is_null = self.prover.terms.eq(object, Term::NULL);
        self.throw_if(is_null, "NullPointerException", at, |engine| {
            format!("`{}` {} null", engine.excerpt(at), if is_null == Term::TRUE { "is" } else { "may be" })
        })
    }

    /// Runs a body that takes no parameters and has no `this`.
    pub fn run_static(&mut self, body: &Body, at: Span) -> Run<Term> {
        let frame = Frame { body: Some(body.id), ..Frame::default() };
        self.run_body(frame, vec![None; body.slots as usize], &body.code, at)
    }

    /// Runs `code` as a call, and merges the paths that return.
    pub fn run_body(&mut self, frame: Frame, locals: Locals, code: &Stmt, at: Span) -> Run<Term> {
        self.check_budget(at)?;
        if self.control.stack.len() >= MAX_CALL_DEPTH {
            return Err(self.limit(at, format!("calls are nested more than {MAX_CALL_DEPTH} deep")));
        }
        if self.control.stack.len() >= 32 && self.control.stack.len().is_power_of_two() && !self.is_reachable() {
            return Err(Stop::Dead);
        }
        let caller_locals = std::mem::replace(&mut self.control.locals, locals);
        let caller = std::mem::replace(&mut self.control.frame, frame);
        let base = self.control.exits.len();
        self.control.stack.push(at);
        let fell_through = alive(self.exec(code));
        self.control.stack.pop();
        self.control.frame = caller;
        let plain = match fell_through {
            Ok(Some(())) => (self.control.exits.len() == base).then_some(VOID),
            Ok(None) => self.take_only_exit(base, |kind| matches!(kind, ExitKind::Return)),
            Err(_) => None,
        };
        if let Some(value) = plain {
            self.control.locals = caller_locals;
            return Ok(value);
        }
        let mut returns = self.take_exits(base, |kind| matches!(kind, ExitKind::Return));
        returns.iter_mut().for_each(|(state, _)| state.locals.clear());
        self.control.exits[base..].iter_mut().for_each(|thrown| thrown.state.locals.clone_from(&caller_locals));
        let result = fell_through.and_then(|fell_through| match (fell_through, returns.first()) {
            (Some(()), Some(&(_, value))) if value != VOID => {
                let problem =
                    crate::problem::Problem::resolution(at, "the method called here can end without a `return`");
                Err(self.problem(&problem, at))
            }
            _ => self.join(fell_through.map(|()| VOID), returns),
        });
        self.control.locals = caller_locals;
        result
    }
}
