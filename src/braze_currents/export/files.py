"""Write a query as one Parquet or CSV file."""

from pathlib import Path

from duckdb import DuckDBPyConnection
from pyarrow.parquet import ParquetWriter

from ..sql import identifier, text

ROW_GROUP_SIZE = 120_000
# What a spreadsheet would run. A leading apostrophe is escaped too, so that the rule can be undone.
_FORMULA = r"^(\s*[=+\-@]|['\t\r\n])"
_NUMBER = r"[+\-]?\d+(\.\d+)?"


def write_file(duckdb: DuckDBPyConnection, query: str, path: Path, file_format: str) -> int:
    """Return the number of rows."""
    return {"parquet": _write_parquet, "csv": _write_csv}[file_format](duckdb, query, path)


def _write_parquet(duckdb: DuckDBPyConnection, query: str, path: Path) -> int:
    """DuckDB's own writer marks a column as required when it holds no null, so days would differ in schema."""
    batches = duckdb.sql(query).to_arrow_reader(ROW_GROUP_SIZE)
    count = 0
    with ParquetWriter(path, batches.schema) as writer:
        for batch in batches:
            writer.write_batch(batch)
            count += batch.num_rows
    return count


def _write_csv(duckdb: DuckDBPyConnection, query: str, path: Path) -> int:
    cells = ", ".join(_cell(name, kind) for name, kind, *_ in duckdb.execute(f"describe {query}").fetchall())
    copy = f"copy (select {cells} from ({query})) to {text(path)} (format csv, header)"
    return int(duckdb.execute(copy).fetchall()[0][0])


def _cell(name: str, kind: str) -> str:
    column = identifier(name)
    if kind != "VARCHAR":
        return column
    is_formula = f"regexp_matches({column}, {text(_FORMULA)}) and not regexp_full_match({column}, {text(_NUMBER)})"
    return f"case when {is_formula} then '''' || {column} else {column} end as {column}"
