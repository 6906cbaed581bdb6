//! Mistakes that a spec shows on its face.

mod dialect;
mod form;
mod keywords;
pub mod marks;
mod meaning;
mod output;
pub mod rules;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Deserialize;

use crate::lower::Code;
use crate::measure::{self, Blindfold, Options, Patterns, Progress, Selection, Services};
use crate::model::{ClassId, Decl, Depth, Inputs, MethodId, Program};
use crate::problem::{Problem, suggestion};
use crate::snapshot::Span;
use marks::{Marks, Tag};
use rules::Rule;

#[derive(Clone, Copy, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Jml,
    Openjml,
    Key,
}

/// The `[lint]` table of `fctd.toml`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub dialect: Option<Dialect>,
    /// For a rule's code: the classes and methods, by name or glob, in which it is silent.
    pub allow: BTreeMap<String, Vec<String>>,
    /// The rules of meaning are left out.
    #[serde(skip)]
    pub is_quick: bool,
}

pub struct Finding {
    /// `None` for a mistake that keeps the spec from being read, which cannot be silenced.
    rule: Option<&'static Rule>,
    pub code: &'static str,
    pub span: Span,
    pub message: String,
    pub related: Option<(Span, &'static str)>,
    witness: Option<String>,
    /// The name of the class or the method.
    subject: String,
    /// Rewrites it into standard JML.
    pub edits: Vec<(Span, String)>,
}

#[derive(Default)]
pub struct Lint {
    pub findings: Vec<Finding>,
    pub tags: Vec<Tag>,
}

/// A requirement of `fctd.toml`: its name, and where that stands.
pub type Requirement<'a> = (&'a str, Span);

impl Finding {
    fn new(rule: &'static Rule, span: Span, message: impl Into<String>) -> Finding {
        let (code, message, subject) = (rule.code, message.into(), String::new());
        Finding { rule: Some(rule), code, span, message, related: None, witness: None, subject, edits: Vec::new() }
    }

    pub fn is_error(&self) -> bool {
        self.rule.is_none()
    }

    fn of_problem(problem: Problem) -> Finding {
        let code = crate::report::classify(&problem).0;
        let rule = rules::ALL.iter().copied().find(|it| it.code == code);
        Finding { rule, code, ..Finding::new(rules::UNSUPPORTED, problem.span, problem.message) }
    }
}

/// One class under examination.
struct Linter<'a> {
    code: &'a Code<'a>,
    program: &'a Program,
    class: ClassId,
    spec: &'a Decl,
}

impl Linter<'_> {
    /// The method whose contract or declaration holds the place, with its name and the start of its contract.
    fn method_at(&self, at: Span) -> Option<(MethodId, [Span; 2])> {
        self.program.methods(self.class).find_map(|(id, method)| {
            let extent = |decl: &Arc<crate::syntax::ast::MethodDecl>| {
                let first = decl.spec.iter().flat_map(|it| it.cases.first()).next().map_or(decl.span, |it| it.span);
                let last = decl.body.iter().flatten().next().map_or(decl.span, |it| it.span);
                first.to(decl.span).to(last).contains(at).then_some((id, [decl.span, first]))
            };
            method.spec.iter().chain(&method.code).find_map(extent)
        })
    }
}

fn lint_class(
    code: &Code,
    top: ClassId,
    (options, services): (&Options, &Services),
    &Settings { dialect, is_quick, .. }: &Settings,
) -> Vec<Finding> {
    let (program, verifier) = (code.program, services.verifier(code, options.limits));
    let linter = |class| Some(Linter { code, program, class, spec: program.class(class).active_spec()? });
    let linters: Vec<Linter> = program.with_specified_members(top).into_iter().filter_map(linter).collect();
    let Some(file) = linters.first().map(|it| it.spec.unit.file) else { return Vec::new() };
    let (marks, text) = (Marks::of(program.snapshot(), file), &program.snapshot().file(file).text);
    let mut found: Vec<Finding> = measure::mistakes_in_spec(code, top).into_iter().map(Finding::of_problem).collect();
    found.extend(form::disabled_annotations(file, text).chain(marks.unknown_rules()));
    for linter in &linters {
        linter.check_form(&mut found);
        if !is_quick {
            linter.check_meaning(&verifier, dialect, &mut found);
        }
        dialect.into_iter().for_each(|it| linter.check_dialect(it, &mut found));
    }
    if let Some(dialect) = dialect {
        found.extend(keywords::check(dialect, file, text));
        dialect::add_visibility(dialect, &mut found);
    }
    found.retain_mut(|finding| {
        let method = linters.iter().find_map(|it| it.method_at(finding.span));
        let around = linters
            .iter()
            .rfind(|it| it.spec.ast.span == finding.span || method.is_some_and(|found| found.0.class == it.class));
        let class = around.unwrap_or(&linters[0]);
        finding.subject =
            method.map_or_else(|| program.class(class.class).name.clone(), |it| program.method_name(it.0));
        let scopes = [class.spec.ast.span, linters[0].spec.ast.span];
        finding.rule.is_none() || !marks.allows(finding.code, finding.span, method.map(|it| it.1), scopes)
    });
    found
}

