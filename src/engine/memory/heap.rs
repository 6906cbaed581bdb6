//! Reading, writing, forgetting and merging heaps.
//!
//! A region holds what was written to known objects, over layers for writes to unknown ones. Reads turn the layers into
//! choices, so the solver sees only functions and no theory of arrays.

use std::rc::Rc;

use imbl::GenericOrdMap;
use imbl::ordmap::DiffItem;
use imbl::shared_ptr::RcK;
use rustc_hash::FxHashMap;

use super::Memory;
use super::drafts::{Cell, Drafts};
use super::objects::FIRST_ALLOCATED;
use super::regions::{Key, RegionId};
use super::stirs::Stirs;
use crate::engine::logic::{Chooser, Prover, Watched};
use crate::term::{Op, Range, Sort, Term};

const BYTES_PER_CELL: u64 = 48;

/// A copy tells nothing until it is put back into a [`Memory`].
#[derive(Clone)]
pub struct Heap {
    pub(super) contents: Watched<Contents>,
    version: Version,
}

#[derive(Clone)]
pub struct Contents {
    regions: Rc<Vec<Option<Region>>>,
    /// What lies under the volatile regions that have not been written.
    base: Rc<Layer>,
    pub stirs: Stirs,
}

/// Differs between two heaps unless the library sees the same in both.
#[derive(Clone, Copy, PartialEq)]
pub struct Version {
    term: Watched<Term>,
    is_known: bool,
}

impl Version {
    pub fn term(self, prover: &Prover) -> Term {
        *prover.look(&self.term)
    }

    /// False if it depends on the path.
    pub fn is_known(self) -> bool {
        self.is_known
    }
}

/// Contents of which nothing is known, for all regions.
#[derive(Clone)]
pub struct Epoch(Rc<Layer>);

impl PartialEq for Epoch {
    fn eq(&self, other: &Epoch) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone)]
struct Region {
    known: GenericOrdMap<Term, Cell, RcK>,
    under: Rc<Layer>,
}

enum Layer {
    Unknown {
        epoch: u32,
    },
    Write {
        object: Term,
        value: Term,
        under: Region,
    },
    /// Objects born after `horizon` have the contents of `young`.
    ByAge {
        horizon: u64,
        young: Rc<Layer>,
        old: Region,
    },
    /// Choices share their parts, so each read of one is remembered.
    Choice {
        test: Term,
        then: Region,
        otherwise: Region,
        number: u32,
    },
}

thread_local!(static FIRST_EPOCH: Rc<Layer> = Rc::new(Layer::Unknown { epoch: 0 }));

impl Region {
    fn over(under: Rc<Layer>) -> Region {
        Region { known: GenericOrdMap::new(), under }
    }
}

impl Heap {
    pub fn initial() -> Heap {
        let contents = Contents { regions: Rc::default(), base: FIRST_EPOCH.with(Rc::clone), stirs: Stirs::default() };
        Heap { contents: Watched::new(contents), version: Version { term: Watched::new(Term::ZERO), is_known: true } }
    }

    pub fn version(&self) -> Version {
        self.version
    }
}

impl Contents {
    #[inline]
    pub(super) fn cell(&self, id: RegionId, object: Term) -> Option<&Cell> {
        self.regions.get(id.number())?.as_ref()?.known.get(&object)
    }

    #[inline]
    pub(super) fn cell_mut(&mut self, id: RegionId, object: Term) -> Option<&mut Cell> {
        Rc::make_mut(&mut self.regions).get_mut(id.number())?.as_mut()?.known.get_mut(&object)
    }

    fn slot(&mut self, id: RegionId) -> &mut Option<Region> {
        let regions = Rc::make_mut(&mut self.regions);
        if regions.len() <= id.number() {
            regions.resize(id.number() + 1, None);
        }
        &mut regions[id.number()]
    }
}

/// What all the heaps of a run share.
#[derive(Clone, Default)]
pub struct History {
    versions: i128,
    choices: u32,
    /// Kept here and not in the layer, which copies of the memory share.
    reads: FxHashMap<(u32, RegionId, Term), Term>,
    /// The lowest number that an object may have which was written to since this was last taken.
    oldest_written: i128,
    pub drafts: Drafts,
}

