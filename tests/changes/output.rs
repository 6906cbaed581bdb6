//! Results as CI services and blind authors get them.

use std::collections::BTreeSet;
use std::fs;

use crate::common::repository::{edit, mentions, run};
use crate::common::{files, project, write};
use crate::*;

#[test]
fn no_line_is_a_command_to_a_runner() {
    let commands = "\\n::error::a\\n  ::stop-commands::b ##[error]c ##vso[task.complete]d ##teamcity[buildStatus]";
    let repository = base();
    write(
        &repository.path,
        "fctd.toml",
        format!("[gate.waive]\nstarts = \"{commands}\"\n[skip]\n'*#starts' = \"{commands}\"\n"),
    );
    edit(
        &repository.path,
        TESTS,
        TAKES,
        &format!("/*\n::error::e\n*/ assertEquals(\"{commands}\", \"\"); // ##[error]f"),
    );
    write(&repository.path, "conformance-tests/a\n::error::g/B.java", "class B { int }");
    repository.commit("::error::h ##[error]i");
    for command in [&["check"][..], &["gate", "--base", "main"], &["history"], &["check", "--specs", "\n::error::j"]] {
        for format in ["text", "json", "markdown", "junit", "sarif", "csv"] {
            let Run { out, err, .. } = run(&repository.path, &[command, &["--format", format]].concat());
            let is_command = |it: &&str| {
                it.trim_start().starts_with("::")
                    || ["##[", "##vso[", "##teamcity["].iter().any(|start| it.contains(start))
            };
            assert_eq!(out.lines().chain(err.lines()).find(is_command), None, "{command:?} {format}");
        }
    }
    let result = common::json(common::fctd(&repository.path).arg("history"));
    assert_eq!(result["commits"][1]["subject"], "::error::h ##[error]i");
}

#[test]
fn sarif_points_at_the_changed_line_from_the_root_and_describes_its_rules() {
    let repository = base_with(|it| stock(&it.path.join("core")));
    let core = repository.path.join("core");
    let places = || {
        let sarif: Value =
            serde_json::from_str(&run(&core, &["gate", "--base", "main", "--format", "sarif"]).out).unwrap();
        for rule in each(&sarif["runs"][0]["tool"]["driver"]["rules"]) {
            let texts = ["shortDescription", "fullDescription", "help"].map(|it| rule[it]["text"].as_str().unwrap());
            assert!(texts.iter().all(|it| it.contains(' ')) && !texts[2].contains("see the message"), "{rule}");
        }
        let place = |it: &Value| {
            let at = &it["locations"][0]["physicalLocation"];
            format!("{}:{}", at["artifactLocation"]["uri"].as_str().unwrap(), at["region"]["startLine"])
        };
        each(&sarif["runs"][0]["results"]).map(place).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    edit(&core, SPEC, "wanted <= \\old(count) ==>", "wanted == 0 ==>");
    assert_eq!(places(), [format!("core/{SPEC}:10")]);
    stock(&core);
    edit(&core, SOURCE, "return count;", "return 0;");
    assert_eq!(places(), [format!("core/{SOURCE}:5")]);
}

#[test]
fn no_two_junit_cases_have_one_name() {
    let repository = base_with(|it| write(&it.path, "fctd.toml", "[gate.floors]\nStock = 100\n"));
    weaken(&repository.path);
    let junit = run(&repository.path, &["gate", "--base", "main", "--format", "junit"]).out;
    let names: Vec<&str> = junit.split("<testcase name=\"").skip(1).map(|it| it.split('"').next().unwrap()).collect();
    assert_eq!(names, ["takes", "shop.Stock", "shop.Stock (2: below-floor)", "gate"]);
}

#[test]
fn a_blind_author_sees_no_name_from_a_body() {
    let source = r"public class Safe {
        private int secretField;
        //@ ensures \result == n;
        public static int wrong(int n) { int secretLocal = secretHelper(n); return secretLocal + 1; }
        //@ ensures \result >= 0;
        public static int leaning(int n) { return SecretTools.secretCall(n); }
        //@ ensures true;
        public static int early(int n) { return secretStrict(n); }
        //@ ensures true;
        public static void throwing(int n) { if (n == 3) throw new SecretException(); }
        //@ assignable \nothing;
        public void writing() { secretField++; }
        //@ requires n >= 0; ensures \result == n;
        public static int looping(int n) {
            int secretSum = 0;
            //@ maintaining secretSum == secretIndex + 1;
            for (int secretIndex = 0; secretIndex < n; secretIndex++) secretSum++;
            return secretSum;
        }
        //@ ensures \result > 0;
        public static int assuming(int n) { int secretCopy = n; /*@ assume secretCopy > 0; @*/ return secretCopy; }
        //@ ensures true;
        public static int unknown() { return secretMissing(); }
        //@ ensures true;
        public static int damaged() { int secretBroken = ; secretWord secretWord secretWord }
        private static int secretHelper(int n) { return n; }
        private static int secretStrict(int secretDivisor) { return 1 / secretDivisor; }
    }";
    let tools =
        "class SecretTools { static native int secretCall(int n); } class SecretException extends RuntimeException {}";
    let tests = "public class SafeTest extends junit.framework.TestCase { public void test() { Safe.assuming(1); } }";
    let folder = project(&[
        ("library-src/Safe.java", source),
        ("library-src/SecretTools.java", tools),
        ("conformance-tests/SafeTest.java", tests),
    ]);
    let shown = |arguments: &[&str]| {
        let Run { out, err, .. } = run(folder.path(), arguments);
        out + &err
    };
    mentions(&shown(&["check", "--details"]), &["secretField", "SecretException", "secretMissing", "secretSum"]);
    let mut all = shown(&["report", "--blind", "--no-history", "--output", "site"]);
    all.extend(files(&folder.path().join("site"), "html").into_iter().map(|it| fs::read_to_string(it).unwrap()));
    for format in ["text", "json"] {
        all += &["check", "lint", "coverage"].map(|it| shown(&[it, "--blind", "--format", format])).concat();
        all += &shown(&["check", "--details", "--blind", "--format", format]);
        for name in
            ["wrong", "leaning", "early", "throwing", "writing", "looping", "assuming", "unknown", "damaged", "test"]
        {
            all += &shown(&["explain", name, "--blind", "--format", format]);
        }
    }
    assert_eq!(all.lines().filter(|it| it.to_lowercase().contains("secret")).collect::<Vec<_>>(), PASSES);
    mentions(&all, &["\\result == n", "n: 3"]);
}
