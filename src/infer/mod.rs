//! First drafts of specs, inferred from the library's source and then proved.
//!
//! `walk` runs each method on unknown values, which `sym` represents. `draft` turns its exits into a contract, and
//! `files` into text. That text is all that the prover gets, so it trusts nothing else here.

mod confirm;
mod describe;
mod documentation;
mod draft;
mod effort;
mod fields;
mod files;
mod invariants;
mod judge;
mod layout;
mod proposal;
mod rounds;
mod subject;
mod sym;
mod walk;

use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use crate::flow::Flow;
use crate::lower::Code;
use crate::measure::{Options, Progress, Selection, Services};
use crate::model::{Depth, Inputs, MethodId, Program};
use crate::skeleton;
use crate::snapshot::{Role, Span};
use crate::syntax::Comments;
use crate::syntax::ast::Flags;
pub use proposal::propose;
use rounds::Rounds;
use subject::{Original, Subject};

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub options: &'a Options,
    pub services: &'a Services,
    pub progress: &'a dyn Progress,
}

/// A file to write.
pub struct Written {
    pub path: String,
    /// `None` for a new one.
    pub before: Option<String>,
    pub text: String,
}

/// Of the public methods that had no contract.
#[derive(Default)]
pub struct Tally {
    pub methods: usize,
    pub with_contract: usize,
    pub with_postcondition: usize,
    /// Their contracts leave some inputs out.
    pub with_gap: usize,
}

pub struct Inferred {
    pub files: Vec<Written>,
    pub tally: Tally,
    /// Where the source and its Javadoc disagree.
    pub disagreements: Vec<(Span, String)>,
}

/// Why no spec can be inferred for the class, if that is so.
pub fn obstacle(inputs: &Inputs, class: &str) -> Option<String> {
    let files = inputs.declaring(class);
    let source = files.iter().copied().find(|&it| inputs.role(it) == Role::Source)?;
    let spec = files.iter().copied().find(|&it| inputs.role(it) == Role::Spec);
    let own = files.iter().filter(|&&it| matches!(inputs.role(it), Role::Source | Role::Spec | Role::Hint));
    let mut units = own.map(|&it| inputs.unit(it));
    let broken = units.find_map(|unit| {
        unit.classes.iter().find_map(|it| it.broken.clone()).or(unit
            .problems
            .iter()
            .find(|it| (it.span.file != source || spec.is_none()) && it.is_error())
            .cloned())
    });
    match broken {
        Some(problem) => Some(format!("{}: {}", inputs.snapshot.place(problem.span), problem.message)),
        None if spec.is_none() && inputs.is_own_spec(source) => {
            Some("its source has JML, which a `.jml` file would replace".to_owned())
        }
        None if spec.is_some_and(|it| !inputs.snapshot.file(it).path.to_lowercase().ends_with(".jml")) => {
            Some("its spec is a `.java` file".to_owned())
        }
        None => None,
    }
}

/// The class's file of this role, or else a new one at `path`.
fn original(inputs: &Inputs, class: &str, role: Role, path: String) -> Original {
    match inputs.declaring(class).iter().find(|&&it| inputs.role(it) == role).map(|&it| inputs.snapshot.file(it)) {
        Some(file) => Original { path: file.path.clone(), text: file.text.clone(), is_new: false },
        None => Original { path, text: String::new(), is_new: true },
    }
}

/// The methods that some class of the source overrides. Their contracts hold only of their own bodies.
fn overridden(flow: Flow) -> Vec<MethodId> {
    let (program, inputs) = (flow.code.program, &flow.code.program.inputs);
    let own = inputs.class_names(|it| inputs.role(it) == Role::Source).into_iter().map(str::to_owned);
    let names: Vec<String> = own.chain(inputs.snapshot.archived_classes()).collect();
    let of_class = |class| {
        let methods = program.methods(class).filter(|it| it.1.code.is_some() && it.1.is_virtual());
        methods.flat_map(move |it| program.declarations(it.0, class).into_iter().skip(1))
    };
    let tops = names.par_iter().filter_map(|it| program.top_level(it));
    tops.flat_map_iter(|top| flow.nest(top).classes.iter().map(|it| it.class).flat_map(of_class)).collect()
}

