//! What may be true of a class at all times: the values of its constants, and what all its code seems to keep.

use super::describe::Describer;
use super::effort::Effort;
use super::fields::public_face;
use super::sym::{Build, Op, Printer, Sym, Traits};
use super::walk::{Ending, Exit, Key, Progress, Walker};
use crate::flow::{Flow, Unit};
use crate::model::{ClassId, FieldId, MethodId, Type};
use crate::syntax::ast::Flags;

/// A table of more entries is not spelled out.
const MAX_SIZE: u32 = 3000;

/// A clause of a class, and the code that has to be proved for it.
#[derive(Clone)]
pub struct Candidate {
    pub text: String,
    /// Methods by their numbers. `None` is the static initialiser.
    pub keepers: Vec<Option<u32>>,
    pub is_proved: bool,
}

fn print(build: Build, class: ClassId, claim: &Sym) -> String {
    Printer::new(build, class, Vec::new()).print(claim)
}

/// What cannot change is an invariant. The rest, such as a table's entries, is said only of the start.
pub fn of_statics(flow: Flow, class: ClassId) -> Vec<Candidate> {
    let Ok(body) = flow.code.initializer(class, true) else { return Vec::new() };
    let (effort, build) = (Effort::default(), Build { flow });
    let mut walker = Walker::new(flow, &effort, &|_| Progress::Other, String::new());
    let heap = walker.run_initializer(class, body);
    let is_open = |id: FieldId| id.class == class && flow.code.constant(id).is_none();
    let fields = heap.0.iter().filter(|it| it.0.object.is_null() && matches!(it.0.key, Key::Field(id) if is_open(id)));
    let places: Vec<_> = fields.filter_map(|it| Some((walker.place_sym(&it.0.object, &it.0.key)?, &it.1))).collect();
    let mut describer = Describer::new(&mut walker, &heap, Vec::new());
    places.iter().for_each(|(place, value)| describer.describe(&build.truth(true), place, value));
    let candidate = |claim: &Sym| {
        let word = if claim.traits.contains(Traits::READS_HEAP) { "initially" } else { "invariant" };
        Candidate {
            text: format!("public static {word} {};", print(build, class, claim)),
            keepers: vec![None],
            is_proved: false,
        }
    };
    describer.clauses.iter().filter(|it| it.size <= MAX_SIZE && it.is_writable()).map(candidate).collect()
}

/// The class of a field's own collection, and what that was told when it was made, as a `LinkedHashMap` is its order.
fn of_made(build: Build, field: &Sym, made: ClassId) -> Vec<Sym> {
    let (program, class) = (build.program(), build.class(&made.into()));
    let read = |id: FieldId| build.node(Op::Field(id), vec![field.clone()], Type::BOOLEAN);
    let mut claims = vec![build.eq(&build.keyword("\\typeof", vec![field.clone()], &class.ty), &class)];
    let inherited = program.ancestors(made).flat_map(|it| program.fields(it));
    claims.extend(inherited.filter(|it| program.is_model_flag(it.0)).map(|it| read(it.0)));
    let settings = program.fields(made).filter(|it| it.1.flags.contains(Flags::FINAL | Flags::MODEL));
    let switches = settings.filter(|it| program.known_field_type(it.0) == Some(&Type::BOOLEAN));
    claims.extend(switches.map(|it| build.not(&read(it.0))));
    claims
}

/// Each with the fields that it reads.
fn guesses(build: Build, class: ClassId) -> Vec<(Sym, Vec<FieldId>)> {
    let program = build.program();
    let this = build.node(Op::This, Vec::new(), class.into());
    let is_guarded = |flags: Flags| !flags.contains(Flags::STATIC) && flags.intersects(Flags::PRIVATE | Flags::FINAL);
    let fields = program
        .fields(class)
        .filter(|it| it.1.code.is_some() && is_guarded(it.1.flags) && public_face(build.flow.code, it.0).is_some());
    let read = |id: FieldId| {
        Some((id, build.node(Op::Field(id), vec![this.clone()], program.erasure(program.known_field_type(id)?))))
    };
    let fields: Vec<(FieldId, Sym)> = fields.filter_map(|it| read(it.0)).collect();
    let mut found = Vec::new();
    for (id, field) in &fields {
        if field.ty.is_reference() {
            found.push((build.exists(field), vec![*id]));
            let claims = build.flow.made_as(*id).map(|made| of_made(build, field, made)).unwrap_or_default();
            found.extend(claims.iter().map(|it| (build.and(&build.exists(field), it), vec![*id])));
        } else if matches!(field.ty.prim(), Some(crate::ir::Prim::Int | crate::ir::Prim::Long)) {
            found.extend([build.lt(&build.int(0), field), build.le(&build.int(0), field)].map(|it| (it, vec![*id])));
        }
    }
    for (count, number) in fields.iter().filter(|it| it.1.ty == Type::INT) {
        for (id, array, element) in fields.iter().filter_map(|it| Some((it.0, &it.1, it.1.ty.element()?))) {
            found.push((
                build.and(&build.exists(array), &build.le(number, &build.array_length(array, element))),
                vec![*count, id],
            ));
        }
    }
    found
}

