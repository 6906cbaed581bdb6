//! Derives the executable contract of a program from the text of its JML.
//!
//! A subject has one clause, statement or method header on each line. Its JML names fields through `this`, and never
//! applies a bit operation to the result of arithmetic, which would have another width on the JVM.

use crate::expressions::Translator;
use crate::tokens;

/// The name and body of a Java method for each method with a contract, which tries it on one input.
fn trials(class: &str, lines: &[Vec<&str>]) -> Option<Vec<(String, String)>> {
    let (mut found, mut cases) = (Vec::new(), Vec::<Vec<&[&str]>>::new());
    for line in lines {
        match line.as_slice() {
            ["//@", .., "normal_behavior" | "exceptional_behavior"] => cases.push(vec![&line[line.len() - 1..]]),
            ["//@", "requires" | "ensures" | "assignable" | "signals_only", ..] => cases.last_mut()?.push(&line[1..]),
            ["public", header @ .., ")", "{"] if !cases.is_empty() => {
                found.push(trial(class, header, &std::mem::take(&mut cases))?);
            }
            _ => {}
        }
    }
    Some(found)
}

/// The type and the name in a declaration such as `int[] a`.
fn declaration<'a>(tokens: &[&'a str]) -> Option<(String, &'a str)> {
    let (name, ty) = tokens.split_last()?;
    Some((ty.iter().filter(|it| !["static", "/", "*", "@", "nullable"].contains(it)).copied().collect(), name))
}

fn trial(class: &str, header: &[&str], cases: &[Vec<&[&str]>]) -> Option<(String, String)> {
    let open = header.iter().position(|token| *token == "(")?;
    let (returned, method) = declaration(&header[..open])?;
    let (mut code, mut names) = (String::new(), Vec::new());
    let mut input = |ty: &str, name: &str, is_nullable: bool| {
        code += &format!("{ty} {name} = input({ty}.class, {is_nullable}), old_{name} = old({name});\n");
    };
    let receiver = if header[0] == "static" { class } else { "self" };
    if receiver == "self" {
        input(class, receiver, false);
    }
    for parameter in header[open + 1..].split(|token| *token == ",").filter(|it| !it.is_empty()) {
        let (ty, name) = declaration(parameter)?;
        input(&ty, name, parameter.contains(&"nullable"));
        names.push(name);
    }

    let (mut applies, mut checks) = (Vec::new(), String::new());
    for (at, case) in cases.iter().enumerate() {
        let (mut preconditions, mut body) = (vec!["true".to_owned()], String::new());
        for clause in case {
            let (keyword, rest) = clause.split_first()?;
            match *keyword {
                "requires" => preconditions.push(Translator::predicate(rest, &names)?),
                "ensures" => body += &format!("ensures(() -> {});\n", Translator::predicate(rest, &names)?),
                "assignable" => body += &format!("assignable({});\n", Translator::frame(rest, &names)?),
                "signals_only" => body += &format!("ensures(() -> thrown instanceof {});\n", rest.first()?),
                "normal_behavior" => body += "ensures(() -> thrown == null);\n",
                _ => body += "ensures(() -> thrown != null);\n",
            }
        }
        code += &format!("boolean case{at} = requires(() -> {});\n", preconditions.join(" && "));
        checks += &format!("if (case{at}) {{\n{body}}}\n");
        applies.push(format!("case{at}"));
    }
    code += &format!("if (!({}) || !requires(this::invariants)) return;\n", applies.join(" || "));
    let call = format!("{receiver}.{method}({})", names.join(", "));
    code += &match returned.as_str() {
        "void" => format!("call(void.class, () -> {{ {call}; return null; }});\n"),
        _ => format!("{returned} result = call({returned}.class, () -> {call});\n"),
    };
    Some((method.to_owned(), format!("{code}{checks}ensures(this::invariants);\n")))
}

/// The program, with a guard in each loop, followed by its class `Contract`.
pub fn executable(class: &str, source: &str) -> Option<String> {
    let lines: Vec<Vec<&str>> = source.lines().map(tokens::split).collect();
    let mut invariants = vec!["true".to_owned()];
    for line in &lines {
        if let ["//@", "public", "invariant", rest @ ..] = line.as_slice() {
            invariants.push(Translator::predicate(rest, &[])?);
        }
    }
    let mut code = String::new();
    for (text, line) in source.lines().zip(&lines) {
        let is_loop = matches!(line.first(), Some(&("for" | "while" | "do")));
        code += &format!("{text}{}\n", if is_loop { " oracle.Check.trip();" } else { "" });
    }
    code += &format!(
        "class Contract extends oracle.Check {{\n\
         protected boolean invariant(Object it) {{ return !(it instanceof {class} self) || {}; }}\n\
         public void run() {{\n",
        invariants.join(" && "),
    );
    for (method, body) in trials(class, &lines)? {
        code += &format!("method(\"{method}\", () -> {{\n{body}}});\n");
    }
    Some(code + "}\n}\n")
}
