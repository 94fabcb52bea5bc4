"""What one call gives goes into the next."""

import pickle

import numpy as np
import pytest
from minegrid import (
    ArgumentError,
    Board,
    Cell,
    Endless,
    Minefield,
    MinegridError,
    Mouse,
    Replay,
    RevealError,
    Snapshot,
    Solver,
    WriteError,
    read_boards,
    spoiler_messages,
    write_board,
    write_boards,
)

SEEN = np.array([[-1, -1, -1, -1], [1, 2, 2, 1]])


@pytest.mark.parametrize("call", ["reveal", "chord", "toggle_flag", "set_flag", "cell"])
def test_a_move_takes_a_pair_or_a_suggestion(call):
    solver = Solver()
    move, hint = solver.best_move(SEEN, total=2), solver.hint(SEEN, total=2)
    for make in [lambda: Minefield(layout=".**.\n...."), lambda: Endless(probability=0.2, seed=1)]:
        for given, pos in [
            ((0, 3), (0, 3)),
            (np.array([1, 2]), (1, 2)),
            *((it, (it.row, it.col)) for it in [move, hint]),
        ]:
            game, twin = make(), make()
            assert getattr(game, call)(given) == getattr(twin, call)(*pos)
            assert game.to_bytes() == twin.to_bytes()


def test_a_value_may_follow_a_pair(refuses):
    game = Minefield(layout="*..*")
    assert game.set_flag((0, 0)).changed and game.set_flag((0, 0), False).changed
    assert not game.set_question((0, 0), on=False).changed
    seen = game.snapshot()
    seen.set((0, 1), 1)
    assert seen.cells().tolist() == [[-1, 1, -1, -1]]
    for bad in [(0,), (0, 1, 2), (0.5, 1)]:
        with refuses(ArgumentError, "a row and a column"):
            game.reveal(bad)
    with refuses(TypeError, "col must be an integer"):
        game.reveal(0)


def test_every_solver_call_takes_an_array(refuses):
    solver, position = Solver(), Snapshot.from_cells(SEEN, total=2)
    calls = dict.fromkeys(["safe_cells", "mine_cells", "best_move", "hint", "step"], ())
    for name, rest in (calls | {"rank": (3,), "explain": ((0, 1),), "sample": (1,)}).items():
        call = getattr(solver, name)
        assert call(SEEN, *rest, total=2) == call(position, *rest)
        with refuses(ArgumentError, "total="):
            call(SEEN, *rest)
        with refuses(ArgumentError, "^total: this is for arrays"):
            call(position, *rest, total=2)
        with refuses(TypeError, "totl"):
            call(SEEN, *rest, totl=2)
    mines = solver.sample_array(SEEN, 1, total=2)
    assert mines.dtype == np.bool_ and Minefield(layout=mines).layout == solver.sample(position)
    assert solver.rate([[0, 0, 1]], (0, 0)) == "easy"


def test_total_means_a_count_of_mines(refuses):
    assert Minefield(3, 3, total=2).mines == Snapshot.read("?1???", total=2).mines == 2
    assert Minefield(3, 3, total=2).mine_array() is None
    with refuses(ArgumentError, "mines or total, not both"):
        Minefield(3, 3, mines=2, total=2)


def test_an_error_about_a_cell_has_that_cell():
    game, solver = Minefield(layout="*..~*."), Solver()
    game.reveal(0, 1), game.toggle_flag(0, 0)
    for cell, call in [
        ((-1, 2), lambda: game.reveal(-1, 2)),
        ((0, 0), lambda: game.reveal(0, 0)),
        ((0, 1), lambda: game.toggle_flag(0, 1)),
        ((0, 3), lambda: game.reveal(0, 3)),
        ((0, 0), lambda: Minefield(layout="*.", start=(0, 0))),
        ((5, 5), lambda: Minefield(3, 3, keep_clear=[(5, 5)])),
        ((0, 0), lambda: write_board("*.", "plain", start=(0, 0))),
        ((0, 1), lambda: solver.probabilities([[-1, 3], [1, 1]], total=1)),
        ((0, 1), lambda: solver.hint([[-1, 9]], total=1)),
        ((7, 7), lambda: solver.safe_cells(game, safe=[(7, 7)])),
        ((2**62, 0), lambda: Endless(probability=0.2, seed=1).cell(2**62, 0)),
        (None, lambda: Minefield(3, 3, mines=10)),
    ]:
        with pytest.raises(MinegridError) as raised:
            call()
        assert pickle.loads(pickle.dumps(raised.value)).cell == cell


def test_a_message_lists_only_the_formats_that_would_work(refuses):
    game = Minefield(layout="*..\n...")
    for expected, call in [
        ("mine or labelled", lambda: game.write("png")),
        ("plain or labelled", lambda: write_board("*~.", "png")),
        ("contest", lambda: write_boards(["*.", ".*"], "png")),
        ("evf or rawvf", lambda: Replay.record(game, Mouse(), []).write("png")),
    ]:
        with refuses(ArgumentError, f"^format: expected {expected}$"):
            call()
    with refuses(WriteError, "cannot hold a first click$"):
        write_boards([Board("*.", (0, 1), 1)] * 2, "contest")


def test_an_edit_changes_the_numbers_and_keeps_the_promises(refuses):
    game = Minefield(layout="*..*.", start=(0, 4))
    assert game.promised_safe == game.snapshot().promised_safe == [(0, 4)]
    game.reveal(0, 1)
    assert game.set_mine(0, 0, False).changed and game.cell(0, 1) == 0
    assert game.undo() and game.mine_array().tolist() == [[True, False, False, True, False]]
    with refuses(RevealError, code="promised-safe") as raised:
        game.set_mine((0, 4), True)
    assert raised.value.cell == (0, 4) and game.cell(0, 4) == Cell.COVERED


def test_spoilers_are_cut_into_messages_that_read_back(refuses):
    game = Minefield(preset="expert", start=(3, 4), seed=1)
    messages = spoiler_messages(game.mine_array(), start=game.start)
    assert len(messages) == 6 and max(map(len, messages)) <= 2000
    [board] = read_boards("\n".join(messages))
    assert (board.layout, board.start) == (game.layout, (3, 4))
    with refuses(WriteError, "`spoiler_messages`", "several-messages"):
        write_board(game.layout, "spoilers")
