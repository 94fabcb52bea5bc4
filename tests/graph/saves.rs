use minegrid::format::LoadError;
use minegrid::graph::{Game, Graph};
use minegrid::{Minefield, Mines};

/// A file of these numbers, with its length and its checksum right.
fn file(numbers: &[u64]) -> Vec<u8> {
    let body: Vec<u8> = numbers.iter().flat_map(|it| postcard::to_allocvec(it).unwrap()).collect();
    let file = [&b"\x89Mgg\x01"[..], &(body.len() as u64 + 4).to_le_bytes(), &body].concat();
    [&file[..], &crc32fast::hash(&file).to_le_bytes()].concat()
}

#[test]
fn the_bytes_are_as_the_manual_says() {
    let mut game = Game::from_mines(Graph::from_links(3, [(0, 2), (1, 2)]).unwrap(), [1]).unwrap();
    game.toggle_flag(1).unwrap();
    assert_eq!(game.to_bytes(), file(&[8, 1, 3, 2, 2, 1, 3, 0, 0, 6]));
}

#[test]
fn a_file_that_no_game_could_have_written_is_refused() {
    let cases: [(&[u64], &str); 9] = [
        (&[8, 0, 1 << 24, 1 << 27], "it lacks a part"),
        (&[8, 0, 1, u64::MAX, 0], "too many links"),
        (&[8, 0, 1 << 40, 0], "cells are too many"),
        (&[8, 0, 2, 1, 2, u64::MAX, 0], "leads to no cell"),
        (&[8, 0, 2, 0, 2, 0, 0], "links are not as many"),
        (&[8, 0, 1, 0, 1], "mines are not as many"),
        (&[56, 0, 1, 0, 0], "options are unknown"),
        (&[8, 0, 1, 0, 0, 0, 0], "a move could not"),
        (&[20, 7, 0, 2, 0, 0, 0, 0], "a move could not"),
    ];
    for (numbers, reason) in cases {
        let error = Game::from_bytes(&file(numbers)).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn damage_and_other_kinds_of_file_are_refused() {
    let file = include_bytes!("../golden/graph.v1");
    for at in 0..file.len() {
        let mut damaged = *file;
        damaged[at] ^= 4;
        assert!(Game::from_bytes(&damaged).is_err() && Game::from_bytes(&file[..at]).is_err());
    }
    let error = Minefield::from_bytes(file).unwrap_err();
    assert!(matches!(error, LoadError::OtherKind { found: "a game on a graph", .. }));
}

#[test]
fn a_seed_gives_the_mines_of_a_board_of_one_row() {
    let mut field = Minefield::builder(1, 200).mines(Mines::Count(30)).seed(5).build().unwrap();
    let builder = Game::builder(Graph::from_links(200, []).unwrap()).mines(Mines::Count(30));
    let mut game = builder.seed(5).build().unwrap();
    assert!(field.reveal((0, 9)).is_ok() && game.reveal(9).is_ok());
    assert!((0..200).all(|cell| game.is_mine(cell) == field.layout().unwrap().is_mine((0, cell))));
}

#[cfg(feature = "serde")]
#[test]
fn graphs_and_games_go_through_serde() {
    let game = Game::from_mines(Graph::cuboid(&[3]).unwrap(), [0]).unwrap();
    assert_eq!(serde_json::to_string(game.graph()).unwrap(), "[[1],[0,2],[1]]");
    assert!(serde_json::from_str::<Graph>("[[1],[2]]").is_err());
    let both = (game.graph().clone(), game);
    assert_eq!(both, serde_json::from_str(&serde_json::to_string(&both).unwrap()).unwrap());
    assert_eq!(both, postcard::from_bytes(&postcard::to_allocvec(&both).unwrap()).unwrap());
}
