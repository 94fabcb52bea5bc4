//! Finding the rows in a text, and the legend that reads them.

use super::cells::Cells;
use super::frame::{Frame, Sheet, unframe};
use super::gaps::ambiguous;
use super::legend::Legend;
use super::size::{self, Stated};
use super::title::{self, Likeness};
use super::token::Token::{Foreign, Zero};
use super::token::{Census, Gaps, Speller, Tokens};
use crate::format::error::ReadErrorKind;
use crate::format::text::{self, Fault, Lines};

/// The rows of one board, with all that was around them accounted for.
pub(super) struct Block<'a> {
    /// With the spaces as separators, and so without rows of nothing else.
    pub cells: Cells<'a>,
    /// With the spaces as cells.
    pub spaced: Cells<'a>,
    pub present: Tokens,
    pub stated: Option<Stated<'a>>,
}

impl<'a> Block<'a> {
    /// `may_have_size`: no header has been taken off the text yet.
    pub fn find(
        sheet: Sheet<'a>,
        speller: Speller<'a>,
        is_hex: bool,
        may_have_size: bool,
        is_allowed: impl Fn(&Legend) -> bool,
    ) -> Result<Self, Fault> {
        let tokens = |(row, gaps): (&'a str, Option<Gaps>)| {
            Tokens::among(speller.tokens(row, gaps.unwrap_or(Gaps::Separators)))
        };
        let choose = |frame: Frame<'a>| {
            let rows = frame.rows(is_hex).map(|row| (tokens(row), row.0.len()));
            Legend::choose(rows, &is_allowed)
        };
        let (mut legend, mut stated) = (choose(sheet.frame), None);
        let (mut around, mut frames) = ([sheet.above, sheet.below], [sheet.frame; 2]);

        if let Frame::Lines { text, has_border } = sheet.frame {
            let frame = |text| Frame::Lines { text, has_border };
            let cells_of = |line| unframe(line, has_border).map(tokens).filter(|it| !it.is_empty());
            let is_row = |legend: &Legend, line| cells_of(line).is_some_and(|it| legend.reads(it));
            let mut lines = Lines::new(text);
            around[0] = lines
                .take_until(|line| is_row(legend, line) || (may_have_size && size::is_size(line)));
            let from_size = lines.rest;
            let is_inside = has_border && lines.clone().take(1).any(|it| it.contains(text::is_bar));
            if may_have_size && !is_inside {
                stated = size::take(&mut lines.rest);
            }
            if lines.rest.len() == from_size.len() {
                lines.rest = text;
            } else {
                legend = choose(frame(lines.rest));
            }
            // Lines of spaces next to the rows are rows too, if spaces are cells.
            let start = lines.rest;
            let mut before = Lines::new(lines.take_until(|line| is_row(legend, line)));
            let titles = before.take_through_last(|line| {
                cells_of(line).is_some() || line.contains(text::is_delimiter) && !has_border
            });
            before.take_until(|line| !line.is_empty());
            let rows = lines.take_through_last(|line| is_row(legend, line));
            let mut after = Lines::new(lines.take_until(|line| {
                cells_of(line).is_some() || line.contains(text::is_delimiter) && !has_border
            }));
            let spaces = after.take_through_last(|line| !line.is_empty());
            let from = offset(start, before.rest);
            frames = [
                frame(rows),
                frame(&start[from..from + before.rest.len() + rows.len() + spaces.len()]),
            ];
            if start.len() == text.len() {
                around = [titles, lines.rest];
            } else {
                around = [around[0], lines.rest];
                Lines::new(titles)
                    .find(|line| !text::is_blank(line))
                    .map_or(Ok(()), |line| Err(first_stray(line, speller, legend)))?;
            }
        }

        let cells = Cells { frame: frames[0], speller, legend, gaps: Gaps::Separators, is_hex };
        let spaced = Cells { frame: frames[1], gaps: Gaps::Cells, ..cells };
        let census = Census::of(cells.iter());
        let mut others = around.into_iter().flat_map(Lines::new);
        let has_border = matches!(sheet.frame, Frame::Lines { has_border: true, .. });
        let is_remark = |line| !text::is_blank(line) && !text::is_comment(line);
        if census.len() == 0
            && (spaced.first_width() == 0
                || others.clone().any(|line| line.contains('*') || !has_border && is_remark(line)))
        {
            let near_miss = others.find(|line| {
                line.contains('*') || (line.contains('.') && !line.contains(char::is_alphabetic))
            });
            return Err(near_miss
                .map_or(ReadErrorKind::NoBoard.into(), |line| first_stray(line, speller, legend)));
        }
        let block = Self { cells, spaced, present: census.tokens(), stated };
        let likeness = block.likeness(census);
        let is_written = block.present.has(Zero) || block.present.meets(legend.plain);
        for whole in others {
            let Some((line, _)) = unframe(whole, has_border) else { continue };
            if has_border && line.len() < whole.len() && !text::is_blank(line) {
                return Err(first_stray(line, speller, legend));
            }
            // A table's row of empty fields at either end may be a row of safe cells.
            if text::is_blank(line) && line.contains(text::is_delimiter) && !is_written {
                return Err(ambiguous(line));
            }
            likeness.check(line)?;
        }
        Ok(block)
    }

    fn likeness(&self, census: Census) -> Likeness<'a> {
        let Cells { speller, legend, .. } = self.cells;
        let are_cells = self.spaced.spaces(self.present) == super::gaps::Spaces::Cells;
        let cells = if are_cells { self.spaced } else { self.cells };
        Likeness {
            speller,
            legend,
            census: if are_cells { Census::of(cells.iter()) } else { census },
            width: cells.first_width(),
            is_spaced: !are_cells
                && cells.rows().any(|(row, _)| text::fields(row).nth(1).is_some()),
            has_space_cells: are_cells,
            is_worded: cells.iter().take(1).any(title::is_word),
        }
    }
}

/// Where `part` starts in `text`.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The fault for the first token of a line that `legend` lacks.
fn first_stray<'a>(line: &'a str, speller: Speller<'a>, legend: &Legend) -> Fault {
    let mut cells = speller.tokens(line, Gaps::Separators);
    let foreign = cells.clone().find(|cell| cell.token == Foreign);
    let stray = foreign.or_else(|| cells.find(|cell| !legend.tokens().has(cell.token)));
    stray.map_or(ReadErrorKind::NoBoard.into(), |cell| Fault::stray(cell.text))
}
