//! Comparing two bodies that run the caller's code. If neither changes anything, and both make the same calls in the
//! same order, then those calls end alike.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Proof;
use crate::engine::core::{Engine, ExitKind, Invocation, VOID};
use crate::engine::memory::Heap;
use crate::engine::reason::{ReasonKind, Run};
use crate::model::{MethodId, Type};
use crate::term::{Func, Range, Sort, Term, Width};

#[derive(Clone)]
pub struct Trace {
    /// Stands for the calls so far, with their operands.
    pub calls: Term,
    /// It holds every call but a getter's, and not only those that may run the caller's code.
    pub is_wide: bool,
    /// For each method, and whether the call may be overridden: the trace after a call, and from that its result,
    /// whether it throws, and what.
    functions: FxHashMap<(MethodId, bool), [Func; 4]>,
    /// The calls so far have forgotten the fields of the objects up to this one.
    pub horizon: i128,
    /// What each trace has left of the heap.
    heaps: FxHashMap<Term, Heap>,
}

impl Trace {
    pub fn new(is_wide: bool) -> Trace {
        Trace { calls: Term::ZERO, horizon: 0, is_wide, functions: FxHashMap::default(), heaps: FxHashMap::default() }
    }
}

impl Engine<'_, Proof> {
    pub(super) fn traced_call(&mut self, call: &Invocation, mut trace: Trace) -> Run<Term> {
        let (callee, throwable) = (&call.callee, Type::from(self.program.known.throwable));
        let result = if callee.result == Type::Void { Sort::Bool } else { self.sort(&callee.result) };
        let sorts = [Sort::Int(Width::Signed(64)), result, Sort::Bool, Sort::Ref];
        let key = (callee.method, self.is_open_call(call));
        let functions = *trace.functions.entry(key).or_insert_with(|| sorts.map(|it| self.prover.terms.func(it)));
        self.memory.bound_results(&mut self.prover, functions[1], &callee.result);
        self.memory.bound_results(&mut self.prover, functions[3], &throwable);
        let operands: Vec<Term> =
            [trace.calls].into_iter().chain(call.this).chain(call.arguments.iter().copied()).collect();
        let (after, path) = (self.prover.terms.app(functions[0], &operands, Range::ALL), self.prover.path());
        trace.calls = self.prover.terms.ite(path, after, trace.calls);
        self.forget_everything();
        trace.horizon = self.prover.terms.horizon.into();
        let heap = trace.heaps.entry(after).or_insert_with(|| self.state().heap).clone();
        self.memory.set_heap(heap);
        self.mode.trace = Some(trace);
        let [result, throws, exception] =
            [1, 2, 3].map(|at| self.prover.terms.app(functions[at], &[after], Range::ALL));
        self.when(throws, |engine| {
            let reason = engine.reason(ReasonKind::Exception, call.at, "this call may throw".to_owned());
            Err(engine.leave(ExitKind::Throw(Rc::new(reason)), exception))
        })?;
        Ok(if callee.result == Type::Void { VOID } else { result })
    }
}
