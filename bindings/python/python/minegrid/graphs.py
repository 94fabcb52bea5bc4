"""Boards of any shape, and the classic game on them."""

from collections.abc import Callable, Iterable
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import FileData, as_bytes, instance, numbered_booleans
from .errors import ArgumentError
from .records import FirstReveal, Outcome, Status

_Pairs = Iterable[Iterable[SupportsIndex]]


class Graph:
    """Cells that are numbered from 0, and links between them that go both ways.

    It has at most 2**24 cells and 2**27 links, and a cell has at most 255 neighbours.
    """

    _graph: _native.Graph

    def __init__(self) -> None:
        raise TypeError("a Graph comes from from_links, cuboid, from_steps or triangles")

    @classmethod
    def _wrap(cls, native: _native.Graph) -> "Graph":
        graph = cls.__new__(cls)
        graph._graph = native
        return graph

    @classmethod
    def from_links(cls, cell_count: int, links: _Pairs) -> "Graph":
        """Each link is a pair of cells. One that is given twice counts once."""
        return cls._wrap(_native.Graph.from_links(cell_count, links))

    @classmethod
    def cuboid(cls, sides: Iterable[SupportsIndex]) -> "Graph":
        """A box of any dimension, in which all cells that touch are neighbours.

        The last coordinate runs fastest, so `game.cells().reshape(sides)` has the box's shape.
        """
        return cls._wrap(_native.Graph.cuboid(sides))

    @classmethod
    def from_steps(
        cls,
        rows: int,
        cols: int,
        steps: _Pairs,
        wrap: Literal["none", "left-right", "top-bottom", "torus"] = "none",
    ) -> "Graph":
        """A rectangle, row by row, in which each step and its reverse lead to a neighbour.

        A step is so many rows and columns.
        """
        return cls._wrap(_native.Graph.from_steps(rows, cols, steps, wrap))

    @classmethod
    def triangles(cls, rows: int, cols: int) -> "Graph":
        """Rows of triangles, of which the first points up. Those that share a corner are linked."""
        return cls._wrap(_native.Graph.triangles(rows, cols))

    @property
    def cell_count(self) -> int:
        """How many cells there are."""
        return self._graph.cell_count()

    def neighbours(self, cell: SupportsIndex) -> list[int]:
        """The cells that are linked to one, in ascending order."""
        return self._graph.neighbours(cell)

    def __eq__(self, other: object) -> bool:
        return self._graph == other._graph if isinstance(other, Graph) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._graph)

    def __reduce__(self) -> tuple[Callable[..., object], tuple["GraphGame", str]]:
        # A saved game holds its graph, in a small form that every later release can load.
        return getattr, (GraphGame(self, mines=0, seed=0), "graph")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.cell_count} cells>"


class GraphGame:
    """The classic game on a `Graph`, with one life. `Solver.odds` gives its risks.

    The keywords are as those of `Minefield`. A `layout` has a boolean for each cell, which is true
    for a mine, and goes with no other keyword.
    """

    def __init__(
        self,
        graph: Graph,
        *,
        layout: ArrayLike | None = None,
        mines: int | None = None,
        total: int | None = None,
        probability: float | None = None,
        first_reveal: FirstReveal | None = None,
        no_guess: bool | None = None,
        seed: int | None = None,
    ) -> None:
        native = instance("graph", graph, Graph)._graph
        options: dict[str, object] = {"mines": mines, "total": total, "probability": probability}
        options |= {"first_reveal": first_reveal, "no_guess": no_guess, "seed": seed}
        if layout is None:
            self._game = _native.GraphGame(native, options)
            return
        for name, value in options.items():
            if value is not None:
                raise ArgumentError(f"give a layout or {name}, not both")
        given = numbered_booleans("layout", layout, graph.cell_count)
        self._game = _native.GraphGame.from_mines(native, given)

    @classmethod
    def _wrap(cls, native: _native.GraphGame) -> "GraphGame":
        game = cls.__new__(cls)
        game._game = native
        return game

    @classmethod
    def from_bytes(cls, file: FileData) -> "GraphGame":
        """Loads a game that was saved in any language."""
        return cls._wrap(_native.GraphGame.from_bytes(as_bytes(file)))

    def to_bytes(self) -> bytes:
        """The whole game, with its graph, its mines and its history."""
        return self._game.to_bytes()

    def copy(self) -> "GraphGame":
        """An independent copy."""
        return self._wrap(self._game.copy())

    def __reduce__(self) -> tuple[Callable[[bytes], "GraphGame"], tuple[bytes]]:
        return self.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.graph.cell_count} cells, {self.status}>"

    @property
    def graph(self) -> Graph:
        """The board."""
        return Graph._wrap(self._game.graph())

    @property
    def status(self) -> Status:
        """`playing`, `won` or `lost`."""
        return self._game.status()

    @property
    def open_count(self) -> int:
        """How many safe cells are open."""
        return self._game.open_count()

    @property
    def mines_left(self) -> int | None:
        """The total less the flags and the mines that were hit, if the player knows the total."""
        return self._game.mines_left()

    @property
    def seed(self) -> int | None:
        """None for a game from a layout."""
        return self._game.seed()

    def cell(self, cell: SupportsIndex) -> int:
        """One of `cells`."""
        return self._game.cell(cell)

    def cells(self) -> NDArray[np.int16]:
        """0 to 255 for an open cell, and otherwise a `Cell`. It never shows a hidden mine."""
        return np.frombuffer(self._game.cells(), np.int16)

    def mine_array(self) -> NDArray[np.bool_] | None:
        """True for each mine, once they are placed."""
        mines = self._game.mine_array()
        return None if mines is None else np.frombuffer(mines, np.bool_)

    def reveal(self, cell: SupportsIndex) -> Outcome:
        """Opens a cell, and floods from a blank."""
        return self._game.reveal(cell)

    def chord(self, cell: SupportsIndex) -> Outcome:
        """Opens around a number that has all its flags."""
        return self._game.chord(cell)

    def toggle_flag(self, cell: SupportsIndex) -> Outcome:
        """Sets a flag, or takes it off."""
        return self._game.toggle_flag(cell)

    def changes(self) -> list[tuple[int, int]]:
        """Each cell that the last move or undo changed, with what it shows now."""
        return self._game.changes()

    def undo(self) -> bool:
        """Takes back a move, and says whether there was one."""
        return self._game.undo()

    def restart(self) -> None:
        """Covers the same board again."""
        self._game.restart()
