//! From a game to its bytes.

use alloc::borrow::Cow;
use core::convert::Infallible;

use super::bitmap::{self, Bitmaps, MarkBitmaps};
use super::header::{self, Header};
use super::list;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::minefield::{Marks, MineState, Minefield};
use crate::plane::{Plane, Spot};

/// A game that is ready to be written, without any more memory.
pub(super) struct Save<'a> {
    game: &'a Minefield,
    /// The marks before the oldest move of the history.
    start: Cow<'a, Marks>,
    /// The mines before that move.
    layout: Option<Cow<'a, MineLayout>>,
}

impl<'a> Save<'a> {
    pub fn of(game: &'a Minefield) -> Result<Self, OutOfMemory> {
        let done = game.history.entries().take(game.undo_count());
        if done.len() == 0 {
            return Ok(Self {
                game,
                start: Cow::Borrowed(&game.marks),
                layout: game.layout().map(Cow::Borrowed),
            });
        }
        let mut start = game.marks.try_clone()?;
        let mut layout = game.layout().map(MineLayout::try_clone).transpose()?;
        done.rev()
            .for_each(|entry| start.take_back(entry.change(game.shape().frame()), layout.as_mut()));
        Ok(Self { game, start: Cow::Owned(start), layout: layout.map(Cow::Owned) })
    }

    /// The mines that the game began with, if they had moved before the history.
    fn first_mines(&self) -> Option<&Plane> {
        let MineState::Placed(placed) = &self.game.mines else { return None };
        placed
            .first
            .as_ref()
            .filter(|&first| Some(first) != self.layout.as_deref())
            .map(MineLayout::plane)
    }

    /// The file is no longer than this.
    pub fn max_len(&self) -> u64 {
        header::MAX_LEN + self.header().rest_len()
    }

    pub fn write<E>(&self, sink: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut file = Buffered { sink, checksum: crc32fast::Hasher::new(), block: [0; _], len: 0 };
        self.header().write(|bytes| file.put(bytes))?;
        for Part { plane, less } in self.parts().in_order().into_iter().flatten() {
            let word =
                |plane: Option<&Plane>, at: Spot| plane.map_or(0, |it| it.word(at.strip, at.line));
            let cells = |at| word(Some(plane), at) & !word(less, at);
            bitmap::write(self.game.shape().frame(), cells, |bytes| file.put(bytes))?;
        }
        list::write(self.game, |bytes| file.put(bytes))?;
        file.finish()
    }

    fn header(&self) -> Header {
        let mut list_len = 0;
        let Ok(()) = list::write(self.game, |bytes| {
            list_len += bytes.len() as u64;
            Ok::<(), Infallible>(())
        });
        let bitmaps = Bitmaps::from_order(self.parts().in_order().map(|part| part.is_some()));
        Header { list_len, ..Header::of(self.game, bitmaps) }
    }

    /// The bitmaps to write. Empty ones are left out.
    fn parts(&self) -> Bitmaps<Option<Part<'_>>> {
        let mut marks = parts_of(Some(&self.start));
        if self.layout.is_none() {
            // A file has at least one bitmap. No cell is open yet, so that plane can stand for no flags.
            marks.flags = marks.flags.or(Some(Part::whole(&self.start.open)));
        }
        Bitmaps {
            holes: self.game.shape().holes().map(Part::whole),
            mines: self.layout.as_deref().map(|layout| Part::whole(layout.plane())),
            marks,
            first_mines: self.first_mines().map(Part::whole),
            given: parts_of(self.game.mines.given()),
        }
    }
}

/// The cells of a plane, `less` those of another.
struct Part<'a> {
    plane: &'a Plane,
    less: Option<&'a Plane>,
}

impl<'a> Part<'a> {
    const fn whole(plane: &'a Plane) -> Self {
        Self { plane, less: None }
    }
}

fn parts_of(marks: Option<&Marks>) -> MarkBitmaps<Option<Part<'_>>> {
    let open = marks.filter(|it| it.open_count + it.mines_hit > 0).map(|it| &it.open);
    let questions =
        marks.filter(|it| it.seen_questions().is_some()).and_then(|it| it.questions.as_ref());
    MarkBitmaps {
        open: open.map(Part::whole),
        flags: marks.and_then(Marks::any_flags).map(Part::whole),
        questions: questions.map(|plane| Part { plane, less: open }),
    }
}

/// Gathers small writes into blocks, and ends them with their checksum.
struct Buffered<S> {
    sink: S,
    checksum: crc32fast::Hasher,
    block: [u8; 4096],
    len: usize,
}

impl<E, S: FnMut(&[u8]) -> Result<(), E>> Buffered<S> {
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
