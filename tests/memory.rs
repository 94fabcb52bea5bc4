//! A game holds little memory, and memory that cannot be had is an error that changes nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use minegrid::solver::{SolveError, Solver};
use minegrid::{
    Action, BuildError, Difficulty, Endless, FirstReveal, Grid, Guesses, Minefield,
    MinefieldBuilder, Mines, Move, Pos, RevealError, RevealStrategy, Shape, Size, SizeError,
    Topology, Wrap,
};

/// Requests this small are bookkeeping of a fixed size, which the crate need not check.
const SMALL: usize = 512;

thread_local! {
    /// Requests up to this size are always granted.
    static FREE: Cell<usize> = const { Cell::new(SMALL) };
    /// How many more larger requests this thread is granted.
    static GRANTS: Cell<usize> = const { Cell::new(usize::MAX) };
    /// The bytes that this thread has taken and not given back.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: std::cell::Cell<isize> = const { std::cell::Cell::new(0) };
}

struct Rationed;

/// Whether a block may go from `old` bytes to `new`. If so, that is counted.
fn is_granted(old: usize, new: usize) -> bool {
    let is_granted =
        new <= old.max(FREE.get()) || GRANTS.replace(GRANTS.get().saturating_sub(1)) > 0;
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

/// Makes a move with each of its allocations failing in turn, and gives how many there were.
fn make_despite_failures(game: &mut Minefield, made: Move) -> usize {
    let (before, mut expected) = (game.clone(), game.clone());
    let (outcome, client) = (expected.play(made), game.view().to_snapshot().unwrap());
    for grants in 0.. {
        // A copy has no spare room, so each try needs the same allocations.
        *game = before.clone();
        let result = with_grants(grants, || game.play(made));
        let has_failed = matches!(result, Err(RevealError::OutOfMemory(_)));
        if has_failed {
            assert_eq!(*game, before, "{made:?}, after {grants} allocations");
            let counts = |game: &Minefield| {
                (
                    game.open_count(),
                    game.flag_count(),
                    game.lives_left(),
                    game.changes().cell_count(),
                )
            };
            assert_eq!(counts(game), counts(&before));
            client.clone().apply(&game.update().unwrap()).unwrap();
        }
        assert_eq!(if has_failed { game.play(made) } else { result }, outcome);
        assert_eq!(*game, expected);
        if !has_failed {
            return grants;
        }
    }
    unreachable!()
}

#[test]
fn a_move_changes_nothing_whichever_allocation_fails_under_every_rule() {
    let wide = |mines| Minefield::builder(3, 140).mines(Mines::Probability(mines));
    let small = || Minefield::builder(6, 7).mines(Mines::Count(9));
    let assisted = |options: MinefieldBuilder| options.auto_flag(true).auto_open(true);
    let puzzle = MinefieldBuilder::from_position(
        "6x1x2\nH1HHHH".parse().unwrap(),
        "*...*.".parse().unwrap(),
    );
    // The searches of the solver and of placement keep short lists that are not checked.
    let (all, large) = (0, 400);
    let rules = [
        (wide(0.05), all),
        (wide(0.1).strategy(RevealStrategy::OneRing).history_limit(1), all),
        (wide(0.1).strategy(RevealStrategy::Recursive).keep_clear([(0, 0)]), all),
        (wide(0.1).topology(Topology::HEX.wrapped(Wrap::LeftRight)).start((1, 1)), all),
        (wide(0.2).auto_flag(true).first_reveal(FirstReveal::Opening), all),
        (assisted(small()), all),
        (assisted(puzzle), all),
        (small().difficulty(Difficulty::Medium), large),
        (small().three_bv(15..=16), large),
        (small().guesses(Guesses::Forgiven), large),
        (assisted(small()).guesses(Guesses::Strict), large),
    ];
    for (options, free) in rules {
        FREE.set(free);
        let mut game = options.lives(20).seed(3).build().unwrap();
        let mut failures = make_despite_failures(&mut game, Move::new(Action::Question, (0, 3)));
        for pos in game.size().positions().step_by(5).take(6) {
            failures += make_despite_failures(&mut game, Move::new(Action::Reveal, pos));
            // These flags are as many as the number, and some are wrong.
            let number = game.view().countdown(pos).unwrap_or(0).max(0) as usize;
            let covered = game
                .shape()
                .neighbours(pos)
                .unwrap()
                .filter(|&it| game.cell(it) == Some(minegrid::Cell::Covered));
            let flags: Vec<_> =
                covered.take(number).map(|it| Move::new(Action::Flag, it)).collect();
            let after = [Action::Chord, Action::FlagAround].map(|action| Move::new(action, pos));
            for made in flags.into_iter().chain(after) {
                failures += make_despite_failures(&mut game, made);
            }
            assert!(with_grants(0, || game.undo() && game.redo()));
        }
        assert!(failures > 5, "{game:?}");
        with_grants(0, || game.restart());
    }
}

#[test]
fn copies_edits_and_reviews_report_a_lack_of_memory() {
    let options = Minefield::builder(100, 100).mines(Mines::Count(500)).seed(1);
    let mut game = options.first_reveal(FirstReveal::Opening).build().unwrap();
    game.reveal((50, 50)).unwrap();
    let mine = game.size().positions().find(|&pos| game.layout().unwrap().is_mine(pos).unwrap());
    let mut edited = game.clone();
    let refused = with_grants(0, || {
        (0..99).try_for_each(|turn| edited.set_mine(mine.unwrap(), turn % 2 == 1).map(drop))
    });
    assert!(matches!(refused, Err(RevealError::OutOfMemory(_))));
    while edited.undo_count() > 1 {
        edited.undo();
    }
    assert_eq!(edited.layout(), game.layout());

    let copy =
        (0..).find_map(|grants| with_grants(grants, || game.try_clone().ok().zip(Some(grants))));
    assert!(copy.is_some_and(|(copy, grants)| copy == game && grants > 2));
    let review = || minegrid::replay::review(&game, &mut Solver::new());
    for grants in 0..3 {
        assert!(matches!(with_grants(grants, review), Err(SolveError::OutOfMemory(_))));
    }

    let mut world = Endless::new(7, 0.16).unwrap();
    world.reveal((0, 0)).unwrap();
    assert!(with_grants(0, || world.try_to_bytes().is_err() && world.try_clone().is_err()));
    assert_eq!(world.try_clone().as_ref(), Ok(&world));
}

#[test]
fn an_endless_board_holds_about_two_bits_for_each_cell_of_a_touched_tile() {
    let mut board = Endless::new(7, 0.16).unwrap();
    let corners = (0..40_i64).map(|i| Pos::new(i << 50, -i << 40));
    let grown = growth(|| {
        for corner in corners.clone() {
            (20..30).for_each(|col| _ = board.toggle_flag(corner + (10, col)));
            assert!(board.reveal(corner + (32, 32)).is_ok());
        }
    });
    let tiles = (board.to_bytes().len() / 1040) as isize;
    assert!(tiles >= 40 && grown < tiles * 1400, "{grown} bytes for {tiles} tiles");

    let (size, mut codes) = (Size::new(100, 100), vec![0; 100 * 100]);
    let look = |corner: Pos| {
        assert!(with_grants(0, || board.read_codes(corner - (50, 50), size, &mut codes)).is_ok());
        assert!(board.is_mine(corner - (1, 1)).is_some() && board.snapshot(corner, size).is_ok());
    };
    assert_eq!(growth(|| corners.take(3).for_each(look)), 0);

    let (file, mut loaded) = (board.to_bytes(), None);
    let grown = growth(|| loaded = Endless::from_bytes(&file).ok());
    assert!(loaded.is_some() && grown < file.len() as isize * 4 / 3, "{grown} bytes");
    let refused = with_grants(9, || Endless::from_bytes(&file));
    assert_eq!(refused.unwrap_err().code(), "out-of-memory");
}

#[test]
fn a_flood_from_tile_to_tile_changes_nothing_wherever_memory_runs_out() {
    let mut start = Endless::new(7, 0.12).unwrap();
    start.toggle_flag((1, 1)).unwrap();
    let mut whole = start.clone();
    let outcome = whole.reveal((0, 0)).unwrap();
    for grants in 0.. {
        let mut board = start.clone();
        let Err(error) = with_grants(grants, || board.reveal((0, 0))) else {
            return assert!(grants > 3 && board == whole);
        };
        assert_eq!((error.code(), &board, board.open_count()), ("out-of-memory", &start, 0));
        assert!(board.changes().eq(start.changes()));
        assert_eq!((board.reveal((0, 0)), &board), (Ok(outcome), &whole));
    }
}
