//! What a call may change: `assignable` clauses and data groups.

use super::cases::Entered;
use crate::engine::core::Engine;
use crate::engine::core::java::{Frame, Invocation};
use crate::engine::core::mode::{Event, Mode};
use crate::engine::memory::RegionId;
use crate::engine::reason::Run;
use crate::ir::{Expr, Location};
use crate::model::{ClassId, FieldId, Type};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
use crate::term::{Range, Sort, Term};

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Field(Term, FieldId, RegionId),
    /// The array, then the first index and the one past the last.
    Elements(Term, RegionId, Term, Term),
}

/// The locations of one case, each with the condition under which it is one.
#[derive(Clone, Default)]
pub struct Locations {
    pub everything: bool,
    pub places: Vec<(Place, Term)>,
    /// Values of type `\locset`.
    pub sets: Vec<Term>,
    /// The groups among the places that are there only because a member of theirs is.
    implied: Vec<Place>,
}

impl Locations {
    pub fn named(&self) -> Vec<(Place, Term)> {
        self.places.iter().copied().filter(|it| !self.implied.contains(&it.0)).collect()
    }
}

impl Place {
    pub fn object(self) -> Term {
        let (Place::Field(object, ..) | Place::Elements(object, ..)) = self;
        object
    }

    pub fn region(self) -> RegionId {
        let (Place::Field(_, _, region) | Place::Elements(_, region, ..)) = self;
        region
    }
}

pub struct Change {
    /// Where anything at all may change.
    pub everything: Term,
    pub places: Vec<(Place, Term)>,
    /// The groups among the places that change only because a member of theirs does.
    pub implied: Vec<Place>,
}

impl Change {
    pub const NOTHING: Change = Change { everything: Term::FALSE, places: Vec::new(), implied: Vec::new() };

