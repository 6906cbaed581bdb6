//! Confines a syntax error to the member that holds it.
//!
//! tree-sitter's own recovery guesses, and a guess must never be verified. We find the member by
//! matching braces, blank it, and parse again.

use std::ops::Range;
use std::sync::Arc;

use super::ast::{Annotation, ClassDecl, ClassKind, Flags, Import, MethodDecl, Modifiers, TypeRef, Unit};
use super::lexer::{Lexer, Token, TokenKind, closing, names_class};
use super::outline::{dotted, outline};
use super::prepare::Prepared;
use crate::problem::Problem;

/// A blanked part of the file.
pub struct Damage {
    pub range: Range<usize>,
    pub problem: Problem,
    pub part: Part,
}

pub enum Part {
    /// The inside of a method's or an initialiser's braces.
    Body,
    /// A whole method, of which only the name and the annotations are known.
    Method(Box<MethodDecl>),
    /// Any other member.
    Other { is_static: bool },
}

/// tree-sitter lets a string run on to the next quote, and so blames a later line.
pub fn unclosed_literal(source: &Prepared) -> Option<(usize, Problem)> {
    let is_open = |text: &str| text.len() < 2 || !text.ends_with(&text[..1]);
    let token = Lexer::java(&source.text).find(|token| token.kind == TokenKind::Quoted && is_open(token.text))?;
    Some((
        token.start,
        Problem::syntax(source.span(token.start, token.start + 1), "this quote is not closed on its line"),
    ))
}

/// Blanks the smallest member part around `offset`. `None` when the error lies in no member.
pub fn isolate(source: &mut Prepared, offset: usize, problem: Problem) -> Option<Damage> {
    let tokens: Vec<Token> = Lexer::java(&source.text).collect();
    let member = member_at(&tokens, offset, true)?;
    let body = member.iter().position(|token| token.text == "{").filter(|&open| {
        let is_field = member[..open].iter().any(|token| token.text == "=") && member[member.len() - 1].text == ";";
        !is_field
            && member[open].start < offset
            && closing(member, open) == Some(member.len() - 1)
            && open + 2 < member.len()
    });
    let last = member[member.len() - 1];
    let (range, part) = match (body, broken_method(member, source, &problem)) {
        (Some(open), _) => (member[open].end()..last.start, Part::Body),
        (None, Some(method)) => (member[0].start..last.end(), Part::Method(Box::new(method))),
        (None, None) => {
            (member[0].start..last.end(), Part::Other { is_static: member.iter().any(|token| token.text == "static") })
        }
    };
    source.text.replace_range(range.clone(), &" ".repeat(range.len()));
    Some(Damage { range, problem, part })
}

fn member_at<'t, 'a>(tokens: &'t [Token<'a>], offset: usize, top_level: bool) -> Option<&'t [Token<'a>]> {
    let mut start = 0;
    let mut at = 0;
    while at < tokens.len() {
        let open = at;
        match tokens[at].text {
            "{" => at = closing(tokens, at)?,
            "}" => return None,
            _ => {}
        }
        let follows = tokens.get(at + 1).map_or("", |token| token.text);
        let ends = tokens[at].text == ";" || (tokens[at].text == "}" && !matches!(follows, ";" | "," | ")" | "."));
        let declares_class = at > open && (start..open).any(|name| names_class(tokens, name));
        if declares_class && tokens[open].start < offset && offset <= tokens[at].start {
            return member_at(&tokens[open + 1..at], offset, false);
        }
        at += 1;
        if ends || at == tokens.len() {
            if offset <= tokens[at - 1].end() || at == tokens.len() {
                return (!top_level && !declares_class).then(|| &tokens[start..at]);
            }
            start = at;
        }
    }
    None
}

/// Reads as much of a method's header as test discovery needs.
fn broken_method(member: &[Token], source: &Prepared, problem: &Problem) -> Option<MethodDecl> {
    let mut modifiers = Modifiers::default();
    let mut at = 0;
    loop {
        let token = member.get(at)?;
        let span = source.span(token.start, token.end());
        match token.text {
            "@" => {
                let name = dotted(&member[at + 1..]);
                at += 2 + 2 * name.matches('.').count();
                modifiers.annotations.push(Annotation { name, span, arguments: Vec::new() });
                if member.get(at)?.text == "(" {
                    at = closing(member, at).unwrap_or(at) + 1;
                }
                continue;
            }
            "=" | "{" | ";" => return None,
            name if token.kind == TokenKind::Word && member.get(at + 1)?.text == "(" => {
                let mut method = MethodDecl::new(name.into(), span, modifiers);
                method.body = Some(Err(problem.clone()));
                method.spec = Err(problem.clone());
                method.broken = Some(problem.clone());
                return Some(method);
            }
            word => modifiers.flags |= Flags::of_java(word).unwrap_or_default(),
        }
        at += 1;
    }
}

/// A stand-in for a file with no usable tree, so that its tests are still counted.
pub fn salvage(source: &Prepared, original: &str, stem: &str, problem: Problem) -> Unit {
    let tokens: Vec<Token> = Lexer::java(original).collect();
    let outline = outline(original);
    let name = outline.classes.iter().find(|&&name| name == stem).or(outline.classes.first()).unwrap_or(&stem);
    let mut class = ClassDecl::new((*name).into(), problem.span, ClassKind::Class, Flags::PUBLIC.into());
    let mut imports = Vec::new();
    let mut start = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            ";" | "{" | "}" if tokens.get(at + 1).is_none_or(|next| next.text != ")") => start = at + 1,
            "import" => imports.push(import(&tokens[at + 1..])),
            "extends" if class.superclass.is_none() && class.methods.is_empty() => {
                class.superclass = Some(TypeRef::named(dotted(&tokens[at + 1..]).into(), problem.span));
            }
            "void" => class.methods.extend(broken_method(&tokens[start..], source, &problem).map(Arc::new)),
            _ => {}
        }
    }
    class.broken = Some(problem.clone());
    let classes = vec![Arc::new(class)];
    Unit { file: problem.span.file, package: outline.package, imports, classes, problems: vec![problem], has_jml: true }
}

/// The import whose tokens follow the keyword.
pub fn import(tokens: &[Token]) -> Import {
    let is_static = tokens.first().is_some_and(|token| token.text == "static");
    let is_module = matches!(tokens, [first, second, ..] if first.text == "module" && second.text != ".");
    let path = dotted(&tokens[usize::from(is_static || is_module)..]);
    let (on_demand, path) = (path.ends_with(".*"), path.trim_end_matches(".*").to_owned());
    Import { on_demand, path, is_static, is_module, is_model: false }
}
