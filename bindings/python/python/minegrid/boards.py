"""Games, and positions with no game behind them."""

import json
import secrets
from collections.abc import Callable, Sequence
from typing import Any, Literal, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._bridge import FileData, as_bytes, coordinate, encode
from .records import Difficulty, Move, Outcome, Pos, Status, to_pos

V = TypeVar("V", bound="View")


class View:
    """What a player sees, of a game or a snapshot. One thread may use it at a time."""

    _board: _native.Board

    @classmethod
    def _wrap(cls: type[V], board: _native.Board) -> V:
        view = cls.__new__(cls)
        view._board = board
        return view

    def _call(self, name: str, *arguments: object) -> Any:
        return json.loads(self._board.call(name, encode(arguments)))

    def _cells(self, shows_mines: bool) -> NDArray[np.int8]:
        return np.frombuffer(self._board.cells(shows_mines), np.int8).reshape(self._board.shape())

    @property
    def rows(self) -> int:
        """The height of the board."""
        return cast(int, self._call("rows"))

    @property
    def cols(self) -> int:
        """Its width."""
        return cast(int, self._call("cols"))

    @property
    def topology(self) -> str:
        """Such as `king` or `hex-torus`."""
        return cast(str, self._call("topology"))

    @property
    def status(self) -> Status:
        """`playing`, `won` or `lost`."""
        return cast(Status, self._call("status"))

    @property
    def mines(self) -> int | None:
        """The total, if the player knows it."""
        return cast(int | None, self._call("mines"))

    @property
    def mines_left(self) -> int | None:
        """The total less the flags."""
        return cast(int | None, self._call("mines_left"))

    @property
    def lives(self) -> int:
        """At the start of the game."""
        return cast(int, self._call("lives"))

    @property
    def lives_left(self) -> int:
        """Less the mines that were hit."""
        return cast(int, self._call("lives_left"))

    @property
    def open_count(self) -> int:
        """How many safe cells are open."""
        return cast(int, self._call("open_count"))

    @property
    def safe_start(self) -> Pos | None:
        """A covered cell that is known to be the safe place to begin."""
        return to_pos(self._call("safe_start"))

    def cells(self) -> NDArray[np.int8]:
        """0 to 8 for an open cell, and otherwise a `Cell`. It never shows a hidden mine."""
        return self._cells(False)

    def neighbours(self, row: SupportsIndex, col: SupportsIndex) -> list[Pos]:
        """The cells around one, in this topology."""
        return [(r, c) for r, c in self._call("neighbours", coordinate(row), coordinate(col))]

    def snapshot(self) -> "Snapshot":
        """A copy of what the player sees."""
        return Snapshot._wrap(self._board.snapshot())

    def to_dict(self) -> dict[str, Any]:
        """What the player sees, as JSON values for `Snapshot.from_dict` in any language."""
        return cast(dict[str, Any], self._call("json"))

    def __str__(self) -> str:
        return cast(str, self._call("text"))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.rows}x{self.cols}, {self.status}>"

    def __copy__(self: V) -> V:
        return self._wrap(self._board.copy())


