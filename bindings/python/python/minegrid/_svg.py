"""A board as SVG, for a notebook. It has no ids and no styles, which a page's pictures share."""

from html import escape

from ._render import LOOKS
from .records import Cell, Pos

# A larger picture would make a notebook slow.
MOST_ROWS, MOST_COLS = 50, 64
_SIDE, _MARGIN, _LETTER = 22, 24, 7
_NOTE = 'font-size="11" font-weight="normal" fill="#57606a"'
_MINE = '<circle cx="10.5" cy="10.5" r="5"/><path d="M3 10h15v1H3zM10 3h1v15h-1z"/>'
_SIGNS = {
    Cell.FLAGGED: '<path d="M7 4l9 4-7.5 3.3V17H7z"/>',
    Cell.QUESTIONED: '<text x="10.5" y="15.5">?</text>',
    Cell.EXPLODED: _MINE,
    Cell.MINE: _MINE,
    Cell.WRONG_FLAG: '<path d="M5 6l1-1 10 10-1 1zM15 5l1 1L6 16l-1-1z"/>',
    **{number: f'<text x="10.5" y="15.5">{number}</text>' for number in range(1, 9)},
}
_START = '<circle cx="10.5" cy="10.5" r="5" fill="none" stroke="#15803d" stroke-width="2.5"/>'


def _cell(x: int, y: int, code: int, is_start: bool) -> str:
    _, ink, ground = LOOKS[code - Cell.HOLE]
    square = f'<rect x="{x}" y="{y}" width="21" height="21" fill="#{ground:06x}"/>'
    sign = _START if is_start else _SIGNS.get(code)
    if sign is None:
        return square
    return f'{square}<g transform="translate({x} {y})" fill="#{ink:06x}">{sign}</g>'


def draw(cells: list[list[int]], caption: str, *, is_hex: bool, start: Pos | None) -> str:
    """Rows and columns are numbered. The odd rows of a hex board lie half a cell to the right."""
    rows, cols, shift = len(cells), len(cells[0]), _SIDE // 2 if is_hex else 0
    width = _MARGIN + max(cols * _SIDE + shift, len(caption) * _LETTER) + 4
    height = (rows + 2) * _SIDE
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" aria-label="{escape(caption)}"'
        ' font-family="sans-serif" font-size="14" font-weight="bold" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" fill="#fff"/><g {_NOTE}>',
        *(f'<text x="{_MARGIN + col * _SIDE + 10}" y="16">{col}</text>' for col in range(cols)),
        *(f'<text x="12" y="{(row + 1) * _SIDE + 15}">{row}</text>' for row in range(rows)),
        f'<text x="{_MARGIN}" y="{height - 7}" text-anchor="start">{escape(caption)}</text></g>',
    ]
    for row, codes in enumerate(cells):
        left, top = _MARGIN + row % 2 * shift, (row + 1) * _SIDE
        for col, code in enumerate(codes):
            parts.append(_cell(left + col * _SIDE, top, code, (row, col) == start))
    return "".join(parts) + "</svg>"
