//! Tokens of JML, and of Java where a full parse is too slow or has failed.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword, with its backslash if it has one.
    Word,
    Number,
    /// A string, character or text-block literal, with its quotes.
    Quoted,
    Symbol,
    /// `(* ... *)`.
    Informal,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Longest first. No symbol starts with `>>`, so that type arguments close one bracket at a time.
const SYMBOLS: [&str; 31] = [
    "<=!=>", "<==>", "<==", "==>", "<<=", "<:=", "...", "{|", "|}", "..", "::", "->", "<:", "<<", "<=", ">=", "==",
    "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<#",
];

pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
    in_annotation: bool,
}

impl<'a> Lexer<'a> {
    /// Reads Java, skipping every comment.
    pub fn java(text: &'a str) -> Lexer<'a> {
        Lexer { text, at: 0, in_annotation: false }
    }

    /// Reads the inside of a JML comment, which lies at `range` in `text`.
    pub fn annotation(text: &'a str, range: std::ops::Range<usize>) -> Lexer<'a> {
        Lexer { text: &text[..range.end], at: range.start, in_annotation: true }
    }

    fn skip_past(&mut self, from: usize, end: &str) {
        self.at = self.text[from..].find(end).map_or(self.text.len(), |found| from + found + end.len());
    }

    fn skip_blanks(&mut self) {
        loop {
            match &self.text.as_bytes()[self.at..] {
                [b' ' | b'\t' | b'\n' | 0x0C | 0x1A, ..] => self.at += 1,
                // As in `//@ model int size; //@ in state;`.
                [b'/', b'/', b'@', b' ', ..]
                    if self.in_annotation && self.text[..self.at].trim_end_matches(' ').ends_with(';') =>
                {
                    self.at += 3;
                }
                [b'/', b'/', ..] => self.skip_past(self.at, "\n"),
                [b'/', b'*', ..] => self.skip_past(self.at + 2, "*/"),
                [b'@', ..] if self.in_annotation && self.is_margin() => self.at += 1,
                _ => return,
            }
        }
    }

    /// An `@` is decoration unless it starts a Java annotation in the middle of a line.
    fn is_margin(&self) -> bool {
        let before = self.text[..self.at].trim_end_matches([' ', '\t']);
        let starts_line = before.ends_with('\n') || self.text[..self.at].ends_with('@');
        starts_line || !self.text[self.at + 1..].starts_with(char::is_alphabetic)
    }

    fn number_length(rest: &[u8]) -> usize {
        let hex = rest.len() > 1 && rest[1] | 0x20 == b'x';
        let exponent = if hex { b'p' } else { b'e' };
        let mut length = 0;
        while let Some(&byte) = rest.get(length) {
            let signs_exponent = matches!(byte, b'+' | b'-') && rest[length - 1] | 0x20 == exponent;
            let is_point = byte == b'.' && rest.get(length + 1) != Some(&b'.');
            if !(byte.is_ascii_alphanumeric() || byte == b'_' || is_point || signs_exponent) {
                break;
            }
            length += 1;
        }
        length
    }

    /// An unterminated literal ends with its line.
    fn quoted_length(rest: &[u8]) -> usize {
        let quote = if rest.starts_with(b"\"\"\"") { &rest[..3] } else { &rest[..1] };
        let mut length = quote.len();
        while length < rest.len() {
            if rest[length..].starts_with(quote) {
                return length + quote.len();
            }
            if rest[length] == b'\n' && quote.len() == 1 {
                return length;
            }
            length += if rest[length] == b'\\' { 2 } else { 1 };
        }
        rest.len()
    }
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks();
        let rest = &self.text[self.at..];
        let first = rest.chars().next()?;
        let (kind, length) = match rest.as_bytes() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Number, Self::number_length(rest.as_bytes())),
            [b'"' | b'\'', ..] => (TokenKind::Quoted, Self::quoted_length(rest.as_bytes())),
            [b'(', b'*', ..] if self.in_annotation && rest[2..].contains("*)") => {
                (TokenKind::Informal, rest[2..].find("*)").map_or(2, |end| end + 4))
            }
            _ if is_word_part(first) || first == '\\' => {
                let tail = &rest[first.len_utf8()..];
                (TokenKind::Word, first.len_utf8() + tail.find(|c| !is_word_part(c)).unwrap_or(tail.len()))
            }
            [b'(' | b')' | b';' | b',' | b'}' | b'[' | b']', ..] => (TokenKind::Symbol, 1),
            _ => {
                let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
                (TokenKind::Symbol, symbol.map_or(first.len_utf8(), |symbol| symbol.len()))
            }
        };
        let token = Token { kind, text: &rest[..length], start: self.at };
        self.at += length;
        Some(token)
    }
}

/// The index of the bracket that closes the one at `open`.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let opener = tokens.get(open)?.text;
    let closer = match opener {
        "(" => ")",
        "{" => "}",
        _ => "]",
    };
    let mut depth = 0;
    (open..tokens.len()).find(|&at| {
        depth += i32::from(tokens[at].text == opener) - i32::from(tokens[at].text == closer);
        depth == 0
    })
}

/// Whether the token at `at` names a class being declared.
pub fn names_class(tokens: &[Token], at: usize) -> bool {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let keyword = text(at.wrapping_sub(1));
    let declares =
        matches!(keyword, "class" | "interface" | "enum") || (keyword == "record" && matches!(text(at + 1), "(" | "<"));
    declares && tokens[at].kind == TokenKind::Word && text(at.wrapping_sub(2)) != "."
}
