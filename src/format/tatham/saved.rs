//! The `.sav` files of Simon Tatham's Mines: records `KEY:length:value`.

use super::description::{board, layout, size};
use crate::file::Quota;
use crate::file::text::{self, Fault, expected};
use crate::format::kind::Board;

pub(in crate::format) fn is_saved(text: &str) -> bool {
    text::after(text.trim_start_matches(text::is_space), "SAVEFILE:").is_some()
}

pub(crate) fn read(text: &str, quota: &mut Quota) -> Result<Board, Fault> {
    // `PARAMS` is the setting for the next game, and may differ from `CPARAMS`.
    let mut wanted = ["GAME", "CPARAMS", "DESC", "PRIVDESC"].map(|key| (key, None));
    let mut rest = text.trim_start_matches(text::is_space);
    while !rest.is_empty() {
        let (key, value, after) =
            record(rest).ok_or(expected(rest, "a record `KEY:length:value`"))?;
        let slots = wanted.iter_mut().filter(|(name, _)| key.trim_end().eq_ignore_ascii_case(name));
        slots.for_each(|(_, slot)| *slot = Some(value));
        rest = after.trim_start();
    }
    let [game, parameters, description, private] = wanted.map(|(_, value)| value);
    if !game.is_some_and(|game| game.eq_ignore_ascii_case("Mines")) {
        return Err(expected(game.unwrap_or(text), "a saved game of Mines, not of another puzzle"));
    }
    let (parameters, description) =
        parameters.zip(description).ok_or(expected(text, "the records `CPARAMS` and `DESC`"))?;
    let (cols, rows, _) = size(parameters).ok_or(expected(parameters, "a size such as 9x9n10"))?;
    let mut board = board(parameters, [rows, cols], description, description, quota)?;
    // Tatham's loader takes the mines from `PRIVDESC`, and the first click from `DESC`.
    if let Some(private) = private {
        board.layout = layout(private, board.layout.shape().clone())?;
        board.start = board.start.filter(|&pos| board.layout.is_mine(pos) == Some(false));
    }
    Ok(board)
}

/// The key, the value, and what follows.
fn record(text: &str) -> Option<(&str, &str, &str)> {
    let (key, rest) = text.split_once(':')?;
    let (len, rest) = rest.split_once(':')?;
    let (value, rest) = rest.split_at_checked(len.parse().ok()?)?;
    (key.len() <= 8).then_some((key, value, rest))
}
