//! The first draft of a class's spec: its signatures and its Javadoc, with cases to fill in.

mod cases;
mod prose;

use std::collections::BTreeMap;

use crate::model::{ClassId, MethodId, Program, Type, TypeVar};
use crate::snapshot::Span;
use crate::syntax::Comments;
use crate::syntax::ast::{ClassKind, Flags};
pub use cases::documented_exceptions;

const INDENT: &str = "    ";
const MODIFIERS: [(Flags, &str); 7] = [
    (Flags::PUBLIC, "public "),
    (Flags::PROTECTED, "protected "),
    (Flags::PRIVATE, "private "),
    (Flags::ABSTRACT, "abstract "),
    (Flags::DEFAULT, "default "),
    (Flags::STATIC, "static "),
    (Flags::FINAL, "final "),
];

pub struct Writer<'p> {
    program: &'p Program,
    top: ClassId,
    comments: Option<Comments<'p>>,
    /// The class that each simple name stands for.
    names: BTreeMap<String, ClassId>,
    /// Names classes in place of that table.
    namer: Option<fn(&Program, ClassId) -> String>,
    /// It has every member that a test or a contract can name, and no cases.
    is_bare: bool,
}

/// `class` is a top-level class.
pub fn write(program: &Program, class: ClassId) -> String {
    file(Writer::new(program, class))
}

/// What `fctd infer` fills in.
pub fn write_bare(program: &Program, class: ClassId) -> String {
    file(Writer { is_bare: true, ..Writer::new(program, class) })
}

/// One method's cases, for a spec whose imports are not known.
pub fn contract(program: &Program, id: MethodId) -> Vec<String> {
    let namer: fn(&Program, ClassId) -> String = |program, class| {
        let name = &program.class(class).name;
        if program.class(class).package == "java.lang" { program.show(&class.into()) } else { name.clone() }
    };
    let top = program.lexical_chain(id.class).last().unwrap_or(id.class);
    Writer { namer: Some(namer), ..Writer::new(program, top) }.open_cases(id)
}

fn file(mut writer: Writer) -> String {
    let (program, class) = (writer.program, writer.top);
    let own = program.class(class);
    let body = writer.class(class).join("\n");
    let imported = writer
        .names
        .values()
        .map(|&it| program.class(it))
        .filter(|it| it.package != own.package && it.package != "java.lang");
    let mut imports: Vec<String> = imported.map(|it| format!("import {};\n", it.name)).collect();
    imports.sort();
    let package = if own.package.is_empty() { String::new() } else { format!("package {};\n", own.package) };
    let parts = [package, imports.concat(), body + "\n"];
    parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
}

fn modifiers(flags: Flags) -> String {
    MODIFIERS.iter().filter(|it| flags.contains(it.0)).map(|it| it.1).collect()
}

