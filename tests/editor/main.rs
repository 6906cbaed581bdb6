//! The language server, before a real editor and before a scripted one.

#[path = "../common/mod.rs"]
mod common;

mod client;
mod protocol;

use std::process::Command;

use tempfile::TempDir;

/// `Stock`, whose spec is one clause short.
fn stock() -> TempDir {
    let folder = common::project(&[]);
    common::copy(&common::root().join("workflows/author"), folder.path());
    folder
}

#[test]
fn an_author_mends_a_spec_in_neovim() {
    let (folder, home, mut nvim) = (stock(), TempDir::new().unwrap(), Command::new("nvim"));
    nvim.current_dir(folder.path()).env("FCTD", env!("CARGO_BIN_EXE_fctd")).env("HOME", home.path());
    nvim.args(["--headless", "--clean", "-n", "-S"]).arg(common::root().join("tests/editor/neovim.lua"));
    let output = nvim.output().expect("this test needs Neovim: run `scripts/prerequisites tests`");
    let said = common::text(&output.stdout) + &common::text(&output.stderr);
    assert!(output.status.success() && said.contains("all steps done"), "{said}");
}
