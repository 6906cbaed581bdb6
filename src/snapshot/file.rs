//! One text file, decoded, and positions in it.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::encoding::Encoding;
use super::tree::{Listed, Tree, has_extension};

/// Far above any hand-written source file.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId(pub(super) u32);

impl FileId {
    /// For a span that is kept apart from any snapshot.
    pub const NONE: FileId = FileId(0);
}

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn start_of(file: FileId) -> Span {
        Span { file, start: 0, end: 0 }
    }

    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    Test,
    Support,
    Spec,
    Bundled,
    /// What a proof needs beside the spec: a file named `*.hints.jml`.
    Hint,
    BundledHint,
    Source,
}

impl Role {
    pub fn is_test_code(self) -> bool {
        matches!(self, Role::Test | Role::Support)
    }

    pub fn reads(self, path: &Path) -> bool {
        has_extension(path, &["java"]) || (matches!(self, Role::Spec | Role::Bundled) && has_extension(path, &["jml"]))
    }

    /// The role of one file among those that were named in this role.
    pub fn of_file(self, path: &str) -> Role {
        match self {
            Role::Spec if path.to_ascii_lowercase().ends_with(".hints.jml") => Role::Hint,
            Role::Bundled if path.ends_with(".hints.jml") => Role::BundledHint,
            _ => self,
        }
    }

    pub(super) fn wanted(self) -> &'static str {
        match self {
            Role::Spec | Role::Bundled | Role::Hint | Role::BundledHint => "a .jml or .java file, or a folder",
            Role::Source => "a .java file, an archive or a folder",
            Role::Test | Role::Support => "a .java file or a folder",
        }
    }
}

pub struct SourceFile {
    pub path: String,
    /// Every line ends in `\n`, whatever the file used.
    pub text: String,
    pub role: Role,
    /// Some bytes did not fit the encoding and have become U+FFFD, which is harmless only in a comment.
    pub has_strays: bool,
    /// Why the text is missing.
    pub unreadable: Option<String>,
    line_starts: OnceLock<Vec<u32>>,
    digest: OnceLock<blake3::Hash>,
}

impl SourceFile {
    pub fn read(tree: &dyn Tree, file: &Listed, role: Role, encoding: Option<Encoding>) -> Result<SourceFile> {
        let shown = file.path.strip_prefix(".").unwrap_or(&file.path).display().to_string();
        Ok(match tree.read(file, MAX_FILE_BYTES)? {
            Some(bytes) if encoding.is_some() && !bytes.is_ascii() && tree.is_recoded(file)? => {
                SourceFile::new(shown, &bytes, role)
            }
            Some(bytes) => SourceFile::decode(shown, &bytes, role, encoding),
            None => SourceFile::unreadable(shown, role, format!("the file is larger than {MAX_FILE_BYTES} bytes")),
        })
    }

    pub(super) fn new(path: String, bytes: &[u8], role: Role) -> SourceFile {
        SourceFile::decode(path, bytes, role, None)
    }

    pub(super) fn decode(path: String, bytes: &[u8], role: Role, encoding: Option<Encoding>) -> SourceFile {
        let (text, has_strays) = encoding.unwrap_or_default().decode(bytes);
        let mut text = text.into_owned();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        SourceFile {
            role: role.of_file(&path),
            path,
            text,
            has_strays,
            unreadable: None,
            line_starts: OnceLock::new(),
            digest: OnceLock::new(),
        }
    }

    /// The text that a file of these bytes would have.
    pub fn decoded(bytes: &[u8]) -> String {
        SourceFile::new(String::new(), bytes, Role::Support).text
    }

    pub(super) fn unreadable(path: String, role: Role, why: String) -> SourceFile {
        SourceFile { unreadable: Some(why), ..SourceFile::new(path, b"", role) }
    }

    pub fn digest(&self) -> &blake3::Hash {
        self.digest.get_or_init(|| {
            blake3::Hasher::new()
                .update(&[self.has_strays.into(), self.unreadable.is_some().into()])
                .update(self.text.as_bytes())
                .finalize()
        })
    }

    pub fn stem(&self) -> &str {
        Path::new(&self.path).file_stem().and_then(|stem| stem.to_str()).unwrap_or("")
    }

    /// Where the text of a line, counted from 1, starts and ends.
    pub fn line(&self, number: u32) -> Option<(u32, u32)> {
        let line = self.text.lines().nth(number.checked_sub(1)? as usize)?.trim();
        let start = line.as_ptr().addr() - self.text.as_ptr().addr();
        Some((start as u32, (start + line.len()) as u32))
    }

    /// The line and column of a byte offset, both from 1. Columns count characters.
    pub fn position(&self, offset: u32) -> (u32, u32) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        let before = self.text.get(starts[line - 1] as usize..offset as usize).unwrap_or("");
        (line as u32, before.chars().count() as u32 + 1)
    }
}
