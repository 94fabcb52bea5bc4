//! Difficulty, and ranges of 3BV.

use minegrid::solver::Solver;
use minegrid::{
    BuildError, Difficulty, FirstReveal, MineLayout, Minefield, MinefieldBuilder, Mines,
    PlacementError, Pos, Preset, RevealError, Topology,
};

use crate::counted;
use crate::player::{decided_by_search, level, logic_clears};

const FIRST: Pos = Pos::new(1, 1);

fn placed(options: MinefieldBuilder) -> Result<MineLayout, RevealError> {
    let mut game = options.build().unwrap();
    game.reveal(FIRST)?;
    assert_eq!(Minefield::from_bytes(&game.to_bytes()).as_ref(), Ok(&game));
    Ok(game.layout().unwrap().clone())
}

fn judged(layout: &MineLayout) -> Option<Difficulty> {
    let level =
        level(layout, FIRST, |clues, undecided| decided_by_search(layout, clues, undecided));
    level.map(|level| Difficulty::ALL[level])
}

#[test]
fn small_boards_are_rated_as_an_independent_deducer_rates_them() {
    let mut met = std::collections::BTreeMap::new();
    for seed in 0..400 {
        let topology = [Topology::KING, Topology::HEX, Topology::ORTHOGONAL][seed as usize % 3];
        let layout =
            placed(counted(4, 4, 3, seed).topology(topology).first_reveal(FirstReveal::Opening))
                .unwrap();
        let rating = Solver::new().rate(&layout, FIRST).unwrap();
        assert_eq!(rating, judged(&layout), "\n{layout}");
        *met.entry(rating).or_insert(0) += 1;
    }
    assert!(met.len() == 4 && met.values().all(|&count| count > 5), "{met:?}");
}

#[test]
fn a_level_that_is_asked_for_is_met_exactly() {
    for (seed, &difficulty) in
        (0..4).flat_map(|seed| Difficulty::ALL.iter().map(move |it| (seed, it)))
    {
        let boards = [
            Preset::Expert.builder(),
            Preset::Beginner.builder(),
            Minefield::builder(12, 12).mines(Mines::Probability(0.2)),
            counted(10, 10, 20, 0).topology(Topology::ALL[5 * seed as usize]),
        ];
        for options in boards {
            let layout = placed(options.difficulty(difficulty).seed(seed)).unwrap();
            assert_eq!(judged(&layout), Some(difficulty), "\n{layout}");
            assert_eq!(Solver::new().rate(&layout, FIRST), Ok(Some(difficulty)));
        }
    }
}

#[test]
fn hard_boards_come_for_every_seed_where_few_uniform_ones_are_hard() {
    let torus = |topology: Topology| topology.wrapped(minegrid::Wrap::Both);
    for (side, mines, topology, seeds) in
        [(8, 10, Topology::HEX, 8), (5, 3, Topology::ORTHOGONAL, 4)]
    {
        for seed in 0..seeds {
            let options = counted(side, side, mines, seed).topology(torus(topology));
            let layout = placed(options.difficulty(Difficulty::Hard)).unwrap();
            assert_eq!(Solver::new().rate(&layout, FIRST), Ok(Some(Difficulty::Hard)));
        }
    }
}

#[test]
fn a_range_of_3bv_is_met_far_from_the_usual() {
    for range in [90..=95, 170..=170, 270..=300] {
        let layout = placed(Preset::Expert.builder().three_bv(range.clone()).seed(1)).unwrap();
        assert!(range.contains(&layout.three_bv()) && layout.mine_count() == 99);
    }
    // Dense no-guess boards have about 200 unless asked, and uniform ones about 280.
    let layout = placed(counted(16, 30, 170, 1).no_guess(true).three_bv(260..=300)).unwrap();
    assert!(layout.three_bv() >= 260 && logic_clears(&layout, FIRST, true));
    let layout =
        placed(counted(9, 9, 12, 1).difficulty(Difficulty::Medium).three_bv(40..=42)).unwrap();
    assert!((40..=42).contains(&layout.three_bv()) && judged(&layout) == Some(Difficulty::Medium));
}

#[test]
fn what_cannot_be_had_is_a_typed_error() {
    let error = placed(counted(3, 4, 0, 1).difficulty(Difficulty::Hard)).unwrap_err();
    assert!(matches!(error, RevealError::Placement(PlacementError::Difficulty { .. })), "{error}");
    let error = placed(counted(3, 4, 0, 1).three_bv(2..=5)).unwrap_err();
    assert_eq!(error.to_string(), "found no board with a 3BV from 2 to 5");
    let error = counted(3, 4, 5, 1).three_bv(8..=9).build().unwrap_err();
    assert!(matches!(error, BuildError::Placement(PlacementError::ThreeBv { .. })));
    let given = MinefieldBuilder::from_layout("*..".parse().unwrap());
    assert!(matches!(given.difficulty(Difficulty::Easy).build(), Err(BuildError::Conflict { .. })));
}
