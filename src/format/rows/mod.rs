//! The one pipeline from rows of text to a layout or a position.
//!
//! 1. [`frame`] takes off a list's brackets, labels or a border.
//! 2. [`token`] splits each row into cells.
//! 3. [`legend`] decides from all the tokens what each means. [`block`] then finds the rows,
//!    and [`title`] lets no other line go that could be one.
//! 4. [`cells`] checks the size and the numbers.
//!
//! Each step walks the text again and keeps nothing, so the memory is that of the result.

mod block;
mod cells;
mod facts;
mod frame;
mod gaps;
mod labels;
mod legend;
mod list;
mod size;
mod title;
mod token;

pub(super) use cells::{check_numbers, refusal};

use alloc::vec::Vec;

use super::error::ReadErrorKind;
use super::kind::{Board, Format};
use super::options::{Meaning, Quota, Reader};
use super::text::{self, Fault, Lines};
use crate::geometry::{Kind, Size};
use crate::layout::{MineLayout, Shape};
use crate::memory;
use crate::view::Snapshot;
use block::Block;
use cells::Cells;
use facts::Facts;
use frame::{Frame, Sheet};
use gaps::{Spaces, ambiguous};
use legend::{LEGENDS, Legend, MARKS};
use token::Token::{B, Dot, Foreign, Number, One, Star, WrongFlag, X};
use token::{Gaps, Speller, Tokens};

/// In the output of contest programs, this starts the title of each board.
const FIELD: &str = "field #";

const OWN: Speller<'static> = Speller { given: &[], is_position: false };

/// Whether a text has its rows in a list, or under labels.
pub(super) fn is_framed(text: &str) -> bool {
    list::find(text).is_some() || labels::find(text, OWN).is_some()
}

/// Whether a line has nothing that is foreign to all legends.
pub(super) fn has_only_cells(line: &str) -> bool {
    !Tokens::among(OWN.tokens(line, Gaps::Separators)).has(Foreign)
}

/// Whether a line has only cells, and is no rule or size.
pub(super) fn may_be_row(line: &str) -> bool {
    let is_mark = |c: char| !"-#".contains(c) && !c.is_ascii_digit() && !text::is_separator(c);
    has_only_cells(line) && line.contains(is_mark)
}

/// The boards of a text in one of the three formats that have no header, and which it is in.
pub(super) fn layouts(
    text: &str,
    mut format: Format,
    reader: &Reader,
    quota: &mut Quota,
) -> (Format, Result<Vec<Board>, Fault>) {
    let (asked, mut lines, mut boards) = (format, Lines::new(text), Vec::new());
    let is_field =
        |line| asked == Format::Pasted && text::after(text::content(line), FIELD).is_some();
    let read = loop {
        let mut titles = 0;
        let text = lines.take_until(|line| {
            titles += usize::from(is_field(line));
            titles > 1
        });
        let layout = layout(text, asked, reader, quota, &mut format);
        match layout.and_then(|layout| Ok(memory::push(&mut boards, layout.into())?)) {
            Ok(()) if !lines.rest.is_empty() => {}
            read => break read,
        }
    };
    let is_guess = reader.format.is_none() && boards.len() < 2;
    (if is_guess { format } else { asked }, read.map(|()| boards))
}

