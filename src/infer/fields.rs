//! Private state, and the model fields through which a spec speaks of it.

use super::sym::type_text;
use crate::flow::Flow;
use crate::lower::Code;
use crate::model::{ClassId, FieldId, Program, Type};
use crate::syntax::ast::Flags;

pub struct ModelField {
    pub name: String,
    /// It is of no use unless a clause names it.
    pub is_optional: bool,
    pub declaration: String,
    pub hints: [String; 2],
}

/// What a spec calls the field. `None` if it has no name there.
pub fn public_face(code: &Code, id: FieldId) -> Option<FieldId> {
    let flags = code.program.field(id).flags;
    if !flags.contains(Flags::PRIVATE) || flags.intersects(Flags::SPEC_PUBLIC | Flags::MODEL | Flags::GHOST) {
        return Some(id);
    }
    code.class_spec(id.class).abbreviations.iter().find(|it| it.renamed() == Some(id)).map(|it| it.field)
}

/// What a declaration in the class's spec needs to admit null.
pub fn nullable(program: &Program, class: ClassId, ty: &Type) -> &'static str {
    if ty.is_reference() && !program.class(class).flags.contains(Flags::NULLABLE_BY_DEFAULT) { "nullable " } else { "" }
}

/// `count` becomes `theCount`, and so do `mCount`, `_count` and `COUNT`.
fn model_name(real: &str) -> String {
    let has_prefix = real.len() > 2 && real.starts_with(['m', 'i', 'f']) && real[1..].starts_with(char::is_uppercase);
    let real = if has_prefix { &real[1..] } else { real };
    let is_shouted = !real.contains(char::is_lowercase);
    let word = |word: &str| {
        let mut letters = word.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase).collect::<String>();
        first + &if is_shouted { letters.as_str().to_lowercase() } else { letters.as_str().to_owned() }
    };
    format!("the{}", real.split('_').map(word).collect::<String>())
}

/// One for each private field of which no spec or hint speaks yet.
pub fn model_fields(flow: Flow, class: ClassId) -> Vec<ModelField> {
    let (code, program, mut found) = (flow.code, flow.code.program, Vec::<ModelField>::new());
    // An author's own model of the state is not given a rival.
    if program.fields(class).any(|it| it.1.is_model() && flow.shown_by(it.0).is_none()) {
        return found;
    }
    for (id, field) in program.fields(class).filter(|it| it.1.code.is_some() && it.1.spec.is_none()) {
        let is_hidden = public_face(code, id).is_none() && code.constant(id).is_none() && !flow.is_secret(id);
        let Some(ty) = program.known_field_type(id).filter(|_| is_hidden) else { continue };
        let mut name = model_name(&field.name);
        let is_inherited = |name: &str| {
            let mut fields = program.ancestors(class).flat_map(|it| program.fields(it));
            fields.any(|it| *it.1.name == *name || (it.0.class != class && model_name(&it.1.name) == name))
        };
        while is_inherited(&name) || found.iter().any(|it| it.name == name) {
            name += &program.class(class).simple;
        }
        let (shown, null) = (type_text(program, ty), nullable(program, class, ty));
        let scope = if field.is_static() { "static " } else { "" };
        let fixed = if field.flags.contains(Flags::FINAL) { "final " } else { "" };
        let real_null = if null.is_empty() { "" } else { "/*@ nullable @*/ " };
        found.push(ModelField {
            is_optional: field.flags.contains(Flags::STATIC | Flags::FINAL),
            declaration: format!("//@ public {scope}{fixed}model {null}{shown} {name};"),
            hints: [
                format!("private {scope}{fixed}{real_null}{shown} {}; //@ in {name};", field.name),
                format!("//@ {scope}represents {name} = {};", field.name),
            ],
            name,
        });
    }
    found
}
