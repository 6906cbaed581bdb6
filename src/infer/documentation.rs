//! Where the exceptions that a method is proved to throw differ from those that its Javadoc lists.

use super::draft::Draft;
use super::sym::{CLASS_END, CLASS_START};
use crate::model::{MethodId, Program, Type};
use crate::skeleton::documented_exceptions;
use crate::syntax::ast::Flags;

/// Each is a sentence without its full stop. A method with no Javadoc has none.
pub fn disagreements(program: &Program, id: MethodId, javadoc: Option<&str>, draft: &Draft) -> Vec<String> {
    let is_visible = program.method(id).flags.intersects(Flags::PUBLIC | Flags::PROTECTED);
    let Some(javadoc) = javadoc.filter(|it| is_visible && !it.contains("{@inheritDoc}")) else { return Vec::new() };
    let documented: Vec<Type> =
        documented_exceptions(program, id, javadoc).into_iter().filter_map(|it| it.ty).collect();
    let declared = program.known_signature(id).map_or(&[][..], |it| &it.throws);
    let thrown = |name: &String| program.qualified_class(name.trim_matches([CLASS_START, CLASS_END])).map(Type::from);
    let (mut found, mut all) = (Vec::new(), Vec::new());
    for case in draft.cases.iter().filter(|it| !it.thrown.is_empty()) {
        let types: Vec<Type> = case.thrown.iter().filter_map(thrown).collect();
        let is_listed =
            |ty: &Type| documented.iter().chain(declared).any(|it| !program.are_disjoint(ty, &program.erasure(it)));
        if let Some(ty) = types.first().filter(|_| !types.iter().any(is_listed)) {
            found.push(format!("the source throws {}, which has no `@throws`", program.show(ty)));
        }
        all.extend(types);
    }
    // A checked exception may be declared for the sake of overriding methods.
    let is_unchecked = |ty: &&Type| program.is_erased_subtype(ty, &program.known.runtime_exception.into());
    for ty in documented.iter().filter(is_unchecked).filter(|_| draft.gap.is_none() && !draft.cases.is_empty()) {
        if all.iter().all(|it| program.are_disjoint(it, ty)) {
            found.push(format!("the source never throws {}, which has a `@throws`", program.show(ty)));
        }
    }
    found.dedup();
    found
}
