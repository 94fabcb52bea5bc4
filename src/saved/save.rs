//! From a game to its bytes.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::bitmap::{self, Bitmaps};
use super::header::{self, CHECKSUM_LEN};
use super::list;
use super::numbers::number_bytes;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::minefield::{BoardState, Minefield};
use crate::plane::Plane;

/// A game with all that is needed to write it, so that writing cannot run out of memory.
pub(super) struct Save<'a> {
    game: &'a Minefield,
    /// The board before the oldest move of the history.
    start: Cow<'a, BoardState>,
    /// The mines before that move.
    layout: Option<Cow<'a, MineLayout>>,
    /// The mines that the game began with, if they had changed by then.
    first: Option<MineLayout>,
    list_len: u64,
}

impl<'a> Save<'a> {
    pub fn of(game: &'a Minefield) -> Result<Self, OutOfMemory> {
        let (mut list_len, layout) = (0, game.layout());
        list::write(game, |number| list_len += number_bytes(number).count() as u64);
        let (start, layout) = match game.undo_count() {
            0 => (Cow::Borrowed(&game.state), layout.map(Cow::Borrowed)),
            _ => {
                game.before_history().map(|(start, it)| (Cow::Owned(start), it.map(Cow::Owned)))?
            }
        };
        let first = game.mines.first_layout()?;
        let first = first.filter(|first| Some(first) != layout.as_deref());
        Ok(Self { game, start, layout, first, list_len })
    }

    /// The length of the whole file in bytes.
    pub fn file_len(&self) -> u64 {
        let bitmaps = self.parts().in_order().iter().flatten().count() as u64;
        let ends = (self.header().len() + CHECKSUM_LEN) as u64;
        ends + bitmaps * self.game.size().area().div_ceil(8) + self.list_len
    }

    /// Gives the file to `sink`, in blocks.
    pub fn write(&self, sink: impl FnMut(&[u8])) {
        let mut file = Buffered { sink, checksum: crc32fast::Hasher::new(), block: [0; _], len: 0 };
        file.put(&self.header());
        for Part { plane, less } in self.parts().in_order().into_iter().flatten() {
            bitmap::write(plane, less, |bytes| file.put(bytes));
        }
        list::write(self.game, |number| number_bytes(number).for_each(|byte| file.put(&[byte])));
        file.send();
        (file.sink)(&file.checksum.finalize().to_le_bytes());
    }

    fn header(&self) -> Vec<u8> {
        let bitmaps = Bitmaps::from_order(self.parts().in_order().map(|part| part.is_some()));
        header::write(self.game, bitmaps, self.list_len)
    }

    /// The bitmaps to write. Empty ones are left out.
    fn parts(&self) -> Bitmaps<Option<Part<'_>>> {
        let [open, mut flags, questions] = parts_of(Some(&self.start));
        if self.layout.is_none() {
            // A file has at least one bitmap. No cell is open yet, so that plane can stand for no
            // flags.
            flags = flags.or(Some(Part::whole(self.start.revealed())));
        }
        Bitmaps {
            holes: self.game.shape().holes().map(Part::whole),
            mines: self.layout.as_deref().map(|layout| Part::whole(layout.plane())),
            state: [open, flags, questions],
            first_mines: self.first.as_ref().map(|first| Part::whole(first.plane())),
            given: parts_of(self.game.mines.origin.given()),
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

fn parts_of(state: Option<&BoardState>) -> [Option<Part<'_>>; 3] {
    let open = state.filter(|it| it.open_count + it.mines_hit > 0).map(BoardState::revealed);
    let questions =
        state.filter(|it| it.seen_questions().is_some()).and_then(|it| it.questions.as_ref());
    let flags = state.and_then(BoardState::any_flags).map(Part::whole);
    [open.map(Part::whole), flags, questions.map(|plane| Part { plane, less: open })]
}

/// Gathers small writes into blocks, and keeps their checksum.
struct Buffered<S> {
    sink: S,
    checksum: crc32fast::Hasher,
    block: [u8; 4096],
    len: usize,
}

impl<S: FnMut(&[u8])> Buffered<S> {
    /// `bytes` must be no longer than a block.
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        if self.len + bytes.len() > self.block.len() {
            self.send();
        }
        self.block[self.len..][..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
    }

    fn send(&mut self) {
        let block = &self.block[..core::mem::take(&mut self.len)];
        self.checksum.update(block);
        (self.sink)(block);
    }
}
