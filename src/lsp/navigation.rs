//! Hover, and going to a definition.

use serde_json::{Value, json};

use super::symbols::{Symbol, declarations, symbol_at};
use super::view::View;
use crate::lower::Code;
use crate::model::{ClassId, MethodId, Program};
use crate::snapshot::{Role, Span};
use crate::syntax::ast::Flags;
use crate::syntax::ast::spec::{Behavior, SpecCase};

const MAX_CLAUSE: usize = 2000;

fn case_text(program: &Program, case: &SpecCase) -> String {
    let word = match case.behavior {
        Behavior::Any => "behavior",
        Behavior::Normal => "normal_behavior",
        Behavior::Exceptional => "exceptional_behavior",
    };
    let clauses = case.clauses.iter().map(|it| crate::syntax::plain_text(program.snapshot().text(it.span), MAX_CLAUSE));
    [word.to_owned()].into_iter().chain(clauses).collect::<Vec<_>>().join("\n  ")
}

/// Its own cases, and then those that it inherits.
fn contract(view: &View, code: &Code, id: MethodId, class: ClassId) -> String {
    let (program, mut parts) = (code.program, Vec::new());
    let family = program.declarations(id, class);
    for (at, &member) in family.iter().enumerate().filter(|it| program.class(it.1.class).active_spec().is_some()) {
        let cases = program.method(member).spec.iter().flat_map(|it| &it.spec).flat_map(|it| &it.cases);
        let cases = cases.filter(|it| (at == 0 || !it.is_code) && !view.hides(it.span));
        let cases: Vec<String> = cases.map(|it| case_text(program, it)).collect();
        if !cases.is_empty() {
            let from =
                if at == 0 { String::new() } else { format!("// inherited from {}\n", program.show_method(member)) };
            parts.push(from + &cases.join("\nalso "));
        }
    }
    let own = family.first().copied().unwrap_or(id);
    if parts.is_empty() {
        parts.push(
            if code.body(own).is_some() { "// its body stands for it" } else { "// it has no contract" }.to_owned(),
        );
    }
    let pure = if code.is_pure(own) { "pure " } else { "" };
    format!("{pure}{}\n\n{}", program.show_method(own), parts.join("\n\n"))
}

fn invariants(view: &View, program: &Program, class: ClassId) -> String {
    let specs = program.ancestors(class).filter_map(|it| program.class(it).active_spec());
    let clauses =
        specs.flat_map(|it| &it.ast.clauses).filter(|it| !it.flags.contains(Flags::PRIVATE) && !view.hides(it.span));
    let lines = clauses.map(|it| program.plain_text(it.span));
    [format!("class {}", program.class(class).name)].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}

pub fn hover(view: &View, at: Span) -> Value {
    let program = view.program();
    let code = Code::new(&program);
    let Some((symbol, word)) = symbol_at(&code, at).filter(|it| !view.hides(it.1)) else { return Value::Null };
    let text = match symbol {
        Symbol::Method(id, class) => contract(view, &code, id, class),
        Symbol::Class(class) => invariants(view, &program, class),
        Symbol::Field(id) => {
            let (field, ty) = (program.field(id), program.known_field_type(id).map(|it| program.show(it)));
            let model = if field.is_model() { "model " } else { "" };
            format!("{model}{} {}.{}", ty.unwrap_or_default(), program.class(id.class).simple, field.name)
        }
    };
    // No run of backticks in a spec can end a longer fence.
    let fence = "`".repeat(text.matches('`').count() + 3);
    json!({ "contents": { "kind": "markdown", "value": format!("{fence}java\n{text}\n{fence}") }, "range": view.range(word) })
}

/// From a use it leads to the spec. From one declaration it leads to the others.
pub fn definition(view: &View, at: Span) -> Value {
    let program = view.program();
    let Some((symbol, word)) = symbol_at(&Code::new(&program), at).filter(|it| !view.hides(it.1)) else {
        return Value::Null;
    };
    let mut places: Vec<Span> = match symbol {
        Symbol::Method(id, class) => {
            let family = program.declarations(id, class);
            let specified = family.iter().find(|&&it| program.method(it).spec.is_some());
            specified.into_iter().chain([&id]).flat_map(|&it| declarations(&program, it)).collect()
        }
        Symbol::Field(id) => program.field(id).spec.iter().chain(&program.field(id).code).map(|it| it.span).collect(),
        Symbol::Class(id) => {
            let (class, hints) = (program.class(id), view.inputs.declaring(&program.class(id).name).iter());
            let hints = hints.filter(|&&it| program.role(it) == Role::Hint).flat_map(|&it| &program.unit(it).classes);
            class.spec.iter().chain(&class.code).map(|it| &it.ast).chain(hints).map(|it| it.span).collect()
        }
    };
    let is_here = |it: &Span| it.file == word.file && it.start == word.start;
    let count = if places.iter().any(is_here) { usize::MAX } else { 1 };
    let mut seen = Vec::new();
    places.retain(|it| {
        let is_new = !seen.contains(it);
        seen.push(*it);
        is_new && !is_here(it) && !view.hides(*it)
    });
    places.into_iter().take(count).filter_map(|it| view.location(it)).collect()
}
