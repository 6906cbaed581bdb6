//! Sequences, as persistent values with lazy reads.
//!
//! Lengths and elements are pushed down through the constructors until they meet a list or an
//! unknown, so the solver needs no theory of sequences. An unknown has an element at every index,
//! and a slice of it is as long as its ends say.

use super::integer::INTEGER;
use super::{Op, Range, Sort, SortId, Term, Terms};

impl Terms {
    pub fn element_id(&self, sequence: Term) -> SortId {
        match self.sort(sequence) {
            Sort::Seq(element) => element,
            other => unreachable!("{other:?} is not a sequence"),
        }
    }

    pub fn element_sort(&self, sequence: Term) -> Sort {
        self.sort_of(self.element_id(sequence))
    }

    fn sequence(&mut self, op: Op, operands: &[Term]) -> Term {
        self.raw(op, operands, self.sort(operands[0]), Range::ALL)
    }

    pub fn fill(&mut self, element: SortId, length: Term, value: Term) -> Term {
        match self.as_int(length) {
            Some(length @ 0..=64) => self.list(element, vec![value; length as usize]),
            _ => self.raw(Op::Fill(element), &[length, value], Sort::Seq(element), Range::ALL),
        }
    }

    pub fn len(&mut self, sequence: Term) -> Term {
        if let Some(list) = self.as_list(sequence) {
            return self.int(list.len() as i128);
        }
        match self.op(sequence) {
            Some((Op::Slice, [_, from, to])) => self.sub(to, from),
            Some((Op::Update, [inner, ..])) => self.len(inner),
            Some((Op::Fill(_), [length, ..])) => length,
            Some((Op::Concat | Op::Ite, _)) => self.remembered(Op::Len, sequence, Term::FALSE),
            _ => self.raw(Op::Len, &[sequence], INTEGER, Range::LENGTH),
        }
    }

    /// A read of a join or a choice. Those share their parts, so each is read only once.
    pub(super) fn remembered(&mut self, read: Op, container: Term, key: Term) -> Term {
        if let Some(&known) = self.derived.get(&(read, container, key)) {
            return known;
        }
        self.work += 1;
        let value = match self.op(container) {
            Some((Op::Ite, [test, then, otherwise])) => {
                let [then, otherwise] = [then, otherwise].map(|branch| self.apply(read, [branch, key, Term::FALSE]));
                self.ite(test, then, otherwise)
            }
            Some((Op::Concat, [left, right, _])) if read == Op::Len => {
                let (left, right) = (self.len(left), self.len(right));
                self.add(left, right)
            }
            Some((Op::Concat, [left, right, _])) => self.at_concat(left, right, key),
            other => unreachable!("{other:?} has no parts"),
        };
        self.derived.insert((read, container, key), value);
        value
    }

    fn at_concat(&mut self, left: Term, right: Term, index: Term) -> Term {
        let boundary = self.len(left);
        let is_left = self.lt(index, boundary);
        if is_left == Term::TRUE {
            return self.at(left, index);
        }
        let shifted = self.sub(index, boundary);
        let later = self.at(right, shifted);
        if is_left == Term::FALSE {
            return later;
        }
        let earlier = self.at(left, index);
        self.ite(is_left, earlier, later)
    }

    /// Means nothing for an index out of bounds.
    pub fn at(&mut self, sequence: Term, index: Term) -> Term {
        let sort = self.element_sort(sequence);
        if let Some(list) = self.as_list(sequence) {
            if let Some(element) = self.as_position(index).and_then(|at| list.get(at)) {
                return element;
            }
            // Objects are told apart by cases, so that each keeps what is known of it.
            if self.as_int(index).is_none()
                && !list.is_empty()
                && (list.len() <= 2 || !matches!(sort, Sort::Int(_)) && list.len() <= 32)
            {
                return self.select(sequence, index);
            }
        }
        match self.op(sequence) {
            Some((Op::Slice, [inner, from, _])) => {
                let shifted = self.add(from, index);
                self.at(inner, shifted)
            }
            Some((Op::Update, [inner, changed, value])) => {
                self.work += 1;
                let is_changed = self.eq(index, changed);
                let before = if is_changed == Term::TRUE { value } else { self.at(inner, index) };
                self.ite(is_changed, value, before)
            }
            Some((Op::Fill(_), [_, value, _])) => value,
            Some((Op::Concat | Op::Ite, _)) => self.remembered(Op::At, sequence, index),
            _ => self.read(Op::At, &[sequence, index], sort),
        }
    }

