"""Land the user's own tables, from a file or a relation, once they have been checked."""

from collections.abc import Callable, Mapping
from pathlib import Path

from duckdb import DuckDBPyConnection

from .. import typed_tables
from ..errors import CurrentsError


def land_inputs(
    session: DuckDBPyConnection,
    log: Callable[[str], None],
    *,
    origins: list[Mapping[str, str]],
    landing: str,
) -> None:
    """Append to `landing` the rows of each origin: an `input` name with a `path` or a `relation`."""
    for origin in origins:
        try:
            rows = _read(session, origin)
        except typed_tables.TypedTableError as error:
            raise CurrentsError(str(error)) from None
        if rows:
            import polars as pl

            frame = pl.DataFrame(rows, infer_schema_length=None, strict=False).cast(pl.String)
            session.register("braze_rows", frame.with_columns(input=pl.lit(origin["input"])))
            session.execute(f"insert into {landing} by name select * from braze_rows")
            session.unregister("braze_rows")


def _read(session: DuckDBPyConnection, origin: Mapping[str, str]) -> list[dict[str, object]]:
    if origin.get("path"):
        return typed_tables.read_file(origin["input"], Path(origin["path"]).expanduser())
    result = session.execute(f"select * from {origin['relation']}")
    header = [column[0] for column in result.description]
    return typed_tables.read_rows(origin["input"], header, result.fetchall(), origin["relation"])
