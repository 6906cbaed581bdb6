//! A method's cases, as far as its Javadoc gives them. A case with `(* TODO *)` in it does not count.

use super::Writer;
use super::prose::{Condition, Reader, plain_words};
use crate::model::{MethodId, Program, Side, Type};
use crate::syntax::ast::TypeRef;
use crate::syntax::{tags, throws_tags};

/// How a `@param` or a `@return` ends that rules null out.
const NOT_NULL: [&str; 6] =
    [", not null", ", non-null", " never null", " must not be null", " may not be null", " cannot be null"];

/// A `@throws` tag.
pub struct Documented {
    written: String,
    pub ty: Option<Type>,
    words: String,
}

struct Thrown {
    class: String,
    words: String,
    condition: Option<Condition>,
}

pub fn documented_exceptions(program: &Program, id: MethodId, javadoc: &str) -> Vec<Documented> {
    let at = program.method(id).code.as_ref().map(|it| it.span).unwrap_or_default();
    let read = |(written, words): (String, String)| {
        let in_scope = program
            .scope(id.class, Side::Code)
            .and_then(|it| program.find_type(&it, &TypeRef::from_dotted(&written, at)));
        let ty = in_scope.or_else(|| program.qualified_class(&written).map(Type::from)).map(|it| program.erasure(&it));
        Documented { written, ty, words }
    };
    throws_tags(javadoc).into_iter().map(read).collect()
}

fn rules_null_out(words: &str) -> bool {
    NOT_NULL.iter().any(|it| plain_words(words).trim_end_matches('.').ends_with(it))
}

fn requires(condition: &Condition) -> impl Iterator<Item = String> {
    condition.given(&[]).conjuncts().into_iter().map(|it| format!("requires {};", it.text()))
}

impl Writer<'_> {
    fn thrown(&mut self, id: MethodId, javadoc: &str, reader: &Reader) -> Vec<Thrown> {
        let (program, mut thrown) = (self.program, Vec::new());
        for tag in documented_exceptions(program, id, javadoc) {
            let written = tag.written.replace(|c: char| !c.is_alphanumeric() && c != '.', "");
            let is_a_name = written.starts_with(char::is_alphabetic) && !written.ends_with('.');
            let words = plain_words(&tag.words);
            let condition = reader.condition(&words).filter(|_| tag.ty.is_some());
            let class = tag.ty.map(|it| self.ty(&it)).or(is_a_name.then_some(written));
            thrown.extend(class.map(|class| Thrown { class, words, condition }));
        }
        for ty in program.known_signature(id).map_or(&[][..], |it| &it.throws) {
            let class = self.ty(&program.erasure(ty));
            if !thrown.iter().any(|it| it.class == class) {
                thrown.push(Thrown { class, words: "when it is thrown".to_owned(), condition: None });
            }
        }
        thrown
    }

    /// Those of `fctd infer` promise nothing, since all that it writes has been proved.
    pub fn open_cases(&mut self, id: MethodId) -> Vec<String> {
        let (program, method) = (self.program, self.program.method(id));
        let (decl, signature) = (method.code.as_ref(), program.known_signature(id));
        let name = decl.map(|it| it.span).filter(|_| !program.is_default_constructor(id));
        let javadoc = self.javadoc(name).unwrap_or_default().to_owned();
        let types = signature.iter().flat_map(|it| &it.params).map(|it| program.erasure(it));
        let names = decl.iter().filter(|_| !self.is_bare).flat_map(|it| &it.params).map(|it| it.name.to_string());
        let params: Vec<(String, Type)> = names.zip(types).collect();
        let reader = Reader { program, params: &params };
        let thrown = self.thrown(id, &javadoc, &reader);
        let result = signature.filter(|_| !self.is_bare).map_or(Type::Void, |it| it.result.clone());
        let mut cases = normal_cases(&javadoc, &reader, &thrown, &result);
        cases.extend(thrown.iter().map(|it| exceptional_case(it, &thrown, &javadoc, &reader)));
        let (mut lines, inherits) = (Vec::new(), program.declarations(id, id.class).len() > 1);
        for (kind, clauses) in cases {
            let opening = if !lines.is_empty() {
                "  @ also"
            } else if inherits {
                "/*@ also"
            } else {
                "/*@"
            };
            lines.push(format!("{opening} public {kind}_behavior"));
            lines.extend(clauses.iter().map(|it| format!("  @   {it}")));
        }
        lines.push("  @*/".to_owned());
        lines
    }
}

