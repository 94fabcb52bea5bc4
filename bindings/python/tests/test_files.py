import pickle

import pytest
from minegrid import (
    ArgumentError,
    Board,
    Cell,
    Measures,
    Minefield,
    ReadError,
    Snapshot,
    WriteError,
    detect_format,
    measure,
    read_boards,
    write_board,
    write_boards,
    zini_moves,
)

LAYOUT = "*....\n.....\n.....\n....*"
FORMATS = "plain labelled spoilers contest exercism mbf mbf-hex rawvf tatham tatham-masked link"


@pytest.mark.parametrize("format", FORMATS.split())
def test_each_format_reads_back(format):
    [board] = read_boards(write_board(LAYOUT, format))
    assert (board.layout, board.three_bv) == (LAYOUT, 1)


def test_a_first_click_and_several_boards_are_kept(refuses):
    file = write_board([[1, 0, 0, 0]] + [[0] * 4] * 3, "tatham", start=(2, 3))
    assert (detect_format(file), read_boards(file)[0].start) == ("tatham", (2, 3))
    file = write_boards([Board("*.", None, 1), ".*", [[False, True, False]]], "contest")
    assert [board.layout for board in read_boards(file)] == ["*.", ".*", ".*."]
    with refuses(WriteError, code="cannot-hold"):
        write_boards([Board(LAYOUT, (1, 2), 1)], "mbf")


def test_the_options_of_a_reader_take_effect(refuses):
    assert read_boards("ab", legend={"a": "safe", "b": "mine"})[0].layout == ".*"
    assert Minefield(layout=read_boards(LAYOUT, topology="hex")[0].layout).topology == "hex"
    assert read_boards(LAYOUT.encode("utf-16"))[0].layout == LAYOUT
    for options in [{"format": "mbf"}, {"max_cells": 19}]:
        with refuses(ReadError):
            read_boards(LAYOUT, **options)
    assert read_boards("1,0,0\n0,0,0")[0].layout == "*..\n..."
    with refuses(ReadError):
        read_boards("1,0,0\n0,0,0", guess=False)


def test_a_doubt_comes_with_a_legend_for_each_reading(refuses):
    with refuses(ReadError, code="ambiguous") as raised:
        Snapshot.read("01X\n01?", mines=1)
    legends = pickle.loads(pickle.dumps(raised.value)).legends
    readings = [Snapshot.read("01X\n01?", mines=1, legend=legend) for legend in legends]
    assert {seen.cell(0, 2) for seen in readings} == {Cell.EXPLODED, Cell.FLAGGED}


def test_bad_files_and_options_are_refused(refuses):
    with refuses(ArgumentError, 'unknown option "colour"'):
        read_boards("*.", colour=1)
    for name, value in [("legend", "a"), ("legend", {1: "mine"}), ("legend", {"a": "x"})]:
        with refuses(ArgumentError, f"^{name}: expected"):
            read_boards("*.", **{name: value})
    for call in [read_boards, detect_format]:
        with refuses(ReadError) as raised:
            call(b"")
        assert not raised.value.legends
        with refuses(TypeError, "file must be"):
            call(None)
    with refuses(ArgumentError, "^format: expected"):
        write_board("*.", "png")
    with refuses(ArgumentError, "^start: expected"):
        write_board("*.", "plain", start=1)
    with refuses(WriteError, code="holes"):
        write_board("*.~", "mbf")
    with refuses(TypeError, "boards must be a list, not str"):
        write_boards("*.", "contest")


def test_a_layout_is_measured(refuses):
    assert measure("..*.*.") == Measures(mines=2, three_bv=3, openings=1, islands=2, zini=3)
    corner = [[1, 0], [0, 0]]
    assert (measure(corner).openings, measure(corner, topology="hex").openings) == (0, 1)
    game = Minefield(preset="intermediate", start=(0, 0), seed=1)
    moves = zini_moves(game.layout)
    assert len(moves) == measure(game.layout).zini < measure(game.layout).three_bv
    assert [game.play(move) for move in moves][-1].status == "won"
    with refuses(ArgumentError, "^layout: "):
        measure(None)
