"""The solver."""

import secrets
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Col, Layout, Row, Where, codes, instance
from .boards import Minefield, View
from .constraints import Constraints
from .errors import ArgumentError
from .graphs import GraphGame
from .records import Difficulty, Hint, Pos, Review, Step, Suggestion

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Known(TypedDict, total=False):
    """What a player knows beside an array of cells."""

    total: int | None
    probability: float | None
    topology: str | None
    lives: int | None


def _check(view: object, known: Mapping[str, object]) -> None:
    for name, value in known.items():
        if name not in _Known.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is not None and isinstance(view, View):
            raise ArgumentError(f"{name}: this is for arrays, and a view knows its own")
    if not isinstance(view, View) and (isinstance(view, str) or not hasattr(view, "__len__")):
        kind = type(view).__name__
        raise TypeError(f"view must be a Minefield, a Snapshot or an array, not {kind}")


def _seen(view: View | ArrayLike, known: Mapping[str, object]) -> _native.Game | _native.Position:
    """The native side of a view, or the position that an array shows."""
    _check(view, known)
    if isinstance(view, View):
        return view._board
    cells = codes("view", view)
    return _native.Position(cells.shape, cells.tobytes(), known)


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed


class Solver:
    """Answers questions from what the player sees. Keep one for a game, and one for each thread.

    `budget` bounds the steps of each call.

    A `view` is a game, a snapshot or an array of cells. An array needs the `total` of mines or each
    cell's `probability`, and takes `topology` and `lives` as `Snapshot.from_cells` does.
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
        mines: Sequence[Where] = (),
        safe: Sequence[Where] = (),
        shows: Sequence[tuple[int, int, int]] = (),
        **known: "Unpack[_Known]",
    ) -> NDArray[np.float64]:
        """Each cell's exact chance of a mine, if all that the first four keywords assume holds.

        `view` may also be a batch of arrays, such as a vector environment's observations, and the
        result has its shape.
        """
        assumed = {"flags_are_right": flags_are_right, "mines": mines, "safe": safe, "shows": shows}
        _check(view, known)
        if isinstance(view, View):
            risks = self._adviser.probabilities(view._board, assumed)
            return np.ndarray(_native.view.size(view._board), np.float64, risks)
        cells = codes("view", view, is_batch=True)
        risks = self._adviser.batch_probabilities(cells.shape[-2:], cells.tobytes(), known, assumed)
        return np.ndarray(cells.shape, np.float64, risks)

    def odds(self, known: Constraints | GraphGame) -> NDArray[np.float64]:
        """Each numbered cell's exact chance of a mine.

        Of a game it uses the open cells and the total. It ignores flags, and does not know that a
        first reveal is protected.
        """
        return self._odds(known, counts=True)

    def deduce(self, known: Constraints | GraphGame) -> NDArray[np.float64]:
        """The `odds` that follow without counting: 0 or 1, and NaN for every other cell.

        It answers where `odds` runs out of its budget, and is enough to clear a no-guess graph.
        """
        return self._odds(known, counts=False)

    def _odds(self, known: Constraints | GraphGame, *, counts: bool) -> NDArray[np.float64]:
        if isinstance(known, GraphGame):
            return np.frombuffer(self._adviser.graph_odds(known._game, counts))
        instance("known", known, Constraints, "Constraints or a GraphGame")
        return np.frombuffer(self._adviser.odds(known._native, counts))

    def safe_cells(
        self,
        view: View | ArrayLike,
        *,
        flags_are_right: bool = False,
        mines: Sequence[Where] = (),
        safe: Sequence[Where] = (),
        shows: Sequence[tuple[int, int, int]] = (),
        **known: "Unpack[_Known]",
    ) -> list[Pos]:
        """The covered cells that are certainly safe, if all that the keywords assume holds."""
        assumed = {"flags_are_right": flags_are_right, "mines": mines, "safe": safe, "shows": shows}
        return self._adviser.safe_cells(_seen(view, known), assumed)

    def mine_cells(
        self,
        view: View | ArrayLike,
        *,
        flags_are_right: bool = False,
        mines: Sequence[Where] = (),
        safe: Sequence[Where] = (),
        shows: Sequence[tuple[int, int, int]] = (),
        **known: "Unpack[_Known]",
    ) -> list[Pos]:
        """The covered cells that are certainly mines, if all that the keywords assume holds."""
        assumed = {"flags_are_right": flags_are_right, "mines": mines, "safe": safe, "shows": shows}
        return self._adviser.mine_cells(_seen(view, known), assumed)

    def best_move(self, view: View | ArrayLike, **known: "Unpack[_Known]") -> Suggestion | None:
        """A safe cell, or else the best guess. None once the game is over."""
        return self._adviser.best_move(_seen(view, known))

    def rank(
        self, view: View | ArrayLike, count: int, **known: "Unpack[_Known]"
    ) -> list[Suggestion]:
        """Up to `count` moves, the best first."""
        return self._adviser.rank(_seen(view, known), count)

    def hint(self, view: View | ArrayLike, **known: "Unpack[_Known]") -> Hint | None:
        """A certain cell that is easy to see, if there is one."""
        return self._adviser.hint(_seen(view, known))

    def explain(
        self, view: View | ArrayLike, row: Row, col: Col = None, **known: "Unpack[_Known]"
    ) -> Hint | None:
        """Why a cell is certain, if it is."""
        return self._adviser.explain(_seen(view, known), row, col)

    def step(self, view: View | ArrayLike, **known: "Unpack[_Known]") -> Step | None:
        """The easiest deduction that the player has yet to make, if there is one."""
        return self._adviser.step(_seen(view, known))

    def sample(
        self, view: View | ArrayLike, seed: int | None = None, **known: "Unpack[_Known]"
    ) -> str:
        """A layout that fits the position, drawn uniformly."""
        return self._adviser.sample(_seen(view, known), _seed(seed))

    def sample_array(
        self, view: View | ArrayLike, seed: int | None = None, **known: "Unpack[_Known]"
    ) -> NDArray[np.bool_]:
        """As `sample`, but as an array that is true for each mine."""
        seen = _seen(view, known)
        mines = self._adviser.sample_array(seen, _seed(seed))
        return np.ndarray(_native.view.size(seen), np.bool_, mines)

    def rate(self, game: Minefield | Layout, row: Row, col: Col = None) -> Difficulty | None:
        """The level of a game's board or of a layout from a start, or None if it needs a guess."""
        if not isinstance(game, View) and hasattr(game, "__len__"):
            game = Minefield(layout=game)
        board = instance("game", game, Minefield, "a Minefield or a layout")._board
        return self._adviser.rate(board, row, col)

    def review(self, game: Minefield) -> Review:
        """Judges each reveal and chord of a game's history."""
        return self._adviser.review(instance("game", game, Minefield)._board)
