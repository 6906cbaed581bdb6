//! Forking and merging states, and the states that leave a statement abruptly.

use std::rc::Rc;

use super::heap::Heap;
use super::{Engine, Frame, Reason, ReasonKind, Run, Stop, VOID};
use crate::ir::{Label, Stmt};
use crate::snapshot::Span;
use crate::term::{Op, Term};

/// Well below the depth at which a JVM's stack overflows, so a test that verifies does not.
const MAX_CALL_DEPTH: usize = 2000;

pub(super) type Locals = Vec<Option<Term>>;
/// States to be merged, each with its value.
pub(super) type Paths = Vec<(State, Term)>;

#[derive(Clone)]
pub(super) struct State {
    /// The branch conditions that lead here.
    pub guard: Term,
    pub locals: Locals,
    pub heap: Heap,
}

impl State {
    pub fn initial() -> State {
        State { guard: Term::TRUE, locals: Vec::new(), heap: Heap::initial() }
    }
}

#[derive(Clone)]
pub(super) struct Exit {
    pub kind: ExitKind,
    pub state: State,
    pub value: Term,
}

#[derive(Clone)]
pub(super) enum ExitKind {
    Break(Label),
    Return,
    /// With what to report if nothing catches it.
    Throw(Rc<Reason>),
}

/// `None` for a path that has ended.
pub(super) fn alive<T>(result: Run<T>) -> Run<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Dead) => Ok(None),
        Err(halt) => Err(halt),
    }
}

