//! Text to trees: Java through tree-sitter, JML through our own parser, into one syntax tree.

pub mod ast;
mod comments;
mod fingerprint;
mod java;
mod jml;
mod lexer;
mod literal;
mod outline;
mod prepare;
mod recover;
pub mod schema;
mod synthetic;
mod tags;
mod words;

pub use comments::{Comments, annotation_tokens, annotations_only, disabled_annotations, tags, throws_tags};
pub use fingerprint::{Fingerprint, fingerprint, plain_text};
pub use java::parse;
pub use jml::typed_statement;
pub use lexer::{Token, closing};
pub use outline::{Outline, outline};
pub use tags::{Tag, test_tags};
pub use words::{has_tokens, replace_words, shape, words};

const MISREAD: &str = "these bytes are not text in this encoding; name the file's own with --encoding, as for javac";

/// Deeper nesting is refused, so that no later pass can overflow the stack.
const MAX_NESTING: usize = 2000;
