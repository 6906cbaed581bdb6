//! Sequences of calls with concrete values, which can be run, shrunk and written as Java.

use std::sync::Arc;

use super::Datum;
use crate::model::{ClassId, FieldId, MethodId, Type};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A primitive value, or null.
    Plain(Datum),
    Boxed(Datum),
    Text(Arc<[u16]>),
    Array(Type, Vec<Input>),
    Class(Type),
    Static(FieldId),
    /// An object with these fields, which no constructor of the library has built.
    Assembled(ClassId, Vec<(FieldId, Input)>),
    /// What the action with this number returned or built.
    Result(u32),
    /// The very object that an action was given at this position, where the receiver comes first.
    Operand(u32, usize),
    /// A value that is not known, or does not matter.
    Any,
}

impl Input {
    pub const NULL: Input = Input::Plain(Datum::Null);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// Stays the same when other actions are removed.
    pub number: u32,
    pub method: MethodId,
    /// The class that it is called as a member of.
    pub class: ClassId,
    /// The receiver, or null if there is none, then the arguments.
    pub operands: Vec<Input>,
}
