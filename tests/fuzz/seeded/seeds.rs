//! Sound inputs for each target. The library writes most of them, so they follow its formats.

use minegrid::format::{self, Format};
use minegrid::{Guesses, Minefield, MinefieldBuilder, Mines, Shape, Topology};

use crate::mutate::Dice;

/// Small games under several rules, each after a reveal, a flag and a move that was undone.
fn games() -> Vec<Minefield> {
    let small = || Minefield::builder(6, 7).mines(Mines::Count(9));
    let holed = Shape::from_fn(6, 7, |pos| pos.row != 2 || pos.col > 4).unwrap();
    let builders = [
        small(),
        small().mines(Mines::Probability(0.25)),
        small().topology(Topology::HEX),
        small().lives(3).auto_flag(true).auto_open(true),
        small().lives(2).guesses(Guesses::Strict),
        MinefieldBuilder::from_shape(holed).mines(Mines::Count(8)),
    ];
    let play = |(seed, builder): (u64, MinefieldBuilder)| {
        let mut game = builder.seed(seed).build().unwrap();
        game.reveal((0, 0)).unwrap();
        // A move on a cell that is open already is refused, which does no harm.
        let _ = (game.toggle_flag((5, 6)), game.reveal((4, 2)), game.reveal((5, 0)));
        game.undo();
        game
    };
    (1..).zip(builders).map(play).collect()
}

/// Each board in each format that holds it, after the byte that names the format and after one
/// that asks for a guess.
pub fn layouts() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for game in games() {
        for (index, &format) in Format::ALL.iter().enumerate() {
            if let Ok(file) = format::write_layout(game.layout().unwrap(), format) {
                for choice in [index, Format::ALL.len()] {
                    seeds.push([&[choice as u8], &file[..]].concat());
                }
            }
        }
    }
    for pasted in ["[[0, 1, 0], [1, 0, 0]]", "  | 0 1 2\n0 | * . .\n1 | . . *\n", "*,.,.\n.,.,*\n"]
    {
        seeds.push([&[Format::ALL.len() as u8], pasted.as_bytes()].concat());
    }
    seeds
}

pub fn plain() -> Vec<Vec<u8>> {
    games().iter().map(|game| game.layout().unwrap().to_string().into_bytes()).collect()
}

pub fn positions() -> Vec<Vec<u8>> {
    let pasted = ["0 1 ?\n0 1 ?\nMines: 1\n", "  | 0 1 2\n0 | 1 F .\n1 | 1 1 .\nMines: 1\n"];
    let games = games();
    let written = games.iter().filter_map(|game| format::write_snapshot(game.view()).ok());
    written.chain(pasted.map(Vec::from)).collect()
}

/// Files of today's version and of the earlier ones, without their four magic bytes.
pub fn saved_games() -> Vec<Vec<u8>> {
    let golden: [&[u8]; 9] = [
        include_bytes!("../../golden/history.v1"),
        include_bytes!("../../golden/unplaced.v1"),
        include_bytes!("../../golden/assisted.v2"),
        include_bytes!("../../golden/fair.v2"),
        include_bytes!("../../golden/marked.v2"),
        include_bytes!("../../golden/packages.v3"),
        include_bytes!("../../golden/puzzle.v3"),
        include_bytes!("../../golden/edited.v4"),
        include_bytes!("../../golden/promised.v4"),
    ];
    let games = games();
    let files = games.iter().map(Minefield::to_bytes).chain(golden.map(Vec::from));
    files.map(|file| file[4..].to_vec()).collect()
}

/// Six bytes that choose a board of 9×9 cells, its topology and its rules, and then thirty random moves.
pub fn moves() -> Vec<Vec<u8>> {
    let dice = &mut Dice(1);
    let seed = |_| {
        let mut byte = |bound| dice.below(bound) as u8;
        // A hex board cannot wrap from top to bottom around nine rows.
        let rules = std::iter::repeat_with(|| byte(256)).find(|&rules| {
            let topology = Topology::ALL[usize::from(rules % 16)];
            Minefield::builder(9, 9).topology(topology).mines(Mines::Count(1)).build().is_ok()
        });
        let options = [4 + 8 * 4, byte(2), 5 + byte(15), byte(256), byte(256), rules.unwrap()];
        options.into_iter().chain((0..90).map(|_| byte(256))).collect()
    };
    (0..24).map(seed).collect()
}

/// The numbers of saved games on small graphs, before their first reveal and after it.
pub fn graphs() -> Vec<Vec<u8>> {
    use minegrid::graph::{Game, Graph};

    let mut files = vec![include_bytes!("../../golden/graph.v1").to_vec()];
    for (seed, mines) in (0..).zip([Mines::Count(2), Mines::Probability(0.3)].repeat(3)) {
        let builder = Game::builder(Graph::cuboid(&[2, 2 + seed]).unwrap()).mines(mines);
        let mut game = builder.seed(seed as u64).build().unwrap();
        files.push(game.to_bytes());
        for cell in (0..14).step_by(2) {
            let _ = (game.toggle_flag(cell + 1), game.reveal(cell));
        }
        files.push(game.to_bytes());
    }
    files.iter().map(|file| file[13..file.len() - 4].to_vec()).collect()
}
