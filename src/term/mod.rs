//! Hash-consed terms, reachable only through constructors that simplify.
//!
//! Every integer and reference term carries a range. The range of an unknown is a fact about it.
//! The range of any other term follows from its operands wherever the term means anything: a
//! quotient, say, is built only on a path where the divisor is not zero.
//!
//! A table belongs to one test, so the order in which tests run cannot alter a formula.

mod arithmetic;
mod bits;
mod boolean;
pub mod decimal;
mod edits;
mod float;
mod guess;
mod instances;
mod integer;
mod list;
mod map;
mod range;
mod real;
mod rewrite;
mod seq;
mod table;

use std::rc::Rc;

use hashbrown::HashTable;
use num_bigint::BigInt;
use num_rational::BigRational;
use rustc_hash::FxHashMap;

pub use edits::Edit;
pub use instances::Reach;
use list::Buffer;
pub use list::{Draft, List, Stem};
pub use range::{Range, Width};

/// An index into the table or, with the top bit set, an integer of up to 63 bits itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u64);

const SMALL: u64 = 1 << 63;

impl Term {
    pub const FALSE: Term = Term(0);
    pub const TRUE: Term = Term(1);
    pub const NULL: Term = Term(2);
    pub const ZERO: Term = Term(SMALL);
    pub const ONE: Term = Term(SMALL | 1);

    #[inline]
    pub fn small(self) -> Option<i64> {
        (self.0 & SMALL != 0).then_some((self.0 << 1) as i64 >> 1)
    }

    /// Its place among the marks. A small integer comes after all.
    #[inline]
    pub fn id(self) -> u32 {
        u32::try_from(self.0).unwrap_or(u32::MAX)
    }

    /// No two terms have the same.
    pub fn number(self) -> u64 {
        self.0
    }
}

