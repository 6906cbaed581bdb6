//! How much of each spec the tests reach.

mod conditions;
mod graph;
mod output;
mod reduce;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;

use crate::cache::Located;
use crate::engine::{Hit, Inspector, Reachable, Survey};
use crate::ir::ClassClauseKind;
use crate::lower::Code;
use crate::measure::{self, Options, Progress, Promise, Selection, Services, Share, Trace, Tracer};
use crate::model::{ClassId, Depth, Inputs, Program};
use crate::report::{FORMAT, Label, Place};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::syntax::ast::spec;
use conditions::Disjunction;
use graph::Graph;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Criterion {
    Nodes,
    Edges,
    Paths,
    Rw1,
    Rw2,
    Rw3,
    Rw4,
    /// The disjuncts of invariants and history constraints
    Invariants,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Count {
    covered: usize,
    total: usize,
}

#[derive(Clone, Serialize)]
pub struct Totals(BTreeMap<Criterion, Count>);

/// Something that a test can reach.
#[derive(Serialize)]
struct Item {
    label: String,
    covered: bool,
    /// For one that is not covered, unless Z3 could not decide whether there is any.
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
}

#[derive(Serialize)]
struct Contract {
    name: String,
    #[serde(flatten)]
    place: Place,
    coverage: Totals,
    #[serde(flatten)]
    graph: Graph,
    disjunctions: Vec<Disjunction>,
}

#[derive(Serialize)]
pub struct Class {
    pub class: String,
    coverage: Totals,
    contracts: Vec<Contract>,
    /// Those of its invariants and history constraints.
    disjunctions: Vec<Disjunction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unneeded_clauses: Option<Vec<Label>>,
}

#[derive(Serialize)]
pub struct Coverage {
    format: u32,
    pub coverage: Totals,
    pub classes: Vec<Class>,
    /// All that count, and a few with the same coverage.
    tests: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    reduced: Option<Vec<String>>,
    /// Mistakes that keep a contract from being covered at all.
    diagnostics: Vec<crate::report::Diagnostic>,
}

#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub reduces: bool,
    pub weakens: bool,
}

impl Totals {
    fn of(items: impl IntoIterator<Item = (Criterion, bool)>) -> Totals {
        let none = <Criterion as clap::ValueEnum>::value_variants().iter().map(|&it| (it, Count::default()));
        let mut counts: BTreeMap<Criterion, Count> = none.collect();
        for (criterion, is_covered) in items {
            let count = counts.entry(criterion).or_default();
            (count.covered, count.total) = (count.covered + usize::from(is_covered), count.total + 1);
        }
        Totals(counts)
    }

    fn sum<'t>(parts: impl Iterator<Item = &'t Totals>) -> Totals {
        let each = |(&criterion, count): (&Criterion, &Count)| {
            let covered = count.covered;
            (0..count.total).map(move |at| (criterion, at < covered))
        };
        Totals::of(parts.flat_map(|it| &it.0).flat_map(each))
    }

    pub fn share(&self, criterion: Criterion) -> Share {
        self.0.get(&criterion).map(|it| Share { part: it.covered, total: it.total }).unwrap_or_default()
    }
}

impl Item {
    /// It is covered if any of the ways to it is.
    fn new<'s>(label: String, ways: impl Iterator<Item = &'s Reachable> + Clone) -> Item {
        let covered = ways.clone().any(|it| *it == Reachable::Reached);
        let mut inputs = ways.filter_map(|it| if let Reachable::By(input) = it { Some(input.clone()) } else { None });
        Item { label, covered, input: inputs.next().filter(|_| !covered) }
    }
}

impl Located for Reachable {
    fn spans(&mut self, _: &mut dyn FnMut(&mut Span)) {}
}

