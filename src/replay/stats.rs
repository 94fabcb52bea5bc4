//! The figures by which players compare games.

use core::time::Duration;

use super::{ClickKind, Replay};
use crate::geometry::Size;
use crate::memory::OutOfMemory;
use crate::minefield::Action;
use crate::plane::Plane;
use crate::rules::Status;

/// The statistics of a [`Replay`]. A ratio is `None` where it would divide by zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    status: Status,
    start: Duration,
    time: Duration,
    three_bv: u64,
    solved_three_bv: u64,
    left_clicks: u64,
    right_clicks: u64,
    chords: u64,
    effective_clicks: u64,
    flags: u64,
    path: f64,
    level_factor: Option<f64>,
}

impl Replay {
    /// Plays the events and counts, in time linear in them and in the cells.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if a few bits a cell cannot be had.
    pub fn stats(&self) -> Result<Stats, OutOfMemory> {
        let (layout, size) = (&self.layout, self.layout.size());
        let (mut counts, mut effective_clicks, mut flagged) =
            ([0_u64; 3], 0, Plane::new(layout.shape().frame())?);
        let (mut start, mut end, mut last, mut path) = (None, Duration::ZERO, None, 0.0);
        let side = i64::from(self.mouse.cell_size());
        let (width, height) = (side * size.cols as i64, side * size.rows as i64);
        let game = self.play(usize::MAX, |event, click, _| {
            if let Some(click) = click {
                counts[click.kind as usize] += u64::from(click.counts);
                counts[ClickKind::Right as usize] -= u64::from(click.cancels_right_click);
            }
            if let Some((made, outcome)) = click.and_then(|click| click.made) {
                let new_mine = layout.shape().spot(made.pos).filter(|&spot| {
                    made.action == Action::Flag && layout.plane().get(spot) && !flagged.get(spot)
                });
                new_mine.into_iter().for_each(|spot| flagged.flip(spot));
                effective_clicks += u64::from(
                    new_mine.is_some() || outcome.opened() > 0 || made.action == Action::Chord,
                );
                start = start.or((made.action == Action::Reveal).then_some(event.time));
            }
            let (x, y) = (i64::from(event.x), i64::from(event.y));
            if start.is_some() && (0..width).contains(&x) && (0..height).contains(&y) {
                let (last_x, last_y) = last.replace((x, y)).unwrap_or((x, y));
                path += (((x - last_x).pow(2) + (y - last_y).pow(2)) as f64).sqrt();
            }
            end = event.time;
            Ok(())
        })?;
        let (start, [left_clicks, right_clicks, chords]) = (start.unwrap_or(end), counts);
        Ok(Stats {
            status: game.status(),
            start,
            time: end - start,
            three_bv: layout.try_three_bv()?,
            solved_three_bv: layout.three_bv_within(game.view().revealed())?,
            left_clicks,
            right_clicks,
            chords,
            effective_clicks,
            flags: game.flag_count(),
            path: path * 16.0 / side.max(1) as f64,
            level_factor: stnb_factor(size, layout.mine_count()),
        })
    }
}

impl Stats {
    /// How the game ended. It is still playing if the events ran out first.
    #[must_use]
    pub const fn status(&self) -> Status {
        self.status
    }

    /// Whether it was won.
    #[must_use]
    pub const fn is_won(&self) -> bool {
        matches!(self.status, Status::Won)
    }

    /// The time of the event that revealed the first cell.
    #[must_use]
    pub const fn start(&self) -> Duration {
        self.start
    }

    /// The time from the first reveal to the event that ended the game, or else to the last.
    #[must_use]
    pub const fn time(&self) -> Duration {
        self.time
    }

    /// The board's [3BV](crate::MineLayout::three_bv).
    #[must_use]
    pub const fn three_bv(&self) -> u64 {
        self.three_bv
    }

    /// The [solved 3BV](crate::Minefield::solved_three_bv) at the end.
    #[must_use]
    pub const fn solved_three_bv(&self) -> u64 {
        self.solved_three_bv
    }

    /// Left clicks, wherever they landed.
    #[must_use]
    pub const fn left_clicks(&self) -> u64 {
        self.left_clicks
    }

    /// Right clicks, less those that marked nothing and became part of a chord.
    #[must_use]
    pub const fn right_clicks(&self) -> u64 {
        self.right_clicks
    }

    /// Chords on the board, whether or not they opened anything.
    #[must_use]
    pub const fn chords(&self) -> u64 {
        self.chords
    }

    /// Left clicks, right clicks and chords together.
    #[must_use]
    pub const fn clicks(&self) -> u64 {
        self.left_clicks + self.right_clicks + self.chords
    }

    /// Left clicks that opened a safe cell, chords that opened anything, and the first flag
    /// on each mine.
    #[must_use]
    pub const fn effective_clicks(&self) -> u64 {
        self.effective_clicks
    }

    /// The flags that stood at the end.
    #[must_use]
    pub const fn flags(&self) -> u64 {
        self.flags
    }

    /// How far the pointer went on the board from the first reveal on, at 16 pixels a cell.
    #[must_use]
    pub const fn path(&self) -> f64 {
        self.path
    }

    /// Solved 3BV over time.
    #[must_use]
    pub fn three_bv_per_second(&self) -> Option<f64> {
        ratio(self.solved_three_bv as f64, self.time.as_secs_f64())
    }

    /// The index of efficiency: solved 3BV over clicks.
    #[must_use]
    pub fn ioe(&self) -> Option<f64> {
        ratio(self.solved_three_bv as f64, self.clicks() as f64)
    }

    /// Effective clicks over clicks.
    #[must_use]
    pub fn correctness(&self) -> Option<f64> {
        ratio(self.effective_clicks as f64, self.clicks() as f64)
    }

    /// Solved 3BV over effective clicks.
    #[must_use]
    pub fn throughput(&self) -> Option<f64> {
        ratio(self.solved_three_bv as f64, self.effective_clicks as f64)
    }

    /// *t* × (*t* + 1) over the 3BV, with the time *t* in seconds. Lower is better.
    #[must_use]
    pub fn rqp(&self) -> Option<f64> {
        let seconds = self.time.as_secs_f64();
        ratio(seconds * (seconds + 1.0), self.three_bv as f64)
    }

    /// A speed that is comparable across the standard levels, of which the first is 8×8.
    /// `None` on any other board.
    #[must_use]
    pub fn stnb(&self) -> Option<f64> {
        let solved = self.solved_three_bv as f64;
        let share = ratio(solved, self.three_bv as f64)?;
        ratio(self.level_factor? * solved * share.sqrt(), self.time.as_secs_f64().powf(1.7))
    }
}

/// Each standard level has a factor that makes its STNB comparable with the others'.
const fn stnb_factor(size: Size, mines: u64) -> Option<f64> {
    match (size.rows, size.cols, mines) {
        (8, 8, 10) => Some(47.299),
        (16, 16, 40) => Some(153.73),
        (16, 30, 99) => Some(435.001),
        _ => None,
    }
}

fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}
