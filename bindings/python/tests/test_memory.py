"""A lack of memory for a board is a `MemoryError`, and never the end of the interpreter."""

import subprocess
import sys

import pytest

PROGRAM = """
import resource
from minegrid import *

game = Minefield(24_000, 24_000, mines=3_000_000, first_reveal="opening", seed=1, history_limit=1)
game.reveal(9, 9)
position = game.snapshot()
world = Endless(seed=1, probability=0.2)
for tile in range(60_000):
    world.toggle_flag(64 * tile, 0)

# A plane takes 72 MB, and the endless board as much.
with open("/proc/self/statm") as pages:
    limit = int(pages.read().split()[0]) * resource.getpagesize() + 40_000_000
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
calls = [
    game.copy,
    lambda: game.solved_three_bv,
    lambda: Solver().review(game),
    position.copy,
    world.to_bytes,
    world.copy,
]
for call in calls:
    try:
        call()
    except MemoryError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it sets a limit from /proc")
def test_copies_measures_and_reviews_raise_memory_error():
    ended = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (ended.stdout.split(), ended.returncode) == (["refused"] * 6, 0), ended.stderr