/// Each contract that the class declares for real methods.
fn contracts<'c>(code: &'c Code, class: ClassId) -> impl Iterator<Item = &'c crate::ir::Contract> {
    // Only specs call the functions of a model class.
    let hidden = Flags::MODEL
        | Flags::PRIVATE
        | if code.program.class(class).is_model() { Flags::STATIC } else { Flags::empty() };
    let methods = code.program.methods(class).filter(move |it| !it.1.flags.intersects(hidden));
    methods.filter_map(|it| code.contract(it.0)?.ok()).filter(|it| !it.cases.is_empty())
}

struct Surveyor<'a> {
    inputs: &'a Arc<Inputs>,
    options: &'a Options,
    services: &'a Services,
    selection: Selection,
    reached: BTreeSet<Hit>,
}

impl Surveyor<'_> {
    fn survey(&self, name: &str, spec: Span) -> Survey {
        let in_file = self.reached.iter().filter(|it| it.at.file == spec.file);
        let tokens = self.inputs.fingerprint(spec.file);
        let known: Vec<_> = in_file
            .map(|it| (tokens.anchor(it.at.start, false), it.at.end - it.at.start, &it.holding, &it.thrown))
            .collect();
        let found = self.services.cache.get(
            self.inputs,
            Depth::Specs,
            &("survey", name, self.options.limits, known),
            |program| {
                let code = Code::new(program);
                let verifier = self.services.verifier(&code, self.options.limits);
                let (mut inspector, mut found) = (Inspector::new(&verifier), Vec::<(Hit, Reachable)>::new());
                for class in program.qualified_class(name).into_iter() {
                    contracts(&code, class).for_each(|it| found.extend(inspector.survey_contract(it, &self.reached)));
                    code.class_spec(class)
                        .clauses
                        .iter()
                        .for_each(|it| found.extend(inspector.survey_clause(it, &self.reached)));
                }
                (found, inspector.is_stable())
            },
        );
        found.into_iter().collect()
    }

    fn class(&self, code: &Code, id: ClassId, spec: Span) -> (Class, Vec<Hit>) {
        let (program, name) = (code.program, code.program.class(id).name.clone());
        let survey = self.survey(&name, spec);
        let contract = |it: &crate::ir::Contract| {
            let at = it.place(program)?;
            let graph = Graph::new(program, it, at, &survey);
            let disjunctions: Vec<_> =
                it.disjunctions().iter().map(|it| Disjunction::new(program, it, "contract", &survey)).collect();
            let coverage = Totals::of(graph.items().chain(disjunctions.iter().flat_map(Disjunction::items)));
            Some(Contract {
                name: program.method_name(it.method),
                place: Place::new(program.snapshot(), at),
                coverage,
                graph,
                disjunctions,
            })
        };
        let mut contracts: Vec<Contract> = contracts(code, id).filter_map(contract).collect();
        let is_chosen = |name: &str| !self.selection.has_members() || self.selection.has_method(name);
        contracts.retain(|it| is_chosen(&it.name));
        contracts.sort_by(|a, b| a.place.cmp(&b.place));
        let mut disjunctions = Vec::new();
        for clause in code.class_spec(id).clauses.iter().filter(|_| is_chosen(&name)) {
            let kind = if clause.kind == ClassClauseKind::Invariant { "invariant" } else { "constraint" };
            disjunctions.extend(clause.disjunctions().iter().map(|it| Disjunction::new(program, it, kind, &survey)));
        }
        let items = || disjunctions.iter().flat_map(Disjunction::items);
        let own = Totals::of(
            items().chain(items().filter(|it| it.0 == Criterion::Rw2).map(|it| (Criterion::Invariants, it.1))),
        );
        let coverage = Totals::sum(contracts.iter().map(|it| &it.coverage).chain([&own]));
        let reached = survey.into_iter().filter(|it| it.1 == Reachable::Reached).map(|it| it.0).collect();
        (Class { class: name, coverage, contracts, disjunctions, unneeded_clauses: None }, reached)
    }
}

