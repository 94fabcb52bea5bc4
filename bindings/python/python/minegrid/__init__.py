"""A Minesweeper engine: games on any board, a solver, saved games and replays.

If Gymnasium is installed, importing this registers `minegrid/Minesweeper-v0`.
"""

import importlib.util

from . import _native
from .boards import Minefield, Snapshot, View
from .constraints import Constraints
from .endless import Endless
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
from .files import detect_format, read_boards, spoiler_messages, write_board, write_boards
from .graphs import Graph, GraphGame
from .measures import measure, zini_moves
from .records import (
    Board,
    Cell,
    Event,
    Hint,
    Measures,
    Move,
    Need,
    Outcome,
    Review,
    Stats,
    Step,
    Suggestion,
    Summary,
    Verdict,
)
from .replay import Mouse, Replay
from .solver import Solver

__version__ = _native.VERSION
__all__ = [
    "ArgumentError",
    "Board",
    "BuildError",
    "Cell",
    "Constraints",
    "Endless",
    "Event",
    "Graph",
    "GraphGame",
    "Hint",
    "Measures",
    "Minefield",
    "MinegridError",
    "Mouse",
    "Move",
    "Need",
    "Outcome",
    "ReadError",
    "Replay",
    "RevealError",
    "Review",
    "Snapshot",
    "SolveError",
    "Solver",
    "Stats",
    "Step",
    "Suggestion",
    "Summary",
    "UpdateError",
    "Verdict",
    "View",
    "WriteError",
    "detect_format",
    "measure",
    "read_boards",
    "spoiler_messages",
    "write_board",
    "write_boards",
    "zini_moves",
]

if importlib.util.find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "minegrid/Minesweeper-v0",
        entry_point="minegrid.gym:MinesweeperEnv",
        vector_entry_point="minegrid.gym:MinesweeperVectorEnv",
    )
