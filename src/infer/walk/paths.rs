//! Splitting a path, ending it, and merging paths again.

use super::{Ended, Ending, Exit, State, Walk, Walker};
use crate::infer::sym::{Op, Sym};
use crate::model::Type;

impl Walker<'_> {
    pub(super) fn leave(&mut self, ending: Ending, value: Sym) -> Ended {
        self.exits.push(Exit { ending, state: std::mem::take(&mut self.state), value });
        Ended
    }

    pub(super) fn lose(&mut self, why: &str) -> Ended {
        self.leave(Ending::Lost(why.into()), self.void())
    }

    /// What cannot be followed is only unknown in a spec, which has no effects.
    pub(super) fn unknown_or_lose(&mut self, ty: &Type, why: &str) -> Walk<Sym> {
        if self.in_spec { Ok(self.build.unknown(ty, false)) } else { Err(self.lose(why)) }
    }

    pub(super) fn throw(&mut self, types: Vec<Type>) -> Ended {
        let exception = self.build.unknown(&types[0], true);
        self.leave(Ending::Throw(types), exception)
    }

    /// Goes on where the condition holds. Elsewhere Java throws this exception of `java.lang`.
    pub(super) fn check(&mut self, condition: &Sym, exception: &str) -> Walk<()> {
        if self.in_spec {
            return Ok(());
        }
        let class = self.program.language_class(&format!("java.lang.{exception}"));
        self.unless(condition, |walker| Err(walker.throw(vec![class.into()])))
    }

    pub(super) fn non_null(&mut self, object: &Sym) -> Walk<()> {
        self.check(&self.build.exists(object), "NullPointerException")
    }

    pub(super) fn simplify(&mut self, value: &Sym) -> Sym {
        if self.is_tired() { value.clone() } else { self.reasoner.simplify(&self.state.guard, value) }
    }

    pub(super) fn is_so(&mut self, condition: &Sym) -> bool {
        self.reasoner.holds(&self.state.guard, condition)
    }

    /// A value that has been stored may be one of several, among which the path has since decided.
    pub(super) fn recalled(&mut self, mut value: Sym) -> Sym {
        while value.op == Op::Choice && !self.is_tired() {
            let Some(known) = self.reasoner.decide(&self.state.guard, &value.args[0]) else { break };
            value = value.args[if known { 1 } else { 2 }].clone();
        }
        value
    }

    pub(super) fn branch(
        &mut self,
        test: &Sym,
        then: impl FnOnce(&mut Self) -> Walk<Sym>,
        otherwise: impl FnOnce(&mut Self) -> Walk<Sym>,
    ) -> Walk<Sym> {
        let test = self.simplify(test);
        if let Some(known) = test.as_bool() {
            return if known { then(self) } else { otherwise(self) };
        }
        let (start, mut live) = (self.state.clone(), Vec::new());
        self.state.guard.push(test.clone());
        live.extend(then(self).ok().map(|value| (std::mem::take(&mut self.state), value)));
        self.state = start;
        self.state.guard.push(self.build.not(&test));
        live.extend(otherwise(self).ok().map(|value| (std::mem::take(&mut self.state), value)));
        self.join(live)
    }

    pub(super) fn when(&mut self, test: &Sym, then: impl FnOnce(&mut Self) -> Walk<()>) -> Walk<()> {
        self.branch(test, |it| then(it).map(|()| it.void()), |it| Ok(it.void())).map(drop)
    }

    pub(super) fn unless(&mut self, test: &Sym, otherwise: impl FnOnce(&mut Self) -> Walk<()>) -> Walk<()> {
        self.when(&self.build.not(test), otherwise)
    }

    /// Goes on from all these paths at once.
    pub(super) fn join(&mut self, live: Vec<(State, Sym)>) -> Walk<Sym> {
        let (state, value) = self.merge(live).ok_or(Ended)?;
        self.state = state;
        Ok(value)
    }

    /// Goes on from the path that has got through, if any, and from the exits since `base` that end so.
    pub(super) fn catch(&mut self, base: usize, ending: &Ending, through: Walk<Sym>) -> Walk<Sym> {
        let caught = self.exits.extract_if(base.., |it| it.ending == *ending);
        let mut live: Vec<_> = caught.map(|it| (it.state, it.value)).collect();
        live.extend(through.ok().map(|value| (std::mem::take(&mut self.state), value)));
        self.join(live)
    }

    /// The paths' guards form a tree, which is folded from its leaves.
    pub fn merge(&mut self, mut paths: Vec<(State, Sym)>) -> Option<(State, Sym)> {
        if paths.len() < 2 {
            return paths.pop();
        }
        let (build, first) = (self.build, paths[0].0.guard.clone());
        let agreeing = |guard: &[Sym]| guard.iter().zip(&first).take_while(|it| it.0 == it.1).count();
        let common = paths.iter().map(|it| agreeing(&it.0.guard)).min().unwrap_or(0);
        let Some(head) = first.get(common) else { return Some(paths.swap_remove(0)) };
        let (same, others) = paths.into_iter().partition(|it| it.0.guard.get(common) == Some(head));
        let ((mut a, a_value), (b, b_value)) = (self.merge(same)?, self.merge(others)?);
        let rest = |state: &State, skipped: usize| build.all(state.guard.iter().skip(common + skipped).cloned());
        let (test, either) = if b.guard.get(common) == Some(&build.not(head)) {
            (head.clone(), build.choice(head, &rest(&a, 1), &rest(&b, 1)))
        } else {
            (rest(&a, 0), build.or(&rest(&a, 0), &rest(&b, 0)))
        };
        a.guard.truncate(common);
        if self.is_tired() || !self.reasoner.holds(&a.guard, &either) {
            a.guard.extend(either.conjuncts());
        }
        for (own, other) in a.locals.iter_mut().zip(&b.locals) {
            *own = own.as_ref().zip(other.as_ref()).map(|it| build.choice(&test, it.0, it.1));
        }
        a.heap = self.merge_heaps(&test, &a.heap, &b.heap);
        Some((a, build.choice(&test, &a_value, &b_value)))
    }

    /// Where one of these exits is taken.
    pub fn guard_of<'e>(&mut self, exits: impl IntoIterator<Item = &'e Exit>) -> Sym {
        let bare = |it: &Exit| (State { guard: it.state.guard.clone(), ..State::default() }, self.void());
        let paths = exits.into_iter().map(bare).collect();
        self.merge(paths).map_or(self.build.truth(false), |it| self.build.all(it.0.guard))
    }

    /// Evaluates as a spec does, with no checks and no exits.
    pub(super) fn as_spec<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let (around, base) = (std::mem::replace(&mut self.in_spec, true), self.exits.len());
        let value = evaluate(self);
        self.exits.truncate(base);
        self.in_spec = around;
        value
    }
}
