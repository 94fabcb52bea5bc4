//! A saved game on a graph. `docs/graphs.md` describes the bytes.

use alloc::vec::Vec;

use super::game::{Act, Game};
use super::links::{Graph, GraphError, check_size};
use super::options::Options;
use crate::lists::Lists;
use crate::memory::{self, OutOfMemory};
use crate::minefield::RevealError;
use crate::rules::{FirstReveal, Mines};
use crate::saved::{self, LoadError, invalid, number_bytes, read_number, read_word, require};

const MAGIC: [u8; 4] = *b"\x89Mgg";
const VERSION: u8 = 1;

impl Game {
    /// Saves the graph, the options, the mines and the moves, but not [`changes`](Self::changes).
    /// Every later release can load it. The bytes give the mines away, so keep them from the player.
    /// Like a `Vec`, it ends the program if memory runs out.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.try_to_bytes().unwrap_or_else(|error| error.abort())
    }

    /// Does as [`to_bytes`](Self::to_bytes).
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if the bytes do not fit.
    pub fn try_to_bytes(&self) -> Result<Vec<u8>, OutOfMemory> {
        let mut len = 4;
        self.write_numbers(&mut |number| len += number_bytes(number).count() as u64);
        let mut bytes = memory::with_capacity(13 + len)?;
        bytes.extend([&MAGIC[..], &[VERSION], &len.to_le_bytes()].concat());
        self.write_numbers(&mut |number| bytes.extend(number_bytes(number)));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    fn write_numbers(&self, put: &mut dyn FnMut(u64)) {
        let (lists, Options { mines, first_reveal, no_guess, seed }) =
            (&self.graph.lists, self.options);
        let (by_probability, mines) = mines.to_stored();
        let switches = [by_probability, no_guess, seed.is_some(), self.mine_count.is_some()];
        let protection = saved::encode(FirstReveal::ALL, first_reveal);
        put(switches.iter().rfold(protection.into(), |bits, &is_on| bits << 1 | u64::from(is_on)));
        let counts = [mines, lists.len() as u64, lists.item_count() as u64 / 2];
        seed.into_iter().chain(counts).for_each(&mut *put);
        for cell in 0..lists.len() {
            let later = lists.of(cell).filter(|&other| other > cell);
            put(2 * later.clone().count() as u64 + u64::from(self.is_mine[cell]));
            let mut last = cell;
            later.for_each(|other| put((other - core::mem::replace(&mut last, other) - 1) as u64));
        }
        self.start.iter().for_each(|&start| put(start as u64));
        self.history.iter().for_each(|entry| put(4 * u64::from(entry.cell) + entry.act as u64));
    }

    /// Loads a saved game, and plays its moves again. Time and memory are linear in the bytes.
    ///
    /// # Errors
    ///
    /// [`LoadError`] if they are not exactly one whole game on a graph, or memory runs out.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut rest = bytes.iter();
        let next = &mut || rest.next().copied().ok_or(saved::too_short(bytes));
        saved::read_version(MAGIC, VERSION, next)?;
        let len = read_word(next)?;
        let mut numbers = Numbers(saved::checked(bytes, rest.as_slice(), len)?);

        let bits = numbers.next()?;
        let [by_probability, no_guess, has_seed, has_mines] =
            [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let protection = usize::try_from(bits >> 4).ok().and_then(|it| FirstReveal::ALL.get(it));
        let &first_reveal = protection.ok_or(invalid("its options are unknown"))?;
        let (seed, mines) = (has_seed.then(|| numbers.next()).transpose()?, numbers.next()?);
        let mines = Mines::from_stored(by_probability, mines);
        let options = Options { mines, first_reveal, no_guess, seed };

        let (graph, is_mine) = numbers.graph()?;
        let count = is_mine.iter().filter(|&&it| it).count() as u64;
        let is_protected = first_reveal != FirstReveal::Unprotected;
        let is_possible =
            options.check(&graph).is_ok() && (has_seed || !(by_probability || is_protected));
        require(is_possible, "its mines could never be placed")?;
        let is_right = if has_mines { mines.allows(count) } else { is_protected && count == 0 };
        require(is_right, "the mines are not as many as were asked for")?;

        let mut game = Self::new(graph, options, has_mines.then_some(&is_mine))?;
        if no_guess && has_mines {
            game.start = usize::try_from(numbers.next()?).ok();
            let is_safe = game.start.is_some_and(|start| game.is_mine(start) == Some(false));
            require(is_safe, "a no-guess game starts on no safe cell")?;
        }
        while !numbers.0.is_empty() {
            let number = numbers.next()?;
            let act = [Act::Reveal, Act::Chord, Act::ToggleFlag].get(number as usize % 4).copied();
            let act = act.filter(|&act| has_mines || act == Act::ToggleFlag);
            match act.map(|act| game.make(act, (number / 4).try_into().unwrap_or(usize::MAX))) {
                Some(Ok(outcome)) if outcome.changed() => {}
                Some(Err(RevealError::OutOfMemory(error))) => return Err(error.into()),
                _ => return Err(invalid("a move could not have been made")),
            }
        }
        game.changes = 0..0;
        Ok(game)
    }
}

/// The part of a file that is yet to be read.
struct Numbers<'a>(&'a [u8]);

impl Numbers<'_> {
    fn next(&mut self) -> Result<u64, LoadError> {
        read_number(&mut || self.0.split_off_first().copied().ok_or(invalid("it lacks a part")))
    }

    /// The graph, and whether each cell has a mine.
    fn graph(&mut self) -> Result<(Graph, Vec<bool>), LoadError> {
        let refusal = |error| match error {
            GraphError::OutOfMemory(error) => error.into(),
            GraphError::TooManyCells { cells } => {
                LoadError::TooManyCells { cells, limit: Graph::MAX_CELLS as u64 }
            }
            _ => invalid("its graph is empty, or has too many links or neighbours"),
        };
        let (cells, links) = (self.next()?, self.next()?);
        check_size(cells, links).map_err(refusal)?;
        // Each cell and each link takes a byte, so a short file cannot ask for much memory.
        require(cells + links <= self.0.len() as u64, "it lacks a part")?;
        let (mut later, mut is_mine) = (Lists::default(), memory::with_capacity(cells)?);
        for cell in 0..cells {
            let (number, mut list, mut last) = (self.next()?, [0; 255], cell);
            let list = usize::try_from(number / 2).ok().and_then(|len| list.get_mut(..len));
            let list = list.ok_or(invalid("a cell has too many neighbours"))?;
            for other in &mut *list {
                last = self.next()?.saturating_add(last + 1);
                require(last < cells, "a link leads to no cell")?;
                *other = last as u32;
            }
            later.push(list)?;
            is_mine.push(number % 2 == 1);
            require(later.item_count() as u64 <= links, "its links are not as many as it says")?;
        }
        require(later.item_count() as u64 == links, "its links are not as many as it says")?;
        let graph = Graph::from_ascending(later.len(), &|link| {
            (0..later.len()).for_each(|cell| later.of(cell).for_each(|other| link(cell, other)));
        });
        Ok((graph.map_err(refusal)?, is_mine))
    }
}

#[cfg(feature = "serde")]
saved::serde_form::as_saved_bytes!(Game);
