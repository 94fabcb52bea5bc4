//! `.mine` positions.

use minegrid::format::{self, WriteError};
use minegrid::{Minefield, Mines, Status};
use proptest::prelude::*;

use crate::support::{Dice, game, seeded};
use crate::{any_layout, any_move, read};

fn seen(file: &str) -> String {
    match format::read_snapshot(file.as_bytes()) {
        Ok(snapshot) => snapshot.view().to_string().replace('\n', "/"),
        Err(error) => error.to_string(),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_position_reads_back_as_the_player_saw_it(seed: u64) {
        let dice = &mut Dice(seed);
        let mut game = Minefield::from_layout(any_layout(dice, 0));
        (0..12).for_each(|_| any_move(&mut game, dice));
        match format::write_snapshot(game.view()) {
            Ok(file) => assert_eq!(format::read_snapshot(&file).unwrap().view(), game.view()),
            Err(_) => assert_eq!(game.status(), Status::Lost),
        }
    }
}

#[test]
fn lower_case_makes_a_capital_m_a_flag() {
    assert_eq!(seen("4x1x2\n1MHM"), "1...");
    assert_eq!(seen("4x1x2\n1Mhm\nMSG: hello"), "1F..");
    assert_eq!(seen("4x1x2\n1FH?\n\nSaved by a program"), "1F..");
    assert_eq!(format::read_snapshot(b"4x1x2\n1HHH").unwrap().view().mines(), Mines::Count(2));
}

#[test]
fn flags_are_mines_only_where_the_file_knows_the_mines() {
    assert_eq!(read("4x1x2\n1FH?"), ".*.*");
    assert_eq!(read("4x1x1\nFHH?"), "...*");
    assert_eq!(read("3x1x1\n01F"), "..*");
    assert!(read("3x1x1\nFHH").starts_with("this is a player's position"));
    assert_eq!(read("4x1x3\nHHF?"), "line 1, column 1: the number of mines should be 3, but is 2");
}

#[test]
fn a_position_that_contradicts_itself_is_refused() {
    for (file, message) in [
        ("3x1x1\n1H9", "line 2, column 3: '9' is not a cell"),
        ("3x2x1\n1HH", "line 1, column 1: the number of rows should be 2, but is 1"),
        ("3x1x1\n1HH\nHHH", "line 1, column 1: the number of rows should be 1, but is 2"),
        ("3x1x3\n1HH", "line 1, column 1: expected no more mines than covered cells"),
        ("3x1x1\n1??", "line 1, column 1: the number of mines should be 1, but is 2"),
        ("3x1x1\n2?H", "line 2, column 1: the cell shows 2, but the mines around it make 1"),
        (
            "*..",
            "line 1, column 1: expected a position, which shows no mine until the game is over",
        ),
        (
            "1x1x0\nH\n1x1x0\nH",
            "line 3, column 1: expected the end of the file, which holds one position",
        ),
    ] {
        assert_eq!(seen(file), message, "{file:?}");
    }
}

#[test]
fn a_view_that_the_format_cannot_hold_is_a_typed_error() {
    let write = |game: &Minefield| format::write_snapshot(game.view()).unwrap_err();
    assert!(matches!(write(&game("*~")), WriteError::Holes { .. }));
    assert_eq!(write(&Minefield::builder(3, 3).seed(1).build().unwrap()), WriteError::UnknownTotal);
    let mut lost = game(".*");
    lost.reveal((0, 1)).unwrap();
    assert!(matches!(write(&lost), WriteError::GameOver { pos, .. } if pos == (0, 1).into()));
    let mut hurt = minegrid::MinefieldBuilder::from_layout(lost.layout().unwrap().clone())
        .lives(2)
        .build()
        .unwrap();
    hurt.reveal((0, 1)).unwrap();
    assert_eq!(write(&hurt).code(), "cannot-hold");
}
