//! Drawing a program call by call. Each call is made at once, so the next is chosen among what its outcome allows.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::literals::{BOXES, Literal, STRING};
use crate::recorder::{Kind, Member, Outcome, Recorder, Value};
use crate::trace::{Trace, is_primitive};

const OBJECT: &str = "java.lang.Object";
/// The most calls of a program, with those that make operands.
const MAX_CALLS: usize = 24;
/// An operand that is made for an operand of an operand may need no further objects.
const MAX_DEPTH: usize = 2;

/// What a program gives where any object will do. Most things need elements that can be compared.
#[derive(Clone, Copy)]
enum Elements {
    Words,
    Numbers,
    Keys,
    Mixed,
}

struct Drawing<'a> {
    members: &'a [Member],
    recorder: &'a mut Recorder,
    rng: Rng,
    elements: Elements,
    variables: Vec<Outcome>,
    /// The variables that the library has made, and that further calls go to.
    subjects: Vec<usize>,
    trace: Trace,
    /// The JVM's objects may be in a state that the trace does not lead to.
    is_spoilt: bool,
}

pub fn draw(members: &[Member], recorder: &mut Recorder, mut rng: Rng) -> Trace {
    use Elements::*;
    recorder.reset();
    let elements = rng.choice([Words, Words, Words, Numbers, Numbers, Keys, Mixed]).unwrap();
    let (variables, subjects, trace) = Default::default();
    let mut drawing = Drawing { members, recorder, rng, elements, variables, subjects, trace, is_spoilt: false };
    drawing.begin();
    for _ in 0..drawing.rng.usize(1..7) {
        drawing.go_on();
    }
    drawing.end();
    drawing.trace
}

