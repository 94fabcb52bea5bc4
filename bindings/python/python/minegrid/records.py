"""The small values that calls give back."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal

Pos = tuple[int, int]
Status = Literal["playing", "won", "lost"]
Difficulty = Literal["easy", "medium", "hard"]
Action = Literal["reveal", "chord", "flag", "question", "unmark", "flag-around"]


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


@dataclass(frozen=True, slots=True)
class Hint:
    """A certain cell, and the numbers that prove it."""

    row: int
    col: int
    is_mine: bool
    clues: tuple[Pos, ...]
    uses_total: bool
    text: str


@dataclass(frozen=True, slots=True)
class Event:
    """What the mouse did, such as `move` or `left-press`, in seconds and pixels."""

    time: float
    input: str
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Stats:
    """A replay's figures. The time is seconds. A ratio is None where it would divide by zero."""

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


@dataclass(frozen=True, slots=True)
class Verdict:
    """The review of a reveal or a chord, with what the solver would have played."""

    move: Move
    time: float | None
    judgement: Literal["certain", "forced guess", "needless guess"]
    risk: float
    best: Suggestion


def to_pos(pair: list[int] | None) -> Pos | None:
    return (pair[0], pair[1]) if pair else None


def to_hint(it: dict[str, Any] | None) -> Hint | None:
    if it is None:
        return None
    it["clues"] = tuple(map(to_pos, it["clues"]))
    return Hint(**it)


def to_verdict(it: dict[str, Any]) -> Verdict:
    it.update(move=Move(**it["move"]), best=Suggestion(**it["best"]))
    return Verdict(**it)