class Minefield(View):
    """A game. Give one of: `rows` and `cols`, a `preset`, a `shape`, or a `layout`.

    A shape is rows of `.` with `~` for a hole, and a layout also has `*` for each mine. With a
    layout, the game may go on from a `position`. Random mines are a count of `mines`, or each
    cell's `probability`, which is 0.1 by default. A `start` places them at once.
    """

    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        *,
        preset: Literal["beginner", "intermediate", "expert"] | None = None,
        shape: str | None = None,
        layout: str | None = None,
        position: View | None = None,
        mines: int | None = None,
        probability: float | None = None,
        topology: str | None = None,
        first_reveal: Literal["unprotected", "safe", "opening"] | None = None,
        seed: int | None = None,
        start: Pos | None = None,
        keep_clear: Sequence[Pos] | None = None,
        no_guess: bool | None = None,
        difficulty: Difficulty | None = None,
        three_bv: tuple[int, int] | None = None,
        guesses: Literal["classic", "forgiven", "strict"] | None = None,
        lives: int | None = None,
        auto_flag: bool | None = None,
        auto_open: bool | None = None,
        strategy: Literal["one-ring", "recursive", "iterative"] | None = None,
        history_limit: int | None = None,
    ) -> None:
        options = {key: it for key, it in locals().items() if it is not None and key != "self"}
        self._board = _native.Board(encode(options), secrets.randbits(64))

    @classmethod
    def from_bytes(
        cls, file: FileData, *, max_cells: int | None = None, max_moves: int | None = None
    ) -> "Minefield":
        """Loads a game that was saved in any language."""
        limits = encode({"max_cells": max_cells, "max_moves": max_moves})
        return cls._wrap(_native.Board.read("saved", as_bytes(file), limits))

    def to_bytes(self) -> bytes:
        """The whole game, with its mines and its history."""
        return self._board.write()

    def __reduce__(self) -> tuple[Callable[[bytes], "Minefield"], tuple[bytes]]:
        return self.from_bytes, (self.to_bytes(),)

    @property
    def seed(self) -> int | None:
        """None for a game from a layout."""
        digits = self._call("seed")
        return int(digits) if digits else None

    @property
    def layout(self) -> str | None:
        """The mines as text, once they are placed."""
        return cast(str | None, self._call("layout"))

    def final_cells(self) -> NDArray[np.int8]:
        """As `cells`, but with the mines and wrong flags once the game is over."""
        return self._cells(True)

    def play(self, move: Move) -> Outcome:
        """Makes any move."""
        return Outcome(
            **self._call("play", move.action, coordinate(move.row), coordinate(move.col))
        )

    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> Outcome:
        """Opens a cell, and floods from a blank."""
        return Outcome(**self._call("play", "reveal", coordinate(row), coordinate(col)))

    def chord(self, row: SupportsIndex, col: SupportsIndex) -> Outcome:
        """Opens around a number that has all its flags."""
        return Outcome(**self._call("play", "chord", coordinate(row), coordinate(col)))

    def toggle_flag(self, row: SupportsIndex, col: SupportsIndex) -> Outcome:
        """Sets a flag, or takes it off."""
        return Outcome(**self._call("toggle_flag", coordinate(row), coordinate(col)))

    def moves(self) -> list[Move]:
        """The moves in effect, oldest first."""
        return [Move(**it) for it in self._call("moves")]

    def undo(self) -> bool:
        """Takes back a move, and says whether there was one."""
        return bool(self._call("undo"))

    def redo(self) -> bool:
        """Makes an undone move again, and says whether there was one."""
        return bool(self._call("redo"))

    def restart(self) -> None:
        """Covers the same board again."""
        self._call("restart")

    def update(self) -> dict[str, Any]:
        """What the last call changed, as JSON values for `Snapshot.apply`."""
        return cast(dict[str, Any], self._call("update"))


class Snapshot(View):
    """A position with no game behind it, as a client keeps one."""

    def __init__(self) -> None:
        raise TypeError("a Snapshot comes from read, from_dict, or a game's snapshot")

    @classmethod
    def read(cls, file: FileData, **options: object) -> "Snapshot":
        """Reads a `.mine` file or pasted rows, with the options of `read_boards` and `mines`."""
        return cls._wrap(_native.Board.read("text", as_bytes(file), encode(options)))

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Snapshot":
        """The inverse of `to_dict`."""
        return cls._wrap(_native.Board.read("json", encode(values).encode(), "{}"))

    def __reduce__(self) -> tuple[Callable[[dict[str, Any]], "Snapshot"], tuple[dict[str, Any]]]:
        return self.from_dict, (self.to_dict(),)

    def write(self) -> str:
        """As a `.mine` file."""
        return self._board.write().decode()

    def apply(self, update: dict[str, Any]) -> None:
        """Takes in an update of the game."""
        self._call("apply", update)
