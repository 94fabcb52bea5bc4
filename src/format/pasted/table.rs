//! One board as a rectangle of symbols, before they are given meanings.

use alloc::vec::Vec;

use super::boards::SizeLine;
use super::cut::Cut;
use super::frame::Unframed;
use super::line::{Role, TextLine};
use super::list;
use super::stated::{Fact, check_sides};
use super::symbols::{Alphabet, Symbol, spelled};
use crate::file::{Fault, Meaning, Quota, ReadErrorKind, expected, text};
use crate::geometry::{Pos, Size};
use crate::layout::Shape;
use crate::memory;

pub(super) struct SymbolTable<'a> {
    pub board: &'a Unframed<'a>,
    pub cut: Cut,
    /// The board's size and topology. It has no holes yet.
    pub rectangle: Shape,
    /// Each symbol that occurs.
    pub symbols: Vec<Symbol<'a>>,
    /// The total of mines, if the line that states the size has one.
    pub total: Option<Fact<'a, u64>>,
    /// For each position in reading order, the index of its symbol.
    cells: Vec<u8>,
}

impl<'a> SymbolTable<'a> {
    /// Cuts all rows, and checks them against their labels and their size. It adds to `progress`
    /// for each row that matches the first, and for the whole.
    pub fn new(
        board: &'a Unframed<'a>,
        cut: Cut,
        quota: &mut Quota,
        progress: &mut usize,
    ) -> Result<Self, Fault> {
        let (rows, source) = (&board.rows, board.source);
        let mut width = board.header.map(|header| header.count);
        if let Some(SizeLine::Contest(Fact { at, value: [rows, cols] })) = source.size {
            width = Some(quota.clone().claim_at(at, rows, cols)?.size().cols);
        }
        let (mut symbols, mut cells) = (Vec::new(), Vec::new());
        for (index, row) in rows.iter().enumerate() {
            let (mut found, mut place) = (0, &row.cells[row.cells.len()..]);
            board.for_each_field(cut, index, &mut |field| {
                place = if Some(found) == width { field } else { place };
                found += 1;
                Ok(memory::push(&mut cells, index_of(field, &mut symbols, board.alphabet)?)?)
            })?;
            let expected = *width.get_or_insert(found);
            if found == 0 {
                return Err(Fault::new(place, ReadErrorKind::AmbiguousGap));
            } else if found != expected {
                return Err(Fault::new(place, ReadErrorKind::RowLength { found, expected }));
            }
            *progress += usize::from(index > 0);
            // A board past the limit is refused as soon as so many cells have arrived.
            match quota.clone().claim(index as u64 + 1, found as u64) {
                Ok(_) | Err(ReadErrorKind::Topology(_)) => {}
                Err(kind) => return Err(Fault::new(rows[0].cells, kind)),
            }
        }
        let (size, mut total) = (Size::new(rows.len(), width.unwrap_or(0)), None);
        match source.size {
            Some(SizeLine::Contest(Fact { at, value: [rows, _] }))
            | Some(SizeLine::Rows(Fact { at, value: rows })) => {
                Fault::count(at, "rows", rows, size.rows as u64)?;
            }
            Some(SizeLine::Sides(sides, mines)) => {
                check_sides(sides, size)?;
                total = mines.map(|value| Fact { at: sides.at, value });
            }
            None => {}
        }
        let rectangle = quota.claim(size.rows as u64, size.cols as u64)?;
        let table = Self { board, cut, rectangle, symbols, total, cells };
        table.check_dropped_spaces()?;
        *progress += 1;
        Ok(table)
    }

    /// Refuses spaces and empty fields that were dropped as padding, but may be cells.
    fn check_dropped_spaces(&self) -> Result<(), Fault> {
        let (board, cut) = (self.board, self.cut);
        let mut pairs = board.rows.windows(2).map(|pair| [pair[0].cells, pair[1].cells]);
        let indent = |row: &str| row.chars().take_while(|&c| text::is_separator(c)).count();
        let leading =
            |row: &str| row.chars().take(indent(row)).filter(|&c| text::is_delimiter(c)).count();
        let ambiguous = |place| Err(Fault::new(place, ReadErrorKind::AmbiguousGap));
        // Among numbers with no 0, or among nothing but mines, a space may be a blank.
        let is_mine = |symbol: &Symbol<'_>| matches!(symbol.meaning, Meaning::Mine | Meaning::Hit);
        let may_be_blank = board.header.is_none()
            && (self.has_digits() || self.symbols.iter().all(is_mine))
            && !self.symbols.iter().any(|symbol| symbol.number == Some(0));
        let first = board.rows[0].cells;
        if let Cut::Delimited { has_space_cells: false, delimiter } = cut {
            // One delimiter may end each row, unless a row of empty fields lies next to the board.
            let is_empty_row =
                |it: &TextLine<'_>| it.role == Role::Blank && it.text.contains(delimiter);
            let allowed = usize::from(!board.source.beside().any(is_empty_row));
            let end = &first[first.trim_end_matches(text::is_separator).len()..];
            if may_be_blank && (leading(first) > 0 || end.matches(delimiter).count() > allowed) {
                return ambiguous(first);
            }
            let shifted = pairs.find(|&[above, below]| leading(above) != leading(below));
            return shifted.map_or(Ok(()), |[_, row]| ambiguous(row));
        }
        let is_narrow = self.symbols.iter().all(|symbol| symbol.spelling.chars().count() == 1);
        let is_listed = board.rows[0].line.role == Role::Items;
        if self.rectangle.size().cols == 1 && !is_listed && board.rows[0].cells.contains(',') {
            return Err(expected(board.rows[0].cells, list::ROWS));
        }
        if board.is_hex || is_listed || !is_narrow || !matches!(cut, Cut::Tokens | Cut::Spaced) {
            return Ok(());
        }
        let is_staggered = |[above, below]: [&str; 2]| indent(above).abs_diff(indent(below)) == 1;
        if cut == Cut::Spaced && board.rows.len() > 1 && pairs.clone().all(is_staggered) {
            let what = "rows that line up, or a line `Topology: hex`";
            return Err(expected(board.rows[1].cells, what));
        }
        let spaces = |row: &'a str| board.alphabet.tokens(row.trim_end()).map(text::is_blank);
        // Spaces are separators only if all runs of them are equally wide, and line up in all rows.
        let mut inner =
            first.trim().split(|c: char| !c.is_whitespace()).filter(|run| !run.is_empty());
        let pitch = inner.next().map(|run| run.chars().count());
        let wider = inner.find(|run| Some(run.chars().count()) != pitch);
        let unlike =
            || pairs.find(|&[above, below]| !spaces(above).eq(spaces(below))).map(|[_, row]| row);
        wider.or_else(unlike).filter(|_| may_be_blank).map_or(Ok(()), ambiguous)
    }

