//! From tree-sitter's concrete tree to ours. Only this module sees tree-sitter.

mod decl;
mod expr;
mod mask;
mod patterns;
mod stmt;
mod types;

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use tree_sitter::{Node, ParseOptions, Tree};

use super::ast::{ClassDecl, ClassKind, Flags, Import, Modifiers, Name, Unit};
use super::lexer::{Lexer, Token};
use super::prepare::Prepared;
use super::recover::{self, Damage};
use super::{MAX_NESTING, jml, outline};
use crate::problem::{Fallible, Problem};
use crate::snapshot::{FileId, SourceFile, Span};

/// Each repair costs a parse, so a file with more errors than this is given up as a whole.
const MAX_REPAIRS: usize = 64;

pub fn parse(id: FileId, file: &SourceFile) -> Unit {
    let mut source = Prepared::new(id, file);
    let original = source.text.clone();
    let mut damage: Vec<Damage> = Vec::new();
    let problem = loop {
        if let Some(why) = &file.unreadable {
            break Problem::syntax(Span::start_of(id), why.clone());
        }
        if let Some(at) = misread(file) {
            break Problem::syntax(Span { file: id, start: at, end: at }, super::MISREAD);
        }
        let Some(tree) = concrete_tree(&source.text) else {
            break Problem::syntax(Span::start_of(id), "this file is too damaged to parse");
        };
        let Some((offset, problem)) = first_error(tree.root_node(), &source) else {
            match Reader::new(&source, &tree, damage).unit(tree.root_node(), file.stem()) {
                Ok(unit) => return unit,
                Err(problem) => break problem,
            }
        };
        let (offset, problem) = recover::unclosed_literal(&source).unwrap_or((offset, problem));
        match recover::isolate(&mut source, offset, problem.clone()).filter(|_| damage.len() < MAX_REPAIRS) {
            Some(found) => {
                damage.retain(|earlier| !found.range.contains(&earlier.range.start));
                damage.push(found);
            }
            None => break damage.first().map_or(problem, |first| first.problem.clone()),
        }
    };
    recover::salvage(&source, &original, file.stem(), problem)
}

/// The first place outside comments and literals at which the bytes are no text. UTF-16 with no mark shows as NULs.
fn misread(file: &SourceFile) -> Option<u32> {
    if !file.has_strays && !file.text.contains('\0') {
        return None;
    }
    let mut tokens = Lexer::java(&file.text).chain(super::annotation_tokens(&file.text));
    tokens.find(|it| matches!(it.text, "\0" | "\u{fffd}")).map(|it| it.start as u32)
}

fn concrete_tree(text: &str) -> Option<Tree> {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_java_orchard::LANGUAGE.into()).ok()?;
    // Error recovery can be quadratic. Progress is reported every hundred steps or so.
    let mut allowance = 1000 + text.len();
    let mut progress = |_: &tree_sitter::ParseState| {
        allowance = allowance.saturating_sub(1);
        if allowance == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let masked = mask::masked(text);
    let mut read = |offset: usize, _| masked.get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut progress)))
}

fn first_error(root: Node, source: &Prepared) -> Option<(usize, Problem)> {
    let mut node = root.has_error().then_some(root)?;
    while let Some(child) = node.children(&mut node.walk()).find(Node::has_error) {
        node = child;
    }
    let start = node.start_byte();
    if node.is_missing() {
        return Some((start, Problem::syntax(source.span(start, start), format!("expected `{}`", node.kind()))));
    }
    let token = Lexer::java(source.text.get(start..).unwrap_or("")).next().map_or("", |token| token.text);
    let shown: String = token.chars().take(40).flat_map(char::escape_debug).collect();
    Some((start, Problem::syntax(source.span(start, start + token.len()), format!("invalid Java syntax at `{shown}`"))))
}

struct Reader<'a> {
    source: &'a Prepared,
    /// The insides of the JML comments, in order. One that a declaration has read becomes `None`.
    annotations: Vec<(usize, Option<Range<usize>>)>,
    damage: Vec<Damage>,
    problems: Vec<Problem>,
    depth: usize,
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).filter(|child| child.is_named() && !child.is_extra()).collect()
}

fn child_of_kind<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

