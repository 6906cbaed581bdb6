//! Reading, writing and forgetting memory, with word to the callbacks and the views that depend on it.

use crate::engine::core::Engine;
use crate::engine::core::callbacks::Fault;
use crate::engine::core::mode::Mode;
use crate::engine::memory::{Key, RegionId, UNSEEN_PER_CALL};
use crate::engine::reason::Run;
use crate::term::{Op, Term};

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn read(&mut self, region: RegionId, object: Term) -> Term {
        if self.callbacks.recording.is_some() {
            self.record_read(region, object);
        }
        if let Some(objects) = &mut self.objects_read {
            objects.push(object);
        }
        self.memory.read(&mut self.prover, region, object)
    }

    pub fn write(&mut self, region: RegionId, object: Term, value: Term) {
        let terms = &self.prover.terms;
        let Some([test, then, otherwise]) = terms.as_op(object, Op::Ite).filter(|_| terms.is_small_choice(object))
        else {
            self.record_write(region, object, value);
            return self.memory.write(&mut self.prover, region, object, value);
        };
        self.prover.spend(1);
        let unless = self.prover.terms.not(test);
        for (test, object) in [(test, then), (unless, otherwise)] {
            let before = self.read(region, object);
            let after = self.prover.terms.ite(test, value, before);
            self.write(region, object, after);
        }
    }

    /// Forgets the region's contents, if asked except at the private objects.
    pub fn forget_region(&mut self, region: RegionId, keeps_private: bool) {
        self.record_forgetting(region);
        self.stir_views(region, None);
        self.memory.forget_region(&mut self.prover, region, keeps_private);
    }

    /// Forgets all that the library can reach.
    pub fn forget_everything(&mut self) {
        self.find_fault(Fault::does("changes the library's state"));
        self.prover.terms.horizon += UNSEEN_PER_CALL;
        for region in self.memory.regions().all() {
            let info = self.memory.regions().info(region);
            if info.is_volatile {
                self.forget_region(region, !matches!(info.key, Key::Field(_)));
            }
        }
        self.memory.forget_unwritten(&mut self.prover);
    }

    /// Runs the part of a call in which holes are made and filled. `object` is the one it constructs.
    pub fn with_holes<T>(&mut self, object: Option<Term>, action: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        let around = self.memory.open_holes(&mut self.prover, object);
        let done = action(self);
        self.memory.close_holes(&mut self.prover, around);
        done
    }

    /// Runs `action` where nothing may be filled in, since what it assumes is about older things.
    pub fn without_holes<T>(&mut self, action: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        let around = self.memory.suspend_holes();
        let done = action(self);
        self.memory.close_holes(&mut self.prover, around);
        done
    }
}
