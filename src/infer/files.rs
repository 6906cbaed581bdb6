//! A class's spec and hints as text. Both are only ever added to, so nothing that an author wrote is lost.

use super::documentation::disagreements;
use super::draft::Draft;
use super::fields::nullable;
use super::layout::{Names, annotation, comment, harmless};
use super::subject::{Class, Method, Subject};
use super::sym::type_text;
use crate::model::{ClassId, MethodId, Program, Type};
use crate::syntax::Comments;
use crate::syntax::ast::{ClassKind, Flags};

const INDENT: usize = 4;
const ALLOWED: [&str; 2] = [
    "// lint: allow copies-body, float-equality: these contracts were inferred from the source",
    "// lint: allow no-contract, throws-without-case, uncovered-input: each gap has its TODO",
];

pub struct Texts {
    pub spec: String,
    /// `None` if there is nothing to hint.
    pub hints: Option<String>,
}

/// `program` has the files as they were found.
pub struct Renderer<'p> {
    program: &'p Program,
    subject: &'p Subject,
    /// The drafts are all settled, so what is missing is marked.
    is_final: bool,
    /// It says at the top which of lint's rules do not apply to inferred contracts.
    pub marks_file: bool,
    comments: Comments<'p>,
    names: Names<'p>,
    /// Each replaces a range of the spec, which is empty but for an untouched draft of `fctd new`.
    edits: Vec<(std::ops::Range<usize>, String)>,
}

fn indented(lines: &[String], indent: usize) -> String {
    lines.iter().map(|it| if it.is_empty() { "\n".to_owned() } else { format!("{:indent$}{it}\n", "") }).collect()
}

pub fn contract_lines(program: &Program, id: MethodId, method: &Method, is_pure: bool) -> Vec<String> {
    let (draft, flags, mut lines) = (method.shown(), program.method(id).flags, Vec::new());
    let visibility = [(Flags::PUBLIC, "public "), (Flags::PROTECTED, "protected "), (Flags::PRIVATE, "private ")];
    let visibility = visibility.iter().find(|it| flags.contains(it.0)).map_or("", |it| it.1);
    let has_cases = program.method(id).spec.iter().flat_map(|it| &it.spec).any(|it| !it.cases.is_empty());
    let inherits = has_cases || program.declarations(id, id.class).len() > 1;
    for (at, case) in draft.cases.iter().enumerate() {
        let (also, code) =
            (if at > 0 || inherits { "also " } else { "" }, if method.is_overridden { "code " } else { "" });
        lines.push(format!(
            "{also}{visibility}{code}{}_behavior",
            if case.thrown.is_empty() { "normal" } else { "exceptional" }
        ));
        let own = case.requires.iter().filter(|&it| method.given.as_ref() != Some(it));
        lines.extend(method.given.iter().chain(own).map(|it| format!("  requires {it};")));
        if !is_pure || !case.frame.is_empty() {
            lines.push(format!(
                "  assignable {};",
                if case.frame.is_empty() { "\\nothing".to_owned() } else { case.frame.join(", ") }
            ));
        }
        lines.extend(case.ensures.iter().map(|it| format!("  ensures {it};")));
        lines.extend((!case.thrown.is_empty()).then(|| format!("  signals_only {};", case.thrown.join(", "))));
        lines.extend(case.signals.iter().map(|it| format!("  signals {it};")));
        let calls_nothing = draft.calls_nothing || (!is_pure && draft.modifier.is_some_and(|it| it != "pure"));
        lines.extend(calls_nothing.then(|| "  callable \\nothing;".to_owned()));
    }
    lines
}

