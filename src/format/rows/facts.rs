//! What the lines around the rows say of the board.

use crate::format::text::{self, Fault, Lines, expected};
use crate::geometry::Topology;
use crate::layout::drawing::Tag;

/// In the report of `analyse`, the board ends before its table of odds.
const END: &str = "Chance of a mine in per cent";
/// `console_extra` says this of a board that it draws in part.
const PARTIAL: &str = "Showing (";

#[derive(Default)]
pub(super) struct Facts {
    pub topology: Option<Topology>,
    pub mines: Option<u64>,
    /// The total, less the flags.
    pub mines_left: Option<i64>,
    pub lives_left: Option<u32>,
    /// Whether the text says that a game is being played.
    pub is_position: bool,
}

impl Facts {
    /// The facts of a text, and the part of it in which the board lies.
    pub fn read(text: &str) -> Result<(Self, &str), Fault> {
        let text = Lines::new(text).take_until(|line| line.starts_with(END));
        let mut facts = Self::default();
        for line in Lines::new(text) {
            if line.starts_with(PARTIAL) {
                return Err(expected(line, "a whole board, not a part of one"));
            }
            if let Some(name) = text::value(line, Tag::KEY) {
                let topology =
                    name.parse().ok().filter(|it| facts.topology.is_none_or(|known| known == *it));
                facts.topology = Some(topology.ok_or(expected(name, "the name of one topology"))?);
            }
            facts.mines = number(text::value(line, "mines")).or(facts.mines);
            facts.mines_left = number(text::value(line, "mines left")).or(facts.mines_left);
            facts.lives_left =
                number(line.split_once("Lives:").map(|it| it.1)).or(facts.lives_left);
            facts.is_position |= facts.mines_left.is_some()
                || ["position", "flags"].iter().any(|key| text::value(line, key).is_some());
        }
        Ok((facts, text))
    }
}

fn number<T: core::str::FromStr>(value: Option<&str>) -> Option<T> {
    text::fields(value?).next()?.parse().ok()
}
