import copy
import pickle

import numpy as np
import pytest
from minegrid import (
    ArgumentError,
    BuildError,
    Cell,
    Minefield,
    Move,
    Outcome,
    ReadError,
    RevealError,
    Snapshot,
    Solver,
    measure,
)

MOVES = ["reveal", "chord", "toggle_flag", "set_flag", "set_question", "flag_around"]


def test_a_seed_gives_the_board_that_it_gives_in_rust():
    game = Minefield(preset="beginner", seed=np.uint64(1))
    assert (game.layout, game.protection) == (None, "safe")
    game.reveal(np.int64(4), 4)
    assert game.layout.startswith("...*..*..\n..*......")
    assert Minefield(2, 2, seed=2**64 - 1).seed == 2**64 - 1
    assert Minefield(2, 2).seed != Minefield(2, 2).seed
    assert Minefield(layout="*.").seed is None


def test_a_game_tells_its_state():
    game = Minefield(layout="*..~\n...*", lives=2)
    assert game.reveal(0, 1) == Outcome(1, 0, True, "playing", False)
    assert game.reveal(0, 1) == Outcome(0, 0, False, "playing", False)
    game.toggle_flag(0, 0)
    assert game.reveal(1, 3) == Outcome(0, 1, True, "playing", False)
    assert (game.rows, game.cols, game.topology, game.status) == (2, 4, "king", "playing")
    assert (game.mines, game.probability, game.mines_left) == (2, None, 0)
    assert (game.lives, game.lives_left, game.open_count, game.flag_count) == (2, 1, 1, 1)
    assert game.cells().tolist() == [[-2, 1, -1, -7], [-1, -1, -1, -4]]
    assert [game.cell(0, col) for col in range(4)] == [Cell.FLAGGED, 1, Cell.COVERED, Cell.HOLE]
    assert game.countdown()[0].tolist() == [-128, 0, -128, -128]
    assert game.neighbours(1, 3) == [(0, 2), (1, 2)]
    assert (game.solved_three_bv, repr(game)) == (1, "<Minefield 2x4, playing>")
    assert str(game).startswith("F1.~")


def test_an_array_of_cells_is_the_callers_own():
    game = Minefield(2, 3)
    game.cells()[:] = 5
    assert game.cells().dtype == np.int8 and (game.cells() == -1).all()


def test_each_move_and_what_it_changed():
    game = Minefield(layout="*...\n....\n...*")
    game.reveal(1, 1)
    assert game.changes() == [(1, 1, 1)]
    assert game.set_question(0, 0).changed and game.changes() == [(0, 0, Cell.QUESTIONED)]
    assert game.set_question(0, 0, False).changed and game.cell(0, 0) == Cell.COVERED
    assert game.set_flag(0, 0).changed and not game.set_flag(0, 0, True).changed
    assert game.chord(1, 1) == Outcome(9, 0, True, "won", False)
    assert [move.action for move in game.moves()] == "reveal question unmark flag chord".split()

    twin = Minefield(layout=game.layout)
    for move in game.moves():
        twin.play(move)
    assert twin.to_bytes() == game.to_bytes()


def test_flagging_around_a_number():
    game = Minefield(layout=".*.")
    game.reveal(0, 0)
    assert game.flag_around(0, 0).changed
    assert (game.cell(0, 1), game.moves()[-1]) == (Cell.FLAGGED, Move("flag-around", 0, 0))


def test_undo_redo_and_restart():
    game = Minefield(layout="*..\n...")
    assert not game.undo() and not game.redo()
    game.reveal(0, 1)
    assert game.undo() and game.changes() == [(0, 1, Cell.COVERED)]
    assert (game.undo_count, game.redo_count) == (0, 1)
    assert game.redo() and game.cell(0, 1) == 1
    game.restart()
    assert (game.open_count, game.moves()) == (0, [])


def test_mines_show_only_in_the_final_cells_of_a_finished_game():
    game = Minefield(layout="*.*.")
    game.toggle_flag(0, 1)
    assert game.final_cells().tolist() == [[-1, -2, -1, -1]]
    assert game.reveal(0, 0).status == "lost"
    assert game.cells().tolist() == [[-4, -2, -1, -1]]
    assert game.final_cells().tolist() == [[Cell.EXPLODED, Cell.WRONG_FLAG, Cell.MINE, -1]]


