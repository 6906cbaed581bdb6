//! One method's contract, from the ways in which its body ends.

use super::describe::Describer;
use super::effort::{Effort, OTHER_PATHS};
use super::fields::nullable;
use super::sym::{Op, Printer, Sym, Traits, share, type_text};
use super::walk::{Ending, Exit, Function, Heap, Invariant, Key, Place, Progress, Walker};
use crate::flow::{Flow, Unit, is_inert, is_value};
use crate::ir::{Body, Expr, ExprKind};
use crate::model::{MethodId, Type};
use crate::snapshot::Span;
use crate::syntax::ast::{self, Flags, StmtKind};

/// A clause or a model method that is larger, with its repeated parts named, is left out.
const MAX_SIZE: u32 = 2500;
const MAX_MESSAGE: u32 = 120;

#[derive(Clone, Default, PartialEq)]
pub struct Case {
    /// None for the case that returns.
    pub thrown: Vec<String>,
    pub requires: Option<String>,
    pub frame: Vec<String>,
    pub ensures: Vec<String>,
    /// With the exception's variable.
    pub signals: Option<String>,
}

#[derive(Clone, PartialEq)]
pub struct ModelMethod {
    pub name: String,
    pub lines: Vec<String>,
    /// The number of the loop that it stands for, and the invariant that says so.
    pub of_loop: Option<(usize, String)>,
}

/// Classes have their full names in it, between marks.
#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    pub cases: Vec<Case>,
    /// `pure` or `strictly_pure`.
    pub modifier: Option<&'static str>,
    /// Equal calls may give different results, so no other draft may name it.
    pub is_volatile: bool,
    /// Its cases say that it runs no code of the caller's.
    pub calls_nothing: bool,
    pub functions: Vec<ModelMethod>,
    /// Calls of those that no case needs, though a proof has counted on their invariants.
    pub ties: Vec<String>,
    /// The other invariants of each loop, in the order written.
    pub loops: Vec<Vec<String>>,
    /// Why some inputs have no case.
    pub gap: Option<String>,
    /// How many `return`s its first case covers.
    pub returns: usize,
    pub has_quantified: bool,
    pub has_hoped: bool,
    pub names_strings: bool,
}

/// What a draft needs to know of the other methods.
#[derive(Clone, Copy)]
pub struct Company<'a> {
    pub progress: &'a dyn Fn(MethodId) -> Progress,
    pub is_overridden: bool,
}

struct Drafter<'a> {
    walker: Walker<'a>,
    method: MethodId,
    body: &'a Body,
    effort: &'a Effort,
}

fn loops_in(stmt: &ast::Stmt, found: &mut Vec<Span>) {
    found.extend(matches!(stmt.kind, StmtKind::Loop { .. } | StmtKind::ForEach { .. }).then_some(stmt.span));
    stmt.children().into_iter().for_each(|it| loops_in(it, found));
}

/// What the names of the method's model methods start with. Overloads are numbered.
fn stem(flow: Flow, id: MethodId) -> String {
    let (program, method) = (flow.code.program, flow.code.program.method(id));
    let earlier = program.methods_named(id.class, &method.name).filter(|it| it.index < id.index).count();
    let name = if method.is_constructor() {
        format!("new{}", program.class(id.class).simple)
    } else {
        method.name.to_string()
    };
    if earlier == 0 { name } else { format!("{name}{}", earlier + 1) }
}

/// Also gives the callees whose own contracts are still to come.
pub fn draft(flow: Flow, method: MethodId, effort: &Effort, company: Company) -> (Draft, Vec<MethodId>) {
    let body = match flow.code.source(method) {
        Some(Ok(body)) => body,
        Some(Err(problem)) => return (Draft { gap: Some(problem.message.clone()), ..Draft::default() }, Vec::new()),
        None => return (Draft { gap: Some("it has no body".to_owned()), ..Draft::default() }, Vec::new()),
    };
    let mut walker = Walker::new(flow, effort, company.progress, stem(flow, method));
    walker.enter(method, body);
    let (exits, waits_for) = (walker.run(body), std::mem::take(&mut walker.waits_for));
    (Drafter { walker, method, body, effort }.finish(exits, company.is_overridden), waits_for)
}

