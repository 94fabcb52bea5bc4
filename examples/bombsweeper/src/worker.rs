//! The thread that does everything that can take long, one job after another.

use std::error::Error;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};
use std::time::Duration;
use std::{io, mem, thread};

use minegrid::replay::Replay;
use minegrid::solver::{Analysis, Solver};
use minegrid::{Cell, Minefield, Outcome, Pos, RevealError};

use crate::playback::Playback;
use crate::recording::{self, Recording, Trail};
use crate::settings::Settings;
use crate::support::advice::{Advice, advise};
use crate::support::files;

pub enum Job {
    New(Settings),
    /// Another board like the present one.
    Rematch,
    Open(PathBuf),
    /// Saves the game, or its replay if the name asks for that.
    Save(PathBuf, Trail),
    /// Shows a replay as it stands at a time.
    Seek(Arc<Replay>, Duration),
    /// Reveals a cell, or chords if it shows a number.
    Reveal(Pos),
    Chord(Pos),
    /// Sets or removes a flag, or flags around a number.
    Flag(Pos),
    Question(Pos),
    Undo,
    Redo,
    Restart,
    Hint,
    Analyse,
}

/// The one answer to each job.
pub enum Report {
    /// With the settings, if they made the game.
    Started(Option<Settings>),
    /// The board of a replay is ready to play. The replay cannot be watched, for this reason.
    OpenedBoardOnly(String),
    Watching(Box<Playback>),
    Restarted,
    Moved,
    Saved(PathBuf),
    Advised(Option<Advice>),
    Analysed(Result<Analysis, String>),
    Nothing,
    /// The game is as it was.
    Failed(String),
}

/// The interface's end of the thread, which stops when this is dropped.
pub struct Worker {
    game: Arc<RwLock<Minefield>>,
    jobs: Sender<Job>,
    reports: Receiver<Report>,
    unanswered: usize,
}

impl Worker {
    /// `wake` is called after each report.
    pub fn spawn(game: Minefield, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let game = Arc::new(RwLock::new(game));
        let ((jobs, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let shared = Arc::clone(&game);
        thread::Builder::new().spawn(move || {
            let (mut solver, mut recording) = (Solver::new(), Recording::default());
            for job in inbox {
                let report = perform(job, &shared, &mut solver, &recording)
                    .unwrap_or_else(|error| Report::Failed(error.to_string()));
                if matches!(report, Report::Started(_) | Report::OpenedBoardOnly(_)) {
                    recording = Recording::default();
                }
                recording.follow(&shared.read().unwrap_or_else(PoisonError::into_inner));
                if outbox.send(report).is_err() {
                    break;
                }
                wake();
            }
        })?;
        Ok(Self { game, jobs, reports, unanswered: 0 })
    }

    pub fn send(&mut self, job: Job) {
        self.unanswered += usize::from(self.jobs.send(job).is_ok());
    }

    pub fn next_report(&mut self) -> Option<Report> {
        self.reports.try_recv().ok().inspect(|_| self.unanswered -= 1)
    }

    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    /// The game, unless it is being changed. This never waits.
    pub fn game(&self) -> Option<RwLockReadGuard<'_, Minefield>> {
        self.game.try_read().ok()
    }
}

/// Only moves lock the interface out. It can read the game during all other jobs.
fn perform(
    job: Job,
    game: &RwLock<Minefield>,
    solver: &mut Solver,
    recording: &Recording,
) -> Result<Report, Box<dyn Error>> {
    let read = || game.read().unwrap_or_else(PoisonError::into_inner);
    let write = || game.write().unwrap_or_else(PoisonError::into_inner);
    let start = |new: Minefield, settings| {
        let _freed_after_unlocking = mem::replace(&mut *write(), new);
        Report::Started(settings)
    };
    Ok(match job {
        Job::New(settings) => start(settings.build()?, Some(settings)),
        Job::Rematch => {
            let builder = read().to_builder();
            let new = builder.build()?;
            start(new, None)
        }
        Job::Open(path) => {
            let replay = match files::read(&path).map(|bytes| Replay::read(&bytes)) {
                // Opening just the board would hide that the game cannot be watched.
                Ok(Err(error)) if matches!(error.code(), "rules" | "wrong-result") => {
                    start(files::load(&path)?, None);
                    return Ok(Report::OpenedBoardOnly(error.to_string()));
                }
                replay => replay.ok().and_then(Result::ok),
            };
            let Some(replay) = replay.filter(|replay| !replay.events().is_empty()) else {
                return Ok(start(files::load(&path)?, None));
            };
            // A game that is too hard to review can still be watched.
            let (stats, verdicts) = (replay.stats()?, replay.review(solver).unwrap_or_default());
            start(Minefield::from_layout(replay.layout().clone()), None);
            Report::Watching(Box::new(Playback::new(
                replay,
                verdicts,
                stats.start() + stats.time(),
            )))
        }
        Job::Seek(replay, time) => {
            start(replay.game_at(time)?, None);
            Report::Moved
        }
        Job::Save(path, trail) => {
            if let Some(format) = recording::format_of(&path) {
                let bytes = recording.to_replay(&read(), &trail)?.write(format)?;
                files::save_with(&path, |file| file.write_all(&bytes))?;
            } else {
                files::save(&read(), &path)?;
            }
            Report::Saved(path)
        }
        Job::Reveal(pos) if matches!(read().cell(pos), Some(Cell::Open(1..))) => {
            report_move(write().chord(pos))?
        }
        Job::Reveal(pos) => report_move(write().reveal(pos))?,
        Job::Chord(pos) => report_move(write().chord(pos))?,
        Job::Question(pos) => {
            let is_there = read().cell(pos) == Some(Cell::Questioned);
            report_move(write().set_question(pos, !is_there))?
        }
        Job::Flag(pos) if matches!(read().cell(pos), Some(Cell::Open(_))) => {
            report_move(write().flag_around(pos))?
        }
        Job::Flag(pos) => report_move(write().toggle_flag(pos))?,
        Job::Undo => moved_if(write().undo()),
        Job::Redo => moved_if(write().redo()),
        Job::Restart => {
            write().restart();
            Report::Restarted
        }
        Job::Hint => Report::Advised(advise(solver, &read())?),
        Job::Analyse => {
            Report::Analysed(solver.analyse(read().view()).map_err(|error| error.to_string()))
        }
    })
}

/// A stray click is not worth a message.
fn report_move(result: Result<Outcome, RevealError>) -> Result<Report, RevealError> {
    use RevealError::{AlreadyOpen, GameOver, Hole, OutOfBounds};
    match result {
        Ok(outcome) => Ok(moved_if(outcome.changed())),
        Err(OutOfBounds(_) | Hole { .. } | AlreadyOpen { .. } | GameOver { .. }) => {
            Ok(Report::Nothing)
        }
        Err(error) => Err(error),
    }
}

fn moved_if(changed: bool) -> Report {
    if changed { Report::Moved } else { Report::Nothing }
}
