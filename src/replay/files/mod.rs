//! The files of recorded games. `docs/replays.md` says how they are told apart.

mod avf;
mod builder;
mod cursor;
mod date;
mod evf;
mod keys;
mod mvf;
mod rawvf;
mod rmv;
mod written;

use alloc::vec::Vec;

use crate::file::rawvf::is_rawvf;
use crate::file::{Fault, Limits, Output, ReadError, ReadErrorKind, only_one, text};
use crate::layout::MineLayout;
use crate::memory;
use crate::replay::{Replay, ReplayError, ReplayFormat};
use builder::{Games, ReplayBuilder};
use cursor::Cursor;

impl Replay {
    /// Reads the one game of a file in any [`ReplayFormat`], which it tells from the content.
    ///
    /// # Errors
    ///
    /// As [`Reader::read_replay`](crate::format::Reader::read_replay).
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        only_one(read_all(bytes, Limits::NONE)?)
    }

    /// Writes EVF or RAWVF, which read back with the same moves, figures, player, program,
    /// date, level, mode and protection. Events after the end of the game are left out, unusual
    /// input becomes plain input with the same effect, and control characters that would end the
    /// player's name become spaces.
    ///
    /// # Errors
    ///
    /// [`ReplayError`] for another format, for what the [format cannot
    /// hold](crate::manual::replays#writing), or if memory runs out.
    pub fn write(&self, format: ReplayFormat) -> Result<Vec<u8>, ReplayError> {
        let (shape, mut file) = (self.layout.shape(), Output::default());
        let refuse = |what| Err(ReplayError::CannotHold { format, what });
        match format {
            _ if shape.has_holes() => refuse("holes"),
            _ if !shape.topology().is_classic() => refuse("a topology"),
            ReplayFormat::Evf => evf::write(self, &mut file),
            ReplayFormat::Rawvf => rawvf::write(self, &mut file),
            _ => refuse("this crate, which only reads it"),
        }?;
        Ok(file.finish()?)
    }
}

/// Every game of a file.
pub(crate) fn read_all(bytes: &[u8], limits: Limits) -> Result<Vec<Replay>, ReadError> {
    let games = match binary(limits, bytes) {
        Some(Attempt { is_sure: true, games }) => games,
        unsure => match text::decode(bytes) {
            text if is_rawvf(&text) => {
                rawvf::read(&text, bytes, ReplayBuilder::new(limits)).map_err(|it| it.locate(&text))
            }
            _ => unsure.ok_or(ReadErrorKind::NotAReplay)?.games,
        },
    };
    let mut replays = Vec::new();
    for (replay, claims) in games? {
        claims.check(&replay).map_err(|fault| fault.locate_byte(bytes))?;
        memory::push(&mut replays, replay)?;
    }
    Ok(replays)
}

/// The boards of a file or its error, if the file is certainly a binary replay.
pub(crate) fn boards<B: From<MineLayout>>(
    limits: Limits,
    bytes: &[u8],
) -> Option<Result<Vec<B>, ReadError>> {
    let games = binary(limits, bytes).filter(|attempt| attempt.is_sure)?.games;
    Some(
        games
            .and_then(|games| Ok(memory::collect(games.into_iter().map(|it| it.0.layout.into()))?)),
    )
}

type Decoder = fn(&mut Cursor<'_>, &mut ReplayBuilder) -> Result<(), Fault>;

/// The result of reading a file as a binary replay.
struct Attempt {
    /// Whether enough of the file has matched one format to rule out any other.
    is_sure: bool,
    games: Result<Games, ReadError>,
}

/// Tries each decoder that the first bytes allow. Gives the first that succeeds, or else the
/// one that got furthest.
fn binary(limits: Limits, bytes: &[u8]) -> Option<Attempt> {
    let decoders: [(bool, Decoder); 6] = [
        (bytes.starts_with(rmv::MAGIC), rmv::read),
        (bytes.starts_with(mvf::MAGIC) || bytes.starts_with(&[0, 0]), mvf::read),
        (matches!(bytes, [0..=4, ..]), evf::read),
        (matches!(bytes, [0, ..]), evf::read_series),
        (matches!(bytes.get(5), Some(3..=6)), avf::read),
        (matches!(bytes, [8, 8, ..] | [16, 16, ..] | [30, 16, ..]), mvf::read_oldest),
    ];
    let (mut best, mut best_progress) = (None, None);
    for (_, decode) in decoders.into_iter().filter(|&(may_fit, _)| may_fit) {
        let mut builder = ReplayBuilder::new(limits);
        let Err(fault) = decode(&mut Cursor { rest: bytes }, &mut builder) else {
            return Some(Attempt { is_sure: true, games: Ok(builder.games) });
        };
        let progress = Some((builder.is_sure, fault.offset(bytes).unwrap_or(0)));
        if progress > best_progress {
            best = Some(Attempt { is_sure: builder.is_sure, games: Err(fault.locate_byte(bytes)) });
            best_progress = progress;
        }
    }
    best
}
