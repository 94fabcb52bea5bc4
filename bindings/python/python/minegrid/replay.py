"""Recorded games, and the mouse that makes them."""

from collections.abc import Iterable
from typing import Literal

from . import _native
from ._arguments import FileData, as_bytes, instance
from .boards import Minefield
from .records import Event, Move, Outcome, Preset, Review, Stats
from .solver import Solver


class Mouse:
    """Turns presses and releases into moves, as the classic game does.

    An event's `input` is `move`, `left-press`, `left-release`, the same for `right` and `middle`,
    `both-press`, `shift-press`, `right-click` or `toggle-question-marks`. With `left_chords`, a
    left click on an open cell chords.
    """

    def __init__(
        self, *, cell_size: int = 16, question_marks: bool = False, left_chords: bool = False
    ) -> None:
        self._mouse = _native.Mouse(cell_size, question_marks, left_chords)

    @property
    def cell_size(self) -> int:
        """In the pixels of the events."""
        return self._mouse.cell_size()

    def feed(self, game: Minefield, event: Event) -> tuple[Move, Outcome] | None:
        """Plays one event, and gives its move if that changed the game."""
        return self._mouse.feed(instance("game", game, Minefield)._board, event)

    @classmethod
    def _wrap(cls, native: _native.Mouse) -> "Mouse":
        mouse = cls.__new__(cls)
        mouse._mouse = native
        return mouse

    def __copy__(self) -> "Mouse":
        return self._wrap(self._mouse.copy())

    def __deepcopy__(self, memo: dict[int, object]) -> "Mouse":
        return self.__copy__()


class Replay:
    """The game in the content of an AVF, EVF, MVF, RMV or RAWVF file.

    Its checksum is not verified, so it proves nothing about cheating.
    """

    def __init__(
        self, file: FileData, *, max_cells: int | None = None, max_moves: int | None = None
    ) -> None:
        limits = {"max_cells": max_cells, "max_moves": max_moves}
        self._recording = _native.Recording(as_bytes(file), limits)

    @classmethod
    def _wrap(cls, recording: _native.Recording) -> "Replay":
        replay = cls.__new__(cls)
        replay._recording = recording
        return replay

    @classmethod
    def read_all(
        cls, file: FileData, *, max_cells: int | None = None, max_moves: int | None = None
    ) -> list["Replay"]:
        """The games of an EVFS series, or the one game of any other replay file."""
        limits = {"max_cells": max_cells, "max_moves": max_moves}
        return [cls._wrap(it) for it in _native.Recording.read_all(as_bytes(file), limits)]

    @classmethod
    def record(
        cls, game: Minefield, mouse: Mouse, events: Iterable[Event], *, player: str | bytes = ""
    ) -> "Replay":
        """The record of a game that was played by feeding `events` to `mouse`."""
        board, native = instance("game", game, Minefield)._board, instance("mouse", mouse, Mouse)
        name = as_bytes(player, "player")
        return cls._wrap(_native.Recording.record(board, native._mouse, events, name))

    @property
    def format(self) -> str | None:
        """The format that it was read from, or None if it came from `record`."""
        return self._recording.format()

    @property
    def layout(self) -> str:
        """The mines as text."""
        return self._recording.layout()

    @property
    def cell_size(self) -> int:
        """In the pixels of the events."""
        return self._recording.mouse().cell_size()

    @property
    def player(self) -> bytes:
        """As bytes, since older formats do not name their code page."""
        return self._recording.player()

    @property
    def program(self) -> str:
        """The program that recorded the game. It is empty if the file names none."""
        return self._recording.program()

    @property
    def date(self) -> str | None:
        """When the game began, in ISO 8601 unless the file's notation is unknown."""
        return self._recording.date()

    @property
    def level(self) -> Preset | None:
        """None for a custom board."""
        return self._recording.level()

    @property
    def mode(self) -> str:
        """How the board was made and what help the player had, such as `standard` or `no-guess`."""
        return self._recording.mode()

    @property
    def is_protected(self) -> bool:
        """Whether the first click was sure to be safe."""
        return self._recording.is_protected()

    def mouse(self) -> Mouse:
        """A mouse with the game's settings, ready for its first event."""
        return Mouse._wrap(self._recording.mouse())

    def write(self, format: Literal["evf", "rawvf"]) -> bytes:
        """As a file."""
        return self._recording.write(format)

    def events(self) -> list[Event]:
        """All that the mouse did."""
        return self._recording.events()

    def stats(self) -> Stats:
        """Worked out from the events."""
        return self._recording.stats()

    def game_at(self, seconds: float | None = None) -> Minefield:
        """The game after so many seconds of events, or at its end."""
        return Minefield._wrap(self._recording.game_at(seconds))

    def review(self, solver: Solver | None = None) -> Review:
        """Judges each reveal and chord."""
        solver = Solver() if solver is None else instance("solver", solver, Solver)
        return self._recording.review(solver._adviser)

    def __deepcopy__(self, memo: dict[int, object]) -> "Replay":
        # A replay never changes.
        return self
