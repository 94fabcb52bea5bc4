"""What is known of cells that lie on no board."""

from collections.abc import Iterable
from typing import SupportsIndex

from . import _native
from .errors import ArgumentError

_State = tuple[int, list[tuple[list[int], SupportsIndex]], int | None, float | None]


class Constraints:
    """Cells that are numbered from 0, and `sets` of them that hold so many mines.

    Each of `sets` is the two arguments of `add`. Give the `total` of mines, or each cell's
    `probability`. `Solver.odds` gives the risks.
    """

    def __init__(
        self,
        cell_count: int,
        sets: Iterable[tuple[Iterable[SupportsIndex], SupportsIndex]] = (),
        *,
        total: int | None = None,
        probability: float | None = None,
    ) -> None:
        self._native = _native.Constraints(cell_count, {"total": total, "probability": probability})
        self._state: _State = (cell_count, [], total, probability)
        for pair in sets:
            try:
                cells, mines = pair
            except (TypeError, ValueError):
                raise ArgumentError("sets: expected a list of (cells, mines)") from None
            self.add(cells, mines)

    def add(self, cells: Iterable[SupportsIndex], mines: SupportsIndex) -> int:
        """Adds that up to 255 `cells` hold exactly so many `mines`, and gives this set's index.

        For a cell that is open, add that it holds none.
        """
        index, listed = self._native.add(cells, mines)
        self._state[1].append((listed, mines))
        return index

    def __getstate__(self) -> _State:
        return self._state

    def __setstate__(self, state: _State) -> None:
        cell_count, sets, total, probability = state
        Constraints.__init__(self, cell_count, sets, total=total, probability=probability)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._state[0]} cells, {len(self._state[1])} sets>"