    /// The element of a list that is not empty, as a search by halves.
    pub fn select(&mut self, list: Term, index: Term) -> Term {
        let length = self.as_list(list).map_or(0, |it| it.len());
        self.select_among(list, 0, length, index)
    }

    fn select_among(&mut self, list: Term, first: usize, count: usize, index: Term) -> Term {
        if count <= 1 {
            return self.as_list(list).and_then(|it| it.get(first)).expect("the list is not empty");
        }
        let (half, middle) = (count / 2, self.int((first + count / 2) as i128));
        let test = self.lt(index, middle);
        if test == Term::TRUE {
            return self.select_among(list, first, half, index);
        }
        let low = (test != Term::FALSE).then(|| self.select_among(list, first, half, index));
        let high = self.select_among(list, first + half, count - half, index);
        low.map_or(high, |low| self.ite(test, low, high))
    }

    /// From `from` up to, not including, `to`. Means nothing outside the bounds.
    pub fn slice(&mut self, sequence: Term, from: Term, to: Term) -> Term {
        if from == to {
            return self.list(self.element_id(sequence), []);
        }
        if from == Term::ZERO && self.len(sequence) == to {
            return sequence;
        }
        let ends = self.as_position(from).zip(self.as_position(to));
        if let Some(part) = ends.and_then(|(from, to)| self.sublist(sequence, from, to)) {
            return part;
        }
        match self.op(sequence) {
            Some((Op::Slice, [inner, start, _])) => {
                let (from, to) = (self.add(start, from), self.add(start, to));
                self.slice(inner, from, to)
            }
            Some((Op::Fill(element), [_, value, _])) => {
                let length = self.sub(to, from);
                self.fill(element, length, value)
            }
            Some((Op::Concat, [left, right, _])) => self
                .slice_concat(left, right, from, to)
                .unwrap_or_else(|| self.sequence(Op::Slice, &[sequence, from, to])),
            _ => self.sequence(Op::Slice, &[sequence, from, to]),
        }
    }

    fn slice_concat(&mut self, left: Term, right: Term, from: Term, to: Term) -> Option<Term> {
        let boundary = self.len(left);
        if self.le(to, boundary) == Term::TRUE {
            return Some(self.slice(left, from, to));
        }
        let (start, end) = (self.sub(from, boundary), self.sub(to, boundary));
        if self.le(boundary, from) == Term::TRUE {
            return Some(self.slice(right, start, end));
        }
        let spans =
            (from == Term::ZERO || self.le(from, boundary) == Term::TRUE) && self.le(boundary, to) == Term::TRUE;
        spans.then(|| {
            let (front, back) = (self.slice(left, from, boundary), self.slice(right, Term::ZERO, end));
            self.concat(front, back)
        })
    }

    pub fn concat(&mut self, a: Term, b: Term) -> Term {
        if let Some(fused) = self.fuse(a, b) {
            return fused;
        }
        let (mut first, mut later) = (b, Vec::new());
        while let Some([front, last, _]) = self.as_op(first, Op::Concat) {
            first = front;
            later.push(last);
        }
        if !later.is_empty() {
            self.work += later.len() as u64;
            return later.into_iter().chain([first]).rev().fold(a, |front, part| self.concat(front, part));
        }
        match self.as_op(a, Op::Concat).and_then(|[front, last, _]| Some((front, self.fuse(last, b)?))) {
            Some((front, fused)) => self.concat(front, fused),
            None => self.sequence(Op::Concat, &[a, b]),
        }
    }

