"""Open the DuckDB file that `dbt build` wrote, for the commands that read it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import CurrentsError
from .location import Location

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# The stored format that these commands read: `format_version` in macros/record/builds.sql.
FORMAT_VERSION = 2


@dataclass(frozen=True)
class Warehouse:
    """An open, built warehouse. While it is open, no build can start."""

    connection: DuckDBPyConnection
    path: Path
    catalog: str
    marts_schema: str
    internal_schema: str

    def relation(self, schema: str, name: str) -> str:
        """In three parts, since a schema can have the same name as its file."""
        return ".".join(map(identifier, (self.catalog, schema, name)))

    def mart(self, name: str) -> str:
        return self.relation(self.marts_schema, name)

    def internal(self, name: str) -> str:
        return self.relation(self.internal_schema, name)

    def rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: object) -> Any:
        return self.rows(sql, *parameters)[0][0]

    def progress(self) -> str:
        """A subquery for the newest row of each node in the log of progress."""
        newest = "row_number() over (partition by node_id order by noted_at desc) = 1"
        return f"(from {self.internal('braze_model_progress')} qualify {newest})"

    def has_passed(self) -> bool:
        """Whether every guard has passed on the latest build, and none of our models has changed since."""
        is_pass = "node_id = 'verdict' and has_passed"
        is_ours = "node_id = 'verdict' or split_part(node_id, '.', 2) = 'braze_currents'"
        return bool(self.value(f"select arg_max_null({is_pass}, noted_at) from {self.progress()} where {is_ours}"))

    def marts(self, *patterns: str) -> list[tuple[str, str]]:
        """The schema and name of each mart that matches a pattern, and of the user's blocks and windows."""
        declared = self.rows(f"select split_part(node_id, '.', 3) from {self.progress()} where details is not null")
        return [
            (schema, name)
            for schema, name in self.visible()
            if (name,) in declared or any(fnmatchcase(name, pattern) for pattern in patterns)
        ]

    def visible(self) -> list[tuple[str, str]]:
        """Every table and view but the stores, and the schemas of any other build in this file, as a pull request's."""
        tables = "select table_schema, table_name from information_schema.tables where table_catalog = ? order by all"
        everything = self.rows(tables, self.catalog)
        hidden = {schema for schema, name in everything if name == "braze_builds"}
        for schema, name in everything:
            if name == "rpt_braze_days" and schema != self.marts_schema:
                hidden |= {schema, schema.removesuffix("_braze")}
        return [
            (schema, name)
            for schema, name in everything
            if (schema == self.marts_schema or schema not in hidden)
            and not name.startswith(("stg_braze_", "int_braze_"))
        ]

    def require_pass(self) -> None:
        if not self.has_passed():
            raise CurrentsError(
                f"The latest build of {self.path} failed, or did not run all its guards. "
                "Run a plain `dbt build` that passes, then try again."
            )


@contextmanager
def open_warehouse(location: Location, *, read_only: bool = True) -> Iterator[Warehouse]:
    """Open the warehouse. A DuckDB error inside the block becomes a CurrentsError."""
    import duckdb

    path = location.path()
    if not path.is_file():
        raise CurrentsError(f"There is no database at {path}. Run `dbt build` first, or set CURRENTS_DB.")
    try:
        config: dict[str, Any] = {
            "memory_limit": os.environ.get("CURRENTS_MEMORY", "2GB"),
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(path, read_only=read_only, config=config) as connection:
            connection.execute("set enable_progress_bar = false")
            [(catalog,)] = connection.execute("select current_database()").fetchall()
            warehouse = Warehouse(connection, path, catalog, *_schemas(connection, path, location.schema))
            _check_format(warehouse)
            yield warehouse
    except duckdb.Error as error:
        if "Could not set lock" in str(error):
            raise CurrentsError(f"{path} is in use by a build or a reader. Try again when it has finished.") from None
        raise CurrentsError(f"{path}: {str(error).splitlines()[0]}") from None


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def text(value: object) -> str:
    """A SQL literal, for the statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


def _schemas(connection: DuckDBPyConnection, path: Path, wanted: str | None) -> tuple[str, str]:
    """A host can name both schemas freely, so they are read off a mart that is a view of the record."""
    found = {}
    views = "select schema_name, sql from duckdb_views() where view_name = 'rpt_braze_days' order by 1"
    for schema, sql in connection.execute(views).fetchall():
        if ledger := re.search(r'(?:"((?:[^"]|"")+)"|(\w+))\."?(?:stg_braze_closed_days|braze_days)\b', sql):
            found[schema] = ledger[2] or ledger[1].replace('""', '"')
    if not found:
        raise CurrentsError(f"{path} is not a warehouse that braze_currents has built. Run `dbt build` first.")
    if wanted is None and len(found) == 1:
        return found.popitem()
    for schema in [wanted, f"{wanted}_braze"] if wanted else ["main", "main_braze"]:
        if schema in found:
            return schema, found[schema]
    raise CurrentsError(f"{path} has marts in these schemas: {', '.join(found)}. Choose one with --schema.")


def _check_format(warehouse: Warehouse) -> None:
    stored = warehouse.value(f"select max(format_version) from {warehouse.internal('braze_builds')}")
    if stored is None:
        raise CurrentsError(f"No build of {warehouse.path} has stored events yet. Run `dbt build` first.")
    if stored < FORMAT_VERSION:
        raise CurrentsError(f"{warehouse.path} has stored format {stored}. Run `dbt build` first, which upgrades it.")
    if stored > FORMAT_VERSION:
        raise CurrentsError(
            f"{warehouse.path} has stored format {stored}, and this release knows formats up to {FORMAT_VERSION}. "
            "Upgrade braze-currents."
        )