    pub fn is_nothing(&self) -> bool {
        self.everything == Term::FALSE && self.places.is_empty()
    }
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// A location may change only if every case that applies lets it.
    pub fn frame_of(&mut self, call: &Invocation<'a>, cases: &mut [Entered<'a>]) -> Run<Change> {
        if call.callee.flags.contains(Flags::PURE)
            || cases.iter().any(|it| it.applies == Term::TRUE && it.case.frame.is_empty())
        {
            return Ok(Change::NOTHING);
        }
        let (mut frames, mut implied, mut named) = (Vec::new(), Vec::new(), Vec::new());
        for entered in cases.iter_mut() {
            let mut found = Locations::default();
            self.within(self.contract_frame(call, None), &mut entered.locals, |engine| {
                entered
                    .case
                    .frame
                    .iter()
                    .try_for_each(|location| engine.locate(location, entered.applies, &mut found, call.at))
            })?;
            if !found.everything && found.sets.is_empty() {
                named.extend(found.named().into_iter().map(|it| it.0));
                implied.append(&mut found.implied);
                frames.push((entered.applies, found.places));
            }
        }
        let is_limited = self.prover.terms.any(frames.iter().map(|frame| frame.0));
        let everything = if frames.len() == cases.len() { Term::FALSE } else { self.prover.terms.not(is_limited) };
        let certain = frames.iter().position(|frame| frame.0 == Term::TRUE);
        let mut places: Vec<(Place, Term)> = Vec::new();
        for (at, (applies, own)) in
            frames.iter().enumerate().filter(|(at, _)| certain.is_none_or(|certain| certain == *at))
        {
            for &(place, exists) in own {
                let mut changes = self.prover.terms.and(*applies, exists);
                for (other_applies, others) in
                    frames.iter().enumerate().filter(|other| other.0 != at).map(|other| other.1)
                {
                    let overlaps: Vec<Term> = others.iter().map(|other| self.may_overlap(place, other.0)).collect();
                    let overlaps = self.prover.terms.any(overlaps);
                    let is_allowed = self.prover.terms.implies(*other_applies, overlaps);
                    changes = self.prover.terms.and(changes, is_allowed);
                }
                match places.iter_mut().find(|known| known.0 == place) {
                    Some(known) => known.1 = self.prover.terms.or(known.1, changes),
                    None if changes != Term::FALSE => places.push((place, changes)),
                    None => {}
                }
            }
        }
        implied.retain(|it| !named.contains(it));
        Ok(Change { everything, places, implied })
    }

    pub fn may_overlap(&mut self, a: Place, b: Place) -> Term {
        match (a, b) {
            (Place::Field(ours, _, region), Place::Field(theirs, _, other))
            | (Place::Elements(ours, region, ..), Place::Elements(theirs, other, ..))
                if region == other =>
            {
                self.same(ours, theirs)
            }
            _ => Term::FALSE,
        }
    }

    /// An object in a location, and where it is one. A location that is undefined names nothing.
    fn owner_of(&mut self, object: &Expr, guard: Term) -> Run<Option<(Term, Term)>> {
        let (object, defined) = self.evaluate_where(guard, object)?;
        let is_object = if defined == Term::FALSE { defined } else { self.prover.terms.ne(object, Term::NULL) };
        let is_object = self.prover.simplify(is_object);
        let exists = self.prover.terms.and(defined, is_object);
        Ok((exists != Term::FALSE).then_some((object, exists)))
    }

    pub fn locate_all(&mut self, locations: &[Location], at: Span) -> Run<Locations> {
        let mut found = Locations::default();
        locations.iter().try_for_each(|location| self.locate(location, Term::TRUE, &mut found, at))?;
        Ok(found)
    }

    fn locate(&mut self, location: &Location, guard: Term, found: &mut Locations, at: Span) -> Run<()> {
        let program = self.program;
        match location {
            Location::Everything => found.everything = true,
            Location::Set(set) => {
                let (set, defined) = self.evaluate_where(guard, set)?;
                if defined != Term::FALSE {
                    found.sets.push(set);
                }
            }
            Location::Field(None, field) => self.add_group(Term::NULL, *field, Term::TRUE, found, at)?,
            Location::Field(Some(object), field) => {
                if let Some((object, exists)) = self.owner_of(object, guard)? {
                    self.add_group(object, *field, exists, found, at)?;
                }
            }
            Location::AllFields(written) => {
                let Some((object, exists)) = self.owner_of(written, guard)? else { return Ok(()) };
                let declared = program.erasure(&written.ty).class().unwrap_or(program.known.object);
                for class in self.possible_classes(object, declared) {
                    for (field, _) in program.fields(class).filter(|(_, field)| !field.is_static()) {
                        self.add_group(object, field, exists, found, at)?;
                    }
                }
            }
            Location::Elements(written, from, to) => {
                let Some((array, mut exists)) = self.owner_of(written, guard)? else { return Ok(()) };
                let mut ends = [Term::ZERO, self.length(array)];
                for (end, written, offset) in [(0, from, 0), (1, to, 1)] {
                    let Some(written) = written else { continue };
                    let (index, defined) = self.evaluate_where(guard, written)?;
                    if defined == Term::FALSE {
                        return Ok(());
                    }
                    exists = self.prover.terms.and(exists, defined);
                    ends[end] = self.prover.terms.offset(index, offset);
                }
                found.places.push((
                    Place::Elements(
                        array,
                        self.memory.elements_region(&mut self.prover, &written.ty),
                        ends[0],
                        ends[1],
                    ),
                    exists,
                ));
            }
        }
        Ok(())
    }

    /// A subclass may represent a model field by what it inherits. Only for its receiver is a method proved again.
    pub(super) fn add_subclass_models(&mut self, call: &Invocation, change: &mut Change) -> Run<()> {
        let (program, method) = (self.program, call.callee.method);
        let receiver = call.this.filter(|_| program.method(method).is_virtual() || call.callee.is_constructor);
        if !self.views.may_be_lost {
            return Ok(());
        }
        for (place, changes) in change.places.clone() {
            let Place::Field(object, field, _) = place else { continue };
            if Some(object) == receiver || object == Term::NULL || crate::flow::is_platform(program, field.class) {
                continue;
            }
            let is_known = |it: ClassId| program.is_subclass(field.class, it) || program.is_subclass(method.class, it);
            let below = self.possible_classes(object, field.class).into_iter().filter(|&it| !is_known(it));
            for (id, _) in below.flat_map(|it| program.fields(it)).filter(|it| it.1.is_model() && !it.1.is_static()) {
                let model = Place::Field(object, id, self.field_region(id, call.at)?);
                if !change.places.iter().any(|it| it.0 == model) {
                    change.places.push((model, changes));
                    change.implied.push(model);
                }
            }
        }
        Ok(())
    }

    /// A constructor gives its object's fields their values, whatever a rehearsal has read from them before.
    pub(super) fn add_constructed(&mut self, call: &Invocation, change: &mut Change) -> Run<()> {
        let (program, Some(object), true) = (self.program, call.this, call.callee.is_constructor) else {
            return Ok(());
        };
        let classes = program.ancestors(call.callee.method.class).filter(|&it| program.is_project_class(it));
        for (id, _) in classes.flat_map(|it| program.fields(it)).filter(|it| !it.1.is_static()) {
            let place = Place::Field(object, id, self.field_region(id, call.at)?);
            if !change.places.iter().any(|it| it.0 == place) {
                change.places.push((place, Term::TRUE));
            }
        }
        Ok(())
    }

    /// The library classes whose fields the object may have.
    fn possible_classes(&self, object: Term, declared: ClassId) -> Vec<ClassId> {
        let (program, class) = (self.program, self.best_class(object, declared));
        let is_open = object != Term::NULL && self.exact_type(object).is_none();
        let seen = if is_open { self.memory.seen_classes() } else { &[] };
        let below = seen.iter().filter_map(Type::class).filter(|&it| program.is_subclass(it, class));
        let mut classes = Vec::new();
        for ancestor in [class].into_iter().chain(below).flat_map(|it| program.ancestors(it)) {
            if !program.class(ancestor).is_test_code && !classes.contains(&ancestor) {
                classes.push(ancestor);
            }
        }
        classes
    }

    /// Adds the field, and says whether it is new.
    fn add_field(&mut self, object: Term, field: FieldId, exists: Term, found: &mut Locations, at: Span) -> Run<bool> {
        let place = (Place::Field(object, field, self.field_region(field, at)?), exists);
        let is_new = !found.places.contains(&place);
        if is_new {
            found.places.push(place);
        }
        Ok(is_new)
    }

    /// Adds a field with all that is `in` it or mapped into it, and the groups that then change too.
    fn add_group(&mut self, object: Term, group: FieldId, exists: Term, found: &mut Locations, at: Span) -> Run<()> {
        let (program, code) = (self.program, self.code);
        let place = Place::Field(object, group, self.field_region(group, at)?);
        let was_implied = found.implied.extract_if(.., |it| *it == place).count() > 0;
        if !self.add_field(object, group, exists, found, at)? && !was_implied {
            return Ok(());
        }
        let classes = self.possible_classes(object, group.class);
        let first = found.places.len();
        for membership in
            classes.iter().flat_map(|&class| &code.class_spec(class).memberships).filter(|it| it.group == group)
        {
            let frame = Frame { this: Some(object), ..Frame::default() };
            self.nested(at, |engine| {
                engine.within(frame, &mut vec![None; membership.slots as usize], |engine| {
                    engine.locate(&membership.member, exists, found, at)
                })
            })?;
        }
        for place in &mut found.places[first..] {
            place.1 = self.prover.terms.and(exists, place.1);
        }
        // A spec that hides the state behind model fields says nothing of the real ones.
        let is_unlisted = |class, flags: Flags| {
            // A test may lie in the package of the class that it tests.
            let is_near = !flags.contains(Flags::PRIVATE) && !crate::flow::is_platform(program, class);
            !flags.intersects(Flags::FINAL | Flags::STATIC)
                && (program.has_source() || flags.intersects(Flags::PUBLIC | Flags::PROTECTED) || is_near)
        };
        let hides_state = program.field(group).is_model() && object != Term::NULL;
        for &class in if hides_state { &classes[..] } else { &[] } {
            for (field, _) in
                program.fields(class).filter(|(_, field)| field.spec.is_none() && is_unlisted(class, field.flags))
            {
                self.add_field(object, field, exists, found, at)?;
            }
        }
        self.add_containers(object, group, exists, &classes, found, at)
    }

    fn add_containers(
        &mut self,
        object: Term,
        member: FieldId,
        exists: Term,
        classes: &[ClassId],
        found: &mut Locations,
        at: Span,
    ) -> Run<()> {
        let code = self.code;
        // Callers do not see hints, so a hint must not let more change than they expect.
        for membership in classes.iter().flat_map(|&class| &code.class_spec(class).memberships).filter(|it| !it.is_hint)
        {
            let owner = if self.program.field(membership.group).is_static() { Term::NULL } else { object };
            if matches!(membership.member, Location::Field(_, field) if field == member)
                && self.add_field(owner, membership.group, exists, found, at)?
            {
                found.implied.extend(found.places.last().map(|it| it.0));
                self.add_containers(object, membership.group, exists, classes, found, at)?;
            }
        }
        Ok(())
    }

    /// After code has assigned a library field, forgets the model fields that may depend on it.
    pub(in crate::engine::core) fn forget_dependents(&mut self, object: Term, assigned: FieldId, at: Span) -> Run<()> {
        let program = self.program;
        let (classes, mut found) = (self.possible_classes(object, assigned.class), Locations::default());
        self.add_containers(object, assigned, Term::TRUE, &classes, &mut found, at)?;
        // Without `in`, nothing says which of them depend on it. A superclass cannot name it, at least.
        for class in if found.places.is_empty() { classes } else { Vec::new() } {
            let is_above = class != assigned.class
                && !program.class(class).is_interface()
                && program.is_subclass(assigned.class, class);
            for (field, _) in program
                .fields(class)
                .filter(|(_, field)| field.is_model() && field.is_static() == (object == Term::NULL))
            {
                if !is_above || !self.policy.reads_represents || self.abbreviation(assigned.class, field).is_some() {
                    self.add_field(object, field, Term::TRUE, &mut found, at)?;
                }
            }
        }
        self.memory.new_version(&mut self.prover);
        let change = Change { places: found.places, ..Change::NOTHING };
        M::observe(self, Event::Changed(&change));
        self.with_holes(None, |engine| engine.apply_change(&change).map(drop))
    }

    /// Puts a hole in each place. Gives the cells that were written.
    pub fn apply_change(&mut self, change: &Change) -> Run<Vec<(RegionId, Term)>> {
        self.change_to(change, &[])
    }

    /// As `apply_change`, where some cells are `given` their values and need no hole.
    pub(super) fn change_to(
        &mut self,
        change: &Change,
        given: &[(RegionId, Term, Term)],
    ) -> Run<Vec<(RegionId, Term)>> {
        if change.is_nothing() {
            return Ok(Vec::new());
        }
        if change.everything != Term::FALSE {
            let unchanged = self.memory.heap();
            self.forget_everything();
            if change.everything != Term::TRUE {
                let changed = self.memory.heap();
                self.memory.merge_heaps(&mut self.prover, change.everything, &changed, &unchanged);
            }
        }
        self.memory.new_version_with_holes(&mut self.prover);
        let mut cells = Vec::new();
        for &(place, changes) in &change.places {
            let changes = self.prover.simplify(changes);
            let (object, region) = (place.object(), place.region());
            if let Some(&(.., value)) = given.iter().find(|it| (it.0, it.1) == (region, object)) {
                self.write(region, object, value);
                self.stir_views(region, Some(object));
                continue;
            }
            let info = self.memory.regions().info(region);
            if !info.is_volatile || changes == Term::FALSE {
                continue;
            }
            let mut value = match (place, info.ty.clone()) {
                (Place::Elements(_, _, from, to), _) => self.with_unknown_elements(region, object, from, to),
                _ if matches!(info.sort, Sort::Seq(_)) && changes == Term::TRUE && self.policy.has_whole_holes => {
                    self.memory.whole_hole(&mut self.prover, info.sort)
                }
                (_, ty) => self.memory.hole_of(&mut self.prover, &ty.unwrap_or(Type::Void), info.non_null),
            };
            if changes != Term::TRUE {
                let before = self.read(region, object);
                value = self.prover.terms.ite(changes, value, before);
            }
            self.write(region, object, value);
            self.stir_views(region, Some(object));
            cells.push((region, object));
        }
        Ok(cells)
    }

    fn with_unknown_elements(&mut self, region: RegionId, array: Term, from: Term, to: Term) -> Term {
        let (before, length) = (self.read(region, array), self.length(array));
        if self.prover.terms.sub(to, from) == Term::ONE {
            let sort = self.prover.terms.element_sort(before);
            let hole = self.memory.hole(&mut self.prover, sort, Range::ALL);
            return self.prover.terms.update(before, from, hole);
        }
        let mut clamp = |index, lowest| {
            let (is_low, is_high) = (self.prover.terms.lt(index, lowest), self.prover.terms.lt(length, index));
            let (is_low, is_high) = (self.prover.simplify(is_low), self.prover.simplify(is_high));
            let capped = self.prover.terms.ite(is_high, length, index);
            self.prover.terms.ite(is_low, lowest, capped)
        };
        let from = clamp(from, Term::ZERO);
        let to = clamp(to, from);
        let sort = self.prover.terms.sort(before);
        let supply = self.memory.supply(&mut self.prover, sort);
        let parts = [(before, Term::ZERO, from), (supply, from, to), (before, to, length)]
            .map(|(source, from, to)| self.prover.terms.slice(source, from, to));
        parts.into_iter().reduce(|front, back| self.prover.terms.concat(front, back)).unwrap_or(before)
    }

    /// Stores the values that the holes in these cells have been given.
    pub fn settle(&mut self, cells: &[(RegionId, Term)]) {
        for &(region, object) in cells {
            let value = self.read(region, object);
            self.write(region, object, value);
        }
    }
}
