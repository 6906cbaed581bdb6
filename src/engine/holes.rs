//! Holes: the unknowns that a call leaves, which its postcondition may still fill in.
//!
//! Only the path of the call knows a hole, so a hole can be defined once and for all. The
//! postcondition then costs no fact and no query. Filling a hole is never more than assuming an
//! equation, and anything that does not fit a pattern here is assumed as it stands.

use rustc_hash::FxHashSet;

use super::objects::UNSEEN_PER_CALL;
use super::{Engine, Run};
use crate::model::Type;
use crate::term::{Node, Op, Range, Sort, Term, Width};

#[derive(Clone, Default)]
pub(super) struct Holes {
    /// No hole of any call in progress is older. `None` when there is no such call.
    outermost: Option<u32>,
    /// No hole of the innermost call is older.
    pub mark: u32,
    open: FxHashSet<Term>,
    /// Endless sequences of unknown elements. A sequence hole is a slice of one.
    supplies: FxHashSet<Term>,
    /// Objects of which nothing was known before the call, so that their fields are holes too.
    objects: Vec<Term>,
    /// The version of the heap after the call, if that is new.
    pub version: Option<Term>,
    next_fresh: u64,
    defined_applications: Vec<Term>,
}

impl Holes {
    /// From now on every value that is read is brought up to date.
    pub fn keep_all_current(&mut self) {
        self.outermost = Some(0);
    }
}

