"""A lack of memory for a board is a `MemoryError`, and never the end of the interpreter."""

import subprocess
import sys

import pytest

PROGRAM = """
import resource
from minegrid import *

game = Minefield(24_000, 24_000, mines=0, strategy="one-ring", seed=1)
game.reveal(9, 9)

graph = Graph.from_links(2**24, [])

# A plane takes 72 MB.
with open("/proc/self/statm") as pages:
    limit = int(pages.read().split()[0]) * resource.getpagesize() + 40_000_000
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
for call in [
    game.copy,
    game.snapshot,
    game.mine_array,
    lambda: game.solved_three_bv,
    lambda: Solver().review(game),
    lambda: GraphGame(graph, mines=0, seed=1),
    lambda: Graph.cuboid([150, 150, 150]),
    lambda: Solver().odds(Constraints(2**24, total=1)),
]:
    try:
        call()
    except MemoryError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it sets a limit from /proc")
def test_copies_measures_reviews_and_graphs_raise_memory_error():
    ended = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (ended.stdout.split(), ended.returncode) == (["refused"] * 8, 0), ended.stderr
