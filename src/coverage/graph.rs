//! A contract's behaviour graph: the call, the cases that apply together, an ending, and the exit.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Criterion, Item};
use crate::engine::{Hit, Reachable, Survey};
use crate::ir::{Case, Contract};
use crate::model::Program;
use crate::snapshot::Span;

/// In the order in which a path passes them.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Stop {
    Call,
    /// The position of a case, and whether this is the case itself and not one that it is nested in.
    Case(usize, bool),
    Ending(Option<String>),
    Exit,
}

#[derive(Serialize)]
struct Node {
    kind: &'static str,
    label: String,
    /// The preconditions that it adds.
    condition: Option<String>,
    line: Option<u32>,
    covered: bool,
    /// Where it is drawn.
    column: usize,
    row: usize,
}

#[derive(Serialize)]
struct Edge {
    from: usize,
    to: usize,
    covered: bool,
}

#[derive(Serialize)]
pub struct Path {
    nodes: Vec<usize>,
    #[serde(flatten)]
    pub item: Item,
}

/// It holds only what lies on a consistent path.
#[derive(Serialize)]
pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    pub paths: Vec<Path>,
}

/// The cases that are nested in one with this one, by position.
fn siblings(contract: &Contract, at: usize) -> Vec<usize> {
    (0..contract.cases.len()).filter(|&it| contract.cases[it].span == contract.cases[at].span).collect()
}

fn stops(contract: &Contract, hit: &Hit) -> Vec<Stop> {
    let mut stops = vec![Stop::Call];
    for &at in &hit.holding {
        let family = siblings(contract, at);
        let outer = Stop::Case(family[0], false);
        stops.extend((family.len() > 1 && !stops.contains(&outer)).then_some(outer));
        stops.push(Stop::Case(at, true));
    }
    stops.extend([Stop::Ending(hit.thrown.clone()), Stop::Exit]);
    stops
}

fn node(program: &Program, contract: &Contract, stop: &Stop) -> Node {
    let plain = |kind, label: &str| Node {
        kind,
        label: label.to_owned(),
        condition: None,
        line: None,
        covered: false,
        column: 0,
        row: 0,
    };
    let (at, is_leaf) = match stop {
        Stop::Call => return plain("call", "call"),
        Stop::Ending(None) => return plain("ending", "returns"),
        Stop::Ending(Some(thrown)) => return plain("ending", thrown),
        Stop::Exit => return plain("exit", "exit"),
        Stop::Case(at, is_leaf) => (*at, *is_leaf),
    };
    let (case, family) = (&contract.cases[at], siblings(contract, at));
    let has = |case: &Case, span: Span| case.preconditions().any(|it| it.span == span);
    let is_shared = |span: &Span| family.len() > 1 && family.iter().all(|&it| has(&contract.cases[it], *span));
    let own: Vec<Span> = case.preconditions().map(|it| it.span).filter(|it| is_shared(it) != is_leaf).collect();
    let place = own.first().copied().unwrap_or(case.span);
    let label = if is_leaf { format!("case {}", at + 1) } else { format!("cases {}–{}", at + 1, at + family.len()) };
    Node {
        condition: Some(own.iter().map(|&it| program.plain_text(it)).collect::<Vec<_>>().join(" && "))
            .filter(|it| !it.is_empty()),
        line: Some(program.snapshot().file(place.file).position(place.start).0),
        ..plain("case", &label)
    }
}

impl Graph {
    pub fn new(program: &Program, contract: &Contract, at: Span, survey: &Survey) -> Graph {
        let ways: Vec<_> =
            survey.iter().filter(|it| it.0.at == at).map(|(hit, it)| (stops(contract, hit), it)).collect();
        let mut all: Vec<&Stop> = ways.iter().flat_map(|it| &it.0).collect();
        all.sort();
        all.dedup();
        let mut nodes: Vec<Node> = all.iter().map(|it| node(program, contract, it)).collect();
        let (mut edges, mut paths) = (BTreeMap::<(usize, usize), bool>::new(), Vec::new());
        for (stops, reachable) in &ways {
            let passed: Vec<usize> = stops.iter().filter_map(|it| all.binary_search(&it).ok()).collect();
            let is_covered = **reachable == Reachable::Reached;
            passed.iter().for_each(|&it| nodes[it].covered |= is_covered);
            passed.windows(2).for_each(|pair| *edges.entry((pair[0], pair[1])).or_default() |= is_covered);
            let cases =
                passed.iter().filter(|&&it| matches!(all[it], Stop::Case(_, true))).map(|&it| &*nodes[it].label);
            let ending = match &stops[stops.len() - 2] {
                Stop::Ending(Some(thrown)) => format!("throws {thrown}"),
                _ => "returns".to_owned(),
            };
            let label = format!("{}, {ending}", cases.collect::<Vec<_>>().join(" and "));
            paths.push(Path { nodes: passed, item: Item::new(label, [*reachable].into_iter()) });
        }
        let mut graph = Graph {
            nodes,
            edges: edges.into_iter().map(|((from, to), covered)| Edge { from, to, covered }).collect(),
            paths,
        };
        graph.lay_out(&all);
        graph
    }

    /// Each case and each ending has a row of its own, and each edge leads to the right.
    fn lay_out(&mut self, stops: &[&Stop]) {
        for edge in &self.edges {
            self.nodes[edge.to].column = self.nodes[edge.to].column.max(self.nodes[edge.from].column + 1);
        }
        let last = self.nodes.last().map_or(0, |it| it.column);
        let (mut cases, mut endings) = (0.., 0..);
        for (node, stop) in self.nodes.iter_mut().zip(stops) {
            match stop {
                Stop::Case(_, true) => node.row = cases.next().unwrap_or(0),
                Stop::Case(..) => node.row = cases.start,
                Stop::Ending(_) => (node.column, node.row) = (last - 1, endings.next().unwrap_or(0)),
                Stop::Call | Stop::Exit => {}
            }
        }
    }

    pub fn items(&self) -> impl Iterator<Item = (Criterion, bool)> {
        let nodes = self.nodes.iter().map(|it| (Criterion::Nodes, it.covered));
        let edges = self.edges.iter().map(|it| (Criterion::Edges, it.covered));
        nodes.chain(edges).chain(self.paths.iter().map(|it| (Criterion::Paths, it.item.covered)))
    }
}
