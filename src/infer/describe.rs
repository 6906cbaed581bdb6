//! Clauses that say what a place holds, in the forms that a test applies without a solver.

use super::sym::{Build, Op, Sym, Traits};
use super::walk::{Function, Heap, Key, Walker};
use crate::flow::is_value;
use crate::ir::{Prim, Quantifier};
use crate::model::Type;

/// A larger value gets a model method of its own.
const MAX_INLINE: u32 = 44;
const MAX_NESTING: usize = 3;

/// Outcomes of one kind share a clause.
#[derive(Clone, PartialEq)]
enum Kind {
    /// A spec can name the very value.
    Same,
    Text,
    Boxed(Prim),
    /// A new object, or a mapped sequence.
    Made(Sym),
    /// A collection's elements, of which one is a new object, string or box.
    Holding(Sym),
    NonNull,
    Unknown,
}

pub struct Describer<'w, 'a> {
    walker: &'w mut Walker<'a>,
    heap: &'w Heap,
    /// What holds wherever the clauses apply.
    given: Vec<Sym>,
    /// The method changes the heap, so what it has read there needs `\old`.
    pub looks_back: bool,
    /// It is a postcondition, in which objects can be called new, and large values be named.
    pub is_of_call: bool,
    /// The new objects that have been described, each with its place.
    pub placed: Vec<(Sym, Sym)>,
    pub clauses: Vec<Sym>,
    depth: usize,
}

impl Walker<'_> {
    /// The value, or if that is large a call of a new model method that gives it.
    pub fn abridged(&mut self, value: &Sym, role: &str) -> Sym {
        if value.size <= MAX_INLINE || !value.is_writable() {
            return value.clone();
        }
        let (free, reads_heap) = (value.free_variables(), value.traits.contains(Traits::READS_HEAP));
        let mut params = free;
        params.sort_by_key(|it| self.this().iter().chain(&self.params).position(|own| own == it).unwrap_or(usize::MAX));
        let name = match self.notes.functions.iter().find(|it| it.body == *value) {
            Some(known) => known.name.clone(),
            None => {
                let name: crate::syntax::ast::Name = self.new_name(role).into();
                self.notes.functions.push(Function {
                    name: name.clone(),
                    params: params.clone(),
                    body: value.clone(),
                    of_loop: None,
                });
                name
            }
        };
        let ty = if value.ty == Type::Null { self.build.program().object() } else { value.ty.clone() };
        self.build.node(Op::Own(name, reads_heap), params, ty)
    }
}

fn kind(build: Build, value: &Sym) -> Kind {
    match value.op {
        Op::Object(_) | Op::Mapped => Kind::Made(value.clone()),
        Op::StringOf if value.is_writable() => Kind::Text,
        Op::Box if value.is_writable() && value.args[0].ty != Type::BOOLEAN => {
            Kind::Boxed(value.args[0].ty.prim().unwrap_or(Prim::Int))
        }
        _ if holds_made(build, value) => Kind::Holding(value.clone()),
        _ if value.is_writable() => Kind::Same,
        _ if value.ty.is_reference() && build.is_non_null(value) => Kind::NonNull,
        _ => Kind::Unknown,
    }
}

fn holds_made(build: Build, value: &Sym) -> bool {
    let Some((index, element)) = build.added(value) else { return false };
    let is_made = |it: &Sym| kind(build, &by_value(build, it)) != Kind::Same;
    index.is_writable()
        && element.outcomes().iter().any(is_made)
        && build.with_added(value, &build.null(), &mut Sym::clone).is_writable()
}

/// Two calls may give two strings, or two boxes, so only their values can be compared.
fn by_value(build: Build, value: &Sym) -> Sym {
    let program = build.program();
    let known = match program.unboxed(&value.ty) {
        _ if !matches!(value.op, Op::Call(_) | Op::New(_)) || !value.ty.is_reference() => return value.clone(),
        Some(prim) if prim != Prim::Boolean => build.boxed(&build.unboxed(value, prim)),
        None if program.is_string(&value.ty) => build.string_of(&build.text(value)),
        _ => return value.clone(),
    };
    build.choice(&build.not(&build.exists(value)), &build.null(), &known)
}

impl<'w, 'a> Describer<'w, 'a> {
    pub fn new(walker: &'w mut Walker<'a>, heap: &'w Heap, given: Vec<Sym>) -> Self {
        Describer {
            walker,
            heap,
            given,
            looks_back: false,
            is_of_call: false,
            placed: Vec::new(),
            clauses: Vec::new(),
            depth: 0,
        }
    }

    /// A value from before the call, as a clause says it afterwards.
    pub fn earlier(&mut self, value: &Sym, role: &str) -> Sym {
        let value = if self.is_of_call { self.walker.abridged(value, role) } else { value.clone() };
        let is_stale = self.looks_back && value.traits.contains(Traits::READS_HEAP);
        if is_stale { self.walker.build.keyword("\\old", vec![value.clone()], &value.ty) } else { value }
    }

    fn say(&mut self, guard: &Sym, claim: Sym) {
        let guard = self.earlier(guard, "applies");
        self.clauses.push(self.walker.build.implies(&guard, &claim));
    }

