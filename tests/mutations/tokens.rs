//! Splits a line of Java or JML into tokens.

const OPERATORS: [&str; 19] = [
    "<==>", "==>", ">>>", "//@", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "^=", "|=",
    "..",
];

/// Each token, with its offset in the line.
pub fn spans(line: &str) -> Vec<(usize, &str)> {
    let (mut found, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() {
        let word = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '\\').unwrap_or(rest.len());
        let operator = OPERATORS.iter().find(|it| rest.starts_with(**it)).map_or(1, |it| it.len());
        let (token, after) = rest.split_at(if word > 0 { word } else { operator });
        found.push((line.len() - rest.len(), token));
        rest = after.trim_start();
    }
    found
}

pub fn split(line: &str) -> Vec<&str> {
    spans(line).into_iter().map(|(_, token)| token).collect()
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic())
}
