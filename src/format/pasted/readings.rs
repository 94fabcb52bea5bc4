//! Tries each way to read the rows, and accepts a text only if they give one result.
//!
//! A *gap* is a space or an empty field. It either is a cell or is not, so a text is cut twice,
//! and a position is then tried under each legend.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::cut::Cut;
use super::frame::Unframed;
use super::line::Role;
use super::outline::Outline;
use super::passage::{self, Passage, SizeLine};
use super::symbols::{Alphabet, GAP, Symbol};
use super::table::SymbolTable;
use super::{layout, position};
use crate::file::text::{self, Fault, expected};
use crate::file::{Meaning, ReadErrorKind};
use crate::format::kind::{Board, Format};
use crate::memory;
use crate::view::Snapshot;

/// What a text holds under one legend.
struct Reading<T> {
    value: T,
    /// The meanings of the symbols that could have had another.
    legend: Vec<(String, Meaning)>,
    has_gap_cells: bool,
    /// Whether it has gaps that cannot be mere padding.
    has_sure_gaps: bool,
    /// A line that it takes for one thing, and that may well be another. That refuses the text,
    /// and does not leave it to some other reading.
    doubt: Option<Fault>,
}

/// The layouts of a text in `format`, and the narrowest format that reads them.
pub(crate) fn read_layouts(
    outline: &Outline<'_>,
    format: Format,
) -> Result<(Vec<Board>, Format), Fault> {
    let mut alphabet = outline.alphabet();
    alphabet.given.extend((format == Format::Exercism).then_some((GAP, Meaning::Safe)));
    let lost_row = lost_row(outline);
    let read = |has_gap_cells| {
        let (mut boards, mut quota) = (Vec::new(), outline.quota());
        let (mut has_sure_gaps, mut doubt, mut found) = (false, None, format);
        for passage in &passages(outline, &alphabet, format, has_gap_cells)? {
            let board = Unframed::new(passage, &alphabet, quota.topology)?;
            if !has_gap_cells && alphabet.given(GAP).is_none() && is_exercism(&board) {
                return Err(ReadErrorKind::NoBoard.into());
            }
            let is_dense = format == Format::Exercism || has_only_mines(&board);
            let cut = board.choose_cut(has_gap_cells, is_dense);
            let table = SymbolTable::new(&board, cut, &mut quota)?;
            let lost_row = lost_row.filter(|_| table.has_gaps() && !board.had_frame);
            let board = layout::read(&table, &outline.stated);
            memory::push(&mut boards, board.map_err(|fault| cause(&table, fault))?)?;
            doubt = doubt.or_else(|| find_doubt(&table, lost_row));
            has_sure_gaps |= are_gaps_sure(&table);
            found = if boards.len() > 1 { format } else { narrowest(outline, &table) };
        }
        let (value, legend) = ((boards, found), Vec::new());
        Ok(vec![Reading { value, legend, has_gap_cells, has_sure_gaps, doubt }])
    };
    let (boards, found) = settle(&alphabet, read, |(a, _), (b, _)| a == b)?;
    // Which of several boards a topology among them belongs to is not known.
    let first_row = outline.rows().next().map(str::as_ptr);
    match outline.stated.topology.filter(|fact| Some(fact.at.as_ptr()) > first_row) {
        Some(fact) if boards.len() > 1 && format != Format::Contest => {
            Err(expected(fact.at, "one topology for all boards, above the first"))
        }
        _ => Ok((boards, found)),
    }
}

pub(crate) fn read_position(outline: &Outline<'_>) -> Result<Snapshot, Fault> {
    let (alphabet, stated) = (outline.alphabet(), &outline.stated);
    let read = |has_gap_cells| {
        let passages = passages(outline, &alphabet, Format::Pasted, has_gap_cells)?;
        let mut quota = outline.quota();
        let board = Unframed::new(&passages[0], &alphabet, quota.topology)?;
        let cut = board.choose_cut(has_gap_cells, false);
        let table = SymbolTable::new(&board, cut, &mut quota)?;
        if passages.len() > 1 {
            return Err(ReadErrorKind::SeveralBoards { count: passages.len() }.into());
        }
        gather(position::legends(&table, stated)?.into_iter().map(|legend| {
            let value = position::read(&table, &legend, stated, outline.reader.given_mines());
            let value = value.map_err(|fault| cause(&table, fault))?;
            let open = table.symbols.iter().zip(legend).filter(|(it, _)| it.choices.len() > 1);
            let legend = open.map(|(symbol, meaning)| (symbol.spelling.into(), meaning)).collect();
            let (has_sure_gaps, doubt) = (are_gaps_sure(&table), find_doubt(&table, None));
            Ok(vec![Reading { value, legend, has_gap_cells, has_sure_gaps, doubt }])
        }))
    };
    settle(&alphabet, read, Snapshot::eq)
}

