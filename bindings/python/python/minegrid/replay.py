"""Recorded games."""

import json
from typing import Literal

from . import _native
from ._bridge import FileData, as_bytes, encode
from .boards import Minefield
from .records import Event, Stats, Verdict, to_verdict
from .solver import Solver


class Replay:
    """The game in the content of an AVF, EVF, MVF, RMV or RAWVF file.

    Its checksum is not verified, so it proves nothing about cheating.
    """

    def __init__(
        self, file: FileData, *, max_cells: int | None = None, max_moves: int | None = None
    ) -> None:
        limits = encode({"max_cells": max_cells, "max_moves": max_moves})
        self._recording = _native.Recording(as_bytes(file), limits)

    @property
    def format(self) -> str:
        """The format that it was read from."""
        return str(json.loads(self._recording.call("format")))

    @property
    def layout(self) -> str:
        """The mines as text."""
        return str(json.loads(self._recording.call("layout")))

    @property
    def cell_size(self) -> int:
        """In the pixels of the events."""
        return int(json.loads(self._recording.call("cell_size")))

    @property
    def player(self) -> bytes:
        """As bytes, since older formats do not name their code page."""
        return self._recording.player()

    def write(self, format: Literal["evf", "rawvf"]) -> bytes:
        """As a file."""
        return self._recording.write(format)

    def events(self) -> list[Event]:
        """All that the mouse did."""
        return [Event(**it) for it in json.loads(self._recording.call("events"))]

    def stats(self) -> Stats:
        """Worked out from the events."""
        return Stats(**json.loads(self._recording.call("stats")))

    def game_at(self, seconds: float | None = None) -> Minefield:
        """The game after so many seconds of events, or at its end."""
        return Minefield._wrap(self._recording.game_at(encode([seconds])))

    def review(self, solver: Solver | None = None) -> list[Verdict]:
        """Judges each reveal and chord."""
        verdicts = self._recording.review((solver or Solver())._adviser)
        return [to_verdict(it) for it in json.loads(verdicts)]
