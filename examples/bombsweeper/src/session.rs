//! What the interface knows of the running game, kept up to date from the worker's reports.

use minegrid::solver::Analysis;
use minegrid::{Minefield, Mines, Pos, Size, Status, Topology};

use crate::clock::Clock;
use crate::playback::Playback;
use crate::recording::Trail;
use crate::settings::Settings;
use crate::support::advice::Advice;
use crate::worker::{Job, Report, Worker};

/// A copy of the game's counters, to show while the worker has the game.
#[derive(Clone, Copy)]
pub struct Facts {
    pub size: Size,
    pub has_holes: bool,
    pub topology: Topology,
    pub status: Status,
    pub mines: Mines,
    pub mines_left: Option<i64>,
    /// Only where there were several.
    pub lives_left: Option<u32>,
    pub safe_start: Option<Pos>,
    pub flag_count: u64,
    pub open_count: u64,
    pub can_undo: bool,
    pub can_redo: bool,
    pub seed: Option<u64>,
}

impl Facts {
    pub fn of(game: &Minefield) -> Self {
        Self {
            size: game.size(),
            has_holes: game.shape().has_holes(),
            topology: game.shape().topology(),
            status: game.status(),
            mines: game.mines(),
            mines_left: game.mines_left(),
            lives_left: (game.view().lives() > 1).then(|| game.lives_left()),
            safe_start: game.view().safe_start(),
            flag_count: game.flag_count(),
            open_count: game.open_count(),
            can_undo: game.undo_count() > 0,
            can_redo: game.redo_count() > 0,
            seed: game.seed(),
        }
    }
}

/// The last thing that the player was told.
pub enum Message {
    Note(String),
    Advice(Advice),
    Problem(String),
}

pub struct Session {
    pub worker: Worker,
    /// What the New game dialog starts from.
    pub settings: Settings,
    pub facts: Facts,
    pub clock: Clock,
    pub message: Option<Message>,
    pub shows_odds: bool,
    pub shows_neighbours: bool,
    pub counts_down: bool,
    /// The odds of the present position, once the worker has them.
    pub odds: Option<Analysis>,
    /// Grows whenever the board looks different.
    pub revision: u64,
    /// The replay that is being watched, in place of a game.
    pub playback: Option<Playback>,
    pub trail: Trail,
}

/// What the view must follow after an update.
#[derive(Default)]
pub struct News {
    pub started: bool,
    pub saved: bool,
    pub advised: bool,
}

impl Session {
    pub fn new(worker: Worker, facts: Facts) -> Self {
        Self {
            worker,
            settings: Settings::default(),
            facts,
            clock: Clock::default(),
            message: None,
            shows_odds: false,
            shows_neighbours: false,
            counts_down: false,
            odds: None,
            revision: 0,
            playback: None,
            trail: Trail::new(),
        }
    }

    /// Hands a job to the worker. While a replay is watched, no move is made.
    pub fn send(&mut self, job: Job) {
        match job {
            Job::Save(..) if self.playback.is_some() => {
                self.message =
                    Some(Message::Problem("a replay that is being watched cannot be saved".into()));
            }
            Job::Save(path, _) => self.worker.send(Job::Save(path, self.trail.clone())),
            Job::New(_) | Job::Rematch | Job::Open(_) | Job::Restart | Job::Hint => {
                self.worker.send(job)
            }
            _ if self.playback.is_some() => {}
            _ => self.worker.send(job),
        }
    }

    pub fn advice(&self) -> Option<&Advice> {
        match &self.message {
            Some(Message::Advice(advice)) => Some(advice),
            _ => None,
        }
    }

    /// Whether numbers count down just now. A hint quotes the true numbers, so it shows them.
    pub fn is_counting_down(&self) -> bool {
        self.counts_down && self.advice().is_none() && !self.facts.status.is_over()
    }

    /// Takes in what the worker has done since the last frame.
    pub fn update(&mut self) -> News {
        let mut news = News::default();
        while let Some(report) = self.worker.next_report() {
            self.take_in(report, &mut news);
        }
        if let Some(game) = self.worker.game() {
            self.facts = Facts::of(&game);
        }
        let is_playing = self.facts.status == Status::Playing;
        self.clock.set_running(is_playing && self.facts.open_count > 0);
        let playback = self.playback.as_mut().filter(|_| !self.worker.is_busy());
        if let Some(job) = playback.and_then(Playback::catch_up) {
            self.worker.send(job);
        }
        if self.shows_odds && self.odds.is_none() && is_playing && !self.worker.is_busy() {
            self.worker.send(Job::Analyse);
        }
        news
    }

    fn take_in(&mut self, report: Report, news: &mut News) {
        match report {
            Report::Started(settings) => {
                if let Some(settings) = settings {
                    // A seed is for one game; the next must be another board.
                    self.settings = Settings { seed: String::new(), ..settings };
                }
                news.started = true;
                self.begin(None);
            }
            Report::OpenedBoardOnly(reason) => {
                news.started = true;
                self.begin(None);
                let problem = format!("only the board of this replay was opened, as {reason}");
                self.message = Some(Message::Problem(problem));
            }
            Report::Watching(playback) => {
                news.started = true;
                self.begin(Some(*playback));
            }
            Report::Restarted => self.begin(None),
            Report::Moved => self.forget_position(),
            Report::Saved(path) => {
                news.saved = true;
                self.message = Some(Message::Note(format!("Saved to {}.", path.display())));
            }
            Report::Advised(advice) => {
                news.advised = true;
                self.message = advice.map(Message::Advice);
            }
            Report::Analysed(Ok(odds)) => self.odds = Some(odds),
            Report::Analysed(Err(reason)) => {
                self.shows_odds = false;
                self.message = Some(Message::Problem(format!("no odds: {reason}")));
            }
            Report::Failed(reason) => self.message = Some(Message::Problem(reason)),
            Report::Nothing => {}
        }
    }

    fn begin(&mut self, playback: Option<Playback>) {
        (self.clock, self.playback, self.trail) = (Clock::default(), playback, Trail::new());
        self.forget_position();
    }

    fn forget_position(&mut self) {
        self.revision += 1;
        (self.message, self.odds) = (None, None);
    }
}
