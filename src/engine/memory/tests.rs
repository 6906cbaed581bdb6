use std::sync::Arc;

use super::*;
use crate::engine::logic::{Limits, Strategy};
use crate::ir::Prim;
use crate::model::{Depth, Inputs, Type, Workspace};
use crate::snapshot::Snapshot;
use crate::solver::Pool;
use crate::term::{Range, Sort, Term, Width};

const INT: Sort = Sort::Int(Width::Signed(32));

/// Runs a test on an empty memory, over the bundled specs' classes.
pub fn with_memory(test: impl FnOnce(&mut Memory, &mut Prover)) {
    let workspace = Arc::<Workspace>::default();
    let mut snapshot = Snapshot::new(workspace.store.clone(), None);
    snapshot.add_bundled_specs().unwrap();
    let (program, pool) = (Program::new(&Arc::new(Inputs::new(workspace, snapshot, true)), Depth::Specs), Pool::new());
    let mut prover = Prover::new(pool.session(String::new), Limits::default(), Strategy::Thorough, FIRST_ALLOCATED);
    test(&mut Memory::new(&program, &mut prover, false), &mut prover);
}

/// With a region of numbers, and two new objects that hold 1 and 0 there.
fn check(test: impl FnOnce(&mut Memory, &mut Prover, RegionId, [Term; 2])) {
    with_memory(|memory, prover| {
        let info = RegionInfo {
            key: Key::Elements(None),
            sort: INT,
            ty: None,
            non_null: false,
            made_as: None,
            is_volatile: true,
        };
        let (region, objects) = (memory.add_region(info), [(); 2].map(|()| memory.new_identity(prover)));
        memory.write(prover, region, objects[0], Term::ONE);
        memory.write(prover, region, objects[1], Term::ZERO);
        test(memory, prover, region, objects);
    });
}

#[test]
fn a_write_to_an_unknown_object_may_hit_any_that_is_older() {
    check(|memory, prover, region, [a, _]| {
        let (unknown, young) = (prover.unknown(Sort::Ref, Range::POSITIVE), memory.new_identity(prover));
        memory.write(prover, region, young, Term::ONE);
        memory.write(prover, region, unknown, Term::ZERO);
        assert_eq!(memory.read(prover, region, unknown), Term::ZERO);
        assert_eq!(memory.read(prover, region, young), Term::ONE);
        let is_hit = prover.terms.eq(a, unknown);
        assert_eq!(memory.read(prover, region, a), prover.terms.ite(is_hit, Term::ZERO, Term::ONE));
    });
}

#[test]
fn a_merge_chooses_only_where_the_heaps_differ() {
    check(|memory, prover, region, [a, b]| {
        let (before, test) = (memory.heap(), prover.unknown(Sort::Bool, Range::ALL));
        memory.write(prover, region, a, Term::ZERO);
        memory.new_version(prover);
        let after = memory.set_heap(before.clone());
        assert_eq!(memory.read(prover, region, a), Term::ONE);
        memory.merge_heaps(prover, test, &after, &before);
        assert_eq!(memory.read(prover, region, a), prover.terms.ite(test, Term::ZERO, Term::ONE));
        assert_eq!(memory.read(prover, region, b), Term::ZERO);
        assert!(after.version().is_known() && !memory.version().is_known());
    });
}

#[test]
fn forgetting_can_spare_the_private_objects() {
    check(|memory, prover, region, [a, b]| {
        memory.keep_private(a);
        memory.forget_region(prover, region, true);
        let lost = memory.read(prover, region, b);
        assert_eq!(memory.read(prover, region, a), Term::ONE);
        assert!(!prover.terms.is_concrete(lost));
        memory.release(a);
        memory.forget_region(prover, region, true);
        assert_ne!(memory.read(prover, region, a), Term::ONE);
        assert_ne!(memory.read(prover, region, b), lost);
    });
}

#[test]
fn a_hole_is_filled_once_and_never_with_itself() {
    check(|memory, prover, region, [a, _]| {
        let older = prover.unknown(INT, Range::ALL);
        let around = memory.open_holes(prover, None);
        let hole = memory.hole(prover, INT, Range::ALL);
        memory.write(prover, region, a, hole);
        let next = prover.terms.offset(hole, 1);
        assert!(memory.is_hole(prover, hole) && !memory.is_hole(prover, older));
        assert!(memory.can_fill(prover, hole, &[older]) && !memory.can_fill(prover, hole, &[next]));
        memory.fill(prover, hole, older);
        assert!(!memory.is_hole(prover, hole));
        assert_eq!(memory.read(prover, region, a), older);
        memory.close_holes(prover, around);
    });
}

#[test]
fn only_small_boxes_are_known_to_be_shared() {
    with_memory(|memory, prover| {
        let mut are_same = |first, second| {
            let [a, b] = [first, second].map(|it| {
                let value = prover.terms.int(it);
                memory.box_of(prover, value, &Type::Prim(Prim::Int))
            });
            memory.same(prover, a, b)
        };
        assert_eq!((are_same(127, 127), are_same(128, 129)), (Term::TRUE, Term::FALSE));
        assert!(!matches!(are_same(128, 128), Term::TRUE | Term::FALSE));
    });
}

#[test]
fn the_solver_is_told_what_class_an_object_has() {
    with_memory(|memory, prover| {
        let program = memory.program();
        let (throwable, runtime) = (program.known.throwable.into(), program.known.runtime_exception.into());
        let (unknown, made) = (memory.unknown_of(prover, &throwable, true), memory.allocate(prover, &runtime));
        assert_eq!(memory.is_instance(prover, unknown, &program.string()), Term::FALSE);
        let (is_runtime, is_made) = (memory.is_instance(prover, unknown, &runtime), memory.same(prover, unknown, made));
        let is_other = prover.terms.not(is_runtime);
        assert_eq!(is_made, Term::FALSE, "an unknown is older than what is made after it");
        assert!(prover.may_hold(memory, is_runtime) && prover.may_hold(memory, is_other));
        let later = memory.unknown_of(prover, &throwable, true);
        let parts = [memory.same(prover, later, made), memory.is_instance(prover, later, &runtime)];
        let misfit = prover.terms.ite(parts[1], Term::FALSE, parts[0]);
        assert!(!prover.may_hold(memory, misfit));
    });
}

#[test]
fn each_read_is_a_glance_and_a_copy_is_none() {
    check(|memory, prover, region, [a, _]| {
        let start = prover.glances();
        let copy = memory.heap();
        memory.set_heap(copy);
        assert_eq!(prover.glances(), start);
        memory.read(prover, region, a);
        assert!(prover.glances() > start);
    });
}
