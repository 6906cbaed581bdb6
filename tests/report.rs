//! `fctd report`: what its files say, and how they behave in a browser.

mod common;

use std::fs::{File, read_to_string};
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{fctd, files, json, project, text, write};
use tempfile::TempDir;

/// Markup for HTML text, for an attribute, and for Markdown.
const HOSTILE: &str = r#"</title></svg><script>alert(1)</script>"'><img src=x> [link](x) *bold* | `tick"#;

fn git(folder: &Path, arguments: &[&str]) {
    let mut git = Command::new("git");
    git.current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    // A git hook that runs the tests sets these for its own repository.
    git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    git.args(["-c", "user.name=Tester", "-c", "user.email=tester@example.invalid"]);
    let output = git.args(arguments).output().unwrap();
    assert!(output.status.success(), "git {arguments:?} failed: {}", text(&output.stderr));
}

fn commit(folder: &Path, subject: &str) {
    git(folder, &["init", "--quiet"]);
    git(folder, &["add", "--all"]);
    git(folder, &["commit", "--quiet", "--allow-empty", "--message", subject]);
}

/// A class whose one method returns 6. Its spec `ensures` this, and it has a test for each of `bodies`.
fn class(folder: &Path, name: &str, ensures: &str, bodies: &[&str]) {
    let (package, simple) = name.split_once('.').unwrap();
    let mut tests = String::new();
    for (number, body) in (1..).zip(bodies) {
        tests += &format!("    public void test{number}() {{ int n = {simple}.sides(); {body} }}\n");
    }
    let spec =
        format!("    //@ public normal_behavior ensures {ensures};\n    public static /*@ pure @*/ int sides();\n");
    let source = "    public static int sides() { return 6; }\n";
    for (path, header, members) in [
        (format!("library-specs/{package}/{simple}.jml"), simple.to_owned(), spec.as_str()),
        (format!("library-src/{package}/{simple}.java"), simple.to_owned(), source),
        (
            format!("conformance-tests/{package}/{simple}Test.java"),
            format!("{simple}Test extends junit.framework.TestCase"),
            tests.as_str(),
        ),
    ] {
        write(folder, &path, format!("package {package};\npublic class {header} {{\n{members}}}\n"));
    }
}

const EXACT: &str = r"\result == 6";
const WEAK: &str = r"\result > 0";
const WRONG: &str = r"\result == 7";
const TESTS: &[&str] = &["assertTrue(n > 0);", "assertEquals(6, n);"];

/// `lib.Dice`, in a folder that is no repository yet.
fn dice(ensures: &str, bodies: &[&str]) -> TempDir {
    let folder = project(&[(".gitignore", "/site\n")]);
    class(folder.path(), "lib.Dice", ensures, bodies);
    folder
}

/// The exit code and standard error.
fn try_report(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output = fctd(folder).args(["report", "--output", "site"]).args(arguments).output().unwrap();
    (output.status.code().unwrap(), text(&output.stderr))
}

struct Site(PathBuf);

#[track_caller]
fn report(folder: &Path, arguments: &[&str], expected_code: i32) -> Site {
    let (code, errors) = try_report(folder, arguments);
    assert_eq!(code, expected_code, "{errors}");
    Site(folder.join("site"))
}

impl Site {
    fn read(&self, name: &str) -> String {
        read_to_string(self.0.join(name)).unwrap()
    }

    fn class(&self, name: &str) -> String {
        let is_its = |path: &&PathBuf| path.file_name().unwrap().to_string_lossy().starts_with(&format!("{name}-"));
        read_to_string(files(&self.0, "html").iter().find(is_its).unwrap()).unwrap()
    }
}

/// Each stretch of `text` that follows a `start`, up to the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

