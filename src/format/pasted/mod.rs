//! Reads rows of cells in any notation. A text is accepted only when all of it is accounted for.
//!
//! 1. [`outline`] gives each line a role, such as row, rule or prose, and [`stated`] collects
//!    the facts in the prose.
//! 2. [`passage`] groups the rows into boards, and [`frame`] takes off borders and [`labels`].
//! 3. [`cut`] makes a [`table`] of [`symbols`] of them, and [`likeness`] refuses [`prose`] that
//!    may be a row.
//! 4. [`layout`] or [`position`] tries each legend that knows those symbols.
//! 5. [`readings`] does all that with gaps as cells and without, and wants one result.

mod cut;
mod frame;
mod labels;
mod layout;
mod likeness;
mod line;
mod list;
mod outline;
mod passage;
mod position;
mod prose;
mod readings;
mod stated;
mod symbols;
mod table;

pub(super) use layout::check_number;
pub(super) use line::Role;
pub(super) use outline::Outline;
pub(super) use passage::{contest_size, starts_with_size};
pub(super) use position::snapshot;
pub(super) use readings::{read_layouts, read_position};
pub(super) use stated::Stated;
