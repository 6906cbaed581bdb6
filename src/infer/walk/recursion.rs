//! A loop as a recursive model method, and values as its invariants can name them.

use rustc_hash::FxHashMap;

use super::loops::{Site, Trip};
use super::{Function, Key, Place, Walker};
use crate::infer::sym::{Build, Op, Replacements, Sym, Traits};
use crate::model::Type;

/// The names that the head of a loop has for values.
pub(super) struct Scope<'a> {
    build: Build<'a>,
    names: Replacements,
    /// The kinds of places that no longer hold what they did before the call.
    changed: Vec<Key>,
}

impl Scope<'_> {
    /// `None` if an invariant cannot name it.
    pub fn show(&self, value: &Sym) -> Option<Sym> {
        self.show_with(value, &mut FxHashMap::default())
    }

    fn show_with(&self, value: &Sym, done: &mut FxHashMap<Sym, Option<Sym>>) -> Option<Sym> {
        if let Some(known) = done.get(value) {
            return known.clone();
        }
        let build = self.build;
        let is_stale = |key: &Key| match (&value.op, key) {
            (Op::Field(read), Key::Field(written)) => read == written,
            (Op::Contents, Key::Contents(_)) => true,
            (op, _) => matches!(op, Op::Call(_) | Op::Own(..) | Op::New(_)) && build.reads_heap(op, &value.args),
        };
        let is_of_the_call = || value.free_variables().iter().all(|it| matches!(it.op, Op::Var(_, 0) | Op::This));
        let shown = match &value.op {
            _ if let Some(name) = self.names.get(value) => Some(name.clone()),
            Op::Var(_, 0) => Some(build.keyword("\\old", vec![value.clone()], &value.ty)),
            Op::Var(_, number) => (*number >= 1 << 32).then(|| value.clone()),
            Op::Object(_) | Op::Unknown { .. } => None,
            _ if self.changed.iter().any(is_stale) => {
                is_of_the_call().then(|| build.keyword("\\old", vec![value.clone()], &value.ty))
            }
            _ => value
                .args
                .iter()
                .map(|it| self.show_with(it, done))
                .collect::<Option<_>>()
                .map(|it| build.same_with(value, it)),
        };
        done.insert(value.clone(), shown.clone());
        shown
    }
}

