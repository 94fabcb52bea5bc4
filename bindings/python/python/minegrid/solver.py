"""The solver."""

import secrets
from collections.abc import Sequence
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import codes, instance
from .boards import Minefield, View, native_board
from .errors import ArgumentError
from .records import Difficulty, Hint, Pos, Review, Step, Suggestion


class Solver:
    """Answers questions from what the player sees. Keep one for a game, and one for each thread.

    `budget` bounds the steps of each call.
    """

    def __init__(self, budget: int | None = None) -> None:
        self._budget = budget
        self._adviser = _native.Adviser(budget)

    def __reduce__(self) -> tuple[type["Solver"], tuple[int | None]]:
        return type(self), (self._budget,)

    def probabilities(
        self,
        view: View | ArrayLike,
        *,
        flags_are_right: bool = False,
        mines: Sequence[Pos] = (),
        safe: Sequence[Pos] = (),
        shows: Sequence[tuple[int, int, int]] = (),
        total: int | None = None,
        probability: float | None = None,
        topology: str | None = None,
        lives: int | None = None,
    ) -> NDArray[np.float64]:
        """Each cell's exact chance of a mine, if all that the first four keywords assume holds.

        `view` may also be an array of cells or a batch of them, such as a vector environment's
        observations, and the result has its shape. An array needs the `total` of mines or each
        cell's `probability`, and takes `topology` and `lives` as `Snapshot.from_cells` does.
        """
        assumed = {"flags_are_right": flags_are_right, "mines": mines, "safe": safe, "shows": shows}
        known = {"total": total, "probability": probability, "topology": topology, "lives": lives}
        if isinstance(view, View):
            for name, value in known.items():
                if value is not None:
                    raise ArgumentError(f"{name}: this is for arrays, and a view knows its own")
            risks = self._adviser.probabilities(view._board, assumed)
            return np.ndarray(_native.view.size(view._board), np.float64, risks)
        if isinstance(view, str) or not hasattr(view, "__len__"):
            kind = type(view).__name__
            raise TypeError(f"view must be a Minefield, a Snapshot or an array, not {kind}")
        cells = codes("view", view, is_batch=True)
        risks = self._adviser.batch_probabilities(cells.shape[-2:], cells.tobytes(), known, assumed)
        return np.ndarray(cells.shape, np.float64, risks)

    def safe_cells(
        self,
        view: View,
        *,
        flags_are_right: bool = False,
        mines: Sequence[Pos] = (),
        safe: Sequence[Pos] = (),
        shows: Sequence[tuple[int, int, int]] = (),
    ) -> list[Pos]:
        """The covered cells that are certainly safe, if all that the keywords assume holds."""
        assumed = {"flags_are_right": flags_are_right, "mines": mines, "safe": safe, "shows": shows}
        return self._adviser.safe_cells(native_board("view", view), assumed)

    def mine_cells(
        self,
        view: View,
        *,
        flags_are_right: bool = False,
        mines: Sequence[Pos] = (),
        safe: Sequence[Pos] = (),
        shows: Sequence[tuple[int, int, int]] = (),
    ) -> list[Pos]:
        """The covered cells that are certainly mines, if all that the keywords assume holds."""
        assumed = {"flags_are_right": flags_are_right, "mines": mines, "safe": safe, "shows": shows}
        return self._adviser.mine_cells(native_board("view", view), assumed)

    def best_move(self, view: View) -> Suggestion | None:
        """A safe cell, or else the best guess. None once the game is over."""
        return self._adviser.best_move(native_board("view", view))

    def rank(self, view: View, count: int) -> list[Suggestion]:
        """Up to `count` moves, the best first."""
        return self._adviser.rank(native_board("view", view), count)

    def hint(self, view: View) -> Hint | None:
        """A certain cell that is easy to see, if there is one."""
        return self._adviser.hint(native_board("view", view))

    def explain(self, view: View, row: SupportsIndex, col: SupportsIndex) -> Hint | None:
        """Why a cell is certain, if it is."""
        return self._adviser.explain(native_board("view", view), row, col)

    def step(self, view: View) -> Step | None:
        """The easiest deduction that the player has yet to make, if there is one."""
        return self._adviser.step(native_board("view", view))

    def sample(self, view: View, seed: int | None = None) -> str:
        """A layout that fits the position, drawn uniformly."""
        seed = secrets.randbits(64) if seed is None else seed
        return self._adviser.sample(native_board("view", view), seed)

    def rate(self, game: Minefield, row: SupportsIndex, col: SupportsIndex) -> Difficulty | None:
        """The level of a game's board from a start, or None if it needs a guess."""
        return self._adviser.rate(instance("game", game, Minefield)._board, row, col)

    def review(self, game: Minefield) -> Review:
        """Judges each reveal and chord of a game's history."""
        return self._adviser.review(instance("game", game, Minefield)._board)
