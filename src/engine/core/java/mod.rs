//! Java's statements and expressions. A spec's expressions run through the same code.

mod arithmetic;
mod arrays;
mod boxes;
mod callee;
mod calls;
mod casts;
mod closures;
mod control;
mod creation;
mod early_start;
mod eval;
mod exec;
mod fields;
mod heap;
mod reflection;
mod runners;
mod statics;
mod strings;
mod unroll;

pub use arrays::MAX_LENGTH;
pub use callee::{Callee, Callees};
pub use calls::{Invocation, Site};
pub use closures::Closures;
pub use control::{Control, Deferred, Exit, ExitKind, Frame, Locals, State, VOID, alive};