impl Engine<'_> {
    /// Moves the current state out, since it goes on elsewhere.
    pub fn take_state(&mut self) -> State {
        State { guard: self.state.guard, locals: std::mem::take(&mut self.state.locals), heap: self.state.heap.clone() }
    }

    /// Goes on only where `condition` holds.
    pub fn restrict(&mut self, condition: Term) -> Run<()> {
        self.state.guard = self.terms.and(self.state.guard, condition);
        if self.state.guard == Term::FALSE { Err(Stop::Dead) } else { Ok(()) }
    }

    pub fn branch(
        &mut self,
        test: Term,
        then: impl FnOnce(&mut Self) -> Run<Term>,
        otherwise: impl FnOnce(&mut Self) -> Run<Term>,
    ) -> Run<Term> {
        let test = match self.simplify(test) {
            Term::TRUE => return then(self),
            Term::FALSE => return otherwise(self),
            test => test,
        };
        let before = self.state.clone();
        let first = alive(self.restrict(test).and_then(|()| then(self)))?;
        let first_state = std::mem::replace(&mut self.state, before);
        let opposite = self.terms.not(test);
        match (first, alive(self.restrict(opposite).and_then(|()| otherwise(self)))?) {
            (None, second) => second.ok_or(Stop::Dead),
            (Some(value), None) => {
                self.state = first_state;
                Ok(value)
            }
            (Some(first), Some(second)) => {
                self.absorb(first_state, test);
                Ok(self.terms.ite(test, first, second))
            }
        }
    }

    /// Runs `action` where `test` holds.
    pub fn when(&mut self, test: Term, action: impl FnOnce(&mut Self) -> Run<()>) -> Run<()> {
        self.branch(test, |engine| action(engine).map(|()| VOID), |_| Ok(VOID)).map(drop)
    }

    /// Merges `other` into the current state. `test` holds on its paths and on none of the current ones.
    fn absorb(&mut self, other: State, test: Term) {
        self.state.guard = self.terms.or(other.guard, self.state.guard);
        for (ours, theirs) in self.state.locals.iter_mut().zip(other.locals) {
            *ours = match (theirs, *ours) {
                (Some(theirs), Some(ours)) => Some(self.terms.ite(test, theirs, ours)),
                (theirs, ours) => theirs.or(ours),
            };
        }
        self.state.heap = self.merge_heaps(test, &other.heap, &self.state.heap.clone());
    }

    /// A short condition that tells the paths of `guard` from those of `other`.
    fn difference(&self, guard: Term, other: Term) -> Term {
        let last = self.terms.as_op(guard, Op::And).map_or(guard, |[_, last, _]| last);
        if self.terms.decide(other, last) == Some(false) { last } else { guard }
    }

    /// Goes on from all of `paths`, and from the current state if it has a value.
    pub fn join(&mut self, mut current: Option<Term>, mut paths: Paths) -> Run<Term> {
        // Later paths are the negations of earlier ones, so merging backwards restores the guard.
        while let Some((state, value)) = paths.pop() {
            current = Some(match current {
                None => {
                    self.state = state;
                    value
                }
                Some(ours) => {
                    let test = self.difference(state.guard, self.state.guard);
                    self.absorb(state, test);
                    self.terms.ite(test, value, ours)
                }
            });
        }
        current.ok_or(Stop::Dead)
    }

    pub fn leave(&mut self, kind: ExitKind, value: Term) -> Stop {
        if let (ExitKind::Throw(reason), 0) = (&kind, self.handlers) {
            return self.escape(reason);
        }
        let state = self.take_state();
        self.exits.push(Exit { kind, state, value });
        Stop::Dead
    }

    /// Takes the exits since `base` that pass `wanted`.
    pub fn take_exits(&mut self, base: usize, wanted: impl Fn(&ExitKind) -> bool) -> Paths {
        if self.exits.len() == base {
            return Vec::new();
        }
        self.exits.extract_if(base.., |exit| wanted(&exit.kind)).map(|exit| (exit.state, exit.value)).collect()
    }

    /// An exception that nothing can catch: a failure in code, and undefinedness in a spec.
    fn escape(&mut self, reason: &Reason) -> Stop {
        self.require(Term::FALSE, |_| reason.clone().into()).err().unwrap_or(Stop::Dead)
    }

    /// Throws one of the exceptions that the language itself raises, where `condition` holds.
    pub fn throw_if(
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
        if self.handlers == 0 {
            let is_safe = self.terms.not(condition);
            return self.require(is_safe, |engine| reason(engine).into());
        }
        self.when(condition, |engine| {
            let exception = engine.allocate(&engine.program.language_class(&format!("java.lang.{class}")).into());
            let reason = Rc::new(reason(engine));
            Err(engine.leave(ExitKind::Throw(reason), exception))
        })
    }

    pub fn non_null(&mut self, object: Term, at: Span) -> Run<()> {
        if self.terms.range(object).lo > 0 {
            return Ok(());
        }
        let is_null = self.terms.eq(object, Term::NULL);
        self.throw_if(is_null, "NullPointerException", at, |engine| {
            format!("`{}` {} null", engine.excerpt(at), if is_null == Term::TRUE { "is" } else { "may be" })
        })
    }

    /// Runs `code` as a call, and merges the paths that return.
    pub fn run_body(&mut self, frame: Frame, locals: Locals, code: &Stmt, at: Span) -> Run<Term> {
        self.check_budget(at)?;
        if self.stack.len() >= MAX_CALL_DEPTH {
            return Err(self.limit(at, format!("calls are nested more than {MAX_CALL_DEPTH} deep")));
        }
        if self.stack.len() >= 32 && self.stack.len().is_power_of_two() && !self.is_reachable() {
            return Err(Stop::Dead);
        }
        let caller_locals = std::mem::replace(&mut self.state.locals, locals);
        let caller = std::mem::replace(&mut self.frame, frame);
        let base = self.exits.len();
        self.stack.push(at);
        let fell_through = alive(self.exec(code));
        self.stack.pop();
        self.frame = caller;
        let mut returns = self.take_exits(base, |kind| matches!(kind, ExitKind::Return));
        returns.iter_mut().for_each(|(state, _)| state.locals.clear());
        self.exits[base..].iter_mut().for_each(|thrown| thrown.state.locals.clone_from(&caller_locals));
        let result = fell_through.and_then(|fell_through| match (fell_through, returns.first()) {
            (Some(()), Some(&(_, value))) if value != VOID => {
                let problem =
                    crate::problem::Problem::resolution(at, "the method called here can end without a `return`");
                Err(self.problem(&problem, at))
            }
            _ => self.join(fell_through.map(|()| VOID), returns),
        });
        self.state.locals = caller_locals;
        result
    }
}
