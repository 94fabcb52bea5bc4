//! A board as a picture: a coloured tile and a mark for each cell.

use std::io::{self, Write};

use minegrid::{Cell, Pos, Shape, Wrap};

use crate::support::topology::{is_hex, remark};

/// The side of a cell in pixels, with the gap to the next.
const PITCH: i64 = 24;
/// Rows of hexagons lie closer, and their tips reach into the next.
const HEX_ROW: i64 = 21;
const HEX_TIP: i64 = 7;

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
            Cell::Questioned => (COVERED, Mark::Label("?".into(), NUMBERS[6])),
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
    shape: &Shape,
    tile: impl Fn(Pos) -> Option<Tile>,
    output: &mut impl Write,
) -> io::Result<()> {
    let (size, topology) = (shape.size(), shape.topology());
    let (is_hex, remark) = (is_hex(topology), remark(topology));
    let (indent, row_pitch, tip) =
        if is_hex { (PITCH / 2, HEX_ROW, HEX_TIP) } else { (0, PITCH, 0) };
    let margin = if topology.wrap() == Wrap::None { 0 } else { 5 };
    let width = size.cols as i64 * PITCH + indent + 2 * margin + 1;
    let height = size.rows as i64 * row_pitch + tip + 2 * margin + 1;
    writeln!(
        output,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-weight="bold" text-anchor="middle">
<title>A {size} Minesweeper board{remark}</title>
<defs>
<g id="mine" fill="#1f2328" stroke="#1f2328" stroke-width="1.5"><circle r="5"/><path d="M-8 0H8M0-8V8M-5.6-5.6L5.6 5.6M-5.6 5.6L5.6-5.6"/></g>
<g id="flag"><path d="M2-8L-7-3.5L2 1Z" fill="#d12f2f"/><path d="M2-8V7M-4 7H7" fill="none" stroke="#1f2328" stroke-width="1.5"/></g>
</defs>"##
    )?;
    for (pos, Tile { fill, mark }) in size.positions().filter_map(|pos| Some((pos, tile(pos)?))) {
        let (x, y) =
            (margin + pos.col * PITCH + pos.row % 2 * indent, margin + pos.row * row_pitch);
        let outline = if is_hex {
            let (top, side) = (y + tip, row_pitch - tip);
            format!(
                r#"path d="M{x}.5 {top}.5l{indent}-{tip}l{indent} {tip}v{side}l-{indent} {tip}l-{indent}-{tip}z""#
            )
        } else {
            format!(r#"rect x="{x}.5" y="{y}.5" width="{PITCH}" height="{PITCH}""#)
        };
        write!(output, r##"<{outline} fill="#{fill:06x}" stroke="#8c98a4"/>"##)?;
        let (x, y) = (x + PITCH / 2, y + (row_pitch + tip) / 2);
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
    // Joined edges are dashed, in one colour for each pair.
    let (right, bottom) = (width - 2, height - 2);
    for (pair, path, colour) in [
        (Wrap::LeftRight, format!("M2 0V{height}M{right} 0V{height}"), NUMBERS[0]),
        (Wrap::TopBottom, format!("M0 2H{width}M0 {bottom}H{width}"), NUMBERS[4]),
    ] {
        if [pair, Wrap::Both].contains(&topology.wrap()) {
            let dashed = r#"stroke-width="2" stroke-dasharray="6 4""#;
            writeln!(output, r##"<path d="{path}" stroke="#{colour:06x}" {dashed}/>"##)?;
        }
    }
    writeln!(output, "</svg>")
}
