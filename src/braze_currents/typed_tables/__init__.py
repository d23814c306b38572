"""Turn the tables that people type, as spreadsheets save them, into rows of plain text.

Only the spelling is settled here. Whether a value is allowed is for the model `stg_braze_input_problems` to say.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pyarrow as pa

from .errors import TypedTableError
from .files import MAX_FILE_BYTES, sheet_from_file
from .layouts import LAYOUTS
from .tables import READERS

__all__ = ["MAX_FILE_BYTES", "TABLES", "TypedTableError", "read_file", "read_files"]

TABLES = tuple(LAYOUTS)

_COLUMNS = dict.fromkeys(column for layout in LAYOUTS.values() for column in layout.columns)
_TEXTS = ("input", "place", "problem", "external_id_hash", *_COLUMNS)
_SCHEMA = pa.schema([("line", pa.int64()), *((name, pa.string()) for name in _TEXTS)])


def read_file(table: str, path: Path) -> dict[str, list[str | None] | list[int]]:
    """Return the columns of `table` from a delimited text file, with the `line` of each row."""
    sheet = sheet_from_file(LAYOUTS[table], path)
    if sheet is None:
        return {"line": []}
    return {**READERS[table](sheet), "line": sheet.lines}


def read_files(files: Iterable[Mapping[str, str]]) -> pa.Table:
    """Return the rows of each `input` and `path`. A file that cannot be read gives one row, with its `problem`."""
    return pa.concat_tables([_SCHEMA.empty_table(), *(_rows(file["input"], file["path"]) for file in files)])


def _rows(table: str, path: str) -> pa.Table:
    try:
        columns = read_file(table, Path(path).expanduser())
    except TypedTableError as error:
        return pa.Table.from_pylist([{"input": table, "place": path, "problem": str(error)}], _SCHEMA)
    count = len(columns["line"])
    given = {"input": [table] * count, "place": [path] * count, **columns}
    return pa.table([given.get(field.name, pa.nulls(count, field.type)) for field in _SCHEMA], schema=_SCHEMA)
