"""The solver."""

import json
import secrets
from collections.abc import Sequence
from typing import Any, SupportsIndex, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._bridge import coordinate, encode
from .boards import Minefield, View
from .records import Difficulty, Hint, Pos, Suggestion, Verdict, to_hint, to_verdict


def _board(view: View) -> _native.Board:
    if not isinstance(view, View):
        raise TypeError(f"expected a Minefield or a Snapshot, not {type(view).__name__}")
    return view._board


class Solver:
    """Answers questions from what the player sees. Keep one for a game, and one for each thread.

    `budget` bounds the steps of each call.
    """

    def __init__(self, budget: int | None = None) -> None:
        self._budget = budget
        self._adviser = _native.Adviser(encode([budget]))

    def __reduce__(self) -> tuple[type["Solver"], tuple[int | None]]:
        return type(self), (self._budget,)

    def _call(self, view: View, name: str, *arguments: object) -> Any:
        return json.loads(self._adviser.call(_board(view), name, encode(arguments)))

    def probabilities(
        self,
        view: View,
        *,
        flags_are_right: bool = False,
        mines: Sequence[Pos] = (),
        safe: Sequence[Pos] = (),
        shows: Sequence[tuple[int, int, int]] = (),
    ) -> NDArray[np.float64]:
        """Each cell's exact chance of a mine, if all that the keywords assume holds."""
        board, assumed = _board(view), encode([flags_are_right, mines, safe, shows])
        return np.frombuffer(self._adviser.probabilities(board, assumed)).reshape(board.shape())

    def best_move(self, view: View) -> Suggestion | None:
        """A safe cell, or else the best guess. None once the game is over."""
        best = self._call(view, "best_move")
        return Suggestion(**best) if best else None

    def rank(self, view: View, count: int) -> list[Suggestion]:
        """Up to `count` moves, the best first."""
        return [Suggestion(**it) for it in self._call(view, "rank", count)]

    def hint(self, view: View) -> Hint | None:
        """A certain cell that is easy to see, if there is one."""
        return to_hint(self._call(view, "hint"))

    def explain(self, view: View, row: SupportsIndex, col: SupportsIndex) -> Hint | None:
        """Why a cell is certain, if it is."""
        return to_hint(self._call(view, "explain", coordinate(row), coordinate(col)))

    def sample(self, view: View, seed: int | None = None) -> str:
        """A layout that fits the position, drawn uniformly."""
        digits = str(secrets.randbits(64) if seed is None else seed)
        return cast(str, self._call(view, "sample", digits))

    def rate(self, game: Minefield, row: SupportsIndex, col: SupportsIndex) -> Difficulty | None:
        """The level of a game's board from a start, or None if it needs a guess."""
        return cast(Difficulty | None, self._call(game, "rate", coordinate(row), coordinate(col)))

    def review(self, game: Minefield) -> list[Verdict]:
        """Judges each reveal and chord of a game's history."""
        return [to_verdict(it) for it in self._call(game, "review")]
