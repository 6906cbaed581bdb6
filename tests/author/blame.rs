//! Takes one clause at a time out of bundled specs, and sees which method `explain` blames for each test lost.

use std::fs::read_to_string;

use crate::common::{fctd, items, json, project, root, write};

const CLASSES: [&str; 4] = ["lang/Boolean", "lang/Short", "util/Stack", "util/StringTokenizer"];
const KEYWORDS: [&str; 4] = ["requires ", "ensures ", "assignable ", "signals_only "];

/// The name of the first method that these lines declare, outside annotations.
fn next_method<'a>(lines: &[&'a str], class: &str) -> Option<&'a str> {
    let header = lines.iter().map(|it| it.trim()).find(|it| it.starts_with("public ") && it.contains('('))?;
    let name = header.split('(').next()?.rsplit(' ').next()?;
    Some(if name == class { "<init>" } else { name })
}

#[test]
fn nine_in_ten_lost_tests_are_blamed_on_the_method_that_lost_a_clause() {
    let (mut right, mut wrong) = (0, Vec::new());
    for path in std::env::var("FCTD_BLAME_CLASSES").as_deref().map_or(CLASSES.to_vec(), |it| it.split(' ').collect()) {
        let (spec, class) =
            (read_to_string(root().join(format!("library-specs/java/{path}.jml"))).unwrap(), &path[5..]);
        let tests = read_to_string(root().join(format!("conformance-tests/{path}Test.java"))).unwrap();
        let folder = project(&[(&format!("conformance-tests/{class}Test.java"), &tests)]);
        let lines: Vec<&str> = spec.lines().collect();
        for (at, line) in lines.iter().enumerate() {
            let clause = line.trim_start_matches([' ', '@']);
            let is_clause = line.trim_start().starts_with('@')
                && KEYWORDS.iter().any(|it| clause.starts_with(it))
                && clause.ends_with(';');
            let Some(method) = next_method(&lines[at..], class).filter(|_| is_clause) else { continue };
            write(
                folder.path(),
                &format!("library-specs/{class}.jml"),
                [&lines[..at], &lines[at + 1..]].concat().join("\n"),
            );
            let result = json(fctd(folder.path()).args(["utility", "--no-cache"]));
            let lost = items(&result, "tests").into_iter().filter(|it| it["verdict"] != "verified");
            for (number, test) in lost.enumerate() {
                let (name, blame) = (test["name"].as_str().unwrap(), &test["reason"]["blame"]["method"]);
                // A run for every lost test would take minutes, and `explain` takes its blame from the same verdict.
                if number == 0 && at % 8 == 0 {
                    assert_eq!(
                        &json(fctd(folder.path()).args(["explain", name]))["explanations"][0]["blame"]["method"],
                        blame
                    );
                }
                match blame.as_str().is_some_and(|it| it.contains(&format!(".{class}#{method}("))) {
                    true => right += 1,
                    false => wrong.push(format!("{class}.jml:{}: {method}: {name} blames {blame}", at + 1)),
                }
            }
        }
    }
    println!("{right} right, {} wrong: {wrong:#?}", wrong.len());
    assert!(right >= 50 && right >= 9 * wrong.len());
}
