import copy
import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from minegrid import (
    ArgumentError,
    BuildError,
    Cell,
    Minefield,
    ReadError,
    Snapshot,
    Solver,
    UpdateError,
    WriteError,
    _svg,
)

SVG = "{http://www.w3.org/2000/svg}"


def test_a_client_follows_a_game_through_json():
    game = Minefield(8, 9, mines=12, topology="hex-torus", guesses="forgiven", lives=3, seed=4)
    seen, solver = Snapshot.from_dict(json.loads(json.dumps(game.to_dict()))), Solver()
    while move := solver.best_move(seen):
        game.reveal(move.row, move.col)
        changed = seen.apply(json.loads(json.dumps(game.update())))
        assert sorted(changed) == sorted(game.changes())
        assert (seen.cells() == game.cells()).all()
    assert (seen.status, seen.lives_left) == ("won", 3)


def test_a_bad_update_is_refused_and_changes_nothing(refuses):
    game = Minefield(layout="*..\n...")
    seen = game.snapshot()
    game.reveal(0, 1)
    update = game.update()
    seen.apply(update)
    with refuses(UpdateError, code="out-of-order"):
        seen.apply(update)
    with refuses(UpdateError, code="other-board"):
        Minefield(3, 3).snapshot().apply(update)
    for bad in [{}, [], "text", None, {"cells": {1}}, *(update | {key: -1.5} for key in update)]:
        with refuses(ArgumentError, "^update: "):
            seen.apply(bad)
    assert seen.to_dict() == game.to_dict()


def test_a_bad_dictionary_is_refused_with_its_cause(refuses):
    values = Snapshot.read("?1??", mines=1).to_dict()
    with refuses(ArgumentError, "^values: .*lacks `status`$"):
        Snapshot.from_dict({key: it for key, it in values.items() if key != "status"})
    with refuses(ArgumentError, "^values: .*9 mines"):
        Snapshot.from_dict(values | {"mines": Minefield(4, 4, mines=9).to_dict()["mines"]})
    for key in values:
        with refuses(ArgumentError, "^values: .*wrong form$"):
            Snapshot.from_dict(values | {key: 0.5})
    with refuses(TypeError, "from_cells"):
        Snapshot()


def test_cells_go_in_as_they_come_out():
    game = Minefield(layout="*..~\n.*.*", topology="hex", lives=3)
    game.reveal(0, 0), game.reveal(1, 1), game.reveal(0, 2)
    game.toggle_flag(1, 3), game.set_question(1, 0)
    cells = game.cells()
    for form in [cells, cells.tolist(), cells.astype(np.float32), np.asfortranarray(cells)]:
        seen = Snapshot.from_cells(form, mines=3, topology="hex", lives=3)
        assert seen.write("labelled") == game.write("labelled")
    assert Snapshot.from_cells([[1, -1, -1]], probability=0.2).probability == 0.2


def test_bad_cells_are_refused(refuses):
    for code in [9, -8, 255, 0.5]:
        with refuses(ArgumentError, rf"^cells: .*-7 to 8, not {code} at \(0, 1\)"):
            Snapshot.from_cells([[-1, code]], mines=1)
    with refuses(ArgumentError, "^cells: expected rows and columns"):
        Snapshot.from_cells(np.zeros((2, 2, 2)), mines=0)
    with refuses(ArgumentError, "need total= or probability="):
        Snapshot.from_cells([[-1]])
    with refuses(BuildError, code="too-many-mines"):
        Snapshot.from_cells([[-1, 1]], mines=2)
    with refuses(BuildError, code="no-lives"):
        Snapshot.from_cells([[-1, 1]], mines=1, lives=0)
    with refuses(BuildError, "row"):
        Snapshot.from_cells([[-1, 1]], mines=1, topology="torus")


def test_a_cell_is_set(refuses):
    seen = Snapshot.from_cells([[-1, -1, -1]], mines=1)
    seen.set(0, 0, Cell.FLAGGED), seen.set(0, 1, np.int8(1))
    for code in [9, Cell.HOLE, 1000, "1"]:
        with refuses(ArgumentError, "^cell: expected 0 to 8"):
            seen.set(0, 2, code)
    with refuses(BuildError, code="out-of-bounds"):
        seen.set(1, 0, 0)
    assert (str(seen), seen.status) == ("F1.", "playing")
    seen.set(0, 2, 0)
    assert seen.status == "won"


@pytest.mark.parametrize(
    "duplicate",
    [Snapshot.copy, Snapshot.snapshot, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))],
)
def test_a_copy_is_whole_and_independent(duplicate):
    seen = Minefield(4, 5, probability=0.1 + 0.2, lives=2, start=(1, 2)).snapshot()
    twin = duplicate(seen)
    assert twin.to_dict() == seen.to_dict()
    twin.set(0, 0, Cell.FLAGGED)
    assert seen.flag_count == 0


def test_a_position_is_written_and_read(refuses):
    seen = Snapshot.read("F1??", mines=2)
    assert seen.write().split() == ["4x1x2", "F1HH"]
    fresh = Minefield(3, 4, mines=2, lives=2)
    read = Snapshot.read(fresh.write("labelled"))
    assert (read.rows, read.cols, read.mines, read.lives, read.protection) == (3, 4, 2, 2, "safe")
    with refuses(WriteError, code="cannot-hold"):
        fresh.write()
    with refuses(ArgumentError, "^format: expected"):
        seen.write("png")
    with refuses(ReadError, code="unknown-total"):
        Snapshot.read("F1??")


def squares(view):
    picture = ElementTree.fromstring(view._repr_svg_())
    return picture, picture.findall(f"{SVG}rect")[1:]


def test_a_notebook_shows_each_cell_and_no_hidden_mine():
    first, second = Minefield(layout="*..\n..."), Minefield(layout="..*\n...")
    first.reveal(1, 1), second.reveal(1, 1)
    assert first._repr_svg_() == second._repr_svg_() == first.snapshot()._repr_svg_()
    picture, cells = squares(first)
    assert [cell.get("fill") == cells[0].get("fill") for cell in cells] == [1, 1, 1, 1, 0, 1]
    assert [it.text for it in picture.iterfind(f"{SVG}g[@transform]/{SVG}text")] == ["1"]
    assert picture.get("aria-label") == "2×3, playing, mines left: 1"


def test_a_notebook_shifts_hex_rows_and_crops_a_huge_board():
    assert [cell.get("x") for cell in squares(Minefield(3, 1, topology="hex"))[1]] == [
        "24",
        "35",
        "24",
    ]
    picture, cells = squares(Minefield(2000, 2000))
    assert len(cells) == 50 * 64 and "corner" in picture.get("aria-label")


def test_a_caption_stays_text():
    caption = '"><script>&'
    picture = ElementTree.fromstring(_svg.draw([[0]], caption, is_hex=False, start=None))
    assert picture.get("aria-label") == caption and caption in picture.itertext()
