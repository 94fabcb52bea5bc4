"""Minesweeper for Gymnasium, as `minegrid/Minesweeper-v0`. It needs the extra `gym`.

The keywords are those of `Minefield`, with Beginner as the default board.

- **Observation:** the cells, as `Minefield.cells` gives them. A fixed `start` is already open.
- **Action:** `row * cols + col`, which reveals that cell. `info["action_mask"]` is 1, and
  `action_masks()` is true, where a cell is covered. Any other cell is a step that does nothing.
- **Reward:** the share of the board's safe cells that the step opened, less 1 for each mine that
  it hit. The first step also earns what a fixed start opened. So a flawless game adds up to 1.
- **End:** a win or a loss terminates, and `info["won"]` and `info["is_success"]` tell which. An
  episode is truncated after as many steps as the board has cells, or after `max_episode_steps`.
- **Given mines:** `reset(options={"layout": mines})` plays one episode on a layout, as a text or
  an array. The board's shape, rules, start and position hold, and its first reveal is unprotected.

A step that is refused or interrupted changes nothing, on any board.
"""

import copy
import json
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from ._arguments import instance
from ._render import picture
from .boards import Snapshot, native_board
from .errors import ArgumentError
from .records import Cell

T = TypeVar("T")
Cells = NDArray[np.int8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]
Draw = Callable[[int], int | None]
_METADATA: Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
_COVERED = np.int8(Cell.COVERED)


def _integer(name: str, value: Any, least: int, most: int | None = None) -> int:
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        if least <= value and (most is None or value <= most):
            return operator.index(value)
    limits = f"of {least} or more" if most is None else f"from {least} to {most}"
    raise ArgumentError(f"{name}: expected an integer {limits}, not {value!r}")


def _each(name: str, values: Iterable[T], count: int) -> list[T]:
    listed = list(values) if isinstance(values, Iterable) else None
    if listed is None or len(listed) != count:
        raise ArgumentError(f"{name}: expected a list of {count}, one for each board")
    return listed


def _given_seeds(options: Info | None, count: int, *others: str) -> list[int] | None:
    """The option `seeds` of a reset, which may have no options but that, `layout` and `others`."""
    for name in options or ():
        if name not in ("seeds", "layout", *others):
            raise ArgumentError(f"unknown option {name!r}")
    if not options or "seeds" not in options:
        return None
    if options.get("layout") is not None:
        raise ArgumentError("give seeds or a layout, not both")
    return [_integer("seeds", it, 0, 2**64 - 1) for it in _each("seeds", options["seeds"], count)]


def _layouts(options: Info | None, count: int) -> list[object]:
    """The option `layout` of a reset for each board. It is one layout for all, or one for each."""
    layout = options.get("layout") if options else None
    first = layout[0] if isinstance(layout, list | tuple) and layout else None
    is_nested = isinstance(first, list | tuple) and first and isinstance(first[0], Iterable)
    is_array = getattr(layout, "ndim", 0) == 3 or getattr(first, "ndim", 0) == 2
    if layout is not None and (isinstance(first, str) or is_nested or is_array):
        return _each("layout", layout, count)
    return [layout] * count


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        expected = "expected NextStep, SameStep or Disabled"
        raise ArgumentError(f"autoreset_mode: {expected}, not {mode!r}") from None


def _draw(generator: np.random.Generator) -> int:
    """The seed of the next game."""
    return int(generator.integers(2**64, dtype=np.uint64))


@contextmanager
def _drawing(generators: dict[int, np.random.Generator]) -> Iterator[Draw]:
    """Draws a seed for any board that has a generator, and takes all draws back after an error."""
    before = []

    def draw(index: int) -> int | None:
        if index not in generators:
            return None
        bits = generators[index].bit_generator
        before.append((bits, bits.state))
        return _draw(generators[index])

    try:
        yield draw
    except BaseException:
        for bits, state in reversed(before):
            bits.state = state
        raise


def _generator(seed: int | None) -> tuple[int, int]:
    """The state of the generator that Gymnasium makes from a seed."""
    state = np.random.PCG64(seed).state["state"]
    return state["state"], state["inc"]


