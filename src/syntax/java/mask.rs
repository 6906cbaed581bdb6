//! Hides from the grammar the little valid Java that it would misread. Each byte keeps its place, and names and
//! literals are later taken from the real text.

use crate::syntax::lexer::{Lexer, Token, TokenKind};

pub(super) fn masked(text: &str) -> Vec<u8> {
    let (mut bytes, tokens) = (text.as_bytes().to_vec(), Lexer::java(text).collect::<Vec<_>>());
    // `misread` has refused any NUL outside comments and literals. A file may end in Ctrl-Z (JLS 3.5).
    bytes.iter_mut().filter(|it| **it == 0).for_each(|it| *it = b'x');
    if let Some(last @ 0x1A) = bytes.last_mut() {
        *last = b' ';
    }
    let mut is_in_label = false;
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "case" => is_in_label = true,
            "->" | ":" | ";" => is_in_label = false,
            _ if is_plain_name(&tokens, at, is_in_label) => bytes[token.start] = b'_',
            _ => {}
        }
    }
    bytes
}

/// Whether the token is a word that the grammar knows, where Java reads it as any other name.
fn is_plain_name(tokens: &[Token], at: usize, is_in_label: bool) -> bool {
    let text = |offset: isize| tokens.get(at.wrapping_add_signed(offset)).map_or("", |it| it.text);
    let is_word =
        |offset: isize| tokens.get(at.wrapping_add_signed(offset)).is_some_and(|it| it.kind == TokenKind::Word);
    let declares_module = |from: isize| {
        text(from) == "module" && (from + 1..).step_by(2).take_while(|&it| is_word(it)).any(|it| text(it + 1) == "{")
    };
    match text(0) {
        "record" => !(is_word(1) && matches!(text(2), "(" | "<")),
        "sealed" => !(is_word(1) || text(1) == "@") || text(1) == "instanceof",
        "open" => !declares_module(1),
        "module" => !(declares_module(0) || (text(-1) == "import" && is_word(1))),
        "with" => !(is_word(-1) && is_word(1)),
        "when" => {
            let follows_pattern = text(-1) == ")" || (is_word(-1) && text(-1) != "case");
            !(is_in_label && follows_pattern) || matches!(text(1), "->" | ":" | "," | ")" | "when")
        }
        "yield" => matches!(text(1), "," | "}" | ";" | ":" | "=" | "." | ")") || text(-1) == ".",
        // A resource may be any variable.
        "this" => text(-2) == "try" && text(-1) == "(" && matches!(text(1), ")" | ";"),
        _ => false,
    }
}
