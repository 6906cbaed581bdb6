//! Takes one clause at a time out of bundled specs, and sees which method is blamed for each test lost.

use std::fs::read_to_string;

use crate::common::{fctd, items, json, project, root, run, setting};

const CLASSES: &str = "lang/Boolean lang/Byte lang/Short lang/Integer lang/Long lang/Character lang/Double lang/Math \
    lang/String util/BitSet util/Objects util/Optional util/Stack util/StringTokenizer";
const KEYWORDS: [&str; 4] = ["requires ", "ensures ", "assignable ", "signals_only "];

/// The name of the first method that these lines declare, outside annotations.
fn next_method<'a>(lines: &[&'a str], class: &str) -> Option<&'a str> {
    let header = lines.iter().map(|it| it.trim()).find(|it| it.starts_with("public ") && it.contains('('))?;
    let name = header.split('(').next()?.rsplit(' ').next()?;
    Some(if name == class { "<init>" } else { name })
}

/// A spec, and the line of a clause in it.
struct Drop {
    path: &'static str,
    line: usize,
}

fn spec_of(path: &str) -> String {
    read_to_string(root().join(format!("library-specs/java/{path}.jml"))).unwrap()
}

fn drops() -> Vec<Drop> {
    let is_clause = |line: &str| {
        let clause = line.trim_start_matches([' ', '@']);
        line.trim_start().starts_with('@') && KEYWORDS.iter().any(|it| clause.starts_with(it)) && clause.ends_with(';')
    };
    let mut all = Vec::new();
    for path in CLASSES.split_whitespace() {
        all.extend(spec_of(path).lines().enumerate().filter(|it| is_clause(it.1)).map(|it| Drop { path, line: it.0 }));
    }
    fastrand::Rng::with_seed(setting("FCTD_SEED", 1)).shuffle(&mut all);
    all
}

/// For each test that is lost: `None` if it blames the method, and otherwise what it blames.
fn judge(&Drop { path, line }: &Drop) -> Vec<Option<String>> {
    let (spec, class) = (spec_of(path), &path[5..]);
    let lines: Vec<&str> = spec.lines().collect();
    let Some(method) = next_method(&lines[line..], class) else { return Vec::new() };
    let tests = read_to_string(root().join(format!("conformance-tests/{path}Test.java"))).unwrap();
    let weaker = [&lines[..line], &lines[line + 1..]].concat().join("\n");
    let folder = project(&[("conformance-tests/Test.java", &tests), (&format!("library-specs/{class}.jml"), &weaker)]);
    let result = json(fctd(folder.path()).args(["utility", "--no-cache"]));
    let lost = items(&result, "tests").into_iter().filter(|it| it["verdict"] != "verified" && it["verdict"] != "error");
    let verdict = |test: &serde_json::Value| {
        let blame = &test["reason"]["blame"]["method"];
        let is_right = blame.as_str().is_some_and(|it| it.contains(&format!(".{class}#{method}(")));
        (!is_right).then(|| {
            format!("{class}.jml:{}: {method}: {} is {}, and blames {blame}", line + 1, test["name"], test["verdict"])
        })
    };
    lost.map(verdict).collect()
}

/// A drop counts if it loses a test, and is right if every test that it loses blames its method.
#[test]
fn the_blame_is_right_for_nineteen_in_twenty_drops() {
    let count = setting("FCTD_CASES", 80) as usize;
    let judged: Vec<Vec<Option<String>>> = drops().iter().map(judge).filter(|it| !it.is_empty()).take(count).collect();
    let wrong: Vec<&String> = judged.iter().filter_map(|it| it.iter().flatten().next()).collect();
    println!("{} of {} drops are blamed rightly; the others: {wrong:#?}", judged.len() - wrong.len(), judged.len());
    assert!(judged.len() == count && wrong.len() * 20 <= count);
}

fn blamed(files: &[(&str, &str)], test: &str) -> (String, String) {
    let class = format!("public class OneTest extends junit.framework.TestCase {{ {test} }}");
    let folder = project(&[files, &[("conformance-tests/OneTest.java", &*class)]].concat());
    let result = json(fctd(folder.path()).args(["explain", "OneTest#testIt"]));
    let field = |key: &str| result["explanations"][0]["blame"][key].as_str().unwrap().to_owned();
    (field("method"), field("how"))
}

#[test]
fn an_unknown_that_the_condition_does_not_depend_on_is_not_blamed() {
    let spec = r"public class Bag {
        //@ public model boolean ready;
        //@ public normal_behavior ensures true;
        public /*@ pure @*/ Bag();
        //@ public normal_behavior requires ready; ensures \result == 0;
        public /*@ pure @*/ int size();
        //@ public normal_behavior requires x > 0;
        public static /*@ pure @*/ void take(int x);
    }";
    let start = r#"static final String VM = System.getProperty("vm"); static final boolean OLD = VM != null && VM.equals("old");"#;
    for (body, method, how) in [
        ("new Bag().size();", "Bag#<init>()", "open-result"),
        ("Bag.take(0);", "Bag#take(int)", "no-case"),
        ("if (OLD) fail();", "java.lang.System#getProperty(java.lang.String)", "open-result"),
    ] {
        let found = blamed(&[("library-specs/Bag.jml", spec)], &format!("{start} public void testIt() {{ {body} }}"));
        assert_eq!(found, (method.to_owned(), how.to_owned()), "{body}");
    }
}

#[test]
fn a_constant_with_no_spec_is_blamed() {
    let source = "public class Consts { public static final Runnable NOP = () -> {}; }";
    let test =
        "static final Object E = new IllegalStateException(); public void testIt() { assertNotNull(Consts.NOP); }";
    assert_eq!(
        blamed(&[("library-src/Consts.java", source)], test),
        ("Consts#NOP".to_owned(), "open-field".to_owned())
    );
}

#[test]
fn a_failed_proof_names_a_silent_getter_and_a_hidden_field() {
    let source = "public class Both {
        private int n;
        //@ public invariant get() >= 0;
        public /*@ pure @*/ int get() { return n; }
        static class Base { int size; /*@ ensures size == 1; @*/ void one() { size = 1; } }
        static class Sub extends Base { int size; void one() { size = 1; } }
    }";
    let output = run(&project(&[("library-src/Both.java", source)]), &["prove"]).1;
    for part in ["`Both.get()` has no postcondition and can be overridden", "`Sub.size` hides `Base.size`"] {
        assert!(output.contains(part), "{output}");
    }
}
