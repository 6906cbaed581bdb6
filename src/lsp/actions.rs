//! Code actions: fixes, drafts from the Javadoc, and inferred contracts.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::checker::Checked;
use super::diagnostics::{Diagnostic, Stage};
use super::mistakes;
use super::symbols::{classes_in, declarations};
use super::view::{View, position};
use crate::cache::Cache;
use crate::infer::{self, Setting, Written};
use crate::measure::{self, Halves, Services, Verdict, simple};
use crate::model::{Depth, MethodId, Program};
use crate::skeleton;
use crate::snapshot::{Role, Span};
use crate::solver::Pool;
use crate::syntax::Comments;

const INFER: &str = "fctd.infer";
const DRAFT: &str = "fctd.draft";
const PROPOSE: &str = "fctd.propose";
pub const COMMANDS: [&str; 3] = [INFER, DRAFT, PROPOSE];

fn command(title: String, name: &str, argument: &str) -> Value {
    json!({ "title": title, "kind": "quickfix", "command": { "title": title, "command": name, "arguments": [argument] } })
}

/// The edits are all of one file.
fn fix(view: &View, title: String, edits: &[(Span, String)]) -> Option<Value> {
    let changes: Value = edits.iter().map(|it| json!({ "range": view.range(it.0), "newText": it.1 })).collect();
    Some(
        json!({ "title": title, "kind": "quickfix", "edit": { "changes": { view.uri(edits.first()?.0.file)?: changes } } }),
    )
}

/// A cursor anywhere on its lines will do.
fn touches(view: &View, span: Span, at: Span) -> bool {
    let line = |offset| view.file(at.file).position(offset).0;
    span.file == at.file && line(span.start) <= line(at.end) && line(at.start) <= line(span.end)
}

/// For a message that quotes a name, and ends in "did you mean `other`?".
fn respelling(view: &View, span: Span, message: &str) -> Option<Value> {
    let (meant, text) = (message.strip_suffix("`?")?.rsplit_once("did you mean `")?.1, view.inputs.snapshot.text(span));
    let written = crate::syntax::words(text).min_by_key(|it| strsim::osa_distance(it, meant))?;
    let start = span.start + (written.as_ptr().addr() - text.as_ptr().addr()) as u32;
    fix(
        view,
        format!("Write `{meant}`"),
        &[(Span { start, end: start + written.len() as u32, ..span }, meant.to_owned())],
    )
}

fn from_javadoc(view: &View, program: &Program, id: MethodId, name: Span) -> Option<Value> {
    let text = &view.file(name.file).text;
    let first = Comments::of(text).declaration(name.start).0;
    let before = &text[text[..first].rfind('\n').map_or(0, |it| it + 1)..first];
    let indent = &before[..before.len() - before.trim_start().len()];
    let lines: String = skeleton::contract(program, id).iter().map(|it| format!("{it}\n{indent}")).collect();
    let at = Span { start: first as u32, end: first as u32, ..name };
    fix(view, "Draft a contract from the Javadoc".to_owned(), &[(at, lines)])
}

fn for_declarations(view: &View, at: Span) -> Vec<Value> {
    let (program, mut found) = (Program::new(&view.inputs, Depth::Source), Vec::new());
    let is_spec = view.inputs.role(at.file) == Role::Spec;
    for class in classes_in(&program, at.file).into_iter().filter(|&it| !program.class(it).is_test_code) {
        let own = program.class(class);
        let top = &program.class(program.lexical_chain(class).last().unwrap_or(class)).name;
        let can_infer = !view.config.blind && own.code.is_some() && infer::obstacle(&view.inputs, top).is_none();
        if own.outer.is_none() && own.spec.iter().chain(&own.code).any(|it| touches(view, it.ast.span, at)) {
            found.extend(
                can_infer.then(|| command(format!("Infer the missing contracts of {}", own.simple), INFER, top)),
            );
            if own.spec.is_none() {
                found.push(command(format!("Draft a spec of {} from its Javadoc", own.simple), DRAFT, top));
            }
        }
        for (id, method) in program.methods(class) {
            let Some(name) = declarations(&program, id).find(|&it| touches(view, it, at)) else { continue };
            if method.spec.iter().all(|it| it.spec.as_ref().is_ok_and(|it| it.cases.is_empty())) {
                let title = format!("Infer a contract for {}", program.show_method(id));
                found.extend(
                    (can_infer && method.code.is_some()).then(|| command(title, INFER, &program.method_name(id))),
                );
                found.extend(is_spec.then(|| from_javadoc(view, &program, id, name)).flatten());
            }
        }
    }
    found
}

