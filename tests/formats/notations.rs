//! Random boards in every notation, whole and damaged.

use minegrid::format::{self, Reader};
use minegrid::{Cell, MineLayout, Minefield, Mines};

use crate::support::{Dice, layout};

/// A cell's token: from whether it is a mine, and its number.
pub type Legend = fn(bool, usize) -> String;
/// The text around some rows of tokens.
pub type Frame = fn(&[Vec<String>]) -> String;

fn pick(is_mine: bool, mine: &str, safe: &str) -> String {
    if is_mine { mine } else { safe }.to_owned()
}

fn lines(rows: &[Vec<String>], line: impl Fn(usize, &[String]) -> String) -> String {
    rows.iter().enumerate().map(|(index, row)| line(index, row) + "\n").collect()
}

fn list(rows: &[Vec<String>], between: &str, row: impl Fn(&[String]) -> String) -> String {
    rows.iter().map(|cells| row(cells)).collect::<Vec<_>>().join(between)
}

fn labels(rows: &[Vec<String>], between: &str, label: impl Fn(usize) -> String) -> String {
    (0..rows[0].len()).map(label).collect::<Vec<_>>().join(between)
}

const NAMES: [&str; 9] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];

const MARKS: Legend = |mine, _| pick(mine, "*", ".");
const HASH: Legend = |mine, _| pick(mine, "#", ".");
const DASH: Legend = |mine, _| pick(mine, "*", "-");
const LETTERS: Legend = |mine, _| pick(mine, "M", "E");
const TRUTH: Legend = |mine, _| pick(mine, "True", "False");
const BINARY: Legend = |mine, _| pick(mine, "1", "0");
const SPACES: Legend = |mine, _| pick(mine, "*", " ");
const NUMBERED: Legend = |mine, number| pick(mine, "*", &number.to_string());
const BLANKS: Legend = |mine, number| pick(mine, "*", &number.to_string().replace('0', " "));
const MINUS: Legend = |mine, number| pick(mine, "-1", &number.to_string());
const NINE: Legend = |mine, number| pick(mine, "9", &number.to_string());
const EMOJI: Legend = |mine, number| pick(mine, "💣", &format!("{number}\u{fe0f}\u{20e3}"));
const CODES: Legend = |mine, number| pick(mine, ":boom:", &format!(":{}:", NAMES[number]));

pub const BARE: Frame = |rows| lines(rows, |_, row| row.concat());
pub const SPACED: Frame = |rows| lines(rows, |_, row| row.join(" "));
pub const COMMAS: Frame = |rows| lines(rows, |_, row| row.join(","));
const ALIGNED: Frame =
    |rows| lines(rows, |_, row| row.iter().map(|cell| format!("{cell:>3}")).collect());
const SPOILERS: Frame = |rows| lines(rows, |_, row| format!("||{}||", row.join("|| ||")));
const SIZED: Frame = |rows| format!("{} {}\n{}", rows.len(), rows[0].len(), BARE(rows));
const TWO_SIZES: Frame = |rows| format!("{}\n{}\n{}", rows[0].len(), rows.len(), BARE(rows));
const NESTED: Frame =
    |rows| format!("[{}]", list(rows, ", ", |row| format!("[{}]", row.join(", "))));
pub const QUOTED: Frame =
    |rows| format!("[{}]", list(rows, ",", |row| format!("[\"{}\"]", row.join("\",\""))));
const RUST: Frame = |rows| {
    format!("let b = vec![\n{}];", lines(rows, |_, row| format!("    vec![{}],", row.join(", "))))
};
const STRINGS: Frame =
    |rows| format!("board = [{}]", list(rows, ", ", |row| format!("'{}'", row.concat())));
