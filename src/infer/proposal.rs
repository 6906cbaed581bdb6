//! What to add to a weak contract: the least part of the inferred one that verifies a test.

use std::sync::Arc;

use anyhow::Result;

use super::draft::{Case, Draft};
use super::files::Renderer;
use super::rounds::Rounds;
use super::subject::{Key, Subject};
use super::{Setting, Written, obstacle, prepare, written};
use crate::engine::Flaw;
use crate::measure::{self, Halves, Measurement, Options, Proposal, TestResult, Verdict};
use crate::model::{Depth, Inputs, MethodId, Program};
use crate::snapshot::{Role, Span};
use crate::syntax::Comments;
use crate::syntax::ast::spec::ClauseKind;

/// The method with this name, if the project has its source and a `.jml` file for its class.
fn find(program: &Program, name: &str) -> Option<(MethodId, String)> {
    let class = program.qualified_class(name.split('#').next()?)?;
    let id = program.methods(class).map(|it| it.0).find(|&it| program.method_name(it) == name)?;
    let top = &program.class(program.lexical_chain(class).last()?).name;
    let has_spec = program.class(class).spec.as_ref().is_some_and(|it| program.role(it.unit.file) == Role::Spec);
    let has_source = program.method(id).code.as_ref().is_some_and(|it| !program.snapshot().is_jdk_source(it.span.file));
    (has_spec && has_source && obstacle(&program.inputs, top).is_none()).then(|| (id, top.clone()))
}

/// The inputs with blanks in place of the method's contract, since only a method with none is inferred.
fn without_contract(program: &Program, id: MethodId) -> Arc<Inputs> {
    let inputs = &program.inputs;
    let Some(decl) = program.method(id).spec.as_ref().filter(|it| !program.is_hint(it.span)) else {
        return inputs.clone();
    };
    let (file, cases) = (program.snapshot().file(decl.span.file), decl.spec.iter().flat_map(|it| &it.cases));
    let starts: Vec<usize> = cases.map(|it| it.span.start as usize).collect();
    let (comments, mut text) = (Comments::of(&file.text), file.text.clone());
    let end = comments.declaration(decl.span.start).0;
    for comment in comments.all().filter(|it| it.end <= end && starts.first().is_some_and(|first| *first < it.end)) {
        text.replace_range(comment.clone(), &" ".repeat(comment.len()));
    }
    Arc::new(inputs.with_drafts(&[inputs.draft(&file.path, &text)]))
}

/// The inputs that the author's cases cover. `None` if that is all of them, or cannot be said outside those cases.
fn precondition(program: &Program, id: MethodId) -> Option<String> {
    let mut covered = Vec::new();
    for case in program.method(id).spec.iter().flat_map(|it| &it.spec).flat_map(|it| &it.cases) {
        let mut required = Vec::new();
        for clause in &case.clauses {
            match &clause.kind {
                ClauseKind::Requires(it) => required.push(program.snapshot().text(it.span)),
                ClauseKind::Old(_) | ClauseKind::Forall(_) => return None,
                _ => {}
            }
        }
        let on_one_line =
            |it: &str| it.lines().map(|it| it.trim().trim_start_matches('@')).collect::<Vec<_>>().join(" ");
        covered.push(joined(required.into_iter().map(on_one_line).collect(), " && ")?);
    }
    joined(covered, " || ")
}

fn joined(mut conditions: Vec<String>, operator: &str) -> Option<String> {
    if conditions.len() < 2 {
        return conditions.pop();
    }
    Some(conditions.iter().map(|it| format!("({it})")).collect::<Vec<_>>().join(operator))
}

/// The smaller ones come first.
fn parts(draft: &Draft) -> Vec<Vec<Case>> {
    let mut parts = Vec::new();
    for case in &draft.cases {
        let single = case.ensures.iter().map(|it| Case { ensures: vec![it.clone()], ..case.clone() });
        let bare = Case { ensures: Vec::new(), signals: None, ..case.clone() };
        parts.extend([bare].into_iter().chain(single).chain([case.clone()]).map(|it| vec![it]));
    }
    parts.push(draft.cases.clone());
    parts.dedup();
    parts
}

/// The lines of the file that are new.
fn added(file: &Written) -> Vec<String> {
    let mut old = file.before.as_deref().unwrap_or_default().lines().peekable();
    let new = file.text.lines().filter(|line| old.next_if_eq(line).is_none());
    new.filter(|it| !it.trim().is_empty()).map(str::to_owned).collect()
}

