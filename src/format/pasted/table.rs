//! One board as a rectangle of symbols, before anyone knows what they mean.

use alloc::vec::Vec;

use super::cut::{Cut, Cutter};
use super::labels::RowLabel;
use super::line::Role;
use super::list;
use super::passage::{Passage, SizeLine};
use super::prose::Likeness;
use super::stated::{Fact, check_count, check_sides};
use super::symbols::{Symbol, spelled};
use crate::file::text::{self, Fault, expected};
use crate::file::{Meaning, Quota, ReadErrorKind};
use crate::geometry::{Pos, Size};
use crate::layout::Shape;
use crate::memory;

pub(super) struct SymbolTable<'a, 'b> {
    pub cutter: Cutter<'a, 'b>,
    /// The board's size and topology. It has no holes yet.
    pub rectangle: Shape,
    /// Each symbol that occurs.
    pub symbols: Vec<Symbol<'a>>,
    /// The mines that the line of its size states.
    pub total: Option<Fact<'a, u64>>,
    /// For each position in reading order, the index of its symbol.
    cells: Vec<u8>,
}

impl<'a, 'b> SymbolTable<'a, 'b> {
    /// Cuts all rows, and checks them against their labels and their size.
    pub fn new(
        passage: &Passage<'a, '_>,
        cutter: Cutter<'a, 'b>,
        quota: &mut Quota,
    ) -> Result<Self, Fault> {
        let (rows, header) = (&cutter.board.rows, cutter.board.header);
        let mut width = header.map(|header| header.count);
        if let Some(SizeLine::Contest(Fact { at, value: [rows, cols] })) = passage.size {
            let shape = quota.clone().claim(rows, cols).map_err(|kind| Fault::new(at, kind))?;
            width = Some(shape.size().cols);
        }
        let (mut symbols, mut cells) = (Vec::new(), Vec::new());
        for (index, row) in rows.iter().enumerate() {
            let (mut found, mut place) = (0, &row.cells[row.cells.len()..]);
            cutter.for_each(index, |field| {
                place = if Some(found) == width { field } else { place };
                found += 1;
                Ok(memory::push(&mut cells, index_of(field, &mut symbols, &cutter)?)?)
            })?;
            let expected = *width.get_or_insert(found);
            if found != expected || found == 0 {
                let kind = ReadErrorKind::RowLength { found, expected };
                return Err(Fault::new(
                    place,
                    if found == 0 { ReadErrorKind::AmbiguousGap } else { kind },
                ));
            }
            // A board past the limit is refused as soon as so many cells have arrived.
            let claimed = quota.clone().claim(index as u64 + 1, found as u64);
            claimed.map(drop).or_else(|kind| match kind {
                ReadErrorKind::Topology(_) => Ok(()),
                kind => Err(Fault::new(rows[0].cells, kind)),
            })?;
        }
        let (size, mut total) = (Size::new(rows.len(), width.unwrap_or(0)), None);
        match passage.size {
            Some(SizeLine::Contest(Fact { at, value: [rows, _] })) => {
                Fault::count(at, "rows", rows, size.rows as u64)?;
            }
            Some(SizeLine::Sides { sides, mines }) => {
                check_sides(sides, size)?;
                total = mines.map(|value| Fact { at: sides.at, value });
            }
            Some(SizeLine::Rows(rows)) => check_count(Some(rows), "rows", size.rows as u64)?,
            None => {}
        }
        let rectangle = quota.claim(size.rows as u64, size.cols as u64)?;
        let table = Self { cutter, rectangle, symbols, total, cells };
        table.check_gaps(passage)?;
        Ok(table)
    }

    /// Refuses prose around the board that may be one of its rows.
    pub fn check_prose(&self, passage: &Passage<'a, '_>) -> Result<(), Fault> {
        let likeness = Likeness {
            alphabet: self.cutter.alphabet,
            symbols: &self.symbols,
            width: self.rectangle.size().cols,
            has_gaps: self.has_gaps(),
            has_border: passage.rows[0].text.trim_start().starts_with(text::is_bar),
            is_separated: !matches!(self.cutter.cut, Cut::Glyphs | Cut::Columns { pitch: 1, .. }),
        };
        let header = self.cutter.board.header.map(|header| header.line.as_ptr());
        // Beside a list, only what is in brackets can be one more row.
        let is_listed =
            passage.rows.iter().all(|row| matches!(row.role, Role::Items | Role::Quoted));
        let lines = passage.above.iter().chain(passage.below).filter(|it| it.role == Role::Prose);
        lines
            .map(|line| line.text)
            .filter(|line| Some(line.as_ptr()) != header)
            .filter_map(|line| {
                if is_listed {
                    line.find(['[', '{']).or(line.contains(']').then_some(0)).map(|at| &line[at..])
                } else {
                    Some(line)
                }
            })
            .try_for_each(|line| {
                // Among labelled rows, the line may have a label too.
                let label =
                    RowLabel::of(text::content(line)).filter(|_| self.cutter.board.had_frame);
                let cells = label
                    .filter(|it| it.label.len() == 1 || text::whole_number(it.label).is_some());
                likeness.check(line).and(cells.map_or(Ok(()), |it| likeness.check(it.cells)))
            })
    }

