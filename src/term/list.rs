//! Lists: sequences whose length and elements are spelled out.
//!
//! A short list is hash-consed. A long one is a window on a buffer that only grows, so that adding to the end or taking
//! a part copies nothing.

use std::rc::Rc;

use imbl::GenericVector;
use imbl::shared_ptr::RcK;

use super::edits::{Edit, Edited};
use super::{Entry, Node, Op, Range, Sort, SortId, Summary, Term, Terms};

/// Longer lists are not hash-consed, since hashing would cost more than an update.
pub(super) const SHORT: usize = 96;
/// Up to this length, a sequence may be spelled out element by element.
const SPELLED_OUT: usize = 1 << 21;
/// An array that code fills may be longer, since it is not copied.
const DRAFTED: i128 = 1 << 24;
/// What a changed copy of a buffer does not share with it: one path of the tree.
const COPY_BYTES: u64 = 3072;

pub(super) type Buffer = GenericVector<Term, RcK>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Short(SortId, Rc<[Term]>),
    Long(Window),
    Edited(Edited),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    buffer: usize,
    start: u32,
    length: u32,
}

impl Window {
    fn end(self) -> usize {
        (self.start + self.length) as usize
    }
}

/// Of two lists with one stem, the shorter is a prefix of the longer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stem {
    Own(Term),
    Long { buffer: usize, start: u32 },
}

#[derive(Clone, Copy)]
pub enum Elements<'t> {
    Short(&'t [Term]),
    Long(&'t Buffer, Window),
    Edited(&'t Terms, &'t Edited),
}

impl Elements<'_> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Elements::Short(all) => all.len(),
            Elements::Long(_, window) => window.length as usize,
            Elements::Edited(_, edited) => edited.length as usize,
        }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(self, at: usize) -> Option<Term> {
        match self {
            Elements::Short(all) => all.get(at).copied(),
            Elements::Long(buffer, window) => (at < self.len()).then(|| buffer[window.start as usize + at]),
            Elements::Edited(terms, edited) => edited.get(terms, at),
        }
    }

    fn part(self, from: usize, to: usize) -> Vec<Term> {
        match self {
            Elements::Short(all) => all[from..to].to_vec(),
            Elements::Edited(terms, edited) if to - from == self.len() => edited.elements(terms),
            Elements::Edited(..) => (from..to).filter_map(|at| self.get(at)).collect(),
            Elements::Long(buffer, window) => {
                let mut focus = buffer.focus();
                (from..to).map(|at| *focus.index(window.start as usize + at)).collect()
            }
        }
    }

    /// How often the element changes within the range of indexes.
    pub fn changes(self, within: Range) -> usize {
        let within = within.meet(Range::new(0, self.len() as i128 - 1));
        if within.is_empty() {
            return 0;
        }
        self.part(within.lo as usize, within.hi as usize + 1).windows(2).filter(|it| it[0] != it[1]).count()
    }

    pub fn to_vec(self) -> Vec<Term> {
        self.part(0, self.len())
    }
}

/// What holds of all the elements of a list.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    summary: Summary,
    has_no_null: bool,
}

impl Traits {
    fn with(self, other: Traits) -> Traits {
        Traits { summary: self.summary.with(other.summary), has_no_null: self.has_no_null && other.has_no_null }
    }
}

/// A list that is still being written to. It is no term, so its earlier states are kept only by those who copy it.
#[derive(Clone)]
pub struct Draft {
    element: SortId,
    elements: Buffer,
    traits: Traits,
}

impl Draft {
    pub fn get(&self, at: usize) -> Option<Term> {
        self.elements.get(at).copied()
    }

    pub fn len(&self) -> usize {
        self.elements.len()
    }

    pub fn set(&mut self, terms: &Terms, at: usize, value: Term) {
        self.elements[at] = value;
        self.traits = self.traits.with(terms.traits(&[value]));
    }
}

impl Terms {
    /// `sources` are elements or lists.
    pub(super) fn traits(&self, sources: &[Term]) -> Traits {
        Traits {
            summary: self.summarize(sources.iter().copied()),
            has_no_null: sources.iter().all(|&it| self.range(it).lo > 0),
        }
    }

