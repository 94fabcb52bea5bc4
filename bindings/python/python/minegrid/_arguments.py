"""Checks the arguments that are easier to read in Python than in the native module."""

import json
from collections.abc import Sequence
from typing import Any, Protocol, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import ArgumentError
from .records import Cell

T = TypeVar("T")
FileData = str | bytes | bytearray | memoryview
Layout = str | ArrayLike


class _Located(Protocol):
    """A record of one cell, such as a `Suggestion` or a `Hint`."""

    @property
    def row(self) -> int: ...
    @property
    def col(self) -> int: ...


Where = _Located | Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Row = SupportsIndex | Where
"""A row, which a column follows, or else the whole position."""
Col = SupportsIndex | None


def instance(name: str, value: object, kind: type[T], expected: str = "") -> T:
    if not isinstance(value, kind):
        expected = expected or f"a {kind.__name__}"
        raise TypeError(f"{name} must be {expected}, not {type(value).__name__}")
    return value


def as_bytes(file: FileData, name: str = "file") -> bytes:
    if isinstance(file, str):
        return file.encode(errors="surrogatepass")
    try:
        return file if isinstance(file, bytes) else bytes(memoryview(file))
    except TypeError:
        kind = type(file).__name__
        raise TypeError(f"{name} must be the content as str or bytes, not {kind}") from None


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError


def as_json(name: str, values: dict[str, Any]) -> str:
    try:
        return json.dumps(values, default=_plain, allow_nan=False)
    except (TypeError, ValueError):
        raise ArgumentError(f"{name}: expected a dict of plain, finite values") from None


def _integers(name: str, value: object, least: int, most: int) -> NDArray[np.int8]:
    """A plain conversion would wrap 255 round to -1, and cut 0.5 down to 0."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise ArgumentError(f"{name}: the rows differ in length") from None
    if array.dtype.kind not in "biuf" or array.ndim == 0:
        kind = f"one of {array.dtype.name}" if array.ndim else type(value).__name__
        raise ArgumentError(f"{name}: expected an array of numbers, not {kind}")
    fits = (array >= least) & (array <= most)
    if array.dtype.kind == "f":
        fits &= array == np.floor(array)
    if not fits.all():
        index = tuple(np.argwhere(~fits)[0].tolist())
        expected = f"expected integers from {least} to {most}"
        error = ArgumentError(f"{name}: {expected}, not {array[index]} at {index}")
        error.cell = index[-2:] if len(index) > 1 else index[0]
        raise error
    return array.astype(np.int8, copy=False)


def _board(name: str, array: NDArray[np.int8], is_batch: bool = False) -> NDArray[np.int8]:
    if array.ndim < 2 or (array.ndim > 2 and not is_batch) or 0 in array.shape[-2:]:
        raise ArgumentError(f"{name}: expected rows and columns, not the shape {array.shape}")
    return array


def codes(name: str, cells: object, is_batch: bool = False) -> NDArray[np.int8]:
    """An array as `View.cells` gives it. A batch may have more axes in front."""
    return _board(name, _integers(name, cells, Cell.HOLE.value, 8), is_batch)


def numbered_booleans(name: str, values: object, count: int) -> bytes:
    """A byte for each cell of a graph."""
    array = _integers(name, values, 0, 1)
    if array.shape != (count,):
        raise ArgumentError(f"{name}: expected {count} booleans, not the shape {array.shape}")
    return array.tobytes()


def booleans(name: str, rows: object) -> tuple[int, int, bytes]:
    """The native module calls this for a layout or a shape that is not a text."""
    array = _board(name, _integers(name, rows, 0, 1))
    return array.shape[0], array.shape[1], array.tobytes()