    /// The index in `symbols` of what stands at a position of the board.
    pub fn index_at(&self, pos: Pos) -> usize {
        self.cells[pos.row as usize * self.rectangle.size().cols + pos.col as usize].into()
    }

    pub fn has_spaces(&self) -> bool {
        self.symbols.iter().any(Symbol::is_space)
    }

    /// Whether some symbol of a position is a covered cell, and cannot be a blank or a flag.
    pub fn has_sure_covered(&self) -> bool {
        self.symbols.iter().any(|it| it.name == "?" || it.choices == [Meaning::Covered])
    }

    /// Whether it has a `1`, and otherwise only `0` and holes. In a layout, a 1 is then a mine.
    pub fn is_binary(&self) -> bool {
        let is = |symbol: &Symbol<'_>, digit| !symbol.is_given && symbol.spelling == digit;
        let fits = |it: &Symbol<'_>| is(it, "0") || is(it, "1") || it.meaning == Meaning::Hole;
        self.symbols.iter().any(|symbol| is(symbol, "1")) && self.symbols.iter().all(fits)
    }

    /// Whether it has the known symbol of this [name](Symbol::name).
    pub fn has(&self, name: &str) -> bool {
        self.symbols.iter().any(|symbol| symbol.name == name)
    }

    /// The field of a position. It cuts that row again, so it is for errors only.
    pub fn place(&self, pos: Pos) -> &'a str {
        let (mut place, mut col) = ("", 0);
        // This row was cut before without a fault, so it cannot fail now.
        let _ = self.board.for_each_field(self.cut, pos.row as usize, &mut |field| {
            place = if col == pos.col { field } else { place };
            col += 1;
            Ok(())
        });
        place
    }

    /// The positions at which a symbol stands.
    pub fn positions(&self, symbol: &Symbol<'_>) -> impl Iterator<Item = Pos> {
        let index = self.symbols.iter().position(|it| it.spelling == symbol.spelling);
        let cols = self.rectangle.size().cols;
        let cells =
            self.cells.iter().enumerate().filter(move |(_, it)| Some(usize::from(**it)) == index);
        cells.map(move |(at, _)| Pos::from((at / cols, at % cols)))
    }

    /// The symbol at a position of the board.
    pub fn symbol_at(&self, pos: Pos) -> &Symbol<'a> {
        &self.symbols[self.index_at(pos)]
    }

    /// Whether it has a number that is written out.
    pub fn has_digits(&self) -> bool {
        self.symbols.iter().any(Symbol::is_digit)
    }

    /// The first field that holds a symbol.
    pub fn first(&self, symbol: &Symbol<'_>) -> &'a str {
        self.positions(symbol).next().map_or("", |pos| self.place(pos))
    }

    /// The fault for a symbol that does not fit with the others.
    pub fn stray(&self, symbol: &Symbol<'_>) -> Fault {
        match symbol.is_space() {
            true => Fault::new(self.first(symbol), ReadErrorKind::AmbiguousGap),
            false => Fault::stray(self.first(symbol)),
        }
    }
}

/// Looks a field up among the symbols met so far, and adds it if it is new.
fn index_of<'a>(
    field: &'a str,
    symbols: &mut Vec<Symbol<'a>>,
    alphabet: &Alphabet<'_>,
) -> Result<u8, Fault> {
    let spelling = spelled(field);
    let known = symbols.iter().position(|it| it.spelling.eq_ignore_ascii_case(spelling));
    let index = u8::try_from(known.unwrap_or(symbols.len())).map_err(|_| Fault::stray(field))?;
    if known.is_none() {
        let unknown = || match alphabet.tokens(field).find(|token| !alphabet.knows(token)) {
            Some(token) => Fault::stray(token),
            None => expected(field, "one cell between two separators"),
        };
        symbols.push(alphabet.symbol(field).ok_or_else(unknown)?);
    }
    Ok(index)
}
