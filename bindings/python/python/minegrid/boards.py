"""Games, and positions with no game behind them."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Literal, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _svg
from ._arguments import Col, FileData, Layout, Row, Where, as_bytes, as_json, codes, instance
from ._native import view as _view
from .records import Change, Difficulty, FirstReveal, Guesses, Move, Outcome, Pos, Preset, Status

V = TypeVar("V", bound="View")


class View:
    """What a player sees, of a game or a snapshot. One thread may use it at a time.

    In place of a row and a column, a call takes one pair, `Suggestion` or `Hint`.
    """

    _board: _native.Game | _native.Position

    @classmethod
    def _wrap(cls: type[V], board: _native.Game | _native.Position) -> V:
        view = cls.__new__(cls)
        view._board = board
        return view

    def _array(self, cells: bytearray) -> NDArray[np.int8]:
        return np.ndarray(_view.size(self._board), np.int8, cells)

    @property
    def rows(self) -> int:
        """The height of the board."""
        return _view.size(self._board)[0]

    @property
    def cols(self) -> int:
        """Its width."""
        return _view.size(self._board)[1]

    @property
    def topology(self) -> str:
        """Such as `king` or `hex-torus`."""
        return _view.topology(self._board)

    @property
    def status(self) -> Status:
        """`playing`, `won` or `lost`."""
        return _view.status(self._board)

    @property
    def mines(self) -> int | None:
        """The total, if the player knows it."""
        return _view.mines(self._board)

    @property
    def probability(self) -> float | None:
        """Each cell's chance of a mine, if the player knows that and not the total."""
        return _view.probability(self._board)

    @property
    def mines_left(self) -> int | None:
        """The total less the flags."""
        return _view.mines_left(self._board)

    @property
    def lives(self) -> int:
        """At the start of the game."""
        return _view.lives(self._board)

    @property
    def lives_left(self) -> int:
        """Less the mines that were hit."""
        return _view.lives_left(self._board)

    @property
    def open_count(self) -> int:
        """How many safe cells are open."""
        return _view.open_count(self._board)

    @property
    def flag_count(self) -> int:
        """How many cells have a flag."""
        return _view.flag_count(self._board)

    @property
    def protection(self) -> FirstReveal:
        """What the next reveal is promised. It is `unprotected` once the mines are placed."""
        return _view.protection(self._board)

    @property
    def safe_start(self) -> Pos | None:
        """A covered cell that is known to be the safe place to begin."""
        return _view.safe_start(self._board)

    @property
    def promised_safe(self) -> list[Pos]:
        """The covered cells that the rules promise to be safe.

        They are the safe start, its neighbours if an opening is promised, and under fair guesses
        the cells that are kept clear.
        """
        return _view.promised_safe(self._board)

    def cell(self, row: Row, col: Col = None) -> int:
        """One of `cells`."""
        return _view.cell(self._board, row, col)

    def cells(self) -> NDArray[np.int8]:
        """0 to 8 for an open cell, and otherwise a `Cell`. It never shows a hidden mine."""
        return self._array(_view.cells(self._board))

    def countdown(self) -> NDArray[np.int8]:
        """Each open cell's number less the flags and exploded mines around it, and -128 elsewhere.

        A number is negative where there are too many flags.
        """
        return self._array(_view.countdown(self._board))

    def neighbours(self, row: Row, col: Col = None) -> list[Pos]:
        """The cells around one, in this topology."""
        return _view.neighbours(self._board, row, col)

    def snapshot(self) -> "Snapshot":
        """A copy of what the player sees."""
        return Snapshot._wrap(_view.snapshot(self._board))

    def to_dict(self) -> dict[str, Any]:
        """What the player sees, as JSON values for `Snapshot.from_dict` in any language."""
        return cast(dict[str, Any], json.loads(_view.to_json(self._board)))

    def write(self, format: Literal["mine", "labelled"] = "mine") -> str:
        """As a `.mine` file, or as labelled text, which holds any position whole."""
        return _view.write(self._board, format).decode()

    def copy(self: V) -> V:
        """An independent copy. That of a game has its mines and its history."""
        return self._wrap(self._board.copy())

    def __copy__(self: V) -> V:
        return self.copy()

    def __deepcopy__(self: V, memo: dict[int, object]) -> V:
        return self.copy()

    def __str__(self) -> str:
        return _view.text(self._board)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.rows}x{self.cols}, {self.status}>"

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        rows, cols = _view.size(self._board)
        shown = range(min(rows, _svg.MOST_ROWS)), range(min(cols, _svg.MOST_COLS))
        cells = [[self.cell(row, col) for col in shown[1]] for row in shown[0]]
        notes = [f"{rows}×{cols}", self.status]
        if self.mines_left is not None and self.status == "playing":
            notes.append(f"mines left: {self.mines_left}")
        if self.lives > 1:
            notes.append(f"lives left: {self.lives_left}")
        if self.topology != "king":
            notes.append(self.topology)
        if (rows, cols) != (len(cells), len(cells[0])):
            notes.append("top left corner shown")
        is_hex = self.topology.startswith("hex")
        return _svg.draw(cells, ", ".join(notes), is_hex=is_hex, start=self.safe_start)


