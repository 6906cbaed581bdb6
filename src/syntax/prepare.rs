//! Rewrites what tree-sitter cannot read, and maps positions back to the file as written.

use super::lexer::{Lexer, Token, closing, names_class};
use crate::snapshot::{FileId, SourceFile, Span};

pub struct Prepared {
    pub text: String,
    pub has_strays: bool,
    /// Where the `{}` of each bodiless constructor starts.
    pub added_bodies: Vec<usize>,
    file: FileId,
    /// For each rewrite in turn, the (new, old) offsets at which the two texts agree again.
    shifts: Vec<Vec<(usize, usize)>>,
}

impl Prepared {
    pub fn new(id: FileId, file: &SourceFile) -> Prepared {
        let mut prepared = Prepared {
            text: file.text.clone(),
            has_strays: file.has_strays,
            added_bodies: Vec::new(),
            file: id,
            shifts: Vec::new(),
        };
        prepared.rewrite(unicode_escapes(&prepared.text));
        if !file.role.is_test_code() {
            let semicolons = bodiless_constructors(&prepared.text);
            prepared.added_bodies = semicolons.iter().enumerate().map(|(added, at)| at + added).collect();
            prepared.rewrite(semicolons.into_iter().map(|at| (at, at + 1, "{}".to_owned())).collect());
        }
        prepared
    }

    fn rewrite(&mut self, edits: Vec<(usize, usize, String)>) {
        if edits.is_empty() {
            return;
        }
        let mut text = String::with_capacity(self.text.len());
        let mut shifts = vec![(0, 0)];
        let mut copied = 0;
        for (start, end, replacement) in edits {
            text.push_str(&self.text[copied..start]);
            text.push_str(&replacement);
            copied = end;
            shifts.push((text.len(), end));
        }
        text.push_str(&self.text[copied..]);
        self.text = text;
        self.shifts.push(shifts);
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        let original = |offset: usize| {
            self.shifts.iter().rev().fold(offset, |offset, shifts| {
                let (new, old) = shifts[shifts.partition_point(|shift| shift.0 <= offset) - 1];
                old + offset - new
            }) as u32
        };
        Span { file: self.file, start: original(start), end: original(end) }
    }
}

/// Java translates `\u` escapes before anything else, so one can close a string or a comment.
/// Those that can only be part of a literal stay escapes, since a lone surrogate is no `char` here.
fn unicode_escapes(text: &str) -> Vec<(usize, usize, String)> {
    let translate = |(start, _): (usize, &str)| {
        if text[..start].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
            return None;
        }
        let rest = text[start + 1..].trim_start_matches('u');
        let digits = rest.get(..4).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let replacement = match char::from_u32(u32::from_str_radix(digits, 16).ok()?) {
            Some('\r') => "\n".to_owned(),
            Some(c) if c.is_ascii_graphic() || c.is_ascii_whitespace() || c.is_alphabetic() => c.to_string(),
            _ => format!("\\u{digits}"),
        };
        Some((start, text.len() - rest.len() + 4, replacement))
    };
    text.match_indices("\\u").filter_map(translate).collect()
}

/// The offsets of the semicolons that end declarations such as `public A(int x);`.
fn bodiless_constructors(text: &str) -> Vec<usize> {
    let tokens: Vec<Token> = Lexer::java(text).collect();
    let classes: Vec<&str> =
        (0..tokens.len()).filter(|&at| names_class(&tokens, at)).map(|at| tokens[at].text).collect();
    let semicolon = |name: usize| {
        if tokens[name + 1].text != "(" || !classes.contains(&tokens[name].text) {
            return None;
        }
        if matches!(tokens[name - 1].text, "new" | "." | "record" | "void" | "return" | "=" | "@") {
            return None;
        }
        let after = &tokens[closing(&tokens, name + 1)? + 1..];
        let end = after.iter().find(|token| matches!(token.text, ";" | "{"))?;
        (end.text == ";" && matches!(after[0].text, ";" | "throws")).then_some(end.start)
    };
    let mut found: Vec<usize> = (1..tokens.len().saturating_sub(1)).filter_map(semicolon).collect();
    found.sort_unstable();
    found.dedup();
    found
}
