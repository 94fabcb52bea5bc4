//! Every field and line of a text counts: with one changed, added or removed, the text is another
//! board or an error.

use minegrid::format::{self, Reader};
use minegrid::{Cell, Minefield, Mines};

use crate::notations::{self, BARE, COMMAS, Frame, MARKDOWN, NOTATIONS, QUOTED, SPACED};
use crate::support::Dice;

type Rows = Vec<Vec<String>>;

/// Fields of other notations, slips and words. `#` is not among them, as a line that starts
/// with it may be a comment.
const FOREIGN: [&str; 8] = ["o", "NaN", "12", "-9", "mine", "%", "é", "7.5"];

/// The rows with one field or one row changed, added or removed. A new field is one of `others`.
fn mutate(rows: &Rows, others: &[String], dice: &mut Dice) -> Rows {
    let mut rows = rows.clone();
    let row = [0, rows.len() - 1, dice.below(rows.len())][dice.below(3)];
    let col = dice.below(rows[row].len());
    let other = match dice.percent(60) {
        true => others[dice.below(others.len())].clone(),
        false => FOREIGN[dice.below(FOREIGN.len())].to_owned(),
    };
    match dice.below(7) {
        0..3 => rows[row][col] = other,
        3 => rows[row].insert(col, other),
        4 => drop(rows[row].remove(col)),
        5 => drop(rows.remove(row)),
        _ => {
            let mut added = rows[row].clone();
            added[col] = other;
            rows.insert([0, rows.len()][dice.below(2)], added);
        }
    }
    rows
}

/// Gives how many mutants were read as another board, and how many were refused.
fn check<T: PartialEq + std::fmt::Debug>(
    rows: &Rows,
    frame: Frame,
    read: impl Fn(&[u8]) -> Option<T>,
    dice: &mut Dice,
) -> [usize; 2] {
    let (text, mut outcomes) = (frame(rows), [0; 2]);
    let Some(board) = read(text.as_bytes()) else { return outcomes };
    for _ in 0..5 {
        let mutant = frame(&mutate(rows, &rows.concat(), dice));
        if mutant != text {
            let found = read(mutant.as_bytes());
            assert_ne!(found.as_ref(), Some(&board), "\n{text}\n{mutant}");
            outcomes[usize::from(found.is_none())] += 1;
        }
    }
    outcomes
}

#[test]
fn no_change_to_the_cells_of_a_layout_goes_unnoticed() {
    let (mut dice, mut outcomes) = (Dice(4), [0; 2]);
    for _ in 0..25 {
        let board = notations::any_board(&mut dice, 2);
        for (legend, frame) in NOTATIONS {
            let rows = notations::tokens(&board, legend);
            let found = check(&rows, frame, |file| format::read_boards(file).ok(), &mut dice);
            outcomes = [outcomes[0] + found[0], outcomes[1] + found[1]];
        }
    }
    assert!(outcomes[0] > 300 && outcomes[1] > 1200, "{outcomes:?}");
}

#[test]
fn no_change_to_the_cells_of_a_position_goes_unnoticed() {
    let (mut dice, mut outcomes) = (Dice(5), [0; 2]);
    for round in 0..150 {
        let board = notations::any_board(&mut dice, 2);
        let mut game = Minefield::from_layout(board.clone());
        for pos in board.size().positions().filter(|_| dice.percent(15)) {
            let is_mine = board.is_mine(pos) == Some(true);
            let _ = if is_mine { game.toggle_flag(pos).is_ok() } else { game.reveal(pos).is_ok() };
        }
        let token =
            |cell: &Option<Cell>| cell.unwrap().to_string().replace('.', ["?", "."][round % 2]);
        let cells = game.view().to_grid().unwrap();
        let rows: Rows = cells.rows().map(|row| row.iter().map(token).collect()).collect();
        let reader = Reader::new().mines(Mines::Count(board.mine_count()));
        for frame in [BARE, SPACED, COMMAS, QUOTED, MARKDOWN] {
            let found = check(&rows, frame, |file| reader.read_snapshot(file).ok(), &mut dice);
            outcomes = [outcomes[0] + found[0], outcomes[1] + found[1]];
        }
    }
    assert!(outcomes[0] > 200 && outcomes[1] > 1000, "{outcomes:?}");
}

#[test]
fn no_change_to_a_fact_goes_unnoticed() {
    let facts = [
        ("Rows: 2", "Rows: 3"),
        ("Columns: 4", "Columns: 44"),
        ("Size: 2x4", "Size: 2x4x"),
        ("Mines: 2", "Mines: 3"),
        ("Mines left: 1", "Mines left: 0"),
        ("Lives: 2 of 2", "Lives: 1 of 2"),
        ("Topology: hex", "Topology: knight"),
        ("Start: row 0, column 3", "Start: row 1, column 3"),
        ("Status: playing", "Status: won"),
        ("Legend: ? covered", "Legend: ? flag"),
    ];
    let text = facts.map(|(fact, _)| fact).join("\n") + "\n1 F ? ?\n? ? ? ?";
    let position = format::read_snapshot(text.as_bytes()).unwrap();
    for (fact, other) in facts {
        for mutant in [text.replace(fact, other), format!("{text}\n{other}")] {
            assert_ne!(
                format::read_snapshot(mutant.as_bytes()).as_ref(),
                Ok(&position),
                "{mutant}"
            );
        }
    }
}
