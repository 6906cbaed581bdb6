//! Choosing receivers and arguments, and making the objects that they need.

use super::catalog::{Producer, is_value};
use super::search::{Search, Sequence};
use super::values::text;
use crate::engine::{Action, Datum, Input};
use crate::ir::Prim;
use crate::model::{ClassId, MethodId, Type};

/// An argument that needs an object that needs another ends here.
const MAX_DEPTH: usize = 3;
const MAX_TRIES: usize = 4;

impl<'a> Search<'a> {
    /// With every operand still to be chosen.
    pub fn blank(&self, method: MethodId, class: ClassId) -> Action {
        let (program, declared) = (self.program, self.program.method(method));
        let mut operands = vec![Input::Any; program.known_signature(method).map_or(0, |it| it.params.len()) + 1];
        operands[0] = if declared.is_static() || declared.is_constructor() { Input::NULL } else { Input::Any };
        Action { number: 0, method, class, operands }
    }

    /// Chooses the operands that are still open, and makes the call. Says whether it was made.
    pub fn attempt(&mut self, sequence: &mut Sequence<'a>, mut action: Action, depth: usize) -> bool {
        let program = self.program;
        let params = program.known_signature(action.method).map_or(&[][..], |it| &it.params);
        let is_plain = program.method(action.method).is_static() || is_value(program, &action.class.into());
        let is_wide = is_plain && self.record(action.method).is_some_and(|it| !it.prefers_small);
        for position in (0..action.operands.len()).filter(|&at| action.operands[at] == Input::Any).collect::<Vec<_>>() {
            let chosen = match position.checked_sub(1).map(|at| &params[at]) {
                None => self.receiver(sequence, action.class, depth),
                Some(ty) if ty.is_reference() && self.values.one_in(14) => Some(Input::NULL),
                Some(ty) => {
                    self.alias(sequence, &action, position, ty).or_else(|| self.argument(sequence, ty, is_wide, depth))
                }
            };
            action.operands[position] = chosen.unwrap_or(Input::NULL);
            self.values.note(&action.operands[position], false);
        }
        let needs_receiver =
            !program.method(action.method).is_static() && !program.method(action.method).is_constructor();
        !(sequence.is_over || needs_receiver && action.operands[0] == Input::NULL) && self.perform(sequence, action)
    }

    /// Now and then, an object that the call already has.
    fn alias(&mut self, sequence: &Sequence, action: &Action, position: usize, ty: &Type) -> Option<Input> {
        let (program, erased, other) = (self.program, self.program.erasure(ty), self.values.rng.usize(..position));
        let own = match &action.operands[other] {
            Input::Array(own, _) => own.clone(),
            // A collection that holds itself has no hash and no text.
            _ if other == 0
                && action.operands[0] != Input::NULL
                && !self.catalog.is_mutator(action.method, action.class) =>
            {
                action.class.into()
            }
            _ => return None,
        };
        let is_element = matches!(ty, Type::Var(_)) || sequence.is_over;
        (!is_element && program.is_erased_subtype(&own, &erased) && self.values.one_in(8))
            .then_some(Input::Operand(action.number, other))
    }

    fn receiver(&mut self, sequence: &mut Sequence<'a>, class: ClassId, depth: usize) -> Option<Input> {
        let program = self.program;
        let holds_values =
            [program.string(), program.boxed(&Type::INT)].iter().any(|it| program.is_erased_subtype(it, &class.into()));
        if is_value(program, &class.into()) || (holds_values && class != program.known.object) {
            return self.argument(sequence, &class.into(), true, depth);
        }
        self.instance(sequence, class, depth, false)
    }

    /// What collections hold. One sequence keeps to one kind, so that elements can be compared.
    fn element(&mut self, sequence: &Sequence) -> Input {
        let number = self.values.rng.i64(0..6);
        let key = self.program.qualified_class("fctd.samples.Samples.Key");
        match (if sequence.family == 0 { self.values.rng.u32(1..7) } else { sequence.family }, key) {
            (1, _) => text(["a", "b", "ab", "", "B", "abc"][number as usize]),
            (2, Some(key)) => Input::Assembled(
                key,
                self.program.fields(key).map(|it| (it.0, Input::Plain(Datum::Int(Prim::Int, number)))).collect(),
            ),
            (3, _) => Input::Boxed(Datum::Int(Prim::Int, 1000 + number)),
            (6, _) => Input::Assembled(self.program.known.object, Vec::new()),
            _ => Input::Boxed(Datum::Int(Prim::Int, number)),
        }
    }