fn unescape(html: &str) -> String {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#x27;", "'"), ("&#x2f;", "/"), ("&amp;", "&")];
    entities.iter().fold(html.to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}

/// The text of some markup, with one space for each tag or run of spaces.
fn words(html: &str) -> String {
    let pieces: Vec<_> = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |it| it.1)).collect();
    unescape(&pieces.join(" ").split_whitespace().collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn assert_says(html: &str, phrases: &[&str]) {
    let said = words(html.rsplit("</style>").next().unwrap());
    for phrase in phrases {
        assert!(said.contains(phrase), "no `{phrase}` in: {said}");
    }
}

/// A test is gained, the spec breaks and is mended, and the test is lost.
fn with_history() -> TempDir {
    let folder = dice(WEAK, TESTS);
    commit(folder.path(), "Start");
    for (ensures, subject) in [(EXACT, "Be exact"), ("(", "Break the syntax"), (EXACT, "Mend it"), (WEAK, "Weaken")] {
        class(folder.path(), "lib.Dice", ensures, TESTS);
        commit(folder.path(), subject);
    }
    folder
}

#[test]
fn the_overview_summary_and_badge_give_the_figures_and_the_history() {
    let folder = with_history();
    let site = report(folder.path(), &["--title", "Games"], 0);
    let index = site.read("index.html");
    assert_says(
        &index,
        &["Games", "Utility 50% 1 of 2 tests verified", "1 of 1 contract proved", "public method", "over 5 commits"],
    );
    assert_says(&index, &["−1 Weaken", "lost lib.DiceTest#test2", "+1 Be exact", "gained lib.DiceTest#test2"]);
    assert_eq!(index.matches(r#"<rect class="column""#).count(), 10, "five commits in each of two charts");
    assert_eq!(between(&index, r#"<g class="broken"><line x1=""#, "\""), ["50.0%", "50.0%"]);
    assert_eq!(between(&index, r#"<path class="area" d=""#, "\"")[0].matches("V50.0H").count(), 2);
    assert!(!index.contains("not to be trusted") && !index.contains(r#"class="bundled""#));

    let summary = site.read("summary.md");
    assert!(summary.starts_with("# Games\n"), "{summary}");
    assert!(summary.contains("\n| lib.Dice | project | 50% (1/2) | 100% (1/1) |"), "{summary}");
    assert!(summary.contains(": Weaken\n  - Lost 1: lib.DiceTest\\#test2\n"), "{summary}");
    assert!(site.read("badge.svg").starts_with("<svg "));
    assert_says(&site.read("badge.svg"), &["spec utility 50%"]);
}

#[test]
fn every_link_leads_somewhere_and_nothing_else_is_loaded() {
    let folder = with_history();
    class(folder.path(), "toys.Top", WRONG, TESTS);
    let site = report(folder.path(), &[], 1);
    let pages = files(&site.0, "html");
    assert_eq!(pages.len(), 3);
    for path in &pages {
        let page = read_to_string(path).unwrap();
        for loader in ["://", "src=", "srcset=", "@import", "<iframe", "<object", "fetch("] {
            assert!(!unescape(&page).contains(loader), "{} has `{loader}`", path.display());
        }
        assert!(between(&page, "url(", ")").iter().all(|it| it.starts_with('#')));
        let mut reached = Vec::new();
        for link in between(&page, "href=\"", "\"").into_iter().filter(|&it| it != "data:,").map(unescape) {
            let (file, id) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            let content = read_to_string(&target).unwrap_or_else(|_| panic!("{link} leads to no file"));
            assert!(id.is_empty() || content.contains(&format!("id=\"{id}\"")), "{link} leads to no element");
            reached.push(target.canonicalize().unwrap());
        }
        let index = site.0.join("index.html");
        let wanted = pages.iter().filter(|&it| (*it == index) != (*path == index));
        wanted.for_each(|it| assert!(reached.contains(&it.canonicalize().unwrap()), "{path:?} does not reach {it:?}"));
    }
}

#[test]
fn a_class_page_has_reasons_and_verdicts_in_the_margin() {
    let folder = dice(WEAK, TESTS);
    let result = json(fctd(folder.path()).arg("check"));
    let message = result["classes"][0]["tests"][1]["reason"]["message"].as_str().unwrap();
    let message = &words(&message.replace('<', "&lt;").replace('>', "&gt;").replace('`', " "));
    let page = report(folder.path(), &[], 0).class("lib.Dice");
    assert_says(&page, &["unproved DiceTest# test2", &format!("{message} DiceTest.java:4"), "proved sides()"]);
    let line = |id: &str| between(&page, &format!("<tr id=\"{id}\""), "</tr>")[0];
    assert_says(line("s1-4"), &["proved 4 public static /*@ pure @*/ int sides();"]);
    assert_says(line("s2-3"), &["verified 3 public void test1()"]);
    assert_says(line("s2-4"), &["unproved 4 public void test2()", message]);
}

#[test]
fn a_refuted_class_taints_the_utility_everywhere() {
    let folder = dice(WRONG, &["assertEquals(7, n);"]);
    commit(folder.path(), "Start");
    let site = report(folder.path(), &[], 1);
    for file in [site.read("index.html"), site.class("lib.Dice"), site.read("summary.md"), site.read("badge.svg")] {
        assert_says(&file, &["100%", "not to be trusted"]);
    }
    assert_says(&site.class("lib.Dice"), &["refuted sides()", "a class is refuted"]);
}

#[test]
fn a_test_that_rests_on_assume_is_marked_everywhere() {
    let folder = dice(WEAK, &["/*@ assume n == 6; @*/ assertEquals(6, n);"]);
    let site = report(folder.path(), &[], 0);
    assert_says(&site.read("index.html"), &["1 rests on assume", "Dice 1 on assume"]);
    assert_says(&site.class("lib.Dice"), &["Rests on assume DiceTest.java:3"]);
    assert_says(&site.read("summary.md"), &["1 resting on `assume`"]);
    assert_says(&site.read("badge.svg"), &["100%, 1 on assume"]);
}

#[test]
fn what_bundled_specs_verify_is_drawn_apart() {
    let folder = dice(EXACT, &["assertEquals(6, n);"]);
    let test = "public class BooleanTest extends junit.framework.TestCase {
        public void testValue() { assertTrue(Boolean.valueOf(true).booleanValue()); }
    }";
    write(folder.path(), "conformance-tests/BooleanTest.java", test);
    commit(folder.path(), "Start");
    let index = report(folder.path(), &[], 0).read("index.html");
    assert_says(&index, &["2 of 2 tests verified 1 by bundled specs", "Boolean bundled spec"]);
    let hatched = between(&index, r#"<rect class="bundled""#, ">");
    assert!(matches!(hatched[..], [it] if it.contains(r#"y="0.0%" height="50.0%""#)), "{hatched:?}");
}

#[test]
fn a_project_with_no_tests_and_no_repository_has_a_report() {
    let folder = dice(EXACT, &[]);
    let (code, errors) = try_report(folder.path(), &[]);
    assert!(code == 0 && errors.contains("the report has no history"), "{errors}");
    let site = Site(folder.path().join("site"));
    assert_says(&site.read("index.html"), &["Utility – 0 of 0 tests verified"]);
    assert!(!site.read("index.html").contains("<svg"));
    assert_says(&site.read("badge.svg"), &["no tests"]);
}

#[test]
fn names_messages_subjects_and_source_stay_text() {
    let bodies = [&*format!("assertEquals(6, n); /* {HOSTILE} */")];
    let folder = dice(WEAK, &bodies);
    commit(folder.path(), "Start");
    class(folder.path(), "lib.Dice", EXACT, &bodies);
    commit(folder.path(), &format!("subject{HOSTILE}"));

    let mut result = json(fctd(folder.path()).arg("check"));
    let hostile = |field: &str| format!("{field}{HOSTILE}");
    let label =
        |field| serde_json::json!({ "message": hostile(field), "file": hostile("file"), "line": 1, "column": 1 });
    let mut reason = label("reason");
    reason["kind"] = "assertion".into();
    reason["related"] = [label("related")].into();
    reason["values"] = serde_json::json!([{ "name": hostile("variable"), "value": hostile("value") }]);
    reason["notes"] = [hostile("note")].into();
    let mut diagnostic = label("diagnostic");
    (diagnostic["code"], diagnostic["severity"]) = (hostile("code").into(), hostile("severity").into());
    result["diagnostics"] = [diagnostic].into();
    let mut odd = result["classes"][0].clone();
    odd["class"] = hostile("Class").into();
    odd["tests"][0]["name"] = hostile("T#test").into();
    odd["tests"][0]["reason"] = reason;
    odd["methods"][0]["name"] = hostile("C#method").into();
    odd["methods"][0]["rests_on"] = [label("premise")].into();
    result["classes"].as_array_mut().unwrap().push(odd);
    write(folder.path(), "result.json", result.to_string());

    let site = report(folder.path(), &["--from", "result.json", "--title", &hostile("title")], 0);
    let pages: Vec<_> = files(&site.0, "html").iter().map(|it| read_to_string(it).unwrap()).collect();
    for file in pages.iter().chain([&site.read("badge.svg")]) {
        assert!(["<script>alert", "<img", "\"'"].iter().all(|it| !file.contains(it)), "{file}");
    }
    let said = pages.iter().map(|it| words(it)).collect::<String>();
    let fields = "title subject Class test method reason related variable value note premise diagnostic code file";
    for field in fields.split(' ') {
        assert!(said.contains(&hostile(field)), "the {field} is not shown");
    }
    let summary = site.read("summary.md");
    assert!(!summary.contains('<'), "{summary}");
    assert_eq!(summary.matches(r"\[link\](x) \*bold\* &#124; \`tick").count(), 3, "title, class, subject: {summary}");
}

#[test]
fn a_template_can_be_extended_or_replaced() {
    let folder = dice(EXACT, TESTS);
    let index = r#"{% extends "default/index.html" %}
        {% block footer %}Thanks to {{ title }} for {{ totals.utility.percent }}% {{ super() }}{% endblock %}"#;
    write(folder.path(), "look/index.html", index);
    write(folder.path(), "look/theme.css", r#"{% include "default/theme.css" %} :root { --utility: teal; }"#);
    write(folder.path(), "look/summary.md", "{{ title | markdown }}: {{ totals.utility.part }}");
    write(folder.path(), "fctd.toml", "templates = 'look'");
    let site = report(folder.path(), &["--title", "<A_B>"], 0);
    assert_says(&site.read("index.html"), &["Packages and classes", "Thanks to <A_B> for 100%", "Measured by fctd"]);
    assert!(["--utility: teal", "--proved:"].iter().all(|it| site.class("lib.Dice").contains(it)));
    assert_eq!(site.read("summary.md"), r"&#60;A\_B&#62;: 2");
}

#[test]
fn a_method_shows_its_bound_and_its_calls_on_a_jvm() {
    let folder = dice(EXACT, TESTS);
    let page = r#"{% import "evidence.html" as evidence %}
        {{ evidence.method(dict(class.methods[0], verdict="bounded", bound=8), class.sources) }}
        {{ evidence.method(dict(class.methods[0], verdict="tested", runtime={"calls": 500, "cases_hit": 1, "cases": 2,
            "unevaluated": [{"message": "unbounded quantifier", "file": "a/A.jml", "line": 3}]}), class.sources) }}"#;
    write(folder.path(), "look/class.html", page);
    assert_says(
        &report(folder.path(), &["--templates", "look"], 0).class("lib.Dice"),
        &["bounded sides()", "bound of 8", "tested sides() 500 calls", "1 of 2 spec", "unbounded quantifier A.jml:3"],
    );
}

#[test]
fn a_broken_template_is_named_and_nothing_is_written() {
    let folder = dice(EXACT, TESTS);
    for (template, fault) in [
        ("\n{% if %}", "syntax error"),
        ("\n{{ title | shout }}", "shout"),
        ("\n{% include 'absent.html' %}", "absent.html"),
    ] {
        write(folder.path(), "look/index.html", template);
        let (code, errors) = try_report(folder.path(), &["--no-history", "--templates", "look"]);
        assert!(code == 2 && errors.contains("index.html:2") && errors.contains(fault), "{errors}");
        assert!(!folder.path().join("site").exists());
    }
    let (code, errors) = try_report(folder.path(), &["--no-history", "--templates", "absent"]);
    assert!(code == 2 && errors.contains("absent") && errors.contains("not a folder"), "{errors}");
}

/// The page's DOM in headless Chromium, after its own scripts and then this one have run.
fn browse(page: &Path, script: &str) -> String {
    let (copy, profile) = (page.with_file_name("driven.html"), TempDir::new().unwrap());
    let driven = read_to_string(page).unwrap().replace("</body>", &format!("<script>{script}</script></body>"));
    std::fs::write(&copy, driven).unwrap();
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    // The sandbox does not start as root, nor in most containers.
    chromium.args(["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--timeout=120000"]);
    chromium.args(["--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]);
    chromium.arg(format!("--user-data-dir={}", profile.path().display())).arg("--dump-dom").arg(copy);
    // Its helper processes may outlive it, and would hold a pipe open.
    let (dom, log) = (page.with_file_name("dom"), page.with_file_name("log"));
    let status = chromium.stdout(File::create(&dom).unwrap()).stderr(File::create(&log).unwrap()).status();
    let status = status.expect("the tests need Chromium: sudo apt-get install chromium, or set CHROMIUM");
    assert!(status.success(), "Chromium ended with {status}: {}", read_to_string(log).unwrap());
    read_to_string(dom).unwrap()
}

/// What the script logs.
fn logged(page: &Path, script: &str) -> Vec<String> {
    let log = r#"const log = (text) => document.body.appendChild(document.createElement("output")).append(text);
        const all = (selector) => [...document.querySelectorAll(selector)];"#;
    between(&browse(page, &format!("{log}{script}")), "<output>", "</output>").into_iter().map(unescape).collect()
}

#[test]
fn a_browser_ranks_the_classes_of_all_packages() {
    let folder = dice(WEAK, TESTS);
    class(folder.path(), "lib.Card", EXACT, &[]);
    class(folder.path(), "lib.Wheel", EXACT, TESTS);
    class(folder.path(), "toys.Top", WEAK, &TESTS[1..]);
    class(folder.path(), "toys.Yoyo", WEAK, &[TESTS[0], TESTS[0], TESTS[1]]);
    let site = report(folder.path(), &["--no-history"], 0);
    let script = r#"
        const names = () => all(".sortable tbody th").map((it) => it.dataset.key).join(" ");
        log(names());
        for (const column of [1, 1, 0, 0]) {
            all(".sortable button")[column].click();
            const header = document.querySelector("th[aria-sort]");
            log(`${header.textContent} ${header.ariaSort}: ${names()}`);
        }"#;
    assert_eq!(
        logged(&site.0.join("index.html"), script),
        [
            "lib Card Dice Wheel toys Top Yoyo",
            "Utility ascending: Top Dice Yoyo Wheel Card",
            "Utility descending: Wheel Yoyo Dice Top Card",
            "Class ascending: lib Card Dice Wheel toys Top Yoyo",
            "Class descending: toys Yoyo Top lib Wheel Dice Card",
        ]
    );
}

fn page_of(site: &Site, class: &str) -> PathBuf {
    let is_it = |it: &PathBuf| it.file_name().unwrap().to_string_lossy().starts_with(&format!("{class}-"));
    files(&site.0.join("classes"), "html").into_iter().find(is_it).unwrap()
}

/// The text of the element that a browser shows as the target of an address.
fn target(address: &str) -> String {
    let (page, id) = address.strip_prefix("file://").unwrap().split_once('#').unwrap();
    logged(Path::new(page), &format!("location.hash = '{id}'; log(document.querySelector(':target').textContent);"))
        .concat()
}

#[test]
fn a_browser_follows_blame_premises_and_refutations_to_other_classes() {
    let folder = dice(WRONG, &[]);
    class(folder.path(), "lib.Coin", WEAK, &[]);
    class(folder.path(), "lib.Cup", EXACT, &["assertEquals(7, Dice.sides());", "assertEquals(6, Coin.sides());"]);
    write(
        folder.path(),
        "library-src/lib/Cup.java",
        "package lib; public class Cup { public static int sides() { return Dice.sides() - 1; } }",
    );
    let site = report(folder.path(), &["--no-history"], 1);
    let script = r##"
        log(document.querySelector("h1 .verdict").className);
        for (const start of ["It rests on a refuted", "Not shown to be correct", "To blame"]) {
            log(all("p, .alert").find((it) => it.textContent.startsWith(start)).querySelector("a").href);
        }"##;
    let found = logged(&page_of(&site, "lib.Cup"), script);
    assert_eq!((&*found[0], &found[1]), ("verdict v-partial untrusted", &found[2]));
    assert!(found[1].contains("lib.Dice-") && target(&found[1]).starts_with("refuted"), "{found:?}");
    assert!(found[3].contains("lib.Coin-") && target(&found[3]).contains("sides()"), "{found:?}");
    assert_says(&read_to_string(site.0.join("index.html")).unwrap(), &["Resting on a refuted contract: lib.Cup"]);
}

#[test]
fn a_browser_shows_a_sampled_history_as_one() {
    let folder = dice(EXACT, TESTS);
    for subject in ["Start", "Idle", "Weaken", "Innocent", "Last"] {
        if subject == "Weaken" {
            class(folder.path(), "lib.Dice", WEAK, TESTS);
        }
        commit(folder.path(), subject);
    }
    let script = r##"
        log(document.querySelector("#history h2").textContent);
        all(".change .subject").forEach((it) => log(it.textContent.replace(/\w{8}\.\.\w{8}/, "A..B")));
        log(document.querySelector(".change a").href);"##;
    let site = report(folder.path(), &["--sample", "2"], 0);
    let found = logged(&site.0.join("index.html"), script);
    assert_eq!(found[..2], ["Progress over a sample of 2 of 5 commits", "Somewhere in the 4 commits A..B"]);
    assert!(target(&found[2]).contains("DiceTest#test2"), "{found:?}");
    assert_says(
        &read_to_string(site.0.join("summary.md")).unwrap(),
        &["sampled: 2 of 5", "somewhere in these 4 commits"],
    );
    let site = report(folder.path(), &["--range", "HEAD~2", "--last", "1"], 0);
    assert_eq!(logged(&site.0.join("index.html"), script)[..2], ["Progress over 1 commit", "Weaken"]);
}

#[test]
fn a_browser_on_a_phone_shows_whole_messages_and_scrolls_listings_by_keyboard() {
    let long = format!("assertEquals(6, n); /* {} */", "a long comment ".repeat(20));
    let folder = dice(WEAK, &[&long]);
    let site = report(folder.path(), &["--no-history"], 0);
    let script = r#"
        const frame = document.body.appendChild(document.createElement("iframe"));
        frame.width = 360;
        frame.contentDocument.write(document.documentElement.outerHTML.replace(/<script>.*<\/script>/s, ""));
        frame.contentDocument.close();
        const message = frame.contentDocument.querySelector(".listing p"), box = message.closest(".scroll");
        log(message.getBoundingClientRect().right <= box.getBoundingClientRect().right);
        log(box.scrollWidth > box.clientWidth && box.tabIndex === 0);"#;
    assert_eq!(logged(&page_of(&site, "lib.Dice"), script), ["true", "true"]);
}

#[test]
fn no_loss_is_left_out_of_the_changes() {
    let folder = dice(EXACT, TESTS);
    commit(folder.path(), "Start");
    for count in 1..24 {
        class(folder.path(), "lib.Dice", WEAK, &[&TESTS[..1], &TESTS[1..], &vec![TESTS[0]; count - 1]].concat());
        commit(folder.path(), if count == 1 { "Weaken" } else { "Gain" });
    }
    let site = report(folder.path(), &[], 0);
    assert_says(&read_to_string(site.0.join("index.html")).unwrap(), &["Weaken", "Not listed: 2 earlier commits"]);
    assert_says(&read_to_string(site.0.join("summary.md")).unwrap(), &["Weaken", "and 2 earlier"]);
}

#[test]
fn uncommitted_work_test_classes_and_old_pages_are_told_apart() {
    let folder = dice(EXACT, TESTS);
    class(folder.path(), "lib.Coin", EXACT, &[]);
    commit(folder.path(), "Start");
    let page = page_of(&report(folder.path(), &[], 0), "lib.Coin");
    write(folder.path(), "site/classes/notes-123456.html", "mine");
    std::fs::remove_file(folder.path().join("library-specs/lib/Coin.jml")).unwrap();
    write(folder.path(), "conformance-tests/Misc.java", "public class Misc { @org.junit.Test public void t() {} }");
    let site = report(folder.path(), &[], 0);
    let phrases =
        ["1 class in 1 package", "1 test class with no subject", "The last commit has 2 of 2 tests verified", "rw1"];
    assert_says(&read_to_string(site.0.join("index.html")).unwrap(), &phrases);
    assert!(!page.exists() && site.0.join("classes/notes-123456.html").exists());
}
