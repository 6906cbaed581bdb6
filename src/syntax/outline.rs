//! What a file declares and mentions, found far faster than by parsing it.

use super::lexer::{Lexer, Token, TokenKind, names_class};

pub struct Outline<'a> {
    pub package: String,
    pub classes: Vec<&'a str>,
    tokens: Vec<Token<'a>>,
}

pub fn outline(text: &str) -> Outline<'_> {
    let tokens: Vec<Token> = Lexer::java(text).collect();
    let mut package = String::new();
    let mut classes = Vec::new();
    let (mut depth, mut is_compact) = (0, false);
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            "package" if depth == 0 && package.is_empty() => package = dotted(&tokens[at + 1..]),
            _ if depth == 0 && names_class(&tokens, at) => classes.push(token.text),
            // The classes of a compact source file are members of one that is named after the file.
            "main" if depth == 0 && at > 0 && tokens[at - 1].text == "void" => is_compact = true,
            _ => {}
        }
    }
    if is_compact {
        classes.clear();
    }
    Outline { package, classes, tokens }
}

/// The dotted name at the start of `tokens`, with a final `*` if it has one.
pub(super) fn dotted(tokens: &[Token]) -> String {
    let continues = |(at, token): &(usize, &Token)| match at % 2 {
        0 => token.kind == TokenKind::Word || token.text == "*",
        _ => token.text == ".",
    };
    tokens.iter().enumerate().take_while(continues).map(|(_, token)| token.text).collect()
}

impl Outline<'_> {
    /// Each way in which the code spells a name that ends in `simple`, such as `java.util.Stack`.
    pub fn mentions(&self, simple: &str) -> Vec<String> {
        let mut found = Vec::new();
        for end in (0..self.tokens.len()).filter(|&at| self.tokens[at].text == simple) {
            let mut start = end;
            while start >= 2 && self.tokens[start - 1].text == "." {
                start -= 2;
            }
            let name = dotted(&self.tokens[start..=end]);
            if !found.contains(&name) {
                found.push(name);
            }
        }
        found
    }
}
