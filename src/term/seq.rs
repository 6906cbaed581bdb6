//! Sequences, as persistent values with lazy reads.
//!
//! Lengths and elements are pushed down through the constructors until they meet a list or an
//! unknown, so the solver needs no theory of sequences. An unknown has an element at every index,
//! and a slice of it is as long as its ends say.

use imbl::Vector;

use super::integer::INTEGER;
use super::{Entry, Node, Op, Range, Sort, SortId, Term, Terms};

/// Longer lists are not hash-consed, since hashing would cost more than an update.
const SHORT: usize = 96;
/// Up to this length, a sequence may be spelled out element by element.
const SPELLED_OUT: i128 = 1 << 21;

impl Terms {
    pub fn list(&mut self, element: SortId, elements: impl IntoIterator<Item = Term>) -> Term {
        let elements: Vec<Term> = elements.into_iter().collect();
        self.work += elements.len() as u64 / 8;
        let key = (element, elements);
        if let Some(&known) = self.short_lists.get(&key) {
            return known;
        }
        let list = self.long_list(element, key.1.iter().copied().collect(), &key.1);
        if key.1.len() <= SHORT {
            self.short_lists.insert(key, list);
        }
        list
    }

    /// `sources` hold all that it does.
    fn long_list(&mut self, element: SortId, elements: Vector<Term>, sources: &[Term]) -> Term {
        let has_no_null = self.sort_of(element) == Sort::Ref
            && !elements.is_empty()
            && sources.iter().all(|&it| self.range(it).lo > 0);
        let (range, summary) =
            (if has_no_null { Range::POSITIVE } else { Range::ALL }, self.summarize(sources.iter().copied()));
        self.lists.push(elements);
        let node = Node::List(self.lists.len() as u32 - 1);
        self.push(Entry { node, sort: Sort::Seq(element), range, summary, constants: 0 })
    }

    /// A list made by changing `sources`, which between them hold all that it does.
    fn derived_list(&mut self, elements: Vector<Term>, sources: &[Term]) -> Term {
        let element = self.element_id(sources[0]);
        // Each version keeps a path of the tree alive.
        self.work += 16;
        if elements.len() <= SHORT { self.list(element, elements) } else { self.long_list(element, elements, sources) }
    }

    /// Of two lists with one stem, the shorter is a prefix of the longer.
    pub fn stem(&self, list: Term) -> Term {
        self.stems.get(&list).copied().unwrap_or(list)
    }

    pub fn as_list(&self, term: Term) -> Option<&Vector<Term>> {
        if let Node::List(list) = self.entry(term)?.node { Some(&self.lists[list as usize]) } else { None }
    }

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
        let node = Node::Op(read, [container, key, Term::FALSE]);
        if let Some(&known) = self.table.get(&node) {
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
        self.table.insert(node, value);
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
            if let Some(&element) = self.as_int(index).and_then(|index| list.get(usize::try_from(index).ok()?)) {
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
        fn search(terms: &mut Terms, elements: &[Term], first: usize, index: Term) -> Term {
            if let [only] = elements {
                return *only;
            }
            let (low, high) = elements.split_at(elements.len() / 2);
            let middle = terms.int((first + low.len()) as i128);
            match terms.lt(index, middle) {
                Term::TRUE => search(terms, low, first, index),
                Term::FALSE => search(terms, high, first + low.len(), index),
                test => {
                    let (low, high) = (search(terms, low, first, index), search(terms, high, first + low.len(), index));
                    terms.ite(test, low, high)
                }
            }
        }
        let elements = self.children(list);
        search(self, &elements, 0, index)
    }

    /// From `from` up to, not including, `to`. Means nothing outside the bounds.
    pub fn slice(&mut self, sequence: Term, from: Term, to: Term) -> Term {
        if from == to {
            return self.list(self.element_id(sequence), []);
        }
        if from == Term::ZERO && self.len(sequence) == to {
            return sequence;
        }
        let ends = self.as_int(from).zip(self.as_int(to));
        if let (Some(list), Some((from, to))) = (self.as_list(sequence), ends)
            && 0 <= from
            && from < to
            && to <= list.len() as i128
        {
            let (from, to) = (from as usize, to as usize);
            if list.len() - (to - from) > to - from {
                let kept: Vec<Term> = (from..to).map(|at| list[at]).collect();
                return self.list(self.element_id(sequence), kept);
            }
            let mut kept = list.clone();
            let dropped = list.len() - (to - from);
            while kept.len() > to {
                kept.pop_back();
            }
            while kept.len() > to - from {
                kept.pop_front();
            }
            self.work += dropped as u64 / 8;
            let kept = self.derived_list(kept, &[sequence]);
            // The start of a list is found in the same index.
            if from == 0 && to > SHORT {
                let stem = self.stem(sequence);
                self.tips.entry(stem).or_insert(sequence);
                self.stems.insert(kept, stem);
            }
            return kept;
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
            (Some(front), Some(back)) if (front.len() + back.len()) as i128 <= SPELLED_OUT => {
                let (node, is_long) = (Node::Op(Op::Concat, [a, b, Term::FALSE]), front.len() > SHORT);
                if let Some(&known) = self.table.get(&node).filter(|_| is_long) {
                    return Some(known);
                }
                let copied = front.len().min(back.len());
                let mut joined = if front.len() >= back.len() { front.clone() } else { back.clone() };
                match front.len() >= back.len() {
                    true => joined.extend(back.iter().copied()),
                    false => front.iter().rev().for_each(|&element| joined.push_front(element)),
                }
                self.work += copied as u64 / 8;
                let (joined, stem) = (self.derived_list(joined, &[a, b]), self.stem(a));
                if is_long {
                    self.table.insert(node, joined);
                    if *self.tips.entry(stem).or_insert(a) == a {
                        self.tips.insert(stem, joined);
                        self.stems.insert(joined, stem);
                    }
                }
                Some(joined)
            }
            _ => match (self.as_op(a, Op::Slice)?, self.as_op(b, Op::Slice)?) {
                ([inner, from, middle], [other, next, to]) if inner == other && middle == next => {
                    Some(self.slice(inner, from, to))
                }
                _ => None,
            },
        }
    }

    /// Means nothing for an index out of bounds.
    pub fn update(&mut self, mut sequence: Term, index: Term, value: Term) -> Term {
        let position = self.as_int(index).and_then(|index| usize::try_from(index).ok());
        if let (Some((Op::Fill(element), [length, filler, _])), Some(_)) = (self.op(sequence), position)
            && let Some(length @ 0..=SPELLED_OUT) = self.as_int(length)
        {
            sequence = self.list(element, vec![filler; length as usize]);
        }
        match (self.as_list(sequence), position) {
            (Some(list), Some(at)) if at < list.len() => self.derived_list(list.update(at, value), &[sequence, value]),
            _ => {
                let overwritten = self.as_op(sequence, Op::Update).filter(|earlier| earlier[1] == index);
                self.sequence(Op::Update, &[overwritten.map_or(sequence, |earlier| earlier[0]), index, value])
            }
        }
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
                ours.iter().copied().zip(theirs.iter().copied()).filter(|(a, b)| a != b).collect();
            self.work += ours.len() as u64 / 8;
            let equal: Vec<Term> = differing.into_iter().map(|(a, b)| self.eq(a, b)).collect();
            return self.all(equal);
        }
        // An equation that does not fold stays whole, since it may define one side.
        let lengths = (self.len(a), self.len(b));
        let is_worth_trying = self.as_int(lengths.0).is_some() && self.as_int(lengths.1).is_some();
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
