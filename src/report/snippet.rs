//! Reasons and diagnostics with their source lines, as rustc shows them.

use std::borrow::Cow;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Report, classify};
use crate::engine::Reason;
use crate::measure::{MethodResult, Outcome, TestResult};
use crate::problem::Problem;
use crate::snapshot::{Role, Span};
use crate::syntax::annotations_only;

fn level(is_fault: bool, verdict: &'static str) -> Level<'static> {
    if is_fault { Level::ERROR } else { Level::WARNING }.with_name(verdict)
}

/// A second file gets the first one's arrow, since `inert` would break up the `:::` that rustc gives it.
fn render(renderer: &Renderer, group: Group) -> String {
    let with_arrow = |line: &str| {
        if line.trim_start().starts_with("::: ") { line.replacen(":::", "-->", 1) } else { line.to_owned() }
    };
    renderer.render(&[group]).split_inclusive('\n').map(with_arrow).collect()
}

impl Report<'_> {
    /// One excerpt for each file, with the first label as the main one.
    fn excerpts<'s>(&'s self, labels: Vec<(Span, &'s str)>) -> Vec<Snippet<'s, Annotation<'s>>> {
        let mut files: Vec<_> = Vec::new();
        labels.iter().for_each(|(span, _)| files.extend((!files.contains(&span.file)).then_some(span.file)));
        let excerpt = |id| {
            let file = self.snapshot.file(id);
            let is_masked = self.is_blind && matches!(file.role, Role::Source | Role::Hint | Role::BundledHint);
            let text = if is_masked { Cow::from(annotations_only(&file.text)) } else { Cow::from(&file.text) };
            let own = labels.iter().enumerate().filter(|(_, label)| label.0.file == id).map(|(at, &(span, label))| {
                let start = file.text.floor_char_boundary(span.start as usize);
                let end = file.text.floor_char_boundary(span.end as usize).max(start);
                let kind = if at == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
                kind.span(start..end).label((!label.is_empty()).then_some(label))
            });
            Snippet::source(text).path(super::printable(&file.path)).annotations(own)
        };
        files.into_iter().map(excerpt).collect()
    }

    pub(super) fn failure(
        &self,
        test: &TestResult,
        reason: &Reason,
        others: Option<String>,
        renderer: &Renderer,
    ) -> String {
        let progress = (test.assertions.part > 0)
            .then(|| format!("{} of {} assertions hold", test.assertions.part, test.assertions.total));
        self.explained(
            level(test.verdict.is_fault(), test.verdict.name()),
            &test.name,
            reason,
            [progress, others],
            renderer,
        )
    }

    pub(super) fn run_failure(&self, test: &TestResult, renderer: &Renderer) -> Option<String> {
        let (run, note) = (test.run.as_ref()?, test.shows_wrong_spec().then(|| super::WRONG_SPEC.to_owned()));
        Some(self.explained(
            level(run.outcome != Outcome::Inconclusive, run.outcome.name()),
            &test.name,
            run.reason.as_ref()?,
            [note, None],
            renderer,
        ))
    }

    pub(super) fn method_failure(&self, method: &MethodResult, reason: &Reason, renderer: &Renderer) -> String {
        self.explained(
            level(method.verdict.is_fault(), method.verdict.name()),
            &method.name,
            reason,
            [None, None],
            renderer,
        )
    }

    fn explained(
        &self,
        level: Level,
        name: &str,
        reason: &Reason,
        last: [Option<String>; 2],
        renderer: &Renderer,
    ) -> String {
        let values: Vec<String> = reason.values.iter().map(|(name, value)| format!("{name}: {value}")).collect();
        let notes = (!values.is_empty())
            .then(|| values.join("\n"))
            .into_iter()
            .chain(reason.notes.iter().cloned())
            .chain(last.into_iter().flatten());
        let group = Group::with_title(level.primary_title(name))
            .elements(
                self.excerpts([(reason.span, reason.message.as_str())].into_iter().chain(reason.labels()).collect()),
            )
            .elements(notes.map(|note| Level::NOTE.message(note)));
        render(renderer, group)
    }

    pub(super) fn assumption(&self, test: &TestResult, renderer: &Renderer) -> String {
        let labels = test.assumptions.iter().map(|&span| (span, "taken on trust")).collect();
        let title = Level::NOTE.primary_title(format!("{} rests on an `assume`", test.name));
        render(renderer, title.elements(self.excerpts(labels)))
    }

    /// A finding under its code. The first label is the main one.
    pub fn remark(
        &self,
        (code, is_error): (&str, bool),
        title: &str,
        labels: Vec<(Span, &str)>,
        notes: [Option<&str>; 2],
        is_styled: bool,
    ) -> String {
        let messages =
            [Level::NOTE, Level::HELP].into_iter().zip(notes).filter_map(|(level, text)| Some(level.message(text?)));
        let level = if is_error { Level::ERROR } else { Level::WARNING };
        let group = level.primary_title(title).id(code).elements(self.excerpts(labels)).elements(messages);
        render(&super::renderer(is_styled), group)
    }

    pub(super) fn diagnostic(&self, problem: &Problem, more: usize, renderer: &Renderer) -> String {
        let (code, severity) = classify(problem);
        let level = if severity == "error" { Level::ERROR } else { Level::WARNING };
        let note = (more > 0).then(|| Level::NOTE.message(format!("and so in {}", super::counted(more, "more place"))));
        let group = level.primary_title(&problem.message).id(code).elements(self.excerpts(vec![(problem.span, "")]));
        render(renderer, group.elements(note))
    }
}
