//! The order in which a framework runs the fixtures of a class.

use super::annotations::{self, find};
use super::frameworks::Order;
use super::harness::HARMLESS;
use crate::ir::Constant;
use crate::lower::Code;
use crate::model::{ClassId, MethodId, Program};
use crate::problem::{Fallible, Problem};

/// JUnit 5: the superclass, the interfaces and the class before a test; the class, the interfaces and the superclass after it.
fn add_owners(program: &Program, class: ClassId, is_before: bool, owners: &mut Vec<ClassId>) {
    if owners.contains(&class) {
        return;
    }
    let mut above: Vec<ClassId> = program.supertypes(class).collect();
    above.sort_by_key(|&it| program.class(it).is_interface() == is_before);
    owners.extend((!is_before).then_some(class));
    above.into_iter().for_each(|it| add_owners(program, it, is_before, owners));
    owners.extend(is_before.then_some(class));
}

fn owners(program: &Program, class: ClassId, order: Order, is_before: bool) -> Vec<ClassId> {
    let mut owners = Vec::new();
    if order == Order::Junit5 {
        add_owners(program, class, is_before, &mut owners);
    } else {
        owners
            .extend(program.ancestors(class).filter(|&it| order != Order::Junit4 || !program.class(it).is_interface()));
        is_before.then(|| owners.reverse());
    }
    owners.retain(|&it| program.class(it).is_test_code);
    owners
}

pub(super) fn in_order(
    code: &Code,
    class: ClassId,
    order: Order,
    markers: &[String],
    is_before: bool,
) -> Fallible<Vec<MethodId>> {
    let (program, mut all) = (code.program, Vec::new());
    let is_marked = |id| find(&annotations::on_method(program, id), markers);
    for owner in owners(program, class, order, is_before) {
        let mut own = Vec::new();
        for (id, method) in program.methods(owner) {
            let Some(marker) = is_marked(id) else { continue };
            marker.allow_only(&HARMLESS)?;
            let below = program.ancestors(class).filter(|&it| it != owner && program.is_subclass(it, owner));
            let mut hiding = below
                .flat_map(|it| program.methods_named(it, &method.name))
                .filter(|&it| program.overrides(it, id, class));
            let is_enabled = marker.constant(code, "enabled")? != Some(Constant::Bool(false));
            if is_enabled && !hiding.any(|it| order == Order::Junit5 || is_marked(it).is_some()) {
                own.push((markers.iter().position(|name| marker.is(name)), &method.name, id));
            }
        }
        let mut sorters = program
            .ancestors(owner)
            .filter_map(|it| find(&annotations::on_class(program, it), &["org.junit.FixMethodOrder"]));
        if let Some(sorter) = sorters.next().filter(|_| order == Order::Junit4 && own.len() > 1) {
            return Err(Problem::unsupported(
                sorter.annotation.span,
                "`@FixMethodOrder` with several fixtures of one kind",
            ));
        }
        let hash =
            |name: &str| name.encode_utf16().fold(0i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
        own.sort_by_key(|(_, name, _)| (if order == Order::Name { 0 } else { hash(name) }, *name));
        if is_before && order == Order::Junit4 {
            own.reverse();
        }
        all.extend(own);
    }
    // All the fixtures of one annotation run before those of the next.
    all.sort_by_key(|it| it.0);
    Ok(all.into_iter().map(|it| it.2).collect())
}
