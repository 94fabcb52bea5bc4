//! What board files, saved games and replay files share: errors, limits, text and bytes.

mod error;
mod fault;
pub(crate) mod hex;
mod limits;
mod meaning;
#[cfg(feature = "formats")]
mod output;
#[cfg(feature = "formats")]
pub(crate) mod packed;
pub(crate) mod plain;
#[cfg(feature = "formats")]
pub(crate) mod rawvf;
pub(crate) mod text;

pub(crate) use error::only_one;
pub use error::{Place, ReadError, ReadErrorKind};
pub(crate) use fault::{Fault, expected};
pub(crate) use limits::{Limits, Quota};
pub use meaning::Meaning;
#[cfg(feature = "formats")]
pub(crate) use output::Output;
pub(crate) use text::Lines;
