//! Measures JML specs by verifying a Java library's conformance tests against them.
//!
//! The supported interface is the `fctd` command. `ARCHITECTURE.md` describes the modules.

mod cache;
mod cli;
mod engine;
mod gate;
mod history;
mod ir;
mod jvm;
mod lower;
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
