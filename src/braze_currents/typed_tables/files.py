"""Find the separator and the header of a delimited text file."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from .dates import looks_like_date
from .errors import TypedTableError
from .ids import could_hold_id
from .layouts import Layout
from .sheet import Sheet, trim

MAX_FILE_BYTES = 128 * 2**20
MAX_HEADER_LINE = 100

_SEPARATORS = ",;\t|"
_KIND = re.compile(r"[\w ]+[_ ]id|file", re.IGNORECASE)
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*$', re.IGNORECASE)


def sheet_from_file(layout: Layout, path: Path) -> Sheet | None:
    """Return the file's rows, or None if it is empty."""
    text = _read_text(path)
    if not re.search(r'[^\s,;|"]', text):
        return None
    stream = io.StringIO(text)
    top = list(islice(stream, MAX_HEADER_LINE))
    declared = _SEPARATOR_LINE.match(top[0])
    if declared and not text[len(top[0]) :].strip():
        return None
    found = _find_header(layout, top, declared[1] if declared else _SEPARATORS)
    if found is None:
        raise TypedTableError(
            f"{path}, line 1: no header is recognised in the first {MAX_HEADER_LINE} lines. Start with a row that "
            f"names the columns {layout.describe()}, separated by commas, semicolons, tabs or pipes."
        )
    index, separator = found
    stream.seek(sum(map(len, top[:index])))
    rows = _numbered_rows(path, stream, separator, index)
    header_line, header = next(rows)
    for above in range(1 if declared else 0, index):
        if _could_be_data(layout, header, _split(top[above], separator)):
            raise TypedTableError(
                f"{path}, line {above + 1}: this could be data, but it is above the header on line {header_line}. "
                "Move it below the header, or delete it."
            )
    return Sheet(layout, str(path), header, rows, header_line, separator)


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise TypedTableError(
                f"{path}: the file is over the limit of {MAX_FILE_BYTES // 2**20} MiB. "
                "Remove the columns that are not needed, or load it into a table and name that instead."
            )
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise TypedTableError(f'{path}: the file is not UTF-8 text. Save it as "CSV UTF-8".') from None
    except OSError as problem:
        raise TypedTableError(f"{path}: the file cannot be read ({problem.strerror}). Check the path.") from None


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])


def _find_header(layout: Layout, top: list[str], separators: str) -> tuple[int, str] | None:
    """Return the index of the first line that is a header, and the separator that finds most columns in it."""
    for index, line in enumerate(top):
        fitting = {sep: cells for sep in separators if layout.accepts(cells := _split(line, sep))}
        if fitting:
            scores = {sep: (sum(map(bool, layout.match(cells))), len(cells)) for sep, cells in fitting.items()}
            return index, max(scores, key=scores.__getitem__)
    return None


def _numbered_rows(path: Path, stream: io.StringIO, separator: str, skipped: int) -> Iterator[tuple[int, list[str]]]:
    # Strict, because an unclosed quote would otherwise swallow the rows after it.
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    line = skipped + 1
    try:
        for row in reader:
            yield line, row
            line = skipped + reader.line_num + 1
    except csv.Error as problem:
        raise TypedTableError(
            f"{path}, line {line}: the row cannot be split ({problem}). "
            "Close each quote just before a separator, and double any quote inside a value."
        ) from None


def _could_be_data(layout: Layout, header: list[str], row: list[str]) -> bool:
    cells = {name: trim(cell) for name, cell in zip(layout.match(header), row, strict=False) if name}
    is_filled = sum(cell is not None for cell in cells.values()) >= len(layout.required) + bool(layout.one_of)
    if layout.date_column:
        return is_filled and looks_like_date(cells.get(layout.date_column) or "")
    if "kind" in layout.required:
        return is_filled and bool(_KIND.fullmatch(cells.get("kind") or ""))
    return any(could_hold_id(text) for cell in row if (text := trim(cell)))
