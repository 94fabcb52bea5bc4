//! From a game to its bytes.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::bitmap;
use super::header::{self, ACTIONS, Header};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::minefield::Minefield;
use crate::minefield::marks::Marks;
use crate::placement::Recipe;
use crate::plane::Plane;

/// A game that is ready to be written, without any more memory.
pub(super) struct Save<'a> {
    game: &'a Minefield,
    /// The marks before the oldest move of the history.
    start: Cow<'a, Marks>,
}

impl<'a> Save<'a> {
    pub fn of(game: &'a Minefield) -> Result<Self, OutOfMemory> {
        let done = game.history.moves().take(game.history.done_count());
        if done.len() == 0 {
            return Ok(Self { game, start: Cow::Borrowed(&game.marks) });
        }
        let (open, flags) = (game.marks.open.try_clone()?, game.marks.flags.try_clone()?);
        let mut start = Marks { open, flags, ..game.marks };
        done.rev().for_each(|made| start.take_back(made));
        Ok(Self { game, start: Cow::Owned(start) })
    }

    /// No less than the length of the file.
    pub fn max_len(&self) -> u64 {
        header::MAX_LEN + self.header().rest_len()
    }

    pub fn write<E>(&self, sink: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut file = Blocks { sink, checksum: crc32fast::Hasher::new(), block: [0; _], len: 0 };
        let header = self.header();
        header.write(|bytes| file.put(bytes))?;
        for plane in self.bitmaps().into_iter().flatten() {
            bitmap::write(plane, |bytes| file.put(bytes))?;
        }
        let index = |pos: Pos| pos.row as u64 * self.game.size().cols as u64 + pos.col as u64;
        let kept_clear = self.game.recipe.iter().flat_map(|recipe| &recipe.keep_clear);
        let moves = self.game.history.moves();
        let moves = moves.map(|m| index(m.pos) << 3 | u64::from(header::code(&ACTIONS, &m.action)));
        for entry in kept_clear.chain(&self.game.no_guess_start).map(|&pos| index(pos)).chain(moves)
        {
            file.put(&entry.to_le_bytes()[..header.entry_len()])?;
        }
        file.finish()
    }

    /// Holes, mines, open cells and flags, where the file has them.
    fn bitmaps(&self) -> [Option<&Plane>; 4] {
        let (start, mines) = (&*self.start, self.game.layout.as_ref().map(MineLayout::plane));
        [
            self.game.shape.holes(),
            mines,
            (start.open_count > 0 || start.mines_hit > 0).then_some(&start.open),
            (start.flag_count > 0 || mines.is_none()).then_some(&start.flags),
        ]
    }

    fn header(&self) -> Header {
        let game = self.game;
        let recipe = game.recipe.as_ref();
        Header {
            size: game.size(),
            bitmaps: self.bitmaps().map(|plane| plane.is_some()),
            strategy: game.strategy(),
            history_limit: game.history_limit(),
            moves: game.history.moves().len() as u64,
            undone: game.redo_count() as u64,
            recipe: recipe.map(|recipe| Recipe { keep_clear: Vec::new(), ..*recipe }),
            kept_clear: recipe.map_or(0, |recipe| recipe.keep_clear.len() as u64),
        }
    }
}

/// Gathers small writes into blocks, and ends them with their checksum.
struct Blocks<S> {
    sink: S,
    checksum: crc32fast::Hasher,
    block: [u8; 4096],
    len: usize,
}

impl<E, S: FnMut(&[u8]) -> Result<(), E>> Blocks<S> {
    /// `bytes` must be no longer than a block.
    #[inline]
    fn put(&mut self, bytes: &[u8]) -> Result<(), E> {
        if self.len + bytes.len() > self.block.len() {
            self.send()?;
        }
        self.block[self.len..][..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
        Ok(())
    }

    fn send(&mut self) -> Result<(), E> {
        let block = &self.block[..core::mem::take(&mut self.len)];
        self.checksum.update(block);
        (self.sink)(block)
    }

    fn finish(mut self) -> Result<(), E> {
        self.send()?;
        (self.sink)(&self.checksum.finalize().to_le_bytes())
    }
}
