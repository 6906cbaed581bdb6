//! jtreg's tags, which stand in comments.

use super::comments::comments;
use super::lexer::Lexer;

/// A tag's name, with its options and without the `@`, and then its arguments.
pub type Tag<'a> = Vec<&'a str>;

/// One list for each comment that defines a test.
pub fn test_tags(text: &str) -> Vec<Vec<Tag<'_>>> {
    if !text.contains("@test") {
        return Vec::new();
    }
    let (mut found, mut end) = (Vec::new(), 0);
    for token in Lexer::java(text).map(|it| it.start..it.end()).chain(std::iter::once(text.len()..text.len())) {
        let blocks = comments(text, end..token.start).filter_map(|it| text[it].strip_prefix("/*")?.strip_suffix("*/"));
        found.extend(blocks.map(tags_in).filter(|tags| tags.first().is_some_and(|it| it[0] == "test")));
        end = token.end;
    }
    found
}

fn tags_in(comment: &str) -> Vec<Tag<'_>> {
    let mut tags: Vec<Tag> = Vec::new();
    for word in comment.lines().flat_map(|line| line.trim_start().trim_start_matches('*').split_whitespace()) {
        match (word.strip_prefix('@'), tags.last_mut()) {
            // `@(#)` starts the version that old tests put after `@test`.
            (Some(name), _) if !name.starts_with('(') => tags.push(vec![name]),
            (_, Some(tag)) => tag.push(word),
            (_, None) => {}
        }
    }
    tags
}
