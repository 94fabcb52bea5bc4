//! Reads rows of cells in any notation. A text is accepted only when all of it is accounted for.
//!
//! 1. [`document`] gives each line a role, such as row, border or prose, and [`stated`] collects
//!    the facts in the prose.
//! 2. [`boards`] groups the rows into boards, and [`frame`] takes off borders and [`labels`].
//! 3. [`cut`] splits the rows into a [`table`] of [`symbols`], and [`prose`] refuses a title or a
//!    remark that may be a row.
//! 4. [`layout`] gives each symbol its one meaning, or [`position`] tries all that it can have.
//! 5. [`candidates`] does steps 2 to 4 with spaces as cells and without, and requires one result.

mod boards;
mod candidates;
mod cut;
mod document;
mod frame;
mod labels;
mod layout;
mod line;
mod list;
mod position;
mod prose;
mod stated;
mod symbols;
mod table;

pub(super) use boards::{contest_size, starts_with_size};
pub(super) use candidates::{read_layouts, read_position};
pub(super) use document::Document;
pub(super) use layout::check_number;
pub(super) use line::Role;
pub(super) use position::snapshot;
pub(super) use stated::Stated;
