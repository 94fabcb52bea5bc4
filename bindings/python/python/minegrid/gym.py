"""Minesweeper for Gymnasium, as `minegrid/Minesweeper-v0`. It needs the extra `gym`.

The keywords are those of `Minefield`, with Beginner as the default board.

- **Observation:** the cells, as `Minefield.cells` gives them.
- **Action:** `row * cols + col`, which reveals that cell. `info["action_mask"]` is 1 where a cell
  is covered. Any other cell is a step that does nothing.
- **Reward:** the share of the board's safe cells that the step opened, less 1 for each mine that
  it hit. So a flawless game adds up to 1.
- **End:** a win or a loss terminates, and `info["won"]` tells which. An episode is truncated after
  as many steps as the board has cells.
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from ._bridge import encode
from ._render import picture
from .boards import Snapshot
from .errors import ArgumentError
from .records import Cell

Cells = NDArray[np.int8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]
_METADATA: Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
_COVERED = np.int8(Cell.COVERED)
_LOST, _WON, _TRUNCATED = 1, 2, 3


class _Boards:
    """What both environments are made of."""

    def __init__(self, count: int, render_mode: str | None, options: dict[str, object]) -> None:
        if render_mode not in (None, *_METADATA["render_modes"]):
            raise ArgumentError(f"render_mode must be ansi or rgb_array, not {render_mode!r}")
        if "seed" in options:
            raise ArgumentError("give the seed to reset")
        has_board = options.keys() & {"rows", "cols", "preset", "shape", "layout"}
        self.options = encode(options if has_board else {"preset": "beginner"} | options)
        self.count, self.render_mode = count, render_mode
        self.shape = _native.Batch(self.options, [0]).snapshot(0).shape()
        self.observation_space = spaces.Box(int(Cell.HOLE), 8, self.shape, np.int8)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(
            self.shape[0] * self.shape[1]
        )
        self._batch: _native.Batch | None = None

    @property
    def batch(self) -> _native.Batch:
        if self._batch is None:
            raise ResetNeeded("call reset first")
        return self._batch

    def reset(self, random: np.random.Generator, options: Info | None) -> None:
        """The option `seeds` gives each board the seed of a `Minefield`."""
        drawn = random.integers(2**64, size=self.count, dtype=np.uint64).tolist()
        seeds = list((options or {}).get("seeds", drawn))
        if len(seeds) != self.count:
            raise ArgumentError(f"expected {self.count} seeds, not {len(seeds)}")
        self._batch = _native.Batch(self.options, seeds)

    def observe(self) -> tuple[Cells, Cells]:
        cells = np.frombuffer(self.batch.cells(), np.int8).reshape(self.count, *self.shape)
        return cells, (cells == _COVERED).view(np.int8).reshape(self.count, -1)

    def step(self, actions: NDArray[Any]) -> tuple[NDArray[np.float64], NDArray[np.uint8]]:
        if actions.shape != (self.count,) or actions.dtype.kind not in "iu":
            raise ArgumentError(f"expected {self.count} whole numbers as actions")
        rewards, ends = self.batch.step(actions.astype(np.int64, copy=False).tobytes())
        return np.frombuffer(rewards), np.frombuffer(ends, np.uint8)

    def snapshot(self, index: int) -> Snapshot:
        return Snapshot._wrap(self.batch.snapshot(index))

    def render(self, index: int) -> Any:
        seen = self.snapshot(index)
        if self.render_mode == "rgb_array":
            return picture(seen.cells(), seen.topology.startswith("hex"))
        return str(seen) if self.render_mode else None


class MinesweeperEnv(gymnasium.Env[Cells, np.int64]):
    """One board."""

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **options: object) -> None:
        self._boards, self.render_mode = _Boards(1, render_mode, options), render_mode
        self.observation_space = self._boards.observation_space
        self.action_space = self._boards.action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Cells, Info]:
        """Starts a game. The option `seeds` may hold the seed of a `Minefield`."""
        super().reset(seed=seed)
        self._boards.reset(self.np_random, options)
        cells, masks = self._boards.observe()
        return cells[0], {"action_mask": masks[0], "won": False}

    def step(self, action: np.int64 | int) -> tuple[Cells, float, bool, bool, Info]:
        """Reveals a cell."""
        rewards, ends = self._boards.step(np.array([action]))
        (cells, masks), end = self._boards.observe(), int(ends[0])
        info = {"action_mask": masks[0], "won": end == _WON}
        return cells[0], float(rewards[0]), end in (_LOST, _WON), end == _TRUNCATED, info

    def snapshot(self) -> Snapshot:
        """The position, for the solver."""
        return self._boards.snapshot(0)

    def render(self) -> Any:
        """Text or an RGB array, as `render_mode` says."""
        return self._boards.render(0)


class MinesweeperVectorEnv(VectorEnv[Cells, Any, Any]):
    """Many boards, which all step in one native call. One that ends restarts on the next step."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, render_mode: str | None = None, **options: object
    ) -> None:
        self._boards, self.render_mode = _Boards(num_envs, render_mode, options), render_mode
        self.num_envs = num_envs
        self.single_observation_space = self._boards.observation_space
        self.single_action_space = self._boards.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _info(self, masks: Cells, won: Flags) -> Info:
        everywhere = np.ones(self.num_envs, np.bool_)
        return {"action_mask": masks, "_action_mask": everywhere, "won": won, "_won": everywhere}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Cells, Info]:
        """Starts all games. The option `seeds` may hold the seed of a `Minefield` for each."""
        super().reset(seed=seed)
        self._boards.reset(self.np_random, options)
        cells, masks = self._boards.observe()
        return cells, self._info(masks, np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Any) -> tuple[Cells, NDArray[np.float64], Flags, Flags, Info]:
        """Reveals a cell on each board."""
        rewards, ends = self._boards.step(np.asarray(actions))
        (cells, masks), won = self._boards.observe(), ends == _WON
        return cells, rewards, won | (ends == _LOST), ends == _TRUNCATED, self._info(masks, won)

    def snapshot(self, index: int) -> Snapshot:
        """The position of one board, for the solver."""
        return self._boards.snapshot(index)

    def render(self) -> tuple[Any, ...]:
        """Text or an RGB array for each board."""
        return tuple(self._boards.render(index) for index in range(self.num_envs))