def native_board(name: str, view: object) -> _native.Game | _native.Position:
    """The native side of the caller's argument `name`."""
    return instance(name, view, View, "a Minefield or a Snapshot")._board


class Minefield(View):
    """A game. Give one of: `rows` and `cols`, a `preset`, a `shape`, or a `layout`.

    A shape is rows of `.` with `~` for a hole, and a layout also has `*` for each mine. Either may
    be an array of booleans instead, which is true for a shape's cells and for a layout's mines.
    With a layout, the game may go on from a `position`. Random mines are a count of `mines`, or
    each cell's `probability`, which is 0.1 by default. A `start` places them at once. Here and
    wherever a count of `mines` is given, `total` means the same.

    `max_cells` refuses a larger board, for options that come from someone else.
    """

    _board: _native.Game

    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        *,
        preset: Preset | None = None,
        shape: Layout | None = None,
        layout: Layout | None = None,
        position: View | None = None,
        mines: int | None = None,
        total: int | None = None,
        probability: float | None = None,
        topology: str | None = None,
        first_reveal: FirstReveal | None = None,
        seed: int | None = None,
        start: Where | None = None,
        keep_clear: Sequence[Where] | None = None,
        no_guess: bool | None = None,
        difficulty: Difficulty | None = None,
        three_bv: tuple[int, int] | None = None,
        guesses: Guesses | None = None,
        lives: int | None = None,
        auto_flag: bool | None = None,
        auto_open: bool | None = None,
        strategy: Literal["one-ring", "recursive", "iterative"] | None = None,
        history_limit: int | None = None,
        max_cells: int | None = None,
    ) -> None:
        options = {key: it for key, it in locals().items() if it is not None and key != "self"}
        if position is not None:
            options["position"] = native_board("position", position)
        self._board = _native.Game(options)

    @classmethod
    def from_bytes(
        cls, file: FileData, *, max_cells: int | None = None, max_moves: int | None = None
    ) -> "Minefield":
        """Loads a game that was saved in any language."""
        limits = {"max_cells": max_cells, "max_moves": max_moves}
        return cls._wrap(_native.Game.from_bytes(as_bytes(file), limits))

    def to_bytes(self) -> bytes:
        """The whole game, with its mines and its history."""
        return self._board.to_bytes()

    def __reduce__(self) -> tuple[Callable[[bytes], "Minefield"], tuple[bytes]]:
        return self.from_bytes, (self.to_bytes(),)

    @property
    def seed(self) -> int | None:
        """None for a game from a layout."""
        return self._board.seed()

    @property
    def layout(self) -> str | None:
        """The mines as text, once they are placed."""
        return self._board.layout()

    @property
    def start(self) -> Pos | None:
        """The fixed start that the game was built with."""
        return self._board.start()

    @property
    def guesses(self) -> Guesses:
        """What becomes of a guess."""
        return self._board.guesses()

    @property
    def no_guess(self) -> bool:
        """Whether the game was built to need no guess."""
        return self._board.no_guess()

    @property
    def difficulty(self) -> Difficulty | None:
        """The level that the game was built with."""
        return self._board.difficulty()

    @property
    def undo_count(self) -> int:
        """How many moves can be taken back."""
        return self._board.undo_count()

    @property
    def redo_count(self) -> int:
        """How many undone moves can be made again."""
        return self._board.redo_count()

    @property
    def solved_three_bv(self) -> int:
        """The part of the board's 3BV that is open. It reads the whole board."""
        return self._board.solved_three_bv()

    def mine_array(self) -> NDArray[np.bool_] | None:
        """True for each mine, once they are placed. It can be the `layout` of another game."""
        mines = self._board.mine_array()
        return None if mines is None else np.ndarray(_view.size(self._board), np.bool_, mines)

    def final_cells(self) -> NDArray[np.int8]:
        """As `cells`, but with the mines and wrong flags once the game is over."""
        return self._array(self._board.final_cells())

    def play(self, move: Move) -> Outcome:
        """Makes any move."""
        instance("move", move, Move)
        return self._board.play(move.action, move.row, move.col)

    def reveal(self, row: Row, col: Col = None) -> Outcome:
        """Opens a cell, and floods from a blank."""
        return self._board.reveal(row, col)

    def chord(self, row: Row, col: Col = None) -> Outcome:
        """Opens around a number that has all its flags."""
        return self._board.chord(row, col)

    def toggle_flag(self, row: Row, col: Col = None) -> Outcome:
        """Sets a flag, or takes it off."""
        return self._board.toggle_flag(row, col)

    def set_flag(self, row: Row, col: Col = None, on: bool = True) -> Outcome:
        """Makes sure that a covered cell has a flag, or has none."""
        return self._board.set_flag(row, col, on)

    def set_question(self, row: Row, col: Col = None, on: bool = True) -> Outcome:
        """Makes sure that a covered cell has a question mark, or has none."""
        return self._board.set_question(row, col, on)

    def flag_around(self, row: Row, col: Col = None) -> Outcome:
        """Flags the covered cells around a number that needs them all."""
        return self._board.play("flag-around", row, col)

    def set_mine(self, row: Row, col: Col = None, is_mine: bool = True) -> Outcome:
        """Lays or clears the mine of a covered cell, and corrects the numbers around it.

        The edit is undone and saved like any move, but `play` refuses it. It needs placed mines
        and classic guesses, and lays no mine where the rules promise none.
        """
        return self._board.set_mine(row, col, is_mine)

    def changes(self) -> list[Change]:
        """The cells that the last move, undo or redo changed, each as `(row, col, cell)`.

        After a restart, draw all cells again.
        """
        return self._board.changes()

    def moves(self) -> list[Move]:
        """The moves in effect, oldest first."""
        return self._board.moves()

    def undo(self) -> bool:
        """Takes back a move, and says whether there was one."""
        return self._board.undo()

    def redo(self) -> bool:
        """Makes an undone move again, and says whether there was one."""
        return self._board.redo()

    def restart(self) -> None:
        """Covers the same board again."""
        self._board.restart()

    def update(self) -> dict[str, Any]:
        """What the last call changed, as JSON values for `Snapshot.apply`."""
        return cast(dict[str, Any], json.loads(self._board.update()))


