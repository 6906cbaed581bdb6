//! A recursive-descent parser for the text of JML comments.

mod contract;
mod expr;
mod marks;
mod member;
mod model_code;
mod stmt;

use std::ops::Range;

use super::MAX_NESTING;
use super::ast::{Flags, MethodDecl, Name, Prim, TypeKind, TypeRef, Variable};
use super::lexer::{Lexer, Token, TokenKind};
use super::prepare::Prepared;
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
pub use marks::{Annotations, marked};
pub use member::Pending;

/// Whether an annotation can start with the word.
pub fn is_keyword(word: &str) -> bool {
    contract::starts_contract(word)
        || matches!(word, "behaviors" | "behaviours")
        || member::starts_class_clause(word)
        || stmt::starts_annotation(word)
        || Flags::of_java(word).or(Flags::of_jml(word)).is_some()
}

/// Parses a method that the language declares implicitly. Every part of it lies at `span`.
pub fn method_from_text(text: &str, span: Span) -> Option<MethodDecl> {
    let mut parser = Parser::over(Lexer::java(text).map(|token| (token, span)).collect(), span);
    let flags = parser.modifiers();
    let result = parser.ty().ok()?;
    parser.method(flags, Vec::new(), Some(result)).ok()
}

/// One statement that has been typed at a prompt, where the last `;` is optional. Gives the place of each `?` that
/// stands for a value, which the tree has as the names `?0`, `?1` and so on.
pub fn typed_statement(text: &str, place: Span) -> Fallible<(super::ast::Stmt, Vec<Span>)> {
    let span = |it: &Token| Span { start: it.start as u32, end: it.end() as u32, ..place };
    let mut tokens: Vec<Token> = Lexer::annotation(text, place.start as usize..place.end as usize).collect();
    tokens.push(Token { kind: TokenKind::Symbol, text: ";", start: place.end as usize });
    let is_unknown = |at: &usize| tokens[*at].text == "?" && matches!(tokens[at + 1].text, "," | ")" | ";" | "}" | "]");
    let unknowns: Vec<usize> = (0..tokens.len() - 1).filter(is_unknown).collect();
    let names: Vec<String> = (0..unknowns.len()).map(|it| format!("?{it}")).collect();
    let mut spanned: Vec<(Token, Span)> = tokens.iter().map(|it| (*it, span(it))).collect();
    spanned.last_mut().into_iter().for_each(|it| it.1.end = place.end);
    unknowns
        .iter()
        .zip(&names)
        .for_each(|(&at, name)| spanned[at].0 = Token { kind: TokenKind::Word, text: name, ..tokens[at] });
    let mut parser = Parser::over(spanned, Span { start: place.end, ..place });
    let statement = parser.stmt()?;
    parser.eat(";");
    if parser.at_end() {
        Ok((statement, unknowns.iter().map(|&at| span(&tokens[at])).collect()))
    } else {
        parser.expected("the end of the line")
    }
}

pub struct Parser<'a> {
    /// Ends with an `End` token.
    tokens: Vec<Token<'a>>,
    spans: Vec<Span>,
    at: usize,
    depth: usize,
    /// A type such as `byte nullable []` has been read, and its declaration has not yet taken the word.
    array_nullness: Flags,
    has_strays: bool,
}

