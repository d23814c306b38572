"""An Avro writer that works a column at a time.

fastavro takes a row at a time, and polars makes every field nullable, so neither writes Braze's schemas at speed.
"""

import io
import json
from collections.abc import Mapping
from typing import Any

import fastavro
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .columns import Column, Ints

_BYTES = pa.large_binary()
_NOTHING, _NULL, _PRESENT = (pa.scalar(value, _BYTES) for value in (b"", b"\x00", b"\x02"))
_SYNC = b"braze_currents.."
_ROWS_PER_BLOCK = 1000


def encode(schema: Mapping[str, Any], columns: Mapping[str, Column]) -> pa.Array:
    """One Avro record per row. Fields without a column are null, and columns without a field are ignored."""
    pieces: list[Any] = []
    for field in schema["fields"]:
        column = columns.get(field["name"])
        if column is None and "default" not in field:
            raise ValueError(f"{schema['name']}.{field['name']} cannot be null")
        if column is None or isinstance(column, str):
            constant = b"\x00" if column is None else _encode_value(field["type"], column)
            if pieces and isinstance(pieces[-1], bytes):
                constant = pieces.pop() + constant
            pieces.append(constant)
        else:
            pieces.append(_encode_column(field["type"], column if isinstance(column, pa.Array) else pa.array(column)))
    return _join(*(pa.scalar(piece, _BYTES) if isinstance(piece, bytes) else piece for piece in pieces))


def header(schema: Mapping[str, Any]) -> bytes:
    """The start of an uncompressed Avro file."""
    metadata = {"avro.schema": json.dumps(schema, separators=(",", ":")).encode(), "avro.codec": b"null"}
    return b"Obj\x01" + _encode_value({"type": "map", "values": "bytes"}, metadata) + _SYNC


def blocks(records: pa.Array) -> bytes:
    """The rest of the file, from records that `encode` made."""
    _, offset_buffer, data = records.buffers()
    offsets = np.frombuffer(offset_buffer, np.int64)[records.offset :]
    parts: list[bytes | memoryview] = []
    for first in range(0, len(records), _ROWS_PER_BLOCK):
        last = min(first + _ROWS_PER_BLOCK, len(records))
        body = memoryview(data)[offsets[first] : offsets[last]]
        parts += [_encode_value("long", last - first), _encode_value("long", len(body)), body, _SYNC]
    return b"".join(parts)


def _encode_value(kind: Any, value: Any) -> bytes:
    buffer = io.BytesIO()
    fastavro.schemaless_writer(buffer, kind, value)
    return buffer.getvalue()


def _encode_column(kind: Any, column: pa.Array) -> pa.Array:
    if isinstance(column, pa.DictionaryArray):
        if len(column.dictionary) <= len(column) and (isinstance(kind, list) or not column.dictionary.null_count):
            return _encode_column(kind, column.dictionary).take(column.indices)
        column = column.dictionary_decode()
    if isinstance(kind, list):
        encoded = _join(_PRESENT, *_pieces(kind[1], column))
        return pc.if_else(column.is_valid(), encoded, _NULL) if column.null_count else encoded
    if column.null_count:
        raise ValueError(f"null in a required {kind} field")
    return _join(*_pieces(kind, column))


def _pieces(kind: Any, column: pa.Array) -> list[pa.Array]:
    """Arrays that, joined row by row, encode the column. What they hold for a null is arbitrary."""
    if kind == "string":
        text = column.cast(_BYTES)
        offsets: Ints = np.frombuffer(text.buffers()[1], np.int64, len(text) + 1, text.offset * 8)
        return [_varints(offsets[1:] - offsets[:-1]), text]
    if kind in ("int", "long"):
        return [_varints(column.cast(pa.int64()).fill_null(0).to_numpy())]
    if kind in ("float", "boolean"):
        values = column.cast(pa.float32() if kind == "float" else pa.uint8(), safe=False).fill_null(0).to_numpy()
        return [_binary(np.arange(len(values) + 1) * values.itemsize, values)]
    return [pa.array([b"" if value is None else _encode_value(kind, value) for value in column.to_pylist()], _BYTES)]


def _varints(values: Ints) -> pa.Array:
    zigzag = (values << 1) ^ (values >> 63)
    width = -(-int(zigzag.max(initial=1)).bit_length() // 7)
    if width == 1:
        return _binary(np.arange(len(values) + 1), zigzag.astype(np.uint8))
    rest = zigzag[:, None] >> (7 * np.arange(width))
    used = rest > 0
    used[:, 0] = True
    digits = (rest.astype(np.uint8) & 127) | ((rest > 127).astype(np.uint8) << 7)
    return _binary(np.append(0, used.cumsum()[width - 1 :: width]), digits[used])


def _binary(offsets: Ints, data: Any) -> pa.Array:
    return pa.Array.from_buffers(_BYTES, len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)])


def _join(*pieces: Any) -> pa.Array:
    return pc.binary_join_element_wise(*pieces, _NOTHING) if len(pieces) > 1 else pieces[0]
