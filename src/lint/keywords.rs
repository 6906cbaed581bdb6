//! The keywords and operators that another tool lacks, and their forms in standard JML.

use super::{Dialect, Finding, rules};
use crate::snapshot::{FileId, Span};
use crate::syntax::{Token, annotation_tokens, closing, plain_text};

use Dialect::{Jml, Key, Openjml};

/// Keywords, and who lacks them.
const LACKING: [(&[&str], &[Dialect]); 7] = [
    (&["\\sum", "\\product", "\\num_of"], &[Openjml]),
    (&["\\strictly_nothing", "strictly_pure"], &[Jml, Openjml]),
    (&["\\not_assigned"], &[Key, Openjml]),
    (&["\\bsum", "\\bSum", "\\bproduct", "\\bProduct"], &[Jml, Openjml]),
    (&["\\locset", "\\intersect", "\\set_union", "\\set_minus"], &[Jml, Openjml]),
    (&["\\distinct"], &[Jml, Key]),
    (&["\\index"], &[Jml]),
];

struct Rewriter<'a> {
    file: FileId,
    text: &'a str,
    tokens: Vec<Token<'a>>,
}

impl Rewriter<'_> {
    /// Of the tokens from `first` up to, not including, `end`.
    fn span(&self, first: usize, end: usize) -> Span {
        Span { file: self.file, start: self.tokens[first].start as u32, end: self.tokens[end - 1].end() as u32 }
    }

    /// The tokens as an operand of a comparison.
    fn operand(&self, first: usize, end: usize) -> String {
        let text = plain_text(&self.text[self.tokens[first].start..self.tokens[end - 1].end()], usize::MAX);
        if text.contains(['?', '&', '|', '^', '<', '>', '=']) || text.contains("instanceof") {
            format!("({text})")
        } else {
            text
        }
    }

    /// The positions of the separators between the brackets that open at `open`, with both brackets.
    fn separators(&self, open: usize, separator: &str) -> Option<Vec<usize>> {
        let (close, mut found) = (closing(&self.tokens, open).filter(|_| self.tokens[open].text == "(")?, vec![open]);
        let mut at = open + 1;
        while at < close {
            found.extend((self.tokens[at].text == separator).then_some(at));
            at = if matches!(self.tokens[at].text, "(" | "[" | "{") { closing(&self.tokens, at)? } else { at } + 1;
        }
        found.push(close);
        Some(found).filter(|it| it.windows(2).all(|pair| pair[0] + 1 < pair[1]))
    }

    fn standard_form(&self, at: usize) -> Option<Vec<(Span, String)>> {
        let (word, keyword) = (self.tokens[at].text, self.span(at, at + 1));
        Some(match word {
            "\\strictly_nothing" => vec![(keyword, "\\nothing".to_owned())],
            "strictly_pure" => vec![(keyword, "pure".to_owned())],
            "\\distinct" => {
                let ends = self.separators(at + 1, ",")?;
                let all: Vec<String> = ends.windows(2).map(|it| self.operand(it[0] + 1, it[1])).collect();
                let pairs: Vec<String> = all
                    .iter()
                    .enumerate()
                    .flat_map(|(first, a)| all[first + 1..].iter().map(move |b| format!("{a} != {b}")))
                    .collect();
                vec![(
                    self.span(at, ends[ends.len() - 1] + 1),
                    if pairs.is_empty() { "true".to_owned() } else { format!("({})", pairs.join(" && ")) },
                )]
            }
            "\\bsum" | "\\bSum" | "\\bproduct" | "\\bProduct" => {
                let [_, declared, from, to, _] = self.separators(at.checked_sub(1)?, ";")?[..] else { return None };
                let name = self.tokens[declared - 1].text;
                // In the range, the variable would hide another of its name.
                self.tokens[declared..to].iter().all(|it| it.text != name).then_some(())?;
                let range = format!(
                    "{} <= {name} && {name} < {}",
                    self.operand(declared + 1, from),
                    self.operand(from + 1, to)
                );
                vec![(keyword, format!("\\{}", word[2..].to_lowercase())), (self.span(declared + 1, to), range)]
            }
            _ => return None,
        })
    }
}

pub(super) fn check(dialect: Dialect, file: FileId, text: &str) -> Vec<Finding> {
    let (rewriter, mut found) = (Rewriter { file, text, tokens: annotation_tokens(text) }, Vec::new());
    let who = match dialect {
        Jml => "standard JML",
        Openjml => "OpenJML",
        Key => "KeY",
    };
    for (at, token) in rewriter.tokens.iter().enumerate() {
        let span = rewriter.span(at, at + 1);
        if LACKING.iter().any(|it| it.0.contains(&token.text) && it.1.contains(&dialect)) {
            let edits = rewriter.standard_form(at).unwrap_or_default();
            found.push(Finding {
                edits,
                ..Finding::new(rules::DIALECT_KEYWORD, span, format!("{who} lacks `{}`", token.text))
            });
        } else if dialect == Key && matches!(token.text, "%" | "^") {
            found.push(Finding::new(
                rules::DIALECT_OPERATOR,
                span,
                format!("KeY leaves goals about `{}` open", token.text),
            ));
        }
    }
    found
}
