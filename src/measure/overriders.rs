//! Finding every method and lambda in the source that overrides a method of the project's specs.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Job;
use super::goals::{self, Kind};
use super::needs::{Link, Need, gives_text, owner};
use crate::cache::Located;
use crate::flow::is_platform;
use crate::lower::Code;
use crate::model::Depth;
use crate::snapshot::{Role, Span};

/// What one top-level class of the source overrides.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Survey {
    /// Each after the name of the method that it overrides.
    found: Vec<(String, Need)>,
    unread: Vec<Unread>,
}

/// Code that cannot be read, and may hide an overrider.
#[derive(Clone, Serialize, Deserialize)]
struct Unread {
    need: Need,
    has_lambda: bool,
    /// Its words, if it may declare a class.
    words: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Overriders {
    by_method: BTreeMap<String, Vec<Need>>,
    unread: Vec<Unread>,
}

impl Located for Survey {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        let needs = self.found.iter_mut().map(|it| &mut it.1).chain(self.unread.iter_mut().map(|it| &mut it.need));
        needs.for_each(|it| visit(&mut it.span));
    }
}

impl Overriders {
    /// Only an abstract method can have a lambda.
    pub fn of(&self, method: &str, is_abstract: bool) -> impl Iterator<Item = &Need> {
        let simple = method.split(['#', '(']).nth(1).unwrap_or_default().to_owned();
        let hidden = self.unread.iter().filter(move |it| (is_abstract && it.has_lambda) || it.words.contains(&simple));
        self.by_method.get(method).into_iter().flatten().chain(hidden.map(|it| &it.need))
    }
}

impl Job<'_> {
    pub(super) fn overriders(&self) -> Overriders {
        let own = self.inputs.class_names(|file| self.inputs.role(file) == Role::Source).into_iter().map(str::to_owned);
        let names: BTreeSet<String> = own.chain(self.inputs.snapshot.archived_classes()).collect();
        let mut all = Overriders::default();
        for mut survey in names.par_iter().map(|name| self.survey(name)).collect::<Vec<_>>() {
            survey.found.into_iter().for_each(|(method, need)| all.by_method.entry(method).or_default().push(need));
            all.unread.append(&mut survey.unread);
        }
        all
    }

    fn survey(&self, name: &str) -> Survey {
        self.services.cache.get(self.inputs, Depth::Source, &("overriders", name), |program| {
            let class = program
                .top_level(name)
                .filter(|&it| program.class(it).code.is_some() && !program.class(it).is_test_code);
            let Some(class) = class else { return (Survey::default(), true) };
            let code = Code::new(program);
            let verifier = self.services.verifier(&code, self.options.limits);
            let (flow, mut survey) = (verifier.flow(), Survey::default());
            for task in goals::inside(&verifier, class) {
                let is_abstract = task.goal.lambda_in.is_none()
                    && task
                        .goal
                        .method
                        .is_some_and(|it| program.method(it).flags.contains(crate::syntax::ast::Flags::ABSTRACT));
                // A proof may take the characters that `toString()` gives for a function.
                let family = task.goal.method.into_iter().flat_map(|it| program.declarations(it, task.goal.class));
                let of_text = family.filter(|&it| is_platform(program, it.class) && gives_text(program, it));
                for method in goals::overridden(&code, task.goal).into_iter().chain(of_text).filter(|_| !is_abstract) {
                    let mut need = Need::of_task(program, &task, "the inherited contract of");
                    if matches!(task.kind, Kind::Settled(_)) {
                        need.excuse = Some("no source".to_owned());
                    }
                    survey.found.push((program.method_name(method), need));
                }
            }
            for (unit, problem) in &flow.nest(class).unread {
                let text = program.snapshot().text(flow.extent(*unit).unwrap_or(problem.span));
                let all = text.split(|it: char| !it.is_alphanumeric() && it != '_' && it != '$');
                let mut words: BTreeSet<String> = all.map(str::to_owned).collect();
                if !["new", "class", "record", "enum"].iter().any(|&it| words.contains(it)) {
                    words.clear();
                }
                let (class, spec) = owner(program, class);
                let need = Need {
                    shown: format!("code of `{}` that may hide an overriding method", super::selection::simple(&class)),
                    name: format!("{class}#<unread>"),
                    class,
                    spec,
                    span: problem.span,
                    excuse: Some(problem.message.clone()),
                    link: Link::Plain,
                    is_open: false,
                    is_abstract: false,
                };
                survey.unread.push(Unread { need, has_lambda: text.contains("->") || text.contains("::"), words });
            }
            (survey, true)
        })
    }
}
