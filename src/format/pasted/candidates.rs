//! Tries each way to read the rows, and accepts a text only if they give one result.
//!
//! A space may be a cell or only padding, and so may an empty field, which counts as a space here.
//! So a text is cut both ways, and a position is then tried with each meaning of its symbols.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::boards::{self, BoardLines, SizeLine};
use super::cut::Cut;
use super::document::Document;
use super::frame::Unframed;
use super::line::Role;
use super::symbols::{Alphabet, SPACE, Symbol};
use super::table::SymbolTable;
use super::{layout, position};
use crate::file::text::{self, Fault, expected};
use crate::file::{Meaning, ReadErrorKind};
use crate::format::kind::{Board, Format};
use crate::memory;
use crate::view::Snapshot;

/// One possible result: what a text holds under one choice of meanings for its symbols.
struct Candidate<T> {
    value: T,
    /// The meanings of the symbols that could have had another.
    legend: Vec<(String, Meaning)>,
    has_space_cells: bool,
    /// Whether it has spaces that cannot be mere padding.
    needs_spaces: bool,
    /// The fault for a line whose role is in doubt. It refuses the whole text, even if another
    /// candidate has no such doubt.
    doubt: Option<Fault>,
}

/// The layouts of a text in `format`, and the most specific format that reads them.
pub(crate) fn read_layouts(
    document: &Document<'_>,
    format: Format,
) -> Result<(Vec<Board>, Format), Fault> {
    let mut alphabet = document.alphabet();
    alphabet.given.extend((format == Format::Exercism).then_some((SPACE, Meaning::Safe)));
    let lost_row = lost_row(document);
    let read = |has_space_cells| {
        let (mut boards, mut quota) = (Vec::new(), document.quota());
        let (mut needs_spaces, mut doubt, mut found) = (false, None, format);
        for source in &split_boards(document, &alphabet, format, has_space_cells)? {
            let board = Unframed::new(source, &alphabet, quota.topology)?;
            if !has_space_cells && alphabet.given(SPACE).is_none() && is_exercism(&board) {
                return Err(ReadErrorKind::NoBoard.into());
            }
            let is_dense = format == Format::Exercism || has_only_mines(&board);
            let cut = board.choose_cut(has_space_cells, is_dense);
            let table = SymbolTable::new(&board, cut, &mut quota)?;
            let lost_row = lost_row.filter(|_| table.has_spaces() && !board.had_frame);
            let board = layout::read(&table, &document.stated);
            memory::push(&mut boards, board.map_err(|fault| root_cause(&table, fault))?)?;
            doubt = doubt.or_else(|| find_doubt(&table, lost_row));
            needs_spaces |= needs_spaces_as_cells(&table);
            found = if boards.len() > 1 { format } else { most_specific_format(document, &table) };
        }
        let (value, legend) = ((boards, found), Vec::new());
        Ok(vec![Candidate { value, legend, has_space_cells, needs_spaces, doubt }])
    };
    let (boards, found) = only_result(&alphabet, read, |(a, _), (b, _)| a == b)?;
    // A topology that is stated below the first row could belong to any of several boards.
    let first_row = document.rows().next().map(str::as_ptr);
    match document.stated.topology.filter(|fact| Some(fact.at.as_ptr()) > first_row) {
        Some(fact) if boards.len() > 1 && format != Format::Contest => {
            Err(expected(fact.at, "one topology for all boards, above the first"))
        }
        _ => Ok((boards, found)),
    }
}

