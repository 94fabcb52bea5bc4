import copy
import pickle

import pytest
from minegrid import ArgumentError, BuildError, Cell, Endless, ReadError, RevealError, Solver


@pytest.fixture
def world():
    world = Endless(seed=7, probability=0.16)
    assert world.reveal(0, 0).opened == world.open_count >= 9
    return world


def test_the_origin_opens_and_any_part_can_be_read(world):
    assert (world.seed, world.probability, world.cell(0, 0)) == (7, 0.16, 0)
    cells, changes = world.cells(-40, -50, 80, 100), world.changes()
    assert cells.shape == (80, 100) and (cells >= 0).sum() == len(changes) == world.open_count
    assert all(cells[row + 40, col + 50] == cell for row, col, cell in changes)
    assert Endless(probability=0.2).seed != Endless(probability=0.2).seed


def test_flags_chords_and_hits(world):
    row, col, _ = next(it for it in world.changes() if it[2] > 0)
    around = [(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    mines = [pos for pos in around if world.is_mine(*pos)]
    assert all(world.set_flag(*pos).changed for pos in mines)
    world.chord(row, col)
    assert Cell.COVERED not in world.cells(row - 1, col - 1, 3, 3)
    assert world.toggle_flag(*mines[0]).changed and world.flag_count == len(mines) - 1
    assert world.reveal(*mines[0]).status == "playing" and world.mines_hit == 1
    assert repr(world) == f"<Endless {world.open_count} open, 1 hit>"


def test_the_solver_works_on_a_part(world):
    safe = Solver().safe_cells(world.snapshot(-20, -30, 40, 60))
    assert safe and not any(world.is_mine(row - 20, col - 30) for row, col in safe)


@pytest.mark.parametrize(
    "duplicate", [Endless.copy, copy.copy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_is_independent(world, duplicate):
    twin = duplicate(world)
    assert twin.to_bytes() == world.to_bytes()
    twin.toggle_flag(-(2**61), 2**61 - 1)
    assert (twin.flag_count, world.flag_count) == (1, 0)


def test_bad_input_is_refused(world, refuses):
    for call in "reveal chord toggle_flag set_flag cell is_mine".split():
        with refuses(RevealError, code="out-of-bounds"):
            getattr(world, call)(2**61, 0)
        with refuses(TypeError, "row must be an integer"):
            getattr(world, call)(0.5, 0)
    for call in [world.cells, world.snapshot]:
        with refuses(ArgumentError, "^cols: "):
            call(0, 0, 1, -1)
    with refuses(MemoryError):
        world.cells(0, 0, 2**40, 2**40)
    with refuses(BuildError, code="too-large"):
        world.snapshot(0, 0, 2**40, 2**40)
    with refuses(BuildError, code="probability"):
        Endless(probability=0.05)
    with refuses(ArgumentError, "^seed: "):
        Endless(probability=0.2, seed=-1)
    with refuses(ReadError):
        Endless.from_bytes(world.to_bytes()[:-1])
