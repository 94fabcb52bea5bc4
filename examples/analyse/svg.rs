//! A board as a picture: a coloured square and a mark for each cell.

use std::io::{self, Write};

use minegrid::{Cell, Pos, Size};

/// The side of a cell in pixels, with the gap to the next.
const PITCH: i64 = 24;

/// A colour, as `0xRRGGBB`.
pub type Colour = u32;

const OPEN: Colour = 0xf1f3f5;
const COVERED: Colour = 0xadb8c4;
const ALARM: Colour = 0xf28b82;
/// The customary colours of 1 to 8.
const NUMBERS: [Colour; 8] =
    [0x1a56db, 0x1b7f37, 0xd12f2f, 0x2b2582, 0x85202a, 0x0f7c86, 0x1f2328, 0x6a737d];

/// How one cell looks.
pub struct Tile {
    pub fill: Colour,
    pub mark: Mark,
}

pub enum Mark {
    Nothing,
    Mine,
    Flag,
    /// Up to three characters, none of them markup, and their colour.
    Label(String, Colour),
}

impl Tile {
    pub fn of(cell: Cell) -> Self {
        let (fill, mark) = match cell {
            Cell::Open(number @ 1..=8) => {
                (OPEN, Mark::Label(number.to_string(), NUMBERS[usize::from(number) - 1]))
            }
            Cell::Open(_) => (OPEN, Mark::Nothing),
            Cell::Flagged => (COVERED, Mark::Flag),
            Cell::WrongFlag => (ALARM, Mark::Flag),
            Cell::Mine => (COVERED, Mark::Mine),
            Cell::Exploded => (ALARM, Mark::Mine),
            _ => (COVERED, Mark::Nothing),
        };
        Self { fill, mark }
    }
}

/// Draws the `tile` of each position. A hole has none, and stays transparent.
pub fn draw(
    size: Size,
    tile: impl Fn(Pos) -> Option<Tile>,
    output: &mut impl Write,
) -> io::Result<()> {
    let (width, height) = (size.cols as i64 * PITCH + 1, size.rows as i64 * PITCH + 1);
    writeln!(
        output,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-weight="bold" text-anchor="middle">
<title>A {size} Minesweeper board</title>
<defs>
<g id="mine" fill="#1f2328" stroke="#1f2328" stroke-width="1.5"><circle r="5"/><path d="M-8 0H8M0-8V8M-5.6-5.6L5.6 5.6M-5.6 5.6L5.6-5.6"/></g>
<g id="flag"><path d="M2-8L-7-3.5L2 1Z" fill="#d12f2f"/><path d="M2-8V7M-4 7H7" fill="none" stroke="#1f2328" stroke-width="1.5"/></g>
</defs>"##
    )?;
    for (pos, Tile { fill, mark }) in size.positions().filter_map(|pos| Some((pos, tile(pos)?))) {
        let (x, y) = (pos.col * PITCH, pos.row * PITCH);
        write!(
            output,
            r##"<rect x="{x}.5" y="{y}.5" width="{PITCH}" height="{PITCH}" fill="#{fill:06x}" stroke="#8c98a4"/>"##
        )?;
        let (x, y) = (x + PITCH / 2, y + PITCH / 2);
        match mark {
            Mark::Nothing => writeln!(output)?,
            Mark::Mine => writeln!(output, r##"<use href="#mine" x="{x}.5" y="{y}.5"/>"##)?,
            Mark::Flag => writeln!(output, r##"<use href="#flag" x="{x}.5" y="{y}.5"/>"##)?,
            Mark::Label(text, colour) => {
                let font_size = if text.chars().count() == 1 { 16 } else { 10 };
                let baseline = y + font_size * 2 / 5;
                writeln!(
                    output,
                    r##"<text x="{x}.5" y="{baseline}" font-size="{font_size}" fill="#{colour:06x}">{text}</text>"##
                )?;
            }
        }
    }
    writeln!(output, "</svg>")
}
