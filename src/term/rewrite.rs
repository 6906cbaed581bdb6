//! Giving unknowns their values, and rebuilding the terms that hold them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Func, NONE, Node, Op, Sort, Term, Terms};

impl Terms {
    /// The constructor for `op`.
    pub fn apply(&mut self, op: Op, [a, b, c]: [Term; 3]) -> Term {
        match op {
            Op::Not => self.not(a),
            Op::And => self.and(a, b),
            Op::Or => self.or(a, b),
            Op::Ite => self.ite(a, b, c),
            Op::Eq => self.eq(a, b),
            Op::Forall => self.forall(a, b),
            Op::Le => self.le(a, b),
            Op::Add => self.add(a, b),
            Op::Mul => self.mul(a, b),
            Op::Div => self.div(a, b),
            Op::Rem => self.rem(a, b),
            Op::Wrap(width) => self.wrap(a, width),
            Op::Shl => self.shl(a, b),
            Op::Shr => self.shr(a, b),
            Op::BitAnd | Op::BitOr | Op::BitXor => self.bitwise(op, a, b),
            Op::FloatAdd | Op::FloatSub | Op::FloatMul | Op::FloatDiv | Op::FloatRem => self.float_op(op, a, b),
            Op::FloatNeg => self.float_neg(a),
            Op::FloatLt | Op::FloatLe | Op::FloatEq => self.float_compare(op, a, b),
            Op::ToFloat => self.round_to(a, Sort::Float),
            Op::ToDouble => self.round_to(a, Sort::Double),
            Op::Truncate(width) => self.truncate(a, width),
            Op::ToReal => self.exact(a),
            Op::RealAdd | Op::RealMul | Op::RealDiv | Op::RealLe => self.real_op(op, a, b),
            Op::Len => self.len(a),
            Op::At => self.at(a, b),
            Op::Slice => self.slice(a, b, c),
            Op::Concat => self.concat(a, b),
            Op::Update => self.update(a, b, c),
            Op::Fill(element) => self.fill(element, a, b),
            Op::Has => self.has(a, b),
            Op::Get => self.get(a, b),
            Op::Put | Op::Remove | Op::Union | Op::Intersect | Op::Subtract => {
                self.map_op(op, &[a, b, c][..op.arity()])
            }
            Op::Size => self.size(a),
        }
    }

    /// Gives a variable or an application its value, which must not depend on it.
    pub fn define(&mut self, unknown: Term, value: Term) {
        self.entries[unknown.0 as usize].definition = value;
    }

    #[inline]
    pub fn definition(&self, unknown: Term) -> Option<Term> {
        Some(self.entry(unknown)?.definition).filter(|&it| it != NONE)
    }

    /// As `define`, for `func` applied to `argument`. Says whether that is a constant, and there was room for it.
    pub fn define_attribute(&mut self, func: Func, argument: Term, value: Term) -> bool {
        if !self.is_concrete(value) || self.attribute(argument).is_some_and(|it| it.0 != func) {
            return false;
        }
        if let Some(application) = self.find_app(super::table::hash_app(func, &[argument]), func, &[argument]) {
            self.define(application, value);
        }
        let entry = &mut self.entries[argument.0 as usize];
        (entry.attribute_func, entry.attribute) = (func, value);
        true
    }

    #[inline]
    pub fn attribute(&self, argument: Term) -> Option<(Func, Term)> {
        self.entry(argument).filter(|it| it.attribute != NONE).map(|it| (it.attribute_func, it.attribute))
    }

    #[inline]
    pub(super) fn attribute_of(&self, func: Func, arguments: &[Term]) -> Option<Term> {
        let [only] = arguments else { return None };
        self.attribute(*only).filter(|it| it.0 == func).map(|it| it.1)
    }

    /// Replaces the defined unknowns made since `mark`.
    #[inline]
    pub fn resolve(&mut self, term: Term, mark: u32) -> Term {
        if self.summary(term).newest < mark.max(2) {
            term
        } else {
            self.resolve_sharing(term, mark, &mut FxHashMap::default())
        }
    }

    /// As `resolve`, where `done` holds results that are still current.
    pub fn resolve_sharing(&mut self, term: Term, mark: u32, done: &mut FxHashMap<Term, Term>) -> Term {
        if self.summary(term).newest < mark.max(2) {
            return term;
        }
        if let Some(value) = self.definition(term) {
            let value = self.resolve_sharing(value, mark, done);
            self.define(term, value);
            return value;
        }
        if self.is_var(term) {
            return term;
        }
        if let Some(&known) = done.get(&term) {
            return known;
        }
        let children = self.children(term);
        self.work += 1 + children.len() as u64 / 8;
        let resolved: Vec<Term> = children.iter().map(|&child| self.resolve_sharing(child, mark, done)).collect();
        let mut result = term;
        if resolved != children {
            result = self.rebuild(term, resolved);
            result = self.definition(result).map_or(result, |value| self.resolve_sharing(value, mark, done));
        }
        done.insert(term, result);
        result
    }

