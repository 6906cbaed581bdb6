//! Measures JML specs by verifying a Java library's conformance tests against them.
//!
//! The supported interface is the `fctd` command. `ARCHITECTURE.md` describes the modules.

mod cli;
mod engine;
mod ir;
mod lower;
mod measure;
mod memo;
mod model;
mod problem;
mod report;
mod snapshot;
mod solver;
mod syntax;
mod term;

pub use cli::run;
