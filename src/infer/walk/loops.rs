//! Loops. One trip is run on unknown values, and the exits of the last trip are then given the values at its start.

use super::{Ended, Ending, Exit, Invariant, Key, Notes, Place, State, Walk, Walker};
use crate::infer::effort::{Loops, OTHER_PATHS};
use crate::infer::sym::{Op, Replacements, Sym};
use crate::ir::{BinaryOp, ExprKind, Loop, Part, Slot};
use crate::model::Type;

/// A loop whose tests are all known is run as it is, up to this many trips. The prover does the same.
const MAX_UNROLLED: usize = 16;
const MAX_TRIALS: usize = 9;

#[derive(Clone, PartialEq)]
pub(super) enum Site {
    Local(Slot),
    /// The characters of the string in a variable.
    Text(Slot),
    Heap(Place),
}

/// What a trip changes.
#[derive(Clone)]
pub(super) struct Carried {
    pub site: Site,
    /// Its value at the start of a trip, of the loop, and of the next trip.
    pub now: Sym,
    pub start: Sym,
    pub next: Sym,
}

/// One trip, from any state that the loop may reach.
pub(super) struct Trip<'a> {
    pub code: &'a Loop,
    /// The state before the loop.
    pub entry: State,
    pub carried: Vec<Carried>,
    /// Bounds that every trip keeps.
    pub bounds: Vec<Sym>,
    /// When there is another trip.
    pub goes_on: Vec<Sym>,
    /// One for each ending. Their guards leave out the bounds, and all before the loop.
    pub exits: Vec<Exit>,
}

impl Trip<'_> {
    pub fn varies(&self, value: &Sym) -> bool {
        self.carried.iter().any(|it| value.mentions(&it.now))
    }
}

impl<'a> Walker<'a> {
    /// Its paths all end in exits, `Done` among them.
    pub(super) fn run_loop(&mut self, code: &'a Loop) -> Ended {
        let (start, base, notes) = (self.state.clone(), self.exits.len(), self.notes.clone());
        if self.unroll(code) {
            return Ended;
        }
        self.exits.truncate(base);
        (self.state, self.notes) = (start, notes);
        if self.frame.own.is_none() || self.in_spec {
            let callee = self.stack.last().map(|&it| self.program.show_method(it)).unwrap_or_default();
            return self.lose(&format!("`{callee}` has a loop and no contract"));
        }
        if self.effort.is_frugal {
            return self.lose(OTHER_PATHS);
        }
        match self.study(code) {
            Ok(trip) => self.conclude(trip),
            Err(ended) => ended,
        }
    }

    fn unroll(&mut self, code: &'a Loop) -> bool {
        for _ in 0..=MAX_UNROLLED {
            let Ok(test) = self.eval(&code.condition) else { return true };
            if test.is_false() {
                self.leave(Ending::Done, self.void());
                return true;
            } else if !test.is_true() || code.condition.constant().is_some() {
                return false;
            } else if self.exec(&code.body).is_err() {
                return true;
            }
        }
        false
    }

    pub(super) fn one_trip(&mut self, code: &'a Loop) -> Walk<()> {
        let test = self.eval(&code.condition)?;
        self.unless(&test, |walker| Err(walker.leave(Ending::Done, walker.void())))?;
        self.exec(&code.body)
    }

    fn value_at(&mut self, site: &Site) -> Sym {
        match site {
            Site::Local(slot) => self.state.locals[*slot as usize].clone().unwrap_or_else(|| self.void()),
            Site::Text(slot) => match self.state.locals[*slot as usize].clone() {
                Some(string) if self.is_so(&self.build.exists(&string)) => self.build.text(&string),
                _ => self.build.unknown(&Type::text(), false),
            },
            Site::Heap(place) => self.read(&place.object, &place.key),
        }
    }

    fn carry(&mut self, site: Site, name: &str, ty: Option<&Type>) -> Carried {
        let (start, number) = (self.value_at(&site), self.number());
        let now = self.build.var(name, number.into(), ty.unwrap_or(&start.ty));
        Carried { site, next: now.clone(), now, start }
    }

