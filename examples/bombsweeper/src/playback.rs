//! Watching a replay: its clock, its controls, and what is drawn over the board.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Color32, Shape, Slider, Stroke, Ui, vec2};
use minegrid::replay::{Input, Judgement, Replay, Verdict};

use crate::paint::Artist;
use crate::support::review::{describe, player};
use crate::worker::Job;

const SPEEDS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
/// How much of the pointer's way is drawn behind it.
const TRAIL: Duration = Duration::from_millis(700);

pub struct Playback {
    replay: Arc<Replay>,
    guesses: Vec<Verdict>,
    /// Where the game ends, and where it is now, in seconds.
    length: f64,
    now: f64,
    speed: f64,
    is_playing: bool,
    /// The last click that the board was asked to show.
    shown: Option<usize>,
}

impl Playback {
    pub fn new(replay: Replay, mut verdicts: Vec<Verdict>, length: Duration) -> Self {
        verdicts.retain(|verdict| verdict.judgement != Judgement::Certain);
        let (replay, length) = (Arc::new(replay), length.as_secs_f64());
        Self {
            replay,
            guesses: verdicts,
            length,
            now: 0.0,
            speed: 1.0,
            is_playing: true,
            shown: None,
        }
    }

    /// Rounded up, so that the end takes in the last event.
    fn time(&self) -> Duration {
        Duration::from_secs_f64(self.now) + Duration::from_micros(1)
    }

    fn passed(&self) -> usize {
        self.replay.events().partition_point(|event| event.time <= self.time())
    }

    fn guesses_so_far(&self) -> &[Verdict] {
        &self.guesses[..self.guesses.partition_point(|guess| guess.time <= Some(self.time()))]
    }

    /// The job that brings the board level with the clock, if a click has passed.
    pub fn catch_up(&mut self) -> Option<Job> {
        let click = self.replay.events()[..self.passed()]
            .iter()
            .rposition(|event| event.input != Input::Move);
        (std::mem::replace(&mut self.shown, click) != click)
            .then(|| Job::Seek(Arc::clone(&self.replay), self.time()))
    }

    pub fn sentence(&self) -> String {
        match self.guesses_so_far().last() {
            Some(guess) => describe(guess),
            None => format!("Player: {}. No guess so far.", player(&self.replay)),
        }
    }

    /// Runs the clock and shows the controls. True if the viewer wants to play the board.
    pub fn controls(&mut self, ui: &mut Ui) -> bool {
        if self.is_playing {
            self.now =
                (self.now + self.speed * f64::from(ui.input(|it| it.stable_dt))).min(self.length);
            self.is_playing = self.now < self.length;
            ui.ctx().request_repaint();
        }
        let row = |ui: &mut Ui| {
            if ui.button(if self.is_playing { "Pause" } else { "Play" }).clicked() {
                self.now = if self.now < self.length { self.now } else { 0.0 };
                self.is_playing ^= true;
            }
            for speed in SPEEDS {
                ui.selectable_value(&mut self.speed, speed, format!("{speed}×"));
            }
            let leaves = ui.button("Try this board").clicked();
            ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(60.0);
            let slider =
                Slider::new(&mut self.now, 0.0..=self.length).suffix(" s").smart_aim(false);
            ui.add(slider.text("Time").custom_formatter(|seconds, _| format!("{seconds:.2}")));
            leaves
        };
        ui.horizontal(row).inner
    }

    /// Frames each guess so far, and the solver's choice for the last, and draws the pointer.
    pub fn draw(&self, artist: &Artist<'_>) {
        for guess in self.guesses_so_far() {
            let is_forced = guess.judgement == Judgement::ForcedGuess;
            artist.frame(
                guess.made.pos,
                3.0,
                if is_forced { artist.palette.number(1) } else { artist.palette.flag },
            );
        }
        if let Some(guess) = self.guesses_so_far().last().filter(|it| it.best.pos() != it.made.pos)
        {
            artist.frame(guess.best.pos(), 2.0, artist.palette.number(2));
        }
        let scale = artist.camera.side() / f32::from(self.replay.mouse().cell_size());
        let (events, corner) =
            (&self.replay.events()[..self.passed()], artist.camera.corner((0, 0).into()));
        let recent = events
            .partition_point(|event| event.time + TRAIL < self.time())
            .min(events.len().saturating_sub(1));
        let way: Vec<_> = events[recent..]
            .iter()
            .map(|it| corner + vec2(it.x as f32, it.y as f32) * scale)
            .collect();
        if let Some(&tip) = way.last() {
            artist.painter.add(Shape::line(way, Stroke::new(2.0, artist.palette.hint)));
            let arrow =
                [vec2(0.0, 0.0), vec2(13.0, 13.0), vec2(0.0, 19.0)].map(|corner| tip + corner);
            artist.painter.add(Shape::convex_polygon(
                arrow.into(),
                Color32::WHITE,
                Stroke::new(1.5, Color32::BLACK),
            ));
        }
    }
}
