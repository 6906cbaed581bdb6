//! What a class's invariants and model fields read, and so which objects must belong to each of its instances.

use rustc_hash::FxHashMap;

use super::{Flow, Unit, is_platform, is_value};
use crate::ir::{Call, ClassClauseKind, Expr, ExprKind, Location, Slot, Stmt, ValueOp};
use crate::model::{ClassId, FieldId, MethodId, Type};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;

/// Elements of elements are told apart down to here, and deeper ones count as these.
const MAX_DEPTH: u8 = 4;

/// A way from one object to another: a field, or at a `depth` above 0 the elements of what the field holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge {
    pub field: FieldId,
    pub depth: u8,
}

impl Edge {
    pub fn of(field: FieldId) -> Edge {
        Edge { field, depth: 0 }
    }

    pub fn deeper(self) -> Edge {
        Edge { depth: MAX_DEPTH.min(self.depth + 1), ..self }
    }
}

#[derive(Default)]
pub struct Footprint {
    /// The edges that lead to state which the clauses read and which can change.
    pub(super) owned: Vec<Edge>,
    /// The class's own fields among those.
    pub roots: Vec<FieldId>,
    /// The fields of `this` that each invariant reads and that can change, by the place of the invariant.
    pub fields: Vec<(Span, FieldId)>,
    /// What no proof can show, since code that does not know of a clause can break it.
    pub doubts: Vec<(Span, String)>,
}

impl Footprint {
    pub fn reads_inherited_state(&self, class: ClassId) -> bool {
        self.owned.iter().any(|it| it.field.class != class)
    }
}

/// Where an object that a clause reads comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    This,
    Statics,
    Via(Edge),
    /// Any object at all, such as one that a quantifier ranges over.
    Stranger,
}

type Origins = Vec<Origin>;

#[derive(Clone, Copy)]
enum Kind {
    Invariant {
        is_private: bool,
    },
    /// What defines the model field, or is mapped into it.
    Model(FieldId),
}

struct Reader<'a> {
    flow: Flow<'a>,
    class: ClassId,
    clause: Span,
    kind: Kind,
    is_static: bool,
    /// Where each edge has been followed from.
    parents: Vec<(Edge, Origin)>,
    /// The objects whose changeable state the clause reads.
    read: Origins,
    /// What each call that has been followed gives, as far as is known.
    results: FxHashMap<(MethodId, Vec<Origins>), Origins>,
    followed: Vec<(MethodId, Vec<Origins>)>,
    expanding: Vec<FieldId>,
    found: Footprint,
}

#[derive(Default)]
struct Scope {
    this: Origins,
    locals: FxHashMap<Slot, Origins>,
    result: Origins,
}

fn add<T: PartialEq>(to: &mut Vec<T>, all: impl IntoIterator<Item = T>) {
    for item in all {
        if !to.contains(&item) {
            to.push(item);
        }
    }
}

