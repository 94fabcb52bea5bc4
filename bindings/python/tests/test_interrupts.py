"""Each call here outlasts the time limit of its test, unless Ctrl-C stops it.

The work of an interrupted call may run on unseen, so each test has a process of its own.
"""

import subprocess
import sys
import textwrap

import pytest

SETUP = """
import signal, threading
import numpy as np
from minegrid import *
from minegrid.gym import *

# A shell starts a background job with this signal ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)

def interrupt(call):
    # The timer's thread can only run if the call releases the GIL.
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    try:
        call()
    except KeyboardInterrupt:
        return
    raise AssertionError("the call ran to its end")

SLOW = dict(rows=3000, cols=3000, probability=0.3, no_guess=True)
"""

CASES = {
    "building": "interrupt(lambda: Minefield(**SLOW, start=(5, 5)))",
    "a first reveal": """
        game = Minefield(**SLOW)
        game.toggle_flag(0, 0)
        saved = game.to_bytes()
        interrupt(lambda: game.reveal(5, 5))
        assert game.to_bytes() == saved and game.undo()
        """,
    "a step": """
        envs = MinesweeperVectorEnv(2000, rows=50, cols=50, probability=0.25, no_guess=True)
        envs.reset()
        interrupt(lambda: envs.step(np.full(2000, 1275)))
        assert envs.action_masks().all()
        """,
    "a batch": """
        solver, cells = Solver(), np.full((30_000, 11, 11), -1, np.int8)
        cells[:, 1::2, 1::2] = 2
        interrupt(lambda: solver.probabilities(cells, total=32))
        assert solver.probabilities([[1, -1, -1]], total=1).tolist() == [[0, 1, 0]]
        """,
    "a large budget": """
        solver, cells = Solver(4 * 10**9), np.full((41, 41), -1)
        cells[1::2, 1::2] = 2
        seen = Snapshot.from_cells(cells, mines=420)
        interrupt(lambda: solver.probabilities(seen))
        seen.set(0, 0, Cell.FLAGGED)
        assert solver.safe_cells(Snapshot.read("1??", mines=1)) == [(0, 2)]
        """,
}


@pytest.mark.parametrize("case", CASES)
def test_ctrl_c_stops_a_long_call_and_changes_nothing(case):
    program = SETUP + textwrap.dedent(CASES[case])
    subprocess.run([sys.executable, "-c", program], check=True, timeout=30)


def test_an_object_serves_one_thread_at_a_time():
    program = """
        game = Minefield(**SLOW)
        threading.Thread(target=game.reveal, args=(5, 5), daemon=True).start()
        try:
            while game.open_count == 0:
                pass
        except RuntimeError:
            import os
            os._exit(0)
        raise AssertionError("the game was never in use")
        """
    subprocess.run([sys.executable, "-c", SETUP + textwrap.dedent(program)], check=True, timeout=30)
