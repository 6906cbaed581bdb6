//! The project at one moment, and its places as the protocol names them.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::measure::{Blindfold, Halves, Options};
use crate::model::{Depth, Inputs, Program};
use crate::project::Config;
use crate::snapshot::{FileId, Role, SourceFile, Span, normalize};

pub struct Open {
    pub uri: String,
    pub version: Option<i64>,
    pub file: FileId,
}

pub struct View {
    pub number: u64,
    pub config: Arc<Config>,
    pub inputs: Arc<Inputs>,
    /// The one that was edited last comes first.
    pub open: Vec<Open>,
    pub copies: Arc<Copies>,
}

/// Bundled specs and archived source are on no disk, so an editor gets copies that last as long as the session.
#[derive(Default)]
pub struct Copies {
    folder: OnceLock<Option<TempDir>>,
    originals: Mutex<BTreeMap<PathBuf, (String, Role)>>,
}

impl Copies {
    fn of(&self, file: &SourceFile) -> Option<PathBuf> {
        let folder = self.folder.get_or_init(|| TempDir::with_prefix("fctd-").ok()).as_ref()?;
        let name = file.path.replace(['<', '>', '!'], "");
        // An archive may name its entries as it likes.
        let inside: PathBuf = Path::new(&name).components().filter(|it| matches!(it, Component::Normal(_))).collect();
        let path = folder.path().join(inside);
        if !path.exists() {
            std::fs::create_dir_all(path.parent()?).and_then(|()| std::fs::write(&path, &file.text)).ok()?;
        }
        self.originals
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(path.clone(), (file.path.clone(), file.role));
        Some(path)
    }

    pub fn original(&self, copy: &Path) -> Option<(String, Role)> {
        self.originals.lock().unwrap_or_else(PoisonError::into_inner).get(copy).cloned()
    }
}

fn is_copied(file: &SourceFile) -> bool {
    file.path.starts_with('<') || file.path.contains("!/")
}

/// The protocol counts lines from 0, and columns in UTF-16.
pub fn position(file: &SourceFile, offset: u32) -> Value {
    let offset = file.text.floor_char_boundary(offset as usize);
    let start = file.text[..offset].rfind('\n').map_or(0, |it| it + 1);
    json!({ "line": file.position(offset as u32).0 - 1, "character": file.text[start..offset].encode_utf16().count() })
}

fn offset(text: &str, position: &Value) -> u32 {
    let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap_or(0) as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let mut units = 0;
    let before = text[start..].chars().take_while(|&it| {
        units += it.len_utf16();
        it != '\n' && units <= column
    });
    (start + before.map(char::len_utf8).sum::<usize>()) as u32
}

impl View {
    pub fn file(&self, id: FileId) -> &SourceFile {
        self.inputs.snapshot.file(id)
    }

    /// Of a request: its position or its range, or else the start of its document.
    pub fn place(&self, params: &Value) -> Option<Span> {
        let file = self.open.iter().find(|it| params["textDocument"]["uri"] == it.uri)?.file;
        let [start, end] = ["start", "end"].map(|key| params["range"].get(key).unwrap_or(&params["position"]));
        Some(Span { file, start: offset(&self.file(file).text, start), end: offset(&self.file(file).text, end) })
    }

    pub fn opened(&self, path: &str) -> Option<&Open> {
        self.open.iter().find(|it| self.file(it.file).path == path)
    }

    pub fn uri_of_path(&self, path: &str) -> Option<String> {
        let on_disk = || url::Url::from_file_path(normalize(&std::path::absolute(path).ok()?)).ok().map(String::from);
        self.opened(path).map(|it| it.uri.clone()).or_else(on_disk)
    }

    pub fn uri(&self, id: FileId) -> Option<String> {
        let file = self.file(id);
        if is_copied(file) {
            return url::Url::from_file_path(self.copies.of(file)?).ok().map(String::from);
        }
        self.uri_of_path(&file.path)
    }

    pub fn range(&self, span: Span) -> Value {
        json!({ "start": position(self.file(span.file), span.start), "end": position(self.file(span.file), span.end) })
    }

    pub fn location(&self, span: Span) -> Option<Value> {
        Some(json!({ "uri": self.uri(span.file)?, "range": self.range(span) }))
    }

    pub fn is_own(&self, file: FileId) -> bool {
        !is_copied(self.file(file))
    }

    /// Whether the place is kept from a blind author.
    pub fn hides(&self, span: Span) -> bool {
        self.config.blind && Blindfold::new(&self.inputs).hides(span)
    }

    /// With all that the author may see.
    pub fn program(&self) -> Program {
        Program::new(&self.inputs, if self.config.blind { Depth::Specs } else { Depth::Source })
    }

    /// The top-level classes that the file declares.
    pub fn classes(&self, file: FileId) -> Vec<String> {
        let unit = self.inputs.unit(file);
        unit.classes.iter().map(|it| crate::model::qualify(&unit.package, &it.name)).collect()
    }

    pub fn has_spec(&self, class: &str) -> bool {
        self.inputs.own_class(class).is_some()
    }

    /// A class with nothing to check is no error here.
    pub fn options(&self, classes: &[String], halves: Halves) -> Options {
        Options { is_past: true, ..self.config.options(classes, halves) }
    }
}
