//! A game holds little memory, and memory that cannot be had is an error that changes nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use minegrid::solver::{SolveError, Solver};
use minegrid::{
    BuildError, FirstReveal, Grid, Minefield, Mines, RevealError, RevealStrategy, Shape, SizeError,
};

/// Requests this small are fixed-size bookkeeping, which the crate does not check.
const SMALL: usize = 512;

thread_local! {
    /// How many more large requests this thread is granted.
    static GRANTS: Cell<usize> = const { Cell::new(usize::MAX) };
    /// The bytes that this thread has taken and not given back.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: std::cell::Cell<isize> = const { std::cell::Cell::new(0) };
}

struct Rationed;

/// Whether a block may go from `old` bytes to `new`. If so, that is counted.
fn is_granted(old: usize, new: usize) -> bool {
    let is_granted = new <= old.max(SMALL) || GRANTS.replace(GRANTS.get().saturating_sub(1)) > 0;
    HELD.set(HELD.get() + if is_granted { new as isize - old as isize } else { 0 });
    PEAK.set(PEAK.get().max(HELD.get()));
    is_granted
}

// SAFETY: every request goes to the system allocator unchanged, or is refused with null.
unsafe impl GlobalAlloc for Rationed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if is_granted(0, layout.size()) {
            unsafe { System.alloc(layout) }
        } else {
            std::ptr::null_mut()
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if is_granted(layout.size(), size) {
            unsafe { System.realloc(block, layout, size) }
        } else {
            std::ptr::null_mut()
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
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

/// How many more bytes are held after `work`.
fn growth(work: impl FnOnce()) -> isize {
    let before = HELD.get();
    work();
    HELD.get() - before
}

fn empty_game(side: usize, history_limit: usize) -> Minefield {
    let options = Minefield::builder(side, side).mines(Mines::Count(0)).seed(1);
    options.first_reveal(FirstReveal::Unprotected).history_limit(history_limit).build().unwrap()
}

fn toggle(game: &mut Minefield, times: usize) {
    (0..times).for_each(|_| assert!(game.toggle_flag((0, 0)).is_ok()));
}

#[test]
fn a_bounded_history_does_not_grow_with_the_game() {
    for limit in [0, 1, 10] {
        let mut game = empty_game(9, limit);
        let grown = growth(|| toggle(&mut game, 2000));
        assert!(grown < 4000, "{grown} bytes for {limit} moves");
        assert_eq!(game.undo_count(), limit);
    }
}

#[test]
fn a_history_that_is_bounded_late_stops_growing() {
    let mut game = empty_game(9, usize::MAX);
    toggle(&mut game, 100);
    game.set_history_limit(3);
    assert_eq!(growth(|| toggle(&mut game, 2000)), 0);
}

#[test]
fn a_flood_is_recorded_in_a_bit_a_cell_until_it_leaves_the_history() {
    let mut game = empty_game(640, 1);
    game.set_flag((0, 0), true).unwrap();
    game.reveal_with((0, 1), RevealStrategy::OneRing).unwrap();
    game.set_flag((639, 639), true).unwrap();
    let plane = 640 * 640 / 8;
    let recorded = growth(|| assert!(game.reveal((99, 99)).is_ok()));
    assert!((plane..plane * 11 / 10).contains(&recorded), "{recorded}");
    assert_eq!(growth(|| assert!(game.undo() && game.redo())), 0);
    assert!(growth(|| assert!(game.set_flag((0, 0), false).is_ok())) < -plane);
}

#[test]
fn a_small_move_among_open_cells_has_a_small_record() {
    let mut game = empty_game(128, usize::MAX);
    for corner in [(0, 0), (0, 127), (127, 0), (127, 127)] {
        game.reveal_with(corner, RevealStrategy::OneRing).unwrap();
    }
    let across_four_tiles = || assert!(game.reveal_with((64, 64), RevealStrategy::OneRing).is_ok());
    assert!(growth(across_four_tiles) < 300);
}

#[test]
fn a_move_for_which_the_history_has_no_room_changes_nothing() {
    let mut game = empty_game(9, usize::MAX);
    let mut refusals = 0;
    for _ in 0..200 {
        let before = game.clone();
        if let Err(error) = with_grants(0, || game.toggle_flag((0, 0))) {
            assert!(matches!(error, RevealError::OutOfMemory(_)) && game == before);
            game.toggle_flag((0, 0)).unwrap();
            refusals += 1;
        }
    }
    assert!((2..10).contains(&refusals), "{refusals}");

    // A copy has no room to spare.
    let mut copy = game.clone();
    assert!(with_grants(0, || copy.toggle_flag((0, 0))).is_err() && copy == game);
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
    for grants in 0..2 {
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

#[test]
fn a_clone_can_undo_a_flood_without_memory() {
    let mut game = empty_game(640, usize::MAX);
    game.reveal((0, 0)).unwrap();
    let mut clone = game.clone();
    assert!(with_grants(0, || clone.undo() && clone.redo()));
}

#[test]
fn assists_that_run_out_of_memory_take_their_move_back() {
    let builder = Minefield::builder(100, 100).mines(Mines::Count(900)).start((50, 50)).seed(1);
    let mut fresh =
        builder.first_reveal(FirstReveal::Opening).auto_flag(true).auto_open(true).build().unwrap();
    fresh.set_question((50, 51), true).unwrap();
    let (mut game, mut grants) = (fresh.clone(), 0);
    while with_grants(grants, || game.reveal((50, 50))).is_err() {
        assert!(game == fresh && game.open_count() == 0);
        grants += 1 + grants / 8;
    }
    assert!(grants > 10 && game.flag_count() > 500);
    assert!(with_grants(0, || game.undo()) && game.view() == fresh.view());
}

#[test]
fn a_plane_takes_no_memory_until_its_first_mark() {
    let (mut game, plane) = (None, 640 * 640 / 8);
    assert!(growth(|| game = Some(empty_game(640, 0))) < plane * 21 / 10);
    assert!(growth(|| toggle(game.as_mut().unwrap(), 1)) >= plane);
}

#[test]
fn the_solver_holds_at_most_a_byte_for_each_step_of_its_budget() {
    let lattice = || (0..8).flat_map(|row| (0..15).map(move |col| (2 * row, 2 * col + 1)));
    let options = Minefield::builder(16, 30).mines(Mines::Count(130)).keep_clear(lattice());
    let mut game = options.seed(1).build().unwrap();
    lattice().for_each(|pos| _ = game.reveal_with(pos, RevealStrategy::OneRing).unwrap());
    for steps in [100_000, 3_000_000] {
        PEAK.set(HELD.get());
        let before = HELD.get();
        assert!(minegrid::solver::Solver::with_budget(steps).analyse(game.view()).is_err());
        assert!(
            (100_000..steps as isize + (1 << 20)).contains(&(PEAK.get() - before)),
            "{}",
            PEAK.get() - before
        );
    }
}
