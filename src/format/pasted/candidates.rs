//! Tries each way to read the rows, and accepts a text only if they give one result.
//!
//! A space may be a cell or only padding, and so may an empty field, which counts as a space here.
//! So a text is cut both ways, and a position is then tried with each meaning of its symbols.

use alloc::string::String;
use alloc::vec::Vec;

use super::boards::{self, BoardLines, SizeLine};
use super::cut::Cut;
use super::document::Document;
use super::frame::Unframed;
use super::line::{Role, TextLine};
use super::symbols::{Alphabet, SPACE, Symbol};
use super::table::SymbolTable;
use super::{layout, position};
use crate::file::ReadErrorKind::{NoBoard, OutOfMemory, UnknownTotal};
use crate::file::{Fault, Meaning, ReadErrorKind, expected, text};
use crate::format::kind::{Board, Format};
use crate::memory;
use crate::view::Snapshot;

/// What a text holds under one legend, and the part of that legend which could have been another.
type Candidate<T> = Result<(T, Vec<(String, Meaning)>), Fault>;

/// One of the two readings of a text, and what it has found out so far.
#[derive(Default)]
struct Reading {
    has_space_cells: bool,
    /// How many rows were cut without a fault. A whole board counts as one more.
    progress: usize,
    /// Whether it has spaces that cannot be mere padding.
    needs_spaces: bool,
    /// The fault for a line whose role is in doubt. It refuses the text, if this reading fits.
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
    let read = |reading: &mut Reading| {
        let (mut boards, mut quota, mut found) = (Vec::new(), document.quota(), format);
        for source in &boards::find(document, &alphabet, format, reading.has_space_cells)? {
            let board = Unframed::new(source, &alphabet, quota.topology)?;
            if !reading.has_space_cells && alphabet.given(SPACE).is_none() && is_exercism(&board) {
                return Err(NoBoard.into());
            }
            let is_dense = format == Format::Exercism || has_only_mines(&board);
            let cut = board.choose_cut(reading.has_space_cells, is_dense);
            let mut table = SymbolTable::new(&board, cut, &mut quota, &mut reading.progress)?;
            reading.note(&table, lost_row.filter(|_| table.has_spaces() && !board.had_frame));
            let board = layout::read(&mut table, &document.stated);
            memory::push(&mut boards, board.map_err(|fault| root_cause(&table, fault))?)?;
            found = if boards.len() > 1 { format } else { most_specific_format(document, &table) };
        }
        // A topology that is stated below the first row could belong to any of several boards.
        let first_row = document.rows().next().map(str::as_ptr);
        match document.stated.topology.filter(|fact| Some(fact.at.as_ptr()) > first_row) {
            Some(fact) if boards.len() > 1 && format != Format::Contest => {
                Err(expected(fact.at, "one topology for all boards, above the first"))
            }
            _ => Ok(alloc::vec![Ok(((boards, found), Vec::new()))]),
        }
    };
    only_result(&alphabet, read, |(a, _), (b, _)| a == b)
}

pub(crate) fn read_position(document: &Document<'_>) -> Result<Snapshot, Fault> {
    let (alphabet, stated) = (document.alphabet(), &document.stated);
    let given = document.reader.given_mines();
    let read = |reading: &mut Reading| {
        let sources = boards::find(document, &alphabet, Format::Pasted, reading.has_space_cells)?;
        let mut quota = document.quota();
        let board = Unframed::new(&sources[0], &alphabet, quota.topology)?;
        let cut = board.choose_cut(reading.has_space_cells, false);
        let mut table = SymbolTable::new(&board, cut, &mut quota, &mut reading.progress)?;
        if sources.len() > 1 {
            return Err(ReadErrorKind::SeveralBoards { count: sources.len() }.into());
        }
        reading.note(&table, None);
        position::doubt_flags(&mut table, stated, given);
        let candidates = position::legends(&table, stated)?.into_iter().map(|legend| {
            let value = position::read(&table, &legend, stated, given);
            let open = table.symbols.iter().zip(legend).filter(|(it, _)| it.choices.len() > 1);
            let legend = open.map(|(it, meaning)| (it.spelling.into(), meaning)).collect();
            Ok((value.map_err(|fault| root_cause(&table, fault))?, legend))
        });
        Ok(candidates.collect())
    };
    only_result(&alphabet, read, Snapshot::eq)
}

