import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from minegrid import ArgumentError, BuildError, Minefield, RevealError, Snapshot
from minegrid.gym import MinesweeperEnv, MinesweeperVectorEnv

NAME = "minegrid/Minesweeper-v0"
OPTIONS = [
    {},
    {"rows": 6, "cols": 7, "topology": "hex", "lives": 2},
    {"rows": 3, "cols": 4, "mines": 1, "start": (1, 1)},
    {"rows": 5, "cols": 5, "mines": 4, "no_guess": True, "first_reveal": "opening"},
    {"rows": 4, "cols": 3, "mines": 3, "guesses": "forgiven", "auto_flag": True},
    {"layout": "*..*.", "position": Snapshot.read("?1???", mines=2)},
    {"shape": np.array([[0, 1, 1], [1, 1, 1]]), "mines": 1},
]


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)


@pytest.mark.parametrize("options", OPTIONS)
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


@pytest.mark.parametrize("limit", [None, 3])
@pytest.mark.parametrize("options", OPTIONS)
def test_the_vector_environment_equals_gymnasiums_own(options, limit):
    ours, theirs = (
        gymnasium.make_vec(NAME, 4, mode, max_episode_steps=limit, **options)
        for mode in ["vector_entry_point", "sync"]
    )
    assert isinstance(ours, MinesweeperVectorEnv)
    ours.action_space.seed(1)
    mask = np.array([True, False, False, True])
    for seed, reset_mask in [(5, None), ([7, None, 2**70, 7], None), (None, mask), (9, mask)]:
        given = {} if reset_mask is None else {"reset_mask": reset_mask}
        assert_same(*(envs.reset(seed=seed, options=dict(given)) for envs in [ours, theirs]))
        for _ in range(40):
            actions = ours.action_space.sample()
            assert_same(ours.step(actions), theirs.step(actions))
            assert_same(ours.action_masks(), np.stack(theirs.call("action_masks")))


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_goes_on_as_its_original_does(options, duplicate):
    single, vector = MinesweeperEnv(**options), MinesweeperVectorEnv(3, None, 4, **options)
    single, vector = duplicate(single), duplicate(vector)
    single.reset(seed=1), vector.reset(seed=1), vector.action_space.seed(1)
    for _ in range(10):
        actions, twin, twins = vector.action_space.sample(), duplicate(single), duplicate(vector)
        assert_same(twins.step(actions), vector.step(actions))
        assert_same(twin.step(actions[0]), result := single.step(actions[0]))
        if result[2] or result[3]:
            assert_same(twin.reset(), single.reset())
            assert_same(twin.step(1), single.step(1))
            single.reset()


def test_the_seeds_of_games_also_fix_the_games_after_them():
    def play():
        envs = MinesweeperVectorEnv(2, mines=40)
        envs.reset(options={"seeds": [3, 2**64 - 1]})
        return [envs.step([action, action]) for action in range(30)]

    assert_same(play(), play())


def test_a_fixed_start_is_open_and_the_first_step_earns_it():
    env = MinesweeperEnv(layout="..*.", start=(0, 0))
    cells, info = env.reset()
    assert cells.tolist() == [[0, 1, -1, -1]] and info["action_mask"].tolist() == [0, 0, 1, 1]
    assert env.step(3)[1:3] == (1, True)
    won_at_once = MinesweeperEnv(layout="..*", start=(0, 0))
    assert not won_at_once.reset()[1]["won"]
    assert won_at_once.step(2)[1:3] == (1, True)


def test_a_trainer_finds_its_masks_and_successes():
    env = gymnasium.make(NAME, layout="*.*.")
    env.reset()
    assert env.step(1)[4]["is_success"] is False
    masks = env.get_wrapper_attr("action_masks")()
    assert masks.dtype == np.bool_ and masks.tolist() == [True, False, True, True]
    assert env.step(3)[4]["is_success"] is True


def test_a_game_that_has_not_begun_or_has_ended_needs_a_reset(refuses):
    env, envs = MinesweeperEnv(layout="*.*."), MinesweeperVectorEnv(2)
    for call in [
        lambda: env.step(0),
        env.action_masks,
        env.snapshot,
        lambda: envs.step([0, 0]),
        lambda: envs.reset(options={"reset_mask": np.array([True, False])}),
    ]:
        with refuses(ResetNeeded, "reset"):
            call()
    for actions in [[0], [1, 1, 1, 1]]:
        env.reset()
        for action in actions:
            env.step(action)
        with refuses(ResetNeeded, "call reset"):
            env.step(3)


def test_a_step_that_fails_changes_no_board(refuses):
    # So many mines leave room for an opening in a corner, but not in the middle.
    envs = MinesweeperVectorEnv(3, rows=4, cols=4, mines=8, first_reveal="opening")
    envs.reset(seed=1)
    envs.step([0, 0, 0])
    envs.reset(options={"reset_mask": np.array([False, True, True])})
    twin = copy.deepcopy(envs)
    with refuses(RevealError, code="too-many-mines"):
        envs.step([15, 0, 5])
    with refuses(ArgumentError, "action 16 is no cell"):
        envs.step([15, 0, 16])
    for actions in [[14, 3, 12], [15, 15, 15], [0, 0, 0], [3, 3, 3]]:
        assert_same(envs.step(actions), twin.step(actions))


