"""Carries values into the native module."""

import json
import operator
from typing import Any, SupportsIndex

import numpy as np

FileData = str | bytes | bytearray | memoryview
LARGEST = 2**63 - 1


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if hasattr(value, "to_dict"):
        return value.to_dict()
    raise TypeError(f"a {type(value).__name__} is of no use here")


encode = json.JSONEncoder(default=_plain, allow_nan=False).encode


def coordinate(value: SupportsIndex) -> int:
    """Saturates as the library does, so that a huge integer is off the board too."""
    if isinstance(value, bool):
        raise TypeError("a row or a column must be an integer, not a bool")
    return max(-LARGEST, min(LARGEST, operator.index(value)))


def as_bytes(file: FileData) -> bytes:
    return file.encode() if isinstance(file, str) else bytes(memoryview(file))
