//! A run of statements, and what one more can lead to.

use std::sync::Arc;

use super::{Refusal, Session};
use crate::engine::{Animation, Behavior, HazardKind, Valuation};
use crate::ir::{ExprKind, Line};
use crate::lower::Prompt;
use crate::model::Type;
use crate::snapshot::Span;
use crate::syntax::ast::StmtKind;

/// A statement as it was typed.
#[derive(Clone)]
pub(super) struct Step {
    /// The text around its unknowns.
    pieces: Vec<String>,
    types: Vec<Type>,
    /// The variable that it declares.
    pub variable: Option<Arc<str>>,
    /// Java takes it as a statement, and not only as a value.
    pub is_statement: bool,
    pub thrown: Option<Type>,
}

#[derive(Clone)]
pub(super) struct Run<'a> {
    pub animation: Animation<'a>,
    pub prompt: Prompt,
    pub steps: Vec<Step>,
}

/// One behaviour of a statement.
pub(super) struct Outcome<'a> {
    pub label: String,
    pub run: Run<'a>,
    pub changes: bool,
    pub result: Option<String>,
    /// Each after its clause.
    pub violations: Vec<(Span, String)>,
    pub notes: Vec<String>,
}

impl Run<'_> {
    /// Each statement without its `;`. `null` is given the type that chose the overload, by `cast`.
    pub fn statements(&self, values: Option<&Valuation>, cast: &dyn Fn(&Type) -> String) -> Vec<String> {
        let mut values = values.into_iter().flatten();
        let mut fill = |ty: &Type| match values.next().and_then(Option::as_deref) {
            Some("null") => format!("{}null", cast(ty)),
            value => value.unwrap_or("?").to_owned(),
        };
        let mut text = |step: &Step| {
            let rest: String = step.types.iter().zip(&step.pieces[1..]).map(|(ty, after)| fill(ty) + after).collect();
            step.pieces[0].clone() + &rest
        };
        self.steps.iter().map(&mut text).collect()
    }

    pub fn listing(&self, values: Option<&Valuation>) -> String {
        self.statements(values, &|_| String::new()).iter().map(|it| format!("    {it};\n")).collect()
    }
}

impl<'a> Session<'a> {
    fn quote(&self, clause: Span) -> String {
        format!("`{}` ({})", self.program.plain_text(clause), self.program.snapshot().place(clause))
    }

    fn outcome(&self, behavior: Behavior<'a>, line: &Line, mut run: Run<'a>) -> Outcome<'a> {
        let Behavior { cases, thrown, changes, breaches, next } = behavior;
        let ending = thrown.as_ref().map_or("returns".to_owned(), |it| format!("throws {}", self.program.show(it)));
        let cases: Vec<String> = cases.into_iter().map(|it| self.quote(it)).collect();
        run.prompt.forget(|slot| !next.has_value(slot));
        run.steps.last_mut().into_iter().for_each(|it| it.thrown.clone_from(&thrown));
        run.animation = next;
        let (mut violations, mut notes) = (Vec::new(), Vec::new());
        for breach in breaches {
            let clause = format!("the {} {}", breach.word, self.quote(breach.clause));
            match breach.inputs {
                Some(inputs) => {
                    violations.push((breach.clause, format!("{clause} is broken by\n{}", run.listing(Some(&inputs)))))
                }
                None => notes.push(format!("the postcondition does not establish {clause}, so it is assumed")),
            }
        }
        let label = if cases.is_empty() { String::new() } else { format!("{ending}, by {}", cases.join(" and ")) };
        let is_unnamed = thrown.is_none() && run.steps.last().is_some_and(|it| it.variable.is_none());
        let result = line
            .result
            .clone()
            .filter(|_| is_unnamed)
            .map(|(slot, ty)| ("result".to_owned(), ExprKind::Local(slot).typed(ty, line.span)));
        Outcome { label, changes, violations, notes, result: None, run }.with_result(result, line.slots)
    }

    /// The behaviours that the statement can have, and warnings of inputs for which it has none.
    pub(super) fn step(
        &self,
        from: &Run<'a>,
        text: &str,
        types: Option<&[Type]>,
    ) -> Result<(Vec<Outcome<'a>>, String), Refusal> {
        let at = self.place_of(text);
        let (written, unknowns) = crate::syntax::typed_statement(text, at).map_err(|it| self.mistake(&it, at))?;
        let (mut line, prompt) = from
            .prompt
            .line(self.verifier.code, &written, unknowns.len(), types)
            .map_err(|it| self.mistake(&it, at))?;
        let found = from.animation.step(&line).map_err(|it| self.refusal(&it, at))?;
        let whole = text[..written.span.end as usize].trim_end().trim_end_matches(';');
        let starts = [0].into_iter().chain(unknowns.iter().map(|it| it.end as usize));
        let pieces = starts
            .zip(unknowns.iter().map(|it| it.start as usize).chain([whole.len()]))
            .map(|it| whole[it.0..it.1].to_owned());
        let step = Step {
            pieces: pieces.collect(),
            types: line.unknowns.iter().map(|it| it.ty.clone()).collect(),
            variable: if let StmtKind::Declare(all) = &written.kind {
                all.last().map(|it| it.name.clone())
            } else {
                None
            },
            is_statement: !matches!(&written.kind, StmtKind::Expr(it) if !it.is_statement()),
            thrown: None,
        };
        let run = Run { prompt, steps: [&from.steps[..], &[step]].concat(), animation: from.animation.clone() };
        let mut warnings = String::new();
        for hazard in found.hazards {
            let clause = hazard.clause.map(|it| self.quote(it)).unwrap_or_default();
            let what = match hazard.kind {
                HazardKind::NoCase if clause.is_empty() => "no case applies".to_owned(),
                HazardKind::NoCase => format!("the precondition {clause} does not hold"),
                HazardKind::Diverges => format!("the call may diverge, by {clause},"),
                HazardKind::Waits => format!("the call waits until {clause}"),
            };
            warnings += &format!(
                "{}{what} in\n{}",
                if found.behaviors.is_empty() { "" } else { "left out: " },
                run.listing(Some(&hazard.inputs))
            );
        }
        if found.behaviors.is_empty() {
            return Err(if warnings.is_empty() {
                "the contract allows this call no way to end".to_owned()
            } else {
                warnings.trim_end().to_owned()
            });
        }
        // A search shows no results.
        line.result = line.result.filter(|_| types.is_none());
        Ok((found.behaviors.into_iter().map(|it| self.outcome(it, &line, run.clone())).collect(), warnings))
    }
}

impl Outcome<'_> {
    fn with_result(self, value: Option<(String, crate::ir::Expr)>, slots: u32) -> Self {
        Outcome { result: self.run.animation.show(value.as_slice(), slots).ok().and_then(|mut it| it.pop()), ..self }
    }
}
