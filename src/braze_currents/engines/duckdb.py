"""DuckDB: a warehouse's file, or the workspace in which a server's rows become files."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import duckdb

from ..errors import CurrentsError
from . import Rows
from .database import Database


@dataclass(frozen=True)
class DuckDB(Database):
    missing_table: ClassVar[type[Exception]] = duckdb.CatalogException
    local: duckdb.DuckDBPyConnection

    def rows(self, sql: str) -> Rows:
        return self.local.execute(sql).fetchall()

    def hold(self, name: str, query: str) -> None:
        self.local.execute(f"create or replace temp table {name} as {query}")

    def schemas(self) -> dict[str, str]:
        """Each schema of marts, and that of its record. A host can name both freely, so they are read off a view."""
        found = {}
        views = "select schema_name, sql from duckdb_views() where view_name = 'rpt_braze_days' order by 1"
        for schema, sql in self.rows(views):
            if ledger := re.search(r'(?:"((?:[^"]|"")+)"|(\w+))\."?(?:stg_braze_closed_days|braze_days)\b', sql):
                found[schema] = ledger[2] or ledger[1].replace('""', '"')
        return found


@contextmanager
def open_duckdb(path: Path, *, read_only: bool) -> Iterator[DuckDB]:
    """Its lock keeps builds out. A DuckDB error inside the block becomes a CurrentsError."""
    try:
        config: dict[str, Any] = {
            "memory_limit": os.environ.get("CURRENTS_MEMORY", "2GB"),
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(path, read_only=read_only, config=config) as connection:
            connection.execute("set enable_progress_bar = false")
            yield DuckDB(connection)
    except duckdb.Error as error:
        if "Could not set lock" in str(error):
            raise CurrentsError(f"{path} is in use by a build or a reader. Try again when it has finished.") from None
        raise CurrentsError(f"{path}: {str(error).splitlines()[0]}") from None
