//! Libraries that misbehave, and machines that cannot run them.

use crate::common::repository::mentions;
use crate::common::{fctd, files, text};
use crate::{assert_as_marked, copy_of, named, result_of, string};

#[test]
fn a_call_that_costs_the_jvm_is_reported_and_the_run_goes_on() {
    let folder = copy_of("libraries/mishaps");
    let result = result_of(folder.path(), &["refute", "--calls", "10"], 1);
    assert_as_marked(folder.path(), &result);
    for (name, message) in [
        ("#hang()", "did not end within the timeout of 1 s"),
        ("#hoard()", "ran out of memory"),
        ("#recurse()", "overflowed the stack"),
        ("#quit()", "ended the JVM with status 3"),
        ("#excluded()", "excluded: it has outside effects"),
        ("Broken#one()", "library-src/lib/Broken.java:5 does not compile"),
    ] {
        mentions(string(&named(&result, name)["reason"]["message"]), &[message]);
    }
    assert!(files(folder.path(), "txt").is_empty(), "the library has written into the project");
    assert!(files(folder.path(), "class").is_empty(), "javac has written into the project");
}

#[test]
fn with_no_jdk_only_the_commands_that_execute_stop() {
    let folder = copy_of("libraries/suite");
    let without_jdk = |arguments: &[&str]| {
        fctd(folder.path()).env_remove("JAVA_HOME").env("PATH", folder.path()).args(arguments).output().unwrap()
    };
    for arguments in [&["run"][..], &["refute"], &["generate"], &["check", "--runtime"]] {
        let output = without_jdk(arguments);
        assert_eq!((output.status.code(), &*text(&output.stdout)), (Some(2), ""), "{arguments:?}");
        mentions(&text(&output.stderr), &["needs a JDK", "JAVA_HOME", "--jdk"]);
    }
    let proved = without_jdk(&["prove"]);
    assert_eq!(proved.status.code(), Some(1), "{}", text(&proved.stderr));
    mentions(&text(&proved.stdout), &["refuted: lib.Half#roundedUp(int)"]);
}