impl<'a> Parser<'a> {
    /// Reads neighbouring annotations as one text, since a contract may spread over several.
    pub fn new(source: &'a Prepared, annotations: &[Range<usize>]) -> Parser<'a> {
        let tokens = annotations.iter().flat_map(|range| Lexer::annotation(&source.text, range.clone()));
        let tokens: Vec<_> = tokens.map(|token| (token, source.span(token.start, token.end()))).collect();
        let end = tokens.last().map_or(source.span(0, 0), |last| last.1);
        Parser { has_strays: source.has_strays, ..Parser::over(tokens, end) }
    }

    fn over(mut tokens: Vec<(Token<'a>, Span)>, end: Span) -> Parser<'a> {
        tokens.push((Token { kind: TokenKind::End, text: "", start: 0 }, end));
        let (tokens, spans) = tokens.into_iter().unzip();
        Parser { tokens, spans, at: 0, depth: 0, array_nullness: Flags::empty(), has_strays: false }
    }

    fn token(&self, ahead: usize) -> Token<'a> {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> &'a str {
        self.token(0).text
    }

    fn at_end(&self) -> bool {
        self.token(0).kind == TokenKind::End
    }

    fn span(&self) -> Span {
        self.spans[self.at]
    }

    /// From `start` to the last token read.
    fn since(&self, start: Span) -> Span {
        start.to(self.spans[self.at.saturating_sub(1)])
    }

    fn bump(&mut self) -> &'a str {
        let text = self.peek();
        self.at += usize::from(!self.at_end());
        text
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        self.at += usize::from(found);
        found
    }

    fn expected<T>(&self, what: &str) -> Fallible<T> {
        let found = if self.at_end() { "the end of the annotation".to_owned() } else { format!("`{}`", self.peek()) };
        Err(Problem::syntax(self.span(), format!("expected {what}, found {found}")))
    }

    fn expect(&mut self, text: &str) -> Fallible<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    fn is_name(&self, ahead: usize) -> bool {
        let token = self.token(ahead);
        token.kind == TokenKind::Word && !token.text.starts_with('\\') && token.text != "instanceof"
    }

    fn name(&mut self) -> Fallible<Name> {
        if self.is_name(0) { Ok(self.bump().into()) } else { self.expected("a name") }
    }

    /// Runs `parse`, and rewinds if it finds nothing.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = parse(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let depth = self.depth;
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    fn deepen(&mut self) -> Fallible<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(Problem::syntax(self.span(), format!("this is nested more than {MAX_NESTING} deep")));
        }
        Ok(())
    }