/// The inputs with a bare spec for each of the classes that has none, and the methods in them that are to be inferred.
fn prepare(
    inputs: &Arc<Inputs>,
    classes: &[String],
    folder: &str,
    options: &Options,
) -> Result<(Program, Vec<Subject>)> {
    let (found, mut subjects, mut drafts) = (Program::new(inputs, Depth::Source), Vec::new(), Vec::new());
    for (name, class) in classes.iter().filter_map(|it| Some((it, found.top_level(it)?))) {
        let stem = format!("{folder}/{}", name.replace('.', "/"));
        let mut spec = original(inputs, name, Role::Spec, format!("{stem}.jml"));
        let beside = spec.path.rsplit_once('.').map_or(stem, |it| it.0.to_owned());
        if spec.is_new {
            spec.text = skeleton::write_bare(&found, class);
            drafts.push(inputs.draft(&spec.path, &spec.text));
        }
        let hints = original(inputs, name, Role::Hint, format!("{beside}.hints.jml"));
        subjects.push(Subject { name: name.clone(), spec, hints, classes: Vec::new() });
    }
    let base = Program::new(&Arc::new(inputs.with_drafts(&drafts)), Depth::Source);
    {
        let (code, known) = (Code::new(&base), Default::default());
        let flow = Flow { code: &code, known: &known };
        let overridden = overridden(flow);
        subjects.par_iter_mut().for_each(|subject| {
            subject.classes =
                base.top_level(&subject.name).map(|it| subject::classes_of(flow, it, &overridden)).unwrap_or_default();
        });
    }
    subjects.retain(|it| !it.classes.is_empty());
    let selection = Selection::of(options)?;
    if selection.has_members() {
        let all = subjects.iter().flat_map(|it| &it.classes).flat_map(|it| base.methods(it.id(&base)));
        let names: Vec<String> = all.map(|it| base.method_name(it.0)).collect();
        selection.require_members(&names.iter().map(|it| ("", &**it)).collect::<Vec<_>>())?;
        for subject in &mut subjects {
            subject.classes.iter_mut().for_each(|it| it.narrow(&base, &selection, subject.spec.is_new));
        }
    }
    Ok((base, subjects))
}

/// `classes` are top-level classes of the source. New files go below `folder`.
pub fn infer(inputs: &Arc<Inputs>, classes: &[String], folder: &str, setting: Setting) -> Result<Inferred> {
    let (base, subjects) = prepare(inputs, classes, folder, setting.options)?;
    let mut rounds = Rounds::new(setting, &base, subjects);
    rounds.settle_invariants(false);
    rounds.settle_methods();
    rounds.settle_invariants(true);
    rounds.confirm()?;
    Ok(results(&rounds))
}

/// Those of the subject's files that differ from what they were.
fn written(subject: &Subject, texts: files::Texts) -> Vec<Written> {
    let both = [(&subject.spec, Some(texts.spec)), (&subject.hints, texts.hints)];
    let changed = both.into_iter().filter_map(|(original, text)| {
        let before = (!original.is_new).then(|| original.text.clone());
        Some(Written { path: original.path.clone(), text: text.filter(|it| before.as_ref() != Some(it))?, before })
    });
    changed.collect()
}

fn results(rounds: &Rounds) -> Inferred {
    let (program, mut files) = (rounds.base, Vec::new());
    for (at, subject) in rounds.subjects.iter().enumerate() {
        files.extend(written(subject, rounds.texts(at)));
    }
    let (mut tally, mut disagreements, mut comments) = (Tally::default(), Vec::new(), None);
    for key in rounds.keys() {
        let (id, draft) = (rounds.id(program, key), &rounds.method(key).best);
        let Some(decl) = program.method(id).code.as_ref() else { continue };
        comments.take_if(|it: &mut (usize, Comments)| it.0 != key.0);
        let (_, comments) =
            comments.get_or_insert_with(|| (key.0, Comments::of(&program.snapshot().file(decl.span.file).text)));
        let javadoc = comments.javadoc(decl.span.start).filter(|_| !program.is_default_constructor(id));
        let found = documentation::disagreements(program, id, javadoc, draft);
        disagreements
            .extend(found.into_iter().map(|it| (decl.span, format!("in `{}`, {it}", program.show_method(id)))));
        if program.method(id).flags.contains(Flags::PUBLIC) {
            tally.methods += 1;
            tally.with_contract += usize::from(!draft.cases.is_empty());
            tally.with_postcondition += usize::from(draft.cases.iter().any(|it| !it.ensures.is_empty()));
            tally.with_gap += usize::from(!draft.cases.is_empty() && draft.gap.is_some());
        }
    }
    Inferred { files, tally, disagreements }
}