    fn argument(&mut self, sequence: &mut Sequence<'a>, ty: &Type, is_wide: bool, depth: usize) -> Option<Input> {
        let (program, erased) = (self.program, self.program.erasure(ty));
        if let Some(chosen) = self.own_values(&erased).filter(|_| self.values.rng.bool()) {
            return self.values.pick(&chosen).cloned();
        }
        if let Some(prim) = program.unboxed(&erased) {
            let value = self.values.primitive(prim, is_wide);
            return Some(if erased.is_reference() { Input::Boxed(value) } else { Input::Plain(value) });
        }
        if let Some(element) = ty.element() {
            let earlier: Vec<&Input> = sequence.objects.iter().filter(|it| it.1 == erased).map(|it| &it.0).collect();
            if let Some(&earlier) = self.values.pick(&earlier).filter(|_| self.values.one_in(4)) {
                return Some(earlier.clone());
            }
            let length = [0, 1, 2, 3, 3, 4, 5, 8][self.values.rng.usize(..8)];
            let mut next = |_| {
                if element.is_reference() && self.values.one_in(30) {
                    Input::NULL
                } else {
                    self.argument(sequence, element, is_wide, depth + 1).unwrap_or(Input::NULL)
                }
            };
            return Some(Input::Array(erased, (0..length).map(&mut next).collect()));
        }
        let class = erased.class()?;
        let holds = |it: &Type| program.is_erased_subtype(it, &erased);
        if class == program.known.class {
            let bound =
                if let Type::Class(_, arguments) = ty { arguments.first().map(|it| program.erasure(it)) } else { None };
            let all = [program.string(), program.object(), program.boxed(&Type::INT)]
                .into_iter()
                .flat_map(|it| [it.clone(), it.array()]);
            let fitting: Vec<Type> =
                all.filter(|it| bound.as_ref().is_none_or(|bound| program.is_erased_subtype(it, bound))).collect();
            return self.values.pick(&fitting).cloned().map(Input::Class);
        }
        if holds(&program.string()) && holds(&program.boxed(&Type::INT)) {
            // Where `Object` is declared, and no type variable, a method may look for a class of its own kind, or an array.
            return Some(match self.values.rng.u32(..if matches!(ty, Type::Var(_)) || depth > 0 { 1 } else { 8 }) {
                5 | 6 if self.is_queried(sequence) => self.receiver(sequence, self.class, depth + 1)?,
                7 if is_wide => {
                    let element = self
                        .values
                        .pick(&[
                            Type::INT,
                            Type::Prim(Prim::Char),
                            Type::Prim(Prim::Double),
                            program.string(),
                            program.object(),
                        ])
                        .cloned()?;
                    self.argument(sequence, &element.array(), false, depth + 1)?
                }
                _ => Some(self.element(sequence))
                    .filter(|it| class == program.known.object || !matches!(it, Input::Assembled(..)))
                    .unwrap_or(text("a")),
            });
        }
        if holds(&program.string()) && (program.is_string(&erased) || !self.values.one_in(3)) {
            return Some(self.values.string());
        }
        if holds(&program.boxed(&Type::INT)) {
            let prim = [Prim::Int, Prim::Long, Prim::Byte, Prim::Double][self.values.rng.usize(..4)];
            return Some(Input::Boxed(self.values.primitive(prim, true)));
        }
        self.instance(sequence, class, depth + 1, true)
    }

    /// Whether the call being prepared only looks at its arguments.
    fn is_queried(&self, sequence: &Sequence) -> bool {
        sequence.current.is_some_and(|it| !self.catalog.is_mutator(it, it.class))
    }

