//! Running a method's source from an unknown state, to find how each of its paths ends.
//!
//! One state runs at a time, and branches merge again. A path that cannot be followed ends as [`Ending::Lost`], and
//! the contract then leaves its inputs out.

mod bounds;
mod calls;
mod contracts;
mod definitions;
mod dispatch;
mod eval;
mod exec;
mod heap;
mod loops;
mod meanings;
mod paths;
mod patterns;
mod recursion;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::sym::{Build, Op, Reasoner, Sym};
use crate::flow::Flow;
use crate::ir::{Body, Expr, ExprKind, Label, Lambda, Stmt};
use crate::lower::is_non_null;
use crate::model::{ClassId, MethodId, Program, Type};
use crate::snapshot::Span;
use crate::syntax::ast::Name;
pub use heap::{Heap, Key, Place};

/// Expressions and statements, with the reasoner's splits. A method that needs more is left to its author.
const MAX_WORK: u64 = 200_000;

#[derive(Clone, Default)]
pub struct State {
    /// What the path has tested, in order.
    pub guard: Vec<Sym>,
    locals: Vec<Option<Sym>>,
    pub heap: Heap,
}

#[derive(Clone, PartialEq)]
pub enum Ending {
    Return,
    Break(Label),
    /// The condition of the innermost loop is false.
    Done,
    Throw(Vec<Type>),
    /// Why it could not be followed.
    Lost(Rc<str>),
}

#[derive(Clone)]
pub struct Exit {
    pub ending: Ending,
    pub state: State,
    pub value: Sym,
}

/// How far a method's contract has got.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    /// It is still to be inferred.
    Pending,
    /// It has been, and has a case for every input.
    Total,
    Other,
}

/// The path has ended, and its exit is noted.
pub struct Ended;

type Walk<T> = Result<T, Ended>;

/// A model method that the draft may come to need.
#[derive(Clone)]
pub struct Function {
    pub name: Name,
    pub params: Vec<Sym>,
    pub body: Sym,
    /// For one that stands for a loop: the loop, and the invariant that ties the two.
    pub of_loop: Option<(Span, Sym)>,
}

/// What a loop keeps true.
#[derive(Clone)]
pub enum Invariant {
    Claim(Sym),
    /// A place, and its value.
    Holds(Sym, Sym),
}

#[derive(Clone, Default)]
struct Frame<'a> {
    this: Option<Sym>,
    /// Only for the method whose contract is wanted.
    own: Option<&'a Body>,
    /// In a postcondition, the heap before the call.
    old: Option<Rc<Heap>>,
}

#[derive(Clone)]
struct Closure<'a> {
    lambda: &'a Lambda,
    locals: Vec<Option<Sym>>,
    this: Option<Sym>,
}

/// What a walk leaves behind, beside its exits.
#[derive(Clone, Default)]
pub struct Notes {
    pub functions: Vec<Function>,
    pub invariants: Vec<(Span, Invariant)>,
    pub has_quantified: bool,
    pub names_strings: bool,
    /// It may run code of its caller's.
    pub calls_back: bool,
    /// Something was taken for granted that the prover may not confirm.
    pub has_hoped: bool,
}

pub struct Walker<'a> {
    pub flow: Flow<'a>,
    program: &'a Program,
    pub build: Build<'a>,
    pub reasoner: Reasoner<'a>,
    effort: &'a Effort,
    progress: &'a dyn Fn(MethodId) -> Progress,
    /// The pending methods that have been called.
    pub waits_for: Vec<MethodId>,
    /// What the names of its model methods start with.
    stem: String,
    /// The class whose static initialiser runs.
    starting: Option<ClassId>,
    pub params: Vec<Sym>,
    pub notes: Notes,
    /// The source's variables, by the values that they were given.
    pub names: FxHashMap<Sym, Name>,
    state: State,
    frame: Frame<'a>,
    exits: Vec<Exit>,
    /// The methods being run, innermost last.
    stack: Vec<MethodId>,
    /// A spec's expression needs no checks.
    in_spec: bool,
    /// Nothing is said of an exception's message, so it may stay unknown.
    in_message: bool,
    /// How many loops are being tried.
    trips: u32,
    binders: u64,
    numbers: u32,
    work: u64,
    closures: FxHashMap<Sym, Closure<'a>>,
    meanings: FxHashMap<Sym, meanings::Meaning>,
}

