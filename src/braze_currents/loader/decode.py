"""Decode Avro rows into the landing shape: named fields as text columns, and the rest as JSON."""

import io
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import fastavro
import polars as pl

from .container import SYNC_BYTES, Container
from .feeds import UnreadableFile

_SYNC = b"\x01" * SYNC_BYTES
# The plain types, each with its value in the row that marks the end of a block.
_PLAIN_TYPES = {"string": "\0end", "int": -1, "long": -1, "float": -1.0, "double": -1.0, "boolean": True}
_RECORD_PREFIX = re.compile(r"^.*?\.(?:inner\.|(?=users\.|agentconsole\.))")


@dataclass(frozen=True)
class Schema:
    event_type: str
    parsed: Any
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
    event_type = name if name.startswith(("users.", "agentconsole.")) else _RECORD_PREFIX.sub("", name)
    return Schema(event_type, fastavro.parse_schema(schema), header.getvalue(), is_flat)


def decode(containers: Sequence[Container], named: Mapping[str, bool]) -> pl.DataFrame:
    """Decode files of one schema. `named` maps each field that gets a column to whether the JSON holds it too."""
    schema = parse_schema(containers[0].schema)
    try:
        if schema.is_flat:
            return _land_flat(_read_flat(schema, containers), named)
        records = (record for container in containers for record in _read_nested(schema, container))
        return _land_nested(schema, records, named)
    except Exception, pl.exceptions.PanicException:
        raise UnreadableFile("damaged: its rows do not match its schema or its row count") from None


def _read_flat(schema: Schema, containers: Sequence[Container]) -> pl.DataFrame:
    """Read all the files as one block, since polars pays for each.

    A file with more or fewer rows than it declares would shift the rest, so the block ends in a row of our own.
    """
    end_row = {field["name"]: _end_value(field["type"]) for field in schema.parsed["fields"]}
    end = _encoded(schema.parsed, end_row)
    count = _encoded("long", sum(container.row_count for container in containers) + 1)
    size = _encoded("long", sum(container.size for container in containers) + len(end))
    pieces = [piece for container in containers for piece in container.pieces]
    frame = pl.read_avro(io.BytesIO(b"".join([schema.header, count, size, *pieces, end, _SYNC])))
    if frame.row(-1, named=True) != end_row:
        raise ValueError("the rows have shifted")
    return frame.head(-1)


def _read_nested(schema: Schema, container: Container) -> Iterator[Any]:
    source = io.BytesIO(b"".join(container.pieces))
    for _ in range(container.row_count):
        yield fastavro.schemaless_reader(source, schema.parsed)
    if source.read(1):
        raise ValueError("rows are left over")


def _encoded(kind: Any, value: object) -> bytes:
    fastavro.schemaless_writer(encoded := io.BytesIO(), kind, value)
    return encoded.getvalue()


def _end_value(kind: Any) -> object:
    if isinstance(kind, dict):
        return [] if kind["type"] == "array" else _end_value(kind["type"])
    return None if isinstance(kind, list) else _PLAIN_TYPES[kind]


def _is_flat(kind: Any) -> bool:
    """Whether polars reads this type: every type that Braze uses today. It has no maps or mixed unions."""
    if isinstance(kind, list):
        return len(kind) == 2 and "null" in kind and all(part == "null" or _is_flat(part) for part in kind)
    if isinstance(kind, dict):
        if kind["type"] == "array":
            return _is_flat(kind["items"])
        return "logicalType" not in kind and _is_flat(kind["type"])
    return kind in _PLAIN_TYPES


def _land_flat(frame: pl.DataFrame, named: Mapping[str, bool]) -> pl.DataFrame:
    present = [column for column in frame if column.null_count() < frame.height]
    texts = [_as_text(column) for column in present if column.name in named]
    rest = pl.DataFrame([column for column in present if named.get(column.name, True)])
    fields = rest.to_struct().struct.json_encode() if rest.width else pl.repeat("{}", frame.height, eager=True)
    return pl.DataFrame([*texts, fields.alias("fields")])


def _as_text(column: pl.Series) -> pl.Series:
    if not column.dtype.is_nested():
        return column.cast(pl.String)
    # polars writes JSON only for a struct, so an array is wrapped in one and cut out of the text.
    text = column.to_frame("v").to_struct().struct.json_encode().str.strip_prefix('{"v":').str.strip_suffix("}")
    return text.replace("null", None).alias(column.name)


def _land_nested(schema: Schema, records: Iterable[Any], named: Mapping[str, bool]) -> pl.DataFrame:
    names = [field["name"] for field in schema.parsed["fields"] if field["name"] in named]
    rows = []
    for record in records:
        rest = {name: value for name, value in record.items() if _is_given(value) and named.get(name, True)}
        rows.append([*(_text(record[name]) for name in names), _text(rest)])
    return pl.DataFrame(rows, schema=dict.fromkeys([*names, "fields"], pl.String), orient="row")


def _is_given(value: object) -> bool:
    """JSON has no NaN or infinity."""
    return math.isfinite(value) if isinstance(value, float) else value is not None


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