/// The one result of both readings. If neither fits, the fault of the one that cut more rows.
fn only_result<T>(
    alphabet: &Alphabet<'_>,
    read: impl Fn(&mut Reading) -> Result<Vec<Candidate<T>>, Fault>,
    is_same: fn(&T, &T) -> bool,
) -> Result<T, Fault> {
    let given = alphabet.given(SPACE).map(|meaning| meaning != Meaning::Gap);
    let (mut found, mut fault, mut progress) = (Vec::new(), Fault::from(NoBoard), 0);
    for has_space_cells in [false, true].into_iter().filter(|&it| given != Some(!it)) {
        let mut reading = Reading { has_space_cells, ..Reading::default() };
        for candidate in read(&mut reading).unwrap_or_else(|fault| alloc::vec![Err(fault)]) {
            match candidate {
                Ok((value, legend)) => {
                    reading.doubt.take().map_or(Ok(()), Err)?;
                    found.retain(|&(_, _, has_spaces)| has_spaces || !reading.needs_spaces);
                    if !found.iter().any(|(other, ..)| is_same(other, &value)) {
                        found.push((value, legend, has_space_cells));
                    }
                }
                // A candidate that lacked only the total or memory might be the right one.
                Err(new) if matches!(*new.kind, UnknownTotal | OutOfMemory(_)) => return Err(new),
                Err(_) if reading.progress <= progress && !matches!(*fault.kind, NoBoard) => {}
                Err(new) => (fault, progress) = (new, reading.progress),
            }
        }
    }
    if found.len() < 2 {
        return found.pop().map(|(value, ..)| value).ok_or(fault);
    }
    let names_spaces = given.is_none() && found.iter().any(|&(_, _, has_spaces)| has_spaces);
    let legends = found.into_iter().map(|(_, mut legend, has_spaces)| {
        let space = if has_spaces { Meaning::Safe } else { Meaning::Gap };
        legend.extend(names_spaces.then(|| (SPACE.into(), space)));
        legend
    });
    Err(ReadErrorKind::Ambiguous { legends: legends.collect() }.into())
}

impl Reading {
    fn note(&mut self, table: &SymbolTable<'_>, lost_row: Option<&str>) {
        let Unframed { source, alphabet, rows, .. } = table.board;
        // Spaces cannot be padding if they are delimited fields, lie within quotes or fill a row.
        self.needs_spaces |= table.has_spaces()
            && (matches!(table.cut, Cut::Delimited { .. })
                || rows.iter().any(|it| it.line.role == Role::Quoted || text::is_blank(it.cells)));
        let empty = lost_row.or(spacer(source)).filter(|_| alphabet.given(SPACE).is_none());
        let gap = empty.map(|it| Fault::new(it, ReadErrorKind::AmbiguousGap));
        self.doubt = self.doubt.take().or_else(|| table.check_prose().err()).or(gap);
    }
}

/// Whether a board has only mines, holes and spaces. None of its spaces is then a separator.
fn has_only_mines(board: &Unframed<'_>) -> bool {
    let alphabet = board.alphabet;
    let fits = |it: Symbol<'_>| {
        it.is_space() || matches!(it.meaning, Meaning::Mine | Meaning::Hit | Meaning::Hole)
    };
    let is_mine =
        |it: &str| it.chars().count() == 1 && it != "9" && alphabet.symbol(it).is_some_and(fits);
    board.rows.iter().all(|row| alphabet.tokens(row.cells).all(is_mine))
}

/// Whether a board is bare rows of `*` and spaces, in which every space is a cell.
fn is_exercism(board: &Unframed<'_>) -> bool {
    let spaces =
        board.source.beside().filter(|line| line.role == Role::Blank).map(|line| line.text);
    let mut lines = board.rows.iter().map(|row| row.cells).chain(spaces);
    !board.had_frame
        && board.source.size.is_none()
        && lines.clone().all(|line| line.chars().all(|c| matches!(c, '*' | ' ' | '\u{a0}')))
        && lines.any(|line| line.bytes().any(|byte| byte != b'*'))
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
    let is_title = |it: &TextLine<'_>| it.has_words() && it.text.contains([',', ';', '\t']);
    let is_empty = |it: &TextLine<'_>| it.role == Role::Blank && !it.text.contains(' ');
    let spacer = |line: Option<&TextLine<'_>>, row: Option<&TextLine<'a>>| {
        row.filter(|row| line.is_some_and(is_title) && is_empty(row)).map(|row| row.text)
    };
    spacer(source.above.last(), source.rows.first())
        .or(spacer(source.below.first(), source.rows.last()))
}

/// What probably caused `fault`: a row that was mistaken for prose, or a `!` that is no wrong flag.
fn root_cause(table: &SymbolTable<'_>, fault: Fault) -> Fault {
    let is_lost =
        table.symbols.iter().any(|it| [Meaning::Mine, Meaning::Hit].contains(&it.meaning));
    let mark = table.symbols.iter().find(|it| it.name == "!" && !is_lost);
    let what = "`F` for a flag, since `!` is a wrong flag in a lost game";
    table.check_prose().err().or(mark.map(|it| expected(table.first(it), what))).unwrap_or(fault)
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
        Some(SizeLine::Sides(sides, _)) if boards::contest_size(sides.at).is_some() => {
            Format::Pasted
        }
        _ if !is_bare => Format::Pasted,
        _ if table.has_spaces() => Format::Exercism,
        _ => Format::Plain,
    }
}
