//! What a file says, apart from its comments and its layout.

use std::ops::Range;

use super::lexer::Lexer;

pub struct Fingerprint {
    pub hash: blake3::Hash,
    /// Where each piece that counts begins. Files with one hash have as many.
    starts: Vec<u32>,
}

/// The comments in `gap`, which holds nothing else but blanks.
fn comments(text: &str, mut gap: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = gap.start + text[gap.clone()].find('/')?;
        let (rest, close) = (&text[start + 2..gap.end], if text[start..].starts_with("//") { "\n" } else { "*/" });
        gap.start = rest.find(close).map_or(gap.end, |at| start + 2 + at + if close == "\n" { 0 } else { 2 });
        Some(start..gap.start)
    })
}

fn add_comment(text: &str, comment: Range<usize>, pieces: &mut Vec<Range<usize>>) {
    let body = &text[comment.clone()];
    // An escape may end the comment early, jtreg reads its tags, and a block that is never closed is an error.
    if body.contains("\\u")
        || body.contains("@run")
        || (body.starts_with("/*") && (body.len() < 4 || !body.ends_with("*/")))
    {
        return pieces.push(comment);
    }
    if let Some(inside) = super::jml::annotation_range(text, comment.clone()) {
        pieces.push(comment.start..inside.start);
        pieces.extend(Lexer::annotation(text, inside).map(|token| token.start..token.end()));
    }
}

pub fn fingerprint(text: &str) -> Fingerprint {
    let (mut pieces, mut end) = (Vec::new(), 0);
    for token in Lexer::java(text).map(|token| token.start..token.end()).chain(std::iter::once(text.len()..text.len()))
    {
        comments(text, end..token.start).for_each(|comment| add_comment(text, comment, &mut pieces));
        end = token.end;
        pieces.push(token);
    }
    let (mut plain, mut end) = (Vec::with_capacity(text.len()), 0);
    for piece in &pieces {
        // Whether two pieces touch matters, as in `>>`. No text holds these two bytes.
        plain.push(if piece.start == end && end > 0 && !piece.is_empty() { 0xFE } else { 0xFF });
        plain.extend_from_slice(text[piece.clone()].as_bytes());
        end = piece.end;
    }
    Fingerprint { hash: blake3::hash(&plain), starts: pieces.into_iter().map(|piece| piece.start as u32).collect() }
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
