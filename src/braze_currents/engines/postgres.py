"""Postgres, on the psycopg2 connection of dbt's adapter. Rows go in and out by COPY."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, ClassVar

import psycopg2.errors
import psycopg2.extensions

from ..errors import CurrentsError
from ..loader.ahead import in_background
from ..loader.frames import decoded
from ..loader.plan import NewFile
from ..sql import identifier, text
from . import Rows
from .database import Database

if TYPE_CHECKING:
    import polars as pl
    from duckdb import DuckDBPyConnection

_SETTINGS = """
    set client_encoding = 'UTF8'; set standard_conforming_strings = on; set timezone = 'UTC'; set datestyle = 'ISO';
    set extra_float_digits = 1; set jit = off; set work_mem = '128MB'
"""
# DuckDB's name for each type, by Postgres's number for it. Any other is text.
_TYPES = {16: "boolean", 20: "bigint", 21: "smallint", 23: "integer", 700: "float", 701: "double", 1082: "date"}
_TYPES |= {1114: "timestamp", 1184: "timestamptz"}
_NUMERIC = 1700
_COPY_ROWS = 50_000
_COPY_BYTES = 2**18


class Postgres(Database):
    missing_table: ClassVar[type[Exception]] = psycopg2.errors.UndefinedTable

    def __init__(self, connection: Any, closing: ExitStack) -> None:
        self._connection, self._cursor, self._closing = connection, connection.cursor(), closing

    @cached_property
    def _folder(self) -> Path:
        return Path(self._closing.enter_context(TemporaryDirectory(prefix="currents_")))

    @cached_property
    def local(self) -> DuckDBPyConnection:
        from .duckdb import open_duckdb

        return self._closing.enter_context(open_duckdb(self._folder / "workspace.duckdb", read_only=False)).local

    def rows(self, sql: str) -> Rows:
        self._cursor.execute(sql)
        return self._cursor.fetchall() if self._cursor.description else []

    def hold(self, name: str, query: str) -> None:
        self._cursor.execute(f"select * from ({query}) as held limit 0")
        columns = ", ".join(f"{text(column.name)}: {text(_type(column))}" for column in self._cursor.description)
        path = self._folder / "held.csv"
        with path.open("wb") as file:
            self._cursor.copy_expert(f"copy ({query}) to stdout (format csv, header)", file)
        # Told everything, the reader guesses nothing. One thread, since a quoted line break can mislead several.
        self.local.execute(f"""
            create or replace temp table {name} as from read_csv(
                {text(path)}, columns = {{{columns}}}, auto_detect = false, header = true, delim = ',', quote = '"',
                escape = '"', new_line = '\\n', allow_quoted_nulls = false, parallel = false, max_line_size = {2**25}
            )
        """)
        path.unlink()

    def hold_off_builds(self, runs: str) -> None:
        """The lock that `postgres__begin` takes alone at the start of a build."""
        self.rows(f"select pg_advisory_xact_lock_shared(hashtext({text(runs)}))")

    def take_turn(self, name: str) -> None:
        self.rows(f"select pg_advisory_xact_lock(hashtext({text(name)}))")

    def append(self, table: str, frame: pl.DataFrame) -> None:
        for columns, rows in in_background(map(_as_csv, frame.iter_slices(_COPY_ROWS))):
            self._cursor.copy_expert(f"copy {table} ({columns}) from stdin (format csv)", rows, _COPY_BYTES)

    def append_files(
        self, table: str, files: Sequence[NewFile], named: Mapping[str, bool], log: Callable[[str], None]
    ) -> None:
        for chunk in decoded(files, named, log):
            # The list of files has these two.
            self.append(table, chunk.drop("event_type", "delivered_at"))

    def run_as_is(self, sql: str) -> None:
        self.rows(sql)

    def commit(self) -> None:
        self._connection.commit()


@contextmanager
def open_postgres(connection: Any) -> Iterator[Postgres]:
    """A Postgres error inside the block becomes a CurrentsError, less its context, which can quote a row."""
    try:
        with ExitStack() as closing:
            server = Postgres(connection, closing)
            server.rows(_SETTINGS)
            server.commit()
            # Whatever the profile and the server prefer. After waiting for a lock, we must see what its holder did.
            connection.set_session(isolation_level="read committed", autocommit=False)
            psycopg2.extensions.register_type(psycopg2.extensions.new_type((_NUMERIC,), "NUMBER", _number), connection)
            yield server
    except psycopg2.Error as error:
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        raise CurrentsError(f"Postgres: {cause}.") from None


def _number(value: str | None, _: object) -> int | Decimal | None:
    """Postgres sums whole numbers as decimals."""
    return None if value is None else int(value) if value.lstrip("-").isdigit() else Decimal(value)


def _type(column: Any) -> str:
    if column.type_code == _NUMERIC:
        return f"decimal({column.precision}, {column.scale})" if (column.precision or 99) <= 38 else "double"
    return _TYPES.get(column.type_code, "varchar")


def _as_csv(frame: pl.DataFrame) -> tuple[str, io.BytesIO]:
    """The columns that hold anything, and their rows. Postgres has no NUL, in text or in JSON, so it becomes U+FFFD."""
    frame = frame.select(column.name for column in frame if column.null_count() < frame.height)
    rows = io.BytesIO()
    frame.write_csv(rows, include_header=False)
    data = rows.getvalue()
    if b"\0" in data or b"\\u0000" in data:
        import polars as pl

        # An escaped backslash is matched too, so that a `u0000` after it is left alone.
        json = pl.col("^(fields|properties|custom_attributes)$")
        frame = frame.with_columns(json.str.replace_many({"\\\\": "\\\\", "\\u0000": "\\ufffd"}))
        data = frame.write_csv(include_header=False).replace("\0", "\ufffd").encode()
    return ", ".join(map(identifier, frame.columns)), io.BytesIO(data)
