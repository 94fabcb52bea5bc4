//! Every strategy and every move against the naive model.

use minegrid::{Minefield, Pos, RevealStrategy, Status};
use proptest::prelude::*;

use crate::pair::{Pair, Step};
use crate::support::model::{At, Mark, Model};
use crate::support::space::{Space, topologies};
use crate::support::{Dice, game, seeded, seen};

#[path = "../../benches/support/shapes.rs"]
mod shapes;

const STRATEGIES: [RevealStrategy; 3] =
    [RevealStrategy::OneRing, RevealStrategy::Recursive, RevealStrategy::Iterative];

/// Mostly on the board or just off it, and sometimes anywhere.
fn coordinate(len: usize) -> impl Strategy<Value = i64> + Clone {
    prop_oneof![
        30 => 0..len as i64,
        2 => prop::sample::select(vec![-1, len as i64, i64::MIN, i64::MAX, 1 << 32]),
        1 => any::<i64>(),
    ]
}

fn step(rows: usize, cols: usize) -> impl Strategy<Value = Step> {
    let at = (coordinate(rows), coordinate(cols));
    let strategy = prop::sample::select(&STRATEGIES[..]);
    prop_oneof![
        10 => (at.clone(), strategy.clone()).prop_map(|(at, by)| Step::Reveal(at, by)),
        8 => (at.clone(), strategy).prop_map(|(at, by)| Step::Chord(at, by)),
        3 => (at.clone(), prop::bool::weighted(0.8)).prop_map(|(at, on)| Step::Question(at, on)),
        3 => at.clone().prop_map(Step::FlagAround),
        6 => (at.clone(), any::<bool>()).prop_map(|(at, on)| Step::SetMine(at, on)),
        8 => (at, any::<Option<bool>>()).prop_map(|(at, on)| Step::Flag(at, on)),
        6 => Just(Step::Undo),
        3 => Just(Step::Redo),
        1 => Just(Step::Restart),
    ]
}