impl<'a> Walker<'a> {
    pub(super) fn scope_of(&mut self, trip: &Trip) -> Scope<'a> {
        let (build, own) = (self.build, self.frame.own);
        let variable = |slot: u32| {
            let (ty, name) = (&trip.code.variables.iter().find(|it| it.0 == slot)?.1, own?.name_of(slot)?);
            Some(build.var(name, 0, ty))
        };
        let heap_sites =
            trip.carried.iter().filter_map(|it| if let Site::Heap(place) = &it.site { Some(place) } else { None });
        let written = trip.entry.heap.changes().map(|it| &it.0).chain(heap_sites.filter(|it| !it.object.is_object()));
        let mut scope =
            Scope { build, names: Replacements::default(), changed: written.map(|it| it.key.clone()).collect() };
        let is_carried =
            |slot| trip.carried.iter().any(|it| it.site == Site::Local(slot) || it.site == Site::Text(slot));
        for (slot, value) in (0..).zip(&trip.entry.locals).filter(|it| !is_carried(it.0)) {
            let Some((name, value)) = variable(slot).zip(value.as_ref()).filter(|it| !it.1.is_const()) else {
                continue;
            };
            if self.program.is_string(&name.ty) {
                scope.names.entry(build.text(value)).or_insert_with(|| build.text(&name));
            }
            scope.names.entry(value.clone()).or_insert(name);
        }
        scope.names.extend(self.this().map(|it| (it.clone(), build.node(Op::This, Vec::new(), it.ty.clone()))));
        for (place, value) in trip.entry.heap.0.iter().filter(|it| !it.1.is_const()) {
            let named = scope.show(&place.object).and_then(|object| match (&place.key, object.ty.element()) {
                (Key::Length, Some(element)) => Some(build.array_length(&object, element)),
                (key, _) => self.place_sym(&object, key),
            });
            let is_fixed = !trip.carried.iter().any(|it| it.site == Site::Heap(place.clone()));
            if let Some(named) =
                named.filter(|_| is_fixed && (value.size > 2 || value.is_object() || scope.show(value).is_none()))
            {
                scope.names.entry(value.clone()).or_insert(named);
            }
        }
        let is_cursor = |place: &Place| self.program.cursor().is_some_and(|it| place.key == Key::Field(it));
        for it in &trip.carried {
            let place = match &it.site {
                Site::Local(slot) => variable(*slot).or(Some(build.var("\\count", 0, &Type::INT))),
                Site::Text(slot) => variable(*slot).map(|it| build.text(&it)),
                Site::Heap(place)
                    if is_cursor(place) && it.start.as_int() == Some(0) && scope.show(&place.object).is_none() =>
                {
                    Some(build.var("\\count", 0, &Type::INT))
                }
                Site::Heap(place) => scope.show(&place.object).and_then(|object| self.place_sym(&object, &place.key)),
            };
            let Some(place) = place else { continue };
            if !it.start.is_const() && (it.start.size > 4 || scope.show(&it.start).is_none()) {
                let first =
                    build.keyword("\\old", vec![place.clone(), build.var("LoopInit", 0, &Type::INT)], &place.ty);
                scope.names.entry(it.start.clone()).or_insert(first);
            }
            scope.names.insert(it.now.clone(), place);
        }
        scope
    }

    /// A call of a new model method that gives `wanted` as it is when the last trip starts.
    pub(super) fn at_the_end(&mut self, trip: &Trip, scope: &Scope, wanted: &Sym, role: &str) -> Option<Sym> {
        let build = self.build;
        let mut needed: Vec<usize> = Vec::new();
        let mut pending: Vec<&Sym> = trip.goes_on.iter().chain([wanted]).collect();
        while let Some(next) = pending.pop() {
            for (at, it) in trip.carried.iter().enumerate() {
                if !needed.contains(&at) && next.mentions(&it.now) {
                    needed.push(at);
                    pending.push(&it.next);
                }
            }
        }
        needed.sort_unstable();
        let (mut fixed, carried): (Vec<(Sym, Sym)>, Vec<_>) =
            (Vec::new(), needed.iter().map(|&at| &trip.carried[at]).collect());
        let mut lift = |walker: &mut Self, value: &Sym| walker.lift(trip, scope, value, &mut fixed);
        let tests: Vec<Sym> = trip.goes_on.iter().map(|it| lift(self, it)).collect();
        let (nexts, last): (Vec<Sym>, _) =
            (carried.iter().map(|it| lift(self, &it.next)).collect(), lift(self, wanted));
        let name: crate::syntax::ast::Name = self.new_name(role).into();
        let reads_heap = tests.iter().chain(&nexts).chain([&last]).any(|it| it.traits.contains(Traits::READS_HEAP));
        let call = |first: Vec<Sym>, rest: Vec<Sym>| {
            build.node(Op::Own(name.clone(), reads_heap), [first, rest].concat(), wanted.ty.clone())
        };
        let (arguments, params): (Vec<Sym>, Vec<Sym>) = fixed.into_iter().unzip();
        let step =
            |rest: Sym, test: &Sym| build.node(Op::Choice, vec![test.clone(), rest, last.clone()], wanted.ty.clone());
        let body = tests.iter().rev().fold(call(params.clone(), nexts), step);
        let nows: Vec<Sym> = carried.iter().map(|it| it.now.clone()).collect();
        let whole = call(arguments.clone(), carried.iter().map(|it| it.start.clone()).collect());
        // Both calls are made in the state of the trip, which the invariant's own names stand for.
        let shown =
            |call: &Sym| Some(build.same_with(call, call.args.iter().map(|it| scope.show(it)).collect::<Option<_>>()?));
        let invariant = build.holds(&shown(&call(arguments, nows.clone()))?, &shown(&whole)?);
        if !body.is_writable()
            || !whole.is_writable()
            || self.program.unboxed(&wanted.ty).is_some() && wanted.ty.is_reference()
        {
            return None;
        }
        self.notes.functions.push(Function {
            name,
            params: [params, nows].concat(),
            body,
            of_loop: Some((trip.code.span, invariant)),
        });
        Some(whole)
    }

    /// A name for a model method of this draft.
    pub fn new_name(&self, role: &str) -> String {
        let mut letters = role.trim_start_matches('_').chars();
        let stem = format!("{}{}{}", self.stem, letters.next().unwrap_or('_').to_uppercase(), letters.as_str());
        let mut names = std::iter::once(stem.clone()).chain((2..).map(|it| format!("{stem}{it}")));
        names.find(|name| !self.notes.functions.iter().any(|it| *it.name == **name)).unwrap_or(stem)
    }

    /// Makes a parameter of each value that no trip changes. Strings and arrays are passed as sequences, so that the
    /// method reads no heap, and gives equal results for equal contents.
    fn lift(&mut self, trip: &Trip, scope: &Scope, value: &Sym, fixed: &mut Vec<(Sym, Sym)>) -> Sym {
        let build = self.build;
        build.rewrite(value, &mut |part| {
            let is_closed =
                || part.free_variables().iter().all(|it| !matches!(it.op, Op::Var(_, number) if number >= 1 << 32));
            if part.is_const() || part.leaves == 0 || trip.varies(part) || !is_closed() {
                return None;
            }
            let mut is_there = |object: &Sym| self.reasoner.holds(&trip.entry.guard, &build.exists(object));
            let is_held = |it: &Sym| scope.names.contains_key(it) || matches!(it.op, Op::Var(..) | Op::This);
            let is_read = |it: &Sym| matches!(it.op, Op::Field(_)) && it.args.iter().all(|it| it.op == Op::This);
            let mut is_safe = |object: &Sym| (is_held(object) || is_read(object)) && is_there(object);
            let mut parameter = |argument: Sym| {
                let named = scope.show(&argument).unwrap_or(argument.clone());
                let at = fixed.iter().position(|it| it.0 == argument).unwrap_or_else(|| {
                    fixed.push((
                        argument.clone(),
                        build.var(&name_for(build, &named), (3 << 32) + fixed.len() as u64, &argument.ty),
                    ));
                    fixed.len() - 1
                });
                fixed[at].1.clone()
            };
            match &part.op {
                Op::Length(element)
                    if is_safe(&part.args[0]) && !scope.changed.contains(&Key::Contents(element.clone())) =>
                {
                    Some(build.len(&parameter(build.contents(&part.args[0], element))))
                }
                Op::Length(_) | Op::Contents | Op::Text if is_safe(&part.args[0]) => Some(parameter(part.clone())),
                Op::Field(_)
                    if part.args.iter().all(&mut is_safe)
                        && !(build.program().is_string(&part.ty) && is_safe(part)) =>
                {
                    Some(parameter(part.clone()))
                }
                _ if build.program().is_string(&part.ty) && is_safe(part) => {
                    Some(build.string_of(&parameter(build.text(part))))
                }
                Op::Var(..) | Op::This => Some(parameter(part.clone())),
                _ if is_held(part) && part.size > 3 => Some(parameter(part.clone())),
                _ => None,
            }
        })
    }
}

/// The name of the variable or the field that a value is read from.
fn name_for(build: Build, value: &Sym) -> String {
    match &value.op {
        Op::Var(name, _) => name.trim_start_matches('\\').to_owned(),
        Op::Field(id) => build.program().field(*id).name.to_string(),
        Op::This => "self".to_owned(),
        _ => value.args.first().map_or("value".to_owned(), |it| name_for(build, it)),
    }
}
