"""The small values that calls give back."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, TypeVar

Pos = tuple[int, int]
Change = tuple[int, int, int]
"""A row, a column, and what that cell shows now."""
Preset = Literal["beginner", "intermediate", "expert"]
FirstReveal = Literal["unprotected", "safe", "opening"]
Guesses = Literal["classic", "forgiven", "strict"]
Status = Literal["playing", "won", "lost"]
Difficulty = Literal["easy", "medium", "hard"]
Action = Literal[
    "reveal", "chord", "flag", "question", "unmark", "flag-around", "lay-mine", "clear-mine"
]
T = TypeVar("T", bound=type)


def _loads_fewer_fields(cls: T) -> T:
    """A pickle from before a field was added gives that field its default, which is None."""

    def set_state(self: Any, state: list[object]) -> None:
        self.__init__(*state)

    cls.__setstate__ = set_state  # type: ignore[attr-defined]
    return cls


class Cell(IntEnum):
    """What an array of cells holds where one is not open. An open cell has its number."""

    COVERED = -1
    FLAGGED = -2
    QUESTIONED = -3
    EXPLODED = -4
    MINE = -5
    WRONG_FLAG = -6
    HOLE = -7


@dataclass(frozen=True, slots=True)
class Board:
    """A layout as text, and its first click if the file has one."""

    layout: str
    start: Pos | None
    three_bv: int


@dataclass(frozen=True, slots=True)
class Move:
    """One move, to store or to play."""

    action: Action
    row: int
    col: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a move did. `is_unjudged`: fair guesses ran past the solver's budget."""

    opened: int
    mines_hit: int
    changed: bool
    status: Status
    is_unjudged: bool


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A cell to reveal. `win_chance` is known where the whole game tree was searched."""

    row: int
    col: int
    risk: float
    is_exact: bool
    is_flagged: bool
    win_chance: float | None


@_loads_fewer_fields
@dataclass(frozen=True, slots=True)
class Hint:
    """A certain cell, and the numbers that prove it."""

    row: int
    col: int
    is_mine: bool
    clues: tuple[Pos, ...]
    uses_total: bool
    text: str
    is_flagged: bool | None = None


@dataclass(frozen=True, slots=True)
class Need:
    """The `number` at a cell still needs so many `mines` among `cells`."""

    row: int
    col: int
    number: int
    mines: int
    cells: tuple[Pos, ...]


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction, with a `Need` for each of its `clues`.

    To follow it, take off `wrong_flags`, reveal `safe` and flag `mines`. `mines_left` is given
    where it `uses_total`.
    """

    level: Difficulty
    reason: Literal[
        "safe-start",
        "protected",
        "satisfied",
        "full",
        "pair",
        "several",
        "promised",
        "last-safe-cell",
    ]
    clues: tuple[Pos, ...]
    needs: tuple[Need, ...]
    safe: tuple[Pos, ...]
    mines: tuple[Pos, ...]
    wrong_flags: tuple[Pos, ...]
    uses_total: bool
    mines_left: int | None
    text: str


@dataclass(frozen=True, slots=True)
class Measures:
    """How much work a layout is. `zini` counts the clicks of a greedy player who chords."""

    mines: int
    three_bv: int
    openings: int
    islands: int
    zini: int


@dataclass(frozen=True, slots=True)
class Event:
    """What the mouse did, such as `move` or `left-press`, in seconds and pixels."""

    time: float
    input: str
    x: int
    y: int


@_loads_fewer_fields
@dataclass(frozen=True, slots=True)
class Stats:
    """A replay's figures. A ratio is None where it would divide by zero.

    The clock began at `start` in the events' seconds, and ran for `time`.
    """

    status: Status
    time: float
    three_bv: int
    solved_three_bv: int
    left_clicks: int
    right_clicks: int
    chords: int
    effective_clicks: int
    flags: int
    path: float
    three_bv_per_second: float | None
    ioe: float | None
    correctness: float | None
    throughput: float | None
    rqp: float | None
    stnb: float | None
    start: float | None = None

    @property
    def clicks(self) -> int:
        """Left clicks, right clicks and chords together."""
        return self.left_clicks + self.right_clicks + self.chords


@_loads_fewer_fields
@dataclass(frozen=True, slots=True)
class Verdict:
    """The review of the reveal or chord `moves()[index]`, and what the solver would have played."""

    move: Move
    time: float | None
    judgement: Literal["certain", "forced guess", "needless guess"]
    risk: float
    best: Suggestion
    index: int | None = None
    survival: float | None = None
    """The chance to survive it, under the game's lives and fair guesses."""


@dataclass(frozen=True, slots=True)
class Summary:
    """The guesses of a game. `luck` was the chance to survive them all."""

    forced_guesses: int
    needless_guesses: int
    luck: float
    text: str


class Review(list[Verdict]):
    """A list of verdicts, with their `summary`."""

    def __init__(self, verdicts: Iterable[Verdict], summary: Summary) -> None:
        super().__init__(verdicts)
        self.summary = summary
