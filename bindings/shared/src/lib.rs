//! What the JavaScript and Python packages share, so that each call is written once.
//!
//! Small values cross as JSON: a call is a name and a list of arguments. Cells, probabilities
//! and files cross as flat buffers. Types, names and documentation are each language's own.
#![forbid(unsafe_code)]

mod board;
mod error;
mod files;
mod options;
mod records;
mod replay;
mod solver;

pub use board::Board;
pub use error::Error;
pub use files::{read_boards, write_board};
pub use options::builder;
pub use replay::Recording;
pub use solver::Adviser;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub type Result<T> = std::result::Result<T, Error>;

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    // Through a value, so that a message names no place in a text that the caller never saw.
    Ok(serde_json::from_value(serde_json::from_str::<Value>(json)?)?)
}

/// A buffer for each position of a board, unless memory runs out.
fn buffer<T: Clone>(size: minegrid::Size, value: T) -> Result<Vec<T>> {
    Ok(minegrid::Grid::new(size.rows, size.cols, value)?.into_vec())
}
