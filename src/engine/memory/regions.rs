//! The parts of a heap: one region for each field, and one for the elements of each kind of array.

use rustc_hash::FxHashMap;

use super::Memory;
use super::sorts::prim_sort;
use crate::engine::logic::Prover;
use crate::ir::Prim;
use crate::model::{ClassId, FieldId, Type};
use crate::term::{Func, Sort, SortId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    /// A static field belongs to `null`.
    Field(FieldId),
    /// The elements of an array, as one sequence. `None` is for arrays of references.
    Elements(Option<Prim>),
    /// Whether initialisation of a class has begun.
    Initialized(ClassId),
}

/// Regions are numbered in the order of first use, which is the same on every run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RegionId(usize);

impl RegionId {
    pub fn number(self) -> usize {
        self.0
    }
}

#[derive(Clone)]
pub struct RegionInfo {
    pub key: Key,
    pub sort: Sort,
    /// The erased type of a field.
    pub ty: Option<Type>,
    pub non_null: bool,
    /// The very class of all that the field holds. Those objects are in no other field that has one.
    pub made_as: Option<ClassId>,
    /// A library call that may change everything changes this.
    pub is_volatile: bool,
}

#[derive(Clone, Default)]
pub struct Regions {
    ids: FxHashMap<Key, RegionId>,
    infos: Vec<RegionInfo>,
    /// The unknown contents of each region in each epoch.
    pub(super) unknowns: FxHashMap<(RegionId, u32), Func>,
    /// For each epoch after the first, the youngest object when it began.
    pub(super) horizons: Vec<u64>,
}

impl Regions {
    #[inline]
    pub fn find(&self, key: Key) -> Option<RegionId> {
        self.ids.get(&key).copied()
    }

    pub(super) fn add(&mut self, info: RegionInfo) -> RegionId {
        let id = RegionId(self.infos.len());
        self.ids.insert(info.key, id);
        self.infos.push(info);
        id
    }

    #[inline]
    pub fn info(&self, id: RegionId) -> &RegionInfo {
        &self.infos[id.0]
    }

    /// What the region held at the start, if that has been read.
    pub fn initial(&self, id: RegionId) -> Option<Func> {
        self.unknowns.get(&(id, 0)).copied()
    }

    pub fn epochs(&self) -> u32 {
        self.horizons.len() as u32
    }

    /// The epoch whose contents the function gives, if it is a region's.
    pub fn epoch_of(&self, func: Func) -> Option<u32> {
        self.unknowns.iter().find(|it| *it.1 == func).map(|it| it.0.1)
    }

    pub fn all(&self) -> impl Iterator<Item = RegionId> + use<> {
        (0..self.infos.len()).map(RegionId)
    }
}

impl Memory<'_> {
    pub fn regions(&self) -> &Regions {
        &self.regions
    }

    pub fn add_region(&mut self, info: RegionInfo) -> RegionId {
        self.regions.add(info)
    }

    /// The region of arrays of this type.
    pub fn elements_region(&mut self, prover: &mut Prover, array: &Type) -> RegionId {
        let prim = match array {
            Type::Array(element) => element.prim(),
            other => self.program.bound(other).element().and_then(Type::prim),
        };
        self.regions.find(Key::Elements(prim)).unwrap_or_else(|| {
            let sort = Sort::Seq(prover.terms.sort_id(prim.map_or(Sort::Ref, prim_sort)));
            self.regions.add(RegionInfo {
                made_as: None,
                key: Key::Elements(prim),
                sort,
                ty: None,
                non_null: false,
                is_volatile: true,
            })
        })
    }

    pub fn element_id(&self, region: RegionId) -> SortId {
        match self.regions.info(region).sort {
            Sort::Seq(element) => element,
            other => unreachable!("{other:?} holds no elements"),
        }
    }
}
