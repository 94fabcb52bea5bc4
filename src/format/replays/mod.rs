//! The files of recorded games. `docs/replays.md` says how they are told apart.

mod avf;
mod cursor;
mod draft;
mod evf;
mod mvf;
mod rawvf;
mod rmv;

use alloc::vec::Vec;

use super::error::{Place, ReadError, ReadErrorKind};
use super::kind::Board;
use super::options::Reader;
use super::output::Output;
use crate::memory;
use crate::replay::{Replay, ReplayError, ReplayFormat};
use cursor::Cursor;
use draft::{Drafts, Game};

impl Replay {
    /// Reads the one game of a file in any [`ReplayFormat`], which it tells from the content.
    ///
    /// # Errors
    ///
    /// As [`Reader::read_replay`].
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Reader::new().read_replay(bytes)
    }

    /// Writes EVF or RAWVF. Events after the end of the game are left out. EVF has only
    /// UTF-8, so other bytes of a name become U+FFFD.
    ///
    /// # Errors
    ///
    /// [`ReplayError`] for another format, holes or a topology, or if memory runs out. EVF
    /// also holds no side above 255, no question mark and no chord by the left button alone.
    pub fn write(&self, format: ReplayFormat) -> Result<Vec<u8>, ReplayError> {
        let (shape, mut file) = (self.layout.shape(), Output::default());
        let refuse = |what| Err(ReplayError::CannotHold { format, what });
        let mut count = 0;
        self.play(usize::MAX, |_, _, _| {
            count += 1;
            Ok(())
        })?;
        let events = &self.events[..count];
        match format {
            _ if shape.has_holes() => refuse("holes"),
            _ if !shape.topology().is_classic() => refuse("a topology"),
            _ if events.last().is_some_and(|last| last.time.as_millis() > u32::MAX.into()) => {
                refuse("a game of 49 days or more")
            }
            ReplayFormat::Evf => evf::write(self, events, &mut file),
            ReplayFormat::Rawvf => Ok(rawvf::write(self, events, &mut file)?),
            _ => refuse("this crate, which only reads it"),
        }?;
        Ok(file.bytes)
    }
}

impl Reader {
    /// Reads the one game of a replay file. It needs the feature `replay`.
    ///
    /// # Errors
    ///
    /// As [`read_replays`](Self::read_replays), and if the file holds several.
    pub fn read_replay(&self, bytes: &[u8]) -> Result<Replay, ReadError> {
        match <[Replay; 1]>::try_from(self.read_replays(bytes)?) {
            Ok([replay]) => Ok(replay),
            Err(all) => Err(ReadErrorKind::SeveralBoards { count: all.len() }.into()),
        }
    }

    /// Reads every game of a replay file, in time and memory linear in its length. Of the
    /// options, only the two limits apply. It needs the feature `replay`.
    ///
    /// # Errors
    ///
    /// [`ReadError`] if the file is no replay, is damaged, cut or past a limit, was played
    /// by other rules, or if memory runs out.
    pub fn read_replays(&self, bytes: &[u8]) -> Result<Vec<Replay>, ReadError> {
        let games = match binary(self, bytes) {
            Some((true, games)) => games,
            unsure => match rawvf::read(bytes, Drafts::new(self)) {
                Err(error) if error.kind == ReadErrorKind::NotAReplay => {
                    unsure.map_or(Err(error), |it| it.1)
                }
                games => games,
            },
        }?;
        match games.iter().find_map(|game| game.refusal.clone()) {
            Some(refusal) => Err(refusal),
            None => Ok(memory::collect(games.into_iter().map(|game| game.replay))?),
        }
    }
}

/// The boards of a file, if it is surely a binary replay, sound or not.
pub(super) fn boards(reader: &Reader, bytes: &[u8]) -> Option<Result<Vec<Board>, ReadError>> {
    let (_, games) = binary(reader, bytes).filter(|&(is_sure, _)| is_sure)?;
    Some(games.and_then(|games| {
        Ok(memory::collect(games.into_iter().map(|it| it.replay.layout.into()))?)
    }))
}

type Decoder = fn(&mut Cursor<'_>, &mut Drafts) -> Result<(), ReadError>;

/// The first reading that succeeds, or else the one that got furthest; and whether the file
/// has shown itself to be a replay.
fn binary(reader: &Reader, bytes: &[u8]) -> Option<(bool, Result<Vec<Game>, ReadError>)> {
    let decoders: [(bool, Decoder); 6] = [
        (bytes.starts_with(rmv::MAGIC), rmv::read),
        (bytes.starts_with(mvf::MAGIC) || bytes.starts_with(&[0, 0]), mvf::read),
        (matches!(bytes, [0..=4, ..]), evf::read),
        (matches!(bytes, [0, ..]), evf::read_series),
        (matches!(bytes.get(5), Some(3..=6)), avf::read),
        (matches!(bytes, [8, 8, ..] | [16, 16, ..] | [30, 16, ..]), mvf::read_oldest),
    ];
    let mut furthest: Option<((bool, usize), ReadError)> = None;
    for (_, decode) in decoders.into_iter().filter(|&(may_fit, _)| may_fit) {
        let mut drafts = Drafts::new(reader);
        let Err(error) = decode(&mut Cursor::new(bytes), &mut drafts) else {
            return Some((true, Ok(drafts.games)));
        };
        let offset = if let Some(Place::Byte { offset }) = error.place { offset } else { 0 };
        if furthest.as_ref().is_none_or(|(reached, _)| *reached < (drafts.is_sure, offset)) {
            furthest = Some(((drafts.is_sure, offset), error));
        }
    }
    furthest.map(|((is_sure, _), error)| (is_sure, Err(error)))
}