impl<'p> Renderer<'p> {
    pub fn new(program: &'p Program, subject: &'p Subject, is_final: bool) -> Renderer<'p> {
        let names = Names::new(program, subject.classes[0].id(program), false);
        Renderer {
            program,
            subject,
            is_final,
            marks_file: true,
            comments: Comments::of(&subject.spec.text),
            names,
            edits: Vec::new(),
        }
    }

    pub fn render(mut self) -> Texts {
        let subject = self.subject;
        subject.classes.iter().for_each(|it| self.add_members(it));
        let mut hint_names = self.names.for_hints();
        let outlines: Vec<_> = subject.classes.iter().map(|it| self.hinted_methods(it, &mut hint_names)).collect();
        let named: String =
            self.edits.iter().map(|it| &*it.1).chain(outlines.iter().flatten().flatten().map(|it| &**it)).collect();
        let clauses: String = subject.classes.iter().flat_map(|it| &it.clauses).map(|it| &*it.text).collect();
        let is_used = |field: &&super::fields::ModelField| {
            !field.is_optional || !self.is_final || named.contains(&field.name) || clauses.contains(&field.name)
        };
        let fields: Vec<Vec<_>> = subject.classes.iter().map(|it| it.fields.iter().filter(is_used).collect()).collect();
        let mut hinted = Vec::new();
        for ((class, fields), methods) in subject.classes.iter().zip(fields).zip(outlines) {
            self.add_state(class, fields.iter().map(|it| it.declaration.clone()).collect());
            let lines: Vec<String> = (0..2)
                .flat_map(|at| fields.iter().map(move |it| &it.hints[at]))
                .map(|it| hint_names.resolve(it))
                .collect();
            hinted.push((
                class.id(self.program),
                [lines].into_iter().chain(methods).filter(|it| !it.is_empty()).collect(),
            ));
        }
        let top = subject.classes[0].id(self.program);
        let hints = self.hints(top, &hinted, &hint_names);
        Texts { spec: self.edited_spec(top), hints }
    }

    fn edited_spec(&mut self, top: ClassId) -> String {
        let text = &self.subject.spec.text;
        if self.is_final && self.marks_file && !self.edits.is_empty() && !text.contains(ALLOWED[0]) {
            let at = self.line_start(self.name_offset(top));
            self.edits.push((at..at, indented(&ALLOWED.map(str::to_owned), 0)));
        }
        let added: String = self.edits.iter().map(|it| &*it.1).collect();
        self.edits.extend(import_edit(text, &self.comments, &self.names.imports(&added)));
        applied(text, std::mem::take(&mut self.edits))
    }

    fn name_offset(&self, class: ClassId) -> usize {
        self.program.class(class).spec.as_ref().map_or(0, |it| it.ast.span.start as usize)
    }

    fn line_start(&self, at: usize) -> usize {
        self.subject.spec.text[..at].rfind('\n').map_or(0, |it| it + 1)
    }

    fn depth(&self, class: ClassId) -> usize {
        self.program.lexical_chain(class).count() * INDENT
    }

    /// Whole lines, before whatever stands at `at`.
    fn insert(&mut self, at: usize, lines: &[String], indent: usize) {
        let (start, text) = (self.line_start(at), indented(lines, indent));
        let is_first = self.subject.spec.text[start..at].trim().is_empty();
        self.edits.push(if is_first { (start..start, text) } else { (at..at, format!("\n{text}")) });
    }

    /// Model fields and invariants open the class.
    fn add_state(&mut self, class: &Class, fields: Vec<String>) {
        let id = class.id(self.program);
        let (indent, mut lines) = (self.depth(id), fields.iter().map(|it| self.names.resolve(it)).collect::<Vec<_>>());
        for clause in &class.clauses {
            lines.extend(annotation(std::slice::from_ref(&clause.text), indent, &mut self.names));
        }
        lines.extend(class.open.iter().map(|why| format!("//@ public invariant (* TODO: {} *);", harmless(why))));
        let is_enum = self.program.class(id).kind == ClassKind::Enum;
        if let Some(body) = self.comments.class_body(self.name_offset(id), is_enum).filter(|_| !lines.is_empty()) {
            self.edits.insert(0, (body.start..body.start, format!("\n{}", indented(&lines, indent))));
        }
    }

    fn add_members(&mut self, class: &Class) {
        let (program, id) = (self.program, class.id(self.program));
        let (indent, mut last) = (self.depth(id), Vec::new());
        for (&index, method) in &class.methods {
            let own = MethodId { class: id, index };
            let (declared, draft) = (program.method(own), method.shown());
            let mut lines = self.contract(own, method, indent);
            let volatile = if draft.is_volatile { " volatile" } else { "" };
            let modifier = draft.modifier.filter(|_| !draft.cases.is_empty()).map(|it| format!("{it}{volatile}"));
            match (&method.declaration, declared.spec.as_ref().filter(|it| !program.is_hint(it.span))) {
                (Some(declaration), _) if !draft.cases.is_empty() => {
                    lines.extend(modifier.map(|it| format!("//@ {it}")));
                    let (header, javadoc) = declaration.split_last().map_or(("", &[][..]), |it| (it.0, it.1));
                    last.extend([&[String::new()], javadoc, &lines, &[self.names.resolve(header)]].concat());
                }
                (None, Some(decl)) => {
                    let (first, after_modifiers) = self.comments.declaration(decl.span.start);
                    let untouched =
                        indented(&method.todo.iter().map(|it| self.names.resolve(it)).collect::<Vec<_>>(), indent);
                    let start = self.line_start(first);
                    let has_draft = decl.modifiers.flags.contains(Flags::DRAFT);
                    if !draft.cases.is_empty() && self.subject.spec.text[..start].ends_with(&untouched) {
                        self.edits.push((start - untouched.len()..start, String::new()));
                    }
                    if !lines.is_empty() && (!draft.cases.is_empty() || !has_draft) {
                        self.insert(first, &lines, indent);
                    }
                    self.edits.extend(modifier.map(|it| (after_modifiers..after_modifiers, format!("/*@ {it} @*/ "))));
                }
                _ => {}
            }
            for function in draft.used_functions().into_iter().filter(|_| !draft.cases.is_empty()) {
                let of = program.show_method(own);
                let words = format!(
                    "A draft to improve: this only restates {} of {of}.",
                    if function.of_loop.is_some() { "a loop" } else { "a part" }
                );
                last.extend(
                    [
                        vec![String::new()],
                        comment(&words, indent),
                        annotation(&function.lines, indent, &mut self.names),
                    ]
                    .concat(),
                );
            }
        }
        if let Some(body) = self.comments.class_body(self.name_offset(id), false).filter(|_| !last.is_empty()) {
            self.insert(body.end, &last, indent);
        }
    }

    /// With what is left to do.
    fn contract(&mut self, id: MethodId, method: &Method, indent: usize) -> Vec<String> {
        let (program, draft) = (self.program, method.shown());
        let mut lines = contract_lines(program, id, method, draft.modifier.is_some());
        let why = draft.gap.as_deref().map(harmless).filter(|_| self.is_final);
        let javadoc = program.method(id).spec.as_ref().and_then(|it| self.comments.javadoc(it.span.start));
        let remarks = disagreements(program, id, javadoc.filter(|_| self.is_final), draft);
        let mut shown: Vec<String> =
            remarks.iter().flat_map(|it| comment(&format!("Against the Javadoc: {}.", it), indent)).collect();
        match why {
            Some(why) if lines.is_empty() => {
                shown.extend(comment(&format!("Not inferred: {why}."), indent));
                shown.extend(method.todo.iter().map(|it| self.names.resolve(it)));
                return shown;
            }
            Some(why) => lines.push(format!("also requires (* TODO: the other inputs, since {why} *);")),
            None if lines.is_empty() => return shown,
            None => {}
        }
        shown.extend(annotation(&lines, indent, &mut self.names));
        shown
    }

    /// Each outline, and each contract of a private method.
    fn hinted_methods(&self, class: &Class, names: &mut Names) -> Vec<Vec<String>> {
        let (program, id, mut found) = (self.program, class.id(self.program), Vec::new());
        for (&index, method) in class.methods.iter().filter(|it| !it.1.shown().cases.is_empty()) {
            let (own, indent) = (MethodId { class: id, index }, self.depth(id));
            let (is_private, outline) =
                (program.method(own).flags.contains(Flags::PRIVATE), outline(method.shown(), indent + INDENT, names));
            let has_outline = !outline.is_empty() && program.method(own).loop_hints.is_none();
            if !is_private && !has_outline {
                continue;
            }
            let mut lines = Vec::new();
            if is_private {
                lines = annotation(&contract_lines(program, own, method, false), indent, names);
            }
            lines.push(names.resolve(&header(program, own, is_private)) + if has_outline { " {" } else { ";" });
            if has_outline {
                lines.extend(outline.iter().map(|it| format!("{:INDENT$}{it}", "")).chain(["}".to_owned()]));
            }
            found.push(lines);
        }
        found
    }

    fn hints(&self, top: ClassId, hinted: &[(ClassId, Vec<Vec<String>>)], names: &Names) -> Option<String> {
        let (program, original) = (self.program, &self.subject.hints);
        let members = hint_members(program, top, hinted);
        if members.is_empty() {
            return (!original.is_new).then(|| original.text.clone());
        }
        let package = &program.class(top).package;
        let opening = if package.is_empty() { String::new() } else { format!("package {package};\n\n") };
        let text = if original.is_new {
            format!("{opening}{} {{\n}}\n", class_header(program, top))
        } else {
            original.text.clone()
        };
        let (comments, added) = (Comments::of(&text), indented(&members, INDENT));
        let end = comments.last_token();
        let mut edits = vec![(end..end, format!("{}{added}", if original.is_new { "" } else { "\n" }))];
        let imports: Vec<String> = names.imports(&added).into_iter().filter(|it| !text.contains(it)).collect();
        edits.extend(import_edit(&text, &comments, &imports));
        Some(applied(&text, edits))
    }
}