class _Boards:
    """What both environments are made of."""

    def __init__(
        self, count: int, render_mode: str | None, options: Info, max_steps: int | None = None
    ) -> None:
        if render_mode not in (None, *_METADATA["render_modes"]):
            raise ArgumentError(f"render_mode must be ansi or rgb_array, not {render_mode!r}")
        options = {name: value for name, value in options.items() if value is not None}
        if "seed" in options:
            raise ArgumentError("give the seed to reset")
        if not options.keys() & {"rows", "cols", "preset", "shape", "layout"}:
            options["preset"] = "beginner"
        self.options, self.count, self.render_mode = copy.deepcopy(options), count, render_mode
        self.max_steps, self.is_reset = max_steps, False
        self._batch = self._build()
        self.shape = self._batch.size()
        self.observation_space = spaces.Box(int(Cell.HOLE), 8, self.shape, np.int8)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(
            self.shape[0] * self.shape[1]
        )

    def _build(self) -> _native.Batch:
        options = self.options
        if options.get("position") is not None:
            options = options | {"position": native_board("position", options["position"])}
        return _native.Batch(options, self.count, self.max_steps)

    def __getstate__(self) -> Info:
        return vars(self) | {"_batch": self._batch.save() if self.is_reset else None}

    def __setstate__(self, state: Info) -> None:
        vars(self).update(state, is_reset=state["_batch"] is not None)
        if isinstance(state["options"], str):
            # Release 1.1 pickled the options as JSON, and only before the first reset.
            self.options, self.max_steps = json.loads(state["options"]), None
            if position := self.options.get("position"):
                self.options["position"] = Snapshot.from_dict(position)
        self._batch = self._build()
        if self.is_reset:
            self._batch.load(state["_batch"])

    @property
    def batch(self) -> _native.Batch:
        if not self.is_reset:
            raise ResetNeeded("call reset first")
        return self._batch

    def reset(
        self, boards: Sequence[tuple[int, int | None, tuple[int, int] | None, object]]
    ) -> None:
        """Each board has its index, and may have the seed of its game, a generator and a layout."""
        self._batch.reset(boards)
        self.is_reset = True

    def observe(self) -> tuple[Cells, Flags]:
        cells: Cells = np.ndarray((self.count, *self.shape), np.int8, self.batch.cells())
        return cells, (cells == _COVERED).reshape(self.count, -1)

    def mine_array(self) -> Flags:
        return np.ndarray((self.count, *self.shape), np.bool_, self.batch.mine_array())

    def step(
        self, actions: NDArray[Any], restart_at_once: bool = False, draw: Draw | None = None
    ) -> tuple[NDArray[np.float64], Flags, bytearray | None]:
        """The rewards, a row each for terminated, truncated and won, and perhaps the last cells.

        Those are the cells before any board restarted at once, if one did.
        """
        if actions.shape != (self.count,) or actions.dtype.kind not in "iu":
            raise ArgumentError("expected one integer as the action of each board")
        cells = actions.astype(np.int64, copy=False).tobytes()
        rewards, ends, last = self.batch.step(cells, restart_at_once, draw)
        return np.frombuffer(rewards), np.ndarray((3, self.count), np.bool_, ends), last

    def snapshot(self, index: int) -> Snapshot:
        return Snapshot._wrap(self.batch.snapshot(index))

    def render(self, index: int) -> Any:
        seen = self.snapshot(index)
        if self.render_mode == "rgb_array":
            return picture(seen.cells(), seen.topology.startswith("hex"))
        return str(seen) if self.render_mode else None


