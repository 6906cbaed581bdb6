//! What lies between the tokens of a file: Javadoc, and JML.

use std::ops::Range;

use super::ast::Flags;
use super::jml::Annotations;
use super::lexer::{Lexer, Token, closing, names_class};

/// The comments in `gap`, which holds nothing else but blanks.
pub(super) fn comments(text: &str, mut gap: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = gap.start + text[gap.clone()].find('/')?;
        let (rest, close) = (&text[start + 2..gap.end], if text[start..].starts_with("//") { "\n" } else { "*/" });
        gap.start = rest.find(close).map_or(gap.end, |at| start + 2 + at + if close == "\n" { 0 } else { 2 });
        Some(start..gap.start)
    })
}

pub struct Comments<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
}

impl<'a> Comments<'a> {
    pub fn of(text: &'a str) -> Comments<'a> {
        Comments { text, tokens: Lexer::java(text).collect() }
    }

    fn before(&self, token: usize) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let start = token.checked_sub(1).map_or(0, |it| self.tokens[it].end());
        comments(self.text, start..self.tokens.get(token).map_or(self.text.len(), |it| it.start))
    }

    pub fn all(&self) -> impl Iterator<Item = Range<usize>> {
        (0..=self.tokens.len()).flat_map(|token| self.before(token))
    }

    /// Those outside methods, initialisers and anonymous classes.
    fn among_members(&self) -> Vec<Range<usize>> {
        // The braces that are open and are no body of a member class.
        let (mut found, mut in_code, mut is_header) = (Vec::new(), 0, false);
        for at in 0..=self.tokens.len() {
            if in_code == 0 {
                found.extend(self.before(at));
            }
            match self.tokens.get(at).map_or("", |it| it.text) {
                "{" if is_header => is_header = false,
                "{" => in_code += 1,
                "}" if in_code > 0 => in_code -= 1,
                "" => {}
                _ => is_header |= in_code == 0 && names_class(&self.tokens, at),
            }
        }
        found
    }

    /// The first token of the declaration whose name starts at `offset`.
    fn first_of(&self, offset: u32) -> usize {
        let (mut first, mut depth) = (self.tokens.partition_point(|it| it.start < offset as usize), 0);
        while let Some(token) = first.checked_sub(1).map(|it| self.tokens[it].text) {
            depth += i32::from(token == ")") - i32::from(token == "(");
            if depth <= 0 && matches!(token, ";" | "{" | "}") {
                break;
            }
            first -= 1;
        }
        first
    }

    /// That of the declaration whose name starts at `offset`.
    pub fn javadoc(&self, offset: u32) -> Option<&'a str> {
        let comments = self.before(self.first_of(offset)).map(|it| &self.text[it]);
        comments.filter(|it| it.starts_with("/**") && it.len() > 4).last()
    }

    /// Where that declaration starts, and where it goes on after its leading modifiers.
    pub fn declaration(&self, offset: u32) -> (usize, usize) {
        let rest = &self.tokens[self.first_of(offset)..];
        let start = |token: Option<&Token>| token.map_or(offset as usize, |it| it.start);
        (start(rest.first()), start(rest.iter().find(|it| Flags::of_java(it.text).is_none())))
    }

    /// What lies between the braces of the class whose name starts at `offset`, perhaps without an enum's constants.
    pub fn class_body(&self, offset: usize, skips_constants: bool) -> Option<Range<usize>> {
        let open = self.tokens.iter().position(|it| it.start >= offset && it.text == "{")?;
        let close = closing(&self.tokens, open)?;
        let before = if skips_constants {
            self.tokens[open..close].iter().find(|it| it.text == ";")?
        } else {
            &self.tokens[open]
        };
        Some(before.end()..self.tokens[close].start)
    }

    /// After the last `package` or `import` declaration.
    pub fn end_of_imports(&self) -> usize {
        let head = &self.tokens[..self.tokens.iter().position(|it| it.text == "{").unwrap_or(0)];
        head.iter().rfind(|it| it.text == ";").map_or(0, Token::end)
    }

    pub fn last_token(&self) -> usize {
        self.tokens.iter().rfind(|it| it.text == "}").map_or(self.text.len(), |it| it.start)
    }
}

/// The tokens of all the JML in a file.
pub fn annotation_tokens(text: &str) -> Vec<Token<'_>> {
    let mut found = Annotations::default();
    let comments = Comments::of(text);
    comments.all().filter_map(|it| found.inside(text, it)).flat_map(|it| Lexer::annotation(text, it)).collect()
}

/// The start of each comment that would be JML but for a blank, such as `// @ ensures`.
pub fn disabled_annotations(text: &str) -> Vec<Range<usize>> {
    let start = |comment: Range<usize>| {
        let inside = text.get(comment.start + 2..comment.end)?;
        let rest = inside.trim_start_matches([' ', '\t']).strip_prefix('@').filter(|_| !inside.starts_with('@'))?;
        let word = rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        super::jml::is_keyword(word).then(|| comment.start..comment.end - rest.len())
    };
    Comments::of(text).all().filter_map(start).collect()
}

/// The words of each tag with one of these names.
pub fn tags(javadoc: &str, names: &[&str]) -> Vec<String> {
    let lines = javadoc
        .trim_start_matches("/**")
        .trim_end_matches("*/")
        .lines()
        .map(|it| it.trim().trim_start_matches('*').trim());
    let mut tags: Vec<String> = Vec::new();
    for line in lines {
        match tags.last_mut().filter(|_| !line.starts_with('@')) {
            Some(tag) => *tag += &format!(" {line}"),
            None => tags.push(line.to_owned()),
        }
    }
    let read = |tag: String| {
        let mut words = tag.split_whitespace();
        words.next().filter(|it| names.contains(it))?;
        Some(words.collect::<Vec<_>>().join(" "))
    };
    tags.into_iter().filter_map(read).collect()
}

/// The class and the words of each `@throws`.
pub fn throws_tags(javadoc: &str) -> Vec<(String, String)> {
    let split = |tag: &String| {
        let (class, words) = tag.split_once(' ').unwrap_or((tag, ""));
        (class.to_owned(), words.to_owned())
    };
    tags(javadoc, &["@throws", "@exception"]).iter().filter(|it| !it.is_empty()).map(split).collect()
}

/// The text with blanks in place of all but the JML of its classes and their members, so that every position stays.
pub fn annotations_only(text: &str) -> String {
    let blank = |part: &str| part.bytes().map(|it| if it == b'\n' { '\n' } else { ' ' }).collect::<String>();
    let (mut shown, mut found) = (String::new(), Annotations::default());
    for comment in Comments::of(text).among_members().into_iter().filter(|it| found.inside(text, it.clone()).is_some())
    {
        shown += &blank(&text[shown.len()..comment.start]);
        shown += &text[comment];
    }
    let rest = blank(&text[shown.len()..]);
    shown + &rest
}
