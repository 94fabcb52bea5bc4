import copy

import pytest
from minegrid import (
    ArgumentError,
    Cell,
    Event,
    Minefield,
    Mouse,
    Move,
    ReadError,
    Replay,
    Solver,
    WriteError,
)

FILE = """RawVF_Version: Rev5
Program: Sweeper
Player: Ann
Timestamp: 2018-04-17T19:45:57Z
Width: 3
Height: 1
Board:
0*0
Events:
0.0 lc (8 8)
0.5 lr (8 8)
1.0 lc (40 8)
2.5 lr (40 8)
"""


def click(button, x, time=0.0):
    return [Event(time, f"{button}-press", x, 5), Event(time + 0.25, f"{button}-release", x, 5)]


def test_a_replay_tells_what_its_file_says():
    replay = copy.deepcopy(Replay(FILE))
    assert (replay.format, replay.layout, replay.cell_size) == ("rawvf", ".*.", 16)
    assert (replay.player, replay.program, replay.date) == (
        b"Ann",
        "Sweeper",
        "2018-04-17T19:45:57Z",
    )
    assert (replay.level, replay.mode, replay.is_protected) == (None, "standard", True)
    assert replay.events()[1] == Event(0.5, "left-release", 8, 8)
    assert [replay.game_at(2).status, replay.game_at().status] == ["playing", "won"]
    review = replay.review(Solver())
    assert [(it.time, it.judgement) for it in review] == [(0.5, "certain"), (2.5, "certain")]
    assert replay.review().summary.luck == 1


def test_the_statistics_are_worked_out_and_survive_each_format():
    stats = Replay(FILE).stats()
    assert (stats.status, stats.start, stats.time, stats.path) == ("won", 0.5, 2, 32)
    assert (stats.three_bv, stats.solved_three_bv, stats.three_bv_per_second) == (2, 2, 1)
    assert (stats.left_clicks, stats.right_clicks, stats.chords, stats.clicks) == (2, 0, 0, 2)
    for format in ["evf", "rawvf"]:
        assert Replay(Replay(FILE).write(format)).stats() == stats


def test_a_series_gives_each_replay():
    game = Replay(FILE).write("evf")
    record = b"name\0" + len(game).to_bytes(4, "big") + game
    series = Replay.read_all(b"\0\0\0" + record * 2)
    assert [replay.layout for replay in series] == [".*.", ".*."]
    assert len(Replay.read_all(FILE)) == 1


def test_a_game_is_recorded_with_a_mouse():
    game, mouse = Minefield(layout=".*.."), Mouse(cell_size=10)
    events = click("left", 5) + click("right", 15, 1) + click("left", 35, 2)
    made = [mouse.feed(game, event) for event in events]
    assert [it and it[0].action for it in made] == [None, "reveal", "flag", None, None, "reveal"]
    assert (made[-1][0], made[-1][1].status) == (Move("reveal", 0, 3), "won")
    replay = Replay.record(game, mouse, iter(events), player="Zoë")
    assert (replay.format, replay.events(), replay.mouse().cell_size) == (None, events, 10)
    assert Replay(replay.write("evf")).player.decode() == "Zoë"


def test_the_settings_of_a_mouse_take_effect():
    game, mouse = Minefield(layout="*..*."), Mouse(question_marks=True, left_chords=True)
    for event in click("right", 0) + click("left", 16) * 2 + click("right", 0):
        mouse.feed(game, event)
    assert game.cells().tolist() == [[Cell.QUESTIONED, 1, 1, -1, -1]]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_mouse_holds_its_own_buttons(duplicate):
    mouse, (press, release) = Mouse(), click("left", 0)
    mouse.feed(Minefield(layout=".*."), press)
    for each in [duplicate(mouse), mouse]:
        assert each.feed(Minefield(layout=".*."), release)[1].opened == 1


def test_bad_replays_and_events_are_refused(refuses):
    game, mouse, replay = Minefield(layout=".*."), Mouse(), Replay(FILE)
    for read in [Replay, Replay.read_all]:
        with refuses(ReadError, code="not-a-replay"):
            read("*.")
        with refuses(ReadError, code="too-many-cells"):
            read(FILE, max_cells=2)
        with refuses(ReadError, code="too-many-events"):
            read(FILE, max_moves=3)
    for name, event in [
        ("time", Event(-1, "move", 0, 0)),
        ("input", Event(0, "kick", 0, 0)),
        ("x", Event(0, "move", 2**31, 0)),
        ("event", (0, "move", 0, 0)),
    ]:
        with refuses(ArgumentError, f"^{name}: expected"):
            mouse.feed(game, event)
    with refuses(ArgumentError, "^seconds: expected"):
        replay.game_at(float("nan"))
    with refuses(ArgumentError, "^cell_size: expected"):
        Mouse(cell_size=-1)
    with refuses(WriteError):
        replay.write("avf")
    with refuses(WriteError, code="no-mines"):
        Replay.record(Minefield(3, 3), mouse, [])
    with refuses(TypeError, "mouse must be a Mouse"):
        Replay.record(game, None, [])
    with refuses(TypeError, "solver must be a Solver"):
        replay.review(5)
