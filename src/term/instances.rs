//! Replacing quantifiers by the instances that matter.
//!
//! Z3 matches patterns by their shape, so `a[n - 1 - k]` gives it no hold. Here such an index is
//! solved for `k`, against each place where the same sequence is read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, Op, Sort, Term, Terms};

/// What is read, whatever the place: a kind of sequence, or a function and one of its arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reader {
    Container(Sort),
    /// This very sequence or map.
    Same(Term),
    Function(u32, usize),
    /// An operand of a product, a quotient or a remainder of unknowns.
    Operand(Op, usize),
}

/// How far to go.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Reach {
    /// Only where the same sequence is read, at an index that fits with no rounding.
    Close,
    #[default]
    Near,
    /// More rounds, and each witness for each variable.
    Far,
}

impl Reach {
    fn rounds(self) -> usize {
        if self == Reach::Far { 4 } else { 2 }
    }

    fn instances(self) -> usize {
        if self == Reach::Far { 1500 } else { 400 }
    }
}

#[derive(Default)]
struct Instantiation {
    reach: Reach,
    witnesses: FxHashMap<Term, Term>,
    /// The witnesses of the earlier rounds, in order.
    known: Vec<Term>,
    /// The closed terms that each reader is applied to.
    places: FxHashMap<Reader, Vec<Term>>,
    done: FxHashMap<(Term, bool), Term>,
    instances: usize,
}

impl Terms {
    /// Assertions with no quantifier that can all hold if these can. `None` if these have none either.
    pub fn instantiate(&mut self, assertions: &[Term]) -> Option<Vec<Term>> {
        self.instantiate_within(assertions, Reach::Near)
    }

    pub fn instantiate_within(&mut self, assertions: &[Term], reach: Reach) -> Option<Vec<Term>> {
        let (mut state, mut ground) = (Instantiation { reach, ..Instantiation::default() }, Vec::new());
        for round in 0..=reach.rounds() {
            state.known = state.witnesses.values().copied().collect();
            state.known.sort();
            state.places.clear();
            for (reader, place) in self.reads(&ground) {
                state.places.entry(reader).or_default().extend((!self.is_open(place)).then_some(place));
            }
            (state.done, state.instances) = Default::default();
            let next: Vec<Term> = assertions.iter().map(|&it| self.weaken(it, true, &mut state)).collect();
            if round == 0 && next == assertions {
                return None;
            }
            if round > 1 && state.instances >= reach.instances() {
                break;
            }
            ground = next;
        }
        Some(ground)
    }

    fn reads(&self, terms: &[Term]) -> Vec<(Reader, Term)> {
        let (mut found, mut pending, mut seen) = (Vec::new(), terms.to_vec(), FxHashSet::default());
        while let Some(term) = pending.pop() {
            if !seen.insert(term) {
                continue;
            }
            match self.node(term) {
                Node::Op(Op::At | Op::Has | Op::Get, [container, key, _]) => {
                    found.extend([(Reader::Container(self.sort(container)), key), (Reader::Same(container), key)]);
                }
                Node::App(func, arguments) => {
                    found.extend(arguments.iter().enumerate().map(|(at, &it)| (Reader::Function(func.0, at), it)))
                }
                Node::Op(op @ (Op::Mul | Op::Div | Op::Rem), [a, b, _])
                    if op != Op::Mul || self.as_int(a).is_none() =>
                {
                    found.extend([(Reader::Operand(op, 0), a), (Reader::Operand(op, 1), b)]);
                }
                _ => {}
            }
            if !self.holds_only_integers(term) {
                pending.extend(self.children(term));
            }
        }
        let mut unique = FxHashSet::default();
        found.retain(|&read| unique.insert(read));
        found
    }

    /// A term with no quantifier. It follows from `term` if that `is_assumed`, and otherwise implies it,
    /// for some choice of the new unknowns.
    fn weaken(&mut self, term: Term, is_assumed: bool, state: &mut Instantiation) -> Term {
        if let Some(&known) = state.done.get(&(term, is_assumed)) {
            return known;
        }
        let result = match self.op(term) {
            Some((Op::Not, [inner, ..])) => {
                let inner = self.weaken(inner, !is_assumed, state);
                self.not(inner)
            }
            Some((op @ (Op::And | Op::Or), [a, b, _])) => {
                let (a, b) = (self.weaken(a, is_assumed, state), self.weaken(b, is_assumed, state));
                self.apply(op, [a, b, Term::FALSE])
            }
            Some((Op::Forall, [variable, body, _])) => {
                let mut all = Term::TRUE;
                for value in self.values_for(term, variable, body, is_assumed, state) {
                    let (fits, instance) =
                        (self.lies_in(value, self.range(variable)), self.substitute(body, variable, value));
                    let instance = self.weaken(instance, is_assumed, state);
                    let instance = self.implies(fits, instance);
                    all = self.and(all, instance);
                }
                all
            }
            _ => self.spelled_out(term).map_or(term, |other| self.weaken(other, is_assumed, state)),
        };
        *state.done.entry((term, is_assumed)).or_insert(result)
    }

