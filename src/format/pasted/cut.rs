//! The ways to cut a row into fields, each of which is one cell.

use super::frame::{BareRow, Unframed};
use super::line::Role;
use super::symbols::unquoted;
use crate::file::{Fault, ReadErrorKind, expected, text};

/// A console's rows may have lost their trailing spaces, which are restored up to this width.
/// Without a limit, a short text could claim a huge board.
const WIDEST_TRIMMED: usize = 40;

/// How all rows of one board are cut.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    /// Each token (a character, an emoji or a `:code:`) is a cell. Spaces only surround the row.
    Tokens,
    /// Spaces separate the cells.
    Spaced,
    /// Each field between two delimiters is a cell. If `has_space_cells`, an empty one is too.
    Delimited { delimiter: char, has_space_cells: bool },
    /// A cell or a space stands in column `first`, and in every `pitch` columns from there.
    Columns { first: usize, pitch: usize },
    /// Each cell has its own brackets: `[1][ ]`.
    Boxes,
    /// A cell is hidden between `||` and `||`, or stands visible between such cells.
    Spoilers,
}

impl<'a> Unframed<'a> {
    /// Finds how the rows are cut. If `is_dense`, every space is a cell and none is a separator.
    pub fn choose_cut(&self, has_space_cells: bool, is_dense: bool) -> Cut {
        let rows = self.rows.iter().map(|row| row.cells);
        let is_listed = self.rows.iter().all(|row| row.line.role == Role::Items);
        let inner = rows.clone().map(|row| if has_space_cells { row } else { trimmed(row) });
        let delimiter = "|│┃║\t,;".chars().find(|&it| inner.clone().any(|row| row.contains(it)));
        // In a single column, only a row of another length shows that `-1` is one cell.
        let is_one_column = rows.clone().all(|row| self.alphabet.knows(trimmed(row)))
            && rows.clone().any(|row| trimmed(row).len() == 1);
        let is_boxed = |row: &str| row.trim_start().starts_with('[') && !row.contains("[]");
        match delimiter {
            _ if self.has_spoilers => Cut::Spoilers,
            _ if rows.clone().all(is_boxed) => Cut::Boxes,
            _ if is_listed && rows.clone().any(|row| row.contains(',')) => {
                Cut::Delimited { delimiter: ',', has_space_cells }
            }
            _ if is_listed && rows.clone().any(|row| row.contains(['"', '\''])) => Cut::Spaced,
            Some(delimiter) if !is_listed => Cut::Delimited { delimiter, has_space_cells },
            _ if has_space_cells && !is_listed => self.columns(is_dense),
            _ if is_listed || is_one_column => Cut::Spaced,
            _ if rows.clone().any(|row| trimmed(row).contains(text::is_space)) => Cut::Spaced,
            _ => Cut::Tokens,
        }
    }

    /// Finds the columns of the cells: under the labels, or else the widest spacing that fits.
    fn columns(&self, is_dense: bool) -> Cut {
        if let Some(header) = self.header {
            let end = text::offset(header.line, header.first) + header.first.len();
            let first = header.line[..end].chars().count() - 1;
            return Cut::Columns { first, pitch: header.pitch };
        }
        if is_dense {
            return Cut::Columns { first: 0, pitch: 1 };
        }
        let mut filled = (0..self.rows.len())
            .flat_map(|row| self.tokens_in_columns(row))
            .filter(|(_, token)| !token.starts_with(char::is_whitespace));
        let first = filled.next().map_or(0, |(column, _)| column);
        let pitch = filled.fold(0, |pitch, (column, _)| gcd(pitch, column.abs_diff(first)));
        let pitch = pitch.max(1);
        Cut::Columns { first: first % pitch, pitch }
    }

    /// The tokens of a row, each with its column. Columns count from the start of the line if the
    /// board has column labels, and otherwise from the start of the cells.
    fn tokens_in_columns(&self, index: usize) -> impl Iterator<Item = (usize, &'a str)> {
        let BareRow { line, cells } = self.rows[index];
        let is_shifted =
            self.is_hex && self.header.is_some() && index % 2 == 1 && cells.starts_with(' ');
        let label = &line.text[..text::offset(line.text, cells)];
        let start = if self.header.is_some() { label.chars().count() } else { 0 };
        (start..).zip(self.alphabet.tokens(&cells[usize::from(is_shifted)..]))
    }

