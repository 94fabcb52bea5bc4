//! The values in `serde.v1`, which release 1.0 wrote with postcard.
//!
//! Postcard names no field and no variant, so any change of a form shows.

use minegrid::format::Format;
use minegrid::{
    Cell, FirstReveal, Grid, MineLayout, Minefield, Mines, Pos, Preset, RevealStrategy, Run, Shape,
    Size, Snapshot, Status,
};

type Boards = (Minefield, MineLayout, [Shape; 2], [Snapshot; 3], Grid<Option<Cell>>);
type Small = (Run, Size, Status, Mines, FirstReveal, RevealStrategy, Preset, Format);

pub fn version_1() -> (Boards, Small) {
    let layout: MineLayout = "*..~\n.*..\n..*.".parse().unwrap();
    let mut game = Minefield::from_layout(layout.clone());
    game.reveal((0, 1)).unwrap();
    game.toggle_flag((0, 0)).unwrap();
    game.toggle_flag((2, 0)).unwrap();
    game.reveal((1, 1)).unwrap();
    let unplaced = Minefield::builder(2, 3).seed(u64::MAX).build().unwrap();
    let mut restarted = unplaced.view().to_snapshot().unwrap();
    restarted.set_protection(FirstReveal::Unprotected).unwrap();
    restarted.set_safe_start(Some(Pos::new(1, 2))).unwrap();

    let end = game.final_view().unwrap();
    let seen = [end.to_snapshot().unwrap(), unplaced.view().to_snapshot().unwrap(), restarted];
    let shapes = [layout.shape().clone(), unplaced.shape().clone()];
    let small = (
        Run { start: Pos::new(-1, 300), len: 2 },
        Size::new(4, 5),
        Status::Lost,
        Mines::Probability(0.125),
        FirstReveal::Opening,
        RevealStrategy::Iterative,
        Preset::Expert,
        Format::TathamMasked,
    );
    ((game.clone(), layout, shapes, seen, end.to_grid().unwrap()), small)
}
