//! Draws a scene: tiles, numbers, flags and bombs.

use std::collections::HashMap;
use std::f32::consts::TAU;

use eframe::egui::emath::GuiRounding;
use eframe::egui::{
    Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2,
};
use minegrid::solver::Analysis;
use minegrid::{Cell, Grid, Pos, Status, Wrap};

use crate::camera::Camera;
use crate::palette::Palette;
use crate::scene::{Content, Face, Scene};
use crate::support::odds::percent;

/// The smallest cell, in points, that has room for a percentage.
const ROOM_FOR_ODDS: f32 = 22.0;

pub struct Artist<'a> {
    pub painter: &'a Painter,
    pub camera: &'a Camera,
    pub palette: Palette,
    pub status: Status,
    pub odds: Option<&'a Analysis>,
}

/// Text in a cell. Each is laid out once a frame, however often it appears.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Label {
    Number(i8),
    Percent(u8),
    Question,
}

impl Artist<'_> {
    pub fn scene(&self, scene: &Scene) {
        let framing = &scene.framing;
        match &scene.content {
            Content::Cells(cells) => self.cells(framing.corner, cells),
            Content::Overview(texture) => {
                let end = framing.cell_of((framing.size.rows, framing.size.cols).into());
                let (start, end) = (self.camera.corner(framing.corner), self.camera.corner(end));
                // A very thin board must not vanish.
                let rect = Rect::from_min_size(start, (end - start).max(Vec2::splat(2.0)));
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                self.painter.image(texture.id(), rect, whole, Color32::WHITE);
            }
        }
    }

    /// A frame around a cell, large enough to see at any zoom.
    pub fn frame(&self, pos: Pos, width: f32, colour: Color32) {
        let cell = self.camera.cell_rect(pos);
        let rect = Rect::from_center_size(cell.center(), cell.size().max(Vec2::splat(10.0)));
        let stroke = Stroke::new(width, colour);
        if self.camera.is_hex() {
            let corners = hexagon().map(|corner| rect.center() + corner * (rect.width() - width));
            self.painter.add(Shape::closed_line(corners.into(), stroke));
        } else {
            self.painter.rect_stroke(rect, 2.0, stroke, StrokeKind::Inside);
        }
    }

    /// A dashed line along each edge that is joined, in one colour for each pair.
    pub fn joined_edges(&self, wrap: Wrap) {
        let (board, screen) = (self.camera.bounds().expand(5.0), self.camera.screen());
        let pairs = [
            (Wrap::LeftRight, [board.left_top(), board.right_top()], board.height() * Vec2::Y, 1),
            (Wrap::TopBottom, [board.left_top(), board.left_bottom()], board.width() * Vec2::X, 5),
        ];
        for (pair, starts, length, colour) in pairs {
            for start in starts.into_iter().filter(|_| wrap == pair || wrap == Wrap::Both) {
                // Only what is on screen, or a huge board would have millions of dashes.
                let ends = [start, start + length].map(|end| screen.expand(9.0).clamp(end));
                let stroke = Stroke::new(3.0, self.palette.number(colour));
                self.painter.extend(Shape::dashed_line(&ends, stroke, 9.0, 6.0));
            }
        }
    }

    /// All tiles and pictures go in one mesh, which is far cheaper than a shape for each.
    fn cells(&self, corner: Pos, cells: &Grid<Option<Face>>) {
        let (mut mesh, mut labels) = (Mesh::default(), Vec::new());
        let pixels_per_point = self.painter.pixels_per_point();
        for (place, face) in cells.indexed_iter() {
            let Some(Face { cell, number }) = *face else { continue };
            let pos = corner.offset(place.row, place.col);
            let mut rect = self.camera.cell_rect(pos).round_to_pixels(pixels_per_point);
            rect.max -= Vec2::splat((self.camera.side() / 24.0).round());
            if let Some(label) = self.cell(&mut mesh, rect, pos, cell).or(number.map(Label::Number))
            {
                labels.push((rect.center(), label));
            }
        }
        self.painter.add(mesh);
        self.labels(&labels);
    }

    fn cell(&self, mesh: &mut Mesh, rect: Rect, pos: Pos, cell: Cell) -> Option<Label> {
        let palette = &self.palette;
        let odds = self.odds.filter(|_| matches!(cell, Cell::Covered | Cell::Questioned));
        let chance = odds.and_then(|odds| odds.mine_probability(pos));
        let cell =
            if (cell, self.status) == (Cell::Mine, Status::Won) { Cell::Flagged } else { cell };
        let fill = chance.map_or(palette.background(cell), |it| palette.risk(it));
        let mut sketch = Sketch { mesh, rect };
        if self.camera.is_hex() {
            sketch.polygon(&hexagon(), fill);
        } else {
            sketch.mesh.add_colored_rect(rect, fill);
        }
        match cell {
            Cell::Questioned => return Some(Label::Question),
            Cell::Flagged => sketch.flag(palette),
            Cell::Mine | Cell::Exploded => sketch.bomb(palette),
            Cell::WrongFlag => {
                sketch.flag(palette);
                sketch.line(vec2(-0.36, -0.36), vec2(0.36, 0.36), palette.ink);
                sketch.line(vec2(-0.36, 0.36), vec2(0.36, -0.36), palette.ink);
            }
            _ => {}
        }
        chance.filter(|_| self.camera.side() >= ROOM_FOR_ODDS).map(percent).map(Label::Percent)
    }

    fn labels(&self, labels: &[(Pos2, Label)]) {
        let lay_out = |label| {
            // Whole sizes only, or zooming would fill the font atlas.
            let size = |share: f32| (self.camera.side() * share).round().max(1.0);
            let (text, font, colour) = match label {
                Label::Number(number) => {
                    let colour = match number {
                        ..0 => self.palette.flag,
                        0 => self.palette.ink.gamma_multiply(0.35),
                        _ => self.palette.number(number.unsigned_abs()),
                    };
                    (number.to_string(), FontId::monospace(size(0.66)), colour)
                }
                Label::Question => ("?".into(), FontId::monospace(size(0.66)), self.palette.ink),
                Label::Percent(percent) => {
                    (format!("{percent}%"), FontId::proportional(size(0.37)), self.palette.ink)
                }
            };
            self.painter.layout_no_wrap(text, font, colour)
        };
        let mut laid_out = HashMap::new();
        let shapes = labels.iter().map(|&(centre, label)| {
            let text = laid_out.entry(label).or_insert_with(|| lay_out(label));
            let corner = centre - text.mesh_bounds.center().to_vec2();
            Shape::galley(corner, text.clone(), self.palette.ink)
        });
        self.painter.extend(shapes.collect::<Vec<_>>());
    }
}

