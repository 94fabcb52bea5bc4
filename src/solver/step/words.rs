//! A step in English.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{Need, Reason, Step};
use crate::geometry::Pos;

/// A longer list is only counted.
const LONGEST_LIST: usize = 8;

/// `safe-start`, `protected`, `satisfied`, `full`, `pair`, `several`, `promised` or
/// `last-safe-cell`.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::SafeStart => "safe-start",
            Self::Protected => "protected",
            Self::Satisfied => "satisfied",
            Self::Full => "full",
            Self::Pair => "pair",
            Self::Several => "several",
            Self::Promised => "promised",
            Self::LastSafeCell => "last-safe-cell",
        })
    }
}

/// The reasoning and what follows, and then a sentence on any flag that is wrong. A list of more
/// than eight cells or numbers is only counted.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [safe, mines] = self.facts();
        match (self.reason, &self.needs[..]) {
            (Reason::SafeStart, _) => write!(f, "The game marks where to start, so {safe}."),
            (Reason::Protected, _) => write!(f, "The first reveal never hits a mine, so {safe}."),
            (Reason::Promised, _) => write!(f, "The rules of this game promise that {safe}."),
            (Reason::LastSafeCell, _) => {
                write!(f, "The game is not won, and all other covered cells are mines, so {safe}.")
            }
            (Reason::Satisfied, [need]) => match need.number {
                0 => write!(f, "The {} touches no mine, so {safe}.", name(need)),
                1 => write!(f, "The {} already touches its mine, so {safe}.", name(need)),
                all => write!(f, "The {} already touches its {all} mines, so {safe}.", name(need)),
            },
            (Reason::Full, [need]) => {
                let room = count(need.cells.len() as u64, "covered neighbour");
                let left = if need.mines < need.number { " left" } else { "" };
                write!(f, "The {} and has just {room}{left}, so {mines}.", needs(need))
            }
            (Reason::Pair, [first, second]) => self.write_pair(f, first, second),
            _ => self.write_several(f),
        }?;
        match &self.wrong_flags[..] {
            [] => Ok(()),
            [flag] => write!(f, " The flag on {flag} is wrong."),
            flags => write!(f, " The flags on {} are wrong.", cells(flags)),
        }
    }
}

impl Step {
    /// `(0, 1) is safe` and `(0, 2) and (0, 3) are mines`. Each is empty if it has no cell.
    fn facts(&self) -> [String; 2] {
        let are = |all: &[Pos], one: &str, several: &str| match all {
            [] => String::new(),
            [only] => format!("{only} is {one}"),
            _ => format!("{} are {several}", cells(all)),
        };
        [are(&self.safe, "safe", "safe"), are(&self.mines, "a mine", "mines")]
    }

    fn write_pair(&self, f: &mut fmt::Formatter<'_>, first: &Need, second: &Need) -> fmt::Result {
        let [safe, mines] = self.facts();
        let (wants, other) = (needs(first), name(second));
        if self.mines.is_empty() {
            let shared = cells(&first.cells);
            write!(f, "The {wants} among {shared}, and the {other} touches those cells too. ")?;
            return write!(f, "That gives the {other} all that it needs, so {safe}.");
        }
        write!(f, "The {wants}, but the {}, so only {} ", needs(second), second.mines)?;
        let shared = first.cells.iter().copied().filter(|cell| second.cells.contains(cell));
        write!(f, "can lie in {}, which they share. So {mines}", cells(&Vec::from_iter(shared)))?;
        if !self.safe.is_empty() {
            write!(f, "; the shared cells then give the {other} all that it needs, so {safe}")?;
        }
        f.write_str(".")
    }

    fn write_several(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts =
            Vec::from_iter(self.facts().into_iter().filter(|it| !it.is_empty())).join(", and ");
        let left = count(self.mines_left.unwrap_or(0), "mine");
        match (self.needs.len(), self.mines_left) {
            (0, Some(0)) => return write!(f, "No mine is left to find, so {facts}."),
            (0, _) => {
                return write!(f, "The board has {left} left and no cell to spare, so {facts}.");
            }
            (1..=LONGEST_LIST, _) => {
                write!(f, "The {}", list(&self.needs, needs, ", the ", " and the "))
            }
            (many, _) => write!(f, "There are {many} numbers that still need mines"),
        }?;
        if self.uses_total() {
            write!(f, ", and the whole board has exactly {left} left")?;
        }
        write!(f, ". However those mines are placed, {facts}.")
    }
}

/// `2 at (0, 1)`, or `blank at (0, 1)`.
fn name(Need { pos, number, .. }: &Need) -> String {
    if *number == 0 { format!("blank at {pos}") } else { format!("{number} at {pos}") }
}

/// `2 at (0, 1) needs 2 mines`, or `needs 1 more mine` once it touches a known one.
fn needs(need: &Need) -> String {
    let noun = if need.mines < need.number { "more mine" } else { "mine" };
    format!("{} needs {}", name(need), count(need.mines.into(), noun))
}

fn count(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn cells(all: &[Pos]) -> String {
    match all {
        [first, ..] if all.len() > LONGEST_LIST => {
            format!("{first} and {} more cells", all.len() - 1)
        }
        _ => list(all, Pos::to_string, ", ", " and "),
    }
}

fn list<T>(items: &[T], word: fn(&T) -> String, comma: &str, and: &str) -> String {
    match &items.iter().map(word).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => most.join(comma) + and + last,
        one => one.concat(),
    }
}
