//! Finding tests, judging them, and adding the verdicts up for each class.

mod annotations;
mod correctness;
mod diagnostics;
mod discover;
mod frameworks;
mod goals;
mod harness;
mod judge;
mod results;
mod rows;
mod selection;
mod subject;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::engine::{Limits, Verifier};
use crate::lower::Code;
use crate::model::{ClassId, Program};
use crate::snapshot::Role;
use crate::solver::Pool;
use crate::syntax::ast::Flags;
use discover::Test;
pub use frameworks::Framework;
pub use results::*;
use selection::Selection;

/// Which halves of the job are wanted.
#[derive(Clone, Copy)]
pub struct Halves {
    pub utility: bool,
    pub correctness: bool,
}

pub struct Options {
    /// Names or globs. None means every class.
    pub classes: Vec<String>,
    pub halves: Halves,
    pub frameworks: Vec<Framework>,
    /// For a test class or a glob, the class that its tests are counted under.
    pub subjects: BTreeMap<String, String>,
    /// For a test or a glob, why it is left out.
    pub skip: BTreeMap<String, String>,
    pub limits: Limits,
}

/// Told of more tests or methods to come, and when each is done.
pub trait Progress: Sync {
    fn expect(&self, more: usize);
    fn advance(&self);
}

pub fn measure(program: &Program, options: &Options, progress: &dyn Progress) -> Result<Measurement> {
    let code = Code::new(program);
    let frameworks = [frameworks::built_in(), options.frameworks.clone()].concat();
    let assertion_classes = frameworks.iter().flat_map(|it| it.assertions.iter().cloned()).collect();
    let solvers = Pool::new();
    let verifier = Verifier { code: &code, solvers: &solvers, limits: options.limits, assertion_classes };

    let subjects = subject::Subjects::new(program, &options.subjects)?;
    let in_file = |&file: &_| {
        let tests = discover::tests_in(&code, &frameworks, file);
        let subjects = subjects.of(file, &tests);
        subjects.into_iter().zip(tests).collect::<Vec<_>>()
    };
    let files = if options.halves.utility { program.files(Role::Test) } else { Vec::new() };
    let mut tests: Vec<(String, Test)> = files.par_iter().flat_map_iter(in_file).collect();
    let mut names = own_specs(program);
    names.retain(|name| !verifier.assertion_classes.contains(name));
    ensure!(
        !tests.is_empty() || !names.is_empty() || (options.halves.correctness && !options.classes.is_empty()),
        "nothing to check: found no tests and no specs; name their folders with --tests and --specs"
    );
    let selection = Selection::new(&options.classes)?;
    selection.apply(program, &mut tests, &mut names)?;

    let skips = selection::Patterns::new(&options.skip, "skip")?;
    progress.expect(tests.len());
    let judge = |(_, test): &(String, Test)| {
        let result = judge::judge(&verifier, test, skips.find(&test.name));
        progress.advance();
        result
    };
    let results: Vec<TestResult> = tests.par_iter().with_max_len(1).map(judge).collect();

    let mut by_class: BTreeMap<String, Vec<TestResult>> = names.into_iter().map(|name| (name, Vec::new())).collect();
    tests.into_iter().zip(results).for_each(|((subject, _), result)| by_class.entry(subject).or_default().push(result));
    let mut classes: Vec<ClassResult> =
        by_class.into_iter().map(|(name, tests)| class_result(&code, name, tests)).collect();
    let mut diagnostics = diagnostics::in_specs(&code, &classes);
    if options.halves.correctness {
        let is_wanted = |it: &&ClassResult| {
            it.spec == SpecOrigin::Project || (it.spec == SpecOrigin::Bundled && selection.names(&it.name))
        };
        let wanted: Vec<String> = classes.iter().filter(is_wanted).map(|it| it.name.clone()).collect();
        for (name, methods) in correctness::prove(&verifier, &wanted, progress, &mut diagnostics) {
            let at = classes.binary_search_by(|it| it.name.cmp(&name)).unwrap_or_else(|at| {
                classes.insert(at, class_result(&code, name, Vec::new()));
                at
            });
            classes[at].methods = methods;
        }
    }
    let diagnostics = diagnostics::complete(program, diagnostics, &classes, options);
    Ok(Measurement { classes, diagnostics, queries: solvers.queries() })
}

/// The classes that the project itself specifies.
fn own_specs(program: &Program) -> Vec<String> {
    let has_inline_spec =
        |name: &&str| program.top_level(name).is_some_and(|class| program.class(class).active_spec().is_some());
    let inline = program.class_names_with_jml(Role::Source).into_iter().filter(has_inline_spec);
    program.class_names(Role::Spec).into_iter().chain(inline).map(str::to_owned).collect()
}

fn class_result(code: &Code, name: String, tests: Vec<TestResult>) -> ClassResult {
    let program = code.program;
    let class = program.qualified_class(&name).filter(|&class| !program.class(class).is_test_code);
    let spec = match class.and_then(|class| program.class(class).active_spec()) {
        None => SpecOrigin::None,
        Some(spec) if program.role(spec.unit.file) == Role::Bundled => SpecOrigin::Bundled,
        Some(_) => SpecOrigin::Project,
    };
    ClassResult {
        name,
        spec,
        tests,
        methods: Vec::new(),
        contracts: class.map(|class| count_contracts(program, class)).unwrap_or_default(),
    }
}

/// How many of the public methods that a class declares have a contract, their own or inherited.
fn count_contracts(program: &Program, class: ClassId) -> Share {
    let is_specified = |id| {
        let decl = program.method(id).spec.as_ref().filter(|_| program.class(id.class).active_spec().is_some());
        decl.is_some_and(|decl| !decl.spec.as_ref().is_ok_and(|spec| spec.cases.is_empty()))
    };
    let public =
        program.methods(class).filter(|(_, method)| method.flags & (Flags::PUBLIC | Flags::MODEL) == Flags::PUBLIC);
    public.map(|(id, _)| program.declarations(id, class).into_iter().any(is_specified)).collect()
}
