//! Measures JML specs by verifying a Java library's conformance tests against them.
//!
//! The supported interface is the `fctd` command. `ARCHITECTURE.md` describes the modules.

mod animate;
mod audit;
mod cache;
mod cli;
mod coverage;
mod engine;
mod flow;
#[cfg(fuzzing)]
pub mod fuzzing;
mod gate;
mod history;
mod infer;
mod ir;
mod jvm;
mod lint;
mod lower;
mod lsp;
mod measure;
mod memo;
mod model;
mod problem;
mod project;
mod report;
mod runtime;
mod site;
mod skeleton;
mod snapshot;
mod solver;
mod syntax;
mod term;

pub use cli::run;