impl<'a> Walker<'a> {
    pub fn new(flow: Flow<'a>, effort: &'a Effort, progress: &'a dyn Fn(MethodId) -> Progress, stem: String) -> Self {
        let build = Build { flow };
        Walker {
            flow,
            program: flow.code.program,
            build,
            reasoner: Reasoner::new(build),
            effort,
            progress,
            waits_for: Vec::new(),
            stem,
            starting: None,
            params: Vec::new(),
            notes: Notes::default(),
            names: FxHashMap::default(),
            state: State::default(),
            frame: Frame::default(),
            exits: Vec::new(),
            stack: Vec::new(),
            in_spec: false,
            in_message: false,
            trips: 0,
            binders: 0,
            numbers: 0,
            work: 0,
            closures: FxHashMap::default(),
            meanings: FxHashMap::default(),
        }
    }

    /// The receiver. That of a constructor is a new object.
    pub fn this(&self) -> Option<Sym> {
        self.frame.this.clone()
    }

    /// Binds the parameters, under the names that the spec gives them.
    pub fn enter(&mut self, id: MethodId, body: &'a Body) {
        let (program, method) = (self.program, self.program.method(id));
        let (decl, types) = (method.spec.as_ref().or(method.code.as_ref()), program.known_signature(id));
        for (param, ty) in decl.iter().flat_map(|it| &it.params).zip(types.iter().flat_map(|it| &it.params)) {
            let variable = self.build.var(&param.name, 0, ty);
            if method.spec.is_some() && is_non_null(program, id.class, param.flags, ty) {
                self.reasoner.learn(&variable, self.build.exists(&variable));
            }
            self.params.push(variable);
        }
        let this = match method.is_constructor() {
            true => Some(self.allocate(&id.class.into(), false)),
            false => (!method.is_static()).then(|| self.build.node(Op::This, Vec::new(), id.class.into())),
        };
        self.frame = Frame { this, own: Some(body), old: None };
        self.state.locals = locals(body, &self.params);
        self.stack.push(id);
    }

    /// The heap after a static initialiser. A step that cannot be followed leaves what it assigns unknown.
    pub fn run_initializer(&mut self, class: ClassId, body: &'a Body) -> Heap {
        self.starting = Some(class);
        self.state.locals = locals(body, &[]);
        self.zero_fields(&self.build.null(), class, true);
        for step in body.code.parts().1 {
            let before = self.state.clone();
            (self.work, self.reasoner.work) = (0, 0);
            if self.exec(step).is_err() {
                self.state = before;
                let reach = self.flow.reach_of(step, crate::flow::Unit::Statics(class));
                for id in
                    reach.writes.iter().map(|it| it.0).chain(reach.reads.iter().copied()).filter(|it| it.class == class)
                {
                    let (null, key) = (self.build.null(), Key::Field(id));
                    let is_fixed = self
                        .state
                        .heap
                        .get(&null, &key)
                        .is_none_or(|it| !it.is_object() && !it.is_null() && reach.reads.contains(&id));
                    if !is_fixed {
                        self.state.heap.set(&null, key.clone(), self.unknown_at(&key));
                    }
                }
                if let Stmt::Expr(Expr { kind: ExprKind::SetField(None, id, value), .. }) = step
                    && matches!(value.kind, ExprKind::New(..) | ExprKind::NewArray(..) | ExprKind::ArrayOf(..))
                {
                    self.state.heap.set(&self.build.null(), Key::Field(*id), self.build.unknown(&value.ty, true));
                }
            }
        }
        std::mem::take(&mut self.state.heap)
    }

    /// All the ways in which the body that was entered can end, in the order of the source.
    pub fn run(&mut self, body: &'a Body) -> Vec<Exit> {
        if let Some((this, &id)) = self.this().filter(Sym::is_object).zip(self.stack.last()) {
            self.zero_fields(&this, id.class, false);
        }
        if self.exec(&body.code).is_ok() {
            self.leave(Ending::Return, self.void());
        }
        std::mem::take(&mut self.exits)
    }

    /// Narrows the path that the body will start on.
    pub fn suppose(&mut self, condition: Sym) {
        self.state.guard.push(condition);
    }

    fn void(&self) -> Sym {
        self.build.null()
    }

    fn number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }

    fn spend(&mut self, at: Span) -> Walk<()> {
        self.work += 1;
        if self.in_spec {
            Ok(())
        } else if self.is_tired() {
            Err(self.lose("it is too long to follow"))
        } else if self.effort.blocked.contains(&at) {
            Err(self.lose("the prover could not show what it does here"))
        } else {
            Ok(())
        }
    }

    fn is_tired(&self) -> bool {
        self.work + self.reasoner.work > MAX_WORK
    }
}

fn locals(body: &Body, arguments: &[Sym]) -> Vec<Option<Sym>> {
    let mut locals: Vec<_> = arguments.iter().cloned().map(Some).collect();
    locals.resize(locals.len().max(body.slots as usize), None);
    locals
}
