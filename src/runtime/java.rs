//! Steps as Java statements.

use rustc_hash::FxHashMap;

use super::{Refutation, Step};
use crate::engine::{Action, Input, escape};
use crate::model::{Program, Type};
use crate::syntax::ast::Flags;

pub(super) struct Writer<'p> {
    program: &'p Program,
    /// Names have their packages, and casts pick each overload, so that the text compiles.
    is_exact: bool,
    /// By the action's number and the operand's position, or `None` for its result.
    variables: FxHashMap<(u32, Option<usize>), (String, Type)>,
    pub lines: Vec<String>,
}

/// Whether a test can write the type down.
pub(super) fn is_nameable(program: &Program, ty: &Type) -> bool {
    let is_visible = |id| {
        let class = program.class(id);
        let is_open = if class.package.starts_with("java.") {
            class.flags.contains(Flags::PUBLIC)
        } else {
            !class.flags.contains(Flags::PRIVATE)
        };
        is_open && class.has_real_signatures() && class.local.is_none()
    };
    match ty {
        Type::Class(class, _) => program.lexical_chain(*class).all(is_visible),
        other => other.element().is_none_or(|it| is_nameable(program, it)),
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", escape(&text.encode_utf16().collect::<Vec<_>>()))
}

impl<'p> Writer<'p> {
    pub fn new(program: &'p Program, is_exact: bool) -> Writer<'p> {
        Writer { program, is_exact, variables: FxHashMap::default(), lines: Vec::new() }
    }

    pub fn name(&self, ty: &Type) -> String {
        let (program, qualified) = (self.program, self.program.show_qualified(ty));
        let is_implicit = qualified.strip_prefix("java.lang.").is_some_and(|it| it.starts_with(char::is_uppercase));
        if self.is_exact && !is_implicit { qualified } else { program.show(&program.erasure(ty)) }
    }

    /// The expression and its type.
    pub fn value(&self, input: &Input) -> (String, Type) {
        let program = self.program;
        let variable = |key| self.variables.get(&key).cloned().unwrap_or(("null".to_owned(), Type::Null));
        match input {
            Input::Plain(crate::engine::Datum::Null) | Input::Any => ("null".to_owned(), Type::Null),
            Input::Plain(datum) => (datum.literal(), Type::Prim(datum.prim())),
            Input::Boxed(datum) => {
                let ty = program.boxed(&Type::Prim(datum.prim()));
                (format!("{}.valueOf({})", self.name(&ty), datum.literal()), ty)
            }
            Input::Text(units) => (format!("\"{}\"", escape(units)), program.string()),
            Input::Array(ty, all) => (format!("new {} {{{}}}", self.name(ty), self.list(all.iter())), ty.clone()),
            // Its own type would have an argument, which a raw call may not fit.
            Input::Class(ty) => (format!("{}.class", self.name(ty)), program.object()),
            Input::Static(id) => {
                (format!("{}.{}", self.name(&id.class.into()), program.field(*id).name), program.object())
            }
            Input::Assembled(class, fields) => (
                format!("new {}({})", self.name(&(*class).into()), self.list(fields.iter().map(|it| &it.1))),
                (*class).into(),
            ),
            Input::Result(number) => variable((*number, None)),
            Input::Operand(number, position) => variable((*number, Some(*position))),
        }
    }

    /// The variable that holds an operand of the last action, if one does.
    pub fn owner(&self, last: &Action, owner: &Input) -> Option<String> {
        let Input::Operand(_, position) = owner else { return None };
        let operand = &last.operands[*position];
        Some(self.value(if matches!(operand, Input::Result(_) | Input::Operand(..)) { operand } else { owner }).0)
            .filter(|it| it != "null")
    }

    fn list<'i>(&self, inputs: impl Iterator<Item = &'i Input>) -> String {
        inputs.map(|it| self.value(it).0).collect::<Vec<_>>().join(", ")
    }

    pub fn declare(&mut self, key: (u32, Option<usize>), ty: Type, value: &str) -> String {
        let ty = if is_nameable(self.program, &ty) { ty } else { self.program.object() };
        let name = format!("v{}", self.variables.len() + 1);
        self.lines.push(format!("{} {name} = {value};", self.name(&ty)));
        self.variables.insert(key, (name.clone(), ty));
        name
    }

    /// The call, after declaring the operands that are used again. With the erased type of its value.
    pub fn call(&mut self, action: &Action, all: &[Step]) -> (String, Type) {
        let (program, method) = (self.program, self.program.method(action.method));
        let signature = program.known_signature(action.method);
        let types = [action.class.into()]
            .into_iter()
            .chain(signature.into_iter().flat_map(|it| &it.params).map(|it| program.erasure(it)));
        let mut operands = Vec::new();
        for ((position, input), wanted) in action.operands.iter().enumerate().zip(types) {
            let (mut text, ty) = self.value(input);
            if matches!(input, Input::Array(..)) || is_used(&Input::Operand(action.number, position), all) {
                text = self.declare((action.number, Some(position)), ty.clone(), &text);
            }
            let is_evident = !self.is_exact && (position > 0 || program.is_erased_subtype(&ty, &wanted));
            operands.push(match (ty == wanted || is_evident, position) {
                (true, _) => text,
                (false, 0) => format!("(({}) {text})", self.name(&wanted)),
                (false, _) => format!("({}) {text}", self.name(&wanted)),
            });
        }
        let (class, arguments) = (self.name(&action.class.into()), operands[1..].join(", "));
        if method.is_constructor() {
            return (format!("new {class}({arguments})"), action.class.into());
        }
        let result = signature.map_or(Type::Void, |it| program.erasure(&it.result));
        (format!("{}.{}({arguments})", if method.is_static() { &class } else { &operands[0] }, method.name), result)
    }

    /// `expected` is the result to assert, unless it is [`Input::Any`].
    pub fn step(&mut self, step: &Step, all: &[Step], expected: &Input) {
        let (call, ty) = self.call(&step.action, all);
        let is_needed = is_used(&Input::Result(step.action.number), all);
        match &step.thrown {
            Some(thrown) if self.is_exact => {
                let thrown = if is_nameable(self.program, thrown) { self.name(thrown) } else { "Throwable".to_owned() };
                self.lines.push(format!("assertThrows({thrown}.class, () -> {call});"))
            }
            Some(thrown) => self.lines.push(format!("{call};  // throws {}", self.name(thrown))),
            None if ty == Type::Void || (!is_needed && *expected == Input::Any) => self.lines.push(format!("{call};")),
            None => {
                let value = if is_needed { self.declare((step.action.number, None), ty, &call) } else { call };
                match (expected, self.value(expected).0) {
                    (Input::Any, _) => {}
                    (Input::Array(..), wanted) => {
                        self.lines.push(format!("assertTrue(java.util.Objects.deepEquals({wanted}, {value}));"))
                    }
                    (Input::Plain(crate::engine::Datum::Null), _) => self.lines.push(format!("assertNull({value});")),
                    (Input::Plain(_), wanted) => self.lines.push(format!("assertEquals({wanted}, {value});")),
                    (_, wanted) => self.lines.push(format!("assertEquals((Object) {wanted}, (Object) {value});")),
                }
            }
        }
    }
}

fn is_used(wanted: &Input, all: &[Step]) -> bool {
    fn holds(input: &Input, wanted: &Input) -> bool {
        input == wanted || matches!(input, Input::Array(_, elements) if elements.iter().any(|it| holds(it, wanted)))
    }
    all.iter().flat_map(|it| &it.action.operands).any(|it| holds(it, wanted))
}

pub(super) fn statements(program: &Program, steps: &[Step], is_exact: bool) -> Vec<String> {
    let mut writer = Writer::new(program, is_exact);
    steps.iter().for_each(|step| writer.step(step, steps, &Input::Any));
    writer.lines
}

/// The calls, for a reader, with what the last one came to.
pub(super) fn story(program: &Program, refutation: &Refutation) -> Vec<String> {
    let mut writer = Writer::new(program, false);
    let steps = &refutation.steps;
    steps.iter().for_each(|step| writer.step(step, steps, &Input::Any));
    let ending = refutation.ending.as_ref().and_then(|it| match (&it.class, &it.result) {
        (Some(class), _) if it.threw => Some(format!("throws {}", writer.name(class))),
        (_, Input::Any) => None,
        (_, result) => Some(format!("gives {}", writer.value(result).0)),
    });
    let mut after = Vec::new();
    for (owner, field, value) in &refutation.aftermath {
        let field = field.map_or(String::new(), |it| format!(".{}", program.field(it).name));
        let line = steps
            .last()
            .and_then(|it| writer.owner(&it.action, owner))
            .map(|it| format!("{it}{field} is {}", writer.value(value).0));
        after.extend(line.filter(|it| !after.contains(it)));
    }
    let after = after.join(", ");
    let last = ending.filter(|_| steps.last().is_some_and(|it| it.thrown.is_none()));
    writer.lines.last_mut().zip(last).into_iter().for_each(|(line, ending)| *line += &format!("  // {ending}"));
    writer.lines.extend((!after.is_empty()).then(|| format!("// then {after}")));
    writer.lines
}