    pub fn describe(&mut self, guard: &Sym, place: &Sym, value: &Sym) {
        let build = self.walker.build;
        let context = [&self.given[..], &guard.conjuncts()].concat();
        let value = build.map_outcomes(value, &|it| Some(by_value(build, it))).unwrap_or(value.clone());
        let value = self.walker.reasoner.simplify(&context, &value);
        let mut kinds = Vec::new();
        for kind in value.outcomes().iter().map(|it| kind(build, it)) {
            kinds.extend((kind != Kind::Unknown && !kinds.contains(&kind)).then_some(kind));
        }
        for wanted in kinds {
            let is_wanted = |it: &Sym| kind(build, it) == wanted;
            let applies = self.walker.reasoner.simplify(&context, &build.comes_to(&value, &is_wanted));
            let guard = build.and(guard, &build.certainly(&applies));
            let Some(part) = build.map_outcomes(&value, &|it| is_wanted(it).then(|| it.clone())) else { continue };
            if !guard.is_false()
                && (part.is_writable() || matches!(wanted, Kind::Made(_) | Kind::Holding(_) | Kind::NonNull))
            {
                self.describe_kind(&guard, place, &part, &wanted);
            }
        }
    }

    fn describe_kind(&mut self, guard: &Sym, place: &Sym, value: &Sym, kind: &Kind) {
        let (build, role) = (self.walker.build, if matches!(place.op, Op::Var(..)) { "result" } else { "outcome" });
        let claim = match kind {
            Kind::Same => build.holds(place, &self.earlier(value, role)),
            Kind::Text => {
                let text = self.earlier(&build.text(value), "text");
                build.and(&build.instance_of(place, &build.program().string()), &build.holds(&build.text(place), &text))
            }
            Kind::Boxed(prim) => {
                let (number, class) =
                    (self.earlier(&build.unboxed(value, *prim), role), build.program().boxed(&Type::Prim(*prim)));
                build.and(&build.instance_of(place, &class), &build.holds(&build.unboxed(place, *prim), &number))
            }
            Kind::Made(object) if object.is_object() => return self.describe_object(guard, place, object),
            Kind::Made(mapped) => return self.describe_elements(guard, place, mapped),
            Kind::Holding(sequence) => return self.describe_holding(guard, place, sequence),
            Kind::NonNull | Kind::Unknown => build.exists(place),
        };
        if !claim.is_true() {
            self.say(guard, claim);
        }
    }

    /// No expression gives that very element, so the clause reads it from its place.
    fn describe_holding(&mut self, guard: &Sym, place: &Sym, sequence: &Sym) {
        let build = self.walker.build;
        let Some((index, element)) = build.added(sequence) else { return };
        let there = build.at(place, &self.earlier(&index, "index"));
        let length = self.earlier(&build.len(sequence), "length");
        let whole = build.with_added(sequence, &there, &mut |it| self.earlier(it, "outcome"));
        self.say(guard, build.holds(&build.len(place), &length));
        self.say(guard, build.holds(place, &whole));
        self.describe(guard, &there, &element);
    }

    fn describe_elements(&mut self, guard: &Sym, place: &Sym, mapped: &Sym) {
        let build = self.walker.build;
        let index = build.var("k", u64::MAX - self.given.len() as u64, &Type::INT);
        let within = |length: &Sym| build.and(&build.le(&build.int(0), &index), &build.lt(&index, length));
        let inner = [&self.given[..], &guard.conjuncts(), &[within(&build.len(mapped))]].concat();
        let (around, first) = (std::mem::replace(&mut self.given, inner), self.clauses.len());
        self.describe(&build.truth(true), &build.at(place, &index), &build.at(mapped, &index));
        self.given = around;
        for claim in self.clauses.split_off(first) {
            let all = build.quantified(Quantifier::Forall, &index, &within(&build.len(place)), &claim, &Type::BOOLEAN);
            self.say(guard, all);
        }
    }

    fn describe_object(&mut self, guard: &Sym, place: &Sym, object: &Sym) {
        let (build, heap) = (self.walker.build, self.heap);
        if let Some((_, first)) = self.placed.iter().find(|it| it.0 == *object) {
            return self.say(guard, build.holds(place, &first.clone()));
        }
        let mut claims = vec![if self.is_of_call && heap.get(object, &Key::Borrowed).is_none() {
            build.keyword("\\fresh", vec![place.clone()], &Type::BOOLEAN)
        } else {
            build.exists(place)
        }];
        let class = heap.get(object, &Key::Class).filter(|it| it.is_writable());
        if let Some(class) =
            class.filter(|_| !build.program().is_exact(&place.ty) && !is_value(build.program(), &place.ty))
        {
            claims.push(build.holds(&build.keyword("\\typeof", vec![place.clone()], &class.ty), class));
        }
        let contents =
            heap.0.iter().find(|it| it.0.object == *object && matches!(it.0.key, Key::Contents(_))).map(|it| &it.1);
        let is_implied =
            |length: &Sym| self.is_of_call && contents.is_some_and(|it| it.is_writable() && build.len(it) == *length);
        if let Some((length, element)) =
            heap.get(object, &Key::Length).filter(|it| it.is_writable() && !is_implied(it)).zip(object.ty.element())
        {
            claims.push(build.holds(&build.array_length(place, element), &self.earlier(length, "length")));
        }
        let claim = build.all(claims);
        if !claim.is_true() {
            self.say(guard, claim);
        }
        if guard.is_true() {
            self.placed.push((object.clone(), place.clone()));
        }
        self.describe_fields(guard, place, object);
    }

    pub fn describe_fields(&mut self, guard: &Sym, place: &Sym, object: &Sym) {
        self.depth += 1;
        for (own, value) in self.heap.0.iter().filter(|it| it.0.object == *object) {
            if let Some(field) = self.walker.place_sym(place, &own.key).filter(|_| self.depth <= MAX_NESTING) {
                self.describe(guard, &field, value);
            }
        }
        self.depth -= 1;
    }
}