const BORDER: Frame = |rows| {
    let rule = format!("+{}+\n", "-".repeat(rows[0].len()));
    rule.clone() + &lines(rows, |_, row| format!("|{}|", row.concat())) + &rule
};
const FROM_ONE: Frame = |rows| {
    let body = lines(rows, |index, row| format!("{} {}", index + 1, row.join(" ")));
    format!("  {}\n{body}", labels(rows, " ", |col| (col + 1).to_string()))
};
const FROM_A: Frame = |rows| {
    let body = lines(rows, |index, row| format!("{} {}", index + 1, row.join(" ")));
    format!("  {}\n{body}", labels(rows, " ", |col| char::from(b'A' + col as u8).to_string()))
};
pub const MARKDOWN: Frame = |rows| {
    let body = lines(rows, |index, row| format!("|{index}|{}|", row.join("|")));
    format!(
        "| |{}|\n|-|{}|\n{body}",
        labels(rows, "|", |col| col.to_string()),
        labels(rows, "|", |_| "-".into())
    )
};

#[rustfmt::skip]
pub const NOTATIONS: [(Legend, Frame); 30] = [
    (MARKS, BARE), (MARKS, SPACED), (MARKS, STRINGS), (MARKS, BORDER), (MARKS, FROM_ONE),
    (MARKS, FROM_A), (MARKS, MARKDOWN), (MARKS, TWO_SIZES), (HASH, BARE), (HASH, SIZED),
    (DASH, BARE), (DASH, SPACED), (DASH, BORDER), (LETTERS, QUOTED), (TRUTH, NESTED), (TRUTH, RUST),
    (TRUTH, SPACED), (BINARY, COMMAS), (BINARY, NESTED), (SPACES, BARE), (SPACES, BORDER),
    (SPACES, QUOTED), (SPACES, STRINGS), (NUMBERED, BARE), (NUMBERED, MARKDOWN), (BLANKS, BARE),
    (MINUS, ALIGNED), (NINE, NESTED), (EMOJI, BARE), (CODES, SPOILERS),
];

/// Two boards in three have mines in only the first or only the last row.
pub fn any_board(dice: &mut Dice, least: usize) -> MineLayout {
    let (rows, cols) = (least + dice.below(4), 2 * least - 1 + dice.below(11));
    let (density, only) =
        ([0, 20, 50, 100][dice.below(4)], [None, Some(0), Some(rows - 1)][dice.below(3)]);
    let row =
        |row| dice.board(1, cols, if only.is_none_or(|it| it == row) { density } else { 0 }, 0);
    let text = (0..rows).map(row).collect::<Vec<_>>().join("/");
    // Between nothing but mines, a space is a safe cell, as in Exercism's boards.
    layout(&if text.contains('.') { text } else { text.replacen('*', ".", 2) })
}

pub fn tokens(board: &MineLayout, legend: Legend) -> Vec<Vec<String>> {
    let cells = board.numbers().unwrap();
    let token = |(pos, &number): (_, &u8)| legend(board.is_mine(pos).unwrap(), number.into());
    let tokens: Vec<String> = cells.indexed_iter().map(token).collect();
    tokens.chunks(board.size().cols).map(<[_]>::to_vec).collect()
}

fn write(board: &MineLayout, (legend, frame): (Legend, Frame)) -> String {
    frame(&tokens(board, legend))
}

/// Whether digits alone could be a size, or spaces padding.
fn is_in_doubt(board: &MineLayout, text: &str) -> bool {
    let all = |side: fn(&str) -> bool| text.lines().all(side);
    let is_padded = all(|line| line.starts_with(' ')) || all(|line| line.ends_with(' '));
    board.size().cols == 1
        || board.size().area() == 2
        || (is_padded && text == write(board, (BLANKS, BARE)))
}

#[test]
fn every_notation_reads_back() {
    let (mut dice, mut ambiguous) = (Dice(1), 0);
    for _ in 0..120 {
        let board = any_board(&mut dice, 1);
        for notation in NOTATIONS {
            let text = write(&board, notation);
            match format::read_layout(text.as_bytes()) {
                Err(_) if is_in_doubt(&board, &text) => ambiguous += 1,
                read => assert_eq!(read.as_ref(), Ok(&board), "\n{text}"),
            }
        }
    }
    assert!(ambiguous < 60, "{ambiguous}");
}

