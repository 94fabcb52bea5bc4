"""A lack of memory for a board is a `MemoryError`, and never the end of the interpreter."""

import subprocess
import sys

import pytest

PROGRAM = """
import resource
from minegrid import *

game = Minefield(24_000, 24_000, mines=0, strategy="one-ring", seed=1)
game.reveal(9, 9)

# A plane takes 72 MB.
with open("/proc/self/statm") as pages:
    limit = int(pages.read().split()[0]) * resource.getpagesize() + 40_000_000
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
for call in [game.copy, game.snapshot, lambda: game.solved_three_bv, lambda: Solver().review(game)]:
    try:
        call()
    except MemoryError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it sets a limit from /proc")
def test_copies_measures_and_reviews_raise_memory_error():
    ended = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (ended.stdout.split(), ended.returncode) == (["refused"] * 4, 0), ended.stderr
