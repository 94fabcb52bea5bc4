//! Draws the board, its labels and the state of the game.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use minegrid::{Cell, FirstReveal, Pos, Size, Status, Topology};

use crate::play::Table;
use crate::support::topology::is_hex;

/// A larger board is drawn in part. Expert is the widest preset, and still fits 80 columns.
const MOST_ROWS: usize = 30;
const MOST_COLS: usize = 36;

// ANSI styles.
const DIM: &str = "2";
const BOLD: &str = "1";
const REVERSED: &str = "1;7";
const FLAG: &str = "1;33";
const ALARM: &str = "1;97;41";
const CHEER: &str = "1;30;42";
const NUMBERS: [&str; 8] = ["1;94", "1;32", "1;91", "1;35", "31", "36", "1", "90"];

pub struct Screen {
    has_colour: bool,
}

impl Screen {
    pub fn detect() -> Self {
        let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        // The old Windows console prints styles as text; Windows Terminal names itself.
        let is_able = match env::var_os("TERM") {
            Some(name) => name != "dumb",
            None => env::var_os("WT_SESSION").is_some(),
        };
        Self { has_colour: io::stdout().is_terminal() && is_able && !is_refused }
    }

    pub fn draw(&self, table: &Table, output: &mut impl Write) -> io::Result<()> {
        let view = table.game.final_view().unwrap_or(table.game.view());
        let size = view.size();
        let rows = span(table.focus.row, size.rows, MOST_ROWS);
        let cols = span(table.focus.col, size.cols, MOST_COLS);
        let margin = (rows.end - 1).to_string().len();

        writeln!(output)?;
        for line in column_labels(&cols) {
            writeln!(output, "{:margin$} |{}", "", self.styled(DIM, &line))?;
        }
        writeln!(output, "{}+{}", "-".repeat(margin + 1), "--".repeat(cols.len()))?;
        for row in rows.clone() {
            write!(output, "{} |", self.styled(DIM, &format!("{row:margin$}")))?;
            if is_hex(view.shape().topology()) && row % 2 == 1 {
                write!(output, " ")?;
            }
            for pos in cols.clone().map(|col| Pos::from((row, col))) {
                write!(output, " {}", self.cell(table, pos, view.cell(pos)))?;
            }
            writeln!(output)?;
        }
        writeln!(output)?;
        if Size::new(rows.len(), cols.len()) != size {
            let (first, last) = ((rows.start, cols.start), (rows.end - 1, cols.end - 1));
            writeln!(output, "Showing {first:?} to {last:?}; view ROW COL looks elsewhere.")?;
        }
        self.state(table, output)
    }

    /// The facts are written as the library reads them, so that a drawing can be pasted back.
    fn state(&self, table: &Table, output: &mut impl Write) -> io::Result<()> {
        let (game, view) = (&table.game, table.game.view());
        let mut board = format!("Size: {}  Mines: {}", game.size(), view.mines());
        board.extend(game.seed().map(|seed| format!(" (seed {seed})")));
        if view.protection() != FirstReveal::Unprotected {
            board += &format!("  Protection: {}", view.protection());
        }
        writeln!(output, "{}", self.styled(DIM, &board))?;
        if game.shape().topology() != Topology::KING {
            writeln!(output, "Topology: {}", game.shape().topology())?;
        }
        if table.is_counting_down() {
            writeln!(
                output,
                "Legend: each number is less the flags around it; - is too many flags"
            )?;
        }

        let mut counts = match (game.status(), game.mines_left()) {
            (Status::Playing, Some(left)) => vec![format!("Mines left: {left}")],
            (Status::Playing, None) => vec![format!("Flags: {}", game.flag_count())],
            _ => Vec::new(),
        };
        if view.lives() > 1 {
            counts.push(format!("Lives: {} of {}", view.lives_left(), view.lives()));
        }
        if let Some(Pos { row, col }) = view.safe_start() {
            counts.push(format!("Start: row {row}, column {col}"));
        }
        if !counts.is_empty() {
            writeln!(output, "{}", self.styled(BOLD, &counts.join("  ")))?;
        }

        let ending = |style, text| format!("{} Type new, undo or quit.", self.styled(style, text));
        match (game.status(), &table.advice) {
            (Status::Won, _) => writeln!(output, "{}", ending(CHEER, "Congrats! You Won!")),
            (Status::Lost, _) => writeln!(output, "{}", ending(ALARM, "Kaboom! Game Over!")),
            (_, Some(advice)) => writeln!(output, "Hint: {}", wrap(&advice.sentences)),
            (_, None) => Ok(()),
        }
    }

    fn cell(&self, table: &Table, pos: Pos, cell: Option<Cell>) -> String {
        let Some(cell) = cell else { return self.styled(DIM, "~") };
        let symbol = if cell == Cell::Open(0) { " ".to_owned() } else { cell.to_string() };
        let style = match (cell, &table.advice) {
            (_, Some(advice)) if advice.to_reveal.contains(&pos) => CHEER,
            (_, Some(advice)) if advice.to_flag.contains(&pos) => ALARM,
            (_, Some(advice)) if advice.to_note.contains(&pos) => REVERSED,
            (Cell::Open(1..), _) if table.is_counting_down() => {
                return self.countdown(table.game.view().countdown(pos).unwrap_or(0));
            }
            (Cell::Open(number @ 1..), _) => NUMBERS[usize::from(number) - 1],
            (Cell::Flagged | Cell::Questioned, _) => FLAG,
            (Cell::Covered, _) if table.game.view().safe_start() == Some(pos) => CHEER,
            (Cell::Exploded | Cell::WrongFlag, _) => ALARM,
            (Cell::Mine, _) => BOLD,
            _ => return symbol,
        };
        self.styled(style, &symbol)
    }

    /// Draws how many mines a number still needs.
    fn countdown(&self, needed: i8) -> String {
        match needed {
            ..0 => self.styled(ALARM, "-"),
            0 => self.styled(DIM, "0"),
            _ => self.styled(NUMBERS[needed as usize - 1], &needed.to_string()),
        }
    }

    fn styled(&self, style: &str, text: &str) -> String {
        if self.has_colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

/// Breaks a hint into lines that fit 80 columns. Each break comes before a word, and so never
/// within a position such as `(3, 4)`.
fn wrap(text: &str) -> String {
    const INDENT: &str = "      ";
    let (mut lines, mut rest) = (Vec::new(), text);
    while rest.len() > 80 - INDENT.len() {
        let fits = |&at: &usize| {
            at <= 80 - INDENT.len() && rest[at + 1..].starts_with(char::is_alphabetic)
        };
        let Some(at) = rest.match_indices(' ').map(|(at, _)| at).rfind(fits) else { break };
        lines.push(&rest[..at]);
        rest = &rest[at + 1..];
    }
    lines.push(rest);
    lines.join(&format!("\n{INDENT}"))
}

/// Up to `most` of `count` rows or columns, around `focus`.
fn span(focus: i64, count: usize, most: usize) -> Range<usize> {
    let start = (focus as usize).saturating_sub(most / 2).min(count.saturating_sub(most));
    start..count.min(start + most)
}

/// Each number is written downward, a digit a line, so a column is never wider than its cells.
fn column_labels(cols: &Range<usize>) -> Vec<String> {
    let digits = (cols.end - 1).to_string().len();
    let labels: Vec<_> = cols.clone().map(|col| format!("{col:digits$}")).collect();
    let line = |digit| labels.iter().flat_map(|label| [" ", &label[digit..=digit]]).collect();
    (0..digits).map(line).collect()
}