/// A single row has nothing to check its length against, and a line of two numbers can be
/// a size, so these boards have at least two rows and three columns.
#[test]
fn one_wrong_character_never_gives_a_board_of_another_size() {
    let (mut dice, mut read) = (Dice(2), 0);
    let slips: Vec<char> = "*.#-?0129xoM, |[]\"+~".chars().collect();
    for _ in 0..60 {
        let board = any_board(&mut dice, 2);
        for notation in NOTATIONS {
            let text = write(&board, notation);
            if is_in_doubt(&board, &text) {
                continue;
            }
            let places: Vec<_> = text.match_indices(|c| c != '\n').collect();
            for _ in 0..6 {
                let ((at, old), slip) =
                    (places[dice.below(places.len())], slips[dice.below(slips.len())]);
                let new = [String::new(), format!("{slip}{old}"), slip.into(), slip.into()];
                let damaged = [&text[..at], &new[dice.below(4)], &text[at + old.len()..]].concat();
                let Ok(found) = format::read_layout(damaged.as_bytes()) else { continue };
                // One more character shifts a row, and without its last mine a board of ones and
                // zeros is in another notation.
                let shows_another = damaged.len() > text.len()
                    || board.mine_count() == 1 && damaged.contains('1') && damaged.contains('0');
                let differing = board
                    .size()
                    .positions()
                    .filter(|&pos| found.is_mine(pos) != board.is_mine(pos));
                assert!(
                    found.size() == board.size() && (differing.count() <= 1 || shows_another),
                    "\n{text}\n{damaged}\n{found}"
                );
                read += 1;
            }
        }
    }
    assert!(read > 500, "{read}");
}

#[test]
fn positions_read_back_with_any_mark_for_covered_cells() {
    let mut dice = Dice(3);
    for round in 0..200 {
        let board = any_board(&mut dice, 2);
        let mut game = Minefield::from_layout(board.clone());
        for pos in board
            .size()
            .positions()
            .filter(|&pos| board.is_mine(pos) == Some(false) && dice.percent(8))
        {
            let _ = game.reveal(pos);
        }
        let (cells, covered) =
            (game.view().to_grid().unwrap(), ["?", "-", "#", ".", "H"][round % 5]);
        let token = |cell: &Option<Cell>| cell.unwrap().to_string().replace('.', covered);
        let rows: Vec<Vec<String>> =
            cells.rows().map(|row| row.iter().map(token).collect()).collect();
        for frame in [BARE, SPACED, QUOTED, STRINGS, BORDER, FROM_A, MARKDOWN, TWO_SIZES] {
            let text = frame(&rows);
            let read = Reader::new()
                .mines(Mines::Count(board.mine_count()))
                .read_snapshot(text.as_bytes());
            assert_eq!(read.as_ref().map(|it| it.view()), Ok(game.view()), "\n{text}");
        }
    }
}

#[test]
fn a_list_whose_rows_cannot_be_told_is_refused() {
    for text in [
        "int b[] = {\n  '*', '.', '.',\n  '.', '.', '*',\n};",
        "['*', '.', '.', '*']",
        r#"{"A": ["*", "."], "B": [".", "."]}"#,
    ] {
        let error = minegrid::format::read_boards(text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains("not one long list of cells"), "{text}: {error}");
    }
    let blanks = "Mines: 3\n[[    1 H H] [    1 F H] [    1 2 H]]".parse::<minegrid::Snapshot>();
    assert!(blanks.unwrap_err().to_string().contains("may stand for a blank"));

    for column in [r#"["*", ".", "."]"#, "rows = [\n  '*',\n  '.',\n  '.',\n]"] {
        let layout = minegrid::format::read_layout(column.as_bytes()).unwrap();
        assert_eq!(layout, "*\n.\n.".parse().unwrap());
    }
}

#[test]
fn a_title_may_have_a_digit_above_a_board_with_spaces_for_blanks() {
    let text = "My game 1 of the week\n*1 1*\n11 11\n";
    let layout = minegrid::format::read_layout(text.as_bytes()).unwrap();
    assert_eq!(layout, "*...*\n.....".parse().unwrap());
}
