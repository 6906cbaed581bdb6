//! Searching call sequences, with every argument unknown, for a clause that one breaks.

use std::collections::BTreeSet;

use super::run::Run;
use super::{Refusal, Reply, Session};
use crate::model::{MethodId, Type};
use crate::report::counted;
use crate::snapshot::Span;
use crate::syntax::ast::Flags;

const MAX_STEPS: usize = 5000;

/// A statement, with the types of its unknowns.
type Move = (String, Vec<Type>);

#[derive(Default)]
struct Found {
    text: String,
    broken: BTreeSet<Span>,
    /// Clauses that were assumed, and calls that could not be made.
    notes: BTreeSet<String>,
    steps: usize,
}

impl<'a> Session<'a> {
    fn move_of(&self, start: &str, method: MethodId) -> Option<Move> {
        let types: Vec<Type> =
            self.program.known_signature(method)?.params.iter().map(|it| self.program.erasure(it)).collect();
        Some((format!("{start}({})", vec!["?"; types.len()].join(", ")), types))
    }

    /// The ways to get an object, if the run has none, and the calls that may change one.
    fn moves(&self) -> (Vec<Move>, Vec<Move>) {
        let (program, code, class) = (self.program, self.verifier.code, self.class);
        let (name, variables) = (program.show(&class.into()), &self.now().prompt.variables);
        let mut objects: Vec<&str> = variables
            .iter()
            .filter(|it| it.ty.class().is_some_and(|it| program.is_subclass(it, class)))
            .map(|it| &*it.name)
            .collect();
        let is_usable = |id: MethodId| {
            program.method(id).flags & (Flags::PRIVATE | Flags::MODEL | Flags::HELPER) == Flags::empty()
                && code.cases(id, class).is_ok_and(|it| !it.is_empty())
        };
        let members = || program.ancestors(class).flat_map(|it| program.methods(it)).filter(|it| is_usable(it.0));
        let (mut starts, mut calls) = (Vec::new(), Vec::new());
        if objects.is_empty() {
            for (id, method) in members().filter(|it| it.0.class == class) {
                let is_factory = method.is_static()
                    && program.known_signature(id).is_some_and(|it| it.result.class() == Some(class));
                let start = if is_factory { format!("{name}.{}", method.name) } else { format!("new {name}") };
                let is_maker = is_factory || (method.is_constructor() && !program.class(class).is_abstract());
                starts.extend(is_maker.then(|| self.move_of(&format!("{name} it = {start}"), id)).flatten());
            }
            starts.extend(starts.is_empty().then(|| (format!("{name} it = ?"), vec![class.into()])));
            objects.push("it");
        }
        let is_mutator = |id: MethodId| {
            !code.is_pure(id) && program.declarations(id, class)[0] == id && id.class != program.known.object
        };
        for (id, method) in members().filter(|it| !it.1.is_constructor() && is_mutator(it.0)) {
            let receivers = if method.is_static() { vec![&*name] } else { objects.clone() };
            calls.extend(receivers.into_iter().filter_map(|it| self.move_of(&format!("{it}.{}", method.name), id)));
        }
        (starts, calls)
    }

    /// The runs after one of the moves that are worth going on from.
    fn successors(&self, from: &Run<'a>, moves: &[Move], is_start: bool, found: &mut Found) -> Vec<Run<'a>> {
        let mut runs = Vec::new();
        for (text, types) in moves {
            found.steps += 1;
            let outcomes = match self.step(from, text, Some(types)) {
                Ok((outcomes, _)) => outcomes,
                // A state in which no case applies is nothing to report.
                Err(why) if why.contains(" in\n") => continue,
                Err(why) => {
                    found.notes.insert(format!("`{text}` was not explored: {}", why.lines().next().unwrap_or("")));
                    continue;
                }
            };
            for outcome in outcomes {
                let fresh = outcome.violations.iter().filter(|it| found.broken.insert(it.0));
                found.text.extend(fresh.map(|it| format!("violation: {}", it.1)));
                found.notes.extend(outcome.notes);
                let is_new = if is_start {
                    outcome.run.steps.last().is_some_and(|it| it.thrown.is_none())
                } else {
                    outcome.changes
                };
                runs.extend((is_new && outcome.violations.is_empty()).then_some(outcome.run));
            }
        }
        runs
    }

    /// Goes breadth first, so each violation comes with a shortest sequence.
    pub(super) fn explore(&self, depth: usize) -> Result<Reply, Refusal> {
        let ((starts, calls), mut found) = (self.moves(), Found::default());
        let mut runs = if starts.is_empty() {
            vec![self.now().clone()]
        } else {
            self.successors(self.now(), &starts, true, &mut found)
        };
        if runs.is_empty() && found.broken.is_empty() {
            return Err(found.notes.into_iter().next().unwrap_or("no constructor can return".to_owned()));
        }
        let mut done = 0;
        while done < depth && !runs.is_empty() && found.steps + runs.len() * calls.len() <= MAX_STEPS {
            done += 1;
            let next = runs.iter().flat_map(|it| self.successors(it, &calls, false, &mut found));
            runs = next.filter(|_| done < depth).collect();
        }
        let (mut text, is_whole) = (found.text, done == depth || runs.is_empty());
        text.extend(found.notes.iter().map(|it| format!("note: {it}\n")));
        let verdict =
            if found.broken.is_empty() { "no violation".to_owned() } else { counted(found.broken.len(), "violation") };
        text += &format!("{verdict} in sequences of up to {}\n", counted(if is_whole { depth } else { done }, "call"));
        text.extend((!is_whole).then(|| format!("longer ones would take more than {MAX_STEPS} steps\n")));
        Ok(Reply { has_violation: !found.broken.is_empty(), ..text.into() })
    }
}
