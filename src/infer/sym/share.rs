//! Giving a name to each part that a value would otherwise repeat.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Build, Op, Replacements, Sym, Traits};
use crate::syntax::ast::Name;

/// A smaller part is easier to read twice than under a name.
const WORTH_A_NAME: u32 = 6;
const MAX_PARTS: usize = 1500;
const MAX_WORK: usize = 200_000;

struct Sharer<'a> {
    build: Build<'a>,
    /// The source's variables, by the values that they were given.
    names: &'a FxHashMap<Sym, Name>,
    /// What each new variable stands for, in the source's terms.
    meanings: Replacements,
    work: usize,
}

/// `None` if it is too large to try.
pub fn share<'a>(build: Build<'a>, value: &Sym, names: &'a FxHashMap<Sym, Name>) -> Option<Sym> {
    Sharer { build, names, meanings: Replacements::default(), work: 0 }.share(value)
}

/// Adds the parts that are evaluated whenever the whole is.
fn certain(value: &Sym, found: &mut FxHashSet<Sym>, depth: u32) {
    if !found.insert(value.clone()) {
        return;
    }
    match value.op {
        Op::And | Op::Or | Op::Implies => certain(&value.args[0], found, depth),
        Op::Choice => {
            certain(&value.args[0], found, depth);
            if depth < 4 {
                let [a, b] = [1, 2].map(|at| {
                    let mut own = FxHashSet::default();
                    certain(&value.args[at], &mut own, depth + 1);
                    own
                });
                found.extend(a.intersection(&b).cloned());
            }
        }
        Op::Keyword("\\defined") => {}
        _ if value.binds().is_some() => {}
        _ => value.args.iter().for_each(|it| certain(it, found, depth)),
    }
}

impl Sharer<'_> {
    fn share(&mut self, value: &Sym) -> Option<Sym> {
        if value.size <= 2 * WORTH_A_NAME {
            return Some(value.clone());
        }
        let (build, parts) = (self.build, value.parts());
        self.work += parts.len();
        if parts.len() > MAX_PARTS || self.work > MAX_WORK {
            return None;
        }
        let (mut uses, mut sure) = (FxHashMap::<&Sym, u32>::default(), FxHashSet::default());
        parts.iter().flat_map(|it| &it.args).for_each(|it| *uses.entry(it).or_default() += 1);
        certain(value, &mut sure, 0);
        let bound: Vec<&Sym> = parts.iter().filter_map(Sym::binds).collect();
        let (mut variables, mut lets) = (Replacements::default(), Vec::new());
        for part in &parts {
            let is_dear = part.size >= WORTH_A_NAME || matches!(part.op, Op::Call(_) | Op::Own(..)) && part.size > 2;
            let is_defined = sure.contains(part)
                || (!part.traits.contains(Traits::PARTIAL) && !bound.iter().any(|it| part.mentions(it)));
            if uses.get(part).is_some_and(|&it| it > 1) && is_dear && is_defined {
                let meaning = build.substitute(part, &self.meanings);
                let name = self.names.get(&meaning).map_or("part", |it| it);
                let variable = build.var(name, u64::MAX - self.meanings.len() as u64, &part.ty);
                lets.push((variable.clone(), replaced(build, part, &mut variables.clone())));
                self.meanings.insert(variable.clone(), meaning);
                variables.insert(part.clone(), variable);
            }
        }
        let mut body = self.within(&replaced(build, value, &mut variables))?;
        for (variable, part) in lets.into_iter().rev() {
            let ty = body.ty.clone();
            body = build.node(Op::Let, vec![variable, self.within(&part)?, body], ty);
        }
        Some(body)
    }

    /// Goes on to the parts that are evaluated only sometimes.
    fn within(&mut self, value: &Sym) -> Option<Sym> {
        let build = self.build;
        if matches!(value.op, Op::And | Op::Or) {
            let (first, rest) =
                (self.share(&value.args[0])?, self.share(&build.rebuild(value, value.args[1..].to_vec()))?);
            let rest = if rest.op == value.op { rest.args.clone() } else { vec![rest] };
            return Some(build.node(value.op.clone(), [vec![first], rest].concat(), value.ty.clone()));
        }
        let args = value.args.iter().map(|it| self.share(it)).collect::<Option<Vec<_>>>()?;
        Some(if value.op == Op::Choice {
            build.choice(&args[0], &args[1], &args[2])
        } else {
            build.same_with(value, args)
        })
    }
}

/// With no folding, so that the order of the tests stays.
fn replaced(build: Build, value: &Sym, done: &mut Replacements) -> Sym {
    if let Some(known) = done.get(value) {
        return known.clone();
    }
    let new = build.same_with(value, value.args.iter().map(|it| replaced(build, it, done)).collect());
    done.insert(value.clone(), new.clone());
    new
}
