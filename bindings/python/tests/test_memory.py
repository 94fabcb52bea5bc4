"""A lack of memory for a board is a `MemoryError`, and never the end of the interpreter."""

import subprocess
import sys

import pytest

PROGRAM = """
import resource
from minegrid import *

game = Minefield(24_000, 24_000, mines=0, strategy="one-ring", seed=1)
game.reveal(9, 9)

file = bytes(200_000_000)

# A plane takes 72 MB. Less than 64 MB might fit in the space that a thread has reserved.
with open("/proc/self/statm") as pages:
    limit = int(pages.read().split()[0]) * resource.getpagesize() + 40_000_000
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
for call in [
    game.copy,
    game.snapshot,
    game.mine_array,
    lambda: game.solved_three_bv,
    lambda: Solver().review(game),
    lambda: Graph.cuboid([150, 150, 150]),
    lambda: Solver().odds(Constraints(2**24, total=1)),
]:
    try:
        call()
    except MemoryError:
        print("refused")

# A file is read where it lies.
try:
    Minefield.from_bytes(file)
except ReadError:
    print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it sets a limit from /proc")
def test_copies_measures_reviews_and_graphs_raise_memory_error():
    ended = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (ended.stdout.split(), ended.returncode) == (["refused"] * 8, 0), ended.stderr