/// `found` becomes the narrowest format that reads the text.
fn layout(
    text: &str,
    format: Format,
    reader: &Reader,
    quota: &mut Quota,
    found: &mut Format,
) -> Result<MineLayout, Fault> {
    let speller = Speller { given: &reader.legend, is_position: false };
    let (facts, text) = Facts::read(text)?;
    quota.topology = facts.topology.unwrap_or(quota.topology);
    let sheet =
        if format == Format::Pasted { Sheet::new(text, speller)? } else { Sheet::bare(text) };
    let is_table = matches!(sheet.frame, Frame::Table(_));
    let is_allowed = |legend: &Legend| {
        (is_table || !legend.is_final_view()) && (format == Format::Pasted || *legend != LEGENDS[0])
    };
    let mut block =
        Block::find(sheet, speller, quota.topology.kind == Kind::Hex, true, is_allowed)?;
    if format != Format::Pasted {
        (block.cells.legend, block.spaced.legend) = (&MARKS, &MARKS);
    }
    let (legend, present) = (block.cells.legend, block.present);
    let shows_mines = present.meets(Tokens::of(&[Star, B, WrongFlag]));
    let has_unknown = legend.is_final_view() && present.has(Dot) && !present.has(X);
    if legend.is_position
        || (format == Format::Pasted && !shows_mines && (facts.is_position || has_unknown))
    {
        return Err(ReadErrorKind::PositionOnly.into());
    }

    let read = |cells: Cells<'_>, quota: &mut Quota| {
        let size = measure(cells, &block)?;
        let checks_spaces = format != Format::Exercism && !is_space_given(reader);
        let layout = cells.layout(cells.claim(size, quota)?, 0, checks_spaces)?;
        if block.stated.is_none() {
            block.cells.check_rectangle(sheet.frame, size)?;
        }
        Ok::<_, Fault>(layout)
    };
    let separated = |quota: &mut Quota| {
        block.cells.check_separators(present).and_then(|()| read(block.cells, quota))
    };
    let spaces = match format {
        Format::Exercism => Spaces::Cells,
        _ if is_space_given(reader) => Spaces::Cells,
        Format::Plain if block.spaced.spaces(present) == Spaces::Cells => Spaces::Separators,
        _ => block.spaced.spaces(present),
    };
    let (is_spaced, layout) = match spaces {
        Spaces::Separators => (false, separated(quota)),
        Spaces::Cells => {
            (true, block.spaced.check_untrimmed().and_then(|()| read(block.spaced, quota)))
        }
        // Spaces that can be an indent or padding are that.
        Spaces::Either if separated(&mut quota.clone()).is_ok() => (false, separated(quota)),
        Spaces::Either => {
            match (read(block.spaced, &mut quota.clone()), block.cells.first_gap_among_numbers()) {
                (Err(_), _) => (false, separated(quota)),
                (Ok(_), Some(gap)) if read(block.cells, &mut quota.clone()).is_ok() => {
                    (true, Err(ambiguous(gap)))
                }
                (Ok(_), _) => (true, read(block.spaced, quota)),
            }
        }
    };
    let is_bare = matches!(sheet.frame, Frame::Lines { has_border: false, .. });
    if is_bare
        && (*legend == MARKS || !present.meets(legend.mines) && MARKS.reads(present))
        && block.cells.iter().all(|cell| cell.text.len() == 1)
    {
        *found = if is_spaced { Format::Exercism } else { Format::Plain };
    }
    // Numbers without a sure mine to explain them are those of a position.
    let may_be_position = format == Format::Pasted
        && present.meets(Tokens::of(&[One, Number]))
        && LEGENDS
            .iter()
            .any(|other| other.is_position && other.reads(present) && present.meets(other.plain))
        && !present.meets(Tokens::of(&[Star, X, B]));
    layout.map_err(|fault| match fault.kind {
        ReadErrorKind::WrongNumber { .. } if may_be_position => ReadErrorKind::PositionOnly.into(),
        _ => fault,
    })
}

/// The layout below a header at `header`, which has claimed `shape`. Lines that follow the
/// rows may be titles. Where `zero_is_safe`, `0` is any safe cell.
pub(super) fn sized_layout(
    text: &str,
    (header, shape): (&str, Shape),
    reader: &Reader,
    zero_is_safe: bool,
) -> Result<MineLayout, Fault> {
    let (speller, size) = (Speller { given: &reader.legend, is_position: false }, shape.size());
    let is_allowed =
        |legend: &Legend| !legend.is_final_view() && (!zero_is_safe || *legend == MARKS);
    let cells = match Block::find(Sheet::bare(text), speller, false, false, is_allowed) {
        Err(fault) if fault.kind == ReadErrorKind::NoBoard => None,
        block => Some(block?.cells),
    };
    let found = cells.map(|cells| cells.measure(Some(size.cols))).transpose()?.unwrap_or_default();
    Fault::count(header, "rows", size.rows as u64, found.rows as u64)?;
    let cells =
        cells.filter(|cells| !cells.legend.is_position).ok_or(ReadErrorKind::PositionOnly)?;
    cells.layout(shape, zero_is_safe.into(), true)
}

pub(super) fn position(text: &str, reader: &Reader, quota: &mut Quota) -> Result<Snapshot, Fault> {
    let speller = Speller { given: &reader.legend, is_position: true };
    let (facts, text) = Facts::read(text)?;
    quota.topology = facts.topology.unwrap_or(quota.topology);
    let is_hex = quota.topology.kind == Kind::Hex;
    let block = Block::find(Sheet::new(text, speller)?, speller, is_hex, true, |legend| {
        legend.is_position
    })?;
    let fits_as_blanks =
        || measure(block.spaced, &block).is_ok() && !block.spaced.has_space_beside_covered();
    let cells = match block.spaced.spaces(block.present) {
        _ if is_space_given(reader) => block.spaced,
        Spaces::Either if fits_as_blanks() => match measure(block.cells, &block) {
            Ok(_) => return Err(ambiguous(block.spaced.first_space())),
            Err(_) => block.spaced,
        },
        _ => block.cells.check_separators(block.present).map(|()| block.cells)?,
    };
    let shape = cells.claim(measure(cells, &block)?, quota)?;
    cells.position(&shape, reader.given_mines(), &facts)
}

fn measure(cells: Cells<'_>, block: &Block<'_>) -> Result<Size, Fault> {
    let width = if let Frame::Table(table) = cells.frame { Some(table.width) } else { None };
    let size = cells.measure(width)?;
    block.stated.as_ref().map_or(Ok(()), |stated| stated.check(size.rows, size.cols))?;
    Ok(size)
}

fn is_space_given(reader: &Reader) -> bool {
    reader.legend.iter().any(|(token, meaning)| token == " " && *meaning == Meaning::Safe)
}
