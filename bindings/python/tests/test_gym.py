import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from minegrid import ArgumentError, Minefield
from minegrid.gym import MinesweeperEnv

NAME = "minegrid/Minesweeper-v0"


@pytest.mark.parametrize("options", [{}, {"rows": 6, "cols": 7, "topology": "hex", "lives": 2}])
def test_gymnasium_accepts_the_environment(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


def test_rewards_masks_and_ends():
    env = MinesweeperEnv(layout="*.*..", render_mode="ansi")
    env.reset()
    assert [env.step(action)[1:4] for action in (1, 1, 4)] == [
        (1 / 3, False, False),
        (0, False, False),
        (2 / 3, True, False),
    ]
    assert env.render() == ".2.10"
    env.reset()
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated, info["won"]) == (-1, True, False)
    assert info["action_mask"].tolist() == [0, 1, 1, 1, 1]
    env.reset()
    assert [env.step(1)[3] for _ in range(5)] == [False] * 4 + [True]


def test_the_vector_environment_plays_the_games_of_its_seeds_and_restarts():
    envs = gymnasium.make_vec(NAME, num_envs=8, rows=5, cols=6, mines=7, render_mode="rgb_array")
    envs.reset(options={"seeds": range(8)})
    games = [Minefield(5, 6, mines=7, seed=seed) for seed in range(8)]
    for bad in [np.full(8, 30), np.full(8, -1), np.zeros(8), np.zeros(7, int)]:
        with pytest.raises(ArgumentError):
            envs.step(bad)
    for action in (0, 29):
        cells, _, terminated, _, _ = envs.step(np.full(8, action))
        for game in games:
            game.reveal(*divmod(action, 6))
        assert (cells == [game.cells() for game in games]).all()
    assert terminated.any() and terminated.tolist() == [game.status != "playing" for game in games]
    assert (envs.step(np.full(8, 0))[0][terminated] == -1).all()
    assert envs.render()[0].shape == (80, 96, 3)