    pub(super) fn rebuild(&mut self, term: Term, children: Vec<Term>) -> Term {
        match self.node(term) {
            Node::App(func, arguments) => {
                // A bound on age was found for the earlier arguments, and holds of others only if they are no younger.
                let is_no_younger = |(old, new): (&Term, &Term)| {
                    self.sort(*old) != Sort::Ref || self.range(*new).hi <= self.range(*old).hi
                };
                let keeps =
                    matches!(self.sort(term), Sort::Int(_)) || arguments.iter().zip(&children).all(is_no_younger);
                let range = self.range(term);
                self.raw_app(func, &children, if keeps { range } else { super::Range { hi: i128::MAX, ..range } })
            }
            Node::Op(op, mut operands) => {
                operands[..children.len()].copy_from_slice(&children);
                self.apply(op, operands)
            }
            _ => self.list_of(self.element_id(term), &children),
        }
    }

    /// `term` with `value` for a quantified variable. The value must lie in the variable's range.
    pub fn substitute(&mut self, term: Term, variable: Term, value: Term) -> Term {
        self.replace(term, self.summary(variable).free, Some(value), &mut FxHashMap::default())
    }

    fn replace(&mut self, term: Term, level: u64, value: Option<Term>, done: &mut FxHashMap<Term, Term>) -> Term {
        if self.summary(term).free & level == 0 {
            return term;
        }
        if matches!(self.node(term), Node::Bound(..)) {
            return value.unwrap_or(term);
        }
        done.get(&term).copied().unwrap_or_else(|| {
            self.work += 1;
            let children =
                self.children(term).into_iter().map(|child| self.replace(child, level, value, done)).collect();
            let result = self.rebuild(term, children);
            *done.entry(term).or_insert(self.definition(result).unwrap_or(result))
        })
    }

    /// `term` with `value` in place of an unknown, which stays undefined.
    pub fn supposing(&mut self, term: Term, unknown: Term, value: Term, done: &mut FxHashMap<Term, Term>) -> Term {
        if term == unknown
            || self.summary(term).newest < unknown.id().min(self.summary(unknown).newest)
            || self.is_var(term)
        {
            return if term == unknown { value } else { term };
        }
        done.get(&term).copied().unwrap_or_else(|| {
            self.work += 1;
            let children = self.children(term);
            let changed: Vec<Term> =
                children.iter().map(|&child| self.supposing(child, unknown, value, done)).collect();
            let result = if changed == children { term } else { self.rebuild(term, changed) };
            *done.entry(term).or_insert(result)
        })
    }

    /// An equation inside `term` that holds for just one value of the quantified variable, and that value.
    pub fn point_test(&mut self, term: Term, variable: Term) -> Option<(Term, Term)> {
        let (level, mut pending, mut seen) = (self.summary(variable).free, vec![term], FxHashSet::default());
        while let Some(next) = pending.pop() {
            if self.summary(next).free & level == 0 || self.as_op(next, Op::Forall).is_some() || !seen.insert(next) {
                continue;
            }
            if let Some([a, b, _]) = self.as_op(next, Op::Eq).filter(|it| matches!(self.sort(it[0]), Sort::Int(_)))
                && let Some((_, value)) = self.isolate(a, b, |_, it| it == variable)
                && self.summary(value).free & level == 0
            {
                return Some((next, value));
            }
            pending.extend(self.children(next));
        }
        None
    }

    /// `term` where such a test fails.
    pub fn without_test(&mut self, term: Term, test: Term) -> Term {
        self.replace(term, self.summary(test).free, None, &mut [(test, Term::FALSE)].into_iter().collect())
    }

    pub fn has_more_parts(&self, term: Term, limit: usize) -> bool {
        let count = std::cell::Cell::new(0);
        self.holds(term, 0, |_| count.replace(count.get() + 1) >= limit)
    }

    /// Whether `term` holds an unknown that passes `test`, among those made since `mark`.
    pub fn holds(&self, term: Term, mark: u32, test: impl Fn(Term) -> bool) -> bool {
        let (mut pending, mut seen) = (vec![term], FxHashSet::default());
        while let Some(next) = pending.pop() {
            if self.summary(next).newest >= mark && seen.insert(next) {
                if test(next) {
                    return true;
                }
                pending.extend(self.children(next));
            }
        }
        false
    }
}
