//! A copy of the part of the board that is on screen.
//!
//! Its cost depends on the window and never on the board. It is taken again only
//! when something changed, and can still be drawn while the worker has the game.

use eframe::egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use minegrid::{Cell, Grid, Pos, Size, View};

use crate::camera::Camera;
use crate::palette::Palette;

/// The most pixels in an overview, in all and along a side.
const MOST_PIXELS: u64 = 40_000;
const LONGEST_SIDE: usize = 2048;
/// A pixel that stands for a larger block is judged by a square of this side.
const SAMPLE: usize = 4;

/// Everything that decides what a scene holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Framing {
    pub corner: Pos,
    /// In blocks of `step` by `step` cells.
    pub size: Size,
    pub step: usize,
    is_legible: bool,
    palette: Palette,
    revision: u64,
    counts_down: bool,
}

impl Framing {
    pub fn new(camera: &Camera, palette: Palette, revision: u64, counts_down: bool) -> Self {
        let [first, last] = camera.visible();
        let blocks = |step: i64| {
            let count = |first: i64, last: i64| (last / step - first / step + 1) as usize;
            Size::new(count(first.row, last.row), count(first.col, last.col))
        };
        let is_too_large =
            |size: Size| size.area() > MOST_PIXELS || size.rows.max(size.cols) > LONGEST_SIDE;
        let mut step = 1;
        while !camera.is_legible() && is_too_large(blocks(step)) {
            step += 1 + step / 4;
        }
        Self {
            // Blocks keep their place on the board, so that panning does not shimmer.
            corner: Pos::new(first.row / step * step, first.col / step * step),
            size: blocks(step),
            step: step as usize,
            is_legible: camera.is_legible(),
            palette,
            revision,
            counts_down,
        }
    }

    /// The top left cell of a block.
    pub fn cell_of(&self, block: Pos) -> Pos {
        self.corner.offset(block.row * self.step as i64, block.col * self.step as i64)
    }
}

/// What one cell shows.
#[derive(Clone, Copy)]
pub struct Face {
    pub cell: Cell,
    /// Its number, which may have counted down. A blank has none.
    pub number: Option<i8>,
}

pub enum Content {
    Cells(Grid<Option<Face>>),
    Overview(TextureHandle),
}

pub struct Scene {
    pub framing: Framing,
    pub content: Content,
}

impl Scene {
    /// `None` if memory runs out.
    pub fn take(ctx: &Context, view: View<'_>, framing: Framing) -> Option<Self> {
        let content = if framing.is_legible {
            let Size { rows, cols } = framing.size;
            Content::Cells(Grid::from_fn(rows, cols, |place| face(view, &framing, place)).ok()?)
        } else {
            let pixels = framing.size.positions().map(|block| pixel(view, &framing, block));
            let image = ColorImage::new([framing.size.cols, framing.size.rows], pixels.collect());
            Content::Overview(ctx.load_texture("overview", image, TextureOptions::NEAREST))
        };
        Some(Self { framing, content })
    }
}

fn face(view: View<'_>, framing: &Framing, place: Pos) -> Option<Face> {
    let pos = framing.cell_of(place);
    let cell = view.cell(pos)?;
    let number = match cell {
        Cell::Open(1..) if framing.counts_down => view.countdown(pos),
        Cell::Open(number @ 1..) => Some(number as i8),
        _ => None,
    };
    Some(Face { cell, number })
}

fn pixel(view: View<'_>, framing: &Framing, block: Pos) -> Color32 {
    let (pos, palette) = (framing.cell_of(block), &framing.palette);
    if framing.step == 1 {
        return view.cell(pos).map_or(Color32::TRANSPARENT, |cell| palette.dot(cell));
    }
    if !view.shape().contains(pos) {
        return Color32::TRANSPARENT;
    }
    let side = |index: i64, count: usize| framing.step.min(SAMPLE).min(count - index as usize);
    let sample = Size::new(side(pos.row, view.size().rows), side(pos.col, view.size().cols));
    let share = view.count_revealed(pos, sample) as f32 / sample.area() as f32;
    palette.covered.lerp_to_gamma(palette.open, share)
}
