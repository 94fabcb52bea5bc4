//! Memory that cannot be had is an error that changes nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use minegrid::solver::{SolveError, Solver};
use minegrid::{BuildError, Grid, Minefield, Mines, RevealError, RevealStrategy, Shape, SizeError};

/// Requests this small are fixed-size bookkeeping, which the crate does not check.
const SMALL: usize = 512;

thread_local! {
    /// How many more large requests this thread is granted.
    static GRANTS: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Rationed;

fn is_granted(size: usize) -> bool {
    size <= SMALL || GRANTS.replace(GRANTS.get().saturating_sub(1)) > 0
}

// SAFETY: every request goes to the system allocator unchanged, or is refused with null.
unsafe impl GlobalAlloc for Rationed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if is_granted(layout.size()) {
            unsafe { System.alloc(layout) }
        } else {
            std::ptr::null_mut()
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if size <= layout.size() || is_granted(size) {
            unsafe { System.realloc(block, layout, size) }
        } else {
            std::ptr::null_mut()
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Rationed = Rationed;

fn with_grants<T>(grants: usize, work: impl FnOnce() -> T) -> T {
    GRANTS.set(grants);
    let result = work();
    GRANTS.set(usize::MAX);
    result
}

#[test]
fn grids_shapes_and_games_report_a_lack_of_memory() {
    assert!(
        matches!(with_grants(0, || Grid::new(99, 99, 0_u32)), Err(SizeError::OutOfMemory(error)) if error.bytes == 39_204)
    );
    assert!(matches!(
        with_grants(0, || Grid::from_rows([[0_u32; 999]])),
        Err(SizeError::OutOfMemory(_))
    ));
    assert!(matches!(
        with_grants(0, || Shape::from_fn(99, 99, |_| true)),
        Err(SizeError::OutOfMemory(_))
    ));
    for grants in 0..3 {
        let built = with_grants(grants, || Minefield::builder(1000, 1000).build());
        assert!(matches!(built, Err(BuildError::OutOfMemory(_))));
    }
}

#[test]
fn a_no_guess_search_and_the_solver_report_a_lack_of_memory() {
    let fresh =
        Minefield::builder(70, 70).mines(Mines::Count(500)).no_guess(true).seed(1).build().unwrap();
    let mut game = fresh.clone();
    for grants in 0..5 {
        let refused = with_grants(grants, || game.reveal((9, 9)));
        assert!(matches!(refused, Err(RevealError::OutOfMemory(_))) && game == fresh);
    }
    game.reveal((9, 9)).unwrap();
    let mut solver = Solver::new();
    let mut grants = 0;
    while let Err(error) = with_grants(grants, || solver.analyse(game.view())) {
        assert!(matches!(error, SolveError::OutOfMemory(_)));
        grants += 1;
    }
    assert!(grants > 3);
}

#[test]
fn a_reveal_changes_nothing_wherever_memory_runs_out() {
    for strategy in [RevealStrategy::Recursive, RevealStrategy::Iterative] {
        let fresh = Minefield::builder(260, 260)
            .mines(Mines::Count(90))
            .strategy(strategy)
            .seed(1)
            .build()
            .unwrap();
        let (mut game, mut expected) = (fresh.clone(), fresh.clone());
        expected.reveal((99, 99)).unwrap();
        let mut grants = 0;
        while let Err(error) = with_grants(grants, || game.reveal((99, 99))) {
            assert!(matches!(error, RevealError::OutOfMemory(_)));
            assert_eq!(game, fresh);
            grants += 1;
        }
        assert!(grants > 3);
        assert_eq!(game, expected);
        assert!(with_grants(0, || game.undo() && game.redo()));
    }
}
