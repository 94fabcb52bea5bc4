//! Board files, and the measures of a layout.

use minegrid::format;
use wasm_bindgen::prelude::*;

use crate::error::{Failure, Result};
use crate::options::{Drawing, Options};
use crate::records;
use crate::values::{Array, list, object, or_null, positions, text, try_list, word};

#[wasm_bindgen(unchecked_return_type = "Types.Board[]")]
pub fn read_boards(file: &[u8], options: &Options) -> Result<JsValue> {
    let record = |board: format::Board| {
        Ok(object! {
            layout: text(&board.layout)?,
            start: or_null(board.start.map(records::pos)),
            threeBv: board.layout.three_bv() as f64,
        })
    };
    let boards = options.to_reader()?.read_boards(file)?;
    try_list(&mut boards.into_iter().map(record))
}

#[wasm_bindgen(unchecked_return_type = "Types.BoardFormat")]
pub fn detect_format(file: &[u8], options: &Options) -> Result<String> {
    Ok(options.to_reader()?.detect(file)?.to_string())
}

/// A board has a `layout`, and may have a `start`.
fn to_board(given: &Options) -> Result<format::Board> {
    let layout = given.layout().ok_or_else(|| Failure::argument("a board needs a layout"))?;
    let mut board = format::Board::from(layout.to_layout()?);
    board.start = given.start().and_then(|pair| positions(&pair).next());
    Ok(board)
}

#[wasm_bindgen]
pub fn write_boards(boards: &Array, format: &str) -> Result<Vec<u8>> {
    Ok(format::write_boards(&boards.read(to_board)?, word("format", format)?)?)
}

#[wasm_bindgen(unchecked_return_type = "string[]")]
pub fn spoiler_messages(board: &Options) -> Result<JsValue> {
    list(format::write_spoiler_messages(&to_board(board)?)?.into_iter().map(JsValue::from))
}

#[wasm_bindgen(unchecked_return_type = "Types.Measures")]
pub fn measure(layout: &Drawing) -> Result<JsValue> {
    let layout = layout.to_layout()?;
    Ok(object! {
        mines: layout.mine_count() as f64,
        threeBv: layout.three_bv() as f64,
        openings: layout.opening_count() as f64,
        islands: layout.island_count() as f64,
        zini: layout.greedy_zini()? as f64,
    })
}

#[wasm_bindgen(unchecked_return_type = "Types.Move[]")]
pub fn zini_moves(layout: &Drawing) -> Result<JsValue> {
    list(layout.to_layout()?.greedy_zini_moves()?.into_iter().map(records::made))
}
