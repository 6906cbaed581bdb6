//! The docs against the binary.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::common::repository::Repository;
use crate::common::{files, root, text, write};

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![root().join("README.md"), root().join("ARCHITECTURE.md")];
    pages.extend(["docs", "workflows"].iter().flat_map(|it| files(&root().join(it), "md")));
    pages.retain(|page| page.iter().all(|it| it != "node_modules"));
    pages
}

/// The lines of `sh` blocks that start with `fctd`, without their comments and what they are piped into.
fn commands(page: &Path) -> Vec<String> {
    let text = read_to_string(page).unwrap().replace("\\\n", " ");
    let blocks = text.split("```sh\n").skip(1).map(|it| it.split("```").next().unwrap());
    let lines = blocks.flat_map(str::lines).filter(|it| it.starts_with("fctd "));
    lines.map(|it| [" #", " |", " >"].iter().fold(it, |line, end| line.split(end).next().unwrap()).to_owned()).collect()
}

fn path_with_fctd() -> std::ffi::OsString {
    let binaries = Path::new(env!("CARGO_BIN_EXE_fctd")).parent().unwrap().to_owned();
    std::env::join_paths([binaries].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())))
        .unwrap()
}

#[cfg(unix)]
#[test]
fn the_tutorial_and_the_readme_show_the_real_output() {
    for page in ["docs/tutorial.md", "README.md", "docs/learn-jml.md"] {
        let mut python = Command::new("python3");
        let output = python
            .current_dir(root())
            .args(["scripts/walk_through.py", page])
            .env("PATH", path_with_fctd())
            .output()
            .unwrap();
        assert!(output.status.success(), "{page}: {}", text(&output.stderr));
    }
}

/// Each page gets a copy of `workflows/author` in a repository. A command that needs more than that, which a word
/// in capitals stands for, or that does not end, only has its flags checked.
#[cfg(unix)]
#[test]
fn the_commands_in_the_docs_run() {
    let (path, mut count) = (path_with_fctd(), 0);
    for page in pages() {
        let (repository, example) = (Repository::empty(), root().join("workflows/author"));
        for file in [files(&example, "java"), files(&example, "jml")].concat() {
            write(
                &repository.path,
                file.strip_prefix(&example).unwrap().to_str().unwrap(),
                std::fs::read(&file).unwrap(),
            );
        }
        repository.commit("Start");
        ["workflows", "tests"]
            .iter()
            .for_each(|it| std::os::unix::fs::symlink(root().join(it), repository.path.join(it)).unwrap());
        for command in commands(&page) {
            let is_placeholder = |it: &str| it.len() > 2 && it.chars().all(|c| c.is_ascii_uppercase());
            let is_partial = command.contains("--watch")
                || command.contains('$')
                || command.split([' ', '/', '.']).any(is_placeholder);
            let line =
                if is_partial { format!("{command} --help") } else { command.replace("fctd -C", "fctd --no-cache -C") };
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &line])
                .current_dir(&repository.path)
                .env("PATH", &path)
                .envs([("CI_NODE_INDEX", "1"), ("CI_NODE_TOTAL", "1")]);
            let output = shell.stdin(Stdio::null()).output().unwrap();
            assert!(
                matches!(output.status.code(), Some(0 | 1)),
                "{}: {command}\n{}",
                page.display(),
                text(&output.stderr)
            );
            count += usize::from(!is_partial);
        }
    }
    assert!(count > 20, "only {count} commands were run");
}

#[test]
fn the_links_in_the_docs_lead_somewhere() {
    for page in pages() {
        for link in read_to_string(&page).unwrap().split("](").skip(1).map(|it| it.split([')', '#']).next().unwrap()) {
            assert!(link.contains("://") || page.parent().unwrap().join(link).exists(), "{}: {link}", page.display());
        }
    }
}