class MinesweeperEnv(gymnasium.Env[Cells, np.int64]):
    """One board. A copy or a pickle goes on from the same position, with the same games to come."""

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **options: object) -> None:
        self._boards, self.render_mode = _Boards(1, render_mode, options), render_mode
        self.observation_space = self._boards.observation_space
        self.action_space = self._boards.action_space

    def __copy__(self) -> "MinesweeperEnv":
        return copy.deepcopy(self)

    def _observe(self, won: bool) -> tuple[Cells, Info]:
        cells, masks = self._boards.observe()
        return cells[0], {"action_mask": masks[0].view(np.int8), "won": won, "is_success": won}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Cells, Info]:
        """Starts a game.

        The option `seeds` may hold the seed of a `Minefield`, which is then the default `seed`.
        The option `layout` gives the mines of this episode.
        """
        given = _given_seeds(options, 1)
        seed = given[0] if given and seed is None else seed
        seed = None if seed is None else _integer("seed", seed, 0)
        generator = self.np_random if seed is None else seeding.np_random(seed)[0]
        state = generator.bit_generator.state
        try:
            drawn, layout = _draw(generator), _layouts(options, 1)[0]
            self._boards.reset([(0, given[0] if given else drawn, None, layout)])
        except BaseException:
            generator.bit_generator.state = state
            raise
        if seed is not None:
            self._np_random, self._np_random_seed = generator, seed
        return self._observe(False)

    def step(self, action: np.int64 | int) -> tuple[Cells, float, bool, bool, Info]:
        """Reveals a cell."""
        if self._boards.batch.has_any_ended():
            raise ResetNeeded("the episode has ended, so call reset")
        rewards, ends, _ = self._boards.step(np.array([action]))
        terminated, truncated, won = ends[:, 0].tolist()
        cells, info = self._observe(won)
        return cells, float(rewards[0]), terminated, truncated, info

    def action_masks(self) -> Flags:
        """True for each action that reveals a covered cell."""
        return self._boards.observe()[1].reshape(-1)

    def mine_array(self) -> Flags:
        """True for each mine. It is all false until the mines are placed, as a first step does."""
        return self._boards.mine_array().reshape(self._boards.shape)

    def snapshot(self) -> Snapshot:
        """The position, for the solver."""
        return self._boards.snapshot(0)

    def render(self) -> Any:
        """Text or an RGB array, as `render_mode` says."""
        return self._boards.render(0)