impl<'a> Drawing<'a> {
    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    /// Each name is as likely as any other, however many overloads and overriders it has.
    fn pick(&mut self, is_wanted: impl Fn(&Member) -> bool) -> Option<&'a Member> {
        let mut by_name: BTreeMap<&str, Vec<&Member>> = BTreeMap::new();
        for member in self.members.iter().filter(|it| is_wanted(it)) {
            by_name.entry(&member.name).or_default().push(member);
        }
        let overloads = self.rng.choice(by_name.into_values())?;
        // Of two, the one with fewer operands, or the long forms of `of` would crowd out the others.
        [(); 2]
            .map(|()| self.rng.choice(&overloads).copied())
            .into_iter()
            .flatten()
            .min_by_key(|it| it.operands.len() / 6)
    }

    /// Some programs start at any member. The others start with an object that hands out views of itself, since
    /// what several objects share is where a spec goes wrong most easily.
    fn begin(&mut self) {
        let library: Vec<&Member> = self.members.iter().filter(|it| it.is_start).collect();
        let with_views: Vec<&Member> =
            library.iter().copied().filter(|it| it.kind == Kind::Instance && it.gives_view).collect();
        if self.chance(60)
            && let Some(member) = self.rng.choice(with_views)
        {
            let made = self.make(&member.owner, 0);
            self.subjects.extend(made);
        } else if let Some(member) = self.rng.choice(library) {
            self.call_with(member, None, 0);
        }
    }

    /// Calls a method of a subject, or passes the subject to something static.
    fn go_on(&mut self) {
        let subject =
            if self.chance(40) { self.subjects.last().copied() } else { self.rng.choice(&self.subjects).copied() };
        let Some(subject) = subject else { return self.begin() };
        let views = self.variables[subject].views.clone();
        let (is_receiver, seeks_view) = (self.chance(80), self.chance(25));
        let takes_it =
            |it: &Member| it.operands.first().is_some_and(|ty| views.contains(ty) && (is_receiver || ty != OBJECT));
        let fits = |it: &Member| takes_it(it) && (it.kind == Kind::Instance) == is_receiver && !it.is_sample();
        if let Some(member) = self.pick(|it| fits(it) && (!seeks_view || it.gives_view)).or_else(|| self.pick(fits)) {
            self.call_with(member, Some(subject), 0);
        }
    }

    /// Looks at what the calls have left behind.
    fn end(&mut self) {
        let to_string = self.members.iter().find(|it| it.owner == OBJECT && it.name == "toString");
        for subject in self.subjects.clone().into_iter().take(3) {
            if let Some(member) = to_string
                && matches!(self.variables[subject].value, Value::Other)
                && self.chance(70)
            {
                self.call(member, &[Value::Variable(subject)]);
            }
        }
        (0..self.variables.len()).for_each(|number| self.look_inside(number));
    }

    fn look_inside(&mut self, number: usize) {
        let class = &self.variables[number].class;
        if class.ends_with("[]") && !self.is_spoilt {
            self.trace.elements(number, class, &self.recorder.elements(number));
        }
    }

    /// Draws the operands, except a first one that is given. Gives the variable of the object that it returns.
    fn call_with(&mut self, member: &Member, first: Option<usize>, depth: usize) -> Option<usize> {
        let mut operands: Vec<Value> = first.into_iter().map(Value::Variable).collect();
        if operands.is_empty() && member.kind == Kind::Instance {
            let receiver = self.object(&member.owner, depth)?;
            if let (Value::Variable(number), 0) = (&receiver, depth) {
                self.subjects.push(*number);
            }
            operands.push(receiver);
        }
        // Where a static method takes only numbers, they are seldom indices.
        let is_wide =
            member.kind == Kind::Static && !member.is_sample() && member.operands.iter().all(|it| is_primitive(it));
        for ty in &member.operands[operands.len()..] {
            operands.push(self.argument(ty, is_wide, depth)?);
        }
        let number = self.call(member, &operands)?;
        let outcome = &self.variables[number];
        if outcome.is_thrown || outcome.views.is_empty() {
            return None;
        }
        if depth == 0 && (matches!(outcome.value, Value::Other) || self.subjects.is_empty()) {
            self.subjects.push(number);
        }
        Some(number)
    }

    fn call(&mut self, member: &Member, operands: &[Value]) -> Option<usize> {
        let number = self.variables.len();
        if self.is_spoilt || number == MAX_CALLS {
            return None;
        }
        let Some(outcome) = self.recorder.call(member, operands) else {
            self.is_spoilt = true;
            return None;
        };
        self.trace.call(number, member, operands, &outcome);
        self.is_spoilt = outcome.class == "java.lang.StackOverflowError";
        // The specs seldom say these things, and a test that asserts them seldom verifies.
        if !member.is_sample() && !outcome.views.is_empty() && self.chance(12) {
            self.trace.identity(number, &outcome);
        }
        if !member.is_sample()
            && !outcome.views.is_empty()
            && self.chance(8)
            && let Some(ty) = self.pick(|it| it.kind == Kind::Instance).map(|it| &it.owner)
        {
            self.trace.instance(number, ty, outcome.types.contains(ty));
        }
        self.variables.push(outcome);
        if !member.is_sample() {
            self.look_inside(number);
        }
        Some(number)
    }

    fn argument(&mut self, ty: &str, is_wide: bool, depth: usize) -> Option<Value> {
        if is_primitive(ty) {
            return Some(Value::Literal(Literal::primitive(ty, is_wide, &mut self.rng)));
        }
        if self.chance(4) {
            return Some(Value::Null);
        }
        if ty == OBJECT { self.element(depth) } else { self.object(ty, depth) }
    }

    fn element(&mut self, depth: usize) -> Option<Value> {
        let elements = if self.chance(90) { self.elements } else { Elements::Mixed };
        match elements {
            Elements::Words => Some(Value::Literal(Literal::text(self.rng.choice(["a", "b", "c", "d", "e"])?))),
            Elements::Numbers => Some(Value::Literal(Literal::primitive("int", false, &mut self.rng))),
            Elements::Keys => self.sample("java.lang.Comparable", depth).map(Value::Variable),
            Elements::Mixed => match self.rng.u8(..3) {
                0 => self.existing(OBJECT).map(Value::Variable),
                1 => self.sample(OBJECT, depth).map(Value::Variable),
                _ => Some(Value::Literal(Literal::primitive(self.rng.choice(BOXES)?.0, false, &mut self.rng))),
            },
        }
    }

    fn sample(&mut self, result: &str, depth: usize) -> Option<usize> {
        let member = self.pick(|it| it.is_sample() && it.result == result && depth <= MAX_DEPTH + 1)?;
        self.call_with(member, None, depth + 1)
    }

    fn existing(&mut self, ty: &str) -> Option<usize> {
        let fits = |&number: &usize| self.variables[number].views.iter().any(|it| it == ty);
        self.rng.choice((0..self.variables.len()).filter(fits).collect::<Vec<_>>())
    }

    /// Something of the type that is not null.
    fn object(&mut self, ty: &str, depth: usize) -> Option<Value> {
        if self.chance(if ty == STRING { 15 } else { 55 })
            && let Some(number) = self.existing(ty)
        {
            return Some(Value::Variable(number));
        }
        if ty == STRING || (ty == "java.lang.CharSequence" && self.chance(60)) {
            return Some(Value::Literal(Literal::any_text(&mut self.rng)));
        }
        if let Some((kind, _)) = BOXES.into_iter().find(|it| it.1 == ty) {
            return Some(Value::Literal(Literal::primitive(kind, true, &mut self.rng)));
        }
        self.make(ty, depth).map(Value::Variable)
    }

    fn make(&mut self, ty: &str, depth: usize) -> Option<usize> {
        let is_simple = |it: &Member| it.operands.iter().all(|ty| is_primitive(ty) || ty == OBJECT || ty == STRING);
        let gives = |it: &Member| it.gives.iter().any(|given| given == ty) && (depth < MAX_DEPTH || is_simple(it));
        let is_preferred: fn(&Member) -> bool = match self.rng.u8(..10) {
            _ if ty.ends_with("[]") || ty.starts_with("java.util.function.") => Member::is_sample,
            0 => Member::is_sample,
            1..6 => |it| it.kind == Kind::Constructor,
            6..9 => |it| it.kind != Kind::Instance,
            _ => |_| true,
        };
        let maker = self.pick(|it| gives(it) && is_preferred(it)).or_else(|| self.pick(gives))?;
        let number = self.call_with(maker, None, depth + 1)?;
        let views = self.variables[number].views.clone();
        let is_new = maker.kind == Kind::Constructor || maker.is_sample();
        let fills = |it: &Member| it.is_sample() && it.result == "void" && views.contains(&it.operands[0]);
        if is_new
            && self.chance(75)
            && let Some(filler) = self.pick(fills)
        {
            self.call_with(filler, Some(number), depth + 1);
        }
        views.iter().any(|it| it == ty).then_some(number)
    }
}
