"""Board files."""

from collections.abc import Iterable

from . import _native
from ._arguments import FileData, Layout, Where, as_bytes
from .records import Board


def read_boards(file: FileData, **options: object) -> list[Board]:
    """The boards in the content of a file, in any format or as people paste them.

    The options are `format`, `guess`, `legend`, `topology` and `max_cells`.
    """
    return _native.read_boards(as_bytes(file), options)


def detect_format(file: FileData) -> str:
    """The format in which `read_boards` would read a file."""
    return _native.detect_format(as_bytes(file))


def write_board(layout: Layout, format: str, *, start: Where | None = None) -> bytes:
    """A layout and its first click as a file.

    The formats are `plain`, `labelled`, `spoilers`, `contest`, `exercism`, `mbf`, `mbf-hex`,
    `rawvf`, `tatham`, `tatham-masked` and `link`. One that would lose something is refused.
    """
    return _native.write_boards([(layout, start)], format)


def spoiler_messages(layout: Layout, *, start: Where | None = None) -> list[str]:
    """A layout as chat messages of spoilers, with all that a click at `start` opens on show.

    A message has whole rows and at most 99 cells, so that it fits in Discord. Joined by newlines,
    the messages read back as the board.
    """
    return _native.spoiler_messages((layout, start))


def write_boards(boards: Iterable[Board | Layout], format: str) -> bytes:
    """Several boards or layouts as one file, in a format that can hold several."""
    if isinstance(boards, str) or not isinstance(boards, Iterable):
        raise TypeError(f"boards must be a list, not {type(boards).__name__}")
    pairs = [(it.layout, it.start) if isinstance(it, Board) else (it, None) for it in boards]
    return _native.write_boards(pairs, format)
