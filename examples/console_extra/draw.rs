//! Draws the board, its labels and the state of the game.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use minegrid::{Cell, Pos, Size, Status, Topology};

use crate::play::Table;
use crate::support::topology::is_hex;

/// A larger board is drawn in part. Expert is the widest preset, and still fits 80 columns.
const MOST_ROWS: usize = 30;
const MOST_COLS: usize = 36;

// ANSI styles.
const DIM: &str = "2";
const BOLD: &str = "1";
const REVERSED: &str = "1;7";
const UNDERLINED: &str = "1;4";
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

    fn state(&self, table: &Table, output: &mut impl Write) -> io::Result<()> {
        let game = &table.game;
        let ending = |style, text| format!("{} Type new, undo or quit.", self.styled(style, text));
        let state = match (game.status(), game.mines_left()) {
            (Status::Won, _) => ending(CHEER, "Congrats! You Won!"),
            (Status::Lost, _) => ending(ALARM, "Kaboom! Game Over!"),
            (Status::Playing, Some(left)) => self.styled(BOLD, &format!("Mines left: {left}")),
            (Status::Playing, None) => self.styled(BOLD, &format!("Flags: {}", game.flag_count())),
        };
        let seed = game.seed().map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let view = game.view();
        let lives = (view.lives() > 1).then(|| format!("  Lives: {}", view.lives_left()));
        let start = view.safe_start().map(|pos| format!("  Start at {pos}."));
        let state = [Some(state), lives, start].into_iter().flatten().collect::<String>();
        let about = format!("({}{seed})", game.size());
        if game.shape().topology() != Topology::KING {
            writeln!(output, "Topology: {}", game.shape().topology())?;
        }
        writeln!(output, "{state}  {}", self.styled(DIM, &about))?;
        match &table.advice {
            Some(advice) => writeln!(output, "Hint: {}", advice.sentence),
            None => Ok(()),
        }
    }

    fn cell(&self, table: &Table, pos: Pos, cell: Option<Cell>) -> String {
        let Some(cell) = cell else { return self.styled(DIM, "~") };
        let style = match (cell, &table.advice) {
            (Cell::Open(0), _) => return " ".into(),
            (_, Some(advice)) if advice.pos == pos => REVERSED,
            (_, Some(advice)) if advice.numbers.contains(&pos) => UNDERLINED,
            (Cell::Open(number), _) => NUMBERS[usize::from(number) - 1],
            (Cell::Flagged | Cell::Questioned, _) => FLAG,
            (Cell::Covered, _) if table.game.view().safe_start() == Some(pos) => CHEER,
            (Cell::Exploded | Cell::WrongFlag, _) => ALARM,
            (Cell::Mine, _) => BOLD,
            _ => return cell.to_string(),
        };
        self.styled(style, &cell.to_string())
    }

    fn styled(&self, style: &str, text: &str) -> String {
        if self.has_colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }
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
