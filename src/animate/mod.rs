//! Stepping through a spec: the commands of `fctd animate`.

mod explore;
mod run;
mod save;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use crate::engine::{Animation, Possible, Reason, Verifier};
use crate::ir::{Expr, ExprKind};
use crate::lower::{Code, Prompt};
use crate::measure::{self, Options, Services};
use crate::model::{ClassId, Depth, Inputs, Program, Side};
use crate::problem::{Problem, suggestion};
use crate::snapshot::Span;
use crate::syntax::ast::{Flags, StmtKind};
use run::{Outcome, Run};

pub const COMMANDS: [(&str, &str); 12] = [
    ("choose", "N: take another behaviour of the last call"),
    ("show", "[EXPRESSION]: the state, or one value"),
    ("assume", "PREDICATE: add a constraint"),
    ("must", "PREDICATE: whether it holds for all values"),
    ("may", "PREDICATE: whether it holds for some"),
    ("pick", ": give each unknown one value"),
    ("undo", ": take back the last change"),
    ("calls", ": the calls so far"),
    ("explore", "DEPTH: search the calls from here for a violation"),
    ("save", "FILE.java: write the run as a JUnit 5 test"),
    ("help", ": this list"),
    ("quit", ": leave"),
];

/// What a line has come to. An error has left the state as it was.
#[derive(Default)]
pub struct Reply {
    pub text: String,
    pub is_error: bool,
    pub has_violation: bool,
    pub file: Option<(PathBuf, String)>,
    pub quits: bool,
}

pub struct Session<'a> {
    verifier: &'a Verifier<'a>,
    program: &'a Program,
    class: ClassId,
    /// The present run is the last.
    history: Vec<Run<'a>>,
    /// The behaviours of the last call, while it is the last change.
    choices: Vec<Outcome<'a>>,
}

/// A message for the user.
type Refusal = String;

impl From<String> for Reply {
    fn from(text: String) -> Reply {
        Reply { text, ..Reply::default() }
    }
}

pub fn with_session<T>(
    inputs: &Arc<Inputs>,
    options: &Options,
    services: &Services,
    work: impl FnOnce(&mut Session) -> Result<T>,
) -> Result<T> {
    let (names, program) = (measure::chosen_specs(inputs, options, services)?, Program::new(inputs, Depth::Specs));
    ensure!(names.len() == 1, "`animate` takes one class, and that names {}", names.join(", "));
    let class = program.qualified_class(&names[0]).context("that class cannot be read")?;
    let (scope, spec) =
        program.scope(class, Side::Spec).zip(program.class(class).active_spec()).context("that class has no spec")?;
    let code = Code::new(&program);
    let verifier = services.verifier(&code, options.limits);
    let start =
        Run { animation: Animation::new(&verifier, spec.ast.span), prompt: Prompt::new(scope), steps: Vec::new() };
    work(&mut Session { verifier: &verifier, program: &program, class, history: vec![start], choices: Vec::new() })
}

