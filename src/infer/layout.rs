//! Laying out JML: annotations, long lines, and the names of classes.

use std::collections::BTreeMap;

use super::sym::{CLASS_END, CLASS_START};
use crate::model::{ClassId, Program, Side};
use crate::syntax::ast::TypeRef;

const WIDTH: usize = 120;

/// The classes that one file names.
pub struct Names<'p> {
    program: &'p Program,
    top: ClassId,
    /// Hints import all that they name. A spec has imports already.
    imports_all: bool,
    imported: BTreeMap<String, ClassId>,
}

impl<'p> Names<'p> {
    pub fn new(program: &'p Program, top: ClassId, imports_all: bool) -> Names<'p> {
        Names { program, top, imports_all, imported: BTreeMap::new() }
    }

    /// Those of a spec hold in its hints too.
    pub fn for_hints(&self) -> Names<'p> {
        Names { imports_all: true, imported: self.imported.clone(), ..*self }
    }

    fn short(&mut self, name: &str) -> String {
        let program = self.program;
        let Some(class) = program.qualified_class(name) else { return name.to_owned() };
        let outermost = program.lexical_chain(class).last().unwrap_or(class);
        let (declared, at) = (program.class(outermost), program.class(self.top).spec.as_ref().map(|it| it.ast.span));
        let written = TypeRef::named(declared.simple.clone(), at.unwrap_or_default());
        let meant = program.scope(self.top, Side::Spec).and_then(|it| program.find_type(&it, &written)?.class());
        let is_near = declared.package == program.class(self.top).package || declared.package == "java.lang";
        let needs_import = meant.is_none() || (self.imports_all && !is_near && meant == Some(outermost));
        let meant = if needs_import {
            Some(*self.imported.entry(declared.simple.to_string()).or_insert(outermost))
        } else {
            meant
        };
        if meant == Some(outermost) { program.show(&class.into()) } else { name.to_owned() }
    }

    pub fn resolve(&mut self, text: &str) -> String {
        let mut pieces = text.split(CLASS_START);
        let mut resolved = pieces.next().unwrap_or_default().to_owned();
        for (name, rest) in pieces.filter_map(|it| it.split_once(CLASS_END)) {
            resolved += &(self.short(name) + rest);
        }
        resolved
    }

    /// Of the classes that the text names.
    pub fn imports(&self, text: &str) -> Vec<String> {
        let import = |class: &ClassId| {
            let class = self.program.class(*class);
            format!("{}import {};", if class.is_model() { "//@ model " } else { "" }, class.name)
        };
        let mut lines: Vec<String> =
            self.imported.iter().filter(|it| text.contains(it.0)).map(|it| import(it.1)).collect();
        lines.sort_by_key(|it| (it.starts_with('/'), it.clone()));
        lines
    }
}

/// Where a line may be broken, each with how much that would tear apart.
fn joints(text: &str) -> Vec<(usize, usize)> {
    const BEFORE: [&str; 8] = [" ==> ", " : ", " ? ", " || ", " && ", " == ", " + ", " ^ "];
    let (mut found, mut depth, mut quote, mut is_escaped) = (Vec::new(), 0usize, None, false);
    for (at, letter) in text.char_indices() {
        match (quote, letter) {
            (Some(_), _) if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = (letter != open).then_some(open),
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(' | '[') => depth += 1,
            (None, ')' | ']') => depth = depth.saturating_sub(1),
            (None, ' ') => {
                let rank = BEFORE.iter().position(|it| text[at..].starts_with(it));
                found.extend(
                    rank.or(text[..at].ends_with([',', ';']).then_some(0)).map(|it| (at, depth * BEFORE.len() + it)),
                );
            }
            _ => {}
        }
    }
    found
}

/// A line, broken to fit beside a margin of this width.
fn broken(line: &str, margin: usize) -> Vec<String> {
    let (indent, joints) = (line.len() - line.trim_start().len(), joints(line));
    let (mut lines, mut start, mut lead) = (Vec::new(), 0, String::new());
    loop {
        let room = WIDTH.saturating_sub(margin + lead.len()).max(40);
        let later = joints.iter().filter(|it| it.0 > start + room / 3);
        let best = later.clone().filter(|it| it.0 <= start + room).min_by_key(|it| (it.1, usize::MAX - it.0));
        let Some(&(at, _)) = best.or(later.clone().next()).filter(|_| line.len() - start > room) else { break };
        lines.push(format!("{lead}{}", &line[start..at]));
        (start, lead) = (at + 1, " ".repeat(indent + 4));
    }
    lines.push(format!("{lead}{}", &line[start..]));
    lines
}

/// One annotation of these lines, for a place that is indented so far.
pub fn annotation(lines: &[String], indent: usize, names: &mut Names) -> Vec<String> {
    let lines: Vec<String> = lines.iter().flat_map(|it| broken(&names.resolve(it), indent + 4)).collect();
    if let [only] = &lines[..] {
        return vec![format!("//@ {only}")];
    }
    let marked = lines
        .iter()
        .enumerate()
        .map(|(at, it)| format!("{} {it}", if at == 0 { "/*@" } else { "  @" }).trim_end().to_owned());
    marked.chain(["  @*/".to_owned()]).collect()
}

/// Words of the source or of a message, as a comment or an informal predicate can hold them.
pub fn harmless(words: &str) -> String {
    let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
    // The prover means a method that the class inherits. A reader would look for the keyword in the draft.
    let words = words.replace("the `inline` body", "the body in the inherited spec");
    words.replace("*)", "* )").replace("*/", "* /").replace("\\u", "\\ u").replace([CLASS_START, CLASS_END], "")
}

/// A comment of these words, for a place that is indented so far.
pub fn comment(words: &str, indent: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in harmless(words).split(' ') {
        match lines.last_mut().filter(|it| indent + it.len() + 1 + word.len() <= WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("// {word}")),
        }
    }
    lines
}