impl<'a> Flow<'a> {
    /// Of the clauses that the class declares, and of those that it inherits and may give another meaning.
    pub fn footprint(self, class: ClassId) -> &'a Footprint {
        self.known.footprints.get(class, || {
            let (program, spec) = (self.code.program, self.code.class_spec(class));
            let Some(source) = program.class(class).code.as_ref().filter(|_| program.has_source()) else {
                return Footprint::default();
            };
            let mut reader = Reader::new(self, class, source.ast.span);
            let above = program.ancestors(class).filter(|&it| it == class || !is_platform(program, it));
            let specs: Vec<_> = above.map(|it| (it, self.code.class_spec(it))).collect();
            let is_read = |owner: ClassId, value: &Expr| owner == class || self.is_redefined(value, owner, class);
            for clause in specs.iter().flat_map(|it| &it.1.clauses).filter(|it| it.kind == ClassClauseKind::Invariant) {
                let Ok(statement) = &clause.statement else { continue };
                if !statement.formula.expressions().any(|it| is_read(clause.class, it)) {
                    continue;
                }
                let kind = Kind::Invariant { is_private: clause.is_private };
                reader.clause(statement.span, kind, clause.is_static, |reader, scope| {
                    statement.formula.expressions().for_each(|it| drop(reader.eval(it, scope)));
                });
            }
            for (_, it) in specs
                .iter()
                .flat_map(|&(owner, spec)| spec.abbreviations.iter().map(move |it| (owner, it)))
                .filter(|it| is_read(it.0, &it.1.value))
            {
                let is_static = program.field(it.field).is_static();
                reader.clause(it.value.span, Kind::Model(it.field), is_static, |reader, scope| {
                    reader.eval(&it.value, scope);
                });
            }
            for it in &spec.memberships {
                let is_static = program.field(it.group).is_static();
                let Some(holder) = it.member.operands().first().copied() else { continue };
                if !matches!(holder.kind, ExprKind::This) && !matches!(it.member, Location::Set(_)) {
                    reader.clause(holder.span, Kind::Model(it.group), is_static, |reader, scope| {
                        let holders = reader.eval(holder, scope);
                        add(&mut reader.read, holders);
                    });
                }
            }
            let mut found = reader.found;
            found.doubts.extend(self.hidden_promises(class));
            if found.roots.iter().any(|&it| !program.field(it).is_static()) {
                found.doubts.extend(self.inherited_copy(class).map(|it| (source.ast.span, it)));
            }
            found
        })
    }

    /// Whether a clause of `owner` calls a method that runs other code in `class`.
    fn is_redefined(self, clause: &Expr, owner: ClassId, class: ClassId) -> bool {
        let program = self.code.program;
        let calls = |code: &[&Expr]| -> Vec<MethodId> {
            code.iter()
                .filter_map(|it| if let ExprKind::Call(call) = &it.kind { Some(call.method) } else { None })
                .collect()
        };
        let mut parts = Vec::new();
        clause.walk(&mut |part| parts.extend(if let crate::ir::Part::Expr(it) = part { Some(it) } else { None }));
        let (mut methods, mut next) = (calls(&parts), 0);
        while let Some(&method) = methods.get(next) {
            next += 1;
            if let Some(Ok(body)) = self.code.body(method).or_else(|| self.code.source(method))
                && !is_platform(program, method.class)
            {
                add(&mut methods, calls(&body.code.expressions()));
            }
        }
        methods
            .into_iter()
            .filter(|&it| program.method(it).is_virtual() && program.is_subclass(owner, it.class))
            .any(|it| program.declarations(it, class)[0] != program.declarations(it, owner)[0])
    }

    /// A doubt, if the class inherits a method that clones its objects without knowing of their state.
    fn inherited_copy(self, class: ClassId) -> Option<String> {
        let program = self.code.program;
        let is_clone = |it: MethodId| &*program.method(it).name == "clone";
        let clones = |method: MethodId| {
            if is_platform(program, method.class) {
                return is_clone(method) && program.method(method).flags.contains(Flags::PUBLIC);
            }
            let bodies = self.reach(Unit::Method(method)).units.iter().filter_map(|&it| self.source(it)?.ok());
            bodies.flat_map(|it| it.code.expressions()).any(|it| {
                matches!(&it.kind, ExprKind::Call(call) if is_clone(call.method) && is_platform(program, call.method.class)
                    && program.is_subclass(class, call.method.class)
                    && (call.fixed_class.is_some() || program.declarations(call.method, class)[0] == call.method))
            })
        };
        let above = program.ancestors(class).filter(|&it| self.top(it) != self.top(class));
        let mut inherited = above.flat_map(|it| program.methods(it)).filter(|it| !it.1.flags.contains(Flags::PRIVATE));
        let (method, _) = inherited
            .find(|it| (!it.1.is_virtual() || program.declarations(it.0, class)[0] == it.0) && clones(it.0))?;
        Some(format!("no clone that the inherited `{}` makes shares this class's state", program.show_method(method)))
    }

    /// The classes of all that the field is ever given, if its nest makes each on the spot.
    fn classes_held(self, field: FieldId) -> Option<Vec<ClassId>> {
        let (program, nest, mut found) = (self.code.program, self.nest(field.class), Vec::new());
        let bodies = nest.classes.iter().flat_map(|it| self.units(it.class)).filter_map(|it| self.source(it)?.ok());
        for expr in bodies.flat_map(|it| it.code.expressions()) {
            match &expr.kind {
                ExprKind::SetField(_, id, value) if *id == field && value.ty != Type::Null => {
                    let ExprKind::New(class, _) = value.kind else { return None };
                    add(&mut found, [class]);
                }
                _ => {}
            }
        }
        self.is_private(field.class, program.field(field).flags).then_some(found)
    }
}

