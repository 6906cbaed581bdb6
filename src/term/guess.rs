//! Guessing a model. Most consistency checks are so loose that this spares them a Z3 context.

use rustc_hash::FxHashMap;

use super::{Node, Op, Range, Sort, Term, Terms};

const MAX_EFFORT: u32 = 20_000;
const TRIES: i128 = 12;

/// A value for each unknown. An application is named by the values of its arguments.
type Values = imbl::OrdMap<Term, Term>;

struct Guess<'t> {
    terms: &'t mut Terms,
    values: Values,
    effort: u32,
    /// Varies the values that unknowns get where nothing asks for one.
    turn: i128,
}

impl Guess<'_> {
    fn default(&mut self, unknown: Term, range: Range) -> Option<Term> {
        let (turn, start) = (self.turn, 0.clamp(range.lo, range.hi.max(range.lo)));
        // Each unknown that one try meets gets another value.
        self.turn += i128::from(turn > 0);
        let number = start + turn % range.hi.saturating_sub(start).saturating_add(1).max(1);
        Some(match self.terms.sort(unknown) {
            Sort::Bool => (turn % 2 == 1).into(),
            Sort::Int(_) => self.terms.int(number),
            Sort::Ref => self.terms.reference(if number == 0 {
                0
            } else {
                range.hi.min(1 << 62).saturating_sub(turn).max(number) as u64
            }),
            sort @ (Sort::Float | Sort::Double) => self.terms.float(sort, turn as f64 / 2.0),
            Sort::Seq(element) => self.terms.list(element, []),
            Sort::Real | Sort::Map(..) => return None,
        })
    }

    /// The name under which an unknown has its value. `None` for any other term.
    fn name(&mut self, term: Term, done: &mut FxHashMap<Term, Term>) -> Option<Term> {
        match self.terms.node(term) {
            Node::Var(_) => Some(term),
            Node::App(func, arguments) => {
                let values: Vec<Term> = arguments.iter().map(|&it| self.value(it, done)).collect::<Option<_>>()?;
                // Long lists are not hash-consed, so equal ones would give one application two names.
                let is_named = |&it: &Term| self.terms.as_list(it).is_none_or(|all| all.len() < 64);
                let range = self.terms.range(term);
                values.iter().all(is_named).then(|| self.terms.raw_app(func, &values, range))
            }
            _ => None,
        }
    }

    /// Gives values to the unknowns that it meets. `None` if the term does not fold.
    fn value(&mut self, term: Term, done: &mut FxHashMap<Term, Term>) -> Option<Term> {
        if let Some(known) = done.get(&term).copied().or(self.terms.is_concrete(term).then_some(term)) {
            return Some(known);
        }
        self.effort = self.effort.checked_sub(1)?;
        let value = match self.terms.node(term) {
            Node::Var(_) | Node::App(..) => {
                let (name, range) = (self.name(term, done)?, self.terms.range(term));
                let value = self.values.get(&name).copied().or_else(|| self.default(term, range))?;
                self.values.insert(name, value);
                let is_number = matches!(self.terms.sort(term), Sort::Int(_) | Sort::Ref);
                Some(value).filter(|&it| !is_number || self.terms.range(it).within(range))?
            }
            Node::Op(Op::Forall, _) | Node::Bound(..) => return None,
            _ => {
                let parts =
                    self.terms.children(term).into_iter().map(|it| self.value(it, done)).collect::<Option<_>>()?;
                Some(self.terms.rebuild(term, parts)).filter(|&it| self.terms.is_concrete(it))?
            }
        };
        Some(*done.entry(term).or_insert(value))
    }

    /// Keeps what `attempt` has chosen only if it succeeds.
    fn trying(&mut self, attempt: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.values.clone();
        let is_met = self.effort > 0 && attempt(self);
        self.effort = self.effort.saturating_sub(1);
        if !is_met {
            self.values = before;
        }
        is_met
    }

    fn assign(&mut self, unknown: Term, value: Term) -> bool {
        self.trying(|guess| {
            let done = &mut FxHashMap::default();
            let Some((name, value)) = guess.name(unknown, done).zip(guess.value(value, done)) else { return false };
            guess.values.entry(name).or_insert(value);
            guess.value(unknown, &mut FxHashMap::default()) == Some(value)
        })
    }

    /// Values are never changed once they are kept, so what has been met stays met.
    fn meet(&mut self, term: Term, wanted: bool) -> bool {
        match (self.terms.op(term), wanted) {
            (Some((Op::Not, [inner, ..])), _) => self.meet(inner, !wanted),
            (Some((Op::And, [a, b, _])), true) | (Some((Op::Or, [a, b, _])), false) => {
                self.trying(|guess| guess.meet(a, wanted) && guess.meet(b, wanted))
            }
            (Some((Op::And | Op::Or, [a, b, _])), _) => {
                self.trying(|guess| guess.meet(a, wanted)) || self.trying(|guess| guess.meet(b, wanted))
            }
            (Some((Op::Eq, [a, b, _])), true) if self.assign(a, b) || self.assign(b, a) => true,
            (None, _) => term == wanted.into() || self.assign(term, wanted.into()),
            _ => (0..TRIES).any(|turn| {
                self.turn = turn;
                self.trying(|guess| guess.value(term, &mut FxHashMap::default()) == Some(wanted.into()))
            }),
        }
    }
}

impl Terms {
    /// True only if values have been found under which every assertion folds to true.
    pub fn has_plain_model(&mut self, assertions: &[Term]) -> bool {
        let mut guess = Guess { terms: self, values: Values::new(), effort: MAX_EFFORT, turn: 0 };
        // Definitions go first, so that a free choice does not get in their way.
        let is_definition = |&it: &Term| guess.terms.as_op(it, Op::Eq).is_some();
        let (first, rest): (Vec<Term>, Vec<Term>) = assertions.iter().copied().partition(is_definition);
        guess.terms.has_shortcuts && first.into_iter().chain(rest).all(|it| guess.meet(it, true))
    }
}