fn hint_members(program: &Program, class: ClassId, hinted: &[(ClassId, Vec<Vec<String>>)]) -> Vec<String> {
    let mut members: Vec<Vec<String>> = hinted.iter().filter(|it| it.0 == class).flat_map(|it| it.1.clone()).collect();
    for inner in hinted.iter().map(|it| it.0).filter(|&it| program.class(it).outer == Some(class)) {
        let lines = hint_members(program, inner, hinted);
        if !lines.is_empty() {
            let opening =
                class_header(program, inner) + if program.class(inner).kind == ClassKind::Enum { " {;" } else { " {" };
            let inside = lines.iter().map(|it| format!("{:INDENT$}{it}", "").trim_end().to_owned());
            members.push([opening].into_iter().chain(inside).chain(["}".to_owned()]).collect());
        }
    }
    members.join(&String::new())
}

fn class_header(program: &Program, class: ClassId) -> String {
    let class = program.class(class);
    format!("{} {}", if class.is_interface() { "interface" } else { "class" }, class.simple)
}

/// With erased types, which name the method as well.
fn header(program: &Program, id: MethodId, has_contract: bool) -> String {
    let (method, types) = (program.method(id), program.known_signature(id));
    let shown = |ty: &Type| {
        let admits_null = has_contract && !nullable(program, id.class, ty).is_empty();
        format!("{}{}", if admits_null { "/*@ nullable @*/ " } else { "" }, type_text(program, ty))
    };
    let params = method.code.iter().flat_map(|it| &it.params).zip(types.iter().flat_map(|it| &it.params));
    let params: Vec<String> = params.map(|(param, ty)| format!("{} {}", shown(ty), param.name)).collect();
    let words = [
        (Flags::PUBLIC, "public "),
        (Flags::PRIVATE, "private "),
        (Flags::DEFAULT, "default "),
        (Flags::STATIC, "static "),
    ];
    let name = match types.filter(|_| !method.is_constructor()) {
        Some(signature) => format!("{} {}", shown(&signature.result), method.name),
        None => program.class(id.class).simple.to_string(),
    };
    format!(
        "{}{name}({})",
        words.iter().filter(|it| method.flags.contains(it.0)).map(|it| it.1).collect::<String>(),
        params.join(", ")
    )
}