pub fn offer(view: &View, at: Span, results: &[Checked], services: &Services) -> Result<Value> {
    let mut found = Vec::new();
    if !view.is_own(at.file) {
        return Ok(json!([]));
    }
    for finding in mistakes::of_spec(view, at.file, services)?.findings.iter().filter(|it| touches(view, it.span, at)) {
        found.extend(respelling(view, finding.span, &finding.message));
        found.extend(fix(view, "Rewrite this in standard JML".to_owned(), &finding.edits));
    }
    for problem in mistakes::of_code(view, at.file).iter().filter(|it| touches(view, it.span, at)) {
        found.extend(respelling(view, problem.span, &problem.message));
    }
    let tests = results.iter().filter_map(|it| it.verdicts(Stage::Tests)).flat_map(|it| it.tests());
    for test in tests.filter(|it| it.verdict == Verdict::Unproved && !view.config.blind) {
        let Some((blame, failure)) =
            test.reason.as_ref().and_then(|it| it.blame.as_ref()).zip(Diagnostic::of_test(test))
        else {
            continue;
        };
        let class = blame.method.split('#').next().unwrap_or_default();
        let mut tops = class.match_indices('.').map(|it| &class[..it.0]).chain([class]);
        let top = tops.find(|it| view.inputs.declaring(it).iter().any(|&it| view.inputs.role(it) == Role::Source));
        let Some(top) = top.filter(|_| [failure.span].into_iter().chain(blame.clause).any(|it| touches(view, it, at)))
        else {
            continue;
        };
        found.push(if view.has_spec(top) {
            command(format!("Add what {} needs to {}", simple(&test.name), simple(&blame.method)), PROPOSE, &test.name)
        } else {
            command(format!("Infer a spec of {}", simple(top)), INFER, top)
        });
    }
    found.extend(for_declarations(view, at));
    let mut seen = Vec::new();
    found.retain(|it| {
        let is_new = !seen.contains(it);
        seen.push(it.clone());
        is_new
    });
    Ok(found.into())
}

/// The files as the command would have them.
pub fn perform(view: &View, params: &Value) -> Result<Vec<Written>> {
    let name = params["arguments"][0].as_str().context("the command needs a class, a method or a test")?;
    let folder = view.config.spec_folder().context("`specs` names no folder to write into")?;
    // An edit must not cancel this, so it has solvers of its own.
    let services = Services { cache: Cache::default(), solvers: Pool::new() };
    let options = view.options(&[name.to_owned()], Halves { utility: true, correctness: false });
    let (setting, program) =
        (Setting { options: &options, services: &services, progress: &() }, Program::new(&view.inputs, Depth::Source));
    let top = || {
        let class = program.qualified_class(name.split('#').next()?)?;
        program.lexical_chain(class).last()
    };
    ensure!(params["command"] == DRAFT || !view.config.blind, "inference reads the source, which --blind hides");
    let files = match params["command"].as_str().unwrap_or_default() {
        PROPOSE => {
            let measured = measure::measure(&view.inputs, &options, &services, &())?;
            let test = measured.tests().find(|it| it.name == name).context("the test is gone")?;
            infer::propose(&view.inputs, test, setting)?.map(|it| it.1).unwrap_or_default()
        }
        INFER => {
            let class = program.class(top().context("the class is gone")?).name.clone();
            ensure!(infer::obstacle(&view.inputs, &class).is_none(), "the spec of {class} has to be mended first");
            let options = crate::measure::Options {
                classes: vec![if name.contains('#') { name } else { &class }.to_owned()],
                ..options.clone()
            };
            infer::infer(&view.inputs, &[class], &folder.to_string_lossy(), Setting { options: &options, ..setting })?
                .files
        }
        DRAFT => {
            let class = top().filter(|&it| !view.has_spec(&program.class(it).name)).context("the class has a spec")?;
            let path = folder.join(program.class(class).name.replace('.', "/") + ".jml").display().to_string();
            vec![Written { path, before: None, text: skeleton::write(&program, class) }]
        }
        other => bail!("there is no command {other}"),
    };
    ensure!(!files.is_empty(), "nothing that helps could be inferred and proved");
    Ok(files)
}

/// Only the lines between the first and the last that differ are replaced.
pub fn edit(view: &View, files: &[Written]) -> Result<Value> {
    let mut changes = Vec::new();
    for Written { path, before, text } in files {
        view.config.bounds.check_write(Path::new(path), "--specs")?;
        let (uri, start) =
            (view.uri_of_path(path).context("its path has no URI")?, json!({ "line": 0, "character": 0 }));
        let present = view.inputs.snapshot.find(path, Role::Spec.of_file(path)).map(|it| view.file(it));
        let is_unchanged =
            present.map(|it| &it.text) == before.as_ref() && (before.is_some() || !Path::new(path).exists());
        ensure!(is_unchanged, "{path} has changed meanwhile, and is left as it is");
        let change = if let Some(file) = present {
            let same = |pair: &(&str, &str)| pair.0 == pair.1;
            let head: usize = file
                .text
                .split_inclusive('\n')
                .zip(text.split_inclusive('\n'))
                .take_while(same)
                .map(|it| it.0.len())
                .sum();
            let [old, new] = [&file.text, text].map(|it| it[head..].split_inclusive('\n').rev());
            let tail: usize = old.zip(new).take_while(same).map(|it| it.0.len()).sum();
            let range =
                json!({ "start": position(file, head as u32), "end": position(file, (file.text.len() - tail) as u32) });
            json!({ "range": range, "newText": text[head..text.len() - tail] })
        } else {
            changes.push(json!({ "kind": "create", "uri": uri }));
            json!({ "range": { "start": start, "end": start }, "newText": text })
        };
        let version = view.opened(path).and_then(|it| it.version);
        changes.push(json!({ "textDocument": { "uri": uri, "version": version }, "edits": [change] }));
    }
    Ok(json!({ "documentChanges": changes }))
}
