//! What a runner is told of a test class: its fixtures, in the order in which the framework runs them.

use super::frameworks::Order;
use super::modelled::{Inspector, owners};
use crate::ir::Constant;
use crate::model::{ClassId, Element, MethodId, Program, Type};
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::Flags;

pub(super) struct Fixtures {
    /// Where an annotation of the class is looked for, in turn.
    pub lineage: Vec<ClassId>,
    /// One test for each shape of signature, since a malformed one may cost all the others.
    pub shapes: Vec<MethodId>,
    /// Before all, before each, after each, after all.
    pub methods: [Vec<MethodId>; 4],
    pub members: Vec<Element>,
}

/// Fails if anything but another test has an annotation that is not modelled.
pub(super) fn of(inspector: Inspector, class: ClassId) -> Fallible<Fixtures> {
    let (program, framework) = (inspector.code.program, inspector.framework);
    inspector.class(class)?;
    let [before_all, before_each, after_each, after_all] = framework.fixtures();
    let marked = |markers, is_before| in_order(inspector, class, markers, is_before);
    let mut methods =
        [marked(before_all, true)?, marked(before_each, true)?, marked(after_each, false)?, marked(after_all, false)?];
    if let Some(base) =
        program.ancestors(class).find(|&it| framework.base_class.as_ref() == Some(&program.class(it).name))
    {
        methods[1].extend(program.nullary(base, "setUp"));
        methods[2].extend(program.nullary(base, "tearDown"));
    }
    let mut shapes = rustc_hash::FxHashSet::default();
    let shape = |id: MethodId| {
        let signature = program.known_signature(id).map(|it| (it.params.is_empty(), it.result == Type::Void));
        ((program.method(id).flags & (Flags::PUBLIC | Flags::STATIC)).bits(), signature)
    };
    let tests = marked_methods(inspector, class, &framework.test, false).into_iter().flatten();
    let tests =
        tests.filter(|&it| shapes.insert(shape(it)) && is_visible(inspector, class, it, &framework.test) == Ok(true));
    Ok(Fixtures {
        lineage: in_turn(program, class, framework.order, false),
        shapes: tests.collect(),
        methods,
        members: members(inspector, class)?,
    })
}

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

fn in_turn(program: &Program, class: ClassId, order: Order, is_before: bool) -> Vec<ClassId> {
    let mut found: Vec<ClassId> = owners(program, class).collect();
    if order == Order::Junit5 {
        let mut all = Vec::new();
        add_owners(program, class, is_before, &mut all);
        all.retain(|it| found.contains(it));
        return all;
    }
    found.retain(|&it| order != Order::Junit4 || !program.class(it).is_interface());
    if is_before {
        found.reverse();
    }
    found
}

