"""Write a query as one Parquet or CSV file."""

from pathlib import Path

from ..warehouse import Warehouse, identifier, text

# What a spreadsheet would run. A leading apostrophe is escaped too, so that the rule can be undone.
_FORMULA = r"^(\s*[=+\-@]|['\t\r\n])"
_NUMBER = r"[+\-]?\d+(\.\d+)?"


def write_file(warehouse: Warehouse, query: str, path: Path, file_format: str) -> int:
    """Return the number of rows."""
    if file_format == "csv":
        cells = [_cell(name, kind) for name, kind, *_ in warehouse.rows(f"describe {query}")]
        query = f"select {', '.join(cells)} from ({query})"
    options = "format csv, header" if file_format == "csv" else "format parquet"
    return int(warehouse.value(f"copy ({query}) to {text(path)} ({options})"))


def _cell(name: str, kind: str) -> str:
    column = identifier(name)
    if kind != "VARCHAR":
        return column
    is_formula = f"regexp_matches({column}, {text(_FORMULA)}) and not regexp_full_match({column}, {text(_NUMBER)})"
    return f"case when {is_formula} then '''' || {column} else {column} end as {column}"