    pub(super) fn list_entry(&self, list: List, element: SortId, traits: Traits) -> Entry {
        let has_no_null = traits.has_no_null && self.sort_of(element) == Sort::Ref;
        let range = if has_no_null { Range::POSITIVE } else { Range::ALL };
        Entry::new(Node::List(list), Sort::Seq(element), range, traits.summary, 0)
    }

    pub fn list(&mut self, element: SortId, elements: impl IntoIterator<Item = Term>) -> Term {
        self.list_of(element, &elements.into_iter().collect::<Vec<_>>())
    }

    pub fn list_of(&mut self, element: SortId, elements: &[Term]) -> Term {
        self.work += elements.len() as u64 / 8;
        if elements.len() > SHORT {
            let buffer = self.buffer_of(elements.iter().copied());
            return self.long_list(element, buffer, self.traits(elements));
        }
        let hash = super::table::hash_list(element, elements);
        let is_it =
            |it: &Node| matches!(it, Node::List(List::Short(sort, all)) if *sort == element && **all == *elements);
        if let Some(known) = self.find(hash, is_it) {
            return known;
        }
        let mut traits = self.traits(elements);
        traits.has_no_null &= !elements.is_empty();
        self.list_bytes += size_of_val(elements) as u64;
        self.insert(hash, self.list_entry(List::Short(element, elements.into()), element, traits))
    }

    pub(super) fn buffer_of(&mut self, elements: impl Iterator<Item = Term>) -> Buffer {
        let buffer: Buffer = elements.collect();
        self.list_bytes += (buffer.len() * size_of::<Term>()) as u64;
        buffer
    }

    pub(super) fn long_list(&mut self, element: SortId, buffer: Buffer, traits: Traits) -> Term {
        let window = Window { buffer: self.buffers.len(), start: 0, length: buffer.len() as u32 };
        self.buffers.push(buffer);
        self.list_bytes += COPY_BYTES;
        self.window(element, window, traits)
    }

    fn window(&mut self, element: SortId, window: Window, traits: Traits) -> Term {
        self.intern(self.list_entry(List::Long(window), element, traits))
    }

