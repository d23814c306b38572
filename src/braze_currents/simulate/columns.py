"""Building blocks for columns of made-up values."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
# An Arrow or numpy array, a list, one string for every row, or None for all null.
Column = Any

_HEX = np.frombuffer(bytes(range(256)).hex().encode(), np.uint16)


def pick(values: Sequence[Any] | pa.Array, index: NDArray[Any]) -> pa.Array:
    """`values[index]`, left as a dictionary so that it costs little unless it is used."""
    dictionary = values if isinstance(values, pa.Array) else pa.array(values)
    return pa.DictionaryArray.from_arrays(pa.array(index.astype(np.int32)), dictionary, safe=False)


def hex_ids(rng: np.random.Generator, count: int, digits: int = 24) -> pa.Array:
    """Random ids in the style of Braze's user and dispatch ids."""
    return _text(_hex_digits(rng, count, digits))


def uuids(rng: np.random.Generator, count: int) -> pa.Array:
    """Random version 4 UUIDs, in lower case."""
    characters = _hex_digits(rng, count, 36)
    characters[:, [8, 13, 18, 23]] = ord("-")
    characters[:, 14] = ord("4")
    characters[:, 19] = np.frombuffer(b"89ab", np.uint8)[characters[:, 19] & 3]
    return _text(characters)


def _hex_digits(rng: np.random.Generator, count: int, digits: int) -> NDArray[np.uint8]:
    return _HEX[rng.integers(0, 256, (count, digits // 2), dtype=np.uint8)].view(np.uint8)


def _text(characters: NDArray[np.uint8]) -> pa.Array:
    count, width = characters.shape
    offsets = np.arange(count + 1, dtype=np.int32) * width
    return pa.Array.from_buffers(pa.string(), count, [None, pa.py_buffer(offsets), pa.py_buffer(characters.ravel())])