impl<'p> Writer<'p> {
    fn new(program: &'p Program, top: ClassId) -> Writer<'p> {
        let own = program.class(top);
        let comments = own.code.as_ref().map(|it| Comments::of(&program.snapshot().file(it.unit.file).text));
        Writer {
            program,
            top,
            comments,
            names: BTreeMap::from([(own.simple.to_string(), top)]),
            namer: None,
            is_bare: false,
        }
    }

    /// For parts that go into a file which is there already.
    pub fn naming(program: &'p Program, top: ClassId, namer: fn(&Program, ClassId) -> String) -> Writer<'p> {
        Writer { namer: Some(namer), is_bare: true, ..Writer::new(program, top) }
    }

    fn is_shown(&self, flags: Flags) -> bool {
        let is_visible =
            flags.intersects(Flags::PUBLIC | Flags::PROTECTED) || (self.is_bare && !flags.contains(Flags::PRIVATE));
        is_visible && !flags.intersects(Flags::MODEL | Flags::GHOST)
    }

    fn name(&mut self, class: ClassId) -> String {
        let program = self.program;
        if let Some(namer) = self.namer {
            return namer(program, class);
        }
        let top = program.lexical_chain(class).last().unwrap_or(class);
        let simple = program.class(top).simple.to_string();
        let is_shadowed = program.member_class(self.top, &simple).is_some_and(|it| it != top);
        let is_free = !is_shadowed && *self.names.entry(simple).or_insert(top) == top;
        if is_free { program.show(&class.into()) } else { program.class(class).name.clone() }
    }

    fn list(&mut self, types: &[Type], separator: &str) -> String {
        types.iter().map(|it| self.ty(it)).collect::<Vec<_>>().join(separator)
    }

    fn ty(&mut self, ty: &Type) -> String {
        match ty {
            Type::Class(class, arguments) => match self.program.own_arguments(*class, arguments) {
                [] => self.name(*class),
                own => format!("{}<{}>", self.name(*class), self.list(own, ", ")),
            },
            Type::Array(element) => format!("{}[]", self.ty(element)),
            Type::Wildcard { upper: Some(upper), .. } => format!("? extends {}", self.ty(upper)),
            Type::Wildcard { lower: Some(lower), .. } => format!("? super {}", self.ty(lower)),
            other => self.program.show(other),
        }
    }

    /// The types after `before`, or nothing if there are none.
    fn clause(&mut self, before: &str, types: &[Type], separator: &str) -> String {
        if types.is_empty() { String::new() } else { format!("{before}{}", self.list(types, separator)) }
    }

    fn type_vars(&mut self, vars: &[std::sync::Arc<TypeVar>]) -> String {
        let object = self.program.object();
        let mut declare = |var: &TypeVar| {
            let all = self.program.upper_bounds(var);
            let bounds: Vec<Type> = all.iter().filter(|it| all.len() > 1 || **it != object).cloned().collect();
            format!("{}{}", var.name, self.clause(" extends ", &bounds, " & "))
        };
        let all: Vec<String> = vars.iter().map(|it| declare(it)).collect();
        if all.is_empty() { String::new() } else { format!("<{}>", all.join(", ")) }
    }

    fn javadoc(&self, name: Option<Span>) -> Option<&str> {
        self.comments.as_ref()?.javadoc(name?.start)
    }

    fn javadoc_lines(&self, name: Option<Span>) -> Vec<String> {
        let align =
            |line: &str| format!("{}{}", if line.trim_start().starts_with("/*") { "" } else { " " }, line.trim());
        self.javadoc(name).into_iter().flat_map(str::lines).map(align).collect()
    }

    fn class(&mut self, id: ClassId) -> Vec<String> {
        let (program, class) = (self.program, self.program.class(id));
        let supertypes = program.supertypes(id).filter_map(|it| program.as_super(&program.own_type(id), it));
        let implicit = [program.known.object, program.known.enumeration, program.known.record];
        let written = supertypes.filter(|it| it.class().is_some_and(|it| !implicit.contains(&it)));
        let (interfaces, superclass): (Vec<Type>, Vec<Type>) =
            written.partition(|it| it.class().is_some_and(|it| program.class(it).is_interface()));
        let (word, hidden) = match class.kind {
            ClassKind::Interface => ("interface", Flags::ABSTRACT | Flags::STATIC),
            ClassKind::Enum => ("enum", Flags::ABSTRACT | Flags::STATIC | Flags::FINAL),
            _ if class.outer.is_none() => ("class", Flags::STATIC),
            _ => ("class", Flags::empty()),
        };
        let mut lines = self.javadoc_lines(class.code.as_ref().map(|it| it.ast.span));
        lines.extend((id == self.top).then(|| "//@ nullable_by_default".to_owned()));
        lines.push(format!(
            "{}{word} {}{}{}{} {{",
            modifiers(class.flags - hidden),
            class.simple,
            self.type_vars(program.type_vars(id)),
            self.clause(" extends ", &superclass, ", "),
            self.clause(if class.is_interface() { " extends " } else { " implements " }, &interfaces, ", "),
        ));
        let members = self.members(id);
        let indented =
            members.join(&String::new()).into_iter().map(|it| if it.is_empty() { it } else { format!("{INDENT}{it}") });
        lines.extend(indented.chain(["}".to_owned()]));
        lines
    }

    /// The lines of each.
    fn members(&mut self, class: ClassId) -> Vec<Vec<String>> {
        let (program, own) = (self.program, self.program.class(class));
        let (constants, fields): (Vec<_>, Vec<_>) =
            program.fields(class).partition(|it| it.1.flags.contains(Flags::ENUM_CONSTANT));
        let mut members = Vec::new();
        if own.kind == ClassKind::Enum {
            members.push(vec![constants.iter().map(|it| &*it.1.name).collect::<Vec<_>>().join(", ") + ";"]);
        }
        for (id, field) in fields {
            let Some(ty) = program.known_field_type(id).filter(|_| self.is_shown(field.flags)) else { continue };
            let mut lines = self.javadoc_lines(field.code.as_ref().map(|it| it.span));
            lines.push(format!("{}{} {};", modifiers(field.flags), self.ty(ty), field.name));
            members.push(lines);
        }
        let is_real = |id: MethodId| own.code.is_none() || program.method(id).code.is_some();
        for (id, method) in program.methods(class) {
            if self.is_shown(method.flags) && is_real(id) && !(method.is_constructor() && own.kind == ClassKind::Enum) {
                members.push(self.declaration(id));
            }
        }
        for inner in program.member_classes(class) {
            if self.is_shown(program.class(inner).flags) || own.is_interface() || self.is_bare {
                members.push(self.class(inner));
            }
        }
        members
    }

    /// With its Javadoc. The last line is the method's own.
    pub fn declaration(&mut self, id: MethodId) -> Vec<String> {
        let (program, method, class) = (self.program, self.program.method(id), self.program.class(id.class));
        let name = method.code.as_ref().map(|it| it.span).filter(|_| !program.is_default_constructor(id));
        let Some(signature) = program.known_signature(id) else {
            return vec![format!("// `{}` names a class that is missing; add its jar to `classpath`.", method.name)];
        };
        // A spec that is there may take a reference for non-null.
        let is_strict = self.namer.is_some() && !class.flags.contains(Flags::NULLABLE_BY_DEFAULT);
        let nullable = |ty: &Type| if is_strict && ty.is_reference() { "/*@ nullable @*/ " } else { "" };
        let mut params = Vec::new();
        for (at, ty) in signature.params.iter().enumerate() {
            let name = method
                .code
                .as_ref()
                .and_then(|it| it.params.get(at))
                .map_or(format!("arg{at}"), |it| it.name.to_string());
            let spread =
                ty.element().filter(|_| method.flags.contains(Flags::VARARGS) && at + 1 == signature.params.len());
            params.push(format!(
                "{}{}{} {name}",
                nullable(ty),
                self.ty(spread.unwrap_or(ty)),
                if spread.is_some() { "..." } else { "" }
            ));
        }
        let mut flags = method.flags;
        if class.is_interface() {
            flags.set(Flags::DEFAULT, !flags.intersects(Flags::ABSTRACT | Flags::STATIC));
            flags -= Flags::ABSTRACT;
        }
        let head = match method.is_constructor() {
            true => class.simple.to_string(),
            false => format!("{}{} {}", nullable(&signature.result), self.ty(&signature.result), method.name),
        };
        let vars = Some(self.type_vars(&signature.type_vars)).filter(|it| !it.is_empty()).map(|it| it + " ");
        let throws = self.clause(" throws ", &signature.throws, ", ");
        let mut lines =
            [self.javadoc_lines(name), if self.is_bare { Vec::new() } else { self.open_cases(id) }].concat();
        lines.push(format!("{}{}{head}({}){throws};", modifiers(flags), vars.unwrap_or_default(), params.join(", ")));
        lines
    }
}
