//! Which part of the board is on screen, and how large.

use eframe::egui::{Pos2, Rect, Vec2, pos2};
use minegrid::{Pos, Size};

/// Sides of a cell, in points. Below `LEGIBLE` the board is shown as an overview.
const LEGIBLE: f64 = 16.0;
const COMFORTABLE: f64 = 30.0;
const LARGEST_FIT: f64 = 56.0;
const LARGEST: f64 = 120.0;
const MARGIN: f32 = 12.0;
/// How far apart rows of hexagons lie, in widths of one: √3 / 2.
const HEX_PITCH: f64 = 0.866_025_403_784_438_6;

/// Places on the board are `f64`, since an `f32` cannot tell cells apart past 2²⁴.
pub struct Camera {
    board: Size,
    is_hex: bool,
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
    pub fn new(board: Size, is_hex: bool, screen: Rect) -> Self {
        let mut camera = Self { board, is_hex, screen, row: 0.0, col: 0.0, side: 1.0, fits: true };
        camera.fit();
        camera
    }

    pub fn board(&self) -> Size {
        self.board
    }

    pub fn is_hex(&self) -> bool {
        self.is_hex
    }

    /// From one row to the next, in points.
    fn pitch(&self) -> f64 {
        self.side * if self.is_hex { HEX_PITCH } else { 1.0 }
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
        let (rows, cols) = (self.board.rows as f64, self.board.cols as f64);
        let (height, width) =
            if self.is_hex { ((rows + 1.0 / 3.0) * HEX_PITCH, cols + 0.5) } else { (rows, cols) };
        (f64::from(room.x) / width).min(f64::from(room.y) / height).min(LARGEST_FIT)
    }

    /// Drags the board, but never out of sight.
    pub fn pan(&mut self, by: Vec2) {
        self.row = (self.row - f64::from(by.y) / self.pitch()).clamp(0.0, self.board.rows as f64);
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
        let row = self.row + f64::from(from_centre.y) / self.pitch();
        let col = self.col + f64::from(from_centre.x) / self.side;
        let in_row = |row: i64| Pos::new(row, (col - self.indent(row)).floor() as i64);
        if !self.is_hex {
            return in_row(row.floor() as i64);
        }
        // A hexagon is the points that are nearer to its centre than to any other.
        let [above, below] = [row - 0.5, row + 0.5].map(|row| in_row(row.floor() as i64));
        let distance = |pos| self.cell_rect(pos).center().distance_sq(point);
        if distance(above) <= distance(below) { above } else { below }
    }

    /// How far a row is moved to the right, in cells.
    fn indent(&self, row: i64) -> f64 {
        if self.is_hex { row.rem_euclid(2) as f64 / 2.0 - 0.25 } else { 0.0 }
    }

    /// Where the top left corner of a cell is, if rows are not indented.
    pub fn corner(&self, pos: Pos) -> Pos2 {
        let x = (pos.col as f64 - self.col) * self.side;
        let y = (pos.row as f64 - self.row) * self.pitch();
        pos2(x as f32, y as f32) + self.screen.center().to_vec2()
    }

    /// A cell's place. The tips of a hexagon stick out above and below it.
    pub fn cell_rect(&self, pos: Pos) -> Rect {
        let indent = Vec2::X * (self.indent(pos.row) * self.side) as f32;
        Rect::from_min_max(self.corner(pos), self.corner(pos + (1, 1))).translate(indent)
    }

    /// The smallest rectangle around all cells.
    pub fn bounds(&self) -> Rect {
        let end = self.corner((self.board.rows, self.board.cols).into());
        let overhang = Vec2::new(self.side() / 4.0, self.pitch() as f32 / 6.0);
        let rect = Rect::from_min_max(self.corner(Pos::default()), end);
        if self.is_hex { rect.expand2(overhang) } else { rect }
    }

    /// The position of the board that is nearest to `pos`.
    pub fn nearest(&self, pos: Pos) -> Pos {
        let within = |index: i64, count: usize| index.clamp(0, count as i64 - 1);
        Pos::new(within(pos.row, self.board.rows), within(pos.col, self.board.cols))
    }

    /// The first and last positions on screen.
    pub fn visible(&self) -> [Pos; 2] {
        // The tip of a hexagon reaches into the next row.
        let screen = self.screen.expand(if self.is_hex { self.side() } else { 0.0 });
        [screen.min, screen.max.max(screen.min)].map(|point| self.nearest(self.pos_at(point)))
    }
}