fn promises(program: &Program, id: ClassId) -> Vec<Promise> {
    let promise = |clause, case| Promise { clause, class: program.class(id).name.clone(), case };
    let Some(decl) = program.class(id).active_spec() else { return Vec::new() };
    let is_promise = |it: &&spec::ClassClause| {
        !it.flags.contains(Flags::PRIVATE)
            && !matches!(it.kind, spec::ClassClauseKind::Invalid(_) | spec::ClassClauseKind::Represents { .. })
    };
    let mut found: Vec<Promise> = decl.ast.clauses.iter().filter(is_promise).map(|it| promise(it.span, None)).collect();
    let methods = decl.ast.methods.iter().filter(|it| !it.modifiers.flags.contains(Flags::PRIVATE));
    for case in methods.flat_map(|it| &it.spec).flat_map(|it| &it.cases) {
        found.extend(
            case.all_clauses().into_iter().filter(|it| it.is_promise()).map(|it| promise(it.span, Some(case.span))),
        );
    }
    found.sort_by_key(|it| it.clause);
    found
}

pub fn measure(
    inputs: &Arc<Inputs>,
    options: &Options,
    services: &Services,
    progress: &dyn Progress,
    extras: Extras,
) -> Result<Coverage> {
    let mut names = measure::chosen_specs(inputs, options, services)?;
    let (tracer, program) = (Tracer::new(inputs, options, services, progress)?, Program::new(inputs, Depth::Specs));
    names.extend(tracer.traces.iter().filter(|_| options.classes.is_empty()).map(|it| it.subject.clone()));
    let (code, mut mistakes) = (Code::new(&program), Vec::new());
    let named = BTreeSet::from_iter(names).into_iter().filter_map(|it| program.qualified_class(&it));
    let named = named
        .inspect(|&it| mistakes.extend(measure::mistakes_in_spec(&code, it).into_iter().filter(|it| it.is_error())));
    let with_spec = |id: ClassId| Some((&program.class(id).name, (id, program.class(id).active_spec()?.ast.span)));
    let chosen: BTreeMap<_, _> =
        named.flat_map(|it| program.with_specified_members(it)).filter_map(with_spec).collect();
    ensure!(!chosen.is_empty() || options.is_past, "nothing to cover: found no specs; name their folder with --specs");
    let reached = tracer.traces.iter().flat_map(|it| it.hits.clone()).collect();
    let surveyor = Surveyor { inputs, options, services, selection: Selection::of(options)?, reached };
    let chosen: Vec<(ClassId, Span)> = chosen.into_values().collect();
    progress.expect(chosen.len());
    let each =
        chosen.par_iter().with_max_len(1).map(|it| surveyor.class(&code, it.0, it.1)).inspect(|_| progress.advance());
    let (mut classes, reached): (Vec<Class>, Vec<Vec<Hit>>) = each.unzip();
    for (class, &(id, _)) in classes.iter_mut().zip(&chosen).filter(|_| extras.weakens) {
        let promises = promises(&program, id);
        let idle = promises.iter().zip(tracer.are_needed(&promises)).filter(|it| !it.1).map(|it| it.0.clause);
        class.unneeded_clauses =
            Some(idle.map(|it| Label::new(&inputs.snapshot, it, &program.plain_text(it))).collect());
    }
    let traces: &[Trace] = &tracer.traces;
    mistakes.sort_by_key(|it| (&inputs.snapshot.file(it.span.file).path, it.span.start));
    mistakes.dedup();
    if options.is_blind {
        let blind = measure::Blindfold::new(inputs);
        mistakes.iter_mut().for_each(|it| blind.cover_message(it.span, &mut it.message));
    }
    Ok(Coverage {
        format: FORMAT,
        coverage: Totals::sum(classes.iter().map(|it| &it.coverage)),
        classes,
        tests: traces.len(),
        reduced: extras.reduces.then(|| reduce::tests(traces, &reached.into_iter().flatten().collect())),
        diagnostics: mistakes.iter().map(|it| crate::report::Diagnostic::new(&inputs.snapshot, it)).collect(),
    })
}