/// Empty if no loop has an invariant.
fn outline(draft: &Draft, indent: usize, names: &mut Names) -> Vec<String> {
    let (functions, mut lines) = (draft.used_functions(), Vec::new());
    for (at, own) in draft.loops.iter().enumerate() {
        let ties = functions.iter().filter_map(|it| it.of_loop.as_ref()).filter(|it| it.0 == at).map(|it| &it.1);
        for invariant in own.iter().chain(ties) {
            lines.extend(annotation(&[format!("loop_invariant {invariant};")], indent, names));
        }
        lines.push("for (;;);".to_owned());
    }
    if lines.len() > draft.loops.len() { lines } else { Vec::new() }
}

fn import_edit(text: &str, comments: &Comments, imports: &[String]) -> Option<(std::ops::Range<usize>, String)> {
    let (at, lines) = (comments.end_of_imports(), imports.join("\n"));
    let gap = if text[..at].contains("import ") { "\n" } else { "\n\n" };
    (!imports.is_empty()).then(|| (at..at, if at == 0 { format!("{lines}\n\n") } else { format!("{gap}{lines}") }))
}

/// Edits at one place keep their order.
fn applied(text: &str, mut edits: Vec<(std::ops::Range<usize>, String)>) -> String {
    edits.sort_by_key(|it| it.0.start);
    let (mut edited, mut done) = (String::new(), 0);
    for (range, new) in edits {
        edited += &text[done..range.start.max(done)];
        edited += &new;
        done = range.end.max(done);
    }
    edited + &text[done..]
}