    /// Refuses gaps that were dropped, but may mean something.
    fn check_gaps(&self, passage: &Passage<'a, '_>) -> Result<(), Fault> {
        let (board, cut) = (self.cutter.board, self.cutter.cut);
        let mut pairs = board.rows.windows(2).map(|pair| [pair[0].cells, pair[1].cells]);
        let indent = |row: &str| row.chars().take_while(|&c| text::is_separator(c)).count();
        let leading =
            |row: &str| row.chars().take(indent(row)).filter(|&c| text::is_delimiter(c)).count();
        let gap = |place| Err(Fault::new(place, ReadErrorKind::AmbiguousGap));
        // Among numbers with no 0, or among mines, a gap may be a blank.
        let is_mine = |symbol: &Symbol<'_>| matches!(symbol.meaning, Meaning::Mine | Meaning::Hit);
        let may_be_blank = board.header.is_none()
            && (self.symbols.iter().any(Symbol::is_digit) || self.symbols.iter().all(is_mine))
            && !self.symbols.iter().any(|symbol| symbol.number == Some(0));
        let first = board.rows[0].cells;
        if let Cut::Delimited { has_gap_cells: false, delimiter } = cut {
            // One delimiter may end each row, unless the sheet has empty rows too.
            let mut beside = passage.above.last().into_iter().chain(passage.below.first());
            let has_empty_row =
                beside.any(|it| it.role == Role::Blank && it.text.contains(delimiter));
            let ends = first
                .chars()
                .rev()
                .take_while(|&c| text::is_separator(c))
                .filter(|&c| c == delimiter);
            if may_be_blank && (leading(first) > 0 || ends.count() > usize::from(!has_empty_row)) {
                return gap(first);
            }
            let shifted = pairs.find(|&[above, below]| leading(above) != leading(below));
            return shifted.map_or(Ok(()), |[_, row]| gap(row));
        }
        let is_narrow = self.symbols.iter().all(|symbol| symbol.spelling.chars().count() == 1);
        let is_listed = board.rows[0].line.role == Role::Items;
        if self.rectangle.size().cols == 1 && !is_listed && board.rows[0].cells.contains(',') {
            return Err(expected(board.rows[0].cells, list::ROWS));
        }
        if board.is_hex || is_listed || !is_narrow || !matches!(cut, Cut::Glyphs | Cut::Spaced) {
            return Ok(());
        }
        let is_staggered = |[above, below]: [&str; 2]| indent(above).abs_diff(indent(below)) == 1;
        if cut == Cut::Spaced && board.rows.len() > 1 && pairs.clone().all(is_staggered) {
            return Err(expected(
                board.rows[1].cells,
                "rows that line up, or a line `Topology: hex`",
            ));
        }
        let spaces = |row: &'a str| self.cutter.alphabet.glyphs(row.trim_end()).map(text::is_blank);
        // Spaces only part cells if all are equally wide, and all rows have the same.
        let mut inner =
            first.trim().split(|c: char| !c.is_whitespace()).filter(|gap| !gap.is_empty());
        let pitch = inner.next().map(|gap| gap.chars().count());
        let wider = inner.find(|gap| Some(gap.chars().count()) != pitch);
        let unlike =
            || pairs.find(|&[above, below]| !spaces(above).eq(spaces(below))).map(|[_, row]| row);
        wider.or_else(unlike).filter(|_| may_be_blank).map_or(Ok(()), gap)
    }

    /// The index in `symbols` of what stands at a position of the board.
    pub fn index_at(&self, pos: Pos) -> usize {
        self.cells[pos.row as usize * self.rectangle.size().cols + pos.col as usize].into()
    }

    pub fn has_gaps(&self) -> bool {
        self.symbols.iter().any(Symbol::is_gap)
    }

    /// Whether it has a `1`, and otherwise only `0` and holes. In a layout, a 1 is then a mine.
    pub fn is_binary(&self) -> bool {
        let is_digit = |symbol: &Symbol<'_>, digit| !symbol.is_given && symbol.spelling == digit;
        self.symbols.iter().any(|symbol| is_digit(symbol, "1"))
            && self
                .symbols
                .iter()
                .all(|it| is_digit(it, "0") || is_digit(it, "1") || it.meaning == Meaning::Hole)
    }

    pub fn has(&self, name: &str) -> bool {
        self.symbols.iter().any(|symbol| symbol.name == name)
    }

    /// The field of a position. It cuts that row again, so it is for errors only.
    pub fn place(&self, pos: Pos) -> &'a str {
        let (mut place, mut col) = ("", 0);
        // This row was cut before without a fault.
        let _ = self.cutter.for_each(pos.row as usize, |field| {
            place = if col == pos.col { field } else { place };
            col += 1;
            Ok(())
        });
        place
    }

    /// The fault of a symbol that does not go with the others, where it first stands.
    pub fn stray(&self, symbol: &Symbol<'a>) -> Fault {
        let is_there = |&pos: &Pos| self.symbols[self.index_at(pos)].spelling == symbol.spelling;
        let place =
            self.rectangle.size().positions().find(is_there).map_or("", |it| self.place(it));
        if symbol.is_gap() {
            Fault::new(place, ReadErrorKind::AmbiguousGap)
        } else {
            Fault::stray(place)
        }
    }
}

/// Looks a field up among the symbols met so far, and adds it if it is new.
fn index_of<'a>(
    field: &'a str,
    symbols: &mut Vec<Symbol<'a>>,
    cutter: &Cutter<'_, '_>,
) -> Result<u8, Fault> {
    let (spelling, alphabet) = (spelled(field), cutter.alphabet);
    let known = symbols.iter().position(|it| it.spelling.eq_ignore_ascii_case(spelling));
    let index = u8::try_from(known.unwrap_or(symbols.len())).map_err(|_| Fault::stray(field))?;
    if known.is_none() {
        let unknown = || match alphabet.glyphs(field).find(|glyph| !alphabet.knows(glyph)) {
            Some(glyph) => Fault::stray(glyph),
            None => expected(field, "one cell between two separators"),
        };
        symbols.push(alphabet.symbol(field).ok_or_else(unknown)?);
    }
    Ok(index)
}
