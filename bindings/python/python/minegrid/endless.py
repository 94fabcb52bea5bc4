"""A board with no edge."""

import secrets
from collections.abc import Callable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Col, FileData, Row, as_bytes
from .boards import Snapshot
from .records import Change, Outcome


class Endless:
    """A game that goes on in every direction, and after a mine is hit. (0, 0) is a blank.

    Each cell's `probability` of a mine is 0.12 at least, since below that an opening may never
    end. Rows and columns run from -2**61 to 2**61 - 1.
    """

    def __init__(self, *, probability: float, seed: int | None = None) -> None:
        self._world = _native.World(secrets.randbits(64) if seed is None else seed, probability)

    @classmethod
    def _wrap(cls, world: _native.World) -> "Endless":
        endless = cls.__new__(cls)
        endless._world = world
        return endless

    @classmethod
    def from_bytes(cls, file: FileData) -> "Endless":
        """Loads a board that was saved in any language."""
        return cls._wrap(_native.World.from_bytes(as_bytes(file)))

    def to_bytes(self) -> bytes:
        """The seed, and all that was opened or flagged."""
        return self._world.to_bytes()

    def copy(self) -> "Endless":
        """An independent copy."""
        return self._wrap(self._world.copy())

    def __reduce__(self) -> tuple[Callable[[bytes], "Endless"], tuple[bytes]]:
        return self.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.open_count} open, {self.mines_hit} hit>"

    @property
    def seed(self) -> int:
        """The seed, whether given or drawn."""
        return self._world.seed()

    @property
    def probability(self) -> float:
        """Each cell's chance of a mine."""
        return self._world.probability()

    @property
    def open_count(self) -> int:
        """How many safe cells are open."""
        return self._world.open_count()

    @property
    def flag_count(self) -> int:
        """How many cells have a flag."""
        return self._world.flag_count()

    @property
    def mines_hit(self) -> int:
        """How many mines have exploded."""
        return self._world.mines_hit()

    def reveal(self, row: Row, col: Col = None) -> Outcome:
        """Opens a cell, and floods from a blank."""
        return self._world.reveal(row, col)

    def chord(self, row: Row, col: Col = None) -> Outcome:
        """Opens around a number that has all its flags."""
        return self._world.chord(row, col)

    def toggle_flag(self, row: Row, col: Col = None) -> Outcome:
        """Sets a flag, or takes it off."""
        return self._world.toggle_flag(row, col)

    def set_flag(self, row: Row, col: Col = None, on: bool = True) -> Outcome:
        """Makes sure that a covered cell has a flag, or has none."""
        return self._world.set_flag(row, col, on)

    def changes(self) -> list[Change]:
        """The cells that the last move changed, each as `(row, col, cell)`."""
        return self._world.changes()

    def cell(self, row: Row, col: Col = None) -> int:
        """0 to 8 for an open cell, and otherwise a `Cell`."""
        return self._world.cell(row, col)

    def is_mine(self, row: Row, col: Col = None) -> bool:
        """Whether a cell holds a mine, covered or not."""
        return self._world.is_mine(row, col)

    def cells(
        self, row: SupportsIndex, col: SupportsIndex, rows: int, cols: int
    ) -> NDArray[np.int8]:
        """The cells of the rectangle whose top left corner is `row` and `col`."""
        cells = self._world.cells((row, col, rows, cols))
        return np.ndarray((rows, cols), np.int8, cells)

    def snapshot(self, row: SupportsIndex, col: SupportsIndex, rows: int, cols: int) -> Snapshot:
        """That rectangle for the solver, whose answers then count from its corner.

        A number on the rim is a hole there, since some of its neighbours lie outside.
        """
        return Snapshot._wrap(self._world.snapshot((row, col, rows, cols)))
