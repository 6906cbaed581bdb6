//! JML's own expressions.

mod hot;
mod locsets;
mod pure_calls;
mod quantifiers;
mod recall;
mod specs;
mod totals;
mod values;

pub use hot::Hot;
pub use pure_calls::Functions;
pub use recall::Recall;
pub use specs::{Before, Context, Earlier};
