//! The endless board.

#[path = "../support/mod.rs"]
mod support;

mod against_model;
mod example;
mod model;
mod saves;
mod snapshots;
mod worlds;

use minegrid::{Endless, Pos, Size};

/// The positions of the rectangle of `size` whose top left is `corner`.
fn rectangle(corner: impl Into<Pos>, size: Size) -> impl Iterator<Item = Pos> + Clone {
    let corner = corner.into();
    size.positions().map(move |pos| corner + pos)
}

fn codes(board: &Endless, corner: impl Into<Pos>, size: Size) -> Vec<i8> {
    let mut codes = vec![i8::MAX; size.area() as usize];
    board.read_codes(corner, size, &mut codes).unwrap();
    codes
}

/// Where the mines are. A flag keeps each tile that is asked about, which spares drawing it again.
struct Oracle(Endless);

impl Oracle {
    fn is_mine(&mut self, pos: Pos) -> bool {
        self.0.set_flag(pos, true).is_ok() && self.0.is_mine(pos).unwrap()
    }
}
