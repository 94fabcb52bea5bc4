"""Times the vector environment and exact probabilities. It needs cargo and ms_toollib."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import ms_toollib  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np
from gymnasium.vector import SyncVectorEnv
from minegrid import Snapshot, Solver
from minegrid.gym import MinesweeperEnv, MinesweeperVectorEnv


def median(work: Callable[[Any], object], inputs: Iterable[Any]) -> float:
    """In microseconds."""
    times = []
    for each in inputs:
        start = time.perf_counter()
        work(each)
        times.append(1e6 * (time.perf_counter() - start))
    return statistics.median(times)


command = "cargo run --quiet --release --locked -p minegrid-bindings --example native".split()
native = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
actions = np.array(native["actions"])

vector = MinesweeperVectorEnv(256, preset="expert")
vector.reset(options={"seeds": range(256)})
sync = SyncVectorEnv([lambda: MinesweeperEnv(preset="expert")] * 256)
sync.reset()
for seed, env in enumerate(sync.envs):
    env.reset(options={"seeds": [seed]})
ours, theirs = median(vector.step, actions), median(sync.step, actions)
print(f"a step of 256 boards: {ours:.0f} µs; SyncVectorEnv {theirs:.0f}; Rust {native['step']:.0f}")

solver, positions = Solver(), [Snapshot.read(text) for text in native["positions"]]
boards = [np.where(it.cells() < 0, 10, it.cells()).tolist() for it in positions]
ours = median(solver.probabilities, positions)
theirs = median(lambda board: ms_toollib.cal_probability_onboard(board, 99), boards)
print(f"probabilities: {ours:.1f} µs; ms_toollib {theirs:.0f}")
