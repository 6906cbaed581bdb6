//! Whether a path decides a condition. It is asked at every branch, so it is quick, and often does not know.

use rustc_hash::{FxHashMap, FxHashSet};

use super::linear::Inequalities;
use super::logic::LARGE;
use super::{Build, Op, Sym};
use crate::ir::{Arithmetic, BinaryOp, Quantifier};
use crate::model::Type;

/// The cases that one question may be split into.
const MAX_SPLITS: u32 = 200;
const MAX_UNKNOWNS: usize = 32;

pub struct Reasoner<'a> {
    build: Build<'a>,
    /// What holds on every path, under the value that it is about.
    facts: FxHashMap<Sym, Vec<Sym>>,
    answers: FxHashMap<(Vec<Sym>, Sym), bool>,
    /// The splits so far, of all questions.
    pub work: u64,
}

/// One case of an attempt to meet some conditions.
#[derive(Clone, Default)]
struct Branch {
    atoms: FxHashMap<Sym, bool>,
    /// The atoms about references.
    identities: Vec<(Sym, bool)>,
    numbers: Inequalities,
    /// Of each, one operand must hold.
    open: Vec<Vec<Sym>>,
    explained: FxHashSet<Sym>,
}

impl<'a> Reasoner<'a> {
    pub fn new(build: Build<'a>) -> Reasoner<'a> {
        Reasoner { build, facts: Default::default(), answers: Default::default(), work: 0 }
    }

    pub fn learn(&mut self, subject: &Sym, fact: Sym) {
        let known = self.facts.entry(subject.clone()).or_default();
        if !fact.is_true() && fact.size < LARGE / 4 && !known.contains(&fact) {
            known.push(fact);
            self.answers.retain(|_, holds| *holds);
        }
    }

    pub fn is_learned(&self, subject: &Sym, fact: &Sym) -> bool {
        self.facts.get(subject).is_some_and(|it| it.contains(fact))
    }

    /// The class that a field such as `Integer.TYPE` is known to hold, or the text of a model field.
    pub fn constant_in(&self, field: &Sym) -> Option<Sym> {
        let names_it = |it: &Sym| matches!(it.op, Op::Binary(BinaryOp::Eq, _)) && it.args[0] == *field;
        let values = self.facts.get(field)?.iter().flat_map(Sym::conjuncts).filter(names_it);
        let is_constant = |it: &Sym| matches!(it.op, Op::Class(_)) || (it.ty == Type::text() && it.leaves == 0);
        values.map(|it| it.args[1].clone()).find(is_constant)
    }

    pub fn holds(&mut self, guard: &[Sym], goal: &Sym) -> bool {
        if goal.is_const() || guard.contains(goal) {
            return !goal.is_false();
        }
        // What shares no variable with the goal can hardly bear on it.
        let leaves =
            guard.iter().rev().fold(goal.leaves, |all, it| if it.leaves & all != 0 { all | it.leaves } else { all });
        let key =
            (guard.iter().filter(|it| it.leaves & leaves != 0 || it.leaves == 0).cloned().collect(), goal.clone());
        if let Some(&known) = self.answers.get(&key) {
            return known;
        }
        // The other tests would use up the splits.
        let near: Vec<Sym> = key.0.iter().filter(|it| it.leaves & !goal.leaves == 0).cloned().collect();
        if near.len() < key.0.len() && self.holds(&near, goal) {
            return true;
        }
        let mut splits = MAX_SPLITS;
        let pending = key.0.iter().cloned().chain([self.build.not(goal)]).collect();
        let holds = self.closes(Branch::default(), pending, &mut splits);
        self.work += u64::from(1 + MAX_SPLITS - splits) + key.0.len() as u64;
        self.answers.insert(key, holds);
        holds
    }

    pub fn decide(&mut self, guard: &[Sym], condition: &Sym) -> Option<bool> {
        [true, false]
            .into_iter()
            .find(|&value| self.holds(guard, &if value { condition.clone() } else { self.build.not(condition) }))
    }

    /// The value without the conditions that the path, or an earlier operand, decides.
    pub fn simplify(&mut self, guard: &[Sym], value: &Sym) -> Sym {
        let build = self.build;
        let under = |more: Sym| [guard, &[more]].concat();
        match &value.op {
            Op::Const(_) => value.clone(),
            Op::And | Op::Or if value.size < LARGE => {
                let (mut guard, mut operands) = (guard.to_vec(), Vec::new());
                for operand in &value.args {
                    let operand = self.simplify(&guard, operand);
                    guard.push(if value.op == Op::And { operand.clone() } else { build.not(&operand) });
                    operands.push(operand);
                }
                build.rebuild(value, operands)
            }
            Op::Choice if value.size < LARGE => {
                let test = self.simplify(guard, &value.args[0]);
                if let Some(known) = test.as_bool() {
                    return self.simplify(guard, &value.args[if known { 1 } else { 2 }]);
                }
                let then = self.simplify(&under(test.clone()), &value.args[1]);
                build.choice(&test, &then, &self.simplify(&under(build.not(&test)), &value.args[2]))
            }
            _ if value.ty == Type::BOOLEAN => self.decide(guard, value).map_or(value.clone(), |it| build.truth(it)),
            _ => value.clone(),
        }
    }

    /// Whether the conditions cannot all hold.
    fn closes(&self, mut branch: Branch, mut pending: Vec<Sym>, splits: &mut u32) -> bool {
        while !pending.is_empty() {
            while let Some(next) = pending.pop() {
                if !self.add(&mut branch, &next, &mut pending) {
                    return true;
                }
            }
            for mut operands in std::mem::take(&mut branch.open) {
                if operands.iter().any(|it| self.value(&branch, it) == Some(true)) {
                    continue;
                }
                operands.retain(|it| self.value(&branch, it).is_none());
                match operands.len() {
                    0 => return true,
                    1 => pending.append(&mut operands),
                    _ => branch.open.push(operands),
                }
            }
        }
        if branch.numbers.are_contradictory() {
            return true;
        }
        !branch.open.is_empty()
            && branch.open.remove(0).into_iter().all(|operand| {
                *splits > 0 && {
                    *splits -= 1;
                    self.closes(branch.clone(), vec![operand], splits)
                }
            })
    }

    /// The form that a condition shares with its negation, and which of the two it is.
    fn atom(&self, condition: &Sym) -> (Sym, bool) {
        let is_negative = match condition.op {
            Op::Binary(BinaryOp::Ge | BinaryOp::Gt, _) => condition.args[0].is_integral(),
            Op::Not | Op::Binary(BinaryOp::Ne, _) | Op::Quantified(Quantifier::Exists) => true,
            _ => false,
        };
        (if is_negative { self.build.not(condition) } else { condition.clone() }, !is_negative)
    }

    fn value(&self, branch: &Branch, condition: &Sym) -> Option<bool> {
        if matches!(condition.op, Op::And | Op::Or) && condition.size < LARGE {
            let (unit, mut all) = (condition.op == Op::And, true);
            for operand in &condition.args {
                match self.value(branch, operand) {
                    Some(value) if value != unit => return Some(value),
                    value => all &= value.is_some(),
                }
            }
            return all.then_some(unit);
        }
        let (atom, sign) = self.atom(condition);
        condition.as_bool().or(branch.atoms.get(&atom).map(|&it| it == sign))
    }

    /// False on a contradiction.
    fn add(&self, branch: &mut Branch, condition: &Sym, pending: &mut Vec<Sym>) -> bool {
        let (build, (atom, sign)) = (self.build, self.atom(condition));
        if let Some(known) = atom.as_bool().or(branch.atoms.insert(atom.clone(), sign)) {
            return known == sign;
        }
        let signed = |it: &Sym| if sign { it.clone() } else { build.not(it) };
        match (&atom.op, &atom.args[..]) {
            (Op::And | Op::Or, operands) if (atom.op == Op::And) == sign => pending.extend(operands.iter().map(signed)),
            (Op::And | Op::Or, operands) => branch.open.push(operands.iter().map(signed).collect()),
            (Op::Choice, [test, a, b]) => {
                branch.open.extend([vec![build.not(test), signed(a)], vec![test.clone(), signed(b)]])
            }
            (Op::Binary(BinaryOp::Eq, _), [a, b]) if a.ty == Type::BOOLEAN => {
                branch.open.extend([vec![build.not(a), signed(b)], vec![a.clone(), build.not(&signed(b))]])
            }
            (Op::Binary(..), [a, _]) if a.is_integral() && branch.numbers.unknowns.len() > MAX_UNKNOWNS => {}
            (Op::Binary(op, _), [a, b]) if a.is_integral() && b.is_integral() => {
                let known = branch.numbers.unknowns.len();
                match (op, sign) {
                    (BinaryOp::Eq, false) => branch.open.push(vec![build.lt(a, b), build.lt(b, a)]),
                    (BinaryOp::Eq, true) => {
                        branch.numbers.add(build, a, 0, b);
                        branch.numbers.add(build, b, 0, a);
                    }
                    (_, true) => branch.numbers.add(build, a, (*op == BinaryOp::Lt).into(), b),
                    (_, false) => branch.numbers.add(build, b, (*op == BinaryOp::Le).into(), a),
                }
                let added = branch.numbers.unknowns[known..].to_vec();
                for unknown in added {
                    self.explain(branch, &unknown, pending);
                }
            }
            (Op::Binary(BinaryOp::Eq, _) | Op::InstanceOf(_), [object, ..]) if object.ty.is_reference() => {
                if branch.identities.iter().any(|it| self.clash(it, &(atom.clone(), sign))) {
                    return false;
                }
                branch.identities.push((atom.clone(), sign));
                self.explain(branch, object, pending);
            }
            _ => {}
        }
        self.explain(branch, &atom, pending);
        true
    }

    fn clash(&self, first: &(Sym, bool), second: &(Sym, bool)) -> bool {
        let program = self.build.program();
        let one_way = |(a, a_holds): &(Sym, bool), (b, b_holds): &(Sym, bool)| match (&a.op, &b.op) {
            (Op::Binary(..), _)
                if let (true, Op::Class(class), Op::Keyword("\\typeof")) = (a_holds, &a.args[1].op, &a.args[0].op)
                    && a.args[0].args[0] == b.args[0] =>
            {
                match &b.op {
                    Op::InstanceOf(ty) => program.is_erased_subtype(class, ty) != *b_holds,
                    _ => *b_holds && b.args[1].is_null(),
                }
            }
            _ if a.args[0] != b.args[0] || !a_holds => false,
            (Op::InstanceOf(has), Op::InstanceOf(other)) if *b_holds => program.are_disjoint(has, other),
            (Op::InstanceOf(has), Op::InstanceOf(other)) => program.is_erased_subtype(has, other),
            (Op::InstanceOf(_), _) => *b_holds && b.args[1].is_null(),
            (_, Op::InstanceOf(_)) => false,
            _ => *b_holds && self.build.eq(&a.args[1], &b.args[1]).is_false(),
        };
        one_way(first, second) || one_way(second, first)
    }

    /// Adds what is known of a value that has come up.
    fn explain(&self, branch: &mut Branch, value: &Sym, pending: &mut Vec<Sym>) {
        if !branch.explained.insert(value.clone()) {
            return;
        }
        let build = self.build;
        pending.extend(self.facts.get(value).into_iter().flatten().cloned());
        let equals = |other: &Sym| build.holds(value, other);
        match (&value.op, &value.args[..]) {
            _ if value.size >= LARGE / 4 => {}
            (Op::Choice, [test, a, b]) if value.is_integral() => {
                branch.open.extend([vec![build.not(test), equals(a)], vec![test.clone(), equals(b)]])
            }
            (Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul), Arithmetic::Wrapping), [a, b]) => {
                let exact = build.arithmetic(*op, a, b, &value.ty, Arithmetic::Mathematical);
                pending.push(build.or(&build.not(&build.fits_its_type(&exact)), &equals(&exact)));
            }
            (Op::Binary(BinaryOp::Shl, _), [a, b]) if let Some(by @ 0..8) = b.as_int() => {
                let exact = build.times(1 << by, a);
                pending.push(build.or(&build.not(&build.fits_its_type(&exact)), &equals(&exact)));
            }
            (Op::Binary(op @ (BinaryOp::Div | BinaryOp::Shr), _), [a, b]) if value.is_integral() => {
                let Some(by) = b.as_int().filter(|it| (1..16).contains(it)) else { return };
                let by = build.int(if *op == BinaryOp::Div { by as i64 } else { 1 << by });
                let whole = build.arithmetic(BinaryOp::Mul, value, &by, &value.ty, Arithmetic::Mathematical);
                let is_near = build.and(&build.le(&whole, a), &build.lt(a, &build.plus(&whole, &by)));
                pending.push(build.or(&build.lt(a, &build.int(0)), &is_near));
            }
            (Op::Binary(BinaryOp::Rem, _), [a, b]) if value.is_integral() => {
                let is_small = build.and(&build.le(&build.int(0), value), &build.lt(value, b));
                pending.push(build.any([build.lt(a, &build.int(0)), build.le(b, &build.int(0)), is_small]));
            }
            _ => {}
        }
    }
}

impl Build<'_> {
    pub fn fits_its_type(self, value: &Sym) -> Sym {
        let (lo, hi) = super::build::range_of(&value.ty);
        let [lo, hi] = [lo, hi].map(|it| self.constant(crate::ir::Constant::Int(it as i64), &value.ty));
        self.and(&self.le(&lo, value), &self.le(value, &hi))
    }
}