impl From<bool> for Term {
    fn from(value: bool) -> Term {
        Term(value.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Bool,
    /// The width bounds unknowns of this sort. Arithmetic itself is unbounded.
    Int(Width),
    /// Objects are numbered in the order of their birth, and `null` is 0.
    Ref,
    Float,
    Double,
    Real,
    Seq(SortId),
    /// A set is a map to [`Sort::UNIT`].
    Map(SortId, SortId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SortId(pub u16);

impl Sort {
    /// The sort of the values of a set, which are all 0.
    pub const UNIT: Sort = Sort::Int(Width::Unsigned(0));
}

/// An uninterpreted function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Func(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Bool(bool),
    Int(i128),
    Big(Rc<BigInt>),
    Real(Rc<BigRational>),
    Ref(u64),
    /// The bits of a `float` widened to a `double`, or of a `double`. There is one NaN.
    Float(Sort, u64),
    List(List),
    EmptyMap(Sort),
    Var(u32),
    /// A quantified variable, named by the number of quantifiers around its own.
    Bound(u8, Sort, Rc<Range>),
    App(Func, Rc<[Term]>),
    /// Unused operands are false.
    Op(Op, [Term; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Not,
    And,
    Or,
    Ite,
    Eq,
    /// The variable, then the body. The variable takes the values of its range.
    Forall,
    Le,
    Add,
    Mul,
    /// Rounds toward zero.
    Div,
    Rem,
    Wrap(Width),
    /// Multiplies by a power of two.
    Shl,
    /// Divides by a power of two, rounding down.
    Shr,
    BitAnd,
    BitOr,
    BitXor,
    FloatAdd,
    FloatSub,
    FloatMul,
    FloatDiv,
    FloatRem,
    FloatNeg,
    FloatLt,
    FloatLe,
    FloatEq,
    /// Rounds an integer, a real or another float to nearest.
    ToFloat,
    ToDouble,
    /// Rounds toward zero and saturates. NaN gives 0.
    Truncate(Width),
    ToReal,
    RealAdd,
    RealMul,
    RealDiv,
    RealLe,
    Len,
    At,
    Slice,
    Concat,
    Update,
    Fill(SortId),
    Has,
    Get,
    Put,
    Remove,
    Union,
    Intersect,
    Subtract,
    Size,
}

impl Op {
    pub fn arity(self) -> usize {
        use Op::*;
        match self {
            Not | Wrap(_) | FloatNeg | ToFloat | ToDouble | Truncate(_) | ToReal | Len | Size => 1,
            Ite | Slice | Update | Put => 3,
            _ => 2,
        }
    }
}

#[derive(Clone)]
struct Entry {
    node: Node,
    sort: Sort,
    range: Range,
    summary: Summary,
    /// For a constant, or an if-then-else of constants, how many there are. Otherwise 0.
    constants: u8,
    /// The value that an unknown has since been given.
    definition: Term,
    /// The constant that one function is known to have here. Most objects have one, which then needs no term of its own.
    attribute: Term,
    attribute_func: Func,
}

/// Stands for a missing term in an entry, where an `Option` would double its size.
const NONE: Term = Term(SMALL - 1);

impl Entry {
    fn new(node: Node, sort: Sort, range: Range, summary: Summary, constants: u8) -> Entry {
        Entry { node, sort, range, summary, constants, definition: NONE, attribute: NONE, attribute_func: Func(0) }
    }
}

/// What is inside a term, so that most walks can stop at once.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// One bit for each level of quantified variable that is free.
    free: u64,
    /// The latest unknown, or 0 if there is none.
    newest: u32,
    has_quantifier: bool,
}

impl Summary {
    fn with(self, other: Summary) -> Summary {
        Summary {
            free: self.free | other.free,
            newest: self.newest.max(other.newest),
            has_quantifier: self.has_quantifier || other.has_quantifier,
        }
    }
}

#[derive(Clone)]
pub struct Terms {
    entries: Vec<Entry>,
    table: HashTable<u32>,
    /// What an operation has come to, where working that out again would be dear or would give another term.
    derived: FxHashMap<(Op, Term, Term), Term>,
    buffers: Vec<Buffer>,
    list_bytes: u64,
    sorts: Vec<Sort>,
    funcs: Vec<Sort>,
    /// The number of the youngest object. An unknown reference is no younger than when first seen.
    pub horizon: u64,
    /// Lifts that bound.
    pub is_ageless: bool,
    /// If not, what the simplifier could decide about unknowns is left to the solver.
    pub has_shortcuts: bool,
    /// Elements copied so far, which the caller's budget must cover.
    pub work: u64,
}

impl Terms {
    pub fn new(horizon: u64) -> Terms {
        let mut terms = Terms {
            entries: Vec::new(),
            table: HashTable::new(),
            derived: FxHashMap::default(),
            buffers: Vec::new(),
            list_bytes: 0,
            sorts: Vec::new(),
            funcs: Vec::new(),
            horizon,
            is_ageless: false,
            has_shortcuts: true,
            work: 0,
        };
        terms.constant(Node::Bool(false), Sort::Bool, Range::ALL);
        terms.constant(Node::Bool(true), Sort::Bool, Range::ALL);
        terms.reference(0);
        terms
    }

    /// Terms made from now on are not below this mark.
    #[inline]
    pub fn mark(&self) -> u32 {
        self.entries.len() as u32
    }

    #[inline]
    fn entry(&self, term: Term) -> Option<&Entry> {
        self.entries.get(usize::try_from(term.0).ok()?)
    }

    pub fn node(&self, term: Term) -> Node {
        self.entry(term).map_or_else(|| Node::Int(term.small().unwrap_or(0).into()), |entry| entry.node.clone())
    }

    #[inline]
    pub fn op(&self, term: Term) -> Option<(Op, [Term; 3])> {
        if let Node::Op(op, operands) = self.entry(term)?.node { Some((op, operands)) } else { None }
    }

    /// The function that `term` is an application of.
    #[inline]
    pub fn applied(&self, term: Term) -> Option<Func> {
        if let Node::App(func, _) = self.entry(term)?.node { Some(func) } else { None }
    }

    /// The operands of `term`, if it is an `op`.
    #[inline]
    pub fn as_op(&self, term: Term, op: Op) -> Option<[Term; 3]> {
        self.op(term).filter(|found| found.0 == op).map(|found| found.1)
    }

    #[inline]
    pub fn sort(&self, term: Term) -> Sort {
        self.entry(term).map_or(Sort::Int(Width::Unbounded), |entry| entry.sort)
    }

    #[inline]
    pub fn range(&self, term: Term) -> Range {
        self.entry(term).map_or_else(|| Range::point(term.small().unwrap_or(0).into()), |entry| entry.range)
    }

    #[inline]
    fn summary(&self, term: Term) -> Summary {
        self.entry(term).map(|entry| entry.summary).unwrap_or_default()
    }

    #[inline]
    fn constants(&self, term: Term) -> u8 {
        self.entry(term).map_or(1, |entry| entry.constants)
    }

    /// Whether the term depends on a quantified variable.
    pub fn is_open(&self, term: Term) -> bool {
        self.summary(term).free != 0
    }

    /// Whether the term holds no unknown and no quantified variable.
    #[inline]
    pub fn is_concrete(&self, term: Term) -> bool {
        let summary = self.summary(term);
        summary.free == 0 && summary.newest == 0
    }

    pub fn has_quantifier(&self, term: Term) -> bool {
        self.summary(term).has_quantifier
    }

    /// Whether all the unknowns in the term were there before `mark`.
    pub fn is_older(&self, term: Term, mark: u32) -> bool {
        self.summary(term).newest < mark
    }

    /// Whether the term is one of a few constants.
    pub fn is_small_choice(&self, term: Term) -> bool {
        (1..=64).contains(&self.constants(term))
    }

    pub fn children(&self, term: Term) -> Vec<Term> {
        match self.entry(term).map(|entry| &entry.node) {
            Some(Node::Op(op, operands)) => operands[..op.arity()].to_vec(),
            Some(Node::App(_, arguments)) => arguments.to_vec(),
            _ => self.as_list(term).map(list::Elements::to_vec).unwrap_or_default(),
        }
    }

    pub fn sort_id(&mut self, sort: Sort) -> SortId {
        let at = self.sorts.iter().position(|&known| known == sort).unwrap_or_else(|| {
            self.sorts.push(sort);
            self.sorts.len() - 1
        });
        SortId(at as u16)
    }

    pub fn sort_of(&self, id: SortId) -> Sort {
        self.sorts[id.0 as usize]
    }

    fn constant(&mut self, node: Node, sort: Sort, range: Range) -> Term {
        self.intern(Entry::new(node, sort, range, Summary::default(), 1))
    }

    fn summarize(&self, operands: impl IntoIterator<Item = Term>) -> Summary {
        operands.into_iter().fold(Summary::default(), |summary, operand| summary.with(self.summary(operand)))
    }

    /// An operation as it stands. `range` matters only for integers and references.
    fn raw(&mut self, op: Op, operands: &[Term], sort: Sort, range: Range) -> Term {
        let mut padded = [Term::FALSE; 3];
        padded[..operands.len()].copy_from_slice(operands);
        let node = Node::Op(op, padded);
        let hash = table::hash_node(&node);
        if let Some(known) = self.find(hash, |it| matches!(it, Node::Op(own, all) if *own == op && *all == padded)) {
            return known;
        }
        let mut summary = self.summarize(padded);
        let branches = [self.constants(padded[1]), self.constants(padded[2])];
        let constants =
            if op == Op::Ite && !branches.contains(&0) { branches[0].saturating_add(branches[1]) } else { 0 };
        if op == Op::Forall {
            summary.free &= !self.summary(padded[0]).free;
            summary.has_quantifier = true;
        }
        // Even over constants, an operation that did not fold is for the solver to decide.
        summary.newest = summary.newest.max(1);
        self.insert(hash, Entry::new(node, sort, range, summary, constants))
    }

    /// What is known of any value of the sort. `is_open` values may be of any age.
    fn range_of(&self, sort: Sort, is_open: bool) -> Range {
        match sort {
            Sort::Int(width) => width.range(),
            Sort::Ref => Range::new(0, if is_open || self.is_ageless { u64::MAX } else { self.horizon }.into()),
            _ => Range::ALL,
        }
    }

    /// An operation that reads from an unknown, and so is one. The range of a container bounds the age of what it holds.
    fn read(&mut self, op: Op, operands: &[Term], sort: Sort) -> Term {
        let range = self.range_of(sort, operands.iter().any(|&operand| self.is_open(operand)));
        self.raw(op, operands, sort, if sort == Sort::Ref { range.meet(self.range(operands[0])) } else { range })
    }

    pub fn reference(&mut self, number: u64) -> Term {
        self.constant(Node::Ref(number), Sort::Ref, Range::point(number.into()))
    }

    #[inline]
    pub fn as_reference(&self, term: Term) -> Option<u64> {
        if let Node::Ref(number) = self.entry(term)?.node { Some(number) } else { None }
    }

    /// A new unknown of the sort, within `range`.
    pub fn var(&mut self, sort: Sort, range: Range) -> Term {
        let (id, range) = (self.mark(), range.meet(self.range_of(sort, false)));
        self.push(Entry::new(Node::Var(id), sort, range, Summary { newest: id, ..Summary::default() }, 0))
    }

    pub fn is_var(&self, term: Term) -> bool {
        matches!(self.entry(term), Some(Entry { node: Node::Var(_), .. }))
    }

    /// The variable of a quantifier that has `level` others around it, which is below 64.
    pub fn bound(&mut self, level: u8, sort: Sort, range: Range) -> Term {
        let range = range.meet(self.range_of(sort, true));
        let summary = Summary { free: 1 << level, ..Summary::default() };
        self.intern(Entry::new(Node::Bound(level, sort, Rc::new(range)), sort, range, summary, 0))
    }

    /// A quantified variable that captures nothing in `terms`.
    pub fn unused_bound(&mut self, terms: &[Term], sort: Sort, range: Range) -> Term {
        let free = self.summarize(terms.iter().copied()).free;
        self.bound((!free).trailing_zeros().min(63) as u8, sort, range)
    }

    pub fn func(&mut self, result: Sort) -> Func {
        self.funcs.push(result);
        Func(self.funcs.len() as u32 - 1)
    }

    /// The application as an unknown, even if it has been given a value.
    pub fn raw_app(&mut self, func: Func, arguments: &[Term], range: Range) -> Term {
        let (hash, sort) = (table::hash_app(func, arguments), self.funcs[func.0 as usize]);
        if let Some(known) = self.find_app(hash, func, arguments) {
            return known;
        }
        let summary =
            self.summarize(arguments.iter().copied()).with(Summary { newest: self.mark(), ..Summary::default() });
        let range = range.meet(self.range_of(sort, summary.free != 0));
        let definition = self.attribute_of(func, arguments).unwrap_or(NONE);
        self.insert(
            hash,
            Entry { definition, ..Entry::new(Node::App(func, arguments.into()), sort, range, summary, 0) },
        )
    }

    /// All applications of one function must be given the same `range`.
    #[inline]
    pub fn app(&mut self, func: Func, arguments: &[Term], range: Range) -> Term {
        if let Some(value) = self.attribute_of(func, arguments) {
            return value;
        }
        let unknown = self.raw_app(func, arguments, range);
        self.definition(unknown).unwrap_or(unknown)
    }

    /// The value that an application has been given, without creating anything.
    pub fn known_app(&self, func: Func, arguments: &[Term]) -> Option<Term> {
        let defined = || self.definition(self.find_app(table::hash_app(func, arguments), func, arguments)?);
        self.attribute_of(func, arguments).or_else(defined)
    }

    /// Applies `operation` inside a small choice among constants, where it will fold.
    fn lift(&mut self, a: Term, b: Term, operation: impl Fn(&mut Terms, Term, Term) -> Term) -> Option<Term> {
        if !(2..=16).contains(&(u32::from(self.constants(a)) * u32::from(self.constants(b)))) || !self.has_shortcuts {
            return None;
        }
        let (test, then, otherwise) = match self.as_op(a, Op::Ite) {
            Some([test, then, otherwise]) => (test, operation(self, then, b), operation(self, otherwise, b)),
            None => {
                let [test, then, otherwise] = self.as_op(b, Op::Ite)?;
                (test, operation(self, a, then), operation(self, a, otherwise))
            }
        };
        Some(self.ite(test, then, otherwise))
    }
}