    fn carried_locals(&mut self, code: &'a Loop) -> Vec<Carried> {
        let mut slots = Vec::new();
        let mut note = |part| {
            if let Part::Expr(crate::ir::Expr { kind: ExprKind::SetLocal(slot, _), .. }) = part {
                slots.push(*slot);
            }
        };
        code.condition.walk(&mut note);
        code.body.walk(&mut note);
        slots.sort_unstable();
        slots.dedup();
        let mut carried = Vec::new();
        for slot in slots {
            let Some(start) = self.state.locals[slot as usize].clone() else { continue };
            let ty = code.variables.iter().find(|it| it.0 == slot).map(|it| &it.1);
            let name = self.frame.own.and_then(|it| it.name_of(slot)).map_or("index", |it| it);
            let is_text = ty.is_some_and(|it| self.program.is_string(it)) && self.is_so(&self.build.exists(&start));
            carried.push(if is_text {
                self.carry(Site::Text(slot), name, None)
            } else {
                self.carry(Site::Local(slot), name, ty)
            });
        }
        carried
    }

    /// Runs a trip from the present state, with unknown values for all that is carried. Gives its exits, and leaves
    /// the state as it is at the trip's end, if that can be reached.
    fn try_trip(&mut self, code: &'a Loop, carried: &mut [Carried], bounds: &[Sym]) -> (Vec<Exit>, Walk<()>) {
        for it in carried.iter() {
            match &it.site {
                Site::Local(slot) => self.state.locals[*slot as usize] = Some(it.now.clone()),
                Site::Text(slot) => self.state.locals[*slot as usize] = Some(self.build.string_of(&it.now)),
                Site::Heap(place) => _ = self.write(&place.object, place.key.clone(), &it.now),
            }
        }
        self.state.guard.extend_from_slice(bounds);
        self.trips += 1;
        let (base, through) = (self.exits.len(), self.one_trip(code));
        self.trips -= 1;
        for it in carried.iter_mut().filter(|_| through.is_ok()) {
            it.next = self.value_at(&it.site);
        }
        (self.exits.split_off(base), through)
    }