impl History {
    #[inline]
    pub fn note_write(&mut self, prover: &mut Prover, object: Term) {
        prover.spend(1);
        self.oldest_written = self.oldest_written.min(prover.terms.range(object).lo);
    }

    fn choice(&mut self, test: Term, then: Region, otherwise: Region) -> Rc<Layer> {
        self.choices += 1;
        Rc::new(Layer::Choice { test, then, otherwise, number: self.choices })
    }
}

impl Memory<'_> {
    pub fn heap(&self) -> Heap {
        self.heap.clone()
    }

    /// Gives the one that it replaces.
    pub fn set_heap(&mut self, heap: Heap) -> Heap {
        std::mem::replace(&mut self.heap, heap)
    }

    pub fn version(&self) -> Version {
        self.heap.version
    }

    pub fn set_version(&mut self, version: Version) {
        self.heap.version = version;
    }

    /// The lowest number that an object may have which has been written to since the last call of this.
    pub fn take_oldest_written(&mut self) -> i128 {
        std::mem::replace(&mut self.history.oldest_written, i128::MAX)
    }

    fn current_region(&self, prover: &Prover, id: RegionId) -> Region {
        self.region(prover.look(&self.heap.contents), id)
    }

    fn set_region(&mut self, prover: &Prover, id: RegionId, region: Region) {
        *prover.look_mut(&mut self.heap.contents).slot(id) = Some(region);
    }

    fn region(&self, heap: &Contents, id: RegionId) -> Region {
        let unwritten = || {
            Region::over(if self.regions.info(id).is_volatile {
                heap.base.clone()
            } else {
                FIRST_EPOCH.with(Rc::clone)
            })
        };
        heap.regions.get(id.number()).cloned().flatten().unwrap_or_else(unwritten)
    }

    #[inline]
    pub fn read(&mut self, prover: &mut Prover, id: RegionId, object: Term) -> Term {
        let value = match prover.look(&self.heap.contents).cell(id, object) {
            Some(&Cell::Value(value)) => value,
            _ => self.read_region(prover, id, object),
        };
        self.current(prover, value)
    }

    fn read_region(&mut self, prover: &mut Prover, id: RegionId, object: Term) -> Term {
        let region = self.current_region(prover, id);
        self.read_in(prover, &region, id, object)
    }

    fn read_in(&mut self, prover: &mut Prover, region: &Region, id: RegionId, object: Term) -> Term {
        prover.spend(1);
        if let Some(cell) = region.known.get(&object) {
            return self.history.drafts.value(prover, cell);
        }
        if prover.terms.as_op(object, Op::Ite).is_some() {
            return prover.for_each_object(object, &mut |prover, object| self.read_in(prover, region, id, object));
        }
        let mut value = self.read_layer(prover, &region.under, id, object);
        if prover.terms.as_reference(object).is_none() {
            for (&other, cell) in &region.known {
                prover.spend(1);
                let is_same = self.same(prover, object, other);
                if is_same != Term::FALSE {
                    let written = self.history.drafts.value(prover, cell);
                    value = prover.terms.ite(is_same, written, value);
                }
            }
        }
        value
    }

    fn read_layer(&mut self, prover: &mut Prover, layer: &Layer, id: RegionId, object: Term) -> Term {
        match layer {
            Layer::Unknown { epoch } => self.read_unknown(prover, id, *epoch, object),
            Layer::Write { object: written, value, under } => {
                let is_same = self.same(prover, object, *written);
                let before = if is_same == Term::TRUE { *value } else { self.read_in(prover, under, id, object) };
                prover.terms.ite(is_same, *value, before)
            }
            Layer::ByAge { horizon, young, old } => {
                let is_young = prover.terms.is_younger(object, *horizon);
                let (young, old) = (self.read_layer(prover, young, id, object), self.read_in(prover, old, id, object));
                prover.terms.ite(is_young, young, old)
            }
            Layer::Choice { test, then, otherwise, number } => {
                if let Some(&known) = self.history.reads.get(&(*number, id, object)) {
                    return known;
                }
                let (then, otherwise) =
                    (self.read_in(prover, then, id, object), self.read_in(prover, otherwise, id, object));
                let value = prover.terms.ite(*test, then, otherwise);
                self.history.reads.insert((*number, id, object), value);
                value
            }
        }
    }

    fn read_unknown(&mut self, prover: &mut Prover, id: RegionId, epoch: u32, object: Term) -> Term {
        let info = self.regions.info(id);
        if matches!(info.key, Key::Initialized(_)) {
            return Term::FALSE;
        }
        let mut range = if info.non_null { Range::POSITIVE } else { Range::ALL };
        // What was there when the epoch began holds nothing younger than that.
        let horizon = epoch.checked_sub(1).map_or(FIRST_ALLOCATED, |it| self.regions.horizons[it as usize]);
        if matches!(info.sort, Sort::Ref | Sort::Seq(_))
            && prover.terms.range(object).hi <= horizon.into()
            && !prover.terms.is_ageless
        {
            range.hi = horizon.into();
        }
        let func = self.regions.unknowns.get(&(id, epoch)).copied().unwrap_or_else(|| {
            let info = self.regions.info(id);
            let (func, ty, made_as) = (prover.terms.func(info.sort), info.ty.clone(), info.made_as);
            made_as.iter().for_each(|&class| self.fix_results(prover, func, class, id));
            self.regions.unknowns.insert((id, epoch), func);
            ty.iter().for_each(|ty| self.bound_results(prover, func, ty));
            func
        });
        prover.terms.app(func, &[object], range)
    }

    #[inline]
    pub fn write(&mut self, prover: &mut Prover, id: RegionId, object: Term, value: Term) {
        self.history.note_write(prover, object);
        match prover.look_mut(&mut self.heap.contents).cell_mut(id, object) {
            Some(cell) => *cell = Cell::Value(value),
            None => self.write_anew(prover, id, object, value),
        }
    }

    fn write_anew(&mut self, prover: &mut Prover, id: RegionId, object: Term, value: Term) {
        prover.occupy(BYTES_PER_CELL);
        let mut region =
            prover.look_mut(&mut self.heap.contents).slot(id).take().unwrap_or_else(|| self.current_region(prover, id));
        if prover.terms.as_reference(object).is_some() {
            region.known.insert(object, Cell::Value(value));
        } else {
            let under = match &*region.under {
                Layer::Write { object: last, under, .. } if *last == object && region.known.is_empty() => under.clone(),
                _ => region,
            };
            region = Region::over(Rc::new(Layer::Write { object, value, under }));
        }
        self.set_region(prover, id, region);
    }

    pub(super) fn fresh_epoch(&mut self, prover: &Prover) -> Epoch {
        Epoch(self.new_epoch(prover))
    }

    pub(super) fn read_epoch(&mut self, prover: &mut Prover, epoch: &Epoch, id: RegionId, object: Term) -> Term {
        self.read_in(prover, &Region::over(epoch.0.clone()), id, object)
    }

    /// Says that something the library can see has changed.
    pub fn new_version(&mut self, prover: &mut Prover) {
        self.heap.version = self.unused_version(prover);
    }

    pub fn unused_version(&mut self, prover: &mut Prover) -> Version {
        self.history.versions += 1;
        Version { term: Watched::new(prover.terms.int(self.history.versions)), is_known: true }
    }

    fn new_epoch(&mut self, prover: &Prover) -> Rc<Layer> {
        self.regions.horizons.push(prover.terms.horizon);
        Rc::new(Layer::Unknown { epoch: self.regions.horizons.len() as u32 })
    }

    /// Forgets the region's contents, if asked except at the private objects.
    pub fn forget_region(&mut self, prover: &mut Prover, id: RegionId, keeps_private: bool) {
        let before = self.current_region(prover, id);
        let mut objects = Vec::new();
        written_objects(&before, &mut objects, &mut Vec::new());
        objects.retain(|&object| keeps_private && self.is_private(object));
        let mut after = Region::over(self.new_epoch(prover));
        for object in objects {
            let kept = before.known.get(&object).cloned();
            after.known.insert(object, kept.unwrap_or_else(|| Cell::Value(self.read_in(prover, &before, id, object))));
        }
        self.set_region(prover, id, after);
    }

    /// Forgets the region's contents at the objects born after `horizon`.
    pub fn forget_younger(&mut self, prover: &Prover, id: RegionId, horizon: u64) {
        let layer = Layer::ByAge { horizon, young: self.new_epoch(prover), old: self.current_region(prover, id) };
        self.set_region(prover, id, Region::over(Rc::new(layer)));
    }

    /// Forgets the volatile regions that have not been written, or not been added yet.
    pub fn forget_unwritten(&mut self, prover: &mut Prover) {
        let base = self.new_epoch(prover);
        let contents = prover.look_mut(&mut self.heap.contents);
        (contents.base, contents.stirs) = (base, Stirs::default());
        self.new_version(prover);
    }

    /// Goes on with `then` where `test` holds, and elsewhere with `otherwise`.
    pub fn merge_heaps(&mut self, prover: &mut Prover, test: Term, then: &Heap, otherwise: &Heap) {
        let versions = [then, otherwise].map(|it| it.version.term(prover));
        let version = prover.terms.ite(test, versions[0], versions[1]);
        let version = Version { term: Watched::new(version), is_known: prover.terms.is_concrete(version) };
        let (then, otherwise) = (prover.look(&then.contents), prover.look(&otherwise.contents));
        self.heap = Heap { contents: Watched::new(self.merge_contents(prover, test, then, otherwise)), version };
    }

    fn merge_contents(&mut self, prover: &mut Prover, test: Term, then: &Contents, otherwise: &Contents) -> Contents {
        let mut merged = otherwise.clone();
        merged.stirs = self.merge_stirs(prover, &then.stirs, &otherwise.stirs);
        if !Rc::ptr_eq(&then.base, &otherwise.base) {
            merged.base =
                self.history.choice(test, Region::over(then.base.clone()), Region::over(otherwise.base.clone()));
        }
        if Rc::ptr_eq(&then.regions, &otherwise.regions) {
            return merged;
        }
        for id in self.regions.all() {
            if [then, otherwise].iter().all(|heap| heap.regions.get(id.number()).is_none_or(Option::is_none)) {
                continue;
            }
            let (ours, theirs) = (self.region(then, id), self.region(otherwise, id));
            if !Rc::ptr_eq(&ours.under, &theirs.under) {
                *merged.slot(id) = Some(Region::over(self.history.choice(test, ours, theirs)));
            } else if !ours.known.ptr_eq(&theirs.known) {
                *merged.slot(id) = Some(self.merge_known(prover, id, test, &ours, &theirs));
            }
        }
        merged
    }

    /// Costs only what changed since the two parted.
    fn merge_known(
        &mut self,
        prover: &mut Prover,
        id: RegionId,
        test: Term,
        then: &Region,
        otherwise: &Region,
    ) -> Region {
        let mut merged = otherwise.clone();
        for change in otherwise.known.diff(&then.known) {
            let (DiffItem::Add(&object, _) | DiffItem::Remove(&object, _) | DiffItem::Update { new: (&object, _), .. }) =
                change;
            let (ours, theirs) = (self.read_in(prover, then, id, object), self.read_in(prover, otherwise, id, object));
            let value = prover.terms.ite(test, ours, theirs);
            merged.known.insert(object, Cell::Value(value));
        }
        merged
    }
}

/// The known objects that were written in any layer.
fn written_objects(region: &Region, found: &mut Vec<Term>, seen: &mut Vec<*const Layer>) {
    found.extend(region.known.keys());
    if seen.contains(&Rc::as_ptr(&region.under)) {
        return;
    }
    seen.push(Rc::as_ptr(&region.under));
    match &*region.under {
        Layer::Unknown { .. } => {}
        Layer::Write { under, .. } | Layer::ByAge { old: under, .. } => written_objects(under, found, seen),
        Layer::Choice { then, otherwise, .. } => {
            [then, otherwise].into_iter().for_each(|it| written_objects(it, found, seen))
        }
    }
}