/// What the `@param` tags ask of a caller.
fn obligations(javadoc: &str, reader: &Reader) -> Vec<Condition> {
    let asked = tags(javadoc, &["@param"]).into_iter().filter(|it| rules_null_out(it));
    let names = asked.filter_map(|tag| reader.params.iter().find(|it| tag.split(' ').next() == Some(&it.0)));
    names.filter(|it| it.1.is_reference()).map(|it| Condition::is_null(&it.0).negated()).collect()
}

fn normal_cases(javadoc: &str, reader: &Reader, thrown: &[Thrown], result: &Type) -> Vec<(&'static str, Vec<String>)> {
    let returned = tags(javadoc, &["@return"]).pop().unwrap_or_default();
    let truth = reader.truth(&plain_words(&returned)).filter(|_| *result == Type::BOOLEAN);
    let mut known = obligations(javadoc, reader);
    known.extend(thrown.iter().filter_map(|it| Some(it.condition.as_ref()?.negated())));
    // "true if s is empty" does not say that s may be null.
    let said = returned.contains("null");
    let used = reader
        .params
        .iter()
        .filter(|it| !said && truth.as_ref().is_some_and(|truth| truth.text().contains(&format!("{} != null", it.0))));
    known.extend(used.map(|it| Condition::is_null(&it.0).negated()));
    let known = Condition::All(known).given(&[]);
    let promise = match truth {
        Some(truth) => Some(format!("ensures \\result <==> {};", truth.given(&known.conjuncts()).text())),
        None => (result.is_reference() && rules_null_out(&returned)).then(|| "ensures \\result != null;".to_owned()),
    };
    let mut entry: Vec<String> = requires(&known).collect();
    let is_whole = thrown.iter().all(|it| it.condition.is_some());
    entry.extend((!is_whole).then(|| "requires (* TODO: when it returns *);".to_owned()));
    let mut rest = vec!["assignable (* TODO: what it changes, or \\nothing *);".to_owned()];
    if promise.is_none() || *result != Type::BOOLEAN {
        rest.push("ensures (* TODO: the result, and the state after it *);".to_owned());
    }
    let parts = match promise {
        Some(promise) if is_whole => vec![vec![promise], rest],
        promise => vec![rest.into_iter().chain(promise).collect()],
    };
    parts.into_iter().map(|it| ("normal", [entry.clone(), it].concat())).collect()
}

fn exceptional_case(own: &Thrown, all: &[Thrown], javadoc: &str, reader: &Reader) -> (&'static str, Vec<String>) {
    let mut clauses = vec![format!("requires (* TODO: {} *);", own.words)];
    if let Some(condition) = &own.condition {
        // Where two tags apply, the Javadoc does not say which exception comes.
        let others = all.iter().filter(|it| it.class != own.class).filter_map(|it| it.condition.as_ref());
        let mut asked = obligations(javadoc, reader);
        asked.retain(|it| !condition.disjuncts().contains(&it.negated()));
        clauses = requires(&Condition::All(
            [vec![condition.clone()], others.map(Condition::negated).collect(), asked].concat(),
        ))
        .collect();
    }
    clauses.extend(["assignable \\nothing;".to_owned(), format!("signals_only {};", own.class)]);
    ("exceptional", clauses)
}
