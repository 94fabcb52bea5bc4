//! A saved game on a graph, which every release must load on every platform, and a pinned seed.

use minegrid::graph::{Game, Graph};
use minegrid::{FirstReveal, Mines};

#[cfg_attr(test, test)]
pub fn a_graph_of_version_1_loads_whole_and_its_seed_keeps_its_board() {
    let builder = Game::builder(Graph::cuboid(&[3, 4, 7]).unwrap()).mines(Mines::Count(6));
    let mut game = builder.first_reveal(FirstReveal::Opening).seed(2027).build().unwrap();
    game.toggle_flag(1).unwrap();
    game.reveal(0).unwrap();
    game.toggle_flag(1).unwrap();
    game.chord(0).unwrap();
    let mines = (0..84).filter(|&cell| game.is_mine(cell) == Some(true));
    assert!(mines.eq([3, 26, 32, 70, 81, 82]));
    let file = include_bytes!("graph.v1");
    assert_eq!((Game::from_bytes(file).as_ref(), &game.to_bytes()[..]), (Ok(&game), &file[..]));
}