fn board_and_steps() -> impl Strategy<Value = (String, Vec<Step>)> {
    let size = prop_oneof![8 => (1..7_usize, 1..7_usize), 1 => (1..4_usize, 60..140_usize), 1 => (60..140_usize, 1..4_usize)];
    let topology =
        prop_oneof![1 => Just("king".to_owned()), 3 => prop::sample::select(topologies())];
    (size, topology, 0..30_usize, prop_oneof![Just(0), 0..40_usize], any::<u64>()).prop_flat_map(
        |((rows, cols), topology, mines, holes, seed)| {
            let (rows, cols) = Space::enlarge(rows, cols, &topology);
            (
                Just(Dice(seed).board_in(&topology, (rows, cols), mines, holes)),
                prop::collection::vec(step(rows, cols), 1..40),
            )
        },
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_moves_match_the_model(
        (rows, steps) in board_and_steps(),
        limit in prop_oneof![Just(usize::MAX), 0..4_usize],
        lives in prop_oneof![Just(1), 2..6_u32],
        assists in any::<[bool; 2]>(),
    ) {
        let mut pair = Pair::with_rules(&rows, lives, assists);
        pair.game.set_history_limit(limit);
        pair.model.history_limit = limit;
        steps.into_iter().for_each(|step| pair.step(step));
    }
}

/// Random moves seldom get a chord's flags right, so these set them first.
#[test]
fn chords_with_the_right_count_of_flags_match_the_model() {
    let mut dice = Dice(1);
    for round in 0..150 {
        let (rows, cols) = if round % 15 == 0 { (66, 66) } else { (6, 7) };
        let topology = dice.topology();
        let mut pair = Pair::new(&dice.board_in(&topology, (rows, cols), 12, 8));
        // On the large boards, the chord straddles four tiles.
        let at = ((rows - 1 - dice.below(4)) as i64, (cols - 1 - dice.below(4)) as i64);
        pair.step(Step::Reveal(at, RevealStrategy::OneRing));
        let mut around = pair.model.neighbours(at);
        around.sort_by_key(|&other| pair.model.is_mine(other) == (round % 3 == 0));
        for &other in &around[..pair.model.number(at)] {
            pair.step(Step::Flag(other, Some(true)));
        }
        pair.step(Step::Chord(at, STRATEGIES[dice.below(3)]));
        pair.step(Step::Undo);
    }
}

/// Random moves seldom get far. This player knows the mines, and errs now and then.
#[test]
fn long_games_with_lives_and_assists_match_the_model() {
    let (mut dice, mut won, mut hit) = (Dice(6), 0, 0);
    for round in 0..100 {
        let (topology, size) =
            (dice.topology(), [(7, 8), (5, 67), (6, 7), (66, 5), (8, 8)][round % 5]);
        let assists = [dice.percent(70), dice.percent(70)];
        let mut pair = Pair::with_rules(&dice.board_in(&topology, size, 14, 5), 3, assists);
        for _ in 0..14 {
            let covered: Vec<At> =
                pair.model.cells().filter(|&at| pair.model.mark(at) != Mark::Open).collect();
            let Some(&at) = covered.get(dice.below(covered.len().max(1))) else { break };
            pair.step(match dice.below(10) {
                0 => Step::Undo,
                1 => Step::Question(at, true),
                9 => Step::SetMine(at, !pair.model.is_mine(at)),
                chance if pair.model.is_mine(at) != (chance == 2) => Step::Flag(at, None),
                _ => Step::Reveal(at, STRATEGIES[dice.below(3)]),
            });
        }
        won += usize::from(pair.model.is_won());
        hit += pair.model.count(Mark::Open, Some(true));
    }
    assert!(won > 5 && hit > 20, "{won} {hit}");
}

/// Both floods from `at`, with flags, must show what the model shows.
fn check_flood(rows: &str, flags: &[At], starts: &[At]) {
    let (mut flagged, mut model) = (game(rows), Model::new(rows));
    for &at in flags {
        if flagged.set_flag(at, true).is_ok() {
            model.place_flag(at);
        }
    }
    let allowed: Vec<bool> = starts.iter().map(|&at| model.reveal(at, true).is_ok()).collect();
    let expected = model.seen();
    for strategy in [RevealStrategy::Recursive, RevealStrategy::Iterative] {
        let mut game = flagged.clone();
        for (&at, &allowed) in starts.iter().zip(&allowed) {
            assert_eq!(game.reveal_with(at, strategy).is_ok(), allowed);
        }
        assert!(seen(&game) == expected, "{strategy:?} differs on {:?}", game.shape());
        assert_eq!(game.open_count(), expected.bytes().filter(u8::is_ascii_digit).count() as u64);
        while game.undo_count() > flagged.undo_count() {
            game.undo();
        }
        assert_eq!(game.view().count_revealed((0, 0), game.size()), 0);
    }
}

fn check_random_flood(
    dice: &mut Dice,
    topology: &str,
    (rows, cols): (usize, usize),
    mines: usize,
    holes: usize,
) {
    let text = dice.board_in(topology, (rows, cols), mines, holes);
    let model = Model::new(&text);
    let flag_count = dice.below(2) * rows * cols / 40;
    let mut anywhere = || (dice.below(rows) as i64, dice.below(cols) as i64);
    let flags: Vec<At> = (0..flag_count).map(|_| anywhere()).collect();
    let starts =
        (0..50).map(|_| anywhere()).filter(|&at| !model.is_mine(at) && model.number(at) == 0);
    check_flood(&text, &flags, &starts.take(3).collect::<Vec<_>>());
}

#[test]
fn floods_match_the_model_at_word_and_tile_edges() {
    let mut dice = Dice(2);
    for rows in [1, 7, 8, 9, 32, 33, 63, 64, 65, 511, 512, 513] {
        for cols in [1, 7, 8, 9, 32, 33, 63, 64, 65, 511, 512, 513] {
            if rows * cols < 40_000 && (rows * cols < 10_000 || dice.percent(30)) {
                let (mines, holes) = (dice.below(7), dice.below(2) * 10);
                check_random_flood(&mut dice, "king", (rows, cols), mines, holes);
            }
        }
    }
}

#[test]
fn floods_over_many_tiles_match_the_model_at_every_density() {
    let mut dice = Dice(3);
    for (mines, holes) in
        [(0, 0), (1, 0), (5, 0), (8, 0), (10, 0), (0, 30), (0, 52), (0, 58), (3, 30)]
    {
        check_random_flood(&mut dice, "king", (200, 197), mines, holes);
    }
}

/// A last tile of one or two cells is narrower than a knight's move, and at 130×6 the board
/// is stored on its side.
#[test]
fn floods_in_every_topology_match_the_model_at_word_and_tile_edges() {
    let mut dice = Dice(5);
    for topology in topologies() {
        for size in [(1, 70), (5, 64), (6, 129), (64, 65), (65, 66), (66, 63), (130, 6), (129, 130)]
        {
            let (mines, holes) = [(0, 35), (2, 0), (6, 0), (1, 55)][dice.below(4)];
            check_random_flood(&mut dice, &topology, size, mines, holes);
        }
    }
}

/// Under 2% mines a tile has a short path. Its rare faults need more tiles than the model
/// can follow, so the recursive strategy, which the model checks, stands in.
#[test]
fn floods_with_few_mines_match_the_recursive_strategy() {
    for (seed, topology) in topologies().into_iter().enumerate() {
        let builder = Minefield::builder(258, 256).topology(topology.parse().unwrap());
        let mines = minegrid::Mines::Probability([0.003, 0.01, 0.018][seed % 3]);
        let builder = builder.mines(mines).first_reveal(minegrid::FirstReveal::Opening);
        let [iterative, recursive] =
            [RevealStrategy::Iterative, RevealStrategy::Recursive].map(|strategy| {
                let mut game = builder.clone().seed(seed as u64).build().unwrap();
                game.set_flag((70, 70), true).unwrap();
                game.reveal_with((130, 130), strategy).unwrap();
                game
            });
        assert!(iterative.open_count() > 50_000, "{topology}");
        assert!(iterative.view() == recursive.view(), "{topology}");
    }
}

/// In a broad flood a step that is lost at an edge is made up for by another. Here each step
/// from a cell near the edge of a tile is the only way to go.
#[test]
fn every_single_step_across_an_edge_carries_a_flood() {
    use minegrid::{MineLayout, Shape};
    for topology in topologies() {
        for (rows, cols) in [(65, 65), (66, 6)] {
            let (rows, cols) = Space::enlarge(rows, cols, &topology);
            let space = Space::new(rows, cols, &topology);
            let near_edges =
                |len: usize| [0, 1, 62, 63, len - 1].into_iter().filter(move |&at| at < len);
            for from in near_edges(rows)
                .flat_map(|row| near_edges(cols).map(move |col| (row as i64, col as i64)))
            {
                // Flags fence in the two cells, and leave one way on from the second.
                let shape =
                    Shape::rectangle(rows, cols).unwrap().with_topology(topology.parse().unwrap());
                let covered = Minefield::from_layout(
                    MineLayout::from_positions(shape.unwrap(), [(0, 0); 0]).unwrap(),
                );
                for to in space.neighbours(from) {
                    let is_onward = |at: &At| *at != from && !space.neighbours(from).contains(at);
                    let path: Vec<At> = [from, to]
                        .into_iter()
                        .chain(space.neighbours(to).into_iter().find(is_onward))
                        .collect();
                    let mut game = covered.clone();
                    for fence in path
                        .iter()
                        .flat_map(|&at| space.neighbours(at))
                        .filter(|at| !path.contains(at))
                    {
                        game.set_flag(fence, true).unwrap();
                    }
                    assert_eq!(
                        game.reveal(from).unwrap().opened(),
                        path.len() as u64,
                        "{topology} {path:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn floods_along_corridors_match_the_model() {
    for (name, shape) in shapes::corridors(150) {
        let rows = minegrid::MineLayout::from_fn(shape.clone(), |_| false).unwrap().to_string();
        let middle = shape.positions().nth(5000).unwrap();
        check_flood(&rows, &[middle.into()], &[(0, 0)]);
        assert_eq!(game(&rows).reveal((0, 0)).unwrap().opened(), shape.cell_count(), "{name}");
    }
}

/// Four tiles meet in the middle of this board, and only a diagonal joins two of them.
#[test]
fn a_flood_crosses_the_corner_of_a_tile_in_every_direction() {
    for is_rising in [false, true] {
        let col_of = |row: i64| if is_rising { 127 - row } else { row };
        let shape = minegrid::Shape::from_fn(128, 128, |pos| pos.col == col_of(pos.row)).unwrap();
        let layout = minegrid::MineLayout::from_fn(shape, |_| false).unwrap();
        for row in [0, 127] {
            let outcome = Minefield::from_layout(layout.clone()).reveal((row, col_of(row)));
            assert_eq!(outcome.unwrap().opened(), 128);
        }
    }
}

/// The flood goes round a frame both ways, and its ends meet in the top middle tile.
#[test]
fn a_flood_enters_a_tile_from_both_sides_at_once() {
    let is_frame = |pos: Pos| [5, 100].contains(&pos.row) || [0, 191].contains(&pos.col);
    let shape = minegrid::Shape::from_fn(101, 192, is_frame).unwrap();
    let mut game = Minefield::from_layout(minegrid::MineLayout::from_fn(shape, |_| false).unwrap());
    assert_eq!(game.reveal((100, 96)).unwrap().status(), Status::Won);
}

/// Boards this tall are cut into regions, and their floods outlast the first thread.
#[cfg(feature = "rayon")]
#[test]
fn floods_on_any_number_of_threads_match_the_model() {
    let mut dice = Dice(4);
    for (topology, mines, holes) in
        [("hex-torus", 1, 0), ("king", 7, 0), ("knight-top-bottom", 0, 50)]
    {
        let rows = dice.board_in(topology, (3100, 330), mines, holes);
        let (mut model, covered) = (Model::new(&rows), game(&rows));
        let is_wide =
            |&at: &At| covered.clone().reveal(at).is_ok_and(|outcome| outcome.opened() > 200_000);
        let start = (0..330).map(|col| (1023, col)).find(is_wide).unwrap();
        // An earlier move, so that one tile is not fresh.
        let earlier = model.cells().find(|&at| at.0 > 2000 && !model.is_mine(at)).unwrap();
        model.reveal(earlier, false).unwrap();
        model.reveal(start, true).unwrap();
        let expected = model.seen();
        for threads in [2, 3] {
            let mut game = covered.clone();
            game.reveal_with(earlier, RevealStrategy::OneRing).unwrap();
            let before = game.open_count();
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let opened = pool.install(|| game.reveal(start)).unwrap().opened();
            assert_eq!(game.changes().runs().map(|run| run.len as u64).sum::<u64>(), opened);
            assert!(game.undo());
            assert_eq!(game.view().count_revealed((0, 0), game.size()), before);
            assert!(game.redo() && seen(&game) == expected);
        }
    }
}