/// The corners of a hexagon of width 1, with a tip at the top.
fn hexagon() -> [Vec2; 6] {
    let (side, tip) = (0.5 / 3_f32.sqrt(), 1.0 / 3_f32.sqrt());
    [(0.0, -tip), (0.5, -side), (0.5, side), (0.0, tip), (-0.5, side), (-0.5, -side)]
        .map(Vec2::from)
}

/// Draws in a tile. Points are measured from its centre, in sides of the tile.
struct Sketch<'a> {
    mesh: &'a mut Mesh,
    rect: Rect,
}

impl Sketch<'_> {
    fn flag(&mut self, palette: &Palette) {
        self.polygon(&[vec2(-0.14, -0.32), vec2(0.3, -0.13), vec2(-0.14, 0.06)], palette.flag);
        self.line(vec2(-0.16, -0.32), vec2(-0.16, 0.28), palette.ink);
        self.line(vec2(-0.3, 0.28), vec2(0.08, 0.28), palette.ink);
    }

    fn bomb(&mut self, palette: &Palette) {
        self.line(vec2(0.0, 0.0), vec2(0.26, -0.26), palette.ink);
        self.disc::<16>(vec2(-0.05, 0.07), 0.3, palette.ink);
        self.disc::<16>(vec2(-0.05, 0.07), 0.26, Color32::from_gray(20));
        self.disc::<6>(vec2(-0.14, -0.02), 0.06, Color32::WHITE);
        self.disc::<4>(vec2(0.29, -0.29), 0.12, Color32::from_rgb(255, 160, 0));
    }

    fn disc<const CORNERS: usize>(&mut self, centre: Vec2, radius: f32, colour: Color32) {
        let corner = |index| centre + radius * Vec2::angled(TAU * index as f32 / CORNERS as f32);
        self.polygon(&std::array::from_fn::<_, CORNERS, _>(corner), colour);
    }

    fn line(&mut self, from: Vec2, to: Vec2, colour: Color32) {
        let across = (to - from).normalized().rot90() * 0.04;
        self.polygon(&[from + across, to + across, to - across, from - across], colour);
    }

    /// The corners must be convex.
    fn polygon(&mut self, corners: &[Vec2], colour: Color32) {
        let first = self.mesh.vertices.len() as u32;
        for &corner in corners {
            self.mesh.colored_vertex(self.rect.center() + corner * self.rect.width(), colour);
        }
        for index in first + 2..first + corners.len() as u32 {
            self.mesh.add_triangle(first, index - 1, index);
        }
    }
}
