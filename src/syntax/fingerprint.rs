//! What a file says, apart from its comments and its layout.

use std::ops::Range;

use super::comments::comments;
use super::jml::{Annotations, marked};
use super::lexer::Lexer;

pub struct Fingerprint {
    pub hash: blake3::Hash,
    /// Where each piece that counts begins. Files with one hash have as many.
    starts: Vec<u32>,
}

fn add_comment(text: &str, comment: Range<usize>, found: &mut Annotations, pieces: &mut Vec<Range<usize>>) {
    let (body, inside) = (&text[comment.clone()], found.inside(text, comment.clone()));
    // An escape may end the comment early, jtreg reads its tags, a blank may be all that tells prose from JML, and a
    // block that is never closed is an error.
    if body.contains("\\u")
        || body.contains("@test")
        || (inside.is_none() && marked(text, comment.clone()).is_some())
        || (body.starts_with("/*") && (body.len() < 4 || !body.ends_with("*/")))
    {
        return pieces.push(comment);
    }
    if let Some(inside) = inside {
        pieces.push(comment.start..inside.start);
        pieces.extend(Lexer::annotation(text, inside.clone()).map(|token| token.start..token.end()));
        pieces.push(inside.end..inside.end);
    }
}

pub fn fingerprint(text: &str) -> Fingerprint {
    let (mut pieces, mut end, mut has_escape) = (Vec::new(), 0, false);
    let mut found = Annotations::default();
    for token in Lexer::java(text).map(|token| token.start..token.end()).chain(std::iter::once(text.len()..text.len()))
    {
        comments(text, end..token.start).for_each(|comment| add_comment(text, comment, &mut found, &mut pieces));
        end = token.end;
        has_escape |= text[token.clone()].starts_with("\\u");
        pieces.push(token);
    }
    let (mut plain, mut end) = (Vec::with_capacity(text.len()), 0);
    for piece in &pieces {
        // Whether two operators touch matters, as in `>>`. No text holds these two bytes.
        let is_operator = |at: usize| text.as_bytes().get(at).is_some_and(|it| b"<>=:|!".contains(it));
        plain.push(if piece.start == end && end > 0 && is_operator(end - 1) && is_operator(end) { 0xFE } else { 0xFF });
        plain.extend_from_slice(text[piece.clone()].as_bytes());
        end = piece.end;
    }
    // An escape outside a literal may stand for anything, such as the start of a comment.
    let hash = blake3::hash(if has_escape { text.as_bytes() } else { &plain });
    Fingerprint { hash, starts: pieces.into_iter().map(|piece| piece.start as u32).collect() }
}

/// The first `limit` tokens on one line, without comments, and with one blank wherever there was a gap.
pub fn plain_text(text: &str, limit: usize) -> String {
    let (mut plain, mut end) = (String::new(), 0);
    for token in Lexer::annotation(text, 0..text.len()).take(limit) {
        plain += if token.start > end && end > 0 { " " } else { "" };
        plain += &token.text.replace('\n', " ");
        end = token.end();
    }
    plain
}

impl Fingerprint {
    /// An offset as a piece and a distance from its start. `is_end` prefers the piece that ends there.
    pub fn anchor(&self, offset: u32, is_end: bool) -> Option<(u32, u32)> {
        let piece =
            self.starts.partition_point(|&start| start < offset || (start == offset && !is_end)).checked_sub(1)?;
        Some((piece as u32, offset - self.starts[piece]))
    }

    pub fn offset(&self, (piece, distance): (u32, u32)) -> Option<u32> {
        self.starts.get(piece as usize)?.checked_add(distance)
    }
}