impl<'a> Reader<'a> {
    fn new(source: &'a Prepared, tree: &Tree, damage: Vec<Damage>) -> Reader<'a> {
        let text = &source.text;
        let starts = text
            .match_indices('/')
            .map(|(at, _)| at)
            .filter(|&at| matches!(text.as_bytes()[at + 1..], [b'/' | b'*', b'@' | b'+' | b'-', ..]));
        let mut found = jml::Annotations::default();
        let annotation = |at: usize| {
            let node = tree.root_node().descendant_for_byte_range(at, at + 2)?;
            let is_comment = node.kind().ends_with("_comment") && node.start_byte() == at;
            Some((at, Some(found.inside(text, is_comment.then(|| node.byte_range())?)?)))
        };
        let annotations = starts.filter_map(annotation).collect();
        let problems = damage.iter().map(|found| found.problem.clone()).collect();
        Reader { source, annotations, damage, problems, depth: 0 }
    }

    fn unit(mut self, root: Node, stem: &str) -> Fallible<Unit> {
        let span = self.span(root);
        let mut imports = Vec::new();
        let mut file = ClassDecl::new("".into(), span, ClassKind::Class, Modifiers::default());
        let mut package = String::new();
        let mut previous = 0;
        let (mut nodes, mut members) = (children(root), Vec::new());
        if nodes.iter().any(|it| it.kind() == "method_declaration") {
            (nodes, members) = nodes.into_iter().partition(|it| it.kind() == "import_declaration");
        }
        for node in nodes {
            match node.kind() {
                "package_declaration" => package = outline(self.text(node)).package,
                "import_declaration" => {
                    imports.push(recover::import(&Lexer::java(self.text(node)).skip(1).collect::<Vec<Token>>()));
                }
                "module_declaration" => {}
                kind if decl::class_kind(kind).is_some() => {
                    let mut pending =
                        self.member_annotations(previous..self.field(node, "name")?.start_byte(), &mut file);
                    pending.reject_spec(&mut file, &mut self.problems);
                    imports.append(&mut pending.imports);
                    let mut class = self.class(node, pending.flags)?;
                    class.clauses.append(&mut file.clauses);
                    file.classes.push(Arc::new(class));
                    previous = node.end_byte();
                }
                _ => {
                    return Err(Problem::syntax(
                        self.span(node),
                        "expected a class, an interface, an enum or a record",
                    ));
                }
            }
        }
        // A compact source file is the body of a class, and imports `java.base` (JLS 7.3).
        if let Some(&first) = members.first() {
            let mut class = ClassDecl::new(stem.into(), self.span(first), ClassKind::Class, Flags::FINAL.into());
            self.members(members, root.byte_range(), &mut class)?;
            file.classes.push(Arc::new(class));
            imports.push(Import { path: "java.base".to_owned(), is_module: true, ..Import::default() });
        }
        self.member_annotations(previous..usize::MAX, &mut file).reject_spec(&mut file, &mut self.problems);
        let has_jml = !self.annotations.is_empty();
        Ok(Unit { file: span.file, package, imports, classes: file.classes, problems: self.problems, has_jml })
    }

    fn text(&self, node: Node) -> &'a str {
        &self.source.text[node.byte_range()]
    }

    fn span(&self, node: Node) -> Span {
        self.source.span(node.start_byte(), node.end_byte())
    }

    fn name(&self, node: Node) -> Name {
        self.text(node).into()
    }

    fn field<'t>(&self, node: Node<'t>, name: &str) -> Fallible<Node<'t>> {
        node.child_by_field_name(name).ok_or_else(|| self.unexpected(node))
    }

    fn only_child<'t>(&self, node: Node<'t>) -> Fallible<Node<'t>> {
        children(node).pop().ok_or_else(|| self.unexpected(node))
    }

    fn unexpected(&self, node: Node) -> Problem {
        Problem::unsupported(self.span(node), format!("the syntax `{}`", node.kind().replace('_', " ")))
    }

    fn nested<T>(&mut self, node: Node, read: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        if self.depth >= MAX_NESTING {
            return Err(Problem::syntax(self.span(node), format!("this is nested more than {MAX_NESTING} deep")));
        }
        self.depth += 1;
        let found = read(self);
        self.depth -= 1;
        found
    }

    /// A parser over the unread JML comments that start in `range`.
    fn take_annotations(&mut self, range: Range<usize>) -> Option<jml::Parser<'a>> {
        let first = self.annotations.partition_point(|annotation| annotation.0 < range.start);
        let inside = self.annotations[first..].iter_mut().take_while(|annotation| annotation.0 < range.end);
        let taken: Vec<_> = inside.filter_map(|annotation| annotation.1.take()).collect();
        (!taken.is_empty()).then(|| jml::Parser::new(self.source, &taken))
    }

    fn member_annotations(&mut self, range: Range<usize>, class: &mut ClassDecl) -> jml::Pending {
        self.take_annotations(range).map(|mut parser| parser.members(class, &mut self.problems)).unwrap_or_default()
    }

    /// An annotation that nothing read must not vanish: it may be a precondition or an assertion.
    fn reject_stray_annotations(&mut self, range: Range<usize>) -> Fallible<()> {
        let Some(parser) = self.take_annotations(range) else { return Ok(()) };
        parser
            .only_modifiers()
            .map(drop)
            .map_err(|problem| Problem::syntax(problem.span, "this JML annotation cannot stand here"))
    }
}