    /// An object of the sequence, or a new one while there are fewer than the cap.
    fn instance(
        &mut self,
        sequence: &mut Sequence<'a>,
        class: ClassId,
        depth: usize,
        is_argument: bool,
    ) -> Option<Input> {
        let program = self.program;
        let known: Vec<Input> = sequence
            .objects
            .iter()
            .filter(|it| program.is_erased_subtype(&it.1, &class.into()))
            .map(|it| it.0.clone())
            .collect();
        let has_room = known.len() < self.settings.instances.get() as usize;
        let wants_new = known.is_empty() || (has_room && self.values.one_in(if is_argument { 2 } else { 10 }));
        for _ in (0..MAX_TRIES).filter(|_| wants_new && depth <= MAX_DEPTH) {
            let producers = self.catalog.producers(class);
            let is_own = |it: &&Producer| matches!(it, Producer::Call(id) if id.class == class && program.method(*id).is_constructor());
            let is_direct = |it: &&Producer| !matches!(it, Producer::Call(id) if !program.method(*id).is_constructor());
            let (own, direct): (Vec<_>, Vec<_>) =
                (producers.iter().filter(is_own).collect(), producers.iter().filter(is_direct).collect());
            let direct = self
                .values
                .pick(if own.is_empty() { &direct } else { &own })
                .copied()
                .filter(|_| !self.values.one_in(4));
            let action = match *direct.or(self.values.pick(producers))? {
                // As an argument, a `Comparator<String>` would be given other things than strings.
                Producer::Static(field)
                    if is_argument
                        && matches!(program.field_type(field, self.at), Ok(Type::Class(_, given)) if !given.is_empty()) =>
                {
                    continue;
                }
                Producer::Static(field) => return Some(Input::Static(field)),
                Producer::Sample(sample) if is_argument => {
                    let fields = program
                        .fields(sample)
                        .map(|it| (it.0, Input::Plain(Datum::Int(Prim::Int, self.values.rng.i64(0..6)))));
                    return Some(Input::Assembled(sample, fields.collect()));
                }
                Producer::Call(method) if !self.banned.contains(&method) => {
                    Action { number: sequence.next_number(), ..self.blank(method, method.class) }
                }
                _ => continue,
            };
            let made = Input::Result(action.number);
            if self.attempt(sequence, action, depth + 1)
                && let Some(ty) = sequence.objects.iter().find(|it| it.0 == made).and_then(|it| it.1.class())
            {
                self.exercise(sequence, &made, ty, depth + 1);
                return Some(made);
            }
        }
        // Calls that are spread evenly over all objects take none of them far.
        known.last().filter(|_| !is_argument && self.values.rng.bool()).or(self.values.pick(&known)).cloned()
    }

    /// Calls a few mutators several times, since a new object is mostly empty.
    fn exercise(&mut self, sequence: &mut Sequence<'a>, object: &Input, class: ClassId, depth: usize) {
        let catalog = self.catalog;
        let mutators: Vec<MethodId> =
            catalog.operations(class).iter().copied().filter(|&it| catalog.is_mutator(it, class)).collect();
        // One that takes an element is the likeliest to make it grow.
        let takes_element = |it: &MethodId| {
            self.program
                .known_signature(*it)
                .is_some_and(|it| it.params.iter().all(|it| matches!(it, Type::Var(_))) && !it.params.is_empty())
        };
        let growing: Vec<MethodId> = mutators.iter().copied().filter(takes_element).collect();
        for all in [&growing, &mutators] {
            let Some(&method) = self.values.pick(all).filter(|it| !self.banned.contains(it) && !self.values.one_in(3))
            else {
                continue;
            };
            for _ in 0..self.values.rng.usize(1..if all.len() == growing.len() { 7 } else { 3 }) {
                self.ask(sequence, object, method, depth);
            }
        }
    }

    pub fn ask(&mut self, sequence: &mut Sequence<'a>, object: &Input, method: MethodId, depth: usize) {
        let mut action = Action { number: sequence.next_number(), ..self.blank(method, method.class) };
        action.operands[0] = object.clone();
        let around = sequence.current.replace(method);
        self.attempt(sequence, action, depth + 1);
        sequence.current = around;
    }
}
