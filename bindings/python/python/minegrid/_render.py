"""A board as an array of pixels."""

import numpy as np
from numpy.typing import NDArray

from .records import Cell

# For each code from -7 up: five rows of three dots as octal digits, the ink, and the ground.
_COVERED, _OPEN, _BLACK = 0x9DB2CC, 0xECEFF3, 0x1F2328
LOOKS = [
    ("00000", 0, 0xFFFFFF),
    ("55255", 0xC81E1E, _COVERED),
    ("02720", _BLACK, _OPEN),
    ("02720", _BLACK, 0xE5484D),
    ("71202", _BLACK, _COVERED),
    ("67644", 0xC81E1E, _COVERED),
    ("00000", 0, _COVERED),
    ("00000", 0, _OPEN),
    ("26227", 0x1A56DB, _OPEN),
    ("71747", 0x15803D, _OPEN),
    ("71717", 0xC81E1E, _OPEN),
    ("55711", 0x6B21A8, _OPEN),
    ("74717", 0x92400E, _OPEN),
    ("74757", 0x0E7490, _OPEN),
    ("71111", _BLACK, _OPEN),
    ("75757", 0x6B7280, _OPEN),
]
SIDE = 16


def _tile(glyph: str, ink: int, ground: int) -> NDArray[np.uint8]:
    dots = np.array([[int(row) >> bit & 1 for bit in (2, 1, 0)] for row in glyph])
    colours = np.full((SIDE, SIDE), 0xFFFFFF)
    colours[:-1, :-1] = ground
    colours[3:13, 5:11] = np.where(dots.repeat(2, 0).repeat(2, 1), ink, ground)
    return np.asarray(colours[..., None] >> np.array([16, 8, 0]) & 255, np.uint8)


_TILES = np.stack([_tile(*look) for look in LOOKS])


def picture(cells: NDArray[np.int8], is_hex: bool) -> NDArray[np.uint8]:
    """RGB, at 16 pixels a cell. The odd rows of a hex board lie half a cell to the right."""
    rows = len(cells)
    image: NDArray[np.uint8] = _TILES[cells - Cell.HOLE].swapaxes(1, 2).reshape(rows, SIDE, -1, 3)
    if is_hex:
        image = np.pad(image, [(0, 0), (0, 0), (0, SIDE // 2), (0, 0)], constant_values=255)
        image[1::2] = np.roll(image[1::2], SIDE // 2, axis=2)
    return image.reshape(rows * SIDE, -1, 3)
