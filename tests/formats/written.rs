//! A writer keeps everything, or refuses by name.

use minegrid::format::{self, Board, Format, Reader, WriteError};
use minegrid::{FirstReveal, MineLayout, Minefield, MinefieldBuilder, Mines, Pos, Topology};

use crate::support::{Dice, game, layout};
use crate::{any_game, any_layout, any_move};

fn text(file: Result<Vec<u8>, WriteError>) -> String {
    String::from_utf8(file.unwrap()).unwrap()
}

#[test]
fn every_board_reads_back_equal_from_every_format_that_takes_it() {
    let (mut dice, mut written) = (Dice(6), vec![0; Format::ALL.len()]);
    for _ in 0..150 {
        let holes = if dice.percent(20) { 15 } else { 0 };
        let mut layout = any_layout(&mut dice, holes);
        if dice.percent(25) {
            let named = format!("{layout}\ntopology: {}", Topology::ALL[dice.below(16)]);
            layout = named.parse::<MineLayout>().unwrap_or(layout);
        }
        let mut board = Board::from(layout);
        let start = Pos::from((0, dice.below(board.layout.size().cols)));
        board.start =
            Some(start).filter(|&pos| board.layout.is_mine(pos) == Some(false) && dice.percent(30));
        let boards = vec![board; if dice.percent(10) { 2 } else { 1 }];
        for (&format, written) in Format::ALL.iter().zip(&mut written) {
            match format::write_boards(&boards, format) {
                Ok(file) => {
                    for reader in [Reader::new(), Reader::new().format(format)] {
                        let read = reader.read_boards(&file);
                        assert_eq!(read.as_ref(), Ok(&boards), "{format}: {}", file.escape_ascii());
                    }
                    *written += 1;
                }
                Err(WriteError::Masked) => *written += 1,
                Err(error) => {
                    assert!(error.to_string().contains(&format.to_string()), "{error}");
                    assert!(format != Format::Labelled || boards.len() > 1, "{error}");
                }
            }
        }
    }
    assert!(written.iter().all(|&count| count > 30), "{written:?}");
}

#[test]
fn every_position_reads_back_equal_from_every_format_that_takes_it() {
    let (mut dice, mut as_mine) = (Dice(7), 0);
    for _ in 0..250 {
        let mut game = any_game(&mut dice);
        for _ in 0..[0, 2, 12, 40][dice.below(4)] {
            any_move(&mut game, &mut dice);
        }
        if dice.percent(30) {
            let _ = game.set_question((0, dice.below(game.size().cols)), true);
        }
        for view in [game.view()].into_iter().chain(game.final_view()) {
            for &format in Format::ALL {
                match format::write_snapshot_as(view, format) {
                    Ok(file) => {
                        let read = format::read_snapshot(&file);
                        let file = String::from_utf8(file).unwrap();
                        assert_eq!(read.as_ref().map(|it| it.view()), Ok(view), "{file}");
                        as_mine += usize::from(format == Format::Mine);
                    }
                    Err(error) => assert_ne!(format, Format::Labelled, "{error}"),
                }
            }
        }
    }
    assert!(as_mine > 20, "{as_mine}");
}

#[test]
fn a_mine_file_refuses_by_name_what_it_cannot_hold() {
    let given = || MinefieldBuilder::from_layout(layout("*.."));
    let mut marked = game("*..");
    marked.set_question((0, 0), true).unwrap();
    let fresh = Minefield::builder(3, 3).mines(Mines::Count(1)).seed(1);
    for (game, lost) in [
        (given().lives(3).build().unwrap(), "more lives than one"),
        (marked, "a question mark"),
        (given().start((0, 2)).build().unwrap(), "a safe start"),
        (fresh.first_reveal(FirstReveal::Safe).build().unwrap(), "a protected first reveal"),
    ] {
        let error = format::write_snapshot(game.view()).unwrap_err();
        assert!(matches!(error, WriteError::CannotHold { what, .. } if what == lost), "{error}");
    }
}

