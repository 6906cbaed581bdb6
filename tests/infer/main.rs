//! `infer`, and the drafts that `new` makes from the Javadoc.

#[path = "../common/mod.rs"]
mod common;

mod authors;
mod drafts;
mod javadoc;

use std::collections::BTreeMap;

use tempfile::TempDir;

/// The text of each spec and hint, by its file's name.
fn specs(folder: &TempDir) -> BTreeMap<String, String> {
    let read = |path: std::path::PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read_to_string(&path).unwrap())
    };
    common::files(folder.path(), "jml").into_iter().map(read).collect()
}

fn infer(folder: &TempDir, arguments: &[&str]) -> String {
    let (code, output) = common::run(folder, &[&["infer"], arguments].concat());
    assert_eq!(code, 0, "{output}");
    output
}