    /// The two as one piece, if they are lists or neighbouring slices.
    fn fuse(&mut self, a: Term, b: Term) -> Option<Term> {
        match (self.as_list(a), self.as_list(b)) {
            (Some(front), _) if front.is_empty() => Some(b),
            (_, Some(back)) if back.is_empty() => Some(a),
            (Some(_), Some(_)) => self.joined(a, b),
            _ => match (self.as_op(a, Op::Slice)?, self.as_op(b, Op::Slice)?) {
                ([inner, from, middle], [other, next, to]) if inner == other && middle == next => {
                    Some(self.slice(inner, from, to))
                }
                _ => None,
            },
        }
    }

    /// Means nothing for an index out of bounds.
    pub fn update(&mut self, sequence: Term, index: Term, value: Term) -> Term {
        if let Some(list) = self.as_position(index).and_then(|at| self.with_element(sequence, at, value)) {
            return list;
        }
        let overwritten = self.as_op(sequence, Op::Update).filter(|earlier| earlier[1] == index);
        self.sequence(Op::Update, &[overwritten.map_or(sequence, |earlier| earlier[0]), index, value])
    }

    /// The elements, if there is a known and modest number of them.
    pub fn elements(&mut self, sequence: Term, limit: i128) -> Option<Vec<Term>> {
        if self.as_list(sequence).is_some() {
            return Some(self.children(sequence));
        }
        let length = self.len(sequence);
        let indexes = 0..self.as_int(length).filter(|&length| length <= limit)?;
        Some(
            indexes
                .map(|index| self.int(index))
                .collect::<Vec<_>>()
                .into_iter()
                .map(|index| self.at(sequence, index))
                .collect(),
        )
    }

    pub(super) fn seq_eq(&mut self, a: Term, b: Term) -> Term {
        if let (Some(ours), Some(theirs)) = (self.as_list(a), self.as_list(b)) {
            if ours.len() != theirs.len() {
                return Term::FALSE;
            }
            let differing: Vec<(Term, Term)> =
                ours.to_vec().into_iter().zip(theirs.to_vec()).filter(|(a, b)| a != b).collect();
            self.work += ours.len() as u64 / 8;
            let equal: Vec<Term> = differing.into_iter().map(|(a, b)| self.eq(a, b)).collect();
            return self.all(equal);
        }
        // An equation that does not fold stays whole, since it may define one side.
        let lengths = (self.len(a), self.len(b));
        let is_unknown = |it| self.as_op(it, Op::Slice).is_some_and(|[whole, ..]| self.is_var(whole));
        let is_hopeless = (is_unknown(a) && self.is_concrete(b)) || (is_unknown(b) && self.is_concrete(a));
        let is_worth_trying = self.as_int(lengths.0).is_some() && self.as_int(lengths.1).is_some() && !is_hopeless;
        match if is_worth_trying { self.seq_eq_by_elements(a, b) } else { self.eq(lengths.0, lengths.1) } {
            Term::FALSE => Term::FALSE,
            Term::TRUE if is_worth_trying => Term::TRUE,
            _ => self.unsimplified_eq(a, b),
        }
    }

    /// `a == b`, said of the lengths and the elements alone.
    pub fn seq_eq_by_elements(&mut self, a: Term, b: Term) -> Term {
        let (ours, theirs) = (self.len(a), self.len(b));
        let mut equal = self.eq(ours, theirs);
        let agree = |terms: &mut Terms, index| {
            let (a, b) = (terms.at(a, index), terms.at(b, index));
            terms.eq(a, b)
        };
        if let Some(length @ ..=4096) = self.as_int(ours).or(self.as_int(theirs)) {
            for index in 0..length {
                if equal != Term::FALSE {
                    let index = self.int(index);
                    let here = agree(self, index);
                    equal = self.and(equal, here);
                }
            }
            return equal;
        }
        let index = self.unused_bound(&[a, b], INTEGER, Range::new(0, 1 << 40));
        let (inside, here) = (self.lt(index, ours), agree(self, index));
        let each = self.implies(inside, here);
        let all = self.forall(index, each);
        self.and(equal, all)
    }
}
