"""How much work a layout is. A layout is a text or an array, as `Minefield` takes it."""

from . import _native
from ._arguments import Layout
from .records import Measures, Move


def measure(layout: Layout, *, topology: str | None = None) -> Measures:
    """The 3BV of a layout, and its kin."""
    return _native.measure(layout, topology)


def zini_moves(layout: Layout, *, topology: str | None = None) -> list[Move]:
    """The moves that `Measures.zini` counts. They win the game."""
    return _native.zini_moves(layout, topology)
