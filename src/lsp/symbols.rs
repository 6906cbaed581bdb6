//! What a name in a file stands for.

use crate::ir::{Expr, ExprKind, Location, Part};
use crate::lower::Code;
use crate::model::{ClassId, Decl, FieldId, MethodId, Program, Side, qualify};
use crate::snapshot::{FileId, Span};
use crate::syntax::ast::TypeRef;

#[derive(Clone, Copy)]
pub enum Symbol {
    /// With the class of the receiver, as far as the call shows it.
    Method(MethodId, ClassId),
    Field(FieldId),
    Class(ClassId),
}

/// Those that the file declares, at any depth, but for local ones.
pub fn classes_in(program: &Program, file: FileId) -> Vec<ClassId> {
    let unit = program.unit(file);
    let top = |ast: &std::sync::Arc<crate::syntax::ast::ClassDecl>| {
        if program.role(file).is_test_code() {
            program.class_of_test_decl(Decl { ast: ast.clone(), unit: unit.clone() })
        } else {
            program.top_level(&qualify(&unit.package, &ast.name))
        }
    };
    let (mut found, mut next): (Vec<ClassId>, _) = (unit.classes.iter().filter_map(top).collect(), 0);
    while let Some(&class) = found.get(next) {
        found.extend(program.member_classes(class));
        next += 1;
    }
    found
}

/// The places of a method's name: in its spec, its source and its hints.
pub fn declarations(program: &Program, id: MethodId) -> impl Iterator<Item = Span> {
    let method = program.method(id);
    method.spec.iter().chain(&method.code).chain(&method.loop_hints).map(|it| it.span)
}

/// The name that the place lies in or touches, with a leading backslash if it has one.
pub fn word_at(text: &str, at: Span) -> Span {
    let (is_part, offset) = (|it: char| it.is_alphanumeric() || "_$\\".contains(it), at.start as usize);
    let start = text[..offset].trim_end_matches(is_part).len();
    let end = text.len() - text[offset..].trim_start_matches(is_part).len();
    Span { file: at.file, start: start as u32, end: end as u32 }
}

/// Each outermost expression of the class's contracts and clauses, and all in its code.
fn expressions<'c>(code: &'c Code, class: ClassId, has_source: bool) -> Vec<&'c Expr> {
    let (mut found, spec) = (Vec::new(), code.class_spec(class));
    let mut bodies: Vec<_> = [false, true].into_iter().filter_map(|it| code.initializer(class, it).ok()).collect();
    for (id, _) in code.program.methods(class) {
        bodies.extend(code.body(id).into_iter().chain(has_source.then(|| code.source(id)).flatten()).flatten());
        found.extend(code.contract(id).into_iter().flatten().flat_map(|it| &it.cases).flat_map(|it| it.expressions()));
    }
    found.extend(spec.clauses.iter().flat_map(|it| &it.statement).flat_map(|it| it.formula.expressions()));
    found.extend(spec.abbreviations.iter().map(|it| &it.value));
    let mut all = Vec::new();
    let mut note = |part| all.extend(if let Part::Expr(expr) = part { Some(expr) } else { None });
    found.into_iter().for_each(|it| it.walk(&mut note));
    bodies.into_iter().for_each(|it| it.code.walk(&mut note));
    all
}

fn used(program: &Program, expr: &Expr, name: &str) -> Option<Symbol> {
    let built = |id: MethodId| *program.class(id.class).simple == *name || ["this", "super"].contains(&name);
    match &expr.kind {
        ExprKind::Call(call) if *program.method(call.method).name == *name => {
            let class = call.receiver.as_ref().and_then(|it| program.erasure(&it.ty).class());
            let class = class.filter(|&it| program.is_subclass(it, call.method.class));
            Some(Symbol::Method(call.method, class.unwrap_or(call.method.class)))
        }
        ExprKind::New(_, it) | ExprKind::Construct(it) if built(it.constructor) => {
            Some(Symbol::Method(it.constructor, it.constructor.class))
        }
        ExprKind::Field(_, id) | ExprKind::SetField(_, id, _) if *program.field(*id).name == *name => {
            Some(Symbol::Field(*id))
        }
        _ => None,
    }
}

fn declared(program: &Program, class: ClassId, word: Span) -> Option<Symbol> {
    let is_here = |it: Span| it.file == word.file && it.start == word.start;
    let method = program
        .methods(class)
        .find(|it| !program.is_default_constructor(it.0) && declarations(program, it.0).any(is_here));
    let field = program.fields(class).find(|it| it.1.spec.iter().chain(&it.1.code).any(|it| is_here(it.span)));
    method.map(|it| Symbol::Method(it.0, class)).or(field.map(|it| Symbol::Field(it.0)))
}

/// The class with this simple name, as the file sees it.
pub fn class_named(program: &Program, file: FileId, name: &str) -> Option<ClassId> {
    let scopes = classes_in(program, file)
        .into_iter()
        .flat_map(|it| [Side::Spec, Side::Code].map(|side| program.scope(it, side)));
    let written = TypeRef::named(name.into(), Span::start_of(file));
    let in_class = scopes.flatten().find_map(|it| program.find_type(&it, &written)?.class());
    in_class.or_else(|| program.find_in_unit(program.unit(file), name))
}

/// Frames and data groups name fields outside any expression.
fn in_frames(code: &Code, class: ClassId, name: &str) -> Option<Symbol> {
    let program = code.program;
    let contracts = program.methods(class).filter_map(|it| code.contract(it.0)?.ok());
    let framed = contracts.flat_map(|it| &it.cases).flat_map(|it| &it.frame);
    let framed = framed.filter_map(|it| if let Location::Field(_, id) = it { Some(*id) } else { None });
    let own = program.ancestors(class).flat_map(|it| program.fields(it)).map(|it| it.0);
    own.chain(framed).find(|&it| *program.field(it).name == *name).map(Symbol::Field)
}

/// With the place of its name.
pub fn symbol_at(code: &Code, at: Span) -> Option<(Symbol, Span)> {
    let program = code.program;
    let word = word_at(&program.snapshot().file(at.file).text, at);
    let (name, classes) = (program.snapshot().text(word), classes_in(program, at.file));
    let has_source = !matches!(program.role(at.file), crate::snapshot::Role::Spec | crate::snapshot::Role::Bundled);
    let in_code = || {
        let mut all: Vec<&Expr> = classes.iter().flat_map(|&it| expressions(code, it, has_source)).collect();
        // Local classes come to light only as the code around them is lowered.
        all.extend(program.local_classes().into_iter().flat_map(|it| expressions(code, it, has_source)));
        all.retain(|it| it.span.contains(word));
        all.sort_by_key(|it| it.span.end - it.span.start);
        let is_variable = |it: &&Expr| it.span == word && matches!(it.kind, ExprKind::Local(_));
        if all.iter().any(is_variable) {
            return None;
        }
        let field = || classes.iter().find_map(|&it| in_frames(code, it, name));
        all.iter().find_map(|it| used(program, it, name)).or_else(field)
    };
    let found = classes.iter().find_map(|&it| declared(program, it, word)).or_else(in_code);
    found
        .or_else(|| class_named(program, at.file, name).map(Symbol::Class))
        .filter(|_| !name.is_empty())
        .map(|it| (it, word))
}
