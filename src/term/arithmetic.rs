//! What is true of products, quotients and bit operations, said in linear arithmetic.
//!
//! A query that leaves those operations unknown and has these lemmas is one that Z3 always decides soon.

use rustc_hash::FxHashSet;

use super::{Op, Term, Terms, Width};

const MAX_OPERATIONS: usize = 48;
/// With no more products or remainders than this, any two are compared. Otherwise only those with a common operand.
const FEW: usize = 5;
const MAX_COMPARED: usize = 16;

/// An operation with its two operands.
type Operation = (Term, Term, Term);

#[derive(Default)]
struct Lemmas {
    all: Vec<Term>,
    pending: Vec<Term>,
    products: Vec<Operation>,
    remainders: Vec<Operation>,
    conjunctions: Vec<Operation>,
}

impl Terms {
    /// Each is true for all values of the unknowns.
    pub fn arithmetic_lemmas(&mut self, assertions: &[Term]) -> Vec<Term> {
        let mut found = Lemmas { pending: assertions.to_vec(), ..Lemmas::default() };
        let (mut seen, mut operations) = (FxHashSet::default(), 0);
        // Those of the query come first, and those that lemmas bring in after them.
        let mut next = 0;
        while let Some(&term) = found.pending.get(next).filter(|_| operations < MAX_OPERATIONS) {
            next += 1;
            if self.is_concrete(term) || !seen.insert(term) {
                continue;
            }
            found.pending.extend(self.children(term));
            let Some((op, [a, b, _])) = self.op(term).filter(|_| !self.is_open(term)) else { continue };
            match op {
                Op::Mul if self.as_int(a).is_none() => self.about_product((term, a, b), &mut found),
                Op::Div | Op::Rem if self.as_int(b).is_none() => self.about_division((term, a, b), op, &mut found),
                Op::BitAnd | Op::BitOr | Op::BitXor => self.about_bits((term, a, b), op, &mut found),
                _ => continue,
            }
            operations += 1;
        }
        self.compare_products(&mut found);
        self.compare_remainders(&mut found);
        found.all.retain(|&it| it != Term::TRUE);
        found.all
    }

    /// Whether any holds a product, a quotient or a remainder of unknown integers.
    pub fn has_product(&self, assertions: &[Term]) -> bool {
        let is_hard = |term| match self.op(term) {
            Some((Op::Mul, [factor, ..]) | (Op::Div | Op::Rem, [_, factor, _])) => self.as_int(factor).is_none(),
            _ => false,
        };
        assertions.iter().any(|&it| self.holds(it, 1, is_hard))
    }

    fn rule<const N: usize>(&mut self, given: [Term; N], follows: Term) -> Term {
        let given = self.all(given);
        self.implies(given, follows)
    }

    /// The sign of `(a - step) * b`, where `product` is `a * b`.
    fn signs(&mut self, (product, a, b): Operation, step: i128) -> Term {
        let (a, factor) = (self.offset(a, -step), self.int(-step));
        let change = self.mul(factor, b);
        let product = self.add(product, change);
        let [a, b, product] = [a, b, product].map(|it| [self.le(Term::ZERO, it), self.le(it, Term::ZERO)]);
        let rules = [(0, 0, 0), (1, 1, 0), (0, 1, 1), (1, 0, 1)].map(|(x, y, z)| self.rule([a[x], b[y]], product[z]));
        self.all(rules)
    }

    fn about_product(&mut self, (product, a, b): Operation, found: &mut Lemmas) {
        found.products.push((product, a, b));
        for (a, b) in [(a, b), (b, a)] {
            found.all.extend([-1, 0, 1, 2].map(|step| self.signs((product, a, b), step)));
            let expanded = match self.op(a) {
                Some((Op::Add, [x, y, _])) => {
                    let (x, y) = (self.mul(x, b), self.mul(y, b));
                    self.add(x, y)
                }
                Some((Op::Mul, [factor, x, _])) if self.as_int(factor).is_some() => {
                    let x = self.mul(x, b);
                    self.mul(factor, x)
                }
                _ => continue,
            };
            found.all.push(self.eq(product, expanded));
            found.pending.push(expanded);
        }
    }

    fn about_division(&mut self, (term, a, b): Operation, op: Op, found: &mut Lemmas) {
        let (quotient, rest) = (self.div(a, b), self.rem(a, b));
        if op == Op::Div && rest != term && self.as_op(rest, Op::Rem).is_some() {
            return found.pending.push(rest);
        }
        found.remainders.push((rest, a, b));
        let (whole, divides) = (self.mul(quotient, b), self.ne(b, Term::ZERO));
        found.pending.push(whole);
        let (sum, is_positive, negated) = (self.add(whole, rest), self.lt(Term::ZERO, b), self.neg(b));
        let size = self.ite(is_positive, b, negated);
        let (is_natural, opposite) = (self.le(Term::ZERO, a), self.neg(rest));
        let [up, down] = [rest, opposite].map(|it| self.between(Term::ZERO, it, size));
        let laws = [self.eq(a, sum), self.ite(is_natural, up, down)];
        found.all.extend(laws.map(|it| self.implies(divides, it)));
        // Euclid's step.
        if let Some([x, y, _]) = self.as_op(a, Op::Rem) {
            let (of_x, of_y) = (self.rem(x, b), self.rem(y, b));
            let given = [is_positive, self.le(Term::ZERO, x), self.lt(Term::ZERO, y), self.eq(of_y, Term::ZERO)];
            let follows = self.eq(rest, of_x);
            found.all.push(self.rule(given, follows));
        }
        if let Some([x, y, _]) = self.as_op(a, Op::Mul) {
            for factor in [x, y] {
                let of_factor = self.rem(factor, b);
                let (given, follows) = ([divides, self.eq(of_factor, Term::ZERO)], self.eq(rest, Term::ZERO));
                found.all.push(self.rule(given, follows));
                found.pending.push(of_factor);
            }
        }
    }

