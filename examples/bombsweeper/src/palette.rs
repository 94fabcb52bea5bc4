//! The board's colours, in the light and the dark theme.

use eframe::egui::{Color32, Visuals};
use minegrid::Cell;

#[derive(Clone, Copy, PartialEq)]
pub struct Palette {
    pub covered: Color32,
    pub open: Color32,
    pub ink: Color32,
    pub flag: Color32,
    pub hint: Color32,
    pub good: Color32,
    pub bad: Color32,
    /// For 1 to 8. They only help: the digit itself is always drawn.
    numbers: [Color32; 8],
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

impl Palette {
    pub fn of(visuals: &Visuals) -> Self {
        if visuals.dark_mode {
            Self {
                covered: rgb(0x4d6485),
                open: rgb(0x30353f),
                ink: rgb(0xf2f4f8),
                flag: rgb(0xff8070),
                hint: rgb(0xffd24d),
                good: rgb(0x1f7a45),
                bad: rgb(0xb8322c),
                numbers: [
                    0x7db8ff, 0x7fd98a, 0xff8f85, 0xc9a6ff, 0xffc266, 0x66dde0, 0xf2f4f8, 0xb4bac4,
                ]
                .map(rgb),
            }
        } else {
            Self {
                covered: rgb(0x9db7dc),
                open: rgb(0xe9e7e1),
                ink: rgb(0x1b1e24),
                flag: rgb(0xd11f1f),
                hint: rgb(0xb85c00),
                good: rgb(0x8fdca5),
                bad: rgb(0xff8a80),
                numbers: [
                    0x1450c8, 0x17702a, 0xc41e1e, 0x4b1f94, 0x8a4500, 0x006b70, 0x1b1e24, 0x5a606b,
                ]
                .map(rgb),
            }
        }
    }

    pub fn number(&self, number: u8) -> Color32 {
        self.numbers[usize::from(number.clamp(1, 8)) - 1]
    }

    pub fn background(&self, cell: Cell) -> Color32 {
        match cell {
            Cell::Open(_) | Cell::Mine => self.open,
            Cell::Exploded => self.bad,
            _ => self.covered,
        }
    }

    /// One colour for a cell that is too small to draw.
    pub fn dot(&self, cell: Cell) -> Color32 {
        match cell {
            Cell::Open(number @ 1..) => self.open.lerp_to_gamma(self.number(number), 0.4),
            Cell::Flagged | Cell::WrongFlag => self.flag,
            Cell::Mine => self.ink,
            other => self.background(other),
        }
    }

    /// The background of a covered cell with this chance of a mine.
    pub fn risk(&self, chance: f64) -> Color32 {
        if chance == 0.0 { self.good } else { self.covered.lerp_to_gamma(self.bad, chance as f32) }
    }
}
