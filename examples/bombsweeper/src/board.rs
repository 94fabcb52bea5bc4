//! The board as a widget: it follows the pointer and has a cursor for the keyboard.

use std::time::Instant;

use eframe::egui::{Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo};
use minegrid::{Cell, Pos};

use crate::camera::Camera;
use crate::paint::Artist;
use crate::palette::Palette;
use crate::recording::CELL_PIXELS;
use crate::scene::{Framing, Scene};
use crate::session::{Facts, Session};
use crate::support::topology::is_hex;
use crate::worker::Job;

/// How many points of scrolling double the zoom.
const SCROLL_TO_DOUBLE: f32 = 120.0;

/// About an hour of moving the pointer. After that a replay has only the clicks.
const LONGEST_TRAIL: usize = 200_000;

pub struct Board {
    pub camera: Camera,
    pub cursor: Pos,
    /// The cursor stays out of the way of those who play with the mouse.
    shows_cursor: bool,
    scene: Option<Scene>,
}

impl Board {
    pub fn new(Facts { size, has_holes, topology, safe_start, .. }: Facts, screen: Rect) -> Self {
        let mut camera = Camera::new(size, is_hex(topology), screen);
        let cursor = safe_start.unwrap_or(Pos::from((size.rows / 2, size.cols / 2)));
        // A large rectangle starts at its middle. That of a shape may be empty.
        if !has_holes {
            camera.show(cursor);
        }
        Self { camera, cursor, shows_cursor: false, scene: None }
    }

    /// Puts the cursor on a cell, and that in view.
    pub fn go_to(&mut self, pos: Pos) {
        (self.cursor, self.shows_cursor) = (self.camera.nearest(pos), true);
        self.camera.show(self.cursor);
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        self.camera.set_screen(response.rect);
        self.steer(ui, &response);
        if let Some(job) = self.click(&response) {
            session.send(job);
        }

        let palette = Palette::of(ui.visuals());
        self.refresh(ui, session, palette);
        let status = session.facts.status;
        let odds = session.odds.as_ref().filter(|_| session.shows_odds);
        let artist = Artist { painter: &painter, camera: &self.camera, palette, status, odds };
        if let Some(scene) = &self.scene {
            artist.scene(scene);
        }
        let cell_at = |pos| session.worker.game()?.cell(pos);
        let hovered = response.hover_pos().map(|point| self.camera.pos_at(point));
        if let Some(pos) = hovered.filter(|&pos| !status.is_over() && cell_at(pos).is_some()) {
            artist.frame(pos, 1.0, palette.ink.gamma_multiply(0.6));
        }
        if let Some(start) = session.facts.safe_start {
            artist.frame(start, 4.0, palette.number(2));
        }
        artist.joined_edges(session.facts.topology.wrap());
        let pointed = if self.shows_cursor { Some(self.cursor) } else { hovered };
        if let (true, Some(pos)) = (session.shows_neighbours, pointed) {
            let around = session.worker.game().and_then(|game| game.shape().neighbours(pos).ok());
            around.unwrap_or_default().for_each(|near| artist.frame(near, 2.5, palette.number(4)));
        }
        if self.shows_cursor || !self.camera.is_legible() {
            artist.frame(self.cursor, 2.0, palette.ink);
        }
        if let Some(advice) = session.advice() {
            advice.to_note.iter().for_each(|&pos| artist.frame(pos, 2.5, palette.hint));
            advice.to_reveal.iter().for_each(|&pos| artist.frame(pos, 4.0, palette.number(2)));
            advice.to_flag.iter().for_each(|&pos| artist.frame(pos, 4.0, palette.flag));
        }
        if let Some(playback) = &session.playback {
            playback.draw(&artist);
        } else if let Some(point) = response
            .hover_pos()
            .filter(|_| !status.is_over() && session.trail.len() < LONGEST_TRAIL)
        {
            let cells = (point - self.camera.corner(Pos::default())) / self.camera.side();
            let pixels =
                [cells.x, cells.y].map(|cells| (cells * CELL_PIXELS as f32).floor() as i32);
            if session.trail.last().is_none_or(|&(_, last)| last != pixels) {
                session.trail.push((Instant::now(), pixels));
            }
        }
        response.widget_info(|| {
            let label = format!("Board, at {}: {}", self.cursor, describe(cell_at(self.cursor)));
            WidgetInfo::labeled(Role::Canvas, true, label)
        });
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        if response.drag_delta() != Vec2::ZERO {
            self.camera.pan(response.drag_delta());
        }
        let factor = ui.input(|input| {
            input.zoom_delta() * (input.smooth_scroll_delta().y / SCROLL_TO_DOUBLE).exp2()
        });
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            self.camera.zoom(factor, pointer);
        }
    }

    fn click(&mut self, response: &Response) -> Option<Job> {
        let pos = self.camera.pos_at(response.interact_pointer_pos()?);
        let job = if response.secondary_clicked() && response.ctx.input(|it| it.modifiers.shift) {
            Job::Question(pos)
        } else if response.secondary_clicked() {
            Job::Flag(pos)
        } else if response.middle_clicked() {
            Job::Chord(pos)
        } else if response.clicked() {
            Job::Reveal(pos)
        } else {
            return None;
        };
        // Nobody can aim at a cell of the overview, so a click there zooms in.
        if !self.camera.is_legible() {
            self.go_to(pos);
            return None;
        }
        (self.cursor, self.shows_cursor) = (self.camera.nearest(pos), false);
        Some(job)
    }

    fn refresh(&mut self, ui: &Ui, session: &Session, palette: Palette) {
        let framing =
            Framing::new(&self.camera, palette, session.revision, session.is_counting_down());
        if self.scene.as_ref().is_none_or(|scene| scene.framing != framing)
            && let Some(game) = session.worker.game()
            && game.size() == self.camera.board()
        {
            self.scene = Scene::take(ui.ctx(), game.final_view().unwrap_or(game.view()), framing);
        }
    }
}

/// For screen readers.
fn describe(cell: Option<Cell>) -> String {
    match cell {
        None => "no cell".into(),
        Some(Cell::Open(number)) => number.to_string(),
        Some(Cell::Flagged) => "flagged".into(),
        Some(Cell::Questioned) => "question mark".into(),
        Some(Cell::Exploded) => "exploded".into(),
        Some(_) => "covered".into(),
    }
}