def test_bad_options_are_refused(refuses):
    env, envs = MinesweeperEnv(), MinesweeperVectorEnv(2)
    env.reset(), envs.reset()
    for kind in [MinesweeperEnv, MinesweeperVectorEnv]:
        for name, value in [("colour", 1), ("render_mode", "human"), ("seed", 1), ("mines", -1)]:
            with refuses(ArgumentError, name):
                kind(**{name: value})
        with refuses(BuildError, code="too-many-mines"):
            kind(mines=82)
    for name in ["num_envs", "max_episode_steps"]:
        with refuses(ArgumentError, f"^{name}: "):
            MinesweeperVectorEnv(**{name: 0})
    for each in [env, envs]:
        for name, value in [
            ("colour", 1),
            ("seeds", [1, 2, 3]),
            ("seeds", 1),
            ("reset_mask", [1, 0]),
        ]:
            with refuses(ArgumentError, name):
                each.reset(options={name: value})
        for seed in [-1, 0.5, [1, 2, 3], [1, -2]]:
            with refuses(ArgumentError, "^seed: "):
                each.reset(seed=seed)
    for action in [81, -1, 0.5, True, [0, 1], 10**30]:
        with refuses(ArgumentError, "action"):
            env.step(action)
    with refuses(ArgumentError, "^index: expected 0 to 1, not 2"):
        envs.snapshot(2)


def both(mode="NextStep", **options):
    return (
        gymnasium.make_vec(NAME, 4, autoreset_mode=mode, **options),
        gymnasium.make_vec(NAME, 4, "sync", {"autoreset_mode": mode}, **options),
    )


def assert_same_games(ours, theirs, steps=30):
    ours.action_space.seed(1)
    for _ in range(steps):
        actions = ours.action_space.sample()
        assert_same(result := ours.step(actions), theirs.step(actions))
        assert_same(ours.mine_array(), np.stack(theirs.call("mine_array")))
        ended = result[2] | result[3]
        if ours.metadata["autoreset_mode"] is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            assert_same(*(envs.reset(options={"reset_mask": ended}) for envs in [ours, theirs]))


@pytest.mark.parametrize("limit", [-1, 3])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", AutoresetMode.DISABLED])
@pytest.mark.parametrize("options", OPTIONS)
def test_each_autoreset_mode_equals_gymnasiums_own(options, mode, limit):
    ours, theirs = both(mode, max_episode_steps=limit, **options)
    assert ours.metadata["autoreset_mode"] is theirs.metadata["autoreset_mode"]
    assert_same(ours.reset(seed=3), theirs.reset(seed=3))
    assert_same_games(pickle.loads(pickle.dumps(ours)), theirs)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize(
    "make",
    [
        lambda: np.random.default_rng(5),
        lambda: [np.random.Generator(np.random.Philox(seed)) for seed in range(4)],
    ],
)
def test_assigned_generators_give_the_games_until_a_seed_replaces_them(make, mode):
    ours, theirs = both(mode, mines=30)
    ours.np_random = make()
    theirs.set_attr("np_random", make())
    for seed in [None, [None, 8, None, None], 2]:
        assert_same(ours.reset(seed=seed), theirs.reset(seed=seed))
        assert_same_games(ours, theirs, 12)


def test_a_failed_step_draws_nothing_from_an_assigned_generator(refuses):
    envs = MinesweeperVectorEnv(2, max_episode_steps=1, autoreset_mode="SameStep")
    envs.np_random = np.random.default_rng(1)
    envs.reset()
    twin = copy.deepcopy(envs)
    with refuses(ArgumentError, "no cell"):
        envs.step([0, 81])
    for _ in range(2):
        assert_same(envs.step([0, 1]), twin.step([0, 1]))


def test_a_given_layout_lasts_one_episode_and_keeps_the_shape_and_the_rules():
    options = {"shape": "~..\n...", "topology": "hex", "lives": 2, "total": 1}
    env, mines = MinesweeperEnv(**options), np.array([[0, 1, 0], [0, 0, 1]], bool)
    assert env.reset(seed=1, options={"layout": mines})[0][0].tolist() == [-7, -1, -1]
    assert_same(env.mine_array(), mines)
    assert env.step(1)[1:3] == (-1, False) and env.snapshot().topology == "hex"
    env.reset()
    assert not env.mine_array().any()
    env.step(1)
    assert env.mine_array().sum() == 1

    ours, theirs = both(**options)
    assert_same(*(envs.reset(seed=1, options={"layout": mines}) for envs in [ours, theirs]))
    assert_same_games(ours, theirs)
    each = np.stack([mines, mines & False, mines, mines])
    for layouts in [each, list(each), each.tolist(), ["~*.\n..*", "...\n...", mines, mines]]:
        ours.reset(options={"layout": layouts})
        assert_same(ours.mine_array(), each)


def test_a_layout_that_does_not_fit_changes_nothing(refuses):
    env = MinesweeperEnv(shape="~..", mines=1)
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    for layout, cell in [("*.", None), ("*..", (0, 0)), ("~*~", (0, 2))]:
        for seed in [None, 2]:
            with refuses(BuildError, "^layout: ", "misfit") as raised:
                env.reset(seed=seed, options={"layout": layout})
            assert raised.value.cell == cell
    with refuses(ArgumentError, "seeds or a layout"):
        env.reset(options={"layout": ".*.", "seeds": [1]})
    assert env.np_random.random() == twin.np_random.random()
    with refuses(ArgumentError, "^autoreset_mode: "):
        MinesweeperVectorEnv(autoreset_mode="never")
