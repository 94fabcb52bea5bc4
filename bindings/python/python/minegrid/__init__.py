"""A Minesweeper engine: games on any board, a solver, saved games and replays.

If Gymnasium is installed, importing this registers `minegrid/Minesweeper-v0`.
"""

import importlib.util

from .boards import Minefield, Snapshot, View
from .errors import (
    ArgumentError,
    BuildError,
    MinegridError,
    ReadError,
    RevealError,
    SolveError,
    UpdateError,
    WriteError,
)
from .files import read_boards, write_board
from .records import Board, Cell, Event, Hint, Move, Outcome, Stats, Suggestion, Verdict
from .replay import Replay
from .solver import Solver

__all__ = [
    "ArgumentError",
    "Board",
    "BuildError",
    "Cell",
    "Event",
    "Hint",
    "Minefield",
    "MinegridError",
    "Move",
    "Outcome",
    "ReadError",
    "Replay",
    "RevealError",
    "Snapshot",
    "SolveError",
    "Solver",
    "Stats",
    "Suggestion",
    "UpdateError",
    "Verdict",
    "View",
    "WriteError",
    "read_boards",
    "write_board",
]

if importlib.util.find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "minegrid/Minesweeper-v0",
        entry_point="minegrid.gym:MinesweeperEnv",
        vector_entry_point="minegrid.gym:MinesweeperVectorEnv",
    )
