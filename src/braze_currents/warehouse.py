"""Open the warehouse that `dbt build` wrote, for the commands that read it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from .engines import Engine, Rows, open_server
from .errors import CurrentsError
from .location import Location, Target
from .sql import identifier, text

# The stored format that these commands read: `format_version` in macros/record/builds.sql.
FORMAT_VERSION = 2


@dataclass(frozen=True)
class Warehouse:
    """An open, built warehouse. On DuckDB and Postgres, no build can start while it is open."""

    engine: Engine
    name: str
    catalog: str | None
    marts_schema: str
    internal_schema: str
    # On a server, the schema and name of each of our models, and of the user's blocks and windows.
    models: Sequence[Sequence[str]] = ()

    def relation(self, schema: str, name: str) -> str:
        """In three parts, since a schema can have the same name as its file."""
        return identifier(self.catalog, schema, name)

    def mart(self, name: str) -> str:
        return self.relation(self.marts_schema, name)

    def internal(self, name: str) -> str:
        return self.relation(self.internal_schema, name)

    def rows(self, sql: str) -> Rows:
        return self.engine.rows(sql)

    def value(self, sql: str) -> Any:
        return self.rows(sql)[0][0]

    def columns(self, schema: str, name: str) -> list[str]:
        """None, if there is no such table or view."""
        return self.engine.columns(self.relation(schema, name))

    def progress(self) -> str:
        """A subquery for the newest row of each node in the log of progress."""
        age = "row_number() over (partition by node_id order by noted_at desc) as age"
        noted = f"select *, {age} from {self.internal('braze_model_progress')}"
        return f"(select * from ({noted}) as noted where age = 1) as progress"

    def has_passed(self) -> bool:
        """Whether every guard has passed on the latest build, and none of our models has changed since."""
        is_ours = "node_id = 'verdict' or node_id like '%.braze_currents.%'"
        newest = f"select node_id, has_passed from {self.progress()} where {is_ours} order by noted_at desc limit 1"
        return self.rows(newest) == [("verdict", True)]

    def marts(self, *patterns: str) -> list[tuple[str, str]]:
        """The schema and name of each mart that matches a pattern, and of the user's blocks and windows."""
        nodes = self.rows(f"select node_id from {self.progress()} where details is not null")
        declared = {node.split(".")[2] for (node,) in nodes}
        return [
            (schema, name)
            for schema, name in self.visible()
            if name in declared or any(fnmatchcase(name, pattern) for pattern in patterns)
        ]

    def visible(self) -> list[tuple[str, str]]:
        """Every table and view but the stores, and the schemas of any other build here, as a pull request's."""
        if self.models:
            return [(schema, name) for schema, name in self.models if not name.startswith(("stg_braze_", "int_braze_"))]
        tables = "select table_schema, table_name from information_schema.tables"
        everything = sorted(self.rows(f"{tables} where table_catalog = {text(self.catalog)}"))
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
            raise self.not_passed()

    def not_passed(self) -> CurrentsError:
        return CurrentsError(
            f"The latest build of {self.name} failed, or did not run all its guards. "
            "Run a plain `dbt build` that passes, then try again."
        )


class WarehouseFile(Warehouse):
    """A warehouse that is a DuckDB file."""

    @property
    def path(self) -> Path:
        return Path(self.name)


@contextmanager
def open_warehouse(location: Location) -> Iterator[Warehouse]:
    """Open the warehouse, on any engine. The engine's error inside the block becomes a CurrentsError."""
    place = location.find()
    if isinstance(place, Path):
        with open_file(location) as file:
            yield file
        return
    if location.schema:
        raise CurrentsError(f"--schema is for a DuckDB file. The dbt target {place.name} names its own schema.")
    with open_server(location, place, "describe_warehouse") as (server, answer):
        server.hold_off_builds(answer.pop("runs"))
        warehouse = Warehouse(server, ".".join(filter(None, [answer["catalog"], answer["marts_schema"]])), **answer)
        if not warehouse.columns(warehouse.internal_schema, "braze_builds"):
            raise _not_built(warehouse.name)
        _check_format(warehouse)
        yield warehouse


@contextmanager
def open_file(location: Location, *, read_only: bool = True) -> Iterator[WarehouseFile]:
    """The same, for a command that makes sense only for a DuckDB file."""
    from .engines.duckdb import open_duckdb

    path = location.find()
    if isinstance(path, Target):
        raise CurrentsError(f"The dbt target {path.name} is not a DuckDB file, and this command reads only those.")
    if not path.is_file():
        raise CurrentsError(f"There is no database at {path}. Run `dbt build` first, or set CURRENTS_DB.")
    with open_duckdb(path, read_only=read_only) as engine:
        [(catalog,)] = engine.rows("select current_database()")
        schemas = _chosen_schemas(engine.schemas(), path, location.schema or os.environ.get("CURRENTS_TARGET_SCHEMA"))
        warehouse = WarehouseFile(engine, str(path), catalog, *schemas)
        _check_format(warehouse)
        yield warehouse


def _not_built(name: object) -> CurrentsError:
    return CurrentsError(f"{name} is not a warehouse that braze_currents has built. Run `dbt build` first.")


def _chosen_schemas(found: dict[str, str], path: Path, wanted: str | None) -> tuple[str, str]:
    if not found:
        raise _not_built(path)
    if not wanted and len(found) == 1:
        return found.popitem()
    for schema in [wanted, f"{wanted}_braze"] if wanted else ["main", "main_braze"]:
        if schema in found:
            return schema, found[schema]
    raise CurrentsError(f"{path} has marts in these schemas: {', '.join(found)}. Choose one with --schema.")


def _check_format(warehouse: Warehouse) -> None:
    stored = warehouse.value(f"select max(format_version) from {warehouse.internal('braze_builds')}")
    if stored is None:
        raise CurrentsError(f"No build of {warehouse.name} has stored events yet. Run `dbt build` first.")
    if stored < FORMAT_VERSION:
        raise CurrentsError(f"{warehouse.name} has stored format {stored}. Run `dbt build` first, which upgrades it.")
    if stored > FORMAT_VERSION:
        raise CurrentsError(
            f"{warehouse.name} has stored format {stored}, and this release knows formats up to {FORMAT_VERSION}. "
            "Upgrade braze-currents."
        )