class MinesweeperVectorEnv(VectorEnv[Cells, Any, Any]):
    """Many boards, which all step in one native call.

    It gives what Gymnasium's `SyncVectorEnv` gives over as many of `MinesweeperEnv`, in each
    `autoreset_mode`. By default, a board that ends restarts on the next step. A
    `max_episode_steps` of -1 means no limit.
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    # These defaults also serve the pickles of releases 1.1 and 1.2.
    _restarts_at_once = _never_restarts = False
    _assigned: dict[int, np.random.Generator] = {}
    """The generators that were assigned, by board. The other boards draw in the native module."""

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: object,
    ) -> None:
        self.num_envs = _integer("num_envs", num_envs, 1, 2**32)
        mode = _autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": mode}
        self._restarts_at_once = mode is AutoresetMode.SAME_STEP
        self._never_restarts = mode is AutoresetMode.DISABLED
        if max_episode_steps == -1:
            max_episode_steps = None
        if max_episode_steps is not None:
            max_episode_steps = _integer("max_episode_steps", max_episode_steps, 1, 2**64 - 1)
        self._boards = _Boards(self.num_envs, render_mode, options, max_episode_steps)
        self.render_mode = render_mode
        self.single_observation_space = self._boards.observation_space
        self.single_action_space = self._boards.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def __copy__(self) -> "MinesweeperVectorEnv":
        return copy.deepcopy(self)

    @property
    def np_random(self) -> np.random.Generator:
        """Assign one generator, from which all boards draw in turn, or a list of one for each.

        That does as `set_attr("np_random", ...)` does on a `SyncVectorEnv`. A board draws from it
        until a reset gives that board a seed.
        """
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator | Sequence[np.random.Generator]) -> None:
        values = value if isinstance(value, Sequence) else [value] * self.num_envs
        listed = _each("np_random", values, self.num_envs)
        for generator in listed:
            instance("np_random", generator, np.random.Generator)
        self._assigned = dict(enumerate(listed))
        self._np_random, self._np_random_seed = listed[0], -1

    def _info(self, masks: Flags, won: Flags, is_told: Flags) -> Info:
        """Gymnasium pairs each key with one that says for which boards it holds a value."""
        return {
            "action_mask": masks.view(np.int8),
            "_action_mask": is_told,
            "won": won,
            "_won": is_told.copy(),
            "is_success": won.copy(),
            "_is_success": is_told.copy(),
        }

    def _reset_mask(self, options: Info | None) -> Flags:
        if not options or "reset_mask" not in options:
            return np.ones(self.num_envs, np.bool_)
        mask = np.array(_each("reset_mask", options["reset_mask"], self.num_envs))
        if mask.dtype != np.bool_ or mask.ndim != 1:
            raise ArgumentError("reset_mask: expected a boolean for each board")
        if not (self._boards.is_reset or mask.all()):
            raise ResetNeeded("reset all boards first")
        return mask

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, Iterable):
            listed = _each("seed", seed, self.num_envs)
            return [None if it is None else _integer("seed", it, 0) for it in listed]
        first = _integer("seed", seed, 0)
        return range(first, first + self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Cells, Info]:
        """Starts all games, or those for which the option `reset_mask` is true.

        `seed` has a seed for each board, or is the first of seeds that count up. The option
        `seeds` may hold the seed of a `Minefield` for each, which is then its default `seed`.
        The option `layout` is one layout for all boards, or a list or an array of one for each.
        """
        given = _given_seeds(options, self.num_envs, "reset_mask")
        seeds, mask, boards = self._seeds(seed), self._reset_mask(options), self._boards
        layouts, chosen, assigned = _layouts(options, self.num_envs), [], dict(self._assigned)
        with _drawing(assigned) as draw:
            for index in np.flatnonzero(mask).tolist():
                game_seed = given[index] if given else None
                own = game_seed if seeds[index] is None else seeds[index]
                if own is None:
                    game_seed = draw(index)
                else:
                    assigned.pop(index, None)
                generator = None if own is None and boards.is_reset else _generator(own)
                chosen.append((index, game_seed, generator, layouts[index]))
            boards.reset(chosen)
        self._assigned = assigned
        super().reset(seed=seeds[0])
        cells, masks = boards.observe()
        masks[~mask] = False
        return cells, self._info(masks, np.zeros(self.num_envs, np.bool_), mask)

    def step(self, actions: Any) -> tuple[Cells, NDArray[np.float64], Flags, Flags, Info]:
        """Reveals a cell on each board."""
        boards, actions = self._boards, np.asarray(actions)
        if self._never_restarts and boards.batch.has_any_ended():
            raise ResetNeeded("an episode has ended, so call reset with a reset_mask")
        if self._assigned:
            with _drawing(self._assigned) as draw:
                rewards, ends, last = boards.step(actions, self._restarts_at_once, draw)
        else:
            rewards, ends, last = boards.step(actions, self._restarts_at_once)
        cells, masks = boards.observe()
        won = ends[2] if last is None else np.zeros(self.num_envs, np.bool_)
        info = self._info(masks, won, np.ones(self.num_envs, np.bool_))
        if last is not None:
            info |= self._final_info(np.ndarray(cells.shape, np.int8, last), ends)
        return cells, rewards, ends[0], ends[1], info

    def _final_info(self, cells: Cells, ends: Flags) -> Info:
        """The last observation and info of each board that restarted in the step that ended it."""
        has_ended, final = ends[0] | ends[1], np.full(self.num_envs, None, object)
        for index in np.flatnonzero(has_ended):
            final[index] = cells[index].copy()
        masks = (cells == _COVERED).reshape(self.num_envs, -1) & has_ended[:, None]
        return {
            "final_obs": final,
            "_final_obs": has_ended.copy(),
            "final_info": self._info(masks, ends[2], has_ended.copy()),
            "_final_info": has_ended,
        }

    def action_masks(self) -> Flags:
        """A row for each board, which is true for each action that reveals a covered cell."""
        return self._boards.observe()[1]

    def mine_array(self) -> Flags:
        """True for each mine of each board. A board is all false until its mines are placed."""
        return self._boards.mine_array()

    def snapshot(self, index: int) -> Snapshot:
        """The position of one board, for the solver."""
        return self._boards.snapshot(index)

    def render(self) -> tuple[Any, ...]:
        """Text or an RGB array for each board."""
        return tuple(self._boards.render(index) for index in range(self.num_envs))
