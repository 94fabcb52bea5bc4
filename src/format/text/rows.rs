//! A block of lines that are the rows of a board.

use super::{Line, Lines, is_mine, is_separator, number};
use crate::format::{Place, ReadError, ReadErrorKind};
use crate::geometry::Size;
use crate::layout::{MineLayout, Shape};

/// What the gaps in a row are.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Gaps {
    /// They separate or indent, and a line of nothing else is no row.
    Separators,
    /// Every character is a cell, and only an empty line is no row.
    Cells,
}

impl Gaps {
    pub fn is_row(self, line: Line<'_>) -> bool {
        self.cells(line).next().is_some()
    }

    pub fn cells(self, line: Line<'_>) -> impl Iterator<Item = (Place, char)> + Clone {
        line.chars().filter(move |&(_, c)| self == Self::Cells || !is_separator(c))
    }
}

#[derive(Clone)]
pub(in crate::format) struct Rows<'a> {
    pub lines: Lines<'a>,
    pub gaps: Gaps,
}

impl<'a> Rows<'a> {
    /// Splits off the next `count` rows, or as many as there are.
    pub fn take(lines: &mut Lines<'a>, count: usize) -> Self {
        let mut seen = 0;
        let lines = lines.take_until(|line| {
            seen += usize::from(!line.is_blank());
            seen > count
        });
        Self { lines, gaps: Gaps::Separators }
    }

    pub fn iter(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let gaps = self.gaps;
        self.lines.clone().filter(move |&line| gaps.is_row(line))
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Place, char)> + Clone + use<'a> {
        let gaps = self.gaps;
        self.lines.clone().flat_map(move |line| gaps.cells(line))
    }

    /// Checks that each row has `width` cells and nothing else, and counts the rows.
    pub fn measure(&self, width: usize, is_cell: fn(char) -> bool) -> Result<usize, ReadError> {
        self.iter().try_fold(0, |rows, line| {
            let mut found = 0;
            for (place, c) in self.gaps.cells(line) {
                if !is_cell(c) {
                    return Err(place.error(ReadErrorKind::NotACell { found: c }));
                }
                found += 1;
            }
            if found == width {
                return Ok(rows + 1);
            }
            let extra = self.gaps.cells(line).nth(width).map(|(place, _)| place);
            let place = extra.unwrap_or_else(|| line.place(line.text.chars().count() + 1));
            Err(place.error(ReadErrorKind::RowLength { found, expected: width }))
        })
    }

    /// Checks the rows against the size that a header states at `header`. Rows
    /// that follow in `after` are too many.
    pub fn check(
        &self,
        size: Size,
        header: Place,
        after: &Lines<'_>,
        is_cell: fn(char) -> bool,
    ) -> Result<(), ReadError> {
        let extra = after.clone().filter(|line| !line.is_blank());
        let extra = extra.take_while(|line| line.symbols().all(is_cell)).count();
        let found = (self.measure(size.cols, is_cell)? + extra) as u64;
        let stated = size.rows as u64;
        if found != stated {
            return Err(header.error(ReadErrorKind::Count { what: "rows", stated, found }));
        }
        Ok(())
    }

    /// The mines and holes of rows that are known to fill `rectangle`.
    pub fn layout(&self, rectangle: Shape) -> Result<MineLayout, ReadError> {
        let mut shape = rectangle;
        if self.lines.as_str().contains('~') {
            let topology = shape.topology();
            let (Size { rows, cols }, mut cells) = (shape.size(), self.cells());
            shape = Shape::from_fn(rows, cols, |_| cells.next().is_some_and(|(_, c)| c != '~'))
                .map_err(|error| self.lines.place().error(ReadErrorKind::of_size(error)))?
                .with_topology(topology)
                .map_err(ReadErrorKind::Topology)?;
        }
        let mut cells = self.cells().filter(|&(_, c)| c != '~');
        Ok(MineLayout::from_fn(shape, |_| cells.next().is_some_and(|(_, c)| is_mine(c)))?)
    }

    /// Checks the numbers from `lowest` up against the mines.
    pub fn check_numbers(&self, layout: &MineLayout, lowest: u8) -> Result<(), ReadError> {
        if !self.lines.as_str().bytes().any(|byte| (b'0' + lowest..=b'8').contains(&byte)) {
            return Ok(());
        }
        for (pos, (place, c)) in layout.size().positions().zip(self.cells()) {
            if let Some(shown) = number(c).filter(|&shown| shown >= lowest)
                && let Some(actual) = layout.number(pos).filter(|&actual| actual != shown)
            {
                return Err(place.error(ReadErrorKind::WrongNumber { shown, actual }));
            }
        }
        Ok(())
    }
}
