"""Read the tables that people type, as spreadsheets save them, or say what is wrong."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from .errors import TypedTableError
from .files import MAX_FILE_BYTES, sheet_from_file
from .layouts import LAYOUTS
from .sheet import Sheet
from .tables import READERS

__all__ = ["MAX_FILE_BYTES", "TABLES", "TypedTableError", "read_file", "read_rows"]

TABLES = tuple(LAYOUTS)


def read_file(table: str, path: Path) -> list[dict[str, object]]:
    """Return the checked rows of `table` from a delimited text file."""
    sheet = sheet_from_file(LAYOUTS[table], path)
    return READERS[table](sheet) if sheet else []


def read_rows(
    table: str, header: Sequence[str], rows: Iterable[Sequence[object]], origin: str
) -> list[dict[str, object]]:
    """Return the checked rows of `table` from the relation named `origin`. Its rows count from 1."""
    sheet = Sheet(LAYOUTS[table], origin, header, enumerate(rows, 1), unit="row")
    return READERS[table](sheet)
