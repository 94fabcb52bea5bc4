//! The game IDs and saved games of Simon Tatham's Mines.

mod description;
mod id;
#[cfg(feature = "tatham")]
mod mask;
mod saved;
mod write;

pub(super) use id::{is_any_id, is_full_id, read_ids};
pub(super) use saved::{is_saved, read as read_saved};
pub(super) use write::write;
