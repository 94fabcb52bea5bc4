//! Step four: rows of known tokens, checked and made a layout or a position.

use super::facts::Facts;
use super::frame::Frame;
use super::legend::Legend;
use super::token::Token::{Hole, Space};
use super::token::{DIGITS, Gaps, Speller, Tokens, Written};
use crate::format::error::ReadErrorKind;
use crate::format::options::Quota;
use crate::format::text::{Fault, expected};
use crate::geometry::Size;
use crate::grid::Grid;
use crate::layout::{MineLayout, Shape};
use crate::rules::Mines;
use crate::view::{Cell, Snapshot, SnapshotError};

/// One way to read the rows of a board.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub frame: Frame<'a>,
    pub speller: Speller<'a>,
    pub legend: &'a Legend,
    /// For rows whose frame does not settle them.
    pub gaps: Gaps,
    pub is_hex: bool,
}

impl<'a> Cells<'a> {
    /// Each row with its tokens. Among lines, one without any is no row.
    pub fn rows(
        self,
    ) -> impl Iterator<Item = (&'a str, impl Iterator<Item = Written<'a>> + Clone)> + Clone {
        let rows = self.frame.rows(self.is_hex);
        let rows =
            rows.map(move |(row, gaps)| (row, self.speller.tokens(row, gaps.unwrap_or(self.gaps))));
        rows.filter(move |(_, cells)| {
            !matches!(self.frame, Frame::Lines { .. }) || cells.clone().next().is_some()
        })
    }

    pub fn iter(self) -> impl Iterator<Item = Written<'a>> + Clone {
        self.rows().flat_map(|(_, cells)| cells)
    }

    pub fn first_width(self) -> usize {
        self.rows().next().map_or(0, |(_, cells)| cells.count())
    }

    /// Checks that each row has `width` cells of the legend, or as many as the first.
    pub fn measure(self, width: Option<usize>) -> Result<Size, Fault> {
        let (expected, mut rows) = (width.unwrap_or_else(|| self.first_width()), 0);
        for (row, mut cells) in self.rows() {
            let known = self.legend.tokens();
            let count = |found, cell: Written<'_>| {
                if known.has(cell.token) { Ok(found + 1) } else { Err(Fault::stray(cell.text)) }
            };
            let found = cells.clone().try_fold(0, count)?;
            if found != expected {
                let place = cells.nth(expected).map_or(&row[row.len()..], |extra| extra.text);
                return Err(Fault::new(place, ReadErrorKind::RowLength { found, expected }));
            }
            rows += 1;
        }
        Ok(Size::new(rows, expected))
    }

    fn start(self) -> &'a str {
        self.rows().next().map_or("", |(row, _)| row)
    }

    pub fn claim(self, size: Size, quota: &mut Quota) -> Result<Shape, Fault> {
        quota
            .claim(size.rows as u64, size.cols as u64)
            .map_err(|kind| Fault::new(self.start(), kind))
    }

    /// The mines and holes of rows that are known to fill `rectangle`. Its digits are checked
    /// from `lowest` up, and its spaces too if they stand among numbers.
    pub fn layout(
        self,
        rectangle: Shape,
        lowest: u8,
        checks_spaces: bool,
    ) -> Result<MineLayout, Fault> {
        let (mut shape, present) = (rectangle, Tokens::among(self.iter()));
        if present.has(Hole) {
            let (Size { rows, cols }, topology, mut cells) =
                (shape.size(), shape.topology(), self.iter());
            let holed =
                Shape::from_fn(rows, cols, |_| cells.next().is_some_and(|cell| cell.token != Hole));
            let holed =
                holed.map_err(|error| Fault::new(self.start(), ReadErrorKind::of_size(error)))?;
            shape = holed.with_topology(topology).map_err(ReadErrorKind::Topology)?;
        }
        let mut cells = self.iter().filter(|cell| cell.token != Hole);
        let layout = MineLayout::from_fn(shape, |_| {
            cells.next().is_some_and(|cell| self.legend.mines.has(cell.token))
        })?;

        let numbers = DIGITS.less(self.legend.mines).less(self.legend.plain);
        if present.meets(numbers) {
            let is_shown = |cell: &Written<'_>| {
                (numbers.has(cell.token) && cell.number >= lowest)
                    || (cell.token == Space && checks_spaces)
            };
            let shown = self.iter().map(|cell| is_shown(&cell).then_some((cell.text, cell.number)));
            check_numbers(&layout, shown)?;
        }
        Ok(layout)
    }

    /// The position of rows that are known to fill `rectangle`.
    pub fn position(
        self,
        rectangle: &Shape,
        given: Option<Mines>,
        facts: &Facts,
    ) -> Result<Snapshot, Fault> {
        let (Size { rows, cols }, mut cells) = (rectangle.size(), self.iter());
        let cells = Grid::from_fn(rows, cols, |_| self.legend.shown(cells.next()?));
        let cells = cells.map_err(ReadErrorKind::of_size)?;
        let count = |wanted| cells.iter().filter(|&&cell| cell == Some(wanted)).count() as u64;
        let (flags, hit, shown) = (count(Cell::Flagged), count(Cell::Exploded), count(Cell::Mine));

        let found = flags + if facts.lives_left.is_some() { hit } else { 0 };
        let counted = facts.mines_left.and_then(|left| found.checked_add_signed(left));
        // A game that is over shows every mine.
        let total = facts.mines.or(counted).or((shown > 0).then_some(flags + hit + shown));
        let mines = given.or(total.map(Mines::Count)).ok_or(ReadErrorKind::UnknownTotal)?;
        let lives = facts.lives_left.map_or(1, |left| left.saturating_add(hit as u32).max(1));
        let snapshot = Snapshot::new(cells, mines).and_then(|mut snapshot| {
            snapshot.set_lives(lives)?;
            Ok(snapshot)
        });
        let snapshot = snapshot.map_err(|error| refusal(error, self.start()))?;
        Ok(snapshot.with_topology(rectangle.topology()).map_err(ReadErrorKind::Topology)?)
    }

    /// Whether a space lies beside a covered cell of its row, where no blank could.
    pub fn has_space_beside_covered(self) -> bool {
        self.rows().any(|(_, cells)| {
            let is_odd =
                |a: Written<'_>, b: Written<'_>| a.token == Space && self.legend.plain.has(b.token);
            cells.clone().zip(cells.skip(1)).any(|(a, b)| is_odd(a, b) || is_odd(b, a))
        })
    }
}

/// `shown` has, for each position in reading order, its number if it shows one.
pub(in crate::format) fn check_numbers<'a>(
    layout: &MineLayout,
    shown: impl Iterator<Item = Option<(&'a str, u8)>>,
) -> Result<(), Fault> {
    for (pos, shown) in layout.size().positions().zip(shown) {
        if let Some((text, shown)) = shown
            && let Some(actual) = layout.number(pos).filter(|&actual| actual != shown)
        {
            return Err(Fault::new(text, ReadErrorKind::WrongNumber { shown, actual }));
        }
    }
    Ok(())
}

/// Why the cells of a file make no position. `place` is where they start.
pub(in crate::format) fn refusal(error: SnapshotError, place: &str) -> Fault {
    match error {
        SnapshotError::Size(error) => ReadErrorKind::of_size(error).into(),
        SnapshotError::OutOfMemory(error) => error.into(),
        SnapshotError::NotOver => {
            expected(place, "a position, which shows no mine until the game is over")
        }
        SnapshotError::Probability { .. } => {
            expected(place, "a probability from 0 to 1 for the mines")
        }
        _ => expected(place, "no more mines than covered cells"),
    }
}