@pytest.mark.parametrize(
    "layout",
    [
        [[True, False, False], [False, False, True]],
        np.array([[1, 0, 0], [0, 0, 1]], np.uint8),
        np.array([[1.0, 0], [0, 0], [0, 1]]).T,
    ],
)
def test_a_layout_comes_from_any_array(layout):
    assert Minefield(layout=layout).layout == "*..\n..*"


@pytest.mark.parametrize("shape", ["~..\n...", [[0, 1, 1], [1, 1, 1]]])
def test_a_shape_has_holes(shape):
    assert Minefield(shape=shape, mines=1).cells().tolist() == [[-7, -1, -1], [-1, -1, -1]]


def test_options_of_placement_take_effect():
    game = Minefield(9, 9, mines=70, start=np.array([0, 0]), keep_clear=[[8, 8], (8, 7)], seed=1)
    assert (game.start, game.safe_start, game.layout[0], game.layout[-2:]) == (
        (0, 0),
        (0, 0),
        ".",
        "..",
    )
    assert Minefield(9, 9, mines=72, first_reveal="opening").reveal(4, 4).opened == 9
    chance = Minefield(9, 9, probability=0.25)
    assert (chance.probability, chance.mines, chance.mines_left) == (0.25, None, None)
    ranged = Minefield(preset="beginner", three_bv=(30, 31), start=(4, 4), seed=1)
    assert measure(ranged.layout).three_bv in (30, 31)
    easy = Minefield(preset="beginner", no_guess=True, difficulty="easy", start=(4, 4), seed=1)
    assert (easy.no_guess, easy.difficulty, Solver().rate(easy, 4, 4)) == (True, "easy", "easy")
    assert (game.no_guess, game.difficulty, game.guesses) == (False, None, "classic")


def test_options_of_play_take_effect():
    def after_a_reveal(layout, **options):
        game = Minefield(layout=layout, **options)
        game.reveal(0, 0)
        return game

    assert after_a_reveal(".*..", auto_flag=True).cell(0, 1) == Cell.FLAGGED
    assert after_a_reveal("....*", strategy="one-ring").open_count == 2
    assert not after_a_reveal(".*.", history_limit=0).undo()
    opening = after_a_reveal("..\n*.", auto_open=True)
    assert opening.toggle_flag(1, 0).status == "won"
    assert after_a_reveal("..\n*.", guesses="forgiven").reveal(1, 0).mines_hit == 0
    assert len(Minefield(4, 4, topology="hex-torus").neighbours(0, 0)) == 6


def test_a_game_goes_on_from_a_position():
    game = Minefield(layout="*...", position=Snapshot.read("?1??", mines=1))
    assert game.cells().tolist() == [[-1, 1, -1, -1]]


def test_a_large_board_builds_unless_the_caller_sets_a_limit(refuses):
    game = Minefield(1100, 1000, mines=0)
    assert pickle.loads(pickle.dumps(game)).reveal(0, 0).opened == 1_100_000
    assert Minefield(10, 10, max_cells=100).rows == 10
    with refuses(BuildError, code="too-many-cells"):
        Minefield(10, 10, max_cells=99)


@pytest.mark.parametrize(
    "duplicate",
    [Minefield.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))],
)
def test_a_copy_is_independent(duplicate):
    game = Minefield(preset="expert", seed=1)
    game.reveal(8, 15)
    saved, twin = game.to_bytes(), duplicate(game)
    assert twin.to_bytes() == saved
    assert twin.undo() and game.to_bytes() == saved


def test_a_subclass_has_its_own_arguments():
    class Square(Minefield):
        def __init__(self, side):
            super().__init__(side, side, mines=1)

    assert type(Square(3).copy()) is Square and Square(3).cols == 3


@pytest.mark.parametrize("call", [*MOVES, "cell", "neighbours"])
def test_a_bad_cell_is_refused_and_changes_nothing(call, refuses):
    game = Minefield(layout="*..\n...")
    saved = game.to_bytes()
    for row in [2, -1, 10**30, -(10**30), np.uint64(2**64 - 1)]:
        with refuses(RevealError, "outside the board", "out-of-bounds"):
            getattr(game, call)(row, 0)
    for col in [0.5, "0", None, True]:
        with refuses(TypeError, f"col must be an integer, not {type(col).__name__}"):
            getattr(game, call)(0, col)
    assert game.to_bytes() == saved


