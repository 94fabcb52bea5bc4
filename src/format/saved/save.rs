//! From a game to its bytes.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::bitmap;
use super::codes::{Coded, MINES_MOVE};
use super::header::{self, Header};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::minefield::{Deed, Mark, Marks, Minefield};
use crate::placement::Recipe;
use crate::plane::{Plane, Spot};
use crate::rules::{Guesses, Terms};

/// A game that is ready to be written, without any more memory.
pub(super) struct Save<'a> {
    game: &'a Minefield,
    /// The marks and the mines before the oldest move of the history.
    start: Cow<'a, Marks>,
    mines: Option<Cow<'a, Plane>>,
}

impl<'a> Save<'a> {
    pub fn of(game: &'a Minefield) -> Result<Self, OutOfMemory> {
        let (start, mines) = game.stored_board()?;
        Ok(Self { game, start, mines })
    }

    /// The mines that the game began with, if they had moved before the history.
    fn first_mines(&self) -> Option<&Plane> {
        let first = self.game.first_layout().filter(|_| self.game.guesses() != Guesses::Classic);
        first.map(MineLayout::plane).filter(|&first| Some(first) != self.mines.as_deref())
    }

    /// No less than the length of the file.
    pub fn max_len(&self) -> u64 {
        header::MAX_LEN + self.header().rest_len()
    }

    pub fn write<E>(&self, sink: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut file = Blocks { sink, checksum: crc32fast::Hasher::new(), block: [0; _], len: 0 };
        let header = self.header();
        header.write(|bytes| file.put(bytes))?;
        let (frame, start) = (self.game.shape().frame(), &*self.start);
        let word =
            |plane: Option<&Plane>, at: Spot| plane.map_or(0, |it| it.word(at.strip, at.line));
        let first_mines = self.first_mines();
        let planes: [&dyn Fn(Spot) -> u64; 6] = [
            &|at| word(self.game.shape().holes(), at),
            &|at| word(self.mines.as_deref(), at),
            &|at| start.word(at).open,
            &|at| start.word(at).flags,
            &|at| start.word(at).questions & !start.word(at).open,
            &|at| word(first_mines, at),
        ];
        for (words, _) in planes.into_iter().zip(header.bitmaps).filter(|&(_, is_there)| is_there) {
            bitmap::write(frame, words, |bytes| file.put(bytes))?;
        }
        for moved in self.game.stored_moves().filter_map(|(.., moved)| moved) {
            bitmap::write(frame, |at| word(Some(moved), at), |bytes| file.put(bytes))?;
        }
        let index = |pos: Pos| pos.row as u64 * self.game.size().cols as u64 + pos.col as u64;
        let kept_clear = self.game.recipe().into_iter().flat_map(|recipe| &recipe.keep_clear);
        let moves = self.game.stored_moves();
        let moves = moves.flat_map(|(pos, deed, moved)| {
            let made = index(pos) << header.code_bits() | u64::from(deed.code());
            moved.map(|_| MINES_MOVE).into_iter().chain([made])
        });
        for entry in kept_clear
            .copied()
            .chain(self.game.start().or(self.game.no_guess_start()))
            .map(index)
            .chain(moves)
        {
            file.put(&entry.to_le_bytes()[..header.entry_len()])?;
        }
        file.finish()
    }

    fn header(&self) -> Header {
        let game = self.game;
        let recipe = game.recipe();
        let (start, has_mines) = (&*self.start, game.layout().is_some());
        let has_questions = start.seen_questions().is_some();
        Header {
            version: version_for(game, has_questions),
            terms: game.terms(),
            size: game.size(),
            topology: game.shape().topology(),
            bitmaps: [
                game.shape().has_holes(),
                has_mines,
                start.open_count > 0 || start.mines_hit > 0,
                start.flag_count > 0 || !has_mines,
                has_questions,
                self.first_mines().is_some(),
            ],
            redraws: game.stored_moves().filter(|(.., moved)| moved.is_some()).count() as u64,
            strategy: game.strategy(),
            history_limit: game.history_limit(),
            moves: game.stored_moves().len() as u64,
            undone: game.redo_count() as u64,
            recipe: recipe.map(|recipe| Recipe { keep_clear: Vec::new(), ..*recipe }),
            kept_clear: recipe.map_or(0, |recipe| recipe.keep_clear.len() as u64),
        }
    }
}

/// The lowest version that holds a game, whose history may start with question marks.
pub(super) fn version_for(game: &Minefield, has_questions: bool) -> u8 {
    let is_classic = game.shape().topology().is_classic()
        && game.terms() == Terms::CLASSIC
        && !game.recipe().is_some_and(Recipe::has_goals);
    let least = if is_classic && !has_questions { 1 } else { 2 };
    game.stored_moves().map(|(_, deed, _)| version_of(deed)).fold(least, u8::max)
}

/// The first version that has a move.
pub(super) const fn version_of(deed: Deed) -> u8 {
    match deed {
        Deed::Reveal(_) | Deed::Chord(_) | Deed::Toggle(Mark::Flag) => 1,
        Deed::Toggle(Mark::Question) | Deed::FlagAround => 2,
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