/// The author's files, to which parts of one inferred contract are added in turn.
struct Trial<'a> {
    program: &'a Program,
    setting: Setting<'a>,
    subject: Subject,
    key: Key,
}

impl Trial<'_> {
    fn files(&mut self, draft: Draft) -> Vec<Written> {
        let class = &mut self.subject.classes[self.key.1];
        class.methods.entry(self.key.2).or_default().best = draft;
        let mut renderer = Renderer::new(self.program, &self.subject, true);
        renderer.marks_file = false;
        written(&self.subject, renderer.render())
    }

    fn measure(&self, files: &[Written], classes: &[&str]) -> Result<Measurement> {
        let inputs = &self.program.inputs;
        let drafts: Vec<_> = files.iter().map(|it| inputs.draft(&it.path, &it.text)).collect();
        let options = Options {
            classes: classes.iter().map(|&it| it.to_owned()).collect(),
            halves: Halves { utility: true, correctness: false },
            is_past: true,
            ..self.setting.options.clone()
        };
        measure::measure(&Arc::new(inputs.with_drafts(&drafts)), &options, self.setting.services, &())
    }
}

/// With the files as they would then be. `None` if nothing that can be inferred helps the test.
pub fn propose(inputs: &Arc<Inputs>, test: &TestResult, setting: Setting) -> Result<Option<(Proposal, Vec<Written>)>> {
    let blame = test.reason.as_ref().and_then(|it| it.blame.as_ref());
    let Some(blame) = blame.filter(|_| test.verdict == Verdict::Unproved && !setting.options.is_blind) else {
        return Ok(None);
    };
    let program = Program::new(inputs, Depth::Source);
    let Some((id, top)) = find(&program, &blame.method) else { return Ok(None) };
    let options = Options { classes: vec![blame.method.clone()], ..setting.options.clone() };
    let (base, subjects) = prepare(&without_contract(&program, id), std::slice::from_ref(&top), "", &options)?;
    let mut rounds = Rounds::new(setting, &base, subjects);
    let is_blamed = |it: &Key| base.method_name(rounds.id(&base, *it)) == blame.method;
    let Some(key) = rounds.keys().into_iter().find(is_blamed) else { return Ok(None) };
    // The author's invariants may well need the author's preconditions.
    rounds.method_mut(key).given = precondition(&program, id).filter(|_| blame.flaw != Flaw::NoCase);
    rounds.settle_methods();
    let draft = Draft { gap: None, modifier: None, ..rounds.method(key).best.clone() };
    let mut subject = rounds.subjects.swap_remove(key.0);
    subject.spec = super::original(inputs, &top, Role::Spec, String::new());
    // Only the model fields that the clause names are added.
    subject.classes.iter_mut().flat_map(|it| &mut it.fields).for_each(|it| it.is_optional = true);
    let (mut trial, mut found) = (Trial { program: &program, setting, subject, key }, None);
    let test_name = test.name.split('(').next().unwrap_or(&test.name);
    for cases in parts(&draft).into_iter().filter(|it| !it.is_empty()) {
        let files = trial.files(Draft { cases, ..draft.clone() });
        let after = trial.measure(&files, &[test_name])?;
        let Some(after) = after.tests().find(|it| it.name == test.name) else { continue };
        let next = after.reason.as_ref().and_then(|it| it.blame.as_ref());
        if after.verdict == Verdict::Verified {
            found = Some((files, true));
            break;
        } else if after.verdict == Verdict::Unproved && next.is_some_and(|it| it.method != blame.method) {
            found.get_or_insert((files, false));
        }
    }
    let Some((files, suffices)) = found else { return Ok(None) };
    let classes = [&*top, test.name.split(['#', '$']).next().unwrap_or_default()];
    let verified = |it: Measurement| it.tests().filter(|it| it.verdict == Verdict::Verified).count();
    let gained = verified(trial.measure(&files, &classes)?).saturating_sub(verified(trial.measure(&[], &classes)?));
    let lines =
        |is_hint: bool| files.iter().filter(move |it| it.path.ends_with(".hints.jml") == is_hint).flat_map(added);
    let in_class = program.class(id.class).spec.as_ref().map(|it| it.ast.span);
    let at: Span = program.method(id).spec.as_ref().map(|it| it.span).or(in_class).unwrap_or(test.span);
    let (lines, hints) = (lines(false).collect(), lines(true).collect());
    Ok(Some((Proposal { method: blame.method.clone(), at, lines, hints, gained, suffices }, files)))
}
