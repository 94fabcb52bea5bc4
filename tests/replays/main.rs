//! Recorded games. The files are made here, by encoders that share nothing with the crate.
#![cfg(feature = "replay")]

#[path = "../support/mod.rs"]
mod support;

mod encoders;
mod facts;
mod mouse;
mod reading;
mod results;
mod review;
mod writing;

use minegrid::replay::Replay;

/// A RAWVF file. Its events are such as `lc 0 1`, with a row and a column, a tenth of a
/// second apart.
fn text(keys: &str, board: &str, events: &str) -> String {
    let rows: Vec<&str> = board.split('/').collect();
    let event = |(index, event): (usize, &str)| {
        let words: Vec<&str> = event.split_whitespace().collect();
        let [y, x] = [1, 2].map(|at| words[at].parse::<i32>().unwrap() * 16 + 8);
        format!("{}.{}0 {} ({x} {y})\n", index / 10, index % 10, words[0])
    };
    let events: String = events.split(',').enumerate().map(event).collect();
    let board = rows.join("\n").replace('.', "0");
    format!(
        "{keys}Width: {}\nHeight: {}\nBoard:\n{board}\nEvents:\n{events}",
        rows[0].len(),
        rows.len()
    )
}

fn replay(keys: &str, board: &str, events: &str) -> Replay {
    Replay::read(text(keys, board, events).as_bytes()).unwrap()
}