class Snapshot(View):
    """A position with no game behind it, as a client keeps one."""

    _board: _native.Position

    def __init__(self) -> None:
        raise TypeError("a Snapshot comes from read, from_cells, from_dict, or a game's snapshot")

    @classmethod
    def read(cls, file: FileData, **options: object) -> "Snapshot":
        """Reads a `.mine` file or pasted rows, with the options of `read_boards` and `total`."""
        return cls._wrap(_native.Position.read(as_bytes(file), options))

    @classmethod
    def from_cells(
        cls,
        cells: ArrayLike,
        *,
        mines: int | None = None,
        total: int | None = None,
        probability: float | None = None,
        topology: str | None = None,
        lives: int | None = None,
    ) -> "Snapshot":
        """The inverse of `cells`. Give the `total` of `mines`, or each cell's `probability`."""
        array = codes("cells", cells)
        known = dict(
            mines=mines, total=total, probability=probability, topology=topology, lives=lives
        )
        return cls._wrap(_native.Position(array.shape, array.tobytes(), known))

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Snapshot":
        """The inverse of `to_dict`."""
        return cls._wrap(_native.Position.from_json(as_json("values", values)))

    def __reduce__(self) -> tuple[Callable[[dict[str, Any]], "Snapshot"], tuple[dict[str, Any]]]:
        return self.from_dict, (self.to_dict(),)

    def set(self, row: Row, col: Col = None, cell: SupportsIndex | None = None) -> None:
        """Shows a number or a `Cell` there, and works out the status again."""
        self._board.set(row, col, cell)

    def apply(self, update: dict[str, Any]) -> list[Change]:
        """Takes in an update of the game, and gives the cells that it changed."""
        return self._board.apply(as_json("update", update))