/// The boards of a text: at least one.
fn passages<'a>(
    outline: &'a Outline<'a>,
    alphabet: &Alphabet<'_>,
    format: Format,
    has_gap_cells: bool,
) -> Result<Vec<Passage<'a>>, Fault> {
    let passages = match format {
        Format::Contest => passage::contest(&outline.lines, has_gap_cells)?,
        _ => passage::pasted(&outline.lines, alphabet, has_gap_cells)?,
    };
    if passages.is_empty() { Err(ReadErrorKind::NoBoard.into()) } else { Ok(passages) }
}

/// The one result of a text. `read` gives the readings in which gaps are cells, or those in
/// which they are not.
fn settle<T>(
    alphabet: &Alphabet<'_>,
    read: impl Fn(bool) -> Result<Vec<Reading<T>>, Fault>,
    is_same: fn(&T, &T) -> bool,
) -> Result<T, Fault> {
    let given = alphabet.given(GAP).map(|meaning| meaning != Meaning::Gap);
    let cuts = [false, true].into_iter().filter(|&cut| given.is_none_or(|given| given == cut));
    let mut readings: Vec<Reading<T>> = Vec::new();
    for mut reading in gather(cuts.map(read))? {
        if let Some(doubt) = reading.doubt.take() {
            return Err(doubt);
        }
        if !readings.iter().any(|other| is_same(&other.value, &reading.value)) {
            readings.push(reading);
        }
    }
    if readings.iter().any(|reading| reading.has_sure_gaps) {
        readings.retain(|reading| reading.has_sure_gaps);
    }
    let names_gaps = given.is_none() && readings.iter().any(|reading| reading.has_gap_cells);
    let legend = |mut reading: Reading<T>| {
        let gap = if reading.has_gap_cells { Meaning::Safe } else { Meaning::Gap };
        reading.legend.extend(names_gaps.then(|| (GAP.into(), gap)));
        reading.legend
    };
    match <[Reading<T>; 1]>::try_from(readings) {
        Ok([reading]) => Ok(reading.value),
        Err(all) => {
            Err(ReadErrorKind::Ambiguous { legends: all.into_iter().map(legend).collect() }.into())
        }
    }
}

/// All readings that succeed, or else the fault of the first attempt that came furthest. An
/// attempt that could not be finished might be the right one, so its fault always counts.
fn gather<T>(attempts: impl Iterator<Item = Result<Vec<T>, Fault>>) -> Result<Vec<T>, Fault> {
    use ReadErrorKind::*;

    let progress = |fault: &Fault| match fault.kind {
        NoBoard => 0,
        NotACell { .. } | RowLength { .. } | AmbiguousGap | Expected { .. } | Count { .. } => 1,
        _ => 2,
    };
    let (mut readings, mut furthest) = (Vec::new(), Fault::from(NoBoard));
    for attempt in attempts {
        match attempt {
            Ok(more) => readings.extend(more),
            Err(fault) if matches!(fault.kind, UnknownTotal | OutOfMemory(_)) => return Err(fault),
            Err(fault) if progress(&fault) > progress(&furthest) => furthest = fault,
            Err(_) => {}
        }
    }
    if readings.is_empty() { Err(furthest) } else { Ok(readings) }
}

/// Gaps are no padding if they are fields, lie within quotes or fill a row.
fn are_gaps_sure(table: &SymbolTable<'_>) -> bool {
    let mut rows = table.board.rows.iter();
    table.has_gaps()
        && (matches!(table.cut, Cut::Delimited { .. })
            || rows.any(|row| row.line.role == Role::Quoted || text::is_blank(row.cells)))
}