/// Those of each class in turn.
fn marked_methods(inspector: Inspector, class: ClassId, markers: &[String], is_before: bool) -> Vec<Vec<MethodId>> {
    let (program, framework) = (inspector.code.program, inspector.framework);
    let hash =
        |name: &str| name.encode_utf16().fold(0i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
    let own = |owner| {
        let is_marked = |id: &MethodId| framework.find(inspector.code, Element::Method(*id), markers).is_some();
        let mut own: Vec<MethodId> = program.methods(owner).map(|it| it.0).filter(is_marked).collect();
        let is_hashed = matches!(framework.order, Order::Junit4 | Order::Junit5);
        own.sort_by_key(|&it| (if is_hashed { hash(&program.method(it).name) } else { 0 }, &program.method(it).name));
        if is_before && framework.order == Order::Junit4 {
            own.reverse();
        }
        own
    };
    in_turn(program, class, framework.order, is_before).into_iter().map(own).collect()
}

/// Whether no method of a class further down takes its place.
pub(super) fn is_visible(inspector: Inspector, class: ClassId, method: MethodId, markers: &[String]) -> Fallible<bool> {
    let (program, framework, declared) =
        (inspector.code.program, inspector.framework, inspector.code.program.method(method));
    let params =
        |id| program.known_signature(id).map(|it| it.params.iter().map(|it| program.erasure(it)).collect::<Vec<_>>());
    let below = program.ancestors(class).filter(|&it| it != method.class && program.is_subclass(it, method.class));
    let namesakes: Vec<MethodId> = below.flat_map(|it| program.methods_named(it, &declared.name)).collect();
    let is_overridden = namesakes.iter().any(|&it| program.overrides(it, method, class));
    let mut alike =
        namesakes.into_iter().filter(|&it| params(it) == params(method) || program.overrides(it, method, class));
    let at = declared.code.as_ref().map_or(inspector.at, |it| it.span);
    let disputed = |what| {
        Err(Problem::unsupported(at, format!("{what}, which the versions of {} treat differently,", framework.name)))
    };
    match framework.order {
        Order::Name | Order::Junit4 => {
            Ok(!alike.any(|it| framework.find(inspector.code, Element::Method(it), markers).is_some()))
        }
        _ if is_overridden && !declared.is_static() => Ok(false),
        Order::Testng if program.class(method.class).is_interface() => disputed("an interface's method"),
        Order::Testng if method.class != class && declared.flags.contains(Flags::PRIVATE) => {
            disputed("an inherited private method")
        }
        _ if alike.next().is_none() => Ok(true),
        // Since 5.11 only overriding hides a method. In 5.10 that changed back and forth.
        Order::Junit5 if program.is_on_class_path("org.junit.jupiter.api.AutoClose") => Ok(true),
        Order::Junit5
            if program.is_on_class_path("org.junit.jupiter.api.Test")
                && !program.is_on_class_path("org.junit.jupiter.api.io.TempDirFactory") =>
        {
            Ok(false)
        }
        _ => disputed("a method with a namesake that does not override it"),
    }
}

fn in_order(inspector: Inspector, class: ClassId, markers: &[String], is_before: bool) -> Fallible<Vec<MethodId>> {
    let (code, framework, mut all) = (inspector.code, inspector.framework, Vec::new());
    // All the fixtures of one annotation run before those of the next.
    for marker in markers.chunks(1) {
        let mut groups = 0;
        for own in marked_methods(inspector, class, marker, is_before) {
            let start = all.len();
            for id in own {
                let Some(mark) = framework.find(code, Element::Method(id), marker) else { continue };
                inspector.arguments(mark, false)?;
                if code.constant_in(mark, "enabled") != Some(Constant::Bool(false))
                    && is_visible(inspector, class, id, marker)?
                {
                    all.push(id);
                }
            }
            groups += usize::from(all.len() > start);
            let is_sorted = |it| code.marks(Element::Class(it)).iter().any(|it| it.name.is("org.junit.FixMethodOrder"));
            if framework.order == Order::Junit4
                && all.len() > start + 1
                && owners(code.program, all[start].class).any(is_sorted)
            {
                return Err(Problem::unsupported(inspector.at, "`@FixMethodOrder` with several fixtures of one kind"));
            }
            // Older releases leave their order to the JVM.
            if framework.order == Order::Testng
                && all.len() > start + 1
                && !code.program.is_on_class_path("org.testng.internal.Systematiser")
            {
                let what = format!("`@{}` twice in one class, without TestNG 7 on --classpath,", marker[0]);
                return Err(Problem::unsupported(inspector.at, what));
            }
        }
        // javac copies them into a public subclass, where these frameworks take them for the subclass's own.
        let is_copied =
            |it: &MethodId| it.class != class && !code.program.class(it.class).flags.contains(Flags::PUBLIC);
        let is_old_junit = || {
            code.program.is_on_class_path("org.junit.Test")
                && !code.program.is_on_class_path("org.junit.function.ThrowingRunnable")
        };
        if groups > 1
            && all.iter().any(is_copied)
            && (framework.order == Order::Testng || (framework.order == Order::Junit4 && is_old_junit()))
        {
            let what = format!("`@{}` both in a class and in a superclass that is not public", marker[0]);
            return Err(Problem::unsupported(inspector.at, what));
        }
        // Only the fixtures of a class or a method follow the hierarchy.
        if framework.order == Order::Testng
            && groups > 1
            && !["Class", "Method"].iter().any(|it| marker[0].ends_with(it))
        {
            return Err(Problem::unsupported(
                inspector.at,
                format!("`@{}` in several classes of one hierarchy", marker[0]),
            ));
        }
    }
    Ok(all)
}

/// The methods, and then the fields. A class's come before those that it inherits.
fn members(inspector: Inspector, class: ClassId) -> Fallible<Vec<Element>> {
    let (program, framework, mut found) = (inspector.code.program, inspector.framework, Vec::new());
    for id in marked_methods(inspector, class, &framework.members, false).into_iter().flatten() {
        if is_visible(inspector, class, id, &framework.members)? {
            found.push(Element::Method(id));
        }
    }
    let mut seen = Vec::new();
    for owner in in_turn(program, class, framework.order, false) {
        let is_marked = |id| framework.find(inspector.code, Element::Field(id), &framework.members).is_some();
        let mut own: Vec<_> =
            program.fields(owner).filter(|it| is_marked(it.0) && !seen.contains(&&it.1.name)).collect();
        own.sort_by_key(|it| &it.1.name);
        seen.extend(own.iter().map(|it| &it.1.name));
        found.extend(own.iter().map(|it| Element::Field(it.0)));
    }
    Ok(found)
}
