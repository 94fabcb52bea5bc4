//! How a cell's chance of a mine is shown.

/// Whole per cent, rounded so that only a certain cell gets 0 or 100.
pub fn percent(risk: f64) -> u8 {
    let rounded = (risk * 100.0).round() as u8;
    if risk == 0.0 || risk == 1.0 { rounded } else { rounded.clamp(1, 99) }
}