    /// The same condition, with its quantifiers where `weaken` can reach them.
    fn spelled_out(&mut self, term: Term) -> Option<Term> {
        let (op, [a, b, c]) = self.op(term)?;
        let (test, then, otherwise) = match (op, self.sort(a)) {
            (Op::Eq, Sort::Seq(_)) => return Some(self.seq_eq_by_elements(a, b)),
            (Op::Eq, Sort::Map(..)) => return Some(self.map_eq_by_entries(a, b)),
            (Op::Eq, Sort::Bool) if self.has_quantifier(term) => (a, b, self.not(b)),
            (Op::Ite, _) if self.has_quantifier(term) => (a, b, c),
            _ => return None,
        };
        let (first, second) = (self.implies(test, then), self.or(test, otherwise));
        Some(self.and(first, second))
    }

    fn values_for(
        &mut self,
        whole: Term,
        variable: Term,
        body: Term,
        is_assumed: bool,
        state: &mut Instantiation,
    ) -> Vec<Term> {
        if !is_assumed {
            // The bound on an unknown's age must not be tighter than the variable's.
            let horizon = std::mem::replace(&mut self.horizon, u64::MAX);
            let witness =
                *state.witnesses.entry(whole).or_insert_with(|| self.var(self.sort(variable), self.range(variable)));
            self.horizon = horizon;
            return vec![witness];
        }
        let (mut values, room) = (Vec::new(), state.reach.instances().saturating_sub(state.instances));
        let mut patterns = if room > 0 { self.reads(&[body]) } else { Vec::new() };
        patterns.retain(|it| self.summary(it.1).free == self.summary(variable).free);
        let is_loose = |it: &(Reader, Term)| matches!(it.0, Reader::Container(_));
        if state.reach == Reach::Close
            && !patterns.iter().any(|it| matches!(it.0, Reader::Same(of) if self.is_open(of)))
        {
            patterns.retain(|it| !is_loose(it));
        }
        // Arithmetic says less about the places that matter than a read does.
        let is_read = |it: &(Reader, Term)| !matches!(it.0, Reader::Operand(..));
        if state.reach != Reach::Far && patterns.iter().any(is_read) {
            patterns.retain(is_read);
        }
        for &(reader, pattern) in &patterns {
            for &place in state.places.get(&reader).into_iter().flatten() {
                if values.len() < room {
                    self.solve(pattern, place, variable, state.reach, &mut values);
                }
            }
        }
        if state.reach == Reach::Far || patterns.is_empty() {
            let fits = |it: &&Term| self.sort(**it) == self.sort(variable) && !values.contains(it);
            values.extend(state.known.iter().filter(fits).copied().collect::<Vec<_>>());
        }
        values.truncate(room);
        state.instances += values.len();
        values
    }

    /// Adds the values of `variable` that are likely to make `pattern` equal to `place`. A wrong one does no harm.
    fn solve(&mut self, pattern: Term, place: Term, variable: Term, reach: Reach, values: &mut Vec<Term>) {
        if pattern == variable {
            return values.extend(Some(place).filter(|it| !self.is_open(*it) && !values.contains(it)));
        }
        let Some((op, [a, b, c])) = self.op(pattern).filter(|_| matches!(self.sort(variable), Sort::Int(_))) else {
            return;
        };
        let is_fixed = |terms: &Terms, it| !terms.is_open(it);
        let ways = match op {
            Op::Add if is_fixed(self, a) => vec![(b, self.sub(place, a))],
            Op::Add if is_fixed(self, b) => vec![(a, self.sub(place, b))],
            Op::Mul if self.as_int(a) == Some(-1) => vec![(b, self.neg(place))],
            Op::Mul if self.as_int(a).is_some() => match self.exact_quotient(place, a) {
                None if reach == Reach::Close => Vec::new(),
                exact => vec![(b, exact.unwrap_or_else(|| self.div(place, a)))],
            },
            Op::Rem if is_fixed(self, b) => {
                let undivided = self.as_op(place, Op::Rem).filter(|it| it[1] == b).map(|it| it[0]);
                [place, self.add(place, b)].into_iter().chain(undivided).map(|it| (a, it)).collect()
            }
            Op::Div | Op::Shr => {
                self.as_op(place, op).filter(|it| it[1] == b).map(|it| (a, it[0])).into_iter().collect()
            }
            Op::Wrap(_) => vec![(a, place)],
            Op::Ite => vec![(b, place), (c, place)],
            _ => Vec::new(),
        };
        for (pattern, place) in ways {
            self.solve(pattern, place, variable, reach, values);
        }
    }
}
