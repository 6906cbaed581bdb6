//! The small changes that turn a subject into a mutant.

use crate::tokens;

/// Each token may replace any other of its group.
const GROUPS: [&[&str]; 14] = [
    &["+", "-", "*"],
    &["/", "%"],
    &["<", "<=", ">", ">="],
    &["==", "!="],
    &["&&", "||"],
    &["==>", "<==>"],
    &["&", "|", "^"],
    &["<<", ">>", ">>>"],
    &["++", "--"],
    &["+=", "-=", "^=", "|="],
    &["true", "false"],
    &["\\forall", "\\exists"],
    &["MIN_VALUE", "MAX_VALUE"],
    &["ArithmeticException", "IllegalArgumentException", "ArrayIndexOutOfBoundsException", "NullPointerException"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Operator,
    Constant,
    OffByOne,
    DroppedStatement,
    NegatedCondition,
    SwappedVariable,
    DroppedOld,
    DroppedPrecondition,
    NarrowedFrame,
}

pub struct Edit {
    pub kind: Kind,
    pub line: usize,
    pub text: String,
}

impl Edit {
    pub fn apply(&self, source: &str) -> String {
        let line = |(at, text)| format!("{}\n", if at == self.line { self.text.as_str() } else { text });
        source.lines().enumerate().map(line).collect()
    }
}

/// Every edit of the source. A few will not compile.
pub fn all(source: &str) -> Vec<Edit> {
    let (mut edits, mut fields, mut variables) = (Vec::new(), Vec::new(), Vec::new());
    for (line, text) in source.lines().enumerate() {
        let words = tokens::split(text);
        let is_comment = text.trim_start().starts_with("// ");
        match words.as_slice() {
            _ if is_comment => {}
            ["public", .., ";"] => fields.extend(declared(&words)),
            // A method's parameters are declared below its contract.
            ["//@", .., "normal_behavior" | "exceptional_behavior"] | ["public" | "private", ..] => {
                let mut below = source.lines().skip(line).map(tokens::split);
                variables = declared(&below.find(|it| matches!(it.first(), Some(&("public" | "private")))).unwrap());
            }
            _ => {
                let changes = of_line(text, &words).into_iter().chain(of_tokens(text, &fields, &variables));
                edits.extend(changes.map(|(kind, text)| Edit { kind, line, text }));
                variables.extend(declared(&words).into_iter().filter(|_| words[0] != "//@"));
            }
        }
    }
    edits
}

/// The type and name of each variable that a line declares.
fn declared<'a>(words: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    let is_declaration = |it: &&[&str]| {
        (tokens::is_name(it[0]) || it[0] == "]")
            && !["return", "new", "case"].contains(&it[0])
            && tokens::is_name(it[1])
            && ["=", ",", ")", ";"].contains(&it[2])
    };
    words.windows(3).filter(is_declaration).map(|it| (it[0], it[1])).collect()
}

fn of_line(text: &str, words: &[&str]) -> Vec<(Kind, String)> {
    match words {
        ["//@", "requires", ..] => vec![(Kind::DroppedPrecondition, String::new())],
        ["//@", "assignable", "\\nothing", ..] => Vec::new(),
        ["//@", "assignable", ..] => {
            let (head, list) = text.trim_end_matches(';').split_once("assignable ").unwrap();
            let without = |dropped| list.split(", ").filter(|it| *it != dropped).collect::<Vec<_>>().join(", ");
            let lists = list.split(", ").map(without).chain([list.replace("[*]", "[0]")]).filter(|it| it != list);
            let clause = |it: String| format!("{head}assignable {};", if it.is_empty() { "\\nothing" } else { &it });
            lists.map(|it| (Kind::NarrowedFrame, clause(it))).collect()
        }
        ["if" | "while", .., ")", "{"] => {
            vec![(Kind::NegatedCondition, text.replacen('(', "(!(", 1).replace(") {", ")) {"))]
        }
        [first, .., ";"] if !["//@", "return", "}"].contains(first) && declared(words).is_empty() => {
            vec![(Kind::DroppedStatement, String::new())]
        }
        _ => Vec::new(),
    }
}

fn of_tokens(text: &str, fields: &[(&str, &str)], variables: &[(&str, &str)]) -> Vec<(Kind, String)> {
    let (spans, words) = (tokens::spans(text), tokens::split(text));
    let has_spec_bits = text.contains("//@") && words.iter().any(|it| ["&", "|", "^", "<<", ">>", ">>>"].contains(it));
    let mut changes = Vec::new();
    for (at, &(offset, token)) in spans.iter().enumerate() {
        let (before, after) = (at.checked_sub(1).map_or("", |it| words[it]), words.get(at + 1).copied().unwrap_or(""));
        let mut replace = |kind, with: &str| {
            changes.push((kind, format!("{}{with}{}", &text[..offset], &text[offset + token.len()..])));
        };
        let is_prefix = ["-", "*"].contains(&token)
            && (before == "return" || !before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ')' || c == ']'));
        for group in GROUPS.iter().filter(|group| group.contains(&token) && !is_prefix) {
            group.iter().filter(|it| **it != token).for_each(|other| replace(Kind::Operator, other));
        }
        if let Ok(number) = token.parse::<i32>() {
            replace(Kind::Constant, &(number + 1).to_string());
            replace(Kind::Constant, &format!("({})", number - 1).replace("(0)", "0"));
        }
        if token == "\\old" {
            replace(Kind::DroppedOld, "");
        }
        let scope = if before == "." { fields } else { variables };
        let Some((ty, _)) = scope.iter().find(|(_, name)| *name == token) else { continue };
        for (_, other) in scope.iter().filter(|(other_type, name)| other_type == ty && *name != token) {
            replace(Kind::SwappedVariable, other);
        }
        let is_assigned = ["=", "++", "--", "+=", "-=", "^=", "|="].contains(&after);
        if ["int", "byte", "short"].contains(ty) && before != "." && !is_assigned && !has_spec_bits {
            replace(Kind::OffByOne, &format!("({token} + 1)"));
            replace(Kind::OffByOne, &format!("({token} - 1)"));
        }
    }
    changes
}