impl<'a> Reader<'a> {
    fn new(flow: Flow<'a>, class: ClassId, clause: Span) -> Reader<'a> {
        Reader {
            flow,
            class,
            clause,
            kind: Kind::Invariant { is_private: false },
            is_static: false,
            parents: Vec::new(),
            read: Vec::new(),
            results: FxHashMap::default(),
            followed: Vec::new(),
            expanding: Vec::new(),
            found: Footprint::default(),
        }
    }

    fn clause(&mut self, span: Span, kind: Kind, is_static: bool, read: impl Fn(&mut Self, &mut Scope)) {
        let found = std::mem::take(&mut self.found);
        *self = Reader { kind, is_static, found, ..Reader::new(self.flow, self.class, span) };
        // A recursive method gives more objects in each round.
        loop {
            let before = self.results.clone();
            self.followed.clear();
            read(self, &mut Scope { this: vec![Origin::This], ..Scope::default() });
            if self.results == before {
                break;
            }
        }
        let mut next = 0;
        while let Some(&origin) = self.read.get(next) {
            next += 1;
            match origin {
                Origin::Stranger => self.doubt("objects that are not its own"),
                Origin::Via(edge) => self.own(edge),
                Origin::This | Origin::Statics => {}
            }
        }
    }

    fn own(&mut self, edge: Edge) {
        let (flow, program) = (self.flow, self.flow.code.program);
        let parents: Origins = self.parents.iter().filter(|it| it.0 == edge).map(|it| it.1).collect();
        let (field, name) = (edge.field, &program.field(edge.field).name);
        if parents.contains(&Origin::Statics) && (!self.is_static || field.class != self.class) {
            return self.doubt(&format!("what the static field `{name}` holds"));
        }
        if parents.contains(&Origin::This) || parents.contains(&Origin::Statics) {
            if !flow.is_private(field.class, program.field(field).flags) {
                return self.doubt(&format!("what `{name}` holds, and that field is not private"));
            }
            if field.class == self.class {
                add(&mut self.found.roots, [field]);
            }
        }
        if field.class != self.class && program.is_subclass(self.class, field.class) {
            // Only the superclass's own analysis sees the code that uses the field.
            if !flow.footprint(field.class).owned.contains(&edge) {
                return self.doubt(&format!("what the inherited `{name}` holds"));
            }
        }
        add(&mut self.found.owned, [edge]);
        add(&mut self.read, parents);
    }

    fn doubt(&mut self, what: &str) {
        let subject = match self.kind {
            Kind::Invariant { is_private: true } => "this private invariant".to_owned(),
            Kind::Invariant { is_private: false } => "this invariant".to_owned(),
            Kind::Model(field) => format!("the model field `{}`", self.flow.code.program.field(field).name),
        };
        add(&mut self.found.doubts, [(self.clause, format!("no other code changes {subject}, which reads {what}"))]);
    }

    fn follow(&mut self, holders: &[Origin], edge: Edge) -> Origins {
        add(&mut self.parents, holders.iter().map(|&it| (edge, it)));
        if holders.is_empty() { Vec::new() } else { vec![Origin::Via(edge)] }
    }

    fn elements(&mut self, holders: &[Origin]) -> Origins {
        add(&mut self.read, holders.iter().copied());
        let mut found = Vec::new();
        for &holder in holders {
            match holder {
                Origin::Via(edge) => add(&mut found, self.follow(&[holder], edge.deeper())),
                _ => add(&mut found, [Origin::Stranger]),
            }
        }
        found
    }

    fn field(&mut self, holders: Origins, id: FieldId) -> Origins {
        let (flow, program) = (self.flow, self.flow.code.program);
        let field = program.field(id);
        let is_own = holders.contains(&Origin::This) || (field.is_static() && id.class == self.class && self.is_static);
        let can_change = !field.flags.contains(Flags::FINAL);
        if can_change && field.is_static() && !is_own {
            self.doubt(&format!("the static field `{}`", field.name));
        }
        if can_change {
            add(&mut self.read, holders.iter().copied());
        }
        if field.is_model() {
            let (own, others): (Origins, Origins) = holders.iter().partition(|it| !matches!(it, Origin::Via(_)));
            // The objects in a model field, such as a list's items, lie somewhere inside its object.
            let mut found = if can_change { self.elements(&others) } else { self.follow(&others, Edge::of(id)) };
            if !own.is_empty() {
                add(&mut found, self.expand(id, is_own));
            }
            return found;
        }
        if can_change && is_own {
            let is_exposed = !flow.is_private(id.class, field.flags);
            match self.kind {
                Kind::Invariant { is_private: true } if is_exposed => {
                    self.doubt(&format!("`{}`, and that field is not private", field.name));
                }
                Kind::Invariant { .. } => add(&mut self.found.fields, [(self.clause, id)]),
                Kind::Model(group) if is_exposed && !flow.is_in_group_or_none(id, group) => {
                    self.doubt(&format!("`{}`, and that field is not private nor `in` it", field.name));
                }
                Kind::Model(_) => {}
            }
        }
        self.follow(&holders, Edge::of(id))
    }

    /// A model field of the class itself stands for what it is represented by.
    fn expand(&mut self, field: FieldId, is_own: bool) -> Origins {
        let (program, code) = (self.flow.code.program, self.flow.code);
        let mut all = program.ancestors(self.class).flat_map(|it| &code.class_spec(it).abbreviations);
        match all.find(|it| it.field == field) {
            Some(_) if self.expanding.contains(&field) => Vec::new(),
            Some(abbreviation) if is_own => {
                self.expanding.push(field);
                let found = self.eval(&abbreviation.value, &mut Scope { this: vec![Origin::This], ..Scope::default() });
                self.expanding.pop();
                found
            }
            _ => vec![Origin::Stranger],
        }
    }

    fn eval(&mut self, expr: &Expr, scope: &mut Scope) -> Origins {
        let program = self.flow.code.program;
        if let ExprKind::After(first, _) = &expr.kind {
            self.exec(first, scope);
        }
        let operands: Vec<Origins> = expr.operands().into_iter().map(|it| self.eval(it, scope)).collect();
        let first = operands.first().cloned().unwrap_or_default();
        let found = match &expr.kind {
            ExprKind::This => scope.this.clone(),
            ExprKind::Local(slot) => scope.locals.get(slot).cloned().unwrap_or(vec![Origin::Stranger]),
            ExprKind::SetLocal(slot, _) => {
                add(scope.locals.entry(*slot).or_default(), first.clone());
                first
            }
            ExprKind::Field(None, field) => self.field(vec![Origin::Statics], *field),
            ExprKind::Field(_, field) => self.field(first, *field),
            ExprKind::Element(..) | ExprKind::Value(ValueOp::Contents, _) | ExprKind::CloneArray(_) => {
                self.elements(&first)
            }
            ExprKind::Call(call) => self.call(call, operands),
            ExprKind::InvariantFor(_) | ExprKind::Concat(_) | ExprKind::New(..) => {
                add(&mut self.read, operands.concat());
                operands.concat()
            }
            ExprKind::Outer(..) | ExprKind::Captured(..) | ExprKind::Unknown => vec![Origin::Stranger],
            _ => operands.concat(),
        };
        if is_value(program, &expr.ty) { Vec::new() } else { found }
    }

    fn exec(&mut self, code: &Stmt, scope: &mut Scope) {
        match code {
            Stmt::Return(Some(value)) => {
                let value = self.eval(value, scope);
                add(&mut scope.result, value);
            }
            Stmt::Loop(_) => loop {
                let before = scope.locals.clone();
                self.exec_parts(code, scope);
                if scope.locals == before {
                    break;
                }
            },
            _ => self.exec_parts(code, scope),
        }
    }

    fn exec_parts(&mut self, code: &Stmt, scope: &mut Scope) {
        let (value, inner) = code.parts();
        value.into_iter().for_each(|it| drop(self.eval(it, scope)));
        inner.into_iter().for_each(|it| self.exec(it, scope));
    }

    fn call(&mut self, call: &Call, operands: Vec<Origins>) -> Origins {
        let (flow, program) = (self.flow, self.flow.code.program);
        if flow.is_heap_free(call.method) {
            return operands.concat();
        }
        let is_on_this = call.receiver.is_some() && operands[0] == [Origin::This] && call.fixed_class.is_none();
        let method = if is_on_this { program.declarations(call.method, self.class)[0] } else { call.method };
        if is_on_this || call.receiver.is_none() || call.fixed_class.is_some() || !flow.is_open(method, method.class) {
            return self.run(method, call.receiver.is_some(), operands);
        }
        // Each method that may run in its place reads state of its own.
        let mut found = self.call_unseen(method, &operands);
        for &receiver in &operands[0] {
            let held = match receiver {
                Origin::Via(edge) if edge.depth == 0 => flow.classes_held(edge.field),
                _ => None,
            };
            let declared =
                call.receiver.as_ref().and_then(|it| program.erasure(&it.ty).class()).unwrap_or(method.class);
            let is_closed =
                !flow.is_open(method, declared) || is_platform(program, declared) || flow.is_sealed_off(declared);
            if held.is_none() && !is_closed {
                self.doubt(&format!("whatever overrides `{}`", program.show_method(method)));
            }
            let nest = (!is_platform(program, declared)).then(|| &flow.nest(declared).classes);
            let below = nest.into_iter().flatten().map(|it| it.class);
            for class in held.unwrap_or_else(|| below.chain([declared]).collect()) {
                if program.is_subclass(class, method.class) {
                    add(&mut found, self.run(program.declarations(method, class)[0], true, operands.clone()));
                }
            }
        }
        found
    }

    fn run(&mut self, method: MethodId, has_receiver: bool, operands: Vec<Origins>) -> Origins {
        let (flow, program, code) = (self.flow, self.flow.code.program, self.flow.code);
        let is_foreign = is_platform(program, method.class) && flow.top(method.class) != flow.top(self.class);
        let body = if is_foreign { None } else { code.body(method).or_else(|| code.source(method)) };
        let Some(Ok(body)) = body else { return self.call_unseen(method, &operands) };
        let key = (method, operands);
        if !self.followed.contains(&key) {
            self.followed.push(key.clone());
            let (this, arguments) = key.1.split_at(usize::from(has_receiver));
            let locals = (0..).zip(arguments.iter().cloned()).collect();
            let mut scope = Scope { this: this.concat(), locals, result: Vec::new() };
            self.exec(&body.code, &mut scope);
            add(self.results.entry(key.clone()).or_default(), scope.result);
        }
        self.results.get(&key).cloned().unwrap_or_default()
    }

    /// It reads its operands. One that compares them, or a model method, reads what they hold too.
    fn call_unseen(&mut self, method: MethodId, operands: &[Origins]) -> Origins {
        let (program, declared) = (self.flow.code.program, self.flow.code.program.method(method));
        let mut all = Vec::new();
        add(&mut all, operands.concat());
        let held = self.elements(&all);
        let takes_object =
            program.known_signature(method).is_none_or(|it| it.params.iter().any(|it| *it == program.object()));
        let is_of_object = program.methods_named(program.known.object, &declared.name).next().is_some();
        if (takes_object || is_of_object) && !self.flow.calls_nothing(method) {
            let holds_values = |it: &Origin| matches!(it, Origin::Via(edge) if self.holds_values(*edge));
            let held: Origins = held.iter().copied().filter(|it| !holds_values(it)).collect();
            add(&mut self.read, held);
        }
        add(&mut all, held);
        all
    }

    /// Whether the field's type says that the elements at this depth are strings, boxes or primitives.
    fn holds_values(&self, edge: Edge) -> bool {
        fn at_depth(ty: &Type, depth: u8, is_plain: &dyn Fn(&Type) -> bool) -> bool {
            match ty {
                _ if is_plain(ty) => true,
                Type::Array(element) if depth > 0 => at_depth(element, depth - 1, is_plain),
                Type::Class(_, arguments) if depth > 0 && !arguments.is_empty() => {
                    arguments.iter().all(|it| at_depth(it, depth - 1, is_plain))
                }
                _ => false,
            }
        }
        let program = self.flow.code.program;
        program.known_field_type(edge.field).is_some_and(|ty| at_depth(ty, edge.depth, &|it| is_value(program, it)))
    }
}