    /// Runs trips until they write nothing new, and break none of the bounds that are left.
    fn study(&mut self, code: &'a Loop) -> Walk<Trip<'a>> {
        let (mut carried, mut bounds) = (self.carried_locals(code), None::<Vec<Sym>>);
        let mut has_wished = false;
        for _ in 0..MAX_TRIALS {
            let (entry, notes, youngest): (State, Notes, u32) = (self.state.clone(), self.notes.clone(), self.numbers);
            let assumed = bounds.clone().unwrap_or_default();
            let (mut exits, through) = self.try_trip(code, &mut carried, &assumed);
            if through.is_err() {
                (self.state, self.notes) = (entry, notes);
                return Err(self.one_trip(code).err().unwrap_or_else(|| self.lose("its loop cannot be followed")));
            }
            let nexts: Replacements = carried.iter().map(|it| (it.now.clone(), it.next.clone())).collect();
            let mut kept: Vec<Sym> =
                assumed.iter().filter(|it| self.is_so(&self.build.substitute(it, &nexts))).cloned().collect();
            let end = std::mem::replace(&mut self.state, entry.clone());
            let goes_on = end.guard[entry.guard.len() + assumed.len()..].to_vec();
            let known = carried.len();
            self.carry_writes(&end, youngest, &mut carried)?;
            let is_stable = bounds.is_some() && kept.len() == assumed.len() && carried.len() == known;
            let later = std::mem::replace(&mut self.notes, notes);
            let is_complete = has_wished || self.wished_apart(&end.heap, &carried).is_empty();
            if is_stable && is_complete && self.establish(code, &mut kept, &carried, &goes_on)? {
                self.notes = later;
                exits.iter_mut().for_each(|it| drop(it.state.guard.drain(..entry.guard.len() + assumed.len())));
                return Ok(Trip { code, entry, carried, bounds: kept, goes_on, exits: self.by_ending(exits) });
            }
            if bounds.is_none() {
                self.set_nulls_apart(code, &exits, &carried)?;
                let guesses =
                    [self.likely_bounds(&carried, &goes_on), self.wished_bounds(code, &exits, &carried, &goes_on)];
                kept = guesses.concat();
            }
            // They come to light only once the arrays are carried.
            if carried.len() == known && !std::mem::replace(&mut has_wished, true) {
                kept.extend(self.wished_apart(&end.heap, &carried));
            }
            let kept = self.build.all(kept).conjuncts();
            bounds = Some(kept);
        }
        Err(self.lose("its loop cannot be followed"))
    }

    fn carry_writes(&mut self, end: &State, youngest: u32, carried: &mut Vec<Carried>) -> Walk<()> {
        for (place, value) in &end.heap.0 {
            let is_new = matches!(place.object.op, Op::Object(number) if number > youngest);
            let (site, is_state) = (Site::Heap(place.clone()), matches!(place.key, Key::Field(_) | Key::Contents(_)));
            if is_new
                || !is_state
                || carried.iter().any(|it| it.site == site)
                || self.state.heap.get(&place.object, &place.key) == Some(value)
            {
                continue;
            }
            if carried.iter().any(|it| place.object.mentions(&it.now)) {
                return Err(self.lose("its loop changes another object on each trip"));
            }
            let holder = self.names.get(&place.object).or(if let Op::Var(name, _) = &place.object.op {
                Some(name)
            } else {
                None
            });
            let name = match place.key {
                Key::Field(id) => self.program.field(id).name.clone(),
                _ => holder.cloned().unwrap_or("elements".into()),
            };
            carried.push(self.carry(site, &name, None));
        }
        Ok(())
    }

    /// An object that all trips use is taken to be there. If it is null, only the first trip is followed.
    fn set_nulls_apart(&mut self, code: &'a Loop, exits: &[Exit], carried: &[Carried]) -> Walk<()> {
        let failures =
            exits.iter().filter(|it| matches!(it.ending, Ending::Throw(_))).filter_map(|it| it.state.guard.last());
        for test in failures.filter(|it| matches!(it.op, Op::Binary(BinaryOp::Eq, _)) && it.args[1].is_null()) {
            let is_evaluated = self.state.locals.contains(&Some(test.args[0].clone())) || test.args[0].size <= 2;
            if is_evaluated && test.is_writable() && !carried.iter().any(|it| test.mentions(&it.now)) {
                self.when(test, |walker| {
                    walker.one_trip(code).and_then(|()| Err(walker.lose("its loop may meet a null")))
                })?;
            }
        }
        Ok(())
    }

    fn by_ending(&mut self, mut exits: Vec<Exit>) -> Vec<Exit> {
        let mut merged = Vec::new();
        while let Some(ending) = exits.first().map(|it| it.ending.clone()) {
            let is_alike = |it: &mut Exit| {
                it.ending == ending || matches!((&it.ending, &ending), (Ending::Lost(_), Ending::Lost(_)))
            };
            let paths = exits.extract_if(.., is_alike).map(|it| (it.state, it.value)).collect();
            merged.extend(self.merge(paths).map(|(state, value)| Exit { ending, state, value }));
        }
        merged
    }

    /// Ends the path in each way that the last trip can.
    fn conclude(&mut self, mut trip: Trip<'a>) -> Ended {
        let (build, span) = (self.build, trip.code.span);
        let scope = self.scope_of(&trip);
        let mut needed: Vec<Sym> = trip.bounds.iter().filter(|it| scope.show(it).is_some()).cloned().collect();
        for bound in trip.bounds.iter().rev() {
            let others: Vec<Sym> = needed.iter().filter(|it| *it != bound).cloned().collect();
            if !trip.varies(bound) || self.reasoner.holds(&[&trip.entry.guard[..], &others].concat(), bound) {
                needed = others;
            }
        }
        let bounds = needed.iter().filter_map(|it| scope.show(it));
        self.notes.invariants.extend(bounds.map(|it| (span, Invariant::Claim(it))).collect::<Vec<_>>());
        let mut finals = Replacements::default();
        let (mut tests, is_counted) = match self.counter_of(&trip) {
            Some(counter) => (self.counted(&mut trip, &counter, &scope, &mut finals), true),
            None => (None, false),
        };
        let knows = self.effort.loops != Loops::Framed;
        for it in trip.carried.iter().filter(|it| !finals.contains_key(&it.now)).cloned().collect::<Vec<_>>() {
            let name = if let Op::Var(name, _) = &it.now.op { &**name } else { "" };
            let value = if knows { self.at_the_end(&trip, &scope, &it.now, name) } else { None };
            finals.insert(it.now.clone(), value.unwrap_or_else(|| build.unknown(&it.now.ty, false)));
        }
        if is_counted {
            self.close_forms(&trip, &scope, &mut finals);
        }
        for bound in trip.bounds.iter().filter(|_| !self.effort.is_wary) {
            let fact = build.substitute(bound, &finals);
            for value in trip.carried.iter().filter(|it| bound.mentions(&it.now)).filter_map(|it| finals.get(&it.now)) {
                if matches!(value.op, Op::Own(..) | Op::Quantified(_)) {
                    self.notes.has_hoped = true;
                    self.reasoner.learn(value, fact.clone());
                }
            }
        }
        let never_leaves = tests.as_ref().map(|it| it[0].clone());
        let tests = tests.take().unwrap_or_else(|| self.exit_tests(&trip, &scope, &finals));
        let mut guard = trip.entry.guard.clone();
        for (at, exit) in trip.exits.iter().enumerate() {
            let test =
                tests.get(at).filter(|_| at + 1 < trip.exits.len()).cloned().unwrap_or_else(|| build.truth(true));
            let decided =
                |it: &Sym| never_leaves.iter().fold(it.clone(), |it, all| build.with(&it, all, &build.truth(at == 0)));
            let finals: Replacements = finals.iter().map(|it| (it.0.clone(), decided(it.1))).collect();
            let (mut state, last) = (exit.state.clone(), |it: &Sym| build.substitute(it, &finals));
            state.guard = guard.iter().cloned().chain((!test.is_true()).then(|| test.clone())).collect();
            state.locals.iter_mut().flatten().for_each(|it| *it = last(it));
            state.heap.0.iter_mut().for_each(|it| (it.0.object, it.1) = (last(&it.0.object), last(&it.1)));
            if !test.is_false() {
                self.exits.push(Exit { ending: exit.ending.clone(), state, value: last(&exit.value) });
                guard.push(build.not(&test));
            }
            if test.is_true() {
                break;
            }
        }
        Ended
    }

    /// For each exit, whether it is the one, given that no earlier one is.
    fn exit_tests(&mut self, trip: &Trip<'a>, scope: &super::recursion::Scope<'a>, finals: &Replacements) -> Vec<Sym> {
        let (build, mut passed, mut tests) = (self.build, Vec::new(), Vec::new());
        for exit in &trip.exits[..trip.exits.len().saturating_sub(1)] {
            let guard = build.all(exit.state.guard.iter().cloned());
            let test = self.reasoner.simplify(&passed, &guard);
            passed.push(build.not(&guard));
            // Only the loop itself knows that its last values are within bounds.
            let is_total = test.parts().iter().all(|it| !(trip.varies(it) && build.is_partial(it)));
            let name = if exit.ending == Ending::Return { "returns" } else { "leaves" };
            let value = match self.effort.loops {
                _ if is_total => Some(build.substitute(&test, finals)),
                Loops::Framed => None,
                _ => self.at_the_end(trip, scope, &guard, name),
            };
            tests.push(value.unwrap_or_else(|| build.unknown(&Type::BOOLEAN, false)));
        }
        tests
    }
}
