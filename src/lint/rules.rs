//! The rules. Users name them by their codes, so a code never changes.

pub struct Rule {
    pub code: &'static str,
    pub mend: &'static str,
}

macro_rules! rules {
    ($($name:ident, $code:literal, $mend:literal;)*) => {
        $(pub const $name: &Rule = &Rule { code: $code, mend: $mend };)*
        pub const ALL: &[&Rule] = &[$($name),*];
    };
}

rules! {
    ALWAYS_TRUE, "always-true", "compare with `\\old(...)` if the earlier value is meant, or remove it";
    NEVER_APPLIES, "never-applies", "mend its preconditions, or remove the case";
    CONFLICTING_CASES, "conflicting-cases", "add a precondition that keeps the cases apart";
    UNMEETABLE_CASE, "unmeetable-case", "add the missing `\\old(...)`, or a precondition that excludes this input";
    UNCOVERED_INPUT, "uncovered-input", "add a case for it, or widen one";
    ILL_DEFINED, "ill-defined", "guard it with an earlier clause, `&&` or `==>`";
    UNSATISFIABLE_INVARIANT, "unsatisfiable-invariant", "weaken it, or one of the invariants before it";
    NO_ASSIGNABLE, "no-assignable", "add `assignable` with what it changes, or declare the method `pure`";
    FLOAT_EQUALITY, "float-equality", "allow for rounding and NaN: bound the difference, or use `Double.compare`";
    COPIES_BODY, "copies-body", "state a property of the result that a reader can check against the documentation";
    DISABLED_ANNOTATION, "disabled-annotation", "remove the blank before the `@`";
    VISIBILITY, "visibility", "declare it `spec_public`, or speak of a model field";
    UNUSED_CONTRACT, "unused-contract", "give it the name and the parameter types of a real method";
    NOT_EXECUTABLE, "not-executable", "write it as a formula, with integer bounds for each quantified variable";
    UNSUPPORTED, "unsupported", "say it with constructs that fctd models";
    THROWS_WITHOUT_CASE, "throws-without-case", "add an `exceptional_behavior` case that names it in `signals_only`";
    NO_CONTRACT, "no-contract", "write one; `fctd new CLASS --output -` drafts it";
    UNSTATED_REQUIREMENT, "unstated-requirement", "put `// requirement: NAME` after the clause that states it";
    UNKNOWN_REQUIREMENT, "unknown-requirement", "add it to `[requirements]` in fctd.toml, or mend the name";
    UNKNOWN_RULE, "unknown-rule", "`fctd lint --rules` lists the codes";
    DIALECT_KEYWORD, "dialect-keyword", "`--fix` rewrites it if standard JML has an equal form; if not, say it without the keyword";
    DIALECT_OPERATOR, "dialect-operator", "say it without this operator, or give KeY rules for it";
    DIALECT_COMPILATION, "dialect-compilation", "make the class compile";
    DIALECT_VISIBILITY, "dialect-visibility", "declare it `spec_public`";
    DIALECT_INLINING, "dialect-inlining", "give the callee a contract";
    DIALECT_IMPLICIT_EXCEPTION, "dialect-implicit-exception", "test for the condition, and throw the exception with `throw`";
    DIALECT_ILL_DEFINED, "dialect-ill-defined", "guard it with an earlier clause";
    DIALECT_NON_NULL_FIELD, "dialect-non-null-field", "initialise the field, or declare it `nullable`";
    DIALECT_SOLVER, "dialect-solver", "give each quantified part a clause of its own, and index by the quantified variable alone";
}

/// Says what is wrong with a code that the user has written, if anything is.
pub fn mistake_in(code: &str) -> Option<String> {
    let codes = || ALL.iter().map(|it| it.code);
    (!codes().any(|it| it == code))
        .then(|| format!("there is no rule `{code}`{}", crate::problem::suggestion(code, codes())))
}
