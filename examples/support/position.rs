//! A position as a player types it.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use minegrid::Pos;

/// `3 4`, `3,4`, or `(3, 4)` as a hint prints it.
pub fn parse(text: &str) -> Result<Pos, String> {
    let is_separator = |symbol: char| symbol.is_whitespace() || ",()".contains(symbol);
    let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let [row, col] = words[..] else { return Err("give a row and a column, such as 3 4".into()) };
    let index = |word: &str| {
        word.parse::<i64>().map_err(|error| match error.kind() {
            PosOverflow | NegOverflow => format!("{word} is far outside the board"),
            _ => format!("{word:?} is not a whole number"),
        })
    };
    Ok(Pos::new(index(row)?, index(col)?))
}
