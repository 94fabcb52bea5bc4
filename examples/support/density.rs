//! What `--size` does to a preset's mines.

use minegrid::{Mines, Preset, Size};

/// As many mines as give a board of `size` the density of `preset`, rounded down.
pub fn as_dense_as(preset: Preset, size: Size) -> Mines {
    Mines::Count(size.area().saturating_mul(preset.mine_count()) / preset.size().area())
}
