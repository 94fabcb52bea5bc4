import copy
import json
import pickle
import threading
from pathlib import Path

import minegrid
import numpy as np
import pytest
from minegrid import Cell, Minefield, Move, Replay, Snapshot, Solver

GOLDEN = Path(__file__).parents[3] / "tests" / "golden"


def test_a_seed_gives_the_board_that_it_gives_in_rust():
    game = Minefield(preset="beginner", seed=np.uint64(1))
    game.reveal(np.int64(4), 4)
    assert game.layout.startswith("...*..*..\n..*......")
    assert Minefield(2, 2, seed=2**64 - 1).seed == 2**64 - 1


@pytest.mark.parametrize("name", ["expert.v1", "marked.v2", "fair.v2"])
def test_games_saved_by_rust_open_pickle_and_copy(name):
    saved = (GOLDEN / name).read_bytes()
    game = Minefield.from_bytes(saved)
    for twin in [pickle.loads(pickle.dumps(game)), copy.copy(game), copy.deepcopy(game)]:
        assert twin.to_bytes() == saved
        assert twin.undo() and game.to_bytes() == saved
    assert pickle.loads(pickle.dumps(game.snapshot())).to_dict() == game.to_dict()


def test_bad_input_raises_and_the_game_stays_usable():
    game = Minefield(layout="*..\n...")
    for row in [2, -1, 10**30]:
        with pytest.raises(minegrid.RevealError, match="outside the board") as raised:
            game.reveal(row, 0)
        assert pickle.loads(pickle.dumps(raised.value)).code == "out-of-bounds"
    for row in [0.5, "0", None, True]:
        with pytest.raises(TypeError):
            game.reveal(row, 0)
    assert game.reveal(0, 2).opened == 4
    for key, value in [("mines", 1.5), ("seed", -1), ("seed", 2**64), ("topology", "x")]:
        with pytest.raises(minegrid.ArgumentError, match=key):
            Minefield(4, 4, **{key: value})
    with pytest.raises(minegrid.ArgumentError, match="colour"):
        minegrid.read_boards("*.", colour=1)
    with pytest.raises(minegrid.BuildError, match="9 mines"):
        Minefield(2, 2, mines=9)
    with pytest.raises(minegrid.BuildError):
        Minefield(10**9, 10**9)


def test_a_client_follows_a_game_through_json():
    game = Minefield(8, 9, mines=12, topology="hex-torus", guesses="forgiven", lives=3, seed=4)
    seen, solver = Snapshot.from_dict(json.loads(json.dumps(game.to_dict()))), Solver()
    while move := solver.best_move(seen):
        game.play(Move("reveal", move.row, move.col))
        seen.apply(json.loads(json.dumps(game.update())))
        assert (seen.cells() == game.cells()).all()
    assert (seen.status, seen.lives_left) == ("won", 3)
    assert [verdict.move for verdict in solver.review(game)] == game.moves()
    with pytest.raises(minegrid.UpdateError):
        seen.apply(game.update())


def test_the_solver_answers_on_a_pasted_position():
    seen, solver = Snapshot.read("F1??", mines=2), Solver()
    assert seen.cells().tolist() == [[Cell.FLAGGED, 1, Cell.COVERED, Cell.COVERED]]
    assert solver.probabilities(seen).tolist() == [[0.5, 0, 0.5, 1]]
    assert solver.probabilities(seen, safe=[(0, 0)]).tolist() == [[0, 0, 1, 1]]
    assert solver.hint(seen).clues == ((0, 1),)
    assert [move.win_chance for move in solver.rank(seen, 5)] == [0.5, 0.5]
    assert str(Minefield(layout=solver.sample(seen), position=seen)) == "F1.."
    assert solver.rate(Minefield(layout="..*."), 0, 0) == "hard"


def test_boards_and_replays_are_read_and_written():
    [board] = minegrid.read_boards(minegrid.write_board("*..\n...", "mbf"))
    assert board == minegrid.Board("*..\n...", None, 2)
    replay = Replay("Width: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.0 lc (8 8)\n0.5 lr (8 8)")
    assert [replay.game_at(0.4).status, replay.game_at().status] == ["playing", "won"]
    assert Replay(replay.write("evf")).stats() == replay.stats()
    assert (replay.review()[0].judgement, replay.events()[1].input) == ("certain", "left-release")


def test_a_long_call_releases_the_gil():
    game = Minefield(700, 700, probability=0.3, no_guess=True, seed=1)
    worker = threading.Thread(target=game.reveal, args=(5, 5))
    worker.start()
    # Only while the other thread is inside its call can this one find the game in use.
    with pytest.raises(RuntimeError):
        while worker.is_alive():
            game._board.shape()
    worker.join()
    assert game.open_count > 0
