//! The rules. Users name them by their codes, so a code never changes.

pub use crate::report::Rule;

macro_rules! rules {
    ($($name:ident, $code:literal, $summary:literal, $mend:literal;)*) => {
        $(pub const $name: &Rule = &Rule { code: $code, summary: $summary, mend: $mend };)*
        pub const ALL: &[&Rule] = &[$($name),*];
    };
}

rules! {
    ALWAYS_TRUE, "always-true", "A condition cannot be false",
        "compare with `\\old(...)` if the earlier value is meant, or remove it";
    NEVER_APPLIES, "never-applies", "No input meets a case and the invariants",
        "mend its preconditions, or remove the case";
    CONFLICTING_CASES, "conflicting-cases", "Overlapping cases cannot both be met",
        "add a precondition that keeps the cases apart";
    UNMEETABLE_CASE, "unmeetable-case", "For some input, no call can meet it",
        "add the missing `\\old(...)`, or a precondition that excludes this input";
    UNCOVERED_INPUT, "uncovered-input", "Several cases leave a gap",
        "add a case for it, or widen one";
    ILL_DEFINED, "ill-defined", "An expression may be undefined",
        "guard it with an earlier clause, `&&` or `==>`";
    UNSATISFIABLE_INVARIANT, "unsatisfiable-invariant", "No object meets the invariants",
        "weaken it, or one of the invariants before it";
    NO_ASSIGNABLE, "no-assignable", "A case of an impure method has no frame",
        "add `assignable` with what it changes, or declare the method `pure`";
    IMPURE_CALL, "impure-call", "A spec calls a method that is not pure",
        "declare that method `pure`";
    FLOAT_EQUALITY, "float-equality", "A computed float is compared exactly",
        "allow for rounding and NaN: bound the difference, or use `Double.compare`";
    COPIES_BODY, "copies-body", "A postcondition repeats a body of one statement",
        "state a property of the result that a reader can check against the documentation";
    DISABLED_ANNOTATION, "disabled-annotation", "A blank makes JML a plain comment",
        "remove the blank before the `@`";
    VISIBILITY, "visibility", "A public spec names a private member",
        "declare it `spec_public`, or speak of a model field";
    UNUSED_CONTRACT, "unused-contract", "The real class lacks the signature",
        "give it the name and the parameter types of a real method";
    NOT_EXECUTABLE, "not-executable", "`run` cannot evaluate it",
        "write it as a formula, with integer bounds for each quantified variable";
    UNSUPPORTED, "unsupported", "`fctd` has no model of it",
        "say it with constructs that fctd models";
    THROWS_WITHOUT_CASE, "throws-without-case", "No case answers a Javadoc tag",
        "add an `exceptional_behavior` case that names it in `signals_only`";
    NO_CONTRACT, "no-contract", "A public method has no contract",
        "write one; `fctd new CLASS --output -` drafts it";
    UNSTATED_REQUIREMENT, "unstated-requirement", "No clause states a requirement",
        "put `// requirement: NAME` after the clause that states it";
    UNKNOWN_REQUIREMENT, "unknown-requirement", "`[requirements]` lacks a tag's name",
        "add it to `[requirements]` in fctd.toml, or mend the name";
    UNKNOWN_RULE, "unknown-rule", "A `lint: allow` names no rule",
        "`fctd lint --rules` lists the codes";
    DIALECT_KEYWORD, "dialect-keyword", "The dialect lacks a keyword",
        "`--fix` rewrites it if standard JML has an equal form; if not, say it without the keyword";
    DIALECT_OPERATOR, "dialect-operator", "KeY leaves an operator's goals open",
        "say it without this operator, or give KeY rules for it";
    DIALECT_COMPILATION, "dialect-compilation", "KeY may accept bad Java; OpenJML refuses it",
        "make the class compile";
    DIALECT_VISIBILITY, "dialect-visibility", "KeY accepts a private name; OpenJML refuses it",
        "declare it `spec_public`";
    DIALECT_INLINING, "dialect-inlining", "OpenJML would not inline a callee",
        "give the callee a contract";
    DIALECT_IMPLICIT_EXCEPTION, "dialect-implicit-exception", "OpenJML faults a specified exception",
        "test for the condition, and throw the exception with `throw`";
    DIALECT_ILL_DEFINED, "dialect-ill-defined", "KeY accepts an undefined precondition",
        "guard it with an earlier clause";
    DIALECT_NON_NULL_FIELD, "dialect-non-null-field", "KeY overlooks a field left null",
        "initialise the field, or declare it `nullable`";
    DIALECT_SOLVER, "dialect-solver", "A loop invariant may be too hard",
        "give each quantified part a clause of its own, and index by the quantified variable alone";
}

/// Says what is wrong with a code that the user has written, if anything is.
pub fn mistake_in(code: &str) -> Option<String> {
    let codes = || ALL.iter().map(|it| it.code);
    (!codes().any(|it| it == code))
        .then(|| format!("there is no rule `{code}`{}", crate::problem::suggestion(code, codes())))
}