impl Drafter<'_> {
    fn printer(&self, in_body: bool) -> Printer<'_> {
        let params =
            self.walker.params.iter().filter_map(|it| if let Op::Var(name, _) = &it.op { Some(name) } else { None });
        let locals = self.body.names.iter().map(|it| &it.1).filter(|_| in_body);
        Printer::new(self.walker.build, self.method.class, params.chain(locals).map(|it| it.to_string()).collect())
    }

    fn text(&self, value: &Sym, in_body: bool) -> Option<String> {
        let shared =
            if value.size > 100 { share(self.walker.build, value, &self.walker.names)? } else { value.clone() };
        (shared.size <= MAX_SIZE && shared.is_writable()).then(|| self.printer(in_body).print(&shared))
    }

    fn thrown(&self, exit: &Exit) -> Option<Vec<String>> {
        let Ending::Throw(types) = &exit.ending else { return None };
        Some(types.iter().map(|it| type_text(self.walker.build.program(), it)).collect())
    }

    fn is_dear(&self, exit: &Exit) -> bool {
        let program = self.walker.build.program();
        let is_model = |it: &Sym| match it.op {
            Op::Call(id) => program.method(id).flags.contains(Flags::MODEL),
            _ => matches!(it.op, Op::Own(..)),
        };
        let mut values = exit.state.guard.iter().chain([&exit.value]).chain(exit.state.heap.changes().map(|it| &it.1));
        !matches!(exit.ending, Ending::Lost(_)) && values.any(|it| it.parts().iter().any(is_model))
    }

    fn finish(mut self, mut exits: Vec<Exit>, is_overridden: bool) -> Draft {
        let (build, flow) = (self.walker.build, self.walker.flow);
        let returning = exits.iter_mut().filter(|it| it.ending == Ending::Return);
        for exit in returning.skip(self.effort.returns.unwrap_or(usize::MAX)) {
            exit.ending = Ending::Lost(OTHER_PATHS.into());
        }
        for exit in exits.iter_mut().filter(|it| self.effort.is_frugal && self.is_dear(it)) {
            exit.ending = Ending::Lost(OTHER_PATHS.into());
        }
        let mut draft = Draft {
            names_strings: self.walker.notes.names_strings,
            has_hoped: self.walker.notes.has_hoped,
            has_quantified: self.walker.notes.has_quantified,
            ..Draft::default()
        };
        draft.gap =
            exits.iter().find_map(|it| if let Ending::Lost(why) = &it.ending { Some(why.to_string()) } else { None });
        let gives_value = build.program().known_signature(self.method).is_some_and(|it| it.result != Type::Void);
        let is_followed =
            draft.gap.is_none() || (gives_value && flow.reach(Unit::Method(self.method)).writes.is_empty());
        let is_pure = is_followed && !is_overridden && exits.iter().all(|it| it.state.heap.changes().next().is_none());
        self.add_modifier(&mut draft, is_pure);
        let is_impossible = |it: &Exit| self.thrown(it).is_some_and(|it| self.effort.impossible.contains(&it));
        let (fine, others): (Vec<&Exit>, Vec<&Exit>) =
            exits.iter().partition(|it| it.ending == Ending::Return || is_impossible(it));
        let returns: Vec<&Exit> = exits.iter().filter(|it| it.ending == Ending::Return).collect();
        let mut groups: Vec<(Vec<String>, Vec<&Exit>)> = Vec::new();
        for (exit, thrown) in others.iter().filter_map(|&it| Some((it, self.thrown(it)?))) {
            match groups.iter_mut().find(|it| it.0 == thrown) {
                Some(group) => group.1.push(exit),
                None => groups.push((thrown, vec![exit])),
            }
        }
        let guard = if others.is_empty() { build.truth(true) } else { self.walker.guard_of(fine) };
        let mut is_whole = guard.is_writable();
        let normal = self.walker.reasoner.simplify(&[], &build.certainly(&guard));
        let named = self.walker.abridged(&normal, "succeeds");
        let complement =
            (groups.len() == 1 && draft.gap.is_none() && is_whole && named != normal).then(|| build.not(&named));
        if !returns.is_empty() {
            draft.returns = returns.len();
            draft.cases.extend(self.normal_case(&returns, &normal, &named));
            is_whole &= !draft.cases.is_empty();
        }
        for (thrown, exits) in groups {
            let guard = self.walker.guard_of(exits.iter().copied());
            let requires = self.walker.reasoner.simplify(&[], &build.certainly(&guard));
            let requires = complement.clone().unwrap_or_else(|| self.walker.abridged(&requires, "fails"));
            let signals = self.signals(&exits, &guard);
            let case = self.case(&requires, &exits).map(|it| Case { thrown, signals, ..it });
            is_whole &= guard.is_writable() && case.is_some();
            draft.cases.extend(case);
        }
        if !is_whole {
            draft.gap.get_or_insert("whether it returns depends on what no contract says".to_owned());
        }
        self.add_loops(&mut draft);
        draft
    }

    fn add_modifier(&self, draft: &mut Draft, is_pure: bool) {
        let (program, code) = (self.walker.build.program(), self.walker.flow.code);
        let Some(signature) = program.known_signature(self.method) else { return };
        let (method, is_closed) =
            (program.method(self.method), !self.walker.notes.calls_back && !self.effort.calls_back);
        let takes_values = signature.params.iter().all(|it| is_value(program, it));
        let keeps_nothing = takes_values || (!method.is_constructor() && is_inert(program, &signature.result));
        let is_strict = is_pure && is_closed && keeps_nothing && draft.gap.is_none();
        let looks_out = |it: &Expr| match it.kind {
            ExprKind::Field(_, id) => !program.field(id).flags.contains(Flags::FINAL),
            ExprKind::Call(_) | ExprKind::New(..) | ExprKind::Construct(_) | ExprKind::Concat(_) => true,
            _ => matches!(it.kind, ExprKind::Element(..) | ExprKind::CloneArray(_)),
        };
        let is_free = !method.is_constructor()
            && !self.effort.reads_heap
            && !self.body.code.expressions().into_iter().any(|it| it.any(looks_out));
        let strict = if is_free { "heap_free" } else { "strictly_pure" };
        draft.modifier = is_pure.then_some(if is_strict { strict } else { "pure" });
        draft.modifier.take_if(|_| method.flags.intersects(Flags::PURE | Flags::STRICTLY_PURE | Flags::HEAP_FREE));
        // The caller's code gets in through an object, so other methods are spared the clause.
        let meets_objects = !method.is_static() || !signature.params.iter().all(|it| is_inert(program, it));
        draft.calls_nothing =
            is_closed && meets_objects && !is_strict && !code.has_modifier(self.method, Flags::STRICTLY_PURE);
    }

    /// Tests look at an exception's message, and `getMessage` tells it only of a known class.
    fn signals(&mut self, exits: &[&Exit], guard: &Sym) -> Option<String> {
        let (build, heap) = (self.walker.build, Heap::default());
        let (class, field, message) = self.walker.exception_of(exits).filter(|_| !self.effort.is_terse)?;
        let Ending::Throw(types) = &exits[0].ending else { return None };
        let is_taken = self.walker.params.iter().any(|it| matches!(&it.op, Op::Var(name, _) if &**name == "e"));
        let name = if is_taken { "thrown" } else { "e" };
        let (exception, changes) =
            (build.var(name, 0, &types[0]), exits.iter().any(|it| it.state.heap.changes().count() > 0));
        let mut describer = Describer::new(&mut self.walker, &heap, guard.conjuncts());
        describer.looks_back = changes;
        let (always, place) =
            (build.truth(true), build.node(Op::Field(field), vec![exception.clone()], build.program().string()));
        let message = build.map_outcomes(&message, &|it| {
            Some(if it.is_writable() { it.clone() } else { build.unknown(&it.ty, false) })
        })?;
        describer.describe(&always, &place, &message);
        if describer.clauses.is_empty() || message.is_null() || types.len() > 1 {
            return None;
        }
        let first = describer.clauses.len();
        describer.describe(&always, &build.keyword("\\typeof", vec![exception], &class.ty), &class);
        describer.clauses.rotate_left(first);
        // A message that is formatted from several values would take a paragraph.
        describer.clauses.retain(|it| !it.parts().iter().any(|it| it.op == Op::ArrayOf && !it.args.is_empty()));
        let claim = build.node(Op::And, describer.clauses.iter().flat_map(Sym::conjuncts).collect(), Type::BOOLEAN);
        let text = self.text(&claim, false).filter(|_| claim.size <= MAX_MESSAGE && self.can_write(&claim))?;
        Some(format!("({} {name}) {text}", type_text(build.program(), &types[0])))
    }

    /// With its precondition and its frame.
    fn case(&mut self, requires: &Sym, exits: &[&Exit]) -> Option<Case> {
        let mut case = Case::default();
        if !requires.is_true() {
            case.requires =
                Some(self.text(requires, false).filter(|_| !requires.is_false() && self.can_write(requires))?);
        }
        for (place, _) in exits.iter().flat_map(|it| it.state.heap.changes()) {
            let text = self.text(&self.walker.place_sym(&place.object, &place.key)?, false)?;
            case.frame.extend((!case.frame.contains(&text)).then_some(text));
        }
        Some(case)
    }

    fn normal_case(&mut self, returns: &[&Exit], requires: &Sym, named: &Sym) -> Option<Case> {
        let mut case = self.case(named, returns)?;
        // Where the whole result is refused, that of the early `return`s may do.
        let mut tried = None;
        for known in [returns.len(), returns.len() - 1, 1].into_iter().filter(|it| (1..=returns.len()).contains(it)) {
            let ensures = self.postconditions(returns, known, requires);
            let is_accepted = !ensures.iter().any(|it| self.effort.refused.contains(it));
            tried = Some(ensures);
            if is_accepted {
                break;
            }
        }
        case.ensures = tried?.into_iter().filter(|it| !self.effort.refused.contains(it)).collect();
        Some(case)
    }

    /// The results of all but the first `known` of the returns are left open.
    fn postconditions(&mut self, returns: &[&Exit], known: usize, requires: &Sym) -> Vec<String> {
        let (build, this) = (self.walker.build, self.walker.this());
        let result = build.program().known_signature(self.method).map_or(Type::Void, |it| it.result.clone());
        let value =
            |at: usize, exit: &Exit| if at < known { exit.value.clone() } else { build.unknown(&result, false) };
        let paths = returns.iter().enumerate().map(|(at, it)| (it.state.clone(), value(at, it))).collect();
        let Some((end, value)) = self.walker.merge(paths) else { return Vec::new() };
        let places: Vec<_> = end
            .heap
            .changes()
            .filter_map(|it| Some((&it.0, self.walker.place_sym(&it.0.object, &it.0.key)?, &it.1)))
            .collect();
        let has_place = |place: &Place| match &place.key {
            Key::Field(id) => build.instance_of(&place.object, &id.class.into()),
            Key::Contents(element) => build.instance_of(&place.object, &element.clone().array()),
            _ => build.exists(&place.object),
        };
        let are_there: Vec<Sym> =
            places.iter().map(|it| self.walker.reasoner.simplify(&requires.conjuncts(), &has_place(it.0))).collect();
        let mut describer = Describer::new(&mut self.walker, &end.heap, requires.conjuncts());
        (describer.looks_back, describer.is_of_call) = (!places.is_empty(), true);
        let always = build.truth(true);
        if let Some(object) = this.filter(Sym::is_object) {
            let this = build.node(Op::This, Vec::new(), object.ty.clone());
            describer.placed.push((object.clone(), this.clone()));
            describer.describe_fields(&always, &this, &object);
        }
        for ((place, named, value), is_there) in places.iter().zip(are_there) {
            // The field that held the object may hold another by now.
            let has_moved = places.iter().any(|it| place.object.mentions(&it.1));
            let named = if has_moved {
                build.same_with(named, vec![describer.earlier(&place.object, "holder")])
            } else {
                named.clone()
            };
            describer.describe(if place.object.is_null() { &always } else { &is_there }, &named, value);
        }
        if result != Type::Void {
            describer.describe(&always, &build.var("\\result", 0, &result), &value);
        }
        let clauses = describer.clauses;
        clauses.iter().filter(|it| self.can_write(it)).filter_map(|it| self.text(it, false)).collect()
    }

    /// Whether all the model methods that it needs are small enough.
    fn can_write(&self, value: &Sym) -> bool {
        let (mut pending, mut seen) = (vec![value.clone()], Vec::new());
        while let Some(next) = pending.pop() {
            for part in next.parts() {
                let Op::Own(name, _) = &part.op else { continue };
                let Some(function) = self.walker.notes.functions.iter().find(|it| it.name == *name) else {
                    return false;
                };
                if !seen.contains(name) {
                    seen.push(name.clone());
                    pending.push(function.body.clone());
                    if self.shared_body(function).is_none() {
                        return false;
                    }
                }
            }
        }
        true
    }

    fn shared_body(&self, function: &Function) -> Option<Sym> {
        share(self.walker.build, &function.body, &self.walker.names).filter(|it| it.size <= MAX_SIZE)
    }

    fn model_method(&self, function: &Function, loops: &[Span]) -> Option<ModelMethod> {
        let (program, class) = (self.walker.build.program(), self.method.class);
        let mut printer = Printer::new(self.walker.build, class, Vec::new());
        let params: Vec<String> = function
            .params
            .iter()
            .map(|it| format!("{}{}", nullable(program, class, &it.ty), printer.bind(it)))
            .collect();
        let (ty, reads_heap) = (&function.body.ty, function.body.traits.contains(Traits::READS_HEAP));
        let purity = if reads_heap { "pure" } else { "heap_free" };
        let head = format!(
            "public static model {purity} {}{} {}({}) {{",
            nullable(program, class, ty),
            type_text(program, ty),
            function.name,
            params.join(", ")
        );
        let body = printer.statements(&self.shared_body(function)?).into_iter().map(|it| format!("    {it}"));
        let of_loop = match &function.of_loop {
            Some((span, invariant)) => Some((loops.iter().position(|it| it == span)?, self.text(invariant, true)?)),
            None => None,
        };
        Some(ModelMethod {
            name: function.name.to_string(),
            lines: [head].into_iter().chain(body).chain(["}".to_owned()]).collect(),
            of_loop,
        })
    }

    fn add_loops(&mut self, draft: &mut Draft) {
        let (build, mut spans) = (self.walker.build, Vec::new());
        let method = build.program().method(self.method);
        method.code.iter().flat_map(|it| it.body.iter().flatten()).for_each(|it| loops_in(it, &mut spans));
        draft.loops = vec![Vec::new(); spans.len()];
        for (span, invariant) in self.walker.notes.invariants.clone() {
            let claims = match invariant {
                Invariant::Claim(claim) => vec![claim],
                Invariant::Holds(place, value) => {
                    let heap = Heap::default();
                    let mut describer = Describer::new(&mut self.walker, &heap, Vec::new());
                    describer.describe(&build.truth(true), &place, &value);
                    describer.clauses
                }
            };
            let Some(at) = spans.iter().position(|it| *it == span) else { continue };
            for text in claims.iter().filter(|it| self.can_write(it)).filter_map(|it| self.text(it, true)) {
                if !draft.loops[at].contains(&text) {
                    draft.loops[at].push(text);
                }
            }
        }
        draft.functions = self.walker.notes.functions.iter().filter_map(|it| self.model_method(it, &spans)).collect();
    }
}

