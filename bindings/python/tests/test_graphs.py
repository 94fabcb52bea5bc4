import copy
import pickle

import numpy as np
import pytest
from minegrid import (
    ArgumentError,
    BuildError,
    Cell,
    Constraints,
    Graph,
    GraphGame,
    Minefield,
    ReadError,
    RevealError,
    SolveError,
    Solver,
)

DUPLICATES = [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]


def test_each_kind_of_graph_has_its_neighbours():
    assert Graph.cuboid([2, 3]).neighbours(0) == [1, 3, 4]
    assert Graph.triangles(1, 4).neighbours(0) == [1, 2]
    assert Graph.from_links(3, np.array([[0, 1], [2, 1], [1, 0]])) == Graph.cuboid([3])
    wraps = ["none", "left-right", "top-bottom", "torus"]
    around = [Graph.from_steps(3, 3, [(0, 1), (1, 0)], it).neighbours(0) for it in wraps]
    assert around == [[1, 3], [1, 2, 3], [1, 3, 6], [1, 2, 3, 6]]


def test_a_line_plays_as_a_row_does():
    line, row = GraphGame(Graph.cuboid([30]), total=6, seed=4), Minefield(1, 30, mines=6, seed=4)
    assert line.mine_array() is None and line.reveal(7) == row.reveal(0, 7)
    assert (line.cells() == row.cells()).all() and (line.mine_array() == row.mine_array()).all()
    assert np.allclose(Solver().odds(line), Solver().probabilities(row))
    assert (line.seed, line.open_count) == (4, row.open_count)


def test_flags_chords_undo_and_restart():
    game = GraphGame(Graph.cuboid([4]), layout=[1, 0, 0, 0])
    game.reveal(1), game.toggle_flag(0)
    assert (game.changes(), game.mines_left) == ([(0, Cell.FLAGGED)], 0)
    assert game.chord(1).status == game.status == "won"
    assert game.undo() and game.cells().tolist() == [-2, 1, -1, -1]
    game.restart()
    assert game.cells().tolist() == [-1] * 4 and not game.undo()


def test_a_cell_can_show_255():
    star = Graph.from_links(256, ((0, leaf) for leaf in range(1, 256)))
    game = GraphGame(star, layout=np.arange(256) > 0)
    game.reveal(0)
    assert game.cells()[0] == game.cell(0) == 255 and game.changes() == [(0, 255)]


def test_a_large_graph_places_its_mines_on_another_thread():
    game = GraphGame(Graph.cuboid([5000]), mines=9, seed=1)
    game.toggle_flag(1)
    assert game.reveal(0).opened == 1 and game.mine_array().sum() == 9 and game.undo()


@pytest.mark.parametrize("duplicate", [*DUPLICATES, GraphGame.copy])
def test_a_copy_of_a_game_is_independent(duplicate):
    game = GraphGame(Graph.triangles(4, 6), mines=3, no_guess=True, seed=2)
    twin = duplicate(game)
    assert twin.reveal(9).changed and game.open_count == 0
    game.reveal(9)
    assert twin.to_bytes() == game.to_bytes()


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_graphs_and_constraints_can_be_copied(duplicate):
    assert duplicate(Graph.triangles(2, 3)) in {Graph.triangles(2, 3)}
    known = Constraints(3, [(iter([0, 1]), 1)], probability=0.25)
    twin = duplicate(known)
    assert twin.add([0], 0) == 1 and np.allclose(Solver().odds(twin), [0, 1, 0.25])
    assert np.allclose(Solver().odds(known), [0.5, 0.5, 0.25])
    assert np.array_equal(Solver().deduce(twin), [0, 1, np.nan], equal_nan=True)


def test_an_error_names_its_cell_or_its_constraint(refuses):
    line = Graph.cuboid([4])
    game = GraphGame(line, layout=[1, 0, 0, 0])
    game.reveal(1), game.toggle_flag(0)
    for kind, code, cell, call in [
        (RevealError, "out-of-bounds", -1, lambda: game.reveal(-1)),
        (RevealError, "out-of-bounds", 4, lambda: line.neighbours(4)),
        (RevealError, "flagged", 0, lambda: game.reveal(0)),
        (RevealError, "already-open", 1, lambda: game.toggle_flag(1)),
        (BuildError, "own-neighbour", 1, lambda: Graph.from_links(2, [(1, 1)])),
        (BuildError, "out-of-bounds", 2, lambda: Graph.from_links(2, [(1, 2)])),
        (BuildError, "repeated-cell", 1, lambda: Constraints(2, [([1, 1], 1)], total=1)),
        (BuildError, "too-large", None, lambda: Graph.cuboid([10**6] * 5)),
        (ArgumentError, "argument", None, lambda: Constraints(2)),
        (ArgumentError, "argument", None, lambda: Constraints(2, [0, 1], total=1)),
        (ArgumentError, "argument", None, lambda: GraphGame(line, layout=[1, 0])),
        (ArgumentError, "argument", None, lambda: GraphGame(line, layout=[0] * 4, seed=1)),
        (ArgumentError, "argument", None, lambda: Graph.from_steps(2, 2, [], "round")),
        (ReadError, None, None, lambda: GraphGame.from_bytes(game.to_bytes()[:-1])),
    ]:
        with refuses(kind, code=code) as raised:
            call()
        assert raised.value.cell == cell
    with refuses(SolveError, code="contradiction") as raised:
        Solver().odds(Constraints(4, [([0], 0), ([1, 2], 3)], total=3))
    assert (raised.value.constraint, raised.value.cell) == (1, None)
    with refuses(TypeError, "known must be Constraints or a GraphGame, not Graph"):
        Solver().odds(line)
