//! Finding an input that really breaks a contract, and writing it in Java's terms.

use rustc_hash::FxHashSet;

use crate::engine::describe::escape;
use crate::engine::heap::Key;
use crate::engine::queries::Reach;
use crate::engine::{Conclusion, Engine, Reason, ReasonKind, Run, Stop};
use crate::ir::Prim;
use crate::model::{FieldId, Type};
use crate::solver::{Answer, Value};
use crate::term::{Node, Op, Range, Sort, Term};

/// Elements shown of an array or a string, and levels shown of nested objects.
const MAX_ELEMENTS: i128 = 8;
const MAX_DEPTH: usize = 2;

/// An input, with the index of each value that the solver is asked for.
enum Shape {
    Scalar(Prim, usize),
    Object { identity: usize, ty: Type, inside: Inside },
}

enum Inside {
    Boxed(Box<Shape>),
    Elements(usize, Vec<Shape>),
    Fields(Vec<(String, Shape)>),
}

#[derive(Default)]
struct Asked {
    terms: Vec<Term>,
    /// These make the input short enough to show whole.
    wishes: Vec<Term>,
}

impl Asked {
    fn add(&mut self, term: Term) -> usize {
        self.terms.push(term);
        self.terms.len() - 1
    }
}

impl Engine<'_> {
    /// Ends the run if some input is sure to get here and break `condition`. Otherwise goes on where it holds.
    pub(super) fn search(
        &mut self,
        condition: Term,
        fails: Term,
        complain: impl FnOnce(&mut Self) -> Reason,
    ) -> Run<()> {
        let mut reason = complain(self);
        // A callee's precondition or a missing contract says nothing of what the code does.
        let is_own = self.log.current_call.is_none()
            && !matches!(reason.kind, ReasonKind::NoContract | ReasonKind::Precondition | ReasonKind::Undefined);
        if is_own && self.depends_on_inputs_alone(fails) {
            let query = self.query(vec![fails], &[], Reach::Related);
            if matches!(self.ask(&query, 2), Answer::Sat(_)) {
                reason.values = self.witness(fails)?;
                for (doubt, fact) in [
                    ("may not hold", "does not hold"),
                    ("may not be assignable", "is not assignable"),
                    ("may be", "is"),
                    ("may fail", "fails"),
                    ("may change", "changes"),
                ] {
                    reason.message = reason.message.replace(doubt, fact);
                }
                self.proof.is_refuted = true;
                return Err(Stop::Halt(Box::new((Conclusion::Unproved, reason))));
            }
        }
        self.add_fact(condition, None)
    }

    /// A field whose possible values the spec describes. Of any other, the invariants may just be too weak.
    fn is_input_field(&self, id: FieldId) -> bool {
        let field = self.program.field(id);
        let is_fixed = field.is_static() && field.flags.contains(crate::syntax::ast::Flags::FINAL);
        let is_hidden = |it: &crate::ir::ClassClause| it.is_invariant() && !self.sees(it.class, it.is_private);
        let may_be_constrained = self.code.class_spec(id.class).clauses.iter().any(is_hidden)
            && field.flags.contains(crate::syntax::ast::Flags::PRIVATE);
        !field.is_model()
            && !is_fixed
            && !may_be_constrained
            && field.spec.as_ref().is_some_and(|decl| !self.program.is_hint(decl.span))
    }

    /// Whether no abstraction has a say in `goal`: no unknown that a contract left open, and no operation left undefined.
    fn depends_on_inputs_alone(&mut self, goal: Term) -> bool {
        let mut functions = self.objects.attribute_functions();
        functions.extend([self.classes.class_of, self.classes.is_subclass]);
        for region in self.regions.all() {
            let is_input = !matches!(self.regions.info(region).key, Key::Field(id) if !self.is_input_field(id));
            functions.extend(self.regions.initial(region).filter(|_| is_input));
        }
        let mut seen = FxHashSet::default();
        for input in self.proof.inputs.iter().map(|it| it.1).collect::<Vec<_>>() {
            let input = self.terms.resolve(input, 0);
            self.walk_new(input, &mut seen, &mut |_, _| {});
        }
        let query = self.query(vec![goal], &[], Reach::Related);
        let conditions =
            query.facts.iter().map(|&at| &self.facts.list[at]).filter(|it| !it.is_promise).map(|it| it.term);
        let mut is_exact = true;
        for term in conditions.chain([goal]).collect::<Vec<_>>() {
            let term = self.terms.resolve(term, 0);
            self.walk_new(term, &mut seen, &mut |engine, term| {
                is_exact &= match engine.terms.node(term) {
                    // What a callee made is not an input, though it is read through the same functions.
                    Node::App(func, arguments) => {
                        functions.contains(&func) && !arguments.iter().any(|&it| engine.is_made_here(it, func))
                    }
                    Node::Var(_) | Node::Op(Op::FloatRem | Op::Size, _) => false,
                    _ => true,
                }
            });
        }
        is_exact
    }

    fn is_made_here(&self, object: Term, func: crate::term::Func) -> bool {
        let is_built = Some(object) == self.proof.unsettled
            && (func == self.classes.class_of
                || self.program.boxed_prim(self.best_class(object, self.program.known.object)).is_some());
        !is_built
            && self
                .proof
                .entry
                .as_ref()
                .is_some_and(|entry| self.terms.as_reference(object).is_some_and(|it| it > entry.horizon))
    }

    fn witness(&mut self, fails: Term) -> Run<Vec<(String, String)>> {
        let (mut asked, mut shapes) = (Asked::default(), Vec::new());
        let mut inputs = self.proof.inputs.clone();
        self.at_the_start(|engine| {
            for region in engine.regions.all() {
                if let (Key::Field(id), Some(ty)) =
                    (engine.regions.info(region).key, engine.regions.info(region).ty.clone())
                    && engine.program.field(id).is_static()
                    && engine.is_input_field(id)
                    && engine.regions.initial(region).is_some()
                {
                    let name = format!("{}.{}", engine.program.class(id.class).simple, engine.program.field(id).name);
                    inputs.push((name, engine.read(region, Term::NULL), ty));
                }
            }
            for (name, value, ty) in &inputs {
                shapes.push((name.clone(), engine.shape(*value, ty, 0, &mut asked)?));
            }
            Ok(())
        })?;
        let small = self.terms.all([fails].into_iter().chain(asked.wishes));
        for goal in [small, fails] {
            let query = self.query(vec![goal], &asked.terms, Reach::Related);
            if let Answer::Sat(values) = self.ask(&query, 2) {
                let mut named = Vec::new();
                return Ok(shapes
                    .iter()
                    .map(|(name, shape)| (name.clone(), self.show_shape(shape, name, &values, &mut named)))
                    .collect());
            }
        }
        Ok(Vec::new())
    }

    fn shape(&mut self, value: Term, ty: &Type, depth: usize, asked: &mut Asked) -> Run<Shape> {
        let program = self.program;
        if let Some(prim) = ty.prim() {
            return Ok(Shape::Scalar(prim, asked.add(value)));
        }
        let sequence = match ty.element() {
            Some(element) => Some((self.contents(value, ty), element.clone())),
            None => program.is_string(ty).then(|| (self.text(value), Type::Prim(Prim::Char))),
        };
        let inside = if let Some(prim) = program.unboxed(ty) {
            Inside::Boxed(Box::new(Shape::Scalar(prim, asked.add(self.boxed_value(value, prim)))))
        } else if let Some((contents, element)) = sequence {
            let length = self.terms.len(contents);
            asked.wishes.push(self.terms.lies_in(length, Range::new(0, MAX_ELEMENTS / 2)));
            let mut elements = Vec::new();
            for index in (0..MAX_ELEMENTS).filter(|_| depth <= MAX_DEPTH) {
                let index = self.terms.int(index);
                let value = self.terms.at(contents, index);
                elements.push(self.shape(value, &element, depth + 1, asked)?);
            }
            Inside::Elements(asked.add(length), elements)
        } else {
            let mut fields = Vec::new();
            for (id, field) in
                ty.class().into_iter().flat_map(|it| program.ancestors(it)).flat_map(|it| program.fields(it))
            {
                let region = self.regions.find(Key::Field(id)).filter(|&it| self.regions.initial(it).is_some());
                let Some(region) =
                    region.filter(|_| depth < MAX_DEPTH && !field.is_static() && self.is_input_field(id))
                else {
                    continue;
                };
                let (value, ty) =
                    (self.read(region, value), self.regions.info(region).ty.clone().unwrap_or(Type::Void));
                if !matches!(self.terms.sort(value), Sort::Seq(_) | Sort::Map(..)) {
                    fields.push((field.name.to_string(), self.shape(value, &ty, depth + 1, asked)?));
                }
            }
            Inside::Fields(fields)
        };
        Ok(Shape::Object { identity: asked.add(value), ty: ty.clone(), inside })
    }

    /// `named` holds the objects shown so far, so that an alias is shown as one.
    fn show_shape(
        &self,
        shape: &Shape,
        path: &str,
        values: &[Option<Value>],
        named: &mut Vec<(i128, String)>,
    ) -> String {
        let whole = |at: usize| if let Some(Value::Int(it)) = values[at] { it } else { 0 };
        let (identity, ty, inside) = match shape {
            Shape::Scalar(prim, at) => return values[*at].map_or("?".to_owned(), |value| literal(*prim, value)),
            Shape::Object { identity, ty, inside } => (whole(*identity), ty, inside),
        };
        if let Some(earlier) =
            (identity == 0).then_some("null").or(named.iter().find(|it| it.0 == identity).map(|it| &*it.1))
        {
            return earlier.to_owned();
        }
        named.push((identity, path.to_owned()));
        let class = self.program.show(ty);
        match inside {
            Inside::Boxed(value) => format!("new {class}({})", self.show_shape(value, path, values, named)),
            Inside::Fields(fields) => {
                let show = |(name, shape): &(String, Shape)| {
                    format!("{name} = {}", self.show_shape(shape, &format!("{path}.{name}"), values, named))
                };
                format!("{class} {{{}}}", fields.iter().map(show).collect::<Vec<_>>().join(", "))
            }
            Inside::Elements(length, elements) => {
                let (length, shown) = (whole(*length) as usize, elements.iter().take(whole(*length) as usize));
                let rest = if length > elements.len() { format!(" and more, {length} in all") } else { String::new() };
                if self.program.is_string(ty) {
                    let units: Vec<u16> =
                        shown.map(|it| if let Shape::Scalar(_, at) = it { whole(*at) as u16 } else { 0 }).collect();
                    return format!("\"{}\"{rest}", escape(&units));
                }
                let shown =
                    shown.enumerate().map(|(at, it)| self.show_shape(it, &format!("{path}[{at}]"), values, named));
                format!("new {class} {{{}}}{rest}", shown.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

fn literal(prim: Prim, value: Value) -> String {
    let class = if prim == Prim::Float { "Float" } else { "Double" };
    match (prim, value) {
        (_, Value::Bool(it)) => it.to_string(),
        (Prim::Char, Value::Int(39)) => "'\\''".to_owned(),
        (Prim::Char, Value::Int(it)) => format!("'{}'", escape(&[it as u16])),
        (Prim::Byte | Prim::Short, Value::Int(it)) => format!("({}) {it}", prim.name()),
        (Prim::Long, Value::Int(it)) => format!("{it}L"),
        (_, Value::Int(it)) => it.to_string(),
        (_, Value::Float(it)) if it.is_nan() => format!("{class}.NaN"),
        (_, Value::Float(it)) if it.is_infinite() => {
            format!("{class}.{}_INFINITY", if it > 0.0 { "POSITIVE" } else { "NEGATIVE" })
        }
        (Prim::Float, Value::Float(it)) => format!("{:?}f", it as f32),
        (_, Value::Float(it)) => format!("{it:?}"),
    }
}
