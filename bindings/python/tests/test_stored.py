"""What earlier releases and other languages stored. Each file in `golden` names its release."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from minegrid import Board, Cell, Event, Minefield, Move, Outcome, Snapshot, SolveError, Suggestion
from minegrid.gym import MinesweeperEnv

GOLDEN = Path(__file__).parent / "golden"
SAVES = Path(__file__).parents[3] / "tests" / "golden"
DICTIONARIES = json.loads((GOLDEN / "dictionaries-1.1.json").read_text())


def unpickle(name, release="1.1"):
    return pickle.loads((GOLDEN / f"{name}-{release}.pickle").read_bytes())


def test_one_seeded_game_is_saved_as_in_rust_and_javascript():
    game = Minefield(preset="expert", first_reveal="opening", seed=2**64 - 1)
    game.reveal(8, 15)
    for row, line in enumerate(game.layout.split()[:12]):
        for col, symbol in enumerate(line):
            if symbol == "*":
                game.toggle_flag(row, col)
            elif game.cell(row, col) == Cell.COVERED:
                game.reveal(row, col)
    game.undo()
    assert game.to_bytes() == (SAVES / "packages.v3").read_bytes()


@pytest.mark.parametrize("name", ["expert.v1", "marked.v2", "fair.v2"])
def test_older_saves_open_with_their_history(name):
    game = Minefield.from_bytes((SAVES / name).read_bytes())
    twin = pickle.loads(pickle.dumps(game))
    assert game.moves() and (twin.moves(), twin.layout) == (game.moves(), game.layout)


def test_dictionaries_and_updates_of_1_1_load():
    seen = Snapshot.from_dict(DICTIONARIES["first"])
    for update in DICTIONARIES["updates"]:
        assert seen.apply(update)
    for each in [seen, Snapshot.from_dict(DICTIONARIES["last"])]:
        assert each.cells().tolist() == DICTIONARIES["cells"]
        assert (each.topology, each.lives, each.mines) == ("hex-torus", 3, 12)
    chance = Snapshot.from_dict(DICTIONARIES["chance"])
    assert (chance.probability, chance.safe_start) == (0.2, (2, 2))


def test_pickled_boards_of_1_1_load():
    old = unpickle("values")
    game = old["game"]
    assert game.cells().tolist() == old["snapshot"].cells().tolist() == DICTIONARIES["cells"]
    assert (game.layout, game.guesses, game.seed) == (DICTIONARIES["layout"], "forgiven", 4)
    assert game.moves()[-1] == Move("flag", 0, 8) and game.undo_count == 7
    assert old["chance"].layout.split() == [".....*", "......", "......", "......", "**...."]
    clues = np.full((21, 21), -1)
    clues[1::2, 1::2] = 2
    with pytest.raises(SolveError, match="5000"):
        old["solver"].probabilities(clues, total=110)


def test_pickled_records_of_1_1_load():
    old = unpickle("values")
    assert (old["move"], old["cell"]) == (Move("flag-around", 1, 2), Cell.FLAGGED)
    assert old["outcome"] == Outcome(4, 0, True, "playing", False)
    assert old["board"] == Board("*..\n...", None, 2)
    assert old["event"] == Event(0.5, "left-release", 8, 8)
    assert old["suggestion"] == Suggestion(0, 0, 0.5, True, True, 0.5)
    assert (old["hint"].clues, old["hint"].is_flagged) == (((0, 1),), None)
    assert (old["stats"].clicks, old["stats"].ioe, old["stats"].start) == (1, 1, None)
    assert (old["verdict"].judgement, old["verdict"].index) == ("certain", None)
    assert old["error"].code == "out-of-bounds"


def test_pickled_environments_of_1_1_load():
    old = unpickle("environments")
    old["single"].reset(seed=1)
    assert old["single"].step(0)[0].shape == (5, 6)
    old["vector"].reset(seed=1)
    assert old["vector"].step([0, 1, 2])[0].shape == (3, 9, 9)
    assert old["puzzle"].reset()[0].tolist() == [[-1, 1, -1, -1]]


def test_a_seed_gives_the_environment_the_games_that_it_gave_in_1_1():
    env, rows = MinesweeperEnv(rows=1, cols=40, mines=15, lives=16), []
    for seed in (1, None):
        env.reset(seed=seed)
        action = 0
        while not env.step(action)[2]:
            action += 1
        rows.append(str(env.snapshot()).split()[0])
    assert rows == [
        "001X11XXX2XXX2X2X2XXX1000000001X2XX10000",
        "01X1001XXX2X2X2X101X101X2XXX1001XX11X100",
    ]


def test_pickled_values_of_1_2_load():
    old = unpickle("values", "1.2")
    assert old["game"].cells().tolist() == old["snapshot"].cells().tolist() == old["cells"]
    assert (old["game"].layout, old["game"].undo_count) == (old["layout"], 2)
    assert old["endless"].cells(-4, -4, 9, 9).tolist() == old["endless_cells"]
    assert (old["error"].code, old["error"].cell) == ("out-of-bounds", None)
    assert old["solver"].step([[-1] * 4, [1, 2, 2, 1]], total=2).safe == old["step"].safe
    assert (old["review"][0].judgement, old["review"][0].survival) == ("certain", None)
    assert (old["measures"].three_bv, old["suggestion"].risk) == (2, 0)


def test_pickled_environments_of_1_2_go_on_as_they_did():
    old = unpickle("environments", "1.2")

    def plain(result):
        return [np.asarray(it).tolist() for it in result[:4]]

    assert plain(old["single"].step(15)) == old["single_step"]
    assert [plain(old["vector"].step([it, it])) for it in range(8)] == old["vector_steps"]
