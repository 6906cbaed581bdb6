//! Whether linear inequalities over integers contradict each other, by Fourier and Motzkin's elimination.

use num_integer::Integer;

use super::{Build, Op, Sym};
use crate::ir::{Arithmetic, BinaryOp};

const MAX_ROWS: usize = 120;
const MAX_FACTOR: i128 = 1 << 20;

/// `terms + constant <= 0`, where each term is the number of an unknown and its factor.
#[derive(Clone, Default)]
struct Row {
    terms: Vec<(usize, i128)>,
    constant: i128,
}

#[derive(Clone, Default)]
pub(super) struct Inequalities {
    pub unknowns: Vec<Sym>,
    rows: Vec<Row>,
    /// The rows before this are known to agree.
    checked: usize,
}

impl Row {
    fn factor(&self, unknown: usize) -> i128 {
        self.terms.iter().find(|it| it.0 == unknown).map_or(0, |it| it.1)
    }

    fn add(&mut self, unknown: usize, factor: i128) {
        match self.terms.binary_search_by_key(&unknown, |it| it.0) {
            Ok(at) => self.terms[at].1 += factor,
            Err(at) => self.terms.insert(at, (unknown, factor)),
        }
    }

    /// Dividing rounds the constant, which is where being integers counts.
    fn reduced(mut self) -> Row {
        self.terms.retain(|it| it.1 != 0);
        let divisor = self.terms.iter().fold(0, |all: i128, it| all.gcd(&it.1)).max(1);
        self.terms.iter_mut().for_each(|it| it.1 /= divisor);
        Row { constant: Integer::div_ceil(&self.constant, &divisor), ..self }
    }

    fn eliminating(&self, other: &Row, unknown: usize) -> Option<Row> {
        let mut sum = Row::default();
        for (row, times) in [(self, -other.factor(unknown)), (other, self.factor(unknown))] {
            sum.constant = sum.constant.checked_add(row.constant.checked_mul(times)?)?;
            row.terms.iter().for_each(|it| sum.add(it.0, it.1 * times));
        }
        Some(sum.reduced()).filter(|it| it.terms.iter().all(|it| it.1.abs() < MAX_FACTOR))
    }
}

impl Inequalities {
    fn gather(&mut self, build: Build, value: &Sym, times: i128, row: &mut Row) {
        let args = &value.args;
        let scaled = |by: &Sym| by.as_int().map(|it| it * times).filter(|it| it.abs() < MAX_FACTOR);
        match value.op {
            _ if let Some(known) = value.as_int() => row.constant += known * times,
            Op::Convert if build.is_widening(value) => self.gather(build, &args[0], times, row),
            Op::Negate(Arithmetic::Mathematical) => self.gather(build, &args[0], -times, row),
            Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), Arithmetic::Mathematical) if value.size < 200 => {
                self.gather(build, &args[0], times, row);
                self.gather(build, &args[1], if op == BinaryOp::Add { times } else { -times }, row);
            }
            Op::Binary(BinaryOp::Mul, Arithmetic::Mathematical) if let Some(times) = scaled(&args[0]) => {
                self.gather(build, &args[1], times, row)
            }
            Op::Binary(BinaryOp::Mul, Arithmetic::Mathematical) if let Some(times) = scaled(&args[1]) => {
                self.gather(build, &args[0], times, row)
            }
            _ => {
                let at = self.unknowns.iter().position(|it| it == value).unwrap_or_else(|| {
                    self.unknowns.push(value.clone());
                    self.unknowns.len() - 1
                });
                row.add(at, times);
            }
        }
    }

    /// Adds `a + gap <= b`.
    pub fn add(&mut self, build: Build, a: &Sym, gap: i128, b: &Sym) {
        let mut row = Row { terms: Vec::new(), constant: gap };
        self.gather(build, a, 1, &mut row);
        self.gather(build, b, -1, &mut row);
        self.rows.push(row.reduced());
    }

    /// The new rows, those that share unknowns with them, and the ranges of those unknowns.
    fn in_question(&self) -> Vec<Row> {
        let mut is_used = vec![false; self.unknowns.len()];
        let (mut rows, mut rest) =
            (self.rows[self.checked..].to_vec(), self.rows[..self.checked].iter().collect::<Vec<_>>());
        let mut marked = 0;
        while marked < rows.len() {
            rows[marked..].iter().flat_map(|it| &it.terms).for_each(|it| is_used[it.0] = true);
            marked = rows.len();
            rows.extend(rest.extract_if(.., |row| row.terms.iter().any(|it| is_used[it.0])).cloned());
        }
        for (at, unknown) in self.unknowns.iter().enumerate().filter(|it| is_used[it.0]) {
            rows.push(Row { terms: vec![(at, -1)], constant: unknown.range.0 });
            rows.push(Row { terms: vec![(at, 1)], constant: -unknown.range.1 });
        }
        rows
    }

    /// False also where that is too hard to tell.
    pub fn are_contradictory(&mut self) -> bool {
        let mut rows = self.in_question();
        self.checked = self.rows.len();
        loop {
            if rows.iter().any(|it| it.terms.is_empty() && it.constant > 0) {
                return true;
            }
            rows.retain(|it| !it.terms.is_empty());
            rows.sort_by(|a, b| a.terms.cmp(&b.terms).then(b.constant.cmp(&a.constant)));
            rows.dedup_by(|later, first| later.terms == first.terms);
            let mut uses = vec![0; self.unknowns.len()];
            rows.iter().flat_map(|it| &it.terms).for_each(|it| uses[it.0] += 1);
            let rarest = (0..uses.len()).filter(|&it| uses[it] > 0).min_by_key(|&it| uses[it]);
            let Some(unknown) = rarest.filter(|_| rows.len() <= MAX_ROWS) else { return false };
            let above: Vec<Row> = rows.extract_if(.., |it| it.factor(unknown) > 0).collect();
            let below: Vec<Row> = rows.extract_if(.., |it| it.factor(unknown) < 0).collect();
            rows.extend(above.iter().flat_map(|a| below.iter().filter_map(|b| a.eliminating(b, unknown))));
        }
    }
}
