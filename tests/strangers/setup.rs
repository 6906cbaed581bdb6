use crate::common::{fctd, run, text};
use crate::dial;

#[test]
fn doctor_says_what_is_there_and_how_to_get_the_rest() {
    let folder = dial();
    let (code, output) = run(&folder, &["doctor"]);
    assert!(
        code == 0 && output.contains("src.zip") && output.contains("1 file") && output.contains("--source"),
        "{output}"
    );
    let bare = fctd(folder.path()).arg("doctor").env_remove("JAVA_HOME").env("PATH", "").output().unwrap();
    assert!(bare.status.success() && text(&bare.stdout).contains("install openjdk-17-jdk-headless"));
    let broken = fctd(folder.path()).arg("doctor").env("FCTD_SOLVER_WORKER", "nothing").output().unwrap();
    assert!(broken.status.code() == Some(1) && text(&broken.stdout).contains("libz3-dev"));
}

#[test]
fn completions_and_the_man_page_know_the_commands() {
    let folder = dial();
    for shell in ["bash", "zsh", "fish"] {
        let (code, script) = run(&folder, &["completions", shell]);
        assert!(code == 0 && script.contains("coverage") && script.contains("fail-under"), "{shell}");
    }
    let (code, page) = run(&folder, &["man"]);
    assert!(
        code == 0 && page.contains(".TH fctd 1") && page.contains(".SS \"fctd animate\"") && page.contains("explore"),
        "{page}"
    );
}
