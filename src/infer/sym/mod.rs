//! Values as a spec would write them: expressions over a method's parameters and the state before its call.
//!
//! Unlike a `Term`, a `Sym` keeps calls, fields and names. Nothing here has to be right, since the prover checks all
//! that is written. Operands stand in the order of evaluation, so that each is defined where the earlier ones allow.

mod build;
mod linear;
mod logic;
mod print;
mod reasoner;
mod sequences;
mod share;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Arithmetic, BinaryOp, Constant, Quantifier, ValueOp};
use crate::model::{FieldId, MethodId, Type};
use crate::syntax::ast::Name;
pub use build::Build;
pub use print::{CLASS_END, CLASS_START, Printer, type_text};
pub use reasoner::Reasoner;
pub use share::share;

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Const(Constant),
    /// Parameters have the number 0.
    Var(Name, u64),
    This,
    /// A static field has no operand.
    Field(FieldId),
    /// An array's elements, as a sequence.
    Contents,
    /// Of an array with such elements.
    Length(Type),
    /// A string's characters, the string of some characters, and the characters that show a primitive value.
    Text,
    StringOf,
    Form,
    Not,
    And,
    Or,
    Implies,
    Choice,
    Negate(Arithmetic),
    Binary(BinaryOp, Arithmetic),
    Convert,
    Box,
    Unbox,
    InstanceOf(Type),
    Class(Type),
    /// As `\old` or `\typeof`, with its operands.
    Keyword(&'static str),
    /// The receiver comes first.
    Call(MethodId),
    New(MethodId),
    ArrayOf,
    /// A model method of the draft in hand, and whether it reads the heap.
    Own(Name, bool),
    Value(ValueOp),
    /// The variable, the range and the body.
    Quantified(Quantifier),
    /// The variable, its value and the body.
    Let,
    /// A sequence, a variable, the range of indexes that change, and their new value. No expression says that.
    Mapped,
    /// An object that the method has made.
    Object(u32),
    Unknown {
        number: u64,
        is_non_null: bool,
    },
}

bitflags::bitflags! {
    /// What some part of a value is or does.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Traits: u8 {
        const UNKNOWN = 1;
        /// A new object, or a mapped sequence.
        const UNWRITABLE = 1 << 1;
        /// It may be undefined.
        const PARTIAL = 1 << 2;
        const READS_HEAP = 1 << 3;
    }
}

#[derive(Debug)]
pub struct Node {
    pub op: Op,
    pub args: Vec<Sym>,
    /// Erased.
    pub ty: Type,
    /// As a tree, which is how it is written.
    pub size: u32,
    /// Of an integer, with both ends included.
    pub range: (i128, i128),
    pub traits: Traits,
    /// A bit for each variable, shared among several.
    pub leaves: u64,
    hash: u64,
}

/// Two are equal if their hashes are. A collision would only make a draft that the prover rejects.
#[derive(Clone, Debug)]
pub struct Sym(Rc<Node>);

impl std::ops::Deref for Sym {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl PartialEq for Sym {
    fn eq(&self, other: &Sym) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Sym {}

impl Hash for Sym {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

pub type Replacements = FxHashMap<Sym, Sym>;

impl Sym {
    pub fn as_bool(&self) -> Option<bool> {
        if let Op::Const(Constant::Bool(value)) = self.op { Some(value) } else { None }
    }

    pub fn is_true(&self) -> bool {
        self.as_bool() == Some(true)
    }

    pub fn is_false(&self) -> bool {
        self.as_bool() == Some(false)
    }

    pub fn as_int(&self) -> Option<i128> {
        if let Op::Const(Constant::Int(value)) = self.op { Some(value.into()) } else { None }
    }

    pub fn is_null(&self) -> bool {
        self.op == Op::Const(Constant::Null)
    }

    pub fn is_const(&self) -> bool {
        matches!(self.op, Op::Const(_))
    }

    pub fn is_object(&self) -> bool {
        matches!(self.op, Op::Object(_))
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.op, Op::Unknown { .. })
    }

    pub fn is_integral(&self) -> bool {
        self.ty.prim().is_some_and(|it| it.is_integral())
    }

    pub fn is_floating(&self) -> bool {
        self.ty.prim().is_some_and(|it| it.is_floating())
    }

    pub fn is_writable(&self) -> bool {
        !self.traits.intersects(Traits::UNKNOWN | Traits::UNWRITABLE)
    }

    pub fn conjuncts(&self) -> Vec<Sym> {
        match self.op {
            Op::And => self.args.clone(),
            _ if self.is_true() => Vec::new(),
            _ => vec![self.clone()],
        }
    }

    /// Each distinct part, after its own parts.
    pub fn parts(&self) -> Vec<Sym> {
        fn add(sym: &Sym, seen: &mut FxHashSet<Sym>, found: &mut Vec<Sym>) {
            if seen.insert(sym.clone()) {
                sym.args.iter().for_each(|it| add(it, seen, found));
                found.push(sym.clone());
            }
        }
        let mut found = Vec::new();
        add(self, &mut FxHashSet::default(), &mut found);
        found
    }

    pub fn mentions(&self, part: &Sym) -> bool {
        self.leaves & part.leaves == part.leaves && self.parts().contains(part)
    }

    /// The distinct values that a choice may come to.
    pub fn outcomes(&self) -> Vec<Sym> {
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![self]);
        while let Some(next) = pending.pop() {
            if !seen.insert(next) {
                continue;
            }
            if next.op == Op::Choice {
                pending.extend([&next.args[2], &next.args[1]]);
            } else {
                found.push(next.clone());
            }
        }
        found
    }

    pub fn binds(&self) -> Option<&Sym> {
        match self.op {
            Op::Quantified(_) | Op::Let => self.args.first(),
            Op::Mapped => self.args.get(1),
            _ => None,
        }
    }

    /// The variables that nothing inside it binds, with `this`.
    pub fn free_variables(&self) -> Vec<Sym> {
        let mut free = FxHashMap::<Sym, Vec<Sym>>::default();
        for part in self.parts() {
            let mut own: Vec<Sym> =
                matches!(part.op, Op::Var(..) | Op::This).then(|| part.clone()).into_iter().collect();
            for variable in part.args.iter().flat_map(|it| &free[it]) {
                own.extend((!own.contains(variable) && part.binds() != Some(variable)).then(|| variable.clone()));
            }
            free.insert(part, own);
        }
        free.remove(self).unwrap_or_default()
    }
}