    fn separated<T>(&mut self, separator: &str, parse: impl Fn(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
        let mut items = vec![parse(self)?];
        while self.eat(separator) {
            items.push(parse(self)?);
        }
        Ok(items)
    }

    /// A comma-separated list that may be empty, up to and including `close`.
    fn list<T>(&mut self, close: &str, parse: impl Fn(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(parse(self)?);
            if self.peek() != close && !self.eat(",") {
                return self.expected(&format!("`,` or `{close}`"));
            }
        }
        Ok(items)
    }

    /// Skips past the next `;` outside brackets, or past a block.
    fn skip_clause(&mut self) {
        let mut depth = 0;
        while !self.at_end() {
            match self.bump() {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" => depth -= 1,
                "}" if depth <= 1 => return,
                "}" => depth -= 1,
                ";" if depth <= 0 => return,
                _ => {}
            }
        }
    }

    pub fn modifiers(&mut self) -> Flags {
        let mut flags = Flags::empty();
        loop {
            // A modifier may also be a variable's name, as in `instance == null`.
            let ends_list = self.token(1).text == ";"
                && (self.peek().starts_with("spec_") || !flags.is_empty())
                && !flags.intersects(Flags::MODEL | Flags::GHOST);
            let starts_type = self.token(1).text == "["
                && self.token(2).text.starts_with(char::is_uppercase)
                && self.token(3).text == "<";
            let goes_on = ends_list || starts_type || matches!(self.token(1).text, "<" | "@" | "{|" | "{");
            let stands_alone = self.token(1).kind == TokenKind::Symbol && !goes_on;
            if self.peek() == "@" && self.is_name(1) {
                self.bump();
                let name = self.ty().map(|ty| ty.dotted()).unwrap_or_default();
                flags |= flags_of_annotation(&name);
                if self.peek() == "(" {
                    self.at = super::lexer::closing(&self.tokens, self.at).map_or(self.at, |close| close + 1);
                }
            } else if let Some(flag) =
                Flags::of_java(self.peek()).or(Flags::of_jml(self.peek())).filter(|_| !stands_alone)
            {
                flags |= flag;
                self.bump();
            } else {
                return flags;
            }
        }
    }

    /// The modifiers of a parameter, where nothing else may stand.
    pub fn only_modifiers(mut self) -> Fallible<Flags> {
        let flags = self.modifiers();
        if self.at_end() { Ok(flags) } else { self.expected("a modifier") }
    }

    fn ty(&mut self) -> Fallible<TypeRef> {
        self.nested(|parser| {
            let element = parser.element_type()?;
            parser.array_nullness = Flags::empty();
            Ok(element.with_dimensions(parser.dimensions()))
        })
    }

    fn dimensions(&mut self) -> usize {
        let mut count = 0;
        while count < 255 {
            let skip = usize::from(matches!(self.peek(), "non_null" | "nullable"));
            if self.token(skip).text != "[" || self.token(skip + 1).text != "]" {
                break;
            }
            if count == 0 {
                self.array_nullness = Flags::of_jml(self.peek()).unwrap_or_default();
            }
            self.at += skip + 2;
            count += 1;
        }
        count
    }

    fn element_type(&mut self) -> Fallible<TypeRef> {
        let start = self.span();
        if self.eat("void") {
            return Ok(TypeRef { kind: TypeKind::Void, span: start });
        }
        if let Some(prim) = Prim::named(self.peek()) {
            self.bump();
            return Ok(TypeRef { kind: TypeKind::Prim(prim), span: start });
        }
        if !self.is_name(0) && !is_value_type(self.peek()) {
            return self.expected("a type");
        }
        let mut qualifier = None;
        loop {
            let name = self.bump().into();
            let arguments = self.type_arguments()?;
            let ty = TypeRef { kind: TypeKind::Named { qualifier, name, arguments }, span: self.since(start) };
            if self.peek() != "." || !self.is_name(1) || matches!(self.token(1).text, "class" | "this" | "super") {
                return Ok(ty);
            }
            self.bump();
            self.deepen()?;
            qualifier = Some(Box::new(ty));
        }
    }

    fn type_arguments(&mut self) -> Fallible<Option<Vec<TypeRef>>> {
        if !self.eat("<") {
            return Ok(None);
        }
        let arguments = self.list(">", |parser| {
            parser.modifiers();
            let span = parser.span();
            if !parser.eat("?") {
                return parser.ty();
            }
            let upper = if parser.eat("extends") { Some(Box::new(parser.ty()?)) } else { None };
            let lower = if parser.eat("super") { Some(Box::new(parser.ty()?)) } else { None };
            Ok(TypeRef { kind: TypeKind::Wildcard { upper, lower }, span })
        });
        arguments.map(Some)
    }

    /// The flags of a declaration whose type has just been read.
    fn with_inner_modifiers(&mut self, flags: Flags) -> Flags {
        flags.with_array_nullness(std::mem::take(&mut self.array_nullness))
    }

    /// `Type a, b = e`, without the semicolon.
    fn variables(&mut self) -> Fallible<Vec<Variable>> {
        let flags = self.modifiers();
        let ty = self.ty()?;
        let flags = self.with_inner_modifiers(flags);
        self.declarators(flags, ty)
    }

    fn declarators(&mut self, mut flags: Flags, mut ty: TypeRef) -> Fallible<Vec<Variable>> {
        let mut variables = Vec::new();
        loop {
            let span = self.span();
            let name = self.name()?;
            let own_type = ty.clone().with_dimensions(self.dimensions());
            let value = if self.eat("=") { Some(self.initializer()?) } else { None };
            variables.push(Variable { name, span, flags, ty: own_type, value });
            if !self.eat(",") {
                return Ok(variables);
            }
            // Some specs give each quantified variable its own type.
            if let Some(next) =
                self.attempt(|parser| Some((parser.modifiers(), parser.ty().ok()?)).filter(|_| parser.is_name(0)))
            {
                (flags, ty) = next;
            }
        }
    }
}

fn is_value_type(word: &str) -> bool {
    matches!(word, "\\seq" | "\\set" | "\\map" | "\\string" | "\\TYPE" | "\\locset" | "\\datagroup" | "\\array")
}

/// JML's modifiers also exist as Java annotations.
pub fn flags_of_annotation(name: &str) -> Flags {
    let word = match name.strip_prefix("org.jmlspecs.annotation.").unwrap_or(name) {
        "Pure" => "pure",
        "Helper" => "helper",
        "Nullable" => "nullable",
        "NonNull" => "non_null",
        "SpecPublic" => "spec_public",
        "NullableByDefault" => "nullable_by_default",
        "NonNullByDefault" => "non_null_by_default",
        "Model" => "model",
        "SkipEsc" => "skipesc",
        "Ghost" => "ghost",
        "Instance" => "instance",
        _ => "",
    };
    Flags::of_jml(word).unwrap_or_default()
}
