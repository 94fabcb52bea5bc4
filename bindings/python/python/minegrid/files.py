"""Board files."""

import json

from . import _native
from ._bridge import FileData, as_bytes, encode
from .records import Board, to_pos


def read_boards(file: FileData, **options: object) -> list[Board]:
    """The boards in the content of a file, in any format or as people paste them.

    The options are `format`, `guess`, `legend`, `topology` and `max_cells`.
    """
    boards = json.loads(_native.read_boards(as_bytes(file), encode(options)))
    return [Board(it["layout"], to_pos(it["start"]), it["three_bv"]) for it in boards]


def write_board(layout: str, format: str) -> bytes:
    """A layout as a file, in a format such as `mbf` or `tatham`."""
    return _native.write_board(layout, format)