impl<'a> Session<'a> {
    fn now(&self) -> &Run<'a> {
        self.history.last().expect("the start is never undone")
    }

    fn refusal(&self, reason: &Reason, line: Span) -> Refusal {
        let labels = [(reason.span, &reason.message)].into_iter().chain(reason.related.iter().map(|it| (it.0, &it.1)));
        let labels = labels.enumerate().filter(|(at, it)| *at == 0 || it.0.file != line.file);
        let show = |(span, message): (Span, &String)| {
            if span.file == line.file {
                message.clone()
            } else {
                format!("{}: {message}", self.program.snapshot().place(span))
            }
        };
        labels.map(|it| show(it.1)).collect::<Vec<_>>().join("\n  ")
    }

    fn mistake(&self, problem: &Problem, line: Span) -> Refusal {
        self.refusal(&Reason::of_problem(problem).1, line)
    }

    fn place_of(&self, text: &str) -> Span {
        Span { file: self.program.snapshot().add_text("<prompt>", text), start: 0, end: text.len() as u32 }
    }

    fn expression(&self, text: &str, is_condition: bool) -> Result<(Expr, u32), Refusal> {
        // In parentheses, `a < b` cannot be taken for the start of a declaration.
        let text = format!("({})", text.trim_end_matches(';'));
        let at = self.place_of(&text);
        let (statement, unknowns) = crate::syntax::typed_statement(&text, at).map_err(|it| self.mistake(&it, at))?;
        let (StmtKind::Expr(written), []) = (&statement.kind, &unknowns[..]) else {
            return Err("expected an expression without `?`".to_owned());
        };
        self.now().prompt.spec(self.verifier.code, written, is_condition).map_err(|it| self.mistake(&it, at))
    }

    fn state(&self) -> Result<String, Refusal> {
        let (Run { animation, prompt, .. }, at) = (self.now(), self.place_of(""));
        let values =
            prompt.variables.iter().map(|it| (it.name.to_string(), ExprKind::Local(it.slot).typed(it.ty.clone(), at)));
        let values: Vec<(String, Expr)> = values.collect();
        let shown = animation.show(&values, prompt.slots).map_err(|it| self.refusal(&it, at))?;
        Ok(values.iter().zip(shown).map(|((name, _), value)| format!("{name} = {value}\n")).collect())
    }

    fn change(&mut self, run: Run<'a>) -> Result<Reply, Refusal> {
        self.history.push(run);
        self.choices.clear();
        Ok(self.state().unwrap_or_else(|why| format!("the state cannot be shown: {why}\n")).into())
    }

    fn take(&mut self, choices: Vec<Outcome<'a>>, at: usize, mut text: String) -> Result<Reply, Refusal> {
        for (number, choice) in choices.iter().enumerate().filter(|it| !it.1.label.is_empty()) {
            text += &format!("{} {}. {}\n", if number == at { "*" } else { " " }, number + 1, choice.label);
        }
        text += &self.change(choices[at].run.clone())?.text;
        text.extend(choices[at].result.iter().map(|it| format!("result = {it}\n")));
        for (number, choice) in choices.iter().enumerate() {
            let prefix = if number == at { String::new() } else { format!("in behaviour {}, ", number + 1) };
            text.extend(choice.violations.iter().map(|it| format!("violation: {prefix}{}", it.1)));
        }
        text.extend(choices[at].notes.iter().map(|it| format!("note: {it}\n")));
        let has_violation = choices.iter().any(|it| !it.violations.is_empty());
        self.choices = choices;
        Ok(Reply { has_violation, ..text.into() })
    }

    fn ask(&self, text: &str, is_must: bool) -> Result<Reply, Refusal> {
        let ((condition, slots), run) = (self.expression(text, true)?, self.now());
        let [holds, fails] = run.animation.truth(&condition, slots).map_err(|it| self.refusal(&it, condition.span))?;
        let (found, none) = if is_must { ("no, not after", "yes") } else { ("yes, after", "no") };
        Ok(match if is_must { fails } else { holds } {
            Possible::With(values) => format!("{found}\n{}", run.listing(Some(&values))),
            Possible::Never => format!("{none}\n"),
            Possible::Unknown => "Z3 could not decide that\n".to_owned(),
        }
        .into())
    }

    fn command(&mut self, word: &str, rest: &str) -> Result<Reply, Refusal> {
        let usage = || {
            COMMANDS.iter().filter(|it| it.0 == word).map(|it| format!("usage: {} {}", it.0, it.1)).collect::<String>()
        };
        match (word, rest.is_empty()) {
            ("choose", false) => {
                let at =
                    rest.parse::<usize>().ok().and_then(|it| it.checked_sub(1)).filter(|&it| it < self.choices.len());
                let at = at.ok_or(format!("the last change has no behaviour `{rest}`"))?;
                self.history.pop();
                let choices = std::mem::take(&mut self.choices);
                self.take(choices, at, String::new())
            }
            ("show", true) => self.state().map(Into::into),
            ("show", false) => {
                let (value, slots) = self.expression(rest, false)?;
                let (at, shown) = (value.span, self.now().animation.show(&[("it".to_owned(), value)], slots));
                Ok((shown.map_err(|it| self.refusal(&it, at))?.concat() + "\n").into())
            }
            ("assume", false) => {
                let (condition, slots) = self.expression(rest, true)?;
                let animation =
                    self.now().animation.assuming(&condition, slots).map_err(|it| self.refusal(&it, condition.span))?;
                self.change(Run { animation, ..self.now().clone() })
            }
            ("must" | "may", false) => self.ask(rest, word == "must"),
            ("pick", true) => {
                let (animation, values) = self.now().animation.picked(self.place_of("")).map_err(|it| it.message)?;
                let calls = self.now().listing(Some(&values));
                Ok((calls + &self.change(Run { animation, ..self.now().clone() })?.text).into())
            }
            ("undo", true) if self.history.len() == 1 => Err("there is nothing to undo".to_owned()),
            ("undo", true) => {
                self.history.pop();
                self.choices.clear();
                self.state().map(Into::into)
            }
            ("calls", true) => Ok(self.now().listing(None).into()),
            ("explore", false) => self.explore(rest.parse().map_err(|_| usage())?),
            ("save", false) => self.save(rest.into()),
            ("help", true) => {
                let lines = COMMANDS.iter().map(|it| format!("  {} {}\n", it.0, it.1).replace(" :", ":"));
                Ok(format!(
                    "A line is a Java statement, with `?` for an unknown value, or a command:\n{}",
                    lines.collect::<String>()
                )
                .into())
            }
            ("quit", true) => Ok(Reply { quits: true, ..Reply::default() }),
            _ => Err(usage().replace(" :", ":")),
        }
    }

    pub fn perform(&mut self, line: &str) -> Reply {
        let line = line.trim();
        let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len()));
        let (rest, names) = (rest.trim(), || COMMANDS.iter().map(|it| it.0));
        let done = if line.is_empty() || line.starts_with("//") || line.starts_with('#') {
            Ok(Reply::default())
        } else if names().any(|it| it == word) && (word == "save" || !rest.starts_with(['.', '=', '[', '_'])) {
            self.command(word, rest)
        } else {
            let stepped = self.step(self.now(), line, None).map_err(|why| why + &suggestion(word, names()));
            stepped.and_then(|(choices, notes)| self.take(choices, 0, notes))
        };
        done.unwrap_or_else(|why| Reply { is_error: true, ..format!("{why}\n").into() })
    }

    /// What may follow `before`, the start of a line, in place of its last word. Gives where that word starts.
    pub fn completions(&self, before: &str) -> (usize, Vec<String>) {
        let word_start = |text: &str| text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        let (start, program, variables) = (word_start(before), self.program, &self.now().prompt.variables);
        let mut names: Vec<String> = match before[..start].strip_suffix('.').map(|it| &it[word_start(it)..]) {
            Some(owner) => {
                let class = variables.iter().find(|it| &*it.name == owner).and_then(|it| it.ty.class());
                let owners = || program.ancestors(class.unwrap_or(self.class));
                let is_shown = |flags: Flags| {
                    flags.contains(Flags::STATIC) == class.is_none()
                        && flags.intersects(Flags::PUBLIC | Flags::SPEC_PUBLIC)
                };
                let methods = owners()
                    .flat_map(|it| program.methods(it))
                    .filter(|it| !it.1.is_constructor() && is_shown(it.1.flags));
                let fields = owners().flat_map(|it| program.fields(it)).filter(|it| is_shown(it.1.flags));
                methods.map(|it| format!("{}(", it.1.name)).chain(fields.map(|it| it.1.name.to_string())).collect()
            }
            None => {
                let commands = COMMANDS.iter().map(|it| it.0).filter(|_| start == 0);
                commands
                    .chain(variables.iter().map(|it| &*it.name))
                    .chain([&*program.class(self.class).simple, "new"])
                    .map(str::to_owned)
                    .collect()
            }
        };
        names.retain(|it| it.starts_with(&before[start..]));
        names.sort();
        names.dedup();
        (start, names)
    }
}
