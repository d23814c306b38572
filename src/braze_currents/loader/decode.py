"""Decode Avro rows into the landing shape: named fields as text columns, and the rest as JSON."""

import io
import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import fastavro
import polars as pl

from .container import SYNC_BYTES, Container
from .feeds import UnreadableFile

_SYNC = b"\x01" * SYNC_BYTES
_PLAIN_TYPES = ("string", "int", "long", "float", "double", "boolean")
_RECORD_PREFIX = re.compile(r"^.*?\.(?:inner\.|(?=users\.|agentconsole\.))")


@dataclass(frozen=True)
class Schema:
    event_type: str
    header: bytes
    is_flat: bool


@lru_cache(maxsize=1024)
def parse_schema(text: bytes) -> Schema:
    try:
        schema = json.loads(text)
        header = io.BytesIO()
        fastavro.writer(header, schema, [], sync_marker=_SYNC)
        name = fastavro.schema.fullname(schema)
        is_flat = all(_is_flat(field["type"]) for field in schema["fields"])
    except Exception:
        raise UnreadableFile("its Avro schema is invalid, or is not a record") from None
    is_bare = name.startswith(("users.", "agentconsole."))
    return Schema(name if is_bare else _RECORD_PREFIX.sub("", name), header.getvalue(), is_flat)


def decode(containers: Sequence[Container], named: Mapping[str, bool]) -> pl.DataFrame:
    """Decode files of one schema. `named` maps each field that gets a column to whether the JSON holds it too."""
    schema = parse_schema(containers[0].schema)
    pieces = [schema.header]
    for container in containers:
        pieces += [_long(container.row_count), _long(container.size), *container.pieces, _SYNC]
    joined = io.BytesIO(b"".join(pieces))
    try:
        frame = _decode_flat(joined, named) if schema.is_flat else _decode_nested(joined, named)
    except (Exception, pl.exceptions.PanicException):
        raise UnreadableFile("damaged: its rows do not match its schema") from None
    if frame.height != sum(container.row_count for container in containers):
        raise UnreadableFile("damaged: it holds fewer rows than it declares")
    return frame


def _long(value: int) -> bytes:
    fastavro.schemaless_writer(encoded := io.BytesIO(), "long", value)
    return encoded.getvalue()


def _is_flat(kind: Any) -> bool:
    """Whether polars reads this type: every type that Braze uses today. It has no maps or mixed unions."""
    if isinstance(kind, list):
        return len(kind) == 2 and "null" in kind and all(part == "null" or _is_flat(part) for part in kind)
    if isinstance(kind, dict):
        if kind["type"] == "array":
            return _is_flat(kind["items"])
        return "logicalType" not in kind and _is_flat(kind["type"])
    return kind in _PLAIN_TYPES


def _decode_flat(source: io.BytesIO, named: Mapping[str, bool]) -> pl.DataFrame:
    frame = pl.read_avro(source)
    present = [column for column in frame if column.null_count() < frame.height]
    texts = [_as_text(column) for column in present if column.name in named]
    rest = pl.DataFrame([column for column in present if named.get(column.name, True)])
    fields = rest.to_struct().struct.json_encode() if rest.width else pl.repeat("{}", frame.height, eager=True)
    return pl.DataFrame([*texts, fields.alias("fields")])


def _as_text(column: pl.Series) -> pl.Series:
    if column.dtype.is_nested():
        return pl.Series(column.name, [_text(value) for value in column.to_list()], pl.String)
    return column.cast(pl.String)


def _decode_nested(source: io.BytesIO, named: Mapping[str, bool]) -> pl.DataFrame:
    records: list[Any] = list(fastavro.reader(source))
    columns = {name: [_text(record[name]) for record in records] for name in records[0] if name in named}
    columns["fields"] = [
        _text({name: value for name, value in record.items() if named.get(name, True) and _is_json(value)})
        for record in records
    ]
    return pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))


def _is_json(value: object) -> bool:
    return not isinstance(value, float) or math.isfinite(value)


def _text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, dict | list | int | float):
        return json.dumps(value, default=_scalar, ensure_ascii=False)
    return str(_scalar(value))


def _scalar(value: object) -> object:
    """A logical type or bytes as a JSON value. Times are Unix seconds, like Braze's own."""
    if isinstance(value, datetime):
        return value.replace(tzinfo=value.tzinfo or UTC).timestamp()
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)
