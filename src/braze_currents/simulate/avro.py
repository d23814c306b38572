"""Between Arrow tables, in which events wait for delivery, and Avro files, which fastavro writes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import fastavro
import pyarrow as pa

from .columns import Column

_TYPES = {"string": pa.string(), "int": pa.int32(), "long": pa.int64(), "float": pa.float64(), "boolean": pa.bool_()}
# fastavro's own marker is random, and a seed must fix every byte.
_SYNC = b"braze_currents.."


def table(schema: Mapping[str, Any], columns: Mapping[str, Column], count: int) -> pa.Table:
    """The schema's fields. Those without a column are null, and columns without a field are ignored."""
    arrays = {}
    for field in schema["fields"]:
        column, kind = columns.get(field["name"]), _arrow_type(field["type"])
        if column is None or isinstance(column, str):
            column = pa.repeat(pa.scalar(column, kind), count)
        elif isinstance(column, pa.DictionaryArray):
            column = column.dictionary_decode()
        arrays[field["name"]] = pa.array(column).cast(kind)
    return pa.table(arrays)


def write(path: Path, schema: dict[str, Any], rows: pa.Table) -> int:
    """Write an uncompressed file. Returns its size."""
    columns = [_values(field["type"], rows[field["name"]]) for field in schema["fields"]]
    names = rows.column_names
    records = (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))
    with path.open("wb") as file:
        fastavro.writer(file, schema, records, sync_marker=_SYNC, sync_interval=1 << 18)
        return file.tell()


def _arrow_type(kind: Any) -> pa.DataType:
    if isinstance(kind, list):
        return _arrow_type(kind[1])
    return _TYPES[kind] if isinstance(kind, str) else pa.list_(_arrow_type(kind["items"]))


def _values(kind: Any, column: pa.ChunkedArray) -> list[Any]:
    """A nullable field's values name their branch of the union, which halves fastavro's time."""
    if not isinstance(kind, list):
        return list(column.to_pylist())
    null, branch = ("null", None), kind[1] if isinstance(kind[1], str) else kind[1]["type"]
    if column.null_count == len(column):
        return [null] * len(column)
    return [null if value is None else (branch, value) for value in column.to_pylist()]
