//! The values of options, as people type them.

use minegrid::{FirstReveal, Mines, Preset, RevealStrategy, Size};

pub fn preset(name: &str) -> Result<Preset, &'static str> {
    let is_named = |preset: &Preset| preset.to_string().eq_ignore_ascii_case(name);
    Preset::ALL.iter().copied().find(is_named).ok_or("expected beginner, intermediate or expert")
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    let side = |text: &str| text.trim().parse().ok();
    let sides = |(rows, cols)| Some(Size::new(side(rows)?, side(cols)?));
    text.split_once(['x', 'X', '×']).and_then(sides).ok_or("expected ROWSxCOLS, such as 16x30")
}

/// A count, or each cell's chance as a percentage.
pub fn mines(text: &str) -> Result<Mines, &'static str> {
    let mines = match text.trim().strip_suffix('%') {
        Some(percent) => (percent.trim().parse::<f64>().ok())
            .filter(|percent| (0.0..=100.0).contains(percent))
            .map(|percent| Mines::Probability(percent / 100.0)),
        None => text.trim().parse().ok().map(Mines::Count),
    };
    mines.ok_or("expected a count such as 40, or a chance from 0% to 100%")
}

pub fn first_reveal(kind: &str) -> Result<FirstReveal, &'static str> {
    match kind.to_ascii_lowercase().as_str() {
        "safe" => Ok(FirstReveal::Safe),
        "opening" => Ok(FirstReveal::Opening),
        "unprotected" => Ok(FirstReveal::Unprotected),
        _ => Err("expected safe, opening or unprotected"),
    }
}

pub fn strategy(name: &str) -> Result<RevealStrategy, &'static str> {
    match name.to_ascii_lowercase().as_str() {
        "one-ring" => Ok(RevealStrategy::OneRing),
        "recursive" => Ok(RevealStrategy::Recursive),
        "iterative" => Ok(RevealStrategy::Iterative),
        _ => Err("expected one-ring, recursive or iterative"),
    }
}