#[test]
fn a_refusal_suggests_the_labelled_format_only_if_that_would_work() {
    for (count, start) in [(1, (0, 1)), (2, (0, 1)), (1, (0, 0))] {
        let mut board = format::Board::from(layout("*."));
        board.start = Some(start.into());
        let boards = vec![board; count];
        let error = format::write_boards(&boards, Format::Contest).unwrap_err();
        assert_eq!(error.code(), "cannot-hold");
        let works = format::write_boards(&boards, Format::Labelled).is_ok();
        assert_eq!(error.to_string().contains("labelled"), works, "{error}");
    }
}

#[test]
fn the_labelled_form_states_its_facts_and_its_legend() {
    let mut game = MinefieldBuilder::from_layout("*..~\n..*.\ntopology: hex".parse().unwrap())
        .lives(3)
        .start((0, 2))
        .build()
        .unwrap();
    game.reveal((0, 0)).unwrap();
    game.reveal((1, 0)).unwrap();
    game.toggle_flag((1, 2)).unwrap();
    let expected = "\
Rows: 2
Columns: 4
Topology: hex
Mines: 2
Status: playing
Lives: 2 of 3
Start: row 0, column 2
Legend: . covered, F flag, X hit, ~ hole

  | 0 1 2 3
0 | X . . ~
1 |  1 . F .
";
    assert_eq!(text(format::write_snapshot_as(game.view(), Format::Labelled)), expected);
    let labelled = format::write_layout(&layout("*."), Format::Labelled).unwrap();
    assert!(format::read_snapshot(&labelled).is_err(), "a layout is no position");
}

#[test]
fn spoilers_hide_all_but_the_first_opening() {
    let mut board = Board::from(layout("..*."));
    let hidden = "Mines: 1\n||:zero:|| ||:one:|| ||:bomb:|| ||:one:||\n";
    assert_eq!(text(format::write_boards(&[board.clone()], Format::Spoilers)), hidden);
    board.start = Some(Pos::new(0, 0));
    let opened = "Mines: 1\nStart: row 0, column 0\n:zero: :one: ||:bomb:|| ||:one:||\n";
    assert_eq!(text(format::write_boards(&[board], Format::Spoilers)), opened);
}

#[test]
fn spoilers_for_more_than_one_message_are_refused() {
    let write = |rows, cols| {
        format::write_layout(&layout(&Dice(1).board(rows, cols, 15, 0)), Format::Spoilers)
    };
    assert_eq!(text(write(9, 11)).matches("||:").count(), 99);
    let error = write(10, 10).unwrap_err();
    assert_eq!(error.code(), "several-messages");
    assert!(error.to_string().contains("write_spoiler_messages"), "{error}");
}

#[test]
fn each_message_of_spoilers_fits_and_together_they_are_the_board() {
    for (rows, cols, count) in [(9, 11, 1), (10, 10, 2), (16, 30, 6), (2, 99, 2), (100, 1, 2)] {
        let mut board = Board::from(layout(&Dice(2).board(rows, cols, 15, 0)));
        let safe =
            board.layout.size().positions().find(|&pos| board.layout.is_mine(pos) == Some(false));
        for start in [None, safe] {
            board.start = start;
            let messages = format::write_spoiler_messages(&board).unwrap();
            assert_eq!(messages.len(), count);
            assert!(messages.iter().all(|it| it.len() <= 2000 && it.matches("||:").count() <= 99));
            let read = format::read_boards(messages.join("\n").as_bytes());
            assert_eq!(read, Ok(vec![board.clone()]), "{rows}×{cols}");
        }
    }
    let refusal = |rows: &str| format::write_spoiler_messages(&layout(rows).into()).unwrap_err();
    assert_eq!([refusal(&".".repeat(100)).code(), refusal("*~.").code()], ["too-large", "holes"]);
}
