"""What a refused call raises. It has changed nothing. A lack of memory is a `MemoryError`."""

from collections.abc import Sequence


class MinegridError(ValueError):
    """`code` names the cause, such as `out-of-bounds`, and is the same in every release.

    An error about one cell has it as `cell`: a row and a column, or its number in a graph or in
    constraints. A contradiction among constraints has the index of one of them as `constraint`.
    """

    cell: tuple[int, int] | int | None = None
    constraint: int | None = None

    def __init__(self, message: str, code: str = "argument") -> None:
        super().__init__(message)
        self.code = code


class ArgumentError(MinegridError):
    """An argument or an option is unknown, or of the wrong form."""


class BuildError(MinegridError):
    """The options make no game, or the cells no position."""


class ReadError(MinegridError):
    """A file is not what was asked for.

    If the code is `ambiguous`, `legends` has a value of the option `legend` for each reading.
    """

    legends: Sequence[dict[str, str]] = ()


class RevealError(MinegridError):
    """A move is not allowed."""


class SolveError(MinegridError):
    """A position contradicts itself, or is past the solver's budget."""


class UpdateError(MinegridError):
    """An update is out of order, damaged or for another board."""


class WriteError(MinegridError):
    """A format cannot hold what it was given."""