    fn compare_products(&mut self, found: &mut Lemmas) {
        let products = &found.products[..found.products.len().min(MAX_COMPARED)];
        for (at, &(first, a, b)) in products.iter().enumerate() {
            for &(second, x, y) in &products[..at] {
                let (are_swapped, are_equal) = ([self.eq(a, y), self.eq(b, x)], self.eq(first, second));
                found.all.push(self.rule(are_swapped, are_equal));
                for (a, b, x, y) in [(a, b, x, y), (a, b, y, x), (b, a, x, y), (b, a, y, x)] {
                    if b == y || products.len() <= FEW {
                        let (is_common, difference) = (self.eq(b, y), (self.sub(first, second), self.sub(a, x), b));
                        let signs = [-2, -1, 0, 1, 2].map(|step| self.signs(difference, step));
                        found.all.extend(signs.map(|it| self.implies(is_common, it)));
                    }
                }
            }
        }
    }

    /// What divides two numbers divides their sum and their difference.
    fn compare_remainders(&mut self, found: &mut Lemmas) {
        let all = &found.remainders[..found.remainders.len().min(MAX_COMPARED)];
        for (at, &(first, a, divisor)) in all.iter().enumerate() {
            for &(second, b, _) in all[..at].iter().filter(|it| it.2 == divisor) {
                for &(third, c, _) in all.iter().filter(|it| it.2 == divisor && it.0 != first && it.0 != second) {
                    let ways = [self.add(a, b), self.sub(a, b), self.sub(b, a)].map(|it| self.eq(c, it));
                    let [first, second, third] = [first, second, third].map(|it| self.eq(it, Term::ZERO));
                    let given = [self.any(ways), self.ne(divisor, Term::ZERO), first, second];
                    found.all.push(self.rule(given, third));
                }
            }
        }
    }

    /// How many of its lowest bits are sure to be zero, up to 64.
    fn zero_bits(&self, term: Term, depth: u32) -> u32 {
        if let Some(value) = self.as_int(term) {
            return value.trailing_zeros().min(64);
        }
        let Some((op, [a, b, c])) = self.op(term).filter(|_| depth > 0) else { return 0 };
        let of = |it| self.zero_bits(it, depth - 1);
        match op {
            Op::Mul => (of(a) + of(b)).min(64),
            Op::BitAnd => of(a).max(of(b)),
            Op::Add | Op::BitOr | Op::BitXor => of(a).min(of(b)),
            Op::Ite => of(b).min(of(c)),
            Op::Wrap(_) | Op::Shl => of(a),
            _ => 0,
        }
    }

    /// `a & mask`, from the runs of ones in the mask.
    fn masked(&mut self, a: Term, mask: i128) -> Term {
        if mask < 0 {
            let others = self.masked(a, !mask);
            return self.sub(a, others);
        }
        let mut sum = Term::ZERO;
        for bit in (1..=64).filter(|bit| (mask >> bit & 1) != (mask >> (bit - 1) & 1)) {
            let low = self.wrap(a, Width::Unsigned(bit));
            sum = if mask >> bit & 1 == 0 { self.add(sum, low) } else { self.sub(sum, low) };
        }
        sum
    }

    fn about_bits(&mut self, (term, a, b): Operation, op: Op, found: &mut Lemmas) {
        let both = self.bitwise(Op::BitAnd, a, b);
        if op != Op::BitAnd {
            let (sum, factor) = (self.add(a, b), self.int(if op == Op::BitOr { -1 } else { -2 }));
            let shared = self.mul(factor, both);
            let value = self.add(sum, shared);
            found.all.push(self.eq(term, value));
            return found.pending.push(both);
        }
        if let Some(mask) = self.as_int(b).filter(|it| it.unsigned_abs() < 1 << 64) {
            let value = self.masked(a, mask);
            return found.all.push(self.eq(term, value));
        }
        let [is_zero, sum] = [self.eq(term, Term::ZERO), self.add(a, b)];
        let (minus_one, are_equal, is_first) = (self.int(-1), self.eq(a, b), self.eq(term, a));
        let are_opposite = self.eq(sum, minus_one);
        found.all.extend([self.implies(are_equal, is_first), self.implies(are_opposite, is_zero)]);
        // Operands are ordered by their age, so equal ones may have changed places.
        for &(other, x, y) in found.conjunctions.iter().take(MAX_COMPARED) {
            let (are_swapped, is_same) = ([self.eq(a, y), self.eq(b, x)], self.eq(term, other));
            found.all.push(self.rule(are_swapped, is_same));
        }
        found.conjunctions.push((term, a, b));
        for (a, b) in [(a, b), (b, a)] {
            let (is_natural, limit) = (self.le(Term::ZERO, a), self.offset(a, 1));
            let is_part = self.between(Term::ZERO, term, limit);
            let (negatives, is_below) = ([a, b].map(|it| self.lt(it, Term::ZERO)), self.le(term, a));
            let room = self.int(1 << self.zero_bits(b, 8));
            let fits = self.between(Term::ZERO, a, room);
            // With a negative operand, `a | b` is negative too.
            let either = self.lt(sum, term);
            found.all.extend([
                self.implies(is_natural, is_part),
                self.rule(negatives, is_below),
                self.implies(fits, is_zero),
                self.implies(negatives[0], either),
            ]);
        }
    }
}