fn holds_at(walker: &mut Walker, exit: &Exit, claim: &Sym) -> bool {
    let (build, this) = (walker.build, walker.this().unwrap_or_else(|| walker.build.null()));
    let stored = |it: &Sym| match it.op {
        Op::Field(id) => exit.state.heap.get(&this, &Key::Field(id)).cloned(),
        _ => None,
    };
    let length = |array: &Sym, element: &Type| {
        build.through_choice(array, &|it| {
            exit.state.heap.get(it, &Key::Length).cloned().unwrap_or_else(|| build.array_length(it, element))
        })
    };
    let claim = build.rewrite(claim, &mut |it| match &it.op {
        Op::Length(element) => stored(&it.args[0]).map(|array| length(&array, element)),
        Op::Keyword("\\typeof") if let Op::Field(id) = it.args[0].op => {
            build.flow.made_as(id).map(|made| build.class(&made.into()))
        }
        Op::Field(id) if build.program().is_model_flag(*id) => Some(build.truth(true)),
        Op::Field(id) if let Some(inner) = it.args.first().filter(|it| it.op != Op::This) => {
            stored(inner).and_then(|object| exit.state.heap.get(&object, &Key::Field(*id)).cloned())
        }
        _ => stored(it),
    });
    walker.reasoner.holds(&exit.state.guard, &claim)
}

/// The guesses that every constructor establishes and every method keeps, as far as a walk through each shows.
pub fn of_objects(flow: Flow, class: ClassId) -> Vec<Candidate> {
    let (build, program, effort) = (Build { flow }, flow.code.program, Effort::default());
    let writes = |id: MethodId, fields: &[FieldId]| {
        program.method(id).is_constructor()
            || flow.reach(Unit::Method(id)).writes.iter().any(|it| fields.contains(&it.0))
    };
    let is_entry = |id: &MethodId| {
        program.method(*id).code.is_some()
            && (program.method(*id).is_constructor() || !program.method(*id).flags.contains(Flags::PRIVATE))
    };
    let entries: Vec<MethodId> = program.methods(class).map(|it| it.0).filter(is_entry).collect();
    let mut kept = guesses(build, class);
    // Only the class's own methods are held to it here.
    let neighbours = flow.nest(class).classes.iter().map(|it| it.class).filter(|&it| it != class);
    for other in neighbours.flat_map(|it| program.methods(it)).filter(|it| it.1.code.is_some()) {
        kept.retain(|guess| {
            !flow.reach(Unit::Method(other.0)).writes.iter().any(|it| guess.1.contains(&it.0) && it.2.class() != class)
        });
    }
    let is_changed_by = |id: MethodId, fields: &[FieldId]| {
        let is_variable = fields.iter().any(|&it| !program.field(it).flags.contains(Flags::FINAL));
        program.method(id).is_constructor() || (is_variable && writes(id, fields))
    };
    loop {
        let before = kept.len();
        for &id in &entries {
            let Some(Ok(body)) = flow.code.source(id).filter(|_| kept.iter().any(|it| is_changed_by(id, &it.1))) else {
                kept.retain(|it| !is_changed_by(id, &it.1));
                continue;
            };
            let (mut walker, builds) =
                (Walker::new(flow, &effort, &|_| Progress::Other, String::new()), program.method(id).is_constructor());
            walker.enter(id, body);
            kept.iter().filter(|_| !builds).for_each(|it| walker.suppose(it.0.clone()));
            let exits = walker.run(body);
            let mut is_kept = |claim: &Sym, exit: &Exit| match exit.ending {
                // The prover has the last word.
                Ending::Lost(_) => builds,
                Ending::Throw(_) if builds => true,
                _ => holds_at(&mut walker, exit, claim),
            };
            kept.retain(|(claim, fields)| !is_changed_by(id, fields) || exits.iter().all(|it| is_kept(claim, it)));
        }
        if kept.len() == before {
            break;
        }
    }
    let (mut reasoner, mut said, mut found) = (super::sym::Reasoner::new(build), Vec::new(), Vec::new());
    for (claim, fields) in kept.into_iter().filter(|_| !entries.is_empty()) {
        let news = reasoner.simplify(&said, &claim);
        if !news.is_true() {
            let keepers = entries.iter().filter(|&&it| is_changed_by(it, &fields)).map(|it| Some(it.index)).collect();
            found.push(Candidate {
                text: format!("public invariant {};", print(build, class, &news)),
                keepers,
                is_proved: false,
            });
            said.push(news);
        }
    }
    found
}