/// Among nothing but mines and holes, no space is there to part two cells.
fn has_only_mines(board: &Unframed<'_>) -> bool {
    let alphabet = board.alphabet;
    let is_mine = |it: Symbol<'_>| {
        it.is_gap() || matches!(it.meaning, Meaning::Mine | Meaning::Hit | Meaning::Hole)
    };
    let mut glyphs = board.rows.iter().flat_map(|row| alphabet.glyphs(row.cells));
    glyphs
        .all(|it| it.chars().count() == 1 && it != "9" && alphabet.symbol(it).is_some_and(is_mine))
}

/// In bare rows of `*` and spaces, every space is a cell.
fn is_exercism(board: &Unframed<'_>) -> bool {
    let spaces =
        board.passage.beside().filter(|line| line.role == Role::Blank).map(|line| line.text);
    let mut cells = board.rows.iter().map(|row| row.cells).chain(spaces).flat_map(str::chars);
    !board.had_frame
        && board.passage.size.is_none()
        && cells.clone().all(|c| "* \u{a0}".contains(c))
        && cells.any(|c| c != '*')
}

/// An empty line between rows, in a text where no line ends with a space. It may have been a row
/// of spaces before an editor trimmed the lines.
fn lost_row<'a>(outline: &Outline<'a>) -> Option<&'a str> {
    let first = outline.lines.iter().position(|line| line.is_row())?;
    let last = outline.lines.iter().rposition(|line| line.is_row())?;
    let mut lines = outline.lines[first..=last].iter();
    let is_trimmed =
        lines.clone().all(|it| !it.text.ends_with(' ') && !it.text.contains(text::is_delimiter));
    Some(lines.find(|line| is_trimmed && line.role == Role::Blank && line.text.is_empty())?.text)
}

/// An empty row beside a title in a spreadsheet, which may only be there to set the title off.
fn spacer<'a>(passage: &Passage<'a>) -> Option<&'a str> {
    let top = passage.above.last().zip(passage.rows.first());
    let bottom = passage.below.first().zip(passage.rows.last());
    let (_, row) = top.into_iter().chain(bottom).find(|(line, row)| {
        row.role == Role::Blank
            && line.has_words()
            && line.text.contains([',', ';', '\t'])
            && !row.text.contains(' ')
    })?;
    Some(row.text)
}

/// A line of prose that may be a row, or an empty line that may or may not be one.
fn find_doubt(table: &SymbolTable<'_>, lost_row: Option<&str>) -> Option<Fault> {
    let Unframed { passage, alphabet, .. } = table.board;
    let empty = lost_row.or(spacer(passage)).filter(|_| alphabet.given(GAP).is_none());
    table.check_prose().err().or(empty.map(|it| Fault::new(it, ReadErrorKind::AmbiguousGap)))
}

/// A row that has passed for prose is the true cause of what is then wrong with the others.
fn cause(table: &SymbolTable<'_>, fault: Fault) -> Fault {
    table.check_prose().err().unwrap_or(fault)
}

/// The most particular format that a board is in, for [`Reader::detect`](crate::format::Reader::detect).
fn narrowest(outline: &Outline<'_>, table: &SymbolTable<'_>) -> Format {
    let board = table.board;
    let is_plain = |it: &Symbol<'_>| {
        it.is_given || (it.spelling.len() == 1 && ["", "*", "x", ".", "~"].contains(&it.name))
    };
    let is_bare = !board.had_frame && !table.is_binary() && table.symbols.iter().all(is_plain);
    match board.passage.size {
        Some(SizeLine::Contest(_)) => Format::Contest,
        _ if board.has_spoilers => Format::Spoilers,
        _ if board.header.is_some() && !outline.stated.legend.is_empty() => Format::Labelled,
        Some(SizeLine::Sides { sides, .. }) if passage::contest_size(sides.at).is_some() => {
            Format::Pasted
        }
        _ if !is_bare => Format::Pasted,
        _ if table.has_gaps() => Format::Exercism,
        _ => Format::Plain,
    }
}