impl Draft {
    /// The model methods that its cases and invariants come to.
    pub fn used_functions(&self) -> Vec<&ModelMethod> {
        let clauses =
            self.cases.iter().flat_map(|it| it.requires.iter().chain(&it.ensures).chain(&it.frame).chain(&it.signals));
        let mut pending: Vec<&String> = clauses.chain(self.loops.iter().flatten()).chain(&self.ties).collect();
        let mut is_used = vec![false; self.functions.len()];
        while let Some(text) = pending.pop() {
            for (at, function) in self.functions.iter().enumerate() {
                if !is_used[at] && text.contains(&format!("{}(", function.name)) {
                    is_used[at] = true;
                    pending.extend(function.lines.iter().chain(function.of_loop.iter().map(|it| &it.1)));
                }
            }
        }
        self.functions.iter().zip(is_used).filter(|it| it.1).map(|it| it.0).collect()
    }

    /// For what is left of `whole`. Its cases may have been proved with the loop invariants that another brought.
    pub fn keep_ties_of(&mut self, whole: &Draft) {
        let of_loops = whole.used_functions().into_iter().filter(|it| it.of_loop.is_some());
        self.ties = of_loops.map(|it| format!("{}(", it.name)).collect();
        // Exceptions alone are not worth those model methods.
        if !self.ties.is_empty() && self.cases.iter().all(|it| !it.thrown.is_empty()) {
            self.cases.clear();
        }
    }

    /// Higher for one that says more.
    pub fn worth(&self) -> (bool, bool, usize, usize) {
        let normal = self.cases.iter().find(|it| it.thrown.is_empty());
        let promises = normal.map_or(0, |it| it.ensures.len());
        (
            promises > 0,
            normal.is_some(),
            self.returns * usize::from(normal.is_some()) + promises,
            self.cases.len() + usize::from(self.gap.is_none()) * 8,
        )
    }
}