    #[inline]
    pub fn as_list(&self, term: Term) -> Option<Elements<'_>> {
        match &self.entry(term)?.node {
            Node::List(List::Short(_, all)) => Some(Elements::Short(all)),
            Node::List(List::Long(window)) => Some(Elements::Long(&self.buffers[window.buffer], *window)),
            Node::List(List::Edited(edited)) => Some(Elements::Edited(self, edited)),
            _ => None,
        }
    }

    pub fn holds_only_integers(&self, term: Term) -> bool {
        self.as_list(term).is_some() && self.is_concrete(term) && matches!(self.element_sort(term), Sort::Int(_))
    }

    fn as_window(&self, list: Term) -> Option<Window> {
        if let Elements::Long(_, window) = self.as_list(list)? { Some(window) } else { None }
    }

    pub fn stem(&self, list: Term) -> Stem {
        self.as_window(list).map_or(Stem::Own(list), |it| Stem::Long { buffer: it.buffer, start: it.start })
    }

    /// A buffer with just the list's elements, which shares what it can.
    pub(super) fn copy_of(&mut self, list: Term) -> Buffer {
        let list = self.flattened(list);
        match self.as_list(list) {
            Some(Elements::Long(buffer, window)) if buffer.len() < 2 * window.length as usize => {
                let (mut copy, dropped) = (buffer.clone(), buffer.len() - window.length as usize);
                while copy.len() > window.end() {
                    copy.pop_back();
                }
                while copy.len() > window.length as usize {
                    copy.pop_front();
                }
                self.work += 16 + dropped as u64 / 8;
                copy
            }
            _ => {
                let elements = self.children(list);
                self.work += elements.len() as u64 / 8;
                self.buffer_of(elements.into_iter())
            }
        }
    }

    /// `None` unless the sequence is a list, and the ends lie in it.
    pub(super) fn sublist(&mut self, list: Term, from: usize, to: usize) -> Option<Term> {
        let elements = self.as_list(list).filter(|it| from < to && to <= it.len())?;
        let element = self.element_id(list);
        Some(match elements {
            // A window is shared, so it must not seem to hold a quantified variable that lies outside it.
            _ if self.is_open(list) => self.list_of(element, &elements.part(from, to)),
            Elements::Long(_, whole) if to - from > SHORT => {
                let part = Window { start: whole.start + from as u32, length: (to - from) as u32, ..whole };
                self.window(element, part, self.traits(&[list]))
            }
            Elements::Edited(..) if to - from > SHORT => {
                let flat = self.flattened(list);
                return self.sublist(flat, from, to);
            }
            _ => self.list_of(element, &elements.part(from, to)),
        })
    }

    /// `None` unless the sequence is a list, and stays short enough to be one.
    pub fn extended(&mut self, list: Term, more: &[Term]) -> Option<Term> {
        let elements = self.as_list(list).filter(|it| it.len() + more.len() <= SPELLED_OUT)?;
        let element = self.element_id(list);
        let window = match elements {
            Elements::Short(front) => return Some(self.list_of(element, &[front, more].concat())),
            Elements::Long(_, window) => window,
            Elements::Edited(..) => {
                let flat = self.flattened(list);
                return self.extended(flat, more);
            }
        };
        self.work += more.len() as u64 / 8;
        let (traits, buffer) = (self.traits(&[list]).with(self.traits(more)), &mut self.buffers[window.buffer]);
        // What another list has added beyond the window serves this one too, if it is the same.
        let present = more.len().min(buffer.len() - window.end());
        if (0..present).all(|at| buffer[window.end() + at] == more[at]) {
            more[present..].iter().for_each(|&it| buffer.push_back(it));
            self.list_bytes += size_of_val(&more[present..]) as u64;
            return Some(self.window(element, Window { length: window.length + more.len() as u32, ..window }, traits));
        }
        let key = (Op::Concat, list, self.list_of(element, more));
        if let Some(&known) = self.derived.get(&key) {
            return Some(known);
        }
        let mut copy = self.copy_of(list);
        copy.extend(more.iter().copied());
        self.list_bytes += size_of_val(more) as u64;
        let joined = self.long_list(element, copy, traits);
        Some(*self.derived.entry(key).or_insert(joined))
    }

    /// `None` unless both are lists, and short enough to be one.
    pub(super) fn joined(&mut self, a: Term, b: Term) -> Option<Term> {
        let (front, back) = (self.as_list(a)?, self.as_list(b)?);
        if front.len() >= back.len() || back.len() <= SHORT {
            return self.extended(a, &back.to_vec());
        } else if front.len() + back.len() > SPELLED_OUT {
            return None;
        } else if let Some(&known) = self.derived.get(&(Op::Concat, a, b)) {
            return Some(known);
        }
        let (front, mut copy) = (front.to_vec(), self.copy_of(b));
        front.iter().rev().for_each(|&it| copy.push_front(it));
        self.work += front.len() as u64 / 8;
        self.list_bytes += size_of_val(&front[..]) as u64;
        let joined = self.long_list(self.element_id(a), copy, self.traits(&[a, b]));
        Some(*self.derived.entry((Op::Concat, a, b)).or_insert(joined))
    }

    /// `None` unless the elements can be spelled out, and `at` is among them.
    pub fn draft(&mut self, sequence: Term, at: usize) -> Option<Draft> {
        let element = self.element_id(sequence);
        if let Some((Op::Fill(_), [length, filler, _])) = self.op(sequence) {
            let length = self.as_int(length).filter(|&it| (at as i128) < it && it <= DRAFTED)? as usize;
            self.work += length as u64 / 8;
            let elements = self.buffer_of(std::iter::repeat_n(filler, length));
            return Some(Draft { element, elements, traits: self.traits(&[filler]) });
        }
        let elements = match self.as_list(sequence).filter(|it| at < it.len())? {
            Elements::Short(all) => all.iter().copied().collect(),
            _ => self.copy_of(sequence),
        };
        Some(Draft { element, elements, traits: self.traits(&[sequence]) })
    }

    pub fn finish(&mut self, draft: &Draft) -> Term {
        if draft.len() <= SHORT {
            return self.list(draft.element, draft.elements.iter().copied());
        }
        self.long_list(draft.element, draft.elements.clone(), draft.traits)
    }

    /// `None` where there could be no draft.
    pub(super) fn with_element(&mut self, sequence: Term, at: usize, value: Term) -> Option<Term> {
        if self.as_list(sequence).is_some() {
            return self.edited(sequence, Edit::Set, at, value);
        }
        let mut draft = self.draft(sequence, at)?;
        draft.set(self, at, value);
        Some(self.finish(&draft))
    }
}