impl Engine<'_> {
    /// `term`, with the holes that have been filled since it was made.
    pub fn current(&mut self, term: Term) -> Term {
        self.holes.outermost.map_or(term, |mark| self.terms.resolve(term, mark))
    }

    /// Runs the part of a call in which holes are made and filled. `object` is the one it constructs.
    pub fn with_holes<T>(&mut self, object: Option<Term>, action: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        let mark = self.terms.mark();
        let outermost = Some(self.holes.outermost.unwrap_or(mark));
        let inner = Holes {
            outermost,
            mark,
            objects: object.into_iter().collect(),
            next_fresh: self.terms.horizon + 1,
            ..Holes::default()
        };
        let around = std::mem::replace(&mut self.holes, inner);
        self.terms.horizon += UNSEEN_PER_CALL;
        let done = action(self);
        for application in std::mem::replace(&mut self.holes, around).defined_applications {
            self.terms.resolve(application, mark);
        }
        done
    }

    /// Runs `action` where nothing may be filled in, since what it assumes is about older things.
    pub fn without_holes<T>(&mut self, action: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        let none = Holes { outermost: self.holes.outermost, mark: u32::MAX, ..Holes::default() };
        let around = std::mem::replace(&mut self.holes, none);
        let done = action(self);
        self.holes = around;
        done
    }

    pub fn hole(&mut self, sort: Sort, range: Range) -> Term {
        if !self.spec.binders.is_empty() {
            return self.unknown(sort, range);
        }
        if let Sort::Seq(_) = sort {
            let (supply, length) = (self.supply(sort), self.hole(Sort::Int(Width::Signed(32)), Range::LENGTH));
            return self.terms.slice(supply, Term::ZERO, length);
        }
        let hole = self.terms.var(sort, range);
        self.holes.open.insert(hole);
        hole
    }

    /// A sequence that most likely gets its value as a whole. If not, `open_up` makes it an ordinary hole.
    pub fn whole_hole(&mut self, sort: Sort) -> Term {
        let hole = self.terms.var(sort, Range::ALL);
        self.holes.open.insert(hole);
        hole
    }

    /// A hole of an erased type.
    pub fn hole_of(&mut self, ty: &Type, non_null: bool) -> Term {
        let sort = self.sort(ty);
        let hole = self.hole(sort, if non_null && sort == Sort::Ref { Range::POSITIVE } else { Range::ALL });
        self.set_bound(hole, ty);
        hole
    }

    pub fn supply(&mut self, sort: Sort) -> Term {
        let supply = self.terms.var(sort, Range::ALL);
        self.holes.supplies.insert(supply);
        supply
    }

    pub fn is_supply(&self, term: Term) -> bool {
        self.holes.supplies.contains(&term) && self.terms.definition(term).is_none()
    }

    pub fn is_open_var(&self, term: Term) -> bool {
        self.holes.open.contains(&term)
    }

    /// The object or version that makes this application a hole, if it is one.
    fn owner(&self, term: Term) -> Option<Term> {
        let Node::App(_, arguments) = self.terms.node(term) else { return None };
        let is_new =
            |it: &Term| self.holes.objects.contains(it) || (self.is_open_var(*it) && self.terms.sort(*it) == Sort::Ref);
        let is_unseen =
            term.id() >= self.holes.mark && !self.terms.is_open(term) && self.terms.definition(term).is_none();
        let by_version =
            || self.holes.version.filter(|version| arguments.first() == Some(version) && arguments.len() > 1);
        match arguments[..] {
            [object] if is_unseen => Some(object).filter(is_new),
            _ if is_unseen && arguments.iter().all(|&it| self.terms.is_concrete(it)) => {
                arguments.iter().copied().find(|it| *it != Term::NULL && is_new(it)).or_else(by_version)
            }
            _ => None,
        }
    }

    pub fn is_hole(&self, term: Term) -> bool {
        self.spec.binders.is_empty() && (self.is_open_var(term) || self.owner(term).is_some())
    }

    /// Whether `hole` can be defined in terms of `values`.
    pub fn can_fill(&self, hole: Term, values: &[Term]) -> bool {
        let owner = self.owner(hole);
        // Another reference that is still open could yet turn out to be the owner itself.
        let may_be_owner = |it: Term| {
            owner.is_some_and(|owner| it != owner) && self.is_open_var(it) && self.terms.sort(it) == Sort::Ref
        };
        let is_cyclic = |&value: &Term| {
            let is_itself_a_hole = self.is_open_var(value);
            self.terms.is_open(value)
                || self.terms.holds(value, self.holes.mark, |it| it == hole || (!is_itself_a_hole && may_be_owner(it)))
        };
        !values.iter().any(is_cyclic)
    }

    pub fn fill(&mut self, hole: Term, value: Term) {
        let Some(owner) = self.owner(hole) else {
            self.holes.open.remove(&hole);
            return self.terms.define(hole, value);
        };
        // Once it has a field, the object can no longer be replaced by another.
        if self.holes.open.remove(&owner) {
            self.holes.objects.push(owner);
        }
        let path = self.path();
        // The solver must hear of the definition wherever it could meet the application under another name.
        let mentioned =
            self.terms.children(hole).into_iter().find(|&it| self.terms.sort(it) == Sort::Ref).unwrap_or(Term::NULL);
        self.define_for(mentioned, hole, value, path);
        self.holes.defined_applications.push(hole);
    }

    /// A new hole like `hole`, within `range`.
    pub fn twin(&mut self, hole: Term, range: Range) -> Term {
        let twin = self.hole(self.terms.sort(hole), range.meet(self.terms.range(hole)));
        self.copy_class(hole, twin);
        twin
    }

    /// Where `guard` holds, the endless sequence has `elements` from `start` on.
    pub fn fill_window(&mut self, supply: Term, start: Term, elements: Term, guard: Term) -> bool {
        let is_usable = self.is_supply(supply)
            && self.terms.range(start).lo >= 0
            && self.can_fill(supply, &[start, elements, guard]);
        if !is_usable {
            return false;
        }
        let sort = self.terms.sort(supply);
        let (earlier, later) = (self.supply(sort), self.supply(sort));
        let front = self.terms.slice(earlier, Term::ZERO, start);
        let known = self.terms.concat(front, elements);
        let filled = self.terms.concat(known, later);
        let otherwise = if guard == Term::TRUE { filled } else { self.supply(sort) };
        let value = self.terms.ite(guard, filled, otherwise);
        self.terms.define(supply, value);
        true
    }

    /// Makes the hole a new object, or else an unknown one that is younger than `horizon`.
    pub fn fill_fresh(&mut self, hole: Term, horizon: u64) {
        // Two fresh results may be one object, so only the first of a kind gets a number of its own.
        let is_first = self
            .holes
            .objects
            .iter()
            .all(|&other| self.terms.range(other).hi <= horizon.into() || self.classes_differ(hole, other));
        let object = match is_first && self.holes.next_fresh > horizon {
            true => {
                let object = self.terms.reference(self.holes.next_fresh);
                self.holes.next_fresh += 1;
                self.holes.objects.push(object);
                self.copy_class(hole, object);
                object
            }
            false => self.twin(hole, Range { lo: i128::from(horizon) + 1, ..Range::ALL }),
        };
        self.fill(hole, object);
    }

    /// If `term` reads from a sequence that is a hole as a whole, gives that a length and a supply.
    pub fn open_up(&mut self, term: Term) -> bool {
        let source = self
            .terms
            .op(term)
            .filter(|(op, _)| matches!(op, Op::Len | Op::At | Op::Slice))
            .map(|(_, operands)| operands[0]);
        let Some(source) = source.filter(|&source| self.is_hole(source)) else { return false };
        let hole = self.hole(self.terms.sort(source), Range::ALL);
        self.fill(source, hole);
        true
    }
}
