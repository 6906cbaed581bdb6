//! The members that Java declares implicitly for records and enums.

use std::sync::Arc;

use super::ast::{CONSTRUCTOR, ClassDecl, FieldDecl, Flags, MethodDecl, Prim, StmtKind, TypeKind, Variable};
use super::jml::method_from_text;

fn add_unless_declared(class: &mut ClassDecl, method: Option<MethodDecl>) {
    let Some(method) = method else { return };
    let simple = |param: &Variable| param.ty.dotted().rsplit('.').next().map(str::to_owned);
    let same = |other: &Arc<MethodDecl>| {
        other.name == method.name && other.params.iter().map(simple).eq(method.params.iter().map(simple))
    };
    if !class.methods.iter().any(same) {
        class.methods.push(Arc::new(method));
    }
}

pub fn complete_record(class: &mut ClassDecl, components: Vec<Variable>) {
    let (span, name) = (class.span, class.name.clone());
    let mut equal = String::new();
    let mut hash = "0".to_owned();
    let mut text = Vec::new();
    for component in &components {
        let field = &component.name;
        class.fields.push(Arc::new(FieldDecl {
            name: field.clone(),
            span: component.span,
            modifiers: (component.flags & !Flags::VARARGS | Flags::PRIVATE | Flags::FINAL).into(),
            ty: component.ty.clone(),
            value: None,
            groups: Vec::new(),
        }));
        let accessor =
            method_from_text(&format!("public pure int {field}() {{ return this.{field}; }}"), component.span);
        add_unless_declared(class, accessor.map(|method| MethodDecl { result: component.ty.clone(), ..method }));
        let (ours, theirs) = (format!("this.{field}"), format!("(({name}) other).{field}"));
        let matches = match component.ty.kind {
            TypeKind::Prim(Prim::Float | Prim::Double) => format!(" && \\identical({ours}, {theirs})"),
            TypeKind::Prim(_) => format!(" && {ours} == {theirs}"),
            _ => format!(" && ({ours} == {theirs} || {ours} != null && {ours}.equals({theirs}))"),
        };
        // The JDK compares the last component first.
        equal.insert_str(0, &matches);
        let boxed = format!("((java.lang.Object) {ours})");
        hash = format!("31 * ({hash}) + ({boxed} == null ? 0 : {boxed}.hashCode())");
        text.push(format!("{field}=\" + {ours} + \""));
    }
    for method in [
        format!("public boolean equals(java.lang.Object other) {{ return other instanceof {name}{equal}; }}"),
        format!("public int hashCode() {{ return {hash}; }}"),
        format!("public java.lang.String toString() {{ return \"{name}[{}]\"; }}", text.join(", ")),
    ] {
        add_unless_declared(class, method_from_text(&method, span));
    }
    for method in class.methods.iter_mut().filter(|method| method.assigns_components) {
        let method = Arc::make_mut(method);
        method.params = components.clone();
        method.modifiers.flags |= components.last().map_or(Flags::empty(), |last| last.flags & Flags::VARARGS);
    }
    let varargs = components.last().map_or(Flags::empty(), |last| last.flags & Flags::VARARGS);
    let mut canonical = MethodDecl::new(CONSTRUCTOR.into(), span, (Flags::PUBLIC | varargs).into());
    canonical.params = components;
    canonical.body = Some(Ok(StmtKind::Block(Vec::new()).at(span)));
    canonical.assigns_components = true;
    add_unless_declared(class, Some(canonical));
}

pub fn complete_enum(class: &mut ClassDecl) {
    let name = class.name.clone();
    for constructor in class.methods.iter_mut().filter(|it| &*it.name == CONSTRUCTOR) {
        Arc::make_mut(constructor).modifiers.flags |= Flags::PRIVATE;
    }
    let constants = class.fields.iter().filter(|field| field.modifiers.flags.contains(Flags::ENUM_CONSTANT));
    let constants: Vec<String> = constants.map(|field| field.name.to_string()).collect();
    let lookups: String =
        constants.iter().map(|it| format!("if ((\\string) $name == \"{it}\") return {it};")).collect();
    // Both methods fail until the last constant has been made.
    let is_early = constants.last().map_or("false".to_owned(), |last| format!("{last} == null"));
    for method in [
        format!("public static {name}[] values() {{ if ({is_early}) throw null; return new {name}[] {{ {} }}; }}", constants.join(", ")),
        format!(
            "public static {name} valueOf(java.lang.String $name) {{
                 if ({is_early}) throw new java.lang.IllegalArgumentException({name}.class.getName() + \" is not an enum class\");
                 if ($name == null) throw null;
                 {lookups}
                 throw new java.lang.IllegalArgumentException(\"No enum constant \" + {name}.class.getCanonicalName() + \".\" + $name);
             }}"
        ),
    ] {
        let method = method_from_text(&method, class.span);
        add_unless_declared(class, method);
    }
}
