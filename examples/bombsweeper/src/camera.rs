//! Which part of the board is on screen, and how large.

use eframe::egui::{Pos2, Rect, Vec2, pos2};
use minegrid::{Pos, Size};

/// Sides of a cell, in points. Below `LEGIBLE` the board is shown as an overview.
const LEGIBLE: f64 = 16.0;
const COMFORTABLE: f64 = 30.0;
const LARGEST_FIT: f64 = 56.0;
const LARGEST: f64 = 120.0;
const MARGIN: f32 = 12.0;

/// Places on the board are `f64`, since an `f32` cannot tell cells apart past 2²⁴.
pub struct Camera {
    board: Size,
    screen: Rect,
    /// The place at the middle of the screen, in cells.
    row: f64,
    col: f64,
    /// The side of a cell, in points.
    side: f64,
    /// Whether the whole board stays in view as the window is resized.
    fits: bool,
}

impl Camera {
    /// Shows the whole board.
    pub fn new(board: Size, screen: Rect) -> Self {
        let mut camera = Self { board, screen, row: 0.0, col: 0.0, side: 1.0, fits: true };
        camera.fit();
        camera
    }

    pub fn board(&self) -> Size {
        self.board
    }

    pub fn screen(&self) -> Rect {
        self.screen
    }

    pub fn side(&self) -> f32 {
        self.side as f32
    }

    pub fn is_legible(&self) -> bool {
        self.side >= LEGIBLE
    }

    pub fn set_screen(&mut self, screen: Rect) {
        self.screen = screen;
        if self.fits {
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        (self.row, self.col) = (self.board.rows as f64 / 2.0, self.board.cols as f64 / 2.0);
        (self.side, self.fits) = (self.fitting_side(), true);
    }

    fn fitting_side(&self) -> f64 {
        let room = self.screen.shrink(MARGIN).size().max(Vec2::splat(1.0));
        let across = f64::from(room.x) / self.board.cols as f64;
        across.min(f64::from(room.y) / self.board.rows as f64).min(LARGEST_FIT)
    }

    /// Drags the board, but never out of sight.
    pub fn pan(&mut self, by: Vec2) {
        self.row = (self.row - f64::from(by.y) / self.side).clamp(0.0, self.board.rows as f64);
        self.col = (self.col - f64::from(by.x) / self.side).clamp(0.0, self.board.cols as f64);
        self.fits = false;
    }

    /// Zooms while the place under `anchor` stays there. Zooming out ends at the whole board.
    pub fn zoom(&mut self, factor: f32, anchor: Pos2) {
        let side = (self.side * f64::from(factor)).min(LARGEST);
        if factor < 1.0 && side <= self.fitting_side() {
            return self.fit();
        }
        let shift = (anchor - self.screen.center()) * (1.0 - side / self.side) as f32;
        self.side = side;
        self.pan(shift);
    }

    /// Makes a cell legible and brings it into view.
    pub fn show(&mut self, pos: Pos) {
        if !self.is_legible() {
            (self.row, self.col) = (pos.row as f64 + 0.5, pos.col as f64 + 0.5);
            (self.side, self.fits) = (COMFORTABLE, false);
        } else if !self.screen.contains_rect(self.cell_rect(pos)) {
            let inner = self.screen.shrink(2.0 * self.side());
            let centre = self.cell_rect(pos).center();
            if self.screen.expand(self.side() * 2.0).contains(centre) {
                self.pan(inner.clamp(centre) - centre);
            } else {
                (self.row, self.col) = (pos.row as f64 + 0.5, pos.col as f64 + 0.5);
            }
        }
    }

    /// The position under a point, which may be off the board.
    pub fn pos_at(&self, point: Pos2) -> Pos {
        let from_centre = point - self.screen.center();
        let index = |centre: f64, by: f32| (centre + f64::from(by) / self.side).floor() as i64;
        Pos::new(index(self.row, from_centre.y), index(self.col, from_centre.x))
    }

    /// Where the top left corner of a cell is.
    pub fn corner(&self, pos: Pos) -> Pos2 {
        let points = |index: i64, centre: f64| ((index as f64 - centre) * self.side) as f32;
        pos2(points(pos.col, self.col), points(pos.row, self.row)) + self.screen.center().to_vec2()
    }

    pub fn cell_rect(&self, pos: Pos) -> Rect {
        Rect::from_min_max(self.corner(pos), self.corner(pos.offset(1, 1)))
    }

    /// The position of the board that is nearest to `pos`.
    pub fn nearest(&self, pos: Pos) -> Pos {
        let within = |index: i64, count: usize| index.clamp(0, count as i64 - 1);
        Pos::new(within(pos.row, self.board.rows), within(pos.col, self.board.cols))
    }

    /// The first and last positions on screen.
    pub fn visible(&self) -> [Pos; 2] {
        [self.screen.min, self.screen.max.max(self.screen.min)]
            .map(|point| self.nearest(self.pos_at(point)))
    }
}
