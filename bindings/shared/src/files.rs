//! Board files. A layout crosses as its plain text.

use minegrid::format;
use serde_json::{Value, json};

use crate::board::text;
use crate::{Result, options, records};

pub fn read_boards(file: &[u8], options: &str) -> Result<String> {
    let boards = options::reader(options)?.read_boards(file)?.into_iter().map(|board| {
        let (layout, start) = (board.layout, board.start.map(records::pos));
        Ok(json!({ "layout": text(&layout)?, "start": start, "three_bv": layout.three_bv() }))
    });
    Ok(boards.collect::<Result<Value>>()?.to_string())
}

pub fn write_board(layout: &str, format: &str) -> Result<Vec<u8>> {
    Ok(format::write_layout(&layout.parse()?, format.parse()?)?)
}
