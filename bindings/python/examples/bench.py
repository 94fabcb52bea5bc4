"""Times moves, the vector environment and exact probabilities. It needs ms_toollib."""

import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

import ms_toollib  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np
from gymnasium.vector import SyncVectorEnv
from minegrid import Minefield, Snapshot, Solver
from minegrid.gym import MinesweeperEnv, MinesweeperVectorEnv

ROWS, COLS, MINES, BOARDS = 16, 30, 99, 256
Pos = tuple[int, int]


def medians(*sides: tuple[Callable[[Any], object], Sequence[Any]]) -> list[float]:
    """The time of each side's work on one of its inputs, in microseconds.

    The sides take turns of ten inputs, so that a change in the machine's speed affects them alike.
    """
    times: list[list[float]] = [[] for _ in sides]
    for first in range(0, len(sides[0][1]), 10):
        for (work, inputs), spent in zip(sides, times, strict=True):
            for each in inputs[first : first + 10]:
                start = time.perf_counter()
                work(each)
                spent.append(1e6 * (time.perf_counter() - start))
    return [statistics.median(spent) for spent in times]


class Plan:
    """An Expert board, and the clicks that clear it: each covered safe cell, in reading order."""

    def __init__(self, seed: int) -> None:
        game = Minefield(ROWS, COLS, mines=MINES, seed=seed)
        game.reveal(0, 0)
        self.seed, self.clicks = seed, [(0, 0)]
        is_mine = np.array([list(row) for row in str(game.layout).split()]) == "*"
        for row, col in np.argwhere(~is_mine).tolist():
            if game.status == "playing" and game.reveal(row, col).changed:
                self.clicks.append((row, col))
        self.numbers = np.where(is_mine, -1, game.cells()).tolist()


def clear(plan: Plan) -> None:
    game = Minefield(ROWS, COLS, mines=MINES, seed=plan.seed)
    for row, col in plan.clicks:
        game.reveal(row, col)
    assert game.status == "won"


def clear_with_toollib(plan: Plan) -> None:
    # It takes no seed, so it places mines of its own and then plays the plan's board.
    ms_toollib.laymine(ROWS, COLS, MINES, 0, 0)
    game = ms_toollib.MinesweeperBoard(plan.numbers)
    for pos in plan.clicks:
        game.step("lc", pos)
        game.step("lr", pos)
    assert game.game_board_state == 3


class Idle:
    def reveal(self, row: int, col: int) -> None:
        pass


def click(job: tuple[Minefield | Idle, list[Pos]]) -> None:
    game, clicks = job
    for row, col in clicks:
        game.reveal(row, col)


def only_loop(clicks: list[Pos]) -> None:
    for _row, _col in clicks:
        pass


def time_moves(plans: list[Plan]) -> None:
    ours, theirs = medians((clear, plans), (clear_with_toollib, plans))
    print(f"create and clear: {ours:.1f} µs; ms_toollib {theirs:.1f}")

    lists = [plan.clicks[1:101] for plan in plans]
    games = [Minefield(ROWS, COLS, mines=MINES, seed=plan.seed) for plan in plans]
    for game in games:
        game.reveal(0, 0)
    ours, idle, loop = medians(
        (click, list(zip(games, lists, strict=True))),
        (click, [(Idle(), clicks) for clicks in lists]),
        (only_loop, lists),
    )
    print(f"one reveal: {10 * (ours - loop):.0f} ns; an empty method {10 * (idle - loop):.0f}")


def time_steps(plans: list[Plan]) -> None:
    safe = np.array([[row * COLS + col for row, col in plan.clicks[:100]] for plan in plans]).T
    random = np.random.default_rng(1).integers(ROWS * COLS, size=safe.shape)
    for name, actions in [("safe", safe), ("random", random)]:
        vector = MinesweeperVectorEnv(BOARDS, preset="expert")
        vector.reset(options={"seeds": range(BOARDS)})
        sync = SyncVectorEnv([lambda: MinesweeperEnv(preset="expert")] * BOARDS)
        sync.reset()
        for seed, env in enumerate(sync.envs):
            env.reset(options={"seeds": [seed]})
        ours, theirs = medians((vector.step, list(actions)), (sync.step, list(actions)))
        print(f"a step of {BOARDS} boards, {name} moves: {ours:.0f} µs; SyncVectorEnv {theirs:.0f}")


def first_guess(seed: int) -> Snapshot | None:
    """An Expert game at its first guess with 150 to 300 cells open, if it comes to one."""
    game, solver = Minefield(preset="expert", seed=seed), Solver()
    while game.open_count <= 300 and (move := solver.best_move(game)):
        if move.risk > 0 and game.open_count >= 150:
            return game.snapshot()
        game.reveal(move.row, move.col)
    return None


def time_probabilities() -> None:
    positions = [seen for seed in range(200) if (seen := first_guess(seed))]
    boards = [np.where(it.cells() < 0, 10, it.cells()).tolist() for it in positions]
    ours, theirs = medians(
        (Solver().probabilities, positions * 3),
        (lambda board: ms_toollib.cal_probability_onboard(board, MINES), boards * 3),
    )
    print(f"probabilities: {ours:.1f} µs; ms_toollib {theirs:.0f}")


if __name__ == "__main__":
    all_plans = [Plan(seed) for seed in range(BOARDS)]
    time_moves(all_plans)
    time_steps(all_plans)
    time_probabilities()