pub(crate) fn read_position(document: &Document<'_>) -> Result<Snapshot, Fault> {
    let (alphabet, stated) = (document.alphabet(), &document.stated);
    let read = |has_space_cells| {
        let sources = split_boards(document, &alphabet, Format::Pasted, has_space_cells)?;
        let mut quota = document.quota();
        let board = Unframed::new(&sources[0], &alphabet, quota.topology)?;
        let cut = board.choose_cut(has_space_cells, false);
        let table = SymbolTable::new(&board, cut, &mut quota)?;
        if sources.len() > 1 {
            return Err(ReadErrorKind::SeveralBoards { count: sources.len() }.into());
        }
        successes(position::legends(&table, stated)?.into_iter().map(|legend| {
            let value = position::read(&table, &legend, stated, document.reader.given_mines());
            let value = value.map_err(|fault| root_cause(&table, fault))?;
            let open = table.symbols.iter().zip(legend).filter(|(it, _)| it.choices.len() > 1);
            let legend = open.map(|(symbol, meaning)| (symbol.spelling.into(), meaning)).collect();
            let (needs_spaces, doubt) = (needs_spaces_as_cells(&table), find_doubt(&table, None));
            Ok(vec![Candidate { value, legend, has_space_cells, needs_spaces, doubt }])
        }))
    };
    only_result(&alphabet, read, Snapshot::eq)
}

/// The lines of each board of a text. It fails if there is no board.
fn split_boards<'a>(
    document: &'a Document<'a>,
    alphabet: &Alphabet<'_>,
    format: Format,
    has_space_cells: bool,
) -> Result<Vec<BoardLines<'a>>, Fault> {
    let sources = match format {
        Format::Contest => boards::contest(&document.lines, has_space_cells)?,
        _ => boards::pasted(&document.lines, alphabet, has_space_cells)?,
    };
    if sources.is_empty() { Err(ReadErrorKind::NoBoard.into()) } else { Ok(sources) }
}

/// The result of a text, or an error if it has none or several. `read(true)` gives the candidates
/// in which spaces are cells, and `read(false)` those in which they are not.
fn only_result<T>(
    alphabet: &Alphabet<'_>,
    read: impl Fn(bool) -> Result<Vec<Candidate<T>>, Fault>,
    is_same: fn(&T, &T) -> bool,
) -> Result<T, Fault> {
    let given = alphabet.given(SPACE).map(|meaning| meaning != Meaning::Gap);
    let cuts = [false, true].into_iter().filter(|&cut| given.is_none_or(|given| given == cut));
    let mut candidates: Vec<Candidate<T>> = Vec::new();
    for mut candidate in successes(cuts.map(read))? {
        if let Some(doubt) = candidate.doubt.take() {
            return Err(doubt);
        }
        if !candidates.iter().any(|other| is_same(&other.value, &candidate.value)) {
            candidates.push(candidate);
        }
    }
    if candidates.iter().any(|candidate| candidate.needs_spaces) {
        candidates.retain(|candidate| candidate.needs_spaces);
    }
    let names_spaces =
        given.is_none() && candidates.iter().any(|candidate| candidate.has_space_cells);
    let legend = |mut candidate: Candidate<T>| {
        let space = if candidate.has_space_cells { Meaning::Safe } else { Meaning::Gap };
        candidate.legend.extend(names_spaces.then(|| (SPACE.into(), space)));
        candidate.legend
    };
    match <[Candidate<T>; 1]>::try_from(candidates) {
        Ok([candidate]) => Ok(candidate.value),
        Err(all) => {
            Err(ReadErrorKind::Ambiguous { legends: all.into_iter().map(legend).collect() }.into())
        }
    }
}

/// The results of all attempts that succeed, or else the fault of the first that came furthest. An
/// attempt that lacked memory or the total might be the right one, so its fault always wins.
fn successes<T>(attempts: impl Iterator<Item = Result<Vec<T>, Fault>>) -> Result<Vec<T>, Fault> {
    use ReadErrorKind::*;

    let progress = |fault: &Fault| match fault.kind {
        NoBoard => 0,
        NotACell { .. } | RowLength { .. } | AmbiguousGap | Expected { .. } | Count { .. } => 1,
        _ => 2,
    };
    let (mut candidates, mut furthest) = (Vec::new(), Fault::from(NoBoard));
    for attempt in attempts {
        match attempt {
            Ok(more) => candidates.extend(more),
            Err(fault) if matches!(fault.kind, UnknownTotal | OutOfMemory(_)) => return Err(fault),
            Err(fault) if progress(&fault) > progress(&furthest) => furthest = fault,
            Err(_) => {}
        }
    }
    if candidates.is_empty() { Err(furthest) } else { Ok(candidates) }
}

