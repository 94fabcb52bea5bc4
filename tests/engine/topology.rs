//! Topologies: who is a neighbour, and all that follows from it outside of play.

use std::collections::HashSet;

#[cfg(feature = "formats")]
use minegrid::format::{self, Format, Reader, WriteError};
#[cfg(feature = "solver")]
use minegrid::solver::Solver;
use minegrid::{
    BuildError, FirstReveal, Grid, MineLayout, Minefield, MinefieldBuilder, Mines, Pos, Shape,
    Status, Topology, Wrap,
};

use crate::support::model::Model;
use crate::support::space::{At, Space, topologies};
use crate::support::{Dice, layout};

const SIZES: [(usize, usize); 6] = [(1, 1), (2, 7), (7, 64), (6, 65), (8, 130), (70, 5)];

/// Every topology at every size that it allows.
fn boards() -> impl Iterator<Item = (Topology, (usize, usize), Space)> {
    topologies().into_iter().flat_map(|name| {
        SIZES.map(|(rows, cols)| {
            let (rows, cols) = Space::enlarge(rows, cols, &name);
            (name.parse().unwrap(), (rows, cols), Space::new(rows, cols, &name))
        })
    })
}

/// The groups of `cells`, in the order of their first cells, by the plainest search.
fn groups(space: &Space, cells: &[At], joins: impl Fn(At, At) -> bool) -> Vec<Vec<Pos>> {
    let mut left: HashSet<At> = cells.iter().copied().collect();
    let mut groups = Vec::new();
    for &first in cells {
        let (mut todo, mut group) = (Vec::from_iter(left.take(&first)), Vec::new());
        while let Some(at) = todo.pop() {
            group.push(Pos::from(at));
            todo.extend(
                space
                    .neighbours(at)
                    .into_iter()
                    .filter(|&near| joins(at, near) && left.remove(&near)),
            );
        }
        group.sort();
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

#[test]
fn names_parse_as_they_print_and_as_people_type_them() {
    assert!(Topology::ALL.iter().map(Topology::to_string).eq(topologies()));
    for (text, name) in [
        ("Torus", "king-torus"),
        (" HEX cylinder", "hex-left-right"),
        ("top_bottom", "king-top-bottom"),
    ] {
        assert_eq!(text.parse::<Topology>().unwrap().to_string(), name);
    }
    assert_eq!(format!("{:?}", Topology::KING), "Topology(king)");
    assert!(["", "hexx", "torus-hex"].iter().all(|text| text.parse::<Topology>().is_err()));
}

#[test]
fn neighbours_are_those_of_the_model() {
    for (topology, (rows, cols), space) in boards() {
        let grid = Grid::new(rows, cols, ()).unwrap();
        for pos in grid.size().positions() {
            let around: Vec<At> =
                grid.neighbours_in(pos, topology).unwrap().map(At::from).collect();
            assert_eq!(around, space.neighbours(pos.into()), "{topology} {pos}");
        }
        assert!(grid.neighbours_in((rows, 0), topology).is_err());
    }
}

#[test]
fn a_wrap_is_refused_exactly_where_it_is_impossible() {
    for name in topologies() {
        for (rows, cols) in (1..8).flat_map(|rows| (1..7).map(move |cols| (rows, cols))) {
            let game =
                Minefield::builder(rows, cols).topology(name.parse().unwrap()).seed(1).build();
            let is_possible = Space::enlarge(rows, cols, &name) == (rows, cols);
            assert_eq!(matches!(game, Err(BuildError::Topology(_))), !is_possible);
        }
    }
    let message = |rows, cols, name: &str| {
        let shape = Shape::rectangle(rows, cols).unwrap();
        shape.with_topology(name.parse().unwrap()).unwrap_err().to_string()
    };
    assert_eq!(
        message(9, 4, "knight-torus"),
        "knight-torus needs at least 5 columns to wrap, not 4"
    );
    assert_eq!(message(9, 9, "hex-torus"), "hex-torus needs an even number of rows to wrap, not 9");
}

#[test]
fn floods_and_regions_of_a_grid_are_those_of_a_plain_search() {
    let mut dice = Dice(1);
    for (topology, (rows, cols), space) in boards() {
        let share = [30, 55, 90][dice.below(3)];
        let grid =
            Grid::from_fn(rows, cols, |_| if dice.percent(share) { 0 } else { 1 + dice.below(3) })
                .unwrap();
        let cells: Vec<At> = grid.size().positions().map(At::from).collect();

        // Not an equivalence: 1 joins 2 and 2 joins 3, but 1 does not join 3.
        let joins = |a: &usize, b: &usize| a.abs_diff(*b) <= 1 && (*a == 0) == (*b == 0);
        let expected = groups(&space, &cells, |a, b| joins(&grid[a], &grid[b]));
        let regions = grid.regions(topology, joins).unwrap();
        let found: Vec<Vec<Pos>> =
            regions.iter().map(|region| region.positions().collect()).collect();
        assert_eq!(found, expected, "{topology} {rows}×{cols}");

        for (region, cells) in regions.iter().zip(expected).take(6) {
            let flood = grid.flood(cells[cells.len() / 2], topology, |&value| value == 0).unwrap();
            assert!(if grid[cells[0]] == 0 { flood == *region } else { flood.is_empty() });
            assert_eq!(region.len(), cells.len());
            assert!(grid.size().positions().filter(|&pos| region.contains(pos)).eq(cells));
        }
    }
}

#[test]
fn numbers_and_measures_are_those_of_the_model() {
    let mut dice = Dice(2);
    for (topology, size, space) in boards() {
        let holes = dice.below(2) * 15;
        let text = dice.board_in(&topology.to_string(), size, 12, holes);
        let (layout, model) = (layout(&text), Model::new(&text));
        let numbers = layout.numbers().unwrap();
        assert!(model.cells().all(|at| usize::from(numbers[at]) == model.number(at)), "{text}");

        let safe = model.cells().filter(|&at| !model.is_mine(at));
        let (blanks, mut inland): (Vec<At>, Vec<At>) = safe.partition(|&at| model.number(at) == 0);
        let blank_set: HashSet<&At> = blanks.iter().collect();
        inland.retain(|&at| !model.neighbours(at).iter().any(|near| blank_set.contains(near)));
        let count = |cells: &[At]| groups(&space, cells, |_, _| true).len() as u64;
        assert_eq!(
            (layout.opening_count(), layout.island_count()),
            (count(&blanks), count(&inland))
        );
        assert_eq!(layout.three_bv(), count(&blanks) + inland.len() as u64);
        assert!((count(&blanks)..=layout.three_bv()).contains(&layout.greedy_zini().unwrap()));

        let mut game = Minefield::from_layout(layout);
        for &at in blanks.iter().take(1).chain(inland.first()) {
            let solved = game.solved_three_bv();
            game.reveal(at).unwrap();
            assert_eq!(game.solved_three_bv(), solved + 1);
        }
    }
}

#[test]
fn zini_chords_around_a_hexagon() {
    // Open and flag, and two chords on either side of the mine open the other four of its six.
    let ring = layout("~../.*./~../topology: hex");
    assert_eq!((ring.three_bv(), ring.greedy_zini()), (6, Ok(5)));
}

#[test]
fn an_opening_protects_exactly_the_neighbours() {
    for &topology in Topology::ALL {
        let around = Space::new(6, 7, &topology.to_string()).neighbours((0, 0)).len() as u64;
        let builder =
            Minefield::builder(6, 7).topology(topology).first_reveal(FirstReveal::Opening).seed(1);
        let mut game = builder.clone().mines(Mines::Count(41 - around)).build().unwrap();
        assert_eq!(game.reveal((0, 0)).unwrap().status(), Status::Won, "{topology}");
        assert!(builder.mines(Mines::Count(42 - around)).build().is_err());
    }
}

#[cfg(feature = "solver")]
#[test]
fn the_solver_clears_no_guess_boards_without_a_guess() {
    for (seed, &topology) in (0..).zip(Topology::ALL) {
        for (rows, cols) in [(10, 12), (6, 66), (66, 6)] {
            let mines = Mines::Count((rows * cols / 6) as u64);
            let builder = Minefield::builder(rows, cols).topology(topology).mines(mines);
            let (mut game, mut solver) =
                (builder.no_guess(true).seed(seed).build().unwrap(), Solver::new());
            while let Some(best) = solver.best_move(game.view()).unwrap() {
                assert!(best.is_certain(), "{game:?}");
                game.reveal(best).unwrap();
            }
            assert_eq!(game.status(), Status::Won);
        }
    }
}

#[cfg(feature = "formats")]
#[test]
fn text_and_saves_keep_the_topology_and_other_formats_refuse_it() {
    for &topology in &Topology::ALL[1..] {
        let layout = layout(&Dice(3).board_in(&topology.to_string(), (6, 6), 20, 0));
        assert_eq!(layout.to_string().parse::<MineLayout>().as_ref(), Ok(&layout));
        for &format in Format::ALL {
            match format::write_layout(&layout, format) {
                Ok(file) => assert_eq!(format::read_layout(&file), Ok(layout.clone()), "{format}"),
                Err(error) => {
                    assert!(matches!(error, WriteError::Topology { .. }) && format != Format::Plain)
                }
            }
        }
        let mut game = Minefield::from_layout(layout);
        game.reveal((3, 3)).unwrap();
        assert!(matches!(format::write_snapshot(game.view()), Err(WriteError::Topology { .. })));
        assert_eq!(Minefield::from_bytes(&game.to_bytes()), Ok(game));
    }
}

#[cfg(feature = "formats")]
#[test]
fn a_reader_or_a_builder_gives_a_classic_board_a_topology() {
    let ring = Topology::KING.wrapped(Wrap::LeftRight);
    let read = Reader::new().topology(ring).read_layout(b"*1.1").unwrap();
    let built = MinefieldBuilder::from_layout(layout("*...")).topology(ring).build().unwrap();
    assert_eq!((built.layout(), read.number((0, 3))), (Some(&read), Some(1)));
    assert!(format::read_layout(b"*1.1").is_err());
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_the_topology_in_text_and_in_binary() {
    fn check<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(
        value: &T,
    ) {
        assert_eq!(
            &serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(),
            value
        );
        assert_eq!(
            &postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(),
            value
        );
    }
    for (&topology, holes) in Topology::ALL.iter().zip([0, 20, 0].into_iter().cycle()) {
        let layout = layout(&Dice(4).board_in(&topology.to_string(), (6, 6), 20, holes));
        check(&topology);
        check(layout.shape());
        check(&layout);
        check(&Minefield::from_layout(layout).view().to_snapshot().unwrap());
    }
    let endless = r#"{"rows":17179869184,"cols":0,"values":[]}"#;
    assert!(serde_json::from_str::<Grid<u8>>(endless).is_err());
}