    /// Whether a row has a run of spaces that cannot be padding, because other cells of the row are
    /// only one space apart.
    fn may_hide_blanks(&self, row: &str) -> bool {
        let pieces = row.split(' ');
        row.contains("  ")
            && pieces.clone().all(|piece| self.alphabet.tokens(piece).nth(1).is_none())
            && pieces.clone().zip(pieces.skip(1)).any(|(a, b)| !a.is_empty() && !b.is_empty())
    }

    /// Calls `visit` with each field of a row.
    pub fn for_each_field(
        &self,
        cut: Cut,
        index: usize,
        visit: &mut dyn FnMut(&'a str) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let BareRow { line, cells: row } = self.rows[index];
        match cut {
            Cut::Tokens => self.alphabet.tokens(trimmed(row)).try_for_each(visit),
            Cut::Spaced if line.role == Role::Items && self.may_hide_blanks(row) => {
                Err(expected(row, "one space between cells, as more may stand for a blank"))
            }
            Cut::Spaced => {
                let mut fields = trimmed(row).split(text::is_space).filter(|it| !it.is_empty());
                fields.try_for_each(|field| visit(bare(field, line.role)))
            }
            Cut::Delimited { delimiter, has_space_cells } => {
                let row = match line.role {
                    // In a list, a comma may follow the last cell.
                    Role::Items => row.trim_end().strip_suffix(',').unwrap_or(row),
                    _ if has_space_cells => row,
                    _ => trimmed(row),
                };
                row.split(delimiter).try_for_each(|field| {
                    let cell = bare(field, Role::Items);
                    // In a list, an empty field is a cell only if it has quotes.
                    let is_missing = line.role == Role::Items && field.trim().is_empty();
                    if cell.trim().is_empty() && (!has_space_cells || is_missing) {
                        return Err(Fault::new(field, ReadErrorKind::AmbiguousGap));
                    }
                    visit(cell)
                })
            }
            Cut::Columns { first, pitch } => {
                let width = self.header.map(|header| header.count);
                let mut count = 0;
                for (column, token) in self.tokens_in_columns(index) {
                    let is_cell = column == first + count * pitch;
                    let is_space = token.starts_with(char::is_whitespace);
                    if is_cell && !(is_space && width == Some(count)) {
                        count += 1;
                        visit(token)?;
                    } else if !is_space {
                        return Err(expected(token, "a cell below a label"));
                    }
                }
                let is_console = self.header.is_some_and(|it| it.line.contains(text::is_bar));
                let lost =
                    width.filter(|&width| is_console && width <= WIDEST_TRIMMED).unwrap_or(0);
                (count..lost).try_for_each(|_| visit(&row[row.len()..]))
            }
            Cut::Boxes => row.trim().split_inclusive(']').try_for_each(|field| {
                let inside =
                    field.trim_start().strip_prefix('[').and_then(|it| it.strip_suffix(']'));
                visit(inside.map_or(field, unquoted))
            }),
            Cut::Spoilers => row.split("||").enumerate().try_for_each(|(index, piece)| {
                if index % 2 == 1 {
                    return visit(unquoted(piece));
                }
                let mut shown = self.alphabet.tokens(piece);
                shown.try_for_each(|it| {
                    if it == "`" || it.starts_with(text::is_space) { Ok(()) } else { visit(it) }
                })
            }),
        }
    }
}

/// A row without the spaces and delimiters at its ends.
fn trimmed(row: &str) -> &str {
    row.trim_matches(|c| text::is_space(c) || text::is_delimiter(c))
}

/// A field without its quotes, and a whole number without its fraction or `e+00`. Only in a
/// list or a table is `1.` a number, and not two cells.
fn bare(field: &str, role: Role) -> &str {
    let field = unquoted(field);
    let whole =
        field.strip_suffix("e+00").unwrap_or(field).split_once('.').filter(|(whole, fraction)| {
            whole.parse::<i8>().is_ok()
                && fraction.bytes().all(|digit| digit == b'0')
                && (role == Role::Items || !fraction.is_empty())
        });
    whole.map_or(field, |(whole, _)| whole)
}

const fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
