import pickle

import numpy as np
import pytest
from minegrid import (
    ArgumentError,
    Minefield,
    Need,
    Snapshot,
    SolveError,
    Solver,
    Suggestion,
)
from minegrid.gym import MinesweeperVectorEnv


@pytest.fixture
def seen():
    return Snapshot.read("F1??", mines=2)


@pytest.mark.parametrize(
    ("assumed", "risks"),
    [
        ({}, [0.5, 0, 0.5, 1]),
        ({"flags_are_right": True}, [1, 0, 0, 1]),
        ({"mines": [(0, 2)]}, [0, 0, 1, 1]),
        ({"safe": np.array([[0, 0]])}, [0, 0, 1, 1]),
        ({"shows": [(0, 2, 1)]}, [1, 0, 0, 1]),
    ],
)
def test_probabilities_and_certain_cells_follow_what_is_assumed(seen, assumed, risks):
    solver = Solver()
    assert solver.probabilities(seen, **assumed).tolist() == [risks]
    assert solver.probabilities(seen.cells(), total=2, **assumed).tolist() == [risks]
    assert solver.mine_cells(seen, **assumed) == [(0, col) for col in (0, 2, 3) if risks[col] == 1]
    assert solver.safe_cells(seen, **assumed) == [(0, col) for col in (0, 2, 3) if risks[col] == 0]


@pytest.mark.parametrize("options", [{}, {"topology": "hex", "lives": 3}])
def test_a_batch_of_observations_gives_what_each_position_gives(options):
    envs, solver = MinesweeperVectorEnv(12, rows=5, cols=6, mines=7, **options), Solver()
    envs.reset(seed=1)
    for action in (0, 29, 14, 5):
        cells = envs.step(np.full(12, action))[0]
        each = [solver.probabilities(envs.snapshot(index)) for index in range(12)]
        batch = solver.probabilities(cells.reshape(3, 4, 5, 6), total=7, **options)
        played = (cells >= 0).any(axis=(1, 2))
        assert batch.shape == (3, 4, 5, 6)
        assert np.allclose(batch.reshape(12, 5, 6)[played], np.array(each)[played])
    assert solver.probabilities(cells[:0], total=7).shape == (0, 5, 6)
    assert solver.probabilities([[-1, -1]], probability=0.25).tolist() == [[0.25, 0.25]]


def test_a_bad_batch_is_refused_with_its_board(seen, refuses):
    solver = Solver()
    with refuses(SolveError, "^board 1: ", "contradiction"):
        solver.probabilities([[[1, -1, -1]], [[2, -1, -1]]], total=1)
    with refuses(ArgumentError, "need total= or probability="):
        solver.probabilities([[[1, -1]]])
    with refuses(ArgumentError, "^view: expected rows and columns"):
        solver.probabilities([1, -1], total=1)
    with refuses(ArgumentError, "^total: this is for arrays"):
        solver.probabilities(seen, total=1)


def test_moves_are_suggested_and_ranked(seen):
    solver = Solver()
    ranked = solver.rank(seen, 5)
    assert set(ranked) == {Suggestion(0, col, 0.5, True, col == 0, 0.5) for col in (0, 2)}
    assert solver.best_move(seen) == ranked[0] and solver.rank(seen, 1) == ranked[:1]
    won = Minefield(layout="*.")
    won.reveal(0, 1)
    assert [solver.best_move(won), solver.hint(won), solver.step(won)] == [None] * 3


def test_a_hint_gives_its_reason(seen):
    solver = Solver()
    hint = solver.hint(seen)
    assert (hint.row, hint.col, hint.is_mine, hint.clues) == (0, 3, True, ((0, 1),))
    assert hint.uses_total and hint.is_flagged is False and "(0, 3)" in hint.text
    assert solver.explain(seen, 0, 3) == hint and solver.explain(seen, 0, 2) is None


def test_a_step_tells_what_each_number_needs():
    step = Solver().step(Snapshot.read("0F??", mines=1))
    assert (step.level, step.reason, step.clues) == ("easy", "satisfied", ((0, 0),))
    assert step.needs == (Need(0, 0, 0, 0, ((0, 1),)),)
    assert (step.safe, step.mines, step.wrong_flags) == (((0, 1),), (), ((0, 1),))
    assert (step.uses_total, step.mines_left) == (False, None) and step.text.endswith(".")


def test_samples_fit_and_boards_are_rated(seen):
    solver = Solver()
    assert {solver.sample(seen) for _ in range(60)} == {"*..*", "..**"}
    assert len({solver.sample(seen, 2**64 - 1) for _ in range(20)}) == 1
    assert solver.rate(Minefield(layout="..*."), 0, 0) == "hard"
    assert solver.rate(Minefield(layout="..\n.*"), 0, 0) is None


def test_a_review_is_a_list_with_a_summary():
    game = Minefield(layout="..\n.*", start=(0, 0))
    game.reveal(0, 0), game.toggle_flag(1, 1), game.reveal(0, 1)
    review = pickle.loads(pickle.dumps(Solver().review(game)))
    assert isinstance(review, list)
    assert [(it.index, it.judgement) for it in review] == [(0, "certain"), (2, "forced guess")]
    assert (review[1].move, review[1].time) == (game.moves()[2], None)
    assert [review[1].risk, review[1].best.risk] == pytest.approx([1 / 3, 1 / 3])
    summary = review.summary
    assert (summary.forced_guesses, summary.needless_guesses) == (1, 0)
    assert summary.luck == pytest.approx(2 / 3) and summary.text.startswith("1 forced guess")


def test_a_budget_holds_and_is_pickled(seen, refuses):
    with refuses(SolveError, code="over-budget"):
        pickle.loads(pickle.dumps(Solver(0))).probabilities(seen)
    assert Solver(2**64 - 1).mine_cells(seen) == [(0, 3)]


def test_bad_questions_are_refused(seen, refuses):
    solver = Solver()
    for call in "probabilities safe_cells mine_cells best_move hint step sample".split():
        with refuses(TypeError, "view must be a Minefield.* not str"):
            getattr(solver, call)("F1??")
        with refuses(SolveError, code="contradiction"):
            getattr(solver, call)(Snapshot.from_cells([[2, -1, -1, -1]], mines=2))
    with refuses(SolveError, "assumptions", "contradiction"):
        solver.probabilities(seen, safe=[(0, 3)])
    with refuses(SolveError, code="no-cell"):
        solver.probabilities(seen, safe=[(5, 5)])
    for name, value in [
        ("mines", 2),
        ("safe", (0, 0)),
        ("shows", [(0, 0)]),
        ("flags_are_right", 1),
    ]:
        with refuses(ArgumentError, f"^{name}: expected"):
            solver.probabilities(seen, **{name: value})
    with refuses(ArgumentError, "^count: "):
        solver.rank(seen, -1)
    with refuses(ArgumentError, "^seed: "):
        solver.sample(seen, -1)
    with refuses(ArgumentError, "^budget: "):
        Solver(0.5)
    with refuses(ArgumentError, "not placed yet"):
        solver.rate(Minefield(3, 3), 0, 0)
    with refuses(TypeError, "game must be a Minefield, not Snapshot"):
        solver.review(seen)
    assert solver.mine_cells(seen) == [(0, 3)]
