use std::io::Write;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::common::repository::{Repository, library, refused};
use crate::common::{fctd, files, text, write};
use crate::{SPEC, SPEC_FILE, TEST_FILE, TESTS, dial, verdicts};

/// Runs after a shell's `ulimit`s. Gives the exit code, and all that was printed.
fn limited(folder: &TempDir, limits: &str, arguments: &[&str]) -> (Option<i32>, String) {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{limits}; exec \"$@\""), "sh", env!("CARGO_BIN_EXE_fctd"), "--jobs", "1"]);
    let output = shell.args(arguments).current_dir(folder).output().unwrap();
    (output.status.code(), text(&output.stdout) + &text(&output.stderr))
}

/// Under 3 GB of memory, of which the stack only reserves half a gigabyte, and a minute of CPU time.
#[track_caller]
fn is_refused(folder: &TempDir, flags: &[&str], message: &str) {
    let (code, output) =
        limited(folder, "ulimit -d 3000000; ulimit -t 60", &[&["utility", "--details"], flags].concat());
    assert!(
        code.is_some_and(|it| it <= 2) && output.contains(message),
        "{code:?}: {}",
        output.chars().take(2000).collect::<String>()
    );
}

fn with_test(body: &str) -> TempDir {
    let folder = dial();
    write(folder.path(), TEST_FILE, TESTS.replace("// first", &format!("\npublic void testZ() {{ {body} }}")));
    folder
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = dial();
    std::fs::File::create(folder.path().join("library-specs/Huge.jml")).unwrap().set_len(8 << 30).unwrap();
    is_refused(&folder, &[], "larger than 33554432 bytes");
}

#[test]
fn an_archive_that_expands_too_far_is_refused() {
    let folder = with_test("Bomb.f();");
    let mut archive = zip::ZipWriter::new(std::fs::File::create(folder.path().join("bomb.zip")).unwrap());
    archive.start_file("Bomb.java", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 64 << 20]).unwrap();
    archive.finish().unwrap();
    is_refused(&folder, &["--source", "bomb.zip"], "expands to more than");
}

#[test]
fn depth_steps_and_memory_have_limits() {
    is_refused(
        &with_test(&format!("int n = {}1{};", "(".repeat(5000), ")".repeat(5000))),
        &[],
        "nested more than 2000 deep",
    );
    is_refused(&with_test("for (long n = 0; ; n++) new Dial();"), &[], "more than the 300 MB");
    is_refused(&with_test("for (long n = 0; ; n++) {}"), &[], "more than 30000000 steps");
    is_refused(&with_test("String s = \"x\"; while (true) s += s;"), &[], "limit");
    is_refused(&with_test("int[] all = new int[Integer.MAX_VALUE];"), &[], "may not fit in memory");
    let folder = dial();
    let endless = "//@ public pure model static int f(int n) { return f(n + 1); }\n//@ public invariant f(0) == 0;\n//@ public model";
    write(folder.path(), SPEC_FILE, SPEC.replacen("//@ public model", endless, 1));
    is_refused(&folder, &[], "nested more than");
}

#[test]
fn a_corrupt_git_object_is_named() {
    let repository = Repository::empty();
    library(&repository.path, "Dice", "true");
    repository.commit("Start");
    let id = repository.git(&["rev-parse", "HEAD:library-specs/lib/Dice.jml"]);
    let object = repository.path.join(format!(".git/objects/{}/{}", &id[..2], id[2..].trim()));
    std::fs::remove_file(&object).unwrap();
    std::fs::write(&object, "rubbish").unwrap();
    refused(&repository.path, &["gate", "--base", "HEAD"], &["Dice.jml", "from git"]);
}

#[test]
fn a_full_disk_leaves_the_old_result_and_no_part_of_a_new_one() {
    let folder = dial();
    write(folder.path(), "out/result.json", "old");
    let (code, output) =
        limited(&folder, "trap '' XFSZ; ulimit -f 1", &["utility", "--format", "json", "--output", "out/result.json"]);
    assert!(code == Some(2) && output.contains("cannot write out/result.json"), "{output}");
    assert_eq!(std::fs::read_to_string(folder.path().join("out/result.json")).unwrap(), "old");
    assert_eq!(folder.path().join("out").read_dir().unwrap().count(), 1);
    assert_eq!(verdicts(&folder, &[]), ["verified", "contradicted"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (folder, (reader, writer)) = (dial(), std::io::pipe().unwrap());
    drop(reader);
    let output = fctd(folder.path()).arg("coverage").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
}

#[test]
fn an_interrupted_report_has_only_whole_pages() {
    let folder = dial();
    let mut command = fctd(folder.path());
    command.args(["report", "--no-history", "--no-coverage", "--output", "site"]);
    (0..300).for_each(|it| write(folder.path(), &format!("library-specs/C{it}.jml"), format!("class C{it} {{}}")));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !folder.path().join("site/classes").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    let _ = kill(Pid::from_raw(child.id() as i32), Signal::SIGINT);
    child.wait().unwrap();
    for page in files(&folder.path().join("site"), "html") {
        assert!(std::fs::read_to_string(&page).unwrap().trim_end().ends_with("</html>"), "{}", page.display());
    }
    assert_eq!(verdicts(&folder, &[]), ["verified", "contradicted"]);
}
