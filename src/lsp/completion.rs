//! The names and keywords that can stand at a place in JML.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::symbols::{class_named, classes_in, declarations, word_at};
use super::view::View;
use crate::model::{ClassId, MethodId, Program, Type};
use crate::snapshot::{Role, Span};
use crate::syntax::Comments;
use crate::syntax::ast::Flags;

const KEYWORDS: &str = r"also assert assignable assume behavior callable constraint decreases diverges ensures
    exceptional_behavior ghost heap_free helper in initially invariant loop_invariant maps measured_by model non_null
    normal_behavior nullable nullable_by_default old private protected public pure represents requires secret set signals
    signals_only spec_public static strictly_pure volatile \bigint \count \defined \everything \exists \forall \fresh \identical
    \into \invariant_for \java_math \map \max \min \nothing \num_of \old \product \real \result \seq \set \string \sum
    \type \typeof";
const OF_SEQUENCES: &str = "add concat contains head indexOf insert isEmpty last length prepend put remove repeat reversed sorted startsWith sub tail";

/// The protocol's numbers for the kinds of item.
const METHOD: u8 = 2;
const FIELD: u8 = 5;
const VARIABLE: u8 = 6;
const KEYWORD: u8 = 14;

/// Each name with its kind, its description, and the type that it has.
type Items = BTreeMap<String, (u8, String, Option<Type>)>;

fn add_members(view: &View, program: &Program, class: ClassId, is_inside: bool, items: &mut Items) {
    let is_seen = |flags: Flags| {
        !flags.contains(Flags::PRIVATE) || flags.contains(Flags::SPEC_PUBLIC) || (is_inside && !view.config.blind)
    };
    for owner in program.ancestors(class) {
        for (id, field) in program.fields(owner).filter(|it| is_seen(it.1.flags)) {
            let ty = program.known_field_type(id).cloned();
            let detail = ty.as_ref().map(|it| program.show(it)).unwrap_or_default();
            items.entry(field.name.to_string()).or_insert((FIELD, detail, ty));
        }
        for (id, method) in program.methods(owner).filter(|it| is_seen(it.1.flags) && !it.1.is_constructor()) {
            let result = program.known_signature(id).map(|it| it.result.clone());
            if result != Some(Type::Void) || method.flags.contains(Flags::MODEL) {
                items.entry(method.name.to_string()).or_insert((METHOD, program.show_method(id), result));
            }
        }
    }
}

/// A contract stands before its method, and any other annotation inside it.
fn method_at(program: &Program, at: Span) -> Option<MethodId> {
    let methods: Vec<MethodId> =
        classes_in(program, at.file).into_iter().flat_map(|it| program.methods(it)).map(|it| it.0).collect();
    let is_inside = |id: &&MethodId| {
        let method = program.method(**id);
        let all = method.spec.iter().chain(&method.code).chain(&method.loop_hints);
        all.flat_map(|it| it.body.iter().flatten()).any(|it| it.span.contains(at))
    };
    let after = |&id: &MethodId| {
        Some((declarations(program, id).find(|it| it.file == at.file && it.start >= at.end)?.start, id))
    };
    methods.iter().find(is_inside).copied().or_else(|| Some(methods.iter().filter_map(after).min_by_key(|it| it.0)?.1))
}

fn names_in_scope(view: &View, program: &Program, at: Span) -> Items {
    let (mut items, method) = (Items::new(), method_at(program, at));
    if let Some((id, signature)) = method.and_then(|it| Some((it, program.known_signature(it)?))) {
        let decl = program.method(id).spec.as_ref().or(program.method(id).code.as_ref());
        for (param, ty) in decl.iter().flat_map(|it| &it.params).zip(&signature.params) {
            items.insert(param.name.to_string(), (VARIABLE, program.show(ty), Some(ty.clone())));
        }
        items.insert("\\result".to_owned(), (KEYWORD, program.show(&signature.result), Some(signature.result.clone())));
    }
    for class in method.map(|it| it.class).or(classes_in(program, at.file).first().copied()).into_iter() {
        items.insert("this".to_owned(), (KEYWORD, String::new(), Some(class.into())));
        let is_inside = matches!(program.role(at.file), Role::Hint | Role::Source);
        program.lexical_chain(class).for_each(|it| add_members(view, program, it, is_inside, &mut items));
    }
    items
}

/// What can follow the text before `start`, which may end in a chain such as `a.b().`.
fn candidates(view: &View, program: &Program, start: Span) -> Items {
    let text = &view.file(start.file).text;
    let Some(before) = text[..start.start as usize].strip_suffix('.') else {
        let mut items = names_in_scope(view, program, start);
        for word in KEYWORDS.split_whitespace() {
            items.entry(word.to_owned()).or_insert((KEYWORD, String::new(), None));
        }
        return items;
    };
    let end = before.strip_suffix("()").unwrap_or(before).len() as u32;
    let word = Span { end, ..word_at(text, Span { start: end, end, ..start }) };
    let (name, mut items) = (program.snapshot().text(word), Items::new());
    let around = if name.is_empty() { None } else { candidates(view, program, word).remove(name) };
    let ty = around.and_then(|it| it.2).or_else(|| class_named(program, start.file, name).map(Type::from));
    match ty.map(|it| program.erasure(&it)) {
        Some(Type::Seq(_)) => {
            items.extend(OF_SEQUENCES.split(' ').map(|it| (it.to_owned(), (METHOD, String::new(), None))))
        }
        Some(Type::Array(_)) => drop(items.insert("length".to_owned(), (FIELD, "int".to_owned(), None))),
        Some(Type::Class(class, _)) => add_members(view, program, class, false, &mut items),
        _ => {}
    }
    items
}

/// Java itself is left to the editor's own support for it.
pub fn complete(view: &View, at: Span) -> Value {
    let (text, offset) = (&view.file(at.file).text, at.start as usize);
    let comment = Comments::of(text).all().find(|it| it.start + 2 < offset && offset <= it.end);
    if !comment.is_some_and(|it| text[it.start + 2..].starts_with('@')) {
        return json!([]);
    }
    let word = Span { end: at.start, ..word_at(text, at) };
    let item = |(name, (kind, detail, _)): (String, (u8, String, _))| json!({ "label": name, "kind": kind, "detail": detail, "textEdit": { "range": view.range(word), "newText": name } });
    candidates(view, &view.program(), word).into_iter().map(item).collect()
}
