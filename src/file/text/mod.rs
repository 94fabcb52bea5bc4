//! What the text formats share: encodings, lines, fields, and errors with their place in the text.

mod encoding;
mod fault;
mod fields;
mod lines;

pub(crate) use encoding::{decode, rewrite, without_colour};
pub(crate) use fault::{Fault, expected};
pub(crate) use fields::*;
pub(crate) use lines::Lines;