def test_a_move_against_the_rules_is_refused(refuses):
    game = Minefield(layout="*..~\n....")
    game.toggle_flag(1, 0)
    game.reveal(0, 1)
    with refuses(RevealError, code="hole") as raised:
        game.reveal(0, 3)
    assert pickle.loads(pickle.dumps(raised.value)).code == "hole"
    with refuses(RevealError, code="flagged"):
        game.reveal(1, 0)
    with refuses(RevealError, code="already-open"):
        game.toggle_flag(0, 1)
    with refuses(ArgumentError, "^action: expected"):
        game.play(Move("dig", 0, 0))
    with refuses(TypeError, "move must be a Move, not tuple"):
        game.play(("reveal", 0, 0))
    with refuses(ArgumentError, "^on: expected True or False, not 'no'"):
        game.set_flag(0, 0, "no")
    game.reveal(0, 0)
    with refuses(RevealError, code="game-over"):
        game.reveal(1, 1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("mines", 1.5),
        ("mines", True),
        ("probability", "half"),
        ("seed", -1),
        ("seed", 2**64),
        ("topology", "x"),
        ("topology", 6),
        ("first_reveal", "lucky"),
        ("start", 3),
        ("start", (1, 2, 3)),
        ("start", "12"),
        ("keep_clear", (1, 2)),
        ("no_guess", 1),
        ("difficulty", "cruel"),
        ("three_bv", 5),
        ("three_bv", (-1, 5)),
        ("guesses", "x"),
        ("lives", 2**32),
        ("auto_flag", "yes"),
        ("auto_open", 0),
        ("strategy", "x"),
        ("history_limit", -1),
        ("max_cells", 1e6),
    ],
)
def test_a_bad_option_is_named(name, value, refuses):
    with refuses(ArgumentError, f"^{name}: expected", "argument"):
        Minefield(4, 4, **{name: value})


@pytest.mark.parametrize("name", ["layout", "shape"])
@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([[0, 2]], r"from 0 to 1, not 2 at \(0, 1\)"),
        ([[0.5]], "not 0.5"),
        ([[np.nan]], "not nan"),
        ([[0, 1], [0]], "rows differ"),
        ([0, 1], r"shape \(2,\)"),
        ([[]], r"shape \(1, 0\)"),
        (["*."], "array of numbers"),
        (3, "array of numbers, not int"),
    ],
)
def test_a_bad_array_is_named(name, value, cause, refuses):
    with refuses(ArgumentError, f"^{name}: .*{cause}"):
        Minefield(**{name: value})


def test_options_that_make_no_game_are_refused(refuses):
    for options in [{}, {"rows": 3}, {"preset": "expert", "layout": "*."}]:
        with refuses(ArgumentError, "give one of"):
            Minefield(**options)
    with refuses(ArgumentError, "not both"):
        Minefield(3, 3, mines=1, probability=0.1)
    with refuses(ArgumentError, "^rows: "):
        Minefield(-1, 3)
    with refuses(ReadError, "^layout: "):
        Minefield(layout="")
    with refuses(TypeError, "position must be a Minefield or a Snapshot, not str"):
        Minefield(layout="*.", position="?1")
    with refuses(BuildError, "9 mines", "too-many-mines"):
        Minefield(2, 2, mines=9)
    with refuses(BuildError, code="too-large"):
        Minefield(10**9, 10**9)


def test_a_save_is_read_from_any_bytes_within_its_limits(refuses):
    game = Minefield(layout="*..\n...")
    game.reveal(0, 1)
    saved = game.to_bytes()
    for file in [bytearray(saved), memoryview(saved), np.frombuffer(saved, np.uint8)]:
        assert Minefield.from_bytes(file, max_cells=6, max_moves=1).to_bytes() == saved
    for limit in [{"max_cells": 5}, {"max_moves": 0}]:
        with refuses(ReadError, "too many"):
            Minefield.from_bytes(saved, **limit)
    with refuses(ReadError):
        Minefield.from_bytes(saved[:-1])
    with refuses(TypeError, "file must be the content as str or bytes, not int"):
        Minefield.from_bytes(7)