fn check_requirements(tags: &[Tag], requirements: &[Requirement], is_whole: bool) -> Vec<Finding> {
    let (names, mut found) = (|| requirements.iter().map(|it| it.0), Vec::new());
    for &(name, span) in
        requirements.iter().filter(|it| is_whole && !tags.iter().any(|tag| tag.requirement.as_deref() == Some(it.0)))
    {
        let message = format!("no clause states the requirement `{name}`");
        found.push(Finding { subject: name.to_owned(), ..Finding::new(rules::UNSTATED_REQUIREMENT, span, message) });
    }
    for tag in tags.iter().filter(|_| !requirements.is_empty()) {
        if let Some(name) = tag.requirement.as_deref().filter(|&name| !names().any(|it| it == name)) {
            let message = format!("fctd.toml has no requirement `{name}`{}", suggestion(name, names()));
            found.push(Finding {
                subject: tag.class.clone(),
                ..Finding::new(rules::UNKNOWN_REQUIREMENT, tag.span, message)
            });
        }
    }
    found
}

pub fn lint(
    inputs: &Arc<Inputs>,
    (options, services): (&Options, &Services),
    settings: &Settings,
    requirements: &[Requirement],
    progress: &dyn Progress,
) -> Result<Lint> {
    let (names, program) = (measure::chosen_specs(inputs, options, services)?, Program::new(inputs, Depth::Specs));
    let (code, classes): (Code, Vec<ClassId>) =
        (Code::new(&program), names.iter().filter_map(|it| program.qualified_class(it)).collect());
    ensure!(!classes.is_empty(), "nothing to lint: found no specs; name their folder with --specs");
    progress.expect(classes.len());
    let each = classes.par_iter().with_max_len(1).map(|&it| lint_class(&code, it, (options, services), settings));
    let mut findings: Vec<Finding> = each.inspect(|_| progress.advance()).flatten_iter().collect();
    let selection = Selection::of(options)?;
    if selection.has_members() {
        let members = classes.iter().flat_map(|&it| program.with_specified_members(it));
        let methods: Vec<String> =
            members.flat_map(|it| program.methods(it)).map(|it| program.method_name(it.0)).collect();
        selection.require_members(&methods.iter().map(|it| ("", &**it)).collect::<Vec<_>>())?;
        findings.retain(|it| it.rule.is_none() || selection.has_method(&it.subject));
    }
    let mut tags: Vec<Tag> = classes.iter().flat_map(|&it| marks::tags(&program, it)).collect();
    findings.extend(check_requirements(&tags, requirements, options.classes.is_empty()));
    if options.is_blind {
        let blind = Blindfold::new(inputs);
        tags.retain(|it| !blind.hides(it.span));
        // That a clause copies the body says what the body is.
        findings.retain(|it| it.code != rules::COPIES_BODY.code);
        for finding in findings.iter_mut().filter(|it| blind.hides(it.span)) {
            blind.cover_message(finding.span, &mut finding.message);
            (finding.related, finding.witness) = (None, None);
        }
    }
    for (code, globs) in &settings.allow {
        let silent = Patterns::new(&globs.iter().map(|it| (it.clone(), String::new())).collect(), "lint.allow")?;
        findings.retain(|it| it.code != code || silent.find(&it.subject).is_none());
    }
    let key = |it: &Finding| (&inputs.snapshot.file(it.span.file).path, it.span.start, it.code, it.message.clone());
    findings.sort_by_key(key);
    findings.dedup_by_key(|it| key(it));
    Ok(Lint { findings, tags })
}