/// Spaces cannot be padding if they are delimited fields, lie within quotes or fill a row.
fn needs_spaces_as_cells(table: &SymbolTable<'_>) -> bool {
    let mut rows = table.board.rows.iter();
    table.has_spaces()
        && (matches!(table.cut, Cut::Delimited { .. })
            || rows.any(|row| row.line.role == Role::Quoted || text::is_blank(row.cells)))
}

/// Whether a board has only mines, holes and spaces. None of its spaces is then a separator.
fn has_only_mines(board: &Unframed<'_>) -> bool {
    let alphabet = board.alphabet;
    let is_mine = |it: Symbol<'_>| {
        it.is_space() || matches!(it.meaning, Meaning::Mine | Meaning::Hit | Meaning::Hole)
    };
    let mut tokens = board.rows.iter().flat_map(|row| alphabet.tokens(row.cells));
    tokens
        .all(|it| it.chars().count() == 1 && it != "9" && alphabet.symbol(it).is_some_and(is_mine))
}

/// Whether a board is bare rows of `*` and spaces, in which every space is a cell.
fn is_exercism(board: &Unframed<'_>) -> bool {
    let spaces =
        board.source.beside().filter(|line| line.role == Role::Blank).map(|line| line.text);
    let mut cells = board.rows.iter().map(|row| row.cells).chain(spaces).flat_map(str::chars);
    !board.had_frame
        && board.source.size.is_none()
        && cells.clone().all(|c| "* \u{a0}".contains(c))
        && cells.any(|c| c != '*')
}

/// An empty line between rows, in a text where no line ends with a space. It may have been a row
/// of spaces before an editor trimmed the lines.
fn lost_row<'a>(document: &Document<'a>) -> Option<&'a str> {
    let first = document.lines.iter().position(|line| line.is_row())?;
    let last = document.lines.iter().rposition(|line| line.is_row())?;
    let mut lines = document.lines[first..=last].iter();
    let is_trimmed =
        lines.clone().all(|it| !it.text.ends_with(' ') && !it.text.contains(text::is_delimiter));
    Some(lines.find(|line| is_trimmed && line.role == Role::Blank && line.text.is_empty())?.text)
}

/// An empty row beside a title in a spreadsheet, which may only be there to set the title off.
fn spacer<'a>(source: &BoardLines<'a>) -> Option<&'a str> {
    let top = source.above.last().zip(source.rows.first());
    let bottom = source.below.first().zip(source.rows.last());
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
    let Unframed { source, alphabet, .. } = table.board;
    let empty = lost_row.or(spacer(source)).filter(|_| alphabet.given(SPACE).is_none());
    table.check_prose().err().or(empty.map(|it| Fault::new(it, ReadErrorKind::AmbiguousGap)))
}

/// A row that was mistaken for prose is reported in place of `fault`, which it probably caused.
fn root_cause(table: &SymbolTable<'_>, fault: Fault) -> Fault {
    table.check_prose().err().unwrap_or(fault)
}

/// The most specific format of a board, for [`Reader::detect`](crate::format::Reader::detect).
fn most_specific_format(document: &Document<'_>, table: &SymbolTable<'_>) -> Format {
    let board = table.board;
    let is_plain = |it: &Symbol<'_>| {
        it.is_given || (it.spelling.len() == 1 && ["", "*", "x", ".", "~"].contains(&it.name))
    };
    let is_bare = !board.had_frame && !table.is_binary() && table.symbols.iter().all(is_plain);
    match board.source.size {
        Some(SizeLine::Contest(_)) => Format::Contest,
        _ if board.has_spoilers => Format::Spoilers,
        _ if board.header.is_some() && !document.stated.legend.is_empty() => Format::Labelled,
        Some(SizeLine::Sides { sides, .. }) if boards::contest_size(sides.at).is_some() => {
            Format::Pasted
        }
        _ if !is_bare => Format::Pasted,
        _ if table.has_spaces() => Format::Exercism,
        _ => Format::Plain,
    }
}
